package storage

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/storage/internal/ruled"
)

const (
	productTitle = "Product and Test Information"
	drivesTitle  = "Storage and Filesystems"
	stableTitle  = "Stable Storage"
)

type section = form.Section[*reportReader]

// sections are in the order of a report.
func sections() []section {
	note := (*reportReader).note
	return []section{
		{Title: "Performance", Key: "load_points", Read: (*reportReader).performance, Required: form.Always},
		{Title: productTitle, Key: "notes.product", Read: (*reportReader).product, Required: form.Always},
		{Title: "Solution Under Test Bill of Materials", Key: "materials", Read: (*reportReader).materials, Required: form.Always},
		{Title: "Configuration Diagrams", Key: "diagrams", Read: (*reportReader).diagrams},
		{Title: "Component Software", Key: "components", Read: (*reportReader).components},
		perEnvironment(section{Title: "Hardware Configuration and Tuning", Key: "hardware_tuning", Read: (*reportReader).tuning}),
		perEnvironment(section{Title: "Hardware Configuration and Tuning Notes", Key: "notes.hardware_tuning", Read: note}),
		perEnvironment(section{Title: "Software Configuration and Tuning", Key: "software_tuning", Read: (*reportReader).tuning}),
		perEnvironment(section{Title: "Software Configuration and Tuning Notes", Key: "notes.software_tuning", Read: note}),
		perEnvironment(section{Title: "Service SLA Notes", Key: "notes.sla", Read: note}),
		{Title: drivesTitle, Key: "drives", Read: (*reportReader).drives, Required: form.Always},
		{Title: "Filesystem Creation Notes", Key: "notes.file_system_creation", Read: note},
		{Title: "Storage and Filesystem Notes", Key: "notes.storage", Read: note},
		perEnvironment(section{Title: "Transport Configuration", Key: "transports", Read: (*reportReader).transports}),
		perEnvironment(section{Title: "Transport Configuration Notes", Key: "notes.transport", Read: note}),
		perEnvironment(section{Title: "Switches", Key: "switches", Read: (*reportReader).switches}),
		perEnvironment(section{Title: "Processing Elements", Key: "processors", Read: (*reportReader).processors, Required: form.Always}),
		perEnvironment(section{Title: "Processing Element Notes", Key: "notes.processors", Read: note}),
		perEnvironment(section{Title: "Memory", Key: "memory", Read: (*reportReader).memory, Required: form.Always}),
		perEnvironment(section{Title: "Memory Notes", Key: "notes.memory", Read: note}),
		// The table of drives has these words as a column and as a value.
		{Title: stableTitle, Key: "notes.stable_storage", Read: note, When: func(h form.Heading) bool { return h.Under() != drivesTitle }},
		{Title: "Solution Under Test Configuration Notes", Key: "notes.configuration", Read: note},
		{Title: "Other Solution Notes", Key: "notes.solution", Read: note},
		{Title: "Dataflow", Key: "notes.dataflow", Read: note},
		{Title: "Other Notes", Key: "notes.other", Read: note},
		{Title: "Other Report Notes", Key: "notes.report", Read: note, Required: form.Always},
	}
}

// perEnvironment lets a section stand again, under a title that may end in " - Physical" or " - Virtual".
func perEnvironment(s section) section {
	for _, dash := range [...]string{" - ", " – ", " — "} {
		s.Also = append(s.Also, s.Title+dash+string(Physical), s.Title+dash+string(Virtual))
	}
	// Without that end, "Switches" or "Memory" may be a cell, or a component that is tuned.
	s.Repeats, s.When = true, func(h form.Heading) bool {
		return environmentOf(h.Text) != "" || strings.HasSuffix(s.Title, "Notes") || (!strings.HasSuffix(h.Under(), "Tuning") && !h.Follows(s.Title))
	}
	return s
}

func environmentOf(title string) Environment {
	for _, e := range [...]Environment{Physical, Virtual} {
		if strings.HasSuffix(strings.ToLower(title), string(e)) {
			return e
		}
	}
	return ""
}

func isTitle(text string) bool {
	is := func(title string) bool { return layout.MatchLabel(text, title) == len(text) }
	return slices.ContainsFunc(report.Sections, func(s section) bool { return is(s.Title) || slices.ContainsFunc(s.Also, is) })
}

// markHeadings finds the headings of a text report by their underlines, even if it has lost its line ends.
func (p *reportReader) markHeadings() {
	lines := linesOf(p.Text, p.Rows)
	lines, p.place = ruled.Unfold(lines)
	p.MarkedHeadings = p.Rendering == form.Markup
	if rows, headings := ruled.Underlined(lines, isTitle); headings > 0 {
		p.Rows, p.MarkedHeadings = rows, true
	}
}

// checkSections refuses a required section that is empty, and notes any other that is.
func (p *reportReader) checkSections() {
	filled, words := map[string]bool{}, 0
	for _, part := range p.Parts {
		// A section is read as a list of its words, since its line ends may be lost.
		for _, row := range part.Rows {
			for range strings.FieldsSeq(row.Whole().Text) {
				words++
			}
		}
		p.WithinItems(part.Heading, words/wordsInRow, "rows in its tables and notes")
		filled[part.Title] = filled[part.Title] || len(part.Rows) > 0
	}
	for _, s := range sections() {
		switch {
		case filled[s.Title]:
		case s.Required != 0:
			p.RequireEnd(false, "its section "+plain.Quote(s.Title))
		default:
			p.Diagnose(s.Key, form.Span{}, "the report has nothing under %s", plain.Quote(s.Title))
		}
	}
}

// wordsInRow turns a count of words into one of rows, for Limits.Items. It is what a row of a summary has.
const wordsInRow = 16
