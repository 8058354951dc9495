package jbb

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const (
	rawPrefix = "jbb2015."
	// rawBlob is the run's serialised data, on one line of about 600 KB.
	rawBlob     = "result.data"
	rawCategory = "result.category"
)

func isRaw(head string) bool {
	if !strings.Contains(head, rawPrefix+"test.") && !strings.Contains(head, rawPrefix+"result.") {
		return false
	}
	keys := 0
	for range layout.Properties(head, rawPrefix) {
		if keys++; keys == 3 {
			return true
		}
	}
	return false
}

// raw reads the .raw file.
type raw struct {
	description
	scores int // how many were read
	blob   form.Span
}

func readRaw(in *specresult.Input) (*Result, error) {
	text, err := in.Text()
	if err != nil {
		return nil, err
	}
	f := raw{description: describe(newDraft(in))}
	var last form.Span
	count := 0
	for name, value := range layout.Properties(text, rawPrefix) {
		last, count = name, count+1
		if f.Err() != nil || !f.WithinItems(name, count, "properties") {
			break
		}
		if name.Text == rawBlob {
			f.blob = value
		} else {
			f.read(name, f.render(value))
		}
	}
	f.require(last)
	if f.Err() != nil {
		return nil, f.Err()
	}
	slices.SortStableFunc(f.r.SLAs, func(a, b SLAPoint) int { return cmp.Compare(a.Limit, b.Limit) })
	f.assemble()
	f.dropSample()
	f.nameRun(form.Span{})
	if f.reported() {
		f.readRunData()
		f.doubtVerdict()
	}
	f.r.tuneWithProperties()
	f.Identify("jbb2015", f.r.URL)
	return f.r, f.Err()
}

// reported reports whether the reporter has put a run's data in place of the template's placeholder.
func (f *raw) reported() bool { return f.blob.Text != "" && !strings.HasPrefix(f.blob.Text, "<") }

// require refuses a template, and a file that lacks its end.
func (f *raw) require(last form.Span) {
	source := &f.r.Source
	maxJOPS, critical := source.Field(maxKey), source.Field(criticalKey)
	bothScores := maxJOPS.Key != "" && critical.Key != ""
	blank := maxJOPS.Text == "" && critical.Text == ""
	// The version follows the scores, so it shows that they are whole.
	versionCut := last.Text == "benchmark.version" && len(f.r.Benchmark.Version) < len("1.00")
	switch {
	case bothScores && blank && !f.reported():
		f.Malformed(form.Span{Line: maxJOPS.Position.Line}, "this .raw file is a template, with no scores; "+
			"the reporter writes the filled one, as result/*/report-*/*.raw")
	case f.scores == 0 && !f.reported():
		f.Malformed(last, "the .raw file has no results: it is a template, or only the start of a filled one")
	case !bothScores && source.Field("benchmark.version").Key != "":
		f.Malformed(last, "the .raw file lacks one of its two scores")
	case !bothScores:
		f.Malformed(last, "the .raw file ends without its scores; it may be cut short")
	case f.reported() && (source.Field("benchmark.version").Key == "" || versionCut):
		f.Malformed(last, "the .raw file ends without the benchmark's version; it may be cut short")
	}
}

// render reads a value as the page would show it: testers write HTML in theirs.
// A placeholder, such as "<set by reporter>", is a tag that shows nothing.
func (f *raw) render(c form.Span) form.Cell {
	if !strings.ContainsAny(c.Text, "<&") {
		return form.Cell{Span: c}
	}
	rows, err := layout.HTML(c.Text, f.Limits().HTMLDepth)
	if err != nil {
		f.Fail(c, errors.Unwrap(err))
	}
	shown := form.Cell{Span: form.Span{Line: c.Line, Column: c.Column}}
	for _, row := range rows {
		line := row.Whole()
		line.Line, line.Column = c.Line, c.Column+line.Column-1
		shown.Add(line)
	}
	return shown
}

