package tuning

import (
	"cmp"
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

const (
	valueEnabled  = "enabled"
	valueDisabled = "disabled"
)

// toggleOf returns valueEnabled or valueDisabled if word is a way to say one.
func toggleOf(word string) string {
	if len(word) < len("on") || (word[0]|' ' != 'e' && word[0]|' ' != 'd' && word[0]|' ' != 'o') {
		return "" // as for most words, without a search
	}
	return folded(toggles, word)
}

var toggles = byWords(map[string]string{"enabled enable on": valueEnabled, "disabled disable off": valueDisabled})

// isQuantity reports whether s is a number with a unit.
func isQuantity(s string) bool {
	number, unit := cutQuantity(s)
	return number != "" && (unit == "%" || unitOf(unit) != "")
}

// canonicalValue spells a choice from a menu one way: in lower case, with toggles
// and units in their usual form, and without a closing "mode".
func canonicalValue(s string) string {
	if toggle := toggleOf(s); toggle != "" {
		return toggle
	}
	if number, unit := cutQuantity(s); number != "" && unitOf(unit) != "" {
		return number + " " + unitOf(unit)
	}
	s = strings.TrimSuffix(strings.ToLower(plain.Squeeze(s)), " mode")
	if rest, ok := strings.CutPrefix(s, "gen"); ok {
		if n := skipBlanks(strings.TrimSuffix(rest, " speed")); isInteger(n) {
			return "gen" + n
		}
	}
	return s
}

// The functions below take a value from canonicalValue.

// memoryFrequencyValue gives a bare rate the unit that menus print.
func memoryFrequencyValue(s string) string {
	if _, rate, ok := strings.Cut(s, "-"); ok && strings.HasPrefix(s, "ddr") {
		s = rate
	}
	number, unit := cutQuantity(s)
	if len(number) >= 3 && (isOneOf(unit, "", "m", "MT/s") || unitOf(unit) == "MHz") {
		return number + " MHz"
	}
	return s
}

func nodesPerSocketValue(s string) string {
	word, _ := cutField(s)
	s = cmp.Or(map[string]string{"one": "1", "two": "2", "four": "4"}[word], s)
	if n := skipBlanks(strings.TrimPrefix(s, "nps")); isInteger(n) {
		return n
	}
	return s
}

// clusterValue gives "Enable SNC2 (2-clusters)" and its like as "snc2".
func clusterValue(s string) string {
	if i := strings.IndexAny(s, "234"); i >= 0 && (strings.Contains(s, "snc") || strings.Contains(s, "cluster")) {
		return "snc" + s[i:i+1]
	}
	return s
}

func determinismValue(s string) string {
	return strings.TrimSuffix(strings.TrimSuffix(s, " deterministic"), " determinism")
}

// timeoutValue reads "turn off after one minute", and refuses what is no time.
func timeoutValue(s string) string {
	if i := strings.LastIndex(s, "after "); i >= 0 {
		s = s[i+len("after "):]
	}
	if s = canonicalValue(strings.Replace(s, "one ", "1 ", 1)); s == "never" || strings.HasSuffix(s, " min") {
		return s
	}
	return ""
}

// hugePageValue refuses "enabled", which may mean "always" or "madvise".
func hugePageValue(s string) string {
	return map[string]string{valueDisabled: "never", "always": s, "madvise": s, "never": s}[s]
}
