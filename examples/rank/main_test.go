package main

import (
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
	"github.com/disclosure/disclosure/internal/testkit"
)

func TestRun(t *testing.T) {
	cpu := writeFile(t, "Benchmark,Company,Peak Result,Base Result\n"+
		"CINT2017rate,\"Acme Computer, Inc.\",410,400\nCINT2017rate,ACME,310,300\nCFP2017rate,Initech,510,500\n")
	swapped := writeFile(t, "Benchmark,Company,Max-jOPS,Critical-jOPS\nJBB2015MULTI,Acme,50000,90000\n")
	t.Chdir("../../testdata")
	for _, tt := range []struct {
		reason, args string
		status       int
		want         string // in either output, with single spaces
	}{
		{"filters and a divisor", "-benchmark multi -chips 2 -since 2023 -metric critical-jOPS -per core tables", 0, "1 3282 Quillon Servers, Inc. QS-740"},
		{"what was left out", "tables/jbb2015.csv", 0, "Left out of the ranking: 1 with no score."},
		{"a page and its text are one result", "ssj/tessellate-2019-four-nodes.html ssj/tessellate-2019-four-nodes.txt", 0, "Read: 2. Duplicates: 1."},
		{"groups", "-group cpu-vendor,year tables/power_ssj2008.csv", 0, "AMD, 2019 2 22417"},
		{"a front", "-pareto critical-jOPS -benchmark multi tables", 0, "Pareto front with critical-jOPS, 2 results"},
		{"shared settings", "-settings -benchmark multi jbb", 0, "2 of 2: os vm.swappiness=10"},
		{"citations", "-cite 2026-01-15 -top 1 ssj", 0, "retrieved 2026-01-15."},
		{"CSV", "-csv curves ssj", 0, "load_name,load,"},
		{"a wrong metric lists the right ones", "-metric jops tables/jbb2015.csv", 0, `"critical-jOPS" "max-jOPS"`},
		{"the rest is ranked after a bad file", "missing jbb/borealis.txt", 2, "Borealis"},
		{"a wrong flag", "-per rack tables", 2, "want one of chip, core, gb, thread"},
		{"quartiles", "-benchmark multi tables", 0, ", quartiles "},
		{"a list that was cut", "-top 2 -benchmark multi tables", 0, "Showing the top 2 of 13 results"},
		{"so in CSV", "-top 2 -csv wide -benchmark multi tables", 0, "Showing the top 2 of 13 results"},
		{"empty by a filter", "-chips 2 -since 2099 -system x tables", 0, `no result passes -chips "2" and -since "2099" Read`},
		{"empty by validity", "jbb/dune-invalid.txt", 0, "(1 invalid); -allow-invalid ranks"},
		{"an invalid run, if allowed", "-allow-invalid jbb/dune-invalid.txt", 0, "Each result is an invalid run"},
		{"but never a withdrawn one", "-allow-invalid ssj/norwick-2016-non-compliant.txt", 0, "left out (1 non-compliant)"},
		{"SPEC's name for a metric", "-metric SPECrate2017_int_base " + cpu, 0, "intrate, by base (higher is better) 2 results"},
		{"it chooses the metric as a filter too", "-benchmark specrate2017_int_base " + cpu, 0, "by base (higher is better) 2 results"},
		{"a part of it only filters", "-benchmark SPECrate2017_int " + cpu, 0, "Filtered out: 1."},
		{"one vendor in two spellings", "-group vendor " + cpu, 0, "Acme Computer, Inc. 2 "},
		{"a filter by either", "-system acme-corp " + cpu, 0, "Filtered out: 1."},
		{"a knob is grouped among like machines", "-group turbo ssj", 0, "processor, chips, turbo count"},
		{"which year, and its growth", "-group year tables/power_ssj2008.csv", 0, "mean growth a year best 2016 1 11875"},
		{"several figures for each thread", "-metric idle_watts,watts_100 -per thread -family epyc -chips 1,2 ssj", 0, "mean watts_100 best all 1 0.3621"},
		{"a name that capacity prints", "-metric ssj_ops ssj", 0, "by ssj_ops (higher is better)"},
		{"text for a spreadsheet", "-csv settings jbb/borealis.txt", 0, ",'-XX:"},
		{"and for a program", "-csv settings -exact jbb/borealis.txt", 0, ",-XX:"},
		{"a row whose critical-jOPS is far above its max-jOPS", swapped, 0, "it fails table/critical-jops"},
		{"help", "-h", 0, "usage: rank"},
	} {
		var out strings.Builder
		status := run(strings.Fields(tt.args), &out, &out)
		if status != tt.status || !strings.Contains(strings.Join(strings.Fields(out.String()), " "), tt.want) {
			t.Errorf("%s: status %d, want %d with %q:\n%s", tt.reason, status, tt.status, tt.want, &out)
		}
	}
}

func TestHostileTextIsInert(t *testing.T) {
	clitest.Inert(t, run, "-cite", "2026-01-15")
	clitest.Inert(t, run, "-group", "vendor,cpu")
	clitest.Inert(t, run, "-csv", "results")
	clitest.Inert(t, run, "-csv", "wide")
	clitest.Inert(t, run, "-csv", "settings")
}

func writeFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "results.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAForgedScoreIsLeftOutWithItsReason(t *testing.T) {
	forged, _ := testkit.Alter(t, testkit.Sample(t, "tables/power_ssj2008.csv"), ",11875,", ",91875,")
	for _, flags := range [][]string{nil, {"-group", "year"}, {"-csv", "wide"}} {
		var out strings.Builder
		if run(append(flags, writeFile(t, forged)), &out, &out); !strings.Contains(out.String(), "): it fails table/ssj-overall") {
			t.Errorf("with %v:\n%s", flags, &out)
		}
	}
}

func TestWideHasARowForEachRunInOrder(t *testing.T) {
	var out strings.Builder
	run([]string{"-csv", "wide", testkit.Path(t, "ssj")}, &out, io.Discard)
	rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, row := range rows[1:] {
		got = append(got, row[slices.Index(rows[0], "idle_watts")])
	}
	if want := []string{"92.7", "246", "79.6", "88.4"}; !slices.Equal(got, want) {
		t.Errorf("the idle watts are %q, want %q", got, want)
	}
}

// Rank keeps no fields, and so the reader passes over a row's further links.
func TestARowWithSeveralLinksKeepsItsIdentifierAndLaterCells(t *testing.T) {
	const links = `"<A HREF=""/cpu2017/results/a/cpu2017-20200101-00001.html"">HTML</A> <A HREF=""/a.csv"">CSV</A>"`
	for _, text := range []string{
		"Benchmark,Result,Cores,Disclosure\nCINT2017rate,400,64," + links + "\n",
		"Benchmark,Result,Disclosure,Cores,Disclosures\nCINT2017rate,400," + links + ",64," + links + "\n",
	} {
		var out strings.Builder
		run([]string{writeFile(t, text)}, &out, &out)
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), "1 400 64 cpu2017-20200101-00001") {
			t.Errorf("got %s", &out)
		}
	}
}
