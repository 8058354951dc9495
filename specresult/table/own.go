package table

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
	"github.com/disclosure/disclosure/specresult"
)

// RunsFormat returns the format of a CSV or Markdown table of your own runs, whose header
// or first column names a known metric. It is a fallback, since a report may hold such a table.
func RunsFormat() specresult.Format {
	return specresult.Format{
		Kind:     kind,
		Fallback: true,
		Detect:   func(text string) bool { return sheetOf(text) != nil },
		Read: func(in *specresult.Input) iter.Seq2[specresult.Result, error] {
			return func(yield func(specresult.Result, error) bool) { readRuns(in, yield) }
		},
	}
}

var (
	// remark matches what may stand beside the name of a column: a remark in brackets, or a word for its figure.
	remark = plain.Pattern(`(?i)\(.*?\)|\[.*?\]|[ _](?:score|result|mean|avg|median)$`)
	// otherFigure matches a name whose remark makes it something else than the metric: scaled, relative, or a spread.
	otherFigure = plain.Pattern(`(?i)[(\[].*(?:[%Δσ±×]|\b(?:[km](?:[jb]?ops)?\)|x\b|sd\b|cv\b|ci\b|per\b|vs\b)|/ ?(?:core|chip|\$)|000|thousand|million|dev|std|err|delta|diff|change|ratio|norm|relat)`)
	category    = plain.Pattern(`(?i)(?:^|jbb ?2015[- ]?)(comp(?:osite)?|multi(?:-?jvm)?|dist(?:ributed)?)\b`)
	// derived matches the name of a row that is computed from runs.
	derived = plain.Pattern(`(?i)^(?:(?:(?:grand |sub-?)?totals?|sum|count|n|average|avg|(?:geo\w* ?)?mean|median|min(?:imum)?|max(?:imum)?|best|worst|range|spread|` +
		`st(?:d|andard)?[ ._]*(?:dev|err)\w*|std|sd|cv|variance|p-?value|(?:% ?)?(?:change|delta|diff(?:erence)?|Δ|gain|loss|improvement|regression)|ratio|speed-?up|` +
		`after ?/ ?before|new ?/ ?old|units?|notes?)(?: of .*| ?\(.*\))?\W*$|vs[. ]|%$)`)
	extreme = plain.Pattern(`(?i)^(?:min|max|best|worst)`)
	// counter matches what numbers a run or a commit, and so names no configuration.
	counter = plain.Pattern(`(?i)^(?:(?:r|run|iter\w*|trial|build|night\w*|test)?[ #_-]*\d[\d.:/ -]*|[\da-f]{7,40}|value|score|result|)$`)
	// failed matches a status that is not that of a good run.
	failed    = plain.Pattern(`(?i)^(?:no?|false|nc|[❌✗✘])$|invalid|not valid|non-?compliant|fail|error|crash|abort|kill|time[d ]*out`)
	isoDate   = plain.Pattern(`^\d{4}-\d\d-\d\d(?:$|[T ])`)
	slashDate = plain.Pattern(`^(\d\d?)[/-](\d\d?)[/-](\d\d(?:\d\d)?)\b`)
	fullYear  = plain.Pattern(`\d{4}`)
)

// ownFields are the names that mean something else in a table of someone's own runs than in spec.org's.
var ownFields = map[string]field{"testdate": fDate, "status": fStatus, "valid": fStatus, "validity": fStatus}

// ownMetric is a metric that names its benchmark.
type ownMetric struct {
	code  string
	field field
}

// ownMetrics holds them by canonical name: SPEC's own names, and the short ones that only one benchmark has.
var ownMetrics = sync.OnceValue(func() map[string]ownMetric {
	known := map[string]ownMetric{
		"maxjops": {jbbCode, fMaxJOPS}, "criticaljops": {jbbCode, fCriticalJOPS}, "critjops": {jbbCode, fCriticalJOPS},
		"bops": {"jbb2005", fResult}, "overallssjopswatt": {ssjCode, fResult}, "ssjopswatt": {ssjCode, fResult},
		"specjvm2008": {"jvm2008", fResult}, "specjvm2008opsm": {"jvm2008", fResult},
	}
	codes := strings.Fields("jbb2015 jbb2015comp jbb2015multi jbb2015dist jbb2005 power_ssj2008 omp2012 hpc2021_tny hpc2021_sml hpc2021_med hpc2021_lrg")
	for _, year := range []string{"2006", "2017", "2026"} {
		codes = append(codes, "cint"+year, "cfp"+year, "cint"+year+"rate", "cfp"+year+"rate")
	}
	for workload := range businessUnits {
		codes = append(codes, "storage2020_"+workload, "sfs2014_"+workload)
	}
	for _, code := range codes {
		s := suiteOf(code)
		for _, f := range metricFields {
			name := canonicalName(specresult.Benchmark{Name: s.name, Variant: s.variant}.MetricName(s.metricOf(f).Name))
			if _, taken := known[name]; !taken && s.has(f) {
				known[name] = ownMetric{code, f}
				if s.unit == "jOPS" { // the category is found apart, since it holds for both metrics
					known[name] = ownMetric{jbbCode, f}
				}
			}
		}
	}
	return known
})

