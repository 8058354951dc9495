package form

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/specresult"
)

// Rendering is the form that a report came in.
type Rendering int

// The renderings.
const (
	Pasted     Rendering = iota // any text that is not known to keep its columns
	FixedWidth                  // text that [Report.Fixed] recognised
	Markup                      // HTML
	Raw                         // the file that [Report.Raw] recognised; it has no rows
)

// Geometry says how fixed-width text is laid out, so that its wrapping can be undone.
type Geometry struct {
	Margin int // the spaces before every line
	// Width is the characters of a full line, after the margin. If it is 0, for
	// unknown, no word counts as split and no line as the rest of a paragraph.
	Width int
	// CentredHeadings says that a heading, and nothing else, stands in the middle of its line.
	CentredHeadings bool
	// Divider, if set, is the column of a bar between two columns of text.
	Divider int
	// LeftLabels says that labels start at the left, and end without a colon.
	// Otherwise their colons stand under one another.
	LeftLabels bool
}

// page is the text of one report, reduced to rows.
type page struct {
	Text      string
	Rendering Rendering
	Rows      []Row
	// MarkedHeadings says that a row is a heading only if its Heading is set.
	MarkedHeadings bool

	fixed      layout.Page
	linesAbove int  // of Text, in a file of several reports
	whole      bool // it has its footer or its closing tag
}

func reduce(in *specresult.Input, room *layout.Room, text string, fixed func(string) (Geometry, bool)) (p page, err error) {
	p.Text = text
	if layout.IsHTML(text) {
		p.Rendering, p.whole = Markup, layout.PageEnd(text) >= 0
		p.Rows, err = room.PageRows(in, text)
		return p, err
	}
	if fixed != nil {
		geometry, ok := fixed(text)
		if !ok && strings.Contains(text, "\t") { // an editor may have made tabs of the spaces
			text = layout.ExpandTabs(text)
			geometry, ok = fixed(text)
		}
		if ok {
			p.Rendering, p.fixed, p.MarkedHeadings = FixedWidth, layout.Page(geometry), geometry.CentredHeadings
			p.Rows, err = layout.TextRows(in, text, p.fixed.Rows)
			return p, err
		}
	}
	p.Rows, err = layout.TextRows(in, p.Text, layout.Text)
	return p, err
}

func isRule(row Row) bool {
	text := row.First().Text
	return len(row.Cells) == 1 && len(text) > 1 && strings.Trim(text, "=-_+| ") == ""
}

// split cuts a page before each of some rows.
func (p page) split(starts []int) (pages []page) {
	rows, from := p.Rows, 0
	for _, start := range starts {
		before, size := p, 0
		for ; p.linesAbove < rows[start].First().Line-1; p.linesAbove++ {
			size += strings.IndexByte(p.Text[size:], '\n') + 1
		}
		before.Text, before.Rows, before.whole = p.Text[:size], rows[from:start:start], true
		p.Text, p.Rows, from = p.Text[size:], rows[start:], start
		pages = append(pages, before)
	}
	return append(pages, p)
}

// refuseReflow refuses text that a program has laid out anew.
func (p *Reader) refuseReflow() {
	switch {
	case p.Rendering == Markup || len(p.Above) == len(p.Rows):
		return
	case p.Rendering == FixedWidth && p.fixed.Width == 0:
		return // there is no edge to go by
	case p.Rendering == Pasted && p.MarkedHeadings:
		return // the benchmark's Start has made out the layout
	}
	title := p.Rows[len(p.Above)].First()
	if reflow, ok := layout.FindReflow(p.Text, title.Line-p.linesAbove, p.fixed.Width); ok {
		reflow.At.Line += p.linesAbove
		p.refuse(reflow.At, "the report %s; use the HTML page, or the text as the reporter wrote it", reflow.Cause)
	}
}

// Has reports whether the report has a section with that title.
func (p *Reader) Has(title string) bool {
	return slices.ContainsFunc(p.Parts, func(part Part) bool { return part.Title == title })
}

// Require refuses the report for want of something, such as "a score", unless ok.
// It is called cut short only if its last required section is not there.
func (p *Reader) Require(ok bool, what string) { p.require(ok, p.reachesEnd || p.whole, what) }

// RequireEnd is Require for something in the last section or after it. The
// report is called cut short unless its footer is there.
func (p *Reader) RequireEnd(ok bool, what string) { p.require(ok, p.whole, what) }

func (p *Reader) require(ok, whole bool, what string) {
	switch name := p.Report.Benchmark.Name; {
	case ok:
	case whole:
		p.refuse(p.lastRow, "the %s report lacks %s, or has it in a layout that is not the reporter's", name, what)
	default:
		p.refuse(p.lastRow, "the %s report ends without %s; it may be cut short", name, what)
	}
}

// Prose returns free text, with a line for each paragraph or list item.
func (p *Reader) Prose(rows []Row) (text Cell) {
	if p.Rendering == FixedWidth {
		rows = p.fixed.Paragraphs(rows)
	}
	for len(rows) > 0 {
		row, n := rows[0], 1
		if row.Closed { // the cells of a page are columns of notes
			for span := range row.Spans {
				line, _ := layout.CutBullet(span)
				text.Add(line)
			}
		} else {
			for p.Rendering == Pasted && n < len(rows) && continuesItem(row, rows[n]) {
				n++
			}
			text.Add(layout.Join(rows[:n]))
		}
		rows = rows[n:]
	}
	return text
}

// continuesItem reports whether a list item wraps into next, under its own first word.
func continuesItem(item, next Row) bool {
	return item.Item && !next.Item && next.First().Column == item.First().Column
}
