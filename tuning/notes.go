package tuning

import (
	"strings"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/prose"
)

// Notes are what a piece of free text says about tuning, in its order.
type Notes struct {
	Settings []Setting `json:"settings,omitempty"`
	Bindings []Binding `json:"bindings,omitempty"`
	// Prose holds the other lines, without their bullets. A sentence that quotes
	// a command is here as well as in Settings or Bindings.
	Prose []string `json:"prose,omitempty"`
}

// Parse reads any number of lines of notes. It cannot fail: what is not clearly
// a setting or a binding is prose.
//
// The layer says where the notes stand, such as [LayerFirmware] for a report's
// BIOS section, and is empty if that is unknown. A setting's layer is the first
// of these that is known, and a line with none is prose:
//
//  1. what the line says ("in BIOS") or its grammar implies (a sysctl);
//  2. the layer of a well-known knob ("Hardware Prefetcher");
//  3. that of the last heading ("BIOS Settings:");
//  4. the given layer;
//  5. firmware, for a name in its jargon ("QPI", "C-state").
//
// A change gives its new value, as in "vm.dirty_ratio=10 -> 3". A unit stays in the
// value unless the knob is known to count in it. What is denied gives no setting:
// a command after "don't use", "the default is" or "not" in its clause, or before
// "was not used" or "is harmful". These are set phrases, so other wording can still
// give one. A shell's variables are not expanded.
//
// The text may also be a profile of tuned, or hold tables in Markdown. To bound
// memory, what follows the first million settings and bindings stays prose.
func Parse(text string, layer Layer) Notes {
	p := notesParser{layer: layer}
	p.read(text)
	return p.Notes
}

// maxLine is the length of the longest line that each of its settings repeats
// as its Text. Repeating a longer one would make stored notes quadratic.
const maxLine = 512

// A notesParser collects notes. Its methods are the grammars: each takes the
// text that it may read and, if it finds no setting there, adds nothing.
type notesParser struct {
	Notes
	layer    Layer  // where the current line stands
	text     string // the current line as printed
	loop     loop   // the shell's last loop over files
	partial  bool   // a grammar passed over a part of that line
	avoiding bool   // a list of what not to set has begun
	// variables holds the literal values in a tuned profile's [variables].
	variables map[string]string
	// switchedOff holds the lines of a profile's sections that are not enabled, if it is not nil.
	switchedOff map[string]bool
	lines       int // of the text, which is about the most settings that it has
	spare       int // how many more bindings may be made from ranges of nodes
}

// read takes each line, or block of lines, in turn.
func (p *notesParser) read(text string) {
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	p.spare, p.lines = maxListed, strings.Count(text, "\n")+1
	for text != "" {
		line, rest := cutLine(text)
		if after, ok := p.tunedSection(line, rest); ok {
			text = after
		} else if after, ok := p.table(line, rest); ok {
			text = after
		} else {
			p.line(line)
			text = rest
		}
	}
}

// cutLine returns the first line of text without the space around it.
func cutLine(text string) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	return strings.TrimSpace(line), rest
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// line reads one line, and keeps it as prose unless it is all settings.
func (p *notesParser) line(line string) {
	if p.text = trimBullet(line); p.text == "" {
		return
	}
	s := plainPunctuation(p.text)
	if isItem := p.text != line; (p.avoiding && isItem) || p.full() || (len(s) > maxFound && strings.Contains(s, "[")) { // a list may give a binding for every other byte
		p.prose(p.text)
		return
	}
	p.avoiding = strings.HasSuffix(s, ":") && prose.Denies(s)
	first := len(p.Settings)
	if p.partial = false; !p.labelled(s) || p.partial || p.full() {
		p.prose(p.text)
	}
	for i := first; i < len(p.Settings); i++ {
		p.Settings[i].toOwnPool()
		if len(p.text) <= maxLine {
			p.Settings[i].Text = p.text
		}
	}
}

// labelled reads a line that may start with a heading, and reports whether it
// held no prose.
func (p *notesParser) labelled(s string) (whole bool) {
	if s == "" || plain.HasAnyPrefix(s, "#", ";") {
		return false
	}
	layer, rest, ok := cutHeading(s)
	if !ok {
		return p.statements(s)
	}
	if rest == "" {
		p.layer = layer
		return false
	}
	defer func(outer Layer) { p.layer = outer }(p.layer)
	p.layer = layer
	return p.statements(rest)
}

// statements tries the grammars, from the least ambiguous to the most.
func (p *notesParser) statements(s string) (whole bool) {
	defer p.setText(len(p.Settings), s)
	if p.limitsConf(s) || p.configLine(s) {
		return true
	}
	if p.layer == LayerBoot && p.kernelParameters(s) {
		return true
	}
	if found, whole := p.commands(s); found {
		return whole
	}
	return p.sentences(s)
}

