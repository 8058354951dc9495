package kernel

import (
	"maps"
	"math"
	"slices"

	"github.com/disclosure/disclosure/hw"
)

// Keys that have more to them than a line in a table.
const (
	KeyHugePages = "vm.nr_hugepages"
	KeyPortRange = "net.ipv4.ip_local_port_range"

	keyLatency        = "kernel.sched_latency_ns"
	keyMinGranularity = "kernel.sched_min_granularity_ns"
	numaScan          = "kernel.numa_balancing_scan_"
)

// The usual sizes of pages. Where they are larger, an amount is understated.
const (
	Page     = 4 * hw.KiB
	HugePage = 2 * hw.MiB
)

// MaxHugeShare is the most of memory that pools of huge pages should take. Nothing
// else can use a pool, and the kernel's own records of pages take 1.6% of memory.
const MaxHugeShare = 0.95

const (
	noCeiling = math.MaxUint64 - 1<<24
	action    = "it is an action to take before a run, not a setting"
	onFailure = "it says what to do about a failure, and is not tuning"
)

// The usual kinds of value. Bounds are what the kernel's own check accepts.
var (
	toggle   = between(0, 1)
	percent  = between(0, 100)
	count    = atLeast(0)
	unsigned = between(0, math.MaxUint32)
	long     = between(0, math.MaxUint64)
	integer  = atLeast(math.MinInt32)
	// unchecked is a count that the kernel stores without looking at it.
	unchecked = integer.meaningful(math.MaxInt32)
	// small is a network option, most of which shrank to a byte.
	small     = integer.then(0, math.MaxUint8, 5, 13)
	readOnly  = Knob{readOnly: true}
	anyValue  = Knob{}
	scheduler = unsigned.movedToDebugfs()

	connections = count.from(2, 6, 15).startsAtPerGiB(8192).upTo(65536)
	neighbours  = map[string]Knob{"gc_thresh2": count.startsAt(512), "gc_thresh3": count.startsAt(1024)}
)

// slice is a time of the fair scheduler, whose checks stayed behind in /proc/sys.
func slice(least int64) Knob {
	return between(least, 1e9).then(0, math.MaxUint32, 5, 13).movedToDebugfs().from(2, 6, 23).removed(6, 6)
}

// socketBuffer is a size that must hold a packet. The least is that of x86-64.
func socketBuffer(least int64) Knob {
	return unchecked.then(least, math.MaxInt32, 4, 0).startsAt(212992, 3, 10).takes(1, 0.5)
}

