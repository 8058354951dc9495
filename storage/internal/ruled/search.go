package ruled

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/internal/layout"
)

// reading is one way to read the words so far. It ends with a piece of a cell.
type reading struct {
	state
	cost     int32
	from, to int32 // the words of the piece
	above    int32 // the reading before the piece, in search.kept
	opens    bool  // the piece starts a record
}

// state is what decides how a reading can continue. Of two readings in one state, only the cheaper is kept.
type state struct {
	records int32
	column  uint8
	first   bool              // on the first line of a record
	used    [maxColumns]uint8 // the width of each cell's latest piece; 0 once it has ended
	last    [maxColumns]int32 // that piece's last word
}

type search struct {
	Ruler
	columns []Content
	known   Phrases
	spans   []layout.Span
	words   []token
	waiting [][]reading // by the word that they reach
	kept    []reading
}

// prune returns the best readings that reach a word.
func (s *search) prune(at int) []reading {
	all := s.waiting[at]
	s.waiting[at] = nil
	slices.SortFunc(all, func(a, b reading) int { return cmp.Compare(a.cost, b.cost) })
	best := all[:0]
	for _, r := range all {
		if len(best) == beamWidth || r.cost > all[0].cost+beamMargin {
			break
		}
		if !slices.ContainsFunc(best, func(b reading) bool { return b.state == r.state }) {
			best = append(best, r)
		}
	}
	return best
}

// extend tries each column that the word at could stand in.
func (s *search) extend(r reading, at int) {
	n := len(s.columns)
	for c := int(r.column) + 1; r.first && c < n; c++ {
		s.startCell(r, c, at, false)
		r.cost += costMisfit
	}
	if r.first {
		r.first, r.column = false, uint8(n-1)
	}
	// Cells that are passed over, on this line or the next, have ended.
	for i := range n {
		c := (int(r.column) + 1 + i) % n
		s.continueCell(r, c, at)
		s.closeCell(&r, c)
	}
	s.startRecord(r, at)
}

func (s *search) closeCell(r *reading, c int) {
	if r.used[c] > 0 && s.words[r.last[c]].dangling {
		r.cost += costDangling
	}
	r.used[c], r.last[c] = 0, 0
}

func (s *search) startRecord(r reading, at int) {
	r.records++
	r.first = true
	r.cost += costRecord
	s.startCell(r, 0, at, true)
}

func (s *search) startCell(r reading, c, at int, opens bool) {
	w := &s.words[at]
	fits := false
	switch s.columns[c] {
	case Serial:
		if w.Text != strconv.Itoa(int(r.records)) {
			return
		}
		r.cost += gainSerial
	case Figure:
		fits = w.figure
	case Code:
		fits = !w.figure && w.width <= 3
	case Name:
		fits = !w.figure && strings.ContainsAny(w.bare, "._/")
	case Setting:
		fits = w.figure || slices.Contains([]string{"on", "off", "true", "false", "enabled", "disabled"}, w.bare)
	case Phrase, Prose:
		startsPhrase := at+1 < len(s.words) && s.words[at+1].paired
		if unicode.IsLower(rune(w.Text[0])) || (w.bare == "#" && !startsPhrase) {
			r.cost += costLowerStart
		}
	}
	if fits {
		r.cost += gainFit
	} else if s.columns[c] == Figure || s.columns[c] == Code {
		r.cost += costMisfit
	}
	s.place(r, c, at, opens)
}

func (s *search) continueCell(r reading, c, at int) {
	w, used := &s.words[at], int(r.used[c])
	if used == 0 || used+1+w.width <= s.widths[c] {
		return
	}
	above := &s.words[r.last[c]]
	switch adjacent := int(r.last[c]) == at-1; {
	case adjacent && w.paired:
		r.cost += gainPair
	case !adjacent && s.known.join(above.bare, w.bare):
		r.cost += gainJoin
	case above.width == s.widths[c] && (s.columns[c] == Name || s.columns[c] == Setting):
		r.cost += gainJoin // an identifier that fills its column was most likely broken
	case strings.HasSuffix(above.Text, "."):
		r.cost++
	}
	if s.columns[c] != Prose {
		r.cost += costNarrowLine
	}
	s.place(r, c, at, false)
}

// place adds a reading for each run of words from at that fits column c.
func (s *search) place(r reading, c, at int, opens bool) {
	r.column, r.from, r.opens = uint8(c), int32(at), opens
	used := -1
	for i := at; i < len(s.words); i++ {
		if used += 1 + s.words[i].width; used > s.widths[c] {
			return
		}
		if s.words[i].typical[c] {
			r.cost += gainTypical
		}
		if i > at {
			r.cost += s.nextWordCost(c, i)
		}
		r.to = int32(i + 1)
		if !s.columns[c].OneWord() {
			r.used[c], r.last[c] = uint8(used), int32(i)
		}
		if s.waiting[i+1] = append(s.waiting[i+1], r); s.columns[c].OneWord() {
			return
		}
	}
}

// nextWordCost is that of word i, after the word before it on a line of column c.
func (s *search) nextWordCost(c, i int) (cost int32) {
	if s.columns[c] != Prose {
		cost += costNarrowWord
	}
	switch {
	case endsInHyphen(s.words[i-1].Text):
		cost += costDangling // only a wrap puts a space there
	case s.words[i].paired:
		cost += gainPair
	}
	return cost
}

// records replays the pieces of a reading.
func (s *search) records(end reading) []Record {
	pieces := []reading{end}
	for end.above >= 0 {
		end = s.kept[end.above]
		pieces = append(pieces, end)
	}
	slices.Reverse(pieces)

	var records []Record
	for len(pieces) > 0 {
		n := 1
		for n < len(pieces) && !pieces[n].opens {
			n++
		}
		from, to := pieces[0].from, pieces[n-1].to
		w := wrapped{cells: make([]layout.Cell, len(s.columns)), printed: layout.Cell{Span: s.span(from, to)}}
		for _, piece := range pieces[:n] {
			w.cells[piece.column].Add(s.span(piece.from, piece.to))
		}
		if int(to-from) != len(s.columns) || !pieces[n-1].first || n != len(s.columns) {
			w.guess = "the white space between its cells is lost, so they are the likeliest that fit the columns"
		}
		records, pieces = w.close(records, s.Ruler), pieces[n:]
	}
	return records
}

func (s *search) span(from, to int32) layout.Span { return Join(s.spans[from:to]) }
