package rank

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/aclements/go-moremath/stats"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Effect is how a measure differs between two values of a setting, among like machines.
type Effect struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Percent is the change from From to To, and Low and High bound its 95% interval.
	// They are NaN if the effect is withheld, and JSON cannot hold that.
	Percent float64 `json:"percent"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	// Machines counts the pairs of a processor and a number of chips that ran with both
	// values. Runs and Vendors count what they ran with either, and who made them.
	Machines int `json:"machines"`
	Runs     int `json:"runs"`
	Vendors  int `json:"vendors"`
	// Withheld says why there is no estimate, if there is none.
	Withheld string `json:"withheld,omitempty"`
}

// String returns a line that is safe to print, such as
// "disabled against enabled: -6.4% (95% interval -9.0% to -3.7%; 40 runs by 6 vendors, on 9 kinds of machine)".
func (e Effect) String() string {
	s := fmt.Sprintf("%+.1f%% (95%% interval %+.1f%% to %+.1f%%; %d runs by %d vendors, on %d kinds of machine)",
		e.Percent, e.Low, e.High, e.Runs, e.Vendors, e.Machines)
	if e.Withheld != "" {
		s = "no estimate, since " + e.Withheld
	}
	return plain.Printable(e.To + " against " + e.From + ": " + s)
}

// cell holds the logarithms of one vendor's values on one kind of machine, for each side.
type cell struct {
	vendor string
	logs   [2][]float64
}

// EffectOf estimates what changing a setting from one value to another does to the measure
// of a category, which must hold all its entries. The function gives a result's value.
//
// Only runs with the same processor and chips are compared: pooled, a setting mostly
// shows which generation of machines had it. On each kind of machine, each vendor counts
// once on each side, and the differences are averaged on a logarithmic scale. The interval
// comes from leaving out one vendor at a time, since a vendor's runs share much else. So the
// effect is withheld where one vendor supplies one side. It is what the published runs
// show, and no experiment: those who choose a setting may do other things alike too.
func EffectOf[R specresult.Result](c Category[R], setting func(*specresult.Report) string, from, to string) Effect {
	e := Effect{From: from, To: to, Percent: math.NaN(), Low: math.NaN(), High: math.NaN()}
	byMachine := map[string][]cell{}
	for _, entry := range c.Entries {
		r := entry.Result.Common()
		cpu, side := r.SUT().Hardware.CPU, slices.Index([]string{from, to}, setting(r))
		if side < 0 || entry.Value <= 0 || entry.Totals.Chips == 0 || cpu.Model == cpu.Family {
			continue
		}
		machine, vendor := fmt.Sprint(cpu.Key(), " x ", entry.Totals.Chips), hw.VendorKey(r.Vendor)
		i := slices.IndexFunc(byMachine[machine], func(c cell) bool { return c.vendor == vendor })
		if i < 0 {
			i, byMachine[machine] = len(byMachine[machine]), append(byMachine[machine], cell{vendor: vendor})
		}
		logs := &byMachine[machine][i].logs[side]
		*logs = append(*logs, math.Log(entry.Value))
	}
	var machines [][]cell
	vendors := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(byMachine)) {
		if cells := byMachine[key]; !math.IsNaN(difference([][]cell{cells}, nil)) {
			machines = append(machines, cells)
			for _, c := range cells {
				vendors[c.vendor], e.Runs = true, e.Runs+len(c.logs[0])+len(c.logs[1])
			}
		}
	}
	e.Machines, e.Vendors = len(machines), len(vendors)
	var without []float64
	for _, vendor := range slices.Sorted(maps.Keys(vendors)) {
		without = append(without, difference(machines, &vendor))
	}
	switch n := float64(len(vendors)); {
	case len(c.Entries) < c.Count():
		e.Withheld = "the ranking kept only its best runs"
	case len(machines) == 0:
		e.Withheld = "no processor and number of chips ran with both"
	case slices.ContainsFunc(without, math.IsNaN):
		e.Withheld = "one vendor supplies one side"
	default:
		mean := difference(machines, nil)
		margin := stats.InvCDF(stats.TDist{V: n - 1})(0.975) * stats.StdDev(without) * (n - 1) / math.Sqrt(n)
		e.Percent, e.Low, e.High = 100*math.Expm1(mean), 100*math.Expm1(mean-margin), 100*math.Expm1(mean+margin)
	}
	return e
}

// difference returns the mean difference between the sides, without a vendor if one is
// given. A machine weighs by how many vendors it has on each. It is NaN if none has both.
func difference(machines [][]cell, without *string) float64 {
	var sum, weights float64
	for _, cells := range machines {
		var sides [2][]float64
		for _, c := range cells {
			for side, logs := range c.logs {
				if len(logs) > 0 && (without == nil || c.vendor != *without) {
					sides[side] = append(sides[side], stats.Mean(logs))
				}
			}
		}
		if m, n := float64(len(sides[0])), float64(len(sides[1])); m*n > 0 {
			weight := m * n / (m + n)
			sum, weights = sum+weight*(stats.Mean(sides[1])-stats.Mean(sides[0])), weights+weight
		}
	}
	return sum / weights
}
