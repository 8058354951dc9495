package jbb_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
)

// The files of the made-up report folder.
const (
	folder       = "jbb/aurora/report-00001/"
	run          = "specjbb2015-M-20230411-00001"
	pageFile     = run + ".html"
	rawFile      = run + ".raw"
	curveFile    = "data/rt-curve/" + run + "-overall-throughput-rt.txt"
	probesFile   = "data/rt-curve/" + run + "-probesIRToIR.txt"
	mixFile      = "data/requestMix/" + run + "-requestMix-accuracy.txt"
	irprFile     = "data/irpr/" + run + "-irpr-accuracy.txt"
	pingsFile    = "data/" + run + "-getPerfTimeDelayFiltered.txt"
	reporterFile = "logs/" + run + "-reporter.out"
)

// copyFolder returns the report folder in memory, under a prefix.
func copyFolder(t testing.TB, prefix string) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	disk := os.DirFS(testkit.Path(t, folder))
	if err := fs.WalkDir(disk, ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			files[prefix+name] = &fstest.MapFile{Data: []byte(testkit.Sample(t, folder+name))}
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

func parseFolder(t testing.TB, files fs.FS) *jbb.Result {
	t.Helper()
	r, err := jbb.ParseFolder(files)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestFolderChecksEverything(t *testing.T) {
	r := parseFolder(t, copyFolder(t, ""))
	for _, f := range specresult.Check(r, jbb.Rules()...) {
		if f.Status != specresult.Pass {
			t.Error(f)
		}
	}
	testkit.RoundTrip(t, r)
	points := r.LoadCurve().Points
	if n := len(points); n != 97 || points[n-4].Invalid || !points[n-3].Invalid {
		t.Errorf("the curve has %d points, and should mark the three past max-jOPS", n)
	}
}

func TestFolderShapes(t *testing.T) {
	for _, tt := range []struct {
		reason, prefix string
		change         func(fstest.MapFS)
		want           specresult.Validity // empty if the folder is no one result
		diagnostic     string
	}{
		{"the run folder", "report-00001/", func(fstest.MapFS) {}, specresult.Valid, ""},
		{"with its binary log", "report-00001/", func(m fstest.MapFS) { m[run+".data.gz"] = &fstest.MapFile{} }, specresult.Valid, ""},
		{"reported twice", "report-00002/", func(m fstest.MapFS) {
			m["report-00001/"+pageFile], m["report-00001/"+curveFile] = &fstest.MapFile{}, &fstest.MapFile{}
		}, specresult.Valid, "the last, report-00002"},
		{"without the page, the .raw file shows validity", "", func(m fstest.MapFS) { delete(m, pageFile) }, specresult.Valid, ""},
		{"one bad file loses no other", "", func(m fstest.MapFS) { m[mixFile].Data = m[mixFile].Data[:900] }, specresult.Valid, "requestMix-accuracy.txt is left out"},
		{"with the controller's log", "report-00001/", func(m fstest.MapFS) { m["controller.log"] = &fstest.MapFile{} }, specresult.Valid, ""},
		{"a stray file does not break it up", "", func(m fstest.MapFS) { m["index.html"] = &fstest.MapFile{} }, specresult.Valid, "not read: index.html"},
		{"another report beside it must not be lost", "report-00001/", func(m fstest.MapFS) { m["other.txt"] = &fstest.MapFile{} }, "", ""},
	} {
		files := copyFolder(t, tt.prefix)
		tt.change(files)
		if claimed := jbb.Format().DetectFolder(files); claimed != (tt.want != "") {
			t.Errorf("%s: claimed is %v", tt.reason, claimed)
		}
		if tt.want == "" {
			continue
		}
		r, err := jbb.ParseFolder(files)
		if err != nil || r.Validity != tt.want || r.Curve == nil {
			t.Fatalf("%s: got %v, %v", tt.reason, r, err)
		}
		if tt.diagnostic != "" && !strings.Contains(r.Source.Diagnostics[0].Message, tt.diagnostic) {
			t.Errorf("%s: got %v", tt.reason, r.Source.Diagnostics)
		}
	}
}

func TestDataReaders(t *testing.T) {
	read := func(name string) *jbb.Result { return parse(t, testkit.Sample(t, folder+name)) }
	if mix := read(mixFile).RequestMix; len(mix.Requests) != 8 || mix.Requests[7].Expected.String() != "2.65" || mix.From.String() != "45231.7" {
		t.Errorf("mix: %+v", mix)
	}
	if probes := read(probesFile).Probes; probes.Steps[0].Percent.Known() || probes.Steps[1].Percent.String() != "88.0" {
		t.Errorf("probes: %+v", probes)
	}
	if irpr := read(irprFile).IRPR; irpr.Peak != 97 || irpr.Iterations[1].PR.String() != "-0.09" {
		t.Errorf("IR/PR: %+v", irpr)
	}
	if pings := read(pingsFile).Pings; pings.Samples[2].Gaps[0].Known() || pings.Samples[2].Gaps[1].String() != "5400.5" {
		t.Errorf("pings: %+v", pings)
	}
	if r := parse(t, testkit.Sample(t, folder+irprFile)); scores(r) != "/" {
		t.Errorf("an iteration is taken for a score: %s", scores(r))
	}
	if _, err := jbb.ParseCurve(strings.NewReader(testkit.Sample(t, folder+mixFile))); !errors.Is(err, specresult.ErrUnknownFormat) {
		t.Errorf("the wrong file: %v", err)
	}
	curve := testkit.Sample(t, folder+curveFile)
	tenRows, _, _ := strings.Cut(curve, "45232.0")
	for reason, text := range map[string]string{
		"cut after a row":    tenRows,
		"cut inside a row":   curve[:len(curve)-30],
		"cut in the markers": curve[:140],
		"columns swapped":    strings.Replace(curve, "90-th percentile;95-th", "95-th percentile;90-th", 1),
	} {
		if _, err := jbb.ParseCurve(strings.NewReader(text)); !errors.Is(err, specresult.ErrMalformed) {
			t.Errorf("%s: got %v", reason, err)
		}
	}
}

func TestCurveJOPS(t *testing.T) {
	curve := &jbb.Curve{MaxJOPS: specresult.NumberFromInt(605)}
	for i, p99 := range []int64{1000, 2000, 9000, 3000, 9000, 20000, 500} {
		curve.Steps = append(curve.Steps, jbb.CurveStep{JOPS: specresult.NumberFromInt(int64(i+1)*101 - 1), P99: specresult.NumberFromInt(p99)})
	}
	for _, tt := range []struct {
		reason string
		micros time.Duration
		want   string
	}{
		{"adjacent steps give the truncated midpoint", 1500, "150"},
		{"a response time equal to the limit meets it", 2000, "251"},
		{"the last success may be above the first failure", 3000, "352"},
		{"the fast step past max-jOPS does not count", 900, "0"},
		{"a limit that is always met gives max-jOPS", 20000, "605"},
	} {
		if got, err := curve.JOPS(tt.micros*time.Microsecond, 99); err != nil || got.String() != tt.want {
			t.Errorf("%s: got %v, %v", tt.reason, got, err)
		}
	}
	if _, err := curve.JOPS(time.Second, 10); err == nil {
		t.Error("the curve has no 10th percentile")
	}
	if _, err := (*jbb.Curve)(nil).Critical(); !errors.Is(err, jbb.ErrNoCurve) {
		t.Errorf("no curve: %v", err)
	}
}

func TestWhatIsAReportFolder(t *testing.T) {
	const (
		report = "report-00001/" + pageFile + " report-00001/" + curveFile
		second = " report-00002/data/rt-curve/a report-00002/"
	)
	for _, tt := range []struct {
		reason, names string
		want          bool
	}{
		{"nothing", "", false},
		{"a page alone is a file", pageFile, false},
		{"the reporter's page beside its logs", pageFile + " logs/a", true},
		{"or its images", pageFile + " images/a", true},
		{"or its data", pageFile + " data/a", true},
		{"but not a file of that name", pageFile + " data", false},
		{"nor another folder", pageFile + " .git/a", false},
		{"someone else's page", "index.html data/a", false},
		{"the curve's folder is proof", "index.html data/rt-curve/a", true},
		{"a file of its name is not", "index.html data/rt-curve", false},
		{"without it, company is a doubt", pageFile + " data/a other.txt", false},
		{"clutter is no company", pageFile + " data/a .DS_Store style.css " + run + ".data.gz", true},
		{"a folder is no clutter", pageFile + " data/a old.db/a", false},
		{"nor is it a page", "a.html/a data/rt-curve/a", false},
		{"nor is a hidden file", "._a.html data/rt-curve/a", false},
		{"a run folder with its own files", report + " config/a run.sh .DS_Store", true},
		{"another result beside it", report + " a.txt z.log", false},
		{"a file that is named like a report", report + " report-00001.log", true},
		{"a report under another name", "old/" + pageFile + " old/" + curveFile, false},
		{"two reports of one run", report + second + pageFile, true},
		{"of two runs", report + second + "other.html", false},
		{"another result before the report", "a.txt " + report, false},
	} {
		files := fstest.MapFS{}
		for name := range strings.FieldsSeq(tt.names) {
			files[name] = &fstest.MapFile{}
		}
		expect(t, tt.reason, jbb.Format().DetectFolder(files), fmt.Sprint(tt.want))
	}
}

// folderOf returns a folder of the pairs of a name and a text.
func folderOf(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{"data/rt-curve": {Mode: fs.ModeDir}}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func TestWhichFileCounts(t *testing.T) {
	const (
		controller = "logs/a-Controller.out"
		failed     = "(validation=FAILED)\n"
		step       = "(1%) IR = 40 ... (rIR:aIR:PR = 40:40:40) [OK]\n"
	)
	pasted, result := testkit.Sample(t, flat), resultLine("9600")
	noData := edited(t, testkit.Sample(t, raw), `^.*result\.data.*`, "")
	withdrawn := edited(t, noData, "compliant =", "$0 NC")
	probes := func(percent string) string {
		return "Domain Marker;Last Success for SLAs;1\njOPS;Percent of probes\n1;" + percent + "\n"
	}
	validity := func(r *jbb.Result) any { return r.Validity }
	attempts := func(r *jbb.Result) any { return len(r.Attempts) }
	mentions := func(r *jbb.Result) any { return len(r.Mentions) }
	for _, tt := range []struct {
		reason string
		files  fstest.MapFS
		get    func(*jbb.Result) any
		want   string
	}{
		{"the first page under the reporter's name", folderOf("a.html", "", pageFile, pasted, "specjbb2015-z.html", ""), validity, "valid"},
		{"or else the first", folderOf("a.html", pasted, "b.html", ""), validity, "valid"},
		{
			"what holds no result is not left out",
			folderOf(pageFile, pasted, "data/a.png", "", "data/.a.txt", "", "data/b.txt/a", "", "logs/a-Controller.log", "", "logs/a-Backend.out", ""),
			func(r *jbb.Result) any { return r.Source.Diagnostics }, "[]",
		},
		{"a log speaks where nothing else does", folderOf(rawFile, noData, controller, failed+result), validity, "invalid"},
		{"but not against the page", folderOf(pageFile, pasted, controller, failed+result), validity, "valid"},
		{"the .raw file does", folderOf(pageFile, pasted, rawFile, withdrawn), validity, "non-compliant"},
		{"unless it does not say", folderOf(pageFile, pasted, rawFile, noData), validity, "valid"},
		{"the first log's attempts", folderOf(pageFile, pasted, controller, step+result, reporterFile, step+step+result), attempts, "1"},
		{"the first of two data files", folderOf(pageFile, pasted, "data/a.txt", probes("7"), "data/b.txt", probes("8")),
			func(r *jbb.Result) any { return r.Probes.Steps[0].Percent }, "7"},
		{"a file without scores mentions none", folderOf(pageFile, pasted, "data/a.txt", probes("7")), mentions, "0"},
		{"one score is a mention", folderOf(pageFile, pasted, reporterFile, resultLine("N/A"), controller, step+"max-jOPS is presumably 40\n"), mentions, "2"},
	} {
		expect(t, tt.reason, tt.get(parseFolder(t, tt.files)), tt.want)
	}
}

func TestWhenTwoFiguresAgree(t *testing.T) {
	pasted := testkit.Sample(t, flat)
	for _, tt := range []struct{ reason, a, b, want string }{
		{"the first is rounded", "82.1", "82.14", "pass"},
		{"the second is", "82.14", "82.1", "pass"},
		{"near, but no rounding", "82.14", "82.16", "fail"},
		{"Java's short form is exact", "1.0E7", "1.04E7", "fail"},
	} {
		const head = "Domain Marker;Last Success for SLAs;1\njOPS;Percent of probes\n1;"
		judge(t, tt.reason, parseFolder(t, folderOf(pageFile, pasted, "data/a.txt", head+tt.a, "data/b.txt", head+tt.b)), "agreement", tt.want)
	}
}

func TestWhatMayDiffer(t *testing.T) {
	html, result := testkit.Sample(t, page), resultLine("9600")
	noData := edited(t, testkit.Sample(t, raw), `^.*result\.data.*`, "")
	probes := testkit.Sample(t, folder+probesFile)
	judge(t, "the category that the .raw file states", parseFolder(t, folderOf(pageFile, html, rawFile, edited(t, noData, "-Distributed", "-MultiJVM"))), "agreement", "fail")
	judge(t, "one that a name implies", parseFolder(t, folderOf(pageFile, html, probesFile, probes)), "agreement", "warn")
	noCategory := edited(t, noData, `^.*result\.category.*`, "")
	judge(t, "a log's verdict", parseFolder(t, folderOf(pageFile, html, rawFile, noCategory, reporterFile, "(validation=FAILED)\n"+result)), "agreement", "warn")
	many := parseFolder(t, folderOf(pageFile, html, "data/a.txt", probes, "data/b.txt", edited(t, probes, `^(\d+;)`, "${1}1", "1NaN", "NaN")))
	expect(t, "differences are bounded", len(many.Source.Diagnostics), "20")
}

func TestShapesOfADataFile(t *testing.T) {
	const (
		curve  = "jOPS;min;median;90-th percentile;95-th percentile;99-th percentile;max\n"
		marker = "Domain Marker;max-jOPS;1\n"
		irpr   = "Iteration;Actual IR;Actual PR;Low Bound;High Bound\n"
		pings  = "Time, msec;a;b\n"
	)
	with := func(divider, text string) string { return strings.ReplaceAll(text, ";", divider) }
	for _, tt := range []struct{ reason, text, want string }{
		{"a curve without markers, or a line end", curve + "1;1;2;3;4;5;6", `"max_us":"6"`},
		{"cut in its last figure", curve + "1;1;2;3;4;50;6", "may be cut short"},
		{"with a line end, that is the rules' matter", curve + "1;1;2;3;4;50;6\n", `"max_us":"6"`},
		{"decimal commas", curve + "1,0;1;2;3;4;5,5;6\n", `"p99_us":"5.5"`},
		{"an infinite time is absent", curve + "1;1;2;3;4;5;Infinity\n", `"p99_us":"5"}`},
		{"a spreadsheet's blank row", curve + ";;;;;;\n1;1;2;3;4;5;6\n", `"max_us":"6"`},
		{"blank cells do not fill a row", curve + "1;1;2;3;4;5;\n", "for 7 columns."},
		{"a short row that is not the last", curve + "1;1\n2;1;2;3;4;5;6", "for 7 columns."},
		{"the last may be cut", curve + "1;1", "for 7 columns; the file may be cut"},
		{"a marker without a figure", "Domain Marker;max-jOPS\n" + curve + "1;1;2;3;4;5;6\n", `"curve":{"steps"`},
		{"one on the other axis", "Range Marker;max-jOPS;1\n" + curve + "1;1;2;3;4;5;6\n", `"curve":{"steps"`},
		{"the mix in another order", marker + "jOPS;Product Return [2.65%]\n1;0\n", `"name":"Product Return"`},
		{"another chart of requests", marker + "jOPS;Product Return\n1;0\n", "a chart that is not read"},
		{"a share without its bracket", marker + "jOPS;Product Return 2.65%]\n1;0\n", "does not state its expected share"},
		{"a negative iteration is none", "Domain Marker;RT_CURVE;-3\n" + irpr, `"irpr":{}`},
		{"nor is a huge one", "Domain Marker;RT_CURVE;3E10\n" + irpr, `"irpr":{}`},
		{"commas split the name of the time", with(",", marker+pings+"1;2;3\n"), `"agents":["a","b"]`},
		{"unless it is quoted", with(",", marker+`"Time, msec";a;b`+"\n1;2;3\n"), `"agents":["a","b"]`},
		{"a row with tabs has lost its blank cells", with("\t", marker+pings+"1;2;\n"), `"agents":["a","b"]`},
		{"no row has more cells than columns", marker + pings + "1;2;3;4\n", "4 cells for 3 columns"},
	} {
		r, err := jbb.Parse(strings.NewReader(tt.text))
		got := fmt.Sprint(err, ".")
		if err == nil {
			typed, _ := json.Marshal(r.Details)
			got = string(typed)
		}
		if !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %s", tt.reason, got)
		}
	}
}
