package tuning

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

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

// collectorFlags gives the collector that a boolean flag selects.
var collectorFlags = map[string]Collector{
	"UseSerialGC": CollectorSerial, "UseParallelGC": CollectorParallel, "UseParallelOldGC": CollectorParallel, "AggressiveHeap": CollectorParallel,
	"UseParNewGC": CollectorParNew, "UseConcMarkSweepGC": CollectorCMS, "UseG1GC": CollectorG1, "UseZGC": CollectorZ, "UseShenandoahGC": CollectorShenandoah,
	"UseEpsilonGC": "epsilon",
}

// A collectorChoice lists the collector flags that are on, oldest first.
type collectorChoice []word

func (cc collectorChoice) with(w word) collectorChoice {
	if w.kind != FlagBool || collectorFlags[w.name] == "" {
		return cc
	}
	cc = slices.DeleteFunc(cc, func(old word) bool { return old.name == w.name })
	if w.on() {
		cc = append(cc, w)
	}
	return cc
}

func (cc collectorChoice) has(name string) bool {
	return slices.ContainsFunc(cc, func(w word) bool { return w.name == name })
}

// collector returns the collector that a flag of the choice stands for. Beside
// CMS, ParNew is only its young half.
func (cc collectorChoice) collector(name string) Collector {
	if name == "UseParNewGC" && cc.has("UseConcMarkSweepGC") {
		return CollectorCMS
	}
	return collectorFlags[name]
}

// rivals returns the flags that select another collector than the last does.
func (cc collectorChoice) rivals() []word {
	var rivals []word
	for _, w := range cc {
		if cc.collector(w.name) != cc.collector(cc[len(cc)-1].name) {
			rivals = append(rivals, w)
		}
	}
	return rivals
}

// Collector returns the garbage collector that the line selects. It is empty if
// the line selects none, and if it selects several, which HotSpot refuses.
func (c CommandLine) Collector() Collector {
	var choice collectorChoice
	var policy Collector
	for w := range c.words {
		choice = choice.with(w)
		isJRockitPolicy := w.name == "-Xgc" && isName(w.value) && plain.HasAnyPrefix(w.value, "gen", "single", "parallel")
		if w.name == "-Xgcpolicy" || isJRockitPolicy {
			policy = Collector(strings.ToLower(w.value))
		}
	}
	if policy != "" && (len(choice) == 0 || c.VM("") != VMHotSpot) {
		return policy
	}
	if len(choice) == 0 || choice.rivals() != nil {
		return ""
	}
	return choice.collector(choice[0].name)
}
