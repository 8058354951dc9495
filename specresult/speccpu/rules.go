package speccpu

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// Rules returns the rules of these suites, in a fresh slice.
func Rules() []specresult.Rule {
	const (
		runRules = "SPEC's run rules."
		enforced = runRules + " SPEC's tools enforce it, so a valid result that breaks it contradicts itself. It only warns on a table alone."
	)
	return []specresult.Rule{
		specresult.NewRule("cpu/ratio",
			"Each run's ratio is the reference time over its seconds, times its copies. Where no source confirms that time, the runs agree on one.",
			runRules+" It only warns within 0.01%, by which some published ratios differ, and against a reference time that is inferred.",
			checkRatios),
		specresult.NewRule("cpu/times",
			"In a raw file, each run's seconds are those of its clock, and no copy took longer.", "SPEC's tools write all three.", checkTimes),
		specresult.NewRule("cpu/selected",
			"Each benchmark's selected run is the median of its runs, or the slower of two.", runRules, checkSelected),
		specresult.NewRule("cpu/basepeak",
			"A benchmark whose peak repeats its base is no faster in peak.", runRules, checkBasePeak),
		specresult.NewRule("cpu/geomean",
			"Each score is the geometric mean of the selected runs' ratios, or of their energy ratios.", runRules, checkGeomean),
		specresult.NewRule("cpu/energy",
			"The energy ratios of a benchmark's runs agree on one reference energy, and each energy is the average power times the seconds.",
			runRules+" The second part is inferred, and only warns.", checkEnergy),
		specresult.NewRule("cpu/complete",
			"Every benchmark has a ratio for base, and for peak if that was run. A valid result has no failed run, "+
				"and two runs of each benchmark; three in CPU2006 and OMP2012.", enforced, checkComplete).ForCompliance(),
		specresult.NewRule("cpu/base-copies",
			"Base runs every benchmark with the same copies, threads, ranks and parallel model.", enforced+" So it does on CPU2026 speed.", checkBaseCopies).ForCompliance(),
		specresult.NewRule("cpu/base-flags",
			"Base compiles all benchmarks of a language with the same compiler and optimization flags, in the same order. In CPU2026, those for threads may differ.",
			runRules+" SPEC's tools leave it to the review, so it only warns on a result that is not published, and on SPEChpc and CPU2026 speed.", checkBaseFlags).ForCompliance(),
		specresult.NewRule("cpu/machine",
			"The processor, chips and cores are those that sysinfo saw. A cluster's totals are those of its nodes.",
			"Sysinfo can miscount, so it only warns, but no score is divided by a count that it contradicts.", checkMachine),
	}
}

// significantDigits is how many digits of a ratio or a score text and pages print.
const significantDigits = 3

// span returns the values that a ratio or a score stands for: 1810 is anything from 1805 to 1815.
func span(n specresult.Number) specresult.Interval {
	text := n.String()
	zeros := len(text) - significantDigits
	if zeros <= 0 || strings.Trim(text[significantDigits:], "0") != "" || strings.Contains(text, ".") {
		return n.Interval()
	}
	return n.Exact().Add(plusOrMinus(5, int32(zeros-1)))
}

// plusOrMinus returns the interval of ±digit × 10^exponent.
func plusOrMinus(digit int64, exponent int32) specresult.Interval {
	return specresult.Between(decimal.New(-digit, exponent), decimal.New(digit, exponent))
}

var (
	// The tools round the ratio of one copy, to six decimals or to five, and then multiply.
	rounding = plusOrMinus(5, -6)
	nearly   = specresult.Exactly(1).Add(plusOrMinus(1, -4))
)

// reference returns the reference time or energy that a ratio implies, given the run's own.
func (r Run) reference(ratio specresult.Number, own specresult.Interval) specresult.Interval {
	return span(ratio).Div(specresult.Exactly(int64(max(r.Copies, 1)))).Add(rounding).Mul(own)
}

func (r *Result) field(key string) specresult.Field { return r.Source.Field(key) }

// runField returns where a run stands. The selected one may stand apart, or else among the others.
func (r *Result) runField(e entry, run Run) specresult.Field {
	among := r.field(runKey(e, slices.Index(e.Runs, run)))
	if run == e.Selected {
		return cmp.Or(r.field(selectedKey(e)), among)
	}
	return among
}

