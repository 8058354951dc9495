package tuning

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// table reads a table in Markdown that has a column of names and one of values,
// given its first line and the text after that.
func (p *notesParser) table(header, text string) (rest string, ok bool) {
	if !isRow(header) {
		return "", false
	}
	rule, rest := cutLine(text)
	if !isRow(rule) || strings.Trim(rule, "|-: ") != "" {
		return "", false
	}
	columns, ok := findColumns(cells(strings.ToLower(header)))
	if !ok {
		return "", false
	}
	p.prose(header)
	p.prose(rule)
	for row, after := cutLine(rest); isRow(row); row, after = cutLine(rest) {
		if !p.row(row, columns) {
			p.line(row)
		}
		rest = after
	}
	return rest, true
}

func isRow(line string) bool { return strings.Contains(line, "|") && len(line) <= 8*maxLine }

func cells(row string) []string {
	cells := strings.Split(strings.TrimPrefix(plainPunctuation(row), "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.Trim(cell, blanks+"`*")
	}
	return cells
}

// tableColumns says where a row has each part of a setting. Def is -1 for none.
type tableColumns struct{ name, value, def int }

// findColumns goes by a table's titles. "Setting" is the title of names beside
// "Value", and of values beside "Option".
func findColumns(titles []string) (c tableColumns, ok bool) {
	isDefault := func(title string) bool { return plain.HasAnyPrefix(title, "default", "old", "before", "original") }
	c.def = slices.IndexFunc(titles, isDefault)
	c.value = slices.IndexFunc(titles, func(title string) bool {
		return !isDefault(title) && plain.ContainsAny(title, "value", "tuned", "set to", "after", "new", "used")
	})
	if c.value < 1 {
		c.value = 1 + slices.IndexFunc(titles[1:], func(title string) bool { return isOneOf(title, "setting", "state") })
	}
	for i, title := range titles[:c.value] {
		if plain.ContainsAny(title, "option", "setting", "parameter", "name", "knob", "key", "tunable", "sysctl") {
			c.name = i
		}
	}
	return c, c.value > 0
}

// row reads a row's name as it would that of "Name: value", since tables also hold facts.
func (p *notesParser) row(row string, c tableColumns) bool {
	cells := cells(row)
	if c.value >= len(cells) || cells[c.name] == "" || strings.Trim(cells[c.value], "-") == "" {
		return false
	}
	name, value, first := cells[c.name], cells[c.value], len(p.Settings)
	if _, known := p.identify(name); known && consistsOf(name, isWordByte) {
		p.assignment(name+"="+value, name, true)
	} else {
		ph := phrase{name: name, form: formLabel}
		ph.value = ph.cutParentheses(value)
		if s, ok := p.option(ph); ok {
			p.add(s)
		}
	}
	if len(p.Settings) == first {
		return false
	}
	s := &p.Settings[first]
	s.toOwnPool()
	s.Text = row
	if c.def >= 0 && c.def < len(cells) && !plain.Absent(cells[c.def]) {
		s.Default = canonicalValue(cells[c.def])
	}
	return true
}
