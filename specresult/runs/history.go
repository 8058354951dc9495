package runs

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// History says when the figures of dated runs changed.
type History struct {
	// Changes are by date.
	Changes []Change `json:"changes"`
	Series  []Series `json:"series"`
	// LeftOut are the runs that were not used, such as those with no date.
	LeftOut []LeftOut `json:"left_out,omitempty"`
	// Alpha and Tolerance, in percent, are those that applied.
	Alpha     float64 `json:"alpha"`
	Tolerance float64 `json:"tolerance"`
	// Error is that of [Options.Unread]. With one, no series is better or same.
	Error string `json:"error,omitempty"`
}

// Series is one figure of one benchmark on one machine, over time.
type Series struct {
	// Name is the benchmark, and whatever tells these runs from others on the same dates. It is safe to print.
	Name   string               `json:"name"`
	Metric string               `json:"metric"`
	Unit   string               `json:"unit,omitempty"`
	Better specresult.Direction `json:"better,omitempty"`
	// Points hold each run's figure, by date.
	Points []Point `json:"points"`
	// Levels are the stretches between its changes.
	Levels []Level `json:"levels,omitempty"`
	// Verdict is worse if a loss still stands, and undecided if the runs cannot
	// tell. Otherwise it is better if the last level is above the first, or same.
	Verdict Verdict `json:"verdict"`
	// Reason says why the verdict is undecided. It is safe to print.
	Reason string `json:"reason,omitempty"`
	// Stopped says that the runs of the latest dates, two at the least, died, were left out or lack the figure.
	Stopped bool `json:"stopped,omitempty"`
}

// Point is the figure of one run.
type Point struct {
	Date  specresult.Date   `json:"date"`
	Value specresult.Number `json:"value"`
}

// Level is a stretch of dates in which a figure did not change.
type Level struct {
	From specresult.Date `json:"from"`
	To   specresult.Date `json:"to"`
	// Value is the geometric mean over those dates, without spikes.
	Value specresult.Number `json:"value"`
}

// Change is a step from one level to the next.
type Change struct {
	// Series and Metric are the Name and the Metric of its [Series].
	Series string `json:"series"`
	Metric string `json:"metric"`
	// Date and Run are those of the first run after the change.
	Date specresult.Date `json:"date"`
	Run  string          `json:"run"`
	// Change is that of the figure, in percent. Where lower is better, a loss is above 0.
	Change float64 `json:"change"`
	Before Level   `json:"before"`
	After  Level   `json:"after"`
	// P is the p-value, corrected for the number of dates and of series.
	P float64 `json:"p"`
	// Verdict is better or worse, or undecided if neither way is better.
	Verdict Verdict `json:"verdict"`
	// Stands says that it is a loss, and that no later gain has made it good.
	Stands bool `json:"stands"`
	// Differences are the items of configuration in which the runs of Date (B) differ from those of the date before (A).
	Differences specresult.Differences `json:"differences,omitempty"`
}

func (h *History) lossStands() bool {
	return slices.ContainsFunc(h.Changes, func(c Change) bool { return c.Stands })
}

// OK reports whether no loss stands, and no series has stopped.
func (h *History) OK() bool {
	return !h.lossStands() && !slices.ContainsFunc(h.Series, func(s Series) bool { return s.Stopped })
}

// NewHistory finds when each headline metric changed, or each figure of the [Policy].
// A suite without a score has its benchmarks followed. A change must last for two dates.
//
// Machines, JVMs, labels and folders that take turns over the same dates have series
// of their own. One that takes over from another goes on with its series, and is
// named in the Differences of any change that it brings.
//
// NewHistory returns [specresult.ErrNotComparable] if no usable run has a date.
func NewHistory[R specresult.Result](results []R, options ...Options) (*History, error) {
	o, err := settle(options)
	if err != nil {
		return nil, err
	}
	set := screen(results, o)
	tracks := set.tracks()
	if tracks == nil {
		return nil, set.unusable("")
	}
	var columns []*column
	trackOf, unscored := map[*column]track{}, map[*column]bool{}
	for _, t := range tracks {
		own := plain.Filter(gather(each(t.runs, func(d dated) Run { return d.run })), func(c *column) bool { return c.has(0) })
		for _, c := range own {
			covers := func(score *column) bool { return score.covers(c) && 2*len(score.sides[0].values) > len(t.runs) }
			trackOf[c], unscored[c] = t, c.kind == member && !slices.ContainsFunc(own, covers)
		}
		columns = append(columns, own...)
	}
	if err := o.choose(columns, func(c *column) bool { return c.kind == headline || unscored[c] }); err != nil {
		return nil, err
	}
	columns = plain.Filter(columns, func(c *column) bool { return c.counts })
	if columns == nil {
		return nil, refusal("no run has a score")
	}
	h := &History{Changes: []Change{}, LeftOut: set.LeftOut, Alpha: o.Alpha, Tolerance: o.Tolerance.percent, Error: message(o.Unread)}
	for _, c := range columns {
		h.Series = append(h.Series, h.follow(trackOf[c], c, float64(len(columns))))
	}
	slices.SortStableFunc(h.Changes, func(a, b Change) int { return a.Date.Compare(b.Date) })
	return h, nil
}

