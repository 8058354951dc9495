package storage

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// total is a sum of counts. It is NaN once one of them is not stated, and cannot overflow.
type total float64

func (t *total) add(n float64) {
	if *t += total(n); n <= 0 {
		*t = total(math.NaN())
	}
}

// upTo returns the sum, or 0 if it is unknown or over a limit.
func (t total) upTo(limit float64) float64 {
	if float64(t) <= limit {
		return float64(t)
	}
	return 0
}

// addProcessors gives each side its CPU. Virtual CPUs are threads of a host, so
// they name a model but count as no chips.
func (s *solution) addProcessors() {
	sums := map[*specresult.System]*struct{ chips, cores total }{}
	for i, row := range s.result.Processors {
		kind, cpu, at := strings.ToLower(row.Type), hw.ParseCPU(row.Description), s.row("processors", i)
		if !plain.ContainsAny(kind, "cpu", "processor") && (kind != "" || cpu.Model == "") {
			continue
		}
		// A row that could not be divided has its location in its description.
		system := s.of("cpu", cmp.Or(row.Location, row.Description), at)
		h, key := &system.Hardware, system.Label+".cpu"
		if sums[system] == nil {
			sums[system], h.CPU = new(struct{ chips, cores total }), cpu
			s.KeepSpan(key, "", at)
		}
		if row.Environment == Virtual || strings.Contains(kind, "vcpu") {
			continue
		}
		if cpu.Key() != h.CPU.Key() {
			s.Guess(key, at, "there are several models of CPU; the first stands for them")
		}
		stated, chips, sum := hw.ParseCounts(row.Description), float64(row.Quantity), sums[system]
		if stated.Chips > 1 { // in "2 x 16-core", the quantity could be of chips or of nodes
			chips = 0
		}
		sum.chips.add(chips)
		sum.cores.add(chips * float64(max(stated.CoresPerChip, stated.Cores)))
		h.Chips, h.Cores = int(sum.chips.upTo(math.MaxInt32)), int(sum.cores.upTo(math.MaxInt32))
	}
}

// addMemory sums the volatile memory of each side. Virtual memory is part of the
// physical, so it counts only on a side that states nothing else.
func (s *solution) addMemory() {
	const mostGiB = 1 << 32 // keeps the sum in bytes far from overflow
	type sum struct {
		gibibytes total
		dimms     []hw.DIMM
		virtual   bool
	}
	sums := map[*specresult.System]*sum{}
	for _, virtual := range [...]bool{false, true} {
		for m, table := range s.result.MemoryTables {
			for i, row := range table.Rows {
				if row.Nonvolatile || virtual != (table.Environment == Virtual) {
					continue
				}
				at := s.row(form.RowKey("memory", m)+".rows", i)
				system := s.of("memory", row.Description, at)
				if sums[system] == nil {
					sums[system] = &sum{virtual: virtual}
					s.KeepSpan(system.Label+".memory", "", at)
				}
				if t := sums[system]; t.virtual == virtual {
					t.gibibytes += total(max(row.SizeGiB.Float64()*row.Instances.Float64(), 0))
					t.dimms = append(t.dimms, modules(row))
				}
			}
		}
	}
	for system, t := range sums {
		h := &system.Hardware
		if h.Memory = hw.Bytes(math.Round(t.gibibytes.upTo(mostGiB) * float64(hw.GiB))); h.Memory > 0 && !slices.Contains(t.dimms, hw.DIMM{}) {
			h.DIMMs = t.dimms
		}
	}
}

// modules returns the modules that a row counts, or nothing if it counts
// something else, such as the memory of a whole node.
func modules(row MemorySet) hw.DIMM {
	listsItsOwn := len(hw.ParseDIMMs(row.Description)) > 0 && strings.Contains(row.Description, "GB")
	if listsItsOwn || !plain.ContainsAny(row.Description, "DIMM", "Rx") {
		return hw.DIMM{}
	}
	if found := hw.ParseDIMMs(fmt.Sprintf("%v x %v GB", row.Instances, row.SizeGiB), row.Description); len(found) == 1 {
		return found[0]
	}
	return hw.DIMM{}
}

