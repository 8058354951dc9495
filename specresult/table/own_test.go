package table_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult"
)

func loadFiles(t testing.TB, texts ...string) ([]specresult.Result, error) {
	files := fstest.MapFS{}
	for i, text := range texts {
		files[fmt.Sprint(i)] = &fstest.MapFile{Data: []byte(text)}
	}
	return specresult.Collect(disclosure.LoadFS(t.Context(), files))
}

func TestOwnRuns(t *testing.T) {
	const two = "SPECjbb2015 [max-jOPS 31240 critical-jOPS 14410] old; SPECjbb2015 [max-jOPS 30580 critical-jOPS 14630] new"
	for _, tt := range []struct{ reason, text, want, fails string }{
		{"CSV", "label,max-jOPS,critical-jOPS\nold,31240,14410\nnew,30580,14630\n", two, ""},
		{"a German sheet under a title", "Our runs;;\n;;\nConfig;Critical jOPS;max_jOPS\nold;14.410;31.240\nnew;14.630;30.580\nMean;14.520;30.910", two, ""},
		{"Markdown among prose", "We ran it for max-jOPS, critical-jOPS, \"twice.\n\n| build | **max-jOPS** | critical-jOPS (jOPS) |\n|:--|--:|--:|\n| old | **31,240** | 14410 |\n" +
			"| new | 30580 jOPS | `14630` |\n| vs. old | -2.1% | +1.5% |\n\nThat is all.\n\n| part | price |\n|-|-|\n| disk | 90 |\n", two, ""},
		{"Markdown without outer bars", "build | max-jOPS | critical-jOPS\n--- | --- | ---\nold | 31240 | 14410\nnew | 30580 | 14630\n", two, ""},
		{"metrics in the first column", "| metric | unit | old | new | change |\n|-|-|-|-|-|\n| max-jOPS | jOPS | 31240 | 30580 | -2% |\n| critical-jOPS | jOPS | 14410 | 14630 | 2% |\n", two, ""},
		{"and no header", "max-jOPS,31240\ncritical-jOPS,14410\n", "SPECjbb2015 [max-jOPS 31240 critical-jOPS 14410]", ""},
		{"a row for each metric of a run", "label,metric,value\nold,max-jOPS,31240\nnew,max-jOPS,30580\nold,critical-jOPS,14410\nnew,critical-jOPS,14630\n", two, ""},
		{"one of them with no figure, and a spread", "run,metric,value\n1,bops,n/a\n2,bops (stddev),1\n2,bops,6\n", "SPECjbb2005 [bops not stated]; SPECjbb2005 [bops 6]", ""},
		{"one of them with a cell too many", "run,metric,value\n1,bops,1,024\n2,bops,6\n", "SPECjbb2005 [bops 6]", "0:2: malformed"},
		{"a metric that comes again starts a run", "metric,value\nbops,5\nbops,6\n", "SPECjbb2005 [bops 5]; SPECjbb2005 [bops 6]", ""},
		{"a metric with no figures is no header", "|m|a|\n|-|-|\n|max-jOPS|5|\n|critical-jOPS|n/a|\n|heap|16|\n", "SPECjbb2015 [max-jOPS 5 critical-jOPS not stated] a", ""},
		{"spreads and changes beside the figures", "|run|bops|bops (stddev)|99th pct|\n|-|-|-|-|\n|1|500 ± 4|4|1|\n|2|_600_ (+20%)|5|\n", "SPECjbb2005 [bops 500]; SPECjbb2005 [bops 600]", ""},
		{"figures in thousands", "run,max-jOPS (k)\n1,31\n", "", `"max-jOPS (k)" is not read`},
		{"also by their unit", "run,max-jOPS\n1,31 kops\n", "", "not a positive number"},
		{"a metric that would be lost", "max-jOPS before,critical-jOPS\n9,4\n", "SPECjbb2015 [critical-jOPS 4]", `"max-jOPS before" is not read`},
		{"computed rows, by any of their names", "run,label,bops\n1,a,4\n2,a,6\n,Mean (n=2),5\nMax,,6\nImprovement,,1.5\n~~3~~,a,1\n", "SPECjbb2005 [bops 4] a; SPECjbb2005 [bops 6] a", ""},
		{"configurations with such names", "label,bops\nstd,4\nmax,6\nstd,5\n", "SPECjbb2005 [bops 4] std; SPECjbb2005 [bops 6] max; SPECjbb2005 [bops 5] std", ""},
		{"another table below", "|run|bops|\n|-|-|\n|1|9|\n\n|heap|16|\n|-|-|\n|threads|64|\n", "SPECjbb2005 [bops 9]", ""},
		{"in CSV it may be a run that failed", "run,bops\n1,9\n\nsetting,value\nheap,16\n", "SPECjbb2005 [bops 9]", "rows below it are not read"},
		{"a box ends at no failed run", "+--+\n|run|bops|\n+--+\n|a|died|\n+--+\n|b|9|\n", "SPECjbb2005 [bops 9] b", `"died" is not`},
		{"an escaped bar, below a comment", "<!-- x -->\n|label|bops|\n|-|-|\n|a \\| b|9|\n", "SPECjbb2005 [bops 9] a | b", ""},
		{"a comment, and a separator after each row", "run,bops\n1,9,\n# again\n2,8,\n", "SPECjbb2005 [bops 9]; SPECjbb2005 [bops 8]", ""},
		{"a benchmark column of one's own", "label,benchmark,max-jOPS\na,jbb,9\nb,JBB2015DIST,8\n", "SPECjbb2015 [max-jOPS 9] a; SPECjbb2015 Distributed [max-jOPS 8] b", ""},
		{"dates under any name", "night,bops\n2025-02-01 03:00,9\n", "SPECjbb2005 [bops 9] 2025-02-01", ""},
		{"a test date is a day", "bops,Test date (UTC)\n9,2025-02-01\n8,1738378800\n", "SPECjbb2005 [bops 9] 2025-02-01; SPECjbb2005 [bops 8] 2025-02-01", ""},
		{"a day with no year", "date,bops\nFeb-12,9\n", "", "a day or a month"},
		{"rows that show both orders", "date,bops\n13/02/2025,9\n02/13/2025,8\n03/04/2025,7\n", "SPECjbb2005 [bops 9] 2025-02-13; SPECjbb2005 [bops 8] 2025-02-13", "day or its month first"},
		{"each bad row is reported", "run,bops\n1,x\n2,y\n3,9\n", "SPECjbb2005 [bops 9]", `"y" is not`},
		{"dates beside a host", "host,day,bops\nperf,2025-02-01,9\n", "SPECjbb2005 [bops 9] 2025-02-01", ""},
		{"milliseconds since 1970", "timestamp,bops\n1738378800000,9\n", "SPECjbb2005 [bops 9] 2025-02-01", ""},
		{"spec.org's code beside a metric's name", "benchmark,date,metric,value\nspecjbb2015,2025-02-01,max-jOPS,9\n", "SPECjbb2015 [max-jOPS 9] 2025-02-01", ""},
		{"or beside its column", "benchmark,label,bops\nSPECjbb2005,a,9\n", "SPECjbb2005 [bops 9] a", ""},
		{"a category that is no such code", "benchmark,system,max-jOPS\nSPECjbb2015 Composite,a,9\n", "SPECjbb2015 Composite [max-jOPS 9]", ""},
		{"a score's name as the benchmark", "benchmark,label,score\nSPECrate2017_int_base,a,310\nSPECrate2017_int_base,a,311\n",
			"SPECcpu2017 intrate [base 310] a; SPECcpu2017 intrate [base 311] a", ""},
		{"with no label or date, its columns are runs", "benchmark,before,result\nbops,5,6\n", "SPECjbb2005 [bops 5]; SPECjbb2005 [bops 6]", ""},
		{"a column of metrics that names none", "metric,value\n0,bops\n", "", "unknown format"},
		{"a scaled unit in a column", "metric,value,unit\nmax-jOPS,31,kjOPS\n", "", `"31 kjOPS" is not`},
		{"ratios among the runs", "label,bops\na,900\nb vs a,2\nb/a,1.02\n", "SPECjbb2005 [bops 900] a", "thousands or a ratio"},
		{"a data frame's missing figure", "max-jOPS,critical-jOPS\n9,NaN\n", "SPECjbb2015 [max-jOPS 9 critical-jOPS not stated]", ""},
		{"a first column of names", "build,bops\nnightly,9\n", "SPECjbb2005 [bops 9] nightly", ""},
		{"one of numbered builds", "build,bops\nnightly-41,9\n", "SPECjbb2005 [bops 9]", ""},
		{"one column", "max-jOPS\n31240\n30580\n", "SPECjbb2015 [max-jOPS 31240]; SPECjbb2015 [max-jOPS 30580]", ""},
		{"a table for each category", "## SPECjbb2015 Composite\n|max-jOPS|\n|-|\n|5|\n## SPECjbb2015-MultiJVM\n|max-jOPS|\n|-|\n|6|\n",
			"SPECjbb2015 Composite [max-jOPS 5]; SPECjbb2015 MultiJVM [max-jOPS 6]", ""},
		{"a category in a cell", "run,mode,max-jOPS\n1,Distributed,5\n2,composite,6\n", "SPECjbb2015 Distributed [max-jOPS 5]; SPECjbb2015 Composite [max-jOPS 6]", ""},
		{"a benchmark in a cell", "benchmark,date,max-jOPS\nSPECjbb2015 Composite,2025-02-01,5\n", "SPECjbb2015 Composite [max-jOPS 5] 2025-02-01", ""},
		{"SPEC's names, of two benchmarks", "label,SPECrate2017_int_base,SPECrate2017_fp_base,Result\nO2,310.5,402,ok\nO3,322,,ok\n",
			"SPECcpu2017 intrate [base 310.5] O2; SPECcpu2017 fprate [base 402] O2; SPECcpu2017 intrate [base 322] O3", ""},
		{"the name of a category's score", "SPECjbb2015-MultiJVM max-jOPS,critical-jOPS\n9,4\n", "SPECjbb2015 MultiJVM [max-jOPS 9 critical-jOPS 4]", ""},
		{"a first day stays a day", "date,bops\n2025-02-01T03:00:00Z,9\n", "SPECjbb2005 [bops 9] 2025-02-01", ""},
		{"another row shows the order of a date", "date,bops\n02/01/2025,9\n02/13/2025,8\n", "SPECjbb2005 [bops 9] 2025-02-01; SPECjbb2005 [bops 8] 2025-02-13", ""},
		{"fenced, with a spreadsheet's count of days", "```csv\ndate,bops\n45689,9\n```\n", "SPECjbb2005 [bops 9] 2025-02-01", ""},
		{"none does", "date,bops\n02/01/2025,9\n", "", "day or its month first"},
		{"a run with no score", "date,max-jOPS\n2025-02-01,\n", "SPECjbb2015 [max-jOPS not stated] 2025-02-01", ""},
		{"a bad row loses no other", "run,max-jOPS\n1,crashed\n2,6\n", "SPECjbb2015 [max-jOPS 6]", `0:2:3: malformed: column "max-jOPS": "crashed" is not`},
		{"a row that is cut", "run,max-jOPS,critical-jOPS\n1,6,3\n2,6", "SPECjbb2015 [max-jOPS 6 critical-jOPS 3]", "the row has 2"},
		{"a quote that takes in a row", "max-jOPS,note\n4,\n5,\"a\n6,b\n", "SPECjbb2015 [max-jOPS 4]", "not closed"},
		{"a metric twice", "max-jOPS,max-jOPS\n5,6\n", "", "stands twice"},
		{"a table of something else", "label,jobs\na,5\n", "", "unknown format"},
		{"the library's export, whose rows would lose what it knew", "id,path,variant,validity,max-jOPS\n,a,Composite,invalid,5\n", "", "unknown format"},
		{"prose", "We like max-jOPS, critical-jOPS and cake.\nDo you, too?\n", "", "unknown format"},
		{"a long text of another kind", strings.Repeat("a spec, of 4, things\n", 5000), "", "unknown format"},
	} {
		results, err := loadFiles(t, tt.text)
		var got []string
		for _, result := range results {
			r := result.Common()
			got = append(got, strings.Join(strings.Fields(fmt.Sprint(r.Benchmark, " ", r.Metrics, " ", r.Test.Label, " ", r.Dates.Tested)), " "))
			if r.Metrics[0].Better != specresult.Higher {
				t.Errorf("%s: no direction", tt.reason)
			}
		}
		if strings.Join(got, "; ") != tt.want || (err == nil) != (tt.fails == "") || err != nil && !strings.Contains(err.Error(), tt.fails) {
			t.Errorf("%s: got %q and %v", tt.reason, got, err)
		}
	}
}

