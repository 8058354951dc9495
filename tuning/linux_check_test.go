package tuning_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/disclosure/disclosure/tuning"
)

func machineWith(files map[string]string) fstest.MapFS {
	machine := fstest.MapFS{}
	for name, text := range files {
		machine[name] = &fstest.MapFile{Data: []byte(text + "\n")}
	}
	return machine
}

// A lockedFS lets only root into debugfs.
type lockedFS struct{ fs.FS }

func (l lockedFS) Open(name string) (fs.File, error) {
	if strings.HasPrefix(name, "sys/kernel/debug/sched/numa") {
		return nil, fs.ErrPermission
	}
	return l.FS.Open(name)
}

var checkedMachine = lockedFS{machineWith(map[string]string{
	"proc/cmdline":                                         `ro isolcpus=2-3 intel-pstate=passive iommu=on iommu=pt hugepagesz=1G hugepages=4 hugepagesz=2M hugepages=9 -- nosmt`,
	"proc/cpuinfo":                                         "model name : Acme One",
	"proc/kmsg":                                            "1",
	"proc/irq/9/smp_affinity":                              "00000000,000000f0",
	"proc/sys/kernel/osrelease":                            "6.8.0",
	"proc/sys/kernel/arch":                                 "x86_64",
	"proc/sys/kernel/core_pattern":                         "|/bin/keep %p",
	"proc/sys/kernel/sched_rr_timeslice_ms":                "28",
	"proc/sys/kernel/shmmax":                               "18446744073692774399",
	"proc/sys/kernel/watchdog_cpumask":                     "0-63",
	"proc/sys/abi/vsyscall32":                              "1",
	"proc/sys/dev/raid/speed_limit_min":                    "1000",
	"sys/firmware/acpi/platform_profile":                   "quiet",
	"proc/sys/fs/pipe-max-size":                            "4194304",
	"proc/sys/vm/swappiness":                               "10",
	"proc/sys/vm/dirty_ratio":                              "0",
	"proc/sys/vm/dirty_bytes":                              "90000",
	"proc/sys/net/ipv4/tcp_rmem":                           "4096\t131072\t6291456",
	"proc/sys/net/ipv4/ip_local_reserved_ports":            "80-82,443",
	"proc/sys/net/ipv4/conf/all/arp_filter":                "1",
	"proc/sys/net/ipv4/conf/eth0.100/arp_filter":           "0",
	"sys/kernel/mm/transparent_hugepage/enabled":           "always [madvise] never",
	"sys/kernel/debug/sched/nr_migrate":                    "8",
	"sys/devices/system/cpu/cpu0/cpufreq/scaling_governor": "performance",
	"sys/devices/system/cpu/cpu1/cpufreq/scaling_governor": "powersave",
	"sys/devices/system/cpu/cpu0/power/energy_perf_bias":   "6",
	"sys/block/sda/queue/scheduler":                        "[none] bfq",
	"sys/block/sdb/queue/scheduler":                        "none [bfq]",
	"sys/block/loop0/queue/scheduler":                      "[kyber]",
	"sys/module/acme/parameters/fast":                      "Y",
	"sys/class/net/eth0.100/mtu":                           "9000",
	"etc/tuned/active_profile":                             "balanced",
})}