// follow returns a column's series, and adds its changes. Alpha is shared among so many.
func (h *History) follow(t track, c *column, shares float64) Series {
	d := c.sides[0]
	series := Series{Name: plain.Printable(t.name), Metric: c.name, Unit: c.unit, Better: c.better, Verdict: Undecided}

	// A score of 0 has no logarithm, and counts as a millionth of the highest.
	xs := floats(d.values, 1)
	least := max(slices.Max(xs)/1e6, slack)
	var logs [][]float64
	var runs [][]Run
	for i, run := range d.runs {
		series.Points = append(series.Points, Point{run.date(), d.values[i]})
		if i == 0 || series.Points[i].Date != series.Points[i-1].Date {
			logs, runs = append(logs, nil), append(runs, nil)
		}
		last := len(logs) - 1
		logs[last], runs[last] = append(logs[last], math.Log(max(xs[i], least))), append(runs[last], run)
	}
	end := d.runs[len(d.runs)-1].date()
	figureless := slices.Concat(each(d.lacking, Run.date), each(t.lost, func(d dated) specresult.Date { return d.date }))
	missed := len(group(plain.Filter(figureless, func(date specresult.Date) bool { return date.Compare(end) > 0 }), specresult.Date.String))
	// A figure that only some runs have, such as a weekly peak, may pause for as long as it usually does.
	series.Stopped = missed >= shortestLevel*(1+len(plain.Filter(d.lacking, func(r Run) bool { return r.date().Compare(end) < 0 }))/len(d.values))
	if missed > 0 {
		series.Reason = fmt.Sprintf("no run since %v has a figure that can be used", end)
	}
	if len(logs) < 2*shortestLevel {
		series.Reason = cmp.Or(series.Reason, fmt.Sprintf("it has %s, and a change takes %d to show", count(len(logs), "date"), 2*shortestLevel))
	}
	if series.Reason = cmp.Or(plain.Printable(c.flaw), series.Reason, h.Error); c.flaw != "" || len(logs) < 2*shortestLevel {
		return series
	}

	s := newSteps(logs)
	s.confirm(h.Alpha/shares, c.tolerance)
	last := s.levels() - 1
	for i := range s.levels() {
		series.Levels = append(series.Levels, Level{runs[s.start(i)][0].date(), runs[s.start(i+1)-1][0].date(), number(math.Exp(s.level(i)))})
	}
	below := func(i, j int) bool { return c.sign()*s.change(i, j) < -c.tolerance && s.p(i, j) <= h.Alpha }
	verdicts, best := []Verdict{Same}, 0 // best is the best level that a later gain reached
	for i := last; i > 0; i-- {
		before, after := runs[s.start(i)-1], runs[s.start(i)]
		change := Change{
			Series: series.Name, Metric: c.name, Date: after[0].date(), Run: after[0].Name(), Change: s.change(i-1, i),
			Before: series.Levels[i-1], After: series.Levels[i], P: min(shares*s.corrected(i), 1),
			Differences: differences(varied(before), varied(after)),
		}
		switch {
		case !c.directed():
			change.Verdict, series.Reason = Undecided, "it changed, and the benchmark does not say which way is better"
		case c.sign()*change.Change > 0:
			if change.Verdict = Better; best == 0 || c.sign()*s.change(best, i) > 0 {
				best = i
			}
		case slices.Contains(verdicts, Worse): // a later loss explains the last level
			change.Verdict, change.Stands = Worse, best == 0 || below(i-1, best)
		default:
			change.Verdict, change.Stands = Worse, best == 0 || below(i-1, last)
		}
		if h.Changes = append(h.Changes, change); change.Stands {
			verdicts = append(verdicts, Worse)
		}
	}
	if spike := s.lastSpike(); c.sign()*spike < -c.tolerance && missed == 0 {
		series.Reason = fmt.Sprintf("it moved by %+.1f%% on %v, the last date: the next will tell a spike from a change", spike, end)
	}
	if series.Reason != "" {
		verdicts = append(verdicts, Undecided)
	}
	if c.sign()*s.change(0, last) > c.tolerance && s.p(0, last) <= h.Alpha {
		verdicts = append(verdicts, Better)
	}
	series.Verdict = overall(verdicts)
	return series
}
