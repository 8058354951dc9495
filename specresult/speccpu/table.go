package speccpu

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// table is what a header says of the rows below it, in any rendering. Text and
// CSV have a row for each iteration, and a page has one for each benchmark.
type table struct {
	slots []slot
	// peakAt is where the columns of peak start in text, from the start of a row.
	peakAt int
}

type slot struct {
	tune   tune
	column column
}

var headerName = regexp.MustCompile(`Run Time|pr Rnk|Energy (Ratio|\(kJ\))|\w+ Power|\S+`)

// newTable reads the names of the columns. Only CSV says in each whether it is of base or of peak.
func newTable(names []form.Span, first tune) table {
	const usualPeakAt = 46 // between base and peak in the narrowest table
	t, start := table{peakAt: usualPeakAt}, names[0].Column
	names = slices.DeleteFunc(names, func(name form.Span) bool { return plain.HasAnyPrefix(name.Text, "Benchmark", "Description") })
	for _, name := range names {
		if strings.Contains(name.Text, "Peak") {
			first = peak
		}
		t.slots = append(t.slots, slot{first, columnNamed(name.Text)})
	}
	if half := len(names) / 2; half > 0 && slices.Equal(t.slots[:half], t.slots[half:]) {
		t.peakAt = max(t.peakAt, names[half].Column-start-1)
		for i := range half {
			t.slots[half+i].tune = peak
		}
	}
	return t
}

// headerNames returns the cells of a header, or else its words.
func headerNames(row form.Row) (names []form.Span) {
	if row.Closed {
		for _, cell := range row.Cells {
			names = append(names, form.Span{Text: cell.Join(" ")})
		}
		return names
	}
	line := row.Whole()
	for _, at := range headerName.FindAllStringIndex(line.Text, -1) {
		names = append(names, line.Slice(at[0], at[1]))
	}
	return names
}

func lineOf(text string) form.Row { return form.Row{Cells: []form.Cell{{Span: form.Span{Text: text}}}} }

func isHeader(row form.Row) bool {
	return strings.HasPrefix(row.First().Text, "Benchmark") && plain.ContainsAny(row.Text(), "Run Time", "RunTime")
}

// readRuns reads the scores and the runs of text or CSV among some rows, and returns the other rows.
func (r *reader) readRuns(rows []form.Row) (others []form.Row) {
	for i := 0; i < len(rows) && r.suite == nil; i++ {
		if s, _, _ := cutScore(rows[i]); s != nil {
			r.openSuite(s)
		}
	}
	if r.suite == nil {
		return nil
	}
	columns := r.suite.columns
	if isRate(r.suite.variant) {
		columns = "Copies Seconds Ratio"
	}
	t, begun := newTable(headerNames(lineOf(columns+" "+columns)), base), false
	for _, row := range rows {
		inTable := begun && len(r.scores) == 0
		switch first, words := row.First().Text, runWords(row, inTable); {
		case r.Err() != nil:
			return nil
		case words != nil:
			begun = true
			r.readRow(t, row, words)
		case strings.HasPrefix(first, "====") && strings.Trim(first, "=") == "": // someone's own rule may stand above the table, or below it
			r.restated = r.restated || inTable
		case row.Is("Selected Results Table"):
			r.restated = true
		case isHeader(row):
			if t = newTable(headerNames(row), base); strings.Contains(row.Text(), "Est. ") {
				r.estimate(lineOf("Est."))
			}
		case strings.HasPrefix(first, "Estimated") && strings.ReplaceAll(row.Text(), " Estimated", "") == "Estimated":
			r.estimate(form.Row{Cells: []form.Cell{{Span: row.Words()[0]}}}) // it stands over base and over peak
		case strings.HasPrefix(first, "Base") && strings.Contains(row.Text(), "Base Base"), row.Is("Full Results Table"), r.readScore(row):
		default:
			others = append(others, row)
		}
	}
	return others
}

// runWords returns the words of a row of the table, and none of someone's remark, such as "505.mcf_r: IPC 0.75".
func runWords(row form.Row, inTable bool) []form.Span {
	if name, _, _ := strings.Cut(row.First().Text, " "); !isNumbered(name) || strings.HasSuffix(name, ":") {
		return nil
	}
	const usual = 16
	words := make([]form.Span, 0, usual)
	for span := range row.Spans {
		words = span.AppendWords(words)
	}
	if !inTable && !slices.ContainsFunc(words, func(word form.Span) bool { return isStatus(word.Text) }) {
		return nil
	}
	return words
}

