package tuning

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

// eraOn returns how a JDK treats an option, if the table knows it.
func (o option) eraOn(jdk int) (hotspot.Era, bool) {
	if o.arg == "-Xverify:none" {
		o.name = "-noverify"
	}
	if spec := hotspot.Lookup(o.name); spec != nil {
		return spec.On(jdk), true
	}
	return hotspot.Era{}, false
}

// chooseCollector leaves the line with the last collector that it selects.
func (p *jvmPorter) chooseCollector() {
	p.choice = p.collectors()
	for _, rival := range p.choice.losers() {
		p.reject(rival.name, "conflicts with "+p.choice[len(p.choice)-1].arg+", which comes later")
	}
	parNew, cms := p.last("UseParNewGC"), p.isOn("UseConcMarkSweepGC")
	switch {
	case parNew == nil, p.jdk == 8, p.jdk == 9 && parNew.on() == cms: // JDK 9 takes it only together with CMS
	case cms:
		p.dropAll("UseParNewGC", "part of CMS in JDK 9, and refused since JDK 10")
		p.unrecognized(true)
	case parNew.on():
		parNew.become(Replaced, "-XX:+UseParallelGC", "refused without CMS since JDK 9; the parallel collector is the nearest")
		p.unrecognized(true)
	}
}

func (p *jvmPorter) collectors() collectorChoice {
	var choice collectorChoice
	p.each(func(it *item) { choice = choice.with(it.word) })
	return choice
}

// update replaces or drops an option that the JDK does not have.
func (p *jvmPorter) update(it *item) {
	era, known := it.eraOn(p.jdk)
	if !known {
		return
	}
	if era.Works() {
		if era.Stage == hotspot.Deprecated {
			it.note(era.Describe(p.jdk) + successorHint(it.option, p.jdk))
		}
		p.checkSupport(it)
		return
	}
	if era.Stage != hotspot.Ignored {
		p.unrecognized(era.Stage != hotspot.Undated)
	}
	arg, why := flagSuccessor(it.option, p.jdk)
	// A collector or a GC log that is still in force is in the choice, or has been merged.
	unchosen := collectorFlags[it.name] != "" && !p.choice.has(it.name)
	if unchosen || selectionOf(it.name, gcLogFlags) != "" {
		arg, why = "", ""
	}
	if why != "" {
		why = "; " + why
	}
	it.become(Replaced, arg, era.Describe(p.jdk)+why)
}

// checkSupport deals with options that the JDK knows, but that work only on
// some machines or builds.
func (p *jvmPorter) checkSupport(it *item) {
	switch {
	case it.name == "UseRTMLocking" && it.on():
		it.drop("the JVM refuses it unless the processor has TSX switched on, as few now do")
		p.unsure()
	case it.on() && isOneOf(it.name, "UseJVMCICompiler", "UseGraalJIT", "UseJVMCINativeLibrary"):
		it.drop("needs the Graal compiler, which most builds lack")
		p.unsure()
	case it.name == "UnlockCommercialFeatures":
		it.drop("only some vendors' builds have it")
		p.unsure()
	case it.arg == "-Xshare:on":
		it.become(Replaced, "-Xshare:auto", "the JVM stops if it has no archive that suits the other flags")
		p.unsure()
	case it.name == "UseShenandoahGC" && it.on():
		it.note("Oracle's builds lack Shenandoah")
	case it.name == "CompileCommand":
		p.unsure() // the JVM has its own rules for a method's pattern
	case it.value == "jdk.incubator.vector" && p.jdk < 16, it.value == "java.xml.bind" && p.jdk > 10:
		it.drop(fmt.Sprintf("JDK %d has no module %s", p.jdk, it.value))
		p.refuse()
	}
}

// flagSuccessors says what takes the place of a boolean flag that is on.
var flagSuccessors = map[string]struct{ arg, why string }{
	"UseParallelOldGC":            {"-XX:+UseParallelGC", "UseParallelGC selects the same collector"},
	"UseConcMarkSweepGC":          {"-XX:+UseG1GC", "G1 succeeded CMS"},
	"UseZGC":                      {"-XX:+UseG1GC", "G1 is the nearest collector"},
	"UseShenandoahGC":             {"-XX:+UseG1GC", "G1 is the nearest collector"},
	"UseHugeTLBFS":                {"-XX:+UseLargePages", "UseLargePages uses the same pages"},
	"UseSHM":                      {"-XX:+UseLargePages", "UseLargePages uses the same pages"},
	"UseGCTimeLimit":              {"-XX:+UseGCOverheadLimit", "it was renamed"},
	"PrintGCTimeStamps":           {"", "-Xlog prints the uptime by default"},
	"PrintGCDateStamps":           {"", "-Xlog has the decorator \"time\""},
	"PrintGCCause":                {"", "-Xlog always prints the cause"},
	"PrintGCID":                   {"", "-Xlog always numbers the collections"},
	"UseCGroupMemoryLimitForHeap": {"", "the JVM reads a container's limits by default"},
	"UseCompressedStrings":        {"", "strings are compact by default since JDK 9"},
}

// flagSuccessor returns what a JDK has in place of an option, if anything.
func flagSuccessor(o option, jdk int) (arg, why string) {
	switch o.name {
	case "PermSize", "MaxPermSize":
		return "", "class metadata is in the metaspace, which grows as needed"
	case "MaxRAMFraction", "MinRAMFraction", "InitialRAMFraction", "DefaultMaxRAMFraction":
		if o.number > 0 && jdk >= 10 {
			name := strings.TrimSuffix(strings.TrimPrefix(o.name, "Default"), "Fraction") + "Percentage"
			return fmt.Sprintf("-XX:%s=%.2f", name, 100/float64(o.number)), "the share is a percentage now"
		}
	case "ParallelCMSThreads", "ParallelMarkingThreads":
		return "-XX:ConcGCThreads=" + o.value, "it was renamed"
	case "-Xloggc":
		return "-Xlog:gc:file=" + o.value, logWhy
	}
	if !o.on() {
		return "", ""
	}
	selection := cmp.Or(selectionOf(o.name, gcLogFlags), selectionOf(o.name, runtimeLogFlags))
	if selection != "" && jdk > 8 {
		return "-Xlog:" + selection, logWhy
	}
	s := flagSuccessors[o.name]
	if era, known := parseOption(s.arg).eraOn(jdk); known && !era.Works() {
		return "", ""
	}
	return s.arg, s.why
}

// successorHint names the successor of a deprecated option.
func successorHint(o option, jdk int) string {
	if arg, _ := flagSuccessor(o, jdk); arg != "" {
		return "; its successor is " + excerpt(arg)
	}
	return ""
}

// dropNeedlessSuccessors removes a replacement that the line already has.
func (p *jvmPorter) dropNeedlessSuccessors() {
	has := map[string]string{}
	p.each(func(it *item) {
		if it.action != Replaced {
			has[it.name] = it.arg
		}
	})
	p.each(func(it *item) {
		if it.action != Replaced || it.name == "-Xlog" {
			return
		}
		if has[it.name] == it.arg {
			it.drop("the line has " + it.arg + " already")
		} else {
			has[it.name] = it.arg
		}
	})
}
