// Inspect prints a readable summary of each result, or its stored form.
//
//	go run ./examples/inspect testdata/jbb
//	go run ./examples/inspect -metric measurement.12 testdata/narrative/web.html
//
// It exits with 2 if an input cannot be read.
package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/narrative"
)

func main() { cli.Main(run) }

func run(args []string, stdout, stderr io.Writer) int {
	p := cli.New("inspect", "[flags] file|folder|table...\n\nPrints what each result says.", stdout, stderr)
	asJSON := p.Flags.Bool("json", false, "print the stored form, one result a line")
	brief := p.Flags.Bool("brief", false, "print one line for each result")
	metric := p.Flags.String("metric", "", "make the quotation with this `key`, such as measurement.3, the metric of a write-up")
	if !p.Start(args) {
		return p.Exit()
	}
	for result := range p.Results() {
		if *metric != "" {
			var err error
			if result, err = choose(result, *metric); err != nil {
				p.Errorf(cli.BadInput, "%v", err)
				continue
			}
		}
		switch {
		case *asJSON:
			p.JSON(result)
		case *brief:
			p.Printf("%v\n", result.Common())
		default:
			sheet{p}.print(result)
		}
	}
	return p.Exit()
}

func choose(result specresult.Result, key string) (specresult.Result, error) {
	path := result.Common().Source.Path
	writeUp, ok := result.(*narrative.Result)
	if !ok {
		return nil, fmt.Errorf("%s: -metric chooses among the quotations of a write-up, and this is a result of %v", path, result.Common().Benchmark)
	}
	chosen, err := writeUp.WithMetric(key)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return chosen, nil
}

// sheet prints labelled lines.
type sheet struct{ *cli.Program }

func (s sheet) print(result specresult.Result) {
	r := result.Common()
	s.Printf("%v: %s\n", r.Benchmark, r.Name())
	s.line("Source", specresult.Position{File: r.Source.Path}.String(), r.ID, r.URL, stated("version %s", r.Benchmark.Version))
	each(s, "Metrics", r.Metrics)
	s.lines("Validity", append([]string{string(r.Validity)}, r.Reasons...))
	s.line("Label", r.Test.Label)
	if p, ok := result.(specresult.Parameterized); ok {
		var parameters []string
		for _, parameter := range p.Parameters() {
			parameters = append(parameters, parameter.Name+" "+parameter.Value)
		}
		s.line("Parameters", parameters...)
	}
	s.line("Test", stated("by %s", r.Test.TestedBy), stated("sponsored by %s", r.Test.Sponsor))
	s.line("Dates", stated("tested %v", r.Dates.Tested), stated("published %v", r.Dates.Published),
		stated("hardware available %v", r.Dates.Hardware), stated("software available %v", r.Dates.Software))
	s.line("Totals", count(r.Totals.Nodes, "node"), count(r.Totals.Chips, "chip"), count(r.Totals.Cores, "core"),
		count(r.Totals.Threads, "thread"), stated("%v", r.Totals.Memory))
	s.details(result)
	for _, system := range r.Systems {
		s.system(system)
	}
	var doubts []string
	for _, d := range r.Source.Diagnostics {
		doubts = append(doubts, stated("%s: ", d.Key)+d.Message+stated(" (line %d)", d.Position.Line))
	}
	if len(doubts) > 0 {
		s.Printf("\n")
		s.lines("Doubts", doubts)
	}
	s.Printf("\n")
}

func (s sheet) system(system specresult.System) {
	h := system.Hardware
	role := "Driver"
	if system.Role == specresult.RoleSUT {
		role = "Under test"
	}
	s.Printf("\n")
	s.line(role, strings.TrimSpace(stated("%d x ", system.Count)+(&specresult.Report{Vendor: h.Vendor, Model: h.Model, ID: "machine"}).Name()))
	s.line("CPU", stated("%v", h.CPU), h.CPU.Microarchitecture, h.Counts.String())
	s.line("Caches", texts(h.Caches)...)
	s.line("Memory", append([]string{stated("%v", h.Memory)}, texts(h.DIMMs)...)...)
	s.line("Disks", texts(h.Disks)...)
	s.line("Network", texts(h.NICs)...)
	s.line("Power", texts(h.PowerSupplies)...)
	var software, jvms, mitigations []string
	for _, sw := range system.Software {
		software = append(software, fmt.Sprintf("%s: %v", sw.Kind, sw))
	}
	for _, jvm := range system.JVMs {
		jvms = append(jvms, stated("%d x ", jvm.Count)+stated("%s: ", jvm.Role)+join(count(len(jvm.Args), "argument"),
			stated("%v heap", jvm.Args.Heap().Max), stated("%v collector", jvm.Args.Collector()), count(len(jvm.Bindings), "binding")))
	}
	for _, v := range system.Vulnerabilities {
		mitigations = append(mitigations, strings.TrimSpace(v.CVE+" "+v.Name)+stated(": %s", v.Status))
	}
	s.lines("Software", software)
	s.lines("JVMs", jvms)
	var settings []string
	for _, setting := range system.Tuning {
		settings = append(settings, stated("%s: ", setting.Layer)+setting.String())
	}
	s.lines("Tuning", settings)
	s.lines("Security", mitigations)
}

// line prints the parts that are not empty, if there are any.
func (s sheet) line(label string, parts ...string) {
	if text := join(parts...); text != "" {
		s.Printf("  %-11s %s\n", label, text)
	}
}

func (s sheet) lines(label string, lines []string) {
	for _, line := range lines {
		s.line(label, line)
		label = ""
	}
}

func each[T fmt.Stringer](s sheet, label string, items []T) { s.lines(label, texts(items)) }

func texts[T fmt.Stringer](items []T) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = item.String()
	}
	return all
}

func join(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, ", ")
}

// stated formats a value, unless the document leaves it out.
func stated[T comparable](format string, value T) string {
	var absent T
	if value == absent {
		return ""
	}
	return fmt.Sprintf(format, value)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return stated("%d "+noun, n)
}
