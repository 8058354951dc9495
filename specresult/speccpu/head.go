package speccpu

import (
	"slices"
	"strings"
	"time"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// readHead reads from the title to the first section: the system's name, who tested
// it and when, the scores and, except on a page, the runs.
func (r *reader) readHead(part form.Part) {
	rows := part.Rows
	if len(rows) > 0 && slices.ContainsFunc(r.Above, isHeader) {
		r.Malformed(rows[0].First(), "a second report starts here; give each a file of its own")
	}
	r.readBox(r.Above)
	// The verdict of CSV stands above the title, where it has one.
	for _, row := range slices.Concat(r.Above[max(len(r.Above)-1, 0):], rows[:min(len(rows), 1)]) {
		r.readVerdict(row)
	}
	if len(rows) > 0 && isTitle(rows) {
		if strings.HasPrefix(r.KeepSpan("title", "", rows[0].Whole()).Text(), "Invalid") {
			r.Mark(specresult.Invalid)
		}
		rows = rows[1:]
	}
	rows = r.readRuns(r.readBox(splitBanner(rows)))
	if r.Require(r.suite != nil, "its scores"); r.Err() != nil {
		return
	}
	r.addSUT()
	// The name stands above the first label, except in CSV. One line of it, "Test Sponsor: X", repeats a label.
	named := 0
	if !r.joules {
		named = max(slices.IndexFunc(rows, func(row form.Row) bool { return strings.Contains(row.Text(), "icense:") }), 0)
	}
	for _, row := range slices.Concat(r.readName(rows[:named]), headFields.ReadInline(r.Reader, "", rows[named:], r)) {
		if r.Report.Validity == specresult.NonCompliant || strings.HasPrefix(row.Text(), "Benchmark result graph") {
			r.KeepSpan("other", "", row.Whole())
		} else {
			r.KeepUnknown("", form.Row{Cells: []form.Cell{{Span: row.Whole()}}})
		}
	}
}

// splitBanner gives each line a row of its own where a page has scores beside the system's name.
func splitBanner(rows []form.Row) (split []form.Row) {
	for _, row := range rows {
		if last := len(row.Cells) - 1; last == 0 || !namesScore(row.Cells[last].Text) {
			split = append(split, row)
			continue
		}
		for span := range row.Spans {
			split = append(split, form.Row{Cells: []form.Cell{{Span: span}}})
		}
	}
	return split
}

// isVerdictLine reports whether a line is the "valid,1" that starts a CSV report.
func isVerdictLine(line string) bool {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(line, `"`), "valid")
	return ok && strings.IndexAny(strings.TrimPrefix(rest, `"`), ",;\t") == 0
}

func isVerdict(row form.Row) bool {
	return row.Closed && len(row.Cells) > 1 && row.Cells[0].Text == "valid"
}

func (r *reader) readVerdict(row form.Row) {
	if !isVerdict(row) {
		return
	}
	switch verdict := r.KeepSpan("validity", "", row.Whole()); {
	case plain.ContainsAny(verdict.Text(), "NON-COMPLIANT", "NOT AVAILABLE", "CODE DEFECT"):
		r.Mark(specresult.NonCompliant)
	case row.Cells[1].Text != "1":
		r.Mark(specresult.Invalid)
	}
}

// readName gathers the lines of the vendor and the model, and returns the rows that cannot be either.
func (r *reader) readName(rows []form.Row) (others []form.Row) {
	sponsored := false // in text, nothing of the name follows the sponsor
	for _, row := range rows {
		text := row.Text()
		name, _, hasSponsor := strings.Cut(text, "Test Sponsor:")
		switch _, err := time.Parse(time.ANSIC, text); {
		case err == nil:
			r.KeepSpan("started", "", row.Whole())
		case strings.HasPrefix(text, "Copyright"), sponsored, form.Withdraws(text):
		case namesScore(text), isNumbered(text), strings.Contains(text, " ="):
			others = append(others, row)
		default:
			r.KeepSpan("system", "", row.Whole())
			if sponsored = hasSponsor && name == ""; !sponsored {
				r.name = append(r.name, strings.TrimSpace(strings.TrimSuffix(name, "(")))
			}
		}
	}
	return others
}

