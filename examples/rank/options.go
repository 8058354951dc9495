package main

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/export"
	"github.com/disclosure/disclosure/specresult/rank"
)

type report = specresult.Report

type options struct {
	rank.Query
	filters           []*filter
	keys              []key
	settings, verbose bool
	retrieved         specresult.Date
	csv               export.Options

	metrics []string // the names that passed the filters, to say why a list is empty
}

// filter is a flag that selects results.
type filter struct {
	flag   string // as it was given
	keep   func(*report) bool
	passed bool // whether any result did
}

var divisors = map[string]specresult.Per{
	"core": specresult.PerCore, "chip": specresult.PerChip, "thread": specresult.PerThread, "gb": specresult.PerGB,
}

var tables = map[string]export.Table{
	"results": export.TableResults, "curves": export.TableCurves, "settings": export.TableSettings, "wide": export.TableWide,
}

func newOptions(flags *flag.FlagSet) *options {
	o := new(options)
	flags.StringVar(&o.Measure.Metric, "metric", "", "rank by the metric of this `name`, such as critical-jOPS, SPECrate2017_int_base "+
		"or idle_watts;\nwith several, separated by commas, summarise them all (default: each benchmark's main one)")
	flags.Func("per", "divide the metric by this `unit`: "+names(divisors), func(s string) error {
		return choose(divisors, s, &o.Measure.Per)
	})
	flags.StringVar(&o.Pareto.Metric, "pareto", "", "keep only the Pareto front with this second `metric`")
	flags.Func("group", "summarise groups by these `keys`, separated by commas: "+names(groupKeys()), o.setGroup)
	flags.IntVar(&o.Top, "top", 0, "show the best `n` of each category, or -1 for all (default 10, and all in CSV)")
	cli.WaiverFlags(flags, &o.AllowInvalid, &o.AllowInconsistent)
	flags.BoolVar(&o.verbose, "v", false, "name every result that is left out, and not only the first 20")
	flags.BoolVar(&o.settings, "settings", false, "list the settings that the results shown share")
	flags.TextVar(&o.retrieved, "cite", specresult.Date{}, "cite the results shown, as retrieved on this `date`")
	flags.Func("csv", "write this `table` as CSV instead: "+names(tables), func(s string) error {
		return choose(tables, s, &o.csv.Table)
	})
	flags.BoolVar(&o.csv.Exact, "exact", false, "with -csv, write text exactly as it is: for programs, not spreadsheets")
	o.addFilters(flags)
	return o
}

func (o *options) addFilters(flags *flag.FlagSet) {
	add := func(name, value string, keep cli.Filter) {
		o.filters = append(o.filters, &filter{flag: fmt.Sprintf("-%s %q", name, value), keep: keep})
		if name == "benchmark" && o.Measure.Metric == "" && cpuMetric.MatchString(value) {
			o.Measure.Metric = value // who asks for base does not want peak
		}
	}
	cli.FilterFlags(flags, add)
	oneOf := func(name, usage string, of func(*report) string) {
		flags.Func(name, "keep the "+usage, func(s string) error {
			wanted := strings.Split(strings.ToLower(strings.ReplaceAll(s, " ", "")), ",")
			add(name, s, func(r *report) bool { return of(r) != "" && slices.Contains(wanted, strings.ToLower(of(r))) })
			return nil
		})
	}
	oneOf("chips", "systems with `n` chips, such as 2 or 1,2", func(r *report) string { return count(r.Totals.Chips) })
	oneOf("nodes", "systems with `n` nodes", func(r *report) string { return count(r.Totals.Nodes) })
	oneOf("family", "processors of these `families`, such as Xeon,EPYC", func(r *report) string { return r.SUT().Hardware.CPU.Family })
	flags.Func("since", "keep the results published in or after this `date`, such as 2023 or 2023-06", func(s string) error {
		date, err := specresult.ParseDate(s)
		add("since", s, func(r *report) bool { return r.Dates.Published.Compare(date) >= 0 })
		return err
	})
}

// cpuMetric matches the whole name of a metric of SPEC CPU.
var cpuMetric = regexp.MustCompile(`(?i)^SPEC((rate|speed)\d+_\w+_(base|peak)|(int|fp)(_rate)?(_base)?\d+)$`)

func (o *options) query() rank.Query {
	metrics := strings.Split(o.Measure.Metric, ",")
	o.Measure.Metric, o.Pareto.Per = metrics[0], o.Measure.Per
	for _, metric := range metrics[1:] {
		o.Also = append(o.Also, rank.Measure{Metric: strings.TrimSpace(metric), Per: o.Measure.Per})
	}
	if o.keys != nil || o.Also != nil {
		o.Group = o.group
	}
	q := o.Query
	q.Top, q.ListPlaces = o.limit(), o.csv.Table != ""
	if slices.ContainsFunc(o.keys, func(k key) bool { return k.setting }) {
		q.Top = 0 // an effect needs them all
	} else if q.ListPlaces || q.Group != nil {
		q.Top = 1 // no entry is printed
	}
	q.Filters = append(q.Filters, func(r *report) bool {
		for _, f := range o.filters {
			if !f.keep(r) {
				return false
			}
			f.passed = true
		}
		for _, m := range r.Metrics {
			if m.Value.Known() && !slices.Contains(o.metrics, m.Name) && len(o.metrics) < 50 {
				o.metrics = append(o.metrics, m.Name)
			}
		}
		return true
	})
	return q
}

// limit returns how many results of a category to show.
func (o *options) limit() int {
	if o.Top < 0 || (o.Top == 0 && o.csv.Table != "") {
		return math.MaxInt
	}
	return cmp.Or(o.Top, 10)
}

// whyEmpty says why a ranking has no category.
func (o *options) whyEmpty(ranked ranking) string {
	out := ranked.LeftOut
	if out.Total() == 0 {
		var given []string
		for _, f := range o.filters {
			if given = append(given, f.flag); !f.passed {
				break
			}
		}
		return "no result passes " + strings.Join(given, " and ")
	}
	why := fmt.Sprintf("every result is left out (%v)", out)
	if out.Invalid > 0 {
		why += "; -allow-invalid ranks invalid runs"
	}
	if out.NoScore > 0 && len(o.metrics) > 0 {
		why += fmt.Sprintf("; the ranking is by %v, and the results have %q", o.Measure, slices.Sorted(slices.Values(o.metrics)))
	}
	return why
}

func choose[T any](choices map[string]T, name string, chosen *T) error {
	value, ok := choices[strings.ToLower(strings.TrimSpace(name))]
	if !ok {
		return fmt.Errorf("want one of %s", names(choices))
	}
	*chosen = value
	return nil
}

func names[T any](choices map[string]T) string {
	return strings.Join(slices.Sorted(maps.Keys(choices)), ", ")
}
