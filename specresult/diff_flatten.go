package specresult

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
)

func (r *Report) underTest(yield func(*System) bool) {
	for i := range r.Systems {
		if r.Systems[i].Role == RoleSUT && !yield(&r.Systems[i]) {
			return
		}
	}
}

// flatten gives each attribute a key of its own, so that one which a document
// leaves out does not make the rest look changed.
func flatten(result Result, byRole bool) *config {
	r, c := result.Common(), &config{items: map[item][]fact{}, lines: map[string]bool{}}
	c.addText(AreaBenchmark, "label", r.Test.Label)
	if result, ok := result.(Parameterized); ok {
		for _, p := range result.Parameters() {
			c.addText(AreaBenchmark, p.Name, p.Value)
		}
	}
	part(c, "nodes", r.Totals.Nodes)
	part(c, "chips", r.Totals.Chips)
	part(c, "cores", r.Totals.Cores)
	part(c, "threads", r.Totals.Threads)
	part(c, "memory", r.Totals.Memory)
	for s := range r.underTest {
		c.addProcessor(s.Hardware)
		c.addParts(s.Hardware)
		c.addPlatform(s.Platform)
		c.addSoftware(s)
		c.addTuning(s.Tuning)
		c.addJVMs(s.JVMs, byRole)
		if r.Totals == (Totals{}) {
			part(c, "chips per machine", s.Hardware.Chips)
			part(c, "cores per machine", s.Hardware.Cores)
			part(c, "memory per machine", s.Hardware.Memory)
		}
	}
	return c
}

// part records a hardware value, unless it is zero.
func part[T comparable](c *config, key string, value T) {
	if zero := new(T); value != *zero {
		c.addText(AreaHardware, key, fmt.Sprint(value))
	}
}

func (c *config) addProcessor(m hw.Machine) {
	name := m.CPU.Name
	if m.CPU.Model != "" {
		name = strings.TrimSpace(m.CPU.Vendor + " " + m.CPU.Model)
	}
	c.add(item{AreaHardware, "cpu"}, fact{canonical: cmp.Or(m.CPU.Key(), words(name)), shown: name})
	part(c, "cpu clock", m.CPU.Clock)
	part(c, "cpu max clock", m.CPU.MaxClock)
	for _, cache := range m.Caches {
		key := "cache L" + strconv.Itoa(cache.Level)
		if cache.Kind == hw.CacheData || cache.Kind == hw.CacheInstruction {
			key += " " + string(cache.Kind)
		}
		part(c, key, cache.Size)
		part(c, key+" scope", cache.Scope)
		part(c, key+" segment", cache.Segment)
		part(c, key+" cores sharing", cache.SharedBy)
	}
}

func (c *config) addPlatform(p Platform) {
	part(c, "numa nodes", len(p.NUMANodes))
	part(c, "virtual machine", p.Virtual)
	part(c, "allowed cpus", p.Allowed.CPUs)
	part(c, "allowed cpu time", p.Allowed.CPUQuota)
	part(c, "allowed memory", p.Allowed.Memory)
	part(c, "allowed memory nodes", p.Allowed.MemoryNodes)
}

func (c *config) addParts(m hw.Machine) {
	stock(c, "dimm", "size", m.DIMMs, func(d hw.DIMM) (int, hw.Bytes) { return d.Count, d.Size })
	for _, d := range m.DIMMs {
		part(c, "dimm generation", d.Generation)
		part(c, "dimm type", d.Type)
		part(c, "dimm ranks", d.Ranks)
		part(c, "dimm speed (MT/s)", d.Speed)
		part(c, "dimm running speed (MT/s)", d.RunningSpeed)
	}
	stock(c, "disk", "size", m.Disks, func(d hw.Disk) (int, hw.Capacity) { return d.Count, d.Size })
	for _, d := range m.Disks {
		part(c, "disk medium", d.Medium)
		part(c, "disk interface", d.Interface)
		part(c, "disk speed (rpm)", d.RPM)
	}
	stock(c, "nic", "speed", m.NICs, func(n hw.NIC) (int, hw.BitRate) { return n.Count, n.Speed })
	for _, n := range m.NICs {
		part(c, "nic ports", n.Ports)
	}
	stock(c, "power supply", "rating (W)", m.PowerSupplies, func(p hw.PowerSupply) (int, int) { return p.Count, p.Watts })
}

// stock records how many parts of one kind there are and their sizes, however
// the document grouped them.
func stock[P any, S comparable](c *config, kind, attribute string, groups []P, of func(P) (int, S)) {
	counts, total, counted := map[S]int{}, 0, true
	for _, group := range groups {
		n, size := of(group)
		counts[size] += n
		total, counted = total+n, counted && n > 0
	}
	if counted {
		part(c, kind+" count", total)
	}
	var unknown S
	delete(counts, unknown)
	for size, n := range counts {
		if counted && len(counts) > 1 {
			part(c, kind+" "+attribute, fmt.Sprintf("%d x %v", n, size))
		} else {
			part(c, kind+" "+attribute, size)
		}
	}
}
