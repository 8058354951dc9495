package ssj_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb/ssj"
	"github.com/disclosure/disclosure/specresult"
)

func TestRulesPointToTheLine(t *testing.T) {
	tests := []struct {
		reason, old, replacement, rule string
		status                         specresult.Status
	}{
		{"a better score", "= 11,886", "= 11,986", "ssj/overall", specresult.Fail},
		{"less power at a level", "1,327", "1,227", "ssj/overall", specresult.Fail},
		{"less power at idle", "246", "146", "ssj/overall", specresult.Fail},
		{"a better ratio", "13,393", "13,493", "ssj/level-ratio", specresult.Fail},
		{"full load too low", "99.6%", "97.4%", "ssj/load-accuracy", specresult.Fail},
		{"another load too high", "60.1%", "62.1%", "ssj/load-accuracy", specresult.Fail},
		{"90% may be as low as full load", "90.2%", "87.7%", "ssj/load-accuracy", specresult.Warn},
		{"a load far from its share", "49.7%", "51.5%", "ssj/calibration", specresult.Fail},
		{"more power at idle than at full load", "246", "2,460", "ssj/power", specresult.Fail},
		{"another target", "70%", "71%", "ssj/levels", specresult.Fail},
		{"another calibration", "22,240,369", "22,640,369", "ssj/calibration", specresult.Warn},
		{"a load that is not its share", "49.7%", "50.0%", "ssj/calibration", specresult.Warn},
		{"more work than its printed load", "11,030,716", "12,030,716", "ssj/load-accuracy", specresult.Fail},
		{"a target that is not its share", "19,957,572", "20,000,001", "ssj/calibration", specresult.Warn},
		{"no power at idle", "246", "0", "ssj/power", specresult.Fail},
		{"next to no power at idle", "246", "24", "ssj/power", specresult.Warn},
		{"more power at less load", "1,013", "1,913", "ssj/power", specresult.Warn},
		{"cold air", "21.8", "12.5", "ssj/temperature", specresult.Warn},
		{"one node by its method", "Multi Node", "Single Node", "ssj/totals", specresult.Warn},
		{"tables that differ", "1,013", "1,014", "ssj/repeated-figures", specresult.Fail},
		{"a headline that differs from the summary", "= 11,886", "= 11,887", "ssj/repeated-figures", specresult.Fail},
		{"more threads in all", "448", "449", "ssj/totals", specresult.Warn},
		{"more memory in all", "768", "800", "ssj/totals", specresult.Warn},
		{"more cores in a node", "56 cores", "58 cores", "ssj/totals", specresult.Warn},
		{"modules that do not add up", "12 x 16384", "11 x 16384", "hw/consistency", specresult.Warn},
	}
	for _, sample := range []string{fourNodes, page} {
		for _, tt := range tests {
			t.Run(sample+"/"+tt.reason, func(t *testing.T) {
				text, line := testkit.Alter(t, testkit.Sample(t, sample), tt.old, tt.replacement)
				testkit.Finds(t, mustParse(t, text).Validate(), tt.rule, tt.status, line)
			})
		}
	}
	tested := map[string]bool{}
	for _, tt := range tests {
		tested[tt.rule] = true
	}
	for _, rule := range ssj.Rules() {
		if rule.Doc == "" || rule.Basis == "" || !tested[rule.ID] {
			t.Errorf("%s lacks its documentation or a case", rule.ID)
		}
	}
}

func TestAlteredResults(t *testing.T) {
	number := func(s string) specresult.Number { return testkit.Number(t, s) }
	for _, tt := range []struct {
		reason string
		alter  func(*ssj.Result)
		rule   string
		status specresult.Status
	}{
		{"work at idle", func(r *ssj.Result) { r.Idle.Ops = number("5") }, "ssj/levels", specresult.Fail},
		{"a level without its ratio", func(r *ssj.Result) { r.Levels[3].OpsPerWatt = specresult.Number{} }, "ssj/level-ratio", specresult.Warn},
		{"a level that is missing", func(r *ssj.Result) { r.Levels = r.Levels[1:] }, "ssj/load-accuracy", specresult.Warn},
		{"no calibration intervals", func(r *ssj.Result) { r.Calibration = nil }, "ssj/calibration", specresult.Warn},
		{"a minimum that no interval has", func(r *ssj.Result) { r.Environment.Temperature = number("30.0") }, "ssj/temperature", specresult.Fail},
		{"one node of several", func(r *ssj.Result) { r.Systems[0].Count, r.Aggregate = 1, ssj.Aggregate{} }, "ssj/totals", specresult.Warn},
		{"no fields", func(r *ssj.Result) { r.Source.Fields = nil }, "ssj/repeated-figures", specresult.Pass},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			r := mustParse(t, testkit.Sample(t, fourNodes))
			tt.alter(r)
			testkit.Finds(t, r.Validate(), tt.rule, tt.status, 0)
		})
	}
	r := mustParse(t, altered(t, fourNodes, "1,013", "1,014"))
	r.Source.Fields = nil
	testkit.Finds(t, r.Validate(), "ssj/repeated-figures", specresult.Fail, 0)
}

