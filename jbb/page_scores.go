package jbb

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const (
	maxKey         = "metrics." + MaxJOPS
	criticalKey    = "metrics." + CriticalJOPS
	attemptedKey   = "high_bound.attempted"
	settledKey     = "high_bound.settled"
	attemptedLabel = "hbIR (max attempted)"
	settledLabel   = "hbIR (settled)"

	settledSentence = "High-bound (settled) is"
	versionSentence = benchmarkName + " Version"
)

// furniture starts the titles and fixed sentences of the second half of the page.
var furniture = []string{
	"max-jOPS and critical-jOPS Details", "max-jOPS = ", "critical-jOPS = ",
	"Last Success jOPS", "Percentile", "Number of probes", "Probes jOPS", "Request Mix Accuracy", "(Actual % in the Mix",
	"Rate of Non-Critical Failures", "Delay between", "IR/PR Accuracy", "Run Properties", "This section lists properties",
	"User did not set any property", "View table in csv format", "Validation Details", "Validation Reports", "Other Checks",
	"Check Agent Result", "Copyright", "http://www.spec.org", "https://www.spec.org",
}

// scores reads the second half of the page. Its tables are read as words, so
// it does not matter what has become of their cells.
type scores struct {
	draft
	heading     []form.Span // the last row that a "jOPS" row can belong to
	percentiles []int
	agents      []form.Span // the columns of the property table
	values      int         // how many it has had
	level       string      // of the open validation table
}

func (p *page) readScores(part form.Part) {
	s := scores{draft: p.draft}
	for _, row := range part.Rows {
		if s.Err() != nil {
			return
		}
		line := row.Whole()
		if read := s.readTableRow(row, row.Words()) || s.readSentence(line); !read && !isFurniture(row, line) {
			note := s.KeepSpan("notes", "", line)
			s.r.Notes = append(s.r.Notes, note.Notes()...)
			s.WithinItems(line, len(s.r.Notes), "notes")
		}
	}
}

func isFurniture(row form.Row, line form.Span) bool {
	return row.Is("Note") || slices.ContainsFunc(furniture, func(start string) bool { return layout.MatchLabel(line.Text, start) >= 0 })
}

func (s *scores) readTableRow(row form.Row, words []form.Span) bool {
	if !s.WithinItems(words[0], len(s.r.Steps)+len(s.r.SLAs)+len(s.r.Crossings)+len(s.r.Validations), "results in its tables") {
		return true
	}
	switch first := words[0].Text; {
	case first == "Pass/Fail", begins(row, "SLA (us)"):
		s.heading = words
	case first == "jOPS" && len(s.heading) > 0 && s.heading[0].Text == "Pass/Fail":
		s.readSteps(s.heading[1:], words)
	case first == "jOPS" && len(s.heading) > 1:
		s.readSLAs(s.heading[2:], words)
	case strings.HasSuffix(first, "-th") && s.percentiles == nil:
		for _, w := range words {
			w.Text = strings.TrimSuffix(w.Text, "-th")
			s.percentiles = append(s.percentiles, s.Value("crossings", w).Count())
		}
	case s.percentiles != nil && strings.TrimLeft(first, "0123456789,") == "us":
		s.readCrossings(words)
	case layout.MatchLabel(row.Whole().Text, "Property Name Default") >= 0:
		s.agents = words[min(len(words), 3):]
	case strings.HasPrefix(first, propertyPrefix):
		s.readProperty(row)
	case s.level != "" && slices.ContainsFunc(words, isOutcome):
		s.readCheck(row, words)
	default:
		return false
	}
	return true
}

func (s *scores) readSteps(outcomes, words []form.Span) {
	if s.heading = nil; len(words)-1 != len(outcomes) {
		s.Malformed(words[0], "the max-jOPS table has %d outcomes and %d figures", len(outcomes), len(words)-1)
		return
	}
	for i, outcome := range outcomes {
		passed := strings.EqualFold(outcome.Text, "Pass")
		if !passed && !strings.EqualFold(outcome.Text, "Fail") {
			if !plain.Absent(outcome.Text) && !form.IsMark(outcome.Text) {
				s.Malformed(outcome, "a step has the outcome %s, not Pass or Fail", plain.Quote(outcome.Text))
			}
			continue
		}
		jops := s.KeepSpan(form.RowKey("steps", len(s.r.Steps)), outcome.Text, words[i+1]).Score()
		s.r.Steps = append(s.r.Steps, Step{JOPS: jops, Passed: passed})
	}
}

func (s *scores) readSLAs(limits, words []form.Span) {
	if s.heading = nil; len(words)-1 != len(limits) {
		s.Malformed(words[0], "the critical-jOPS table has %d columns and %d figures", len(limits), len(words)-1)
		return
	}
	for i, limit := range limits {
		if limit.Text == "Geomean" {
			s.r.Geomean = s.KeepSpan("geomean", limit.Text, words[i+1]).Score()
		} else {
			s.addSLA(limit, words[i+1])
		}
	}
}

func (d draft) addSLA(limit, jops form.Span) {
	point := SLAPoint{Limit: d.microseconds(limit)}
	point.JOPS = d.KeepSpan(point.key(), "jOPS at "+point.Limit.String(), jops).Score()
	d.r.SLAs = append(d.r.SLAs, point)
}