// rated returns the runs that have a ratio, the selected one first.
func (b *Build) rated() []Run {
	return slices.DeleteFunc(append([]Run{b.Selected}, slices.DeleteFunc(slices.Clone(b.Runs), func(run Run) bool { return run == b.Selected })...),
		func(run Run) bool { return !run.Ratio.Known() })
}

func checkRatios(r *Result) specresult.Findings {
	var tally form.Tally
	s := r.suite()
	for i := range r.Benchmarks {
		b := &r.Benchmarks[i]
		want, source := b.Reference.Exact(), "the reference time is "+b.Reference.String()
		settled := b.Reference.Known() && (s == nil || !s.inferred)
		for _, t := range tunes {
			e := b.build(t)
			for _, run := range e.rated() {
				implied := run.reference(run.Ratio, run.Seconds.Interval())
				if !implied.Known() || (isRate(r.Benchmark.Variant) && run.Copies == 0) {
					tally.Miss()
					continue
				}
				ok := implied.Overlaps(want)
				if want.Known() {
					tally.Check(ok, func() specresult.Finding {
						finding := specresult.Failf("%s: the ratio %v in %v s means a reference time of %v s, but %s", e, run.Ratio, run.Seconds, implied, source)
						if !settled || implied.Overlaps(want.Mul(nearly)) {
							finding.Status = specresult.Warn
						}
						return finding.At(r.runField(e, run))
					})
				}
				if !ok && !settled { // the first run confirms a guess, or else takes its place
					want, source = implied, "another of its runs means "+implied.String()
				}
				settled = true
			}
		}
	}
	return tally.Findings("no run has a ratio, and a reference time or another run to check it against; only the ref workload gives ratios",
		"all %d ratios follow from their seconds", tally.Checked)
}

func checkTimes(r *Result) specresult.Findings {
	var tally form.Tally
	seconds := map[string]specresult.Number{}
	for _, e := range r.allBuilds() {
		for i, run := range e.Runs {
			if run.Status == StatusSuccess {
				seconds[runKey(e, i)] = run.Seconds
			}
		}
	}
	for _, f := range r.Source.Fields {
		key, isClock := strings.CutSuffix(f.Key, clockKey)
		key, isCopy := strings.CutSuffix(key, slowestKey)
		if !isClock && !isCopy {
			continue
		}
		if other, err := specresult.ParseNumber(f.Text); err == nil && seconds[key].Known() {
			const slack = 0.001 // seconds; each is rounded on its own
			longer := other.Float64() - seconds[key].Float64()
			tally.Check(longer < slack && (isCopy || longer > -slack), func() specresult.Finding {
				return specresult.Failf("the run's time is %v s, but by %s it took %v s", seconds[key], f.Label, other).At(f, r.field(key))
			})
		}
	}
	return tally.Findings("the document gives each time once; a raw file has more", "all %d other times agree with their runs", tally.Checked)
}

// median returns the middle of the runs that have a ratio, and the slower of the two in the middle.
func median(runs []Run) (Run, bool) {
	rated := slices.DeleteFunc(slices.Clone(runs), func(run Run) bool { return !run.Ratio.Known() })
	if len(rated) == 0 {
		return Run{}, false
	}
	// Rounding keeps the order of both figures, so a tie in one is settled by the other.
	slices.SortStableFunc(rated, func(a, b Run) int { return cmp.Or(a.Ratio.Compare(b.Ratio), b.Seconds.Compare(a.Seconds)) })
	return rated[(len(rated)-1)/2], true
}

func checkSelected(r *Result) specresult.Findings {
	var tally form.Tally
	for _, e := range r.allBuilds() {
		guessed := slices.ContainsFunc(r.Source.Diagnostics, func(d specresult.Diagnostic) bool { return d.Guess && d.Key == selectedKey(e) })
		switch {
		case !e.Selected.Ratio.Known():
		case len(e.Runs) == 0 || guessed:
			tally.Miss()
		default:
			fault := selectionFault(e.Build)
			tally.Check(fault == "", func() specresult.Finding { return specresult.Failf("%s: %s", e, fault).At(r.runField(e, e.Selected)) })
		}
	}
	return tally.Findings("the document does not both list the runs and mark the selected ones; a text report does",
		"all %d selected runs are the median, or the slower of two", tally.Checked)
}

