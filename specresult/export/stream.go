package export

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/internal/unread"
)

// Table names one of the tables that this package writes.
type Table string

// The tables.
const (
	// TableResults has a row for each run, with its totals, processor, software, tester and
	// dates. The last columns are the metrics of all, one for each name and unit.
	TableResults Table = "results"
	// TableCurves has a row for each point of each [specresult.LoadCurver]. The column "counts"
	// is false for a point that the benchmark rejected, or that lies past the run's peak.
	TableCurves Table = "curves"
	// TableSettings has a row for each of the [specresult.Report.Settings] of each run.
	TableSettings Table = "settings"
	// TableWide has a row for each run, for pandas or R: the hardware, the dates as months,
	// idle_watts, watts_10 to watts_100 and ops_10 to ops_100, each of [tuning.Knobs], and the
	// metrics. Each name is an identifier, and each column of figures holds nothing else.
	TableWide Table = "wide"
)

// Options say which table to write, and how.
type Options struct {
	Table Table // required
	// Exact writes text exactly as it is, for a program to read. The table is then
	// not safe to open in a spreadsheet, or to print on a terminal.
	Exact bool
	// AllowInvalid and AllowInconsistent are the [specresult.Waivers].
	AllowInvalid, AllowInconsistent bool
}

// ErrLeftOut means that a table was written without some runs. The error names each, with its reason.
var ErrLeftOut = errors.New("left out")

// Stream writes a table of the runs that pass [specresult.Screen], each once. It keeps no
// result: their rows wait in a [Sheet] until the screen has seen all.
//
// It writes all that it can, and then returns the first hundred errors joined: those in
// results, and an [ErrLeftOut] for each run that the screen left out. The row of a
// withdrawn result that never shows a score is dropped without one.
func Stream[R specresult.Result](w io.Writer, results iter.Seq2[R, error], o Options) error {
	sheet, err := NewSheet(o)
	if err != nil {
		return err
	}
	screen := specresult.Screener{Waivers: specresult.Waivers{AllowInvalid: o.AllowInvalid, AllowInconsistent: o.AllowInconsistent}}
	var errs unread.Errors
	var blank []bool
	for result := range unread.Readable(results, &errs) {
		screen.Add(result)
		sheet.Add(result)
		r := result.Common()
		scored := slices.ContainsFunc(r.Metrics, func(m specresult.Metric) bool { return m.Value.Known() })
		blank = append(blank, !scored && r.Source.Form == specresult.TableRow)
	}
	var places []int
	done := make([]bool, len(blank))
	for place := range blank {
		switch v := screen.Verdict(place); {
		case done[v.Run] || (v.Objection != "" && blank[place]):
		case v.Objection != "":
			errs.Add(fmt.Errorf("%s: %w: %s", screen.Name(v.Run), ErrLeftOut, v.Reason))
			done[v.Run] = true
		default:
			places, done[v.Run] = append(places, v.Run), true
		}
	}
	return errors.Join(errs.Err(), sheet.Write(w, places))
}

// Results is [Stream] of [TableResults], for a slice.
func Results[R specresult.Result](w io.Writer, results []R, options ...Options) error {
	return write(w, results, TableResults, options)
}

// Curves is [Stream] of [TableCurves], for a slice.
func Curves[R specresult.Result](w io.Writer, results []R, options ...Options) error {
	return write(w, results, TableCurves, options)
}

// Settings is [Stream] of [TableSettings], for a slice.
func Settings[R specresult.Result](w io.Writer, results []R, options ...Options) error {
	return write(w, results, TableSettings, options)
}

func write[R specresult.Result](w io.Writer, results []R, table Table, options []Options) error {
	o := plain.Option(options)
	o.Table = table
	return Stream(w, func(yield func(R, error) bool) {
		for _, r := range results {
			if !yield(r, nil) {
				return
			}
		}
	}, o)
}
