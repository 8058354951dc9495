package web_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
	"github.com/disclosure/disclosure/web"
)

// edited returns a sample with each old text replaced by the new one that follows it.
func edited(t *testing.T, sample string, edits ...string) string {
	t.Helper()
	text := testkit.Sample(t, sample)
	for edit := range slices.Chunk(edits, 2) {
		text, _ = testkit.Alter(t, text, edit[0], edit[1])
	}
	return text
}

// A figure that is absent is not a wrong one: a rule skips without it, or warns that it saw only a part.
func TestAbsentFigures(t *testing.T) {
	var none specresult.Number
	for _, tt := range []struct {
		reason string
		remove func(*web.Result)
		want   string // the rules that do not pass
	}{
		{"the score", func(r *web.Result) { r.Metrics[0].Value = none }, "skip median, skip capacity"},
		{"the requested connections", func(r *web.Result) { r.Requested = none },
			"skip conformance, skip fileset, skip ops-per-connection, skip littles-law"},
		{"the file set", func(r *web.Result) { r.FileSet = none }, "skip fileset"},
		{"the summary's median, which only repeats the score", func(r *web.Result) { r.Summary.Median = none }, ""},
		{"a count in the summary", func(r *web.Result) { r.Summary.Conforming[0] = none }, "part median"},
		{"a count in the details", func(r *web.Result) { r.Iterations[0].Conforming = none }, "skip median, part conformance"},
		{"a percentage", func(r *web.Result) { r.Iterations[0].Percent = none }, "part conformance"},
		{"a throughput", func(r *web.Result) { r.Iterations[0].Throughput = none }, "part ops-per-connection, part littles-law"},
		{"a bit rate", func(r *web.Result) { r.Iterations[0].BitRate = none }, "part bit-rate"},
		{"the network's speed", func(r *web.Result) { r.Network.Speed = 0 }, "skip capacity"},
		{"the number of links", func(r *web.Result) { r.Network.Nets, r.Network.ControllerCount = 0, 0 }, "skip capacity"},
		{"the summary of a run that failed", func(r *web.Result) { r.Validity, r.Summary = specresult.Invalid, web.Summary{} }, ""},
		{"rows that SPEC withdrew", func(r *web.Result) { r.Validity, r.Iterations = specresult.NonCompliant, r.Iterations[:2] },
			"skip iterations, skip median"},
	} {
		r := parse(t, testkit.Sample(t, flat))
		tt.remove(r)
		var got []string
		for _, f := range specresult.Check(r, web.Rules()...) {
			status := string(f.Status)
			if strings.Contains(f.Message, "could be checked") {
				status = "part"
			}
			if f.Status != specresult.Pass {
				got = append(got, status+" "+strings.TrimPrefix(f.Rule, "web/"))
			}
		}
		if strings.Join(got, ", ") != tt.want {
			t.Errorf("without %s: got %q", tt.reason, got)
		}
	}
}

func TestScoreOverItsBoundHidesNoIteration(t *testing.T) {
	text, line := testkit.Alter(t, edited(t, flat, "= 2396", "= 2880"), "2388\t99.5%", "2880\t120.0%")
	testkit.Finds(t, parse(t, text).Validate(), "web/conformance", specresult.Fail, line)
}

func TestTimeWaitIsLabelledUnderTwiceTheMSL(t *testing.T) {
	r := parse(t, edited(t, flat, "30 (Non RFC1122)", "180", "60 (Non", "240 (Non"))
	testkit.Finds(t, r.Validate(), "web/network", specresult.Pass, 0)
}

