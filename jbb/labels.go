package jbb

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

type value = form.Value

var testFields = form.Fields[*Result]{
	{Label: "Tested by", Raw: "test.testedBy", As: form.TestedBy},
	{Label: "Test Sponsor", Raw: "test.testSponsor", As: form.Sponsor},
	{Label: "Test location", Raw: "test.location", As: form.Location},
	{Label: "Test date", Raw: "test.date", As: form.TestDate},
	{Label: "SPEC license #", Raw: "test.specLicense", As: form.License},
	{Label: "Hardware Availability", Raw: "test.hwAvailability", As: form.HardwareDate},
	{Label: "Software Availability", Raw: "test.swAvailability", As: form.SoftwareDate},
	{Label: "Publication", Raw: "spec.publication.date", As: form.Published},
}

var overallFields = form.Fields[*Result]{
	{Label: "Vendor", Raw: "vendor", Key: "overall.vendor", Set: func(r *Result, v value) { r.Overall.Vendor = v.Text() }},
	{Label: "Vendor URL", Raw: "vendor.url", Key: "overall.vendor_url"},
	{Label: "System Source", Raw: "systemSource", Key: "overall.supplier", Set: func(r *Result, v value) { r.Overall.Supplier = v.Text() }},
	{Label: "System Designation", Raw: "systemDesignation", Key: "overall.designation", Set: func(r *Result, v value) { r.Overall.Designation = v.Text() }},
	{Label: "Total Systems", Raw: "totalSystems", Key: "overall.system_count", Set: func(r *Result, v value) { r.Overall.SystemCount = v.Count() }},
	{Label: "All SUT Systems Identical", Raw: "allSUTSystemsIdentical", Key: "overall.systems_identical"},
	{Label: "Total Nodes", Raw: "totalNodes", Key: "totals.nodes", Set: func(r *Result, v value) { r.Totals.Nodes = v.Count() }},
	{Label: "All Nodes Identical", Raw: "allNodesIndentical", Key: "overall.nodes_identical"},
	{Label: "Nodes Per System", Raw: "nodesPerSystem", Key: "overall.nodes_per_system", Set: func(r *Result, v value) { r.Overall.NodesPerSystem = v.Count() }},
	{Label: "Total Chips", Raw: "totalChips", Key: "totals.chips", Set: func(r *Result, v value) { r.Totals.Chips = v.Count() }},
	{Label: "Total Cores", Raw: "totalCores", Key: "totals.cores", Set: func(r *Result, v value) { r.Totals.Cores = v.Count() }},
	{Label: "Total Threads", Raw: "totalThreads", Key: "totals.threads", Set: func(r *Result, v value) { r.Totals.Threads = v.Count() }},
	{Label: "Total Memory Amount (GB)", Raw: "totalMemoryInGB", Key: "totals.memory", Set: func(r *Result, v value) { r.Totals.Memory = v.Memory(hw.GiB) }},
	{Label: "Total OS Images", Raw: "totalOSImages", Key: "overall.os_images", Set: func(r *Result, v value) { r.Overall.OSImages = v.Count() }},
	{Label: "SW Environment", Raw: "swEnvironment", Key: "overall.environment", Set: func(r *Result, v value) { r.Overall.Environment = v.Text() }},
}

var notesField = form.Field[*block]{Label: "Notes", Raw: "notes", Free: true, Set: tune("")}

var hardwareFields = form.Fields[*block]{
	{Label: "Name", Raw: "name"},
	{Label: "Vendor", Raw: "vendor", As: form.Vendor},
	{Label: "Vendor URL", Raw: "vendor.url"},
	{Label: "Available", Raw: "available", Set: func(b *block, v value) { b.host.Available = v.Date() }},
	{Label: "Model", Raw: "model", As: form.Model},
	{Label: "Form Factor", Raw: "formFactor", As: form.FormFactor},
	{Label: "CPU Name", Raw: "cpuName", As: form.CPU},
	{Label: "CPU Characteristics", Raw: "cpuCharacteristics", As: form.CPUDetails},
	{Label: "Number of Systems", Raw: "nSystems", As: form.Count},
	{Label: "Nodes Per System", Raw: "nodesPerSystem", Key: "nodes", Set: func(b *block, v value) { b.host.Nodes = v.Count() }},
	{Label: "Chips Per System", Raw: "chipsPerSystem", As: form.Chips},
	{Label: "Cores Per System", Raw: "coresPerSystem", As: form.Cores},
	{Label: "Cores Per Chip", Raw: "coresPerChip", As: form.CoresPerChip},
	{Label: "Threads Per System", Raw: "threadsPerSystem", As: form.Threads},
	{Label: "Threads Per Core", Raw: "threadsPerCore", As: form.ThreadsPerCore},
	{Label: "Version", Raw: "version", Key: "firmware", Set: func(b *block, v value) { b.Product(specresult.SoftwareFirmware).Version = v.Text() }},
	{Label: "CPU Frequency (MHz)", Raw: "cpuFrequency", As: form.ClockMHz},
	{Label: "Primary Cache", Raw: "primaryCache", As: form.CacheL1},
	{Label: "Secondary Cache", Raw: "secondaryCache", As: form.CacheL2},
	{Label: "Tertiary Cache", Raw: "tertiaryCache", As: form.CacheL3},
	{Label: "Other Cache", Raw: "otherCache", As: form.OtherCache},
	{Label: "Disk", Raw: "disk", As: form.Disks},
	{Label: "File System", Raw: "file_system", As: form.FileSystem},
	{Label: "Memory Amount (GB)", Raw: "memoryInGB", As: form.MemoryGB},
	{Label: "# and size of DIMM(s)", Raw: "memoryDIMMS", As: form.DIMMs},
	{Label: "Memory Details", Raw: "memoryDetails", As: form.MemoryDetails},
	{Label: "# and type of Network Interface Cards (NICs)", Raw: "networkInterface", As: form.NICs},
	{Label: "Power Supply Quantity and Rating (W)", Raw: "psuInstalled", As: form.PowerSupplies},
	{Label: "Other Hardware", Raw: "other"},
	{Label: "Cabinet/Housing/Enclosure", Raw: "sharedEnclosure", Key: "enclosure"},
	{Label: "Shared Description", Raw: "sharedDescription"},
	{Label: "Shared Comment", Raw: "sharedComment"},
	notesField,
}

