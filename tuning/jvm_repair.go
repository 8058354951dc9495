package tuning

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

// readWord reads one argument, undoing what a word processor or a hurried
// typist did to its layout.
func readWord(text string) word {
	w := word{option: parseOption(text)}
	// OpenJ9 and JRockit take their options in any case, and without the colon.
	if w.kind == FlagBool || w.kind == FlagNumber || isPlainOption(text) || w.is("switch") || (isName(strings.TrimPrefix(text, "-")) && foreignVM(text) != "") {
		return w
	}
	arg := text
	fix := func(fixed, fault string) {
		if fixed != arg {
			arg, w.fault = fixed, cmp.Or(w.fault, fault)
		}
	}
	if !strings.HasPrefix(arg, "-D") { // any character may belong to a property
		fix(plainPunctuation(arg), "a typographic character in place of a plain one")
	}
	fix(trimStrayMarks(arg), "stray punctuation")
	fix(fixPrefix(arg), "a malformed prefix")
	if !strings.HasPrefix(arg, "-") || !strings.ContainsFunc(arg, unicode.IsLetter) {
		return word{role: roleStray}
	}
	w.option = parseOption(arg)
	return w
}

// isPlainOption reports whether arg is like -Xgc:genpar, in which no repair would find a fault.
func isPlainOption(arg string) bool {
	rest, ok := strings.CutPrefix(arg, "-X")
	return ok && rest > "a" && rest < "w" && !plain.HasAnyPrefix(rest, "m", "ss") && isPlainArg(rest) && isName("_"+rest[len(rest)-1:])
}

func trimStrayMarks(arg string) string {
	switch {
	case strings.HasPrefix(arg, "-D") && strings.IndexAny(arg, `"'`) == len(arg)-1: // it closes nothing
		return arg[:len(arg)-1]
	case plain.HasAnyPrefix(arg, "-D", "-ea:", "-da:", "-XX:Compile", "-XX:On"): // their values may end in punctuation
		return arg
	}
	return strings.TrimRight(strings.TrimLeft(arg, quotes+"`([,;"), quotes+"`)],;.\\^-")
}

// looseSize matches the likes of "xmx2g" and "Xmx=2g".
var looseSize = plain.Pattern(`^-*(?i:x(m[xsn]|ss))[=:]*(\d.*)$`)

// fixPrefix restores the hyphen, the X's and the colon.
func fixPrefix(arg string) string {
	if plain.HasAnyPrefix(arg, "-XX:+", "-XX:-", "-D") {
		return arg
	}
	if m := looseSize().FindStringSubmatch(arg); m != nil {
		return "-X" + strings.ToLower(m[1]) + m[2]
	}
	if flag, ok := fixXXPrefix(arg); ok {
		return flag
	}
	if hotspot.Lookup(parseOption(arg).name) != nil { // such as --add-opens, with its two hyphens
		return arg
	}
	body := strings.TrimLeft(arg, "-")
	isProperty := strings.HasPrefix(body, "D") && strings.Contains(body, ".") && strings.Contains(body, "=")
	isOption := plain.HasAnyPrefix(body, "X", "server", "showversion", "verbose:", "d64") && parseOption("-"+body).isKnown()
	if isProperty || isOption {
		return "-" + body
	}
	return arg
}

// fixXXPrefix reads "-XX:" in any case, with any part missing or doubled.
func fixXXPrefix(arg string) (string, bool) {
	body := strings.TrimLeft(arg, "-")
	afterX := strings.TrimLeft(body, "Xx")
	hasX := afterX != body
	flag := strings.TrimLeft(afterX, ":;.=")
	if hasX && flag != "" && plain.HasAnyPrefix(afterX, ":", "+") { // clear enough for any name
		return "-XX:" + flag, true
	}
	if !hasX && body != arg && !strings.ContainsAny(body, "+=:") { // in -UsePerfData the hyphen is the sign
		flag = "-" + flag
	}
	name, _, _ := strings.Cut(strings.TrimLeft(flag, "+-"), "=")
	isBareName := !hasX && flag == name // which may be prose
	return "-XX:" + flag, isName(name) && hotspot.Lookup(name) != nil && !isBareName
}

// gluedToLog is a fault that need not stop the JVM, which may take it all for the file's name.
const gluedToLog = "run together with a log's file name"

// splitGluedOptions yields each of the options that were run together in w.
func splitGluedOptions(w word, yield func(word) bool) bool {
	if strings.LastIndexByte(w.arg, '-') < 2 || gluedOptionLength(w.arg) == len(w.arg) || w.holdsFreeText() {
		return yield(w)
	}
	for rest := w.arg; rest != ""; {
		n := gluedOptionLength(rest)
		part := readWord(strings.TrimSpace(rest[:n]))
		part.text, part.fault = textOfPart(w.text, rest[:n], rest == w.arg), "run together with another option"
		if w.name == "-Xloggc" {
			part.fault = gluedToLog
		}
		if !yield(part) {
			return false
		}
		rest = rest[n:]
	}
	return true
}

// textOfPart returns the text to show for one of the options in an argument. That
// is the whole, but a long one only once: repeated for each part, it would be quadratic.
func textOfPart(whole, part string, first bool) string {
	if len(whole) > 256 && !first {
		return part
	}
	return whole
}

// holdsFreeText reports whether the option's value may well look like another option.
func (o option) holdsFreeText() bool {
	return o.kind == FlagProperty || o.is("code") || (o.isXX() && o.is("text"))
}

