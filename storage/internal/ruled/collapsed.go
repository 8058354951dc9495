package ruled

import (
	"slices"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
)

// Phrases are the words and pairs of words that a document uses outside its
// tables. They are evidence of which words of a table belong together.
type Phrases map[[2]string]bool

// Add records the phrases of a text.
func (p Phrases) Add(text string) {
	before := ""
	for word := range strings.FieldsSeq(text) {
		word = bareWord(word)
		p[[2]string{before, word}] = true
		if strings.Contains(word, "-") {
			p[[2]string{"", word}] = true
		}
		before = word
	}
}

// join reports whether the document has b after a, or the two as one hyphenated word.
func (p Phrases) join(a, b string) bool {
	return p[[2]string{a, b}] || (endsInHyphen(a) && p[[2]string{"", a + b}])
}

// bareWord drops case and punctuation, and makes all small numbers one word.
func bareWord(word string) string {
	word = strings.Trim(word, `,.;:()"`)
	if word != "" && len(word) <= 4 && strings.Trim(word, "0123456789.") == "" {
		return "#"
	}
	return strings.ToLower(word)
}

// Evidence is what helps to tell the cells of a collapsed table apart.
type Evidence struct {
	Phrases Phrases
	// Typical holds, for each of the first columns, how its usual words start, in lower case.
	Typical [][]string
}

// What makes one reading of collapsed text likelier than another. Lower is likelier.
const (
	costRecord     = 3  // another record
	costNarrowWord = 1  // another word in a column that is not prose
	costNarrowLine = 2  // another line in such a column
	costLowerStart = 2  // a phrase that starts in lower case, or with a bare number
	costDangling   = 5  // a cell that ends in a hyphen, a comma or "with"
	costMisfit     = 9  // an empty cell, or a word where a figure belongs
	gainSerial     = -8 // the next record's number
	gainFit        = -3 // a word of the shape that its column holds
	gainTypical    = -3 // a word that is usual in its column
	gainPair       = -2 // two words in a row that the document has together
	gainJoin       = -4 // the same, with words of other cells between them
)

const (
	maxColumns = 8
	maxWidth   = 132 // of a table, in characters
	beamWidth  = 32  // readings kept at each word
	beamMargin = 20  // how far behind the best they may be
)

// Reflow reads the records of a table that has lost its white space. The words
// of each printed line still come in column order, and a cell only wraps when
// its next word does not fit, but many readings satisfy that. Reflow searches
// for the likeliest, and says that it is a guess. It reports false if the words
// fit the columns in no way, or if the table is wider than any page.
//
// Time and memory are linear in the words, at about 2 KB for each.
func (r Ruler) Reflow(words []layout.Span, columns []Content, e Evidence) ([]Record, bool) {
	if n := len(columns); len(words) == 0 || n > maxColumns || r.starts[n-1]+r.widths[n-1]-r.starts[0] > maxWidth {
		return nil, len(words) == 0
	}
	s := search{Ruler: r, columns: columns, known: e.Phrases, spans: words, words: make([]token, len(words))}
	for i, w := range words {
		s.words[i] = newToken(w)
		s.words[i].paired = i > 0 && s.known.join(s.words[i-1].bare, s.words[i].bare)
		for c, typical := range e.Typical {
			s.words[i].typical[c] = slices.ContainsFunc(typical, func(start string) bool { return strings.HasPrefix(s.words[i].bare, start) })
		}
	}
	s.waiting = make([][]reading, len(words)+1)
	s.startRecord(reading{above: -1}, 0)
	for at := 1; at < len(words); at++ {
		for _, kept := range s.prune(at) {
			kept.above, s.kept = int32(len(s.kept)), append(s.kept, kept)
			s.extend(kept, at)
		}
	}
	best, found := reading{}, false
	for _, end := range s.waiting[len(words)] {
		for c := range columns {
			s.closeCell(&end, c)
		}
		if end.first {
			end.cost += int32(costMisfit * (len(columns) - 1 - int(end.column)))
		}
		if !found || end.cost < best.cost {
			best, found = end, true
		}
	}
	if !found {
		return nil, false
	}
	return s.records(best), true
}

// token is a word, with what the search asks about it.
type token struct {
	layout.Span
	bare     string
	width    int
	figure   bool
	dangling bool // no cell is likely to end with it
	paired   bool // the document has it after the word before
	typical  [maxColumns]bool
}

func newToken(word layout.Span) token {
	t := token{Span: word, bare: bareWord(word.Text), width: width(word.Text)}
	t.figure = plain.Absent(word.Text) || (unicode.IsDigit(rune(word.Text[0])) && strings.Trim(word.Text, "0123456789.,") == "")
	switch t.bare {
	case "a", "an", "and", "for", "in", "of", "per", "the", "to", "under", "with":
		t.dangling = true
	default:
		t.dangling = endsInHyphen(word.Text) || strings.HasSuffix(word.Text, ",")
	}
	return t
}
