package tuning

import (
	"cmp"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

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
