package jbb

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const noHighBound = "the document states no high bound; the HTML report, the .raw file and the console output do"

func checkMax(c *checker) findings {
	stated := c.score(MaxJOPS)
	if !stated.Known() {
		return form.Skip("the run has no max-jOPS")
	}
	c.checkUnderMax(stated)
	bounds := c.Checked // alone, these cannot pass the rule
	var first specresult.Number
	if len(c.Steps) > 0 { // the page shows those around max-jOPS
		checkRise(c, "the max-jOPS table", "steps", c.Steps)
		first = c.checkFirstFailure(c.Steps, contradiction, func(i int) string { return form.RowKey("steps", i) })
		missAbsent(c, c.Steps, c.Steps[0].JOPS, first)
	}
	if len(c.AllSteps) > 0 {
		first = c.checkFirstFailure(c.AllSteps, contradiction, func(int) string { return rawBlob })
		missAbsent(c, c.AllSteps, specresult.Number{}, first)
	}
	steps, last := attemptedSteps(c.Attempts)
	if failed := slices.IndexFunc(steps, Step.failed); failed > 0 {
		// A log in a folder may be of another run, and an excerpt may lack an earlier failure.
		problem := suspicion
		if len(c.Mentions) == 0 && steps[failed].JOPS.Compare(stated) <= 0 {
			problem = contradiction
		}
		first = cmp.Or(first, c.checkFirstFailure(steps, problem, func(i int) string { return form.RowKey("attempts", last[i]) }))
	}
	skip := c.lacking("the document does not show the first failed step; the HTML report and the .raw file do")
	if c.Checked == bounds && c.problems == 0 {
		return form.Skip("%s", skip)
	}
	return c.Findings(skip, "max-jOPS %v is the step before the first failure, %v", stated, shown(first))
}

func (s Step) failed() bool { return !s.Passed }

// checkFirstFailure holds max-jOPS against a list of steps, and returns the first that failed.
func (c *checker) checkFirstFailure(steps []Step, problem finding, key func(int) string) specresult.Number {
	stated, failed, last := c.score(MaxJOPS), slices.IndexFunc(steps, Step.failed), len(steps)-1
	switch {
	case failed < 0:
		if !differ(stated, steps[last].JOPS) {
			problem = suspicion
		}
		c.check(false, problem, where{key(last)}, "no step failed up to %v, so nothing shows that %v is the maximum", steps[last].JOPS, stated)
		return specresult.Number{}
	case failed == 0:
		c.check(false, problem, where{key(0), maxKey}, "max-jOPS is %v, but the first step shown has failed", stated)
	case !steps[failed-1].JOPS.Known():
		c.Miss()
	default:
		c.check(same(steps[failed-1].JOPS, stated), problem, where{maxKey, key(failed - 1), key(failed)},
			"max-jOPS is %v, but the step before the first failure is %v", stated, steps[failed-1].JOPS)
	}
	return steps[failed].JOPS
}

// checkUnderMax checks the figures that come from the steps up to max-jOPS.
func (c *checker) checkUnderMax(stated specresult.Number) {
	under := func(what, key string, n specresult.Number) {
		c.check(n.Compare(stated) <= 0, contradiction, where{key, maxKey}, "%s is %v, which exceeds max-jOPS, %v", what, n, stated)
	}
	under(CriticalJOPS, criticalKey, c.score(CriticalJOPS))
	for _, p := range c.SLAs {
		under("the "+p.Limit.String()+" point", p.key(), p.JOPS)
	}
	for _, cell := range c.Crossings {
		if cell.LastSuccess.Float64() > stated.Float64() {
			under("the last success of "+cell.name(), cell.key(), cell.LastSuccess)
		} else if !cell.FirstFailure.Known() && differ(cell.LastSuccess, stated) {
			c.check(false, contradiction, where{maxKey, cell.key()},
				"max-jOPS is %v, but the steps that count end at %v: no step missed %s, and that is its last success", stated, cell.LastSuccess, cell.name())
		}
	}
}

// attemptedSteps returns the outcome of each step, which is that of its last
// attempt, and the index of that attempt.
func attemptedSteps(attempts []Attempt) (steps []Step, last []int) {
	for i, a := range attempts {
		if i+1 == len(attempts) || attempts[i+1].Requested != a.Requested {
			steps, last = append(steps, Step{JOPS: a.Requested, Passed: a.Passed}), append(last, i)
		}
	}
	return steps, last
}

