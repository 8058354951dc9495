package peers_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/peers"
	"github.com/disclosure/disclosure/specresult/rank"
)

func load(tb testing.TB, names ...string) []specresult.Result {
	tb.Helper()
	for i, name := range names {
		names[i] = testkit.CorpusPath(tb, name)
	}
	parser := disclosure.Parser{OmitFields: true}
	results, err := specresult.Collect(parser.Load(tb.Context(), names...))
	if err != nil {
		tb.Fatal(err)
	}
	return results
}

func tables(tb testing.TB) []specresult.Result {
	tb.Helper()
	return load(tb, "tables/cpu2017-to-2023.csv.gz", "corpus/tables/cpu2017-results-sample.csv",
		"corpus/tables/jbb2015-results.csv", "tables/ssj2008-2023.csv.gz")
}

func processor(r *specresult.Report) string { return r.SUT().Hardware.CPU.Key() }

// TestCorpusLeaveOneProcessorOut measures the errors in docs/peers.md. Run it with -v.
// Each estimate is made anew from tables without the processor's rows.
func TestCorpusLeaveOneProcessorOut(t *testing.T) {
	if testing.Short() {
		t.Skip("fits some hundreds of models")
	}
	all := rank.Filter(tables(t), func(r *specresult.Report) bool { return !strings.HasSuffix(r.Benchmark.Variant, "speed") })
	for _, tt := range []struct {
		name, metric, category string
		deleted                string  // how the deleted rows' benchmark starts
		limit                  float64 // on the median error, in percent
	}{
		{"max", "max-jOPS", "SPECjbb2015 MultiJVM", "SPECjbb2015 MultiJVM", 5},
		{"max-alone", "max-jOPS", "SPECjbb2015 MultiJVM", "SPECjbb2015", 7},
		{"critical", "critical-jOPS", "SPECjbb2015 MultiJVM", "SPECjbb2015 MultiJVM", 15},
		{"watts", "watts_100", "SPECpower_ssj2008", "SPECpower_ssj2008", 12},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if tt.name != "max" && !testing.Verbose() {
				t.Skip("takes half a minute, and only reports")
			}
			truths := map[peers.Query][]float64{}
			category := rank.Filter(all, func(r *specresult.Report) bool { return r.Benchmark.String() == tt.category })
			for _, e := range rank.By(category, rank.Measure{Metric: tt.metric}).Categories[0].Entries {
				if nodes := max(e.Totals.Nodes, 1); e.Totals.Chips > 0 {
					q := peers.Query{Metric: tt.metric, Benchmark: tt.category, CPU: processor(e.Result.Common()), Chips: e.Totals.Chips / nodes}
					truths[q] = append(truths[q], e.Value/float64(nodes))
				}
			}
			var misses []float64
			held := 0
			for q, values := range truths {
				e, err := peers.Predict(rank.Filter(all, func(r *specresult.Report) bool {
					return !strings.HasPrefix(r.Benchmark.String(), tt.deleted) || processor(r) != q.CPU
				}), q)
				if err != nil {
					continue
				}
				truth := rank.Summarize(values).Median
				if misses = append(misses, 100*math.Abs(e.Value/truth-1)); e.Low <= truth && truth <= e.High {
					held++
				}
			}
			slices.Sort(misses)
			median, share := rank.Summarize(misses).Median, 100*held/len(misses)
			t.Logf("%d of %d answered; error: median %.2f%%, 90th percentile %.1f%%; the range holds %d%%",
				len(misses), len(truths), median, misses[len(misses)*9/10], share)
			if median > tt.limit || share < 85 || share > 95 {
				t.Errorf("want a median of at most %v%%, and a range that holds 85 to 95%%", tt.limit)
			}
		})
	}
}

// slowed is a result whose scores have lost a share. It is no copy of a published one.
type slowed struct{ specresult.Report }

func (*slowed) Validate() specresult.Findings { return nil }

func slow(t *testing.T, r *specresult.Report, factor float64) specresult.Result {
	t.Helper()
	s := &slowed{*r}
	s.ID, s.Metrics = "", slices.Clone(r.Metrics)
	for i, m := range s.Metrics {
		if m.Value.Known() {
			s.Metrics[i].Value = testkit.Number(t, strconv.FormatFloat(m.Value.Float64()*factor, 'f', 3, 64))
		}
	}
	return s
}

// TestCorpusVerdicts measures the rates in docs/peers.md. Run it with -v.
func TestCorpusVerdicts(t *testing.T) {
	if testing.Short() {
		t.Skip("places some thousands of results")
	}
	type tally struct{ placed, typical, low, low20, low30 int }
	tallies, seen := map[string]*tally{"SPECcpu2017": {}, "SPECjbb2015": {}, "SPECpower_ssj2008": {}}, 0
	key := func(r *specresult.Report) string { return r.Benchmark.String() + processor(r) }
	for _, group := range rank.GroupBy(rank.Dedupe(tables(t)), key) {
		for i, result := range group {
			r := result.Common()
			if seen++; r.Benchmark.Name == "SPECcpu2017" && seen%40 != 0 {
				continue
			}
			p, n := peers.Place(result, group), tallies[r.Benchmark.Name]
			if p.Ratio == 0 {
				continue
			}
			count := func(n *int, p peers.Placement, want peers.Verdict) {
				if p.Verdict == want {
					*n++
				}
			}
			others := slices.Delete(slices.Clone(group), i, i+1)
			n.placed++
			count(&n.typical, p, peers.Typical)
			count(&n.low, p, peers.Low)
			count(&n.low20, peers.Place(slow(t, r, 0.8), others), peers.Low)
			count(&n.low30, peers.Place(slow(t, r, 0.7), others), peers.Low)
		}
	}
	for name, n := range tallies {
		percent := func(count int) float64 { return 100 * float64(count) / float64(n.placed) }
		t.Logf("%s, of %d: %.1f%% typical and %.1f%% low; low after losing 20%%: %.1f%%, and 30%%: %.1f%%",
			name, n.placed, percent(n.typical), percent(n.low), percent(n.low20), percent(n.low30))
		if percent(n.typical) < 85 || percent(n.low20) < 70 || percent(n.low30) < 94 {
			t.Errorf("%s: the verdicts have become worse than the docs say", name)
		}
	}
}

// BenchmarkPredict sets one estimate beside the load of its tables.
func BenchmarkPredict(b *testing.B) {
	results := tables(b)
	b.Run("load", func(b *testing.B) {
		for b.Loop() {
			tables(b)
		}
	})
	b.Run("estimate", func(b *testing.B) {
		for b.Loop() {
			if _, err := peers.Predict(results, peers.Query{Metric: "max-jOPS", Benchmark: "multi", CPU: "Xeon Gold 6430", Chips: 2}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
