package tuning

import (
	"cmp"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/prose"
)

// This is the grammar of options that are named in words, as in a firmware's
// menus or Windows' control panel. It has no command to go by, so it declines
// whatever reads like a sentence.

// A phrase is a statement about an option, taken apart.
type phrase struct {
	name, value  string
	def, remark  string
	layer        Layer // where the statement says that the option is
	form         phraseForm
	quoted, list bool // the name was in quotes; it may be several names
}

// A phraseForm says how plainly a phrase sets its option.
type phraseForm int

const (
	formLabel    phraseForm = iota // "Name: value", which may as well be "Driver: 2.38"
	formExplicit                   // "Name = value", "Name set to value"
	formToggle                     // "Name disabled", "Disable Name"
)

// sentences reads each sentence of a line, and reports whether all were settings.
func (p *notesParser) sentences(s string) (whole bool) {
	whole = true
	for s != "" {
		var sentence string
		sentence, s = cutSentence(s)
		first := len(p.Settings)
		if !p.clauses(sentence) {
			whole = false
		}
		p.setText(first, sentence)
	}
	return whole
}

func cutSentence(s string) (sentence, rest string) {
	for i := 0; i+2 < len(s); i++ {
		if s[i] == ';' || (s[i] == '.' && s[i+1] == ' ' && isUpper(s[i+2])) {
			return s[:i], skipBlanks(s[i+1:])
		}
	}
	return s, ""
}

// clauses reads one statement, or several with commas between them.
func (p *notesParser) clauses(s string) bool {
	const maxSentence = 256
	if len(s) > maxSentence {
		return false
	}
	if strings.Contains(s, ", ") {
		first, all := p.mark(), true
		for clause := range strings.SplitSeq(s, ", ") {
			if all = p.statement(clause); !all {
				break
			}
		}
		if all {
			return true
		}
		p.forget(first)
	}
	return p.statement(s)
}

func (p *notesParser) statement(s string) bool {
	var ph phrase
	s = ph.cutTail(s)
	if !ph.split(s) {
		return false
	}
	if ph.list && plain.ContainsAny(ph.name, " and ", ", ") && p.optionList(ph) {
		return true
	}
	setting, ok := p.option(ph)
	if ok {
		p.add(setting)
	}
	return ok
}

// optionList reads "A, B and C disabled", if each name stands on its own.
func (p *notesParser) optionList(ph phrase) bool {
	var settings []Setting
	for name := range strings.SplitSeq(strings.ReplaceAll(ph.name, " and ", ", "), ", ") {
		ph.name = name
		s, ok := p.option(ph)
		_, known := lookupOption(trimName(name), s.Layer)
		standsAlone := known || strings.Contains(trimName(name), " ")
		if !ok || !standsAlone {
			return false
		}
		settings = append(settings, s)
	}
	for _, s := range settings {
		p.add(s)
	}
	return true
}

// cutTail takes the stated default, the place ("in BIOS") and a remark in
// parentheses off a statement.
func (ph *phrase) cutTail(s string) string {
	s = trim(s, func(c byte) bool { return c == '.' || c == ',' || c == ';' })
	if strings.HasSuffix(s, ")") || strings.Contains(s, ", ") {
		s, ph.def = cutDefault(strings.TrimSuffix(strings.TrimSuffix(s, "(default)"), "(Default)"))
	}
	return trim(ph.cutParentheses(ph.cutPlace(s)), isDot)
}

var places = byWords(map[string]Layer{"bios uefi rbsu firmware bmc": LayerFirmware, "os o/s windows linux": LayerOS})

