package tuning

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

const (
	keyTunedProfile = "tuned.profile"
	servicePrefix   = "service."
	// maxArgs bounds how far a grammar looks for its options.
	maxArgs = 32
)

// A tool is a command whose arguments are a head and then items, each of which gives a setting.
type tool struct {
	head, item func() *regexp.Regexp
	// setting is given the groups of the head and then those of the item. It declines with no Key.
	setting func(groups []string) Setting
}

// argsPattern compiles a pattern in which a space is any run of blanks, ARG is an
// argument without the punctuation of a sentence that it ends, and NAME is an identifier.
func argsPattern(expr string) func() *regexp.Regexp {
	const arg = `(?:"[^"]*"|'[^']*'|[^\s;&>]*[^\s;&>.,"'\x60)])`
	return plain.Pattern(`^\s*(?:` + strings.NewReplacer(" ", `[ \t]+`, "ARG", arg, "NAME", `\w(?:[\w.-]*\w)?`).Replace(expr) + `)`)
}

func newTool(head, item string, setting func([]string) Setting) tool {
	return tool{argsPattern(head), argsPattern(item), setting}
}

// cutGroups returns the groups of a pattern at the start of s, without their quotes, and what follows it.
func cutGroups(pattern *regexp.Regexp, s string) (groups []string, rest string, ok bool) {
	m := pattern.FindStringSubmatch(s[:min(len(s), maxLine)])
	if m == nil {
		return nil, s, false
	}
	for i, group := range m {
		if quoted, _, ok := cutQuoted(group); ok && i > 0 {
			m[i] = quoted
		}
	}
	return m[1:], s[len(m[0]):], true
}

// read is the tool's [grammar].
func (t tool) read(p *notesParser, _, args string) (rest string, found bool) {
	head, rest, ok := cutGroups(t.head(), args)
	for i := 0; ok && i < maxArgs; i++ {
		item, after, ok := cutGroups(t.item(), rest)
		if !ok {
			break
		}
		s := t.setting(append(head[:len(head):len(head)], item...))
		if s.Key == "" {
			break
		}
		if s.Layer = LayerOS; s.Method == MethodEnvironment {
			s.Layer = cmp.Or(p.layer, LayerOS)
		}
		p.add(s)
		if rest, found = after, true; len(head) == 0 { // with no head, a second item is not told from prose
			break
		}
	}
	return rest, found
}

// unless declines a setting, most often because a word of the sentence was taken for a name.
func unless(declined bool, s Setting) Setting {
	if declined {
		return Setting{}
	}
	return s
}

var (
	// Profiles are merged, but only a hyphen tells a second one from prose.
	tunedAdm = newTool(``, `profile[\s=:]+(?i:set to )?(ARG)((?: \w+-NAME)*)`, func(g []string) Setting {
		return unless(isProseWord(g[0]), Setting{Method: MethodTuned, Key: keyTunedProfile, Value: plain.Squeeze(g[0] + g[1])})
	})
	cpupower   = newTool(`(?:(?:-c|--cpu)[\s=]+(?:all|(ARG)) )?(?:frequency-set|set)?`, `(?:-r |--related )?(-[-a-z]+)[\s=]+(ARG)`, cpupowerOption)
	perfPolicy = newTool(``, `(?:-v )?(ARG)`, func(g []string) Setting {
		return unless(!isInteger(perfBias(g[0])), Setting{Method: MethodSysfs, Key: kernel.KeyPerfBias, Value: perfBias(g[0])})
	})
	systemctl = newTool(``, `(\w+) (?:--now )?(ARG)`, func(g []string) Setting { return serviceState(strings.TrimSuffix(g[1], ".service"), g[0]) })
	service   = newTool(``, `(ARG) (stop|start)\b`, func(g []string) Setting { return serviceState(g[0], g[1]) })
	export    = newTool(``, `(NAME)=\s*(ARG)?`, func(g []string) Setting { return Setting{Method: MethodEnvironment, Key: g[0], Value: g[1]} })
	// ifconfig also reads "ip link set".
	ifconfig = newTool(`(?:link set (?:dev )?)?(ARG)`, `(?:(?:up|inet|netmask|broadcast|[\d./]+) )*(mtu|txqueuelen) (\d+)\b`, func(g []string) Setting {
		return unless(isProseWord(g[0]), Setting{Method: MethodInterface, Scope: g[0], Key: g[1], Value: g[2]})
	})
	ethtool = newTool(`-([ACGKL]) (ARG)`, `(NAME) (\d+|on|off)\b`, func(g []string) Setting {
		group := map[string]string{"A": "pause", "C": "coalesce", "G": "ring", "K": "offload", "L": "channels"}[g[0]]
		return Setting{Method: MethodInterface, Scope: g[1], Key: "ethtool." + group + "." + g[2], Value: g[3]}
	})
	modprobe = newTool(`([a-z\d][\w-]{0,55})(?:\.k?o)?(?: options:?)? `, `(NAME)=(ARG)`, func(g []string) Setting {
		// Not the words of "mount options ..." and "the options ...".
		return unless(isProseWord(g[0]) || g[0] == "mount",
			Setting{Method: MethodModule, Scope: parameterKey(g[0]), Key: g[1], Value: g[2], Text: g[1] + "=" + g[2]})
	})

	// Solaris and HP-UX, then AIX.
	ndd = newTool(``, `-set (/dev/ARG) (ARG) (ARG)`, func(g []string) Setting { return Setting{Scope: g[0], Key: g[1], Value: g[2]} })
	aix = newTool(`()`, `(?:-[pr] )*-o (NAME)=(ARG)`, func(g []string) Setting { return Setting{Key: g[1], Value: g[2]} })

	// Windows.
	regAdd       = newTool(``, `(?i:add) (ARG)(?: /(?:[vV] (ARG)|[dD] (ARG)|[tT] ARG|[fF]\b))+`, registrySetting)
	registryPath = newTool(``, `((?:HKLM|HKEY_)[^=]*)\\\s*([^=\\]*[^=\\\s])\s*=\s*(ARG)`, registrySetting)
	powercfg     = newTool(``, `[/-]*(?i:setacvalueindex) ARG (?:ARG )??(ARG) (\d+)\b`, func(g []string) Setting {
		name := strings.ToLower(g[0])
		if bound, ok := strings.CutPrefix(name, "procthrottle"); ok {
			return Setting{Key: bound + "imum_processor_state", Value: g[1] + "%"}
		}
		return Setting{Key: "powercfg." + name, Value: g[1]}
	})
)

