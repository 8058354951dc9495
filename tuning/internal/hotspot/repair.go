package hotspot

import (
	"cmp"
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

func newSpeller(words []word) *speller { return &speller{heap: heapOf(slices.Values(words))} }

// repair corrects an option's spelling and the form of its value.
func (s *speller) repair(o option) repair {
	if o.lacksHeapUnit() {
		return repairHeapUnit(o, s.heap)
	}
	if o.isKnown() {
		return repair{}
	}
	spec := lookupFlag(o.name)
	switch {
	case o.isXX():
		return s.repairXXFlag(o)
	case plain.HasAnyPrefix(o.arg, "-Xmx", "-Xms", "-Xmn", "-Xss"):
		if value, ok := repairFlagNumber(o.arg[4:]); ok && value[0] != '-' {
			return repair{o.arg[:4] + value, numberRule}
		}
		return repair{reason: numberRule}
	case isGarbledHeapOption(o.arg):
		return repairHeapLetter(strings.TrimLeft(o.arg, "-Xm"), s.heap)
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
	isTiny := 0 < o.number && o.number < 1<<16
	return isTiny && isHeapFlag(o.name) && consistsOf(o.value, digits)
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

// isGarbledHeapOption reports whether arg is like -Xm2g, -Xx2g or -XXmx2g.
func isGarbledHeapOption(arg string) bool {
	value := strings.TrimLeft(arg, "-Xmsxn")
	return strings.HasPrefix(arg, "-X") && startsWithDigit(value)
}

// repairHeapLetter takes a garbled heap option for one that the line lacks. The
// value starts with the option's last letter, unless that was lost.
func repairHeapLetter(value string, heap Heap) repair {
	r := repair{reason: "not -Xms, -Xmx or -Xmn"}
	number := strings.TrimLeft(value, "sxn")
	size, ok := parseNumber(number)
	if !ok || size < 2<<20 {
		return r
	}
	letter := cmp.Or(strings.TrimSuffix(value, number), lostHeapLetter(hw.Bytes(size), heap))
	stated, isLetter := map[string]hw.Bytes{"s": heap.Initial, "x": heap.Max, "n": heap.Young}[letter]
	if !isLetter || stated != 0 {
		return r
	}
	r.arg = "-Xm" + letter + number
	r.reason += ", and the line lacks " + r.arg[:4]
	return r
}

// lostHeapLetter returns the last letter of the one heap option that the line lacks and that the size suits.
func lostHeapLetter(size hw.Bytes, heap Heap) string {
	hasInitial, hasMax, hasYoung := heap.Initial > 0, heap.Max > 0, heap.Young > 0
	switch {
	case hasInitial && hasMax:
		if size < heap.Max {
			return "n"
		}
	case hasMax && (hasYoung || size == heap.Max):
		return "s"
	case hasInitial && (hasYoung || size >= heap.Initial):
		return "x"
	}
	return ""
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
		return formBoolFlag(spec.name, sign, strings.ToLower(value))
	}
	r := repair{reason: "this flag is written Name=value"}
	if value == "" {
		r.reason = "its value is missing"
		return r
	}
	if arg := "-XX:" + spec.name + "=" + value; spec.fits(parseOption(arg)) {
		r.arg = arg
		return r
	}
	r.reason = numberRule
	if number, ok := repairFlagNumber(value); ok && spec.fits(parseOption("-XX:N="+number)) {
		r.arg = "-XX:" + spec.name + "=" + number
	}
	return r
}

// formBoolFlag switches a flag as its sign and value say, unless they may disagree.
func formBoolFlag(name, sign, value string) repair {
	r := repair{reason: "a boolean flag is switched with + or -"}
	if strings.Contains(sign, "-") {
		if value == "" && !strings.Contains(sign, "+") {
			r.arg = "-XX:-" + name
		}
		return r
	}
	switch value {
	case "", "true", "1":
		r.arg = "-XX:+" + name
	case "false", "0":
		r.arg = "-XX:-" + name
	}
	return r
}

// repairFlagNumber rewrites the likes of "128mb", "1.5g" and "90%".
func repairFlagNumber(s string) (string, bool) {
	s = strings.TrimSuffix(strings.ToLower(s), "%")
	for _, suffix := range []string{"ib", "b"} {
		s = strings.TrimSuffix(s, suffix)
	}
	if _, ok := parseNumber(s); ok {
		return s, true
	}
	number := strings.TrimRight(s, unitSuffixes)
	unit, ok := parseNumber("1" + s[len(number):])
	if !ok || !isDecimal(number) {
		return "", false
	}
	f, _ := strconv.ParseFloat(number, 64)
	f *= float64(unit)
	switch {
	case f >= 1<<53, unit == 1 && f != math.Trunc(f):
		return "", false
	case unit == 1:
		return strconv.FormatInt(int64(f), 10), true
	}
	step := unit / 1024 // round to the next smaller unit
	return formatSize(int64(math.Round(f/float64(step))) * step), true
}
