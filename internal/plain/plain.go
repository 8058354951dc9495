// Package plain holds the small string operations that reports need
// everywhere: tidying white space, and making a stranger's text safe to print.
package plain

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Squeeze trims s and makes each run of white space one space.
func Squeeze(s string) string {
	s = strings.TrimSpace(s)
	before := byte(0)
	for _, c := range []byte(s) {
		if c < ' ' || (c^' ')|(before^' ') == 0 { // two spaces, tested without a branch on each, which would be mispredicted
			return strings.Join(strings.Fields(s), " ")
		}
		before = c
	}
	return s
}

// Printable escapes whatever could steer a terminal or start a new line:
// control characters, direction overrides and invalid UTF-8.
func Printable(s string) string {
	if !strings.ContainsFunc(s, unprintable) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '\t' || r == '\n':
			b.WriteByte(' ')
		case r != utf8.RuneError && unprintable(r):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func unprintable(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || !unicode.In(r, unicode.Join_Control) && !unicode.IsGraphic(r)
}

// Shorten cuts s to about n bytes, at a character, and marks the cut.
func Shorten(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n] + "…"
}

// Quote quotes the start of s for a message.
func Quote(s string) string { return strconv.Quote(Shorten(s, 60)) }

// Opening quotes the first words of a text, for a message.
func Opening(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return Quote(Squeeze(line))
}

// Absent reports whether s is one of the ways in which a report says that it
// has nothing to say.
func Absent(s string) bool {
	if s = strings.TrimSuffix(s, "."); len(s) > len("not applicable") {
		return false
	}
	for _, word := range [...]string{"", "-", "--", "none", "n/a", "na", "n.a", "not applicable"} {
		if len(s) == len(word) && strings.EqualFold(s, word) {
			return true
		}
	}
	return false
}

// HasPrefixFold reports whether s starts with an ASCII prefix, in any case.
func HasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

// Slug turns a label into a key: "# of Nets" becomes "of_nets".
func Slug(label string) string {
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return strings.Join(words, "_")
}

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// AllDigits reports whether s is one or more ASCII digits.
func AllDigits(s string) bool {
	for i := range len(s) {
		if !IsDigit(s[i]) {
			return false
		}
	}
	return s != ""
}

// ContainsAny reports whether s holds one of the parts.
func ContainsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// HasAnyPrefix reports whether s starts with one of the prefixes.
func HasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
