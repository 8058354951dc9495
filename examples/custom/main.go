// Custom plugs a format and a rule of your own into the library, from outside.
// It reads an in-house benchmark's files along with SPEC's, and holds them all
// to a house rule.
//
//	go run ./examples/custom examples/custom/testdata testdata/jbb/borealis.txt
//
// It exits with 1 if a rule fails, and with 2 if an input cannot be read.
package main

import (
	"io"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

func main() { cli.Main(run) }

// memoryPerCore applies to a result of any benchmark.
var memoryPerCore = specresult.NewRule("house/memory-per-core",
	"The system has at least 4 GiB for each core.", "Our purchasing policy.",
	func(result specresult.Result) specresult.Findings {
		r := result.Common()
		if r.Totals.Cores == 0 || r.Totals.Memory == 0 {
			return specresult.Findings{specresult.Skipf("the cores or the memory are not stated")}
		}
		each := r.Totals.Memory / hw.Bytes(r.Totals.Cores)
		if each < 4*hw.GiB {
			return specresult.Findings{specresult.Warnf("each core has only %v", each).At(r.Source.Field("totals.memory"), r.Source.Field("sut.memory"))}
		}
		return specresult.Findings{specresult.Passf("each core has 4 GiB or more")}
	})

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.New("custom", "[flags] file|folder...\n\nReads an in-house format beside the built-in ones, and runs a house rule.", stdout, stderr)
	asJSON := p.Flags.Bool("json", false, "print the stored form, which this program reads back")
	if !p.Start(args) {
		return p.Exit()
	}
	p.Parser.Formats = append([]specresult.Format{queueReport.Format()}, disclosure.Formats()...)
	for result := range p.Results() {
		if *asJSON {
			p.JSON(result)
			continue
		}
		p.Printf("%v\n", result.Common())
		own := result.Validate()
		if own.Failed() {
			p.Fail(cli.Refused)
		}
		for _, f := range append(own.With(specresult.Fail), specresult.Check(result, memoryPerCore)...) {
			p.Print("  " + f.String() + "\n")
		}
	}
	return p.Exit()
}
