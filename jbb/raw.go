package jbb

import (
	"cmp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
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
	for range report.Properties(head, rawPrefix) {
		if keys++; keys == 3 {
			return true
		}
	}
	return false
}

// raw reads the .raw file.
type raw struct {
	draft
	blocks
	scores int // how many were read
	blob   layout.Span
}

func readRaw(in *specresult.Input) (*Result, error) {
	text, err := in.Text()
	if err != nil {
		return nil, err
	}
	f := raw{draft: newDraft(in)}
	var last layout.Span
	count := 0
	for name, value := range report.Properties(text, rawPrefix) {
		last, count = name, count+1
		if !f.WithinItems(name, count, "properties") {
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
	// The page lists the system under test first, whatever the order here.
	slices.SortStableFunc(f.configs.entries, func(a, b *entry[config]) int { return cmp.Compare(b.side, a.side) })
	f.assemble(&f.blocks)
	f.dropSample()
	f.nameRun(layout.Span{})
	if f.reported() {
		f.readRunData()
		f.doubtVerdict()
	}
	f.r.tuneWithProperties()
	f.Identify("jbb2015", f.r.URL)
	return f.result()
}

// reported reports whether the reporter has put a run's data in place of the template's placeholder.
func (f *raw) reported() bool { return f.blob.Text != "" && !strings.HasPrefix(f.blob.Text, "<") }

// require refuses a template, and a file that lacks its end.
func (f *raw) require(last layout.Span) {
	source := &f.r.Source
	maxJOPS, critical := source.Field(scoreKey(MaxJOPS)), source.Field(scoreKey(CriticalJOPS))
	bothScores := maxJOPS.Key != "" && critical.Key != ""
	blank := maxJOPS.Text == "" && critical.Text == ""
	// The version follows the scores, so it shows that they are whole.
	versionCut := last.Text == "benchmark.version" && len(f.r.Benchmark.Version) < len("1.00")
	switch {
	case bothScores && blank && !f.reported():
		f.Malformed(layout.Span{Line: maxJOPS.Position.Line}, "this .raw file is a template, with no scores; "+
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
func (f *raw) render(c layout.Span) layout.Cell {
	if !strings.ContainsAny(c.Text, "<&") {
		return layout.Cell{Span: c}
	}
	rows, err := layout.HTML(c.Text, f.Limits().HTMLDepth)
	if err != nil {
		f.Fail(c, report.TooDeep(err))
	}
	shown := layout.Cell{Span: layout.Span{Line: c.Line, Column: c.Column}}
	for _, row := range rows {
		line := row.Whole()
		line.Line, line.Column = c.Line, c.Column+line.Column-1
		shown.Add(line)
	}
	return shown
}

func (f *raw) read(name layout.Span, c layout.Cell) {
	var known bool
	if overall, ok := strings.CutPrefix(name.Text, "test.aggregate.SUT."); ok {
		known = overallFields.setRaw(f.Builder, "", overall, c, f.r)
	} else {
		known = testFields.setRaw(f.Builder, "", name.Text, c, f.r) || f.readBlock(name, c) || f.readResult(name, c)
	}
	if !known {
		f.Keep(name.Text, "", c)
	}
}

// readBlock reads "product.SIDE.hw.system.LABEL.FIELD" and its kin.
func (f *raw) readBlock(name layout.Span, c layout.Cell) bool {
	area, rest, _ := strings.Cut(name.Text, ".")
	var side specresult.Role
	if after, ok := strings.CutPrefix(rest, "SUT."); ok {
		side, rest = specresult.RoleSUT, after
	} else if after, ok := strings.CutPrefix(rest, "DRIVER."); ok {
		side, rest = specresult.RoleDriver, after
	}
	under := func(wantArea, kind string) (b block, field string, ok bool) {
		if field, ok = strings.CutPrefix(rest, kind+"."); ok {
			b = block{side: side, at: name}
			b.label, field, ok = strings.Cut(field, ".")
		}
		return b, field, ok && area == wantArea
	}
	if b, field, ok := under("product", "hw.system"); ok {
		return hardwareFields.setRaw(f.Builder, b.label, field, c, &f.hardware.ensure(b).value)
	}
	if b, field, ok := under("config", "system"); ok {
		b.label += "#" + string(side)
		return configFields.setRaw(f.Builder, b.label, field, c, &f.configs.ensure(b).value)
	}
	if b, field, ok := under("config", "osImages"); ok {
		return imageFields.setRaw(f.Builder, b.label, field, c, &f.images.ensure(b).value)
	}
	if b, field, ok := under("config", "jvmInstances"); ok {
		return instanceFields.setRaw(f.Builder, b.label, field, c, &f.instances.ensure(b).value)
	}
	for _, k := range productKinds {
		if b, field, ok := under("product", k.raw); ok {
			p := &f.products.ensure(b).value
			p.Kind = k.kind
			return productFields.setRaw(f.Builder, b.label, field, c, p)
		}
	}
	return false
}

func (f *raw) readResult(name layout.Span, c layout.Cell) bool {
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
		if keep("validity"); report.IsWithdrawalMark(c.Text) {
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
