package narrative

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

const (
	widest = 64 // columns
	// tableEdge is a ruler that stands for the start or the end of an HTML table.
	tableEdge    = "_+_"
	asciiDocEdge = "|==="
)

var (
	bars   = regexp.MustCompile(`[|│┃]`)
	blanks = regexp.MustCompile(`\s+`)
	// separators divide the cells of a table, the surest first.
	separators       = []*regexp.Regexp{bars, regexp.MustCompile(`\s*\t\s*|  +`), blanks}
	numeric          = plain.Pattern(`^[~<>+-]?\d[\d.,]* ?\S{0,6}$`)
	unitHeader       = pattern(`^units?$`)
	countHeader      = pattern(`^(?:cnt|count|samples)$`)
	columnsAttribute = plain.Pattern(`cols="?(?:(\d+)\*|([^"\]]*))[^\n]*\s*$`)
	onlyDigits       = plain.Pattern(`^\d[\d.,]*$`)
)

// cells divides a line. A separator at either end makes no cell.
func (o *outline) cells(line span, separator *regexp.Regexp) (cells []span) {
	line = o.trim(line)
	if line.to-line.from > longest {
		return nil
	}
	from := line.from
	for _, at := range separator.FindAllStringIndex(o.bare(line), widest) {
		if at[0] > 0 {
			cells = append(cells, o.trim(span{from, line.from + at[0]}))
		}
		from = line.from + at[1]
	}
	if from < line.to {
		cells = append(cells, o.trim(span{from, line.to}))
	}
	return cells
}

// table reads the table that the lines start with, if any, and returns how many of them it takes.
func (o *outline) table(lines []span) int {
	for _, separator := range separators {
		header := o.cells(lines[0], separator)
		if len(header) < 2 || isRuler(o.bare(lines[0])) {
			continue
		}
		grid, n := [][]span{header}, 1
		for ; n < len(lines) && o.bare(lines[n]) != tableEdge; n++ {
			if isRuler(o.bare(lines[n])) {
				continue
			}
			row := o.cells(lines[n], separator)
			if separator != bars && len(row) < len(header) { // a long figure leaves one space before it
				row = o.cells(lines[n], blanks)
			}
			// Blank lines say nothing, so a table goes on until the header of the next.
			isHeader := len(grid) > 1 && n+1 < len(lines) && isRuler(o.bare(lines[n+1])) && startsTable(o.bare(lines[n+1]), len(row) != len(header))
			if len(row) < 2 || isHeader {
				break
			}
			if separator != bars && !o.aligned(header, row) {
				break
			}
			grid = append(grid, row)
		}
		if len(grid) > 1 {
			o.readGrid(grid)
			return n
		}
	}
	return 0
}

// asciiDocTable reads a table whose cells need not share a line, and returns how many lines it takes.
func (o *outline) asciiDocTable(lines []span) (n int) {
	var cells []span
	columns := 0
	for n = 1; n < len(lines) && strings.Contains(o.bare(lines[n]), "|") && !strings.HasPrefix(o.bare(lines[n]), asciiDocEdge); n++ {
		cells = append(cells, o.cells(lines[n], bars)...)
		columns = cmp.Or(columns, len(cells))
	}
	const longestAttributes = 200
	if m := columnsAttribute().FindStringSubmatch(o.text[max(lines[0].from-longestAttributes, 0):lines[0].from]); m != nil && columns == 1 {
		columns = cmp.Or(count(m[1]), strings.Count(m[2], ",")+1)
	}
	if columns < 2 || len(cells)%columns != 0 { // its lines are read for themselves
		return 1
	}
	o.readGrid(slices.Collect(slices.Chunk(cells, columns)))
	return n
}

// startsTable reports whether a ruler stands under a header. A box has one under every row, so there the columns must change.
func startsTable(ruler string, otherColumns bool) bool {
	return ruler != tableEdge && (otherColumns || strings.Contains(ruler, "|") && strings.Contains(ruler, "-"))
}

// aligned reports whether a row is one of figures under a header of words. Spaces align much that is no table.
func (o *outline) aligned(header, row []span) bool {
	isFigure := func(s span) bool { return numeric().MatchString(o.bare(s)) }
	if len(row) != len(header) || strings.ContainsAny(o.bare(span{header[0].from, header[len(header)-1].to}), ":=#") {
		return false
	}
	figures := len(slices.DeleteFunc(slices.Clone(row), func(s span) bool { return !isFigure(s) }))
	return 2*figures >= len(row) && !slices.ContainsFunc(header, func(s span) bool { return isFigure(s) && !strings.HasSuffix(o.bare(s), "%") })
}

// readGrid makes a statement of each cell.
func (o *outline) readGrid(grid [][]span) {
	o.leave(listed)
	texts := func(cells []span) (all []string) {
		for _, c := range cells {
			all = append(all, plain.Shorten(o.clean(c), longestHeader))
		}
		return all
	}
	header := texts(grid[0])
	corner := header[0]
	// "CPU | EPYC 7543" is no header, although Markdown must write it as one.
	isList := len(header) == 2 && (numeric().MatchString(header[1]) || partOf(corner) != "" && strings.ContainsAny(header[1], "0123456789"))
	for y, cells := range grid {
		row := texts(cells)
		isUnits := y == 1 && len(row) == len(header) && !slices.ContainsFunc(row, numeric().MatchString) && labelUnit(row[len(row)-1]).symbol != ""
		for x, c := range cells {
			s := statement{span: c, form: cell, scope: o.scope}
			switch {
			case isList:
				if x > 0 {
					s.row, s.labels = row[0], []string{row[0]}
				}
			case y == 0:
			case isUnits: // a second line of the header
				header[x] = strings.TrimSpace(header[x] + " " + row[x])
			case len(row) != len(header): // cells are merged, so the columns are unknown
				if x > 0 {
					s.row, s.labels = row[0], []string{row[0]}
				}
			case x == 0:
				if s.column = corner; !numeric().MatchString(header[1]) {
					s.labels = []string{corner}
				}
				if onlyDigits().MatchString(row[0]) && !numeric().MatchString(row[1]) {
					s.row = row[1]
				}
			default:
				s.row, s.column, s.labels = row[0], header[x], []string{header[x], row[0]}
				// The corner gives the unit of the whole table, unless it heads a column of figures like any other.
				if labelUnit(corner).isResult() && (numeric().MatchString(header[x]) || !numeric().MatchString(row[0])) {
					s.labels = append(s.labels, corner)
				}
				if u := slices.IndexFunc(header, unitHeader().MatchString); u >= 0 && !countHeader().MatchString(header[x]) {
					s.labels = append(s.labels, "("+row[u]+")")
				}
				if strings.HasPrefix(corner, "Thread Stats") { // as wrk prints them
					s.labels[1] += " per thread"
				}
			}
			if c.from < c.to {
				o.statements = append(o.statements, s)
			}
		}
	}
}
