package jbb2005_test

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb/jbb2005"
	"github.com/disclosure/disclosure/specresult"
)

func TestRealFiles(t *testing.T) {
	_, rows, _ := strings.Cut(testkit.CorpusText(t, "expected/jbb2005.tsv"), "\n")
	var all []*jbb2005.Result
	byFile, runs := map[string]*jbb2005.Result{}, map[string]bool{}
	for row := range strings.Lines(rows) {
		want := strings.Split(row, "\t")
		file, printed, recomputed, verdict, flags := want[0], strings.TrimPrefix(want[4], "n/a"), want[5], want[6], want[7]
		r := parse(t, testkit.CorpusText(t, "corpus/"+file))
		all, byFile[file], runs[strings.TrimSuffix(file, path.Ext(file))] = append(all, r), r, true
		if path.Ext(file) == ".raw" {
			if verdict = "unknown"; strings.Contains(flags, "f") {
				verdict = "invalid"
			}
		}
		got := fmt.Sprintln(r.Benchmark.Version, r.ExpectedPeak, len(r.Points), r.Metrics[0].Value, r.Validity)
		if want := fmt.Sprintln(want[1], want[2], want[3], printed, verdict); got != want {
			t.Errorf("%s: got %swant %s", file, got, want)
		}
		if mean := r.RecomputedBOPS(); mean.Known() == (recomputed == "0.00") || (mean.Known() && !mean.Overlaps(testkit.Number(t, recomputed).Interval())) {
			t.Errorf("%s: the points give %v, want %s", file, mean, recomputed)
		}
		if r.Vendor != "" || r.Totals != (specresult.Totals{}) || r.Test != (specresult.Test{}) {
			t.Errorf("%s has the kit's sample: %s", file, testkit.Dump(t, r))
		}
		failures := r.Validate().With(specresult.Fail)
		if valid := want[6] == "valid"; want[6] != "no report" && valid != (len(failures) == 0) {
			t.Errorf("%s: the kit says %s, but the failures are %v", file, want[6], failures)
		}
		for _, f := range failures {
			if f.Checks != specresult.Compliance {
				t.Errorf("%s is honest, but got %v", file, f)
			}
		}
	}
	for file, page := range byFile {
		if name, ok := strings.CutSuffix(file, ".html"); ok {
			if diff := testkit.Disagreement(byFile[name+".txt"], page); diff != "" {
				t.Errorf("%s: %s", file, diff)
			}
		}
	}
	if groups := specresult.GroupRuns(all); len(groups) != len(runs) {
		t.Errorf("the files of %d runs count as %d", len(runs), len(groups))
	}
}
