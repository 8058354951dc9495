package fit

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

// These are estimates, and docs/fit.md lists them.
const (
	osFixed, osShare   = 512 * hw.MiB, 0.05 // left to the operating system
	jvmFixed, jvmShare = 256 * hw.MiB, 0.05 // taken outside a heap: classes, code, stacks, the collector's tables
	tableShare         = 0.04               // the part of jvmShare that HotSpot puts in huge pages

	goodBackendHeap     = 2 * hw.GiB // below it, fewer groups are better
	leastBackendHeap    = hw.GiB
	groupLiveData       = 2 * hw.GiB // room enough for what one group keeps, however few its threads
	leastYoung          = 256 * hw.MiB
	leastControllerHeap = 512 * hw.MiB
	leastInjectorHeap   = 256 * hw.MiB
	leastPagesInHeap    = 16 // with fewer, rounding the generations to pages distorts them

	usualCodeCache      = 256 * hw.MiB
	largestCodeCache    = 2 * hw.GiB
	heapStep            = 64 * hw.MiB
	largestCompressed   = 31 * hw.GiB
	firstUncompressed   = 32 * hw.GiB
	largestHeapIn32Bits = 2 * hw.GiB
)

// A shape is a layout, and the heaps that fit it.
type shape struct {
	slots   layout
	threads int     // of a backend
	scale   float64 // those threads over the original's
	// injectors is how many a group has.
	injectors                     int
	backend, injector, controller hw.Bytes
	// page is the size of the huge pages, or 0 for no pool.
	page  hw.Bytes
	pages int
	// noPool says why there is none, if a limit forbids it.
	noPool string
	// memory is what all JVMs take, and room what they may.
	memory, room hw.Bytes
	// heapReason says what settled the backend's heap, and compromise why a nearer layout was passed over.
	heapReason, compromise string
	// injectorBound and controllerBound say why those JVMs could address no more, if that settled their heaps.
	injectorBound, controllerBound string
}

// chooseShape takes the nearest layout whose backends get a good heap, and failing that one backend.
func (f *fitter) chooseShape() (shape, error) {
	o, compromise := f.original, ""
	if !o.isComposite() {
		for _, l := range f.target.nearestFirst(o) {
			if s := f.size(l); s.backend >= f.goodHeap() {
				s.compromise = compromise
				return s, nil
			}
			compromise = fmt.Sprintf("; a nearer number would leave a backend less than %v of heap", f.goodHeap())
		}
	}
	s := f.size(layout{join(f.target.domains...)})
	least := min(o.backend.heap, max(leastBackendHeap, min(f.liveData(), leastBackendHeap)+leastYoung))
	if s.compromise = compromise; s.backend < least {
		s.backend = least
		f.total(&s)
		return s, refuse("one group with a heap of %v needs %s, and %s of %s is left after the operating system%s",
			least, size(s.memory), size(s.room), size(f.target.capped(f.target.memory)), f.poolsClause(s.page))
	}
	return s, nil
}

// liveData returns what a backend's old generation keeps: what the original's had,
// up to groupLiveData for each group. It is 0 if the JVM sizes its generations itself.
func (f *fitter) liveData() hw.Bytes {
	o := f.original
	young := o.backend.port.Args.Heap().Young
	if young <= 0 || young >= o.backend.heap {
		return 0
	}
	if !o.isComposite() {
		return min(o.backend.heap-young, groupLiveData)
	}
	groups := scale(o.groups, float64(f.target.threads)/float64(o.threads))
	return roundHeap(times(min((o.backend.heap-young)/hw.Bytes(o.groups), groupLiveData), float64(groups)))
}

// goodHeap returns the heap below which fewer groups are better.
func (f *fitter) goodHeap() hw.Bytes {
	m := f.original.backend
	heap, _ := f.target.addressable(m, min(m.heap, max(goodBackendHeap, f.liveData()+leastBackendHeap)))
	return heap
}

