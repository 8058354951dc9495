package chart

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/peers"
	"github.com/disclosure/disclosure/specresult/rank"
	"github.com/disclosure/disclosure/specresult/runs"
)

// Line is a named curve. Lines of one name share a colour, as the runs of a set should.
type Line struct {
	Name  string
	Curve specresult.Curve
}

// Curves draws load curves, with a dashed line across at each of the limits. It passes over
// a curve with no points, and returns [specresult.ErrNotComparable] if the others' axes differ.
func Curves(lines []Line, limits ...float64) (*Chart, error) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return len(l.Curve.Points) == 0 })
	if len(lines) == 0 {
		return nil, fmt.Errorf("%w: no curve has a point", ErrNoData)
	}
	load, value := lines[0].Curve.Load, lines[0].Curve.Value
	c := newChart(value.Name+" against "+load.Name, load.String(), value.String(), 205)
	for _, l := range lines {
		if l.Curve.Load != load || l.Curve.Value != value {
			return nil, fmt.Errorf("%w: one curve has %v against %v, and another %v against %v",
				specresult.ErrNotComparable, value, load, l.Curve.Value, l.Curve.Load)
		}
		var valid, invalid []plotter.XY
		for _, p := range l.Curve.Points {
			if at := (plotter.XY{X: p.Load.Float64(), Y: p.Value.Float64()}); p.Invalid {
				invalid, c.Caption = append(invalid, at), "× marks a point that does not count."
			} else {
				valid = append(valid, at)
			}
		}
		colour := c.colourOf(l.Name)
		c.line(colour, 1.3, valid...)
		c.marks(colour, draw.CrossGlyph{}, 2.5, invalid...)
		if len(valid) <= 30 { // more would only thicken the line
			c.marks(colour, draw.CircleGlyph{}, 1.8, valid...)
		}
	}
	if x := &c.plot.X; x.Min <= x.Max {
		x.Min = min(x.Min, 0)
		for _, y := range limits {
			c.dashes(grey, plotter.XY{X: x.Min, Y: y}, plotter.XY{X: x.Max, Y: y})
		}
	}
	c.fromZero()
	return c.finish()
}

// Peers draws a result's score, those of its peers, and the range that is typical.
func Peers(p peers.Placement) (*Chart, error) {
	if p.Value == 0 || len(p.Scores) == 0 {
		return nil, fmt.Errorf("%w: %s", ErrNoData, short(cmp.Or(p.Reason, "there is no score, or no peer"), 300))
	}
	c := newChart(fmt.Sprintf("%s among its peers: %s", p.Name, p.Verdict), p.Metric, "", 115)
	c.Caption = fmt.Sprintf("A dot is a run of %v with %s.", p.Benchmark, p.Machine)
	if p.Median > 0 {
		c.Caption += fmt.Sprintf(" Grey is typical, and the dashes mark the peers' median. The result has %.2f times that.", p.Ratio)
		c.box(faint, faint, plotter.XY{X: p.Low, Y: 0.5}, plotter.XY{X: p.High, Y: -1.5})
		c.dashes(grey, plotter.XY{X: p.Median, Y: 0.5}, plotter.XY{X: p.Median, Y: -1.5})
	}
	c.note(p.Reason)
	for i, s := range p.Scores {
		c.dot(blue, -1, i, s.Value)
	}
	c.marks(amber, draw.CircleGlyph{}, 4, plotter.XY{X: p.Value})
	c.nameRows("this result", fmt.Sprintf("peers (%d)", len(p.Scores)))
	return c.finish()
}

// note adds the reason for a verdict to the caption, if there is one.
func (c *Chart) note(reason string) {
	if reason != "" {
		c.Caption += " Note: " + reason + "."
	}
}

