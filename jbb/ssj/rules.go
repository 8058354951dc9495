package ssj

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// Rules returns the rules of SPECpower_ssj2008. A result that SPEC withdrew has
// no figures, so all but "ssj/totals" skip it.
func Rules() []specresult.Rule {
	const confirmed = " Holds in every published valid report that was checked."
	return []specresult.Rule{
		specresult.NewRule("ssj/overall",
			"The score is the sum of ssj_ops over the load levels, divided by the sum of watts over those and active idle.",
			"SPEC's definition of the metric."+confirmed, checkOverall),
		specresult.NewRule("ssj/level-ratio",
			"Each level's performance to power ratio is its ssj_ops divided by its watts.",
			"SPEC's definition of the ratio."+confirmed, checkRatios),
		specresult.NewRule("ssj/load-accuracy",
			"Each level's actual load, as printed and as its share of the calibrated ssj_ops, is within 2 points of its target, or 2.5 below it at 100% and 90%.",
			"The limits of published reports. SPEC's own are unconfirmed, so 2 to 2.5 points above 100% or below 90% only warns.", checkLoads).ForCompliance(),
		specresult.NewRule("ssj/levels",
			"The target loads are 100%, 90% and so on down to 10%, and active idle does no work.",
			"SPEC's sequence of measurement intervals."+confirmed, checkLevels).ForCompliance(),
		specresult.NewRule("ssj/calibration",
			"The calibrated ssj_ops is the mean of the last two calibration intervals, and each level's target and actual load follow from it.",
			"Arithmetic. A figure that is within 1% only warns."+confirmed, checkCalibration),
		specresult.NewRule("ssj/power",
			"Every interval draws power. It falls with the load, and by no more than four fifths in one step.",
			"A running machine draws power, so 0 W fails, as does more at idle than at full load. The rest is inferred from published results, so it only warns.", checkPower),
		specresult.NewRule("ssj/temperature",
			"The air is at 20 °C or more in every interval, and the run's minimum is that of the intervals.",
			"Inferred from published reports, so it only warns, unless an interval is colder than the minimum.", checkTemperature),
		specresult.NewRule("ssj/repeated-figures",
			"A figure that two tables of the report print is the same in both.",
			"Arithmetic."+confirmed, checkRepeats),
		specresult.NewRule("ssj/totals",
			"The aggregate data of several nodes is the number of nodes times each node's figures, and the test method fits that number.",
			"Arithmetic. Hardware is described by hand, so it only warns, and puts the count in doubt.", checkTotals),
	}
}

const noLevels = "the report has no load levels; SPEC removes them from a result that it withdraws"

// place returns where one of a level's figures is printed.
func (r *Result) place(l Level, c *column) specresult.Field {
	return r.Source.Field(l.key(c))
}

// describe names a level in a message.
func describe(l Level) string {
	if l.TargetLoad.Sign() == 0 {
		return "active idle"
	}
	return l.TargetLoad.String() + "%"
}

// objection returns a failure or a warning.
func objection(fails bool, format string, args ...any) specresult.Finding {
	if fails {
		return specresult.Failf(format, args...)
	}
	return specresult.Warnf(format, args...)
}

// disagreement returns the finding for two figures that should be one. Within 1%, the cause may be rounding in the kit.
func disagreement(a, b specresult.Interval, format string, args ...any) specresult.Finding {
	return objection(!a.Near(b, 1), format, args...)
}

func checkOverall(r *Result) specresult.Findings {
	if len(r.Levels) == 0 {
		return form.Skip(noLevels)
	}
	sumOps, sumWatts := specresult.Exactly(0), r.Idle.Watts.Interval()
	for _, l := range r.Levels {
		sumOps, sumWatts = sumOps.Add(l.Ops.Interval()), sumWatts.Add(l.Watts.Interval())
	}
	score, stated := r.Metric(OverallOpsPerWatt)
	if !stated || !sumOps.Known() || !sumWatts.Known() {
		return form.Skip("the report lacks its score, or the ssj_ops or watts of a level")
	}
	want := sumOps.Div(sumWatts)
	if score.Value.Interval().Overlaps(want) {
		return specresult.Findings{specresult.Passf("the score is %v, and the levels give %v", score.Value, want)}
	}
	found := specresult.Failf("the score is %v, but the levels give %v (%v ssj_ops over %v W)",
		score.Value, want, sumOps.Mid(0), sumWatts.Mid(1))
	found = found.At(r.Source.Field(metricKey))
	// Where the score is not at fault, a level is: one whose ratio is off, or
	// else active idle, which has no ratio to check it.
	if sum, err := specresult.ParseNumber(r.Source.Field(sumKey).Text); err == nil && sum == score.Value {
		suspect := r.Idle
		for _, l := range r.Levels {
			if !ratioHolds(l) {
				suspect = l
				break
			}
		}
		found = found.At(r.place(suspect, ops), r.place(suspect, watts))
	}
	return specresult.Findings{found}
}

