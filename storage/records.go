package storage

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/storage/internal/ruled"
)

// table is the shape of one of a report's tables.
type table struct {
	columns []ruled.Content
	// lastTitle ends the header, where no ruler does.
	lastTitle string
	// typical holds how the usual words of each column start, for collapsed text.
	typical [][]string
}

func tableOf(lastTitle string, columns ...ruled.Content) table {
	return table{columns: columns, lastTitle: lastTitle}
}

// reflowBudget bounds the search for the cells of collapsed tables, in words for
// each report. A report of a large cluster has a few thousand.
const reflowBudget = 20_000

// record is a row of a table that is kept in the Source, and ready to be typed.
type record struct {
	ruled.Record
	key string
	b   *form.Reader
}

func (r record) value(column int) form.Value { return r.b.Value(r.key, r.Cells[column]) }
func (r record) text(column int) string      { return r.value(column).Text() }
func (r record) count(column int) int        { return r.value(column).Count() }

// readTable appends a typed value to a list for each row of a table. The key of
// a row is that of the list, with the index that the value gets.
func readTable[T any](p *reportReader, key string, t table, rows []form.Row, list *[]T, typed func(record) T) {
	for _, r := range p.records(key, t, rows) {
		cells := r.Cells
		if t.columns[0] == ruled.Serial {
			cells = cells[1:]
		}
		if !slices.ContainsFunc(cells, func(c form.Span) bool { return !plain.Absent(c.Text) }) {
			p.Keep(key+".other", "", r.Printed)
			continue
		}
		v := p.Keep(form.RowKey(key, len(*list)), "", r.Printed)
		if p.rows[v.Key] = r.Printed.Span; r.Guess != "" {
			p.Guess(v.Key, r.Printed.Span, "%s", r.Guess)
		}
		*list = append(*list, typed(record{Record: r, key: v.Key, b: p.Reader}))
	}
}

// records divides a table into rows and cells, by the best evidence that the rendering has.
func (p *reportReader) records(key string, t table, rows []form.Row) []ruled.Record {
	ruler, body, hasRuler := ruled.FindRuler(rows, len(t.columns))
	if !hasRuler {
		return p.unruled(key, t, rows)
	}
	if records, ok := ruler.Cut(body, t.columns); ok {
		return records
	}
	words := wordsOf(body)
	if p.reflowed += len(words); p.reflowed <= reflowBudget {
		if records, ok := ruler.Reflow(words, t.columns, ruled.Evidence{Phrases: p.knownPhrases(), Typical: t.typical}); ok {
			return records
		}
	}
	p.keepUnread(key, body)
	return nil
}

func (p *reportReader) keepUnread(key string, rows []form.Row) {
	if len(rows) > 0 {
		v := p.Keep(key+".other", "", asCell(rows))
		p.Diagnose(v.Key, v.Cell.Span, "the text %s is not read as rows of this table", plain.Quote(v.Cell.Text))
	}
}

// knownPhrases returns the phrases of the report's prose and headings.
func (p *reportReader) knownPhrases() ruled.Phrases {
	if p.phrases != nil {
		return p.phrases
	}
	const mostBytes = 256 << 10
	p.phrases = ruled.Phrases{}
	for _, usual := range [...]string{
		"operating system", "file system", "storage node", "storage server", "storage controller", "load generator",
		"Red Hat Enterprise Linux", "RAID 6", "8 core", "8 cores", "2 GHz", "8 GB", "8 GiB", "8 TB", "10 GbE",
	} {
		p.phrases.Add(usual)
	}
	read := 0
	for _, s := range p.Parts {
		p.phrases.Add(s.Title)
		if !plain.ContainsAny(s.Title, "Notes", "Dataflow", stableTitle, productTitle) {
			continue
		}
		for _, row := range s.Rows {
			if read += len(row.First().Text); read <= mostBytes {
				p.phrases.Add(row.First().Text)
			}
		}
	}
	return p.phrases
}

// unruled reads the rows of a page, or of a page that was pasted as text.
func (p *reportReader) unruled(key string, t table, rows []form.Row) []ruled.Record {
	header := slices.IndexFunc(rows, func(r form.Row) bool {
		return strings.HasSuffix(strings.TrimRight(r.Text(), " |"), t.lastTitle)
	})
	if header < 0 {
		p.keepUnread(key, rows)
		return nil
	}
	stacked := rows[header].Is(t.lastTitle) // a line for each cell
	var records []ruled.Record
	for rows = rows[header+1:]; len(rows) > 0; {
		cells, n := t.nextRow(rows, len(records)+1, stacked)
		r := ruled.Record{Cells: cells, Printed: asCell(rows[:n])}
		if len(cells) != len(t.columns) {
			r.Cells, r.Guess = undivided(t, wordsOf(rows[:n]))
		}
		records, rows = append(records, r), rows[n:]
	}
	return records
}

// nextRow returns the cells of the row with a number, and how many lines hold
// them. A cell may hold a line break, which only the next number tells from a new row.
func (t table) nextRow(rows []form.Row, number int, stacked bool) (cells []form.Span, n int) {
	next := strconv.Itoa(number + 1)
	for cells, n = cellsOf(rows[0]), 1; n < len(rows) && !rows[n].Closed; n++ {
		more := cellsOf(rows[n])
		word, _, _ := strings.Cut(more[0].Text, " ")
		short := stacked && len(cells) < len(t.columns)
		if !short && (word == next || t.columns[0] != ruled.Serial) {
			break
		}
		cells = append(cells, more...)
	}
	return cells, n
}

// cellsOf returns the cells of a row. In a line of text, wide gaps divide them.
func cellsOf(row form.Row) (cells []form.Span) {
	if line, from := row.Whole(), 0; len(row.Cells) == 1 {
		for _, gap := range cellGap.FindAllStringIndex(line.Text, -1) {
			cells, from = append(cells, line.Slice(from, gap[0])), gap[1]
		}
		return append(cells, line.From(from))
	}
	for _, c := range row.Cells {
		cells = append(cells, form.Span{Text: c.Join(" "), Line: c.Line, Column: c.Column})
	}
	return cells
}

var cellGap = regexp.MustCompile(`\s\s+|\t`)

// undivided fills the cells of a row whose words nothing divides. The figures
// at its ends are certain. The words between them go to one cell.
func undivided(t table, words []form.Span) (cells []form.Span, doubt string) {
	if len(words) == len(t.columns) {
		return words, ""
	}
	cells = make([]form.Span, len(t.columns))
	first, last := 0, len(cells)-1
	for ; len(words) > 0 && t.columns[first].OneWord(); first++ {
		cells[first], words = words[0], words[1:]
	}
	for ; len(words) > 0 && t.columns[last].OneWord(); last-- {
		cells[last], words = words[len(words)-1], words[:len(words)-1]
	}
	if t.columns[0] == ruled.Name && len(words) > 2 && strings.ContainsAny(words[0].Text, "._/") {
		cells[0], cells[1], cells[2] = words[0], words[1], ruled.Join(words[2:])
		return cells, "nothing divides the cells of the row, so its value is taken to be one word"
	}
	cells[slices.Index(t.columns, ruled.Prose)] = ruled.Join(words)
	if first == last {
		return cells, ""
	}
	return cells, "nothing divides the cells of the row, so one cell holds the words of them all"
}
