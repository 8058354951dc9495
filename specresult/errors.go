package specresult

import (
	"errors"

	"github.com/disclosure/disclosure/internal/fault"
)

// The kinds of error. Test for them with [errors.Is].
var (
	// ErrUnknownFormat means that no format recognises the input.
	ErrUnknownFormat = fault.ErrUnknownFormat
	// ErrUnsupported means that the input is recognised but not read: another
	// SPEC benchmark, or a stored result of a newer schema or an unknown kind.
	// The message names it.
	ErrUnsupported = fault.ErrUnsupported
	// ErrMalformed means that the input is of a known format, but damaged or cut short.
	ErrMalformed = fault.ErrMalformed
	// ErrTooLarge means that the input passes one of the [Limits], or a limit of package tuning.
	ErrTooLarge = fault.ErrTooLarge
	// ErrSeveralResults means that one result was asked for, of an input that
	// holds more, such as a table.
	ErrSeveralResults = errors.New("the input holds several results")
	// ErrNotComparable means that two results may not be compared. The message says why.
	ErrNotComparable = errors.New("not comparable")
)

// Error is an error at a place in the input. Get it with [errors.As].
type Error struct {
	Position Position // the file, and the line and column if they are known
	Err      error
}

// Error returns "file:line:column: cause", without the parts that are unknown.
func (e *Error) Error() string {
	if e.Position == (Position{}) {
		return e.Err.Error()
	}
	return e.Position.String() + ": " + e.Err.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }
