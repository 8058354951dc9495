// Capacity says which servers carry a load and at what power, what each one draws, or what a refresh saves.
//
//	go run ./examples/capacity -load 5,000,000 -metric critical-jOPS -headroom 25 testdata/tables
//	go run ./examples/capacity -at 35 -profile 8h:70,16h:10 testdata/ssj
//	go run ./examples/capacity -refresh 40 -at 35 -old "Meadow R210" -new QS-720 -kwh-price 0.25 testdata/tables/power_ssj2008.csv
//
// It exits with 1 if no result gives an answer, and with 2 if an input cannot be read.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/capacity"
	"github.com/disclosure/disclosure/specresult/rank"
)

func main() { cli.Main(run) }

const usage = `[flags] file|folder|table...

With -load, sizes a fleet of each server, the least power first. With -refresh, says what replacing
a fleet saves. Otherwise says what each server draws. Every figure is an estimate, and no SPEC result.`

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.New("capacity", usage, stdout, stderr)
	o := newOptions(p.Flags)
	if !p.Start(args) {
		return p.Exit()
	}
	p.Parser.OmitFields = true
	answer, err := question(p.Flags)
	if err == nil {
		err = answer(p, o)
	}
	if errors.Is(err, capacity.ErrOutOfRange) || errors.Is(err, errFlags) {
		p.Errorf(cli.BadInput, "%v", err)
	} else if err != nil {
		p.Errorf(cli.Refused, "%v", err)
	}
	return p.Exit()
}

func size(p *cli.Program, o *options) error {
	o.demand.Metric = cmp.Or(o.demand.Metric, "ssj_ops")
	sizing, err := capacity.Size(func(yield func(specresult.Result, error) bool) {
		p.Results()(func(r specresult.Result) bool { return yield(r, nil) }) // which reports the errors itself
	}, o.demand)
	if err == nil && len(sizing.Categories) == 0 {
		err = fmt.Errorf("no usable result that passes the filters states %s; -metric names another, such as max-jOPS", o.demand.Metric)
	}
	if o.json && err == nil {
		p.JSON(sizing)
		return nil
	}
	for _, c := range sizing.Categories {
		p.Printf("%v: %.10g %s, with %v%% headroom. Plans of one rank cannot be told apart by power.\n\n",
			c.Benchmark, o.demand.Load, o.demand.Metric, o.demand.HeadroomPercent)
		rows := [][]string{{"rank", "servers", "busy", "estimated W", "system", "processor", "result", "power from"}}
		for _, plan := range c.Plans {
			place, watts, from := "-", "-", fmt.Sprint(plan.NoPower)
			if plan.Power != nil {
				place, watts, from = fmt.Sprint(plan.Rank), plan.Power.Range.String(), plan.Power.Origin()
			}
			busy := strings.Replace(fmt.Sprintf("%.0f%%", plan.UtilizationPercent), "NaN%", "-", 1)
			rows = append(rows, slices.Concat([]string{place, fmt.Sprint(plan.Servers), busy, watts}, names(plan.Result), []string{from}))
		}
		printTable(p, rows, o.top)
	}
	printErrors(p, "Left out", sizing.LeftOut)
	return err
}

func draw(p *cli.Program, o *options) error {
	index, servers := o.read(p)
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
	rows := [][]string{append(header, "power from")}
	var refusals []error
	for _, result := range servers {
		model, err := index.Model(result)
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		var e capacity.Estimate
		row := names(result)
		for _, load := range o.loads {
			e, _ = model.AtLoad(load) // the flags have checked the loads, which is all that could go wrong
			row = append(row, e.Range.String())
		}
		if o.profile != nil {
			e, _ = model.Energy(o.profile...)
			row = append(row, e.Range.String())
		}
		rows = append(rows, append(row, e.Origin()))
	}
	defer printErrors(p, "With no power estimate", refusals)
	if len(rows) == 1 {
		return errors.New("no result that passes the filters has a power estimate; add SPECpower reports, or their table")
	}
	printTable(p, rows, o.top)
	return nil
}

func refresh(p *cli.Program, o *options) error {
	if len(o.loads) != 1 || o.old == "" || o.new == "" {
		return fmt.Errorf("%w: -refresh needs -old, -new, and one load in -at", errFlags)
	}
	index, servers := o.read(p)
	r := o.refresh
	r.LoadPercent, r.Metric, r.HeadroomPercent = o.loads[0], o.demand.Metric, o.demand.HeadroomPercent
	var oldErr, newErr error
	r.Old, oldErr = find(servers, o.old)
	r.New, newErr = find(servers, o.new)
	plan, err := index.Refresh(r)
	if err := cmp.Or(oldErr, newErr, err); err != nil {
		return err
	}
	if o.json {
		p.JSON(plan)
	} else {
		p.Print(plan.String() + "\n")
	}
	return nil
}

// find returns the one server whose names hold the words.
func find(servers []specresult.Result, words string) (found specresult.Result, err error) {
	var matches []string
	for _, r := range servers {
		if name := strings.Join(names(r), ", "); cli.Holds(name+" "+r.Common().Source.Path, words) {
			found, matches = r, append(matches, name)
		}
	}
	if len(matches) != 1 {
		some := strings.Join(matches[:min(len(matches), 5)], "; ")
		return nil, fmt.Errorf("%w: %q must name one result, and names %d [%s]", errFlags, words, len(matches), some)
	}
	return found, nil
}

