package storage

import (
	"math"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
)

// Validate runs this package's [Rules], and then those of [specresult.Rules].
func (r *Result) Validate() specresult.Findings {
	return specresult.Check(r, append(Rules(), specresult.Rules()...)...)
}

// Rules returns the rules of this benchmark, in a fresh slice.
func Rules() []specresult.Rule {
	return []specresult.Rule{
		specresult.NewRule("storage/headline",
			"The headline load is the business metric of the last load point.",
			"Run rules, 2.3.", checkHeadline),
		specresult.NewRule("storage/load-points",
			"There are at least ten load points, rising to a load of at least 10, none invalid, and evenly spaced to within 30%.",
			"Run rules, 5.3. It only governs publication, so it warns on a run summary.", checkLoadPoints).ForCompliance(),
		specresult.NewRule("storage/response-time",
			"The overall response time is the area under latency against achieved rate, divided by the range of rates.",
			"SPEC's reporter, which the run rules, 2.3, say to quote. Their own formula, 5.4, divides by the peak: a figure that fits only that warns.",
			checkResponseTime),
		specresult.NewRule("storage/op-rate",
			"Each valid load point achieves at least 95% of the operations that its load asks for, and not far over 100%.",
			"SPECstorage 2020's limit. It is unconfirmed for SFS 2014, where it warns, and valid VDI runs show that it does not apply to them.", checkRate).ForCompliance(),
		specresult.NewRule("storage/throughput",
			"Each load point's throughput is its reads plus its writes, and its average transfer is within 10% of the workload's.",
			"Inferred from real runs, so it only warns.", checkThroughput),
		specresult.NewRule("storage/data-set",
			"In a run summary, the data set grows in proportion to the load, is that of all clients, and fits the file space.",
			"Inferred from real runs, so it only warns.", checkDataSet),
		specresult.NewRule("storage/switch-ports",
			"No switch uses more ports than it has.",
			"Arithmetic on hardware, so it only warns.", checkPorts),
		specresult.NewRule("storage/memory-totals",
			"Each row of a memory table is its size times its instances, and the rows add up to the grand total.",
			"Arithmetic on hardware, so it only warns.", checkMemory),
	}
}

const noLoadPoints = "the document has no figures for its load points"

// pointField returns where a figure of a load point stands. Only XML has a field for each.
func (r *Result) pointField(i int, name string) specresult.Field {
	key := report.RowKey("load_points", i)
	if f := r.Source.Field(key + "." + name); f.Key != "" {
		return f
	}
	return r.Source.Field(key)
}

// truncated returns the values that a full report cuts down to the whole number n.
func truncated(n specresult.Number) specresult.Interval {
	return n.Exact().Add(specresult.Between(decimal.New(0, 0), decimal.New(999, -3)))
}

// printedTo returns what n stands for, given that the reporter prints at least so many
// decimal places. A file must not widen its own tolerance by printing fewer.
func printedTo(n specresult.Number, places int) specresult.Interval {
	if d, ok := n.Decimal(); ok && int(-d.Exponent()) < places {
		n = specresult.NumberFromDecimal(d, places)
	}
	return n.Interval()
}

func percent(n int64) specresult.Interval {
	d := decimal.New(n, -2)
	return specresult.Between(d, d)
}

func checkHeadline(r *Result) specresult.Findings {
	if r.Source.Form == specresult.RunSummary {
		return report.Skip("a run summary prints no headline; the report that is made from it does")
	}
	stated, ok := r.Metric(r.workload().unit)
	last := len(r.LoadPoints) - 1
	if !ok || last < 0 || !r.LoadPoints[last].Load.Known() {
		return report.Skip("the document has no figure for its headline or its last load point")
	}
	load := r.LoadPoints[last].Load
	f := specresult.Passf("the headline of %s is the last load point", r.load(load))
	if stated.Value.Compare(load) != 0 {
		f = specresult.Failf("the headline is %s, but the last load point is %s", r.load(stated.Value), r.load(load))
	}
	return specresult.Findings{f.At(r.Source.Field("metrics."+stated.Name), r.pointField(last, "load"))}
}

