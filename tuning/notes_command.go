package tuning

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
	"github.com/disclosure/disclosure/tuning/internal/prose"
)

// commands reads the commands and assignments in s, wherever they stand. It
// reports whether there were any, and whether there was nothing else.
func (p *notesParser) commands(line string) (found, whole bool) {
	// A grammar may look far before it declines, so a line gets few such tries.
	const maxMisses = 32
	denied, end := false, 0 // of the last command
	whole = true
	start := p.mark()
	for s, misses := line, 0; misses <= maxMisses; {
		gap := s[:span(s, func(c byte) bool { return !isAlnum(c) && c != '/' })]
		if s = s[len(gap):]; s == "" {
			return found, whole
		}
		if found && strings.Contains(gap, " #") { // a comment, which may quote the old value
			break
		}
		word, before, first := cutName(s), taken(line, s), p.mark()
		rest, ok := s[len(word):], false
		if read := grammarOf(word); read != nil {
			if rest, ok = read(p, s, rest); !ok {
				misses++
			}
		} else if mayAssign(word, rest) {
			isFlag := strings.HasSuffix(before, "-")
			rest, ok = p.assignment(s, word, whole && !isFlag)
		}
		if !ok {
			s = s[len(word):]
			switch word {
			case "for":
				p.noteLoop(s)
			case "echo":
				s = skipMessage(s)
			}
			joins := word == "sudo" || (found && word == "and")
			whole = whole && joins
			continue
		}
		retracted, plural := prose.Retracts(rest)
		if retracted && plural {
			first = start
		}
		denied = (denied && prose.Joins(before[end:])) || prose.Denies(before[end:])
		if retracted || denied {
			p.forget(first)
			whole = false
		} else if len(p.Settings) > first.settings {
			rest = p.Settings[len(p.Settings)-1].supersede(rest)
			rest = p.remarks(first.settings, rest, whole)
			p.setText(first.settings, taken(s, rest))
		}
		found, s, end = true, rest, len(line)-len(rest)
	}
	return found, false
}

// A grammar reads a command, given with its name and without, and returns the
// text after it.
type grammar func(p *notesParser, command, args string) (rest string, ok bool)

// grammarOf returns the grammar of the command that word names, or nil.
func grammarOf(word string) grammar {
	if i := strings.LastIndexByte(word, '/'); i > 0 && strings.HasSuffix(word[:i], "bin") {
		word = word[i+1:]
	}
	return folded(grammars, word)
}

// grammars holds the grammar of each command, by its name.
var grammars = byWords(map[string]grammar{
	"echo":                   (*notesParser).echo,
	"sysctl":                 (*notesParser).sysctl,
	"ulimit":                 (*notesParser).ulimit,
	"tuned-adm":              tunedAdm.read,
	"cpupower":               cpupower.read,
	"x86_energy_perf_policy": perfPolicy.read,
	"systemctl":              systemctl.read,
	"service":                service.read,
	"export":                 export.read,
	"modprobe insmod":        modprobe.read,
	"ifconfig ip":            ifconfig.read,
	"ethtool":                ethtool.read,
	"ndd":                    ndd.read,
	"no vmo ioo nfso schedo": aix.read,
	"reg reg.exe":            regAdd.read,
	"powercfg powercfg.exe":  powercfg.read,
	"numactl":                (*notesParser).numactl,
	"taskset":                (*notesParser).taskset,

	"grub_cmdline_linux grub_cmdline_linux_default":   (*notesParser).grub,
	"start start/affinity start/node /node /affinity": (*notesParser).start,
})

