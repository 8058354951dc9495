package tuning

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/fault"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

// An OSPort holds settings as they can be applied to one version of Linux.
type OSPort struct {
	// Kernel is the mainline version that they were ported to, such as "6.8".
	Kernel string `json:"kernel"`
	// Memory is that of the [Target], or 0 if it is unknown.
	Memory hw.Bytes `json:"memory_bytes,omitempty"`
	// Settings were carried over, under their keys and methods on that kernel, in
	// an order in which it takes them.
	Settings []Setting `json:"settings,omitempty"`
	// Changes says what moved, was renamed or was left behind, and why. A
	// setting that was carried over with nothing to know has no entry.
	Changes []Change `json:"changes,omitempty"`
}

// maxSettings is far above any real machine's, and keeps a port's memory small.
const maxSettings = 200_000

// PortOS carries the settings of one machine over to a version of Linux, such as
// "6.8" or "5.14.0-362.el9.x86_64". It fails only if that is not a version from
// 2.6 on, or with [ErrTooLarge] for more than 200,000 settings. It goes by
// mainline kernels; distributions backport some changes.
//
// The settings come from strangers, so it carries over only the knobs, services
// and profiles that are known to be tuning, and only a value that
//
//   - is plain words and numbers that the version takes;
//   - weakens no defence;
//   - is not below the version's default for a ceiling, such as net.core.rmem_max;
//   - leaves the [Target] enough memory;
//   - is the knob's last, and has no Condition.
//
// Every other setting is in Changes with its reason, as is what a running kernel
// cannot be given: firmware settings, kernel parameters and other systems' knobs.
func PortOS(settings []Setting, release string, target ...Target) (OSPort, error) {
	version, ok := kernel.ParseVersion(release)
	if !ok {
		return OSPort{}, fmt.Errorf("%w: %.40q is not a version of Linux from 2.6 on, such as 6.8", fault.ErrMalformed, release)
	}
	if len(settings) > maxSettings {
		return OSPort{}, fmt.Errorf("%w: %d settings, where %d can be ported", ErrTooLarge, len(settings), maxSettings)
	}
	p := porter{linux: linux{version, max(plain.Option(target).Memory, 0), defaultHugePage(settings)}, latest: map[knobID]int{}}
	for _, s := range settings {
		p.add(withMethod(s))
	}
	for _, pair := range kernel.Pairs() {
		if pair.Enforced {
			p.orderPair(pair)
		}
	}
	p.checkTogether()
	port := OSPort{Kernel: version.String(), Memory: p.memory}
	for _, e := range p.entries {
		if e.change.Action != Dropped {
			port.Settings = append(port.Settings, e.Setting)
		}
		if e.change.Action != "" {
			port.Changes = append(port.Changes, e.change)
		}
	}
	return port, nil
}

// A porter builds a port.
type porter struct {
	linux
	entries []entry
	latest  map[knobID]int // where in entries each knob is that is carried over
}

// An entry is a setting as the kernel has it, and a change, which is zero if there is nothing to say.
type entry struct {
	Setting
	change Change
}

func (p *porter) add(old Setting) {
	e := p.port(old)
	i, repeated := p.latest[e.id()]
	switch {
	case e.change.Action == Dropped:
		p.dropSuperseded(e.Setting)
	case repeated && p.entries[i].Value == e.Value:
		return
	case repeated:
		p.drop(i, "a later line sets it to "+e.Value)
		fallthrough
	default:
		p.latest[e.id()] = len(p.entries)
	}
	p.entries = append(p.entries, e)
}

// drop takes back the i'th setting.
func (p *porter) drop(i int, reason string) {
	p.entries[i].change = dropSetting(p.entries[i].Setting, reason)
	delete(p.latest, p.entries[i].id())
}

// find returns where a knob of the operating system is.
func (p *porter) find(key, scope string) (i int, ok bool) {
	i, ok = p.latest[knobID{layer: LayerOS, key: key, scope: scope}]
	return i, ok
}

// dropSuperseded takes back what was only a step towards a setting that is not
// carried over. Half of a recipe can do the opposite of the whole.
func (p *porter) dropSuperseded(lost Setting) {
	if i, ok := p.latest[lost.id()]; ok && isComputed(lost.Value) {
		p.drop(i, "a later line, which is not carried over, sets it to "+clip(lost.Value))
	}
	if !isPool(lost) || lost.Value == "0" || lost.Condition != "" {
		return
	}
	for _, pool := range [][2]string{{kernel.KeyHugePages, ""}, {kernel.KeyPool, "hugepages-2048kB"}, {kernel.KeyPool, pool1G}} {
		if i, ok := p.find(pool[0], pool[1]); ok && p.entries[i].Value == "0" {
			p.drop(i, "it only empties the pool for a later line, which is not carried over, to fill")
		}
	}
}

