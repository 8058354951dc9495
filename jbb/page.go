package jbb

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
)

const (
	categoryPrefix = benchmarkName + "-"
	pageTitle      = "<title>" + benchmarkName + " Report for"
)

// isPage needs the headline and the line below it, since prose quotes headlines too.
func isPage(head string) bool {
	if !strings.Contains(head, categoryPrefix) || !strings.Contains(head, MaxJOPS) {
		return false
	}
	for rest := head; ; {
		_, after, ok := strings.Cut(rest, "Test")
		if !ok {
			return strings.Contains(head, pageTitle)
		}
		if layout.MatchLabel(after, " Sponsor") >= 0 {
			return true
		}
		rest = after
	}
}

// The sections that tell where in the page a row stands.
const (
	summarySection = "Benchmark Results Summary"
	overallSection = "Overall SUT (System Under Test)"
	scoresSection  = "max-jOPS and critical-jOPS Details"
	endSection     = "Other Checks"
)

// frame declares the report. Pasted text may have lost its titles, so most
// sections are found by the labels that start them, and keep their first row.
var frame = report.Frame[Result, *page]{
	Kind: kind, Name: benchmarkName, Metrics: metrics,
	IDPrefix: "jbb2015", // with no IDText: the page does not print it, and a note may cite another result
	Detect:   isPage, Title: startsHeadline, Footer: isFooter,
	Start:  func(p *report.Page, r *Result) *page { return &page{draft: draft{p.Builder, r, new(int)}, whole: p} },
	Reduce: (*page).limitWords, Head: (*page).readHead, Finish: (*page).finish,
	Sections: []section{
		{Title: summarySection, Match: at(startsSummary), When: inHead, Headless: true, Read: (*page).readSummary},
		{Title: overallSection, Match: at(startsOverall), Headless: true, Required: report.Always, Read: (*page).readOverall},
		described("Topology", startsTopology, (*page).readTopology),
		described("SUT or Driver", startsSide, (*page).readSide),
		described("Software", startsProduct, (*page).readProduct),
		described("Hardware", labelled("Hardware", "Name"), (*page).readHardware),
		described("Configuration", startsConfig, (*page).readConfig),
		described("OS Image", labelled("OS Image", "JVM Instances"), (*page).readImage),
		described("JVM Instance", labelled("JVM Instance", "Parts of Benchmark"), (*page).readInstance),
		{Title: scoresSection, Match: at(startsScores), When: inDescription, Headless: true, Read: (*page).readScores},
		{Title: endSection, Match: at(startsEnd), When: inScores, Headless: true, Required: report.IfValid, Read: (*page).readScores},
	},
}

type section = report.Section[*page]

// page is the state of reading one report.
type page struct {
	draft
	blocks
	whole *report.Page
	name  string // the vendor and the model, as the headline runs them together
	side  specresult.Role
}

// limitWords refuses a row that would take too much memory as words.
func (p *page) limitWords() {
	for _, row := range p.whole.Rows {
		words := 0
		for span := range row.Spans {
			words += 1 + strings.Count(span.Text, " ")
		}
		if !p.WithinItems(row.First(), words, "words in one row") {
			p.whole.Rows = nil
			return
		}
	}
}

// starts reports whether something starts at rows[0].
type starts func(rows []layout.Row) bool

// at finds a section by its first rows. An item of a tester's list starts none.
func at(start starts) func(report.Heading) bool {
	return func(h report.Heading) bool { return !h.Rows[0].Item && start(h.Rows) }
}

func described(title string, start starts, read func(*page, report.Part)) section {
	return section{Title: title, Match: at(start), When: inDescription, Headless: true, Repeats: true, Read: read}
}

func inHead(h report.Heading) bool   { return h.Under() == "" }
func inScores(h report.Heading) bool { return h.Under() == scoresSection }

// inDescription tells a title from its entry in the summary's table of contents, and from a note under the scores.
func inDescription(h report.Heading) bool {
	return !slices.Contains([]string{"", summarySection, scoresSection, endSection}, h.Under())
}

