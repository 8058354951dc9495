package tuning

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// What follows a setting on its line: a description, a default, or a new value.

// remarks reads the description and the stated default that follow a command,
// into the settings from first on. Only a leading command has a description:
// after one in a sentence, the words belong to the sentence.
func (p *notesParser) remarks(first int, s string, leading bool) (rest string) {
	t := skipBlanks(s)
	if len(t) < 2 || len(t) > maxLine {
		return s
	}
	if !leading {
		end := strings.IndexByte(t, ')')
		if t[0] != '(' || end < 0 {
			return s
		}
		t, rest = t[:end+1], t[end+1:]
	}
	text, def := cutDefault(t)
	nextCommand := def == "" && plain.HasAnyPrefix(t, ";", "&")
	if nextCommand || mayHoldCommand(text) || mayHoldCommand(def) {
		return s
	}
	text = trimRemark(text)
	if onlyDefault := def != "" && text == ""; !leading && !onlyDefault {
		return s
	}
	for i := first; i < len(p.Settings); i++ {
		p.Settings[i].Description = text
	}
	// A default after several settings cannot be told to be that of each.
	p.Settings[len(p.Settings)-1].Default = def
	return rest
}

// mayHoldCommand reports whether s is more than a remark.
func mayHoldCommand(s string) bool {
	isCommand := func(word string) bool {
		return isOneOf(word, "ulimit", "tuned-adm", "cpupower", "systemctl", "numactl", "taskset")
	}
	return strings.ContainsAny(s, "=>") || anyField(s, isCommand)
}

func trimRemark(s string) string {
	s = strings.TrimRight(strings.TrimLeft(s, blanks+quotes+"`,;.-:#"), blanks+",;.")
	if strings.HasPrefix(s, "(") && strings.IndexByte(s, ')') == len(s)-1 {
		return s[1 : len(s)-1]
	}
	return s
}

// statedDefault matches "prose, default X" and "prose (default: X)".
var statedDefault = plain.Pattern(`^(?i)(?:(.*)([,;.(\[]))?\s*default\b[\s:=.]*(?:value )?(?:is |was |of )?(.*?)[\s.]*$`)

func cutDefault(s string) (text, def string) {
	if !plain.ContainsAny(s, "efault", "EFAULT") {
		return s, ""
	}
	m := statedDefault().FindStringSubmatch(s)
	if m == nil {
		return s, ""
	}
	if def = m[3]; m[2] == "(" || m[2] == "[" {
		def = strings.TrimRight(def, ")]")
	}
	// "default receive buffer size"
	isDescription := startsWith(def, isLetter) && strings.Count(def, " ") > 1 && !strings.HasSuffix(s, ")")
	if def == "" || isDescription {
		return s, ""
	}
	return strings.TrimRight(m[1], blanks+",;"), plain.Squeeze(def)
}

// supersede gives a setting the value that follows an arrow, as in "=10 -> 3",
// and returns the text after that. An arrow may also lead to a remark.
func (s *Setting) supersede(text string) (rest string) {
	for s.Value != "" {
		arrow := skipBlanks(text)
		after, pointed := strings.CutPrefix(strings.TrimLeft(arrow, "-="), ">")
		if !pointed || arrow[0] == '>' {
			break
		}
		value, rest := cutSysctlValue(s.Key, after)
		first, _ := cutField(value)
		isAmount := isInteger(first) || hasMeasure(value) || value == "unlimited"
		isLastWord := consistsOf(value, isNameByte) && strings.TrimLeft(rest, blanks+".") == ""
		if wordForWord := isLastWord && isLetter(s.Value[0]); !isAmount && !wordForWord {
			break
		}
		s.Value, s.Description, text = value, "changed from "+s.Value, rest
	}
	return text
}

// cutChange splits a menu's value "Enabled -> Disabled". Arrows also spell paths
// through menus, so it needs a known option, or two values of one kind.
func cutChange(value string, known bool) (from, to string, ok bool) {
	from, to, ok = strings.Cut(value, "->")
	if !ok || strings.Contains(to, "->") {
		return "", "", false
	}
	from, to = strings.Trim(from, blanks+quotes+"-"), strings.Trim(to, blanks+quotes)
	if from == "" || to == "" || isMenuTitle(to) {
		return "", "", false
	}
	if toggleOf(from) != "" {
		first, rest := cutField(to)
		return from, to, rest == "" || toggleOf(first) != ""
	}
	numbers := isDigit(from[0]) && isDigit(to[0])
	return from, to, known || numbers || strings.EqualFold(from, "auto")
}
