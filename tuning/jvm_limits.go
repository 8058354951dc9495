package tuning

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

// A flagLimit is a constraint that HotSpot checks in code, and so does not list
// among its ranges.
type flagLimit struct {
	in         releases // those that check it
	low, high  int64
	multipleOf int64
	powerOfTwo bool
	zeroOK     bool // 0 leaves the choice to the JVM
}

const (
	noLimit  = math.MaxInt64
	maxStack = 1 << 20 // KiB. JDK 8 does not check it, and starts with only some larger sizes.
)

var flagLimits = map[string][]flagLimit{
	"AliasLevel":                {{in: releases{from: 9}, low: 2, high: 3}},
	"AllocatePrefetchDistance":  {{in: releases{from: 9}, low: -1, high: 512}},
	"AllocatePrefetchInstr":     {{in: releases{from: 9}, high: 3}},
	"AllocatePrefetchStepSize":  {{in: releases{from: 10}, low: 8, high: 512, multipleOf: 8}},
	"BiasedLockingStartupDelay": {{in: releases{from: 9}, high: noLimit, multipleOf: 10}},
	"CodeEntryAlignment":        {{low: 16, high: 128, powerOfTwo: true}},
	"CompilerThreadStackSize":   {{in: releases{from: 9}, low: 144, high: noLimit, zeroOK: true}},
	"ContendedPaddingWidth":     {{high: 8192, multipleOf: 8}},
	"DefaultMaxRAMFraction":     {{in: releases{to: 8}, low: 1, high: noLimit}},
	"InitialHeapSize":           {{low: 1 << 20, high: noLimit, zeroOK: true}},
	"InitialRAMFraction":        {{in: releases{to: 8}, low: 1, high: noLimit}},
	"InitialTenuringThreshold":  {{in: releases{to: 8}, high: 15}},
	"InteriorEntryAlignment":    {{in: releases{from: 9}, low: 16, high: 128, powerOfTwo: true}},
	"LargePageSizeInBytes":      {{in: releases{from: 21}, low: 1, high: noLimit, powerOfTwo: true}},
	"MaxHeapSize":               {{low: 2 << 20, high: noLimit}},
	"MaxMetaspaceSize":          {{low: 1 << 20, high: noLimit}},
	"MaxRAMFraction":            {{in: releases{to: 8}, low: 1, high: noLimit}},
	"MaxTenuringThreshold":      {{in: releases{to: 8}, high: 15}},
	"MinHeapSize":               {{low: 1 << 20, high: noLimit, zeroOK: true}},
	"MinRAMFraction":            {{in: releases{to: 8}, low: 1, high: noLimit}},
	"MinTLABSize":               {{in: releases{from: 9}, low: 1 << 10, high: noLimit}},
	"NewRatio":                  {{low: 1, high: noLimit}},
	"ObjectAlignmentInBytes":    {{low: 8, high: 256, powerOfTwo: true}},
	"OldPLABSize":               {{in: releases{from: 9}, low: 258, high: noLimit}},
	"OptoLoopAlignment":         {{low: 1, high: 128, powerOfTwo: true}},
	"PerfDataSamplingInterval":  {{in: releases{from: 9}, low: 10, high: noLimit, multipleOf: 10}},
	"ReservedCodeCacheSize":     {{low: 4 << 20, high: 2 << 30}},
	"SurvivorRatio":             {{low: 1, high: noLimit}},
	"ThreadStackSize": {
		{in: releases{to: 8}, low: 232, high: maxStack, zeroOK: true},
		{in: releases{from: 9}, low: 136, high: noLimit, zeroOK: true},
	},
	"TLABSize":          {{in: releases{from: 9}, low: 2 << 10, high: noLimit}},
	"VMThreadStackSize": {{in: releases{from: 9}, low: 64, high: noLimit, zeroOK: true}},
	"YoungPLABSize":     {{in: releases{from: 9}, low: 258, high: noLimit}},
}

// admit returns the allowed value that is nearest to n, and the rule that n
// breaks, if any.
func (l flagLimit) admit(name string, n int64) (int64, string) {
	switch {
	case n == 0 && l.zeroOK:
		return n, ""
	case n < l.low:
		return l.low, "the minimum is " + formatNumber(name, l.low)
	case n > l.high:
		return l.high, "the maximum is " + formatNumber(name, l.high)
	case l.multipleOf != 0 && n%l.multipleOf != 0:
		return n - n%l.multipleOf, fmt.Sprintf("it must be a multiple of %d", l.multipleOf)
	case l.powerOfTwo && n&(n-1) != 0:
		return 1 << (bits.Len64(uint64(n)) - 1), "it must be a power of two"
	}
	return n, ""
}