func checkLoadPoints(r *Result) specresult.Findings {
	const fewest, leastPeak = 10, 10
	n := len(r.LoadPoints)
	if n == 0 {
		return report.Skip(noLoadPoints)
	}
	var t report.Tally
	require := func(ok bool, i int, field, format string, args ...any) {
		t.Check(ok, func() specresult.Finding {
			return report.Unpublishable(&r.Report, format, args...).At(r.pointField(i, field))
		})
	}
	peak := r.LoadPoints[n-1].Load
	require(n >= fewest, n-1, "load", "a published result needs %d load points, and this has %d", fewest, n)
	require(!(peak.Float64() < leastPeak), n-1, "load", "a published result needs a peak load of %d, and this has %v", leastPeak, peak)

	// Loads are whole numbers, so with the division multiplied out float64 is exact.
	before, top := 0.0, peak.Float64()
	for i := range r.LoadPoints {
		p := &r.LoadPoints[i]
		load := p.Load.Float64()
		switch gap := load - before; {
		case p.Invalid:
			require(false, i, "invalid", "the load point at %s is marked %s", r.load(p.Load), invalidMark)
		case !p.Load.Known():
			require(false, i, "load", "load point %d has no load", i+1)
		case gap <= 0:
			require(false, i, "load", "the load does not rise from %g to %v", before, p.Load)
		case 10*math.Abs(gap*float64(n)-top) > 3*top:
			require(false, i, "load", "the step from %g to %v is not within 30%% of the even step of %.4g", before, p.Load, top/float64(n))
		}
		before = load
	}
	t.Check(len(r.Superseded) == 0, func() specresult.Finding {
		return specresult.Warnf("the load does not rise throughout, as when a run is repeated; rows set aside for later ones: %d", len(r.Superseded)).
			At(r.Source.Field("superseded.0"), r.Source.Field("superseded.0.load"), r.pointField(r.restart(), "load"))
	})
	return t.Findings(noLoadPoints, "%d load points rise evenly to %s", n, r.load(peak))
}

// restart returns the load point that took the place of the first superseded row.
func (r *Result) restart() int {
	i := 0
	for i+1 < len(r.LoadPoints) && r.LoadPoints[i+1].Load.Compare(r.Superseded[0].Load) <= 0 {
		i++
	}
	return i
}

func checkResponseTime(r *Result) specresult.Findings {
	if r.Source.Form == specresult.RunSummary {
		return report.Skip("a run summary prints no overall response time; the report that is made from it does")
	}
	metric, ok := r.Metric(OverallResponseTime)
	byRange, byPeak := responseTime(r.LoadPoints, truncated, func(n specresult.Number) specresult.Interval { return printedTo(n, 1) })
	if !ok || !byRange.Known() {
		return report.Skip("the document lacks an overall response time, or the figures of a load point to compute it from")
	}
	var f specresult.Finding
	switch stated := printedTo(metric.Value, 2); {
	case stated.Overlaps(byRange):
		f = specresult.Passf("%v ms fits the load points, divided by the range of rates (%v)", metric.Value, byRange)
	case stated.Overlaps(byPeak):
		f = specresult.Warnf("%v ms fits the load points only if divided by the peak rate (%v); SPEC's reporter divides by the range of rates (%v)",
			metric.Value, byPeak, byRange)
	default:
		f = specresult.Failf("the overall response time is %v ms, but the load points give %v by the range of rates, or %v by the peak",
			metric.Value, byRange, byPeak)
	}
	return specresult.Findings{f.At(r.Source.Field("metrics." + OverallResponseTime))}
}

