package tuning

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

// A line comes from a stranger, and no list of the options that do harm could be
// complete. So a port holds only what these patterns allow, and the table knows.

func anyOf(patterns string) func() *regexp.Regexp {
	return plain.Pattern(`^(?:` + strings.Join(strings.Fields(patterns), "|") + `)`)
}

var (
	// tuningFlags starts the name of each boolean or numeric -XX flag that tunes the
	// heap, a collector, the compilers or threads, or that prints what they do.
	tuningFlags = anyOf(`
		Allow(Parallel|Vectorize) CriticalJNI AvgMonitors CreateCoredump Fence FoldStable Lightweight MergeStores MethodFlushing TimerSlack X86
		AOTClassLinking AVX ActiveProcessor Adaptive Adjust Aggressive Alias Align Allocate Always(Act|Atomic|Compile|Merge|PreTouch|Tenure)
		Array AssumeMP Async Auto(Box|GC|Vector) AvoidUnaligned Back BaseFoot Biased Bind Block C1 CICompiler CMS ClassUnloading
		Clip Code Collect Compact Compil(ation|eThreshold|erThread) Compressed Conc Conditional Contended Convert DSCR_ DebugNonSafepoints
		Default Defer Disable(ExplicitGC|Attach) DoEscape Dont Eliminate Enable(Contended|JVMCI$|Vector|X86) Epsilon Ergo EscapeAnalysis EstimateArg
		(Exit|Crash|HeapDump)OnOutOfMemoryError ExplicitGC FLS FastTLAB Fields FlightRecorder$ Force(Dynamic|NUMA|Time) Freq G1 GC
		Guaranteed Heap(Base|First|Max|Search|Size) IgnoreUnrecognized Incre Init Inline Intel Inter JavaPriority LargePage LiveNode LockingMode
		Loop MarkS Max Metaspace(Size) Min Monitor MultiArray NUMA NearCpool Never New Nmethod NodeLimit Non NumberOf ObjectAlignment Old
		OmitStackTrace OnSpinWait OnStack Opt PLAB PS Par Pause(Padding) Per[BM] Perf(Disable|DataMem|DataSampl) Perm Pre(Block|Inflate|Touch|fe|tenure)
		PreserveFramePointer Print(Adaptive|CMS|Class|Code|Command|Comp|Concurrent|FLS|FlagsFinal|GC|Heap|Inlining|JNI|NMT|Old|Par|PLAB|Promotion|Ref|Safepoint|String|TLAB|Tenuring|VMOptions)
		Profile Promoted RTM Range ReadPrefetch Reassociate Reduce Ref Reserved Resize RestrictContended Rewrite Safepoint(Spin|Timeout) Scavenge Segmented
		Shenandoah ShowCodeDetails Shrink Soft Special Split Stack StartAggressive String Super[Ww]ord Survivor Sweeper SymbolTable THP TLAB TLE Target Tenured
		Thread Threshold Tier Trace(Class|Dynamic|Exceptions|Loader|Monitor) TrackedInit TrapBased Trim Trust TypeProfile Unlock Use VMThread Value(Map|Search) WorkStealing Young Z hashCode`)

	// testingFlags start as those do, but are for testing the JVM. Some of them break the heap or lift a check.
	testingFlags = anyOf(`.*(ALot$|Verif|Stress|LimitCheck$) Shenandoah.*Barrier$ Use(AOT|NewCode|Oprofile|LegacyJNI) ZWeakRoots`)

	// tuningOptions are not written with -XX:, and are no sizes. Of the modules,
	// the first speeds up arithmetic, and SPECjbb2015 needs the second on JDK 9 and 10.
	tuningOptions = anyOf(`
		-server -client -d64 -showversion --show-version -verbose(gc|:(gc|class|jni|module)(,(gc|class|jni))*)?$
		-X(int|comp|mixed|rs|(no)?(inc|conc)gc) -Xshare:(on|off|auto)$ -Xverify(:all|:remote)?$
		-[ed]s?a\b -(en|dis)able(system)?assertions --finalization --add-modules=(jdk\.incubator\.vector|java\.xml\.bind)$`)

	// tuningTexts are whole options whose value is text.
	tuningTexts = anyOf(`
		-XX:NativeMemoryTracking=(off|summary|detail)$ -XX:OnSpinWaitInst=(none|nop|isb|yield)$
		-XX:ShenandoahGCHeuristics=(adaptive|static|compact)$ -XX:ShenandoahGCMode=(satb|generational)$
		-XX:MetaspaceReclaimPolicy=(balanced|aggressive)$ -XX:CompilationMode=(default|quick-only|high-only)$
		-XX:CompileCommand=(quiet|(inline|dontinline|exclude),[\w/.:$*<>]+)$`)

	// tuningProperties have no value that could name a class, a file or a host.
	tuningProperties = anyOf(`
		-Djava\.(awt\.headless|net\.preferIPv4Stack|net\.preferIPv6Addresses)(=true|=false)?$
		-D(file\.encoding|user\.language|user\.country|user\.timezone)=\w[\w/+-]*$
		-Djava\.security\.egd=file:/dev/(\./)?urandom$
		-Djava\.(lang\.Integer\.IntegerCache\.high|util\.concurrent\.ForkJoinPool\.common\.parallelism)=\d+$
		-Djdk\.(nio\.maxCachedBufferSize|virtualThreadScheduler\.(parallelism|maxPoolSize))=\d+$
		-Dsun\.(rmi\.dgc\.(client|server)\.gcInterval|net\.inetaddr\.ttl)=\d+$
		-Dio\.netty\.(allocator\.\w+|recycler\.\w+|maxDirectMemory|eventLoopThreads|noKeySetOptimization)=(\d+|true|false)$
		-Dspecjbb\.(comm\.connect|controller\.(handshake|maxir|preset|rtcurve|settle|type)|customerDriver|forkjoin|group|heartbeat|input|mapreducer|time\.server|txi)[\w.]*=(\d+(\.\d+)?|true|false|HBIR|HBIR_RT|PRESET|FIXED_TIME)$`)

	// weakening only makes a reason more exact.
	weakening = anyOf(`-noverify -Xverify:none -XX:-BytecodeVerification`)
)

