package hotspot

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
)

// A repair is the answer to an option that no JDK would take as it stands.
type repair struct {
	arg    string // what was meant; empty if that cannot be told
	reason string // empty if nothing is wrong
}

// A speller repairs the options of one line.
type speller struct {
	heap    Heap // of the whole line, which settles some ambiguous sizes
	guesses int  // searches of the table so far
}

// repair corrects an option's spelling and the form of its value.
func (s *speller) repair(o option) repair {
	if o.lacksHeapUnit() {
		return repairHeapUnit(o, s.heap)
	}
	if o.isKnown() {
		return repair{}
	}
	spec, garbled := lookupFlag(o.name), garbledHeapOption().FindStringSubmatch(o.arg)
	switch {
	case o.isXX():
		return s.repairXXFlag(o)
	case plain.HasAnyPrefix(o.arg, "-Xmx", "-Xms", "-Xmn", "-Xss"):
		if value, ok := repairFlagNumber(o.arg[4:]); ok {
			return repair{o.arg[:4] + value, numberRule}
		}
		return repair{reason: numberRule}
	case garbled != nil:
		return repairHeapLetter(garbled[1], garbled[2], s.heap)
	case spec != nil && o.kind == Switch:
		return repair{reason: "its value is missing"}
	case spec != nil, o.kind == "":
		return repair{reason: "malformed"}
	}
	return s.repairName(o)
}

// repairName corrects an unknown option that does not start with -XX:.
func (s *speller) repairName(o option) repair {
	if body, ok := strings.CutPrefix(o.arg, "-XX"); ok { // misspelt, and without its colon too
		if r := s.repairXXFlag(parseOption("-XX:" + body)); r.arg != "" {
			return r
		}
	}
	if near := s.nearest(o.name, func(spec *flagSpec) bool { return spec.name[0] == '-' && spec.fits(o) }); near != nil {
		return repair{near.name + o.arg[len(o.name):], "a misspelling of " + near.name}
	}
	if slips(o.arg, "-Xnoclassgc", 1) <= 1 { // an alias, and so not in the table
		return repair{"-Xnoclassgc", "a misspelling of -Xnoclassgc"}
	}
	return repair{}
}

const numberRule = "a number must be whole, with at most one of the suffixes k, m, g and t"

func isHeapFlag(name string) bool {
	return slices.Contains([]string{"MaxHeapSize", "InitialHeapSize", "NewSize", "MaxNewSize"}, name)
}

// lacksHeapUnit reports whether the option is like -Xmx512, which is a heap of 512 bytes.
func (o option) lacksHeapUnit() bool {
	return o.kind == Number && 0 < o.number && o.number < 1<<16 && isHeapFlag(o.name) && plain.AllDigits(o.value)
}

// repairHeapUnit gives a size of a few bytes the one unit that makes it like
// the line's other sizes.
func repairHeapUnit(o option, heap Heap) repair {
	r := repair{reason: fmt.Sprintf("without a unit it is %d bytes", o.number)}
	other := int64(max(heap.Initial, heap.Max, heap.Young))
	for i := range 3 {
		if size := o.number << (10 * (i + 1)); other >= 1<<20 && size >= other/16 && size/16 <= other {
			r.arg = o.arg + unitSuffixes[i:i+1]
			r.reason += ", and the other sizes suggest the unit"
		}
	}
	return r
}

// garbledHeapOption matches the likes of -Xm2g, -Xx2g and -XXmx2g.
var garbledHeapOption = plain.Pattern(`^-X[Xm]*([sxn]*)(\d.*)`)

