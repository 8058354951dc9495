package capacity

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
)

var (
	// ErrUnusable means that a result is a write-up, or that [specresult.Screen] leaves it out.
	// From [Size] it also means that its metric cannot size a fleet.
	ErrUnusable = errors.New("not usable")
	// ErrNoPower means that a result has not measured its power.
	ErrNoPower = errors.New("no power measurements")
	// ErrNoMatch means that no SPECpower result has the same processor and chip count.
	ErrNoMatch = errors.New("no match")
	// ErrOutOfRange means that a load is one that no measurement covers, or
	// that a [Demand], a [Refresh] or a load profile makes no sense.
	ErrOutOfRange = errors.New("out of range")
)

// Model gives the power of a whole system under test. It is safe for concurrent use.
type Model struct {
	curves []curve
	basis  Basis
}

// curve is the power that one result measured, from active idle to full load.
type curve struct {
	source Source
	loads  []float64 // in percent
	ops    []float64 // nil or NaN if they are not known
	watts  []float64
}

// NewModel returns the model of a result that measured its power: a SPECpower report or
// table row, or a SPECrate2017 result with an energy score. An error is [ErrNoPower]
// or [ErrUnusable].
func NewModel(result specresult.Result, waivers ...specresult.Waivers) (*Model, error) {
	return ownModel(result, (&Index{waivers: plain.Option(waivers)}).verdict(result))
}

// referenceWatts is what the reference machine of SPECrate2017 drew, within 5%. A score is
// its time over the system's, and an energy score its energy over the system's, so their
// quotient is the system's power over this.
const referenceWatts = 1100

func ownModel(result specresult.Result, v specresult.Verdict) (*Model, error) {
	r := result.Common()
	if err := usable(r, v); err != nil {
		return nil, err
	}
	if metered, ok := result.(specresult.PowerMetered); ok && len(metered.PowerLevels()) > 0 {
		return levelsModel(r, metered.PowerLevels())
	}
	score, _ := r.Metric("base")
	watts := referenceWatts * score.Value.Float64() / energyScore(r)
	if r.Benchmark.Name != catalog.CPU2017 || !score.Scales() || !positive(watts) {
		return nil, refusal(r, ErrNoPower, "it does not state watts, or an energy score of SPECrate2017")
	}
	// The median shares of full power, in SPECpower's results of 2017 to 2023.
	usual := curve{source: sourceOf(r), loads: []float64{0, 10, 50, 70, 100}, watts: []float64{0.2, 0.33, 0.53, 0.67, 1}}
	return &Model{[]curve{usual.times(watts)}, BasisOwnEnergy}, nil
}

// energyScore is NaN if the result has none.
func energyScore(r *specresult.Report) float64 {
	m, _ := r.Metric("energy base")
	return m.Value.Float64()
}

func positive(f float64) bool { return f > 0 && !math.IsInf(f, 0) }

// usable returns an [ErrUnusable] for a result that no estimate may rest on.
func usable(r *specresult.Report, v specresult.Verdict) error {
	switch {
	case v.Objection != "":
		return refusal(r, ErrUnusable, "%s", v.Reason)
	case r.Source.Form == specresult.WriteUp:
		return refusal(r, ErrUnusable, "it is a write-up")
	}
	return nil
}

// refusalError is written to JSON as its text.
type refusalError struct{ error }

func (e refusalError) Unwrap() error                { return e.error }
func (e refusalError) MarshalText() ([]byte, error) { return []byte(e.Error()), nil }

func refusal(r *specresult.Report, kind error, format string, args ...any) error {
	return refusalError{fmt.Errorf("%v: %w: %s", sourceOf(r), kind, plain.Printable(fmt.Sprintf(format, args...)))}
}

// powerDip is by what factor watts may fall as the load rises. Noise is well below it.
const powerDip = 1.25