// ratioHolds multiplies, which is cheaper than dividing and allows for 0 W.
func ratioHolds(l Level) bool {
	return l.OpsPerWatt.Interval().Mul(l.Watts.Interval()).Overlaps(l.Ops.Interval())
}

// tally starts a count over the levels. Those that a run lacks are missed, so that no rule passes on a part.
func (r *Result) tally() *form.Tally {
	t := new(form.Tally)
	for range standardLevels - len(r.Levels) {
		t.Miss()
	}
	return t
}

// known reports whether a level has all of some figures, and counts it as missed if not.
func known(t *form.Tally, figures ...specresult.Number) bool {
	all := !slices.ContainsFunc(figures, func(n specresult.Number) bool { return !n.Known() })
	if !all {
		t.Miss()
	}
	return all
}

func checkRatios(r *Result) specresult.Findings {
	t := r.tally()
	for l := range r.intervals {
		if known(t, l.OpsPerWatt, l.Ops, l.Watts) {
			t.Check(ratioHolds(l), func() specresult.Finding {
				return specresult.Failf("at %s the ratio is %v, but %v ssj_ops over %v W give %v",
					describe(l), l.OpsPerWatt, l.Ops, l.Watts, l.Ops.Interval().Div(l.Watts.Interval())).
					At(r.place(l, opsPerWatt), r.place(l, ops), r.place(l, watts))
			})
		}
	}
	return t.Findings(noLevels, "all %d ratios agree with their ssj_ops and watts", t.Checked)
}

func checkLoads(r *Result) specresult.Findings {
	t := r.tally()
	onePercent := r.Calibrated.Interval().Div(specresult.Exactly(100))
	hundredths := func(from, to int64) specresult.Interval {
		return specresult.Between(decimal.New(from, -2), decimal.New(to, -2))
	}
	narrow, low, wide, slack := hundredths(-200, 200), hundredths(-250, 200), hundredths(-250, 250), hundredths(-5, 5)
	for _, l := range r.Levels {
		if !known(t, l.TargetLoad, l.ActualLoad) {
			continue
		}
		sure, possible := narrow, narrow
		switch l.TargetLoad.Float64() {
		case 100:
			sure, possible = low, wide
		case 90:
			possible = low
		}
		// The printed load is a claim. Its tenths decide a case at the limit.
		target := l.TargetLoad.Exact()
		load, from := l.ActualLoad.Interval(), actualLoad
		if share := l.Ops.Interval().Div(onePercent).Add(slack); share.Known() && load.Overlaps(target.Add(sure)) {
			load, from = share, ops
		}
		t.Check(load.Overlaps(target.Add(sure)), func() specresult.Finding {
			return objection(!load.Overlaps(target.Add(possible)), "the actual load is %v%%, but at %s it should be from %v%%",
				load.Mid(1), describe(l), target.Add(sure)).At(r.place(l, from))
		})
	}
	return t.Findings(noLevels, "all %d actual loads are within their limits", t.Checked)
}

func checkPower(r *Result) specresult.Findings {
	const steepest = 5 // the steepest published fall, to active idle, is to two fifths
	t := r.tally()
	var above Level
	for l := range r.intervals {
		if !known(t, l.Watts) {
			continue
		}
		draws := l.Watts.Sign() > 0
		rises := above.Watts.Interval().Below(l.Watts.Interval())
		plunges := l.Watts.Interval().Mul(specresult.Exactly(steepest)).Below(above.Watts.Interval())
		t.Check(draws && !rises && !plunges, func() specresult.Finding {
			if !draws {
				return specresult.Failf("at %s the power is %v W", describe(l), l.Watts).At(r.place(l, watts))
			}
			outOfOrder := l.TargetLoad.Sign() == 0 && len(r.Levels) > 0 && r.Levels[0].Watts.Interval().Below(l.Watts.Interval())
			return objection(outOfOrder, "the power is %v W at %s, but %v W at %s", l.Watts, describe(l), above.Watts, describe(above)).
				At(r.place(l, watts), r.place(above, watts))
		})
		if draws {
			above = l
		}
	}
	return t.Findings(noLevels, "the power falls with the load in all %d intervals", t.Checked)
}

