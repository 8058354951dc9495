package runs

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// String returns a line that is safe to print, such as
// "max-jOPS: 1000 -> 920 (-8.00%, p=0.002): worse".
func (m Metric) String() string {
	line := fmt.Sprintf("%s: %s -> %s (%s, p=%.3f): %s",
		withUnit(m.Name, m.Unit), m.Before.median(), m.After.median(), m.change(), m.P, m.Verdict)
	if m.Reason != "" {
		line += ", " + m.Reason
	}
	return plain.Printable(line)
}

func withUnit(name, unit string) string { return specresult.Ratio{Metric: name, Unit: unit}.Name() }

func (m Metric) change() string {
	if m.Change == nil {
		return "n/a"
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
		columns:    []string{"unit", "before", "after", "count_before", "count_after", "change", "p", "tolerance"},
	}
	var gated, others [][]string
	var reasons []string
	confidence := 1.0
	for _, m := range slices.Concat(c.Metrics, c.Subscores) {
		row := []string{withUnit(m.Name, m.Unit), m.Before.String(), m.After.String(), m.change(), fmt.Sprintf("%.3f", m.P), string(m.Verdict)}
		if m.Tolerance != c.Tolerance {
			row[0] += fmt.Sprintf(", tolerance %v%%", m.Tolerance)
		}
		if m.Gated {
			gated = append(gated, row)
		} else {
			others = append(others, row)
		}
		if m.Gated && m.Reason != "" {
			reasons = append(reasons, m.Name+" is undecided: "+m.Reason)
		}
		for _, s := range [...]Sample{m.Before, m.After} {
			if s.Confidence > 0 {
				confidence = min(confidence, s.Confidence)
			}
		}
		r.records = append(r.records, m.record())
	}
	head := []string{"figure", "before", "after", "change", "p", "verdict"}
	r.table("Gated", head, gated)
	r.table("Not gated", head, others)
	r.omitted(c.Omitted)
	r.list("Configuration that differs (before -> after)", each(c.Differences, specresult.Difference.String))
	r.list("Configuration that varies among the runs before", each(c.Before.Varies, Variation.String))
	r.list("Configuration that varies among the runs after", each(c.After.Varies, Variation.String))
	r.leftOut("Runs before that were left out", "before", c.Before.LeftOut)
	r.leftOut("Runs after that were left out", "after", c.After.LeftOut)
	notes := slices.Clone(c.Caveats)
	if slices.ContainsFunc(c.Subscores, func(m Metric) bool { return m.Before.Iterations || m.After.Iterations }) {
		notes = append(notes, iterationsNote)
	}
	if confidence < 1 {
		notes = append(notes, fmt.Sprintf("[low, high] holds the median with at least %.0f%% confidence.", math.Floor(100*confidence+slack)))
	}
	r.list("Notes", notes)
	r.list("What prevents a pass", append(reasons, c.Problems...))
	for _, problem := range c.Problems {
		r.records = append(r.records, record{group: "problem", name: problem, verdict: string(Undecided), reason: problem, outcome: failed})
	}
	r.records = append(r.records, record{group: "overall", name: c.Benchmark.String(), verdict: string(c.Verdict)})
	return r
}

func (m Metric) record() record {
	rec := record{group: "not gated", name: m.Name, verdict: string(m.Verdict), reason: m.Reason, summary: m.String()}
	change := ""
	if m.Change != nil {
		change = cell(*m.Change)
	}
	rec.cells = []string{
		m.Unit, m.Before.Median.String(), m.After.Median.String(), strconv.Itoa(m.Before.Count), strconv.Itoa(m.After.Count),
		change, cell(m.P), cell(m.Tolerance),
	}
	if m.Gated {
		rec.group, rec.outcome = "gated", failed
		if m.Verdict.OK() {
			rec.outcome = passed
		}
	}
	return rec
}
