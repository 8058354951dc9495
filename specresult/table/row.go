package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/internal/dispatch"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
	"github.com/disclosure/disclosure/specresult"
)

// row turns one record into a result. It remembers its first error.
type row struct {
	*reader
	header *header
	rec    record
	suite  *suite
	result *Result
	err    error
}

type record = sheet.Record

// position returns that of cell i, or of the row if there is no such cell.
func (r *row) position(i int) specresult.Position {
	if i < 0 || r.rec[i].Line == 0 { // the cell was filled in
		return specresult.Position{Line: r.rec[0].Line}
	}
	return r.rec[i].Position()
}

// split reads the text of a row.
func (t *reader) split(e *entry) (specresult.Result, error) {
	if most := t.limits.RowBytes; len(e.Text.Text) > most {
		return nil, t.in.Errorf(specresult.Position{Line: e.Line},
			"%w: the row has more than %d bytes (Limits.RowBytes); a quote may not be closed", specresult.ErrTooLarge, most)
	}
	if t.splitter == nil {
		t.splitter = e.header.sheet.Splitter()
	}
	// The links after the first are half of a row, and only its fields would keep them.
	if start, links, ok := strings.Cut(e.Text.Text, "</A> <A "); ok && t.in.OmitFields &&
		strings.HasSuffix(links, `</A>"`) && strings.IndexByte(links, e.header.sheet.Separator) < 0 {
		e.Text.Text = start + `</A>"`
	}
	rec, err := t.splitter.Split(e.Text)
	if last := len(rec) - 1; err != nil {
		return nil, t.in.Errorf(rec[last].Position(), "%w: %s: %w", specresult.ErrMalformed, e.header.describe(last), err)
	}
	r := row{reader: t, header: e.header, rec: rec}
	if r.read(); r.err != nil {
		return nil, r.err
	}
	if strings.Contains(e.Text.Text, decode.Undecoded) {
		dispatch.NoteUndecoded(&r.result.Report, r.fields())
	}
	return r.result, nil
}

// read sets the result, which counts only if there is no error.
func (r *row) read() {
	h := r.header
	if cells := len(r.rec); !h.align(&r.rec) {
		cause := "it has lost a cell, or its end"
		if cells > len(h.columns) {
			cause = "a cell may hold a separator and lack its quotes"
		}
		r.err = r.in.Errorf(r.position(-1), "%w: the header has %d cells, but the row has %d; %s",
			specresult.ErrMalformed, len(h.columns), cells, cause)
		return
	}
	r.result = new(Result)
	r.readBenchmark()
	r.readLink()
	r.readMetrics()
	r.readLevels()
	r.readTest()
	r.readListing()
	r.refuseSummary()
	r.readSystem()
	r.keep()
}

func (r *row) readBenchmark() {
	res, at := r.result, r.header.at[fBenchmark]
	res.Kind, res.Validity = kind, specresult.Unknown
	res.Vendor, res.Model = r.text(fVendor), r.text(fModel)
	res.Code = r.text(fBenchmark)
	if at < 0 {
		res.Code = cmp.Or(r.header.code, ssjCode)
	}
	r.suite = r.memos.suites.get(res.Code, suiteOf)
	res.Benchmark = specresult.Benchmark{Name: r.suite.name, Variant: r.suite.variant, Version: r.version()}
	if r.suite.categories != "" && at >= 0 {
		r.remark(at, false, "the table does not say whether the result is "+r.suite.categories+", and those may not be compared")
	}
	if r.suite.known {
		return
	}
	// Every benchmark has a year or a number in its name. A spreadsheet's "Total" has not.
	isLabel := !strings.ContainsAny(res.Code, "0123456789") && res.Model == "" && r.raw(fLink) == ""
	switch {
	case res.Code == "":
		r.fail(at, specresult.ErrMalformed, "the row names no benchmark")
	case isLabel, strings.EqualFold(res.Code, "benchmark"):
		r.fail(at, specresult.ErrMalformed, "%s is not a benchmark", plain.Quote(res.Code))
	default:
		r.remark(at, true, "the benchmark "+plain.Quote(res.Code)+" is not known; a higher result is taken to be better")
	}
}

// version undoes the decimal comma that a spreadsheet may give "1.2".
func (r *row) version() string {
	s := r.text(fVersion)
	if sheet.LooksNumeric(s) {
		return strings.ReplaceAll(s, ",", ".")
	}
	return s
}

// readLink also finds a row that has gained a cell: where links may run
// together, the number of cells does not show it.
func (r *row) readLink() {
	for _, i := range r.header.links {
		cell := r.rec.Text(i)
		if cell == "" {
			continue
		}
		address := firstAddress(cell)
		isDate := address == "" && parseMonth(cell).date.Known()
		switch {
		case isDate:
			r.fail(i, specresult.ErrMalformed, "it holds a date, so the row has gained a cell")
		case cutShort(cell, address):
			r.fail(i, specresult.ErrMalformed, "the link %s is cut short", plain.Quote(cell))
		case address == "" && !plain.Absent(cell):
			r.remark(i, false, plain.Quote(cell)+" is not read as a link")
		case address != "" && r.result.URL == "":
			r.result.URL, r.result.ID = absolute(address), identifier(address)
		}
	}
}

