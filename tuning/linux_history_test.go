package tuning_test

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/tuning"
)

// Each setting is carried over to one version and left out for another.
func TestPortOSFollowsHistory(t *testing.T) {
	const thp = " > /sys/kernel/mm/transparent_hugepage/"
	for _, tt := range []struct{ why, line, takes, refuses, reason string }{
		{"a new knob", "vm.overcommit_kbytes=9000000", "3.14", "3.10", "new in Linux 3.14"},
		{"one that distributions had early", "kernel.numa_balancing=0", "3.14", "3.10", "new in Linux 3.14"},
		{"a new file", "echo 1 > /sys/devices/system/cpu/intel_pstate/no_turbo", "3.9", "3.8", "new in Linux 3.9"},
		{"a knob that nothing reads", "net.ipv4.tcp_low_latency=1", "4.13", "6.8", "no effect since Linux 4.14"},
		{"ignored, then removed", "kernel.sched_child_runs_first=1", "6.5", "6.7", "gone since Linux 6.7"},
		{"renamed, then removed", "kernel.sched_time_avg=500", "4.18", "4.19", "gone since Linux 4.19"},
		{"older than both of its names", "kernel.sched_migration_cost_ns=5", "2.6.24", "2.6.23", "new in Linux"},
		{"a new number", "kernel.numa_balancing=2", "5.18", "5.4", "from 0 to 1"},
		{"a new word", "echo defer+madvise" + thp + "defrag", "4.11", "4.4", "only from Linux 4.11"},
		{"a new word among unknown ones", "net.ipv4.tcp_congestion_control=bbr", "4.9", "4.4", "only from Linux 4.9"},
		{"a new governor", "cpupower frequency-set -g schedutil", "4.7", "4.6", "only from Linux 4.7"},
		{"a check that came", "net.core.rmem_max=1024", "3.9", "6.1", "from 2304"},
		{"a check of each number", "net.ipv4.tcp_wmem=0 0 0", "2.6.32", "6.1", "from 1 to"},
		{"a check that went", "kernel.sched_min_granularity_ns=100", "5.13", "5.4", "from 100000"},
		{"debugfs has no negative numbers", "kernel.sched_migration_cost_ns=-1", "5.4", "5.13", "from 0 to"},
		{"a check that came and went", "net.core.somaxconn=100000", "4.4", "3.18", "to 65535"},
		{"a number that shrank to a byte", "net.ipv4.tcp_retries2=300", "5.12", "5.13", "to 255"},
		{"privileged ports", "net.ipv4.ip_local_port_range=1000 65535", "4.10", "6.1", "1024 by default"},
		{"the first other port", "net.ipv4.ip_local_port_range=1024 65535", "6.1", "", ""},
		{"falling ports", "net.ipv4.ip_local_port_range=65000 1024", "", "6.1", "lower port first"},
		{"falling sizes are taken, but are a slip", "net.ipv4.tcp_rmem=9000 5000 10000000", "", "6.1", "out of order"},
		{"less than two pages", "vm.dirty_bytes=0", "", "6.1", "from 8192"},
		{"as are bits without a meaning", "vm.zone_reclaim_mode=8", "", "6.1", "only 0 to 7 have a meaning"},
		{"a negative number", "vm.swappiness=-1", "", "6.1", "from 0 to"},
		{"a number above 63 bits", "fs.file-max=18446744073692774399", "", "6.1", "whole numbers"},
		{"Go's notation is not C's", "vm.swappiness=0b1", "", "6.1", "whole numbers"},
		{"a counter", "fs.file-nr=5", "", "6.1", "only be read"},
		{"a distribution's own", "vm.extra_free_kbytes=5", "", "6.1", "distributions"},
		{"a share above the default period", "kernel.sched_rt_runtime_us=2000000", "", "6.1", "kernel.sched_rt_period_us is 1000000"},
		{"a share that equals it", "kernel.sched_rt_runtime_us=1000000", "6.1", "", ""},
		{"a period below the default share", "kernel.sched_rt_period_us=500000", "", "6.1", "950000 by default"},
		{"thresholds may not be equal", "echo 80 > /sys/devices/system/cpu/cpufreq/conservative/down_threshold", "", "6.1", "is 80"},
		{"open files have a ceiling", "ulimit -n unlimited", "", "6.1", "fs.nr_open"},
		{"a size that overflows", "ulimit -f 9007199254740992", "", "6.1", "too large"},
		{"a default that rose", "net.core.somaxconn=1024", "5.3", "5.4", "lower the kernel's default, which is 4096"},
		{"one that an old report restates", "net.core.rmem_max=131071", "2.6.32", "6.8", "which is 212992"},
		{"one that the memory sets", "fs.file-max=65536", "", "6.8", "about 400000"},
		{"a limit that only bash can copy", "ulimit -i hard", "", "6.1", "only bash"},
	} {
		settings := tuning.Parse(tt.line, tuning.LayerOS).Settings
		if tt.takes != "" {
			if port := mustPortOS(t, settings, tt.takes); len(port.Settings) != 1 {
				t.Errorf("%s: on %s, %q", tt.why, tt.takes, port.Changes)
			}
		}
		if tt.refuses != "" {
			port := mustPortOS(t, settings, tt.refuses)
			if len(port.Settings) > 0 || !strings.Contains(fmt.Sprint(port.Changes), tt.reason) {
				t.Errorf("%s: on %s, carried %v with %q, want %q", tt.why, tt.refuses, port.Settings, port.Changes, tt.reason)
			}
		}
	}
}

