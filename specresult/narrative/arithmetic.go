package narrative

import (
	"strings"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/specresult"
)

// magnitudes are the least and the greatest size of each unit, in bits or
// nanoseconds. People write MB for both 10⁶ and 2²⁰ bytes.
var magnitudes = map[string][2]int64{
	"ns": {1, 1}, "µs": {1e3, 1e3}, "ms": {1e6, 1e6}, "s": {1e9, 1e9}, "min": {60e9, 60e9}, "h": {3600e9, 3600e9},
	"Kbit": {1e3, 1e3}, "Mbit": {1e6, 1e6}, "Gbit": {1e9, 1e9},
	"B": {8, 8}, "KB": {8e3, 8 << 10}, "MB": {8e6, 8 << 20}, "GB": {8e9, 8 << 30}, "TB": {8e12, 8 << 40},
	"KiB": {8 << 10, 8 << 10}, "MiB": {8 << 20, 8 << 20}, "GiB": {8 << 30, 8 << 30}, "TiB": {8 << 40, 8 << 40},
}

var periodSeconds = map[string]int64{"": 1, "s": 1, "min": 60, "h": 3600, "day": 86400}

// seconds returns the period of a rate's unit, 0 if that is less than a second, or 1 for any other unit.
func seconds(unit string) int64 {
	_, period, _ := strings.Cut(unit, "/")
	return periodSeconds[period]
}

func numerator(unit string) string {
	s, _, _ := strings.Cut(unit, "/")
	return s
}

// magnitude returns the size of a unit, without its period.
func magnitude(unit string) specresult.Interval {
	if m, ok := magnitudes[numerator(unit)]; ok {
		return specresult.Between(decimal.NewFromInt(m[0]), decimal.NewFromInt(m[1]))
	}
	return specresult.Exactly(1)
}

func (m Measurement) isRate() bool { return m.Quantity == Throughput || m.Quantity == Bandwidth }

// commensurable reports whether a can be put in b's unit.
func commensurable(a, b Measurement) bool {
	countsSame := a.Quantity != Throughput || numerator(a.Unit) == numerator(b.Unit) || numerator(b.Unit) == ""
	return a.Quantity == b.Quantity && a.Per == b.Per && countsSame && seconds(a.Unit)*seconds(b.Unit) > 0
}

// interval returns the values that m may stand for, by its rounding and its hedge.
func (m Measurement) interval() specresult.Interval {
	lo, ok := m.Value.Decimal()
	if !ok {
		return specresult.Interval{}
	}
	hi, ranged := m.Max.Decimal()
	if !ranged {
		hi = lo
	}
	step, _ := m.Step.Decimal()
	half := step.Mul(decimal.New(5, -1))
	lo, hi = lo.Sub(half), hi.Add(half)
	// No one says "over 100" of 1000, so a bound has two ends too.
	switch m.Bound {
	case About:
		lo, hi = lo.Mul(decimal.New(95, -2)), hi.Mul(decimal.New(105, -2))
	case Under:
		lo = lo.Mul(decimal.New(5, -1))
	case Over:
		hi = hi.Mul(decimal.New(15, -1))
	}
	return specresult.Between(lo, hi)
}

// in returns m's interval in another unit.
func (m Measurement) in(unit string) specresult.Interval {
	v := m.interval().Mul(specresult.Exactly(seconds(unit))).Div(specresult.Exactly(seconds(m.Unit)))
	if numerator(m.Unit) == numerator(unit) {
		return v
	}
	return v.Mul(magnitude(m.Unit)).Div(magnitude(unit))
}

// recomputed returns what the comparison's two figures make of its stated one.
// For [Same], that is the first in the unit of the second.
func (c Comparison) recomputed() specresult.Interval {
	one, hundred := specresult.Exactly(1), specresult.Exactly(100)
	lesser, greater := c.First.in(c.Second.Unit), c.Second.interval()
	if c.Relation == Same {
		return lesser
	}
	const places = 9
	if greater.Mid(places).Compare(lesser.Mid(places)) < 0 {
		lesser, greater = greater, lesser
	}
	switch c.Relation {
	case Increase:
		return greater.Div(lesser).Sub(one).Mul(hundred)
	case Decrease:
		return one.Sub(lesser.Div(greater)).Mul(hundred)
	case Share:
		if c.Stated.Value.Float64() <= 100 {
			return lesser.Div(greater).Mul(hundred)
		}
		return greater.Div(lesser).Mul(hundred)
	default:
		return greater.Div(lesser)
	}
}

// holds reports whether the figures bear the comparison out.
func (c Comparison) holds() bool {
	if c.Relation == Same {
		return c.recomputed().Overlaps(c.Second.interval())
	}
	return c.recomputed().Overlaps(c.Stated.interval())
}
