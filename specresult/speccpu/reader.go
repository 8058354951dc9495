package speccpu

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// reader is the state of reading one result, in any form.
type reader struct {
	*form.Reader
	result *Result
	// suite is known before anything else is read. Until the end, Details.Benchmarks has all its programs.
	suite *suite

	// listed holds the builds that the table shows as run, even if it withholds their figures.
	listed map[*Build]bool
	// restated says that the document lists the selected runs apart.
	restated bool
	joules   bool     // is the unit of energy, as in CSV and raw files
	lines    []string // of a pasted page
	scores   []score

	name      []string      // the lines of the system's name
	sut, node *form.Machine // the first machine, and the last
	nodes     int
	reasons   map[string]bool
	// sections holds the sections of flags for base, which those for peak may refer to.
	sections    map[string]flagSection
	notes       []notes
	runs, flags int // how many were read, for the limit on items
	// unpacked counts the bytes of a raw file's compressed values.
	unpacked int64
}

func newReader(p *form.Reader) *reader {
	p.Stated = func(v form.Value) string { return withoutPlaceholders(v.Text()) }
	p.Report.Benchmark.Name = "SPEC CPU"
	return &reader{
		Reader: p, result: p.Result.(*Result),
		listed: map[*Build]bool{}, reasons: map[string]bool{}, sections: map[string]flagSection{},
	}
}

func startReport(p *form.Reader) *reader {
	r := newReader(p)
	r.Rows = r.reduce(r.Text, r.Rows)
	return r
}

// reduce gives CSV the rows of the other renderings, and drops the lines that only underline or box in.
func (r *reader) reduce(text string, rows []form.Row) []form.Row {
	if r.Rendering != form.Markup && isCSV(text) {
		rows, r.joules = r.csvRows(text), true
	}
	return slices.DeleteFunc(rows, func(row form.Row) bool {
		return len(row.Cells) == 1 && strings.Trim(row.First().Text, "-# ") == "" && len(row.First().Text) > 2
	})
}

func (r *reader) openSuite(s *suite) {
	r.suite, r.IDPrefix = s, s.id()
	r.Report.Benchmark.Name, r.Report.Benchmark.Variant = s.name, s.variant
	r.result.Benchmarks = make([]Benchmark, len(s.programs))
	for i, p := range s.programs {
		r.result.Benchmarks[i] = Benchmark{Name: p.name, Language: p.language}
		if p.reference > 0 {
			r.result.Benchmarks[i].Reference = specresult.NumberFromInt(p.reference)
		}
	}
}

// benchmark returns the benchmark of a name. It is nil, after an error, if the suite has none such.
func (r *reader) benchmark(name form.Span) *Benchmark {
	if i := r.suite.index(name.Text); i >= 0 {
		return &r.result.Benchmarks[i]
	}
	r.Malformed(name, "%s is not a benchmark of %v", plain.Quote(name.Text), r.Report.Benchmark)
	return nil
}

// need refuses a table or a raw file that ends too early.
func (r *reader) need(ok bool, end form.Span, what string) {
	if !ok {
		r.Malformed(end, "the %s result ends without %s; it may be cut short", r.Report.Benchmark.Name, what)
	}
}

// reject marks a result as invalid for a sign that SPEC's tools print on no valid one.
func (r *reader) reject(sign form.Span) {
	if r.Report.Validity == specresult.Valid {
		r.Mark(specresult.Invalid)
		r.AddReason(sign)
	}
}

// finishReport is finish for a whole report, whose flags and errors reach to its footer.
func (r *reader) finishReport() {
	r.Require(r.suite.cluster || r.Has("Software"), `its section "Software"`)
	r.Require(r.runs > 0 || r.Report.Validity != specresult.Valid, "a table of runs")
	// A withdrawn result has no figure that its missing end could falsify.
	r.RequireEnd(slices.ContainsFunc(r.Rows, isLastLine) || r.Report.Validity == specresult.NonCompliant, "its footer")
	if r.Rendering == form.Markup { // a published page links to its other renderings
		r.IDText = r.Text
	}
	r.finish()
}

// done ends a result that is no report.
func (r *reader) done() (specresult.Result, error) {
	if r.FinishMachines(); r.Err() == nil {
		r.finish()
	}
	if r.Identify(r.IDPrefix, ""); r.Err() != nil {
		return nil, r.Err()
	}
	return r.result, nil
}

func (r *reader) finish() {
	details := &r.result.Details
	r.finishOptions()
	details.Estimated = details.Estimated || r.Report.Validity == specresult.Invalid
	r.finishRuns()
	r.finishScores()
	r.result.markEstimates()
	if len(r.Report.Systems) > 0 {
		sut := &r.Report.Systems[0]
		r.finishName(sut)
		r.readNotes(sut)
		sut.Tuning = append(sut.Tuning, r.finishFlags()...)
		r.finishMachine(sut)
	}
	details.Benchmarks = slices.DeleteFunc(details.Benchmarks, func(b Benchmark) bool { return b.Base.isEmpty() && b.Peak.isEmpty() })
	if len(details.Benchmarks) == 0 {
		details.Benchmarks = nil // as it comes back from JSON
	}
}

var (
	labelOption = regexp.MustCompile(` (?:--label|--ext(?:ension)?|-e)[ =](\S+)`)
	otherInputs = regexp.MustCompile(`^Input set must be .*\(set to '(\w+)'`)
)

// finishOptions finds the label and the workload, which only a raw file has fields for.
func (r *reader) finishOptions() {
	if m := labelOption.FindStringSubmatch(r.Report.Source.Text("command")); m != nil {
		r.Report.Test.Label = m[1]
	}
	for _, reason := range r.Report.Reasons {
		if m := otherInputs.FindStringSubmatch(reason); m != nil && !strings.HasPrefix(m[1], "ref") {
			r.result.Workload = m[1]
		}
	}
}

func (b Build) isEmpty() bool { return b.Runs == nil && b.Selected == Run{} && b.Flags.isEmpty() }

func (r *reader) finishMachine(sut *specresult.System) {
	machine := sut.Hardware
	switch threads := int64(machine.Cores) * int64(machine.ThreadsPerCore); {
	case isSampleMachine(machine):
		sut.Hardware, sut.Software = hw.Machine{}, nil
		if r.suite.cluster { // whose other nodes, networks and totals are the sample's too
			sut.Count, r.Report.Systems, r.result.Cluster = 0, r.Report.Systems[:1], Cluster{}
		} else {
			r.Report.Vendor, r.Report.Model = "", ""
		}
		r.Report.Totals = specresult.Totals{Nodes: sut.Count}
		r.Diagnose("sut.cpu", form.Span{Line: r.result.field("sut.cpu").Position.Line}, "the machine is the sample from SPEC's kit, and is left out")
	case r.suite.cluster: // whose compiler stands above its nodes in text, and below them in CSV
		slices.SortStableFunc(sut.Software, func(a, b specresult.Software) int { return cmp.Compare(a.Kind, b.Kind) })
	case threads <= math.MaxInt32:
		r.Report.Totals.Threads = int(threads)
	}
}

// keepSection keeps the rows of a section that has no typed value.
func (r *reader) keepSection(part form.Part) {
	key := plain.Slug(part.Heading.Text)
	for _, row := range part.Rows {
		r.KeepSpan(key, part.Heading.Text, row.Whole())
	}
}
