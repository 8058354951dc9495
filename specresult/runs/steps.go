package runs

import (
	"math"
	"slices"

	"github.com/aclements/go-moremath/mathx"
	"github.com/aclements/go-moremath/stats"

	"github.com/disclosure/disclosure/internal/plain"
)

// steps finds where the level of a series changes. It works on logarithms, one for
// each date, since the runs of one night share whatever was odd about that night.
//
//  1. A date that stands far apart from both of its neighbours is a spike, and is set aside.
//  2. PELT (Killick, Fearnhead and Eckley, 2012) proposes the steps.
//  3. The weakest step goes, until each passes a t-test and exceeds the tolerance.
type steps struct {
	ys            []float64 // one for each date
	kept          []int     // the dates that are no spikes; all that follows counts only these
	sums, squares []float64 // of the first i values, each less ys[0] so that the sums keep their digits
	cuts          []int     // where each level starts, and last the number of values
	leastVariance float64
}

// shortestLevel is the least number of dates that make a level, so that one never does.
const shortestLevel = 2

// newSteps takes the logarithms of each date's runs.
func newSteps(dates [][]float64) *steps {
	ys := dailyMeans(dates)
	var jumps []float64
	for i := range ys[1:] {
		jumps = append(jumps, math.Abs(ys[i+1]-ys[i])/math.Sqrt2)
	}
	// Scores that move in steps may repeat for days, and still have noise.
	grain, sorted := 0.02, slices.Compact(slices.Sorted(slices.Values(slices.Concat(dates...))))
	for i := range sorted[1:] {
		grain = min(grain, sorted[i+1]-sorted[i])
	}
	sigma := max(noise(jumps, 0.6), grain/2, slack)
	s := &steps{ys: ys, sums: []float64{0}, squares: []float64{0}, leastVariance: max(grain*grain/4, slack*slack)}

	const spike = 4 // standard deviations
	apart := func(y, a, b float64) bool { return y < min(a, b)-spike*sigma || y > max(a, b)+spike*sigma }
	moved := false // the last two dates lie on one side of those before, however they differ from each other
	for i, y := range ys {
		// At an end, the one neighbour stands for both.
		n := len(s.kept)
		next := ys[min(i+1, len(ys)-1)]
		previous := next
		if n > 0 {
			previous = ys[s.kept[n-1]]
		}
		switch i {
		case len(ys) - 2:
			moved = apart(previous, y, next)
		case len(ys) - 1:
			next = previous
		}
		if !moved && apart(y, previous, next) {
			continue
		}
		y -= ys[0]
		s.kept, s.sums, s.squares = append(s.kept, i), append(s.sums, s.sums[n]+y), append(s.squares, s.squares[n]+y*y)
	}
	s.propose(2 * math.Log(float64(len(ys))) * sigma * sigma)
	return s
}

// start returns the first date of level i, or the number of dates after the last level.
// A spike between two levels belongs to the nearer one.
func (s *steps) start(i int) int {
	if i == 0 {
		return 0
	}
	if i == s.levels() {
		return len(s.ys)
	}
	date := s.kept[s.cuts[i]]
	if y := s.ys[date-1]; s.kept[s.cuts[i]-1] < date-1 && math.Abs(y-s.level(i)) < math.Abs(y-s.level(i-1)) {
		return date - 1
	}
	return date
}

// lastSpike returns how far the last date lies from the last level, in percent, if it was set aside.
func (s *steps) lastSpike() float64 {
	if last := len(s.ys) - 1; s.kept[len(s.kept)-1] != last {
		return 100 * math.Expm1(s.ys[last]-s.level(s.levels()-1))
	}
	return 0
}

// dailyMeans returns the mean of each date's runs, without any that lie far from its median.
func dailyMeans(dates [][]float64) []float64 {
	const far = 4 // standard deviations
	var gaps []float64
	for _, runs := range dates {
		for i := range runs[1:] {
			gaps = append(gaps, math.Abs(runs[i+1]-runs[i])/math.Sqrt2)
		}
	}
	limit := far * noise(gaps, 0.5)
	return each(dates, func(runs []float64) float64 {
		middle := quantile(runs, 0.5)
		if near := plain.Filter(runs, func(y float64) bool { return math.Abs(y-middle) <= limit }); near != nil {
			return stats.Mean(near)
		}
		return middle
	})
}

// cost is the squared error of one level for the values from a up to b.
func (s *steps) cost(a, b int) float64 {
	sum := s.sums[b] - s.sums[a]
	return s.squares[b] - s.squares[a] - sum*sum/float64(b-a)
}

