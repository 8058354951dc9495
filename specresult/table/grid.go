package table

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
	"github.com/disclosure/disclosure/specresult"
)

// grid is a table that stands among other text.
type grid struct {
	rows  []record // the first is the header
	above string   // the text since the last table
}

var (
	markdownRule = plain.Pattern(`(?m)^[ :|-]*(?:-[ :]*\||\|[ :]*-)[ :|-]*$`)
	scaledUnit   = plain.Pattern(`(?i)^[km] ?(?:[jb]?ops|$)|%|000|thousand|million`)
	// afterFigure matches a figure, $1, with its unit, its spread or its change in percent.
	afterFigure = plain.Pattern(`(?i)^([\d.,' ]*\d)[*_ ]*(?:[jb]?ops(?:/m)?|ssj_ops/watt|(?:±|\+/?-) ?[\d.,]+ ?%?|\([-+][\d.,]+ ?%\))$`)
)

// escapedBar stands for Markdown's \| while cells are split. It is as long, so that columns stay true.
const escapedBar = "\\\x01"

// escapeBars spares a backslash after an undecoded byte, with which it may form a character of Shift-JIS.
var escapeBars = strings.NewReplacer(decode.Undecoded+`\`, decode.Undecoded+`\`, `\|`, escapedBar)

// sheetOf returns the dialect of the first line in which a cell names a metric, or nil.
func sheetOf(text string) *sheet.Sheet {
	head, separators := text[:min(len(text), 64<<10)], sheet.Separators
	switch {
	case !plain.ContainsAny(strings.ToLower(head), "ops", "spec"):
		return nil
	case markdownRule().MatchString(head):
		separators = "|"
	case strings.HasPrefix(strings.TrimSpace(head), "<"):
		return nil
	}
	for line := range strings.Lines(head) {
		for cell := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if isOwnMetric(cell) {
				s := sheet.Detect(text, line)
				if separators == "|" {
					s.Separator = '|'
				}
				return s
			}
		}
	}
	return nil
}

// grids divides a text into tables, each with a row for each run. Prose ends a table, and so does another header.
// The error concerns rows that belong to none.
func grids(in *specresult.Input, s *sheet.Sheet, text string) (all []grid, err error) {
	var g grid
	end := func(keep int) {
		kept := slices.Clone(g.rows[len(g.rows)-keep:])
		if g.rows = turned(pivoted(g.rows[:len(g.rows)-keep])); len(g.rows) > 0 && isHeader(g.rows[0]) {
			all, g = append(all, g), grid{}
		}
		for _, title := range g.rows {
			g.above = plain.Shorten(g.above+"\n"+title[0].Text, 4096)
		}
		g.rows = kept
	}
	const mostOmitted = 8 // cells, so that short rows under a wide header cost little
	barred, reached := s.Separator == '|', 0
	var gap, earlierGap bool // a gap is a blank line above a row
	var byMetric bool        // the table has a row for each metric, so a metric's name makes no header
	for rec, open := range s.Padded(escapeBars.Replace(text)) {
		last := rec[len(rec)-1]
		if open != nil && !barred { // it has taken in the rows below
			err = in.Errorf(last.Position(), "%w: %w", specresult.ErrMalformed, open)
			break
		}
		gap, earlierGap, reached = rec[0].Line > reached+1, gap, last.Line+strings.Count(last.Text, "\n")
		row, n := tidy(rec, barred), len(g.rows)
		headed := n > 0 && isHeader(g.rows[0])
		byMetric = n > 0 && !gap && (byMetric || isMetricRow(g.rows[n-1]) || metricColumn(g.rows[n-1]) >= 0)
		switch {
		case row == nil: // a rule: with bars it is Markdown's, under a header
			if n > 1 && len(rec) > 1 && (earlierGap || !hasFigures(g.rows[n-1])) {
				end(1)
			}
		case isHeader(row) && !byMetric && (len(row.Trimmed()) > 1 || n == 0 || len(row) == 1 && !barred):
			g.rows = append(g.rows, row)
			end(1)
		case headed && !barred && strings.HasPrefix(row[0].Text, "#") && (len(row) == 1 || strings.HasPrefix(row[0].Text, "# ")): // a comment
		case (barred && len(rec) == 1 || len(row.Trimmed()) == 1 && !headed) && !isOwnMetric(row[0].Text): // prose
			end(0)
			g.above = plain.Shorten(g.above+"\n"+row[0].Text, 4096)
		case headed && !barred && n > 1 && gap && !earlierGap && len(row.Trimmed()) > 1 && !hasFigures(row):
			err = in.Errorf(row[0].Position(), "%w: this looks like the header of a table with no known metric, so the rows below it are not read", specresult.ErrMalformed)
			end(0)
		case barred && n > 0 && last.Text == "": // Markdown lets a row end early
			g.rows = append(g.rows, append(row, make(record, min(max(len(g.rows[0])-len(row), 0), mostOmitted))...))
		default:
			g.rows = append(g.rows, row)
		}
	}
	end(0)
	return all, err
}

// tidy copies the cells, without Markdown's outer bars and emphasis. It returns nil for a rule.
func tidy(cells record, barred bool) record {
	if !slices.ContainsFunc(cells, func(c sheet.Cell) bool { return strings.Trim(c.Text, "-:=+ ") != "" }) {
		return nil
	}
	if barred && cells[0].Text == "" {
		cells = cells[1:]
	}
	if barred && cells[len(cells)-1].Text == "" {
		cells = cells[:len(cells)-1]
	}
	const emphasis = "*_`"
	cells = slices.Clone(cells)
	for i, c := range cells {
		cells[i].Text = afterFigure().ReplaceAllString(strings.ReplaceAll(strings.Trim(c.Text, emphasis), escapedBar, "|"), "$1")
		cells[i].Column += len(c.Text) - len(strings.TrimLeft(c.Text, emphasis))
	}
	return cells
}

