package runs

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"
	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/specresult"
)

// Sample is one figure in the runs of one set.
type Sample struct {
	// Count is how many Values there are.
	Count int `json:"count"`
	// Iterations says that the Values are the iterations of a single run. They share its
	// build and its boot, so they show less noise than runs do, and prove no verdict.
	Iterations bool `json:"iterations,omitempty"`
	// Values are as printed, in the order of the runs.
	Values []specresult.Number `json:"values,omitempty"`
	Median specresult.Number   `json:"median,omitzero"`
	// Low and High bound the confidence interval of the median. They are absent
	// with fewer than two values. Of iterations, they are the least and the greatest.
	Low  specresult.Number `json:"low,omitzero"`
	High specresult.Number `json:"high,omitzero"`
	// Confidence is the chance that such an interval holds the true median. It is
	// at least 1 - alpha, unless even the whole range of so few runs gives less.
	Confidence float64 `json:"confidence,omitempty"`
}

// String returns the median, its interval and the count, such as "1000 [990, 1020] n=6".
func (s Sample) String() string { return s.median() + " " + s.spread() }

func (s Sample) spread() string {
	switch {
	case s.Iterations:
		return fmt.Sprintf("[%s, %s] %d iterations", s.Low, s.High, s.Count)
	case s.Count < 2:
		return fmt.Sprintf("n=%d", s.Count)
	}
	return fmt.Sprintf("[%s, %s] n=%d", s.Low, s.High, s.Count)
}

func (s Sample) note() string {
	if s.Iterations {
		return "The iterations of one run share its build and its boot. They show the least noise that there is, and give no verdict."
	}
	return ""
}

func (s Sample) median() string { return cmp.Or(s.Median.String(), "none") }

func (d side) sample(confidence float64) Sample {
	n := len(d.values)
	s := Sample{Count: n, Values: d.values}
	if n == 0 {
		return s
	}
	sorted := slices.SortedFunc(slices.Values(d.values), specresult.Number.Compare)
	s.Median = midway(sorted[(n-1)/2], sorted[n/2])
	if n == 1 {
		if all := d.iterations; len(all) > 1 {
			s.Count, s.Values, s.Iterations = len(all), all, true
			s.Low, s.High = slices.MinFunc(all, specresult.Number.Compare), slices.MaxFunc(all, specresult.Number.Compare)
		}
		return s
	}
	// The interval leaves out the same number of runs at each end: as many as the confidence allows.
	below := stats.BinomialDist{N: n, P: 0.5}
	coverage := func(leftOut int) float64 { return 1 - 2*below.CDF(float64(leftOut)) }
	leftOut := 0
	for coverage(leftOut+1) >= confidence {
		leftOut++
	}
	s.Low, s.High, s.Confidence = sorted[leftOut], sorted[n-1-leftOut], coverage(leftOut)
	return s
}

// midway returns the mean of two figures, with one more digit only if it needs it.
func midway(a, b specresult.Number) specresult.Number {
	if a == b {
		return a
	}
	x, _ := a.Decimal()
	y, _ := b.Decimal()
	mean, places := x.Add(y).Mul(decimal.New(5, -1)), max(-x.Exponent(), -y.Exponent(), 0)
	if !mean.Shift(places).IsInteger() {
		places++
	}
	return specresult.NumberFromDecimal(mean, int(places))
}

// floats returns the values, each times a sign.
func floats(values []specresult.Number, sign float64) []float64 {
	return each(values, func(v specresult.Number) float64 { return sign * v.Float64() })
}

// number returns a computed figure, which is above 0, to five digits.
func number(x float64) specresult.Number {
	return specresult.NumberFromDecimal(decimal.NewFromFloat(x), max(4-int(math.Floor(math.Log10(x))), 0))
}

func quantile(xs []float64, q float64) float64 { return stats.Sample{Xs: xs}.Quantile(q) }

// noise estimates the standard deviation of normal noise from a quantile of its
// sizes, so that the largest count for nothing.
func noise(sizes []float64, q float64) float64 {
	return quantile(sizes, q) / stats.StdNormal.InvCDF((1+q)/2)
}
