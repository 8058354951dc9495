package runs

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/aclements/go-moremath/stats"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Study sets several configurations against a baseline.
type Study struct {
	// Benchmark is what all ran. It has no Variant if several categories stand together.
	Benchmark specresult.Benchmark `json:"benchmark"`
	// Baseline is the name of the first of the Configurations.
	Baseline string `json:"baseline"`
	// Alpha and Tolerance, in percent, are those that applied.
	Alpha     float64 `json:"alpha"`
	Tolerance float64 `json:"tolerance"`
	// Configurations have the baseline first, and the others by name.
	Configurations []Configuration `json:"configurations"`
	// MeanOf names the figures of each configuration's geometric mean: the benchmarks
	// of a suite, or else the headline metrics, unless a [Policy] chooses.
	MeanOf []string `json:"mean_of"`
	// Omitted are those that it leaves out, since they did not succeed in every configuration.
	Omitted []Omission `json:"omitted,omitempty"`
	// Caveats are sentences about the runs' files. They are safe to print.
	Caveats []string `json:"caveats,omitempty"`
	// Error is that of [Options.Unread]. With one, no verdict is better or same.
	Error string `json:"error,omitempty"`
}

// Configuration is the runs that have one label, or else one folder.
type Configuration struct {
	// Name is safe to print. It ends with any parameters that tell it from others of its label, as in "gcc ranks=64".
	Name string `json:"name"`
	// Ratio is the geometric mean of the ratios in [Study.MeanOf]. It is no SPEC score.
	Ratio
	// Figures hold each metric and subscore that the baseline or this configuration has.
	Figures []Figure `json:"figures,omitempty"`
	Set     Set      `json:"set"`
	// Differences are the items in which no run of the baseline (A) is like any of its own (B).
	Differences specresult.Differences `json:"differences,omitempty"`
	// Problems say why its runs are no fair sample. With any, here or in the
	// baseline, its verdict is undecided at best. They are safe to print.
	Problems []string `json:"problems,omitempty"`
}

// Figure is one metric or subscore of a configuration.
type Figure struct {
	Name   string               `json:"name"`
	Unit   string               `json:"unit,omitempty"`
	Better specresult.Direction `json:"better,omitempty"`
	Sample Sample               `json:"sample"`
	Ratio
}

// Ratio says how a configuration does against the baseline.
type Ratio struct {
	// Speedup is the ratio of the medians, turned so that above 1 is better. It is 0
	// if there is none. For a benchmark that is timed, 1/Speedup is the ratio of the times.
	Speedup float64 `json:"speedup,omitempty"`
	// Low and High bound it, or are 0 without repeated runs. All the intervals of a
	// study hold together, with a confidence of 1 - alpha.
	Low  float64 `json:"low,omitempty"`
	High float64 `json:"high,omitempty"`
	// Verdict is empty for the baseline.
	Verdict Verdict `json:"verdict,omitempty"`
	// Reason says why the verdict is undecided. It is safe to print.
	Reason string `json:"reason,omitempty"`
}

// NewStudy sorts results into configurations, and sets each against the baseline.
//
// A configuration is a label, or else a folder. Runs of one label and category whose
// [specresult.Parameterized] settings differ are set apart. If that gives only one
// configuration, each folder is one, or else each file.
//
// The baseline is the first configuration, by name, that has the given name, label,
// parameter ("ranks=16"), folder or file. If none is given it is the first of all.
// NewStudy returns [specresult.ErrNotComparable] if the baseline has no usable run,
// or no other configuration shares a figure with it.
func NewStudy[R specresult.Result](results []R, baseline string, options ...Options) (*Study, error) {
	o, err := settle(options)
	if err != nil {
		return nil, err
	}
	screened := screen(results, o)
	if screened.Runs == nil {
		return nil, screened.unusable("")
	}
	configs, err := baselineFirst(configurations(screened), baseline)
	if err != nil {
		return nil, err
	}
	base := &configs[0]
	if base.Set.Runs == nil {
		return nil, base.Set.unusable(" of " + base.Name)
	}
	if err := alike(base.Set.Runs, true); err != nil {
		return nil, err
	}
	s := &Study{Benchmark: benchmarkOf(base.Set.Runs), Baseline: base.Name, Alpha: o.Alpha, Tolerance: o.Tolerance.percent, Configurations: configs}
	workloads := each(group(base.Set.Runs, Run.workload), func(runs []Run) string { return runs[0].workload() })
	var sets [][]Run
	for i := range configs {
		configs[i].describe(base, workloads)
		sets = append(sets, configs[i].Set.Runs)
	}
	s.Caveats, s.Error = caveats(slices.Concat(sets...), o), message(o.Unread)
	columns := gather(sets...)
	for _, c := range columns {
		for i := range sets {
			if c.has(0) && c.has(i) && ((c.median(i) < c.median(0) && c.stoppedShort(i)) || (c.median(0) < c.median(i) && c.stoppedShort(0))) {
				c.flaw = "some sweeps end lower than others, but before any point fails"
			}
		}
	}
	return s.compare(columns, o)
}

