package jbb

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// headlineRows is how far the test's details can be below max-jOPS, past the other score and SPEC's notice.
const headlineRows = 8

// startsHeadline needs the test's details below it, since a mail or a note may quote a headline too.
func startsHeadline(rows []form.Row) bool {
	return followedBy(rows, headlineRows, testLabels...) && scoreIn(rows[0].Words(), MaxJOPS) >= 0
}

var testLabels = []string{"Tested by", "Test Sponsor"}

// readHead reads the headline, the test's details and the reporter's complaints.
func (p *page) readHead(part form.Part) {
	rows := part.Rows
	n := slices.IndexFunc(rows, func(row form.Row) bool { return !row.Item && begins(row, testLabels...) })
	if n < 0 {
		n = len(rows)
	}
	p.readHeadline(slices.Concat(p.Above, rows[:n])) // the name may stand above the scores
	if slices.ContainsFunc(rows, func(row form.Row) bool { return form.Withdraws(row.Text()) }) {
		p.Mark(specresult.NonCompliant)
	}
	p.readComplaints(testFields.ReadInline(p.Reader, "", rows[n:], p.r))
}

func (p *page) readSummary(part form.Part) {
	const label = "# of groups:"
	for _, row := range part.Rows {
		for span := range row.Spans {
			if i := strings.Index(span.Text, label); i >= 0 {
				count := span.From(i + len(label))
				count.Text, _, _ = strings.Cut(count.Text, ")")
				p.r.Groups = p.KeepSpan("groups", "# of groups", count).Count()
			}
			rest, ok := strings.CutPrefix(span.Text, categoryPrefix)
			if stated, headline := category(rest), p.r.Benchmark.Variant; ok && stated != "" && stated != headline {
				p.Diagnose(conflictKey, span, "the category is %s in the summary, but %s in the headline", stated, headline)
			}
		}
	}
}

func startsSummary(rows []form.Row) bool {
	describesCategory := begins(rows[0], categoryPrefix) && strings.Contains(rows[0].Text(), "JVM")
	starts := describesCategory || rows[0].Is(summarySection) || begins(rows[0], "Overall Throughput RT curve")
	// A headline with a line for each word has "SPECjbb2015-MultiJVM" at the start of one too.
	return starts && !followedBy(rows, headlineRows, testLabels...)
}

// readHeadline reads "NAME [INVALID RESULT:] N SPECjbb2015-CATEGORY max-jOPS",
// and critical-jOPS after it. It goes upwards, since a mail's subject or a
// title above the report may quote a headline too.
func (p *page) readHeadline(rows []form.Row) {
	for n, row := range slices.Backward(rows) {
		words := row.Words()
		if i := p.readScore(words, CriticalJOPS); i >= 0 {
			words = words[:i]
		}
		i := p.readScore(words, MaxJOPS)
		if i < 0 {
			continue
		}
		name := p.cutMark(words[:i])
		for ; len(name) == 0 && n > 0; n-- {
			name = p.cutMark(rows[n-1].Words())
		}
		if len(name) > 0 {
			printed := name[0]
			printed.Text = joinWords(name)
			p.name = p.KeepSpan("name", "", printed).Text()
		}
		return
	}
}

// scoreIn returns the index of N in "N SPECjbb2015-CATEGORY METRIC", or -1.
func scoreIn(words []form.Span, metric string) int {
	for i := range len(words) - 2 {
		variant, ok := strings.CutPrefix(words[i+1].Text, categoryPrefix)
		if ok && category(variant) != "" && words[i+2].Text == metric {
			return i
		}
	}
	return -1
}

// readScore returns the index of the score that it finds in words, or -1.
func (p *page) readScore(words []form.Span, metric string) int {
	i := scoreIn(words, metric)
	if i < 0 || p.HasField(scoreKey(metric)) {
		return i
	}
	variant := category(strings.TrimPrefix(words[i+1].Text, categoryPrefix))
	if other := p.r.Benchmark.Variant; other != "" && other != variant {
		p.Malformed(words[i+1], "the two scores are of different categories")
	}
	p.r.Benchmark.Variant = variant
	p.SetScore(metric, metric, words[i])
	return i
}

// cutMark removes "INVALID RESULT:" from the end of words, and notes it.
func (p *page) cutMark(words []form.Span) []form.Span {
	n := len(words) - 2
	if n < 0 || layout.MatchLabel(words[n+1].Text, "RESULT") < 0 {
		return words
	}
	// In pasted text, the mark may be glued to the name.
	if first := words[n].Text; !strings.HasSuffix(first, "INVALID") && !strings.EqualFold(first, "INVALID") {
		return words
	}
	p.Mark(specresult.Invalid)
	p.KeepSpan("validity", "", form.Span{Text: "INVALID RESULT", Line: words[n].Line, Column: words[n].Column})
	if glued := words[n].Text[:len(words[n].Text)-len("INVALID")]; glued != "" {
		words[n].Text = glued
		n++
	}
	return words[:n]
}

func joinWords(words []form.Span) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.Text
	}
	return strings.Join(texts, " ")
}

// readComplaints reads what stands between the test's details and the summary:
// the reporter's errors and warnings, and SPEC's notice on a withdrawn result.
func (p *page) readComplaints(rows []form.Row) {
	r := p.r
	if len(rows) > 0 && !p.WithinItems(rows[0].First(), len(rows), "errors and warnings") {
		return
	}
	warning := r.Validity == specresult.Valid // until a title says
	for _, row := range rows {
		switch text := row.Text(); {
		case isComplaintTitle(text, "Error"):
			warning = r.Validity == specresult.Valid // only the headline's mark makes a run invalid
		case isComplaintTitle(text, "Warning"):
			warning = true
		case warning:
			r.Warnings = append(r.Warnings, p.KeepSpan(form.RowKey("warnings", len(r.Warnings)), "", row.Whole()).Text())
		default:
			p.AddReason(row.Whole())
		}
	}
}

func isComplaintTitle(text, word string) bool {
	return strings.Contains(text, word) && (strings.HasSuffix(text, "Summary") || strings.TrimSuffix(text, "s") == word)
}
