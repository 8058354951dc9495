package ssj

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// Parse reads the main report of a run, in any rendering, within the default
// [specresult.Limits]. A report that is cut short gives [specresult.ErrMalformed],
// and one of the detail reports that it links to gives [specresult.ErrUnsupported].
func Parse(r io.Reader) (*Result, error) { return frame.Parse(r) }

// Format returns the format of the reports that [Parse] reads.
func Format() specresult.Format { return frame.Format() }

const (
	idPrefix     = "power_ssj2008"
	summaryTitle = "Benchmark Results Summary"
	sutNotes     = "System Under Test Notes"
	sensorTitle  = "Temperature Sensor"
	notesTitle   = "Notes"
	footerTitle  = "Footer"
)

var frame = report.Frame[Result, *reader]{
	Kind: kind, Name: benchmarkName, IDPrefix: idPrefix,
	Metrics: []specresult.Metric{{Name: OverallOpsPerWatt, Unit: "ssj_ops/watt", Better: specresult.Higher}},
	Detect:  detect, Fixed: geometry, Title: isTitle, Footer: isCopyright, Ordered: true,
	Start: start, Reduce: (*reader).checkAlignment, Head: (*reader).head, Finish: (*reader).finish,
	Sections: []report.Section[*reader]{
		{Title: summaryTitle, Required: report.IfValid, Read: (*reader).summary},
		{Title: "Aggregate SUT Data", Read: (*reader).aggregate},
		{Title: "System Under Test", Required: report.Always},
		{Title: "Shared Hardware", Repeats: true, Key: "shared", Labels: sharedLabels},
		{Title: "Set: '", Named: true, Repeats: true, Through: sutNotes, On: (*reader).addNode, Labels: setLabels},
		{Title: "Hardware", Also: []string{"Hardware per Node"}, Required: report.Always, On: node, Labels: hardwareLabels},
		{Title: "Software", Also: []string{"Software per Node"}, Required: report.Always, On: node, Labels: softwareLabels},
		{Title: "Boot Firmware Settings", On: node, Key: "boot_firmware_settings", Read: notesOn(tuning.LayerFirmware)},
		{Title: "Management Firmware Settings", On: node, Key: "management_firmware_settings", Read: notesOn(tuning.LayerFirmware)},
		{Title: sutNotes, On: node, Key: "notes", Read: notesOn("")},
		{Title: "Controller System", Required: report.Always},
		{Title: "Hardware", On: controller, Labels: controllerHardwareLabels},
		{Title: "Software", On: controller, Labels: controllerSoftwareLabels},
		{Title: "Measurement Devices", Required: report.Always},
		{Title: "Power Analyzer", Named: true, Repeats: true, Through: sensorTitle, Read: (*reader).analyzer},
		{Title: sensorTitle, Named: true, Repeats: true, Read: (*reader).sensor},
		{Title: notesTitle, Key: "notes", Read: notesOn("")},
		{
			Title: "Electrical and Environmental Data", Also: []string{"Aggregate Electrical and Environmental Data"},
			Required: report.IfValid, Read: (*reader).electrical,
		},
		{Title: "Aggregate Performance Data", Required: report.IfValid, Read: (*reader).performance},
		{Title: footerTitle, Match: func(h report.Heading) bool { return isCopyright(h.Rows[0]) }, Headless: true, Read: (*reader).footer},
	},
}

// reader is the state of reading one report.
type reader struct {
	*report.Page
	result           *Result
	node, controller *report.Machine // the node is that of the open set

	levels   map[string]int // where each target load is in result.Levels
	glued    bool           // figures ran together, and a diagnostic says so
	complete bool           // the last row of the last table was read
}

func start(page *report.Page, result *Result) *reader {
	page.IDText = attachment(page.Text)
	return &reader{Page: page, result: result, levels: map[string]int{}}
}

// geometry recognises the text report, by the right-aligned label under its headline.
func geometry(text string) (layout.Page, bool) {
	const width, sponsorIndent = 79, 12
	headline := 0 // its column
	for line := range layout.Lines(text) {
		if strings.HasPrefix(line.Text, benchmarkName+" =") {
			headline = line.Column
		} else if headline > 0 && strings.HasPrefix(line.Text, sponsorLabel) {
			return layout.Page{Margin: headline - 1, Width: width, CentredHeadings: true}, line.Column-headline == sponsorIndent
		}
	}
	return layout.Page{}, false
}

// checkAlignment refuses a text report without its columns, where the rest of a
// label would pass for the rest of a value.
func (r *reader) checkAlignment() {
	if r.Rendering != report.Pasted {
		return
	}
	if i := slices.IndexFunc(r.Rows, func(row layout.Row) bool { return strings.HasPrefix(row.First().Text, "(W):") }); i >= 0 {
		r.Malformed(r.Rows[i].First(), "the report has lost its alignment; save it again, as HTML or as plain text")
	}
}

// addNode starts the next set.
func (r *reader) addNode() *report.Machine {
	label := "sut"
	if n := len(r.result.Sets); n > 0 {
		label += "-" + strconv.Itoa(n+1)
	}
	r.result.Sets = append(r.result.Sets, Set{System: label})
	r.node = r.AddMachine(specresult.RoleSUT, label, 0)
	r.node.JVM.Role = "ssj"
	return r.node
}

// node returns the machine of the open set. The first reporter knew no sets, and one node only.
func node(r *reader) *report.Machine {
	if r.node == nil {
		r.addNode().Count = 1
	}
	return r.node
}

func (r *reader) set() *Set { return &r.result.Sets[len(r.result.Sets)-1] }

func controller(r *reader) *report.Machine {
	if r.controller == nil {
		r.controller = r.AddMachine(specresult.RoleDriver, "controller", 0)
	}
	return r.controller
}

func notesOn(layer tuning.Layer) func(*reader, report.Part) {
	return func(r *reader, part report.Part) { r.AddNotes(r.prose(part.Key, part.Title, part.Rows), layer) }
}

func (r *reader) analyzer(part report.Part) { r.device(part, "analyzers", &r.result.Analyzers) }
func (r *reader) sensor(part report.Part)   { r.device(part, "sensors", &r.result.Sensors) }

func (r *reader) device(part report.Part, key string, list *[]Device) {
	d := Device{Name: strings.ToLower(part.Name.Text)} // the text report has it in capitals
	report.ReadFields(r.Page, deviceLabels, report.RowKey(key, len(*list)+1), part.Rows, &d)
	*list = append(*list, d)
}

func isCopyright(row layout.Row) bool {
	text := row.First().Text
	return strings.HasPrefix(text, "Copyright") && strings.Contains(text, "Standard Performance Evaluation")
}

func (r *reader) footer(part report.Part) {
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
	case r.Rendering == report.Pasted && endsInNotes: // a selection often leaves the footer out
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
