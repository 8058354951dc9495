package specresult

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
)

// Result is the result of any benchmark. Its concrete type embeds [Report] and
// adds the benchmark's own fields under the JSON key "details".
// A result is plain data, and safe for concurrent reads.
type Result interface {
	// Common returns what every benchmark shares.
	Common() *Report
	// Validate runs the benchmark's rules, and the shared [Rules].
	Validate() Findings
}

// Subscorer is a [Result] that may have finer figures than its headline metrics,
// such as SLA points, load levels, or the single benchmarks of a suite.
type Subscorer interface {
	Result
	// Subscores returns those that have a figure, in the document's order. A name
	// means the same in every run of the benchmark, and is no headline metric's.
	Subscores() []Metric
}

// Report is what every benchmark shares. Whatever the document does not state
// is absent: an empty string or slice, a zero [Number] or [Date], a count of 0.
//
// Report may gain fields and methods, though never under a name that a built-in
// result already has. In a result type of your own, give Details a field name.
type Report struct {
	Schema Schema `json:"schema"`
	// Kind is the [Format.Kind] that chooses the concrete type of a stored result.
	Kind      string    `json:"kind"`
	Benchmark Benchmark `json:"benchmark"`
	// ID is SPEC's identifier of a published result, such as "jbb2015-20190717-00471".
	ID string `json:"id,omitempty"`
	// URL is the address of the published result.
	URL    string `json:"url,omitempty"`
	Vendor string `json:"vendor,omitempty"`
	Model  string `json:"model,omitempty"`
	Test   Test   `json:"test,omitzero"`
	Dates  Dates  `json:"dates,omitzero"`
	// Validity is what the document says. What this library finds comes from Validate.
	Validity Validity `json:"validity"`
	// Reasons are the document's own reasons for its Validity.
	Reasons []string `json:"reasons,omitempty"`
	// Metrics are the headline figures, with the main one first.
	Metrics []Metric `json:"metrics,omitempty"`
	Totals  Totals   `json:"totals,omitzero"`
	Systems []System `json:"systems,omitempty"`
	// Notes are those that belong to no one system.
	Notes  []Note `json:"notes,omitempty"`
	Source Source `json:"source,omitzero"`
}

// Common returns r, so that a type that embeds Report has the method.
func (r *Report) Common() *Report { return r }

// Metric returns the metric of that name, and whether it has a figure. It takes SPEC's
// own name too, such as "SPECrate2017_int_base", and that of a column of CSV, such as
// "energy_base": case and punctuation do not count.
//
// It also reports false for a metric that the result lists with no figure, as a
// withdrawn one does. To tell the two apart, look in Metrics.
func (r *Report) Metric(name string) (Metric, bool) {
	i := slices.IndexFunc(r.Metrics, func(m Metric) bool { return strings.EqualFold(m.Name, name) })
	if i < 0 {
		i = slices.IndexFunc(r.Metrics, func(m Metric) bool { return r.Benchmark.calls(m, name) })
	}
	if i < 0 {
		return Metric{Name: name}, false
	}
	return r.Metrics[i], r.Metrics[i].Value.Known()
}

// SUT returns the first system under test, or a zero System if none is described.
func (r *Report) SUT() System {
	for _, s := range r.Systems {
		if s.Role == RoleSUT {
			return s
		}
	}
	return System{}
}

// Name returns the vendor and the model, without saying the vendor twice. If
// neither is known it returns the identifier, or else the path. It is safe to print.
func (r *Report) Name() string {
	name := strings.TrimSpace(r.Vendor + " " + r.Model)
	if first, _, _ := strings.Cut(r.Vendor, " "); first != "" && plain.HasPrefixFold(r.Model, first+" ") {
		name = r.Model
	}
	for _, s := range [...]string{name, r.ID, r.Source.Path} {
		if s != "" {
			return plain.Printable(s)
		}
	}
	return "unnamed result"
}

// String returns one line that is safe to print: the benchmark, the name, the
// metrics, and the validity unless it is valid.
func (r *Report) String() string {
	var b strings.Builder
	b.WriteString(r.Benchmark.String() + ", " + r.Name())
	for i, m := range r.Metrics {
		if i == 0 {
			b.WriteString(": ")
		} else {
			b.WriteString(", ")
		}
		b.WriteString(m.String())
	}
	switch r.Validity {
	case Valid:
	case Invalid, NonCompliant:
		b.WriteString(" (" + string(r.Validity) + ")")
	default:
		b.WriteString(" (validity unknown)")
	}
	return plain.Printable(b.String())
}

