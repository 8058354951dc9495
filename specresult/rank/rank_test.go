package rank_test

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
	"github.com/disclosure/disclosure/tuning"
)

// run is a made-up result.
type run struct{ specresult.Report }

func (*run) Validate() specresult.Findings { return nil }

func newRun(id string, rate, latency int, edits ...func(*run)) *run {
	r := &run{specresult.Report{
		ID: id, Benchmark: specresult.Benchmark{Name: "Bench", Variant: "small"}, Validity: specresult.Valid,
		Metrics: []specresult.Metric{
			{Name: "rate", Value: specresult.NumberFromInt(int64(rate)), Better: specresult.Higher},
			{Name: "latency", Value: specresult.NumberFromInt(int64(latency)), Better: specresult.Lower},
		},
		Totals: specresult.Totals{Cores: 10},
	}}
	for _, edit := range edits {
		edit(r)
	}
	return r
}

func large(r *run) { r.Benchmark.Variant = "large" }

// outline returns "variant: rank id value, ..." for each category.
func outline(ranking rank.Ranking[*run]) string {
	var b strings.Builder
	for _, c := range ranking.Categories {
		b.WriteString(c.Benchmark.Variant + ":")
		for _, e := range c.Entries {
			fmt.Fprintf(&b, " %d.%s=%g", e.Rank, e.Result.ID, e.Value)
		}
		b.WriteString("; ")
	}
	return b.String() + "left out: " + ranking.LeftOut.String()
}

func TestBy(t *testing.T) {
	results := []*run{
		newRun("c", 200, 7),
		newRun("b", 200, 5, func(r *run) { r.Totals.Cores = 40; slices.Reverse(r.Metrics) }),
		newRun("a", 100, 6, func(r *run) { r.Totals.Cores = 0; r.Validity = specresult.Unknown }),
		newRun("d", 50, 9, large),
		newRun("invalid", 999, 1, func(r *run) { r.Validity = specresult.Invalid }),
		newRun("withdrawn", 999, 1, func(r *run) { r.Validity = specresult.NonCompliant }),
		newRun("prose", 999, 1, func(r *run) { r.Source.Form = specresult.WriteUp }),
		newRun("zero", 0, 1, func(r *run) { r.Metrics[1].Value = specresult.Number{} }),
	}
	const marked = "left out: 1 invalid, 1 non-compliant, 1 from write-ups, "
	for _, tt := range []struct {
		reason  string
		measure rank.Measure
		want    string
	}{
		{"ties share a rank", rank.Measure{Metric: "RATE"}, "large: 1.d=50; small: 1.b=200 1.c=200 3.a=100; " + marked + "1 with no score"},
		{"the main metric is found by name", rank.Measure{}, "large: 1.d=50; small: 1.b=200 1.c=200 3.a=100; " + marked + "1 with no score"},
		{"lower is better", rank.Measure{Metric: "latency"}, "large: 1.d=9; small: 1.b=5 2.a=6 3.c=7; " + marked + "1 with no score"},
		{"unknown cores are not 0", rank.Measure{Metric: "rate", Per: specresult.PerCore}, "large: 1.d=5; small: 1.c=20 2.b=5; " + marked + "1 with no score, 1 with no total to divide by"},
		{"a time is not divided", rank.Measure{Metric: "latency", Per: specresult.PerCore}, marked + "1 with no score, 4 whose metric cannot be ranked or divided in this way"},
		{"no such metric", rank.Measure{Metric: "other"}, marked + "5 with no score"},
	} {
		rng := rand.New(rand.NewPCG(6, 2))
		for range 10 {
			rng.Shuffle(len(results), func(i, j int) { results[i], results[j] = results[j], results[i] })
			before := slices.Clone(results)
			ranking := rank.By(results, tt.measure)
			if got := outline(ranking); got != tt.want {
				t.Fatalf("%s:\n got %s\nwant %s", tt.reason, got, tt.want)
			}
			if n := len(ranking.Top(math.MaxInt)) + ranking.LeftOut.Total(); n != len(results) {
				t.Fatalf("%s: %d of %d results are accounted for", tt.reason, n, len(results))
			}
			if !slices.Equal(before, results) {
				t.Fatalf("%s: the caller's slice changed", tt.reason)
			}
		}
	}
}

