package specresult

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// Comparison sets result B beside result A.
type Comparison struct {
	// A and B are the names of the two results.
	A string `json:"a"`
	B string `json:"b"`
	// Benchmark is what both ran. It has a Version only if they state the same one.
	Benchmark Benchmark `json:"benchmark"`
	// Ratios hold each metric that both state, in A's order. One that
	// [Metric.Scales] is followed by its ratios for each core, chip and GB.
	Ratios []Ratio `json:"ratios"`
	// Subscores hold each finer figure that both offer as a [Subscorer], in A's order.
	Subscores []Ratio `json:"subscores,omitempty"`
	// Curves compares their load curves, if they have a range of loads in common.
	Curves *CurveComparison `json:"curves,omitempty"`
	// Caveats are sentences that belong beside the ratios wherever they are
	// shown. They are safe to print.
	Caveats     []string    `json:"caveats,omitempty"`
	Differences Differences `json:"differences,omitempty"`
}

// Ratio compares one metric.
type Ratio struct {
	Metric string    `json:"metric"`
	Unit   string    `json:"unit,omitempty"`
	Per    Per       `json:"per,omitempty"`
	Better Direction `json:"better,omitempty"`
	// A and B are the figures as printed, or to six digits where Per divides them.
	A Number `json:"a"`
	B Number `json:"b"`
	// Estimated says that either is an estimate.
	Estimated bool `json:"estimated,omitempty"`
	// Value is B divided by A, to six digits. It is absent unless both are above 0.
	Value Number `json:"value,omitzero"`
	// Outcome is empty if neither direction is better. It orders two figures, and
	// knows nothing of noise: package runs does.
	Outcome Outcome `json:"outcome,omitempty"`
	// WithinStep says that the figures differ, but by no more than one step of a [Stepper].
	WithinStep bool `json:"within_step,omitempty"`
}

// Stepper is a [Result] whose scores move in steps, because the benchmark tries
// only certain loads.
type Stepper interface {
	Result
	// StepOf returns the size of one step of a metric, in its own unit. It is
	// absent if the metric has no steps, or the document does not show them.
	StepOf(metric string) Number
}

// Outcome says how B does against A.
type Outcome string

// The outcomes.
const (
	OutcomeBetter Outcome = "better"
	OutcomeWorse  Outcome = "worse"
	// OutcomeSame means that one figure rounds to the other.
	OutcomeSame Outcome = "same"
)

// Comparer holds the options of [Compare].
type Comparer struct {
	// AllowInvalid and AllowInconsistent are the [Waivers]. What they admit gets a caveat.
	AllowInvalid, AllowInconsistent bool
	// Among are further results, such as the table that the two come from. They are
	// screened with them, since they may hold a withdrawal or put a count in doubt.
	Among []Result
}

// Compare is [Compare] with these options.
func (c Comparer) Compare(a, b Result) (*Comparison, error) { return Compare(a, b, c) }

