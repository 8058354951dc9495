package jbb_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
)

const (
	fail = specresult.Fail
	warn = specresult.Warn
)

func TestRulesOnPage(t *testing.T) {
	for _, tt := range []struct {
		reason, sample, old, new, rule string
		want                           specresult.Status
	}{
		{"another step than the last pass", flat, "338484 SPEC", "334764 SPEC", "jbb/max-jops", fail},
		{"critical above max", flat, "266295 SPEC", "366295 SPEC", "jbb/max-jops", fail},
		{"an excerpt of a log may lack an earlier failure", console, "max-jOPS = 78685", "max-jOPS = 76917", "jbb/max-jops", warn},
		{"but it shows a failure under max-jOPS", console, "max-jOPS = 78685", "max-jOPS = 80453", "jbb/max-jops", fail},
		{"one off the mean", flat, "266295 SPEC", "266296 SPEC", "jbb/critical-geomean", fail},
		{"the table's own mean", flat, "310586 266295", "310586 266290", "jbb/critical-geomean", fail},
		{"the mean in a .raw file", raw, "= 356200", "= 356201", "jbb/critical-geomean", fail},
		{"rounded, not truncated", flat, "jOPS 198998", "jOPS 198999", "jbb/sla-points", fail},
		{"a limit that was never met gives 0", flat, "197139 / 200858", "- / 3720", "jbb/sla-points", fail},
		{"one that never failed is unconfirmed", flat, "197139 / 200858", "338484 / -", "jbb/sla-points", warn},
		{"steps that do not rise", flat, "jOPS 334764", "jOPS 342204", "jbb/max-jops", fail},
		{"a point over max-jOPS", flat, "jOPS 198998", "jOPS 398998", "jbb/max-jops", fail},
		{"a point over that of an easier limit", flat, "jOPS 198998", "jOPS 298998", "jbb/order", fail},
		{"a cell over that of an easier limit", flat, "500us 148784 / 152504", "500us 297568 / 301288", "jbb/order", fail},
		{"steps between a cell's ends", flat, "500us 148784", "500us 111588", "jbb/order", fail},
		{"another percentile", flat, "percentile is 99", "percentile is 90", "jbb/limits", fail},
		{"a wider limit", flat, "+/-5.0%", "+/-15.0%", "jbb/limits", fail},
		{"settled above attempted", flat, "is 345922", "is 445922", "jbb/high-bound", warn},
		{"ten times the high bound", console, "max-jOPS = 78685", "max-jOPS = 786850", "jbb/high-bound", warn},
		{"nodes against systems", flat, "Nodes Per System1", "Nodes Per System2", "jbb/totals", warn},
		{"a step off the grid", flat, "jOPS 334764", "jOPS 334766", "jbb/step-grid", fail},
		{"a cell off the grid", flat, "500us 148784", "500us 148700", "jbb/step-grid", fail},
		{"a failed check", flat, "Inventory All PASSED", "Inventory All FAILED", "jbb/validation", fail},
		{"with its reason", flat, "Inventory All PASSED", "Inventory All FAILED: lost orders", "jbb/validation", fail},
		{"the reporter's warning", flat, "Benchmark Results", "Too few probes\nBenchmark Results", "jbb/validation", warn},
		{"a fixed property", flat, "specjbb.comm.connect.timeouts.read", "specjbb.input.number_customers", "jbb/properties", fail},
		{"too few threads", flat, "{=64, probe=80}", "{=63, probe=80}", "jbb/properties", fail},
		{"too few probe threads", flat, "{=64, probe=80}", "{=64, probe=63}", "jbb/properties", fail},
		{"the rules are silent on other sub-keys", flat, "{=64, probe=80}", "{=64, saturate=8}", "jbb/properties", warn},
		{"SPEC's sources disagree on 1", flat, "specjbb.comm.connect.timeouts.read 60000 300000", "specjbb.mapreducer.pool.size 8 1", "jbb/properties", warn},
		{"fewer backends than groups", flat, "jvm_Backend_1(4)", "jvm_Backend_1(3)", "jbb/topology", warn},
		{"an injector on the system under test", tabbed, "Benchmark\tBackend", "Benchmark\tTxInjector", "jbb/topology", fail},
		{"one that is a backend too", tabbed, "Benchmark\tBackend", "Benchmark\tBackend, TxInjector", "jbb/topology", fail},
		{"a backend on the driver", tabbed, "Benchmark\tTxInjector", "Benchmark\tBackend", "jbb/topology", fail},
		{"a composite JVM in MultiJVM", flat, "Benchmark Backend", "Benchmark Composite", "jbb/topology", fail},
		{"the driver counted in", glued, "Total Cores128", "Total Cores192", "jbb/totals", warn},
		{"memory", flat, "Total Memory Amount (GB)1024", "Total Memory Amount (GB)512", "jbb/totals", warn},
		{"four months late", flat, "Hardware Availability: Jan-2023", "Hardware Availability: Oct-2023", "jbb/availability", fail},
		{"a component later than the headline", flat, "AvailableJun-2022", "AvailableMar-2023", "jbb/availability", warn},
		{"old software", flat, "AvailableJun-2022", "AvailableJun-2019", "jbb/availability", warn},
		{"cores against chips", flat, "Cores Per System112", "Cores Per System110", "hw/consistency", warn},
		{"heaps over memory", flat, "\nMemory Amount (GB)1024", "\nMemory Amount (GB)512", "tuning/heap", warn},
		{"two collectors", flat, "-XX:+AlwaysPreTouch", "-XX:+UseG1GC", "tuning/jvm", warn},
		{"a setting out of range", flat, "vm.dirty_ratio=40", "vm.dirty_ratio=400", "tuning/settings", warn},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			clean := testkit.Sample(t, tt.sample)
			text, line := testkit.Alter(t, clean, tt.old, tt.new)
			if strings.HasPrefix(tt.old, "\n") {
				line++
			}
			before, after := parse(t, clean).Validate(), parse(t, text).Validate()
			if len(after.Of(tt.rule).With(tt.want)) <= len(before.Of(tt.rule).With(tt.want)) {
				t.Errorf("the change drew nothing new: %v", after.Of(tt.rule))
			}
			testkit.Finds(t, after, tt.rule, tt.want, line)
		})
	}
}

