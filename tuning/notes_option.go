package tuning

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

// maxName is the length of the longest name or value of a menu's option.
const maxName = 80

// A menuOption is a knob that is named in words, and that vendors name differently.
type menuOption struct {
	key    string
	layer  Layer
	method Method
	// local marks a name that means something else in another layer.
	local bool
	// value makes the option's own values canonical; "" refuses one.
	value func(string) string
}

// canonical returns a value of the option in the form in which it is compared.
func (o menuOption) canonical(value string) string {
	if value = canonicalValue(value); o.value != nil {
		return o.value(value)
	}
	return value
}

// lookupOption finds an option by any of its names, whatever their case, spacing
// and punctuation, and despite one slip of the finger.
func lookupOption(name string, place Layer) (o menuOption, ok bool) {
	squashed := squashName(make([]byte, 0, maxName), name)
	o, ok = optionsByName[string(squashed)]
	const minForSlips = 9
	if !ok && len(squashed) >= minForSlips {
		o, ok = lookupMisspelt(string(squashed))
	}
	elsewhere := place != "" && place != o.layer
	if !ok || (o.local && elsewhere) {
		return menuOption{}, false
	}
	return o, true
}

func lookupMisspelt(name string) (o menuOption, ok bool) {
	for _, known := range optionNames[name[0]] {
		// A different last letter is another port or slot.
		isNear := max(len(name)-len(known), len(known)-len(name)) <= 1
		if isNear && name[:len(name)-1] != known[:len(known)-1] && plain.OneLetterApart(name, known) {
			return optionsByName[known], true
		}
	}
	return o, false
}

// lookupLastName finds an option of the operating system at the end of a path
// through its menus: "Processor power management - Minimum processor state".
func lookupLastName(name string, place Layer) (o menuOption, ok bool) {
	const minName = len("Turn off disk")
	if place == LayerFirmware || len(name) > maxName {
		return o, false
	}
	for {
		if _, name = cutField(name); len(name) <= minName {
			return menuOption{}, false
		}
		if o, ok = optionsByName[string(squashName(make([]byte, 0, maxName), name))]; ok && o.layer == LayerOS && !o.local {
			return o, true
		}
	}
}

// squashName appends the letters and digits of name in lower case, without what is
// in parentheses and without a maker's name. A name that is too long gives nothing.
func squashName(squashed []byte, name string) []byte {
	depth := 0
	for i := 0; i < len(name) && len(name) <= maxName; i++ {
		switch c := name[i]; {
		case isAlnum(c) && depth == 0:
			squashed = append(squashed, c|' ')
		case c == '(':
			depth++
		case c == ')':
			depth = max(depth-1, 0)
		case c == ' ' && len(squashed) <= len("intel") && isOneOf(string(squashed), "intel", "amd", "hp", "hpe"):
			squashed = squashed[:0]
		}
	}
	return squashed
}

// snakeCase returns the key of an option that is in no table: the words of its
// name, in lower case, without trademark signs or a maker's name.
func snakeCase(name string) string {
	if strings.Contains(name, "(") {
		name = trademarks.Replace(name)
	}
	for _, maker := range []string{"intel ", "amd "} {
		name, _ = cutPrefixFold(name, maker)
	}
	key, gap := make([]byte, 0, 2*maxName), false
	for i := range len(name) {
		c := name[i]
		if !isAlnum(c) {
			gap = true
			continue
		}
		// Words also start inside "PatrolScrub" and "SATAController", but not "PCIe".
		if isUpper(c) && i > 1 && isAlnum(name[i-1]) {
			endsWord := isLower(name[i-1]) && isLetter(name[i-2])
			gap = endsWord || span(name[i+1:], isLower) > 1
		}
		if gap && len(key) > 0 {
			key = append(key, '_')
		}
		key, gap = append(key, c|' '), false
	}
	return string(key)
}

var trademarks = strings.NewReplacer("(R)", "", "(r)", "", "(TM)", "", "(tm)", "")

