package table

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// maxThreadsPerCore is more than any processor has. Some rows give the
// machine's threads in that column.
const maxThreadsPerCore = 16

// readSystem reads the totals, and the system under test.
// The counts and the memory of a row are for all nodes.
func (r *row) readSystem() {
	totals := &r.result.Totals
	totals.Nodes, totals.Chips = r.count(fNodes), r.count(fChips)
	totals.Cores, totals.Threads = r.count(fCores), r.count(fThreads)

	systems := []specresult.System{{Role: specresult.RoleSUT, Label: "sut"}}
	s := &systems[0]
	if totals.Nodes == 1 || r.suite.perNode {
		s.Count = totals.Nodes
	}
	m := &s.Hardware
	m.Counts = hw.Counts{
		Chips:          share(r, fChips, totals.Chips, s.Count),
		Cores:          share(r, fCores, totals.Cores, s.Count),
		Threads:        share(r, fThreads, totals.Threads, s.Count),
		CoresPerChip:   r.count(fCoresPerChip),
		ThreadsPerCore: r.count(fThreadsPerCore),
	}
	plausible := m.ThreadsPerCore <= maxThreadsPerCore && totals.Cores <= math.MaxInt32/maxThreadsPerCore
	if totals.Threads == 0 && plausible {
		totals.Threads = totals.Cores * m.ThreadsPerCore
	}
	totals.Memory, m.DIMMs = r.memory()
	m.Memory = share(r, fMemory, totals.Memory, s.Count)
	m.Vendor, m.Model, m.FormFactor = r.result.Vendor, r.result.Model, r.text(fFormFactor)
	m.CPU, m.Caches = r.cpu(), r.caches()
	m.Disks = parts(r, fDisks, "disks", &r.memos.disks, hw.ParseDisks)
	// Counts serve where no column describes the parts. "Network speed" is that of the link, which may be below the adapter's.
	if m.NICs = parts(r, fNICs, "network adapters", &r.memos.nics, hw.ParseNICs); r.header.at[fNICs] < 0 {
		m.NICs = listed(hw.NIC{Count: r.count(fNICCount)})
	}
	if m.PowerSupplies = parts(r, fPSUs, "power supplies", &r.memos.supplies, hw.ParsePowerSupplies); r.header.at[fPSUs] < 0 {
		m.PowerSupplies = listed(hw.PowerSupply{Count: r.count(fPSUCount), Watts: r.count(fPSUWatts)})
	}
	s.Software, s.JVMs = r.software(), r.jvms(s.Count)

	hasSoftware := s.Software != nil || s.JVMs != nil
	if hasSoftware || !reflect.ValueOf(m).Elem().IsZero() {
		r.result.Systems = systems
	}
}

// share returns one node's share of a total.
func share[T ~int | ~int64](r *row, f field, total T, nodes int) T {
	if nodes <= 1 {
		return total
	}
	if total%T(nodes) != 0 {
		r.remark(r.header.at[f], false, fmt.Sprintf("%v cannot be shared equally among %d nodes", total, nodes))
		return 0
	}
	return total / T(nodes)
}

// parts returns a copy of what one of hw's parsers finds in a cell.
func parts[S ~[]T, T any](r *row, f field, expected string, m *memo[S], parse func(string) S) S {
	cell := r.raw(f)
	if cell == "" {
		return nil
	}
	found := m.get(cell, parse)
	if len(found) == 0 {
		r.untyped(f, expected)
	}
	return own(found)
}

func (r *row) cpu() hw.CPU {
	cpu := r.memos.cpus.get(r.raw(fCPU), func(name string) hw.CPU { return hw.ParseCPU(oneLine(name)) })
	// Details only fill in clocks. Read apart, each of the two cells repeats more often.
	if cell := r.raw(fCPUDetails); cell != "" {
		details := r.memos.cpuDetails.get(cell, func(s string) hw.CPU { return hw.ParseCPU("", oneLine(s)) })
		cpu.Clock, cpu.MaxClock = cmp.Or(cpu.Clock, details.Clock), cmp.Or(cpu.MaxClock, details.MaxClock)
	}
	if cell := r.raw(fClock); cell != "" && cell != "0" {
		clock := r.memos.clocks.get(r.quantity(fClock), func(s string) hw.Frequency {
			clock, _ := hw.ParseFrequency(s, hw.MHz)
			return clock
		})
		if cpu.Clock = cmp.Or(clock, cpu.Clock); clock == 0 {
			r.untyped(fClock, "a clock rate")
		}
	}
	return cpu
}

