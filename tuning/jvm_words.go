package tuning

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
	"github.com/disclosure/disclosure/tuning/internal/prose"
)

// A word is one option of a printed line, with its layout put right, or a run
// of text that is no option.
type word struct {
	option
	text  string      // as printed, which may be several arguments or part of one
	args  CommandLine // the arguments that it was read from
	role  role
	fault string // what was wrong with the layout
}

// A role is what a word is on its line. Its text is the reason why a port leaves the word out.
type role string

const (
	roleOption   role = "" // perhaps a malformed one
	roleCommand  role = "the command that starts the JVM, not an option"
	roleProgram  role = "the program and its arguments, not JVM options"
	roleShell    role = "part of the script, not a JVM option"
	roleBranch   role = "a condition of the script; the options under it are taken to apply"
	roleVariable role = "a variable, whose options are not known here"
	roleDenied   role = "advice against an option, not a setting"
	roleLabel    role = "a label, not a JVM option"
	roleStray    role = "not a JVM option"
)

// lookahead bounds each search among the arguments that follow, to keep the
// time linear.
const lookahead = 32

// maxWords bounds a line that is ported or judged. Real ones have under 200.
const maxWords = 200_000

// allWords returns the line's words, unless there are too many to hold.
func (c CommandLine) allWords() ([]word, error) {
	words := make([]word, 0, min(len(c), maxWords))
	for w := range c.words {
		if len(words) == maxWords || len(c) > maxWords { // one argument may hold many words
			return nil, fmt.Errorf("%w: the JVM line has more than %d arguments", ErrTooLarge, maxWords)
		}
		words = append(words, w)
	}
	return words, nil
}

// words yields the line's words in order.
func (c CommandLine) words(yield func(word) bool) {
	var r wordReader
	r.rest, r.printed = c.unassigned()
	for len(r.rest) > 0 {
		if !splitGluedOptions(r.take(r.next()), yield) {
			return
		}
	}
}

// A wordReader divides arguments into words.
type wordReader struct {
	rest      CommandLine
	printed   []string // for each of rest
	started   bool     // something other than advice has been read
	begun     bool     // an option or the command has been read
	afterJava bool     // a bare name is the main class
	afterJar  bool     // the first argument that is no option is the jar
}

// take makes w the word for the next n arguments.
func (r *wordReader) take(n int, w word) word {
	w.args, w.text = r.rest[:n], strings.Join(r.printed[:n], " ")
	r.rest, r.printed = r.rest[n:], r.printed[n:]
	r.begun = r.begun || w.role == roleOption || w.role == roleCommand
	r.afterJava = r.afterJava || w.role == roleCommand
	r.afterJar = r.afterJar || w.args[0] == "-jar"
	return w
}

// next returns the next word, and how many arguments it takes up.
func (r *wordReader) next() (int, word) {
	c := r.rest
	if n := c.deniedLength(); n > 0 {
		return n, word{role: roleDenied}
	}
	if !r.started {
		r.started = true
		if n := c.commandLength(); n > 0 {
			return n, word{role: roleCommand}
		}
	}
	switch {
	case !strings.HasPrefix(c[0], "-"):
		return r.nextText()
	case c[0] == "-jar": // it says what the program is, and options may still follow
		return 1, word{role: roleProgram}
	case c[0] == "-m", c[0] == "--module":
		return c.programLength(r.afterJava), word{role: roleProgram}
	case takesValue[c[0]] && len(c) > 1 && !strings.HasPrefix(c[1], "-"):
		return 2, word{option: parseOption(c[0] + "=" + c[1])}
	}
	return c.firstOption()
}

