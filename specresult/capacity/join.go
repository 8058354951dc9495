package capacity

import (
	"errors"
	"slices"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Index finds the SPECpower results for a processor and a chip count. It is safe
// for concurrent use.
type Index struct {
	curves map[node][]curve // of one node each
	// verdicts has what the screen holds against the indexed results, which one alone may not show.
	verdicts  map[*specresult.Report]specresult.Verdict
	withdrawn map[string]specresult.Verdict // by identifier
	waivers   specresult.Waivers
}

// node is what a join goes by.
type node struct {
	cpu   string
	chips int
}

// NewIndex screens the results, and indexes the runs that have a model.
func NewIndex[R specresult.Result](results []R, waivers ...specresult.Waivers) *Index {
	screen := specresult.Screener{Waivers: plain.Option(waivers)}
	var all []screened
	for place, result := range results {
		screen.Add(result)
		all = append(all, screened{result, place})
	}
	return newIndex(&screen, all)
}

// screened is a result, and its place in a screen.
type screened struct {
	specresult.Result
	place int
}

func newIndex(screen *specresult.Screener, results []screened) *Index {
	x := &Index{curves: map[node][]curve{}, verdicts: map[*specresult.Report]specresult.Verdict{}, waivers: screen.Waivers}
	x.withdrawn = map[string]specresult.Verdict{}
	for _, result := range results {
		r, v := result.Common(), screen.Verdict(result.place)
		if x.verdicts[r] = v; v.Objection == specresult.Withdrawal && r.ID != "" {
			x.withdrawn[r.ID] = v
		}
		if _, metered := result.Result.(specresult.PowerMetered); !metered || v.Run != result.place {
			continue
		}
		c, unusable := curveOf(result.Result, v)
		if unusable != nil {
			continue
		}
		if n, nodes, err := nodeOf(r, v); err == nil {
			x.curves[n] = append(x.curves[n], c.times(1/float64(nodes)))
		}
	}
	for n, curves := range x.curves {
		// A line from idle to full load is the last resort.
		if fine := slices.DeleteFunc(slices.Clone(curves), curve.coarse); len(fine) > 0 {
			x.curves[n] = fine
		}
	}
	return x
}

// verdict screens a result alone, unless it is one of those that were indexed.
func (x *Index) verdict(result specresult.Result) specresult.Verdict {
	if v, indexed := x.verdicts[result.Common()]; indexed {
		return v
	}
	if v, withdrawn := x.withdrawn[result.Common().ID]; withdrawn {
		return v
	}
	screen := specresult.Screener{Waivers: x.waivers}
	screen.Add(result)
	return screen.Verdict(0)
}

func (c curve) times(factor float64) curve {
	c.watts = slices.Clone(c.watts)
	for i := range c.watts {
		c.watts[i] *= factor
	}
	return c
}

// nodeOf returns one node of the system under test, and how many there are.
// Where that is not stated, the system counts as one.
func nodeOf(r *specresult.Report, v specresult.Verdict) (n node, nodes int, err error) {
	cpu := r.SUT().Hardware.CPU
	mixed := slices.ContainsFunc(r.Systems, func(s specresult.System) bool {
		return s.Role == specresult.RoleSUT && s.Hardware.CPU.Key() != cpu.Key()
	})
	nodes = max(r.Totals.Nodes, 1)
	switch {
	case cpu.Model == cpu.Family: // both empty, or a bare "Xeon"
		return node{}, 0, refusal(r, ErrNoMatch, "it names no known model of processor")
	case r.Totals.Chips == 0:
		return node{}, 0, refusal(r, ErrNoMatch, "it does not state its chips")
	case v.Doubts.Has(specresult.PerChip):
		return node{}, 0, refusal(r, ErrNoMatch, "its chips are in doubt: %s", v.Doubt)
	case mixed || r.Totals.Chips%nodes != 0:
		return node{}, 0, refusal(r, ErrNoMatch, "its nodes are not alike")
	}
	return node{cpu.Key(), r.Totals.Chips / nodes}, nodes, nil
}

// Model returns a result's own model if it has one, and else [Index.Join].
func (x *Index) Model(result specresult.Result) (*Model, error) {
	v := x.verdict(result)
	if m, err := ownModel(result, v); !errors.Is(err, ErrNoPower) {
		return m, err
	}
	return x.join(result.Common(), v)
}

// Join returns a model for a result of any benchmark, from the indexed results
// whose nodes have the same processor and as many chips. An error is [ErrNoMatch]
// or [ErrUnusable].
//
// SPECpower's systems are built and tuned to draw little. One that was tuned for
// speed, with more memory, is likely to draw more than this model says.
func (x *Index) Join(result specresult.Result) (*Model, error) {
	v := x.verdict(result)
	if err := usable(result.Common(), v); err != nil {
		return nil, err
	}
	return x.join(result.Common(), v)
}

func (x *Index) join(r *specresult.Report, v specresult.Verdict) (*Model, error) {
	n, nodes, err := nodeOf(r, v)
	if err != nil {
		return nil, err
	}
	m := &Model{basis: BasisJoined}
	for _, c := range x.curves[n] {
		m.curves = append(m.curves, c.times(float64(nodes)))
	}
	if m.curves == nil {
		cpu := r.SUT().Hardware.CPU
		return nil, refusal(r, ErrNoMatch, "no usable SPECpower result has %d x %s in a node", n.chips, cpu.Model)
	}
	return m, nil
}
