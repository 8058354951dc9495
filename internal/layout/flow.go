package layout

import (
	"html"
	"math"
	"strings"

	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/internal/plain"
)

// flow gathers the text of a page into lines, cells and rows.
type flow struct {
	source string
	rows   []Row
	cells  []Cell   // of the open row; its room is shared out among the rows
	pieces []string // of the open line
	from   int      // where the open line starts in the source

	inCell   bool
	hasData  bool // the open row has a cell that is no header
	title    bool // the open line is a title
	item     bool // the open line is a list item
	verbatim bool // line ends count

	line, lineStart, nextLine int // how far place has counted
}

// place returns the position of an offset. Offsets must not go back.
func (f *flow) place(offset int) Span {
	for f.nextLine <= offset {
		f.line, f.lineStart = f.line+1, f.nextLine
		if f.nextLine += strings.IndexByte(f.source[f.lineStart:], '\n') + 1; f.nextLine == f.lineStart {
			f.nextLine = math.MaxInt
		}
	}
	return Span{Line: f.line, Column: offset - f.lineStart + 1}
}

// write adds a range of the source to the open line.
func (f *flow) write(from, to int) {
	for f.verbatim {
		n := strings.IndexByte(f.source[from:to], '\n')
		if n < 0 {
			break
		}
		f.writePiece(from, from+n)
		f.endLine()
		from += n + 1
	}
	f.writePiece(from, to)
}

func (f *flow) writePiece(from, to int) {
	if len(f.pieces) == 0 {
		for from < to && isSpace(f.source[from]) {
			from++
		}
		f.from = from
	}
	if from < to {
		f.pieces = append(f.pieces, f.source[from:to])
	}
}

func (f *flow) endLine() {
	if len(f.pieces) > 0 {
		f.emitLine()
	}
}

func (f *flow) emitLine() {
	line := f.place(f.from)
	if line.Text = f.pieces[0]; len(f.pieces) > 2 || (len(f.pieces) == 2 && strings.TrimSpace(f.pieces[1]) != "") {
		line.Text = strings.Join(f.pieces, "")
	}
	line.Text, f.pieces = f.resolve(line.Text), f.pieces[:0]
	switch {
	case line.Text == "":
	case f.inCell:
		f.cells[len(f.cells)-1].Add(line)
	default:
		f.emitRow()
		f.rows = append(f.rows, Row{Cells: []Cell{{Span: line}}, Heading: f.title, Item: f.item})
	}
	f.item = false
}

// resolve returns a line as a browser shows it, without entities or extra white space.
func (f *flow) resolve(s string) string {
	if isTidy(s) {
		return s
	} else if s == "&nbsp;" {
		return ""
	}
	if strings.Contains(s, "&") {
		if s = html.UnescapeString(s); isTidy(s) {
			return s
		}
		s = strings.Map(decode.Plain, s)
	}
	if f.verbatim {
		return strings.TrimSpace(strings.ReplaceAll(s, "\n", " "))
	}
	return plain.Squeeze(s)
}

// isTidy reports whether s is ASCII with no entity and only single spaces inside it, as most lines are.
func isTidy(s string) bool {
	before := byte(' ')
	for _, c := range []byte(s) {
		// One test finds two spaces, since a branch on each space is hard to predict.
		if int8(c) < ' ' || c == '&' || c|before == ' ' {
			return false
		}
		before = c
	}
	return before != ' '
}

func (f *flow) startCell(header bool) {
	f.endLine()
	if n := len(f.cells); n == cap(f.cells) {
		const room = 63 // fills a block of 4 KiB
		f.cells = append(make([]Cell, 0, max(2*n, room)), f.cells...)
	}
	f.cells = f.cells[:len(f.cells)+1]
	f.inCell, f.title = true, false
	f.hasData = f.hasData || !header
}

func (f *flow) endCell() {
	f.endLine()
	f.inCell = false
}

func (f *flow) endRow() {
	f.endCell()
	f.emitRow()
}

func (f *flow) emitRow() {
	n := len(f.cells)
	if n == 0 {
		return
	}
	row := Row{Cells: f.cells[:n:n], Heading: !f.hasData, Closed: n > 1}
	f.cells, f.hasData = f.cells[n:], false
	switch {
	case row.First().Text == "":
	case len(row.Cells[0].More) == 0, row.Closed:
		f.rows = append(f.rows, row)
	default: // a lone cell is a frame around ordinary lines
		for line := range row.Cells[0].Lines {
			f.rows = append(f.rows, Row{Cells: []Cell{{Span: line}}, Heading: row.Heading})
		}
	}
}
