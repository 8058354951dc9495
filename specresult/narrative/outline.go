package narrative

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/plain"
)

// form is how a statement is written.
type form uint8

const (
	sentence form = iota // of a paragraph
	entry                // an item of a list, a labelled or short line
	output               // a line of a code block
	cell                 // of a table
)

// statement is a sentence, a line or a cell, with its place in the document.
type statement struct {
	span
	number int
	form   form
	scope  *scope
	opens  bool     // it is the heading of the next scope
	row    string   // a cell's header to the left
	column string   // and above
	labels []string // what may give a cell its unit, the best first
}

// scope is a heading, or a line that introduces others. The root has no text.
type scope struct {
	text     string
	level    int
	parent   *scope
	headings []string // its parents' text, and its own
	caption  string   // the unit that it gives to the figures under it, as in "Latency (ms):"
	part     string   // of a machine, if that is all that it says
	// isSetup and notTested say that it, or a scope above it, heads the setup of the test, or some other machine.
	isSetup, notTested bool
}

// The levels of scopes below Markdown's six.
const (
	shortLine = 7 + iota // stands for a heading in plain text
	leadIn               // ends with a colon
	listed               // an item or a line of output; its indentation is added
)

const (
	deepest       = 16   // the indentation beyond which nothing nests
	longestHeader = 120  // in bytes, since every figure under it repeats it
	longest       = 2000 // a statement, in bytes
)

var (
	headingMark = plain.Pattern(`^(#{1,6}|={2,6}) `)
	bullet      = plain.Pattern(`^(?:[-*+]|\d{1,2}[.)]) +`)
	labelled    = plain.Pattern(`^([\pL\w*#][^:：=,]{0,40}?)[ *]*(?:[:：]| =| [-–] )[ *]*(.*)`)
	caption     = plain.Pattern(`[(\[（][^()]{1,40}[)\]）]$|\bin [^,]{1,30}$|单位.{1,20}`)
	fullStop    = plain.Pattern(`[.!?]["”)*]*\s+[^\sa-z]`)
	abbreviated = plain.Pattern(`(?i)\b(?:e\.g|i\.e|vs|approx|avg|max|min|no|ca|incl|mio)$`)
	// slideMark is a bullet inside a line, as scraped slides have them. The first
	// group is the title of a slide, which is glued to the end of the slide before.
	slideMark = plain.Pattern(`[a-z0-9.]((?:[A-Z][a-z]{3,}|[“”"][A-Z][a-z]+)[ a-z”"]*(?: [A-Z][a-z]+)?)•+|([•◦▪●\p{Co}]+)|[^\s\d](–+) |\. (–+) |^(–+)`)
)

// outline turns the lines of a document into statements.
type outline struct {
	*document
	statements []statement
	scope      *scope
}

func (d *document) statements() []statement {
	var lines []span
	offset := 0
	for line := range strings.Lines(d.text) {
		if text := strings.TrimRight(line, " \t\n"); text != "" {
			s := span{offset, offset + len(text)}
			if text[0] == '>' { // a quotation, or a reply's
				s.from = s.to - len(strings.TrimLeft(text, "> "))
			}
			lines = append(lines, s)
		}
		offset += len(line)
	}
	o := outline{document: d, scope: new(scope)}
	for fenced := false; len(lines) > 0; {
		n := 1
		if text := o.bare(lines[0]); isFence(text) {
			fenced = !fenced
			o.leave(listed)
		} else if strings.HasPrefix(text, asciiDocEdge) {
			n = o.asciiDocTable(lines)
		} else if rows := o.table(lines); rows > 0 {
			n = rows
		} else if !isRuler(text) {
			n = o.read(lines, fenced)
		}
		lines = lines[n:]
	}
	return o.statements
}

func (d *document) bare(s span) string { return strings.TrimSpace(d.text[s.from:s.to]) }

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1 || strings.HasPrefix(line, "~~~")
}

func isRuler(line string) bool {
	return strings.Trim(line, "-=+|:_ \t─━┼├┤┌┐└┘┬┴") == ""
}

// read takes the first line with those that it wraps into, and returns how many they are.
func (o *outline) read(lines []span, fenced bool) (n int) {
	s := o.trim(lines[0])
	text, indent := o.bare(s), min(s.from-lines[0].from, deepest)
	mark := bullet().FindString(text)
	if fenced || (indent >= 4 && mark == "" && !strings.HasSuffix(text, ".")) {
		o.add(s, output, listed+indent)
		return 1
	}
	if m := headingMark().FindStringSubmatch(text); m != nil {
		o.heading(span{s.from + len(m[0]), s.to}, len(m[1]))
		return 1
	}
	if len(lines) > 1 && mark == "" && isShort(text) {
		if level := slices.Index([]string{"===", "---"}, (o.bare(lines[1]) + "   ")[:3]); level >= 0 {
			o.heading(s, level+1)
			return 1
		}
	}
	for n = 1; n < len(lines) && wraps(o.bare(lines[n-1]), o.bare(lines[n])); n++ {
		if strings.Contains(o.text[lines[n-1].to:lines[n].from], ">") {
			break
		}
		s.to = lines[n].to
	}
	level := 0
	if s.from += len(mark); mark != "" {
		level = listed + indent
	}
	o.bullets(s, level)
	return n
}

