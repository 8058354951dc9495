package peers

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// covariance is the model: the logarithm of a figure is a sum of independent effects, and two
// cells vary together by those that they share. Each constant is the usual size of an effect,
// so 0.03 is 3%. They were set on spec.org's SPECjbb2015 and SPEC CPU2017 tables.
func covariance(a, b *cell, target string) float64 {
	size := a.size[0]*b.size[0] + a.size[1]*b.size[1] + a.size[2]*b.size[2]
	sameSeries, sameBenchmark := is(a.series == b.series), is(a.benchmark.Name == b.benchmark.Name)
	sum := size + sameSeries*(square(20)+square(0.1)*size)
	if a.design == b.design {
		sum += square(0.3) + sameBenchmark*square(0.2) + sameSeries*square(0.05) + (1+sameBenchmark)*square(0.05)*size
	}
	if a.CPU == b.CPU {
		sum += square(0.03) + sameBenchmark*is(a.benchmark.Name == target)*(square(0.035)+is(a.Chips == b.Chips)*square(0.045))
	}
	return sum
}

// regression is a Gaussian process over the logarithms of the cells' medians.
type regression struct {
	cells     []*cell
	target    string             // the benchmark
	noise     map[series]float64 // as a multiple of what [regression.chance] starts from
	precision mat.SymDense       // the inverse of the covariances
	weights   mat.VecDense
}

// chance is the variance of what no effect explains. It is less in a median of many runs.
func (r *regression) chance(c *cell) float64 {
	return cmp.Or(r.noise[c.series], 1) * square(0.04) * (1 + 1/float64(max(len(c.values), 1)))
}

func (r *regression) fit() bool {
	n := len(r.cells)
	covariances, y := mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	for i, c := range r.cells {
		for j := i; j < n; j++ {
			covariances.SetSym(i, j, covariance(c, r.cells[j], r.target))
		}
		covariances.SetSym(i, i, covariances.At(i, i)+r.chance(c))
		y.SetVec(i, math.Log(median(c.values)/c.divisor()))
	}
	var cholesky mat.Cholesky
	if !cholesky.Factorize(covariances) || cholesky.InverseTo(&r.precision) != nil {
		return false
	}
	r.weights.MulVec(&r.precision, y)
	return true
}

// learnNoise sets each series' noise by how far the fit missed it, against how far it expected to.
func (r *regression) learnNoise() {
	missed, expected := map[series]float64{}, map[series]float64{}
	for i, c := range r.cells {
		missed[c.series] += square(r.weights.AtVec(i)) * r.chance(c)
		expected[c.series] += r.precision.At(i, i) * r.chance(c)
	}
	r.noise = map[series]float64{}
	for s := range missed {
		r.noise[s] = (missed[s] + 1) / (expected[s] + 1) // a series of few cells stays near 1
	}
}

// misses returns the errors at some places if they are left out together, each over the
// deviation that the model expects. They follow from a block of the inverse, with no new fit.
func (r *regression) misses(places []int) (misses []float64) {
	var block mat.SymDense
	var variances mat.Dense
	if block.SubsetSym(&r.precision, places); variances.Inverse(&block) != nil {
		return []float64{math.Inf(1)}
	}
	for i := range places {
		miss := 0.0
		for j, place := range places {
			miss += variances.At(i, j) * r.weights.AtVec(place)
		}
		misses = append(misses, math.Abs(miss)/math.Sqrt(variances.At(i, i)))
	}
	return misses
}

// regress returns the logarithm of the asked figure, and the margin that holds nine in ten of
// the errors when each of the groups of cells is left out in turn. An error counts against
// how sure the model was, so the margin is wider for a processor of which less is known.
func regress(cells []*cell, asked *cell, groups map[string][]int) (logarithm, margin float64) {
	r := regression{cells: cells, target: asked.benchmark.Name}
	if !r.fit() {
		return 0, math.Inf(1)
	}
	if r.learnNoise(); !r.fit() {
		return 0, math.Inf(1)
	}
	var misses []float64
	for _, places := range groups {
		misses = append(misses, r.misses(places)...)
	}
	slices.Sort(misses)
	shared := mat.NewVecDense(len(cells), nil)
	for i, c := range cells {
		shared.SetVec(i, covariance(c, asked, r.target))
	}
	variance := covariance(asked, asked, r.target) + r.chance(asked) - mat.Inner(shared, &r.precision, shared)
	return mat.Dot(shared, &r.weights), math.Sqrt(variance) * misses[(9*len(misses)-1)/10]
}

func square(f float64) float64 { return f * f }

func is(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
