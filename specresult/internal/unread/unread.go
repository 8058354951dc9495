// Package unread gathers the errors of a load in memory that does not grow with them.
package unread

import (
	"errors"
	"fmt"
	"iter"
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
				e.Add(err)
			} else if !yield(r) {
				return
			}
		}
	}
}

// Add records an error.
func (e *Errors) Add(err error) {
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
