package cli

import (
	"flag"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
)

// WaiverFlags adds the flags that waive an objection of the screen.
func WaiverFlags(flags *flag.FlagSet, invalid, inconsistent *bool) {
	flags.BoolVar(invalid, "allow-invalid", false, "use runs that are marked invalid or break SPEC's rules, for private use")
	flags.BoolVar(inconsistent, "allow-inconsistent", false, "use results that contradict themselves or their copies")
}

// Filter chooses results.
type Filter = func(*specresult.Report) bool

// FilterFlags adds -benchmark, -system and -cpu. It calls add for each that is given.
func FilterFlags(flags *flag.FlagSet, add func(name, value string, keep Filter)) {
	define := func(name, usage string, filter func(string) Filter) {
		flags.Func(name, "keep the "+usage, func(value string) error {
			add(name, value, filter(value))
			return nil
		})
	}
	define("benchmark", "benchmarks and categories whose names hold these `words`, such as \"jbb2015 multi\" or SPECrate2017_int", ranBenchmark)
	define("system", "systems whose vendor and model hold these `words`", namesSystem)
	define("cpu", "results with this `processor`, in any spelling", rank.UsesCPU)
}

// ranBenchmark looks in the name of the benchmark, and in those that SPEC gives it with each metric.
func ranBenchmark(words string) Filter {
	return func(r *specresult.Report) bool {
		names := r.Benchmark.String()
		for _, m := range r.Metrics {
			names += " " + strings.TrimSuffix(r.Benchmark.MetricName(m.Name), " "+m.Name)
		}
		return Holds(names, words)
	}
}

func namesSystem(words string) Filter {
	key := hw.VendorKey(words)
	return func(r *specresult.Report) bool {
		vendor := hw.VendorKey(r.Vendor)
		return Holds(vendor+" "+r.Vendor+" "+r.Model, words) || (vendor != "" && vendor == key)
	}
}

// Holds reports whether text holds each of the words, in any case.
func Holds(text, words string) bool {
	text = strings.ToLower(text)
	missing := func(word string) bool { return !strings.Contains(text, word) }
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(words)), missing)
}
