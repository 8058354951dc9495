package host_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/host"
	"github.com/disclosure/disclosure/tuning"
)

// tree has the text of each file. In a name, "cpu/" and "node/" stand for their folders in sys.
type tree map[string]string

func (files tree) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		if strings.HasPrefix(name, "cpu/") || strings.HasPrefix(name, "node/") {
			name = "sys/devices/system/" + name
		}
		fsys[name] = &fstest.MapFile{Data: []byte(text + "\n")}
	}
	return fsys
}

func (files tree) read(t *testing.T) specresult.System {
	t.Helper()
	s, err := host.Read(files.fs())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// with adds a file for each CPU from 0 on.
func (files tree) with(name string, texts ...string) tree {
	for cpu, text := range texts {
		files[fmt.Sprintf("cpu/cpu%d/%s", cpu, name)] = text
	}
	return files
}

func (files tree) withCache(level int, size string, sharing ...string) tree {
	for cpu, list := range sharing {
		dir := fmt.Sprintf("cpu/cpu%d/cache/index%d/", cpu, level)
		files[dir+"level"], files[dir+"type"], files[dir+"size"] = fmt.Sprint(level), "Unified", size
		files[dir+"shared_cpu_list"] = list
	}
	return files
}

func TestAgreesWithLscpu(t *testing.T) {
	rows := strings.Split(strings.TrimRight(testkit.CorpusText(t, "expected/hosts.tsv"), "\n"), "\n")[1:]
	for _, row := range rows {
		want := strings.Split(row, "\t")
		s, err := host.Read(testkit.CorpusHost(t, want[0]))
		m := s.Hardware
		got := fmt.Sprint(m.Chips, m.Cores, m.Threads, len(s.Platform.NUMANodes))
		if want[5] == "" {
			want[5] = "0"
		}
		if strings.HasPrefix(want[0], "ppc64") { // lscpu takes each core of this partition for a chip
			want[2] = "0"
		}
		if err != nil || got != strings.Join(want[2:], " ") || !strings.Contains(m.CPU.String(), want[1]) {
			t.Errorf("got %v with %s (%v), want %q", m.CPU, got, err, want)
		}
	}
}

func x86(vendor string, family, model, stepping int, name string) string {
	return fmt.Sprintf("processor\t: 0\nvendor_id\t: %s\ncpu family\t: %d\nmodel\t\t: %d\nmodel name\t: %s\nstepping\t: %d\nflags\t: lm",
		vendor, family, model, name, stepping)
}

func arm(cpu int, implementer, part string) string {
	return fmt.Sprintf("processor\t: %d\nCPU implementer\t: %s\nCPU architecture: 8\nCPU part\t: %s\n\n", cpu, implementer, part)
}

func TestProcessor(t *testing.T) {
	const intel, amd = "GenuineIntel", "AuthenticAMD"
	for _, c := range []struct{ reason, cpuinfo, want string }{
		{"a cloud hides the model", x86(intel, 6, 143, 8, "Intel(R) Xeon(R) Processor"), "x86-64|Intel Xeon|Sapphire Rapids"},
		{"model 85, early", x86(intel, 6, 85, 4, "Intel(R) Xeon(R) CPU"), "x86-64|Intel Xeon|Skylake"},
		{"model 85, later", x86(intel, 6, 85, 7, "Intel(R) Xeon(R) CPU"), "x86-64|Intel Xeon|Cascade Lake"},
		{"model 85, last", x86(intel, 6, 85, 11, "Intel(R) Xeon(R) CPU"), "x86-64|Intel Xeon|Cooper Lake"},
		{"only the name tells", x86(intel, 6, 158, 10, "Intel(R) Xeon(R) E-2176G CPU"), "x86-64|Intel Xeon E-2176G|Coffee Lake"},
		{"a desktop's name does not", x86(intel, 6, 158, 9, "Intel(R) Core(TM) i7-7700K CPU"), "x86-64|Intel Core i7-7700K|Kaby Lake"},
		{"Zen 5 lies amid Zen 6's models", x86(amd, 26, 0xd1, 0, "AMD EPYC"), "x86-64|AMD EPYC|Zen 5"},
		{"and Zen 6 around it", x86(amd, 26, 0xd8, 0, "AMD EPYC"), "x86-64|AMD EPYC|Zen 6"},
		{"a later Kunpeng", arm(0, "0x48", "0xd02"), "arm64|Huawei Kunpeng 920|TaiShan V110"},
		{"a family to come", x86(intel, 19, 85, 0, "Intel(R) Xeon(R) CPU"), "x86-64|Intel Xeon|"},
		{"dense cores", x86(amd, 25, 160, 2, "AMD EPYC"), "x86-64|AMD EPYC|Zen 4c"},
		{"Genoa lies amid Zen 3's models", x86(amd, 25, 17, 1, "AMD EPYC"), "x86-64|AMD EPYC|Zen 4"},
		{"QEMU's numbers are made up", x86(amd, 15, 107, 1, "QEMU Virtual CPU"), "x86-64|QEMU Virtual CPU|"},
		{"so are KVM's", x86(intel, 15, 6, 1, "Common KVM processor"), "x86-64|Common KVM processor|"},
		{"no long mode", "processor: 0\nvendor_id: GenuineIntel\ncpu family: 15\nflags: fpu lahf_lm", "x86|Intel|NetBurst"},
		{"an Arm server", arm(0, "0x41", "0xd40") + arm(1, "0x41", "0xd40"), "arm64|Arm Neoverse V1|Neoverse V1"},
		{"a maker's own name", arm(0, "0x6d", "0xd49"), "arm64|Microsoft Cobalt 100|Neoverse N2"},
		{"big and little", arm(0, "0x41", "0xd05") + arm(1, "0x41", "0xd0b"), "arm64|Cortex-A55 + Cortex-A76|"},
		{"an unknown core", arm(0, "0x41", "0xfff"), "arm64|Arm|"},
		{"an old Arm kernel", "Processor: ARMv7\nCPU implementer: 0x41\nCPU architecture: 7\nCPU part: 0xc08", "arm|Arm Cortex-A8|Cortex-A8"},
		{
			"a partition named for an older processor",
			"processor: 0\ncpu: POWER8 (architected), altivec supported\nrevision: 2.2 (pvr 004e 0202)\n\ntimebase: 512000000",
			"power|IBM POWER8|POWER9",
		},
		{"a mainframe", "vendor_id: IBM/S390\nprocessor 0: version = FF,  machine = 8561", "s390|IBM z15|z15"},
		{"RISC-V names its cores", "processor: 0\nisa: rv64imafdc\nuarch: acme,r9", "riscv|acme,r9|acme,r9"},
		{"RISC-V with no name", "processor: 0\nisa: rv64imafdc", "riscv||"},
		{"another architecture", "processor: 0\nModel Name: Loongson-3A5000", "|Loongson 3A5000|"},
	} {
		s := tree{"proc/cpuinfo": c.cpuinfo, "cpu/online": "0"}.read(t)
		if got := fmt.Sprintf("%s|%v|%s", s.Platform.Architecture, s.Hardware.CPU, s.Hardware.CPU.Microarchitecture); got != c.want {
			t.Errorf("%s: got %q, want %q", c.reason, got, c.want)
		}
	}
}

func TestClocks(t *testing.T) {
	const dir = "cpu/cpu0/cpufreq/"
	acpi := func(steps, highest string) tree {
		return tree{dir + "scaling_driver": "acpi-cpufreq", dir + "scaling_available_frequencies": steps, dir + "cpuinfo_max_freq": highest}
	}
	for _, c := range []struct {
		reason       string
		files        tree
		clock, turbo hw.Frequency
	}{
		{"both are stated", tree{dir + "base_frequency": "2000000", dir + "cpuinfo_max_freq": "3800000"}, 2000, 3800},
		{"ACPI's extra megahertz is no turbo clock", acpi("2601000 2600000", "2601000"), 2600, 0},
		{"ACPI with a known boost", acpi("2000000 1500000", "3350000"), 2000, 3350},
		{"ACPI without its steps", acpi("", "2601000"), 0, 0},
		{"the clock of the moment", tree{"cpu/online": "0", "proc/cpuinfo": "cpu MHz: 1199.000"}, 0, 0},
		{"a fixed clock", tree{"cpu/online": "0", "proc/cpuinfo": "clock: 3000.000000MHz"}, 3000, 0},
		{"a scaled one", tree{dir + "cpuinfo_max_freq": "3800000", "proc/cpuinfo": "clock: 2166.000000MHz"}, 0, 3800},
	} {
		if got := c.files.read(t).Hardware.CPU; got.Clock != c.clock*hw.MHz || got.MaxClock != c.turbo*hw.MHz {
			t.Errorf("%s: got %v and %v", c.reason, got.Clock, got.MaxClock)
		}
	}
}

func TestTopology(t *testing.T) {
	const chip, core = "topology/core_siblings_list", "topology/thread_siblings_list"
	fourCores := func(chips ...string) tree { return tree{}.with(chip, chips...).with(core, "0", "1", "2", "3") }
	for _, c := range []struct {
		reason string
		files  tree
		want   string
	}{
		{"SMT switched off", tree{"cpu/online": "0,2"}.with(chip, "0,2", "", "0,2").with(core, "0", "", "2"), "{1 2 2 2 1} []"},
		{
			"an old kernel has masks, and no list of online CPUs",
			tree{"cpu/cpu2/online": "0"}.with("topology/core_siblings", "0,3", "0,3").with("topology/thread_siblings", "3", "3"),
			"{1 1 2 1 2} []",
		},
		{"hybrid cores have no one ratio", tree{}.with(chip, "0-2", "0-2", "0-2").with(core, "0-1", "0-1", "2"), "{1 2 3 2 0} []"},
		{"no sys", tree{"proc/cpuinfo": "processor: 0\nphysical id: 0\ncore id: 0\n\nprocessor: 1\nphysical id: 1\ncore id: 0"}, "{2 2 2 1 1} []"},
		{"a copy with CRLF", tree{"proc/cpuinfo": "processor: 0\r\n\r\nprocessor: 1\r"}, "{0 0 2 0 0} []"},
		{"no topology is not one core", tree{"proc/cpuinfo": "processor 0: a\nprocessor 1: b"}, "{0 0 2 0 0} []"},
		{"a list that is too long is not believed", tree{"cpu/online": "0-2000000000", "proc/cpuinfo": "processor: 0"}, "{0 0 1 0 0} []"},
		{
			"clusters, and a divided last level",
			fourCores("0-3", "0-3", "0-3", "0-3").withCache(2, "2048K", "0-1", "0-1", "2", "3").withCache(3, "8192K", "0-1", "0-1", "2-3", "2-3"),
			"{1 4 4 4 1} [L2 2 MiB per 2 cores L2 2 MiB per core L3 16 MiB per chip (8 MiB per 2 cores)]",
		},
		{
			"a hypervisor's chips may share a cache",
			fourCores("0", "1", "2", "3").withCache(3, "8192K", "0-3", "0-3", "0-3", "0-3"),
			"{4 4 4 1 1} [L3 8 MiB per 4 cores]",
		},
		{"a cache of no size", fourCores("0", "1", "2", "3").withCache(2, "", "0"), "{4 4 4 1 1} []"},
	} {
		m := c.files.read(t).Hardware
		got := fmt.Sprintf("{%d %d %d %d %d} %v", m.Chips, m.Cores, m.Threads, m.CoresPerChip, m.ThreadsPerCore, m.Caches)
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.reason, got, c.want)
		}
	}
}

