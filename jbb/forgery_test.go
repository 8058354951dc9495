package jbb_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
)

func objections(r *jbb.Result) specresult.Findings {
	return specresult.Check(r, jbb.Rules()...).With(fail, warn)
}

func whole(f float64) specresult.Number { return specresult.NumberFromInt(int64(math.Round(f))) }

// raiseMax moves max-jOPS up some steps, with the outcomes and the markers that repeat it.
func raiseMax(r *jbb.Result, steps int) {
	size := r.HighBound.Attempted.Float64() / 100
	up := func(n specresult.Number) specresult.Number {
		return whole((math.Round(n.Float64()/size) + float64(steps)) * size)
	}
	raised := up(r.Metrics[0].Value)
	r.Metrics[0].Value = raised
	for i := range r.Steps {
		r.Steps[i].JOPS = up(r.Steps[i].JOPS)
	}
	for i := range r.AllSteps {
		r.AllSteps[i].Passed = r.AllSteps[i].JOPS.Compare(raised) <= 0
	}
	for i := range r.Mentions {
		r.Mentions[i].MaxJOPS = raised
	}
	if r.Curve != nil {
		r.Curve.MaxJOPS, r.RequestMix.MaxJOPS = raised, raised
	}
}

// raiseCritical moves one SLA point up, with the mean and the markers that repeat it.
func raiseCritical(r *jbb.Result, point int, factor float64) {
	r.SLAs[point].JOPS = whole(r.SLAs[point].JOPS.Float64() * factor)
	product := 1.0
	for _, p := range r.SLAs {
		product *= p.JOPS.Float64()
	}
	raised := whole(math.Pow(product, 0.2))
	r.Metrics[1].Value, r.Geomean = raised, raised
	for i := range r.Mentions {
		r.Mentions[i].CriticalJOPS = raised
	}
}

func TestForgeriesDrawAnObjection(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 15))
	for form, read := range map[string]func() *jbb.Result{
		"page":   func() *jbb.Result { return parse(t, testkit.Sample(t, flat)) },
		".raw":   func() *jbb.Result { return parse(t, testkit.Sample(t, folder+rawFile)) },
		"folder": func() *jbb.Result { return parseFolder(t, copyFolder(t, "")) },
	} {
		if found := objections(read()); found != nil {
			t.Fatalf("the honest %s draws %v", form, found)
		}
		for steps := 1; steps <= 4; steps++ {
			r := read()
			if raiseMax(r, steps); !objections(r).Failed() {
				t.Errorf("%s: max-jOPS %d steps up draws only %v", form, steps, objections(r))
			}
			r = read()
			point, factor := random.IntN(5), 1.001+random.Float64()/5
			if raiseCritical(r, point, factor); !objections(r).Failed() {
				t.Errorf("%s: point %d times %.3f draws only %v", form, point, factor, objections(r))
			}
		}
	}
}

// A real run has an iteration for step 0, which must not pass for the step that was claimed.
func TestForgeryByOneStep(t *testing.T) {
	r := parse(t, testkit.Sample(t, folder+rawFile))
	r.IRPR.CurveStart, r.IRPR.Iterations[1] = 2, jbb.Iteration{Number: 2, IR: whole(0), PR: whole(0)}
	testkit.Finds(t, r.Validate(), "jbb/irpr", specresult.Pass, 0)
	raiseMax(r, 1)
	testkit.Finds(t, r.Validate(), "jbb/irpr", fail, 0)
}

func TestRealRunForged(t *testing.T) {
	for steps := 1; steps <= 3; steps++ {
		r := parse(t, testkit.CorpusText(t, realRaw))
		if raiseMax(r, steps); objections(r).Of("jbb/irpr") == nil {
			t.Errorf("max-jOPS %d steps up draws only %v", steps, objections(r))
		}
	}
}

// rows returns an edit of the rows of a data file whose first cell is in a range.
func rows(from, to float64, edit func(cells []string) []string) func(string) string {
	return func(text string) string {
		var out []string
		for line := range strings.SplitSeq(text, "\n") {
			cells := strings.Split(line, ";")
			if first, err := strconv.ParseFloat(cells[0], 64); err == nil && from <= first && first <= to {
				cells = edit(cells)
			}
			out = append(out, strings.Join(cells, ";"))
		}
		return strings.Join(out, "\n")
	}
}

