// Fit sets a machine beside a published result, and fits that result's SPECjbb2015
// configuration to it. It only prints: nothing is applied.
//
//	go run ./examples/fit testdata/jbb/borealis.txt
//	go run ./examples/fit -root testdata/hosts/kestrel -emit launch testdata/jbb/borealis.txt
//	go run ./examples/fit -emit host
//
// It exits with 1 if the result cannot be fitted, and with 2 if an input cannot be read.
package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"regexp"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/jbb/fit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/host"
)

func main() { cli.Main(run) }

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.New("fit", "[flags] RESULT\n\nFits a SPECjbb2015 result's configuration to a machine.", stdout, stderr)
	root := p.Flags.String("root", "/", "the `folder` that holds the machine's proc and sys")
	lscpu := p.Flags.String("lscpu", "", "a `file` with the machine's lscpu, numactl -H and free, in place of -root")
	var waivers specresult.Waivers
	cli.WaiverFlags(p.Flags, &waivers.AllowInvalid, &waivers.AllowInconsistent)
	jdk := p.Flags.Int("jdk", 21, "the JDK `release`, from 8 to 25")
	emit := p.Flags.String("emit", "", "print only this `output`: launch, props, tuned, template, or host (which needs no result)")
	var memory hw.Bytes
	p.Flags.Func("memory", "take the machine to have this `size` of memory, such as 256GiB", func(text string) (err error) {
		memory, err = parseMemory(text)
		return err
	})
	if p.NoPathNeeded = true; !p.Start(args) {
		return p.Exit()
	}
	write, known := map[string]func(*fit.Plan, io.Writer) error{
		"":         func(plan *fit.Plan, _ io.Writer) error { p.Print("\n" + plan.String() + "\n"); return nil },
		"launch":   (*fit.Plan).WriteLaunch,
		"props":    (*fit.Plan).WriteProperties,
		"template": (*fit.Plan).WriteTemplate,
		"tuned":    func(plan *fit.Plan, w io.Writer) error { return plan.OS.WriteTuned(w) },
	}[*emit]
	if !known && *emit != "host" {
		p.Errorf(cli.BadInput, "-emit is launch, props, tuned, template or host, not %q", *emit)
		return p.Exit()
	}
	machine, ok := readMachine(p, *root, *lscpu, memory)
	if !ok {
		return p.Exit()
	}
	if *emit == "host" {
		p.JSON(machine)
		return p.Exit()
	}
	result, ok := readResult(p)
	if !ok {
		return p.Exit()
	}
	if *emit == "" {
		sideBySide(p, result, machine)
	}
	plan, err := fit.New(result, machine, *jdk, waivers)
	if err == nil {
		err = write(plan, p.Out)
	}
	if errors.Is(err, fit.ErrCannotFit) {
		p.Errorf(cli.Refused, "%v", err)
		if machine.Hardware.Memory == 0 {
			p.Errorf(cli.Refused, "give the machine's memory with -memory, such as -memory 256GiB")
		}
	} else if err != nil {
		p.Errorf(cli.BadInput, "%v", err)
	}
	return p.Exit()
}

var oneSize = regexp.MustCompile(`^(?i)(\d+(?:\.\d+)?) ?([mgt])(?:i|ib|b)?$`)

// parseMemory is stricter than hw.ParseMemory, which finds a size in prose: "-8GiB" must not pass.
func parseMemory(text string) (hw.Bytes, error) {
	if m := oneSize.FindStringSubmatch(text); m != nil {
		if size, ok := hw.ParseMemory(m[1]+" "+m[2]+"B", 0); ok {
			return size, nil
		}
	}
	return 0, errors.New("want a size with a unit, such as 256GiB")
}

func readRoot(root string) (specresult.System, error) {
	if _, err := os.ReadDir(root); err != nil { // an fs.FS would only seem empty
		return specresult.System{}, err
	}
	return host.Read(os.DirFS(root))
}

func readPasted(path string) (specresult.System, error) {
	file, err := os.Open(path)
	if err != nil {
		return specresult.System{}, err
	}
	defer file.Close()
	in, err := specresult.NewInput(file, "", specresult.Limits{})
	if err != nil {
		return specresult.System{}, err
	}
	text, err := in.Text()
	if err != nil {
		return specresult.System{}, err
	}
	return host.Parse(text)
}

func readMachine(p *cli.Program, root, lscpu string, memory hw.Bytes) (machine specresult.System, ok bool) {
	var err error
	if lscpu != "" {
		machine, err = readPasted(lscpu)
	} else {
		machine, err = readRoot(root)
	}
	if err != nil {
		p.Errorf(cli.BadInput, "%s: %v", cmp.Or(lscpu, root), err)
		return machine, false
	}
	if memory == 0 {
		return machine, true
	}
	// The kernel keeps a few percent of what is installed for itself.
	if has := cmp.Or(machine.Platform.Allowed.Memory, machine.Hardware.Memory); has > 0 && memory > has+has/16 {
		p.Errorf(cli.OK, "-memory is more than the %s that this machine allows", gibibytes(has))
	}
	return host.WithMemory(machine, memory), true
}

func readResult(p *cli.Program) (specresult.Result, bool) {
	if p.Flags.NArg() != 1 {
		p.Errorf(cli.BadInput, "want one result, not %d", p.Flags.NArg())
		p.Flags.Usage()
		return nil, false
	}
	result, err := p.Parser.ParseFile(p.Flags.Arg(0))
	if err != nil {
		p.Errorf(cli.BadInput, "%v", err)
	}
	return result, err == nil
}
