package table

import (
	"slices"

	"github.com/disclosure/disclosure/specresult"
)

// Result is one row of a table.
type Result struct {
	specresult.Report
	Details `json:"details"`
}

// MarshalJSON writes the stored form.
func (r Result) MarshalJSON() ([]byte, error) {
	return specresult.MarshalStored(kind, r.Report, r.Details)
}

// UnmarshalJSON reads the stored form, and refuses that of another kind.
func (r *Result) UnmarshalJSON(data []byte) error {
	return specresult.UnmarshalStored(data, kind, &r.Report, &r.Details)
}

// Details is what a row holds beyond the common report. Every cell, typed or
// not, is also in the report's Source.
type Details struct {
	// Code is spec.org's code for the benchmark, such as "JBB2015MULTI".
	Code string `json:"code,omitempty"`
	// Levels are the load levels of a SPECpower_ssj2008 row that has columns
	// for them, from full load down to active idle.
	Levels []Level `json:"levels,omitempty"`
	// Varied holds the cells of a table of your own that set runs apart, such as "host" and "heap".
	Varied []specresult.Parameter `json:"varied,omitempty"`
}

// Parameters returns Varied, so that no analysis pools runs that differ in it.
func (r *Result) Parameters() []specresult.Parameter { return r.Varied }

// Level is one load level of SPECpower_ssj2008, summed over all nodes.
type Level struct {
	// TargetLoad is the target load in percent. It is 0 for active idle.
	TargetLoad int               `json:"target_load"`
	Ops        specresult.Number `json:"ops,omitzero"`
	Watts      specresult.Number `json:"watts,omitzero"`
	OpsPerWatt specresult.Number `json:"ops_per_watt,omitzero"`
}

// LoadCurve returns watts against ssj_ops, for the Levels that state both.
// Active idle is at 0 ssj_ops.
func (r *Result) LoadCurve() specresult.Curve {
	if len(r.Levels) == 0 {
		return specresult.Curve{}
	}
	curve := specresult.Curve{
		Load:  specresult.Axis{Name: "throughput", Unit: "ssj_ops"},
		Value: specresult.Axis{Name: "average active power", Unit: "W"},
	}
	for _, level := range r.PowerLevels() {
		if level.TargetLoad == 0 {
			level.Ops = specresult.NumberFromInt(0)
		}
		if level.Ops.Known() {
			curve.Points = append(curve.Points, specresult.Point{Load: level.Ops, Value: level.Watts})
		}
	}
	slices.SortStableFunc(curve.Points, func(a, b specresult.Point) int { return a.Load.Compare(b.Load) })
	return curve
}

// PowerLevels returns the Levels that state their watts, from active idle up.
func (r *Result) PowerLevels() []specresult.PowerLevel {
	var levels []specresult.PowerLevel
	for _, level := range slices.Backward(r.Levels) {
		if level.Watts.Known() {
			levels = append(levels, specresult.PowerLevel{TargetLoad: level.TargetLoad, Ops: level.Ops, Watts: level.Watts})
		}
	}
	return levels
}
