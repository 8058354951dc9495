package jbb

import (
	"cmp"
	"math"
	"slices"

	"github.com/disclosure/disclosure/specresult"
)

// requestKinds are the requests of SPEC's mix, in the order of the mix file's columns.
var requestKinds = [...]struct {
	constant, name string  // in the .raw file's data, and in the mix file
	share          float64 // percent
}{
	{"INSTORE_PURCHASE", "In-store Purchase", 50},
	{"ONLINE_PURCHASE", "Online Purchase", 35},
	{"INSTALLMENT_PURCHASE", "Installment Purchase", 10},
	{"ASSOC_OF_CATEGORY", "Associativity of Category", 0.1},
	{"ASSOC_OF_PRODUCT", "Associativity of Product", 1},
	{"BUSINESS_REPORT", "Business Report", 0.25},
	{"CUSTOMER_BUYING_BEHAVIOR", "Customer Buying Behavior", 1},
	{"PRODUCT_RETURN", "Product Return", 2.65},
}

// readMeasurements gives the result what the data files of its folder would, and more.
func (d *runData) readMeasurements() {
	r, run := d.r, d.task(curveTask, "RESULT")
	r.Curve = readPart(d, "response times", run.Field("totalPercent"), d.curve)
	r.RequestCurves = readPart(d, "response times by request", run.Field("indiPercent"), d.requestCurves)
	r.AllSteps = readPart(d, "step outcomes", run.Field("statuses"), d.outcomes)
	r.RequestMix = readPart(d, "request counts", run.Field("successesPerRequest"), d.mix)
	r.Probes = readPart(d, "probe rates", run.Field("irByProbes"), d.probes)
	r.IRPR = readPart(d, "IR/PR figures", d.task(irprTask, "DATA"), d.irpr)
	r.Pings = readPart(d, "status pings", d.task(pingsTask, "DATA"), d.pings)
	r.NonCritical = readPart(d, "non-critical failures", d.task(failuresTask, "DATA").Get("allowedFailures"), d.failures)
}

func (d *runData) curve(steps object) *Curve {
	return &Curve{MaxJOPS: d.r.score(MaxJOPS), CriticalJOPS: d.r.score(CriticalJOPS), Steps: bySteps(d, steps, d.curveStep)}
}

// curveStep reads a map from a percentile to a pair, whose left is microseconds.
func (d *runData) curveStep(jops specresult.Number, times object) CurveStep {
	step := CurveStep{JOPS: jops}
	for _, e := range d.entries(times) {
		if column := slices.Index(percentiles[:], int(d.float(e.Key))); column >= 0 {
			*step.times()[column] = d.number(e.Value.Field("left"))
		}
	}
	return step
}

func (d *runData) requestCurves(requests object) (curves []RequestCurve) {
	d.entries(requests) // which checks that it is a map
	for _, k := range requestKinds {
		if steps := requests.Get(k.constant); steps != nil {
			curves = append(curves, RequestCurve{Name: k.name, Steps: bySteps(d, steps, d.curveStep)})
		}
	}
	return curves
}

func (d *runData) outcomes(steps object) []Step {
	return bySteps(d, steps, func(jops specresult.Number, status object) Step {
		passed, ok := status.Bool()
		d.expect(ok)
		return Step{JOPS: jops, Passed: passed}
	})
}

func (d *runData) failures(steps object) []NonCriticalStep {
	return bySteps(d, steps, func(jops specresult.Number, failures object) NonCriticalStep {
		return NonCriticalStep{JOPS: jops, Failures: d.number(failures)}
	})
}

