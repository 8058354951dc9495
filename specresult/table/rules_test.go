package table_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/table"
)

func TestRules(t *testing.T) {
	jbb, ssj := testkit.Sample(t, "tables/jbb2015.csv"), testkit.Sample(t, "tables/power_ssj2008.csv")
	const listing = "Result,ssj_ops @ 100%,avg. watts @ 100%,avg. watts @ active idle\n9100,2400000,210,48\n"
	critical := mustRead(t, jbb)[0].Metrics[1].Value.String()
	for _, tt := range []struct {
		reason, sample, old, replacement, rule string
		want                                   specresult.Status
	}{
		{"critical above max", jbb, critical, "999999", "table/critical-jops", specresult.Fail},
		{"by no more than a step", jbb, critical, strconv.Itoa(int(1.01 * mustRead(t, jbb)[0].Metrics[0].Value.Float64())), "table/critical-jops", specresult.Warn},
		{"no critical figure", jbb, critical, "0", "table/critical-jops", specresult.Skip},
		{"another benchmark", jbb, "", "", "table/ssj-overall", specresult.Skip},
		{"no levels", jbb, "", "", "table/ssj-ratios", specresult.Skip},
		{"a score too high", ssj, ",11875,", ",11975,", "table/ssj-overall", specresult.Fail},
		{"a score too low", ssj, ",11875,", ",11775,", "table/ssj-overall", specresult.Fail},
		{"a level is missing", ssj, "3.51238e+06", "", "table/ssj-overall", specresult.Skip},
		{"a garbled level", ssj, "3.51238e+06", "3512", "table/ssj-ratios", specresult.Fail},
		{"idle far above a load", ssj, ",44.5,", ",445,", "table/ssj-power", specresult.Fail},
		{"a level that was not seen", ssj, "3.51238e+06", "", "table/ssj-ratios", specresult.Warn},
		{"a level far from its target", ssj, "1.75714e+06", "2.0e+06", "table/ssj-loads", specresult.Warn},
		{"a level within SPEC's tolerance", ssj, "1.75714e+06", "1.80e+06", "table/ssj-loads", specresult.Pass},
		{"more watts at less load", ssj, ",140,", ",190,", "table/ssj-power", specresult.Warn},
		{"a small dip is noise", ssj, ",140,", ",160,", "table/ssj-power", specresult.Pass},
		{"0 W at idle would lift the score", ssj, ",44.5,", ",0,", "table/ssj-power", specresult.Warn},
		{"so the range is not known", ssj, ",44.5,", ",0,", "table/ssj-range", specresult.Skip},
		{"nor is it if idle is above full load", ssj, ",44.5,", ",445,", "table/ssj-range", specresult.Skip},
		{"a score that its ends allow", listing, "", "", "table/ssj-range", specresult.Pass},
		{"one above them", listing, "9100", "22000", "table/ssj-range", specresult.Fail},
		{"one below them", listing, "9100", "5000", "table/ssj-range", specresult.Fail},
		{"no score", listing, "9100", "0", "table/ssj-range", specresult.Skip},
		{"no ssj_ops at full load", listing, "2400000", "", "table/ssj-range", specresult.Skip},
		{"more nodes than chips", ssj, `R210",1,`, `R210",3,`, "table/nodes", specresult.Warn},
		{"no count of nodes", ssj, `R210",1,`, `R210",,`, "table/nodes", specresult.Skip},
		{"a spreadsheet's zeros add no precision", ssj, ",261,", ",261.00,", "table/ssj-ratios", specresult.Pass},
		{"a spreadsheet's three digits", ssj, "3.51238e+06", "3.51E+06", "table/ssj-ratios", specresult.Pass},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			text, line := testkit.Alter(t, tt.sample, tt.old, tt.replacement)
			if tt.want == specresult.Skip || tt.want == specresult.Pass || tt.replacement == "" {
				line = 0
			}
			testkit.Finds(t, mustRead(t, text)[0].Validate(), tt.rule, tt.want, line)
		})
	}
}

func TestFigureWrittenInFullKeepsSixDigits(t *testing.T) {
	const header = "ssj_ops @ 100%,Average watts @ 100%,Performance/power @ 100%\n"
	for ratio, want := range map[string]specresult.Status{"10788.93": specresult.Pass, "10788.96": specresult.Fail} {
		testkit.Finds(t, mustRead(t, header+"1078890,100.00001,"+ratio)[0].Validate(), "table/ssj-ratios", want, 0)
	}
}

// Each forger raises the score, and hides that in another way. To scale every
// level alike would go unseen.
func TestForgery(t *testing.T) {
	scale := func(n *specresult.Number, factor float64) {
		*n = testkit.Number(t, strconv.FormatFloat(n.Float64()*factor, 'g', 6, 64))
	}
	rescore := func(r *table.Result) {
		var ops, watts float64
		for _, level := range r.Levels {
			if watts += level.Watts.Float64(); level.Ops.Known() {
				ops += level.Ops.Float64()
			}
		}
		scale(&r.Metrics[0].Value, ops/watts/r.Metrics[0].Value.Float64())
	}
	forgers := map[string]func(r *table.Result, level *table.Level, gain float64){
		"the score alone": func(r *table.Result, _ *table.Level, gain float64) { scale(&r.Metrics[0].Value, gain) },
		"with a level's ssj_ops and ratio": func(r *table.Result, level *table.Level, gain float64) {
			factor := 1 + (gain-1)*550/float64(level.TargetLoad)
			scale(&level.Ops, factor)
			scale(&level.OpsPerWatt, factor)
			rescore(r)
		},
		"with a level's watts and ratio": func(r *table.Result, level *table.Level, gain float64) {
			factor := 1 + (gain-1)*20
			scale(&level.Watts, 1/factor)
			scale(&level.OpsPerWatt, factor)
			rescore(r)
		},
	}
	rows := mustRead(t, testkit.Sample(t, "tables/power_ssj2008.csv"))
	for how, forge := range forgers {
		random := rand.New(rand.NewPCG(11, 5))
		for range 100 {
			r := *rows[random.IntN(len(rows))]
			r.Metrics, r.Levels = slices.Clone(r.Metrics), slices.Clone(r.Levels)
			level, gain := &r.Levels[random.IntN(9)], 1.03+random.Float64()/10
			forge(&r, level, gain)
			if len(r.Validate().With(specresult.Fail, specresult.Warn)) == 0 {
				t.Fatalf("%s: %s gains %.2f times at %d%% load, with no objection", how, r.ID, gain, level.TargetLoad)
			}
		}
	}
}
