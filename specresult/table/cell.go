package table

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
	"github.com/disclosure/disclosure/specresult"
)

// oneLine returns a cell on one line with single spaces, or "" for "None" and the like.
func oneLine(s string) string {
	if s == "" || plain.Absent(s) {
		return ""
	}
	return plain.Squeeze(s)
}

func (r *row) text(i int) string { return oneLine(r.rec.Text(i)) }

// fail records that the row cannot be read because of column i.
func (r *row) fail(i int, kind error, format string, args ...any) {
	if r.err == nil {
		cause := fmt.Sprintf(format, args...)
		if strings.Contains(cause, decode.Undecoded) {
			cause += "; it has " + decode.Cause
		}
		r.err = r.in.Errorf(r.position(i), "%w: %s: %s", kind, r.header.describe(i), cause)
	}
}

// causeOf returns an error's message without its kind.
func causeOf(err error) string {
	_, cause, _ := strings.Cut(err.Error(), ": ")
	return cause
}

// remark leaves a diagnostic on column i.
func (r *row) remark(i int, guess bool, message string) {
	d := specresult.Diagnostic{Key: r.key(i), Message: message, Guess: guess, Position: r.position(i)}
	r.Source.Diagnostics = append(r.Source.Diagnostics, d)
}

// untyped leaves a diagnostic that a cell is not what was expected, such as
// "a count", unless the cell says nothing.
func (r *row) untyped(i int, expected string) {
	if s := r.text(i); s != "" {
		r.remark(i, false, plain.Quote(s)+" is not read as "+expected)
	}
}

// number reads column i. Ambiguity and a broken limit fail the row; ok is
// false for any other text that is no number.
func (r *row) number(i int, inThousands bool) (n specresult.Number, ok bool) {
	cell := r.rec.Text(i)
	s, settled := r.header.sheet.Figure(cell, inThousands)
	if !settled {
		r.fail(i, specresult.ErrMalformed, "%s may have decimals or thousands, and the first rows do not settle which; "+
			"save the table without thousands separators, and with commas between its cells", plain.Quote(cell))
		return n, true
	}
	n, err := r.limits.ParseNumber(s)
	if errors.Is(err, specresult.ErrTooLarge) {
		r.fail(i, specresult.ErrTooLarge, "%s", causeOf(err))
	}
	return n, err == nil
}

// figure reads a measurement, which must be readable. In a table, 0 means that
// there is none.
func (r *row) figure(i int, inThousands bool) specresult.Number {
	cell := r.rec.Text(i)
	if plain.Absent(cell) || !plain.IsDigit(cell[0]) && slices.Contains(noFigure, strings.ToLower(cell)) {
		return specresult.Number{}
	}
	n, ok := r.number(i, inThousands)
	if n.Sign() > 0 {
		return n
	}
	if !ok || n.Sign() < 0 {
		r.fail(i, specresult.ErrMalformed, "%s is not a positive number", plain.Quote(cell))
	}
	return specresult.Number{}
}

// noFigure holds what spec.org's pages, spreadsheets and data frames print in place of a score.
var noFigure = []string{"nc", "not run", "nan", "null", "#n/a", "–", "—"}

// count reads a count, where 0 means not stated. It is less than 2³¹, so the
// product of two fits an int64.
func (r *row) count(i int) int {
	cell := r.rec.Text(i)
	if cell == "" {
		return 0
	}
	number, _ := r.number(i, true)
	n, ok := number.Int64()
	if !ok || n < 0 || n > math.MaxInt32 {
		r.untyped(i, "a count")
		return 0
	}
	return int(n)
}

// quantity returns a cell for hw to read. A bare figure is put in standard form.
func (r *row) quantity(i int) string {
	cell := r.rec.Text(i)
	if plain.AllDigits(cell) || !sheet.LooksNumeric(cell) {
		return cell
	}
	n, _ := r.number(i, r.header.isWhole(i))
	return n.String()
}

// month is a date cell, read.
type month struct {
	date   specresult.Date
	remark string // why there is no date, or why it is a guess
}

func parseMonth(s string) month {
	if s = oneLine(s); s == "" {
		return month{}
	}
	switch d, guess, err := sheet.Month(s); {
	case err != nil:
		return month{remark: causeOf(err)}
	case guess:
		return month{d, fmt.Sprintf("%s is read as %v, since a table's dates are months", plain.Quote(s), d)}
	default:
		return month{date: d}
	}
}

func (r *row) month(i int) specresult.Date {
	cell := r.rec.Text(i)
	m := recall(r.memo(i), cell, parseMonth)
	if m.remark == "" {
		return m.date
	}
	if firstAddress(cell) != "" {
		r.fail(i, specresult.ErrMalformed, "it holds a link, so the row has lost a cell")
	}
	r.remark(i, !m.date.IsZero(), m.remark)
	return m.date
}