func set(rest ...string) func([]string) []string {
	return func(cells []string) []string { return slices.Concat(cells[:1], rest, cells[1+len(rest):]) }
}

func remove([]string) []string { return nil }

func replace(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

// The folder has no .raw file here, so that each rule must see the fault by itself.
func TestFilesCannotSetTheirOwnRules(t *testing.T) {
	type edits = []func(string) string
	unmeasured := set(slices.Repeat([]string{"NaN"}, 8)...)
	offMix := set("9", "-9", "0", "0", "0", "0", "0", "0")
	for _, tt := range []struct {
		reason, file, rule string
		want               specresult.Status
		edits              edits
	}{
		{"iterations without figures", irprFile, "jbb/irpr", warn, edits{rows(5, 90, set("NaN", "NaN"))}},
		{"iterations deleted", irprFile, "jbb/irpr", warn, edits{rows(5, 90, remove)}},
		{"bounds widened", irprFile, "jbb/irpr", fail, edits{rows(5, 90, set("-0.4", "-0.4", "-0.5", "0.5"))}},
		{"bounds widened for nothing", irprFile, "jbb/limits", fail, edits{rows(5, 5, set("0", "0", "-0.5", "0.5"))}},
		{"the marker before the misses", irprFile, "jbb/irpr", fail, edits{replace(`jOPS;97`, "jOPS;40"), rows(50, 51, set("0.3"))}},
		{"the marker too early", irprFile, "jbb/irpr", fail, edits{replace(`jOPS;97`, "jOPS;40")}},
		{"eleven retries", irprFile, "jbb/irpr", fail, edits{replace(`\n([1-5][05])\.0;0\.0;`, "\n$1.0;0.3;")}},
		{"an iteration twice", irprFile, "jbb/order", fail, edits{replace(`\n(50\.0.*)`, "\n$1\n$1")}},
		{"many gaps do not hide a failure", mixFile, "jbb/request-mix", fail, edits{rows(50e3, 170e3, unmeasured), rows(200e3, 205e3, offMix)}},
		{"unmeasured steps", mixFile, "jbb/request-mix", warn, edits{rows(50e3, 60e3, unmeasured)}},
		{"steps deleted", mixFile, "jbb/request-mix", warn, edits{rows(50e3, 60e3, remove)}},
		{"a request deleted", mixFile, "jbb/request-mix", warn, edits{replace(`(?m);Product Return.*$`, ""), rows(0, 1e9, func(c []string) []string { return c[:8] })}},
		{"the start moved up", mixFile, "jbb/request-mix", fail, edits{replace(`;45231.7`, ";400000"), rows(200e3, 205e3, offMix)}},
		{"the end moved down", mixFile, "jbb/request-mix", fail, edits{replace(`jOPS;425178`, "jOPS;90463"), rows(200e3, 205e3, offMix)}},
		{"another mix expected", mixFile, "jbb/request-mix", fail, edits{replace(`\[50%`, "[60%")}},
		{"shares that are not 100%", mixFile, "jbb/request-mix", fail, edits{rows(200e3, 205e3, set("3", "3"))}},
		{"the last success moved down", probesFile, "jbb/probes", fail, edits{replace(`SLAs;379946`, "SLAs;4523"), rows(200e3, 205e3, set("1"))}},
		{"probes unmeasured", probesFile, "jbb/probes", warn, edits{rows(200e3, 205e3, set("NaN"))}},
		{"more probes than requests", probesFile, "jbb/probes", fail, edits{rows(200e3, 205e3, set("130"))}},
		{"a short time marked", pingsFile, "jbb/status-pings", fail, edits{replace(`jOPS;7200000`, "jOPS;1000000")}},
		{"a minimum over its maximum", curveFile, "jbb/order", fail, edits{rows(9e3, 10e3, set("9e9"))}},
		{"in the last row, which is not cut", curveFile, "jbb/order", fail, edits{replace(`1\.3E7\n$`, "1.0\n")}},
		{"a step twice", curveFile, "jbb/order", fail, edits{replace(`\n(9046\.0.*)`, "\n$1\n$1")}},
		{"steps of the curve deleted", curveFile, "jbb/sla-points", warn, edits{rows(9e3, 20e3, remove)}},
		{"another category in the summary", pageFile, "jbb/agreement", fail, edits{replace(`MultiJVM:`, "Composite:")}},
		{"another category than the run's name", pageFile, "jbb/agreement", warn, edits{replace(`-MultiJVM`, "-Distributed")}},
		{"a failure in the log of a valid run", reporterFile, "jbb/agreement", warn, edits{replace(`RUN RES`, "(validation=FAILED)\nRUN RES")}},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			files := copyFolder(t, "")
			delete(files, rawFile)
			for _, edit := range tt.edits {
				files[tt.file].Data = []byte(edit(string(files[tt.file].Data)))
			}
			r := parseFolder(t, files)
			testkit.Finds(t, r.Validate(), tt.rule, tt.want, 0)
			expect(t, "validity", r.Validity, "valid")
		})
	}
}

