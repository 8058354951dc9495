package rank_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
)

// The figures are Cloud Carbon Footprint's coefficients, which come from the same sheet.
func TestPublishedWattsForEachThread(t *testing.T) {
	results := disclosure.Load(t.Context(), testkit.CorpusPath(t, "tables/ssj2008-listing-ccf.csv"))
	rows, _, err := rank.Tabulate(results, func(r *specresult.Report) string { return r.SUT().Hardware.CPU.Microarchitecture }, nil, rank.Query{
		Measure: rank.Measure{Metric: "idle_watts", Per: specresult.PerThread},
		Also:    []rank.Measure{{Metric: "watts_100", Per: specresult.PerThread}},
	})
	got := map[string]string{}
	for _, row := range rows {
		got[row.Key] = fmt.Sprintf("%.4f %.4f", row.Summaries[0].Mean, row.Summaries[1].Mean)
	}
	for arch, want := range map[string]string{
		"Zen": "0.8227 2.5531", "Zen 2": "0.4743 1.6930", "Broadwell": "0.7128 3.6853", "Sandy Bridge": "2.1694 8.5754",
	} {
		if got[arch] != want || err != nil {
			t.Errorf("%s: got %s and %v, want %s", arch, got[arch], err, want)
		}
	}
}

// Tröpgen et al. give 15.7%.
func TestPublishedIdleShare(t *testing.T) {
	server := func(r *specresult.Report) bool {
		family := r.SUT().Hardware.CPU.Family
		return slices.Contains([]string{"Xeon", "EPYC", "Opteron"}, family) && r.Totals.Nodes == 1 && r.Totals.Chips <= 2
	}
	results := disclosure.Load(t.Context(), testkit.CorpusPath(t, "tables/ssj2008-2023.csv.gz"))
	rows, _, _ := rank.Tabulate(results, func(r *specresult.Report) int { return r.Dates.Hardware.Year }, cmp.Compare,
		rank.Query{Measure: rank.Measure{Metric: "idle_share"}, Filters: []func(*specresult.Report) bool{server}})
	s := rows[slices.IndexFunc(rows, func(row rank.Row[int]) bool { return row.Key == 2017 })].Summaries[0]
	if got := fmt.Sprintf("%.2f%% of %d", s.Mean, s.Count); got != "15.69% of 22" {
		t.Errorf("got %s", got)
	}
}

func TestTablesThatOverlapCountEachResultOnce(t *testing.T) {
	results := disclosure.Load(t.Context(), testkit.CorpusPath(t, "tables/ssj2008-listing-ccf.csv"), testkit.CorpusPath(t, "tables/ssj2008-2023.csv.gz"))
	// The newer table has 842 scores. One of its rows is garbled, and the listing has that one whole.
	if ranking, err := rank.Stream(results, rank.Query{Top: 1}); err != nil || ranking.Categories[0].Count() != 842 {
		t.Errorf("got %d results, and %v", ranking.Categories[0].Count(), err)
	}
}

func TestGrowth(t *testing.T) {
	for want, byYear := range map[string]map[int]float64{
		"100.0 true": {2020: 1, 2021: 2, 2023: 8},
		"-50.0 true": {2020: 4, 2022: 1, 0: 99, 2021: math.NaN()},
		"0.0 true":   {2020: 1, 2021: 5, 2022: 1},
		"NaN false":  {2020: 1, 2021: 0},
	} {
		if percent, ok := rank.Growth(byYear); fmt.Sprintf("%.1f %v", percent, ok) != want {
			t.Errorf("%v: got %v, want %s", byYear, percent, want)
		}
	}
}

func machineRun(vendor, cpu int, setting string, rate float64) *run {
	return newRun("", int(rate), 1, func(r *run) {
		r.Vendor, r.Test.Label, r.Totals.Chips = fmt.Sprint("vendor", vendor), setting, 1
		r.Systems = []specresult.System{{Role: specresult.RoleSUT, Hardware: hw.Machine{CPU: hw.CPU{Model: fmt.Sprint(cpu)}}}}
	})
}

func effectOf(runs []*run, q rank.Query) rank.Effect {
	return rank.EffectOf(rank.By(runs, rank.Measure{}, q).Categories[0], func(r *specresult.Report) string { return r.Test.Label }, "on", "off")
}

// Newer processors are faster and more often have the setting off, which costs 6%. Each vendor has an edge of its own.
func TestEffectIsNotFooledByGenerations(t *testing.T) {
	random := rand.New(rand.NewPCG(23, 1))
	const trials = 200
	held := 0
	for range trials {
		var runs []*run
		for vendor := range 8 {
			edge, habit := 0.05*random.NormFloat64(), 0.3*random.NormFloat64()
			for range 8 {
				cpu, setting := random.IntN(4), "on"
				rate := 1e6 * math.Exp(float64(cpu)+edge+0.03*random.NormFloat64())
				if random.Float64() < 0.2+0.2*float64(cpu)+habit {
					setting, rate = "off", 0.94*rate
				}
				runs = append(runs, machineRun(vendor, cpu, setting, rate))
			}
		}
		if e := effectOf(runs, rank.Query{}); e.Low <= -6 && -6 <= e.High && e.High-e.Low < 40 {
			held++
		}
	}
	if t.Logf("%d of %d intervals hold the true effect", held, trials); held < 180 || held == trials {
		t.Error("want about 95%")
	}
}

func TestEffectIsWithheld(t *testing.T) {
	on := []*run{machineRun(1, 1, "on", 100), machineRun(2, 1, "on", 101)}
	for _, tt := range []struct {
		want string
		off  []*run
		top  int
	}{
		{"", []*run{machineRun(3, 1, "off", 90), machineRun(4, 1, "off", 91)}, 0},
		{"the ranking kept only its best runs", []*run{machineRun(3, 1, "off", 90), machineRun(4, 1, "off", 91)}, 3},
		{"one vendor supplies one side", []*run{machineRun(3, 1, "off", 90), machineRun(3, 1, "off", 91), machineRun(4, 2, "off", 91)}, 0},
		{"no processor and number of chips ran with both", []*run{machineRun(3, 2, "off", 90), machineRun(4, 2, "off", 91)}, 0},
	} {
		if e := effectOf(append(tt.off, on...), rank.Query{Top: tt.top}); e.Withheld != tt.want || math.IsNaN(e.Percent) != (tt.want != "") {
			t.Errorf("got %v, want %q", e, tt.want)
		}
	}
}
