package export_test

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/export"
	"github.com/disclosure/disclosure/tuning"
)

// run is a made-up result.
type run struct {
	specresult.Report
	curve specresult.Curve
}

func (*run) Validate() specresult.Findings { return nil }
func (r *run) LoadCurve() specresult.Curve { return r.curve }

func (r *run) PowerLevels() (levels []specresult.PowerLevel) {
	for i, p := range r.curve.Points {
		levels = append(levels, specresult.PowerLevel{TargetLoad: 100 * i, Ops: p.Load, Watts: p.Value})
	}
	return levels
}

func newRun(t *testing.T) *run {
	t.Helper()
	n := func(s string) specresult.Number { return testkit.Number(t, s) }
	return &run{
		Report: specresult.Report{
			ID: "bench-1", Benchmark: specresult.Benchmark{Name: "Bench", Variant: "small"},
			Vendor: "Acme", Model: "R1", Validity: specresult.Valid,
			Test:  specresult.Test{TestedBy: "Acme, Inc."},
			Dates: specresult.Dates{Published: specresult.Date{Year: 2024, Month: 3}},
			Metrics: []specresult.Metric{
				{Name: "max-ops", Value: n("1.07889e+06"), Unit: "ops"}, {Name: "latency", Value: n("0.10"), Unit: "ms"},
			},
			Totals: specresult.Totals{Cores: 8, Memory: 512 * hw.MiB},
			Systems: []specresult.System{{
				Role: specresult.RoleSUT, Hardware: hw.Machine{CPU: hw.ParseCPU("AMD EPYC 7702 2.0 GHz")},
				Tuning: []tuning.Setting{{Layer: tuning.LayerOS, Key: "kernel.sched_rt_runtime_us", Value: "-1", Default: "950000"},
					{Layer: tuning.LayerFirmware, Key: "core performance boost", Value: "disabled"}},
				JVMs: []specresult.JVM{{Role: "backend", Product: "AcmeVM 21", Args: tuning.CommandLine{"-XX:+UseNUMA"}}},
			}},
		},
		curve: specresult.Curve{
			Load: specresult.Axis{Name: "load", Unit: "ops"}, Value: specresult.Axis{Name: "latency", Unit: "ms"},
			Points: []specresult.Point{{Load: n("10"), Value: n("0.10")}, {Load: n("20"), Value: n("9"), Invalid: true}},
		},
	}
}

type writer = func(io.Writer, []*run, ...export.Options) error

var tables = map[string]writer{
	"results": export.Results[*run], "curves": export.Curves[*run], "settings": export.Settings[*run],
	"wide": func(w io.Writer, runs []*run, _ ...export.Options) error {
		return export.Stream(w, each(runs...), export.Options{Table: export.TableWide})
	},
}