func (s *solution) addDrives() {
	for i, set := range s.result.Drives {
		// With a count in the description, the quantity could be of drives or of shelves.
		if disks := hw.ParseDisks(set.Description); len(disks) == 1 && (disks[0].Count == 0 || disks[0].Count == set.Quantity) {
			disks[0].Count = set.Quantity
			h := &s.of("disks", set.Description, s.row("drives", i)).Hardware
			h.Disks = append(h.Disks, disks[0])
		}
	}
}

// proseFacts are what no table asks for. A pattern's value is its first group that matches,
// and set reports whether the system took it.
var proseFacts = []struct {
	key     string
	pattern *regexp.Regexp
	set     func(sut *specresult.System, text string, n int) bool
}{
	{"cores", regexp.MustCompile(`(?i)(?:^|[ (])(\d{1,4})[ -]*(?:cpu )?core`), func(sut *specresult.System, _ string, n int) bool {
		return sut.Hardware.Chips == 1 && fill(&sut.Hardware.Cores, n)
	}},
	{"threads", regexp.MustCompile(`(?i)(?:^|[ (])(\d{1,4})[ -]*(?:cpu )?thread`), func(sut *specresult.System, _ string, n int) bool {
		return sut.Hardware.Chips == 1 && fill(&sut.Hardware.Threads, n)
	}},
	{"dimms", regexp.MustCompile(`(?i)DIMMs?\b[^.]{0,20}\b(?:configured|run|runs|running|ran|operat\w+) (?:at|@) ?(\d{3,5}) ?(?:MT/s|MHz)`),
		func(sut *specresult.System, _ string, n int) bool {
			return len(sut.Hardware.DIMMs) == 1 && fill(&sut.Hardware.DIMMs[0].RunningSpeed, n)
		}},
	{"power_supplies", regexp.MustCompile(`(?i)\b((?:\d ?x ?)?\d{3,4} ?W)(?:atts?)?(?: [\w+-]+){0,3} (?:power suppl|PSU)`),
		func(sut *specresult.System, text string, _ int) bool {
			sut.Hardware.PowerSupplies = hw.ParsePowerSupplies(text)
			return sut.Hardware.PowerSupplies != nil
		}},
	{"form_factor", regexp.MustCompile(`\b(\dU) (?i:rack|server|chassis)`), func(sut *specresult.System, text string, _ int) bool {
		return sut.Count == 1 && fill(&sut.Hardware.FormFactor, text)
	}},
	{"kernel", regexp.MustCompile(`(?i)\b(\d\.\d+\.\d+(?:[\w.-]*\w)?) kernel|kernel (?:version )?(\d\.\d+\.\d+(?:[\w.-]*\w)?)`),
		func(sut *specresult.System, text string, _ int) bool {
			stated := slices.ContainsFunc(sut.Software, func(sw specresult.Software) bool { return sw.Kind == specresult.SoftwareKernel })
			if !stated {
				sut.Software = append(sut.Software, specresult.Software{Kind: specresult.SoftwareKernel, Version: text})
			}
			return !stated
		}},
}

// fill sets a field that is not stated yet, and reports whether it did.
func fill[T comparable](field *T, value T) bool {
	absent := *field == *new(T)
	*field = cmp.Or(*field, value)
	return absent
}

// describeFromProse completes a system that ran its own load, so that the notes
// can speak of no other machine. Every mention of a fact must agree.
func (s *solution) describeFromProse() {
	mostBytes := 256 << 10 / max(len(s.notes), 1) // of a note; real ones have a few thousand
	if m := s.result.Materials; len(m) == 1 && m[0].Quantity == 1 && s.sut.Hardware.Chips == 1 {
		s.sut.Count = 1
	}
	for _, fact := range proseFacts {
		var mentions []form.Span
		for _, note := range s.notes {
			for _, found := range fact.pattern.FindAllStringSubmatch(plain.Shorten(note.text.Text, mostBytes), -1) {
				mentions = append(mentions, form.Span{Text: cmp.Or(found[1:]...), Line: note.text.Line, Column: note.text.Column})
			}
		}
		if mentions = slices.CompactFunc(mentions, func(a, b form.Span) bool { return a.Text == b.Text }); len(mentions) != 1 {
			continue
		}
		if n, _ := strconv.Atoi(mentions[0].Text); fact.set(&s.sut, mentions[0].Text, n) {
			s.Guess(s.KeepSpan("sut."+fact.key, "", mentions[0]).Key, mentions[0], "%s comes from the notes", plain.Quote(mentions[0].Text))
		}
	}
}
