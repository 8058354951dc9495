package hw

import (
	"slices"
	"strings"
)

// A rule gives a value to the model names that match one of its patterns.
type rule struct {
	value    string
	patterns []string
}

func gives(value string, patterns ...string) rule { return rule{value, patterns} }

// lookup returns the value of the first rule that name matches, or "".
func lookup(rules []rule, name string) string {
	for _, r := range rules {
		if matchAny(r.patterns, name) {
			return r.value
		}
	}
	return ""
}

func matchAny(patterns []string, s string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return match(pattern, s) })
}

// match reports whether all of s has the shape of pattern, in which # is a
// digit, ? any byte, [a-cx] one of a set, and * any run of bytes but spaces.
func match(pattern, s string) bool {
	for ; pattern != ""; pattern, s = pattern[1:], s[1:] {
		if pattern[0] == '*' {
			return matchRun(pattern[1:], s)
		}
		if s == "" {
			return false
		}
		ok := pattern[0] == s[0] || pattern[0] == '?'
		switch pattern[0] {
		case '#':
			ok = isDigit(s[0])
		case '[':
			end := strings.IndexByte(pattern, ']')
			ok, pattern = inSet(pattern[1:end], s[0]), pattern[end:]
		}
		if !ok {
			return false
		}
	}
	return s == ""
}

// matchRun reports whether s matches pattern after some run without spaces.
func matchRun(pattern, s string) bool {
	if pattern == "" || pattern[0] == ' ' {
		if end := strings.IndexByte(s, ' '); end >= 0 {
			return match(pattern, s[end:])
		}
		return pattern == ""
	}
	for ; s != "" && s[0] != ' '; s = s[1:] {
		if match(pattern, s) {
			return true
		}
	}
	return false
}

func inSet(set string, c byte) bool {
	for i := range len(set) {
		low, high := set[i], set[i]
		if set[i] == '-' {
			low, high = set[i-1], set[i+1]
		}
		if low <= c && c <= high {
			return true
		}
	}
	return false
}
