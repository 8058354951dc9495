package capacity

import (
	"errors"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/internal/node"
)

// Index finds the SPECpower results for a processor and a chip count. It is safe
// for concurrent use.
type Index struct {
	curves map[lender][]curve // of one node each
	// verdicts has what the screen holds against the indexed results, which one alone may not show.
	verdicts  map[*specresult.Report]specresult.Verdict
	withdrawn map[string]specresult.Verdict // by identifier
	waivers   specresult.Waivers
}

type lender struct {
	node.Kind
	basis Basis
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
	x := &Index{curves: map[lender][]curve{}, verdicts: map[*specresult.Report]specresult.Verdict{}, waivers: screen.Waivers}
	x.withdrawn = map[string]specresult.Verdict{}
	for _, result := range results {
		r, v := result.Common(), screen.Verdict(result.place)
		if x.verdicts[r] = v; v.Objection == specresult.Withdrawal && r.ID != "" {
			x.withdrawn[r.ID] = v
		}
		if r.Benchmark.Name != catalog.Power2008 || v.Run != result.place {
			continue
		}
		m, unusable := ownModel(result.Result, v)
		if kind, nodes, err := node.Of(r, r.Totals.Without(v.Doubts)); err == nil && unusable == nil {
			key := lender{kind, m.basis}
			x.curves[key] = append(x.curves[key], m.curves[0].times(1/float64(nodes)))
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

// Model returns a result's own model if it has one, and else [Index.Join].
func (x *Index) Model(result specresult.Result) (*Model, error) {
	if m, err := ownModel(result, x.verdict(result)); !errors.Is(err, ErrNoPower) {
		return m, err
	}
	return x.Join(result)
}

// Join borrows a model for a result of any benchmark, from the indexed results whose nodes
// have the same processor and as many chips. An error is [ErrNoMatch] or [ErrUnusable].
func (x *Index) Join(result specresult.Result) (*Model, error) {
	r, v := result.Common(), x.verdict(result)
	if err := usable(r, v); err != nil {
		return nil, err
	}
	kind, nodes, err := node.Of(r, r.Totals.Without(v.Doubts))
	if err != nil {
		return nil, refusal(r, ErrNoMatch, "%v", err)
	}
	lenders := x.curves[lender{kind, BasisOwnLevels}]
	if lenders == nil { // a line from idle to full load is the last resort
		lenders = x.curves[lender{kind, BasisOwnEnds}]
	}
	if lenders == nil {
		return nil, refusal(r, ErrNoMatch, "no usable SPECpower result has %d x %s in a node", kind.Chips, r.SUT().Hardware.CPU.Model)
	}
	m := &Model{basis: BasisJoined}
	for _, c := range lenders {
		m.curves = append(m.curves, c.times(float64(nodes)))
	}
	return m, nil
}
