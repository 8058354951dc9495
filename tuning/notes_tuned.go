package tuning

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

// This is the grammar of tuned.conf. Nothing in a profile is run: only a variable
// with a literal value is filled in, and a section's condition stays in its settings.

// tunedPlugins are the types of a profile's sections.
var tunedPlugins = wordSet(`main variables acpi audio bootloader cpu disk irq irqbalance modules mounts net scheduler
	script scsi_host selinux service sysctl sysfs systemd uncore usb video vm`)

// A tunedSection is a section of a profile, with what its reserved keys say.
type tunedSection struct {
	plugin, devices, condition string
	disabled                   bool
}

// tunedSection reads a section of a profile, given its first line and the text
// after that. It ends at the first line that could not be part of it.
func (p *notesParser) tunedSection(header, text string) (rest string, ok bool) {
	name, ok := cutSectionName(header)
	if !ok {
		return "", false
	}
	// The reserved keys may stand anywhere, so they are read first.
	section := tunedSection{plugin: name, devices: "*"}
	for rest = text; rest != ""; {
		line, after := cutLine(rest)
		key, value, ok := cutTunedOption(line)
		if !ok && line != "" && !plain.HasAnyPrefix(line, "#", ";") {
			break
		}
		section.reserve(key, value)
		rest = after
	}
	if !tunedPlugins[section.plugin] {
		return "", false
	}
	section.condition, section.devices = clip(p.resolve(section.condition)), p.resolve(section.devices)
	p.prose(header)
	for body := taken(text, rest); body != ""; {
		p.text, body = cutLine(body)
		p.tunedLine(section)
	}
	return rest, true
}

func cutSectionName(line string) (name string, ok bool) {
	name, rest, ok := cutBracketed(line)
	return name, ok && consistsOf(name, isNameByte) && skipBlanks(upTo(rest, "#")) == ""
}

// cutTunedOption splits "key = value # comment".
func cutTunedOption(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, "=")
	key = strings.TrimSpace(key)
	if !ok || key == "" || strings.ContainsAny(key, blanks+"#;") {
		return "", "", false
	}
	value, _, _ = strings.Cut(strings.ReplaceAll(value, "\t", " "), " #")
	value = plain.Squeeze(value)
	if quoted, rest, ok := cutQuoted(value); ok && rest == "" {
		value = quoted
	}
	return key, value, true
}

func isTunedTrue(value string) bool { return isOneOf(value, "true", "True", "1") }

// reserve takes note of a key that any section may have, and reports whether it was one.
func (t *tunedSection) reserve(key, value string) bool {
	switch key {
	case "type":
		t.plugin = value
	case "devices":
		t.devices = clip(value)
	case "enabled":
		t.disabled = !isTunedTrue(value)
	case "uname_regex", "cpuinfo_regex", "devices_udev_regex":
		// Each setting repeats it, so it is kept short.
		t.condition = clip(strings.TrimPrefix(t.condition+" and "+key+"="+value, " and "))
	default:
		return isOneOf(key, "priority", "replace", "prepend", "drop", "script_pre", "script_post")
	}
	return true
}

// tunedLine reads the current line of a section.
func (p *notesParser) tunedLine(section tunedSection) {
	first := len(p.Settings)
	p.partial = false
	key, value, _ := cutTunedOption(p.text)
	switch reserved := new(tunedSection).reserve(key, value); {
	case section.plugin == "variables":
		p.define(key, p.resolve(value))
	case section.disabled && p.switchedOff != nil:
		p.switchedOff[p.text] = true
	case value != "" && !reserved && !section.disabled:
		p.tunedOption(section, key, p.resolve(value))
	}
	for i := first; i < len(p.Settings); i++ {
		p.Settings[i].Condition = section.condition
		if len(p.text) <= maxLine || i == first {
			p.Settings[i].Text = p.text
		}
	}
	if p.partial || (len(p.Settings) <= first && p.text != "") {
		p.prose(p.text)
	}
}

// define takes note of a line of [variables].
func (p *notesParser) define(name, value string) {
	const maxValue = 64 // each use repeats it
	// An included file may give any variable another value.
	if p.variables == nil || name == "include" {
		p.variables = map[string]string{}
	}
	delete(p.variables, name)
	if len(value) <= maxValue && !isComputed(value) {
		p.variables[name] = value
	}
}

// tunedVariable matches a use of a variable, with the backslash that may escape it.
var tunedVariable = plain.Pattern(`\\?\$\{\w+\}`)

// resolve fills in the variables whose values are known.
func (p *notesParser) resolve(value string) string {
	return tunedVariable().ReplaceAllStringFunc(value, func(use string) string {
		return cmp.Or(p.variables[strings.Trim(use, "${}")], use)
	})
}

