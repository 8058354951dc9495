package ssj

import (
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// column says where the figures of a table's column go. Three tables give the
// levels, and the later ones repeat columns of the summary.
type column struct {
	key, label string
	in         func(*Level) *specresult.Number
	usualKeys  [standardLevels + 1]string // of its figures, from active idle up
}

func newColumn(key, label string, in func(*Level) *specresult.Number) *column {
	c := &column{key: key, label: label, in: in, usualKeys: [standardLevels + 1]string{"levels.idle." + key}}
	for i := 1; i <= standardLevels; i++ {
		c.usualKeys[i] = "levels." + strconv.Itoa(10*i) + "." + key
	}
	return c
}

var (
	actualLoad  = newColumn("actual_load", "Actual Load", func(l *Level) *specresult.Number { return &l.ActualLoad })
	targetOps   = newColumn("target_ops", "Target ssj_ops", func(l *Level) *specresult.Number { return &l.TargetOps })
	ops         = newColumn("ops", "ssj_ops", func(l *Level) *specresult.Number { return &l.Ops })
	watts       = newColumn("watts", "Average Active Power (W)", func(l *Level) *specresult.Number { return &l.Watts })
	opsPerWatt  = newColumn("ops_per_watt", "Performance to Power Ratio", func(l *Level) *specresult.Number { return &l.OpsPerWatt })
	temperature = newColumn("temperature", "Minimum Ambient Temperature", func(l *Level) *specresult.Number { return &l.Temperature })
)

// key returns the key in the Source of one of a level's figures, such as "levels.90.ops".
func (l *Level) key(c *column) string {
	switch load := l.TargetLoad.String(); {
	case l.TargetLoad.Sign() == 0:
		return c.usualKeys[0]
	case load == "100":
		return c.usualKeys[standardLevels]
	case len(load) == len("90") && load[1] == '0':
		return c.usualKeys[load[0]-'0']
	default:
		return "levels." + load + "." + c.key
	}
}

const (
	standardLevels = 10
	idleLabel      = "Active Idle"
	sumKey         = "summary.score"
)

// columns returns the rows of a table, which fixed-width text draws with bars.
func (r *reader) columns(rows []form.Row) []form.Row {
	if r.Rendering == form.FixedWidth {
		return r.fixed.Columns(rows)
	}
	return rows
}

func (r *reader) summary(part form.Part) {
	rows := r.columns(part.Rows)
	for _, row := range rows {
		if r.level(row, actualLoad, ops, watts, opsPerWatt) != nil {
			continue
		}
		// "sum of ssj_ops / sum of power =", or the same with sigmas.
		if line := row.Whole(); strings.Contains(line.Text, "power =") {
			sum := line.From(strings.LastIndexByte(line.Text, '=') + 1)
			if last := row.Cells[len(row.Cells)-1].Span; last.Text == sum.Text {
				sum = last
			}
			r.compare(r.KeepSpan(sumKey, "sum of ssj_ops / sum of power", sum), r.result.Metrics[0].Value)
		}
	}
	if res := r.result; res.Validity == specresult.Valid && (len(res.Levels) == 0 || !res.Idle.Watts.Known()) {
		var at form.Span
		if len(rows) > 0 {
			at = rows[len(rows)-1].First()
		}
		r.Malformed(at, "the results summary lacks its load levels or its %s row", idleLabel)
	}
}

func (r *reader) electrical(part form.Part) {
	rows := r.columns(part.Rows)
	for _, row := range rows {
		if r.level(row, watts, temperature) == nil && strings.Contains(row.Cells[0].Join(" "), "Hz") {
			r.environment(row)
		}
	}
}

// environment reads "230V / 50 Hz / 1 phase / 2 wires", a temperature and an elevation.
func (r *reader) environment(row form.Row) {
	standard, rest := row.Cells[0], form.Row{Cells: row.Cells[1:]}
	if i := strings.LastIndex(standard.Text, "wire"); len(row.Cells) == 1 && i >= 0 {
		end := len(standard.Text) - len(strings.TrimPrefix(standard.Text[i+len("wire"):], "s"))
		standard, rest.Cells = form.Cell{Span: standard.Slice(0, end)}, []form.Cell{{Span: standard.From(end)}}
	}
	e := &r.result.Environment
	e.LineStandard = r.Keep("environment.line_standard", "Line Standard", standard).Text()
	if figures := r.figures(form.Span{}, rest.Cells, 2); len(figures) == 2 {
		e.Temperature = r.KeepSpan("environment.temperature", "Minimum Temperature", figures[0]).Number()
		e.Elevation = r.KeepSpan("environment.elevation", "Elevation (m)", figures[1]).Number()
	} else if len(figures) > 0 {
		r.KeepSpan("environment.other", "", rest.Whole()).Untyped("a temperature and an elevation")
	}
}

func (r *reader) performance(part form.Part) {
	rows := r.columns(part.Rows)
	res := r.result
	for _, row := range rows {
		if l := r.level(row, actualLoad, targetOps, ops); l != nil {
			r.complete = l == &res.Idle
			continue
		}
		// The number is matched whole, since a figure may be glued to it.
		n := strconv.Itoa(len(res.Calibration) + 1)
		if rest, ok := row.First().CutLabel("Calibration " + n); ok {
			if figures := r.figures(rest, row.Cells[1:], 1); len(figures) == 1 {
				res.Calibration = append(res.Calibration, r.KeepSpan("calibration."+n, "Calibration "+n, figures[0]).Number())
			}
		} else if figure, ok := row.First().CutLabel("ssj_ops@calibrated ="); ok {
			res.Calibrated = r.KeepSpan("calibrated", "ssj_ops@calibrated", figure).Number()
		}
	}
}

// level reads a row of a table into the level that it names, and returns that
// level. It returns nil if the row names none, or lacks figures.
func (r *reader) level(row form.Row, columns ...*column) *Level {
	target, rest, ok := cutTarget(row.Cells[0].Span)
	if !ok || r.Err() != nil {
		return nil
	}
	if target.Text == "0" && columns[0] == actualLoad {
		columns = columns[1:]
	}
	figures := r.figures(rest, row.Cells[1:], len(columns))
	if len(figures) != len(columns) {
		r.damaged(row, "the row %s has %d figures, not %d", plain.Quote(row.Text()), len(figures), len(columns))
		return nil
	}
	l := r.levelAt(target)
	if slices.IndexFunc(columns, func(c *column) bool { return !c.in(l).Known() }) < 0 {
		r.damaged(row, "the row %s repeats a target load", plain.Quote(row.Text()))
		return nil
	}
	for i, c := range columns {
		r.figure(l, c, figures[i])
	}
	return l
}

// cutTarget cuts "90%" or "Active Idle", which is the target 0, from a row's first cell.
func cutTarget(cell form.Span) (target, rest form.Span, ok bool) {
	if n := digits(cell.Text); n > 0 {
		if strings.HasPrefix(cell.Text[n:], ".") {
			n += 1 + digits(cell.Text[n+1:])
		}
		rest, ok = cell.From(n).CutLabel("%")
		return cell.Slice(0, n), rest, ok
	}
	rest, ok = cell.CutLabel(idleLabel)
	cell.Text = "0"
	return cell, rest, ok
}

// levelAt returns the level with a target load, which it adds if need be.
func (r *reader) levelAt(target form.Span) *Level {
	res := r.result
	if i, known := r.levels[target.Text]; known {
		return &res.Levels[i]
	}
	load := r.Value("levels", target).Figure()
	if load.Sign() == 0 {
		res.Idle.TargetLoad = load
		return &res.Idle
	}
	r.WithinItems(target, len(res.Levels)+1, "load levels")
	r.levels[target.Text] = len(res.Levels)
	res.Levels = append(slices.Grow(res.Levels, max(standardLevels-len(res.Levels), 0)), Level{TargetLoad: load})
	return &res.Levels[len(res.Levels)-1]
}

// figure keeps and types one figure of a level. A figure that an earlier table
// gave stays as it is; the Source has both under one key.
func (r *reader) figure(l *Level, c *column, text form.Span) {
	v, n := r.KeepSpan(l.key(c), c.label, text), c.in(l)
	switch {
	case n.Known():
		r.compare(v, *n)
	case r.result.Validity != specresult.Valid || c == temperature:
		*n = v.Number()
	default:
		*n = v.Measurement()
	}
}

// differs starts the diagnostic on a figure that two places print differently.
const differs = "an earlier place prints this figure as "

func (r *reader) compare(repeat value, first specresult.Number) {
	if repeat.Cell.Text == first.String() {
		return
	}
	again, _ := specresult.ParseNumber(strings.TrimSuffix(repeat.Cell.Text, "%"))
	agree := first.Exact().Overlaps(again.Interval()) || again.Exact().Overlaps(first.Interval()) // one may have more digits
	if first.Known() && again.Known() && !agree {
		r.Diagnose(repeat.Key, repeat.Cell.Span, "%s%v, not %s", differs, first, plain.Quote(repeat.Cell.Text))
	}
}

// damaged reports a row that cannot be read. Only a valid report must be whole:
// the reporter prints what it has of a run that went wrong.
func (r *reader) damaged(row form.Row, format string, args ...any) {
	if r.result.Validity == specresult.Valid {
		r.Malformed(row.First(), format, args...)
		return
	}
	r.Diagnose(r.KeepSpan("levels.other", "", row.Whole()).Key, row.First(), format, args...)
}

// figures returns the words of rest and cells, until its next call. If a browser has glued the wanted
// number of figures into one, it divides them.
func (r *reader) figures(rest form.Span, cells []form.Cell, want int) []form.Span {
	words := rest.AppendWords(r.words[:0])
	for _, cell := range cells {
		words = cell.AppendWords(words)
	}
	if r.words = words; r.Rendering != form.Pasted || len(words) != 1 || want == 1 {
		return words
	}
	for len(words) < want {
		last := words[len(words)-1]
		n := figureSize(last.Text)
		if n >= len(last.Text) {
			break
		}
		words = append(words[:len(words)-1], last.Slice(0, n), last.From(n))
	}
	if !r.glued && len(words) == want {
		r.glued = true
		r.Guess("levels", words[0], "the figures of the tables run together, and are divided by the digits that the reporter prints")
	}
	return words
}

// figureSize returns the length of the first of several glued figures. The
// reporter prints 0, a percentage, or at least three digits in groups of three.
func figureSize(s string) int {
	const least = 3
	n := digits(s)
	switch {
	case strings.Contains(s, "%"):
		return strings.IndexByte(s, '%') + 1
	case n > 1 && s[0] == '0':
		return 1
	case n < least:
		if strings.HasPrefix(s[n:], ".") {
			return least + len(".")
		}
	case n > least:
		return least
	}
	for strings.HasPrefix(s[n:], ",") && digits(s[n+1:]) >= 3 {
		n += len(",000")
	}
	if n == 0 {
		return len(s)
	}
	return n
}

func digits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}

