package rank

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

// Collect is [specresult.Collect]. A filter may drop the copy that shows a withdrawal,
// which [Query.Filters] cannot.
func Collect[R specresult.Result](results iter.Seq2[R, error], filters ...func(*specresult.Report) bool) ([]R, error) {
	return specresult.Collect(results, filters...)
}

// Filter returns the results that pass every filter, in a new slice.
func Filter[R specresult.Result](results []R, filters ...func(*specresult.Report) bool) []R {
	return slices.DeleteFunc(slices.Clone(results), func(r R) bool { return !passes(r.Common(), filters) })
}

func passes(r *specresult.Report, filters []func(*specresult.Report) bool) bool {
	return !slices.ContainsFunc(filters, func(keep func(*specresult.Report) bool) bool { return !keep(r) })
}

// Dedupe returns one result for each run, in the place where the run first stood: the copy
// that shows an objection of [specresult.Screen], or else the fullest. A ranking does this itself.
func Dedupe[R specresult.Result](results []R) []R {
	var screen specresult.Screener
	for _, r := range results {
		screen.Add(r)
	}
	var kept []R
	taken := make([]bool, len(results))
	for place := range results {
		if run := screen.Verdict(place).Run; !taken[run] {
			kept, taken[run] = append(kept, results[run]), true
		}
	}
	return kept
}

// UsesCPU returns a filter for the results whose system under test has this
// model of processor, in any spelling. The "model name" of /proc/cpuinfo will do.
func UsesCPU(name string) func(*specresult.Report) bool {
	key := cpuKey(hw.ParseCPU(name))
	return func(r *specresult.Report) bool {
		for i := range r.Systems {
			if s := &r.Systems[i]; key != "" && s.Role == specresult.RoleSUT && cpuKey(s.Hardware.CPU) == key {
				return true
			}
		}
		return false
	}
}

func cpuKey(cpu hw.CPU) string { return cmp.Or(cpu.Key(), strings.ToLower(cpu.Name)) }

// GroupBy splits results by a key, and yields each group in the order of the
// keys. A group keeps the order of its results. For a key that has no order of
// its own, such as a struct, use [GroupByFunc].
func GroupBy[K cmp.Ordered, R specresult.Result](results []R, key func(*specresult.Report) K) iter.Seq2[K, []R] {
	return GroupByFunc(results, key, cmp.Compare[K])
}

// GroupByFunc is [GroupBy] for any key, with a function that orders the keys.
// If compare is nil, the groups come in the order in which they first appear.
func GroupByFunc[K comparable, R specresult.Result](
	results []R, key func(*specresult.Report) K, compare func(a, b K) int,
) iter.Seq2[K, []R] {
	return func(yield func(K, []R) bool) {
		var keys []K
		groups := map[K][]R{}
		for _, r := range results {
			k := key(r.Common())
			if groups[k] == nil {
				keys = append(keys, k)
			}
			groups[k] = append(groups[k], r)
		}
		if compare != nil {
			slices.SortStableFunc(keys, compare)
		}
		for _, k := range keys {
			if !yield(k, groups[k]) {
				return
			}
		}
	}
}
