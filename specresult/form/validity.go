package form

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/specresult"
)

// Mark sets the validity. Nothing undoes a withdrawal.
func (p *Reader) Mark(v specresult.Validity) {
	if p.Report.Validity != specresult.NonCompliant {
		p.Report.Validity = v
	}
}

// AddReason keeps a line as one of the document's reasons for its validity.
func (p *Reader) AddReason(line Span) {
	p.Report.Reasons = append(p.Report.Reasons, p.KeepSpan("reasons", "", line).Text())
}

// SetScore keeps and types the figure of one of the report's metrics. In its place may stand
// SPEC's mark for a withdrawn result, or "invalid" or "not valid". Each sets the validity.
func (p *Reader) SetScore(metric, label string, printed Span) {
	p.KeepSpan(scoreKey+metric, label, printed).score(metric)
}

func (v Value) score(metric string) {
	r := v.Reader.Report
	i := slices.IndexFunc(r.Metrics, func(m specresult.Metric) bool { return m.Name == metric })
	if i < 0 {
		i, r.Metrics = len(r.Metrics), append(r.Metrics, specresult.Metric{Name: metric})
	}
	switch text := v.Cell.Text; {
	case IsMark(text):
		v.Reader.Mark(specresult.NonCompliant)
	case strings.EqualFold(text, "invalid"), strings.EqualFold(text, "not valid"):
		v.Reader.Mark(specresult.Invalid)
	default:
		if figure, ok := strings.CutSuffix(text, " "+r.Metrics[i].Unit); ok {
			v.Cell.Text = figure
		}
		r.Metrics[i].Value = v.Figure()
	}
}

// IsMark reports whether a word is one that SPEC prints in place of a
// withdrawn figure: "NC" for non-compliant, "CD" for a code defect, or "NA" for not available.
func IsMark(word string) bool { return word == "NC" || word == "CD" || word == "NA" }

// notice is SPEC's own sentence, or the bare mark. Anyone's text may stand around a
// report, so a mention of SPEC or of compliance must change nothing.
var notice = regexp.MustCompile(`(?i)(^|[.:] )[*#!> ]*SPEC has (determined|found) that (this|the|it)( \w+){0,2} ` +
	`((is|was) (not in compliance|not compliant|non-compliant)|(does|did) not comply)` +
	`|^[*#!> ]*(this result is )?non-compliant( \(NC\))?( result)?[*#!. ]*$`)

// Withdraws reports whether a line holds SPEC's notice that it withdrew this result.
func Withdraws(line string) bool { return mayWithdraw(line) && notice.MatchString(line) }

// mayWithdraw spares nearly every line the pattern.
func mayWithdraw(line string) bool {
	return strings.Contains(line, "SPEC has") || strings.Contains(line, "ompliant") || strings.Contains(line, "OMPLIAN")
}

// readNotices withdraws a result for SPEC's notice above its title, or for one
// in its head that the benchmark did not read.
func (p *Reader) readNotices(head []Row) {
	if p.Report.Validity != specresult.NonCompliant || len(p.Report.Reasons) == 0 {
		p.readNotice(head)
	}
	p.readNotice(p.Above)
}

func (p *Reader) readNotice(rows []Row) {
	const mostLines = 4 // that the sentence is wrapped to
	for i, row := range rows {
		if !slices.ContainsFunc(row.Cells, func(c Cell) bool { return mayWithdraw(c.Join(" ")) }) {
			continue
		}
		lines := rows[i:min(i+mostLines, len(rows))]
		last := slices.IndexFunc(lines, func(row Row) bool { return strings.HasSuffix(row.Text(), ".") })
		sentence := layout.Join(lines[:max(last, 0)+1])
		if !Withdraws(row.Text()) && !Withdraws(layout.Join(lines[:min(2, len(lines))]).Text) {
			continue
		}
		if !strings.Contains(row.Text(), "SPEC has") {
			sentence = row.Whole()
		}
		p.Mark(specresult.NonCompliant)
		p.AddReason(sentence)
		return
	}
}
