// Package ruled reads text that is laid out with rules of "=" and "-": its underlined
// headings, its boxes and its tables, also where white space was collapsed.
package ruled

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/layout"
)

// Part is a stretch of a document under one title.
type Part struct {
	Title layout.Span // empty for what stands before the first title
	Rows  []layout.Row
}

// LineRow returns a line of text as a row.
func LineRow(line layout.Span) layout.Row { return layout.Row{Cells: []layout.Cell{{Span: line}}} }

// Join returns words as one span, placed at the first.
func Join(words []layout.Span) (joined layout.Span) {
	if len(words) > 0 {
		joined = words[0]
		joined.Text = layout.Cell{Span: words[0], More: words[1:]}.Join(" ")
	}
	return joined
}

func (p *Part) add(line layout.Span) {
	if line.Text != "" {
		p.Rows = append(p.Rows, LineRow(line))
	}
}

// Underlined returns lines as rows, with Heading set on each known title that is underlined
// with "=" or "-", and counts those. Where line ends were lost, the underline follows on
// the same line, and its length tells where the title starts.
func Underlined(lines []layout.Span, known func(title string) bool) (rows []layout.Row, headings int) {
	var all Part
	for _, line := range lines {
		from := 0
		for start, end := range marks(line.Text, isUnderline) {
			above, kept := line.Slice(from, start), len(all.Rows)
			if start == 0 && kept > 0 && !all.Rows[kept-1].Heading {
				above, kept = all.Rows[kept-1].First(), kept-1
			}
			at := tailStart(above.Text, end-start)
			if start == 0 && known(above.Text) { // a title on a line of its own needs no measuring
				at = 0
			}
			if at < 0 || (at > 0 && !isSpace(above.Text[at-1])) || !known(above.Text[at:]) {
				continue
			}
			all.Rows = all.Rows[:kept]
			all.add(above.Slice(0, at))
			all.Rows = append(all.Rows, layout.Row{Cells: []layout.Cell{{Span: above.From(at)}}, Heading: true})
			from, headings = end, headings+1
		}
		all.add(line.From(from))
	}
	return all.Rows, headings
}

// tailStart returns where the last n characters of text start, or -1.
func tailStart(text string, n int) int {
	for ; n > 0 && text != ""; n-- {
		_, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
	}
	if n > 0 {
		return -1
	}
	return len(text)
}

// Boxed divides rows at the titles that are drawn in a box of "+---+" and "|".
// The first part has no title.
func Boxed(rows []layout.Row) []Part {
	parts := []Part{{}}
	inside := false
	add := func(s layout.Span) {
		open := &parts[len(parts)-1]
		if inside && open.Title.Text == "" && isBarred(s.Text) {
			open.Title = s.Slice(1, len(s.Text)-1)
			return
		}
		open.add(s)
	}
	for _, row := range rows {
		line, from := row.Whole(), 0
		for start, end := range marks(line.Text, isBoxEdge) {
			add(line.Slice(from, start))
			if inside, from = !inside, end; inside {
				parts = append(parts, Part{})
			}
		}
		if from == 0 && !inside {
			parts[len(parts)-1].Rows = append(parts[len(parts)-1].Rows, row)
		} else {
			add(line.From(from))
		}
	}
	return parts
}

var pageRule = regexp.MustCompile(`={60,}`)

// CutRule divides rows at the first line of "=" that runs across the page.
func CutRule(rows []layout.Row) (before, after []layout.Row) {
	for i, row := range rows {
		if at := pageRule.FindStringIndex(row.First().Text); at != nil {
			return cutRow(rows, i, at[0], at[1])
		}
	}
	return rows, nil
}

// CutBefore divides rows in front of the first phrase, which may stand inside a
// line. From is empty if there is none.
func CutBefore(rows []layout.Row, phrase string) (before, from []layout.Row) {
	for i, row := range rows {
		if at := strings.Index(row.First().Text, phrase); at >= 0 {
			return cutRow(rows, i, at, at)
		}
	}
	return rows, nil
}

// CutBeforeLast is [CutBefore] for the last phrase.
func CutBeforeLast(rows []layout.Row, phrase string) (before, from []layout.Row) {
	for i, row := range slices.Backward(rows) {
		if at := strings.LastIndex(row.First().Text, phrase); at >= 0 {
			return cutRow(rows, i, at, at)
		}
	}
	return rows, nil
}

// cutRow divides rows, leaving out a range of the first text of row i.
func cutRow(rows []layout.Row, i, start, end int) (before, after []layout.Row) {
	if end == 0 {
		return rows[:i:i], rows[i:]
	}
	line := rows[i].Whole()
	head, tail := Part{Rows: rows[:i:i]}, Part{}
	head.add(line.Slice(0, start))
	tail.add(line.From(end))
	return head.Rows, append(tail.Rows, rows[i+1:]...)
}

// marks yields the range of each word of text that is wanted.
func marks(text string, want func(word string) bool) func(func(start, end int) bool) {
	return func(yield func(start, end int) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && !isSpace(text[i]) {
				i++
			}
			if i > start && want(text[start:i]) && !yield(start, i) {
				return
			}
		}
	}
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

func anyWord(string) bool { return true }

func isUnderline(word string) bool {
	return len(word) >= 3 && (strings.Trim(word, "=") == "" || strings.Trim(word, "-") == "")
}

func isBoxEdge(word string) bool {
	return len(word) >= 4 && word == "+"+strings.Repeat("-", len(word)-2)+"+"
}

func isBarred(line string) bool { return len(line) > 1 && line[0] == '|' && line[len(line)-1] == '|' }