func TestPortOSKeepsARecipeWhole(t *testing.T) {
	const runtime, period = "kernel.sched_rt_runtime_us=", "kernel.sched_rt_period_us="
	const nodePool = "/sys/devices/system/node/node0/hugepages/hugepages-2048kB/nr_hugepages"
	for _, tt := range []struct{ why, notes, want, reason string }{
		{"the period is raised first", runtime + "2000000\n" + period + "3000000", period + "3000000 " + runtime + "2000000", ""},
		{"the share is lowered first", period + "500\n" + runtime + "400", runtime + "400 " + period + "500", ""},
		{"an order that works stays", runtime + "400\n" + period + "500", runtime + "400 " + period + "500", ""},
		{"as does the other", period + "3000000\n" + runtime + "2000000", period + "3000000 " + runtime + "2000000", ""},
		{"only the share is too long", runtime + "3000000\n" + period + "2000000", period + "2000000", "longer than its period"},
		{"a soft limit below its hard one", "ulimit -Sn 5\nulimit -Hn unlimited\nulimit -Ss 5\nulimit -Hs unlimited", "ulimit.nofile[soft]=5 ulimit.stack[soft]=5 ulimit.stack[hard]=unlimited", ""},
		{"only a soft limit is held against it", "ulimit -n 9\nulimit -Hn 5\nulimit -Sl 99", "ulimit.nofile=9 ulimit.nofile[hard]=5 ulimit.memlock[soft]=99", ""},
		{"another loss leaves the pool empty", "vm.nr_hugepages=0\niommu=pt", "vm.nr_hugepages=0", ""},
		{"only a pool is taken back", "vm.swappiness=0\necho 9 > " + nodePool, "vm.swappiness=0", ""},
		{"a soft limit above its hard one", "ulimit -Sn 9\nulimit -Hn 5", "ulimit.nofile[hard]=5", "exceeds the hard limit"},
		{"one that is unlimited", "ulimit -Ss unlimited\nulimit -Hs 5", "ulimit.stack[hard]=5", "exceeds the hard limit"},
		{"many files need another knob", "ulimit -n 2000000", "ulimit.nofile=2000000", "fs.nr_open"},
		{"a refused value leaves the earlier one", "vm.swappiness=1\nvm.swappiness=999", "vm.swappiness=1", "refuse"},
		{"a computed one does not", "vm.swappiness=1\necho $n > /proc/sys/vm/swappiness", "", "sets it to $n"},
		{"a pool is not only emptied", "vm.nr_hugepages=0\necho 9 > " + nodePool, "", "only empties the pool"},
		{"unless nothing fills it", "vm.nr_hugepages=0\necho 0 > " + nodePool, "vm.nr_hugepages=0", "one NUMA node"},
		{"a pool that is filled stays", "vm.nr_hugepages=5\necho 9 > " + nodePool, "vm.nr_hugepages=5", "one NUMA node"},
	} {
		port := mustPortOS(t, tuning.Parse(tt.notes, tuning.LayerOS).Settings, "6.8")
		changes := fmt.Sprint(port.Changes)
		if got := strings.Trim(fmt.Sprint(port.Settings), "[]"); got != tt.want || !strings.Contains(changes, tt.reason) {
			t.Errorf("%s: carried %s with %s", tt.why, got, changes)
		}
	}
}

