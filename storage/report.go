package storage

import (
	"errors"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/storage/internal/ruled"
)

const withdrawnMark = "NON-COMPLIANT"

var report = form.Report[*reportReader]{
	Kind: kind, New: func() specresult.Result { return new(Result) },
	Detect: isReport, Starts: isReportTitle, Footer: isFooter, KeepRules: true,
	Head: form.Section[*reportReader]{Read: (*reportReader).head}, Sections: sections(), Finish: (*reportReader).finish,
}

// reportReader is the state of reading a full report.
type reportReader struct {
	*form.Reader
	result *Result

	// The headline is read last, since its checks need the sections.
	headRows, footerRows []form.Row

	// place is set if collapsed text was folded, and is read as one line. It says where a column of that was printed.
	place func(column int) (line, printedColumn int)

	phrases  ruled.Phrases // made when first needed
	reflowed int           // how many words were searched

	// What the systems are put together from.
	rows  map[string]form.Span // where each row of a table stands, by its key
	notes []placedNote
}

func readReport(in *specresult.Input) ([]*Result, error) {
	p, f := reportReader{rows: map[string]form.Span{}}, report
	f.Start = func(reader *form.Reader) *reportReader {
		p.Reader, p.result = reader, reader.Result.(*Result)
		p.markHeadings()
		p.startRowAtTitle()
		return &p
	}
	for _, err := range f.Read(in) {
		if p.place != nil {
			p.restorePositions(err)
		}
		if err != nil {
			return nil, err
		}
	}
	return []*Result{p.result}, nil
}

// restorePositions turns each place in the unfolded line into the place where it was printed.
func (p *reportReader) restorePositions(err error) {
	restore := func(at *specresult.Position) {
		if at.Line > 0 {
			at.Line, at.Column = p.place(at.Column)
		}
	}
	if placed := (*specresult.Error)(nil); errors.As(err, &placed) {
		restore(&placed.Position)
	}
	source := &p.result.Source
	for i := range source.Fields {
		restore(&source.Fields[i].Position)
	}
	for i := range source.Diagnostics {
		restore(&source.Diagnostics[i].Position)
	}
}

func isReportTitle(rows []form.Row) bool {
	const longest = 100
	text := strings.TrimLeft(rows[0].First().Text, "#*| ")
	at := reportTitle.FindStringIndex(text[:min(len(text), longest)])
	return at != nil && at[0] == 0
}

func isFooter(row form.Row) bool { return strings.Contains(row.First().Text, "by SpecReport") }

// startRowAtTitle gives the report's own title a row, where other text stands before it on
// its line. It is the last above the headline: a mail may name other results.
func (p *reportReader) startRowAtTitle() {
	head := max(slices.IndexFunc(p.Rows, func(row form.Row) bool { return len(row.Cells) == 1 && isTitle(row.First().Text) }), 0)
	aboveHeadline := false
	for i, row := range slices.Backward(p.Rows[:head]) {
		line := row.Whole()
		top := line.Text
		if headline := max(strings.LastIndex(top, "Response"), strings.LastIndex(top, withdrawnMark)); headline >= 0 && !aboveHeadline {
			top, aboveHeadline = top[:headline], true
		}
		if titles := reportTitle.FindAllStringIndex(top, -1); titles != nil && aboveHeadline {
			if start := titles[len(titles)-1][0]; start > 0 {
				p.Rows = slices.Replace(p.Rows, i, i+1, ruled.LineRow(line.Slice(0, start)), ruled.LineRow(line.From(start)))
			}
			return
		}
	}
}

// head names the benchmark, which the sections need, and sets the footer aside.
func (p *reportReader) head(part form.Part) {
	name := reportTitle.FindStringSubmatch(asCell(part.Rows).Text)
	if name == nil {
		name = workloadName.FindStringSubmatch(p.Text)
	}
	if name == nil {
		p.Malformed(form.Span{}, "the report does not name its workload")
		return
	}
	p.result.Benchmark = specresult.Benchmark{Name: string(Storage2020), Variant: name[2]}
	p.IDPrefix, p.IDText, p.headRows = "storage2020", p.Text, part.Rows
	if name[1] == "2014" {
		p.result.Benchmark.Name, p.IDPrefix = string(SFS2014), "sfs2014"
	}
	if len(p.Parts) > 0 {
		last := &p.Parts[len(p.Parts)-1]
		if before, footer := ruled.CutBeforeLast(last.Rows, "Generated on"); slices.ContainsFunc(footer, isFooter) {
			last.Rows, p.footerRows = withoutRules(before), footer
		}
	}
	p.checkSections()
}

func (p *reportReader) finish() {
	if len(p.Above) > 0 {
		p.Keep("preface", "", asCell(p.Above))
	}
	p.headline(p.headRows)
	last := p.Rows[len(p.Rows)-1].Whole()
	p.footer(p.footerRows, last.From(len(last.Text)))
	p.systems()
}

// withoutRules drops the line of "=" that closes a stretch of a text report.
func withoutRules(rows []form.Row) []form.Row {
	before, after := ruled.CutRule(rows)
	return append(before[:len(before):len(before)], after...)
}

func (p *reportReader) footer(rows []form.Row, end form.Span) {
	if len(rows) == 0 {
		p.Diagnose("footer", end, "the report lacks its closing lines, so its last notes may be cut short")
		return
	}
	line := p.Keep("footer", "", asCell(rows)).Cell.Span
	if when, _, ok := strings.Cut(line.Text, "by SpecReport"); ok {
		p.result.Generated = p.Value("footer", line.Slice(len("Generated on"), len(when))).Date()
	}
}

// asCell returns rows as the lines of one value.
func asCell(rows []form.Row) (c form.Cell) {
	for _, row := range rows {
		c.Add(row.Whole())
	}
	return c
}

func wordsOf(rows []form.Row) (words []form.Span) {
	for _, row := range rows {
		for s := range row.Spans {
			words = s.AppendWords(words)
		}
	}
	return words
}

// diagrams keeps the list of attachments. Text gives their file names, and HTML their captions.
func (p *reportReader) diagrams(s form.Part) {
	if len(s.Rows) > 0 {
		p.Keep(s.Key, s.Title, asCell(s.Rows))
	}
}
