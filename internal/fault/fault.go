// Package fault defines the kinds of error that packages below specresult share with it.
package fault

import "errors"

// The kinds. Package specresult exports and documents them.
var (
	ErrUnknownFormat = errors.New("unknown format")
	ErrUnsupported   = errors.New("unsupported")
	ErrMalformed     = errors.New("malformed")
	ErrTooLarge      = errors.New("too large")
)

// HasKind reports whether an error is of one of the kinds.
func HasKind(err error) bool {
	return errors.Is(err, ErrUnknownFormat) || errors.Is(err, ErrUnsupported) || errors.Is(err, ErrMalformed) || errors.Is(err, ErrTooLarge)
}

// ErrCompanion marks the error of a file that is whole but holds no result, such as a log
// that a kit leaves beside its report. Inside a folder, a load counts it and goes on.
var ErrCompanion = errors.New("it holds no result")
