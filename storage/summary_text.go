package storage

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/storage/internal/ruled"
)

// mostInRemark is how many numbers in a row may be part of a remark. More are a load point.
const mostInRemark = 3

var (
	summaryHeader = regexp.MustCompile(`Business[\s|]+Requested[\s|]+Achieved`)
	// headerWords are those of its two lines.
	headerWords = strings.Fields("Business Requested Achieved Avg Lat Total Read Write Run # Cl File Data Start Init Max Workload Valid " +
		"Metric Op Rate (ms) KBps Sec Proc Size KB Set MiB Space Name")
)

// isTextSummary looks for the header, or for a row of one of SPEC's workloads.
func isTextSummary(text string) bool {
	if strings.Contains(text, "Achieved") && summaryHeader.MatchString(text) {
		return true
	}
	if !plain.ContainsAny(text, "SWBUILD", "VDA", "EDA", "AI_IMAGE", "GENOMICS", "VDI", "DATABASE") {
		return false
	}
	figures := 0
	for word := range strings.FieldsSeq(text) {
		if figures == len(summaryColumns) && isWorkloadName(word) {
			return true
		}
		if figures++; !isSummaryFigure(word) {
			figures = 0
		}
	}
	return false
}

// isWorkloadName needs the benchmark's capitals, since iostat lists figures for a disk "vda".
func isWorkloadName(word string) bool {
	return slices.ContainsFunc(workloads[:], func(w workload) bool { return strings.EqualFold(word, w.name) }) && word == strings.ToUpper(word)
}

func isSummaryFigure(word string) bool {
	return (startsWithDigit(word) && strings.Trim(word, "0123456789.,eE+") == "") || isMissing(word)
}

// textSummary reads rows as a stream of words, so that it does not matter
// whether a column overflowed, or a line was wrapped or joined to the next.
type textSummary struct {
	summary
	figures []form.Span // since the last word that was none
	printed form.Cell   // the lines that they stand on
	opens   bool        // the next row starts a summary
	// due says that only a row can follow, since the last word was a header's or a row's.
	// Elsewhere, figures are another program's unless the name of a workload follows them.
	due bool
}

func readTextSummary(in *specresult.Input) ([]*Result, error) {
	text, err := layout.InputText(in)
	if err != nil {
		return nil, err
	}
	var page []form.Row
	if layout.IsHTML(text) {
		if page, err = layout.InputRows(in); err != nil {
			return nil, err
		}
	}
	s := textSummary{summary: newSummary(in)}
	var line form.Span
	for _, line = range linesOf(text, page) {
		// A summary that has lost its line ends is one long line.
		if s.WithinItems(line, strings.Count(line.Text, " ")/wordsInRow, "load points"); s.Err() != nil {
			return nil, s.Err()
		}
		s.readLine(line)
	}
	switch n := len(s.rows); {
	case s.due && len(s.figures) > 0:
		s.Malformed(s.figures[0], "the last row ends after %d of its %d fields; the summary may be cut short", len(s.figures), len(summaryColumns)+1)
	case n > 1 && isCutFrom(s.rows[n-1].workload.Text, s.rows[n-2].workload.Text) && strings.HasSuffix(text, s.rows[n-1].workload.Text):
		s.Malformed(s.rows[n-1].workload, "the last row ends inside the name of its workload; the summary may be cut short")
	case n > 0:
		last := &s.rows[n-1].source
		last.Fields = append(last.Fields, s.Report.Source.Fields...)
	case !s.due && s.Err() == nil:
		return nil, in.Errorf(specresult.Position{}, "%w: the text names the columns of a run summary, but has no row of one", specresult.ErrUnknownFormat)
	}
	return s.results(line)
}

func isCutFrom(word, whole string) bool { return word != whole && strings.HasPrefix(whole, word) }

// linesOf returns the lines of a text, or the rows of a page as lines.
func linesOf(text string, page []form.Row) (lines []form.Span) {
	if !layout.IsHTML(text) {
		return slices.Collect(layout.Lines(text))
	}
	for _, row := range page {
		lines = append(lines, row.Whole())
	}
	return lines
}

func (s *textSummary) readLine(line form.Span) {
	words := slices.DeleteFunc(line.AppendWords(nil), func(w form.Span) bool { return strings.Trim(w.Text, "|-:") == "" })
	rows, remark, from := len(s.rows), false, 0 // from is where the open row starts in the line
	for i := 0; i < len(words); i++ {
		word := words[i]
		switch {
		case s.endsRow(word.Text):
			row := summaryRow{workload: word}
			if row.Invalid = i+1 < len(words) && isInvalidMark(words[i+1:]); row.Invalid {
				i++
			}
			s.printed.Add(line.Slice(from, words[i].Column-line.Column+len(words[i].Text)))
			s.endRow(row)
		case isSummaryFigure(word.Text):
			if len(s.figures) == 0 {
				from = word.Column - line.Column
			}
			s.figures = append(s.figures, word)
			continue
		case s.due && !s.opens && isInvalidMark(words[i:]): // wrapped
			s.rows[len(s.rows)-1].Invalid = true
		case word.Text == "Business" && summaryHeader.MatchString(ruled.Join(words[i:min(i+3, len(words))]).Text):
			s.opens, s.due = true, true
		case s.due && s.opens && slices.ContainsFunc(headerWords, func(h string) bool { return strings.HasPrefix(h, word.Text) }):
		default:
			// A heading or a fence of Markdown ends a summary.
			s.opens, s.due, remark = s.opens || plain.HasAnyPrefix(line.Text, "#", "```"), false, true
		}
		s.figures, s.printed = s.figures[:0], form.Cell{}
	}
	if len(s.figures) > mostInRemark || (len(s.figures) > 0 && !remark) {
		s.printed.Add(line.From(from))
	} else if s.figures = s.figures[:0]; remark && len(s.rows) == rows {
		s.KeepSpan("other", "", line)
	}
}

// endsRow reports whether a word is what ends the open figures as a row, whole or damaged.
func (s *textSummary) endsRow(word string) bool {
	if isSummaryFigure(word) { // the workload may be missing too
		return len(s.figures) == len(summaryColumns) && isMissing(word) && len(s.rows) > 0
	}
	repeats := len(s.rows) > 0 && word == s.rows[len(s.rows)-1].workload.Text
	return len(s.figures) > mostInRemark && (s.due || repeats || isWorkloadName(word))
}

func (s *textSummary) endRow(row summaryRow) {
	if len(s.figures) != len(summaryColumns) {
		s.Malformed(s.figures[0], "the row has %d figures before %s, and not %d", len(s.figures), plain.Quote(row.workload.Text), len(summaryColumns))
		return
	}
	s.Keep("", "", s.printed)
	for column, word := range s.figures {
		s.figure(&row, column, "", word)
	}
	row.opens = s.opens && len(s.rows) > 0
	s.add(row)
	s.opens, s.due = false, true
}

// isInvalidMark reports whether the rest of a line starts with the mark, or is
// what a cut left of it: that row was not valid either.
func isInvalidMark(rest []form.Span) bool {
	word := strings.ReplaceAll(strings.TrimLeft(rest[0].Text, "*_`"), `\_`, "_") // without Markdown
	return strings.HasPrefix(word, invalidMark) || (len(rest) == 1 && word != "" && isCutFrom(word, invalidMark))
}
