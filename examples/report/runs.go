package main

import (
	"bytes"
	"errors"
	"html/template"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/chart"
	"github.com/disclosure/disclosure/specresult/runs"
)

// part is a table or a list that package runs wrote.
type part struct {
	Title, Body template.HTML
	Rows        int
}

func (p *page) showSets(before, after []specresult.Result) {
	c, err := runs.Compare(before, after, p.Options)
	s := p.showAnswer("Before and after", c, err, slices.Concat(before, after))
	if s == nil {
		return
	}
	if !c.Verdict.OK() {
		p.program.Errorf(cli.Refused, "the verdict is %s", c.Verdict)
	}
	s.Notes = c.Problems
	for i, m := range slices.Concat(c.Metrics, c.Subscores) {
		if i < len(c.Metrics) || m.Gated {
			s.draw(chart.Runs(m))
		}
	}
	var lines []chart.Line
	for _, r := range c.Before.Runs {
		lines = append(lines, chart.Line{Name: "before", Curve: loadCurve(r[0])})
	}
	for _, r := range c.After.Runs {
		lines = append(lines, chart.Line{Name: "after", Curve: loadCurve(r[0])})
	}
	s.drawLoads(lines)
}

func (p *page) showStudy(results []specresult.Result, baseline string) {
	study, err := runs.NewStudy(results, baseline, p.Options)
	if s := p.showAnswer("A study of configurations", study, err, results); s != nil {
		s.draw(chart.Study(study))
	}
}

func (p *page) showHistory(results []specresult.Result) {
	h, err := runs.NewHistory(results, p.Options)
	s := p.showAnswer("A history of runs", h, err, results)
	if s == nil {
		return
	}
	if !h.OK() {
		p.program.Errorf(cli.Refused, "a loss still stands, or the latest runs cannot be used")
	}
	for _, series := range h.Series {
		s.draw(chart.History(series, h.Changes))
	}
}

// showAnswer adds a section with the answer's own tables, which name the runs that it left out.
// It returns nil if there is no answer.
func (p *page) showAnswer(title string, answer cli.Answer, err error, results []specresult.Result) *section {
	var markdown, html bytes.Buffer
	if err == nil {
		err = answer.Write(&markdown, runs.Markdown)
	}
	if err == nil {
		err = goldmark.New(goldmark.WithExtensions(extension.Table)).Convert(markdown.Bytes(), &html)
	}
	if err != nil {
		p.program.Errorf(cli.Refused, "%v", err)
		if !errors.Is(err, specresult.ErrNotComparable) {
			p.program.Fail(cli.BadInput)
		}
		return nil
	}
	// Text from a report is escaped in the Markdown and again in the HTML, so every tag is goldmark's.
	parts := strings.Split(html.String(), "<h4>")
	s := &section{Lead: template.HTML(parts[0])}
	p.Title, p.Sections, p.cited = title, []*section{s}, results
	for _, text := range parts[1:] {
		heading, body, _ := strings.Cut(text, "</h4>")
		s.Parts = append(s.Parts, part{template.HTML(heading), template.HTML(body), strings.Count(body, "<li>") + strings.Count(body, "<tr>")})
	}
	return s
}