// maxFound is far above any real text's settings and bindings. Each takes many
// times the memory of the few bytes that can state it.
const maxFound = 1_000_000

func (p *notesParser) full() bool { return len(p.Settings)+len(p.Bindings) >= maxFound }

func (p *notesParser) add(s Setting) {
	if p.Settings == nil {
		p.Settings = make([]Setting, 0, min(p.lines, 64))
	}
	if !p.full() {
		p.Settings = append(p.Settings, s)
	}
}

func (p *notesParser) prose(line string) { p.Prose = append(p.Prose, line) }

// A mark is how much a parser had found at some point.
type mark struct{ settings, bindings int }

func (p *notesParser) mark() mark { return mark{len(p.Settings), len(p.Bindings)} }

// forget removes what was found since a mark. Empty lists are nil, as in JSON.
func (p *notesParser) forget(m mark) {
	if p.Settings = p.Settings[:m.settings]; m.settings == 0 {
		p.Settings = nil
	}
	if p.Bindings = p.Bindings[:m.bindings]; m.bindings == 0 {
		p.Bindings = nil
	}
}

// setText gives the settings from first on their own part of a long line.
func (p *notesParser) setText(first int, part string) {
	if len(p.text) <= maxLine {
		return
	}
	part = strings.TrimSpace(part)
	for i := first; i < len(p.Settings); i++ {
		if s := &p.Settings[i]; s.Text == "" && (len(part) <= maxLine || i == first) {
			s.Text = part
		}
	}
}

// trimBullet removes the bullet, number or prompt of a line.
func trimBullet(s string) string {
	first, rest := cutField(s)
	digits := span(first, isDigit)
	isNumber := (digits == 1 || digits == 2) && isOneOf(first[digits:], ".", ")") && rest != ""
	switch r, size := utf8.DecodeRuneInString(s); {
	case isNumber, len(first) < 4 && isOneOf(first, "*", "**", "-", "--", "–", "+", "o", "$"):
		return strings.TrimSpace(rest)
	case r >= utf8.RuneSelf && strings.ContainsRune("•·◦▪●", r):
		return strings.TrimSpace(s[size:])
	case len(s) > 2 && r == '*' && isLetter(s[1]), len(s) > 2 && r == '-' && isUpper(s[1]) && s[1] != 'X' && s[1] != 'D':
		return s[1:] // "*Turbo" and "-Turbo", but no flag such as -Xmx
	}
	return s
}

// A headingWord is what a word of a heading says.
type headingWord struct {
	layer                    Layer
	known, title, parameters bool
	kernel                   bool
}

var headingWords = byWords(map[string]headingWord{
	"bios uefi firmware rbsu bmc ilo idrac imm irmc": {known: true, layer: LayerFirmware},
	"os operating linux windows sysctl":              {known: true, layer: LayerOS},
	"jvm java":                                       {known: true, layer: LayerJVM},
	"application":                                    {known: true, layer: LayerApplication},
	"kernel kernal":                                  {known: true, kernel: true}, // as published
	"boot grub cmdline":                              {known: true, kernel: true, parameters: true},

	"parameter parameters params arguments args command line":                                {known: true, title: true, parameters: true},
	"setting settings configuration tunes tuning tunings options option notes setup changes": {known: true, title: true},
	"system platform power scheme management changed from default defaults and non":          {known: true},
})

// cutHeading reads a line such as "BIOS Settings", or the label of one such as
// "Kernel parameters: nosmt", and returns the layer that it names.
func cutHeading(s string) (layer Layer, rest string, ok bool) {
	const maxHeading = 120
	title, rest, titled := strings.Cut(s, ":")
	rest = skipBlanks(rest)
	// A sentence that ends in a colon introduces a list, whatever else it says.
	introduces := titled && rest == ""
	var ofKernel, parameters bool
	for word, tail := cutAlnum(title); word != ""; word, tail = cutAlnum(tail) {
		w := folded(headingWords, word)
		if (!w.known && !introduces) || len(title) > maxHeading {
			return "", "", false
		}
		if layer == "" || w.layer == LayerFirmware {
			layer = w.layer
		}
		titled, ofKernel, parameters = titled || w.title, ofKernel || w.kernel, parameters || w.parameters
	}
	if ofKernel && layer != LayerFirmware {
		layer = map[bool]Layer{false: LayerOS, true: LayerBoot}[parameters]
	}
	return layer, rest, layer != "" && titled
}