// finishName types the vendor and the model. Text puts both on one line if they fit.
func (r *reader) finishName(sut *specresult.System) {
	if len(r.name) == 0 {
		return
	}
	vendor, model := r.name[0], strings.Join(r.name[1:], " ")
	if model == "" && r.Rendering != form.Markup {
		vendor, model = r.splitName(vendor, sut)
	}
	r.Report.Vendor, r.Report.Model = withoutPlaceholders(vendor), withoutPlaceholders(model)
	if !r.suite.cluster {
		sut.Hardware.Vendor, sut.Hardware.Model = r.Report.Vendor, r.Report.Model
	}
}

// splitName finds the vendor at the start of a line. Failing that, all of it is the model.
func (r *reader) splitName(line string, sut *specresult.System) (vendor, model string) {
	first, rest, _ := strings.Cut(line, " ")
	if strings.HasPrefix(rest, first+" ") { // most models start with their vendor again
		return first, rest
	}
	vendors := append([]string{r.Report.Test.Sponsor, r.Report.Test.TestedBy, sut.Hardware.Vendor}, sampleVendors...)
	for _, network := range r.result.Cluster.Interconnects {
		vendors = append(vendors, network.Vendor)
	}
	for _, known := range vendors {
		if model, ok := strings.CutPrefix(line+" ", known+" "); ok {
			return known, strings.TrimSpace(model)
		}
	}
	return "", line
}

const invalidMark = "INVALID RUN"

// readBox reads the reasons in a box of "#" that says INVALID RUN, and returns the rows outside it.
func (r *reader) readBox(rows []form.Row) (others []form.Row) {
	var reasons []form.Span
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
func (r *reader) readErrors(part form.Part) {
	r.Mark(specresult.Invalid)
	var lines []form.Span
	for _, row := range r.readBox(part.Rows) {
		lines = append(lines, row.Whole())
	}
	r.addReasons(lines)
}

// addReasons adds the errors of a run, each once. A line that starts in lower case or with a quotation continues one.
func (r *reader) addReasons(lines []form.Span) {
	var reasons []form.Cell
	for _, line := range lines {
		switch {
		case line.Text == "":
		case len(reasons) > 0 && (line.Text[0] >= 'a' || line.Text[0] == '"'):
			reasons[len(reasons)-1].Add(line)
		default:
			reasons = append(reasons, form.Cell{Span: line})
		}
	}
	for _, reason := range reasons {
		if text := plain.Squeeze(reason.Join(" ")); !r.reasons[text] && r.WithinItems(reason.Span, len(r.reasons), "errors") {
			r.reasons[text] = true
			r.AddReason(form.Row{Cells: []form.Cell{reason}}.Whole())
		}
	}
}

func (r *reader) readWithdrawal(part form.Part) {
	r.Mark(specresult.NonCompliant)
	if len(part.Rows) > 0 {
		r.AddReason(layout.Join(part.Rows))
	}
}

func startsFooter(h form.Heading) bool {
	text := h.Rows[0].First().Text
	if strings.HasPrefix(text, "SPEC") {
		return plain.ContainsAny(text, "registered trademark", " a trademark of", " trademarks of")
	}
	return strings.HasPrefix(text, "The flags file") || strings.HasPrefix(text, "For questions about")
}

// isLastLine reports whether a row is one that every footer has, below all that it says of the run.
func isLastLine(row form.Row) bool {
	first := row.First().Text
	return strings.HasPrefix(first, "Report generated") || (strings.HasPrefix(first, "Tested with") && strings.Contains(row.Text(), "generated"))
}

func (r *reader) readFooter(part form.Part) {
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
		r.result.Started = time.Unix(unixSeconds, 0).UTC()
	}
}
