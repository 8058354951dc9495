package peers

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/internal/node"
	"github.com/disclosure/disclosure/specresult/rank"
)

// series is one metric of one category.
type series struct {
	benchmark specresult.Benchmark // with no Version
	metric    string
	scales    bool
}

func seriesOf(r *specresult.Report, m specresult.Metric) series {
	return series{specresult.Benchmark{Name: r.Benchmark.Name, Variant: r.Benchmark.Variant}, m.Name, m.Scales()}
}

func (s series) title() string { return s.benchmark.MetricName(s.metric) }

// machine is a kind of node, as its runs describe it.
type machine struct {
	node.Kind
	model, design string     // the design is the microarchitecture, or else the model
	cores, ghz    []float64  // of a chip, in each run that states them
	size          [3]float64 // the logarithms of its cores, clock and chips, over those of a common server
}

func newMachine(cpu hw.CPU, chips int) *machine {
	return &machine{Kind: node.Kind{CPU: cpu.Key(), Chips: chips}, model: cpu.Model, design: cmp.Or(cpu.Microarchitecture, cpu.Model)}
}

func (m *machine) name() string { return fmt.Sprintf("%d x %s", m.Chips, m.model) }

func (m *machine) note(cores float64, clock hw.Frequency) {
	if cores > 0 {
		m.cores = append(m.cores, cores)
	}
	if clock > 0 {
		m.ghz = append(m.ghz, float64(clock)/float64(hw.GHz))
	}
}

// measure sets the size, once all runs are noted. A clock that is not stated counts as common.
func (m *machine) measure() {
	m.size = [3]float64{math.Log(median(m.cores) / 32), 0, math.Log(float64(m.Chips) / 2)}
	if len(m.ghz) > 0 {
		m.size[1] = math.Log(median(m.ghz) / 2.5)
	}
}

// cell holds the runs of one machine in one series.
type cell struct {
	*machine
	series
	values []float64 // for one node
	ids    []string
}

// divisor gives the figure of one chip, where that has a meaning.
func (c cell) divisor() float64 {
	if c.scales {
		return float64(c.Chips)
	}
	return 1
}

func median(values []float64) float64 { return rank.Summarize(values).Median }

// gather returns the cells that may tell of the target: its metric in each category of its
// benchmark, and for a throughput or watts, the throughputs of other benchmarks.
func gather(runs []run, target series) []*cell {
	type key struct {
		*machine
		series
	}
	machines, cells := map[node.Kind]*machine{}, map[key]*cell{}
	for _, run := range runs {
		r := run.Result.Common()
		kind, nodes, err := node.Of(r, run.Totals)
		if err != nil {
			continue
		}
		cpu := r.SUT().Hardware.CPU
		if machines[kind] == nil {
			machines[kind] = newMachine(cpu, kind.Chips)
		}
		machines[kind].note(float64(run.Totals.Cores)/float64(run.Totals.Chips), cpu.Clock)
		var measure rank.Measure
		if r.Benchmark.Name == target.benchmark.Name {
			measure.Metric = target.metric
		} else if !target.scales {
			continue
		}
		metric := measure.MetricOf(run.Result)
		k, figure := key{machines[kind], seriesOf(r, metric)}, metric.Value.Float64()
		if !measured(r, metric) || metric.Estimated || k.scales != target.scales {
			continue
		}
		if k.scales {
			figure /= float64(nodes)
		}
		if cells[k] == nil {
			cells[k] = &cell{machine: k.machine, series: k.series}
		}
		if cells[k].values = append(cells[k].values, figure); r.ID != "" {
			cells[k].ids = append(cells[k].ids, r.ID)
		}
	}
	for _, m := range machines {
		m.measure()
	}
	return slices.SortedFunc(maps.Values(cells), func(a, b *cell) int {
		return cmp.Or(cmp.Compare(a.CPU, b.CPU), cmp.Compare(a.Chips, b.Chips), cmp.Compare(a.title(), b.title()))
	})
}

// describe returns the machine of a query. Its cores and clock are those of the processor's
// runs, with as many chips if there are such, or else those in its name.
func describe(cpu hw.CPU, q Query, cells []*cell) *machine {
	m := newMachine(cpu, q.Chips)
	m.note(float64(hw.ParseCounts(q.CPU).Cores), cpu.Clock)
	for _, c := range cells {
		if c.CPU == m.CPU && len(c.cores) > 0 {
			if m.design, m.cores, m.ghz = c.design, c.cores, c.ghz; c.Chips == m.Chips {
				break
			}
		}
	}
	m.measure()
	return m
}

// check returns an error if the cell is beyond all that was measured.
func (c cell) check(cells []*cell) error {
	mostChips, ran := 0, false
	for _, other := range cells {
		if other.design == c.design {
			mostChips, ran = max(mostChips, other.Chips), ran || other.benchmark.Name == c.benchmark.Name
		}
	}
	switch {
	case len(c.cores) == 0:
		return fmt.Errorf("no usable result of a like benchmark has %s; add some, or name it with its cores and clock", c.model)
	case !ran:
		return fmt.Errorf("no usable result of %s has %s", c.design, c.title())
	case c.Chips > mostChips:
		return fmt.Errorf("no usable result of %s has more chips in a node than %d", c.design, mostChips)
	}
	return nil
}

// The time of a regression grows with the cube of its cells.
const maxCells, maxGuides = 640, 2

// nearest returns the cells that tell most about c: those of its own processor first, then
// of its design, then of a like size. Of the other benchmarks that its processor ran, it
// keeps those that most machines ran.
func (c cell) nearest(cells []*cell) []*cell {
	counts := map[series]int{}
	var guides []series
	for _, other := range cells {
		counts[other.series]++
		if other.CPU == c.CPU && other.benchmark.Name != c.benchmark.Name && !slices.Contains(guides, other.series) {
			guides = append(guides, other.series)
		}
	}
	slices.SortStableFunc(guides, func(a, b series) int { return cmp.Compare(counts[b], counts[a]) })
	guides = guides[:min(len(guides), maxGuides)]
	cells = slices.DeleteFunc(cells, func(other *cell) bool {
		return len(other.cores) == 0 || (other.benchmark.Name != c.benchmark.Name && !slices.Contains(guides, other.series))
	})
	distance := func(other *cell) float64 {
		return 100*(is(other.CPU != c.CPU)+is(other.design != c.design)) + math.Abs(other.size[0]-c.size[0])
	}
	slices.SortStableFunc(cells, func(a, b *cell) int { return cmp.Compare(distance(a), distance(b)) })
	return cells[:min(len(cells), maxCells)]
}
