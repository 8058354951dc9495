package specresult

import (
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// Status is the outcome of a check.
type Status string

// The statuses.
const (
	// Pass means that it was checked, and holds.
	Pass Status = "pass"
	// Fail means that a confirmed SPEC rule is broken, or that a score disagrees with its own data.
	Fail Status = "fail"
	// Warn means suspicious: hardware arithmetic, tuning advice, or a rule that is inferred.
	Warn Status = "warn"
	// Skip means that the document lacks the data.
	Skip Status = "skip"
)

// Finding is what a rule found. From [Check], its text is safe to print.
type Finding struct {
	Rule   string `json:"rule"`
	Status Status `json:"status"`
	// Message gives the stated and the recomputed value, or says which data is lacking.
	Message string `json:"message"`
	// Checks says what a failure means. If a rule leaves it empty, it is the rule's own.
	Checks Objection `json:"checks,omitempty"`
	// Doubts are the counts that the finding puts in doubt, so that no score is divided by them.
	Doubts Counts `json:"-"`
	// Locations are the places involved, with the offending one first.
	Locations []Location `json:"locations,omitempty"`
}

// Location is a place in a document, with what is printed there.
type Location struct {
	Position
	Excerpt string `json:"excerpt,omitempty"`
}

// String returns the position and the excerpt.
func (l Location) String() string { return l.Position.String() + ": " + l.Excerpt }

// Passf returns a finding with the status [Pass].
func Passf(format string, args ...any) Finding { return newFinding(Pass, format, args) }

// Failf returns a finding with the status [Fail].
func Failf(format string, args ...any) Finding { return newFinding(Fail, format, args) }

// Warnf returns a finding with the status [Warn].
func Warnf(format string, args ...any) Finding { return newFinding(Warn, format, args) }

// Skipf returns a finding with the status [Skip].
func Skipf(format string, args ...any) Finding { return newFinding(Skip, format, args) }

func newFinding(status Status, format string, args []any) Finding {
	return Finding{Status: status, Message: fmt.Sprintf(format, args...)}
}

// At returns f with the places of fields added. It passes over zero fields, so
// it takes what [Source.Field] returns as it is.
func (f Finding) At(fields ...Field) Finding {
	const excerptSize = 100
	f.Locations = slices.Clip(f.Locations)
	for _, field := range fields {
		if field == (Field{}) {
			continue
		}
		excerpt := plain.Squeeze(plain.Shorten(field.Text, excerptSize))
		if field.Label != "" {
			excerpt = plain.Shorten(field.Label, excerptSize) + ": " + excerpt
		}
		f.Locations = append(f.Locations, Location{Position: field.Position, Excerpt: plain.Printable(excerpt)})
	}
	return f
}

// String returns the status, the rule and the message, and then an indented
// line for each location.
func (f Finding) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s %s: %s", f.Status, f.Rule, f.Message)
	for _, l := range f.Locations {
		b.WriteString("\n    " + l.String())
	}
	return b.String()
}

// Findings are the findings of several rules, in the order of the rules.
type Findings []Finding

// Failed reports whether any finding has the status [Fail].
func (fs Findings) Failed() bool {
	return slices.ContainsFunc(fs, func(f Finding) bool { return f.Status == Fail })
}

// With returns the findings that have one of the statuses.
func (fs Findings) With(statuses ...Status) Findings {
	return plain.Filter(fs, func(f Finding) bool { return slices.Contains(statuses, f.Status) })
}

// Of returns the findings of one rule.
func (fs Findings) Of(ruleID string) Findings {
	return plain.Filter(fs, func(f Finding) bool { return f.Rule == ruleID })
}
