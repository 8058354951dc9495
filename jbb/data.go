package jbb

import (
	"io"

	"github.com/disclosure/disclosure/specresult"
)

// RequestMix is the accuracy of the request mix, from *-requestMix-accuracy.txt.
type RequestMix struct {
	// From and MaxJOPS bound the steps that the limits apply to.
	From     specresult.Number `json:"from,omitzero"`
	MaxJOPS  specresult.Number `json:"max_jops,omitzero"`
	Requests []Request         `json:"requests,omitempty"`
	Steps    []MixStep         `json:"steps,omitempty"`
}

// Request is a kind of request in the mix.
type Request struct {
	Name     string            `json:"name"`
	Expected specresult.Number `json:"expected,omitzero"` // its share, in percent
}

// MixStep is the request mix at one step.
type MixStep struct {
	JOPS specresult.Number `json:"jops,omitzero"`
	// Deviations are the actual minus the expected share of each of the
	// Requests, in percentage points.
	Deviations []specresult.Number `json:"deviations,omitempty"`
	// Counts are how many of each of the Requests succeeded, and Total is their
	// sum as the run recorded it. Only the .raw file has them.
	Counts []specresult.Number `json:"counts,omitempty"`
	Total  specresult.Number   `json:"total,omitzero"`
}

// NonCriticalStep holds the non-critical failures at one step. Only the .raw file has them.
type NonCriticalStep struct {
	JOPS specresult.Number `json:"jops,omitzero"`
	// Failures is the figure as recorded. Whether it is a count or a share is not confirmed.
	Failures specresult.Number `json:"failures,omitzero"`
}

// Probes is the share of requests that were timed, from *-probesIRToIR.txt.
type Probes struct {
	// LastSuccess is the last step that met an SLA. The limits apply up to it.
	LastSuccess specresult.Number `json:"last_success,omitzero"`
	Steps       []ProbeStep       `json:"steps,omitempty"`
}

// ProbeStep is the share of probes at one step.
type ProbeStep struct {
	JOPS    specresult.Number `json:"jops,omitzero"`
	Percent specresult.Number `json:"percent,omitzero"`
}

// IRPR is how closely the injection rate and the processing rate met their
// target in each iteration of the run, from *-irpr-accuracy.txt.
type IRPR struct {
	// CurveStart and Peak are the iterations at which the curve starts and
	// reaches max-jOPS. 0 means not marked.
	CurveStart int         `json:"curve_start,omitempty"`
	Peak       int         `json:"peak,omitempty"`
	Iterations []Iteration `json:"iterations,omitempty"`
}

// Iteration is one attempt at a rate. One that is out of bounds is retried.
type Iteration struct {
	Number int `json:"number"` // from 1
	// IR and PR are deviations from the target, as fractions, and Low and High their bounds.
	IR   specresult.Number `json:"ir,omitzero"`
	PR   specresult.Number `json:"pr,omitzero"`
	Low  specresult.Number `json:"low,omitzero"`
	High specresult.Number `json:"high,omitzero"`
}

// Pings are the long gaps between the agents' status pings, from
// *-getPerfTimeDelayFiltered.txt. All times are in milliseconds.
type Pings struct {
	// CurveStart and Peak are the times at which the curve starts and reaches max-jOPS.
	CurveStart specresult.Number `json:"curve_start_ms,omitzero"`
	Peak       specresult.Number `json:"peak_ms,omitzero"`
	Agents     []string          `json:"agents,omitempty"`
	Samples    []PingSample      `json:"samples,omitempty"`
}

// PingSample holds the gaps that were noticed at one time.
type PingSample struct {
	Time specresult.Number `json:"time_ms,omitzero"`
	// Gaps follow the order of the Agents. An agent without a gap has an absent
	// entry, or none if no later agent has a gap.
	Gaps []specresult.Number `json:"gaps_ms,omitempty"`
}

// ParseCurve reads the curve of an *-overall-throughput-rt.txt file, or of a .raw file.
func ParseCurve(r io.Reader) (*Curve, error) {
	result, err := Parse(r)
	if err != nil {
		return nil, err
	}
	if result.Curve == nil {
		return nil, notA("a response-time curve")
	}
	return result.Curve, nil
}
