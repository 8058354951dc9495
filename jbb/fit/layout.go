package fit

import (
	"cmp"
	"math"
	"slices"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/tuning"
)

// A layout has a slot for each backend. No two share a core.
type layout []slot

// smallest returns the least that a slot has. The benchmark loads all groups
// alike, so they are all sized for that.
func (l layout) smallest() (threads int, memory hw.Bytes) {
	threads, memory = l[0].threads(), l[0].memory
	for _, s := range l {
		threads, memory = min(threads, s.threads()), min(memory, s.memory)
	}
	return threads, memory
}

// layouts returns the ways to divide the machine. A backend has whole domains, or a part of one.
func (t *target) layouts() []layout {
	var all []layout
	for n := len(t.domains); n > 1; n-- {
		if len(t.domains)%n == 0 {
			var l layout
			for domains := range slices.Chunk(t.domains, n) {
				l = append(l, join(domains...))
			}
			all = append(all, l)
		}
	}
	sizes := make([]int, len(t.domains))
	for i, d := range t.domains {
		sizes[i] = d.threads()
	}
	for least, previous := slices.Max(sizes), 0; least > 0; least-- {
		parts := 0
		for _, size := range sizes {
			parts += size / least
		}
		if parts == previous {
			continue // the same layout again
		}
		previous = parts
		var l layout
		for i, d := range t.domains {
			l = append(l, split(d, sizes[i]/least)...)
		}
		all = append(all, l)
	}
	return all
}

// nearestFirst returns the layouts in the order of their cost.
func (t *target) nearestFirst(o original) []layout {
	all := t.layouts()
	slices.SortStableFunc(all, func(a, b layout) int { return cmp.Compare(t.cost(a, o), t.cost(b, o)) })
	return all
}

// cost says how far a layout is from the original's. Backends of twice or half
// the size are about as bad as a quarter of the machine left idle. It is twice as
// bad for a backend to span two chips, if the original's did not.
func (t *target) cost(l layout, o original) float64 {
	const idleWeight, spanWeight = 3, 2
	threads, _ := l.smallest()
	idle := 1 - float64(len(l)*threads)/float64(t.threads)
	cost := math.Abs(math.Log(float64(threads)/o.backendThreads())) + idleWeight*idle
	chips := min(t.Hardware.Chips, len(t.domains))
	if keptToChips := o.groups > 1 && o.groups >= o.system.Hardware.Chips; keptToChips && len(l) < chips {
		cost += spanWeight * math.Log(float64(chips)/float64(len(l)))
	}
	return cost
}

// split divides a domain into n slots with about as many threads each, or into its cores if they are fewer.
func split(d slot, n int) []slot {
	if n == 0 {
		return nil
	}
	slots, total, before := make([]slot, n), d.threads(), 0
	for _, core := range d.cores {
		s := &slots[before*n/total]
		s.cores, before = append(s.cores, core), before+len(core)
	}
	slots = slices.DeleteFunc(slots, func(s slot) bool { return s.cores == nil })
	for i := range slots {
		slots[i].memory, slots[i].nodes = d.memory/hw.Bytes(len(slots)), d.nodes
	}
	return slots
}

// bind confines a process to a slot. Its memory is interleaved if the original's
// was, and is otherwise local.
func (t *target) bind(s slot, interleave bool) tuning.Binding {
	if len(s.nodes) == 0 { // numactl refuses to run without NUMA
		return tuning.Binding{Tool: "taskset", CPUs: s.cpus().List()}
	}
	b := tuning.Binding{Tool: "numactl", CPUs: s.cpus().List(), Memory: tuning.MemoryLocal}
	if nodes, ok := t.wholeNodes(s); ok {
		b.CPUs, b.Nodes = "", nodes.List()
	}
	if interleave {
		b.Memory, b.MemoryNodes = tuning.MemoryInterleave, s.nodes.List()
	}
	return b
}
