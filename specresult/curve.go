package specresult

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// LoadCurver is a [Result] that may have measured one quantity at rising load.
type LoadCurver interface {
	Result
	// LoadCurve returns the curve. It has no points if the document held none.
	LoadCurve() Curve
}

// Curve is one quantity, such as latency or power, against load.
type Curve struct {
	Load   Axis    `json:"load"`
	Value  Axis    `json:"value"`
	Points []Point `json:"points,omitempty"` // by rising load
}

// Axis names a quantity of a [Curve].
type Axis struct {
	Name string `json:"name"`
	Unit string `json:"unit,omitempty"`
}

// String returns the name, and the unit unless the name holds it. It is safe to print.
func (a Axis) String() string {
	if strings.Contains(a.Name, a.Unit) {
		return plain.Printable(a.Name)
	}
	return plain.Printable(a.Name + " (" + a.Unit + ")")
}

// Point is one measurement of a [Curve]. Both of its figures are present.
type Point struct {
	Load  Number `json:"load"`
	Value Number `json:"value"`
	// Invalid marks a point that does not count: one that the benchmark
	// rejected, or that lies past the run's peak.
	Invalid bool `json:"invalid,omitempty"`
}

func (p Point) valid() bool { return !p.Invalid }

// At returns the value at a load: as printed at a measured point, and to six
// digits on the straight line between two neighbours. It reports false beyond
// the curve's ends, and wherever it would need an invalid point.
func (c Curve) At(load float64) (Number, bool) {
	value, _ := c.at(load)
	return value, value.Known()
}

func (c Curve) at(load float64) (value Number, interpolated bool) {
	i, measured := slices.BinarySearchFunc(c.Points, load, func(p Point, load float64) int {
		return cmp.Compare(p.Load.Float64(), load)
	})
	if i == len(c.Points) || c.Points[i].Invalid {
		return Number{}, false
	}
	if measured {
		return c.Points[i].Value, false
	}
	if i == 0 || c.Points[i-1].Invalid {
		return Number{}, false
	}
	return sixDigits(lineThrough(c.Points[i-1], c.Points[i], load)), true
}

// lineThrough returns the height, at a load, of the straight line through two points.
func lineThrough(p, q Point, load float64) float64 {
	share := (load - p.Load.Float64()) / (q.Load.Float64() - p.Load.Float64())
	return p.Value.Float64() + share*(q.Value.Float64()-p.Value.Float64())
}

// Knee returns the valid point at which the curve bends most: where latency
// starts to climb, or throughput stops. That is the point farthest from the
// straight line between the curve's ends. It reports false if the curve is
// nearly straight or nearly flat, or has fewer than four points.
func (c Curve) Knee() (Point, bool) {
	valid := plain.Filter(c.Points, Point.valid)
	if knee, ok := bend(valid); ok || len(valid) == 0 {
		return knee, ok
	}
	// A sweep may stay level until it saturates. Then only the next point shows the bend.
	next := slices.Index(c.Points, valid[len(valid)-1]) + 1
	if next == len(c.Points) {
		return Point{}, false
	}
	return bend(append(valid, c.Points[next]))
}

func bend(points []Point) (knee Point, ok bool) {
	const (
		leastPoints = 4
		leastRise   = 0.25 // from end to end, as a share of the first value
		leastBend   = 0.15 // from the straight line, as a share of the rise
	)
	if len(points) < leastPoints {
		return Point{}, false
	}
	first, last := points[0], points[len(points)-1]
	rise := last.Value.Float64() - first.Value.Float64()
	if rise <= leastRise*math.Abs(first.Value.Float64()) {
		return Point{}, false
	}
	// The side of the line that most points lie on is the one that counts, so that a spike is no knee.
	offsets, side := make([]float64, len(points)), 0
	for i, p := range points {
		offsets[i] = p.Value.Float64() - lineThrough(first, last, p.Load.Float64())
		side += cmp.Compare(offsets[i], 0)
	}
	farthest := leastBend * rise
	for i, offset := range offsets {
		if side <= 0 {
			offset = -offset
		}
		if offset > farthest {
			knee, ok, farthest = points[i], true, offset
		}
	}
	return knee, ok
}

