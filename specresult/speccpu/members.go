package speccpu

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Members returns each build that was run, first all of base and then all of peak.
// Its figure is the selected ratio, named as in "505.mcf_r base". The test and train
// workloads give no ratio, so there it is the median time, as in "505.mcf_r base test seconds".
func (r *Result) Members() []specresult.Member {
	builds := r.allBuilds()
	rated := slices.ContainsFunc(builds, func(e entry) bool { return e.Selected.Ratio.Known() })
	timed := !rated && (r.Workload != "" || slices.ContainsFunc(builds, func(e entry) bool { return len(e.times()) > 0 }))
	var members []specresult.Member
	for _, e := range builds {
		if len(e.Runs) == 0 && !e.Selected.Ratio.Known() {
			continue
		}
		m := specresult.Member{Metric: metric(e.String(), r.Benchmark.Variant)}
		if timed {
			m.Name, m.Unit, m.Better, m.Samples = plain.Squeeze(m.Name+" "+r.Workload+" seconds"), "s", specresult.Lower, e.times()
			if n := len(m.Samples); n > 0 {
				m.Value = slices.SortedFunc(slices.Values(m.Samples), specresult.Number.Compare)[n/2]
			}
		} else {
			m.Value, m.Samples = e.Selected.Ratio, e.ratios()
		}
		if !m.Value.Known() {
			m.Failure = e.failure()
		}
		members = append(members, m)
	}
	return members
}

// times returns the seconds of the runs that succeeded without a ratio.
func (b *Build) times() (seconds []specresult.Number) {
	for _, run := range b.Runs {
		if run.Status == StatusSuccess && run.Seconds.Known() && !run.Ratio.Known() {
			seconds = append(seconds, run.Seconds)
		}
	}
	return seconds
}

// ratios returns those of the runs that the selected one was chosen from.
func (b *Build) ratios() (ratios []specresult.Number) {
	for _, run := range b.Runs {
		if run.Ratio.Known() && run.Copies == b.Selected.Copies {
			ratios = append(ratios, run.Ratio)
		}
	}
	if ratios == nil && b.Selected.Ratio.Known() {
		return []specresult.Number{b.Selected.Ratio}
	}
	return ratios
}

var failures = map[Status]string{
	StatusCompileError: "compile error", StatusRuntimeError: "run-time error", StatusWrongOutput: "wrong output", "": "failed",
}

// failure says why a build has no figure.
func (b *Build) failure() string {
	for _, run := range b.Runs {
		if run.Status != StatusSuccess {
			return cmp.Or(failures[run.Status], "status "+string(run.Status))
		}
	}
	return "no run is selected"
}

// Subscores returns the figures of the [Result.Members] that have one.
func (r *Result) Subscores() []specresult.Metric {
	var scores []specresult.Metric
	for _, m := range r.Members() {
		if m.Value.Known() {
			scores = append(scores, m.Metric)
		}
	}
	return scores
}

// Parameters returns the "copies", "parallel model", "ranks" and "threads" of base, those
// of peak as in "peak copies", and the "workload" unless it is the reference one.
// A value that differs among the benchmarks is a list, as in "64, 128".
//
// SPEChpc 1.1 changed the speed of the models ACC and TGT, so their runs also have an "offload release".
func (r *Result) Parameters() []specresult.Parameter {
	var parameters []specresult.Parameter
	for _, t := range tunes {
		for _, p := range runSettings {
			if values := r.distinct(t, p.of); values != "" {
				parameters = append(parameters, specresult.Parameter{Name: strings.TrimPrefix(string(t)+" "+p.name, "base "), Value: values})
			}
		}
	}
	offloads := slices.ContainsFunc(parameters, func(p specresult.Parameter) bool { return plain.ContainsAny(p.Value, "ACC", "TGT") })
	if version := r.Benchmark.Version; offloads && version != "" {
		parameters = append(parameters, specresult.Parameter{Name: "offload release", Value: version[:min(len(version), len("1.0"))]})
	}
	if r.Workload != "" {
		parameters = append(parameters, specresult.Parameter{Name: "workload", Value: r.Workload})
	}
	return parameters
}

// runSettings are how a run was started. Each is "" if it is not stated.
var runSettings = [...]struct {
	name string
	of   func(Run) string
}{
	{"copies", func(run Run) string { return countText(run.Copies) }},
	{"parallel model", func(run Run) string { return run.Model }},
	{"ranks", func(run Run) string { return countText(run.Ranks) }},
	{"threads", func(run Run) string { return countText(run.Threads) }},
}

func countText(n int) string { return strings.TrimPrefix(strconv.Itoa(n), "0") }

// distinct lists the values of a setting, of each build's selected run or else its first.
func (r *Result) distinct(t tune, of func(Run) string) string {
	var values []string
	for _, e := range r.builds(t) {
		value := of(e.Selected)
		if value == "" && len(e.Runs) > 0 {
			value = of(e.Runs[0])
		}
		if value != "" {
			values = append(values, value)
		}
	}
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
	return strings.Join(slices.Compact(values), ", ")
}

// Began returns when the run began, or the zero time. The date of the test is only a month.
// CPU2006's text gives the time without its zone, which is then taken for UTC.
func (r *Result) Began() time.Time {
	local, _ := time.Parse(time.ANSIC, r.field("started").Text)
	return cmp.Or(r.Started, local)
}
