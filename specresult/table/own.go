package table

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"sync"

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
		Read:     specresult.Several(readRuns),
	}
}

var (
	remarks  = regexp.MustCompile(`\(.*?\)|\[.*?\]`)
	category = regexp.MustCompile(`(?i)(?:^|SPECjbb ?2015[- ])(composite|multi-?jvm|distributed)\b`)
	// derived matches the name of a row that is no run, but is computed from runs or remarks on them.
	derived = regexp.MustCompile(`(?i)^(?:(?:(?:grand |sub-?)?totals?|sum|average|avg|(?:geo)?mean|median|min(?:imum)?|max(?:imum)?|` +
		`st(?:d|andard)?[ ._]*dev\w*|std|(?:% ?)?(?:change|delta|diff(?:erence)?|Δ)|ratio|speed-?up|units?|notes?)\W*$|vs\b)`)
	// counter matches what numbers a run or a commit, and so names no configuration.
	counter   = regexp.MustCompile(`(?i)^(?:(?:r|run|iter\w*|trial|build|night\w*|test)?[ #_-]*\d[\d.:/ -]*|[\da-f]{7,40}|value|score|result|)$`)
	slashDate = regexp.MustCompile(`^(\d\d?)[/-](\d\d?)[/-](\d\d(?:\d\d)?)\b`)
)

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

func ownMetricIn(c sheet.Cell) (ownMetric, bool) {
	if len(c.Text) > 100 || isFigure(c) {
		return ownMetric{}, false
	}
	m, ok := ownMetrics()[canonicalName(remarks.ReplaceAllString(c.Text, ""))]
	return m, ok
}

func isOwnMetric(c sheet.Cell) bool {
	_, ok := ownMetricIn(c)
	return ok
}

func readRuns(in *specresult.Input) (all []*Result, _ error) {
	text, err := in.Text()
	if err != nil {
		return nil, err
	}
	s, limits := sheetOf(text), in.Limits()
	if strings.Count(text, "\n") > limits.Items || strings.Count(text, string(s.Separator)) > limits.Lines {
		return nil, fmt.Errorf("%w: the table has more than %d rows (Limits.Items) or %d cells (Limits.Lines)", specresult.ErrTooLarge, limits.Items, limits.Lines)
	}
	t, sum := newReader(in), crc32.ChecksumIEEE([]byte(text))
	tables, open := grids(s, text)
	if open != nil && tables != nil {
		err = in.Errorf(open.Position(), "%w: %w", specresult.ErrMalformed, sheet.ErrOpenQuote)
	}
	for _, g := range tables {
		rows := slices.DeleteFunc(g.rows[1:], func(r record) bool { return derived.MatchString(r[0].Text) })
		headers, headerErr := ownHeaders(in, s, g.rows[0], rows)
		err = cmp.Or(err, headerErr)
		variant := categoryIn(g.above, g.rows[0])
		for _, cells := range rows {
			for _, h := range headers {
				if strings.HasPrefix(h.code, jbbCode) {
					h.code = jbbCode + cmp.Or(categoryIn("", cells), variant)
				}
				run := row{reader: &t, header: h, rec: cells}
				run.read()
				r := run.result
				// Beside other benchmarks, empty cells mean that this one was not run. Alone, they are a run that gave no score.
				if err = cmp.Or(err, run.err); r == nil || len(headers) > 1 && !slices.ContainsFunc(r.Metrics, hasValue) {
					continue
				}
				// Equal scores are common. This tells a run from its like, and finds it in a copy of the file.
				r.Source.Fields = append(r.Source.Fields, specresult.Field{Key: "run", Text: fmt.Sprintf("%d of table %08x", len(all)+1, sum)})
				if all = append(all, r); len(all) > limits.Items {
					return nil, fmt.Errorf("%w: the table has more than %d runs (Limits.Items)", specresult.ErrTooLarge, limits.Items)
				}
			}
		}
	}
	if err == nil && all == nil {
		err = specresult.ErrUnknownFormat
	}
	return all, err
}

func hasValue(m specresult.Metric) bool { return m.Value.Known() }

// ownHeaders returns a header for each benchmark, which knows only that benchmark's metrics. Prose, with no figures, has none.
func ownHeaders(in *specresult.Input, s *sheet.Sheet, names record, rows []record) (headers []*header, _ error) {
	if !slices.ContainsFunc(rows, func(row record) bool { return slices.ContainsFunc(row, isFigure) }) {
		return nil, nil
	}
	for i, c := range names {
		m, ok := ownMetricIn(c)
		if !ok {
			continue
		}
		at := slices.IndexFunc(headers, func(h *header) bool { return h.code == m.code })
		if at < 0 {
			h := newHeader(names, s, m.code)
			if h == nil {
				return nil, nil
			}
			h.settle(rows)
			at, headers = len(headers), append(headers, h)
		}
		if headers[at].at[m.field] != i {
			return nil, in.Errorf(c.Position(), "%w: %s stands twice; give each run a row, and each metric one column", specresult.ErrMalformed, plain.Quote(c.Text))
		}
	}
	return headers, nil
}

// settle decides what only a whole column shows: the order of day and month, and whether
// the first column names configurations, where neither a label nor a date has a column.
func (h *header) settle(rows []record) {
	names := h.at[fLabel] < 0 && h.at[fDate] < 0 && h.columns[0].field == unknownField && !isOwnMetric(sheet.Cell{Text: h.columns[0].label})
	for _, row := range rows {
		names = names && !counter.MatchString(row[0].Text)
		if i := h.at[fDate]; i < len(row) {
			switch parts := slashDate.FindStringSubmatch(row.text(i)); {
			case parts == nil:
			case len(parts[1]) == 2 && parts[1] > "12":
				h.dateOrder = "$1.$2.$3"
			case len(parts[2]) == 2 && parts[2] > "12":
				h.dateOrder = "$2.$1.$3"
			}
		}
	}
	if names {
		h.at[fLabel] = 0
	}
}

// categoryIn returns the end of SPECjbb2015's code, if a text and some cells name one category.
func categoryIn(text string, cells record) (code string) {
	found := category.FindAllStringSubmatch(text, -1)
	for _, c := range cells {
		if !isFigure(c) {
			found = append(found, category.FindAllStringSubmatch(c.Text, -1)...)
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
	if order := r.header.dateOrder; order != "" {
		text = slashDate.ReplaceAllString(text, order)
	}
	d, err := specresult.ParseDate(text)
	if err != nil {
		r.fail(r.header.at[fDate], specresult.ErrMalformed, "%s", causeOf(err))
	}
	return d
}
