package host

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/cpuset"
)

// cpuInfo is /proc/cpuinfo, whose fields differ by architecture.
type cpuInfo struct {
	// first has the first value of each field. Some architectures state theirs once for all CPUs.
	first map[string]string
	each  map[int]map[string]string
}

func parseCPUInfo(text string) cpuInfo {
	info := cpuInfo{first: fields(text), each: map[int]map[string]string{}}
	for block := range strings.SplitSeq(strings.ReplaceAll(text, "\r", ""), "\n\n") {
		values := fields(block)
		if cpu, err := strconv.ParseUint(values["processor"], 10, 16); err == nil {
			info.each[int(cpu)] = values
		}
	}
	for name := range info.first {
		number, isS390 := strings.CutPrefix(name, "processor ") // "processor 0: version = FF, ..."
		if cpu, err := strconv.ParseUint(number, 10, 16); isS390 && err == nil {
			info.each[int(cpu)] = map[string]string{"processor": info.first[name]}
		}
	}
	return info
}

func (info cpuInfo) listed() cpuset.Set { return slices.Sorted(maps.Keys(info.each)) }

func (info cpuInfo) hasFlag(flag string) bool {
	return slices.Contains(strings.Fields(info.first["flags"]), flag)
}

func (info cpuInfo) architecture() string {
	v := info.first
	switch {
	case v["vendor_id"] == "IBM/S390":
		return "s390"
	case v["vendor_id"] != "" && info.hasFlag("lm"): // long mode
		return "x86-64"
	case v["vendor_id"] != "":
		return "x86"
	case v["CPU architecture"] == "8" || v["CPU architecture"] == "AArch64":
		return "arm64"
	case v["CPU architecture"] != "":
		return "arm"
	case v["timebase"] != "":
		return "power"
	case strings.HasPrefix(v["isa"], "rv"):
		return "riscv"
	}
	return ""
}

func (info cpuInfo) cpu() hw.CPU {
	v := info.first
	switch info.architecture() {
	case "x86", "x86-64":
		return x86CPU(v)
	case "arm", "arm64":
		return info.armCPU()
	case "power":
		return powerCPU(v)
	case "s390":
		machineType := ""
		for _, each := range info.each { // they are all alike
			_, machineType, _ = strings.Cut(each["processor"], "machine = ")
		}
		return s390CPU(machineType)
	case "riscv":
		return hw.CPU{Name: cmp.Or(v["uarch"], v["model name"]), Microarchitecture: v["uarch"]}
	}
	// Itanium, LoongArch, MIPS, SPARC: a name is all that they give.
	return hw.ParseCPU(cmp.Or(v["model name"], v["Model Name"], v["cpu model"], v["cpu"]))
}

func x86CPU(v map[string]string) hw.CPU {
	c := hw.ParseCPU(v["model name"])
	c.Vendor = cmp.Or(x86Vendors[v["vendor_id"]], c.Vendor)
	// These give every processor the same made-up family and model.
	if strings.HasPrefix(c.Name, "QEMU Virtual") || strings.Contains(c.Name, "KVM processor") {
		return c
	}
	design := x86Design(c.Vendor, positive(v["cpu family"]), positive(v["model"]), positive(v["stepping"]))
	if design != kabyLake || c.Microarchitecture == "" { // a Xeon's name tells Coffee Lake from it
		c.Microarchitecture = cmp.Or(design, c.Microarchitecture)
	}
	return c
}

// armCPU names the design of the cores, since the kernel does not know the
// product. A processor with several kinds has all in its name, and no model.
func (info cpuInfo) armCPU() hw.CPU {
	var cores []armCore
	for _, cpu := range info.listed() {
		v := info.each[cpu]
		if v["CPU part"] == "" {
			v = info.first
		}
		if core := findArmCore(v["CPU implementer"], v["CPU part"]); !slices.Contains(cores, core) {
			cores = append(cores, core)
		}
	}
	if cores == nil { // an old kernel does not number its only CPU
		cores = []armCore{findArmCore(info.first["CPU implementer"], info.first["CPU part"])}
	}
	if len(cores) > 1 {
		var names []string
		for _, core := range cores {
			names = append(names, cmp.Or(core.name, "unknown"))
		}
		return hw.CPU{Name: strings.Join(names, " + ")}
	}
	c := cores[0].cpu()
	c.Name = cmp.Or(c.Name, info.first["model name"], info.first["Processor"])
	return c
}

func (core armCore) cpu() hw.CPU {
	c := hw.ParseCPU(core.name)
	c.Vendor, c.Model = cmp.Or(c.Vendor, core.vendor), cmp.Or(c.Model, core.name)
	c.Microarchitecture = cmp.Or(c.Microarchitecture, core.name)
	return c
}

var powerVersion = regexp.MustCompile(`\(pvr ([0-9a-f]{4}) `)

// powerCPU goes by the version register, since a partition may be named for an older processor.
func powerCPU(v map[string]string) hw.CPU {
	name, _, _ := strings.Cut(v["cpu"], ",") // ", altivec supported"
	name, _, _ = strings.Cut(name, " (")     // " (architected)", " (raw)"
	c := hw.ParseCPU(name)
	if m := powerVersion.FindStringSubmatch(v["revision"]); m != nil {
		c.Microarchitecture = cmp.Or(powerDesigns[m[1]], c.Microarchitecture)
	}
	return c
}

func s390CPU(machineType string) hw.CPU {
	c := hw.CPU{Vendor: "IBM", Model: s390Designs[machineType], Microarchitecture: s390Designs[machineType]}
	if machineType != "" {
		c.Name = "IBM " + cmp.Or(c.Model, "machine type "+machineType)
	}
	return c
}

// addClocks fills in what the name does not state. The "cpu MHz" of x86 is of
// no use: it is the clock of that moment.
func (f files) addClocks(c *hw.CPU, online cpuset.Set, info cpuInfo) {
	const kHz = hw.MHz / 1000
	var highest hw.Frequency
	for _, cpu := range online {
		highest = max(highest, hw.Frequency(f.number(cpuFile(cpu, "cpufreq/cpuinfo_max_freq")))*kHz)
	}
	dir := cpuFile(online[0], "cpufreq/")
	c.Clock = cmp.Or(c.Clock, hw.Frequency(f.number(dir+"base_frequency"))*kHz)
	if f.text(dir+"scaling_driver") == "acpi-cpufreq" {
		// Its top step is the nominal clock, with 1 MHz added to stand for turbo.
		top, _, _ := strings.Cut(f.text(dir+"scaling_available_frequencies"), " ")
		step := hw.Frequency(positive(top)) * kHz
		c.Clock = cmp.Or(c.Clock, step-step%(10*hw.MHz))
		if step == 0 || highest <= step {
			highest = 0 // the driver does not know how far turbo goes
		}
	}
	c.MaxClock = cmp.Or(c.MaxClock, highest)
	if highest == 0 { // POWER's and s390's, which nothing scales
		megahertz, _, _ := strings.Cut(cmp.Or(info.first["clock"], info.first["cpu MHz static"]), ".")
		c.Clock = cmp.Or(c.Clock, hw.Frequency(positive(megahertz))*hw.MHz)
	}
}
