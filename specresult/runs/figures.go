package runs

import (
	"cmp"
	"fmt"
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
		if math.IsInf(f.Value.Float64(), 0) {
			f.Value = specresult.Number{}
		}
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
	severalCategories := len(group(all, Run.workload)) > 1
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
				if f.kind == headline && severalCategories {
					f.Name = b.Variant + " " + f.Name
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
	return filter(list, func(c *column) bool { return c.flaw != "" || slices.ContainsFunc(c.sides, stated) })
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
		var causes []string
		where := map[string][]string{}
		for i, d := range c.sides {
			cause := d.unfit()
			if cause == "" || sets[i] == "" {
				continue
			}
			if where[cause] == nil {
				causes = append(causes, cause)
			}
			where[cause] = append(where[cause], sets[i])
		}
		reasons := each(causes, func(cause string) string { return cause + " (" + some(where[cause]) + ")" })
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

// byTuning groups a suite's benchmarks by what follows their names, such as "base" or "peak".
func byTuning(columns []*column) (groups [][]*column) {
	var tunings []string
	for _, c := range filter(columns, ofKind(member)) {
		_, tuning, _ := strings.Cut(c.name, " ")
		if !slices.Contains(tunings, tuning) {
			tunings, groups = append(tunings, tuning), append(groups, nil)
		}
		i := slices.Index(tunings, tuning)
		groups[i] = append(groups[i], c)
	}
	return groups
}

// geomean returns the geometric mean of columns that are averageable. Its first
// value is that of their first values, and so on: this joins the integer and the
// floating-point file of one run, or a suite that was run one benchmark at a time.
func geomean(columns []*column) *column {
	first := columns[0]
	mean := &column{name: "geometric mean of " + count(len(columns), "benchmark"), better: first.better, of: columns, sides: make([]side, len(first.sides))}
	if _, tuning, found := strings.Cut(first.name, " "); found {
		mean.name += fmt.Sprintf(" (%s)", tuning)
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
			x := stats.GeoMean(xs)
			if !(x > 0 && x < math.MaxFloat64) {
				return means
			}
			means = append(means, number(x))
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
	_, tuning, _ := strings.Cut(m.name, " ")
	return c.kind == headline && c.workload == m.workload && strings.HasSuffix(c.name, tuning)
}
