package hw

import "strings"

// A family is a line of processors.
type family struct {
	vendor string // empty if several make it
	name   string
	stem   string // how a model's name starts, if not with the family's
	form   form
}

// A form says how the rest of a model's name follows its stem.
type form uint8

const (
	spaced   form = iota // "EPYC 7702"
	attached             // "POWER9", "PA-8700"
	twoPart              // "Kunpeng 920 7260"
	unnamed              // "R10000", without the family's name
	alone                // "Grace"
)

// families is keyed by the word that names a family.
var families = map[string]family{
	"xeon":       {vendor: "Intel", name: "Xeon"},
	"itanium":    {vendor: "Intel", name: "Itanium"},
	"core":       {vendor: "Intel", name: "Core"},
	"atom":       {vendor: "Intel", name: "Atom"},
	"celeron":    {vendor: "Intel", name: "Celeron"},
	"pentium":    {vendor: "Intel", name: "Pentium"},
	"pentiumii":  {vendor: "Intel", name: "Pentium", stem: "Pentium II"},
	"pentiumiii": {vendor: "Intel", name: "Pentium", stem: "Pentium III"},
	"piii":       {vendor: "Intel", name: "Pentium", stem: "Pentium III"},
	"pentiumpro": {vendor: "Intel", name: "Pentium", stem: "Pentium Pro"},
	"ppro":       {vendor: "Intel", name: "Pentium", stem: "Pentium Pro"},

	"epyc":         {vendor: "AMD", name: "EPYC"},
	"opteron":      {vendor: "AMD", name: "Opteron"},
	"ryzen":        {vendor: "AMD", name: "Ryzen"},
	"threadripper": {vendor: "AMD", name: "Ryzen", stem: "Ryzen Threadripper"},
	"athlon":       {vendor: "AMD", name: "Athlon"},
	"phenom":       {vendor: "AMD", name: "Phenom"},
	"sempron":      {vendor: "AMD", name: "Sempron"},
	"turion":       {vendor: "AMD", name: "Turion"},
	"instinct":     {vendor: "AMD", name: "Instinct"},

	"power":   {vendor: "IBM", name: "POWER", form: attached},
	"telum":   {vendor: "IBM", name: "Telum"},
	"powerpc": {name: "PowerPC"},
	"ppc":     {name: "PowerPC"},

	"sparc":      {name: "SPARC"},
	"ultrasparc": {vendor: "Sun", name: "SPARC", stem: "UltraSPARC"},
	"supersparc": {vendor: "Sun", name: "SPARC", stem: "SuperSPARC"},
	"microsparc": {vendor: "Sun", name: "SPARC", stem: "microSPARC"},
	"hypersparc": {vendor: "Ross", name: "SPARC", stem: "hyperSPARC"},
	"turbosparc": {vendor: "Fujitsu", name: "SPARC", stem: "TurboSPARC"},

	"altra":     {vendor: "Ampere", name: "Altra"},
	"ampereone": {vendor: "Ampere", name: "AmpereOne"},
	"emag":      {vendor: "Ampere", name: "eMAG"},
	"grace":     {vendor: "NVIDIA", name: "Grace", form: alone},
	"vera":      {vendor: "NVIDIA", name: "Vera", form: alone},
	"graviton":  {vendor: "AWS", name: "Graviton", form: attached},
	"axion":     {vendor: "Google", name: "Axion", form: alone},
	"cobalt":    {vendor: "Microsoft", name: "Cobalt"},
	"kunpeng":   {vendor: "Huawei", name: "Kunpeng", form: twoPart},
	"yitian":    {vendor: "Alibaba", name: "Yitian"},
	"centriq":   {vendor: "Qualcomm", name: "Centriq"},
	"thunderx":  {vendor: "Cavium", name: "ThunderX"},
	"thunder":   {vendor: "Cavium", name: "ThunderX", stem: "Thunder", form: attached}, // scanned apart from "X2"
	"neoverse":  {vendor: "Arm", name: "Neoverse"},
	"cortex":    {vendor: "Arm", name: "Cortex", stem: "Cortex-", form: attached},
	"strongarm": {name: "StrongARM"},

	"dhyana":   {vendor: "Hygon", name: "C86"},
	"loongson": {vendor: "Loongson", name: "Loongson"},
	"phytium":  {vendor: "Phytium", name: "Phytium"},
	"kaisheng": {vendor: "Zhaoxin", name: "KaiSheng"},
	"kaixian":  {vendor: "Zhaoxin", name: "KaiXian"},
	"alpha":    {vendor: "DEC", name: "Alpha"},
}

