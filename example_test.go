package disclosure_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/jbb/fit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/host"
	"github.com/disclosure/disclosure/storage"
	"github.com/disclosure/disclosure/tuning"
)

// What is each file in this folder, and what did it score?
func Example_folder() {
	for result, err := range disclosure.Load(context.Background(), "testdata/web") {
		if err != nil {
			log.Print(err) // one bad file loses no other
			continue
		}
		r := result.Common()
		fmt.Println(r.Source.Path)
		fmt.Println(" ", r)
	}
	// Output:
	// testdata/web/ember-ssl-invalid.txt
	//   SPECweb99 SSL, Ember Servers Hearth 200: conforming connections 597 (invalid)
	// testdata/web/ember.txt
	//   SPECweb99, Ember Servers Hearth 200: conforming connections 2396
	// testdata/web/flint.html
	//   SPECweb99, Flint Computing Spark 4: conforming connections 3880
}

// Is this result self-consistent? Show the offending line.
func Example_validate() {
	result, err := disclosure.ParseFile("testdata/jbb/dune-invalid.txt")
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Validate().With(specresult.Fail) {
		fmt.Println(f)
	}
	// Output:
	// fail jbb/validation: "Check properties on compliance" is FAILED for All
	//     testdata/jbb/dune-invalid.txt:164:1: COMPLIANCE: Check properties on compliance All FAILED
	// fail jbb/properties: specjbb.controller.rtcurve.duration.min is 10000, but is not user-settable and must stay 60000
	//     testdata/jbb/dune-invalid.txt:160:47: specjbb.controller.rtcurve.duration.min: 10000
}

// What is this run's jOPS at 99% within 5 ms?
func Example_ownSLA() {
	result, err := disclosure.ParseFile("testdata/jbb/aurora") // the report folder
	if err != nil {
		log.Fatal(err)
	}
	jops, err := result.(*jbb.Result).Curve.JOPS(5*time.Millisecond, 99)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(jops, "jOPS")
	// Output:
	// 188465 jOPS
}

// Will this JVM line start on JDK 21, and what must change?
func Example_portJVM() {
	result, err := disclosure.ParseFile("testdata/jbb/aurora")
	if err != nil {
		log.Fatal(err)
	}
	backend := result.Common().SUT().JVMs[1]
	port, err := backend.Port(21)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("starts as it is:", port.Starts())
	for _, change := range port.Changes {
		fmt.Println(change)
	}
	// Output:
	// starts as it is: false
	// replaced -XX:+UseParallelOldGC -> -XX:+UseParallelGC: refused since JDK 16; UseParallelGC selects the same collector
	// dropped -XX:+AggressiveOpts: refused since JDK 13
	// dropped -XX:-UseBiasedLocking: refused since JDK 19
}

// Give me its OS tuning as a sysctl.d file for kernel 6.8.
func Example_sysctl() {
	result, err := disclosure.ParseFile("testdata/web/ember.txt")
	if err != nil {
		log.Fatal(err)
	}
	port, err := tuning.PortOS(result.Common().SUT().Tuning, "6.8")
	if err != nil {
		log.Fatal(err)
	}
	if err := port.WriteSysctl(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// # Kernel settings for Linux 6.8, taken from another machine's notes.
	// # Review them, then save this file in /etc/sysctl.d.
	// # length of the listen queue
	// net.core.somaxconn = 4096
	//
	// # Not sysctls on this kernel, so left to the shell script:
	// #   ulimit.nofile=20000
	//
	// # Not carried over:
	// #   net.ipv4.tcp_wmem=8192 65536 262144: it would lower the kernel's default, which is 4194304 in Linux 6.8
	// #   quill.workers=4: it is not a setting of the operating system
	// #   txqueuelen=5000: the notes do not name the interface
}

// What load does this storage system sustain within 1 ms?
func Example_storageLoad() {
	result, err := disclosure.ParseFile("testdata/storage/larkspur.html")
	if err != nil {
		log.Fatal(err)
	}
	if point, ok := result.(*storage.Result).LoadWithin(time.Millisecond); ok {
		fmt.Println(point.Load, result.Common().Metrics[0].Unit, "at", point.Latency, "ms")
	}
	// Output:
	// 320 Jobs at 0.874 ms
}

// Which benchmarks did this compiler change help, and which flags differ?
func Example_compilerChange() {
	before, errBefore := disclosure.ParseFile("testdata/cpu/heron.txt")
	after, errAfter := disclosure.ParseFile("testdata/cpu/heron-lto.txt")
	if err := errors.Join(errBefore, errAfter); err != nil {
		log.Fatal(err)
	}
	c, err := specresult.Compare(before, after)
	if err != nil {
		log.Fatal(err)
	}
	for _, ratio := range c.Subscores {
		if gain := ratio.Value.Float64() - 1; gain > 0.02 { // single runs differ by about 1%
			fmt.Printf("%s: %v -> %v, %+.0f%%\n", ratio.Metric, ratio.A, ratio.B, 100*gain)
		}
	}
	fmt.Print(c.Differences.In(specresult.AreaTuning).Changed())
	// Output:
	// 520.omnetpp_r base: 487 -> 530, +9%
	// 523.xalancbmk_r base: 1030 -> 1200, +17%
	// 541.leela_r base: 963 -> 1080, +12%
	// Tuning that differs (A -> B)
	//   compiler -flto[base]: not set -> set
	//   compiler -fvirtual-function-elimination[base C++]: not set -> set
}

// How does my machine differ from this result?
func Example_myMachine() {
	result, err := disclosure.ParseFile("testdata/jbb/borealis.txt")
	if err != nil {
		log.Fatal(err)
	}
	mine, err := host.Read(os.DirFS("testdata/hosts/kestrel")) // os.DirFS("/") for the real one
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range host.Diff(result, mine).Changed() {
		fmt.Println(d)
	}
	// Output:
	// cores: 112 -> 16
	// cpu: Intel Xeon Platinum 8480+ -> AMD EPYC 72F3
	// cpu microarchitecture: Sapphire Rapids -> Zen 3
	// memory: 1 TiB -> 125.5 GiB
	// threads: 224 -> 32
	// os: SUSE Linux Enterprise Server 15 SP4 -> Ubuntu 24.04.1 LTS
	// os version: 5.14.21-150400.22-default -> 6.8.0-45-generic
	// os transparent_hugepage.enabled: always -> madvise
	// os vm.dirty_ratio: 40 -> 20
	// os vm.swappiness: 10 -> 60
}

// Give me its configuration for my machine.
func Example_fitToMyMachine() {
	result, err := disclosure.ParseFile("testdata/jbb/borealis.txt")
	if err != nil {
		log.Fatal(err)
	}
	mine, err := host.Read(os.DirFS("testdata/hosts/kestrel")) // os.DirFS("/") for the real one
	if err != nil {
		log.Fatal(err)
	}
	plan, err := fit.New(result, mine, 21)
	if err != nil {
		log.Fatal(err) // too little memory, say
	}
	for _, change := range plan.Changes[:3] { // plan.WriteLaunch writes the script
		fmt.Println(change)
	}
	// Output:
	// replaced 4 groups -> 2 groups: the original has 56 threads to a group, and this machine has 32 threads in 2 NUMA nodes
	// replaced 4 bindings -> 2 bindings for this machine: each group has cores of its own, and the memory nearest to them
	// replaced backend -Xmx220g -> -Xmx54g: the most that a group's share of 125.5 GiB holds, beside the JVMs' other memory and the operating system
}
