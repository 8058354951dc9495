package storage_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/storage"
)

func loads(points []storage.LoadPoint) string {
	var all []string
	for _, p := range points {
		all = append(all, p.Load.String())
	}
	return strings.Join(all, " ")
}

// summaryRows returns the rows of the sample from one index to another, without its header.
func summaryRows(t *testing.T, from, to int) string {
	t.Helper()
	return strings.Join(strings.SplitAfter(sample(t, "sfssum_madeup.txt"), "\n")[3+from:3+to], "")
}

func TestSummariesAgree(t *testing.T) {
	text, xml := parse(t, sample(t, "sfssum_madeup.txt")), parse(t, sample(t, "sfssum_madeup.xml"))
	// Only the XML says when the run started.
	if diff := testkit.Disagreement(text, xml, cmpopts.IgnoreFields(specresult.Report{}, "Dates")); diff != "" {
		t.Error(diff)
	}
	equal(t, "date", xml.Dates.Tested.String(), "2025-03-10")
	equal(t, "headline", text.String(), "SPECstorage2020 eda_blended, unnamed result: Job_Sets 50, overall response time 0.97 ms (invalid)")
	equal(t, "the last point", text.LoadCurve().Points[10],
		specresult.Point{Load: testkit.Number(t, "55"), Value: testkit.Number(t, "7.342"), Invalid: true})
	testkit.RoundTrip(t, text)
	testkit.RoundTrip(t, xml)
}

func TestSummariesAsPeopleSaveThem(t *testing.T) {
	text, xml := sample(t, "sfssum_madeup.txt"), sample(t, "sfssum_madeup.xml")
	for _, c := range []struct{ reason, clean, changed string }{
		{"no header", text, summaryRows(t, 0, 11)},
		{"one line", text, collapse(text)},
		{"rows wrapped by a mail program", text, replacing("   300 ", "\n300 ", " INVALID_RUN", "\nINVALID_RUN")(text)},
		{"a prompt and a remark", text, "$ cat sfssum_1.txt\n" + text + "I ran 11 points on rack 7\n3 of them at night\n"},
		{"in a page", text, "<html><body><pre>" + text + "</pre></body></html>"},
		{"a mark that is cut short", text, strings.TrimSuffix(text, "ID_RUN\n")},
		{"XML in a mail", xml, "From: Lab <lab@example.com>\n\n" + xml + "-- \nR&D <lab@example.com>\n"},
		{"XML whose declared encoding no longer holds", xml, strings.Replace(xml, "utf-8", "utf-16", 1)},
		{"XML on one line", xml, collapse(xml)},
		{"white space in an empty valid_run", xml, strings.ReplaceAll(xml, "<valid_run/>", "<valid_run>\n</valid_run>")},
	} {
		t.Run(c.reason, func(t *testing.T) {
			equal(t, "details", parse(t, c.changed).Details, parse(t, c.clean).Details)
		})
	}
}

