package jbb

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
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
	return sponsorLabel.MatchString(head) || strings.Contains(head, pageTitle)
}

var sponsorLabel = regexp.MustCompile(`Test\s*(?i:Sponsor)`)

// The sections that tell where in the page a row stands.
const (
	summarySection = "Benchmark Results Summary"
	overallSection = "Overall SUT (System Under Test)"
	scoresSection  = "max-jOPS and critical-jOPS Details"
	endSection     = "Other Checks"
)

// report declares the page. Pasted text may have lost its titles, so most
// sections are found by the labels that start them, and keep their first row.
var report = form.Report[*page]{
	Kind: kind, Name: benchmarkName, Metrics: metrics,
	IDPrefix: "jbb2015", // with no IDText: the page does not print it, and a note may cite another result
	New:      func() specresult.Result { return new(Result) },
	Detect:   isPage, Starts: startsHeadline, Footer: isFooter,
	Start:  func(p *form.Reader) *page { return &page{description: describe(draft{p, p.Result.(*Result)})} },
	Finish: (*page).finish,
	Head:   section{Read: (*page).readHead},
	Sections: []section{
		{Title: summarySection, Match: at(startsSummary), When: inHead, Headless: true, Read: (*page).readSummary},
		{Title: overallSection, Match: at(startsOverall), Headless: true, Required: form.Always, Read: (*page).readOverall},
		described("Topology", startsTopology, (*page).readTopology),
		described("SUT or Driver", startsSide, (*page).readSide),
		described("Description", func(rows []form.Row) bool { return blockAt(rows) != nil }, (*page).readBlock),
		{Title: scoresSection, Match: at(startsScores), When: inDescription, Headless: true, Read: (*page).readScores},
		{Title: endSection, Match: at(startsEnd), When: inScores, Headless: true, Required: form.IfValid, Read: (*page).readScores},
	},
}

type section = form.Section[*page]

// page is the state of reading one report.
type page struct {
	description
	name     string // the vendor and the model, as the headline runs them together
	side     specresult.Role
	hardware string // the label of the last
}

// starts reports whether something starts at rows[0].
type starts func(rows []form.Row) bool

// at finds a section by its first rows. An item of a tester's list starts none.
func at(start starts) func(form.Heading) bool {
	return func(h form.Heading) bool { return !h.Rows[0].Item && start(h.Rows) }
}

func described(title string, start starts, read func(*page, form.Part)) section {
	return section{Title: title, Match: at(start), When: inDescription, Headless: true, Repeats: true, Read: read}
}

func inHead(h form.Heading) bool   { return h.Under() == "" }
func inScores(h form.Heading) bool { return h.Under() == scoresSection }

// inDescription tells a title from its entry in the summary's table of contents, and from a note under the scores.
func inDescription(h form.Heading) bool {
	return !slices.Contains([]string{"", summarySection, scoresSection, endSection}, h.Under())
}

func begins(row form.Row, labels ...string) bool {
	return slices.ContainsFunc(labels, func(label string) bool { return layout.MatchLabel(row.First().Text, label) >= 0 })
}

// followedBy reports whether one of the n rows after the first begins with a label.
func followedBy(rows []form.Row, n int, labels ...string) bool {
	return slices.ContainsFunc(rows[1:min(len(rows), 1+n)], func(row form.Row) bool { return begins(row, labels...) })
}

// Pasted with a line for each cell, a value stands between the first two labels.
func startsOverall(rows []form.Row) bool {
	return begins(rows[0], overallSection) || (begins(rows[0], "Vendor") && followedBy(rows, 2, "Vendor URL"))
}

func (p *page) readOverall(part form.Part) {
	if begins(part.Rows[0], overallSection) {
		part.Rows = part.Rows[1:]
	}
	p.keepUnknown(overallFields.Read(p.Reader, "", part.Rows, p.r))
}

func (p *page) keepUnknown(rows []form.Row) {
	for _, row := range rows {
		p.KeepUnknown("", row)
	}
}

func startsTopology(rows []form.Row) bool {
	return rows[0].Is("Topology") || (rows[0].Is("SUT") && followedBy(rows, 1, "Hardware"))
}

// readTopology keeps the tree, which only repeats the configurations.
func (p *page) readTopology(part form.Part) {
	p.side = ""
	for _, row := range part.Rows[1:] {
		p.KeepSpan("topology", "", row.Whole())
	}
}

