package layout

import (
	"math"
	"strings"
	"unicode/utf8"
)

// Page is the geometry of fixed-width text. Its methods undo the wrapping:
// [Page.Rows] gives a row for each line, and a parser hands each part of a
// report to [Page.Fields], [Page.Paragraphs] or [Page.Columns].
//
// They go by where text stands, never by blank lines or by spaces at the end
// of a line, which editors and mail do not keep.
type Page struct {
	Margin int // the spaces before every line
	// Width is the characters of a full line, after the margin. If it is 0, for
	// unknown, no word counts as split and no line as the rest of a paragraph.
	Width           int
	CentredHeadings bool
	// Divider, if set, is the column of a bar between two columns of text.
	Divider int
	// LeftLabels says that labels start at the left, and end without a colon.
	// Otherwise their colons stand under one another.
	LeftLabels bool
}

// Rows returns a row for each line that is not blank. Of two columns of text,
// the whole left one comes first.
func (p Page) Rows(text string) []Row {
	lines := p.unzip(allLines(text))
	rows, cells := make([]Row, 0, len(lines)), make([]Cell, len(lines))
	var above Span
	valueColumn := 0
	for i, line := range lines {
		cells[i].Span = line
		row := Row{Cells: cells[i : i+1 : i+1]}
		if p.CentredHeadings {
			// The last line of a wrapped value may happen to be centred.
			underValue := line.Column == valueColumn && line.Line == above.Line+1
			wrapped := underValue && p.overflowed(above, line) && line.Text != strings.ToUpper(line.Text)
			row.Heading = !wrapped && p.centred(line)
			if end := strings.Index(line.Text, labelEnd); end >= 0 {
				valueColumn = line.Column + end + len(labelEnd)
			}
		}
		rows, above = append(rows, row), line
	}
	return rows
}

func isRule(text string) bool { return strings.Trim(text, "-=") == "" }

// unzip puts each stretch of two columns of text in reading order.
func (p Page) unzip(lines []Span) []Span {
	if p.Divider == 0 {
		return lines
	}
	var ordered, right []Span
	for _, line := range lines {
		bar := byteAt(line.Text, p.Divider-line.Column)
		if bar < 0 || line.Text[bar] != '|' {
			ordered, right = append(append(ordered, right...), line), nil
			continue
		}
		if left := line.Slice(0, bar); left.Text != "" {
			ordered = append(ordered, left)
		}
		if rest := line.From(bar + 1); rest.Text != "" {
			// The methods go by columns, which must not depend on the bytes at the left.
			rest.Column -= bar - (p.Divider - line.Column)
			right = append(right, rest)
		}
	}
	return append(ordered, right...)
}

// byteAt returns the offset of character n of text, from 0, or -1.
func byteAt(text string, n int) int {
	for i := range text {
		if n == 0 {
			return i
		}
		n--
	}
	return -1
}

// ExpandTabs replaces each tab with spaces up to the next multiple of eight columns.
func ExpandTabs(text string) string {
	const stop = "        "
	if !strings.Contains(text, "\t") {
		return text
	}
	var b strings.Builder
	column := 0
	for _, r := range text {
		switch r {
		case '\t':
			b.WriteString(stop[column%len(stop):])
			column = 0
		case '\n':
			b.WriteByte('\n')
			column = 0
		default:
			b.WriteRune(r)
			column++
		}
	}
	return b.String()
}

// labelEnd stands between a label and its value.
const labelEnd = ":  "

// Indented reports whether a row starts to the right of the margin.
func (p Page) Indented(row Row) bool { return row.First().Column > p.Margin+1 }

// room returns how many characters could follow s on its line.
func (p Page) room(s Span) int {
	end := s.Column - 1 + utf8.RuneCountInString(s.Text)
	switch {
	case s.Column < p.Divider:
		return p.Divider - len(" |") - end
	case p.Width == 0:
		return math.MaxInt32
	}
	return p.Margin + p.Width - end
}

func (p Page) centred(s Span) bool {
	left := s.Column - 1 - p.Margin
	skew := left - p.room(s)
	return left > 0 && -1 <= skew && skew <= 1
}

// splitsWord reports whether a word too long for any line runs from line into next.
func (p Page) splitsWord(line, next Span) bool {
	bothFlags := line.Text[0] == '-' && strings.HasPrefix(next.Text, "-X")
	return p.room(line) <= 0 && !strings.ContainsAny(line.Text, " \t") && !bothFlags
}

