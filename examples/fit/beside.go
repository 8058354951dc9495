package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/host"
)

// sideBySide prints the two machines, and the settings in which they differ.
func sideBySide(p *cli.Program, result specresult.Result, machine specresult.System) {
	rows := [][3]string{{"", "Published", "This machine"}}
	theirs, mine := describe(result.Common().SUT()), describe(machine)
	for i := range mine {
		if theirs[i].value != "" || mine[i].value != "" {
			rows = append(rows, [3]string{mine[i].name, theirs[i].value, mine[i].value})
		}
	}
	for _, d := range host.Diff(result, machine).In(specresult.AreaTuning).Changed() {
		rows = append(rows, [3]string{strings.TrimPrefix(d.Key, "os "), d.A, d.B})
	}
	const widest = 50 // one long value should not push all others aside
	var left, middle int
	for _, row := range rows {
		left, middle = min(max(left, len(row[0])), widest), min(max(middle, len(row[1])), widest)
	}
	p.Printf("%v\n\n", result.Common())
	for _, row := range rows {
		p.Printf("%-*s  %-*s  %s\n", left, row[0], middle, cmp.Or(row[1], "-"), cmp.Or(row[2], "-"))
	}
}

type fact struct{ name, value string }

// describe gives the same facts of any system, with no value where it has none.
func describe(s specresult.System) []fact {
	m, allowed := s.Hardware, s.Platform.Allowed
	var caches [4]string
	for _, c := range m.Caches {
		if c.Level == 2 || c.Level == 3 {
			caches[c.Level] = cmp.Or(caches[c.Level], strings.TrimPrefix(c.String(), fmt.Sprintf("L%d ", c.Level)))
		}
	}
	return []fact{
		{"machine", hw.Machine{Vendor: m.Vendor, Model: m.Model}.String()},
		{"virtual", stated(s.Platform.Virtual)},
		{"processor", m.CPU.String()},
		{"microarchitecture", m.CPU.Microarchitecture},
		{"chips", stated(m.Chips)},
		{"cores", stated(m.Cores)},
		{"threads", stated(cmp.Or(m.Threads, m.Cores*m.ThreadsPerCore))},
		{"L2 cache", caches[2]},
		{"L3 cache", caches[3]},
		{"NUMA nodes", stated(len(s.Platform.NUMANodes))},
		{"memory", gibibytes(m.Memory)},
		{"allowed CPUs", stated(allowed.CPUs)},
		{"allowed CPU time", stated(allowed.CPUQuota)},
		{"allowed memory", gibibytes(allowed.Memory)},
		{"operating system", s.OS().Name},
		{"version", s.OS().Version},
	}
}

func stated[T comparable](value T) string {
	if value == *new(T) {
		return ""
	}
	return fmt.Sprint(value)
}

func gibibytes(b hw.Bytes) string {
	if b == 0 {
		return ""
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(b)/float64(hw.GiB)), ".0") + " GiB"
}
