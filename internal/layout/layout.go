// Package layout reduces the renderings of a report (HTML, fixed-width text,
// text pasted from a browser) to one form: rows of cells that know where they
// were printed.
//
// What a rendering has lost stays lost. Pasted text may have glued a label to
// its value, so that the row has one cell where the page had two. Parsers cope
// by matching known labels ([Span.CutLabel]) and by reading figures as words
// ([Row.Words]), which works the same on every rendering.
package layout

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// Span is a piece of one line of text, without white space around it.
type Span struct {
	Text         string
	Line, Column int // from 1; the column counts bytes
}

// Cell is a table cell, or a line of text outside any table.
type Cell struct {
	Span        // the first line; empty only if the cell is
	More []Span // the lines after it
	// Selected says that a page singles the cell out, with the class "selected".
	Selected     bool
	down, across uint8 // how many more rows and columns of a page it spans
}

// Row is a table row or a line of text. At least one cell is not empty.
type Row struct {
	Cells   []Cell
	Heading bool // the markup says that it is a title or a header
	Item    bool // it had a bullet, which is removed
	Closed  bool // its cells are certain and whole: the next row does not continue it
}

// Slice returns the trimmed part of s between two byte offsets.
func (s Span) Slice(from, to int) Span {
	for from < to && isSpace(s.Text[from]) {
		from++
	}
	return Span{Text: strings.TrimSpace(s.Text[from:to]), Line: s.Line, Column: s.Column + from}
}

// From returns the trimmed part of s from a byte offset.
func (s Span) From(offset int) Span { return s.Slice(offset, len(s.Text)) }

// CutLabel returns what follows label at the start of s. Case and the amount
// of white space do not matter, a colon may follow, and the value may be glued on.
func (s Span) CutLabel(label string) (Span, bool) {
	n := MatchLabel(s.Text, label)
	if n < 0 {
		return s, false
	}
	rest := s.From(n)
	if strings.HasPrefix(rest.Text, ":") {
		rest = rest.From(1)
	}
	return rest, true
}

// MatchLabel returns how many bytes at the start of text spell label, or -1.
func MatchLabel(text, label string) int {
	i := 0
	for j := range len(label) {
		if label[j] == ' ' {
			for i < len(text) && isSpace(text[i]) {
				i++
			}
			continue
		}
		if i == len(text) || lower(text[i]) != lower(label[j]) {
			return -1
		}
		i++
	}
	return i
}

// MatchLabelEnd returns how many bytes at the end of text spell label, or -1.
func MatchLabelEnd(text, label string) int {
	i := len(text)
	for j := len(label) - 1; j >= 0; j-- {
		for i > 0 && isSpace(text[i-1]) {
			i--
		}
		if label[j] == ' ' {
			continue
		}
		if i--; i < 0 || lower(text[i]) != lower(label[j]) {
			return -1
		}
	}
	return len(text) - i
}

// AppendWords appends the words of s to words.
func (s Span) AppendWords(words []Span) []Span {
	for i := 0; i < len(s.Text); i++ {
		start := i
		for i < len(s.Text) && !isSpace(s.Text[i]) {
			i++
		}
		if i > start {
			words = append(words, Span{Text: s.Text[start:i], Line: s.Line, Column: s.Column + start})
		}
	}
	return words
}

// Add appends a line to the cell, unless the line is empty.
func (c *Cell) Add(line Span) {
	switch {
	case line.Text == "":
	case c.Text == "":
		c.Span = line
	default:
		c.More = append(c.More, line)
	}
}

// Lines yields the lines of the cell.
func (c Cell) Lines(yield func(Span) bool) {
	if c.Text == "" || !yield(c.Span) {
		return
	}
	for _, line := range c.More {
		if !yield(line) {
			return
		}
	}
}

// Join returns the lines of the cell as one string.
func (c Cell) Join(sep string) string {
	if len(c.More) == 0 {
		return c.Text
	}
	var b strings.Builder
	b.WriteString(c.Text)
	for _, line := range c.More {
		b.WriteString(sep)
		b.WriteString(line.Text)
	}
	return b.String()
}

// Spans yields every line of every cell.
func (r Row) Spans(yield func(Span) bool) {
	for i := range r.Cells {
		for line := range r.Cells[i].Lines {
			if !yield(line) {
				return
			}
		}
	}
}

// First returns the first text of the row.
func (r Row) First() Span {
	for i := range r.Cells {
		if r.Cells[i].Text != "" {
			return r.Cells[i].Span
		}
	}
	return Span{}
}

// Whole returns the row as one line, placed at its first text.
func (r Row) Whole() Span {
	whole := r.First()
	if len(r.Cells) == 1 && len(r.Cells[0].More) == 0 {
		return whole
	}
	b := make([]byte, 0, 256) // on the stack
	for s := range r.Spans {
		b = append(append(b, ' '), s.Text...)
	}
	whole.Text = string(b[min(len(b), 1):])
	return whole
}

// Join returns rows as one line, placed at the first.
func Join(rows []Row) Span {
	joined := rows[0].Whole()
	if len(rows) > 1 {
		texts := make([]string, len(rows))
		for i, row := range rows {
			texts[i] = row.Whole().Text
		}
		joined.Text = strings.Join(texts, " ")
	}
	return joined
}

// Text returns the row as one line with single spaces.
func (r Row) Text() string { return plain.Squeeze(r.Whole().Text) }

// Is reports whether the row holds label and nothing else.
func (r Row) Is(label string) bool {
	rest, ok := r.First().CutLabel(label)
	if !ok || rest.Text != "" {
		return false
	}
	return len(r.Whole().Text) == len(r.First().Text)
}

// Words returns the words of the row, whatever cells they stand in.
func (r Row) Words() []Span {
	var words []Span
	for s := range r.Spans {
		words = s.AppendWords(words)
	}
	return words
}

func isSpace(c byte) bool { return c == ' ' || ('\t' <= c && c <= '\r') }

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}
