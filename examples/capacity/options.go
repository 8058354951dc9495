package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/capacity"
	"github.com/disclosure/disclosure/specresult/rank"
)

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

	filter := func(name, usage string, keep func(r *specresult.Report, value string) bool) {
		flags.Func(name, usage, func(s string) error {
			o.demand.Filters = append(o.demand.Filters, func(r *specresult.Report) bool { return keep(r, s) })
			return nil
		})
	}
	filter("benchmark", "keep the benchmarks and categories whose names hold these `words`",
		func(r *specresult.Report, words string) bool { return cli.Holds(r.Benchmark.String(), words) })
	filter("system", "keep the systems whose vendor and model hold these `words`",
		func(r *specresult.Report, words string) bool { return cli.Holds(r.Vendor+" "+r.Model, words) })
	filter("cpu", "keep the systems with this `processor`, in any spelling",
		func(r *specresult.Report, name string) bool { return rank.UsesCPU(name)(r) })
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
