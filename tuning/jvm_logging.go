package tuning

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

// A logFlag is a flag of JDK 8 that logs something, and what -Xlog selects for it.
type logFlag struct{ name, selection string }

// gcLogFlags write to the file that -Xloggc names. A later selection overrides
// an earlier one, so the widest come first. Going back to JDK 8, the first flag
// for a tag is taken.
var gcLogFlags = []logFlag{
	{"PrintGCDetails", "gc*"},
	{"PrintGC", "gc"},
	{"PrintTenuringDistribution", "gc+age=trace"},
	{"PrintHeapAtGC", "gc+heap=debug"},
	{"PrintAdaptiveSizePolicy", "gc+ergo*=debug"},
	{"PrintReferenceGC", "gc+ref*=debug"},
	{"PrintTLAB", "gc+tlab=trace"},
	{"PrintPLAB", "gc+plab=debug"},
	{"PrintOldPLAB", "gc+plab=trace"},
	{"PrintPromotionFailure", "gc+promotion=debug"},
	{"PrintGCTaskTimeStamps", "gc+task*=debug"},
	{"TraceDynamicGCThreads", "gc+task=trace"},
	{"PrintParallelOldGCPhaseTimes", "gc+phases=trace"},
	{"PrintJNIGCStalls", "gc+jni=debug"},
	{"PrintStringDeduplicationStatistics", "stringdedup*=debug"},
	{"PrintClassHistogramBeforeFullGC", "classhisto*=trace"},
	{"PrintClassHistogramAfterFullGC", "classhisto*=trace"},
	{"G1PrintHeapRegions", "gc+region=trace"},
	{"G1PrintRegionLivenessInfo", "gc+liveness=trace"},
	{"G1SummarizeConcMark", "gc+marking=trace"},
	{"G1SummarizeRSetStats", "gc+remset*=trace"},
	{"PrintGCApplicationStoppedTime", "safepoint"},
	{"PrintGCApplicationConcurrentTime", "safepoint"},
}

// runtimeLogFlags write to the standard output.
var runtimeLogFlags = []logFlag{
	{"TraceClassLoading", "class+load"},
	{"TraceClassUnloading", "class+unload"},
	{"TraceClassResolution", "class+resolve=debug"},
	{"TraceClassLoadingPreorder", "class+preorder=debug"},
	{"TraceClassPaths", "class+path"},
	{"TraceLoaderConstraints", "class+loader+constraints"},
	{"TraceExceptions", "exceptions"},
	{"TraceMonitorInflation", "monitorinflation=debug"},
	{"PrintSafepointStatistics", "safepoint+stats=debug"},
}

const logWhy = "-Xlog takes its place"

// selectionOf returns the selection for one of the flags, or "".
func selectionOf(name string, flags []logFlag) string {
	if i := slices.IndexFunc(flags, func(f logFlag) bool { return f.name == name }); i >= 0 {
		return flags[i].selection
	}
	return ""
}

func (o option) isLog() bool { return o.name == "-Xlog" || o.name == "-Xloggc" }

// logFileName matches a name that every JDK takes, and that is plainly a log's: the JVM overwrites the file.
var logFileName = plain.Pattern(`^(?i:gc([_%-][\w%-]*)?(\.txt|\.out)?|\w[\w.%-]*\.(log|gc))([\d_.-]|%[pt])*$`)

func isLogFileName(name string) bool {
	return logFileName().MatchString(name) && !strings.Contains(strings.Replace(strings.Replace(name, "%p", "", 1), "%t", "", 1), "%")
}

// moveLog sends a log to the working directory. The JVM does not start if the
// log's folder is missing, and overwrites the file if it is there.
func (p *jvmPorter) moveLog(it *item) {
	folderEnd := strings.LastIndexAny(it.value, `/\`) + 1
	folder, file := it.value[:folderEnd], it.value[folderEnd:]
	var x xlog
	if it.name == "-Xlog" {
		x = parseXlog(it.value)
		if folder != "" { // a Windows drive has a colon, so read what follows the folder by itself
			selections := x.selections
			x = parseXlog(":" + strings.ReplaceAll(file, `"`, ""))
			x.selections, file = selections, x.output
		} else {
			file = x.file()
		}
	}
	toTerminal := it.name == "-Xlog" && isOneOf(x.output, "", "stdout", "stderr")
	if folder == "" && (toTerminal || isLogFileName(file)) {
		return
	}
	p.unsure()
	name, reason := file, "names a folder on another machine"
	if !isLogFileName(name) {
		name, reason = name+".log", "the JVM overwrites the file, so it gets the plain name of a log"
	}
	if !isLogFileName(name) {
		name = "gc.log"
	}
	x.output = "file=" + name
	arg := "-Xloggc:" + name
	if strings.HasSuffix(folder, "/dev/") && (file == "stdout" || file == "stderr") {
		arg, x.output, x.options, reason = "-verbose:gc", file, nil, "logs to the terminal without naming a device"
	}
	if it.name == "-Xlog" {
		arg = x.String()
	}
	it.become(Repaired, arg, reason)
}

