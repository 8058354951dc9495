package tuning

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

// A State says how a setting stands on a machine.
type State string

// The states.
const (
	InForce       State = "in force"
	Differs       State = "differs"
	Missing       State = "missing from this kernel"
	Unreadable    State = "cannot be read"
	Inapplicable  State = "does not apply" // overridden, for other machines, or an action
	NotUnderstood State = "not understood" // a line of a script, which may set anything
)

// An Effect is what became of one setting on a machine.
type Effect struct {
	Setting Setting `json:"setting"`
	State   State   `json:"state"`
	// Found is the machine's value. Of several files, it is that of the first that differs.
	Found string `json:"found,omitempty"`
	// Reason says what was found where, or why nothing was.
	Reason string `json:"reason,omitempty"`
}

// String describes the effect in one line, which is safe to print.
func (e Effect) String() string {
	if e.State == NotUnderstood {
		return plain.Printable(fmt.Sprintf("%s: %s", e.State, clip(e.Setting.Text)))
	}
	return plain.Printable(strings.TrimSuffix(fmt.Sprintf("%s: %s: %s", e.State, clip(e.Setting.String()), e.Reason), ": "))
}

// Effects holds an [Effect] for each setting, in their order.
type Effects []Effect

// Count returns how many of the settings are in a state.
func (e Effects) Count(state State) (n int) {
	for _, effect := range e {
		if effect.State == state {
			n++
		}
	}
	return n
}

// OK reports whether every setting that could be read is in force, and there was one.
func (e Effects) OK() bool {
	return e.Count(InForce) > 0 && e.Count(Differs)+e.Count(Missing)+e.Count(NotUnderstood) == 0
}

// Check is [Check] for a whole file. A line that seems to set a knob of the kernel,
// in a way that was not understood, has an effect too, which is never OK.
func (s Script) Check(machine fs.FS) Effects {
	effects := Check(machine, s.Settings)
	for _, line := range s.missed {
		effects = append(effects, Effect{Setting: Setting{Text: line}, State: NotUnderstood})
	}
	return effects
}

// Check holds a machine against settings. The machine is a root directory, such
// as os.DirFS("/"), of which Check reads proc, sys and tuned's active profile.
// For a file, call [Script.Check], and [MergeProfile] first if it includes others.
//
//   - The last setting of a file counts, but a sysctl's own line beats a pattern.
//   - A setting for several CPUs or devices must be in force on all that can be read.
//   - A value may be spelt or rounded as the kernel prints it.
//   - A knob that moved is looked for where this kernel has it.
//   - Each branch of a script must be in force, since any may have run.
//   - Firmware settings, services and a process's limits cannot be read.
func Check(machine fs.FS, settings []Setting) Effects {
	c := checker{machine: machine, version: kernel.Newest, claimed: map[string]bool{}}
	if version, ok := kernel.ParseVersion(c.text("/proc/sys/kernel/osrelease")); ok {
		c.version = version
	}
	effects := make(Effects, len(settings))
	for _, patterns := range []bool{false, true} {
		for i, s := range slices.Backward(withPools(settings)) {
			if s = withMethod(s); patterns == (s.Method == MethodSysctl && isPattern(s.Key)) {
				effects[i] = c.check(s)
				effects[i].Setting = s
			}
		}
	}
	return effects
}

type checker struct {
	machine fs.FS
	version kernel.Version
	claimed map[string]bool // the files and parameters that a later line sets
}

var overridden = Effect{State: Inapplicable, Reason: "another line overrides it"}

func (c *checker) text(file string) string {
	text, _ := readValue(c.machine, file) // what cannot be read is unknown
	return text
}

// claim reports whether a file or parameter is still free, and takes it.
func (c *checker) claim(name string) bool {
	free := !c.claimed[name]
	c.claimed[name] = true
	return free
}

func (c *checker) check(s Setting) Effect {
	if s.Condition == oneBranch { // it may have run, so it must be in force, but it overrides nothing
		s.Condition = ""
		effect := (&checker{c.machine, c.version, map[string]bool{}}).check(s)
		effect.Reason = strings.TrimPrefix(effect.Reason+"; it is in "+oneBranch, "; ")
		return effect
	}
	if effect, met := c.condition(s.Condition); !met {
		return effect
	}
	switch {
	case kernel.IsAction(s.Key):
		return Effect{State: Inapplicable, Reason: "it is an action, and leaves no value"}
	case isComputed(s.Key + s.Scope):
		return Effect{State: Unreadable, Reason: "it depends on a variable"}
	case s.Method == MethodCommandLine:
		return c.parameter(s)
	case s.Key == keyTunedProfile:
		return c.files(s, []string{"/etc/tuned/active_profile"})
	case s.Method == MethodUlimit:
		return Effect{State: Unreadable, Reason: "each process has its own limits; see its /proc/PID/limits"}
	case s.Layer == LayerFirmware:
		return Effect{State: Unreadable, Reason: "it is set in the firmware"}
	}
	return c.knob(s)
}

