package tuning

import (
	"cmp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

// A Script is what a file that people keep says about tuning.
type Script struct {
	Settings []Setting `json:"settings,omitempty"`
	// Launches holds one for each java command. Text with fewer than two is about one JVM, if about any.
	Launches []Launch `json:"launches,omitempty"`
	// Unread holds the lines that were not read whole as either, other than comments and a profile's headings.
	Unread []string `json:"unread,omitempty"`

	missed []string // those of them that seem to set a knob of the kernel
}

// A Launch is how one JVM is started.
type Launch struct {
	Args     CommandLine `json:"args,omitempty"`
	Bindings []Binding   `json:"bindings,omitempty"`
}

var (
	// jvmOption finds an option that only a JVM takes, or any option after java.
	jvmOption = plain.Pattern(`(^|[\s=:："'(*\x60])-X[A-Za-z]|\bjava\s+-`)
	// scriptStatement finds a line of a script, which quotes and backslashes may continue.
	scriptStatement = plain.Pattern(`(?m)^\s*#.*|(?:"[^"]*"|\\\r?\n|.)+`)
	startsJava      = plain.Pattern(`^[^#]*(\bjava|\$\{?JAVA\}?)"?\s+["$\\-]`)
	branchWord      = plain.Pattern(`^\s*((if|elif) +\[|(then|elif|else|fi|esac)\b|;;)`)
	nextStatement   = plain.Pattern(`;[ \t]*(else|elif|fi)\b|[;&]+[ \t]*((?:java|numactl|taskset) )`)
	// bearsOnJVM finds the other statements that belong on a JVM's line, where "cd /opt" would be an argument.
	bearsOnJVM = plain.Pattern(strings.Join([]string{
		jvmOption().String(), branchWord().String(),
		`^\s*(["']?-[-\w]|[\d-]+:-|@)`,          // a line of a file of options
		`^\s*\w+[.:]\S+\s*$`,                    // or a value or main class there
		`[=:]\s*["'(]?\s*(\$\S+\s+)?-[-A-Za-z]`, // a variable that holds options
		`\bjava\s|\$\{?JAVA\b`,                  // a command
	}, "|"))
	shellAssignment = plain.Pattern(`^(?:.*\b(?:then|else)\s)?\s*(?:export\s+)?(\w+)\+?=`)
	shellVariable   = plain.Pattern(`\$\{?(\w+)`)
	// markup finds Markdown's bullets, the cells of a row before its options, and its marks round them.
	markup = plain.Pattern("(?m)^[ \t]*[-*+][ \t]+|^\\|[^-`\n]*|\\|\\s*$|`(-[^`\n]*)`[,.]?")
	// namedSysctl finds a sysctl as Ansible states it: "name: vm.swappiness" and then "value: 10".
	namedSysctl = plain.Pattern(`\b(?:name|key)["']?\s*[:=]\s*["']?([a-z]+\.[\w./-]+)["']?[,\s]+["']?val(?:ue)?["']?\s*[:=]\s*` +
		`(?:"([^"\n]*)"|'([^'\n]*)'|([\w.+-]+(?: \d+)*))`)
	// exemption is how a sysctl file keeps one knob out of its patterns. It gives a setting with no value.
	exemption = plain.Pattern(`^-net[./][\w./-]+$`)
	// writesKnob finds a file of the kernel that a shell or tmpfiles writes, or a sysctl that is given a value.
	writesKnob = plain.Pattern(`(?:>|\btee\b[^#;|&]*\s|^w )\s*"?(/(?:proc|sys)/[^\s"';]+)|(?:^-?|\bsysctl [^#=]*?)([a-z]+[./][\w./*-]+)\s*=`)
	// anyAssignment finds what gives a variable a value, and that value if it is literal and ends the line.
	anyAssignment = plain.Pattern(`\b(?:for|read) (\w+)|\b(\w+)\+?=(?:(?:"([\w .,-]+)"|([\w.,-]+))\s*$)?`)
	// undoing starts a function that puts a machine back as it was.
	undoing     = plain.Pattern(`^(function )?(stop|undo|restore|revert|reset|cleanup)\w* ?(\(\)|\{)`)
	saysNothing = plain.Pattern("^([#;]|```|\\[[\\w.-]+\\]$|(summary|type|devices|\\w+_regex)\\s*=)")
)

// ParseScript reads a launch script, a file of JVM options, a sysctl file, a
// profile of tuned or notes in Markdown. Nothing is run. A variable gives a java
// command only the options that were assigned to it, and gives a setting its value
// only if that is literal and assigned once.
func ParseScript(text string) Script {
	text = namedSysctl().ReplaceAllString(text, "$1 = $2$3$4")
	text = nextStatement().ReplaceAllString(text, "\n$1$2")
	notes := notesParser{switchedOff: map[string]bool{}}
	notes.read(text)
	var script Script
	onLine := map[string][]Setting{}
	for _, s := range notes.Settings {
		// "export JAVA_OPTS=-Xmx8g" belongs to the JVM.
		forJVM := s.Method == MethodEnvironment && jvmOption().MatchString(s.Text)
		if forJVM || s.endsInArgument() {
			notes.Prose = append(notes.Prose, s.Text)
		}
		if !forJVM {
			script.Settings, onLine[s.Text] = append(script.Settings, s), append(onLine[s.Text], s)
		}
	}
	inBranch, values := branchLines(text, onLine), literalVariables(text)
	for i, s := range script.Settings {
		if inBranch[s.Text] {
			script.Settings[i].Condition = oneBranch
		}
		if strings.HasPrefix(s.Value, "$") && notes.variables == nil { // a profile's own are filled in already
			script.Settings[i].Value = cmp.Or(values[strings.Trim(s.Value, "${}")], s.Value)
		}
	}
	read := script.addLaunches(slices.DeleteFunc(scriptStatement().FindAllString(text, -1), func(s string) bool {
		return onLine[trimBullet(strings.TrimSpace(s))] != nil && !jvmOption().MatchString(s)
	}))
	var exempt []Setting
	for _, line := range slices.Compact(notes.Prose) {
		switch {
		case exemption().MatchString(line):
			exempt = append(exempt, Setting{Layer: LayerOS, Method: MethodSysctl, Key: kernel.SysctlKey(line[1:]), Text: line})
		case saysNothing().MatchString(line):
		case !notes.switchedOff[line] && missesKnob(line, onLine[line]):
			script.missed, script.Unread = append(script.missed, line), append(script.Unread, line)
		case !read[line]:
			script.Unread = append(script.Unread, line)
		}
	}
	script.Settings = append(exempt, script.Settings...)
	return script
}

// oneBranch is the Condition of a setting that a script chooses when it runs.
const oneBranch = "one branch of the script"

// endsInArgument reports whether words with no mark follow the value. In a file they are seldom a remark.
func (s Setting) endsInArgument() bool {
	return s.Description != "" && strings.HasSuffix(s.Text, " "+s.Description) && !strings.ContainsAny(s.Text, "#,")
}

// missesKnob reports whether a line sets a knob that is not among the settings found on it, or not with its whole value.
func missesKnob(line string, found []Setting) bool {
	for _, m := range writesKnob().FindAllStringSubmatch(upTo(line, "#"), maxArgs) {
		knob, ok := settingAtPath(m[1])
		if kernel.IsSysctlName(m[2]) {
			knob.Key, ok = kernel.SysctlKey(m[2]), true
		}
		isRead := func(s Setting) bool {
			isCut := len(strings.Fields(s.Value)) < fieldsOf(s.Key) && s.endsInArgument()
			return s.Key == knob.Key && s.Scope == knob.Scope && !isCut
		}
		if ok && !slices.ContainsFunc(found[:min(len(found), maxLine)], isRead) { // any more are from copies of the line
			return true
		}
	}
	return false
}

// literalVariables returns the value of each variable of a shell, or "" if only a run could tell.
func literalVariables(text string) map[string]string {
	values := map[string]string{}
	for line := range strings.Lines(text) {
		for _, m := range anyAssignment().FindAllStringSubmatch(upTo(line, "#"), maxArgs) {
			name, value := m[1]+m[2], m[3]+m[4]
			if _, again := values[name]; again {
				value = ""
			}
			values[name] = value
		}
	}
	return values
}

// addLaunches reads the JVMs in a script's statements, and returns the lines that hold their options.
func (s *Script) addLaunches(statements []string) (read map[string]bool) {
	read = map[string]bool{}
	for _, part := range launchParts(statements) {
		launch := Launch{Bindings: ParseBindings(strings.Join(part, "\n"))}
		if slices.ContainsFunc(part, jvmOption().MatchString) {
			options := strings.Join(slices.DeleteFunc(part, func(s string) bool { return !bearsOnJVM().MatchString(s) }), "\n")
			for line := range strings.Lines(options) {
				read[trimBullet(strings.TrimSpace(line))] = true
			}
			launch.Args = ParseCommandLine(strings.ReplaceAll(markup().ReplaceAllString(options, "$1"), ";;", " ;; "))
		}
		if launch.Args != nil || launch.Bindings != nil {
			s.Launches = append(s.Launches, launch)
		}
	}
	return read
}

// launchParts returns the statements that bear on each JVM.
func launchParts(statements []string) (parts [][]string) {
	lookBack := min(1000, 1+1_000_000/max(len(statements), 1)) // so that a long file is read quickly
	for i, s := range statements {
		if startsJava().MatchString(s) {
			parts = append(parts, withVariables(s, statements[max(i-lookBack, 0):i]))
		}
	}
	if len(parts) > 1 {
		return parts
	}
	// A lone command may lean on any line, but if it names its variables, not on one that nothing uses.
	used := map[string]bool{}
	for _, m := range shellVariable().FindAllStringSubmatch(strings.Join(statements, "\n"), -1) {
		used[m[1]] = true
	}
	namesVariables := len(parts) == 1 && slices.ContainsFunc(parts[0][:len(parts[0])-1], jvmOption().MatchString)
	return [][]string{slices.DeleteFunc(statements, func(s string) bool {
		m := shellAssignment().FindStringSubmatch(s)
		return namesVariables && m != nil && !used[m[1]] && !strings.HasSuffix(m[1], "OPTIONS") && !startsJava().MatchString(s)
	})}
}

// withVariables returns a command below the earlier statements that give its variables their values.
func withVariables(command string, earlier []string) (lines []string) {
	needed := map[string]bool{}
	use := func(line string) {
		lines = append(lines, line)
		for _, match := range shellVariable().FindAllStringSubmatch(line, -1) {
			needed[match[1]] = true
		}
	}
	use(command)
	depth := 0 // of conditions that end before the command
	for _, line := range slices.Backward(earlier) {
		if len(needed) == 0 {
			break
		}
		first, _ := cutField(line)
		if first == "fi" {
			depth++
		}
		if match := shellAssignment().FindStringSubmatch(line); match != nil && needed[match[1]] {
			if depth == 0 && !strings.HasSuffix(match[0], "+=") {
				delete(needed, match[1])
			}
			use(line)
		} else if depth > 0 && branchWord().MatchString(line) {
			lines = append(lines, line)
		}
		if first == "if" {
			depth = max(depth-1, 0)
		}
	}
	slices.Reverse(lines)
	return lines
}

// branchLines returns the settings' lines that stand under a condition which chooses among them,
// or in a function that undoes the others.
func branchLines(text string, onLine map[string][]Setting) map[string]bool {
	chosen := map[string]bool{}
	var lines []string // under the outermost condition
	depth, later, chooses, undoes := 0, false, false, false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		first, _ := cutField(line)
		if first == "if" || first == "case" {
			depth++
		}
		later = depth > 0 && (later || first == "else" || first == "elif")
		undoes = undoes || undoing().MatchString(line)
		if onLine[line] != nil {
			lines, chooses = append(lines, line), chooses || later || undoes
		}
		undoes = undoes && !isOneOf(lastField(line), "}", ";}")
		later = later || strings.HasSuffix(line, ";;")
		if first == "fi" || first == "esac" {
			depth = max(depth-1, 0)
		}
		if depth == 0 {
			for _, line := range lines {
				chosen[line] = chosen[line] || chooses
			}
			lines, chooses = nil, false
		}
	}
	return chosen
}