func (r *reader) readRow(t table, row form.Row, words []form.Span) {
	if isCheckOnly(words[0].Text) {
		return
	}
	switch b := r.benchmark(words[0]); {
	case b == nil:
	case len(r.scores) > 0:
		r.Malformed(row.First(), "a run stands below the scores of its table")
	case row.Closed:
		// A spreadsheet keeps no empty cells at the end, so the description can stand in any column.
		cells := slices.DeleteFunc(slices.Clone(row.Cells[1:]), func(c form.Cell) bool { return strings.Contains(c.Text, "teration") })
		for _, p := range t.runs(cells) {
			r.addRow(b, row, &p, p.cells[columnRatio].Text == "" && r.Report.Validity == specresult.Valid)
		}
	default:
		// Text is read by its words, since a long name shifts the columns, and a paste may lose them.
		for i, part := range t.split(words, len(row.Cells) == 1) {
			r.readWords(t, b, row, tunes[i], part)
		}
	}
}

// addRow adds a run of text or CSV, which has its status. One that succeeded must lack no figure.
func (r *reader) addRow(b *Benchmark, row form.Row, p *printedRun, lacks bool) {
	switch status := p.cells[columnStatus].Text; {
	case p.printed.Text == "", form.IsMark(p.printed.Text[:min(len(p.printed.Text), 2)]):
	case status == "":
		r.badRow(row, "has no status")
	case (lacks || p.cells[columnSeconds].Text == "") && (status == "*" || status == "S"):
		r.badRow(row, "lacks a figure, or the header does not name its column")
	}
	r.addRun(b, p)
}

func (r *reader) badRow(row form.Row, cause string) {
	r.Malformed(row.First(), "the run %s %s", plain.Quote(row.Text()), cause)
}

// runs divides the cells of a row among its runs. Each further column of seconds starts one.
func (t table) runs(cells []form.Cell) (runs []printedRun) {
	var p *printedRun
	timed := false
	for _, s := range t.slots {
		switch {
		case len(cells) == 0:
			return runs
		case p == nil || p.tune != s.tune:
			runs, timed = append(runs, printedRun{tune: s.tune}), false
		case p.cells[columnStatus].Text == notRun:
			continue // CSV has five cells for what was not run, whatever the columns
		case s.column == columnSeconds && timed:
			runs = append(runs, printedRun{tune: s.tune})
			copy(runs[len(runs)-1].cells[:columnSeconds], p.cells[:])
		}
		cell := cells[0]
		p, cells, timed = &runs[len(runs)-1], cells[1:], timed || s.column == columnSeconds
		if cell.Text == notRun {
			s.column = columnStatus
		}
		if p.cells[s.column] = cell.Span; s.column >= columnSeconds {
			p.printed.Add(cell.Span)
			p.selected = p.selected || cell.Selected
		}
	}
	return runs
}

// split divides the words after the name in a row of text between base and peak.
func (t table) split(words []form.Span, aligned bool) [2][]form.Span {
	name, words := words[0], words[1:]
	end := 0
	for end < len(words) {
		done := end > 0 && isStatus(words[end-1].Text)
		// Base may be blank, and a withdrawn result has its mark in every column.
		byPlace := end == 0 || form.IsMark(words[end-1].Text)
		if (done && !byPlace) || (byPlace && aligned && words[end].Column-name.Column >= t.peakAt) {
			break
		}
		end++
	}
	return [...][]form.Span{words[:end], words[end:]}
}

func (r *reader) readWords(t table, b *Benchmark, row form.Row, tn tune, words []form.Span) {
	if len(words) == 0 {
		return
	}
	p, first, last := printedRun{tune: tn}, words[0], words[len(words)-1]
	if line := row.First(); len(row.Cells) == 1 && len(row.Cells[0].More) == 0 {
		p.printed.Span = line.Slice(first.Column-line.Column, last.Column-line.Column+len(last.Text))
	} else {
		p.printed = form.Cell{Span: first, More: words[1:]}
	}
	slots := t.slots
	for _, word := range words {
		switch {
		case isStatus(word.Text):
			p.cells[columnStatus] = word
		case len(slots) == 0 || slots[0].tune != base:
			r.badRow(row, "has more figures than the table has columns")
		default:
			p.cells[slots[0].column], slots = word, slots[1:]
		}
	}
	r.addRow(b, row, &p, len(slots) > 0 && slots[0].tune == base)
}

// csvColumn is a column of the runs that only the CSV rendering has.
const csvColumn = "Base Selected"

func isCSV(text string) bool { return strings.Contains(text, csvColumn) }

// csvRows reduces CSV to rows. A record of one text is a plain line, as a heading or a note is in the other renderings.
func (r *reader) csvRows(text string) (rows []form.Row) {
	// Package csv makes a list of a whole record before its cells can be counted.
	if !r.WithinItems(form.Span{}, strings.Count(text, ",")+strings.Count(text, ";"), "cells") {
		return nil
	}
	saved := sheet.Detect(text, csvColumn)
	for record, err := range saved.Records(text) {
		row := form.Row{Cells: make([]form.Cell, len(record)), Closed: len(record) > 1}
		hasFigures := isNumbered(record[0].Text) || namesScore(record[0].Text)
		for i, cell := range record {
			at, certain := form.Span{Text: strings.ReplaceAll(cell.Text, "\n", " "), Line: cell.Line, Column: cell.Column}, true
			if hasFigures && sheet.LooksNumeric(at.Text) {
				at.Text, certain = saved.Figure(at.Text, false)
			}
			if row.Cells[i].Span = at; !certain {
				r.Malformed(at, "%s may have a decimal mark or a separator of thousands", plain.Quote(at.Text))
			}
		}
		if err != nil {
			r.Malformed(row.First(), "%v; the report may be cut short", err)
		}
		rows = append(rows, row)
	}
	return rows
}

