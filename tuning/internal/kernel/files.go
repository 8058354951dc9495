package kernel

import (
	"maps"
	"slices"
	"strings"
)

// Directories, and keys of files that have more to them than a line in a table.
const (
	ProcSys = "/proc/sys/"
	CPUDir  = "/sys/devices/system/cpu/"
	// EveryCPU stands in a path for each CPU's directory, as a shell's pattern.
	EveryCPU = "cpu[0-9]*"

	KeyGovernor    = "cpufreq.scaling_governor"
	KeyPerfBias    = "cpu.energy_perf_bias"
	KeyTHP         = "transparent_hugepage.enabled"
	KeyTHPDefrag   = "transparent_hugepage.defrag"
	KeyIOScheduler = "block.scheduler"
	// KeyPool is the number of huge pages of the size that its scope names.
	KeyPool = "hugepages.nr_hugepages"

	debugfsSched    = "/sys/kernel/debug/sched/"
	debugfsNUMAScan = debugfsSched + "numa_balancing/scan_"
)

// files holds the knobs in sysfs.
var files = map[string]Knob{
	KeyTHP:       oneOf("always madvise never").from(2, 6, 38),
	KeyTHPDefrag: oneOf("always madvise never").gains("defer", 4, 6).gains("defer+madvise", 4, 11).from(2, 6, 38),
	KeyPool:      long.from(2, 6, 27).takes(HugePage, MaxHugeShare),

	"transparent_hugepage.shmem_enabled":     oneOf("advise always deny force never within_size").from(4, 8),
	"transparent_hugepage.khugepaged.defrag": toggle.from(2, 6, 38),
	"ksm.run":                                between(0, 2).from(2, 6, 32),

	KeyGovernor: oneOf("conservative ondemand performance powersave userspace").gains("schedutil", 4, 7),
	KeyPerfBias: between(0, 15).gains("performance balance-performance normal balance-power power").from(5, 2),

	"cpufreq.energy_performance_preference": anyValue.from(4, 10),
	"cpufreq.scaling_min_freq":              anyValue,
	"cpufreq.scaling_max_freq":              anyValue,
	"cpufreq.boost":                         toggle.from(3, 7),
	"cpufreq.ondemand.up_threshold":         between(1, 100),
	"cpufreq.conservative.up_threshold":     between(1, 100),
	"cpufreq.conservative.down_threshold":   between(1, 100),
	"cpufreq.conservative.freq_step":        unsigned.meaningful(100),
	"intel_pstate.no_turbo":                 unsigned.meaningful(1).from(3, 9),
	"intel_pstate.min_perf_pct":             unsigned.meaningful(100).from(3, 9),
	"intel_pstate.max_perf_pct":             unsigned.meaningful(100).from(3, 9),
	"intel_pstate.status":                   oneOf("active off passive").from(4, 11),
	"smt.control":                           oneOf("off on 1 2 4 8").orOtherWords().from(4, 19),

	KeyIOScheduler: anyValue.gains("none", 3, 13).gains("mq-deadline", 4, 11).gains("bfq kyber", 4, 12).
		loses("deadline", "mq-deadline", 5, 0).loses("noop", "none", 5, 0).loses("cfq", "bfq", 5, 0),
	"block.read_ahead_kb": long.rounded(ToPages),
	"block.nr_requests":   long,
}

// Readable returns the keys of the knobs whose value says how a machine is tuned.
func Readable() []string {
	keys := slices.DeleteFunc(slices.Clone(sysctlNames), func(key string) bool {
		return sysctls[key].readOnly || sysctls[key].unfit != ""
	})
	return append(keys, slices.Sorted(maps.Keys(files))...)
}

// A directory holds knobs. Their keys are its prefix and their path below it,
// with dots for slashes.
type directory struct {
	prefix string
	// If there is a directory for each device, the scope names it, and stands
	// between before and after.
	before, after string
}

