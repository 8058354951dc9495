package storage

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// Validate runs this package's [Rules], and then those of [specresult.Rules].
func (r *Result) Validate() specresult.Findings {
	return specresult.Check(r, append(Rules(), specresult.Rules()...)...)
}

// Rules returns the rules of this benchmark, in a fresh slice.
//
// Nothing in a report is signed. One whose loads, rates and throughputs are all raised alike
// passes, as does one whose latencies are lowered together with the response time.
func Rules() []specresult.Rule {
	return []specresult.Rule{
		rule("headline", "The headline load is the business metric of the last load point.", "Run rules, 2.3.", checkHeadline),
		rule("load-points", "There are at least ten load points, rising to a load of at least 10, none invalid, and evenly spaced to within 30%.",
			"Run rules, 5.3. It only governs publication, so it warns on a run summary.", checkLoadPoints).ForCompliance(),
		rule("response-time", "The overall response time is the area under latency against achieved rate, divided by the range of rates.",
			"SPEC's reporter, which the run rules, 2.3, say to quote. Their own formula, 5.4, divides by the peak: a figure that fits only that warns.",
			checkResponseTime),
		rule("op-rate", "Each valid load point asks for operations in proportion to its load, and achieves at least 95% of them, and not far over 100%.",
			"SPECstorage 2020 marks a point under 95% invalid. For SFS 2014 it warns, and valid VDI runs show that it does not apply to them.", checkRate),
		rule("throughput", "Each load point's throughput is its reads plus its writes, and its average transfer is within 10% of the workload's.",
			"Arithmetic. The average transfer is inferred from real runs, and only warns.", checkThroughput),
		rule("data-set", "In a run summary, the data set grows in proportion to the load, is that of all clients, and fits the file space.",
			"Inferred from real runs, so it only warns.", checkDataSet),
		rule("switch-ports", "No switch uses more ports than it has.", "Arithmetic on hardware, so it only warns.", checkPorts),
		rule("memory-totals", "Each row of a memory table is its size times its instances, and the rows add up to the grand total.",
			"Arithmetic on hardware, so it warns, and puts the memory in doubt.", checkMemory),
	}
}

const noLoadPoints = "the document has no figures for its load points"

// checker gathers what one rule finds in a result.
type checker struct {
	form.Tally
	*Result
	problems int
}

func rule(id, doc, basis string, run func(*checker) specresult.Findings) specresult.Rule {
	return specresult.NewRule("storage/"+id, doc, basis, func(r *Result) specresult.Findings { return run(&checker{Result: r}) })
}

// The kinds of problem.
var (
	contradiction = specresult.Finding{Status: specresult.Fail, Checks: specresult.Integrity}
	breach        = specresult.Finding{Status: specresult.Fail, Checks: specresult.Compliance}
	suspicion     = specresult.Finding{Status: specresult.Warn}
)

// check counts one comparison, and unless ok adds a finding like problem at a key.
func (c *checker) check(ok bool, problem specresult.Finding, key, format string, args ...any) {
	const mostPlaced = 100 // each searches the Source
	c.Check(ok, func() specresult.Finding {
		problem.Message = fmt.Sprintf(format, args...)
		if c.problems++; c.problems > mostPlaced {
			return problem
		}
		return problem.At(c.field(key))
	})
}

func pointKey(i int, figure string) string { return form.RowKey("load_points", i) + "." + figure }

