package fit_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/cpuset"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/jbb/fit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomMachine has that many online threads, and now and then each oddity of real machines.
func randomMachine(r *rand.Rand, threads int) specresult.System {
	sometimes := func() bool { return r.IntN(5) == 0 }
	s := machine(1, 2, 1)
	p := &s.Platform
	p.Cores, p.NUMANodes, s.Hardware.Memory = nil, nil, 0
	smt, nodes, gaps := pick(r, 1, 2, 4, 8), pick(r, 1, 1, 2, 3, 4, 8, 32), sometimes()
	var online []int
	inNode := make([][]int, nodes+1) // the last has no CPU
	for next := 0; len(online) < threads; next += smt {
		if gaps && sometimes() {
			continue
		}
		core := cpuset.Parse(span(next, min(smt, threads-len(online))))
		node := len(online) * nodes / threads
		p.Cores, online, inNode[node] = append(p.Cores, core.List()), append(online, core...), append(inNode[node], core...)
	}
	p.Online, s.Hardware.Threads, s.Hardware.Chips = cpuset.Of(online...).List(), threads, pick(r, 1, 2, 4)
	each, uneven := hw.GiB<<r.IntN(10), sometimes()
	for i, cpus := range inNode[:nodes+r.IntN(2)] {
		n := specresult.NUMANode{ID: 3 * i, CPUs: cpuset.Of(cpus...).List(), Memory: each}
		if uneven && i > 0 {
			n.Memory = each * hw.Bytes(r.IntN(4)) / 2
		}
		n.Memoryless = n.Memory == 0
		p.NUMANodes, s.Hardware.Memory = append(p.NUMANodes, n), s.Hardware.Memory+n.Memory
	}
	if sometimes() {
		first := r.IntN(threads)
		p.Allowed.CPUs = cpuset.Of(online[first : first+1+r.IntN(threads-first)]...).List()
	}
	if sometimes() {
		p.Allowed.Memory = 1 + hw.Bytes(r.Int64N(int64(s.Hardware.Memory)))
	}
	if sometimes() {
		p.Allowed.CPUQuota = r.Float64() * float64(threads)
	}
	if sometimes() {
		p.HugePages[1].Pages = r.IntN(int(s.Hardware.Memory / hw.GiB))
	}
	switch r.IntN(10) {
	case 0:
		p.NUMANodes = nil
	case 1:
		p.Allowed.MemoryNodes = "0"
	}
	return s
}

func randomResult(r *rand.Rand) *jbb.Result {
	heap := pick(r, 1, 4, 29, 220, 1800)
	result := published(fmt.Sprintf("-Xms%dg -Xmx%[1]dg -Xmn%dm -XX:ParallelGCThreads=%d -XX:ConcGCThreads=8 -Dspecjbb.txi.pergroup.count=%d %s",
		heap, heap*950, pick(r, 8, 16, 300), pick(r, 1, 1, 4),
		pick(r, "", "-XX:+UseLargePages", "-XX:+UseLargePages -XX:LargePageSizeInBytes=1g")), "vm.nr_hugepages=900000")
	backend := &result.Systems[0].JVMs[0]
	backend.Count = pick(r, 1, 2, 4, 16)
	if r.IntN(5) == 0 {
		result.Benchmark.Variant, backend.Role = jbb.Composite, jbb.RoleComposite
	}
	return result
}

func TestPlansStayWithinTheMachine(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(2015, 1))
	fitted := 0
	for threads := 1; threads <= 1024 && !t.Failed(); threads++ {
		m := randomMachine(r, threads)
		plan, err := fit.New(randomResult(r), m, pick(r, 8, 17, 25))
		if err == nil {
			fitted++
			checkWithin(t, plan, m)
		} else if !errors.Is(err, fit.ErrCannotFit) {
			t.Errorf("%d threads: %v", threads, err)
		}
	}
	if t.Logf("%d of 1024 fitted", fitted); fitted < 750 {
		t.Error("too many machines were refused")
	}
}

// facts are what a command line asks of a machine. Thousands of JVMs share a few lines.
type facts struct {
	args      tuning.CommandLine
	heap      tuning.Heap
	pooled    bool
	gcThreads int
}

