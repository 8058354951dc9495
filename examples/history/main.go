// History finds when each metric changed, in dated runs.
//
//	go run ./examples/history testdata/runs/nightly.csv
//
// It exits with 1 if a loss still stands or the latest runs cannot be used, and with 2 if an input cannot be read.
package main

import (
	"io"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult/runs"
)

const usage = `[flags] PATH...

Finds the dates on which each metric changed. Exits with 1 if a loss still stands, or the latest runs cannot be used.`

func main() { cli.Main(run) }

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.NewRuns("history", "changes", usage, stdout, stderr)
	if !p.Start(args) {
		return p.Exit()
	}
	results := p.Load()
	h, err := runs.NewHistory(results, p.Options)
	if err == nil && !h.OK() {
		p.Fail(cli.Refused)
	}
	return p.Finish(h, err)
}