func selectionFault(b *Build) string {
	describe := func(run Run) string { return fmt.Sprintf("%v s with the ratio %v", run.Seconds, run.Ratio) }
	// CPU2006 can try several numbers of copies, and selects among the runs with one of them.
	peers := slices.DeleteFunc(slices.Clone(b.Runs), func(run Run) bool { return run.Copies != b.Selected.Copies })
	marked := slices.DeleteFunc(slices.Clone(peers), func(run Run) bool { return !run.Selected })
	want, _ := median(peers)
	switch {
	case len(marked) != 1:
		return fmt.Sprintf("%d of its runs are marked as selected, not one", len(marked))
	case marked[0].Threads != b.Selected.Threads:
		return fmt.Sprintf("the selected run is given with %d threads, but the marked run has %d", b.Selected.Threads, marked[0].Threads)
	case marked[0] != b.Selected:
		return fmt.Sprintf("the selected run is given as %s, but the marked run is %s", describe(b.Selected), describe(marked[0]))
	case want.Ratio.Compare(b.Selected.Ratio) != 0 || want.Seconds.Compare(b.Selected.Seconds) != 0:
		return fmt.Sprintf("the selected run is %s, but the median is %s", describe(b.Selected), describe(want))
	}
	return ""
}

func checkBasePeak(r *Result) specresult.Findings {
	var tally form.Tally
	for _, e := range r.builds(peak) {
		ratio, inBase := e.Selected.Ratio, e.benchmark.Base.Selected.Ratio
		if at := r.field(basePeakKey + e.benchmark.Name); at.Key != "" && ratio.Known() && inBase.Known() {
			tally.Check(ratio.Compare(inBase) <= 0, func() specresult.Finding {
				return specresult.Failf("%s repeats base, yet its ratio is %v and that of base is %v", e, ratio, inBase).At(r.runField(e, e.Selected), at)
			})
		}
	}
	return tally.Findings("the document names no benchmark whose peak repeats its base", "%d benchmarks repeat base in peak", tally.Checked)
}

func checkGeomean(r *Result) specresult.Findings {
	var tally form.Tally
	var passed []string
	for _, score := range slices.Concat(r.Metrics, r.OtherScores) {
		t, isEnergy := strings.CutPrefix(score.Name, energy)
		if !score.Value.Known() {
			continue
		}
		// The mean's nth power is the product of the ratios, which needs no inexact root.
		stated := span(score.Value).Add(plusOrMinus(1, -6))
		power, product, logs, n := specresult.Exactly(1), specresult.Exactly(1), 0.0, 0
		for _, e := range r.builds(tune(t)) {
			ratio := e.Selected.Ratio
			if isEnergy {
				ratio = e.Selected.Energy.Ratio
			}
			if e.Selected.Ratio.Known() {
				power, product, logs, n = power.Mul(stated), product.Mul(span(ratio)), logs+math.Log(ratio.Float64()), n+1
			}
		}
		if n == 0 || !product.Known() {
			tally.Miss()
			continue
		}
		passed = append(passed, fmt.Sprintf("%s %v", score.Name, score.Value))
		tally.Check(power.Overlaps(product), func() specresult.Finding {
			return specresult.Failf("%s is %v, but the geometric mean of its %d ratios is %.*g",
				score.Name, score.Value, n, max(len(score.Value.String()), 4), math.Exp(logs/float64(n))).At(r.field(scoreKey + score.Name))
		})
	}
	return tally.Findings("the document has no score for the whole suite", "%s: each is the geometric mean of its ratios", strings.Join(passed, ", "))
}

