package speccpu

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
	"github.com/disclosure/disclosure/specresult/form"
)

type (
	fields = form.Fields[*reader]
	also   = []string
)

var headFields = fields{
	{Label: "Run number", Raw: "lognum"},
	{Label: "runcpu command", Also: also{"runspec command", "runhpc command"}, Key: "command"},
	{Label: "output root"},
	{Label: "Hardware Vendor", As: form.Vendor}, {Label: "Hardware Model", As: form.Model},
	{Label: "System Vendor", Raw: "system_vendor", Set: func(r *reader, v form.Value) { r.Report.Vendor = v.Text() }},
	{Label: "System Name", Raw: "system_name", Set: func(r *reader, v form.Value) { r.Report.Model = v.Text() }},
	{
		Label: "CPU2017 License", Also: also{"CPU2006 License", "CPU2026 License", "OMP2012 License", "hpc2021 License"},
		Raw: "license_num", As: form.License,
	},
	{Label: "Test sponsor", Raw: "test_sponsor", As: form.Sponsor}, {Label: "Tested by", Raw: "tester", As: form.TestedBy},
	{Label: "Test date", Also: also{"Date tested"}, Raw: "test_date", Key: "dates.tested", Set: setMonth},
	{Label: "Hardware availability", Also: also{"Hardware avail"}, Raw: "hw_avail", Key: "dates.hardware", Set: setMonth},
	{Label: "Software availability", Also: also{"Software avail"}, Raw: "sw_avail", Key: "dates.software", Set: setMonth},
}

// The other spellings are those of CPU2006, OMP2012 and SPEChpc. "Other" stands three times in a report.
var hardwareFields = fields{
	{Label: "Number of nodes", Raw: "count", As: form.Count}, {Label: "Uses of the node", Raw: "purpose", Set: setRole},
	{Label: "Vendor", Raw: "hw_vendor", As: form.Vendor}, {Label: "Model", Raw: "hw_model", As: form.Model},
	{Label: "CPU Name", Raw: "hw_cpu_name", As: form.CPU}, {Label: "CPU Characteristics", Raw: "hw_cpu_char", As: form.CPUDetails},
	{Label: "Max MHz", Also: also{"Max MHz.", "CPU MHz Maximum", "Maximum CPU MHz"}, Raw: "hw_cpu_max_mhz", As: form.MaxClockMHz},
	{Label: "Nominal", Raw: "hw_cpu_nominal_mhz", As: form.ClockMHz}, {Label: "CPU MHz", Raw: "hw_cpu_mhz", As: form.ClockMHz},
	{Label: "Enabled", Also: also{"CPU(s) enabled"}, Key: "cores", Set: setCounts},
	{Label: "Cores enabled", Raw: "hw_ncores", Key: "cores", Set: setCores}, {Label: "Chips enabled", Raw: "hw_nchips", As: form.Chips},
	{Label: "Cores per chip", Raw: "hw_ncoresperchip", As: form.CoresPerChip},
	{Label: "Threads per core", Raw: "hw_nthreadspercore", As: form.ThreadsPerCore},
	{Label: "Orderable", Also: also{"CPU(s) orderable"}, Raw: "hw_ncpuorder"}, {Label: "FPU", Raw: "hw_fpu"},
	{Label: "Cache L1", Also: also{"Primary Cache"}, Raw: "hw_pcache", As: form.CacheL1},
	{Label: "L2", Also: also{"Secondary Cache"}, Raw: "hw_scache", As: form.CacheL2},
	{Label: "L3", Also: also{"L3 Cache"}, Raw: "hw_tcache", As: form.CacheL3},
	{Label: "Other Cache", Also: also{"Other"}, Raw: "hw_ocache", As: form.OtherCache},
	{Label: "Memory", Raw: "hw_memory", Set: setMemory},
	{Label: "Storage", Also: also{"Disk Subsystem"}, Raw: "hw_disk", As: form.Disks},
	{Label: "Other Hardware", Also: also{"Other"}, Raw: "hw_other"}, {Label: "Cooling", Raw: "hw_cooling"},
	{Label: "Accel Model", Raw: "hw_accel_model", Set: setAccelerator}, {Label: "Accel Count", Raw: "hw_accel_count", Set: setAccelerator},
}

var softwareFields = fields{
	{Label: "OS", Also: also{"Operating System"}, Raw: "sw_os", As: form.OS},
	{Label: "Compiler", Raw: "sw_compiler", As: form.Compiler}, {Label: "Compiler Category", Raw: "sw_compiler_category"},
	{Label: "Parallel", Also: also{"Auto Parallel"}}, {Label: "Firmware", Raw: "fw_bios", As: form.Firmware},
	{Label: "File System", Raw: "sw_file", As: form.FileSystem}, {Label: "Local File System", Raw: "sw_localfile", As: form.FileSystem},
	{Label: "System State", Raw: "sw_state"}, {Label: "Power Management", Raw: "power_management"},
	{Label: "Base Pointers", Raw: "sw_base_ptrsize"}, {Label: "Peak Pointers", Raw: "sw_peak_ptrsize"},
	{Label: "Other Software", Also: also{"Other"}, Raw: "sw_other", As: form.OtherSoftware},
}

// untyped start the labels that only stay in the Source. The runs state the same, or they repeat for each adapter or switch.
var untyped = []string{
	"Base Threads", "Base Ranks", "Base Parallel", "Peak Parallel", "Minimum Peak", "Maximum Peak", "Max. Peak", "Min. Peak",
	"Accel", "Adapter", "Number of ", "Slot Type", "Data Rate", "Ports Used", "Interconnect", "Switch Model", "Firmware",
	"Shared File System", "Other MPI Info", "Compute Node", "Head Node", "File Server Node",
}