// isMenuName reports whether name could label an option. Unless the value is a
// toggle, it must not be the label of a fact, such as "Firmware version". In
// quotes, it may have any words.
func isMenuName(name string, toggle, quoted bool) bool {
	const maxWords = 12
	if len(name) < 2 || len(name) > maxName || !isAlnum(name[0]) {
		return false
	}
	if strings.ContainsAny(name, `"=<{$`) || strings.Contains(name, "://") {
		return false
	}
	words, letters := 0, false
	for word, rest := cutField(name); word != ""; word, rest = cutField(rest) {
		bare := trim(word, func(c byte) bool { return c == ':' || c == ',' || c == ';' })
		isFlag := len(word) > 1 && word[0] == '-'
		isProse := folded(proseWords, bare) || (!toggle && folded(factWords, bare))
		if isFlag || (isProse && !quoted) {
			return false
		}
		words, letters = words+1, letters || isLetter(word[0]) || isLetter(word[len(word)-1])
	}
	return letters && words <= maxWords
}

// isMenuTitle reports whether s names a menu, as in "System Options - USB Options".
func isMenuTitle(s string) bool {
	return folded(menuTitles, lastField(s))
}

// isMenuValue reports whether value could be a choice in a menu.
func isMenuValue(value string) bool {
	const maxWords = 8
	if value == "" || len(value) > maxName || plain.HasAnyPrefix(value, "//", "-X") {
		return false
	}
	words := 0
	return !anyField(value, func(word string) bool { words++; return words > maxWords || folded(sentenceWords, word) })
}

// isProseWord reports whether word is a part of speech and not a name.
func isProseWord(word string) bool {
	return folded(proseWords, word) || folded(linkWords, word)
}

var (
	// proseWords are in no option's name.
	proseWords = wordSet(`the an is are was were be been has have had not this that these those which each we it its
		they will can used using via see please following then but because when if against yes no na n/a set`)
	// sentenceWords are in no option's value.
	sentenceWords = wordSet(`the is are was were has have see this that which will we n/a`)
	menuTitles    = wordSet(`options settings configuration`)
	// linkWords may be in a name, as in "Commands on USB", but never are one.
	linkWords = wordSet(`a and as at by for from in of on or so to with due`)
	// factWords label what a system has, rather than how it is set.
	factWords = wordSet(`version ver ver. revision rev firmware rom date note notes driver microcode http https
		example disclosure model source url default`)
	// firmwareJargon is heard only in a firmware's menus.
	firmwareJargon = wordSet(`prefetch prefetcher prefetchers prefetches qpi upi dmi xgmi ht hypertransport c-state c-states
		cstate cstates p-state p-states c1e c3 c6 dram ddr dimm ecc scrub scrubbing snoop interleave interleaving uncore
		turbo acpi fan speedstep powernow! bios sata ide floppy cooling capping determinism tdp`)
)

func hasFirmwareJargon(name string) bool {
	return anyField(name, func(word string) bool { return folded(firmwareJargon, word) })
}

// optionsByName holds the options by their squashed names, and optionNames those names by their first letter.
var optionsByName, optionNames = func() (map[string]menuOption, map[byte][]string) {
	byName, names := map[string]menuOption{}, map[byte][]string{}
	for _, entry := range knownOptions() {
		for name := range strings.SplitSeq(entry.key+", "+entry.names, ",") {
			name = string(squashName(nil, strings.TrimSpace(name)))
			if _, seen := byName[name]; name != "" && !seen {
				byName[name], names[name[0]] = entry.menuOption, append(names[name[0]], name)
			}
		}
	}
	return byName, names
}()

// An optionEntry lists an option's names other than its key, with commas between.
type optionEntry struct {
	menuOption
	names string
}

