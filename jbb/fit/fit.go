// Package fit carries a published SPECjbb2015 configuration over to another
// machine and JDK: its groups, bindings, heaps, threads, properties and huge pages.
//
// A [Plan] keeps what the original gave each hardware thread, as far as memory
// allows, and has a reason for each change. It is a starting point, and promises
// no score. The package only writes text, and applies nothing.
package fit

import (
	"errors"
	"fmt"
	"math"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// ErrCannotFit is wrapped in each refusal, with its reason: the result lacks a
// configuration, or the machine is too small or too little known.
var ErrCannotFit = errors.New("cannot fit")

// A Plan is a configuration for one machine.
type Plan struct {
	// Original is the name of the result that the plan was fitted from.
	Original string `json:"original"`
	// Variant is the category: [jbb.Composite] or [jbb.MultiJVM]. A Distributed
	// result becomes MultiJVM, since there is no other machine for its drivers.
	Variant string `json:"variant"`
	JDK     int    `json:"jdk"`
	Groups  int    `json:"groups"`
	// Memory is what the JVMs are expected to take, with huge pages and what lies outside their heaps.
	Memory hw.Bytes `json:"memory_bytes"`
	// Machine is what the run will have: of a container, only the threads and memory that it is allowed.
	Machine specresult.System `json:"machine"`
	// JVMs has each process, in the order of starting.
	JVMs []JVM `json:"jvms"`
	// Properties are the benchmark's own, such as specjbb.group.count.
	Properties []tuning.Setting `json:"properties"`
	// OS has the kernel's settings, and the changes that its version calls for.
	// [tuning.OSPort.WriteTuned] writes them as a profile.
	OS tuning.OSPort `json:"os"`
	// Changes says what differs from the original and why, apart from those of OS.
	Changes []tuning.Change `json:"changes,omitempty"`
}

// A JVM is one process of a [Plan].
type JVM struct {
	Role specresult.JVMRole `json:"role"`
	// Group counts from 1. It is 0 for the controller, and for a composite JVM.
	Group int                `json:"group,omitempty"`
	Args  tuning.CommandLine `json:"args"`
	// Binding is zero if the process may run anywhere.
	Binding tuning.Binding `json:"binding,omitzero"`
}

// New fits a SPECjbb2015 result to a machine, and to a JDK from 8 to 25.
//
// The machine usually comes from package host, and the plan stays within its
// Platform.Allowed. One with no Platform needs threads and memory in its Hardware,
// and gets no bindings. The result must pass [specresult.Screen], with the waivers if they are given.
// Any error but that for another JDK is an [ErrCannotFit].
func New(result specresult.Result, machine specresult.System, jdk int, waivers ...specresult.Waivers) (*Plan, error) {
	if _, err := tuning.CommandLine(nil).Port(jdk); err != nil {
		return nil, err
	}
	o, err := readOriginal(result, jdk, tuning.Target{Architecture: machine.Platform.Architecture})
	if err != nil {
		return nil, err
	}
	if left := specresult.Screen([]specresult.Result{result}, plain.Option(waivers)).LeftOut; len(left) > 0 {
		return nil, refuse("%s", left[0].Reason)
	}
	t, err := readTarget(machine)
	if err != nil {
		return nil, err
	}
	f := fitter{original: o, target: t, plan: &Plan{Original: o.result.Name(), Variant: jbb.MultiJVM, JDK: jdk, Machine: t.used()}}
	if f.shape, err = f.chooseShape(); err != nil {
		return nil, err
	}
	f.setGroups()
	if err := f.setJVMs(); err != nil {
		return nil, err
	}
	f.setProperties()
	if err := f.setOS(); err != nil {
		return nil, err
	}
	return f.plan, nil
}

// A fitter fills in a plan.
type fitter struct {
	original original
	target   target
	shape    shape
	plan     *Plan
}

func (f *fitter) change(action tuning.Action, from, to, format string, args ...any) {
	c := tuning.Change{Action: action, From: from, To: to, Reason: fmt.Sprintf(format, args...)}
	f.plan.Changes = append(f.plan.Changes, c)
}

func refuse(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrCannotFit, fmt.Errorf(format, args...))
}

// setGroups records the category and the number of groups.
func (f *fitter) setGroups() {
	o, p := f.original, f.plan
	p.Groups, p.Memory = len(f.shape.slots), f.shape.memory
	if o.isComposite() {
		p.Variant, p.Groups = jbb.Composite, min(scale(o.groups, f.shape.scale), f.shape.threads)
	}
	if o.result.Benchmark.Variant == jbb.Distributed {
		f.change(tuning.Replaced, jbb.Distributed, jbb.MultiJVM,
			"the controller and the injectors run on this machine too; scores of different categories do not compare")
	}
	if p.Groups != o.groups {
		reason := fmt.Sprintf("the original has %.4g threads to a group, and this machine has %s",
			float64(o.threads)/float64(o.groups), count(f.target.threads, "thread"))
		if len(f.target.nodes) > 1 {
			reason += " in " + count(len(f.target.nodes), "NUMA node")
		}
		f.change(tuning.Replaced, count(o.groups, "group"), count(p.Groups, "group"), "%s%s", reason, f.shape.compromise)
	}
	if used := f.shape.threads * len(f.shape.slots); used < f.target.threads {
		f.change(tuning.Added, "", fmt.Sprintf("sizes for %d of %d threads", used, f.target.threads),
			"all groups get the same load, so each is sized for the smallest")
	}
	p.Changes = append(p.Changes, f.target.notes...)
	p.Changes = append(p.Changes, o.notes...)
}

// scale multiplies a count, which stays 1 or more.
func scale(n int, factor float64) int {
	return int(max(1, min(math.Round(float64(n)*factor), math.MaxInt32)))
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// size writes an amount of memory to a tenth of a GiB.
func size(b hw.Bytes) string {
	return fmt.Sprint(math.Round(float64(b)/float64(hw.GiB)*10)/10, " GiB")
}
