package jbb

import (
	"cmp"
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
		f.Fail(c, layout.TooDeep(err))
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
	case setRaw(f.Reader, testFields, "", name.Text, c, f.r), f.readBlock(name, c), f.readResult(name, c):
	default:
		f.Keep(name.Text, "", c)
	}
}

// setRaw types a value, and reports whether one of the fields has its name.
func setRaw[T any](p *form.Reader, fields form.Fields[T], prefix, name string, c form.Cell, target T) bool {
	i := slices.IndexFunc(fields, func(f form.Field[T]) bool { return strings.EqualFold(f.Raw, name) })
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

func (f *raw) readResult(name form.Span, c form.Cell) bool {
	r := f.r
	keep := func(key string) value { return f.Keep(key, name.Text, c) }
	switch name.Text {
	case "test.hwVendor":
		r.Vendor = keep("vendor").Text()
	case "test.hwSystem":
		r.Model = keep("model").Text()
	case rawCategory:
		r.Benchmark.Variant = category(strings.TrimPrefix(keep("benchmark.variant").Text(), categoryPrefix))
	case "result.group.count":
		r.Groups = keep("groups").Count()
	case "result.metric." + MaxJOPS, "result.metric." + CriticalJOPS:
		if f.scores++; f.scores > len(r.Metrics) {
			f.Malformed(name, "the scores of a second report stand here; give each a file of its own")
		}
		metric := strings.TrimPrefix(name.Text, "result.metric.")
		f.SetScore(metric, metric, c.Span)
	case "result.compliant":
		if keep("validity"); form.IsMark(c.Text) {
			r.Validity = specresult.NonCompliant
		}
	case "result.compliant.reason", "result.compliant.remedy":
		if reason := keep("reasons").Text(); reason != "" {
			r.Reasons = append(r.Reasons, reason)
		}
	case "spec.updated.date":
		r.Dates.Updated = keep("dates.updated").Date()
	case "spec.disclosure.url":
		if url := keep("url").Text(); plain.HasPrefixFold(url, "http") {
			r.URL = url
		}
	case "benchmark.version":
		r.Benchmark.Version = keep("benchmark.version").Text()
	default:
		const before, after = "result.SLA-", "-jOPS"
		if len(name.Text) <= len(before+after) || !strings.HasPrefix(name.Text, before) || !strings.HasSuffix(name.Text, after) {
			return false
		}
		f.addSLA(name.Slice(len(before), len(name.Text)-len(after)), c.Span)
	}
	return true
}
