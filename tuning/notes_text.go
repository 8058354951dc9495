package tuning

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/plain"
)

// The words of notes, which the grammars take from the front of a line.

const (
	blanks = " \t"
	quotes = `"'`
)

func isDigit(c byte) bool  { return c-'0' < 10 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isLetter(c byte) bool { return isLower(c | ' ') }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' }

// isNameByte reports whether c can be part of an identifier such as a sysctl's.
func isNameByte(c byte) bool { return isAlnum(c) || c == '.' || c == '_' || c == '-' }

// isWordByte also takes in paths.
func isWordByte(c byte) bool { return isNameByte(c) || c == '/' }

// span returns the length of the run of bytes at the start of s that satisfy f.
func span(s string, f func(byte) bool) int {
	n := 0
	for n < len(s) && f(s[n]) {
		n++
	}
	return n
}

func startsWith(s string, f func(byte) bool) bool { return s != "" && f(s[0]) }

// consistsOf reports whether s is not empty and every byte satisfies f.
func consistsOf(s string, f func(byte) bool) bool { return s != "" && span(s, f) == len(s) }

func isInteger(s string) bool { return consistsOf(strings.TrimPrefix(s, "-"), isDigit) }

func skipBlanks(s string) string { return s[span(s, isBlank):] }

// cutField returns the first run of non-blank bytes and what follows it.
func cutField(s string) (field, rest string) {
	s = skipBlanks(s)
	n := span(s, func(c byte) bool { return !isBlank(c) })
	return s[:n], s[n:]
}

// anyField reports whether f holds for a field of s.
func anyField(s string, f func(string) bool) bool {
	for field, rest := cutField(s); field != ""; field, rest = cutField(rest) {
		if f(field) {
			return true
		}
	}
	return false
}

// trim removes blanks, and any of some marks, from both ends of s. For short texts it is quicker than strings.Trim.
func trim(s string, mark func(byte) bool) string {
	for s != "" && (isBlank(s[len(s)-1]) || mark(s[len(s)-1])) {
		s = s[:len(s)-1]
	}
	return s[span(s, func(c byte) bool { return isBlank(c) || mark(c) }):]
}

// cutAlnum returns the next run of letters and digits, and what follows it.
func cutAlnum(s string) (word, rest string) {
	s = s[span(s, func(c byte) bool { return !isAlnum(c) }):]
	n := span(s, isAlnum)
	return s[:n], s[n:]
}

// lastField returns the run of non-blank bytes that s ends with.
func lastField(s string) string { return s[strings.LastIndexAny(s, blanks)+1:] }

// upTo returns s as far as the first of some characters.
func upTo(s, stops string) string {
	if i := strings.IndexAny(s, stops); i >= 0 {
		return s[:i]
	}
	return s
}

// taken returns the part of s that was read if rest is left.
func taken(s, rest string) string { return s[:len(s)-len(rest)] }

// cutArg returns the first argument of a command and what follows it. Quotes
// around it are removed, and so is the punctuation of a sentence that it ends.
func cutArg(s string) (arg, rest string) {
	s = skipBlanks(s)
	if arg, rest, ok := cutQuoted(s); ok {
		return arg, rest
	}
	arg = trimPunctuation(upTo(s, blanks+";&>"))
	return arg, s[len(arg):]
}

// trimPunctuation removes what a sentence puts after a word.
func trimPunctuation(word string) string {
	const punctuation = ".," + quotes + "`"
	if strings.Contains(word, "(") {
		return strings.TrimRight(word, punctuation)
	}
	return strings.TrimRight(word, punctuation+")")
}

// cutQuoted returns what is between the quotes at the start of s.
func cutQuoted(s string) (quoted, rest string, ok bool) {
	// The bound keeps a line full of opening quotes linear in time.
	const maxQuoted = 1024
	if !startsWith(s, isQuote) {
		return "", s, false
	}
	n := strings.IndexByte(s[1:min(len(s), maxQuoted)], s[0])
	if n < 0 {
		return "", s, false
	}
	return s[1 : 1+n], s[2+n:], true
}

func cutPrefixFold(s, prefix string) (rest string, ok bool) {
	if plain.HasPrefixFold(s, prefix) {
		return s[len(prefix):], true
	}
	return s, false
}

func isOneOf(s string, words ...string) bool { return slices.Contains(words, s) }

// wordSet returns the fields of s as a set.
func wordSet(s string) map[string]bool { return byWords(map[string]bool{s: true}) }

// byWords returns a table with an entry for each field of each key.
func byWords[V any](table map[string]V) map[string]V {
	entries := map[string]V{}
	for words, value := range table {
		for word := range strings.FieldsSeq(words) {
			entries[word] = value
		}
	}
	return entries
}

// folded looks a word up in lower case. Unlike strings.ToLower, it does not allocate.
func folded[V any](table map[string]V, word string) (none V) {
	var buffer [32]byte
	if len(word) > len(buffer) {
		return none
	}
	lower := buffer[:copy(buffer[:], word)]
	for i, c := range lower {
		if isUpper(c) {
			lower[i] = c | ' '
		}
	}
	return table[string(lower)]
}

// plainPunctuation undoes what word processors do to quotes, dashes, arrows and spaces.
func plainPunctuation(s string) string {
	if span(s, func(c byte) bool { return c < utf8.RuneSelf }) == len(s) {
		return s
	}
	return typography.Replace(s)
}

var typography = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", "‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-",
	"×", "x", "\u00a0", " ", "®", "", "™", "", "→", "->", "\u00ad", "", "\u200b", "", "\ufeff", "", "‒", "-", "－", "-")
