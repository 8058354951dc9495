package hotspot

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Line holds a JVM's arguments as they were printed.
type Line []string

// Split splits s into arguments. It is no shell: reports hold stray quotes and
// Windows paths, so only quotes round an argument or its value count.
func Split(s string) Line {
	s = strings.TrimSpace(s)
	if s == "" || strings.EqualFold(s, "none") || strings.EqualFold(s, "n/a") {
		return nil
	}
	severalLines := strings.Contains(s, "\n")
	line := make(Line, 0, min(strings.Count(s, " ")+1, 64))
	for s != "" {
		var arg string
		// A single line that starts with # is a command after root's prompt.
		if isComment(s) && (severalLines || len(line) > 0) {
			arg, s, _ = strings.Cut(s, "\n")
			arg = strings.TrimSpace(arg)
		} else {
			arg, s = cutArg(s)
		}
		line = append(line, arg)
		s = strings.TrimLeftFunc(s, unicode.IsSpace)
	}
	return line
}

// isComment reports whether s starts a comment, which "#2" in "JVM #2" does not.
func isComment(s string) bool {
	rest, ok := strings.CutPrefix(s, "#")
	return ok && !startsWithDigit(rest)
}

// cutArg returns the argument that s starts with, and what follows it.
func cutArg(s string) (arg, rest string) {
	for i, r := range s {
		if '(' <= r && r <= '~' { // as most are: no space and no quote
			continue
		}
		if unicode.IsSpace(r) {
			return s[:i], s[i:]
		}
		if (r != '"' && r != '\'') || !mayOpenQuote(s[:i]) {
			continue
		}
		if quoted, rest, ok := cutQuoted(s[i:]); ok && (i > 0 || !isOptionList(quoted)) {
			return s[:i] + quoted, rest
		}
	}
	return s, ""
}

// mayOpenQuote reports whether a quote after this text would be round an argument or its value.
func mayOpenQuote(before string) bool {
	beforeValue := strings.HasSuffix(before, "=") || strings.HasSuffix(before, ":")
	return before == "" || (before[0] == '-' && beforeValue)
}

// apostrophe is how a shell writes one between single quotes.
const apostrophe = `'\''`

// cutQuoted reads the quoted text that s starts with. The closing quote must
// end the argument.
func cutQuoted(s string) (quoted, rest string, ok bool) {
	end := 1
	for {
		n := strings.IndexByte(s[end:], s[0])
		if n < 0 {
			return "", "", false
		}
		end += n
		if !strings.HasPrefix(s[end:], apostrophe) {
			break
		}
		end += len(apostrophe)
	}
	quoted, rest = s[1:end], s[end+1:]
	if r, _ := utf8.DecodeRuneInString(rest); rest != "" && !unicode.IsSpace(r) {
		return "", "", false
	}
	if s[0] == '\'' {
		quoted = strings.ReplaceAll(quoted, apostrophe, "'")
	}
	return quoted, rest, true
}

// isOptionList tells a line that was quoted whole from a quoted argument.
func isOptionList(s string) bool {
	return strings.Contains(s, " -X") && !strings.HasPrefix(s, "-D")
}

// String returns the arguments on one line, quoted for a POSIX shell.
func (c Line) String() string {
	quoted := make([]string, len(c))
	for i, arg := range c {
		if !IsPlain(arg) {
			arg = "'" + strings.ReplaceAll(escape(arg), "'", apostrophe) + "'"
		}
		quoted[i] = arg
	}
	return strings.Join(quoted, " ")
}

// IsPlain reports whether arg needs no quotes, in a shell or in an argument file.
func IsPlain(arg string) bool { return consistsOf(arg, nameCharacters+"-+:=.,/%@") }
