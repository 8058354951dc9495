package storage

import (
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

// Result is a full report or a run summary.
//
// Its first metric is the load, named for the workload's business unit, such as
// "Jobs". The second is [OverallResponseTime]. A summary prints neither, so they
// are worked out from its valid load points. One INVALID_RUN makes it invalid: see
// [Result.Saturated]. The test date of an XML summary is in UTC.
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

// OverallResponseTime is the name of the metric that gives the mean latency of
// a run, in milliseconds.
const OverallResponseTime = "overall response time"

// Details hold the tables of a report. A run summary has only load points.
// A row that is "N/A" throughout stays in the Source alone.
type Details struct {
	// LoadPoints are the measurements, as printed.
	LoadPoints []LoadPoint `json:"load_points,omitempty"`
	// Superseded is set only in a stored result, where it holds the rows of earlier runs in the
	// same file. Reading a summary gives a result for each run.
	Superseded []LoadPoint `json:"superseded,omitempty"`

	Materials  []Material  `json:"materials,omitempty"`
	Components []Component `json:"components,omitempty"`
	// HardwareTuning and SoftwareTuning are the parameters as printed. The
	// report's Systems hold them as settings.
	HardwareTuning []Parameter   `json:"hardware_tuning,omitempty"`
	SoftwareTuning []Parameter   `json:"software_tuning,omitempty"`
	Drives         []DriveSet    `json:"drives,omitempty"`
	FileSystems    FileSystems   `json:"file_systems,omitzero"`
	Transports     []Transport   `json:"transports,omitempty"`
	Switches       []Switch      `json:"switches,omitempty"`
	Processors     []Processor   `json:"processors,omitempty"`
	MemoryTables   []MemoryTable `json:"memory_tables,omitempty"`

	// Generated is when SPEC's reporter wrote the report.
	Generated specresult.Date `json:"generated,omitzero"`
}

// LoadPoint is the measurement at one load.
type LoadPoint struct {
	// Load is the business metric, in the unit of the result's first metric.
	Load specresult.Number `json:"load,omitzero"`
	// Latency is the average time of an operation, in milliseconds.
	Latency specresult.Number `json:"latency_ms,omitzero"`
	// AchievedRate is in operations a second. A full report truncates it.
	AchievedRate specresult.Number `json:"achieved_rate,omitzero"`
	// MBps is the throughput in a full report: TotalKBps / 1000, truncated.
	MBps specresult.Number `json:"mb_per_s,omitzero"`

	// The rest is only in a run summary.

	// RequestedRate is in operations a second.
	RequestedRate specresult.Number `json:"requested_rate,omitzero"`
	// TotalKBps, ReadKBps and WriteKBps are throughputs in KiB a second.
	TotalKBps specresult.Number `json:"total_kib_per_s,omitzero"`
	ReadKBps  specresult.Number `json:"read_kib_per_s,omitzero"`
	WriteKBps specresult.Number `json:"write_kib_per_s,omitzero"`
	// Seconds is how long the measurement ran.
	Seconds            specresult.Number `json:"seconds,omitzero"`
	Clients            specresult.Number `json:"clients,omitzero"`
	ProcessesPerClient specresult.Number `json:"processes_per_client,omitzero"`
	// FileKB is the average size of a file.
	FileKB specresult.Number `json:"file_kb,omitzero"`
	// ClientDataMiB is the data set of one client, and StartDataMiB that of all.
	ClientDataMiB specresult.Number `json:"client_data_mib,omitzero"`
	StartDataMiB  specresult.Number `json:"start_data_mib,omitzero"`
	// InitialSpaceMiB and MaxSpaceMiB are the file space at the start and at most.
	InitialSpaceMiB specresult.Number `json:"initial_space_mib,omitzero"`
	MaxSpaceMiB     specresult.Number `json:"max_space_mib,omitzero"`
	// Invalid is the benchmark's mark INVALID_RUN.
	Invalid bool `json:"invalid,omitempty"`
}

// Environment says whether a table describes real or virtual parts.
type Environment string

// The environments.
const (
	Physical Environment = "physical"
	Virtual  Environment = "virtual"
)

// Material is a row of the bill of materials.
type Material struct {
	Quantity    int    `json:"quantity,omitempty"` // 0 if not stated
	Type        string `json:"type,omitempty"`
	Vendor      string `json:"vendor,omitempty"`
	Model       string `json:"model,omitempty"`
	Description string `json:"description,omitempty"`
}

// Component is the software of one part of the solution.
type Component struct {
	Name        string `json:"name,omitempty"`     // of the part, such as "Clients"
	Type        string `json:"type,omitempty"`     // such as "Operating System"
	Software    string `json:"software,omitempty"` // its name and version
	Description string `json:"description,omitempty"`
}

// Parameter is a row of a tuning table.
type Parameter struct {
	Environment Environment `json:"environment,omitempty"`
	Component   string      `json:"component,omitempty"` // the title of its table
	Name        string      `json:"name,omitempty"`
	Value       string      `json:"value,omitempty"`
	Description string      `json:"description,omitempty"`
}

// DriveSet is a group of like storage devices.
type DriveSet struct {
	Description string `json:"description,omitempty"`
	Protection  string `json:"protection,omitempty"` // such as "RAID 6"
	// Stable is the tester's word on whether the data survives a loss of power.
	Stable   string `json:"stable,omitempty"`
	Quantity int    `json:"quantity,omitempty"` // 0 if not stated
}

// FileSystems describes the file systems under test.
type FileSystems struct {
	Count int    `json:"count,omitempty"` // 0 if not stated
	Type  string `json:"type,omitempty"`
	// Capacity is that of them all, or 0 if it is not stated as a size.
	Capacity hw.Capacity `json:"capacity_bytes,omitempty"`
}

// Transport is a network or bus that carried the load.
type Transport struct {
	Environment Environment `json:"environment,omitempty"`
	Type        string      `json:"type,omitempty"`
	Ports       int         `json:"ports,omitempty"` // in use; 0 if not stated
	Notes       string      `json:"notes,omitempty"`
}

// Switch is a switch, or several that are alike.
type Switch struct {
	Environment Environment `json:"environment,omitempty"`
	Name        string      `json:"name,omitempty"`
	Type        string      `json:"type,omitempty"`
	Ports       int         `json:"ports,omitempty"`      // 0 if not stated
	UsedPorts   int         `json:"used_ports,omitempty"` // 0 if not stated
	Notes       string      `json:"notes,omitempty"`
}

// Processor is a group of like processing elements.
type Processor struct {
	Environment Environment `json:"environment,omitempty"`
	Quantity    int         `json:"quantity,omitempty"` // 0 if not stated
	Type        string      `json:"type,omitempty"`     // such as "CPU" or "ASIC"
	Location    string      `json:"location,omitempty"`
	Description string      `json:"description,omitempty"`
	Function    string      `json:"function,omitempty"`
}

// MemoryTable lists the memory of one environment, load generators included.
type MemoryTable struct {
	Environment Environment `json:"environment,omitempty"`
	Rows        []MemorySet `json:"rows,omitempty"`
	// TotalGiB is the printed grand total.
	TotalGiB specresult.Number `json:"total_gib,omitzero"`
}

// MemorySet is a group of like memories.
type MemorySet struct {
	Description string            `json:"description,omitempty"`
	SizeGiB     specresult.Number `json:"size_gib,omitzero"` // of one
	Instances   specresult.Number `json:"instances,omitzero"`
	Nonvolatile bool              `json:"nonvolatile,omitempty"` // it is marked "NV"
	TotalGiB    specresult.Number `json:"total_gib,omitzero"`
}