func (ph *phrase) cutPlace(s string) string {
	for _, after, ok := strings.Cut(s, " in "); ok; _, after, ok = strings.Cut(after, " in ") {
		place, _ := cutPrefixFold(after, "the ")
		if ph.layer = folded(places, place[:span(place, func(c byte) bool { return isLetter(c) || c == '/' })]); ph.layer == "" {
			continue
		}
		if i := strings.IndexByte(place, '('); i >= 0 {
			ph.remark = trimRemark(place[i:])
		}
		return strings.TrimSuffix(strings.TrimSuffix(taken(s, after), " in "), " set")
	}
	return s
}

// cutParentheses takes off the remark in "Disabled (keeps nodes apart)". Menus
// also print choices such as "C6 (non Retention)", "Enable (2-clusters)" and
// "Performance Per Watt (DAPC)", so a remark follows a toggle or is in lower case.
func (ph *phrase) cutParentheses(s string) string {
	if !strings.HasSuffix(s, ")") || !strings.Contains(s, " (") {
		return s
	}
	open := strings.LastIndex(s, " (")
	before, remark := s[:open], s[open+len(" ("):len(s)-1]
	lastWord := before[strings.LastIndexAny(before, blanks+":=")+1:]
	explainsToggle := toggleOf(lastWord) != "" && !strings.ContainsAny(remark, "0123456789")
	isSentence := strings.Contains(remark, " ") && startsWith(remark, isLower) && !strings.HasPrefix(remark, "non")
	if !isSentence && !explainsToggle {
		return s
	}
	if retracted, _ := prose.Retracts(remark); retracted {
		return ""
	}
	ph.remark = remark
	return before
}

// split finds the name and the value.
func (ph *phrase) split(s string) bool {
	verb, rest := cutField(s)
	set := strings.EqualFold(verb, "set")
	if set {
		s = skipBlanks(rest)
	}
	ph.quoted, ph.form = startsWith(s, isQuote), formExplicit
	if name, value, ok := strings.Cut(s, "="); ok && !inParentheses(name) {
		ph.name, ph.value = name, value
		// In "Menu = Name = Value" only a known name tells which is which.
		if name, value, ok := strings.Cut(value, "="); ok && !inParentheses(name) {
			ph.name, ph.value = name, value
			_, ok = lookupOption(trimName(name), ph.layer)
			return ok
		}
		return true
	}
	if ph.splitAtVerb(s, set) {
		return true
	}
	if ph.form = formLabel; ph.splitAtMark(s) {
		return true
	}
	ph.form, ph.list = formToggle, true
	if ph.splitAtToggle(s) || ph.splitAfterToggle(verb, rest) {
		return true
	}
	// "Minimum Processor State 0%" has only its known name to go by.
	ph.form, ph.list = formLabel, false
	for i := 1; i < min(len(s), maxName); i++ {
		if s[i] == ' ' && isQuantity(s[i+1:]) {
			ph.name, ph.value = s[:i], s[i+1:]
			_, known := lookupOption(trimName(ph.name), ph.layer)
			return known
		}
	}
	return false
}

func inParentheses(before string) bool {
	return strings.LastIndexByte(before, '(') > strings.LastIndexByte(before, ')')
}

// splitAtVerb reads "A was set to B", "A changed from B to C" and, after "Set",
// "A to B".
func (ph *phrase) splitAtVerb(s string, afterSet bool) bool {
	if name, rest, ok := cutQuoted(s); ok && afterSet && strings.HasPrefix(rest, " to ") {
		ph.name, ph.value = name, rest[len(" to "):]
		ph.cutRemark()
		return true
	}
	for word, rest := cutField(s); rest != ""; word, rest = cutField(rest) {
		value, start := skipBlanks(rest), len(s)-len(rest)-len(word)
		switch {
		case start == 0:
			continue
		case len(word) == len("set") && strings.EqualFold(word, "set"):
			if next, after := cutField(value); strings.EqualFold(next, "to") || next == "as" {
				value = skipBlanks(after)
			} else if !startsWith(value, isDigit) {
				continue
			}
		case word == "changed":
			from, to, ok := strings.Cut(" "+value, " to ")
			if !ok {
				continue
			}
			// What it was changed from need not be the default.
			value, ph.remark = to, strings.TrimSpace("changed"+from)
			if from == "" {
				ph.remark = ""
			}
		case word != "to" || !afterSet:
			continue
		}
		ph.name, ph.value = s[:start], value
		ph.cutRemark()
		return true
	}
	return false
}

