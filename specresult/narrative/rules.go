package narrative

import (
	"fmt"
	"slices"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

// Validate runs [Rules], and then [specresult.Rules].
func (r *Result) Validate() specresult.Findings {
	return specresult.Check(r, append(Rules(), specresult.Rules()...)...)
}

// Rules returns the cross-checks of a write-up. Which figures belong together
// is inferred from prose, so they warn and never fail. All are of
// [specresult.Integrity]: a write-up has no run rules to comply with.
func Rules() []specresult.Rule {
	const basis = "Arithmetic, on figures paired by their place in the text."
	return []specresult.Rule{
		specresult.NewRule("narrative/rates", "A rate that is stated in two units is the same in both.", basis, checkRates),
		specresult.NewRule("narrative/ratios", "A stated percentage or factor follows from the two figures that it compares.", basis, checkRatios),
		specresult.NewRule("narrative/cores", "The stated cores are the chips times the cores of each.", basis, checkCores),
		specresult.NewRule("narrative/utilization", "No more CPUs are busy than the system has, and their number agrees with a stated percentage.", basis, checkUtilization),
		specresult.NewRule("narrative/clients", "The clients of each driver add up to the stated clients.", basis, checkClients),
		specresult.NewRule("narrative/memory", "A cache or a heap fits in the system's memory.", basis, checkMemory),
	}
}

// tally gathers the outcome of one rule over many figures.
type tally struct {
	source   *specresult.Source
	passed   string // what the first check found, if it held
	warnings specresult.Findings
}

// check notes an outcome, with the keys of the fields involved.
func (t *tally) check(ok bool, pass, warning string, keys ...string) {
	const most = 20 // each searches the Source
	switch {
	case ok && t.passed == "":
		t.passed = pass
	case !ok && len(t.warnings) < most:
		f := specresult.Warnf("%s", warning)
		for _, key := range keys {
			f = f.At(t.source.Field(key))
		}
		t.warnings = append(t.warnings, f)
	}
}

func (t *tally) findings(lacking string) specresult.Findings {
	switch {
	case t.warnings != nil:
		return t.warnings
	case t.passed != "":
		return specresult.Findings{specresult.Passf("%s", t.passed)}
	}
	return specresult.Findings{specresult.Skipf("the text does not state %s", lacking)}
}

func checkRates(r *Result) specresult.Findings {
	t := tally{source: &r.Source}
	for _, c := range r.Comparisons {
		if first, second := c.First.figure(), c.Second.figure(); c.Relation == Same {
			t.check(c.holds(), first+" is "+second, fmt.Sprintf("%s is stated, but %s makes %v", second, first, c.recomputed()), c.Second.Key, c.First.Key)
		}
	}
	return t.findings("a rate in two units")
}

func checkRatios(r *Result) specresult.Findings {
	t := tally{source: &r.Source}
	for _, c := range r.Comparisons {
		if both := c.First.figure() + " and " + c.Second.figure(); c.Relation != Same && c.recomputed().Known() {
			t.check(c.holds(), fmt.Sprintf("the %s of %s follows from %s", c.Relation, c.Stated.figure(), both),
				fmt.Sprintf("the %s is stated as %s, but %s make it %v", c.Relation, c.Stated.figure(), both, c.recomputed()), c.Stated.Key, c.First.Key, c.Second.Key)
		}
	}
	return t.findings("a percentage or a factor together with the figures that it compares")
}

func checkCores(r *Result) specresult.Findings {
	t := tally{source: &r.Source}
	if h := r.SUT().Hardware; min(h.Chips, h.CoresPerChip, h.Cores) > 0 {
		product := int64(h.Chips) * int64(h.CoresPerChip)
		made := fmt.Sprintf("%d chips of %d cores make", h.Chips, h.CoresPerChip)
		t.check(product == int64(h.Cores), fmt.Sprintf("%s the stated %d", made, h.Cores),
			fmt.Sprintf("%d cores are stated, but %s %d", h.Cores, made, product), "sut.cores", "sut.chips", "sut.cores_per_chip")
	}
	for i := range t.warnings {
		t.warnings[i].Doubts = specresult.CountChips | specresult.CountCores
	}
	return t.findings("all of the chips, the cores of each, and the cores in all")
}

func checkUtilization(r *Result) specresult.Findings {
	t, all := tally{source: &r.Source}, totals(r.SUT())
	cores, cpus := int64(all.Cores), int64(max(all.Cores, all.Threads))
	for i, busy := range r.Measurements {
		if busy.Unit != "CPUs" || cpus == 0 {
			continue
		}
		pass := fmt.Sprintf("the busy CPUs agree with the %d that the system has", cpus)
		t.check(!specresult.Exactly(cpus).Below(busy.interval()), pass, fmt.Sprintf("%s are busy, but the system has %d", busy.figure(), cpus), busy.Key)
		of := func(n int64) specresult.Interval {
			return busy.interval().Mul(specresult.Exactly(100)).Div(specresult.Exactly(n))
		}
		for _, share := range r.Measurements[max(i-1, 0):min(i+2, len(r.Measurements))] {
			if share.Quantity == Utilization && share.Unit == "%" && share.Evidence == busy.Evidence {
				t.check(of(cpus).Overlaps(share.interval()) || of(cores).Overlaps(share.interval()), pass,
					fmt.Sprintf("%s is stated, but %s of %d make %v%%", share.figure(), busy.figure(), cpus, of(cpus)), share.Key, busy.Key)
			}
		}
	}
	return t.findings("both the busy CPUs and the system's")
}

func checkClients(r *Result) specresult.Findings {
	t := tally{source: &r.Source}
	driver := slices.IndexFunc(r.Systems, func(s specresult.System) bool { return s.Role == specresult.RoleDriver && s.Count > 0 })
	i := slices.IndexFunc(r.Workload, func(m Measurement) bool {
		return slices.Contains([]string{"clients", "processes", "users"}, m.Name) && ownerLabel().MatchString(m.Per)
	})
	if driver >= 0 && i >= 0 {
		each, drivers := r.Workload[i], r.Systems[driver].Count
		sum := each.Value.Exact().Mul(specresult.Exactly(int64(drivers)))
		made := fmt.Sprintf("%d drivers with %v %s each make", drivers, each.Value, each.Name)
		for _, m := range r.Workload {
			if m.Per == "" && (m.Name == each.Name || m.Name == "clients") {
				t.check(sum.Overlaps(m.Value.Exact()), fmt.Sprintf("%s the stated %v", made, m.Value),
					fmt.Sprintf("%v %s are stated, but %s %v", m.Value, m.Name, made, sum), m.Key, each.Key, "driver.count")
			}
		}
	}
	if t.passed != "" { // the other counts are of other runs
		t.warnings = nil
	}
	return t.findings("all of the drivers, the clients of each, and the clients in all")
}

func checkMemory(r *Result) specresult.Findings {
	t, memory := tally{source: &r.Source}, totals(r.SUT()).Memory
	for _, m := range r.Workload {
		if bytes, ok := hw.ParseMemory(m.Value.String()+" "+m.Unit, hw.GiB); ok && m.Quantity == Memory && memory > 0 {
			t.check(bytes <= memory, fmt.Sprintf("each cache and heap fits in %v", memory),
				fmt.Sprintf("the %s is %s, but the system has %v", m.Name, m.figure(), memory), m.Key, "sut.memory")
		}
	}
	return t.findings("both the memory and the size of a cache or a heap")
}
