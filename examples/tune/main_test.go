package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
)

func TestRun(t *testing.T) {
	clitest.Run(t, run, []clitest.Case{
		{Reason: "what changes", Args: "jbb/aurora", Stdout: "UseParallelOldGC -> -XX:+UseParallelGC"},
		{Reason: "an older JDK keeps the flag", Args: "-emit jvm -jdk 8 jbb/aurora", Stdout: "-XX:+UseParallelOldGC"},
		{Reason: "an argument file", Args: "-emit argfile jbb/cirrus.html", Stdout: "\n-Xmx220g\n"},
		{Reason: "sysctl.d", Args: "-emit sysctl -kernel 5.4 jbb/aurora", Stdout: "\nkernel.sched_latency_ns = 16000000\n"},
		{Reason: "a script", Args: "-emit script jbb/aurora", Stdout: "/sys/kernel/debug/sched/migration_cost_ns"},
		{Reason: "a profile", Args: "-emit tuned jbb/aurora", Stdout: "\n[sysctl]\n"},
		{Reason: "bindings", Args: "tuning/launch.sh", Stdout: "numactl: nodes 1, memory membind 1\n"},
		{Reason: "a script's JVM line", Args: "-emit jvm -jdk 17 tuning/launch.sh", Stdout: "-Xms12g -Xmx12g -XX:+UseParallelGC\n"},
		{Reason: "a line for each java command", Args: "-emit jvm tuning/groups.sh", Stdout: "-Xmx2g\n-XX:+UseParallelGC -Xmx30g -Xmn28g\n"},
		{Reason: "and its sysctls", Args: "-emit sysctl tuning/launch.sh", Stdout: "\nvm.swappiness = 10\n"},
		{Reason: "a profile's operator", Args: "-emit script tuning/tuned.conf", Stdout: "-ge '4096' ] || put '4096'"},
		{Reason: "a parameter that weakens security", Args: "tuning/tuned.conf", Stdout: "dropped iommu.strict=0: it can weaken"},
		{Reason: "a line that gives nothing", Args: "-emit sysctl tuning/launch.sh", Stdout: "cd /opt/server: not read as a setting"},
		{Reason: "what a JVM's line lacks", Args: "-emit jvm tuning/launch.sh", Stdout: "-Xmx12g", Stderr: "dropped vm.swappiness=10"},
		{Reason: "a reserve, on an unknown machine", Args: "-emit sysctl tuning/sysctl.conf", Stdout: "memory is not known"},
		{Reason: "and on one that can spare it", Args: "-emit sysctl -memory 64GiB tuning/sysctl.conf", Stdout: "\nvm.nr_hugepages = 16384\n"},
		{Reason: "no such size", Args: "-memory 64 tuning/sysctl.conf", Status: 2, Stderr: "64GiB"},
		{Reason: "a profile and its parent are in force", Args: "-check -root tuning/machine tuning/tuned.conf", Stdout: "in force: vm.dirty_ratio=40"},
		{Reason: "a pool fell short", Args: "-check -root tuning/machine tuning/sysctl.conf", Status: 1, Stdout: "nr_hugepages has 9120"},
		{Reason: "a result", Args: "-check -root tuning/machine jbb/aurora", Status: 1, Stdout: "missing from this kernel: kernel.sched_latency_ns"},
		{Reason: "nothing to check is no pass", Args: "-check -root tuning/machine tuning/groups.sh", Status: 1, Stdout: "0 in force", Stderr: "no setting could be checked"},
		{Reason: "nor is a missing parent", Args: "-check -root tuning tuning/tuned.conf", Status: 2, Stdout: "0 in force", Stderr: "throughput-performance"},
		{Reason: "no such root", Args: "-check -root nowhere tuning/tuned.conf", Status: 2, Stderr: "nowhere"},
		{Reason: "a file with no tuning loses no other", Args: "../go.sum tuning/tuned.conf", Status: 2, Stdout: "vm.swappiness=5", Stderr: "unknown format"},
		{Reason: "no such kernel", Args: "-kernel 2.4 jbb/dune-console.txt", Status: 2, Stderr: "2.4"},
		{Reason: "nothing to tune", Args: "jbb/dune-console.txt", Stderr: "describes no system"},
		{Reason: "no such JDK", Args: "-jdk 7 jbb/aurora", Status: 2, Stderr: "7"},
		{Reason: "no such output", Args: "-emit yaml jbb/aurora", Status: 2, Stderr: "yaml"},
		{Reason: "help", Args: "-h", Stderr: "usage: tune"},
	})
}

func TestALineThatIsNotUnderstoodIsNoPass(t *testing.T) {
	script := filepath.Join(t.TempDir(), "tune.sh")
	if err := os.WriteFile(script, []byte("vm.swappiness=5\nprintf 1 > /proc/sys/vm/dirty_ratio\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	clitest.Run(t, run, []clitest.Case{
		{Reason: "all else is in force", Args: "-check -root tuning/machine " + script, Status: 1, Stdout: "1 in force, 0 differ", Stderr: "not understood"},
	})
}

func TestHostileText(t *testing.T) {
	for _, emit := range []string{"", "jvm", "argfile", "sysctl", "script", "tuned"} {
		clitest.Inert(t, run, "-emit", emit)
	}
}

func TestHostileTextInACheck(t *testing.T) { clitest.Inert(t, run, "-check", "-root", t.TempDir()) }
