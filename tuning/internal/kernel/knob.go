package kernel

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
)

// A Knob is what is known of a sysctl, or of a file in sysfs. The zero Knob
// takes any value on any version.
type Knob struct {
	// Fields is how many integers the value has. It is 0 for other values.
	Fields int
	// Default is given only where distributions and tuned's profiles leave it alone.
	Default string
	// Unit is what the last integer counts, if that is memory, and Share is the
	// most of a machine's memory that it should come to.
	Unit  hw.Bytes
	Share float64
	// Rounding is how the kernel may change a number that it stores.
	Rounding Rounding

	unfit         string   // why it is never written
	safeFrom      int64    // a lower value weakens a defence
	defaults      []bounds // of a ceiling or reserve, in max
	defaultPerGiB uint64   // likewise, where the kernel sizes it by the memory
	defaultMost   uint64   // where that stops growing, if it does

	ranges     []bounds // of each integer, oldest first
	documented bounds   // the integers that mean something, if more are accepted
	rising     bool     // no integer should be below the one before it
	words      []word
	moreWords  bool // a module may add words, which are not known to be tuning
	readOnly   bool

	since, until Version
	ignoredFrom  Version // it is still there, but nothing reads it
	successor    string  // takes the same value from until on
	debugfs      bool    // in debugfs from debugfsVersion on
}

// A Rounding is a way in which a number reads back as another.
type Rounding int

// The roundings. The zero Rounding is none.
const (
	ToTicksOfMs Rounding = iota + 1
	ToTicksOfUs
	ToPages
	ToPowerOfTwo
)

// Allows reports whether writing a number can leave another.
func (r Rounding) Allows(written, found int64) bool {
	if r == ToPowerOfTwo {
		return found&(found-1) == 0 && found >= written && found/2 < max(written, 4096)
	}
	// A tick is at most 10 ms, and a page is taken to be 4 KiB.
	return max(found-written, written-found) < [...]int64{1, 10, 10_000, 4}[r]
}

// bounds are the least and the greatest integer that a knob takes, from a version on.
type bounds struct {
	from Version
	min  int64
	max  uint64
}

// A word is a value of a knob, and the versions that have it.
type word struct {
	text         string
	since, until Version
	successor    string
}

// These build the tables.

func between(lo int64, hi uint64) Knob { return Knob{Fields: 1, ranges: []bounds{{min: lo, max: hi}}} }
func atLeast(lo int64) Knob            { return between(lo, math.MaxInt32) }
func oneOf(words string) Knob          { return Knob{}.gains(words) }

func (k Knob) from(v ...int) Knob        { k.since = version(v...); return k }
func (k Knob) removed(v ...int) Knob     { k.until = version(v...); return k }
func (k Knob) ignored(v ...int) Knob     { k.ignoredFrom = version(v...); return k }
func (k Knob) renamed(key string) Knob   { k.successor = key; return k }
func (k Knob) withDefault(s string) Knob { k.Default = s; return k }
func (k Knob) movedToDebugfs() Knob      { k.debugfs = true; return k }
func (k Knob) inOrder(fields int) Knob   { k.Fields, k.rising = fields, true; return k }
func (k Knob) times(fields int) Knob     { k.Fields = fields; return k }
func (k Knob) orOtherWords() Knob        { k.moreWords = true; return k }
func (k Knob) meaningful(hi uint64) Knob { k.documented = bounds{max: hi}; return k }

func (k Knob) rounded(r Rounding) Knob      { k.Rounding = r; return k }
func (k Knob) neverWritten(why string) Knob { k.unfit = why; return k }
func (k Knob) defends(least int64) Knob     { k.safeFrom = least; return k }
func (k Knob) startsAtPerGiB(n uint64) Knob { k.defaultPerGiB = n; return k }
func (k Knob) upTo(n uint64) Knob           { k.defaultMost = n; return k }

// takes makes the knob an amount of memory.
func (k Knob) takes(unit hw.Bytes, share float64) Knob { k.Unit, k.Share = unit, share; return k }

