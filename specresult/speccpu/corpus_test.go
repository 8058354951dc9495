package speccpu_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/speccpu"
)

// realResults reads each real file through the front door, with its row of expected figures.
func realResults(t *testing.T) (results []*speccpu.Result, expected [][]string) {
	t.Helper()
	root := testkit.CorpusPath(t, "corpus")
	table, err := os.ReadFile(filepath.Join(root, "..", "expected", "cpu.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSuffix(string(table), "\n"), "\n")[1:] {
		row := strings.Split(line, "\t")
		r, err := disclosure.ParseFile(filepath.Join(root, row[0]))
		if err != nil {
			t.Error(err)
			continue
		}
		results, expected = append(results, r.(*speccpu.Result)), append(expected, row)
	}
	return results, expected
}

func TestCorpus(t *testing.T) {
	results, expected := realResults(t)
	for i, r := range results {
		file, want := expected[i][0], expected[i][1:]
		got := []string{
			strings.TrimPrefix(r.Benchmark.Name, "SPEC"), r.Benchmark.Variant,
			r.Source.Text("metrics.base"), r.Source.Text("metrics.peak"), string(r.Validity),
			strings.TrimPrefix(strconv.Itoa(r.Totals.Chips), "0"), strings.TrimPrefix(strconv.Itoa(r.Totals.Cores), "0"),
		}
		if strings.Contains(r.Source.Text("sut.cpu"), "Opteron 256") {
			want[5], want[6] = "", "" // the kit's sample machine
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
		for n, name := range []string{"base", "peak"} {
			printed, _ := specresult.ParseNumber(want[2+n])
			if m, ok := r.Metric(name); ok != (printed.Sign() > 0) || (ok && m.Value != printed) {
				t.Errorf("%s: %v, but the file prints %s", file, m, want[2+n])
			}
		}
		findings := r.Validate()
		switch altered := strings.Contains(file, "altered"); {
		case altered && !findings.Of("cpu/geomean").Failed():
			t.Errorf("%s: the edited score does not fail", file)
		case !altered && r.Validity == specresult.Invalid:
			// Most of these ran a part of a suite. Their arithmetic must still hold.
			findings = slices.DeleteFunc(findings, func(f specresult.Finding) bool {
				// In the combined file, times from another run stand beside this one's times for each copy.
				return f.Checks == specresult.Compliance || (f.Rule == "cpu/times" && strings.Contains(file, "combined"))
			})
			fallthrough
		case !altered:
			if findings.Failed() {
				t.Errorf("%s: %v", file, findings.With(specresult.Fail))
			}
		}
		testkit.RoundTrip(t, r)
	}
}

func TestCorpusRenderingsAgree(t *testing.T) {
	results, _ := realResults(t)
	results = slices.DeleteFunc(results, func(r *speccpu.Result) bool { return strings.Contains(r.Source.Path, "altered") })
	run := func(r *speccpu.Result) string {
		return strings.TrimSuffix(strings.TrimSuffix(r.Source.Path, filepath.Ext(r.Source.Path)), ".1")
	}
	groups := specresult.GroupRuns(results)
	var names []string
	for _, group := range groups {
		if name := run(group[0]); slices.Contains(names, name) {
			t.Errorf("%s counts twice", name)
		} else {
			names = append(names, name)
		}
		slices.SortFunc(group, func(a, b *speccpu.Result) int { return cmp.Compare(a.Source.Path, b.Source.Path) })
		for _, r := range group[1:] {
			if run(r) != run(group[0]) {
				t.Errorf("%s and %s are taken for one run", r.Source.Path, group[0].Source.Path)
			} else if diff := disagreement(group[0], r); diff != "" {
				t.Errorf("%s and %s disagree:\n%s", group[0].Source.Path, r.Source.Path, diff)
			}
		}
	}
}

func TestCorpusOfNewerSuites(t *testing.T) {
	for file, want := range map[string]string{
		"cpu-more/cpu2017-20161026-00004.csv":           "valid[base 1.000252 ratio peak not stated energy base 1.00075857919634 ratio] 8",
		"cpu-more/cpu2026-20260210-00020.csv":           "valid[base 5.970105 peak not stated] 20",
		"cpu-more/omp2012-20121004-00014.csv":           "valid[base 4.717989 ratio peak not stated] 32",
		"hpc/small_cray_512/hpc2021_sml.001.small.txt":  "valid[base 1.31 ratio peak not stated] 512",
		"hpc/tiny_gnu_16_8/hpc2021_tny.001.tiny.txt":    "valid[base 3.08 ratio peak not stated] 128",
		"hpc/tiny_gnu_64/hpc2021_tny.003.tiny.txt":      "valid[base 1.61 ratio peak not stated] 64",
		"hpc/tiny_gnu_64/hpc2021_tny.002.tiny.test.txt": "invalid[base not stated peak not stated] 64",
	} {
		read := func(file string) *speccpu.Result {
			data, err := os.ReadFile(testkit.CorpusPath(t, "corpus/"+file))
			if err != nil {
				t.Fatal(err)
			}
			return parse(t, string(data))
		}
		r := read(file)
		if got := fmt.Sprint(scores(r), " ", r.Totals.Cores); got != want || len(r.Source.Diagnostics) > 0 {
			t.Errorf("%s: got %s, with %v; want %s", file, got, r.Source.Diagnostics, want)
		}
		if found := specresult.Check(r, speccpu.Rules()...).With(specresult.Fail, specresult.Warn); r.Validity == specresult.Valid && len(found) > 0 {
			t.Errorf("%s: %v", file, found)
		}
		if name, ok := strings.CutSuffix(file, ".txt"); ok && disagreement(r, read(name+".rsf")) != "" {
			t.Errorf("%s disagrees with its raw file:\n%s", file, disagreement(r, read(name+".rsf")))
		}
	}
}
