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
		`after ?/ ?before|new ?/ ?old|units?|notes?)(?: of .*| ?\(.*\))?\W*$|(?:.* )?vs[. ]|%$)`)
	extreme = plain.Pattern(`(?i)^(?:min|max|best|worst)`)
	// counter matches what numbers a run or a commit or names a benchmark, and so names no configuration.
	counter = plain.Pattern(`(?i)^(?:(?:r|run|iter\w*|trial|build|night\w*|test)?[ #_-]*\d[\d.:/ -]*|[\da-f]{7,40}|value|score|result|spec\w*\d{4}.*|)$`)
	// parameter matches the name of a column that sets runs apart, beside their label.
	parameter = plain.Pattern(`^(?:host(?:name)?|machine|server|model|instance(?:type)?|jdk|java|kernel|gc|collector|heap|threads|copies|ranks|groups)$`)
	// failed matches the name of a column and a cell that together say that a run is not good.
	failed = plain.Pattern(`(?i)^(?:run|job|test)?(?:status|result|outcome|verdict|valid|validity|passed|ok|success|compliant)=` +
		`(?:(?:no?|false|nc|[❌✗✘])$|.*(?:invalid|not valid|non-?compliant|fail|error|crash|abort|kill|time[d ]*out|cancel|skip|incomplete|\boom\b|died))` +
		`|^(?:valid|validity|passed|ok|success|compliant)=0$|^(?:invalid|failed)=(?:y|yes|true|1)$`)
	noFailure = plain.Pattern(`(?i)\b(?:no|0|without) (?:error|fail)\w*`)
	isoDate   = plain.Pattern(`^\d{4}-\d\d-\d\d(?:$|[T ])`)
	slashDate = plain.Pattern(`^(\d\d?)[/-](\d\d?)[/-](\d\d(?:\d\d)?)\b`)
	unixTime  = plain.Pattern(`^\d{10}(?:\d{3}|\.\d+)?$`) // in seconds or milliseconds
	fullYear  = plain.Pattern(`\d{4}`)
)

// ownMetric is a metric that names its benchmark.
type ownMetric struct{ code, key string }

// ownMetrics holds them by canonical name: SPEC's own names, and the short ones that only one benchmark has.
var ownMetrics = sync.OnceValue(func() map[string]ownMetric {
	known := map[string]ownMetric{
		"maxjops": {jbbCode, keyMaxJOPS}, "criticaljops": {jbbCode, keyCritical}, "critjops": {jbbCode, keyCritical},
		"bops": {"jbb2005", keyResult}, "overallssjopswatt": {ssjCode, keyResult}, "ssjopswatt": {ssjCode, keyResult},
		"specjvm2008": {"jvm2008", keyResult}, "specjvm2008opsm": {"jvm2008", keyResult},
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
		for _, f := range fields {
			if !s.has(f.key) {
				continue
			}
			name := canonicalName(specresult.Benchmark{Name: s.name, Variant: s.variant}.MetricName(s.metricOf(f.key).Name))
			if _, taken := known[name]; !taken {
				known[name] = ownMetric{code, f.key}
				if s.unit == "jOPS" { // the category is found apart, since it holds for both metrics
					known[name] = ownMetric{jbbCode, f.key}
				}
			}
		}
	}
	return known
})

// ownName is the canonical name of a column, without remarks.
func ownName(label string) string { return canonicalName(remark().ReplaceAllString(label, "")) }

func isOwnMetric(text string) bool {
	return len(text) <= 100 && !isFigure(text) && ownMetrics()[ownName(text)].code != ""
}

