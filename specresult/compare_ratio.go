package specresult

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/internal/plain"
)

// pair is one metric, with the figure of each side.
type pair struct {
	metric Metric // without a value
	a, b   Number
}

// match pairs the metrics that both sides have a figure for, in a's order. It
// adds a caveat for those that cannot be paired.
func (c *Comparison) match(a, b []Metric) []pair {
	listA, inA := figures(a)
	listB, inB := figures(b)
	var pairs []pair
	for _, ma := range listA {
		mb, ok := inB[strings.ToLower(ma.Name)]
		if !ok {
			continue
		}
		if unlike(strings.ToLower(ma.Unit), strings.ToLower(mb.Unit)) {
			c.caveat("A gives %s in %s, and B in %s.", ma.Name, ma.Unit, mb.Unit)
			continue
		}
		m := Metric{Name: ma.Name, Unit: cmp.Or(ma.Unit, mb.Unit), Better: cmp.Or(ma.Better, mb.Better)}
		m.Scaling, m.Estimated = cmp.Or(ma.Scaling, mb.Scaling), ma.Estimated || mb.Estimated
		if unlike(ma.Better, mb.Better) {
			m.Better = ""
		}
		pairs = append(pairs, pair{m, ma.Value, mb.Value})
	}
	c.unmatched("A", listA, inB)
	c.unmatched("B", listB, inA)
	return pairs
}

// unmatched names the metrics of one side that the other lacks.
func (c *Comparison) unmatched(side string, mine []Metric, theirs map[string]Metric) {
	var names []string
	for _, m := range mine {
		if _, ok := theirs[strings.ToLower(m.Name)]; !ok {
			names = append(names, m.Name)
		}
	}
	if names != nil {
		c.caveat("Only %s has a figure for %s.", side, plain.Shorten(strings.Join(names, ", "), 200))
	}
}

// figures returns the metrics that have a figure, in order and by name in lower case.
func figures(metrics []Metric) ([]Metric, map[string]Metric) {
	var list []Metric
	byName := make(map[string]Metric, len(metrics))
	for _, m := range metrics {
		name := strings.ToLower(m.Name)
		if _, seen := byName[name]; !seen && m.Value.Known() {
			list, byName[name] = append(list, m), m
		}
	}
	return list, byName
}

// addMetrics adds the ratios, and a caveat for each that cannot be had.
func (c *Comparison) addMetrics(a, b Result, va, vb Verdict) {
	metrics := OverSharedLoads([]Result{a, b})
	for _, m := range metrics[0] {
		printed, _ := a.Common().Metric(m.Name)
		switch {
		case slices.Contains(a.Common().Metrics, m) && slices.Equal(metrics[1], b.Common().Metrics):
		case !m.Value.Known() && printed.Value.Known():
			c.caveat("The %s is not compared, since the curves share no load.", m.Name)
		case m.Unit == loadCurve(a).Value.Unit:
			c.caveat("The %s is recomputed over the loads that both share.", m.Name)
		}
	}
	totalsA, totalsB := a.Common().Totals.Without(va.Doubts), b.Common().Totals.Without(vb.Doubts)
	var lacking []string
	for _, p := range c.match(metrics[0], metrics[1]) {
		c.Ratios = append(c.Ratios, p.ratio(PerSystem, 1, 1))
		if !p.metric.Scales() {
			continue
		}
		lacking = nil
		for _, per := range [...]Per{PerCore, PerChip, PerGB} {
			na, okA := totalsA.Count(per)
			if nb, okB := totalsB.Count(per); okA && okB {
				c.Ratios = append(c.Ratios, p.ratio(per, na, nb))
			} else {
				lacking = append(lacking, string(per))
			}
		}
	}
	if lacking == nil {
		return
	}
	c.caveat("There is no figure per %s, since a total is not stated or is in doubt.", strings.Join(lacking, " or per "))
	for i, v := range [...]Verdict{va, vb} {
		if v.Doubt != "" {
			c.caveat("%c's totals are in doubt: %s.", 'A'+i, v.Doubt)
		}
	}
}

