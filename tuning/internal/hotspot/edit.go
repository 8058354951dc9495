package hotspot

import (
	"slices"
	"strings"
)

// With returns a copy of the line in which each of the options is in force.
func (c Line) With(options []string) Line {
	words := slices.Collect(c.words)
	for _, arg := range options {
		words = withOption(words, word{option: parseOption(arg), args: Line{arg}})
	}
	return lineOf(words)
}

func withOption(words []word, added word) []word {
	// It must follow every option that sets one of its flags, and the unlock that they may need.
	at, last := -1, -1
	for i, w := range words {
		if added.overrides(w.option) || w.overrides(added.option) {
			at = i
		} else if w.role == roleOption || w.role == roleCommand {
			last = i
		}
	}
	if at < 0 {
		at = last
	}
	before := slices.DeleteFunc(slices.Clone(words[:at+1]), func(w word) bool { return added.overrides(w.option) })
	return slices.Concat(before, []word{added}, words[at+1:])
}

// overrides reports whether o leaves nothing of an earlier option in force, or cannot stand beside it.
func (o option) overrides(earlier option) bool {
	switch {
	case o.kind == "" || flagAccumulates(o.name):
		return o.arg == earlier.arg
	case o.selects() != "" && earlier.selects() != "" && o.selects() != earlier.selects():
		return !o.isHalfOfCMS() || !earlier.isHalfOfCMS()
	}
	return o.sets(earlier.name) && (earlier.alsoSets() == "" || o.sets(earlier.alsoSets()))
}

// selects returns the collector that the option switches on, if any.
func (o option) selects() Collector {
	if !o.on() {
		return ""
	}
	return collectorFlags[o.name]
}

func (o option) isHalfOfCMS() bool { return o.selects() == CMS || o.selects() == ParNew }

// Without returns a copy of the line that does not set the named flags.
func (c Line) Without(names []string) Line {
	words := slices.Collect(c.words)
	for _, name := range names {
		named := option{name: canonicalFlagName(name), arg: name}
		if !strings.HasPrefix(name, "-") && named.name == name {
			named.arg = "-XX:" + name // a flag's own name, and no alias
		}
		words = slices.DeleteFunc(words, func(w word) bool {
			return w.kind != "" && (w.sets(named.name) || named.sets(w.name))
		})
	}
	return lineOf(words)
}

// lineOf writes words as arguments again.
func lineOf(words []word) Line {
	var line Line
	for _, w := range words {
		if w.fault != "" && w.role == roleOption {
			line = append(line, w.arg)
		} else if w.role != roleShell && w.role != roleDenied {
			line = append(line, w.args...)
		}
	}
	return line
}
