// Package sheet reads CSV as spreadsheets save it: with any separator, with
// decimal commas, opened as one column, and with months made into days.
package sheet

import (
	"errors"
	"iter"
	"strings"
	"sync"

	"github.com/disclosure/disclosure/specresult"
)

// Separators are what may stand between cells.
const Separators = ",;\t|"

// ErrOpenQuote is the error of a record whose quote is never closed.
var ErrOpenQuote = errors.New("a quote is not closed")

// Sheet is the way in which one file was saved. It is safe for concurrent use.
type Sheet struct {
	Separator byte
	// Whole, if set, names the columns whose figures have no decimals, and so show the thousands separator.
	Whole func(column int) bool

	outer byte // the separator of a spreadsheet that took each line for one cell, or 0
	mark  func() byte
}

// Detect learns the way from the header, which is the first line that holds word, and from the lines below it.
func Detect(text, word string) *Sheet {
	const sampleSize = 48 << 10
	before, _, _ := strings.Cut(text, word)
	if text = text[strings.LastIndexByte(before, '\n')+1:]; len(text) > sampleSize {
		text = text[:strings.LastIndexByte(text[:sampleSize], '\n')+1]
	}
	s, most := &Sheet{Separator: ','}, 1
	for _, separator := range []byte(Separators) {
		if n := (&Sheet{Separator: separator}).width(text); n > most {
			s.Separator, most = separator, n
		}
	}
	for _, outer := range []byte(";,\t") {
		for _, separator := range []byte(",;") {
			if tried := (&Sheet{Separator: separator, outer: outer}); s.outer == 0 && tried.isOneColumn(text) && tried.width(text) >= max(most, 2) {
				s = tried
			}
		}
	}
	s.mark = sync.OnceValue(func() byte { return s.survey(text) })
	return s
}

// width returns the number of cells in the first record.
func (s *Sheet) width(text string) int {
	for record, err := range s.Records(text) {
		if err != nil {
			break
		}
		return len(record)
	}
	return 0
}

// isOneColumn reports whether every line is well quoted for the outer separator,
// and the header or a quote inside a cell shows that this is no accident.
func (s *Sheet) isOneColumn(text string) bool {
	outer, changed := s.outerSplitter(), false
	for line := range strings.SplitSeq(text, "\n") {
		if _, err := outer.read(line, false); err != nil && line != "" {
			return false
		}
		changed = changed || strings.HasPrefix(line, `"`) && strings.Contains(line, string(s.Separator)+`""`)
	}
	header, _, _ := strings.Cut(text, "\n")
	record, _ := outer.Split(Text{Text: header})
	return len(record.Trimmed()) == 1 && (changed || record[0].Text != strings.TrimSpace(header))
}

// Records yields the records of a text, without the empty cells at their ends, and no blank
// one. A record is valid until the next. The only error is [ErrOpenQuote], which comes with its record.
func (s *Sheet) Records(text string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		s.Padded(text)(func(r Record, err error) bool { return yield(r.Trimmed(), err) })
	}
}

// Padded is [Sheet.Records] with the empty cells at their ends.
func (s *Sheet) Padded(text string) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		lines := func(yield func(specresult.Line, error) bool) {
			n := 0
			for line := range strings.SplitSeq(text, "\n") {
				if n++; !yield(specresult.Line{Text: line, Number: n}, nil) {
					return
				}
			}
		}
		splitter := s.Splitter()
		// Markdown has no quoting, so that a quote in its prose opens no cell.
		s.Texts(lines, len(text), func(int) bool { return s.Separator == '|' })(func(t Text, _ error) bool { // these lines have no errors
			record, err := splitter.Split(t)
			return len(record.Trimmed()) == 0 || yield(record, err)
		})
	}
}

// Text is the text of a record.
type Text struct {
	Text string
	Line int // its first
}

// Texts gathers lines into records, and passes on their errors.
//
// A quote that is open at the end of a line may belong to a cell of several lines, or to a
// damaged row. So that such a row loses no other, its record ends after most bytes, or before
// a line that does not close the quote and has the cells of a row.
func (s *Sheet) Texts(lines iter.Seq2[specresult.Line, error], most int, isRow func(cells int) bool) iter.Seq2[Text, error] {
	return func(yield func(Text, error) bool) {
		splitter, outer := s.Splitter(), s.outerSplitter()
		var open strings.Builder
		first := 0
		flush := func() bool {
			defer open.Reset()
			return open.Len() == 0 || yield(Text{open.String(), first}, nil)
		}
		for line, err := range lines {
			line.Text = strings.TrimRight(line.Text, " ") // after a quote, that would leave its cell open
			if strings.HasPrefix(line.Text, "```") {      // Markdown's fence around pasted text
				line.Text = ""
			} else if s.outer != 0 {
				line.Text = outer.unwrap(line.Text)
			}
			if open.Len() > 0 {
				ends := err != nil || open.Len() > most || splitter.startsRow(line.Text, isRow)
				if !ends {
					open.WriteString("\n" + line.Text)
				}
				if (ends || !splitter.endsOpen(`"`+line.Text)) && !flush() {
					return
				}
				if !ends {
					continue
				}
			}
			if err == nil && splitter.endsOpen(line.Text) {
				open.WriteString(line.Text)
				first = line.Number
			} else if !yield(Text{line.Text, line.Number}, err) {
				return
			}
		}
		flush()
	}
}