var productFields = form.Fields[*block]{
	{Label: "Name", Raw: "name", Set: func(b *block, v value) { b.product.Name = v.Text() }},
	{Label: "Vendor", Raw: "vendor", Set: func(b *block, v value) { b.product.Vendor = v.Text() }},
	{Label: "Vendor URL", Raw: "vendor.url"},
	{Label: "Version", Raw: "version", Set: func(b *block, v value) { b.product.Version = v.Text() }},
	{Label: "Available", Raw: "available", Set: func(b *block, v value) { b.product.Available = v.Date() }},
	{Label: "Bitness", Raw: "bitness"},
	notesField,
}

var configFields = form.Fields[*block]{
	{Label: "OS Images", Raw: "osImages", Set: (*block).setParts},
	{Label: "Hardware Description", Raw: "hw_product", Key: "hardware", Set: (*block).setBase},
	{Label: "Number of Systems", Raw: "nSystems", As: form.Count},
	{Label: "SW Environment", Raw: "swEnvironment", Key: "environment", Set: func(b *block, v value) { b.host.Environment = v.Text() }},
	{Label: "Tuning", Raw: "tuning", Free: true, Set: tune(tuning.LayerFirmware)},
	notesField,
}

var imageFields = form.Fields[*block]{
	{Label: "JVM Instances", Raw: "jvmInstances", Set: (*block).setParts},
	{Label: "OS Image Description", Raw: "os_product", Key: "os", Set: (*block).setBase},
	{Label: "Tuning", Raw: "tuning", Free: true, Set: tune(tuning.LayerOS)},
	notesField,
}

var instanceFields = form.Fields[*block]{
	{Label: "Parts of Benchmark", Raw: "agents", Key: "role", Set: func(b *block, v value) { b.jvm.Role = jvmRole(v.Text()) }},
	{Label: "JVM Instance Description", Raw: "jvm_product", Key: "jvm", Set: (*block).setBase},
	{Label: "Command Line", Raw: "cmdline", Key: "args", Set: func(b *block, v value) { b.jvm.Args = v.CommandLine() }},
	{Label: "Tuning", Raw: "tuning", Free: true, Set: tune("")},
	notesField,
}

func tune(layer tuning.Layer) func(*block, value) {
	return func(b *block, v value) { b.jvm.Bindings = append(b.jvm.Bindings, v.Tune(&b.System, layer)...) }
}

func (b *block) setBase(v value) { b.base = reference{label: v.Text(), at: v.Cell.Span} }

// setParts reads a list such as "jvm_Ctr_1(1), jvm_TxInjector_1(16)".
func (b *block) setParts(v value) {
	b.parts = nil
	for item := range strings.FieldsFuncSeq(v.Text(), func(r rune) bool { return r == ',' || r == ';' || r == ')' }) {
		label, count, _ := strings.Cut(item, "(")
		if label = strings.TrimSpace(label); label != "" && v.Reader.WithinItems(v.Cell.Span, len(b.parts)+1, "labels in a list") {
			printed := v.Cell.Span
			printed.Text = count
			b.parts = append(b.parts, reference{label, v.Reader.Value(v.Key, printed).Count(), v.Cell.Span})
		}
	}
}

// jvmRole names the parts that a JVM plays. One that plays all three is composite.
func jvmRole(agents string) specresult.JVMRole {
	printed := specresult.JVMRole(strings.ToLower(agents))
	switch parts := partsOf(printed); {
	case len(parts) == 3 || slices.Contains(parts, RoleComposite):
		return RoleComposite
	case len(parts) == 2:
		return parts[0] + ", " + parts[1]
	case len(parts) == 1:
		return parts[0]
	}
	return printed
}

// partsOf returns the parts of the benchmark that a role names. A time server has none.
func partsOf(role specresult.JVMRole) []specresult.JVMRole {
	all := []specresult.JVMRole{RoleComposite, RoleController, RoleInjector, RoleBackend}
	return slices.DeleteFunc(all, func(part specresult.JVMRole) bool { return !strings.Contains(string(role), string(part)) })
}
