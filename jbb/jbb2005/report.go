package jbb2005

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
)

var frame = report.Frame[Result, *reader]{
	Kind: kind, Name: catalog.JBB2005, IDPrefix: "jbb2005",
	Metrics: []specresult.Metric{
		{Name: BOPS, Unit: BOPS, Better: specresult.Higher},
		{Name: BOPSPerJVM, Unit: BOPSPerJVM, Better: specresult.Higher},
	},
	Detect: isReport, Fixed: geometry, Title: isTitle, Footer: isFooter,
	Start: start, Head: (*reader).head, Finish: (*reader).finish,
	Sections: []report.Section[*reader]{
		{Title: "SPEC scores", Match: headsScores, Required: report.Always, Repeats: true, Read: (*reader).scores},
		{Title: "Hardware", Required: report.Always, On: sut, Read: fieldsOf(hardwareFields)},
		{Title: "Software", Required: report.Always, On: sut, Read: fieldsOf(softwareFields)},
		{Title: "AOT Compilation", Also: []string{"AOT Compilation Details"}, Key: "aot", Read: (*reader).notes},
		{Title: "Tuning", Also: []string{"Tuning and Notes", "Notes"}, Repeats: true, Key: "notes", Read: (*reader).notes},
		{Title: "Test Information", Required: report.Always, Read: fieldsOf(testFields)},
		{Title: "Invalid Result", Also: []string{"*** Invalid Result"}, Repeats: true, Read: (*reader).verdict},
		{Title: "Details of Runs", Match: headsDetails, Required: report.Always, Repeats: true, Read: (*reader).details},
	},
}

// reader is the state of reading one report.
type reader struct {
	*report.Page
	*description
	detailed int // how many points have had their details
}

func start(page *report.Page, r *Result) *reader {
	return &reader{Page: page, description: describe(page.Builder, r)}
}

func sut(p *reader) *report.Machine { return p.machine }

var columnHeadings = regexp.MustCompile(`(?m)^( *HARDWARE +)\| SOFTWARE`)

func geometry(text string) (layout.Page, bool) {
	const rightColumn = len("| ") + 65
	found := columnHeadings.FindStringSubmatch(text)
	if found == nil {
		return layout.Page{}, false
	}
	return layout.Page{LeftLabels: true, Divider: len(found[1]) + 1, Width: len(found[1]) + rightColumn}, true
}

// headline matches the scores of kit 1.07, and the one score of 1.04.
var headline = regexp.MustCompile(`^(?:Invalid ?)?(?:SPECjbb2005\s+)?SPECjbb2005\s+` +
	`(?:bops\s+=\s+(\S+),\s+SPECjbb2005\s+bops/JVM\s+=\s+(\S+)|(?:=\s+)?(\S+)\s+bops)$`)

func isTitle(rows []layout.Row) bool {
	return strings.Contains(rows[0].First().Text, catalog.JBB2005) && headline.MatchString(rows[0].Whole().Text)
}

func isFooter(row layout.Row) bool { return strings.HasPrefix(row.First().Text, "Reporting page") }

func headsScores(h report.Heading) bool {
	if !strings.HasPrefix(h.Rows[0].First().Text, "Warehouses") {
		return false
	}
	text := h.Rows[0].Text()
	return text == "Warehouses Thrput" || strings.HasSuffix(text, "bops Incl. in metric")
}

// headsDetails allows for the star before the heading, which looks like a bullet.
func headsDetails(h report.Heading) bool {
	return strings.TrimPrefix(h.Rows[0].First().Text, "* ") == "Details of Runs"
}

func (p *reader) head(rows []layout.Row) {
	if len(rows) == 0 || !isTitle(rows) {
		p.Require(false, "its headline")
		return
	}
	line := rows[0].Whole()
	at := headline.FindStringSubmatchIndex(line.Text)
	for group, metric := range []string{BOPS, BOPSPerJVM, BOPS} {
		if from, to := at[2*group+2], at[2*group+3]; from >= 0 {
			p.score(metric, line.Slice(from, to))
		}
	}
	if strings.HasPrefix(line.Text, "Invalid") {
		p.Mark(specresult.Invalid)
	}
	// Two lines name the machine and the JVM again. The rest, but for the verdict, is a chart.
	for _, row := range rows[1:min(len(rows), 3)] {
		p.KeepSpan("title", "", row.Whole())
	}
	p.verdict(report.Part{Rows: rows[1:]})
}