func begins(row layout.Row, labels ...string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return layout.MatchLabel(row.First().Text, label) >= 0 })
}

// followedBy reports whether one of the n rows after the first begins with a label.
func followedBy(rows []layout.Row, n int, labels ...string) bool {
	return slices.ContainsFunc(rows[1:min(len(rows), 1+n)], func(row layout.Row) bool { return begins(row, labels...) })
}

func startsScores(rows []layout.Row) bool {
	return rows[0].Is(scoresSection) || begins(rows[0], "max-jOPS = jOPS passed", "Pass/Fail")
}

// startsEnd finds the last line of data, or the footer of a page without it.
func startsEnd(rows []layout.Row) bool { return begins(rows[0], settledSentence) || isFooter(rows[0]) }

func isFooter(row layout.Row) bool { return begins(row, versionSentence) }

// finish refuses a page that lacks a part, and builds the systems. A run without
// scores has no score tables, and SPEC removes the figures of a withdrawn result.
func (p *page) finish() {
	r, require := p.r, p.whole.Require
	withdrawn := r.Validity == specresult.NonCompliant
	unscored := !r.score(MaxJOPS).Known() || !r.score(CriticalJOPS).Known()
	require(withdrawn || (p.HasField(scoreKey(MaxJOPS)) && p.HasField(scoreKey(CriticalJOPS))), "both scores in its headline")
	require(p.HasField("totals.cores"), "the overall description of the system")
	require(len(p.hardware.entries) > 0, "a description of its hardware")
	require(len(p.configs.entries) > 0 && len(p.instances.entries) > 0, "the configuration of its JVMs")
	require(unscored || len(r.Steps) > 0, "the max-jOPS table")
	require(unscored || len(r.SLAs) > 0, "the critical-jOPS table")
	require(unscored || len(r.Crossings) > 0, "the table of percentiles")
	p.whole.RequireEnd(withdrawn || p.HasField(settledKey) || r.Benchmark.Version != "", "its validation details and high bounds")
	if p.Err() != nil {
		return
	}
	p.assemble(&p.blocks)
	p.splitName()
	p.dropSample()
	p.readTitle()
	r.tuneWithProperties()
}

// readTitle reads the title of the page, which is no row of it:
// "RUN : N max-jOPS ; N critical-jOPS". Its scores only serve to check the headline's.
func (p *page) readTitle() {
	before, title, _ := strings.Cut(p.whole.Text, pageTitle)
	title, _, _ = strings.Cut(title, "<")
	line := 1 + strings.Count(before, "\n")
	p.nameRun(layout.Span{Text: runNameIn(title), Line: line})
	for _, found := range titleScore.FindAllStringSubmatch(title, len(metrics)) {
		stated, _ := specresult.ParseNumber(found[1])
		if headline := p.r.score(found[2]); differ(stated, headline) {
			p.Diagnose(doubtKey, layout.Span{Line: line}, "%s is %v in the page's title, but %v in its headline", found[2], stated, headline)
		}
	}
}

var titleScore = regexp.MustCompile(`[:;]\s*(\d+) (` + MaxJOPS + `|` + CriticalJOPS + `)`)

// splitName finds the model in the headline, by the names that the description gives.
func (p *page) splitName() {
	r, machine := p.r, p.r.SUT().Hardware
	for _, vendor := range [...]string{r.Overall.Vendor, machine.Vendor, r.Test.Sponsor} {
		if vendor != "" && plain.HasPrefixFold(p.name, vendor+" ") {
			r.Vendor, r.Model = p.name[:len(vendor)], p.name[len(vendor)+1:]
			return
		}
	}
	if vendor, ok := strings.CutSuffix(p.name, " "+machine.Model); ok {
		r.Vendor, r.Model = vendor, machine.Model
		return
	}
	r.Vendor, r.Model = r.Overall.Vendor, p.name
}