func TestRulesOnFolder(t *testing.T) {
	for _, tt := range []struct {
		reason, file, old, new, rule string
		want                         specresult.Status
	}{
		{"a point that its cell allows, but the curve does not", pageFile, "<td>254428", "<td>251036", "jbb/sla-points", fail},
		{"a cell", pageFile, "257821 / 244251", "253298 / 244251", "jbb/percentile-table", fail},
		{"a main request", mixFile, "\n45232.0;", "\n45232.0;5.01;0;0;0;0;0;0;0\n45232.0;", "jbb/request-mix", fail},
		{"a minor request", mixFile, "\n45232.0;", "\n45232.0;0;0;0;0;0;0;0;-1.01\n45232.0;", "jbb/request-mix", fail},
		{"under the hard limit", probesFile, "\n4523;88.0", "\n4523;2.9", "jbb/probes", fail},
		{"under the soft limit too often", probesFile, "\n4523;88.0", strings.Repeat("\n4523;4.9", 30), "jbb/probes", fail},
		{"a retry that misses too", irprFile, "\n96.0;0.0;0.002", "\n96.0;0.0;0.02", "jbb/irpr", fail},
		{"a gap of a minute", pingsFile, "\n6900000.0;;5400.5", "\n6900000.0;;60000.5", "jbb/status-pings", fail},
		{"the log of another run", reporterFile, "= 327162", "= 327000", "jbb/same-run", warn},
		{"the .raw file of another run", rawFile, "= 425178", "= 425000", "jbb/same-run", fail},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			files := copyFolder(t, "")
			text, line := testkit.Alter(t, string(files[tt.file].Data), tt.old, tt.new)
			if files[tt.file].Data = []byte(text); strings.HasPrefix(tt.old, "\n") {
				line++
			}
			findings := parseFolder(t, files).Validate()
			testkit.Finds(t, findings, tt.rule, tt.want, line)
			if got := findings.Of(tt.rule)[0].Locations; len(got) == 0 || got[0].File != tt.file {
				t.Errorf("the finding points to %v", got)
			}
		})
	}
}

func TestTitleAgainstHeadline(t *testing.T) {
	for _, tt := range []struct {
		reason, scores string
		want           specresult.Status
	}{
		{"the same scores", "478860 max-jOPS ; 356200 critical-jOPS", specresult.Skip},
		{"another max-jOPS", "578860 max-jOPS ; 356200 critical-jOPS", fail},
		{"another critical-jOPS", "478860 max-jOPS ; 356201 critical-jOPS", fail},
		{"no figure is no other figure", "N/A max-jOPS ; -1 critical-jOPS", specresult.Skip},
		{"nor is the end of one with its thousands marked", "478 860 max-jOPS ; 356,200 critical-jOPS", specresult.Skip},
	} {
		text, _ := testkit.Alter(t, testkit.Sample(t, page), "</title>", "  : "+tt.scores+" </title>")
		expect(t, tt.reason, parse(t, text).Validate().Of("jbb/agreement")[0].Status, string(tt.want))
	}
}

