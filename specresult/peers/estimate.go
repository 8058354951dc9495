package peers

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
)

// ErrTooLittle means that the published results do not bear an estimate.
var ErrTooLittle = errors.New("too little to go on")

// Query asks for a figure of one node.
type Query struct {
	// Metric is a name that [rank.Measure] takes, such as "max-jOPS", "SPECrate2017_int_base"
	// or "idle_watts". SPECpower's "watts" are those at full load.
	Metric string
	// Benchmark holds words of a benchmark and category, such as "jbb2015 multi" or "SPECjbb2015-MultiJVM".
	// It may be empty if only one has the metric.
	Benchmark string
	// CPU is the processor, in any spelling. One that no result names must come
	// with its cores and clock: "AMD EPYC 9565, 72 cores, 3.15 GHz".
	CPU   string
	Chips int
}

// Estimate is a figure that was worked out from results. SPEC did not publish it.
type Estimate struct {
	// Value estimates the median of the results that would be published.
	// Nine times in ten, that median is between Low and High.
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Estimated is always true, so that the figure stays marked in JSON.
	Estimated bool                 `json:"estimate"`
	Benchmark specresult.Benchmark `json:"benchmark"`
	Metric    string               `json:"metric"`
	Machine   string               `json:"machine"` // such as "2 x EPYC 7763"
	// Sources are the processor's own figures, and then the metric on its microarchitecture.
	Sources []Source `json:"sources"`
	// Processors counts those that were left out in turn to find the range.
	Processors int `json:"processors"`
	// Published counts the results that have the very figure. If there are any, Value is
	// their median, and the range is that of a further result.
	Published int `json:"published"`
}

// Source is the median of the published runs of one kind of node.
type Source struct {
	Machine string   `json:"machine"`
	Metric  string   `json:"metric"` // with its benchmark
	Median  float64  `json:"median"`
	Runs    int      `json:"runs"`
	IDs     []string `json:"ids,omitempty"` // SPEC's identifiers
}

// String returns a line that is safe to print.
func (s Source) String() string {
	return plain.Printable(fmt.Sprintf("%s: %s %s (median of %d)", s.Machine, s.Metric, plain.Figure(s.Median), s.Runs))
}

// String returns a line that is safe to print, and that marks the figure as an estimate.
func (e Estimate) String() string {
	s := fmt.Sprintf("%s: %s estimated at %s (90%% range %s to %s)",
		e.Machine, e.Benchmark.MetricName(e.Metric), plain.Figure(e.Value), plain.Figure(e.Low), plain.Figure(e.High))
	if e.Published > 0 {
		s += fmt.Sprintf(", which is the median of its published results: %d", e.Published)
	}
	return plain.Printable(s)
}

// leastProcessors is how many errors a 90% range takes.
const leastProcessors = 10

// Predict estimates a figure from the processor's other benchmarks and from its relatives.
// docs/peers.md gives the model, and its error.
//
// It gives [ErrTooLittle] if the processor's cores are not known, if its microarchitecture
// never ran the benchmark or never had that many chips, if fewer than ten other processors
// have the figure, or if the range would span more than a factor of four.
func Predict[R specresult.Result](published []R, q Query) (Estimate, error) {
	cpu := hw.ParseCPU(q.CPU)
	if q.Chips < 1 || q.Metric == "" {
		return Estimate{}, errors.New("an estimate needs a metric, and at least 1 chip")
	}
	if cpu.Model == cpu.Family {
		return Estimate{}, fmt.Errorf("%w: %s is no known model of processor", ErrTooLittle, plain.Quote(q.CPU))
	}
	target, models, err := findTarget(published, q)
	if err != nil {
		return Estimate{}, err
	}
	models[cpu.Model] = true
	related := withCopies(published, func(r *specresult.Report) bool { return models[modelOf(r)] })
	cells := gather(specresult.Screen(related, specresult.Waivers{}).Runs, target)
	asked := cell{machine: describe(cpu, q, cells), series: target}
	if err := asked.check(cells); err != nil {
		return Estimate{}, fmt.Errorf("%w: %w", ErrTooLittle, err)
	}
	cells = asked.nearest(cells)
	others := map[string][]int{} // the places of the target's cells, for each other processor
	for i, c := range cells {
		if c.series == target && c.CPU != asked.CPU {
			others[c.CPU] = append(others[c.CPU], i)
		}
	}
	if len(others) < leastProcessors {
		return Estimate{}, fmt.Errorf("%w: a range needs %s of %d other processors, and there are %d",
			ErrTooLittle, target.title(), leastProcessors, len(others))
	}
	logarithm, margin := regress(cells, &asked, others)
	if margin > math.Ln2 {
		return Estimate{}, fmt.Errorf("%w: the estimate could be wrong by a factor of %.1f", ErrTooLittle, math.Exp(margin))
	}
	e := Estimate{Estimated: true, Benchmark: target.benchmark, Metric: target.metric, Machine: asked.name(), Processors: len(others)}
	e.Value = math.Exp(logarithm) * asked.divisor()
	for _, c := range cells {
		if c.CPU == asked.CPU || (c.design == asked.design && c.series == target) {
			e.Sources = append(e.Sources, Source{c.name(), c.title(), median(c.values), len(c.values), c.ids})
		}
		if c.Kind == asked.Kind && c.series == target {
			e.Value, e.Published = median(c.values), len(c.values)
		}
	}
	e.Low, e.High = e.Value/math.Exp(margin), e.Value*math.Exp(margin)
	return e, nil
}

// findTarget returns the series that a query means, and the models of processor that have it.
func findTarget[R specresult.Result](published []R, q Query) (target series, models map[string]bool, err error) {
	measure := rank.Measure{Metric: q.Metric}
	if strings.EqualFold(q.Metric, "watts") {
		measure.Metric = "watts_100"
	}
	words, found := strings.Fields(strings.ToLower(strings.ReplaceAll(q.Benchmark, "-", " "))), map[string]bool{}
	models = map[string]bool{}
	for _, result := range published {
		r := result.Common()
		name := strings.ToLower(r.Benchmark.String())
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) }) {
			continue
		}
		if m := measure.MetricOf(result); measured(r, m) {
			target, models[modelOf(r)], found[r.Benchmark.String()] = seriesOf(r, m), true, true
		}
	}
	switch names := slices.Sorted(maps.Keys(found)); len(names) {
	case 0:
		err = fmt.Errorf("%w: no result has %s", ErrTooLittle, plain.Quote(strings.TrimSpace(q.Benchmark+" "+q.Metric)))
	case 1:
	default:
		err = fmt.Errorf("name one benchmark of these: %s", plain.Printable(strings.Join(names, ", ")))
	}
	return target, models, err
}