// orderPair makes sure that the kernel, starting from its defaults, takes both
// knobs of a pair.
func (p *porter) orderPair(pair kernel.Pair) {
	i, low := p.number(pair.Low, pair.LowDefault)
	j, high := p.number(pair.High, pair.HighDefault)
	if i >= 0 && !pair.Holds(low, high) {
		p.drop(i, fmt.Sprintf("%s, and %s is %d", pair.Why, pair.High, high))
		i, low = -1, pair.LowDefault
	}
	lowTooSoon := i < j && !pair.Holds(low, pair.HighDefault)
	highTooSoon := j < i && !pair.Holds(pair.LowDefault, high)
	if j >= 0 && !pair.Holds(low, high) {
		p.drop(j, fmt.Sprintf("%s, and %s is %d by default", pair.Why, pair.Low, low))
	} else if min(i, j) >= 0 && (lowTooSoon || highTooSoon) {
		p.entries[i], p.entries[j] = p.entries[j], p.entries[i]
	}
}

// number returns where a knob is and its value, or -1 and the default.
func (p *porter) number(key string, def int64) (i int, n int64) {
	if i, ok := p.find(key, ""); ok {
		if n, ok := kernel.ParseInt(p.entries[i].Value); ok {
			return i, n
		}
	}
	return -1, def
}

// checkTogether drops a soft limit that is above its hard one, and a pool for which the others leave no room.
func (p *porter) checkTogether() {
	pools := map[hw.Bytes]float64{} // the bytes in pages of each size
	for i, e := range p.entries {
		if e.change.Action == Dropped {
			continue
		}
		if j, ok := p.find(e.Key, "hard"); ok && e.Scope == "soft" && exceedsLimit(e.Value, p.entries[j].Value) {
			p.drop(i, "ulimit would refuse it: it exceeds the hard limit of "+p.entries[j].Value)
		}
		if isPool(e.Setting) {
			pools[unitOfMemory(e.Setting, p.hugePage)] = bytesOf(e.Setting, p.hugePage)
			total := 0.0
			for _, bytes := range pools {
				total += bytes
			}
			if reason := p.memoryRefusal(total, kernel.MaxHugeShare); reason != "" {
				p.drop(i, "with the other pools "+reason)
				delete(pools, unitOfMemory(e.Setting, p.hugePage))
			}
		}
	}
}

func dropSetting(s Setting, reason string) Change {
	return Change{Action: Dropped, From: clip(s.String()), Reason: reason}
}

func (l linux) port(old Setting) entry {
	s, moves, missing := locate(old, l.version)
	step, refusal := l.plan(s)
	if reason := cmp.Or(missing, refusal); reason != "" {
		return entry{s, dropSetting(old, reason)}
	}
	switch reason := strings.Trim(strings.Join(append(moves, cautionFor(s)), "; "), "; "); {
	case len(moves) > 0:
		return entry{s, Change{Replaced, old.String(), step.String(), reason}}
	case reason != "":
		return entry{s, Change{Kept, old.String(), s.String(), reason}}
	}
	return entry{Setting: s}
}

// locate gives a setting its key, value and method on a kernel, with the reasons
// for what differs, or says why that kernel lacks it.
func locate(s Setting, v kernel.Version) (_ Setting, moves []string, missing string) {
	if !s.inKernel() {
		return s, nil, ""
	}
	if meant := kernel.Intended(s.Key); meant != "" {
		return s, nil, "there is no such sysctl; " + meant + " was probably meant"
	}
	place := kernel.Locate(s.Key, s.Value, v)
	s.Key, s.Value, moves = place.Key, place.Value, place.Changes
	switch {
	case place.Debugfs && s.Method == MethodSysctl:
		s.Method = MethodSysfs
		moves = append(moves, "in debugfs since Linux 5.13, where kernel lockdown forbids writing")
	case !place.Debugfs && s.Method == MethodSysfs && kernel.IsKnownSysctl(s.Key):
		s.Method = MethodSysctl
		moves = append(moves, "a sysctl before Linux 5.13")
	}
	return s, moves, place.Missing
}

// cautionFor returns what to know of a setting that was carried over, or "".
func cautionFor(s Setting) string {
	switch {
	case s.Key == keyTunedProfile:
		return "what a profile sets differs between versions of tuned"
	case s.Key == keyOpenFiles && exceedsLimit(s.Value, "1048576"):
		return "it needs an fs.nr_open as high, and the kernel's default is 1048576"
	case s.Scope != "" && s.Method != MethodUlimit && !isPool(s):
		return "it names a part of the original machine"
	case s.Method == MethodSysctl && !kernel.IsKnownSysctl(s.Key):
		return "its history is not known, so check that the kernel has it"
	}
	return ""
}
