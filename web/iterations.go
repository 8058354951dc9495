package web

import (
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// iterationLabel and the printed number label a row of the summary in the Source.
const iterationLabel = "Iteration "

func summaryKey(i int) string   { return form.RowKey("summary", i) }
func iterationKey(i int) string { return form.RowKey(iterations.Key, i) }

var iterations = form.Table[Iteration]{Key: "iterations", Starts: isNumbered, InOrder: true, Columns: form.Fields[*Iteration]{
	{Label: "Iteration", Set: func(it *Iteration, v value) { it.Number = v.Count() }},
	{Label: "Conforming Connections", Set: func(it *Iteration, v value) { it.Conforming = v.Score() }},
	{Label: "Percent Conform", Set: func(it *Iteration, v value) { it.Percent = v.Score() }},
	{Label: "Throughput ops/sec", Set: func(it *Iteration, v value) { it.Throughput = v.Score() }},
	{Label: "Response msec", Set: func(it *Iteration, v value) { it.Response = v.Score() }},
	{Label: "ops/sec/loadgen", Set: func(it *Iteration, v value) { it.PerConnection = v.Score() }},
	{Label: "kbit/sec", Also: []string{"kbits/sec"}, Set: setBitRate},
}}

// setBitRate notices a cut in the figure that a private run's report ends with. It prints like the response time.
func setBitRate(it *Iteration, v value) {
	it.BitRate = v.Score()
	if strings.Contains(it.Response.String(), ".") && !strings.Contains(it.BitRate.String(), ".") && it.BitRate.Sign() > 0 {
		v.Reader.Malformed(v.Cell.Span, "the bit rate %v lacks its decimals", it.BitRate)
	}
}

func isNumbered(row form.Row) bool {
	words := row.Figures()
	return len(words) > 0 && strings.Trim(words[0].Text, "0123456789") == ""
}

func (p *reader) details(part form.Part) {
	var others []form.Row
	p.r.Iterations, others = iterations.Read(part)
	first := p.r.Source.Field(iterationKey(0)).Position.Line
	for _, row := range others {
		line := row.Whole()
		if !p.footer(line) && !p.mark(row) && 0 < first && first <= line.Line { // above them is a caption
			p.KeepSpan("notes", "", line).AddNotes("")
		}
	}
}

func (p *reader) summary(part form.Part) {
	s := &p.r.Summary
	for _, row := range part.Rows {
		switch words := row.Figures(); {
		case p.mark(row) || len(words) != 2:
		case strings.EqualFold(strings.TrimSuffix(words[0].Text, ":"), "Median"):
			s.Median = p.KeepSpan("summary.median", "Median", words[1]).Score()
		case isNumbered(row) && p.WithinItems(words[0], len(s.Conforming)+1, "iterations"):
			s.Conforming = append(s.Conforming, p.summaryRow(len(s.Conforming), words[0], words[1]))
		}
	}
}

// summaryRow reads row i of the summary. Its place in the list is all that names
// its iteration, so the figure of a row with another number is left out.
func (p *reader) summaryRow(i int, number, figure form.Span) specresult.Number {
	v := p.KeepSpan(summaryKey(i), iterationLabel+number.Text, figure)
	conforming := v.Score()
	if conforming.Known() {
		p.ran++
	}
	if !labelsRow(v.Label, i) {
		p.Diagnose(v.Key, number, "row %d of the summary is iteration %s", i+1, number.Text)
		return specresult.Number{}
	}
	return conforming
}

// labelsRow reports whether a label of the summary is the one that row i should have.
func labelsRow(label string, i int) bool {
	number, _ := strconv.Atoi(strings.TrimPrefix(label, iterationLabel))
	return number == i+1
}