// Trend draws the runs of a category by the year in which their hardware became available:
// each year's median, quartiles and range, and the [rank.Growth] of the medians. It needs
// all the runs, so the ranking must have no Top and no Pareto front.
func Trend[R specresult.Result](category rank.Category[R]) (*Chart, error) {
	if len(category.Entries) < category.Count() {
		return nil, fmt.Errorf("a trend needs all %d runs, and the ranking kept %d", category.Count(), len(category.Entries))
	}
	byYear := map[int][]float64{}
	for _, e := range category.Entries {
		year := e.Result.Common().Dates.Hardware.Year
		byYear[year] = append(byYear[year], e.Value)
	}
	undated := len(byYear[0])
	if delete(byYear, 0); len(byYear) == 0 {
		return nil, fmt.Errorf("%w: no run says when its hardware became available", ErrNoData)
	}
	measure := category.Measure.String()
	c := newChart(fmt.Sprintf("%v: %s by year", category.Benchmark, measure), "year of the hardware, above its number of runs", measure, 205)
	const enough = 5 // runs in a year, lest one old machine set the growth
	medians := map[int]float64{}
	var ticks plot.ConstantTicks
	for _, year := range slices.Sorted(maps.Keys(byYear)) {
		s, x := rank.Summarize(byYear[year]), float64(year)
		c.line(grey, 0.6, plotter.XY{X: x, Y: s.Min}, plotter.XY{X: x, Y: s.Max})
		c.box(0xcfe3f2, blue, plotter.XY{X: x - 0.3, Y: s.Q1}, plotter.XY{X: x + 0.3, Y: s.Q3})
		c.line(blue, 2, plotter.XY{X: x - 0.3, Y: s.Median}, plotter.XY{X: x + 0.3, Y: s.Median})
		ticks = append(ticks, plot.Tick{Value: x, Label: fmt.Sprintf("%d\n%d", year, s.Count)})
		if s.Count >= enough {
			medians[year] = s.Median
		}
	}
	c.plot.X.Min, c.plot.X.Max = c.plot.X.Min-0.3, c.plot.X.Max+0.3
	c.plot.X.Tick.Marker, c.plot.X.Tick.Label.Font.Size = spaced(ticks, 20), 6.5
	c.Caption = "A box holds the middle half of a year's runs, with a bar at the median. The thin line spans all."
	if growth, ok := rank.Growth(medians); ok {
		c.Caption += fmt.Sprintf(" Over the years with %d runs or more, the median changes by %+.1f%% a year.", enough, growth)
	}
	if undated > 0 {
		c.Caption += fmt.Sprintf(" Runs left out for want of a date: %d.", undated)
	}
	c.fromZero()
	return c.finish()
}

// spaced drops ticks, which are in order, until no two are closer than their span over n.
func spaced(ticks plot.ConstantTicks, n float64) plot.ConstantTicks {
	kept, gap := plot.ConstantTicks{ticks[0]}, (ticks[len(ticks)-1].Value-ticks[0].Value)/n
	for _, t := range ticks {
		if t.Value-kept[len(kept)-1].Value > gap {
			kept = append(kept, t)
		}
	}
	return kept
}

// shown returns the colour of a verdict that noise does not explain, or else the other colour.
func shown(v runs.Verdict, other colour) colour {
	return cmp.Or(map[runs.Verdict]colour{runs.Better: green, runs.Worse: red}[v], other)
}

func axisName(name, unit string, better specresult.Direction) string {
	name = specresult.Axis{Name: name, Unit: unit}.String()
	if better == specresult.Lower {
		name += ", lower is better"
	}
	return name
}

// Runs draws one metric or subscore of a [runs.Comparison]: each run, the medians with their
// intervals, and the tolerance. Its axis spans the runs and not 0, since their spread is the point.
func Runs(m runs.Metric) (*Chart, error) {
	c := newChart(fmt.Sprintf("%s: %s", m.Name, m.Verdict), axisName(m.Name, m.Unit, m.Better), "", 115)
	if m.Change != nil {
		c.Title += fmt.Sprintf(" (%+.2f%%)", *m.Change)
	}
	c.Caption = fmt.Sprintf("A dot is a run, or an iteration of a lone run. The bar spans the interval of the median, which the tick marks. "+
		"Grey is within %v%% of the median before.", m.Tolerance)
	c.note(m.Reason)
	median := m.Before.Median.Float64()
	slack := median * m.Tolerance / 100
	c.box(faint, faint, plotter.XY{X: median - slack, Y: 0.5}, plotter.XY{X: median + slack, Y: -1.5})
	c.sample(blue, 0, m.Before)
	c.sample(shown(m.Verdict, blue), -1, m.After)
	c.nameRows(fmt.Sprintf("before (%d)", m.Before.Count), fmt.Sprintf("after (%d)", m.After.Count))
	return c.finish()
}

func (c *Chart) sample(of colour, row float64, s runs.Sample) {
	for i, v := range s.Values {
		c.dot(of, row+0.1, i, v.Float64())
	}
	y, median := row-0.33, s.Median.Float64()
	c.line(of, 1.5, plotter.XY{X: s.Low.Float64(), Y: y}, plotter.XY{X: s.High.Float64(), Y: y})
	c.line(of, 1.5, plotter.XY{X: median, Y: y - 0.12}, plotter.XY{X: median, Y: y + 0.12})
}