// readPageRuns reads the table of a page. With power, base and peak each have one of their own.
func (r *reader) readPageRuns(part form.Part) {
	first := base
	if strings.HasPrefix(part.Heading.Text, "Peak") {
		first = peak
	}
	var t table
	var header form.Cell
	for _, row := range part.Rows {
		switch text := row.Text(); {
		case isNumbered(text):
			if t.slots == nil && header.Text != "" {
				t = newTable(headerNames(lineOf(header.Join(" "))), first)
			}
			r.readPageRow(t, row)
		case r.readScore(row), strings.HasPrefix(text, "Results appear"):
		case header.Text != "", strings.Contains(text, "Seconds"): // a paste breaks the names that have two lines
			header.Add(form.Span{Text: text})
		}
	}
}

func (r *reader) readPageRow(t table, row form.Row) {
	b, cells := r.benchmark(row.Words()[0]), row.Cells[1:]
	if !row.Closed {
		cells = r.pastedCells(t, row)
	}
	if len(t.slots) == 0 || len(cells) > len(t.slots) || (row.Closed && len(cells) < len(t.slots)) {
		r.badRow(row, "does not fit the header of its table")
	}
	if r.Err() != nil {
		return
	}
	for i := range cells {
		cells[i].Text = unpadded(cells[i].Text)
	}
	runs := t.runs(cells)
	for _, p := range runs {
		p.cells[columnStatus].Text = r.pageStatus(b, &p, runs)
		r.addRun(b, &p)
	}
	for _, t := range tunes {
		// Pasted text has lost the bold type that marks the selected run.
		e := b.build(t)
		if middle, ok := median(e.Runs); ok && !row.Closed && !middle.Selected {
			e.Runs[slices.Index(e.Runs, middle)].Selected = true
			r.Guess(selectedKey(e), row.First(), "pasted text does not mark the selected run of %s; the median is taken", e)
		}
	}
}

// pastedCells returns the cells after the name in a row that was pasted from a browser. Tabs
// keep the empty ones. Without tabs, a row must have all the cells of base, and all or none of peak.
func (r *reader) pastedCells(t table, row form.Row) (cells []form.Cell) {
	if r.lines == nil {
		r.lines = strings.Split(r.Text, "\n")
	}
	at, words := row.First(), row.Words()[1:]
	if len(row.Cells) > 1 && at.Line <= len(r.lines) {
		words = nil
		for _, text := range strings.Split(strings.TrimSpace(r.lines[at.Line-1]), "\t")[1:] {
			words = append(words, form.Span{Text: strings.TrimSpace(text), Line: at.Line})
		}
	} else if n := len(words); n != 0 && n != len(t.slots) && n != slices.IndexFunc(t.slots, func(s slot) bool { return s.tune == peak }) {
		r.badRow(row, "has lost its empty cells in pasting; save the page, or use the text report")
	}
	for _, word := range words {
		cells = append(cells, form.Cell{Span: word})
	}
	return cells
}

// pageStatus returns the status of a run. A page has none in its table, but its errors name those that failed.
func (r *reader) pageStatus(b *Benchmark, p *printedRun, all []printedRun) (failure string) {
	if p.cells[columnSeconds].Text == "X" {
		p.cells[columnSeconds].Text, failure = "", "X"
	}
	start := fmt.Sprintf("Run of %s (%s) was not valid; status is ", b.Name, p.tune)
	for _, reason := range r.Report.Reasons {
		if status, ok := strings.CutPrefix(reason, start); ok {
			failure = status
		}
	}
	switch old := r.suite.kit == cpu2006; {
	case failure == "", p.selected, !old && strings.Trim(p.cells[columnRatio].Text, "X") != "":
		return string(StatusSuccess)
	case old && slices.ContainsFunc(all, func(q printedRun) bool { return q.selected && q.tune == p.tune }):
		return "" // CPU2006 prints a ratio for a failed run too, so it is not known which of the others failed
	}
	return failure
}

// unpadded removes the zeros that a page adds to three significant digits, to align a column: "26.20000" is 26.2.
func unpadded(figure string) string {
	for strings.HasSuffix(figure, "0") && strings.Contains(figure, ".") {
		if len(strings.TrimLeft(strings.Replace(figure, ".", "", 1), "0")) <= significantDigits {
			break
		}
		figure = strings.TrimSuffix(figure[:len(figure)-1], ".")
	}
	return figure
}