func TestSeveralSummaries(t *testing.T) {
	text, xml := sample(t, "sfssum_madeup.txt"), sample(t, "sfssum_madeup.xml")
	header := strings.Join(strings.SplitAfter(text, "\n")[1:3], "")
	const whole = "5 10 15 20 25 30 35 40 45 50 55"
	low, high := summaryRows(t, 0, 2), summaryRows(t, 2, 4)
	for _, c := range []struct{ reason, text, want string }{
		{"a shorter run is appended", text + low, whole + "; 5 10"},
		{"one that starts in the middle", summaryRows(t, 0, 4) + summaryRows(t, 2, 5), "5 10 15 20; 15 20 25"},
		{"one load is repeated", strings.Repeat(summaryRows(t, 0, 1), 3), "5; 5; 5"},
		{"a header starts another, even at a higher load", header + low + header + high, "5 10; 15 20"},
		{"so does a heading", low + "## All flash\n" + high, "5 10; 15 20"},
		{"or another workload", low + strings.ReplaceAll(high, "EDA_BLENDED", "VDA"), "5 10; 15 20"},
		{"two XML files in one", xml + xml, whole + "; " + whole},
		{"sizes follow", header + low + "Space left:\npool-A01 7.3T 412.0G 6.9T 6% /srv\n", "5 10"},
		{"or rows of plain figures", header + low + "r b swpd\n" + strings.Repeat("1 0 0 81 5 9 0 0 1 2 3 4 1 1 98 0 0\n", 2), "5 10"},
	} {
		in, err := specresult.NewInput(strings.NewReader(c.text), "", specresult.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for r, err := range storage.Format().Read(in) {
			if err != nil {
				t.Fatalf("%s: %v", c.reason, err)
			}
			got = append(got, loads(r.(*storage.Result).LoadPoints))
		}
		equal(t, c.reason, strings.Join(got, "; "), c.want)
	}
}

func TestOtherTextIsNoSummary(t *testing.T) {
	for reason, text := range map[string]string{
		"iostat of a virtual disk": strings.Repeat("vda "+strings.Repeat("0.50 ", 15)+"\n", 3),
		"a guide to the columns":   "The columns are Business Requested Achieved and so on.\n1 2 3 4 are our racks.\n",
	} {
		if _, err := storage.Parse(strings.NewReader(text)); !errors.Is(err, specresult.ErrUnknownFormat) {
			t.Errorf("%s: got %v", reason, err)
		}
	}
}

func TestSummarySortedDownwards(t *testing.T) {
	r := parse(t, summaryRows(t, 2, 3)+summaryRows(t, 1, 2)+summaryRows(t, 0, 1))
	equal(t, "details", r.Details, parse(t, summaryRows(t, 0, 3)).Details)
	equal(t, "the line of the lowest load", r.Source.Field("load_points.0").Position.Line, 3)
}

func TestMissingFigure(t *testing.T) {
	for name, key := range map[string]string{"sfssum_madeup.txt": "load_points.1", "sfssum_madeup.xml": "load_points.1.latency_ms"} {
		text, line := testkit.Alter(t, sample(t, name), "0.538", "Error-4")
		r := parse(t, text)
		if d := r.Source.Diagnostics; r.LoadPoints[1].Latency.Known() || len(d) != 2 || d[0].Key != key || d[0].Position.Line != line {
			t.Errorf("%s: the latency is %q, with the diagnostics %v", name, r.LoadPoints[1].Latency, d)
		}
		if m, known := r.Metric(storage.OverallResponseTime); known {
			t.Errorf("%s: a part of the curve gives %v", name, m)
		}
	}
}

func TestDamagedSummary(t *testing.T) {
	for _, c := range []struct{ reason, file, old, new, message string }{
		{"a figure is missing", "txt", "0.538", "", "has 14 figures"},
		{"a figure too many", "txt", "0.538", "0.538 7", "has 16 figures"},
		{"a decimal comma", "txt", "1.204", "1,204", "comma"},
		{"not a figure", "xml", "0.538", "fast", "not a number"},
		{"a negative figure", "xml", "0.538", "-0.538", "negative"},
		{"a metric twice", "xml", `"read throughput"`, `"overall throughput"`, "twice"},
		{"a run without its load", "xml", "version=\"2564\">\n    <business_metric>5</business_metric>", ">", "lacks its business_metric"},
		{"or its workload", "xml", "<run ", "<run><business_metric>1</business_metric></run><run ", "name of its benchmark"},
		{"a wrong end tag", "xml", "</business_metric>", "</metric>", "damaged"},
	} {
		text, line := testkit.Alter(t, sample(t, "sfssum_madeup."+c.file), c.old, c.new)
		_, err := storage.Parse(strings.NewReader(text))
		var at *specresult.Error
		if !errors.Is(err, specresult.ErrMalformed) || !errors.As(err, &at) || at.Position.Line != line || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s: got %v, want %q at line %d", c.reason, err, c.message, line)
		}
	}
}

func TestCutSummary(t *testing.T) {
	text, xml := sample(t, "sfssum_madeup.txt"), sample(t, "sfssum_madeup.xml")
	check := func(text string, from, to, step int) {
		for cut := from; cut < to; cut += step {
			if _, err := storage.Parse(strings.NewReader(text[:cut])); !errors.Is(err, specresult.ErrMalformed) {
				t.Fatalf("cut after %q: got %v", text[max(cut-40, 0):cut], err)
			}
		}
	}
	// Between two rows, a cut cannot be told from a shorter run.
	check(text, strings.Index(text, "Avg Lat"), strings.Index(text, "EDA_BLENDED"), 1)
	check(text, strings.Index(text, "55     24750")+1, strings.Index(text, " INVALID_RUN"), 1)
	check(xml, strings.Index(xml, "version=\"2564"), len(xml)-1, 29)
}

