package web

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

// headsNotes recognises a topic of a few words and "Notes". "See Notes" is a wrapped value.
func headsNotes(h form.Heading) bool {
	if !strings.HasSuffix(h.Text, " Notes") && !strings.HasSuffix(h.Text, " NOTES") {
		return false
	}
	words := strings.Fields(strings.ToLower(h.Text))
	return len(words) <= 4 && !slices.Contains(words, "see") && !strings.ContainsAny(h.Text, "(,=")
}

// notes reads notes, whose heading says which machine and which layer they tune.
func (p *reader) notes(part form.Part) {
	text := p.Prose(part.Rows)
	if text.Text == "" {
		return
	}
	if words := strings.Fields(strings.TrimSuffix(part.Heading.Text, ":")); !strings.EqualFold(words[0], "Notes") {
		part.Title = strings.Join(words, " ")
	}
	topic := strings.ToLower(strings.ReplaceAll(part.Title, " ", "_"))
	var layer tuning.Layer
	switch p.Open = p.server; {
	case strings.HasPrefix(topic, "client"):
		p.Open, layer = p.Machine(driver, "clients"), tuning.LayerOS
	case strings.HasPrefix(topic, "operating_system"), strings.HasPrefix(topic, "network"):
		layer = tuning.LayerOS
	case strings.HasPrefix(topic, "http"):
		layer = tuning.LayerApplication
	}
	v := p.Keep(p.Open.Label+".notes."+topic, part.Title, text)
	v.Cell = form.Cell{}
	compiled := false // a line of flags alone is a compiler's only below the name of one
	for line := range text.Lines {
		compiled = p.software(line.Text) == specresult.SoftwareCompiler || compiled
		if !compiled || !p.compilerFlags(line) {
			v.Cell.Add(line)
		}
	}
	v.AddNotes(layer)
}

// products match the lines that name a piece of software, and its version.
var products = [...]struct {
	kind    specresult.SoftwareKind
	pattern *regexp.Regexp
}{
	{specresult.SoftwareCompiler, regexp.MustCompile(`^(?:[\w ]+ )?(?i:compiled (?:with|using)) (\pL[\pL+ -]*?) (?:v|version )?(\d[\w.-]*\w)`)},
	{specresult.SoftwareFirmware, regexp.MustCompile(`^([^:,=]*\b(?i:ROM|BIOS|firmware))(?i: version:?| rev\.?:?|:) ([A-Za-z]?\d[\w.-]*(?: [\d/]+)?)$`)},
	{specresult.SoftwareOther, regexp.MustCompile(`^([^:,=]*\b(?i:driver)\b[^:,=]*?) (?i:ver\.|version) (\d[\w.-]*)(?: \([\d/]+\))?$`)},
}

// software adds the product that a line names, and returns its kind. The line stays a note too.
func (p *reader) software(line string) specresult.SoftwareKind {
	for _, product := range products {
		if found := product.pattern.FindStringSubmatch(line); found != nil {
			p.Open.Software = append(p.Open.Software, specresult.Software{Kind: product.kind, Name: found[1], Version: found[2]})
			return product.kind
		}
	}
	return ""
}

// compilerFlags adds each new flag of a line, and reports whether the line holds nothing else.
func (p *reader) compilerFlags(line form.Span) bool {
	words := strings.Fields(line.Text)
	if slices.ContainsFunc(words, func(word string) bool { return len(word) < 2 || word[0] != '-' }) {
		return false
	}
	for _, flag := range words {
		key, value, _ := strings.Cut(flag, "=")
		if level, ok := strings.CutPrefix(flag, "-O"); ok {
			key, value = "-O", level
		}
		if !p.flags[flag] && p.WithinItems(line, len(p.flags)+1, "compiler flags") {
			p.flags[flag] = true
			p.Open.Tuning = append(p.Open.Tuning, tuning.Setting{Layer: tuning.LayerCompiler, Key: key, Value: value, Text: flag})
		}
	}
	return true
}
