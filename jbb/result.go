package jbb

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/disclosure/disclosure/specresult"
)

// The names of the two metrics.
const (
	MaxJOPS      = "max-jOPS"
	CriticalJOPS = "critical-jOPS"
)

// The categories, as [specresult.Benchmark.Variant] spells them.
const (
	Composite   = "Composite"   // one JVM on one host
	MultiJVM    = "MultiJVM"    // several JVMs on one host
	Distributed = "Distributed" // the controller and the injectors on driver hosts
)

var categories = [...]string{Composite, MultiJVM, Distributed}

// The roles of a JVM, as [specresult.JVM.Role] spells them.
const (
	RoleComposite  specresult.JVMRole = "composite"
	RoleBackend    specresult.JVMRole = "backend"
	RoleInjector   specresult.JVMRole = "injector"
	RoleController specresult.JVMRole = "controller"
)

// Result is a SPECjbb2015 result; package jbb2005 has the older benchmark's.
//
// Only the mark in its headline makes a page invalid, and a .raw file without its data does
// not say. Console output is invalid if the controller printed a failed validation.
// Of a report folder the worst verdict counts, and a log's only if there is no other.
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

// Details are the fields of a [Result] that only SPECjbb2015 has. What a
// document does not hold is absent: a count is 0, and a pointer nil.
type Details struct {
	// Groups is the number of groups, where the summary prints it. The property
	// specjbb.group.count may say it too.
	Groups  int     `json:"groups,omitempty"`
	Overall Overall `json:"overall,omitzero"`
	// Topology says what ran where. It has a Host for each of the Systems, in the same order.
	Topology []Host `json:"topology,omitempty"`

	// Steps are the few steps around max-jOPS that the page prints.
	Steps []Step `json:"steps,omitempty"`
	// AllSteps are the outcomes of every step of the curve. Only the .raw file has them.
	AllSteps []Step `json:"all_steps,omitempty"`
	// SLAs are the five points that critical-jOPS is the geometric mean of.
	SLAs []SLAPoint `json:"slas,omitempty"`
	// SLAPercentile is the percentile that the page says they apply to. SPEC's is 99.
	SLAPercentile specresult.Number `json:"sla_percentile,omitzero"`
	// Geomean is the mean as printed beside them.
	Geomean specresult.Number `json:"geomean,omitzero"`
	// Crossings are the cells of the percentile table, row by row.
	Crossings []Crossing `json:"crossings,omitempty"`
	HighBound HighBound  `json:"high_bound,omitzero"`
	MixLimits MixLimits  `json:"mix_limits,omitzero"`
	// Properties are those that the tester set.
	Properties []Property `json:"properties,omitempty"`
	// Validations are the rows of the benchmark's own validation tables. All can pass in an invalid run.
	Validations []Validation `json:"validations,omitempty"`
	// Warnings are the reporter's. A result that has any needs SPEC's review.
	Warnings []string `json:"warnings,omitempty"`

	// The data files of a report folder. The .raw file holds the same.
	Curve      *Curve      `json:"curve,omitempty"`
	RequestMix *RequestMix `json:"request_mix,omitempty"`
	Probes     *Probes     `json:"probes,omitempty"`
	IRPR       *IRPR       `json:"irpr,omitempty"`
	Pings      *Pings      `json:"pings,omitempty"`

	// RequestCurves and NonCritical come from the .raw file alone.
	RequestCurves []RequestCurve    `json:"request_curves,omitempty"`
	NonCritical   []NonCriticalStep `json:"non_critical,omitempty"`

	// Attempts are the steps of the curve in the controller's output, with their retries.
	Attempts []Attempt `json:"attempts,omitempty"`
	// Mentions are the scores that the other files of a report folder state.
	Mentions []Mention `json:"mentions,omitempty"`
	// Compared counts the values that two files, or the two halves of a .raw file,
	// both state. Each pair that differs has a diagnostic in the Source.
	Compared int `json:"compared,omitempty"`
}

