package report

import (
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
)

// ReadInline reads rows that hold several "label: value" pairs each, as the
// head of a report does. Here a label needs its colon. It returns the rows
// that hold no label.
func (t Labels[T]) ReadInline(b *Builder, prefix string, rows []layout.Row, target T) (others []layout.Row) {
	r := reading[T]{labels: t, b: b, prefix: prefix, target: target, seen: make([]bool, len(t)), open: -1}
	for _, row := range rows {
		found := false
		for span := range row.Spans {
			found = r.scan(span) || found
		}
		r.finish()
		if !found {
			others = append(others, row)
		}
	}
	return others
}

// scan divides a span at its labels, and reports whether it had any.
func (r *reading[T]) scan(span layout.Span) (found bool) {
	start := 0
	for from := 0; ; {
		colon := strings.IndexByte(span.Text[from:], ':')
		if colon < 0 {
			break
		}
		from += colon + 1
		i, at := r.labelEnding(span.Text[start : from-1])
		if i < 0 {
			continue
		}
		r.value.Add(span.Slice(start, start+at))
		r.finish()
		r.open, r.seen[i], r.value = i, true, layout.Cell{Span: span.Slice(from, from)}
		start, found = from, true
	}
	if r.open >= 0 {
		r.value.Add(span.From(start))
	}
	return found
}

// labelEnding returns the longest unseen label that text ends with, or -1, and
// where it starts.
func (r *reading[T]) labelEnding(text string) (best, at int) {
	best, at = -1, len(text)
	for i := range r.labels {
		if r.seen[i] {
			continue
		}
		if n := layout.MatchLabelEnd(text, r.labels[i].Text); n >= 0 && len(text)-n < at {
			best, at = i, len(text)-n
		}
	}
	return best, at
}
