package speccpu

import (
	"fmt"
	"time"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// The names of the metrics. A run that measured power also has "energy base" and
// "energy peak". [specresult.Benchmark.MetricName] gives SPEC's own names.
const (
	Base = "base"
	Peak = "peak"

	energy = "energy "
)

// Result is the result of one suite. Its benchmark is "SPECcpu2006", "SPECcpu2017" or
// "SPECcpu2026" with the variant "intrate", "intspeed", "fprate" or "fpspeed";
// "SPEComp2012"; or "SPEChpc2021" with "tiny", "small", "medium" or "large".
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
	err := specresult.UnmarshalStored(data, kind, &r.Report, &r.Details)
	r.markEstimates() // which an older stored form has only in its details
	return err
}

func (r *Result) markEstimates() {
	for i, m := range r.Metrics {
		r.Metrics[i].Estimated = m.Estimated || (r.Estimated && m.Value.Known())
	}
}

// Details are what only a SPEC CPU result has.
type Details struct {
	// Estimated says that SPEC's tools call the figures estimates, as they do for every invalid run.
	Estimated bool `json:"estimated,omitempty"`
	// Started is when the run began, in UTC. Of CPU2006, only a raw file gives it.
	Started time.Time `json:"started,omitzero"`
	// Workload is "test" or "train" if the run had not the reference workload, which alone gives ratios.
	Workload string `json:"workload,omitempty"`
	// Benchmarks are in the suite's order. One that was not run (status NR) is left out.
	Benchmarks []Benchmark `json:"benchmarks,omitempty"`
	// PartialMeans are figures that are printed as a score, though not every
	// benchmark has a ratio. They compare with nothing.
	PartialMeans []specresult.Metric `json:"partial_means,omitempty"`
	// OtherScores are figures that contradict a metric, where a document states it twice. SPEC's tools print none.
	OtherScores []specresult.Metric `json:"other_scores,omitempty"`
	// Bindings are those that the notes quote, such as "numactl --interleave=all".
	Bindings []tuning.Binding `json:"bindings,omitempty"`
	Sysinfo  Sysinfo          `json:"sysinfo,omitzero"`
	Cluster  Cluster          `json:"cluster,omitzero"`
}

// Cluster is what SPEChpc says of a system besides its nodes. Each kind of node is
// one of the report's systems, and only those that compute are under test.
type Cluster struct {
	Type          string         `json:"type,omitempty"`         // such as "Homogeneous Cluster"
	Accelerator   string         `json:"accelerator,omitempty"`  // the model in the first kind of node
	Accelerators  int            `json:"accelerators,omitempty"` // in each such node
	Interconnects []Interconnect `json:"interconnects,omitempty"`
}

// Interconnect is a network between the nodes.
type Interconnect struct {
	Name     string     `json:"name,omitempty"`
	Vendor   string     `json:"vendor,omitempty"`
	Model    string     `json:"model,omitempty"`
	Topology string     `json:"topology,omitempty"`
	Use      string     `json:"use,omitempty"`             // such as "MPI Traffic"
	Rate     hw.BitRate `json:"bits_per_second,omitempty"` // of the first kind of switch
}

// Benchmark is one program of a suite.
type Benchmark struct {
	Name string `json:"name"` // such as "505.mcf_r"
	// Language is "C", "C++", "Fortran" or a mix, such as "Fortran/C".
	Language string `json:"language,omitempty"`
	// Reference is the time of SPEC's reference machine, in seconds. It is the suite's own,
	// whatever the document prints. Of CPU2026 fpspeed and SPEChpc medium and large, only a raw file gives it.
	Reference specresult.Number `json:"reference_seconds,omitzero"`
	Base      Build             `json:"base,omitzero"`
	Peak      Build             `json:"peak,omitzero"`
}

// Build is a benchmark as it was compiled for base or for peak, and its runs.
type Build struct {
	// Runs are in the order in which they ran. A table of the selected runs alone has none.
	Runs []Run `json:"runs,omitempty"`
	// Selected is the run that counts, as the document states it. It is zero if none does.
	Selected Run   `json:"selected,omitzero"`
	Flags    Flags `json:"flags,omitzero"`
}