// ownName is the canonical name of a column, without remarks.
func ownName(label string) string { return canonicalName(remark().ReplaceAllString(label, "")) }

func isOwnMetric(c sheet.Cell) bool {
	return len(c.Text) <= 100 && !isFigure(c) && ownMetrics()[ownName(c.Text)].code != ""
}

// ownField returns the field of a column, for the benchmark with a code.
func ownField(label, code string) field {
	name := ownName(label)
	if m := ownMetrics()[name]; m.code == code && !otherFigure().MatchString(label) {
		return m.field
	}
	f := cmp.Or(ownFields[name], fieldByName[canonicalName(label)], fieldByName[name])
	if f <= fBenchmark || f.isFigure() && f < fNodes || f == fLink {
		return unknownField // a name such as "Result" may mean anything there
	}
	return f
}

func readRuns(in *specresult.Input, yield func(specresult.Result, error) bool) {
	text, err := in.Text()
	s, limits := sheetOf(text), in.Limits()
	if err == nil && (strings.Count(text, "\n") > limits.Items || strings.Count(text, string(s.Separator)) > limits.Lines) {
		err = fmt.Errorf("%w: the table has more than %d rows (Limits.Items) or %d cells (Limits.Lines)", specresult.ErrTooLarge, limits.Items, limits.Lines)
	}
	if err != nil {
		yield(nil, err)
		return
	}
	t, sum, count := newReader(in), crc32.ChecksumIEEE([]byte(text)), 0
	tables, err := grids(in, s, text)
	for _, g := range tables {
		for run := range t.runs(s, g) {
			var result specresult.Result
			if count++; run.err == nil {
				// Equal scores are common. This tells a run from its like, and finds it in a copy of the file.
				run.result.Source.Fields = append(run.result.Source.Fields, specresult.Field{Key: "run", Text: fmt.Sprintf("%d of table %08x", count, sum)})
				result = run.result
			}
			if !yield(result, run.err) {
				return
			}
		}
	}
	if count == 0 && (err == nil || tables == nil) {
		err = specresult.ErrUnknownFormat
	}
	if err != nil {
		yield(nil, err)
	}
}

// runs reads each row of a table for each of its benchmarks. Prose, with no figures, has none.
func (t *reader) runs(s *sheet.Sheet, g grid) iter.Seq[row] {
	return func(yield func(row) bool) {
		if !slices.ContainsFunc(g.rows[1:], hasFigures) {
			return
		}
		headers, err := ownHeaders(t.in, s, g.rows[0])
		if err != nil && !yield(row{err: err}) || headers == nil {
			return
		}
		rows, remarks := headers[0].withoutDerived(g.rows[1:])
		for _, h := range headers {
			h.settle(rows)
		}
		variant := categoryIn(g.above, g.rows[0])
		for _, cells := range rows {
			for _, h := range headers {
				if strings.HasPrefix(h.code, jbbCode) {
					h.code = jbbCode + cmp.Or(categoryIn("", cells), variant)
				}
				run := row{reader: t, header: h, rec: cells}
				if run.read(); run.err == nil {
					// Beside other benchmarks, empty cells mean that this one was not run. Alone, they are a run that gave no score.
					r := run.result
					if len(headers) > 1 && !slices.ContainsFunc(r.Metrics, hasValue) {
						continue
					}
					if status := run.text(fStatus); failed().MatchString(status) {
						r.Validity, r.Reasons = specresult.Invalid, []string{h.describe(h.at[fStatus]) + " says " + plain.Quote(status)}
					}
					r.Source.Diagnostics, remarks = append(r.Source.Diagnostics, remarks...), nil
				}
				if !yield(run) {
					return
				}
			}
		}
	}
}

func hasValue(m specresult.Metric) bool { return m.Value.Known() }

// ownHeaders returns a header for each benchmark, which knows only that benchmark's metrics.
// An error that comes with them names a column whose figures are lost.
func ownHeaders(in *specresult.Input, s *sheet.Sheet, names record) (headers []*header, _ error) {
	for i, c := range names {
		if !isOwnMetric(c) || otherFigure().MatchString(c.Text) {
			continue
		}
		m := ownMetrics()[ownName(c.Text)]
		at := slices.IndexFunc(headers, func(h *header) bool { return h.code == m.code })
		if at < 0 {
			h := newHeader(names, s, m.code)
			if h == nil {
				return nil, nil
			}
			at, headers = len(headers), append(headers, h)
		}
		if headers[at].at[m.field] != i {
			return nil, in.Errorf(c.Position(), "%w: %s stands twice; give each run a row, and each metric one column", specresult.ErrMalformed, plain.Quote(c.Text))
		}
	}
	for _, c := range names {
		f := ownMetrics()[ownName(c.Text)].field
		for _, part := range [...]field{fMaxJOPS, fCriticalJOPS} {
			if strings.Contains(canonicalName(c.Text), fields[part].names) {
				f = part
			}
		}
		if f != unknownField && !slices.ContainsFunc(headers, func(h *header) bool { return h.at[f] >= 0 }) {
			return headers, in.Errorf(c.Position(), "%w: the column %s is not read; give the metric a column with only its name, and its figures in full",
				specresult.ErrMalformed, plain.Quote(c.Text))
		}
	}
	return headers, nil
}