// Fields turns lines of labels and their values, either of which may wrap, into
// a closed row of two cells for each field. A value keeps its lines, but a word
// that was split is rejoined. Other rows stay as they are.
func (p Page) Fields(rows []Row) []Row {
	edge := p.labelEdge(rows)
	if edge == 0 {
		return rows
	}
	var (
		fields = make([]Row, 0, len(rows))
		label  Cell
		value  []Span
		whole  bool // the label has its colon
	)
	finish := func() {
		if label.Text != "" {
			fields = append(fields, Row{Cells: []Cell{label, p.rejoin(value)}, Closed: true})
		}
		label, value = Cell{}, value[:0]
	}
	for _, row := range rows {
		line := row.First()
		n := edge - line.Column
		if p.LeftLabels {
			n = min(n, len(line.Text))
			whole = !continuesLabel(line.Text)
		}
		switch {
		case n <= 0 && label.Text != "":
			value = append(value, line)
		case n > 0 && p.endsLabel(line.Text, n):
			if whole {
				finish()
			}
			label.Add(line.Slice(0, n))
			whole = line.Text[n-1] == ':'
			if rest := line.From(n); rest.Text != "" {
				value = append(value, rest)
			}
		default:
			finish()
			fields = append(fields, row)
		}
	}
	finish()
	return fields
}

// continuesLabel recognises the second line of a label that has no colon, such as "(MB)" or "available".
func continuesLabel(text string) bool { return text[0] == '(' || ('a' <= text[0] && text[0] <= 'z') }

// labelEdge returns the column after the room for labels, which the first field shows, or 0.
func (p Page) labelEdge(rows []Row) int {
	ends := []string{labelEnd, ": "}
	if p.LeftLabels {
		ends = []string{"  "}
	}
	for _, end := range ends {
		for _, row := range rows {
			line := row.First()
			switch i := strings.Index(line.Text, end); {
			case i >= 0 && p.LeftLabels:
				return line.From(i).Column
			case i >= 0:
				return line.Column + i + len(":")
			}
		}
	}
	return 0
}

// endsLabel reports whether the first n bytes of text are a line of a label.
func (p Page) endsLabel(text string, n int) bool {
	switch {
	case p.LeftLabels:
		return n == len(text) || text[n-1] == ' '
	case n > len(text) || text[n-1] == ' ':
		return false
	}
	return n == len(text) || text[n-1] == ':' || strings.HasPrefix(text[n:], "  ")
}

// rejoin returns lines as a cell, with each split word whole again.
func (p Page) rejoin(lines []Span) (c Cell) {
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && p.splitsWord(lines[n-1], lines[n]) {
			n++
		}
		c.Add(p.join(lines[:n]))
		lines = lines[n:]
	}
	return c
}

// join returns lines as one, placed at the first.
func (p Page) join(lines []Span) Span {
	joined := lines[0]
	if len(lines) == 1 {
		return joined
	}
	var b strings.Builder
	for i, line := range lines {
		if i > 0 && !p.splitsWord(lines[i-1], line) {
			b.WriteByte(' ')
		}
		b.WriteString(line.Text)
	}
	joined.Text = b.String()
	return joined
}

// Paragraphs turns wrapped prose into a row for each paragraph or list item.
// A line continues the one above if its first word had no room there.
func (p Page) Paragraphs(rows []Row) []Row {
	var paragraphs []Row
	var lines []Span
	for i, row := range rows {
		lines = append(lines, row.First())
		if i+1 < len(rows) && p.overflowed(row.First(), rows[i+1].First()) {
			continue
		}
		text, item := CutBullet(p.join(lines))
		if lines = lines[:0]; text.Text != "" && text.Text != "*" {
			paragraphs = append(paragraphs, Row{Cells: []Cell{{Span: text}}, Item: item})
		}
	}
	return paragraphs
}

// overflowed reports whether the first word of next had no room after line.
func (p Page) overflowed(line, next Span) bool {
	word, _, _ := strings.Cut(next.Text, " ")
	return word != "*" && utf8.RuneCountInString(word) >= p.room(line)
}

// Columns divides the lines of a table at its bars, and drops its rulers. A
// line with text in one of its cells only is the rest of the cell above.
func (p Page) Columns(rows []Row) []Row {
	var table []Row
	var above []Cell
	for _, row := range rows {
		line := row.First()
		if strings.Trim(line.Text, "-| ") == "" {
			above = nil
			continue
		}
		cells := split(line, "|")
		if i := loneCell(cells); i >= 0 && len(cells) > 1 && len(cells) == len(above) {
			above[i].Add(cells[i].Span)
			continue
		}
		above = cells
		table = append(table, Row{Cells: cells, Closed: len(cells) > 1})
	}
	return table
}

// loneCell returns the index of the only cell with text, or -1.
func loneCell(cells []Cell) int {
	lone := -1
	for i := range cells {
		if cells[i].Text == "" {
			continue
		}
		if lone >= 0 {
			return -1
		}
		lone = i
	}
	return lone
}