// tunedOption adds an option under the key of the knob that it sets.
func (p *notesParser) tunedOption(section tunedSection, key, value string) {
	s := Setting{Layer: LayerOS, Method: MethodSysfs, Key: tunedFiles[section.plugin+"."+key], Value: value}
	switch section.plugin {
	case "main":
		if key != "include" {
			return
		}
		s.Method, s.Key, s.Value = MethodTuned, keyTunedProfile, plain.Squeeze(commasToBlanks.Replace(value))
	case "bootloader":
		if strings.HasPrefix(key, "cmdline") {
			p.tunedParameters(value)
			return
		}
	case "modules":
		if rest, ok := modprobe.read(p, "", key+" "+strings.TrimLeft(strings.TrimPrefix(value, "+r"), ", ")); ok {
			p.partial = rest != ""
			return
		}
	case "service":
		// A state may be followed by a file: "service.a=start,enable,file:/path".
		s, p.partial = serviceState(strings.TrimPrefix(key, servicePrefix), upTo(value, ", ")), strings.Contains(value, "file:")
	case "sysctl":
		s.Method, s.Key = MethodSysctl, kernel.SysctlKey(key)
	case "sysfs":
		if file, ok := settingAtPath(key); ok {
			s.Method, s.Key, s.Scope = file.Method, file.Key, file.Scope
		}
	case "scheduler":
		if kernel.IsKnownSysctl("kernel." + key) {
			s.Method, s.Key = MethodSysctl, "kernel."+key
		}
	case "vm":
		s = tunedDirtyLimit(s, key)
	case "cpu", "acpi":
		s = tunedCPUOption(s, section.devices)
	case "disk", "scsi_host":
		s.Scope = section.devices
	}
	if s.Key == "" {
		s = Setting{Layer: LayerOS, Method: MethodTuned, Key: "tuned." + section.plugin + "." + key, Value: value, Scope: s.Scope}
	}
	p.add(s)
}

var commasToBlanks = strings.NewReplacer(",", " ", ";", " ")

// tunedFiles gives the knob behind each option that sets one file in sysfs.
var tunedFiles = map[string]string{
	"vm.transparent_hugepages":          kernel.KeyTHP,
	"vm.transparent_hugepage":           kernel.KeyTHP,
	"vm.transparent_hugepage.defrag":    kernel.KeyTHPDefrag,
	"cpu.governor":                      kernel.KeyGovernor,
	"cpu.energy_perf_bias":              kernel.KeyPerfBias,
	"cpu.energy_performance_preference": "cpufreq.energy_performance_preference",
	"cpu.pm_qos_resume_latency_us":      "cpu.pm_qos_resume_latency_us",
	"acpi.platform_profile":             "/sys/firmware/acpi/platform_profile",
	"cpu.boost":                         "cpufreq.boost",
	"cpu.no_turbo":                      "intel_pstate.no_turbo",
	"cpu.min_perf_pct":                  "intel_pstate.min_perf_pct",
	"cpu.max_perf_pct":                  "intel_pstate.max_perf_pct",
	"disk.elevator":                     kernel.KeyIOScheduler,
	"disk.readahead":                    "block.read_ahead_kb",
	"scsi_host.alpm":                    "scsi_host.link_power_management_policy",
}

// tunedParameters reads "cmdline=+a b". With a minus it takes parameters away.
func (p *notesParser) tunedParameters(value string) {
	first := len(p.Settings)
	if p.parameters(strings.TrimLeft(value, "+-")); !strings.HasPrefix(value, "-") {
		return
	}
	gone := map[string]bool{}
	for _, s := range p.Settings[first:] {
		gone[s.String()] = true
	}
	// Only recent settings are searched, so that the time stays linear.
	from := max(first-maxLine, 0)
	p.Settings = p.Settings[:from+len(slices.DeleteFunc(p.Settings[from:], func(s Setting) bool { return s.Layer == LayerBoot && gone[s.String()] }))]
}

// tunedDirtyLimit reads the limits on dirty pages, where "dirty_bytes=30%" sets the ratio.
func tunedDirtyLimit(s Setting, option string) Setting {
	if !strings.HasPrefix(option, "dirty_") {
		return s
	}
	s.Method, s.Key = MethodSysctl, "vm."+option
	if percent, ok := strings.CutSuffix(s.Value, "%"); ok {
		s.Key, s.Value = strings.Replace(s.Key, "_bytes", "_ratio", 1), percent
	}
	return s
}

// orElse starts the description of a setting that has alternatives.
const orElse = "or, on a machine without it, "