// propose finds the cuts with the least cost, at a penalty for each.
func (s *steps) propose(penalty float64) {
	n := len(s.sums) - 1
	best, previous := make([]float64, n+1), make([]int, n+1)
	starts := []int{0}
	for end := shortestLevel; end <= n; end++ {
		newest := end - shortestLevel
		if newest >= shortestLevel {
			starts = append(starts, newest)
		}
		// A start that lost to a cut at newest can never win again. Looking now and then is enough.
		if end%32 == 0 {
			starts = slices.DeleteFunc(starts, func(start int) bool { return start < newest && best[start]+s.cost(start, newest) > best[newest] })
		}
		least := math.Inf(1)
		for _, start := range starts {
			if total := best[start] + s.cost(start, end); total < least {
				least, previous[end] = total, start
			}
		}
		best[end] = least + penalty
	}
	for cut := n; cut > 0; cut = previous[cut] {
		s.cuts = append(s.cuts, cut)
	}
	s.cuts = append(s.cuts, 0)
	slices.Reverse(s.cuts)
}

// levels is how many there are. They are counted from 0.
func (s *steps) levels() int { return len(s.cuts) - 1 }

func (s *steps) size(i int) float64 { return float64(s.cuts[i+1] - s.cuts[i]) }

func (s *steps) level(i int) float64 {
	return s.ys[0] + (s.sums[s.cuts[i+1]]-s.sums[s.cuts[i]])/s.size(i)
}

// change returns that from one level to another, in percent.
func (s *steps) change(i, j int) float64 { return 100 * math.Expm1(s.level(j)-s.level(i)) }

// variance returns that of the values about their levels, and its degrees of freedom.
func (s *steps) variance() (variance, freedom float64) {
	for i := range s.levels() {
		variance, freedom = variance+s.cost(s.cuts[i], s.cuts[i+1]), freedom+s.size(i)-1
	}
	return variance / freedom, freedom
}

// supported returns level i times a sign. A short level loses its highest value,
// so that a spike too small to be set aside cannot carry it.
func (s *steps) supported(i int, sign float64) float64 {
	const short = 3
	if s.size(i) > short {
		return sign * s.level(i)
	}
	ys := each(s.kept[s.cuts[i]:s.cuts[i+1]], func(date int) float64 { return sign * s.ys[date] })
	slices.Sort(ys)
	return stats.Mean(ys[:len(ys)-1])
}

// t compares two levels. Their own variance counts if it is above that of the whole series.
func (s *steps) t(i, j int, variance float64) float64 {
	own := (s.cost(s.cuts[i], s.cuts[i+1]) + s.cost(s.cuts[j], s.cuts[j+1])) / (s.size(i) + s.size(j) - 2)
	sign := math.Copysign(1, s.level(j)-s.level(i))
	return max(s.supported(j, sign)+s.supported(i, -sign), 0) / math.Sqrt(max(variance, own, s.leastVariance)*(1/s.size(i)+1/s.size(j)))
}

// p is the two-sided p-value of the difference between two levels, had they been chosen beforehand.
func (s *steps) p(i, j int) float64 {
	variance, freedom := s.variance()
	t := s.t(i, j, variance)
	return mathx.BetaInc(freedom/(freedom+t*t), freedom/2, 0.5) // both tails of Student's t; TDist rounds small ones to 0
}

// corrected is the p-value of the step to level i, corrected for the dates at which it could have been.
func (s *steps) corrected(i int) float64 {
	places := float64(len(s.ys) - 2*shortestLevel + 1)
	// Each further step was chosen to fit too, which makes the noise look smaller.
	return min(s.p(i-1, i)*places*float64(s.levels()), 1)
}

// confirm keeps the steps that are significant, and beyond the tolerance.
func (s *steps) confirm(alpha, tolerance float64) {
	for s.levels() > 1 {
		variance, _ := s.variance()
		weakest, smallest := 1, 1
		for i := 2; i < s.levels(); i++ {
			if s.t(i-1, i, variance) < s.t(weakest-1, weakest, variance) {
				weakest = i
			}
			if math.Abs(s.change(i-1, i)) < math.Abs(s.change(smallest-1, smallest)) {
				smallest = i
			}
		}
		switch {
		case s.corrected(weakest) > alpha:
			s.remove(weakest)
		case math.Abs(s.change(smallest-1, smallest)) <= tolerance+slack:
			s.remove(smallest)
		default:
			return
		}
	}
}

// remove joins level i to the one before, and moves the cuts on either side to where they now fit best.
func (s *steps) remove(i int) {
	s.cuts = slices.Delete(s.cuts, i, i+1)
	for j := max(i-1, 1); j <= min(i, s.levels()-1); j++ {
		from, to := s.cuts[j-1], s.cuts[j+1]
		for cut := from + shortestLevel; cut <= to-shortestLevel; cut++ {
			if s.cost(from, cut)+s.cost(cut, to) < s.cost(from, s.cuts[j])+s.cost(s.cuts[j], to) {
				s.cuts[j] = cut
			}
		}
	}
}
