package web

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult/form"
)

type (
	value  = form.Value
	fields = form.Fields[*reader]
)

const scoreKey = "metrics." + Connections

var bannerFields = slices.Concat(sponsorFields, fields{
	// "SPECweb99 = N", or the ASCII banner's "N SPECweb99".
	{Label: benchmarkName, As: form.Score, Pattern: regexp.MustCompile(
		`\bSPECweb99(?:_SSL)?\s*=\s*([^\s|]+)|(?:^|[\s|])(\d[^\s|]*|NC|CD|N/?A|--?)\s+SPECweb99(?:_SSL)?[\s|]*$`)},
	{Key: "variant", Pattern: regexp.MustCompile(`(?i)SPECweb99_(SSL)`), Set: func(p *reader, _ value) {
		p.r.Benchmark.Variant, p.IDPrefix = ssl, "web99ssl"
	}},
})

var availabilityFields = fields{
	{Label: "All Hardware", Key: "hardware", Set: func(p *reader, v value) { p.r.Availability.Hardware = v.Date() }},
	{Label: "HTTP Software", Key: "http_software", Set: func(p *reader, v value) { p.r.Availability.HTTPSoftware = v.Date() }},
	{Label: "Operating System", Key: "os", Set: func(p *reader, v value) { p.r.Availability.OS = v.Date() }},
	{Label: "Supplemental System", Key: "supplemental", Set: func(p *reader, v value) { p.r.Availability.Supplemental = v.Date() }},
}

// machineFields are those that the server and the clients share.
var machineFields = fields{
	{Label: "Vendor", As: form.Vendor},
	{Label: "Processor", As: form.CPU},
	{Label: "# Processors", Also: []string{"# of Processors"}, Key: "cores", Set: setProcessors},
	{Label: "Memory", As: form.Memory},
}

var hardwareFields = slices.Concat(machineFields, fields{
	{Label: "Model", As: form.Model, Required: form.Always},
	{Label: "Primary Cache", As: form.CacheL1},
	{Label: "Secondary Cache", As: form.CacheL2},
	{Label: "Other Cache", As: form.OtherCache},
	{Label: "Disk Subsystem", As: form.Disks},
	{Label: "Disk Controllers", Key: "disk_controllers", As: form.Note},
	{Label: "Other Hardware", Key: "other_hardware", As: form.Note},
})

var softwareFields = fields{
	{Label: "Operating System", As: form.OS},
	{Label: "File System", As: form.FileSystem},
	{Label: "Other Software", As: form.OtherSoftware},
}

var httpFields = fields{
	{Label: "Vendor", Key: "vendor", Set: func(p *reader, v value) { p.r.HTTP.Vendor = v.Text() }},
	{Label: "HTTP Software", Key: "name", Set: func(p *reader, v value) { p.r.HTTP.Name = v.Text() }},
	{Label: "API", Key: "api", Set: func(p *reader, v value) { p.r.HTTP.API = v.Text() }},
	{Label: "Server Cache", Key: "cache", Set: func(p *reader, v value) { p.r.HTTP.Cache = v.Text() }},
	{Label: "Log Mode", Key: "log_mode", Set: func(p *reader, v value) { p.r.HTTP.LogMode = v.Text() }},
}

// sponsorFields may stand in a section of their own, or in a line under the banner.
var sponsorFields = fields{
	{Label: "Test Date", As: form.TestDate},
	{Label: "Tested By", As: form.TestedBy},
	{Label: "SPEC License", Also: []string{"SPEC License #"}, As: form.License},
}

var networkFields = fields{
	{Label: "# of Controllers", Key: "controller_count", Set: func(p *reader, v value) { p.r.Network.ControllerCount = v.Count() }},
	{Label: "Network Controllers", Key: "controllers", Set: func(p *reader, v value) { p.r.Network.Controllers = v.Text() }},
	{Label: "# of Nets", Key: "nets", Set: func(p *reader, v value) { p.r.Network.Nets = v.Count() }},
	{Label: "Type of Nets", Key: "type", Set: func(p *reader, v value) { p.r.Network.Type = v.Text() }},
	{Label: "Network Speed", Key: "speed", Set: func(p *reader, v value) { p.r.Network.Speed = v.BitRate(0) }},
	{Label: "MSL (sec)", Key: "msl", Set: func(p *reader, v value) { p.r.Network.MSL = timer(v) }},
	{Label: "Time-Wait (sec)", Key: "time_wait", Set: func(p *reader, v value) { p.r.Network.TimeWait = timer(v) }},
	{Label: "MTU", Key: "mtu", Set: func(p *reader, v value) { p.r.Network.MTU = v.Count() }},
}

var clientFields = slices.Concat(machineFields, fields{
	{Label: "# of Clients", As: form.Count},
	{Label: "Model", As: form.Model},
	{Label: "Network Controller", Key: "nics", Set: func(p *reader, v value) { p.Open.Hardware.NICs = hw.ParseNICs(v.Text()) }},
	{Label: "Operating System", As: form.OS},
	{Label: "Compiler", As: form.Compiler},
})

var configurationFields = fields{
	{Label: "Requested Connections", Key: "requested", Required: form.Always, Set: func(p *reader, v value) { p.r.Requested = v.Score() }},
	{Label: "Fileset Size (MB)", Key: "file_set", Set: func(p *reader, v value) { p.r.FileSet = v.Score() }},
}

func setProcessors(p *reader, v value) {
	machine := &p.Open.Hardware
	// Early reports give a bare number, from when a processor was a chip.
	if machine.Counts = hw.ParseCounts(v.Text()); machine.Counts == (hw.Counts{}) {
		machine.Chips = v.Count()
	}
}

// timer reads "30 (Non RFC1122)" or "30 sec".
func timer(v value) Timer {
	figure, label, _ := strings.Cut(v.Text(), "(")
	printed := v.Cell.Span
	printed.Text = figure
	if number, unit, _ := strings.Cut(figure, " "); strings.HasPrefix(unit, "s") {
		printed.Text = number
	}
	return Timer{Seconds: v.Reader.Value(v.Key, printed).Number(), NonRFC1122: strings.HasPrefix(strings.ToLower(label), "non")}
}
