package plain

import "strconv"

// Figure prints a computed figure with three significant digits, or all the whole ones.
func Figure(f float64) string {
	if f >= 100 || f <= -100 {
		return strconv.FormatFloat(f, 'f', 0, 64)
	}
	return strconv.FormatFloat(f, 'g', 3, 64)
}