func TestLinesOfTheBanner(t *testing.T) {
	for _, tt := range []struct{ reason, lines, want string }{
		{"a score is no part of the banner's text", "SPECweb99 = 2396", "valid 2396 [] []"},
		{"a later score is, however far below", "SPECweb99 = 2396\nbeta\nSPECweb99 = 1", "valid 2396 [] [beta SPECweb99 = 1]"},
		{"a name in a sentence is no score", "SPECweb99 on Linux\nSPECweb99 = 2396", "valid 2396 [] [SPECweb99 on Linux]"},
		{"nor is a count of things", "8 SPECweb99 clients\nSPECweb99 = 2396", "valid 2396 [] [8 SPECweb99 clients]"},
		{"nor a word before the name", "Tuned SPECweb99\nSPECweb99 = 2396", "valid 2396 [] [Tuned SPECweb99]"},
		{"nor a bullet", "Quill * SPECweb99\nSPECweb99 = 2396", "valid 2396 [] [Quill * SPECweb99]"},
		{"nor the name alone", "SPECweb99\nSPECweb99=\nSPECweb99 = 2396", "valid 2396 [] [SPECweb99 SPECweb99=]"},
		{"SPEC's mark before the name", "NC SPECweb99", "non-compliant  [] []"},
		{"a failed run has dashes there", "-- SPECweb99\nINVALID", "invalid  [] []"},
		{"an error under the mark starts the reasons", "INVALID\nbeta\n2 errors:\nToo slow", "invalid  [2 errors: Too slow] [beta]"},
		{"without the mark it is a word like any", "SPECweb99 = 2396\nError-correcting memory", "valid 2396 [] [Error-correcting memory]"},
	} {
		r := parse(t, edited(t, flat, "SPECweb99 = 2396", tt.lines))
		others := strings.Split(r.Source.Text("banner"), "\n")[2:] // below the two vendors
		if got := fmt.Sprintf("%v %v %v %v", r.Validity, r.Metrics[0].Value, r.Reasons, others); got != tt.want {
			t.Errorf("%s: got %s", tt.reason, got)
		}
	}
}

func TestListOfErrors(t *testing.T) {
	const only = "Only 2 iterations were run; 3 are needed."
	for _, tt := range []struct{ reason, lines, want string }{
		{"the list may be empty", "None\nN/A", "[]"},
		{"or say so", "No Validation Errors Found", "[]"},
		{"a subheading is no error", "Class Errors\nToo slow", "[Too slow]"},
		{"an error may start as an empty list does", "No reply from client 2", "[No reply from client 2]"},
		{"or end so", "File Not Found", "[File Not Found]"},
		{"the footer may start with whom to ask", "Too slow\nFor questions, ask the tester.", "[Too slow]"},
		{"with SPEC's name", "Too slow\nStandard Performance Evaluation Corporation", "[Too slow]"},
		{"or with its address", "Too slow\nwebmaster@spec.org", "[Too slow]"},
	} {
		if got := fmt.Sprint(parse(t, edited(t, invalid, only, tt.lines)).Reasons); got != tt.want {
			t.Errorf("%s: got %s", tt.reason, got)
		}
	}
}

func TestRowsOfTheTables(t *testing.T) {
	for _, tt := range []struct{ reason, old, new, want string }{
		{"the mark in the summary", "Median\t2396", "Median\t2396\nINVALID", "invalid [2400 2388 2396] 341.6 0"},
		{"the mark under the details is no note", "Tue Mar", "INVALID\nTue Mar", "invalid [2400 2388 2396] 341.6 0"},
		{"the mark in place of a figure", "3\t2396\n", "3\tINVALID\n", "invalid [2400 2388] 341.6 0"},
		{"a remark may start with a count", "Median\t2396", "Median\t2396\n3 iterations were run", "valid [2400 2388 2396] 341.6 0"},
		{"a header may be wrapped to two words", "Simultaneous Connections", "\nSimultaneous Connections", "valid [2400 2388 2396] 341.6 0"},
		{"a whole bit rate is not cut if the time is whole too", "348.9\t2.86\t341.6", "349\t2.86\t342", "valid [2400 2388 2396] 342 0"},
		{"nor is one of 0", "341.6", "0", "valid [2400 2388 2396] 0 0"},
	} {
		r := parse(t, edited(t, flat, tt.old, tt.new))
		if got := fmt.Sprintf("%v %v %v %d", r.Validity, r.Summary.Conforming, r.Iterations[0].BitRate, len(r.Notes)); got != tt.want {
			t.Errorf("%s: got %s", tt.reason, got)
		}
	}
}

// A line among the notes stays one of them, unless it is the heading of others.
func TestHeadingsAmongNotes(t *testing.T) {
	for _, tt := range []struct{ reason, line, key string }{
		{"a topic in capitals", "DISK NOTES", "server.notes.disk_notes"},
		{"a sentence is too long for a topic", "Patched as in the Release Notes", "server.notes.sut_notes"},
		{"a setting is no topic", "docs=Release Notes", "server.notes.sut_notes"},
	} {
		r := parse(t, edited(t, flat, "SUT Notes\n", "SUT Notes\n"+tt.line+"\n"))
		if !strings.Contains(r.Source.Text(tt.key), "One disk") {
			t.Errorf("%s: %s holds %q", tt.reason, tt.key, r.Source.Text(tt.key))
		}
	}
	r := parse(t, edited(t, flat, "Other Software\tNone\n", "Other Software\tNone\n\nNotes\nA spare disk\n"))
	if r.HTTP.Name != "Quill 3.1" {
		t.Errorf("notes inside the configuration do not end it, but the HTTP software is %q", r.HTTP.Name)
	}
}