// knob checks a setting that the kernel may keep in files.
func (c *checker) knob(s Setting) Effect {
	files, ok := c.filesOf(s)
	if !ok {
		return Effect{State: Unreadable, Reason: "no file of the kernel is known to hold it"}
	}
	// Distributions backport changes, so the version counts only if the file is not there.
	moved, moves, missing := locate(s, c.version)
	if len(files) == 0 || moved.Value != s.Value {
		s = moved
		files, _ = c.filesOf(s)
	}
	if len(files) == 0 {
		return Effect{State: Missing, Reason: cmp.Or(missing, strings.Join(append(moves, "there is no "+clip(cmp.Or(s.file(), s.Key))), "; "))}
	}
	effect := c.files(s, files)
	for _, pair := range exclusiveKnobs {
		if i := slices.Index(pair[:], s.Key); i >= 0 {
			c.claim(kernel.SysctlPath(pair[1-i]))
		}
	}
	return effect
}

// holdsValue matches the files that can be read with no effect and no wait, as /proc/kmsg cannot.
var holdsValue = plain.Pattern(`^/(proc/(sys|irq)|sys/(block|bus|class|devices|fs|module|kernel/(mm|debug/sched)))/|^/sys/(kernel/\w+|firmware/acpi/platform_profile)$`)

// tooWide matches a path with four patterns. Links in /sys make each multiply the files.
var tooWide = plain.Pattern(`([*?[].*/.*){3}[*?[]`)

// filesOf returns a setting's files that are not known to be absent. It reports false if it could have none.
func (c *checker) filesOf(s Setting) (files []string, ok bool) {
	scope := s.Scope
	if scope != "" && s.Method == MethodSysfs {
		s.Scope = "*"
	}
	pattern := s.file()
	if strings.HasPrefix(s.Key, "/") {
		pattern = s.Key
	}
	if !holdsValue().MatchString(pattern) || !fs.ValidPath(pattern[1:]) || tooWide().MatchString(pattern) {
		return nil, false
	}
	if !isPattern(pattern) {
		if _, err := fs.Stat(c.machine, pattern[1:]); errors.Is(err, fs.ErrNotExist) {
			return nil, true
		}
		return []string{pattern}, true
	}
	matches, err := fs.Glob(c.machine, pattern[1:])
	for _, match := range matches {
		if found, _ := settingAtPath("/" + match); s.Scope != "*" || inScope(found.Scope, scope) {
			files = append(files, "/"+match)
		}
	}
	return files, err == nil
}

func isPattern(s string) bool { return strings.ContainsAny(s, "*?[") }

// inScope reports whether a device is among those of a scope: "sda", "cpu0-3", or tuned's "sd*,!sda".
func inScope(device, scope string) bool {
	if cpus, ok := scanCPUList(strings.TrimPrefix(scope, "cpu")); ok && strings.HasPrefix(scope, "cpu") {
		both, _ := scanCPUList(string(cpus) + "," + strings.TrimPrefix(device, "cpu"))
		return both == cpus
	}
	patterns := strings.Fields(commasToBlanks.Replace(scope))
	isVirtual := plain.HasAnyPrefix(device, "loop", "ram", "zram", "dm-", "md", "sr") // which counts only if it is named
	in := !isVirtual && !slices.ContainsFunc(patterns, func(p string) bool { return p[0] != '!' && p != "*" })
	for _, pattern := range patterns {
		name, excluded := strings.CutPrefix(pattern, "!")
		if match, _ := path.Match(name, device); match && excluded {
			return false
		} else if match && name != "*" {
			in = true
		}
	}
	return in
}

// files holds a setting against each of its files.
func (c *checker) files(s Setting, files []string) Effect {
	files = slices.DeleteFunc(files, func(file string) bool { return !c.claim(file) })
	switch {
	case len(files) == 0:
		return overridden
	case s.Value == "":
		return Effect{State: Inapplicable, Reason: "it only keeps the knob out of patterns"}
	case isComputed(s.Value):
		return Effect{State: Unreadable, Reason: "its value depends on a variable"}
	}
	effect := Effect{State: Unreadable}
	read, differ := 0, 0
	for _, file := range files {
		found, err := readValue(c.machine, file)
		switch {
		case err != nil:
			effect.Reason = cmp.Or(effect.Reason, err.Error())
			continue
		case !holds(s, found):
			if differ++; differ == 1 {
				effect = Effect{State: Differs, Found: found, Reason: file + " has " + cmp.Or(clip(found), "no value")}
			}
		case effect.State == Unreadable:
			effect.State, effect.Found = InForce, found
		}
		read++
	}
	if differ > 0 && len(files) > 1 {
		effect.Reason += fmt.Sprintf(" (%d of %d files differ)", differ, len(files))
	} else if effect.State == InForce && read < len(files) {
		effect.Reason = fmt.Sprintf("in the %d of %d files that can be read", read, len(files))
	}
	return effect
}

