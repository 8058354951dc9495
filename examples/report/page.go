package main

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/chart"
	"github.com/disclosure/disclosure/specresult/export"
	"github.com/disclosure/disclosure/specresult/peers"
	"github.com/disclosure/disclosure/specresult/rank"
	"github.com/disclosure/disclosure/specresult/runs"
)

//go:embed page.html
var pageHTML string

type page struct {
	Title    string
	LeftOut  []specresult.LeftOut[specresult.Result]
	Sections []*section
	Options  runs.Options

	retrieved specresult.Date
	cited     []specresult.Result
	program   *cli.Program
}

// section is one benchmark and category, or one analysis of runs.
type section struct {
	Title      string
	Lead       template.HTML // the heading and the conclusion of an analysis
	Runs       []*run
	Population rank.Ranking[specresult.Result] // with only its leaders
	Notes      []string
	Charts     []*chart.Chart
	Parts      []part
}

// draw adds a chart. If it had the data but failed, a note says why.
func (s *section) draw(c *chart.Chart, err error) {
	if err == nil {
		s.Charts = append(s.Charts, c)
	} else if !errors.Is(err, chart.ErrNoData) {
		s.Notes = append(s.Notes, "A chart is missing: "+err.Error()+".")
	}
}

func (p *page) write(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"sources": func() []string {
			return slices.Collect(strings.Lines(export.Cite(p.retrieved, rank.Dedupe(p.cited)...)))
		},
		"figure": figure,
		"label":  func(m specresult.Metric) string { return specresult.Axis{Name: m.Name, Unit: m.Unit}.String() },
		"place":  place,
		"name":   name,
		"number": number,
		"base":   filepath.Base,
		"svg":    svg,
	}).Parse(pageHTML)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}

func svg(c *chart.Chart) (template.HTML, error) {
	var element strings.Builder
	err := c.Write(&element, chart.SVG)
	return template.HTML(element.String()), err // package chart escapes all text
}

// figure returns the printed digits of n, with commas between the thousands.
func figure(n specresult.Number) string {
	s := n.String()
	if whole, ok := n.Int64(); ok && strings.ContainsAny(s, "eE") {
		s = fmt.Sprint(whole)
	}
	for i := len(s) - len(strings.TrimLeft(s, "0123456789")) - 3; i > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// name returns that of a result, without folders if it is a path.
func name(r *specresult.Report) string {
	if r.Name() == r.Source.Path {
		return filepath.Base(r.Source.Path)
	}
	return r.Name()
}

// place returns a location without its folders, which mean nothing to a colleague.
func place(l specresult.Location) string {
	if l.File != "" {
		l.File = filepath.Base(l.File)
	}
	return l.String()
}

// number returns a computed figure, to six digits.
func number(f float64) specresult.Number {
	n, _ := specresult.ParseNumber(fmt.Sprintf("%.6g", f)) // what is no number is absent
	return n
}

const (
	maxRuns = 6  // that are shown in full
	leaders = 10 // that a population lists
)

// run is a result that is shown in full.
type run struct {
	*specresult.Report
	Result    specresult.Result
	Label     string // its name, and its number if there are several
	Findings  specresult.Findings
	Subscores []specresult.Metric
	Against   *specresult.Comparison // with the first run
	Peers     *peers.Placement
}

func (p *page) showResults(all []specresult.Result) {
	perFile := map[string]int{}
	for _, r := range all {
		perFile[r.Common().Source.Path]++
	}
	isRow := func(r specresult.Result) bool { // a table of one row is somebody's own result
		return r.Common().Source.Form == specresult.TableRow && perFile[r.Common().Source.Path] > 1
	}
	waivers := specresult.Waivers{AllowInvalid: p.Options.AllowInvalid, AllowInconsistent: p.Options.AllowInconsistent, AllowSaturated: true}
	evidence := specresult.Screen(all, waivers)
	for _, l := range evidence.LeftOut {
		p.Title, p.LeftOut = "No result can be used", append(p.LeftOut, l)
		if !isRow(l.Result) || len(evidence.Runs) == 0 { // every published table has withdrawn rows
			p.program.Errorf(cli.Refused, "left out: %v", l)
		}
	}
	var usable []specresult.Result
	for _, r := range evidence.Runs {
		usable = append(usable, r.Result)
	}
	for benchmark, group := range rank.GroupByFunc(usable, func(r *specresult.Report) string { return r.Benchmark.String() }, nil) {
		s := &section{Title: benchmark}
		p.Title, p.Sections = fmt.Sprintf("%d benchmark results", len(usable)), append(p.Sections, s)
		if reports := slices.DeleteFunc(slices.Clone(group), isRow); len(reports) <= maxRuns {
			p.showInFull(s, reports, all)
		}
		if len(s.Runs) == len(group) {
			continue
		}
		for _, r := range s.Runs {
			placement := peers.Place(r.Result, all, waivers)
			r.Peers = &placement
			s.draw(chart.Peers(placement))
		}
		p.showPopulation(s, group)
	}
	if len(usable) == 1 {
		p.Title = name(usable[0].Common())
	}
}

// showInFull compares each report with the first. The screen has admitted them already,
// but the other results may put a count in doubt.
func (p *page) showInFull(s *section, reports, all []specresult.Result) {
	for i, result := range reports {
		r := &run{Report: result.Common(), Result: result, Label: name(result.Common()), Findings: result.Validate()}
		if len(reports) > 1 {
			r.Label = fmt.Sprintf("#%d %s", i+1, r.Label)
		}
		if suite, ok := result.(specresult.Subscorer); ok {
			r.Subscores = suite.Subscores()
		}
		if r.Findings.Failed() {
			p.program.Errorf(cli.Refused, "%s fails a rule", r.Label)
		}
		if s.Runs, p.cited = append(s.Runs, r), append(p.cited, result); i == 0 {
			continue
		}
		c, err := specresult.Compare(reports[0], result, specresult.Comparer{AllowInvalid: true, AllowInconsistent: true, Among: all})
		if r.Against = c; err != nil {
			s.Notes = append(s.Notes, fmt.Sprintf("#1 (A) and #%d (B) are %v", i+1, err))
			p.program.Errorf(cli.Refused, "%s: %v", r.Label, err)
		}
	}
	s.drawCurves()
}

func (p *page) showPopulation(s *section, admitted []specresult.Result) {
	maker := func(r *specresult.Report) string { return cmp.Or(r.SUT().Hardware.CPU.Vendor, "not stated") }
	s.Population = rank.By(admitted, rank.Measure{}, rank.Query{Group: maker, AllowInvalid: p.Options.AllowInvalid, AllowInconsistent: p.Options.AllowInconsistent})
	for i, c := range s.Population.Categories {
		s.draw(chart.Trend(c))
		s.Population.Categories[i].Entries = c.Entries[:min(len(c.Entries), leaders)]
		p.cited = append(p.cited, c.Top(leaders)...)
	}
}