var aggregateColumns = form.Fields[*Aggregate]{
	{Label: "# of Nodes", Key: "nodes", Set: func(a *Aggregate, v form.Value) { a.Nodes = v.Count() }},
	{Label: "# of Chips", Key: "chips", Set: func(a *Aggregate, v form.Value) { a.Chips = v.Count() }},
	{Label: "# of Cores", Key: "cores", Set: func(a *Aggregate, v form.Value) { a.Cores = v.Count() }},
	{Label: "# of Threads", Key: "threads", Set: func(a *Aggregate, v form.Value) { a.Threads = v.Count() }},
	{Label: "Total RAM (GB)", Key: "memory", Set: func(a *Aggregate, v form.Value) { a.Memory = v.Memory(hw.GiB) }},
	{Label: "# of OS Images", Key: "os_images", Set: func(a *Aggregate, v form.Value) { a.OSImages = v.Count() }},
	{Label: "# of JVM Instances", Key: "jvms", Set: func(a *Aggregate, v form.Value) { a.JVMs = v.Count() }},
}

// aggregate reads the sums over all nodes: the table's only row, or the row of
// totals under a row for each set.
func (r *reader) aggregate(part form.Part) {
	rows := slices.DeleteFunc(slices.Clone(r.columns(part.Rows)), func(row form.Row) bool {
		line := row.Whole().Text
		return line == "" || digits(line[len(line)-1:]) == 0 // a header
	})
	for _, row := range rows {
		words := row.Words()
		extra := len(words) - len(aggregateColumns)
		ofOneSet := len(rows) > 1 && !plain.HasPrefixFold(words[0].Text, "total")
		if extra < 0 || ofOneSet {
			v := r.KeepSpan("totals.other", "", row.Whole())
			if extra < 0 {
				v.Untyped("the sums over the nodes")
			}
			continue
		}
		for i, word := range words[extra:] {
			aggregateColumns[i].Apply(r.Reader, "totals", form.Cell{Span: word}, &r.result.Aggregate)
		}
		r.result.Totals = r.result.Aggregate.Totals
	}
}
