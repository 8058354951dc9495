package specresult

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// MetricName returns SPEC's own name for a metric of the benchmark. That of "base" in
// SPECcpu2017 intrate is "SPECrate2017_int_base". Where SPEC has no such name it is the
// benchmark, the category and the metric: "SPECjbb2015-MultiJVM max-jOPS".
func (b Benchmark) MetricName(metric string) string {
	if name := b.cpuMetricName(strings.ToLower(metric)); name != "" {
		return name
	}
	hpcSuites := map[string]string{"tiny": "tny", "small": "sml", "medium": "med", "large": "lrg"}
	switch joined := strings.ReplaceAll(strings.ToLower(metric), " ", "_"); {
	case b.Name == "SPEComp2012":
		return "SPECompG_" + joined + "2012"
	case b.Name == "SPEChpc2021" && hpcSuites[b.Variant] != "":
		return "SPEChpc 2021_" + hpcSuites[b.Variant] + "_" + joined
	case b.Name == "SPECstorage2020" && b.Variant != "":
		return "SPECstorage Solution 2020_" + b.Variant + " " + metric
	case b.Name == "SPECsfs2014" && b.Variant != "":
		return "SPEC SFS2014_" + b.Variant + " " + metric
	}
	if b.Variant == "" {
		return b.Name + " " + metric
	}
	return b.Name + "-" + b.Variant + " " + metric
}

// calls reports whether name is another spelling of the metric's name, with or without
// its unit, or of SPEC's name for it.
func (b Benchmark) calls(m Metric, name string) bool {
	switch {
	case plain.HasPrefixFold(name, "SPEC"): // or no name need be built
		return hash(name) == hash(b.MetricName(m.Name))
	case name == "" || m.Name == "" || folded[name[0]] != folded[m.Name[0]]: // as most are
		return false
	}
	return hash(name) == hash(m.Name) || hash(name) == hash(m.Name, m.Unit)
}

// cpuMetricName returns "" for anything but a metric of SPEC CPU.
func (b Benchmark) cpuMetricName(metric string) string {
	year, isCPU := strings.CutPrefix(b.Name, "SPECcpu")
	workload, isRate := strings.CutSuffix(b.Variant, "rate")
	workload = strings.TrimSuffix(workload, "speed")
	tuning, isEnergy := strings.CutPrefix(metric, "energy ")
	knownWorkload := workload == "int" || workload == "fp"
	knownTuning := tuning == "base" || tuning == "peak"
	if !isCPU || !knownWorkload || !knownTuning {
		return ""
	}
	if len(year) == len("2017") && year >= "2017" {
		return "SPEC" + b.Variant[len(workload):] + year + "_" + workload + "_" + strings.ReplaceAll(metric, " ", "_")
	}
	if isEnergy {
		return "" // the older suites measure none
	}
	// Their names end with the year, and do not say "speed" or "peak".
	name := "SPEC" + workload
	if isRate {
		name += "_rate"
	}
	if tuning == "base" {
		name += "_base"
	}
	return name + year
}