// cutRemark takes a clause such as "to save power" off the value.
func (ph *phrase) cutRemark() {
	if value, rest, ok := cutQuoted(ph.value); ok {
		ph.value, ph.remark = value, trimRemark(rest)
		return
	}
	s := ph.value
	_, rest := cutField(s)
	for rest != "" {
		word, after := cutField(rest)
		if startsRemark(word) {
			ph.value, ph.remark = taken(s, rest), trimRemark(rest)
			return
		}
		rest = after
	}
}

func startsRemark(word string) bool {
	return isOneOf(word, "to", "for", "For", "due", "via", "using", "because", "so", "in", "which")
}

// splitAtMark reads "A: B", "A - B", "A [B]" and "A<tab>B".
func (ph *phrase) splitAtMark(s string) bool {
	if i := strings.LastIndexByte(s, ':'); i >= 0 {
		ph.name, ph.value = s[:i], s[i+1:]
		return true
	}
	if i := strings.LastIndex(s, " -"); i >= 0 && !strings.HasPrefix(s[i:], " ->") {
		ph.name, ph.value = s[:i], s[i+2:]
		// Glued to its value, the dash may be an option's or a minus sign.
		isWord := len(ph.value) > 2 && !strings.Contains(ph.value, "-")
		return isWord || startsWith(ph.value, isBlank)
	}
	var ok bool
	if inside, closed := strings.CutSuffix(s, "]"); closed {
		ph.name, ph.value, ok = strings.Cut(inside, " [")
		return ok
	}
	ph.name, ph.value, ok = strings.Cut(s, "\t")
	return ok
}

// splitAtToggle reads "A disabled" and "A was enabled for ...".
func (ph *phrase) splitAtToggle(s string) bool {
	_, rest := cutField(s)
	for rest != "" {
		word, after := cutField(rest)
		name, value := taken(s, rest), toggleOf(word)
		if next, tail := cutField(after); word == "turned" || word == "Turned" {
			value, after = toggleOf(next), tail
		} else if len(word) <= len("off") && after != "" {
			value = "" // "on" and "off" are mostly prepositions
		}
		if next, _ := cutField(after); value != "" && (next == "" || startsRemark(next)) {
			ph.name, ph.value, ph.remark = name, value, cmp.Or(trimRemark(after), ph.remark)
			return true
		}
		rest = after
	}
	return false
}

// splitAfterToggle reads "Disable A" and "Turned off A".
func (ph *phrase) splitAfterToggle(verb, rest string) bool {
	if strings.EqualFold(verb, "turned") {
		verb, rest = cutField(rest)
	} else if len(verb) <= len("off") {
		return false
	}
	ph.name, ph.value = skipBlanks(rest), toggleOf(verb)
	ph.name = strings.TrimSuffix(strings.TrimSuffix(ph.name, " options"), " option")
	return ph.value != ""
}

// cutAfterToggle takes off the remark in "Disabled, keeps nodes apart" and
// "Disabled # for the test". Nothing more can belong to such a value.
func (ph *phrase) cutAfterToggle() {
	word, rest := cutAlnum(ph.value)
	if toggleOf(word) != "" && plain.HasAnyPrefix(skipBlanks(rest), "#", "// ", ", ", "- ", "-- ") && !holdsToggle(rest) {
		ph.value, ph.remark = word, trimRemark(strings.TrimLeft(rest, blanks+"/"))
	}
}

// holdsToggle reports whether s may go on with other options.
func holdsToggle(s string) bool {
	return plain.ContainsAny(strings.ToLower(s), "enabled", "disabled", "=")
}

