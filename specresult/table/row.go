package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/internal/dispatch"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
	"github.com/disclosure/disclosure/specresult"
)

// row turns records into results, one at a time. It is not safe for concurrent use.
type row struct {
	in       *specresult.Input // only to ask for its path and its options
	limits   specresult.Limits
	splitter *sheet.Splitter

	memos      []memo   // for each of fields
	memoryUnit hw.Bytes // in which the memo of memory was read

	// The rest is of the record that is being read.
	*Result
	system
	header  *header
	rec     record
	suite   *suite
	metrics []specresult.Metric // this list and the next are reused
	caches  []hw.Cache
	err     error // the first
}

func newRow(in *specresult.Input) *row {
	return &row{in: in, limits: in.Limits(), memos: make([]memo, len(fields))}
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
func (r *row) split(e *entry) (specresult.Result, error) {
	if most := r.limits.RowBytes; len(e.Text.Text) > most {
		return nil, r.in.Errorf(specresult.Position{Line: e.Line},
			"%w: the row has more than %d bytes (Limits.RowBytes); a quote may not be closed", specresult.ErrTooLarge, most)
	}
	if r.splitter == nil {
		r.splitter = e.header.sheet.Splitter()
	}
	// The links after the first are half of a row, and only its fields would keep them.
	if start, links, ok := strings.Cut(e.Text.Text, "</A> <A "); ok && r.in.OmitFields &&
		strings.HasSuffix(links, `</A>"`) && strings.IndexByte(links, e.header.sheet.Separator) < 0 {
		e.Text.Text = start + `</A>"`
	}
	rec, err := r.splitter.Split(e.Text)
	if last := len(rec) - 1; err != nil {
		return nil, r.in.Errorf(rec[last].Position(), "%w: %s: %w", specresult.ErrMalformed, e.header.describe(last), err)
	}
	result, err := r.read(e.header, rec)
	if err == nil && strings.Contains(e.Text.Text, decode.Undecoded) {
		dispatch.NoteUndecoded(&r.Report, r.fields())
	}
	return result, err
}

func (r *row) read(h *header, rec record) (specresult.Result, error) {
	r.header, r.rec, r.err = h, rec, nil
	if !h.align(&r.rec) {
		cause := "it has lost a cell, or its end"
		if len(rec) > len(h.columns) {
			cause = "a cell may hold a separator and lack its quotes"
		}
		return nil, r.in.Errorf(r.position(-1), "%w: the header has %d cells, but the row has %d; %s",
			specresult.ErrMalformed, len(h.columns), len(rec), cause)
	}
	r.Result, r.system, r.metrics, r.caches = new(Result), system{}, r.metrics[:0], r.caches[:0]
	r.readBenchmark()
	r.readLevels()
	for _, i := range h.typed {
		h.columns[i].read(r, i)
	}
	if !h.hasMain && h.code == "" {
		r.metrics = slices.Insert(r.metrics, 0, r.suite.metricOf(keyResult))
	}
	r.Metrics = own(r.metrics)
	// With no benchmark column, a spreadsheet's total looks like any other row.
	if h.benchmark < 0 && r.Vendor+r.Model != "" && derived().MatchString(r.Vendor+r.Model) {
		r.err = r.in.Errorf(r.position(-1), "%w: the row %s is no result", specresult.ErrMalformed, plain.Quote(r.Vendor+r.Model))
	}
	if r.err != nil {
		return nil, r.err
	}
	r.addSystem()
	r.keep()
	return r.Result, nil
}

func (r *row) readBenchmark() {
	at := r.header.benchmark
	r.Kind, r.Validity, r.Code = kind, specresult.Unknown, r.text(at)
	if at < 0 {
		r.Code = cmp.Or(r.header.code, ssjCode)
	}
	r.suite = recall(&r.memos[0], r.Code, suiteOf)
	r.Benchmark = specresult.Benchmark{Name: r.suite.name, Variant: r.suite.variant}
	if r.suite.categories != "" && at >= 0 {
		r.remark(at, false, "the table does not say whether the result is "+r.suite.categories+", and those may not be compared")
	}
	if r.suite.known {
		return
	}
	// Every benchmark has a year or a number in its name. A spreadsheet's "Total" has not.
	isLabel := !strings.ContainsAny(r.Code, "0123456789") && r.text(r.header.at("model"))+r.text(r.header.at(keyLink)) == ""
	switch {
	case r.Code == "":
		r.fail(at, specresult.ErrMalformed, "the row names no benchmark")
	case isLabel, strings.EqualFold(r.Code, "benchmark"):
		r.fail(at, specresult.ErrMalformed, "%s is not a benchmark", plain.Quote(r.Code))
	default:
		r.remark(at, true, "the benchmark "+plain.Quote(r.Code)+" is not known; a higher result is taken to be better")
	}
}

// version undoes the decimal comma that a spreadsheet may give "1.2".
func (r *row) version(i int) {
	if r.Benchmark.Version = r.text(i); sheet.LooksNumeric(r.Benchmark.Version) {
		r.Benchmark.Version = strings.ReplaceAll(r.Benchmark.Version, ",", ".")
	}
}

func (r *row) metric(i int) {
	c := &r.header.columns[i]
	if r.rec.Text(i) == "" && !r.suite.has(c.key) {
		return // in a table of several benchmarks, the columns of the others are empty
	}
	m, isCount := r.suite.metricOf(c.key), c.traits&whole != 0 || c.key == keyResult && r.suite.inThousands
	m.Value = r.figure(i, isCount)
	// A mean of counts has a fraction too, but is never so small.
	if isCount && r.header.code != "" {
		if f := m.Value.Float64(); f < 1000 && f > math.Floor(f) {
			r.fail(i, specresult.ErrMalformed, "%v looks like thousands or a ratio; give the figure in full", m.Value)
		}
	}
	if same := slices.IndexFunc(r.metrics, func(earlier specresult.Metric) bool { return earlier.Name == m.Name }); same < 0 {
		r.metrics = append(r.metrics, m)
	} else if !r.metrics[same].Value.Known() {
		r.metrics[same] = m
	}
}

// noWatts starts the diagnostic on a level whose watts are missing among others.
const noWatts = "the row has load levels, but no watts"

func (r *row) readLevels() {
	for _, at := range r.header.levels {
		level := Level{at.target, r.figure(at.ops, true), r.figure(at.watts, true), r.figure(at.ratio, true)}
		if level != (Level{TargetLoad: at.target}) { // a withdrawn result has 0 throughout
			r.Levels = append(slices.Grow(r.Levels, len(r.header.levels)-len(r.Levels)), level)
		}
	}
	for _, at := range r.header.levels {
		if r.Levels != nil && at.watts >= 0 && !r.figure(at.watts, true).Known() {
			r.remark(at.watts, false, fmt.Sprintf("%s at %d%% load", noWatts, at.target))
		}
	}
}

// vendorAndSponsor reads a cell of spec.org's listing page, which has a line for each.
func (r *row) vendorAndSponsor(i int) {
	vendor, sponsor, _ := strings.Cut(r.rec.Text(i), "\n")
	r.Vendor, r.Test.Sponsor = oneLine(vendor), cmp.Or(oneLine(sponsor), r.Test.Sponsor)
}

// listingLinks finds what that page prints under a system's name: "Dec 6, 2018 | HTML | Text".
var listingLinks = plain.Pattern(`([A-Z][a-z]{2} \d{1,2}, \d{4})\s*\|\s*HTML\b[\s|A-Za-z]*$`)

func (r *row) modelAndEnclosure(i int) {
	cell := r.rec.Text(i)
	if found := listingLinks().FindStringSubmatch(cell); found != nil {
		cell = strings.TrimSuffix(cell, found[0])
		r.Dates.Published, _ = specresult.ParseDate(found[1]) // absent if it is no date
	}
	model, _, _ := strings.Cut(cell, "\n")
	r.Model = oneLine(model)
}

// license undoes what a spreadsheet may do to a licence number: "9,016" or "9016.0".
func (r *row) license(i int) {
	s := r.text(i)
	if !plain.AllDigits(s) && sheet.LooksNumeric(s) {
		standard, _ := r.header.sheet.Figure(s, true)
		if whole, fraction, _ := strings.Cut(standard, "."); plain.AllDigits(whole) && strings.Trim(fraction, "0") == "" {
			s = whole
		}
	}
	if s != "0" {
		r.Test.License = s
	}
}

// key returns the key of column i in the Source.
func (r *row) key(i int) string {
	if key := r.header.columns[i].key; key != keyResult {
		return key
	}
	return r.suite.metricKey
}

// keep records each cell that is not empty in the Source.
func (r *row) keep() {
	for _, pair := range r.header.repeats {
		earlier, i := pair[0], pair[1]
		if cell := r.rec.Text(i); cell != "" && cell != r.rec.Text(earlier) {
			r.remark(i, false, "the earlier "+r.header.describe(earlier)+" means the same, and is read instead")
		}
	}
	r.Source.Path, r.Source.Form = r.in.Path(), specresult.TableRow
	// Only their fields tell two rows with no identifier apart.
	if !r.in.OmitFields || r.ID == "" {
		r.Source.Fields = r.fields()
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