// screen drops what is not known to be tuning, or is not for this machine. It comes
// before the passes that judge values, and leaves them the flags that may be written.
func (p *jvmPorter) screen(it *item) {
	spec := hotspot.Lookup(it.name)
	switch {
	case stopsJVM[it.name], stopsJVM[it.arg]:
		it.drop("the JVM would stop, and not run the program")
	case it.isLog():
		p.moveLog(it)
	case it.is("code"):
		p.screenCode(it, spec)
	case it.kind == FlagProperty:
		if !tuningProperties().MatchString(it.arg) {
			it.drop("not a property and value that are known to be tuning")
		}
	case spec == nil:
		p.screenUnknown(it)
	case spec.Only != "" && spec.Only != p.architecture:
		it.drop("exists only on " + spec.Only)
		p.unrecognized(true)
	case !strings.HasPrefix(p.architecture, "x86") && x86Flags().MatchString(it.name):
		it.drop("it is for x86, and the machine is " + excerpt(p.architecture))
		p.unrecognized(false)
	case spec.On(p.jdk).Works(): // any other is replaced or dropped for that reason
		p.screenFlag(it, spec)
	}
}

var x86Flags = anyOf(`AVX3 AllocatePrefetchInstr EnableX86 FenceInstruction IntelJcc RTM ReadPrefetchInstr X86
	Use(486|APX|AVX|AddressNop|BMI|CLMUL|Count(Lead|Trail)|FastStosb|IncDec|KNL|Libm|NewLong|RTM|SSE|StoreImm|SystemFloat|UnalignedLoad|X[Mm][Mm])`)

func (p *jvmPorter) screenFlag(it *item, spec *hotspot.Flag) {
	isText, isLocked := spec.Kind == "text", spec.On(p.jdk).Unlock != ""
	switch {
	case weakening().MatchString(it.arg):
		it.drop("it weakens security: classes would run unchecked")
	case testingFlags().MatchString(it.name):
		it.drop("it is for testing the JVM, and is not tuning")
	case tuningOptions().MatchString(it.arg), it.name[0] != '-' && !isText && tuningFlags().MatchString(it.name):
		return
	case strings.HasPrefix(it.name, "--"):
		p.screenModules(it)
		return
	case isText && tuningTexts().MatchString(it.arg):
		if it.value == "generational" && p.jdk < 25 {
			it.drop("not before JDK 25")
			p.unsure()
		}
		return
	case plain.HasAnyPrefix(it.name, "OnError", "OnOutOf"):
		it.drop("it runs a command")
		return
	default:
		it.drop("not a flag and value that are known to be tuning")
	}
	if isText || isLocked || it.kind == FlagText {
		p.unsure()
	}
}

