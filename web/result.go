package web

import (
	"slices"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

// Connections is the name of the one metric: the conforming simultaneous
// connections of the median iteration.
const Connections = "conforming connections"

// Result is a SPECweb99 or SPECweb99_SSL result.
type Result struct {
	specresult.Report
	Details `json:"details"`
}

const kind = "web"

// MarshalJSON writes the stored form.
func (r Result) MarshalJSON() ([]byte, error) {
	return specresult.MarshalStored(kind, r.Report, r.Details)
}

// UnmarshalJSON reads the stored form, and refuses that of another kind.
func (r *Result) UnmarshalJSON(data []byte) error {
	return specresult.UnmarshalStored(data, kind, &r.Report, &r.Details)
}

// Details are the fields of a [Result] that only SPECweb99 has.
type Details struct {
	Summary Summary `json:"summary,omitzero"`
	// Iterations are the rows of the run's details. A valid run has three.
	Iterations []Iteration `json:"iterations,omitempty"`
	// Requested is how many simultaneous connections the clients opened.
	Requested specresult.Number `json:"requested,omitzero"`
	// FileSet is the size of the files that were served, in MB.
	FileSet      specresult.Number `json:"file_set_mb,omitzero"`
	Availability Availability      `json:"availability,omitzero"`
	HTTP         HTTP              `json:"http,omitzero"`
	Network      Network           `json:"network,omitzero"`
	// Generated is when the page was made, which may be long after the test.
	Generated specresult.Date `json:"generated,omitzero"`
}

// Summary is the table at the top of the report.
type Summary struct {
	// Conforming has the conforming connections of each iteration.
	Conforming []specresult.Number `json:"conforming,omitempty"`
	Median     specresult.Number   `json:"median,omitzero"`
}

// Iteration is one of the timed runs.
type Iteration struct {
	Number int `json:"number"` // from 1
	// Conforming is how many connections kept above 320 kbit/s, and Percent their share of those requested.
	Conforming specresult.Number `json:"conforming,omitzero"`
	Percent    specresult.Number `json:"percent,omitzero"`
	// Throughput is in operations a second, and PerConnection is that for each requested connection.
	Throughput    specresult.Number `json:"throughput,omitzero"`
	PerConnection specresult.Number `json:"per_connection,omitzero"`
	// Response is the mean response time, in milliseconds.
	Response specresult.Number `json:"response_ms,omitzero"`
	// BitRate is the mean rate of a connection, in kbit/s.
	BitRate specresult.Number `json:"bit_rate_kbps,omitzero"`
}

// Availability says when each part could be bought. The later of HTTPSoftware
// and OS is the report's date for software.
type Availability struct {
	Hardware     specresult.Date `json:"hardware,omitzero"`
	HTTPSoftware specresult.Date `json:"http_software,omitzero"`
	OS           specresult.Date `json:"os,omitzero"`
	Supplemental specresult.Date `json:"supplemental,omitzero"`
}

// HTTP describes the web server.
type HTTP struct {
	Vendor  string `json:"vendor,omitempty"`
	Name    string `json:"name,omitempty"`
	API     string `json:"api,omitempty"` // that serves dynamic content
	Cache   string `json:"cache,omitempty"`
	LogMode string `json:"log_mode,omitempty"`
}

// Network describes what joins the server and the clients. A count of 0 means not stated.
type Network struct {
	ControllerCount int        `json:"controller_count,omitempty"`
	Controllers     string     `json:"controllers,omitempty"`
	Nets            int        `json:"nets,omitempty"`
	Type            string     `json:"type,omitempty"`
	Speed           hw.BitRate `json:"speed_bps,omitempty"`
	// MSL is TCP's maximum segment lifetime.
	MSL      Timer `json:"msl,omitzero"`
	TimeWait Timer `json:"time_wait,omitzero"`
	MTU      int   `json:"mtu,omitempty"` // bytes
}

// Timer is a TCP timer.
type Timer struct {
	Seconds specresult.Number `json:"seconds,omitzero"`
	// NonRFC1122 is the report's label for a timer that is shorter than the standard asks. It is no error.
	NonRFC1122 bool `json:"non_rfc1122,omitempty"`
}

// Subscores returns the throughput, response time and bit rate of the median iteration.
func (r *Result) Subscores() []specresult.Metric {
	middle, ok := r.median()
	if !ok {
		return nil
	}
	it := r.Iterations[middle]
	return slices.DeleteFunc([]specresult.Metric{
		{Name: "throughput", Value: it.Throughput, Unit: "ops/s", Better: specresult.Higher},
		{Name: "response time", Value: it.Response, Unit: "ms", Better: specresult.Lower},
		{Name: "bit rate", Value: it.BitRate, Unit: "kbit/s", Better: specresult.Higher},
	}, func(m specresult.Metric) bool { return !m.Value.Known() })
}

// Validate runs this package's [Rules], and then the shared ones.
func (r *Result) Validate() specresult.Findings {
	return specresult.Check(r, append(Rules(), specresult.Rules()...)...)
}
