package table

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
)

// grid is a table that stands among other text.
type grid struct {
	rows  []record // the first is the header
	above string   // the text since the last table
}

var markdownRule = regexp.MustCompile(`(?m)^[ :|-]*(?:-[ :]*\||\|[ :]*-)[ :|-]*$`)

// sheetOf returns the dialect of the first line in which a cell names a metric, or nil.
func sheetOf(text string) *sheet.Sheet {
	head, separators := text[:min(len(text), 64<<10)], sheet.Separators
	if strings.HasPrefix(strings.TrimSpace(head), "<") || !plain.ContainsAny(strings.ToLower(head), "ops", "spec") {
		return nil
	}
	if markdownRule.MatchString(head) {
		separators = "|"
	}
	for line := range strings.Lines(head) {
		for cell := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if isOwnMetric(sheet.Cell{Text: cell}) {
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
func grids(s *sheet.Sheet, text string) (all []grid, openQuote *sheet.Cell) {
	var g grid
	end := func(keep int) {
		kept := slices.Clone(g.rows[len(g.rows)-keep:])
		if g.rows = turned(g.rows[:len(g.rows)-keep]); g.rows != nil && isHeader(g.rows[0]) {
			all, g = append(all, g), grid{}
		}
		for _, title := range g.rows {
			g.above = plain.Shorten(g.above+"\n"+title[0].Text, 4096)
		}
		g.rows = kept
	}
	for rec, err := range s.Padded(text) {
		if last := rec.Cells[len(rec.Cells)-1]; err != nil && s.Separator != '|' { // it has taken in the rows below
			openQuote = &last
			break
		}
		row, headed := tidy(rec.Cells, s.Separator == '|'), len(g.rows) > 0 && isHeader(g.rows[0])
		isProse := len(rec.Cells) == 1 && s.Separator == '|' || row.filled() == 1 && !headed
		switch {
		case row == nil: // Markdown's rule, under a header
			if len(g.rows) > 1 && !slices.ContainsFunc(g.rows[len(g.rows)-1], isFigure) {
				end(1)
			}
		case isHeader(row) && (row.filled() > 1 || len(g.rows) == 0 || len(row) == 1 && s.Separator != '|'):
			g.rows = append(g.rows, row)
			end(1)
		case isProse && !isOwnMetric(row[0]):
			end(0)
			g.above = plain.Shorten(g.above+"\n"+row[0].Text, 4096)
		default:
			g.rows = append(g.rows, row)
		}
	}
	end(0)
	return all, openQuote
}

// tidy copies the cells, without Markdown's outer bars and emphasis. It returns nil for a rule.
func tidy(cells record, barred bool) record {
	if !slices.ContainsFunc(cells, func(c sheet.Cell) bool { return strings.Trim(c.Text, "-:=+ ") != "" }) {
		return nil
	}
	if barred && cells[0].Text == "" {
		cells = cells[1:]
	}
	cells = slices.Clone(cells)
	for i, c := range cells {
		cells[i].Text = strings.Trim(c.Text, "*`")
		cells[i].Column += len(c.Text) - len(strings.TrimLeft(c.Text, "*`"))
		if figure, unit, _ := strings.Cut(cells[i].Text, " "); isFigure(cells[i]) && plain.ContainsAny(strings.ToLower(unit), "ops") && !strings.Contains(unit, " ") {
			cells[i].Text = figure
		}
	}
	return cells
}

func isFigure(c sheet.Cell) bool { return c.Text != "" && plain.IsDigit(c.Text[0]) }

// isHeader tells a row that names metrics from one that gives a metric's figures.
func isHeader(row record) bool {
	return slices.ContainsFunc(row, isOwnMetric) && !slices.ContainsFunc(row, isFigure)
}

// turned makes rows of the columns, if the first column names the metrics. It leaves out a row of another length.
func turned(rows []record) []record {
	at := slices.IndexFunc(rows, func(r record) bool { return isOwnMetric(r[0]) && !isHeader(r) })
	if len(rows) == 0 {
		return nil
	} else if at < 0 || isHeader(rows[0]) {
		return rows
	}
	columns := make([]record, len(rows[at]))
	for _, row := range rows {
		for i := 0; i < len(columns) && len(row) == len(columns); i++ {
			columns[i] = append(columns[i], row[i])
		}
		if len(row) != len(columns) && isOwnMetric(row[0]) {
			columns[0] = append(columns[0], row[0]) // so that the runs are seen to lack it
		}
	}
	return slices.DeleteFunc(columns, func(r record) bool { return r.filled() == 0 })
}