// sysctlTrees holds the knobs of each directory. A knob with no version is older than 2.6.
var sysctlTrees = map[string]map[string]Knob{
	"kernel.": {
		"sched_latency_ns":             slice(100_000),
		"sched_min_granularity_ns":     slice(100_000).renamed("kernel.sched_base_slice_ns"),
		"sched_wakeup_granularity_ns":  slice(0),
		"sched_base_slice_ns":          scheduler.from(6, 6),
		"sched_migration_cost":         integer.from(2, 6, 24).removed(3, 7).renamed("kernel.sched_migration_cost_ns"),
		"sched_migration_cost_ns":      integer.then(0, math.MaxUint32, 5, 13).movedToDebugfs().from(3, 7),
		"sched_nr_migrate":             scheduler.from(2, 6, 24),
		"sched_tunable_scaling":        between(0, 2).movedToDebugfs().from(2, 6, 33),
		"sched_compat_yield":           toggle.from(2, 6, 23).removed(2, 6, 39),
		"sched_child_runs_first":       unchecked.from(2, 6, 23).ignored(6, 6).removed(6, 7),
		"sched_time_avg":               count.from(2, 6, 32).removed(3, 7).renamed("kernel.sched_time_avg_ms"),
		"sched_time_avg_ms":            count.from(3, 7).removed(4, 19),
		"sched_shares_window_ns":       count.from(3, 7).removed(4, 10),
		"sched_rt_runtime_us":          atLeast(-1).from(2, 6, 25).withDefault("950000"),
		"sched_rt_period_us":           atLeast(1).from(2, 6, 25).withDefault("1000000"),
		"sched_rr_timeslice_ms":        integer.from(3, 9).rounded(ToTicksOfMs),
		"sched_autogroup_enabled":      toggle.from(2, 6, 38),
		"sched_cfs_bandwidth_slice_us": atLeast(1).from(3, 2),
		"sched_schedstats":             toggle.from(4, 6),
		"sched_energy_aware":           toggle.from(5, 0),
		"sched_util_clamp_min":         between(0, 1024).from(5, 3),
		"sched_util_clamp_max":         between(0, 1024).from(5, 3),

		"numa_balancing":                         toggle.then(0, 4, 5, 18).meaningful(3).from(3, 14),
		"numa_balancing_scan_delay_ms":           scheduler.from(3, 8),
		"numa_balancing_scan_period_min_ms":      scheduler.from(3, 8),
		"numa_balancing_scan_period_max_ms":      scheduler.from(3, 8),
		"numa_balancing_scan_size_mb":            between(1, math.MaxUint32).movedToDebugfs().from(3, 8),
		"numa_balancing_promote_rate_limit_MBps": count.from(6, 1),

		"nmi_watchdog":           toggle,
		"watchdog":               toggle.from(2, 6, 36),
		"soft_watchdog":          toggle.from(4, 1),
		"watchdog_thresh":        between(0, 60).from(2, 6, 36),
		"hung_task_timeout_secs": long.from(2, 6, 25),
		"timer_migration":        toggle.from(2, 6, 31),
		"task_delayacct":         toggle.from(5, 14),
		"randomize_va_space":     integer.meaningful(2).from(2, 6, 12).defends(2),
		"perf_event_paranoid":    integer.from(2, 6, 32).defends(2),
		"pid_max":                between(301, 1<<22).startsAt(32768),
		"threads-max":            unchecked.then(1, 1<<30-1, 4, 1).startsAtPerGiB(7500),
		"sem":                    count.times(4).startsAt(128).startsAt(32000, 3, 19),
		"shmall":                 long.startsAt(1<<21).startsAt(noCeiling, 3, 16),
		"shmmax":                 long.startsAt(1<<25).startsAt(noCeiling, 3, 16),
		"shmmni":                 count.startsAt(4096).then(0, 1<<15, 4, 20),
		"msgmni":                 count.startsAt(32000, 3, 19).then(0, 1<<15, 4, 20),
		"msgmax":                 count.startsAt(8192),
		"msgmnb":                 count.startsAt(16384),
		"auto_msgmni":            toggle.from(2, 6, 27).ignored(3, 19),
		"core_pattern":           anyValue.neverWritten("it names a program for the kernel to run"),
		"core_uses_pid":          integer.neverWritten(onFailure),
		"panic":                  integer.neverWritten(onFailure),
		"panic_on_oops":          integer.neverWritten(onFailure),
		"printk":                 integer.times(4).neverWritten(onFailure),
	},
	"vm.": {
		"swappiness":                percent.then(0, 200, 5, 8),
		"vfs_cache_pressure":        count.from(2, 6, 8),
		"page-cluster":              count.then(0, 31, 6, 2),
		"dirty_ratio":               percent,
		"dirty_background_ratio":    percent,
		"dirty_bytes":               between(2*4096, math.MaxUint64).from(2, 6, 29).takes(1, 0.5), // two pages
		"dirty_background_bytes":    between(1, math.MaxUint64).from(2, 6, 29).takes(1, 0.5),
		"dirty_expire_centisecs":    count,
		"dirty_writeback_centisecs": unchecked,
		"dirtytime_expire_seconds":  count.from(4, 0),
		"laptop_mode":               unchecked.from(2, 6, 6),
		"block_dump":                unchecked.from(2, 6, 6).removed(5, 14),

		"nr_hugepages":               long.takes(HugePage, MaxHugeShare),
		"nr_hugepages_mempolicy":     long.from(2, 6, 33).takes(HugePage, MaxHugeShare),
		"nr_overcommit_hugepages":    long.from(2, 6, 24).takes(HugePage, MaxHugeShare),
		"hugetlb_shm_group":          integer.from(2, 6, 7).neverWritten("it gives a right to a group of another machine"),
		"hugepages_treat_as_movable": integer.from(2, 6, 23).removed(4, 16),

		"overcommit_memory":    between(0, 2),
		"overcommit_ratio":     unchecked.startsAt(50),
		"overcommit_kbytes":    long.from(3, 14).startsAtPerGiB(500_000),
		"admin_reserve_kbytes": long.from(3, 10).takes(hw.KiB, 0.1),
		"user_reserve_kbytes":  long.from(3, 10).takes(hw.KiB, 0.1),
		"max_map_count":        count.startsAt(65530),
		"panic_on_oom":         between(0, 2).from(2, 6, 18).neverWritten(onFailure),

		"min_free_kbytes":               count.takes(hw.KiB, 0.1).startsAt(4096),
		"lowmem_reserve_ratio":          anyValue.from(2, 6, 11),
		"watermark_scale_factor":        between(1, 1000).then(1, 3000, 5, 17).from(4, 6),
		"watermark_boost_factor":        count.from(5, 0),
		"zone_reclaim_mode":             count.meaningful(7).from(2, 6, 16),
		"min_unmapped_ratio":            percent.from(2, 6, 18),
		"min_slab_ratio":                percent.from(2, 6, 18),
		"drop_caches":                   between(1, 4).from(2, 6, 16).neverWritten(action),
		"compact_memory":                anyValue.from(2, 6, 35).neverWritten(action),
		"compaction_proactiveness":      percent.from(5, 9),
		"extfrag_threshold":             between(0, 1000).from(2, 6, 35),
		"percpu_pagelist_fraction":      count.from(2, 6, 16).removed(5, 14),
		"percpu_pagelist_high_fraction": count.from(5, 14),
		"page_lock_unfairness":          count.from(5, 9),
		"numa_stat":                     toggle.from(4, 15),
		"stat_interval":                 unchecked.from(2, 6, 22),

		"bdflush":         anyValue.removed(2, 6),
		"buffermem":       anyValue.removed(2, 6),
		"freepages":       anyValue.removed(2, 6),
		"kswapd":          anyValue.removed(2, 6),
		"pagetable_cache": anyValue.removed(2, 6),
	},
	"fs.": {
		"file-max":      between(0, math.MaxInt64).startsAtPerGiB(100_000),
		"nr_open":       between(64, math.MaxInt32&^63).from(2, 6, 25).startsAt(1 << 20),
		"aio-max-nr":    long.from(2, 6, 4).startsAt(65536),
		"pipe-max-size": unsigned.from(2, 6, 35).rounded(ToPowerOfTwo).startsAt(1 << 20),
		"inode-max":     long.removed(2, 4),
		"aio-nr":        readOnly,
		"file-nr":       readOnly,
		"inode-nr":      readOnly,
	},
	"fs.inotify.": {
		"max_user_watches":   count.from(2, 6, 13).startsAt(8192),
		"max_user_instances": count.from(2, 6, 13).startsAt(128),
		"max_queued_events":  count.from(2, 6, 13).startsAt(16384),
	},
	"fs.epoll.":               {"max_user_watches": long.from(2, 6, 28).startsAtPerGiB(200_000)},
	"net.":                    {"nf_conntrack_max": connections},
	"net.netfilter.":          {"nf_conntrack_max": connections, "nf_conntrack_buckets": count.takes(8, 0.1)},
	"net.unix.":               {"max_dgram_qlen": count.startsAt(10)},
	"net.ipv4.neigh.default.": neighbours,
	"net.ipv6.neigh.default.": neighbours,
	"net.core.": {
		"rmem_default":          socketBuffer(2304).takes(1, 0.01),
		"rmem_max":              socketBuffer(2304).startsAt(4<<20, 6, 18),
		"wmem_default":          socketBuffer(4608).takes(1, 0.01),
		"wmem_max":              socketBuffer(4608).startsAt(4<<20, 6, 18),
		"optmem_max":            count.startsAt(20480).startsAt(128<<10, 6, 8).takes(1, 0.1),
		"somaxconn":             count.then(0, math.MaxUint16, 3, 11).then(0, math.MaxInt32, 4, 4).startsAt(128).startsAt(4096, 5, 4),
		"netdev_max_backlog":    unchecked.startsAt(1000),
		"netdev_budget":         unchecked.from(2, 6, 13).startsAt(300),
		"netdev_budget_usecs":   count.from(4, 12).rounded(ToTicksOfUs),
		"dev_weight":            count,
		"busy_poll":             count.from(3, 11),
		"busy_read":             count.from(3, 11),
		"rps_sock_flow_entries": between(0, 1<<29).from(2, 6, 35).rounded(ToPowerOfTwo).takes(4, 0.1),
		"default_qdisc":         oneOf("bfifo codel fq fq_codel pfifo pfifo_fast pie sfq").gains("cake", 4, 19).gains("fq_pie", 5, 6).orOtherWords().from(3, 12),
		"hot_list_length":       count.removed(2, 6),
	},
	"net.ipv4.": {
		"ip_local_port_range":     between(1, math.MaxUint16).inOrder(2),
		"ip_local_reserved_ports": anyValue.from(2, 6, 35).neverWritten("it is for the services of another machine"),
		"ip_forward":              integer.neverWritten(weakens),
		"ip_no_pmtu_disc":         small,
		"ipfrag_low_thresh":       long.takes(1, 0.1),
		"ipfrag_high_thresh":      long.takes(1, 0.1),

		"tcp_rmem":               count.then(1, math.MaxInt32, 3, 9).inOrder(3).startsAt(4<<20, 3, 0).startsAt(6<<20, 3, 4).startsAt(32<<20, 6, 16).takes(1, 0.5),
		"tcp_wmem":               count.then(1, math.MaxInt32, 3, 9).inOrder(3).startsAt(4<<20, 3, 0).takes(1, 0.5),
		"tcp_mem":                long.inOrder(3).takes(Page, 0.5).startsAtPerGiB(23_000),
		"udp_mem":                long.inOrder(3).from(2, 6, 25).takes(Page, 0.5).startsAtPerGiB(46_000),
		"udp_rmem_min":           atLeast(1).from(2, 6, 25).takes(1, 0.01),
		"udp_wmem_min":           atLeast(1).from(2, 6, 25).takes(1, 0.01),
		"tcp_moderate_rcvbuf":    small.meaningful(1).from(2, 6, 7),
		"tcp_adv_win_scale":      between(-31, 31).ignored(6, 6),
		"tcp_notsent_lowat":      unsigned.from(3, 12),
		"tcp_limit_output_bytes": unchecked.from(3, 6),

		"tcp_max_tw_buckets":    unchecked.startsAtPerGiB(4096).upTo(131072),
		"tcp_max_syn_backlog":   unchecked.startsAtPerGiB(64).upTo(2048),
		"tcp_max_orphans":       unchecked.startsAtPerGiB(4096).upTo(131072),
		"tcp_fin_timeout":       unchecked,
		"tcp_keepalive_time":    unchecked,
		"tcp_keepalive_intvl":   unchecked,
		"tcp_keepalive_probes":  small,
		"tcp_orphan_retries":    small,
		"tcp_retries1":          between(0, math.MaxUint8),
		"tcp_retries2":          small,
		"tcp_syn_retries":       integer.then(1, 127, 3, 11),
		"tcp_synack_retries":    small,
		"tcp_reordering":        count,
		"tcp_tw_reuse":          integer.then(0, 2, 4, 18).meaningful(2),
		"tcp_tw_recycle":        integer.removed(4, 12),
		"tcp_timestamps":        small.meaningful(2),
		"tcp_syncookies":        small.meaningful(2).defends(1),
		"tcp_sack":              small.meaningful(1),
		"tcp_dsack":             small.meaningful(1),
		"tcp_window_scaling":    small.meaningful(1),
		"tcp_abort_on_overflow": small.meaningful(1),
		"tcp_rfc1337":           small.meaningful(1),
		"tcp_ecn":               small,
		"tcp_frto":              small,
		"tcp_fastopen":          unchecked.from(3, 7),
		"tcp_autocorking":       toggle.from(3, 14),
		"tcp_early_retrans":     between(0, 4).from(3, 5),
		"tcp_mtu_probing":       small.meaningful(2).from(2, 6, 17),
		"tcp_no_metrics_save":   small.meaningful(1).from(2, 6, 6),
		"tcp_low_latency":       integer.ignored(4, 14),
		"tcp_fack":              small.ignored(4, 15),
		"tcp_abc":               integer.from(2, 6, 15).removed(3, 9),
		"tcp_frto_response":     integer.from(2, 6, 22).removed(3, 10),
		"tcp_bic":               integer.removed(2, 6, 13),
		"tcp_westwood":          integer.removed(2, 6, 13),
		"tcp_vegas_cong_avoid":  integer.removed(2, 6, 13),

		"tcp_slow_start_after_idle": small.meaningful(1).from(2, 6, 18),
		"tcp_congestion_control": oneOf("bic cubic highspeed htcp hybla illinois lp reno scalable vegas veno westwood yeah").
			gains("dctcp", 3, 18).gains("bbr", 4, 9).orOtherWords().from(2, 6, 13),
		"tcp_allowed_congestion_control":   anyValue.from(2, 6, 20),
		"tcp_available_congestion_control": readOnly,
	},
}

// distributionSysctls were never part of mainline Linux.
var distributionSysctls = []string{"kernel.exec-shield", "vm.extra_free_kbytes", "vm.pagecache", "vm.pagecache_limit_mb"}

// sysctls holds sysctlTrees by whole keys, and sysctlNames lists those in order.
var (
	sysctls = func() map[string]Knob {
		knobs := map[string]Knob{}
		for tree, leaves := range sysctlTrees {
			for leaf, knob := range leaves {
				knobs[tree+leaf] = knob
			}
		}
		return knobs
	}()
	sysctlNames = slices.Sorted(maps.Keys(sysctls))
)

// IsKnownSysctl reports whether a key is, or once was, a sysctl of the tables.
func IsKnownSysctl(key string) bool {
	_, ok := sysctls[key]
	return ok
}

// IsAction reports whether writing a sysctl does something once and sets nothing.
func IsAction(key string) bool { return sysctls[key].unfit == action }