// Benchmark names what was run. Results may be compared only when Name and
// Variant are the same.
type Benchmark struct {
	Name string `json:"name"` // such as "SPECjbb2015"
	// Variant is the category or the workload, such as "Distributed" or "genomics".
	Variant string `json:"variant,omitempty"`
	// Version is the release of the benchmark kit, such as "1.03".
	Version string `json:"version,omitempty"`
}

// String returns the name and the variant.
func (b Benchmark) String() string { return strings.TrimSpace(b.Name + " " + b.Variant) }

// Test says who ran the benchmark.
type Test struct {
	// Label is the tester's own name for the run or its configuration.
	Label    string `json:"label,omitempty"`
	Sponsor  string `json:"sponsor,omitempty"`
	TestedBy string `json:"tested_by,omitempty"`
	Location string `json:"location,omitempty"`
	License  string `json:"license,omitempty"` // SPEC's licence number
}

// Dates are the dates of a result.
type Dates struct {
	Tested    Date `json:"tested,omitzero"`
	Published Date `json:"published,omitzero"`
	Updated   Date `json:"updated,omitzero"`
	Hardware  Date `json:"hardware,omitzero"` // when all of the hardware is available
	Software  Date `json:"software,omitzero"` // when all of the software is available
}

// Validity is what a document says of its own run. A [Valid] result may still fail
// Validate: [Screen] weighs both.
type Validity string

// The validities.
const (
	// Valid is a full report or a run summary with no mark against it.
	Valid Validity = "valid"
	// Invalid is a run that the benchmark's own checks rejected.
	Invalid Validity = "invalid"
	// NonCompliant is a result that SPEC withdrew.
	NonCompliant Validity = "non-compliant"
	// Unknown is a form that cannot show a mark, such as a table row.
	Unknown Validity = "unknown"
)

// Metric is a headline figure.
type Metric struct {
	Name string `json:"name"`
	// Value is absent if the run has no figure for it.
	Value  Number    `json:"value,omitzero"`
	Unit   string    `json:"unit,omitempty"`
	Better Direction `json:"better,omitempty"`
	// Scaling settles [Metric.Scales] where the name and the unit would mislead. It is usually empty.
	Scaling Scaling `json:"scaling,omitempty"`
	// Estimated marks a figure that SPEC's tools print as an estimate.
	Estimated bool `json:"estimated,omitempty"`
}

// Scaling says whether a metric can be shared out among cores, chips or memory.
type Scaling string

// The scalings.
const (
	// ScalingWork is an amount of work, such as a throughput.
	ScalingWork Scaling = "work"
	// ScalingNone is any other figure, such as a speed or a ratio.
	ScalingNone Scaling = "none"
)

// String returns the name, the figure, and the unit unless the name holds it.
func (m Metric) String() string {
	// A short unit such as "s" ends many a name by chance.
	nameHoldsUnit := m.Name == m.Unit || (len(m.Unit) > 2 && strings.HasSuffix(m.Name, m.Unit))
	if !m.Value.Known() {
		return m.Name + " not stated"
	}
	s := m.Name + " " + m.Value.String()
	if m.Unit != "" && !nameHoldsUnit {
		s += " " + m.Unit
	}
	if m.Estimated {
		s += " (est.)"
	}
	return s
}

// Direction says which way a metric is better. It is empty if neither is.
type Direction string

// The directions.
const (
	Higher Direction = "higher"
	Lower  Direction = "lower"
)

// Totals count the whole system under test, and no driver. 0 means not stated.
type Totals struct {
	Nodes   int      `json:"nodes,omitempty"`
	Chips   int      `json:"chips,omitempty"`
	Cores   int      `json:"cores,omitempty"`
	Threads int      `json:"threads,omitempty"`
	Memory  hw.Bytes `json:"memory_bytes,omitempty"`
}

// Note is a line or a paragraph of free text.
type Note struct {
	Topic string `json:"topic,omitempty"` // the heading or label that it stood under
	Text  string `json:"text"`
}