func checkTemperature(r *Result) specresult.Findings {
	const least = 20
	t := r.tally()
	var coldest Level
	for l := range r.intervals {
		if !known(t, l.Temperature) {
			continue
		}
		t.Check(!l.Temperature.Interval().Below(specresult.Exactly(least)), func() specresult.Finding {
			return specresult.Warnf("at %s the air is at %v °C; the least is %d", describe(l), l.Temperature, least).At(r.place(l, temperature))
		})
		if !coldest.Temperature.Known() || l.Temperature.Compare(coldest.Temperature) < 0 {
			coldest = l
		}
	}
	if stated := r.Environment.Temperature; stated.Known() && coldest.Temperature.Known() {
		t.Check(stated.Interval().Overlaps(coldest.Temperature.Interval()), func() specresult.Finding {
			return objection(coldest.Temperature.Float64() < stated.Float64()-1, "the run's minimum is %v °C, but the coldest interval, %s, has %v",
				stated, describe(coldest), coldest.Temperature).
				At(r.Source.Field("environment.temperature"), r.place(coldest, temperature))
		})
	}
	return t.Findings("the report has no temperatures", "the air is at %v °C or more", coldest.Temperature)
}

func checkLevels(r *Result) specresult.Findings {
	if len(r.Levels) == 0 {
		return form.Skip(noLevels)
	}
	for i, l := range r.Levels[:min(len(r.Levels), standardLevels)] {
		if want := 100 - 10*i; l.TargetLoad.Float64() != float64(want) {
			return specresult.Findings{form.Unpublishable(&r.Report, "level %d has the target %s, not %d%%", i+1, describe(l), want).
				At(r.place(l, ops))}
		}
	}
	if len(r.Levels) != standardLevels {
		last := r.Levels[len(r.Levels)-1]
		return specresult.Findings{form.Unpublishable(&r.Report, "the run has %d load levels, not %d", len(r.Levels), standardLevels).
			At(r.place(last, ops))}
	}
	if r.Idle.Ops.Sign() > 0 {
		return specresult.Findings{specresult.Failf("active idle has %v ssj_ops, not 0", r.Idle.Ops).At(r.place(r.Idle, ops))}
	}
	return specresult.Findings{specresult.Passf("the run has the %d load levels", standardLevels)}
}

func checkCalibration(r *Result) specresult.Findings {
	if !r.Calibrated.Known() {
		return form.Skip("the report has no calibrated ssj_ops")
	}
	t := r.tally()
	calibrated, at := r.Calibrated.Interval(), r.Source.Field("calibrated")
	if n := len(r.Calibration); n < 2 {
		t.Miss()
	} else if known(t, r.Calibration[n-2], r.Calibration[n-1]) {
		mean := r.Calibration[n-2].Interval().Add(r.Calibration[n-1].Interval()).Div(specresult.Exactly(2))
		t.Check(calibrated.Overlaps(mean), func() specresult.Finding {
			return disagreement(calibrated, mean, "the calibrated ssj_ops is %v, but the last two intervals give %v", r.Calibrated, mean.Mid(0)).
				At(at, r.Source.Field(fmt.Sprint("calibration.", n-1)), r.Source.Field(fmt.Sprint("calibration.", n)))
		})
	}
	onePercent := calibrated.Div(specresult.Exactly(100))
	upToHalf := specresult.Between(decimal.Zero, decimal.New(5, -1))
	for _, l := range r.Levels {
		if known(t, l.TargetLoad, l.TargetOps) {
			want := l.TargetLoad.Exact().Mul(onePercent)
			roundedOrCut := l.TargetOps.Interval().Add(upToHalf)
			t.Check(want.Overlaps(roundedOrCut), func() specresult.Finding {
				return disagreement(want, roundedOrCut, "at %s the target is %v ssj_ops, but that share of %v is %v",
					describe(l), l.TargetOps, r.Calibrated, want.Mid(0)).At(r.place(l, targetOps), at)
			})
		}
		if known(t, l.ActualLoad, l.Ops) {
			want := l.ActualLoad.Interval().Mul(onePercent)
			t.Check(want.Overlaps(l.Ops.Interval()), func() specresult.Finding {
				return disagreement(want, l.Ops.Interval(), "at %s the actual load is %v%%, but %v of %v calibrated ssj_ops is %v%%",
					describe(l), l.ActualLoad, l.Ops, r.Calibrated, l.Ops.Interval().Div(onePercent).Mid(1)).
					At(r.place(l, actualLoad), r.place(l, ops), at)
			})
		}
	}
	return t.Findings("the report has no calibration intervals or actual loads",
		"the calibration, the targets and the actual loads agree with %v calibrated ssj_ops", r.Calibrated)
}

