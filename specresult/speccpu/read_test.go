package speccpu_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/speccpu"
	"github.com/disclosure/disclosure/tuning"
)

// runs are the made-up results that stand in several renderings, the text first.
var runs = [][]string{
	{"heron.txt", "heron.csv", "heron.html", "heron.rsf"},
	{"plover-energy.txt", "plover-energy.csv", "plover-energy.html", "plover-energy.rsf"},
	{"tern-hpc.txt", "tern-hpc.csv", "tern-hpc.html", "tern-hpc.rsf"},
	{"avocet-omp.txt", "avocet-omp.csv"},
}

func TestGoldens(t *testing.T) {
	for _, name := range []string{"heron.txt", "egret-2006.txt", "table-2026.txt", "plover-energy.txt", "tern-hpc.txt"} {
		r := parse(t, sample(t, name))
		testkit.Golden(t, strings.TrimSuffix(name, ".txt")+".json", testkit.Dump(t, r))
		testkit.RoundTrip(t, r)
	}
}

func TestRenderingsAgreeAndCountOnce(t *testing.T) {
	for _, renderings := range runs {
		var all []*speccpu.Result
		for _, name := range renderings {
			r := parse(t, sample(t, name))
			if len(r.Source.Diagnostics) > 0 || r.Validity != specresult.Valid {
				t.Errorf("%s is %s, with %v", name, r.Validity, r.Source.Diagnostics)
			}
			if all = append(all, r); disagreement(all[0], r) != "" {
				t.Errorf("%s disagrees with the text:\n%s", name, disagreement(all[0], r))
			}
		}
		all = append(all, parse(t, sample(t, "heron-lto.txt")), parse(t, sample(t, "tern-hpc-16.txt")))
		if groups := specresult.GroupRuns(all); len(groups) != 3 || len(groups[0]) != len(renderings) {
			t.Errorf("%s: got %d groups, the first of %d; want the renderings in one", renderings[0], len(groups), len(groups[0]))
		}
	}
}

// edit is a change to a sample, as a pattern and its replacement.
type edit [2]string

func edited(t *testing.T, name string, edits ...edit) string {
	t.Helper()
	text := sample(t, name)
	for _, e := range edits {
		pattern := regexp.MustCompile("(?m)" + e[0])
		if !pattern.MatchString(text) {
			t.Fatalf("%s does not hold %q", name, e[0])
		}
		text = pattern.ReplaceAllString(text, e[1])
	}
	return text
}

func scores(r *speccpu.Result) string { return fmt.Sprint(r.Validity, r.Metrics) }

func firstRuns(r *speccpu.Result) string {
	b := r.Benchmarks[0]
	return brief(b.Base.Runs) + " " + brief(b.Peak.Runs)
}

func brief(runs []speccpu.Run) string {
	var texts []string
	for _, run := range runs {
		texts = append(texts, fmt.Sprintf("{%d %v %v %s %v}", run.Copies, run.Seconds, run.Ratio, run.Status, run.Selected))
	}
	return fmt.Sprint(texts)
}

func verdict(r *speccpu.Result) string { return fmt.Sprint(r.Validity, r.Reasons) }

func parameters(r *speccpu.Result) string { return fmt.Sprint(r.Parameters()) }

func names(r *speccpu.Result) string { return r.Vendor + "|" + r.Model }

func diagnostics(r *speccpu.Result) string {
	var messages []string
	for _, d := range r.Source.Diagnostics {
		messages = append(messages, d.Message)
	}
	return strings.Join(messages, "; ")
}

const (
	tableScores  = "unknown[base 4.49 (est.) peak not stated]"
	withdrawn    = "non-compliant[base not stated peak not stated]"
	afterScores  = `(?s)\n +HARDWARE.*`
	beforeHeader = `(?s)\A.*Jan-2024\n\n( +Base)`
	pageErrors   = "<h2>Errors</h2><pre>Run of 500.perlbench_r (base) was not valid; status is VE</pre>$0"
)

