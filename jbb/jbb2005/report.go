package jbb2005

import (
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const (
	benchmarkName = "SPECjbb2005"
	sut           = specresult.RoleSUT
)

// Format returns the format of SPECjbb2005 reports and .raw files.
func Format() specresult.Format { return report.Format() }

// Parse reads a report, in text or HTML, a .raw file or a stored result.
func Parse(r io.Reader) (*Result, error) {
	return form.Parse[*Result](r, Format(), "a SPECjbb2005 report or .raw file")
}

var report = form.Report[*reader]{
	Kind: kind, Name: benchmarkName, IDPrefix: "jbb2005",
	Metrics: []specresult.Metric{
		{Name: BOPS, Unit: BOPS, Better: specresult.Higher},
		{Name: BOPSPerJVM, Unit: BOPSPerJVM, Better: specresult.Higher},
	},
	New:    func() specresult.Result { return new(Result) },
	Detect: isReport, Raw: "config.benchmark_version=" + benchmarkName,
	Fixed: geometry, Starts: isTitle, Footer: isFooter, Start: start, Finish: (*reader).finish,
	Head: form.Section[*reader]{Fields: headFields, Read: (*reader).head},
	Sections: []form.Section[*reader]{
		{Title: "SPEC scores", Match: headsScores, Required: form.Always, Repeats: true, Read: (*reader).scores},
		{Title: "Hardware", Required: form.Always, Role: sut, Fields: hardwareFields},
		{Title: "Software", Required: form.Always, Role: sut, Fields: softwareFields},
		{Title: "AOT Compilation", Also: []string{"AOT Compilation Details"}, Role: sut, Key: "aot", Read: (*reader).notes},
		{Title: "Tuning", Also: []string{"Tuning and Notes", "Notes"}, Repeats: true, Role: sut, Key: "notes", Read: (*reader).notes},
		{Title: "Test Information", Required: form.Always, Fields: testFields},
		{Title: "Valid Result", Match: repeatsVerdict, When: belowScores, Repeats: true, Read: func(*reader, form.Part) {}},
		{Title: "Invalid Result", Also: []string{"*** Invalid Result"}, Repeats: true, Read: (*reader).verdict},
		{Title: "Details of Runs", Match: headsDetails, Required: form.Always, Repeats: true, Read: (*reader).details},
	},
}

// reader is the state of reading one report or .raw file.
type reader struct {
	*form.Reader
	r        *Result
	machine  *form.Machine
	sample   bool // some of the kit's sample was found
	detailed int  // how many points have had their details
}

func start(page *form.Reader) *reader {
	p := &reader{Reader: page, r: page.Result.(*Result), machine: page.Machine(sut, "")}
	p.Stated, p.machine.JVM.Role = p.stated, "benchmark"
	return p
}

// isReport needs the report's own headings, since prose and logs name the benchmark too.
func isReport(text string) bool {
	if !strings.Contains(text, benchmarkName) {
		return false
	}
	hasScores := strings.Contains(text, "Thrput") || strings.Contains(text, "Incl. in metric")
	return (hasScores && strings.Contains(text, "Warehouses")) || strings.Contains(text, "SPEC Java Reporter")
}

var columnHeadings = regexp.MustCompile(`(?m)^( *HARDWARE +)\| SOFTWARE`)

func geometry(text string) (form.Geometry, bool) {
	const rightColumn = len("| ") + 65
	found := columnHeadings.FindStringSubmatch(text)
	if found == nil {
		return form.Geometry{}, false
	}
	return form.Geometry{LeftLabels: true, Divider: len(found[1]) + 1, Width: len(found[1]) + rightColumn}, true
}

// headline matches the scores of kit 1.07, and the one score of 1.04.
var headline = regexp.MustCompile(`^(?:Invalid ?)?(?:SPECjbb2005\s+)?SPECjbb2005\s+` +
	`(?:bops\s+=\s+(\S+),\s+SPECjbb2005\s+bops/JVM\s+=\s+\S+|(?:=\s+)?(\S+)\s+bops)$`)

func isTitle(rows []form.Row) bool {
	return strings.Contains(rows[0].First().Text, benchmarkName) && headline.MatchString(rows[0].Whole().Text)
}

func isFooter(row form.Row) bool { return strings.HasPrefix(row.First().Text, "Reporting page") }

func headsScores(h form.Heading) bool {
	if !strings.HasPrefix(h.Rows[0].First().Text, "Warehouses") {
		return false
	}
	text := h.Rows[0].Text()
	return text == "Warehouses Thrput" || strings.HasSuffix(text, "bops Incl. in metric")
}

// headsDetails allows for the star before the heading, which looks like a bullet.
func headsDetails(h form.Heading) bool {
	return strings.TrimPrefix(h.Rows[0].First().Text, "* ") == "Details of Runs"
}

// repeatsVerdict finds the verdict of a valid run, which is printed again under no heading.
func repeatsVerdict(h form.Heading) bool {
	text := h.Rows[0].First().Text
	return strings.HasPrefix(text, "No errors.") || strings.HasPrefix(text, "Warning: ")
}

func belowScores(h form.Heading) bool { return h.Under() != "" && h.Under() != "Invalid Result" }

// head reads what stands under the headline. Two lines name the machine and the JVM
// again. The rest, but for the verdict, is a chart.
func (p *reader) head(part form.Part) {
	rows := p.Rows[len(p.Above):]
	if p.Require(len(rows) > 0 && isTitle(rows), "its headline"); p.Err() != nil {
		return
	}
	if strings.HasPrefix(rows[0].First().Text, "Invalid") {
		p.Mark(specresult.Invalid)
	}
	for _, row := range part.Rows[:min(len(part.Rows), 2)] {
		p.KeepSpan("title", "", row.Whole())
	}
	p.verdict(part)
}

// verdict reads the reporter's objections, which a report prints twice.
func (p *reader) verdict(part form.Part) {
	if part.Title != "" {
		p.Mark(specresult.Invalid)
	}
	for _, row := range part.Rows {
		line := row.Whole()
		text := row.Text()
		objects := strings.HasPrefix(text, "INVALID") || strings.HasPrefix(text, "elapsed / intended")
		switch {
		case strings.HasPrefix(text, "INVALID run; Score is"):
			p.Mark(specresult.Invalid)
		case objects && (part.Title == "" || len(p.r.Reasons) == 0):
			p.Mark(specresult.Invalid)
			p.AddReason(line)
		case strings.HasPrefix(text, "Warning") && part.Title == "":
			p.r.Warnings = append(p.r.Warnings, p.KeepSpan("warnings", "", line).Text())
		}
	}
}

func (p *reader) notes(part form.Part) {
	if text := p.Prose(part.Rows); text.Text != "" {
		addNotes(p, p.Keep(part.Key, part.Title, text))
	}
}

func (p *reader) finish() {
	r := p.r
	if p.Rendering == form.Raw {
		p.finishRaw()
	} else {
		p.RequireEnd(r.Benchmark.Version != "", "its last lines")
		if !p.severalJVMs() {
			p.Require(p.detailed >= len(r.Points), "the details of every point")
			r.JVMs = 1
			p.findPeak()
		}
	}
	system := &r.Systems[0]
	for i := range system.JVMs {
		system.JVMs[i].Count = r.JVMs
	}
	// A machine of which nothing is known is left out.
	if reflect.ValueOf(system.Hardware).IsZero() {
		r.Totals, system.Count = specresult.Totals{}, 0
		if len(system.Software)+len(system.JVMs)+len(system.Tuning)+len(system.Notes) == 0 {
			r.Systems = nil
		}
	}
}

// severalJVMs reports whether the report has a table for each JVM. Their layout is not known well enough to type.
func (p *reader) severalJVMs() bool {
	tables := 0
	for _, part := range p.Parts[:min(len(p.Parts), 20)] { // enough to hold a second
		if part.Title == "SPEC scores" {
			tables++
		}
	}
	return tables > 1 || p.r.JVMs > 1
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
		p.Guess(peakKey, form.Span{}, "the expected peak is not printed, and is taken to be the %d processors that Java saw", d.Processors)
	}
}
