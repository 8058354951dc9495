// Package kernel holds what is known of Linux's tuning knobs: their names and
// files, the values that they take, and how both changed between versions.
//
// A knob's key is a sysctl's dotted name, or a short form of a path in sysfs.
// Everything here is about mainline Linux.
package kernel

import (
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// A Version is a mainline release, such as {2, 6, 38} or {6, 8}.
type Version [3]int

// Newest stands in for a version that is unknown.
var Newest = Version{99}

// From 3.0 on, the third number counts only fixes.
var releasePattern = plain.Pattern(`^\s*v?(?:(2)\.(\d{1,4})\.(\d{1,4})|(\d{1,4})\.(\d{1,4}))(?:\D|$)`)

// ParseVersion reads the start of a release such as "5.14.0-362.el9". It reports
// false for anything but a version from 2.6 on.
func ParseVersion(release string) (v Version, ok bool) {
	match := releasePattern().FindStringSubmatch(release)
	if match == nil {
		return v, false
	}
	for i, digits := range slices.DeleteFunc(match[1:], func(s string) bool { return s == "" }) {
		v[i], _ = strconv.Atoi(digits) // the pattern lets only short numbers through
	}
	return v, !v.before(Version{2, 6})
}

func (v Version) before(w Version) bool { return slices.Compare(v[:], w[:]) < 0 }

// reached reports whether v has a change that came in w, which is zero if none did.
func (v Version) reached(w Version) bool { return w != Version{} && !v.before(w) }

// String returns the version as people write it.
func (v Version) String() string {
	s := strconv.Itoa(v[0]) + "." + strconv.Itoa(v[1])
	if v[2] > 0 {
		s += "." + strconv.Itoa(v[2])
	}
	return s
}

func version(numbers ...int) (v Version) {
	copy(v[:], numbers)
	return v
}

// debugfsVersion moved the scheduler's knobs out of /proc/sys.
var debugfsVersion = Version{5, 13}

// A Place is how one version has a knob and its value.
type Place struct {
	Key, Value string
	Debugfs    bool
	// Changes says why the key or the value is another.
	Changes []string
	// Missing says why the version cannot be given the knob at all.
	Missing string
}

// Locate follows a knob through its renamings and moves, forwards or back.
func Locate(key, value string, v Version) Place {
	p := Place{Key: key, Value: value}
	k, _ := Find(key)
	switch {
	case strings.HasPrefix(key, "net.tux."):
		p.Missing = "the TUX web server was never part of mainline Linux"
	case slices.Contains(distributionSysctls, key):
		p.Missing = "only some distributions' kernels had it"
	case v.reached(k.until) && k.successor == "":
		p.Missing = "gone since Linux " + k.until.String()
	case v.reached(k.until):
		// The successor may have gone since.
		p = Locate(k.successor, value, v)
		p.Changes = append([]string{"renamed in Linux " + k.until.String()}, p.Changes...)
		return p
	case v.reached(k.ignoredFrom):
		p.Missing = "it has no effect since Linux " + k.ignoredFrom.String()
	case v.before(k.since):
		older := slices.IndexFunc(sysctlNames, func(name string) bool { return sysctls[name].successor == key })
		if older < 0 || v.before(sysctls[sysctlNames[older]].since) {
			p.Missing = "new in Linux " + k.since.String()
			break
		}
		p.Key, p.Changes = sysctlNames[older], []string{"has its older name before Linux " + k.since.String()}
	}
	if w, _ := k.word(value); v.reached(w.until) {
		p.Value = w.successor
		p.Changes = append(p.Changes, w.successor+" succeeded "+value+" in Linux "+w.until.String())
	}
	p.Debugfs = sysctls[p.Key].debugfs && v.reached(debugfsVersion)
	return p
}

// Refusal says why a version would refuse a value, in words that follow "it", or
// returns "".
func Refusal(key, value string, v Version) string {
	k, _ := Find(key)
	if w, ok := k.word(value); ok && v.before(w.since) {
		return "takes " + value + " only from Linux " + w.since.String() + " on"
	}
	if fault := k.fault(value, inForce(k.ranges, v)); fault != "" || key != KeyPortRange {
		return fault
	}
	first, _, _ := strings.Cut(value, " ")
	switch lowest, _ := ParseInt(first); {
	case !isRising(value):
		return "takes the lower port first"
	case lowest < 1024 && v.reached(Version{4, 11}):
		return "takes no port below net.ipv4.ip_unprivileged_port_start, which is 1024 by default"
	}
	return ""
}

// A Pair is two knobs of which the first should not exceed the second.
type Pair struct {
	Low, High string
	Why       string
	// Enforced means that the kernel refuses a write that would break the order,
	// so that the other knob's default matters, and so does which comes first.
	Enforced                bool
	LowDefault, HighDefault int64
	strict                  bool // they may not be equal
}

// Holds reports whether two values are in order.
func (p Pair) Holds(low, high int64) bool { return low < high || (low == high && !p.strict) }

// Pairs returns the pairs of knobs that are ordered.
func Pairs() []Pair {
	return []Pair{
		{
			Low: keyMinGranularity, High: keyLatency,
			Why: "one task's least slice is longer than the period in which all should run",
		},
		{
			Low: "kernel.sched_rt_runtime_us", High: "kernel.sched_rt_period_us",
			Why:      "the kernel refuses a share that is longer than its period",
			Enforced: true, LowDefault: 950_000, HighDefault: 1_000_000,
		},
		{
			Low: "vm.dirty_background_ratio", High: "vm.dirty_ratio",
			Why: "the kernel then starts background writing at half of the latter",
		},
		{
			Low: "cpufreq.conservative.down_threshold", High: "cpufreq.conservative.up_threshold",
			Why:      "the governor refuses a lower threshold that is not below the upper",
			Enforced: true, LowDefault: 20, HighDefault: 80, strict: true,
		},
		{Low: "cpufreq.scaling_min_freq", High: "cpufreq.scaling_max_freq", Why: "the least frequency is above the greatest"},
	}
}