func checkGeomean(c *checker) findings {
	stated, points := c.score(CriticalJOPS), c.slaPoints()
	if !stated.Known() {
		return form.Skip("the run has no critical-jOPS")
	}
	if len(points) == 0 {
		return form.Skip("the document has no SLA points; the HTML report, the .raw file and the curve do")
	}
	first := points[0].key()
	mean, ok := geomean(points)
	recomputed := specresult.Between(mean, mean)
	switch {
	case !slices.EqualFunc(points, criticalLimits[:], func(p SLAPoint, limit time.Duration) bool { return p.Limit == limit }):
		c.check(false, c.offDefaults(), where{first}, "the %d SLA points are not those at 10, 25, 50, 75 and 100 ms", len(points))
	case !ok:
		if stated.Sign() == 0 { // which one point of 0 is enough for
			return form.Skip("an SLA point has no figure")
		}
		c.check(false, contradiction, where{first}, "critical-jOPS is %v, but an SLA point that it comes from has no usable figure", stated)
	default:
		const message = "%s is %v, but the geometric mean of the SLA points is %v"
		c.check(stated.Interval().Overlaps(recomputed), contradiction, where{criticalKey, first}, message, CriticalJOPS, stated, recomputed.Mid(2))
		c.check(!c.Geomean.Known() || c.Geomean.Interval().Overlaps(recomputed), contradiction, where{"geomean", first},
			message, "the printed Geomean", c.Geomean, recomputed.Mid(2))
	}
	if len(c.SLAs) == 0 {
		c.missCurveSteps()
	}
	return c.Findings("", "critical-jOPS %v is the geometric mean of the SLA points, %v", stated, recomputed.Mid(2))
}

// missCurveSteps counts as unseen the steps up to max-jOPS that lack their 99th
// percentile. To leave out the slow steps would raise the SLA points.
func (c *checker) missCurveSteps() {
	if curve := c.scoredCurve(); curve != nil {
		timed := slices.DeleteFunc(slices.Clone(curve.Steps), func(s CurveStep) bool { return !s.P99.Known() })
		missAbsent(c, timed, specresult.Number{}, curve.MaxJOPS)
	}
}

func checkSLAs(c *checker) findings {
	skip := c.lacking("the document has no SLA points, or nothing to recompute them from; the HTML report and the .raw file have both")
	curve, err := c.scoredCurve().series(criticalPercentile)
	for _, p := range c.SLAs[:min(len(c.SLAs), len(criticalLimits))] {
		cell, printed := c.crossing(p.Limit)
		switch {
		case p.JOPS.Known() && err == nil:
			problem, want := contradiction, curve.jops(p.Limit)
			if _, first := curve.crossing(p.Limit); !first.Known() {
				problem = suspicion
			}
			c.check(same(p.JOPS, want), problem, where{p.key()}, "the %v point is %v, but the curve gives %v", p.Limit, p.JOPS, want)
		case p.JOPS.Known() && printed:
			c.checkSLAByCell(p, cell)
		default:
			c.Miss()
		}
	}
	if err != nil {
		return c.Findings(skip, "%d SLA points follow from their last success and first failure", c.Checked)
	}
	c.missCurveSteps()
	return c.Findings(skip, "%d SLA points follow from the curve", c.Checked)
}

// checkSLAByCell checks a point without the curve. Then it is not known how many
// steps between the two ends missed the limit, so any number will do.
func (c *checker) checkSLAByCell(p SLAPoint, cell Crossing) {
	keys, last, first := where{p.key(), cell.key()}, cell.LastSuccess, cell.FirstFailure
	switch size := c.stepSize(); {
	case !last.Known():
		c.check(p.JOPS.Sign() == 0, contradiction, keys, "the %v point is %v, but no step met that limit, which gives 0", p.Limit, p.JOPS)
	case !first.Known():
		c.check(same(p.JOPS, last), suspicion, keys, "the %v point is %v, but every step up to %v met that limit", p.Limit, p.JOPS, last)
	case size == 0:
		c.Miss()
	default:
		n := int64(max(stepsUpTo(last.Float64()-first.Float64(), size)+1, 2))
		off := func(mean specresult.Number) float64 { return math.Abs(mean.Float64() - p.JOPS.Float64()) }
		nearest := weighted(first, 1, last, n-1)
		for over := int64(2); over < n; over++ {
			if mean := weighted(first, over, last, n-over); off(mean) < off(nearest) {
				nearest = mean
			}
		}
		c.check(same(p.JOPS, nearest), c.offDefaults(), keys,
			"the %v point is %v, but the nearest that the %d steps from last success %v to first failure %v can give is %v",
			p.Limit, p.JOPS, n, last, first, nearest)
	}
}

