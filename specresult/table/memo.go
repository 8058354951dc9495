package table

import (
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/tuning"
)

// memos remember what cells were read as. A table repeats a few processors,
// caches and dates over thousands of rows.
// Reading each anew would take several times as long.
type memos struct {
	suites     memo[*suite]
	months     memo[month]
	cpus       memo[hw.CPU]
	cpuDetails memo[hw.CPU]
	clocks     memo[hw.Frequency]
	memory     [3]memo[memory]     // by the place of the unit in memoryUnits
	caches     [4]memo[[]hw.Cache] // by level
	dimms      memo[[]hw.DIMM]
	disks      memo[[]hw.Disk]
	nics       memo[[]hw.NIC]
	supplies   memo[[]hw.PowerSupply]
	options    memo[tuning.CommandLine]
	bindings   memo[[]tuning.Binding]
}

const (
	// memoBytes bounds the text that one memo holds. A full memo starts again.
	memoBytes = 512 << 10
	// entryBytes is charged for each entry, so that short ones are bounded too.
	entryBytes = 64
)

// memo remembers the results of one function of a cell. What it returns is
// shared: pass a slice through [own] before it goes into a result.
type memo[V any] struct {
	entries map[string]*memoEntry[V]
	last    *memoEntry[V] // tables are sorted, so a cell often repeats the one above
	bytes   int
}

type memoEntry[V any] struct {
	cell  string
	value V
}

// get returns parse(cell).
func (m *memo[V]) get(cell string, parse func(string) V) V {
	if m.last == nil || m.last.cell != cell {
		m.last = m.entries[cell]
	}
	if m.last == nil {
		if m.entries == nil || m.bytes > memoBytes {
			m.entries, m.bytes = map[string]*memoEntry[V]{}, 0
		}
		// Parsing a copy keeps the value from holding on to the row that the cell is part of.
		cell = strings.Clone(cell)
		m.last = &memoEntry[V]{cell, parse(cell)}
		m.entries[cell] = m.last
		m.bytes += len(cell) + entryBytes
	}
	return m.last.value
}

// own returns a copy of s with no room to spare, or nil if s is empty.
func own[S ~[]T, T any](s S) S {
	if len(s) == 0 {
		return nil
	}
	return append(make(S, 0, len(s)), s...)
}
