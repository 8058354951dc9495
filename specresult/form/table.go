package form

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Table declares a table, each row of which becomes a T. It is found by the names
// of its columns: in cells, on a line, on a line each, or stacked over several lines.
// The columns may stand in any order, and among others.
type Table[T any] struct {
	// Key names the list in the Source: row i is kept whole under [RowKey](Key, i).
	Key string
	// Columns have a Label, which ignores punctuation and a unit in brackets, and a Set.
	Columns Fields[*T]
	// Starts tells a row of the table from a header, a sum or a note.
	// By default it is any row with a number in it.
	Starts func(Row) bool
	// InOrder says that the reporter prints these columns alone and in this order,
	// so that the table is still read if its header is lost or worded otherwise.
	InOrder bool
	// Blanks says that a row may leave cells blank. Text must then keep its columns aligned.
	Blanks bool
}

// Read returns the rows of the table, and the rows that are neither those nor its header.
// A row that does not fit the header is an error, unless it has a mark such as "NC".
func (t Table[T]) Read(part Part) (list []T, others []Row) {
	p, rows := part.Reader, slices.DeleteFunc(slices.Clone(part.Rows), isRule)
	if t.Starts == nil {
		t.Starts = hasNumber
	}
	h, from, to := t.findHeader(rows)
	if first := slices.IndexFunc(rows, t.Starts); h.names == nil && first >= 0 {
		p.Malformed(rows[first].First(), "the table lacks a header that names the columns %s", t.labels())
		return nil, nil
	}
	others = slices.Clone(rows[:from])
	var grid layout.Grid
	for _, row := range rows[to:] {
		cells := grid.Fill(row)
		if !t.Starts(row) || p.err != nil {
			others = append(others, row)
			continue
		}
		cells = h.fit(row, cells, t.Blanks)
		isBlank := func(at int) bool { return cells[at].Text == "" }
		if cells == nil || (!t.Blanks && slices.ContainsFunc(h.places, isBlank)) {
			t.misfit(p, row, len(h.names))
		} else if p.WithinItems(row.First(), len(list)+1, "rows in a table") {
			key := p.KeepSpan(RowKey(t.Key, len(list)), "", row.Whole()).Key
			list = append(list, *new(T))
			for i, at := range h.places {
				t.Columns[i].set(Value{Cell: cells[at], Key: key, Label: t.Columns[i].Label, Reader: p}, &list[len(list)-1])
			}
		}
	}
	return list, others
}

func (t Table[T]) labels() string {
	var labels []string
	for _, c := range t.Columns {
		labels = append(labels, plain.Quote(c.Label))
	}
	return strings.Join(labels, ", ")
}

func (t Table[T]) misfit(p *Reader, row Row, width int) {
	words := row.Figures()
	if slices.ContainsFunc(words, func(word Span) bool { return IsMark(word.Text) || plain.Absent(word.Text) }) {
		p.KeepSpan(t.Key+".not_run", "", row.Whole())
		return
	}
	p.Malformed(row.First(), "the row %s has %d columns, not %d", plain.Quote(row.Text()), len(words), width)
}

func hasNumber(row Row) bool {
	return slices.ContainsFunc(row.Figures(), func(word Span) bool {
		_, err := specresult.ParseNumber(strings.TrimSuffix(word.Text, "%"))
		return err == nil
	})
}

// header is the header of a table as one report prints it.
type header struct {
	names  []Span // of all its columns
	places []int  // where in names each declared column is
}

