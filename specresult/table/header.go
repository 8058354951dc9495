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
	known     int // how many of them have a field
	padded    int // the number of cells in a row, with empty ones at the end
	at        [fieldCount]int
	levels    []levelColumns // by falling target
	links     []int
	repeating []int   // the columns that repeat an earlier one
	metrics   []field // those of metricFields that it has
	// Columns from glued to glued+spare hold links, and a row may have as few
	// as one cell for all of them.
	glued, spare int
	memoryUnit   hw.Bytes // if the column's name gives it
}

type column struct {
	label, key string
	field      field
	repeats    int // an earlier column of the same meaning, or -1
}

// levelColumns are the columns of one load level, or -1.
type levelColumns struct {
	target int
	at     [fRatio - fOps + 1]int
}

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
		if f, _ := fieldNamed(canonicalName(name)); f != unknownField && len(name) < len(line) {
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
			if h.at[fMaxJOPS] >= 0 && max(h.at[fLabel], h.at[fDate]) >= 0 && h.links == nil {
				return nil // someone's own runs
			}
			s.Whole = func(i int) bool { return i < len(h.columns) && h.columns[i].field.inThousands() }
			continue
		}
		// Some programs end each row, but not the header, with a separator.
		if rows++; rows == 1 && len(rec.Trimmed()) <= len(h.columns) {
			h.padded = max(h.padded, len(rec))
		}
		if h.isOfSPEC() || suiteOf(rec.Text(h.at[fBenchmark])).known {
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
	h := &header{sheet: s, code: code, padded: len(rec), columns: make([]column, len(rec.Trimmed()))}
	for f := range h.at {
		h.at[f] = -1
	}
	first := make(map[string]int, len(h.columns)) // by key
	for i := range h.columns {
		c := h.addColumn(i, plain.Squeeze(rec.Text(i)), canonicalName(rec.Text(i)))
		if earlier, repeated := first[c.key]; repeated {
			c.key += "_" + strconv.Itoa(i+1)
			if c.field != unknownField && c.field != fLink {
				c.repeats, h.repeating = earlier, append(h.repeating, i)
			}
		} else {
			first[c.key] = i
		}
		h.columns[i] = c
		if c.field != unknownField {
			h.known++
		}
	}
	_, hasVariant := first["other.variant"]
	_, hasValidity := first["other.validity"]
	// A table with a variant is not spec.org's. With a validity too it is package export's, whose rows would lose what it knew.
	if code == "" && (h.known < 2 || hasVariant || hasValidity) || hasVariant && h.at[fStatus] >= 0 && strings.EqualFold(rec.Text(1), "path") {
		return nil
	}
	for _, f := range metricFields {
		if h.at[f] >= 0 {
			h.metrics = append(h.metrics, f)
		}
	}
	slices.SortFunc(h.levels, func(a, b levelColumns) int { return cmp.Compare(b.target, a.target) })
	return h
}

// addColumn notes where a column stands. Of two that mean the same, the first counts.
func (h *header) addColumn(i int, label, name string) column {
	f, target := fieldNamed(name)
	if h.code != "" {
		f = ownField(label, h.code)
	}
	c := column{label: label, key: fields[f].key, field: f, repeats: -1}
	switch {
	case f == unknownField:
		c.key = "other." + cmp.Or(plain.Slug(label), "column")
	case f.isLevel():
		c.key = levelKey(target, f)
		if at := &h.level(target).at[f-fOps]; *at < 0 {
			*at = i
		}
	case f == fLink:
		if len(h.links) == 0 {
			h.glued = i
		} else if i == h.glued+h.spare+1 && h.spare+1 < maxLinks {
			h.spare++
		}
		h.links = append(h.links, i)
	case f == fMemory && h.at[f] < 0:
		h.memoryUnit = map[string]hw.Bytes{"mb": hw.MiB, "gb": hw.GiB, "gib": hw.GiB}[strings.TrimPrefix(strings.TrimPrefix(name, "total"), "memory")]
	}
	if h.at[f] < 0 {
		h.at[f] = i
	}
	return c
}

func levelKey(target int, f field) string {
	return "levels." + strconv.Itoa(target) + "." + fields[f].key
}

func (h *header) level(target int) *levelColumns {
	i := slices.IndexFunc(h.levels, func(l levelColumns) bool { return l.target == target })
	if i < 0 {
		i, h.levels = len(h.levels), append(h.levels, levelColumns{target, [...]int{-1, -1, -1}})
	}
	return &h.levels[i]
}

// isOfSPEC reports whether the columns alone show that the table is SPEC's. Any table of
// measurements may have columns named "Benchmark", "System" and "Result".
func (h *header) isOfSPEC() bool {
	if h.at[fBenchmark] < 0 {
		return h.known >= 3 && 2*h.known > len(h.columns) && len(h.links)+len(h.levels) > 0
	}
	// Among hundreds of other words, a few of these names are chance.
	return h.known >= max(3, len(h.columns)/4) && slices.ContainsFunc(telling, func(f field) bool { return h.at[f] >= 0 })
}

// namesBenchmark reports whether the rows can be told to belong to a benchmark.
// Only SPECpower_ssj2008 has load levels, and it has no categories.
func (h *header) namesBenchmark() bool { return h.at[fBenchmark] >= 0 || len(h.levels) > 0 }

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
