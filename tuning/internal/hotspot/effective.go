package hotspot

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
)

// Flags returns the JVM's options in order, repeats included.
func (c Line) Flags() []Flag {
	var flags []Flag
	for w := range c.words {
		if w.kind != "" {
			flags = append(flags, w.flag(w.text))
		}
	}
	return flags
}

// Effective returns the value that HotSpot gives a flag, if the line sets it.
func (c Line) Effective(name string) (Flag, bool) {
	f, ok := c.effective()[canonicalFlagName(name)]
	return f, ok
}

// effective returns the outcome of each flag's settings.
func (c Line) effective() map[string]Flag {
	flags, lists := map[string]Flag{}, map[string][]string{}
	for w := range c.words {
		if w.kind == "" {
			continue
		}
		f := w.flag(w.text)
		if flags[f.Name] = f; flagAccumulates(f.Name) {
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

// flagAccumulates reports whether a repeat adds to an option and does not
// override it.
func flagAccumulates(name string) bool {
	switch name {
	case "OnError", "OnOutOfMemoryError", "CompileCommand", "CompileOnly", "DisableIntrinsic", "ControlIntrinsic",
		"StartFlightRecording", "-Xlog", "-verbose", "-ea", "-da", "-agentlib", "-agentpath", "-javaagent",
		"-Xgc", "-Xjit", "-Xthr", "-Xlp", "-Xdump", "-Xverbose":
		return true
	}
	return plain.HasAnyPrefix(name, "--add-", "--enable-native-access", "--patch-module")
}

// Settings returns the effective value of each flag, sorted by name.
func (c Line) Settings() []Flag {
	flags := c.effective()
	if !strings.Contains(flags["MinHeapSize"].Text, "MinHeapSize") { // -Xms sets it only on later JDKs
		delete(flags, "MinHeapSize")
	}
	return slices.SortedFunc(maps.Values(flags), func(a, b Flag) int { return cmp.Compare(a.Name, b.Name) })
}

// Heap holds the sizes of a Java heap. A size that is not stated is 0.
type Heap struct{ Initial, Max, Young hw.Bytes }

// Heap returns the heap sizes that the line states, for any VM.
func (c Line) Heap() Heap { return heapOf(c.words) }

func heapOf(words iter.Seq[word]) Heap {
	var heap Heap
	var initialYoung, maxYoung hw.Bytes
	for w := range words {
		if w.kind != Number || w.number < 0 {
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
