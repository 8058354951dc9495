package speccpu_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/speccpu"
)

func TestNoRuleObjectsToAnyRendering(t *testing.T) {
	passed := map[string]bool{}
	for _, name := range slices.Concat(runs...) {
		for _, f := range parse(t, sample(t, name)).Validate() {
			if passed[f.Rule] = passed[f.Rule] || f.Status == specresult.Pass; f.Status == specresult.Fail || f.Status == specresult.Warn {
				t.Errorf("%s: %v", name, f)
			}
		}
	}
	for _, rule := range speccpu.Rules() {
		if !passed[rule.ID] {
			t.Errorf("%s passes on no sample", rule.ID)
		}
	}
}

func TestAnHonestPartialRunBreaksOnlyCompliance(t *testing.T) {
	r := parse(t, sample(t, "egret-2006.txt"))
	if e := specresult.Screen([]*speccpu.Result{r}, specresult.Waivers{AllowInvalid: true}); len(e.Runs) != 1 || !r.Validate().Of("cpu/complete").Failed() {
		t.Errorf("got %v", e.LeftOut)
	}
	forged := parse(t, edited(t, "heron.txt", edit{`^520.*[S*]\n`, ""}))
	if f := forged.Validate().Of("cpu/complete")[0]; f.Checks != specresult.Integrity {
		t.Errorf("a valid result without its slowest benchmark contradicts itself: got %v", f)
	}
}

func TestAContradictedCountIsInDoubt(t *testing.T) {
	for _, c := range []struct {
		reason, sample string
		edit           edit
		want           specresult.Counts
	}{
		{"half the cores", "heron.txt", edit{`128 cores`, "64 cores"}, specresult.CountCores | specresult.CountThreads},
		{"half the chips", "heron.csv", edit{`cores, 2 chips`, "cores, 1 chip"}, specresult.CountChips},
		{"a cheaper processor", "heron.txt", edit{`Name: AMD EPYC 9554`, "Name: AMD EPYC 9534"},
			specresult.CountChips | specresult.CountCores | specresult.CountThreads},
		{"a cluster's total of one node", "tern-hpc.txt", edit{`Total Cores: 1024`, "Total Cores: 128"}, specresult.CountCores | specresult.CountThreads},
	} {
		f := parse(t, edited(t, c.sample, c.edit)).Validate().Of("cpu/machine")
		if len(f) != 1 || f[0].Status != specresult.Warn || f[0].Doubts != c.want || len(f[0].Locations) == 0 {
			t.Errorf("%s: got %v", c.reason, f)
		}
	}
}

