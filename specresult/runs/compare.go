package runs

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Comparison sets the runs after a change beside those before it.
type Comparison struct {
	// Benchmark is what all ran, without its Version.
	Benchmark specresult.Benchmark `json:"benchmark"`
	// Verdict is the first of worse, undecided, better and same that a gated figure
	// has. With any of the Problems, it is undecided at best.
	Verdict Verdict `json:"verdict"`
	// Problems say why the runs cannot show that there is no regression, whatever
	// their medians. They are safe to print.
	Problems []string `json:"problems,omitempty"`
	// Alpha and Tolerance, in percent, are those that applied.
	Alpha     float64 `json:"alpha"`
	Tolerance float64 `json:"tolerance"`
	Before    Set     `json:"before"`
	After     Set     `json:"after"`
	// Metrics hold each headline metric that any run has a figure for. One that is
	// a mean over a load curve covers the loads that all runs share. A partial suite
	// has the geometric mean of the benchmarks that succeeded in both sets.
	Metrics []Metric `json:"metrics"`
	// Omitted are the benchmarks that such a mean leaves out.
	Omitted []Omission `json:"omitted,omitempty"`
	// Subscores hold the finer figures that both sets have, and those that are gated.
	Subscores []Metric `json:"subscores,omitempty"`
	// Differences are the items of configuration in which no run before (A) is like any run after (B).
	Differences specresult.Differences `json:"differences,omitempty"`
	// Caveats are sentences about the runs' files. They are safe to print.
	Caveats []string `json:"caveats,omitempty"`
}

// Metric compares one figure of the two sets.
type Metric struct {
	Name   string               `json:"name"`
	Unit   string               `json:"unit,omitempty"`
	Better specresult.Direction `json:"better,omitempty"`
	// Gated says that its verdict counts towards that of the whole.
	Gated bool `json:"gated"`
	// Tolerance is its own, in percent.
	Tolerance float64 `json:"tolerance"`
	Before    Sample  `json:"before"`
	After     Sample  `json:"after"`
	// Change is that of the median, in percent. It is nil if a set has no figure,
	// or if the median moved away from 0.
	Change *float64 `json:"change"`
	// P is the two-sided p-value of this figure alone: how often noise would set the
	// runs at least this far apart. It is 1 if a set has no figure.
	P       float64 `json:"p"`
	Verdict Verdict `json:"verdict"`
	// Reason says why the verdict is undecided, or why a gain does not count. It is safe to print.
	Reason string `json:"reason,omitempty"`
	// RunsNeeded is how many runs each side needs, if that is why the verdict is
	// undecided. Where the spread is the cause it is an estimate, of at most 1000.
	RunsNeeded int `json:"runs_needed,omitempty"`
}

// Compare compares the runs after a change with those before it. It uses the runs
// that [specresult.Screen] admits, and returns [specresult.ErrNotComparable] if
//
//   - a set has no such run with a figure;
//   - a run is in both sets;
//   - the runs are not all of one benchmark and category. The categories of a
//     [specresult.Suite], such as integer and floating-point, may stand together.
func Compare[R specresult.Result](before, after []R, options ...Options) (*Comparison, error) {
	o, err := settle(options)
	if err = cmp.Or(err, o.Unread); err != nil {
		return nil, err
	}
	c := &Comparison{Alpha: o.Alpha, Tolerance: o.Tolerance.percent}
	if c.Before, c.After, err = twoSets(before, after, o); err != nil {
		return nil, err
	}
	all := slices.Concat(c.Before.Runs, c.After.Runs)
	if err := alike(all, true); err != nil {
		return nil, err
	}
	c.Benchmark, c.Caveats = benchmarkOf(all), caveats(all, o)
	c.Before.Varies, c.After.Varies = variations(c.Before.Runs), variations(c.After.Runs)
	c.Differences = differences(c.Before, c.After)

	gathered := gather(c.Before.Runs, c.After.Runs)
	columns := c.withMeans(gathered)
	if err := o.choose(columns, ofKind(headline)); err != nil {
		return nil, err
	}
	gated := plain.Filter(columns, func(c *column) bool { return c.counts })
	if gated == nil {
		return nil, refusal("%s", join(": ", "the sets share no score", some(each(c.Omitted, Omission.String))))
	}
	var verdicts []Verdict
	for _, column := range columns {
		t := test{alpha: o.Alpha, tests: len(columns) - len(gated), tolerance: column.tolerance}
		if column.counts {
			t.tests = len(gated)
		}
		m := t.judge(column)
		if m.Gated {
			verdicts = append(verdicts, m.Verdict)
		}
		if column.kind == headline {
			c.Metrics = append(c.Metrics, m)
		} else if m.Gated || column.has(1) {
			c.Subscores = append(c.Subscores, m)
		}
	}
	c.Problems = slices.Concat(c.Before.problems(" before", gated, 0), c.After.problems(" after", gated, 1),
		lostBenchmarks(gathered, len(o.Policy) == 0))
	// A suite's score grows with its copies, threads or ranks, which could hide any loss.
	for _, d := range c.Differences.In(specresult.AreaBenchmark).Changed() {
		if plain.ContainsAny(d.Key, "copies", "threads", "ranks") {
			c.Problems = append(c.Problems, plain.Printable(fmt.Sprintf("the sets ran with other %s: %s before, and %s after", d.Key, d.A, d.B)))
		}
	}
	if c.Problems != nil {
		verdicts = append(verdicts, Undecided)
	}
	c.Verdict = overall(verdicts)
	return c, nil
}