func (p *reader) score(metric string, printed layout.Span) {
	if printed.Text == "n/a" {
		p.KeepSpan(report.ScoreKey(metric), metric, printed)
	} else {
		p.SetScore(metric, metric, printed)
	}
}

// verdict reads the reporter's objections, which a report prints twice.
func (p *reader) verdict(part report.Part) {
	if part.Title != "" {
		p.Mark(specresult.Invalid)
	}
	for _, row := range part.Rows {
		line := row.Whole()
		text := plain.Squeeze(line.Text)
		objects := strings.HasPrefix(text, "INVALID") || strings.HasPrefix(text, "elapsed / intended")
		switch {
		case strings.HasPrefix(text, "INVALID run; Score is"):
			p.Mark(specresult.Invalid)
		case objects && (part.Title == "" || len(p.r.Reasons) == 0):
			p.Mark(specresult.Invalid)
			p.AddReason(line)
		case strings.HasPrefix(text, "Warning") && part.Title == "":
			p.r.Details.Warnings = append(p.r.Details.Warnings, p.KeepSpan("warnings", "", line).Text())
		}
	}
}

// fieldsOf reads a section of labelled fields.
func fieldsOf(fields []field) func(*reader, report.Part) {
	return func(p *reader, part report.Part) {
		rows := withoutVerdict(part.Rows)
		var text strings.Builder
		for _, row := range rows {
			text.WriteString(row.Text() + "\n")
		}
		report.ReadFields(p.Page, p.labels(fields, text.String()), part.Key, rows, p.description)
	}
}

// withoutVerdict cuts off the verdict of a valid run, which is repeated under no heading.
func withoutVerdict(rows []layout.Row) []layout.Row {
	if i := slices.IndexFunc(rows, func(row layout.Row) bool {
		return strings.HasPrefix(row.First().Text, "No errors.") || strings.HasPrefix(row.First().Text, "Warning: ")
	}); i >= 0 {
		return rows[:i]
	}
	return rows
}

func (p *reader) notes(part report.Part) {
	if text := p.Prose(withoutVerdict(part.Rows)); text.Text != "" {
		p.description.notes(part.Key, part.Title, text)
	}
}

func (p *reader) finish() {
	d := &p.r.Details
	p.RequireEnd(p.r.Benchmark.Version != "", "its last lines")
	p.Require(p.severalJVMs() || p.detailed >= len(d.Points), "the details of every point")
	if !p.severalJVMs() {
		d.JVMs = max(d.JVMs, 1)
		p.findPeak()
	}
	p.description.finish()
}

// severalJVMs reports whether the report has a table for each JVM. Their layout is not known well enough to type.
func (p *reader) severalJVMs() bool {
	tables := 0
	for _, part := range p.Parts[:min(len(p.Parts), 20)] { // enough to hold a second
		if part.Title == "SPEC scores" {
			tables++
		}
	}
	return tables > 1 || p.r.Details.JVMs > 1
}

var (
	countedRange = regexp.MustCompile(`points from (\d{1,6}) to \d+ are averaged`)
	missingPoint = regexp.MustCompile(`Missing point: 0 will used for point (\d{1,6})`)
)

// findPeak settles N where no table has printed it. The first star is N only if that point was run.
func (p *reader) findPeak() {
	d := &p.r.Details
	var counted []int
	for _, warning := range d.Warnings {
		if found := countedRange.FindStringSubmatch(warning); found != nil && d.ExpectedPeak == 0 {
			d.ExpectedPeak, _ = strconv.Atoi(found[1])
		} else if found := missingPoint.FindStringSubmatch(warning); found != nil {
			warehouses, _ := strconv.Atoi(found[1])
			counted = append(counted, warehouses)
		}
	}
	for _, point := range d.Points {
		if point.Starred {
			counted = append(counted, point.Warehouses)
		}
	}
	switch {
	case d.ExpectedPeak > 0:
	case len(counted) > 0 && slices.Max(counted) == 2*slices.Min(counted):
		d.ExpectedPeak = slices.Min(counted)
	case d.Processors > 0:
		d.ExpectedPeak = d.Processors
		p.Guess(peakKey, layout.Span{}, "the expected peak is not printed, and is taken to be the %d processors that Java saw", d.Processors)
	}
}
