package jbb

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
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
	markerWord      = "Domain Marker"
	mixStartMarker  = "Validation Start jOPS"
	probesEndMarker = "Last Success for SLAs"
)

// chart is a data file: a title, markers, a header, and rows of Java doubles.
type chart struct {
	draft
	markers map[string]layout.Span
	header  []layout.Span
	lines   []layout.Span
	divider byte
	unended bool // the last line has no line end
}

// chartKinds tells the files apart by their first two columns.
var chartKinds = []struct {
	first, second string
	read          func(*chart)
}{
	{"jOPS", "min", (*chart).readCurve},
	{"jOPS", "Percent of probes", (*chart).readProbes},
	{"jOPS", "In-store Purchase", (*chart).readMix},
	{"Iteration", "Actual IR", (*chart).readIRPR},
	{"Time, msec", "", (*chart).readPings},
}

func notA(what string) error {
	return fmt.Errorf("%w: the input is not %s", specresult.ErrUnknownFormat, what)
}

func isData(head string) bool {
	if !strings.Contains(head, "Marker") && !strings.Contains(head, "99-th percentile") {
		return false
	}
	for line := range layout.Lines(head) {
		if layout.MatchLabel(strings.Trim(line.Text, `"`), markerWord) >= 0 {
			return true
		}
		if read, _ := chartAt(line); read != nil {
			return true
		}
	}
	return false
}

// chartAt returns the reader and the divider of the file that a line is the
// header of. A spreadsheet may have changed the semicolons.
func chartAt(line layout.Span) (func(*chart), byte) {
	text := strings.ReplaceAll(line.Text, `"`, "")
	for _, k := range chartKinds {
		n := layout.MatchLabel(text, k.first)
		if n < 0 {
			continue
		}
		rest := strings.TrimLeft(text[n:], " ")
		if strings.IndexAny(rest, ";,\t") != 0 {
			continue
		}
		// The requests of the mix may come in any order.
		isMix := k.second == "In-store Purchase" && strings.HasSuffix(strings.TrimRight(rest, ";, \t"), "%]")
		if isMix || layout.MatchLabel(rest[1:], " "+k.second) >= 0 {
			return k.read, rest[0]
		}
	}
	return nil, 0
}

func readData(in *specresult.Input) (*Result, error) {
	text, err := in.Text()
	if err != nil {
		return nil, err
	}
	c := chart{draft: newDraft(in), markers: map[string]layout.Span{}, unended: !strings.HasSuffix(text, "\n")}
	lines := slices.Collect(layout.Lines(text))
	for i, line := range lines {
		var read func(*chart)
		if read, c.divider = chartAt(line); read == nil {
			continue
		}
		c.header, c.lines = c.cells(line), lines[i+1:]
		for _, above := range lines[:i] {
			if cells := c.cells(above); len(cells) == 3 && cells[0].Text == markerWord {
				c.markers[cells[1].Text] = cells[2]
			}
		}
		if c.Err() != nil {
			return nil, c.Err()
		}
		read(&c)
		c.guessCategory(layout.Span{Text: filepath.Base(in.Path())})
		c.nameRun(layout.Span{})
		return c.result()
	}
	return nil, in.Errorf(specresult.Position{Line: lines[len(lines)-1].Line},
		"%w: the %s data file has no header that is known: it holds a chart that is not read, or ends above its header",
		specresult.ErrMalformed, benchmarkName)
}

