package specresult

import (
	"cmp"
	"fmt"
	"time"
)

// Date is a calendar date with the precision that it was printed with. Many
// are only a month. The zero Date is absent. In JSON it is a string such as
// "2019-08" or "2019-07-12".
type Date struct {
	Year  int
	Month time.Month // 0 if only the year is known
	Day   int        // 0 if only the month is known
}

// IsZero reports whether d is absent.
func (d Date) IsZero() bool { return d == Date{} }

// Known reports whether d is present.
func (d Date) Known() bool { return d != Date{} }

// String returns d in ISO order, or "" if it is absent.
func (d Date) String() string {
	switch {
	case d.IsZero():
		return ""
	case d.Month == 0:
		return fmt.Sprintf("%04d", d.Year)
	case d.Day == 0:
		return fmt.Sprintf("%04d-%02d", d.Year, d.Month)
	}
	return fmt.Sprintf("%04d-%02d-%02d", d.Year, d.Month, d.Day)
}

// Compare orders two dates. A month comes before its own days, and an absent
// date before all others.
func (d Date) Compare(e Date) int {
	return cmp.Or(cmp.Compare(d.Year, e.Year), cmp.Compare(d.Month, e.Month), cmp.Compare(d.Day, e.Day))
}

// MonthsAfter returns by how many calendar months d follows e, and whether both state a month.
func (d Date) MonthsAfter(e Date) (int, bool) {
	return 12*(d.Year-e.Year) + int(d.Month-e.Month), d.Month != 0 && e.Month != 0
}

// MarshalText returns d as [Date.String] does.
func (d Date) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (d *Date) UnmarshalText(text []byte) (err error) {
	if *d = (Date{}); len(text) > 0 {
		*d, err = ParseDate(string(text))
	}
	return err
}