// tunedCPUOption gives a value as its file takes it. Of "a|b", tuned sets the
// first that the machine has.
func tunedCPUOption(s Setting, devices string) Setting {
	if devices != "*" {
		s.Scope = devices
	}
	if first, others, ok := strings.Cut(s.Value, "|"); ok {
		s.Value, s.Description = strings.TrimSpace(first), orElse+strings.TrimSpace(others)
	}
	if s.Key == kernel.KeyPerfBias {
		s.Value = perfBias(s.Value)
	}
	s.Value = cmp.Or(folded(map[string]string{"true": "1", "false": "0"}, s.Value), s.Value)
	return s
}

// MergeProfile returns a profile of tuned with its include= chain written in, as
// tuned merges it: a later profile overrides each option of a section of the same
// name. Other text is returned as it is.
//
// An included profile is looked for in folders, then under /etc/tuned and
// /usr/lib/tuned on the machine, which is a root directory. Each is read once, so
// a loop ends. For one that is not found the error wraps [fs.ErrNotExist], and
// the text holds the others.
func MergeProfile(text string, machine fs.FS, folders ...fs.FS) (string, error) {
	m := merger{machine: machine, folders: slices.Clone(folders), seen: map[string]bool{}, sections: map[string][]string{}}
	for _, dir := range []string{"etc/tuned/profiles", "etc/tuned", "usr/lib/tuned/profiles", "usr/lib/tuned"} {
		if folder, err := fs.Sub(machine, dir); err == nil {
			m.folders = append(m.folders, folder)
		}
	}
	m.names = []string{"", "variables"} // variables come before their uses
	if m.merge(text); !m.included {
		return text, nil
	}
	var merged []string
	for _, name := range m.names {
		if name != "" {
			merged = append(merged, "["+name+"]")
		}
		merged = append(merged, m.sections[name]...)
	}
	return strings.Join(merged, "\n"), errors.Join(m.errs...)
}

const (
	maxProfiles     = 100
	maxProfileBytes = 1 << 20
)

type merger struct {
	machine  fs.FS
	folders  []fs.FS
	seen     map[string]bool     // by text, since a profile may include another of its own name
	names    []string            // of the sections, in order
	sections map[string][]string // their lines, oldest first
	included bool
	errs     []error
}

func (m *merger) merge(text string) {
	m.seen[strings.TrimSpace(text)] = true
	own, section := map[string][]string{}, ""
	var order []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		key, value, _ := cutTunedOption(line)
		switch name, isHeading := cutSectionName(line); {
		case isHeading:
			section, order = name, append(order, name)
		case key == "include" && section == "main":
			m.include(value)
		case key == "include" && section == "variables":
			own[section] = append(own[section], m.variables(line, value)...)
		default:
			own[section] = append(own[section], line)
		}
	}
	for _, name := range append(order, "") {
		if _, known := m.sections[name]; !known && name != "" && name != "variables" {
			m.names = append(m.names, name)
		}
		m.sections[name] = override(m.sections[name], own[name])
		delete(own, name)
	}
}

func (m *merger) variables(line, file string) []string {
	text, err := readFile(m.machine, file, maxProfileBytes)
	if m.included = true; err != nil || !strings.HasSuffix(file, ".conf") {
		return []string{line} // which leaves the variables before it unknown
	}
	return strings.Split(text, "\n")
}

func (m *merger) include(list string) {
	m.included = true
	for name := range strings.FieldsSeq(commasToBlanks.Replace(list)) {
		name, optional := strings.CutPrefix(name, "-")
		if err := m.find(name); err != nil && (!optional || !errors.Is(err, fs.ErrNotExist)) && len(m.errs) < maxProfiles {
			m.errs = append(m.errs, fmt.Errorf("the included profile %s: %w", clip(name), err))
		}
	}
}

func (m *merger) find(name string) error {
	folders, outcome := m.folders, fs.ErrNotExist
	if path.IsAbs(name) {
		folders = []fs.FS{m.machine}
	}
	for _, folder := range folders {
		switch text, err := readFile(folder, name+"/tuned.conf", maxProfileBytes); {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrInvalid):
		case err != nil:
			return err
		case len(m.seen) == maxProfiles:
			return fmt.Errorf("%w: more than %d profiles", ErrTooLarge, maxProfiles)
		case m.seen[strings.TrimSpace(text)]:
			outcome = nil
		default:
			m.merge(text)
			return nil
		}
	}
	return outcome
}

// override returns the older lines of a section that the newer do not set, drop or replace, and then the newer.
func override(older, newer []string) []string {
	if len(newer) == 0 {
		return append(older, "")
	}
	gone := map[string]bool{}
	for _, line := range newer {
		key, value, _ := cutTunedOption(line)
		if gone[key] = true; key == "replace" && isTunedTrue(value) {
			return newer
		} else if key == "drop" {
			maps.Copy(gone, wordSet(commasToBlanks.Replace(value)))
		}
	}
	return append(slices.DeleteFunc(older, func(line string) bool {
		key, _, _ := cutTunedOption(line)
		return key != "" && gone[key]
	}), newer...)
}
