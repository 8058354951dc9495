package jbb

import (
	"math"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// The limits of the run-time checks.
const (
	stepSeconds                = 60   // the least that a step lasts
	rateLimit                  = 0.01 // of IR and PR, as a fraction
	hardProbes, softProbes     = 3, 5 // percent
	mostRetries                = 10
	softGap, hardGap, mostGaps = 5000, 60000, 10 // milliseconds, and a count
)

// rateSlack returns by how much a rate may miss its target. At low rates the
// controller passes misses of some requests a second that are over its percentage.
func rateSlack(target, fraction float64) float64 {
	const requests = 50
	return max(target*fraction, requests)
}

func checkProbes(c *checker) findings {
	if c.Probes == nil {
		return c.needs("shares of probes", "rt-curve/*-probesIRToIR.txt")
	}
	last := c.probesEnd()
	steps, short := 0, where{}
	for i, step := range measuredUpTo(c, c.Probes.Steps, last, func(s ProbeStep) specresult.Number { return s.Percent }) {
		keys, load, percent := where{form.RowKey(probeRows, i)}, step.JOPS.Float64(), step.Percent.Float64()
		c.check(percent >= hardProbes, breach, keys, "at %v jOPS, probes are %.2f%% of the requests; the least is %d%%", step.JOPS, percent, hardProbes)
		if load*percent/100 > load+rateSlack(load, rateLimit) {
			c.check(false, contradiction, keys, "at %v jOPS, probes are %.2f%% of the requests, which is more than all", step.JOPS, percent)
		}
		if steps++; percent < softProbes {
			short = append(short, keys...)
		}
	}
	if 4*len(short) > steps {
		c.check(false, breach, short[:1], "probes are under %d%% of the requests at %d of %d steps; a quarter at most may be", softProbes, len(short), steps)
	}
	return c.Findings("no step with a share of probes met an SLA", "there are enough probes on the %d steps up to %v jOPS", steps, last)
}

// probesEnd returns the last step that the limits on probes apply to, and checks the file's marker for it.
func (c *checker) probesEnd() specresult.Number {
	marked := c.Probes.LastSuccess
	last, recomputed := c.lastSuccess()
	if !recomputed {
		// No SLA point is more than a step past it, and so neither is their mean.
		last = marked
		if least := c.score(CriticalJOPS).Float64() - c.stepSize() - 1; least > marked.Float64() {
			last = number(math.Floor(least))
		}
	}
	if marked.Known() && marked.Compare(last) < 0 {
		c.check(false, c.movedMarker(), where{markerKey(probeRows, probesEndMarker)},
			"the file applies the limits up to %v jOPS, but steps up to %v met an SLA", marked, last)
	}
	return last
}

func checkNonCritical(c *checker) findings {
	// SPEC allows 0.5% of a step's requests. Whether the figure is a fraction, a
	// percentage or a count, one under this is within that.
	const surelyWithin = 0.005
	last, _ := c.lastSuccess()
	for _, step := range measuredUpTo(c, c.NonCritical, last, func(s NonCriticalStep) specresult.Number { return s.Failures }) {
		c.check(step.Failures.Float64() < surelyWithin, suspicion, where{rawBlob},
			"at %v jOPS, non-critical failures are %v, in a unit that is not confirmed; the limit is 0.5%%", step.JOPS, step.Failures)
	}
	return c.Findings(c.lacking("only the .raw file has the figures, and they count only at steps that meet an SLA"),
		"non-critical failures are within the limit on the %d steps up to %v jOPS", c.Checked, last)
}

func checkIRPR(c *checker) findings {
	irpr := c.IRPR
	if irpr == nil {
		return c.checkAttempts()
	}
	if irpr.CurveStart == 0 || irpr.Peak == 0 {
		return form.Skip("the IR/PR figures do not mark the start of the curve and max-jOPS")
	}
	problem, steps := c.offDefaults(), stepsUpTo(c.score(MaxJOPS).Float64(), c.stepSize())
	rows := map[int]int{} // by the number of the iteration
	for i, it := range irpr.Iterations {
		rows[it.Number] = i
	}
	met, retries, retrying := 0, 0, false
	for number := irpr.CurveStart; number <= irpr.Peak && number-irpr.CurveStart < mostSteps; number++ {
		ir, pr := math.NaN(), math.NaN()
		i, listed := rows[number]
		if listed {
			ir, pr = irpr.Iterations[i].IR.Float64(), irpr.Iterations[i].PR.Float64()
		}
		missed := math.Abs(ir) > rateLimit || math.Abs(pr) > rateLimit
		if missed {
			retries++
		} else {
			met++ // even without figures, so as not to fail a run for a guess
		}
		if !missed && math.IsNaN(ir+pr) {
			c.Miss()
		} else {
			c.check(!missed || (!retrying && retries <= mostRetries && number < irpr.Peak), problem, where{form.RowKey(irprRows, i)},
				"iteration %v is %+.2f%% off in IR and %+.2f%% in PR with no retry left, so a step up to max-jOPS failed", number, 100*ir, 100*pr)
		}
		retrying = missed
	}
	// The steps that were met may include step 0, so an equal count leaves it open.
	if c.problems == 0 && (met < steps || (met == steps && c.triesTooOftenPastPeak(rows))) {
		c.check(false, problem, where{markerKey(irprRows, MaxJOPS)},
			"max-jOPS is marked at iteration %d, which is too early for the %d steps up to it", irpr.Peak, steps)
	}
	return c.Findings("no iteration up to max-jOPS has its IR/PR figures",
		"every step up to max-jOPS met its rates; %d of %d iterations were out of bounds, and were retried", retries, c.Checked)
}

// triesTooOftenPastPeak reports whether some of the iterations past max-jOPS belong to
// a step that it claims. Of the steps that are truly past it, only the first is retried.
func (r *Result) triesTooOftenPastPeak(rows map[int]int) bool {
	last := r.IRPR.Peak + 2
	for _, step := range orEmpty(r.Curve).Steps {
		if step.JOPS.Compare(r.score(MaxJOPS)) > 0 {
			last++
		}
	}
	for number := r.IRPR.Peak + 1; number <= last; number++ {
		if _, ok := rows[number]; !ok { // a number is left out between two phases
			return false
		}
	}
	return r.Curve != nil
}

// checkAttempts checks the controller's marks against its own rates, for which a
// log does not state the bounds. It may be an excerpt, so it cannot pass.
func (c *checker) checkAttempts() findings {
	for i, a := range c.Attempts {
		target := a.Requested.Float64()
		off := max(math.Abs(a.Injected.Float64()-target), math.Abs(a.Processed.Float64()-target))
		if a.Passed && off > rateSlack(target, rateLimit)+1 {
			c.check(false, suspicion, where{form.RowKey("attempts", i)},
				"the step of %v jOPS is marked OK, but injected %v and processed %v", a.Requested, a.Injected, a.Processed)
		}
	}
	return c.Findings(c.needs("rates", "irpr/*-irpr-accuracy.txt")[0].Message, "")
}

func checkPings(c *checker) findings {
	pings := c.Pings
	if pings == nil {
		return c.needs("gaps", "*-getPerfTimeDelayFiltered.txt")
	}
	if !pings.CurveStart.Known() || !pings.Peak.Known() {
		return form.Skip("the status-ping file does not mark the start of the curve and max-jOPS")
	}
	c.Checked = len(pings.Agents) // the file lists only long gaps, so an agent with none is checked too
	seconds, steps := (pings.Peak.Float64()-pings.CurveStart.Float64())/1000, stepsUpTo(c.score(MaxJOPS).Float64(), c.stepSize())
	if seconds < float64(max(steps-1, 1)*stepSeconds) {
		c.check(false, c.movedMarker(), where{markerKey(pingRows, MaxJOPS)},
			"only %.0f s are marked from the start of the curve to max-jOPS, though each step lasts %d s", seconds, stepSeconds)
	}
	long, most := make([]int, len(pings.Agents)), 0
	for i, sample := range pings.Samples {
		for agent, gap := range sample.Gaps[:min(len(sample.Gaps), len(long))] {
			if ms := gap.Float64(); ms > softGap && within(sample.Time, pings.CurveStart, pings.Peak) {
				long[agent]++
				most = max(most, long[agent])
				c.check(ms <= hardGap && long[agent] != mostGaps+1, breach, where{form.RowKey(pingRows, i)},
					"%s has a gap of %.1f s, which is its gap %d of over %d s; the limits are %d s and %d gaps",
					pings.Agents[agent], ms/1000, long[agent], softGap/1000, hardGap/1000, mostGaps)
			}
		}
	}
	return c.Findings("the status-ping file names no agent", "up to max-jOPS, the most gaps of over %d s that an agent has is %d", softGap/1000, most)
}

func (v Validation) failed() bool { return v.Outcome == "FAILED" || v.Outcome == "ERROR" }

func checkValidation(c *checker) findings {
	for i, v := range c.Validations {
		problem := suspicion
		switch {
		case v.Outcome == "NOT_APPLICABLE": // an agent that has nothing to check
			continue
		case v.failed() && c.Validity == specresult.Valid: // the reporter marks such a run
			problem = contradiction
		case v.failed():
			problem = breach
		}
		c.check(v.Outcome == "PASSED", problem, where{form.RowKey("validations", i)},
			"%q is %s for %s", v.Name, v.Outcome, strings.TrimSuffix(v.Agent+": "+plain.Shorten(v.Message, 200), ": "))
	}
	for i, warning := range c.Warnings {
		c.check(false, suspicion, where{form.RowKey("warnings", i)}, "the reporter warns, so the result needs SPEC's review: %s", plain.Shorten(warning, 200))
	}
	return c.Findings(c.lacking("the validation tables are in the HTML report and the .raw file"), "the %d rows of the validation tables passed", c.Checked)
}
