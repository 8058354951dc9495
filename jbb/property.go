package jbb

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

const propertyPrefix = "specjbb."

// Value returns the base value, as the first agent has it, and whether there is one.
func (p Property) Value() (string, bool) {
	for _, v := range p.Values {
		if v.Key == "" {
			return v.Value, true
		}
	}
	return "", false
}

// propertyCell is a word, or a map in braces.
var propertyCell = regexp.MustCompile(`\{[^}]*\}?|\S+`)

// readProperty reads a row of the property table: the name, the default, and a value for each agent.
func (s *scores) readProperty(row form.Row) {
	var cells []form.Span
	if line := row.Whole(); len(row.Cells) == 1 {
		for _, at := range propertyCell.FindAllStringIndex(line.Text, -1) {
			cells = append(cells, line.Slice(at[0], at[1]))
		}
	} else {
		for _, c := range row.Cells {
			cells = append(cells, form.Span{Text: c.Join(" "), Line: c.Line, Column: c.Column})
		}
	}
	if s.values += max(len(cells)-2, 1) + strings.Count(row.Whole().Text, ","); !s.WithinItems(cells[0], s.values, "values of properties") {
		return
	}
	p, values := Property{Name: cells[0].Text}, cells[1:]
	if len(values) > 1 { // a lone cell is a value whose default is blank
		p.Default, values = plain.Squeeze(values[0].Text), values[1:]
	}
	for i, cell := range values {
		s.KeepSpan(propertyKey(p.Name), p.Name, cell)
		agent := ""
		if len(values) == len(s.agents) { // pasted text loses blank cells, and so the columns
			agent = s.agents[i].Text
		}
		p.Values = append(p.Values, propertyValues(agent, plain.Squeeze(cell.Text))...)
	}
	s.r.Properties = append(s.r.Properties, p)
}

func propertyKey(name string) string { return "properties." + name }

func propertyValues(agent, text string) []PropertyValue {
	switch {
	case text == "" || text == "-":
		return nil
	case !strings.HasPrefix(text, "{") || !strings.HasSuffix(text, "}"):
		return []PropertyValue{{Agent: agent, Value: text}}
	}
	var values []PropertyValue
	for item := range strings.SplitSeq(text[1:len(text)-1], ",") {
		key, value, ok := strings.Cut(item, "=")
		if !ok {
			key, value = "", key
		}
		values = append(values, PropertyValue{Agent: agent, Key: strings.TrimSpace(key), Value: strings.TrimSpace(value)})
	}
	return values
}

// tuneWithProperties gives the system under test the properties as settings,
// so that a comparison shows them. They are the first agent's, which has them all.
func (r *Result) tuneWithProperties() {
	if len(r.Properties) == 0 {
		return
	}
	i := slices.IndexFunc(r.Systems, func(s specresult.System) bool { return s.Role == specresult.RoleSUT })
	if i < 0 { // no machine is described, but the properties are the run's own
		i = len(r.Systems)
		r.Systems, r.Topology = append(r.Systems, specresult.System{Role: specresult.RoleSUT}), append(r.Topology, Host{})
	}
	for _, p := range r.Properties {
		r.Systems[i].Tuning = append(r.Systems[i].Tuning, p.settings()...)
	}
}

func (p Property) settings() []tuning.Setting {
	var settings []tuning.Setting
	for _, v := range p.Values {
		if v.Agent == p.Values[0].Agent {
			key := strings.TrimSuffix(p.Name+"."+v.Key, ".")
			settings = append(settings, tuning.Setting{Layer: tuning.LayerApplication, Key: key, Value: v.Value})
		}
	}
	return settings
}
