package runs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/aclements/go-moremath/stats"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

type kind int

const (
	headline kind = iota
	member        // a benchmark of a suite
	subscore      // any other finer figure
)

// figure is what one run says of a metric or a subscore.
type figure struct {
	specresult.Metric
	kind       kind
	iterations []specresult.Number
	failure    string
	unshared   bool // it is a mean over loads that the other runs lack
}

// figures returns the run's figures, each from the file that gives it with the most digits.
func (r Run) figures() (list []figure) {
	place := map[string]int{}
	add := func(f figure) {
		if !measurable(f.Value) {
			f.Value = specresult.Number{}
		}
		f.iterations = plain.Filter(f.iterations, measurable)
		name := strings.ToLower(f.Name)
		if i, seen := place[name]; !seen {
			place[name], list = len(list), append(list, f)
		} else if f.kind == list[i].kind && len(f.Value.String()) > len(list[i].Value.String()) {
			list[i] = f
		}
	}
	for _, file := range r {
		for _, m := range file.Common().Metrics {
			add(figure{Metric: m})
		}
		if suite, ok := file.(specresult.Suite); ok {
			for _, m := range suite.Members() {
				add(figure{Metric: m.Metric, kind: member, iterations: m.Samples, failure: m.Failure})
			}
		}
		if finer, ok := file.(specresult.Subscorer); ok {
			for _, m := range finer.Subscores() {
				add(figure{Metric: m, kind: subscore})
			}
		}
	}
	return list
}

// measurable keeps out figures so extreme that their ratios would overflow.
func measurable(n specresult.Number) bool {
	return n.Sign() == 0 || math.Abs(math.Log10(math.Abs(n.Float64()))) < 50
}

// column is one figure, across the runs of several sets.
type column struct {
	name, unit string
	official   string // SPEC's own name
	workload   string
	better     specresult.Direction
	kind       kind
	flaw       string    // why its values cannot be compared, if they cannot
	sides      []side    // one for each set
	of         []*column // what it is the geometric mean of

	counts    bool // these two come from the policy
	tolerance float64
}

type side struct {
	values     []specresult.Number
	runs       []Run               // one for each value
	iterations []specresult.Number // of the last of them
	tries      int                 // how many runs should have had the figure
	lacking    []Run               // those that list it without a value
	failures   []string
}

func (c *column) directed() bool {
	return c.better == specresult.Higher || c.better == specresult.Lower
}

// sign makes higher better.
func (c *column) sign() float64 {
	if c.better == specresult.Lower {
		return -1
	}
	return 1
}

func (c *column) has(set int) bool { return len(c.sides[set].values) > 0 }

func (c *column) median(set int) float64 { return quantile(floats(c.sides[set].values, 1), 0.5) }

// stoppedShort reports whether a set's values are only where its sweeps were ended, and not what the system sustains.
func (c *column) stoppedShort(set int) bool {
	return slices.ContainsFunc(c.sides[set].runs, func(r Run) bool { return r.stoppedShort(c.name) })
}

// rounding returns the variance that the printed digits leave in the logarithms of a set's values.
func (c *column) rounding(set int) float64 {
	value := c.sides[set].values[0]
	d, _ := value.Decimal()
	variance := math.Pow(math.Pow10(int(d.Exponent()))/value.Float64(), 2) / 12
	for _, part := range c.of {
		variance += part.rounding(set) / float64(len(c.of)*len(c.of))
	}
	return variance
}

func names(columns []*column) []string {
	return each(columns, func(c *column) string { return c.name })
}

func ofKind(k kind) func(*column) bool { return func(c *column) bool { return c.kind == k } }

// gather returns the figures of the runs by name, in the order in which they first appear.
func gather(sets ...[]Run) (list []*column) {
	all := slices.Concat(sets...)
	severalScores := len(group(all, Run.workload)) > 1 || len(group(plain.Filter(all, hasScore), Run.variant)) > 1
	headlines := specresult.OverSharedLoads(each(all, func(r Run) specresult.Result { return r[0] }))
	byName := map[string]*column{}
	for i, set := range sets {
		for _, run := range set {
			b, workload := run.benchmark(), run.workload()
			figures := run.figures()
			for _, m := range headlines[0] {
				recomputed := !slices.Contains(run[0].Common().Metrics, m)
				if j := slices.IndexFunc(figures, func(f figure) bool { return f.Name == m.Name }); j >= 0 && recomputed {
					figures[j].Value, figures[j].unshared = m.Value, figures[j].Value.Known() && !m.Value.Known()
				}
			}
			headlines = headlines[1:]
			for _, f := range figures {
				own := f.Name
				if f.kind == headline && severalScores {
					f.Name = join(" ", b.Variant, f.Name)
				}
				key := strings.ToLower(f.Name)
				if byName[key] == nil {
					byName[key] = &column{name: f.Name, official: b.MetricName(own), workload: workload, kind: f.kind, sides: make([]side, len(sets))}
					list = append(list, byName[key])
				}
				byName[key].add(i, run, f)
				if byName[key].workload != workload {
					byName[key].flaw = "it comes from both " + byName[key].workload + " and " + workload
				}
			}
		}
		// A suite may be run one benchmark at a time. Any other figure belongs to every run.
		for _, runs := range group(set, Run.workload) {
			for _, c := range list {
				if c.workload == runs[0].workload() && (c.kind != member || !c.has(i)) {
					c.sides[i].tries = len(runs)
				}
			}
		}
	}
	stated := func(d side) bool { return d.values != nil || d.failures != nil }
	return plain.Filter(list, func(c *column) bool { return c.flaw != "" || slices.ContainsFunc(c.sides, stated) })
}