func checkEnergy(r *Result) specresult.Findings {
	var tally form.Tally
	for _, e := range r.allBuilds() {
		var want specresult.Interval
		for _, run := range e.rated() {
			used := span(run.Energy.Kilojoules)
			if implied := run.reference(run.Energy.Ratio, used); !want.Known() {
				want = implied.Mul(nearly)
			} else if implied.Known() {
				tally.Check(implied.Overlaps(want), func() specresult.Finding {
					return specresult.Failf("%s: the energy ratio %v for %v kJ means a reference of %v kJ, but another of its runs means %v",
						e, run.Energy.Ratio, run.Energy.Kilojoules, implied, want).At(r.runField(e, run))
				})
			}
			if drawn := span(run.Energy.AverageWatts).Mul(run.Seconds.Interval()).Div(specresult.Exactly(1000)); drawn.Known() && used.Known() {
				tally.Check(drawn.Mul(nearly).Overlaps(used), func() specresult.Finding {
					return specresult.Warnf("%s: the energy is %v kJ, but %v W for %v s gives %v",
						e, run.Energy.Kilojoules, run.Energy.AverageWatts, run.Seconds, drawn).At(r.runField(e, run))
				})
			}
		}
	}
	return tally.Findings("the run measured no power", "the energy of each run agrees with its power and its energy ratio")
}

// broken returns the finding for a rule that SPEC's tools enforce.
func (r *Result) broken(format string, args ...any) specresult.Finding {
	finding := form.Unpublishable(&r.Report, format, args...)
	if r.Validity == specresult.Valid {
		finding.Message, finding.Checks = finding.Message+", yet the result is called valid", specresult.Integrity
	}
	return finding
}

func checkComplete(r *Result) specresult.Findings {
	var tally form.Tally
	s := r.suite()
	for _, t := range tunes {
		builds := r.builds(t)
		partial := slices.IndexFunc(r.PartialMeans, func(m specresult.Metric) bool { return m.Name == string(t) })
		ran := slices.ContainsFunc(builds, func(e entry) bool { return len(e.Runs) > 0 || e.Selected.Ratio.Known() })
		if s == nil || (!ran && partial < 0) {
			continue
		}
		missing := r.missing(t)
		tally.Check(len(missing) == 0, func() specresult.Finding {
			message := fmt.Sprintf("%s has no ratio for %s", t, strings.Join(missing, ", "))
			if partial >= 0 {
				message += fmt.Sprintf(", so the printed mean of %v is no score", r.PartialMeans[partial].Value)
			}
			return r.broken("%s", message).At(r.field(scoreKey + string(t)))
		})
		if r.Validity != specresult.Valid || !slices.ContainsFunc(builds, func(e entry) bool { return len(e.Runs) > 0 }) {
			continue // a report may list the selected runs alone
		}
		for _, e := range builds {
			failed := slices.IndexFunc(e.Runs, func(run Run) bool { return run.Status != StatusSuccess })
			tally.Check(failed < 0, func() specresult.Finding { return r.broken("%s: a run failed", e).At(r.field(runKey(e, failed))) })
			tally.Check(len(e.Runs) >= s.leastRuns, func() specresult.Finding {
				return r.broken("%s has %d of the %d runs that it needs", e, len(e.Runs), s.leastRuns).At(r.runField(e, e.Selected))
			})
		}
	}
	return tally.Findings("the document has no runs", "every benchmark of the suite has a ratio")
}

// isSpeed2026 reports whether the suite mixes benchmarks with and without threads. Its exceptions are not confirmed.
func (r *Result) isSpeed2026() bool {
	return r.Benchmark.Name == cpu2026.name && !isRate(r.Benchmark.Variant)
}

func checkBaseCopies(r *Result) specresult.Findings {
	var tally form.Tally
	var passed []string
	for _, setting := range runSettings {
		var first entry
		want := ""
		for _, e := range r.builds(base) {
			runs := e.rated()
			if r.Benchmark.Name == cpu2006.name { // which can try several numbers of copies
				runs = runs[:min(len(runs), 1)]
			}
			for _, run := range runs {
				switch got := setting.of(run); {
				case got == "":
				case want == "":
					first, want, passed = e, got, append(passed, setting.name+" "+got)
				default:
					tally.Check(got == want, func() specresult.Finding {
						finding := r.broken("%s has a run with %s %s, but %s has %s", e, setting.name, got, first, want)
						if r.isSpeed2026() {
							finding.Status, finding.Checks = specresult.Warn, ""
						}
						return finding.At(r.runField(e, run), r.runField(first, first.Selected))
					})
				}
			}
		}
	}
	return tally.Findings("no two runs state their copies or threads", "all of base has %s", strings.Join(passed, ", "))
}

