package runs

import (
	"fmt"
	"math"
	"slices"

	"github.com/aclements/go-moremath/mathx"
	"github.com/aclements/go-moremath/stats"

	"github.com/disclosure/disclosure/internal/plain"
)

// Verdict says how the runs after a change do against those before it.
type Verdict string

// The verdicts.
const (
	// Better is a significant gain beyond the tolerance.
	Better Verdict = "better"
	// Worse is a significant loss beyond the tolerance.
	Worse Verdict = "worse"
	// Same means that a loss beyond the tolerance is ruled out, and no gain beyond it is shown.
	Same Verdict = "same"
	// Undecided means that the runs neither show a loss nor rule one out.
	Undecided Verdict = "undecided"
)

// OK reports whether v rules out a regression: it is [Better] or [Same].
func (v Verdict) OK() bool { return v == Better || v == Same }

// overall returns the first of worse, undecided, better and same that is among the verdicts.
func overall(verdicts []Verdict) Verdict {
	for _, v := range [...]Verdict{Worse, Undecided, Better} {
		if slices.Contains(verdicts, v) {
			return v
		}
	}
	return Same
}

const (
	// mostRuns bounds an estimate, which has no limit as a loss nears the tolerance.
	mostRuns = 1000
	// slack keeps float64 from deciding a case that lies exactly on a limit.
	slack = 1e-9
)

// test is that of one figure.
type test struct {
	alpha     float64
	tests     int     // how many share alpha
	tolerance float64 // in percent
}

func (t test) judge(c *column) Metric {
	before, after := c.sides[0], c.sides[1]
	m := Metric{
		Name: c.name, Unit: c.unit, Better: c.better, Gated: c.counts, Tolerance: t.tolerance, P: 1, Verdict: Undecided,
		Before: before.sample(1 - t.alpha), After: after.sample(1 - t.alpha),
	}
	switch {
	case c.flaw != "":
		m.Reason = plain.Printable(c.flaw)
		return m
	case m.Before.Count == 0:
		m.Reason = "no run before has a figure for it"
	case m.After.Count == 0:
		m.Reason = "no run after has a figure for it"
	default:
		t.decide(&m, c)
	}
	// A figure that goes missing is often the worst one, as when an SLA is never met.
	lostMore := len(after.values)*before.tries < len(before.values)*after.tries
	if lostMore && m.Verdict != Worse {
		m.Verdict, m.RunsNeeded = Undecided, 0
		m.Reason = fmt.Sprintf("it is missing from %d of the %s after", after.tries-len(after.values), count(after.tries, "run"))
	}
	return m
}

// decide fills in the change, the p-value and the verdict.
func (t test) decide(m *Metric, c *column) {
	change := percentChange(m.Before.Median.Float64(), m.After.Median.Float64())
	if !math.IsInf(change, 0) {
		m.Change = &change
	}
	// From here on, higher is better.
	sign := c.sign()
	before, after, gain := floats(m.Before.Values, sign), floats(m.After.Values, sign), sign*change
	pLoss, pGain := pBelow(after, before), pBelow(before, after)
	m.P = min(2*pLoss, 2*pGain, 1)

	if !t.reachable(len(c.sides[0].values), len(c.sides[1].values)) {
		m.RunsNeeded = 2
		for !t.reachable(m.RunsNeeded, m.RunsNeeded) {
			m.RunsNeeded++
		}
		m.Reason = fmt.Sprintf("too few runs to reach alpha %v: %d on each side are needed", t.alpha, m.RunsNeeded)
		return
	}
	lost := t.shows(pLoss, after, before) && gain < -t.tolerance-slack
	gained := t.shows(pGain, before, after) && gain > t.tolerance+slack
	directed := c.directed()
	steady := t.rulesOutLoss(before, after)
	if !directed { // either way may be the loss
		gain = -math.Abs(gain)
		steady = steady && t.rulesOutLoss(floats(m.Before.Values, -1), floats(m.After.Values, -1))
	}
	switch {
	case (lost || gained) && !directed:
		m.Reason = "it changed, and the benchmark does not say which way is better"
	case lost && c.stoppedShort(1):
		m.Reason = "the sweeps after end lower, but before any point fails: sweep as far as before"
	case lost:
		m.Verdict = Worse
	case gained && c.stoppedShort(0):
		m.Verdict, m.Reason = Same, "the sweeps before end lower, but before any point fails"
	case gained:
		m.Verdict = Better
	case steady && gain >= -t.tolerance-slack:
		m.Verdict = Same
	default:
		m.RunsNeeded = t.estimateRuns(before, after, gain, m.Before.Median.Float64())
		needed := fmt.Sprintf("about %d", m.RunsNeeded)
		if m.RunsNeeded == mostRuns {
			needed = fmt.Sprintf("%d or more", mostRuns)
		}
		m.Reason = t.tooMuchSpread() + ": " + needed + " runs on each side are needed"
	}
}