// portLogs makes the line log on the JDK what it logged before.
func (p *jvmPorter) portLogs() {
	if p.jdk == 8 {
		p.expandXlogs()
		return
	}
	p.each(p.checkXlog)
	p.mergeGCLog()
}

// mergeGCLog turns JDK 8's flags for the GC log into one -Xlog, if the JDK lacks any of them.
func (p *jvmPorter) mergeGCLog() {
	x, names := p.gcLogFormat()
	// What is left of the old flags still works, but is applied last: PrintGCDetails resets
	// every level to info, and the others reset the format. Then they must be merged too.
	mergeAll := names != nil || p.isOn("PrintGCDetails")
	logsSummary := p.last("-Xloggc") != nil || slices.ContainsFunc(p.items, (*item).isVerboseGC)
	needed := names != nil
	for _, f := range gcLogFlags {
		works := hotspot.Lookup(f.name).On(p.jdk).Works()
		isOn := p.isOn(f.name) || (f.name == "PrintGC" && logsSummary)
		if !isOn || (works && !mergeAll) {
			continue
		}
		needed = needed || !works
		names = append(names, f.name)
		if !slices.Contains(x.selections, f.selection) && !slices.Contains(x.selections, f.selection+"*") {
			x.selections = append(x.selections, f.selection)
		}
	}
	if !needed || x.selections == nil {
		return
	}
	if mergeAll {
		names = append(names, "-Xloggc")
	}
	first, arg := true, x.String()
	p.each(func(it *item) {
		isMerged := slices.Contains(names, it.name) || (mergeAll && it.isVerboseGC())
		if !isMerged {
			return
		}
		reason := "the old flags would undo the new -Xlog, so it takes their place"
		if era, _ := it.eraOn(p.jdk); !era.Works() {
			reason = era.Describe(p.jdk) + "; " + logWhy
			p.unrecognized(true)
		}
		it.become(Replaced, arg, reason)
		it.merged, first = !first, false
	})
}

func (it *item) isVerboseGC() bool { return it.arg == "-verbose:gc" || it.arg == "-verbosegc" }

// gcLogFormat returns where and how JDK 8's flags write the GC log, and the flags that change its format.
func (p *jvmPorter) gcLogFormat() (x xlog, names []string) {
	if file := p.last("-Xloggc"); file != nil {
		x.output = "file=" + file.value
	}
	if p.isOn("PrintGCDateStamps") {
		x.decorators = []string{"time", "uptime", "level", "tags"}
		names = append(names, "PrintGCDateStamps")
	}
	// JDK 8 rotates only a file, and only if it is given a number of them.
	files := p.number("NumberOfGCLogFiles", 0)
	if p.isOn("UseGCLogFileRotation") && x.output != "" && files > 0 {
		const mostFiles, smallestFile = 1000, 8 << 10 // the limits of -Xlog and of JDK 8
		size := max(p.number("GCLogFileSize", 0), smallestFile)
		x.options = []string{fmt.Sprint("filecount=", min(files, mostFiles)), "filesize=" + formatSize(size)}
		names = append(names, "UseGCLogFileRotation", "NumberOfGCLogFiles", "GCLogFileSize")
	}
	return x, names
}

// expandXlogs turns each -Xlog into the flags of JDK 8 that come nearest.
func (p *jvmPorter) expandXlogs() {
	has := map[string]bool{}
	p.each(func(it *item) { has[it.name] = it.kind != FlagBool || it.on() })
	var items []*item
	for _, it := range p.items {
		items = append(items, it)
		if it.name != "-Xlog" {
			continue
		}
		p.unrecognized(true)
		var args []string
		for _, arg := range parseXlog(it.value).oldFlags() {
			if name := parseOption(arg).name; !has[name] { // JDK 8 has one GC log
				has[name] = true
				args = append(args, arg)
			}
		}
		if args == nil {
			it.drop("not in JDK 8, which has no further flag for what it logs")
			continue
		}
		it.become(Replaced, args[0], "not in JDK 8; this is the nearest")
		for _, arg := range args[1:] {
			added := &item{word: word{option: parseOption(arg)}, action: Added}
			added.note("stands for part of " + excerpt(it.text))
			items = append(items, added)
		}
	}
	p.items = items
}

