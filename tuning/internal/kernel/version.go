// Package kernel holds what is known of Linux's tuning knobs: their names and
// files, the values that they take, and how both changed between versions.
//
// A knob's key is a sysctl's dotted name, or a short form of a path in sysfs.
// Everything here is about mainline Linux.
package kernel

import (
	"slices"
	"strconv"

	"github.com/disclosure/disclosure/internal/plain"
)

// A Version is a mainline release, such as {2, 6, 38} or {6, 8}.
type Version [3]int

// Newest stands in for a version that is unknown.
var Newest = Version{99}

// From 3.0 on, the third number counts only fixes.
var releasePattern = plain.Pattern(`^\s*v?(?:(2)\.(\d{1,4})\.(\d{1,4})|(\d{1,4})\.(\d{1,4}))(?:\D|$)`)

// ParseVersion reads the start of a release such as "5.14.0-362.el9". It reports
// false for anything but a version from 2.6 on.
func ParseVersion(release string) (v Version, ok bool) {
	match := releasePattern().FindStringSubmatch(release)
	if match == nil {
		return v, false
	}
	for i, digits := range slices.DeleteFunc(match[1:], func(s string) bool { return s == "" }) {
		v[i], _ = strconv.Atoi(digits) // the pattern lets only short numbers through
	}
	return v, !v.before(Version{2, 6})
}

func (v Version) before(w Version) bool { return slices.Compare(v[:], w[:]) < 0 }

// reached reports whether v has a change that came in w, which is zero if none did.
func (v Version) reached(w Version) bool { return w != Version{} && !v.before(w) }

// String returns the version as people write it.
func (v Version) String() string {
	s := strconv.Itoa(v[0]) + "." + strconv.Itoa(v[1])
	if v[2] > 0 {
		s += "." + strconv.Itoa(v[2])
	}
	return s
}

func version(numbers ...int) (v Version) {
	copy(v[:], numbers)
	return v
}
