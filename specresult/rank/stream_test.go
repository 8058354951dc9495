package rank_test

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
	"github.com/disclosure/disclosure/specresult/table"
)

func each[R specresult.Result](results []R) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) {
		for _, r := range results {
			if !yield(r, nil) {
				return
			}
		}
	}
}

func mustStream[R specresult.Result](t *testing.T, results []R, q rank.Query) rank.Ranking[R] {
	t.Helper()
	ranking, err := rank.Stream(each(results), q)
	if err != nil {
		t.Fatal(err)
	}
	return ranking
}

func asRow(r *run)    { r.Source.Form, r.Validity = specresult.TableRow, specresult.Unknown }
func asReport(r *run) { r.Source.Form = specresult.FullReport }
func withdrawn(r *run) {
	r.Source.Form, r.Validity, r.Metrics = specresult.FullReport, specresult.NonCompliant, nil
}

// jumble returns rows with many ties and copies, and some reports that displace them.
func jumble(random *rand.Rand, n int) []*run {
	nothing := func(*run) {}
	edits := []func(*run){
		asReport, withdrawn, large, large, func(r *run) { slices.Reverse(r.Metrics) },
		func(r *run) { r.Validity = specresult.Invalid }, func(r *run) { r.Totals.Cores = 0 }, func(r *run) { r.Totals.Cores = 20 },
		nothing, nothing, nothing, nothing, nothing, nothing, nothing, nothing,
	}
	results := make([]*run, n)
	for i := range results {
		id := random.IntN(2 * n)
		results[i] = newRun(fmt.Sprint(id), id*7919%300, 1+id*104729%299, asRow, edits[random.IntN(len(edits))])
		results[i].Model = fmt.Sprint("model ", id%50)
	}
	return results
}

func TestStreamAgreesWithTheSliceFunctions(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 2))
	keep := func(r *specresult.Report) bool { return r.Model != "model 7" }
	group := func(r *specresult.Report) string { return r.ID[:1] }
	for _, m := range []rank.Measure{{}, {Metric: "latency"}, {Per: specresult.PerCore}} {
		results := jumble(random, 6000)
		unique := rank.Dedupe(results)
		passed := rank.Filter(unique, keep)
		want := rank.By(rank.Filter(results, keep), m)
		got := mustStream(t, results, rank.Query{Measure: m, Filters: []func(*specresult.Report) bool{keep}, Top: 7, Group: group, ListPlaces: true})

		counts := []int{len(results), len(results) - len(unique), len(unique) - len(passed)}
		if !slices.Equal(counts, []int{got.Read, got.Duplicates, got.FilteredOut}) || got.LeftOut != want.LeftOut {
			t.Errorf("%v: got the counts %+v, want %v and %v", m, got, counts, want.LeftOut)
		}
		checkPlaces(t, results, got, want)
		for i, w := range want.Categories {
			c := got.Categories[i]
			var groups []rank.Group
			for key, members := range rank.GroupBy(w.Top(math.MaxInt), group) {
				g := rank.By(members, w.Measure).Categories[0]
				groups = append(groups, rank.Group{Key: key, Summary: g.Summary(), Best: members[0].Model})
			}
			if !slices.Equal(c.Entries, w.Entries[:7]) || c.Summary() != w.Summary() || !cmp.Equal(c.Groups, groups) {
				t.Errorf("%v:\n got %v, %v, %v\nwant %v, %v, %v", m, c.Entries, c.Summary(), c.Groups, w.Entries[:7], w.Summary(), groups)
			}
			if diff := cmp.Diff(w.Caveats(), c.Caveats()); diff != "" {
				t.Errorf("%v (-want +got):\n%s", m, diff)
			}
		}
	}
}

func TestStreamFindsTheSameFront(t *testing.T) {
	results := jumble(rand.New(rand.NewPCG(15, 3)), 500)
	x, y := rank.Measure{Metric: "rate"}, rank.Measure{Metric: "latency"}
	want := rank.Pareto(results, x, y)
	got := mustStream(t, results, rank.Query{Measure: x, Pareto: y, Top: 1, ListPlaces: true, Group: func(*specresult.Report) string { return "" }})
	if outline(got) != outline(want) || got.Categories[0].Groups[0].Summary != want.Categories[0].Summary() {
		t.Errorf(" got %s\nwant %s", outline(got), outline(want))
	}
	checkPlaces(t, results, got, want)
}

func checkPlaces(t *testing.T, results []*run, got, want rank.Ranking[*run]) {
	t.Helper()
	var listed []*run
	for _, c := range got.Categories {
		for _, place := range c.Places {
			listed = append(listed, results[place])
		}
	}
	if ranked := want.Top(math.MaxInt); !slices.Equal(listed, ranked) {
		t.Errorf("the %d places are not those of the %d ranked results", len(listed), len(ranked))
	}
}

func TestStreamLetsGo(t *testing.T) {
	const n = 10_000
	var pointers []weak.Pointer[run]
	_, _ = rank.Stream(func(yield func(*run, error) bool) {
		for i := range n {
			r := newRun(fmt.Sprint(i), 1+i, 1+i%97, asReport)
			pointers = append(pointers, weak.Make(r))
			yield(r, nil)
		}
		runtime.GC()
		if alive := slices.DeleteFunc(pointers, func(p weak.Pointer[run]) bool { return p.Value() == nil }); len(alive) > 200 {
			t.Errorf("%d of %d results are kept for a top 10", len(alive), n)
		}
	}, rank.Query{Top: 10})
}

