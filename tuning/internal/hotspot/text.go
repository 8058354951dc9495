package hotspot

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/plain"
)

// IsPrintable reports whether s is valid text with no control character.
func IsPrintable(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) })
}

// escape makes s safe to print. Unlike prose, an argument differs if a line
// break or a tab becomes a space, so those are escaped too.
func escape(s string) string {
	return plain.Printable(strings.ReplaceAll(strings.ReplaceAll(s, "\n", `\n`), "\t", `\t`))
}

// excerpt makes a stranger's text fit into a message.
func excerpt(s string) string { return escape(plain.Shorten(s, 100)) }

const (
	digits         = "0123456789"
	nameCharacters = digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"
)

// consistsOf reports whether s is not empty, and has only the given characters.
func consistsOf(s, characters string) bool { return s != "" && strings.TrimLeft(s, characters) == "" }

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }

// isName reports whether s could name a flag, a variable or a Java class.
func isName(s string) bool {
	for _, c := range []byte(s) {
		if (c|' ')-'a' >= 26 && !plain.IsDigit(c) && c != '_' {
			return false
		}
	}
	return s != "" && !startsWithDigit(s)
}

// releases is a range of JDK releases. An end that is 0 is open.
type releases struct{ from, to int }

func (r releases) has(jdk int) bool { return r.from <= jdk && (r.to == 0 || jdk <= r.to) }
