package jbb2005

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult/form"
)

// The keys of the Source that rules point to.
const (
	peakKey     = "expected_peak"
	pointsKey   = "points"
	meanKey     = "points.mean" // the score again, under the table
	repeatedKey = "details.bops"
	versionKey  = "benchmark.version"
	sampleKey   = "sample_description" // of the diagnostic that says so
)

func scoreKey(metric string) string { return form.Key("metrics", metric) }
func pointKey(i int) string         { return form.RowKey(pointsKey, i) }
func detailsKey(i int) string       { return pointKey(i) + ".details" }

// meanRow matches the last row of the scores, which on a page also has the range that counts.
var meanRow = regexp.MustCompile(`^(?:Throughput|SPECjbb2005\s+\(from (\d+) to \d+\))\s+(\S+)`)

func (p *reader) scores(part form.Part) {
	if p.severalJVMs() {
		p.keepUntyped(part)
		return
	}
	d := &p.r.Details
	for _, row := range part.Rows {
		line, words := row.Whole(), row.Words()
		figures := slices.DeleteFunc(slices.Clone(words), func(word form.Span) bool { return word.Text == "*" })
		if at := meanRow.FindStringSubmatchIndex(line.Text); at != nil {
			if at[2] >= 0 {
				d.ExpectedPeak = p.KeepSpan(peakKey, "", line.Slice(at[2], at[3])).Count()
			}
			p.KeepSpan(meanKey, "Throughput", line.Slice(at[4], at[5]))
			return // a page repeats the tester below
		}
		if len(figures) != 2 || strings.Trim(figures[0].Text, "0123456789") != "" {
			p.Malformed(line, "expected the warehouses and their throughput")
			return
		}
		if !p.WithinItems(line, len(d.Points)+1, "points") {
			return
		}
		key := pointKey(len(d.Points))
		p.KeepSpan(key, "", line)
		d.Points = append(d.Points, Point{
			Warehouses: p.Value(key, figures[0]).Count(),
			BOPS:       p.Value(key, figures[1]).Measurement(),
			Starred:    len(figures) < len(words) || row.Item, // in text, the star passes for a bullet
		})
	}
}

// details reads a row for each transaction. The first of a point starts with the point's own figures.
func (p *reader) details(part form.Part) {
	const pointColumns, transactionColumns = 6, 4
	for _, row := range part.Rows {
		if line := row.Whole(); strings.HasPrefix(line.Text, "SPECjbb2005 Version:") {
			setVersion(p, p.KeepSpan(versionKey, "", line))
			return
		}
		words := row.Words()
		name := slices.IndexFunc(words, func(word form.Span) bool { return isTransaction(word.Text) })
		if name < 0 || p.severalJVMs() {
			continue
		}
		if name > 0 {
			p.detailed++
		}
		fits := (name == 0 || name == pointColumns) && len(words) == name+transactionColumns
		if !fits || p.detailed == 0 || p.detailed > len(p.r.Points) {
			p.Malformed(row.First(), "this row of the details belongs to no point of the scores, or lacks a figure")
			return
		}
		p.detail(row, words[:name], words[name:])
	}
}

func (p *reader) detail(row form.Row, own, transaction []form.Span) {
	point, key := &p.r.Points[p.detailed-1], detailsKey(p.detailed-1)
	p.KeepSpan(key, "", row.Whole())
	if len(own) > 0 {
		if p.Value(key, own[0]).Count() != point.Warehouses {
			p.Malformed(own[0], "the details are for %s warehouses, where the scores have %d", own[0].Text, point.Warehouses)
		}
		p.KeepSpan(repeatedKey, "Score", own[1])
		point.HeapMB, point.HeapUsedMB = p.Value(key, own[2]).Number(), p.Value(key, own[3]).Number()
		point.SpreadPercent, point.OverrunPercent = p.figure(key, own[4]), p.figure(key, own[5])
	}
	if len(point.Transactions) == len(mix) {
		p.Malformed(transaction[0], "a point has only %d kinds of transaction", len(mix))
		return
	}
	point.Transactions = append(point.Transactions, Transaction{
		Name: transaction[0].Text, Count: p.Value(key, transaction[1]).Measurement(),
		TotalSeconds: p.figure(key, transaction[2]), MaxSeconds: p.figure(key, transaction[3]),
	})
}

func (p *reader) figure(key string, word form.Span) Figure {
	if strings.HasPrefix(word.Text, "<") {
		return Figure{Below: p.Value(key, word.From(1)).Number()}
	}
	return Figure{Value: p.Value(key, word).Number()}
}

func (p *reader) keepUntyped(part form.Part) {
	for _, row := range part.Rows {
		p.KeepSpan(pointsKey, "", row.Whole())
	}
	p.Diagnose(pointsKey, part.Heading, "the points of a run with several JVMs are not typed")
}
