package main

import (
	"fmt"
	"time"

	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/chart"
)

var (
	throughput   = specresult.Axis{Name: "throughput", Unit: "jOPS"}
	responseTime = specresult.Axis{Name: "99th percentile response time", Unit: "ms"}
)

// drawCurves draws the load curves of the section's runs together, and then what only SPECjbb2015 has.
func (s *section) drawCurves() {
	var lines []chart.Line
	for _, r := range s.Runs {
		lines = append(lines, chart.Line{Name: r.Label, Curve: loadCurve(r.Result)})
	}
	s.drawLoads(lines)
	for _, r := range s.Runs {
		if result, ok := r.Result.(*jbb.Result); ok {
			var types []chart.Line
			peak, _ := result.Metric(jbb.MaxJOPS)
			for _, request := range result.RequestCurves {
				types = append(types, chart.Line{Name: request.Name, Curve: percentile(request.Steps, peak.Value)})
			}
			s.drawTitled("Response time of each request type: "+r.Label, "", types)
			s.drawTitled("Request mix: "+r.Label, "Actual minus expected share. The dashes are the limits for a share below 10%. "+
				"A larger one may stray by 5 points.", requestMix(result.RequestMix), -1, 1)
		}
	}
}

func (s *section) drawLoads(lines []chart.Line) {
	if len(lines) == 0 || lines[0].Curve.Value != responseTime {
		s.draw(chart.Curves(lines))
		return
	}
	s.drawTitled("Response time against throughput", "critical-jOPS is the geometric mean of the throughputs at the dashed SLAs: "+
		"10, 25, 50, 75 and 100 ms. A report without its raw file has only those five points.", lines, 10, 25, 50, 75, 100)
}

func (s *section) drawTitled(title, caption string, lines []chart.Line, limits ...float64) {
	c, err := chart.Curves(lines, limits...)
	if s.draw(c, err); err == nil {
		c.Title, c.Caption = title, caption+" "+c.Caption
	}
}

// loadCurve returns a result's curve, which may be empty. That of SPECjbb2015 is in milliseconds, as its SLAs are.
func loadCurve(r specresult.Result) specresult.Curve {
	switch r := r.(type) {
	case *jbb.Result:
		if r.Curve != nil {
			return percentile(r.Curve.Steps, r.Curve.MaxJOPS)
		}
		curve := specresult.Curve{Load: throughput, Value: responseTime}
		for _, sla := range r.SLAs {
			if sla.JOPS.Sign() > 0 { // 0 means that the SLA was never met
				curve.Points = append(curve.Points, specresult.Point{Load: sla.JOPS, Value: specresult.NumberFromInt(int64(sla.Limit / time.Millisecond))})
			}
		}
		return curve
	case specresult.LoadCurver:
		return r.LoadCurve()
	}
	return specresult.Curve{}
}

func percentile(steps []jbb.CurveStep, peak specresult.Number) specresult.Curve {
	curve := specresult.Curve{Load: throughput, Value: responseTime}
	for _, step := range steps {
		if step.P99.Sign() > 0 {
			past := peak.Known() && step.JOPS.Compare(peak) > 0
			curve.Points = append(curve.Points, specresult.Point{Load: step.JOPS, Value: number(step.P99.Float64() / 1000), Invalid: past})
		}
	}
	return curve
}

// requestMix returns how far each request strayed from its share, over the steps that the limits apply to.
func requestMix(mix *jbb.RequestMix) (lines []chart.Line) {
	if mix == nil {
		return nil
	}
	ranged := mix.From.Known() && mix.MaxJOPS.Known()
	for i, request := range mix.Requests {
		curve := specresult.Curve{Load: throughput, Value: specresult.Axis{Name: "deviation", Unit: "percentage points"}}
		for _, step := range mix.Steps {
			inRange := step.JOPS.Compare(mix.From) >= 0 && step.JOPS.Compare(mix.MaxJOPS) <= 0
			if i < len(step.Deviations) && (!ranged || inRange) {
				curve.Points = append(curve.Points, specresult.Point{Load: step.JOPS, Value: step.Deviations[i]})
			}
		}
		lines = append(lines, chart.Line{Name: fmt.Sprintf("%s %s%%", request.Name, request.Expected), Curve: curve})
	}
	return lines
}
