package speccpu

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
)

type labels = report.Labels[*reader]

// Setters that a report's labels and a raw file's keys share.
var (
	label    = report.OfReport("test.label", func(r *specresult.Report, v report.Value) { r.Test.Label = v.Text() })
	memory   = report.OfMachine("memory", setMemory)
	firmware = report.Software("firmware", specresult.SoftwareFirmware)
)

var headLabels = labels{
	{Text: "Run number", Key: "run_number"},
	{Text: "runcpu command", Key: "command"}, {Text: "runspec command", Key: "command"},
	{Text: "output root", Key: "output_root"},
	{Text: "Hardware Vendor", Key: "sut.vendor", As: report.Vendor},
	{Text: "Hardware Model", Key: "sut.model", As: report.Model},
	{Text: "CPU2006 License", As: report.License},
	{Text: "CPU2017 License", As: report.License},
	{Text: "CPU2026 License", As: report.License},
	{Text: "Test date", As: report.TestDate}, {Text: "Date tested", As: report.TestDate},
	{Text: "Test sponsor", As: report.Sponsor},
	{Text: "Tested by", As: report.TestedBy},
	{Text: "Hardware availability", As: report.HardwareDate}, {Text: "Hardware avail", As: report.HardwareDate},
	{Text: "Software availability", As: report.SoftwareDate}, {Text: "Software avail", As: report.SoftwareDate},
}

// Where two labels share a line, the second is CPU2006's, or an early spelling.
var hardwareLabels = labels{
	{Text: "CPU Name", As: report.CPU},
	{Text: "CPU Characteristics", As: report.CPUDetails},
	{Text: "Max MHz", As: report.MaxClockMHz}, {Text: "Max MHz.", As: report.MaxClockMHz},
	{Text: "Nominal", As: report.ClockMHz}, {Text: "CPU MHz", As: report.ClockMHz},
	{Text: "FPU", Key: "fpu"},
	{Text: "Enabled", Key: "cores", Set: setCounts}, {Text: "CPU(s) enabled", Key: "cores", Set: setCounts},
	{Text: "Orderable", Key: "orderable"}, {Text: "CPU(s) orderable", Key: "orderable"},
	{Text: "Cache L1", As: report.Cache(1)}, {Text: "Primary Cache", As: report.Cache(1)},
	{Text: "L2", As: report.Cache(2)}, {Text: "Secondary Cache", As: report.Cache(2)},
	{Text: "L3", As: report.Cache(3)}, {Text: "L3 Cache", As: report.Cache(3)},
	{Text: "Other", As: report.Cache(0)}, {Text: "Other Cache", As: report.Cache(0)},
	{Text: "Memory", As: memory},
	{Text: "Storage", As: report.Disks}, {Text: "Disk Subsystem", As: report.Disks},
	{Text: "Other", Key: "other_hardware"}, {Text: "Other Hardware", Key: "other_hardware"},
}

var softwareLabels = labels{
	{Text: "OS", As: report.OS}, {Text: "Operating System", As: report.OS},
	{Text: "Compiler", As: report.Compiler},
	{Text: "Parallel", Key: "parallel"}, {Text: "Auto Parallel", Key: "parallel"},
	{Text: "Firmware", As: firmware},
	{Text: "File System", As: report.FileSystem},
	{Text: "System State", Key: "system_state"},
	{Text: "Base Pointers", Key: "base_pointers"},
	{Text: "Peak Pointers", Key: "peak_pointers"},
	{Text: "Other", As: report.OtherSoftware}, {Text: "Other Software", As: report.OtherSoftware},
	{Text: "Power Management", Key: "power_management"},
}

// tableLabels are the fields that people copy to a table of runs.
var tableLabels = labels{
	{Text: "CPU Name", As: report.CPU},
	{Text: "Enabled", Key: "cores", Set: setCounts},
	{Text: "Memory", As: memory},
}

func hasLabel(table labels, text string) bool {
	return slices.ContainsFunc(table, func(l report.Label[*reader]) bool { return l.Text == text })
}

func fieldsOf(table labels) func(*reader, report.Part) {
	return func(r *reader, part report.Part) { r.readFields(table, part.Key, part.Rows) }
}

