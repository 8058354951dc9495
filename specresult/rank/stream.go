package rank

import (
	"iter"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/internal/unread"
)

// Query says what is ranked, and how much of the answer is kept. The zero Query
// ranks every run by its benchmark's main metric.
type Query struct {
	Measure Measure
	// Figure, if its Of is set, takes the place of Measure.
	Figure Figure
	// Pareto, if its Metric is not empty, cuts each category down to its front with that
	// second measure, as [Pareto] does. Every result is then kept until the end.
	Pareto Measure
	// Filters choose the runs: the fullest copy must pass them all. The screen sees every
	// result, so a withdrawal holds even if the copy that shows it fails them.
	Filters []func(*specresult.Report) bool
	// AllowInvalid and AllowInconsistent are the [specresult.Waivers]. A caveat names what they let in.
	AllowInvalid, AllowInconsistent bool
	// Top is how many of the best runs each category keeps in its Entries; 0 keeps all.
	// Summaries and caveats cover all in either case. Past 2,000 results, only 4 × Top + 24
	// are held until the end. If the screen then leaves out nearly all of those, there are
	// fewer than Top, with a caveat.
	Top int
	// Group, if set, gives each result the key of its [Group]. For keys of another type, see [Tabulate].
	Group func(*specresult.Report) string
	// Also are further measures that each group summarises.
	Also []Measure
	// ListPlaces fills in [Category.Places] and [Ranking.Verdicts].
	ListPlaces bool

	front bool // with Pareto, even if it names no metric
}

// Stream screens, filters and ranks results in one pass, such as a load yields. Each
// metric is ranked in the direction that it says is better. Write-ups are left out.
// With a Top, Stream keeps about 130 bytes of each table row, and of a report its figures.
//
// It goes on after an error: it returns the ranking of what could be read, with
// the first hundred errors joined.
func Stream[R specresult.Result](results iter.Seq2[R, error], q Query) (Ranking[R], error) {
	b := newBoard[R](q)
	err := unread.Each(results, b.add)
	return b.ranking(), err
}

// By is [Stream] for a slice, by a measure. A Query may give the other options.
func By[R specresult.Result](results []R, m Measure, options ...Query) Ranking[R] {
	q := plain.Option(options)
	q.Measure = m
	ranking, _ := Stream(unread.Slice(results), q) // which has no errors
	return ranking
}

// ByFigure is [By] for a figure that the caller computes.
func ByFigure[R specresult.Result](results []R, f Figure, options ...Query) Ranking[R] {
	q := plain.Option(options)
	q.Figure = f
	return By(results, Measure{}, q)
}

// Pareto is [By] x, cut down to the Pareto front with y in each category: the runs that
// no other run beats in one measure and at least equals in the other. So it goes from
// the best x to the best y. [Measure.Of] gives y.
func Pareto[R specresult.Result](results []R, x, y Measure, options ...Query) Ranking[R] {
	q := plain.Option(options)
	q.Pareto, q.front = y, true
	return By(results, x, q)
}