func (p SLAPoint) key() string { return form.RowKey("slas", int(p.Limit.Microseconds())) }
func (c Crossing) key() string {
	return "crossings." + strconv.Itoa(int(c.Limit.Microseconds())) + "." + strconv.Itoa(c.Percentile)
}

// readCrossings reads "500us 3814 / 7628 - / 3814 ...".
func (s *scores) readCrossings(words []form.Span) {
	var figures []form.Span
	for _, w := range words[1:] {
		slash := strings.IndexByte(w.Text, '/')
		if slash < 0 || strings.EqualFold(w.Text, "N/A") {
			figures = append(figures, w)
			continue
		}
		figures = w.From(slash + 1).AppendWords(w.Slice(0, slash).AppendWords(figures))
	}
	if len(figures) != 2*len(s.percentiles) {
		if s.r.Validity != specresult.NonCompliant {
			s.Malformed(words[0], "a row of the percentile table has %d figures for %d columns", len(figures), len(s.percentiles))
		}
		return
	}
	limit := s.microseconds(words[0].Slice(0, len(words[0].Text)-len("us")))
	for i, percentile := range s.percentiles {
		c := Crossing{Limit: limit, Percentile: percentile}
		cell, key := figures[2*i], c.key()
		c.LastSuccess, c.FirstFailure = s.Value(key, cell).Score(), s.Value(key, figures[2*i+1]).Score()
		cell.Text += " / " + figures[2*i+1].Text
		s.KeepSpan(key, words[0].Text+", "+strconv.Itoa(percentile)+"-th", cell)
		s.r.Crossings = append(s.r.Crossings, c)
	}
}

func (d draft) microseconds(printed form.Span) time.Duration {
	n, ok := d.Value("", printed).Figure().Int64()
	if !ok || n <= 0 || n > math.MaxInt32 {
		d.Malformed(printed, "%s is not a response time in microseconds", plain.Quote(printed.Text))
		return 0
	}
	return time.Duration(n) * time.Microsecond
}

func isOutcome(word form.Span) bool {
	return slices.Contains([]string{"PASSED", "FAILED", "WARNING", "SKIPPED", "ERROR"}, strings.TrimRight(word.Text, ":,."))
}

// readCheck reads "NAME AGENT OUTCOME". A check with several agents prints its name once.
func (s *scores) readCheck(row form.Row, words []form.Span) {
	n := slices.IndexFunc(words, isOutcome) + 1
	c := Validation{Level: s.level, Outcome: strings.TrimRight(words[n-1].Text, ":,.")}
	if n > 1 {
		c.Name, c.Agent = joinWords(words[:n-2]), words[n-2].Text
	}
	if last := len(s.r.Validations) - 1; c.Name == "" && last >= 0 {
		c.Name = s.r.Validations[last].Name
	}
	s.KeepSpan(form.RowKey("validations", len(s.r.Validations)), c.Level, row.Whole())
	s.r.Validations = append(s.r.Validations, c)
}

// readSentence reads a line that holds a value, and reports whether it is one.
func (s *scores) readSentence(line form.Span) bool {
	if rest, ok := line.CutLabel("Level:"); ok {
		s.level = rest.Text
	} else if rest, ok := line.CutLabel("High-bound (max attempted) is"); ok {
		s.r.HighBound.Attempted = s.highBound(attemptedKey, "High-bound (max attempted)", rest)
	} else if rest, ok := line.CutLabel(settledSentence); ok {
		s.r.HighBound.Settled = s.highBound(settledKey, "High-bound (settled)", rest)
	} else if rest, ok := line.CutLabel(versionSentence); ok { // "[SPECjbb2015 1.03, Nov 14, 2019]"
		if version, _, whole := strings.Cut(s.KeepSpan("benchmark.version", versionSentence, rest).Text(), ","); whole {
			s.r.Benchmark.Version = strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(version, "["), benchmarkName))
		}
	} else if rest, ok := line.CutLabel("Response time percentile is"); ok {
		rest.Text = strings.TrimSuffix(rest.Text, "-th")
		s.r.SLAPercentile = s.KeepSpan("sla_percentile", "Response time percentile", rest).Number()
	} else if limits := &s.r.MixLimits; strings.Contains(line.Text, "Main Tx") { // its quotes may have been curled
		s.KeepSpan("mix_limits.main", "", line)
		limits.Main, limits.MainShare = s.percentAfter(line, "+/-"), s.percentAfter(line, ">=")
	} else if strings.Contains(line.Text, "Minor Tx") {
		s.KeepSpan("mix_limits.minor", "", line)
		limits.Minor = s.percentAfter(line, "+/-")
	} else {
		return false
	}
	return true
}

// highBound reads "381403 IR". The page can end here, so the unit shows that the figure is whole.
func (s *scores) highBound(key, label string, printed form.Span) specresult.Number {
	figure, whole := strings.CutSuffix(printed.Text, "IR")
	if !whole && printed.Text != "N/A" && !form.IsMark(printed.Text) {
		s.Malformed(printed, "the high bound %s lacks its unit", plain.Quote(printed.Text))
	}
	s.level = ""
	return s.KeepSpan(key, label, printed.Slice(0, len(figure))).Score()
}

func (s *scores) percentAfter(line form.Span, mark string) specresult.Number {
	_, line.Text, _ = strings.Cut(line.Text, mark)
	line.Text, _, _ = strings.Cut(line.Text, "%")
	return s.Value("mix_limits", line).Number()
}
