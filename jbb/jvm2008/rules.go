package jvm2008

import (
	"math"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// Rules returns the rules of SPECjvm2008, in a fresh slice.
func Rules() []specresult.Rule {
	const reporter = "The kit's reporter."
	return []specresult.Rule{
		specresult.NewRule("jvm2008/rate", "Each iteration's rate is its operations over its time.", reporter, checkRates),
		specresult.NewRule("jvm2008/group", "A group's score is the geometric mean of its benchmarks' best iterations.",
			reporter+" scimark.monte_carlo counts in both scimark groups.", checkGroups),
		specresult.NewRule("jvm2008/composite", "The composite score is the geometric mean of the groups.", reporter, checkComposite),
		specresult.NewRule("jvm2008/compliant", "The kit found the run fit to be published.",
			"The report's own verdict. Most private runs are not, so it only warns.", checkCompliant).ForCompliance(),
	}
}

// Validate runs [Rules], and those for every benchmark.
func (r *Result) Validate() specresult.Findings {
	return specresult.Check(r, append(Rules(), specresult.Rules()...)...)
}

const noFigures = "the document has no such figures; the text and HTML reports of a run that succeeded do"

var hundredth, _ = specresult.ParseNumber("0.00")

// printed allows for rounding to two places, since the reporter leaves out trailing zeros.
func printed(n specresult.Number) specresult.Interval { return n.Exact().Add(hundredth.Interval()) }

func checkRates(r *Result) specresult.Findings {
	var t form.Tally
	for i, it := range r.Iterations {
		want := printed(it.Operations).Mul(specresult.Exactly(60_000)).Div(it.Milliseconds.Exact())
		if want.Known() && it.Rate.Known() {
			t.Check(want.Overlaps(printed(it.Rate)), func() specresult.Finding {
				return specresult.Failf("%s has a rate of %v, but its operations and time give %v", it.Benchmark, it.Rate, want.Mid(2)).
					At(r.Source.Field(form.RowKey("iterations", i)))
			})
		} else if it.Failure == "" {
			t.Miss()
		}
	}
	return t.Findings(noFigures, "the rates of %d iterations follow from their operations and times", t.Checked)
}

// byGroup returns the benchmarks that ran, under each group that they count in.
func (r *Result) byGroup() map[string][]specresult.Metric {
	members := map[string][]specresult.Metric{}
	for _, m := range r.Members() {
		family, rest, _ := strings.Cut(m.Name, ".")
		groups := []string{family}
		if _, size, _ := strings.Cut(rest, "."); family == "scimark" && size != "" {
			groups = []string{"scimark." + size}
		} else if m.Name == "scimark.monte_carlo" {
			groups = []string{"scimark.large", "scimark.small"}
		}
		for _, group := range groups {
			members[group] = append(members[group], m.Metric)
		}
	}
	return members
}

func checkGroups(r *Result) specresult.Findings {
	parts := r.byGroup()
	var t form.Tally
	for i, g := range r.Groups {
		r.checkMean(&t, g.Name, g.Score, parts[g.Name], form.RowKey("groups", i))
		delete(parts, g.Name)
	}
	if len(parts) > 0 && len(r.Groups) > 0 {
		t.Check(false, func() specresult.Finding {
			return specresult.Failf("the table of groups lacks %d whose benchmarks ran", len(parts)).At(r.Source.Field(form.RowKey("groups", 0)))
		})
	}
	return t.Findings(noFigures, "the scores of %d groups follow from their benchmarks", t.Checked)
}

func checkComposite(r *Result) specresult.Findings {
	var t form.Tally
	var scores []specresult.Metric
	for _, g := range r.Groups {
		scores = append(scores, rate(g.Name, g.Score))
	}
	if composite, _ := r.Metric(Throughput); scores != nil {
		r.checkMean(&t, "the composite", composite.Value, scores, form.Key("metrics", Throughput))
	}
	return t.Findings(noFigures, "the composite is the geometric mean of %d groups", len(scores))
}

// checkMean also fails a score whose parts failed or are not there, since the reporter then prints none.
func (r *Result) checkMean(t *form.Tally, name string, score specresult.Number, parts []specresult.Metric, key string) {
	if !score.Known() {
		return
	}
	const half = 0.005 + 1e-9
	var low, high float64 // sums of logarithms
	for _, part := range parts {
		low, high = low+math.Log(max(part.Value.Float64()-half, 0)), high+math.Log(part.Value.Float64()+half)
	}
	low, high = math.Exp(low/float64(len(parts))), math.Exp(high/float64(len(parts)))
	t.Check(low <= score.Float64()+half && score.Float64()-half <= high, func() specresult.Finding {
		if math.IsNaN(high) {
			return specresult.Failf("%s has a score of %v, but a part of it has none", name, score).At(r.Source.Field(key))
		}
		return specresult.Failf("%s has a score of %v, but its %d parts give %.2f", name, score, len(parts), (low+high)/2).At(r.Source.Field(key))
	})
}

func checkCompliant(r *Result) specresult.Findings {
	switch {
	case r.Validity != specresult.Valid:
		return form.Skip("the run has no score to publish")
	case r.Compliant:
		return specresult.Findings{specresult.Passf("the run is compliant")}
	}
	why := strings.Join(append([]string{"the run is valid, but not for publication."}, r.Violations...), " ")
	return specresult.Findings{specresult.Warnf("%s", why).At(r.Source.Field("status"))}
}
