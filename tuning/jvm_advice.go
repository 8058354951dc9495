package tuning

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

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
	words, err := c.allWords()
	if err != nil {
		return []Advice{{Message: "not judged: " + err.Error()}}
	}
	a := jvmAdviser{speller: speller{heap: heapOf(slices.Values(words))}}
	if vm := vmOf(description, slices.Values(words)); vm == "" || vm == VMHotSpot {
		a.jdk = describedJDK(description)
		a.adviseHotSpot(words)
	}
	if h := a.heap; h.Max > 0 && !hasAlternatives(words) {
		if h.Initial > h.Max {
			a.addHeap(words, h.Initial, "the initial heap of %s exceeds the maximum heap of %s", "InitialHeapSize")
		}
		if h.Young >= h.Max {
			a.addHeap(words, h.Young, "a young generation of %s leaves no room for the old one in a heap of %s",
				"NewSize", "MaxNewSize", "-Xns", "-Xmns", "-Xmnx")
		}
	}
	return a.advice
}

type jvmAdviser struct {
	speller
	jdk    int // 0 if unknown
	advice []Advice
}

func (a *jvmAdviser) add(w word, message string) {
	a.advice = append(a.advice, Advice{
		Key:     cmp.Or(w.name, w.arg, w.text),
		Message: excerpt(w.text) + ": " + escape(message),
		Text:    w.text,
	})
}

// addHeap advises on the last of the named options that has the given size.
func (a *jvmAdviser) addHeap(words []word, size hw.Bytes, format string, names ...string) {
	for _, w := range slices.Backward(words) {
		if w.number == int64(size) && slices.Contains(names, w.name) {
			a.add(w, fmt.Sprintf(format, size, a.heap.Max))
			return
		}
	}
}

func (a *jvmAdviser) adviseHotSpot(words []word) {
	var choice collectorChoice
	last := make(map[string]int, len(words)) // where each flag was last set
	branches := hasAlternatives(words)       // whose options may never meet
	for at, w := range words {
		if !a.adviseWord(w) || branches {
			continue
		}
		choice = choice.with(w)
		i, repeated := last[w.name]
		if repeated && !accumulates[w.name] && words[i].flag("").Value != w.flag("").Value {
			a.add(words[i], "has no effect, because "+excerpt(w.arg)+" comes later")
		}
		last[w.name] = at
	}
	for _, rival := range choice.losers() {
		a.add(rival, "conflicts with "+choice[len(choice)-1].arg+"; HotSpot does not start with two collectors")
	}
	if i, ok := last["UseCompressedOops"]; ok && words[i].on() && a.heap.Max >= 32<<30 {
		if _, aligned := last["ObjectAlignmentInBytes"]; !aligned {
			a.add(words[i], "has no effect on a heap of 32 GiB or more, unless ObjectAlignmentInBytes is raised")
		}
	}
}

// adviseWord judges one word by itself, and reports whether it is an option
// that the JVM could have read.
func (a *jvmAdviser) adviseWord(w word) bool {
	if w.role != roleOption {
		a.adviseText(w)
		return false
	}
	if holdsVariable(w.arg) { // its value is not known
		return false
	}
	if r := a.repair(w.option); r.reason != "" {
		if r.arg != "" {
			w.name = parseOption(r.arg).name
			r.reason += "; " + excerpt(r.arg) + " was probably meant"
		}
		a.add(w, r.reason)
		return false
	}
	if w.fault != "" {
		a.add(w, w.fault+"; read as "+excerpt(w.arg))
	}
	if message := hugeStack(w.option); message != "" {
		a.add(w, message)
	}
	if a.jdk <= hotspot.Newest { // before the table's first release, and for an unknown one, no flag has a stage
		a.adviseRelease(w)
	}
	return true
}

// adviseText judges a word that is no option.
func (a *jvmAdviser) adviseText(w word) {
	if w.role == roleStray && strings.HasPrefix(w.text, "-") {
		a.add(w, "not a JVM option")
	}
	for i, arg := range w.args {
		if w.role != roleProgram || (i < lookahead && w.args[i:].deniedLength() > 0) {
			break
		}
		if o := parseOption(arg); strings.HasPrefix(arg, "-X") && o.isKnown() {
			a.add(word{option: o, text: arg}, "follows the jar or main class, so it goes to the program and the JVM does not see it")
		}
	}
}

// adviseRelease judges an option by the JDK that ran it. An update may have a
// flag before its time, so one that the release lacks gets no advice.
func (a *jvmAdviser) adviseRelease(w word) {
	switch era, _ := w.eraOn(a.jdk); era.Stage {
	case hotspot.Deprecated, hotspot.Ignored, hotspot.Removed:
		a.add(w, fmt.Sprintf("%s, and the JVM is JDK %d%s", era.Describe(a.jdk), a.jdk, successorHint(w.option, a.jdk)))
	case hotspot.Product:
		if r := limitFlag(w.option, era, a.jdk); r.reason != "" && a.jdk > 8 { // ranges are checked from JDK 9
			a.add(w, r.reason)
		}
	}
}
