package narrative

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Result is what a write-up says. Its Metrics, Systems and Totals are often empty.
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

// Details are the figures of a write-up, in the order of the text.
type Details struct {
	// Measurements quote each figure with a unit, and the bare figures of tables.
	// Goals, ratings and the results of other systems are among them.
	Measurements []Measurement `json:"measurements,omitempty"`
	// Workload repeats the measurements that count a load or size its data: clients, rows, a cache.
	Workload []Measurement `json:"workload,omitempty"`
	// Comparisons are what the text says of one figure against another.
	Comparisons []Comparison `json:"comparisons,omitempty"`
}

// Measurement is a quotation. It claims that the text gives this figure here, and not whose figure it is.
type Measurement struct {
	Quantity Quantity `json:"quantity"`
	// Name says what was measured, in lower case, such as "transactions",
	// "p99 latency" or "clients". It is empty if the words do not say.
	Name string `json:"name"`
	// Value is written out: "2.64 million" is 2640000. For a range, it is the low end.
	Value specresult.Number `json:"value"`
	// Max is the high end of a range, and absent otherwise.
	Max specresult.Number `json:"max,omitzero"`
	// Step is what the figure seems to be rounded to: 10000 for "2.64 million",
	// 1000 for "44,000".
	Step specresult.Number `json:"step,omitzero"`
	// Unit is such as "transactions/s", "MB/s", "ms" or "%". A count has none, nor has a bare cell.
	Unit string `json:"unit,omitempty"`
	// Per is set if the figure is for each of something, such as "server".
	Per   string `json:"per,omitempty"`
	Bound Bound  `json:"bound,omitempty"`
	Stage Stage  `json:"stage,omitempty"`
	// Evidence is the words around the figure as printed, with single spaces.
	Evidence string `json:"evidence"`
	// Headings are the headings and introducing lines above it, the outermost first.
	Headings []string `json:"headings,omitempty"`
	// Row and Column are the headers of its cell, if it stands in a table.
	Row    string `json:"row,omitempty"`
	Column string `json:"column,omitempty"`
	// Key chooses it in [Result.WithMetric]. With [specresult.Source.Field] it
	// finds the words on the figure's own line, and their position.
	Key string `json:"key"`
}

// String returns one line that is safe to print, such as "write latency 1 to 3 ms".
func (m Measurement) String() string {
	s := strings.TrimSpace(m.Name + " " + m.figure())
	if noun := numerator(m.Unit); m.Quantity == Throughput && m.Unit != "" {
		s = strings.Replace(m.figure(), m.Unit, m.Name+m.Unit[len(noun):], 1)
	}
	if m.Stage != "" {
		s += " (" + string(m.Stage) + ")"
	}
	return plain.Printable(s)
}

// figure returns the bound, the value and the unit.
func (m Measurement) figure() string {
	s := string(m.Bound) + " " + m.Value.String()
	if m.Max.Known() {
		s += " to " + m.Max.String()
	}
	if m.Unit != "%" && m.Unit != "x" {
		s += " "
	}
	s = strings.TrimSpace(s + m.Unit)
	if m.Per != "" {
		s += " per " + m.Per
	}
	return s
}

// Quantity is the kind of thing that a figure measures.
type Quantity string

// The quantities.
const (
	Throughput  Quantity = "throughput"  // things done in a time
	Bandwidth   Quantity = "bandwidth"   // bytes or bits in a time
	Latency     Quantity = "latency"     // the time that one thing took
	Utilization Quantity = "utilization" // busy CPUs, or their percentage
	Count       Quantity = "count"       // clients, rows and the like
	Size        Quantity = "size"        // bytes or bits
	Memory      Quantity = "memory"      // given to a cache or a heap
	Duration    Quantity = "duration"    // any other time
	Ratio       Quantity = "ratio"       // a percentage or a factor
	Other       Quantity = "other"       // a clock, a power, or a cell whose unit is not stated
)

// Bound is how the text hedges a figure. It is empty if it does not.
type Bound string

// The bounds.
const (
	About Bound = "about"
	Under Bound = "under" // or at most
	Over  Bound = "over"  // or at least
)

// Stage marks the two ends of a change, as in "from 6 ms to 1 ms". It is empty otherwise.
type Stage string

// The stages.
const (
	// Baseline is before the change.
	Baseline Stage = "baseline"
	// Changed is after it.
	Changed Stage = "changed"
)

// Comparison is a statement that two figures stand in a relation. Either may
// be a goal or another system's result.
type Comparison struct {
	Relation Relation `json:"relation"`
	// Stated is the percentage or the factor. It is absent for [Same].
	Stated Measurement `json:"stated,omitzero"`
	// First and Second are the figures compared, in the order of the text.
	// They are absent if it does not give both.
	First  Measurement `json:"first,omitzero"`
	Second Measurement `json:"second,omitzero"`
}

// Relation is what a [Comparison] says of its two figures.
type Relation string

// The relations.
const (
	Same     Relation = "same"     // one rate in two units
	Increase Relation = "increase" // the greater is a percentage above the lesser
	Decrease Relation = "decrease" // the lesser is a percentage below the greater
	Multiple Relation = "multiple" // the greater is a factor times the lesser
	Share    Relation = "share"    // one is a percentage of the other
)