func TestPointsNeedNoHighBound(t *testing.T) {
	text := replace(`High-bound \(max attempted\).*`, "")(testkit.Sample(t, flat))
	testkit.Finds(t, parse(t, text).Validate(), "jbb/sla-points", specresult.Pass, 0)
	text, line := testkit.Alter(t, text, "jOPS 198998", "jOPS 208998")
	testkit.Finds(t, parse(t, text).Validate(), "jbb/sla-points", fail, line)
}

func TestWhatARuleLeavesAlone(t *testing.T) {
	for _, tt := range []struct {
		reason, rule string
		change       func(*jbb.Result)
	}{
		{"a step without a time has no order", "jbb/order", func(r *jbb.Result) { r.Curve.Steps[30].P99 = specresult.Number{} }},
		{"nor has one without a load", "jbb/order", func(r *jbb.Result) { r.Probes.Steps[30].JOPS = specresult.Number{} }},
	} {
		r := parse(t, testkit.Sample(t, folder+rawFile))
		tt.change(r)
		if got := r.Validate().Of(tt.rule); got[0].Status != specresult.Pass {
			t.Errorf("%s: got %v", tt.reason, got)
		}
	}
}

func TestPingCount(t *testing.T) {
	const gap = "6900000.0;;5400.5\n"
	for gaps, want := range map[int]specresult.Status{10: specresult.Pass, 11: fail} {
		text, _ := testkit.Alter(t, testkit.Sample(t, folder+pingsFile), gap, strings.Repeat(gap, gaps))
		testkit.Finds(t, parse(t, text).Validate(), "jbb/status-pings", want, 0)
	}
}

func TestRulesWithoutDataSkip(t *testing.T) {
	for _, f := range new(jbb.Result).Validate() {
		if f.Status != specresult.Skip {
			t.Error(f)
		}
	}
}

func TestMovedScoreFails(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := testkit.Sample(t, flat)
	for range 100 {
		r := parse(t, text)
		m := &r.Metrics[random.IntN(2)]
		score, _ := m.Value.Int64()
		m.Value = specresult.NumberFromInt(score + (1+random.Int64N(1<<random.IntN(17)))*(2*random.Int64N(2)-1))
		if !r.Validate().Failed() {
			t.Fatalf("%v passes, in place of %d", m, score)
		}
	}
}

// An honest run can break SPEC's rules. Only a document that is at odds with itself loses its integrity.
func TestKindOfFailure(t *testing.T) {
	const fixed = "specjbb.controller.rtcurve.step 0.01 0.005\n$0"
	withData := testkit.Sample(t, folder+rawFile)
	for _, tt := range []struct {
		reason, text string
		want         []specresult.Objection
	}{
		{"an invalid run", testkit.Sample(t, invalid), []specresult.Objection{specresult.Compliance}},
		{"whose mark was removed", edited(t, testkit.Sample(t, invalid), "INVALID RESULT: ", ""), []specresult.Objection{specresult.Integrity, specresult.Compliance}},
		{"an edited headline", edited(t, testkit.Sample(t, flat), "338484 SPEC", "342204 SPEC"), []specresult.Objection{specresult.Integrity}},
		{"damaged data", strings.Replace(withData, "H4sI", "H4sX", 1), []specresult.Objection{specresult.Integrity}},
		{
			"steps of another size, as the tester set them",
			edited(t, testkit.Sample(t, flat), "^specjbb.group.count", fixed, `attempted\) is \d+`, "attempted) is 743922"),
			[]specresult.Objection{specresult.Compliance},
		},
	} {
		var got []specresult.Objection
		for _, f := range parse(t, tt.text).Validate().With(fail) {
			got = append(got, f.Checks)
		}
		if got = slices.Compact(got); !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v", tt.reason, got)
		}
	}
}

func TestContradictedCountsAreInDoubt(t *testing.T) {
	text := edited(t, testkit.Sample(t, flat), "Total Cores112", "Total Cores56")
	expect(t, "against the machines", parse(t, text).Validate().Of("jbb/totals")[0].Doubts == specresult.CountCores, "true")
	files := copyFolder(t, "")
	files[rawFile].Data = []byte(edited(t, string(files[rawFile].Data), `totalChips ?= ?`, "${0}1"))
	expect(t, "against the .raw file", parseFolder(t, files).Validate().Of("jbb/agreement")[0].Doubts == specresult.CountChips, "true")
}

func TestDamagedFileOfAFolder(t *testing.T) {
	for name, want := range map[string]specresult.Status{curveFile: fail, rawFile: fail, reporterFile: warn, "data/other-chart.txt": warn} {
		files := copyFolder(t, "")
		files[name] = &fstest.MapFile{Data: []byte("lost")}
		testkit.Finds(t, parseFolder(t, files).Validate(), "jbb/same-run", want, 0)
	}
}

func BenchmarkValidatePage(b *testing.B) {
	r := parse(b, testkit.Sample(b, flat))
	for b.Loop() {
		r.Validate()
	}
}
