package table

import (
	"math"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// Rules returns the rules that check a row's figures against each other.
func Rules() []specresult.Rule {
	return []specresult.Rule{
		specresult.NewRule("table/critical-jops",
			"A row's critical-jOPS does not exceed its max-jOPS.",
			"It holds in every published SPECjbb2015 row. A step or two above warns; a tenth above fails, as when the columns are swapped.",
			checkCritical),
		specresult.NewRule("table/ssj-overall",
			"A SPECpower_ssj2008 row's score is its ssj_ops at the ten load levels, over its watts at those and at active idle.",
			"SPEC's definition of the score, confirmed on published rows.",
			checkOverall),
		specresult.NewRule("table/ssj-ratios",
			"At each load level of a SPECpower_ssj2008 row, the performance to power ratio is ssj_ops over watts.",
			"SPEC's definition of the ratio. It fails for one published row, whose levels spec.org's export has garbled.",
			checkRatios),
		specresult.NewRule("table/ssj-loads",
			"The ssj_ops of a SPECpower_ssj2008 row are in proportion to the target loads, within 2.5 points.",
			"SPEC's tolerance for a load level. A row lacks the calibration, so it only warns.",
			checkLoads).ForCompliance(),
		specresult.NewRule("table/ssj-power",
			"A SPECpower_ssj2008 row has watts at each load level, and they fall by no more than 5% as the load rises.",
			"Inferred from the published rows, so it warns. It fails if a lower load draws half as much again, which no machine does.",
			checkPower),
		specresult.NewRule("table/ssj-range",
			"A SPECpower_ssj2008 row's score lies in the range that its full load and active idle allow.",
			"SPEC's definition of the score, if watts rise with the load, within 5%. It holds in every published row.",
			checkRange),
		specresult.NewRule("table/nodes",
			"A row has at least as many chips as nodes.",
			"Arithmetic. A tester may have counted one node's chips, so it only warns.",
			checkNodes),
	}
}

// The rules are made once, since a table has many rows.
var ownRules, defaultRules = Rules(), append(Rules(), specresult.Rules()...)

// Validate runs [Rules], and then [specresult.Rules].
func (r *Result) Validate() specresult.Findings { return specresult.Check(r, defaultRules...) }

// Faults returns the findings of [Rules] that fail or that doubt a count. It costs
// next to nothing for most rows, so [specresult.Screen] calls it in place of Validate.
func (r *Result) Faults() specresult.Findings {
	if len(r.Levels) == 0 && r.Benchmark.Name != catalog.JBB2015 && r.Totals.Nodes <= max(r.Totals.Chips, 1) {
		return nil
	}
	return slices.DeleteFunc(specresult.Check(r, ownRules...), func(f specresult.Finding) bool { return f.Status != specresult.Fail && f.Doubts == 0 })
}

// only returns one finding. Most rows skip most rules, and Sprintf would be
// most of what that costs.
func only(status specresult.Status, message string) specresult.Findings {
	return specresult.Findings{{Status: status, Message: message}}
}

func checkCritical(r *Result) specresult.Findings {
	maxJOPS, hasMax := r.Metric("max-jOPS")
	critical, hasCritical := r.Metric("critical-jOPS")
	if !hasMax || !hasCritical {
		return only(specresult.Skip, "the row does not state both jOPS figures")
	}
	if boundsOf(maxJOPS.Value).Below(boundsOf(critical.Value)) {
		f := specresult.Warnf("%v exceeds %v", critical, maxJOPS)
		if !boundsOf(critical.Value).Near(boundsOf(maxJOPS.Value), 10) {
			f.Status = specresult.Fail
		}
		return specresult.Findings{f.At(r.Source.Field(keyCritical), r.Source.Field(keyMaxJOPS))}
	}
	return only(specresult.Pass, critical.String()+" is within "+maxJOPS.String())
}

func checkOverall(r *Result) specresult.Findings {
	const levels = 11
	ops, watts := specresult.Exactly(0), specresult.Exactly(0)
	summed := 0
	for _, level := range r.Levels {
		whole := level.Watts.Known() && (level.TargetLoad == 0 || level.Ops.Known())
		if level.TargetLoad%10 != 0 || !whole {
			continue
		}
		if level.TargetLoad > 0 {
			ops = ops.Add(boundsOf(level.Ops))
		}
		watts = watts.Add(boundsOf(level.Watts))
		summed++
	}
	score, stated := r.Metric(ssjMetric)
	if !stated || summed != levels {
		return only(specresult.Skip, "the row lacks a SPECpower score or a load level")
	}
	recomputed := ops.Div(watts)
	message := "the score is " + score.Value.String() + ", and the load levels give " + recomputed.String()
	if recomputed.Overlaps(boundsOf(score.Value)) {
		return only(specresult.Pass, message)
	}
	return specresult.Findings{specresult.Failf("%s", message).At(r.Source.Field("metrics." + ssjMetric))}
}

func checkRatios(r *Result) specresult.Findings {
	var tally form.Tally
	for _, level := range r.Levels {
		if level.TargetLoad == 0 {
			continue
		}
		if !level.Ops.Known() || !level.Watts.Known() || !level.OpsPerWatt.Known() {
			tally.Miss()
			continue
		}
		ratio := boundsOf(level.Ops).Div(boundsOf(level.Watts))
		tally.Check(ratio.Overlaps(boundsOf(level.OpsPerWatt)), func() specresult.Finding {
			return specresult.Failf("at %d%% load the ratio is %v, but %v ssj_ops over %v W gives %v",
				level.TargetLoad, level.OpsPerWatt, level.Ops, level.Watts, ratio).At(r.levelField(level, "ops_per_watt"), r.levelField(level, "ops"), r.levelField(level, "watts"))
		})
	}
	if tally.Checked == 0 {
		return only(specresult.Skip, "the row has no SPECpower load level with its ratio")
	}
	return tally.Findings("", "the ratio is ssj_ops over watts at %d load levels", tally.Checked)
}

// By how many percent watts may fall from one level to the next higher, and by how many they cannot.
const powerDip, impossibleDip = 5, 50

// within returns the values that lie up to half a width from n.
func within(n specresult.Interval, width int64) specresult.Interval {
	return n.Add(specresult.NumberFromInt(0).Interval().Mul(specresult.Exactly(width)))
}

// allowedLoad returns the loads that SPEC accepts for a target, in percent of the calibrated throughput.
func allowedLoad(target int) specresult.Interval { return within(specresult.Exactly(int64(target)), 5) }

// boundsOf returns the values that a figure may stand for. spec.org keeps six digits and drops
// trailing zeros, so any more are a spreadsheet's, and add no precision.
func boundsOf(n specresult.Number) specresult.Interval {
	const keptDigits = 6
	whole, fraction, _ := strings.Cut(n.String(), ".")
	switch {
	case strings.ContainsAny(n.String(), "eE"):
	case len(whole) > keptDigits:
		return within(n.Exact(), int64(math.Pow10(min(len(whole)-keptDigits, 18))))
	case strings.HasSuffix(fraction, "0"):
		n, _ = specresult.ParseNumber(strings.TrimRight(n.String(), "0"))
	}
	return n.Interval()
}

func (r *Result) levelField(level Level, quantity string) specresult.Field {
	return r.Source.Field(levelKey(level.TargetLoad, quantity))
}

// checkLoads sets each level against the highest, since a row lacks the calibration.
func checkLoads(r *Result) specresult.Findings {
	var tally form.Tally
	var top Level
	for _, level := range r.Levels {
		if !level.Ops.Known() {
			continue
		}
		if !top.Ops.Known() {
			top = level
			continue
		}
		share := boundsOf(level.Ops).Div(boundsOf(top.Ops))
		tally.Check(share.Overlaps(allowedLoad(level.TargetLoad).Div(allowedLoad(top.TargetLoad))), func() specresult.Finding {
			return specresult.Warnf("%v ssj_ops at %d%% load are out of proportion to %v at %d%%",
				level.Ops, level.TargetLoad, top.Ops, top.TargetLoad).At(r.levelField(level, "ops"), r.levelField(top, "ops"))
		})
	}
	if tally.Checked == 0 {
		return only(specresult.Skip, "the row does not state ssj_ops at two load levels")
	}
	return tally.Findings("", "ssj_ops follow the target load at %d levels", tally.Checked+1)
}

func checkPower(r *Result) specresult.Findings {
	var tally form.Tally
	var above Level
	for _, level := range r.Levels {
		if !level.Watts.Known() {
			continue
		}
		if above.Watts.Known() {
			lower, higher := boundsOf(level.Watts), boundsOf(above.Watts)
			tally.Check(lower.Below(higher) || lower.Near(higher, powerDip), func() specresult.Finding {
				f := specresult.Warnf("%v W at %d%% load exceed %v W at %d%%", level.Watts, level.TargetLoad, above.Watts, above.TargetLoad)
				if !lower.Near(higher, impossibleDip) {
					f.Status = specresult.Fail
				}
				return f.At(r.levelField(level, "watts"), r.levelField(above, "watts"))
			})
		}
		above = level
	}
	if tally.Checked == 0 {
		return only(specresult.Skip, "the row does not state watts at two load levels")
	}
	// Only the reader can tell a cell of 0 from a column that the table lacks.
	for _, d := range r.Source.Diagnostics {
		if strings.HasPrefix(d.Message, noWatts) {
			tally.Check(false, func() specresult.Finding { return specresult.Warnf("%s", d.Message).At(r.Source.Field(d.Key)) })
		}
	}
	return tally.Findings("", "watts rise with the load over %d levels", tally.Checked+1)
}

// checkRange serves the tables that have only full load and active idle, such as
// spec.org's listing. The score is highest if every level between them draws the
// idle power, and lowest if each draws the full power.
func checkRange(r *Result) specresult.Findings {
	const skip = "the row lacks a SPECpower score, full load or active idle"
	score, stated := r.Metric(ssjMetric)
	if !stated || len(r.Levels) < 2 {
		return only(specresult.Skip, skip)
	}
	full, idle := r.Levels[0], r.Levels[len(r.Levels)-1]
	hasFull := full.TargetLoad == 100 && full.Ops.Known() && full.Watts.Known()
	hasIdle := idle.TargetLoad == 0 && idle.Watts.Known()
	if !hasFull || !hasIdle {
		return only(specresult.Skip, skip)
	}
	if idle.Watts.Compare(full.Watts) > 0 {
		return only(specresult.Skip, "active idle draws more than full load, so they bound nothing")
	}
	// The nine levels between them add 4.5 times the ssj_ops, each within its tolerance.
	ops := boundsOf(full.Ops).Mul(within(specresult.Exactly(550), 50).Div(allowedLoad(100)))
	most, least := boundsOf(full.Watts), boundsOf(idle.Watts)
	between := least.Add(most.Sub(least).Mul(within(specresult.Exactly(1), 2)).Div(specresult.Exactly(2))) // from least to most
	possible := ops.Div(most.Add(least).Add(between.Mul(specresult.Exactly(9))))
	message := "the score is " + score.Value.String() + ", and full load and active idle allow " + possible.String()
	if boundsOf(score.Value).Near(possible, powerDip) {
		return only(specresult.Pass, message)
	}
	return specresult.Findings{specresult.Failf("%s", message).At(r.Source.Field("metrics." + ssjMetric))}
}

// checkNodes leaves the counts of one machine to hw/consistency.
func checkNodes(r *Result) specresult.Findings {
	nodes, chips := r.Totals.Nodes, r.Totals.Chips
	switch {
	case nodes == 0 || chips == 0:
		return only(specresult.Skip, "the row does not state both nodes and chips")
	case nodes <= chips:
		return only(specresult.Pass, "each node can have a chip")
	}
	f := specresult.Warnf("%d nodes cannot share %d chips", nodes, chips)
	f.Doubts = specresult.CountChips | specresult.CountCores | specresult.CountThreads
	return specresult.Findings{f.At(r.Source.Field(keyNodes), r.Source.Field(keyChips))}
}
