package specresult

import (
	"errors"
	"iter"
	"slices"
)

// Collect gathers the results of a load that pass every filter, and lets go of the
// others as they arrive. It goes on after an error: it returns what could be read,
// with all the errors joined.
func Collect[R Result](results iter.Seq2[R, error], filters ...func(*Report) bool) ([]R, error) {
	var kept []R
	var errs []error
	for r, err := range results {
		if err != nil {
			errs = append(errs, err)
		} else if !slices.ContainsFunc(filters, func(keep func(*Report) bool) bool { return !keep(r.Common()) }) {
			kept = append(kept, r)
		}
	}
	return kept, errors.Join(errs...)
}
