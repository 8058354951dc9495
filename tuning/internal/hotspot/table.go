package hotspot

import (
	"cmp"
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/disclosure/disclosure/internal/plain"
)

// The releases that a line can be ported to. The table starts one earlier.
const (
	oldestJDK = 8
	newestJDK = 25
)

//go:embed flags.txt
var measuredFlags string

//go:embed unmeasured.txt
var unmeasuredFlags string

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

var flagStages = map[string]flagStage{"ignored": flagIgnored, "removed": flagRemoved, "unknown": flagUndated}

// parseEras reads a history such as "11:experimental 15:product".
func (s *flagSpec) parseEras(history []string) {
	var era flagEra
	for _, step := range history {
		release, state, _ := strings.Cut(step, ":")
		era.from, _ = strconv.Atoi(release)
		stage := cmp.Or(flagStages[state], flagProduct)
		if strings.Contains(state, "deprecated") {
			stage = flagDeprecated
		}
		if stage != era.stage {
			era.stage, era.since = stage, era.from
		}
		// The JVM lists each lock as locked by itself.
		if era.unlock = ""; plain.HasAnyPrefix(state, "experimental", "diagnostic") && !strings.HasPrefix(s.name, "Unlock") {
			era.unlock = map[byte]string{'e': "UnlockExperimentalVMOptions", 'd': "UnlockDiagnosticVMOptions"}[state[0]]
		}
		era.low, era.high = s.bounds(state)
		s.eras = append(s.eras, era)
	}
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
	for line := range strings.Lines(measuredFlags + unmeasuredFlags) {
		if fields := strings.Fields(line); len(fields) > 2 && fields[0] != "#" {
			spec := &flagSpec{name: fields[0]}
			spec.kind, spec.only, _ = strings.Cut(fields[1], "@")
			spec.parseEras(fields[2:])
			table[spec.name] = spec
		}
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
