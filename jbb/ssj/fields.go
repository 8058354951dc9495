package ssj

import (
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

type (
	value  = form.Value
	fields = form.Fields[*reader]
)

var setFields = fields{
	{Label: "Set Identifier", Key: "id", Set: func(r *reader, v value) { r.set().ID = v.Text() }},
	{Label: "Set Description", Key: "description", Set: func(r *reader, v value) { r.set().Description = v.Text() }},
	{Label: "# of Identical Nodes", As: form.Count},
	{Label: "Comment", Key: "comment", As: form.Note},
}

var hardwareFields = fields{
	{Label: "Hardware Vendor", As: form.Vendor},
	{Label: "Model", As: form.Model},
	{Label: "Form Factor", As: form.FormFactor},
	{Label: "CPU Name", As: form.CPU},
	{Label: "CPU Characteristics", As: form.CPUDetails},
	{Label: "CPU Frequency (MHz)", As: form.ClockMHz},
	{Label: "CPU(s) Enabled", As: form.Counts},
	{Label: "Hardware Threads", Key: "threads", Set: setThreads},
	{Label: "CPU(s) Orderable", Key: "orderable"},
	{Label: "Primary Cache", Key: "caches", As: form.CacheL1},
	{Label: "Secondary Cache", Key: "caches", As: form.CacheL2},
	{Label: "Tertiary Cache", Key: "caches", As: form.CacheL3},
	{Label: "Other Cache", Key: "caches", As: form.OtherCache},
	{Label: "Memory Amount (GB)", As: form.MemoryGB},
	{Label: "# and size of DIMM", Also: []string{"# and size of DIMM(s)"}, As: form.DIMMs},
	{Label: "Memory Details", As: form.MemoryDetails},
	{Label: "Power Supply Quantity and Rating (W)", As: form.PowerSupplies},
	{Label: "Power Supply Details", Key: "power_supply_details"},
	{Label: "Disk Drive", As: form.Disks},
	{Label: "Disk Controller", Key: "disk_controller"},
	{Label: "# and type of Network Interface Cards (NICs) Installed", As: form.NICs},
	{Label: "NICs Enabled in Firmware / OS / Connected", Key: "nics_enabled", Set: setPorts},
	{Label: "Network Speed (Mbit)", Key: "network_speed", Set: func(r *reader, v value) { r.set().Network.Speed = v.BitRate(hw.Mbps) }},
	{Label: "Keyboard", Key: "keyboard"},
	{Label: "Mouse", Key: "mouse"},
	{Label: "Monitor", Key: "monitor"},
	{Label: "Optical Drives", Key: "optical_drives"},
	{Label: "Other Hardware", Key: "other_hardware", As: form.Note},
}

var softwareFields = fields{
	{Label: "Power Management", Key: "power_management", Set: func(r *reader, v value) { r.set().PowerManagement = v.Text() }},
	{Label: "Operating System (OS)", As: form.OS},
	{Label: "OS Version", As: form.OSVersion},
	{Label: "Filesystem", Key: "filesystem", As: form.FileSystem},
	{Label: "JVM Vendor", As: form.JVMVendor},
	{Label: "JVM Version", As: form.JVMVersion},
	{Label: "JVM Command-line Options", As: form.JVMArgs},
	{Label: "JVM Affinity", Key: "jvm_affinity", Set: func(r *reader, v value) {
		r.set().Affinity, r.Open.JVM.Bindings = v.Text(), v.Bindings()
	}},
	{Label: "JVM Instances", As: form.JVMCount},
	{Label: "JVM Initial Heap (MB)", Key: "initial_heap", Set: func(r *reader, v value) { r.set().InitialHeap = v.Memory(hw.MiB) }},
	{Label: "JVM Maximum Heap (MB)", Key: "max_heap", Set: func(r *reader, v value) { r.set().MaxHeap = v.Memory(hw.MiB) }},
	{Label: "JVM Address Bits", Key: "address_bits", Set: func(r *reader, v value) { r.set().AddressBits = v.Count() }},
	{Label: "Boot Firmware Version", Key: "boot_firmware", Set: versionOf(specresult.SoftwareFirmware, "Boot firmware")},
	{Label: "Management Firmware Version", Key: "management_firmware", Set: versionOf(specresult.SoftwareFirmware, "Management firmware")},
	{Label: "Workload Version", Key: "workload", Set: setWorkload},
	{Label: "Director Location", Key: "director", Set: func(r *reader, v value) { r.set().Director = v.Text() }},
	{Label: "Other Software", As: form.OtherSoftware},
}

var controllerHardwareFields = fields{
	{Label: "Hardware Vendor", As: form.Vendor},
	{Label: "Model", As: form.Model},
	{Label: "CPU Description", As: form.CPU},
	{Label: "Memory amount (GB)", As: form.MemoryGB},
}

var controllerSoftwareFields = fields{
	{Label: "Operating System (OS)", As: form.OS},
	{Label: "JVM Vendor", As: form.JVMVendor},
	{Label: "JVM Version", As: form.JVMVersion},
	{Label: "CCS Version", Key: "ccs_version", Set: versionOf(specresult.SoftwareOther, "CCS")},
}

var sharedFields = fields{
	{Label: "Enclosure", Also: []string{"Cabinet/Housing/Enclosure"}, Key: "enclosure", Set: setEnclosure},
	{Label: "Form Factor", Key: "form_factor", Set: func(r *reader, v value) { r.result.Shared.FormFactor = v.Text() }},
	{Label: "Power Supply Quantity and Rating (W)", Key: "power_supplies", Set: func(r *reader, v value) {
		r.result.Shared.PowerSupplies = append(r.result.Shared.PowerSupplies, v.PowerSupplies()...)
	}},
	{Label: "Power Supply Details", Key: "power_supply_details"},
	{Label: "Network Switch", Key: "network_switch", Set: func(r *reader, v value) { r.result.Shared.NetworkSwitch = v.Text() }},
	{Label: "Network Switch Details", Key: "network_switch_details"},
	{Label: "KVM Switch", Key: "kvm_switch", Set: func(r *reader, v value) { r.result.Shared.KVMSwitch = v.Text() }},
	{Label: "KVM Switch Details", Key: "kvm_switch_details"},
	{Label: "Other Hardware", Key: "other_hardware"},
	{Label: "Comment", Key: "comment"},
}

var deviceFields = form.Fields[*Device]{
	{Label: "Hardware Vendor", Key: "vendor", Set: func(d *Device, v value) { d.Vendor = v.Text() }},
	{Label: "Model", Key: "model", Set: func(d *Device, v value) { d.Model = v.Text() }},
	{Label: "Serial Number", Key: "serial_number", Set: func(d *Device, v value) { d.SerialNumber = v.Text() }},
	{Label: "Driver Version", Key: "driver_version"},
	{Label: "Connectivity", Key: "connectivity"},
	{Label: "Input Connection", Key: "input_connection"},
	{Label: "Metrology Institute", Also: []string{"Calibration Institute"}, Key: "institute"},
	{Label: "Accredited by", Key: "accredited_by"},
	{Label: "Calibration Label", Key: "calibration_label"},
	{Label: "Date of Calibration", Key: "calibrated", Set: func(d *Device, v value) { d.Calibrated = v.Date() }},
	{Label: "PTDaemon Host System", Key: "daemon_host"},
	{Label: "PTDaemon Host OS", Key: "daemon_os"},
	{Label: "PTDaemon Version", Key: "daemon_version"},
	{Label: "Setup Description", Key: "setup", Set: func(d *Device, v value) { d.Setup = v.Text() }},
}

func setEnclosure(r *reader, v value) { r.result.Shared.Enclosure = v.Text() }

// versionOf adds software of which a field gives only the version.
func versionOf(kind specresult.SoftwareKind, name string) func(*reader, value) {
	return func(r *reader, v value) {
		if version := v.Text(); version != "" {
			r.Open.Software = append(r.Open.Software, specresult.Software{Kind: kind, Name: name, Version: version})
		}
	}
}

// setWorkload takes the benchmark's version from the first set.
func setWorkload(r *reader, v value) {
	if len(r.result.Sets) == 1 {
		r.result.Benchmark.Version = strings.TrimSpace(strings.TrimPrefix(v.Text(), "SSJ"))
	}
}

// setThreads reads "16 (2 / core)".
func setThreads(r *reader, v value) {
	total, each, _ := strings.Cut(v.Text(), "(")
	each, _, _ = strings.Cut(each, "/")
	m := &r.Open.Hardware
	if m.Threads, m.ThreadsPerCore = count(total), count(each); m.Threads == 0 && v.Text() != "" {
		v.Untyped("a count of threads")
	}
}

// setPorts reads "4/2/1".
func setPorts(r *reader, v value) {
	switch counts := strings.SplitN(v.Text(), "/", 4); {
	case len(counts) == 3:
		network := &r.set().Network
		network.EnabledInFirmware, network.EnabledInOS, network.Connected = count(counts[0]), count(counts[1]), count(counts[2])
	case counts[0] != "":
		v.Untyped("three counts")
	}
}

// count returns the count that s spells, or 0.
func count(s string) int {
	n, err := strconv.ParseUint(strings.ReplaceAll(strings.TrimSpace(s), ",", ""), 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}
