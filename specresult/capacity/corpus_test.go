package capacity_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb/ssj"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/capacity"
	"github.com/disclosure/disclosure/specresult/rank"
)

// published returns the real SPECpower results that have a model, each once.
func published(t *testing.T) []specresult.Result {
	t.Helper()
	all, err := rank.Collect(disclosure.Load(t.Context(),
		testkit.CorpusPath(t, "corpus/ssj"), testkit.CorpusPath(t, "corpus/tables/ssj2008-results-2016.csv")))
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(rank.Dedupe(all), func(result specresult.Result) bool {
		r := result.Common()
		_, scored := r.Metric(ssj.OverallOpsPerWatt)
		marked := r.Validity == specresult.NonCompliant || r.Validity == specresult.Invalid
		garbled := r.ID == "power_ssj2008-20141023-00677" && r.Source.Form == specresult.TableRow
		_, err := capacity.NewModel(result)
		if refused := errors.Is(err, capacity.ErrUnusable); refused != (!scored || marked || garbled) {
			t.Errorf("%v: %v", r, err)
		}
		return err != nil
	})
}

func wattsAt(t *testing.T, load float64) func(*capacity.Model, error) float64 {
	t.Helper()
	return func(m *capacity.Model, err error) float64 {
		if err != nil {
			return math.NaN()
		}
		e, err := m.AtLoad(load)
		if err != nil {
			t.Fatal(err)
		}
		return e.Value
	}
}

func TestCorpusAgreesWithWattsAt(t *testing.T) {
	for _, result := range published(t) {
		if report, ok := result.(*ssj.Result); ok {
			want, _ := report.WattsAt(35)
			if got := wattsAt(t, 35)(capacity.NewModel(report)); !(math.Abs(got-want.Float64()) < 0.051) {
				t.Errorf("%v: got %v W, want %v", report, got, want)
			}
		}
	}
}

// TestCorpusLeaveOneOut measures the figures in docs/capacity.md. Run it with -v.
func TestCorpusLeaveOneOut(t *testing.T) {
	results := published(t)
	cpu := func(r *specresult.Report) string { return r.SUT().Hardware.CPU.Key() }
	for _, tt := range []struct {
		leftOut string
		same    func(a, b *specresult.Report) bool
		limit   float64 // on the median error at full load, in percent
	}{
		{"the result", func(a, b *specresult.Report) bool { return a == b }, 6},
		{"its vendor", func(a, b *specresult.Report) bool { return hw.VendorKey(a.Vendor) == hw.VendorKey(b.Vendor) }, 7},
	} {
		misses := map[float64][]float64{}
		for _, group := range rank.GroupBy(results, cpu) {
			for _, r := range group {
				index := capacity.NewIndex(rank.Filter(group, func(other *specresult.Report) bool { return !tt.same(r.Common(), other) }))
				for _, load := range []float64{0, 50, 100} {
					joined, own := wattsAt(t, load)(index.Join(r)), wattsAt(t, load)(capacity.NewModel(r))
					if !math.IsNaN(joined) {
						misses[load] = append(misses[load], 100*math.Abs(joined/own-1))
					}
				}
			}
		}
		for _, load := range []float64{0, 50, 100} {
			s := rank.Summarize(misses[load])
			slices.Sort(misses[load])
			t.Logf("without %s, at %3v%% load: %d of %d match; error: median %.1f%%, 90th percentile %.1f%%, worst %.0f%%",
				tt.leftOut, load, s.Count, len(results), s.Median, misses[load][s.Count*9/10], s.Max)
			if load == 100 && (s.Median > tt.limit || s.Count < len(results)/2) {
				t.Errorf("without %s, the join has become worse than the docs say", tt.leftOut)
			}
		}
	}
}

// TestCorpusEnergyScores sets borrowed watts against those that SPECrate2017 runs measured. Run it with -v.
func TestCorpusEnergyScores(t *testing.T) {
	parser := disclosure.Parser{OmitFields: true}
	results, err := rank.Collect(parser.Load(t.Context(),
		testkit.CorpusPath(t, "tables/cpu2017-to-2023.csv.gz"), testkit.CorpusPath(t, "tables/ssj2008-2023.csv.gz")),
		func(r *specresult.Report) bool {
			_, measured := r.Metric("energy base")
			return measured || r.Benchmark.Name == "SPECpower_ssj2008"
		})
	if err != nil {
		t.Fatal(err)
	}
	index, held := capacity.NewIndex(results), 0
	var ratios []float64
	for _, r := range results {
		own := wattsAt(t, 100)(index.Model(r))
		if joined, err := index.Join(r); err == nil && r.Common().Benchmark.Name == "SPECcpu2017" && strings.HasSuffix(r.Common().Benchmark.Variant, "rate") {
			borrowed, _ := joined.AtLoad(100)
			if ratios = append(ratios, own/borrowed.Value); borrowed.Low <= own && own <= borrowed.High {
				held++
			}
		}
	}
	t.Logf("measured over borrowed: %v; the range holds %d", rank.Summarize(ratios), held)
	if held*100 < len(ratios)*85 || held == 0 {
		t.Error("the range of borrowed power is too narrow")
	}
}
