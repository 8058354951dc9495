package web

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// banner reads what the head holds beside its fields.
func (p *reader) banner(part form.Part) {
	for _, row := range part.Rows {
		switch text := strings.ToLower(row.Text()); {
		case p.mark(row), strings.Contains(text, "copyright"), strings.HasSuffix(text, " result"):
		case len(p.r.Reasons) > 0, p.r.Validity == specresult.Invalid && strings.Contains(text, "error"):
			p.AddReason(row.Whole())
		default:
			p.KeepSpan("banner", "", row.Whole())
		}
	}
}

var invalidMark = regexp.MustCompile(`INVALID|Invalid Run|Invalid Test|^(?i:invalid)$`)

// mark reads the reporter's mark or SPEC's notice, and reports whether the row holds one.
func (p *reader) mark(row form.Row) bool {
	switch text := row.Text(); {
	case form.Withdraws(text):
		p.Mark(specresult.NonCompliant)
		p.AddReason(row.Whole())
	case invalidMark.MatchString(text):
		p.Mark(specresult.Invalid)
		p.KeepSpan("validity", "", row.Whole())
	default:
		return false
	}
	return true
}

// noError matches a subheading, and "No Validation Errors Found".
var noError = regexp.MustCompile(`^No .* Found$| Errors$`)

// errors reads the reporter's list, which may only say that it found none.
// Only the mark makes a run invalid.
func (p *reader) errors(part form.Part) {
	inFooter := false
	for line := range p.Prose(part.Rows).Lines {
		inFooter = p.footer(line) || strings.HasPrefix(line.Text, "For questions") || inFooter
		switch text := p.Value("", line).Text(); {
		case inFooter || text == "" || noError.MatchString(text):
		case p.r.Validity == specresult.Valid:
			p.KeepSpan("errors", errorList, line).AddNotes("")
		default:
			p.AddReason(line)
		}
	}
}

// footerLine matches SPEC's name or address, the date of publication, and a line that is only a date and a time.
var footerLine = regexp.MustCompile(`Standard Performance Evaluation Corporation|@spec\.org|` +
	`^(?i:First published at SPEC\.org on):?\s*(.*)|^(\w{3} +\w{3} +\d+ \d\d:\d\d:\d\d (?:\w+ )?\d{4})$`)

func isFooter(row form.Row) bool { return footerLine.MatchString(row.Whole().Text) }

// footer reads a line of the foot of the page, and reports whether it is one.
func (p *reader) footer(line form.Span) bool {
	at := footerLine.FindStringSubmatchIndex(line.Text)
	switch {
	case at == nil:
	case at[4] >= 0:
		p.r.Generated = p.KeepSpan("generated", "", line).Date()
	case at[2] >= 0:
		// The page ends here, and "16-Oct-20" is what is left of "16-Oct-2003".
		// A true year of two digits is earlier: the benchmark was retired in 2005.
		const cutYear = 2020
		v := p.KeepSpan("dates.published", "First published", line.From(at[2]))
		if d := v.Date(); d.Year < cutYear || strings.Contains(v.Text(), strconv.Itoa(d.Year)) {
			p.r.Dates.Published = d
		} else {
			v.Untyped("a date with its whole year")
		}
	}
	return at != nil
}
