package export_test

import (
	"encoding/csv"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/export"
)

// each yields runs, and an error for a nil one.
func each(runs ...*run) iter.Seq2[*run, error] {
	return func(yield func(*run, error) bool) {
		for _, r := range runs {
			var err error
			if r == nil {
				err = specresult.ErrMalformed
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

func readCSV(t *testing.T, text string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestStreamIsExactAndGoesOnAfterAnError(t *testing.T) {
	r := newRun(t)
	r.Model = "=a;-b\n\"c\"\x1b"
	for _, table := range []export.Table{export.TableResults, export.TableCurves, export.TableSettings, export.TableWide} {
		var b strings.Builder
		if err := export.Stream(&b, each(nil, r), export.Options{Table: table, Exact: true}); !errors.Is(err, specresult.ErrMalformed) {
			t.Errorf("%s: got %v", table, err)
		}
		if got := readCSV(t, b.String())[1][5]; got != r.Model {
			t.Errorf("%s: the model became %q", table, got)
		}
	}
	if err := export.Stream(new(strings.Builder), each(r), export.Options{}); err == nil {
		t.Error("no table was named, and one was written")
	}
}

func TestBytesThatAreNoTextMoveNoCell(t *testing.T) {
	r := newRun(t)
	r.Source.Path = "a\xffb\xfec\xfd"
	var b strings.Builder
	if err := export.Results(&b, []*run{r}, export.Options{Exact: true}); err != nil || readCSV(t, b.String())[1][5] != r.Model {
		t.Errorf("got %v and %q", err, &b)
	}
}

func TestWideMetricColumns(t *testing.T) {
	r, one, two := newRun(t), specresult.NumberFromInt(1), specresult.NumberFromInt(2)
	r.Metrics = []specresult.Metric{
		{Name: "base", Unit: "ratio", Value: one}, {Name: "base", Value: two}, {Name: "Cores", Value: two}, {Name: "%", Value: one},
	}
	var b strings.Builder
	if err := export.Stream(&b, each(r), export.Options{Table: export.TableWide}); err != nil {
		t.Fatal(err)
	}
	if text := b.String(); !strings.Contains(text, ",base,metric_cores,metric_\n") || !strings.HasSuffix(text, ",1,2,1\n") {
		t.Errorf("got %s", text)
	}
}

func TestSheetWritesAnyOrder(t *testing.T) {
	const results = 25_000 // more than are unpacked at once
	sheet, err := export.NewSheet(export.Options{Table: export.TableResults})
	if err != nil {
		t.Fatal(err)
	}
	for i := range results {
		metric := specresult.Metric{Name: "m" + strconv.Itoa(min(i, 1)), Value: specresult.NumberFromInt(int64(i))}
		sheet.Add(&run{Report: specresult.Report{ID: strconv.Itoa(i), Metrics: []specresult.Metric{metric}}})
	}
	places := slices.DeleteFunc(rand.New(rand.NewPCG(1, 5)).Perm(results), func(place int) bool { return place == 0 })
	var b strings.Builder
	if err := sheet.Write(&b, nil); err != nil || len(readCSV(t, b.String())) != 1 {
		t.Fatalf("an empty ranking has no places, and must write only the header: %v", err)
	}
	b.Reset()
	if err := sheet.Write(&b, places); err != nil {
		t.Fatal(err)
	}
	rows := readCSV(t, b.String())
	if len(rows) != 1+len(places) || slices.Contains(rows[0], "m0") {
		t.Fatalf("got %d rows under %q, want no trace of the first result", len(rows), rows[0])
	}
	for i, row := range rows[1:] {
		if want := strconv.Itoa(places[i]); row[0] != want || row[len(row)-1] != want {
			t.Fatalf("row %d is %q, want result %s", i, row, want)
		}
	}
	for _, place := range []int{-1, results} {
		if err := sheet.Write(&b, []int{place}); err == nil {
			t.Errorf("place %d is accepted", place)
		}
	}
}