func (r *row) readMetrics() {
	var room [len(metricFields)]specresult.Metric
	metrics, hasMain := room[:0], false
	for _, f := range r.header.metrics {
		// In a table of several benchmarks, the columns of the others are empty.
		i := r.header.at[f]
		if r.rec.Text(i) == "" && !r.suite.has(f) {
			continue
		}
		m := r.suite.metricOf(f)
		m.Value = r.figure(i, f.inThousands() || (f == fResult && r.suite.inThousands))
		hasMain = hasMain || f <= fMaxJOPS
		same := slices.IndexFunc(metrics, func(earlier specresult.Metric) bool { return earlier.Name == m.Name })
		switch {
		case same < 0:
			metrics = append(metrics, m)
		case !metrics[same].Value.Known():
			metrics[same] = m
		}
	}
	if !hasMain && r.header.code == "" {
		metrics = slices.Insert(metrics, 0, r.suite.metricOf(fResult))
	}
	r.result.Metrics = own(metrics)
}

// noWatts starts the diagnostic on a level whose watts are missing among others.
const noWatts = "the row has load levels, but no watts"

func (r *row) readLevels() {
	for _, columns := range r.header.levels {
		figure := func(f field) specresult.Number { return r.figure(columns.at[f-fOps], f.inThousands()) }
		level := Level{TargetLoad: columns.target, Ops: figure(fOps), Watts: figure(fWatts), OpsPerWatt: figure(fRatio)}
		if level == (Level{TargetLoad: columns.target}) {
			continue
		}
		if r.result.Levels == nil {
			r.result.Levels = make([]Level, 0, len(r.header.levels))
		}
		r.result.Levels = append(r.result.Levels, level)
	}
	if len(r.result.Levels) == 0 {
		return // a withdrawn result has 0 throughout
	}
	for _, columns := range r.header.levels {
		if i := columns.at[fWatts-fOps]; i >= 0 && !r.figure(i, true).Known() {
			r.remark(i, false, fmt.Sprintf("%s at %d%% load", noWatts, columns.target))
		}
	}
}

func (r *row) readTest() {
	r.result.Test = specresult.Test{Label: r.text(fLabel), Sponsor: r.text(fSponsor), TestedBy: r.text(fTestedBy), License: r.license()}
	r.result.Dates = specresult.Dates{
		Tested:    cmp.Or(r.day(), r.date(fTested)),
		Published: r.date(fPublished),
		Updated:   r.date(fUpdated),
		Hardware:  r.date(fHardwareDate),
		Software:  r.date(fSoftwareDate),
	}
}

// license undoes what a spreadsheet may do to a licence number: "9,016" or "9016.0".
func (r *row) license() string {
	s := r.text(fLicense)
	if !plain.AllDigits(s) && sheet.LooksNumeric(s) {
		standard, _ := r.header.sheet.Figure(s, true)
		if whole, fraction, _ := strings.Cut(standard, "."); plain.AllDigits(whole) && strings.Trim(fraction, "0") == "" {
			s = whole
		}
	}
	if s == "0" {
		return ""
	}
	return s
}

// key returns the key of column i in the Source.
func (r *row) key(i int) string {
	if i == r.header.at[fResult] {
		return r.suite.metricKey
	}
	return r.header.columns[i].key
}

// keep records each cell that is not empty in the Source.
func (r *row) keep() {
	for _, i := range r.header.repeating {
		earlier := r.header.columns[i].repeats
		if cell := r.rec.Text(i); cell != "" && cell != r.rec.Text(earlier) {
			r.remark(i, false, "the earlier "+r.header.describe(earlier)+" means the same, and is read instead")
		}
	}
	source := &r.result.Source
	source.Path, source.Form = r.in.Path(), specresult.TableRow
	// Only their fields tell two rows with no identifier apart.
	if !r.in.OmitFields || r.result.ID == "" {
		source.Fields = r.fields()
	}
}

// fields returns a field for each line of each cell.
func (r *row) fields() []specresult.Field {
	kept := make([]specresult.Field, 0, len(r.rec))
	for i, c := range r.rec {
		f := specresult.Field{Key: r.key(i), Label: r.header.columns[i].label, Position: c.Position()}
		for f.Text = range strings.SplitSeq(c.Text, "\n") {
			if f.Text != "" {
				kept = append(kept, f)
			}
			f.Position = specresult.Position{Line: f.Position.Line + 1, Column: 1}
		}
	}
	return kept
}
