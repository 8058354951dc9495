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

// system is the system under test, while its columns are read.
type system struct {
	machines                       int // that it stands for, or 0 if it is the whole of several nodes
	machine                        hw.Machine
	supply                         hw.PowerSupply // where no column describes them
	details                        string         // of the memory
	os, fileSystem, java, compiler specresult.Software
	jvm                            specresult.JVM
}

// addSystem gives the result its system, if the row states anything of it.
func (r *row) addSystem() {
	s := specresult.System{Role: specresult.RoleSUT, Label: "sut", Count: r.machines}
	r.machine.Vendor, r.machine.Model, r.machine.Caches = r.Vendor, r.Model, own(r.caches)
	if r.machine.PowerSupplies == nil {
		r.machine.PowerSupplies = listed(r.supply)
	}
	r.os.Kind, r.fileSystem.Kind = specresult.SoftwareOS, specresult.SoftwareFileSystem
	r.java.Kind, r.compiler.Kind = specresult.SoftwareJVM, specresult.SoftwareCompiler
	s.Hardware, s.Software = r.machine, own(slices.DeleteFunc([]specresult.Software{r.os, r.fileSystem, r.java, r.compiler},
		func(s specresult.Software) bool {
			return s.Name == "" && s.Vendor == "" && s.Version == "" && !s.Available.Known()
		}))

	if jvm := r.jvm; jvm.Count > 0 || jvm.Args != nil || jvm.Bindings != nil {
		// A bare version does not say whose it is.
		if word, _, _ := strings.Cut(r.java.Vendor, " "); strings.Contains(r.java.Name, word) {
			jvm.Product = r.java.Name
		} else {
			jvm.Product = strings.TrimSpace(r.java.Vendor + " " + r.java.Name)
		}
		if r.suite.metric == ssjMetric {
			jvm.Role = "ssj"
		}
		s.JVMs = []specresult.JVM{jvm}
	}
	if s.Software != nil || s.JVMs != nil || !reflect.ValueOf(&r.machine).Elem().IsZero() {
		r.Systems = []specresult.System{s}
	}
}

func (r *row) nodes(i int) {
	if r.Totals.Nodes = r.count(i); r.Totals.Nodes == 1 || r.suite.perNode {
		r.machines = r.Totals.Nodes
	}
}

// share returns a total for all nodes, and the share of one machine.
func share[T ~int | ~int64](r *row, i int, total T) (all, one T) {
	machines := T(max(r.machines, 1))
	if total%machines != 0 {
		r.remark(i, false, fmt.Sprintf("%v cannot be shared equally among %d nodes", total, machines))
		return total, 0
	}
	return total, total / machines
}

func (r *row) threadsPerCore(i int) {
	const most = 16 // more than any processor has; some rows give the machine's threads here
	n := r.count(i)
	if r.machine.ThreadsPerCore = n; r.Totals.Threads == 0 && n <= most && r.Totals.Cores <= math.MaxInt32/most {
		r.Totals.Threads = r.Totals.Cores * n
	}
}

// parts returns what a parser finds in cell i. The list is a memo's.
func parts[S ~[]T, T any](r *row, i int, expected string, parse func(string) S) (found S) {
	if cell := r.rec.Text(i); cell != "" {
		if found = recall(r.memo(i), cell, parse); len(found) == 0 {
			r.untyped(i, expected)
		}
	}
	return found
}

// listed returns a list of one part, or nil if nothing is known of it.
func listed[T comparable](part T) []T {
	if part == *new(T) {
		return nil
	}
	return []T{part}
}

func (r *row) cpu(i int) {
	r.machine.CPU = recall(r.memo(i), r.rec.Text(i), func(name string) hw.CPU { return hw.ParseCPU(oneLine(name)) })
}

// cpuDetails only fills in clocks. Read apart from the name, each of the two cells repeats more often.
func (r *row) cpuDetails(i int) {
	cpu, details := &r.machine.CPU, recall(r.memo(i), r.rec.Text(i), func(s string) hw.CPU { return hw.ParseCPU("", oneLine(s)) })
	cpu.Clock, cpu.MaxClock = cmp.Or(cpu.Clock, details.Clock), cmp.Or(cpu.MaxClock, details.MaxClock)
}

func (r *row) clock(i int) {
	clock := recall(r.memo(i), r.quantity(i), func(s string) hw.Frequency {
		clock, _ := hw.ParseFrequency(s, hw.MHz)
		return clock
	})
	if clock > 0 {
		r.machine.CPU.Clock = clock
	} else if r.rec.Text(i) != "0" {
		r.untyped(i, "a clock rate")
	}
}

func caches(level int) func(*row, int) {
	parse := func(s string) []hw.Cache { return hw.ParseCaches(level, s) }
	return func(r *row, i int) { r.caches = append(r.caches, parts(r, i, "a cache", parse)...) }
}

// memory reads the amount, and the modules if the cell lists them too.
func (r *row) memory(i int) {
	if unit := cmp.Or(r.header.memoryUnit, r.suite.memoryUnit); unit != r.memoryUnit {
		r.memoryUnit, *r.memo(i) = unit, memo{}
	}
	m := recall(r.memo(i), r.quantity(i), func(s string) *hw.Machine {
		total, _ := hw.ParseMemory(s, r.memoryUnit)
		return &hw.Machine{Memory: total, DIMMs: hw.ParseDIMMs(s)}
	})
	if m.Memory == 0 && r.rec.Text(i) != "0" {
		r.untyped(i, "an amount of memory")
	}
	r.Totals.Memory, r.machine.Memory = share(r, i, m.Memory)
	r.machine.DIMMs = own(m.DIMMs)
}

// dimmDetails leaves its cell to the column of DIMMs, if there is one.
func (r *row) dimmDetails(i int) {
	if r.details = r.rec.Text(i); r.header.at(keyDIMMs) >= 0 {
		return
	}
	if found := recall(r.memo(i), r.details, func(s string) []hw.DIMM { return hw.ParseDIMMs("", s) }); found != nil {
		r.machine.DIMMs = own(found)
	}
}

func (r *row) dimms(i int) {
	found := recall(r.memo(i), r.rec.Text(i)+"\r"+r.details, func(both string) []hw.DIMM {
		modules, details, _ := strings.Cut(both, "\r") // which no cell holds
		return hw.ParseDIMMs(modules, details)
	})
	if len(found) > 0 {
		r.machine.DIMMs = own(found)
	} else {
		r.untyped(i, "memory modules")
	}
}

func (r *row) bindings(i int) {
	r.jvm.Bindings = own(parts(r, i, "a CPU binding", tuning.ParseBindings))
	if most := r.limits.CPUList; slices.ContainsFunc(r.jvm.Bindings, func(b tuning.Binding) bool { return b.Len() > most }) {
		r.fail(i, specresult.ErrTooLarge, "a binding names more than %d CPUs or nodes (Limits.CPUList)", most)
	}
}
