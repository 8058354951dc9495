package ruled

import (
	"sort"

	"github.com/disclosure/disclosure/internal/layout"
)

// Unfold joins the lines of collapsed text that a mail program has folded again. That shows in underlines
// of "=" that mostly share a line with other words. Place says where a column of the one line was
// printed. Other lines come back as they are, with no place.
func Unfold(lines []layout.Span) (_ []layout.Span, place func(column int) (line, printedColumn int)) {
	const shortest, longest, enough = 6, 60, 2
	inline, alone := 0, 0 // counts of lines
	for _, line := range lines {
		for start, end := range marks(line.Text, isUnderline) {
			if n := end - start; line.Text[start] != '=' || n < shortest || n > longest {
				continue
			} else if n == len(line.Text) {
				alone++
			} else {
				inline++
			}
			break
		}
	}
	if inline < enough || inline <= alone {
		return lines, nil
	}
	starts := []int{0} // of each line in the one
	for i, line := range lines {
		starts = append(starts, starts[i]+len(line.Text)+len(" "))
	}
	return []layout.Span{{Text: Join(lines).Text, Line: 1, Column: 1}}, func(column int) (int, int) {
		i := max(sort.SearchInts(starts[:len(lines)], column)-1, 0)
		return lines[i].Line, lines[i].Column + column - 1 - starts[i]
	}
}
