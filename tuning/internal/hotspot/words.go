package hotspot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/fault"
	"github.com/disclosure/disclosure/internal/plain"
)

// A word is one option of a printed line, with its layout put right, or a run
// of text that is no option.
type word struct {
	option
	text  string // as printed, which may be several arguments or part of one
	args  Line   // the arguments that it was read from
	role  role
	fault string // what was wrong with the layout
}

type role uint8

const (
	roleOption   role = iota // perhaps a malformed one
	roleCommand              // the java program, and what runs it
	roleProgram              // the jar or main class, and its arguments
	roleShell                // a comment, or a word of the script round the options
	roleBranch               // a word of the script that makes its options alternatives
	roleVariable             // a variable that may hold more options
	roleDenied               // a sentence that advises against options
	roleLabel                // words that introduce options
	roleStray                // other prose
)

// lookahead bounds each search among the arguments that follow, to keep the
// time linear.
const lookahead = 32

// maxWords bounds a line that is ported or judged. Real ones have under 200.
const maxWords = 200_000

// allWords returns the line's words, unless there are too many to hold.
func (c Line) allWords() ([]word, error) {
	tooLarge := fmt.Errorf("%w: the JVM line has more than %d arguments", fault.ErrTooLarge, maxWords)
	if len(c) > maxWords {
		return nil, tooLarge
	}
	words := make([]word, 0, len(c))
	for w := range c.words {
		if len(words) == maxWords { // one argument may hold many words
			return nil, tooLarge
		}
		words = append(words, w)
	}
	return words, nil
}

// words yields the line's words in order.
func (c Line) words(yield func(word) bool) {
	var r reader
	r.rest, r.printed = c.unassigned()
	for len(r.rest) > 0 && r.rest.deniedLength() > 0 {
		if !yield(r.take(r.next())) {
			return
		}
	}
	if n := r.rest.commandLength(); n > 0 && !yield(r.take(n, word{role: roleCommand})) {
		return
	}
	for len(r.rest) > 0 {
		if !splitGluedOptions(r.take(r.next()), yield) {
			return
		}
	}
}

// A reader divides arguments into words.
type reader struct {
	rest      Line
	printed   []string // for each of rest
	begun     bool     // an option or the command has been read
	afterJava bool     // a bare name is the main class
	afterJar  bool     // the first argument that is no option is the jar
}

// take makes w the word for the next n arguments.
func (r *reader) take(n int, w word) word {
	w.args, w.text = r.rest[:n], strings.Join(r.printed[:n], " ")
	r.rest, r.printed = r.rest[n:], r.printed[n:]
	r.begun = r.begun || w.role == roleOption || w.role == roleCommand
	r.afterJava = r.afterJava || w.role == roleCommand
	r.afterJar = r.afterJar || w.args[0] == "-jar"
	return w
}

// next returns the next word, and how many arguments it takes up.
func (r *reader) next() (int, word) {
	c := r.rest
	if n := c.deniedLength(); n > 0 {
		return n, word{role: roleDenied}
	}
	switch {
	case !strings.HasPrefix(c[0], "-"):
		return r.nextText()
	case c[0] == "-jar": // it says what the program is, and options may still follow
		return 1, word{role: roleProgram}
	case c[0] == "-m", c[0] == "--module":
		return c.programLength(r.afterJava), word{role: roleProgram}
	case takesValue(c[0]) && len(c) > 1 && !strings.HasPrefix(c[1], "-"):
		return 2, word{option: parseOption(c[0] + "=" + c[1])}
	}
	return c.firstOption()
}

// nextText is next for an argument that does not start with a hyphen.
func (r *reader) nextText() (int, word) {
	c := r.rest
	if n := c.branchLength(); n > 0 {
		return n, word{role: roleBranch}
	}
	if n := c.wrapperLength(); n > 0 && !r.afterJar {
		return n, word{role: roleCommand}
	}
	switch {
	case isShellWord(c[0]):
		return 1, word{role: roleShell}
	case isJava(c[0]):
		return 1, word{role: roleCommand}
	case isVariable(c[0]) && (!r.afterJar || strings.Contains(c[0], "OPT")):
		return 1, word{role: roleVariable}
	case r.afterJar:
		return len(c), word{role: roleProgram}
	case isJavaClass(c[0]):
		return c.programLength(r.afterJava && c.startsWithClass()), word{role: roleProgram}
	}
	if n := c.remarkLength(); n > 0 {
		return n, word{role: roleStray}
	}
	n, w := c.firstOption()
	if label := c.labelLength(!r.begun); w.role == roleStray && label > 0 {
		return label, word{role: roleLabel}
	}
	if w.role == roleStray && r.afterJava && isName(c[0]) {
		return c.programLength(r.afterJava && c.startsWithClass()), word{role: roleProgram}
	}
	return n, w
}

