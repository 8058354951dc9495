package fit_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/cpuset"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/jbb/fit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/host"
	"github.com/disclosure/disclosure/tuning"
)

const reference = "corpus/reference/jbb2015-20190717-00471.txt"

func parse(t *testing.T, path string) specresult.Result {
	t.Helper()
	r, err := disclosure.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// published returns a MultiJVM result with 4 groups on 2 chips, 64 threads and 256 GiB.
func published(backend, notes string) *jbb.Result {
	r := new(jbb.Result)
	r.Benchmark = specresult.Benchmark{Name: "SPECjbb2015", Variant: jbb.MultiJVM}
	helper := tuning.ParseCommandLine("-Xmx2g -XX:ParallelGCThreads=2")
	r.Systems = []specresult.System{{
		Role:     specresult.RoleSUT,
		Hardware: hw.Machine{Counts: hw.Counts{Chips: 2, Threads: 64}, Memory: 256 * hw.GiB},
		Tuning:   tuning.Parse(notes, tuning.LayerOS).Settings,
		JVMs: []specresult.JVM{
			{Role: jbb.RoleBackend, Count: 4, Args: tuning.ParseCommandLine(backend), Bindings: tuning.ParseBindings("numactl -N [0-3] -l")},
			{Role: jbb.RoleInjector, Count: 4, Args: helper},
			{Role: jbb.RoleController, Count: 1, Args: helper},
		},
	}}
	return r
}

// machine returns one chip with like nodes, and two threads to a core.
func machine(nodes, threadsEach int, gibEach hw.Bytes) specresult.System {
	s := specresult.System{Software: []specresult.Software{{Kind: specresult.SoftwareKernel, Version: "6.1.0"}}}
	threads := nodes * threadsEach
	s.Hardware = hw.Machine{Counts: hw.Counts{Chips: 1, Threads: threads}, Memory: hw.Bytes(nodes) * gibEach * hw.GiB}
	s.Platform = specresult.Platform{
		Architecture: "x86-64", Online: span(0, threads),
		HugePages: []specresult.HugePagePool{{PageSize: 2 * hw.MiB, Default: true}, {PageSize: hw.GiB}},
	}
	for cpu := 0; cpu < threads; cpu += 2 {
		s.Platform.Cores = append(s.Platform.Cores, span(cpu, 2))
	}
	for id := range nodes {
		node := specresult.NUMANode{ID: id, CPUs: span(id*threadsEach, threadsEach), Memory: gibEach * hw.GiB}
		s.Platform.NUMANodes = append(s.Platform.NUMANodes, node)
	}
	return s
}

func span(first, n int) tuning.CPUList { return cpuset.Parse(fmt.Sprint(first, "-", first+n-1)).List() }

// A scenario is changed by a case before it is fitted.
type scenario struct {
	*jbb.Result
	machine  specresult.System
	platform *specresult.Platform
	backend  *specresult.JVM
	jdk      int
}

func TestPlans(t *testing.T) {
	const usual = "-Xms28g -Xmx28g -Xmn21g -XX:ParallelGCThreads=16 "
	const large = usual + "-XX:+UseLargePages -XX:LargePageSizeInBytes=1g"
	for _, c := range []struct {
		reason, args, notes string
		machine             specresult.System
		change              func(*scenario)
		// want has parts of the plan's text. One that starts with "!" must be absent.
		want []string
	}{
		{reason: "a like machine changes no size", machine: machine(4, 16, 64), want: []string{"4 groups", "backend: " + usual[:len(usual)-1], "!-> -X"}},
		{reason: "half the machine, half the groups", machine: machine(2, 16, 64), want: []string{"2 groups on", "backend: -Xms28g"}},
		{reason: "a large node is divided by cores", machine: machine(1, 32, 128), want: []string{"group 2: numactl --physcpubind=16-31 --localalloc"}},
		{reason: "small nodes are joined", machine: machine(4, 8, 32), want: []string{"group 2: numactl --cpunodebind=2-3 "}},
		{
			reason: "but not across chips", machine: machine(2, 8, 32), change: func(s *scenario) { s.machine.Hardware.Chips = 2 },
			want: []string{"2 groups on", "backend: -Xms14g -Xmx14g -Xmn10752m -XX:ParallelGCThreads=8"},
		},
		{
			reason: "unless the original's spanned them", machine: machine(2, 8, 32),
			change: func(s *scenario) { s.machine.Hardware.Chips, s.Systems[0].Hardware.Chips = 2, 8 }, want: []string{"1 group on"},
		},
		{reason: "memory bounds the heap", machine: machine(4, 16, 16), want: []string{"4 groups on", "-Xmx12736m: the most that"}},
		{reason: "and then the groups", machine: machine(4, 16, 3), want: []string{"2 groups on", "less than 3 GiB of heap"}},
		{reason: "compressed pointers are kept", machine: machine(1, 20, 512), want: []string{"-Xmx31g: any more would lose"}},
		{reason: "a heap without them may grow", args: "-Xmx40g", machine: machine(1, 20, 512), want: []string{"-> -Xmx50g"}},
		{reason: "one core", machine: machine(1, 2, 64), args: "-Xmx8g", want: []string{"-Xmx2g: in proportion to its threads it would be too small"}},
		{
			reason: "the old generation keeps a group's live data", args: "-Xmx31g -Xmn29g", machine: machine(1, 2, 64),
			want: []string{"backend: -Xmx5760m -Xmn3712m"},
		},
		{
			reason: "and comes first where memory is short", args: "-Xmx31g -Xmn29g", machine: machine(1, 16, 8),
			want: []string{"it leaves the old generation 2 GiB"},
		},
		{
			reason: "a cgroup that allows too few huge pages", args: usual + "-XX:+UseLargePages",
			change: func(s *scenario) { s.platform.HugePages[0].Limited = true },
			want:   []string{"dropped backend -XX:+UseLargePages: the cgroup allows 0 huge pages", "!nr_hugepages"},
		},
		{
			reason: "no node is divided unless its cores are known", args: "-Xmx8g", machine: machine(2, 32, 128),
			change: func(s *scenario) { s.platform.Cores, s.machine.Hardware.ThreadsPerCore = nil, 2 },
			want:   []string{"group 2: numactl --cpunodebind=0 ", "group 3: numactl --cpunodebind=1 ", "-XX:ParallelGCThreads=16"},
		},
		{reason: "no stated heap", args: "-XX:MaxRAMPercentage=10", want: []string{"added backend -Xmx", "dropped backend -XX:MaxRAMPercentage"}},
		{
			reason: "sizes that the short options do not cover", args: "-Xmx32g -XX:NewSize=8g -XX:MaxNewSize=16g", machine: machine(1, 8, 64),
			want: []string{"backend: -Xmx16g -XX:NewSize=4g -XX:MaxNewSize=8g\n"},
		},
		{
			reason: "threads never exceed the group's", args: "-Xmx8g -XX:ParallelGCThreads=64 -XX:ConcGCThreads=8 -XX:CICompilerCount=12",
			machine: machine(1, 4, 64), want: []string{"-XX:ParallelGCThreads=4 -XX:ConcGCThreads=2 -XX:CICompilerCount=4\n"},
		},
		{reason: "a stack that was meant in bytes", args: usual + "-XX:ThreadStackSize=1m", want: []string{" -Xss1m\n"}},
		{reason: "one that was meant", args: usual + "-Xss64m", want: []string{" -Xss64m\n"}},
		{reason: "or meant in KiB", args: usual + "-XX:ThreadStackSize=512", want: []string{" -XX:ThreadStackSize=512\n"}},
		{reason: "64 bits keep their flags", args: usual + "-XX:+UseCompressedOops", want: []string{" -XX:+UseCompressedOops\n"}},
		{
			reason: "32 bits raise no heap", args: "-Xmx1g", change: func(s *scenario) { s.platform.Architecture = "x86" },
			want: []string{"backend: -Xmx1g\n"},
		},
		{
			reason: "limits above the machine's limit nothing", want: []string{"4 groups on", "numactl", "!cgroup"},
			change: func(s *scenario) { s.platform.Allowed.CPUQuota, s.platform.Allowed.Memory = 128, hw.TiB },
		},
		{
			reason: "one unbound backend may count every CPU", args: "-Xmx8g", change: func(s *scenario) { s.platform.Allowed.CPUQuota = 16 },
			want: []string{"backend: -Xmx8g\n"},
		},
		{
			reason: "if one node's memory is unknown, all share the total", change: func(s *scenario) { s.platform.NUMANodes[0].Memory = 0 },
			want: []string{"group 1: numactl --cpunodebind=0 ", "!GiB only"},
		},
		{
			reason: "but for those that have none",
			change: func(s *scenario) { s.platform.NUMANodes[0].Memory, s.platform.NUMANodes[3].Memoryless = 0, true },
			want:   []string{"group 4: numactl --physcpubind=48-63 "},
		},
		{
			reason: "of a property that is set twice, the last counts", args: usual + "-Dspecjbb.heartbeat.period=1 -Dspecjbb.heartbeat.period=2",
			want: []string{"\n  specjbb.heartbeat.period=2\n", "!\n  specjbb.heartbeat.period=1\n"},
		},
		{
			reason: "the tester's files and classes", args: usual + "-Dspecjbb.run.datafile=a.gz -Dspecjbb.comm.factory=org.example.Loader",
			want: []string{"datafile=a.gz: it is not a figure", "Loader: it is not a figure"},
		},
		{
			reason: "a Composite run keeps its injectors, and a quarter of memory is its heap", args: "-Dspecjbb.txi.pergroup.count=2",
			change: func(s *scenario) {
				s.Benchmark.Variant, s.backend.Role = jbb.Composite, jbb.RoleComposite
				s.Systems[0].JVMs = append(s.Systems[0].JVMs[1:], *s.backend) // the others listed are no composite JVM
			},
			want: []string{"composite: -Xmx64g\n", "\n  specjbb.txi.pergroup.count=2\n"},
		},
		{
			reason: "a cpuset", change: func(s *scenario) { s.platform.Allowed.CPUs = "4-15,20-31" },
			want: []string{"group 1: numactl --physcpubind=4-15 ", "group 2: numactl --physcpubind=20-31 ", "added CPUs 4-15,20-31 only"},
		},
		{
			reason: "a quota binds nothing", args: "-Xmx8g", change: func(s *scenario) { s.platform.Allowed.CPUQuota = 32.5 },
			want: []string{"2 groups on", "!numactl", "backend: -Xmx8g -XX:ParallelGCThreads=16\n"},
		},
		{reason: "a cgroup's memory", change: func(s *scenario) { s.platform.Allowed.Memory = 64 * hw.GiB }, want: []string{"-Xmx12736m", "cgroup's limit"}},
		{reason: "no NUMA", change: func(s *scenario) { s.platform.NUMANodes = nil }, want: []string{"group 4: taskset -c 48-63", "!numactl"}},
		{reason: "no platform", change: func(s *scenario) { *s.platform = specresult.Platform{} }, want: []string{"4 groups on", "dropped 4 bindings"}},
		{
			reason: "gaps, a node without memory and one without CPUs",
			change: func(s *scenario) {
				s.platform.NUMANodes = []specresult.NUMANode{
					{ID: 0, CPUs: "0-15", Memoryless: true}, {ID: 4, CPUs: "16-31", Memory: 64 * hw.GiB},
					{ID: 8, CPUs: "32-47", Memory: 64 * hw.GiB}, {ID: 9, CPUs: "48-63", Memoryless: true}, {ID: 255, Memory: 128 * hw.GiB},
				}
			},
			want: []string{"4 groups on", "group 1: numactl --physcpubind=0-15 ", "added 128 GiB only", "!255"},
		},
		{
			reason: "interleaving is kept",
			change: func(s *scenario) {
				s.backend.Bindings = tuning.ParseBindings("numactl -N 0 -i all")
				s.Systems[0].JVMs[2].Bindings = s.backend.Bindings
			},
			want: []string{"controller: numactl --interleave=0-3\n", "group 4: numactl --cpunodebind=3 --interleave=3\n"},
		},
		{
			reason: "a pool replaces the original's", args: usual + "-XX:+UseLargePages", notes: "vm.nr_hugepages=120000",
			want: []string{"\n  vm.nr_hugepages=60152\n", "dropped vm.nr_hugepages=120000", "!original machine's memory"},
		},
		{reason: "transparent pages need none", args: large + " -XX:+UseTransparentHugePages", want: []string{"!nr_hugepages"}},
		{reason: "gigabyte pages", args: large, want: []string{"\n  hugepages.nr_hugepages[hugepages-1048576kB]=124\n"}},
		{reason: "not in a small heap", args: large, machine: machine(1, 16, 16), want: []string{"-> -XX:LargePageSizeInBytes=2m"}},
		{reason: "nor on JDK 11", args: large, change: func(s *scenario) { s.jdk = 11 }, want: []string{"-> -XX:LargePageSizeInBytes=2m"}},
		{
			reason: "another pool is no room for heaps", change: func(s *scenario) { s.platform.HugePages[1].Pages = 192 },
			want: []string{"-Xmx12736m", "and 192 GiB of huge pages"},
		},
		{
			reason: "another processor", args: large + " -XX:UseAVX=2 -XX:+UseCompressedOops",
			change: func(s *scenario) { s.platform.Architecture, s.platform.HugePages = "arm", nil },
			want:   []string{"backend: -Xms2g -Xmx2g -Xmn256m -XX:ParallelGCThreads=16\n", "it is for x86", "32-bit"},
		},
		{
			reason: "32 bits bound the other heaps too, whatever the memory", args: "-Xmx2g",
			change: func(s *scenario) {
				s.platform.Architecture = "x86"
				s.Systems[0].JVMs[1].Args, s.Systems[0].JVMs[2].Args = tuning.CommandLine{"-Xmx4g"}, tuning.CommandLine{"-Xmx3g"}
			},
			want: []string{"injector -Xmx4g -> -Xmx2g: a 32-bit JVM", "controller -Xmx3g -> -Xmx2g: a 32-bit JVM"},
		},
		{reason: "little memory bounds the controller's", machine: machine(1, 16, 16), want: []string{"controller -Xmx2g -> -Xmx896m: the backends need"}},
		{
			reason: "transactional memory is rare", args: usual + "-XX:+UseRTMLocking -XX:RTMRetryCount=9 -XX:UseAVX=2",
			change: func(s *scenario) { s.jdk = 11 }, want: []string{"=16 -XX:UseAVX=2\n", "dropped backend -XX:+UseRTMLocking"},
		},
		{
			reason: "settings of the original's own parts",
			notes:  "vm.min_free_kbytes=9000000\nvm.swappiness=1\necho none > /sys/block/sdq/queue/scheduler\nulimit -S -n 4096",
			want:   []string{"\n  vm.swappiness=1\n  ulimit.nofile[soft]=4096\n", "dropped vm.min_free_kbytes", "no such CPU or device"},
		},
		{
			reason: "properties on a command line", machine: machine(1, 8, 64),
			args: usual + "-Dspecjbb.forkjoin.workers.Tier1=64 -Dspecjbb.mapreducer.pool.size=2 -Dspecjbb.customerDriver.threads=80" +
				" -Dspecjbb.txi.pergroup.count=2 -Dspecjbb.controller.host=192.0.2.1 -Dspecjbb.run.datafile.dir=.. -Dspecjbb.time.server=true",
			want: []string{
				"-XX:ParallelGCThreads=8\n", "count=2\n  specjbb.customerDriver.threads=64\n  specjbb.mapreducer.pool.size=2\n  specjbb.forkjoin.workers.Tier1=32\n\n",
			},
		},
		{
			reason: "a Composite result stays one JVM", machine: machine(2, 16, 64),
			change: func(s *scenario) {
				s.Benchmark.Variant, s.Groups, s.backend.Role, s.backend.Count = jbb.Composite, 4, jbb.RoleComposite, 1
			},
			want: []string{"Composite with 2 groups", "composite: -Xms14g", "!injector"},
		},
		{
			reason: "Distributed, with its drivers undescribed",
			change: func(s *scenario) { s.Benchmark.Variant, s.Systems[0].JVMs = jbb.Distributed, s.Systems[0].JVMs[:1] },
			want:   []string{"Distributed -> MultiJVM", "added a plain injector", "controller: -Xmx2g\n", "!the backends need"},
		},
		{
			reason: "a composite JVM listed by its parts",
			change: func(s *scenario) {
				s.Benchmark.Variant, s.backend.Role = jbb.Composite, "controller, injector, backend"
			},
			want: []string{"composite: -Xms28g"},
		},
		{reason: "the summary outweighs the list of JVMs", change: func(s *scenario) { s.Groups = 8 }, want: []string{"8 groups on"}},
		{reason: "but counts all machines", change: func(s *scenario) { s.Groups, s.Systems[0].Count = 8, 2 }, want: []string{"4 groups on"}},
		{
			reason: "which may be unlike", change: func(s *scenario) { s.Groups, s.Systems = 8, append(s.Systems, s.Systems[0]) },
			want: []string{"4 groups on"},
		},
		{
			reason: "strict binding is eased", change: func(s *scenario) { s.backend.Bindings = tuning.ParseBindings("numactl -N 0 -m 0") },
			want: []string{"membind -> localalloc"},
		},
		{
			reason: "an unbound original needs no binding for one group", machine: machine(1, 16, 64),
			change: func(s *scenario) { s.backend.Bindings = nil }, want: []string{"!inding"},
		},
		{
			reason: "uneven nodes", change: func(s *scenario) { s.platform.Allowed.CPUs = "2-63" },
			want: []string{"sizes for 56 of 62 threads", "group 2: numactl --cpunodebind=1 "},
		},
		{
			reason: "one group without NUMA has nothing to be bound to", machine: machine(1, 16, 64),
			change: func(s *scenario) {
				s.platform.NUMANodes, s.Systems[0].JVMs[2].Bindings = nil, tuning.ParseBindings("numactl -i all")
			},
			want: []string{"!Bindings", "dropped the controller's binding"},
		},
		{
			reason: "under a quota, stated GC threads keep their share", args: "-Xmx8g -XX:ParallelGCThreads=4",
			change: func(s *scenario) { s.platform.Allowed.CPUQuota = 32 }, want: []string{"backend: -Xmx8g -XX:ParallelGCThreads=4\n"},
		},
		{
			reason: "one pool serves all JVMs", args: large,
			change: func(s *scenario) { s.Systems[0].JVMs[1].Args = tuning.CommandLine{"-Xmx2g", "-XX:+UseLargePages"} },
			want:   []string{"added injector -XX:LargePageSizeInBytes=1g"},
		},
		{
			reason: "a device that this machine has too", notes: "echo none > /sys/block/sda/queue/scheduler",
			change: func(s *scenario) { s.machine.Tuning = s.Systems[0].Tuning }, want: []string{"[sda]=none\n"},
		},
		{
			reason: "properties that need no change", machine: machine(1, 8, 64),
			args: usual + "-Dspecjbb.time.server=false -Dspecjbb.heartbeat.period=500",
			want: []string{"\n  specjbb.time.server=false\n", "\n  specjbb.heartbeat.period=500\n"},
		},
		{
			reason: "one group on one chip shows no wish to keep to chips", machine: machine(2, 32, 64),
			change: func(s *scenario) { s.machine.Hardware.Chips, s.Systems[0].Hardware.Chips, s.Groups = 2, 1, 1 },
			want:   []string{"1 group on"},
		},
		{
			reason: "memory that the cpuset forbids", change: func(s *scenario) { s.platform.Allowed.MemoryNodes = "0,2" },
			want: []string{"added 128 GiB only", "group 2: numactl --physcpubind=16-31 "},
		},
		{reason: "a withdrawn result", change: func(s *scenario) { s.Validity = specresult.NonCompliant }, want: []string{"cannot fit: ", "withdr"}},
		{reason: "an invalid one", change: func(s *scenario) { s.Validity = specresult.Invalid }, want: []string{"cannot fit: ", "invalid"}},
		{
			reason: "only a kernel's version that can be read counts", notes: "vm.swappiness=1",
			change: func(s *scenario) {
				others := []specresult.Software{{Kind: specresult.SoftwareOS, Version: "5.15"}, {Kind: specresult.SoftwareKernel, Version: "custom"}}
				s.machine.Software = append(others, s.machine.Software...)
			},
			want: []string{"Settings for Linux 6.1"},
		},
		{reason: "an unknown kernel", change: func(s *scenario) { s.machine.Software = nil }, want: []string{"added Linux 6.8"}},

		{reason: "too small", machine: machine(1, 2, 2), want: []string{"cannot fit: one group with a heap of 1.25 GiB needs 2.8 GiB, and 1.4 GiB"}},
		{reason: "unknown memory", change: func(s *scenario) { s.machine.Hardware.Memory = 0 }, want: []string{"cannot fit: the machine's memory"}},
		{reason: "unknown CPUs", machine: specresult.System{Hardware: hw.Machine{Memory: hw.TiB}}, want: []string{"cannot fit: the machine's CPUs"}},
		{reason: "another JVM", args: "-Xgcpolicy:gencon -Xlp", want: []string{"cannot fit: the backend's command line"}},
		{reason: "a console's output", change: func(s *scenario) { s.Systems = nil }, want: []string{"cannot fit: the result describes no backend"}},
		{
			reason: "the kit's sample machine, which is left out of a full report",
			change: func(s *scenario) {
				s.Systems, s.Source.Diagnostics = nil, []specresult.Diagnostic{{Key: "sample_description"}}
			},
			want: []string{"cannot fit: the result describes no real backend", "fictional sample", "fill in config/template-M.raw", "!full report"},
		},
		{reason: "no proportions", change: func(s *scenario) { s.Systems[0].Hardware.Threads = 0 }, want: []string{"cannot fit: the result does not say how many"}},
		{reason: "absurd ones", change: func(s *scenario) { s.Systems[0].Hardware.Threads = 1 << 30 }, want: []string{"cannot fit: the result does not say how many"}},
		{reason: "an absurd heap", args: "-Xmx2000t", want: []string{"cannot fit: the result does not say how large"}},
		{reason: "no heap", args: "-server", change: func(s *scenario) { s.Systems[0].Hardware.Memory = 0 }, want: []string{"cannot fit: the result does not say how large"}},
	} {
		if c.args == "" {
			c.args = usual
		}
		if c.machine.Hardware.Memory == 0 {
			c.machine = machine(4, 16, 64)
		}
		s := scenario{Result: published(c.args, c.notes), machine: c.machine, jdk: 21}
		s.platform, s.backend = &s.machine.Platform, &s.Systems[0].JVMs[0]
		if c.change != nil {
			c.change(&s)
		}
		plan, err := fit.New(s.Result, s.machine, s.jdk)
		got := fmt.Sprint(err)
		if !errors.Is(err, fit.ErrCannotFit) {
			got = plan.String()
			checkWithin(t, plan, s.machine)
		}
		if i := slices.IndexFunc(c.want, func(want string) bool {
			text, absent := strings.CutPrefix(want, "!")
			return strings.Contains(got, text) == absent
		}); i >= 0 {
			t.Errorf("%s: want %q in:\n%s", c.reason, c.want[i], got)
		}
	}
}

func TestReferenceOnRealMachines(t *testing.T) {
	t.Parallel()
	result := parse(t, testkit.CorpusPath(t, reference))
	for name, groups := range map[string]int{
		"x86_64-epyc_7451": 8, "x86_64-dell_e4310": 1, "ppc64-POWER7": 1, "armv7": 1, "rv64-visionfive2": 1,
	} {
		m, err := host.Read(testkit.CorpusHost(t, name))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := fit.New(result, m, 21); !errors.Is(err, fit.ErrCannotFit) {
			t.Errorf("%s does not show its memory, yet: %v", name, err)
		}
		for _, memory := range []hw.Bytes{64 * hw.GiB, 256 * hw.GiB} {
			m = host.WithMemory(m, memory)
			plan, err := fit.New(result, m, 21)
			if err != nil || plan.Groups != groups {
				t.Fatalf("%s with %v: %v\n%v", name, memory, err, plan)
			}
			checkWithin(t, plan, m)
		}
	}
}
