package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

const trademarks = "SPEC® and the names of its benchmarks are trademarks of the Standard Performance Evaluation Corporation. " +
	"For more information, see www.spec.org."

// Cite returns a line for each result, and then SPEC's trademark notice and web site. A line
// holds what SPEC's fair-use rule asks for: all the metrics with their benchmark
// and category, the tester, the source, and the date on which the caller
// retrieved it. Metrics have SPEC's own names, and figures have no exponents. The
// text is safe to print.
//
// The rule allows only compliant results from a public source. A line says so if
// [specresult.Screen] objects to its result, or if the document names no such source.
// SPEC CPU also allows an estimate that is marked as one, but none of energy, which is left out.
func Cite[R specresult.Result](retrieved specresult.Date, results ...R) string {
	var screen specresult.Screener
	for _, result := range results {
		screen.Add(result)
	}
	var lines []string
	spec := false
	for place, result := range results {
		r := result.Common()
		claim := fmt.Sprintf("%s: %s. A write-up, not a SPEC result.", r.Name(), figures(r.Metrics))
		if r.Source.Form != specresult.WriteUp {
			v := screen.Verdict(place)
			spec, claim = true, fmt.Sprintf("%s: %s.%s", r.Name(), namedFigures(r, v), standing(r, v))
		}
		lines = append(lines, plain.Printable(claim+tester(r)+source(r, retrieved)))
	}
	if spec {
		lines = append(lines, trademarks)
	}
	return strings.Join(lines, "\n")
}

// standing says whether the figures may be used in public.
func standing(r *specresult.Report, v specresult.Verdict) string {
	switch {
	case v.Objection == specresult.Withdrawal:
		return " NON-COMPLIANT: withdrawn by SPEC, and not for public use."
	case v.Objection == specresult.Integrity:
		return " INCONSISTENT, and not for public use: " + strings.TrimSuffix(v.Reason, ".") + "."
	case v.Objection == specresult.Compliance && isCPU(r):
		return " Not a compliant run: its figures are estimates."
	case v.Objection == specresult.Compliance:
		return " INVALID run: not for public use."
	case r.Validity != specresult.Valid && r.ID == "" && r.URL == "": // SPEC reviews what it publishes
		return " Validity unknown."
	}
	return ""
}

func isCPU(r *specresult.Report) bool { return strings.HasPrefix(r.Benchmark.Name, "SPECcpu") }

func figures(metrics []specresult.Metric) string {
	texts := make([]string, len(metrics))
	for i, m := range metrics {
		texts[i] = strings.Replace(m.String(), m.Name+" "+m.Value.String(), m.Name+" "+inFull(m.Value), 1)
	}
	return cmp.Or(strings.Join(texts, ", "), "no score")
}

// namedFigures returns the metrics under SPEC's names. Where those all start with
// the benchmark and category, that is said once.
func namedFigures(r *specresult.Report, v specresult.Verdict) string {
	prefix := r.Benchmark.MetricName("")
	metrics := slices.Clone(r.Metrics)
	for i, m := range metrics {
		metrics[i].Estimated = m.Estimated || (isCPU(r) && v.Objection == specresult.Compliance)
		if name := r.Benchmark.MetricName(m.Name); !strings.HasSuffix(name, " "+m.Name) {
			metrics[i].Name, metrics[i].Unit, prefix = name, "", ""
		}
	}
	metrics = slices.DeleteFunc(metrics, func(m specresult.Metric) bool { return m.Estimated && strings.Contains(m.Name, "energy") })
	switch name := r.Benchmark.Name; {
	case name == catalog.JBB2005 && len(metrics) == 2 && metrics[0].Value.Sign()*metrics[1].Value.Sign() > 0:
		// The second metric is the first for each JVM.
		return fmt.Sprintf("%s%s, JVM instances %.0f", prefix, figures(metrics), metrics[0].Value.Float64()/metrics[1].Value.Float64())
	case (name == catalog.Storage2020 || name == catalog.SFS2014) && len(metrics) > 1 && metrics[0].Value.Known():
		// The run rules put the figure first.
		return fmt.Sprintf("%s %s%s, %s", inFull(metrics[0].Value), prefix, metrics[0].Name, figures(metrics[1:]))
	}
	return prefix + figures(metrics)
}

func tester(r *specresult.Report) string {
	var s string
	switch by, sponsor := r.Test.TestedBy, r.Test.Sponsor; {
	case by != "" && sponsor != "" && !strings.EqualFold(by, sponsor):
		s = "Tested by " + by + " for " + sponsor
	case by != "":
		s = "Tested by " + by
	case sponsor != "":
		s = "Sponsored by " + sponsor
	default:
		s = "Tester not stated"
	}
	if !r.Dates.Published.IsZero() {
		s += ", published " + r.Dates.Published.String()
	}
	return " " + strings.TrimSuffix(s, ".") + "."
}

func source(r *specresult.Report, retrieved specresult.Date) string {
	when := "retrieved " + retrieved.String()
	if retrieved.IsZero() {
		when = "retrieval date not given"
	}
	// An unpublished run's file may be named after a published result.
	namedAfter := !r.Dates.Published.Known() &&
		slices.ContainsFunc(r.Source.Diagnostics, func(d specresult.Diagnostic) bool { return d.Key == "id" && d.Guess })
	switch {
	case r.URL != "":
		return fmt.Sprintf(" Source: %s, %s.", r.URL, when)
	case r.ID != "" && !namedAfter:
		return fmt.Sprintf(" Source: www.spec.org, result %s, %s.", r.ID, when)
	}
	return fmt.Sprintf(" Source: %s, %s; it names no public source.", cmp.Or(r.Source.Path, "an unnamed document"), when)
}
