package storage

import (
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/specresult"
)

// LoadWithin returns the valid load point with the highest load whose printed
// latency is at most limit, and whether there is one. It does not interpolate.
func (r *Result) LoadWithin(limit time.Duration) (LoadPoint, bool) {
	milliseconds := decimal.New(limit.Nanoseconds(), -6)
	var best LoadPoint
	for _, p := range r.LoadPoints {
		latency, ok := p.Latency.Decimal()
		within := ok && latency.Cmp(milliseconds) <= 0
		if within && !p.Invalid && p.Load.Compare(best.Load) > 0 {
			best = p
		}
	}
	return best, best.Load.Known()
}

// LoadCurve returns latency against load.
func (r *Result) LoadCurve() specresult.Curve {
	c := r.curveOf(func(p LoadPoint) specresult.Number { return p.Latency })
	c.Load, c.Value = specresult.Axis{Name: "load", Unit: r.workload().unit}, specresult.Axis{Name: "latency", Unit: "ms"}
	return c
}

func (r *Result) curveOf(value func(LoadPoint) specresult.Number) (c specresult.Curve) {
	for _, p := range r.LoadPoints {
		if p.Load.Known() && value(p).Known() {
			c.Points = append(c.Points, specresult.Point{Load: p.Load, Value: value(p), Invalid: p.Invalid})
		}
	}
	slices.SortStableFunc(c.Points, func(a, b specresult.Point) int { return a.Load.Compare(b.Load) })
	return c
}

// Subscores returns the latency of each valid load point, named as in "latency at 40 Jobs".
func (r *Result) Subscores() []specresult.Metric {
	var scores []specresult.Metric
	for _, p := range r.LoadCurve().Points {
		if !p.Invalid {
			scores = append(scores, specresult.Metric{Name: "latency at " + r.load(p.Load), Value: p.Value, Unit: "ms", Better: specresult.Lower})
		}
	}
	return scores
}

// Fingerprint returns the throughput and the achieved rate of each load point.
func (r *Result) Fingerprint() []specresult.Metric {
	var figures []specresult.Metric
	for _, p := range r.LoadPoints {
		figures = append(figures,
			specresult.Metric{Name: "ops/s in a " + string(r.Source.Form) + " at " + p.Load.String(), Value: p.AchievedRate}, // a report truncates it
			specresult.Metric{Name: "KiB/s at " + p.Load.String(), Value: p.TotalKBps},
			specresult.Metric{Name: "MB/s at " + p.Load.String(), Value: p.MBps})
	}
	return figures
}

// StepOf returns the gap between the last two load points, if the metric is the load.
func (r *Result) StepOf(metric string) specresult.Number {
	last := len(r.LoadPoints) - 1
	if last < 1 || !strings.EqualFold(metric, r.workload().unit) {
		return specresult.Number{}
	}
	return r.LoadPoints[last].Load.Exact().Sub(r.LoadPoints[last-1].Load.Exact()).Mid(0)
}

// Saturated reports whether a sweep went past what the system sustains: its last load
// points are invalid, and all before them valid. The summary is then marked invalid, but
// its metrics and its subscores come from the valid points alone, and are sound.
func (r *Result) Saturated() bool {
	first := slices.IndexFunc(r.LoadPoints, func(p LoadPoint) bool { return p.Invalid })
	return first > 0 && !slices.ContainsFunc(r.LoadPoints[first:], func(p LoadPoint) bool { return !p.Invalid })
}

// MetricsOver returns the metrics, with the overall response time worked out over some
// rising loads only, so that sweeps of different lengths can be compared. Between two load
// points it interpolates. Over one load, it is the latency there. It has no figure if a
// load lies outside the valid points.
func (r *Result) MetricsOver(loads []specresult.Number) []specresult.Metric {
	latency := r.LoadCurve()
	rate := r.curveOf(func(p LoadPoint) specresult.Number { return p.AchievedRate })
	points := make([]LoadPoint, len(loads))
	for i, load := range loads {
		points[i].Latency, _ = latency.At(load.Float64())
		points[i].AchievedRate, _ = rate.At(load.Float64())
	}
	mean, _ := responseTime(points, specresult.Number.Exact, specresult.Number.Exact)
	if len(points) == 1 {
		mean = points[0].Latency.Exact()
	}
	metrics := slices.Clone(r.Metrics)
	for i := range metrics {
		if metrics[i].Name == OverallResponseTime {
			metrics[i].Value = mean.Mid(4)
		}
	}
	return metrics
}

// Parameters returns the number of clients that a run summary states for its first load point.
func (r *Result) Parameters() []specresult.Parameter {
	if len(r.LoadPoints) == 0 || !r.LoadPoints[0].Clients.Known() {
		return nil
	}
	return []specresult.Parameter{{Name: "clients", Value: r.LoadPoints[0].Clients.String()}}
}

// lacksFigures reports whether a point counts, but has no rate or no latency.
func (p LoadPoint) lacksFigures() bool {
	return !p.Invalid && (!p.AchievedRate.Known() || !p.Latency.Known())
}

// ResponseTime is the overall response time in milliseconds: the area under
// latency against achieved rate, divided by a rate. The run rules and SPEC's
// reporter choose that rate differently.
type ResponseTime struct {
	// ByRange divides by the highest rate less the lowest, as the reporter does.
	ByRange specresult.Number `json:"by_range,omitzero"`
	// ByPeak divides by the highest rate, as the run rules say. On ten even load
	// points it is a tenth lower.
	ByPeak specresult.Number `json:"by_peak,omitzero"`
}

// ResponseTime computes the overall response time from the valid load points,
// to four decimal places. It reports false unless two of them differ in rate,
// and each has its rate and its latency.
//
// A text report rounds its latencies to 0.1 ms, so there the printed metric is
// the more exact.
func (r *Result) ResponseTime() (ResponseTime, bool) {
	byRange, byPeak := responseTime(r.LoadPoints, specresult.Number.Exact, specresult.Number.Exact)
	return ResponseTime{ByRange: byRange.Mid(4), ByPeak: byPeak.Mid(4)}, byRange.Known()
}

// responseTime returns both overall response times, or empty intervals. The
// functions say what a printed rate and a printed latency stand for.
func responseTime(points []LoadPoint, rateOf, latencyOf func(specresult.Number) specresult.Interval) (byRange, byPeak specresult.Interval) {
	points = slices.DeleteFunc(slices.Clone(points), func(p LoadPoint) bool { return p.Invalid })
	if len(points) < 2 || slices.ContainsFunc(points, LoadPoint.lacksFigures) {
		return byRange, byPeak
	}
	byRate := func(a, b LoadPoint) int { return a.AchievedRate.Compare(b.AchievedRate) }
	twiceArea := specresult.Exactly(0)
	for i := 1; i < len(points); i++ {
		low, high := points[i-1], points[i]
		if byRate(low, high) > 0 { // the reporter counts a step back as area too
			low, high = high, low
		}
		width := rateOf(high.AchievedRate).Sub(rateOf(low.AchievedRate))
		twiceArea = twiceArea.Add(width.Mul(latencyOf(low.Latency).Add(latencyOf(high.Latency))))
	}
	lowest, highest := slices.MinFunc(points, byRate), slices.MaxFunc(points, byRate)
	if byRate(lowest, highest) == 0 {
		return byRange, byPeak
	}
	area, peak := twiceArea.Div(specresult.Exactly(2)), rateOf(highest.AchievedRate)
	return area.Div(peak.Sub(rateOf(lowest.AchievedRate))), area.Div(peak)
}
