package tuning

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

// Advise looks for mistakes in the settings of one machine: a sysctl that does
// not exist, a value that is out of range, restates its default or takes too much
// of the memory, and settings that contradict each other. Memory is 0 if unknown.
//
// It judges the machine that the notes describe; [PortOS] judges another. It also
// returns how many settings it knew enough to judge, since no advice means little
// if that is 0.
func Advise(settings []Setting, memory hw.Bytes) (advice []Advice, checked int) {
	a := adviser{settings: settings, memory: memory, latest: make(map[knobID]int, len(settings))}
	a.hugePage = defaultHugePage(settings)
	a.bootPage = a.hugePage
	for i, s := range settings {
		known := a.value(withMethod(s))
		stated := a.statedDefault(s)
		if repeated := a.repeat(i); known || stated || repeated {
			checked++
		}
	}
	if checked > 1 {
		a.pairs()
	}
	return a.advice, checked
}

type adviser struct {
	settings []Setting
	memory   hw.Bytes
	advice   []Advice
	latest   map[knobID]int // the index of each knob's last setting so far
	hugePage hw.Bytes       // the default size of a huge page
	bootPage hw.Bytes       // the size that the next parameter "hugepages" counts in
}

func (a *adviser) say(s Setting, format string, args ...any) {
	message := plain.Printable(clip(s.String()) + " " + fmt.Sprintf(format, args...))
	a.advice = append(a.advice, Advice{Key: s.Key, Message: message, Text: s.Text})
}

// value judges a setting on its own, and reports whether it could.
func (a *adviser) value(s Setting) bool {
	if isComputed(s.Value) {
		return false
	}
	switch s.Method {
	case MethodUlimit:
		if !isLimit(s.Value) {
			a.say(s, "is refused: a limit is a whole number with no unit, or unlimited")
		}
		return true
	case MethodCommandLine:
		// In "hugepagesz=1G hugepages=64", the order matters.
		switch s.Key {
		case "hugepagesz":
			a.bootPage = pageSize(s.Value)
		case "hugepages":
			a.size(s, a.bootPage, kernel.HugePage)
		}
	case MethodSysctl, MethodSysfs:
		return a.kernelValue(s)
	}
	return false
}

func (a *adviser) kernelValue(s Setting) bool {
	knob, known := kernel.Find(s.Key)
	if !known {
		meant := kernel.Intended(s.Key)
		if meant != "" {
			a.say(s, "has no effect: %s does not exist, and %s was probably meant", s.Key, meant)
		}
		return meant != ""
	}
	_, value := cutOperator(s.Value)
	fault, oddity := knob.FaultAlways(value), knob.Oddity(value)
	switch {
	case fault != "":
		a.say(s, "is refused: it %s", fault)
	case oddity != "":
		a.say(s, "%s", oddity)
	case restatesDefault(s, knob):
		a.say(s, "restates the kernel's default")
	default:
		a.size(s, a.hugePage, knob.Unit)
	}
	return true
}

// restatesDefault passes over a default that the notes state, which has its own
// advice, and over a value that [ReadLinux] found, which nobody wrote.
func restatesDefault(s Setting, knob kernel.Knob) bool {
	if knob.Default == "" || s.Value != knob.Default {
		return false
	}
	return s.Default == "" && s.Text != kernel.SysctlPath(s.Key)
}

// size holds an amount of memory, which counts in unit, against the machine's.
func (a *adviser) size(s Setting, hugePage, unit hw.Bytes) {
	if a.memory <= 0 || unit < hw.KiB {
		return
	}
	const gib = float64(hw.GiB)
	bytes, memory := bytesOf(s, hugePage), float64(a.memory)
	if bytes > memory {
		units := map[hw.Bytes]string{hw.KiB: "KiB:", kernel.Page: "pages, not bytes: at 4 KiB each"}[unit]
		units = cmp.Or(units, fmt.Sprintf("huge pages: at %v each", unitOfMemory(s, hugePage)))
		a.say(s, "counts %s that is %.1f GiB, more than the machine's %v", units, bytes/gib, a.memory)
	} else if unit == kernel.HugePage && bytes > kernel.MaxHugeShare*memory {
		a.say(s, "takes %.0f%% of the machine's %v as huge pages, and leaves %.1f GiB for everything else",
			100*bytes/memory, a.memory, (memory-bytes)/gib)
	}
}

// statedDefault reports whether the notes give a default to compare with.
func (a *adviser) statedDefault(s Setting) bool {
	if s.Default == "" {
		return false
	}
	asNumber, isToggle := map[string]string{valueEnabled: "1", valueDisabled: "0"}[toggleOf(s.Default)]
	if s.Value == s.Default || (isToggle && s.Value == asNumber) {
		a.say(s, "changes nothing: it equals its own stated default")
	}
	return true
}

// repeat reports whether the i'th setting has an earlier one to compare with.
func (a *adviser) repeat(i int) bool {
	s := a.settings[i]
	if mayRepeat(s) {
		return false
	}
	j, repeated := a.latest[s.id()]
	a.latest[s.id()] = i
	if repeated && contradicts(a.settings[j], s) {
		a.say(s, "contradicts the earlier value %s", clip(a.settings[j].Value))
	}
	return repeated
}

// mayRepeat reports whether a knob is meant to be given more than once.
func mayRepeat(s Setting) bool {
	if s.Method == MethodCommandLine {
		return strings.HasPrefix(s.Key, "hugepages") || s.Key == "console"
	}
	return s.Layer == LayerCompiler || kernel.IsAction(s.Key)
}

func contradicts(earlier, later Setting) bool {
	// A menu asks for "Manual" before it shows the option that takes the value.
	unlocks := earlier.Layer == LayerFirmware && (earlier.Value == "manual" || earlier.Value == "custom")
	emptiesPool := isPool(earlier) && earlier.Value == "0"
	return earlier.Value != later.Value && !unlocks && !emptiesPool
}

// exclusiveKnobs are pairs of which writing either clears the other.
var exclusiveKnobs = [][2]string{
	{"vm.dirty_bytes", "vm.dirty_ratio"},
	{"vm.dirty_background_bytes", "vm.dirty_background_ratio"},
}

// pairs judges knobs that depend on each other, by their last values.
func (a *adviser) pairs() {
	for _, pair := range kernel.Pairs() {
		i, low := a.last(pair.Low, "")
		j, high := a.last(pair.High, "")
		if min(i, j) >= 0 && low > high {
			a.say(a.settings[i], "exceeds %s: %s", a.settings[j], pair.Why)
		}
	}
	for _, pair := range exclusiveKnobs {
		i, bytes := a.last(pair[0], "")
		j, ratio := a.last(pair[1], "")
		if bytes > 0 && ratio > 0 {
			a.say(a.settings[max(i, j)], "cancels %s: only one of the two can be in force", a.settings[min(i, j)])
		}
	}
	i, soft := a.last(keyOpenFiles, "soft")
	j, hard := a.last(keyOpenFiles, "hard")
	if min(i, j) >= 0 && soft > hard {
		a.say(a.settings[i], "is refused: it exceeds the hard limit of %d", hard)
	}
}

// last returns the index and the value of a knob's last setting, or -1 if it has
// none or that is no number.
func (a *adviser) last(key, scope string) (index int, value int64) {
	if i, ok := a.latest[knobID{layer: LayerOS, key: key, scope: scope}]; ok {
		if n, ok := kernel.ParseInt(a.settings[i].Value); ok {
			return i, n
		}
	}
	return -1, 0
}
