// Report writes one self-contained HTML page for one result or several: the
// headline, curves, findings, hardware, and differences in tuning.
//
// It is a module of its own, so that the library does not depend on its plots:
//
//	cd examples/report
//	go run . -o report.html ../../testdata/jbb/borealis.txt ../../testdata/jbb/aurora
//	go run . -o runs.html -runs ../../testdata/runs/before ../../testdata/runs/after
//
// It exits with 1 if the page shows a failed rule, a refused comparison or a
// verdict of worse or undecided, and with 2 if an input cannot be read.
package main

import (
	"bytes"
	"io"
	"os"
	"slices"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
	"github.com/disclosure/disclosure/specresult/runs"
)

func main() { cli.Main(generate) }

const usage = `[flags] file|folder|table...
       report [flags] -runs BEFORE AFTER

Writes an HTML page. Within a category, each result is compared with the first.`

func generate(args []string, stdout, stderr io.Writer) int {
	p := cli.New("report", usage, stdout, stderr)
	var opts options
	var ofSets runs.Options
	out := p.Flags.String("o", "", "write the page to this `file` instead of standard output")
	twoSets := p.Flags.Bool("runs", false, "compare two sets of repeated runs, each a file or a folder")
	cli.RunFlags(p.Flags, &ofSets)
	p.Flags.BoolVar(&opts.comparer.AllowInvalid, "allow-invalid", false, "compare invalid runs too, for private use")
	p.Flags.TextVar(&opts.retrieved, "retrieved", specresult.Date{}, "the `date` on which you retrieved the results, for their citations")
	if !p.Start(args) {
		return p.Exit()
	}
	switch {
	case *twoSets && p.Flags.NArg() != 2:
		p.Errorf(cli.BadInput, "-runs needs two files or folders, BEFORE and AFTER, but has %d", p.Flags.NArg())
	case *twoSets:
		ofSets.AllowInvalid = opts.comparer.AllowInvalid
		reportSets(p, ofSets, opts, *out)
	case ofSets.Alpha != 0 || ofSets.Tolerance != runs.Tolerance{} || ofSets.Policy != nil:
		p.Errorf(cli.BadInput, "-metric, -alpha and -tolerance need -runs")
	default:
		reportResults(p, opts, *out)
	}
	return p.Exit()
}

func reportResults(p *cli.Program, opts options, out string) {
	results := rank.Dedupe(slices.Collect(p.Results()))
	if len(results) == 0 {
		return
	}
	page := newPage(results, opts)
	for _, s := range page.Sections {
		for _, problem := range s.problems {
			p.Errorf(cli.Refused, "%s: %s", s.Benchmark, problem)
		}
	}
	save(p, page, out)
}

func reportSets(p *cli.Program, ofSets runs.Options, opts options, out string) {
	c, err := runs.Compare(slices.Collect(p.Results(p.Flags.Arg(0))), slices.Collect(p.Results(p.Flags.Arg(1))), ofSets)
	if err != nil {
		p.Errorf(cli.Refused, "%v", err)
		return
	}
	if !c.Verdict.OK() {
		p.Errorf(cli.Refused, "the verdict is %s", c.Verdict)
	}
	save(p, newSetsPage(c, opts), out)
}

// save writes the page to a file, or to standard output if none is named.
func save(p *cli.Program, page page, file string) {
	var html bytes.Buffer
	err := page.write(&html)
	switch {
	case err != nil:
	case file == "":
		_, err = html.WriteTo(p.Out)
	default:
		err = os.WriteFile(file, html.Bytes(), 0o666)
	}
	if err != nil {
		p.Errorf(cli.BadInput, "%v", err)
	}
}
