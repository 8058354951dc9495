package form

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Reader fills one result from one input. It keeps each field in the Source as it
// types it, notes what it cannot type, and remembers the first error.
//
// From a [Report] it also has the Text of the report, its Rendering and its Rows.
// Start may replace the Rows, and set MarkedHeadings if only a row with its
// Heading set can start a section.
type Reader struct {
	page
	Result specresult.Result
	Report *specresult.Report // of the Result

	Above []Row  // what stands above the title
	Parts []Part // the sections
	// Open is the machine that is being described, or nil.
	Open *Machine
	// Stated, if set, returns a labelled value without a kit's placeholders, which are never typed.
	Stated func(Value) string
	// IDPrefix and IDText are what a [Report] gives [Reader.Identify] at the end.
	IDPrefix, IDText string

	in       *specresult.Input
	limits   specresult.Limits
	err      error
	machines []*Machine
	raw      map[string]Span // the properties that are not taken yet
	keys     strings.Builder // the block that the next keys are cut from

	lacking             [Always + 1][]string // the required fields that were not found
	lastRow             Span                 // where the last row starts
	reachesEnd          bool                 // the heading of the last required section is there
	settings, arguments int                  // how many the file has had
}

// NewReader starts a result of unknown validity, for a document that no [Report] can declare.
func NewReader(in *specresult.Input, result specresult.Result, kind string, form specresult.Form) *Reader {
	r := result.Common()
	r.Kind, r.Validity = kind, specresult.Unknown
	r.Source.Path, r.Source.Form = in.Path(), form
	return &Reader{Result: result, Report: r, in: in, limits: in.Limits()}
}

// Limits returns the limits of the input.
func (p *Reader) Limits() specresult.Limits { return p.limits }

// Err returns the first error that was recorded.
func (p *Reader) Err() error { return p.err }

// Fail records an error at a place, unless there is one already.
func (p *Reader) Fail(at Span, err error) {
	if p.err == nil {
		p.err = p.in.Errorf(position(at), "%w", err)
	}
}

// Malformed records a [specresult.ErrMalformed]. In the last row of a report
// without its footer, it adds that the report may be cut short.
func (p *Reader) Malformed(at Span, format string, args ...any) {
	last := p.lastRow
	if !p.whole && last.Line > 0 && cmp.Or(at.Line-last.Line, at.Column-last.Column) >= 0 {
		format += "; the report may be cut short"
	}
	p.refuse(at, format, args...)
}

func (p *Reader) refuse(at Span, format string, args ...any) {
	if p.err == nil {
		p.Fail(at, fmt.Errorf("%w: %s", specresult.ErrMalformed, fmt.Sprintf(format, args...)))
	}
}

// WithinItems reports whether a count of things, such as "load points", is
// within [specresult.Limits.Items]. If not, it records the error.
func (p *Reader) WithinItems(at Span, count int, things string) bool {
	if count > p.limits.Items {
		p.Fail(at, fmt.Errorf("%w: the file has more than %d %s (Limits.Items)", specresult.ErrTooLarge, p.limits.Items, things))
	}
	return count <= p.limits.Items
}

// HasField reports whether the Source has a field under a key.
func (p *Reader) HasField(key string) bool { return p.Report.Source.Field(key).Key != "" }

// Diagnose notes that something could not be typed.
func (p *Reader) Diagnose(key string, at Span, format string, args ...any) {
	p.note(specresult.Diagnostic{Key: key, Message: fmt.Sprintf(format, args...), Position: position(at)})
}

// Guess notes that a typed value is not settled by the text.
func (p *Reader) Guess(key string, at Span, format string, args ...any) {
	p.note(specresult.Diagnostic{Key: key, Message: fmt.Sprintf(format, args...), Guess: true, Position: position(at)})
}

func (p *Reader) note(d specresult.Diagnostic) {
	p.Report.Source.Diagnostics = append(p.Report.Source.Diagnostics, d)
}

