package jbb

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/disclosure/disclosure/specresult"
)

// The rules work out which steps a limit applies to. A file's markers could hide the steps that break it.

// stepper is a row that belongs to one step of the curve.
type stepper interface{ load() specresult.Number }

func (s Step) load() specresult.Number            { return s.JOPS }
func (s CurveStep) load() specresult.Number       { return s.JOPS }
func (s MixStep) load() specresult.Number         { return s.JOPS }
func (s ProbeStep) load() specresult.Number       { return s.JOPS }
func (s NonCriticalStep) load() specresult.Number { return s.JOPS }

func (it Iteration) load() specresult.Number { return specresult.NumberFromInt(int64(it.Number)) }

// stepSize returns the distance between two steps: 1% of the high bound, or else
// what the steps themselves show. It is 0 if neither is known.
func (r *Result) stepSize() float64 {
	switch {
	case r.HighBound.Attempted.Sign() > 0:
		return r.HighBound.Attempted.Float64() / 100
	case r.Curve != nil:
		return spacing(r.Curve.Steps)
	case r.RequestMix != nil:
		return spacing(r.RequestMix.Steps)
	case r.Probes != nil:
		return spacing(r.Probes.Steps)
	}
	return spacing(r.Steps)
}

// spacing returns the mean distance between neighbours, with a gap counted as the steps that fit it.
func spacing[S stepper](steps []S) float64 {
	var gaps []float64
	for i := 1; i < len(steps); i++ {
		if gap := steps[i].load().Float64() - steps[i-1].load().Float64(); gap > 0 {
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) == 0 {
		return 0
	}
	slices.Sort(gaps)
	distance, count := 0.0, 0.0
	for _, gap := range gaps {
		distance, count = distance+gap, count+math.Round(gap/gaps[len(gaps)/2])
	}
	return distance / count
}

// mostSteps bounds the work on a range that is absurd. A curve has about a hundred steps.
const mostSteps = 1000

// stepsUpTo returns how many steps lead to a load, or 0 if that is not known.
func stepsUpTo(load, size float64) int {
	if n := math.Round(load / size); size >= 1 && n > 0 {
		return int(min(n, mostSteps))
	}
	return 0
}

// missAbsent counts as unseen each step from one load to another that has no row.
func missAbsent[S stepper](c *checker, rows []S, from, to specresult.Number) {
	size := c.stepSize()
	var present [mostSteps + 1]bool
	for _, row := range rows {
		present[stepsUpTo(row.load().Float64(), size)] = true
	}
	for k := max(stepsUpTo(from.Float64(), size), 1); k <= stepsUpTo(to.Float64(), size); k++ {
		if !present[k] {
			c.Miss()
		}
	}
}

// measuredUpTo yields the rows after step 0, and up to a load, that have a figure. It counts the other steps as unseen.
func measuredUpTo[S stepper](c *checker, rows []S, to specresult.Number, figure func(S) specresult.Number) iter.Seq2[int, S] {
	return func(yield func(int, S) bool) {
		missAbsent(c, rows, specresult.Number{}, to)
		for i, row := range rows {
			switch {
			case row.load().Sign() <= 0 || row.load().Compare(to) > 0:
			case !figure(row).Known():
				c.Miss()
			case !yield(i, row):
				return
			}
		}
	}
}

// orEmpty returns the data of a file, or none if the result lacks it.
func orEmpty[T any](data *T) *T { return cmp.Or(data, new(T)) }

// scoredCurve returns the curve up to the result's own max-jOPS, whatever its file marks.
func (r *Result) scoredCurve() *Curve {
	if r.Curve == nil || !r.score(MaxJOPS).Known() {
		return r.Curve
	}
	return &Curve{MaxJOPS: r.score(MaxJOPS), Steps: r.Curve.Steps}
}

// crossing returns the cell of the percentile table that an SLA point comes from.
func (r *Result) crossing(limit time.Duration) (Crossing, bool) {
	i := slices.IndexFunc(r.Crossings, func(c Crossing) bool { return c.Limit == limit && c.Percentile == criticalPercentile })
	if i < 0 {
		return Crossing{}, false
	}
	return r.Crossings[i], true
}

// lastSuccess returns the last step that meets any SLA, which is absent if none
// does. It reports whether the curve or the percentile table was there to tell.
func (r *Result) lastSuccess() (specresult.Number, bool) {
	widest := criticalLimits[len(criticalLimits)-1]
	if s, err := r.scoredCurve().series(criticalPercentile); err == nil {
		last, _ := s.crossing(widest)
		return last, true
	}
	c, ok := r.crossing(widest)
	return c.LastSuccess, ok
}
