package storage

import (
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// summaryStart matches the root element and the start of its first run, with any comments between them.
var summaryStart = regexp.MustCompile(`(?s)^<summary[^>]*>(\s|<!--.*?-->)*<run`)

func isXMLSummary(text string) bool {
	before, _, found := strings.Cut(text, "<summary")
	// A page or a submission file may hold such an element too.
	if !found || plain.ContainsAny(before, "</", "<results") {
		return false
	}
	return summaryStart.MatchString(text[len(before):]) && plain.ContainsAny(text, "<business_metric", "fingerprint=")
}

// element is an open element of sfssum_*.xml.
type element struct {
	xml.StartElement
	at     form.Span
	text   []byte
	parent bool // it has elements inside
}

func (e *element) attribute(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// here places a text at the element.
func (e *element) here(text string) form.Span {
	return form.Span{Text: plain.Squeeze(text), Line: e.at.Line, Column: e.at.Column}
}

// xmlSummary follows the elements of sfssum_*.xml.
type xmlSummary struct {
	summary
	open []element
	row  summaryRow
	seen [len(summaryColumns)]bool
}

func readXMLSummary(in *specresult.Input) ([]*Result, error) {
	text, err := in.Text()
	if err != nil {
		return nil, err
	}
	// What stands around the roots, such as a mail, need not be XML. Blanks in its place keep the positions.
	above := text[:max(strings.Index(text, "<summary"), 0)]
	blanks := strings.Repeat("\n", strings.Count(above, "\n")) + strings.Repeat(" ", len(above)-strings.LastIndexByte(above, '\n')-1)
	text = blanks + text[len(above):]
	d := xml.NewDecoder(strings.NewReader(text))
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }

	s := xmlSummary{summary: newSummary(in)}
	var at form.Span
	for lastRoot := int64(strings.LastIndex(text, "<summary")); s.Err() == nil && (len(s.open) > 0 || d.InputOffset() <= lastRoot); {
		at.Line, at.Column = d.InputPos()
		token, err := d.Token()
		switch {
		case err == nil:
			s.take(token, at)
		case strings.Contains(err.Error(), "EOF"):
			s.Malformed(at, "the XML of the run summary is cut short")
		default:
			s.Malformed(at, "the XML of the run summary is damaged: %s", plain.Printable(plain.Shorten(err.Error(), 100)))
		}
	}
	return s.results(at)
}

func (s *xmlSummary) take(token xml.Token, at form.Span) {
	last := len(s.open) - 1
	switch t := token.(type) {
	case xml.StartElement:
		if most := s.Limits().HTMLDepth; len(s.open) >= most {
			s.Fail(at, fmt.Errorf("%w: XML elements nest more than %d deep (Limits.HTMLDepth)", specresult.ErrTooLarge, most))
		}
		if last >= 0 {
			s.open[last].parent = true
		}
		s.open = append(s.open, element{StartElement: t, at: at})
		s.start(&s.open[last+1])
	case xml.CharData:
		if last >= 0 {
			s.open[last].text = append(s.open[last].text, t...)
		}
	case xml.EndElement:
		if e := &s.open[last]; e.Name.Local == "run" {
			s.endRun(e)
		} else if !e.parent && last > 1 {
			s.leaf(e)
		}
		s.open = s.open[:last]
	}
}

func (s *xmlSummary) start(e *element) {
	const year2100 = 4_102_444_800
	prefix := "."
	switch e.Name.Local {
	case "summary":
		prefix, s.row.opens = "summary.", len(s.rows) > 0
	case "run":
		if seconds, err := strconv.ParseFloat(e.attribute("time"), 64); err == nil && seconds > 0 && seconds < year2100 {
			d := &s.row.tested
			d.Year, d.Month, d.Day = time.Unix(int64(seconds), 0).UTC().Date()
		}
	default:
		return
	}
	for _, a := range e.Attr {
		s.KeepSpan(prefix+plain.Slug(a.Name.Local), a.Name.Local, e.here(a.Value))
	}
}

// leaf reads an element of a run.
func (s *xmlSummary) leaf(e *element) {
	name, value := e.Name.Local, e.here(string(e.text))
	switch name {
	case "benchmark":
		s.row.workload = e.here(e.attribute("name"))
		return
	case "valid_run": // which is empty when the run is valid
		if s.row.Invalid = value.Text != ""; s.row.Invalid {
			s.KeepSpan(".invalid", name, value)
		}
		return
	case "business_metric":
		name = summaryColumns[0].name
	case "metric":
		name = e.attribute("name")
	}
	for i, c := range summaryColumns {
		if strings.EqualFold(name, c.name) {
			s.metric(i, s.KeepSpan("."+c.key, name, value).Key, e.attribute("units"), value)
			return
		}
	}
	s.Diagnose(s.KeepSpan(".other", name, value).Key, value, "%s is not known", plain.Quote(name))
	s.WithinItems(value, len(s.Report.Source.Fields), "elements in a run")
}

func (s *xmlSummary) metric(column int, key, unit string, value form.Span) {
	c := summaryColumns[column]
	if unit == "ms" {
		unit = "milliseconds"
	}
	switch {
	case s.seen[column]:
		s.Malformed(value, "the run states its %s twice", c.name)
	case c.unit != "" && unit != "" && !strings.EqualFold(unit, c.unit):
		s.Diagnose(key, value, "the %s is in %s, not in %s, and is not read", c.name, plain.Quote(unit), c.unit)
	default:
		s.figure(&s.row, column, key, value)
	}
	s.seen[column] = true
}

func (s *xmlSummary) endRun(e *element) {
	if !s.seen[0] || s.row.workload.Text == "" {
		s.Malformed(e.at, "the run lacks its business_metric or the name of its benchmark")
	}
	s.add(s.row)
	s.row = summaryRow{}
	clear(s.seen[:])
}
