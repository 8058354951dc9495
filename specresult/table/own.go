package table

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"iter"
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
		Detect:   func(text string) bool { return metricWord.MatchString(text[:min(len(text), 64<<10)]) },
		Read:     specresult.Several(readRuns),
	}
}

var (
	metricWord = regexp.MustCompile(`(?i)[jb]ops|ssj|spec`)
	remarks    = regexp.MustCompile(`\(.*?\)|\[.*?\]`)
	category   = regexp.MustCompile(`(?i)(?:^|SPECjbb ?2015[- ])(composite|multi-?jvm|distributed)\b`)
	// derived matches the name of a row or column that is no run, but is computed from runs or remarks on them.
	derived = regexp.MustCompile(`(?i)^(?:(?:grand |sub-?)?totals?|sum|average|avg|(?:geo)?mean|median|min(?:imum)?|max(?:imum)?|st(?:d|andard)?[ ._]*(?:dev\w*)?|` +
		`(?:% ?)?(?:change|delta|diff(?:erence)?|Δ)|ratio|speed-?up|gain|units?|notes?|comments?)\W*$`)
	// counter matches what numbers a run or a commit, and so names no configuration.
	counter   = regexp.MustCompile(`(?i)^(?:(?:r|run|iter\w*|trial|build|night\w*|test)?[ #_-]*[\d.:/ -]+|[\da-f]{7,40})$`)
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
		"maxjops": {"jbb2015", fMaxJOPS}, "criticaljops": {"jbb2015", fCriticalJOPS}, "critjops": {"jbb2015", fCriticalJOPS},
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
			}
		}
	}
	return known
})

func ownMetricIn(c sheet.Cell) (ownMetric, bool) {
	if len(c.Text) > 100 {
		return ownMetric{}, false
	}
	m, ok := ownMetrics()[canonicalName(remarks.ReplaceAllString(c.Text, ""))]
	return m, ok
}

func isOwnMetric(c sheet.Cell) bool {
	_, ok := ownMetricIn(c)
	return ok
}

// grid is one table, with a row for each run below its header.
type grid struct {
	rows   []record
	sheet  *sheet.Sheet
	headed bool   // the first row names the columns
	above  string // the text since the last table
}

func readRuns(in *specresult.Input) ([]*Result, error) {
	text, err := in.Text()
	if err != nil || strings.HasPrefix(strings.TrimSpace(text), "<") {
		return nil, specresult.ErrUnknownFormat
	}
	var all []*Result
	var errs []error
	for g, err := range grids(in, text) {
		if err == nil {
			var runs []*Result
			runs, err = g.runs(in)
			all = append(all, runs...)
		}
		errs = append(errs, err)
	}
	sum := crc32.ChecksumIEEE([]byte(text))
	for i, r := range all {
		// Equal scores are common. This tells a run from its like, and finds it in a copy of the file.
		r.Source.Fields = append(r.Source.Fields, specresult.Field{Key: "run", Text: fmt.Sprintf("%d of table %08x", i+1, sum)})
	}
	if err = cmp.Or(errs...); err == nil && all == nil {
		err = specresult.ErrUnknownFormat
	}
	return all, err
}

// grids yields the tables of a text that name a metric. Any line with one cell ends a table.
func grids(in *specresult.Input, text string) iter.Seq2[*grid, error] {
	return func(yield func(*grid, error) bool) {
		first := ""
		for line := range strings.Lines(text[:min(len(text), 64<<10)]) {
			cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(sheet.Separators, r) })
			if slices.ContainsFunc(cells, func(s string) bool { return isOwnMetric(sheet.Cell{Text: s}) }) {
				first = line
				break
			}
		}
		if first == "" {
			return
		}
		if most := in.Limits().Items; strings.Count(text, "\n") > most || cellsIn(text) > in.Limits().Lines {
			yield(nil, in.Errorf(specresult.Position{}, "%w: the table has more than %d rows (Limits.Items), or too many cells (Limits.Lines)", specresult.ErrTooLarge, most))
			return
		}
		s := sheet.Detect(text, first)
		g := &grid{sheet: s}
		for rec, err := range s.Records(text) {
			cells := g.tidy(rec.Cells)
			switch isProse := len(cells) == 1 && (s.Separator == '|' && len(rec.Cells) == 1 || !g.headed); {
			case err != nil && g.headed:
				yield(nil, in.Errorf(cells.position(-1), "%w: %w", specresult.ErrMalformed, err))
				return
			case len(cells) == 0:
			case isProse && !isOwnMetric(cells[0]):
				if g.turn(); g.headed {
					if !yield(g, nil) {
						return
					}
					g = &grid{sheet: s}
				}
				g.rows, g.above = nil, plain.Shorten(g.above+" "+cells[0].Text, 4096)
			case !g.headed && isHeader(cells):
				for _, title := range g.rows {
					g.above = plain.Shorten(g.above+" "+title[0].Text, 4096)
				}
				g.rows, g.headed = []record{cells}, true
			default:
				g.rows = append(g.rows, cells)
			}
		}
		if g.turn(); g.headed {
			yield(g, nil)
		}
	}
}

func cellsIn(text string) (n int) {
	for _, separator := range sheet.Separators {
		n += strings.Count(text, string(separator))
	}
	return n
}

