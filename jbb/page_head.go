package jbb

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// headlineRows is how far the test's details can be below max-jOPS, past the other score and SPEC's notice.
const headlineRows = 8

// headlineScore is "N SPECjbb2015-CATEGORY METRIC".
var headlineScore = regexp.MustCompile(`(\S+) ` + categoryPrefix + `((?i)Composite|MultiJVM|Distributed) (` + MaxJOPS + `|` + CriticalJOPS + `)`)

// startsHeadline needs the test's details below it, since a mail or a note may quote a headline too.
func startsHeadline(rows []form.Row) bool {
	if !followedBy(rows, headlineRows, testLabels...) {
		return false
	}
	found := headlineScore.FindStringSubmatch(rows[0].Text())
	return found != nil && found[3] == MaxJOPS
}

var testLabels = []string{"Tested by", "Test Sponsor"}

// readHead reads the headline, the test's details and the reporter's complaints.
func (p *page) readHead(part form.Part) {
	rows := part.Rows
	n := slices.IndexFunc(rows, func(row form.Row) bool { return !row.Item && begins(row, testLabels...) })
	if n < 0 {
		n = len(rows)
	}
	p.readHeadline(rows[:n])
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

// readHeadline reads "NAME [INVALID RESULT:] N SPECjbb2015-CATEGORY max-jOPS", and critical-jOPS after it.
func (p *page) readHeadline(rows []form.Row) {
	for _, row := range rows {
		words := row.Words()
		text := joinWords(words)
		for _, at := range headlineScore.FindAllStringSubmatchIndex(text, len(metrics)) {
			n, variant, metric := strings.Count(text[:at[0]], " "), category(text[at[4]:]), text[at[6]:at[7]]
			if p.HasField(scoreKey(metric)) || cmp.Or(p.r.Benchmark.Variant, variant) != variant {
				p.Malformed(words[n], "the headline has %s twice, or scores of different categories", metric)
			}
			p.r.Benchmark.Variant = variant
			if p.SetScore(metric, metric, words[n]); metric == MaxJOPS {
				p.readName(words[:n])
			}
		}
	}
}

var invalidMark = regexp.MustCompile(`(?i) ?INVALID RESULT:?$`) // pasted text may glue it to the name

// readName reads the words before max-jOPS. They may stand on the rows above it.
func (p *page) readName(words []form.Span) {
	for n := len(p.Above); p.name == "" && (len(words) > 0 || n > 0); words = nil {
		if len(words) == 0 {
			n--
			words = p.Above[n].Words()
		}
		name := words[0]
		if name.Text = invalidMark.ReplaceAllString(joinWords(words), ""); name.Text != joinWords(words) {
			p.Mark(specresult.Invalid)
			p.KeepSpan("validity", "", form.Span{Text: "INVALID RESULT", Line: words[len(words)-2].Line, Column: words[len(words)-2].Column})
		}
		if name.Text != "" {
			p.name = p.KeepSpan("name", "", name).Text()
		}
	}
}

func joinWords(words []form.Span) string { return strings.TrimSpace(form.Cell{More: words}.Join(" ")) }

// readComplaints reads what stands between the test's details and the summary:
// the reporter's errors and warnings, and SPEC's notice on a withdrawn result.
func (p *page) readComplaints(rows []form.Row) {
	r := p.r
	if len(rows) > 0 && !p.WithinItems(rows[0].First(), len(rows), "errors and warnings") {
		return
	}
	warning := r.Validity == specresult.Valid // until a title says
	for _, row := range rows {
		switch title := complaintTitle.FindStringSubmatch(row.Text()); {
		case title != nil: // only the headline's mark makes a run invalid
			warning = title[1]+title[2] == "Warning" || r.Validity == specresult.Valid
		case warning:
			r.Warnings = append(r.Warnings, p.KeepSpan(form.RowKey("warnings", len(r.Warnings)), "", row.Whole()).Text())
		default:
			p.AddReason(row.Whole())
		}
	}
}

var complaintTitle = regexp.MustCompile(`^(?:(Error|Warning)s?|.*(Error|Warning).*Summary)$`)
