package specresult_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb/fit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/capacity"
	"github.com/disclosure/disclosure/specresult/export"
	"github.com/disclosure/disclosure/specresult/rank"
	"github.com/disclosure/disclosure/specresult/runs"
)

// spoiled returns a dozen results from the samples of one benchmark, each under a path of
// its own. Some are marked, some are forged, and some are copies of one run.
func spoiled(t *testing.T, random *rand.Rand, samples []string) []specresult.Result {
	t.Helper()
	results := make([]specresult.Result, 12)
	for i := range results {
		result, err := disclosure.ParseFile(testkit.Path(t, samples[random.IntN(len(samples))]))
		if err != nil {
			t.Fatal(err)
		}
		r, run := result.Common(), random.IntN(12)
		r.ID, r.Source.Path, r.Dates.Tested.Year = fmt.Sprint("run-", run), fmt.Sprintf("file-%02d", i), 2030+run
		switch random.IntN(10) {
		case 0:
			r.Validity = specresult.Invalid
		case 1:
			r.Validity = specresult.NonCompliant
		case 2:
			r.Metrics[0].Value = specresult.NumberFromInt(int64(2 * r.Metrics[0].Value.Float64()))
		}
		results[i] = result
	}
	return results
}

// uses returns, for each analysis, the results that it answered from.
func uses(t *testing.T, results []specresult.Result, w specresult.Waivers) map[string][]specresult.Result {
	t.Helper()
	used := map[string][]specresult.Result{}
	used["rank"] = rank.By(results, rank.Measure{}, rank.Query{AllowInvalid: w.AllowInvalid, AllowInconsistent: w.AllowInconsistent}).Top(len(results))

	var table strings.Builder
	_ = export.Results(&table, results, export.Options{AllowInvalid: w.AllowInvalid, AllowInconsistent: w.AllowInconsistent})
	exported := slices.DeleteFunc(strings.Split(table.String(), "\n"), func(row string) bool { return strings.Contains(row, `,,,,,,,,"left out, since`) })

	var powerFrom []capacity.Source
	for _, metric := range []string{"ssj_ops", "max-jOPS"} {
		sizing, _ := capacity.Size(func(yield func(specresult.Result, error) bool) {
			for _, r := range results {
				yield(r, nil)
			}
		}, capacity.Demand{Load: 1e6, Metric: metric, Waivers: w})
		for _, c := range sizing.Categories {
			for _, plan := range c.Plans {
				if used["capacity"] = append(used["capacity"], plan.Result); plan.Power != nil {
					powerFrom = append(powerFrom, plan.Power.Sources...)
				}
			}
		}
	}

	options := runs.Options{AllowInvalid: w.AllowInvalid, AllowInconsistent: w.AllowInconsistent}
	if c, err := runs.Compare(results[:6], results[6:], options); err == nil {
		for _, run := range slices.Concat(c.Before.Runs, c.After.Runs) {
			used["runs"] = append(used["runs"], run...)
		}
	}

	machine := specresult.System{Hardware: hw.Machine{Counts: hw.Counts{Chips: 1, Cores: 32, Threads: 64}, Memory: 256 * hw.GiB}}
	for i, r := range results {
		path := r.Common().Source.Path
		if strings.Contains(strings.Join(exported, "\n"), path) {
			used["export"] = append(used["export"], r)
		}
		if slices.ContainsFunc(powerFrom, func(s capacity.Source) bool { return s.Path == path }) {
			used["capacity"] = append(used["capacity"], r)
		}
		comparer := specresult.Comparer{AllowInvalid: w.AllowInvalid, AllowInconsistent: w.AllowInconsistent, Among: results}
		if i%4 == 0 {
			if _, err := specresult.Compare(r, results[i+1], comparer); err == nil {
				used["compare"] = append(used["compare"], r, results[i+1])
			}
		}
		if _, err := fit.New(r, machine, 21, w); err == nil {
			used["fit"] = append(used["fit"], r)
		}
	}
	return used
}

func TestNoAnalysisUsesWhatTheScreenRejects(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 3))
	samples := [][]string{{"jbb/borealis.txt"}, {"ssj/larkspur-2022.txt", "ssj/norwick-2013.txt"}}
	answers, objections := map[string]int{}, map[specresult.Objection]int{}
	for trial := range 16 {
		results := spoiled(t, random, samples[trial%2])
		w := specresult.Waivers{AllowInvalid: trial&2 != 0, AllowInconsistent: trial&4 != 0}
		rejected := map[specresult.Result]string{}
		for _, out := range specresult.Screen(results, w).LeftOut {
			objections[out.Objection]++
			for _, r := range append(out.Copies, out.Result) {
				rejected[r] = out.Reason
			}
		}
		for analysis, used := range uses(t, results, w) {
			for _, r := range used {
				// Fit is given one result, and cannot know of its copies.
				if answers[analysis]++; rejected[r] != "" && (analysis != "fit" || specresult.Screen([]specresult.Result{r}, w).Runs == nil) {
					t.Errorf("trial %d: %s uses %s, although %s", trial, analysis, r.Common().Source.Path, rejected[r])
				}
			}
		}
	}
	if len(answers) != 6 || len(objections) != 3 {
		t.Errorf("not every analysis and objection was tried: %v, %v", answers, objections)
	}
}
