package peers_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/peers"
	"github.com/disclosure/disclosure/tuning"
)

// run is a made-up result.
type run struct {
	specresult.Report
	findings   specresult.Findings
	parameters []specresult.Parameter
}

func (r *run) Validate() specresult.Findings      { return r.findings }
func (r *run) Parameters() []specresult.Parameter { return r.parameters }

func metric(name string, value float64) specresult.Metric {
	return specresult.Metric{Name: name, Value: specresult.NumberFromInt(int64(value)), Better: specresult.Higher}
}

// java has half as many critical-jOPS as max-jOPS, on 2 chips of 64 cores.
func java(id string, score float64, edits ...func(*run)) *run {
	r := &run{Report: specresult.Report{
		ID: id, Vendor: id, Benchmark: specresult.Benchmark{Name: "SPECjbb2015", Variant: "MultiJVM"}, Validity: specresult.Valid,
		Metrics: []specresult.Metric{metric("max-jOPS", score), metric("critical-jOPS", score/2)},
		Systems: []specresult.System{{Role: specresult.RoleSUT}}, Source: specresult.Source{Form: specresult.FullReport},
	}}
	on("EPYC 7763", 2, 64)(r)
	for _, edit := range edits {
		edit(r)
	}
	return r
}

func on(cpu string, chips, coresEach int) func(*run) {
	return func(r *run) {
		r.Systems[0].Hardware.CPU = hw.ParseCPU(cpu)
		r.Totals = specresult.Totals{Nodes: 1, Chips: chips, Cores: chips * coresEach}
	}
}

func critical(score float64) func(*run) {
	return func(r *run) { r.Metrics[1] = metric("critical-jOPS", score) }
}

func rate(energy float64) func(*run) {
	return func(r *run) {
		r.Benchmark, r.Metrics[0].Name = specresult.Benchmark{Name: "SPECcpu2017", Variant: "intrate"}, "base"
		if r.Metrics = r.Metrics[:1]; energy > 0 {
			r.Metrics = append(r.Metrics, metric("energy base", energy))
		}
	}
}

func three(edits ...func(*run)) []*run {
	return []*run{java("a", 980, edits...), java("b", 1000, edits...), java("c", 1020, edits...)}
}

func invalid(r *run)   { r.Validity = specresult.Invalid }
func withdrawn(r *run) { r.Validity, r.Metrics, r.Systems = specresult.NonCompliant, nil, nil }

func TestPlace(t *testing.T) {
	with := func(more ...*run) []*run { return append(three(), more...) }
	lower := func(r *run) { r.Metrics[0].Better = specresult.Lower }
	for _, tt := range []struct {
		reason    string
		result    *run
		published []*run
		want      string // the verdict, the peers, the ratio, and the start of the reason
	}{
		{"a normal run", java("x", 950), three(), "typical 3 0.95"},
		{"a fifth is lost", java("x", 800), three(), "low 3 0.80"},
		{"a fifth is gained", java("x", 1200), three(), "high 3 1.20"},
		{"less is better", java("x", 800, lower), three(lower), "high 3 0.80"},
		{"its own copy is no peer", java("a", 980), three(), "unknown 2 0.00 a verdict needs 3"},
		{"a peer's copy counts once", java("x", 950), with(java("a", 980)), "typical 3"},
		{"a withdrawn peer", java("x", 950), with(java("a", 0, withdrawn)), "unknown 2"},
		{"it is withdrawn itself", java("x", 950), with(java("x", 0, withdrawn)), "unknown 0 0.00 it is non-compliant"},
		{"other machines", java("x", 950), with(java("d", 9, on("EPYC 7713", 2, 64)), java("e", 9, on("EPYC 7763", 1, 64)),
			java("f", 9, on("EPYC 7763", 2, 32)), java("g", 9, func(r *run) { r.Totals.Nodes = 2 })), "typical 3"},
		{"another category", java("x", 950), with(java("d", 9, func(r *run) { r.Benchmark.Variant = "Composite" })), "typical 3"},
		{"tuned for critical-jOPS, as one peer is", java("x", 780, critical(700)), with(java("d", 800, critical(720))), "typical 4 0.79 it is judged by"},
		{"which does not excuse a loss", java("x", 780), with(java("d", 800, critical(720))), "low 4"},
		{"tuned as no peer is", java("x", 780, critical(700)), three(), "unknown 3 0.78 it may have traded"},
		{"but low on both", java("x", 400, critical(360)), three(), "low 3"},
		{"tuned for energy", java("x", 750, rate(1200)), three(rate(0)), "unknown 3 0.75 it may have traded base for energy base"},
		{"a family is no processor", java("x", 950, on("Intel Xeon", 2, 64)), three(on("Intel Xeon", 2, 64)), "unknown 0 0.00 it names no known"},
		{"chips in doubt", java("x", 950, func(r *run) {
			r.findings = specresult.Findings{{Status: specresult.Warn, Doubts: specresult.CountChips, Message: "sysinfo has 1"}}
		}), three(), "unknown 0 0.00 its chips are in doubt: sysinfo has 1"},
		{"one copy on many cores", java("x", 9, rate(0), func(r *run) { r.parameters = []specresult.Parameter{{Name: "copies", Value: "1"}} }),
			three(rate(0)), "unknown 0 0.00 its copies (1)"},
		{"no score", java("x", 0, func(r *run) { r.Metrics = nil }), three(), "unknown 0 0.00 it has no measured score"},
		{"an invalid run", java("x", 950, invalid), three(), "unknown 0 0.00 it is marked invalid"},
	} {
		p := peers.Place(tt.result, tt.published)
		if got := fmt.Sprintf("%s %d %.2f %s", p.Verdict, p.Peers, p.Ratio, p.Reason); !strings.HasPrefix(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.reason, got, tt.want)
		}
	}
	p := peers.Place(java("x", 950, invalid), with(java("d", 9, invalid)), specresult.Waivers{AllowInvalid: true})
	if p.Verdict != peers.Typical || p.Peers != 3 {
		t.Errorf("a waiver is for the result alone: %v", p)
	}
}