func (c *column) add(set int, run Run, f figure) {
	d := &c.sides[set]
	d.tries++
	if f.failure != "" {
		d.failures = append(d.failures, f.failure)
	}
	if f.unshared {
		c.flaw = "the runs share no range of loads"
	}
	if !f.Value.Known() {
		d.lacking = append(d.lacking, run)
		return
	}
	d.values, d.runs, d.iterations = append(d.values, f.Value), append(d.runs, run), f.iterations
	c.unit, c.better = cmp.Or(c.unit, f.Unit), cmp.Or(c.better, f.Better)
	if f.Unit != "" && !strings.EqualFold(f.Unit, c.unit) {
		c.flaw = "the runs give it in both " + c.unit + " and " + f.Unit
	}
	if f.Better != "" && f.Better != c.better {
		c.flaw = "the runs disagree on whether higher is better"
	}
}

// Omission is a benchmark or a metric that a geometric mean leaves out. Its text is safe to print.
type Omission struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// String returns the name and the reason.
func (o Omission) String() string { return o.Name + ": " + o.Reason }

// averageable divides columns into those that a geometric mean can take, since
// each of the sets has a figure above 0, and the others. A set with no name is passed over.
func averageable(columns []*column, sets []string) (kept []*column, omitted []Omission) {
	for _, c := range columns {
		var lacking []Omission // a set, and what it lacks
		for i, d := range c.sides {
			if d.unfit() != "" && sets[i] != "" {
				lacking = append(lacking, Omission{sets[i], d.unfit()})
			}
		}
		reasons := each(group(lacking, func(o Omission) string { return o.Reason }), func(same []Omission) string {
			return same[0].Reason + " (" + some(each(same, func(o Omission) string { return o.Name })) + ")"
		})
		if reasons == nil && !c.directed() {
			reasons = []string{"neither way is better"}
		}
		if reason := cmp.Or(c.flaw, strings.Join(reasons, "; ")); reason != "" {
			omitted = append(omitted, Omission{plain.Printable(c.name), plain.Printable(reason)})
		} else {
			kept = append(kept, c)
		}
	}
	return kept, omitted
}

// unfit says why the values have no logarithms, or returns "".
func (d side) unfit() string {
	switch {
	case slices.ContainsFunc(d.values, func(v specresult.Number) bool { return v.Float64() <= 0 }):
		return "not above 0"
	case d.values != nil:
		return ""
	case d.failures != nil:
		return d.failures[0]
	}
	return "no figure"
}

// tuning is what follows the name of a suite's benchmark, such as "base" or "peak".
func (c *column) tuning() string {
	_, tuning, _ := strings.Cut(c.name, " ")
	return tuning
}

// geomean returns the geometric mean of columns that are averageable. Its first
// value is that of their first values, and so on: this joins the integer and the
// floating-point file of one run, or a suite that was run one benchmark at a time.
func geomean(columns []*column) *column {
	first := columns[0]
	mean := &column{name: "geometric mean of " + count(len(columns), "benchmark"), better: first.better, of: columns, sides: make([]side, len(first.sides))}
	if first.tuning() != "" {
		mean.name += " (" + first.tuning() + ")"
	}
	across := func(of func(*column) []specresult.Number) (means []specresult.Number) {
		for k := 0; ; k++ {
			var xs []float64
			for _, c := range columns {
				if k >= len(of(c)) || of(c)[k].Float64() <= 0 {
					return means
				}
				xs = append(xs, math.Pow(of(c)[k].Float64(), c.sign()*first.sign()))
			}
			means = append(means, number(stats.GeoMean(xs)))
		}
	}
	for i := range mean.sides {
		d := &mean.sides[i]
		d.values = across(func(c *column) []specresult.Number { return c.sides[i].values })
		d.iterations = across(func(c *column) []specresult.Number { return c.sides[i].iterations })
		d.runs, d.tries = first.sides[i].runs, len(d.values)
	}
	return mean
}

// covers reports whether c is the score that a suite's benchmark is part of, as "base" is for "505.mcf_r base".
func (c *column) covers(m *column) bool {
	return c.kind == headline && c.workload == m.workload && strings.HasSuffix(c.name, m.tuning())
}
