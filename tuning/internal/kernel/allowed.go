package kernel

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
)

// What may be written: the knobs of the tables that are not marked unfit, and these lists.
var (
	// undatedKnobs are tuning too, but their history and bounds are not known.
	undatedKnobs = strings.Fields(`
		fs.mqueue.*_max dev.raid.speed_limit_* sunrpc.*_slot_table_entries
		kernel.sched_* kernel.numa_balancing_* vm.hugetlb_optimize_vmemmap vm.compact_unevictable_allowed
		net.core.dev_weight_* net.core.gro_normal_batch net.core.netdev_tstamp_prequeue net.core.flow_limit_table_len
		net.netfilter.nf_conntrack_*_timeout* net.ipv[46].neigh.*.gc_* net.ipv[46].neigh.*.unres_qlen*
		net.ipv[46].neigh.*.*_time_ms net.ipv[46].route.gc_* net.ipv[46].route.max_size net.ipv4.conf.*.arp_filter
		net.ipv4.conf.*.arp_announce net.ipv4.conf.*.arp_ignore net.ipv4.tcp_base_mss
		net.ipv4.tcp_app_win net.ipv4.tcp_pacing_*_ratio net.ipv4.tcp_min_tso_segs net.ipv4.tcp_tso_win_divisor
		net.ipv4.tcp_thin_linear_timeouts net.ipv4.tcp_recovery net.ipv4.tcp_rto_min_us net.ipv4.tcp_shrink_window
		net.ipv4.tcp_comp_sack_* net.ipv4.tcp_retrans_collapse net.ipv4.tcp_max_reordering net.ipv4.ipfrag_time
		net.ipv[46].neigh.*.base_reachable_time net.ipv[46].neigh.*.proxy_qlen net.ipv4.igmp_max_memberships
		net.core.high_order_alloc_disable net.core.max_skb_frags net.core.skb_defer_max vm.defrag_mode vm.vfs_cache_pressure_denom
		fs.xfs.xfssyncd_centisecs fs.nfs.nfs_congestion_kb block.rotational block.io_poll*
		transparent_hugepage.khugepaged.* transparent_hugepage.use_zero_page transparent_hugepage.hugepages-*.enabled
		ksm.pages_to_scan ksm.sleep_millisecs ksm.merge_across_nodes
		cpufreq.ondemand.* cpufreq.conservative.* cpufreq.schedutil.* cpufreq.scaling_setspeed cpuidle.state*.disable
		cpu.pm_qos_resume_latency_us intel_pstate.hwp_dynamic_boost intel_pstate.energy_efficiency
		block.rq_affinity block.nomerges block.max_sectors_kb block.add_random block.iostats block.wbt_lat_usec block.iosched.*
		scsi_host.link_power_management_policy usb.power.control usb.power.autosuspend* pci.power.control mtu txqueuelen`)

	// tuningWords are the values, other than numbers, of the knobs that have no list of their own.
	tuningWords = strings.Fields(`always inherit madvise never on auto n/a default performance balance_performance balance_power power
		max_performance medium_power med_power_with_dipm min_power cubic reno bbr`)

	// tuningParameters are for the kernel's command line.
	tuningParameters = strings.Fields(`
		amd_pstate intel_pstate intel_idle.max_cstate processor.max_cstate cpuidle.* cpufreq.default_governor idle
		clocksource tsc skew_tick nohz nohz_full rcu_nocbs rcu_nocb_poll isolcpus irqaffinity maxcpus nr_cpus nosmt noht
		preempt numa numa_balancing default_hugepagesz hugepagesz hugepages transparent_hugepage elevator
		scsi_mod.use_blk_mq nvme_core.default_ps_max_latency_us pcie_aspm pcie_aspm.policy workqueue.power_efficient
		nmi_watchdog nosoftlockup nowatchdog watchdog_thresh iommu=pt *_iommu=on`)
)

// defences only make a reason more exact: what is in no list above is left out in any case.
var defences = strings.Fields(`
	mitigations* nospec* spec* *pti l1tf mds tsx* retbleed mmio_stale_data gather_data_sampling srbds ssbd no?bpb noibrs
	nokaslr nosm[ae]p selinux enforcing apparmor audit *iommu* init_on_* vsyscall
	kernel.*_restrict kernel.yama.* kernel.unprivileged_* fs.protected_* fs.suid_dumpable vm.mmap_* net.core.bpf_jit_harden
	*forward* *.rp_filter *_redirects *.accept_source_route`)

const weakens = "it can weaken the system's security"

// matches reports whether a key fits one of the patterns. A slash in it stands for a dot in a device's name.
func matches(patterns []string, key string) bool {
	key = strings.ReplaceAll(key, "/", ".")
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		ok, _ := path.Match(pattern, key) // the patterns are well formed
		return ok
	})
}

func notTuning(key string) string {
	if matches(defences, key) {
		return weakens
	}
	return "it is not known to be tuning"
}

// UnfitParameter says why a parameter should not go on a kernel's command line, or returns "".
func UnfitParameter(key, value string) string {
	if matches(tuningParameters, key) || matches(tuningParameters, key+"="+value) {
		return ""
	}
	return notTuning(key)
}

// Unfit says why a knob should not be given a value, whether or not the kernel would take it, or returns "".
func Unfit(key, value string) string {
	k, known := Find(key)
	n, _ := ParseInt(value)
	switch _, isWord := k.word(value); {
	case k.moreWords && !isWord:
		return "its value is not known to be tuning"
	case !known && !matches(undatedKnobs, key):
		return notTuning(key)
	case k.safeFrom > 0 && n < k.safeFrom:
		return weakens
	case k.unfit == "" && k.Fields == 0 && k.words == nil && slices.ContainsFunc(strings.Fields(value), isStrange):
		return "its value is not a number, or a word that is known to be tuning"
	}
	return k.unfit
}

func isStrange(field string) bool {
	_, isNumber := ParseInt(field)
	return !isNumber && !slices.Contains(tuningWords, field)
}

// LoweredDefault describes the default of a ceiling or reserve if a value is below
// it, and otherwise "". Notes raise such knobs, but the defaults have risen since.
func (k Knob) LoweredDefault(value string, v Version, memory hw.Bytes) string {
	def := max(inForce(k.defaults, v).max, min(k.defaultPerGiB*uint64(memory/hw.GiB), cmp.Or(k.defaultMost, math.MaxUint64)))
	n, err := strconv.ParseUint(value[strings.LastIndexByte(value, ' ')+1:], 0, 64)
	switch {
	case err != nil || n >= def || len(strings.Fields(value)) < k.Fields:
		return ""
	case k.defaultPerGiB > 0:
		return fmt.Sprintf("about %d with %v of memory", def, memory)
	}
	return fmt.Sprintf("%d in Linux %v", def, v)
}
