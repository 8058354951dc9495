package jbb2005

import (
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

type share struct {
	name    string
	percent float64
}

// mix is the kinds of transaction, in the order of a report.
var mix = []share{
	{"new_order", 43.9}, {"payment", 30.3}, {"order_status", 3.03}, {"delivery", 3.03}, {"stock_level", 3.03}, {"cust_report", 16.7},
}

func isTransaction(name string) bool {
	return slices.ContainsFunc(mix, func(s share) bool { return s.name == name })
}

// transactions returns the sum of a point's counts. It is empty if one is missing.
func (p Point) transactions() specresult.Interval {
	if len(p.Transactions) != len(mix) {
		return specresult.Interval{}
	}
	sum := specresult.Exactly(0)
	for _, t := range p.Transactions {
		sum = sum.Add(t.Count.Exact())
	}
	return sum
}

// requiredSeconds is the interval of a point from N warehouses on.
const requiredSeconds = 240

// intendedSeconds returns how long a point was meant to last. A report does not
// say, so there it is the interval that SPEC requires.
func (r *Result) intendedSeconds(p Point) specresult.Interval {
	stated, required := r.MeasurementSeconds, int64(requiredSeconds)
	if p.Warehouses < r.ExpectedPeak {
		stated, required = r.RampUpSeconds, 30
	}
	switch {
	case r.ExpectedPeak == 0:
		return specresult.Interval{}
	case stated.Known():
		return stated.Exact()
	}
	return specresult.Exactly(required)
}

// timing returns the seconds that a point lasted, and by how many percent it overran.
func (r *Result) timing(p Point) (seconds, overrun specresult.Interval) {
	intended, hundred := r.intendedSeconds(p), specresult.Exactly(100)
	if p.ElapsedMS.Known() {
		seconds = p.ElapsedMS.Interval().Div(specresult.Exactly(1000))
		return seconds, seconds.Sub(intended).Mul(hundred).Div(intended)
	}
	overrun = p.OverrunPercent.interval()
	return intended.Mul(overrun.Add(hundred)).Div(hundred), overrun
}

// eachPoint tallies a check of every point. The check returns its objection, if it
// has one, and reports false if the point lacks the figures.
func (r *Result) eachPoint(pass string, check func(Point) (objection specresult.Finding, checked bool)) findings {
	var t form.Tally
	for i, p := range r.Points {
		objection, checked := check(p)
		if !checked {
			t.Miss()
			continue
		}
		t.Check(objection.Status == "", func() specresult.Finding { return objection.At(r.Source.Field(detailsKey(i))) })
	}
	if len(r.Points) == 0 {
		return form.Skip(noPoints)
	}
	return t.Findings("no point has the figures for this", "%s", pass)
}

// contradiction returns a failure, or a warning if the kit was recompiled and may count otherwise.
func (r *Result) contradiction(format string, args ...any) specresult.Finding {
	if slices.ContainsFunc(r.Reasons, func(reason string) bool { return strings.Contains(reason, "recompiled") }) {
		return specresult.Warnf(format, args...)
	}
	return specresult.Failf(format, args...)
}

// ownInterval reports whether a report's points below N, or else its others, all fit an interval
// of the tester's own, which a report does not print. No thread can be busy for longer than that.
func (r *Result) ownInterval(below bool) bool {
	var first specresult.Interval
	for _, p := range r.Points {
		if below != (p.Warehouses < r.ExpectedPeak) {
			continue
		}
		required, _ := r.timing(p)
		seconds, busy := p.transactions().Div(p.BOPS.Interval()), specresult.Exactly(0)
		for _, t := range p.Transactions {
			busy = busy.Add(t.TotalSeconds.interval())
		}
		if busy = busy.Div(specresult.Exactly(int64(p.Warehouses))); !first.Known() {
			first = seconds.Div(required)
		}
		if p.ElapsedMS.Known() || !seconds.Div(required).Near(first, 1) || (seconds.Below(busy) && !busy.Near(seconds, 1)) {
			return false
		}
	}
	return true
}

func checkCounts(r *Result) findings {
	own := map[bool]bool{false: r.ownInterval(false), true: r.ownInterval(true)}
	return r.eachPoint("each point is its transactions over its time", func(p Point) (objection specresult.Finding, checked bool) {
		seconds, _ := r.timing(p)
		want, clock := p.transactions().Div(seconds), p.EndMS.Interval().Sub(p.StartMS.Interval())
		switch {
		case clock.Known() && p.ElapsedMS.Known() && !p.ElapsedMS.Interval().Near(clock, 1):
			objection = r.contradiction("at %d warehouses %v ms elapsed, but the point ended %v ms after its start", p.Warehouses, p.ElapsedMS, clock.Mid(0))
		case !want.Overlaps(p.BOPS.Interval()):
			objection = r.contradiction("at %d warehouses the throughput is %v, but its transactions in %v s give %v",
				p.Warehouses, p.BOPS, seconds.Mid(1), want.Mid(1))
			if p.BOPS.Interval().Near(want, 1) || own[p.Warehouses < r.ExpectedPeak] {
				objection.Status = specresult.Warn
			}
		}
		return objection, want.Known() && p.BOPS.Known()
	})
}

func checkMix(r *Result) findings {
	return r.eachPoint("the transactions have their shares", func(p Point) (objection specresult.Finding, checked bool) {
		total := p.transactions().Mid(0).Float64()
		// Each thread deals from a deck of its own, and may stop anywhere in it.
		const deck = 330
		slack := 1 + 100*deck*float64(p.Warehouses)/total
		for _, t := range p.Transactions {
			i := slices.IndexFunc(mix, func(s share) bool { return s.name == t.Name })
			if percent := 100 * t.Count.Float64() / total; i >= 0 && math.Abs(percent-mix[i].percent) > slack {
				objection = specresult.Warnf("at %d warehouses %s is %.1f%% of the transactions, not %.1f%%", p.Warehouses, t.Name, percent, mix[i].percent)
			}
		}
		return objection, total > 0
	})
}

func checkSpread(r *Result) findings {
	return r.eachPoint("the threads' spread is a possible one", func(p Point) (objection specresult.Finding, checked bool) {
		threads, total := specresult.Exactly(int64(p.Warehouses)), p.transactions()
		least, most := p.SlowestThreadCount.Exact().Mul(threads), p.FastestThreadCount.Exact().Mul(threads)
		spread, widest := p.SpreadPercent.interval(), int64(100)
		if p.Warehouses == 1 {
			widest = 0
		}
		switch {
		case total.Below(least) || most.Below(total):
			objection = r.contradiction("at %d warehouses there are %v transactions, but each thread did from %v to %v",
				p.Warehouses, total, p.SlowestThreadCount, p.FastestThreadCount)
		case spread.Below(specresult.Exactly(0)) || specresult.Exactly(widest).Below(spread):
			objection = r.contradiction("at %d warehouses the threads cannot spread by %v%%", p.Warehouses, p.SpreadPercent)
		}
		hasThreads := least.Known() && most.Known() && total.Known()
		return objection, hasThreads || spread.Known()
	})
}

func checkElapsed(r *Result) findings {
	return r.eachPoint("each point ended in time", func(p Point) (objection specresult.Finding, checked bool) {
		seconds, overrun := r.timing(p)
		const late = "at %d warehouses the point outlasted its interval by %v%%; the limit is 10%%"
		scored := p.Warehouses >= r.ExpectedPeak
		switch short := specresult.Between(decimal.New(-5, -1), decimal.Zero); {
		case scored && specresult.Exactly(15).Below(overrun):
			objection = specresult.Failf(late, p.Warehouses, overrun.Mid(1))
		case scored && overrun.Below(short):
			objection = specresult.Failf("at %d warehouses the point lasted %v s of its %v; the least is 99.5%%", p.Warehouses, seconds.Mid(1), r.intendedSeconds(p))
		case specresult.Exactly(10).Below(overrun):
			objection = specresult.Warnf(late, p.Warehouses, overrun.Mid(1))
		case scored && r.intendedSeconds(p).Below(specresult.Exactly(requiredSeconds)):
			objection = specresult.Warnf("at %d warehouses the interval is %v s; SPEC requires %d", p.Warehouses, r.MeasurementSeconds, requiredSeconds)
		}
		return objection, overrun.Known()
	})
}
