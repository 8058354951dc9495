package tuning_test

import (
	"fmt"
	"log"
	"os"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/tuning"
)

func ExampleParse() {
	notes := tuning.Parse(`
		* HW Prefetcher: Disable
		* echo 10 > /proc/sys/vm/swappiness
		* ulimit -n 10000, open files, default 1024
		* The run was started over SSH.`, "")
	for _, s := range notes.Settings {
		fmt.Println(s.Layer, s)
	}
	fmt.Println(notes.Prose)
	// Output:
	// firmware hardware_prefetcher=disabled
	// os vm.swappiness=10
	// os ulimit.nofile=10000
	// [The run was started over SSH.]
}

func ExampleParseBindings() {
	for _, b := range tuning.ParseBindings("start /node [0,1] /affinity [0x0F, 0xF0]") {
		fmt.Println("node", b.Nodes, "CPUs", b.CPUs)
	}
	// Output:
	// node 0 CPUs 0-3
	// node 0 CPUs 4-7
	// node 1 CPUs 0-3
	// node 1 CPUs 4-7
}

func ExampleParseCPUList() {
	list, err := tuning.ParseCPUList("8, 0-2, 3")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(list, "has", list.Len())
	// Output: 0-3,8 has 5
}

func ExampleAdvise() {
	notes := tuning.Parse(`
		net.ipv4.ip_local_range=1024 65535
		net.core.rmem_max=131071, receive buffer, default 131071
		vm.swappiness=10`, tuning.LayerOS)
	advice, checked := tuning.Advise(notes.Settings, 12*hw.GiB)
	for _, a := range advice {
		fmt.Println(a)
	}
	fmt.Println(checked, "checked")
	// Output:
	// net.ipv4.ip_local_range=1024 65535 has no effect: net.ipv4.ip_local_range does not exist, and net.ipv4.ip_local_port_range was probably meant
	// net.core.rmem_max=131071 changes nothing: it equals its own stated default
	// 3 checked
}

func ExamplePortOS() {
	notes := tuning.Parse(`
		echo 10 > /proc/sys/vm/swappiness
		echo 10000000 > /proc/sys/kernel/sched_latency_ns
		ulimit -n 65536`, tuning.LayerOS)
	port, err := tuning.PortOS(notes.Settings, "6.8")
	if err != nil {
		log.Fatal(err)
	}
	if err := port.WriteSysctl(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// # Kernel settings for Linux 6.8, taken from another machine's notes.
	// # Review them, then save this file in /etc/sysctl.d.
	// vm.swappiness = 10
	//
	// # Not sysctls on this kernel, so left to the shell script:
	// #   ulimit.nofile=65536
	//
	// # Not carried over:
	// #   kernel.sched_latency_ns=10000000: gone since Linux 6.6
}

// Did my tuning take effect? For the machine itself, pass os.DirFS("/").
func ExampleCheck() {
	machine := os.DirFS("../testdata/tuning/machine")
	profile, err := tuning.MergeProfile(`
		[main]
		include=throughput-performance
		[sysctl]
		vm.swappiness=5
		vm.nr_hugepages=16384
		net.ipv4.tcp_tw_recycle=1`, machine)
	if err != nil {
		log.Fatal(err)
	}
	effects := tuning.ParseScript(profile).Check(machine)
	for _, effect := range effects {
		fmt.Println(effect)
	}
	fmt.Println("all in force:", effects.OK())
	// Output:
	// in force: vm.dirty_ratio=40
	// in force: vm.swappiness=5
	// differs: vm.nr_hugepages=16384: /proc/sys/vm/nr_hugepages has 9120
	// missing from this kernel: net.ipv4.tcp_tw_recycle=1: gone since Linux 4.12
	// all in force: false
}