// describe leaves out the runs of workloads that the baseline lacks, and fills in how the rest were configured.
func (c *Configuration) describe(base *Configuration, workloads []string) {
	all := c.Set.Runs
	c.Set = Set{LeftOut: c.Set.LeftOut}
	for _, run := range all {
		if slices.Contains(workloads, run.workload()) {
			c.Set.add(run)
		} else {
			c.Set.leaveOut(run, "", fmt.Sprintf("it is %v, which the baseline did not run", run.benchmark()))
		}
	}
	if c.Set.Runs != nil {
		c.Set.Varies = variations(c.Set.Runs)
		c.Differences = differences(base.Set, c.Set)
	}
}

// compare fills in the ratios.
func (s *Study) compare(columns []*column, o Options) (*Study, error) {
	usual := ofKind(headline)
	shared := func(c *column) bool {
		return c.has(0) && slices.ContainsFunc(c.sides[1:], func(d side) bool { return d.values != nil })
	}
	if members := plain.Filter(plain.Filter(columns, ofKind(member)), shared); members != nil {
		usual = func(c *column) bool { return c.kind == member && c.tuning() == members[0].tuning() }
	}
	if err := o.choose(columns, usual); err != nil {
		return nil, err
	}
	chosen := plain.Filter(columns, func(c *column) bool { return c.counts })
	// A configuration in which nothing succeeded must not empty the mean of the others.
	takingPart := make([]string, len(s.Configurations))
	others := -1
	for i, config := range s.Configurations {
		if slices.ContainsFunc(chosen, func(c *column) bool { return c.has(0) && c.has(i) }) {
			takingPart[i], others = config.Name, others+1
		}
	}
	if others < 1 {
		return nil, s.nothingToCompare()
	}
	kept, omitted := averageable(chosen, takingPart)
	s.MeanOf, s.Omitted = names(kept), omitted

	// Half of alpha goes to the means, and half to the single figures.
	ofMeans := test{alpha: o.Alpha / 2, tests: others, tolerance: s.Tolerance}
	for i := range s.Configurations {
		config := &s.Configurations[i]
		config.Problems = config.Set.problems(" of "+config.Name, kept, i)
		var speedups []float64
		for _, c := range columns {
			if !c.has(0) && !c.has(i) {
				continue
			}
			f := Figure{Name: c.name, Unit: c.unit, Better: c.better, Sample: c.sides[i].sample(1 - o.Alpha)}
			f.Ratio = test{alpha: o.Alpha / 2, tests: others * len(columns), tolerance: c.tolerance}.ratio(c, i, 0)
			if config.Figures = append(config.Figures, f); !slices.Contains(kept, c) {
				continue
			}
			speedups = append(speedups, f.Speedup)
			if failures := c.sides[i].failures; failures != nil {
				config.Problems = append(config.Problems, plain.Printable(fmt.Sprintf("%s failed in %s: %s", c.name, count(len(failures), "run"), failures[0])))
			}
		}
		config.Ratio = Ratio{Verdict: Undecided, Reason: "it has no figure that all configurations share"}
		if kept != nil && takingPart[i] != "" {
			config.Ratio = ofMeans.ratio(geomean(kept), i, stats.GeoMean(speedups))
		}
		if problems := plain.Filter(slices.Concat([]string{s.Error}, config.Problems, s.Configurations[0].Problems), isStated); len(problems) > 0 {
			config.withhold(problems[0])
			for j := range config.Figures {
				config.Figures[j].withhold(problems[0])
			}
		}
	}
	return s, nil
}

// withhold takes back a verdict that would rule out a loss.
func (r *Ratio) withhold(reason string) {
	if r.Verdict.OK() {
		r.Verdict, r.Reason = Undecided, reason
	}
}

func (s *Study) nothingToCompare() error {
	for _, c := range s.Configurations {
		if c.Set.LeftOut != nil {
			return c.Set.unusable(" of " + c.Name)
		}
	}
	return refusal("no other configuration shares a figure with %s", s.Baseline)
}