func set(layer tuning.Layer, scope, key, value string) func(*run) {
	return func(r *run) {
		r.Systems[0].Tuning = append(r.Systems[0].Tuning, tuning.Setting{Layer: layer, Scope: scope, Key: key, Value: value})
	}
}

func TestTraits(t *testing.T) {
	dimms := func(s string) func(*run) { return func(r *run) { r.Systems[0].Hardware.DIMMs = hw.ParseDIMMs(s) } }
	smt := func(n int) func(*run) { return func(r *run) { r.Systems[0].Hardware.ThreadsPerCore = n } }
	flag := func(scope, key string) func(*run) {
		return func(r *run) { rate(0)(r); set(tuning.LayerCompiler, scope, key, "")(r) }
	}
	nps := func(value string) func(*run) { return set(tuning.LayerFirmware, "", "nps", value) }
	silent := func(*run) {}
	for _, tt := range []struct {
		reason      string
		own, theirs func(*run)
		want        string // the lacks, and the unstated
	}{
		{"fewer and slower DIMMs", dimms("8 x 64 GB PC4-3200AA, running at 2933"), dimms("16 x 64 GB PC4-3200AA"),
			"[DIMMs: 8, but 16 in 3 of 3 peers DIMM speed in MT/s: 2933, but 3200 in 3 of 3 peers] []"},
		{"more is no lack", dimms("32 x 64 GB"), dimms("16 x 64 GB"), "[] []"},
		{"nor is silence", silent, dimms("16 x 64 GB"), "[] []"},
		{"SMT is off", smt(1), smt(2), "[threads per core: 1, but 2 in 3 of 3 peers] []"},
		{"another choice", nps("1"), nps("4"), "[firmware nps: 1, but 4 in 3 of 3 peers] []"},
		{"the same, spelt otherwise", nps("Auto"), nps("auto"), "[] []"},
		{"notes are never complete", set(tuning.LayerFirmware, "", "turbo", "enabled"), nps("4"), "[] [firmware nps: not stated, but 4 in 3 of 3 peers]"},
		{"a command line is", flag("base C", "-O3"), flag("base", "-flto"), "[compiler -flto[base]: not set, but set in 3 of 3 peers] []"},
		{"if there is one", rate(0), flag("base", "-flto"), "[] [compiler -flto[base]: not stated, but set in 3 of 3 peers]"},
		{"peak's flags do nothing for base", flag("base", "-O3"), flag("peak", "-flto"), "[] []"},
	} {
		p := peers.Place(java("x", 800, tt.own), three(tt.theirs))
		if got := fmt.Sprint(p.Lacks, p.Unstated); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.reason, got, tt.want)
		}
	}

	published := three(nps("4"))
	for _, tt := range []struct {
		reason, vendor string
		want           bool
	}{{"one vendor supplies one side", "d", false}, {"two do", "e", true}} {
		published = append(published, java(tt.vendor, 900, nps("1")))
		if lacks := peers.Place(java("x", 800, nps("1")), published).Lacks; len(lacks) != 1 || (lacks[0].Effect != nil) != tt.want {
			t.Errorf("%s: %v", tt.reason, lacks)
		}
	}
}