// checkRepeats goes by the reader's diagnostics, since a result holds each figure once.
func checkRepeats(r *Result) specresult.Findings {
	if len(r.Levels) == 0 || r.Source.Form == "" {
		return form.Skip(noLevels)
	}
	var t form.Tally
	t.Checked++
	for _, d := range r.Source.Diagnostics {
		t.Check(!strings.HasPrefix(d.Message, differs), func() specresult.Finding {
			again, first := specresult.Field{Key: d.Key, Position: d.Position}, r.Source.Field(strings.Replace(d.Key, sumKey, metricKey, 1))
			if i := slices.IndexFunc(r.Source.Fields, func(f specresult.Field) bool { return f.Position == d.Position }); i >= 0 {
				again = r.Source.Fields[i]
			}
			return specresult.Failf("%s: %s", d.Key, d.Message).At(again, first)
		})
	}
	return t.Findings("", "the repeated figures agree")
}

func checkTotals(r *Result) specresult.Findings {
	const allCounts = specresult.CountChips | specresult.CountCores | specresult.CountThreads | specresult.CountMemory
	var t form.Tally
	stated, label := r.Aggregate, r.SUT().Label
	sum, _ := form.Totals(r.Systems)
	if (sum.Nodes == 1 && r.Method == "Multi Node") || (sum.Nodes > 1 && r.Method == "Single Node") {
		t.Check(false, func() specresult.Finding {
			return specresult.Warnf("the test method is %s, but the count of nodes is %d", r.Method, sum.Nodes).
				At(r.Source.Field("method"), r.Source.Field(label+".count"))
		})
	}
	check := func(key, nodeKey string, doubts specresult.Counts, differ bool, stated, sum any) {
		t.Check(!differ, func() specresult.Finding {
			found := specresult.Warnf("%s: the aggregate data states %v, but the sets add up to %v", key, stated, sum)
			found.Doubts = doubts
			return found.At(r.Source.Field("totals."+key), r.Source.Field(label+"."+nodeKey))
		})
	}
	for _, c := range [...]struct {
		key, nodeKey string
		doubts       specresult.Counts
		stated, sum  int
	}{
		{"nodes", "count", allCounts, stated.Nodes, sum.Nodes},
		{"chips", "cores", specresult.CountChips, stated.Chips, sum.Chips},
		{"cores", "cores", specresult.CountCores, stated.Cores, sum.Cores},
		{"threads", "threads", specresult.CountThreads, stated.Threads, sum.Threads},
		{"jvms", "jvm_count", 0, stated.JVMs, r.jvms()},
	} {
		if c.stated > 0 && c.sum > 0 {
			check(c.key, c.nodeKey, c.doubts, c.stated != c.sum, c.stated, c.sum)
		}
	}
	if stated.Memory > 0 && sum.Memory > 0 {
		check("memory", "memory", specresult.CountMemory, stated.Memory != sum.Memory, stated.Memory, sum.Memory)
	}
	return t.Findings("the report has no aggregate data, which only reports of several nodes state",
		"all %d aggregate figures agree with the sets", t.Checked)
}

// jvms returns how many JVMs ran on all the nodes, or 0 if a set does not say.
func (r *Result) jvms() (n int) {
	for _, s := range r.Systems {
		switch {
		case s.Role != sut:
		case len(s.JVMs) == 0 || s.JVMs[0].Count == 0 || s.Count == 0:
			return 0
		default:
			n += s.Count * s.JVMs[0].Count
		}
	}
	return n
}