// twoSets screens all the results together, which shows a run that is on both sides.
func twoSets[R specresult.Result](before, after []R, o Options) (a, b Set, err error) {
	sides := map[*specresult.Report][]string{}
	for side, results := range map[string][]R{"before": before, "after": after} {
		for _, r := range results {
			if specresult.Result(r) == nil {
				return a, b, refusal("a result is nil")
			}
			sides[r.Common()] = append(sides[r.Common()], side)
		}
	}
	sets := screen(slices.Concat(before, after), o).divide(func(run Run) string {
		in := distinct(slices.Concat(each(run, func(file specresult.Result) []string { return sides[file.Common()] })...))
		if len(in) > 1 {
			return "both"
		}
		return in[0]
	})
	a, b = sets["before"], sets["after"]
	a.LeftOut = append(a.LeftOut, sets["both"].LeftOut...)
	if twice := slices.Concat(sets["both"].Runs, carriedOver(a.Runs, b.Runs)); len(twice) > 0 {
		return a, b, refusal("the sets have %s in common, which would hide a change: %s", count(len(twice), "run"), some(each(twice, Run.Name)))
	}
	if a.Runs == nil {
		return a, b, a.unusable(" before")
	}
	if b.Runs == nil {
		return a, b, b.unusable(" after")
	}
	return a, b, nil
}

// carriedOver returns the first runs after if they are the last before, as in a table that has grown.
// Rows of two files are never taken for one run, but chance does not repeat several in their order.
func carriedOver(before, after []Run) []Run {
	const several = 4
	row := func(r Run) string { return fmt.Sprint(r.label(), r.date(), r[0].Common().Metrics) }
	isRow := func(r Run) bool { return r[0].Common().Source.Form == specresult.TableRow }
	after = plain.Filter(after, isRow)
	x, y := each(plain.Filter(before, isRow), row), each(after, row)
	for n := min(len(x), len(y)); n >= several; n-- {
		if slices.Equal(x[len(x)-n:], y[:n]) && len(distinct(y[:n])) >= several {
			return after[:n]
		}
	}
	return nil
}

// withMeans returns the columns to compare. Where a suite has no score, or the scores
// of the sets cover other benchmarks, the geometric mean of those that they share stands in.
func (c *Comparison) withMeans(gathered []*column) (columns []*column) {
	inBoth := func(c *column) bool { return c.has(0) && c.has(1) }
	all := plain.Filter(gathered, ofKind(member))
	unscored := plain.Filter(all, func(m *column) bool {
		// A summary has a score, and lists no benchmark.
		listed := slices.ContainsFunc(all, func(other *column) bool { return other.workload == m.workload && inBoth(other) })
		return (listed && !inBoth(m)) || !slices.ContainsFunc(gathered, func(score *column) bool { return score.covers(m) && inBoth(score) })
	})
	for _, members := range group(unscored, (*column).tuning) {
		kept, omitted := averageable(plain.Filter(all, func(m *column) bool { return m.tuning() == members[0].tuning() }), []string{"before", "after"})
		if c.Omitted = append(c.Omitted, omitted...); kept != nil {
			columns = append(columns, geomean(kept))
		}
	}
	// A figure that is new has nothing to lose. Only a new headline is worth a doubt.
	return append(columns, plain.Filter(gathered, func(c *column) bool {
		return (c.has(0) || c.kind == headline) && !slices.ContainsFunc(unscored, c.covers)
	})...)
}

// lostBenchmarks names those of a suite that fail more often after the change, or are no longer run.
func lostBenchmarks(columns []*column, allMustRun bool) (problems []string) {
	for _, c := range plain.Filter(columns, ofKind(member)) {
		before, after := c.sides[0], c.sides[1]
		if c.has(0) && len(after.failures)*before.tries > len(before.failures)*after.tries {
			problems = append(problems, fmt.Sprintf("%s failed in %s after: %s", c.name, count(len(after.failures), "run"), after.failures[0]))
		} else if allMustRun && c.has(0) && !c.has(1) {
			problems = append(problems, c.name+" ran only before")
		}
	}
	return each(problems, plain.Printable)
}
