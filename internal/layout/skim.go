package layout

import "strings"

// Fast path: this file reads the ordinary tags of a generated page without the
// lexer, which steps through every byte of every link. docs/performance.md has
// its gain. FuzzSkim compares it with the lexer alone.

// skim reads text and ordinary tags from an offset between two tokens. It returns
// where it stopped, which is before the text that leads to any other markup.
func (p *page) skim(at int) (int, error) {
	source := p.source
	for {
		start := at
		if strings.HasPrefix(source[at:], "\n") && len(p.pieces) == 0 { // white space starts no line
			for start++; strings.HasPrefix(source[start:], "  "); {
				start += len("  ")
			}
		}
		if !strings.HasPrefix(source[start:], "<") {
			n := strings.IndexByte(source[start:], '<')
			if n < 0 {
				return at, nil
			}
			start += n
		} else {
			at = start
		}
		e, closes, size := ordinaryTag(source[start:])
		if size == 0 {
			return at, nil
		}
		p.text(at, start)
		at = start + size
		if closes {
			p.close(e)
		} else if err := p.startTag(e, start, at); err != nil {
			return at, err
		}
	}
}

// ordinaryTag reads the tag that s starts with. Its size is 0 unless it is </name>,
// or <name a='x' b="y"> with or without a final slash, and its names are in lower case.
func ordinaryTag(s string) (e element, closes bool, size int) {
	switch { // most tags are one of these
	case strings.HasPrefix(s, "</td>"):
		return dataCell, true, len("</td>")
	case strings.HasPrefix(s, "<td>"):
		return dataCell, false, len("<td>")
	case strings.HasPrefix(s, "</tr>"):
		return tableRow, true, len("</tr>")
	case strings.HasPrefix(s, "<tr>"):
		return tableRow, false, len("<tr>")
	case strings.HasPrefix(s, "</a>"):
		return inline, true, len("</a>")
	}
	from := len("<")
	if closes = strings.HasPrefix(s, "</"); closes {
		from++
	}
	at := skipLetters(s, from)
	name := s[from:at]
	if name == "" || holdsNoMarkup(name) {
		return 0, false, 0
	}
	for !closes && strings.HasPrefix(s[at:], " ") {
		at++
		if end := skipLetters(s, at); end > at {
			n := quotedValue(s[end:])
			if n == 0 {
				return 0, false, 0
			}
			at = end + n
		}
	}
	if !closes && strings.HasPrefix(s[at:], "/") {
		at++
	}
	if !strings.HasPrefix(s[at:], ">") {
		return 0, false, 0
	}
	return elementOf(name), closes, at + len(">")
}

func skipLetters(s string, at int) int {
	for i, c := range []byte(s[at:]) {
		if c-'a' > 'z'-'a' {
			return at + i
		}
	}
	return len(s)
}

// quotedValue returns the length of the ='x' or ="x" that s starts with, or 0.
func quotedValue(s string) int {
	if !strings.HasPrefix(s, `='`) && !strings.HasPrefix(s, `="`) {
		return 0
	}
	n := strings.IndexByte(s[2:], s[1])
	if n < 0 {
		return 0
	}
	return n + len(`=""`)
}

// holdsNoMarkup reports whether the lexer reads the content of an element by rules of its own.
func holdsNoMarkup(name string) bool {
	switch name {
	case "script", "style", "title", "textarea", "xmp", "iframe", "plaintext", "svg", "math", "xml":
		return true
	}
	return false
}
