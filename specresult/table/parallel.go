package table

import (
	"iter"
	"sync"

	"github.com/disclosure/disclosure/specresult"
)

const (
	// A batch ends at whichever of these it reaches first.
	batchRows  = 256
	batchBytes = 256 << 10
	// maxLanes is more than the one goroutine that finds the rows can keep busy.
	maxLanes = 16
)

// lane types one batch at a time, with memos of its own.
type lane struct {
	row     *row
	running sync.WaitGroup
	batch   []entry
}

func (l *lane) run() {
	defer l.running.Done()
	for i := range l.batch {
		if e := &l.batch[i]; e.err == nil {
			e.result, e.err = l.row.split(e)
		}
	}
}

// typeAll turns entries into results on a number of workers, and yields them in order.
//
// Batches go to the lanes in turn, so the lane that is next always holds the oldest.
// Only the caller's goroutine reads the input and yields. The others never block,
// so they can be awaited however the loop ends.
func typeAll(entries iter.Seq[entry], workers int, in *specresult.Input, yield func(specresult.Result, error) bool) {
	lanes := make([]lane, min(workers, maxLanes))
	for i := range lanes {
		lanes[i].row = newRow(in)
		defer lanes[i].running.Wait()
	}
	var batch []entry
	turn, size := 0, 0
	// exchange gives the next lane the batch, and yields what it made of its last.
	exchange := func() bool {
		l := &lanes[turn%len(lanes)]
		l.running.Wait()
		done := l.batch
		l.batch, batch, turn, size = batch, done[:0], turn+1, 0
		if l.running.Add(1); workers > 1 {
			go l.run()
		} else {
			l.run()
		}
		for _, e := range done {
			if !yield(e.result, e.err) {
				return false
			}
		}
		return true
	}
	for e := range entries {
		batch, size = append(batch, e), size+len(e.Text.Text)
		if (len(batch) == batchRows || size >= batchBytes) && !exchange() {
			return
		}
	}
	for i := 0; i <= len(lanes) && exchange(); i++ {
		continue
	}
}
