package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/peers"
	"github.com/disclosure/disclosure/specresult/rank"
	"github.com/disclosure/disclosure/specresult/runs"
)

type result struct{ specresult.Report }

func (*result) Validate() specresult.Findings { return nil }

// everyChart draws each kind of chart from the same figures, with name as all its text. A figure of "" is absent.
func everyChart(name string, figures ...string) map[string]func() (*Chart, error) {
	axis := specresult.Axis{Name: name}
	curve, series := specresult.Curve{Load: axis, Value: axis}, runs.Series{Name: name, Metric: name}
	study := &runs.Study{Baseline: name, Configurations: []runs.Configuration{{Name: name}}, MeanOf: []string{name}}
	placement := peers.Placement{Name: name, Metric: name}
	category := rank.Category[*result]{Measure: rank.Measure{Metric: name}}
	var sample runs.Sample
	for i, figure := range figures {
		n, _ := specresult.ParseNumber(figure)
		date := specresult.Date{Year: 2020 + i}
		curve.Points = append(curve.Points, specresult.Point{Load: n, Value: n})
		series.Points = append(series.Points, runs.Point{Date: date, Value: n})
		study.Configurations = append(study.Configurations, runs.Configuration{Name: name, Ratio: runs.Ratio{Speedup: n.Float64()}})
		placement.Value, placement.Scores = n.Float64(), append(placement.Scores, peers.Score{Value: n.Float64()})
		r := &result{specresult.Report{Dates: specresult.Dates{Hardware: date}}}
		category.Entries = append(category.Entries, rank.Entry[*result]{Value: n.Float64(), Result: r})
		sample.Median, sample.Values = n, append(sample.Values, n)
	}
	return map[string]func() (*Chart, error){
		"curves":  func() (*Chart, error) { return Curves([]Line{{name, curve}}, 10) },
		"runs":    func() (*Chart, error) { return Runs(runs.Metric{Name: name, Before: sample, After: sample}) },
		"study":   func() (*Chart, error) { return Study(study) },
		"history": func() (*Chart, error) { return History(series, nil) },
		"peers":   func() (*Chart, error) { return Peers(placement) },
		"trend":   func() (*Chart, error) { return Trend(category) },
	}
}

// svgOf returns a chart's markup, which must be well formed, and its text.
func svgOf(t *testing.T, c *Chart, err error) (markup, text string) {
	t.Helper()
	var b bytes.Buffer
	var svg struct {
		Texts   []string `xml:"g>text"`
		Rotated []string `xml:"g>g>text"`
	}
	if err := errors.Join(err, c.Write(&b, SVG), xml.Unmarshal(b.Bytes(), &svg)); err != nil {
		t.Fatal(err)
	}
	return b.String(), strings.Join(append(svg.Texts, svg.Rotated...), " ")
}

func TestAnyFiguresGiveAChartOrAnError(t *testing.T) {
	for _, figures := range [][]string{{"1"}, {"0"}, {"-1"}, {"5", "5"}, {"3", "", "4"}, {"1e-12", "1e12"}, {"1e12", "1000000000001"}, {"-1e12", "0"}} {
		for kind, draw := range everyChart("x", figures...) {
			c, err := draw()
			if kind == "peers" && figures[len(figures)-1] == "0" && errors.Is(err, ErrNoData) {
				continue // in a placement, 0 is unknown
			}
			if markup, _ := svgOf(t, c, err); strings.Contains(markup, "NaN") || strings.Contains(markup, "Inf") {
				t.Errorf("%s of %q has a coordinate that is no number", kind, figures)
			}
		}
	}
	for kind, draw := range everyChart("x", "1", "1e16") {
		if _, err := draw(); err == nil || !strings.Contains(err.Error(), "too large") {
			t.Errorf("%s of a huge figure: %v", kind, err)
		}
	}
}

func TestNoDataIsAnError(t *testing.T) {
	for _, figures := range [][]string{nil, {""}} {
		for kind, draw := range everyChart("x", figures...) {
			if kind == "study" && figures != nil {
				continue // it says "no figure" in place of the bar
			}
			if c, err := draw(); !errors.Is(err, ErrNoData) || !errors.Is(c.Write(io.Discard, SVG), ErrNoData) {
				t.Errorf("%s of %q: %v", kind, figures, err)
			}
		}
	}
}