func (c *chart) cells(line layout.Span) []layout.Span {
	cells := c.divide(line, c.divider)
	for len(cells) > 0 && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// divide cuts a line at each divider that is outside quotes and braces.
func (d draft) divide(line layout.Span, divider byte) []layout.Span {
	if !d.WithinItems(line, strings.Count(line.Text, string(divider)), "cells in a row") {
		return []layout.Span{line}
	}
	var cells []layout.Span
	quoted, braced, start := false, false, 0
	for i := 0; i <= len(line.Text); i++ {
		switch enclosed := quoted || braced; {
		case i == len(line.Text), line.Text[i] == divider && !enclosed:
			cell := line.Slice(start, i)
			cell.Text = strings.Trim(cell.Text, `"`)
			cells, start = append(cells, cell), i+1
		case line.Text[i] == '"':
			quoted = !quoted
		case line.Text[i] == '{' || line.Text[i] == '}':
			braced = line.Text[i] == '{'
		}
	}
	return cells
}

// double types a Java double. Java prints no commas, so one would be a
// spreadsheet's, and could mean either of two things.
func (c *chart) double(key string, cell layout.Span) specresult.Number {
	switch {
	case cell.Text == "NaN" || strings.HasSuffix(cell.Text, "Infinity"):
		return specresult.Number{}
	case strings.Contains(cell.Text, ","):
		c.Malformed(cell, "the figure %s has a comma; save the file with decimal points and no thousands separators", plain.Quote(cell.Text))
		return specresult.Number{}
	}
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

// rows types the rows, which must have at least some columns and reach a mark.
// Only where sparse may a row lack its last cells.
func (c *chart) rows(list string, columns int, sparse bool, reach specresult.Number) [][]specresult.Number {
	if len(c.header) < columns {
		c.Malformed(c.header[0], "the header has %d columns, not %d", len(c.header), columns)
		return nil
	}
	var rows [][]specresult.Number
	end, highest, figures := c.header[0], specresult.Number{}, 0
	for _, line := range c.lines {
		cells := c.cells(line)
		if len(cells) == 0 {
			continue
		}
		if !c.fills(line, len(cells), sparse) {
			c.Malformed(line, "a row has %d cells for %d columns%s", len(cells), len(c.header), c.ifCut(line))
			return nil
		}
		key := indexKey(list, len(rows))
		c.KeepSpan(key, "", line)
		row := make([]specresult.Number, len(cells))
		for i, cell := range cells {
			row[i] = c.double(key, cell)
		}
		if row[0] = whole(row[0]); row[0].Compare(highest) > 0 {
			highest = row[0]
		}
		rows, end = append(rows, row), line
		if figures += len(row); !c.WithinItems(line, figures, "figures") {
			return nil
		}
	}
	if highest.Compare(reach) < 0 {
		c.Malformed(end, "the rows end before max-jOPS; the file may be cut short")
	}
	return rows
}

// fills reports whether a row with n cells up to its last figure has one for each column.
func (c *chart) fills(line layout.Span, n int, sparse bool) bool {
	if !sparse || n >= len(c.header) {
		return n == len(c.header)
	}
	// Tabs at the end of a line are trimmed, so only other dividers show its blank cells.
	return c.divider == '\t' || len(c.divide(line, c.divider)) >= len(c.header)
}

func (c *chart) ifCut(line layout.Span) string {
	if c.unended && line == c.lines[len(c.lines)-1] {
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
	for _, v := range c.rows(curveRows, len(columns), false, curve.MaxJOPS) {
		curve.Steps = append(curve.Steps, CurveStep{
			JOPS: v[0], Min: v[1], Median: v[2], P90: v[3], P95: v[4], P99: v[5], Max: v[6],
		})
	}
	// A file cut inside its last figure still ends in a number.
	if n := len(curve.Steps) - 1; c.unended && n >= 0 && curve.Steps[n].Max.Compare(curve.Steps[n].P99) < 0 {
		c.Malformed(c.lines[len(c.lines)-1], "the last step's maximum is under its 99th percentile; the file may be cut short")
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
	for _, v := range c.rows(mixRows, 2, false, mix.MaxJOPS) {
		mix.Steps = append(mix.Steps, MixStep{JOPS: v[0], Deviations: v[1:]})
	}
	c.r.RequestMix = mix
}

func (c *chart) readProbes() {
	probes := &Probes{LastSuccess: c.marker(probeRows, probesEndMarker)}
	maxJOPS, _ := c.scores()
	for _, v := range c.rows(probeRows, 2, false, maxJOPS) {
		probes.Steps = append(probes.Steps, ProbeStep{JOPS: v[0], Percent: v[1]})
	}
	c.r.Probes = probes
}

// In this file and the next, the max-jOPS marker is a place on another axis, and no score.
func (c *chart) readIRPR() {
	start, peak := c.marker(irprRows, "RT_CURVE"), c.marker(irprRows, MaxJOPS)
	irpr := &IRPR{CurveStart: ordinal(start), Peak: ordinal(peak)}
	for _, v := range c.rows(irprRows, 5, false, peak) {
		irpr.Iterations = append(irpr.Iterations, Iteration{ordinal(v[0]), v[1], v[2], v[3], v[4]})
	}
	c.r.IRPR = irpr
}

func (c *chart) readPings() {
	pings := &Pings{CurveStart: c.marker(pingRows, "Start RT curve"), Peak: c.marker(pingRows, MaxJOPS)}
	if c.divider == ',' && c.header[0].Text == "Time" {
		c.header = c.header[1:] // "Time, msec" without its quotes
	}
	for _, cell := range c.header[1:] {
		pings.Agents = append(pings.Agents, cell.Text)
	}
	for _, v := range c.rows(pingRows, 1, true, specresult.Number{}) {
		sample := PingSample{Time: v[0]}
		if len(v) > 1 {
			sample.Gaps = v[1:]
		}
		pings.Samples = append(pings.Samples, sample)
	}
	c.r.Pings = pings
}
