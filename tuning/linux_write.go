package tuning

import (
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

// WriteSysctl writes the sysctls as a file for /etc/sysctl.d. Comments list the
// changes, and the settings that such a file cannot hold.
//
// Like [OSPort.WriteScript], it checks each setting again, so a port that was
// edited or read from JSON is as safe to write as one from [PortOS].
func (p OSPort) WriteSysctl(w io.Writer) error {
	var f outputFile
	f.comment("Kernel settings for Linux " + p.Kernel + ", taken from another machine's notes.")
	f.comment("Review them, then save this file in /etc/sysctl.d.")
	var others []string
	for s, step := range f.steps(p) {
		if s.Method != MethodSysctl || step.operator != "" {
			others = append(others, s.String())
			continue
		}
		f.describe(s)
		f.line(s.Key + " = " + step.value)
	}
	f.section("Not sysctls on this kernel, so left to the shell script:", others)
	return f.finish(w, p.Changes)
}

// WriteScript writes a POSIX shell script that applies the settings when root
// runs it. It goes on after a setting that fails, and then ends with status 1.
// Comments list the changes. Limits last only as long as the shell that reads
// the script, so source it to keep them.
func (p OSPort) WriteScript(w io.Writer) error {
	var f outputFile
	f.line("#!/bin/sh")
	f.comment("Settings for Linux " + p.Kernel + ", taken from another machine's notes.")
	f.comment("Review them, then run this as root. Source it for limits to apply to your shell.")
	f.line("")
	f.line("failed=0")
	f.line(`put() { printf '%s\n' "$1" > "$2" || failed=1; }`)
	f.line("")
	p.Settings = hardLimitsFirst(p.Settings)
	for s, step := range f.steps(p) {
		f.describe(s)
		f.line(step.shell())
	}
	f.line("")
	f.line(`[ "$failed" = 0 ]`)
	return f.finish(w, p.Changes)
}

// shell returns the step as a line of the script.
func (s osStep) shell() string {
	if s.command != "" {
		return s.command + " || failed=1"
	}
	before, after, each := strings.Cut(s.path, kernel.EveryCPU)
	if !each {
		return s.put(shellWord(s.path))
	}
	return "for file in " + shellWord(before) + kernel.EveryCPU + shellWord(after) + "; do " + s.put(`"$file"`) + "; done"
}

// put returns the command that writes the value to a file, given as a shell's word.
func (s osStep) put(file string) string {
	put := "put " + shellWord(s.value) + " " + file
	if s.operator == "" {
		return put
	}
	alreadyMet := map[string]string{">": "-ge", "<": "-le"}[s.operator]
	return `[ "$(cat ` + file + `)" ` + alreadyMet + " " + shellWord(s.value) + " ] || " + put
}

// hardLimitsFirst puts a hard limit before its soft one, which may not exceed it.
func hardLimitsFirst(settings []Setting) []Setting {
	settings = slices.Clone(settings)
	latest := map[string]int{}
	for i, s := range settings {
		if s.Method != MethodUlimit {
			continue
		}
		if j, seen := latest[s.Key]; seen && s.Scope == "hard" && settings[j].Scope == "soft" {
			settings[i], settings[j] = settings[j], s
		}
		latest[s.Key] = i
	}
	return settings
}

// An outputFile is a file being written, in a language whose comments start with "#".
type outputFile struct {
	text    strings.Builder
	refused []Change
}

func (f *outputFile) line(s string) {
	f.text.WriteString(s)
	f.text.WriteByte('\n')
}

// comment writes one inert line. It is kept short, because a reader with a fixed
// buffer takes the rest of a long line for a new one, and it never ends in a
// backslash, which for some readers would swallow the next line.
func (f *outputFile) comment(s string) {
	const limit = 400
	s = plain.Shorten(plain.Printable(s), limit)
	if strings.HasSuffix(strings.TrimRight(s, " "), `\`) {
		s += "."
	}
	f.line("# " + s)
}

func (f *outputFile) describe(s Setting) {
	if s.Description != "" {
		f.comment(s.Description)
	}
}

// steps yields the settings that pass the checks once more, and notes the others.
func (f *outputFile) steps(p OSPort) iter.Seq2[Setting, osStep] {
	l := linux{kernel.Newest, p.Memory, kernel.HugePage}
	if version, ok := kernel.ParseVersion(p.Kernel); ok {
		l.version = version
	}
	return func(yield func(Setting, osStep) bool) {
		for _, s := range p.Settings {
			if step, refusal := l.plan(s); refusal != "" {
				f.refused = append(f.refused, dropSetting(s, refusal))
			} else if !yield(s, step) {
				return
			}
		}
	}
}

func (f *outputFile) section(title string, items []string) {
	if len(items) == 0 {
		return
	}
	f.line("")
	f.comment(title)
	for _, item := range items {
		f.comment("  " + item)
	}
}

// finish lists the changes and writes the file.
func (f *outputFile) finish(w io.Writer, changes []Change) error {
	var dropped, others []string
	for _, c := range slices.Concat(changes, f.refused) {
		if c.Action == Dropped {
			dropped = append(dropped, c.From+": "+c.Reason)
		} else {
			others = append(others, c.String())
		}
	}
	f.section("Worth knowing:", others)
	f.section("Not carried over:", dropped)
	_, err := io.WriteString(w, f.text.String())
	return err
}

// WriteTuned writes a profile for tuned, to be saved as tuned.conf. A profile
// that the settings name is included, and the others override it. Comments list
// the changes, and the settings that a profile cannot hold, such as limits.
//
// Like [OSPort.WriteScript], it checks each setting again.
func (p OSPort) WriteTuned(w io.Writer) error {
	var f outputFile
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