// limitFlag returns the option with the nearest value that a JDK allows.
func limitFlag(o option, era hotspot.Era, jdk int) repair {
	switch {
	case o.kind != FlagBool && o.is("float"):
		return limitFloatFlag(o, era, jdk)
	case o.kind == FlagNumber && hotspot.Lookup(o.name).IsInteger():
		return limitIntegerFlag(o, era, jdk)
	}
	return repair{}
}

func limitFloatFlag(o option, era hotspot.Era, jdk int) repair {
	f, _ := strconv.ParseFloat(o.value, 64)
	if near := min(max(f, era.Low), era.High); near != f {
		return repair{"-XX:" + o.name + "=" + strconv.FormatFloat(near, 'f', 3, 64), "out of range"}
	}
	if jdk == 8 && !strings.Contains(o.value, ".") {
		return repair{o.arg + ".0", "JDK 8 needs a decimal point"}
	}
	return repair{}
}

func limitIntegerFlag(o option, era hotspot.Era, jdk int) repair {
	listed := flagLimit{low: math.MinInt64, high: noLimit}
	if !math.IsInf(era.Low, 0) {
		listed.low = int64(era.Low)
	}
	if !math.IsInf(era.High, 0) {
		listed.high = int64(era.High)
	}
	n, rule := listed.admit(o.name, o.number)
	for _, l := range flagLimits[o.name] {
		if near, broken := l.admit(o.name, n); broken != "" && l.in.has(jdk) {
			n, rule = near, broken
		}
	}
	if r := limitStack(o, n, jdk); r.reason != "" {
		return r
	}
	zeroIsDefault := o.name == "TLABSize" || o.name == "LargePageSizeInBytes"
	switch {
	case rule != "" && o.number == 0 && zeroIsDefault:
		return repair{reason: fmt.Sprintf("0 is the default, but JDK %d refuses it if stated", jdk)}
	case rule != "":
		return repair{o.withNumber(n), fmt.Sprintf("on JDK %d %s", jdk, rule)}
	case o.name == "TypeProfileLevel" && jdk > 8 && strings.ContainsAny(strconv.FormatInt(n, 10), "3456789"):
		return repair{reason: "each of its three digits must be 0, 1 or 2"}
	case jdk == 8 && plain.HasPrefixFold(o.value, "0x"):
		return repair{o.withNumber(n), "JDK 8 does not read hexadecimal"}
	}
	return repair{}
}

// limitStack repairs a stack size for which the nearest allowed value is not what was meant.
func limitStack(o option, allowed int64, jdk int) repair {
	if o.name != "ThreadStackSize" || o.number == allowed {
		return repair{}
	}
	if o.number < allowed { // the minimum varies with the build, so leave a margin
		return repair{o.withNumber(256), fmt.Sprintf("JDK %d needs a stack of at least %d KiB", jdk, allowed)}
	}
	if kib := o.number >> 10; o.isXX() && kib <= allowed {
		return repair{o.withNumber(kib), "out of range, because the flag counts KiB and not bytes"}
	}
	return repair{}
}

// withNumber returns the argument with another value, in the flag's own unit.
func (o option) withNumber(n int64) string {
	value := formatNumber(o.name, n)
	if o.name == "ThreadStackSize" && !o.isXX() {
		value += "k"
	}
	return strings.TrimSuffix(o.arg, o.value) + value
}

// limit brings an item's value into the range that the JDK allows.
func (p *jvmPorter) limit(it *item) {
	era, known := it.eraOn(p.jdk)
	if !known {
		return
	}
	if r := limitFlag(it.option, era, p.jdk); r.reason != "" {
		if p.jdk == 8 && it.name == "ThreadStackSize" && it.number > maxStack {
			p.unsure()
		} else {
			p.refuse()
		}
		it.become(Repaired, r.arg, r.reason)
	}
	if message := hugeStack(it.option); message != "" {
		it.note(message)
	}
}

// hugeStack explains a ThreadStackSize that was written as if it counted bytes.
func hugeStack(o option) string {
	looksLikeBytes := 128<<10 <= o.number && o.number <= 1<<40
	if o.name != "ThreadStackSize" || !o.isXX() || !looksLikeBytes {
		return ""
	}
	return fmt.Sprintf("ThreadStackSize counts KiB, so each thread reserves a %s stack; -Xss%s was probably meant",
		hw.Bytes(o.number<<10), o.value)
}

