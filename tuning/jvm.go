package tuning

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
)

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

// Flags returns the JVM's options in order, repeats included.
//
// It sees through faults of layout, such as a stray quote, a lost hyphen or two
// options run together, but corrects no name or value: [CommandLine.Port] does
// that. Shell prefixes, prose, options that the prose advises against and the
// program's own arguments are left out.
func (c CommandLine) Flags() []Flag {
	var flags []Flag
	for w := range c.words {
		if w.kind != "" {
			flags = append(flags, w.flag(w.text))
		}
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
	f, ok := c.effective()[canonicalFlagName(name)]
	return f, ok
}

// effective returns the outcome of each flag's settings.
func (c CommandLine) effective() map[string]Flag {
	flags, lists := map[string]Flag{}, map[string][]string{}
	for w := range c.words {
		if w.kind == "" {
			continue
		}
		f := w.flag(w.text)
		if flags[f.Name] = f; accumulates[f.Name] {
			lists[f.Name] = append(lists[f.Name], f.Value)
		}
		if f.Name = w.alsoSets(); f.Name != "" {
			flags[f.Name] = f
		}
	}
	for name, values := range lists {
		f := flags[name]
		f.Value = strings.Join(values, "\n")
		flags[name] = f
	}
	return flags
}

func canonicalFlagName(name string) string {
	for _, size := range sizeOptions {
		if name == size.prefix || name == size.prefix[1:] {
			return size.name
		}
	}
	if o := parseOption(name); o.kind != "" {
		return o.name
	}
	return strings.TrimPrefix(name, "-XX:")
}

// accumulates holds the options that a repeat adds to, and does not override.
var accumulates = wordSet(`OnError OnOutOfMemoryError CompileCommand CompileOnly DisableIntrinsic ControlIntrinsic
	StartFlightRecording -Xlog -verbose -ea -da -agentlib -agentpath -javaagent -Xgc -Xjit -Xthr -Xlp -Xdump -Xverbose
	--add-modules --add-opens --add-exports --add-reads --enable-native-access --patch-module`)

// Settings returns the effective value of each flag, in [LayerJVM] and sorted
// by key, so that two lines can be compared whatever their order and spelling.
// The keys are [Flag.Name]s. The values of a list are joined by spaces.
func (c CommandLine) Settings() (settings []Setting) {
	flags := c.effective()
	if !strings.Contains(flags["MinHeapSize"].Text, "MinHeapSize") { // -Xms sets it only on later JDKs
		delete(flags, "MinHeapSize")
	}
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		f := flags[name]
		settings = append(settings, Setting{Layer: LayerJVM, Key: name, Value: strings.ReplaceAll(f.Value, "\n", " "), Text: f.Text})
	}
	return settings
}

// Heap returns the heap sizes that the line states, for any VM.
func (c CommandLine) Heap() Heap { return heapOf(c.words) }

func heapOf(words iter.Seq[word]) Heap {
	var heap Heap
	var initialYoung, maxYoung hw.Bytes
	for w := range words {
		if w.kind != FlagNumber || w.number < 0 {
			continue
		}
		size := hw.Bytes(w.number)
		switch w.name {
		case "InitialHeapSize":
			heap.Initial = size
		case "MaxHeapSize":
			heap.Max = size
		case "NewSize", "-Xmns":
			initialYoung = size
		case "-Xns", "-Xmnx":
			maxYoung = size
		}
		if w.sets("MaxNewSize") {
			maxYoung = size
		}
	}
	heap.Young = cmp.Or(maxYoung, initialYoung)
	return heap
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
	words := slices.Collect(c.words)
	for _, arg := range options {
		words = withOption(words, word{option: parseOption(arg), args: CommandLine{arg}})
	}
	return lineOf(words)
}

func withOption(words []word, added word) []word {
	// It must follow every option that sets one of its flags, and the unlock that they may need.
	at, last := -1, -1
	for i, w := range words {
		if added.overrides(w.option) || w.overrides(added.option) {
			at = i
		} else if w.role == roleOption || w.role == roleCommand {
			last = i
		}
	}
	if at < 0 {
		at = last
	}
	before := slices.DeleteFunc(slices.Clone(words[:at+1]), func(w word) bool { return added.overrides(w.option) })
	return slices.Concat(before, []word{added}, words[at+1:])
}

// overrides reports whether o leaves nothing of an earlier option in force, or cannot stand beside it.
func (o option) overrides(earlier option) bool {
	if o.kind == "" || accumulates[o.name] {
		return o.arg == earlier.arg
	}
	return o.rivals(earlier) || (o.sets(earlier.name) && (earlier.alsoSets() == "" || o.sets(earlier.alsoSets())))
}

// Without returns a copy of the line that does not set the named flags. A name
// is a [Flag.Name], an alias such as "-Xmx", or a whole option.
//
// -Xmn sets both NewSize and MaxNewSize, so it goes if either is named, and
// naming it removes both; likewise -Xms. The copy is laid out as by [CommandLine.With].
func (c CommandLine) Without(names ...string) CommandLine {
	words := slices.Collect(c.words)
	for _, name := range names {
		named := option{name: canonicalFlagName(name), arg: name}
		if !strings.HasPrefix(name, "-") && named.name == name {
			named.arg = "-XX:" + name // a flag's own name, and no alias
		}
		words = slices.DeleteFunc(words, func(w word) bool {
			return w.kind != "" && (w.sets(named.name) || named.sets(w.name))
		})
	}
	return lineOf(words)
}

// lineOf writes words as arguments again.
func lineOf(words []word) CommandLine {
	var line CommandLine
	for _, w := range words {
		if w.fault != "" && w.role == roleOption {
			line = append(line, w.arg)
		} else if w.role != roleShell && w.role != roleDenied {
			line = append(line, w.args...)
		}
	}
	return line
}