// Keep records each line of a cell in the Source, and returns it for typing.
func (p *Reader) Keep(key, label string, c Cell) Value {
	p.keep(key, label, c.Span)
	for _, line := range c.More {
		p.keep(key, label, line)
	}
	return Value{Cell: c, Key: key, Label: label, Reader: p}
}

// KeepSpan is Keep for one line.
func (p *Reader) KeepSpan(key, label string, s Span) Value {
	p.keep(key, label, s)
	return Value{Cell: Cell{Span: s}, Key: key, Label: label, Reader: p}
}

func (p *Reader) keep(key, label string, s Span) {
	source := &p.Report.Source
	source.Fields = append(source.Fields, specresult.Field{Key: key, Label: label, Text: s.Text, Position: position(s)})
}

// Value returns part of what is kept under key, for typing.
func (p *Reader) Value(key string, s Span) Value {
	return Value{Cell: Cell{Span: s}, Key: key, Reader: p}
}

// KeepUnknown keeps a row that no label fits, with a diagnostic.
func (p *Reader) KeepUnknown(prefix string, row Row) {
	if p.err != nil || !p.WithinItems(row.First(), len(p.Report.Source.Diagnostics), "unknown fields") {
		return
	}
	if len(row.Cells) == 1 {
		v := p.KeepSpan(Key(prefix, "other"), "", row.Whole())
		p.Diagnose(v.Key, row.First(), "the text %s belongs to no known field", plain.Quote(row.Text()))
		return
	}
	label := strings.TrimSuffix(row.Cells[0].Join(" "), ":")
	v := p.Keep(Key(prefix, cmp.Or(plain.Slug(label), "other")), label, merge(Cell{}, row.Cells[1:]))
	p.Diagnose(v.Key, row.First(), "the label %s is not known", plain.Quote(label))
}

// Key joins two parts of a key in the Source, either of which may be empty.
// The key of a metric is Key("metrics", name).
func Key(prefix, key string) string {
	if prefix == "" || key == "" {
		return prefix + key
	}
	return prefix + "." + key
}

// key is Key without an allocation for each field.
func (p *Reader) key(prefix, key string) string {
	if prefix == "" || key == "" {
		return prefix + key
	}
	if size := len(prefix) + len(".") + len(key); p.keys.Cap()-p.keys.Len() < size {
		p.keys.Reset()
		p.keys.Grow(max(size, 512))
	}
	from := p.keys.Len()
	p.keys.WriteString(prefix)
	p.keys.WriteByte('.')
	p.keys.WriteString(key)
	return p.keys.String()[from:]
}

// RowKey returns the key in the Source of an element of a list.
func RowKey(list string, index int) string { return list + "." + strconv.Itoa(index) }

// Identify sets SPEC's identifier, which is a prefix and then "-YYYYMMDD-NNNNN".
// A report prints it only in the names of its attachments, so text is what holds
// those. Failing them, the file's own name serves, as a guess.
func (p *Reader) Identify(prefix, text string) {
	if prefix == "" {
		return
	}
	if p.Report.ID = findID(prefix, text); p.Report.ID != "" {
		return
	}
	if p.Report.ID = findID(prefix, filepath.Base(p.in.Path())); p.Report.ID != "" {
		p.Guess("id", Span{}, "the identifier comes from the name of the file")
	}
}

// findID returns the first of SPEC's identifiers with that prefix in text, or "".
func findID(prefix, text string) string {
	const shape = "-00000000-00000"
	for found := true; found; {
		_, text, found = strings.Cut(text, prefix)
		if len(text) >= len(shape) && text[0] == '-' && strings.Map(zeroDigits, text[:len(shape)]) == shape {
			return prefix + text[:len(shape)]
		}
	}
	return ""
}

func zeroDigits(r rune) rune {
	if '0' <= r && r <= '9' {
		return '0'
	}
	return r
}

func position(s Span) specresult.Position { return specresult.Position{Line: s.Line, Column: s.Column} }
