package form

import (
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
)

// readRaw reads a file of Java's properties by the Raw names of the fields.
// What neither they nor Finish take stays in the Source, under its own name.
func (f *Report[T]) readRaw(p *Reader, target T) {
	if first, last := strings.Index(p.Text, f.Raw), strings.LastIndex(p.Text, f.Raw); first < last {
		p.refuse(Span{Line: 1 + strings.Count(p.Text[:last], "\n")}, "a second run starts here; give each a file of its own")
	}
	var names []string
	p.raw = map[string]Span{}
	for name, value := range layout.Properties(p.Text, "") {
		if p.err != nil || !p.WithinItems(name, len(names)+1, "properties") {
			return
		}
		p.raw[name.Text], p.lastRow, names = value, name, append(names, name.Text)
	}
	for _, s := range append([]Section[T]{f.Head}, f.Sections...) {
		for _, field := range s.Fields {
			if value, ok := p.raw[field.Raw]; ok {
				delete(p.raw, field.Raw)
				field.Apply(p, s.open(p), Cell{Span: value}, target)
			}
		}
	}
	f.finish(p, target)
	for _, name := range names {
		p.Property(name, name)
	}
}

// Property keeps a property of a raw file in the Source under a key, and returns it for typing.
// Each is returned once. The Label of the value is the name, or "" if the file has no such property.
func (p *Reader) Property(name, key string) Value {
	value, ok := p.raw[name]
	if !ok {
		return p.Value(key, Span{})
	}
	delete(p.raw, name)
	return p.KeepSpan(key, name, value)
}