// javaEE matches the modules that went in JDK 11.
var javaEE = plain.Pattern(`\bjava\.(se\.ee|xml\.bind|xml\.ws|activation|corba)`)

// screenModules drops an option such as --add-opens, and judges whether the JDK would start with it.
func (p *jvmPorter) screenModules(it *item) {
	switch adds := it.name == "--add-modules"; {
	case adds && p.jdk >= 11 && javaEE().MatchString(it.value):
		p.refuse()
	case adds:
		p.unsure()
	case strings.HasPrefix(it.name, "--add-") && !strings.Contains(it.value, "="): // it names no module to give the access to
		p.refuse()
	}
	it.drop("it gives the program modules, access or features, and is not tuning; add it back if the program needs it")
}

// screenCode drops an option that names files or classes, and judges whether the JDK would start with it.
func (p *jvmPorter) screenCode(it *item, spec *hotspot.Flag) {
	era := spec.On(p.jdk)
	works := era.Works()
	if it.name == "-Djava.security.manager" && strings.HasSuffix(it.value, "allow") && p.jdk > 8 { // some updates of 8 take it
		works = p.jdk >= 12 && (works || it.value == "disallow") // before 12, each is the name of a class
		if works {
			it.drop("it governs security, and is not tuning")
			return
		}
	}
	if works {
		it.drop("it loads code, and is not tuning")
		p.unsure()
		return
	}
	it.drop(fmt.Sprintf("refused by JDK %d", p.jdk))
	p.refuse()
}

// screenUnknown drops an option that is not in the table.
func (p *jvmPorter) screenUnknown(it *item) {
	if vm := foreignVM(it.arg); vm != "" {
		it.drop("an option of " + string(vm) + ", not of HotSpot")
		p.unrecognized(p.jdk > 8) // JDK 8 takes -Xcompressedrefs for -Xcomp
		return
	}
	it.drop("an unknown option, so not known to be tuning")
	p.unrecognized(false)
}

var stopsJVM = wordSet(`-version --version -fullversion -help --help -h -X -Xinternalversion --dry-run -Xshare:dump -Xlog:help`)

// fitHeap drops the sizes of a heap that the machine could not hold.
func (p *jvmPorter) fitHeap(memory hw.Bytes) {
	if memory <= 0 {
		return
	}
	if p.number("MaxRAM", 0) > int64(memory) {
		p.dropAll("MaxRAM", fmt.Sprintf("the heap would be sized for more than the target's %v", memory))
	}
	size := max(p.number("MaxHeapSize", 0), p.number("InitialHeapSize", 0), p.number("MinHeapSize", 0), p.number("NewSize", 0))
	if size > int64(memory-memory/20) { // the kernel and the JVM need some too
		p.each(func(it *item) {
			if isHeapFlag(it.name) || it.name == "MinHeapSize" || it.name == "SoftMaxHeapSize" {
				it.drop(fmt.Sprintf("a heap of %v does not fit in the target's %v", hw.Bytes(size), memory))
			}
		})
		p.unsure()
	}
}

// keepOptions drops what is no option.
func (p *jvmPorter) keepOptions(it *item) {
	switch {
	case it.role == roleStray:
		p.readStray(it)
	case it.role != roleOption:
		it.drop(string(it.role))
	}
	if it.role == roleBranch || it.role == roleVariable {
		p.unsure()
	}
}

// conditionalOption matches a line of Elasticsearch's jvm.options that is for some releases: 8:, 8-13: or 14-:.
var conditionalOption = plain.Pattern(`^(\d+)(-?)(\d*):(-.+)$`)

func (p *jvmPorter) readStray(it *item) {
	m := conditionalOption().FindStringSubmatch(it.text)
	switch {
	case m != nil:
		from, _ := strconv.Atoi(m[1])
		to, _ := strconv.Atoi(m[3])
		if m[2] == "" {
			to = from
		}
		if (releases{from, to}).has(p.jdk) {
			it.become(Repaired, m[4], fmt.Sprintf("its range of releases includes JDK %d", p.jdk))
		} else {
			it.drop(fmt.Sprintf("its range of releases excludes JDK %d", p.jdk))
		}
	case strings.HasPrefix(it.text, "@"):
		it.drop("a file of more options, which are not known here")
		p.unsure()
	default:
		it.drop(string(roleStray))
		p.refuse()
	}
}
