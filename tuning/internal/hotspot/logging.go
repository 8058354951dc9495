package hotspot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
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
var logFileName = plain.Pattern(`^(?i:gc|\w[\w.%-]*\.(log|gc))([_.%-][\w.%-]*)?$`)

func isLogFileName(name string) bool {
	return logFileName().MatchString(name) && !strings.Contains(strings.Replace(strings.Replace(name, "%p", "", 1), "%t", "", 1), "%")
}

// moveLog sends a log to the working directory. The JVM does not start if the
// log's folder is missing, and overwrites the file if it is there.
func (p *porter) moveLog(it *item) {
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
	toTerminal := it.name == "-Xlog" && slices.Contains([]string{"", "stdout", "stderr"}, x.output)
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
func (p *porter) portLogs() {
	if p.jdk == 8 {
		p.expandXlogs()
		return
	}
	p.each(func(it *item) {
		if it.name == "-Xlog" {
			p.checkXlog(it)
		}
	})
	p.mergeGCLog()
}

// mergeGCLog turns JDK 8's flags for the GC log into one -Xlog, if the JDK lacks any of them.
func (p *porter) mergeGCLog() {
	x, names := p.gcLogFormat()
	// What is left of the old flags still works, but is applied last: PrintGCDetails resets
	// every level to info, and the others reset the format. Then they must be merged too.
	mergeAll := names != nil || p.isOn("PrintGCDetails")
	logsSummary := p.last("-Xloggc") != nil || slices.ContainsFunc(p.items, (*item).isVerboseGC)
	needed := names != nil
	for _, f := range gcLogFlags {
		works := lookupFlag(f.name).on(p.jdk).works()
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
		if era, _ := it.eraOn(p.jdk); !era.works() {
			reason = era.describe(p.jdk) + "; " + logWhy
			p.unrecognized(true)
		}
		it.become(Replaced, arg, reason)
		it.merged, first = !first, false
	})
}

func (it *item) isVerboseGC() bool { return it.arg == "-verbose:gc" || it.arg == "-verbosegc" }

// gcLogFormat returns where and how JDK 8's flags write the GC log, and the flags that change its format.
func (p *porter) gcLogFormat() (x xlog, names []string) {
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
func (p *porter) expandXlogs() {
	has := map[string]bool{}
	p.each(func(it *item) { has[it.name] = it.kind != Bool || it.on() })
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
