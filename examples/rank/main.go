// Rank filters, groups and ranks many results.
//
//	go run ./examples/rank -metric critical-jOPS -per core -chips 2 -since 2023 testdata/tables/jbb2015.csv
//
// It exits with 2 if an input cannot be read.
package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/export"
	"github.com/disclosure/disclosure/specresult/rank"
)

type (
	ranking  = rank.Ranking[specresult.Result]
	category = rank.Category[specresult.Result]
)

func main() {
	// A ranking keeps so little that the collector would run every few thousand rows.
	// It paces itself by the heap, and counts this block, which is never touched.
	// Letting the heap grow by only half then holds down the peak of a huge table.
	debug.SetGCPercent(50)
	defer runtime.KeepAlive(make([]byte, 44<<20))
	cli.Main(run)
}

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.New("rank", "[flags] file|folder|table...\n\nRanks results within each benchmark and category.", stdout, stderr)
	o := newOptions(p.Flags)
	if !p.Start(args) {
		return p.Exit()
	}
	var sheet *export.Sheet
	if o.csv.Table != "" {
		sheet, _ = export.NewSheet(o.csv) // the flag has checked the name
	}
	p.Parser.OmitFields = true
	ranked, _ := rank.Stream(func(yield func(specresult.Result, error) bool) {
		for r := range p.Results() { // which reports the errors itself
			if sheet != nil {
				sheet.Add(r)
			}
			if !yield(r, nil) {
				return
			}
		}
	}, o.query())

	if sheet != nil {
		writeCSV(p, sheet, ranked, o)
	}
	for i := 0; sheet == nil && i < len(ranked.Categories); i++ {
		c := ranked.Categories[i]
		if p.Printf("%v, by %v (%s is better)\n", c.Benchmark, c.Measure, c.Better); o.Group != nil {
			printGroups(p, c, o)
		} else {
			printCategory(p, c, o)
		}
	}
	if len(ranked.Categories) == 0 && ranked.Read > 0 {
		p.Errorf(cli.OK, "nothing to rank: %s", o.whyEmpty(ranked))
	}
	say := func(format string, args ...any) { p.Printf(format+"\n", args...) }
	if sheet != nil {
		say = func(format string, args ...any) { p.Errorf(cli.OK, format, args...) }
	}
	for i, omission := range ranked.Omitted {
		if i == 20 && !o.verbose {
			say("Left out: %d more, which -v names.", len(ranked.Omitted)-i)
			break
		}
		say("Left out: %v", omission)
	}
	if ranked.Read > 0 {
		say("Read: %d. Duplicates: %d. Filtered out: %d. Left out of the ranking: %v.", ranked.Read, ranked.Duplicates, ranked.FilteredOut, ranked.LeftOut)
	}
	return p.Exit()
}

// writeCSV writes the table, and on standard error what a reader of it should know.
func writeCSV(p *cli.Program, sheet *export.Sheet, ranked ranking, o *options) {
	var places []int
	for _, c := range ranked.Categories {
		shown := min(c.Count(), o.limit())
		places = append(places, c.Places[:shown]...)
		for _, note := range append(cutNote(shown, c), c.Caveats()...) {
			// The table has a column for validity.
			if !strings.Contains(note, "unknown validity") {
				p.Errorf(cli.OK, "%v: %s", c.Benchmark, note)
			}
		}
	}
	if err := sheet.Write(p.Out, places, ranked.Verdicts); err != nil {
		p.Errorf(cli.BadInput, "%v", err)
	}
}

// cutNote returns a note if -top has cut a list.
func cutNote(shown int, c category) []string {
	if shown == c.Count() {
		return nil
	}
	return []string{fmt.Sprintf("Showing the top %d of %d results; -top -1 shows all.", shown, c.Count())}
}

func printCategory(p *cli.Program, c category, o *options) {
	best := c.Top(o.limit())
	if o.Pareto.Metric != "" {
		p.Printf("The Pareto front with %s, ", o.Pareto.Metric)
	}
	s := c.Summary()
	if p.Printf("%v", s); s.Count > 2 {
		p.Printf(", quartiles %s, mean %s", strings.Join(figures(s.Q1, s.Q3), " to "), figures(s.Mean)[0])
	}
	p.Printf("\n\n")
	rows := [][]string{{"#", c.Measure.String(), "system", "processor", "cores", "published", "other metrics", "source"}}
	for _, e := range c.Entries[:len(best)] {
		r := e.Result.Common()
		cpu, name, source := r.SUT().Hardware.CPU, shorten(r.Name()), r.Source.Path
		if r.ID != "" && (r.Dates.Published.Known() || r.URL != "") { // or it may be a run that is only named after it
			source = r.ID
		}
		if r.Name() == source {
			name = ""
		}
		if r.Validity == specresult.Invalid {
			name += " (invalid)"
		}
		value := figures(e.Value)[0]
		if c.Measure.MetricOf(e.Result).Estimated {
			value += " (est.)"
		}
		rows = append(rows, []string{
			fmt.Sprint(e.Rank), value, name, shorten(cmp.Or(cpu.Model, cpu.Name)), count(e.Totals.Cores),
			r.Dates.Published.String(), otherMetrics(r, c.Measure), source,
		})
	}
	printTable(p, rows, append(cutNote(len(best), c), c.Caveats()...))
	if o.settings {
		shares := rank.SharedSettings(best, max(2, (len(best)+1)/2))
		p.Printf("Settings that at least half of these share: %d\n", len(shares))
		for _, share := range shares {
			p.Printf("  %v\n", share)
		}
		p.Printf("\n")
	}
	if !o.retrieved.IsZero() {
		p.Print(export.Cite(o.retrieved, best...) + "\n\n")
	}
}

func printTable(p *cli.Program, rows [][]string, notes []string) {
	p.Table(rows)
	for _, note := range notes {
		p.Printf("Note: %s\n", note)
	}
	p.Printf("\n")
}

// otherMetrics returns the metrics that the ranking does not show, since SPEC
// asks that a result's metrics be shown together.
func otherMetrics(r *specresult.Report, m rank.Measure) string {
	var others []string
	for _, metric := range r.Metrics {
		shown := m.Per == specresult.PerSystem && strings.EqualFold(metric.Name, m.Metric)
		if metric.Value.Known() && !shown {
			// spec.org's tables print 1.08891e+06.
			exact, _ := metric.Value.Decimal()
			metric.Value = specresult.NumberFromDecimal(exact, max(0, -int(exact.Exponent())))
			metric.Unit = strings.TrimSuffix(metric.Unit, "ratio")
			others = append(others, metric.String())
		}
	}
	return strings.Join(others, ", ")
}

func figures(values ...float64) (texts []string) {
	for _, f := range values {
		switch {
		case math.IsNaN(f):
			texts = append(texts, "")
		case f >= 1000:
			texts = append(texts, fmt.Sprintf("%.0f", f))
		default:
			texts = append(texts, fmt.Sprintf("%.4g", f))
		}
	}
	return texts
}

func count(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n)
}

func shorten(s string) string {
	const width = 44
	if runes := []rune(s); len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return s
}
