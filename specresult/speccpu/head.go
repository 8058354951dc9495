package speccpu

import (
	"slices"
	"strings"
	"time"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
)

// readHead reads from the title to the first section: the system's name, who tested
// it and when, the scores and, except on a page, the runs.
func (r *reader) readHead(rows []layout.Row) {
	r.readBox(r.Above)
	// The verdict of CSV stands above the title, where it has one.
	for _, row := range slices.Concat(r.Above[max(len(r.Above)-1, 0):], rows[:min(len(rows), 1)]) {
		r.readVerdict(row)
	}
	if len(rows) > 0 && isTitle(rows) {
		r.KeepSpan("title", "", rows[0].Whole())
		if strings.HasPrefix(rows[0].First().Text, "Invalid") {
			r.Mark(specresult.Invalid)
		}
		rows = rows[1:]
	}
	rows = r.readRuns(r.readBox(splitBanner(rows)))
	r.machine()
	// The names stand above the first label. One of them, "Test Sponsor: X", repeats a label from below.
	labelled := max(slices.IndexFunc(rows, func(row layout.Row) bool { return containsAny(row.Text(), "icense:", "Run number:") }), 0)
	for _, row := range headLabels.ReadInline(r.Builder, "", rows[labelled:], r) {
		r.KeepSpan("other", "", row.Whole())
	}
	r.readName(rows[:labelled])
}

// splitBanner gives a score a row of its own where a page has it beside the system's name.
func splitBanner(rows []layout.Row) []layout.Row {
	var split []layout.Row
	for _, row := range rows {
		last := len(row.Cells) - 1
		if last == 0 || !strings.HasPrefix(row.Cells[last].Text, "SPEC") {
			split = append(split, row)
			continue
		}
		for span := range row.Spans {
			split = append(split, layout.Row{Cells: []layout.Cell{{Span: span}}})
		}
	}
	return split
}

func (r *reader) readVerdict(row layout.Row) {
	if !isVerdict(row) {
		return
	}
	switch verdict := r.KeepSpan("validity", "", row.Whole()); {
	case strings.Contains(verdict.Text(), "NON-COMPLIANT"):
		r.Mark(specresult.NonCompliant)
	case row.Cells[1].Text != "1":
		r.Mark(specresult.Invalid)
	}
}

// readName reads the vendor and the model. Text puts both on one line if they fit.
func (r *reader) readName(rows []layout.Row) {
	var lines []string
	for _, row := range rows {
		text := row.Text()
		_, err := time.Parse(time.ANSIC, text)
		if err == nil {
			r.KeepSpan("started", "", row.Whole())
		}
		if err == nil || strings.HasPrefix(text, "Copyright") || report.SaysWithdrawn(text) {
			continue
		}
		r.KeepSpan("system", "", row.Whole())
		name, _, _ := strings.Cut(text, "Test Sponsor:")
		if name = strings.TrimSpace(strings.TrimSuffix(name, "(")); name != "" {
			lines = append(lines, name)
		}
	}
	if len(lines) == 0 {
		return
	}
	vendor, model := lines[0], strings.Join(lines[1:], " ")
	if model == "" && r.Rendering != report.Markup {
		vendor, model = r.splitName(vendor)
	}
	r.sut.Hardware.Vendor, r.sut.Hardware.Model = withoutPlaceholders(vendor), withoutPlaceholders(model)
}

// splitName finds the vendor at the start of a line. Failing that, all of it is the model.
func (r *reader) splitName(line string) (vendor, model string) {
	first, rest, _ := strings.Cut(line, " ")
	if strings.HasPrefix(rest, first+" ") { // most models start with their vendor again
		return first, rest
	}
	for _, known := range [...]string{r.Report.Test.Sponsor, r.Report.Test.TestedBy, sampleVendor2017, sampleVendor2006} {
		if model, ok := strings.CutPrefix(line+" ", known+" "); ok {
			return known, strings.TrimSpace(model)
		}
	}
	return "", line
}

const invalidMark = "INVALID RUN"

