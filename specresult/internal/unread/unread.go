// Package unread gathers the errors of a load in memory that does not grow with them.
package unread

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

// Each calls use with each result that comes without an error. It returns the first
// hundred errors joined, and counts the rest.
func Each[R any](results iter.Seq2[R, error], use func(R)) error {
	const inFull = 100
	var first []error
	more := 0
	for r, err := range results {
		switch {
		case err == nil:
			use(r)
		case len(first) < inFull:
			first = append(first, err)
		default:
			more++
		}
	}
	if more > 0 {
		first = append(first, fmt.Errorf("and %d more errors", more))
	}
	return errors.Join(first...)
}

// Slice yields results as a load would.
func Slice[R any](results []R) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) { slices.Values(results)(func(r R) bool { return yield(r, nil) }) }
}
