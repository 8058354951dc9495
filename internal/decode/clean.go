package decode

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/plain"
)

const (
	// Undecoded stands in the text for a byte that does not decode.
	Undecoded = "\ufffd"
	// Cause explains such a byte.
	Cause = "bytes that are not in the expected encoding, which is UTF-8 unless another is named; " +
		"name the file's own, such as windows-1252 or gbk (Parser.Encoding, -encoding)"
)

var (
	// colour matches a terminal's colour code, which a saved log keeps and which would hide a label.
	colour = plain.Pattern("\x1b\\[[0-9;]*m")
	// splitFigure matches a figure with a lone undecoded byte inside it or before its unit, with the factor and the unit that
	// follow. The byte may be a separator, a dash, a times sign or a µ, so no part may pass for the whole. Shift-JIS's space ends in @.
	splitFigure = plain.Pattern(`(?:\d[\d.]*(?:,\d{3})*\x{fffd}@?(?:x[ \x{fffd}@]{0,2})?[\dA-Za-z]|\b\d\d? \x{fffd} ?\d)[\d.A-Za-z]*(?: [GM]b\w*)?`)
	sign        = plain.Pattern(`\w`)
	// strayJoiner matches a zero-width joiner or non-joiner where no script spells with it.
	strayJoiner = plain.Pattern(`(^|[[:ascii:]])[\x{200c}\x{200d}]+`)
)

// clean makes every line end a line feed, and every space plain. Most texts need nothing, and are not copied.
func clean(text string) string {
	if strings.Contains(text, "\r") {
		// The first is a CRLF file that was copied in text mode once more.
		for _, end := range [...]string{"\r\r\n", "\r\n", "\r"} {
			text = strings.ReplaceAll(text, end, "\n")
		}
	}
	if strings.Contains(text, "\x1b") {
		text = colour().ReplaceAllString(text, "")
	}
	var out strings.Builder
	copied := 0
	for at := asciiPrefix(text); at < len(text); at += asciiPrefix(text[at:]) {
		start := strings.LastIndexByte(text[:at], '\n') + 1
		line, _, _ := strings.Cut(text[start:], "\n")
		at = start + len(line)
		if cleaned := cleanLine(line); cleaned != line {
			out.Grow(len(cleaned) + len(text) - copied)
			out.WriteString(text[copied:start])
			out.WriteString(cleaned)
			copied = at
		}
	}
	if copied == 0 {
		return text
	}
	out.WriteString(text[copied:])
	return out.String()
}

func cleanLine(line string) string {
	if line = strings.Map(Plain, line); strings.ContainsAny(line, "\u200c\u200d") {
		line = strayJoiner().ReplaceAllString(line, "$1")
	}
	if !strings.Contains(line, Undecoded) {
		return line
	}
	return splitFigure().ReplaceAllStringFunc(line, func(figure string) string { return sign().ReplaceAllString(figure, "?") })
}

// asciiPrefix returns how many bytes at the start of s are ASCII.
func asciiPrefix(s string) int {
	// Fast path: 32 bytes at a time.
	rest := []byte(s) // which is only read, and so not copied
	for len(rest) >= 32 && (word(rest)|word(rest[8:])|word(rest[16:])|word(rest[24:]))&0x8080808080808080 == 0 {
		rest = rest[32:]
	}
	for len(rest) > 0 && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(s) - len(rest)
}

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// Plain maps a character to the plain one that it stands in for, or to -1 if it is invisible.
// The zero-width joiner and non-joiner stay, since some scripts spell with them. It suits [strings.Map].
func Plain(r rune) rune {
	switch r {
	case '\r', '\u2028', '\u2029':
		return '\n'
	case '\ufeff', '\u200b', '\u2060', '\u00ad':
		return -1
	case '\u2010', '\u2011', '\u2212':
		return '-'
	}
	if r >= utf8.RuneSelf && unicode.IsSpace(r) {
		return ' '
	}
	return r
}

// Binary says what a text is the start of if it is no text, and else returns "".
func Binary(head string) string {
	switch head = head[:min(len(head), 1024)]; {
	case strings.HasPrefix(head, "%PDF-"):
		return "a PDF document"
	case strings.HasPrefix(head, "PK\x03\x04"):
		return "an Office document, or a zip archive, which Load opens if it is named .zip"
	case strings.Contains(head, "\x00ustar"):
		return "a tar archive, which Load opens if it is named .tar or .tar.gz"
	case plain.HasAnyPrefix(head, "BZh9", "\ufffd7zXZ", "7z\ufffd", "(\ufffd/\ufffd"):
		return "compressed in a way that is not read; unpack it"
	case strings.Contains(head, "\x00"), strings.HasPrefix(head, "\x1f"):
		return "binary data, or in an encoding such as UTF-16 that has to be named (Parser.Encoding, -encoding)"
	}
	return ""
}
