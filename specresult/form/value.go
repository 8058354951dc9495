package form

import (
	"errors"
	"math"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Value is a field's text, ready to be typed. Each method returns the zero
// value for "None" and "N/A". For text that it cannot read, it does the same
// and leaves a diagnostic.
type Value struct {
	Cell       Cell
	Key, Label string
	Reader     *Reader
}

// Machine returns the machine that the value describes: the open one, or else the system under test.
func (v Value) Machine() *Machine { return v.Reader.described() }

// Text returns the value on one line, with single spaces.
func (v Value) Text() string {
	s := plain.Squeeze(v.Cell.Join(" "))
	if plain.Absent(s) {
		return ""
	}
	return s
}

// Untyped leaves a diagnostic that the value is not what was expected, such as "a date".
func (v Value) Untyped(expected string) {
	v.Reader.Diagnose(v.Key, v.Cell.Span, "%s is not read as %s", plain.Quote(v.Text()), expected)
}

// Number returns a figure that a report may leave out.
func (v Value) Number() specresult.Number {
	n, err := v.number()
	if err != nil {
		v.Untyped("a number")
	}
	return n
}

// Figure returns a figure that a report needs: other text is an error.
// "N/A" is still absent.
func (v Value) Figure() specresult.Number {
	n, err := v.number()
	if err != nil {
		v.Reader.Fail(v.Cell.Span, err)
	}
	return n
}

// Score is Figure for one that SPEC may have withdrawn. Its mark is absent.
func (v Value) Score() specresult.Number {
	if IsMark(v.Text()) {
		return specresult.Number{}
	}
	return v.Figure()
}

// Measurement is Figure for what a reporter measures, and prints in plain digits.
// A negative figure is an error. So is an exponent, whose few digits would agree
// with almost any other figure.
func (v Value) Measurement() specresult.Number {
	n := v.Figure()
	switch text := v.Cell.Text; {
	case !n.Known():
	case n.Sign() < 0:
		v.Reader.Malformed(v.Cell.Span, "%s is negative, which this figure cannot be", plain.Quote(text))
	case strings.IndexByte(text, 'e') >= 0 || strings.IndexByte(text, 'E') >= 0:
		v.Reader.Malformed(v.Cell.Span, "%s has an exponent; the reporter prints none", plain.Quote(text))
	}
	return n
}

func (v Value) number() (specresult.Number, error) {
	s := v.Cell.Text
	if len(v.Cell.More) > 0 || s == "" || s[0] < '0' || s[0] > '9' {
		if s = v.Text(); s == "" {
			return specresult.Number{}, nil
		}
	}
	n, err := v.Reader.limits.ParseNumber(strings.TrimSuffix(s, "%"))
	if errors.Is(err, specresult.ErrTooLarge) {
		v.Reader.Fail(v.Cell.Span, err)
	}
	return n, err
}

// Count returns a count that cannot really be 0. It is less than 2³¹, so the
// product of two counts fits an int64.
func (v Value) Count() int {
	n, err := v.number()
	if err == nil && !n.Known() {
		return 0
	}
	count, ok := n.Int64()
	if !ok || count < 0 || count > math.MaxInt32 {
		v.Untyped("a count")
		return 0
	}
	return int(count)
}

// Date returns a date.
func (v Value) Date() specresult.Date {
	s := v.Text()
	if s == "" {
		return specresult.Date{}
	}
	d, err := specresult.ParseDate(s)
	if err != nil {
		v.Reader.Diagnose(v.Key, v.Cell.Span, "%s", strings.TrimPrefix(err.Error(), specresult.ErrMalformed.Error()+": "))
	}
	return d
}

// Memory returns an amount of memory. The unit applies to a bare number.
func (v Value) Memory(unit hw.Bytes) hw.Bytes {
	return scalar(v, "an amount of memory", func(s string) (hw.Bytes, bool) { return hw.ParseMemory(s, unit) })
}

// Frequency returns a clock rate. The unit applies to a bare number.
func (v Value) Frequency(unit hw.Frequency) hw.Frequency {
	return scalar(v, "a clock rate", func(s string) (hw.Frequency, bool) { return hw.ParseFrequency(s, unit) })
}

func scalar[T any](v Value, expected string, parse func(string) (T, bool)) (value T) {
	if s := v.Text(); s != "" {
		var ok bool
		if value, ok = parse(s); !ok {
			v.Untyped(expected)
		}
	}
	return value
}

// Caches returns the caches of a level, or of the level that the text names if it is 0.
func (v Value) Caches(level int) []hw.Cache {
	return Parts(v, "a cache", func(s string) []hw.Cache { return hw.ParseCaches(level, s) })
}

// PowerSupplies returns the supplies of "2 x 800".
func (v Value) PowerSupplies() []hw.PowerSupply {
	return Parts(v, "power supplies", hw.ParsePowerSupplies)
}

// BitRate returns the speed of a link. The unit applies to a bare number.
func (v Value) BitRate(unit hw.BitRate) hw.BitRate {
	return scalar(v, "a link speed", func(s string) (hw.BitRate, bool) { return hw.ParseBitRate(s, unit) })
}

// Parts returns what one of hw's parsers finds in the value.
func Parts[T any](v Value, expected string, parse func(string) []T) []T {
	return scalar(v, expected, func(s string) ([]T, bool) {
		parts := parse(s)
		return parts, len(parts) > 0
	})
}

// Notes returns a note for each line, under the value's label.
func (v Value) Notes() []specresult.Note {
	var notes []specresult.Note
	for line := range v.Cell.Lines {
		if text := plain.Squeeze(line.Text); !plain.Absent(text) {
			notes = append(notes, specresult.Note{Topic: v.Label, Text: text})
		}
	}
	return notes
}