// Overall describes the whole system under test, beyond its [specresult.Totals].
type Overall struct {
	Vendor         string `json:"vendor,omitempty"`
	Supplier       string `json:"supplier,omitempty"`    // such as "Single Supplier"
	Designation    string `json:"designation,omitempty"` // such as "Server Rack"
	SystemCount    int    `json:"system_count,omitempty"`
	NodesPerSystem int    `json:"nodes_per_system,omitempty"`
	OSImages       int    `json:"os_images,omitempty"`
	Environment    string `json:"environment,omitempty"` // such as "Non-virtual"
}

// Host is a machine of the topology.
type Host struct {
	// System is the Label of its [specresult.System].
	System      string          `json:"system"`
	Nodes       int             `json:"nodes,omitempty"` // in one machine
	Available   specresult.Date `json:"available,omitzero"`
	Environment string          `json:"environment,omitempty"`
	Images      []OSImage       `json:"images,omitempty"`
}

// OSImage is an instance of an operating system on a [Host].
type OSImage struct {
	Label string        `json:"label"`
	Count int           `json:"count,omitempty"` // on one machine
	JVMs  []JVMInstance `json:"jvms,omitempty"`
}

// JVMInstance is a JVM in an [OSImage]. Its arguments are in the host's [specresult.System].
type JVMInstance struct {
	Label string             `json:"label"`
	Role  specresult.JVMRole `json:"role,omitempty"`
	Count int                `json:"count,omitempty"` // in one image
}

// Step is a load that the run tried to sustain.
type Step struct {
	JOPS   specresult.Number `json:"jops,omitzero"`
	Passed bool              `json:"passed"`
}

// SLAPoint is the throughput at which the 99th percentile of response time reaches a limit.
type SLAPoint struct {
	Limit time.Duration     `json:"limit_ns"`
	JOPS  specresult.Number `json:"jops,omitzero"`
}

// Crossing says where a percentile of response time passes a limit. Response
// times are noisy, so the last success is often above the first failure.
type Crossing struct {
	Limit      time.Duration `json:"limit_ns"`
	Percentile int           `json:"percentile"`
	// LastSuccess is the highest step within the limit. It is absent if none was.
	LastSuccess specresult.Number `json:"last_success,omitzero"`
	// FirstFailure is the lowest step over the limit. It is absent if none up to max-jOPS was.
	FirstFailure specresult.Number `json:"first_failure,omitzero"`
}

// HighBound is the benchmark's first estimate of the greatest injection rate.
type HighBound struct {
	// Attempted sets the steps of the curve, which are 1% of it.
	Attempted specresult.Number `json:"attempted,omitzero"`
	Settled   specresult.Number `json:"settled,omitzero"`
}

// MixLimits are the limits on the request mix, as the page prints them.
type MixLimits struct {
	// Main and Minor are the allowed deviations, in percentage points.
	Main  specresult.Number `json:"main,omitzero"`
	Minor specresult.Number `json:"minor,omitzero"`
	// MainShare is the expected share, in percent, from which a request is a main one.
	MainShare specresult.Number `json:"main_share,omitzero"`
}

// Property is a setting of the benchmark, such as "specjbb.group.count".
type Property struct {
	Name    string `json:"name"`
	Default string `json:"default,omitempty"`
	// Values has an entry for each agent. A map, which is printed as
	// "{=64, probe=64}", gives an entry for each of its keys.
	Values []PropertyValue `json:"values,omitempty"`
}

// PropertyValue is the value of a [Property] for one agent and one sub-key.
type PropertyValue struct {
	Agent string `json:"agent,omitempty"` // empty if its column is not certain
	Key   string `json:"key,omitempty"`   // such as "Tier1"; empty for the base value
	Value string `json:"value"`
}

// Validation is a row of a validation table.
type Validation struct {
	Level   string `json:"level,omitempty"` // "COMPLIANCE" or "CORRECTNESS"
	Name    string `json:"name,omitempty"`
	Agent   string `json:"agent,omitempty"`
	Outcome string `json:"outcome"`           // such as "PASSED"
	Message string `json:"message,omitempty"` // only the .raw file has it
}

// Attempt is one try at a step of the curve. Its rates are requests a second.
type Attempt struct {
	Requested specresult.Number `json:"requested,omitzero"`
	Injected  specresult.Number `json:"injected,omitzero"`
	Processed specresult.Number `json:"processed,omitzero"`
	Passed    bool              `json:"passed"`
}