// names returns the system, the processor, and the identifier or path.
func names(result specresult.Result) []string {
	r := result.Common()
	system, cpu := r.Name(), cmp.Or(r.SUT().Hardware.CPU.Model, r.SUT().Hardware.CPU.Name, "-")
	if r.Totals.Nodes > 1 {
		system += fmt.Sprintf(" (%d nodes)", r.Totals.Nodes)
	}
	if r.Totals.Chips > 0 {
		cpu = fmt.Sprintf("%d x %s", r.Totals.Chips, cpu)
	}
	return []string{system, cpu, cmp.Or(r.ID, r.Source.Path)}
}

// printTable prints a header, and the top rows.
func printTable(p *cli.Program, rows [][]string, top int) {
	if top > 0 && top < len(rows)-1 {
		p.Table(rows[:top+1])
		p.Printf("Showing %d of %d; -top -1 shows all.\n", top, len(rows)-1)
	} else {
		p.Table(rows)
	}
	p.Printf("\n")
}

// printErrors counts errors, and prints the first few.
func printErrors(p *cli.Program, heading string, errs []error) {
	if len(errs) > 0 {
		p.Printf("%s: %d, such as\n", heading, len(errs))
	}
	for _, err := range errs[:min(len(errs), 3)] {
		p.Printf("  %v\n", err)
	}
}

type options struct {
	refresh  capacity.Refresh
	old, new string
	json     bool
	demand   capacity.Demand
	loads    []float64
	profile  []capacity.Period
	top      int
}

func newOptions(flags *flag.FlagSet) *options {
	o := &options{demand: capacity.Demand{HeadroomPercent: 20}}
	flags.Func("load", "size a fleet for this `throughput`, in the unit of -metric", func(s string) error {
		load, err := specresult.ParseNumber(s)
		o.demand.Load = load.Float64()
		return err
	})
	flags.StringVar(&o.demand.Metric, "metric", "", "the `name` of the load's metric, such as critical-jOPS or SPECrate2017_int_base (default ssj_ops)")
	flags.Func("headroom", "keep this `percent` of each server's capacity free (default 20)", func(s string) (err error) {
		o.demand.HeadroomPercent, err = percent(s)
		return err
	})
	flags.Func("at", "give the watts at these loads in `percent`, separated by commas (default 0,50,100)", o.setLoads)
	flags.Func("profile", "give the energy over these `periods` of duration:percent, such as 8h:70,16h:10", o.setProfile)
	flags.IntVar(&o.top, "top", 10, "show the first `n` servers of each list, or -1 for all")
	flags.BoolVar(&o.json, "json", false, "with -load or -refresh, print the whole answer as JSON")
	cli.WaiverFlags(flags, &o.demand.AllowInvalid, &o.demand.AllowInconsistent)

	flags.IntVar(&o.refresh.Servers, "refresh", 0, "replace `n` servers of -old, each at the load of -at, by -new")
	flags.StringVar(&o.old, "old", "", "`words` of the old server's name, processor, identifier or path")
	flags.StringVar(&o.new, "new", "", "such `words` of the new server")
	flags.Float64Var(&o.refresh.ServerPrice, "price", 0, "the `price` of a new server")
	flags.Float64Var(&o.refresh.PricePerKWh, "kwh-price", 0, "the `price` of a kWh")
	flags.Float64Var(&o.refresh.KgCO2PerKWh, "carbon", 0, "the `kg` of CO2 for each kWh")
	flags.Float64Var(&o.refresh.PUE, "pue", 0, "the `ratio` of the site's energy to its servers'; without it only the servers count")

	cli.FilterFlags(flags, func(_, _ string, keep cli.Filter) { o.demand.Filters = append(o.demand.Filters, keep) })
	return o
}

var errFlags = errors.New("wrong flags")

// question returns what the flags ask. It refuses a flag that would have no effect.
func question(flags *flag.FlagSet) (answer func(*cli.Program, *options) error, err error) {
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	answer, useless, why := draw, "metric headroom json old new price kwh-price carbon pue", "needs -load or -refresh"
	if given["refresh"] {
		answer, useless, why = refresh, "load profile top", "does not go with -refresh"
	} else if given["load"] {
		answer, useless, why = size, "at profile old new price kwh-price carbon pue", "does not go with -load"
	}
	for name := range strings.FieldsSeq(useless) {
		if given[name] {
			return nil, fmt.Errorf("%w: -%s %s", errFlags, name, why)
		}
	}
	return answer, nil
}

func percent(s string) (float64, error) {
	p, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(s), "%"), 64)
	if inRange := 0 <= p && p <= 100; err != nil || !inRange {
		return 0, fmt.Errorf("%q is not a percentage from 0 to 100", s)
	}
	return p, nil
}

func (o *options) setLoads(list string) error {
	for s := range strings.SplitSeq(list, ",") {
		load, err := percent(s)
		if err != nil {
			return err
		}
		o.loads = append(o.loads, load)
	}
	return nil
}

func (o *options) setProfile(list string) error {
	for s := range strings.SplitSeq(list, ",") {
		length, share, _ := strings.Cut(s, ":")
		duration, err := time.ParseDuration(strings.TrimSpace(length))
		if err != nil || duration < 0 {
			return errors.New("a period is a duration and a load, such as 8h:70")
		}
		load, err := percent(share)
		if err != nil {
			return err
		}
		o.profile = append(o.profile, capacity.Period{Duration: duration, LoadPercent: load})
	}
	return nil
}

// read returns the sources of power, and the servers that pass the filters.
func (o *options) read(p *cli.Program) (*capacity.Index, []specresult.Result) {
	results := slices.Collect(p.Results())
	return capacity.NewIndex(results, o.demand.Waivers), rank.Filter(rank.Dedupe(results), o.demand.Filters...)
}
