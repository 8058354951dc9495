package runs_test

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/runs"
	"github.com/disclosure/disclosure/tuning"
)

// trial is a made-up run.
type trial struct {
	specresult.Report
	finer    []specresult.Metric
	params   []specresult.Parameter
	findings specresult.Findings
}

func (t *trial) Validate() specresult.Findings      { return t.findings }
func (t *trial) Subscores() []specresult.Metric     { return t.finer }
func (t *trial) Parameters() []specresult.Parameter { return t.params }
func (t *trial) Died() bool                         { return t.Metrics == nil && t.Reasons != nil }

// set returns a run for each of the scores. One that is no number has no figure.
func set(scores string, better specresult.Direction) []specresult.Result {
	var results []specresult.Result
	for i, score := range strings.Fields(scores) {
		value, _ := specresult.ParseNumber(score)
		results = append(results, &trial{finer: []specresult.Metric{{Name: "part", Value: specresult.NumberFromInt(1)}}, Report: specresult.Report{
			Benchmark: specresult.Benchmark{Name: "Bench", Variant: "small"}, Validity: specresult.Valid,
			Metrics: []specresult.Metric{{Name: "score", Value: value, Unit: "ops", Better: better}},
			Systems: []specresult.System{{Role: specresult.RoleSUT}},
			Source:  specresult.Source{Path: fmt.Sprint("run", i)},
		}})
	}
	return results
}

func compare(t *testing.T, o runs.Options, before, after []specresult.Result) *runs.Comparison {
	t.Helper()
	comparison, err := runs.Compare(before, after, o)
	if err != nil {
		t.Fatal(err)
	}
	return comparison
}

const (
	base  = "1000 1001 1002 1003 1004 1005"
	lower = "900 901 902 903 904 905"
	up    = specresult.Higher
)

func TestVerdicts(t *testing.T) {
	type options = runs.Options
	for _, tt := range []struct {
		reason, before, after string
		better                specresult.Direction
		options               options
		want                  string
	}{
		{"a loss", base, lower, up, options{}, "1002.5 -> 902.5 (-9.98%, p=0.002): worse"},
		{"a gain", lower, base, up, options{}, ": better"},
		{"a clear gain in noisier runs has no stragglers", base + " " + base, "1060 1100 1140 1160 1200 1240", up, options{}, ": better"},
		{"less latency", base, lower, specresult.Lower, options{}, ": better"},
		{"more latency", lower, base, specresult.Lower, options{}, ": worse"},
		{"significant, but tolerated", base, "990 991 992 993 994 995", up, options{}, "p=0.002): same"},
		{"so is a small gain", "990 991 992 993 994 995", base, up, options{}, "p=0.002): same"},
		{"nothing is tolerated", base, "990 991 992 993 994 995", up, options{Tolerance: runs.Percent(0)}, ": worse"},
		{"exactly the tolerance is not beyond it", "100 100 100 100", "98 98 98 98", up, options{}, ": same"},
		{"all on one step", "7 7 7 7", "7 7 7 7", up, options{Tolerance: runs.Percent(0)}, "p=1.000): same"},
		{"one run each, whatever alpha", "100", "50", up, options{Alpha: 0.99}, "undecided, too few"},
		{"one run against many", "2000", strings.Repeat(base+" ", 8), up, options{}, "undecided, too few"},
		{"three cannot reach alpha", "100 101 102", "50 51 52", up, options{}, "4 on each side are needed"},
		{"but can reach this one", "100 101 102", "50 51 52", up, options{Alpha: 0.1}, ": worse"},
		{"too much spread", "900 950 1000 1000 1050 1100", "890 960 990 1010 1040 1110", up, options{}, "loss of over 2%: about 171 runs"},
		{"a loss that is not significant", "900 950 1000 1000 1050 1100", "850 900 950 950 1000 1050", up, options{}, "undecided, too much"},
		{"a gain that is not significant", "900 950 1000 1000 1050 1100", "850 900 1050 1050 1100 1150", up, options{}, "undecided, too much"},
		{"a rise from 0 has no percentage", "0 0 0 0", "5 6 7 8", up, options{}, "(n/a, p=0.029): better"},
		{"0 throughout", "0 0 0 0", "0 0 0 0", specresult.Lower, options{}, "(+0.00%, p=1.000): same"},
		{"a fall to 0", "5 6 7 8", "0 0 0 0", up, options{}, "(-100.00%, p=0.029): worse"},
		{"no direction, and a change", lower, base, "", options{}, "undecided, it changed"},
		{"no direction, and a fall", base, lower, "", options{}, "undecided, it changed"},
		{"no direction, and perhaps a fall", base, "800 900 1002 1003 1004 1005", "", options{}, "undecided, too much"},
		{"a median that is nearly at the tolerance needs any number of runs", "900 950 1000 1000 1050 1100", "880 930 981 981 1030 1080", up, options{},
			"1000 or more runs"},
		{"no direction, and no change", base, base, "", options{}, ": same"},
		{"no direction, and perhaps a rise", base, "1000 1001 1002 1003 1100 1200", "", options{}, "undecided, too much"},
		{"a figure goes missing", base, base + " -", up, options{}, "undecided, it is missing from 1 of the 7 runs after"},
		{"which hides no loss", base, lower + " -", up, options{}, ": worse"},
		{"it was missing before too", base + " -", base + " -", up, options{}, ": same"},
		{"it is gone", base, "- -", up, options{}, "undecided, it is missing from 2"},
		{"it is new", "- -", base, up, options{}, "undecided, no run before"},
		{"beyond float64", base, base + " 1e400", up, options{}, "undecided, it is missing"},
	} {
		c := compare(t, tt.options, set(tt.before, tt.better), set(tt.after, tt.better))
		if got := c.Metrics[0].String(); !strings.Contains(got, tt.want) || c.Verdict != c.Metrics[0].Verdict {
			t.Errorf("%s: got %q, want %q", tt.reason, got, tt.want)
		}
		if passes := strings.HasSuffix(tt.want, "same") || strings.HasSuffix(tt.want, "better"); c.Verdict.OK() != passes {
			t.Errorf("%s: OK is %v for %s", tt.reason, !passes, c.Verdict)
		}
	}
}