// cpupowerOption gives an option the key of the file that it writes.
func cpupowerOption(g []string) Setting {
	s := Setting{Method: MethodSysfs, Value: kilohertz(g[2])}
	if g[0] != "" {
		s.Scope = "cpu" + g[0]
	}
	switch g[1] {
	case "-g", "--governor", "-governor":
		s.Key, s.Value = kernel.KeyGovernor, strings.ToLower(g[2])
	case "-u", "--max":
		s.Key = "cpufreq.scaling_max_freq"
	case "-d", "--min":
		s.Key = "cpufreq.scaling_min_freq"
	case "-f", "--freq":
		s.Key = "cpufreq.scaling_setspeed"
	case "-b", "--perf-bias":
		s.Key = kernel.KeyPerfBias
	}
	return s
}

// kilohertz returns a frequency such as "2.4GHz" in the unit of cpufreq's files.
func kilohertz(s string) string {
	number, unit := cutQuantity(s)
	exponent := folded(map[string]string{"khz": "e0", "mhz": "e3", "ghz": "e6"}, unit)
	if f, err := strconv.ParseFloat(number+exponent, 64); err == nil && exponent != "" && f == float64(uint32(f)) {
		return strconv.Itoa(int(f))
	}
	return s
}

// perfBias returns the number that a named energy policy stands for.
func perfBias(policy string) string { return cmp.Or(perfBiases[policy], policy) }

var perfBiases = map[string]string{
	"performance": "0", "balance-performance": "4", "normal": "6", "balance-power": "8", "power": "15", "powersave": "15",
}

var serviceStates = map[string]string{
	"start": valueEnabled, "enable": valueEnabled, "stop": valueDisabled, "disable": valueDisabled, "mask": valueDisabled,
}

func serviceState(name, verb string) Setting {
	return unless(serviceStates[verb] == "" || !consistsOf(name, isNameByte) || isProseWord(name),
		Setting{Layer: LayerOS, Method: MethodService, Key: servicePrefix + name, Value: serviceStates[verb]})
}

// registrySetting reads a path, a name and a value. It folds case, as the registry does, and gives a number in decimal.
func registrySetting(g []string) Setting {
	s := Setting{Method: MethodRegistry, Key: "registry." + strings.ToLower(g[1]), Value: g[2]}
	s.Scope = strings.Replace(strings.ToLower(g[0]), "hkey_local_machine", "hklm", 1)
	if n, err := strconv.ParseUint(s.Value, 0, 64); err == nil && plain.HasPrefixFold(s.Value, "0x") {
		s.Value = strconv.FormatUint(n, 10)
	}
	return unless(g[1] == "" || g[2] == "", s)
}

// configLine reads a line that names no command: one of modprobe.conf, "MODULE
// options NAME=VALUE" as in notes, or "HKLM\PATH\NAME = VALUE".
func (p *notesParser) configLine(s string) (whole bool) {
	t, first := modprobe, len(p.Settings)
	switch word, rest := cutField(s); {
	case word == "options":
		s = rest
	case strings.HasPrefix(s, "HK"):
		t = registryPath
	case !strings.HasPrefix(skipBlanks(rest), "options"):
		return false
	}
	rest, ok := t.read(p, "", s)
	return ok && trimRemark(p.remarks(first, rest, true)) == ""
}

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