// Study draws each configuration's speedup over the baseline: the geometric mean, and then each
// figure in it. Only a bar whose verdict is better or worse is filled.
func Study(s *runs.Study) (*Chart, error) {
	if s == nil || len(s.Configurations) < 2 {
		return nil, fmt.Errorf("%w: a study needs a baseline and another configuration", ErrNoData)
	}
	others, rows := s.Configurations[1:], append([]string{"geometric mean"}, s.MeanOf...)
	height := min(40+len(rows)*max(8*len(others)+6, 20), 4000)
	c := newChart(fmt.Sprintf("%v against %s", s.Benchmark, s.Baseline), "speedup (%): right of 0 is better", "", vg.Length(height))
	c.Caption = "A filled bar is a gain or a loss that repeated runs show. A hollow one may be noise, or is within the tolerance. " +
		"A black line spans the confidence interval."
	if len(s.Omitted) > 0 {
		c.Caption += fmt.Sprintf(" Figures left out, since not all have them: %d.", len(s.Omitted))
	}
	thickness := 0.76 / float64(len(others))
	for i, other := range others {
		colour, y := c.colourOf(other.Name), 0.38-(float64(i)+0.5)*thickness
		c.bar(colour, y, thickness, other.Ratio)
		for j, name := range s.MeanOf {
			var ratio runs.Ratio
			if at := slices.IndexFunc(other.Figures, func(f runs.Figure) bool { return f.Name == name }); at >= 0 {
				ratio = other.Figures[at].Ratio
			}
			c.bar(colour, y-float64(j+1), thickness, ratio)
		}
	}
	c.line(grey, 0.6, plotter.XY{Y: 0.5}, plotter.XY{Y: 0.5 - float64(len(rows))})
	c.plot.X.Min, c.plot.X.Max = min(c.plot.X.Min, -s.Tolerance), max(c.plot.X.Max, s.Tolerance) // so that a trifle looks small
	c.nameRows(rows...)
	return c.finish()
}

func (c *Chart) bar(of colour, y, thickness float64, r runs.Ratio) {
	if !(r.Speedup > 0) {
		c.label(of, plotter.XY{Y: y}, "no figure")
		return
	}
	fill := white
	if r.Verdict == runs.Better || r.Verdict == runs.Worse {
		fill = of
	}
	c.box(fill, of, plotter.XY{Y: y - 0.4*thickness}, plotter.XY{X: 100 * (r.Speedup - 1), Y: y + 0.4*thickness})
	if r.Low > 0 && r.High > 0 {
		c.line(black, 0.9, plotter.XY{X: 100 * (r.Low - 1), Y: y}, plotter.XY{X: 100 * (r.High - 1), Y: y})
	}
}

// History draws one series of a [runs.History]: each run, the levels, and those of the
// changes that belong to it.
func History(s runs.Series, changes []runs.Change) (*Chart, error) {
	c := newChart(fmt.Sprintf("%s, %s: %s", s.Name, s.Metric, s.Verdict), "", axisName(s.Metric, s.Unit, s.Better), 190)
	c.Caption = "A dot is a run, and a line the level between two changes. The axis need not start at 0."
	c.note(s.Reason)
	var points []plotter.XY
	var ticks plot.ConstantTicks
	for _, p := range s.Points {
		if p.Date.Known() && p.Value.Known() {
			points = append(points, plotter.XY{X: day(p.Date), Y: p.Value.Float64()})
			ticks = append(ticks, plot.Tick{Value: day(p.Date), Label: p.Date.String()})
		}
	}
	if len(points) == 0 {
		return nil, fmt.Errorf("%w: no run has a date and a figure", ErrNoData)
	}
	c.marks(blue, draw.CircleGlyph{}, 1.8, points...)
	for _, l := range s.Levels {
		c.line(black, 1.2, plotter.XY{X: day(l.From), Y: l.Value.Float64()}, plotter.XY{X: day(l.To), Y: l.Value.Float64()})
	}
	y := &c.plot.Y
	room := math.Abs(y.Max) * runs.DefaultTolerance / 100 // so that noise does not fill the chart
	bottom, top := y.Min-room, y.Max+room
	for _, change := range changes {
		if change.Series == s.Name && change.Metric == s.Metric {
			colour, x := shown(change.Verdict, grey), day(change.Date)
			c.dashes(colour, plotter.XY{X: x, Y: bottom}, plotter.XY{X: x, Y: top})
			c.label(colour, plotter.XY{X: x, Y: top}, fmt.Sprintf("%+.1f%%", change.Change))
		}
	}
	y.Min, y.Max, c.plot.X.Tick.Marker = bottom, top, spaced(ticks, 6)
	return c.finish()
}

// day counts days. A month stands at its first.
func day(d specresult.Date) float64 {
	return float64(time.Date(d.Year, max(d.Month, time.January), max(d.Day, 1), 0, 0, 0, 0, time.UTC).Unix()) / (24 * 60 * 60)
}