var sideTitle = regexp.MustCompile(`^(?i:SUT|Driver)\S*(\s+\S+)?\s+(Description|Configuration)$`)

func startsSide(rows []form.Row) bool {
	return followedBy(rows, 1, "Hardware", "Other") && sideTitle.MatchString(rows[0].Text())
}

func (p *page) readSide(part form.Part) {
	if p.side = specresult.RoleSUT; begins(part.Rows[0], "Driver") {
		p.side = specresult.RoleDriver
	}
	p.keepUnknown(part.Rows[1:])
}

// blockAt returns the kind of block that rows start, or nil. Headings reuse
// the labels of fields, such as "Other Hardware", so the row below decides.
func blockAt(rows []form.Row) *blockKind {
	for _, kind := range blockKinds {
		if !followedBy(rows, 1, kind.fields[0].Label) {
			continue
		}
		label, ok := rows[0].Whole().CutLabel(kind.title)
		if ok && (label.Text == "") == (kind == configKind) && strings.Count(label.Text, " ") <= 1 {
			return kind
		}
	}
	return nil
}

func (p *page) readBlock(part form.Part) {
	kind := blockAt(part.Rows)
	if kind == nil { // its first field heads the next block
		p.keepUnknown(part.Rows)
		return
	}
	label, _ := part.Rows[0].Whole().CutLabel(kind.title)
	side := p.side
	switch kind {
	case configKind: // which has no label, and a title of its own
		label.Text, p.side = "config#"+strconv.Itoa(len(p.blocks)), ""
	case hardwareKind:
		p.hardware = label.Text
	}
	b := p.add(kind, label.Text, side, label)
	b.under = p.hardware
	p.keepUnknown(kind.fields.Read(p.Reader, b.Label, part.Rows[1:], b))
}

func startsScores(rows []form.Row) bool {
	return rows[0].Is(scoresSection) || begins(rows[0], "max-jOPS = jOPS passed", "Pass/Fail")
}

// startsEnd finds the last line of data, or the footer of a page without it.
func startsEnd(rows []form.Row) bool { return begins(rows[0], settledSentence) || isFooter(rows[0]) }

func isFooter(row form.Row) bool { return begins(row, versionSentence) }

// finish refuses a page that lacks a part, and builds the systems. A run without
// scores has no score tables, and SPEC removes the figures of a withdrawn result.
func (p *page) finish() {
	r, require := p.r, p.Require
	withdrawn := r.Validity == specresult.NonCompliant
	unscored := !r.score(MaxJOPS).Known() || !r.score(CriticalJOPS).Known()
	require(withdrawn || (p.HasField(maxKey) && p.HasField(criticalKey)), "both scores in its headline")
	require(p.HasField("totals.cores"), "the overall description of the system")
	require(p.has(hardwareKind), "a description of its hardware")
	require(p.has(configKind) && p.has(instanceKind), "the configuration of its JVMs")
	require(unscored || len(r.Steps) > 0, "the max-jOPS table")
	require(unscored || len(r.SLAs) > 0, "the critical-jOPS table")
	require(unscored || len(r.Crossings) > 0, "the table of percentiles")
	p.RequireEnd(withdrawn || p.HasField(settledKey) || r.Benchmark.Version != "", "its validation details and high bounds")
	if p.Err() != nil {
		return
	}
	p.assemble()
	p.splitName()
	p.dropSample()
	p.readTitle()
	r.tuneWithProperties()
}

// readTitle reads the title of the page, which is no row of it:
// "RUN : N max-jOPS ; N critical-jOPS". Its scores only serve to check the headline's.
func (p *page) readTitle() {
	before, title, _ := strings.Cut(p.Text, pageTitle)
	title, _, _ = strings.Cut(title, "<")
	line := 1 + strings.Count(before, "\n")
	p.nameRun(form.Span{Text: runName.FindString(title), Line: line})
	for _, found := range titleScore.FindAllStringSubmatch(title, len(metrics)) {
		stated, _ := specresult.ParseNumber(found[1])
		if headline := p.r.score(found[2]); differ(stated, headline) {
			p.Diagnose(conflictKey, form.Span{Line: line}, "%s is %v in the page's title, but %v in its headline", found[2], stated, headline)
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
