package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult/rank"
	"github.com/disclosure/disclosure/tuning"
)

// key is a way to group. It pads its numbers, so that they sort as text.
type key struct {
	heading string
	of      func(*report) string
	setting bool
}

func groupKeys() map[string]key {
	vendors := map[string]string{} // each under the first of its spellings
	keys := map[string]key{
		"year":          {heading: "year published", of: func(r *report) string { return count(r.Dates.Published.Year) }},
		"hardware-year": {heading: "year of hardware", of: func(r *report) string { return count(r.Dates.Hardware.Year) }},
		"test-year":     {heading: "year tested", of: func(r *report) string { return count(r.Dates.Tested.Year) }},
		"chips":         {heading: "chips", of: func(r *report) string { return fmt.Sprintf("%9s", count(r.Totals.Chips)) }},
		"cpu":           {heading: "processor", of: func(r *report) string { return r.SUT().Hardware.CPU.Model }},
		"cpu-vendor":    {heading: "processor's vendor", of: func(r *report) string { return r.SUT().Hardware.CPU.Vendor }},
		"arch":          {heading: "microarchitecture", of: func(r *report) string { return r.SUT().Hardware.CPU.Microarchitecture }},
		"vendor": {heading: "vendor", of: func(r *report) string {
			vendor := hw.VendorKey(r.Vendor)
			vendors[vendor] = cmp.Or(vendors[vendor], r.Vendor)
			return vendors[vendor]
		}},
	}
	for _, knob := range tuning.Knobs() {
		keys[string(knob)] = key{string(knob), func(r *report) string { return string(knob.In(r.SUT().Tuning)) }, true}
	}
	return keys
}

func (o *options) setGroup(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		var k key
		if err := choose(groupKeys(), name, &k); err != nil {
			return err
		}
		if slices.ContainsFunc(o.keys, func(other key) bool { return other.heading == k.heading }) {
			continue
		}
		if k.setting { // which means something only among like machines
			o.filters = append(o.filters, &filter{flag: "-group " + k.heading, keep: func(r *report) bool { return k.of(r) != "" }})
			_ = o.setGroup("cpu,chips")
		}
		o.keys = append(o.keys, k)
	}
	return nil
}

func (o *options) group(r *report) string {
	parts := make([]string, len(o.keys))
	for i, k := range o.keys {
		if parts[i] = k.of(r); strings.TrimSpace(parts[i]) == "" {
			parts[i] = "unknown"
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "all")
}

func printGroups(p *cli.Program, c category, o *options) {
	var headings []string
	for _, k := range o.keys {
		headings = append(headings, k.heading)
	}
	header := []string{cmp.Or(strings.Join(headings, ", "), "group"), "count", "median", "geomean", "min", "max", "q1", "q3", "mean"}
	notes := c.Caveats()
	for i, m := range o.Also {
		header = append(header, "median "+m.Metric, "mean "+m.Metric)
		if !slices.ContainsFunc(c.Groups, func(g rank.Group) bool { return g.Also[i].Count > 0 }) {
			notes = append(notes, fmt.Sprintf("No result has a figure for %v.", m))
		}
	}
	rows := [][]string{append(header, "growth a year", "best")}
	byYears := len(headings) > 0 && strings.HasPrefix(headings[len(headings)-1], "year")
	medians := map[string]map[int]float64{} // by the other keys, and by year
	for _, g := range c.Groups {
		s, growth := g.Summary, ""
		row := append([]string{g.Key, fmt.Sprint(s.Count)}, figures(s.Median, s.GeoMean, s.Min, s.Max, s.Q1, s.Q3, s.Mean)...)
		for _, s := range g.Also {
			row = append(row, figures(s.Median, s.Mean)...)
		}
		series := g.Key[:strings.LastIndexByte(g.Key, ' ')+1]
		if year, err := strconv.Atoi(g.Key[len(series):]); byYears && err == nil {
			if earlier := medians[series]; earlier == nil {
				medians[series] = map[int]float64{}
			} else {
				last := slices.Max(slices.Collect(maps.Keys(earlier)))
				growth = percent(rank.Growth(map[int]float64{last: earlier[last], year: s.Median}))
			}
			medians[series][year] = s.Median
		}
		rows = append(rows, append(row, growth, shorten(g.Best)))
	}
	p.Printf("\n")
	printTable(p, rows, notes)
	for _, series := range slices.Sorted(maps.Keys(medians)) {
		if growth := percent(rank.Growth(medians[series])); growth != "" {
			p.Printf("%sall years: the median changes by %s a year\n", strings.TrimLeft(series, " "), growth)
		}
	}
	for _, k := range o.keys {
		if k.setting {
			printEffects(p, c, k)
		}
	}
}

func percent(value float64, ok bool) string {
	if !ok {
		return ""
	}
	return fmt.Sprintf("%+.1f%%", value)
}

// printEffects sets each value of a setting against the commonest.
func printEffects(p *cli.Program, c category, k key) {
	counts := map[string]int{}
	for _, e := range c.Entries {
		counts[k.of(e.Result.Common())]++
	}
	values := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	if len(values) == 1 {
		p.Printf("Every run has %s %s, so its effect is unknown.\n", k.heading, values[0])
	}
	for _, value := range values[1:] {
		p.Printf("On the same processor and chips, %s %v\n", k.heading, rank.EffectOf(c, k.of, values[0], value))
	}
}
