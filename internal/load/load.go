// Package load walks folders and archives, and reads what it finds in parallel.
package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/internal/dispatch"
	"github.com/disclosure/disclosure/specresult"
)

const (
	maxWorkers = 1024
	// lead is how many files each worker may be ahead of the loop, to carry the others over a large file.
	lead = 32
	// aheadBytes bounds the text that is read of files that the loop has not reached. A result
	// can take a hundred times the memory of its text, most of all if its lines are short.
	aheadBytes = 3 << 20
	lineBytes  = 32 // charged for each line
	// Results cross between goroutines in batches, which end at whichever of these they reach first.
	batchSize  = 64
	batchBytes = 256 << 10
)

// Step is a result, an error, or a companion, which has neither.
type Step struct {
	Result specresult.Result
	Err    error
	Path   string // of the file or folder
	First  bool   // of the steps of that path
}

// job is a source on its way from the walk, through a worker, to the loop.
type job struct {
	source
	batches chan []Step
	charged int  // bytes of aheadBytes
	reached bool // by the loop
}

// load is one run of the walk and the workers. Each job goes to two queues: workers
// take it from one, and the loop awaits it in the other, which keeps the order.
type load struct {
	dispatch.Reader
	ctx         context.Context
	work, order chan *job

	changed sync.Cond // guards ahead, and each job's charged and reached
	ahead   int
}

// Paths reads the files, folders and archives at paths, or all of fsys if it is not nil. It stops when ctx ends.
func Paths(ctx context.Context, r dispatch.Reader, fsys fs.FS, paths []string) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		workers := min(r.Workers, maxWorkers)
		if workers <= 0 {
			workers = runtime.GOMAXPROCS(0)
		}
		inner, stop := context.WithCancel(ctx)
		l := &load{Reader: r, ctx: inner, work: make(chan *job, lead*workers), order: make(chan *job, lead*workers)}
		l.changed.L = new(sync.Mutex)
		var running sync.WaitGroup
		defer func() {
			l.update(stop)
			running.Wait()
		}()
		running.Add(1 + workers)
		go func() {
			defer running.Done()
			defer close(l.work)
			defer close(l.order)
			l.walk(fsys, paths)
		}()
		for range workers {
			go func() {
				defer running.Done()
				for j := range l.work {
					l.read(j)
				}
			}()
		}
		l.deliver(func(s Step) bool { return ctx.Err() == nil && yield(s) })
	}
}

// deliver yields the steps in order. The unknown files of an archive wait for its first
// result, so that an archive of something else is one error, and not thousands.
func (l *load) deliver(yield func(Step) bool) {
	var unknown []Step
	var known *archive
	flush := func(steps ...Step) bool {
		if unknown != nil {
			steps, unknown = append(unknown, steps...), nil
		}
		return !slices.ContainsFunc(steps, func(s Step) bool { return !yield(s) })
	}
	for j := range l.order {
		l.update(func() { j.reached, l.ahead = true, l.ahead-j.charged })
		for batch := range j.batches {
			if j.archive != known && j.archive != nil && len(batch) == 1 && isUnknown(batch[0]) {
				unknown = append(unknown, batch...)
			} else if known = j.archive; !flush(batch...) {
				return
			}
		}
		if j.passed == nil {
			continue
		}
		if close(j.passed); len(unknown) > 1 {
			err := fmt.Errorf("%w: none of the archive's %d files is a benchmark result", specresult.ErrUnknownFormat, len(unknown))
			unknown = []Step{{Err: dispatch.ErrorAt(j.path, err), Path: j.path, First: true}}
		}
		if !flush() {
			return
		}
	}
}

func isUnknown(s Step) bool {
	return s.Result == nil && (s.Err == nil || errors.Is(s.Err, specresult.ErrUnknownFormat) && !errors.Is(s.Err, specresult.ErrTooLarge))
}

func (l *load) update(change func()) {
	l.changed.L.Lock()
	defer l.changed.L.Unlock()
	change()
	l.changed.Broadcast()
}

// enqueue reports whether the load goes on. Work comes first, so that every job that the loop awaits is closed.
func (l *load) enqueue(s source) bool {
	j := &job{source: s, batches: make(chan []Step, 1)}
	return send(l.ctx, l.work, j) && send(l.ctx, l.order, j)
}

// charge waits until a job may hold more text: there is room, or the loop has reached it.
func (l *load) charge(j *job, size int) error {
	l.changed.L.Lock()
	defer l.changed.L.Unlock()
	for !j.reached && l.ahead+size > aheadBytes && l.ctx.Err() == nil {
		l.changed.Wait()
	}
	if !j.reached {
		j.charged, l.ahead = j.charged+size, l.ahead+size
	}
	return l.ctx.Err()
}

func (l *load) read(j *job) {
	defer close(j.batches)
	if l.ctx.Err() != nil || j.passed != nil {
		return
	}
	r, size := l.Reader, 0
	r.Optional = j.role == optional
	r.Decoding = decode.Options{Encoding: r.Decoding.Encoding, Meter: func(chunk []byte) error {
		size += len(chunk)
		if err := j.archive.decoded(len(chunk)); err != nil {
			return err
		}
		return l.charge(j, len(chunk)+lineBytes*bytes.Count(chunk, []byte("\n")))
	}}
	var batch []Step
	first := true
	for result, err := range j.results(r) {
		batch, first = append(batch, Step{result, err, j.path, first}), false
		if len(batch) == batchSize || size > batchBytes {
			if !send(l.ctx, j.batches, batch) {
				return
			}
			batch, size = make([]Step, 0, len(batch)), 0
		}
	}
	if first {
		batch = append(batch, Step{Path: j.path})
	}
	send(l.ctx, j.batches, batch)
}

func send[T any](ctx context.Context, c chan<- T, v T) bool {
	if ctx.Err() != nil {
		return false
	}
	select {
	case c <- v:
		return true
	case <-ctx.Done():
		return false
	}
}
