package tuning

import (
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
)

// A Target describes the machine that tuning is carried over to.
type Target struct {
	// Architecture is named as in a result's Platform: "x86-64", "arm64", "power"
	// and so on. It is taken to be x86-64 if empty.
	Architecture string
	// Memory is 0 if unknown. Then a kernel setting that takes memory is carried
	// over only if it suits a machine of 4 GiB, and a Java heap keeps its size.
	Memory hw.Bytes
}

// An Action is what porting did with a setting or flag.
type Action string

// The actions.
const (
	Kept     Action = "kept"     // carried over as it was, with something to know
	Replaced Action = "replaced" // exchanged for its successor
	Repaired Action = "repaired" // misspelt, malformed or out of range, and mended
	Dropped  Action = "dropped"  // not carried over
	Added    Action = "added"    // needed by something that was carried over
)

// A Change records one decision made in porting, with its reason.
type Change struct {
	Action Action `json:"action"`
	// From is the original. It is empty for [Added].
	From string `json:"from,omitempty"`
	// To is what takes its place. It is empty for [Dropped].
	To     string `json:"to,omitempty"`
	Reason string `json:"reason"`
}

// String describes the change in one line. Control characters are escaped, so
// that it is safe to print.
func (c Change) String() string {
	var what string
	switch {
	case c.From == "":
		what = c.To
	case c.To == "" || c.To == c.From:
		what = c.From
	default:
		what = c.From + " -> " + c.To
	}
	return plain.Printable(string(c.Action) + " " + what + ": " + c.Reason)
}
