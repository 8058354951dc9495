package layout

import (
	"slices"
	"strconv"
	"strings"
)

// Figures returns the words of a row, without the bars that a text report
// draws between them, or the arrow that points to a row.
func (r Row) Figures() (words []Span) {
	for _, piece := range r.Pieces() {
		words = piece.AppendWords(words)
	}
	return words
}

// Pieces returns what stands between the cell borders, bars and wide gaps of a row.
func (r Row) Pieces() (pieces []Span) {
	for s := range r.Spans {
		if strings.HasPrefix(s.Text, "=>") {
			s = s.From(len("=>"))
		}
		for from, to := 0, 0; to <= len(s.Text); to++ {
			if rest := s.Text[to:]; rest != "" && rest[0] != '|' && !strings.HasPrefix(rest, "  ") {
				continue
			}
			if piece := s.Slice(from, to); piece.Text != "" {
				pieces = append(pieces, piece)
			}
			from = to + 1
		}
	}
	return pieces
}

// Stack joins the words of several lines that stand under one another, and returns them from the left.
func Stack(rows []Row) (stacks []Span) {
	var words []Span
	for _, row := range rows {
		words = append(words, row.Figures()...)
	}
	slices.SortStableFunc(words, func(a, b Span) int { return a.Column - b.Column })
	for len(words) > 0 {
		n, edge := 0, words[0].Column+1
		for ; n < len(words) && words[n].Column < edge; n++ {
			edge = max(edge, words[n].Column+len(words[n].Text))
		}
		stack := Cell{Span: words[0], More: words[1:n]}
		column := stack.Column
		slices.SortStableFunc(words[:n], func(a, b Span) int { return a.Line - b.Line })
		stack.Span = words[0]
		stacks, words = append(stacks, Span{Text: stack.Join(" "), Line: stack.Line, Column: column}), words[n:]
	}
	return stacks
}

// Grid follows the cells of a page that span several rows or columns.
type Grid struct{ above []Cell }

// Fill returns a cell for each column of the next row. A cell that spans rows is
// repeated in each, and one that spans columns is followed by empty ones.
func (g *Grid) Fill(row Row) (cells []Cell) {
	for own := row.Cells; ; {
		switch i := len(cells); {
		case i < len(g.above) && g.above[i].down > 0:
			cells = append(cells, g.above[i])
			cells[i].down--
		case len(own) > 0:
			cells = append(cells, own[0])
			for range own[0].across {
				cells = append(cells, Cell{down: own[0].down})
			}
			own = own[1:]
		default:
			g.above = cells
			return cells
		}
	}
}

// spanned returns how many more rows and columns the tag of a cell says that it spans.
func spanned(tag string) (down, across uint8) {
	const mostAcross = 32 // so that a small page cannot make a vast grid
	for {
		i := strings.IndexByte(tag, '=')
		if i < 0 {
			return down, across
		}
		name := tag[max(i-len("rowspan"), 0):i]
		if tag = tag[i+1:]; len(name) != len("rowspan") || lower(name[len(name)-1]) != 'n' {
			continue
		}
		value := strings.TrimLeft(tag, `"'`)
		n, err := strconv.ParseUint(value[:len(value)-len(strings.TrimLeft(value, "0123456789"))], 10, 8)
		switch {
		case err != nil || n == 0:
		case strings.EqualFold(name, "rowspan"):
			down = uint8(n - 1)
		case strings.EqualFold(name, "colspan"):
			across = min(uint8(n-1), mostAcross)
		}
	}
}
