package ssj

import (
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

// Parse reads the main report of a run, in any rendering, within the default
// [specresult.Limits]. A report that is cut short gives [specresult.ErrMalformed],
// and one of the detail reports that it links to gives [specresult.ErrUnsupported].
func Parse(r io.Reader) (*Result, error) {
	return form.Parse[*Result](r, Format(), "a "+benchmarkName+" report")
}

// Format returns the format of the reports that [Parse] reads.
func Format() specresult.Format { return report.Format() }

const (
	idPrefix      = "power_ssj2008"
	summaryTitle  = "Benchmark Results Summary"
	sutTitle      = "System Under Test"
	sharedTitle   = "Shared Hardware"
	driverTitle   = "Controller System"
	devicesTitle  = "Measurement Devices"
	analyzerTitle = "Power Analyzer"
	sensorTitle   = "Temperature Sensor"
	notesTitle    = "Notes"
	footerTitle   = "Footer"
	sut, driver   = specresult.RoleSUT, specresult.RoleDriver
)

var report = form.Report[*reader]{
	Kind: kind, Name: benchmarkName, IDPrefix: idPrefix,
	Metrics: []specresult.Metric{{Name: OverallOpsPerWatt, Unit: "ssj_ops/watt", Better: specresult.Higher}},
	New:     func() specresult.Result { return new(Result) },
	Detect:  detect, Fixed: geometry, Starts: isTitle, Footer: isCopyright, Ordered: true, KeepRules: true,
	Start: start, Head: form.Section[*reader]{Read: (*reader).head}, Finish: (*reader).finish,
	Sections: []form.Section[*reader]{
		{Title: summaryTitle, Required: form.IfValid, Read: (*reader).summary},
		{Title: "Aggregate SUT Data", Read: (*reader).aggregate},
		{Title: sutTitle, Required: form.Always},
		{Title: sharedTitle, Repeats: true, When: under(sutTitle, sharedTitle), Key: "shared", Fields: sharedFields},
		{Title: "Set: '", Named: true, Repeats: true, When: aboveController, Read: (*reader).addSet},
		{Title: "Hardware", Also: []string{"Hardware per Node"}, Required: form.Always, Role: sut, Fields: hardwareFields},
		{Title: "Software", Also: []string{"Software per Node"}, Required: form.Always, Role: sut, Fields: softwareFields},
		{Title: "Boot Firmware Settings", Role: sut, Key: "boot_firmware_settings", Read: notesOn(tuning.LayerFirmware)},
		{Title: "Management Firmware Settings", Role: sut, Key: "management_firmware_settings", Read: notesOn(tuning.LayerFirmware)},
		{Title: "System Under Test Notes", Role: sut, Key: "notes", Read: notesOn("")},
		{Title: driverTitle, Required: form.Always},
		{Title: "Hardware", Role: driver, System: "controller", Fields: controllerHardwareFields},
		{Title: "Software", Role: driver, System: "controller", Fields: controllerSoftwareFields},
		{Title: devicesTitle, Required: form.Always},
		{Title: analyzerTitle, Named: true, Repeats: true, When: under(devicesTitle, analyzerTitle, sensorTitle), Read: (*reader).analyzer},
		{Title: sensorTitle, Named: true, Repeats: true, When: under(devicesTitle, analyzerTitle, sensorTitle), Read: (*reader).sensor},
		{Title: notesTitle, Key: "notes", Read: notesOn("")},
		{
			Title: "Electrical and Environmental Data", Also: []string{"Aggregate Electrical and Environmental Data"},
			Required: form.IfValid, Read: (*reader).electrical,
		},
		{Title: "Aggregate Performance Data", Required: form.IfValid, Read: (*reader).performance},
		{Title: footerTitle, Match: func(h form.Heading) bool { return isCopyright(h.Rows[0]) }, Headless: true, Read: (*reader).footer},
	},
}

func under(titles ...string) func(form.Heading) bool {
	return func(h form.Heading) bool { return slices.Contains(titles, h.Under()) }
}

func aboveController(h form.Heading) bool { return !h.Follows(driverTitle) }

// reader is the state of reading one report.
type reader struct {
	*form.Reader
	result *Result
	fixed  layout.Page // of fixed-width text

	levels   map[string]int // where each target load is in result.Levels
	words    []form.Span    // the room for a row's
	hasSets  bool           // the heading of one was read
	glued    bool           // figures ran together, and a diagnostic says so
	complete bool           // the last row of the last table was read
}

func start(p *form.Reader) *reader {
	r := &reader{Reader: p, result: p.Result.(*Result), levels: make(map[string]int, standardLevels), words: make([]form.Span, 0, 4)}
	p.IDText = attachment(p.Text)
	r.addNode().Count = 1 // the first reporter knew no sets, and one node only
	switch p.Rendering {
	case form.FixedWidth:
		g, _ := geometry(layout.ExpandTabs(p.Text))
		r.fixed = layout.Page(g)
	case form.Pasted:
		r.checkAlignment()
	default:
	}
	return r
}

// geometry recognises the text report, by the right-aligned label under its headline.
func geometry(text string) (form.Geometry, bool) {
	const width, sponsorIndent = 79, 12
	headline := 0 // its column
	for line := range layout.Lines(text) {
		if strings.HasPrefix(line.Text, benchmarkName+" =") {
			headline = line.Column
		} else if headline > 0 && strings.HasPrefix(line.Text, sponsorLabel) {
			return form.Geometry{Margin: headline - 1, Width: width, CentredHeadings: true}, line.Column-headline == sponsorIndent
		}
	}
	return form.Geometry{}, false
}

var restOfLabel = regexp.MustCompile(`^(\(W\)|(Heap )?\(MB\)|(System )?\(OS\)):`)

// checkAlignment refuses a text report without its columns, where the rest of a
// label would pass for the rest of a value.
func (r *reader) checkAlignment() {
	if i := slices.IndexFunc(r.Rows, func(row form.Row) bool { return restOfLabel.MatchString(row.First().Text) }); i >= 0 {
		r.Malformed(r.Rows[i].First(), "the report has lost its alignment; save it again, as HTML or as plain text")
	}
}

func (r *reader) addNode() *form.Machine {
	label := "sut"
	if n := len(r.result.Sets); n > 0 {
		label += "-" + strconv.Itoa(n+1)
	}
	r.result.Sets = append(r.result.Sets, Set{System: label})
	node := r.AddMachine(sut, label, 0)
	node.JVM.Role = "ssj"
	return node
}

// addSet reads the heading of a set of identical nodes. The first set has its machine already.
func (r *reader) addSet(part form.Part) {
	if r.Open = r.Machine(sut, ""); r.hasSets {
		r.addNode()
	}
	r.hasSets, r.Open.Count = true, 0
	for _, row := range setFields.Read(r.Reader, r.Open.Label, part.Rows, r) {
		r.KeepUnknown(r.Open.Label, row)
	}
}

func (r *reader) set() *Set { return &r.result.Sets[len(r.result.Sets)-1] }

func notesOn(layer tuning.Layer) func(*reader, form.Part) {
	return func(r *reader, part form.Part) { r.prose(part.Key, part.Title, part.Rows).AddNotes(layer) }
}

func (r *reader) analyzer(part form.Part) { r.device(part, "analyzers", &r.result.Analyzers) }
func (r *reader) sensor(part form.Part)   { r.device(part, "sensors", &r.result.Sensors) }

func (r *reader) device(part form.Part, key string, list *[]Device) {
	d := Device{Name: strings.ToLower(part.Name.Text)} // the text report has it in capitals
	key = form.RowKey(key, len(*list)+1)
	for _, row := range deviceFields.Read(r.Reader, key, part.Rows, &d) {
		r.KeepUnknown(key, row)
	}
	*list = append(*list, d)
}

func isCopyright(row form.Row) bool {
	text := row.First().Text
	return strings.HasPrefix(text, "Copyright") && strings.Contains(text, "Standard Performance Evaluation")
}

func (r *reader) footer(part form.Part) {
	const label = benchmarkName + " Reporter Version"
	for _, row := range part.Rows {
		if version, ok := row.First().CutLabel(label); ok {
			r.KeepSpan("reporter", label, version)
			return
		}
	}
}

// finish checks that the last section is whole. A report without figures ends
// in free text, so only its footer shows that.
func (r *reader) finish() {
	endsInNotes := r.Has(notesTitle) && !r.Has(summaryTitle)
	switch {
	case r.result.Validity == specresult.Valid:
		r.RequireEnd(r.complete, "the Active Idle row of its performance data")
	case r.complete || r.Has(footerTitle):
	case r.Rendering == form.Pasted && endsInNotes: // a selection often leaves the footer out
		r.Diagnose("notes", r.Rows[len(r.Rows)-1].First(), "there is no footer, so the notes may be cut short")
	default:
		r.RequireEnd(false, "its footer")
	}
}

// attachment returns the name of the report's own chart or power report, or "".
// Any other identifier in the text may be that of another result.
func attachment(text string) string {
	const size = len(idPrefix + "-20071128-00001")
	for _, suffix := range [...]string{".png", "-power."} {
		for rest, found := text, true; found; {
			var before string
			before, rest, found = strings.Cut(rest, suffix)
			if name := before[max(len(before)-size, 0):]; found && strings.HasPrefix(name, idPrefix) {
				return name
			}
		}
	}
	return ""
}
