// Compare sets two results side by side: the ratios of their metrics and subscores,
// their curves at equal load, and what differs in their hardware, software and tuning.
//
//	go run ./examples/compare testdata/jbb/borealis.txt testdata/jbb/aurora
//
// It exits with 1 if the two may not be compared, and with 2 if an input cannot be read.
package main

import (
	"io"
	"slices"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
)

func main() { cli.Main(run) }

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.New("compare", "[flags] A B\n\nCompares result B with result A. To pick them from folders or tables, use -id.", stdout, stderr)
	var comparer specresult.Comparer
	var ids []string
	cli.WaiverFlags(p.Flags, &comparer.AllowInvalid, &comparer.AllowInconsistent)
	changed := p.Flags.Bool("changed", false, "leave out the items that only one of them states")
	p.Flags.Func("id", "take the result with this SPEC `identifier`; give it twice, for A and B", func(id string) error {
		ids = append(ids, id)
		return nil
	})
	if !p.Start(args) {
		return p.Exit()
	}
	comparer.Among = slices.Collect(p.Results())
	results := comparer.Among
	if ids != nil {
		results = pick(p, results, ids)
	} else if len(results) > 2 { // such as the page and the raw file of each run
		results = rank.Dedupe(results)
	}
	if len(results) != 2 {
		p.Errorf(cli.BadInput, "need two results, but have %d; -id picks them from a folder or a table", len(results))
		return p.Exit()
	}

	a, b := results[0], results[1]
	if c, err := specresult.Compare(a, b, comparer); err != nil {
		p.Errorf(cli.Refused, "%v%s", err, hint(a, b, comparer))
		p.Printf("A: %s\nB: %s\n", a.Common().Name(), b.Common().Name())
	} else if p.Print(c.String() + "\n"); c.Curves != nil {
		p.Print("\n" + c.Curves.String() + "\n")
	}
	differences := specresult.Diff(a, b) // any two have a configuration to compare
	if *changed {
		differences = differences.Changed()
	}
	p.Print("\n" + differences.String() + "\n")
	return p.Exit()
}

// hint names the flag that lets an honest private run in.
func hint(a, b specresult.Result, comparer specresult.Comparer) string {
	comparer.AllowInvalid = true
	if _, err := specresult.Compare(a, b, comparer); err != nil {
		return ""
	}
	return " (-allow-invalid compares it, for private use)"
}

func pick(p *cli.Program, results []specresult.Result, ids []string) []specresult.Result {
	var picked []specresult.Result
	for _, id := range ids {
		found := rank.Dedupe(rank.Filter(results, func(r *specresult.Report) bool { return r.ID == id }))
		if len(found) == 0 {
			p.Errorf(cli.BadInput, "no result has the identifier %q", id)
		}
		picked = append(picked, found...)
	}
	return picked
}
