package layout

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Properties yields the name, after its prefix, and the value of each property in
// a file of Java's. An unescaped backslash at the end of a line continues the value.
func Properties(text, prefix string) iter.Seq2[Span, Span] {
	return func(yield func(name, value Span) bool) {
		var name, value Span
		var pieces []string // of the open value
		finish := func() bool {
			value.Text, pieces = unescape(strings.Join(pieces, "")), nil
			return yield(name, value.From(0))
		}
		for line := range Lines(text) {
			if equals := strings.IndexByte(line.Text, '='); strings.HasPrefix(line.Text, prefix) && equals > 0 {
				if pieces != nil && !finish() { // a stray backslash must not swallow this property
					return
				}
				name, line = line.Slice(len(prefix), equals), line.From(equals+1)
				value = line
			} else if pieces == nil {
				continue
			}
			continued := (len(line.Text) - len(strings.TrimRight(line.Text, `\`))) % 2
			pieces = append(pieces, line.Text[:len(line.Text)-continued])
			if continued == 0 && !finish() {
				return
			}
		}
		if pieces != nil {
			finish()
		}
	}
}

// A run of \uXXXX is one match, since two of them may be one character.
var escapes = regexp.MustCompile(`(\\u[0-9a-fA-F]{4})+|\\.`)

// unescape undoes the escapes of a properties file, as Java did for the page.
// Those for white space give a space, which is how the page shows them.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapes.ReplaceAllStringFunc(text, func(escape string) string {
		if strings.ContainsAny(escape[1:2], "tnrf") {
			return " "
		}
		if len(escape) < len(`\u0000`) {
			return escape[1:]
		}
		var units []uint16
		for digits := range strings.SplitSeq(escape[len(`\u`):], `\u`) {
			unit, _ := strconv.ParseUint(digits, 16, 16) // the pattern allows nothing else
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