func (f *raw) read(name form.Span, c form.Cell) {
	overall, isOverall := strings.CutPrefix(name.Text, "test.aggregate.SUT.")
	switch {
	case isOverall && setRaw(f.Reader, overallFields, "", overall, c, f.r):
	case setRaw(f.Reader, testFields, "", name.Text, c, f.r), setRaw(f.Reader, rawFields, "", name.Text, c, f.r):
	case f.readBlock(name, c), f.readScore(name, c):
	default:
		f.Keep(name.Text, "", c)
	}
}

// setRaw types a value, and reports whether one of the fields has its name.
func setRaw[T any](p *form.Reader, fields form.Fields[T], prefix, name string, c form.Cell, target T) bool {
	i := slices.IndexFunc(fields, func(f form.Field[T]) bool { return strings.EqualFold(cmp.Or(f.Raw, f.Label), name) })
	if i >= 0 {
		fields[i].Apply(p, prefix, c, target)
	}
	return i >= 0
}

// readBlock reads "product.SIDE.hw.system.LABEL.FIELD" and its kin. Not all have a side.
func (f *raw) readBlock(name form.Span, c form.Cell) bool {
	area, rest, _ := strings.Cut(name.Text, ".")
	var side specresult.Role
	if first, after, _ := strings.Cut(rest, "."); first == "SUT" || first == "DRIVER" {
		side, rest = specresult.Role(strings.ToLower(first)), after
	}
	for _, kind := range blockKinds {
		inner, ofKind := strings.CutPrefix(area+"."+rest, kind.raw)
		label, field, ok := strings.Cut(inner, ".")
		if !ofKind || !ok {
			continue
		}
		if kind == configKind {
			label += "#" + string(side) // its keys move under its own side's hardware
		}
		b := f.find(kind, label, side)
		if b == nil || b.side != side {
			b = f.add(kind, label, side, name)
		}
		f.Open = b.Machine
		return setRaw(f.Reader, kind.fields, label, field, c, b)
	}
	return false
}

var slaName = regexp.MustCompile(`^result\.SLA-(.+)-jOPS$`)

func (f *raw) readScore(name form.Span, c form.Cell) bool {
	if at := slaName.FindStringSubmatchIndex(name.Text); at != nil {
		f.addSLA(name.Slice(at[2], at[3]), c.Span)
		return true
	}
	metric, ok := strings.CutPrefix(name.Text, "result.metric.")
	if !ok || (metric != MaxJOPS && metric != CriticalJOPS) {
		return false
	}
	if f.scores++; f.scores > len(metrics) {
		f.Malformed(name, "the scores of a second report stand here; give each a file of its own")
	}
	f.SetScore(metric, metric, c.Span)
	return true
}

// rawFields are those that the page does not label. Each is labelled by its name.
var rawFields = form.Fields[*Result]{
	{Label: "test.hwVendor", Key: "vendor", Set: func(r *Result, v value) { r.Vendor = v.Text() }},
	{Label: "test.hwSystem", Key: "model", Set: func(r *Result, v value) { r.Model = v.Text() }},
	{Label: rawCategory, Key: "benchmark.variant", Set: func(r *Result, v value) { r.Benchmark.Variant = category(strings.TrimPrefix(v.Text(), categoryPrefix)) }},
	{Label: "result.group.count", Key: "groups", Set: func(r *Result, v value) { r.Groups = v.Count() }},
	{Label: "result.compliant", Key: "validity", Set: func(r *Result, v value) {
		if form.IsMark(v.Cell.Text) {
			r.Validity = specresult.NonCompliant
		}
	}},
	{Label: "result.compliant.reason", Key: "reasons", Set: addReason},
	{Label: "result.compliant.remedy", Key: "reasons", Set: addReason},
	{Label: "spec.updated.date", Key: "dates.updated", Set: func(r *Result, v value) { r.Dates.Updated = v.Date() }},
	{Label: "spec.disclosure.url", Key: "url", Set: func(r *Result, v value) {
		if plain.HasPrefixFold(v.Text(), "http") {
			r.URL = v.Text()
		}
	}},
	{Label: "benchmark.version", Key: "benchmark.version", Set: func(r *Result, v value) { r.Benchmark.Version = v.Text() }},
}

func addReason(r *Result, v value) {
	if v.Text() != "" {
		r.Reasons = append(r.Reasons, v.Text())
	}
}
