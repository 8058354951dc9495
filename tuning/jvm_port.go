package tuning

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/fault"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

// ErrNotHotSpot is returned for porting a line written for OpenJ9 or JRockit.
var ErrNotHotSpot = errors.New("not a HotSpot command line")

// ErrTooLarge is returned for porting more than 200,000 arguments or settings.
// It is the same value as specresult.ErrTooLarge.
var ErrTooLarge = fault.ErrTooLarge

// A Startup says whether a JDK would start with a command line.
type Startup string

// The answers.
const (
	StartupOK      Startup = "starts"  // perhaps with warnings
	StartupRefused Startup = "refused" // at least one argument stops the JVM
	StartupUnknown Startup = "unknown" // an unknown flag or value, or one that depends on the machine or build
)

// A JVMPort is a command line carried over to a JDK.
type JVMPort struct {
	// JDK is the feature release that Args is for, such as 21.
	JDK int `json:"jdk"`
	// Original says whether the line would start on that JDK as it was.
	Original Startup `json:"original"`
	// Args is the new line. It holds only options.
	Args CommandLine `json:"args,omitempty"`
	// Changes says what was done and why, in the order of the line. An argument
	// that is not mentioned was carried over as it was.
	Changes []Change `json:"changes,omitempty"`
}

// Starts reports whether the original line is known to start on the JDK. The
// field Original tells a refusal from a doubt.
func (p JVMPort) Starts() bool { return p.Original == StartupOK }

// WriteArgFile writes Args as a file for "java @file", one to a line, and then
// comments that list what was changed and what could not be carried over. The
// launcher reads such files from JDK 9 on.
//
// It writes nothing, and returns an error, if Args has been given something
// that is not an option or that holds a control character.
func (p JVMPort) WriteArgFile(w io.Writer) error {
	var f outputFile
	f.comment(fmt.Sprintf("JVM options for JDK %d. Use: java @this-file ...", p.JDK))
	if p.JDK < 9 {
		f.comment("This JDK reads no argument files: put the options on its command line.")
	}
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for i, arg := range p.Args {
		if !strings.HasPrefix(arg, "-") || arg == "-jar" || !isPrintable(arg) {
			return fmt.Errorf("%w: argument %d is not a JVM option on one line: %s", fault.ErrMalformed, i+1, plain.Quote(arg))
		}
		if !isPlainArg(arg) {
			arg = `"` + escape.Replace(arg) + `"`
		}
		f.line(arg)
	}
	return f.finish(w, p.Changes)
}

// errBranches is returned for porting a script that chooses among options.
var errBranches = fmt.Errorf("%w: the script's branches give the JVM different options; port each by itself", fault.ErrUnsupported)

// Port carries the line over to HotSpot in a JDK from 8 to 25, on Linux. It fails
// with [ErrNotHotSpot] for a line whose options are OpenJ9's or JRockit's, with
// [ErrTooLarge] for one that no JVM could be given, and for a script whose
// branches hold different options.
//
//   - Only options that are known to be tuning or logging are kept. Commands,
//     agents, paths, other properties, unknown flags and the program are dropped.
//   - What the JDK refuses or ignores is replaced by its successor, or dropped.
//     The line keeps its collector if the JDK has it, and logs what it logged,
//     to a file in the working directory.
//   - Misspelt names, malformed arguments and values that are out of range or
//     at odds with each other are repaired, or dropped. Spelling is corrected for
//     the first 200 unknown names. Constraints between rare flags, such as the
//     sizes of the code heaps, are not checked.
//   - Sizes and thread counts stay, but for a heap that the [Target] cannot hold.
func (c CommandLine) Port(jdk int, target ...Target) (JVMPort, error) {
	if jdk < hotspot.Oldest || jdk > hotspot.Newest {
		return JVMPort{}, fmt.Errorf("%w: JDK %d; the flag table covers %d to %d", fault.ErrUnsupported, jdk, hotspot.Oldest, hotspot.Newest)
	}
	words, err := c.allWords()
	if err != nil {
		return JVMPort{}, err
	}
	if vm := vmOf("", slices.Values(words)); vm != "" && vm != VMHotSpot {
		return JVMPort{}, fmt.Errorf("%w: its options are for %s", ErrNotHotSpot, vm)
	}
	if hasAlternatives(words) {
		return JVMPort{}, errBranches
	}
	p := &jvmPorter{jdk: jdk, startup: StartupOK, speller: speller{heap: heapOf(slices.Values(words))}}
	p.architecture = cmp.Or(plain.Option(target).Architecture, "x86-64")
	for _, w := range words {
		p.items = append(p.items, &item{word: w})
	}
	// Each pass sees only what those before it left.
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
	p.fitHeap(plain.Option(target).Memory)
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

// A jvmPorter holds the state of one call of Port.
type jvmPorter struct {
	jdk          int
	architecture string
	items        []*item
	speller      speller
	choice       collectorChoice // of the original line
	startup      Startup         // of the original line
	lenient      bool            // the line tells the JVM to pass over what it does not know
}

// refuse records that the original line does not start.
func (p *jvmPorter) refuse() { p.startup = StartupRefused }

// unsure records that the original line may not start.
func (p *jvmPorter) unsure() {
	if p.startup == StartupOK {
		p.startup = StartupUnknown
	}
}

// unrecognized records that the JDK does not, or may not, know a flag.
func (p *jvmPorter) unrecognized(sure bool) {
	if sure && !p.lenient {
		p.refuse()
	} else if !p.lenient {
		p.unsure()
	}
}

// each calls f for the items that are still on the line.
func (p *jvmPorter) each(f func(*item)) {
	for _, it := range p.items {
		if it.action != Dropped && !it.merged {
			f(it)
		}
	}
}

// last returns the item that gives a flag its value, or nil.
func (p *jvmPorter) last(name string) *item {
	isSecond := name == "MaxNewSize" || name == "MinHeapSize" // which -Xmn and -Xms set too
	for _, it := range slices.Backward(p.items) {
		if it.name == name || (isSecond && it.sets(name)) {
			return it
		}
	}
	return nil
}

func (p *jvmPorter) isOn(name string) bool {
	it := p.last(name)
	return it != nil && it.on()
}

func (p *jvmPorter) isOff(name string) bool {
	it := p.last(name)
	return it != nil && !it.on()
}

// number returns the value of a flag, or else its default.
func (p *jvmPorter) number(name string, byDefault int64) int64 {
	if it := p.last(name); it != nil {
		return it.number
	}
	return byDefault
}

func (p *jvmPorter) dropAll(name, reason string) {
	p.each(func(it *item) {
		if it.name == name {
			it.drop(reason)
		}
	})
}

// result assembles the line, and unlocks each flag that needs it.
func (p *jvmPorter) result() JVMPort {
	port := JVMPort{JDK: p.jdk}
	unlocked := map[string]bool{}
	// Before JDK 11, an unlock may also follow its flag.
	mayUnlockLate := p.jdk < 11 && (p.isOn("UnlockExperimentalVMOptions") || p.isOn("UnlockDiagnosticVMOptions"))
	for _, it := range p.items {
		if era, _ := it.eraOn(p.jdk); era.Unlock != "" && !unlocked[era.Unlock] {
			unlocked[era.Unlock] = true
			unlock, reason := "-XX:+"+era.Unlock, fmt.Sprintf("must come before %s on JDK %d", it.name, p.jdk)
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
