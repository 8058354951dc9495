package hw_test

import (
	"testing"

	"github.com/disclosure/disclosure/hw"
)

func TestCPUModels(t *testing.T) {
	for _, tt := range []struct{ reason, name, vendor, family, model string }{
		{"trade marks and clock", "Intel(R) Xeon(R) Gold 6338T CPU @ 2.10GHz", "Intel", "Xeon", "Xeon Gold 6338T"},
		{"capitals and a plus", "INTEL® XEON® PLATINUM 8592+", "Intel", "Xeon", "Xeon Platinum 8592+"},
		{"a count is no model", "Intel Xeon 96 threads", "Intel", "Xeon", "Xeon"},
		{"series left out", "Intel Xeon 8490H", "Intel", "Xeon", "Xeon Platinum 8490H"},
		{"series misspelt", "Intel Xeon Platunum 8180 CPU", "Intel", "Xeon", "Xeon Platinum 8180"},
		{"family left out", "Intel Gold 6248", "Intel", "Xeon", "Xeon Gold 6248"},
		{"family left out, old style", "Intel E7- 4870", "Intel", "Xeon", "Xeon E7-4870"},
		{"glued version", "Intel Xeon E3-1265LV2", "Intel", "Xeon", "Xeon E3-1265L v2"},
		{"cpuinfo's missing hyphen", "Intel(R) Xeon(R) CPU E31230 @ 3.20GHz", "Intel", "Xeon", "Xeon E3-1230"},
		{"cpuinfo's stray 0", "Intel(R) Xeon(R) CPU E5-2690 0 @ 2.90GHz", "Intel", "Xeon", "Xeon E5-2690"},
		{"Xeon 6 is no Gold", "Intel Xeon 6 Processor 6530P", "Intel", "Xeon", "Xeon 6530P"},
		{"a kind of core is no series", "Intel Xeon 6 E-core 6780E", "Intel", "Xeon", "Xeon 6780E"},
		{"suffix after a hyphen", "Intel Xeon 6716P-B", "Intel", "Xeon", "Xeon 6716P-B"},
		{"Max", "Intel Xeon CPU Max 9480", "Intel", "Xeon", "Xeon Max 9480"},
		{"workstation", "Intel Xeon W9 3495X", "Intel", "Xeon", "Xeon w9-3495X"},
		{"entry line", "Intel Xeon E-2388G", "Intel", "Xeon", "Xeon E-2388G"},
		{"no number", "2.80GHz Intel Xeon", "Intel", "Xeon", "Xeon"},
		{"a clock is no number", "Intel Xeon 2.8 (800 MHz system bus)", "Intel", "Xeon", "Xeon"},
		{"core count after", "AMD EPYC 7702 64-Core Processor", "AMD", "EPYC", "EPYC 7702"},
		{"generation inside", "AMD EPYC 5th generation 9355P processor", "AMD", "EPYC", "EPYC 9355P"},
		{"letter inside", "AMD EPYC 7h12", "AMD", "EPYC", "EPYC 7H12"},
		{"core is not Core", "Quad-Core AMD Opteron(tm) Processor 8393SE", "AMD", "Opteron", "Opteron 8393 SE"},
		{"part number", "AMD Athlon (TM) 64 ADA3200AEP5AP", "AMD", "Athlon", "Athlon 64"},
		{"Ryzen", "AMD Ryzen 9 7950X3D 16-Core Processor", "AMD", "Ryzen", "Ryzen 9 7950X3D"},
		{"Threadripper", "AMD Ryzen Threadripper PRO 7995WX", "AMD", "Ryzen", "Ryzen Threadripper PRO 7995WX"},
		{"Core", "13th Gen Intel(R) Core(TM) i9-13900K", "Intel", "Core", "Core i9-13900K"},
		{"Core Ultra", "Intel Core Ultra 9 285K", "Intel", "Core", "Core Ultra 9 285K"},
		{"Core 2", "Intel(R) Core(TM)2 Duo CPU P8800 @ 2.66GHz", "Intel", "Core", "Core 2 Duo P8800"},
		{"bus after a slash", "3.4GHz Intel Pentium 4 / 800MHz FSB", "Intel", "Pentium", "Pentium 4"},
		{"cache is no number", "1.6 GHz Intel Itanium2 9M", "Intel", "Itanium", "Itanium 2"},
		{"optional 2", "Dual-Core Intel Itanium 2 9050", "Intel", "Itanium", "Itanium 9050"},
		{"vendor from family", "POWER7+ (TurboCore mode)", "IBM", "POWER", "POWER7+"},
		{"new spelling", "IBM Power11", "IBM", "POWER", "POWER11"},
		{"several makers", "PowerPC 604", "", "PowerPC", "PowerPC 604"},
		{"SPARC64", "SPARC64 X+", "Fujitsu", "SPARC", "SPARC64 X+"},
		{"Oracle's SPARC", "SPARC M8", "Oracle", "SPARC", "SPARC M8"},
		{"Sun's SPARC", "UltraSPARC(TM) T2 Plus", "Sun", "SPARC", "UltraSPARC T2 Plus"},
		{"case tells IIi from III", "UltraSPARC-IIi 333MHz", "Sun", "SPARC", "UltraSPARC IIi"},
		{"Altra", "Ampere Altra Max M128-30", "Ampere", "Altra", "Altra Max M128-30"},
		{"AmpereOne", "Ampere AmpereOne A192-32X", "Ampere", "AmpereOne", "AmpereOne A192-32X"},
		{"AmpereOne M", "Ampere One M A192-32M", "Ampere", "AmpereOne", "AmpereOne M A192-32M"},
		{"two numbers", "HiSilicon Kunpeng 920-7260", "Huawei", "Kunpeng", "Kunpeng 920 7260"},
		{"stepping", "Grace A02 CPU Superchip", "NVIDIA", "Grace", "Grace"},
		{"Hygon", "Hygon C86 7285 32-core Processor", "Hygon", "C86", "C86 7285"},
		{"Graviton", "AWS Graviton 4", "AWS", "Graviton", "Graviton4"},
		{"ThunderX2", "Marvell ThunderX2 CN9980", "Cavium", "ThunderX", "ThunderX2 CN9980"},
		{"A64FX", "Fujitsu A64FX", "Fujitsu", "A64FX", "A64FX"},
		{"Loongson", "Loongson-3C5000", "Loongson", "Loongson", "Loongson 3C5000"},
		{"Zhaoxin", "Zhaoxin KaiSheng KH-40000/32", "Zhaoxin", "KaiSheng", "KaiSheng KH-40000"},
		{"Apple", "Apple M2 Max", "Apple", "M-Series", "M2 Max"},
		{"PA-RISC", "440MHz PA-RISC PA-8500", "HP", "PA-RISC", "PA-8500"},
		{"number alone", "1.25 GHz 21264C", "DEC", "Alpha", "Alpha 21264C"},
		{"vendor alone", "733 MHz Intel", "Intel", "", ""},
		{"a server, not a chip", "Power 750 Express", "", "", ""},
		{"nothing", "redacted", "", "", ""},
	} {
		if c := hw.ParseCPU(tt.name); c.Vendor != tt.vendor || c.Family != tt.family || c.Model != tt.model {
			t.Errorf("%s: %q gives %q, %q, %q; want %q, %q, %q", tt.reason, tt.name,
				c.Vendor, c.Family, c.Model, tt.vendor, tt.family, tt.model)
		}
	}
}

