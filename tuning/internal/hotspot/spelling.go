package hotspot

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/disclosure/disclosure/internal/plain"
)

// Nearest returns the one known flag that name is a slip of the pen for, among
// those that accept allows.
func Nearest(name string, accept func(*Flag) bool) *Flag {
	var nearest []*Flag
	limit, letters := allowedSlips(name), lettersOf(name)
	for _, known := range flagLetters() {
		// A slip adds one letter to a name's set and takes one away, at most.
		spec := known.spec
		if bits.OnesCount64(letters^known.letters) > 2*limit || max(len(name)-len(spec.Name), len(spec.Name)-len(name)) > limit {
			continue
		}
		distance := plain.EditDistance(strings.ToLower(name), strings.ToLower(spec.Name))
		if distance > limit || !accept(spec) {
			continue
		}
		if distance < limit {
			limit, nearest = distance, nil
		}
		nearest = append(nearest, spec)
	}
	nearest = slices.DeleteFunc(nearest, func(spec *Flag) bool { return areOpposites(name, spec.Name) })
	if len(nearest) != 1 {
		return nil
	}
	return nearest[0]
}

type spelt struct {
	spec    *Flag
	letters uint64
}

// flagLetters holds each flag with the set of its letters, which rules most out at little cost.
var flagLetters = sync.OnceValue(func() (all []spelt) {
	for name, spec := range flagTable() {
		all = append(all, spelt{spec, lettersOf(name)})
	}
	return all
})

func lettersOf(name string) (set uint64) {
	for _, c := range []byte(name) {
		set |= 1 << ((c | ' ') % 64) // in lower case
	}
	return set
}

// allowedSlips says how wrong a name may be. Short names, and those of
// collectors above all, are too much alike to guess at.
func allowedSlips(name string) int {
	switch {
	case len(name) >= 14:
		return 2
	case len(name) >= 8, len(name) >= 5 && !strings.HasSuffix(name, "GC"):
		return 1
	}
	return 0 // only the case may differ
}

// areOpposites reports whether the names are like MinFoo and MaxFoo, which is no misspelling.
func areOpposites(name, known string) bool {
	swaps := func(this, that string) bool {
		return strings.Contains(name, this) && !strings.Contains(known, this) && strings.Contains(known, that)
	}
	return swaps("Min", "Max") || swaps("Max", "Min")
}
