package runs_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/runs"
)

// suite is a made-up run of some benchmarks of a suite, with no score.
type suite struct {
	trial
	members []specresult.Member
}

func (s *suite) Members() []specresult.Member { return s.members }

// partial reads members such as "a=10 b=crash", or "a=10,11,12" for iterations. A capital letter is a peak.
func partial(label, variant, members string) specresult.Result {
	s := &suite{trial: *set("-", up)[0].(*trial)}
	s.Test.Label, s.Benchmark.Variant, s.finer, s.Metrics[0].Name = label, variant, nil, "base"
	for _, field := range strings.Fields(members) {
		name, figures, _ := strings.Cut(field, "=")
		m := specresult.Member{Metric: specresult.Metric{Name: name + " base", Better: up}}
		if name != strings.ToLower(name) {
			m.Name = strings.ToLower(name) + " peak"
		}
		for figure := range strings.SplitSeq(figures, ",") {
			if n, err := specresult.ParseNumber(figure); err == nil {
				m.Samples = append(m.Samples, n)
				m.Value = m.Samples[len(m.Samples)/2]
			} else {
				m.Failure = figure
			}
		}
		s.members = append(s.members, m)
	}
	return s
}

func summaries(s *runs.Study) (lines []string) {
	for _, c := range s.Configurations {
		line := fmt.Sprintf("%s: speedup %.4f [%.3f, %.3f], %s", c.Name, c.Speedup, c.Low, c.High, cmp.Or(c.Verdict, "baseline"))
		lines = append(lines, strings.Replace(line, " [0.000, 0.000]", "", 1))
	}
	return lines
}

