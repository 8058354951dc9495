package main

import (
	"fmt"
	"strings"

	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/narrative"
	"github.com/disclosure/disclosure/specresult/speccpu"
	"github.com/disclosure/disclosure/web"
)

// details prints what only the concrete type of a result has.
func (s sheet) details(result specresult.Result) {
	switch r := result.(type) {
	case *jbb.Result:
		s.jbb(r)
	case *web.Result:
		var lines []string
		for _, it := range r.Iterations {
			lines = append(lines, fmt.Sprintf("%v conforming (%v%%), %v ops/s at %v ms", it.Conforming, it.Percent, it.Throughput, it.Response))
		}
		s.lines("Iterations", lines)
	case *speccpu.Result:
		if r.Estimated {
			s.line("Estimated", "SPEC's tools call these figures estimates")
		}
		each(s, "Partial mean", r.PartialMeans)
		s.suite(r)
	case specresult.Suite:
		s.suite(r)
	case *narrative.Result:
		s.writeUp(r)
	case specresult.LoadCurver:
		s.curve(r.LoadCurve())
	case specresult.Subscorer:
		each(s, "Subscores", r.Subscores())
	}
}

func (s sheet) jbb(r *jbb.Result) {
	label, points := "SLAs", r.SLAs
	if len(points) == 0 {
		label = "From curve"
		points, _ = r.Curve.SLAs() // none without a curve
	}
	var slas, steps []string
	for _, p := range points {
		slas = append(slas, stated("%v jOPS", p.JOPS)+stated(" at %v", p.Limit))
	}
	for _, step := range r.Steps {
		outcome := " failed"
		if step.Passed {
			outcome = " passed"
		}
		steps = append(steps, step.JOPS.String()+outcome)
	}
	s.line(label, slas...)
	s.line("Steps", steps...)
	s.line("High bound", stated("%v attempted", r.HighBound.Attempted), stated("%v settled", r.HighBound.Settled))
	s.lines("Warnings", r.Warnings)
}

// suite prints each benchmark with its iterations, or with why it has no figure.
func (s sheet) suite(r specresult.Suite) {
	var lines []string
	for _, m := range r.Members() {
		switch {
		case m.Failure != "":
			lines = append(lines, m.Name+" failed: "+m.Failure)
		case len(m.Samples) > 1:
			lines = append(lines, fmt.Sprintf("%v, of %s", m.Metric, join(texts(m.Samples)...)))
		default:
			lines = append(lines, fmt.Sprint(m.Metric))
		}
	}
	s.lines("Benchmarks", lines)
}

// writeUp prints each quotation under its headings, with the key that -metric takes.
func (s sheet) writeUp(r *narrative.Result) {
	s.line("Workload", texts(r.Workload)...)
	lines := map[string]int{}
	for _, f := range r.Source.Fields {
		lines[f.Key] = f.Position.Line
	}
	var headings, words string
	for i, m := range r.Measurements {
		if next := strings.Join(m.Headings, " > "); next != headings || i == 0 {
			headings = next
			s.Printf("\n  Quoted%s\n", stated(" under %s", headings))
		}
		if next := fmt.Sprintf("line %d: %q", lines[m.Key], m.Evidence); m.Row+m.Column != "" {
			s.Printf("      %-16s %v  (%s)\n", m.Key, m, join(stated("line %d", lines[m.Key]), stated("row %q", m.Row), stated("column %q", m.Column)))
			continue
		} else if next != words {
			words = next
			s.Printf("    %s\n", words)
		}
		s.Printf("      %-16s %v\n", m.Key, m)
	}
}

func (s sheet) curve(c specresult.Curve) {
	var lines []string
	for _, p := range c.Points {
		line := fmt.Sprintf("%10v %s  %8v %s", p.Load, c.Load.Unit, p.Value, c.Value.Unit)
		if p.Invalid {
			line += "  invalid"
		}
		lines = append(lines, line)
	}
	s.lines("Curve", lines)
}
