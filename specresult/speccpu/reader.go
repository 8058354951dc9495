package speccpu

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
)

// reader is the state of reading one document, in any form.
type reader struct {
	*report.Page
	result *Result
	sut    *report.Machine

	// suite is known from the first benchmark on. Until the end, Details.Benchmarks has all its programs.
	suite *suite
	// listed holds the builds that the table shows as run, even if it withholds their figures.
	listed map[*Build]bool
	// restated says that the document lists the selected runs apart.
	restated bool
	scores   []score

	reasons map[string]bool
	// sections holds the sections of flags for base, which those for peak may refer to.
	sections map[string]flagSection
	notes    []notes
	// peakIsBase holds the benchmarks whose peak repeats their base.
	peakIsBase  []*Benchmark
	runs, flags int // how many were read, for the limit on items
	// unpacked counts the bytes of a raw file's compressed values.
	unpacked int64
}

func newReader(page *report.Page, result *Result) *reader {
	page.Stated = withoutPlaceholders
	page.IDPrefix = "cpu" // until the suite is known
	return &reader{Page: page, result: result, listed: map[*Build]bool{}, reasons: map[string]bool{}, sections: map[string]flagSection{}}
}

// machine returns the system under test, and opens it to the stock setters.
func (r *reader) machine() *report.Machine {
	if r.sut == nil {
		r.sut = r.AddMachine(specresult.RoleSUT, "sut", 1)
	}
	r.Open = r.sut
	return r.sut
}

// reduce gives CSV the rows of the other renderings, and drops the lines that only underline or box in.
func (r *reader) reduce() {
	if r.Rendering != report.Markup && isCSV(r.Text) {
		r.Rows = r.csvRows()
	}
	r.Rows = slices.DeleteFunc(r.Rows, func(row layout.Row) bool {
		return len(row.Cells) == 1 && strings.Trim(row.First().Text, "-# ") == "" && len(row.First().Text) > 2
	})
}

// benchmark returns the benchmark of a name. It is nil, after an error, if the suite has none such.
func (r *reader) benchmark(name layout.Span) *Benchmark {
	if r.suite == nil {
		r.openSuite(suiteWith(name.Text))
	}
	if r.suite == nil || r.suite.index(name.Text) < 0 {
		r.Malformed(name, "%s is not a benchmark of this suite", plain.Quote(name.Text))
		return nil
	}
	return &r.result.Details.Benchmarks[r.suite.index(name.Text)]
}

func (r *reader) openSuite(s *suite) {
	if r.suite = s; s == nil {
		return
	}
	r.Report.Benchmark.Name, r.Report.Benchmark.Variant = s.name, s.variant
	r.IDPrefix = strings.TrimPrefix(s.name, "SPEC")
	benchmarks := make([]Benchmark, len(s.programs))
	for i, p := range s.programs {
		benchmarks[i] = Benchmark{Name: p.name, Language: p.languages.String()}
		if p.reference > 0 {
			benchmarks[i].Reference = specresult.NumberFromInt(p.reference)
		}
	}
	r.result.Details.Benchmarks = benchmarks
}

// finishReport is finish for a whole report, whose flags and errors reach to its footer.
func (r *reader) finishReport() {
	r.Require(r.suite != nil, "a table of runs")
	r.Require(len(r.scores) > 0, "its scores")
	// A withdrawn result has no figure that its missing end could falsify.
	r.RequireEnd(slices.ContainsFunc(r.Rows, isLastLine) || r.Report.Validity == specresult.NonCompliant, "its footer")
	if r.Rendering == report.Markup { // a published page links to its other renderings
		r.IDText = r.Text
	}
	r.finish()
}

func (r *reader) finish() {
	if r.Err() != nil {
		return
	}
	details := &r.result.Details
	details.Estimated = details.Estimated || r.Report.Validity == specresult.Invalid
	r.finishRuns()
	r.finishOptions()
	r.finishScores()
	if len(r.Report.Systems) > 0 {
		sut := &r.Report.Systems[0]
		r.readNotes(sut)
		sut.Tuning = append(sut.Tuning, r.finishFlags()...)
		r.dropSampleMachine(sut)
		if threads := int64(sut.Hardware.Cores) * int64(sut.Hardware.ThreadsPerCore); threads <= math.MaxInt32 {
			r.Report.Totals.Threads = int(threads)
		}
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
	source, details := &r.Report.Source, &r.result.Details
	if m := labelOption.FindStringSubmatch(source.Text("command")); m != nil {
		r.Report.Test.Label = m[1]
	}
	details.Workload = source.Text("size")
	for _, reason := range r.Report.Reasons {
		if m := otherInputs.FindStringSubmatch(reason); m != nil {
			details.Workload = m[1]
		}
	}
	if strings.HasPrefix(details.Workload, "ref") {
		details.Workload = ""
	}
}

func (b Build) isEmpty() bool { return b.Runs == nil && b.Selected == Run{} && b.Flags.isEmpty() }

// dropSampleMachine forgets the machine of CPU2006's example configuration, which many never edit.
func (r *reader) dropSampleMachine(sut *specresult.System) {
	machine := sut.Hardware
	if machine.CPU.Name != "AMD Opteron 256" || !strings.Contains(machine.Model, "Thunder KKQS") {
		return
	}
	// The counts stay: a tester may correct them and leave the names.
	sut.Hardware, sut.Software = hw.Machine{Counts: machine.Counts}, nil
	r.Report.Vendor, r.Report.Model, r.Report.Totals.Memory = "", "", 0
	at := r.Report.Source.Field("sut.cores").Position
	r.Guess("sut.cores", layout.Span{Line: at.Line, Column: at.Column},
		"the machine is the sample from SPEC's kit and is left out; its counts may be the sample's too")
}

// keepSection keeps the rows of a section that has no typed value.
func (r *reader) keepSection(part report.Part) {
	key := plain.Slug(part.Heading.Text)
	for _, row := range part.Rows {
		r.KeepSpan(key, part.Heading.Text, row.Whole())
	}
}