// tidy copies the cells, without Markdown's outer bars, emphasis and rules.
func (g *grid) tidy(cells []sheet.Cell) record {
	cells = slices.Clone(cells)
	if g.sheet.Separator == '|' && len(cells) > 1 && cells[0].Text == "" {
		cells = cells[1:]
	}
	for i, c := range cells {
		cells[i].Text = strings.Trim(c.Text, "*`")
		cells[i].Column += len(c.Text) - len(strings.TrimLeft(c.Text, "*`"))
	}
	if !slices.ContainsFunc(cells, func(c sheet.Cell) bool { return strings.Trim(c.Text, "-:=+ ") != "" }) {
		return nil
	}
	return cells
}

func isHeader(cells record) bool {
	hasFigure := slices.ContainsFunc(cells[1:], func(c sheet.Cell) bool { return c.Text != "" && plain.IsDigit(c.Text[0]) })
	return slices.ContainsFunc(cells, isOwnMetric) && !(hasFigure && isOwnMetric(cells[0]))
}

// turn makes rows of the columns, if the first column names the metrics.
func (g *grid) turn() {
	at := slices.IndexFunc(g.rows, func(r record) bool { return isOwnMetric(r[0]) })
	if g.headed || at < 0 {
		return
	}
	width := len(g.rows[at])
	for at > 0 && len(g.rows[at-1]) >= width {
		at, width = at-1, len(g.rows[at-1])
	}
	turned := make([]record, width)
	for _, row := range g.rows[at:] {
		for i := 0; i < width && len(turned)*len(g.rows) < 1e6; i++ {
			cell := sheet.Cell{Line: row[0].Line}
			if i < len(row) {
				cell = row[i]
			}
			turned[i] = append(turned[i], cell)
		}
	}
	g.rows, g.headed = turned, len(turned[0]) > 0
}

// runs returns a result for each row and each benchmark that the header names, and the first error.
func (g *grid) runs(in *specresult.Input) (all []*Result, _ error) {
	names := g.rows[0]
	rows := slices.DeleteFunc(g.rows[1:], func(r record) bool { return derived.MatchString(r[0].Text) || slices.ContainsFunc(r, isOwnMetric) })
	headers, err := g.headers(in, names, rows)
	if err != nil {
		return nil, err
	}
	t := newReader(in)
	for _, row := range rows {
		if len(row) < len(names) {
			row = append(row, slices.Repeat(record{{Line: row[0].Line}}, len(names)-len(row))...)
		}
		for _, h := range headers {
			if h.code == "jbb2015" || h.categorised {
				h.code, h.categorised = "jbb2015"+g.category(row), true
			}
			r, rowErr := t.row(h, row)
			if err = cmp.Or(err, rowErr); rowErr != nil {
				continue
			}
			// Beside other benchmarks, empty cells mean that this one was not run. Alone, they are a run that gave no score.
			if len(headers) == 1 || slices.ContainsFunc(r.Metrics, func(m specresult.Metric) bool { return m.Value.Known() }) {
				all = append(all, r)
			}
		}
	}
	return all, err
}

// headers returns a header for each benchmark, which knows only that benchmark's metrics.
func (g *grid) headers(in *specresult.Input, names record, rows []record) (headers []*header, _ error) {
	for i, c := range names {
		m, ok := ownMetricIn(c)
		if !ok {
			continue
		}
		at := slices.IndexFunc(headers, func(h *header) bool { return h.code == m.code })
		if at < 0 {
			h := newHeader(names, g.sheet, m.code)
			if h == nil {
				return nil, specresult.ErrUnknownFormat
			}
			at, headers = len(headers), append(headers, h)
			g.settle(h, rows)
		}
		if headers[at].at[m.field] != i {
			return nil, in.Errorf(c.Position(), "%w: %s stands twice; give each run a row, and each metric one column", specresult.ErrMalformed, plain.Quote(c.Text))
		}
	}
	return headers, nil
}

// settle decides what only a whole column shows: the order of day and month, and whether
// the first column names configurations, where neither a label nor a date has a column.
func (g *grid) settle(h *header, rows []record) {
	names := h.at[fLabel] < 0 && h.at[fDate] < 0 && h.columns[0].field == unknownField
	for _, row := range rows {
		names = names && !counter.MatchString(row[0].Text)
		if i := h.at[fDate]; 0 <= i && i < len(row) {
			if parts := slashDate.FindStringSubmatch(row[i].Text); parts != nil {
				pastMonths := func(n string) bool { return len(n) == 2 && n > "12" }
				h.dayFirst, h.monthFirst = h.dayFirst || pastMonths(parts[1]), h.monthFirst || pastMonths(parts[2])
			}
		}
	}
	if names {
		h.at[fLabel] = 0
	}
}

// category returns the end of SPECjbb2015's code, if a cell or the text above the table names a category.
func (g *grid) category(row record) string {
	found := category.FindAllStringSubmatch(g.above, 2)
	for _, c := range row {
		if inCell := category.FindAllStringSubmatch(c.Text, 1); inCell != nil {
			found = inCell
		}
	}
	if found == nil || !strings.EqualFold(found[0][1], found[len(found)-1][1]) {
		return ""
	}
	return map[byte]string{'c': "comp", 'm': "multi", 'd': "dist"}[strings.ToLower(found[0][1])[0]]
}

// day reads the date of a run, which must be readable: a history cannot place a run without it.
func (r *row) day() specresult.Date {
	text := r.text(fDate)
	if text == "" {
		return specresult.Date{}
	}
	if h := r.header; h.dayFirst != h.monthFirst {
		text = slashDate.ReplaceAllString(text, map[bool]string{true: "$1.$2.$3", false: "$2.$1.$3"}[h.dayFirst])
	}
	d, err := specresult.ParseDate(text)
	if err != nil {
		r.fail(r.header.at[fDate], specresult.ErrMalformed, "%s", causeOf(err))
	}
	return d
}