func TestOwnRunsKeepWhatSetsThemApart(t *testing.T) {
	for _, tt := range []struct{ reason, text, want string }{
		{"a machine", "date,Host,bops\n2025-02-01,perf1,9\n", " [{host perf1}]"},
		{"the first column is the label", "gc,heap (GB),bops\nG1,16,9\n", "G1 [{heap 16}]"},
		{"a commit or an empty cell sets nothing apart", "label,commit,gc,bops\na,4f2a9c1,,9\n", "a []"},
	} {
		results, err := loadFiles(t, tt.text)
		if err != nil {
			t.Fatal(tt.reason, err)
		}
		if got := fmt.Sprintf("%s %v", results[0].Common().Test.Label, results[0].(specresult.Parameterized).Parameters()); got != tt.want {
			t.Errorf("%s: got %q", tt.reason, got)
		}
	}
}

func TestOwnRunsThatFailedAreInvalid(t *testing.T) {
	for _, tt := range []struct{ reason, column, good, bad string }{
		{"the benchmark's word", "status", "ok", "INVALID"},
		{"a job's", "status", "no errors", "timed out"},
		{"an exit status of 0 is good", "status", "0", "cancelled"},
		{"an answer", "valid", "yes", "no"},
		{"a flag", "valid", "1", "0"},
		{"the opposite question", "invalid", "no", "yes"},
		{"a verdict", "Result", "PASS", "FAIL"},
	} {
		results, err := loadFiles(t, fmt.Sprintf("bops,notes,%s\n9,failed before,%s\n99,,%s\n", tt.column, tt.good, tt.bad))
		if err != nil || results[0].Common().Validity != specresult.Unknown || results[1].Common().Validity != specresult.Invalid {
			t.Errorf("%s: got %v and %v", tt.reason, results, err)
		}
	}
}

func TestOwnRunsWithEqualScoresAreDistinct(t *testing.T) {
	const before, after = "max-jOPS,critical-jOPS\n9,4\n9,4\n", "max-jOPS,critical-jOPS\n9,4\n8,4\n"
	results, err := loadFiles(t, before, after, before)
	if runs := specresult.GroupRuns(results); err != nil || len(results) != 6 || len(runs) != 4 {
		t.Errorf("got %d runs of %d rows, and %v; want 4, since only a copy of a file repeats its runs", len(runs), len(results), err)
	}
}

func FuzzOwnRuns(f *testing.F) {
	f.Add("date;label;max-jOPS\n13/02/2025;a;1.024\n")
	f.Add("x\n| m | a | b |\n|-|-|-|\n| max-jOPS | 1 | 2 |\n| SPECint2006 | 1 |\n")
	f.Add("label,metric,value,unit\na,bops,1,x\nMean,cores,2,\n\nb,c,d,e\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := loadFiles(t, text); err != nil && strings.Contains(err.Error(), "panicked") {
			t.Error(err)
		}
	})
}
