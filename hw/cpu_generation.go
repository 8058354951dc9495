package hw

import (
	"cmp"
	"strings"
)

// microarchitecture returns what the model settles, or else a code name in the text.
func (c CPU) microarchitecture(ts tokens) string {
	number := strings.TrimPrefix(c.Model, c.Family+" ")
	var byModel string
	switch c.Family {
	case "Xeon":
		byModel = lookup(xeonGenerations, number)
	case "EPYC":
		byModel = denseZen(lookup(epycGenerations, number), ts)
	case "Opteron":
		number, _, _ = strings.Cut(number, " ") // "HE" and "SE" are power grades
		byModel = lookup(opteronGenerations, number)
	case "POWER":
		byModel = powerGeneration(c.Model)
	case "Neoverse", "Cortex":
		if match("Neoverse [ENV]#", c.Model) || match("Cortex-[AX]#*", c.Model) {
			byModel = c.Model
		}
	default:
		byModel = lookup(armCores, c.Model)
	}
	if byModel == "" {
		return ts.codeName(c.Vendor)
	}
	return byModel
}

// denseZen tells the dense cores by their count, since a cloud's own model numbers do not show them.
func denseZen(generation string, ts tokens) string {
	mostPlainCores := map[string]int{"Zen 4": 96, "Zen 5": 128}[generation]
	for i := range ts {
		countsCores := ts.text(ts.next(i)) == "core" && ts.whole(i) < 1000 // not the model number before "Core"
		if countsCores && mostPlainCores > 0 && ts.whole(i) > mostPlainCores {
			return generation + "c"
		}
	}
	return generation
}

// powerGeneration drops the "+" or "II" of a die shrink.
func powerGeneration(model string) string {
	if model == "P2SC" {
		return "POWER2"
	}
	if digits := digitsAt(model, len("POWER")); digits > 0 {
		return model[:len("POWER")+digits]
	}
	return ""
}

// codeNames are what a hypervisor prints in place of a model, by vendor: "Intel
// Xeon Processor (Icelake)", "AMD EPYC-Genoa Processor".
var codeNames = map[string]map[string]string{
	"Intel": {
		"penryn": "Penryn", "nehalem": "Nehalem", "westmere": "Westmere", "sandybridge": "Sandy Bridge", "ivybridge": "Ivy Bridge",
		"haswell": "Haswell", "broadwell": "Broadwell", "skylake": "Skylake", "cascadelake": "Cascade Lake",
		"cooperlake": "Cooper Lake", "icelake": "Ice Lake", "sapphirerapids": "Sapphire Rapids", "emeraldrapids": "Emerald Rapids",
		"graniterapids": "Granite Rapids", "sierraforest": "Sierra Forest", "clearwaterforest": "Clearwater Forest",
	},
	"AMD": {"naples": "Zen", "rome": "Zen 2", "milan": "Zen 3", "genoa": "Zen 4", "bergamo": "Zen 4c", "siena": "Zen 4c", "turin": "Zen 5"},
}

// codeName returns the microarchitecture that ts names, unless it names several.
func (ts tokens) codeName(vendor string) string {
	names, found := codeNames[vendor], ""
	for i := range ts {
		name := cmp.Or(names[ts[i].text], names[ts[i].text+ts.text(i+1)])
		if name != "" && found != "" && name != found {
			return ""
		}
		found = cmp.Or(found, name)
	}
	return found
}