func draw(rng *rand.Rand, n int, mean, noise, step float64) string {
	var scores strings.Builder
	for range n {
		fmt.Fprintf(&scores, "%.0f ", step*math.Round(mean*(1+noise*rng.NormFloat64())/step))
	}
	return scores.String()
}

// noisy returns runs with several metrics. Only the first has the loss.
func noisy(rng *rand.Rand, n, metrics int, loss, noise, step float64) []specresult.Result {
	results := set(draw(rng, n, 1e5*(1-loss), noise, step), up)
	for _, r := range results {
		for i := 1; i < metrics; i++ {
			value, _ := specresult.ParseNumber(strings.TrimSpace(draw(rng, 1, 1e5, noise, step)))
			r.Common().Metrics = append(r.Common().Metrics, specresult.Metric{Name: fmt.Sprint("m", i), Value: value, Better: up})
		}
	}
	return results
}

// trials is how often a seeded test repeats. The rates in the docs come from -trials 1000.
var trials = flag.Int("trials", 100, "how many seeded trials measure each rate")

// rate checks the share of trials in which something happens.
func rate(t *testing.T, reason string, least, most float64, happens func(*rand.Rand) bool) {
	t.Helper()
	rng, n := rand.New(rand.NewPCG(12, 1)), 0
	for range *trials {
		if happens(rng) {
			n++
		}
	}
	share := float64(n) / float64(*trials)
	t.Logf("%5.1f%%  %s", 100*share, reason)
	if share < least || share > most {
		t.Errorf("%s: the share is %v, want %v to %v", reason, share, least, most)
	}
}

