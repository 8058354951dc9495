package jbb

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const (
	mainShare, mainLimit, minorLimit = 10, 5, 1 // percent, and points
	firstMixStep                     = 10       // the limits apply from 10% of the high bound
)

// share returns the request's percentage of SPEC's mix, whatever the file expects.
func (q Request) share() float64 {
	for _, k := range requestKinds {
		if strings.EqualFold(k.name, q.Name) {
			return k.share
		}
	}
	return 0
}

func checkMix(c *checker) findings {
	mix := c.RequestMix
	if mix == nil {
		return c.needs("shares", "requestMix/*-requestMix-accuracy.txt; the page holds only their limits")
	}
	from, to := mix.From, cmp.Or(c.score(MaxJOPS), mix.MaxJOPS)
	size := c.stepSize()
	if start := number(math.Round(10*firstMixStep*size) / 10); size > 0 && !(math.Abs(from.Float64()-start.Float64()) <= size/2) {
		c.check(!from.Known(), c.movedMarker(), where{markerKey(mixRows, mixStartMarker)},
			"the file applies the limits from %v jOPS, but 10%% of the high bound is %v", from, start)
		from = start
	}
	if !from.Known() || !to.Known() {
		return form.Skip("the steps that the limits apply to are not known without the high bound and max-jOPS")
	}
	if from.Compare(to) > 0 {
		return form.Skip("max-jOPS is under %v, where the limits start to apply", from)
	}
	steps, worst := 0, 0.0
	for i, step := range mix.Steps {
		keys := where{form.RowKey(mixRows, i)}
		c.checkMixSum(step, keys)
		if within(step.JOPS, from, to) {
			steps, worst = steps+1, max(worst, c.checkShares(step, keys))
		}
	}
	missAbsent(c, mix.Steps, from, to)
	return c.Findings("no step of the request mix is in range",
		"the mix is within its limits on the %d steps from %v to %v jOPS; the largest deviation is %.3f points", steps, from, to, worst)
}

// movedMarker is the problem of a marker that stands elsewhere than the steps say. A data
// file alone does not tell whether the tester changed their size.
func (r *Result) movedMarker() finding {
	if r.HighBound.Attempted.Known() {
		return r.offDefaults()
	}
	return suspicion
}

// checkShares holds one step against SPEC's mix, and returns its largest deviation.
func (c *checker) checkShares(step MixStep, keys where) (worst float64) {
	const lastBits = 1e-9 // of a double
	requests := c.RequestMix.Requests
	if len(step.Deviations) < len(requestKinds) {
		c.Miss()
	}
	for j, deviation := range step.Deviations[:min(len(step.Deviations), len(requests))] {
		q, limit := requests[j], minorLimit
		if q.share() >= mainShare {
			limit = mainLimit
		}
		off := q.Expected.Float64() + deviation.Float64() - q.share()
		if math.IsNaN(off) {
			c.Miss()
			continue
		}
		worst = max(worst, math.Abs(off))
		c.check(math.Abs(off) <= float64(limit)+lastBits, breach, keys,
			"at %v jOPS, %s is %+.2f points off its expected %v%%; the limit is %d", step.JOPS, q.Name, off, q.share(), limit)
	}
	return worst
}

// checkMixSum checks that the parts of one step make up its whole.
func (c *checker) checkMixSum(step MixStep, keys where) {
	if counted := sum(step.Counts); step.Total.Known() {
		c.check(counted == step.Total.Float64(), contradiction, where{rawBlob},
			"at %v jOPS, the counts of the requests add up to %.0f, but their total is %v", step.JOPS, counted, step.Total)
	}
	const rounding = 8 * 0.05 // a spreadsheet may have rounded each of the eight to one decimal place
	if off := sum(step.Deviations); !math.IsNaN(off) && step.JOPS.Sign() > 0 {
		c.check(math.Abs(off) <= rounding, contradiction, keys, "at %v jOPS, the shares of the requests add up to %.2f%%", step.JOPS, 100+off)
	}
}

// sum is NaN if a figure is absent.
func sum(figures []specresult.Number) float64 {
	total := 0.0
	for _, n := range figures {
		total += n.Float64()
	}
	return total
}

// checkCounts checks that each step did the work that its rate stands for.
func checkCounts(c *checker) findings {
	steps, to, problem := orEmpty(c.RequestMix).Steps, c.score(MaxJOPS), c.offDefaults()
	for _, step := range measuredUpTo(c, steps, to, func(s MixStep) specresult.Number { return s.Total }) {
		rate, load := step.Total.Float64()/stepSeconds, step.JOPS.Float64()
		c.check(rate >= load-rateSlack(load, 2*rateLimit), problem, where{rawBlob},
			"the step of %v jOPS has %v requests, which is %.0f a second over the %d s that a step lasts at least", step.JOPS, step.Total, rate, stepSeconds)
	}
	return c.Findings(c.lacking("only the .raw file counts the requests, and a run without max-jOPS has no step to check"),
		"the requests of the %d steps up to max-jOPS fill %d s at each step's rate", c.Checked, stepSeconds)
}

// checkLimits checks the limits that a document states. The reporter's options can widen them.
func checkLimits(c *checker) findings {
	check := func(what, key string, stated specresult.Number, want float64) {
		if stated.Known() { // Java's bounds are floats
			c.check(math.Abs(stated.Float64()-want) < 1e-6, breach, where{key}, "%s is given as %v, but SPEC's is %v", what, stated, want)
		}
	}
	check("the percentile of the SLAs", "sla_percentile", c.SLAPercentile, criticalPercentile)
	check("the limit for a main request", "mix_limits.main", c.MixLimits.Main, mainLimit)
	check("the share of a main request", "mix_limits.main", c.MixLimits.MainShare, mainShare)
	check("the limit for a minor request", "mix_limits.minor", c.MixLimits.Minor, minorLimit)
	for _, q := range orEmpty(c.RequestMix).Requests {
		check("the share of "+q.Name, form.RowKey(mixRows, 0), q.Expected, q.share())
	}
	irpr := orEmpty(c.IRPR)
	for i, it := range irpr.Iterations {
		if 0 < irpr.CurveStart && irpr.CurveStart <= it.Number && it.Number <= irpr.Peak {
			check(fmt.Sprint("the low bound of iteration ", it.Number), form.RowKey(irprRows, i), it.Low, -rateLimit)
			check(fmt.Sprint("the high bound of iteration ", it.Number), form.RowKey(irprRows, i), it.High, rateLimit)
		}
	}
	return c.Findings(c.lacking("the document states no limit; the HTML report, the .raw file and the data files do"),
		"the %d limits that the document states are SPEC's", c.Checked)
}
