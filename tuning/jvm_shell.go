package tuning

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

var (
	// assignmentPattern matches what comes before the first option of a variable or a label, as in
	// OPTS="-Xmx1g, Environment="OPTS=-Xmx1g, OPTS=(-Xmx1g, OPTS="${OPTS:--Xmx1g and Options:-Xmx1g.
	assignmentPattern = plain.Pattern(`^(?:(?:["']?[A-Za-z_][\w.]*\+?=)+(?:["'“‘(]|\$\{\w+:?[-=])*|[\pL*][\pL\d_*]*(?::|[^ -~])\**)`)
	// optionValue matches the start of a value that holds options, and no number or path.
	optionValue = plain.Pattern(`^\s*(?:$|[$%]|-[-A-Za-z])`)
	// variablePattern matches a reference to a variable of a shell or a batch file.
	variablePattern = plain.Pattern(`\$\{[^}]*\}|\$[\w@]+|^%\w+%$`)
	// otherSetting matches a variable that holds no options.
	otherSetting = plain.Pattern(`^[A-Z_][A-Z0-9_]+=`)
)

// continuation joins two lines of a script. It also stands for an argument that was only a variable's name or quote.
const continuation = `\`

// isShellWord reports whether arg belongs to the script round a JVM's options.
func isShellWord(arg string) bool {
	return isOneOf(arg, continuation, "^", "export", "set", "SET", "ENV", "exec", "nohup") || isComment(arg) || otherSetting().MatchString(arg)
}

// branchLength counts the arguments of a script's condition, or of a word that ends a branch.
func (c CommandLine) branchLength() int {
	switch c[0] {
	case "else", "fi", "esac", ";;":
		return 1
	case "if", "elif":
		if len(c) > 1 && (c[0] == "elif" || plain.HasAnyPrefix(c[1], "[", "((", "test")) {
			return 1 + slices.Index(c[:min(len(c), lookahead)], "then")
		}
	}
	return 0
}

// wrappers are the programs, and the words of a Dockerfile, that run the command after their own options.
var wrappers = strings.Fields(`numactl taskset chrt nice ionice sudo env time timeout perf start ENTRYPOINT CMD`)

// wrapperLength counts the arguments of a wrapper, up to and including java.
func (c CommandLine) wrapperLength() int {
	if !slices.Contains(wrappers, c[0][strings.LastIndexByte(c[0], '/')+1:]) {
		return 0
	}
	return c[:min(len(c), lookahead)].commandLength()
}

// isVariable reports whether arg is nothing but a variable, such as "$JAVA_OPTS".
func isVariable(arg string) bool {
	arg = strings.Trim(arg, `"`)
	return plain.HasAnyPrefix(arg, "$", "%") && variablePattern().FindString(arg) == arg
}

// holdsVariable reports whether an option's value is left to a variable. In a
// compiler command, $ marks an inner class.
func holdsVariable(arg string) bool {
	return strings.Contains(arg, "$") && !strings.HasPrefix(arg, "-XX:Compile") && variablePattern().MatchString(arg)
}

// unassigned takes options out of the variables and lists that hold them. For
// each argument it also returns the text that it was printed as.
func (c CommandLine) unassigned() (args CommandLine, printed []string) {
	if !slices.ContainsFunc(c, func(arg string) bool {
		return !strings.HasPrefix(arg, "-") && (opensVariable(arg) || isYAMLKey(arg) || opensList(arg))
	}) {
		return c, c
	}
	for len(c) > 0 {
		if n := c.execFormLength(); n > 0 {
			items, texts := c[:n].execForm()
			args, printed, c = append(args, items...), append(printed, texts...), c[n:]
			continue
		}
		value := c.variableValue()
		if value == nil {
			args, printed, c = append(args, c[0]), append(printed, c[0]), c[1:]
		}
		for len(value) > 0 {
			group, n := value.firstGroup()
			text := strings.Join(c[:n], " ")
			for i, arg := range group {
				args, printed = append(args, arg), append(printed, textOfPart(text, arg, i == 0))
			}
			value, c = value[n:], c[n:]
		}
	}
	return args, printed
}

func opensVariable(arg string) bool {
	if strings.HasPrefix(arg, "-") {
		return false
	}
	opening := assignmentPattern().FindString(arg)
	if !strings.Contains(opening, "=") { // a label, unless it is what is left of -XX:
		return strings.Trim(opening, "Xx:") != "" && isMention(arg[len(opening):])
	}
	isFlag := hotspot.Lookup(strings.TrimSuffix(opening, "=")) != nil // which has lost its -XX:
	return !isFlag && optionValue().MatchString(arg[len(opening):])
}

