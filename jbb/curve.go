package jbb

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/specresult"
)

// ErrNoCurve means that a result has no response-time curve. The page only
// draws it: read the report folder, the .raw file, or the curve's own file.
var ErrNoCurve = errors.New("no response-time curve; it is in the .raw file, and in the report folder as data/rt-curve/*-overall-throughput-rt.txt")

// The five SLAs of critical-jOPS apply to this percentile.
const criticalPercentile = 99

var criticalLimits = [...]time.Duration{
	10 * time.Millisecond, 25 * time.Millisecond, 50 * time.Millisecond, 75 * time.Millisecond, 100 * time.Millisecond,
}

// percentiles are those of a [CurveStep], in the order of [CurveStep.times].
var percentiles = [...]int{0, 10, 50, 90, 95, 99, 100}

// Curve is response time against throughput, from *-overall-throughput-rt.txt or the .raw file.
// It holds every percentile; [Result.LoadCurve] gives the 99th as a [specresult.Curve].
// Its methods return [ErrNoCurve] for a nil Curve.
type Curve struct {
	// MaxJOPS and CriticalJOPS are the scores that the file marks.
	MaxJOPS      specresult.Number `json:"max_jops,omitzero"`
	CriticalJOPS specresult.Number `json:"critical_jops,omitzero"`
	// Steps rise by 1% of the high bound, and go on a little past max-jOPS.
	Steps []CurveStep `json:"steps,omitempty"`
}

// CurveStep holds the response times at one step, in microseconds. Step 0 has none.
type CurveStep struct {
	JOPS   specresult.Number `json:"jops,omitzero"`
	Min    specresult.Number `json:"min_us,omitzero"`
	P10    specresult.Number `json:"p10_us,omitzero"` // only the .raw file has it
	Median specresult.Number `json:"median_us,omitzero"`
	P90    specresult.Number `json:"p90_us,omitzero"`
	P95    specresult.Number `json:"p95_us,omitzero"`
	P99    specresult.Number `json:"p99_us,omitzero"`
	Max    specresult.Number `json:"max_us,omitzero"`
}

// RequestCurve is the response time of one kind of request against the run's
// whole throughput. Only the .raw file has it. For its throughput at an SLA,
// make a [Curve] of its Steps and the run's MaxJOPS.
type RequestCurve struct {
	Name  string      `json:"name"` // as in [Request], such as "Online Purchase"
	Steps []CurveStep `json:"steps,omitempty"`
}

// JOPS returns the throughput at which a percentile of response time reaches a
// limit, by SPEC's formula: the first failure and the last success are weighted
// by how many steps between them miss and meet the limit, and the mean is truncated.
//
// The percentile is 50, 90, 95, 99 or 100, or 0 for the minimum; a curve from a
// .raw file has the 10th too. If no step meets the limit, the result is 0. If
// every step up to max-jOPS does, it is max-jOPS, which SPEC's documents do not confirm.
func (c *Curve) JOPS(limit time.Duration, percentile int) (specresult.Number, error) {
	if limit < time.Microsecond { // most likely a bare 5, for 5 ms
		return specresult.Number{}, fmt.Errorf("the limit %v is under the microsecond that the curve counts in", limit)
	}
	s, err := c.series(percentile)
	if err != nil {
		return specresult.Number{}, err
	}
	return s.jops(limit), nil
}

// SLAs recomputes the five points of critical-jOPS.
func (c *Curve) SLAs() ([]SLAPoint, error) {
	s, err := c.series(criticalPercentile)
	if err != nil {
		return nil, err
	}
	points := make([]SLAPoint, len(criticalLimits))
	for i, limit := range criticalLimits {
		points[i] = SLAPoint{Limit: limit, JOPS: s.jops(limit)}
	}
	return points, nil
}

// Critical recomputes critical-jOPS: the geometric mean of the [Curve.SLAs],
// rounded to the nearest.
func (c *Curve) Critical() (specresult.Number, error) {
	points, err := c.SLAs()
	if err != nil {
		return specresult.Number{}, err
	}
	mean, ok := geomean(points)
	if !ok {
		return specresult.Number{}, fmt.Errorf("%w: the curve has a negative throughput", specresult.ErrMalformed)
	}
	return specresult.NumberFromDecimal(mean, 0), nil
}

// geomean reports false if a point is absent or negative.
func geomean(points []SLAPoint) (decimal.Decimal, bool) {
	product := decimal.NewFromInt(1)
	for _, p := range points {
		d, ok := p.JOPS.Decimal()
		if !ok || d.Sign() < 0 {
			return d, false
		}
		product = product.Mul(d)
	}
	mean, err := product.RootRound(int64(len(points)), 6)
	return mean, err == nil
}

// series is one percentile of the steps that count, by rising load. Java printed the figures
// from doubles, so as doubles they compare exactly.
type series []sample

type sample struct {
	jops         specresult.Number
	load, micros float64
}

func (c *Curve) series(percentile int) (series, error) {
	if c == nil {
		return nil, ErrNoCurve
	}
	column := slices.Index(percentiles[:], percentile)
	if column < 0 {
		return nil, fmt.Errorf("the curve has no percentile %d: it has 0, 50, 90, 95, 99 and 100, and in a .raw file 10", percentile)
	}
	if !c.MaxJOPS.Known() {
		return nil, errors.New("the curve marks no max-jOPS, so it is not known which steps count")
	}
	s := make(series, 0, len(c.Steps))
	peak := c.MaxJOPS.Float64()
	for _, step := range c.Steps {
		micros := *step.times()[column]
		if load := step.JOPS.Float64(); micros.Known() && load <= peak {
			s = append(s, sample{step.JOPS, load, micros.Float64()})
		}
	}
	if len(s) == 0 {
		return nil, fmt.Errorf("the curve has no response time at percentile %d up to max-jOPS", percentile)
	}
	slices.SortStableFunc(s, func(a, b sample) int { return cmp.Compare(a.load, b.load) })
	return s, nil
}

func (s *CurveStep) times() [len(percentiles)]*specresult.Number {
	return [...]*specresult.Number{&s.Min, &s.P10, &s.Median, &s.P90, &s.P95, &s.P99, &s.Max}
}

func (p sample) meets(limit time.Duration) bool {
	return p.micros <= float64(limit)/float64(time.Microsecond)
}

func (s series) crossing(limit time.Duration) (lastSuccess, firstFailure specresult.Number) {
	for _, p := range s {
		if p.meets(limit) {
			lastSuccess = p.jops
		} else {
			firstFailure = cmp.Or(firstFailure, p.jops)
		}
	}
	return lastSuccess, firstFailure
}

func (s series) jops(limit time.Duration) specresult.Number {
	last, first := s.crossing(limit)
	if !last.Known() || !first.Known() {
		return cmp.Or(last, specresult.NumberFromInt(0))
	}
	var over, under int64
	for _, p := range s {
		switch {
		case !within(p.jops, last, first) && !within(p.jops, first, last):
		case p.meets(limit):
			under++
		default:
			over++
		}
	}
	return weighted(first, over, last, under)
}

// weighted returns the truncated mean of two steps.
func weighted(first specresult.Number, over int64, last specresult.Number, under int64) specresult.Number {
	a, _ := first.Decimal()
	b, _ := last.Decimal()
	sum := a.Mul(decimal.NewFromInt(over)).Add(b.Mul(decimal.NewFromInt(under)))
	mean, _ := sum.QuoRem(decimal.NewFromInt(over+under), 0)
	return specresult.NumberFromDecimal(mean, 0)
}
