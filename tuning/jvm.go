package tuning

import (
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

// A CommandLine holds a JVM's arguments in order, as a report printed them:
// misspellings, shell prefixes and all.
type CommandLine []string

// ParseCommandLine splits s into arguments at white space. It returns nil for
// an empty line and for the placeholders "None" and "N/A".
//
// Quotes round one argument or its value, as in -Dname="a b", group it and are
// removed. Any other quote stays where it is, and so does every backslash.
// Nothing is expanded. A comment, from # to the end of its line, is one argument.
//
// The methods read options where people write them: in a whole command, in Docker's
// ["java", "-Xmx2g"], after a label, and in a variable of a shell, a batch file,
// systemd, Spark or YAML. What follows the jar, or a main class after "java", is the
// program's. Advice against an option, as in "Do not use -XX:+UseZGC", sets nothing.
// Only [CommandLine.Port] reads Elasticsearch's "8-13:-XX:...", as it knows the JDK.
func ParseCommandLine(s string) CommandLine {
	return CommandLine(hotspot.Split(s))
}

// String returns the arguments on one line, quoted where a POSIX shell would
// otherwise interpret them. Control characters are written as escapes such as
// \n, which the shell does not turn back.
func (c CommandLine) String() string {
	return hotspot.Line(c).String()
}

// A FlagKind says what sort of value a [Flag] has.
type FlagKind string

// The kinds of flag.
const (
	FlagBool     FlagKind = "bool"     // -XX:+UseG1GC, -Xnoclassgc
	FlagNumber   FlagKind = "number"   // -Xmx29g, -XX:SurvivorRatio=28
	FlagText     FlagKind = "text"     // -Xlog:gc, -XX:MaxRAMPercentage=62.5
	FlagProperty FlagKind = "property" // -Djava.awt.headless=true
	FlagSwitch   FlagKind = "switch"   // -server
)

// A Flag is one option of a JVM, with its value.
type Flag struct {
	Kind FlagKind `json:"kind"`
	// Name is HotSpot's name for an -XX flag and for its aliases: -Xmx is
	// "MaxHeapSize" and -Xmn is "NewSize". Any other option keeps its hyphen, as
	// in "-server", "-Xlog" and "-Djava.awt.headless".
	Name string `json:"name"`
	// Value is canonical, so that equal values have equal text: "true" or
	// "false", "29g" for 29696m. It is empty for a switch.
	Value string `json:"value,omitempty"`
	// Number is the value of a [FlagNumber] in the flag's own unit, which for
	// ThreadStackSize is KiB.
	Number int64 `json:"number,omitempty"`
	// Text is the argument as printed.
	Text string `json:"text"`
}

// On reports whether f is a boolean flag that is switched on.
func (f Flag) On() bool { return f.Kind == FlagBool && f.Value == "true" }

// String returns the flag as "name=value".
func (f Flag) String() string {
	if f.Value == "" {
		return f.Name
	}
	return f.Name + "=" + f.Value
}

func flagOf(f hotspot.Flag) Flag {
	return Flag{Kind: FlagKind(f.Kind), Name: f.Name, Value: f.Value, Number: f.Number, Text: f.Text}
}

// Flags returns the JVM's options in order, repeats included.
//
// It sees through faults of layout, such as a stray quote, a lost hyphen or two
// options run together, but corrects no name or value: [CommandLine.Port] does
// that. Shell prefixes, prose, options that the prose advises against and the
// program's own arguments are left out.
func (c CommandLine) Flags() []Flag {
	var flags []Flag
	for _, f := range hotspot.Line(c).Flags() {
		flags = append(flags, flagOf(f))
	}
	return flags
}

// Effective returns the value that HotSpot gives a flag, if the line sets it.
// The name is a [Flag.Name] or an alias such as "-Xmx".
//
// The last setting wins, across aliases. -Xmn sets NewSize and MaxNewSize, and
// -Xms sets InitialHeapSize and MinHeapSize. Repeats of an option that adds to
// a list, such as CompileCommand or -Xlog, are joined by newlines.
func (c CommandLine) Effective(name string) (Flag, bool) {
	f, ok := hotspot.Line(c).Effective(name)
	return flagOf(f), ok
}

// With returns a copy of the line in which each of the options is in force,
// such as "-Xmx8g" or "-XX:ParallelGCThreads=4".
//
// An option takes the place of those that it overrides, across aliases, and
// otherwise follows the line's last option. One that selects a collector takes
// the place of any other collector. One that adds to a list, such as -Xlog, is
// added unless the line has it. The copy has the faults of layout put right,
// and lacks comments and the names and quotes of shell variables.
func (c CommandLine) With(options ...string) CommandLine {
	return CommandLine(hotspot.Line(c).With(options))
}

// Without returns a copy of the line that does not set the named flags. A name
// is a [Flag.Name], an alias such as "-Xmx", or a whole option.
//
// -Xmn sets both NewSize and MaxNewSize, so it goes if either is named, and
// naming it removes both; likewise -Xms. The copy is laid out as by [CommandLine.With].
func (c CommandLine) Without(names ...string) CommandLine {
	return CommandLine(hotspot.Line(c).Without(names))
}

// Settings returns the effective value of each flag, in [LayerJVM] and sorted
// by key, so that two lines can be compared whatever their order and spelling.
// The keys are [Flag.Name]s. The values of a list are joined by spaces.
func (c CommandLine) Settings() []Setting {
	var settings []Setting
	for _, f := range hotspot.Line(c).Settings() {
		value := strings.ReplaceAll(f.Value, "\n", " ")
		settings = append(settings, Setting{Layer: LayerJVM, Key: f.Name, Value: value, Text: f.Text})
	}
	return settings
}

// Heap holds the sizes of a Java heap. A size that is not stated is 0.
type Heap struct {
	// Initial is set by -Xms.
	Initial hw.Bytes `json:"initial_bytes,omitempty"`
	// Max is set by -Xmx.
	Max hw.Bytes `json:"max_bytes,omitempty"`
	// Young is the largest size of the young generation, or its initial size if
	// only that is stated. It is set by -Xmn, or JRockit's -Xns.
	Young hw.Bytes `json:"young_bytes,omitempty"`
}

// Heap returns the heap sizes that the line states, for any VM.
func (c CommandLine) Heap() Heap {
	return Heap(hotspot.Line(c).Heap())
}

// A Collector is a garbage collector. Those of OpenJ9 and JRockit have the name
// of their policy, such as "gencon" or "genpar".
type Collector string

// HotSpot's collectors.
const (
	CollectorSerial     Collector = "serial"
	CollectorParallel   Collector = "parallel"
	CollectorParNew     Collector = "parnew" // without CMS
	CollectorCMS        Collector = "cms"
	CollectorG1         Collector = "g1"
	CollectorZ          Collector = "z"
	CollectorShenandoah Collector = "shenandoah"
	CollectorEpsilon    Collector = "epsilon"
)

// Collector returns the garbage collector that the line selects. It is empty if
// the line selects none, and if it selects several, which HotSpot refuses.
func (c CommandLine) Collector() Collector {
	return Collector(hotspot.Line(c).Collector())
}

// A VM is a family of Java virtual machines. It is empty if unknown.
type VM string

// The families.
const (
	VMHotSpot VM = "hotspot" // Sun, Oracle and OpenJDK
	VMOpenJ9  VM = "openj9"  // also IBM J9
	VMJRockit VM = "jrockit"
)

// VM returns the family of JVM that the line was written for. The description
// is the report's name for the JVM, and may be empty. If it names no family,
// the one that owns most of the options is taken. A line of only common
// options, such as -Xmx, has none.
func (c CommandLine) VM(description string) VM {
	return VM(hotspot.Line(c).VM(description))
}

// Advise returns what is probably wrong with the line, as it was run. The
// description is the report's name for the JVM, and may be empty.
//
// For any VM it finds heap sizes that contradict each other. Unless the VM is
// OpenJ9 or JRockit it also finds misspelt and malformed arguments, repeats that
// override each other, conflicting collectors and a ThreadStackSize in the wrong
// unit; and if the description names a release from 7 to 25, flags that were by
// then deprecated, gone or out of range. An unknown flag gets no advice, and a
// line that is too large to port gets one piece, which says so.
func (c CommandLine) Advise(description string) []Advice {
	var advice []Advice
	for _, a := range hotspot.Line(c).Advise(description) {
		advice = append(advice, Advice(a))
	}
	return advice
}