// Run is one iteration of a benchmark.
type Run struct {
	Copies  int `json:"copies,omitempty"`  // of a rate run; 0 means not stated
	Threads int `json:"threads,omitempty"` // of a speed run, or of each rank; CPU2006 states none
	Ranks   int `json:"ranks,omitempty"`   // of SPEChpc
	// Model is SPEChpc's parallel model: "MPI" alone, or MPI with "OMP", "ACC" or "TGT".
	Model   string            `json:"model,omitempty"`
	Seconds specresult.Number `json:"seconds,omitzero"`
	// Ratio is absent if the run failed, or had the test or train workload.
	Ratio specresult.Number `json:"ratio,omitzero"`
	// Status is empty for a failed run of which a page gives no cause.
	Status   Status `json:"status,omitempty"`
	Selected bool   `json:"selected,omitempty"`
	Energy   Energy `json:"energy,omitzero"`
}

// Energy is what a power analyzer measured during a run.
type Energy struct {
	Kilojoules   specresult.Number `json:"kilojoules,omitzero"`
	AverageWatts specresult.Number `json:"average_watts,omitzero"`
	MaxWatts     specresult.Number `json:"max_watts,omitzero"`
	// Ratio is the reference machine's energy over this, times the copies.
	Ratio specresult.Number `json:"ratio,omitzero"`
}

// Status is how a run ended, in the letters of SPEC's tools. Rarer ones than these are kept as printed.
type Status string

// The statuses of a run.
const (
	StatusSuccess      Status = "S"
	StatusCompileError Status = "CE"
	StatusRuntimeError Status = "RE"
	StatusWrongOutput  Status = "VE"
)

// Flags say how a benchmark was compiled, with "Same as" and "basepeak" resolved.
// Each list is in printed order and repeats nothing. A flag keeps its argument:
// "-mllvm -unroll-threshold=50" is one.
//
// A report sorts flags by their descriptions in the tester's flags file. A raw file
// sorts them by the variable that set them, and so has none in Other or Unknown.
type Flags struct {
	Compiler     []string `json:"compiler,omitempty"` // the programs, and the flags that go with their names
	Optimization []string `json:"optimization,omitempty"`
	Portability  []string `json:"portability,omitempty"`
	Other        []string `json:"other,omitempty"`   // also those of the runtime environment, and forbidden ones
	Unknown      []string `json:"unknown,omitempty"` // described by no flags file
}

// Sysinfo is what SPEC's sysinfo program saw on the machine. The report's system is what the tester wrote.
type Sysinfo struct {
	Revision string `json:"revision,omitempty"` // of the program, such as "r6622"
	// Hardware has as its memory what the operating system sees, which is less than is installed.
	Hardware  hw.Machine `json:"hardware,omitzero"`
	NUMANodes int        `json:"numa_nodes,omitempty"`
	OS        string     `json:"os,omitempty"`
	Kernel    string     `json:"kernel,omitempty"`
	Firmware  string     `json:"firmware,omitempty"` // the version of the BIOS
	// Settings were in force, whether someone chose them or they are defaults.
	Settings []tuning.Setting `json:"settings,omitempty"`
}

// tune is base or peak, and the name of its metric.
type tune string

const (
	base tune = Base
	peak tune = Peak
)

var tunes = [...]tune{base, peak}

func (b *Benchmark) build(t tune) entry {
	if t == peak {
		return entry{&b.Peak, b, t}
	}
	return entry{&b.Base, b, t}
}

// entry is a build with its names.
type entry struct {
	*Build
	benchmark *Benchmark
	tune      tune
}

// String returns a name such as "505.mcf_r base".
func (e entry) String() string { return e.benchmark.Name + " " + string(e.tune) }

// builds returns the base or the peak build of each benchmark.
func (r *Result) builds(t tune) []entry {
	entries := make([]entry, len(r.Benchmarks))
	for i := range entries {
		entries[i] = r.Benchmarks[i].build(t)
	}
	return entries
}

func (r *Result) allBuilds() []entry { return append(r.builds(base), r.builds(peak)...) }

// Fingerprint returns the seconds of each run and the time of the start, by which
// [specresult.GroupRuns] knows the files of one run.
func (r *Result) Fingerprint() []specresult.Metric {
	var figures []specresult.Metric
	if started := r.Started; !started.IsZero() {
		figures = append(figures, specresult.Metric{Name: "started", Value: specresult.NumberFromInt(started.Unix())})
	}
	for _, e := range r.allBuilds() {
		for i, run := range e.Runs {
			if run.Seconds.Known() {
				figures = append(figures, specresult.Metric{Name: fmt.Sprintf("%s, seconds of run %d", e, i+1), Value: run.Seconds})
			}
		}
	}
	return figures
}

// Validate runs [Rules] and the shared [specresult.Rules].
func (r *Result) Validate() specresult.Findings {
	return specresult.Check(r, append(Rules(), specresult.Rules()...)...)
}
