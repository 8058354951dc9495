package hotspot

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync"
)

// The releases that a line can be ported to. The table starts one earlier.
const (
	oldestJDK = 8
	newestJDK = 25
)

//go:embed flags.txt
var measuredFlags string

// launcherOptions lists the options that are not written with -XX:, in the
// notation of flags.txt.
const launcherOptions = `
-server switch 7:product
-client switch 7:product
-showversion switch 7:product
--show-version switch 9:product
-d64 switch 7:product 10:removed
-d32 switch 7:removed
-verbose optional 7:product
-verbosegc switch 7:product 24:deprecated
-ea optional 7:product
-da optional 7:product
-esa switch 7:product
-dsa switch 7:product
-enableassertions optional 7:product
-disableassertions optional 7:product
-enablesystemassertions switch 7:product
-disablesystemassertions switch 7:product
-noverify switch 7:product 13:deprecated
-Xverify optional 7:product
-Xint switch 7:product
-Xcomp switch 7:product
-Xmixed switch 7:product
-Xrs switch 7:product
-Xdiag switch 7:product
-Xshare text 7:product
-Xcheck text 7:product
-XshowSettings optional 7:product
-Xdebug switch 7:product 22:deprecated
-Xnoagent switch 7:product 22:deprecated 23:removed
-Xfuture switch 7:product 13:deprecated 24:removed
-Xprof switch 7:product 9:deprecated 10:ignored
-Xincgc switch 7:product 8:deprecated 9:removed
-Xnoincgc switch 7:product 9:removed
-Xconcgc switch 7:product 9:deprecated 14:unknown 17:removed
-Xnoconcgc switch 7:product 9:deprecated 14:unknown 17:removed
-Xloggc text 7:product 9:deprecated
-Xlog optional 9:product
--add-modules text 9:product
--add-opens text 9:product
--add-exports text 9:product
--add-reads text 9:product
--illegal-access text 9:product 16:deprecated 17:ignored
--enable-preview switch 11:product
--enable-native-access text 17:product
--finalization text 18:product
--illegal-native-access text 24:product
--sun-misc-unsafe-memory-access text 23:product
`

// codeOptions name files or classes. They are never written, and are here so that
// they are not taken for slips, and so that it is known which JDKs refuse them.
const codeOptions = `
-cp code 7:product
-classpath code 7:product
--class-path code 9:product
-p code 9:product
--module-path code 9:product
--upgrade-module-path code 9:product
--patch-module code 9:product
-agentlib code 7:product
-agentpath code 7:product
-javaagent code 7:product
-Xbootclasspath code 7:product 9:removed
-Xbootclasspath/p code 7:product 9:removed
-Xbootclasspath/a code 7:product
-Djava.ext.dirs code 7:product 9:removed
-Djava.endorsed.dirs code 7:product 9:removed
-Djava.home code 7:product
-Djava.system.class.loader code 7:product
-Djava.security.manager code 7:product 24:removed
`

// platformFlags are those that Linux on x86-64 lacks. Arm's are from globals_aarch64.hpp in
// JDK 11, 17, 21 and 25, and POWER's from globals_ppc.hpp from JDK 11 to 21.
var platformFlags = map[string]string{
	"arm64": `
AlwaysMergeDMB bool 8:unknown 25:diagnostic
AvoidUnalignedAccesses bool 8:unknown 11:product
BlockZeroingLowLimit int32 8:unknown 11:product[8..]
NearCpool bool 8:unknown 11:product 22:unknown 25:removed
OnSpinWaitInst text 8:unknown 17:diagnostic
OnSpinWaitInstCount uint32 8:unknown 17:diagnostic[1..99]
SoftwarePrefetchHintDistance int32 8:unknown 11:product[-1..4096]
UseBarriersForVolatile bool 8:unknown 11:product 12:unknown 17:removed
UseBlockZeroing bool 8:unknown 11:product
UseCRC32 bool 8:unknown 11:product
UseCryptoPmullForCRC32 bool 8:unknown 21:product
UseLSE bool 8:unknown 11:product
UseNeon bool 8:unknown 11:product 22:unknown 25:removed
UseSIMDForArrayEquals bool 8:unknown 11:product
UseSIMDForMemoryOps bool 8:unknown 11:product
UseSVE uint32 8:unknown 17:product[0..2]
UseSimpleArrayEquals bool 8:unknown 11:product`,
	"power": `
DSCR_DPFD_PPC64 uint 8:unknown 11:product[0..8] 22:unknown
DSCR_PPC64 uint 8:unknown 11:product 22:unknown
DSCR_URG_PPC64 uint 8:unknown 11:product[0..8] 22:unknown
SuperwordUseVSX bool 8:unknown 11:product 22:unknown`,
	"Windows": `
UseAllWindowsProcessorGroups bool 8:unknown`,
}

// unlistedFlags are old names that JDK 8 takes without listing them, and flags of
// early G1, so that the generator does not meet them.
const unlistedFlags = `
ParallelCMSThreads uint 7:product 9:unknown 11:removed
ParallelMarkingThreads uint 7:product 9:unknown 11:removed
CMSMarkStackSize uint 7:product 9:unknown 11:removed
CMSMarkStackSizeMax uint 7:product 9:unknown 11:removed
G1MarkStackSize uint 7:product 9:unknown 11:removed
CMSPermGenSweepingEnabled bool 7:product 9:unknown 11:removed
ParCMSPromoteBlocksToClaim uint 7:product 9:unknown 11:removed
UseTLE bool 7:product 9:unknown 11:removed
ResizeTLE bool 7:product 9:unknown 11:removed
TLESize uint 7:product 9:unknown 11:removed
G1YoungGenSize uint 7:unknown 8:removed
G1ParallelRSetUpdatingEnabled bool 7:unknown 8:removed
G1ParallelRSetScanningEnabled bool 7:unknown 8:removed
`

