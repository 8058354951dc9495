package table_test

import (
	"encoding/csv"
	"io/fs"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/table"
)

// eachRow streams a real table as it is stored, and returns the number of rows.
func eachRow(tb testing.TB, file string, visit func(n int, r *table.Result)) (rows int) {
	tb.Helper()
	for r, err := range table.Read(strings.NewReader(testkit.CorpusText(tb, "corpus/tables/"+file))) {
		if err != nil {
			tb.Fatal(err)
		}
		visit(rows, r)
		rows++
	}
	return rows
}

func liveHeap() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestCorpusLoads(t *testing.T) {
	references := map[string]string{
		"jbb2015-20190717-00471": "SPECjbb2015 Distributed, Hewlett Packard Enterprise ProLiant DL385 Gen10: max-jOPS 328007",
		"web99-20030929-00248":   "SPECweb99, Hewlett-Packard Company ProLiant BL40p: conforming connections 5751",
	}
	found, rules := 0, table.Rules()
	for _, tt := range corpusTables {
		rows := eachRow(t, tt.file, func(n int, r *table.Result) {
			if r.ID == "" || !strings.HasPrefix(r.URL, "https://www.spec.org/") || !strings.HasPrefix(r.Benchmark.Name, "SPEC") {
				t.Fatalf("%v: identifier %q, URL %q", r, r.ID, r.URL)
			}
			objections := specresult.Check(r, rules...).With(specresult.Fail, specresult.Warn)
			garbled := r.ID == "power_ssj2008-20141023-00677" && r.Levels != nil
			if garbled != (len(objections) > 0) || garbled != objections.Failed() {
				t.Errorf("%s: %v", r.ID, objections)
			}
			if n%200 == 0 {
				testkit.RoundTrip(t, r)
			}
			if want, ok := references[r.ID]; ok && strings.HasPrefix(r.String(), want) {
				found++
			}
		})
		if rows != tt.rows {
			t.Errorf("%s: got %d rows, want %d", tt.file, rows, tt.rows)
		}
	}
	if found != 3 {
		t.Errorf("the reference reports match %d rows, want 3", found)
	}
}

// One row in a hundred is kept. Were each to hold on to the text around it,
// the whole 59 MB would stay.
func TestCorpusStreams(t *testing.T) {
	var kept []*table.Result
	before, most := liveHeap(), int64(0)
	eachRow(t, corpusTables[0].file, func(n int, r *table.Result) {
		if n%100 == 0 {
			kept = append(kept, r)
		}
		if n%5000 == 0 {
			most = max(most, liveHeap()-before)
		}
	})
	t.Logf("at most %.1f MB live, with %d rows kept", float64(most)/1e6, len(kept))
	if most > 20e6 {
		t.Errorf("%d bytes were live", most)
	}
}

// The figures of the full reports were read by a separate script.
func TestCorpusAgreesWithReports(t *testing.T) {
	tsv := csv.NewReader(strings.NewReader(testkit.CorpusText(t, "expected/ssj.tsv")))
	tsv.Comma = '\t'
	records, err := tsv.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	reports := map[string][]string{}
	for _, record := range records {
		reports[record[0]] = record[2:8]
	}
	compared := 0
	eachRow(t, "ssj2008-results-2016.csv", func(_ int, r *table.Result) {
		report, ok := reports[r.ID]
		if !ok || r.ID == "power_ssj2008-20100323-00242" { // its row gives one chip's cores for both
			return
		}
		compared++
		got := []string{r.Metrics[0].Value.String()}
		for _, n := range []int{r.Totals.Nodes, r.Totals.Chips, r.Totals.Cores, r.Totals.Threads, int(r.Totals.Memory / hw.GiB)} {
			got = append(got, strconv.Itoa(n))
		}
		if strings.Join(got, " ") != strings.Join(report, " ") {
			t.Errorf("%s: the row has %q, and the report %q", r.ID, got, report)
		}
	})
	if compared < 100 {
		t.Errorf("only %d rows have a report", compared)
	}
}

func TestCorpusSavedAgain(t *testing.T) {
	for _, tt := range corpusTables[1:] {
		text := string(corpusBytes(t, tt.file))
		want := mustRead(t, text)
		for _, how := range []string{"as it was", "German"} {
			t.Run(tt.name+"/"+how, func(t *testing.T) { sameRows(t, want, mustRead(t, spreadsheets[how].save(t, text))) })
		}
	}
}

func TestCorpusDetect(t *testing.T) {
	root := testkit.CorpusPath(t, "corpus")
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		in, err := specresult.NewInput(strings.NewReader(testkit.CorpusText(t, "corpus/"+path)), path, specresult.Limits{})
		if got := err == nil && table.Format().Detect(in.Head()); got != strings.HasPrefix(path, "tables/") {
			t.Errorf("%s: detected: %t", path, got)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