// field returns the field under a key, or else its row. Only XML has a field for each figure.
func (r *Result) field(key string) specresult.Field {
	return cmp.Or(r.Source.Field(key), r.Source.Field(strings.TrimSuffix(key, path.Ext(key))))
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

func checkHeadline(c *checker) specresult.Findings {
	if c.Source.Form == specresult.RunSummary {
		return form.Skip("a run summary prints no headline; the report that is made from it does")
	}
	stated, ok := c.Metric(c.workload().unit)
	last := len(c.LoadPoints) - 1
	if !ok || last < 0 || !c.LoadPoints[last].Load.Known() {
		return form.Skip("the document has no figure for its headline or its last load point")
	}
	load := c.LoadPoints[last].Load
	f := specresult.Passf("the headline of %s is the last load point", c.load(load))
	if stated.Value.Compare(load) != 0 {
		f = specresult.Failf("the headline is %s, but the last load point is %s", c.load(stated.Value), c.load(load))
	}
	return specresult.Findings{f.At(c.field("metrics."+stated.Name), c.field(pointKey(last, "load")))}
}

func checkLoadPoints(c *checker) specresult.Findings {
	const fewest, leastPeak = 10, 10
	n, problem := len(c.LoadPoints), suspicion
	if n == 0 {
		return form.Skip(noLoadPoints)
	}
	if c.Source.Form == specresult.FullReport {
		problem = breach
	}
	peak := c.LoadPoints[n-1].Load
	c.check(n >= fewest, problem, pointKey(n-1, "load"), "a published result needs %d load points, and this has %d", fewest, n)
	c.check(!(peak.Float64() < leastPeak), problem, pointKey(n-1, "load"), "a published result needs a peak load of %d, and this has %v", leastPeak, peak)

	// Loads are whole numbers, so with the division multiplied out float64 is exact.
	before, top := 0.0, peak.Float64()
	for i, p := range c.LoadPoints {
		key := pointKey(i, "load")
		switch gap := p.Load.Float64() - before; {
		case p.Invalid:
			c.check(false, problem, pointKey(i, "invalid"), "the load point at %s is marked %s", c.load(p.Load), invalidMark)
		case !p.Load.Known():
			c.check(false, problem, key, "load point %d has no load", i+1)
		case gap <= 0:
			c.check(false, problem, key, "the load does not rise from %g to %v", before, p.Load)
		case 10*math.Abs(gap*float64(n)-top) > 3*top:
			c.check(false, problem, key, "the step from %g to %v is not within 30%% of the even step of %.4g", before, p.Load, top/float64(n))
		}
		before = p.Load.Float64()
	}
	c.check(len(c.Superseded) == 0, suspicion, "superseded.0", "the stored result may join the rows of several runs; read its summary again")
	return c.Findings(noLoadPoints, "%d load points rise evenly to %s", n, c.load(peak))
}

func checkResponseTime(c *checker) specresult.Findings {
	if c.Source.Form == specresult.RunSummary {
		return form.Skip("a run summary prints no overall response time; the report that is made from it does")
	}
	metric, ok := c.Metric(OverallResponseTime)
	byRange, byPeak := responseTime(c.LoadPoints, truncated, func(n specresult.Number) specresult.Interval { return printedTo(n, 1) })
	if !ok || !byRange.Known() {
		return form.Skip("the document lacks an overall response time, or the figures of a load point to compute it from")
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
	return specresult.Findings{f.At(c.field("metrics." + OverallResponseTime))}
}

func checkRate(c *checker) specresult.Findings {
	const least, most = 95, 105 // percent
	w, shortfall := c.workload(), contradiction
	switch {
	case w.generation == SFS2014 && w.name == "vdi":
		return form.Skip("the limit of %d%% does not apply to the VDI workload", least)
	case w.generation != Storage2020:
		shortfall = suspicion
	case c.Source.Form == specresult.FullReport && c.Validity != specresult.Valid: // it marks no single point
		shortfall = breach
	}
	c.checkRequestedRates(w)
	lowest := math.Inf(1)
	for i, p := range c.LoadPoints {
		// A report prints no requested rate, and truncates the achieved one.
		requested, achieved := p.RequestedRate, p.AchievedRate.Interval()
		if !requested.Known() && w.rate > 0 {
			requested, achieved = p.Load.Exact().Mul(specresult.Exactly(w.rate)).Mid(0), truncated(p.AchievedRate)
		}
		switch share := 100 * p.AchievedRate.Float64() / requested.Float64(); {
		case p.Invalid:
		case math.IsNaN(share):
			c.Miss()
		default:
			lowest = min(lowest, share)
			ok, problem := share <= most, suspicion
			if achieved.Mul(specresult.Exactly(100)).Below(requested.Exact().Mul(specresult.Exactly(least))) {
				ok, problem = false, shortfall
			}
			c.check(ok, problem, pointKey(i, "achieved_rate"), "%s ask for %v operations a second, and %v were achieved: %.1f%%, outside %d%% to %d%%",
				c.load(p.Load), requested, p.AchievedRate, share, least, most)
		}
	}
	return c.Findings("no valid load point has both an achieved rate and a known requested rate",
		"every valid load point achieves at least %d%% of its requested rate; the lowest is %.1f%%", least, lowest)
}

// checkRequestedRates checks what a unit of load asks for. A tester may change that, but not within a run.
func (c *checker) checkRequestedRates(w workload) {
	first := math.NaN()
	for i, p := range c.LoadPoints {
		each, key := p.RequestedRate.Float64()/p.Load.Float64(), pointKey(i, "requested_rate")
		if math.Abs(each/first-1) > 0.01 {
			c.check(false, contradiction, key, "%s ask for %.4g operations a second each, but the first load point for %.4g", c.load(p.Load), each, first)
		}
		if !math.IsNaN(first) {
			continue
		}
		if first = each; w.rate > 0 && math.Abs(each/float64(w.rate)-1) > 0.01 {
			c.check(false, suspicion, key, "%s ask for %.4g operations a second each, not %d; the workload may be modified", c.load(p.Load), each, w.rate)
		}
	}
}

func checkThroughput(c *checker) specresult.Findings {
	const tolerance = 0.1
	usual := c.workload().kbPerOp
	for i, p := range c.LoadPoints {
		key := pointKey(i, "total_kbps")
		if sum := p.ReadKBps.Interval().Add(p.WriteKBps.Interval()); sum.Known() && p.TotalKBps.Known() {
			c.check(p.TotalKBps.Interval().Overlaps(sum), contradiction, key,
				"at %s the throughput is %v KB/s, but reads and writes add up to %v", c.load(p.Load), p.TotalKBps, sum)
		}
		least, most := p.TotalKBps.Float64(), p.TotalKBps.Float64()
		if !p.TotalKBps.Known() {
			least, most = 1000*p.MBps.Float64(), 1000*(p.MBps.Float64()+1)
		}
		switch rate := p.AchievedRate.Float64(); {
		case p.Invalid || usual == 0: // an overloaded run does not keep its mix of operations
		case math.IsNaN(least / rate):
			c.Miss()
		default:
			c.check(most/rate >= usual*(1-tolerance) && least/rate <= usual*(1+tolerance), suspicion, key,
				"at %s an operation moves %.1f KB, where this workload moves about %g", c.load(p.Load), least/rate, usual)
		}
	}
	return c.Findings("no load point has the figures to check its throughput", "the throughputs agree with the other figures of their load points")
}

func checkDataSet(c *checker) specresult.Findings {
	if c.Source.Form != specresult.RunSummary {
		return form.Skip("a report prints no data set; the run's sfssum file does")
	}
	var first specresult.Interval // the MiB for each unit of load, at the first point
	for i, p := range c.LoadPoints {
		all := truncated(p.StartDataMiB) // the benchmark truncates these sizes
		each, ofClients := all.Div(p.Load.Exact()), truncated(p.ClientDataMiB).Mul(p.Clients.Exact())
		if !each.Known() || !ofClients.Known() {
			c.Miss()
			continue
		}
		if !first.Known() {
			first = each
		}
		key, load := pointKey(i, "start_data_mib"), c.load(p.Load)
		c.check(each.Overlaps(first), suspicion, key, "at %s the data set is %v MiB for each unit of load, but %v at the first point", load, each.Mid(1), first.Mid(1))
		c.check(all.Overlaps(ofClients), suspicion, key, "at %s the data set is %v MiB, but %v clients have %v each", load, p.StartDataMiB, p.Clients, p.ClientDataMiB)
		c.check(!truncated(p.MaxSpaceMiB).Below(all), suspicion, key, "at %s the data set is %v MiB, in a file space of at most %v", load, p.StartDataMiB, p.MaxSpaceMiB)
	}
	return c.Findings("no load point has the sizes of its data set", "the data set follows the load")
}

func checkPorts(c *checker) specresult.Findings {
	for i, s := range c.Switches {
		if s.Ports > 0 && s.UsedPorts > 0 {
			c.check(s.UsedPorts <= s.Ports, suspicion, form.RowKey("switches", i), "the switch uses %d ports, but has %d", s.UsedPorts, s.Ports)
		}
	}
	return c.Findings("the document counts no switch's ports", "no switch uses more ports than it has")
}

func checkMemory(c *checker) specresult.Findings {
	check := func(key, what string, stated specresult.Number, exact specresult.Interval) {
		if !stated.Known() || !exact.Known() {
			c.Miss()
			return
		}
		// The reporter truncates a total to a whole number. Rounding is let pass too.
		c.check(truncated(stated).Overlaps(exact) || stated.Interval().Overlaps(exact),
			specresult.Finding{Status: specresult.Warn, Doubts: specresult.CountMemory}, key, "the total is %v GiB, but %s %v", stated, what, exact)
	}
	for m, table := range c.MemoryTables {
		key, sum := form.RowKey("memory", m), specresult.Exactly(0)
		for i, row := range table.Rows {
			check(form.RowKey(key+".rows", i), "the size times the instances is", row.TotalGiB, row.gibibytes())
			sum = sum.Add(row.gibibytes())
		}
		if len(table.Rows) > 0 || table.TotalGiB.Sign() != 0 { // a table of "N/A" claims nothing
			check(key+".total_gib", "the rows add up to", table.TotalGiB, sum)
		}
	}
	return c.Findings("the document has no memory table with figures; a full report has",
		"each memory row is its size times its instances, and the rows add up to the grand total")
}

func (m MemorySet) gibibytes() specresult.Interval { return m.SizeGiB.Exact().Mul(m.Instances.Exact()) }
