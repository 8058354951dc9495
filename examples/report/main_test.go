package main

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

const data = "../../testdata/"

func TestGenerate(t *testing.T) {
	// The sample console is of the invalid page's own run, and would be merged with it.
	otherRun := filepath.Join(t.TempDir(), "console.txt")
	const console = "specjbb2015-C-20240110-00001\n" +
		"RUN RESULT: hbIR (max attempted) = 88410, hbIR (settled) = 80000, max-jOPS = 78685, critical-jOPS = 57913\n"
	if err := os.WriteFile(otherRun, []byte(console), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct {
		reason         string
		args           []string
		status, charts int
		want           []string
	}{
		{"a folder has the curves", []string{data + "jbb/aurora"}, 0, 3, []string{"425,178", "Response time of each request type", "SLAs: 10, 25", "In-store Purchase 50%", "AMD EPYC 9554", "tuned.profile", "<details><summary>Tuning"}},
		{"two of one category", []string{data + "jbb/borealis.txt", data + "jbb/aurora", "-retrieved", "2026-01-15"}, 0, 3, []string{"<td>1.256×</td>", "may be chance", "tuning that differ", "retrieved 2026-01-15"}},
		{"watts and latency, kept apart", []string{data + "ssj/larkspur-2022.txt", data + "storage/quillon.txt"}, 0, 2, []string{"(W)", "(ms)", `href="#s1"`}},
		{"a suite has its benchmarks", []string{data + "cpu/heron.txt"}, 0, 0, []string{"505.mcf_r"}},
		{"a table is a population", []string{data + "tables/jbb2015.csv"}, 0, 3, []string{"max-jOPS by year", "lower quartile", "The best 10 of 13"}},
		{"a report beside a table has peers", []string{data + "ssj/larkspur-2022.txt", data + "tables/power_ssj2008.csv"}, 0, 3, []string{"among its peers", "The population"}},
		{"so has a row of one's own", []string{data + "peers/mine.csv", data + "peers/published/jbb2015.csv"}, 0, 1, []string{"Wader R4 among its peers: low", "it lacks"}},
		{"what is left out is named", []string{data + "jbb/borealis.txt", data + "jbb/dune-invalid.txt"}, 1, 1, []string{"Left out", "dune-invalid.txt", "it is marked invalid"}},
		{"a withdrawal is not waived", []string{"-allow-invalid", "-allow-inconsistent", data + "storage/withdrawn.txt"}, 1, 0, []string{"No result can be used", "SPEC has withdrawn it"}},
		{"waived, though a rule still fails", []string{"-allow-invalid", otherRun, data + "jbb/dune-invalid.txt"}, 1, 1, []string{"B is let in although", "1.000×", "pill fail"}},
		{"a refusal is on the page", []string{data + "narrative/database.md", data + "narrative/web.html"}, 1, 0, []string{"are not comparable: A is a write-up"}},
		{"one bad file loses no other", []string{data + "missing", data + "jbb/borealis.txt"}, 2, 1, []string{"could not be read", "338,484"}},
		{"two sets of runs", []string{"-runs", data + "runs/before", data + "runs/after"}, 1, 3, []string{"worse (-7.78%)", "<td>[166350, 170747] n=6</td>", "jvm collector"}},
		{"within a wide tolerance", []string{"-runs", "-tolerance", "15", data + "runs/before", data + "runs/after"}, 0, 3, []string{"Verdict: same"}},
		{"one run on each side", []string{"-runs", data + "runs/before/run-1.txt", data + "runs/after/run-1.txt"}, 1, 3, []string{"too few runs"}},
		{"a study", []string{"-baseline", "plain", data + "runs/hardening.csv"}, 0, 1, []string{"2 configurations against plain", "<td>0.8351</td>"}},
		{"a history", []string{"-history", data + "runs/nightly.csv"}, 1, 2, []string{"A loss still stands", "-5.0%"}},
		{"two kinds of page", []string{"-history", "-study", data + "runs/nightly.csv"}, 2, 0, nil},
		{"sets of two categories", []string{"-runs", data + "runs/before", data + "jbb/borealis.txt"}, 1, 0, nil},
		{"one set", []string{"-runs", data + "runs/before"}, 2, 0, nil},
		{"a tolerance that nothing would use", []string{"-tolerance", "1", data + "runs/before"}, 2, 0, nil},
		{"no input, no page", []string{data + "missing"}, 2, 0, nil},
		{"help", []string{"-h"}, 0, 0, nil},
	} {
		var stdout, again, stderr strings.Builder
		if status := generate(tt.args, &stdout, &stderr); status != tt.status {
			t.Errorf("%s: status %d, want %d: %s", tt.reason, status, tt.status, &stderr)
		}
		if n := strings.Count(stdout.String(), "<svg"); n != tt.charts {
			t.Errorf("%s: %d charts, want %d", tt.reason, n, tt.charts)
		}
		for _, want := range tt.want {
			if !strings.Contains(stdout.String(), want) {
				t.Errorf("%s: the page lacks %q", tt.reason, want)
			}
		}
		if generate(tt.args, &again, io.Discard); again.String() != stdout.String() {
			t.Errorf("%s: two runs give different pages", tt.reason)
		}
	}
}

func TestOutputFile(t *testing.T) {
	report, err := os.ReadFile(data + "jbb/borealis.txt")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	if err := errors.Join(
		os.Mkdir("in", 0o700), os.Mkdir("links", 0o700), os.WriteFile("in/r.txt", report, 0o600), os.WriteFile("old.html", report, 0o600),
		os.Symlink("in/r.txt", "soft"), os.Link("in/r.txt", "hard"), os.Symlink("../in", "links/in"), os.Symlink(".", "links/loop"), os.Symlink("old.html", "latest"),
	); err != nil {
		t.Skip(err)
	}
	for _, tt := range []struct {
		reason, output, input string
		written               bool
	}{
		{"its own input", "in/r.txt", "in/r.txt", false},
		{"a link to it", "soft", "in/r.txt", false},
		{"another name for it", "hard", "soft", false},
		{"a file in an input folder", "in/r.txt", "in", false},
		{"behind a link in an input folder", "in/r.txt", "links", false},
		{"a failure leaves the old page", "old.html", "missing", false},
		{"a new file", "new.html", "in/r.txt", true},
		{"an old page, through a link", "latest", "links", true},
	} {
		var stdout strings.Builder
		status := generate([]string{"-o", tt.output, tt.input}, &stdout, io.Discard)
		got, _ := os.ReadFile(tt.output)
		if tt.written != (status == 0) || tt.written == bytes.Equal(got, report) || len(got) == 0 || stdout.Len() > 0 {
			t.Errorf("%s: status %d, and the output starts %.20q", tt.reason, status, got)
		}
	}
	if old, _ := os.ReadFile("old.html"); !bytes.HasPrefix(old, []byte("<!DOCTYPE html>")) {
		t.Error("the link was replaced, and not its file")
	}
}

const hostile = `"></text></svg></style></title><script>alert(1)</script><img src=x onerror=alert(1)>`

// stranger is a result of an outside format, whose axes reach the inside of a chart.
type stranger struct{ specresult.Report }

func (*stranger) Validate() specresult.Findings {
	return specresult.Findings{specresult.Warnf("%s", hostile).At(specresult.Field{Text: hostile})}
}

func (*stranger) LoadCurve() specresult.Curve {
	axis, one := specresult.Axis{Name: hostile, Unit: "<b>"}, specresult.NumberFromInt(1)
	return specresult.Curve{Load: axis, Value: axis, Points: []specresult.Point{{Load: one, Value: one}}}
}

func TestHostileTextIsInert(t *testing.T) {
	run, err := disclosure.ParseFile(data + "jbb/aurora")
	if err != nil {
		t.Fatal(err)
	}
	run.(*jbb.Result).RequestMix.Requests[0].Name = hostile
	results := []specresult.Result{run, &stranger{}, &stranger{}}
	for i, result := range results {
		r := result.Common()
		r.Vendor, r.Model, r.URL, r.Validity, r.Reasons = hostile, hostile, "javascript:alert(1)", hostile, []string{hostile}
		r.Benchmark.Name = hostile
		r.Metrics = []specresult.Metric{{Name: hostile, Value: specresult.NumberFromInt(1)}}
		r.Systems = []specresult.System{{
			Role:     specresult.RoleSUT,
			Software: []specresult.Software{{Kind: specresult.SoftwareOS, Name: hostile}},
			Tuning:   []tuning.Setting{{Key: hostile, Value: strings.Repeat(hostile, i)}},
		}}
	}
	var b strings.Builder
	p := page{program: cli.New("report", usage, io.Discard, io.Discard)}
	p.showResults(results)
	if err := p.write(&b); err != nil {
		t.Fatal(err)
	}
	page := b.String()
	for _, markup := range []string{"<script", "<img", "<b>", `href="javascript`} {
		if strings.Contains(page, markup) {
			t.Errorf("the page holds %s", markup)
		}
	}
	last := page[strings.LastIndex(page, "<svg") : strings.LastIndex(page, "</svg>")+len("</svg>")]
	var svg struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal([]byte(last), &svg); err != nil || !strings.Contains(strings.Join(svg.Texts, ""), hostile[:40]) {
		t.Errorf("the chart does not hold the axis's name as text: %v, %q", err, svg.Texts)
	}
}

func TestLabelsOfRunsAreInert(t *testing.T) {
	path := filepath.Join(t.TempDir(), "runs.csv")
	label := `"` + strings.ReplaceAll("<h4>[x](javascript:y)"+hostile, `"`, `""`) + `"`
	if err := os.WriteFile(path, []byte("label,max-jOPS\nplain,100\n"+label+",90\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	generate([]string{"-baseline", "plain", path}, &b, io.Discard)
	page := b.String()
	if !strings.Contains(page, "&lt;script&gt;") || strings.Contains(page, "<script") || strings.Contains(page, "<a ") {
		t.Errorf("the label is not text:\n%s", page)
	}
}
