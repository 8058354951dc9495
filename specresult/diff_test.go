package specresult_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// configured returns a result with these systems, under test unless they say otherwise.
func configured(systems ...specresult.System) *contender {
	for i := range systems {
		if systems[i].Role == "" {
			systems[i].Role = specresult.RoleSUT
		}
	}
	return &contender{Report: specresult.Report{Systems: systems}}
}

func TestDiff(t *testing.T) {
	type system = specresult.System
	cpu := func(name string) system { return system{Hardware: hw.Machine{CPU: hw.ParseCPU(name)}} }
	disks := func(s string) system { return system{Hardware: hw.Machine{Disks: hw.ParseDisks(s)}} }
	osOf := func(name, version string) system {
		return system{Software: []specresult.Software{{Kind: specresult.SoftwareOS, Name: name, Version: version}}}
	}
	java := func(rolesAndArgs ...string) (s system) {
		for i := 0; i < len(rolesAndArgs); i += 2 {
			s.JVMs = append(s.JVMs, specresult.JVM{Role: specresult.JVMRole(rolesAndArgs[i]), Args: tuning.ParseCommandLine(rolesAndArgs[i+1])})
		}
		return s
	}
	tuned := func(settings ...tuning.Setting) system { return system{Tuning: settings} }
	bound := func(bindings ...tuning.Binding) system { return system{JVMs: []specresult.JVM{{Bindings: bindings}}} }
	swap := tuning.Setting{Layer: tuning.LayerOS, Key: "vm.swappiness", Value: "10", Text: "sysctl vm.swappiness=10"}
	echo := tuning.Setting{Layer: tuning.LayerOS, Key: "vm.swappiness", Value: "10", Text: "echo 10 > /proc/sys/vm/swappiness"}
	built := func(scope, flag string) tuning.Setting {
		return tuning.Setting{Layer: tuning.LayerCompiler, Key: flag, Scope: scope}
	}
	nosmt := tuning.Setting{Layer: tuning.LayerBoot, Key: "nosmt"}
	firmware := func(boot, management string) system {
		return system{Software: []specresult.Software{
			{Kind: specresult.SoftwareFirmware, Name: "Boot firmware", Version: boot},
			{Kind: specresult.SoftwareFirmware, Name: "Management firmware", Version: management},
		}}
	}
	noted := func(notes string) system { return tuned(tuning.Parse(notes, tuning.LayerOS).Settings...) }
	const hugePages = " > /sys/kernel/mm/transparent_hugepage/enabled"
	driver := cpu("AMD EPYC 7702")
	driver.Role = specresult.RoleDriver

	for _, tt := range []struct {
		reason string
		a, b   system
		want   string
	}{
		{"one processor in two spellings", cpu("Intel(R) Xeon(R) Gold 6338T CPU"), cpu("Intel Xeon Gold 6338T"), ""},
		{"two processors", cpu("AMD EPYC 7702 64-Core Processor"), cpu("AMD EPYC 7742"), "cpu: AMD EPYC 7702 -> AMD EPYC 7742"},
		{"a clock that one leaves out", cpu("AMD EPYC 7702 @ 2.0GHz"), cpu("AMD EPYC 7702"), "cpu clock: 2 GHz -> (not stated)"},
		{"a driver is not under test", driver, system{}, ""},
		{"disks grouped differently", disks("1 x 600 GB SAS, 1 x 600 GB SAS"), disks("2 x 600GB SAS"), ""},
		{"a medium that one leaves out", disks("2 x 600 GB SSD"), disks("2 x 600 GB"), "disk medium: SSD -> (not stated)"},
		{"the same sizes in other numbers", disks("1 x 1 TB, 2 x 2 TB"), disks("2 x 1 TB, 1 x 2 TB"), "disk size: 1 x 1 TB; 2 x 2 TB -> 1 x 2 TB; 2 x 1 TB"},
		{"case, signs and spaces", osOf("Acme(R) Linux 15 SP4", ""), osOf("acme linux® 15 SP 4", ""), ""},
		{"a maker that one leaves out", osOf("Windows Server 2012 R2", ""), osOf("Microsoft® Windows Server", "2012 R2"), ""},
		{"two makers", osOf("Oracle Linux", "7"), osOf("IBM Linux", "7"), "os: Oracle Linux -> IBM Linux"},
		{"each firmware has its version", firmware("3.29", "3.63"), firmware("3.30", "3.63"), "boot firmware version: 3.29 -> 3.30"},
		{"a knob set at boot or later", noted("transparent_hugepage=never"), noted("echo never" + hugePages), ""},
		{
			"the later one counts", noted("transparent_hugepage=never"), noted("transparent_hugepage=never\necho always" + hugePages),
			"os transparent_hugepage.enabled: never -> always",
		},
		{"a version in the name or apart", osOf("Acme Linux 15.1", ""), osOf("Acme Linux", "15.1"), ""},
		{"the order of a version's digits counts", osOf("Acme Linux", "8.1"), osOf("Acme Linux", "1.8"), "os version: 8.1 -> 1.8"},
		{"a version that one leaves out", osOf("Acme Linux", "8.1"), osOf("Acme Linux", ""), "os version: 8.1 -> (not stated)"},
		{"order, repeats and wording of settings", tuned(swap, nosmt, echo), tuned(nosmt, echo), ""},
		{"a bare switch is stated", tuned(nosmt), tuned(), "boot nosmt: set -> (not stated)"},
		{"aliases, suffixes, and the last flag wins", java("", "-Xmx1g -Xmx2g -XX:+UseG1GC"), java("", "-XX:+UseG1GC -XX:MaxHeapSize=2048m"), ""},
		{
			"the collector is an item, and a command line is complete", java("", "-XX:+UseParallelOldGC"), java("", "-XX:+UseZGC"),
			"jvm UseParallelOldGC: true -> not set\njvm UseZGC: not set -> true\njvm collector: parallel -> z",
		},
		{"but one that is not given says nothing", java("", "-XX:+UseNUMA"), java("", ""), "jvm UseNUMA: true -> (not stated)"},
		{
			"so it is with the flags of a build",
			tuned(built("base", "-O3"), built("base C++", "-flto"), built("peak", "-Ofast")), tuned(built("base", "-O3")),
			"compiler -Ofast[peak]: set -> (not stated)\ncompiler -flto[base C++]: set -> not set",
		},
		{
			"a condition is part of the value", tuned(swap), tuned(tuning.Setting{Layer: swap.Layer, Key: swap.Key, Value: "10", Condition: "arm"}),
			"os vm.swappiness: 10 -> 10 if arm",
		},
		{"one kind of JVM on each side", java("backend", "-XX:+UseNUMA"), java("composite", "-XX:-UseNUMA"), "jvm UseNUMA: true -> false"},
		{
			"several kinds are matched by role",
			java("backend", "-XX:+UseNUMA", "injector", "-XX:+UseNUMA"), java("injector", "-XX:-UseNUMA", "backend", "-XX:+UseNUMA"),
			"jvm UseNUMA[injector]: true -> false",
		},
		{
			"bindings whatever the tool",
			bound(tuning.Binding{Tool: "taskset", CPUs: "10-11"}, tuning.Binding{Tool: "taskset", CPUs: "2-3"}), bound(tuning.Binding{Tool: "numactl", CPUs: "2-3"}),
			"jvm bound to CPUs: 2-3; 10-11 -> 2-3",
		},
	} {
		var lines []string
		for _, d := range specresult.Diff(configured(tt.a), configured(tt.b)) {
			lines = append(lines, d.String())
		}
		if got := strings.Join(lines, "\n"); got != tt.want {
			t.Errorf("%s:\n got %q\nwant %q", tt.reason, got, tt.want)
		}
	}

	x, y := cpu("AMD EPYC 7702"), cpu("AMD EPYC 7742")
	if ds := specresult.Diff(configured(x, y), configured(y, x)); ds != nil {
		t.Errorf("the order of machines counts: %v", ds)
	}
}

