// Peers says whether a result is typical of its processor, or estimates a figure that nobody published.
//
//	go run ./examples/peers testdata/peers/mine.csv testdata/peers/published
//	go run ./examples/peers -predict max-jOPS -benchmark "jbb2015 multi" -cpu "EPYC 9554" -chips 2 testdata/peers/published
//
// It exits with 1 if an estimate is refused, and with 2 if an input cannot be read.
package main

import (
	"errors"
	"io"
	"slices"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/peers"
)

func main() { cli.Main(run) }

const usage = `[flags] RESULT PATH...
       peers -predict METRIC [-benchmark WORDS] -cpu NAME -chips N PATH...

Sets RESULT among the results under PATH that have its category, processor and chips.
With -predict, estimates a figure from them instead. PATH is a file, a folder or a table of spec.org.`

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.New("peers", usage, stdout, stderr)
	var q peers.Query
	var waivers specresult.Waivers
	asJSON := p.Flags.Bool("json", false, "print JSON, one answer a line")
	p.Flags.StringVar(&q.Metric, "predict", "", "estimate this `metric`, such as max-jOPS, SPECrate2017_int_base or watts")
	p.Flags.StringVar(&q.Benchmark, "benchmark", "", "with -predict: `words` of the benchmark and category, such as \"jbb2015 multi\"")
	p.Flags.StringVar(&q.CPU, "cpu", "", "with -predict: the `processor`, in any spelling")
	p.Flags.IntVar(&q.Chips, "chips", 0, "with -predict: the `number` of chips")
	cli.WaiverFlags(p.Flags, &waivers.AllowInvalid, &waivers.AllowInconsistent)
	if !p.Start(args) {
		return p.Exit()
	}
	p.Parser.OmitFields = true
	switch {
	case q == peers.Query{} && p.Flags.NArg() > 1:
		place(p, waivers, *asJSON)
	case q == peers.Query{}:
		p.Errorf(cli.BadInput, "give a result, and then the published results to set it among")
	case q.Metric == "" || q.CPU == "" || q.Chips < 1:
		p.Errorf(cli.BadInput, "an estimate needs -predict, -cpu, and -chips of 1 or more")
	case waivers != specresult.Waivers{}:
		p.Errorf(cli.BadInput, "the -allow flags are for RESULT: an estimate uses only sound results")
	default:
		predict(p, q, *asJSON)
	}
	return p.Exit()
}

func place(p *cli.Program, waivers specresult.Waivers, asJSON bool) {
	own := slices.Collect(p.Results(p.Flags.Arg(0)))
	published := slices.Collect(p.Results(p.Flags.Args()[1:]...))
	for _, result := range own {
		if placement := peers.Place(result, published, waivers); asJSON {
			p.JSON(placement)
		} else {
			p.Print(placement.String() + "\n")
		}
	}
}

func predict(p *cli.Program, q peers.Query, asJSON bool) {
	e, err := peers.Predict(slices.Collect(p.Results()), q)
	switch {
	case errors.Is(err, peers.ErrTooLittle):
		if p.Errorf(cli.Refused, "%v", err); asJSON {
			p.JSON(map[string]string{"error": err.Error()})
		}
	case err != nil:
		p.Errorf(cli.BadInput, "%v", err)
	case asJSON:
		p.JSON(e)
	default:
		p.Printf("%v\nThis is an estimate, and no SPEC result. Its range comes from leaving out each of %d processors. Its nearest sources:\n", e, e.Processors)
		for _, source := range e.Sources[:min(len(e.Sources), 12)] {
			p.Printf("  %v\n", source)
		}
		if len(e.Sources) > 12 {
			p.Printf("  and %d more, which -json lists\n", len(e.Sources)-12)
		}
	}
}