func TestGateRates(t *testing.T) {
	const alpha, worse, passes = runs.DefaultAlpha, runs.Worse, runs.Same
	for _, tt := range []struct {
		n, metrics        int
		loss, noise, step float64
		verdict           runs.Verdict
		least, most       float64
	}{
		// Plain noise passes, where it is fine enough to rule out a loss.
		{4, 2, 0, 0.005, 1, passes, 0.95, 1},
		{6, 2, 0, 0.005, 1, passes, 0.98, 1},
		{10, 2, 0, 0.005, 1, passes, 0.98, 1},
		{20, 2, 0, 0.005, 1, passes, 0.98, 1},
		{4, 2, 0, 0.01, 1, passes, 0.3, 1},
		{6, 2, 0, 0.01, 1, passes, 0.72, 1},
		{10, 2, 0, 0.01, 1, passes, 0.95, 1},
		{20, 2, 0, 0.01, 1, passes, 0.98, 1},
		{4, 2, 0, 0.02, 1, passes, 0.01, 1},
		{6, 2, 0, 0.02, 1, passes, 0.1, 1},
		{10, 2, 0, 0.02, 1, passes, 0.3, 1},
		{20, 2, 0, 0.02, 1, passes, 0.72, 1},
		{6, 2, 0, 0.005, 1000, passes, 0.95, 1}, // in steps of 1%
		// It is seldom called worse, however many metrics there are.
		{6, 2, 0, 0.10, 1, worse, 0, alpha},
		{6, 2, 0, 0.03, 3000, worse, 0, alpha},
		{6, 40, 0, 0.05, 1, worse, 0, alpha},
		// A clear loss shows, in one metric of many too.
		{6, 2, 0.08, 0.01, 1000, worse, 1, 1},
		{6, 2, 0.05, 0.015, 1, worse, 0.9, 1},
		{6, 40, 0.08, 0.01, 1, worse, 0.99, 1},
		// One just over the tolerance seldom passes.
		{6, 1, 0.025, 0.03, 1, passes, 0, alpha},
	} {
		reason := fmt.Sprintf("%s: %d runs, %d metrics, loss %v, noise %v, step %v", tt.verdict, tt.n, tt.metrics, tt.loss, tt.noise, tt.step)
		rate(t, reason, tt.least, tt.most, func(rng *rand.Rand) bool {
			before, after := noisy(rng, tt.n, tt.metrics, 0, tt.noise, tt.step), noisy(rng, tt.n, tt.metrics, tt.loss, tt.noise, tt.step)
			got := compare(t, runs.Options{}, before, after).Verdict
			return got == tt.verdict || (tt.verdict == passes && got.OK())
		})
	}
}

// Scores move in steps, so ties are the rule. This counts every way to split the runs.
func TestPIsExactWithTies(t *testing.T) {
	rng := rand.New(rand.NewPCG(12, 2))
	for range 300 {
		n, m := 2+rng.IntN(4), 2+rng.IntN(4)
		got := compare(t, runs.Options{}, set(draw(rng, n, 100, 0.007, 1), up), set(draw(rng, m, 100, 0.007, 1), up)).Metrics[0]
		all := slices.Concat(got.Before.Values[:n], got.After.Values)
		wins := func(before uint) (u int) {
			for i, x := range all {
				for j, y := range all {
					if before>>i&1 == 1 && before>>j&1 == 0 {
						u += x.Compare(y)
					}
				}
			}
			return u
		}
		var below, above, splits float64
		for split := range uint(1) << (n + m) {
			if bits.OnesCount(split) != n {
				continue
			}
			splits++
			excess := wins(split) - wins(1<<n-1)
			if excess <= 0 {
				below++
			}
			if excess >= 0 {
				above++
			}
		}
		if want := min(1, 2*min(below, above)/splits); math.Abs(got.P-want) > 1e-9 {
			t.Fatalf("%v against %v: p is %v, want %v", all[:n], all[n:], got.P, want)
		}
	}
}