func TestCheck(t *testing.T) {
	const yes, no, missing, unread, skip = "in force", "differs", "missing from this kernel", "cannot be read", "does not apply"
	for _, tt := range []struct {
		why, notes string
		want       []tuning.State
	}{
		{"a number", "vm.swappiness = 0xa", []tuning.State{yes}},
		{"another", "vm.swappiness = 1", []tuning.State{no}},
		{"the last line counts", "vm.swappiness=1\nvm.swappiness=10", []tuning.State{skip, yes}},
		{"tabs", "net.ipv4.tcp_rmem = 4096  131072 6291456", []tuning.State{yes}},
		{"the first numbers only", "net.ipv4.tcp_rmem = 4096 131072", []tuning.State{yes}},
		{"one that differs", "net.ipv4.tcp_rmem = 4096 131072 629145", []tuning.State{no}},
		{"64 bits", "kernel.shmmax = 18446744073692774398", []tuning.State{no}},
		{"text", "kernel.core_pattern = |/bin/keep %p", []tuning.State{yes}},
		{"a list", "net.ipv4.ip_local_reserved_ports = 443,80,81,82", []tuning.State{yes}},
		{"a choice", "echo madvise > /sys/kernel/mm/transparent_hugepage/enabled", []tuning.State{yes}},
		{"one that is only offered", "echo never > /sys/kernel/mm/transparent_hugepage/enabled", []tuning.State{no}},
		{"rounding", "kernel.sched_rr_timeslice_ms=25\nfs.pipe-max-size=3000000", []tuning.State{yes, yes}},
		{"more than rounding", "kernel.sched_rr_timeslice_ms=10\nfs.pipe-max-size=2000000", []tuning.State{no, no}},
		{"a mask", "echo f0 > /proc/irq/9/smp_affinity", []tuning.State{yes}},
		{"another mask", "echo 0x0F > /proc/irq/9/smp_affinity", []tuning.State{no}},
		{"a list that is called a mask", "kernel.watchdog_cpumask = 0-3", []tuning.State{no}},
		{"the small trees", "abi.vsyscall32 = 0\ndev/raid/speed_limit_min = 1000", []tuning.State{no, yes}},
		{"the platform's profile", "[acpi]\nplatform_profile=performance|balanced", []tuning.State{no}},
		{"a comment with the old value", "vm.swappiness=1 # was vm.swappiness=10", []tuning.State{no}},
		{"a message with it", "vm.swappiness=1\necho 'to undo: sysctl vm.swappiness=10' >&2", []tuning.State{no}},
		{"a function that restores it", "start() {\nsysctl vm.swappiness=1\n}\nstop() {\nsysctl vm.swappiness=10\n}", []tuning.State{no, yes}},
		{"either branch may have run", "if [ $A ]; then\nsysctl vm.swappiness=1\nelse\nsysctl vm.swappiness=10\nfi", []tuning.State{no, yes}},
		{"a literal variable", "N=1 # low\nsysctl -w vm.swappiness=$N", []tuning.State{no}},
		{"one in a comment", "# N=10\nsysctl -w vm.swappiness=$N", []tuning.State{unread}},
		{"one that changes", "N=10\nsysctl -w vm.swappiness=${N}\nN=1", []tuning.State{unread}},
		{"bounds", "[sysctl]\nvm.swappiness=>5\nvm.dirty_bytes=<9000", []tuning.State{yes, no}},
		{"bytes clear the ratio", "vm.dirty_ratio=40\nvm.dirty_bytes=90000", []tuning.State{skip, yes}},
		{"a knob that is gone", "kernel.sched_latency_ns=9", []tuning.State{missing}},
		{"one that moved", "kernel.sched_nr_migrate=8", []tuning.State{yes}},
		{"to where only root reads", "kernel.numa_balancing_scan_size_mb=8", []tuning.State{unread}},
		{"a dot in an interface", "net.ipv4.conf.eth0/100.arp_filter=0\nip link set eth0.100 mtu 9000", []tuning.State{yes, yes}},
		{"a pattern", "net.ipv4.conf.*.arp_filter = 1", []tuning.State{no}},
		{"which a name overrides", "net/ipv4/conf/eth0.100/arp_filter=0\nnet.ipv4.conf.*.arp_filter=1", []tuning.State{yes, yes}},
		{"as does an exemption", "net.ipv4.conf.*.arp_filter=0\n-net.ipv4.conf.all.arp_filter", []tuning.State{skip, yes}},
		{"or that fits nothing", "net.ipv4.conf.wl*.arp_filter = 1", []tuning.State{missing}},
		{"every CPU", "cpupower frequency-set -g performance", []tuning.State{no}},
		{"but one", "cpupower frequency-set -g performance\ncpupower -c 1-3 frequency-set -g powersave", []tuning.State{yes, yes}},
		{"alternatives", "[cpu]\ngovernor=performance|powersave\nenergy_perf_bias=power|normal", []tuning.State{yes, yes}},
		{"every disk", "[disk]\nelevator=none", []tuning.State{no}},
		{"but one, and no loop device", "[disk]\ndevices=!sdb\nelevator=none", []tuning.State{yes}},
		{"a module", "options acme fast=1", []tuning.State{yes}},
		{"the boot line", "Kernel parameters: isolcpus=2,3 intel_pstate=passive iommu=pt", []tuning.State{yes, yes, yes}},
		{"where the last counts, and not init's", "Kernel parameters: iommu=on nosmt", []tuning.State{no, no}},
		{"pools at boot", "Kernel parameters: hugepagesz=1g hugepages=4", []tuning.State{yes, yes}},
		{"a count for another pool", "Kernel parameters: hugepagesz=1G hugepages=9", []tuning.State{yes, no}},
		{"a condition that holds", "[sysctl]\ncpuinfo_regex=Acme\\s+One\nvm.swappiness=10", []tuning.State{yes}},
		{"one that does not", "[sysctl]\nvm.swappiness=10\n[arm]\ntype=sysctl\nuname_regex=aarch64\nvm.swappiness=1", []tuning.State{yes, skip}},
		{"a variable", "[variables]\na=10\n[sysctl]\nvm.swappiness=${a}\nvm.dirty_ratio=${f:exec:a}", []tuning.State{yes, unread}},
		{"the active profile", "tuned-adm profile powersave", []tuning.State{no}},
		{"what no file shows", "Turbo Mode: off\nulimit -n 9\nsystemctl stop numad\nvm.drop_caches=3", []tuning.State{unread, unread, unread, skip}},
		{"a file that reading would change", "echo 1 > /proc/kmsg\necho 1 > /proc/sys/../kmsg", []tuning.State{unread, unread}},
	} {
		effects := tuning.Check(checkedMachine, tuning.ParseScript(tt.notes).Settings)
		var got []tuning.State
		for _, e := range effects {
			got = append(got, e.State)
		}
		all := fmt.Sprint(tt.want)
		ok := strings.Contains(all, yes) && !strings.Contains(all, no) && !strings.Contains(all, missing)
		if fmt.Sprint(got) != all || effects.OK() != ok {
			t.Errorf("%s: got %q (OK is %t), want %q", tt.why, effects, effects.OK(), tt.want)
		}
	}
}

