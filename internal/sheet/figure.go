package sheet

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// Figure rewrites a figure with a decimal point and no separators. It reports false if
// "1.234" or "1,234" could be read in two ways: neither the figure, nor whole, which says
// that it has no decimals, nor the sheet's other figures settle it.
// Text that is no figure comes back as something that is no number.
func (s *Sheet) Figure(text string, whole bool) (string, bool) {
	if isStandard(text) {
		return text, true
	}
	mark, settled := decimalMark(text, whole)
	if !settled {
		if mark = s.mark(); mark == 0 {
			return text, false
		}
	}
	return withoutSeparators(text, mark), true
}

// survey returns the decimal mark that most figures use, or 0. If they show none,
// a sheet that is separated by commas has points.
func (s *Sheet) survey(text string) byte {
	votes := map[byte]int{}
	for record, err := range s.Records(text) {
		if err != nil {
			break
		}
		for i, c := range record {
			mark, _ := decimalMark(c.Text, s.Whole != nil && s.Whole(i))
			if LooksNumeric(c.Text) && withoutSeparators(c.Text, mark) != "?" {
				votes[mark]++
			}
		}
	}
	switch point, comma := votes['.'], votes[',']; {
	case comma > 2*point:
		return ','
	case point > 2*comma, comma == 0 && s.Separator == ',':
		return '.'
	}
	return 0
}

// isStandard reports whether s is a figure as spec.org prints it, which can be read in only one way.
func isStandard(s string) bool {
	point := -1
	for i := range len(s) {
		if s[i] == '.' && point < 0 {
			point = i
		} else if !plain.IsDigit(s[i]) && strings.IndexByte("eE+", s[i]) < 0 {
			return false
		}
	}
	return point < 0 || len(s)-point != len(".000")
}

// LooksNumeric reports whether s holds only digits and what may separate them.
func LooksNumeric(s string) bool {
	for _, r := range s {
		if (r < '0' || r > '9') && unifyGroupers(r) != ',' {
			return false
		}
	}
	return s != "" && plain.IsDigit(s[0])
}

// decimalMark returns the decimal mark that s implies, or 0 if it needs none,
// and whether s settles that by itself.
func decimalMark(s string, whole bool) (mark byte, settled bool) {
	last := strings.LastIndexAny(s, ".,")
	if last < 0 {
		return 0, true
	}
	mark = s[last]
	other := '.' + ',' - mark
	before, after := s[:last], s[last+1:]
	leadsThousands := plain.AllDigits(before) && len(before) <= 3 && before[0] != '0'
	isGroup := plain.AllDigits(after) && len(after) == 3
	switch {
	case strings.IndexByte(before, mark) >= 0:
		return other, true
	case !leadsThousands || !isGroup:
		return mark, true
	case whole && after != "000":
		return other, true
	}
	return 0, false
}

// withoutSeparators returns s in standard form, or "?" if its separators do
// not mark off thousands.
func withoutSeparators(s string, mark byte) string {
	whole, fraction, hasFraction := s, "", false
	if mark != 0 {
		whole, fraction, hasFraction = strings.Cut(s, string(rune(mark)))
	}
	if whole = strings.Map(unifyGroupers, whole); strings.Contains(whole, ",") {
		groups := strings.Split(whole, ",")
		for i, group := range groups {
			// The Indian way has groups of two above the thousands.
			least := 2
			if i == 0 {
				least = 1
			} else if i == len(groups)-1 {
				least = 3
			}
			if len(group) < least || len(group) > 3 || !plain.AllDigits(group) {
				return "?"
			}
		}
		whole = strings.Join(groups, "")
	}
	if hasFraction {
		return whole + "." + fraction
	}
	return whole
}

// unifyGroupers maps whatever may separate thousands to a comma.
func unifyGroupers(r rune) rune {
	switch r {
	case '.', ' ', '\'', '’':
		return ','
	}
	return r
}
