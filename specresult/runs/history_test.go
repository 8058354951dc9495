package runs_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/runs"
)

// night 0 is 2025-01-01.
func night(i int) (d specresult.Date) {
	d.Year, d.Month, d.Day = time.Date(2025, 1, 1+i, 0, 0, 0, 0, time.UTC).Date()
	return d
}

// nightly is a made-up series of runs with two metrics. Only the first has the steps.
type nightly struct {
	nights, perNight int
	noise, step      float64
	nightNoise       float64         // falls on all the runs of a night
	steps            map[int]float64 // from that night on, the score is so many times the first
}

func (n nightly) runs(rng *rand.Rand) (results []specresult.Result) {
	level := 1.0
	for i := range n.nights {
		if to, ok := n.steps[i]; ok {
			level = to
		}
		for _, r := range noisy(rng, n.perNight, 2, 1-level*(1+n.nightNoise*rng.NormFloat64()), n.noise, max(n.step, 1)) {
			r.Common().Dates.Tested = night(i)
			results = append(results, r)
		}
	}
	return results
}

func history(tb testing.TB, results []specresult.Result, o runs.Options) *runs.History {
	tb.Helper()
	h, err := runs.NewHistory(results, o)
	if err != nil {
		tb.Fatal(err)
	}
	return h
}

func TestHistoryRates(t *testing.T) {
	type steps = map[int]float64
	none := runs.Options{Tolerance: runs.Percent(0)}
	for reason, n := range map[string]nightly{
		"5 nights":              {nights: 5, perNight: 1, noise: 0.015},
		"60 nights of 3 runs":   {nights: 60, perNight: 3, noise: 0.015},
		"60 nights of 1 run":    {nights: 60, perNight: 1, noise: 0.03},
		"8 nights":              {nights: 8, perNight: 3, noise: 0.015},
		"200 nights":            {nights: 200, perNight: 1, noise: 0.015},
		"nights that differ":    {nights: 60, perNight: 3, noise: 0.005, nightNoise: 0.02},
		"in steps of 1%":        {nights: 60, perNight: 1, noise: 0.003, step: 1000},
		"one night of -30%":     {nights: 60, perNight: 3, noise: 0.015, steps: steps{30: 0.7, 31: 1}},
		"one night of -5%":      {nights: 60, perNight: 1, noise: 0.015, steps: steps{30: 0.95, 31: 1}},
		"a spike at either end": {nights: 30, perNight: 1, noise: 0.015, steps: steps{0: 1.2, 1: 1, 29: 0.8}},
	} {
		rate(t, "false alarms with no tolerance: "+reason, 0, 0.05, func(rng *rand.Rand) bool { return len(history(t, n.runs(rng), none).Changes) > 0 })
	}
	for _, tt := range []struct {
		reason string
		nightly
		within int // nights
		least  float64
	}{
		{"5% under 1.5% noise, 3 runs a night", nightly{nights: 60, perNight: 3, noise: 0.015, steps: steps{31: 0.95}}, 0, 0.95},
		{"the same, two nights ago", nightly{nights: 33, perNight: 3, noise: 0.015, steps: steps{31: 0.95}}, 0, 0.9},
		{"the same in 10 nights", nightly{nights: 10, perNight: 3, noise: 0.015, steps: steps{5: 0.95}}, 0, 0.9},
		{"1 run a night", nightly{nights: 60, perNight: 1, noise: 0.015, steps: steps{31: 0.95}}, 0, 0.75},
		{"1 run a night, to within 2", nightly{nights: 60, perNight: 1, noise: 0.015, steps: steps{31: 0.95}}, 2, 0.93},
		{"three changes", nightly{nights: 90, perNight: 3, noise: 0.015, steps: steps{20: 0.95, 45: 1.03, 70: 0.97}}, 0, 0.92},
		{"a dip of 4 nights", nightly{nights: 60, perNight: 3, noise: 0.015, steps: steps{30: 0.95, 34: 1}}, 0, 0.92},
	} {
		rate(t, "dated, and nothing else: "+tt.reason, tt.least, 1, func(rng *rand.Rand) bool {
			changes := history(t, tt.runs(rng), runs.Options{}).Changes
			for i := range tt.steps {
				if !slices.ContainsFunc(changes, func(c runs.Change) bool {
					return c.Date.Compare(night(i-tt.within)) >= 0 && c.Date.Compare(night(i+tt.within)) <= 0
				}) {
					return false
				}
			}
			return len(changes) == len(tt.steps)
		})
	}
}

