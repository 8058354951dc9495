package jbb

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// The lists in the Source that hold the rows of the data files.
const (
	curveRows = "curve"
	mixRows   = "request_mix"
	probeRows = "probes"
	irprRows  = "irpr"
	pingRows  = "pings"
)

const (
	markerWord       = "Domain Marker"
	mixStartMarker   = "Validation Start jOPS"
	irprStartMarker  = "RT_CURVE"
	pingsStartMarker = "Start RT curve"
	probesEndMarker  = "Last Success for SLAs"
)

// chart is a data file: a title, markers, a header, and rows of Java doubles.
type chart struct {
	draft
	sheet   *sheet.Sheet
	lines   []string
	markers map[string]form.Span
	header  []form.Span
	records [][]form.Span
}

// chartKinds tells the files apart by their headers. A spreadsheet may have
// changed the semicolons, and the requests of the mix may come in any order.
var chartKinds = []struct {
	header *regexp.Regexp
	read   func(*chart)
}{
	{regexp.MustCompile(`(?i)^jOPS\W+min\b`), (*chart).readCurve},
	{regexp.MustCompile(`(?i)^jOPS\W+Percent of probes`), (*chart).readProbes},
	{regexp.MustCompile(`(?i)^jOPS\W+(In-store Purchase|.*%\]\W*$)`), (*chart).readMix},
	{regexp.MustCompile(`(?i)^Iteration\W+Actual IR`), (*chart).readIRPR},
	{regexp.MustCompile(`(?i)^Time\W+msec\W+\w`), (*chart).readPings},
}

func notA(what string) error {
	return fmt.Errorf("%w: the input is not %s", specresult.ErrUnknownFormat, what)
}

func isData(text string) bool {
	if !plain.ContainsAny(text, markerWord, "99-th percentile") {
		return false
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimLeft(line, " \t\""), markerWord) || chartAt(line) != nil {
			return true
		}
	}
	return false
}

// chartAt returns the reader of the file that a line is the header of, or nil.
func chartAt(line string) func(*chart) {
	for _, k := range chartKinds {
		if k.header.MatchString(strings.TrimLeft(line, " \t\"")) {
			return k.read
		}
	}
	return nil
}

func readData(in *specresult.Input) (*Result, error) {
	text, err := in.Text()
	if err != nil {
		return nil, err
	}
	c := chart{draft: newDraft(in), lines: strings.Split(text, "\n"), markers: map[string]form.Span{}}
	header := slices.IndexFunc(c.lines, func(line string) bool { return chartAt(line) != nil })
	if header < 0 {
		c.Malformed(form.Span{Line: len(c.lines)},
			"the %s data file has no header that is known: it holds a chart that is not read, or ends above its header", benchmarkName)
		return nil, c.Err()
	}
	if separators := strings.Count(text, ";") + strings.Count(text, ",") + strings.Count(text, "\t"); !c.WithinItems(form.Span{}, separators, "cells") {
		return nil, c.Err()
	}
	// The comma in "Time, msec" is no separator.
	c.sheet = sheet.Detect(strings.Replace(strings.Join(c.lines[header:], "\n"), "Time, msec", "Time", 1), "")
	for record, err := range c.sheet.Records(text) {
		var cells []form.Span
		for _, cell := range record {
			cells = append(cells, form.Span(cell))
		}
		switch line := cells[0].Line - 1; {
		case err != nil && line >= header:
			c.Malformed(cells[0], "%v", err)
		case line > header:
			c.records = append(c.records, cells)
		case line == header:
			c.header = cells
		case len(cells) == 3 && cells[0].Text == markerWord:
			c.markers[cells[1].Text] = cells[2]
		}
	}
	if c.header == nil {
		c.Malformed(form.Span{Line: header + 1}, "a quote above the header is not closed")
		return nil, c.Err()
	}
	chartAt(c.lines[header])(&c)
	c.guessCategory(form.Span{Text: filepath.Base(in.Path())})
	c.nameRun(form.Span{})
	return c.r, c.Err()
}

// double types a Java double, or what a spreadsheet has made of it.
func (c *chart) double(key string, cell form.Span) specresult.Number {
	if cell.Text == "NaN" || strings.HasSuffix(cell.Text, "Infinity") {
		return specresult.Number{}
	}
	figure, ok := c.sheet.Figure(cell.Text, false)
	if !ok {
		c.Malformed(cell, "the figure %s could be read in two ways; save the file with decimal points and no thousands separators", plain.Quote(cell.Text))
	}
	cell.Text = figure
	return c.Value(key, cell).Figure()
}

// whole drops the ".0" that Java gives a count, which is no printed precision.
func whole(n specresult.Number) specresult.Number {
	if i, ok := n.Int64(); ok {
		return specresult.NumberFromInt(i)
	}
	return n
}

// ordinal returns the number of an iteration, or 0 if n is none.
func ordinal(n specresult.Number) int {
	if i, ok := n.Int64(); ok && 0 < i && i <= math.MaxInt32 {
		return int(i)
	}
	return 0
}

func markerKey(list, name string) string { return list + ".markers." + plain.Slug(name) }

func (c *chart) marker(list, name string) specresult.Number {
	cell, ok := c.markers[name]
	if !ok {
		return specresult.Number{}
	}
	key := markerKey(list, name)
	c.KeepSpan(key, name, cell)
	return whole(c.double(key, cell))
}