func checkRate(r *Result) specresult.Findings {
	const least, most = 95, 105 // percent
	w := r.workload()
	if w.generation == SFS2014 && w.name == "vdi" {
		return report.Skip("the limit of %d%% does not apply to the VDI workload", least)
	}
	var t report.Tally
	lowest := math.Inf(1)
	for i := range r.LoadPoints {
		p := &r.LoadPoints[i]
		nominal := math.NaN()
		if w.rate > 0 {
			nominal = p.Load.Float64() * float64(w.rate)
		}
		requested := nominal
		if p.RequestedRate.Known() {
			requested = p.RequestedRate.Float64()
		}
		share := 100 * p.AchievedRate.Float64() / requested
		if p.Invalid {
			continue
		}
		if math.IsNaN(share) {
			t.Miss()
			continue
		}
		lowest = min(lowest, share)
		// Floats pass what is clear. Printed precision decides at the limit.
		enough := share > least+0.01 || !r.fallsShort(p, least)
		t.Check(enough && share <= most, func() specresult.Finding {
			finding := specresult.Warnf
			if share < 100 && w.generation == Storage2020 {
				finding = specresult.Failf
			}
			return finding("%s ask for %.0f operations a second, and %v were achieved: %.1f%%, outside %d%% to %d%%",
				r.load(p.Load), requested, p.AchievedRate, share, least, most).At(r.pointField(i, "achieved_rate"))
		})
		if math.Abs(requested-nominal) > nominal/100 {
			t.Check(false, func() specresult.Finding {
				return specresult.Warnf("%s should ask for %.0f operations a second, not %v; the workload may be modified",
					r.load(p.Load), nominal, p.RequestedRate).At(r.pointField(i, "requested_rate"))
			})
		}
	}
	return t.Findings("no valid load point has both an achieved rate and a known requested rate",
		"every valid load point achieves at least %d%% of its requested rate; the lowest is %.1f%%", least, lowest)
}

// fallsShort reports whether all that the achieved rate stands for is below a share of the requested rate.
func (r *Result) fallsShort(p *LoadPoint, share int64) bool {
	if p.RequestedRate.Known() {
		return p.AchievedRate.Interval().Below(p.RequestedRate.Interval().Mul(percent(share)))
	}
	return truncated(p.AchievedRate).Below(p.Load.Exact().Mul(specresult.Exactly(r.workload().rate)).Mul(percent(share)))
}

func checkThroughput(r *Result) specresult.Findings {
	const tolerance = 0.1
	usual := r.workload().kbPerOp
	var t report.Tally
	for i := range r.LoadPoints {
		p := &r.LoadPoints[i]
		total := p.TotalKBps.Float64()
		if off := math.Abs(total - p.ReadKBps.Float64() - p.WriteKBps.Float64()); !math.IsNaN(off) {
			sum := func() specresult.Interval { return p.ReadKBps.Interval().Add(p.WriteKBps.Interval()) }
			t.Check(off < 1e-7 || p.TotalKBps.Interval().Overlaps(sum()), func() specresult.Finding {
				return specresult.Warnf("at %s the throughput is %v KB/s, but reads and writes add up to %v",
					r.load(p.Load), p.TotalKBps, sum()).At(r.pointField(i, "total_kbps"))
			})
		}
		least, most := total, total
		if !p.TotalKBps.Known() {
			least = 1000 * p.MBps.Float64()
			most = least + 1000
		}
		// An overloaded run does not keep its mix of operations.
		if p.Invalid || usual == 0 {
			continue
		}
		if rate := p.AchievedRate.Float64(); math.IsNaN(least / rate) {
			t.Miss()
		} else {
			t.Check(most/rate >= usual*(1-tolerance) && least/rate <= usual*(1+tolerance), func() specresult.Finding {
				return specresult.Warnf("at %s an operation moves %.1f KB, where this workload moves about %g",
					r.load(p.Load), least/rate, usual).At(r.pointField(i, "total_kbps"))
			})
		}
	}
	return t.Findings("no load point has the figures to check its throughput", "the throughputs agree with the other figures of their load points")
}
