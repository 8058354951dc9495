package rank

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Measure is a metric, as published or for each core, chip, thread or GB.
type Measure struct {
	// Metric is a name that [specresult.Report.Metric] takes, or that of a subscore. A result
	// that measured its power also has "ssj_ops" at full load, "idle_watts", "idle_share" in
	// percent of full power, and "watts_100", "ops_50" and so on for each target load.
	// If Metric is empty, a ranking takes the main metric of each category.
	Metric string
	Per    specresult.Per
}

// String returns a phrase that is safe to print, such as "critical-jOPS per core".
func (m Measure) String() string {
	s := cmp.Or(m.Metric, "the main metric")
	if m.Per != specresult.PerSystem {
		s += " per " + string(m.Per)
	}
	return plain.Printable(s)
}

// Of returns the measure of one result, and whether a ranking of it alone would take it.
func (m Measure) Of(result specresult.Result) (float64, bool) {
	for _, c := range By([]specresult.Result{result}, m).Categories {
		return c.Entries[0].Value, true
	}
	return math.NaN(), false
}

// MetricOf returns the metric that m names, or the first if it names none. It may have no figure.
// It neither screens nor divides.
func (m Measure) MetricOf(result specresult.Result) specresult.Metric {
	r := result.Common()
	if m.Metric == "" && len(r.Metrics) > 0 {
		return r.Metrics[0]
	}
	metric, stated := r.Metric(m.Metric)
	if !stated {
		metric, _ = (&specresult.Report{Metrics: finerMetrics(result)}).Metric(m.Metric)
	}
	return metric
}

func finerMetrics(result specresult.Result) (all []specresult.Metric) {
	if r, ok := result.(specresult.Subscorer); ok {
		all = append(all, r.Subscores()...)
	}
	metered, ok := result.(specresult.PowerMetered)
	if !ok {
		return all
	}
	add := func(name string, value specresult.Number, better specresult.Direction) {
		all = append(all, specresult.Metric{Name: name, Value: value, Better: better, Scaling: specresult.ScalingWork})
	}
	idle := math.NaN()
	for _, level := range metered.PowerLevels() {
		add("watts_"+strconv.Itoa(level.TargetLoad), level.Watts, specresult.Lower)
		add("ops_"+strconv.Itoa(level.TargetLoad), level.Ops, specresult.Higher)
		switch level.TargetLoad {
		case 0:
			idle = level.Watts.Float64()
			add("idle_watts", level.Watts, specresult.Lower)
		case 100:
			add("ssj_ops", level.Ops, specresult.Higher)
			share, _ := specresult.ParseNumber(fmt.Sprintf("%.6f", 100*idle/level.Watts.Float64())) // absent without both
			all = append(all, specresult.Metric{Name: "idle_share", Value: share, Unit: "%", Better: specresult.Lower})
		}
	}
	return all
}

// reason says why a score is not ranked.
type reason uint8

const (
	taken reason = iota
	noScore
	unsuitable
	noTotal
	inDoubt
)

// read returns a metric of r, divided as m says.
func (m Measure) read(r *specresult.Report, metric specresult.Metric) score {
	value := metric.Value.Float64()
	count, counted := r.Totals.Count(m.Per)
	didNothing := value == 0 && metric.Better == specresult.Higher
	switch {
	case !isFinite(value) || value < 0 || didNothing:
		return score{reason: noScore}
	case metric.Better == "" || (m.Per != specresult.PerSystem && !metric.Scales()):
		return score{reason: unsuitable}
	case !counted:
		return score{reason: noTotal}
	}
	return score{value: value / count, lower: metric.Better == specresult.Lower}
}

// Figure is a figure that the caller computes, such as a score for each watt.
type Figure struct {
	Name   string
	Better specresult.Direction // without it, no result can be ranked
	// Of returns the figure of a result, and whether it has one. 0 and negative figures
	// count; NaN and the infinities do not. It is called before the screen knows which
	// counts are in doubt, so to divide by a count, use a [Measure].
	Of func(specresult.Result) (float64, bool)
}

func (f Figure) read(result specresult.Result) score {
	value, ok := f.Of(result)
	switch {
	case !ok || !isFinite(value):
		return score{reason: noScore}
	case f.Better == "":
		return score{reason: unsuitable}
	}
	return score{value: value}
}

func isFinite(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }

// LeftOut counts the runs that a ranking did not take. Each is counted once.
type LeftOut struct {
	// Invalid, Inconsistent and NonCompliant count the objections of [specresult.Screen]:
	// on compliance, on integrity, and withdrawal.
	Invalid, Inconsistent, NonCompliant int
	WriteUps                            int
	// NoScore counts those with no figure for the metric, or a score of 0.
	NoScore int
	// Unsuitable counts those whose metric is better in neither direction, or
	// was to be divided and does not scale: see [specresult.Metric.Scales].
	Unsuitable int
	// NoTotal counts those that do not state the count to divide by, and InDoubt
	// those whose count the screen doubts.
	NoTotal, InDoubt int
}

// Total returns how many runs were left out.
func (l LeftOut) Total() int {
	return l.Invalid + l.Inconsistent + l.NonCompliant + l.WriteUps + l.NoScore + l.Unsuitable + l.NoTotal + l.InDoubt
}

// String returns a phrase such as "1 invalid, 2 with no score", or "none".
func (l LeftOut) String() string {
	var parts []string
	add := func(n int, phrase string) {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", phrase))
		}
	}
	add(l.Invalid, "invalid")
	add(l.Inconsistent, "inconsistent")
	add(l.NonCompliant, "non-compliant")
	add(l.WriteUps, "from write-ups")
	add(l.NoScore, "with no score")
	add(l.Unsuitable, "whose metric cannot be ranked or divided in this way")
	add(l.NoTotal, "with no total to divide by")
	add(l.InDoubt, "whose total is in doubt")
	return cmp.Or(strings.Join(parts, ", "), "none")
}
