package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
)

const (
	maxTitleLines  = 30 // that are not blank
	maxHeaderBytes = 16 << 10
	// maxLinks is how many link columns spec.org offers, and may run together.
	maxLinks = 3
)

// header says what each column of a table holds.
type header struct {
	sheet *sheet.Sheet
	line  int

	// These are for a table of someone's own runs.
	code      string // of the benchmark
	dateOrder string // rewrites a date with slashes as one with dots, if the column shows how

	columns   []column
	padded    int            // the number of cells in a row, with empty ones at the end
	first     map[string]int // the column of each key
	traits    trait          // of any column
	known     int            // how many columns have a field
	typed     []int          // the columns to read, in the order of their fields
	repeats   [][2]int       // an earlier column, and one that means the same
	levels    []levelColumns // by falling target
	benchmark int            // its column, or -1
	hasMain   bool           // a column may hold a benchmark's main metric
	// Columns from glued to glued+spare hold links, and a row may have as few
	// as one cell for all of them.
	glued, spare int
	memoryUnit   hw.Bytes // if the column's name gives it
}

type column struct {
	field
	label string
	order int // the index in fields
}

// levelColumns are the columns of one load level, or -1.
type levelColumns struct{ target, ops, watts, ratio int }

// at returns the first column with a key, or -1.
func (h *header) at(key string) int {
	if i, ok := h.first[key]; ok {
		return i
	}
	return -1
}

func (h *header) isWhole(i int) bool { return i < len(h.columns) && h.columns[i].traits&whole != 0 }

// findHeader returns the header of a result table, or nil if head does not
// start one. Title rows may come first.
func findHeader(head string) *header {
	for number, titles := 1, 0; head != "" && titles <= maxTitleLines; number++ {
		line, below, _ := strings.Cut(head, "\n")
		text := strings.Trim(line, ` "`+sheet.Separators)
		if strings.HasPrefix(text, "<") {
			return nil // markup
		}
		if text != "" {
			titles++
		}
		if len(text) <= maxHeaderBytes && mayBeHeader(text) {
			if h := readHeader(head); h != nil {
				h.line = number
				return h
			}
		}
		head = below
	}
	return nil
}

// mayBeHeader keeps detection cheap: most lines need not be split. A header whose
// first name has a line break, as on spec.org's listing page, shows only one word.
func mayBeHeader(line string) bool {
	if line = strings.ToLower(line); !plain.ContainsAny(line, "benchmark", "disclosure", "ops", "@") {
		return line == "hardware vendor"
	}
	for name := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(sheet.Separators, r) }) {
		if columnOf(canonicalName(name)).key != "" && len(name) < len(line) {
			return true
		}
	}
	return false
}

// readHeader returns the header that text starts with, or nil.
func readHeader(text string) (h *header) {
	s := sheet.Detect(text, "")
	rows := 0
	for rec, err := range s.Padded(text) {
		if h == nil {
			if h = newHeader(rec, s, ""); h == nil || err != nil {
				return nil
			}
			s.Whole = h.isWhole
			continue
		}
		// Some programs end each row, but not the header, with a separator.
		if rows++; rows == 1 && len(rec.Trimmed()) <= len(h.columns) {
			h.padded = max(h.padded, len(rec))
		}
		if h.isOfRuns(rec) {
			return nil
		} else if h.isOfSPEC() || suiteOf(rec.Text(h.benchmark)).known {
			return h
		}
	}
	if h == nil || !h.isOfSPEC() {
		return nil
	}
	return h
}

// newHeader reads rec as the names of columns. For a table of someone's own runs, code is the benchmark
// whose metrics count. For any other it is empty, and the header is nil unless two names are known.
func newHeader(rec record, s *sheet.Sheet, code string) *header {
	const maxColumns = 1000
	if len(rec) > maxColumns {
		return nil
	}
	h := &header{sheet: s, code: code, padded: len(rec), first: map[string]int{}}
	for _, cell := range rec.Trimmed() {
		h.add(plain.Squeeze(cell.Text))
	}
	// A table with a variant is not spec.org's. With a validity too it is package export's, whose rows would lose what it knew.
	hasVariant, hasValidity := h.at("other.variant") >= 0, h.at("other.validity") >= 0
	if code == "" && (h.known < 2 || hasVariant || hasValidity) || hasVariant && hasValidity && h.at("other.path") == 1 {
		return nil
	}
	slices.SortStableFunc(h.typed, func(a, b int) int { return cmp.Compare(h.columns[a].order, h.columns[b].order) })
	for target := 100; target >= 0 && h.traits&telling != 0; target-- {
		at := func(quantity string) int { return h.at(levelKey(target, quantity)) }
		if l := (levelColumns{target, at("ops"), at("watts"), at("ops_per_watt")}); max(l.ops, l.watts, l.ratio) >= 0 {
			h.levels = append(h.levels, l)
		}
	}
	h.benchmark = h.at(keyBenchmark)
	h.hasMain = max(h.at(keyResult), h.at(keyMaxJOPS), h.at("metrics.base"), h.at("metrics.peak")) >= 0
	return h
}

