// Capacity says which servers carry a load and at what power, or what each one draws.
//
//	go run ./examples/capacity -load 5,000,000 -metric critical-jOPS -headroom 25 testdata/tables
//	go run ./examples/capacity -at 35 -profile 8h:70,16h:10 testdata/ssj
//
// It exits with 1 if no result gives an answer, and with 2 if an input cannot be read.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/capacity"
	"github.com/disclosure/disclosure/specresult/rank"
)

func main() { cli.Main(run) }

const usage = `[flags] file|folder|table...

With -load, sizes a fleet of each server, the least power first. Without it, says what each server draws.
Power comes from the SPECpower_ssj2008 results among the inputs.`

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.New("capacity", usage, stdout, stderr)
	o := newOptions(p.Flags)
	cli.WaiverFlags(p.Flags, &o.demand.AllowInvalid, &o.demand.AllowInconsistent)
	if !p.Start(args) {
		return p.Exit()
	}
	p.Parser.OmitFields = true
	if err := o.check(p.Flags); err != nil {
		p.Errorf(cli.BadInput, "%v", err)
	} else if o.sizing {
		size(p, o)
	} else {
		draw(p, o)
	}
	return p.Exit()
}

func size(p *cli.Program, o *options) {
	sizing, err := capacity.Size(func(yield func(specresult.Result, error) bool) {
		for r := range p.Results() { // which reports the errors itself
			if !yield(r, nil) {
				return
			}
		}
	}, o.demand)
	if err != nil {
		p.Errorf(cli.BadInput, "%v", err)
		return
	}
	joined := false
	for _, c := range sizing.Categories {
		p.Printf("%v: %.10g %s, with %v%% headroom\n\n", c.Benchmark, o.demand.Load, o.demand.Metric, o.demand.HeadroomPercent)
		rows := [][]string{{"servers", "busy", "estimated W", "system", "processor", "result", "power from"}}
		for _, plan := range c.Plans[:o.limit(len(c.Plans))] {
			r := plan.Result.Common()
			busy, watts, from := "-", "-", "no match"
			if !math.IsNaN(plan.UtilizationPercent) {
				busy = fmt.Sprintf("%.0f%%", plan.UtilizationPercent)
			}
			if plan.Power != nil {
				watts, from = amount(*plan.Power), sources(*plan.Power)
				joined = joined || plan.Power.Basis == capacity.BasisJoined
			} else if !errors.Is(plan.NoPower, capacity.ErrNoMatch) {
				from = plan.NoPower.Error()
			}
			rows = append(rows, []string{fmt.Sprint(plan.Servers), busy, watts, system(r), processor(r), cmp.Or(r.ID, r.Source.Path), from})
		}
		printTable(p, rows, len(c.Plans))
		unpowered := slices.DeleteFunc(slices.Clone(c.Plans), func(plan capacity.Plan) bool { return plan.Power != nil })
		printErrors(p, "With no power estimate", len(unpowered), func(i int) error { return unpowered[i].NoPower })
		p.Printf("\n")
	}
	printErrors(p, "Left out", len(sizing.LeftOut), func(i int) error { return sizing.LeftOut[i] })
	if len(sizing.Categories) == 0 {
		p.Errorf(cli.Refused, "no usable result that passes the filters states %s; -metric names another, such as max-jOPS", o.demand.Metric)
		return
	}
	printFooter(p, joined)
}

func draw(p *cli.Program, o *options) {
	results := slices.Collect(p.Results())
	index := capacity.NewIndex(results, o.demand.Waivers)
	if o.loads == nil && o.profile == nil {
		o.loads = []float64{0, 50, 100}
	}
	header := []string{"system", "processor", "result"}
	for _, load := range o.loads {
		header = append(header, fmt.Sprintf("estimated W at %v%%", load))
	}
	if o.profile != nil {
		header = append(header, "estimated kWh")
	}
	rows, joined := [][]string{append(header, "power from")}, false
	var refusals []error
	for _, result := range rank.Filter(rank.Dedupe(results), o.demand.Filters...) {
		model, err := index.Model(result)
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		estimates := o.estimates(model)
		r := result.Common()
		row := []string{system(r), processor(r), cmp.Or(r.ID, r.Source.Path)}
		for _, e := range estimates {
			row = append(row, amount(e))
		}
		rows = append(rows, append(row, sources(estimates[0])))
		joined = joined || estimates[0].Basis == capacity.BasisJoined
	}
	found := len(rows) - 1
	if found > 0 {
		printTable(p, rows[:1+o.limit(found)], found)
	}
	printErrors(p, "With no power estimate", len(refusals), func(i int) error { return refusals[i] })
	if found == 0 {
		p.Errorf(cli.Refused, "no result that passes the filters has a power estimate; add SPECpower reports, or their table")
		return
	}
	printFooter(p, joined)
}

func system(r *specresult.Report) string {
	if r.Totals.Nodes > 1 {
		return fmt.Sprintf("%s (%d nodes)", r.Name(), r.Totals.Nodes)
	}
	return r.Name()
}

func processor(r *specresult.Report) string {
	cpu := r.SUT().Hardware.CPU
	name := cmp.Or(cpu.Model, cpu.Name, "-")
	if r.Totals.Chips == 0 {
		return name
	}
	return fmt.Sprintf("%d x %s", r.Totals.Chips, name)
}

// amount returns an estimate, and the range of its sources if they differ.
func amount(e capacity.Estimate) string {
	figure := func(f float64) string {
		if f >= 100 {
			return fmt.Sprintf("%.0f", f)
		}
		return fmt.Sprintf("%.3g", f)
	}
	if figure(e.Low) == figure(e.High) {
		return figure(e.Value)
	}
	return fmt.Sprintf("%s (%s to %s)", figure(e.Value), figure(e.Low), figure(e.High))
}

func sources(e capacity.Estimate) string {
	if e.Basis == capacity.BasisOwnLevels {
		return "its own load levels"
	}
	if e.Basis == capacity.BasisOwnEnds {
		return "its own idle and full load"
	}
	names := make([]string, len(e.Sources))
	for i, s := range e.Sources {
		names[i] = s.String()
	}
	return "joined: " + strings.Join(names, ", ")
}

// printTable prints a header and some rows, of a total.
func printTable(p *cli.Program, rows [][]string, total int) {
	w := tabwriter.NewWriter(p.Out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = cli.Safe(strings.Join(strings.Fields(cell), " "))
		}
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	_ = w.Flush() // Exit reports a failure to write
	if shown := len(rows) - 1; shown < total {
		p.Printf("Showing %d of %d; -top -1 shows all.\n", shown, total)
	}
}

// printErrors counts n errors, and prints the first few.
func printErrors(p *cli.Program, heading string, n int, at func(int) error) {
	const shown = 3
	if n > 0 {
		p.Printf("%s: %d\n", heading, n)
	}
	for i := range min(n, shown) {
		p.Printf("  %v\n", at(i))
	}
	if n > shown {
		p.Printf("  and %d more\n", n-shown)
	}
}

func printFooter(p *cli.Program, joined bool) {
	p.Printf("These are estimates, and not SPEC results.\n")
	if joined {
		p.Printf("Joined power is that of SPECpower systems with the same processor and chip count. " +
			"Those are tuned to draw little, so expect more.\n")
	}
}