// The forger adds work at some levels, and mends every figure that repeats it:
// the ratios and the score, and in half of the trials the actual loads too.
func TestForgedScoreDrawsAnObjection(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 2))
	honest := mustParse(t, testkit.Sample(t, fourNodes))
	for trial := range 100 {
		forged := mustParse(t, testkit.Sample(t, fourNodes))
		mendsLoads := trial%2 == 0
		gain := 0.002 + 0.2*random.Float64() // as a share of the calibrated ssj_ops
		if mendsLoads {
			gain += 0.05 // less may fit within the limits of the load
		}
		var sumOps, sumWatts float64
		chosen := random.IntN(len(forged.Levels))
		for i := range forged.Levels {
			l := &forged.Levels[i]
			if i == chosen || random.IntN(2) == 0 {
				l.Ops = rounded(t, l.Ops.Float64()+gain*forged.Calibrated.Float64(), 0)
				l.OpsPerWatt = rounded(t, l.Ops.Float64()/l.Watts.Float64(), 0)
			}
			if mendsLoads {
				l.ActualLoad = rounded(t, 100*l.Ops.Float64()/forged.Calibrated.Float64(), 1)
			}
			sumOps, sumWatts = sumOps+l.Ops.Float64(), sumWatts+l.Watts.Float64()
		}
		forged.Metrics[0].Value = rounded(t, sumOps/(sumWatts+forged.Idle.Watts.Float64()), 0)
		testkit.Finds(t, forged.Validate(), "ssj/overall", specresult.Pass, 0)
		if len(testkit.NewObjections(honest, forged)) == 0 {
			t.Fatalf("trial %d: %v passes", trial, forged)
		}
	}
}

func rounded(t *testing.T, x float64, decimals int) specresult.Number {
	t.Helper()
	return testkit.Number(t, strconv.FormatFloat(x, 'f', decimals, 64))
}

func TestSubscores(t *testing.T) {
	all := mustParse(t, testkit.Sample(t, oneNode)).Subscores()
	if got := fmt.Sprint(len(all), all[1], "; ", all[20]); got != "21 watts at 100% 231 W; watts at active idle 88.4 W" {
		t.Errorf("got %s", got)
	}
	if all := mustParse(t, testkit.Sample(t, withdrawn)).Subscores(); all != nil {
		t.Errorf("a withdrawn result has %v", all)
	}
}

func TestLoadsAtTheirLimits(t *testing.T) {
	r := mustParse(t, altered(t, fourNodes, "99.6%", "97.5%", "60.1%", "62.0%", "29.8%", "28.0%"))
	testkit.Finds(t, r.Validate(), "ssj/load-accuracy", specresult.Pass, 0)
}

func TestRulesSkipWithoutData(t *testing.T) {
	for _, r := range []*ssj.Result{mustParse(t, testkit.Sample(t, withdrawn)), {}} {
		for _, f := range specresult.Check(r, ssj.Rules()...) {
			if f.Status != specresult.Skip {
				t.Error(f)
			}
		}
	}
}

// The watts of the sample are rounded, and so allow the scores from 1555 to 1564.
func TestScoreFailsOutsideItsInterval(t *testing.T) {
	text := testkit.Sample(t, oneNode)
	random := rand.New(rand.NewPCG(20, 8))
	for range 200 {
		score := 1530 + random.IntN(60)
		r := mustParse(t, strings.Replace(text, "= 1,559", "= "+strconv.Itoa(score), 1))
		if findings := r.Validate().Of("ssj/overall"); findings.Failed() != (score < 1555 || score > 1564) {
			t.Fatal(findings)
		}
	}
}

// Whichever lines are lost, repeated or moved, the outcome is a sound result or an error.
func TestDamagedLines(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 8))
	for _, text := range []string{altered(t, fourNodes), altered(t, page), altered(t, withdrawn), paste(t, altered(t, page), "")} {
		for range 100 {
			lines := strings.SplitAfter(text, "\n")
			for range 1 + random.IntN(4) {
				i, j := random.IntN(len(lines)), random.IntN(len(lines))
				lines[i] = [...]string{"", lines[j], lines[i] + lines[j], lines[i][:len(lines[i])/2] + "\n"}[random.IntN(4)]
			}
			r, err := ssj.Parse(strings.NewReader(strings.Join(lines, "")))
			testkit.Sound(t, r, err)
		}
	}
}
