package fit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/cpuset"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// A target is the part of a machine that a plan may use.
type target struct {
	specresult.System
	// domains are the smallest parts that have both CPUs and memory: as a rule, NUMA nodes.
	domains []slot
	nodes   cpuset.Set // those with an allowed CPU
	threads int
	memory  hw.Bytes
	// bindable is false where the numbers of the CPUs are unknown, or do not matter.
	bindable bool
	notes    []tuning.Change
}

// A slot is some cores, and the memory that goes with them.
type slot struct {
	cores  []cpuset.Set
	memory hw.Bytes
	// nodes are those of its memory. It is empty without NUMA.
	nodes cpuset.Set
}

func (s slot) cpus() cpuset.Set { return cpuset.Of(slices.Concat(s.cores...)...) }

func (s slot) threads() int {
	n := 0
	for _, core := range s.cores {
		n += len(core)
	}
	return n
}

func join(slots ...slot) slot {
	var all slot
	for _, s := range slots {
		all.cores, all.nodes, all.memory = append(all.cores, s.cores...), append(all.nodes, s.nodes...), all.memory+s.memory
	}
	all.nodes = cpuset.Of(all.nodes...)
	return all
}

func readTarget(machine specresult.System) (target, error) {
	t, allowed := target{System: machine}, machine.Platform.Allowed
	total := min(cmp.Or(machine.Hardware.Memory, allowed.Memory), maxMemory)
	if total <= 0 {
		return t, refuse("the machine's memory is unknown")
	}
	cpus := cpuset.Parse(machine.Platform.Online)
	if allowed.CPUs != "" {
		cpus = cpus.Within(cpuset.Parse(allowed.CPUs))
		t.note("CPUs "+string(allowed.CPUs)+" only", "this process may use no others")
	}
	t.domains, t.bindable = t.divide(cpus, total), len(cpus) > 0
	whole := join(t.domains...)
	t.threads, t.memory = whole.threads(), min(whole.memory, total)
	if !t.bindable {
		t.threads = min(machine.Hardware.Threads, cpuset.Max)
	}
	if allowed.CPUQuota > 0 && allowed.CPUQuota < float64(t.threads) {
		t.threads, t.bindable, t.nodes = max(1, int(allowed.CPUQuota)), false, nil
		t.note(count(t.threads, "thread")+" only", "the cgroup has a quota of %g CPUs, and shares all of them", allowed.CPUQuota)
	}
	if t.threads < 1 {
		return t, refuse("the machine's CPUs are unknown")
	}
	if !t.bindable { // the numbers only serve to count
		t.domains = []slot{{memory: t.memory}}
		for cpu := range t.threads {
			t.domains[0].cores = append(t.domains[0].cores, cpuset.Set{cpu})
		}
	}
	if t.memory < total-total/100 {
		t.note(size(t.memory)+" only", "the rest of the memory is on nodes that are not allowed, or have no CPU that is")
	}
	if allowed.Memory > 0 && allowed.Memory < t.memory {
		t.note(size(allowed.Memory)+" only", "that is the cgroup's limit")
	}
	return t, nil
}

// used returns the machine, without the counts that are not the run's own.
func (t *target) used() specresult.System {
	s := t.System
	s.Tuning, s.Hardware.Memory = nil, t.capped(cmp.Or(s.Hardware.Memory, t.memory))
	if t.threads < s.Hardware.Threads {
		s.Hardware.Counts = hw.Counts{Threads: t.threads}
	}
	return s
}

// knowsCores reports whether CPUs can be shared out without splitting a core.
func (t *target) knowsCores() bool {
	m := t.Hardware
	hasSiblings := m.ThreadsPerCore > 1 || m.Threads > cmp.Or(m.Cores, m.Threads)
	return len(t.Platform.Cores) > 0 || !hasSiblings
}

func (t *target) note(limit, format string, args ...any) {
	t.notes = append(t.notes, tuning.Change{Action: tuning.Added, To: limit, Reason: fmt.Sprintf(format, args...)})
}

// divide returns the domains. The CPUs of a node with no memory to use join the
// node before it, or else the first. Memory with no CPU is slower, and is left
// alone unless there is no other.
func (t *target) divide(cpus cpuset.Set, total hw.Bytes) []slot {
	cores := t.cores(cpus)
	var domains []slot
	var early, remote slot
	for _, node := range t.nodeMemories(total) {
		own := cpuset.Parse(node.CPUs)
		s := slot{cores: slices.DeleteFunc(slices.Clone(cores), func(core cpuset.Set) bool { return !own.Has(core[0]) })}
		if node.Memory > 0 {
			s.memory, s.nodes = node.Memory, cpuset.Set{node.ID}
		}
		if len(s.cores) == 0 {
			remote = join(remote, s)
			continue
		}
		t.nodes = append(t.nodes, node.ID)
		switch last := len(domains) - 1; {
		case s.memory > 0:
			domains, early = append(domains, join(early, s)), slot{}
		case last >= 0:
			domains[last] = join(domains[last], s)
		default:
			early = join(early, s)
		}
	}
	if domains == nil {
		return []slot{{cores: cores, memory: cmp.Or(remote.memory, total), nodes: remote.nodes}}
	}
	return domains
}

// cores returns the allowed CPUs of each core. Where cores are unknown, each CPU stands for one.
func (t *target) cores(cpus cpuset.Set) []cpuset.Set {
	var cores []cpuset.Set
	for _, list := range t.Platform.Cores {
		if core := cpuset.Parse(list).Within(cpus); len(core) > 0 {
			cores = append(cores, core)
		}
	}
	if cores == nil {
		for _, cpu := range cpus {
			cores = append(cores, cpuset.Set{cpu})
		}
	}
	return cores
}

// nodeMemories returns the nodes, each with the memory that may be used on it.
// Where that of any is unknown, they are taken to share the total evenly.
func (t *target) nodeMemories(total hw.Bytes) []specresult.NUMANode {
	nodes := slices.Clone(t.Platform.NUMANodes)
	withMemory, known := 0, true
	for _, n := range nodes {
		if !n.Memoryless {
			withMemory, known = withMemory+1, known && n.Memory > 0
		}
	}
	allowed := cpuset.Parse(t.Platform.Allowed.MemoryNodes)
	for i, n := range nodes {
		forbidden := allowed != nil && !allowed.Has(n.ID)
		switch {
		case n.Memoryless || forbidden:
			nodes[i].Memory = 0
		case !known:
			nodes[i].Memory = total / hw.Bytes(withMemory)
		}
	}
	return nodes
}

// wholeNodes returns the nodes whose CPUs are exactly those of the slot, if there are such.
func (t *target) wholeNodes(s slot) (cpuset.Set, bool) {
	var cpus []int
	for _, n := range t.Platform.NUMANodes {
		if s.nodes.Has(n.ID) {
			own := cpuset.Parse(n.CPUs)
			if own == nil {
				return nil, false
			}
			cpus = append(cpus, own...)
		}
	}
	return s.nodes, slices.Equal(cpuset.Of(cpus...), s.cpus())
}

func (t *target) is32Bit() bool {
	return t.Platform.Architecture == "x86" || t.Platform.Architecture == "arm"
}
