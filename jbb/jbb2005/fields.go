package jbb2005

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult/form"
)

type fields = form.Fields[*reader]

// A field's Label is the text report's, and Also the page's.

var headFields = fields{
	// Kit 1.04 prints only the first score.
	{Label: BOPS, As: form.Score, Pattern: headline},
	{Label: BOPSPerJVM, Key: BOPSPerJVM, As: form.Score, Pattern: regexp.MustCompile(`SPECjbb2005\s+bops/JVM\s+=\s+(\S+)$`)},
	{Raw: "config.benchmark_version", Key: versionKey, Set: setVersion},
	{Raw: "input.expected_peak_warehouse", Key: peakKey, Set: func(p *reader, v form.Value) { p.r.ExpectedPeak = v.Count() }},
	{Raw: "input.ramp_up_seconds", Key: "ramp_up_seconds", Set: func(p *reader, v form.Value) { p.r.RampUpSeconds = v.Number() }},
	{Raw: "input.measurement_seconds", Key: "measurement_seconds", Set: func(p *reader, v form.Value) { p.r.MeasurementSeconds = v.Number() }},
	{Raw: "result.validity.200_check", Key: "result.validity.200_check", Set: check("the JVM failed the kit's conformance check")},
	{Raw: "result.validity.jbb_operation", Key: "result.validity.jbb_operation", Set: check("the benchmark's operations failed their check")},
	{Raw: "result.validity.999_checkit", Key: "result.validity.999_checkit", Set: check("the benchmark was recompiled, or jbb.jar is not first in CLASSPATH")},
}

var hardwareFields = fields{
	{Label: "Vendor", Also: []string{"Hardware Vendor"}, Raw: "config.hw.vendor", As: form.Vendor},
	{Label: "Vendor URL", Raw: "config.hw.vendor.url"},
	{Label: "Model", Raw: "config.hw.model", As: form.Model},
	{Label: "Processor", Raw: "config.hw.processor", As: form.CPU},
	{Label: "MHz", Raw: "config.hw.MHz", As: form.ClockMHz},
	{Label: "# of Chips", Raw: "config.hw.nchips", As: form.Chips},
	{Label: "# of Cores", Raw: "config.hw.ncores", As: form.Cores},
	{Label: "# of Cores/Chip", Raw: "config.hw.ncoresperchip", As: form.CoresPerChip},
	{Label: "HW Threading Enabled", Also: []string{"HW Threading Enabled?"}, Raw: "config.hw.hwThreads", Key: "threading", As: form.Note},
	{Label: "Procs avail to Java", Raw: "config.sw.procsAvailtoJava", Key: "processors", Set: func(p *reader, v form.Value) { p.r.Processors = v.Count() }},
	{Label: "Memory (MB)", Raw: "config.hw.memory", As: form.MemoryMB},
	{Label: "Memory Details", Raw: "config.hw.memory_description", As: form.DIMMs},
	{Label: "L1 Cache", Also: []string{"Primary cache"}, Raw: "config.hw.primaryCache", As: form.CacheL1},
	{Label: "L2 Cache", Also: []string{"Secondary cache"}, Raw: "config.hw.secondaryCache", As: form.CacheL2},
	{Label: "Other Cache", Raw: "config.hw.otherCache", As: form.OtherCache},
	{Label: "Filesystem", Raw: "config.hw.fileSystem", As: form.FileSystem},
	{Label: "Disks", Raw: "config.hw.disk", As: form.Disks},
	{Label: "Other H/W", Also: []string{"Other hardware"}, Raw: "config.hw.other", Key: "other_hardware"},
}

var softwareFields = fields{
	{Label: "Vendor", Also: []string{"Software Vendor"}, Raw: "config.sw.vendor", As: form.JVMVendor},
	{Label: "Vendor URL", Raw: "config.sw.vendor.url", Key: "jvm_vendor_url"},
	{Label: "JVM Version", Raw: "config.sw.JVM", As: form.JVMVersion},
	{Label: "Command Line", Also: []string{"JVM Command Line"}, Raw: "config.sw.command_line", As: form.JVMArgs},
	{Label: "Initial Heap Mem (MB)", Also: []string{"JVM Initial Heap Memory (MB)"}, Raw: "config.sw.JVMheapInitial", Key: "heap_initial"},
	{Label: "Max Heap Mem (MB)", Also: []string{"JVM Maximum Heap Memory (MB)"}, Raw: "config.sw.JVMheapMax", Key: "heap_max"},
	{Label: "JVM addressing bits", Also: []string{"JVM Address bits"}, Raw: "config.sw.JVMbitness", Key: "address_bits"},
	{Label: "JVM Instances", Raw: "input.jvm_instances", Key: "jvm_count", Set: func(p *reader, v form.Value) { p.r.JVMs = v.Count() }},
	{Label: "JVM CLASSPATH", Key: "classpath"},
	{Label: "JVM BOOTCLASSPATH", Key: "boot_classpath"},
	{Label: "OS Version", Raw: "config.sw.OS", As: form.OS},
	{Label: "Other S/W", Also: []string{"Other software"}, Raw: "config.sw.other", As: form.OtherSoftware},
	{Raw: "config.sw.aot", Key: "aot", Set: addNotes},
	{Raw: "config.sw.tuning", Key: "notes", Set: addNotes},
	{Raw: "config.sw.notes", Key: "notes", Set: addNotes},
}

