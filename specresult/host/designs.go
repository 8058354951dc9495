package host

import "strconv"

// The numbers here are those by which Linux and lscpu tell processors apart.
// The names are spelt as in [hw.CPU.Microarchitecture].

var x86Vendors = map[string]string{"GenuineIntel": "Intel", "AuthenticAMD": "AMD", "HygonGenuine": "Hygon"}

// x86Design returns the microarchitecture, or "" where the numbers do not settle it.
func x86Design(vendor string, family, model, stepping int64) string {
	if vendor == "AMD" {
		for _, d := range amdDesigns {
			if d.family == family && d.first <= model && model <= d.last {
				return d.name
			}
		}
	}
	if vendor != "Intel" {
		return ""
	}
	const skylakeServer = 0x55 // three generations share it
	switch {
	case family == 15:
		return "NetBurst"
	case family == 19 && model == 1:
		return "Diamond Rapids"
	case family != 6:
		return ""
	case model != skylakeServer:
		return intelDesigns[model]
	case stepping >= 10:
		return "Cooper Lake"
	case stepping >= 5:
		return "Cascade Lake"
	}
	return "Skylake"
}

const kabyLake = "Kaby Lake"

// intelDesigns has the models of family 6. Kaby Lake stands for its successors too, which share its models.
var intelDesigns = map[int64]string{
	0x0f: "Core", 0x16: "Core",
	0x17: "Penryn", 0x1d: "Penryn",
	0x1a: "Nehalem", 0x1e: "Nehalem", 0x1f: "Nehalem", 0x2e: "Nehalem",
	0x25: "Westmere", 0x2c: "Westmere", 0x2f: "Westmere",
	0x2a: "Sandy Bridge", 0x2d: "Sandy Bridge",
	0x3a: "Ivy Bridge", 0x3e: "Ivy Bridge",
	0x3c: "Haswell", 0x3f: "Haswell", 0x45: "Haswell", 0x46: "Haswell",
	0x3d: "Broadwell", 0x47: "Broadwell", 0x4f: "Broadwell", 0x56: "Broadwell",
	0x4e: "Skylake", 0x5e: "Skylake",
	0x8e: kabyLake, 0x9e: kabyLake,
	0x66: "Cannon Lake",
	0xa5: "Comet Lake", 0xa6: "Comet Lake",
	0x6a: "Ice Lake", 0x6c: "Ice Lake", 0x7d: "Ice Lake", 0x7e: "Ice Lake",
	0x8c: "Tiger Lake", 0x8d: "Tiger Lake",
	0xa7: "Rocket Lake",
	0x97: "Alder Lake", 0x9a: "Alder Lake", 0xbe: "Alder Lake N",
	0xb7: "Raptor Lake", 0xba: "Raptor Lake", 0xbf: "Raptor Lake",
	0xaa: "Meteor Lake", 0xac: "Meteor Lake",
	0xb5: "Arrow Lake", 0xc5: "Arrow Lake", 0xc6: "Arrow Lake",
	0xbd: "Lunar Lake",
	0xcc: "Panther Lake",
	0xd7: "Bartlett Lake",
	0x4d: "Silvermont", 0x5f: "Goldmont", 0x86: "Tremont", 0xb6: "Grand Ridge",
	0x8f: "Sapphire Rapids",
	0xcf: "Emerald Rapids",
	0xad: "Granite Rapids", 0xae: "Granite Rapids",
	0xaf: "Sierra Forest",
	0xdd: "Clearwater Forest",
	0x57: "Knights Landing",
	0x85: "Knights Mill",
}

// amdDesigns has ranges of models. The first match wins.
var amdDesigns = []struct {
	family, first, last int64
	name                string
}{
	{0x0f, 0x00, 0xff, "K8"},
	{0x10, 0x00, 0xff, "K10"},
	{0x15, 0x00, 0x01, "Bulldozer"},
	{0x15, 0x02, 0x1f, "Piledriver"},
	{0x15, 0x30, 0x3f, "Steamroller"},
	{0x15, 0x60, 0x7f, "Excavator"},
	{0x16, 0x00, 0x0f, "Jaguar"},
	{0x17, 0x08, 0x08, "Zen+"},
	{0x17, 0x18, 0x18, "Zen+"},
	{0x17, 0x00, 0x2f, "Zen"},
	{0x17, 0x50, 0x5f, "Zen"},
	{0x17, 0x30, 0xaf, "Zen 2"},
	{0x19, 0x10, 0x1f, "Zen 4"},
	{0x19, 0x00, 0x5f, "Zen 3"},
	{0x19, 0x60, 0x9f, "Zen 4"},
	{0x19, 0xa0, 0xaf, "Zen 4c"},
	{0x1a, 0x10, 0x1f, "Zen 5c"},
	{0x1a, 0x50, 0x5f, "Zen 6"},
	{0x1a, 0x00, 0x7f, "Zen 5"},
	{0x1a, 0x80, 0xaf, "Zen 6"},
	{0x1a, 0xd0, 0xd7, "Zen 5"},
	{0x1a, 0xc0, 0xef, "Zen 6"},
}