func TestMergeProfile(t *testing.T) {
	machine := machineWith(map[string]string{
		"usr/lib/tuned/base/tuned.conf":      "[variables]\nn=1\n[sysctl]\nvm.swappiness=${n}\nvm.dirty_ratio=9\n[arm]\ntype=vm\ndirty_ratio=7\nenabled=0",
		"usr/lib/tuned/boot/tuned.conf":      "[bootloader]\ncmdline_a=nosmt idle=poll",
		"usr/lib/tuned/own/tuned.conf":       "[sysctl]\nvm.swappiness=2",
		"etc/tuned/own/tuned.conf":           "[main]\ninclude=own\n[vm]\ndirty_ratio=3",
		"etc/tuned/profiles/ping/tuned.conf": "[main]\ninclude=pong\n[vm]\ndirty_ratio=4",
		"etc/tuned/profiles/pong/tuned.conf": "[main]\ninclude=ping\n[vm]\ndirty_ratio=5",
		"etc/tuned/acme-variables.conf":      "# pages\nn=6",
	})
	for _, tt := range []struct {
		why, profile, want string
		missing            bool
	}{
		{"a child's variable reaches its parent", "base\n[variables]\nn=8", "vm.swappiness=8 vm.dirty_ratio=9", false},
		{"as does one from a file", "base\n[variables]\ninclude=/etc/tuned/acme-variables.conf", "vm.swappiness=6 vm.dirty_ratio=9", false},
		{"an option is overridden", "base\n[sysctl]\nvm.dirty_ratio=2", "vm.swappiness=1 vm.dirty_ratio=2", false},
		{"or dropped", "base\n[sysctl]\ndrop=vm.dirty_ratio", "vm.swappiness=1", false},
		{"a section is replaced", "base\n[sysctl]\nreplace=true\nvm.laptop_mode=1", "vm.laptop_mode=1", false},
		{"or switched, with its parent's type", "base\n[sysctl]\nenabled=false\n[arm]\nenabled=1", "vm.dirty_ratio=7", false},
		{"a parameter is taken away", "boot\n[bootloader]\ncmdline_b=-idle=poll", "nosmt", false},
		{"a profile extends its namesake", "own", "vm.swappiness=2 vm.dirty_ratio=3", false},
		{"a loop", "ping", "vm.dirty_ratio=4", false},
		{"a missing parent loses no other", "gone, boot", "nosmt idle=poll", true},
		{"an optional one", "-gone, boot", "nosmt idle=poll", false},
		{"a way out of the folders", "../../lib/tuned/base", "", true},
	} {
		text, err := tuning.MergeProfile("[main]\ninclude="+tt.profile, machine)
		got := strings.Trim(fmt.Sprint(tuning.Parse(text, "").Settings), "[]")
		if got != tt.want || errors.Is(err, fs.ErrNotExist) != tt.missing {
			t.Errorf("%s: got %s (%v), want %s", tt.why, got, err, tt.want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add("[main]\ninclude=a\n[disk]\ndevices=!sd[b\nelevator=none\n[bootloader]\ncmdline=-a")
	f.Add("net.ipv4.conf.*.arp_filter = 1\njava -Xmx1g $A")
	f.Fuzz(func(t *testing.T, text string) {
		text, _ = tuning.MergeProfile(text, checkedMachine)
		for _, effect := range tuning.Check(checkedMachine, tuning.ParseScript(text).Settings) {
			if effect.State == "" || (effect.State != tuning.InForce && effect.Reason == "") {
				t.Errorf("no verdict or no reason: %#v", effect)
			}
		}
	})
}