func TestDeepXML(t *testing.T) {
	text, _ := testkit.Alter(t, sample(t, "sfssum_madeup.xml"), "<valid_run/>", strings.Repeat("<a>", 600))
	if _, err := storage.Parse(strings.NewReader(text)); !errors.Is(err, specresult.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestGeneration(t *testing.T) {
	for _, c := range []struct {
		workload, name, unit string
		set                  storage.Generation
		refused              bool
	}{
		{"GENOMICS", "SPECstorage2020", "Jobs", storage.SFS2014, true},
		{"AI_IMAGE", "SPECstorage2020", "AI_Jobs", storage.Storage2020, false},
		{"DATABASE", "SPECsfs2014", "Databases", storage.Storage2020, true},
		{"VDA", "SPECsfs", "Streams", storage.SFS2014, false},
		{"SWBUILD", "SPECsfs", "Builds", "SPECsfs2008", true},
		{"MY_MIX", "SPECsfs", "load", storage.Storage2020, false},
	} {
		t.Run(c.workload, func(t *testing.T) {
			r := parse(t, strings.ReplaceAll(sample(t, "sfssum_madeup.txt"), "EDA_BLENDED", c.workload))
			equal(t, "benchmark", r.Benchmark, specresult.Benchmark{Name: c.name, Variant: strings.ToLower(c.workload)})
			equal(t, "unit", r.Metrics[0].Name, c.unit)
			equal(t, "a diagnostic", len(r.Source.Diagnostics) == 1, c.name == "SPECsfs")
			err := r.SetGeneration(c.set)
			equal(t, "refused", err != nil, c.refused)
			if err == nil {
				equal(t, "name", r.Benchmark.Name, string(c.set))
				equal(t, "diagnostics", r.Source.Diagnostics, nil)
			}
		})
	}
}

func TestLoadWithin(t *testing.T) {
	r := parse(t, sample(t, "sfssum_madeup.txt"))
	for _, c := range []struct {
		reason string
		limit  time.Duration
		want   string
	}{
		{"between two points", time.Millisecond, "35"},
		{"the limit is included", 1204 * time.Microsecond, "40"},
		{"just under a point", 1204*time.Microsecond - 1, "35"},
		{"an invalid point never counts", time.Second, "50"},
		{"no point is fast enough", 100 * time.Microsecond, ""},
	} {
		if p, ok := r.LoadWithin(c.limit); p.Load.String() != c.want || ok != (c.want != "") {
			t.Errorf("%s: got %q, %v; want %q", c.reason, p.Load, ok, c.want)
		}
	}
}

func TestResponseTimeNeedsTwoPoints(t *testing.T) {
	r := parse(t, summaryRows(t, 9, 11))
	if got, ok := r.ResponseTime(); ok || got != (storage.ResponseTime{}) || r.Metrics[1].Value.Known() {
		t.Errorf("one valid point gives %v, and the metric %v", got, r.Metrics[1])
	}
}

func TestSummaryInItsSurroundings(t *testing.T) {
	text, xml := sample(t, "sfssum_madeup.txt"), sample(t, "sfssum_madeup.xml")
	want := parse(t, text).Details
	for reason, surrounded := range map[string]string{
		"far down a page that has figures of its own": strings.Repeat("The disks are 1 2 3 4 5 of the shelf.\n", 2000) + text,
		"XML under a long mail":                       strings.Repeat("More of the mail.\n", 1000) + xml,
		"a comment before the first run":              strings.Replace(xml, "<run", "<!-- <b>second</b> try -->\n<run", 1),
	} {
		equal(t, reason, parse(t, surrounded).Details, want)
	}
}

func TestTextAndXMLAreOneRun(t *testing.T) {
	text, xml := parse(t, sample(t, "sfssum_madeup.txt")), parse(t, sample(t, "sfssum_madeup.xml"))
	other := parse(t, strings.Replace(sample(t, "sfssum_madeup.txt"), "72497.900", "72497.100", 1))
	slower := parse(t, strings.Replace(sample(t, "sfssum_madeup.txt"), "4500.180", "4500.110", 1))
	equal(t, "the runs", len(specresult.GroupRuns([]*storage.Result{text, xml, other, slower})), 3)
	equal(t, "the step", text.StepOf("Job_Sets").String()+text.StepOf(storage.OverallResponseTime).String(), "5")
	equal(t, "the points before saturation", len(text.Subscores()), 10)
}

func TestTooManyLoadPoints(t *testing.T) {
	const run = `<run><business_metric>1</business_metric><benchmark name="VDA"/></run>`
	for _, text := range []string{
		"<summary>" + strings.Repeat(run, 30) + "</summary>",
		strings.Repeat(summaryRows(t, 0, 10), 3),
		strings.ReplaceAll(sample(t, "larkspur.txt"), "\n     40 ", strings.Repeat("\n 1 1 1 1", 30)+"\n 40 "),
	} {
		parser := disclosure.Parser{Limits: specresult.Limits{Items: 25}}
		if _, err := parser.Parse(strings.NewReader(text)); !errors.Is(err, specresult.ErrTooLarge) {
			t.Errorf("%.30q: got %v", text, err)
		}
	}
}

func TestSaturatedSweep(t *testing.T) {
	equal(t, "the last point is invalid", parse(t, summaryRows(t, 0, 11)).Saturated(), true)
	equal(t, "none is", parse(t, summaryRows(t, 0, 10)).Saturated(), false)
	equal(t, "all are", parse(t, summaryRows(t, 10, 11)).Saturated(), false)
	equal(t, "one in the middle is", parse(t, strings.Replace(summaryRows(t, 0, 11), "BLENDED", "BLENDED INVALID_RUN", 2)).Saturated(), false)
}

func TestResponseTimeOverSharedLoads(t *testing.T) {
	short, _ := parse(t, summaryRows(t, 6, 9)).ResponseTime()
	for _, c := range []struct{ reason, loads, want string }{
		{"as a sweep of those loads alone", "35 40 45", short.ByRange.String()},
		{"between two points", "6 9", "0.5260"},
		{"at one load", "10", "0.5380"},
		{"an invalid point", "50 55", ""},
	} {
		var loads []specresult.Number
		for load := range strings.FieldsSeq(c.loads) {
			loads = append(loads, testkit.Number(t, load))
		}
		equal(t, c.reason, parse(t, summaryRows(t, 0, 11)).MetricsOver(loads)[1].Value.String(), c.want)
	}
}