func TestNodesAndHugePages(t *testing.T) {
	s := tree{
		"cpu/online":           "0-5",
		"node/node0/cpulist":   "0-1",
		"node/node0/meminfo":   "Node 0 MemTotal:  0 kB",
		"node/node8/cpumap":    "00000000,000000fc", // 6 and 7 are offline
		"node/node8/meminfo":   "\nNode 8 MemTotal:  4194304 kB\nNode 8 MemFree: 1 kB",
		"node/node10/cpulist":  "",
		"node/node255/meminfo": "Node 255 MemTotal:  1048576 kB",
		"node/has_memory":      "8,255",
		"proc/meminfo":         "Hugepagesize: 2048 kB",

		"sys/kernel/mm/hugepages/hugepages-1048576kB/nr_hugepages": "1",
		"sys/kernel/mm/hugepages/hugepages-2048kB/nr_hugepages":    "0",
	}.read(t)
	want := specresult.Platform{
		Online: "0-5",
		NUMANodes: []specresult.NUMANode{
			{ID: 0, CPUs: "0-1", Memoryless: true}, {ID: 8, CPUs: "2-5", Memory: 4 * hw.GiB},
			{ID: 10, Memoryless: true}, {ID: 255, Memory: hw.GiB},
		},
		HugePages: []specresult.HugePagePool{{PageSize: 2 * hw.MiB, Default: true}, {PageSize: hw.GiB, Pages: 1}},
	}
	if diff := cmp.Diff(want, s.Platform); diff != "" || s.Hardware.Memory != 5*hw.GiB {
		t.Errorf("%v of memory, (-want +got):\n%s", s.Hardware.Memory, diff)
	}
	larger := host.WithMemory(s, 10*hw.GiB)
	if got := larger.Platform.NUMANodes[1].Memory; got != 8*hw.GiB || s.Platform.NUMANodes[1].Memory != 4*hw.GiB {
		t.Errorf("with twice the memory the node has %v, or the original has changed", got)
	}
}

