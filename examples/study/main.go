// Study sets several configurations against a baseline, benchmark by benchmark.
//
//	go run ./examples/study -baseline plain testdata/runs/hardening.csv
//
// It exits with 1 if there is nothing to compare, and with 2 if an input cannot be read.
package main

import (
	"io"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult/runs"
)

const usage = `-baseline NAME [flags] PATH...

Gives each configuration's speedup over a baseline. A configuration is a label, or else a folder.`

func main() { cli.Main(run) }

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.NewRuns("study", "configurations", usage, stdout, stderr)
	baseline := p.Flags.String("baseline", "", "the label or folder `NAME` to compare with (default: the first by name)")
	if !p.Start(args) {
		return p.Exit()
	}
	results := p.Load()
	return p.Finish(runs.NewStudy(results, *baseline, p.Options))
}