// option decides whether a phrase is a setting, and gives it its key and layer.
func (p *notesParser) option(ph phrase) (s Setting, ok bool) {
	ph.cutAfterToggle()
	name, value := trimName(ph.name), trimValue(ph.value)
	if name == "" || !isMenuValue(value) || prose.HasDenial(ph.name) {
		return s, false
	}
	place := cmp.Or(ph.layer, p.layer)
	o, known := lookupOption(name, place)
	if !known {
		o, known = lookupLastName(name, place)
	}
	if from, to, changed := cutChange(value, known); changed {
		value, ph.remark = to, cmp.Or(ph.remark, "changed from "+from)
	}
	if known {
		s = Setting{Layer: cmp.Or(ph.layer, o.layer), Key: o.key, Method: o.method}
	} else if s, ok = unknownOption(ph, name, value, place); !ok {
		return s, false
	}
	s.Value, s.Description = o.canonical(value), ph.remark
	if s.Key == "determinism_control" && plain.ContainsAny(s.Value, "power", "performance") {
		// "Determinism Enable" is the switch in some firmware, and the choice itself in other.
		s.Key, s.Value = "determinism", determinismValue(s.Value)
	}
	if ph.def != "" {
		s.Default = o.canonical(ph.def)
	}
	return s, s.Value != ""
}

// unknownOption judges a name that is in no table by its looks and its place.
func unknownOption(ph phrase, name, value string, place Layer) (s Setting, ok bool) {
	toggle := toggleOf(value) != ""
	isPath := ph.form == formLabel && isMenuTitle(value)
	if isPath || !isMenuName(name, toggle, ph.quoted) {
		return s, false
	}
	// Outside a firmware's notes, "Logging disabled to save time" is a sentence.
	isSentence := ph.form == formToggle && ph.remark != "" && !ph.quoted
	if isSentence && place != LayerFirmware {
		return s, false
	}
	if place == "" && hasFirmwareJargon(name) {
		place = LayerFirmware
	}
	switch {
	case place == "", place == LayerJVM && ph.form != formExplicit:
		return s, false
	case place != LayerFirmware && ph.form == formLabel && !toggle:
		return s, false
	case place == LayerBoot:
		place = LayerOS // not a parameter, so the heading meant the kernel's tunables
	}
	s = Setting{Layer: place, Key: name}
	isIdentifier := strings.ContainsAny(name, "_.") && consistsOf(name, func(c byte) bool { return isNameByte(c) || c == ':' })
	if place == LayerFirmware || !isIdentifier {
		s.Key = snakeCase(name)
	}
	if toggle && place == LayerFirmware {
		s.Key = strings.TrimSuffix(s.Key, "_enable")
	}
	return s, s.Key != ""
}

// trimName removes quotes, a menu path and the words that join a name to its verb.
func trimName(s string) string {
	s = strings.TrimRight(skipBlanks(s), blanks+"-")
	for _, verb := range [...]string{" was", " were", " is", " are", " has been"} {
		s = strings.TrimSuffix(s, verb)
	}
	// In `The setting "Memory Usage"`, the quotes hold the name.
	if open := strings.IndexByte(s, '"'); open >= 0 {
		quoted, rest, ok := cutQuoted(s[open:])
		if ok && isOneOf(rest, "", " option") && !strings.HasSuffix(s[:open], "for ") {
			s = quoted
		}
	}
	if i := strings.LastIndexByte(s, '>'); i > 0 && s[0] != '<' {
		s = s[i+1:]
	}
	return trim(s, isQuote)
}

func isDot(c byte) bool { return c == '.' }

func trimValue(s string) string {
	s = trim(s, isDot)
	if i := strings.IndexByte(s, '"'); i > 0 {
		s = s[:i] // the quote that closes `"Name = Value"`
	}
	return trim(s, isQuote)
}