// oldFlags returns the options that make JDK 8 log as x does.
func (x xlog) oldFlags() []string {
	var args []string
	isGCLog := false
	for _, s := range x.selections {
		if name := parseSelection(s).oldFlag(); name != "" {
			args = append(args, "-XX:+"+name)
			isGCLog = isGCLog || selectionOf(name, gcLogFlags) != ""
		}
	}
	if !isGCLog {
		return args
	}
	if x.hasDecorator("time", "t", "utctime", "utc") {
		args = append(args, "-XX:+PrintGCDateStamps")
	}
	if x.hasDecorator("uptime", "u", "uptimemillis", "um", "uptimenanos", "un") {
		args = append(args, "-XX:+PrintGCTimeStamps")
	}
	if x.file() == "" {
		return args
	}
	args = append(args, "-Xloggc:"+x.file())
	const defaultFiles, defaultSize = "5", "20m" // of -Xlog
	files, _ := strconv.Atoi(cmp.Or(x.option("filecount"), defaultFiles))
	size, _ := parseNumber(cmp.Or(x.option("filesize"), defaultSize))
	if len(x.options) > 0 && files > 0 && size > 0 {
		args = append(args, "-XX:+UseGCLogFileRotation",
			fmt.Sprint("-XX:NumberOfGCLogFiles=", files), "-XX:GCLogFileSize="+formatSize(size))
	}
	return args
}

// oldFlag returns the flag of JDK 8 that logs what s selects, or "".
func (s selection) oldFlag() string {
	if s.detail() == 0 {
		return ""
	}
	if slices.Equal(s.tags, []string{"gc"}) && !s.wildcard {
		return "PrintGC"
	}
	subject := s.tags[len(s.tags)-1] // "age*" means as much as "gc+age"
	for _, f := range slices.Concat(gcLogFlags, runtimeLogFlags) {
		if old := parseSelection(f.selection); old.tags[len(old.tags)-1] == subject && s.detail() >= old.detail() {
			return f.name
		}
	}
	if slices.Contains(s.tags, "gc") { // such as gc+heap, which is among the details
		return "PrintGCDetails"
	}
	return ""
}

// An xlog is the value of -Xlog, which is selections:output:decorators:options.
type xlog struct {
	selections []string // such as gc+age=trace
	output     string   // stdout, stderr, or a file with or without file=
	decorators []string
	options    []string // such as filecount=5
}

// xlogParts divides the value at colons, except those in a quoted file name.
var xlogParts = plain.Pattern(`^([^:]*):?((?:"[^"]*"|[^:])*):?([^:]*):?(.*)$`)

// parseXlog reads a value that has no line break.
func parseXlog(value string) xlog {
	list := func(s string) []string { return strings.FieldsFunc(s, func(r rune) bool { return r == ',' }) }
	m := xlogParts().FindStringSubmatch(value)
	return xlog{selections: list(m[1]), output: m[2], decorators: list(m[3]), options: list(m[4])}
}

// String returns the whole option.
func (x xlog) String() string {
	join := func(list []string) string { return strings.Join(list, ",") }
	parts := []string{"-Xlog", join(x.selections), x.output, join(x.decorators), join(x.options)}
	return strings.TrimRight(strings.Join(parts, ":"), ":")
}

// file returns the name of the log's file, if it has one.
func (x xlog) file() string {
	if x.output == "stdout" || x.output == "stderr" {
		return ""
	}
	return strings.Trim(strings.TrimPrefix(x.output, "file="), `"`)
}

func (x xlog) hasDecorator(names ...string) bool {
	return slices.ContainsFunc(x.decorators, func(d string) bool { return slices.Contains(names, strings.ToLower(d)) })
}

// option returns the value of an option such as filecount, or "".
func (x xlog) option(name string) string {
	for _, o := range x.options {
		if value, ok := strings.CutPrefix(o, name+"="); ok {
			return value
		}
	}
	return ""
}

// A selection is one item of an -Xlog's first part, in lower case.
type selection struct {
	tags     []string
	wildcard bool
	level    string // empty for the default, which is info
}

func parseSelection(s string) selection {
	tags, level, _ := strings.Cut(strings.ToLower(s), "=")
	tags, wildcard := strings.CutSuffix(tags, "*")
	return selection{tags: strings.Split(tags, "+"), wildcard: wildcard, level: level}
}

