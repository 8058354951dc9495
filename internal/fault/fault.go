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