func (c *Comparison) addSubscores(a, b Result) {
	ofA, ofB := subscores(a), subscores(b)
	if len(ofA) == 0 || len(ofB) == 0 { // a form without any, such as a table's row, needs no remark
		return
	}
	for _, p := range c.match(ofA, ofB) {
		c.Subscores = append(c.Subscores, p.ratio(PerSystem, 1, 1))
	}
}

func subscores(r Result) []Metric {
	if r, ok := r.(Subscorer); ok {
		return r.Subscores()
	}
	return nil
}

// markSteps points out the differences that are as small as the benchmark can show.
func (c *Comparison) markSteps(a, b Result) {
	var whole Ratio // the metric as published, which its ratios per core, chip and GB follow
	for i, r := range c.Ratios {
		if r.Per != PerSystem {
			c.Ratios[i].WithinStep = whole.WithinStep && r.Value == whole.Value
			continue
		}
		step := stepOf(a, r.Metric) // NaN below, if it is absent
		if other := stepOf(b, r.Metric); other.Compare(step) > 0 {
			step = other
		}
		// Each score was rounded, so one step may show as a little more.
		gap := math.Abs(r.B.Float64() - r.A.Float64())
		if r.Outcome != OutcomeSame && gap <= step.Float64()+min(math.Pow10(int(figureOf(r.A).digit)), step.Float64()/2) {
			c.Ratios[i].WithinStep = true
			c.caveat("The difference in %s is within the benchmark's own step of %s.", r.Metric, step)
		}
		whole = c.Ratios[i]
	}
}

func stepOf(r Result, metric string) Number {
	if r, ok := r.(Stepper); ok {
		return r.StepOf(metric)
	}
	return Number{}
}

// ratio compares a divided by na with b divided by nb.
func (p pair) ratio(per Per, na, nb float64) Ratio {
	m := p.metric
	r := Ratio{Metric: m.Name, Unit: m.Unit, Per: per, Better: m.Better, A: p.a, B: p.b, Estimated: m.Estimated}
	x, y := p.a.Float64()/na, p.b.Float64()/nb
	if per != PerSystem {
		r.A, r.B = sixDigits(x), sixDigits(y)
	}
	r.Value = quotient(y, x)
	order := r.B.Compare(r.A)
	if na == nb { // so the printed figures decide
		order = p.b.Compare(p.a)
		if roundsTo(p.a, p.b) || roundsTo(p.b, p.a) {
			order = 0
		}
	}
	switch {
	case m.Better != Higher && m.Better != Lower:
	case order == 0:
		r.Outcome = OutcomeSame
	case (order > 0) == (m.Better == Higher):
		r.Outcome = OutcomeBetter
	default:
		r.Outcome = OutcomeWorse
	}
	return r
}

// quotient returns b/a, which is absent unless both are above 0.
func quotient(b, a float64) Number {
	if a > 0 && b > 0 {
		return sixDigits(b / a)
	}
	return Number{}
}

// roundsTo reports whether coarse could be a print of fine, as a table's
// 1.07889e+06 is of 1078893, and a page's 1010 of 1012.2.
func roundsTo(fine, coarse Number) bool {
	f, c := figureOf(fine), figureOf(coarse)
	return f.digit < c.digit && math.Abs(f.value-c.value) < 0.500001*c.slack()
}

// sixDigits rounds f to six significant digits, or to a whole number if it has
// more. It is absent if f is beyond any real measurement.
func sixDigits(f float64) Number {
	size := math.Abs(f)
	switch {
	case size == 0:
		return NumberFromInt(0)
	case size > 1e-20 && size < 1e20:
		return NumberFromDecimal(decimal.NewFromFloat(f), 5-int(math.Floor(math.Log10(size))))
	}
	return Number{}
}
