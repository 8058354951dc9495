package jbb_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
)

func points(slas []jbb.SLAPoint) string {
	var all []string
	for _, p := range slas {
		all = append(all, p.JOPS.String())
	}
	return strings.Join(all, " ")
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

func TestPublishedReport(t *testing.T) {
	r := parse(t, testkit.CorpusText(t, "corpus/reference/jbb2015-20190717-00471.txt"))
	expect(t, "headline", r, "SPECjbb2015 Distributed, Hewlett Packard Enterprise ProLiant DL385 Gen10: max-jOPS 328007, critical-jOPS 125514")
	expect(t, "dates", r.Dates, "{2019-07-12 2019-08-07  2019-08 2019-06}")
	if want := (specresult.Totals{Nodes: 1, Chips: 2, Cores: 128, Threads: 256, Memory: hw.TiB}); r.Totals != want {
		t.Errorf("totals: %+v", r.Totals)
	}
	var machines []string
	for _, s := range r.Systems {
		machines = append(machines, fmt.Sprint(s.Role, " ", s.Hardware.CPU.Model, " ", len(s.Vulnerabilities)))
		for _, jvm := range s.JVMs {
			machines = append(machines, fmt.Sprint(jvm.Count, " ", jvm.Role, " ", jvm.Args.Heap().Max, " ", len(jvm.Bindings)))
		}
	}
	expect(t, "machines", strings.Join(machines, "; "), "sut EPYC 7702 3; 16 backend 29 GiB 16; driver EPYC 7702P 3; 1 controller 3 GiB 1; 16 injector 4 GiB 16")
	expect(t, "SLAs", points(r.SLAs), "85816 108700 127770 146840 177987")
	expect(t, "tables", []int{len(r.Steps), len(r.Crossings), len(r.Properties), len(r.Validations), len(r.Source.Diagnostics)}, "[5 66 11 2 0]")
	expect(t, "a map", r.Properties[7].Values, "[{Controller  64} {Controller probe 64} {Controller saturate 64}]")
	expect(t, "limits", []any{r.MixLimits, r.HighBound}, "[{5.0 1.0 10.0} {381403 347684}]")

	findings := r.Validate()
	expect(t, "problems", specresult.Check(r, jbb.Rules()...).With(fail, warn), "[]")
	testkit.Finds(t, findings, "jbb/sla-points", specresult.Pass, 0)
	testkit.Finds(t, findings, "jbb/request-mix", specresult.Skip, 0)
	testkit.Finds(t, findings, "tuning/jvm", warn, 204)
	testkit.RoundTrip(t, r)
}

func TestRealFolder(t *testing.T) {
	const dir = "corpus/jbb/specjbb2015-C-20220301-00002"
	r := parseFolder(t, os.DirFS(testkit.CorpusPath(t, dir)))
	expect(t, "result", []any{scores(r), r.Validity, r.Reasons, points(r.SLAs)}, "[4103/1628 invalid [Kit Validation has been skipped] 868 1318 1785 2366 2366]")
	findings := r.Validate()
	expect(t, "failures", findings.With(fail), "[]")
	for rule, want := range map[string]string{
		"jbb/request-mix":        "pass jbb/request-mix: the mix is within its limits on the 89 steps from 418.7 to 4103 jOPS; the largest deviation is 0.126",
		"jbb/irpr":               "pass jbb/irpr: every step up to max-jOPS met its rates; 4 of",
		"jbb/percentile-table":   "pass jbb/percentile-table: the 66 cells",
		"jbb/sla-points":         "pass jbb/sla-points: 5 SLA points follow from the curve",
		"jbb/probes":             "pass",
		"jbb/status-pings":       "pass",
		"jbb/totals":             "skip",
		"jbb/agreement":          "pass",
		"jbb/sample-description": "fill in config/template-C.raw",
		"jbb/same-run":           "states 4188 max-jOPS and 1666",
	} {
		if got := findings.Of(rule)[0].String(); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	testkit.RoundTrip(t, r)

	expect(t, "the date in the run's name", r.Dates.Tested, "2022-03-01")
	undated := cmpopts.IgnoreFields(specresult.Dates{}, "Tested") // the .raw file is read without its name
	file := dir + "/report-00001/specjbb2015-C-20220301-00002"
	if diff := testkit.Disagreement(parse(t, testkit.CorpusText(t, file+".html")), parse(t, testkit.CorpusText(t, file+".raw")), pageOnly, rawOnly, undated); diff != "" {
		t.Errorf("the page and the .raw file:\n%s", diff)
	}
	other := parse(t, testkit.CorpusText(t, dir+"/report-00001/logs/specjbb2015-C-20220301-00002-reporter.out"))
	testkit.Finds(t, other.Validate(), "jbb/step-grid", warn, 14)
	log := parse(t, testkit.CorpusText(t, dir+"/report-00001/logs/specjbb2015-C-20220301-00002-Controller.out"))
	testkit.Finds(t, log.Validate(), "jbb/max-jops", specresult.Pass, 0)
}

func TestRealCurve(t *testing.T) {
	r := parse(t, testkit.CorpusText(t, "corpus/jbb/curves/specjbb2015-C-20250104-00001-overall-throughput-rt.txt"))
	slas, _ := r.Curve.SLAs()
	critical, err := r.Curve.Critical()
	expect(t, "recomputed", []any{points(slas), critical, err}, "[1328 3406 4696 5962 6640 3845 <nil>]")
	testkit.Finds(t, r.Validate(), "jbb/critical-geomean", specresult.Pass, 0)
}

func TestRealConsoles(t *testing.T) {
	for name, want := range map[string]string{
		"criticaljops": "11640/2684 unknown", "criticaljops-not-measured": "/ unknown", "many-iterations": "/ invalid",
		"nan-output": "234751/ unknown", "remote-output": "11640/2684 unknown",
	} {
		r := parse(t, testkit.CorpusText(t, "corpus/jbb/console/"+name+".txt"))
		expect(t, name, []any{scores(r), r.Validity, r.Validate().With(fail, warn)}, "["+want+" []]")
	}
}