func (r *row) caches() []hw.Cache {
	var all []hw.Cache
	for i, f := range [...]field{fL1, fL2, fL3, fOtherCache} {
		cell, level := r.raw(f), (i+1)%len(r.memos.caches) // another cache must name its level
		if cell == "" {
			continue
		}
		found := r.memos.caches[level].get(cell, func(s string) []hw.Cache { return hw.ParseCaches(level, s) })
		if len(found) == 0 {
			r.untyped(f, "a cache")
		}
		all = append(all, found...)
	}
	return own(all)
}

// memory is a memory cell, read. It may list the modules too.
type memory struct {
	total hw.Bytes
	dimms []hw.DIMM
}

// memoryUnits are what an amount may be in, if it is printed without a unit.
var memoryUnits = [...]hw.Bytes{0, hw.MiB, hw.GiB}

func (r *row) memory() (hw.Bytes, []hw.DIMM) {
	var m memory
	if cell := r.raw(fMemory); cell != "" && cell != "0" {
		unit := cmp.Or(r.header.memoryUnit, r.suite.memoryUnit)
		m = r.memos.memory[slices.Index(memoryUnits[:], unit)].get(r.quantity(fMemory), func(s string) memory {
			total, _ := hw.ParseMemory(s, unit)
			return memory{total, hw.ParseDIMMs(s)}
		})
		if m.total == 0 {
			r.untyped(fMemory, "an amount of memory")
		}
	}
	if modules, details := r.raw(fDIMMs), r.raw(fDIMMDetails); modules != "" || details != "" {
		found := r.memos.dimms.get(modules+"\r"+details, func(both string) []hw.DIMM {
			modules, details, _ := strings.Cut(both, "\r") // which no cell holds
			return hw.ParseDIMMs(modules, details)
		})
		if len(found) > 0 {
			m.dimms = found
		} else {
			r.untyped(fDIMMs, "memory modules")
		}
	}
	return m.total, own(m.dimms)
}

// listed returns a list of one part, or nil if nothing is known of it.
func listed[T comparable](part T) []T {
	if part == *new(T) {
		return nil
	}
	return []T{part}
}

func (r *row) software() []specresult.Software {
	var all []specresult.Software
	add := func(s specresult.Software) {
		if cmp.Or(s.Name, s.Vendor, s.Version) != "" || s.Available.Known() {
			all = append(all, s)
		}
	}
	add(specresult.Software{Kind: specresult.SoftwareOS, Name: r.text(fOS), Vendor: r.text(fOSVendor),
		Version: r.text(fOSVersion), Available: r.date(fOSDate)})
	add(specresult.Software{Kind: specresult.SoftwareFileSystem, Name: r.text(fFileSystem)})
	add(specresult.Software{Kind: specresult.SoftwareJVM, Name: r.text(fJVM), Vendor: r.text(fJVMVendor), Available: r.date(fJVMDate)})
	add(specresult.Software{Kind: specresult.SoftwareCompiler, Name: r.text(fCompiler)})
	return slices.Clip(all)
}

func (r *row) jvms(nodes int) []specresult.JVM {
	jvm := specresult.JVM{
		Count:    share(r, fJVMCount, r.count(fJVMCount), nodes),
		Args:     parts(r, fJVMOptions, "a command line", &r.memos.options, tuning.ParseCommandLine),
		Bindings: r.bindings(),
	}
	if jvm.Count == 0 && jvm.Args == nil && jvm.Bindings == nil {
		return nil
	}
	jvm.Product = r.jvmProduct()
	if r.suite.metric == ssjMetric {
		jvm.Role = "ssj"
	}
	return []specresult.JVM{jvm}
}

// jvmProduct names the JVM. A bare version does not say whose it is.
func (r *row) jvmProduct() string {
	name, vendor := r.text(fJVM), r.text(fJVMVendor)
	if word, _, _ := strings.Cut(vendor, " "); strings.Contains(name, word) {
		return name
	}
	return strings.TrimSpace(vendor + " " + name)
}

func (r *row) bindings() []tuning.Binding {
	all := parts(r, fJVMAffinity, "a CPU binding", &r.memos.bindings, tuning.ParseBindings)
	if most := r.limits.CPUList; slices.ContainsFunc(all, func(b tuning.Binding) bool { return b.Len() > most }) {
		r.fail(r.header.at[fJVMAffinity], specresult.ErrTooLarge, "a binding names more than %d CPUs or nodes (Limits.CPUList)", most)
	}
	return all
}
