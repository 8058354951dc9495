package tuning

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/plain"
)

// A CommandLine holds a JVM's arguments in order, as a report printed them:
// misspellings, shell prefixes and all.
type CommandLine []string

// ParseCommandLine splits s into arguments at white space. It returns nil for
// an empty line and for the placeholders "None" and "N/A".
//
// Quotes round one argument or its value, as in -Dname="a b", group it and are
// removed. Any other quote stays where it is, and so does every backslash.
// Nothing is expanded. A comment, from # to the end of its line, is one argument.
//
// The methods read options where people write them: in a whole command, in Docker's
// ["java", "-Xmx2g"], after a label, and in a variable of a shell, a batch file,
// systemd, Spark or YAML. What follows the jar, or a main class after "java", is the
// program's. Advice against an option, as in "Do not use -XX:+UseZGC", sets nothing.
// Only [CommandLine.Port] reads Elasticsearch's "8-13:-XX:...", as it knows the JDK.
func ParseCommandLine(s string) CommandLine {
	s = strings.TrimSpace(s)
	if s == "" || strings.EqualFold(s, "none") || strings.EqualFold(s, "n/a") {
		return nil
	}
	severalLines := strings.Contains(s, "\n")
	line := make(CommandLine, 0, min(strings.Count(s, " ")+1, 64))
	for s != "" {
		var arg string
		// A single line that starts with # is a command after root's prompt.
		if isComment(s) && (severalLines || len(line) > 0) {
			arg, s, _ = strings.Cut(s, "\n")
			arg = strings.TrimSpace(arg)
		} else {
			arg, s = cutJVMArg(s)
		}
		line = append(line, arg)
		s = strings.TrimLeftFunc(s, unicode.IsSpace)
	}
	return line
}

// isComment reports whether s starts a comment, which "#2" in "JVM #2" does not.
func isComment(s string) bool {
	rest, ok := strings.CutPrefix(s, "#")
	return ok && !startsWith(rest, isDigit)
}

// cutJVMArg returns the argument that s starts with, and what follows it.
func cutJVMArg(s string) (arg, rest string) {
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
		if m := quotedArg().FindStringSubmatch(s[i:]); m != nil && (i > 0 || !isOptionList(m[1]+m[2])) {
			return s[:i] + m[1] + strings.ReplaceAll(m[2], apostrophe, "'"), s[i+len(m[0]):]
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

// quotedArg matches a quoted text whose closing quote ends the argument.
var quotedArg = plain.Pattern(`^(?:"([^"]*)"|'((?:[^']|'\\'')*)')(?:[\s\pZ]|$)`)

// isOptionList tells a line that was quoted whole from a quoted argument.
func isOptionList(s string) bool {
	return strings.Contains(s, " -X") && !strings.HasPrefix(s, "-D")
}

// String returns the arguments on one line, quoted where a POSIX shell would
// otherwise interpret them. Control characters are written as escapes such as
// \n, which the shell does not turn back.
func (c CommandLine) String() string {
	quoted := make([]string, len(c))
	for i, arg := range c {
		if !isPlainArg(arg) {
			arg = shellWord(escape(arg))
		}
		quoted[i] = arg
	}
	return strings.Join(quoted, " ")
}

// isPlainArg reports whether arg needs no quotes, in a shell or in an argument file.
func isPlainArg(arg string) bool {
	return consistsOf(arg, func(c byte) bool { return isWordByte(c) || strings.IndexByte("+:=,%@", c) >= 0 })
}

// isPrintable reports whether s is valid text with no control character.
func isPrintable(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) })
}

// escape makes s safe to print. Unlike prose, an argument differs if a line
// break or a tab becomes a space, so those are escaped too.
func escape(s string) string {
	return plain.Printable(strings.ReplaceAll(strings.ReplaceAll(s, "\n", `\n`), "\t", `\t`))
}

// excerpt makes a stranger's text fit into a message.
func excerpt(s string) string { return escape(plain.Shorten(s, 100)) }

// isName reports whether s could name a flag, a variable or a Java class.
func isName(s string) bool { return consistsOf(s, isIdentifierByte) && !isDigit(s[0]) }

func isIdentifierByte(c byte) bool { return isAlnum(c) || c == '_' }
