package report

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/tuning"
)

// Rendering is the form that a report came in.
type Rendering int

// The renderings.
const (
	Pasted     Rendering = iota // any text that is not known to keep its columns
	FixedWidth                  // text that [Frame.Fixed] recognised
	Markup                      // HTML
)

// Page is one report that a [Frame] is reading.
type Page struct {
	*Builder
	Text      string // see [Text]
	Rendering Rendering
	Geometry  layout.Page // of FixedWidth text
	Rows      []layout.Row
	// MarkedHeadings says that a row is a heading only if [layout.Row.Heading] is
	// set. That is so in fixed-width text, where any words may end a wrapped value.
	MarkedHeadings bool

	Above []layout.Row // what stands above the title
	Parts []Part       // the sections

	// IDPrefix and IDText are the arguments of [Builder.Identify], for a benchmark to set.
	IDPrefix, IDText string

	reachesEnd bool // the heading of the last required section is there
}

// load reduces the input to rows.
func (p *Page) load(fixed func(string) (layout.Page, bool)) (err error) {
	if p.Text, err = Text(p.in); err != nil {
		return err
	}
	if layout.IsHTML(p.Text) {
		p.Rendering = Markup
		p.whole = layout.PageEnd(p.Text) >= 0
		p.Rows, err = pageRows(p.in, p.Text)
		return err
	}
	if fixed != nil {
		aligned := p.Text
		geometry, ok := fixed(aligned)
		if !ok && strings.Contains(aligned, "\t") { // an editor may have made tabs of the spaces
			aligned = layout.ExpandTabs(aligned)
			geometry, ok = fixed(aligned)
		}
		if ok {
			p.Rendering, p.Geometry, p.MarkedHeadings = FixedWidth, geometry, geometry.CentredHeadings
			p.Rows, err = textRows(p.in, aligned, geometry.Rows)
			return err
		}
	}
	p.Rows, err = textRows(p.in, p.Text, layout.Text)
	return err
}

// refuseReflow refuses text that a program has laid out anew.
func (p *Page) refuseReflow() {
	switch {
	case p.Rendering == Markup || len(p.Above) == len(p.Rows):
		return
	case p.Rendering == FixedWidth && p.Geometry.Width == 0:
		return // there is no edge to go by
	case p.Rendering == Pasted && p.MarkedHeadings:
		return // the benchmark's Reduce has made out the layout
	}
	title := p.Rows[len(p.Above)].First()
	if reflow, ok := layout.FindReflow(p.Text, title.Line, p.Geometry.Width); ok {
		p.Malformed(reflow.At, "the %s report %s; use the HTML page, or the text as the reporter wrote it",
			p.Report.Benchmark.Name, reflow.Cause)
	}
}

// Has reports whether the report has a section with that title.
func (p *Page) Has(title string) bool {
	return slices.ContainsFunc(p.Parts, func(part Part) bool { return part.Title == title })
}

// Require refuses the report for want of something, such as "a score", unless ok.
// It is called cut short only if its last required section is not there.
func (p *Page) Require(ok bool, what string) {
	if !ok && p.reachesEnd {
		p.lacks(what)
	}
	p.RequireEnd(ok, what)
}

// RequireEnd is Require for something in the last section or after it. The
// report is called cut short unless its footer is there.
func (p *Page) RequireEnd(ok bool, what string) {
	switch {
	case ok:
	case p.whole:
		p.lacks(what)
	default:
		p.Missing(p.Rows, what)
	}
}

func (p *Page) lacks(what string) {
	p.Malformed(p.lastRow, "the %s report lacks %s, or has it in a layout that is not the reporter's", p.Report.Benchmark.Name, what)
}

// Fields returns rows of labels and values, which fixed-width text has wrapped.
func (p *Page) Fields(rows []layout.Row) []layout.Row {
	if p.Rendering == FixedWidth {
		return p.Geometry.Fields(rows)
	}
	return rows
}

// Columns returns the rows of a table, which fixed-width text draws with bars.
func (p *Page) Columns(rows []layout.Row) []layout.Row {
	if p.Rendering == FixedWidth {
		return p.Geometry.Columns(rows)
	}
	return rows
}

// Prose returns free text, with a line for each paragraph or list item.
func (p *Page) Prose(rows []layout.Row) (text layout.Cell) {
	if p.Rendering == FixedWidth {
		rows = p.Geometry.Paragraphs(rows)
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
func continuesItem(item, next layout.Row) bool {
	return item.Item && !next.Item && next.First().Column == item.First().Column
}

// ReadNotes keeps free text, if there is any, and reads it with [Page.AddNotes].
func (p *Page) ReadNotes(key, label string, text layout.Cell, layer tuning.Layer) {
	if text.Text != "" {
		p.AddNotes(p.Keep(key, label, text), layer)
	}
}

// AddNotes reads free text as the tuning of the open machine, or else as the
// report's notes. Bindings go to the machine's JVM, unless it has some.
func (p *Page) AddNotes(v Value, layer tuning.Layer) {
	if p.Open == nil {
		p.Report.Notes = append(p.Report.Notes, v.Notes()...)
		return
	}
	if bindings := v.Tune(&p.Open.System, layer); p.Open.JVM.Role != "" && len(p.Open.JVM.Bindings) == 0 {
		p.Open.JVM.Bindings = bindings
	}
}
