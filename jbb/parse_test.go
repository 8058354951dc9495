package jbb_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// The made-up samples, by their path in the checkout's testdata folder.
const (
	flat    = "jbb/borealis.txt"
	page    = "jbb/cirrus.html"
	invalid = "jbb/dune-invalid.txt"
	console = "jbb/dune-console.txt"
	tabbed  = "../jbb/testdata/cirrus-tabs.txt"
	glued   = "../jbb/testdata/cirrus-flat.txt"
	raw     = "../jbb/testdata/cirrus.raw"
)

func parse(t testing.TB, text string) *jbb.Result {
	t.Helper()
	r, err := jbb.Parse(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func scores(r *jbb.Result) string {
	return r.Metrics[0].Value.String() + "/" + r.Metrics[1].Value.String()
}

func TestPage(t *testing.T) {
	r := parse(t, testkit.Sample(t, page))
	testkit.Golden(t, "cirrus.json", testkit.Dump(t, r))
	testkit.RoundTrip(t, r)
	if d := r.Source.Diagnostics; len(d) > 0 {
		t.Errorf("diagnostics: %v", d)
	}
}

// What only the page has, and a .raw file does not.
var pageOnly = cmp.Options{
	cmpopts.IgnoreFields(jbb.Details{}, "Steps", "Geomean", "Crossings", "HighBound", "MixLimits", "Properties", "Validations"),
	cmpopts.IgnoreFields(specresult.Report{}, "Validity", "Reasons", "Notes"),
	cmpopts.IgnoreSliceElements(func(s tuning.Setting) bool { return strings.HasPrefix(s.Key, "specjbb.") }),
}

// What only the data in a .raw file have.
var rawOnly = cmpopts.IgnoreFields(jbb.Details{},
	"AllSteps", "Curve", "RequestMix", "Probes", "IRPR", "Pings", "RequestCurves", "NonCritical", "Compared")

func TestRenderingsAgree(t *testing.T) {
	want := parse(t, testkit.Sample(t, page))
	noTitles := cmp.Options{cmpopts.IgnoreFields(jbb.Details{}, "Groups"), cmpopts.IgnoreFields(specresult.Benchmark{}, "Version")}
	for _, tt := range []struct {
		reason, text string
		lacks        cmp.Option
	}{
		{"pasted with tabs, titles and footer", testkit.Sample(t, tabbed), nil},
		{"its tabs turned to spaces", strings.ReplaceAll(testkit.Sample(t, tabbed), "\t", "    "), nil},
		{"glued, without titles, so the driver is told by its JVMs", testkit.Sample(t, glued), noTitles},
		{"the .raw file, in another order", testkit.Sample(t, raw), pageOnly},
	} {
		if diff := testkit.Disagreement(want, parse(t, tt.text), cmp.Options{tt.lacks}); diff != "" {
			t.Errorf("%s:\n%s", tt.reason, diff)
		}
	}
}

func TestValidity(t *testing.T) {
	const below = "Benchmark Results Summary"
	for _, tt := range []struct {
		reason, sample string
		edits          []string
		validity       specresult.Validity
		scores         string
		reasons        []string
		warnings       []string
	}{
		{"no mark", flat, nil, specresult.Valid, "338484/266295", nil, nil},
		{"the reporter's mark and reason", invalid, nil, specresult.Invalid, "78685/57913", []string{"Check properties on compliance has failed"}, nil},
		{
			"the reason, without its title", invalid,
			[]string{"Validation Errors Summary\n", ""},
			specresult.Invalid, "78685/57913",
			[]string{"Check properties on compliance has failed"},
			nil,
		},
		{
			"a warning leaves it valid", tabbed,
			[]string{below, "Validation Warnings Summary\nToo few probes\n" + below},
			specresult.Valid, "478860/356200", nil,
			[]string{"Too few probes"},
		},
		{
			"withdrawn by SPEC", flat,
			[]string{"345922 IR", "NC", "338484 SPEC", "NC SPEC", "266295 SPEC", "NC SPEC", below, "SPEC has determined that this result is not in compliance.\n" + below},
			specresult.NonCompliant, "/",
			[]string{"SPEC has determined that this result is not in compliance."},
			nil,
		},
		{"SPEC's notice above the headline", flat, []string{"Made-up", "SPEC has determined that this result is not in compliance.\nMade-up"}, specresult.NonCompliant, "338484/266295", []string{"SPEC has determined that this result is not in compliance."}, nil},
		{"a score that was not measured", invalid, []string{"57913 SPEC", "N/A SPEC"}, specresult.Invalid, "78685/", []string{"Check properties on compliance has failed"}, nil},
		{
			"a mail's subject quotes another headline", flat,
			[]string{"Made-up", "Subject: not 1 SPECjbb2015-Composite max-jOPS\n\nMade-up"},
			specresult.Valid, "338484/266295", nil, nil,
		},
		{
			"a remark above the report withdraws nothing", flat,
			[]string{"Made-up", "Non-compliant runs are in the other folder; this one is fine.\nMade-up"},
			specresult.Valid, "338484/266295", nil, nil,
		},
		{
			"a long style sheet", page,
			[]string{"<body", "<style>" + strings.Repeat("td { color: red }\n", 5000) + "</style><body"},
			specresult.Valid, "478860/356200", nil, nil,
		},
		{"a .raw file without its data shows no mark", raw, nil, specresult.Unknown, "478860/356200", nil, nil},
		{
			"but SPEC's can be in it", raw,
			[]string{"compliant =", "compliant = NC", "reason =", "reason = Late hardware"},
			specresult.NonCompliant, "478860/356200",
			[]string{"Late hardware"},
			nil,
		},
		{"a template has placeholders", raw, []string{"= 478860", "= <set by reporter>"}, specresult.Unknown, "/356200", nil, nil},
		{"console output", console, nil, specresult.Unknown, "78685/57913", nil, nil},
		{"with N/A", console, []string{"= 57913", "= N/A"}, specresult.Unknown, "78685/", nil, nil},
		{"in colour", console, []string{"= 57913", "= 57913\x1b[0m"}, specresult.Unknown, "78685/57913", nil, nil},
		{"the controller's output alone", console, []string{"RUN RESULT", "RUN"}, specresult.Unknown, "78685/", nil, nil},
	} {
		text := testkit.Sample(t, tt.sample)
		for edit := range slices.Chunk(tt.edits, 2) {
			text, _ = testkit.Alter(t, text, edit[0], edit[1])
		}
		r := parse(t, text)
		if r.Validity != tt.validity || scores(r) != tt.scores || !slices.Equal(r.Reasons, tt.reasons) || !slices.Equal(r.Warnings, tt.warnings) {
			t.Errorf("%s: got %s, %s, reasons %q, warnings %q", tt.reason, r.Validity, scores(r), r.Reasons, r.Warnings)
		}
		testkit.RoundTrip(t, r)
	}
}

func TestErrors(t *testing.T) {
	for _, tt := range []struct {
		reason, sample, old, new string
		want                     error
	}{
		{"a score that is no number", flat, "338484 SPEC", "33x SPEC", specresult.ErrMalformed},
		{"a step is missing", flat, "jOPS 334764 ", "jOPS ", specresult.ErrMalformed},
		{"an SLA point is missing", flat, "jOPS 198998 ", "jOPS ", specresult.ErrMalformed},
		{"a cell of the percentile table is missing", flat, "500us 148784 / 152504", "500us", specresult.ErrMalformed},
		{"a figure with too many digits", flat, "jOPS 198998", "jOPS " + strings.Repeat("9", 41), specresult.ErrTooLarge},
		{"a binding to billions of nodes", flat, "cpunodebind=0 ", "cpunodebind=0-2000000000 ", specresult.ErrTooLarge},
		{"a RUN RESULT line that is cut", console, ", critical-jOPS = 57913", "", specresult.ErrMalformed},
	} {
		text, line := testkit.Alter(t, testkit.Sample(t, tt.sample), tt.old, tt.new)
		_, err := jbb.Parse(strings.NewReader(text))
		var placed *specresult.Error
		// A binding is placed at the start of its notes.
		if !errors.Is(err, tt.want) || !errors.As(err, &placed) || placed.Position.Line != line && placed.Position.Line != line-1 {
			t.Errorf("%s: got %v, want %v at line %d", tt.reason, err, tt.want, line)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	text, curve := testkit.Sample(t, raw), testkit.Sample(t, folder+curveFile)
	template := replace(`(result\.(data|metric\S+) =).*`, "$1 <set by reporter>")(text)
	description, _, _ := strings.Cut(text, "jbb2015.result.")
	const log = "<Tue Jan 09> org.spec.jbb.controller: Binary log file is ./specjbb2015-C-20240109-00001.data.gz\n"
	for _, tt := range []struct{ reason, text, want string }{
		{"a template", template, "is a template, with no scores"},
		{"one without results", description, "it is a template, or only the start"},
		{"a score was deleted", replace(`.*metric.critical.*`, "")(text), "lacks one of its two scores"},
		{"the controller's log", log + "<Tue Jan 09> org.spec.jbb.controller: Run finished\n", "no result; the scores are in its report folder, result/specjbb2015-*/"},
		{"an agent's output", "SPECjbb2015 Java Business Benchmark\nPreparing to launch a backend.\n", "holds no run"},
		{"a fraction of a jOPS", resultLine("11.64"), "whole number"},
		{"a short row in the middle", strings.Replace(curve, ";27000.0", "", 1), "6 cells for 7 columns"},
		{"a share that is no percentage", strings.Replace(testkit.Sample(t, folder+mixFile), "[35%]", "[0.35]", 1), "does not state its expected share"},
		{"a page without a table", replace(`(?m)^(Pass/Fail|jOPS 334764).*`, "")(testkit.Sample(t, flat)), "lacks the max-jOPS table"},
		{"two pages", strings.Repeat(testkit.Sample(t, flat)+"\n", 2), "a second report"},
	} {
		_, err := jbb.Parse(strings.NewReader(tt.text))
		if !errors.Is(err, specresult.ErrMalformed) || !strings.Contains(err.Error(), tt.want) || strings.Contains(err.Error(), "cut short") {
			t.Errorf("%s: got %v", tt.reason, err)
		}
	}
}

func TestItemsAreLimited(t *testing.T) {
	const most = 1000
	for _, tt := range []struct{ reason, sample, before, item string }{
		{"JVM arguments", raw, "-Xms", "-Da=b "},
		{"the .raw file's properties", raw, "jbb2015.result.category", "jbb2015.other=1\n"},
		{"labels", raw, "os_Image_1(1)", "a(1),"},
		{"properties", flat, "specjbb.group.count", "specjbb.a 1 2\n"},
		{"the keys of one", flat, "probe=80", "a=1,"},
		{"words", flat, "probe=80", "a "},
		{"validations", flat, "Compare SM", "Check All PASSED\n"},
		{"notes", flat, "Level: COMPLIANCE", "a note\n"},
		{"warnings", flat, "Benchmark Results", "a warning\n"},
		{"points", folder + probesFile, "4523;88.0", "1;1\n"},
		{"cells", folder + probesFile, "88.0", ";"},
		{"attempts", console, "  7070s", "(1%) IR = 1 (rIR:aIR:PR = 1:1:1) [OK]\n"},
	} {
		text, _ := testkit.Alter(t, testkit.Sample(t, tt.sample), tt.before, strings.Repeat(tt.item, most+1)+tt.before)
		if _, err := readWith(t, text, specresult.Limits{Items: most}); !errors.Is(err, specresult.ErrTooLarge) {
			t.Errorf("%s: got %v", tt.reason, err)
		}
	}
}

func TestTopologyCannotExplode(t *testing.T) {
	text := testkit.Sample(t, raw)
	text, _ = testkit.Alter(t, text, "= os_Image_1(1)", "= "+strings.Repeat("os_Image_1(1), ", 3000))
	text, _ = testkit.Alter(t, text, "= jvm_Backend_1(4)", "= "+strings.Repeat("jvm_Backend_1(4), ", 3000))
	if _, err := jbb.Parse(strings.NewReader(text)); !errors.Is(err, specresult.ErrTooLarge) {
		t.Errorf("nine million JVMs: got %v", err)
	}
}

func TestCutShort(t *testing.T) {
	for sample, last := range map[string]string{flat: "345922 IR", page: "463895 IR", invalid: "82221 IR", raw: "benchmark.version ="} {
		text := testkit.Sample(t, sample)
		end := strings.LastIndex(text, last) + len(last) - 1
		for cut := end; cut >= 0; cut -= 1 + (end-cut)/40 { // closest together near the end
			if r, err := jbb.Parse(strings.NewReader(text[:cut])); err == nil {
				t.Fatalf("%s cut at %d of %d is read as whole: %v", sample, cut, len(text), r)
			}
		}
	}
}

func TestSeveralRuns(t *testing.T) {
	one := testkit.Sample(t, console)
	two, _ := testkit.Alter(t, one, "= 57913", "= 58000")
	_, last, _ := strings.Cut(one, "report-00001\n")
	for _, tt := range []struct {
		reason, text string
		want         []string
	}{
		{"a script appended a second run", one + two, []string{"78685/57913", "78685/58000"}},
		{"the log and the console each printed the line", one + last, []string{"78685/57913"}},
	} {
		in, err := specresult.NewInput(strings.NewReader(tt.text), "", specresult.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for r, err := range jbb.Format().Read(in) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, scores(r.(*jbb.Result)))
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v", tt.reason, got)
		}
	}
	if _, err := jbb.Parse(strings.NewReader(one + two)); err == nil || !strings.Contains(err.Error(), "Load") {
		t.Errorf("Parse of two runs: %v", err)
	}
}

func TestProperties(t *testing.T) {
	want := []jbb.Property{
		{Name: "specjbb.forkjoin.workers", Default: "8", Values: []jbb.PropertyValue{
			{Agent: "Controller", Value: "4"}, {Agent: "Controller", Key: "Tier1", Value: "9"}, {Agent: "Backend", Value: "6"},
		}},
	}
	text, _ := testkit.Alter(t, testkit.Sample(t, flat), "Default Controller\n", "Default Controller Backend\nspecjbb.forkjoin.workers 8 {=4, Tier1=9} 6\n")
	if diff := cmp.Diff(want, parse(t, text).Properties[:1]); diff != "" {
		t.Errorf("the pasted table:\n%s", diff)
	}
	r := parse(t, edited(t, testkit.Sample(t, flat), "probe=80}", "probe=80"))
	expect(t, "a pasted map that never closes", r.Properties[1].Values, "[{Controller  {=64, probe=80}]")
}

func fuzz(f *testing.F, samples ...string) {
	for _, name := range samples {
		f.Add(testkit.Sample(f, name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := jbb.Parse(strings.NewReader(text))
		testkit.Sound(t, r, err)
	})
}

func FuzzPage(f *testing.F)    { fuzz(f, flat, page, invalid) }
func FuzzRaw(f *testing.F)     { fuzz(f, raw) }
func FuzzConsole(f *testing.F) { fuzz(f, console) }
func FuzzData(f *testing.F) {
	fuzz(f, folder+curveFile, folder+mixFile, folder+probesFile, folder+irprFile, folder+pingsFile)
}
