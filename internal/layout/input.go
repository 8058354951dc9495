package layout

import (
	"errors"
	"strings"

	"github.com/disclosure/disclosure/specresult"
)

// InputText returns a whole input, without the page that a browser saves a text file in.
func InputText(in *specresult.Input) (string, error) {
	text, err := in.Text()
	if inner, ok := Preformatted(text); ok {
		return inner, nil
	}
	return text, err
}

// InputRows reduces a whole input, HTML or text, to rows, within its limits.
func InputRows(in *specresult.Input) ([]Row, error) {
	text, err := in.Text()
	if err != nil {
		return nil, err
	}
	if !IsHTML(text) {
		return TextRows(in, text, Text)
	}
	return new(Room).PageRows(in, text)
}

// TextRows reduces text. The input has bounded its lines, but not what they hold.
func TextRows(in *specresult.Input, text string, reduce func(string) []Row) ([]Row, error) {
	if most := in.Limits().Lines; strings.Count(text, "\t")+strings.Count(text, "|") > most {
		return nil, in.Errorf(specresult.Position{}, "%w: the file has more than %d table cells (Limits.Lines)",
			specresult.ErrTooLarge, most)
	}
	rows := reduce(text)
	return rows, checkWords(in, text, rows)
}

// PageRows reduces HTML. A mail or a log above the page keeps its lines.
func (r *Room) PageRows(in *specresult.Input, text string) ([]Row, error) {
	limits := in.Limits()
	if len(text) > limits.Items {
		// End tags cost as much, even with nothing to end.
		if ends := strings.Count(text, "</"); max(ends, strings.Count(text, "<")-ends) > limits.Items {
			return nil, in.Errorf(specresult.Position{}, "%w: the page has more than %d elements (Limits.Items)", specresult.ErrTooLarge, limits.Items)
		}
	}
	var above []Row
	if start := PageStart(text); start > 0 && !strings.HasPrefix(strings.TrimSpace(text), "<") {
		var err error
		if above, err = TextRows(in, text[:start], Text); err != nil {
			return nil, err
		}
		lineStart := strings.LastIndexByte(text[:start], '\n') + 1
		text = strings.Repeat("\n", strings.Count(text[:start], "\n")) + strings.Repeat(" ", start-lineStart) + text[start:]
	}
	rows, err := r.reduce(text, limits.HTMLDepth, true)
	if deep := (*specresult.Error)(nil); errors.As(err, &deep) {
		return nil, in.Errorf(deep.Position, "%w", deep.Err)
	}
	if err := checkWords(in, text, rows); err != nil || above == nil {
		return rows, err
	}
	return append(above, rows...), nil
}

// checkWords bounds the words of a row, which readers make a list of.
func checkWords(in *specresult.Input, text string, rows []Row) error {
	most := in.Limits().Items
	if len(text) <= most {
		return nil
	}
	for _, row := range rows {
		size := 0
		for span := range row.Spans {
			size += len(span.Text)
		}
		if size > most && countWords(row) > most {
			return in.Errorf(position(row.First()), "%w: a line has more than %d words (Limits.Items)", specresult.ErrTooLarge, most)
		}
	}
	return nil
}

func countWords(row Row) (n int) {
	for span := range row.Spans {
		for range strings.FieldsSeq(span.Text) {
			n++
		}
	}
	return n
}

func position(s Span) specresult.Position { return specresult.Position{Line: s.Line, Column: s.Column} }