func TestHistories(t *testing.T) {
	type steps = map[int]float64
	loss := steps{20: 0.9}
	scale := func(r *trial, by float64) {
		r.Metrics[0].Value = specresult.NumberFromInt(int64(by * r.Metrics[0].Value.Float64()))
	}
	// second gives every other run to something else, which is half as fast.
	second := func(mark func(*trial, string)) func(*trial, int) {
		return func(r *trial, i int) {
			if mark(r, []string{"one", "two"}[i%2]); i%2 == 1 {
				scale(r, 0.5/map[bool]float64{true: 0.9, false: 1}[i >= 40])
			}
		}
	}
	lacking := func(when func(int) bool) func(*trial, int) {
		return func(r *trial, i int) {
			if when(i) {
				r.Metrics[0].Value = specresult.Number{}
			}
		}
	}
	for _, tt := range []struct {
		reason string
		steps  steps
		edit   func(r *trial, i int) // there are two runs a night
		want   string                // the changes, with their sizes rounded
		text   string
	}{
		{"a loss", loss, nil, "2025-01-21 -10 stands", "A loss still stands"},
		{"a gain", steps{20: 1.1}, nil, "2025-01-21 +10", "No loss stands"},
		{"recovered", steps{10: 0.9, 25: 1}, nil, "2025-01-11 -10, 2025-01-26 +11", "worse, but recovered"},
		{"recovered in part", steps{10: 0.9, 25: 0.95}, nil, "2025-01-11 -10 stands, 2025-01-26 +6", ""},
		{"a loss after a larger gain", steps{10: 1.2, 25: 1.08}, nil, "2025-01-11 +20, 2025-01-26 -10 stands", ""},
		{"a second loss does not bring back the first", steps{10: 0.9, 20: 1, 30: 0.9}, nil, "2025-01-11 -10, 2025-01-21 +11, 2025-01-31 -10 stands", ""},
		{"gains that each fall a little short", steps{8: 0.9, 16: 0.985, 24: 0.89, 32: 0.97}, nil,
			"2025-01-09 -10 stands, 2025-01-17 +9, 2025-01-25 -10, 2025-02-02 +9", ""},
		{"the last two nights, each worse than before", steps{38: 0.8, 39: 0.6}, nil, "2025-02-08 -31 stands", ""},
		{"or the worse one first", steps{38: 0.6, 39: 0.8}, nil, "2025-02-08 -31 stands", ""},
		{"but not a spike each way", steps{38: 1.3, 39: 0.7}, nil, "", "the next will tell"},
		{"a machine that was retired does not answer for another's bad nights", nil, func(r *trial, i int) {
			r.Model = fmt.Sprint("m", min(i%2+i/40, 1))
			if i/4 == 15 {
				r.Validity = specresult.Invalid
			}
		}, "", "No loss stands"},
		{"within the tolerance", steps{20: 0.985}, nil, "", ""},
		{"a fall to 0", steps{20: 0}, nil, "2025-01-21 -100 stands", ""},
		{"the last night alone", steps{39: 0.8}, nil, "", "the next will tell a spike from a change"},
		{"a spike on the eve", steps{19: 1.3, 20: 0.9}, nil, "2025-01-21 -10 stands", ""},
		{"less latency", loss, func(r *trial, _ int) { r.Metrics[0].Better = specresult.Lower }, "2025-01-21 -10", "better"},
		{"more latency", steps{20: 1.1}, func(r *trial, _ int) { r.Metrics[0].Better = specresult.Lower }, "2025-01-21 +10 stands", ""},
		{"no direction", loss, func(r *trial, _ int) { r.Metrics[0].Better = "" }, "2025-01-21 -10", "which way is better"},
		{"its cause", loss, func(r *trial, i int) { r.Totals.Cores = 16 - i/40 }, "2025-01-21 -10 stands", "cores: 16 -> 15"},
		{"a label for each build", loss, func(r *trial, i int) { r.Test.Label = fmt.Sprint("b", i/2) }, "2025-01-21 -10 stands", "label: b19 -> b20"},
		{"a reverted setting", steps{10: 0.9, 20: 1}, func(r *trial, i int) { r.Test.Label = fmt.Sprint(i/20 == 1) }, "2025-01-11 -10, 2025-01-21 +11", ""},
		{"slow runs that are invalid", loss, func(r *trial, i int) {
			if i >= 40 {
				r.Validity = specresult.Invalid
			}
		}, "", "The latest runs cannot be used"},
		{"a figure that goes missing", nil, lacking(func(i int) bool { return i >= 76 }), "", "The latest runs cannot be used"},
		{"one night without it is like a spike", nil, lacking(func(i int) bool { return i >= 78 }), "", "No loss is shown"},
		{"and a weekly figure may pause", nil, lacking(func(i int) bool { return i/2%7 != 0 }), "", "No loss is shown"},
		{"slow runs with no date", loss, func(r *trial, i int) {
			if i >= 40 {
				r.Dates.Tested = specresult.Date{}
			}
		}, "", "it has no date"},
		{"a run with only a month", loss, func(r *trial, i int) { r.Dates.Tested.Day *= min(i, 1) }, "2025-01-21 -10 stands", "has no day"},
		{"two machines", loss, second(func(r *trial, s string) { r.Model = s }), "2025-01-21 -10 stands", "Bench small, two"},
		{"one machine, whose memory differs with each boot", loss, func(r *trial, i int) {
			r.Totals = specresult.Totals{Cores: 8, Memory: 7845*hw.MiB + hw.Bytes(i%3)*hw.MiB}
		}, "2025-01-21 -10 stands", "in 2 series"},
		{"two labels", loss, second(func(r *trial, s string) { r.Test.Label = s }), "2025-01-21 -10 stands", "Bench small, two"},
		{"two folders", loss, second(func(r *trial, s string) { r.Source.Path = s + "/x" }), "2025-01-21 -10 stands", "Bench small, two"},
		{"two benchmarks", loss, second(func(r *trial, s string) { r.Benchmark.Name = s }), "2025-01-21 -10 stands", "two small"},
		{"four machines, a night each", nil, func(r *trial, i int) {
			r.Model = fmt.Sprint("m", i/2%4)
			scale(r, float64(1+i/2%4))
		}, "", "0 changes in 8 series"},
		{"too few dates", loss, func(r *trial, i int) { r.Dates.Tested = night(i / 40) }, "", "it has 2 dates"},
	} {
		rng := rand.New(rand.NewPCG(3, 4))
		results := nightly{nights: 40, perNight: 2, noise: 0.003, steps: tt.steps}.runs(rng)
		for i, r := range results {
			if tt.edit != nil {
				tt.edit(r.(*trial), i)
			}
		}
		slices.Reverse(results) // the order of the files does not matter
		h := history(t, results, runs.Options{})
		var got []string
		for _, c := range h.Changes {
			got = append(got, fmt.Sprintf("%v %+.0f%s", c.Date, math.Round(c.Change), map[bool]string{true: " stands"}[c.Stands]))
		}
		if strings.Join(got, ", ") != tt.want || !strings.Contains(h.String(), tt.text) {
			t.Errorf("%s: want %q and %q:\n%v", tt.reason, tt.want, tt.text, h)
		}
		if h.OK() != (!strings.Contains(tt.want, "stands") && !strings.Contains(tt.text, "cannot be used")) {
			t.Errorf("%s: OK is %v", tt.reason, h.OK())
		}
	}
	if _, err := runs.NewHistory(set(base, up)); !errors.Is(err, specresult.ErrNotComparable) || !strings.Contains(err.Error(), "no date") {
		t.Errorf("with no date at all: got %v", err)
	}
}