func TestLayouts(t *testing.T) {
	for _, c := range []struct {
		reason, sample string
		edits          []edit
		get            func(*speccpu.Result) string
		want           string
	}{
		{"a table cut out of a report cannot show a verdict", "heron.txt",
			[]edit{{afterScores, ""}, {beforeHeader, "$1"}}, scores, "unknown[base 1010 peak 1030]"},
		{"so does one cut out of CSV", "heron.csv",
			[]edit{{`(?s)\A.*(Selected Results Table)`, "$1"}, {`(?s)Run number.*`, ""}}, scores, "unknown[base 1012.206284 peak 1033.98744]"},
		{"a table keeps the verdict of its box", "egret-2006.txt",
			[]edit{{afterScores, ""}, {`(?s) +SPEC\(R\) CINT.*Apr-2015`, ""}},
			func(r *speccpu.Result) string { return fmt.Sprintf("%s %d", r.Validity, len(r.Reasons)) }, "invalid 3"},
		{"a paste loses the columns", "heron.txt", []edit{{` +`, " "}}, firstRuns, firstRuns(parse(t, sample(t, "heron.txt")))},
		{"a table is indented in a post", "table-2026.txt", []edit{{`^`, "      "}}, scores, tableScores},
		{"a remark on compliance is the tester's own", "table-2026.txt",
			[]edit{{`\A`, "Non-compliant runs are in the other folder.\n"}}, scores, tableScores},
		{"someone underlines a title above the table", "table-2026.txt", []edit{{`\A`, "My run\n======\n"}},
			func(r *speccpu.Result) string { return fmt.Sprint(len(r.Benchmarks[0].Base.Runs)) }, "2"},
		{"only the selected runs are shared", "table-2026.txt", []edit{{`(?s)^-----.*?^=`, "="}},
			func(r *speccpu.Result) string { return scores(r) + firstRuns(r) }, tableScores + "[] []"},
		{"peak alone was run", "heron.txt", []edit{{`^(5\S+ +256 +\d+ +\d+  [S*])`, "${1}X"}, {`^(5.{14}).{33}X`, "$1" + strings.Repeat(" ", 33)}},
			firstRuns, "[] [{256 423 964 S false} {256 423 964 S true} {256 423 964 S false}]"},
		{"a speed run counts threads", "heron-lto.txt",
			[]edit{{`\b5(\d\d\.\w+)_r`, "6${1}_s"}, {"SPECrate", "SPECspeed"}, {"Copies", " Thrds"}},
			func(r *speccpu.Result) string {
				return fmt.Sprint(r.Benchmark, r.Benchmarks[0].Base.Selected.Threads, r.Metrics[0])
			}, "SPECcpu2017 intspeed 256 base 1040 ratio"},
		{"CPU2006 tells rate by the name of its score", "egret-2006.txt", []edit{{`int(\(R\))?_?(base)?2006 `, "int_rate_${2}2006 "}},
			func(r *speccpu.Result) string { return r.Benchmark.String() }, "SPECcpu2006 intrate"},
		{"early releases call an energy score experimental", "plover-energy.csv", []edit{{`^SPEC\w+energy`, "exp_$0"}},
			func(r *speccpu.Result) string { return fmt.Sprint(names(r), r.Metrics[2]) }, "Plover Devices|Strand 12energy base 9.048011 ratio"},
		{"a score that is not known is no vendor", "plover-energy.csv", []edit{{`^SPEC(\w+)energy_base`, "SPEC${1}water_base"}},
			func(r *speccpu.Result) string { return fmt.Sprintf("%s %d", names(r), len(r.Source.Diagnostics)) }, "Plover Devices|Strand 12 1"},
		{"nor is it a model beside a page's name", "plover-energy.html", []edit{{`energy_base</a> =`, "water_base</a> ="}},
			func(r *speccpu.Result) string { return fmt.Sprintf("%s %d", names(r), len(r.Source.Diagnostics)) }, "Plover Devices|Strand 12 1"},
		{"with power, a page has a table of its own for peak", "plover-energy.html",
			[]edit{{`(?s)Base( Results Table.*?</table>)`, "$0<h2>Peak$1"}},
			func(r *speccpu.Result) string { return fmt.Sprint(r.Benchmarks[0].Peak.Selected.Energy.Kilojoules) }, "91.8"},
		{"CSV has joules", "plover-energy.csv", []edit{{`^(800.pot3d_s,.*?,S,)[\d.]+`, "${1}123456.7"}},
			func(r *speccpu.Result) string { return r.Benchmarks[0].Base.Selected.Energy.Kilojoules.String() }, "123.4567"},
		{"CSV gives five cells to a base that was not run", "tern-hpc.csv",
			[]edit{{`^(705.lbm_m),128,.*?,S,(.*Selected)`, "$1,,,,,NR,$2"}}, func(r *speccpu.Result) string { return r.Benchmarks[0].Peak.Selected.Model }, "TGT"},
		{"SPEChpc's table needs no header", "tern-hpc.txt", []edit{{`(?s)\A.*?^705`, "705"}, {`(?s)\n +BENCHMARK DETAILS.*`, ""}}, parameters,
			"[{parallel model OMP} {ranks 128} {threads 8} {peak parallel model TGT} {peak ranks 32} {peak threads 1}]"},
		{"a cluster whose nodes are not described has its totals", "tern-hpc.txt", []edit{{`(?s)^ +Node Description.*?( +General Notes)`, "$1"}},
			func(r *speccpu.Result) string { return fmt.Sprint(r.Totals.Nodes, r.Totals.Cores, r.SUT().Count) }, "8 1024 0"},
		{"SPEChpc's optional table of timers is neither runs nor flags", "tern-hpc.txt",
			[]edit{{`^-{100,}$`, "Internal Timer Table (informational only)\n705.lbm_m 1.2 3.4 680\n$0"}},
			func(r *speccpu.Result) string { return fmt.Sprint(r.Benchmarks[0].Peak.Flags.Optimization) }, "[-O3 -fopenmp --offload-arch=sk1]"},
		{"a word of a heading may end a wrapped value", "heron.txt", []edit{{`^ +6.4.0-17-default$`, "      Software\n      Hardware"}},
			func(r *speccpu.Result) string { return r.SUT().OS().Name }, "Marsh Linux 9.2 Software Hardware"},
		{"flags that base and peak share stand under one heading", "heron.txt",
			[]edit{{`Base Portability Flags\n +-`, "Portability Flags\n -"}, {`(?s) +Peak Portability.*?Same as Base Portability Flags`, ""}},
			func(r *speccpu.Result) string { return fmt.Sprint(r.Benchmarks[1].Peak.Flags.Portability) }, "[-DSPEC_LP64]"},
		{"an estimate is not valid, though its box is gone", "heron.txt", []edit{{`^ SPECrate\(R\)2017_int_base +`, " Est. SPECrate2017_int_base "}},
			verdict, "invalid[Est. SPECrate2017_int_base 1010]"},
		{"nor are unknown flags", "heron.txt", []edit{{`^ +Base Compiler Inv`, "Base Unknown Flags\n505.mcf_r: -fmagic\n$0"}}, verdict, "invalid[Base Unknown Flags]"},
		{"nor is the test workload", "heron.rsf", []edit{{`size: refrate`, "size: test"}},
			func(r *speccpu.Result) string { return verdict(r) + parameters(r) }, "invalid[size: test][{copies 256} {peak copies 256} {workload test}]"},
		{"CSV has the label in its command", "avocet-omp.csv", nil, func(r *speccpu.Result) string { return r.Test.Label }, "kestrel"},
		{"a spreadsheet makes each month a day", "heron.csv", []edit{{`,Mar-2024`, ",03/01/24"}, {`,Feb-2024`, ",2024-02-01"}},
			func(r *speccpu.Result) string { return fmt.Sprint(r.Dates.Tested, r.Dates.Hardware) }, "2024-03 2024-02"},
		{"a German spreadsheet has decimal commas", "heron.csv", []edit{{",", ";"}, {`(;\d+)\.(\d)`, "$1,$2"}}, scores, "valid[base 1012.206284 peak 1033.98744]"},
		{"a spreadsheet saves semicolons", "heron.csv", []edit{{",", ";"}}, scores, "valid[base 1012.206284 peak 1033.98744]"},
		{"a failed run's ratio means nothing", "heron.csv", []edit{{`^(500.perlbench_r,256,[\d.]+,[\d.]+),0,S`, "$1,0,VE"}},
			func(r *speccpu.Result) string { return fmt.Sprint(r.Benchmarks[0].Base.Runs[0].Ratio.Known()) }, "false"},
		{"CSV's verdict stands above its title", "heron.csv", []edit{{"valid,1", "valid,0"}},
			func(r *speccpu.Result) string { return fmt.Sprintf("%s %v", r.Validity, r.Estimated) }, "invalid true"},
		{"the box at the end of the text counts too", "heron.txt", []edit{{`^For questions.*\n`, "$0# INVALID RUN #\n# Too warm #\n"}},
			verdict, "invalid[Too warm]"},
		{"a raw file has its errors", "heron.rsf", []edit{{"invalid: 0", "invalid: 1\nspec.cpu2017.errors000: Too warm"}},
			verdict, "invalid[Too warm]"},
		{"withdrawn text has a mark in each column", "heron.txt",
			[]edit{{`^(5\S+).*[S*]$`, "$1   NC   NC   NC"}, {`(_int_\w+ +)\d+`, "${1}NC"}}, scores, withdrawn},
		{"withdrawn CSV gives its reason, and needs no end", "heron.csv",
			[]edit{{`^(5[^,]+),256.*`, "$1,NC,NC,NC,NC,NC"}, {`(_int_\w+),.*`, "$1,NC"},
				{`^HARDWARE`, "REASON FOR NON-COMPLIANCE\n----\nIt is not\nfor sale.\n$0"}, {`(?s)^Operating System Notes.*`, ""}},
			func(r *speccpu.Result) string { return fmt.Sprint(scores(r), r.Reasons) }, withdrawn + "[It is not for sale.]"},
		{"0 is no score", "table-2026.txt", []edit{{`(fp_base +)[\d.]+`, "${1}0.00"}}, scores, "unknown[base not stated peak not stated]"},
		{"nor is a mean over a part of the suite", "table-2026.txt", []edit{{`^(782.lbm_r) .*`, "$1          NR"}},
			func(r *speccpu.Result) string { return fmt.Sprint(r.Metrics, r.PartialMeans) },
			"[base not stated peak not stated] [base 4.49]"},
		{"a page pads its figures with zeros", "heron.html", []edit{{`>452<`, ">45.20000<"}},
			func(r *speccpu.Result) string { return r.Benchmarks[0].Base.Runs[0].Seconds.String() }, "45.2"},
		{"a page has the status of a failed run in its errors", "heron.html",
			[]edit{{`<td>452</td><td>902</td>`, "<td>452</td><td></td>"}, {`<div class="resultstable">`, pageErrors}},
			func(r *speccpu.Result) string { return brief(r.Benchmarks[0].Base.Runs[:2]) },
			"[{256 452  VE false} {256 458 890 S false}]"},
		{"CPU2006's page hides which run failed", "heron.html",
			[]edit{{`<div class="resultstable">`, pageErrors}, {`500.perlbench_r`, "400.perlbench"}, {`(?s)<tr>\s*<td class="bm"><a href="#502.*?(</tbody>)`, "$1"},
				{`SPECrate&reg;2017_int_base`, "SPECint_rate_base2006"}, {`SPECrate&reg;2017_int_peak`, "SPECint_rate2006"}},
			func(r *speccpu.Result) string { return brief(r.Benchmarks[0].Base.Runs[1:]) },
			"[{256 458   false} {256 457 891 S true}]"},
		{"a published page names its other renderings", "heron.html", []edit{{`</body>`, `<a href="cpu2017-20240311-99999.pdf">PDF</a>$0`}},
			func(r *speccpu.Result) string { return r.ID }, "cpu2017-20240311-99999"},
		{"someone's rule below the table restates nothing", "table-2026.txt", []edit{{`(?s)^=.*?( Est\.)`, "$1"}, {`^CPU Name`, "=====\n$0"}},
			scores, tableScores},
		{"specrand is no benchmark", "table-2026.txt", []edit{{`^=+`, "999.specrand_r 1 4.67 -- S\n$0"}}, scores, tableScores},
		{"a remark inside the table is no run", "table-2026.txt", []edit{{`^=+`, "782.lbm_r: slow\n$0"}}, scores, tableScores},
		{"nothing ran", "heron.rsf", []edit{{`(?s)^spec.cpu2017.results.*`, ""},
			{"invalid: 0", "invalid: 1\nspec.cpu2017.valid: X\nspec.cpu2017.errors000: 557.xz_r (base) did not have enough runs!"}},
			func(r *speccpu.Result) string { return r.Benchmark.String() }, "SPECcpu2017 intrate"},
		{"two commands hold for base alone", "heron.txt",
			[]edit{{`'echo 1 > /proc/sys/vm/swappiness' run as root.`, "'echo 1 > /proc/sys/vm/swappiness' and\n'sync' ran for base runs."}},
			func(r *speccpu.Result) string { return fmt.Sprint(tuning.Lookup(r.SUT().Tuning, "vm.swappiness")) }, " false"},
		{"a long model stands below its vendor", "heron.txt", []edit{{`Heron Systems Wader R2 `, "Acme Inc.\nWader R2\n"}},
			names, "Acme Inc.|Wader R2 (AMD EPYC 9554)"},
		{"a model repeats a vendor that is not the sponsor", "heron.txt",
			[]edit{{`Heron Systems Wader R2 .*`, "Acme Acme R2\nTest Sponsor: Heron Systems"}}, names, "Acme|Acme R2"},
		{"the vendor is not guessed", "heron.txt", []edit{{`Heron Systems Wader`, "Big Blue Wader"}}, names, "|Big Blue Wader R2 (AMD EPYC 9554)"},
		{"the kit's sample machine is none", "egret-2006.txt",
			[]edit{{`System Vendor Egret Mini`, "Tyan Tyan Thunder KKQS Pro (S4882)"}, {`Name: Intel Core i5-4570`, "Name: AMD Opteron 256"}},
			func(r *speccpu.Result) string { return fmt.Sprint(names(r), r.SUT().Hardware, r.SUT().Software) }, "| []"},
		{"its processor alone is a real one", "egret-2006.txt", []edit{{`Name: Intel Core i5-4570`, "Name: AMD Opteron 256"}}, names, "|Egret Mini"},
		{"nor is SPEChpc's, with its file server and its network", "tern-hpc.txt",
			[]edit{{`AMD EPYC 9554`, "Turbo CPU"}, {`Tern Computing Skerry 400`, "Mega Technology Big Compute"}, {`Mar-2024`, "Nov-2099"}},
			func(r *speccpu.Result) string {
				return fmt.Sprintf("%s %d %d %d %v", names(r), len(r.Systems), r.Totals.Cores, len(r.Cluster.Interconnects), r.Dates.Hardware.Known())
			}, "| 1 0 0 false"},
		{"a file server that is described first is not under test", "tern-hpc.txt",
			[]edit{{`(?s)( +Node Description: Skerry.*?)( +Node Description: File server.*?)( +Interconnect Description)`, "$2$1$3"}},
			func(r *speccpu.Result) string {
				return fmt.Sprint(r.SUT().Hardware.CPU.Model, " ", r.SUT().Count, r.Cluster.Accelerators, " ", r.Systems[1].Role, " ", len(r.SUT().Software))
			}, "EPYC 9554 8 4 driver 4"},
		{"a variable is no BIOS setting, and keeps to the runs that its heading names", "avocet-omp.txt",
			[]edit{{`^ +General Notes\n.*\n`, "${0}BIOS settings:\nKMP_STACKSIZE=2M\nGeneral base OMP Library Settings\nENV_KMP_AFFINITY=compact,0\n" +
				"=====\n351.bwaves:peak:\nENV_KMP_AFFINITY=compact,1\n=====\nENV_OMP_SCHEDULE=guided\n"}},
			func(r *speccpu.Result) string {
				return fmt.Sprint(slices.DeleteFunc(r.SUT().Tuning, func(s tuning.Setting) bool { return s.Method != tuning.MethodEnvironment }))
			}, "[KMP_STACKSIZE=2M KMP_AFFINITY[base]=compact,0 KMP_AFFINITY[peak 351.bwaves]=compact,1 OMP_SCHEDULE[peak 351.bwaves]=guided]"},
		{"a label of a later release is no wrapped line", "heron.txt", []edit{{`^ +Storage:`, "            Painting: Red\n$0"}},
			diagnostics, `the label "Painting" is not known`},
		{"flags refer to a benchmark that has none", "heron.txt", []edit{{`Same as 500.perlbench_r`, "Same as 599.none_r"}},
			diagnostics, `flags are the same as those of "599.none_r", which the section does not give`},
		{"a printed reference time is not believed", "egret-2006.txt", []edit{{`9650`, "9999"}},
			func(r *speccpu.Result) string { return r.Source.Diagnostics[0].Message }, "the reference time of 401.bzip2 is 9650 seconds, not 9999"},
		{"damaged flags lose no score", "heron.rsf", []edit{{`(compopts000.557_xz_r.base: )@`, "$1?"}},
			func(r *speccpu.Result) string { return fmt.Sprint(r.Validity, len(r.Source.Diagnostics)) }, "valid1"},
	} {
		r, err := speccpu.Parse(strings.NewReader(edited(t, c.sample, c.edits...)))
		if err != nil {
			t.Errorf("%s: %v", c.reason, err)
		} else if got := c.get(r); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.reason, got, c.want)
		}
	}
}