func (t test) tooMuchSpread() string {
	return fmt.Sprintf("too much spread to rule out a loss of over %v%%", t.tolerance)
}

// percentChange is infinite for a change from 0.
func percentChange(from, to float64) float64 {
	if from == to {
		return 0
	}
	return 100 * (to/math.Abs(from) - math.Copysign(1, from))
}

// pBelow returns the one-sided p-value for x lying below y. Only this tail of
// the package's test is exact when there are ties, so the other swaps x and y.
func pBelow(x, y []float64) float64 {
	result, err := stats.MannWhitneyUTest(x, y, stats.LocationLess)
	if err != nil { // all the values are equal
		return 1
	}
	return result.P
}

func (t test) significant(p float64) bool { return p <= t.alpha*(1+slack) }

// shows reports whether x lies below y, at this figure's share of alpha. Ranks can
// say no more than that the sets do not overlap, which for six runs a side is too
// little for 24 tests. There Welch's t-test takes the width of the gap into account.
func (t test) shows(p float64, x, y []float64) bool {
	if slices.Max(x) < slices.Min(y) {
		welch, err := stats.TwoSampleWelchTTest(stats.Sample{Xs: x}, stats.Sample{Xs: y}, stats.LocationLess)
		if err != nil { // neither set has any spread
			return true
		}
		p = min(p, welch.P)
	}
	return t.significant(2 * p * float64(t.tests))
}

// reachable reports whether the test would be significant if the sets did not
// overlap at all. One run shows nothing of its side's noise, so it never is enough.
func (t test) reachable(n, m int) bool {
	return min(n, m) > 1 && t.significant(2/mathx.Choose(n+m, n))
}

// rulesOutLoss reports whether the runs after lie significantly above where a
// loss of just over the tolerance would have put them. A pass needs this of every
// figure, so more figures make a false pass no likelier, and each has all of alpha.
func (t test) rulesOutLoss(before, after []float64) bool {
	lowered := each(before, func(x float64) float64 {
		return math.Nextafter(x-math.Abs(x)*(t.tolerance+slack)/100, math.Inf(-1))
	})
	return t.significant(pBelow(lowered, after))
}

// estimateRuns returns how many runs on each side would give a verdict four times
// in five, if the spread and the gain, in percent of the median, stay as they are.
func (t test) estimateRuns(before, after []float64, gain, median float64) int {
	const power, efficiency = 0.8, 3 / math.Pi // that of this test beside a t-test, on normal noise
	gap, tail := gain+t.tolerance, t.alpha     // to rule a loss out
	if gap < 0 {
		gap, tail = -gain, t.alpha/2/float64(t.tests) // to show one
	}
	z := stats.StdNormal.InvCDF(1-tail) + stats.StdNormal.InvCDF(power)
	distance := gap / 100 * median
	n := (stats.Variance(before) + stats.Variance(after)) * z * z / (distance * distance) / efficiency
	if math.IsNaN(n) || n > mostRuns {
		return mostRuns
	}
	return max(int(math.Ceil(n)), min(len(before), len(after))+1)
}

// stragglers names the runs that lie far below the rest of their set. A median
// hides them, though a slowdown in one run of five is a regression too.
func stragglers(c *column, set int) (found []string) {
	// Noise reaches neither six standard deviations, nor 3% beyond the tolerance when it is too fine to measure.
	const deviations, margin, leastRuns = 6, 3, 4
	d := c.sides[set]
	if len(d.values) < leastRuns || c.flaw != "" {
		return nil
	}
	strays := func(d side) []float64 {
		xs := floats(d.values, 1)
		middle := quantile(xs, 0.5)
		return each(xs, func(x float64) float64 { return math.Abs(percentChange(middle, x)) })
	}
	// A few runs tell little of their noise, so that of all the sets counts, unless this one is plainly noisier.
	pooled := slices.Concat(each(plain.Filter(c.sides, func(d side) bool { return len(d.values) >= leastRuns }), strays)...)
	limit := max(deviations*noise(pooled, 0.5), deviations*noise(strays(d), 0.5), c.tolerance+margin)
	middle := quantile(floats(d.values, c.sign()), 0.5)
	for i, x := range floats(d.values, c.sign()) {
		if change := percentChange(middle, x); -change > limit {
			found = append(found, fmt.Sprintf("%s (%+.1f%%)", d.runs[i].Name(), c.sign()*change))
		}
	}
	return found
}