// ownColumn returns the column with a label, for the benchmark with a code.
func ownColumn(label, code string) column {
	name := ownName(label)
	if m := ownMetrics()[name]; m.code == code && !otherFigure().MatchString(label) {
		i := slices.IndexFunc(fields, func(f field) bool { return f.key == m.key })
		return column{field: fields[i], order: i}
	}
	c := columnOf(canonicalName(label))
	if c.key == "" {
		c = columnOf(name)
	}
	switch {
	case c.key == keyTested: // a day, whatever its name
		return columnOf("date")
	case c.key == keyBenchmark, c.key == keyLink, plain.HasAnyPrefix(c.key, "metrics.", "levels."):
		return column{} // a name such as "Result" may mean anything there
	}
	return c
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
	r, sum, count := newRow(in), crc32.ChecksumIEEE([]byte(text)), 0
	tables, err := grids(in, s, text)
	for _, g := range tables {
		for result, err := range r.runs(s, g) {
			if count++; err == nil {
				// Equal scores are common. This tells a run from its like, and finds it in a copy of the file.
				r.Source.Fields = append(r.Source.Fields, specresult.Field{Key: "run", Text: fmt.Sprintf("%d of table %08x", count, sum)})
			}
			if !yield(result, err) {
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
func (r *row) runs(s *sheet.Sheet, g grid) iter.Seq2[specresult.Result, error] {
	return func(yield func(specresult.Result, error) bool) {
		if !slices.ContainsFunc(g.rows[1:], hasFigures) {
			return
		}
		headers, err := ownHeaders(r.in, s, g.rows[0])
		if err != nil && !yield(nil, err) || headers == nil {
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
				result, err := r.read(h, cells)
				if err == nil {
					// Beside other benchmarks, empty cells mean that this one was not run. Alone, they are a run that gave no score.
					if len(headers) > 1 && !slices.ContainsFunc(r.Metrics, func(m specresult.Metric) bool { return m.Value.Known() }) {
						continue
					}
					r.readStatus()
					r.Source.Diagnostics, remarks = append(r.Source.Diagnostics, remarks...), nil
				}
				if !yield(result, err) {
					return
				}
			}
		}
	}
}

func (r *row) parameter(i int) {
	if value := r.text(i); value != "" {
		r.Varied = append(r.Varied, specresult.Parameter{Name: ownName(r.header.columns[i].label), Value: value})
	}
}

func (r *row) readStatus() {
	for i, c := range r.header.columns {
		if c.read == nil && failed().MatchString(ownName(c.label)+"="+noFailure().ReplaceAllString(r.text(i), "")) {
			r.Validity, r.Reasons = specresult.Invalid, append(r.Reasons, r.header.describe(i)+" says "+plain.Quote(r.text(i)))
		}
	}
}

// ownHeaders returns a header for each benchmark, which knows only that benchmark's metrics.
// An error that comes with them names a column whose figures are lost.
func ownHeaders(in *specresult.Input, s *sheet.Sheet, names record) (headers []*header, _ error) {
	for i, c := range names {
		if !isOwnMetric(c.Text) || otherFigure().MatchString(c.Text) {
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
		if headers[at].at(m.key) != i {
			return nil, in.Errorf(c.Position(), "%w: %s stands twice; give each run a row, and each metric one column", specresult.ErrMalformed, plain.Quote(c.Text))
		}
	}
	for _, c := range names {
		key := ownMetrics()[ownName(c.Text)].key
		for _, part := range [...]string{"maxjops", "criticaljops"} {
			if strings.Contains(canonicalName(c.Text), part) {
				key = ownMetrics()[part].key
			}
		}
		if key != "" && !slices.ContainsFunc(headers, func(h *header) bool { return h.at(key) >= 0 }) {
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
	label, date, metric := h.at(keyLabel), h.at(keyTested), h.firstMetric()
	for _, row := range rows {
		name, score := row[0], row.Text(metric)
		if derived().MatchString(row.Text(label)) {
			name = row[label]
		}
		isRun := isFigure(row.Text(date)) || above[name.Text] ||
			hasFigures(row) && (runs == nil || extreme().MatchString(name.Text) && !above[score])
		if !strings.HasPrefix(name.Text, "~~") && (isRun || !derived().MatchString(name.Text)) { // Markdown strikes a run out so
			runs, above[name.Text], above[score] = append(runs, row), true, true
		} else if hasFigures(row) {
			remarks = append(remarks, specresult.Diagnostic{Message: plain.Quote(name.Text) + " is taken to name no run, and is left out", Guess: true, Position: name.Position()})
		}
	}
	return runs, remarks
}

// firstMetric returns the first column that names a metric, or -1.
func (h *header) firstMetric() int {
	return slices.IndexFunc(h.columns, func(c column) bool { return isOwnMetric(c.label) })
}

// settle decides what only a whole column shows: which holds the dates, the order of day and month, and
// whether the first names configurations, where neither a label nor a date has a column. Others may be parameters.
func (h *header) settle(rows []record) {
	every := func(test func(record) bool) bool {
		return !slices.ContainsFunc(rows, func(r record) bool { return !test(r) })
	}
	// take reads column i as the field with a name, if it has no other meaning and all its cells fit.
	take := func(i int, name string, fits func(cell string) bool) bool {
		c := &h.columns[i]
		ok := strings.HasPrefix(c.key, "other.") && every(func(r record) bool { return fits(r.Text(i)) })
		if ok {
			c.read, h.typed = columnOf(name).read, append(h.typed, i)
		}
		return ok
	}
	date := h.at(keyTested)
	for i := 0; i < h.firstMetric() && date < 0; i++ {
		if take(i, "date", isoDate().MatchString) {
			date = i
		}
	}
	if max(date, h.at(keyLabel)) < 0 && h.firstMetric() > 0 {
		take(0, "label", func(cell string) bool { return !counter().MatchString(cell) })
	}
	for i := range h.columns {
		if c := &h.columns[i]; c.read == nil && parameter().MatchString(ownName(c.label)) {
			c.read, h.typed = (*row).parameter, append(h.typed, i)
		}
	}
	mayBeMonth := func(part string) func(record) bool {
		return func(r record) bool {
			n, _ := strconv.Atoi(slashDate().ReplaceAllString(slashDate().FindString(r.Text(date)), part))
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
		if !isFigure(c.Text) {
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
func (r *row) day(i int) {
	text := r.text(i)
	if d, ok := sheet.Serial(text); ok {
		text = d.String()
	} else if unixTime().MatchString(text) {
		seconds, _ := strconv.ParseInt(text[:len("1700000000")], 10, 64)
		text = time.Unix(seconds, 0).UTC().Format(time.DateOnly)
	} else if order := r.header.dateOrder; order != "" {
		text = slashDate().ReplaceAllString(text, order)
	}
	switch d, err := specresult.ParseDate(text); {
	case text == "":
	case err != nil:
		r.fail(i, specresult.ErrMalformed, "%s", causeOf(err))
	case d.Day == 0 && !fullYear().MatchString(text):
		r.fail(i, specresult.ErrMalformed, "%s may be a day or a month; write it as YYYY-MM-DD", plain.Quote(text))
	default:
		r.Dates.Tested = d
	}
}
