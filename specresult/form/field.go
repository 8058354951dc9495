package form

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
)

// Field says where one labelled value goes in a T.
type Field[T any] struct {
	// Label is as printed, without a colon. Case and spacing do not matter.
	Label string
	Also  []string // other spellings
	// Pattern, if set, finds a value that follows no label, as in a headline. The
	// value is its first group that matches, in the first line that has one.
	Pattern *regexp.Regexp
	// Raw is the field's name in a raw file.
	Raw string
	// Key is the field's key in the Source, after that of its section.
	// The default is that of As, or else is made of the Label.
	Key string

	// As types a value that most reports have.
	As Common
	// Set types any other value. Without either, the field only stays in the Source.
	Set func(T, Value)

	Required Need
	// Free marks notes: a row below with an unknown label is more of them.
	Free bool
}

// Fields are the fields of one block of a report.
type Fields[T any] []Field[T]

// Apply keeps and types a value of this field. The prefix starts its key.
func (f *Field[T]) Apply(p *Reader, prefix string, value Cell, target T) {
	v := p.Keep(f.key(p, prefix), f.Label, value)
	if p.Stated != nil {
		v.Cell.Text, v.Cell.More = p.Stated(v), nil
	}
	f.set(v, target)
}

func (f *Field[T]) set(v Value, target T) {
	if f.As != 0 {
		commons[f.As].set(v)
	}
	if f.Set != nil {
		f.Set(target, v)
	}
}

func (f *Field[T]) key(p *Reader, prefix string) string {
	key := cmp.Or(f.Key, commons[f.As].key)
	switch {
	case f.As == Score && key == "" && len(p.Report.Metrics) > 0:
		return scoreKey + p.Report.Metrics[0].Name
	case f.As == Score:
		return scoreKey + key
	case f.As >= Count:
		prefix = p.described().Label
	case f.As != 0:
		prefix = ""
	}
	if key == "" {
		key = plain.Slug(cmp.Or(f.Label, f.Raw))
	}
	return p.key(prefix, key)
}

// Read reads rows of "label value", however they were rendered, and returns
// the rows that stand before the first label.
//
// A field counts once, and the longest label that fits wins. A row without a label
// continues the field above it. A row of cells with an unknown label is kept,
// with a diagnostic.
func (t Fields[T]) Read(p *Reader, prefix string, rows []Row, target T) (before []Row) {
	r := reading[T]{fields: t, p: p, prefix: prefix, target: target, seen: make([]bool, len(t)), open: -1}
	if rows = r.patterns(rows); p.Rendering == FixedWidth {
		rows = p.fixed.Fields(rows)
	}
	started := false
	for n := range rows {
		row := &rows[n]
		switch i, value := r.match(row); {
		case i >= 0:
			r.start(i, value)
			r.closed, started = row.Closed, true
		case r.open >= 0 && (t[r.open].Free || (!r.closed && len(row.Cells) == 1)):
			r.value.Add(row.Whole())
			r.noteRepeat(*row)
		case started || row.Closed:
			r.finish()
			p.KeepUnknown(prefix, *row)
			started = true
		default:
			before = rows[:n+1]
		}
	}
	r.end()
	return before
}

// ReadInline reads rows that may hold several "label: value" pairs each, as the
// head of a report does. It returns the rows that hold no label.
func (t Fields[T]) ReadInline(p *Reader, prefix string, rows []Row, target T) (others []Row) {
	r := reading[T]{fields: t, p: p, prefix: prefix, target: target, seen: make([]bool, len(t)), open: -1}
	for _, row := range r.patterns(rows) {
		for span := range row.Spans {
			r.scan(span, len(row.Cells) > 1)
		}
		if r.open < 0 {
			others = append(others, row)
		}
		r.finish()
	}
	r.end()
	return others
}

// Starts reports whether a row starts with one of the labels.
func (t Fields[T]) Starts(row Row) bool {
	r := reading[T]{fields: t, seen: make([]bool, len(t))}
	i, _ := r.match(&row)
	return i >= 0
}

// reading is the state of reading one block.
type reading[T any] struct {
	fields Fields[T]
	p      *Reader
	prefix string
	target T
	seen   []bool

	next   int // the field after the last that was found
	open   int // the field whose value is being gathered, or -1
	value  Cell
	closed bool
}

func (r *reading[T]) start(field int, value Cell) {
	r.finish()
	r.open, r.next, r.value, r.seen[field] = field, field+1, value, true
}

func (r *reading[T]) finish() {
	if r.open >= 0 {
		r.fields[r.open].Apply(r.p, r.prefix, r.value, r.target)
	}
	r.open = -1
}

// end notes the required fields that were not found. Whether they are needed is
// known only once the whole report has said if it is valid.
func (r *reading[T]) end() {
	r.finish()
	for i := range r.fields {
		f := &r.fields[i]
		need := f.Required
		if f.As == Score && f.Key == "" {
			need = max(need, IfValid)
		}
		if need != 0 && !r.seen[i] {
			r.p.lacking[need] = append(r.p.lacking[need], "its field "+plain.Quote(cmp.Or(f.Label, f.key(r.p, r.prefix))))
		}
	}
}

