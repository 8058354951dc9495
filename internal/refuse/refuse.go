// Package refuse names the files of SPEC benchmarks that no format took, so that none is misread as prose.
package refuse

import (
	"cmp"
	"strings"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/fault"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/specresult"
)

// Format returns a fallback format that only ever gives an error.
func Format() specresult.Format {
	return specresult.Format{
		Kind:     "unsupported",
		Fallback: true,
		Detect:   func(string) bool { return true },
		Read: specresult.Single(func(in *specresult.Input) (specresult.Result, error) {
			if _, err := in.Text(); err != nil {
				return nil, specresult.ErrUnknownFormat // the limit is the cause
			}
			return nil, cmp.Or(refuseReport(in), refuseOutput(in))
		}),
	}
}

// refuseReport returns an error if the input has the title of a report.
func refuseReport(in *specresult.Input) error {
	const titleRows, titleBytes = 12, 256 << 10 // with room for a mail's header, and for a style sheet
	start := in.Head()[:min(len(in.Head()), titleBytes)]
	if !strings.Contains(start, "SPEC") {
		return nil
	}
	var rows []layout.Row
	if layout.IsHTML(start) {
		rows, _ = layout.HTML(start, in.Limits().HTMLDepth) // too deep a page is no report
	} else {
		rows = layout.Text(start)
	}
	for _, row := range rows[:min(len(rows), titleRows)] {
		for span := range row.Spans {
			if strings.HasSuffix(span.Text, "Flag Description") {
				return in.Errorf(specresult.Position{}, "%w: this page describes flags, and %w", specresult.ErrUnsupported, fault.ErrCompanion)
			}
			benchmark, ok := catalog.Title(span.Text, start)
			if !ok {
				continue
			}
			at, cause := specresult.Position{Line: span.Line, Column: span.Column}, "is not laid out as SPEC's tools write one; use the original file"
			if !catalog.HasReader(benchmark) {
				return in.Errorf(at, "%w: this is a report of %s, which is not read", specresult.ErrUnsupported, benchmark)
			} else if endsEarly(in.Head(), rows) {
				cause = "is cut short"
			}
			return in.Errorf(at, "%w: this starts like a %s report, but %s", specresult.ErrMalformed, benchmark, cause)
		}
	}
	return nil
}

// endsEarly reports whether a page lacks its end, or a text holds little but a report's head.
func endsEarly(text string, rows []layout.Row) bool {
	const headRows = 30
	if layout.IsHTML(text) {
		return !strings.Contains(strings.ToLower(text), "</body>")
	}
	return len(rows) < headRows
}

// refuseOutput returns an error if a benchmark's own tools wrote the input, and else declines.
func refuseOutput(in *specresult.Input) error {
	const mostLines = 500 // a log gives its first score well within these
	number := 0
	for line := range strings.Lines(in.Head()) {
		if number++; number > mostLines {
			break
		}
		benchmark, ok := catalog.Output(line)
		if !ok {
			continue
		}
		at := specresult.Position{Line: number}
		if catalog.HasReader(benchmark) {
			return in.Errorf(at, "%w: this is output of %s, but not a whole result in a form that is read", specresult.ErrMalformed, benchmark)
		}
		return in.Errorf(at, "%w: this output of %s is not read", specresult.ErrUnsupported, benchmark)
	}
	return specresult.ErrUnknownFormat
}
