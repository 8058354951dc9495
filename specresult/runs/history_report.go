package runs

import (
	"fmt"
	"io"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// String returns a line that is safe to print, such as "2025-02-01 max-jOPS -5.1%: worse, and still stands".
func (c Change) String() string {
	return plain.Printable(fmt.Sprintf("%v %s %+.1f%%: %s", c.Date, c.Metric, c.Change, c.verdict()))
}

func (c Change) verdict() string {
	switch {
	case c.Stands:
		return "worse, and still stands"
	case c.Verdict == Worse:
		return "worse, but recovered"
	}
	return string(c.Verdict)
}

// String returns the history as [Text].
func (h *History) String() string { return h.report().text() }

// Write writes the history in a format. In [JUnit] each series is a test case, which fails if a loss stands.
func (h *History) Write(w io.Writer, format Format) error { return h.report().write(w, format) }

func (h *History) report() *report {
	r := &report{
		title:   fmt.Sprintf("%s in %d series", count(len(h.Changes), "change"), len(h.Series)),
		columns: []string{"date", "before", "after", "change", "p", "stands"},
	}
	var rows [][]string
	standing := map[[2]string][]string{}
	for _, c := range h.Changes {
		before, after := c.Before.Value.String(), c.After.Value.String()
		rows = append(rows, []string{c.Date.String(), c.Series, c.Metric, before, after, fmt.Sprintf("%+.2f%%", c.Change), fmt.Sprintf("%.2g", c.P), c.verdict()})
		r.records = append(r.records, record{
			group: c.Series, name: c.Metric, verdict: string(c.Verdict), reason: strings.Join(each(c.Differences, specresult.Difference.String), "; "),
			cells: []string{c.Date.String(), before, after, cell(c.Change), cell(c.P), fmt.Sprint(c.Stands)},
		})
		if key := [2]string{c.Series, c.Metric}; c.Stands {
			standing[key] = append(standing[key], c.String())
		}
	}
	r.table("Changes", []string{"date", "series", "metric", "before", "after", "change", "p", "verdict"}, rows)
	title := func(c Change) string { return fmt.Sprintf("Configuration that changed on %v in %s", c.Date, c.Series) }
	for _, sameDay := range group(h.Changes, title) {
		r.list(title(sameDay[0]), each(sameDay[0].Differences, specresult.Difference.String))
	}

	rows = nil
	var undecided []string
	for _, s := range h.Series {
		dates := fmt.Sprintf("%v to %v", s.Points[0].Date, s.Points[len(s.Points)-1].Date)
		rows = append(rows, []string{s.Name, withUnit(s.Metric, s.Unit), fmt.Sprint(len(s.Points)), dates, string(s.Verdict)})
		if s.Reason != "" {
			undecided = append(undecided, s.Name+", "+s.Metric+": "+s.Reason)
		}
		r.records = append(r.records, record{
			group: s.Name, name: s.Metric, verdict: string(s.Verdict), reason: s.Reason,
			summary: strings.Join(standing[[2]string{s.Name, s.Metric}], "; "), outcome: outcomeOf(s.Verdict),
		})
	}
	r.table("Series", []string{"series", "metric", "runs", "dates", "verdict"}, rows)
	r.leftOut("Runs that were left out", "runs", h.LeftOut)
	r.list("Undecided", undecided)

	r.conclusion = "No loss stands"
	if h.LossStands() {
		r.conclusion = "A loss still stands"
	} else if undecided != nil {
		r.conclusion = fmt.Sprintf("No loss is shown, but %d of %d series cannot tell", len(undecided), len(h.Series))
	}
	r.conclusion += fmt.Sprintf(" (alpha %v, tolerance %v%%)", h.Alpha, h.Tolerance)
	return r
}