func levelsModel(r *specresult.Report, levels []specresult.PowerLevel) (*Model, error) {
	if levels[0].TargetLoad != 0 || levels[len(levels)-1].TargetLoad != 100 {
		return nil, refusal(r, ErrNoPower, "it does not state watts at active idle and at full load")
	}
	c, full := curve{source: sourceOf(r)}, levels[len(levels)-1].Ops.Float64()
	for i, level := range levels {
		load, ops, watts := float64(level.TargetLoad), level.Ops.Float64(), level.Watts.Float64()
		if i == 0 || math.IsNaN(ops) {
			ops = full * load / 100 // its target
		}
		falls := i > 0 && (watts*powerDip < c.watts[i-1] || ops <= c.ops[i-1])
		if !positive(watts) || falls {
			return nil, refusal(r, ErrUnusable, "its figures at %v%% load are out of line", load)
		}
		c.loads, c.ops, c.watts = append(c.loads, load), append(c.ops, ops), append(c.watts, watts)
	}
	if len(levels) < 11 {
		return &Model{[]curve{c}, BasisOwnEnds}, nil
	}
	return &Model{[]curve{c}, BasisOwnLevels}, nil
}

func (c curve) times(factor float64) curve {
	c.watts, c.ops = slices.Clone(c.watts), nil // which were another system's
	for i := range c.watts {
		c.watts[i] *= factor
	}
	return c
}

// AtLoad returns the watts at a load, in percent of full throughput: 0 is active
// idle. A load outside 0 to 100 gives [ErrOutOfRange].
func (m *Model) AtLoad(percent float64) (Estimate, error) {
	if inRange := 0 <= percent && percent <= 100; !inRange {
		return Estimate{}, fmt.Errorf("%w: a load of %v%% is not between 0 and 100", ErrOutOfRange, percent)
	}
	e := Estimate{Unit: "W", Basis: m.basis}
	var watts []float64
	for _, c := range m.curves {
		watts, e.Sources = append(watts, interpolate(c.loads, c.watts, percent)), append(e.Sources, c.source)
	}
	s := rank.Summarize(watts)
	low, high := m.basis.errorAt(percent / 100)
	e.Range = Range{s.Median, min(s.Min, s.Median*low), max(s.Max, s.Median*high)}
	return e, nil
}

// AtThroughput returns the watts at a throughput in ssj_ops, by those that each level
// reached. It gives [ErrOutOfRange] outside 0 to full load, or if the system states none.
func (m *Model) AtThroughput(ops float64) (Estimate, error) {
	c := m.curves[0]
	if c.ops == nil || math.IsNaN(c.ops[0]) {
		return Estimate{}, fmt.Errorf("%w: the system's ssj_ops are not known; ask for a load in percent", ErrOutOfRange)
	}
	if full := slices.Max(c.ops); math.IsNaN(ops) || ops < 0 || ops > full {
		return Estimate{}, fmt.Errorf("%w: %.0f ssj_ops are not between 0 and the %.0f of full load", ErrOutOfRange, ops, full)
	}
	return m.AtLoad(min(interpolate(c.ops, c.loads, ops), 100))
}

// Period is a stretch of time at one load.
type Period struct {
	Duration    time.Duration `json:"duration_ns"`
	LoadPercent float64       `json:"load_percent"` // of full throughput
}

// Energy returns the kWh that the system uses over a load profile. An empty
// profile, a negative duration or a load outside 0 to 100 gives [ErrOutOfRange].
func (m *Model) Energy(profile ...Period) (Estimate, error) {
	if len(profile) == 0 {
		return Estimate{}, fmt.Errorf("%w: the profile has no period", ErrOutOfRange)
	}
	var sum Estimate
	for _, p := range profile {
		watts, err := m.AtLoad(p.LoadPercent)
		if err != nil {
			return Estimate{}, err
		}
		if p.Duration < 0 {
			return Estimate{}, fmt.Errorf("%w: a period lasts %v", ErrOutOfRange, p.Duration)
		}
		kWh := watts.times(p.Duration.Hours() / 1000)
		sum = Estimate{Range{sum.Value + kWh.Value, sum.Low + kWh.Low, sum.High + kWh.High}, "kWh", m.basis, watts.Sources}
	}
	return sum, nil
}

// interpolate returns y at an x between the first and the last of xs.
func interpolate(xs, ys []float64, x float64) float64 {
	i := slices.IndexFunc(xs, func(at float64) bool { return at >= x })
	if xs[i] == x {
		return ys[i]
	}
	return ys[i-1] + (ys[i]-ys[i-1])*(x-xs[i-1])/(xs[i]-xs[i-1])
}
