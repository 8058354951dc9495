package ssj

import (
	"cmp"
	"slices"

	"github.com/disclosure/disclosure/specresult"
)

// PowerLevels returns the levels that state their watts, from active idle up.
func (r *Result) PowerLevels() []specresult.PowerLevel {
	var levels []specresult.PowerLevel
	for l := range r.intervals {
		if target, ok := l.TargetLoad.Int64(); ok && l.Watts.Known() {
			levels = append(levels, specresult.PowerLevel{TargetLoad: int(target), Ops: l.Ops, Watts: l.Watts})
		}
	}
	slices.SortStableFunc(levels, func(a, b specresult.PowerLevel) int { return cmp.Compare(a.TargetLoad, b.TargetLoad) })
	return levels
}