func TestAbsentIsNotZero(t *testing.T) {
	for _, kind := range []string{"runs", "history"} {
		if c, _ := everyChart("x", "100", "", "101")[kind](); max(c.plot.X.Min, c.plot.Y.Min) < 90 {
			t.Errorf("%s has no axis that starts near its figures", kind)
		}
	}
	c, err := everyChart("x", "1.1")["study"]()
	if _, text := svgOf(t, c, err); !strings.Contains(text, "no figure") || c.plot.X.Min < -5 {
		t.Errorf("a study with a missing figure starts at %v, and says %q", c.plot.X.Min, text)
	}
}

func TestTextStaysText(t *testing.T) {
	const hostile = "</text><script>&\x00$\\frac{"
	for kind, draw := range everyChart(hostile, "1", "2") {
		c, err := draw()
		if markup, text := svgOf(t, c, err); strings.Contains(markup, "<script") || !strings.Contains(text, "</text><script>&") {
			t.Errorf("%s has the text %q", kind, text)
		}
		var b bytes.Buffer
		err = c.Write(&b, PNG)
		if image, bad := png.DecodeConfig(&b); err != nil || bad != nil || image.Width != 1120 {
			t.Errorf("%s as PNG: %v, %v, %d pixels wide", kind, err, bad, image.Width)
		}
	}
}

func TestOnlyAVerdictHasRedOrGreen(t *testing.T) {
	n := specresult.NumberFromInt(1)
	sample := runs.Sample{Values: []specresult.Number{n}, Median: n}
	for verdict, want := range map[runs.Verdict]colour{runs.Worse: red, runs.Better: green, runs.Same: 0, runs.Undecided: 0} {
		c, err := Runs(runs.Metric{Before: sample, After: sample, Verdict: verdict})
		markup, _ := svgOf(t, c, err)
		for _, colour := range []colour{red, green} {
			if has := strings.Contains(markup, fmt.Sprintf("#%06X", uint32(colour))); has != (colour == want) {
				t.Errorf("%s: the colour %06X is there: %v", verdict, uint32(colour), has)
			}
		}
	}
}

func TestCurves(t *testing.T) {
	for figures, want := range map[string]bool{"2 3 8": false, "2 4 400": true, "0 4 400": false} {
		if c, _ := everyChart("x", strings.Fields(figures)...)["curves"](); strings.Contains(c.Caption, "logarithmic") != want {
			t.Errorf("%s: the caption is %q", figures, c.Caption)
		}
	}
	points := []specresult.Point{{}}
	watts := specresult.Curve{Value: specresult.Axis{Unit: "W"}, Points: points}
	if _, err := Curves([]Line{{Curve: watts}, {Curve: specresult.Curve{Points: points}}}); !errors.Is(err, specresult.ErrNotComparable) {
		t.Errorf("unlike axes: %v", err)
	}
}

func TestTrend(t *testing.T) {
	var results []*result
	for year, scores := range map[int][]int64{0: {7}, 2007: {1}, 2020: {98, 99, 100, 101, 102}, 2021: {148, 149, 150, 151, 152}} {
		for _, score := range scores {
			results = append(results, &result{specresult.Report{
				Dates:   specresult.Dates{Hardware: specresult.Date{Year: year}},
				Metrics: []specresult.Metric{{Name: "score", Value: specresult.NumberFromInt(score), Better: specresult.Higher}},
			}})
		}
	}
	c, err := Trend(rank.By(results, rank.Measure{}).Categories[0])
	if err != nil || !strings.Contains(c.Caption, "+50.0% a year") || !strings.Contains(c.Caption, "date: 1.") {
		t.Errorf("one old machine must not set the growth, and an undated one is counted: %v, %v", c, err)
	}
	if _, err := Trend(rank.By(results, rank.Measure{}, rank.Query{Top: 3}).Categories[0]); err == nil {
		t.Error("the best three are drawn as the population")
	}
}
