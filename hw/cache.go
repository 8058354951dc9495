package hw

import (
	"cmp"
	"fmt"
	"slices"
)

// CacheKind says what a cache holds.
type CacheKind string

// The kinds of cache.
const (
	CacheInstruction CacheKind = "instruction"
	CacheData        CacheKind = "data"
	CacheUnified     CacheKind = "unified"
)

// Scope says what has a cache to itself.
type Scope string

// The scopes of a cache.
const (
	PerCore  Scope = "core"
	PerGroup Scope = "group" // of [Cache.SharedBy] cores
	PerChip  Scope = "chip"
)

// A Cache is one level and kind of a processor's cache.
type Cache struct {
	Level int       `json:"level,omitempty"`
	Kind  CacheKind `json:"kind,omitempty"`
	Size  Bytes     `json:"size_bytes,omitempty"` // in each Scope
	Scope Scope     `json:"scope,omitempty"`

	// Segment is the size of each part of a divided cache: 32 MiB in
	// "256 MB per chip, 32 MB shared / 8 cores".
	Segment Bytes `json:"segment_bytes,omitempty"`
	// SharedBy is the number of cores that share a segment or form a group.
	SharedBy int `json:"shared_by,omitempty"`
}

// String returns a line such as "L1 data 48 KiB per core".
func (c Cache) String() string {
	kind, scope := string(c.Kind), stated("per %s", c.Scope)
	if c.Kind == CacheUnified {
		kind = ""
	}
	shared := stated("per %d cores", c.SharedBy)
	if c.SharedBy == 1 {
		shared = "per core"
	}
	switch {
	case c.Scope == PerGroup:
		scope = shared
	case c.Segment != 0:
		scope = join(" ", scope, fmt.Sprintf("(%v %s)", c.Segment, cmp.Or(shared, "segments")))
	}
	return join(" ", stated("L%d", c.Level), kind, stated("%v", c.Size), scope)
}

// ParseCaches reads caches from text such as "32 KB I + 48 KB D on chip per
// core". They are of the given level unless the text names another. With level
// 0, only the sizes that it names a level for are read, as in "8 MB L3".
func ParseCaches(level int, s string) []Cache {
	ts := scan(s)
	var caches []Cache
	joined := 0 // the first of the caches that plus signs join to this one
	for before, i := 0, ts.nextCacheSize(0); i < len(ts); {
		end := ts.nextCacheSize(i + 3)
		c := ts.cache(i, end)
		isPart := (c.Scope == PerGroup || c.Scope == PerCore) && c.Kind == "" && c.Level == 0
		if last := len(caches) - 1; isPart && last >= 0 && caches[last].Scope == PerChip && caches[last].Segment == 0 {
			// It only says how the chip's cache is split.
			caches[last].Segment, caches[last].SharedBy = c.Size, max(c.SharedBy, 1)
		} else {
			if ts.text(i-1) != "+" {
				joined = len(caches)
			}
			c.Level = ts.cacheLevel(before, i, end)
			if caches == nil {
				caches = make([]Cache, 0, 2)
			}
			caches = append(caches, c)
			shareAcrossPlus(caches[joined:])
		}
		before, i = i, end
	}
	for i := range caches {
		caches[i].Level = cmp.Or(caches[i].Level, level)
	}
	if caches = slices.DeleteFunc(caches, func(c Cache) bool { return c.Level <= 0 }); len(caches) == 0 {
		return nil
	}
	return caches
}

// shareAcrossPlus lets the two halves of "L1 32 KB I + 32 KB D per core" share
// the level and scope that only one of them names.
func shareAcrossPlus(caches []Cache) {
	if len(caches) < 2 {
		return
	}
	a, b := &caches[len(caches)-2], &caches[len(caches)-1]
	a.Level, b.Level = cmp.Or(a.Level, b.Level), cmp.Or(b.Level, a.Level)
	if a.Scope == "" && a.Level == b.Level {
		a.Scope, a.SharedBy = b.Scope, b.SharedBy
	}
}

// cacheUnit also knows the units that have the kind glued on: "8KBD".
func cacheUnit(w string) Bytes {
	switch w {
	case "kbi", "kbd":
		return KiB
	case "mbi", "mbd":
		return MiB
	}
	return memoryUnit(w)
}

// nextCacheSize returns the index of the next size, or the end. A trace cache
// is measured in micro-operations, which are no size.
func (ts tokens) nextCacheSize(i int) int {
	for ; i < len(ts); i++ {
		unit := i + 2
		if ts.text(unit) == "(" && ts.text(unit+2) == ")" && ts.is(unit+3, "micro", "uops") { // "12K(I) micro-ops"
			unit += 3
		}
		if quantity(ts, i, cacheUnit) > 0 && !ts.is(unit, "micro", "uops", "uop", "ops", "u") {
			return i
		}
	}
	return len(ts)
}

// cache reads the size at token i and the words after it, up to end.
func (ts tokens) cache(i, end int) Cache {
	c := Cache{Size: quantity(ts, i, cacheUnit)}
	if total := scale(float64(ts.times(i-2)), c.Size); total > c.Size { // "2 x 6 MB"
		c.Size, c.Segment = total, c.Size
	}
	var code, data bool
	for j := i + 1; j < end && !ts.is(j, ",", ";"); j++ {
		switch ts[j].text {
		case "i", "kbi", "mbi", "instruction", "instructions", "icache":
			code = true
		case "d", "kbd", "mbd", "data", "dcache":
			data = true
		case "unified":
			code, data = true, true
		case "per", "/", "by", "each", "chip":
			if c.Scope == "" {
				c.Scope, c.SharedBy = ts.scope(j + 1)
			}
		case "l":
			c.Level = cmp.Or(c.Level, ts.levelAt(j))
		}
	}
	switch {
	case code && data:
		c.Kind = CacheUnified
	case code:
		c.Kind = CacheInstruction
	case data:
		c.Kind = CacheData
	}
	return c
}

// scope reads "core", "chip" or "4 cores" at token i.
func (ts tokens) scope(i int) (Scope, int) {
	switch ts.text(i) {
	case "core":
		return PerCore, 0
	case "chip", "chips", "chipp", "socket", "processor":
		return PerChip, 0
	}
	switch n := ts.whole(i); {
	case n == 0 || !ts.is(ts.next(i), "core", "cores"):
		return "", 0
	case n == 1:
		return PerCore, 0
	default:
		return PerGroup, n
	}
}

// levelAt reads "L3" or "level 3" at token i.
func (ts tokens) levelAt(i int) int {
	if ts.is(i, "l", "level") && ts.is(i+1, "1", "2", "3", "4") {
		return int(ts[i+1].value)
	}
	return 0
}

// cacheLevel returns the level named for the size at token i, between the
// sizes at before and end. Names lead in "L2 1 MB L3 8 MB" and follow in
// "1 MB L2 8 MB L3"; the first in the clause shows which.
func (ts tokens) cacheLevel(before, i, end int) int {
	start := i
	for start > 0 && !ts.is(start-1, ",", ";") {
		start--
	}
	for j := start; j <= i && quantity(ts, j, cacheUnit) == 0; j++ {
		if ts.levelAt(j) > 0 {
			return ts[max(start, before):i].firstLevel()
		}
	}
	return ts[i:end].firstLevel()
}

func (ts tokens) firstLevel() int {
	for i := 0; i < len(ts) && !ts.is(i, ",", ";"); i++ {
		if level := ts.levelAt(i); level > 0 {
			return level
		}
	}
	return 0
}
