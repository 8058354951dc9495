package specresult

import (
	"math"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// Interval is a closed range of values: all that a rounded figure, or a
// calculation on rounded figures, could stand for. A recomputed score agrees
// with a printed one when their intervals overlap.
//
// Its ends are float64s, rounded outwards. So it always holds the true value, and
// tells figures apart up to about 15 digits. Arithmetic on counts is exact.
//
// The zero Interval is empty. It stands for an unknown value: arithmetic on it
// gives an empty interval, and it overlaps nothing.
type Interval struct {
	lo, hi float64 // lo is never +Inf, nor hi -Inf
	known  bool
}

// around returns the interval that holds the result of an operation, given its rounding error.
func around(x, err float64) Interval {
	if err == 0 && !math.IsInf(x, 0) {
		return Interval{x, x, true}
	}
	return Interval{math.Nextafter(x, math.Inf(-1)), math.Nextafter(x, math.Inf(1)), true}
}

func roundedAdd(x, y float64) Interval {
	s := x + y
	part := s - x
	return around(s, (x-(s-part))+(y-part))
}

func roundedMul(x, y float64) Interval {
	if x == 0 || y == 0 { // even if the other is infinite
		return around(0, 0)
	}
	p := float64(x * y)
	if p == 0 { // an underflow, whose error underflows too
		return around(0, 1)
	}
	return around(p, math.FMA(x, y, -p))
}

func roundedQuo(x, y float64) Interval {
	if math.IsInf(y, 0) {
		return around(0, 0)
	}
	q := x / y
	return around(q, math.FMA(q, y, -x))
}

// hull returns the least interval that holds two known ones.
func hull(a, b Interval) Interval { return Interval{min(a.lo, b.lo), max(a.hi, b.hi), true} }

// scaled returns coefficient × 10^exponent.
func scaled(coefficient int64, exponent int) Interval {
	const exactPowers = 22
	switch c := Exactly(coefficient); {
	case c.lo != c.hi || exponent < -exactPowers || exponent > exactPowers:
		return nearest(strconv.FormatInt(coefficient, 10) + "e" + strconv.Itoa(exponent))
	case exponent < 0:
		return roundedQuo(c.lo, math.Pow10(-exponent))
	default:
		return roundedMul(c.lo, math.Pow10(exponent))
	}
}

// nearest returns the interval around a figure of any size.
func nearest(figure string) Interval {
	x, _ := strconv.ParseFloat(figure, 64) // out of range gives ±Inf, which is right
	return around(x, 1)
}

// Between returns the interval from a to b, in either order.
func Between(a, b decimal.Decimal) Interval {
	of := func(d decimal.Decimal) Interval {
		c := d.Coefficient()
		if c.IsInt64() {
			return scaled(c.Int64(), int(d.Exponent()))
		}
		return nearest(c.String() + "e" + strconv.Itoa(int(d.Exponent())))
	}
	return hull(of(a), of(b))
}

// Exactly returns the interval that holds n alone.
func Exactly(n int64) Interval {
	const exactUpTo = 1 << 53
	return around(float64(n), float64(n/exactUpTo))
}

// Known reports whether the interval is not empty.
func (a Interval) Known() bool { return a.known }

// Bounds returns the least and the greatest value, and whether there are any.
func (a Interval) Bounds() (lo, hi decimal.Decimal, ok bool) {
	const allDigits = -1074 // of any float64
	return decimal.NewFromFloatWithExponent(finite(a.lo), allDigits), decimal.NewFromFloatWithExponent(finite(a.hi), allDigits), a.known
}

func finite(x float64) float64 { return max(min(x, math.MaxFloat64), -math.MaxFloat64) }

// Overlaps reports whether a and b share a value.
func (a Interval) Overlaps(b Interval) bool {
	return a.known && b.known && max(a.lo, b.lo) <= min(a.hi, b.hi)
}

// Near reports whether a overlaps b, once b is widened by some percent of itself either way.
func (a Interval) Near(b Interval, percent int) bool {
	return a.Overlaps(b.Mul(hull(scaled(100-int64(percent), -2), scaled(100+int64(percent), -2))))
}

// Below reports whether both are known and all of a is less than all of b.
func (a Interval) Below(b Interval) bool { return a.known && b.known && a.hi < b.lo }

// Add returns every sum of a value of a and a value of b.
func (a Interval) Add(b Interval) Interval {
	if !a.known || !b.known {
		return Interval{}
	}
	return Interval{roundedAdd(a.lo, b.lo).lo, roundedAdd(a.hi, b.hi).hi, true}
}

// Sub returns every difference of a value of a and a value of b.
func (a Interval) Sub(b Interval) Interval { return a.Add(Interval{-b.hi, -b.lo, b.known}) }

// Mul returns every product of a value of a and a value of b.
func (a Interval) Mul(b Interval) Interval {
	if a.lo > 0 && b.lo > 0 { // as nearly all figures are
		return Interval{roundedMul(a.lo, b.lo).lo, roundedMul(a.hi, b.hi).hi, true}
	}
	return a.corners(b, roundedMul)
}

// Div returns every quotient of a value of a and a value of b. It is empty if b holds 0.
func (a Interval) Div(b Interval) Interval {
	if b.lo <= 0 && 0 <= b.hi {
		return Interval{}
	}
	return a.corners(b, roundedQuo)
}

// corners returns the hull of an operation on each end of a with each end of b.
func (a Interval) corners(b Interval, op func(x, y float64) Interval) Interval {
	if !a.known || !b.known {
		return Interval{}
	}
	return hull(hull(op(a.lo, b.lo), op(a.lo, b.hi)), hull(op(a.hi, b.lo), op(a.hi, b.hi)))
}

// Mid returns the middle of the interval, rounded to a number of decimal
// places. It is absent if the interval is empty.
func (a Interval) Mid(places int) Number {
	if !a.known {
		return Number{}
	}
	return floatNumber(finite(a.lo)/2+finite(a.hi)/2, places)
}

// floatNumber rounds a float64 as the decimal that it stands for: 0.15 is a half, though its float64 is less.
func floatNumber(x float64, places int) Number {
	digits := 14 // after the first; further ones are noise, except in a whole number
	if x == math.Trunc(x) {
		digits = -1
	}
	d, _ := Number{strconv.FormatFloat(x, 'e', digits, 64)}.Decimal()
	return NumberFromDecimal(d, places)
}

// String returns "lo to hi" with up to four decimal places, one figure if they
// print alike, or "unknown".
func (a Interval) String() string {
	if !a.known {
		return "unknown"
	}
	short := func(x float64) string {
		return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(finite(x), 'f', 4, 64), "0"), ".")
	}
	lo, hi := short(a.lo), short(a.hi)
	if lo == hi {
		return lo
	}
	return lo + " to " + hi
}
