package ssj

import (
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const sponsorLabel = "Test Sponsor"

var headFields = form.Fields[*Result]{
	{Label: sponsorLabel, As: form.Sponsor},
	{Label: "SPEC License #", As: form.License},
	{Label: "Tested By", As: form.TestedBy},
	{Label: "Test Location", As: form.Location},
	{Label: "Test Date", As: form.TestDate},
	{Label: "Publication", Also: []string{"Publication Date"}, As: form.Published},
	{Label: "Hardware Availability", As: form.HardwareDate},
	{Label: "Software Availability", As: form.SoftwareDate},
	{Label: "Test Method", Key: "method", Set: func(r *Result, v form.Value) { r.Method = v.Text() }},
	{Label: "System Source", Key: "system_source", Set: func(r *Result, v form.Value) { r.SystemSource = v.Text() }},
	{Label: "System Designation", Key: "designation", Set: func(r *Result, v form.Value) { r.Designation = v.Text() }},
	{Label: "Power Provisioning", Key: "provisioning", Set: func(r *Result, v form.Value) { r.Provisioning = v.Text() }},
}

// detailMarks show one of the reports that a main report links to.
var detailMarks = [...]string{"Performance Report", "Details Report", "ssj_ops@100%"}

// isTitle recognises the headline by the sponsor below it, since a mail or a note may quote one.
func isTitle(rows []form.Row) bool {
	const mostRemarks = 50            // between the two
	names := func(s form.Span) bool { // a byte is found much sooner than a word, and few lines have this one
		return len(s.Text) >= len(benchmarkName) && strings.IndexByte(s.Text, '_') >= 0 && strings.Contains(s.Text, benchmarkName)
	}
	for i := range rows[0].Cells {
		if c := &rows[0].Cells[i]; names(c.Span) || slices.ContainsFunc(c.More, names) {
			_, _, ok := cutHeadline(rows[0].Whole())
			return ok && slices.ContainsFunc(rows[1:min(mostRemarks, len(rows))], isSponsor)
		}
	}
	return false
}

func isSponsor(row form.Row) bool {
	return layout.MatchLabel(row.First().Text, sponsorLabel+" :") >= 0
}

// head reads the name of the system, the headline, who tested it and when, and
// any remarks on the run's validity.
func (r *reader) head(part form.Part) {
	rows := part.Rows
	if len(rows) == 0 || !isTitle(rows) {
		r.refuseHead(rows)
		return
	}
	name, score, _ := cutHeadline(rows[0].Whole())
	r.name(name)
	r.score(score)
	if sponsor := slices.IndexFunc(rows, isSponsor); sponsor > 0 {
		r.remarks(slices.Concat(rows[1:sponsor], r.readFields(rows[sponsor:])))
	}
}

func (r *reader) refuseHead(rows []form.Row) {
	for _, row := range rows {
		line := row.Text()
		if slices.ContainsFunc(detailMarks[:], func(mark string) bool { return strings.Contains(line, mark) }) {
			r.Fail(row.First(), fmt.Errorf("%w: this is a detail report of a %s run; read its main report",
				specresult.ErrUnsupported, benchmarkName))
		}
	}
	r.Require(false, "its headline and sponsor")
}

// cutHeadline divides a line at "SPECpower_ssj2008 =".
func cutHeadline(line form.Span) (name, score form.Span, ok bool) {
	i := strings.LastIndex(line.Text, benchmarkName)
	if i < 0 {
		return name, score, false
	}
	score, ok = line.From(i).CutLabel(benchmarkName + " =")
	return line.Slice(0, i), score, ok
}

// name keeps the name of the system. In fixed-width text it has lines of its
// own, under the banner.
func (r *reader) name(beside form.Span) {
	if beside.Text != "" {
		r.KeepSpan("title", "", beside)
		return
	}
	for i, row := range slices.Backward(r.Above) {
		if isCopyright(row) {
			r.prose("title", "", r.Above[i+1:])
			return
		}
	}
}

// score reads the headline after its "=", which holds a figure or SPEC's mark.
func (r *reader) score(headline form.Span) {
	figure := headline
	if i := strings.IndexAny(headline.Text, " \t"); i >= 0 {
		figure = headline.Slice(0, i)
	}
	r.KeepSpan(metricKey, benchmarkName, headline)
	switch mark := strings.ToUpper(figure.Text); {
	case form.IsMark(mark):
		r.result.Validity = specresult.NonCompliant
	case strings.Contains(mark, "INVALID"):
		r.result.Validity = specresult.Invalid
	case plain.Absent(mark):
		r.Malformed(headline, "the headline has no score")
	default:
		r.result.Metrics[0].Value = r.Value(metricKey, figure).Measurement()
		if strings.Contains(strings.ToUpper(headline.Text), "INVALID") {
			r.result.Validity = specresult.Invalid
		}
	}
}

// readFields reads the labelled fields, and returns the rows after them.
func (r *reader) readFields(rows []form.Row) (rest []form.Row) {
	end := slices.IndexFunc(rows, r.endsFields)
	if end < 0 {
		end = len(rows)
	}
	fields := rows[:end]
	if r.Rendering == form.FixedWidth {
		fields = r.fixed.Fields(fields)
	}
	return append(headFields.ReadInline(r.Reader, "", fields, r.result), rows[end:]...)
}

func (r *reader) endsFields(row form.Row) bool {
	if r.Rendering == form.FixedWidth {
		return !r.fixed.Indented(row) || (row.Heading && !headFields.Starts(row))
	}
	return !strings.Contains(row.First().Text, ":") || (len(row.Cells) == 1 && !headFields.Starts(row))
}

// remarks reads SPEC's reason for withdrawing a result, and the reporter's
// INVALID and WARNING lines. A warning leaves a run valid.
func (r *reader) remarks(rows []form.Row) {
	if len(rows) == 0 {
		return
	}
	res := r.result
	remarks := r.prose("remarks", "Remarks", rows).Notes()
	for _, remark := range remarks {
		if form.Withdraws(remark.Text) {
			r.Mark(specresult.NonCompliant)
		} else if strings.Contains(remark.Text, "INVALID") || plain.HasPrefixFold(remark.Text, "invalid") {
			r.Mark(specresult.Invalid)
		}
	}
	for _, remark := range remarks {
		isWarning := strings.Contains(remark.Text, "WARNING") && !strings.Contains(remark.Text, "INVALID")
		if res.Validity == specresult.Valid || isWarning {
			res.Notes = append(res.Notes, remark)
		} else {
			res.Reasons = append(res.Reasons, remark.Text)
		}
	}
}