func TestCategoryCaveats(t *testing.T) {
	unknown := func(r *run) { r.Validity = specresult.Unknown }
	for want, results := range map[string][]*run{
		"Each result has unknown":       {newRun("a", 1, 1, unknown)},
		"One result has unknown":        {newRun("a", 1, 1, unknown), newRun("b", 1, 1)},
		"Each of 2 results has unknown": {newRun("a", 1, 1, unknown), newRun("b", 1, 1), newRun("c", 1, 1, unknown)},
	} {
		if got := rank.By(results, rank.Measure{}).Categories[0].Caveats(); len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestParetoMatchesItsDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 3))
	rate, latency := rank.Measure{Metric: "rate"}, rank.Measure{Metric: "latency"}
	for range 300 {
		results := make([]*run, 1+rng.IntN(12))
		for i := range results {
			results[i] = newRun(fmt.Sprintf("%02d", i), 1+rng.IntN(4), 1+rng.IntN(4))
		}
		var want, got []string
		for _, r := range results {
			x, _ := rate.Of(r)
			y, _ := latency.Of(r)
			if !slices.ContainsFunc(results, func(other *run) bool {
				ox, _ := rate.Of(other)
				oy, _ := latency.Of(other)
				return ox >= x && oy <= y && (ox > x || oy < y)
			}) {
				want = append(want, r.ID)
			}
		}
		for _, r := range rank.Pareto(results, rate, latency).Top(len(results)) {
			got = append(got, r.ID)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v, of %v", got, want, results)
		}
	}
}