func TestMemorylessNodeOnAnOldKernel(t *testing.T) {
	s := tree{"cpu/online": "0", "node/node0/meminfo": "Node 0 MemTotal: 0 kB", "node/node1/cpulist": "0"}.read(t)
	if nodes := s.Platform.NUMANodes; !nodes[0].Memoryless || nodes[1].Memoryless {
		t.Errorf("no memory and unknown memory are confused: %+v", nodes)
	}
}

func TestLimits(t *testing.T) {
	const top, self = "sys/fs/cgroup/", "proc/self/cgroup"
	for _, c := range []struct {
		reason string
		files  tree
		want   specresult.Allowance
	}{
		{
			"a container with version 2",
			tree{self: "0::/", top + "memory.max": "2147483648", top + "cpu.max": "150000 100000", top + "cpuset.cpus.effective": "2-5"},
			specresult.Allowance{CPUs: "2-5", CPUQuota: 1.5, Memory: 2 * hw.GiB},
		},
		{
			"a parent's limit binds too",
			tree{self: "0::/a/b", top + "a/b/memory.max": "max", top + "a/b/memory.high": "4294967296", top + "a/memory.max": "1073741824"},
			specresult.Allowance{Memory: hw.GiB},
		},
		{
			"version 1, with the container's group mounted as the top",
			tree{
				self: "4:cpu,cpuacct:/docker/x\n3:memory:/docker/x\n2:cpuset:/docker/x\n0::/", top + "cpuset/cpuset.mems": "1",
				top + "memory/memory.limit_in_bytes": "1073741824",
				top + "cpu,cpuacct/cpu.cfs_quota_us": "200000", top + "cpu,cpuacct/cpu.cfs_period_us": "100000",
			},
			specresult.Allowance{CPUQuota: 2, Memory: hw.GiB, MemoryNodes: "1"},
		},
		{
			"version 1's ways to say none",
			tree{
				top + "memory/memory.limit_in_bytes": "9223372036854771712",
				top + "cpu/cpu.cfs_quota_us":         "-1", top + "cpu/cpu.cfs_period_us": "100000",
			},
			specresult.Allowance{},
		},
		{
			"version 1, with the limit on a parent that cannot be seen",
			tree{self: "3:memory:/", top + "memory/memory.stat": "cache 0\nhierarchical_memory_limit 4294967296"},
			specresult.Allowance{Memory: 4 * hw.GiB},
		},
		{
			"a group below the one that is mounted",
			tree{
				self: "3:memory:/docker/x/job", top + "memory/job/memory.limit_in_bytes": "4294967296",
				"proc/self/mountinfo": "40 30 0:35 /docker/x /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory",
			},
			specresult.Allowance{Memory: 4 * hw.GiB},
		},
		{"more than there is", tree{top + "memory.max": "99999999999", top + "cpu.max": "900000 100000"}, specresult.Allowance{}},
		{"an affinity mask may name offline CPUs", tree{"proc/self/status": "Cpus_allowed_list:\t6-63"}, specresult.Allowance{CPUs: "6-7"}},
		{
			"the effective cpuset outweighs the one that was asked for",
			tree{top + "cpuset.cpus.effective": "0-3", top + "cpuset.cpus": "3-9"}, specresult.Allowance{CPUs: "0-3"},
		},
		{"a group outside the namespace", tree{self: "0::/../..", top + "memory.max": "1073741824"}, specresult.Allowance{Memory: hw.GiB}},
		{"a limit on unknown memory", tree{"proc/meminfo": "", top + "memory.max": "1073741824"}, specresult.Allowance{Memory: hw.GiB}},
	} {
		files := tree{"cpu/online": "0-7", "proc/meminfo": "MemTotal: 16777216 kB", "node/node0/cpulist": "0-3", "node/node1/cpulist": "4-7"}
		for name, text := range c.files {
			files[name] = text
		}
		if s := files.read(t); s.Platform.Allowed != c.want || s.Hardware.Threads != 8 {
			t.Errorf("%s: got %+v of %d threads, want %+v", c.reason, s.Platform.Allowed, s.Hardware.Threads, c.want)
		}
	}
}

