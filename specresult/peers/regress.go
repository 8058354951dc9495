package peers

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// leastProcessors is how many errors a 90% range takes.
const leastProcessors = 10

// point is a cell as the regression sees it.
type point struct {
	*cell
	size     [3]float64 // the logarithms of cores, clock and chips, over those of a common server
	ofTarget bool       // it is of the benchmark that was asked for
	scatter  float64    // the variance among the runs of one machine, in its series
}

func newPoint(c *cell, target series, scatter map[series]float64) point {
	p := point{cell: c, ofTarget: c.benchmark.Name == target.benchmark.Name, scatter: scatter[c.series]}
	p.size = [3]float64{math.Log(median(c.cores) / 32), 0, math.Log(float64(c.Chips) / 2)}
	if len(c.ghz) > 0 {
		p.size[1] = math.Log(median(c.ghz) / 2.5)
	}
	return p
}

// covariance is the model: the logarithm of a figure is a sum of independent effects, and two
// points vary together by those that they share. Each constant is the usual size of an effect,
// so 0.03 is 3%. They were set on spec.org's SPECjbb2015 and SPEC CPU2017 tables.
func covariance(a, b *point) float64 {
	size := a.size[0]*b.size[0] + a.size[1]*b.size[1] + a.size[2]*b.size[2]
	sameSeries := is(a.series == b.series)
	sum := size + sameSeries*(square(20)+square(0.1)*size)
	if a.design == b.design {
		sameBenchmark := is(a.benchmark.Name == b.benchmark.Name)
		sum += square(0.3) + sameBenchmark*square(0.2) + sameSeries*square(0.05) + (1+sameBenchmark)*square(0.05)*size
	}
	if a.CPU == b.CPU {
		sameChips, ofTarget := is(a.Chips == b.Chips), is(a.ofTarget && b.ofTarget)
		sum += square(0.03) + ofTarget*(square(0.035)+sameChips*square(0.045)) + sameChips*sameSeries*square(0.35)*a.scatter
	}
	return sum
}

// variance adds the chance in a median of few runs.
func (p *point) variance() float64 {
	return covariance(p, p) + square(0.6)*p.scatter/float64(max(len(p.values), 1))
}

// scatterOf returns the variance among the runs of one machine, for each series.
// It starts from 5%, for a series in which no machine ran twice.
func scatterOf(cells []*cell, target series) map[series]float64 {
	sums, counts := map[series]float64{target: 0}, map[series]int{}
	for _, c := range cells {
		middle := median(c.values)
		for _, v := range c.values {
			sums[c.series] += min(square(math.Log(v/middle)), 1)
		}
		counts[c.series] += len(c.values) - 1
	}
	for s, sum := range sums {
		sums[s] = (sum + square(0.05)) / float64(counts[s]+1)
	}
	return sums
}

// regress is Gaussian process regression. It returns the logarithm of the asked figure, and
// the margin that holds nine in ten of the errors when each other processor's figures in the
// series are left out in turn. An error counts against how sure the model was, so the margin
// is wider for a processor of which less is known.
func regress(cells []*cell, asked cell) (logarithm, margin float64, processors int) {
	n, scatter := len(cells), scatterOf(cells, asked.series)
	query := newPoint(&asked, asked.series, scatter)
	points, byProcessor := make([]point, n), map[string][]int{}
	covariances, y, shared := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	for i, c := range cells {
		points[i] = newPoint(c, asked.series, scatter)
		for j := range i {
			covariances.SetSym(j, i, covariance(&points[i], &points[j]))
		}
		covariances.SetSym(i, i, points[i].variance())
		y.SetVec(i, math.Log(median(c.values)/c.divisor()))
		shared.SetVec(i, covariance(&points[i], &query))
		if c.series == asked.series && c.CPU != asked.CPU {
			byProcessor[c.CPU] = append(byProcessor[c.CPU], i)
		}
	}
	var cholesky mat.Cholesky
	var precision mat.SymDense
	if len(byProcessor) < leastProcessors || !cholesky.Factorize(covariances) || cholesky.InverseTo(&precision) != nil {
		return 0, math.Inf(1), len(byProcessor)
	}
	var weights mat.VecDense
	weights.MulVec(&precision, y)

	// The errors of left-out points follow from their block of the inverse, with no new fit.
	var errs []float64
	for _, places := range byProcessor {
		var block mat.SymDense
		var variances mat.Dense
		if block.SubsetSym(&precision, places); variances.Inverse(&block) != nil {
			return 0, math.Inf(1), len(byProcessor)
		}
		for i := range places {
			miss := 0.0
			for j, place := range places {
				miss += variances.At(i, j) * weights.AtVec(place)
			}
			errs = append(errs, math.Abs(miss)/math.Sqrt(variances.At(i, i)))
		}
	}
	slices.Sort(errs)
	doubt := math.Sqrt(query.variance() - mat.Inner(shared, &precision, shared))
	return mat.Dot(shared, &weights), doubt * errs[(9*len(errs)-1)/10], len(byProcessor)
}

func square(f float64) float64 { return f * f }

func is(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