// BenchmarkHistory takes 10,000 runs that are already loaded: rows of a table, or
// full SPECjbb2015 reports, each of which must be validated.
func BenchmarkHistory(b *testing.B) {
	const n = 10_000
	rng, testDate := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`Test date: .*`)
	table := func(perNight int) fstest.MapFS {
		text := []byte("date,max-jOPS,critical-jOPS\n")
		for i := range n {
			text = fmt.Appendf(text, "%v,%.0f,%.0f\n", night(i/perNight), 4e4+600*rng.NormFloat64(), 2e4+300*rng.NormFloat64())
		}
		return fstest.MapFS{"runs.csv": {Data: text}}
	}
	reports := fstest.MapFS{}
	for i := range n {
		text := testkit.Sample(b, fmt.Sprintf("runs/before/run-%d.txt", 1+i%3*2+rng.IntN(2)))
		date := time.Date(2024, 1, 1+i/3, 0, 0, 0, 0, time.UTC).Format("Test date: Jan 2, 2006")
		reports[fmt.Sprint(i, ".txt")] = &fstest.MapFile{Data: []byte(testDate.ReplaceAllString(text, date))}
	}
	for name, files := range map[string]fstest.MapFS{"rows, 1 a night": table(1), "rows, 3 a night": table(3), "reports": reports} {
		b.Run(name, func(b *testing.B) {
			results, err := specresult.Collect(disclosure.LoadFS(b.Context(), files))
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if used := len(history(b, results, runs.Options{}).Series[0].Points); used != n {
					b.Fatalf("only %d runs were used", used)
				}
			}
		})
	}
}