// mix recomputes each request's share from the counts. The kit knows more requests
// than it sends; a count of one of those would be missing from the sum.
func (d *runData) mix(counts object) *RequestMix {
	mix := &RequestMix{From: number(d.r.HighBound.Attempted.Float64() / 10), MaxJOPS: d.r.score(MaxJOPS)}
	expected := d.task(propertiesTask, "RESULT").Field("requestMix")
	d.entries(expected) // which checks that it is a map
	for _, k := range requestKinds {
		share, _ := expected.Get(k.constant).Number()
		mix.Requests = append(mix.Requests, Request{Name: k.name, Expected: number(share / 100)})
	}
	totals := map[specresult.Number]specresult.Number{}
	if successes := d.task(curveTask, "RESULT").Field("successes"); successes != nil {
		for _, e := range d.entries(successes) {
			totals[d.number(e.Key)] = d.number(e.Value)
		}
	}
	mix.Steps = bySteps(d, counts, func(jops specresult.Number, requests object) MixStep {
		step := MixStep{JOPS: jops, Total: totals[jops]}
		if d.entries(requests) == nil {
			return step
		}
		for _, k := range requestKinds {
			count, _ := requests.Get(k.constant).Number()
			step.Counts = append(step.Counts, number(count))
		}
		for i, count := range step.Counts {
			step.Deviations = append(step.Deviations, number(100*count.Float64()/sum(step.Counts)-mix.Requests[i].Expected.Float64()))
		}
		return step
	})
	mix.Steps = without(mix.Steps, func(s MixStep) bool { return s.JOPS.Sign() == 0 && sum(s.Counts) == 0 })
	return mix
}

func (d *runData) probes(rates object) *Probes {
	last, _ := d.r.lastSuccess()
	return &Probes{LastSuccess: last, Steps: bySteps(d, rates, func(jops specresult.Number, rate object) ProbeStep {
		return ProbeStep{JOPS: jops, Percent: number(100 * d.float(rate) / jops.Float64())}
	})}
}

func (d *runData) irpr(data object) *IRPR {
	irpr := new(IRPR)
	for _, marker := range d.list(data.Get("markers")) {
		at := ordinal(d.number(marker.Field("right")))
		if phase := marker.Field("left"); phase == nil { // the marker of max-jOPS has no name
			irpr.Peak = at
		} else if d.text(phase) == "RT_CURVE" {
			irpr.CurveStart = at
		}
	}
	for _, e := range d.list(data.Get("entries")) {
		bound, off := d.float(e.Field("accuracy")), e.Field("discrepancy")
		irpr.Iterations = append(irpr.Iterations, Iteration{
			Number: ordinal(d.number(e.Field("iteration"))),
			IR:     d.number(off.Field("left")), PR: d.number(off.Field("right")),
			Low: number(-bound), High: number(bound),
		})
	}
	return irpr
}

// pings lays the agents' timelines side by side, by the millisecond, as the data file does.
func (d *runData) pings(data object) *Pings {
	milliseconds := func(nanoseconds object) specresult.Number { return number(math.Floor(d.float(nanoseconds) / 1e6)) }
	pings := new(Pings)
	if span := data.Get("totalResult").Field("rtCurveRange"); span != nil {
		pings.CurveStart, pings.Peak = milliseconds(span.Field("left")), milliseconds(span.Field("right"))
	}
	gaps := map[specresult.Number][]specresult.Number{}
	for agent, timeline := range d.list(data.Get("filteredTimelines")) {
		pings.Agents = append(pings.Agents, d.text(timeline.Field("name")))
		for _, point := range d.list(timeline.Field("list")) {
			at := milliseconds(point.Field("time"))
			blanks := max(agent+1-len(gaps[at]), 0)
			if !d.spend(blanks / 16) { // a row has a cell for each agent, but most are absent
				return nil
			}
			gaps[at] = append(gaps[at], make([]specresult.Number, blanks)...)
			gaps[at][agent] = d.number(point.Field("value"))
		}
	}
	for at, row := range gaps {
		pings.Samples = append(pings.Samples, PingSample{Time: at, Gaps: row})
	}
	slices.SortFunc(pings.Samples, func(a, b PingSample) int { return cmp.Compare(a.Time.Float64(), b.Time.Float64()) })
	return pings
}
