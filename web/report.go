package web

import (
	"io"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

const (
	ssl           = "SSL"
	configuration = "Benchmark Configuration"
	errorList     = "Errors"
)

// Format returns the format of SPECweb99 and SPECweb99_SSL reports.
func Format() specresult.Format { return frame.Format() }

// Parse reads a report, in HTML or in text, or a stored result.
func Parse(r io.Reader) (*Result, error) { return frame.Parse(r) }

var frame = report.Frame[Result, *reader]{
	Kind: kind, Name: catalog.Web99, IDPrefix: "web99",
	Metrics: []specresult.Metric{{Name: Connections, Unit: "connections", Better: specresult.Higher}},
	Detect:  detect, Title: isTitle, Footer: isFooter,
	Start: start, Reduce: (*reader).dropRules, Head: (*reader).banner, Finish: (*reader).finish,
	Sections: []report.Section[*reader]{
		{Title: "Performance", When: outsideNotes, Required: report.IfValid, Read: (*reader).summary},
		{Title: "Configuration", When: outsideNotes}, // holds the sections below
		{Title: "Availability Dates", When: outsideNotes, Key: "availability", Labels: availabilityLabels},
		{Title: "Hardware", Required: report.Always, On: server, Labels: hardwareLabels},
		{Title: "Software", When: outsideNotes, On: server, Labels: softwareLabels},
		{Title: "HTTP Software", When: headsHTTP, Key: "http", Labels: httpLabels},
		{Title: "Test Sponsor", When: outsideNotes, Labels: sponsorLabels},
		{Title: "Network", When: outsideNotes, Key: "network", Labels: networkLabels},
		{Title: "Clients", When: outsideNotes, On: clients, Labels: clientLabels},
		{Title: configuration, Required: report.Always, Labels: configurationLabels},
		{Title: "Notes", Also: []string{"Notes / Tuning Information"}, Repeats: true, Read: (*reader).notes},
		{Title: "Notes", Match: headsNotes, Repeats: true, Read: (*reader).topicNotes},
		{Title: "Test Run Details", Also: []string{"Detailed Test Results"}, Required: report.IfValid, Read: (*reader).details},
		{Title: errorList, Also: []string{"Error Messages", "Run Errors", "Validation Errors"}, When: outsideNotes, Read: (*reader).errors},
	},
}

// reader is the state of reading one report.
type reader struct {
	*report.Page
	r               *Result
	server, clients *report.Machine
	ran             int // how many rows of the summary have a figure
}

func start(page *report.Page, r *Result) *reader {
	return &reader{Page: page, r: r, server: page.AddMachine(specresult.RoleSUT, "server", 1)}
}

func server(p *reader) *report.Machine { return p.server }

func clients(p *reader) *report.Machine {
	if p.clients == nil {
		p.clients = p.AddMachine(specresult.RoleDriver, "clients", 0)
	}
	return p.clients
}

// detect needs the report's own headings, since prose names the benchmark too.
func detect(text string) bool {
	if !strings.Contains(text, catalog.Web99) {
		return false
	}
	lower := strings.ToLower(text)
	has := func(words string) bool { return strings.Contains(lower, words) }
	hasTable := has("iteration") && has("conforming")
	if has("availability dates") {
		return hasTable || has("requested connections")
	}
	return hasTable && (strings.Contains(text, "SPECweb99 Result") || strings.Contains(text, "SPECweb99_SSL Result"))
}

func isTitle(rows []layout.Row) bool {
	text := strings.TrimLeft(rows[0].First().Text, "|# ")
	return layout.MatchLabel(text, "SPECweb99 Result") >= 0 || layout.MatchLabel(text, "SPECweb99_SSL Result") >= 0
}

// dropRules removes the lines that the ASCII report draws.
func (p *reader) dropRules() {
	p.Rows = slices.DeleteFunc(p.Rows, func(row layout.Row) bool {
		text := row.First().Text
		return len(row.Cells) == 1 && len(text) > 1 && strings.Trim(text, "=-_+| ") == ""
	})
}

// outsideNotes tells a heading from a tester's own subheading.
func outsideNotes(h report.Heading) bool { return h.Under() != "Notes" || !h.Follows(configuration) }

// headsHTTP tells the heading from the label of the same words, whose value may be blank or on the next line.
func headsHTTP(h report.Heading) bool {
	return outsideNotes(h) && (len(h.Rows) == 1 || plain.HasPrefixFold(h.Rows[1].First().Text, "Vendor"))
}

// headsNotes recognises a topic of a few words and "Notes". "See Notes" is a wrapped value.
func headsNotes(h report.Heading) bool {
	if !strings.HasSuffix(h.Text, " Notes") && !strings.HasSuffix(h.Text, " NOTES") {
		return false
	}
	words := strings.Fields(strings.ToLower(h.Text))
	return len(words) <= 4 && !slices.Contains(words, "see") && !strings.ContainsAny(h.Text, "(,=")
}

func (p *reader) notes(part report.Part) { p.tune("Notes", part.Rows) }

func (p *reader) topicNotes(part report.Part) {
	p.tune(strings.TrimSuffix(plain.Squeeze(part.Heading.Text), ":"), part.Rows)
}

// tune reads notes, whose heading says which machine and which layer they tune.
func (p *reader) tune(heading string, rows []layout.Row) {
	text := p.Prose(rows)
	if text.Text == "" {
		return
	}
	var layer tuning.Layer
	p.Open = p.server
	switch topic := plain.Slug(heading); {
	case strings.HasPrefix(topic, "client"):
		p.Open, layer = clients(p), tuning.LayerOS
	case strings.HasPrefix(topic, "operating_system"), strings.HasPrefix(topic, "network"):
		layer = tuning.LayerOS
	case strings.HasPrefix(topic, "http"):
		layer = tuning.LayerApplication
	}
	p.ReadNotes(p.Open.Label+".notes."+plain.Slug(heading), heading, text, layer)
}

// finish refuses a report that lacks a figure, and fills the common model.
func (p *reader) finish() {
	r := p.r
	p.Require(r.Validity != specresult.Valid || p.HasField(scoreKey), "a score")
	p.Require(r.Validity != specresult.Valid || p.ran > 0, "its table of iterations")
	p.Require(p.HasField("server.model"), "the model of its server")
	p.Require(p.HasField("requested"), "its requested connections")
	// SPEC removes the figures of a withdrawn result.
	p.RequireEnd(r.Validity == specresult.NonCompliant || len(r.Iterations) >= p.ran, "the details of every iteration")

	r.Test.Sponsor = r.Test.TestedBy // it stands under "Test Sponsor"
	r.Dates.Hardware = r.Availability.Hardware
	r.Dates.Software = slices.MaxFunc([]specresult.Date{r.Availability.HTTPSoftware, r.Availability.OS}, specresult.Date.Compare)
	sut := &r.Systems[0]
	for i, software := range sut.Software {
		if software.Kind == specresult.SoftwareOS {
			sut.Software[i].Available = r.Availability.OS
		}
	}
	if r.HTTP.Name != "" {
		sut.Software = append(sut.Software, specresult.Software{
			Kind: specresult.SoftwareWebServer, Name: r.HTTP.Name, Vendor: r.HTTP.Vendor, Available: r.Availability.HTTPSoftware,
		})
	}
}
