package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"regexp"
	"strings"

	"github.com/disclosure/disclosure/specresult"
)

// Record is a row of cells.
type Record []Cell

// Cell is the text of a cell, without its quotes and the space around it.
type Cell struct {
	Text         string
	Line, Column int // Column is 0 in a sheet that was opened as one column
}

// Position returns where the text starts.
func (c Cell) Position() specresult.Position {
	return specresult.Position{Line: c.Line, Column: c.Column}
}

// Trimmed returns r without the empty cells at its end.
func (r Record) Trimmed() Record {
	for len(r) > 0 && r[len(r)-1].Text == "" {
		r = r[:len(r)-1]
	}
	return r
}

// Text returns the text of cell i, or "" if there is none, as for the -1 of a column that a table lacks.
func (r Record) Text(i int) string {
	if uint(i) >= uint(len(r)) {
		return ""
	}
	return r[i].Text
}

// Splitter gives package csv one record at a time. Shown a whole table, it
// would let one unclosed quote swallow the rows below.
type Splitter struct {
	sheet     *Sheet
	keepSpace bool
	source    strings.Reader
	buffer    *bufio.Reader
	csv       *csv.Reader
	cells     Record
	open      bool // the last text ended inside quotes
}

// Splitter returns a splitter for one goroutine.
func (s *Sheet) Splitter() *Splitter { return &Splitter{sheet: s} }

func (s *Sheet) outerSplitter() *Splitter {
	return &Splitter{sheet: &Sheet{Separator: s.outer}, keepSpace: true}
}

// earlyQuote finds a closing quote with more of its cell after it: spaces, or
// the next link, since spec.org runs its link cells together.
var earlyQuote = regexp.MustCompile(`([^,;\t|])"( +|https?://[^",;\t|]*)([,;\t|]|$)`)

// Split divides the text of a record into cells, which are valid until the next
// call. The only error is [ErrOpenQuote], which concerns the last cell.
func (s *Splitter) Split(t Text) (Record, error) {
	texts, err := s.read(t.Text, false)
	if s.open = false; err != nil {
		if strings.TrimSpace(t.Text) == "" {
			return nil, nil
		}
		// A quote may be text, as in 2.5" disks. Read leniently, one that stays open takes in the next line.
		const nextLine = "\n\x00"
		fault, stray := len(texts), errors.Is(err, csv.ErrQuote)
		if stray {
			t.Text = earlyQuote.ReplaceAllString(t.Text, `$1$2"$3`)
		}
		texts, err = s.read(t.Text+nextLine, true)
		texts[len(texts)-1], s.open = strings.CutSuffix(texts[len(texts)-1], nextLine)
		if s.open {
			err = ErrOpenQuote
		} else if stray && fault < len(texts) && strings.Contains(texts[fault], string(s.sheet.Separator)+`"`) {
			texts, err = texts[:fault+1], ErrOpenQuote // it has run into the next cell
		}
	}
	s.cells = s.cells[:0]
	first, _ := s.csv.FieldPos(0)
	reached, rest := first, t.Text
	for i, untrimmed := range texts {
		line, column := s.csv.FieldPos(i)
		for ; reached < line; reached++ {
			_, rest, _ = strings.Cut(rest, "\n")
		}
		if column <= len(rest) && rest[column-1] == '"' {
			column++
		}
		text := untrimmed
		if n := len(text); n > 0 && min(text[0], text[n-1]) <= ' ' {
			text = strings.TrimSpace(text)
		}
		if s.sheet.outer != 0 {
			column = 0
		} else if len(text) < len(untrimmed) {
			column += strings.Index(untrimmed, text)
		}
		s.cells = append(s.cells, Cell{text, t.Line + line - first, column})
	}
	return s.cells, err
}

func (s *Splitter) read(text string, lenient bool) ([]string, error) {
	if s.csv == nil {
		s.buffer = bufio.NewReader(nil)
		s.csv = csv.NewReader(s.buffer) // which reads through this buffer, and adds none
		s.csv.Comma, s.csv.FieldsPerRecord, s.csv.ReuseRecord = rune(s.sheet.Separator), -1, true
	}
	// Trimming is slow, and matters only before a quote, which is an error without it.
	// Between tabs it would take an empty cell for space.
	mayTrim := !s.keepSpace && s.sheet.Separator != '\t'
	for trim := mayTrim && lenient; ; trim = true {
		s.source.Reset(text)
		s.buffer.Reset(&s.source)
		s.csv.LazyQuotes, s.csv.TrimLeadingSpace = lenient, trim
		if texts, err := s.csv.Read(); err == nil || trim == mayTrim {
			return texts, err
		}
	}
}

// endsOpen reports whether a line ends inside quotes. Most lines need not be split to tell.
func (s *Splitter) endsOpen(line string) bool {
	last := strings.LastIndexByte(line, '"')
	opensCell := last > 0 && line[last-1] == s.sheet.Separator
	if !opensCell && strings.Count(line, `"`)%2 == 0 {
		return false
	}
	_, _ = s.Split(Text{Text: line})
	return s.open
}

// startsRow reports whether a line is a row, and not the rest of a quoted cell.
func (s *Splitter) startsRow(line string, isRow func(cells int) bool) bool {
	_, after, quoted := strings.Cut(strings.ReplaceAll(line, `""`, ""), `"`)
	if after = strings.TrimLeft(after, " "); quoted && (after == "" || after[0] == s.sheet.Separator) {
		return false
	}
	record, _ := s.Split(Text{Text: line})
	return isRow(len(record))
}

// unwrap returns the line that a spreadsheet took for a cell, or cut at its own separator.
func (s *Splitter) unwrap(line string) string {
	texts, _ := s.read(line, true)
	separator := string(s.sheet.Separator)
	return strings.TrimRight(strings.Join(texts, separator), separator)
}
