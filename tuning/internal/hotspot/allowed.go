package hotspot

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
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
		Default Defer Disable(ExplicitGC|Attach) DoEscape Dont Eliminate Enable(Contended|JVMCI$|Vector|X86) Epsilon Ergo EscapeAnalysis
		(Exit|Crash|HeapDump)OnOutOfMemoryError ExplicitGC FLS FastTLAB Fields FlightRecorder$ Force(Dynamic|NUMA|Time) Freq G1 GC
		Guaranteed Heap(Base|First|Max|Search|Size) IgnoreUnrecognized Incre Init Inline Intel Inter JavaPriority LargePage LiveNode LockingMode
		Loop MarkS Max Metaspace(Size) Min Monitor MultiArray NUMA NearCpool Never New Nmethod NodeLimit Non NumberOf ObjectAlignment Old
		OmitStackTrace OnSpinWait OnStack Opt PLAB PS Par Pause(Padding) Per[BM] Perf(Disable|DataMem|DataSampl) Perm Pre(Block|Inflate|Touch|fe|tenure)
		PreserveFramePointer Print(Adaptive|CMS|Class|Code|Command|Comp|Concurrent|FLS|FlagsFinal|GC|Heap|Inlining|JNI|NMT|Old|Par|PLAB|Promotion|Ref|Safepoint|String|TLAB|Tenuring|VMOptions)
		Profile Promoted RTM Range ReadPrefetch Reassociate Reduce Ref Reserved Resize RestrictContended Rewrite Safepoint(Spin|Timeout) Scavenge Segmented
		Shenandoah ShowCodeDetails Shrink Soft Special Split Stack StartAggressive String Super[Ww]ord Survivor Sweeper SymbolTable THP TLAB TLE Target Tenured
		Thread Threshold Tier Trace(Class|Dynamic|Exceptions|Loader|Monitor) Trim Trust TypeProfile Unlock Use VMThread ValueMap WorkStealing Young Z hashCode`)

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
		-Dspecjbb\.[\w.]+=(\d+(\.\d+)?|true|false|HBIR|HBIR_RT|PRESET|FIXED_TIME)$`)

	// weakening only makes a reason more exact.
	weakening = anyOf(`-noverify -Xverify:none -XX:-BytecodeVerification`)
)

// screen drops what is not known to be tuning, or is not for this machine. It comes
// before the passes that judge values, and leaves them the flags that may be written.
func (p *porter) screen(it *item) {
	spec := lookupFlag(it.name)
	switch {
	case stopsJVM(it.option):
		it.drop("the JVM would stop, and not run the program")
	case it.isLog():
		p.moveLog(it)
	case it.is("code"):
		p.screenCode(it, spec)
	case it.kind == Property:
		if !tuningProperties().MatchString(it.arg) {
			it.drop("not a property and value that are known to be tuning")
		}
	case spec == nil:
		p.screenUnknown(it)
	case spec.only != "" && spec.only != p.architecture:
		it.drop("exists only on " + spec.only)
		p.unrecognized(true)
	case !strings.HasPrefix(p.architecture, "x86") && x86Flags().MatchString(it.name):
		it.drop("it is for x86, and the machine is " + excerpt(p.architecture))
		p.unrecognized(false)
	case spec.on(p.jdk).works(): // any other is replaced or dropped for that reason
		p.screenFlag(it, spec)
	}
}

var x86Flags = anyOf(`AVX3 AllocatePrefetchInstr EnableX86 FenceInstruction IntelJcc RTM ReadPrefetchInstr X86
	Use(486|APX|AVX|AddressNop|BMI|CLMUL|Count(Lead|Trail)|FastStosb|IncDec|KNL|Libm|NewLong|RTM|SSE|StoreImm|SystemFloat|UnalignedLoad|X[Mm][Mm])`)

func (p *porter) screenFlag(it *item, spec *flagSpec) {
	isText, isLocked := spec.kind == "text", spec.on(p.jdk).unlock != ""
	switch {
	case weakening().MatchString(it.arg):
		it.drop("it weakens security: classes would run unchecked")
	case !it.isXX(), !isText && tuningFlags().MatchString(it.name):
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
	if isText || isLocked {
		p.unsure()
	}
}

// screenCode drops an option that names files or classes, and judges whether the JDK would start with it.
func (p *porter) screenCode(it *item, spec *flagSpec) {
	era := spec.on(p.jdk)
	works := era.works()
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
func (p *porter) screenUnknown(it *item) {
	if vm := foreignVM(it.arg); vm != "" {
		it.drop("an option of " + string(vm) + ", not of HotSpot")
		p.unrecognized(p.jdk > 8) // JDK 8 takes -Xcompressedrefs for -Xcomp
		return
	}
	it.drop("an unknown option, so not known to be tuning")
	p.unrecognized(false)
}

func stopsJVM(o option) bool {
	switch o.name {
	case "-version", "--version", "-fullversion", "-help", "--help", "-h", "-X", "-Xinternalversion", "--dry-run":
		return true
	}
	return o.arg == "-Xshare:dump" || o.arg == "-Xlog:help"
}

// fitHeap drops the sizes of a heap that the machine could not hold.
func (p *porter) fitHeap(memory hw.Bytes) {
	if size := max(p.number("MaxHeapSize", 0), p.number("InitialHeapSize", 0)); memory > 0 && size >= int64(memory) {
		p.each(func(it *item) {
			if isHeapFlag(it.name) || it.name == "MinHeapSize" || it.name == "SoftMaxHeapSize" {
				it.drop(fmt.Sprintf("a heap of %s does not fit in the target's %v", formatHeapSize(size), memory))
			}
		})
		p.unsure()
	}
}