// detail ranks the level: 0 logs no more than warnings, 1 is info, and 2 is more.
func (s selection) detail() int { return logLevels[s.level] }

var logLevels = map[string]int{"off": 0, "error": 0, "warning": 0, "": 1, "info": 1, "debug": 2, "trace": 2}

func (s selection) worksOn(jdk int) bool {
	_, isLevel := logLevels[s.level]
	return isLevel && !slices.ContainsFunc(s.tags, func(tag string) bool { return logTags[tag] == releases{} || !logTags[tag].has(jdk) })
}

// checkXlog takes out of an -Xlog whatever the JDK is not known to read, since any such part stops the JVM.
func (p *jvmPorter) checkXlog(it *item) {
	if it.name != "-Xlog" {
		return
	}
	if since, isMode := logModes[it.value]; isMode {
		if p.jdk < since {
			it.drop(fmt.Sprintf("not before JDK %d; each message is written at once", since))
			p.unsure() // JDK 17 to 24 may read only the start of async:stall
		}
		return
	}
	var removed []string
	keep := func(parts []string, works func(string) bool) []string {
		return slices.DeleteFunc(parts, func(part string) bool {
			if works(part) {
				return false
			}
			removed = append(removed, part)
			return true
		})
	}
	x := parseXlog(it.value)
	selects := len(x.selections) > 0
	x.selections = keep(x.selections, func(s string) bool { return parseSelection(s).worksOn(p.jdk) })
	x.decorators = keep(x.decorators, func(d string) bool { return slices.Contains(logDecorators, strings.ToLower(d)) })
	x.options = keep(x.options, func(o string) bool { return logOptionWorks(o, x.file() != "", p.jdk) })
	if removed == nil {
		return
	}
	reason := fmt.Sprintf("JDK %d is not known to take %s there", p.jdk, excerpt(strings.Join(removed, ", ")))
	if selects && len(x.selections) == 0 { // an empty selection would log everything
		it.drop(reason)
	} else {
		it.become(Repaired, x.String(), reason)
	}
	p.unsure()
}

// logModes are the values of -Xlog that select nothing, with the first release that reads each.
var logModes = map[string]int{"disable": 9, "async": 17, "async:drop": 25, "async:stall": 25}

func logOptionWorks(option string, toFile bool, jdk int) bool {
	name, value, _ := strings.Cut(option, "=")
	switch name {
	case "filecount":
		return toFile && consistsOf(value, isDigit)
	case "filesize":
		_, isSize := parseNumber(value)
		return toFile && isSize
	}
	return name == "foldmultilines" && jdk >= 21
}

var logDecorators = strings.Fields(`none time t utctime utc uptime u timemillis tm uptimemillis um timenanos tn
	uptimenanos un hostname hn pid p tid ti level l tags tg`)

// logTags is from "java -Xlog:help" on JDK 11, 17, 21 and 25. JDK 9 and 10 are taken to be like 11.
var logTags = byWords(map[string]releases{
	`all add age alloc annotation arguments attach barrier blocks bot
		breakpoint bytecode cds census class classhisto cleanup codecache compaction compilation constantpool
		constraints container coops cpu cset data datacreation dcmd decoder defaultmethods director dump ergo event
		exceptions exit fingerprint free freelist gc handshake hashtables heap humongous ihop iklass init inlining
		interpreter itables jfr jit jni jvmti liveness load loader logging malloc mark marking membername memops
		metadata metaspace methodcomparator mirror mmu module monitorinflation monitormismatch nestmates nmethod
		normalize objecttagging obsolete oldobject oom oopmap oops oopstorage os pagesize parser patch path perf
		phases plab preorder preview promotion purge redefine ref refine region reloc remset resolve safepoint
		sampling scavenge setting smr stackmap stacktrace stackwalk start startuptime state stats stringdedup
		stringtable subclass survivor sweep system table task thread timer tlab tracking unload unshareable update
		verification verify vmoperation vmthread vtables vtablestubs`: {9, 0},
	`protectiondomain`:            {9, 21},
	`biasedlocking time workgang`: {9, 17},
	`condy dynamic indy install jvmci lambda library map methodhandles nmt
		numa owner periodic placeholders ptrqueue record sealed stackbarrier startup streaming suspend symboltable
		throttle trimnative valuebasedclasses vmmutex`: {17, 0},
	`continuations deoptimization dependencies fastlock finalizer page
		preempt stubs unmap`: {21, 0},
	`aot array cause heapdump inlinecache jmethod link methodtrace monitortable
		native training`: {25, 0},
})
