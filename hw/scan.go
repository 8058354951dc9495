package hw

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxText   = 4096    // bytes in a description; real ones have under 400
	maxDigits = 15      // what a float64 holds exactly
	maxCount  = 1 << 24 // parts of one kind
)

type kind uint8

const (
	mark    kind = iota + 1 // one punctuation mark
	word                    // letters
	integer                 // digits, perhaps grouped by commas
	decimal                 // digits with a fraction
)

// A token is a run of letters, a number or a mark. Letters and digits are
// always apart, so that "2x4GB" and "2 x 4 GB" are the same tokens.
type token struct {
	text  string  // in lower case
	value float64 // of a number; 0 if it has too many digits
	kind  kind
	glued bool // no space comes before it
}

// tokens is a scanned description. Its methods accept any index, so that a
// grammar can look around without minding the ends.
type tokens []token

// scan splits s into tokens. Trade marks, underscores and what is not ASCII
// count as space.
func scan(s string) tokens {
	const usual = 32 // this function is inlined, so that they stay on the caller's stack
	return make(tokens, 0, usual).scan(s)
}

func (ts tokens) scan(s string) tokens {
	if len(s) > maxText {
		return nil
	}
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf { // Map is slow, and nearly all text is ASCII
			s = strings.Map(toASCII, s)
			break
		}
	}
	s = strings.ToLower(s)
	var before token // the token that s is glued to, if there is one
	for s != "" {
		t := token{text: s[:1], kind: mark}
		switch c := s[0]; {
		case isLetter(c):
			t = token{text: scanWord(s, before.kind == integer), kind: word}
		case isDigit(c):
			t = ts.scanNumber(s, before.kind == word && before.text != "x")
		case c <= ' ', c == '_':
			s, before = s[1:], token{}
			continue
		case c == '(' && trademarkLen(s) > 0:
			s, before = s[trademarkLen(s):], token{}
			continue
		}
		t.glued = before.kind != 0
		ts = append(ts, t)
		s, before = s[len(t.text):], t
	}
	return ts
}

func toASCII(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case r == '×':
		return '*'
	case '‐' <= r && r <= '—', r == '−':
		return '-'
	}
	return ' '
}

// trademarkLen returns the length of the trade mark or plural ending that starts s, or 0.
func trademarkLen(s string) int {
	switch {
	case strings.HasPrefix(s, "(r)"), strings.HasPrefix(s, "(s)"):
		return len("(r)")
	case strings.HasPrefix(s, "(tm)"):
		return len("(tm)")
	}
	return 0
}

// scanWord returns the letters that start s, but parts a times sign from its
// neighbours, as in "1xSATA" and "4GBx8".
func scanWord(s string, afterNumber bool) string {
	n := 1
	if afterNumber && s[0] == 'x' {
		return s[:n]
	}
	for n < len(s) && isLetter(s[n]) {
		n++
	}
	if n > 1 && s[n-1] == 'x' && digitsAt(s, n) > 0 {
		n--
	}
	return s[:n]
}

// scanNumber reads the "12", "1.92", "2,112" or "1,92" that follows ts. Inside a name, as in
// "DDR3,800 MHz", a comma only separates. A space marks thousands in "1 024" and
// after a count, as in "2 x 1 600 W", but "2 300 GB" may be two drives.
func (ts tokens) scanNumber(s string, inName bool) token {
	n := digitsAt(s, 0)
	commas := !inName && n <= 3
	for ; commas && digitsAt(s, n+1) == 3; n += len(",000") {
		spaced := s[n] == ' ' && (s[n+1] == '0' || n == 1 && ts.times(len(ts)-2) > 0)
		if s[n] != ',' && s[n] != '\'' && !spaced {
			break
		}
	}
	places := digitsAt(s, n+1)
	// "1,92" is a fraction, but "1,2,3" is a list and "1,2x4" the start of one.
	decimalComma := byteAt(s, n) == ',' && commas && places <= 2 && strings.IndexByte(",.x", byteAt(s, n+1+places)) < 0
	if byteAt(s, n) != '.' && !decimalComma {
		places = 0
	}
	t := token{text: s[:n], kind: integer}
	if places > 0 {
		t = token{text: s[:n+1+places], kind: decimal}
	}
	if len(t.text) > maxDigits {
		return t
	}
	for i := range len(t.text) {
		if c := t.text[i]; isDigit(c) {
			t.value = t.value*10 + float64(c-'0')
		}
	}
	if places > 0 {
		t.value /= math.Pow10(places)
	}
	return t
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }

func byteAt(s string, i int) byte {
	if i < len(s) {
		return s[i]
	}
	return 0
}

func digitsAt(s string, i int) int {
	n := 0
	for isDigit(byteAt(s, i+n)) {
		n++
	}
	return n
}

func (ts tokens) at(i int) token {
	if 0 <= i && i < len(ts) {
		return ts[i]
	}
	return token{}
}

func (ts tokens) text(i int) string {
	if 0 <= i && i < len(ts) {
		return ts[i].text
	}
	return ""
}

// is reports whether token i is one of texts. The empty text stands for
// either end of the description.
func (ts tokens) is(i int, texts ...string) bool { return slices.Contains(texts, ts.text(i)) }

// has reports whether any token is one of texts.
func (ts tokens) has(texts ...string) bool {
	for i := range ts {
		if ts.is(i, texts...) {
			return true
		}
	}
	return false
}

// next returns the index after i, passing over a hyphen: "64-core".
func (ts tokens) next(i int) int {
	if ts.text(i+1) == "-" {
		return i + 2
	}
	return i + 1
}

// previous returns the index before i, passing over a hyphen.
func (ts tokens) previous(i int) int {
	if ts.text(i-1) == "-" {
		return i - 2
	}
	return i - 1
}

// number reports whether token i is a figure of its own, and neither the tail
// of a name ("DDR4", "M.2", "SD-240G") nor negative.
func (ts tokens) number(i int) bool {
	t := ts.at(i)
	return t.kind >= integer && (!t.glued || ts.standsApart(i))
}

func (ts tokens) standsApart(i int) bool {
	switch before := ts.at(i - 1); before.text {
	case "x": // "2x4" is a product; "X5570" and "2Rx4" are names
		return ts.at(i-2).kind == integer
	case "": // the start of a part of a description
		return true
	case "-", ".", "#":
		return false
	case "+": // the exponent in "1e+06"
		return ts.text(i-2) != "e"
	default:
		return before.kind == mark
	}
}

// whole returns the count that token i states in digits or as a word, or 0.
func (ts tokens) whole(i int) int {
	switch t := ts.at(i); {
	case t.kind == word:
		return numberWord(t.text)
	case t.kind == integer && t.value <= maxCount && ts.number(i):
		return int(t.value)
	}
	return 0
}

// times returns N if "N x" starts at token i, or 0.
func (ts tokens) times(i int) int {
	if ts.at(i).kind != integer || !ts.is(i+1, "x", "*") {
		return 0
	}
	return ts.whole(i)
}

// none reports whether the description says that there is no such part.
func (ts tokens) none() bool {
	return ts.is(0, "", "none", "0") || (ts.text(0) == "n" && ts.text(1) == "/")
}

func numberWord(w string) int {
	switch w {
	case "one", "single":
		return 1
	case "two", "dual":
		return 2
	case "three", "triple":
		return 3
	case "four", "quad":
		return 4
	case "six", "hex", "hexa":
		return 6
	case "eight", "octa", "octo", "octal":
		return 8
	case "ten", "deca":
		return 10
	case "twelve":
		return 12
	case "sixteen":
		return 16
	}
	return 0
}
