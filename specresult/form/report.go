package form

import (
	"cmp"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/dispatch"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Report declares one kind of report. T is what its fields are read into: the
// pointer that New returns, or whatever Start makes of it.
//
// Reading takes these steps, and stops after the first that fails:
//
//  1. It reduces the text to rows, and calls Start.
//  2. It sets aside what stands above the title. It refuses a second report, and
//     text that a mail program, a text browser or a printer has laid out anew.
//  3. It cuts the rest at the headings, and reads the head and each section.
//  4. It puts the machines in the result, and calls Finish.
//  5. It applies SPEC's notice of withdrawal, and finds the identifier.
//
// A report starts as valid, and a raw file as of unknown validity.
type Report[T any] struct {
	Kind string // see [specresult.Format.Kind]
	Name string // of the benchmark
	// Metrics are without figures: see [Score].
	Metrics []specresult.Metric
	// Form is [specresult.FullReport] by default. A raw file is a [specresult.RunSummary].
	Form specresult.Form
	// IDPrefix starts SPEC's identifiers, as in "web99-20030929-00248".
	IDPrefix string
	// New returns an empty result.
	New func() specresult.Result

	// Title is the words that a report starts with. A mail may quote them, so
	// the last title above the first required section counts.
	Title string
	// Starts, if set, takes the place of Title. It reports whether a report starts at rows[0].
	Starts func(rows []Row) bool
	// Detect, if set, recognises a report by its text, and then it may lack its title.
	Detect func(text string) bool
	// Raw, if set, is text that the benchmark's raw file holds once. Of such a file
	// the fields with a [Field.Raw] are read, and then Finish has [Reader.Property].
	Raw string
	// Fixed, if set, recognises the fixed-width rendering and gives its geometry.
	Fixed func(text string) (Geometry, bool)
	// KeepRules keeps the rows of plain text that only draw a line, such as "-----".
	KeepRules bool
	// Several says that each title starts another result. Otherwise a second report is refused.
	Several bool

	// Start, if set, returns the state for reading one report. It may change [Reader.Rows].
	Start func(*Reader) T
	// Head reads from the title to the first heading. There a line may hold
	// several fields, so each label needs its colon or a cell of its own.
	Head Section[T]
	// Sections are in the order of a report.
	Sections []Section[T]
	// Ordered is for reports whose notes hold the words of headings. A heading
	// then counts only after the open section, with no required one in between.
	Ordered bool
	// Footer, if set, recognises a row that only the end of a report has. A
	// report with one is never said to be cut short.
	Footer func(Row) bool
	// Finish, if set, checks and completes the result.
	Finish func(T)
}

// Section declares what stands under one heading.
type Section[T any] struct {
	// Title is the heading. Case, spacing and a colon do not matter.
	Title string
	Also  []string // other spellings
	Named bool     // a name may follow the title: see [Part.Name]
	// Match, if set, finds the heading in place of Title, which then only names the section.
	Match func(Heading) bool
	// When, if set, is one more test of a heading.
	When func(Heading) bool
	// Headless says that the row that was matched is the section's first row.
	Headless bool

	Required Need
	// Repeats lets the heading stand again. Otherwise it is then an ordinary row.
	Repeats bool

	// Role, if set, says that the section describes the last machine with that role.
	// If there is none, one is added under the label System, or else the role's name.
	Role   specresult.Role
	System string
	// Key starts the keys of the section's fields in the Source, after its machine's label.
	Key string

	Fields Fields[T]
	// Read, if set, gets the rows that no field took: see [Table] and [Notes].
	// Otherwise they are kept in the Source, with a diagnostic.
	Read func(T, Part)
}

// Need says which reports must have a section or a field.
type Need int

// The needs. The zero value is optional.
const (
	// IfValid is for figures, which a failed run or a withdrawn result may lack.
	IfValid Need = iota + 1
	Always
)

// Part is a section as one report has it.
type Part struct {
	Reader  *Reader
	Title   string // as declared
	Key     string // the section's, after the label of its machine
	Heading Span   // as printed
	Name    Span   // what follows the title of a named section
	Rows    []Row

	section int // in Report.Sections
}

// Parse is the body of a benchmark package's own Parse. It reads the one result of
// an input within the default limits. Wanted names the document, as in "a SPECweb99
// report", for the error when the input is another.
func Parse[R specresult.Result](r io.Reader, f specresult.Format, wanted string) (R, error) {
	return dispatch.Parse[R](r, f, wanted)
}

// Format returns the format that reads the report.
func (f *Report[T]) Format() specresult.Format {
	detect := func(text string) bool { return f.isReport(text) || f.isRaw(text) }
	return specresult.Format{Kind: f.Kind, Detect: detect, Read: f.Read, New: f.New}
}

func (f *Report[T]) isReport(text string) bool {
	if f.Detect != nil {
		return f.Detect(text)
	}
	return strings.Contains(text, cmp.Or(f.Title, f.Name))
}

func (f *Report[T]) isRaw(text string) bool { return f.Raw != "" && strings.Contains(text, f.Raw) }

// Read yields the results of an input, in any rendering. It is the [specresult.Format.Read].
func (f *Report[T]) Read(in *specresult.Input) iter.Seq2[specresult.Result, error] {
	return func(yield func(specresult.Result, error) bool) {
		room := layout.TakeRoom()
		defer room.Release()
		pages, err := f.load(in, room)
		if err != nil {
			yield(nil, err)
		}
		for _, page := range pages {
			if !yield(f.read(in, page)) {
				return
			}
		}
	}
}

// load returns the page of each report in an input.
func (f *Report[T]) load(in *specresult.Input, room *layout.Room) ([]page, error) {
	text, err := layout.InputText(in)
	if err != nil {
		return nil, err
	}
	// A page may carry its raw file in a comment.
	if f.isRaw(text) && (f.Detect == nil || !f.Detect(text)) {
		return []page{{Text: text, Rendering: Raw}}, nil
	}
	whole, err := reduce(in, room, text, f.Fixed)
	if err != nil {
		return nil, err
	}
	if whole.Rendering == Pasted && !f.KeepRules {
		whole.Rows = slices.DeleteFunc(whole.Rows, isRule)
	}
	if f.Detect != nil && !f.Several {
		return []page{whole}, nil
	}
	var titles []int
	for i := range whole.Rows {
		if f.startsAt(whole.Rows[i:]) {
			titles = append(titles, i)
		}
	}
	switch {
	case len(titles) == 0 && f.Detect == nil && f.Title != "":
		return nil, in.Errorf(specresult.Position{}, "%w: no line starts with %s", specresult.ErrUnknownFormat, plain.Quote(f.Title))
	case len(titles) == 0 || !f.Several:
		return []page{whole}, nil
	}
	return whole.split(titles[1:]), nil
}

func (f *Report[T]) startsAt(rows []Row) bool {
	if f.Starts != nil {
		return f.Starts(rows)
	}
	const frame = "|#* " // of a banner, a comment or Markdown
	title := strings.TrimLeft(f.Title, frame)
	return title != "" && layout.MatchLabel(strings.TrimLeft(rows[0].First().Text, frame), title) >= 0
}

func (f *Report[T]) read(in *specresult.Input, page page) (specresult.Result, error) {
	p := NewReader(in, f.New(), f.Kind, cmp.Or(f.Form, specresult.FullReport))
	p.page, p.IDPrefix = page, f.IDPrefix
	p.Report.Benchmark.Name, p.Report.Metrics = f.Name, slices.Clone(f.Metrics)
	if p.Rendering == Raw {
		p.Report.Source.Form = specresult.RunSummary
	} else {
		p.Report.Validity = specresult.Valid
	}
	target, ok := p.Result.(T)
	if f.Start != nil {
		target = f.Start(p)
	} else if !ok {
		return nil, in.Errorf(specresult.Position{}, "the report %q needs a Start, since its New returns a %T", f.Kind, p.Result)
	}
	if p.Rendering == Raw {
		f.readRaw(p, target)
	} else {
		f.readPage(p, target)
	}
	if p.Identify(p.IDPrefix, p.IDText); p.err != nil {
		return nil, p.err
	}
	return p.Result, nil
}

func (f *Report[T]) readPage(p *Reader, target T) {
	if len(p.Rows) > 0 {
		p.lastRow = p.Rows[len(p.Rows)-1].First()
	}
	const mostAtFirst = 1024 // a report has one or two fields for each row
	p.Report.Source.Fields = slices.Grow(p.Report.Source.Fields, min(len(p.Rows)*7/5, mostAtFirst))
	head, seen := f.divide(p)
	if p.refuseReflow(); p.err != nil {
		return
	}
	f.Head.read(target, Part{Reader: p, Rows: head}, Fields[T].ReadInline)
	for i := range f.Sections {
		if s := &f.Sections[i]; p.needs(s.Required) && !seen[i] {
			p.Require(false, "its section "+plain.Quote(s.Title))
		}
	}
	for _, part := range p.Parts {
		if p.err == nil {
			f.Sections[part.section].read(target, part, Fields[T].Read)
		}
	}
	for _, what := range p.lacking[Always] {
		p.Require(false, what)
	}
	for _, what := range p.lacking[IfValid] {
		p.Require(!p.needs(IfValid), what)
	}
	f.finish(p, target)
	p.readNotices(head)
}

func (f *Report[T]) finish(p *Reader, target T) {
	if p.FinishMachines(); p.err == nil && f.Finish != nil {
		f.Finish(target)
	}
}

func (p *Reader) needs(n Need) bool {
	return n == Always || (n == IfValid && p.Report.Validity == specresult.Valid)
}

// open opens the section's machine, if it has one, and returns the start of its keys.
func (s *Section[T]) open(p *Reader) string {
	if p.Open = nil; s.Role == "" {
		return s.Key
	}
	p.Open = p.Machine(s.Role, s.System)
	return Key(p.Open.Label, s.Key)
}

func (s *Section[T]) read(target T, part Part, fields func(Fields[T], *Reader, string, []Row, T) []Row) {
	p := part.Reader
	if part.Key = s.open(p); len(s.Fields) > 0 {
		part.Rows = fields(s.Fields, p, part.Key, part.Rows, target)
	}
	if s.Read != nil {
		s.Read(target, part)
		return
	}
	for _, row := range part.Rows {
		if row.First() == p.Rows[len(p.Above)].First() {
			p.KeepSpan("title", "", row.Whole())
		} else {
			p.KeepUnknown(part.Key, row)
		}
	}
}
