package jbb

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

func checkOrder(c *checker) findings {
	c.checkCurveOrder("the curve", curveRows, orEmpty(c.Curve).Steps)
	for _, request := range c.RequestCurves {
		c.checkCurveOrder("the curve of "+request.Name, rawBlob, request.Steps)
	}
	c.checkAgainstPurchases()
	checkRise(c, "the request mix", mixRows, orEmpty(c.RequestMix).Steps)
	checkRise(c, "the probes", probeRows, orEmpty(c.Probes).Steps)
	checkRise(c, "the IR/PR iterations", irprRows, orEmpty(c.IRPR).Iterations)
	for i := 1; i < len(c.SLAs); i++ {
		if tighter, p := c.SLAs[i-1], c.SLAs[i]; tighter.JOPS.Known() && p.JOPS.Known() {
			c.check(p.JOPS.Compare(tighter.JOPS) >= 0, contradiction, where{p.key(), tighter.key()},
				"the %v point, %v, is under the %v point, %v", p.Limit, p.JOPS, tighter.Limit, tighter.JOPS)
		}
	}
	c.checkCellOrder()
	return c.Findings(c.lacking("the document has no table; the HTML report, the .raw file and the data files do"),
		"the tables are in order, in %d comparisons", c.Checked)
}

func checkRise[S stepper](c *checker, what, list string, steps []S) {
	for i := 1; i < len(steps); i++ {
		if before, load := steps[i-1].load(), steps[i].load(); before.Known() && load.Known() {
			c.check(load.Float64() > before.Float64(), contradiction, where{form.RowKey(list, i), form.RowKey(list, i-1)},
				"in %s, %v follows %v, but the rows must rise", what, load, before)
		}
	}
}

func (c *checker) checkCurveOrder(what, list string, steps []CurveStep) {
	checkRise(c, what, list, steps)
	for i, step := range steps {
		times := []float64{0}
		for _, micros := range step.times() {
			if micros.Known() {
				times = append(times, micros.Float64())
			}
		}
		c.check(slices.IsSorted(times), contradiction, where{form.RowKey(list, i)},
			"in %s at %v jOPS, the response times do not rise from the minimum to the maximum: %.0f µs", what, step.JOPS, times[1:])
	}
}

// checkAgainstPurchases checks the curve, which is that of the three purchases
// together. A percentile of the whole cannot be under that of each part.
func (c *checker) checkAgainstPurchases() {
	const slack = 0.9 // for percentiles that are interpolated among few samples
	parts := map[specresult.Number][]float64{}
	for _, request := range c.RequestCurves {
		for _, step := range request.Steps {
			if strings.HasSuffix(request.Name, " Purchase") && step.P99.Known() {
				parts[step.JOPS] = append(parts[step.JOPS], step.P99.Float64())
			}
		}
	}
	for i, step := range orEmpty(c.Curve).Steps {
		if times := parts[step.JOPS]; times != nil && step.P99.Known() {
			c.check(step.P99.Float64() >= slack*slices.Min(times), suspicion, where{form.RowKey(curveRows, i)},
				"at %v jOPS, the 99th percentile is %v µs, but that of the fastest kind of purchase is %.0f µs", step.JOPS, step.P99, slices.Min(times))
		}
	}
}

// checkCellOrder checks the percentile table against itself.
func (c *checker) checkCellOrder() {
	cells, size := c.Crossings[:min(len(c.Crossings), mostCells)], c.stepSize()
	// A limit that is never met succeeds before any step, and one that is always met fails after all.
	last, first := make([]float64, len(cells)), make([]float64, len(cells))
	for i, cell := range cells {
		last[i], first[i] = floatOr(cell.LastSuccess, -1), floatOr(cell.FirstFailure, math.Inf(1))
	}
	c.Checked += len(cells)
	for i, cell := range cells {
		for j, other := range cells {
			easier := other.Limit >= cell.Limit && other.Percentile <= cell.Percentile
			if easier && last[i] >= 0 && other.FirstFailure.Known() && (last[i] > last[j] || first[i] > first[j]) {
				c.check(false, contradiction, where{cell.key(), other.key()},
					"%s is %s, which is more than %s, %s", cell.name(), cell.printed(), other.name(), other.printed())
				break
			}
		}
		if gap := first[i] - last[i]; size > 0 && gap >= 1.5*size+1 && differ(cell.LastSuccess, cell.FirstFailure) {
			c.check(false, c.offDefaults(), where{cell.key()}, "%s is %s, so the steps between them neither met nor missed the limit", cell.name(), cell.printed())
		}
	}
}

func floatOr(n specresult.Number, absent float64) float64 {
	if !n.Known() {
		return absent
	}
	return n.Float64()
}

func (c Crossing) name() string {
	return "percentile " + strconv.Itoa(c.Percentile) + " at " + c.Limit.String()
}
func (c Crossing) printed() string { return shown(c.LastSuccess) + " / " + shown(c.FirstFailure) }