// patterns reads the fields that have a Pattern, and returns the rows that hold anything else.
func (r *reading[T]) patterns(rows []Row) []Row {
	var taken []Span
	for i := range r.fields {
		pattern := r.fields[i].Pattern
		for n := 0; pattern != nil && !r.seen[i] && n < len(rows); n++ {
			whole := rows[n].Whole()
			for _, line := range append(slices.Collect(rows[n].Spans), whole) {
				if value, size := firstGroup(pattern, line); size > 0 {
					r.start(i, Cell{Span: value})
					if size == len(whole.Text) {
						taken = append(taken, rows[n].First())
					}
					break
				}
			}
		}
	}
	if r.finish(); taken == nil {
		return rows
	}
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return slices.Contains(taken, row.First()) })
}

// firstGroup returns the first group that matches, and the size of the whole match, or 0.
func firstGroup(pattern *regexp.Regexp, line Span) (value Span, size int) {
	at := pattern.FindStringSubmatchIndex(line.Text)
	for i := 2; i < len(at); i += 2 {
		if at[i] >= 0 {
			return line.Slice(at[i], at[i+1]), at[1] - at[0]
		}
	}
	return Span{}, 0
}

// noteRepeat notes a row that starts with the open field's own label. Either
// it or the row that opened the field is only a wrapped line.
func (r *reading[T]) noteRepeat(row Row) {
	if f := &r.fields[r.open]; !f.Free && layout.MatchLabel(row.First().Text, f.Label) >= 0 {
		r.p.Guess(f.key(r.p, r.prefix), row.First(), "the label %q stands twice, so its value may be misread", f.Label)
	}
}

// longest returns the unseen field with the longest label that text starts with, or
// else ends with, and how many bytes that takes. The field is -1 if there is none.
func (r *reading[T]) longest(text string, atEnd bool) (best, most int) {
	best = -1
	if text == "" {
		return best, 0
	}
	// Fields mostly come in their order, and no label is longer than all of the text.
	if i := r.next; i < len(r.fields) && !r.seen[i] && r.fields[i].is(text) {
		return i, len(r.fields[i].Label)
	}
	size, first := layout.MatchLabel, text[0]|' '
	if atEnd {
		size = layout.MatchLabelEnd
	}
	for i := range r.fields {
		f := &r.fields[i]
		if r.seen[i] || f.Pattern != nil || f.Label == "" {
			continue
		}
		n := 0
		if atEnd || f.Label[0]|' ' == first { // in any case
			n = size(text, f.Label)
		}
		for _, label := range f.Also {
			n = max(n, size(text, label))
		}
		if n > most {
			best, most = i, n
		}
	}
	return best, most
}

func (f *Field[T]) is(text string) bool {
	return f.Pattern == nil && f.Label != "" && f.Label == strings.TrimSuffix(text, ":")
}

// match returns the field that a row starts with, or -1, and its value.
func (r *reading[T]) match(row *Row) (int, Cell) {
	first := row.Cells[0].Span
	if row.Closed && len(row.Cells[0].More) > 0 {
		first.Text = row.Cells[0].Join(" ")
	}
	i, size := r.longest(first.Text, false)
	rest := first.From(size)
	if strings.HasPrefix(rest.Text, ":") {
		rest = rest.From(1)
	}
	if row.Item || i < 0 || (row.Closed && rest.Text != "") {
		return -1, Cell{}
	}
	return i, merge(Cell{Span: rest}, row.Cells[1:])
}

// scan divides a span at its labels. In a row of cells, one may be a label without a colon.
func (r *reading[T]) scan(span Span, inCells bool) {
	if inCells && r.open < 0 {
		if i, size := r.longest(span.Text, false); size == len(span.Text) {
			r.start(i, Cell{Span: span.From(size)})
			return
		}
	}
	start := 0
	for from := 0; ; {
		colon := strings.IndexByte(span.Text[from:], ':')
		if colon < 0 {
			break
		}
		from += colon + 1
		i, size := r.longest(span.Text[start:from-1], true)
		before := span.Text[start : from-1-size]
		if i < 0 || (r.open < 0 && endsInWord(before)) { // "Error rate" is not "Rate"
			continue
		}
		r.value.Add(span.Slice(start, start+len(before)))
		r.start(i, Cell{Span: span.Slice(from, from)})
		start = from
	}
	if r.open >= 0 {
		r.value.Add(span.From(start))
	}
}

// endsInWord reports whether text is the first words of a label, and no field or column of its own.
func endsInWord(text string) bool {
	return strings.Trim(text, " |#*-") != "" && !strings.Contains(text, ":") && !strings.HasSuffix(text, "  ")
}

// merge adds cells to a value. Tabs inside a pasted value divide nothing, so
// what stands on one line stays one line.
func merge(value Cell, cells []Cell) Cell {
	switch {
	case len(cells) == 0:
		return value
	case len(cells) == 1 && value.Text == "" && cells[0].Text != "":
		return Cell{Span: cells[0].Span, More: slices.Clip(cells[0].More)}
	}
	if whole := (Row{Cells: append([]Cell{value}, cells...)}).Whole(); whole.Text != "" {
		return Cell{Span: whole}
	}
	return value
}