func TestARunThatIsLeftOutComesBackWithItsReason(t *testing.T) {
	invalid, zero := newRun(t), newRun(t)
	invalid.ID, invalid.Validity = "bench-2", specresult.Invalid
	zero.ID, zero.Source.Form, zero.Metrics = "bench-3", specresult.TableRow, []specresult.Metric{{Name: "max-ops"}}
	runs := []*run{newRun(t), newRun(t), invalid, zero}
	guest, estimate := newRun(t), newRun(t)
	guest.ID, guest.Model, estimate.ID, estimate.Metrics[0].Estimated = "bench-4", "VM", "bench-5", true
	const sound, doubted = "bench-1|8|1.07889e+06||", "bench-4||1.07889e+06||counts are left out, since it ran in a virtual machine, and its counts may be the host's"
	const withdrawn, estimated = "bench-3||||left out, since it has no score, which is how a table shows that SPEC has withdrawn it", "bench-5|8|1.07889e+06|true|"
	for allow, want := range map[bool]string{
		false: "bench-2||||left out, since it is marked invalid",
		true:  "bench-2|8|1.07889e+06||let in, although it is marked invalid",
	} {
		var b strings.Builder
		if err := export.Results(&b, append(runs, guest, estimate), export.Options{AllowInvalid: allow}); err != nil {
			t.Fatalf("a program that stops at an error would stop at %v", err)
		}
		var got []string
		rows := readCSV(t, b.String())
		for _, row := range rows[1:] {
			var cells []string
			for _, name := range []string{"id", "cores", "max-ops", "estimated", "remark"} {
				cells = append(cells, row[slices.Index(rows[0], name)])
			}
			got = append(got, strings.Join(cells, "|"))
		}
		if diff := cmp.Diff([]string{sound, want, withdrawn, doubted, estimated}, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
	var b strings.Builder
	if err := export.Curves(&b, []*run{invalid}); err != nil || !strings.HasSuffix(b.String(), `counts,remark
bench-2,,Bench,small,Acme,R1,invalid,,,,,,,,"left out, since it is marked invalid"
`) {
		t.Errorf("got %v and the curves\n%s", err, &b)
	}
}

func TestTables(t *testing.T) {
	bare := &run{Report: specresult.Report{Validity: specresult.Unknown, Metrics: []specresult.Metric{
		{Name: "score", Value: specresult.NumberFromInt(0)}, {Name: "latency", Unit: "ms"},
	}}}
	for name, write := range tables {
		var b strings.Builder
		if err := write(&b, []*run{newRun(t), bare}); err != nil {
			t.Fatal(err)
		}
		testkit.Golden(t, name+".csv", b.String())
	}
}

func TestHostileTextIsNoFormula(t *testing.T) {
	for hostile, want := range map[string]string{
		"=1+1":        "'=1+1",
		"+SUM(A1)":    "'+SUM(A1)",
		"-2+3":        "'-2+3",
		"@SUM(A1)":    "'@SUM(A1)",
		"\t=1+1":      "' =1+1",
		"\r=1+1":      `\r=1+1`,
		"＝1+1":        "'＝1+1",
		"a;=1+1":      "a;'=1+1",
		`a;"=1+1`:     `a;'"=1+1`,
		"a\n=1+1":     "a =1+1",
		"a\",=1+1":    "a\",=1+1",
		"a\x1b[2J":    `a\x1b[2J`,
		"-1":          "-1",
		"Acme R1; R2": "Acme R1; R2",
	} {
		r := newRun(t)
		r.Model, r.Metrics[0] = hostile, specresult.Metric{Name: hostile}
		for name, write := range tables {
			var b strings.Builder
			if err := write(&b, []*run{r}); err != nil {
				t.Fatal(err)
			}
			rows, err := csv.NewReader(strings.NewReader(b.String())).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			if got := rows[1][5]; got != want {
				t.Errorf("%s: the model %q became %q, want %q", name, hostile, got, want)
			}
			if got := rows[0][len(rows[0])-2]; name == "results" && got != want {
				t.Errorf("the heading %q became %q, want %q", hostile, got, want)
			}
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorIsReturned(t *testing.T) {
	for name, write := range tables {
		if err := write(fullDisk{}, []*run{newRun(t)}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCite(t *testing.T) {
	retrieved := specresult.Date{Year: 2025, Month: 1, Day: 2}
	want := "Acme R1: Bench-small max-ops 1078890, latency 0.10 ms. Tested by Acme, Inc., published 2024-03. " +
		"Source: www.spec.org, result bench-1, retrieved 2025-01-02.\n" +
		"SPEC® and the names of its benchmarks are trademarks of the Standard Performance Evaluation Corporation. For more information, see www.spec.org."
	if diff := cmp.Diff(want, export.Cite(retrieved, newRun(t))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	for want, edit := range map[string]func(*run){
		"Source: https://example.com/1, retrieved":                        func(r *run) { r.URL = "https://example.com/1" },
		"Source: a.txt, retrieved 2025-01-02; it names no public source.": func(r *run) { r.ID, r.Source.Path = "", "a.txt" },
		"INVALID run":                      func(r *run) { r.Validity = specresult.Invalid },
		"NON-COMPLIANT":                    func(r *run) { r.Validity = specresult.NonCompliant },
		"Validity unknown.":                func(r *run) { r.ID, r.Validity = "", specresult.Unknown },
		"not a SPEC result":                func(r *run) { r.Source.Form = specresult.WriteUp },
		"Tested by Acme, Inc. for Initech": func(r *run) { r.Test.Sponsor = "Initech" },
		"R1: SPECspeed2017_fp_base 98.5, SPECspeed2017_fp_peak not stated.": func(r *run) {
			r.Benchmark = specresult.Benchmark{Name: "SPECcpu2017", Variant: "fpspeed"}
			r.Metrics = []specresult.Metric{{Name: "base", Value: testkit.Number(t, "9.85E1"), Unit: "ratio"}, {Name: "peak"}}
		},
		"R1: SPECrate2017_int_base 3.47 (est.). Not a compliant run": func(r *run) {
			r.Benchmark, r.Validity = specresult.Benchmark{Name: "SPECcpu2017", Variant: "intrate"}, specresult.Invalid
			r.Metrics = []specresult.Metric{{Name: "base", Value: testkit.Number(t, "3.47")}, {Name: "energy base", Value: testkit.Number(t, "40")}}
		},
		"R1: 250 SPECstorage Solution 2020_genomics Jobs, latency 0.10 ms.": func(r *run) {
			r.Benchmark = specresult.Benchmark{Name: "SPECstorage2020", Variant: "genomics"}
			r.Metrics[0] = specresult.Metric{Name: "Jobs", Value: specresult.NumberFromInt(250)}
		},
		"R1: SPEChpc 2021_tny_base 3.08, SPEChpc 2021_tny_peak not stated.": func(r *run) {
			r.Benchmark = specresult.Benchmark{Name: "SPEChpc2021", Variant: "tiny"}
			r.Metrics = []specresult.Metric{{Name: "base", Value: testkit.Number(t, "3.08"), Unit: "ratio"}, {Name: "peak"}}
		},
		"bops/JVM 251, JVM instances 4.": func(r *run) {
			r.Benchmark.Name = "SPECjbb2005"
			r.Metrics = []specresult.Metric{{Name: "bops", Value: specresult.NumberFromInt(1003)}, {Name: "bops/JVM", Value: specresult.NumberFromInt(251)}}
		},
		"Bench-small no score.": func(r *run) { r.Metrics = nil },
		"Tester not stated":     func(r *run) { r.Test = specresult.Test{} },
		`Tested by \x1b[2J`:     func(r *run) { r.Test.TestedBy = "\x1b[2J" },
	} {
		r := newRun(t)
		edit(r)
		if got := export.Cite(retrieved, r); !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
	if got := export.Cite(specresult.Date{}, newRun(t), newRun(t)); strings.Count(got, "date not given") != 2 || strings.Count(got, "trademarks") != 1 {
		t.Errorf("want two lines with no date, and one notice: %q", got)
	}
}
