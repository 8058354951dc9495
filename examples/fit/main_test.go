package main

import (
	"io"
	"slices"
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
	"github.com/disclosure/disclosure/internal/testkit"
)

func TestRun(t *testing.T) {
	const on, result = "-root hosts/kestrel ", " jbb/borealis.txt"
	clitest.Run(t, run, []clitest.Case{
		{Reason: "side by side", Args: on + result, Stdout: "Sapphire Rapids                      Zen 3\n"},
		{Reason: "then the plan", Args: on + result, Stdout: "\nMultiJVM with 2 groups on JDK 21"},
		{Reason: "a script", Args: on + "-emit launch" + result, Stdout: "\nstart Group2.Backend numactl --cpunodebind=1 "},
		{Reason: "properties", Args: on + "-emit props" + result, Stdout: "\nspecjbb.group.count=2\n"},
		{Reason: "a profile", Args: on + "-emit tuned" + result, Stdout: "\ninclude=latency-performance\n"},
		{Reason: "a description", Args: on + "-emit template" + result, Stdout: ".cpuName=AMD EPYC 72F3"},
		{Reason: "a pasted machine", Args: "-lscpu hosts/osprey.txt" + result, Stdout: "group 2: numactl --cpunodebind="},
		{Reason: "a paste with no lscpu", Args: "-lscpu web/ember.txt" + result, Status: 2, Stderr: "no output of lscpu"},
		{Reason: "an invalid run", Args: on + "jbb/dune-invalid.txt", Status: 1, Stdout: "Published", Stderr: "cannot fit"},
		{Reason: "the host needs no result", Args: on + "-emit host", Stdout: `"chips":2,"cores":16,"threads":32`},
		{Reason: "another JDK", Args: on + "-jdk 8 jbb/aurora", Stdout: "-XX:+UseParallelOldGC -XX:ParallelGCThreads=16"},
		{Reason: "less memory", Args: on + "-emit host -memory 1.5g", Stdout: `"memory_bytes":1610612736`},
		{Reason: "more than there is", Args: on + "-memory 256GiB" + result, Stdout: "-Xmx62g", Stderr: "more than the 125.5 GiB"},
		{Reason: "too little", Args: on + "-memory 1GiB" + result, Status: 1, Stdout: "Published", Stderr: "cannot fit: one group"},
		{Reason: "any result can be set beside it", Args: on + "web/ember.txt", Status: 1, Stdout: "Zen 3", Stderr: "only SPECjbb2015"},
		{Reason: "a size has a unit", Args: "-memory 256" + result, Status: 2, Stderr: "such as 256GiB"},
		{Reason: "and no sign", Args: "-memory -8GiB" + result, Status: 2, Stderr: "such as 256GiB"},
		{Reason: "no such folder", Args: "-root nowhere" + result, Status: 2, Stderr: "no such file"},
		{Reason: "no machine in it", Args: "-root jbb" + result, Status: 2, Stderr: "no Linux machine"},
		{Reason: "no such JDK", Args: on + "-jdk 7" + result, Status: 2, Stderr: "7"},
		{Reason: "no such output", Args: "-emit yaml" + result, Status: 2, Stderr: "yaml"},
		{Reason: "no result", Args: on, Status: 2, Stderr: "usage: fit"},
		{Reason: "help", Args: "-h", Stderr: "usage: fit"},
	})
}

func TestHostileText(t *testing.T) {
	// Inert gives two paths, and fit takes one.
	onFirst := func(args []string, stdout, stderr io.Writer) int {
		return run(slices.Clip(args[:len(args)-1]), stdout, stderr)
	}
	for _, emit := range []string{"", "launch", "props", "tuned", "template"} {
		clitest.Inert(t, onFirst, "-root", testkit.Path(t, "hosts/kestrel"), "-allow-invalid", "-allow-inconsistent", "-emit", emit)
	}
}