// xeonGenerations maps a model, less "Xeon ", to its microarchitecture. The
// first match wins.
var xeonGenerations = []rule{
	gives("Knights Corner", "Phi [357]1##*", "Phi 31S1*", "Phi SE10*"),
	gives("Knights Landing", "Phi 72#0*"),
	gives("Knights Mill", "Phi 72#5"),
	gives("", "Phi *"), // the patterns below would take it for a Platinum

	// Xeon Scalable: the second digit is the generation.
	gives("Skylake", "[PGSB]* #1##*"),
	gives("Cascade Lake", "[GSB]* #2##*", "Platinum #2##*"),
	gives("Cooper Lake", "[PG]* #3##H*"),
	gives("Ice Lake", "[PGSB]* #3##*"),
	gives("Sapphire Rapids", "[PGSBM]* #4##*", "Bronze 3508U", "Silver 4509Y", "Silver 4510*"),
	gives("Emerald Rapids", "[PGS]* #5##*"),

	gives("Ivy Bridge", "E[357]-####* v2"),
	gives("Haswell", "E[357]-####* v3"),
	gives("Broadwell", "E[357]-####* v4"),
	gives("Skylake", "E3-####* v5"),
	gives("Kaby Lake", "E3-####* v6"),

	// The first of each series has no version. Any other number has lost its
	// version, which alone tells the generation.
	gives("Sandy Bridge", "E3-11[02]5C", "E3-12[2-9][05]", "E3-12[26][05]L", "E5-[12]4##*",
		"E5-[124]6[0-7]#", "E5-[24]6[1-5][08]L", "E5-268[09]", "E5-2690", "E5-2687W"),
	gives("Westmere", "E7-[248]8[2-7]0", "E7-[248]8[03][37]", "E7-8867L"),

	// Xeon 6.
	gives("Granite Rapids", "6[579]##P*"),
	gives("Sierra Forest", "6[79]##E"),
	gives("Clearwater Forest", "69##E+"),
	gives("Raptor Lake", "63##P"),

	// Before 2011.
	gives("Westmere", "[ELWX][35]6##", "L340[36]"),
	gives("Nehalem", "[LX]34##", "[ELWX][3567]5##", "[EL]C[35]5##"),
	gives("Penryn", "L3014", "[ELX]3[13]##", "[ELX]5[24]##", "[ELX]74##"),
	gives("Core", "[ELX][57]3##", "X32##", "E72##", "30##", "51#0", "51[2-4]8"),
	gives("NetBurst", "50##", "7[01]##*"),

	// Entry, embedded and workstation lines.
	gives("Coffee Lake", "E-2[12]##*"),
	gives("Rocket Lake", "E-23##*"),
	gives("Raptor Lake", "E-24##*"),
	gives("Broadwell", "D-1[56]##*"),
	gives("Skylake", "D-21##*"),
	gives("Ice Lake", "D-[12][78]##*"),
	gives("Comet Lake", "W-12##*"),
	gives("Rocket Lake", "W-13##*"),
	gives("Skylake", "W-[23]1##*"),
	gives("Cascade Lake", "W-[23]2##*"),
	gives("Ice Lake", "W-33##*"),
	gives("Sapphire Rapids", "w#-[23][45]##*"),
	gives("Comet Lake", "W-10###M"),
	gives("Tiger Lake", "W-11###M*"),
}

// epycGenerations does the same for EPYC, where the last digit is the
// generation.
var epycGenerations = []rule{
	gives("Zen", "3###", "7??1*"),
	gives("Zen 2", "7??2*"),
	gives("Zen 3", "7??3*"),
	gives("Zen 4", "9V33X"),
	gives("Zen 4c", "97#4*", "8??4*"),
	gives("Zen 4", "[49]??4*"),
	gives("Zen 5c", "9[89]#5*", "9[67]45*", "9K65"),
	gives("Zen 5", "[49]??5*"),
}

// opteronGenerations does the same for Opteron, where the first two digits tell.
var opteronGenerations = []rule{
	gives("K8", "[128]##", "[128]2##"),
	gives("K10", "[128][34]##", "[46]1##"),
	gives("Bulldozer", "[346]2##"),
	gives("Piledriver", "[346]3##*"),
	gives("Jaguar", "X[12]1##"),
	gives("Excavator", "X3###"),
	gives("Cortex-A57", "A11##"),
}

// armCores maps a whole model to its cores' design.
var armCores = []rule{
	gives("Neoverse N1", "Altra", "Altra *", "Altra Max *"),
	gives("AmpereOne", "AmpereOne", "AmpereOne *", "AmpereOne * *"),
	gives("Skylark", "eMAG", "eMAG *"),
	gives("Neoverse V2", "Grace"),
	gives("Cortex-A72", "Graviton1"),
	gives("Neoverse N1", "Graviton2"),
	gives("Neoverse V1", "Graviton3*"),
	gives("Neoverse V2", "Graviton4"),
	gives("Neoverse N2", "Cobalt 100", "Yitian 710"),
	gives("Cortex-A72", "Kunpeng 916"),
	gives("TaiShan V110", "Kunpeng 920", "Kunpeng 920 ####"),
	gives("Falkor", "Centriq 24##"),
	gives("Vulcan", "ThunderX2", "ThunderX2 *"),
	gives("A64FX", "A64FX"),
}
