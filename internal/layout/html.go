package layout

import (
	"fmt"
	"strings"
	"sync"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/html"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// IsHTML reports whether text is a page. Pasted reports and configuration
// files can hold a tester's list markup, so only page structure counts.
func IsHTML(text string) bool {
	head := text[:min(len(text), 8<<10)]
	for {
		i := strings.IndexByte(head, '<')
		if i < 0 {
			return startsLate(text)
		}
		head = head[i+1:]
		for _, tag := range [...]string{"!doctype html", "html", "head", "body", "table", "div"} {
			if len(head) <= len(tag) || !plain.HasPrefixFold(head, tag) {
				continue
			}
			if after := head[len(tag)]; after == '>' || isSpace(after) {
				return true
			}
		}
	}
}

// startsLate reports whether a page follows a long log. Text that holds a report
// of its own before a page is not told from that here.
func startsLate(text string) bool { return PageStart(text) > 0 && PageEnd(text) > 0 }

// PageStart returns the offset of the first doctype or <html> tag that starts a line, or -1.
func PageStart(text string) int {
	for from := 0; ; {
		if rest := text[from:]; plain.HasPrefixFold(rest, "<!doctype html") || plain.HasPrefixFold(rest, "<html") {
			return from
		}
		i := strings.Index(text[from:], "\n<")
		if i < 0 {
			return -1
		}
		from += i + len("\n")
	}
}

// PageEnd returns the offset after the last </html> tag, or -1.
func PageEnd(text string) int {
	if !strings.Contains(text, "</") { // a search backwards is many times as slow
		return -1
	}
	for _, tag := range [...]string{"</html>", "</HTML>"} {
		if i := strings.LastIndex(text, tag); i >= 0 {
			return i + len(tag)
		}
	}
	return -1
}

// HTML reduces a page, well-formed or not, to rows. A table inside a cell
// interrupts the outer row, so that tables used for layout vanish.
// The only error is a [*specresult.Error] for elements that nest too deep.
func HTML(text string, maxDepth int) ([]Row, error) { return new(Room).reduce(text, maxDepth, true) }

// Room is the memory in which a page is reduced, which is half of all that reading one allocates.
type Room struct {
	copy  []byte // for the lexer, which writes in its input and past the end
	rows  []Row
	cells []Cell
}

var rooms = sync.Pool{New: func() any { return &Room{rows: make([]Row, 0, 256), cells: make([]Cell, 512)} }}

// TakeRoom returns a room that an earlier page may have used.
func TakeRoom() *Room { return rooms.Get().(*Room) }

// Release frees the room for another page. Its rows must not be used again.
func (r *Room) Release() {
	clear(r.cells)
	rooms.Put(r)
}

// reduce gives the same rows whether or not it skims.
func (r *Room) reduce(text string, maxDepth int, skims bool) ([]Row, error) {
	p := page{flow: flow{source: text, rows: r.rows, cells: r.cells[:0], pieces: make([]string, 0, 8)}, maxDepth: maxDepth}
	var (
		from    int     // where the lexer starts
		opening element // whose attributes are being passed
		tag     int     // where its tag starts
		err     error
	)
	if skims {
		if from, err = p.skim(0); err != nil {
			return nil, err
		}
	}
	r.copy = append(append(r.copy[:0], text[from:]...), 0)
	in := parse.NewInputBytes(r.copy[:len(text)-from])
	for lex := lexer.NewLexer(in); ; {
		if n := emptyForeignTag(text[from+in.Offset():]); n > 0 && !p.hidden {
			in.Move(n)
			in.Skip()
			continue
		}
		token, data := lex.Next()
		end := from + in.Offset()
		switch token {
		case lexer.ErrorToken:
			p.endRow()
			return p.rows, nil
		case lexer.TextToken:
			p.text(end-len(data), end)
		case lexer.StartTagToken:
			opening, tag = elementOf(string(lex.Text())), end-len(data)
		case lexer.StartTagCloseToken, lexer.StartTagVoidToken:
			if err := p.startTag(opening, tag, end); err != nil {
				return nil, err
			}
		case lexer.EndTagToken:
			p.close(elementOf(string(lex.Text())))
			if skims { // after an end tag, the lexer has no state to lose
				next, err := p.skim(end)
				if err != nil {
					return nil, err
				}
				in.Move(next - end)
				in.Skip()
			}
		default:
		}
	}
}

// emptyForeignTag returns the length of a tag such as "<svg/>" at the start of
// s, or 0. The lexer would take all that follows it for its content.
func emptyForeignTag(s string) int {
	if len(s) < len("<svg/>") || s[0] != '<' {
		return 0
	}
	switch lower(s[1]) {
	case 's', 'm', 'x':
		if !plain.HasPrefixFold(s, "<svg") && !plain.HasPrefixFold(s, "<math") && !plain.HasPrefixFold(s, "<xml") {
			return 0
		}
		if end := strings.IndexAny(s[1:], "<>"); end > 0 && s[end:end+2] == "/>" {
			return end + 2
		}
	}
	return 0
}

// element is how a tag bears on the flow of text.
type element uint8

const (
	inline    element = iota
	void              // never closed
	lineBreak         // ends a line, and need not be closed
	item
	block
	division // a block whose class may make it a title
	heading
	preformatted
	hidden
	table
	tableRow
	dataCell
	headerCell
)

func elementOf(name string) element {
	switch name {
	case "td":
		return dataCell
	case "tr", "thead", "tbody", "tfoot":
		return tableRow
	case "th":
		return headerCell
	case "table":
		return table
	case "div":
		return division
	case "li":
		return item
	case "br", "p", "hr", "dt", "dd":
		return lineBreak
	case "ul", "ol", "dl", "center", "blockquote", "section", "header", "footer", "address":
		return block
	case "h1", "h2", "h3", "h4", "h5", "h6", "caption":
		return heading
	case "pre":
		return preformatted
	case "script", "style", "title":
		return hidden
	case "img", "meta", "link", "input", "col", "colgroup", "base", "area", "wbr", "option":
		return void
	}
	return inline
}

// page follows the tags of a document and tells the flow what they mean.
type page struct {
	flow
	hidden          bool
	depth, maxDepth int
	tables          []int // the depth inside each open table
}

// text takes the text between two offsets.
func (p *page) text(from, to int) {
	if from < to && !p.hidden {
		p.write(from, to)
	}
}

// startTag takes the start tag between two offsets.
func (p *page) startTag(e element, from, to int) error {
	if p.open(e, p.source[from:to]); p.depth > p.maxDepth {
		err := fmt.Errorf("%w: HTML elements nest more than %d deep (Limits.HTMLDepth)", specresult.ErrTooLarge, p.maxDepth)
		return &specresult.Error{Position: position(p.place(from)), Err: err}
	}
	return nil
}

func (p *page) open(e element, tag string) {
	switch e {
	case void:
		return
	case lineBreak, item:
		p.endLine()
		p.item = e == item
		return
	case tableRow:
		p.closeInsideTable()
		p.endRow()
		return
	case dataCell, headerCell:
		p.closeInsideTable()
		p.startCell(e == headerCell)
		if cell := &p.cells[len(p.cells)-1]; len(strings.TrimPrefix(tag[len("<td"):], " class='")) >= len("selected'>") {
			cell.Selected = strings.Contains(tag, "selected")
			cell.down, cell.across = spanned(tag)
		}
		return
	case table:
		p.endRow()
		p.tables = append(p.tables, p.depth+1)
	case hidden:
		p.hidden = true
	case block, division, heading, preformatted:
		p.endLine()
		p.title = e == heading || (e == division && strings.Contains(tag, "Title"))
		p.verbatim = p.verbatim || e == preformatted
	case inline:
	}
	if !strings.HasSuffix(tag, "/>") {
		p.depth++
	}
}

func (p *page) close(e element) {
	switch e {
	case void:
		return
	case lineBreak, item:
		p.endLine()
		return
	case tableRow:
		p.endRow()
		return
	case dataCell, headerCell:
		p.endCell()
		return
	case table:
		p.closeInsideTable()
		p.endRow()
		p.tables = p.tables[:max(len(p.tables)-1, 0)]
	case hidden:
		p.hidden = false
	case block, division, heading, preformatted:
		p.endLine()
		p.title, p.item = false, false
		p.verbatim = p.verbatim && e != preformatted
	case inline:
	}
	p.depth = max(p.depth-1, 0)
}

// closeInsideTable forgets the elements that a cell left open, as browsers do.
func (p *page) closeInsideTable() {
	if n := len(p.tables); n > 0 {
		p.depth = p.tables[n-1]
	}
}