func TestStreamSaysIfItsBestWereDisplaced(t *testing.T) {
	const n = 3000
	var results []*run
	for i := range n {
		results = append(results, newRun(fmt.Sprint(i), n-i, 1, asRow))
	}
	for gone, want := range map[int]string{20: "small: 1.20=2980 2.21=2979; ", 500: "small:; "} {
		all := slices.Clone(results)
		for i := range gone {
			all = append(all, newRun(fmt.Sprint(i), 0, 0, withdrawn))
		}
		ranking := mustStream(t, all, rank.Query{Top: 2})
		c := ranking.Categories[0]
		said := strings.Contains(strings.Join(c.Caveats(), " "), "Only the best")
		if !strings.HasPrefix(outline(ranking), want) || said != (len(c.Entries) < 2) || c.Summary().Max != float64(n-gone) {
			t.Errorf("with %d withdrawn: %s, %v, %q", gone, outline(ranking), c.Summary(), c.Caveats())
		}
	}
}

func TestStreamGoesOnAfterErrors(t *testing.T) {
	ranking, err := rank.Stream(func(yield func(*run, error) bool) {
		for range 150 {
			yield(nil, specresult.ErrMalformed)
		}
		yield(newRun("a", 1, 1), nil)
	}, rank.Query{})
	if !errors.Is(err, specresult.ErrMalformed) || !strings.HasSuffix(err.Error(), "and 50 more errors") || ranking.Read != 1 {
		t.Errorf("got %d results and %v", ranking.Read, err)
	}
}

func TestCopiesDoNotCrowdOutTheTop(t *testing.T) {
	var results []*run
	for i := range 5000 {
		results = append(results, newRun(fmt.Sprint(i%50), 1+i%50, 1, asRow))
	}
	if got := outline(mustStream(t, results, rank.Query{Top: 2})); got != "small: 1.49=50 2.48=49; left out: none" {
		t.Errorf("got %s", got)
	}
}

func TestAWithdrawalHoldsThoughAFilterDropsIt(t *testing.T) {
	results := []*run{newRun("a", 1, 1, asRow), newRun("a", 0, 0, withdrawn)}
	ranking := mustStream(t, results, rank.Query{Filters: []func(*specresult.Report) bool{func(r *specresult.Report) bool { return r.Metrics != nil }}})
	if outline(ranking) != "left out: 1 non-compliant" || len(ranking.Omitted) != 1 {
		t.Errorf("got %s, and %v", outline(ranking), ranking.Omitted)
	}
}

func TestAllowInvalid(t *testing.T) {
	results := []*run{newRun("a", 1, 1), newRun("b", 2, 1, func(r *run) { r.Validity = specresult.Invalid }), newRun("c", 3, 1, withdrawn)}
	ranking := mustStream(t, results, rank.Query{AllowInvalid: true})
	if got := outline(ranking); got != "small: 1.b=2 2.a=1; left out: 1 non-compliant" || len(ranking.Categories[0].Caveats()) != 2 {
		t.Errorf("got %s, with %q", got, ranking.Categories[0].Caveats())
	}
}

func TestByFigure(t *testing.T) {
	figures := map[string]float64{"zero": 0, "negative": -2, "nan": math.NaN(), "endless": math.Inf(-1), "gone": -9}
	results := []*run{newRun("absent", 1, 1), newRun("gone", 1, 1, withdrawn)}
	for _, id := range []string{"zero", "negative", "nan", "endless"} {
		results = append(results, newRun(id, 0, 0))
	}
	f := rank.Figure{Name: "margin", Better: specresult.Lower, Of: func(r specresult.Result) (float64, bool) {
		value, ok := figures[r.Common().ID]
		return value, ok
	}}
	if got := outline(rank.ByFigure(results, f)); got != "small: 1.negative=-2 2.zero=0; left out: 1 non-compliant, 3 with no score" {
		t.Errorf("got %s", got)
	}
	if f.Better = ""; rank.ByFigure(results, f).LeftOut.Unsuitable != 2 {
		t.Error("a figure that is better in no direction is ranked")
	}
}

func TestAForgedRowIsLeftOut(t *testing.T) {
	text, _ := testkit.Alter(t, testkit.Sample(t, "tables/power_ssj2008.csv"), ",11875,", ",91875,")
	ranking, err := rank.Stream(table.Read(strings.NewReader(text)), rank.Query{Top: 1, AllowInvalid: true})
	if err != nil || ranking.Categories[0].Entries[0].Value != 43410 || !strings.Contains(fmt.Sprint(ranking.Omitted), "fails table/ssj-overall") {
		t.Errorf("got %v and %v", ranking, err)
	}
	ranking, _ = rank.Stream(table.Read(strings.NewReader(text)), rank.Query{Top: 1, AllowInconsistent: true})
	if c := ranking.Categories[0]; c.Entries[0].Value != 91875 || !strings.Contains(fmt.Sprint(c.Caveats()), "although it fails") {
		t.Errorf("with a waiver: %v", c)
	}
}

func TestSPECsNameForAMetric(t *testing.T) {
	results, _ := rank.Collect(table.Read(strings.NewReader("Benchmark,Peak,Base\nCINT2017rate,9,8\nCFP2017rate,7,6\n")))
	ranking := rank.By(results, rank.Measure{Metric: "SPECrate2017_fp_base"})
	if len(ranking.Categories) != 1 || ranking.Categories[0].Entries[0].Value != 6 {
		t.Errorf("got %v", ranking)
	}
}

func TestQuartiles(t *testing.T) {
	for want, values := range map[[2]float64][]float64{
		{7, 7}:       {7},
		{1.75, 3.25}: {4, 1, 3, 2},
		{2, 4}:       {1, 2, 3, 4, 100},
	} {
		if s := rank.Summarize(values); want != [2]float64{s.Q1, s.Q3} {
			t.Errorf("%v: got %v and %v, want %v", values, s.Q1, s.Q3, want)
		}
	}
}