// repairHeapLetter takes a garbled heap option for the one that the line lacks and that its size suits.
func repairHeapLetter(letter, number string, heap Heap) repair {
	n, _ := parseNumber(number)
	size := hw.Bytes(n)
	hasInitial, hasMax, hasYoung := heap.Initial > 0, heap.Max > 0, heap.Young > 0
	switch {
	case letter != "":
	case hasInitial && hasMax && size < heap.Max:
		letter = "n"
	case hasMax && (hasYoung || size == heap.Max):
		letter = "s"
	case hasInitial && (hasYoung || size >= heap.Initial):
		letter = "x"
	}
	if lacks := map[string]bool{"s": !hasInitial, "x": !hasMax, "n": !hasYoung}; !lacks[letter] || size < 2*hw.MiB {
		return repair{reason: "not -Xms, -Xmx or -Xmn"}
	}
	return repair{"-Xm" + letter + number, "not -Xms, -Xmx or -Xmn, and the line lacks -Xm" + letter}
}

func (s *speller) repairXXFlag(o option) repair {
	sign, name, value := splitXXFlag(o.arg[len("-XX:"):])
	spec, reason := lookupFlag(name), ""
	if spec == nil {
		isBool := value == "" || value == "true" || value == "false"
		spec = s.nearest(name, func(known *flagSpec) bool { return known.name[0] != '-' && isBool == (known.kind == "bool") })
		switch {
		case spec == nil && o.kind == "":
			return repair{reason: "malformed: an -XX flag is +Name, -Name or Name=value"}
		case spec == nil:
			return repair{}
		}
		reason = "a misspelling of " + spec.name
	}
	r := formXXFlag(spec, sign, value)
	if reason != "" && r.arg != "" {
		r.reason = reason
	}
	return r
}

// splitXXFlag takes apart the text after -XX:, however it is punctuated.
func splitXXFlag(body string) (sign, name, value string) {
	rest := strings.TrimLeft(body, "+-")
	sign = body[:len(body)-len(rest)]
	value = strings.TrimLeft(rest, nameCharacters)
	name = strings.TrimSuffix(rest, value)
	if i := strings.IndexAny(name, digits); i > 0 && value == "" && lookupFlag(name) == nil {
		if spec := lookupFlag(name[:i]); spec != nil && spec.isInteger() { // the number lost its "="
			return sign, name[:i], name[i:]
		}
	}
	return sign, name, strings.TrimLeft(value, "=:")
}

// formXXFlag writes a flag in the form that its type takes.
func formXXFlag(spec *flagSpec, sign, value string) repair {
	if spec.kind == "bool" {
		// A sign and a value that may disagree leave no answer.
		meant := map[string]string{"": "+", "+": "+", "++": "+", "true": "+", "+true": "+", "1": "+", "-": "-", "--": "-", "false": "-", "0": "-"}
		if sign = meant[sign+strings.ToLower(value)]; sign == "" {
			return repair{reason: "a boolean flag is switched with + or -"}
		}
		return repair{"-XX:" + sign + spec.name, "a boolean flag is switched with + or -"}
	}
	prefix := "-XX:" + spec.name + "="
	switch number, ok := repairFlagNumber(value); {
	case value == "":
		return repair{reason: "its value is missing"}
	case spec.fits(parseOption(prefix + value)):
		return repair{prefix + value, "this flag is written Name=value"}
	case ok && spec.fits(parseOption(prefix+number)):
		return repair{prefix + number, numberRule}
	}
	return repair{reason: numberRule}
}

var looseNumber = plain.Pattern(`^(\d+(?:\.\d+)?)([kmgt]?)(?:i?b|%)?$`)

// repairFlagNumber rewrites the likes of "128mb", "1.5g" and "90%".
func repairFlagNumber(s string) (string, bool) {
	m := looseNumber().FindStringSubmatch(strings.ToLower(s))
	if m == nil {
		return "", false
	}
	if _, ok := parseNumber(m[1] + m[2]); ok {
		return m[1] + m[2], true
	}
	f, _ := strconv.ParseFloat(m[1], 64)
	unit, _ := parseNumber("1" + m[2])
	if unit == 1 {
		return strconv.FormatInt(int64(f), 10), f == math.Trunc(f) && f < 1<<53
	}
	return formatSize(int64(math.Round(f*1024)) * (unit / 1024)), f*float64(unit) < 1<<53 // in the next smaller unit
}
