// Tune carries the tuning of a result's system under test over to today's JDKs
// and kernels, or checks whether it is in force on a machine. It also takes a plain
// file with a JVM line, sysctls, a script or a tuned profile. It applies nothing.
//
//	go run ./examples/tune testdata/jbb/aurora
//	go run ./examples/tune -emit jvm -jdk 21 testdata/jbb/aurora
//	go run ./examples/tune -emit sysctl -kernel 6.8 -memory 64GiB testdata/jbb/aurora
//	go run ./examples/tune -check -root testdata/tuning/machine testdata/tuning/tuned.conf
//
// It exits with 2 if an input cannot be read. With -check it exits with 1 unless
// every setting that can be read is in force, and there is one.
package main

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

func main() { cli.Main(run) }

const usage = `[flags] file|folder|table...

Carries tuning over to a JDK and a Linux kernel, or checks it on a machine. A file
is a result, or plain text with a JVM line, sysctls, a script or a tuned profile.`

type tuner struct {
	*cli.Program
	jdk          int
	kernel, root string
	target       tuning.Target
	dropped      map[string]bool // the first words of a result's settings that were left out
}

// A writer prints something of one of a result's systems.
type writer func(specresult.Result, specresult.System) error

func run(args []string, stdout, stderr io.Writer) int {
	t := tuner{Program: cli.New("tune", usage, stdout, stderr), dropped: map[string]bool{}}
	t.Parser.Formats = append(disclosure.Formats(), notesFormat())
	emit := t.Flags.String("emit", "", "print only this `output`: jvm (a line for each JVM), argfile, sysctl, script or tuned")
	check := t.Flags.Bool("check", false, "say whether each setting is in force on a machine")
	t.Flags.StringVar(&t.root, "root", "/", "with -check, the `folder` that holds the machine's proc and sys")
	t.Flags.IntVar(&t.jdk, "jdk", 21, "the JDK `release`, from 8 to 25")
	t.Flags.StringVar(&t.kernel, "kernel", "6.8", "the Linux `version`")
	t.Flags.StringVar(&t.target.Architecture, "arch", "x86-64", "the target's `architecture`: x86-64, arm64 or power")
	t.Flags.Func("memory", "the target's memory, as a `size` such as 64GiB; without it, large reserves are left out", func(s string) error {
		var ok bool
		if t.target.Memory, ok = hw.ParseMemory(s, 0); !ok {
			return errors.New("not a size such as 64GiB")
		}
		return nil
	})
	if !t.Start(args) {
		return t.Exit()
	}
	write := map[string]writer{
		"": t.explain, "jvm": t.lines, "argfile": t.argFiles,
		"sysctl": t.linux(tuning.OSPort.WriteSysctl),
		"script": t.linux(tuning.OSPort.WriteScript),
		"tuned":  t.linux(tuning.OSPort.WriteTuned),
	}[*emit]
	_, badJDK := tuning.CommandLine(nil).Port(t.jdk)
	_, badKernel := tuning.PortOS(nil, t.kernel)
	switch err := cmp.Or(badJDK, badKernel); {
	case err != nil:
		t.Errorf(cli.BadInput, "%v", err)
	case write == nil:
		t.Errorf(cli.BadInput, "-emit is jvm, argfile, sysctl, script or tuned, not %q", *emit)
	case !slices.Contains([]string{"x86-64", "arm64", "power"}, t.target.Architecture):
		t.Errorf(cli.BadInput, "-arch is x86-64, arm64 or power, not %q", t.target.Architecture)
	case *check && *emit != "", !*check && t.root != "/":
		t.Errorf(cli.BadInput, "-check goes with -root, and not with -emit")
	case *check:
		for result := range t.Results() {
			t.each(result, t.check, cli.Refused)
		}
	default:
		for result := range t.Results() {
			if t.each(result, write, cli.OK); *emit == "" {
				t.advise(result)
			}
		}
	}
	return t.Exit()
}

// each writes every system under test. A result with none earns the given status.
func (t *tuner) each(result specresult.Result, write writer, status int) {
	r := result.Common()
	if r.SUT().Role == "" {
		t.Errorf(status, "%s describes no system", r.Name())
	}
	for _, system := range r.Systems {
		if system.Role != specresult.RoleSUT {
			continue
		}
		if err := write(result, system); err != nil {
			t.Errorf(cli.BadInput, "%s: %v", r.Name(), err)
		}
	}
}

// ports calls use for each JVM that can be ported, and says why not of any other.
func (t *tuner) ports(result specresult.Result, s specresult.System, use func(specresult.JVM, tuning.JVMPort) error) error {
	var errs []error
	for _, jvm := range s.JVMs {
		switch port, err := jvm.Port(t.jdk, t.target); {
		case len(jvm.Args) == 0:
		case errors.Is(err, tuning.ErrNotHotSpot):
			t.Errorf(cli.OK, "%s: %v", result.Common().Name(), err)
		case err != nil:
			errs = append(errs, err)
		default:
			errs = append(errs, use(jvm, port))
		}
	}
	return errors.Join(errs...)
}

// lines keeps standard output for the lines alone, and lists the rest on standard error.
func (t *tuner) lines(result specresult.Result, s specresult.System) error {
	defer t.leftOut(unwritten(s, false))
	return t.ports(result, s, func(_ specresult.JVM, port tuning.JVMPort) error {
		t.Printf("%v\n", port.Args)
		t.leftOut(port.Changes)
		return nil
	})
}

func (t *tuner) leftOut(changes []tuning.Change) {
	for _, change := range changes {
		if change.Action == tuning.Dropped {
			t.Errorf(cli.OK, "%v", change)
		}
	}
}

func (t *tuner) argFiles(result specresult.Result, s specresult.System) error {
	defer t.leftOut(unwritten(s, false))
	return t.ports(result, s, func(jvm specresult.JVM, port tuning.JVMPort) error {
		if len(s.JVMs) > 1 {
			t.Printf("\n# ---- the file for the %q JVM ----\n", jvm.Role)
		}
		return port.WriteArgFile(t.Out)
	})
}

// linux returns a function that ports a system's settings and writes them in one form.
func (t *tuner) linux(write func(tuning.OSPort, io.Writer) error) writer {
	return func(_ specresult.Result, s specresult.System) error {
		port, err := tuning.PortOS(machineSettings(s), t.kernel, t.target)
		if err != nil {
			return err
		}
		port.Changes = append(port.Changes, unwritten(s, true)...)
		return write(port, t.Out)
	}
}

// unwritten lists the lines that gave no setting, and what is for the JVM or for the kernel when the output is for the other.
func unwritten(s specresult.System, forKernel bool) (changes []tuning.Change) {
	drop := func(what, reason string) {
		changes = append(changes, tuning.Change{Action: tuning.Dropped, From: what, Reason: reason})
	}
	for _, note := range s.Notes {
		drop(note.Text, "not read as a setting, or only in part")
	}
	for _, jvm := range s.JVMs {
		if forKernel && len(jvm.Args) > 0 {
			drop(jvm.Args.String(), "it is for the JVM")
		}
		if len(jvm.Bindings) > 0 {
			drop(jvm.Bindings[0].Text, "it binds a process to parts of the original machine")
		}
	}
	for _, setting := range machineSettings(s) {
		if !forKernel {
			drop(setting.String(), "it is not for the JVM")
		}
	}
	return changes
}

// machineSettings leaves out how the benchmark was compiled.
func machineSettings(s specresult.System) []tuning.Setting {
	return slices.DeleteFunc(slices.Clone(s.Tuning), func(s tuning.Setting) bool { return s.Layer == tuning.LayerCompiler })
}