func readFacts(args tuning.CommandLine) facts {
	threads, _ := args.Effective("ParallelGCThreads")
	pooled := slices.Contains(args, "-XX:+UseLargePages") && !slices.Contains(args, "-XX:+UseTransparentHugePages")
	return facts{args, args.Heap(), pooled, int(threads.Number)}
}

// checkWithin holds a plan's command lines, bindings and pool against the machine.
func checkWithin(t *testing.T, plan *fit.Plan, m specresult.System) {
	t.Helper()
	p := m.Platform
	fail := func(format string, args ...any) {
		t.Helper()
		t.Errorf("%s\non %v, nodes %v, allowed %+v:\n%v", fmt.Sprintf(format, args...), m.Hardware, p.NUMANodes, p.Allowed, plan)
	}
	allowed := cpuset.Parse(cmp.Or(p.Allowed.CPUs, p.Online))
	nodes := map[int]specresult.NUMANode{}
	for _, n := range p.NUMANodes {
		nodes[n.ID] = n
	}
	var heaps, pooled hw.Bytes
	var backendCPUs []int
	var gcThreads int
	onNodes := map[tuning.CPUList]hw.Bytes{}
	lines := map[specresult.JVMRole]facts{}
	for _, jvm := range plan.JVMs {
		if !slices.Equal(lines[jvm.Role].args, jvm.Args) {
			lines[jvm.Role] = readFacts(jvm.Args)
		}
		line := lines[jvm.Role]
		heap, b := line.heap, jvm.Binding
		if heaps += heap.Max; heap.Max <= heap.Young || heap.Max < heap.Initial {
			fail("the %s's heap is %+v", jvm.Role, heap)
		}
		if line.pooled {
			pooled += heap.Max
		}
		onNodes[b.Nodes] += heap.Max
		cpus := cpuset.Parse(b.CPUs)
		for id := range b.Nodes.All() {
			if cpus = append(cpus, cpuset.Parse(nodes[id].CPUs)...); nodes[id].CPUs == "" {
				fail("node %d has no CPU", id)
			}
		}
		if len(cpus.Within(allowed)) != len(cpus) || (b.Tool == "numactl" && len(nodes) == 0) {
			fail("the binding %+v is impossible", b)
		}
		if jvm.Role == jbb.RoleBackend || jvm.Role == jbb.RoleComposite {
			backendCPUs, gcThreads = append(backendCPUs, cpus...), gcThreads+line.gcThreads
		}
	}
	threads := cmp.Or(len(allowed), m.Hardware.Threads)
	if p.Allowed.CPUQuota > 0 {
		threads = min(threads, max(1, int(p.Allowed.CPUQuota)))
	}
	mayShare := p.Cores == nil && m.Hardware.ThreadsPerCore > 1
	if gcThreads > threads || (!mayShare && len(cpuset.Of(backendCPUs...)) != len(backendCPUs)) {
		fail("the backends share CPUs, or have %d GC threads on %d", gcThreads, threads)
	}
	for list, heaps := range onNodes {
		var memory hw.Bytes
		for id := range list.All() {
			memory += nodes[id].Memory
		}
		if memory > 0 && heaps > memory {
			fail("%v of heaps are bound to %v", heaps, memory)
		}
	}

	pool, idle := pools(plan, p)
	memory := min(m.Hardware.Memory-idle, cmp.Or(p.Allowed.Memory, m.Hardware.Memory))
	if need := heaps - pooled + pool; pool < pooled || need > plan.Memory || plan.Memory > memory/100*95 {
		fail("heaps of %v, of which %v are in a pool of %v, have %v", heaps, pooled, pool, memory)
	}
	for _, c := range plan.Changes {
		if c.Reason == "" {
			fail("%v has no reason", c)
		}
	}
}

// pools returns the memory of the plan's pool, and of the machine's gigabyte pages if the plan leaves them alone.
func pools(plan *fit.Plan, p specresult.Platform) (pool, idle hw.Bytes) {
	if len(p.HugePages) > 1 {
		idle = hw.Bytes(p.HugePages[1].Pages) * hw.GiB
	}
	for _, s := range plan.OS.Settings {
		pages, _ := strconv.Atoi(s.Value)
		if strings.HasSuffix(s.Scope, "1048576kB") {
			return hw.Bytes(pages) * hw.GiB, 0
		}
		if s.Key == "vm.nr_hugepages" {
			pool = hw.Bytes(pages) * 2 * hw.MiB
		}
	}
	return pool, idle
}