// Alone, a data file has no high bound and no curve, but its own steps and scores expose a marker.
func TestMarkersOfAFileAlone(t *testing.T) {
	for _, tt := range []struct{ file, marker, moved, rule string }{
		{mixFile, ";45231.7", ";400000", "jbb/request-mix"},
		{probesFile, "SLAs;379946", "SLAs;4523", "jbb/probes"},
	} {
		clean := testkit.Sample(t, folder+tt.file)
		testkit.Finds(t, parse(t, clean).Validate(), tt.rule, specresult.Pass, 0)
		text, line := testkit.Alter(t, clean, tt.marker, tt.moved)
		testkit.Finds(t, parse(t, text).Validate(), tt.rule, warn, line)
	}
}

func TestFilesOfAFolderAgree(t *testing.T) {
	for _, tt := range []struct {
		reason, file string
		edit         func(string) string
		want         specresult.Status
	}{
		{"the SLA points", rawFile, replace(`(SLA-\d+-jOPS = )\d+`, "${1}9999"), fail},
		{"the category", pageFile, replace(`-MultiJVM`, "-Distributed"), fail},
		{"the verdict", rawFile, func(text string) string { return alterData(t, text, "PASSED", "FAILED") }, fail},
		{"the high bound", pageFile, replace(`is 420654`, "is 420000"), fail},
		{"a response time", curveFile, rows(9e3, 10e3, set("200.0")), fail},
		{"a share", mixFile, rows(9e3, 10e3, set("-0.338", "0.081")), fail},
		{"probes", probesFile, rows(9e3, 10e3, set("80.0")), fail},
		{"a miss that was mended", irprFile, rows(95, 95, set("0.0", "0.0")), fail},
		{"a gap that was deleted", pingsFile, rows(69e5, 69e5, remove), fail},
		{"the tester may edit the description", rawFile, replace(`totalCores ?= ?`, "totalCores=1"), warn},
		{"a spreadsheet may round", probesFile, rows(9e3, 10e3, set("82.1")), specresult.Pass},
	} {
		files := copyFolder(t, "")
		files[tt.file].Data = []byte(tt.edit(string(files[tt.file].Data)))
		if got := parseFolder(t, files).Validate().Of("jbb/agreement"); got[0].Status != tt.want {
			t.Errorf("%s: got %v", tt.reason, got)
		}
	}
}

func TestAFileIsNotComparedWithItself(t *testing.T) {
	files := copyFolder(t, "")
	delete(files, rawFile)
	files[probesFile].Data = append(files[probesFile].Data, "4523;50.0\n"...)
	findings := parseFolder(t, files).Validate()
	testkit.Finds(t, findings, "jbb/agreement", specresult.Pass, 0)
	testkit.Finds(t, findings, "jbb/order", fail, 0)
}

func TestRawStandsInForDataFiles(t *testing.T) {
	files := copyFolder(t, "")
	for _, name := range []string{mixFile, probesFile, irprFile, pingsFile} {
		delete(files, name)
	}
	if got := specresult.Check(parseFolder(t, files), jbb.Rules()...).With(fail, warn, specresult.Skip); got != nil {
		t.Error(got)
	}
}

func TestCurveIsNoFasterThanItsParts(t *testing.T) {
	r := parse(t, testkit.Sample(t, folder+rawFile))
	r.Curve.Steps[30].P99 = r.Curve.Steps[30].P95
	if got := fmt.Sprint(r.Validate().Of("jbb/order")); !strings.Contains(got, "fastest kind of purchase") {
		t.Error(got)
	}
}