// readFields joins the lines of each value, and then reads the fields. A wrapped
// line may look like a field, as "Fortran: Version 19" does.
func (r *reader) readFields(table labels, prefix string, rows []layout.Row) {
	var fields []layout.Row
	labelEnd := 0 // text aligns the colons of its labels
	for _, row := range rows {
		line := row.Whole()
		label, _, hasColon := strings.Cut(line.Text, ":")
		switch {
		case row.Closed && row.Cells[0].Text != "":
			fields = append(fields, layout.Row{Cells: slices.Clone(row.Cells), Closed: true})
		case hasColon && (hasLabel(table, label) || line.Column+len(label) == labelEnd):
			cells := []layout.Cell{{Span: line.Slice(0, len(label))}, {Span: line.From(len(label) + 1)}}
			fields, labelEnd = append(fields, layout.Row{Cells: cells, Closed: true}), line.Column+len(label)
		case hasLabel(table, line.Text): // in CSV, a field without a value
			fields = append(fields, layout.Row{Cells: []layout.Cell{{Span: line}, {}}, Closed: true})
		case len(fields) == 0:
			r.KeepUnknown(prefix, row)
		default:
			fields[len(fields)-1].Cells[1].Add(line)
		}
	}
	report.ReadFields(r.Page, table, prefix, fields, r)
}

// setCounts reads "128 cores, 2 chips, 2 threads/core". The tools leave out one thread for each core.
func setCounts(r *reader, v report.Value) {
	counts := hw.ParseCounts(v.Text())
	if counts.Cores > 0 && !strings.Contains(v.Text(), "thread") {
		counts.ThreadsPerCore = 1
	}
	r.sut.Hardware.Counts = counts
}

// setMemory reads "512 GB (32 x 16 GB 2Rx8 PC4-2133P-R)", or modules in the words of sysinfo.
func setMemory(m *report.Machine, v report.Value) {
	if module, ok := parseModule(v.Text()); ok {
		m.Hardware.DIMMs = []hw.DIMM{module}
		return
	}
	m.Hardware.Memory, m.Hardware.DIMMs = v.Memory(0), hw.ParseDIMMs(v.Text())
}

var moduleLine = regexp.MustCompile(
	`^(\d{1,4})x \D?.*? (\d+ [GM]B)(?: (\d) rank)?(?: (\d{3,5})\b)?(?: M[HT]\S+?)?(?: (\d) rank)?(?:, configured at (\d{3,5}))?(?: |,|$)`)

// parseModule reads "16x Samsung M393A2G40EB1-CRC 16 GB 2 rank 2400 MHz, configured at 2133 MHz".
func parseModule(line string) (hw.DIMM, bool) {
	m := moduleLine.FindStringSubmatch(line)
	if m == nil {
		return hw.DIMM{}, false
	}
	size, _ := hw.ParseMemory(m[2], 0)
	return hw.DIMM{Count: atoi(m[1]), Size: size, Ranks: max(atoi(m[3]), atoi(m[5])), Speed: atoi(m[4]), RunningSpeed: atoi(m[6])}, true
}

// atoi returns 0, which means "not stated", for anything but a count.
func atoi(text string) int {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}

// The vendors of the kits' example configurations.
const (
	sampleVendor2006 = "System Vendor"
	sampleVendor2017 = "My Corporation"
)

// withoutPlaceholders returns what a tester or sysinfo stated in a field, without what the kit put there.
func withoutPlaceholders(text string) string {
	switch text {
	case sampleVendor2006, sampleVendor2017, "System Model Name", "Turbo Computers", "could not determine", "0", "-1", "(?)":
		return ""
	}
	wholePlaceholder := strings.HasPrefix(text, "number of ") && !strings.Contains(text, ",")
	if wholePlaceholder || hasNines(text) || containsAny(text, "defaults to hw_vendor", "Your SPEC license") {
		return ""
	}
	// Sysinfo writes what it measured, and then a hint. Its guess at the modules is part of that.
	for _, hint := range [...]string{"fixme:", "** fixme", "add more disk info", "(add definition here)"} {
		if stated, _, ok := strings.Cut(text, hint); ok {
			stated, _, _ = strings.Cut(stated, "(")
			return strings.TrimSpace(stated)
		}
	}
	return text
}

// hasNines reports whether text is one of "9999", "Dec-9999" and "9999 KB I+D on chip".
func hasNines(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return first == "9999" || strings.HasSuffix(first, "-9999")
}