// gluedOptionLength returns where a second option starts in s, or its length.
func gluedOptionLength(s string) int {
	isLog := strings.HasPrefix(s, "-Xlog") // its file's name may well hold "-server"
	for i := 2; i+2 < len(s); i++ {
		if s[i] != '-' || s[i-1] == ':' || s[i-1] == '=' {
			continue
		}
		if strings.HasPrefix(s[i:], "-XX:") || (!isLog && looksLikeOption(s[i:])) {
			return i
		}
	}
	return len(s)
}

// looksLikeOption reports whether s, of three bytes or more, starts as a common option does.
func looksLikeOption(s string) bool {
	return plain.HasAnyPrefix(s, "-XX", "-server", "-showversion", "-verbose:") ||
		(plain.HasAnyPrefix(s, "-X", "-D") && unicode.IsLower(rune(s[2])))
}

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
		r := repair{reason: fmt.Sprintf("without a unit it is %d bytes", o.number)}
		for _, size := range []hw.Bytes{s.heap.Initial, s.heap.Max} { // as in the published -Xms975m -Xmx975
			if unit, ok := map[hw.Bytes]string{hw.MiB: "m", hw.GiB: "g"}[size/hw.Bytes(o.number)]; ok {
				r.arg = o.arg + unit
			}
		}
		return r
	}
	if o.isKnown() {
		return repair{}
	}
	spec, garbled := hotspot.Lookup(o.name), garbledHeapOption().FindStringSubmatch(o.arg)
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
	case spec != nil && o.kind == FlagSwitch:
		return repair{reason: "its value is missing"}
	case spec != nil, o.kind == "":
		return repair{reason: "malformed"}
	}
	if near := s.nearest(o.name, func(spec *hotspot.Flag) bool { return spec.Name[0] == '-' && o.fits(spec) }); near != nil {
		return repair{near.Name + o.arg[len(o.name):], "a misspelling of " + near.Name}
	}
	return repair{}
}

const numberRule = "a number must be whole, with at most one of the suffixes k, m, g and t"

func isHeapFlag(name string) bool {
	return isOneOf(name, "MaxHeapSize", "InitialHeapSize", "NewSize", "MaxNewSize")
}

// lacksHeapUnit reports whether the option is like -Xmx512, which is a heap of 512 bytes.
func (o option) lacksHeapUnit() bool {
	return o.kind == FlagNumber && 0 < o.number && o.number < 1<<16 && isHeapFlag(o.name) && plain.AllDigits(o.value)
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
	spec, reason := hotspot.Lookup(name), ""
	if spec == nil {
		isBool := value == "" || value == "true" || value == "false"
		spec = s.nearest(name, func(known *hotspot.Flag) bool { return known.Name[0] != '-' && isBool == (known.Kind == "bool") })
		switch {
		case spec == nil && o.kind == "":
			return repair{reason: "malformed: an -XX flag is +Name, -Name or Name=value"}
		case spec == nil:
			return repair{}
		}
		reason = "a misspelling of " + spec.Name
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
	value = rest[span(rest, isIdentifierByte):]
	name = strings.TrimSuffix(rest, value)
	if i := strings.IndexFunc(name, unicode.IsDigit); i > 0 && value == "" && hotspot.Lookup(name) == nil {
		if spec := hotspot.Lookup(name[:i]); spec != nil && spec.IsInteger() { // the number lost its "="
			return sign, name[:i], name[i:]
		}
	}
	return sign, name, strings.TrimLeft(value, "=:")
}

// formXXFlag writes a flag in the form that its type takes.
func formXXFlag(spec *hotspot.Flag, sign, value string) repair {
	if spec.Kind == "bool" {
		// A sign and a value that may disagree leave no answer.
		meant := map[string]string{"": "+", "+": "+", "++": "+", "true": "+", "+true": "+", "1": "+", "-": "-", "--": "-", "false": "-", "0": "-"}
		if sign = meant[sign+strings.ToLower(value)]; sign == "" {
			return repair{reason: "a boolean flag is switched with + or -"}
		}
		return repair{"-XX:" + sign + spec.Name, "a boolean flag is switched with + or -"}
	}
	prefix := "-XX:" + spec.Name + "="
	switch number, ok := repairFlagNumber(value); {
	case value == "":
		return repair{reason: "its value is missing"}
	case parseOption(prefix + value).fits(spec):
		return repair{prefix + value, "this flag is written Name=value"}
	case ok && parseOption(prefix+number).fits(spec):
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

// maxGuesses bounds the names of one line that are compared with the whole
// table. Further ones count as unknown.
const maxGuesses = 200

func (s *speller) nearest(name string, accept func(*hotspot.Flag) bool) *hotspot.Flag {
	if s.guesses++; s.guesses > maxGuesses {
		return nil
	}
	return hotspot.Nearest(name, accept)
}

// repair puts right what is wrong on any JDK.
func (p *jvmPorter) repair(it *item) {
	switch {
	case !isPrintable(it.arg):
		it.drop("holds a control character")
		p.unsure()
		return
	case it.fault == gluedToLog:
		it.become(Repaired, it.arg, it.fault)
		p.unsure()
	case it.fault != "":
		it.become(Repaired, it.arg, it.fault)
		p.refuse()
	case it.text != strings.Join(it.args, " "):
		it.become(Repaired, it.arg, "taken out of the text round it")
	case len(it.args) > 1 && !it.is("code"):
		it.note("joined to its value")
	}
	if holdsVariable(it.arg) && !it.isLog() && !it.holdsFreeText() {
		it.drop("its value is a variable, which is not known here")
		p.unsure()
		return
	}
	r := p.speller.repair(it.option)
	if r.reason == "" {
		return
	}
	if it.kind == FlagNumber && it.name != "MaxHeapSize" && isHeapFlag(it.name) {
		p.unsure() // some collectors round a tiny size up
	} else {
		p.refuse()
	}
	it.become(Repaired, r.arg, r.reason)
}
