// Package peers sets a result among the published ones, and estimates figures that nobody published.
package peers

import "github.com/disclosure/disclosure/specresult"

// Verdict says how a result stands among its peers.
type Verdict string

// The verdicts. Low is worse than the peers and High better, whichever way the metric runs.
const (
	Typical Verdict = "typical"
	Low     Verdict = "low"
	High    Verdict = "high"
	Unknown Verdict = "unknown"
)

// Placement is a result among its peers. A figure that is not known is 0, and absent from JSON.
type Placement struct {
	Verdict Verdict `json:"verdict"`
	// Reason says why the verdict is Unknown, or what else decided it than the ratio.
	Reason string `json:"reason,omitempty"`
	// Peers is the length of Scores.
	Peers int `json:"peers"`
	// Ratio is Value over Median.
	Ratio float64 `json:"ratio,omitempty"`

	Name      string               `json:"name"`
	Benchmark specresult.Benchmark `json:"benchmark"`
	// Machine is what the peers share, such as "2 x EPYC 7763".
	Machine string  `json:"machine,omitempty"`
	Metric  string  `json:"metric,omitempty"`
	Value   float64 `json:"value,omitempty"`
	Median  float64 `json:"median,omitempty"`
	// Low and High bound the typical values.
	Low  float64 `json:"low,omitempty"`
	High float64 `json:"high,omitempty"`
	// Scores are the peers', the least first.
	Scores []Score `json:"scores,omitempty"`
}

// Score is the figure of one published run.
type Score struct {
	ID    string  `json:"id,omitempty"` // SPEC's identifier
	Name  string  `json:"name"`         // the vendor and the model
	Value float64 `json:"value"`
}
