package tuning

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// ulimitNames names each of ulimit's options as limits.conf does.
var ulimitNames = map[byte]string{
	'c': "core", 'd': "data", 'e': "nice", 'f': "fsize", 'i': "sigpending", 'l': "memlock", 'm': "rss", 'n': "nofile",
	'q': "msgqueue", 'r': "rtprio", 's': "stack", 't': "cpu", 'u': "nproc", 'v': "as", 'x': "locks",
}

const ulimitPrefix = "ulimit."

// ulimitOption returns the option that sets the named limit, or 0.
func ulimitOption(name string) byte {
	for option, n := range ulimitNames {
		if n == name {
			return option
		}
	}
	return 0
}

// ulimit reads the arguments of "ulimit [-S|-H] -n VALUE ...".
func (p *notesParser) ulimit(_, args string) (rest string, ok bool) {
	rest = args
	var soft, hard bool
	name := "fsize" // what ulimit sets if no option says
	for range 2 * len(ulimitNames) {
		var arg string
		arg, args = cutArg(args)
		options, isOption := strings.CutPrefix(arg, "-")
		if isOption {
			n := span(options, isLetter)
			for _, c := range []byte(options[:n]) {
				soft, hard = soft || c == 'S', hard || c == 'H'
				if c != 'S' && c != 'H' {
					name = ulimitNames[c]
				}
			}
			if arg = strings.TrimPrefix(options[n:], "="); arg == "" {
				continue
			}
		}
		value := strings.ToLower(arg)
		if name == "" || (!startsWith(value, isDigit) && !isLimit(value)) {
			break
		}
		if unit, after := cutArg(args); isDigit(arg[0]) && measureOf(unit) != "" {
			value, args = value+" "+unit, after
		}
		s := limitSetting(name, value, soft, hard)
		s.Value = plainNumber(s.Key, value)
		p.add(s)
		rest, ok, name = args, true, ""
	}
	return rest, ok
}

// limitsLine matches a line of limits.conf. Its domain "*" looks like a bullet, and so may be gone.
var limitsLine = plain.Pattern(`^(?:\S+\s+)?(soft|hard|-)\s+(\w+)\s+(?:(\d+)|unlimited|infinity|-1)$`)

func (p *notesParser) limitsConf(s string) bool {
	first, rest := cutField(s)
	if second, _ := cutField(rest); !isOneOf(first, "soft", "hard", "-") && !isOneOf(second, "soft", "hard", "-") {
		return false
	}
	m := limitsLine().FindStringSubmatch(s)
	if m == nil || ulimitOption(m[2]) == 0 || m[2] == "nice" { // which is not on ulimit's scale
		return false
	}
	kind, name, value := m[1], m[2], cmp.Or(m[3], "unlimited")
	if minutes, err := strconv.ParseUint(value, 10, 32); name == "cpu" && err == nil {
		value = strconv.FormatUint(minutes*60, 10) // ulimit counts seconds
	}
	p.add(limitSetting(name, value, kind == "soft", kind == "hard"))
	return true
}

func limitSetting(name, value string, soft, hard bool) Setting {
	s := Setting{Layer: LayerOS, Method: MethodUlimit, Key: ulimitPrefix + name, Value: value}
	if soft && !hard {
		s.Scope = "soft"
	} else if hard && !soft {
		s.Scope = "hard"
	}
	return s
}
