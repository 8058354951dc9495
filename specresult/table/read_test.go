package table_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/table"
)

func TestSamples(t *testing.T) {
	for _, tt := range []struct {
		name         string
		rows, golden int
	}{
		{"jbb2015", 25, 0},
		{"power_ssj2008", 16, 5}, // the one with four nodes
	} {
		t.Run(tt.name, func(t *testing.T) {
			rows := mustRead(t, testkit.Sample(t, "tables/"+tt.name+".csv"))
			if len(rows) != tt.rows {
				t.Fatalf("got %d rows, want %d", len(rows), tt.rows)
			}
			testkit.Golden(t, tt.name+".golden.json", testkit.Dump(t, rows[tt.golden]))
			for _, r := range rows {
				testkit.RoundTrip(t, r)
				if found := r.Validate().With(specresult.Fail, specresult.Warn); len(found) > 0 || len(r.Source.Diagnostics) > 0 {
					t.Errorf("%s: findings %v, diagnostics %v", r.ID, found, r.Source.Diagnostics)
				}
			}
		})
	}
}

func TestSource(t *testing.T) {
	r := mustRead(t, "A title\n\nBenchmark,System,Result,\"# Cores \",Colour,Colour,Cores,Published\n"+
		"SPECweb99, \"Meadow \"\"R\"\"\n\n210\",5751,2,,red,4,Oct-2003\n")[0]
	at := func(line, column int) specresult.Position { return specresult.Position{Line: line, Column: column} }
	want := specresult.Source{
		Form: specresult.TableRow,
		Fields: []specresult.Field{
			{Key: "benchmark", Label: "Benchmark", Text: "SPECweb99", Position: at(4, 1)},
			{Key: "model", Label: "System", Text: `Meadow "R"`, Position: at(4, 13)},
			{Key: "model", Label: "System", Text: "210", Position: at(6, 1)},
			{Key: "metrics.conforming connections", Label: "Result", Text: "5751", Position: at(6, 6)},
			{Key: "totals.cores", Label: "# Cores", Text: "2", Position: at(6, 11)},
			{Key: "other.colour_6", Label: "Colour", Text: "red", Position: at(6, 14)},
			{Key: "totals.cores_7", Label: "Cores", Text: "4", Position: at(6, 18)},
			{Key: "dates.published", Label: "Published", Text: "Oct-2003", Position: at(6, 20)},
		},
		Diagnostics: []specresult.Diagnostic{
			{Key: "totals.cores_7", Message: `the earlier column "# Cores" means the same, and is read instead`, Position: at(6, 18)},
		},
	}
	if diff := cmp.Diff(want, r.Source); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if r.Model != `Meadow "R" 210` || r.Totals.Cores != 2 {
		t.Errorf("got model %q and %d cores", r.Model, r.Totals.Cores)
	}
}

