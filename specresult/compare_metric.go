package specresult

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/plain"
)

// Per is the part of the system under test that a metric is divided by.
type Per string

// The ways to normalise a metric.
const (
	PerSystem Per = "" // the metric as published
	PerCore   Per = "core"
	PerChip   Per = "chip"
	PerThread Per = "thread"
	PerGB     Per = "GB" // of memory, and so 2³⁰ bytes
)

// Count returns how many cores, chips, threads or GB of memory there are, and whether
// that is stated. For [PerSystem] it is 1.
func (t Totals) Count(per Per) (n float64, ok bool) {
	switch per {
	case PerSystem:
		n = 1
	case PerCore:
		n = float64(t.Cores)
	case PerChip:
		n = float64(t.Chips)
	case PerThread:
		n = float64(t.Threads)
	case PerGB:
		n = float64(t.Memory) / float64(hw.GiB)
	}
	return n, n > 0
}

// Scales reports whether m is an amount of work, which can be shared out among
// cores, chips or memory. Its Scaling decides. Without one, it is a guess: a metric
// does not scale if lower is better, as for a response time, or if its name or unit
// makes it a ratio to anything but time, as for "ssj_ops/watt" or "%".
func (m Metric) Scales() bool {
	if m.Scaling != "" {
		return m.Scaling == ScalingWork
	}
	return m.Better == Higher && !isRatio(m.Unit) && !isRatio(m.Name)
}

func isRatio(s string) bool {
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(s), "/", " per "))
	for i, word := range words {
		if word == "ratio" || word == "percent" || strings.Contains(word, "%") {
			return true
		}
		if i > 0 && words[i-1] == "per" && !isTimeUnit(strings.Trim(word, "().,")) {
			return true
		}
	}
	return false
}

func isTimeUnit(word string) bool {
	switch word {
	case "s", "sec", "second", "m", "min", "minute", "h", "hr", "hour", "day":
		return true
	}
	return false
}

// Caveats returns what a reader should know before setting the metrics of r
// beside others. Each is a phrase that follows the result's name, such as "is
// an invalid run". They come from its validity, its form, and the diagnostics
// under the key "benchmark". They are safe to print.
func (r *Report) Caveats() []string {
	var caveats []string
	switch r.Validity {
	case Valid:
	case Invalid:
		caveats = append(caveats, "is an invalid run, so its figures are for private use only")
	case NonCompliant:
		caveats = append(caveats, "is non-compliant: SPEC has withdrawn it")
	default:
		caveats = append(caveats, "has unknown validity: its source cannot show a mark against it")
	}
	if slices.ContainsFunc(r.Metrics, func(m Metric) bool { return m.Estimated }) {
		caveats = append(caveats, "has a score that is an estimate")
	}
	// A published result names its benchmark in full. A run's own output may not.
	hasCategories := r.Benchmark.Name != catalog.JBB2005
	if r.Source.Form == RunSummary && r.Benchmark.Variant == "" && hasCategories {
		caveats = append(caveats, "states no category or workload, and compares only with runs of the same one")
	}
	for _, d := range r.Source.Diagnostics {
		topic, _, _ := strings.Cut(d.Key, ".")
		if topic == "benchmark" && len(caveats) < 10 {
			caveats = append(caveats, "leaves a doubt: "+plain.Printable(d.Message))
		}
	}
	return caveats
}
