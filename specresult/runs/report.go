package runs

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// String returns a line that is safe to print, such as
// "max-jOPS: 1000 -> 920 (-8.00%, p=0.002): worse".
func (m Metric) String() string {
	return plain.Printable(fmt.Sprintf("%s: %s -> %s (%s, p=%.3f): %s",
		withUnit(m.Name, m.Unit), m.Before.median(), m.After.median(), cmp.Or(m.change(), "n/a"), m.P, join(", ", string(m.Verdict), m.Reason)))
}

func withUnit(name, unit string) string { return specresult.Axis{Name: name, Unit: unit}.String() }

func (m Metric) change() string {
	if m.Change == nil {
		return ""
	}
	return fmt.Sprintf("%+.2f%%", *m.Change)
}

// String returns the comparison as [Text], with the verdict last.
func (c *Comparison) String() string { return c.report().text() }

// Write writes the comparison in a format. In [JUnit], whatever prevents a pass is a failure.
func (c *Comparison) Write(w io.Writer, format Format) error { return c.report().write(w, format) }

func (c *Comparison) report() *report {
	r := &report{
		title:      fmt.Sprintf("%v: %v before, %v after", c.Benchmark, c.Before, c.After),
		conclusion: fmt.Sprintf("Verdict: %s (alpha %v, tolerance %v%%)", c.Verdict, c.Alpha, c.Tolerance),
		head:       []string{"figure", "before", "spread before", "after", "spread after", "change", "p"},
	}
	var gated, others []row
	notes, confidence := slices.Clone(c.Caveats), 1.0
	for _, m := range slices.Concat(c.Metrics, c.Subscores) {
		line := row{name: withUnit(m.Name, m.Unit), verdict: string(m.Verdict), cells: []string{
			m.Before.Median.String(), m.Before.spread(), m.After.Median.String(), m.After.spread(), m.change(), fmt.Sprintf("%.3f", m.P),
		}}
		if m.Tolerance != c.Tolerance {
			line.name += fmt.Sprintf(", tolerance %v%%", m.Tolerance)
		}
		if m.Gated {
			line.reason, line.outcome = m.Reason, map[bool]outcome{true: passed, false: failed}[m.Verdict.OK()]
			gated = append(gated, line)
		} else {
			others = append(others, line)
		}
		notes = append(notes, m.Before.note(), m.After.note())
		confidence = min(confidence, cmp.Or(m.Before.Confidence, 1), cmp.Or(m.After.Confidence, 1))
	}
	if confidence < 1 {
		notes = append(notes, fmt.Sprintf("[low, high] holds the median with at least %.0f%% confidence.", math.Floor(100*confidence+slack)))
	}
	r.add("Gated", gated)
	r.add("Not gated", others)
	r.add("Left out of the mean", list(c.Omitted, skipped))
	r.add("Configuration that differs (before -> after)", list(c.Differences, noTest))
	r.add("Configuration that varies among the runs before", list(c.Before.Varies, noTest))
	r.add("Configuration that varies among the runs after", list(c.After.Varies, noTest))
	r.add("Runs before that were left out", list(c.Before.LeftOut, skipped))
	r.add("Runs after that were left out", list(c.After.LeftOut, skipped))
	r.add("Notes", list(distinct(plain.Filter(notes, isStated)), noTest))
	r.add("What prevents a pass", list(c.Problems, failed))
	return r
}

// String returns the study as [Text].
func (s *Study) String() string { return s.report().text() }

// Write writes the study in a format. In [JUnit], worse is a failure and undecided is skipped.
func (s *Study) Write(w io.Writer, format Format) error { return s.report().write(w, format) }