func knownOptions() []optionEntry {
	fw := func(key, names string) optionEntry {
		return optionEntry{menuOption{key: key, layer: LayerFirmware}, names}
	}
	os := func(key, names string) optionEntry {
		return optionEntry{menuOption{key: key, layer: LayerOS}, names}
	}
	return []optionEntry{
		// Prefetchers.
		fw("hardware_prefetcher", `hardware prefetch, hardware prefetches, hardware prefetching, hw prefetcher, hw prefetch,
			mlc streamer, mlc streamer prefetcher, processor hardware prefetcher`),
		fw("adjacent_cache_line_prefetch", `adjacent cache line prefetcher, adjacent cache prefetch, adjacent cache prefetcher,
			adjacent sector prefetch, adjacent sector prefetcher, adjacent line prefetch, mlc spatial prefetcher`),
		fw("dcu_streamer_prefetcher", `dcu streamer prefetch, dcu stream prefetcher, dcu streamer, dcu prefetcher,
			dcu prefetch, dcu data prefetcher`),
		fw("dcu_ip_prefetcher", `dcu ip prefetch, dcu instruction prefetcher`),
		fw("l1_stream_prefetcher", `l1 stream hw prefetcher, l1 cache stream prefetchers`),
		fw("l2_stream_prefetcher", `l2 stream hw prefetcher, l2 cache stream prefetchers`),
		fw("llc_prefetch", `llc prefetcher`),
		fw("xpt_prefetch", `xpt prefetcher`),
		fw("data_reuse", `data reuse optimization, data reuse prefetcher`),
		fw("direct_cache_access", `dca`),

		// Cores and their clocks.
		fw("turbo", `turbo mode, turbo boost, turbo boost technology, processor turbo mode`),
		fw("core_performance_boost", `cpb, cpb mode`),
		fw("energy_efficient_turbo", ``),
		fw("smt", `smt mode, smt control, smt option`).onlyThere(),
		fw("smt", `hyper threading, hyper threading technology, ht technology, logical processor,
			simultaneous multithreading`),
		fw("speedstep", `eist, eist technology, eist support, speedstep tech, speedstep technology,
			enhanced speedstep technology, enhanced intel speedstep technology, enhanced intel speedstep tech`),
		fw("hardware_p_states", `hardware p state, hwpm, hwpm support, enable cpu hwpm`),
		fw("p_state_coordination", `eist psd function`),
		fw("c_states", `c state, cpu c states, cpu c state, processor c states`),
		fw("c1e", `cpu c1e, c1e support, c1 enhanced mode, enhanced halt state`),
		fw("c3_report", `cpu c3 report, processor c3, processor c3 report, c3 state`),
		fw("c6_report", `cpu c6 report, processor c6, processor c6 report, c6 state`),
		fw("autonomous_c_state", `autonomous core c state, autonomous c state support`),
		fw("package_c_state_limit", `package c state, package acpi c state limit,
			minimum processor idle power package c state`),
		fw("monitor_mwait", `monitor mwait support`),
		fw("energy_performance_bias", `energy perf bias, energy perf bias cfg, energy perf bias cfg mode, energy performance,
			energy efficient policy, energy efficiency policy`),
		fw("power_performance_tuning", ``),
		fw("uncore_frequency", ``),
		fw("determinism", `determinism slider, performance determinism`).withValues(determinismValue),
		fw("determinism_control", `determinism enable`),
		fw("ctdp", `configurable tdp`),
		fw("ctdp_control", ``),
		fw("package_power_limit", `ppl, ppt`),
		fw("package_power_limit_control", `ppl control, ppt control`),
		fw("apbdis", ``),
		fw("soc_p_state", `soc p states, fixed soc p state, apbdis fixed socket p state`),
		fw("data_fabric_c_states", `df c states, data fabric c state enable`),
		fw("efficiency_mode", `efficiency mode en, efficiency optimized mode`),

		// Memory and its topology.
		fw("memory_frequency", `memory freq, memory speed, memory clock, memory clock speed, memory bus frequency,
			maximum memory bus frequency, memory frequency limit, memory ddr freq limit, memory ddr frequency limit,
			ddr frequency`).withValues(memoryFrequencyValue),
		fw("memory_patrol_scrubbing", `patrol scrub, patrol scrubbing, memory patrol scrub`),
		fw("demand_scrubbing", `demand scrub`),
		fw("dram_scrub_time", ``),
		fw("dram_power_down", `dram power down enable, ddr power down enable, dram controller power down`),
		fw("memory_interleaving", `memory interleaving mode`),
		fw("node_interleaving", `node interleave`),
		fw("imc_interleaving", ``),
		fw("memory_refresh_rate", ``),
		fw("numa_nodes_per_socket", `nps, nodes per socket, numa memory domains per socket`).withValues(nodesPerSocketValue),
		fw("llc_as_numa_node", `last level cache as numa node, l3 cache as numa domain, acpi srat l3 cache as numa domain,
			ccx as numa domain, l3 as numa`),
		fw("sub_numa_clustering", `snc, sub numa cluster`).withValues(clusterValue),
		fw("cluster_on_die", `cod, cod enable`),
		fw("snoop_mode", `qpi snoop mode, qpi snoop configuration, snoop configuration`),
		fw("stale_atos", ``),
		fw("llc_dead_line_allocation", `llc dead line alloc, dead line llc alloc`),

		// Links and devices.
		fw("qpi_link_speed", `qpi speed, qpi frequency, qpi frequency select, qpi frequency selection, qpi link frequency,
			qpi link frequency select`),
		fw("upi_link_speed", `upi speed, upi link frequency, upi link frequency select, current upi link speed`),
		fw("dmi_link_speed", `dmi link frequency, dmi max link speed, pcie dmi link frequency`),
		fw("aspm", `aspm support, pcie aspm support`).onlyThere(),
		fw("virtualization", `vt, vmx, svm`).onlyThere(),
		fw("virtualization", `virtualization technology, virtualization tech, vt x, svm mode`),
		fw("vt_d", `vt for directed io`),
		fw("iommu", ``).onlyThere(),
		fw("sr_iov", `sr iov support`).onlyThere(),
		fw("x2apic", `x2apic mode, local x2apic, processor x2apic support`).onlyThere(),
		fw("execute_disable_bit", ``),
		fw("commands_on_usb", `commands on usb interface, commands over usb interface`),
		fw("disk_controller_cache", `raid controller cache, array controller cache`),
		fw("sata_controller", ``),
		fw("ssata_controller", `ssata`),
		fw("sata_mode", `sata mode selection`),

		// Profiles and cooling.
		fw("workload_profile", ``),
		fw("system_profile", ``).onlyThere(),
		fw("operating_mode", `choose operating mode`).onlyThere(),
		fw("power_regulator", ``),
		fw("power_technology", ``),
		fw("collaborative_power_control", `collaborative control, collaborative cpu performance control`),
		fw("dynamic_power_savings_mode_response", ``),
		fw("thermal_configuration", ``),

		// Windows.
		os("power_plan", `power option, power options, power profile, power scheme`).onlyThere(),
		os("power_plan", `windows power options, windows power profile, windows power plan, os power plan, os power scheme`),
		os("maximum_processor_state", `max processor state`),
		os("minimum_processor_state", `min processor state`),
		os("lock_pages_in_memory", ``),
		os("turn_off_display", `turn off display after, turn off the display, display`).withValues(timeoutValue),
		os("turn_off_hard_disk", `turn off hard disk after, turn off hard disks after, turn off disk, hard disk,
			hard drive`).withValues(timeoutValue),
		os("link_state_power_management", `pci express management, pci express power management, pcie power management,
			link state power manage for pci express`),
		os("system_cooling_policy", `system cooling`),
		os("usb_selective_suspend", `usb selective suspend setting`),
		os("screen_saver", ``),

		// Linux, in words.
		os(kernel.KeyGovernor, `governor, cpu governor, scaling governor, cpu frequency governor, cpufreq governor`).by(MethodSysfs),
		os(keyTunedProfile, `tuned adm profile`).by(MethodTuned),
		os(kernel.KeyTHP, `transparent huge pages, transparent huge page, thp`).
			by(MethodSysfs).withValues(hugePageValue),
		os(servicePrefix+"irqbalance", `irqbalance, irqbalance service`).by(MethodService),
	}
}

func (e optionEntry) onlyThere() optionEntry                       { e.local = true; return e }
func (e optionEntry) by(m Method) optionEntry                      { e.method = m; return e }
func (e optionEntry) withValues(f func(string) string) optionEntry { e.value = f; return e }
