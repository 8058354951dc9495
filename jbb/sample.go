package jbb

import (
	"cmp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

// The kit's templates come filled in with a fictional machine, and most private runs leave it there.
const (
	sampleKey = "sample_description" // of the diagnostic that says so

	sampleVendor   = "Poseidon Technologies"
	sampleModel    = "STAR T2"
	sampleCPU      = "Intel Xeon 2350M"
	sampleOS       = "Phobos DOS"
	sampleJVM      = "Phobic Java"
	sampleSponsor  = "ABC Corp"
	sampleTester   = "Neptune Corp."
	sampleTestDate = "2005-04-25"
)

var sampleNotes = []string{"note", "notes", "tuning", "affinity note 1", "note 2", `"Notes here"`}

// sampleRemover takes the kit's sample values out of the typed model. A template
// may be half filled in, so each part of it is judged on its own.
type sampleRemover struct {
	r     *Result
	found bool
}

// dropSample leaves what the kit made up in the Source alone.
func (d draft) dropSample() {
	s := sampleRemover{r: d.r}
	s.dropMachines()
	s.dropNames()
	if !s.found {
		return
	}
	s.dropOrdinaryValues()
	var at form.Span
	isSample := func(f specresult.Field) bool {
		return slices.ContainsFunc([]string{sampleVendor, sampleCPU, sampleOS, sampleJVM, sampleTester}, func(mark string) bool {
			return strings.Contains(f.Text, mark)
		})
	}
	if i := slices.IndexFunc(d.r.Source.Fields, isSample); i >= 0 {
		at.Line, at.Column = d.r.Source.Fields[i].Position.Line, d.r.Source.Fields[i].Position.Column
	}
	d.Diagnose(sampleKey, at, "the kit's sample description is no machine, and is not typed")
}

// drop clears a field that has the sample's value.
func drop[T comparable](s *sampleRemover, field *T, sample T) {
	if *field == sample {
		var absent T
		*field, s.found = absent, true
	}
}

// isSampleMachine goes by the processor too, since testers who change anything change the names.
func isSampleMachine(m hw.Machine) bool {
	return m.CPU.Name == sampleCPU || (m.Vendor == sampleVendor && m.Model == sampleModel)
}

func (s *sampleRemover) dropMachines() {
	r := s.r
	var systems []specresult.System
	var hosts []Host
	sampleUnderTest := false
	for i, system := range r.Systems {
		if isSampleMachine(system.Hardware) {
			s.found, sampleUnderTest = true, sampleUnderTest || system.Role == specresult.RoleSUT
			continue
		}
		s.dropSoftware(&system)
		systems, hosts = append(systems, system), append(hosts, r.Topology[i])
	}
	r.Systems, r.Topology = systems, hosts

	sample := specresult.Totals{Nodes: 8, Chips: 16, Cores: 32, Threads: 64, Memory: 8 * hw.GiB}
	leftOver := r.Overall.Vendor == sampleVendor || r.Totals.Chips == sample.Chips
	if r.Totals == sample || (sampleUnderTest && leftOver) {
		r.Totals, r.Overall, s.found = specresult.Totals{}, Overall{}, true
	}
}

func (s *sampleRemover) dropSoftware(system *specresult.System) {
	system.Software = without(system.Software, func(sw specresult.Software) bool {
		sample := sw.Name == sampleOS || strings.HasPrefix(sw.Name, sampleJVM)
		s.found = s.found || sample
		return sample
	})
	for i := range system.JVMs {
		if jvm := &system.JVMs[i]; strings.HasPrefix(jvm.Product, sampleJVM) {
			jvm.Product = ""
		}
	}
	drop(s, &system.Hardware.Vendor, sampleVendor)
	drop(s, &system.Hardware.Model, sampleModel)
}

func (s *sampleRemover) dropNames() {
	r := s.r
	drop(s, &r.Vendor, sampleVendor)
	drop(s, &r.Overall.Vendor, sampleVendor)
	drop(s, &r.Model, sampleModel)
	// A headline whose vendor is not the description's is all taken for the model.
	if r.Model == sampleVendor+" "+sampleModel {
		r.Vendor, r.Model, s.found = "", "", true
	}
	if r.Test.TestedBy == sampleTester {
		drop(s, &r.Test.Location, "Santa Monica, CA")
		drop(s, &r.Test.License, "50")
		drop(s, &r.Test.TestedBy, sampleTester)
	}
	if r.Dates.Tested.String() == sampleTestDate { // ten years before the benchmark
		r.Dates.Tested, s.found = specresult.Date{}, true
	}
}

// dropOrdinaryValues removes what would prove nothing alone, but is the sample's in a report that has some of it.
func (s *sampleRemover) dropOrdinaryValues() {
	r := s.r
	available := specresult.Date{Year: 2000, Month: 5}
	drop(s, &r.Test.Sponsor, sampleSponsor)
	drop(s, &r.Dates.Hardware, available)
	drop(s, &r.Dates.Software, available)
	for i := range r.Systems {
		system := &r.Systems[i]
		drop(s, &r.Topology[i].Available, available)
		system.Software = without(system.Software, func(sw specresult.Software) bool { return sw.Version == "V33.333 patch-level 78" })
		system.Notes = without(system.Notes, func(n specresult.Note) bool { return slices.Contains(sampleNotes, n.Text) })
		system.Tuning = without(system.Tuning, func(t tuning.Setting) bool { return t.Text == "bufcache=1024" || t.Text == "threads=65536" })
		for j := range system.JVMs {
			if jvm := &system.JVMs[j]; jvm.Args.String() == "-ms256m -mx1024m" {
				jvm.Args = nil
			}
		}
	}
}

// without deletes items. An empty list is nil, as it is when read back from JSON.
func without[T any](items []T, unwanted func(T) bool) []T {
	if items = slices.DeleteFunc(items, unwanted); len(items) == 0 {
		return nil
	}
	return items
}

func checkSample(c *checker) findings {
	// A stored result may have the sample in its typed fields.
	if note := c.diagnostic(sampleKey); note.Key != "" || isSampleMachine(c.SUT().Hardware) {
		note.Message = "the description is the kit's fictional sample, wholly or in part, and says nothing of the real machine; " +
			"fill in config/template-" + cmp.Or(c.Benchmark.Variant, "*")[:1] + ".raw and run the reporter again"
		c.diagnosed(suspicion, note)
	}
	c.Checked += len(c.Systems)
	return c.Findings("no machine is described; "+c.describedIn(), "the description is not the kit's sample")
}
