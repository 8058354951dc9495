package sheet

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Month reads a date that was printed as a month. A spreadsheet makes each the first
// day of its month, so a first day is dropped again. Guess says that the text would
// not be this date if it were not known to be a month.
func Month(text string) (d specresult.Date, guess bool, err error) {
	if d, err = specresult.ParseDate(text); err != nil {
		if d, ok := spreadsheetMonth(text); ok {
			return d, true, nil
		}
	}
	if d.Day == 1 {
		d.Day = 0
	}
	return d, false, err
}

// Serial reads a date from 1980 to 2079 that a spreadsheet shows as its count of days.
func Serial(text string) (specresult.Date, bool) {
	days, err := strconv.Atoi(text)
	year, month, day := time.Date(1899, time.December, 30+days, 0, 0, 0, 0, time.UTC).Date()
	return specresult.Date{Year: year, Month: month, Day: day}, err == nil && len(text) == 5 && 1980 <= year && year < 2080
}

// spreadsheetMonth reads what is a date only once it is known to be a month:
// "11/1/2022", "01/11/22", "Nov 22", "22-Nov", "Mrz 22", and 44866, a
// spreadsheet's count of days.
func spreadsheetMonth(s string) (specresult.Date, bool) {
	if d, ok := Serial(s); ok {
		return specresult.Date{Year: d.Year, Month: d.Month}, d.Day == 1
	}
	isFirst := func(day string) bool { return day == "1" || day == "01" }
	parts := strings.FieldsFunc(s, func(r rune) bool { return r == '/' || r == '-' || r == ' ' })
	switch {
	case len(parts) == 2 && !plain.IsDigit(s[0]):
		s = englishMonth(parts[0]) + "-" + parts[1]
	case len(parts) == 2 && !plain.IsDigit(parts[1][0]):
		year := parts[0]
		if len(year) == 1 { // Nov-08 was taken for a day, and lost its zero
			year = "0" + year
		}
		s = englishMonth(parts[1]) + "-" + year
	case len(parts) >= 3 && isFirst(parts[0]):
		s = "1." + parts[1] + "." + parts[2]
	case len(parts) >= 3 && isFirst(parts[1]):
		s = "1." + parts[0] + "." + parts[2]
	default:
		return specresult.Date{}, false
	}
	d, err := specresult.ParseDate(s)
	d.Day = 0
	return d, err == nil
}

// germanMonths are the names that differ from English.
var germanMonths = map[string]string{
	"januar": "Jan", "jän": "Jan", "februar": "Feb", "mrz": "Mar", "mär": "Mar", "märz": "Mar", "mai": "May",
	"juni": "Jun", "juli": "Jul", "okt": "Oct", "oktober": "Oct", "dez": "Dec", "dezember": "Dec",
}

func englishMonth(name string) string {
	return cmp.Or(germanMonths[strings.TrimSuffix(strings.ToLower(name), ".")], name)
}
