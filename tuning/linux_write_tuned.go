package tuning

import (
	"io"
	"strings"

	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

// WriteTuned writes a profile for tuned, to be saved as tuned.conf. A profile
// that the settings name is included, and the others override it. Comments list
// the changes, and the settings that a profile cannot hold, such as limits.
//
// Like [OSPort.WriteScript], it checks each setting again.
func (p OSPort) WriteTuned(w io.Writer) error {
	var f osFile
	sections := map[string][]string{"main": {"summary=Tuning taken from another machine's notes"}}
	var others []string
	for s, step := range f.steps(p) {
		if section, line := tunedLine(s, step); section != "" {
			sections[section] = append(sections[section], line)
		} else {
			others = append(others, s.String())
		}
	}
	f.comment("A tuned profile for Linux " + p.Kernel + ". Review it, then save it as tuned.conf in a new folder")
	f.comment("of /etc/tuned (/etc/tuned/profiles from tuned 2.23 on), and give that folder's name to tuned-adm profile.")
	// A governor's own files exist only once it is chosen, so cpu comes before sysfs.
	for _, section := range []string{"main", "cpu", "vm", "sysctl", "sysfs", "service"} {
		if lines := sections[section]; lines != nil {
			f.line("\n[" + section + "]\n" + strings.Join(lines, "\n"))
		}
	}
	f.section("A profile cannot hold these, so they are left to the shell script:", others)
	return f.finish(w, p.Changes)
}

// tunedLine returns a setting's line in a profile and its section, or "" if it
// has none. Where tuned has an option of its own, only that overrides an
// included profile's.
func tunedLine(s Setting, step osStep) (section, line string) {
	switch {
	case s.Method == MethodTuned:
		return "main", "include=" + strings.Join(strings.Fields(s.Value), ",")
	case s.Method == MethodService:
		name := strings.TrimPrefix(s.Key, servicePrefix)
		if name == "tuned" {
			return "", "" // it would stop itself
		}
		return "service", servicePrefix + name + "=" + serviceVerbs[s.Value]
	case s.Method == MethodSysctl:
		if strings.Contains(s.Key, "/") {
			return "", "" // tuned cannot spell the dot in eth0.100
		}
		return "sysctl", s.Key + "=" + s.Value
	case step.path == "" || step.operator != "":
		return "", "" // the plug-in for sysfs has no operators
	case s.Key == kernel.KeyGovernor && s.Scope == "":
		return "cpu", "governor=" + s.Value
	case s.Key == kernel.KeyTHP:
		return "vm", "transparent_hugepages=" + s.Value
	case s.Key == kernel.KeyTHPDefrag:
		return "vm", s.Key + "=" + s.Value
	}
	return "sysfs", step.path + "=" + s.Value
}