// findHeader returns the header, and which rows hold it. It stands just above a row of the table.
func (t Table[T]) findHeader(rows []Row) (h header, from, to int) {
	const mostStacked, longestRow = 4, 1000
	most, top, first := mostStacked+len(t.Columns), 0, -1
	tries := 100 // so that a long text without the table is soon refused
	for to = range rows {
		if !t.Starts(rows[to]) {
			continue
		}
		for from = to - 1; from >= max(top, to-most) && tries > 0 && len(rows[from].Whole().Text) <= longestRow; from-- {
			tries--
			var names []Span
			for _, row := range rows[from:to] {
				names = append(names, t.names(row)...)
			}
			if h = t.place(names); h.names == nil && to-from <= mostStacked {
				h = t.place(t.group(layout.Stack(rows[from:to])))
			}
			if h.names != nil {
				return h, from, to
			}
		}
		if top = to + 1; first < 0 {
			first = to
		}
	}
	if !t.InOrder || first < 0 {
		return header{}, len(rows), len(rows)
	}
	for i := range t.Columns {
		h.names, h.places = append(h.names, Span{}), append(h.places, i)
	}
	return h, first, first
}

// names returns the names in one row of a header.
func (t Table[T]) names(row Row) (names []Span) {
	if len(row.Cells) > 1 {
		for _, cell := range row.Cells {
			cell.Text = cell.Join(" ")
			names = append(names, cell.Span)
		}
		return names
	}
	for _, piece := range row.Pieces() {
		names = append(names, t.group(piece.AppendWords(nil))...)
	}
	return names
}

// group joins words into the names of columns. Words that are no column's make one name.
func (t Table[T]) group(words []Span) (names []Span) {
	const mostWords = 8
	unknown := false
	for len(words) > 0 {
		n := min(len(words), mostWords)
		for n > 0 && t.column(joinWords(words[:n]).Text) < 0 {
			n--
		}
		if n == 0 && unknown {
			names[len(names)-1].Text += " …"
		} else {
			names = append(names, joinWords(words[:max(n, 1)]))
		}
		words, unknown = words[max(n, 1):], n == 0
	}
	return names
}

func joinWords(words []Span) Span {
	joined := words[0]
	for _, word := range words[1:] {
		joined.Text += " " + word.Text
	}
	return joined
}

// place returns the header with these names. It is empty unless each column has exactly one.
func (t Table[T]) place(names []Span) header {
	places := slices.Repeat([]int{-1}, len(t.Columns))
	for at, name := range names {
		if i := t.column(name.Text); i >= 0 && places[i] >= 0 {
			return header{}
		} else if i >= 0 {
			places[i] = at
		}
	}
	if slices.Contains(places, -1) {
		return header{}
	}
	return header{names, places}
}

// column returns the index of the column with a name, or -1.
func (t Table[T]) column(name string) int {
	find := func(name string) int {
		name = letters(name)
		is := func(label string) bool { return letters(label) == name }
		return slices.IndexFunc(t.Columns, func(c Field[*T]) bool { return name != "" && (is(c.Label) || slices.ContainsFunc(c.Also, is)) })
	}
	i := find(name)
	if before, unit, _ := strings.Cut(name, "("); i < 0 && unit != "" && strings.IndexByte(unit, ')') == len(unit)-1 {
		return find(before)
	}
	return i
}

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '%' || r == '#' {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// fit returns a cell of a row for each name, or nil.
func (h header) fit(row Row, cells []Cell, blanks bool) []Cell {
	if len(cells) == len(h.names) && (row.Closed || len(cells) > 1) {
		return cells
	}
	spans := row.Pieces()
	aligned := blanks && len(row.Cells) == 1 && len(spans) < len(h.names) && h.names[0].Line > 0
	if len(spans) != len(h.names) && !aligned {
		if spans = row.Figures(); len(spans) != len(h.names) {
			return nil
		}
	}
	cells = make([]Cell, len(h.names))
	for i, span := range spans {
		if aligned {
			i = h.under(span)
		}
		if cells[i].Text != "" {
			return nil
		}
		cells[i].Span = span
	}
	return cells
}

// under returns the first name that a span stands under, or else the nearest.
func (h header) under(s Span) int {
	gap := func(name Span) int {
		return max(name.Column-s.Column-len(s.Text), s.Column-name.Column-len(name.Text), -1)
	}
	return slices.Index(h.names, slices.MinFunc(h.names, func(a, b Span) int { return cmp.Compare(gap(a), gap(b)) }))
}
