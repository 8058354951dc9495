package form

import (
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

// Common is a field that most reports have. It is typed into the common model,
// and kept under the same key whatever the benchmark: see [Field.As].
type Common int

// The fields of the report.
const (
	// Score is the figure of the metric that [Field.Key] names. Without a Key it is
	// the first metric's, which a valid report must have. See [Reader.SetScore].
	Score Common = iota + 1
	Label        // the tester's name for the run
	Sponsor
	TestedBy
	Location
	License
	TestDate
	HardwareDate
	SoftwareDate // of several, the latest counts
	Published

	// The rest describe the open machine, or else the system under test.

	Count // of machines that are alike
	Vendor
	Model
	FormFactor
	CPU
	CPUDetails
	ClockMHz
	MaxClockMHz
	Chips
	Cores
	CoresPerChip
	Threads
	ThreadsPerCore
	Counts // as in "8 cores, 2 chips, 4 cores/chip"
	CacheL1
	CacheL2
	CacheL3
	OtherCache // of the level that the text names
	Memory     // with its unit
	MemoryMB   // in which a bare number is in that unit
	MemoryGB
	DIMMs
	MemoryDetails
	Disks
	NICs
	PowerSupplies

	Firmware
	OS
	OSVersion
	FileSystem
	Compiler
	OtherSoftware
	JVMVendor
	JVMVersion
	JVMArgs
	JVMCount
	Note // one of the machine's notes, under its label
)

const scoreKey = "metrics."

type common struct {
	key string
	set func(Value)
}

var commons = [...]common{
	Score:        {"", func(v Value) { v.score(strings.TrimPrefix(v.Key, scoreKey)) }},
	Label:        {"test.label", func(v Value) { v.Reader.Report.Test.Label = v.Text() }},
	Sponsor:      {"test.sponsor", func(v Value) { v.Reader.Report.Test.Sponsor = v.Text() }},
	TestedBy:     {"test.tested_by", func(v Value) { v.Reader.Report.Test.TestedBy = v.Text() }},
	Location:     {"test.location", func(v Value) { v.Reader.Report.Test.Location = v.Text() }},
	License:      {"test.license", func(v Value) { v.Reader.Report.Test.License = v.Text() }},
	TestDate:     {"dates.tested", func(v Value) { v.Reader.Report.Dates.Tested = v.Date() }},
	HardwareDate: {"dates.hardware", func(v Value) { v.Reader.Report.Dates.Hardware = v.Date() }},
	SoftwareDate: {"dates.software", setSoftwareDate},
	Published:    {"dates.published", setPublished},

	Count:          {"count", func(v Value) { v.Machine().Count = v.Count() }},
	Vendor:         {"vendor", func(v Value) { v.Machine().Hardware.Vendor = v.Text() }},
	Model:          {"model", func(v Value) { v.Machine().Hardware.Model = v.Text() }},
	FormFactor:     {"form_factor", func(v Value) { v.Machine().Hardware.FormFactor = v.Text() }},
	CPU:            {"cpu", func(v Value) { v.Machine().cpuName = v.Text() }},
	CPUDetails:     {"cpu_details", func(v Value) { v.Machine().cpuDetails = v.Text() }},
	ClockMHz:       {"clock", func(v Value) { v.Machine().clock = v.Frequency(hw.MHz) }},
	MaxClockMHz:    {"max_clock", func(v Value) { v.Machine().maxClock = v.Frequency(hw.MHz) }},
	Chips:          {"chips", func(v Value) { v.Machine().Hardware.Chips = v.Count() }},
	Cores:          {"cores", func(v Value) { v.Machine().Hardware.Cores = v.Count() }},
	CoresPerChip:   {"cores_per_chip", func(v Value) { v.Machine().Hardware.CoresPerChip = v.Count() }},
	Threads:        {"threads", func(v Value) { v.Machine().Hardware.Threads = v.Count() }},
	ThreadsPerCore: {"threads_per_core", func(v Value) { v.Machine().Hardware.ThreadsPerCore = v.Count() }},
	Counts:         {"cores", setCounts},
	CacheL1:        {"caches.l1", addCaches(1)},
	CacheL2:        {"caches.l2", addCaches(2)},
	CacheL3:        {"caches.l3", addCaches(3)},
	OtherCache:     {"caches.other", addCaches(0)},
	Memory:         {"memory", func(v Value) { v.Machine().Hardware.Memory = v.Memory(0) }},
	MemoryMB:       {"memory", func(v Value) { v.Machine().Hardware.Memory = v.Memory(hw.MiB) }},
	MemoryGB:       {"memory", func(v Value) { v.Machine().Hardware.Memory = v.Memory(hw.GiB) }},
	DIMMs:          {"dimms", func(v Value) { v.Machine().dimms = v }},
	MemoryDetails:  {"memory_details", func(v Value) { v.Machine().memoryDetails = v.Text() }},
	Disks:          {"disks", func(v Value) { v.Machine().Hardware.Disks = Parts(v, "drives", hw.ParseDisks) }},
	NICs:           {"nics", func(v Value) { v.Machine().Hardware.NICs = Parts(v, "network adapters", hw.ParseNICs) }},
	PowerSupplies:  {"power_supplies", func(v Value) { v.Machine().Hardware.PowerSupplies = v.PowerSupplies() }},

	Firmware:      {"firmware", nameSoftware(specresult.SoftwareFirmware)},
	OS:            {"os", nameSoftware(specresult.SoftwareOS)},
	OSVersion:     {"os_version", func(v Value) { v.Machine().Product(specresult.SoftwareOS).Version = v.Text() }},
	FileSystem:    {"file_system", nameSoftware(specresult.SoftwareFileSystem)},
	Compiler:      {"compiler", nameSoftware(specresult.SoftwareCompiler)},
	OtherSoftware: {"other_software", nameSoftware(specresult.SoftwareOther)},
	JVMVendor:     {"jvm_vendor", func(v Value) { v.Machine().Product(specresult.SoftwareJVM).Vendor = v.Text() }},
	JVMVersion:    {"jvm_version", nameSoftware(specresult.SoftwareJVM)},
	JVMArgs:       {"jvm_args", func(v Value) { v.Machine().JVM.Args = v.CommandLine() }},
	JVMCount:      {"jvm_count", func(v Value) { v.Machine().JVM.Count = v.Count() }},
	Note:          {"", addNote},
}

func setSoftwareDate(v Value) {
	if date, dates := v.Date(), &v.Reader.Report.Dates; date.Compare(dates.Software) > 0 {
		dates.Software = date
	}
}

func setPublished(v Value) {
	// What the reporters print for someone's own run.
	if text := v.Text(); text != "Unpublished" && text != "MMM DD, YYYY" {
		v.Reader.Report.Dates.Published = v.Date()
	}
}

func setCounts(v Value) {
	v.Machine().Hardware.Counts = scalar(v, "counts of cores and chips", func(s string) (hw.Counts, bool) {
		counts := hw.ParseCounts(s)
		return counts, counts != hw.Counts{}
	})
}

func addCaches(level int) func(Value) {
	return func(v Value) {
		machine := &v.Machine().Hardware
		machine.Caches = append(machine.Caches, v.Caches(level)...)
	}
}

func nameSoftware(kind specresult.SoftwareKind) func(Value) {
	return func(v Value) { v.Machine().Product(kind).Name = v.Text() }
}

func addNote(v Value) {
	if m, text := v.Machine(), v.Text(); text != "" {
		m.Notes = append(m.Notes, specresult.Note{Topic: v.Label, Text: text})
	}
}
