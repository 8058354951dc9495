package web

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const (
	benchmarkName = "SPECweb99"
	ssl           = "SSL"
	configuration = "Benchmark Configuration"
	errorList     = "Errors"
	sut, driver   = specresult.RoleSUT, specresult.RoleDriver
)

// Format returns the format of SPECweb99 and SPECweb99_SSL reports.
func Format() specresult.Format { return report.Format() }

// Parse reads a report, in HTML or in text, or a stored result.
func Parse(r io.Reader) (*Result, error) {
	return form.Parse[*Result](r, Format(), "a SPECweb99 report")
}

var report = form.Report[*reader]{
	Kind: kind, Name: benchmarkName, IDPrefix: "web99",
	Metrics: []specresult.Metric{{Name: Connections, Unit: "connections", Better: specresult.Higher}},
	New:     func() specresult.Result { return new(Result) },
	Detect:  detect, Starts: isTitle, Footer: isFooter, Start: start, Finish: (*reader).finish,
	Head: form.Section[*reader]{Fields: bannerFields, Read: (*reader).banner},
	Sections: []form.Section[*reader]{
		{Title: "Performance", When: outsideNotes, Required: form.IfValid, Read: (*reader).summary},
		{Title: "Configuration", When: outsideNotes}, // holds the sections below
		{Title: "Availability Dates", When: outsideNotes, Key: "availability", Fields: availabilityFields},
		{Title: "Hardware", Required: form.Always, Role: sut, Fields: hardwareFields},
		{Title: "Software", When: outsideNotes, Role: sut, Fields: softwareFields},
		{Title: "HTTP Software", When: headsHTTP, Key: "http", Fields: httpFields},
		{Title: "Test Sponsor", When: outsideNotes, Fields: sponsorFields},
		{Title: "Network", When: outsideNotes, Key: "network", Fields: networkFields},
		{Title: "Clients", When: outsideNotes, Role: driver, System: "clients", Fields: clientFields},
		{Title: configuration, Required: form.Always, Fields: configurationFields},
		{Title: "Notes", Also: []string{"Notes / Tuning Information"}, Repeats: true, Read: (*reader).notes},
		{Title: "Notes", Match: headsNotes, Repeats: true, Read: (*reader).notes},
		{Title: "Test Run Details", Also: []string{"Detailed Test Results"}, Required: form.IfValid, Read: (*reader).details},
		{Title: errorList, Also: []string{"Error Messages", "Run Errors", "Validation Errors"}, When: outsideNotes, Read: (*reader).errors},
	},
}

// reader is the state of reading one report.
type reader struct {
	*form.Reader
	r      *Result
	server *form.Machine
	flags  map[string]bool // of the compiler, which several lines may repeat
	ran    int             // how many rows of the summary have a figure
}

func start(p *form.Reader) *reader {
	return &reader{Reader: p, r: p.Result.(*Result), server: p.Machine(sut, "server"), flags: map[string]bool{}}
}

// detect needs the report's own headings, since prose names the benchmark too.
func detect(text string) bool {
	if !strings.Contains(text, benchmarkName) {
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

var title = regexp.MustCompile(`(?i)^[|# ]*SPECweb99(_SSL)?\s*Result`)

func isTitle(rows []form.Row) bool { return title.MatchString(rows[0].First().Text) }

// outsideNotes tells a heading from a tester's own subheading.
func outsideNotes(h form.Heading) bool { return h.Under() != "Notes" || !h.Follows(configuration) }

// headsHTTP tells the heading from the label of the same words, whose value may be blank or on the next line.
func headsHTTP(h form.Heading) bool {
	if len(h.Rows) == 1 || !outsideNotes(h) {
		return outsideNotes(h)
	}
	_, ok := h.Rows[1].First().CutLabel("Vendor")
	return ok
}

// adapters returns the server's network controllers. Their description may leave out
// their count and their speed, which have fields of their own.
func (n Network) adapters() []hw.NIC {
	nics := hw.ParseNICs(n.Controllers)
	if len(nics) == 0 && n.ControllerCount > 0 {
		nics = []hw.NIC{{}}
	}
	if len(nics) == 1 {
		nics[0].Count, nics[0].Speed = cmp.Or(nics[0].Count, n.ControllerCount), cmp.Or(nics[0].Speed, n.Speed)
	}
	return nics
}

// finish refuses a report that lacks a figure, and fills the common model.
func (p *reader) finish() {
	r := p.r
	p.Require(r.Validity != specresult.Valid || p.ran > 0, "its table of iterations")
	// SPEC removes the figures of a withdrawn result.
	p.RequireEnd(r.Validity == specresult.NonCompliant || len(r.Iterations) >= p.ran, "the details of every iteration")

	r.Test.Sponsor = r.Test.TestedBy // it stands under "Test Sponsor"
	r.Dates.Hardware = r.Availability.Hardware
	r.Dates.Software = slices.MaxFunc([]specresult.Date{r.Availability.HTTPSoftware, r.Availability.OS}, specresult.Date.Compare)
	server := &r.Systems[0]
	server.Hardware.NICs = r.Network.adapters()
	for i, software := range server.Software {
		if software.Kind == specresult.SoftwareOS {
			server.Software[i].Available = r.Availability.OS
		}
	}
	if r.HTTP.Name != "" {
		server.Software = append(server.Software, specresult.Software{
			Kind: specresult.SoftwareWebServer, Name: r.HTTP.Name, Vendor: r.HTTP.Vendor, Available: r.Availability.HTTPSoftware,
		})
	}
}