func checkBaseFlags(r *Result) specresult.Findings {
	var tally form.Tally
	first := map[string]entry{} // of each language
	flags := func(e entry) []string {
		// CPU2026 gives them only to the benchmarks that start threads.
		return slices.DeleteFunc(slices.Concat(e.Flags.Compiler, e.Flags.Optimization), func(flag string) bool {
			return r.Benchmark.Name == cpu2026.name && plain.ContainsAny(strings.ToLower(flag), "thread", "openmp")
		})
	}
	for _, e := range r.builds(base) {
		language := e.benchmark.Language
		switch other, ok := first[language]; {
		case language == "" || e.Flags.isEmpty():
		case !ok:
			first[language] = e
		default:
			a, b := flags(other), flags(e)
			tally.Check(slices.Equal(a, b), func() specresult.Finding {
				fault := "their flags are in another order"
				if differing := slices.Concat(onlyIn(a, b), onlyIn(b, a)); len(differing) > 0 {
					fault = "only one has " + strings.Join(differing, " ")
				}
				finding := specresult.Warnf("%s and %s are both in %s, but %s", other.benchmark.Name, e.benchmark.Name, language, fault)
				if r.Dates.Published.Known() && !r.isSpeed2026() && r.Benchmark.Name != hpc2021.name {
					finding.Status = specresult.Fail
				}
				return finding.At(cmp.Or(r.field("sut.flags.base_optimization_flags"), r.field("sut.flags.base."+e.benchmark.Name)))
			})
		}
	}
	return tally.Findings("the document has no flags for two benchmarks of one language; a full report has",
		"base has one set of flags for each language")
}

// onlyIn returns the flags that a has and b lacks.
func onlyIn(a, b []string) []string {
	theirs := map[string]bool{}
	for _, flag := range b {
		theirs[flag] = true
	}
	return slices.DeleteFunc(slices.Clone(a), func(flag string) bool { return theirs[flag] })
}

func checkMachine(r *Result) specresult.Findings {
	var tally form.Tally
	stated, seen, witness := r.SUT().Hardware, r.Sysinfo.Hardware, "sysinfo saw"
	seen.Cores = cmp.Or(seen.Cores, seen.Chips*seen.CoresPerChip)
	if stated.CPU.Family == "Opteron" && stated.Cores == seen.Threads {
		seen.Cores = seen.Threads // Linux counts the two cores of a module as threads
	}
	if r.Benchmark.Name == hpc2021.name { // sysinfo runs where the job is submitted
		seen, witness = hw.Machine{}, "the nodes add up to"
		if !slices.ContainsFunc(r.Systems, func(s specresult.System) bool { return s.Role == specresult.RoleSUT && s.Label != "sut" }) {
			seen.Chips, seen.Cores = r.Totals.Nodes*stated.Chips, r.Totals.Nodes*stated.Cores
		}
	}
	check := func(things, key string, a, b any, same bool, doubts specresult.Counts) {
		tally.Check(same, func() specresult.Finding {
			finding := specresult.Warnf("%s: the report states %v, but %s %v", things, a, witness, b)
			finding.Doubts = doubts
			return finding.At(cmp.Or(r.field("totals."+key), r.field("sut."+key), r.field("sut.cores")))
		})
	}
	const perCore = specresult.CountCores | specresult.CountThreads
	if r.Totals.Cores > 0 && seen.Cores > 0 {
		check("cores", "cores", r.Totals.Cores, seen.Cores, r.Totals.Cores == seen.Cores, perCore)
	}
	if r.Totals.Chips > 0 && seen.Chips > 0 {
		check("chips", "chips", r.Totals.Chips, seen.Chips, r.Totals.Chips == seen.Chips, specresult.CountChips)
	}
	if isNumberedX86(stated.CPU) && isNumberedX86(seen.CPU) {
		check("processor", "cpu", stated.CPU.Model, seen.CPU.Model, stated.CPU.Key() == seen.CPU.Key(), perCore|specresult.CountChips)
	}
	return tally.Findings("the document describes the machine only once", "the machine is what %s", witness)
}

// isNumberedX86 reports whether Linux would call a processor what its maker does. On other machines it names the core.
func isNumberedX86(cpu hw.CPU) bool {
	return (cpu.Vendor == "Intel" || cpu.Vendor == "AMD") && strings.ContainsAny(cpu.Model, digits[1:])
}
