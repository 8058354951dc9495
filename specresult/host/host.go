// Package host reads a Linux machine from its /proc and /sys or from the output of lscpu,
// so that it can be set beside a published result, or attached to one's own run.
//
// It reads through an [fs.FS], so a copy of those folders from a machine of any
// architecture serves as well as the live ones. It writes nothing.
//
// That is why it does not use prometheus/procfs, which takes only real paths, and
// picks its parser of cpuinfo for the architecture that it is compiled for.
package host

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// Read describes the machine whose proc and sys folders are in fsys, such as
// os.DirFS("/"). What cannot be read is absent. It fails only if it finds no CPU.
//
// Counts are of what is online, and a virtual machine's are what its hypervisor
// shows. The memory is what the kernel manages, a little less than is installed.
// In a container they are still the whole machine's, and Platform.Allowed has the limits.
func Read(fsys fs.FS) (specresult.System, error) {
	f := files{fsys}
	info := parseCPUInfo(f.text("proc/cpuinfo"))
	t := f.topology(info)
	if len(t.online) == 0 {
		return specresult.System{}, errors.New("no Linux machine: neither proc/cpuinfo nor " + cpuDir + " lists a CPU")
	}
	s := specresult.System{
		Role: specresult.RoleSUT, Label: "host", Count: 1,
		Hardware: hw.Machine{CPU: info.cpu(), Counts: t.counts(), Caches: f.caches(t)},
		Platform: specresult.Platform{
			Architecture: info.architecture(),
			Virtual:      f.isVirtual(info),
			Online:       t.online.List(),
			NUMANodes:    f.nodes(t.online),
			HugePages:    f.hugePages(),
		},
		Software:        f.software(),
		Tuning:          tuning.ReadLinux(fsys),
		Vulnerabilities: vulnerabilities(func(file string) string { return f.text(cpuDir + "/vulnerabilities/" + file) }),
	}
	for _, core := range t.cores {
		s.Platform.Cores = append(s.Platform.Cores, core.List())
	}
	s.Hardware.Vendor, s.Hardware.Model = f.product(info)
	s.Hardware.Memory = cmp.Or(kibibytes(fields(f.text("proc/meminfo"))["MemTotal"]), nodeMemory(s.Platform.NUMANodes))
	f.addClocks(&s.Hardware.CPU, t.online, info)
	s.Platform.Allowed = f.allowance(s)
	return s, nil
}

// WithMemory returns the machine as it would be with that much memory, all of it
// allowed. Its NUMA nodes keep their shares.
func WithMemory(machine specresult.System, memory hw.Bytes) specresult.System {
	nodes := slices.Clone(machine.Platform.NUMANodes)
	total := nodeMemory(nodes)
	for i, n := range nodes {
		nodes[i].Memory = 0
		if total > 0 {
			nodes[i].Memory = hw.Bytes(float64(memory) * (float64(n.Memory) / float64(total)))
		}
	}
	machine.Hardware.Memory, machine.Platform.NUMANodes, machine.Platform.Allowed.Memory = memory, nodes, 0
	return machine
}

// Attach changes a run so that the machine is its system under test, and sets the run's
// Totals. What the machine states of its vendor, model, software, settings and
// vulnerabilities replaces what the run states of them. The rest stays, such as the
// run's JVMs and properties. Call it before you share the run.
//
// It fails only for a run whose system under test is several machines.
func Attach(run specresult.Result, machine specresult.System) error {
	r := run.Common()
	i := slices.IndexFunc(r.Systems, isUnderTest)
	if i < 0 {
		i, r.Systems = len(r.Systems), append(r.Systems, specresult.System{Role: specresult.RoleSUT, Label: machine.Label})
	}
	s := &r.Systems[i]
	if max(r.Totals.Nodes, s.Count) > 1 || slices.ContainsFunc(r.Systems[i+1:], isUnderTest) {
		return errors.New("the system under test is several machines, so one cannot stand for it")
	}
	m := machine.Hardware
	s.Count, s.Hardware, s.Platform = 1, m, machine.Platform
	s.Software = overlay(s.Software, machine.Software, func(sw specresult.Software) string { return string(sw.Kind) })
	s.Tuning = overlay(s.Tuning, machine.Tuning, func(t tuning.Setting) string { return string(t.Layer) + " " + t.Key })
	s.Vulnerabilities = overlay(s.Vulnerabilities, machine.Vulnerabilities,
		func(v specresult.Vulnerability) string { return v.CVE })
	r.Totals = specresult.Totals{Nodes: 1, Chips: m.Chips, Cores: m.Cores, Threads: m.Threads, Memory: m.Memory}
	if m.Model != "" {
		r.Vendor, r.Model = m.Vendor, m.Model
	}
	return nil
}

func isUnderTest(s specresult.System) bool { return s.Role == specresult.RoleSUT }

// overlay returns the items of top, after those of base whose key none of them has.
func overlay[T any](base, top []T, key func(T) string) []T {
	covered := map[string]bool{}
	for _, item := range top {
		covered[key(item)] = true
	}
	return append(slices.DeleteFunc(slices.Clone(base), func(item T) bool { return covered[key(item)] }), top...)
}

// Diff returns how a machine (B) differs from the system under test of a result
// (A), as [specresult.Diff] does, and in the microarchitecture too. A machine has
// hundreds of settings, so those that the result does not mention are left out.
func Diff(result specresult.Result, machine specresult.System) specresult.Differences {
	var mine bare
	_ = Attach(&mine, machine) // it has no system to object
	ds := slices.DeleteFunc(specresult.Diff(result, &mine), func(d specresult.Difference) bool {
		return d.Area == specresult.AreaTuning && d.A == ""
	})
	// It is all that a cloud tells of its processor.
	design := specresult.Difference{
		Area: specresult.AreaHardware, Key: "cpu microarchitecture",
		A: result.Common().SUT().Hardware.CPU.Microarchitecture, B: machine.Hardware.CPU.Microarchitecture,
	}
	if design.A != design.B {
		ds = append(ds, design)
	}
	order := func(d specresult.Difference) string { return string(d.Area) + " " + d.Key }
	slices.SortStableFunc(ds, func(a, b specresult.Difference) int { return strings.Compare(order(a), order(b)) })
	return ds
}

// bare is a result of no benchmark.
type bare struct{ specresult.Report }

func (*bare) Validate() specresult.Findings { return nil }