// add adds a column. Of two that mean the same, the first counts, unless they hold links.
func (h *header) add(label string) {
	i, name := len(h.columns), canonicalName(label)
	c := columnOf(name)
	if h.code != "" {
		c = ownColumn(label, h.code)
	}
	known, isLink := c.key != "", c.key == keyLink
	if c.label, h.traits = label, h.traits|c.traits; known {
		h.known++
	} else {
		c.key = "other." + cmp.Or(plain.Slug(label), "column")
	}
	earlier, repeated := h.first[c.key]
	switch {
	case isLink && !repeated:
		h.glued = i
	case isLink && i == h.glued+h.spare+1 && h.spare+1 < maxLinks:
		h.spare++
	case !isLink && repeated && known:
		c.read, h.repeats = nil, append(h.repeats, [2]int{earlier, i})
	case c.key == "sut.memory":
		h.memoryUnit = map[string]hw.Bytes{"mb": hw.MiB, "gb": hw.GiB, "gib": hw.GiB}[strings.TrimPrefix(strings.TrimPrefix(name, "total"), "memory")]
	}
	if repeated {
		c.key += "_" + strconv.Itoa(i+1)
	}
	if h.first[c.key], h.columns = i, append(h.columns, c); c.read != nil {
		h.typed = append(h.typed, i)
	}
}

// isOfSPEC reports whether the columns alone show that the table is SPEC's. Any table of
// measurements may have columns named "Benchmark", "System" and "Result".
func (h *header) isOfSPEC() bool {
	if h.benchmark < 0 {
		return h.known >= 3 && 2*h.known > len(h.columns) && (h.at(keyLink) >= 0 || h.levels != nil)
	}
	// Among hundreds of other words, a few of these names are chance.
	return h.known >= max(3, len(h.columns)/4) && h.traits&telling != 0
}

// isOfRuns reports whether the header and a row show that the table is for [RunsFormat].
func (h *header) isOfRuns(rec record) bool {
	switch code := rec.Text(h.benchmark); {
	case h.at(keyLink) >= 0:
		return false
	case h.at(keyMaxJOPS) >= 0: // which both kinds may have; spec.org has codes for the categories
		return h.traits&ofRuns != 0 || strings.Contains(code, "2015") && !suiteOf(code).known
	}
	return isOwnMetric(rec.Text(h.at("other.metric"))) || !h.hasMain && h.firstMetric() >= 0
}

// namesBenchmark reports whether the rows can be told to belong to a benchmark.
// Only SPECpower_ssj2008 has load levels, and it has no categories.
func (h *header) namesBenchmark() bool { return h.benchmark >= 0 || len(h.levels) > 0 }

// fits reports whether a whole row may have n cells.
func (h *header) fits(n int) bool { return len(h.columns)-h.spare <= n && n <= h.padded }

// align gives rec one cell for each column, and reports whether it could.
func (h *header) align(rec *record) bool {
	missing := len(h.columns) - len(*rec)
	if !h.fits(len(*rec)) || len(rec.Trimmed()) > len(h.columns) {
		return false
	}
	if missing > 0 {
		*rec = slices.Insert(*rec, h.glued+1+h.spare-missing, make(record, missing)...)
	}
	*rec = (*rec)[:len(h.columns)]
	return true
}

// describe names a column in a message.
func (h *header) describe(i int) string {
	if i < len(h.columns) && h.columns[i].label != "" {
		return "column " + plain.Quote(h.columns[i].label)
	}
	return "column " + strconv.Itoa(i+1)
}