func TestLimitOnHugePages(t *testing.T) {
	for _, c := range []struct{ reason, file, text, want string }{
		{"none allowed", "hugetlb.2MB.max", "0", "true 0"},
		{"no limit", "hugetlb.2MB.max", "max", "false 0"},
		{"version 1", "hugetlb/hugetlb.2MB.limit_in_bytes", "1073741824", "true 512"},
		{"no limit in version 1", "hugetlb/hugetlb.2MB.limit_in_bytes", "9223372036854771712", "false 0"},
		{"another size", "hugetlb.1GB.max", "0", "false 0"},
	} {
		files := tree{"cpu/online": "0", "proc/meminfo": "Hugepagesize: 2048 kB", "sys/fs/cgroup/" + c.file: c.text}
		if pool := files.read(t).Platform.HugePages[0]; fmt.Sprint(pool.Limited, pool.Limit) != c.want {
			t.Errorf("%s: got %+v", c.reason, pool)
		}
	}
}

func TestGuestsOnArm(t *testing.T) {
	for product, want := range map[string]bool{"c7g.xlarge": true, "c7g.metal": false} {
		s := tree{"cpu/online": "0", "sys/class/dmi/id/sys_vendor": "Amazon EC2", "sys/class/dmi/id/product_name": product}.read(t)
		if s.Platform.Virtual != want {
			t.Errorf("%s: Virtual is %v", product, !want)
		}
	}
}

