package rank

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/disclosure/disclosure/specresult"
)

// Summary describes a set of values. With no values, its figures are NaN.
type Summary struct {
	Count        int
	Median, Mean float64
	// GeoMean is the geometric mean. It is NaN if a value is negative.
	GeoMean  float64
	Min, Max float64
	// Q1 and Q3 are the lower and the upper quartile, interpolated between two
	// values as R and pandas do by default.
	Q1, Q3 float64
}

// Summarize summarises values. It passes over NaN, which is what an absent
// [specresult.Number] gives.
func Summarize(values []float64) Summary {
	sorted := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	n := len(sorted)
	if n == 0 {
		nan := math.NaN()
		return Summary{Median: nan, Mean: nan, GeoMean: nan, Min: nan, Max: nan, Q1: nan, Q3: nan}
	}
	slices.Sort(sorted)
	var mean, logs float64 // a sum or a product could overflow
	for _, v := range sorted {
		mean, logs = mean+v/float64(n), logs+math.Log(v)
	}
	s := Summary{Count: n, Mean: mean, Median: quantile(sorted, 0.5), Min: sorted[0], Max: sorted[n-1]}
	s.Q1, s.Q3 = quantile(sorted, 0.25), quantile(sorted, 0.75)
	s.GeoMean = min(max(math.Exp(logs/float64(n)), s.Min), s.Max) // rounding could take it outside
	return s
}

func quantile(sorted []float64, share float64) float64 {
	whole, fraction := math.Modf(share * float64(len(sorted)-1))
	below := int(whole)
	if fraction == 0 {
		return sorted[below]
	}
	return sorted[below]*(1-fraction) + sorted[below+1]*fraction
}

// String returns a line such as "3 results: median 20, geometric mean 20, range 10 to 40".
func (s Summary) String() string {
	switch s.Count {
	case 0:
		return "no results"
	case 1:
		return "1 result: " + figure(s.Median)
	}
	return fmt.Sprintf("%d results: median %s, geometric mean %s, range %s to %s",
		s.Count, figure(s.Median), figure(s.GeoMean), figure(s.Min), figure(s.Max))
}

// figure prints four significant digits, or all the whole ones.
func figure(f float64) string {
	if math.Abs(f) >= 1000 {
		return strconv.FormatFloat(f, 'f', 0, 64)
	}
	return strconv.FormatFloat(f, 'g', 4, 64)
}

// Row summarises the runs of one category that share a key.
type Row[K comparable] struct {
	Benchmark specresult.Benchmark
	Key       K
	// Summaries are that of the query's measure, and then one for each of [Query.Also].
	Summaries []Summary
	Best      string // the [specresult.Report.Name] of its best run
}

// Tabulate is [Stream] with groups under a key of any type, such as a year or a struct.
// The rows are by category, and then in the order of compare. The ranking says what was
// left out. It has no groups, and the best run of each category unless q.Top asks for more.
func Tabulate[K comparable, R specresult.Result](
	results iter.Seq2[R, error], key func(*specresult.Report) K, compare func(a, b K) int, q Query,
) ([]Row[K], Ranking[R], error) {
	names, keys := map[K]string{}, map[string]K{}
	q.Top, q.Group = max(q.Top, 1), func(r *specresult.Report) string {
		k := key(r)
		if names[k] == "" {
			name := fmt.Sprintf("%09d", len(keys)) // which sort as the keys first appear
			names[k], keys[name] = name, k
		}
		return names[k]
	}
	ranking, err := Stream(results, q)
	var rows []Row[K]
	for i, c := range ranking.Categories {
		start := len(rows)
		for _, g := range c.Groups {
			rows = append(rows, Row[K]{c.Benchmark, keys[g.Key], append([]Summary{g.Summary}, g.Also...), g.Best})
		}
		if ranking.Categories[i].Groups = nil; compare != nil {
			slices.SortStableFunc(rows[start:], func(a, b Row[K]) int { return compare(a.Key, b.Key) })
		}
	}
	return rows, ranking, err
}

// Growth returns by how many percent a figure grows in a year: the compound rate that fits
// its values best, by least squares on their logarithms. For two years, that is the rate from
// one to the other. It passes over year 0 and values that are not above 0, and reports
// whether two years are left.
func Growth(byYear map[int]float64) (percent float64, ok bool) {
	var n, x, y, xx, xy float64
	for _, year := range slices.Sorted(maps.Keys(byYear)) {
		if value := byYear[year]; year != 0 && value > 0 {
			t, log := float64(year-2000), math.Log(value)
			n, x, y, xx, xy = n+1, x+t, y+log, xx+t*t, xy+t*log
		}
	}
	if n < 2 {
		return math.NaN(), false
	}
	return 100 * math.Expm1((n*xy-x*y)/(n*xx-x*x)), true
}