// market has 30 processors in two designs, which do 500 and 400 max-jOPS for each point of SPECrate.
func market(random *rand.Rand) (results []*run) {
	for i := range 30 {
		cpu, cores, factor := fmt.Sprintf("EPYC 7%d3", 10+i), 8+4*i, 500.0
		if i%2 == 1 {
			cpu, factor = fmt.Sprintf("EPYC 9%d4", 10+i), 400
		}
		ghz := 2 + random.Float64()
		cpu, points := fmt.Sprintf("%s at %.2f GHz", cpu, ghz), 4*float64(cores)*ghz*math.Exp(0.03*random.NormFloat64())
		results = append(results, java("rate "+cpu, points, on(cpu, 2, cores), rate(0)),
			java("java "+cpu, factor*points*math.Exp(0.04*random.NormFloat64()), on(cpu, 2, cores)))
	}
	return results
}

func TestARangeHoldsNineInTen(t *testing.T) {
	random, held := rand.New(rand.NewPCG(23, 1)), 0
	var misses []float64
	for trial := range 150 {
		all, at := market(random), 2*(trial%30)+1
		truth, cpu := all[at].Metrics[0].Value.Float64(), all[at].SUT().Hardware.CPU.Name
		e, err := peers.Predict(slices.Delete(all, at, at+1), peers.Query{Metric: "max-jOPS", CPU: cpu, Chips: 2})
		if err != nil {
			t.Fatal(err)
		}
		if misses = append(misses, math.Abs(e.Value/truth-1)); e.Low <= truth && truth <= e.High {
			held++
		}
	}
	if slices.Sort(misses); held < 124 || held > 144 || misses[75] > 0.045 {
		t.Errorf("%d of 150 ranges hold, and the median error is %.3f with noise of 0.04", held, misses[75])
	}
}

func TestPredict(t *testing.T) {
	all := append(market(rand.New(rand.NewPCG(23, 2))), java("other design", 500, on("EPYC 7742", 2, 64), rate(0)),
		java("known", 600, on("EPYC 7763 at 2.35 GHz", 2, 64), rate(0)), java("gone", 9, on("EPYC 7763", 2, 64)), java("gone", 0, withdrawn))
	for _, tt := range []struct {
		reason    string
		published []*run
		query     peers.Query
		want      string
		tooLittle bool
	}{
		{"a withdrawn result is not published", all, peers.Query{Metric: "max-jOPS", CPU: "AMD EPYC 7763 64-Core Processor", Chips: 2}, "max-jOPS estimated at 3", false},
		{"a benchmark as SPEC prints it", all, peers.Query{Metric: "base", Benchmark: "SPECcpu2017-intrate", CPU: "EPYC 7763", Chips: 2}, "at 600 (", false},
		{"half the chips", all, peers.Query{Metric: "max-jOPS", CPU: "EPYC 7763", Chips: 1}, "estimated at 15", false},
		{"it is published", all, peers.Query{Metric: "SPECrate2017_int_base", CPU: "EPYC 7763", Chips: 2}, "at 600 (", false},
		{"a processor that is only named", all, peers.Query{Metric: "max-jOPS", CPU: "EPYC 7713, 64 cores", Chips: 2}, "2 x EPYC 7713: ", false},
		{"without its cores", all, peers.Query{Metric: "max-jOPS", CPU: "EPYC 7713", Chips: 2}, "name it with its cores", true},
		{"no relative ran it", all, peers.Query{Metric: "max-jOPS", CPU: "EPYC 7742", Chips: 2}, "no usable result of Zen 2", true},
		{"too many chips", all, peers.Query{Metric: "max-jOPS", CPU: "EPYC 7763", Chips: 8}, "more chips in a node than 2", true},
		{"too few processors", all[:18], peers.Query{Metric: "max-jOPS", CPU: "EPYC 7103", Chips: 2}, "there are 8", true},
		{"no such metric", all, peers.Query{Metric: "watts", CPU: "EPYC 7763", Chips: 2}, `no result has "watts"`, true},
		{"no such processor", all, peers.Query{Metric: "max-jOPS", CPU: "Xeon", Chips: 2}, "no known model", true},
		{"no chips", all, peers.Query{Metric: "max-jOPS", CPU: "EPYC 7763"}, "at least 1 chip", false},
	} {
		e, err := peers.Predict(tt.published, tt.query)
		if got := fmt.Sprint(e, err); !strings.Contains(got, tt.want) || errors.Is(err, peers.ErrTooLittle) != tt.tooLittle {
			t.Errorf("%s: got %s, want %s", tt.reason, got, tt.want)
		}
	}
}
