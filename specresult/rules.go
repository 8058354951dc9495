package specresult

import (
	"fmt"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning"
)

// Rules returns the rules that apply to a result of any benchmark. They check
// the hardware and the tuning of its systems, and only ever warn.
func Rules() []Rule {
	return []Rule{
		{
			ID:    "hw/consistency",
			Doc:   "Each machine's chips, cores, threads, memory modules and caches agree with one another.",
			Basis: "Arithmetic. Published reports hold slips, so it only warns, and puts the counts concerned in doubt.",
			Run:   advise("no machine states two figures that could be checked against each other", "the hardware figures agree", hardwareAdvice),
		},
		{
			ID:    "tuning/settings",
			Doc:   "Each operating system setting exists, is in range, and changes something.",
			Basis: "Linux's documentation. Distributions differ, so it only warns.",
			Run:   advise("the document states no setting that is known well enough to judge", "no known setting looks mistaken", settingsAdvice),
		},
		{
			ID:    "tuning/jvm",
			Doc:   "Each HotSpot command line is well formed, chooses one collector, and means what it seems to.",
			Basis: "HotSpot's source, and runs of real JDKs. Advice only.",
			Run:   advise("the document states no HotSpot command line", "no JVM flag looks mistaken", jvmAdvice),
		},
		{
			ID:    "tuning/heap",
			Doc:   "The maximum heaps of a machine's JVMs fit in its memory.",
			Basis: "Arithmetic. A heap that is never filled may exceed memory, so it only warns.",
			Run:   advise("no machine states both its memory and the maximum heap of a JVM", "the heaps fit in memory", heapAdvice),
		},
	}
}

// maxAdvice caps the warnings of one rule. Each searches the Source for its
// line, so the cap also keeps a rule linear in time.
const maxAdvice = 50

// adviser gathers the warnings of one rule.
type adviser struct {
	source   *Source
	system   *System
	checked  bool
	findings Findings
	dropped  int
}

func advise(skip, pass string, check func(*adviser)) func(Result) Findings {
	return func(result Result) Findings {
		r := result.Common()
		a := adviser{source: &r.Source}
		for i := range r.Systems {
			a.system = &r.Systems[i]
			check(&a)
		}
		switch {
		case a.dropped > 0:
			return append(a.findings, Warnf("and %d more warnings", a.dropped))
		case len(a.findings) > 0:
			return a.findings
		case a.checked:
			return Findings{{Status: Pass, Message: pass}}
		}
		return Findings{{Status: Skip, Message: skip}}
	}
}

func (a *adviser) warn(message string, locate func() Field) {
	if len(a.findings) == maxAdvice {
		a.dropped++
		return
	}
	if a.system.Label != "" {
		message = a.system.Label + ": " + message
	}
	a.findings = append(a.findings, Finding{Status: Warn, Message: message}.At(locate()))
}

// field returns the first of the system's own fields that the Source has.
func (a *adviser) field(names ...string) Field {
	for _, name := range names {
		key := a.system.Label + "." + name
		for _, f := range a.source.Fields {
			if rest, ok := strings.CutPrefix(f.Key, key); ok && (rest == "" || rest[0] == '.') {
				return f
			}
		}
	}
	return Field{}
}

// printed returns the place where text stands, for choice in a field of the
// system. Text that wraps is found by its first word.
func (a *adviser) printed(text string) Field {
	word, _, _ := strings.Cut(text, " ")
	for _, prefix := range [...]string{a.system.Label + ".", ""} {
		for _, needle := range [...]string{text, word} {
			for i := range a.source.Fields {
				f := &a.source.Fields[i]
				if needle == "" || !strings.HasPrefix(f.Key, prefix) {
					continue
				}
				if at := strings.Index(f.Text, needle); at >= 0 {
					found := Field{Key: f.Key, Text: plain.Squeeze(text), Position: f.Position}
					found.Position.Column += at
					return found
				}
			}
		}
	}
	return Field{}
}

func hardwareAdvice(a *adviser) {
	advice, checked := a.system.Hardware.Check()
	a.checked = a.checked || checked > 0
	for _, item := range advice {
		fallback := "cores"
		if item.Topic == hw.TopicDIMMs {
			fallback = "memory" // which may list the modules
		}
		a.warn(item.Message, func() Field { return a.field(string(item.Topic), fallback, "cpu") })
		if a.system.Role == RoleSUT { // a driver is not in the totals
			a.findings[len(a.findings)-1].Doubts |= unsettled(&a.system.Hardware, item.Topic)
		}
	}
}

// unsettled returns the counts that a machine's own figures leave unsettled.
func unsettled(m *hw.Machine, topic hw.Topic) Counts {
	switch {
	case topic == hw.TopicThreads && m.Cores == m.Chips*m.CoresPerChip: // the chips confirm the cores
		return CountThreads
	case topic == hw.TopicThreads, topic == hw.TopicCores:
		return processorCounts
	case topic == hw.TopicDIMMs:
		return CountMemory
	}
	return 0
}

func settingsAdvice(a *adviser) {
	advice, checked := tuning.Advise(a.system.Tuning, a.system.Hardware.Memory)
	a.checked = a.checked || checked > 0
	for _, item := range advice {
		a.warn(item.Message, func() Field { return a.printed(item.Text) })
	}
}

func jvmAdvice(a *adviser) {
	for _, jvm := range a.system.JVMs {
		if len(jvm.Args) == 0 {
			continue
		}
		a.checked = a.checked || jvm.Args.VM(jvm.Product) == tuning.VMHotSpot
		for _, item := range jvm.Args.Advise(jvm.Product) {
			a.warn(item.Message, func() Field { return a.printed(item.Text) })
		}
	}
}

func heapAdvice(a *adviser) {
	memory := a.system.Hardware.Memory
	if memory == 0 {
		return
	}
	var gibibytes float64 // cannot overflow, whatever the counts
	for _, jvm := range a.system.JVMs {
		// Where the count is not stated, there was at least one.
		gibibytes += float64(max(jvm.Count, 1)) * float64(jvm.Args.Heap().Max) / float64(hw.GiB)
	}
	a.checked = a.checked || gibibytes > 0
	if gibibytes > float64(memory)/float64(hw.GiB) {
		message := fmt.Sprintf("the maximum heaps add up to %.1f GiB, but the machine has %v", gibibytes, memory)
		a.warn(message, func() Field { return a.field("memory") })
	}
}
