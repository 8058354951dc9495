package hotspot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/fault"
)

// ErrNotHotSpot is returned for porting a line written for OpenJ9 or JRockit.
var ErrNotHotSpot = errors.New("not a HotSpot command line")

// ErrBranches is returned for porting a script that chooses among options.
var ErrBranches = fmt.Errorf("%w: the script's branches give the JVM different options; port each by itself", fault.ErrUnsupported)

// A Startup says whether a JDK would start with a command line.
type Startup string

// The answers.
const (
	Starts  Startup = "starts"  // perhaps with warnings
	Refused Startup = "refused" // at least one argument stops the JVM
	Unknown Startup = "unknown" // an unknown flag or value, or one that depends on the machine or build
)

// An Action is what a port did with an argument.
type Action string

// The actions, spelt as in package tuning.
const (
	Kept     Action = "kept"
	Replaced Action = "replaced"
	Repaired Action = "repaired"
	Dropped  Action = "dropped"
	Added    Action = "added"
)

// A Change records one decision, with its reason.
type Change struct {
	Action           Action
	From, To, Reason string
}

// A Port is a line carried over to a JDK.
type Port struct {
	Original Startup // whether the line would start as it was
	Args     Line
	Changes  []Change
}

// Port carries the line over to a JDK, in passes over its words.
func (c Line) Port(jdk int, architecture string, memory hw.Bytes) (Port, error) {
	if jdk < oldestJDK || jdk > newestJDK {
		return Port{}, fmt.Errorf("%w: JDK %d; the flag table covers %d to %d", fault.ErrUnsupported, jdk, oldestJDK, newestJDK)
	}
	words, err := c.allWords()
	if err != nil {
		return Port{}, err
	}
	if vm := vmOf("", slices.Values(words)); vm != "" && vm != HotSpot {
		return Port{}, fmt.Errorf("%w: its options are for %s", ErrNotHotSpot, vm)
	}
	if hasAlternatives(words) {
		return Port{}, ErrBranches
	}
	p := &porter{jdk: jdk, architecture: cmp.Or(architecture, "x86-64"), startup: Starts, speller: speller{heap: heapOf(slices.Values(words))}}
	for _, w := range words {
		p.items = append(p.items, &item{word: w})
	}
	p.each(p.keepOptions)
	p.each(p.repair)
	p.lenient = p.isOn("IgnoreUnrecognizedVMOptions")
	p.each(p.screen)
	p.chooseCollector()
	p.portLogs()
	p.each(p.update)
	p.dropNeedlessSuccessors()
	p.each(p.limit)
	p.reconcile()
	p.fitHeap(memory)
	return p.result(), nil
}

// An item is a word on its way through a port.
type item struct {
	word
	action  Action // empty while untouched
	reasons []string
	merged  bool // an earlier item writes the option that took its place
}

// note records something to know, without changing the item.
func (it *item) note(reason string) {
	if it.action == "" {
		it.action = Kept
	}
	it.reasons = append(it.reasons, reason)
}

// become gives the item a new argument, or drops it if that is empty.
func (it *item) become(action Action, arg, reason string) {
	switch {
	case arg == "":
		it.action = Dropped
	case it.action != Replaced:
		it.action = action
	}
	it.option = parseOption(arg)
	it.reasons = append(it.reasons, reason)
}

func (it *item) drop(reason string) { it.become(Dropped, "", reason) }

// A porter holds the state of one call of Port.
type porter struct {
	jdk          int
	architecture string
	items        []*item
	speller      speller
	choice       collectorChoice // of the original line
	startup      Startup         // of the original line
	lenient      bool            // the line tells the JVM to pass over what it does not know
}

// refuse records that the original line does not start.
func (p *porter) refuse() { p.startup = Refused }

// unsure records that the original line may not start.
func (p *porter) unsure() {
	if p.startup == Starts {
		p.startup = Unknown
	}
}

// unrecognized records that the JDK does not, or may not, know a flag.
func (p *porter) unrecognized(sure bool) {
	if sure && !p.lenient {
		p.refuse()
	} else if !p.lenient {
		p.unsure()
	}
}

// each calls f for the items that are still on the line.
func (p *porter) each(f func(*item)) {
	for _, it := range p.items {
		if it.action != Dropped && !it.merged {
			f(it)
		}
	}
}

// last returns the item that gives a flag its value, or nil.
func (p *porter) last(name string) *item {
	isSecond := name == "MaxNewSize" || name == "MinHeapSize" // which -Xmn and -Xms set too
	for _, it := range slices.Backward(p.items) {
		if it.name == name || (isSecond && it.sets(name)) {
			return it
		}
	}
	return nil
}

func (p *porter) isOn(name string) bool {
	it := p.last(name)
	return it != nil && it.on()
}

func (p *porter) isOff(name string) bool {
	it := p.last(name)
	return it != nil && !it.on()
}

// number returns the value of a flag, or else its default.
func (p *porter) number(name string, byDefault int64) int64 {
	if it := p.last(name); it != nil {
		return it.number
	}
	return byDefault
}

func (p *porter) dropAll(name, reason string) {
	p.each(func(it *item) {
		if it.name == name {
			it.drop(reason)
		}
	})
}

// result assembles the line, and unlocks each flag that needs it.
func (p *porter) result() Port {
	var port Port
	unlocked := map[string]bool{}
	// Before JDK 11, an unlock may also follow its flag.
	mayUnlockLate := p.jdk < 11 && (p.isOn("UnlockExperimentalVMOptions") || p.isOn("UnlockDiagnosticVMOptions"))
	for _, it := range p.items {
		if era, _ := it.eraOn(p.jdk); era.unlock != "" && !unlocked[era.unlock] {
			unlocked[era.unlock] = true
			unlock, reason := "-XX:+"+era.unlock, fmt.Sprintf("must come before %s on JDK %d", it.name, p.jdk)
			port.Args = append(port.Args, unlock)
			port.Changes = append(port.Changes, Change{Action: Added, To: unlock, Reason: reason})
			p.unrecognized(!mayUnlockLate)
		}
		if strings.HasPrefix(it.name, "Unlock") {
			unlocked[it.name] = it.on()
		}
		if it.action != Dropped && !it.merged {
			port.Args = append(port.Args, it.arg)
		}
		if it.action != "" {
			reason := strings.Join(it.reasons, "; ")
			port.Changes = append(port.Changes, Change{Action: it.action, From: it.text, To: it.arg, Reason: reason})
		}
	}
	port.Original = p.startup
	return port
}
