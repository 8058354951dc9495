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

// ordinaryTag reads the tag that s starts with. Its size is 0 unless it is a declaration,
// </name>, <name> or <name a='x' b='y'>, and its name is in lower case.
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
	case strings.HasPrefix(s, "<td class='name'>"):
		return dataCell, false, len("<td class='name'>")
	case strings.HasPrefix(s, "<td class='value'>"):
		return dataCell, false, len("<td class='value'>")
	case strings.HasPrefix(s, "<!DOCTYPE"), strings.HasPrefix(s, "<?"):
		return void, false, strings.IndexByte(s, '>') + 1
	case strings.HasPrefix(s, "<title>"):
		if text, _, _ := strings.Cut(s[1:], "<"); strings.HasPrefix(s[1+len(text):], "</title>") {
			return hidden, false, len("<title>")
		}
	case strings.HasPrefix(s, "</title>"):
		return hidden, true, len("</title>")
	}
	from := len("<")
	if closes = strings.HasPrefix(s, "</"); closes {
		from++
	}
	at := from
	for at < len(s) && s[at]-'a' <= 'z'-'a' {
		at++
	}
	name, rest := s[from:at], s[at:]
	if name == "" || holdsNoMarkup(name) {
		return 0, false, 0
	}
	end := 0
	if !closes && strings.HasPrefix(rest, " ") {
		end = max(strings.IndexByte(rest, '>'), 0)
	}
	if !closes && strings.HasPrefix(rest, "/>") {
		return elementOf(name), false, at + len("/>")
	}
	if !strings.HasPrefix(rest[end:], ">") || (end > 0 && !endsOutsideQuotes(rest[:end])) {
		return 0, false, 0
	}
	return elementOf(name), closes, at + end + len(">")
}

// endsOutsideQuotes reports whether attributes, which start with a space, surely end with a
// closing quote. They then use one kind of quote, and the last does not follow an equals sign.
func endsOutsideQuotes(attributes string) bool {
	attributes = strings.TrimSuffix(strings.TrimSuffix(attributes, "/"), " ")
	n := len(attributes)
	if n < len(` ''`) || attributes[n-2] == '=' || isSpace(attributes[n-2]) {
		return false
	}
	switch attributes[n-1] {
	case '\'':
		return strings.IndexByte(attributes, '"') < 0
	case '"':
		return strings.IndexByte(attributes, '\'') < 0
	}
	return false
}

// holdsNoMarkup reports whether the lexer reads the content of an element by rules of its own.
func holdsNoMarkup(name string) bool {
	switch name {
	case "script", "style", "title", "textarea", "xmp", "iframe", "plaintext", "svg", "math", "xml":
		return true
	}
	return false
}
