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
	"UseEpsilonGC": CollectorEpsilon,
}

// selects returns the collector that the option switches on, if any.
func (o option) selects() Collector {
	if !o.on() {
		return ""
	}
	return collectorFlags[o.name]
}

// rivals reports whether two options select different collectors. Beside CMS, ParNew is only its young half.
func (o option) rivals(other option) bool {
	pair := [2]Collector{min(o.selects(), other.selects()), max(o.selects(), other.selects())}
	return pair[0] != "" && pair[0] != pair[1] && pair != [2]Collector{CollectorCMS, CollectorParNew}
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

// losers returns the flags that select another collector than the last does.
func (cc collectorChoice) losers() []word {
	return slices.DeleteFunc(slices.Clone(cc), func(w word) bool { return !w.rivals(cc[len(cc)-1].option) })
}

// collector returns the one that is chosen, or "" for none or several.
func (cc collectorChoice) collector() Collector {
	switch {
	case len(cc) == 0 || len(cc.losers()) > 0:
		return ""
	case cc.has("UseConcMarkSweepGC"):
		return CollectorCMS
	}
	return cc[0].selects()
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
	return choice.collector()
}
