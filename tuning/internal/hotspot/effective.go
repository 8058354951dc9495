package hotspot

import (
	"cmp"
	"iter"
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
	name = canonicalFlagName(name)
	var found []Flag
	for w := range c.words {
		if w.kind != "" && w.sets(name) {
			found = append(found, w.flag(w.text))
		}
	}
	if found == nil {
		return Flag{}, false
	}
	f := mergeFlags(found)
	f.Name = name
	return f, true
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

// mergeFlags returns the outcome of several settings of one flag.
func mergeFlags(repeats []Flag) Flag {
	f := repeats[len(repeats)-1]
	if len(repeats) > 1 && flagAccumulates(f.Name) {
		values := make([]string, len(repeats))
		for i, r := range repeats {
			values[i] = r.Value
		}
		f.Value = strings.Join(values, "\n")
	}
	return f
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
	var flags []Flag
	for w := range c.words {
		if w.kind == "" {
			continue
		}
		f := w.flag(w.text)
		flags = append(flags, f)
		if w.alsoSets() == "MaxNewSize" {
			f.Name = "MaxNewSize"
			flags = append(flags, f)
		}
	}
	slices.SortStableFunc(flags, func(a, b Flag) int { return cmp.Compare(a.Name, b.Name) })
	var settings []Flag
	for len(flags) > 0 {
		n := 1
		for n < len(flags) && flags[n].Name == flags[0].Name {
			n++
		}
		settings = append(settings, mergeFlags(flags[:n]))
		flags = flags[n:]
	}
	return settings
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