// wraps reports whether a line is the rest of the one above.
func wraps(above, line string) bool {
	const full = 56 // a shorter line had room for another word
	if isRuler(line) || isFence(line) || strings.Contains(above+line, "   ") || strings.Contains(line, "|") {
		return false
	}
	if strings.ContainsAny(above[len(above)-1:], ".:!?|") || line[0] == '#' || bullet().MatchString(line) || labelled().MatchString(line) {
		return false
	}
	return len(above) >= full && !looseRow().MatchString(above) || ('a' <= line[0] && line[0] <= 'z' && strings.Count(above, " ") > 3)
}

func isShort(text string) bool {
	const words = 8
	return strings.Count(text, " ") < words && !strings.ContainsAny(text, ":=") && !strings.HasSuffix(strings.TrimRight(text, `)"*_`), ".")
}

// bullets divides a line at the bullets inside it. Level is that of a list's item, or 0.
func (o *outline) bullets(s span, level int) {
	from := s.from
	for _, m := range slideMark().FindAllStringSubmatchIndex(o.text[s.from:s.to], -1) {
		group := slices.IndexFunc(m[2:], func(i int) bool { return i >= 0 })
		mark := span{s.from + m[2+group], s.from + m[3+group]}
		o.sentences(span{from, mark.from}, level)
		if from, level = s.from+m[1], listed; group == 0 {
			o.heading(mark, shortLine)
		} else if o.text[mark.from:mark.to] == "–" {
			level++
		}
	}
	o.sentences(span{from, s.to}, level)
}

func (o *outline) sentences(s span, level int) {
	from := s.from
	add := func(to int) {
		part := o.trim(span{from, to})
		text := o.bare(part)
		switch from = to; {
		case text == "":
		case level > 0 || labelled().MatchString(text) && !strings.HasSuffix(text, ":") || isShort(text):
			o.add(part, entry, level)
		default:
			o.add(part, sentence, level)
		}
	}
	for _, m := range fullStop().FindAllStringIndex(o.text[s.from:s.to], -1) {
		if stop := s.from + m[0]; !abbreviated().MatchString(o.text[max(from, stop-8):stop]) {
			add(stop + strings.IndexAny(o.text[stop:], " \t\n\f\r"))
		}
	}
	add(s.to)
}

// add notes a statement, and opens a scope if it only introduces others.
func (o *outline) add(s span, f form, level int) {
	for s.to-s.from > longest {
		end := o.cut(s).to
		o.statements = append(o.statements, statement{span: span{s.from, end}, form: sentence, scope: o.scope})
		s.from = end
	}
	text := strings.TrimRight(o.bare(s), "*_")
	introduces := strings.HasSuffix(text, ":")
	isTitle := f == entry && (isShort(text) && !strings.ContainsAny(text, "0123456789") || level > 0 && driverLabel().MatchString(o.clean(s)))
	switch {
	case level > 0 && (introduces || isTitle):
		o.heading(s, level)
	case introduces:
		o.heading(s, leadIn)
	case isTitle && o.scope.level != leadIn:
		o.heading(s, shortLine)
	default:
		switch f {
		case sentence:
			o.leave(leadIn)
		case output: // what a line of output introduces need not be indented further
			o.leave(level + 1)
		default:
			o.leave(max(level, listed))
		}
		o.statements = append(o.statements, statement{span: s, form: f, scope: o.scope})
	}
}

// cut returns as much of a span as one statement may hold, up to a space if it has one.
func (o *outline) cut(s span) span {
	if s.to-s.from <= longest {
		return s
	}
	s.to = s.from + longest
	if i := strings.LastIndexByte(o.text[s.from:s.to], ' '); i > 0 {
		s.to = s.from + i
	}
	for !utf8.RuneStart(o.text[s.to]) {
		s.to--
	}
	return s
}

// leave ends the scopes of a level and below.
func (o *outline) leave(level int) {
	for o.scope.level >= level {
		o.scope = o.scope.parent
	}
}

func (o *outline) heading(s span, level int) {
	s = o.trim(o.cut(s))
	o.leave(level)
	o.statements = append(o.statements, statement{span: s, form: sentence, scope: o.scope, opens: true})
	text := strings.TrimRight(o.clean(s), ":= ")
	o.scope = &scope{
		text: plain.Shorten(text, longestHeader), level: level, parent: o.scope, part: partOf(text),
		isSetup:   o.scope.isSetup && !resultHeading().MatchString(text) || setupHeading().MatchString(text) && (level > 1 || isShort(text)) || driverLabel().MatchString(text),
		notTested: o.scope.notTested || notTested().MatchString(text),
	}
	o.scope.headings = append(slices.Clip(o.scope.parent.headings), o.scope.text)
	if c := caption().FindString(text); !strings.ContainsAny(c, "23456789") && (labelUnit(c).isResult() || scaleIn(c) > 0) {
		o.scope.caption = c
	} else if ts := tokenize(strings.TrimSuffix(text, c), 0); ts.isRate() { // "Requests per second (higher is better)"
		o.scope.caption = ts.printed()
	}
}

// under reports whether a pattern matches the scope or one above it.
func (s *scope) under(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(s.headings, pattern.MatchString)
}
