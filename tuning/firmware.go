package tuning

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// A Knob is a firmware control that most servers have, whatever their vendor
// calls it. Its text suits the name of a column.
type Knob string

// The knobs.
const (
	KnobTurbo        Knob = "turbo"         // Turbo Boost, Core Performance Boost
	KnobSMT          Knob = "smt"           // Hyper-Threading, Logical Processor
	KnobNUMASplit    Knob = "numa_split"    // several nodes a chip: SNC, Cluster on Die, NPS2 and NPS4, L3 as NUMA
	KnobPrefetchers  Knob = "prefetchers"   // every hardware prefetcher
	KnobCStates      Knob = "c_states"      // the processor's idle states
	KnobPowerProfile Knob = "power_profile" // Workload Profile, System Profile, Operating Mode
)

// Knobs returns every knob, in a fixed order.
func Knobs() []Knob {
	return []Knob{KnobTurbo, KnobSMT, KnobNUMASplit, KnobPrefetchers, KnobCStates, KnobPowerProfile}
}

// A Sense is what a vendor's value for a [Knob] means. It is empty if unknown.
type Sense string

// The senses of every knob but [KnobPowerProfile].
const (
	SenseEnabled  Sense = "enabled"
	SenseDisabled Sense = "disabled"
	SenseAuto     Sense = "auto" // the firmware chose, and the notes do not say what
)

// The senses of [KnobPowerProfile].
const (
	SensePerformance Sense = "performance"
	SenseBalanced    Sense = "balanced"
	SenseEfficiency  Sense = "efficiency"
	SenseCustom      Sense = "custom"
)

// SenseMixed is the sense of several options that differ, such as one prefetcher
// that is on and one that is off.
const SenseMixed Sense = "mixed"

// Knob returns the knob that a firmware setting belongs to, and the sense of its
// value. Both are empty for any other setting; the sense alone is empty for a
// value that is not understood.
func (s Setting) Knob() (Knob, Sense) {
	if s.Layer != LayerFirmware {
		return "", ""
	}
	name := coreName(s.Key)
	if option, ok := knobOptions[name]; ok {
		return option.knob, option.sense(s.Value)
	}
	if strings.Contains(name, "prefetch") && !strings.Contains(name, "software") {
		return KnobPrefetchers, prefetcher.sense(s.Value)
	}
	return "", ""
}

// In returns how the knob stands in one machine's settings, or "" if they do not
// say. It speaks only for the options that they name, each by its last value:
//
//  1. [KnobNUMASplit] is enabled if any option splits the chip.
//  2. "Auto" and "custom" give way to an option that says more.
//  3. Options that still differ are [SenseMixed].
func (k Knob) In(settings []Setting) Sense {
	byOption := map[string]Sense{}
	for _, s := range settings {
		if knob, sense := s.Knob(); knob == k && sense != "" {
			byOption[s.Key] = sense
		}
	}
	senses := slices.Compact(slices.Sorted(maps.Values(byOption)))
	if k == KnobNUMASplit && slices.Contains(senses, SenseEnabled) {
		return SenseEnabled
	}
	if len(senses) > 1 {
		senses = slices.DeleteFunc(senses, func(s Sense) bool { return s == SenseAuto || s == SenseCustom })
	}
	switch len(senses) {
	case 0:
		return ""
	case 1:
		return senses[0]
	}
	return SenseMixed
}

// fillerWords are what vendors add to an option's name without changing it.
var fillerWords = wordSet(`intel amd hp hpe sugon cpu processor core global mode technology tech support control
	enable option options setting settings select selection quick choose configuration feature function report`)

// coreName returns a key without its filler words.
func coreName(key string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(key, "_"), func(word string) bool { return fillerWords[word] }), "_")
}

// A knobOption is one of the options that make up a knob.
type knobOption struct {
	knob Knob
	// senses lists patterns for values, of which the first that matches counts.
	senses []valueSense
}

type valueSense struct {
	pattern func() *regexp.Regexp
	sense   Sense
}

func means(sense Sense, pattern string) valueSense { return valueSense{plain.Pattern(pattern), sense} }

func (o knobOption) sense(value string) Sense {
	for _, s := range o.senses {
		if s.pattern().MatchString(value) {
			return s.sense
		}
	}
	return ""
}

// orSwitch adds the ways to say on and off.
func orSwitch(senses ...valueSense) []valueSense {
	return append(senses, means(SenseEnabled, `^(enabled|yes|true|1)$`), means(SenseDisabled, `^(disabled|no|false|0)$`),
		means(SenseAuto, `^auto(matic)?$`))
}

var prefetcher = knobOption{KnobPrefetchers, orSwitch()}

// knobOptions holds the options by their [coreName].
var knobOptions = byWords(map[string]knobOption{
	"turbo turbo_boost performance_boost precision_boost cpb": {KnobTurbo, orSwitch()},

	"smt hyper_threading hyperthreading hyper_threading_all symmetric_multithreading multithreading": {KnobSMT, orSwitch()},
	"lp lp_global": {KnobSMT, []valueSense{means(SenseEnabled, `^all lps$`), means(SenseDisabled, `^single lp$`)}},

	"numa_nodes_per_socket numa_node_per_socket numa_domains_per_socket": {KnobNUMASplit, orSwitch(
		means(SenseDisabled, `^((nps ?)?[01]$|one\b)`), means(SenseEnabled, `^((nps ?)?[24]$|two\b|four\b)`))},
	"sub_numa_clustering sub_numa sub_numa_cluster snc snc_sub_numa":              {KnobNUMASplit, orSwitch(means(SenseEnabled, `[234]`))},
	"cluster_on_die cod llc_as_numa_node l3_cache_as_numa_node l3_as_numa_domain": {KnobNUMASplit, orSwitch()},
	// The snoop mode is where Haswell and Broadwell split a chip.
	"snoop": {KnobNUMASplit, []valueSense{means(SenseEnabled, `cluster|cod`), means(SenseDisabled, `early|home|opportunistic`)}},

	// A switch, or the deepest state that a core may reach.
	`c_states c_state cstate cstates c_state_limit c1e c3 c6 c6_state power_c_state power_state_c6 power_state_c1_enhanced
	minimum_idle_power_c_state minimum_idle_power_state`: {KnobCStates, orSwitch(
		means(SenseDisabled, `^(no c|c0)`), means(SenseEnabled, `c1e|c[2367]|no limit|autonomous|legacy`))},
	// A deep limit needs the cores' states, and a shallow one says nothing of them.
	"package_c_state_limit": {KnobCStates, []valueSense{means(SenseEnabled, `c[367]|no limit`)}},

	// The most telling word counts: "Performance per Watt" and "Efficiency - Favor Performance" save power.
	`workload_profile system_profile application_profile performance_profile operating operating_modes power power_profile
	power_policy power_efficiency power_regulator`: {KnobPowerProfile, []valueSense{
		means(SenseCustom, `custom`), means(SenseBalanced, `balance`),
		means(SenseEfficiency, `^power$|efficien|sav|per watt|perfperwatt|(low|minimal|minimum) power`),
		means(SensePerformance, `perf|hpc|throughput|latency|peak frequency`),
	}},
})