// A flagStage is a step in the life of a flag.
type flagStage uint8

const (
	flagAbsent     flagStage = iota // not yet introduced
	flagProduct                     // works
	flagDeprecated                  // works, with a warning
	flagIgnored                     // does nothing, with a warning
	flagRemoved                     // stops the JVM
	flagUndated                     // the release was not measured, and its neighbours differ
)

// A flagEra is how a release treats a flag.
type flagEra struct {
	from      int // the first release that treats it so
	since     int // the first release with this stage
	stage     flagStage
	unlock    string // the flag that must come first, if any
	low, high float64
}

func (e flagEra) works() bool { return e.stage == flagProduct || e.stage == flagDeprecated }

// A flagSpec is what is known of one flag.
type flagSpec struct {
	name   string
	kind   string // bool, int, uint, int32, uint32, float, text, code, switch, or optional (a switch that may have text)
	only   string // the platform that has it, if not x86-64
	eras   []flagEra
	limits []flagLimit
}

func (s *flagSpec) isInteger() bool { return strings.Contains(s.kind, "int") }

// fits reports whether an option has the form that the flag takes.
func (s *flagSpec) fits(o option) bool {
	switch s.kind {
	case "optional", "code":
		return true
	case "switch":
		return o.kind == Switch
	case "bool":
		return o.kind == Bool
	case "text":
		return o.kind == Text || o.kind == Number
	case "float":
		return o.kind != Bool && isDecimal(o.value)
	}
	return o.kind == Number
}

// on returns how a JDK treats the flag.
func (s *flagSpec) on(jdk int) flagEra {
	var era flagEra
	for _, e := range s.eras {
		if e.from <= jdk {
			era = e
		}
	}
	return era
}

// parseEras reads a history such as "11:experimental 15:product".
func (s *flagSpec) parseEras(history string) []flagEra {
	var eras []flagEra
	var era flagEra
	for step := range strings.SplitSeq(history, " ") {
		release, state, _ := strings.Cut(step, ":")
		era.from, _ = strconv.Atoi(release)
		if stage := parseFlagStage(state); stage != era.stage {
			era.stage, era.since = stage, era.from
		}
		era.unlock = s.unlockFor(state)
		era.low, era.high = s.bounds(state)
		eras = append(eras, era)
	}
	return eras
}

// unlockFor returns the flag that must come before this one in a state, if any.
func (s *flagSpec) unlockFor(state string) string {
	switch {
	case strings.HasPrefix(s.name, "Unlock"): // the JVM lists each lock as locked by itself
		return ""
	case strings.HasPrefix(state, "experimental"):
		return "UnlockExperimentalVMOptions"
	case strings.HasPrefix(state, "diagnostic"):
		return "UnlockDiagnosticVMOptions"
	}
	return ""
}

func parseFlagStage(state string) flagStage {
	switch {
	case state == "ignored":
		return flagIgnored
	case state == "removed":
		return flagRemoved
	case state == "unknown":
		return flagUndated
	case strings.Contains(state, "deprecated"):
		return flagDeprecated
	}
	return flagProduct
}

// bounds returns the range in a state such as "product[0..16]", within that of
// the flag's type.
func (s *flagSpec) bounds(state string) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	switch s.kind {
	case "uint":
		low = 0
	case "uint32":
		low, high = 0, math.MaxUint32
	case "int32":
		low, high = math.MinInt32, math.MaxInt32
	}
	_, text, _ := strings.Cut(strings.TrimSuffix(state, "]"), "[")
	lowText, highText, _ := strings.Cut(text, "..")
	if lowText != "" {
		low, _ = strconv.ParseFloat(lowText, 64)
	}
	if highText != "" {
		high, _ = strconv.ParseFloat(highText, 64)
	}
	return low, high
}

// flagTable holds the flags by name.
var flagTable = sync.OnceValue(func() map[string]*flagSpec {
	table := map[string]*flagSpec{}
	read := func(platform, lines string) {
		for line := range strings.Lines(lines) {
			if name, rest, ok := strings.Cut(strings.TrimSpace(line), " "); ok && name != "#" {
				kind, history, _ := strings.Cut(rest, " ")
				table[name] = &flagSpec{name: name, kind: kind, only: platform}
				table[name].eras = table[name].parseEras(history)
			}
		}
	}
	read("", measuredFlags+unlistedFlags+launcherOptions+codeOptions)
	for platform, lines := range platformFlags {
		read(platform, lines)
	}
	for _, limit := range flagLimits {
		table[limit.name].limits = append(table[limit.name].limits, limit)
	}
	return table
})

// is reports whether the table has the option, as one of this kind.
func (o option) is(kind string) bool {
	spec := lookupFlag(o.name)
	return spec != nil && spec.kind == kind
}

// lookupFlag returns what is known of a [Flag.Name], or nil.
func lookupFlag(name string) *flagSpec { return flagTable()[name] }