// readBox reads the reasons in a box of "#" that says INVALID RUN, and returns the rows outside it.
func (r *reader) readBox(rows []layout.Row) (others []layout.Row) {
	var reasons []layout.Span
	inBox := false
	for _, row := range rows {
		line := row.Whole()
		switch {
		case !strings.HasPrefix(line.Text, "#"):
			inBox = false
			others = append(others, row)
		case strings.Contains(line.Text, invalidMark):
			inBox = true
			r.Mark(specresult.Invalid)
		case inBox:
			reasons = append(reasons, line.Slice(1, max(len(strings.TrimSuffix(line.Text, "#")), 1)))
		default:
			others = append(others, row)
		}
	}
	r.addReasons(reasons)
	return others
}

// readErrors reads the section that CSV boxes, and a page does not.
func (r *reader) readErrors(part report.Part) {
	r.Mark(specresult.Invalid)
	var lines []layout.Span
	for _, row := range r.readBox(part.Rows) {
		lines = append(lines, row.Whole())
	}
	r.addReasons(lines)
}

// addReasons adds the errors of a run, each once. A line that starts in lower case or with a quotation continues one.
func (r *reader) addReasons(lines []layout.Span) {
	var reasons []layout.Cell
	for _, line := range lines {
		switch {
		case line.Text == "":
		case len(reasons) > 0 && (line.Text[0] >= 'a' || line.Text[0] == '"'):
			reasons[len(reasons)-1].Add(line)
		default:
			reasons = append(reasons, layout.Cell{Span: line})
		}
	}
	for _, reason := range reasons {
		if text := plain.Squeeze(reason.Join(" ")); !r.reasons[text] && r.WithinItems(reason.Span, len(r.reasons), "errors") {
			r.reasons[text] = true
			r.AddReason(layout.Row{Cells: []layout.Cell{reason}}.Whole())
		}
	}
}

func (r *reader) readWithdrawal(part report.Part) {
	r.Mark(specresult.NonCompliant)
	if len(part.Rows) > 0 {
		r.AddReason(layout.Join(part.Rows))
	}
}

func startsFooter(h report.Heading) bool {
	text := h.Rows[0].First().Text
	if strings.HasPrefix(text, "SPEC") {
		return strings.Contains(text, "registered trademark")
	}
	return strings.HasPrefix(text, "The flags file") || strings.HasPrefix(text, "For questions about")
}

// isLastLine reports whether a row is one that every footer has, below all that it says of the run.
func isLastLine(row layout.Row) bool {
	first := row.First().Text
	return strings.HasPrefix(first, "Report generated") || (strings.HasPrefix(first, "Tested with") && strings.Contains(row.Text(), "generated"))
}

func (r *reader) readFooter(part report.Part) {
	for _, row := range r.readBox(part.Rows) {
		line := r.KeepSpan("footer", "", row.Whole())
		text := line.Text()
		if _, rest, ok := strings.Cut(text, "Tested with SPEC"); ok {
			_, rest, _ = strings.Cut(rest, " v")
			version, rest, _ := strings.Cut(rest, " ")
			r.Report.Benchmark.Version = strings.TrimSuffix(version, ".")
			r.setStarted(strings.TrimPrefix(rest, "on "))
		}
		if started, ok := strings.CutPrefix(text, "Result run on "); ok {
			r.setStarted(started)
		}
		if _, date, ok := strings.Cut(text, "Originally published on "); ok {
			line.Cell.Text = strings.TrimSuffix(date, ".")
			r.Report.Dates.Published = line.Date()
		}
	}
}

// setStarted reads a time with its offset. On Windows the tools print the name of a zone, which settles none.
func (r *reader) setStarted(text string) {
	text, _, _ = strings.Cut(text, ".")
	if started, err := time.Parse("2006-01-02 15:04:05-0700", text); err == nil {
		r.setStartedAt(started.Unix())
	}
}

func (r *reader) setStartedAt(unixSeconds int64) {
	const year2200 = 7_258_118_400 // JSON cannot hold every time
	if 0 < unixSeconds && unixSeconds < year2200 {
		r.result.Details.Started = time.Unix(unixSeconds, 0).UTC()
	}
}
