package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// field is what a column means.
type field uint8

const (
	unknownField field = iota
	fBenchmark
	fVersion
	fVendor
	fModel
	// spec.org's listing page puts two things in each of these.
	fVendorAndSponsor
	fModelAndEnclosure

	// The fields from fResult to fMemory hold figures, and those up to
	// fMaxJOPS may hold a benchmark's main one.
	fResult
	fPeak
	fBase
	fMaxJOPS
	fEnergyPeak
	fEnergyBase
	fCriticalJOPS
	fResponseTime
	fOps
	fWatts
	fRatio
	fNodes
	fChips
	fCores
	fThreads
	fCoresPerChip
	fThreadsPerCore
	fJVMCount
	fPSUCount
	fPSUWatts
	fNICCount
	fNICSpeed
	fClock
	fMemory

	fCPU
	fCPUDetails
	fL1
	fL2
	fL3
	fOtherCache
	fDIMMs
	fDIMMDetails
	fDisks
	fNICs
	fPSUs
	fFormFactor
	fOS
	fOSVersion
	fOSVendor
	fFileSystem
	fCompiler
	fJVM
	fJVMVendor
	fJVMOptions
	fJVMAffinity
	fLicense
	fTestedBy
	fSponsor

	fLabel
	fStatus
	fDate // of a run, to the day
	fTested
	fPublished
	fUpdated
	fHardwareDate
	fSoftwareDate
	fOSDate
	fJVMDate

	fLink
	fieldCount
)

func (f field) isFigure() bool { return fResult <= f && f <= fMemory }
func (f field) isLevel() bool  { return fOps <= f && f <= fRatio }

// inThousands reports whether the field's figures never have three decimal places,
// so that "1.025" and "1,025" can only be thousands.
func (f field) inThousands() bool {
	isJOPS := f == fMaxJOPS || f == fCriticalJOPS
	return isJOPS || (fOps <= f && f <= fClock)
}

// telling are the fields whose columns are rare outside SPEC's tables.
var telling = []field{fLink, fMaxJOPS, fCriticalJOPS, fOps, fWatts, fRatio, fHardwareDate, fSoftwareDate, fSponsor, fTestedBy, fCoresPerChip}

