package jbb2005

import (
	"slices"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

type findings = specresult.Findings

// Rules returns the rules of SPECjbb2005.
func Rules() []specresult.Rule {
	return []specresult.Rule{
		specresult.NewRule("jbb2005/bops",
			"The score is the mean of the points from N to 2N warehouses, which are the starred ones. A missing point counts as 0.",
			"SPEC's run rules; confirmed on real runs.", checkBOPS),
		specresult.NewRule("jbb2005/repeated-figures",
			"The score and each point are the same wherever they are printed, and bops/JVM is the score over the JVMs.",
			"Arithmetic.", checkRepeats),
		specresult.NewRule("jbb2005/point-counts",
			"Each point is its transactions over its elapsed time, which is the time from its start to its end.",
			"Exact on the stock kit, where more than 1% off fails. A recompiled kit may count otherwise, so there it only warns.", checkCounts),
		specresult.NewRule("jbb2005/sequence",
			"The points rise by one from 1 warehouse, include all below N, and reach 8 at least.",
			"SPEC's run rules 2.3 and 3.1. What the kit's reporter lets pass only warns.", checkSequence).ForCompliance(),
		specresult.NewRule("jbb2005/transaction-mix",
			"Each kind of transaction has its share of a point, within one percentage point.",
			"Inferred from real runs, so it only warns.", checkMix),
		specresult.NewRule("jbb2005/thread-spread",
			"A point's transactions lie between what its slowest and its fastest thread would give, and the spread is a possible one.",
			"Arithmetic. On a recompiled kit it only warns.", checkSpread),
		specresult.NewRule("jbb2005/elapsed-time",
			"From N warehouses on, each point lasts from 99.5% to 110% of its interval of 240 s.",
			"SPEC's run rules 2.4. What the kit's reporter lets pass, which is up to 115% of any interval, only warns.", checkElapsed).ForCompliance(),
		specresult.NewRule("jbb2005/sample-description",
			"The machine that is described is not the kit's fictional sample.",
			"The kit's template. A valid run can keep the sample, so it only warns.", checkSample),
	}
}

const noPoints = "no point is typed: the run was aborted, or had several JVMs"

func checkBOPS(r *Result) findings {
	stated, scored := r.Metric(BOPS)
	n, mean := r.ExpectedPeak, r.RecomputedBOPS()
	at := r.Source.Field(scoreKey(BOPS))
	anyCounts := slices.ContainsFunc(r.Points, r.counts)
	switch {
	case len(r.Points) == 0:
		return form.Skip(noPoints)
	case n == 0:
		return form.Skip("the expected peak is not stated; the .raw file has it")
	case !anyCounts && !scored:
		return form.Skip("there is no score, and no point from %d to %d warehouses to give one", n, 2*n)
	case !anyCounts:
		return findings{specresult.Failf("the score is %v, but no point lies from %d to %d warehouses", stated.Value, n, 2*n).At(at)}
	case !mean.Known():
		return form.Skip("a point from %d to %d warehouses was run twice, or has no figure", n, 2*n)
	case !scored, r.Source.Form == specresult.RunSummary && mean.Overlaps(stated.Value.Interval()):
		return form.Skip("no score is printed, as in a .raw file; the points give %v bops", mean.Mid(0))
	}
	var t form.Tally
	t.Check(mean.Overlaps(stated.Value.Interval()), func() specresult.Finding {
		return specresult.Failf("the score is %v, but the points from %d to %d warehouses give %v", stated.Value, n, 2*n, mean.Mid(1)).At(at)
	})
	for i, p := range r.Points {
		t.Check(p.Starred == r.counts(p), func() specresult.Finding {
			return specresult.Failf("at %d warehouses, the stars do not mark the points from %d to %d", p.Warehouses, n, 2*n).At(r.Source.Field(pointKey(i)))
		})
	}
	return t.Findings("", "%v bops is the mean of the points from %d to %d warehouses", stated.Value, n, 2*n)
}

func checkSequence(r *Result) findings {
	const least = 8
	points, n := r.Points, r.ExpectedPeak
	if len(points) == 0 {
		return form.Skip(noPoints)
	}
	ran, most := map[int]bool{}, 0
	for _, p := range points {
		ran[p.Warehouses], most = true, max(most, p.Warehouses)
	}
	missing := 1
	for ran[missing] {
		missing++
	}
	last := r.Source.Field(pointKey(len(points) - 1))
	switch {
	case missing < n:
		return findings{specresult.Failf("there is no point at %d warehouses; all below the expected peak of %d are required", missing, n).At(last)}
	case most < least:
		return findings{specresult.Failf("the points end at %d warehouses; they must reach %d", most, least).At(last)}
	}
	for i, p := range points {
		if p.Warehouses != i+1 {
			return findings{specresult.Warnf("point %d has %d warehouses; the points must rise by one from 1", i+1, p.Warehouses).At(r.Source.Field(pointKey(i)))}
		}
	}
	return findings{specresult.Passf("the points rise from 1 to %d warehouses", most)}
}

func checkRepeats(r *Result) findings {
	var t form.Tally
	again := func(first specresult.Number, field specresult.Field) {
		second, _ := specresult.ParseNumber(field.Text) // "n/a" is absent
		t.Check(first == second || first.Interval().Overlaps(second.Interval()), func() specresult.Finding {
			return specresult.Failf("%s is printed here, but %q above", field.Text, first).At(field)
		})
	}
	score, _ := r.Metric(BOPS)
	point := 0
	for _, field := range r.Source.Fields {
		if field.Key == meanKey && r.Validity != specresult.NonCompliant {
			again(score.Value, field)
		} else if field.Key == repeatedKey && point < len(r.Points) {
			again(r.Points[point].BOPS, field)
			point++
		}
	}
	if each, ok := r.Metric(BOPSPerJVM); ok && r.JVMs > 0 && r.Source.Form != specresult.RunSummary {
		want := score.Value.Interval().Div(specresult.Exactly(int64(r.JVMs)))
		t.Check(want.Overlaps(each.Value.Interval()), func() specresult.Finding {
			return specresult.Failf("bops/JVM is %v, but the score over its JVMs is %v", each.Value, want).At(r.Source.Field(scoreKey(BOPSPerJVM)))
		})
	}
	return t.Findings("no figure is printed twice; the text and HTML reports do so", "the figures that are printed twice agree")
}

func checkSample(r *Result) findings {
	for _, d := range r.Source.Diagnostics {
		if d.Key == sampleKey {
			found := specresult.Warnf("the description is the kit's fictional sample, wholly or in part, and says nothing of the real machine; " +
				"fill in SPECjbb_config.props")
			if i := slices.IndexFunc(r.Source.Fields, func(f specresult.Field) bool { return f.Position == d.Position }); i >= 0 {
				found = found.At(r.Source.Fields[i])
			}
			return findings{found}
		}
	}
	if len(r.Systems) == 0 {
		return form.Skip("no machine is described")
	}
	return findings{specresult.Passf("the description is not the kit's sample")}
}
