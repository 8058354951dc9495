package storage

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/storage/internal/ruled"
)

// headline reads what stands between the title and the first section.
func (p *reportReader) headline(rows []form.Row) {
	r := p.result
	text := p.Keep("headline", "", asCell(withoutRules(rows))).Text()
	if strings.Contains(text, "[INVALID]") {
		r.Validity, r.Reasons = specresult.Invalid, []string{"the title is marked [INVALID]"}
	}
	load, responseTime := p.scores(wordsOf(rows))
	r.setMetrics(load, responseTime)
	switch {
	case strings.Contains(text, withdrawnMark):
		r.Validity = specresult.NonCompliant
		r.Reasons = append(r.Reasons, p.withdrawal(rows))
	case !load.Known() || !responseTime.Known():
		p.Malformed(p.Parts[0].Heading, "the report lacks its headline, such as %q, above its first section", "= 100 Jobs (Overall Response Time = 0.50 msec)")
	case len(r.LoadPoints) == 0:
		p.Malformed(p.Parts[0].Heading, "the report has no load points")
	}
}

// scores finds "… = 250 Jobs" and "Response Time = 0.08". The two stand on one
// line of text, and in two cells of a page.
func (p *reportReader) scores(words []form.Span) (load, responseTime specresult.Number) {
	w := p.result.workload()
	for i := 1; i+1 < len(words); i++ {
		before, figure := words[i-1].Text, words[i+1]
		if words[i].Text != "=" || !startsWithDigit(figure.Text) {
			continue
		}
		switch {
		case before == "Time":
			responseTime = p.KeepSpan("metrics."+OverallResponseTime, "Overall Response Time", figure).Measurement()
		case before == "Solution" || strings.HasSuffix(before, "_"+w.name):
			load = p.KeepSpan("metrics."+w.unit, w.unit, figure).Measurement()
			if i+2 < len(words) && w.isForeignUnit(words[i+2].Text) {
				p.Malformed(words[i+2], "the headline counts %s, but the workload %s counts %s", words[i+2].Text, w.name, w.unit)
			}
		}
	}
	return load, responseTime
}

func startsWithDigit(s string) bool { return s != "" && plain.IsDigit(s[0]) }

// withdrawal returns SPEC's reason and remedy, which follow the headline.
func (p *reportReader) withdrawal(rows []form.Row) string {
	rows = rows[max(slices.IndexFunc(rows, func(r form.Row) bool { return strings.Contains(r.Whole().Text, withdrawnMark) }), 0):]
	if _, after := ruled.CutRule(rows); after != nil {
		rows = after
	} else {
		rows = rows[1:]
	}
	var reason []string
	for _, row := range rows {
		text := row.Text()
		ofHeadline := text == p.result.Model || strings.HasPrefix(text, "2020_")
		if !ofHeadline && !plain.Absent(text) && strings.Trim(text, "=") != "" {
			reason = append(reason, strings.TrimSuffix(text, " n/a"))
		}
	}
	if len(reason) == 0 {
		return "NON-COMPLIANT (NC) RESULT"
	}
	return strings.Join(reason, " ")
}

// performance reads the load points: four figures each, under a header that ends in "MB/Sec".
func (p *reportReader) performance(s form.Part) {
	const columns = 4
	words := wordsOf(s.Rows)
	header := slices.IndexFunc(words, func(w form.Span) bool { return strings.HasSuffix(strings.ToLower(w.Text), "mb/sec") })
	if header < 0 {
		p.Malformed(s.Heading, "the table of load points lacks its header")
		return
	}
	// A withdrawn result has "NC" or "NA" for every figure.
	words = slices.DeleteFunc(words[header+1:], func(w form.Span) bool {
		return form.IsMark(w.Text) || strings.Trim(w.Text, "-=|:") == ""
	})
	for len(words) > 0 && !startsWithDigit(words[len(words)-1].Text) {
		words = words[:len(words)-1] // the caption of the graph
	}
	for row := range slices.Chunk(words, columns) {
		if !p.WithinItems(row[0], len(p.result.LoadPoints)+1, "load points") {
			return
		}
		if len(row) < columns || !standTogether(row) {
			p.Malformed(row[0], "the load point does not have %d figures: load, latency, operations and megabytes a second", columns)
			return
		}
		key := form.RowKey(s.Key, len(p.result.LoadPoints))
		p.KeepSpan(key, "", ruled.Join(row))
		p.result.LoadPoints = append(p.result.LoadPoints, LoadPoint{
			Load:         p.Value(key, row[0]).Measurement(),
			Latency:      p.latency(key, row[1]),
			AchievedRate: p.Value(key, row[2]).Measurement(),
			MBps:         p.Value(key, row[3]).Measurement(),
		})
	}
}

// standTogether reports whether the figures of a load point are on one line, or on a line each.
func standTogether(row []form.Span) bool {
	return row[0].Line == row[3].Line || (row[0].Line != row[1].Line && row[2].Line != row[3].Line)
}

// latency refuses a comma: "1,250" would pass for 1250 ms.
func (p *reportReader) latency(key string, word form.Span) specresult.Number {
	if strings.Contains(word.Text, ",") {
		p.Malformed(word, "the latency %s has a comma, which could mark decimals or thousands", plain.Quote(word.Text))
	}
	return p.Value(key, word).Measurement()
}
