package table

import "strings"

const (
	// memoBytes bounds the text that one memo holds. A full memo starts again.
	memoBytes = 512 << 10
	// entryBytes is charged for each entry, so that short ones are bounded too.
	entryBytes = 64
)

// memo remembers what the cells of one field were read as. A table repeats a few processors,
// caches and dates over thousands of rows, and reading each anew would take several times as long.
type memo struct {
	values map[string]any
	bytes  int
	// Tables are sorted, so a cell often repeats the one above.
	lastCell string
	last     any
}

func (r *row) memo(i int) *memo { return &r.memos[r.header.columns[i].order] }

// recall returns parse(cell), which is shared: pass a slice through [own] before it goes into a result.
func recall[V any](m *memo, cell string, parse func(string) V) V {
	if m.last == nil || m.lastCell != cell {
		m.lastCell, m.last = cell, m.values[cell]
	}
	if m.last == nil {
		if m.values == nil || m.bytes > memoBytes {
			m.values, m.bytes = map[string]any{}, 0
		}
		// Parsing a copy keeps the value from holding on to the row that the cell is part of.
		cell = strings.Clone(cell)
		m.last = parse(cell)
		m.values[cell] = m.last
		m.bytes += len(cell) + entryBytes
	}
	return m.last.(V)
}

// own returns a copy of s with no room to spare, or nil if s is empty.
func own[S ~[]T, T any](s S) S {
	if len(s) == 0 {
		return nil
	}
	return append(make(S, 0, len(s)), s...)
}