var testFields = fields{
	{Label: "Tested by", Raw: "config.test.testedBy", As: form.TestedBy},
	{Label: "SPEC License", Also: []string{"SPEC license #"}, Raw: "config.test.specLicense", As: form.License},
	{Label: "Test Location", Raw: "config.test.location", As: form.Location},
	{Label: "Test Date", Raw: "config.test.date", As: form.TestDate},
	{Label: "H/w available", Raw: "config.hw.available", As: form.HardwareDate},
	{Label: "JVM available", Raw: "config.sw.JVMavailable", Key: "dates.jvm", As: form.SoftwareDate},
	{Label: "OS available", Raw: "config.sw.OSavailable", Key: "dates.os", As: form.SoftwareDate},
	{Label: "Other s/w available", Raw: "config.sw.otherAvailable", Key: "dates.other_software", As: form.SoftwareDate},
}

var version = regexp.MustCompile(`SPECjbb2005 (\d+\.\d+)`)

func setVersion(p *reader, v form.Value) {
	if found := version.FindStringSubmatch(v.Text()); found != nil {
		p.r.Benchmark.Version = found[1]
	}
}

// samples are the three parts of the fictional description that the kit ships. The marks are
// values that no real one has. Where one is left, a value such as "1" chip or "4096" MB that
// equals the sample's is not the tester's either.
var samples = [...]struct {
	marks  []string
	values map[string]string // by key
}{
	{[]string{"Neptune Ocean", "TurboBlaster", "punch cards", "4KBI+4KBD"}, map[string]string{
		"sut.vendor": "Neptune Ocean King Systems", "sut.model": "TurboBlaster 2", "sut.cpu": "ARM", "sut.clock": "300",
		"sut.chips": "1", "sut.cores": "2", "sut.cores_per_chip": "2", "sut.threading": "No",
		"sut.memory": "4096", "sut.dimms": "punch cards", "sut.caches.l1": "4KBI+4KBD", "sut.caches.l2": "64KB(I+D) off chip",
		"sut.file_system": "UFS", "sut.disks": "1 x 4GB SCSI (classes) 1 x 12GB SCSI (OS)",
	}},
	{[]string{"Phobos", "Phobic", "-propfile Test1", "Neptune JIT"}, map[string]string{
		"sut.jvm_vendor": "Phobos Ltd", "sut.jvm_version": "Phobic Java 1.5.0",
		"sut.jvm_args": "java -ms256m -mx1024m -spec.jbb.JBBmain -propfile Test1",
		"sut.os":       "Phobos DOS V33.333 patch-level 78", "sut.other_software": "Neptune JIT Accelerator 2.3b6",
	}},
	{[]string{"Neptune Corp"}, map[string]string{
		"test.tested_by": "Neptune Corp.", "test.license": "50", "test.location": "Santa Monica, CA",
		"dates.hardware": "Jan-2000", "dates.jvm": "Jan-2000", "dates.os": "May-2000", "dates.other_software": "Feb-2000",
	}},
}

var sampleNotes = []string{
	"precompiled code for", "Deliverytransaction.process", "TransactionManager.go", "loaded at startup",
	"Operating system tunings", "bufcache=1024", "maxthreads_per_user=65536", `"Notes here"`,
}

// stated returns a value, unless it is the sample's.
func (p *reader) stated(v form.Value) string {
	for _, sample := range samples {
		if text := v.Text(); text == "" || sample.values[v.Key] != text {
			continue
		}
		if slices.ContainsFunc(sample.marks, func(mark string) bool { return strings.Contains(p.Text, mark) }) {
			if !p.sample {
				p.Diagnose(sampleKey, v.Cell.Span, "the kit's sample description is no machine, and is not typed")
			}
			p.sample = true
			return ""
		}
	}
	return v.Text()
}

var lineTag = regexp.MustCompile(`(?i)</?(p|br|ul|ol|li)\s*/?>`)

// addNotes reads free text. Testers write it in HTML, which only the page renders.
func addNotes(p *reader, v form.Value) {
	text := v.Cell
	v.Cell, v.Label = form.Cell{}, "Notes" // the text report runs tuning and notes together
	for line := range text.Lines {
		for _, piece := range lineTag.Split(line.Text, -1) {
			if line.Text = strings.Join(strings.Fields(html.UnescapeString(piece)), " "); !slices.Contains(sampleNotes, line.Text) {
				v.Cell.Add(line)
			}
		}
	}
	p.machine.JVM.Bindings = append(p.machine.JVM.Bindings, v.Tune(&p.machine.System, "")...)
}