func TestPastedPage(t *testing.T) {
	for _, name := range []string{"heron.html", "tern-hpc.html", "plover-energy.html"} {
		page := parse(t, sample(t, name))
		// As Chromium does: a tab between cells, even empty ones, and nothing that is hidden.
		pasted := parse(t, edited(t, name,
			edit{`<title>.*</title>|<span style="visibility:hidden">0</span>`, ""}, edit{`(</t[dh]>|= </span>)\s+`, "$1"},
			edit{`</t[dh]>(<t[dh])`, "\t$1"}, edit{`</(p|h\d|tr)>|<br />`, "\n"}, edit{`&nbsp;\n`, ""},
			edit{`<[!/a-z][^>]*>`, ""}, edit{`&reg;|&trade;`, "®"}, edit{`&nbsp;`, " "}))
		facts := func(r *speccpu.Result) string {
			return fmt.Sprint(scores(r), names(r), r.Totals, r.Members(), parameters(r))
		}
		if facts(pasted) != facts(page) {
			t.Errorf("%s:\n got %s\nwant %s", name, facts(pasted), facts(page))
		}
		// The selection is this package's own, so there is nothing to check it against.
		testkit.Finds(t, pasted.Validate(), "cpu/selected", specresult.Skip, 0)
	}
}

func TestSeveralTables(t *testing.T) {
	rate, _, _ := strings.Cut(sample(t, "table-2026.txt"), "709.cactus_r: ipc")
	speed := edited(t, "plover-energy.txt", edit{`(?s)\A.*?Apr-2026`, ""}, edit{afterScores, "\n"})
	const first, second = "CPU Name: AMD EPYC 7702\n", "CPU Name: AMD EPYC 9554\n"
	for reason, text := range map[string]string{
		"each machine follows its table":  rate + first + "## Next\n" + speed + second,
		"each machine precedes its table": first + rate + "## Next\n" + second + speed,
	} {
		var got []string
		for r, err := range disclosure.LoadFS(t.Context(), fstest.MapFS{"notes.md": {Data: []byte(text)}}) {
			if err != nil {
				t.Fatalf("%s: %v", reason, err)
			}
			c := r.Common()
			got = append(got, fmt.Sprintf("%s %v %v %s", c.Benchmark.Variant, c.Metrics[0].Value, c.Metrics[0].Estimated, c.SUT().Hardware.CPU.Model))
		}
		if want := []string{"fprate 4.49 true EPYC 7702", "fpspeed 4.04 false EPYC 9554"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", reason, got, want)
		}
	}
}

