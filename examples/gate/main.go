// Gate says whether the runs after a change are a regression from those before it.
//
//	go run ./examples/gate testdata/runs/before testdata/runs/after
//
// It exits with 0 only if it has shown that there is no regression, with 2 if an
// input cannot be read, and otherwise with 1.
package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult/runs"
)

const usage = `[flags] BEFORE AFTER
       gate -benchstat PATH

Compares two sets of runs, each a file or a folder. Exits with 0 only if a regression is ruled out.`

func main() { cli.Main(run) }

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.NewRuns("gate", "metrics", usage, stdout, stderr)
	benchstat := p.Flags.Bool("benchstat", false, "print one set in Go's benchmark format")
	if !p.Start(args) {
		return p.Exit()
	}
	switch paths := p.Flags.Args(); {
	case *benchstat && (p.AsJSON || p.Format != ""):
		return p.Finish(nil, errors.New("-benchstat excludes -json and -format"))
	case *benchstat && len(paths) != 1:
		return p.Finish(nil, fmt.Errorf("-benchstat takes one file or folder, but has %d", len(paths)))
	case *benchstat:
		return p.Finish(nil, runs.WriteBenchstat(p.Out, p.Load(), p.Options))
	case len(paths) != 2:
		return p.Finish(nil, fmt.Errorf("need two files or folders, BEFORE and AFTER, but have %d", len(paths)))
	}
	before, after := p.Load(p.Flags.Arg(0)), p.Load(p.Flags.Arg(1))
	c, err := runs.Compare(before, after, p.Options)
	if err == nil && !c.Verdict.OK() {
		p.Fail(cli.Refused)
	}
	return p.Finish(c, err)
}