func isFigure(text string) bool  { return text != "" && plain.IsDigit(text[0]) }
func hasFigures(row record) bool { return find(row, isFigure) >= 0 }

// find returns the first cell whose text passes a test, or -1.
func find(row record, test func(text string) bool) int {
	return slices.IndexFunc(row, func(c sheet.Cell) bool { return test(c.Text) })
}

// isMetricRow reports whether a row gives one metric's figures.
func isMetricRow(row record) bool { return isOwnMetric(row[0].Text) && hasFigures(row) }

// isHeader reports whether a row names metrics. Another of its names may start with a digit, as "99th percentile" does.
func isHeader(row record) bool {
	return find(row, isOwnMetric) >= 0 && !isMetricRow(row) && find(row, sheet.LooksNumeric) < 0
}

// turned makes rows of the columns, if the first column names the metrics.
func turned(rows []record) []record {
	at := slices.IndexFunc(rows, isMetricRow)
	if at < 0 || isHeader(rows[0]) {
		return rows
	}
	columns := make([]record, len(rows[at]))
	for _, row := range rows {
		if len(row) == len(columns) {
			for i := range columns {
				columns[i] = append(columns[i], row[i])
			}
		} else if isOwnMetric(row[0].Text) {
			columns[0] = append(columns[0], row[0]) // so that the runs are seen to lack it
		}
	}
	return slices.DeleteFunc(columns, func(r record) bool { return len(r.Trimmed()) == 0 })
}

func columnNamed(header record, names ...string) int {
	return slices.IndexFunc(header, func(c sheet.Cell) bool { return slices.Contains(names, canonicalName(c.Text)) })
}

// metricColumn returns the column of metrics in the header of a table that has a row for each figure, or -1.
// A "benchmark" is one only beside a date or a label. Otherwise the other columns may be runs.
func metricColumn(header record) int {
	if i := columnNamed(header, "metric"); i >= 0 || columnNamed(header, "date", "label", "config") < 0 || find(header, isOwnMetric) >= 0 {
		return i
	}
	return columnNamed(header, "benchmark")
}

// pivoted gathers the rows of a table that has one for each figure. Rows
// are of one run if their other cells agree, until a metric comes again.
func pivoted(rows []record) []record {
	if len(rows) == 0 {
		return nil
	}
	metric, value, unit := metricColumn(rows[0]), columnNamed(rows[0], "value", "score", "result"), columnNamed(rows[0], "unit", "units")
	if metric < 0 || value < 0 {
		return rows
	}
	others := func(row record) (kept record, key string) {
		for i, c := range row {
			if i != metric && i != value && i != unit {
				kept, key = append(kept, c), key+"\n"+c.Text
			}
		}
		return kept, key
	}
	names, _ := others(rows[0])
	column := map[string]int{} // from 1
	for _, row := range rows[1:] {
		if key := pivotKey(row.Text(metric)); column[key] == 0 && key != "" {
			names = append(names, row[metric])
			column[key] = len(names)
		}
	}
	if len(column) == 0 {
		return rows
	}
	runs, latest := []record{names}, map[string]record{}
	for _, row := range rows[1:] {
		i := column[pivotKey(row.Text(metric))] - 1
		if i < 0 {
			continue
		} else if len(row) != len(rows[0]) {
			runs = append(runs, row[:1]) // which is refused
			continue
		}
		run, key := others(row)
		if latest[key] == nil || latest[key][i].Line != 0 {
			latest[key] = append(run, make(record, len(names)-len(run))...)
			runs = append(runs, latest[key])
		}
		if latest[key][i] = row[value]; scaledUnit().MatchString(row.Text(unit)) {
			latest[key][i].Text += " " + row.Text(unit) // which is refused
		}
	}
	return runs
}

// pivotKey returns the name of a column that would be read, or "". A metric's spread is none.
func pivotKey(label string) string {
	if name := ownName(label); !otherFigure().MatchString(label) && (ownMetrics()[name].code != "" || columnOf(name).key != "") {
		return name
	}
	return ""
}
