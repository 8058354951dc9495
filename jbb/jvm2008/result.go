// Package jvm2008 reads the text, HTML and summary files of SPECjvm2008, and
// recomputes their scores. It is written on package form alone.
package jvm2008

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult"
)

// Throughput names the composite score, as spec.org's tables do.
const Throughput = "throughput"

const kind, unit = "jvm2008", "ops/m"

// Result is a SPECjvm2008 run. A run that is "valid, but not compliant" is valid.
//
// A composite of fewer groups is another figure, so such a run has a variant that
// names them, as "compress, crypto.aes" or "without compiler". The fixed workload's is "Lagom".
type Result struct {
	specresult.Report
	Details `json:"details"`
}

// Details are what only SPECjvm2008 has. A summary file lacks the lists.
type Details struct {
	Workload string `json:"workload,omitempty"` // "Base", "Peak" or "Lagom"
	// Compliant says that the kit found the run fit to be published. Violations say why not.
	Compliant  bool        `json:"compliant,omitempty"`
	Violations []string    `json:"violations,omitempty"`
	Clock      string      `json:"clock,omitempty"` // the local time of the start, as "23:06:43"
	Groups     []Group     `json:"groups,omitempty"`
	Iterations []Iteration `json:"iterations,omitempty"`
}

// Group is a benchmark, or several of one family, in the composite score.
type Group struct {
	Name  string            `json:"name"`
	Score specresult.Number `json:"score,omitzero"` // absent if a benchmark failed
}

// Iteration is one timed period of a benchmark.
type Iteration struct {
	Benchmark    string            `json:"benchmark"`
	Warmup       bool              `json:"warmup,omitempty"`
	Milliseconds specresult.Number `json:"milliseconds,omitzero"`
	Operations   specresult.Number `json:"operations,omitzero"`
	Rate         specresult.Number `json:"rate,omitzero"`     // operations a minute
	Failure      string            `json:"failure,omitempty"` // the start of its error
}

// MarshalJSON writes the stored form.
func (r Result) MarshalJSON() ([]byte, error) {
	return specresult.MarshalStored(kind, r.Report, r.Details)
}

// UnmarshalJSON reads the stored form, and refuses that of another kind.
func (r *Result) UnmarshalJSON(data []byte) error {
	return specresult.UnmarshalStored(data, kind, &r.Report, &r.Details)
}

func rate(name string, value specresult.Number) specresult.Metric {
	return specresult.Metric{Name: name, Value: value, Unit: unit, Better: specresult.Higher}
}

// Members returns each benchmark with its best iteration, which is the one that counts.
func (r *Result) Members() []specresult.Member {
	var members []specresult.Member
	for _, it := range r.Iterations {
		if len(members) == 0 || members[len(members)-1].Name != it.Benchmark {
			members = append(members, specresult.Member{Metric: rate(it.Benchmark, specresult.Number{})})
		}
		switch m := &members[len(members)-1]; {
		case it.Failure != "":
			m.Value, m.Failure = specresult.Number{}, it.Failure
		case !it.Warmup && it.Rate.Known():
			if m.Samples = append(m.Samples, it.Rate); m.Failure == "" && (!m.Value.Known() || it.Rate.Compare(m.Value) > 0) {
				m.Value = it.Rate
			}
		}
	}
	return members
}

// Subscores returns the groups, and then the benchmarks that are no group themselves.
func (r *Result) Subscores() []specresult.Metric {
	var all []specresult.Metric
	for _, g := range r.Groups {
		all = append(all, rate(g.Name, g.Score))
	}
	for _, m := range r.Members() {
		if strings.Contains(m.Name, ".") {
			all = append(all, m.Metric)
		}
	}
	return slices.DeleteFunc(all, func(m specresult.Metric) bool { return !m.Value.Known() })
}

// Parameters returns the workload.
func (r *Result) Parameters() []specresult.Parameter {
	return []specresult.Parameter{{Name: "workload", Value: r.Workload}}
}

// Partial reports whether the variant only names the groups that ran, whose figures are then those of any other run.
func (r *Result) Partial() bool { return r.Benchmark.Variant != "" && r.Workload != "Lagom" }

// Fingerprint returns the day and the time of the start, which every file of a run states.
func (r *Result) Fingerprint() []specresult.Metric {
	clock, err := specresult.ParseNumber("1" + strings.ReplaceAll(r.Clock, ":", "") + "1") // so that no zero is taken for rounding
	if err != nil || r.Clock == "" {
		return nil
	}
	return []specresult.Metric{{Name: "day", Value: specresult.NumberFromInt(int64(r.Dates.Tested.Day))}, {Name: "clock", Value: clock}}
}