func TestRules(t *testing.T) {
	const fail, warn, skip = specresult.Fail, specresult.Warn, specresult.Skip
	unpublished := edit{`^Originally.*`, ""}
	ownFlags := edit{`^C\+\+ benchmarks:\n +-O3`, "505.mcf_r: -O3 -fmagic\n$0"}
	for _, c := range []struct {
		reason, sample string
		edits          []edit
		rule           string
		want           specresult.Status
	}{
		{"a ratio is raised", "heron.txt", []edit{{`452        902`, "452        912"}}, "cpu/ratio", fail},
		{"1170 stands for no more than 1175", "heron.txt", []edit{{`353       1170`, "353       1180"}}, "cpu/ratio", fail},
		{"1175 has a fourth digit, so it is not rounded to tens", "heron.txt", []edit{{`353       1170`, "353       1175"}}, "cpu/ratio", fail},
		{"only the restated ratio is raised", "heron.txt", []edit{{`(=\n500.* )891`, "${1}991"}}, "cpu/ratio", fail},
		{"the reference time is raised with the ratio", "egret-2006.txt", []edit{{`9650        386       25.0`, "19300 386 50.0"}}, "cpu/ratio", fail},
		{"a slip of under 0.01% is known from published results", "heron.csv", []edit{{`,902\.317056`, ",902.367056"}}, "cpu/ratio", warn},
		{"CPU2026's reference times are inferred", "table-2026.txt", []edit{{`^(709.cactus_r +1 +)\d`, "${1}9"}}, "cpu/ratio", warn},
		{"but its runs must agree on one", "table-2026.txt", []edit{{`217( +3.96)`, "117$1"}}, "cpu/ratio", fail},
		{"as they must where none is known", "tern-hpc.txt", []edit{{`688     2.73`, "688     2.83"}}, "cpu/ratio", fail},
		{"OMP2012's are known", "avocet-omp.csv", []edit{{`^(350.md,80,)`, "${1}1"}}, "cpu/ratio", fail},
		{"a raw file's clock gives another time", "tern-hpc.rsf", []edit{{`(705_lbm_m.base.000.reported_sec: )`, "${1}1"}}, "cpu/times", fail},
		{"a copy took longer than its run", "tern-hpc.rsf", []edit{{`(705_lbm_m.base.000.copytime000: )`, "${1}1"}}, "cpu/times", fail},
		{"peak repeats base, and is faster", "heron.txt", []edit{{`(\*      256        )353       1170`, "${1}176       2350"}}, "cpu/basepeak", fail},
		{"the energy score is raised", "plover-energy.txt", []edit{{`9\.05$`, "9.25"}}, "cpu/geomean", fail},
		{"one run's energy is lowered", "plover-energy.csv", []edit{{`^(800.pot3d_s,.*,0,S,)\d`, "$1"}}, "cpu/energy", fail},
		{"the power does not give the energy", "plover-energy.rsf", []edit{{`avg_power: `, "avg_power: 1"}}, "cpu/energy", warn},
		{"a valid result has one run", "heron.csv", []edit{{`^500.*#[12]\n`, ""}}, "cpu/complete", fail},
		{"OMP2012 needs three", "avocet-omp.csv", []edit{{`^350.*#1\n`, ""}}, "cpu/complete", fail},
		{"one benchmark has its own ranks", "tern-hpc.txt", []edit{{`^(705.lbm_m +OMP +)128`, "${1}256"}}, "cpu/base-copies", fail},
		{"the flags are in another order", "heron.txt", []edit{{ownFlags[0], "505.mcf_r: -march=znver4 -O3 -z muldefs\n$0"}}, "cpu/base-flags", fail},
		{"CPU2026 has languages too", "plover-energy.csv", []edit{{`^816.nab_s, -O3`, "816.nab_s, -O2"}}, "cpu/base-flags", warn},
		{"the test workload has no ratios", "table-2026.txt", []edit{{`[\d.]+  [S*]$`, "--  S"}}, "cpu/ratio", skip},
		{"the best run is selected", "heron.txt",
			[]edit{{`452        902  S`, "452        902  *"}, {`457        891  \*(.*S)$`, "457        891  S$1"}, {`457        891  \*`, "452        902  *"}},
			"cpu/selected", fail},
		{"of equal ratios, the fastest run is selected", "heron.txt",
			[]edit{{`423(        964  \*)`, "422$1"}}, "cpu/selected", fail},
		{"the restated run is not the marked one", "heron.txt", []edit{{`(=\n500.* )457        891`, "${1}452        902"}}, "cpu/selected", fail},
		{"two runs are marked", "heron.txt", []edit{{`452        902  S`, "452        902  *"}}, "cpu/selected", fail},
		{"a page marks the best run", "heron.html",
			[]edit{{`<td class="selected">(<span class="selected">457</span></td>)<td class="selected">`, "<td>$1<td>"}, {`<td>452<`, `<td class="selected">452<`}}, "cpu/selected", fail},
		{"the selected runs stand alone", "table-2026.txt", []edit{{`(?s)^-----.*?^=`, "="}}, "cpu/selected", skip},
		{"base is raised by one digit", "heron.txt", []edit{{`(int_base +)1010`, "${1}1020"}}, "cpu/geomean", fail},
		{"peak is lowered", "heron.rsf", []edit{{`peakmean: 1033`, "peakmean: 1032"}}, "cpu/geomean", fail},
		{"only the second of CSV's two figures is raised", "heron.csv", []edit{{`,,1012\.`, ",,1106."}}, "cpu/geomean", fail},
		{"a partial run has no score", "egret-2006.txt", nil, "cpu/geomean", skip},
		{"the slowest benchmark is left out", "heron.txt", []edit{{`^520.*[S*]\n`, ""}}, "cpu/complete", fail},
		{"a table of a part of the suite is someone's own business", "table-2026.txt", []edit{{`^782.*\n`, ""}}, "cpu/complete", warn},
		{"a valid result has a failed run", "heron.txt", []edit{{`452        902  S`, "452             RE"}}, "cpu/complete", fail},
		{"one benchmark has its own copies", "heron.txt", []edit{{`^(502.gcc_r +)256`, "${1}128"}}, "cpu/base-copies", fail},
		{"so has one run that is not selected", "heron.txt", []edit{{`256( +452        902)`, "128$1"}}, "cpu/base-copies", fail},
		{"CPU2006 states no threads", "egret-2006.txt", nil, "cpu/base-copies", skip},
		{"one benchmark has its own flags", "heron.txt", []edit{ownFlags}, "cpu/base-flags", fail},
		{"which the tools allow until review", "heron.txt", []edit{ownFlags, unpublished}, "cpu/base-flags", warn},
		{"a table has no flags", "table-2026.txt", nil, "cpu/base-flags", skip},
	} {
		findings := parse(t, edited(t, c.sample, c.edits...)).Validate().Of(c.rule)
		if findings[0].Status != c.want || (c.want != skip && len(findings[0].Locations) == 0) {
			t.Errorf("%s: want %s with a place, got %v", c.reason, c.want, findings)
		}
	}
}