func TestMicroarchitecture(t *testing.T) {
	for want, names := range map[string][]string{
		"": {
			"Xeon", "Xeon 5520+", "EPYC", "Opteron", "POWER", "Graviton", "Neoverse", "Xeon Phi 9150", // no known number
			"Xeon E3-1535M", "Xeon E3-1231", "Xeon E5-2699", "Xeon E7-8890", // a version is missing
			"Intel Xeon (Skylake or Icelake)", "Xeon in Rome", // two code names, and another vendor's
		},
		"Knights Corner":  {"Intel Xeon Phi Coprocessor 3120A", "Xeon Phi 5110P"},
		"Knights Landing": {"Xeon Phi 7250F"},
		"Comet Lake":      {"Xeon W-10855M", "Xeon W-1290P"},
		"Tiger Lake":      {"Xeon W-11955M", "Xeon W-11865MRE"},
		"Haswell":         {"Intel Core Processor (Haswell, no TSX)"},
		"K8":              {"Opteron 248", "Opteron 2220 SE"},
		"K10":             {"Opteron 2356", "Opteron 8439SE", "Opteron 6174"},
		"Bulldozer":       {"Opteron 6276", "Opteron 3250 HE"},
		"Piledriver":      {"Opteron 6370P"},
		"POWER2":          {"P2SC"},
		"POWER7":          {"POWER7", "IBM POWER7+"},
		"POWER10":         {"IBM Power10"},
		"Neoverse N1":     {"Ampere Altra Q80-33", "Ampere Altra Max M128-30", "AWS Graviton2", "Neoverse-N1"},
		"Neoverse V2":     {"NVIDIA Grace CPU Superchip", "Graviton4"},
		"AmpereOne":       {"AmpereOne A192-32X", "AmpereOne M A192-32M"},
		"Cortex-A72":      {"ARM Cortex-A72"},
		"TaiShan V110":    {"Huawei Kunpeng 920 7260"},
		"Vulcan":          {"Marvell ThunderX2 CN9980"},
		"NetBurst":        {"Xeon 5080", "Xeon MP 7150M"},
		"Core":            {"Xeon 5120", "Xeon X5355"},
		"Penryn":          {"Xeon L5420", "Xeon X7460", "Xeon L3014"},
		"Nehalem":         {"Xeon X5570", "Xeon L3426", "Xeon EC5509", "Xeon LC3518"},
		"Westmere":        {"Xeon X5670", "Xeon E7-8867L", "Xeon L3406"},
		"Sandy Bridge":    {"Xeon E5-2687W", "Xeon E31230", "Intel Xeon E312xx (Sandy Bridge)"},
		"Ivy Bridge":      {"Xeon E7-4890 V2"},
		"Broadwell":       {"Xeon E5-2699Av4", "Xeon D-1521"},
		"Skylake":         {"Xeon Gold 5120", "Xeon E3-1260L v5"},
		"Cascade Lake":    {"Xeon Platinum 9282", "Xeon Silver 4214Y"},
		"Cooper Lake":     {"Xeon Platinum 8380HL"},
		"Ice Lake":        {"Xeon Platinum 8380", "Xeon Platinum 8358P", "Intel Xeon Processor (Icelake)"},
		"Sapphire Rapids": {"Xeon Max 9480", "Xeon Silver 4510T", "Xeon Bronze 3508U"},
		"Emerald Rapids":  {"Xeon Gold 6530", "Xeon Silver 4514Y"},
		"Granite Rapids":  {"Xeon 6530P", "Xeon 6980P"},
		"Sierra Forest":   {"Xeon 6780E"},
		"Raptor Lake":     {"Xeon 6369P", "Xeon E-2488"},
		"Zen":             {"EPYC 7551P", "EPYC 3255"},
		"Zen 2":           {"EPYC 7H12"},
		"Zen 3":           {"EPYC 75F3", "EPYC 7773X", "EPYC 7763 (Rome socket)"},
		"Zen 4":           {"EPYC 9654", "EPYC 4584PX", "EPYC 9V33X 96-Core", "AMD EPYC-Genoa Processor", "EPYC 9654 Core count 96"},
		"Zen 4c":          {"EPYC 9754", "EPYC 8534P"},
		"Zen 5":           {"EPYC 9755", "EPYC 9655"},
		"Zen 5c":          {"EPYC 9965", "EPYC 9745", "EPYC 9K65", "EPYC 9Z65 192-Core Processor"},
	} {
		for _, name := range names {
			if got := hw.ParseCPU(name).Microarchitecture; got != want {
				t.Errorf("%q is %q, want %q", name, got, want)
			}
		}
	}
}