// mostCells bounds the work on an absurd percentile table. A real one has 66.
const mostCells = 100

func checkCrossings(c *checker) findings {
	byPercentile := map[int]series{}
	for _, percentile := range percentiles {
		byPercentile[percentile], _ = c.scoredCurve().series(percentile) // nil for the 10th, unless the .raw file gave it
	}
	for _, cell := range c.Crossings[:min(len(c.Crossings), mostCells)] {
		if s := byPercentile[cell.Percentile]; s != nil {
			last, first := s.crossing(cell.Limit)
			c.check(same(cell.LastSuccess, last) && same(cell.FirstFailure, first), contradiction, where{cell.key()},
				"%s is printed as %s, but the curve gives %s / %s", cell.name(), cell.printed(), shown(last), shown(first))
		}
	}
	const skip = "it needs both the HTML report and data/rt-curve/*-overall-throughput-rt.txt; read the report folder"
	c.missCurveSteps()
	if c.Checked < len(c.Crossings) {
		return c.Findings(skip, "%d of the %d cells follow from the curve; the rest have no column in it", c.Checked, len(c.Crossings))
	}
	return c.Findings(skip, "the %d cells follow from the curve", c.Checked)
}

func checkGrid(c *checker) findings {
	bound := c.HighBound.Attempted
	if bound.Sign() <= 0 {
		return form.Skip("%s", c.lacking(noHighBound))
	}
	step, problem := bound.Float64()/100, c.offDefaults()
	if c.Source.Form != specresult.FullReport && c.AllSteps == nil {
		problem = suspicion
	}
	check := func(key string, loads ...specresult.Number) {
		for _, n := range loads {
			load := n.Float64()
			if nearest := math.Round(math.Round(load/step) * step); math.Abs(load-nearest) > 1 {
				c.check(false, problem, where{key, attemptedKey}, "%v is no whole percentage of the high bound %v; the nearest step is %.0f", n, bound, nearest)
			} else if n.Known() {
				c.Checked++
			}
		}
	}
	check(maxKey, c.score(MaxJOPS))
	for i, s := range c.Steps {
		check(form.RowKey("steps", i), s.JOPS)
	}
	for _, s := range c.AllSteps {
		check(rawBlob, s.JOPS)
	}
	for _, cell := range c.Crossings {
		check(cell.key(), cell.LastSuccess, cell.FirstFailure)
	}
	for i, s := range orEmpty(c.Curve).Steps {
		check(form.RowKey(curveRows, i), s.JOPS)
	}
	return c.Findings("the document states no step", "every step (%d) is a whole percentage of the high bound %v", c.Checked, bound)
}

func checkHighBound(c *checker) findings {
	const mostOver = 1.5 // the bound is an estimate, and one real run has passed it by 17%
	attempted, settled, maxJOPS := c.HighBound.Attempted, c.HighBound.Settled, c.score(MaxJOPS)
	if attempted.Known() && settled.Known() {
		c.check(settled.Compare(attempted) <= 0, suspicion, where{settledKey, attemptedKey},
			"the settled high bound, %v, is above the highest that was attempted, %v", settled, attempted)
	}
	if attempted.Known() && maxJOPS.Known() {
		c.check(maxJOPS.Float64() <= mostOver*attempted.Float64(), suspicion, where{maxKey, attemptedKey},
			"max-jOPS is %v, which is over %v times the high bound, %v", maxJOPS, mostOver, attempted)
	}
	return c.Findings(c.lacking(noHighBound), "the high bound %v fits the other rates that are stated", attempted)
}
