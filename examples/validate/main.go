// Validate recomputes each result's scores from its own data. It prints a verdict,
// and then what failed or warned, with the offending lines.
//
//	go run ./examples/validate testdata/jbb
//
// It exits with 1 if a rule fails or a result is marked invalid or withdrawn, and
// with 2 if an input cannot be read.
package main

import (
	"io"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
)

func main() { cli.Main(run) }

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.New("validate", "[flags] file|folder|table...\n\nRecomputes each result's scores, and checks SPEC's rules.", stdout, stderr)
	asJSON := p.Flags.Bool("json", false, "print JSON, one result a line")
	quiet := p.Flags.Bool("q", false, "print only failures and warnings")
	verbose := p.Flags.Bool("v", false, "say why each rule was skipped")
	if !p.Start(args) {
		return p.Exit()
	}
	for result := range p.Results() {
		r := result.Common()
		all := append(mark(r), result.Validate()...)
		if all.Failed() {
			p.Fail(cli.Refused)
		}
		shown := append(all.With(specresult.Fail), all.With(specresult.Warn)...)
		switch {
		case *quiet && len(shown) == 0:
		case *asJSON && *quiet:
			p.JSON(line{r.Source.Path, r.ID, verdict(all), shown})
		case *asJSON:
			p.JSON(line{r.Source.Path, r.ID, verdict(all), all})
		case *quiet:
			printText(p, r, all, shown, nil)
		case *verbose:
			printText(p, r, all, slices.Concat(shown, all.With(specresult.Pass), all.With(specresult.Skip)), nil)
		default:
			printText(p, r, all, append(shown, all.With(specresult.Pass)...), all.With(specresult.Skip))
		}
	}
	return p.Exit()
}

type line struct {
	Path     string              `json:"path"`
	ID       string              `json:"id,omitempty"`
	Verdict  specresult.Status   `json:"verdict"`
	Findings specresult.Findings `json:"findings"`
}

// mark returns what the document says against itself, as a failure.
func mark(r *specresult.Report) specresult.Findings {
	checks := map[specresult.Validity]specresult.Objection{specresult.Invalid: specresult.Compliance, specresult.NonCompliant: specresult.Withdrawal}
	if checks[r.Validity] == "" {
		return nil
	}
	f := specresult.Failf("the result is marked %s", strings.TrimSuffix(string(r.Validity)+": "+strings.Join(r.Reasons, "; "), ": "))
	f.Rule, f.Checks = "validity", checks[r.Validity]
	return specresult.Findings{f}
}

// verdict is the gravest status. It is a skip if nothing could be checked.
func verdict(all specresult.Findings) specresult.Status {
	for _, status := range []specresult.Status{specresult.Fail, specresult.Warn, specresult.Pass} {
		if len(all.With(status)) > 0 {
			return status
		}
	}
	return specresult.Skip
}

func printText(p *cli.Program, r *specresult.Report, all, shown, skipped specresult.Findings) {
	count := func(s specresult.Status) int { return len(all.With(s)) }
	p.Printf("%s %v: fail %d, warn %d, pass %d, skip %d\n%v\n", strings.ToUpper(string(verdict(all))), specresult.Position{File: r.Source.Path},
		count(specresult.Fail), count(specresult.Warn), count(specresult.Pass), count(specresult.Skip), r)
	for _, f := range shown {
		p.Printf("  %s  %-23s %s\n", f.Status, f.Rule, f.Message)
		for _, at := range f.Locations {
			p.Printf("          %v\n", at)
		}
	}
	var rules []string
	for _, f := range skipped {
		rules = append(rules, f.Rule)
	}
	if rules != nil {
		p.Printf("  skip  %s (-v says why)\n", strings.Join(slices.Compact(rules), ", "))
	}
	p.Printf("\n")
}
