package storage

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/storage/internal/ruled"
)

const locationLabel = "Licensee Locations"

var productLabels = form.Fields[*Result]{
	{Label: "Tested by", As: form.TestedBy},
	{Label: "Hardware Available", As: form.HardwareDate},
	{Label: "Software Available", As: form.SoftwareDate},
	{Label: "Date Tested", As: form.TestDate},
	{Label: "License Number", As: form.License},
	{Label: locationLabel, As: form.Location},
}

var fileSystemLabels = form.Fields[*FileSystems]{
	{Label: "Number of Filesystems", Key: "count", Set: func(f *FileSystems, v form.Value) { f.Count = v.Count() }},
	{Label: "Total Capacity", Key: "capacity", Set: func(f *FileSystems, v form.Value) { f.Capacity = capacity(v) }},
	{Label: "Filesystem Type", Key: "type", Set: func(f *FileSystems, v form.Value) { f.Type = v.Text() }},
}

// product reads the boxed name of the product, six labelled fields, and the tester's description.
func (p *reportReader) product(s form.Part) {
	r := p.result
	box, rows := ruled.CutBefore(withoutRules(s.Rows), productLabels[0].Label)
	if len(rows) == 0 {
		p.Malformed(s.Heading, "the section lacks %q", productLabels[0].Label)
		return
	}
	name := asCell(box)
	if parts := ruled.Boxed(box); len(parts) > 1 {
		name = form.Cell{Span: parts[1].Title}
	}
	r.Model = p.Keep("model", "", name).Text()

	fields, description := p.cutDescription(breakAtLabels(rows, productLabels))
	productLabels.Read(p.Reader, "", fields, r)
	r.Vendor = r.Test.TestedBy
	s.Rows = description
	p.note(s)
}

// breakAtLabels starts a row at each label in turn, where line ends were lost.
func breakAtLabels[T any](rows []form.Row, labels form.Fields[T]) []form.Row {
	var broken []form.Row
	for i := range labels {
		if before, from := ruled.CutBefore(rows, labels[i].Label); len(from) > 0 {
			broken, rows = append(broken, before...), from
		}
	}
	return append(broken, rows...)
}

// cutDescription finds where the last field ends and the prose starts.
func (p *reportReader) cutDescription(rows []form.Row) (fields, description []form.Row) {
	last := slices.IndexFunc(rows, func(r form.Row) bool { return layout.MatchLabel(r.First().Text, locationLabel) >= 0 })
	if last < 1 {
		return rows, nil
	}
	line := rows[last].First()
	value, _ := line.CutLabel(locationLabel)
	end := last + 1
	switch {
	case len(rows[last].Cells) > 1:
	case value.Text == "":
		end = min(end+1, len(rows)) // each cell has a line of its own
	case line.Line == rows[last-1].First().Line:
		place := cityAndState.FindString(value.Text)
		if place == "" {
			p.Diagnose("test.location", value, "nothing marks where the location ends, so it stays at the start of the description")
		}
		at := value.Column - line.Column + len(place)
		return append(rows[:last:last], ruled.LineRow(line.Slice(0, at))), append([]form.Row{ruled.LineRow(line.From(at))}, rows[end:]...)
	default:
		for end < len(rows) && rows[end].First().Column == value.Column {
			end++
		}
	}
	return rows[:end], rows[end:]
}

// cityAndState is a place that shows its own end, such as "San Jose, CA 95131 USA".
var cityAndState = regexp.MustCompile(`^(\p{Lu}\pL+ ){0,2}\p{Lu}\pL+, ([A-Z]{2}|USA)\b( \d{5})?(,? USA?\b)?`)

// capacity reads a size, which some testers copy from df without its "B".
func capacity(v form.Value) hw.Capacity {
	text := v.Text()
	if text == "" {
		return 0
	}
	if unit := strings.TrimLeft(text, "0123456789. "); unit == "G" || unit == "T" || unit == "P" {
		if size, ok := hw.ParseCapacity(text + "B"); ok {
			v.Reader.Guess(v.Key, v.Cell.Span, "%q is taken as %sB, though it could be %[2]siB", unit, unit)
			return size
		}
	}
	size, ok := hw.ParseCapacity(text)
	if !ok {
		v.Untyped("a capacity")
	}
	return size
}
