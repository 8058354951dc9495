package capacity

import (
	"errors"
	"iter"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/internal/node"
	"github.com/disclosure/disclosure/specresult/internal/unread"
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
	x, _, _ := newIndex(unread.Slice(results), plain.Option(waivers), func(specresult.Result) bool { return true })
	return x
}

// newIndex keeps only the SPECpower results and those that are wanted. It returns one of the latter for each run.
func newIndex[R specresult.Result](
	results iter.Seq2[R, error], waivers specresult.Waivers, wanted func(specresult.Result) bool,
) (x *Index, runs []specresult.Result, err error) {
	screen := specresult.Screener{Waivers: waivers}
	var kept []specresult.Result // by place
	err = unread.Each(results, func(result R) {
		screen.Add(result)
		if kept = append(kept, nil); wanted(result) || isPower(result) {
			kept[len(kept)-1] = result
		}
	})
	x = &Index{map[lender][]curve{}, map[*specresult.Report]specresult.Verdict{}, map[string]specresult.Verdict{}, waivers}
	taken := map[int]bool{}
	for place, result := range kept {
		if result == nil {
			continue
		}
		r, v := result.Common(), screen.Verdict(place)
		if x.verdicts[r] = v; v.Objection == specresult.Withdrawal && r.ID != "" {
			x.withdrawn[r.ID] = v
		}
		// Of a run that is left out, any copy will do to say so.
		if !taken[v.Run] && wanted(result) && (v.Run == place || v.Objection != "") {
			runs, taken[v.Run] = append(runs, result), true
		}
		if isPower(result) && v.Run == place {
			x.lend(result, v)
		}
	}
	return x, runs, err
}

func isPower(r specresult.Result) bool { return r.Common().Benchmark.Name == catalog.Power2008 }

func (x *Index) lend(result specresult.Result, v specresult.Verdict) {
	r := result.Common()
	m, unusable := ownModel(result, v)
	if kind, nodes, err := node.Of(r, r.Totals.Without(v.Doubts)); err == nil && unusable == nil {
		key := lender{kind, m.basis}
		x.curves[key] = append(x.curves[key], m.curves[0].times(1/float64(nodes)))
	}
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