func TestParetoKeepsCategoriesApart(t *testing.T) {
	results := []*run{
		newRun("a", 9, 1), newRun("b", 1, 9, large), newRun("no-x", 0, 1),
		newRun("no-y", 99, 1, func(r *run) { r.Metrics = r.Metrics[:1] }),
	}
	got := outline(rank.Pareto(results, rank.Measure{Metric: "rate"}, rank.Measure{Metric: "latency"}))
	if want := "large: 1.b=1; small: 1.a=9; left out: 2 with no score"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDedupe(t *testing.T) {
	from := func(form specresult.Form, fields int) func(*run) {
		return func(r *run) { r.Source = specresult.Source{Form: form, Fields: make([]specresult.Field, fields)} }
	}
	row, report := from(specresult.TableRow, 40), from(specresult.FullReport, 9)
	for _, tt := range []struct {
		reason  string
		results []*run
		want    []int
	}{
		{"a report beats a row, in the row's place", []*run{newRun("a", 1, 1, row), newRun("b", 1, 1), newRun("a", 1, 1, report)}, []int{2, 1}},
		{"more fields", []*run{newRun("a", 1, 1, from(specresult.TableRow, 9)), newRun("a", 1, 1, row)}, []int{1}},
		{"other scores are another run", []*run{newRun("a", 1, 1, row), newRun("a", 2, 2, row)}, []int{0, 1}},
		{"a withdrawal beats an older copy", []*run{
			newRun("a", 1, 1, report), newRun("a", 1, 1, from(specresult.FullReport, 1), func(r *run) { r.Validity = specresult.NonCompliant }),
		}, []int{1}},
		{"no identifier", []*run{newRun("", 1, 1), newRun("", 1, 1)}, []int{0, 1}},
		{"two categories in one disclosure", []*run{newRun("a", 1, 1), newRun("a", 1, 1, large)}, []int{0, 1}},
	} {
		var got []int
		for _, r := range rank.Dedupe(tt.results) {
			got = append(got, slices.Index(tt.results, r))
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v, want %v", tt.reason, got, tt.want)
		}
	}
}

func TestGroupBy(t *testing.T) {
	results := []*run{newRun("a", 1, 1), newRun("b", 1, 1, large), newRun("c", 1, 1)}
	variant := func(r *specresult.Report) string { return r.Benchmark.Variant }
	for want, groups := range map[string]iter.Seq2[string, []*run]{
		"large b small a c ": rank.GroupBy(results, variant),
		"small a c large b ": rank.GroupByFunc(results, variant, nil),
	} {
		var got string
		for key, group := range groups {
			got += key + " "
			for _, r := range group {
				got += r.ID + " "
			}
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUsesCPU(t *testing.T) {
	with := func(role specresult.Role, name string) *run {
		return newRun(name, 1, 1, func(r *run) {
			r.Systems = []specresult.System{{Role: role, Hardware: hw.Machine{CPU: hw.ParseCPU(name)}}}
		})
	}
	results := []*run{
		with(specresult.RoleSUT, "Intel Xeon Gold 6338T"), with(specresult.RoleSUT, "Intel Xeon Gold 6338"),
		with(specresult.RoleDriver, "Intel Xeon Gold 6338T"), with(specresult.RoleSUT, ""),
	}
	if got := rank.Filter(results, rank.UsesCPU("Intel(R) Xeon(R) Gold 6338T CPU @ 2.10GHz")); !slices.Equal(got, results[:1]) {
		t.Errorf("got %v", got)
	}
	if got := rank.Filter(results, rank.UsesCPU("")); len(got) > 0 {
		t.Errorf("no name matches %v", got)
	}
}

func TestSummarize(t *testing.T) {
	for want, values := range map[string][]float64{
		"no results":  {math.NaN()},
		"1 result: 7": {7},
		"3 results: median 20, geometric mean 20, range 10 to 40": {40, math.NaN(), 10, 20},
		"2 results: median 5, geometric mean 4, range 2 to 8":     {8, 2},
		"2 results: median 4, geometric mean 0, range 0 to 8":     {8, 0},
		"2 results: median 3, geometric mean NaN, range -2 to 8":  {8, -2},
	} {
		if got := rank.Summarize(values).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := rank.Summarize(slices.Repeat([]float64{1e300}, 1000)); got.GeoMean != 1e300 || got.Median != 1e300 {
		t.Errorf("large values overflow: %+v", got)
	}
}

func TestSharedSettings(t *testing.T) {
	tuned := func(args string, settings ...tuning.Setting) *run {
		system := specresult.System{Role: specresult.RoleSUT, Tuning: settings, JVMs: []specresult.JVM{{Args: tuning.ParseCommandLine(args)}}}
		return newRun("", 1, 1, func(r *run) { r.Systems = []specresult.System{system, system} })
	}
	smt := func(value, text string) tuning.Setting {
		return tuning.Setting{Layer: tuning.LayerFirmware, Key: "smt", Value: value, Text: text}
	}
	results := []*run{
		tuned("-XX:+UseNUMA", smt("enabled", "SMT on")), tuned("-XX:+UseNUMA", smt("enabled", "SMT = Enabled")),
		tuned("-XX:+UseNUMA", smt("disabled", "SMT off")), tuned("-XX:-UseNUMA"),
	}
	var got []string
	for _, s := range rank.SharedSettings(results, 2) {
		got = append(got, s.String())
	}
	if diff := cmp.Diff([]string{"3 of 4: jvm UseNUMA=true", "2 of 3: firmware smt=enabled"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func BenchmarkBy(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		results := make([]*run, n)
		for i := range results {
			results[i] = newRun(fmt.Sprint(i), 1+i*7919%n, 1)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				rank.By(rank.Dedupe(results), rank.Measure{Per: specresult.PerCore})
			}
		})
	}
}

func TestNoScoreIsDividedByACountInDoubt(t *testing.T) {
	miscounted := func(r *run) {
		r.Totals.Cores = 1
		r.Systems = []specresult.System{{Role: specresult.RoleSUT, Hardware: hw.Machine{Counts: hw.Counts{Chips: 1, Cores: 1, CoresPerChip: 4}}}}
	}
	results := []*run{newRun("a", 200, 1), newRun("b", 100, 1, miscounted)}
	if got := outline(rank.By(results, rank.Measure{})); got != "small: 1.a=200 2.b=100; left out: none" {
		t.Errorf("as published: %s", got)
	}
	ranking := rank.By(results, rank.Measure{Per: specresult.PerCore})
	const want = "small: 1.a=20; left out: 1 whose total is in doubt [b: 1 core stated, but 1 chip x 4 cores/chip = 4]"
	if got := fmt.Sprintf("%s %v", outline(ranking), ranking.Omitted); got != want {
		t.Errorf("got %s", got)
	}
}