// echo reads "echo VALUE > PATH" and "echo VALUE | tee PATH".
func (p *notesParser) echo(_, args string) (rest string, ok bool) {
	args = skipBlanks(args)
	if plain.HasAnyPrefix(args, "-n ", "-e ") {
		args = skipBlanks(args[len("-n "):])
	}
	value, rest, quoted := cutQuoted(args)
	if !quoted {
		const maxValue = 128
		value = upTo(args[:min(len(args), maxValue)], ">|")
		rest = args[len(value):]
	}
	path, rest := cutRedirection(skipBlanks(rest))
	value = plain.Squeeze(value)
	switch {
	case value == "":
		return "", false
	case strings.HasPrefix(path, "/etc/sysctl."):
		_, ok = p.sysctl("", value)
		return rest, ok
	case strings.HasPrefix(path, "/etc/security/limits."):
		return rest, p.limitsConf(value)
	}
	s, ok := p.settingWritten(path)
	if ok {
		s.Value = value
		p.add(s)
	}
	return rest, ok
}

// skipMessage passes over the quoted text of an echo that only prints it.
func skipMessage(args string) string {
	_, rest, ok := cutQuoted(skipBlanks(args))
	if next := skipBlanks(rest); !ok || (plain.HasAnyPrefix(next, ">", "|") && !strings.HasPrefix(next, ">&")) {
		return args
	}
	return rest
}

// cutRedirection returns the path that "> PATH" or "| sudo tee PATH" writes to.
func cutRedirection(s string) (path, rest string) {
	if rest, ok := strings.CutPrefix(s, ">"); ok {
		return cutArg(strings.TrimPrefix(rest, ">"))
	}
	rest, piped := strings.CutPrefix(s, "|")
	if !piped {
		return "", s
	}
	program, rest := cutArg(rest)
	if program == "sudo" {
		program, rest = cutArg(rest)
	}
	if program != "tee" {
		return "", s
	}
	if path, rest = cutArg(rest); path == "-a" {
		return cutArg(rest)
	}
	return path, rest
}

// settingAtPath returns the setting that a file under /proc or /sys holds,
// without its value. A file that is not known has its path as its key.
func settingAtPath(path string) (s Setting, ok bool) {
	if !plain.HasAnyPrefix(path, "/proc/", "/sys/") || strings.HasSuffix(path, "/") {
		return s, false
	}
	s = Setting{Layer: LayerOS, Method: MethodSysfs, Key: path}
	if strings.Contains(path, "..") {
		return s, true
	}
	if name, ok := strings.CutPrefix(path, kernel.ProcSys); ok {
		s.Method, s.Key = MethodSysctl, kernel.SysctlKey(name)
	} else if module, name, ok := kernel.CutScope(path, "/sys/module/", "/parameters/"); ok {
		s.Method, s.Key, s.Scope = MethodModule, name, module
	} else if device, name, ok := kernel.CutScope(path, netDir, "/"); ok && (name == "mtu" || name == "tx_queue_len") {
		s.Method, s.Key, s.Scope = MethodInterface, strings.ReplaceAll(name, "_", ""), device
	} else {
		s.Key, s.Scope = kernel.FileKey(path)
	}
	return s, true
}

const netDir = "/sys/class/net/"

// A loop is a shell's "for variable in pattern".
type loop struct{ variable, pattern string }

// noteLoop remembers a loop over files, so that a write in its body can be read.
// The line itself is prose.
func (p *notesParser) noteLoop(args string) {
	variable, args := cutField(args)
	in, args := cutField(args)
	pattern, _ := cutArg(args)
	if in == "in" && strings.HasPrefix(pattern, "/") && len(pattern) <= maxLine {
		p.loop = loop{variable, strings.TrimSuffix(pattern, "/")}
	}
}

// settingWritten is settingAtPath for the target of a redirection, which may
// start with a variable. If that is no loop's, the file is known only by its end.
func (p *notesParser) settingWritten(path string) (Setting, bool) {
	variable, ok := strings.CutPrefix(path, "$")
	if !ok {
		return settingAtPath(path)
	}
	variable, _, _ = strings.Cut(variable, "/")
	if name := strings.Trim(variable, `{}"`); name != "" && name == p.loop.variable {
		return settingAtPath(p.loop.pattern + path[len("$"+variable):])
	}
	inSysfs := plain.ContainsAny(path, "/hugepages-", "/nr_hugepages", "/cpufreq/", "/cpuidle/", "/queue/")
	return Setting{Layer: LayerOS, Method: MethodSysfs, Key: path}, inSysfs
}
