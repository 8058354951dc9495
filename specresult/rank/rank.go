package rank

import "github.com/disclosure/disclosure/specresult"

// Ranking is a set of runs in order of merit.
type Ranking[R specresult.Result] struct {
	// Categories are sorted by benchmark and variant. Each has ranked a run.
	Categories []Category[R]
	// Read counts all the results. Each is ranked, counted below, or behind a Pareto front.
	Read int
	// Duplicates counts the further copies of a run, and FilteredOut the runs that fail a filter.
	Duplicates, FilteredOut int
	LeftOut                 LeftOut
	// Omitted names each run that the screen left out, or whose divisor it doubts.
	// The withdrawn ones come last.
	Omitted []Omission
	// Verdicts are there if [Query.ListPlaces] asks. They hold, by place, those with a doubt
	// or a waiver, for a Sheet of package export.
	Verdicts map[int]specresult.Verdict
}

// Omission is a run that was left out, and why. Its text is safe to print.
type Omission struct {
	Name, Reason string
	Objection    specresult.Objection // empty if only its divisor is in doubt
}

// String returns the name and the reason.
func (o Omission) String() string { return o.Name + ": " + o.Reason }

// Category is the ranking of one benchmark and variant, whose results may be
// compared with each other and with no others.
type Category[R specresult.Result] struct {
	Benchmark specresult.Benchmark // with no Version
	// Measure has the metric's name as the results spell it, or that of the [Figure].
	Measure Measure
	Better  specresult.Direction
	// Entries are all the runs, or the [Query.Top], the best first. Ties are in the order
	// of their [specresult.Screener.Name].
	Entries []Entry[R]
	// Groups are there if [Query.Group] asks, in the order of their keys.
	Groups []Group
	// Places are there if [Query.ListPlaces] asks. They list every ranked result, the best first
	// and whatever the Top, by how many results were read before it. A Sheet of package
	// export writes its rows in that order.
	Places []int

	values  []float64
	caveats []string
}

// Entry is one run in a ranking.
type Entry[R specresult.Result] struct {
	// Rank counts from 1. Equal values share a rank: 1, 2, 2, 4.
	Rank   int
	Value  float64
	Result R
	Totals specresult.Totals // the result's, with 0 for each count that is in doubt
}

// Group summarises the runs of a category that share a key.
type Group struct {
	Key     string
	Summary Summary
	Also    []Summary // for each of [Query.Also], over the runs of the group that have it
	Best    string    // the [specresult.Report.Name] of its best run
}

// Top returns the n best results of each category, category by category.
func (r Ranking[R]) Top(n int) []R {
	var best []R
	for _, c := range r.Categories {
		best = append(best, c.Top(n)...)
	}
	return best
}

// Top returns the n best results, or all of them if there are fewer.
func (c Category[R]) Top(n int) []R {
	var best []R
	for _, e := range c.Entries[:min(max(n, 0), len(c.Entries))] {
		best = append(best, e.Result)
	}
	return best
}

// Count returns how many runs were ranked, including those that [Query.Top] cut.
func (c Category[R]) Count() int { return len(c.values) }

// Summary summarises the values of all the runs that were ranked.
func (c Category[R]) Summary() Summary { return Summarize(c.values) }

// Caveats returns sentences that say how many runs each of [specresult.Report.Caveats]
// applies to, and which runs a waiver let in. They are safe to print.
func (c Category[R]) Caveats() []string { return c.caveats[:len(c.caveats):len(c.caveats)] }
