package hotspot

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/internal/plain"
)

// readWord reads one argument, undoing what a word processor or a hurried
// typist did to its layout.
func readWord(text string) word {
	w := word{option: parseOption(text)}
	// OpenJ9 and JRockit take their options in any case, and without the colon.
	if w.kind == Bool || w.kind == Number || isPlainOption(text) || w.is("switch") || (isName(strings.TrimPrefix(text, "-")) && foreignVM(text) != "") {
		return w
	}
	arg := text
	fix := func(fixed, fault string) {
		if fixed != arg {
			arg, w.fault = fixed, cmp.Or(w.fault, fault)
		}
	}
	fix(fixDashes(arg), "a typographic character in place of a plain one")
	fix(trimPunctuation(arg), "stray punctuation")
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
	return ok && rest > "a" && rest < "w" && !plain.HasAnyPrefix(rest, "m", "ss") && IsPlain(rest) && isName("_"+rest[len(rest)-1:])
}

func fixDashes(arg string) string {
	if strings.HasPrefix(arg, "-D") { // any character may belong to a property
		return arg
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Dash, r):
			return '-'
		case unicode.Is(unicode.Cf, r): // such as a soft hyphen
			return -1
		}
		return r
	}, arg)
}

func trimPunctuation(arg string) string {
	const quotes = "\"'`“”‘’"
	switch {
	case strings.HasPrefix(arg, "-D") && strings.IndexAny(arg, `"'`) == len(arg)-1: // it closes nothing
		return arg[:len(arg)-1]
	case plain.HasAnyPrefix(arg, "-D", "-ea:", "-da:", "-XX:Compile", "-XX:On"): // their values may end in punctuation
		return arg
	}
	return strings.TrimRight(strings.TrimLeft(arg, quotes+"([,;"), quotes+`)],;.\^-`)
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
	if lookupFlag(parseOption(arg).name) != nil { // such as --add-opens, with its two hyphens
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
	return "-XX:" + flag, isName(name) && lookupFlag(name) != nil && !isBareName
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
		part.text, part.fault = textOfPart(w.text, rest[:n]), "run together with another option"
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
// is the whole, unless it is long: repeated for each part, it would be quadratic.
func textOfPart(whole, part string) string {
	if len(whole) > 256 {
		return part
	}
	return whole
}

// holdsFreeText reports whether the option's value may well look like another option.
func (o option) holdsFreeText() bool {
	return o.kind == Property || o.is("code") || (o.isXX() && o.is("text"))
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
