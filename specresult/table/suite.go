package table

import (
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// suite is what one of spec.org's benchmark codes stands for.
type suite struct {
	name, variant string
	// metric and unit are those of the column "Result".
	metric, unit string
	// memoryUnit is the unit of an amount of memory that is printed without one.
	memoryUnit hw.Bytes
	// categories names those that must not be compared, but share the code.
	categories string
	// inThousands means that a score never has three decimal places, so "1.025" is 1025.
	inThousands bool
	// perNode means that the parts are listed for one node, though the counts
	// and the memory are for all.
	perNode bool

	known     bool
	metricKey string
}

const (
	jbbCode   = "jbb2015"
	ssjCode   = "power_ssj2008"
	ssjMetric = "overall ssj_ops/watt"
)

func jbb(name, variant string) suite {
	return suite{name: name, variant: variant, metric: "max-jOPS", unit: "jOPS", memoryUnit: hw.GiB, inThousands: true}
}

func nfs(name, variant string) suite {
	return suite{name: name, variant: variant, metric: "throughput", unit: "ops/s", categories: "TCP or UDP"}
}

func parallel(name, variant string) suite {
	return suite{name: name, variant: variant, metric: "peak", unit: "ratio"}
}

func appServer(name, variant, unit string) suite {
	return suite{name: name, variant: variant, metric: unit, unit: unit}
}

// suites holds the codes in lower case, and without a leading "SPEC".
var suites = map[string]suite{
	jbbCode:        jbb(catalog.JBB2015, ""),
	"jbb2015comp":  jbb(catalog.JBB2015, "Composite"),
	"jbb2015multi": jbb(catalog.JBB2015, "MultiJVM"),
	"jbb2015dist":  jbb(catalog.JBB2015, "Distributed"),
	"jbb2013comp":  jbb("SPECjbb2013", "Composite"),
	"jbb2013multi": jbb("SPECjbb2013", "MultiJVM"),
	"jbb2013dist":  jbb("SPECjbb2013", "Distributed"),
	"jbb2005":      {name: catalog.JBB2005, metric: "bops", unit: "bops", memoryUnit: hw.MiB, inThousands: true},
	"jbb2000":      {name: "SPECjbb2000", metric: "throughput", unit: "ops/s", memoryUnit: hw.MiB, inThousands: true},
	ssjCode: {
		name: catalog.Power2008, metric: ssjMetric, unit: "ssj_ops/watt",
		memoryUnit: hw.GiB, inThousands: true, perNode: true,
	},

	"omp2012":     parallel(catalog.OMP2012, ""),
	"ompg2012":    parallel(catalog.OMP2012, ""),
	"hpc2021_tny": parallel(catalog.HPC2021, "tiny"),
	"hpc2021_sml": parallel(catalog.HPC2021, "small"),
	"hpc2021_med": parallel(catalog.HPC2021, "medium"),
	"hpc2021_lrg": parallel(catalog.HPC2021, "large"),

	"jvm98":   {name: "SPECjvm98", metric: "result", memoryUnit: hw.MiB, categories: "in the small, the medium or the large memory category"},
	"jvm2008": {name: catalog.JVM2008, metric: "throughput", unit: "ops/m", memoryUnit: hw.MiB, categories: "base or peak"},
	"jms2007": {name: "SPECjms2007", metric: "result", memoryUnit: hw.MiB, categories: "Horizontal or Vertical"},

	"jas2001.sn": appServer("SPECjAppServer2001", "SingleNode", "BOPS"),
	"jas2001.dn": appServer("SPECjAppServer2001", "DualNode", "BOPS"),
	"jas2001.mn": appServer("SPECjAppServer2001", "MultipleNode", "BOPS"),
	"jas2001.d":  appServer("SPECjAppServer2001", "Distributed", "BOPS"),
	"jas2002.sn": appServer("SPECjAppServer2002", "SingleNode", "TOPS"),
	"jas2002.dn": appServer("SPECjAppServer2002", "DualNode", "TOPS"),
	"jas2002.mn": appServer("SPECjAppServer2002", "MultipleNode", "TOPS"),
	"jas2002.d":  appServer("SPECjAppServer2002", "Distributed", "TOPS"),
	"jas2004.s":  appServer("SPECjAppServer2004", "Standard", "JOPS"),
	"jas2004.d":  appServer("SPECjAppServer2004", "Distributed", "JOPS"),
	"jent2010":   appServer("SPECjEnterprise2010", "", "EjOPS"),

	"web96":     {name: "SPECweb96", metric: "throughput", unit: "ops/s", inThousands: true},
	"web99":     {name: catalog.Web99, metric: "conforming connections", unit: "connections", inThousands: true},
	"web99_ssl": {name: catalog.Web99, variant: "SSL", metric: "conforming connections", unit: "connections", inThousands: true},
	"web2005":   {name: "SPECweb2005", metric: "result", inThousands: true},
	"web2009":   {name: "SPECweb2009", metric: "result", inThousands: true, categories: "PHP, JSP or ASPX"},
	"mail2001":  {name: "SPECmail2001", metric: "throughput", unit: "messages/min"},
	"mail2008":  {name: "SPECmail2008", metric: "result"},
	"mail2009":  {name: "SPECmail2009", metric: "result"},

	"laddis_a93":   {name: "SPECsfs93", metric: "throughput", unit: "ops/s"},
	"sfs97.v2":     nfs("SPECsfs97", "v2"),
	"sfs97.v3":     nfs("SPECsfs97", "v3"),
	"sfs97_r1.v2":  nfs("SPECsfs97_R1", "v2"),
	"sfs97_r1.v3":  nfs("SPECsfs97_R1", "v3"),
	"sfs2008nfsv3": {name: "SPECsfs2008", variant: "nfs.v3", metric: "throughput", unit: "ops/s", memoryUnit: hw.GiB},
	"sfs2008cifs":  {name: "SPECsfs2008", variant: "cifs", metric: "throughput", unit: "ops/s", memoryUnit: hw.GiB},

	"virt_sc2010": {name: "SPECvirt_sc2010", metric: "result"},
	"virt_sc2013": {name: "SPECvirt_sc2013", metric: "result"},
	"057.sdet":    {name: "SPECsdm91", variant: "sdet", metric: "throughput", unit: "scripts/hour"},
	"061.kenbus":  {name: "SPECsdm91", variant: "kenbus", metric: "throughput", unit: "scripts/hour"},
}

// businessUnits are what the storage benchmarks count, by workload.
var businessUnits = map[string]string{
	"swbuild": "Builds", "vda": "Streams", "eda": "Job_Sets", "eda_blended": "Job_Sets",
	"ai_image": "AI_Jobs", "genomics": "Jobs", "database": "Databases", "vdi": "Desktops",
}

// suiteOf returns the suite of a code. An unknown code is its own name.
func suiteOf(code string) *suite {
	lower := strings.TrimLeft(strings.TrimPrefix(strings.ToLower(code), "spec"), " ")
	s, ok := suites[strings.ReplaceAll(lower, " ", "")]
	if !ok {
		s, ok = cpuSuite(lower)
	}
	if !ok {
		s, ok = storageSuite(lower)
	}
	if !ok {
		s = suite{name: code, metric: "result"}
	}
	s.known, s.metricKey = ok, "metrics."+s.metric
	return &s
}

// cpuSuite reads codes such as "cint2017rate". Their "Result" is the peak figure.
// A speed is a ratio to a reference machine, and so is not shared out among cores.
func cpuSuite(code string) (suite, bool) {
	for _, workload := range [...]string{"int", "fp"} {
		rest, ok := strings.CutPrefix(code, "c"+workload)
		year, rate := strings.CutSuffix(rest, "rate")
		isYear := plain.AllDigits(year) && (len(year) == 2 || len(year) == 4)
		if !ok || !isYear {
			continue
		}
		s := suite{name: "SPECcpu" + year, variant: workload + "speed", metric: "peak", unit: "ratio"}
		if rate {
			s.variant, s.unit = workload+"rate", ""
		}
		return s, true
	}
	return suite{}, false
}

// storageSuite reads codes such as "sfs2014_vda" and "storage solution 2020_genomics".
func storageSuite(code string) (suite, bool) {
	for _, b := range [...]struct{ name, family, year string }{
		{catalog.SFS2014, "sfs", "2014"}, {catalog.Storage2020, "storage", "2020"},
	} {
		_, workload, _ := strings.Cut(code, b.year)
		workload = strings.TrimLeft(workload, "_-. ")
		if unit := businessUnits[workload]; unit != "" && strings.HasPrefix(code, b.family) {
			return suite{name: b.name, variant: workload, metric: unit, unit: unit, memoryUnit: hw.GiB, inThousands: true}, true
		}
	}
	return suite{}, false
}

// has reports whether the metric of a column is known to be one of the suite's own.
func (s *suite) has(key string) bool {
	switch key {
	case keyMaxJOPS, keyCritical:
		return s.unit == "jOPS"
	case "metrics.base", "metrics.peak", "metrics.energy base", "metrics.energy peak":
		return s.metric == "peak"
	}
	return key == keyResult
}

// metricOf returns the metric of a column, without its figure.
func (s *suite) metricOf(key string) specresult.Metric {
	m := specresult.Metric{Name: strings.TrimPrefix(key, "metrics."), Unit: s.unit, Better: specresult.Higher}
	switch m.Name {
	case "result":
		m.Name = s.metric
	case "max-jOPS", "critical-jOPS":
		m.Unit = "jOPS"
	case "energy base", "energy peak":
		m.Unit = "ratio"
	case "overall response time":
		m.Unit, m.Better = "ms", specresult.Lower
	}
	return m
}