func TestAMarkedRunWithOtherThreadsIsNamed(t *testing.T) {
	r := parse(t, sample(t, "heron.txt"))
	r.Benchmarks[0].Base.Selected.Threads = 16
	if f := r.Validate().Of("cpu/selected")[0]; !strings.Contains(f.Message, "given with 16 threads, but the marked run has 0") {
		t.Errorf("got %v", f)
	}
}

// A run that cannot be recomputed is no wrong one, but neither may the rule pass.
func TestARatioWithoutItsEvidenceOnlyWarns(t *testing.T) {
	for missing, remove := range map[string]func(*speccpu.Benchmark){
		"seconds": func(b *speccpu.Benchmark) { b.Base.Runs[0].Seconds = specresult.Number{} },
		"copies":  func(b *speccpu.Benchmark) { b.Base.Runs[0].Copies = 0 },
	} {
		r := parse(t, sample(t, "heron.txt"))
		remove(&r.Benchmarks[0])
		findings := r.Validate()
		if findings.Of("cpu/ratio")[0].Status != specresult.Warn || findings.Of("cpu/base-copies").Failed() {
			t.Errorf("without its %s: got %v", missing, findings.With(specresult.Fail, specresult.Warn))
		}
	}
}

// Whichever time, ratio or score is raised by 3%, the result fails.
func TestNoFigureCanBeForged(t *testing.T) {
	for name, pattern := range map[string]string{
		"heron.txt":         `(?m) (\d{3,4})(?:  [S*]| {7}|$)`,
		"heron.csv":         `,(\d+\.\d{3,})`,
		"heron.html":        `[> ](\d{3,4})</(?:td|span)`,
		"tern-hpc.csv":      `,(\d+\.\d{3,})`,
		"avocet-omp.csv":    `,(\d+\.\d{3,})`,
		"plover-energy.rsf": `(?:ratio|reported_time|energy|mean): ([\d.]+)`,
		"heron.rsf":         `(?:ratio|reported_time|mean): ([\d.]+)`,
	} {
		text, forged := sample(t, name), 0
		for _, at := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(text, -1) {
			printed := text[at[2]:at[3]]
			if slices.Contains([]string{"256", "3750", "3100", "9554", "9990", "4400", "2024"}, printed) {
				continue // the copies, the hardware, the licence and a year
			}
			value, _ := strconv.ParseFloat(printed, 64)
			_, decimals, _ := strings.Cut(printed, ".")
			r := parse(t, text[:at[2]]+strconv.FormatFloat(value*1.03, 'f', len(decimals), 64)+text[at[3]:])
			if forged++; !specresult.Check(r, speccpu.Rules()...).Failed() {
				t.Errorf("%s: %s on line %d can be raised", name, printed, 1+strings.Count(text[:at[2]], "\n"))
			}
		}
		if forged < 70 {
			t.Errorf("%s: only %d figures were tried", name, forged)
		}
	}
}

func TestFindingPointsToItsLine(t *testing.T) {
	text, line := testkit.Alter(t, sample(t, "heron.txt"), "468        775", "468        795")
	testkit.Finds(t, parse(t, text).Validate(), "cpu/ratio", specresult.Fail, line)
}
