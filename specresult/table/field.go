package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/tuning"
)

// field is what a column means.
type field struct {
	key    string // in the Source
	names  string // of its columns, as canonicalName returns them
	traits trait
	read   func(r *row, i int) // types cell i; it may be nil
}

type trait uint8

const (
	whole   trait = 1 << iota // its figures never have three decimal places, so "1.025" and "1,025" are thousands
	telling                   // it is rare outside SPEC's tables
	ofRuns                    // spec.org's tables do not have it
)

// The keys that are looked for by name.
const (
	keyBenchmark = "benchmark"
	keyMaxJOPS   = "metrics.max-jOPS"
	keyCritical  = "metrics.critical-jOPS"
	keyResult    = "metrics.result" // in a result, it is that of the benchmark's metric
	keyLabel     = "test.label"
	keyTested    = "dates.tested"
	keyNodes     = "totals.nodes"
	keyChips     = "totals.chips"
	keyDIMMs     = "sut.dimms"
	keyLink      = "url"
)

// fields are read in this order, whatever that of the columns. So a field may build on one above it, or overrule it.
var fields = []field{
	{keyBenchmark, "benchmark", 0, nil},
	{keyLink, "disclosure disclosures disclosureurl", telling, (*row).link},
	{"benchmark.version", "benchmarkversion", 0, (*row).version},
	{"vendor", "company hardwarevendor vendor", 0, func(r *row, i int) { r.Vendor = r.text(i) }},
	{"model", "system systemname solutionname", 0, func(r *row, i int) { r.Model = r.text(i) }},

	{keyMaxJOPS, "maxjops", whole | telling, (*row).metric},
	{"metrics.base", "baseresult baseline base", 0, (*row).metric},
	{keyResult, "result results score overallssjopswatt resultoverallssjopswatt builds streams jobs jobsets aijobs databases desktops", 0, (*row).metric},
	{"metrics.peak", "peakresult peak", 0, (*row).metric},
	{keyCritical, "criticaljops", whole | telling, (*row).metric},
	{"metrics.overall response time", "overallresponsetime overallresponsetimems ort ortms", 0, (*row).metric},
	{"metrics.energy base", "energybaseresult energybase", 0, (*row).metric},
	{"metrics.energy peak", "energypeakresult energypeak", 0, (*row).metric},

	{keyLabel, "label config configuration", ofRuns, func(r *row, i int) { r.Test.Label = r.text(i) }},
	{"test.sponsor", "testsponsor", telling, func(r *row, i int) { r.Test.Sponsor = r.text(i) }},
	{"test.tested_by", "testedby", telling, func(r *row, i int) { r.Test.TestedBy = r.text(i) }},
	{"test.license", "license licence", 0, (*row).license},
	{keyTested, "date rundate timestamp datetime", ofRuns, (*row).day},
	{keyTested, "testdate", 0, func(r *row, i int) { r.Dates.Tested = r.month(i) }},
	{"dates.published", "published datesubmitted", 0, func(r *row, i int) { r.Dates.Published = r.month(i) }},
	{"dates.updated", "updated", 0, func(r *row, i int) { r.Dates.Updated = r.month(i) }},
	{"dates.hardware", "hwavail hwavailability hardwareavailability", telling, func(r *row, i int) { r.Dates.Hardware = r.month(i) }},
	{"dates.software", "swavail swavailability softwareavailability", telling, func(r *row, i int) { r.Dates.Software = r.month(i) }},
	{"vendor", "hardwarevendortestsponsor", 0, (*row).vendorAndSponsor},
	{"model", "systemenclosureifapplicable", 0, (*row).modelAndEnclosure},

	{keyNodes, "nodes", whole, (*row).nodes},
	{keyChips, "chips", whole, func(r *row, i int) { r.Totals.Chips, r.machine.Chips = share(r, i, r.count(i)) }},
	{"totals.cores", "cores", whole, func(r *row, i int) { r.Totals.Cores, r.machine.Cores = share(r, i, r.count(i)) }},
	{"totals.threads", "totalthreads", whole, func(r *row, i int) { r.Totals.Threads, r.machine.Threads = share(r, i, r.count(i)) }},
	{"sut.cores", "coresperchip", whole | telling, func(r *row, i int) { r.machine.CoresPerChip = r.count(i) }},
	{"sut.threads", "threadspercore enabledthreadspercore", whole, (*row).threadsPerCore},
	{"sut.memory", "memory memorygb memorygib memorymb totalmemorygb", 0, (*row).memory},
	{"sut.dimms.details", "memorydetails memorydescription", 0, (*row).dimmDetails},
	{keyDIMMs, "dimms", 0, (*row).dimms},
	{"sut.form_factor", "formfactor", 0, func(r *row, i int) { r.machine.FormFactor = r.text(i) }},
	{"sut.cpu", "processor cpu cpuname cpudescription", 0, (*row).cpu},
	{"sut.cpu.characteristics", "cpucharacteristics processorcharacteristics", 0, (*row).cpuDetails},
	{"sut.cpu.clock", "processormhz cpumhz cpuspeed mhz", whole, (*row).clock},
	{"sut.caches", "primarycache 1stlevelcache 1stcache l1cache", 0, caches(1)},
	{"sut.caches.l2", "secondarycache 2ndlevelcache 2ndcache l2cache", 0, caches(2)},
	{"sut.caches.l3", "tertiarycache 3rdlevelcache 3rdcache l3cache", 0, caches(3)},
	{"sut.caches.other", "othercache", 0, caches(0)}, // which must name its level
	{"sut.disks", "disk disks diskdrive disksubsystem storage", 0, func(r *row, i int) { r.machine.Disks = own(parts(r, i, "disks", hw.ParseDisks)) }},
	{"sut.nics.count", "networkcontroller", whole, func(r *row, i int) { r.machine.NICs = listed(hw.NIC{Count: r.count(i)}) }},
	{"sut.nics.speed", "networkspeed", whole, nil}, // that of the link, which may be below the adapter's
	{"sut.nics", "nics", 0, func(r *row, i int) { r.machine.NICs = own(parts(r, i, "network adapters", hw.ParseNICs)) }},
	{"sut.power_supplies.count", "powersuppliesinstalled", whole, func(r *row, i int) { r.supply.Count = r.count(i) }},
	{"sut.power_supplies.watts", "powersupplyratingwatts powersupplyrating", whole, func(r *row, i int) { r.supply.Watts = r.count(i) }},
	{"sut.power_supplies", "psu", 0, func(r *row, i int) {
		r.machine.PowerSupplies = own(parts(r, i, "power supplies", hw.ParsePowerSupplies))
	}},

	{"sut.os", "operatingsystem opsys os", 0, func(r *row, i int) { r.os.Name = r.text(i) }},
	{"sut.os.version", "operatingsystemversion osversion", 0, func(r *row, i int) { r.os.Version = r.text(i) }},
	{"sut.os.vendor", "osvendor", 0, func(r *row, i int) { r.os.Vendor = r.text(i) }},
	{"sut.os.available", "osavail osavailability", 0, func(r *row, i int) { r.os.Available = r.month(i) }},
	{"sut.file_system", "filesystem", 0, func(r *row, i int) { r.fileSystem.Name = r.text(i) }},
	{"sut.compiler", "compiler", 0, func(r *row, i int) { r.compiler.Name = r.text(i) }},
	{"sut.jvm", "jvm jvmversion", 0, func(r *row, i int) { r.java.Name = r.text(i) }},
	{"sut.jvm.vendor", "jvmvendor", 0, func(r *row, i int) { r.java.Vendor = r.text(i) }},
	{"sut.jvm.available", "jvmavail jvmavailability", 0, func(r *row, i int) { r.java.Available = r.month(i) }},
	{"sut.jvm.count", "jvminstances", whole, func(r *row, i int) { _, r.jvm.Count = share(r, i, r.count(i)) }},
	{"sut.jvm.options", "jvmoptions", 0, func(r *row, i int) { r.jvm.Args = own(parts(r, i, "a command line", tuning.ParseCommandLine)) }},
	{"sut.jvm.affinity", "jvmaffinity", 0, (*row).bindings},
}

