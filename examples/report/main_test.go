package main

import (
	"encoding/xml"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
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
		{"a folder has the curves", []string{data + "jbb/aurora"}, 0, 3, []string{"425,178", "Response time of each request type", "SLAs: 10, 25", "In-store Purchase 50%", "AMD EPYC 9554", "tuned.profile"}},
		{"two of one category", []string{data + "jbb/borealis.txt", data + "jbb/aurora", "-retrieved", "2026-01-15"}, 0, 3, []string{"1.256× · better", "Tuning differences", "retrieved 2026-01-15"}},
		{"watts and latency, kept apart", []string{data + "ssj/larkspur-2022.txt", data + "storage/quillon.txt"}, 0, 2, []string{"(W)", "(ms)", `href="#s1"`}},
		{"a table is cut to its best", []string{data + "tables/jbb2015.csv"}, 0, 0, []string{"Showing the best by max-jOPS, of 13 results", "A and F has unknown validity"}},
		{"a refusal is on the page", []string{otherRun, data + "jbb/dune-invalid.txt"}, 1, 1, []string{"not comparable: B is marked invalid"}},
		{"lifted, though a rule still fails", []string{"-allow-invalid", otherRun, data + "jbb/dune-invalid.txt"}, 1, 1, []string{"B is an invalid run", "1.000× · same", "pill fail"}},
		{"two sets of runs", []string{"-runs", data + "runs/before", data + "runs/after"}, 1, 3, []string{"-7.78% · worse", "166,350 to 170,747 (96%)", "jvm collector"}},
		{"within a wide tolerance", []string{"-runs", "-tolerance", "15", data + "runs/before", data + "runs/after"}, 0, 3, []string{"verdict same"}},
		{"one run on each side", []string{"-runs", data + "runs/before/run-1.txt", data + "runs/after/run-1.txt"}, 1, 3, []string{"Undecided: too few runs"}},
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
	path := filepath.Join(t.TempDir(), "page.html")
	var stdout strings.Builder
	status := generate([]string{"-o", path, data + "jbb/borealis.txt"}, &stdout, io.Discard)
	if page, err := os.ReadFile(path); status != 0 || stdout.Len() > 0 || !strings.HasPrefix(string(page), "<!DOCTYPE html>") {
		t.Errorf("status %d, %d bytes on standard output, and reading the page gives %v", status, stdout.Len(), err)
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
	if err := newPage(results, options{}).write(&b); err != nil {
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
	if err := xml.Unmarshal([]byte(last), &svg); err != nil || !strings.Contains(strings.Join(svg.Texts, ""), hostile) {
		t.Errorf("the chart does not hold the axis's name as text: %v, %q", err, svg.Texts)
	}
}

func TestAnOutlierFlattensNothing(t *testing.T) {
	for _, tt := range []struct {
		reason string
		curves [][]float64
		want   scale
	}{
		{"alike curves", [][]float64{{2, 3, 4}, {2, 4, 8}}, linear},
		{"one shoots up", [][]float64{{2, 3, 4}, {2, 4, 400}}, logarithmic},
		{"the outlier has most of the points", [][]float64{{2, 3}, {300, 350, 380, 400}}, logarithmic},
		{"0 has no logarithm", [][]float64{{0, 3, 4}, {2, 4, 400}}, linear},
	} {
		var c chart
		for _, curve := range tt.curves {
			var s series
			for x, y := range curve {
				s.add(float64(x), y, true)
			}
			c.add(s)
		}
		if c.tameOutliers(); c.scale != tt.want {
			t.Errorf("%s: scale %d, want %d", tt.reason, c.scale, tt.want)
		}
	}
}

func TestAnyFiguresCanBeDrawn(t *testing.T) {
	for _, values := range [][]float64{{0}, {-1}, {5, 5}, {1e-300, 1e14}, {-1e14, 1e300}, {math.NaN(), math.Inf(1)}} {
		for _, spacing := range []scale{linear, logarithmic, squareRoot} {
			var s series
			for _, v := range values {
				s.add(v, v, true)
			}
			if svg, err := (chart{scale: spacing, Series: []series{s}}).SVG(); err != nil || strings.Contains(string(svg), "NaN") {
				t.Errorf("%v on scale %d: %v", values, spacing, err)
			}
		}
	}
}
