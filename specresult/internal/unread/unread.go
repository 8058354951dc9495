// Package unread gathers the errors of a load in memory that does not grow with them.
package unread

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

// inFull is how many errors are kept. The rest are only counted.
const inFull = 100

// Errors holds the first hundred errors that it is given. The zero value is empty.
type Errors struct {
	first []error
	more  int
}

// Readable yields the results that come without an error, and records the errors in e.
func Readable[R any](results iter.Seq2[R, error], e *Errors) iter.Seq[R] {
	return func(yield func(R) bool) {
		for r, err := range results {
			if err != nil {
				e.add(err)
			} else if !yield(r) {
				return
			}
		}
	}
}

// Slice yields results as a load would.
func Slice[R any](results []R) iter.Seq2[R, error] {
	return func(yield func(R, error) bool) { slices.Values(results)(func(r R) bool { return yield(r, nil) }) }
}

func (e *Errors) add(err error) {
	if len(e.first) < inFull {
		e.first = append(e.first, err)
	} else {
		e.more++
	}
}

// Err returns the errors joined, or nil if there was none.
func (e *Errors) Err() error {
	if e.more > 0 {
		return fmt.Errorf("%w\nand %d more errors", errors.Join(e.first...), e.more)
	}
	return errors.Join(e.first...)
}
