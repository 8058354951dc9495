package capacity

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
)

var (
	// ErrUnusable means that a result is a write-up, or that [specresult.Screen] leaves it out.
	// From [Size] it also means that its metric cannot size a fleet.
	ErrUnusable = errors.New("not usable")
	// ErrNoPower means that a result has no watts at active idle and at full load.
	ErrNoPower = errors.New("no power measurements")
	// ErrNoMatch means that no SPECpower result has the same processor and chip count.
	ErrNoMatch = errors.New("no match")
	// ErrOutOfRange means that a load is one that no measurement covers, or
	// that a [Demand] or a load profile makes no sense.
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
	ops    []float64 // NaN where the result does not state them
	watts  []float64
}

// NewModel returns the model of a result that is [specresult.PowerMetered]: a
// SPECpower report, or a table row with load levels. An error is [ErrNoPower]
// or [ErrUnusable].
func NewModel(result specresult.Result, waivers ...specresult.Waivers) (*Model, error) {
	return ownModel(result, (&Index{waivers: plain.Option(waivers)}).verdict(result))
}

func ownModel(result specresult.Result, v specresult.Verdict) (*Model, error) {
	c, err := curveOf(result, v)
	if err != nil {
		return nil, err
	}
	if c.coarse() {
		return &Model{[]curve{c}, BasisOwnEnds}, nil
	}
	return &Model{[]curve{c}, BasisOwnLevels}, nil
}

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

func refusal(r *specresult.Report, kind error, format string, args ...any) error {
	return fmt.Errorf("%v: %w: %s", sourceOf(r), kind, plain.Printable(fmt.Sprintf(format, args...)))
}

// powerDip is by what factor watts may fall as the load rises. Noise is well below it.
const powerDip = 1.25

func curveOf(result specresult.Result, v specresult.Verdict) (curve, error) {
	r := result.Common()
	if err := usable(r, v); err != nil {
		return curve{}, err
	}
	var levels []specresult.PowerLevel
	if metered, ok := result.(specresult.PowerMetered); ok {
		levels = metered.PowerLevels()
	}
	if len(levels) == 0 || levels[0].TargetLoad != 0 || levels[len(levels)-1].TargetLoad != 100 {
		return curve{}, refusal(r, ErrNoPower, "it does not state watts at active idle and at full load")
	}
	c := curve{source: sourceOf(r)}
	for _, level := range levels {
		c.loads = append(c.loads, float64(level.TargetLoad))
		c.ops = append(c.ops, level.Ops.Float64())
		c.watts = append(c.watts, level.Watts.Float64())
	}
	c.ops[0] = 0
	for i, watts := range c.watts {
		impossible := watts <= 0 || math.IsInf(watts, 0)
		falls := i > 0 && (watts*powerDip < c.watts[i-1] || c.ops[i] <= c.ops[i-1])
		if impossible || falls {
			return curve{}, refusal(r, ErrUnusable, "its figures at %v%% load are out of line", c.loads[i])
		}
	}
	return c, nil
}

// coarse reports whether the curve lacks some of SPECpower's eleven levels.
func (c curve) coarse() bool { return len(c.loads) < 11 }

// AtLoad returns the watts at a load, in percent of full throughput: 0 is active
// idle. A load outside 0 to 100 gives [ErrOutOfRange].
func (m *Model) AtLoad(percent float64) (Estimate, error) {
	if err := checkLoad(percent); err != nil {
		return Estimate{}, err
	}
	return m.estimate("W", func(c curve) float64 { return interpolate(c.loads, c.watts, percent) }), nil
}

func checkLoad(percent float64) error {
	if 0 <= percent && percent <= 100 {
		return nil
	}
	return fmt.Errorf("%w: a load of %v%% is not between 0 and 100", ErrOutOfRange, percent)
}

// Throughput returns the ssj_ops at full load, and whether they are known. They
// are not for a model from [Index.Join], whose system ran another benchmark.
func (m *Model) Throughput() (float64, bool) {
	if m.basis == BasisJoined {
		return math.NaN(), false
	}
	ops := m.curves[0].ops
	return ops[len(ops)-1], !math.IsNaN(ops[len(ops)-1])
}

// AtThroughput returns the watts at a throughput in ssj_ops. It gives
// [ErrOutOfRange] outside 0 to [Model.Throughput], or if that is not known.
func (m *Model) AtThroughput(ops float64) (Estimate, error) {
	full, known := m.Throughput()
	if !known {
		return Estimate{}, fmt.Errorf("%w: the system's ssj_ops are not known; ask for a load in percent", ErrOutOfRange)
	}
	if inRange := 0 <= ops && ops <= full; !inRange {
		return Estimate{}, fmt.Errorf("%w: %.0f ssj_ops are not between 0 and the %.0f of full load", ErrOutOfRange, ops, full)
	}
	return m.estimate("W", func(c curve) float64 {
		throughputs := slices.Clone(c.ops)
		for i, stated := range throughputs {
			if math.IsNaN(stated) {
				throughputs[i] = full * c.loads[i] / 100 // its target
			}
		}
		return interpolate(throughputs, c.watts, ops)
	}), nil
}

// Period is a stretch of time at one load.
type Period struct {
	Duration    time.Duration
	LoadPercent float64 // of full throughput
}

// Energy returns the kWh that the system uses over a load profile. An empty
// profile, a negative duration or a load outside 0 to 100 gives [ErrOutOfRange].
func (m *Model) Energy(profile ...Period) (Estimate, error) {
	if len(profile) == 0 {
		return Estimate{}, fmt.Errorf("%w: the profile has no period", ErrOutOfRange)
	}
	for _, p := range profile {
		if p.Duration < 0 {
			return Estimate{}, fmt.Errorf("%w: a period lasts %v", ErrOutOfRange, p.Duration)
		}
		if err := checkLoad(p.LoadPercent); err != nil {
			return Estimate{}, err
		}
	}
	return m.estimate("kWh", func(c curve) (kWh float64) {
		for _, p := range profile {
			kWh += interpolate(c.loads, c.watts, p.LoadPercent) * p.Duration.Hours() / 1000
		}
		return kWh
	}), nil
}

func (m *Model) estimate(unit string, of func(curve) float64) Estimate {
	e := Estimate{Unit: unit, Basis: m.basis}
	var values []float64
	for _, c := range m.curves {
		values, e.Sources = append(values, of(c)), append(e.Sources, c.source)
	}
	s := rank.Summarize(values)
	e.Value, e.Low, e.High = s.Median, s.Min, s.Max
	return e
}

// interpolate returns y at an x between the first and the last of xs.
func interpolate(xs, ys []float64, x float64) float64 {
	i := slices.IndexFunc(xs, func(at float64) bool { return at >= x })
	if xs[i] == x {
		return ys[i]
	}
	return ys[i-1] + (ys[i]-ys[i-1])*(x-xs[i-1])/(xs[i]-xs[i-1])
}