func TestMembers(t *testing.T) {
	for _, c := range []struct {
		reason string
		edits  []edit
		want   string
	}{
		{"each iteration is a sample", nil, "709.cactus_r base 3.95 [3.95 3.96] "},
		{"a benchmark that failed is named with its cause", []edit{{`^(709.cactus_r +1 +\d+) .*`, "$1  VE"}}, "709.cactus_r base not stated [] wrong output"},
		{"without ratios the slower of two times counts", []edit{{`(?s)^=.*?( Est\.)`, "$1"}, {`217( +3.96)`, "216$1"}, {`[\d.]+  [S*]$`, "--  S"}},
			"709.cactus_r base seconds 217 s [217 216] "},
	} {
		m := parse(t, edited(t, "table-2026.txt", c.edits...)).Members()[0]
		if got := fmt.Sprintf("%v %v %s", m.Metric, m.Samples, m.Failure); got != c.want {
			t.Errorf("%s: got %q, want %q", c.reason, got, c.want)
		}
	}
}

func TestWhatDoesNotCompareIsKeptApart(t *testing.T) {
	for _, size := range []string{"test", "train"} {
		r := parse(t, edited(t, "heron.rsf", edit{`\.size: .*`, ".size: " + size}, edit{`\.ratio: .*`, ".ratio: --"}))
		if got, want := r.Members()[0].Name, "500.perlbench_r base "+size+" seconds"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	older, newer := parse(t, sample(t, "tern-hpc.txt")), parse(t, sample(t, "tern-hpc.txt"))
	older.Benchmark.Version, newer.Benchmark.Version = "1.0.3", "1.1.7"
	if got := fmt.Sprint(specresult.Diff(older, newer)); !strings.Contains(got, "offload release: 1.0 -> 1.1") {
		t.Errorf("got %s", got)
	}
}

func TestRefusals(t *testing.T) {
	raw := sample(t, "heron.rsf")
	for _, c := range []struct{ reason, text, want string }{
		{"text that ends in its flags", edited(t, "heron.txt", edit{`(?s) +Peak Optimization.*`, ""}), "without its footer; it may be cut short"},
		{"a table that ends before its score", edited(t, "table-2026.txt", edit{`(?s) Est\..*`, ""}), "without its scores; it may be cut short"},
		{"a raw file that ends among its runs", edited(t, "heron.rsf", edit{`(?s)^spec.cpu2017.results.557_xz_r.peak.*`, ""}), "cut short"},
		{"or inside one", raw[:strings.LastIndex(raw, "spec.cpu2017.results")], "without the status of a run of 557.xz_r peak"},
		{"an invalid one that ends before its runs", edited(t, "heron.rsf", edit{"invalid: 0", "invalid: 1"}, edit{`(?s)^spec.cpu2017.size.*`, ""}),
			"without its runs; it may be cut short"},
		{"or before the flags of a benchmark", edited(t, "heron.rsf", edit{`(?s)^spec.cpu2017.compopts000.557_xz_r.base.*`, ""}), "without the flags of its last"},
		{"two raw files", raw + raw, "a second raw file"},
		{"a row without a status", edited(t, "heron-lto.txt", edit{`^(505.*)  S$`, "$1"}), "has no status"},
		{"a row that lacks a figure", edited(t, "heron-lto.txt", edit{`^(505.mcf_r +)256`, "$1"}), "lacks a figure"},
		{"a row with a figure too many", edited(t, "heron-lto.txt", edit{`^(505.mcf_r +256)`, "$1 7"}), "more figures than"},
		{"CSV whose column of ratios is gone", edited(t, "heron.csv", edit{`Peak Rate`, "Peak"}), "lacks a figure"},
		{"CSV whose column of times is gone", edited(t, "tern-hpc.csv", edit{`Base Run Time`, "Base"}), "lacks a figure"},
		{"a row of a page that lacks a cell", edited(t, "heron.html", edit{`<td>452</td>`, ""}), "does not fit the header"},
		{"a benchmark of another suite", edited(t, "heron.txt", edit{`^505.mcf_r`, "519.lbm_r"}), `"519.lbm_r" is not a benchmark of SPECcpu2017 intrate`},
		{"the score of another suite", edited(t, "table-2026.txt", edit{`_fp_`, "_int_"}), "is not a benchmark of SPECcpu2026 intrate"},
		{"the score of another year", edited(t, "table-2026.txt", edit{`2026_fp_peak`, "2017_fp_peak"}), "is not a score of SPECcpu2026 fprate"},
		{"a speed for rate runs", edited(t, "table-2026.txt", edit{`SPECrate`, "SPECspeed"}), "is not a benchmark of"},
		{"a benchmark that is selected twice", edited(t, "heron.txt", edit{`=\n(500.*\n)`, "=\n$1$1"}), "selected a second time"},
		{"negative seconds", edited(t, "heron.txt", edit{` 452 `, "-452 "}), "is negative"},
	} {
		_, err := speccpu.Parse(strings.NewReader(c.text))
		if !errors.Is(err, specresult.ErrMalformed) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want a malformed file that %s", c.reason, err, c.want)
		}
	}
}