// holds reports whether what the kernel prints is what a setting asks for.
func holds(s Setting, found string) bool {
	knob, _ := kernel.Find(s.Key)
	if operator, bound := cutOperator(s.Value); operator != "" {
		limit, _ := strconv.ParseFloat(bound, 64)
		n, err := strconv.ParseFloat(found, 64)
		return err == nil && (n == limit || (n > limit) == (operator == ">"))
	}
	same := func(want, got string) bool {
		a, isInt := asInt(s.Key, want)
		b, bothInts := asInt(s.Key, got)
		return want == got || (isInt && bothInts && knob.Rounding.Allows(a, b))
	}
	if isMask().MatchString(s.Key) {
		return maskDigits(s.Value) == maskDigits(found)
	}
	if strings.ContainsAny(s.Value+found, ",-") && sameList(s.Value, found) {
		return true
	}
	if others, ok := strings.CutPrefix(s.Description, orElse); ok {
		return slices.ContainsFunc(strings.Split(s.Value+"|"+others, "|"), func(v string) bool { return same(strings.TrimSpace(v), found) })
	}
	want, got := strings.Fields(s.Value), strings.Fields(found)
	if len(want) > 0 && len(want) < len(got) && isInteger(want[0]) {
		got = got[:len(want)] // the kernel leaves the other numbers as they are
	}
	return slices.EqualFunc(want, got, same)
}

// isMask matches the knobs that hold CPUs in hexadecimal. Despite its name, kernel.watchdog_cpumask is a list.
var isMask = plain.Pattern(`(/\w*mask|ps_cpus|smp_affinity|cpu_bitmap)$`)

func maskDigits(mask string) string {
	return strings.TrimLeft(strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(mask, ",", "")), "0x"), "0")
}

// asInt reads a number, a module's "Y" or "N", or the name of an energy policy.
func asInt(key, word string) (int64, bool) {
	if key == kernel.KeyPerfBias {
		word = perfBias(word)
	}
	return kernel.ParseInt(cmp.Or(map[string]string{"Y": "1", "N": "0"}[strings.ToUpper(word)], word))
}

func sameList(a, b string) bool {
	first, ok := scanCPUList(a)
	second, _ := scanCPUList(b)
	return ok && first == second
}

// withPools gives each parameter "hugepages" the size before it as its scope.
func withPools(settings []Setting) []Setting {
	settings, size := slices.Clone(settings), "2M"
	for i, s := range settings {
		if s.Key == "hugepages" {
			settings[i].Scope = size
		} else if strings.HasSuffix(s.Key, "hugepagesz") {
			size = s.Value
		}
	}
	return settings
}

// parameter looks for a setting on the kernel's command line.
func (c *checker) parameter(s Setting) Effect {
	line, err := readValue(c.machine, procCmdline)
	switch {
	case !mayRepeat(s) && !c.claim(s.Key):
		return overridden
	case err != nil:
		return Effect{State: Unreadable, Reason: err.Error()}
	case isComputed(s.Value):
		return Effect{State: Unreadable, Reason: "its value depends on a variable"}
	}
	effect := Effect{State: Differs, Reason: "it is not on the kernel's command line"}
	for _, given := range withPools(bootParameters(line)) {
		if given.Key != s.Key || pageSize(given.Scope) != pageSize(s.Scope) || (effect.State == InForce && mayRepeat(s)) {
			continue
		}
		effect = Effect{State: Differs, Found: given.Value, Reason: procCmdline + " has " + clip(given.String())}
		want := strings.Trim(s.Value, `"`)
		if size := pageSize(want); want == given.Value || sameList(want, given.Value) || (size > 0 && size == pageSize(given.Value)) {
			effect.State, effect.Reason = InForce, ""
		}
	}
	return effect
}

// condition reports whether the machine meets a [Setting.Condition], and otherwise what becomes of the setting.
func (c *checker) condition(condition string) (_ Effect, met bool) {
	for term := range strings.SplitSeq(condition, " and ") {
		var facts string
		key, pattern, _ := strings.Cut(term, "=")
		switch key {
		case "":
			continue
		case "cpuinfo_regex":
			facts, _ = readFile(c.machine, "/proc/cpuinfo", 8<<20) // what cannot be read is unknown
		case "uname_regex":
			const dir = kernel.ProcSys + "kernel/"
			// The file arch came in Linux 6.1. Red Hat's releases name it themselves.
			if arch := c.text(dir + "arch"); arch != "" || strings.Contains(c.text(dir+"osrelease"), ".el") {
				facts = strings.Join([]string{"Linux", c.text(dir + "hostname"), c.text(dir + "osrelease"), c.text(dir + "version"), arch}, " ")
			}
		}
		re, err := regexp.Compile(pattern)
		if err != nil || facts == "" || strings.Contains(pattern, "${") {
			return Effect{State: Unreadable, Reason: "it is not known whether this machine matches " + term}, false
		}
		if !re.MatchString(facts) {
			return Effect{State: Inapplicable, Reason: "this machine does not match " + term}, false
		}
	}
	return Effect{}, true
}
