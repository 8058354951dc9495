package speccpu

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
)

// Rules returns the rules of SPEC CPU, in a fresh slice.
func Rules() []specresult.Rule {
	const runRules = "SPEC CPU's run rules."
	return []specresult.Rule{
		specresult.NewRule("cpu/ratio",
			"Each run's ratio is the reference time over its seconds, times its copies.",
			runRules+" It only warns within 0.01%, by which some published ratios differ, and for CPU2026, whose reference times are inferred.",
			checkRatios),
		specresult.NewRule("cpu/selected",
			"Each benchmark's selected run is the median of its runs, or the slower of two.", runRules, checkSelected),
		specresult.NewRule("cpu/geomean",
			"Each score is the geometric mean of the selected ratios.", runRules, checkGeomean),
		specresult.NewRule("cpu/complete",
			"Every benchmark of the suite has a ratio for base, and for peak if that was run. A valid result has no failed run.",
			runRules+" It only warns on a table alone.", checkComplete).ForCompliance(),
		specresult.NewRule("cpu/base-copies",
			"Base runs every benchmark with one number of copies or threads.",
			runRules+" It only warns on a table alone.", checkBaseCopies).ForCompliance(),
		specresult.NewRule("cpu/base-flags",
			"Base compiles all benchmarks of a language with the same compiler and optimization flags.",
			runRules+" SPEC's tools leave it to the review, so it only warns on a result that is not published.", checkBaseFlags).ForCompliance(),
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

func (r *Result) field(key string) specresult.Field { return r.Source.Field(key) }

// selectedField returns where the selected run stands: apart, or else among the others.
func (r *Result) selectedField(e entry) specresult.Field {
	return cmp.Or(r.field(selectedKey(e)), r.field(runKey(e, slices.Index(e.Runs, e.Selected))))
}

func checkRatios(r *Result) specresult.Findings {
	var tally report.Tally
	for _, e := range r.allBuilds() {
		for i, run := range e.Runs {
			r.checkRatio(&tally, e, run, runKey(e, i))
		}
		if !slices.Contains(e.Runs, e.Selected) {
			r.checkRatio(&tally, e, e.Selected, selectedKey(e))
		}
	}
	return tally.Findings("no run has a ratio and a known reference time; only the ref workload gives ratios",
		"all %d ratios follow from their seconds", tally.Checked)
}

func (r *Result) checkRatio(tally *report.Tally, e entry, run Run, key string) {
	if !run.Ratio.Known() {
		return
	}
	copies := 1
	if isRate(r.Benchmark.Variant) {
		copies = run.Copies
	}
	reference := e.benchmark.Reference
	if !reference.Known() || !run.Seconds.Known() || copies == 0 {
		tally.Miss()
		return
	}
	// The tools round the ratio of one copy, to six decimals or to five, and then multiply.
	want := reference.Exact().Div(run.Seconds.Interval()).Add(plusOrMinus(5, -6)).Mul(specresult.Exactly(int64(copies)))
	tally.Check(want.Overlaps(span(run.Ratio)), func() specresult.Finding {
		finding := specresult.Failf("%s: the ratio is %v, but %d × %v s / %v s gives %v", e, run.Ratio, copies, reference, run.Seconds, want)
		near := want.Mul(specresult.Exactly(1).Add(plusOrMinus(1, -4))).Overlaps(span(run.Ratio))
		if near || r.Benchmark.Name == catalog.CPU2026 {
			finding.Status = specresult.Warn
		}
		return finding.At(r.field(key))
	})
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
	var tally report.Tally
	for _, e := range r.allBuilds() {
		guessed := slices.ContainsFunc(r.Source.Diagnostics, func(d specresult.Diagnostic) bool { return d.Guess && d.Key == selectedKey(e) })
		switch {
		case !e.Selected.Ratio.Known():
		case len(e.Runs) == 0 || guessed:
			tally.Miss()
		default:
			fault := selectionFault(e.Build)
			tally.Check(fault == "", func() specresult.Finding { return specresult.Failf("%s: %s", e, fault).At(r.selectedField(e)) })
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

func checkGeomean(r *Result) specresult.Findings {
	var tally report.Tally
	var passed []string
	for _, score := range slices.Concat(r.Metrics, r.Details.OtherScores) {
		t := tune(score.Name)
		if !score.Value.Known() || (t != base && t != peak) {
			continue
		}
		// The mean's nth power is the product of the ratios, which needs no inexact root.
		stated := span(score.Value).Add(plusOrMinus(1, -6))
		power, product, logs, n := specresult.Exactly(1), specresult.Exactly(1), 0.0, 0
		for _, e := range r.builds(t) {
			if ratio := e.Selected.Ratio; ratio.Known() && n < mostBenchmarks {
				power, product, logs, n = power.Mul(stated), product.Mul(span(ratio)), logs+math.Log(ratio.Float64()), n+1
			}
		}
		if n == 0 {
			tally.Miss()
			continue
		}
		passed = append(passed, fmt.Sprintf("%s %v", t, score.Value))
		tally.Check(power.Overlaps(product), func() specresult.Finding {
			return specresult.Failf("%s is %v, but the geometric mean of its %d ratios is %.*g",
				t, score.Value, n, max(len(score.Value.String()), 4), math.Exp(logs/float64(n))).At(r.field(report.ScoreKey(score.Name)))
		})
	}
	return tally.Findings("the document has no score for the whole suite", "%s: each is the geometric mean of its ratios", strings.Join(passed, ", "))
}

// mostBenchmarks is more than any suite has. It bounds the digits of a product for a result that was not read from a report.
const mostBenchmarks = 32

func checkComplete(r *Result) specresult.Findings {
	var tally report.Tally
	for _, t := range [...]tune{base, peak} {
		builds := r.builds(t)
		partial := slices.IndexFunc(r.Details.PartialMeans, func(m specresult.Metric) bool { return m.Name == string(t) })
		ran := slices.ContainsFunc(builds, func(e entry) bool { return len(e.Runs) > 0 || e.Selected.Ratio.Known() })
		if suiteOf(r.Benchmark) == nil || (!ran && partial < 0) {
			continue
		}
		missing := r.missing(t)
		tally.Check(len(missing) == 0, func() specresult.Finding {
			message := fmt.Sprintf("%s has no ratio for %s", t, strings.Join(missing, ", "))
			if partial >= 0 {
				message += fmt.Sprintf(", so the printed mean of %v is no score", r.Details.PartialMeans[partial].Value)
			}
			return report.Unpublishable(&r.Report, "%s", message).At(r.field(report.ScoreKey(string(t))))
		})
		for _, e := range builds {
			failed := slices.IndexFunc(e.Runs, func(run Run) bool { return run.Status != StatusSuccess })
			tally.Check(failed < 0 || r.Validity != specresult.Valid, func() specresult.Finding {
				finding := specresult.Failf("%s: a run failed, yet the result is called valid", e)
				finding.Checks = specresult.Integrity
				return finding.At(r.field(runKey(e, failed)))
			})
		}
	}
	return tally.Findings("the document has no runs", "every benchmark of the suite has a ratio")
}

// count returns the copies or the threads of a run, or 0.
func (r Run) count() int { return max(r.Copies, r.Threads) }

func checkBaseCopies(r *Result) specresult.Findings {
	var tally report.Tally
	var first entry
	want, things := 0, "threads"
	if isRate(r.Benchmark.Variant) {
		things = "copies"
	}
	for _, e := range r.builds(base) {
		count := e.Selected.count()
		switch {
		case count == 0:
		case want == 0:
			first, want = e, count
		default:
			tally.Check(count == want, func() specresult.Finding {
				return report.Unpublishable(&r.Report, "%s has %d %s, but %s has %d", e, count, things, first, want).
					At(r.selectedField(e), r.selectedField(first))
			})
		}
		other := slices.IndexFunc(e.Runs, func(run Run) bool { return run.count() > 0 && run.count() != count })
		mayTrySeveral := r.Benchmark.Name == catalog.CPU2006
		if other >= 0 && count > 0 {
			tally.Check(mayTrySeveral, func() specresult.Finding {
				return report.Unpublishable(&r.Report, "%s has a run with %d %s, but its selected run has %d", e, e.Runs[other].count(), things, count).
					At(r.field(runKey(e, other)), r.selectedField(e))
			})
		}
	}
	return tally.Findings("no two benchmarks state their copies or threads", "the number of %s is %d throughout base", things, want)
}

func checkBaseFlags(r *Result) specresult.Findings {
	var tally report.Tally
	first := map[string]entry{} // of each language
	for _, e := range r.builds(base) {
		language := e.benchmark.Language
		other, ok := first[language]
		switch {
		case language == "" || e.Flags.isEmpty():
		case !ok:
			first[language] = e
		default:
			differing := slices.Concat(onlyIn(e.Flags, other.Flags), onlyIn(other.Flags, e.Flags))
			tally.Check(len(differing) == 0, func() specresult.Finding {
				at := cmp.Or(r.field("sut.flags.base_optimization_flags"), r.field("sut.flags.base."+e.benchmark.Name))
				finding := specresult.Warnf("%s and %s are both in %s, but only one has %s",
					other.benchmark.Name, e.benchmark.Name, language, strings.Join(differing, " "))
				if r.Dates.Published.Known() {
					finding.Status = specresult.Fail
				}
				return finding.At(at)
			})
		}
	}
	return tally.Findings("the document has no flags for two benchmarks of one language; a full report has",
		"base has one set of flags for each language")
}

// onlyIn returns the compilers and optimization flags that a has and b lacks.
func onlyIn(a, b Flags) []string {
	theirs := map[string]bool{}
	for _, flag := range slices.Concat(b.Compiler, b.Optimization) {
		theirs[flag] = true
	}
	return slices.DeleteFunc(slices.Concat(a.Compiler, a.Optimization), func(flag string) bool { return theirs[flag] })
}