func TestLeavesOtherDocuments(t *testing.T) {
	for reason, text := range map[string]string{
		"a listing of results":           "All SPEC CPU2017 Integer Rate Results\nTested by\tSystem\n",
		"prose that names a benchmark":   "SPECrate2017_int_base rose by 4%.\n505.mcf_r gained most.\n",
		"prose that quotes a key of raw": "Edit this line:\nspec.cpu2017.hw_memory: 64 GB\n",
	} {
		if speccpu.Format().Detect(text) {
			t.Errorf("%s is taken for a result", reason)
		}
	}
}

func TestLimits(t *testing.T) {
	var bomb bytes.Buffer
	w := zlib.NewWriter(&bomb)
	if _, err := w.Write(make([]byte, 1<<20)); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	var flags strings.Builder
	for i := range 600 {
		fmt.Fprintf(&flags, " -f%d", i)
	}
	parser := disclosure.Parser{Limits: specresult.Limits{Items: 2000, FileBytes: 1 << 19}}
	for things, text := range map[string]string{
		"compressed values": edited(t, "heron.rsf", edit{`^.*compopts00[1-9].557_xz_r.base.*\n`, ""},
			edit{`(compopts000.557_xz_r.base: @).*`, "${1}" + base64.StdEncoding.EncodeToString(bomb.Bytes())}),
		"compiler flags": edited(t, "heron.txt", edit{`^ +-O3`, flags.String()}),
		"runs":           edited(t, "table-2026.txt", edit{`^709.cactus_r .*S\n`, strings.Repeat("$0", 2001)}),
	} {
		_, err := parser.Parse(strings.NewReader(text))
		if !errors.Is(err, specresult.ErrTooLarge) || !strings.Contains(err.Error(), things) {
			t.Errorf("too many %s: got %v", things, err)
		}
	}
}