// Compare compares b with a, matching their metrics by name. It returns
// [ErrNotComparable], with the first reason that holds, if
//
//  1. either is a write-up;
//  2. they are of different benchmarks, categories or workloads, or only one
//     states its category or workload;
//  3. [Screen] leaves either out;
//  4. no metric or subscore has a figure in both.
//
// It divides by no count that is in doubt, and takes a mean over a whole curve
// [OverSharedLoads]. [Diff] works on any two results.
func Compare(a, b Result, options ...Comparer) (*Comparison, error) {
	if a == nil || b == nil {
		return nil, fmt.Errorf("%w: a result is nil", ErrNotComparable)
	}
	c, ra, rb := plain.Option(options), a.Common(), b.Common()
	screen := Screener{Waivers: Waivers{AllowInvalid: c.AllowInvalid, AllowInconsistent: c.AllowInconsistent}}
	screen.Add(a)
	screen.Add(b)
	for _, other := range c.Among {
		if r := other.Common(); r != ra && r != rb {
			screen.Add(other)
		}
	}
	va, vb := screen.Verdict(0), screen.Verdict(1)
	reason := cmp.Or(writeUp("A", ra), writeUp("B", rb), mismatch(ra.Benchmark, rb.Benchmark), leftOut(0, va), leftOut(1, vb))
	if reason != "" {
		return nil, fmt.Errorf("%w: %s", ErrNotComparable, plain.Printable(reason))
	}
	out := &Comparison{A: ra.Name(), B: rb.Name(), Benchmark: ra.Benchmark}
	out.addCaveats(ra, rb, va, vb)
	out.addMetrics(a, b, va, vb)
	out.addSubscores(a, b)
	if len(out.Ratios)+len(out.Subscores) == 0 {
		return nil, fmt.Errorf("%w: no metric in common: A has %s, and B has %s", ErrNotComparable, scored(ra), scored(rb))
	}
	out.markSteps(a, b)
	out.Curves, _ = CompareCurves(loadCurve(a), loadCurve(b)) // most results have no curve
	out.caveat("Each side is one run, so the noise is unknown: a small difference may be chance.")
	out.Differences = Diff(a, b)
	return out, nil
}

func writeUp(side string, r *Report) string {
	if r.Source.Form != WriteUp {
		return ""
	}
	return side + " is a write-up, whose workload follows no run rules"
}

func mismatch(a, b Benchmark) string {
	switch {
	case !strings.EqualFold(a.Name, b.Name):
		return fmt.Sprintf("different benchmarks: A is %s, and B is %s", a, b)
	case a.Name == "":
		return "neither names its benchmark"
	case strings.EqualFold(a.Variant, b.Variant):
		return ""
	case a.Variant == "":
		return fmt.Sprintf("A does not state its category or workload, and B is %s", b)
	case b.Variant == "":
		return fmt.Sprintf("B does not state its category or workload, and A is %s", a)
	}
	return fmt.Sprintf("different categories or workloads of %s: A is %s, and B is %s", a.Name, a.Variant, b.Variant)
}

// leftOut returns the objection to A, at place 0, or to B.
func leftOut(place int, v Verdict) string {
	side := string(rune('A' + place))
	switch {
	case v.Objection == "":
		return ""
	case v.Run != place:
		side += " has a copy that"
	}
	return side + strings.TrimPrefix(v.Reason, "it")
}

// scored lists the metrics of r that have a figure.
func scored(r *Report) string {
	var list []string
	for _, m := range r.Metrics {
		if m.Value.Known() {
			list = append(list, m.String())
		}
	}
	return cmp.Or(plain.Printable(plain.Shorten(strings.Join(list, ", "), 200)), "no score")
}

func (c *Comparison) caveat(format string, args ...any) {
	c.Caveats = append(c.Caveats, plain.Printable(fmt.Sprintf(format, args...)))
}

// addCaveats adds those that come from the results themselves.
func (c *Comparison) addCaveats(a, b *Report, va, vb Verdict) {
	if va.Run == vb.Run {
		c.caveat("A and B are copies of one run.")
	}
	ofA, ofB := a.Caveats(), b.Caveats()
	if va.Waived != "" {
		ofA = append(ofA, "is let in although "+va.Waived)
	}
	if vb.Waived != "" {
		ofB = append(ofB, "is let in although "+vb.Waived)
	}
	for _, phrase := range ofA {
		if slices.Contains(ofB, phrase) {
			c.caveat("Each %s.", phrase)
		} else {
			c.caveat("A %s.", phrase)
		}
	}
	for _, phrase := range ofB {
		if !slices.Contains(ofA, phrase) {
			c.caveat("B %s.", phrase)
		}
	}
	if va, vb := a.Benchmark.Version, b.Benchmark.Version; va != vb {
		c.Benchmark.Version = ""
		if va != "" && vb != "" {
			c.caveat("A ran release %s of the benchmark, and B ran %s.", va, vb)
		}
	}
}