// CurveComparison sets curve B beside curve A, at equal loads.
type CurveComparison struct {
	Load  Axis `json:"load"`
	Value Axis `json:"value"`
	// Points are by rising load. There is one for each load that either curve
	// measured, where [Curve.At] gives a value for both.
	Points []CurveRatio `json:"points"`
	// KneeA and KneeB are the knees of the whole curves. Each is zero if there is none.
	KneeA Point `json:"knee_a,omitzero"`
	KneeB Point `json:"knee_b,omitzero"`
}

// CurveRatio compares two curves at one load.
type CurveRatio struct {
	Load Number `json:"load"`
	A    Number `json:"a"`
	B    Number `json:"b"`
	// Value is B divided by A, to six digits. It is absent unless both are above 0.
	Value Number `json:"value,omitzero"`
	// InterpolatedA and InterpolatedB say that the curve did not measure this load.
	InterpolatedA bool `json:"interpolated_a,omitempty"`
	InterpolatedB bool `json:"interpolated_b,omitempty"`
}

// CompareCurves compares b with a at equal loads. It leaves out invalid points,
// so a sweep that went past saturation counts for the points before it. It
// returns [ErrNotComparable] if their axes differ, or they share no load.
//
// A curve does not know its workload: [Compare] checks that too.
func CompareCurves(a, b Curve) (*CurveComparison, error) {
	if a.Load != b.Load || a.Value != b.Value {
		return nil, fmt.Errorf("%w: A is %v against %v, and B is %v against %v",
			ErrNotComparable, a.Value, a.Load, b.Value, b.Load)
	}
	c := &CurveComparison{Load: a.Load, Value: a.Value}
	for _, load := range loadsOf(a, b) {
		r := CurveRatio{Load: load}
		r.A, r.InterpolatedA = a.at(load.Float64())
		r.B, r.InterpolatedB = b.at(load.Float64())
		if r.A.Known() && r.B.Known() {
			r.Value = quotient(r.B.Float64(), r.A.Float64())
			c.Points = append(c.Points, r)
		}
	}
	if len(c.Points) == 0 {
		return nil, fmt.Errorf("%w: the valid parts of the curves have no load in common", ErrNotComparable)
	}
	c.KneeA, _ = a.Knee()
	c.KneeB, _ = b.Knee()
	return c, nil
}

// OverSharedLoads returns the metrics of each result, made fit to compare. A mean over
// a whole curve, such as storage's overall response time, worsens as the curve goes
// further. So unless all have the same valid loads, it is recomputed over those that all
// measured, or with fewer than two of them, over the range that all cover. It has no
// figure if there is no such range.
//
// A [LoadCurver] with such a metric has the method "MetricsOver(loads []Number) []Metric".
func OverSharedLoads[R Result](results []R) [][]Metric {
	type averager interface{ MetricsOver(loads []Number) []Metric }
	var curves []Curve
	for _, r := range results {
		c := loadCurve(r)
		c.Points = plain.Filter(c.Points, Point.valid)
		if _, ok := Result(r).(averager); ok && len(c.Points) > 0 {
			curves = append(curves, c)
		}
	}
	all := loadsOf(curves...)
	shared := func(interpolate bool) []Number {
		return slices.DeleteFunc(slices.Clone(all), func(load Number) bool {
			return slices.ContainsFunc(curves, func(c Curve) bool {
				value, between := c.at(load.Float64())
				return !value.Known() || (between && !interpolate)
			})
		})
	}
	loads := shared(false)
	alike := len(loads) == len(all)
	if len(loads) < 2 {
		loads = shared(true)
	}
	metrics := make([][]Metric, len(results))
	for i, r := range results {
		metrics[i] = r.Common().Metrics
		if r, ok := Result(r).(averager); ok && !alike {
			metrics[i] = r.MetricsOver(loads)
		}
	}
	return metrics
}

// loadsOf returns each load that any of the curves measured, the least first.
func loadsOf(curves ...Curve) (loads []Number) {
	for _, c := range curves {
		for _, p := range c.Points {
			loads = append(loads, p.Load)
		}
	}
	slices.SortStableFunc(loads, Number.Compare)
	return slices.CompactFunc(loads, func(x, y Number) bool { return x.Compare(y) == 0 })
}

func loadCurve(r Result) Curve {
	if r, ok := r.(LoadCurver); ok {
		return r.LoadCurve()
	}
	return Curve{}
}
