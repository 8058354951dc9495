package tuning

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// measureOf returns the symbol of a unit of size or time, or "". The kernel and
// ulimit take bare numbers, so a value means something else without its unit.
func measureOf(word string) string { return folded(measures, word) }

var measures = byWords(map[string]string{
	"k kb kib kbytes kilobytes": "K", "m mb mib mbytes megabyte megabytes": "M",
	"g gb gib gbytes gigabyte gigabytes": "G", "t tb tib terabyte terabytes": "T",
	"ns nsec nsecs nanoseconds": "ns", "us µs μs usec usecs microsecond microseconds": "us",
	"ms msec msecs millisecond milliseconds": "ms", "s sec secs second seconds": "s",
	"min mins minute minutes": "min", "h hr hrs hour hours": "h", "thousand million billion": "times",
})

// ownMeasures gives the unit that a knob counts in, by the last word of its name.
var ownMeasures = byWords(map[string]string{
	"kbytes kb stack memlock rss as data fsize core": "K", "mb": "M", "ns": "ns", "us usecs": "us", "ms millisecs": "ms",
	"secs seconds cpu timeout time intvl": "s",
})

// unitOf returns the usual spelling of a unit in a menu, or "".
func unitOf(word string) string { return folded(menuUnits, word) }

var menuUnits = byWords(map[string]string{
	"mhz": "MHz", "ghz": "GHz", "mt/s": "MT/s", "gt/s": "GT/s", "gb/s": "GB/s", "gbps": "Gbps",
	"kb": "KB", "mb": "MB", "gb": "GB", "w watts": "W", "min mins minute minutes": "min",
})

func cutQuantity(s string) (number, unit string) {
	n := span(s, func(c byte) bool { return isDigit(c) || c == '.' })
	return s[:n], skipBlanks(s[n:])
}

var thousands = plain.Pattern(`^\d{1,3}(,\d{3})+$`)

// plainNumber removes what only helps a reader from a knob's number: the commas
// of "15,000", and a unit that is the knob's own.
func plainNumber(key, value string) string {
	number, unit, _ := strings.Cut(value, " ")
	// Under net, "80,443" may be a list.
	if strings.Contains(number, ",") && thousands().MatchString(number) && (fieldsOf(key) == 1 || !strings.HasPrefix(key, "net.")) {
		value = strings.ReplaceAll(number, ",", "") + value[len(number):]
	}
	if measure := measureOf(unit); measure != "" && measure == ownMeasures[key[strings.LastIndexAny(key, "._")+1:]] {
		return value[:len(value)-len(unit)-1]
	}
	return value
}

// hasMeasure reports whether a value is numbers that end in a unit.
func hasMeasure(value string) bool {
	_, unit := cutQuantity(lastField(value))
	return startsWith(value, isDigit) && measureOf(unit) != ""
}
