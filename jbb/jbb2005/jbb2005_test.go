package jbb2005_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb/jbb2005"
	"github.com/disclosure/disclosure/specresult"
)

// edited returns a sample in which each odd string has replaced the one before it.
func edited(t testing.TB, extension string, pairs ...string) string {
	t.Helper()
	text := testkit.Sample(t, "jbb2005/wren."+extension)
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("the sample does not hold %q", pairs[i])
		}
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}

func parse(t testing.TB, text string) *jbb2005.Result {
	t.Helper()
	r, err := jbb2005.Parse(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRenderingsAgree(t *testing.T) {
	text, page, raw := parse(t, edited(t, "txt")), parse(t, edited(t, "html")), parse(t, edited(t, "raw"))
	testkit.Golden(t, "wren.json", testkit.Dump(t, text))
	if diff := testkit.Disagreement(text, page); diff != "" {
		t.Error("the page:", diff)
	}
	described := func(r *jbb2005.Result) specresult.Result {
		return &jbb2005.Result{Report: specresult.Report{Benchmark: r.Benchmark, Test: r.Test, Dates: r.Dates, Totals: r.Totals, Systems: r.Systems}}
	}
	if diff := testkit.Disagreement(described(text), described(raw)); diff != "" {
		t.Error("the .raw file:", diff)
	}
	if raw.Metrics[0].Value.Known() || !raw.RecomputedBOPS().Overlaps(text.Metrics[0].Value.Interval()) ||
		raw.Validity != specresult.Unknown || fmt.Sprint(raw.Parameters()) != "[{JVMs 1}]" {
		t.Errorf("a .raw file has no verdict and no score, but its points give the score: %v, %v", raw, raw.RecomputedBOPS())
	}
	if runs := specresult.GroupRuns([]*jbb2005.Result{text, page, raw}); len(runs) != 1 {
		t.Errorf("the files count as %d runs", len(runs))
	}
	for _, r := range []*jbb2005.Result{text, page, raw} {
		testkit.RoundTrip(t, r)
		if objections := r.Validate().With(specresult.Fail, specresult.Warn); len(objections) > 0 || (r != raw && len(r.Source.Diagnostics) > 0) {
			t.Errorf("%v, %v", objections, r.Source.Diagnostics)
		}
	}
}

const (
	valid    = "No errors.  Valid run."
	headline = "SPECjbb2005 bops = 76738, SPECjbb2005 bops/JVM = 76738"
)

func TestVerdictsAndScores(t *testing.T) {
	for _, c := range []struct{ reason, text, want string }{
		{"an invalid run keeps its score, and its reason counts once",
			edited(t, "txt", "Validity\n"+valid, "Validity\nINVALID: too few points", valid, "*** Invalid Result\nINVALID: too few points"),
			`76738 invalid ["INVALID: too few points"] [] 4`},
		{"a reason goes on after a blank line", edited(t, "txt", "Validity\n"+valid, "Validity\n INVALID: late\n\n elapsed / intended =117 > 115%"),
			`76738 invalid ["INVALID: late" "elapsed / intended =117 > 115%"] [] 4`},
		{"the mark in a page's title", edited(t, "html", "<FONT>SPEC", "<FONT> Invalid</FONT><FONT>SPEC"), "76738 invalid [] [] 4"},
		{"a warning leaves a run valid", edited(t, "txt", valid, "Warning: odd\n"+valid), `76738 valid [] ["Warning: odd"] 4`},
		{"n/a is no score", edited(t, "txt", "76738", "n/a"), " valid [] [] 4"},
		{"the headline of kit 1.04", edited(t, "txt", headline, "SPECjbb2005        76738 bops"), "76738 valid [] [] 4"},
		{"and on its page", edited(t, "html", headline, "SPECjbb2005 =  76738   bops"), "76738 valid [] [] 4"},
		{"a failed check of the kit", edited(t, "raw", "200_check=true", "200_check=false"),
			` invalid ["the JVM failed the kit's conformance check (result.validity.200_check=false)"] [] 4`},
		{"the stars give N, though the tester has set another than the processors", edited(t, "txt", "to Java       4", "to Java       9"), "76738 valid [] [] 4"},
		{"a warning gives N", edited(t, "txt", "Validity\n", "Validity\nWarning: all points from 5 to 10 are averaged\n"),
			`76738 valid [] ["Warning: all points from 5 to 10 are averaged"] 5`},
		{"N was not run, so the first star is not N", edited(t, "txt", "* 4  ", "  4  ", "to Java       4", "to Java       9",
			"Validity\n", "Validity\nWarning: Missing point: 0 will used for point 4.\n"),
			`76738 valid [] ["Warning: Missing point: 0 will used for point 4."] 4`},
		{"nothing but the processors gives N", edited(t, "txt", "* 8  ", "  8  ", "to Java       4", "to Java       9"), "76738 valid [] [] 9"},
	} {
		r := parse(t, c.text)
		if got := fmt.Sprintf("%v %s %q %q %d", r.Metrics[0].Value, r.Validity, r.Reasons, r.Warnings, r.ExpectedPeak); got != c.want {
			t.Errorf("%s: got %s", c.reason, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	text, raw := edited(t, "txt"), edited(t, "raw")
	for _, c := range []struct{ reason, text, says string }{
		{"a text that ends in its details", strings.Split(text, "    8   75447")[0], "cut short"},
		{"a point without details", regexp.MustCompile(`(?s)    8   75447.*?\n\n`).ReplaceAllString(text, ""), "lacks the details"},
		{"details of another point", edited(t, "txt", "    2   41020", "    9   41020"), "for 9 warehouses"},
		{"a row without a figure", edited(t, "txt", "192184 4.20", "192184"), "lacks a figure"},
		{"a seventh transaction", edited(t, "txt", "    2   41020", "payment 1 1 1\n    2   41020"), "only 6 kinds"},
		{"a score that is no row", edited(t, "txt", "2                41020", "2"), "their throughput"},
		{"no headline", edited(t, "txt", headline, ""), "its headline"},
		{"two .raw files in one", raw + raw, "a second run"},
		{"a .raw file that ends after three points", strings.Split(raw, "result.test4.")[0], "cut short"},
		{"or within one, even if it is invalid", strings.Split(edited(t, "raw", "200_check=true", "200_check=false"), "result.test4.company.score")[0], "cut short"},
		{"a .raw file that ends in its description", raw[:500], "cut short"},
	} {
		if _, err := jbb2005.Parse(strings.NewReader(c.text)); !errors.Is(err, specresult.ErrMalformed) || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v", c.reason, err)
		}
	}
}

func TestSampleDescriptionIsNoMachine(t *testing.T) {
	const description = "config.benchmark_version=SPECjbb2005 1.07\ninput.expected_peak_warehouse=2\n" +
		"config.hw.nchips=1\nconfig.hw.memory=4096\nconfig.sw.tuning=<LI>bufcache=1024</LI>\n"
	for _, c := range []struct {
		reason, more, want string
		status             specresult.Status
	}{
		{"the sample", "config.hw.model=TurboBlaster 2\nconfig.sw.JVM=Phobic Java 1.5.0", " {0 0 0 0 0 B} 0", specresult.Warn},
		{"Java's own properties stay", "config.hw.model=TurboBlaster 2\njava.vm.name=Example VM\nos.name=Linux", " {0 0 0 0 0 B} 1", specresult.Warn},
		{"only the name was filled in", "config.hw.model=Wren\nconfig.hw.memory_description=punch cards", "Wren {1 0 0 0 0 B} 1", specresult.Warn},
		{"a real machine may have the sample's figures", "config.hw.model=Wren", "Wren {1 1 0 0 4 GiB} 1", specresult.Pass},
	} {
		r := parse(t, description+c.more)
		if got := fmt.Sprint(r.Model, " ", r.Totals, " ", len(r.Systems)); got != c.want || r.Source.Text("sut.memory") != "4096" {
			t.Errorf("%s: got %s", c.reason, got)
		}
		testkit.Finds(t, r.Validate(), "jbb2005/sample-description", c.status, 0)
	}
}

func TestSeveralJVMs(t *testing.T) {
	text := edited(t, "html", "bops/JVM = 76738", "bops/JVM = 38369", "<TR><TD><B>OS Version", "<TR><TD>JVM Instances<TD>2</TR><TR><TD><B>OS Version",
		"<H4>Details", "<TABLE><TR><TH>Warehouses<TH>SPECjbb2005 bops<TH>Incl. in metric<TR><TD>1<TD>9</TABLE><H4>Details")
	r := parse(t, text)
	if len(r.Points) > 0 || r.SUT().JVMs[0].Count != 2 {
		t.Errorf("one JVM's points are not the run's: %+v", r.Details)
	}
	testkit.Finds(t, r.Validate(), "jbb2005/bops", specresult.Skip, 0)
	testkit.Finds(t, r.Validate(), "jbb2005/repeated-figures", specresult.Pass, 0)
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		reason, text, rule string
		status             specresult.Status
	}{
		{"a raised score", edited(t, "txt", "76738", "76740"), "bops", specresult.Fail},
		{"a star outside N to 2N", edited(t, "html", "60208</TD><TD></TD>", "60208</TD><TD>*</TD>"), "bops", specresult.Fail},
		{"a missing point counts as 0", edited(t, "html", "(from 4 to 8)", "(from 5 to 10)", "77928</TD><TD>*", "77928</TD><TD>", "76738", "50960"), "bops", specresult.Pass},
		{"a score without points", edited(t, "html", "(from 4 to 8)", "(from 9 to 18)"), "bops", specresult.Fail},
		{"no score, and no points for one", edited(t, "html", "(from 4 to 8)", "(from 9 to 18)", "76738", "n/a"), "bops", specresult.Skip},
		{"a point that was run twice", edited(t, "html", "<TR><TD>5<", "<TR><TD>4<"), "bops", specresult.Skip},
		{"the score under the table", edited(t, "txt", "Throughput      76738", "Throughput      76000"), "repeated-figures", specresult.Fail},
		{"a point in the details", edited(t, "txt", "    2   41020", "    2   41920"), "repeated-figures", specresult.Fail},
		{"the details print a point with more digits", edited(t, "txt", "    2   41020", "    2   41020.2"), "repeated-figures", specresult.Pass},
		{"bops/JVM", edited(t, "txt", "JVM = 76738", "JVM = 96738"), "repeated-figures", specresult.Fail},
		{"a point that its counts do not give", edited(t, "txt", "41020", "41920"), "point-counts", specresult.Fail},
		{"unless it is close", edited(t, "txt", "41020", "41120"), "point-counts", specresult.Warn},
		{"or the kit was recompiled", edited(t, "txt", "41020", "41920", valid, "INVALID because benchmark recompiled"), "point-counts", specresult.Warn},
		{"a time that the clock contradicts", edited(t, "raw", "=30051", "=30051\nresult.test1.start_time_milliseconds=0\nresult.test1.end_time_milliseconds=60102"), "point-counts", specresult.Fail},
		{"too few points", regexp.MustCompile(`result.test8.*`).ReplaceAllString(edited(t, "raw"), ""), "sequence", specresult.Fail},
		{"none at 2 warehouses", edited(t, "raw", "warehouses=2", "warehouses=1"), "sequence", specresult.Fail},
		{"a step of two above N", edited(t, "raw", "warehouses=8", "warehouses=9"), "sequence", specresult.Warn},
		{"a point of half the length", edited(t, "raw", "=240068", "=120034"), "elapsed-time", specresult.Fail},
		{"one that only the reporter allows", edited(t, "raw", "=240068", "=271000"), "elapsed-time", specresult.Warn},
		{"also in a .raw file", edited(t, "raw", "=240068", "=240168"), "point-counts", specresult.Warn},
		{"one point lacks a count", edited(t, "raw", "payment.count=5669094", "payment.count="), "point-counts", specresult.Warn},
		{"an aborted run", strings.Split(edited(t, "raw"), "result.test1.")[0], "point-counts", specresult.Skip},
		{"too many payments", edited(t, "raw", "=5669094", "=6669094"), "transaction-mix", specresult.Warn},
		{"more than the fastest thread allows", edited(t, "raw", "=4733126", "=4633126"), "thread-spread", specresult.Fail},
		{"less than the slowest one did", edited(t, "raw", "=4602170", "=4702170"), "thread-spread", specresult.Fail},
		{"one thread has no spread", edited(t, "txt", "307   <0.01", "307    2.00"), "thread-spread", specresult.Fail},
		{"nor has any a negative one", edited(t, "txt", "307   <0.01", "307   -2.00"), "thread-spread", specresult.Fail},
		{"a point without its fastest thread is not checked", edited(t, "raw", "=4733126", "="), "thread-spread", specresult.Warn},
		{"nor is one without its slowest", edited(t, "raw", "=4602170", "="), "thread-spread", specresult.Warn},
		{"or one without all its counts", edited(t, "raw", "payment.count=5669094", "payment.count="), "thread-spread", specresult.Warn},
		{"a late point", edited(t, "raw", "=240068", "=280000"), "elapsed-time", specresult.Fail},
		{"a late point below N", edited(t, "raw", "=30051", "=40000"), "elapsed-time", specresult.Warn},
		{"the tester's own interval", edited(t, "raw", "=30051", "=40000", "ramp_up_seconds=30", "ramp_up_seconds=40"), "elapsed-time", specresult.Pass},
	} {
		t.Run(c.reason, func(t *testing.T) { testkit.Finds(t, parse(t, c.text).Validate(), "jbb2005/"+c.rule, c.status, 0) })
	}
}

// A forger raises a point, and carries the change through the details and the score.
func TestForgeryDrawsAnObjection(t *testing.T) {
	random, honest := rand.New(rand.NewPCG(20, 5)), parse(t, edited(t, "txt"))
	for range 20 {
		point, gain := honest.Points[3+random.IntN(5)].BOPS, 10+random.IntN(2000)
		bops, _ := point.Int64()
		forged := parse(t, edited(t, "txt", point.String(), fmt.Sprint(bops+5*int64(gain)), "76738", strconv.Itoa(76738+gain)))
		if found := testkit.NewObjections(honest, forged); len(found) == 0 || (gain > 200 && !found.Failed()) {
			t.Errorf("a gain of %d: want the objection that the counts give, got %v", gain, found)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, extension := range []string{"txt", "html", "raw"} {
		f.Add(edited(f, extension))
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := jbb2005.Parse(strings.NewReader(text))
		if err != nil || !strings.Contains(text, `"schema"`) { // stored JSON may spell an empty list out
			testkit.Sound(t, r, err)
		}
	})
}