func TestFlagsInADiff(t *testing.T) {
	a := parse(t, sample(t, "heron-lto.txt"))
	b := parse(t, edited(t, "heron-lto.txt", edit{`-O3`, "-O2"}, edit{`kc\+\+`, "/usr/bin/other++"}))
	var got []string
	for _, d := range specresult.Diff(a, b) {
		got = append(got, d.String())
	}
	if want := []string{"compiler -O[base]: 3 -> 2", "compiler command[base C++]: kc++ -> other++"}; !slices.Equal(got, want) {
		t.Errorf("each change must show once: got %q, want %q", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range slices.Concat(slices.Concat(runs...), []string{"egret-2006.txt", "table-2026.txt"}) {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := speccpu.Parse(strings.NewReader(text))
		// The front door turns a panic into an error of no kind, which Sound refuses.
		testkit.Sound(t, r, err)
	})
}

func TestRefusesSiblingsByName(t *testing.T) {
	for _, c := range []struct{ first, score, want string }{
		{"104.milc", "SPECmpiM_${1}2007", "mpi2007"},
		{"303.ostencil", "SPECaccel_acc_$1", "accel"}, // whose later rows are those of OMP2012
	} {
		for _, name := range []string{"avocet-omp.csv", "avocet-omp.txt"} {
			text := edited(t, name, edit{`^350\.md`, c.first}, edit{`SPECompG_(\w{4})2012`, c.score}, edit{`.*OMPG?2012.*\n`, ""})
			_, err := disclosure.Parse(strings.NewReader(text))
			if !errors.Is(err, specresult.ErrUnsupported) || !strings.Contains(strings.ToLower(err.Error()), c.want) {
				t.Errorf("%s as %s: got %v", name, c.want, err)
			}
		}
	}
}