// releases is a range of JDK releases. An end that is 0 is open.
type releases struct{ from, to int }

func (r releases) has(jdk int) bool { return r.from <= jdk && (r.to == 0 || jdk <= r.to) }

// A flagOrder is a pair of flags of which the first may not exceed the second.
// A default is given where it is fixed, and HotSpot does not adjust it.
type flagOrder struct {
	low, high               string
	lowDefault, highDefault int64
	in                      releases  // those that check it
	unmeasured              bool      // they may not check it
	only                    Collector // the collector that it applies to, if not all
}

var flagOrders = []flagOrder{
	{low: "InitialHeapSize", high: "MaxHeapSize"},
	{low: "SoftMaxHeapSize", high: "MaxHeapSize"},
	{low: "MinHeapSize", high: "MaxHeapSize"},
	{low: "MinHeapSize", high: "InitialHeapSize"},
	{low: "InitialTenuringThreshold", high: "MaxTenuringThreshold", highDefault: 15, only: CollectorParallel},
	{low: "InitialTenuringThreshold", high: "MaxTenuringThreshold", in: releases{to: 8}},
	{low: "MinHeapFreeRatio", high: "MaxHeapFreeRatio"},
	{low: "MinHeapFreeRatio", high: "MaxHeapFreeRatio", lowDefault: 40, highDefault: 70, in: releases{to: 8}},
	{low: "MinHeapFreeRatio", high: "MaxHeapFreeRatio", lowDefault: 40, highDefault: 70, only: CollectorG1},
	{low: "MinHeapFreeRatio", high: "MaxHeapFreeRatio", lowDefault: 40, highDefault: 70, only: CollectorSerial},
	{low: "MinMetaspaceFreeRatio", high: "MaxMetaspaceFreeRatio", lowDefault: 40, highDefault: 70},
	{low: "G1NewSizePercent", high: "G1MaxNewSizePercent", lowDefault: 5, highDefault: 60, only: CollectorG1},
	{low: "InitialCodeCacheSize", high: "ReservedCodeCacheSize", in: releases{from: 9}},
	{low: "MinTLABSize", high: "TLABSize", in: releases{from: 9}},
	{low: "InteriorEntryAlignment", high: "CodeEntryAlignment", highDefault: 32, in: releases{from: 9}},
	{low: "OptoLoopAlignment", high: "CodeEntryAlignment", highDefault: 32, in: releases{from: 9}},
	{
		low: "BiasedLockingBulkRebiasThreshold", high: "BiasedLockingBulkRevokeThreshold",
		lowDefault: 20, highDefault: 40, in: releases{from: 9},
	},
	{low: "ConcGCThreads", high: "ParallelGCThreads", only: CollectorG1, in: releases{to: 17}},
	{low: "ConcGCThreads", high: "ParallelGCThreads", only: CollectorG1, in: releases{18, 20}, unmeasured: true},
	{low: "ConcGCThreads", high: "ParallelGCThreads", only: CollectorCMS, in: releases{from: 9}},
	{low: "ConcGCThreads", high: "ParallelGCThreads", only: CollectorShenandoah},
	{low: "InterpreterProfilePercentage", high: "OnStackReplacePercentage", lowDefault: 33, in: releases{from: 9}},
}

// reconcile mends values that are each in range but do not go together.
func (p *jvmPorter) reconcile() {
	p.requireCollector()
	byDefault := CollectorG1
	if p.jdk == 8 {
		byDefault = CollectorParallel
	}
	collector := cmp.Or(p.collectors().collector(), byDefault)
	p.reconcileCollector(collector)
	for _, o := range flagOrders {
		if o.in.has(p.jdk) && (o.only == "" || o.only == collector) {
			p.order(o)
		}
	}
	p.reconcileCompiler()
	p.reconcileSurvivors(collector)
	p.each(func(it *item) {
		if collector == CollectorG1 && isOneOf(it.name, "NewSize", "MaxNewSize", "NewRatio") && p.choice.has("UseConcMarkSweepGC") {
			it.note("sized for CMS; G1 meets its pause goal by resizing the young generation, so try without it")
		}
	})
}