// isYAMLKey reports whether arg is like "JAVA_OPTS:".
func isYAMLKey(arg string) bool {
	name, ok := strings.CutSuffix(arg, ":")
	return ok && isName(name) && strings.Contains(name, "_")
}

// variableValue returns the arguments of the variable that the line starts
// with, if it does. Its name and outer quotes are blanked out.
func (c CommandLine) variableValue() CommandLine {
	switch {
	case opensVariable(c[0]):
		return unquoted(c[0], c[1:])
	case len(c) == 1:
		return nil
	case c[0] == "-" && opensVariable(c[1]): // an item of a list in YAML
		return CommandLine{""}
	case isYAMLKey(c[0]) && opensVariable("NAME="+c[1]):
		return append(CommandLine{""}, unquoted("NAME="+c[1], c[2:])...)
	}
	return nil
}

// unquoted returns the value of the assignment that first opens, and that the rest may go on with.
func unquoted(first string, rest CommandLine) CommandLine {
	opening := assignmentPattern().FindString(first)
	closing := closingOf(opening)
	value := CommandLine{first[len(opening):]}
	for i := 0; ; i++ {
		inner, closed := strings.CutSuffix(strings.TrimSuffix(value[i], ";"), closing)
		if closed && !strings.HasSuffix(inner, `\`) {
			value[i] = inner
			return value
		}
		if i == len(rest) {
			return value
		}
		value = append(value, rest[i])
	}
}

// closingOf returns what closes the quotes and brackets in opening.
func closingOf(opening string) string {
	var closing []rune
	for _, r := range slices.Backward([]rune(opening)) {
		if c, ok := map[rune]rune{'"': '"', '\'': '\'', '(': ')', '{': '}', '“': '”', '‘': '’'}[r]; ok {
			closing = append(closing, c)
		}
	}
	return string(closing)
}

// firstGroup reads the start of a variable's value, which [ParseCommandLine] could not:
// inner quotes may join n arguments, and outer ones may have hidden several in one.
func (c CommandLine) firstGroup() (group CommandLine, n int) {
	if c[0] == "" {
		return CommandLine{continuation}, 1
	}
	if strings.ContainsAny(c[0], `"'`) {
		for n := 1; n <= min(len(c), lookahead); n++ {
			text := strings.ReplaceAll(strings.Join(c[:n], " "), `\"`, `"`)
			if arg, rest := cutJVMArg(text); rest == "" && arg != text {
				return CommandLine{arg}, n
			}
		}
	}
	if strings.Contains(c[0], " -") && !plain.HasAnyPrefix(c[0], "-XX:On", "#") {
		return ParseCommandLine(c[0]), 1
	}
	return c[:1], 1
}

func opensList(arg string) bool { return arg == "[" || strings.HasPrefix(arg, `["`) }

// execFormLength counts the arguments of a list such as Docker's ["java", "-Xmx1g"].
func (c CommandLine) execFormLength() int {
	if !opensList(c[0]) || !strings.Contains(strings.Join(c[:min(len(c), 2)], ""), `",`) {
		return 0
	}
	for i, arg := range c {
		if i > 0 && opensList(arg) { // so no argument is searched twice
			break
		}
		if arg == "]" || strings.HasSuffix(arg, `"]`) {
			return i + 1
		}
	}
	return 0
}

// execForm returns the items of such a list, and the text that each was printed as.
func (c CommandLine) execForm() (args CommandLine, printed []string) {
	start := 0
	for i, arg := range c {
		if i < len(c)-1 && !strings.HasSuffix(arg, `",`) { // an item may hold spaces
			continue
		}
		text, before := strings.Join(c[start:i+1], " "), len(args)
		start = i + 1
		for item := range strings.SplitSeq(strings.TrimRight(strings.TrimLeft(text, `[\ "`), `], "`), `","`) {
			group := CommandLine{item}
			if !strings.HasPrefix(item, "-") && strings.Contains(item, " -") { // the command of "sh", "-c"
				group = ParseCommandLine(item)
			}
			for _, arg := range group {
				args, printed = append(args, arg), append(printed, textOfPart(text, arg, len(args) == before))
			}
		}
	}
	return args, printed
}