// ratio sets one side of a column against the first, by Welch's t-test on the
// logarithms. The speedup is that of the medians, unless one is given.
func (t test) ratio(c *column, set int, speedup float64) Ratio {
	base, own := c.sides[0], c.sides[set]
	r := Ratio{Verdict: Undecided, Reason: cmp.Or(c.flaw, own.unfit())}
	if r.Reason == "" && base.unfit() != "" {
		r.Reason = base.unfit() + " in the baseline"
	} else if r.Reason == "" && !c.directed() {
		r.Reason = "neither way is better"
	}
	if r.Reason = plain.Printable(r.Reason); r.Reason != "" {
		return r
	}
	if set == 0 {
		return Ratio{Speedup: 1}
	}
	r.Speedup = cmp.Or(speedup, math.Pow(c.median(set)/c.median(0), c.sign()))
	if min(len(base.values), len(own.values)) < 2 {
		r.Reason = "a single run"
		return r
	}
	meanA, varA, freeA := c.logMean(0)
	meanB, varB, freeB := c.logMean(set)
	dist := stats.TDist{V: (varA + varB) * (varA + varB) / (varA*varA/freeA + varB*varB/freeB)}
	centre, reach := c.sign()*(meanB-meanA), stats.InvCDF(dist)(1-t.alpha/float64(2*t.tests))*math.Sqrt(varA+varB)
	reach = min(reach, math.Log(1e6)) // two runs that lie far apart bound nothing
	r.Low, r.High = min(math.Exp(centre-reach), r.Speedup), max(math.Exp(centre+reach), r.Speedup)
	gain := func(speedup float64) float64 { return c.sign() * 100 * (math.Pow(speedup, c.sign()) - 1) }
	switch {
	case r.High < 1 && gain(r.Speedup) < -t.tolerance-slack:
		r.Verdict = Worse
	case r.Low > 1 && gain(r.Speedup) > t.tolerance+slack:
		r.Verdict = Better
	case gain(r.Low) >= -t.tolerance-slack:
		r.Verdict = Same
	default:
		r.Reason = t.tooMuchSpread()
	}
	return r
}

// logMean returns the mean of the logarithms, its variance, and the degrees of
// freedom. Runs that print alike may still differ by their rounding.
func (c *column) logMean(set int) (mean, variance, freedom float64) {
	logs := each(floats(c.sides[set].values, 1), math.Log)
	n := float64(len(logs))
	return stats.Mean(logs), max(stats.Variance(logs), c.rounding(set), slack*slack) / n, n - 1
}

// configurations sorts the runs, and those that were left out, by the first naming that tells any apart.
func configurations(s Set) (configs []Configuration) {
	all := slices.Concat(s.Runs, each(s.LeftOut, func(l LeftOut) Run { return l.Run }))
	shared := sharedFolders(all)
	folder := func(r Run) string { return r.folder(shared) }
	file := func(r Run) string { return strings.TrimSuffix(filepath.Base(r.path()), filepath.Ext(r.path())) }
	name := withParameters(s.Runs, func(r Run) string { return cmp.Or(r.label(), folder(r)) })
	for _, next := range []func(Run) string{folder, file} {
		if len(group(all, name)) == 1 && len(group(all, next)) > 1 {
			name = next
		}
	}
	for name, set := range s.divide(name) {
		configs = append(configs, Configuration{Name: plain.Printable(name), Set: set})
	}
	// With its numbers padded, "ranks=8" comes before "ranks=16".
	padded := func(c Configuration) string {
		return digits.ReplaceAllStringFunc(c.Name, func(n string) string { return fmt.Sprintf("%020s", n) }) + " " + c.Name
	}
	slices.SortFunc(configs, func(a, b Configuration) int { return cmp.Compare(padded(a), padded(b)) })
	return configs
}

var digits = regexp.MustCompile(`\d+`)

// withParameters adds to a name the parameters that differ among runs of that name and one category.
func withParameters(all []Run, name func(Run) string) func(Run) string {
	first, differs := map[[3]string]string{}, map[[2]string]bool{}
	for _, run := range all {
		for _, p := range run.parameters() {
			key := [3]string{name(run), run.workload(), p.Name}
			if first[key] = cmp.Or(first[key], p.Value); first[key] != p.Value {
				differs[[2]string{name(run), p.Name}] = true
			}
		}
	}
	return func(run Run) string {
		text := name(run)
		for _, p := range run.parameters() {
			if differs[[2]string{name(run), p.Name}] {
				text += " " + p.Name + "=" + p.Value
			}
		}
		return text
	}
}

// baselineFirst moves the baseline to the front.
func baselineFirst(configs []Configuration, baseline string) ([]Configuration, error) {
	path := "/" + strings.Trim(filepath.ToSlash(filepath.Clean(baseline)), "/") + "/"
	answersTo := func(run Run) bool {
		named := func(p specresult.Parameter) bool { return strings.EqualFold(p.Name+"="+p.Value, baseline) }
		return strings.EqualFold(run.label(), baseline) || slices.ContainsFunc(run.parameters(), named)
	}
	liesIn := func(run Run) bool {
		return strings.Contains("/"+filepath.ToSlash(filepath.Clean(run.path()))+"/", path)
	}
	for _, is := range []func(Configuration) bool{
		func(c Configuration) bool { return c.Name == baseline || baseline == "" },
		func(c Configuration) bool { return strings.EqualFold(c.Name, baseline) },
		func(c Configuration) bool { return slices.ContainsFunc(c.Set.Runs, answersTo) },
		func(c Configuration) bool { return slices.ContainsFunc(c.Set.Runs, liesIn) },
	} {
		if i := slices.IndexFunc(configs, is); i >= 0 {
			return slices.Concat(configs[i:i+1], configs[:i], configs[i+1:]), nil
		}
	}
	all := each(configs, func(c Configuration) string { return c.Name })
	return nil, fmt.Errorf("no configuration is named %q: there are %s", baseline, some(all))
}
