package jbb_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
)

// edited returns a text with each pair's pattern replaced by its second.
func edited(t *testing.T, text string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		pattern := regexp.MustCompile("(?m)" + pair[0])
		if !pattern.MatchString(text) {
			t.Fatalf("the sample does not match %q", pair[0])
		}
		text = pattern.ReplaceAllString(text, pair[1])
	}
	return text
}

// outline gives the shape of what a text reads as, or its error.
func outline(text string) string {
	r, err := jbb.Parse(strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s|%s %s %s %s, %d cores;", r.Vendor, r.Model, r.Benchmark.Variant, scores(r), r.Validity, r.Totals.Cores)
	for _, s := range r.Systems {
		fmt.Fprintf(&b, " %s %s with %d products and", s.Role, s.Hardware.Model, len(s.Software))
		for _, jvm := range s.JVMs {
			fmt.Fprintf(&b, " %d %s", jvm.Count, jvm.Role)
		}
		b.WriteString(";")
	}
	fmt.Fprintf(&b, " by %s; %d steps, %d points, %d cells, %d checks, reasons %q, warnings %q, diagnostics %v",
		r.Test.TestedBy, len(r.Steps), len(r.SLAs), len(r.Crossings), len(r.Validations), r.Reasons, r.Warnings, r.Source.Diagnostics)
	return b.String()
}

// A reading is a sample with edits. Want is a part of its outline; if it is empty, the edits change nothing.
type reading struct {
	reason, want string
	edits        []string
}

func reads(reason, want string, edits ...string) reading { return reading{reason, want, edits} }

func checkReadings(t *testing.T, sample string, readings ...reading) {
	t.Helper()
	text := testkit.Sample(t, sample)
	unchanged := outline(text)
	for _, tt := range readings {
		got := outline(edited(t, text, tt.edits...))
		if !strings.Contains(got, tt.want) || (tt.want == "" && got != unchanged) {
			t.Errorf("%s: got %s", tt.reason, got)
		}
	}
}

func TestANoteIsNoHeading(t *testing.T) {
	text := testkit.Sample(t, flat)
	for reason, note := range map[string]string{
		"the topology's tree has hardware next":  "SUT",
		"so has a side's title":                  "SUT Description",
		"which names a side":                     "Memory Configuration\nOther slots are empty",
		"in three words at most":                 "SUT in its default Configuration\nHardware prefetch is on",
		"and ends in a fixed one":                "Driver updated\nHardware prefetch is on",
		"a block has a label":                    "Hardware\nName plates are missing",
		"which is short":                         "Hardware was checked by hand\nName plates are missing",
		"a configuration has its images next":    "Hardware",
		"and its own title above them":           "Patched\nOS Images are stock",
		"nor is a note a field":                  "Command Line flags are stock",
		"an item of a list starts nothing":       "  • Topology",
		"the overall vendor has its URL next":    "Vendor defaults",
		"a quoted headline has no details below": "It beat 1 SPECjbb2015-MultiJVM max-jOPS",
	} {
		noted := edited(t, text, "^(Notes One backend.*)", "$1\n"+note+"\nThe end")
		if got := outline(noted); got != outline(text) {
			t.Errorf("%s: got %s", reason, got)
		} else if kept := parse(t, noted).Source.Text("hw_1.jvm_Backend_1.notes"); !strings.Contains(kept, "The end") {
			t.Errorf("%s: the notes are %q", reason, kept)
		}
	}
}

func TestShapesOfTheHead(t *testing.T) {
	const summary, curve = "^Benchmark Results Summary\n", "^Overall Throughput RT curve\n"
	checkReadings(t, flat,
		reads("the name above the scores", "", "2U 338484", "2U\n338484"),
		reads("no name at all", "Borealis Computer| MultiJVM", `(?s)\A.*?2U 338484`, "338484"),
		reads("the category above the test's details is no summary", "", "^Tested by", "SPECjbb2015-MultiJVM\n$0"),
		reads("the mark glued to the name", "|Tundra 2U MultiJVM 338484/266295 invalid", "2U 338484", "2UINVALID RESULT: 338484"),
		reads("the mark in small letters", "|Tundra 2U MultiJVM 338484/266295 invalid", "2U 338484", "2U Invalid result: 338484"),
		reads("half of it is a name", "2U Result MultiJVM 338484/266295 valid", "2U 338484", "2U Result 338484"),
		reads("so is the other half", "Invalid 2U MultiJVM 338484/266295 valid", "2U 338484", "Invalid 2U 338484"),
		reads("two figures for critical-jOPS", "has critical-jOPS twice", "^266295 SPEC", "1 SPECjbb2015-MultiJVM critical-jOPS\n$0"),
		reads("a category without the benchmark is no score", "", "^Tested by", "1 MultiJVM max-jOPS\n$0"),
		reads("nor is another category", "", "^Tested by", "1 SPECjbb2015-Lite max-jOPS\n$0"),
		reads("a page without critical-jOPS", "lacks both scores", "^266295 SPEC.*\n", ""),
		reads("unless SPEC withdrew it", "338484/ non-compliant", "^266295 SPEC.*", "SPEC has determined that this result is not in compliance."),
		reads("the sponsor is not the vendor", "Borealis Computer|Tundra 2U", "^VendorBorealis Computer", "VendorB.C. Ltd"),
		reads("the chart's title may start the summary", "", summary, ""),
		reads("and so may the category", "", summary, "SPECjbb2015-MultiJVM: Multiple JVMs/Single Host\n"),
		reads("but no other line on the benchmark", `warnings ["SPECjbb2015-Composite is slow"]`, summary, "SPECjbb2015-Composite is slow\n$0"),
		reads("or on a JVM", `warnings ["The JVM is slow"]`, summary, "The JVM is slow\n$0"),
		reads("a category in the summary is named in full", "", curve, "Composite chart\nSPECjbb2015-Lite\n"),
		reads("the overall description without its title", "", "^Overall SUT.*\n", ""),
		reads("a line of the summary does not start it", "", curve, "${0}Vendor results\nTotal Cores: see below\n"),
		reads("it may lack its second line", "", "^Vendor URL.*\n(System Source)", "$1"),
		reads("a short title of warnings", `reasons ["Bad"], warnings ["Odd"]`, "2U 338484", "2U INVALID RESULT: 338484", summary, "Errors\nBad\nWarnings\nOdd\n$0"),
		reads("a complaint may end like a title", `warnings ["See the Summary"]`, summary, "See the Summary\n$0"),
	)
}

func TestShapesOfTheScores(t *testing.T) {
	const (
		tables    = `(?s)^Pass/Fail.*?^Note$`
		withdrawn = "SPEC has determined that this result is not in compliance.\nBenchmark Results"
	)
	checkReadings(t, flat,
		reads("a note between a heading and its figures", "", "^jOPS ", "See below\njOPS "),
		reads("one that starts like the figures", "", "^Pass/Fail", "jOPS are a rate\n$0"),
		reads("or like a row of cells", "", "^Pass/Fail", "500us is short\n$0", "^Note$", "Status is good"),
		reads("or like the percentiles", "", "^1000us", "99-th counts\n$0"),
		reads("an outcome outside the validation tables", "", "^Note$", "All steps PASSED"),
		reads("a first check without a name", "2 checks", "^Check properties on compliance All", "All"),
		reads("a step that was not run", "4 steps", "Fail Fail Fail", "Fail Fail -"),
		reads("or was withdrawn", "4 steps", "Fail Fail Fail", "Fail Fail NC"),
		reads("any other outcome", "not Pass or Fail", "Fail Fail Fail", "Fail Fail Maybe"),
		reads("N/A is one figure", "", "^500us 148784", "500us N/A"),
		reads("a high bound that was not measured", "", "345922 IR", "N/A"),
		reads("a limit of nothing", "not a response time", `\(us\) 10000`, "(us) 0"),
		reads("or of days", "not a response time", `\(us\) 10000`, "(us) 99999999999"),
		reads("a run without max-jOPS has no tables", "/266295 valid", "338484 SPEC", "N/A SPEC", tables, ""),
		reads("nor has one without critical-jOPS", "338484/ valid", "266295 SPEC", "N/A SPEC", tables, ""),
		reads("the footer shows the end", "", `^High-bound \(settled.*`, "SPECjbb2015 Version: [SPECjbb2015 1.03, Nov 14, 2019]"),
		reads("a withdrawn page may have neither", "non-compliant", "^High-bound.*", "", "Benchmark Results", withdrawn),
		reads("no JVMs", "lacks the configuration", `(?s)^JVM Instance jvm_Ctr.*?^max-jOPS =`, "max-jOPS ="),
		reads("no configuration", "lacks the configuration", `(?s)^Hardware\nOS Images.*?^OS Image os`, "OS Image os"),
	)
}

func TestShapesOfTheTopology(t *testing.T) {
	const driverJVMs = `jvm_Ctr_1\(1\), jvm_TxInjector_1\(4\)`
	checkReadings(t, glued,
		reads("a controller alone makes a driver", "driver Stratus 100", driverJVMs, "jvm_Ctr_1(1)"),
		reads("so do injectors", "driver Stratus 100", driverJVMs, "jvm_TxInjector_1(4)"),
		reads("but not beside a backend", "sut Stratus 100", driverJVMs, "$0, jvm_Backend_1(1)"),
		reads("or in one JVM with it", "sut Stratus 100", "Benchmark TxInjector", "Benchmark TxInjector, Backend"),
		reads("all three parts are a composite JVM", "sut Stratus 100 with 4 products and 1 controller 4 composite", "Benchmark TxInjector", "$0, Backend, Controller"),
		reads("whatever else it is called", "4 composite;", "Benchmark TxInjector", "Benchmark Composite (Backend)"),
		reads("a time server does not drive", "sut Stratus 100", driverJVMs, "jvm_Ctr_1(1)", "Benchmark Controller", "Benchmark Time server"),
		reads("a JVM that is not described", "driver Stratus 100", driverJVMs, "$0, jvm_Lost(1)"),
		reads("an image that is not", "driver Stratus 100", `os_Image_2\(1\)`, "$0, os_Lost(1)"),
		reads("semicolons in a list", "", `\(1\), jvm_Tx`, "(1); jvm_Tx"),
		reads("one label on both sides", "", "hw_2", "hw_1"),
		reads("other hardware is no software", "", "(network_1\nName)None", "${1}Switch"),
	)
}

func TestShapesOfARawFile(t *testing.T) {
	const data, scores = `^.*result\.data.*\n`, `(metric\S+ =).*`
	const whole = "478860/356200 unknown, 128 cores; sut Stratus 900 with 4 products and 4 backend; driver Stratus 100 with"
	checkReadings(t, raw,
		reads("one label on both sides", whole, "hw_2", "hw_1"),
		reads("only the results", "| Distributed 478860/356200", `^jbb2015\.(test|config).*\n`, ""),
		reads("a block under the wrong area is none", whole, "^jbb2015.result.category", "jbb2015.product.SUT.system.config_9.nSystems=1\n$0"),
		reads("names that are no SLA point", "5 points", "^jbb2015.result.category",
			"jbb2015.result.SLA-jOPS=1\njbb2015.result.SLA-10000-unit=1\njbb2015.result.settled-jOPS=1\n$0"),
		reads("a reported run may have no scores", "Distributed / unknown", scores, "$1"),
		reads("without data, max-jOPS alone is no template", "478860/ unknown", data, "", "= 356200", "="),
		reads("nor is critical-jOPS", "/356200 unknown", data, "", "= 478860", "="),
		reads("max-jOPS was deleted", "lacks one of its two scores", `^.*metric\.max.*\n`, ""),
		reads("cut after the data", "ends without its scores", `(?s)^jbb2015.result.compliant =.*`, ""),
		reads("cut after the scores", "without the benchmark's version", `(?s)^jbb2015.result.SLA-10000.*`, ""),
		reads("cut inside the version", "without the benchmark's version", `(?s)(version = 1\.0)3.*`, "$1"),
		reads("a whole version may be last", whole, `^.*version\.date.*`, ""),
		reads("a short one need not be cut", whole, `version = 1\.03`, "version = 2"),
		reads("without data, no version is due", whole, data, "", `^jbb2015.benchmark.*`, ""),
	)
	r := parse(t, testkit.Sample(t, raw))
	for _, name := range []string{"test.testedBy", "config.SUT.system.config_1.nSystems", "result.category"} {
		expect(t, "a known property is kept under its own key only", r.Source.Text(name), "")
	}
}
