package tuning_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/tuning"
)

func mustPortOS(t *testing.T, settings []tuning.Setting, kernel string) tuning.OSPort {
	t.Helper()
	port, err := tuning.PortOS(settings, kernel)
	if err != nil {
		t.Fatal(err)
	}
	return port
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// activeLines returns the lines of a file that are neither blank nor comments.
func activeLines(file string) (lines []string) {
	for line := range strings.SplitSeq(file, "\n") {
		if line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

// scriptSteps returns a script's active lines without those that every script has.
func scriptSteps(t *testing.T, port tuning.OSPort) []string {
	t.Helper()
	lines := activeLines(written(t, port.WriteScript))
	return lines[2 : len(lines)-1]
}

const unlessMet = `(\[ "\$\(cat ('[\w/.:-]+'|"\$file")\)" -[gl]e '-?\d+' \] \|\| )?`

var (
	tunedLine  = regexp.MustCompile(`^(\[(main|cpu|vm|sysctl|sysfs|service)\]|summary=[\w ']+|[\w/.:\[\]*-]+=[<>]?[\w +.,:-]+)$`)
	sysctlLine = regexp.MustCompile(`^(vm|kernel|fs|net|sunrpc|dev)\.[\w./:-]+ = [\w +.,:-]+$`)
	scriptLine = regexp.MustCompile(`^(` + unlessMet + `put '[\w +.,:-]+' '/(proc/sys|sys)(/\w[\w.:-]*)+'` +
		`|for file in '/sys/devices/system/cpu/'cpu\[0-9\]\*'(/\w[\w.:-]*)+'; do ` + unlessMet + `put '[\w +.,:-]+' "\$file"; done` +
		`|(ulimit( -[SH])? -\w '\w+'( 2>/dev/null)? \|\| )+failed=1` +
		`|prlimit --pid \$\$ '--\w+=[\w:]+' \|\| failed=1` +
		`|(tuned-adm profile|systemctl stop|systemctl start)( '\w[\w.:-]*')+ \|\| failed=1)$`)
)

// checkInert holds each file against the few forms that their lines may have.
func checkInert(t *testing.T, port tuning.OSPort) {
	t.Helper()
	conf, profile := written(t, port.WriteSysctl), written(t, port.WriteTuned)
	for _, line := range activeLines(profile) {
		if !tunedLine.MatchString(line) {
			t.Errorf("the profile has %q", line)
		}
	}
	for line := range strings.SplitSeq(conf+profile+written(t, port.WriteScript), "\n") {
		if strings.ContainsFunc(line, unicode.IsControl) || strings.HasSuffix(line, `\`) || len(line) > 1000 {
			t.Errorf("line %q is not inert", line)
		}
	}
	for _, line := range activeLines(conf) {
		if !sysctlLine.MatchString(line) {
			t.Errorf("the sysctl.d file has %q", line)
		}
	}
	for _, line := range scriptSteps(t, port) {
		if !scriptLine.MatchString(line) {
			t.Errorf("the script has %q", line)
		}
	}
}

func TestPortOS(t *testing.T) {
	const slice = "kernel.sched_min_granularity_ns=800000"
	for _, tt := range []struct {
		why, notes, kernel string
		steps              string
		change             string // in the only change, or "" for none
	}{
		{"before the move", slice, "5.12.19", "put '800000' '/proc/sys/kernel/sched_min_granularity_ns'", ""},
		{"moved", slice, "5.13", "put '800000' '/sys/kernel/debug/sched/min_granularity_ns'", "in debugfs since Linux 5.13"},
		{"renamed", slice, "6.6.0-14-generic", "put '800000' '/sys/kernel/debug/sched/base_slice_ns'", "renamed in Linux 6.6"},
		{"and back", "echo 800000 > /sys/kernel/debug/sched/base_slice_ns", "4.18", "put '800000' '/proc/sys/kernel/sched_min_granularity_ns'", "older name"},
		{"the last kernel to have it", "kernel.sched_latency_ns=8", "6.5", "put '8' '/sys/kernel/debug/sched/latency_ns'", "replaced"},
		{"gone", "kernel.sched_latency_ns=8", "6.6", "", "gone since Linux 6.6"},
		{"renamed, then moved", "kernel.sched_migration_cost=8", "6.10", "put '8' '/sys/kernel/debug/sched/migration_cost_ns'", "renamed in Linux 3.7; in debugfs"},
		{"a neighbour that stayed", "kernel.sched_rt_runtime_us=-1", "7.0", "put '-1' '/proc/sys/kernel/sched_rt_runtime_us'", ""},
		{"too new", "echo never > /sys/kernel/mm/transparent_hugepage/enabled", "2.6.32-754.el6", "", "new in Linux 2.6.38"},
		{"a range that grew", "vm.swappiness=150", "5.8", "put '150' '/proc/sys/vm/swappiness'", ""},
		{"before it grew", "vm.swappiness=150", "5.7", "", "from 0 to 100"},
		{"a slip is not rewritten", "net.ipv4.ip_local_range=1 2", "6.8", "", "ip_local_port_range was probably meant"},
		{"never in mainline", "net.tux.logging=1", "6.8", "", "TUX"},
		{"an unknown sysctl, with a dot in a part", "net/ipv4/conf/eth0.1/arp_filter=1", "6.8", "put '1' '/proc/sys/net/ipv4/conf/eth0.1/arp_filter'", "not known"},
		{"the last value wins", "swappiness=1\nswappiness=2\nswappiness=2", "6.8", "put '2' '/proc/sys/vm/swappiness'", "dropped vm.swappiness=1"},
		{"what is dropped is not also kept", "kernel.randomize_va_space=0\nkernel.randomize_va_space=2", "6.8", "put '2' '/proc/sys/kernel/randomize_va_space'", "dropped"},
		{"raise only", "net.core.somaxconn=>9", "6.8", `[ "$(cat '/proc/sys/net/core/somaxconn')" -ge '9' ] || put '9' '/proc/sys/net/core/somaxconn'`, ""},
		{"firmware", "Turbo Mode: off", "6.8", "", "firmware"},
		{"boot", "iommu=pt", "6.8", "", "command line"},
		{"a module", "options acme a=1", "6.8", "", "module"},
		{"no interface", "txqueuelen=9", "6.8", "", "do not name the interface"},
		{"an interface", "ifconfig eth0 txqueuelen 9", "6.8", "put '9' '/sys/class/net/eth0/tx_queue_len'", "original machine"},
		{"a limit", "ulimit -Hn 9", "6.8", "ulimit -H -n '9' || failed=1", ""},
		{"the hard limit comes first", "ulimit -Sn 8\nulimit -Hn 9", "6.8", "ulimit -H -n '9' || failed=1\nulimit -S -n '8' || failed=1", ""},
		{"other limits keep their order", "ulimit -Hn 9\nulimit -Sn 8\nulimit -s 7\nulimit -Hs 8", "6.8", "ulimit -H -n '9' || failed=1\nulimit -S -n '8' || failed=1\nulimit -s '7' || failed=1\nulimit -H -s '8' || failed=1", ""},
		{"a limit beyond 64 bits", "ulimit -c 99999999999999999999", "6.8", "", "too large"},
		{"a file that stays in debugfs", "echo 8 > /sys/kernel/debug/sched/nr_migrate", "6.8", "put '8' '/sys/kernel/debug/sched/nr_migrate'", ""},
		{"one CPU", "cpupower -c 3 frequency-set -g powersave", "6.8", "put 'powersave' '/sys/devices/system/cpu/cpu3/cpufreq/scaling_governor'", "original machine"},
		{"ports that are no numbers", "net.ipv4.ip_local_port_range=2000 70000", "6.8", "", "65535"},
		{"a unit on a sysctl", "kernel.sched_migration_cost_ns = 5 ms", "6.8", "", "has a unit"},
		{"a unit on an unknown one", "net.ipv4.tcp_rto_min_us = 5 ms", "6.8", "", "has a unit"},
		{"a unit on a limit", "ulimit -s 10 MB", "6.8", "", "has a unit"},
		{"an I/O scheduler's successor", "echo noop > /sys/block/sda/queue/scheduler", "5.0", "put 'none' '/sys/block/sda/queue/scheduler'", "none succeeded noop"},
		{"before it was needed", "echo cfq > /sys/block/sda/queue/scheduler", "4.20", "put 'cfq' '/sys/block/sda/queue/scheduler'", "original machine"},
		{"NUMA scanning moved", "kernel.numa_balancing_scan_delay_ms=8", "5.13", "put '8' '/sys/kernel/debug/sched/numa_balancing/scan_delay_ms'", "in debugfs"},
		{"and moves back", "echo 8 > /sys/kernel/debug/sched/numa_balancing/scan_size_mb", "5.4", "put '8' '/proc/sys/kernel/numa_balancing_scan_size_mb'", "a sysctl before"},
		{"a profile", "tuned-adm profile=balanced", "6.8", "tuned-adm profile 'balanced' || failed=1", "versions of tuned"},
		{"a service", "service irqbalance stop", "6.8", "systemctl stop 'irqbalance' || failed=1", ""},
		{"a disk's kind is tuning", "echo 0 > /sys/block/sda/queue/rotational", "6.8", "put '0' '/sys/block/sda/queue/rotational'", "original machine"},
		{"a queue that drops every packet", "net.core.default_qdisc=blackhole", "6.8", "", "not known to be tuning"},
		{"what only a reboot undoes", "echo forceoff > /sys/devices/system/cpu/smt/control", "6.8", "", "not known to be tuning"},
		{"an old recipe for semaphores", "kernel.sem=250 32000 100 128", "6.8", "", "lower the kernel's default"},
		{"a count below zero", "net.core.netdev_max_backlog=-1", "6.8", "", "have a meaning"},
		{"a small table of neighbours", "net.ipv4.neigh.default.gc_thresh3=1", "6.8", "", "lower the kernel's default"},
		{"a second name is no slip", "net.nf_conntrack_max=1000000", "6.8", "put '1000000' '/proc/sys/net/nf_conntrack_max'", ""},
		{"a word where any value would do", "echo x > /sys/devices/system/cpu/cpu0/cpufreq/scaling_max_freq", "6.8", "", "not a number"},
		{"a file beside known ones", "echo 1 > /sys/kernel/mm/transparent_hugepage/acme", "6.8", "", "not known to be tuning"},
		{"a pool of no size", "echo 99999 > /sys/kernel/mm/hugepages/acme/nr_hugepages", "6.8", "", "no size of page"},
		{"a defence", "kernel.randomize_va_space=0", "6.8", "", "security"},
		{"one that also tunes", "net.ipv4.tcp_syncookies=0", "6.8", "", "security"},
		{"one that is in no table", "net.ipv4.conf.all.rp_filter=0", "6.8", "", "security"},
		{"one at boot", "mitigations=off", "6.8", "", "security"},
		{"a parameter that runs a program", "Kernel parameters: init=/bin/sh", "6.8", "", "not known to be tuning"},
		{"a sysctl that nobody listed", "net.ipv4.ping_group_range=0 9", "6.8", "", "not known to be tuning"},
		{"a file that nobody listed", "echo 1 > /sys/block/sda/queue/write_cache", "6.8", "", "not known to be tuning"},
	} {
		port := mustPortOS(t, tuning.Parse(tt.notes, tuning.LayerOS).Settings, tt.kernel)
		if got := strings.Join(scriptSteps(t, port), "\n"); got != tt.steps {
			t.Errorf("%s: the script has %q, want %q", tt.why, got, tt.steps)
		}
		if len(port.Changes) != min(len(tt.change), 1) || tt.change != "" && !strings.Contains(port.Changes[0].String(), tt.change) {
			t.Errorf("%s: changes are %q, want %q", tt.why, port.Changes, tt.change)
		}
		if inConf := activeLines(written(t, port.WriteSysctl)) != nil; inConf != (strings.HasPrefix(tt.steps, "put") && strings.Contains(tt.steps, "/proc/sys/")) {
			t.Errorf("%s: in the sysctl.d file: %t", tt.why, inConf)
		}
		if again := mustPortOS(t, port.Settings, tt.kernel); listSettings(again.Settings) != listSettings(port.Settings) {
			t.Errorf("%s: porting again gave %v", tt.why, again.Settings)
		}
	}
}

func TestPortOSLeavesMemory(t *testing.T) {
	const gigantic = "\necho 10 > /sys/kernel/mm/hugepages/hugepages-1048576kB/nr_hugepages"
	for _, tt := range []struct {
		why, notes string
		memory     hw.Bytes
		carried    int
		reason     string
	}{
		{"a reserve that starves the machine", "vm.min_free_kbytes=99999999", 256 * hw.GiB, 0, "95.4 GiB, more than 10% of the target's 256 GiB"},
		{"one that a larger machine can spare", "vm.min_free_kbytes=99999999", hw.TiB, 1, ""},
		{"an unknown machine", "vm.min_free_kbytes=99999999", 0, 0, "memory is not known"},
		{"which can spare a little", "vm.min_free_kbytes=262144", 0, 1, ""},
		{"raising is no safer", "vm.min_free_kbytes=>99999999", 0, 0, "memory is not known"},
		{"pages taken for bytes", "net.ipv4.tcp_mem=10000000 10000000 10000000", 12 * hw.GiB, 0, "38.1 GiB"},
		{"a limit on commitments that stops every program", "vm.overcommit_kbytes=1024", 16 * hw.GiB, 0, "lower the kernel's default"},
		{"surplus pages", "vm.nr_overcommit_hugepages=99999", 16 * hw.GiB, 0, "195.3 GiB"},
		{"a table that is small for the machine", "net.netfilter.nf_conntrack_max=32768", 64 * hw.GiB, 0, "lower the kernel's default"},
		{"whose default stops growing", "net.ipv4.tcp_max_tw_buckets=400000", hw.TiB, 1, ""},
		{"a pool", "vm.nr_hugepages=5000", 16 * hw.GiB, 1, ""},
		{"two pools", "vm.nr_hugepages=5000" + gigantic, 16 * hw.GiB, 1, "with the other pools"},
		{"one that is left out takes no room", "vm.nr_hugepages=5000" + gigantic + "\nvm.nr_hugepages_mempolicy=9", 16 * hw.GiB, 2, "with the other pools"},
		{"a small first number hides no large last one", "net.ipv4.udp_mem=900000000 900000000 800000", 16 * hw.GiB, 0, "out of order"},
		{"a socket's buffer", "net.ipv4.tcp_rmem=4096 87380 2000000000", 2 * hw.GiB, 0, "1.9 GiB"},
		{"a hash table", "net.netfilter.nf_conntrack_buckets=2000000000", 16 * hw.GiB, 0, "14.9 GiB"},
		{"a pool in the original's pages", "default_hugepagesz=1G\nvm.nr_hugepages=64", 16 * hw.GiB, 0, "64.0 GiB"},
	} {
		port, err := tuning.PortOS(tuning.Parse(tt.notes, "").Settings, "6.8", tuning.Target{Memory: tt.memory})
		if err != nil || len(scriptSteps(t, port)) != tt.carried || !strings.Contains(fmt.Sprint(port.Changes), tt.reason) {
			t.Errorf("%s: carried %v with %v (%v)", tt.why, port.Settings, port.Changes, err)
		}
	}
}

func TestPortOSRefusesAVersion(t *testing.T) {
	for _, kernel := range []string{"", "6", "6.", "latest", "2.4.20", "-6.8", "99999999999999999999.1"} {
		if _, err := tuning.PortOS(nil, kernel); err == nil {
			t.Errorf("PortOS accepted %q", kernel)
		}
	}
}

func TestPortOSRefusesTooManySettings(t *testing.T) {
	if _, err := tuning.PortOS(make([]tuning.Setting, 200_001), "6.8"); !errors.Is(err, tuning.ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
}

func TestUnsafeSettingsAreNeverWritten(t *testing.T) {
	for _, tt := range []struct {
		why               string
		method            tuning.Method
		key, scope, value string
	}{
		{"a newline", tuning.MethodSysctl, "net.core.default_qdisc", "", "fq\nvm.swappiness=1"},
		{"a substitution", tuning.MethodSysctl, "net.core.default_qdisc", "", "$(echo fq)"},
		{"a quote", tuning.MethodSysctl, "net.core.default_qdisc", "", "f'q"},
		{"a newline in the key", tuning.MethodSysctl, "vm.a\nvm.b", "", "1"},
		{"a pattern", tuning.MethodSysctl, "net.ipv4.conf.*.arp_filter", "", "1"},
		{"a way up, spelt with slashes", tuning.MethodSysctl, "vm.//.//.tmp.x", "", "1"},
		{"a program for cores", tuning.MethodSysctl, "kernel.core_pattern", "", "core"},
		{"a program for modules", tuning.MethodSysctl, "kernel.modprobe", "", "1"},
		{"an unknown knob that takes a name", tuning.MethodSysctl, "fs.acme.helper", "", "program"},
		{"a defence", tuning.MethodSysctl, "fs.protected_symlinks", "", "0"},
		{"a weaker defence", tuning.MethodSysctl, "kernel.randomize_va_space", "", "0"},
		{"all of the memory", tuning.MethodSysctl, "vm.min_free_kbytes", "", "99999999"},
		{"a way up in a listed pattern", tuning.MethodSysctl, "kernel.sched_a.//.sysrq", "", "1"},
		{"not tuning", tuning.MethodSysctl, "kernel.modules_disabled", "", "1"},
		{"an action", tuning.MethodSysctl, "vm.drop_caches", "", "3"},
		{"a program for events", tuning.MethodSysfs, "/sys/kernel/uevent_helper", "", "x"},
		{"another tree", tuning.MethodSysfs, "/proc/sysrq-trigger", "", "h"},
		{"a way up", tuning.MethodSysfs, "/proc/sys/../../tmp/x", "", "1"},
		{"a way up in the key", tuning.MethodSysfs, "ksm.../x", "", "1"},
		{"a way up in the scope", tuning.MethodSysfs, "block.scheduler", "..", "none"},
		{"a pattern in the scope", tuning.MethodSysfs, "block.scheduler", "sd*", "none"},
		{"a reset", tuning.MethodSysfs, "scsi_host.host_reset", "host0", "adapter"},
		{"an option for a profile", tuning.MethodTuned, "tuned.profile", "", "--help"},
		{"a firewall", tuning.MethodService, "service.firewalld", "", "disabled"},
		{"a library to load", tuning.MethodEnvironment, "LD_PRELOAD", "", "x.so"},
		{"a second option", tuning.MethodUlimit, "ulimit.nofile", "", "1 -f 0"},
	} {
		s := tuning.Setting{Layer: tuning.LayerOS, Method: tt.method, Key: tt.key, Scope: tt.scope, Value: tt.value}
		// The second port is as if read from JSON, and has passed no checks.
		for _, port := range []tuning.OSPort{mustPortOS(t, []tuning.Setting{s}, "6.8"), {Kernel: "6.8\nx", Settings: []tuning.Setting{s}}} {
			checkInert(t, port)
			conf := written(t, port.WriteSysctl)
			active := len(scriptSteps(t, port)) + len(activeLines(conf)) + len(activeLines(written(t, port.WriteTuned))[2:])
			if active > 0 || !strings.Contains(conf, "Not carried over") {
				t.Errorf("%s: it was not refused:\n%s", tt.why, written(t, port.WriteScript))
			}
		}
	}
}

func TestDescriptionsAreInert(t *testing.T) {
	for _, description := range []string{"a\nb", "a\rb\x1b[2J", `a \`, strings.Repeat("é", 5000)} {
		checkInert(t, mustPortOS(t, []tuning.Setting{{Layer: tuning.LayerOS, Key: "vm.swappiness", Value: "1", Description: description}}, "6.8"))
	}
}

// The script runs with its paths moved into a mock tree.
func TestScriptAppliesSettings(t *testing.T) {
	sh, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("there is no shell")
	}
	want := map[string]string{
		"proc/sys/net/ipv4/tcp_rmem":                           "1 2 8388608\n",
		"proc/sys/net/core/somaxconn":                          "4096\n",
		"proc/sys/vm/max_map_count":                            "9\n",
		"proc/sys/vm/dirty_ratio":                              "9\n",
		"sys/kernel/debug/sched/nr_migrate":                    "16\n",
		"sys/devices/system/cpu/cpu0/cpufreq/scaling_governor": "ondemand\n",
		"sys/devices/system/cpu/cpu1/cpufreq/scaling_governor": "ondemand\n",
	}
	root := t.TempDir()
	for path := range want {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(root, path)), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, path), []byte("9\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	run := func(notes string) (string, error) {
		port := mustPortOS(t, tuning.Parse(notes, "").Settings, "6.8")
		script := strings.NewReplacer(" '/", " './").Replace(written(t, port.WriteScript))
		if checkInert(t, port); t.Failed() {
			t.Fatal("the script may have a path that was not moved")
		}
		cmd := exec.Command(sh, "-c", script+"status=$?; ulimit -n; exit $status")
		cmd.Dir = root
		out, err := cmd.Output()
		return string(out), err
	}

	if out, err := run("net.ipv4.tcp_rmem=1 2 8388608\ncpupower frequency-set -g ondemand\nulimit -n 77"); err != nil || out != "77\n" {
		t.Errorf("the script left a limit of %q, error %v", out, err)
	}
	if _, err := run("net.core.somaxconn=>4096\nvm.max_map_count=>5\nvm.dirty_ratio=<40"); err != nil {
		t.Errorf("with operators: %v", err)
	}
	if _, err := run("fs.file-max=9000000\nkernel.sched_nr_migrate=16"); err == nil {
		t.Error("the script succeeded although the tree has no fs.file-max")
	}
	for path, value := range want {
		if got, err := os.ReadFile(filepath.Join(root, path)); err != nil || string(got) != value {
			t.Errorf("%s holds %q, want %q; error %v", path, got, value, err)
		}
	}
}

type closedWriter struct{}

func (closedWriter) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestOSPortReportsWriteErrors(t *testing.T) {
	var port tuning.OSPort
	for _, err := range []error{port.WriteSysctl(closedWriter{}), port.WriteScript(closedWriter{}), port.WriteTuned(closedWriter{})} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v, want the writer's error", err)
		}
	}
}

func FuzzPortOS(f *testing.F) {
	f.Add("sysctl", "vm.swappiness", "", "10", "less")
	f.Add("sysfs", "block.scheduler", "sda", "none", "")
	f.Add("sysfs", "cpufreq.scaling_governor", "", "ondemand", "")
	f.Add("ulimit", "ulimit.nproc", "soft", "9", "")
	f.Add("tuned", "tuned.profile", "", "a b", "")
	f.Fuzz(func(t *testing.T, method, key, scope, value, description string) {
		settings := []tuning.Setting{{Layer: tuning.LayerOS, Method: tuning.Method(method), Key: key, Scope: scope, Value: value, Description: description}}
		port := mustPortOS(t, settings, "6.8")
		if len(port.Settings)+len(port.Changes) == 0 {
			t.Error("the setting vanished without a change")
		}
		checkInert(t, port)
		checkInert(t, tuning.OSPort{Settings: settings})
	})
}
