package specresult

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/internal/plain"
)

// Number is a decimal figure with the digits that it was printed with: 0.10
// stays 0.10, and 1.07889e+06 keeps six digits. It stands for the [Interval] of
// values that round to it.
//
// The zero Number is absent, which differs from 0. Two Numbers are == when they
// print alike; use [Number.Compare] for their values. In JSON it is a string.
type Number struct {
	// The digits, not a decimal.Decimal: that compares by pointer, has no
	// absent value, and prints by global settings.
	text string
}

// maxExponent admits every float64.
const maxExponent = 400

// ParseNumber reads a figure such as "42", "-0.10", "20,208,781" or "2.7E7",
// within the default [Limits]. Commas must divide thousands. An error is
// [ErrMalformed] or [ErrTooLarge].
func ParseNumber(s string) (Number, error) { return Limits{}.ParseNumber(s) }

// ParseNumber is [ParseNumber] within these limits.
func (l Limits) ParseNumber(s string) (Number, error) {
	limit := l.digits()
	if len(s) <= limit && isPlainNumber(s) {
		return Number{s}, nil
	}
	s = strings.TrimSpace(s)
	p, ok := splitNumber(s)
	if !ok {
		return Number{}, fmt.Errorf("%w: %s is not a number", ErrMalformed, plain.Quote(s))
	}
	commas := strings.Count(p.whole, ",")
	if len(p.whole)-commas+len(p.fraction) > limit {
		return Number{}, fmt.Errorf("%w: the number %s has more than %d digits", ErrTooLarge, plain.Quote(s), limit)
	}
	if p.exponent != "" {
		if e, err := strconv.Atoi(p.exponent[1:]); err != nil || e < -maxExponent || e > maxExponent {
			return Number{}, fmt.Errorf("%w: the exponent of %s is beyond ±%d", ErrTooLarge, plain.Quote(s), maxExponent)
		}
	}
	if commas > 0 || p.untidy {
		s = p.join()
	}
	return Number{s}, nil
}

// NumberFromInt returns n as a Number.
func NumberFromInt(n int64) Number { return Number{strconv.FormatInt(n, 10)} }

// NumberFromDecimal returns d rounded to a number of decimal places, with
// halves away from zero.
func NumberFromDecimal(d decimal.Decimal, places int) Number {
	places = min(max(places, 0), maxDigits)
	rounded := d.Round(int32(places))
	digits := rounded.Shift(int32(places)).Abs().BigInt().String()
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	point := len(digits) - places
	return Number{numberParts{negative: rounded.Sign() < 0, whole: digits[:point], fraction: digits[point:]}.join()}
}

// Known reports whether n is present.
func (n Number) Known() bool { return n.text != "" }

// String returns the printed digits without separators, or "" if n is absent.
func (n Number) String() string { return n.text }

// Decimal returns the value of n, and whether n is present.
func (n Number) Decimal() (decimal.Decimal, bool) {
	if n.text == "" {
		return decimal.Decimal{}, false
	}
	coefficient, exponent := n.digits()
	return decimal.NewFromBigInt(coefficient, exponent), true
}

// Float64 returns the nearest float64, or NaN if n is absent, so that a missing
// figure cannot pass for 0 in a calculation.
func (n Number) Float64() float64 {
	if n.text == "" {
		return math.NaN()
	}
	f, _ := strconv.ParseFloat(n.text, 64) // out of range gives ±Inf, which is right
	return f
}

// Int64 returns n, and whether it is a present whole number that fits.
func (n Number) Int64() (int64, bool) {
	if !strings.ContainsAny(n.text, ".eE") {
		if i, err := strconv.ParseInt(n.text, 10, 64); err == nil {
			return i, true
		}
		return 0, false
	}
	if d, _ := n.Decimal(); d.IsInteger() && d.BigInt().IsInt64() {
		return d.IntPart(), true
	}
	return 0, false
}

// Sign returns -1, 0 or +1. It is 0 if n is absent.
func (n Number) Sign() int {
	for i := 0; i < len(n.text) && n.text[i] != 'e' && n.text[i] != 'E'; i++ {
		if c := n.text[i]; '1' <= c && c <= '9' {
			if n.text[0] == '-' {
				return -1
			}
			return 1
		}
	}
	return 0
}

// Compare orders two Numbers by value, whatever their precision. An absent
// Number comes before all others.
func (n Number) Compare(m Number) int {
	// Rounding keeps order, so only a tie needs exact arithmetic.
	if c := cmp.Compare(n.Float64(), m.Float64()); c != 0 || n == m {
		return c
	}
	a, _ := n.Decimal()
	b, _ := m.Decimal()
	return a.Cmp(b)
}

// Equal reports whether n == m: 1.0 and 1.00 differ. It lets go-cmp compare results.
func (n Number) Equal(m Number) bool { return n == m }

