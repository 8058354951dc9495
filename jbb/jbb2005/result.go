package jbb2005

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/specresult"
)

// The names of the metrics. SPEC requires that both are quoted together.
const (
	BOPS       = "bops"
	BOPSPerJVM = "bops/JVM"
)

// Result is a SPECjbb2005 result.
type Result struct {
	specresult.Report
	Details `json:"details"`
}

const kind = "jbb2005"

// MarshalJSON writes the stored form.
func (r Result) MarshalJSON() ([]byte, error) {
	return specresult.MarshalStored(kind, r.Report, r.Details)
}

// UnmarshalJSON reads the stored form, and refuses that of another kind.
func (r *Result) UnmarshalJSON(data []byte) error {
	return specresult.UnmarshalStored(data, kind, &r.Report, &r.Details)
}

// Details are what only SPECjbb2005 has. A count of 0 is not stated.
type Details struct {
	// ExpectedPeak is N, the first of the warehouses that count toward the score.
	ExpectedPeak int `json:"expected_peak,omitempty"`
	// Processors is how many Java saw. It is N, unless the tester set another.
	Processors int `json:"processors,omitempty"`
	// JVMs is how many ran side by side.
	JVMs int `json:"jvms,omitempty"`
	// RampUpSeconds is how long a point below N was meant to last, and
	// MeasurementSeconds any other. Only a .raw file states them.
	RampUpSeconds      specresult.Number `json:"ramp_up_seconds,omitzero"`
	MeasurementSeconds specresult.Number `json:"measurement_seconds,omitzero"`
	// Points are in the order of the run. A report of several JVMs has none.
	Points []Point `json:"points,omitempty"`
	// Aborted says that a .raw file ends before its run did. It then has no score.
	Aborted bool `json:"aborted,omitempty"`
	// Warnings are the reporter's. They do not make a run invalid.
	Warnings []string `json:"warnings,omitempty"`
}

// Point is the measurement with one number of warehouses, each of which has a thread.
type Point struct {
	Warehouses int               `json:"warehouses"`
	BOPS       specresult.Number `json:"bops,omitzero"`
	// Starred is a report's mark that the point counts toward the score.
	Starred      bool              `json:"starred,omitempty"`
	HeapMB       specresult.Number `json:"heap_mb,omitzero"`
	HeapUsedMB   specresult.Number `json:"heap_used_mb,omitzero"`
	Transactions []Transaction     `json:"transactions,omitempty"`

	// SpreadPercent is how far the slowest thread fell short of the fastest, and
	// OverrunPercent how far the point outlasted its interval. Only a report states them.
	SpreadPercent  Figure `json:"spread_percent,omitzero"`
	OverrunPercent Figure `json:"overrun_percent,omitzero"`

	// Only a .raw file states the elapsed time, the times of the start and the end
	// since 1970, and the transactions of the slowest and the fastest thread.
	StartMS            specresult.Number `json:"start_ms,omitzero"`
	EndMS              specresult.Number `json:"end_ms,omitzero"`
	ElapsedMS          specresult.Number `json:"elapsed_ms,omitzero"`
	SlowestThreadCount specresult.Number `json:"slowest_thread_count,omitzero"`
	FastestThreadCount specresult.Number `json:"fastest_thread_count,omitzero"`
}

// Transaction is what one kind of transaction did at one point.
type Transaction struct {
	Name         string            `json:"name"` // such as "new_order"
	Count        specresult.Number `json:"count,omitzero"`
	TotalSeconds Figure            `json:"total_seconds,omitzero"`
	MaxSeconds   Figure            `json:"max_seconds,omitzero"`
}

// Figure is a number for which a report may print only a bound, as "<0.01".
type Figure struct {
	// Value is absent if only the bound is printed.
	Value specresult.Number `json:"value,omitzero"`
	Below specresult.Number `json:"below,omitzero"`
}

// String returns the figure as it was printed.
func (f Figure) String() string {
	if f.Below.Known() {
		return "<" + f.Below.String()
	}
	return f.Value.String()
}

func (f Figure) interval() specresult.Interval {
	if bound, ok := f.Below.Decimal(); ok {
		return specresult.Between(decimal.Zero, bound)
	}
	return f.Value.Interval()
}

// Validate runs this package's [Rules], and those for every benchmark.
func (r *Result) Validate() specresult.Findings {
	return specresult.Check(r, append(Rules(), specresult.Rules()...)...)
}

// Died reports whether the run was aborted.
func (r *Result) Died() bool { return r.Aborted }

// Parameters returns the number of JVMs, if it is known.
func (r *Result) Parameters() []specresult.Parameter {
	if r.JVMs == 0 {
		return nil
	}
	return []specresult.Parameter{{Name: "JVMs", Value: strconv.Itoa(r.JVMs)}}
}

// RecomputedBOPS returns the mean of the points from N to 2N warehouses, in which one
// that was not run counts as 0. For the .raw file of one JVM of several, it is that JVM's share.
// It is empty if N is unknown, none of those points was run, or one was run twice.
func (r *Result) RecomputedBOPS() specresult.Interval {
	sum, seen := specresult.Exactly(0), map[int]bool{}
	for _, p := range r.Points {
		if !r.counts(p) {
			continue
		}
		if seen[p.Warehouses] {
			return specresult.Interval{}
		}
		sum, seen[p.Warehouses] = sum.Add(p.BOPS.Interval()), true
	}
	if len(seen) == 0 {
		return specresult.Interval{}
	}
	return sum.Div(specresult.Exactly(int64(r.ExpectedPeak) + 1))
}

// counts reports whether a point lies from N to 2N warehouses.
func (r *Result) counts(p Point) bool {
	n := r.ExpectedPeak
	return n > 0 && n <= p.Warehouses && p.Warehouses-n <= n
}

// LoadCurve returns the throughput against the warehouses.
func (r *Result) LoadCurve() specresult.Curve {
	curve := specresult.Curve{Load: specresult.Axis{Name: "warehouses"}, Value: specresult.Axis{Name: "throughput", Unit: BOPS}}
	for _, p := range r.distinctPoints() {
		curve.Points = append(curve.Points, specresult.Point{Load: specresult.NumberFromInt(int64(p.Warehouses)), Value: p.BOPS})
	}
	return curve
}

// Subscores returns the throughput of each point, named as in "bops at 8 warehouses".
func (r *Result) Subscores() []specresult.Metric {
	var scores []specresult.Metric
	for _, p := range r.distinctPoints() {
		name := fmt.Sprintf("%s at %d warehouses", BOPS, p.Warehouses)
		if p.Warehouses == 1 {
			name = strings.TrimSuffix(name, "s")
		}
		scores = append(scores, specresult.Metric{Name: name, Value: p.BOPS, Unit: BOPS, Better: specresult.Higher})
	}
	return scores
}

// distinctPoints returns the points with a figure, by warehouses, and of a repeated one the first.
func (r *Result) distinctPoints() []Point {
	points := slices.DeleteFunc(slices.Clone(r.Points), func(p Point) bool { return !p.BOPS.Known() })
	slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(a.Warehouses, b.Warehouses) })
	return slices.CompactFunc(points, func(a, b Point) bool { return a.Warehouses == b.Warehouses })
}

// Fingerprint returns the counts of transactions, which every file of a run has in full.
func (r *Result) Fingerprint() []specresult.Metric {
	var counts []specresult.Metric
	for i, p := range r.Points {
		for _, t := range p.Transactions {
			counts = append(counts, specresult.Metric{Name: fmt.Sprint(i, " ", t.Name), Value: t.Count})
		}
	}
	return counts
}