func TestCPUClocks(t *testing.T) {
	for _, tt := range []struct {
		reason, name, detail string
		clock, maxClock      hw.Frequency
	}{
		{"both in the details", "EPYC 7702", "64 Core, 2.0 GHz (Max. Boost Clock up to 3.35GHz)", 2000, 3350},
		{"the name comes first", "Xeon X5570, 2.933 GHz", "2.93 GHz", 2933, 0},
		{"turbo is not the clock", "Xeon X5670 (Turbo Boost upto 3.33 GHz)", "", 0, 3330},
		{"turbo after its figure", "EPYC 7702", "2 GHz (3.35 GHz boost)", 2000, 3350},
		{"a range", "POWER9", "22 Cores, 2.15 to 3.8GHz", 2150, 3800},
		{"a model number starts no range", "Xeon 5160 - 3 GHz", "", 3000, 0},
		{"Max is a series", "Ampere Altra Max 3.0 GHz", "", 3000, 0},
		{"a bus", "Xeon 5160 (1333MHz system bus)", "", 0, 0},
		{"a bus named first", "Itanium 2 9050 1600 MHz FSB 533MHz", "", 1600, 0},
		{"a stepping", "Pentium 4 (2.40B GHz, 533 MHz bus)", "", 2400, 0},
		{"a decimal comma", "Xeon E5-2690 2,9 GHz", "", 2900, 0},
		{"two figures, one unit", "100/200MHz R4400", "", 0, 0},
		{"a slip", "Xeon 2800 GHz", "", 0, 0},
	} {
		if c := hw.ParseCPU(tt.name, tt.detail); c.Clock != tt.clock*hw.MHz || c.MaxClock != tt.maxClock*hw.MHz {
			t.Errorf("%s: got %v and %v, want %d and %d MHz", tt.reason, c.Clock, c.MaxClock, tt.clock, tt.maxClock)
		}
	}
}

func TestKeyTellsModelsApart(t *testing.T) {
	seen := map[string]string{"": "an unknown model"}
	for _, name := range []string{
		"Xeon 5120", "Xeon Gold 5120", "Xeon Gold 6338", "Xeon Gold 6338T", "Xeon Platinum 8480", "Xeon Platinum 8480+",
		"Xeon E5-2690", "Xeon E5-2690 v2", "Opteron 2220", "Opteron 2220 SE", "POWER7", "POWER7+", "SPARC64 VII", "SPARC64 VII+",
	} {
		key := hw.ParseCPU(name).Key()
		if other, ok := seen[key]; ok {
			t.Errorf("%q has the key of %s: %q", name, other, key)
		}
		seen[key] = name
	}
	if key := hw.ParseCPU("733 MHz Intel").Key(); key != "" {
		t.Errorf("an unknown model has the key %q", key)
	}
}