func hasLabel(table fields, text string) bool {
	return slices.ContainsFunc(table, func(f form.Field[*reader]) bool { return f.Label == text || slices.Contains(f.Also, text) })
}

// readFields joins the lines of each value, and then reads the fields. A wrapped
// line may look like a field, as "Fortran: Version 19" does.
func (r *reader) readFields(table fields, prefix string, rows []form.Row) {
	var joined []form.Row
	add := func(cells ...form.Cell) { joined = append(joined, form.Row{Cells: cells, Closed: true}) }
	labelEnd := 0 // text aligns the colons of its labels
	for _, row := range rows {
		line := row.Whole()
		label, _, hasColon := strings.Cut(line.Text, ":")
		pasted := len(row.Cells) > 1 && row.Cells[0].Text == label+":"
		switch {
		case row.Closed && row.Cells[0].Text != "":
			add(slices.Clone(row.Cells)...)
		case hasColon && (line.Column+len(label) == labelEnd || pasted || hasLabel(table, label) || slices.Contains(untyped, label)):
			add(form.Cell{Span: line.Slice(0, len(label))}, form.Cell{Span: line.From(len(label) + 1)})
			labelEnd = line.Column + len(label)
		case hasLabel(table, line.Text): // in CSV, a field without a value
			add(form.Cell{Span: line}, form.Cell{})
		case len(joined) > 0:
			cells := joined[len(joined)-1].Cells
			cells[len(cells)-1].Add(line)
		case !plain.Absent(line.Text):
			r.KeepUnknown(prefix, row)
		}
	}
	seen := map[string]bool{}
	table.Read(r.Reader, prefix, slices.DeleteFunc(joined, func(row form.Row) bool {
		label := strings.TrimSuffix(row.Cells[0].Text, ":")
		keep := plain.HasAnyPrefix(label, untyped...) && (seen[label] || !hasLabel(table, label))
		if seen[label] = true; keep {
			r.Keep(form.Key(prefix, plain.Slug(label)), label, row.Cells[len(row.Cells)-1])
		}
		return keep
	}), r)
}

// setMonth reads a date of the head. Each is a month, though a spreadsheet makes it a day.
func setMonth(r *reader, v form.Value) {
	month, guess, err := sheet.Month(v.Text())
	if err != nil {
		month = v.Date() // which says why not
	} else if guess {
		r.Guess(v.Key, v.Cell.Span, "%s is taken for the month %v", plain.Quote(v.Text()), month)
	}
	switch dates := &r.Report.Dates; v.Key {
	case "dates.tested":
		dates.Tested = month
	case "dates.hardware":
		dates.Hardware = month
	default:
		dates.Software = month
	}
}

// setCounts reads "128 cores, 2 chips, 2 threads/core". The tools leave out one thread for each core.
func setCounts(_ *reader, v form.Value) {
	machine, text := &v.Machine().Hardware, v.Text()
	machine.Counts, machine.CoreKinds = hw.ParseCounts(text), hw.ParseCoreKinds(text)
	if machine.Cores > 0 && !strings.Contains(text, "thread") {
		machine.ThreadsPerCore = 1
	}
}

// setCores reads "20", or "20 (10x Cortex-X925, 10x Cortex-A725)".
func setCores(_ *reader, v form.Value) {
	machine, text := &v.Machine().Hardware, v.Text()+" cores"
	machine.Cores, machine.CoreKinds = hw.ParseCounts(text).Cores, hw.ParseCoreKinds(text)
	if machine.Cores == 0 {
		machine.Cores = v.Count()
	}
}

// setMemory reads "512 GB (32 x 16 GB 2Rx8 PC4-2133P-R)", or modules in the words of sysinfo.
func setMemory(_ *reader, v form.Value) {
	machine := &v.Machine().Hardware
	if module, ok := parseModule(v.Text()); ok {
		machine.DIMMs = []hw.DIMM{module}
		return
	}
	machine.Memory, machine.DIMMs = v.Memory(0), hw.ParseDIMMs(v.Text())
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

// The kits' example configurations describe fictional machines, which many private runs keep.
var (
	sampleVendors = []string{"System Vendor", "My Corporation", "Mega Technology"}
	placeholders  = append([]string{
		"System Model Name", "Big Compute", "Turbo Computers", "Sponsor Name", "Testing Company Name", "Nov-2099",
		"could not determine", "0", "-1", "(?)",
	}, sampleVendors...)
)

// isSampleMachine knows those of SPEChpc and CPU2006. The processor of the second is a real one.
func isSampleMachine(m hw.Machine) bool {
	return m.CPU.Name == "Turbo CPU" || (m.CPU.Name == "AMD Opteron 256" && strings.Contains(m.Model, "Thunder KKQS"))
}

// withoutPlaceholders returns what a tester or sysinfo stated in a field, without what the kit put there.
func withoutPlaceholders(text string) string {
	if slices.Contains(placeholders, text) {
		return ""
	}
	first, _, _ := strings.Cut(text, " ") // as in "9999", "Dec-9999" and "9999 KB I+D on chip"
	if first == "9999" || strings.HasSuffix(first, "-9999") || plain.ContainsAny(text, "defaults to hw_vendor", "Your SPEC license") ||
		(strings.HasPrefix(text, "number of ") && !strings.Contains(text, ",")) {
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