// Mention is a pair of scores that one file of a report folder states.
type Mention struct {
	File         string            `json:"file"` // within the folder
	MaxJOPS      specresult.Number `json:"max_jops,omitzero"`
	CriticalJOPS specresult.Number `json:"critical_jops,omitzero"`
}

// Validate runs this package's [Rules], and then the shared ones.
func (r *Result) Validate() specresult.Findings {
	return specresult.Check(r, append(Rules(), specresult.Rules()...)...)
}

// LoadCurve returns the 99th percentile of response time against jOPS. Steps
// past max-jOPS are marked invalid. It has no points without [Details.Curve].
func (r *Result) LoadCurve() specresult.Curve {
	curve := specresult.Curve{
		Load:  specresult.Axis{Name: "throughput", Unit: "jOPS"},
		Value: specresult.Axis{Name: "99th percentile response time", Unit: "µs"},
	}
	if r.Curve == nil {
		return curve
	}
	for _, s := range r.Curve.Steps {
		if s.JOPS.Known() && s.P99.Known() {
			past := r.Curve.MaxJOPS.Known() && s.JOPS.Compare(r.Curve.MaxJOPS) > 0
			curve.Points = append(curve.Points, specresult.Point{Load: s.JOPS, Value: s.P99, Invalid: past})
		}
	}
	return curve
}

// Subscores returns the SLA points, under names such as "jOPS at 10 ms".
func (r *Result) Subscores() []specresult.Metric {
	var scores []specresult.Metric
	for _, p := range r.slaPoints() {
		if p.JOPS.Known() {
			name := fmt.Sprintf("jOPS at %g ms", float64(p.Limit)/float64(time.Millisecond))
			scores = append(scores, specresult.Metric{Name: name, Value: p.JOPS, Unit: "jOPS", Better: specresult.Higher})
		}
	}
	return scores
}

// slaPoints returns the points as stated, or else as the curve gives them.
func (r *Result) slaPoints() []SLAPoint {
	if len(r.SLAs) > 0 {
		return r.SLAs
	}
	points, _ := r.Curve.SLAs() // without a curve there are none
	return points
}

// Fingerprint returns the two high bounds, which the page, the .raw file and the
// reporter's output all state, and the digits of the run's name where it is printed.
func (r *Result) Fingerprint() []specresult.Metric {
	name, _ := specresult.ParseNumber(digitsOf(strings.TrimPrefix(r.Source.Field(runKey).Text, runPrefix)))
	figures := []specresult.Metric{
		{Name: attemptedLabel, Value: r.HighBound.Attempted},
		{Name: settledLabel, Value: r.HighBound.Settled},
		{Name: "run", Value: name},
	}
	return slices.DeleteFunc(figures, func(m specresult.Metric) bool { return !m.Value.Known() })
}

// StepOf returns the least by which max-jOPS can move, which is 1% of the high
// bound. It is absent for any other metric, and where the document shows no step.
func (r *Result) StepOf(metric string) specresult.Number {
	size := r.stepSize()
	if size == 0 || !strings.EqualFold(metric, MaxJOPS) {
		return specresult.Number{}
	}
	return number(math.Round(100*size) / 100)
}

// diedKey holds the first line of a run that died.
const diedKey = "died"

// Died reports whether the result stands for a run that console output starts and
// never finishes. It has no scores, and is invalid, with the first reason naming it.
func (r *Result) Died() bool { return r.Source.Field(diedKey).Key != "" }

// Parameters returns the number of groups, where the document states it.
// The other properties are among the settings of the system under test.
func (r *Result) Parameters() []specresult.Parameter {
	groups, known := int64(r.Groups), r.Groups > 0
	if !known {
		groups, known = r.propertyCount(groupCount)
	}
	if !known {
		return nil
	}
	return []specresult.Parameter{{Name: "groups", Value: strconv.FormatInt(groups, 10)}}
}

// score returns the figure of a metric, which may be absent.
func (r *Result) score(name string) specresult.Number {
	m, _ := r.Metric(name)
	return m.Value
}