func TestDifferencesString(t *testing.T) {
	a := configured(specresult.System{Tuning: []tuning.Setting{
		{Layer: tuning.LayerOS, Key: "b", Value: "1"}, {Layer: tuning.LayerOS, Key: "a\x1b[2J", Value: "\u202e1"},
	}})
	b := configured(specresult.System{Tuning: []tuning.Setting{{Layer: tuning.LayerOS, Key: "b", Value: "2"}}})
	a.Totals, b.Totals = specresult.Totals{Cores: 8}, specresult.Totals{Cores: 16, Chips: 2}
	want := `Hardware that differs (A -> B)
  cores: 8 -> 16

Hardware that only B states
  chips: 2

Tuning that differs (A -> B)
  os b: 1 -> 2

Tuning that only A states
  os a\x1b[2J: \u202e1`
	if diff := cmp.Diff(want, specresult.Diff(a, b).String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if got := specresult.Diff(a, a).String(); !strings.HasPrefix(got, "No difference") {
		t.Errorf("a result against itself gives %q", got)
	}
}

func BenchmarkDiff(b *testing.B) {
	var sides [2]*contender
	for side := range sides {
		s := specresult.System{JVMs: make([]specresult.JVM, 1)}
		for i := range 100_000 {
			s.Tuning = append(s.Tuning, tuning.Setting{Layer: tuning.LayerOS, Key: fmt.Sprint("vm.k", i), Value: fmt.Sprint(side)})
			s.JVMs[0].Args = append(s.JVMs[0].Args, fmt.Sprintf("-Dp%d=%d", i, side))
		}
		sides[side] = configured(s)
	}
	b.ReportAllocs()
	for b.Loop() {
		specresult.Diff(sides[0], sides[1])
	}
}

func TestReportSettings(t *testing.T) {
	swap := tuning.Setting{Layer: tuning.LayerOS, Key: "vm.swappiness", Value: "10"}
	r := configured(
		specresult.System{Tuning: []tuning.Setting{swap}},
		specresult.System{Tuning: []tuning.Setting{swap}, JVMs: []specresult.JVM{{Role: "backend", Args: tuning.CommandLine{"-XX:+UseNUMA"}}}},
		specresult.System{Role: specresult.RoleDriver, Tuning: []tuning.Setting{{Layer: tuning.LayerBoot, Key: "nosmt"}}},
	)
	var got []string
	for _, s := range r.Settings() {
		got = append(got, s.String())
	}
	if diff := cmp.Diff([]string{"UseNUMA[backend]=true", "vm.swappiness=10"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

type parameterized struct {
	*contender
	copies string
}

func (p parameterized) Parameters() []specresult.Parameter {
	return []specresult.Parameter{{Name: "copies", Value: p.copies}}
}

func TestDiffShowsHowTheBenchmarkWasRun(t *testing.T) {
	a, b := parameterized{newContender(t, "1", "1", nil), "1"}, parameterized{newContender(t, "2", "1", nil), "2"}
	a.Test.Label, b.Test.Label = "O2", "O3"
	if got, want := specresult.Diff(a, b).String(), "Benchmark setup that differs (A -> B)\n  copies: 1 -> 2\n  label: O2 -> O3"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