func TestIntervals(t *testing.T) {
	for scores, want := range map[string]string{
		"0.10":                  "0.10 n=1 0.000",
		"3 1 2":                 "2 [1, 3] n=3 0.750",
		"1.0 2.0 3.0 4 5 6":     "3.5 [1.0, 6] n=6 0.969",
		"1 2 3 4 5 7 8 9 10 11": "6 [2, 10] n=10 0.979",
	} {
		s := compare(t, runs.Options{}, set(scores, up), set(base, up)).Metrics[0].Before
		if got := fmt.Sprintf("%v %.3f", s, s.Confidence); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func die(r *trial) {
	r.Metrics, r.finer, r.Validity, r.Reasons = nil, nil, specresult.Invalid, []string{"it died"}
}

func forge(r *trial) {
	r.findings = specresult.Findings{{Rule: "x/sum", Status: specresult.Fail, Checks: specresult.Integrity}}
}

func TestOneOddRun(t *testing.T) {
	for _, tt := range []struct {
		want    string
		edit    func(*trial)
		options runs.Options
	}{
		{"1 of the 6 runs after could not be used", func(r *trial) { r.Validity = specresult.Invalid }, runs.Options{}},
		{"run2 is an invalid run", func(r *trial) { r.Validity = specresult.Invalid }, runs.Options{AllowInvalid: true}},
		{"could not be used", func(r *trial) { r.Validity = specresult.NonCompliant }, runs.Options{AllowInvalid: true}},
		{"run2: it is a write-up", func(r *trial) { r.Source.Form = specresult.WriteUp }, runs.Options{}},
		{"run2: it has no score", func(r *trial) { r.Metrics, r.finer = nil, nil }, runs.Options{}},
		{"1 of the 6 runs after died", die, runs.Options{}},
		{"1 of the 6 runs after died", die, runs.Options{AllowInvalid: true, AllowInconsistent: true}},
		{"x/sum", forge, runs.Options{AllowInvalid: true}},
		{"Verdict: same", forge, runs.Options{AllowInconsistent: true}},
		{"far worse than the rest in 1 of the 6 runs after: run2 (-20.2%)", func(r *trial) { r.Metrics[0].Value = specresult.NumberFromInt(800) }, runs.Options{}},
		{"Verdict: same", func(r *trial) { r.Metrics[0].Value = specresult.NumberFromInt(1200) }, runs.Options{}},
		{"not comparable: different benchmarks", func(r *trial) { r.Benchmark.Name = "Other" }, runs.Options{}},
		{"run0 is small, and run2 is large", func(r *trial) { r.Benchmark.Variant = "large" }, runs.Options{}},
		{"run2 is of no stated category", func(r *trial) { r.Benchmark.Variant = "" }, runs.Options{}},
		{"undecided, the runs give it in both ops and kops", func(r *trial) { r.Metrics[0].Unit = "kops" }, runs.Options{}},
		{"undecided, the runs disagree", func(r *trial) { r.Metrics[0].Better = specresult.Lower }, runs.Options{}},
		{"alpha is 1,", func(*trial) {}, runs.Options{Alpha: 1}},
		{"alpha is -0.05,", func(*trial) {}, runs.Options{Alpha: -0.05}},
		{"alpha is NaN,", func(*trial) {}, runs.Options{Alpha: math.NaN()}},
		{"the tolerance is 100%", func(*trial) {}, runs.Options{Tolerance: runs.Percent(100)}},
		{"Verdict: same", func(r *trial) { r.Metrics[0].Unit, r.Metrics[0].Better = "", "" }, runs.Options{}}, // silence is no clash
		{"the tolerance is NaN%", func(*trial) {}, runs.Options{Tolerance: runs.Percent(math.NaN())}},
	} {
		after := set(base, up)
		tt.edit(after[2].(*trial))
		c, err := runs.Compare(set(base, up), after, tt.options)
		if got := fmt.Sprint(c, err); !strings.Contains(got, tt.want) {
			t.Errorf("want %q in:\n%s", tt.want, got)
		}
		if want := tt.want == "Verdict: same" || strings.HasSuffix(tt.want, "invalid run"); want != (err == nil && c.Verdict.OK()) {
			t.Errorf("%s: a pass should be %v:\n%v", tt.want, want, c)
		}
	}
	for _, after := range [][]specresult.Result{nil, {nil}} {
		if _, err := runs.Compare(set(base, up), after); !errors.Is(err, specresult.ErrNotComparable) {
			t.Errorf("%v: got %v", after, err)
		}
		if _, err := runs.Compare(after, set(base, up)); !errors.Is(err, specresult.ErrNotComparable) {
			t.Errorf("%v before: got %v", after, err)
		}
	}
}

func TestMixedReleasesAreNamedOnce(t *testing.T) {
	after := set(base, up)
	for i, version := range []string{"1.0", "1.1", "1.1"} { // the other runs state none
		after[i].Common().Benchmark.Version = version
	}
	if c := compare(t, runs.Options{}, set(lower, up), after); !strings.Contains(c.String(), "releases of the benchmark: 1.0, 1.1.") {
		t.Errorf("got\n%v", c)
	}
}

func TestBenchstatDeclaresEachUnitOnce(t *testing.T) {
	for better, want := range map[specresult.Direction]int{up: 1, specresult.Lower: 1, "": 0} {
		var out strings.Builder
		if err := runs.WriteBenchstat(&out, set(base, better)); err != nil || strings.Count(out.String(), "Unit ") != want {
			t.Errorf("%q: %v, want %d declarations in\n%s", better, err, want, &out)
		}
	}
	var short strings.Builder
	if err := (runs.Comparer{}).WriteBenchstat(&short, set(base, up)); err != nil || strings.Count(short.String(), "Unit ") != 1 {
		t.Errorf("a Comparer: %v, want 1 declaration in\n%s", err, &short)
	}
	for _, empty := range [][]specresult.Result{nil, {nil}} {
		if err := runs.WriteBenchstat(io.Discard, empty); !errors.Is(err, specresult.ErrNotComparable) {
			t.Errorf("%v: got %v", empty, err)
		}
	}
}

func TestPolicy(t *testing.T) {
	before, after := set(base, up), set("990 991 992 993 994 995", up) // a loss of 1%
	for i := range before {
		before[i].(*trial).finer = []specresult.Metric{
			{Name: "part (a/b)", Value: specresult.NumberFromInt(int64(1000 + i)), Better: up},
			{Name: "gone", Value: specresult.NumberFromInt(1), Better: up},
		}
		after[i].(*trial).finer = []specresult.Metric{
			{Name: "part (a/b)", Value: specresult.NumberFromInt(int64(900 + i)), Better: up},
			{Name: "part that is new", Value: specresult.NumberFromInt(1)},
		}
	}
	for _, tt := range []struct{ reason, limits, want string }{
		{"subscores do not gate by default", "", "Verdict: same"},
		{"unless they are named", "PART (a/b)", "Verdict: worse"},
		{"each has its tolerance", "part*=15%,score=0.5", "Verdict: worse"},
		{"and what is not named does not count", "part*=15", "Verdict: same"},
		{"a name comes before a pattern", "part (a/b)=15,score=2,*r*=0", "Verdict: same"},
		{"SPEC's own name", "Bench-small score=0", "Verdict: worse"},
		{"a gated figure must not vanish", "gone", "undecided, it is missing from 6"},
		{"a slip gates nothing, so it is an error", "scroe", `no figure is named "scroe": there are score, part (a/b), gone`},
	} {
		var policy runs.Policy
		for limit := range strings.FieldsFuncSeq(tt.limits, func(r rune) bool { return r == ',' }) {
			if err := policy.Set(limit); err != nil {
				t.Fatal(err)
			}
		}
		if got := fmt.Sprint(runs.Compare(before, after, runs.Options{Policy: policy})); !strings.Contains(got, tt.want) {
			t.Errorf("%s: want %q in\n%s", tt.reason, tt.want, got)
		}
	}
}

func TestTolerances(t *testing.T) {
	before, after := set(base, up), set("990 991 992 993 994 995", up)
	for tolerance, want := range map[float64]runs.Verdict{0: runs.Same, runs.NoTolerance: runs.Worse, 0.5: runs.Worse} {
		if c, err := (runs.Comparer{Tolerance: tolerance}).Compare(before, after); err != nil || c.Verdict != want {
			t.Errorf("a Comparer with %v: got %v, %v", tolerance, c, err)
		}
	}
	concrete := func(results []specresult.Result) (trials []*trial) {
		for _, r := range results {
			trials = append(trials, r.(*trial))
		}
		return trials
	}
	if c, err := runs.Compare(concrete(before), concrete(after), runs.Options{Tolerance: runs.Percent(0)}); err != nil || c.Verdict != runs.Worse {
		t.Errorf("got %v, %v", c, err)
	}
}

func TestARunOnBothSidesIsRefused(t *testing.T) {
	before := set(base, up)
	before[3].Common().ID = "x"
	_, err := runs.Compare(before, append(set(base, up), before[3]))
	if !errors.Is(err, specresult.ErrNotComparable) || !strings.Contains(err.Error(), "1 run in common, which would hide a change: run3") {
		t.Errorf("got %v", err)
	}
}

func TestATableThatHasGrownIsRefused(t *testing.T) {
	rows := func(scores string) []specresult.Result {
		results := set(scores, up)
		for _, r := range results {
			r.Common().Source.Form = specresult.TableRow
		}
		return results
	}
	for _, tt := range []struct {
		reason, before, after string
		refused               bool
	}{
		{"rows were added", base, base + " 900", true},
		{"a window moved on", base, "1002 1003 1004 1005 900 901", true},
		{"the same figures in another order", base, "1005 1003 1004 1001 1002 1000", false},
		{"scores on two steps repeat by chance", "7 8 7 8 7", "7 8 7 8 7 7", false},
	} {
		if _, err := runs.Compare(rows(tt.before), rows(tt.after)); errors.Is(err, specresult.ErrNotComparable) != tt.refused {
			t.Errorf("%s: got %v", tt.reason, err)
		}
	}
}

func TestAMixedSetDoesNotPass(t *testing.T) {
	jvm := func(r *trial, arg string) { r.Systems[0].JVMs = []specresult.JVM{{Args: tuning.CommandLine{arg}}} }
	for _, tt := range []struct {
		reason string
		edit   func(r *trial, i int)
		passes bool
	}{
		{"two machines", func(r *trial, i int) { r.Totals.Cores = 8 + i/5 }, false},
		{"memory as each boot reports it", func(r *trial, i int) { r.Totals.Memory = 7845*hw.MiB + hw.Bytes(i)*hw.MiB }, true},
		{"a module that is gone", func(r *trial, i int) { r.Totals.Memory = hw.Bytes(48-i/5) * 32 * hw.GiB }, false},
		{"two models with the same parts", func(r *trial, i int) { r.Model = fmt.Sprint("R", i/4) }, false},
		{"two numbers of copies", func(r *trial, i int) { r.params = []specresult.Parameter{{Name: "copies", Value: fmt.Sprint(i % 2)}} }, false},
		{"two heaps", func(r *trial, i int) { jvm(r, fmt.Sprintf("-Xmx%dg", 1+i%2)) }, false},
		{"a log for each run", func(r *trial, i int) { jvm(r, fmt.Sprintf("-Xloggc:gc%d.log", i)) }, true},
		{"two labels", func(r *trial, i int) { r.Test.Label = fmt.Sprint("build ", i%2) }, false},
		{"a label for each run", func(r *trial, i int) { r.Test.Label = fmt.Sprint("build ", i) }, true},
		{"one run does not state its cores", func(r *trial, i int) { r.Totals = specresult.Totals{Chips: 1, Cores: 8 * min(i, 1)} }, true},
	} {
		mixed := set(base, up)
		for i, r := range mixed {
			tt.edit(r.(*trial), i)
		}
		for _, c := range []*runs.Comparison{compare(t, runs.Options{}, set(base, up), mixed), compare(t, runs.Options{}, mixed, set(base, up))} {
			if c.Verdict.OK() != tt.passes || (c.Problems == nil) != tt.passes {
				t.Errorf("%s:\n%v", tt.reason, c)
			}
		}
	}
}

func TestOtherCopiesDoNotPass(t *testing.T) {
	for name, passes := range map[string]bool{"copies": false, "groups": true} {
		sets := [][]specresult.Result{set(base, up), set(base, up)}
		for side, results := range sets {
			for _, r := range results {
				r.(*trial).params = []specresult.Parameter{{Name: name, Value: fmt.Sprint(1 + side)}}
			}
		}
		if c := compare(t, runs.Options{}, sets[0], sets[1]); c.Verdict.OK() != passes {
			t.Errorf("other %s:\n%v", name, c)
		}
	}
}

func TestAMarkOnAnyFileCounts(t *testing.T) {
	files := set("7 7", up)
	files[0].Common().ID, files[1].Common().ID, files[1].Common().Validity = "x", "x", specresult.Invalid
	if _, err := runs.Compare(set(base, up), files); !errors.Is(err, specresult.ErrNotComparable) {
		t.Errorf("got %v", err)
	}
}

func TestConfiguration(t *testing.T) {
	configure := func(lines ...string) []specresult.Result {
		results := set(base, up)[:len(lines)]
		for i, line := range lines {
			results[i].Common().Systems[0].JVMs = []specresult.JVM{{Args: tuning.ParseCommandLine(line)}}
		}
		return results
	}
	before := configure("-XX:SurvivorRatio=1 -XX:NewRatio=1", "-XX:SurvivorRatio=2 -XX:NewRatio=2", "")
	before[2].Common().Systems = nil // as in a console's output
	c := compare(t, runs.Options{}, before, configure("-XX:SurvivorRatio=2 -XX:NewRatio=3"))
	got := fmt.Sprint(c.Differences[0], len(c.Differences), c.Before.Varies, c.After.Varies)
	if want := "jvm NewRatio: 1 | 2 -> 3 1 [jvm NewRatio: 1 | 2 jvm SurvivorRatio: 1 | 2] []"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
