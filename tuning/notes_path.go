package tuning

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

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