func (f *fitter) poolsClause(page hw.Bytes) string {
	if idle := f.target.otherPools(page); idle > 0 {
		return " and " + size(idle) + " of huge pages"
	}
	return ""
}

// size finds the heaps for a layout. The size of a page depends on the heap, and takes from it.
func (f *fitter) size(l layout) shape {
	page := f.pageSize(f.wantedHeap(l))
	s := f.sizeWithPage(l, page)
	for s.page > 0 && s.backend < leastPagesInHeap*s.page {
		s = f.sizeWithPage(l, f.pageSize(leastPagesInHeap*s.page-1))
	}
	for _, pool := range f.target.pools() {
		if pool.PageSize == s.page && pool.Limited && s.pages > pool.Limit {
			needed := s.pages
			s = f.sizeWithPage(l, 0)
			s.noPool = fmt.Sprintf("the cgroup allows %s of %v, and the JVMs need %d", count(pool.Limit, "huge page"), pool.PageSize, needed)
		}
	}
	return s
}

// wantedHeap returns a backend's heap with as much for each thread as the original had.
func (f *fitter) wantedHeap(l layout) hw.Bytes {
	threads, _ := l.smallest()
	o := f.original
	factor := float64(threads) / o.backendThreads()
	return max(times(o.backend.heap, factor), times(o.backend.port.Args.Heap().Young, factor)+f.liveData(), f.goodHeap())
}

func (f *fitter) sizeWithPage(l layout, page hw.Bytes) shape {
	o, t := f.original, &f.target
	threads, slotMemory := l.smallest()
	s := shape{slots: l, threads: threads, scale: float64(threads) / o.backendThreads(), page: page}
	free := t.memory - t.otherPools(page)
	s.room = afterOS(t.capped(free))
	if !o.isComposite() {
		s.injectors = min(max(o.number(injectorCount), 1), threads)
		heap := min(o.controller.heap, max(leastControllerHeap, roundHeap(s.room/16)))
		s.controller, s.controllerBound = t.addressable(o.controller, heap)
	}
	// A group must also fit in its own nodes, of which the controller and the operating system take their share.
	shared, _ := footprint(o.controller, s.controller, page)
	share := float64(slotMemory) / float64(join(t.domains...).memory)
	local := times(afterOS(free)-shared, share)
	limit := shared + min(s.room-shared, local*hw.Bytes(len(l)))
	fits := func(heap hw.Bytes) bool {
		s.backend = heap
		f.total(&s)
		return s.memory <= limit
	}

	heap := f.wantedHeap(l)
	s.heapReason = fmt.Sprintf("as much for each of %s as the original had", count(threads, "thread"))
	if heap > times(o.backend.heap, s.scale) {
		s.heapReason = "in proportion to its threads it would be too small for the benchmark"
	}
	if heap != o.backend.heap {
		heap = roundHeap(heap)
	}
	if most, why := t.addressable(o.backend, heap); why != "" {
		heap, s.heapReason = most, why
	}
	if !fits(heap) {
		steps := sort.Search(int(heap/heapStep), func(n int) bool { return !fits(hw.Bytes(n+1) * heapStep) })
		fits(roundHeap(hw.Bytes(steps) * heapStep))
		s.heapReason = "the most that a group's share of " + size(t.capped(t.memory)) +
			" holds, beside the JVMs' other memory and the operating system" + f.poolsClause(page)
	}
	return s
}

// total sizes the injectors for the backend's heap, and adds up all JVMs.
func (f *fitter) total(s *shape) {
	o := f.original
	s.injector = o.injector.heap
	if s.backend != o.backend.heap {
		heap := roundHeap(times(o.injector.heap, float64(s.backend)/float64(o.backend.heap)))
		s.injector = max(heap, min(o.injector.heap, leastInjectorHeap))
	}
	s.injector, s.injectorBound = f.target.addressable(o.injector, s.injector)
	s.memory, s.pages = 0, 0
	add := func(m model, heap hw.Bytes, n int) {
		memory, pages := footprint(m, heap, s.page)
		s.memory, s.pages = s.memory+times(memory, float64(n)), s.pages+n*pages
	}
	add(o.controller, s.controller, 1)
	add(o.backend, s.backend, len(s.slots))
	add(o.injector, s.injector, len(s.slots)*s.injectors)
}

