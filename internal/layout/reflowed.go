package layout

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Reflow is a sign that a program laid a report out anew, as a mail program, a
// text browser or a printer does. Which line belongs to which value is then lost,
// so a reader must refuse the text: it would pass with wrong values.
type Reflow struct {
	At    Span
	Cause string // completes "the report ..."
}

// FindReflow looks for such a sign from a line on. Width is that of fixed-width
// text, whose own layout is no sign, and 0 for any other.
func FindReflow(text string, fromLine, width int) (Reflow, bool) {
	lines := allLines(text)
	for len(lines) > 0 && lines[0].Line < fromLine {
		lines = lines[1:]
	}
	if width > 0 {
		return narrowed(lines, width)
	}
	if r, ok := splitRule(lines); ok || slices.ContainsFunc(lines, isLongRule) {
		return r, ok // a reporter drew the rules, and wrapped its own lines
	}
	if r, ok := paged(text, lines); ok {
		return r, true
	}
	if r, ok := wrappedCells(text, lines); ok {
		return r, true
	}
	if r, ok := indentedByThree(lines); ok {
		return r, true
	}
	return folded(text, lines)
}

func isLongRule(line Span) bool { return len(line.Text) >= 40 && isRule(line.Text) }

func end(line Span) int { return line.Column - 1 + utf8.RuneCountInString(line.Text) }

func foldedAt(line Span, width int) Reflow {
	return Reflow{line, fmt.Sprintf("was folded at about %d columns, as mail programs and text browsers do", width)}
}

// splitRule finds a rule whose last few characters stand on the next line.
func splitRule(lines []Span) (Reflow, bool) {
	for i := 1; i < len(lines); i++ {
		rule, rest := lines[i-1], lines[i]
		isRest := rest.Line == rule.Line+1 && len(rest.Text) < len(rule.Text)/2
		if isRest && isLongRule(rule) && strings.HasSuffix(rule.Text, rest.Text) {
			return foldedAt(rule, end(rule)), true
		}
	}
	return Reflow{}, false
}

// rightEdge returns the end of the longest line. A single word may pass the edge.
func rightEdge(lines []Span) (edge int) {
	for _, line := range lines {
		if strings.Contains(line.Text, " ") {
			edge = max(edge, end(line))
		}
	}
	return edge
}

// breaks yields each line on which the first word of the next had no room, with that next line.
func breaks(lines []Span, edge int) iter.Seq2[Span, Span] {
	return func(yield func(line, next Span) bool) {
		for i := 1; i < len(lines); i++ {
			line, next := lines[i-1], lines[i]
			word, _, _ := strings.Cut(next.Text, " ")
			hadNoRoom := next.Line == line.Line+1 && end(line)+len(" ")+len(word) > edge
			if hadNoRoom && !yield(line, next) {
				return
			}
		}
	}
}

// narrowed finds fixed-width text whose lines end early, with their ends on the next line.
func narrowed(lines []Span, width int) (Reflow, bool) {
	edge, found := rightEdge(lines), 0
	if edge >= width {
		return Reflow{}, false
	}
	for line, next := range breaks(lines, edge) {
		// The reporter would have kept these on one line, with a space or as one word.
		joined := end(line) + len(next.Text)
		fits := joined < width || (joined == width && end(line) == edge)
		if fits && next.Column == 1 {
			// Prose may have a short line, but a field never wraps to the left margin.
			if found++; found == 2 || line.Column > 1 {
				return foldedAt(line, edge), true
			}
		}
	}
	return Reflow{}, false
}

// folded finds lines that were broken at the width of a mail. One break may be
// chance, unless it left a space at the end of its line.
func folded(text string, lines []Span) (Reflow, bool) {
	const narrowest, widest = 56, 80
	edge := rightEdge(lines)
	if edge < narrowest || edge > widest {
		return Reflow{}, false
	}
	var first Span
	for line, next := range breaks(lines, edge) {
		switch {
		case !restOfLine.MatchString(next.Text):
		case first.Line > 0:
			return foldedAt(first, edge), true
		case strings.Contains(text, line.Text+" \n"+next.Text):
			return foldedAt(line, edge), true
		default:
			first = line
		}
	}
	return Reflow{}, false
}

// restOfLine matches what starts no label, setting or row of figures: a plain
// word in lower case, a JVM flag, or one number alone.
var restOfLine = regexp.MustCompile(`^([a-z]+[,.;)]?( [^=]|$)|-X|[0-9]+$)`)

var pageNumber = regexp.MustCompile(`(?:^|\s\s|Page )(\d+)(?:/| of )(\d+)$`)

// paged finds the breaks between printed pages, or the numbers of the first two.
func paged(text string, lines []Span) (Reflow, bool) {
	const cause = "is the text of a PDF or a printout, which breaks up the tables"
	if before, after, ok := strings.Cut(text, "\f"); ok && strings.TrimSpace(after) != "" {
		if line := 1 + strings.Count(before, "\n"); len(lines) > 0 && line > lines[0].Line {
			return Reflow{Span{Line: line}, cause}, true
		}
	}
	pages := ""
	for _, line := range lines {
		if last := line.Text[len(line.Text)-1]; last < '0' || last > '9' {
			continue
		}
		switch m := pageNumber.FindStringSubmatch(line.Text[max(len(line.Text)-len("  Page 100 of 100"), 0):]); {
		case m == nil:
		case m[1] == "1" && m[2] != "2": // "1/2" and "2/2" may be counts of ports
			pages = m[2]
		case m[1] == "2" && m[2] == pages:
			return Reflow{line, cause}, true
		}
	}
	return Reflow{}, false
}

// indentedByThree finds the margin that lynx gives to all but headings.
func indentedByThree(lines []Span) (Reflow, bool) {
	columns := map[int]int{}
	for _, line := range lines {
		columns[line.Column]++
	}
	// Text that was indented as a whole has no line at the left.
	if columns[1] == 0 || columns[4] <= len(lines)/2 {
		return Reflow{}, false
	}
	return Reflow{lines[0], "is a text browser's dump, which does not keep the cells of tables apart"}, true
}

// wrappedCells finds a table that is drawn with spaces, and whose cells wrap side
// by side. A label may then stand beside the middle of its value.
func wrappedCells(text string, lines []Span) (Reflow, bool) {
	const gap, leastIndent, leastWraps = "  ", 10, 2
	if strings.Contains(text, "\t") { // tabs divide the cells, and spaces are a tester's own
		return Reflow{}, false
	}
	var wraps []Span
	inColumns := 0
	for i, line := range lines {
		if strings.Contains(line.Text, gap) || strings.Contains(line.Text, "│") {
			inColumns++
		}
		beside := lines[max(i-1, 0):min(i+2, len(lines))]
		underCell := line.Column > leastIndent && slices.ContainsFunc(beside, func(other Span) bool { return hasCellAt(other, line.Column) })
		if underCell || strings.HasPrefix(line.Text, "│  ") {
			wraps = append(wraps, line)
		}
	}
	if len(wraps) < leastWraps || inColumns < len(lines)/5 {
		return Reflow{}, false
	}
	return Reflow{wraps[0], "has table cells wrapped side by side, as in a text browser's dump or the text of a PDF"}, true
}

// hasCellAt reports whether a word of a line, other than its first, starts at a column.
func hasCellAt(line Span, column int) bool {
	at := byteAt(line.Text, column-line.Column)
	return at > 0 && line.Text[at-1] == ' ' && line.Text[at] != ' '
}