// nextText is next for an argument that does not start with a hyphen.
func (r *wordReader) nextText() (int, word) {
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
func (c CommandLine) firstOption() (int, word) {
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
	if spec := hotspot.Lookup(o.name); spec != nil {
		return o.fits(spec)
	}
	return o.kind == FlagProperty || foreignVM(o.arg) != ""
}

// commandLength counts the arguments up to and including the java program.
func (c CommandLine) commandLength() int {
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
	program := strings.Trim(arg[strings.LastIndexAny(arg, `/\`)+1:], `"`)
	return isOneOf(program, "java", "java.exe", "javaw", "javaw.exe", "$JAVA", "${JAVA}", "%JAVA%")
}

// takesValue holds the options whose value may be the next argument.
var takesValue = wordSet(`-cp -classpath --class-path -p --module-path --upgrade-module-path --patch-module
	--add-modules --limit-modules --add-opens --add-exports --add-reads --enable-native-access`)

// programLength counts a main class or module and its arguments. Unless it is
// sure to be one, it may be a word of prose, so JVM options that follow still count.
func (c CommandLine) programLength(sure bool) int {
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
func (c CommandLine) startsWithClass() bool {
	name := c[0][strings.LastIndexByte(c[0], '.')+1:]
	switch {
	case !startsSentence(name):
		return false
	case name != c[0], name == "Main":
		return true
	case len(c) > 1 && isProse(c[1]):
		return false
	}
	return !isOneOf(name, "Add", "Use", "Set", "Try", "Pass", "Run") && hotspot.Lookup(name) == nil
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
func (c CommandLine) labelLength(leading bool) int {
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
func (c CommandLine) remarkLength() int {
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

// proseWord matches a word of a sentence, with its punctuation.
var proseWord = plain.Pattern(`^[(*]*[A-Za-z]+(?:['’][a-z]+)?[)*,:;.!]*$`)

func isProse(arg string) bool { return !strings.HasPrefix(arg, "-") && proseWord().MatchString(arg) }

// isMention reports whether arg is an option, as a sentence may quote it.
func isMention(arg string) bool { return plain.HasAnyPrefix(strings.TrimLeft(arg, "`\"'"), "-X", "-D") }

func startsSentence(arg string) bool { return unicode.IsUpper(rune(strings.TrimLeft(arg, "(*")[0])) }

func endsSentence(arg string) bool { return strings.HasSuffix(arg, ".") || strings.HasSuffix(arg, "!") }

// deniedLength counts the arguments of a sentence that advises against options, if the line starts with one.
func (c CommandLine) deniedLength() int {
	if strings.HasPrefix(c[0], "-") && (len(c) == 1 || strings.HasPrefix(c[1], "-")) {
		return 0 // as on most lines, there is no prose
	}
	lead := c.sentenceLength()
	if lead == len(c) || !isMention(c[lead]) || (lead > 0 && endsSentence(c[lead-1])) {
		return 0
	}
	// Lines are not told apart, so a denial covers the options that follow it directly,
	// and a verb takes back only those that "and" joins.
	denied, end := prose.Denies(c[:lead].sentence()), lead+1
	for end < len(c) && !endsSentence(c[end-1]) {
		next := end
		if isProse(c[end]) && prose.Joins(c[end]) && end < lead+lookahead {
			next++
		}
		if next == len(c) || !isMention(c[next]) || (next == end && !denied) {
			break
		}
		end = next + 1
	}
	tail := 0
	if !endsSentence(c[end-1]) && end < len(c) && isProse(c[end]) && !startsSentence(c[end]) {
		tail = c[end:].sentenceLength()
	}
	if retracted, plural := prose.Retracts(c[end : end+tail].sentence()); retracted && (plural || end == lead+1) {
		return end + tail
	}
	switch next := end + tail; {
	case !denied:
		return 0
	case next < len(c) && isMention(c[next]) && !endsSentence(c[next-1]):
		return end // words that lead up to the next option are judged with it
	default:
		return next
	}
}

func (c CommandLine) sentence() string { return strings.ReplaceAll(strings.Join(c, " "), "’", "'") }

// sentenceLength counts the words of prose that the line starts with, up to the next sentence or command.
func (c CommandLine) sentenceLength() int {
	for i, arg := range c[:min(len(c), lookahead)] {
		if !isProse(arg) || isJava(arg) {
			return i
		}
		if isAcronym := arg == strings.ToUpper(arg); i > 0 && (endsSentence(c[i-1]) || (startsSentence(arg) && !isAcronym)) {
			return i
		}
	}
	return min(len(c), lookahead)
}