// footprint returns all the memory of a JVM, and how many huge pages are part of it.
func footprint(m model, heap, page hw.Bytes) (memory hw.Bytes, pages int) {
	if m.role == "" { // a Composite run has none
		return 0, 0
	}
	if page == 0 || !m.wantsPool {
		return heap + times(heap, jvmShare) + jvmFixed, 0
	}
	// The whole code cache is taken from the pool at the start, and before the heap.
	for _, part := range []hw.Bytes{heap, times(heap, tableShare), m.codeCache} {
		pages += int((part + page - 1) / page)
	}
	return hw.Bytes(pages)*page + times(heap, jvmShare-tableShare) + jvmFixed, pages
}

// pageSize returns the size of huge page for a backend's heap: the original's
// if it can be had, or else the machine's default, or else 0.
func (f *fitter) pageSize(heap hw.Bytes) hw.Bytes {
	if !f.original.backend.wantsPool {
		return 0
	}
	const firstToChoose = 17 // an earlier JDK takes only the default size
	asked, _ := f.original.backend.port.Args.Effective("LargePageSizeInBytes")
	var usual hw.Bytes
	for _, pool := range f.target.pools() {
		switch {
		case pool.PageSize > heap/leastPagesInHeap:
		case pool.PageSize == hw.Bytes(asked.Number) && f.plan.JDK >= firstToChoose:
			return pool.PageSize
		case pool.Default:
			usual = pool.PageSize
		}
	}
	return usual
}

// pools returns the machine's. Where they are unknown, x86-64 is sure to have pages of 2 MiB.
func (t *target) pools() []specresult.HugePagePool {
	if len(t.Platform.HugePages) == 0 && t.Platform.Architecture == "x86-64" {
		return []specresult.HugePagePool{{PageSize: 2 * hw.MiB, Default: true}}
	}
	return t.Platform.HugePages
}

func (t *target) isDefaultPage(page hw.Bytes) bool {
	return slices.ContainsFunc(t.pools(), func(p specresult.HugePagePool) bool { return p.Default && p.PageSize == page })
}

// otherPools returns the memory that is locked away in huge pages of any other size.
func (t *target) otherPools(page hw.Bytes) hw.Bytes {
	var total hw.Bytes
	for _, pool := range t.pools() {
		if pool.PageSize != page {
			total += times(pool.PageSize, float64(pool.Pages))
		}
	}
	return total
}

// capped returns as much of some memory as the cgroup allows.
func (t *target) capped(memory hw.Bytes) hw.Bytes {
	return min(memory, cmp.Or(t.Platform.Allowed.Memory, memory))
}

func afterOS(memory hw.Bytes) hw.Bytes { return max(0, memory-osFixed-times(memory, osShare)) }

// addressable bounds a heap by the pointers that the JVM has, and says why if it does.
func (t *target) addressable(m model, heap hw.Bytes) (_ hw.Bytes, reason string) {
	switch {
	case t.is32Bit() && heap > largestHeapIn32Bits:
		return largestHeapIn32Bits, "a 32-bit JVM can address no more"
	case m.heap < firstUncompressed && heap > max(m.heap, largestCompressed):
		return max(m.heap, largestCompressed), "any more would lose the compressed pointers that the original had"
	}
	return heap, ""
}

// roundHeap rounds down to a size that reads well.
func roundHeap(heap hw.Bytes) hw.Bytes {
	if heap >= 16*hw.GiB {
		return heap - heap%hw.GiB
	}
	return heap - heap%heapStep
}

// times multiplies, within 0 and maxMemory.
func times(b hw.Bytes, factor float64) hw.Bytes {
	return hw.Bytes(max(0, min(float64(b)*factor, float64(maxMemory))))
}