// withoutDerived leaves out the rows that are no runs, and says which. A configuration may be called "min" or
// "delta" too: it is then dated, or comes first, or has run before, or is an extreme that no run above has reached.
func (h *header) withoutDerived(rows []record) (runs []record, remarks []specresult.Diagnostic) {
	above := map[string]bool{} // the names and scores of the runs
	for _, row := range rows {
		name, score := row[0], row.Text(h.at[h.metrics[0]])
		if derived().MatchString(row.Text(h.at[fLabel])) {
			name = row[h.at[fLabel]]
		}
		isRun := isFigure(sheet.Cell{Text: row.Text(h.at[fDate])}) || above[name.Text] ||
			hasFigures(row) && (runs == nil || extreme().MatchString(name.Text) && !above[score])
		if !strings.HasPrefix(name.Text, "~~") && (isRun || !derived().MatchString(name.Text)) { // Markdown strikes a run out so
			runs, above[name.Text], above[score] = append(runs, row), true, true
		} else if hasFigures(row) {
			remarks = append(remarks, specresult.Diagnostic{Message: plain.Quote(name.Text) + " is taken to name no run, and is left out", Guess: true, Position: name.Position()})
		}
	}
	return runs, remarks
}

// settle decides what only a whole column shows: which holds the dates, the order of day and month, and
// whether the first names configurations, where neither a label nor a date has a column.
func (h *header) settle(rows []record) {
	every := func(test func(record) bool) bool {
		return !slices.ContainsFunc(rows, func(r record) bool { return !test(r) })
	}
	if first := h.columns[0]; first.field == unknownField && h.at[fDate] < 0 && !isOwnMetric(sheet.Cell{Text: first.label}) {
		if every(func(r record) bool { return isoDate().MatchString(r[0].Text) }) {
			h.at[fDate] = 0
		} else if h.at[fLabel] < 0 && every(func(r record) bool { return !counter().MatchString(r[0].Text) }) {
			h.at[fLabel] = 0
		}
	}
	mayBeMonth := func(part string) func(record) bool {
		return func(r record) bool {
			date := slashDate().FindString(r.Text(h.at[fDate]))
			n, _ := strconv.Atoi(slashDate().ReplaceAllString(date, part))
			return n <= 12
		}
	}
	if monthFirst, dayFirst := every(mayBeMonth("$1")), every(mayBeMonth("$2")); dayFirst && !monthFirst {
		h.dateOrder = "$1.$2.$3"
	} else if monthFirst && !dayFirst {
		h.dateOrder = "$2.$1.$3"
	}
	// Some programs end each row, but not the header, with a separator.
	if every(func(r record) bool { return len(r) == h.padded+1 }) {
		h.padded++
	}
}

// categoryIn returns the end of SPECjbb2015's code, if a text and some cells name one category.
func categoryIn(text string, cells record) (code string) {
	found := category().FindAllStringSubmatch(text, -1)
	for _, c := range cells {
		if !isFigure(c) {
			found = append(found, category().FindAllStringSubmatch(c.Text, -1)...)
		}
	}
	for _, match := range found {
		named := map[byte]string{'c': "comp", 'm': "multi", 'd': "dist"}[strings.ToLower(match[1])[0]]
		if code = cmp.Or(code, named); code != named {
			return ""
		}
	}
	return code
}

// day reads the date of a run, which must be readable: a history cannot place a run without it.
func (r *row) day() specresult.Date {
	text := r.text(fDate)
	if text == "" {
		return specresult.Date{}
	}
	if d, ok := sheet.Serial(text); ok {
		return d
	}
	if seconds, err := strconv.ParseInt(text, 10, 64); err == nil && len(text) == len("1700000000") {
		text = time.Unix(seconds, 0).UTC().Format(time.DateOnly)
	}
	if order := r.header.dateOrder; order != "" {
		text = slashDate().ReplaceAllString(text, order)
	}
	d, err := specresult.ParseDate(text)
	if err != nil {
		r.fail(r.header.at[fDate], specresult.ErrMalformed, "%s", causeOf(err))
	} else if d.Day == 0 && !fullYear().MatchString(text) {
		r.fail(r.header.at[fDate], specresult.ErrMalformed, "%s may be a day or a month; write it as YYYY-MM-DD", plain.Quote(text))
	}
	return d
}
