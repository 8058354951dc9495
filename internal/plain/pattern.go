package plain

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression on its first use, so that a program does not wait at its start for those it never needs.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