// directories is searched in order, in both directions.
var directories = []directory{
	{"transparent_hugepage.", "/sys/kernel/mm/transparent_hugepage/", ""},
	{"transparent_hugepage.", "/sys/kernel/mm/redhat_transparent_hugepage/", ""},
	{"ksm.", "/sys/kernel/mm/ksm/", ""},
	{"hugepages.", "/sys/kernel/mm/hugepages/", "/"},
	{"cpufreq.", CPUDir, "/cpufreq/"},
	{"cpufreq.", CPUDir + "cpufreq/", ""},
	{"cpu.", CPUDir, "/power/"},
	{"cpuidle.", CPUDir, "/cpuidle/"},
	{"intel_pstate.", CPUDir + "intel_pstate/", ""},
	{"smt.", CPUDir + "smt/", ""},
	{"block.", "/sys/block/", "/queue/"},
	{"scsi_host.", "/sys/class/scsi_host/", "/"},
	{"usb.power.", "/sys/bus/usb/devices/", "/power/"},
	{"pci.power.", "/sys/bus/pci/devices/", "/power/"},
	{"irq.", "/proc/irq/", "/"},
}

// FileKey returns the key and the scope of a file outside /proc/sys. A file that
// is not known has its path as its key.
func FileKey(path string) (key, scope string) {
	if leaf, ok := strings.CutPrefix(path, debugfsNUMAScan); ok && sysctls[numaScan+leaf].debugfs {
		return numaScan + leaf, ""
	}
	if leaf, ok := strings.CutPrefix(path, debugfsSched); ok && sysctls["kernel.sched_"+leaf].debugfs {
		return "kernel.sched_" + leaf, ""
	}
	for _, dir := range directories {
		scope, name, ok := CutScope(path, dir.before, dir.after)
		if !ok || strings.Contains(name, ".") {
			continue
		}
		if policy, ok := strings.CutPrefix(name, "policy"); ok && dir.prefix == "cpufreq." {
			scope, name, _ = strings.Cut("cpu"+policy, "/")
		}
		if scope == "cpu*" || scope == EveryCPU {
			scope = ""
		}
		return dir.prefix + strings.ReplaceAll(name, "/", "."), scope
	}
	return path, ""
}

// CutScope splits before + scope + after + name. With no after there is no scope.
func CutScope(path, before, after string) (scope, name string, ok bool) {
	name, ok = strings.CutPrefix(path, before)
	if ok && after != "" {
		scope, name, ok = strings.Cut(name, after)
	}
	return scope, name, ok && name != "" && !strings.Contains(scope, "/")
}

// FilePath is the inverse of [FileKey], with [EveryCPU] for a CPU's knob that has
// no scope. It reports false for a key in none of the directories, and for a
// scope that is missing or out of place.
func FilePath(key, scope string) (path string, ok bool) {
	if leaf, ok := strings.CutPrefix(key, numaScan); ok && sysctls[key].debugfs {
		return debugfsNUMAScan + leaf, scope == ""
	}
	if sysctls[key].debugfs {
		return debugfsSched + strings.TrimPrefix(key, "kernel.sched_"), scope == ""
	}
	for _, dir := range directories {
		name, ok := strings.CutPrefix(key, dir.prefix)
		if !ok {
			continue
		}
		if dir.before == CPUDir && scope == "" {
			if isSharedByCPUs(key) {
				continue
			}
			scope = EveryCPU
		}
		return dir.before + scope + dir.after + strings.ReplaceAll(name, ".", "/"), (scope == "") == (dir.after == "")
	}
	return "", false
}

// isSharedByCPUs reports whether a knob of cpufreq, such as a governor's own, has
// one file for the whole machine.
func isSharedByCPUs(key string) bool {
	name, ok := strings.CutPrefix(key, "cpufreq.")
	return ok && !strings.HasPrefix(name, "scaling_") && !strings.HasPrefix(name, "energy_")
}