// scores takes the metrics from the markers of a file whose axis is jOPS.
func (c *chart) scores() (maxJOPS, critical specresult.Number) {
	for i := range c.r.Metrics {
		m := &c.r.Metrics[i]
		if cell, ok := c.markers[m.Name]; ok {
			c.KeepSpan(scoreKey(m.Name), m.Name, cell)
			// The chart has to draw a missing score somewhere.
			if n := whole(c.double(scoreKey(m.Name), cell)); n.Sign() >= 0 {
				m.Value = n
			}
		}
	}
	return c.r.score(MaxJOPS), c.r.score(CriticalJOPS)
}

// rows types the rows, which must have some columns at least, and reach a mark.
func (c *chart) rows(list string, columns int, reach specresult.Number) (rows [][]specresult.Number) {
	if len(c.header) < columns {
		c.Malformed(c.header[0], "the header has %d columns, not %d", len(c.header), columns)
		return nil
	}
	end, highest := c.header[0], specresult.Number{}
	for _, cells := range c.records {
		end = form.Span{Text: c.lines[cells[0].Line-1], Line: cells[0].Line, Column: 1}.From(0)
		// Only the pings leave cells blank.
		if len(cells) > len(c.header) || (len(cells) < len(c.header) && list != pingRows) {
			c.Malformed(end, "a row has %d cells for %d columns%s", len(cells), len(c.header), c.ifCut(end))
			return nil
		}
		key := c.KeepSpan(form.RowKey(list, len(rows)), "", end).Key
		row := make([]specresult.Number, len(cells))
		for i, cell := range cells {
			row[i] = c.double(key, cell)
		}
		if row[0] = whole(row[0]); row[0].Compare(highest) > 0 {
			highest = row[0]
		}
		rows = append(rows, row)
	}
	if highest.Compare(reach) < 0 {
		c.Malformed(end, "the rows end before max-jOPS; the file may be cut short")
	}
	return rows
}

// ifCut returns words for an error in a row that has no line end.
func (c *chart) ifCut(row form.Span) string {
	if row.Line == len(c.lines) {
		return "; the file may be cut short"
	}
	return ""
}

func (c *chart) readCurve() {
	curve := new(Curve)
	curve.MaxJOPS, curve.CriticalJOPS = c.scores()
	columns := []string{"jOPS", "min", "median", "90", "95", "99", "max"}
	for i, cell := range c.header[:min(len(c.header), len(columns))] {
		if !plain.HasPrefixFold(cell.Text, columns[i]) {
			c.Malformed(cell, "column %d of the curve is %s, not %q", i+1, plain.Quote(cell.Text), columns[i])
		}
	}
	for _, v := range c.rows(curveRows, len(columns), curve.MaxJOPS) {
		curve.Steps = append(curve.Steps, CurveStep{
			JOPS: v[0], Min: v[1], Median: v[2], P90: v[3], P95: v[4], P99: v[5], Max: v[6],
		})
	}
	// A file cut inside its last figure still ends in a number.
	if n := len(curve.Steps) - 1; n >= 0 && c.ifCut(c.records[n][0]) != "" && curve.Steps[n].Max.Compare(curve.Steps[n].P99) < 0 {
		c.Malformed(c.records[n][0], "the last step's maximum is under its 99th percentile; the file may be cut short")
	}
	c.r.Curve = curve
}

func (c *chart) readMix() {
	mix := &RequestMix{From: c.marker(mixRows, mixStartMarker)}
	mix.MaxJOPS, _ = c.scores()
	for _, cell := range c.header[1:] {
		open := strings.LastIndexByte(cell.Text, '[')
		if open < 0 || !strings.HasSuffix(cell.Text, "%]") {
			c.Malformed(cell, "the column %s does not state its expected share", plain.Quote(cell.Text))
			return
		}
		share := c.double(mixRows, cell.Slice(open+1, len(cell.Text)-len("%]")))
		mix.Requests = append(mix.Requests, Request{Name: cell.Slice(0, open).Text, Expected: share})
	}
	for _, v := range c.rows(mixRows, 2, mix.MaxJOPS) {
		mix.Steps = append(mix.Steps, MixStep{JOPS: v[0], Deviations: v[1:]})
	}
	c.r.RequestMix = mix
}

func (c *chart) readProbes() {
	probes := &Probes{LastSuccess: c.marker(probeRows, probesEndMarker)}
	maxJOPS, _ := c.scores()
	for _, v := range c.rows(probeRows, 2, maxJOPS) {
		probes.Steps = append(probes.Steps, ProbeStep{JOPS: v[0], Percent: v[1]})
	}
	c.r.Probes = probes
}

// In this file and the next, the max-jOPS marker is a place on another axis, and no score.
func (c *chart) readIRPR() {
	start, peak := c.marker(irprRows, irprStartMarker), c.marker(irprRows, MaxJOPS)
	irpr := &IRPR{CurveStart: ordinal(start), Peak: ordinal(peak)}
	for _, v := range c.rows(irprRows, 5, peak) {
		irpr.Iterations = append(irpr.Iterations, Iteration{ordinal(v[0]), v[1], v[2], v[3], v[4]})
	}
	c.r.IRPR = irpr
}

func (c *chart) readPings() {
	pings := &Pings{CurveStart: c.marker(pingRows, pingsStartMarker), Peak: c.marker(pingRows, MaxJOPS)}
	if c.header[0].Text == "Time" {
		c.header = c.header[1:] // "Time, msec" without its quotes
	}
	for _, cell := range c.header[1:] {
		pings.Agents = append(pings.Agents, cell.Text)
	}
	for _, v := range c.rows(pingRows, 1, specresult.Number{}) {
		sample := PingSample{Time: v[0]}
		if len(v) > 1 {
			sample.Gaps = v[1:]
		}
		pings.Samples = append(pings.Samples, sample)
	}
	c.r.Pings = pings
}