// startsAt gives a ceiling its default from a version on.
func (k Knob) startsAt(n uint64, v ...int) Knob {
	k.defaults = append(slices.Clip(k.defaults), bounds{from: version(v...), max: n})
	return k
}

// then gives the knob other bounds from a version on.
func (k Knob) then(lo int64, hi uint64, v ...int) Knob {
	k.ranges = append(slices.Clip(k.ranges), bounds{version(v...), lo, hi})
	return k
}

// gains adds words that came in a version.
func (k Knob) gains(words string, v ...int) Knob {
	for text := range strings.FieldsSeq(words) {
		k.words = append(slices.Clip(k.words), word{text: text, since: version(v...)})
	}
	return k
}

// loses adds a word that another replaced in a version.
func (k Knob) loses(text, successor string, v ...int) Knob {
	k.words = append(slices.Clip(k.words), word{text: text, until: version(v...), successor: successor})
	return k
}

// Find returns what is known of a key.
func Find(key string) (k Knob, ok bool) {
	if k, ok = sysctls[key]; !ok {
		k, ok = files[key]
	}
	return k, ok
}

func (k Knob) word(text string) (word, bool) {
	i := slices.IndexFunc(k.words, func(w word) bool { return w.text == text })
	if i < 0 {
		return word{}, false
	}
	return k.words[i], true
}

func inForce(history []bounds, v Version) (last bounds) {
	for _, b := range history {
		if !v.before(b.from) {
			last = b
		}
	}
	return last
}

// FaultAlways is [Refusal] for a value that every version would refuse.
func (k Knob) FaultAlways(value string) (fault string) {
	fault = k.fault(value, inForce(k.ranges, Newest))
	if fault != "" && slices.ContainsFunc(k.ranges, func(b bounds) bool { return k.fault(value, b) == "" }) {
		return ""
	}
	return fault
}

func (k Knob) fault(value string, b bounds) string {
	_, isWord := k.word(value)
	fields := strings.Fields(value)
	switch {
	case k.readOnly:
		return "can only be read"
	case isWord || k.moreWords:
		return ""
	case k.Fields > 0 && !b.holdAll(fields):
		return fmt.Sprintf("takes whole numbers from %d to %d", b.min, b.max)
	case k.Fields > 0 && (len(fields) == 0 || len(fields) > k.Fields): // given fewer, the kernel leaves the others as they are
		return "takes " + [...]string{1: "one number", "two numbers", "three numbers", "four numbers"}[k.Fields]
	case k.Fields > 0 || k.words == nil:
		return ""
	}
	var words []string
	for _, w := range k.words {
		words = append(words, w.text)
	}
	slices.Sort(words)
	return "must be one of " + strings.Join(words, ", ")
}

func (b bounds) holdAll(fields []string) bool {
	for _, field := range fields {
		if n, ok := ParseInt(field); ok {
			if n < b.min || (n > 0 && uint64(n) > b.max) {
				return false
			}
		} else if n, err := strconv.ParseUint(field, 10, 64); err != nil || n > b.max {
			return false
		}
	}
	return true
}

// Oddity says why a value that the kernel takes is probably a mistake, or returns "".
func (k Knob) Oddity(value string) string {
	if k.rising && !isRising(value) {
		return "is out of order: its numbers run from the least to the greatest"
	}
	if k.documented.max > 0 && !k.documented.holdAll(strings.Fields(value)) {
		return fmt.Sprintf("is accepted, but only 0 to %d have a meaning", k.documented.max)
	}
	return ""
}

func isRising(value string) bool {
	var numbers []int64
	for field := range strings.FieldsSeq(value) {
		n, _ := ParseInt(field)
		numbers = append(numbers, n)
	}
	return slices.IsSorted(numbers)
}

// ParseInt reads a number as the kernel does, by C's rules.
func ParseInt(s string) (int64, bool) {
	n, err := strconv.ParseInt(s, 0, 64)
	goOnly := strings.ContainsAny(s, "_oO+") || strings.HasPrefix(s, "0b")
	return n, err == nil && !goOnly
}
