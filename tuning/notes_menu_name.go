package tuning

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// maxName is the length of the longest name or value of a menu's option.
const maxName = 80

// An option is a knob that is named in words, and that vendors name differently.
type option struct {
	key    string
	layer  Layer
	method Method
	// local marks a name that means something else in another layer.
	local bool
	// value makes the option's own values canonical; "" refuses one.
	value func(string) string
}

// canonical returns a value of the option in the form in which it is compared.
func (o option) canonical(value string) string {
	if value = canonicalValue(value); o.value != nil {
		return o.value(value)
	}
	return value
}

// lookupOption finds an option by any of its names, whatever their case, spacing
// and punctuation, and despite one slip of the finger.
func lookupOption(name string, place Layer) (o option, ok bool) {
	squashed := squashName(make([]byte, 0, maxName), name)
	o, ok = optionIndex.byName[string(squashed)]
	const minForSlips = 9
	if !ok && len(squashed) >= minForSlips {
		o, ok = lookupMisspelt(string(squashed))
	}
	elsewhere := place != "" && place != o.layer
	if !ok || (o.local && elsewhere) {
		return option{}, false
	}
	return o, true
}

func lookupMisspelt(name string) (o option, ok bool) {
	for _, known := range optionIndex.byInitial[name[0]] {
		// A different last letter is another port or slot.
		isNear := max(len(name)-len(known), len(known)-len(name)) <= 1
		if isNear && name[:len(name)-1] != known[:len(known)-1] && plain.OneLetterApart(name, known) {
			return optionIndex.byName[known], true
		}
	}
	return o, false
}

// lookupLastName finds an option of the operating system at the end of a path
// through its menus: "Processor power management - Minimum processor state".
func lookupLastName(name string, place Layer) (o option, ok bool) {
	const minName = len("Turn off disk")
	if place == LayerFirmware || len(name) > maxName {
		return o, false
	}
	for {
		if _, name = cutField(name); len(name) <= minName {
			return option{}, false
		}
		if o, ok = optionIndex.byName[string(squashName(make([]byte, 0, maxName), name))]; ok && o.layer == LayerOS && !o.local {
			return o, true
		}
	}
}

// squashName appends the letters and digits of name in lower case, without what is
// in parentheses and without a maker's name. A name that is too long gives nothing.
func squashName(squashed []byte, name string) []byte {
	depth := 0
	for i := 0; i < len(name) && len(name) <= maxName; i++ {
		switch c := name[i]; {
		case isAlnum(c) && depth == 0:
			squashed = append(squashed, c|' ')
		case c == '(':
			depth++
		case c == ')':
			depth = max(depth-1, 0)
		case c == ' ' && len(squashed) <= len("intel") && isOneOf(string(squashed), "intel", "amd", "hp", "hpe"):
			squashed = squashed[:0]
		}
	}
	return squashed
}

// snakeCase returns the key of an option that is in no table: the words of its
// name, in lower case, without trademark signs or a maker's name.
func snakeCase(name string) string {
	if strings.Contains(name, "(") {
		name = trademarks.Replace(name)
	}
	for _, maker := range []string{"intel ", "amd "} {
		name, _ = cutPrefixFold(name, maker)
	}
	key, gap := make([]byte, 0, 2*maxName), false
	for i := range len(name) {
		c := name[i]
		if !isAlnum(c) {
			gap = true
			continue
		}
		// Words also start inside "PatrolScrub" and "SATAController", but not "PCIe".
		if isUpper(c) && i > 1 && isAlnum(name[i-1]) {
			endsWord := isLower(name[i-1]) && isLetter(name[i-2])
			gap = endsWord || span(name[i+1:], isLower) > 1
		}
		if gap && len(key) > 0 {
			key = append(key, '_')
		}
		key, gap = append(key, c|' '), false
	}
	return string(key)
}

var trademarks = strings.NewReplacer("(R)", "", "(r)", "", "(TM)", "", "(tm)", "")

// isMenuName reports whether name could label an option. Unless the value is a
// toggle, it must not be the label of a fact, such as "Firmware version". In
// quotes, it may have any words.
func isMenuName(name string, toggle, quoted bool) bool {
	const maxWords = 12
	if len(name) < 2 || len(name) > maxName || !isAlnum(name[0]) {
		return false
	}
	if strings.ContainsAny(name, `"=<{$`) || strings.Contains(name, "://") {
		return false
	}
	words, letters := 0, false
	for word, rest := cutField(name); word != ""; word, rest = cutField(rest) {
		bare := trim(word, func(c byte) bool { return c == ':' || c == ',' || c == ';' })
		isFlag := len(word) > 1 && word[0] == '-'
		isProse := folded(proseWords, bare) || (!toggle && folded(factWords, bare))
		if isFlag || (isProse && !quoted) {
			return false
		}
		words, letters = words+1, letters || isLetter(word[0]) || isLetter(word[len(word)-1])
	}
	return letters && words <= maxWords
}

// isMenuTitle reports whether s names a menu, as in "System Options - USB Options".
func isMenuTitle(s string) bool {
	return folded(menuTitles, lastField(s))
}

// isMenuValue reports whether value could be a choice in a menu.
func isMenuValue(value string) bool {
	const maxWords = 8
	if value == "" || len(value) > maxName || plain.HasAnyPrefix(value, "//", "-X") {
		return false
	}
	words := 0
	return !anyField(value, func(word string) bool { words++; return words > maxWords || folded(sentenceWords, word) })
}

// isProseWord reports whether word is a part of speech and not a name.
func isProseWord(word string) bool {
	return folded(proseWords, word) || folded(linkWords, word)
}

var (
	// proseWords are in no option's name.
	proseWords = wordSet(`the an is are was were be been has have had not this that these those which each we it its
		they will can used using via see please following then but because when if against yes no na n/a set`)
	// sentenceWords are in no option's value.
	sentenceWords = wordSet(`the is are was were has have see this that which will we n/a`)
	menuTitles    = wordSet(`options settings configuration`)
	// linkWords may be in a name, as in "Commands on USB", but never are one.
	linkWords = wordSet(`a and as at by for from in of on or so to with due`)
	// factWords label what a system has, rather than how it is set.
	factWords = wordSet(`version ver ver. revision rev firmware rom date note notes driver microcode http https
		example disclosure model source url default`)
	// firmwareJargon is heard only in a firmware's menus.
	firmwareJargon = wordSet(`prefetch prefetcher prefetchers prefetches qpi upi dmi xgmi ht hypertransport c-state c-states
		cstate cstates p-state p-states c1e c3 c6 dram ddr dimm ecc scrub scrubbing snoop interleave interleaving uncore
		turbo acpi fan speedstep powernow! bios sata ide floppy cooling capping determinism tdp`)
)

func hasFirmwareJargon(name string) bool {
	return anyField(name, func(word string) bool { return folded(firmwareJargon, word) })
}

// An optionTable holds the options by their squashed names.
type optionTable struct {
	byName    map[string]option
	byInitial map[byte][]string // the names that a misspelt one is held against
}

var optionIndex = indexOptions()

func indexOptions() optionTable {
	t := optionTable{map[string]option{}, map[byte][]string{}}
	for _, entry := range knownOptions() {
		for name := range strings.SplitSeq(entry.key+", "+entry.names, ",") {
			name = string(squashName(nil, strings.TrimSpace(name)))
			if _, seen := t.byName[name]; name != "" && !seen {
				t.byName[name] = entry.option
				t.byInitial[name[0]] = append(t.byInitial[name[0]], name)
			}
		}
	}
	return t
}
