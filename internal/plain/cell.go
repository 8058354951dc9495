package plain

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Cell makes a cell of CSV that no spreadsheet evaluates. In many locales a
// spreadsheet splits lines at semicolons, so a cell can also start after one.
func Cell(cell string) string {
	if cell == "" {
		return cell
	}
	cell = Printable(cell)
	if !strings.Contains(cell, ";") && !startsFormula(cell) {
		return cell
	}
	if _, err := strconv.ParseFloat(cell, 64); err == nil && !strings.ContainsAny(cell, "IiXx_") {
		return cell // -1 is only a number
	}
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if startsFormula(part) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

func startsFormula(s string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, func(r rune) bool { return r == '"' || unicode.IsSpace(r) }))
	return strings.ContainsRune("=+-@＝＋－＠", first)
}