// requireCollector mends a line that switches the default collector off and
// selects no other. JDK 8 allows that.
func (p *jvmPorter) requireCollector() {
	if p.jdk == 8 || !p.isOff("UseG1GC") || len(p.collectors()) > 0 {
		return
	}
	if it := p.last("UseG1GC"); len(p.choice) > 0 {
		p.dropAll(it.name, "G1 is the default, and takes the place of the line's collector")
	} else {
		it.become(Repaired, "-XX:+UseParallelGC",
			"leaves no collector selected; the parallel collector was the default before G1")
		if off := p.last("UseParallelGC"); off != it {
			p.dropAll("UseParallelGC", "leaves no collector selected")
		}
	}
	p.refuse()
}

func (p *jvmPorter) set(it *item, n int64, reason string) {
	it.become(Repaired, it.withNumber(n), reason)
	p.refuse()
}

func (p *jvmPorter) order(o flagOrder) {
	low, high := p.last(o.low), p.last(o.high)
	switch {
	case low != nil && high != nil:
		leftToJVM := high.number == 0 && strings.HasSuffix(o.high, "Size")
		if low.number <= high.number || leftToJVM {
			return
		}
		low.become(Repaired, low.withNumber(high.number), "may not exceed "+high.arg)
		if o.unmeasured {
			p.unsure()
		} else {
			p.refuse()
		}
	case low != nil && o.high == "ParallelGCThreads" && low.number > 1:
		low.note("may not exceed ParallelGCThreads, whose default depends on the number of processors")
		p.unsure()
	case low != nil && o.highDefault > 0 && low.number > o.highDefault:
		p.set(low, o.highDefault, "may not exceed the default of "+o.high)
	case high != nil && high.number < o.lowDefault:
		p.set(high, o.lowDefault, "may not be below the default of "+o.low)
	}
}

func (p *jvmPorter) reconcileCompiler() {
	if it := p.last("CICompilerCount"); it != nil && it.number < 2 {
		if !p.isOff("TieredCompilation") && p.number("TieredStopAtLevel", 4) >= 4 {
			p.set(it, 2, "tiered compilation needs two compiler threads")
		} else if it.number < 1 {
			p.set(it, 1, "a compiler needs a thread")
		}
	}
	const rule = "NodeLimitFudgeFactor must be from 2% to 40% of MaxNodeLimit"
	if limit, margin := p.number("MaxNodeLimit", 80000), p.number("NodeLimitFudgeFactor", 2000); p.jdk > 8 && (margin < limit*2/100 || margin > limit*40/100) {
		p.reject("MaxNodeLimit", rule)
		p.reject("NodeLimitFudgeFactor", rule)
	}
}

// reject drops a flag that stops the JVM.
func (p *jvmPorter) reject(name, reason string) {
	p.dropAll(name, reason)
	p.refuse()
}

func (p *jvmPorter) reconcileCollector(collector Collector) {
	if p.number("ParallelGCThreads", 1) == 0 && collector != CollectorSerial {
		p.reject("ParallelGCThreads", "the collector needs a thread")
	}
	if p.number("ConcGCThreads", 1) == 0 && (collector == CollectorZ || collector == CollectorShenandoah) {
		p.reject("ConcGCThreads", "the collector needs a thread")
	}
	interval := p.last("GCPauseIntervalMillis")
	if interval != nil && collector == CollectorG1 && interval.number <= p.number("MaxGCPauseMillis", noLimit) {
		p.reject(interval.name, "G1 needs a shorter MaxGCPauseMillis with it")
	}
	if p.isOn("CMSIncrementalMode") && p.jdk == 8 && collector != CollectorCMS {
		p.reject("CMSIncrementalMode", "needs CMS")
	}
}

// reconcileSurvivors bounds SurvivorRatio by the number of units in the heap. A
// machine's large pages may make the unit larger still.
func (p *jvmPorter) reconcileSurvivors(collector Collector) {
	it, heap := p.last("SurvivorRatio"), p.number("MaxHeapSize", 0)
	region := int64(1) << (bits.Len64(uint64(max(p.number("G1HeapRegionSize", 0), 1<<20))) - 1)
	unit := map[Collector]int64{CollectorParallel: 512 << 10, CollectorG1: region}[collector]
	if it == nil || heap == 0 || unit == 0 || p.jdk == 8 {
		return
	}
	if most := (heap-1)/unit + 1; it.number > most {
		p.set(it, most, "too large for a heap of "+hw.Bytes(heap).String())
	}
}