func TestPortOSGivesTheTrueReason(t *testing.T) {
	const sysctl, sysfs, ulimit = tuning.MethodSysctl, tuning.MethodSysfs, tuning.MethodUlimit
	for _, tt := range []struct {
		method                  tuning.Method
		key, scope, value, want string // want is in the script
	}{
		{tuning.MethodCommandLine, "iommu", "", "pt", "kernel's command line"},
		{sysctl, "vm.swappiness", "", "$a", "depends on a variable"},
		{sysfs, "$a/queue/b", "", "1", "depends on a variable"},
		{sysfs, "block.scheduler", "$a", "none", "depends on a variable"},
		{sysctl, "vm.a", "", " 1", "not plain words"},
		{sysctl, "vm.a", "", ">a", "not plain words"},
		{sysctl, "vm.a", "", strings.Repeat("1", 129), "not plain words"},
		{sysctl, "abi.a", "", "1", "not known to be tuning"},
		{sysctl, "vm.a", "b", "1", "not known to be tuning"},
		{sysctl, "kernel.sched_acme", "", "1", "put '1' '/proc/sys/kernel/sched_acme'"},
		{sysctl, "vm.compact_memory", "", "1", "an action"},
		{sysfs, "acme.a", "", "1", "not known to be tuning"},
		{sysfs, "ksm.a/b", "", "1", "not known to be tuning"},
		{sysfs, "ksm..a", "", "1", "not known to be tuning"},
		{sysfs, "block.scheduler", strings.Repeat("a", 256), "none", "one file of the kernel"},
		{sysfs, "pci.power.control", "0000:01:00.0", "on", "put 'on' '/sys/bus/pci/devices/0000:01:00.0/power/control'"},
		{sysfs, "scsi_host.link_power_management_policy", "host0", "min_power", "put 'min_power'"},
		{sysfs, "cpufreq.scaling_governor", "cpu0-3", "ondemand", "not one CPU"},
		{sysfs, "cpufreq.scaling_governor", "3", "ondemand", "not one CPU"},
		{sysfs, "cpufreq.energy_performance_preference", "", "power", "for file in"},
		{sysfs, "cpuidle.state3.disable", "", "1", "for file in"},
		{sysfs, "block.scheduler", "a", "bfq", "put 'bfq'"},
		{tuning.MethodTuned, "tuned.profile", "", "acme", "one of tuned's own"},
		{ulimit, "nofile", "", "1", "ulimit would refuse"},
		{ulimit, "ulimit.acme", "", "1", "ulimit would refuse"},
		{ulimit, "ulimit.nofile", "both", "1", "ulimit would refuse"},
		{ulimit, "ulimit.core", "", "0", "ulimit -c '0'"},
		{ulimit, "ulimit.core", "", "unlimited", "ulimit -c 'unlimited'"},
		{ulimit, "ulimit.core", "hard", "2", "'--core=:2048'"},
		{ulimit, "ulimit.core", "", strings.Repeat("9", 30), "too large"},
		{ulimit, "ulimit.locks", "", "soft", "only bash"},
	} {
		s := tuning.Setting{Layer: tuning.LayerOS, Method: tt.method, Key: tt.key, Scope: tt.scope, Value: tt.value}
		if script := written(t, mustPortOS(t, []tuning.Setting{s}, "6.8").WriteScript); !strings.Contains(script, tt.want) {
			t.Errorf("%.80v: the script lacks %q:\n%s", s, tt.want, script)
		}
	}
}

// The limits are those of a child shell, and end with it.
func TestLimitsMeanWhatTheyDoInBash(t *testing.T) {
	if _, err := os.Stat("/proc/self/limits"); err != nil {
		t.Skip("this is not Linux")
	}
	notes := tuning.Parse("ulimit -f 1024\nulimit -Si 77\nulimit -Sx 55\nulimit -Sq 4096", "")
	script := written(t, mustPortOS(t, notes.Settings, "6.8").WriteScript)
	want := regexp.MustCompile(`(?s)file size +1048576 +1048576 .*file locks +55 .*pending signals +77 .*msgqueue size +4096 `)
	for _, shell := range []string{"sh", "bash"} {
		for _, program := range []string{shell, "prlimit"} {
			if _, err := exec.LookPath(program); err != nil {
				t.Skip(err)
			}
		}
		out, err := exec.Command(shell, "-e", "-c", script+"cat /proc/self/limits").CombinedOutput()
		if err != nil || !want.Match(out) {
			t.Errorf("%s: error %v, and limits\n%s", shell, err, out)
		}
	}
}