func TestDetect(t *testing.T) {
	for _, tt := range []struct {
		reason, head string
		want         bool
	}{
		{"the fewest columns, with a known code", "Benchmark,Result\nCINT2017,9.09\n", true},
		{"an unknown code under SPEC's own columns", "Benchmark,System,Result,Disclosures\nACCEL_OCL,X,2.1,\n", true},
		{"a header alone", "Benchmark;Company;Max-jOPS\n", true},
		{"names in capitals", "BENCHMARK\tRESULT\nCINT2017\t1\n", true},
		{"a line break in a name", "Benchmark,\"Hardware\nVendor\",\"HW\nAvail\"\n", true},
		{"a title with an open quote", "The \"best\n\"all of them\nBenchmark,Result\nCINT2017,1\n", true},
		{"no benchmark column, which Read explains", "Company,System,Disclosure\n", true},
		{"someone's own measurements", "Benchmark,System,Result,Cores,Memory\nsort,laptop,3,8,16\n", false},
		{"a table that has its own categories", "benchmark,variant,vendor,tested_by\nSPECweb99,SSL,A,B\n", false},
		{"the head of a pasted report", "SPECjbb2015 benchmark\nTest sponsor\tA\tTested by\tB\tmax-jOPS\t1\n", false},
		{"markup", "<pre>\nBenchmark,Result\nCINT2017,1\n", false},
		{"a header far down", strings.Repeat("prose\n", 100) + "Benchmark,Result\nCINT2017,1\n", false},
		{"a list of keys, of which a few are such names", "benchmark\tvendor\ttest.sponsor" + strings.Repeat("\tlevels.10", 20), false},
		{"nothing", "", false},
	} {
		if got := table.Format().Detect(tt.head); got != tt.want {
			t.Errorf("%s: got %t", tt.reason, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, tt := range []struct {
		text, cause string
		kind        error
	}{
		{" \n", "empty", specresult.ErrUnknownFormat},
		{"name,age\nA,3\n", "not a table of SPEC results", specresult.ErrUnknownFormat},
		{"\x89PNG\r\n", "PNG", specresult.ErrUnknownFormat},
		{"Company,System,Disclosure\nA,B,\n", `no "Benchmark" column`, specresult.ErrMalformed},
	} {
		rows, errs := readAll(tt.text)
		if len(rows) != 0 || len(errs) != 1 || !errors.Is(errs[0], tt.kind) || !strings.Contains(errs[0].Error(), tt.cause) {
			t.Errorf("%q: got %d rows and %v, want one error about %q", tt.text, len(rows), errs, tt.cause)
		}
	}
}

// exportHeader has two link columns that its rows run together, as spec.org's do.
const exportHeader = "Benchmark,Company,System,Result,\"# cores\",Updated,Disclosure,Disclosures\n"

func exportRow(n int) string {
	return fmt.Sprintf(`CINT2017,"Quillon Servers, Inc.","QS %d",9.09,64,Jul-2020,"<A HREF=""/cpu2017/results/res2020q3/cpu2017-20200608-9000%[1]d.html"">HTML</A>"`, n)
}

func TestDamagedRow(t *testing.T) {
	whole := exportRow(2)
	alter := func(old, replacement string) string {
		altered, _ := testkit.Alter(t, whole, old, replacement)
		return altered
	}
	bare := "CINT2017,Quillon,QS 2,9.09,64,Jul-2020,"
	for _, tt := range []struct{ reason, row, cause string }{
		{"cut between cells", `CINT2017,"Quillon Servers, Inc.","QS 2",9.0`, "the row has 4"},
		{"cut inside quotes", `CINT2017,"Quillon Serv`, "not closed"},
		{"cut inside the last cell", whole[:len(whole)-20], "not closed"},
		{"a closing quote is lost", alter(`Inc."`, "Inc."), `column "Company": a quote is not closed`},
		{"an extra cell fills the spare link column", alter(`"Quillon Servers, Inc."`, "Quillon, Inc."), "gained a cell"},
		{"a lost cell is hidden by padding", alter("64,", "") + ",", "lost a cell"},
		{"two rows on one line", whole + "," + whole, "the row has 14"},
		{"an address is cut", bare + "http://www.spec.org/cpu2017/results/res2020q3/cpu2017-20200608-900", "cut short"},
		{"an address is cut in its host", bare + "http://www.sp", "cut short"},
		{"an anchor is cut", bare + `http://www.spec.org/a/results/b.html"<A HREF=""/a/res`, "cut short"},
		{"words for a score", alter("9.09", "fast"), `column "Result": "fast" is not a positive number`},
		{"a negative score", alter("9.09", "-9"), "not a positive number"},
		{"separators out of place", alter("9.09", "1.23.4"), "not a positive number"},
		{"no benchmark", alter("CINT2017", ""), "names no benchmark"},
		{"a spreadsheet's total", "Total,,,18.18,128,,", `"Total" is not a benchmark`},
	} {
		// The neighbours are quoted, as exported, or not, as saved again.
		for _, neighbour := range []string{exportRow(1), "CINT2017,Quillon,QS 1,9.09,64,Jul-2020,"} {
			for end, wantRows := range map[string]int{"": 1, "\n": 1, "\n\n" + neighbour + "\n" + neighbour: 3} {
				rows, errs := readAll(exportHeader + neighbour + "\n" + tt.row + end)
				var placed *specresult.Error
				if len(rows) != wantRows || len(errs) != 1 || !errors.As(errs[0], &placed) {
					t.Fatalf("%s: got %d rows and %v, want %d rows and an error", tt.reason, len(rows), errs, wantRows)
				}
				if placed.Position.Line != 3 || !errors.Is(placed, specresult.ErrMalformed) || !strings.Contains(placed.Error(), tt.cause) {
					t.Errorf("%s: got %v, want line 3 and %q", tt.reason, placed, tt.cause)
				}
			}
		}
	}
}

func TestCutAnywhere(t *testing.T) {
	row := exportRow(2)
	for n := 1; n < len(row); n++ {
		if strings.HasSuffix(row[:n], "Jul-2020,") {
			continue // a whole row without a link
		}
		if rows, errs := readAll(exportHeader + exportRow(1) + "\n" + row[:n]); len(rows) != 1 || len(errs) != 1 {
			t.Errorf("%s: got %d rows and %v", row[:n], len(rows), errs)
		}
	}
}

func TestExtraCellBeforeAnEmptyOne(t *testing.T) {
	rows, errs := readAll("Benchmark,Company,System,Test Date\nCINT2017,A,B,\nCINT2017,Quillon, Inc.,QS 2,\n")
	if len(rows) != 1 || len(errs) != 1 {
		t.Errorf("got %d rows and %v, want the second row refused", len(rows), errs)
	}
}

func TestExtraCellUnderAnUnnamedColumn(t *testing.T) {
	rows, errs := readAll("Benchmark,Company,System,\nCINT2017,A,B,\nCINT2017,Quillon, Inc.,QS 2\n")
	if len(rows) != 1 || len(errs) != 1 {
		t.Errorf("got %d rows and %v, want the second row refused", len(rows), errs)
	}
}

func TestARowOfColumnNamesIsNoHeader(t *testing.T) {
	if rows := mustRead(t, "Benchmark,Company,System\nCINT2017,Peak,Storage\nCINT2017,A,B\n"); len(rows) != 2 {
		t.Errorf("got %v", rows)
	}
}

func TestMemosAreBounded(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var text strings.Builder
	text.WriteString("Benchmark,Result,Published\n")
	const rows = 2000 // of 10 MB in all
	for i := range rows {
		fmt.Fprintf(&text, "CINT95,1,%d %s\n", i, strings.Repeat("x", 5000))
	}
	before, n := liveHeap(), 0
	for _, err := range table.Read(strings.NewReader(text.String())) {
		if err != nil {
			t.Fatal(err)
		}
		if n++; n == rows && liveHeap()-before > 5e6 {
			t.Error("every distinct cell is remembered")
		}
	}
	runtime.KeepAlive(&text)
}

func TestQuotes(t *testing.T) {
	for _, tt := range []struct{ reason, row, want string }{
		{"inches in a bare cell", `CINT95,QS 2.5" deep,9`, `QS 2.5" deep`},
		{"inches that are not doubled", `CINT95,"QS 2.5" deep",9`, `QS 2.5" deep`},
		{"spaces around a quoted cell", `CINT95 , "QS, 2" , 9`, "QS, 2"},
		{"a cell of two lines after a bare quote", "CINT95,QS 2\",\"9\n\"", `QS 2"`},
		{"a blank line inside a cell", "CINT95,\"QS\n\n2\",9", "QS 2"},
	} {
		r := mustRead(t, "Benchmark,System,Result\nCINT95,,1\n"+tt.row)[1]
		if r.Model != tt.want || r.Metrics[0].Value.String() != "9" {
			t.Errorf("%s: got %v", tt.reason, r)
		}
	}
}

func TestTwoOddQuotesDoNotCloseEachOther(t *testing.T) {
	r := mustRead(t, "Benchmark,Result,Disk,System\nCINT95,9,2.5\" SSD,\"QS\n2\"\n")[0]
	if r.Model != "QS 2" {
		t.Errorf("got %v", r)
	}
}

func TestListingPage(t *testing.T) {
	const header = "Hardware Vendor¶Test Sponsor¦System¶Enclosure (if applicable)¦Nodes¦JVM Vendor¦CPU Description¦MHz¦Chips¦Cores¦" +
		"Total¶Threads¦Total¶Memory (GB)¦ssj_ops¶@ 100%¦avg. watts¶@ 100%¦avg. watts¶@ active idle¦Result¶(Overall ssj_ops/watt)"
	const row = "Tamarack¶Initech¦Grove 2N¶Grove Chassis¶Dec 6, 2021 | HTML | Text¦2¦Oracle¦AMD EPYC 7443¦2850¦2¦48¦96¦256¦" +
		"5,100,000¦410¦96.5¦10,900"
	for lineBreak, want := range map[string]string{
		"\n": "Tamarack|Initech|Grove 2N",
		" ":  "Tamarack Initech||Grove 2N Grove Chassis",
	} {
		text := strings.NewReplacer("¶", lineBreak, "¦", `","`).Replace(`"` + header + "\"\n\"" + row + `"`)
		r := mustRead(t, text)[0]
		got := fmt.Sprintf("%s|%s|%s %v %v %v %v %v", r.Vendor, r.Test.Sponsor, r.Model,
			r.Dates.Published, r.Metrics, r.Totals, r.SUT().Hardware.CPU, r.PowerLevels())
		want += " 2021-12-06 [overall ssj_ops/watt 10900] {2 2 48 96 256 GiB} AMD EPYC 7443 at 2.85 GHz [{0  96.5} {100 5100000 410}]"
		if got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestASpreadsheetsTotalIsNoResult(t *testing.T) {
	rows, errs := readAll("Company,System,Result,ssj_ops @ 100%\nTotal,Box 1,9,90\nTotal,,9,90\n,Average:,9,90\n")
	if len(rows) != 1 || len(errs) != 2 || !strings.Contains(errs[0].Error(), `"Total" is no result`) {
		t.Errorf("got %v and %v", rows, errs)
	}
}

// Rows that repeat cells are typed from memos, and a long table on several cores.
// Read alone, a row meets neither.
func TestRowsAreTheSameAloneAndInOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for _, name := range []string{"tables/jbb2015.csv", "tables/power_ssj2008.csv"} {
		lines := strings.SplitAfter(strings.TrimSpace(testkit.Sample(t, name))+"\n", "\n")
		header, rows := lines[1], lines[2:len(lines)-1]
		var alone []*table.Result
		for _, row := range rows {
			alone = append(alone, mustRead(t, header+row)...)
		}
		const times = 70
		sameRows(t, slices.Repeat(alone, times), mustRead(t, header+strings.Repeat(strings.Join(rows, ""), times)))
	}
}

func TestOmitFields(t *testing.T) {
	in, err := specresult.NewInput(strings.NewReader("Benchmark,Result,Cores,Disclosure\nCINT95,9,many,/cpu95/results/a/p1.html\n"), "", specresult.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	in.OmitFields = true
	for r, err := range table.Format().Read(in) {
		if err != nil || r.Common().Source.Fields != nil || len(r.Common().Source.Diagnostics) != 1 {
			t.Errorf("got %+v and %v, want a diagnostic and no fields", r, err)
		}
	}
}

func TestJoinedExports(t *testing.T) {
	rows := mustRead(t, "Benchmark,Result,Cores\nCINT2017,9,64\n"+"Benchmark,Cores,Result\nCINT2017,64,9\n"+"System,Benchmark,Cores,Result\nX,CINT2017,64,9\n")
	for _, r := range rows {
		if r.Totals.Cores != 64 || r.Metrics[0].Value.String() != "9" || len(rows) != 3 {
			t.Errorf("got %v with %d cores, of %d rows", r, r.Totals.Cores, len(rows))
		}
	}
}

func TestLimits(t *testing.T) {
	const header, good = "Benchmark,System,Result,Cores,JVM Affinity\n", "CINT2017,A,1,1,\n"
	for _, tt := range []struct {
		reason, row string
		limits      specresult.Limits
	}{
		{"a long line", "CINT2017," + strings.Repeat("x", 200) + ",1,1,", specresult.Limits{RowBytes: 100}},
		{"a long line, by default", "CINT2017," + strings.Repeat("x", 10<<20) + ",1,1,", specresult.Limits{}},
		{"a cell of many lines", "CINT2017,\"" + strings.Repeat("x", 80) + strings.Repeat("\n", 20), specresult.Limits{RowBytes: 100}},
		{"many digits", "CINT2017,A,123456,1,", specresult.Limits{Digits: 5}},
		{"many digits in a count", "CINT2017,A,1,123456,", specresult.Limits{Digits: 5}},
		{"an absurd exponent", "CINT2017,A,1e999999999,1,", specresult.Limits{}},
		{"many CPUs", "CINT2017,A,1,1,taskset -c 0-99", specresult.Limits{CPUList: 50}},
	} {
		tt.limits.FileBytes = 1 // does not bound a table
		in, err := specresult.NewInput(strings.NewReader(header+good+tt.row+"\n"+good), "t.csv", tt.limits)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for r, err := range table.Format().Read(in) {
			switch {
			case errors.Is(err, specresult.ErrTooLarge) && r == nil:
				got = append(got, err.Error()[:len("t.csv:3:")])
			case err == nil:
				got = append(got, r.Common().Source.Path)
			default:
				got = append(got, err.Error())
			}
		}
		want := []string{"t.csv", "t.csv:3:", "t.csv"}
		if strings.HasPrefix(tt.reason, "a long line") {
			want = want[:2] // it may never end
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.reason, diff)
		}
	}
}

func TestBrokenStream(t *testing.T) {
	text := exportHeader + strings.Repeat(exportRow(1)+"\n", 2000)
	var zipped bytes.Buffer
	zw := gzip.NewWriter(&zipped)
	if _, err := io.WriteString(zw, text); errors.Join(err, zw.Close()) != nil {
		t.Fatal(err)
	}
	errDisk := errors.New("the disk failed")
	for _, tt := range []struct {
		r    io.Reader
		want error
	}{
		{bytes.NewReader(zipped.Bytes()[:zipped.Len()-30]), specresult.ErrMalformed},
		{io.MultiReader(strings.NewReader(text), iotest.ErrReader(errDisk)), errDisk},
	} {
		rows, last := 0, error(nil)
		for r, err := range table.Read(tt.r) {
			if last = err; r != nil {
				rows++
			}
		}
		if rows < 1000 || !errors.Is(last, tt.want) {
			t.Errorf("got %d rows and then %v, want %v", rows, last, tt.want)
		}
	}
}

func TestStopsReading(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4)) // each core reads a batch ahead
	before := runtime.NumGoroutine()
	src := strings.NewReader(exportHeader + "CINT2017,\"open\n" + strings.Repeat(exportRow(1)+"\n", 5000))
	for _, err := range table.Read(src) {
		if err == nil {
			t.Error("the open quote is not reported first")
		}
		break
	}
	if src.Len() == 0 {
		t.Error("the whole table was read for its first row")
	}
	// A goroutine that was awaited may still be on its way out.
	for wait := 0; runtime.NumGoroutine() > before; wait++ {
		if time.Sleep(time.Millisecond); wait > 5000 {
			t.Fatal("a goroutine is left behind")
		}
	}
}

func TestRowsShareNoSlice(t *testing.T) {
	for _, name := range []string{"tables/jbb2015.csv", "tables/power_ssj2008.csv"} {
		seen := map[uintptr]bool{}
		var walk func(v reflect.Value)
		walk = func(v reflect.Value) {
			switch v.Kind() {
			case reflect.Struct:
				for i := range v.NumField() {
					walk(v.Field(i))
				}
			case reflect.Slice:
				if v.Len() > 0 && seen[v.Pointer()] {
					t.Errorf("%s: two rows share a %v", name, v.Type())
				}
				seen[v.Pointer()] = true
				for i := range v.Len() {
					walk(v.Index(i))
				}
			default:
			}
		}
		sample := testkit.Sample(t, name)
		last := sample[strings.LastIndexByte(sample[:len(sample)-1], '\n')+1:]
		rows := mustRead(t, sample+last)
		for _, r := range rows {
			walk(reflect.ValueOf(*r))
		}
		runtime.KeepAlive(rows)
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"tables/jbb2015.csv", "tables/power_ssj2008.csv"} {
		f.Add(strings.Join(strings.SplitAfter(testkit.Sample(f, name), "\n")[:3], ""))
	}
	f.Add(exportHeader + exportRow(1) + "\nCINT2017,\"two\nlines\",\"open\n" + exportRow(2))
	f.Add("Benchmark;Result;Nodes;Cores;Memory;Published;Disclosure URL\npower_ssj2008;1.234,5;2;3;1,024;01/02/24;/a/results/b/p1.ps\n")
	f.Add("ssj_ops @ 10%\tAverage watts @ 10%\tPerformance/power @ 10%\n1e9\t1 000\t1'000\n")
	f.Fuzz(func(t *testing.T, text string) {
		for r, err := range table.Read(strings.NewReader(text)) {
			testkit.Sound(t, r, err)
			if err == nil {
				r.LoadCurve()
			}
		}
	})
}