// An armCore is a design of core. What is not known of it is empty.
type armCore struct{ vendor, name string }

func findArmCore(implementer, part string) armCore {
	i, _ := strconv.ParseInt(implementer, 0, 32) // 0 is in no table
	p, _ := strconv.ParseInt(part, 0, 32)
	return armCore{armImplementers[i].vendor, armImplementers[i].parts[p]}
}

var armImplementers = map[int64]struct {
	vendor string
	parts  map[int64]string
}{
	0x41: {"Arm", map[int64]string{
		0xc05: "Cortex-A5", 0xc07: "Cortex-A7", 0xc08: "Cortex-A8", 0xc09: "Cortex-A9", 0xc0e: "Cortex-A17",
		0xc0f: "Cortex-A15", 0xd03: "Cortex-A53", 0xd04: "Cortex-A35", 0xd05: "Cortex-A55", 0xd07: "Cortex-A57",
		0xd08: "Cortex-A72", 0xd09: "Cortex-A73", 0xd0a: "Cortex-A75", 0xd0b: "Cortex-A76", 0xd0d: "Cortex-A77",
		0xd41: "Cortex-A78", 0xd42: "Cortex-A78AE", 0xd4b: "Cortex-A78C",
		0xd46: "Cortex-A510", 0xd80: "Cortex-A520",
		0xd47: "Cortex-A710", 0xd4d: "Cortex-A715", 0xd81: "Cortex-A720", 0xd87: "Cortex-A725",
		0xd44: "Cortex-X1", 0xd48: "Cortex-X2", 0xd4e: "Cortex-X3", 0xd82: "Cortex-X4", 0xd85: "Cortex-X925",
		0xd0c: "Neoverse N1", 0xd49: "Neoverse N2", 0xd8e: "Neoverse N3", 0xd4a: "Neoverse E1",
		0xd40: "Neoverse V1", 0xd4f: "Neoverse V2", 0xd84: "Neoverse V3", 0xd83: "Neoverse V3AE",
	}},
	0x42: {"Broadcom", map[int64]string{0x516: "ThunderX2"}},
	0x43: {"Cavium", map[int64]string{0x0a1: "ThunderX", 0x0af: "ThunderX2"}},
	0x46: {"Fujitsu", map[int64]string{0x001: "A64FX", 0x003: "MONAKA"}},
	0x48: {"HiSilicon", map[int64]string{
		0xd01: "Kunpeng 920", 0xd02: "Kunpeng 920", 0xd03: "Kunpeng 920", 0xd22: "Kunpeng 920", 0xd06: "Kunpeng 950",
	}},
	0x4e: {"NVIDIA", map[int64]string{0x004: "Carmel", 0x010: "Olympus"}},
	0x50: {"APM", map[int64]string{0x000: "X-Gene"}},
	0x51: {"Qualcomm", map[int64]string{0x001: "Oryon", 0xc00: "Falkor"}},
	0x61: {"Apple", map[int64]string{
		0x022: "Icestorm-M1", 0x023: "Firestorm-M1", 0x024: "Icestorm-M1-Pro", 0x025: "Firestorm-M1-Pro",
		0x028: "Icestorm-M1-Max", 0x029: "Firestorm-M1-Max", 0x032: "Blizzard-M2", 0x033: "Avalanche-M2",
		0x034: "Blizzard-M2-Pro", 0x035: "Avalanche-M2-Pro", 0x038: "Blizzard-M2-Max", 0x039: "Avalanche-M2-Max",
	}},
	0x6d: {"Microsoft", map[int64]string{0xd49: "Cobalt 100"}},
	0x70: {"Phytium", map[int64]string{
		0x303: "FTC310", 0x660: "FTC660", 0x661: "FTC661", 0x662: "FTC662", 0x663: "FTC663", 0x664: "FTC664", 0x862: "FTC862",
	}},
	0xc0: {"Ampere", map[int64]string{0xac3: "AmpereOne", 0xac4: "AmpereOne"}},
}

// powerDesigns goes by the upper half of the processor version register.
var powerDesigns = map[string]string{
	"003e": "POWER6", "003f": "POWER7", "004a": "POWER7", "004b": "POWER8", "004c": "POWER8", "004d": "POWER8",
	"004e": "POWER9", "0080": "POWER10", "0082": "POWER11",
}

// s390Designs goes by the machine type.
var s390Designs = map[string]string{
	"2097": "z10", "2098": "z10", "2817": "z196", "2818": "z114", "2827": "zEC12", "2828": "zBC12",
	"2964": "z13", "2965": "z13", "3906": "z14", "3907": "z14", "8561": "z15", "8562": "z15",
	"3931": "z16", "3932": "z16", "9175": "z17", "9176": "z17",
}
