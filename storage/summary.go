package storage

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const invalidMark = "INVALID_RUN"

// summaryColumns are the figures of a summary's row, in the order of the text and of [LoadPoint.figures].
var summaryColumns = [...]struct {
	key        string // in the Source of an XML summary
	name, unit string // of the XML's metric element
}{
	{"load", "business metric", ""},
	{"requested_rate", "op rate", "ops/s"},
	{"achieved_rate", "achieved rate", "ops/s"},
	{"latency_ms", "average latency", "milliseconds"},
	{"total_kbps", "overall throughput", "KB/s"},
	{"read_kbps", "read throughput", "KB/s"},
	{"write_kbps", "write throughput", "KB/s"},
	{"seconds", "run time", "seconds"},
	{"clients", "clients", ""},
	{"processes_per_client", "processes per client", ""},
	{"file_kb", "file size", "KB"},
	{"client_data_mib", "client data set size", "MiB"},
	{"start_data_mib", "starting data set size", "MiB"},
	{"initial_space_mib", "initial file space", "MiB"},
	{"max_space_mib", "maximum file space", "MiB"},
}

func (p *LoadPoint) figures() [len(summaryColumns)]*specresult.Number {
	return [...]*specresult.Number{
		&p.Load, &p.RequestedRate, &p.AchievedRate, &p.Latency, &p.TotalKBps, &p.ReadKBps, &p.WriteKBps, &p.Seconds,
		&p.Clients, &p.ProcessesPerClient, &p.FileKB, &p.ClientDataMiB, &p.StartDataMiB, &p.InitialSpaceMiB, &p.MaxSpaceMiB,
	}
}

// summaryRow is a load point as a summary prints it, in either syntax.
type summaryRow struct {
	LoadPoint
	workload form.Span
	tested   specresult.Date
	opens    bool // a header, or the like, stands between it and the row before
	// source holds its fields and diagnostics, whose keys lack that of the row.
	source specresult.Source
}

// summary gathers the rows of a file. What is kept or diagnosed goes to the next row that is added.
type summary struct {
	*form.Reader
	in   *specresult.Input
	rows []summaryRow
}

func newSummary(in *specresult.Input) summary {
	return summary{in: in, Reader: form.NewReader(in, new(Result), kind, specresult.RunSummary)}
}

// figure types one figure of a row.
func (s *summary) figure(row *summaryRow, column int, key string, word form.Span) {
	name := summaryColumns[column].name
	switch {
	case isMissing(word.Text):
		s.Diagnose(key, word, "the benchmark gives %s for the %s", plain.Quote(word.Text), name)
	case strings.Contains(word.Text, ","):
		s.Malformed(word, "%s has a comma, which could mark decimals or thousands; the benchmark prints none", plain.Quote(word.Text))
	case strings.HasPrefix(word.Text, "-"):
		s.Malformed(word, "%s is negative, which the %s cannot be", plain.Quote(word.Text), name)
	default:
		*row.figures()[column] = s.Value(key, word).Figure()
	}
}

// isMissing reports whether a word stands for a figure that the benchmark lacks.
func isMissing(word string) bool {
	return plain.HasPrefixFold(word, "error-") || strings.EqualFold(word, "nan") || strings.EqualFold(word, "inf")
}

func (s *summary) add(row summaryRow) {
	if n := len(s.rows); n > 0 && isMissing(row.workload.Text) {
		row.workload = s.rows[n-1].workload
	}
	row.source, s.Report.Source = s.Report.Source, specresult.Source{Path: s.Report.Source.Path}
	s.rows = append(s.rows, row)
	s.WithinItems(row.workload, len(s.rows), "load points")
}

// results returns a result for each sweep. The benchmark appends to its summary, and
// only a load that does not rise, or another workload, shows where the next run starts.
func (s *summary) results(end form.Span) ([]*Result, error) {
	if len(s.rows) == 0 {
		s.Malformed(end, "the run summary ends without a load point; it may be cut short")
	}
	if s.Err() != nil {
		return nil, s.Err()
	}
	if isSortedDownwards(s.rows) {
		slices.Reverse(s.rows)
	}
	var all []*Result
	start := 0
	for i := range s.rows {
		if i+1 == len(s.rows) || !s.rows[i+1].continues(&s.rows[i]) {
			all, start = append(all, sweep(s.in, s.rows[start:i+1])), i+1
		}
	}
	return all, nil
}

func (row *summaryRow) continues(before *summaryRow) bool {
	rises := !row.Load.Known() || row.Load.Compare(before.Load) > 0
	return rises && !row.opens && strings.EqualFold(row.workload.Text, before.workload.Text)
}

func isSortedDownwards(rows []summaryRow) bool {
	for i := 1; i < len(rows); i++ {
		if rows[i].opens || !rows[i-1].continues(&rows[i]) {
			return false
		}
	}
	return true
}

// sweep makes a result of the rows of one run.
func sweep(in *specresult.Input, rows []summaryRow) *Result {
	r, workload := new(Result), rows[0].workload
	p, name := form.NewReader(in, r, kind, specresult.RunSummary), strings.ToLower(workload.Text)
	r.Validity, r.Benchmark = specresult.Valid, specresult.Benchmark{Name: string(generationOf(name)), Variant: name}
	var peak specresult.Number
	for i, row := range rows {
		r.addSource(row.source, form.RowKey("load_points", i))
		r.LoadPoints, r.Dates.Tested = append(r.LoadPoints, row.LoadPoint), row.tested
		if row.Invalid {
			r.Validity, r.Reasons = specresult.Invalid, append(r.Reasons, invalidMark+" at "+r.load(row.Load))
		} else if row.Load.Known() {
			peak = row.Load
		}
	}
	p.KeepSpan("benchmark.variant", "", workload)
	if generationOf(name) == eitherGeneration {
		p.Diagnose(generationKey, workload, "the workload %s does not settle whether this is %s or %s; SetGeneration in package storage can say",
			plain.Quote(workload.Text), Storage2020, SFS2014)
	}
	if i := slices.IndexFunc(r.LoadPoints, LoadPoint.lacksFigures); i >= 0 {
		p.Diagnose("metrics."+OverallResponseTime, form.Span{},
			"the load point at %s lacks its rate or its latency, so the overall response time is unknown", r.load(r.LoadPoints[i].Load))
	}
	byRange, _ := responseTime(r.LoadPoints, specresult.Number.Exact, specresult.Number.Exact)
	r.setMetrics(peak, byRange.Mid(2))
	return r
}

// addSource adds the source of a row. A key that is empty or starts with a dot is within the row's.
func (r *Result) addSource(row specresult.Source, key string) {
	complete := func(inner string) string {
		if inner == "" || inner[0] == '.' {
			return key + inner
		}
		return inner
	}
	for _, f := range row.Fields {
		f.Key = complete(f.Key)
		r.Source.Fields = append(r.Source.Fields, f)
	}
	for _, d := range row.Diagnostics {
		d.Key = complete(d.Key)
		r.Source.Diagnostics = append(r.Source.Diagnostics, d)
	}
}

// load spells a load with its unit.
func (r *Result) load(n specresult.Number) string {
	if !n.Known() {
		return "an unknown load"
	}
	return n.String() + " " + r.workload().unit
}