// firstOption reads the option that the line starts with, which spaces may have broken in two or three.
func (c Line) firstOption() (int, word) {
	w := readWord(c[0])
	loneUnit := len(c) > 1 && len(c[1]) == 1 && strings.ContainsAny(c[1], "kmgKMG")
	// Nothing is joined to an option that is whole.
	nextIsWhole := len(c) == 1 || (plain.HasAnyPrefix(c[1], "-X") && len(c[0]) > len("-XX:"))
	if nextIsWhole || !plain.HasAnyPrefix(c[0], "-", "X", "\u2013") || (!loneUnit && w.isKnown()) {
		return 1, w
	}
	onlyPrefix := strings.Trim(c[0], "-X:") == ""
	for n := 2; n <= min(3, len(c)); n++ {
		if !onlyPrefix && strings.HasPrefix(c[n-1], "-X") { // the next option starts here
			break
		}
		joined := readWord(strings.Join(c[:n], ""))
		if joined.isKnown() && (onlyPrefix || !readWord(c[n-1]).isKnown()) {
			joined.fault = "broken by a space"
			return n, joined
		}
	}
	return 1, w
}

// isKnown reports whether an option is complete, and of a kind that some JVM has.
func (o option) isKnown() bool {
	if spec := lookupFlag(o.name); spec != nil {
		return spec.fits(o)
	}
	return o.kind == Property || foreignVM(o.arg) != ""
}

// commandLength counts the arguments up to and including the java program.
func (c Line) commandLength() int {
	for i, arg := range c {
		if plain.HasAnyPrefix(arg, "-X", "-D", "-server", "-showversion", "-jar") {
			break
		}
		if isJava(arg) {
			return i + 1
		}
	}
	return 0
}

func isJava(arg string) bool {
	switch strings.Trim(arg[strings.LastIndexAny(arg, `/\`)+1:], `"`) {
	case "java", "java.exe", "javaw", "javaw.exe", "$JAVA", "${JAVA}", "%JAVA%":
		return true
	}
	return false
}

// takesValue reports whether an option's value may be the next argument.
func takesValue(arg string) bool {
	switch arg {
	case "-cp", "-classpath", "--class-path", "-p", "--module-path", "--upgrade-module-path", "--patch-module",
		"--add-modules", "--limit-modules", "--add-opens", "--add-exports", "--add-reads", "--enable-native-access":
		return true
	}
	return false
}

// programLength counts a main class or module and its arguments. Unless it is
// sure to be one, it may be a word of prose, so JVM options that follow still count.
func (c Line) programLength(sure bool) int {
	ends := func(arg string) bool { return plain.HasAnyPrefix(arg, "-X", "-D", "-jar") }
	if sure {
		ends = isJava
	}
	if n := slices.IndexFunc(c, ends); n > 0 {
		return n
	}
	return len(c)
}

// startsWithClass reports whether a name after java is a class, as com.acme.App
// and Bench are. "Add -Xss1m", "Then add -Xss1m" and "UseNUMA" are not.
func (c Line) startsWithClass() bool {
	name := c[0][strings.LastIndexByte(c[0], '.')+1:]
	switch {
	case !startsSentence(name):
		return false
	case name != c[0], name == "Main":
		return true
	case len(c) > 1 && isProse(c[1]):
		return false
	}
	return !slices.Contains([]string{"Add", "Use", "Set", "Try", "Pass", "Run"}, name) && lookupFlag(name) == nil
}

// isJavaClass reports whether s is like spec.jbb.JBBmain or specjbb2015.jar.
func isJavaClass(s string) bool {
	for part := range strings.SplitSeq(s, ".") {
		if !isName(part) {
			return false
		}
	}
	return strings.Contains(s, ".")
}

// labelLength counts the words of a label such as "JVM options:". Before the first option, it needs no colon.
func (c Line) labelLength(leading bool) int {
	for i, arg := range c[:min(len(c), lookahead)] {
		isOption := readWord(arg).role != roleStray || strings.Contains(arg, "-X") || conditionalOption().MatchString(arg)
		if isOption || strings.HasPrefix(arg, "@") {
			if leading {
				return i
			}
			break
		}
		if arg = strings.TrimRight(arg, "*_"); strings.HasSuffix(arg, ":") || strings.HasSuffix(arg, "：") {
			return i + 1
		}
	}
	return 0
}

// remarkLength counts the arguments of a remark such as "(-Xmx2g for JVM 5)".
func (c Line) remarkLength() int {
	if !strings.HasPrefix(c[0], "(") {
		return 0
	}
	closes := func(arg string) bool { return strings.Contains(arg, ")") }
	return 1 + slices.IndexFunc(c[:min(len(c), lookahead)], closes)
}

// hasAlternatives reports whether a script has options in a branch that follows another, so that no JVM is given them all.
func hasAlternatives(words []word) bool {
	later := false
	for _, w := range words {
		switch {
		case w.role == roleOption && later:
			return true
		case w.role == roleBranch:
			later = w.args[0] != "fi" && w.args[0] != "esac" && (later || w.args[0] != "if")
		}
	}
	return false
}
