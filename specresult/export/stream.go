package export

import (
	"errors"
	"io"
	"iter"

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

// Stream writes a table of the runs, each once. It keeps no result: their rows wait in a
// [Sheet] until [specresult.Screen] has seen all. A run that the screen leaves out has
// one row with no figure, which names it and gives the reason under "remark".
//
// It writes all that it can, and then returns the first hundred errors in results, joined.
func Stream[R specresult.Result](w io.Writer, results iter.Seq2[R, error], o Options) error {
	sheet, err := NewSheet(o)
	if err != nil {
		return err
	}
	screen := specresult.Screener{Waivers: specresult.Waivers{AllowInvalid: o.AllowInvalid, AllowInconsistent: o.AllowInconsistent}}
	err = unread.Each(results, func(result R) {
		screen.Add(result)
		sheet.Add(result)
	})
	var places []int
	verdicts, done := map[int]specresult.Verdict{}, make([]bool, len(sheet.lists))
	for place := range done {
		v := screen.Verdict(place)
		if !done[v.Run] {
			places, done[v.Run] = append(places, v.Run), true
		}
		if v != (specresult.Verdict{Run: v.Run}) {
			verdicts[v.Run] = v
		}
	}
	return errors.Join(err, sheet.Write(w, places, verdicts))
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
	return Stream(w, unread.Slice(results), o)
}