func (s *Study) report() *report {
	r := &report{
		title: fmt.Sprintf("%v: %s against %s", s.Benchmark, count(len(s.Configurations)-1, "configuration"), s.Baseline),
		conclusion: fmt.Sprintf("The speedup is a geometric mean over %d of %s, and no SPEC score. Above 1 is better (alpha %v, tolerance %v%%).",
			len(s.MeanOf), count(len(s.MeanOf)+len(s.Omitted), "figure"), s.Alpha, s.Tolerance),
		head: []string{"name", "median", "runs", "speedup", "low", "high", "cost"},
	}
	r.add("Geometric mean of "+some(s.MeanOf), each(s.Configurations, func(c Configuration) row { return c.row(c.Name, "", c.Set.String()) }))
	r.add("Left out of the mean", list(s.Omitted, skipped))
	notes := slices.Clone(s.Caveats)
	for _, c := range s.Configurations {
		r.add(c.Name, each(c.Figures, func(f Figure) row {
			notes = append(notes, f.Sample.note())
			return f.row(withUnit(f.Name, f.Unit), f.Sample.Median.String(), f.Sample.spread())
		}))
		r.add("How "+c.Name+" differs from the baseline", list(c.Differences, noTest))
		r.add("Problems of "+c.Name, list(c.Problems, skipped))
		r.add("Runs of "+c.Name+" that were left out", list(c.Set.LeftOut, skipped))
	}
	r.add("Notes", list(distinct(plain.Filter(notes, isStated)), noTest))
	return r.failing(s.Error)
}

func (r Ratio) row(name string, cells ...string) row {
	for _, x := range [...]float64{r.Speedup, r.Low, r.High, 1 / r.Speedup} {
		if cells = append(cells, ""); x > 0 && r.Speedup > 0 {
			cells[len(cells)-1] = fmt.Sprintf("%.4f", x)
		}
	}
	return row{name, cells, cmp.Or(string(r.Verdict), "baseline"), r.Reason, outcomeOf(r.Verdict)}
}

// String returns a line that is safe to print, such as "2025-02-01 max-jOPS -5.1%: worse, and still stands".
func (c Change) String() string {
	return plain.Printable(fmt.Sprintf("%v %s %+.1f%%: %s", c.Date, c.Metric, c.Change, join(", ", string(c.Verdict), c.sequel())))
}

func (c Change) sequel() string {
	if c.Verdict != Worse {
		return ""
	}
	return map[bool]string{true: "and still stands", false: "but recovered"}[c.Stands]
}

// String returns the history as [Text].
func (h *History) String() string { return h.report().text() }

// Write writes the history in a format. In [JUnit] each series is a test case, which fails if a loss stands or it has stopped.
func (h *History) Write(w io.Writer, format Format) error { return h.report().write(w, format) }

func (h *History) report() *report {
	r := &report{
		title:      fmt.Sprintf("%s in %d series", count(len(h.Changes), "change"), len(h.Series)),
		conclusion: "No loss stands",
		head:       []string{"metric", "series", "date", "before", "after", "change", "p"},
	}
	r.add("Changes", each(h.Changes, func(c Change) row {
		cells := []string{c.Series, c.Date.String(), c.Before.Value.String(), c.After.Value.String(), fmt.Sprintf("%+.2f%%", c.Change), fmt.Sprintf("%.2g", c.P)}
		return row{c.Metric, cells, string(c.Verdict), c.sequel(), noTest}
	}))
	title := func(c Change) string { return fmt.Sprintf("Configuration that changed on %v in %s", c.Date, c.Series) }
	for _, sameDay := range group(h.Changes, title) {
		r.add(title(sameDay[0]), list(sameDay[0].Differences, noTest))
	}
	r.add("Series", each(h.Series, func(s Series) row {
		if s.Verdict == Undecided {
			r.conclusion = "No loss is shown, but some series cannot tell"
		}
		span := fmt.Sprintf("%s from %v to %v", count(len(s.Points), "run"), s.Points[0].Date, s.Points[len(s.Points)-1].Date)
		if n := len(s.Levels); n > 1 {
			span += fmt.Sprintf("; last changed on %v", s.Levels[n-1].From)
		}
		line := row{s.Name + ", " + s.Metric, nil, string(s.Verdict), join("; ", span, s.Reason), outcomeOf(s.Verdict)}
		if s.Stopped {
			line.outcome = failed
		}
		return line
	}))
	r.add("Runs that were left out", list(h.LeftOut, skipped))
	if h.lossStands() {
		r.conclusion = "A loss still stands"
	} else if !h.OK() {
		r.conclusion = "The latest runs cannot be used"
	}
	r.conclusion += fmt.Sprintf(" (alpha %v, tolerance %v%%)", h.Alpha, h.Tolerance)
	return r.failing(h.Error)
}