// Interval returns the values that round to n. It is empty if n is absent.
func (n Number) Interval() Interval {
	value, exponent := n.value()
	half := 0.5
	if exponent != 0 {
		half = scaled(5, exponent-1).hi
	}
	return value.Add(Interval{-half, half, true})
}

// Truncated returns the values that truncate to n, for a figure that was cut
// and not rounded. It is empty if n is absent.
func (n Number) Truncated() Interval {
	value, exponent := n.value()
	unit := Interval{0, scaled(1, exponent).hi, true}
	if strings.HasPrefix(n.text, "-") {
		return value.Sub(unit)
	}
	return value.Add(unit)
}

// Exact returns the interval that holds n alone, for a count or a nominal
// figure that was never rounded. It is empty if n is absent.
func (n Number) Exact() Interval {
	value, _ := n.value()
	return value
}

// value returns n, and the power of ten of its last digit.
func (n Number) value() (value Interval, exponent int) {
	if n.text == "" {
		return Interval{}, 0
	}
	var coefficient int64
	for i := range len(n.text) {
		switch c := n.text[i]; {
		case c == '.':
			exponent = i + 1 - len(n.text)
		case c < '0' || c > '9' || i > 17: // most figures have neither a sign, an exponent nor so many digits
			d, _ := n.Decimal()
			return Between(d, d), int(d.Exponent())
		default:
			coefficient = 10*coefficient + int64(c-'0')
		}
	}
	if exponent == 0 {
		return Exactly(coefficient), 0
	}
	return scaled(coefficient, exponent), exponent
}

// MarshalText returns the printed digits.
func (n Number) MarshalText() ([]byte, error) { return []byte(n.text), nil }

// UnmarshalText reads what MarshalText wrote.
func (n *Number) UnmarshalText(text []byte) (err error) {
	if *n = (Number{}); len(text) > 0 {
		*n, err = Limits{Digits: maxDigits}.ParseNumber(string(text))
	}
	return err
}

// digits returns n as coefficient × 10^exponent. It avoids decimal's parser,
// which obeys a global limit that belongs to the embedding program.
func (n Number) digits() (coefficient *big.Int, exponent int32) {
	p, _ := splitNumber(n.text)
	coefficient = new(big.Int)
	if all := p.whole + p.fraction; len(all) < 19 {
		small, _ := strconv.ParseInt(all, 10, 64)
		coefficient.SetInt64(small)
	} else {
		coefficient.SetString(all, 10)
	}
	if p.negative {
		coefficient.Neg(coefficient)
	}
	e := 0
	if p.exponent != "" {
		e, _ = strconv.Atoi(p.exponent[1:]) // checked when it was parsed
	}
	return coefficient, int32(e - len(p.fraction))
}

// numberParts is the syntax of a figure.
type numberParts struct {
	negative        bool
	whole, fraction string
	exponent        string // with its "e"
	untidy          bool   // "+1", ".5" or "5."
}

// isPlainNumber is the quick test for most figures: digits, perhaps with a fraction.
func isPlainNumber(s string) bool {
	n := countDigits(s)
	if n > 0 && n+1 < len(s) && s[n] == '.' {
		n += 1 + countDigits(s[n+1:])
	}
	return n > 0 && n == len(s)
}

func splitNumber(s string) (p numberParts, ok bool) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		p.negative, p.untidy, s = s[0] == '-', s[0] == '+', s[1:]
	}
	n := countDigits(s)
	if 1 <= n && n <= 3 && s[0] != '0' {
		for n < len(s) && s[n] == ',' && countDigits(s[n+1:]) == 3 {
			n += len(",000")
		}
	}
	p.whole, s = s[:n], s[n:]
	if rest, found := strings.CutPrefix(s, "."); found {
		n = countDigits(rest)
		p.fraction, s = rest[:n], rest[n:]
		p.untidy = p.untidy || n == 0 || p.whole == ""
	}
	if p.exponent = s; s != "" {
		power := strings.TrimPrefix(s[1:], "+")
		if len(power) == len(s)-1 {
			power = strings.TrimPrefix(power, "-")
		}
		marked := s[0] == 'e' || s[0] == 'E'
		if !marked || power == "" || countDigits(power) != len(power) {
			return p, false
		}
	}
	return p, p.whole != "" || p.fraction != ""
}

func (p numberParts) join() string {
	s := make([]byte, 0, 32)
	if p.negative {
		s = append(s, '-')
	}
	for _, c := range []byte(cmp.Or(p.whole, "0")) {
		if c != ',' {
			s = append(s, c)
		}
	}
	if p.fraction != "" {
		s = append(append(s, '.'), p.fraction...)
	}
	return string(append(s, p.exponent...))
}

func countDigits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}
