package tuning

import (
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
	nextBranch      = plain.Pattern(`;[ \t]*(else|elif|fi)\b`)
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
	exemption   = plain.Pattern(`^-net[./][\w./-]+$`)
	saysNothing = plain.Pattern("^([#;]|```|\\[[\\w.-]+\\]$|(summary|type|devices|\\w+_regex)\\s*=)")
)

// ParseScript reads a launch script, a file of JVM options, a sysctl file, a
// profile of tuned or notes in Markdown. Nothing is run, and a variable gives a
// java command only the options that were assigned to it.
func ParseScript(text string) Script {
	text = namedSysctl().ReplaceAllString(text, "$1 = $2$3$4")
	text = nextBranch().ReplaceAllString(text, "\n$1")
	notes := Parse(text, "")
	// "export JAVA_OPTS=-Xmx8g" belongs to the JVM.
	script := Script{Settings: slices.DeleteFunc(notes.Settings, func(s Setting) bool {
		return s.Method == MethodEnvironment && jvmOption().MatchString(s.Text)
	})}
	isSetting, read := map[string]bool{}, map[string]bool{}
	for _, s := range script.Settings {
		isSetting[s.Text] = true
	}
	statements := slices.DeleteFunc(scriptStatement().FindAllString(text, -1), func(s string) bool {
		return isSetting[trimBullet(strings.TrimSpace(s))] && !jvmOption().MatchString(s)
	})
	for _, part := range launchParts(statements) {
		launch := Launch{Bindings: ParseBindings(strings.Join(part, "\n"))}
		var options []string
		if slices.ContainsFunc(part, jvmOption().MatchString) {
			options = slices.DeleteFunc(part, func(s string) bool { return !bearsOnJVM().MatchString(s) })
		}
		line := strings.Join(options, "\n")
		for line := range strings.Lines(line) {
			read[trimBullet(strings.TrimSpace(line))] = true
		}
		launch.Args = ParseCommandLine(strings.ReplaceAll(markup().ReplaceAllString(line, "$1"), ";;", " ;; "))
		if launch.Args != nil || launch.Bindings != nil {
			script.Launches = append(script.Launches, launch)
		}
	}
	inBranch := branchLines(text, isSetting)
	for i, s := range script.Settings {
		if inBranch[s.Text] {
			script.Settings[i].Condition = "one branch of the script"
		}
		// In a file, what follows a command is more often an argument than a remark.
		if s.Description != "" && strings.HasSuffix(s.Text, " "+s.Description) && !strings.ContainsAny(s.Text, "#,") {
			notes.Prose = append(notes.Prose, s.Text)
		}
	}
	var exempt []Setting
	for _, line := range notes.Prose {
		if exemption().MatchString(line) {
			exempt = append(exempt, Setting{Layer: LayerOS, Method: MethodSysctl, Key: kernel.SysctlKey(line[1:]), Text: line})
		} else if !read[line] && !saysNothing().MatchString(line) {
			script.Unread = append(script.Unread, line)
		}
	}
	script.Unread = slices.Compact(script.Unread)
	script.Settings = append(exempt, script.Settings...)
	return script
}

// launchParts returns the statements that bear on each JVM.
func launchParts(statements []string) (parts [][]string) {
	lookBack := min(1000, 1+1_000_000/max(len(statements), 1)) // so that a long file is read quickly
	for i, s := range statements {
		if startsJava().MatchString(s) {
			parts = append(parts, withVariables(s, statements[max(i-lookBack, 0):i]))
		}
	}
	if len(parts) < 2 {
		return [][]string{statements}
	}
	return parts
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

// branchLines returns the settings' lines that stand under a condition which chooses among them.
func branchLines(text string, isSetting map[string]bool) map[string]bool {
	chosen := map[string]bool{}
	var lines []string // under the outermost condition
	depth, later, chooses := 0, false, false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		first, _ := cutField(line)
		if first == "if" || first == "case" {
			depth++
		}
		later = depth > 0 && (later || first == "else" || first == "elif")
		if depth > 0 && isSetting[line] {
			lines, chooses = append(lines, line), chooses || later
		}
		later = later || strings.HasSuffix(line, ";;")
		if first == "fi" || first == "esac" {
			depth = max(depth-1, 0)
		}
		if depth == 0 {
			for _, line := range lines {
				chosen[line] = chooses
			}
			lines, chooses = nil, false
		}
	}
	return chosen
}