// fieldByName holds the index in fields.
var fieldByName = func() map[string]int {
	byName := map[string]int{}
	for i, f := range fields {
		for name := range strings.FieldsSeq(f.names) {
			byName[name] = i
		}
	}
	return byName
}()

// canonicalName reduces the name of a column to its letters and digits, in
// lower case and without the word "of": "# of Nodes" becomes "nodes".
func canonicalName(label string) string {
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "of" }), "")
}

// levelQuantities holds the end of a key, by the start of the name of a load level's column.
var levelQuantities = [...][2]string{{"ssjops", "ops"}, {"averagewatts", "watts"}, {"avgwatts", "watts"}, {"performancepower", "ops_per_watt"}}

func levelKey(target int, quantity string) string {
	return "levels." + strconv.Itoa(target) + "." + quantity
}

// columnOf returns the column with a canonical name. Its key is empty if the name is not known.
func columnOf(name string) column {
	if i, ok := fieldByName[name]; ok {
		return column{field: fields[i], order: i}
	}
	for _, quantity := range levelQuantities {
		// As in "Average watts @ 30% of target load".
		if level, ok := strings.CutPrefix(name, quantity[0]); ok {
			level = strings.Replace(strings.TrimSuffix(level, "targetload"), "activeidle", "0", 1)
			if target, err := strconv.Atoi(level); err == nil && target <= 100 {
				return column{field: field{key: levelKey(target, quantity[1]), traits: whole | telling}}
			}
		}
	}
	return column{}
}
