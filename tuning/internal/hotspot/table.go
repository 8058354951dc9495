// Package hotspot holds what is known of HotSpot's flags in each JDK. The head of
// flags.txt says how they were measured, and how to add a release.
package hotspot

import (
	"cmp"
	_ "embed"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/disclosure/disclosure/internal/plain"
)

// The releases that a line can be ported to. The table starts one earlier.
const (
	Oldest = 8
	Newest = 25
)

//go:embed flags.txt
var measuredFlags string

//go:embed unmeasured.txt
var unmeasuredFlags string

// A Stage is a step in the life of a flag.
type Stage uint8

// The stages.
const (
	Absent     Stage = iota // not yet introduced
	Product                 // works
	Deprecated              // works, with a warning
	Ignored                 // does nothing, with a warning
	Removed                 // stops the JVM
	Undated                 // the release was not measured, and its neighbours differ
)

// An Era is how a release treats a flag.
type Era struct {
	Stage     Stage
	Unlock    string // the flag that must come first, if any
	Low, High float64
	from      int // the first release that treats it so
	since     int // the first release with this stage
}

// Works reports whether the flag has its effect.
func (e Era) Works() bool { return e.Stage == Product || e.Stage == Deprecated }

// A Flag is what is known of one flag.
type Flag struct {
	Name string
	Kind string // bool, int, uint, int32, uint32, float, text, code, switch, or optional (a switch that may have text)
	Only string // the platform that has it, if not x86-64
	eras []Era
}

// IsInteger reports whether the flag takes a whole number.
func (s *Flag) IsInteger() bool { return strings.Contains(s.Kind, "int") }

// On returns how a JDK treats the flag.
func (s *Flag) On(jdk int) Era {
	var era Era
	for _, e := range s.eras {
		if e.from <= jdk {
			era = e
		}
	}
	return era
}

var flagStages = map[string]Stage{"ignored": Ignored, "removed": Removed, "unknown": Undated}

// parseEras reads a history such as "11:experimental 15:product".
func (s *Flag) parseEras(history []string) {
	var era Era
	for _, step := range history {
		release, state, _ := strings.Cut(step, ":")
		era.from, _ = strconv.Atoi(release)
		stage := cmp.Or(flagStages[state], Product)
		if strings.Contains(state, "deprecated") {
			stage = Deprecated
		}
		if stage != era.Stage {
			era.Stage, era.since = stage, era.from
		}
		// The JVM lists each lock as locked by itself.
		if era.Unlock = ""; plain.HasAnyPrefix(state, "experimental", "diagnostic") && !strings.HasPrefix(s.Name, "Unlock") {
			era.Unlock = map[byte]string{'e': "UnlockExperimentalVMOptions", 'd': "UnlockDiagnosticVMOptions"}[state[0]]
		}
		era.Low, era.High = s.bounds(state)
		s.eras = append(s.eras, era)
	}
}

// bounds returns the range in a state such as "product[0..16]", within that of
// the flag's type.
func (s *Flag) bounds(state string) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	switch s.Kind {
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
var flagTable = sync.OnceValue(func() map[string]*Flag {
	table := map[string]*Flag{}
	for line := range strings.Lines(measuredFlags + unmeasuredFlags) {
		if fields := strings.Fields(line); len(fields) > 2 && fields[0] != "#" {
			spec := &Flag{Name: fields[0]}
			spec.Kind, spec.Only, _ = strings.Cut(fields[1], "@")
			spec.parseEras(fields[2:])
			table[spec.Name] = spec
		}
	}
	return table
})

// Lookup returns what is known of a flag, such as "UseG1GC" or "-Xlog", or nil.
func Lookup(name string) *Flag { return flagTable()[name] }

// Describe says what became of a flag that is no longer in good standing.
func (e Era) Describe(jdk int) string {
	switch e.Stage {
	case Deprecated:
		return fmt.Sprintf("deprecated since JDK %d", e.since)
	case Ignored:
		return fmt.Sprintf("ignored since JDK %d", e.since)
	case Undated:
		return fmt.Sprintf("not known to work on JDK %d", jdk)
	case Removed:
		if e.since >= Oldest {
			return fmt.Sprintf("refused since JDK %d", e.since)
		}
	}
	return fmt.Sprintf("not in JDK %d", jdk)
}