// numberedFamilies are known by the shape of a model's number, as a pattern for
// [match]. Where the shape is not enough, the text must also hold word.
var numberedFamilies = []struct {
	word, pattern string
	family        family
}{
	{"", "E[357]-####*", families["xeon"]},
	{"intel", "[XL][35]###", families["xeon"]},
	{"intel", "[LX]75##", families["xeon"]},
	{"intel", "[EDW]-####*", families["xeon"]},
	{"intel", "6[3579]##[PE]*", families["xeon"]},
	{"intel", "8[1-5]##*", families["xeon"]},
	{"intel", "I[3579]*", families["core"]},
	{"intel", "P4", family{"Intel", "Pentium", "Pentium 4", alone}},
	{"amd", "[79]?#[1-5]*", families["epyc"]},
	{"amd", "FX*", family{"AMD", "FX", "", unnamed}},
	{"amd", "A#*", family{"AMD", "A-Series", "", unnamed}},
	{"apple", "M#", family{"Apple", "M-Series", "", unnamed}},
	{"ampere", "Q##-##", families["altra"]},
	{"ampere", "M###-##", family{"Ampere", "Altra", "Altra Max", spaced}},
	{"ampere", "A##*", families["ampereone"]},
	{"hygon", "C86*", family{"Hygon", "C86", "", unnamed}},
	{"hygon", "####*", families["dhyana"]},
	{"ibm", "Z1#", family{"IBM", "Z", "", unnamed}},
	{"", "A64FX", family{"Fujitsu", "A64FX", "A64FX", alone}},
	{"", "RS64*", family{"IBM", "RS64", "", unnamed}},
	{"", "P2SC", family{"IBM", "POWER", "P2SC", alone}},
	{"", "21[0-3]64*", families["alpha"]},
	{"", "R[458]#00*", family{"MIPS", "MIPS", "", unnamed}},
	{"", "R1#000*", family{"MIPS", "MIPS", "", unnamed}},
}

var (
	paRISC  = family{"HP", "PA-RISC", "PA-", attached}
	sparc64 = family{"Fujitsu", "SPARC", "SPARC64", spaced}
)

// cpuVendors is keyed by the word that names a vendor.
var cpuVendors = map[string]string{
	"intel": "Intel", "amd": "AMD", "ibm": "IBM", "ampere": "Ampere", "apple": "Apple", "arm": "Arm",
	"broadcom": "Broadcom", "freescale": "Freescale", "fujitsu": "Fujitsu", "huawei": "Huawei", "hisilicon": "Huawei",
	"hygon": "Hygon", "motorola": "Motorola", "nvidia": "NVIDIA", "zhaoxin": "Zhaoxin",
}

// findFamily returns the first family that ts names, and the tokens that hold
// the rest of the model's name.
func (ts tokens) findFamily() (family, tokens) {
	for i, t := range ts {
		if t.kind != word {
			continue
		}
		if f, rest, ok := ts.familyAt(i); ok {
			return f, rest
		}
	}
	for i := 0; i < len(ts); {
		end := ts.termEnd(i, true)
		if f, ok := ts.numberedFamily(i, end); ok {
			return f, ts[i:]
		}
		i = end
	}
	return family{}, nil
}

// familyAt reads a family's name at token i. Some are everyday words too.
func (ts tokens) familyAt(i int) (f family, rest tokens, ok bool) {
	next := ts.next(i)
	f, ok = families[ts[i].text]
	switch ts[i].text {
	case "core":
		ok = ts.whole(ts.previous(i)) == 0 && ts.is(next, "2", "3", "5", "7", "9", "i", "m", "duo", "solo", "ultra")
	case "power":
		ok = ts.is(next, "") || (ts.at(next).kind == integer && ts[next].value < 20) // not the server "Power 750"
	case "powerpc":
		ok = !ts.is(next, "rs")
	case "thunder":
		ok = ts.is(next, "x")
	case "sparc":
		if ts.is(next, "64") {
			return sparc64, ts[next+1:], true
		}
	case "ampere":
		if ts.is(next, "one") {
			return families["ampereone"], ts[next+1:], true
		}
	case "platinum", "gold", "silver", "bronze":
		ok = len(ts.text(next)) == 4 && ts[next].kind == integer && !ts.is(next+1, "w") // not "Platinum 1600W"
		return families["xeon"], ts[i:], ok
	case "pa":
		for ts.is(next, "risc", "pa") {
			next = ts.next(next)
		}
		if ts.at(next).value >= 7000 {
			return paRISC, ts[next:], true
		}
		return family{"HP", "PA-RISC", "PA-RISC", alone}, nil, ts.is(ts.next(i), "risc")
	}
	return f, ts[i+1:], ok
}

func (ts tokens) numberedFamily(i, end int) (family, bool) {
	if ts.isMeasure(i, end) {
		return family{}, false
	}
	term := strings.ToUpper(string(ts[i:end].appendText(nil)))
	if strings.HasSuffix(term, "-") { // "E7- 4870"
		term += ts.text(end)
	}
	for _, n := range numberedFamilies {
		if match(n.pattern, term) && (n.word == "" || ts.has(n.word)) {
			return n.family, true
		}
	}
	return family{}, false
}