func TestSoftware(t *testing.T) {
	s := tree{
		"cpu/online": "0", "proc/version": "Linux version 5.4.0 (gcc)", "proc/sys/vm/swappiness": "1",
		"sys/class/dmi/id/sys_vendor": "QEMU", "sys/class/dmi/id/product_name": "To Be Filled By O.E.M.",
		"sys/firmware/devicetree/base/model": "Wren Board\x00",
		"cpu/vulnerabilities/meltdown":       "Not affected", "cpu/vulnerabilities/spectre_v2": "Vulnerable: no microcode",
	}.read(t)
	got := fmt.Sprintf("%v, %v, %v, %v, %s, %s", s.Hardware, s.Platform.Virtual, s.Software, s.Tuning, s.Vulnerabilities[0].Status, s.Vulnerabilities[1].Status)
	if want := "QEMU Wren Board: 1 thread, true, [5.4.0 Linux (5.4.0)], [vm.swappiness=1], not-affected, vulnerable"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNoMachine(t *testing.T) {
	if _, err := host.Read(tree{"proc/meminfo": "MemTotal: 1 kB"}.fs()); err == nil {
		t.Error("a folder with no CPU was read")
	}
}

func TestAttach(t *testing.T) {
	machine, err := host.Read(os.DirFS(testkit.Path(t, "hosts/kestrel")))
	if err != nil {
		t.Fatal(err)
	}
	for name, refused := range map[string]bool{
		"jbb/dune-console.txt": false, "jbb/dune-invalid.txt": false, "jbb/borealis.txt": false, "storage/sfssum_madeup.txt": false,
		"ssj/tessellate-2019-four-nodes.txt": true,
	} {
		run, err := disclosure.ParseFile(testkit.Path(t, name))
		if err != nil {
			t.Fatal(err)
		}
		r := run.Common()
		jvms := len(r.SUT().JVMs)
		if err := host.Attach(run, machine); (err != nil) != refused {
			t.Errorf("%s: %v", name, err)
		}
		if refused {
			continue
		}
		swappiness, _ := tuning.Lookup(r.SUT().Tuning, "vm.swappiness")
		if got := fmt.Sprint(r.Name(), r.Totals, swappiness); got != "Kestrel Computing K2-200{1 2 16 32 125.5 GiB} vm.swappiness=60" {
			t.Errorf("%s: got %s", name, got)
		}
		if ds := host.Diff(run, machine).Changed(); ds != nil || len(r.SUT().JVMs) != jvms {
			t.Errorf("%s has lost JVMs, or differs from its own machine: %v", name, ds)
		}
		run.Validate() // a benchmark's rules must bear a system that its document lacks
		testkit.RoundTrip(t, run)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(x86("GenuineIntel", 6, 85, 4, "Xeon"), "0-3", "0::/a", "32K")
	f.Add(arm(0, "0x41", "0xd40"), "!1", "1:memory:..", "9999999999999K")
	f.Fuzz(func(t *testing.T, cpuinfo, list, cgroup, size string) {
		files := tree{"proc/cpuinfo": cpuinfo, "node/node1/cpulist": list, "proc/self/cgroup": cgroup, "proc/meminfo": "MemTotal: " + size}
		s, err := host.Read(files.with("topology/thread_siblings", list).withCache(3, size, list).fs())
		if _, errJSON := json.Marshal(s); err != nil || errJSON != nil || s.Hardware.Memory < 0 {
			t.Errorf("%v, %v, %v", err, errJSON, s.Hardware.Memory)
		}
	})
}

func TestReadOpensNoPipe(t *testing.T) {
	machine := fstest.MapFS{"proc/cpuinfo": {Data: []byte("processor : 0\n"), Mode: fs.ModeNamedPipe}}
	if _, err := host.Read(machine); err == nil {
		t.Error("a pipe was read, which would wait for a writer")
	}
}