// fields gives each field its key in the Source, and the names of its columns
// as canonicalName returns them. A metric's key depends on the benchmark.
var fields = [fieldCount]struct{ key, names string }{
	fBenchmark:         {"benchmark", "benchmark"},
	fVersion:           {"benchmark.version", "benchmarkversion"},
	fVendor:            {"vendor", "company hardwarevendor vendor"},
	fModel:             {"model", "system systemname solutionname"},
	fVendorAndSponsor:  {"vendor", "hardwarevendortestsponsor"},
	fModelAndEnclosure: {"model", "systemenclosureifapplicable"},
	fResult: {"metrics.result", "result results score overallssjopswatt resultoverallssjopswatt " +
		"builds streams jobs jobsets aijobs databases desktops"},
	fPeak:           {"metrics.peak", "peakresult peak"},
	fBase:           {"metrics.base", "baseresult baseline base"},
	fEnergyPeak:     {"metrics.energy peak", "energypeakresult energypeak"},
	fEnergyBase:     {"metrics.energy base", "energybaseresult energybase"},
	fMaxJOPS:        {"metrics.max-jOPS", "maxjops"},
	fCriticalJOPS:   {"metrics.critical-jOPS", "criticaljops"},
	fResponseTime:   {"metrics.overall response time", "overallresponsetime overallresponsetimems ort ortms"},
	fOps:            {"ops", ""},
	fWatts:          {"watts", ""},
	fRatio:          {"ops_per_watt", ""},
	fNodes:          {"totals.nodes", "nodes"},
	fChips:          {"totals.chips", "chips"},
	fCores:          {"totals.cores", "cores"},
	fThreads:        {"totals.threads", "totalthreads"},
	fCoresPerChip:   {"sut.cores", "coresperchip"},
	fThreadsPerCore: {"sut.threads", "threadspercore enabledthreadspercore"},
	fJVMCount:       {"sut.jvm.count", "jvminstances"},
	fPSUCount:       {"sut.power_supplies.count", "powersuppliesinstalled"},
	fPSUWatts:       {"sut.power_supplies.watts", "powersupplyratingwatts powersupplyrating"},
	fNICCount:       {"sut.nics.count", "networkcontroller"},
	fNICSpeed:       {"sut.nics.speed", "networkspeed"},
	fClock:          {"sut.cpu.clock", "processormhz cpumhz cpuspeed mhz"},
	fMemory:         {"sut.memory", "memory memorygb memorygib memorymb totalmemorygb"},
	fCPU:            {"sut.cpu", "processor cpu cpuname cpudescription"},
	fCPUDetails:     {"sut.cpu.characteristics", "cpucharacteristics processorcharacteristics"},
	fL1:             {"sut.caches", "primarycache 1stlevelcache 1stcache l1cache"},
	fL2:             {"sut.caches.l2", "secondarycache 2ndlevelcache 2ndcache l2cache"},
	fL3:             {"sut.caches.l3", "tertiarycache 3rdlevelcache 3rdcache l3cache"},
	fOtherCache:     {"sut.caches.other", "othercache"},
	fDIMMs:          {"sut.dimms", "dimms"},
	fDIMMDetails:    {"sut.dimms.details", "memorydetails memorydescription"},
	fDisks:          {"sut.disks", "disk disks diskdrive disksubsystem storage"},
	fNICs:           {"sut.nics", "nics"},
	fPSUs:           {"sut.power_supplies", "psu"},
	fFormFactor:     {"sut.form_factor", "formfactor"},
	fOS:             {"sut.os", "operatingsystem opsys os"},
	fOSVersion:      {"sut.os.version", "operatingsystemversion osversion"},
	fOSVendor:       {"sut.os.vendor", "osvendor"},
	fFileSystem:     {"sut.file_system", "filesystem"},
	fCompiler:       {"sut.compiler", "compiler"},
	fJVM:            {"sut.jvm", "jvm jvmversion"},
	fJVMVendor:      {"sut.jvm.vendor", "jvmvendor"},
	fJVMOptions:     {"sut.jvm.options", "jvmoptions"},
	fJVMAffinity:    {"sut.jvm.affinity", "jvmaffinity"},
	fLicense:        {"test.license", "license licence"},
	fTestedBy:       {"test.tested_by", "testedby"},
	fSponsor:        {"test.sponsor", "testsponsor"},
	fLabel:          {"test.label", "label config configuration"},
	fStatus:         {"validity", ""},
	fDate:           {"dates.tested", "date rundate timestamp datetime"},
	fTested:         {"dates.tested", "testdate"},
	fPublished:      {"dates.published", "published datesubmitted"},
	fUpdated:        {"dates.updated", "updated"},
	fHardwareDate:   {"dates.hardware", "hwavail hwavailability hardwareavailability"},
	fSoftwareDate:   {"dates.software", "swavail swavailability softwareavailability"},
	fOSDate:         {"sut.os.available", "osavail osavailability"},
	fJVMDate:        {"sut.jvm.available", "jvmavail jvmavailability"},
	fLink:           {"url", "disclosure disclosures disclosureurl"},
}

var fieldByName = func() map[string]field {
	byName := map[string]field{}
	for f, spec := range fields {
		for name := range strings.FieldsSeq(spec.names) {
			byName[name] = field(f)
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

// fieldNamed returns the field of a canonical name and, for a column such as
// "Average watts @ 30% of target load", the target.
func fieldNamed(name string) (f field, target int) {
	if f, ok := fieldByName[name]; ok {
		return f, 0
	}
	for _, quantity := range levelQuantities {
		level, ok := strings.CutPrefix(name, quantity.name)
		if !ok {
			continue
		}
		if level == "activeidle" {
			return quantity.field, 0
		}
		if target, err := strconv.Atoi(strings.TrimSuffix(level, "targetload")); err == nil && target <= 100 {
			return quantity.field, target
		}
	}
	return unknownField, 0
}

// levelQuantities start the names of the columns that a load level has.
var levelQuantities = [...]struct {
	name  string
	field field
}{{"ssjops", fOps}, {"averagewatts", fWatts}, {"avgwatts", fWatts}, {"performancepower", fRatio}}