func TestStudyOfPartialSuites(t *testing.T) {
	s, err := runs.NewStudy([]specresult.Result{
		partial("fast", "int", "a=20 b=crash A=99"), partial("fast", "fp", "c=79,80,82"),
		partial("plain", "int", "a=10 b=10 A=11"), partial("plain", "fp", "c=10"),
		partial("slow", "int", "a=5 b=5"), partial("slow", "fp", "c=5"), partial("slow", "rate", "d=5"),
		partial("broken", "int", "a=crash b=crash"),
	}, "plain")
	if err != nil {
		t.Fatal(err)
	}
	want := "[a base c base] [b base: crash (fast)] [plain: speedup 1.0000, baseline broken: speedup 0.0000, undecided " +
		"fast: speedup 4.0000, undecided slow: speedup 0.5000, undecided]"
	if got := fmt.Sprint(s.MeanOf, s.Omitted, summaries(s)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	for _, want := range []string{"[79, 82] 3 iterations", "give no verdict", "Bench rate, which the baseline did not run", "no SPEC score", "1 run in 2 files"} {
		if !strings.Contains(s.String(), want) {
			t.Errorf("want %q in\n%v", want, s)
		}
	}
}

func TestGateOfPartialSuites(t *testing.T) {
	repeat := func(ints, fps string) (results []specresult.Result) {
		for i := range 5 {
			vary := strings.NewReplacer("_", fmt.Sprint(".", i))
			results = append(results, partial("", "int", vary.Replace(ints)), partial("", "fp", vary.Replace(fps)))
		}
		return results
	}
	for _, tt := range []struct {
		reason, ints, fps string
		want              runs.Verdict
		text              string
	}{
		{"no change", "a=100_ b=crash", "c=200_", runs.Same, "geometric mean of 2 benchmarks (base)"},
		{"what always fails is named", "a=100_ b=crash", "c=200_", runs.Same, "b base: crash (before, after)"},
		{"a loss in floating point", "a=100_ b=crash", "c=180_", runs.Worse, "-5.13%"},
		{"a new failure", "a=crash b=crash", "c=200_", runs.Undecided, "a base failed in 5 runs after: crash"},
		{"no longer run", "b=crash", "c=200_", runs.Undecided, "a base ran only before"},
		{"a mended benchmark", "a=100_ b=1_", "c=200_", runs.Same, "b base: crash (before)"},
	} {
		c := compare(t, runs.Options{}, repeat("a=100_ b=crash", "c=200_"), repeat(tt.ints, tt.fps))
		if c.Verdict != tt.want || !strings.Contains(c.String(), tt.text) {
			t.Errorf("%s: want %s and %q:\n%v", tt.reason, tt.want, tt.text, c)
		}
	}
	if _, err := runs.Compare(repeat("a=1_", "b=1_"), repeat("c=1_", "d=1_")); !errors.Is(err, specresult.ErrNotComparable) {
		t.Errorf("with no benchmark in common: got %v", err)
	}
}

// selection is a run whose variant names the benchmarks that it ran, and whose score is their mean.
type selection struct{ *suite }

func (selection) Partial() bool { return true }

func TestSelectionsOfOneSuite(t *testing.T) {
	repeat := func(label, members string) (results []specresult.Result) {
		for i := range 5 {
			s := partial(label, members, strings.ReplaceAll(members, "_", fmt.Sprint(".", i))).(*suite)
			s.Metrics[0].Value = s.members[0].Value
			results = append(results, selection{s})
		}
		return results
	}
	before := repeat("old", "a=100_ b=200_")
	for members, want := range map[string]runs.Verdict{"a=100_ b=200_ c=1_": runs.Same, "a=100_": runs.Undecided, "a=90_": runs.Worse} {
		if c := compare(t, runs.Options{}, before, repeat("new", members)); c.Verdict != want {
			t.Errorf("%s: want %s:\n%v", members, want, c)
		}
	}
	// One more benchmark in a group leaves the variant alone, and lifts the score.
	after := repeat("new", "c=900_ a=90_ b=180_")
	for _, r := range after {
		r.Common().Benchmark = before[0].Common().Benchmark
	}
	if c := compare(t, runs.Options{}, before, after); c.Verdict != runs.Worse {
		t.Errorf("the score hides a loss:\n%v", c)
	}
	s, err := runs.NewStudy(append(before, repeat("new", "a=50_ c=1_")...), "old")
	if err != nil || !strings.HasPrefix(summaries(s)[1], "new: speedup 0.5010") {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestConfigurationsAreNamed(t *testing.T) {
	for _, tt := range []struct{ reason, runs, baseline, want string }{ // a run is path,label,ranks
		{"labels", "x/1,b, x/2,a, y/3,b,", "B", "b|a"},
		{"folders", "r/old/1,, r/old/2,, r/new/1,,", "old", "old|new"},
		{"by its path", "r/old/1,, r/new/1,,", "r/old/", "old|new"},
		{"nested folders", "gcc/O2/1,, gcc/O3/1,, icc/O2/1,,", "", "gcc/O2|gcc/O3|icc/O2"},
		{"a kit's own folders", "a/result/specjbb2015-C-1/report-00001/x,, a/run-2/x,, b/run-1/x,,", "b", "b|a"},
		{"a label, or else a folder", "r/1,a, r/2,,", "r", "r|a"},
		{"one label in two folders", "old/1,mine, new/1,mine,", "old", "old|new"},
		{"files", "r/a.txt,, r/b.txt,,", "b.txt", "b|a"},
		{"a scaling series", "1,gcc,16 2,gcc,8 3,gcc,128 4,gcc,8", "gcc", "gcc ranks=8|gcc ranks=16|gcc ranks=128"},
		{"from the middle", "1,gcc,16 2,gcc,8", "ranks=16", "gcc ranks=16|gcc ranks=8"},
		{"an unknown baseline", "1,a, 2,b,", "c", `no configuration is named "c": there are a, b`},
		{"only a baseline", "1,a,", "a", "not comparable: no other configuration shares a figure with a"},
	} {
		var results []specresult.Result
		for _, run := range strings.Fields(tt.runs) {
			r, parts := set("7", up)[0].(*trial), strings.Split(run, ",")
			if r.Source.Path, r.Test.Label = parts[0], parts[1]; parts[2] != "" {
				r.params = []specresult.Parameter{{Name: "ranks", Value: parts[2]}}
			}
			results = append(results, r)
		}
		s, err := runs.NewStudy(results, tt.baseline)
		got := []string{fmt.Sprint(err)}
		if err == nil {
			got = nil
			for _, c := range s.Configurations {
				got = append(got, c.Name)
			}
		}
		if strings.Join(got, "|") != tt.want {
			t.Errorf("%s: got %q, want %q", tt.reason, got, tt.want)
		}
	}
}

func labelled(label string, results []specresult.Result) []specresult.Result {
	for _, r := range results {
		r.Common().Test.Label = label
	}
	return results
}

func TestStudyVerdicts(t *testing.T) {
	dead := set(base, up)
	die(dead[0].(*trial))
	for _, tt := range []struct {
		reason string
		base   []specresult.Result
		other  []specresult.Result
		want   string
	}{
		// t is 2.634 at 10 degrees of freedom, and the standard error about 0.0011.
		{"a loss", set(base, up), set(lower, up), "speedup 0.9002 [0.898, 0.903], worse"},
		{"less latency", set(base, specresult.Lower), set(lower, specresult.Lower), "speedup 1.1108 [1.107, 1.114], better"},
		{"no change", set(base, up), set(base, up), "speedup 1.0000 [0.997, 1.003], same"},
		{"rounding is noise too", set("10 10", up), set("9 9", up), "undecided"},
		{"a run died", set(base, up), dead, "undecided"},
	} {
		s, err := runs.NewStudy(slices.Concat(labelled("a", tt.base), labelled("b", tt.other)), "a")
		if err != nil || !strings.HasSuffix(summaries(s)[1], tt.want) {
			t.Errorf("%s: want %q: %v\n%v", tt.reason, tt.want, err, s)
		}
	}
}

func TestStudyRates(t *testing.T) {
	study := func(rng *rand.Rand, n int, loss, noise float64) []runs.Configuration {
		results := labelled("loss", noisy(rng, n, 8, loss, noise, 1))
		for i := range 5 {
			results = append(results, labelled(fmt.Sprint(i), noisy(rng, n, 8, 0, noise, 1))...)
		}
		s, err := runs.NewStudy(results, "0")
		if err != nil {
			t.Fatal(err)
		}
		return s.Configurations[1:]
	}
	misses := func(r runs.Ratio) bool { return r.Speedup > 0 && (r.Low > 1 || r.High < 1) }
	for _, n := range []int{3, 6} {
		rate(t, fmt.Sprintf("any of 45 intervals misses, with %d runs", n), 0, 0.07, func(rng *rand.Rand) bool {
			return slices.ContainsFunc(study(rng, n, 0, 0.03), func(c runs.Configuration) bool {
				return misses(c.Ratio) || slices.ContainsFunc(c.Figures, func(f runs.Figure) bool { return misses(f.Ratio) })
			})
		})
	}
	rate(t, "an 8% loss in one figure of 40 shows, with 6 runs and 1% noise", 0.99, 1, func(rng *rand.Rand) bool {
		f := study(rng, 6, 0.08, 0.01)[4].Figures[0]
		return f.Verdict == runs.Worse && math.Abs(f.Speedup-0.92) < 0.03
	})
}