func TestWhatAReportMayLack(t *testing.T) {
	between := func(from, to string) string {
		text := testkit.Sample(t, flat)
		return text[strings.Index(text, from):strings.Index(text, to)]
	}
	summary, details := between("Performance", "Configuration"), between("Test Run Details", "Tue Mar")
	dates := between("Availability Dates", "Hardware\nVendor")
	for _, tt := range []struct {
		reason string
		edits  []string
		want   specresult.Validity
	}{
		{"a run that failed early has no tables", []string{"= 2396", "= INVALID", summary, "", details, ""}, specresult.Invalid},
		{"a withdrawn result may have lost its details", []string{"= 2396", "= NC", details, ""}, specresult.NonCompliant},
		{"without the dates, the title marks a report", []string{dates, ""}, specresult.Valid},
		{"as does that of SSL", []string{dates, "", "SPECweb99 Result", "SPECweb99_SSL Result"}, specresult.Valid},
		{"a remark above the title is no part of it", []string{"SPECweb99 Result", "Is it INVALID?\nSPECweb99 Result"}, specresult.Valid},
		{"nor above that of SSL", []string{"SPECweb99 Result", "Is it INVALID?\nSPECweb99_SSL Result"}, specresult.Valid},
	} {
		r, err := web.Parse(strings.NewReader(edited(t, flat, tt.edits...)))
		if err != nil || r.Validity != tt.want {
			t.Errorf("%s: got %v, %v", tt.reason, r, err)
		}
	}
	_, err := web.Parse(strings.NewReader(edited(t, flat, "1\t2400\n2\t2388\n3\t2396\n", "")))
	if !errors.Is(err, specresult.ErrMalformed) {
		t.Errorf("a valid run needs its summary, but got %v", err)
	}
}

func TestNotesNameSoftwareAndFlags(t *testing.T) {
	honest := parse(t, testkit.Sample(t, flat)).SUT()
	for _, tt := range []struct{ reason, lines, want string }{
		{"a compiler, and each of its flags once", "Compiled with cc 4.1 (beta)\n-O3 -march=k8\n-O3 -shared", "compiler cc (4.1), -O=3, -march=k8, -shared"},
		{"flags of nothing that is named", "-a -b", ""},
		{"a list that starts with dashes", "Compiled using Acme C++ 7.0\n- see the archive", "compiler Acme C++ (7.0)"},
		{"firmware", "System ROM: P29 01/31/2002\nRAID Firmware version 1.10", "firmware System ROM (P29 01/31/2002), firmware RAID Firmware (1.10)"},
		{"a remark on it has no version", "BIOS: 2 ports disabled", ""},
		{"a driver", "Ethernet Driver e100 ver. 2.1.6", "other Ethernet Driver e100 (2.1.6)"},
	} {
		var got []string
		sut := parse(t, edited(t, flat, "SUT Notes\n", "SUT Notes\n"+tt.lines+"\n")).SUT()
		for _, s := range sut.Software {
			if !slices.Contains(honest.Software, s) {
				got = append(got, fmt.Sprint(s.Kind, " ", s))
			}
		}
		for _, s := range sut.Tuning {
			if s.Layer == tuning.LayerCompiler {
				got = append(got, s.String())
			}
		}
		if strings.Join(got, ", ") != tt.want {
			t.Errorf("%s: got %q", tt.reason, got)
		}
	}
}

func TestControllersTakeTheirCountAndSpeed(t *testing.T) {
	r := parse(t, edited(t, flat, "2 x Gigabit Ethernet adapter", "Integrated QX7"))
	if got := fmt.Sprint(r.SUT().Hardware.NICs); got != "[2 x 1 Gbit/s NIC]" {
		t.Errorf("got %s", got)
	}
}

func TestHonestRunsBreakOnlyCompliance(t *testing.T) {
	failures := parse(t, testkit.Sample(t, invalid)).Validate().With(specresult.Fail)
	if len(failures) == 0 || slices.ContainsFunc(failures, func(f specresult.Finding) bool { return f.Checks != specresult.Compliance }) {
		t.Errorf("a run of two iterations: got %v", failures)
	}
}
