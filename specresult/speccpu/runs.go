package speccpu

import (
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// column is what a column of the runs holds.
type column int

const (
	columnOther column = iota
	columnCount        // copies or threads
	columnRanks
	columnModel
	columnReference
	columnSeconds // on a page, the columns from here on repeat for each run
	columnRatio
	columnSelected
	columnStatus
	columnEnergy
	columnEnergyRatio
	columnMaxPower
	columnAveragePower
	columnKinds
)

// columnNames are those of text, CSV and pages, in lower case. The first is the key in a raw file.
var columnNames = [columnKinds][]string{
	columnCount:        {"threads", "copies", "thrds", "threads per rank", "pr rnk", "thrds/rnk"},
	columnRanks:        {"ranks"},
	columnModel:        {"pmodel", "model"},
	columnReference:    {"reference", "ref.", "ref time"},
	columnSeconds:      {"reported_time", "run time", "runtime", "seconds"},
	columnRatio:        {"ratio", "rate"},
	columnSelected:     {"selected"},
	columnStatus:       {"valid", "status"},
	columnEnergy:       {"energy", "energy (kj)"},
	columnEnergyRatio:  {"energy_ratio", "energy ratio", "eratio"},
	columnMaxPower:     {"max_power", "max power", "maximum power", "maxpwr"},
	columnAveragePower: {"avg_power", "avg power", "average power", "avgpwr"},
}

var headerWords = strings.NewReplacer("est. ", "", "base ", "", "peak ", "", "# ", "")

func columnNamed(name string) column {
	name = headerWords.Replace(strings.ToLower(name))
	return column(max(slices.IndexFunc(columnNames[:], func(names []string) bool { return slices.Contains(names, name) }), 0))
}

// printedRun is one run as a document has it.
type printedRun struct {
	tune     tune
	cells    [columnKinds]form.Span
	printed  form.Cell // what the Source keeps
	selected bool
}

const notRun = "NR"

// isStatus reports whether a word is the status of a run, or SPEC's mark in place of one.
func isStatus(word string) bool {
	if len(word) == 2 && word[1] == 'E' { // CE, RE, VE, and rarer errors
		return 'A' <= word[0] && word[0] <= 'Z'
	}
	return word == "*" || word == "S" || word == "X" || word == notRun || form.IsMark(word)
}

func runKey(e entry, n int) string {
	return "runs." + e.benchmark.Name + "." + string(e.tune) + "." + strconv.Itoa(n+1)
}

func selectedKey(e entry) string { return "selected." + e.benchmark.Name + "." + string(e.tune) }

// addRun adds a run to its build, or makes it the selected one if the document is restating those.
func (r *reader) addRun(b *Benchmark, p *printedRun) {
	if p.printed.Text == "" || p.cells[columnStatus].Text == notRun {
		return
	}
	e := b.build(p.tune)
	key := selectedKey(e)
	if !r.restated {
		key = runKey(e, len(e.Runs))
	}
	r.Keep(key, b.Name, p.printed)
	r.listed[e.Build] = true
	if slices.ContainsFunc(p.cells[:], func(cell form.Span) bool { return form.IsMark(cell.Text) }) {
		r.Mark(specresult.NonCompliant)
		return
	}
	run := r.typeRun(key, p)
	switch stated := positive(r.Value(key, p.cells[columnReference]).Number()); {
	case !stated.Known(), r.result.Workload != "": // another workload has other reference times
	case !b.Reference.Known():
		b.Reference = stated
	case stated.Compare(b.Reference) != 0:
		r.Diagnose(key, p.cells[columnReference], "the reference time of %s is %v seconds, not %v", b.Name, b.Reference, stated)
	}
	switch r.runs++; {
	case !r.restated:
		if r.WithinItems(p.printed.Span, r.runs, "runs") {
			e.Runs = append(e.Runs, run)
		}
	case e.Selected != Run{}:
		r.Malformed(p.printed.Span, "%s is selected a second time", e)
	case run.Ratio.Known():
		e.Selected, e.Selected.Selected = run, true
	}
}

func (r *reader) typeRun(key string, p *printedRun) Run {
	value := func(c column) form.Value { return r.Value(key, p.cells[c]) }
	run := Run{Status: Status(p.cells[columnStatus].Text), Seconds: value(columnSeconds).Measurement()}
	switch {
	case isRate(r.suite.variant):
		run.Copies = value(columnCount).Count()
	case r.suite.cluster:
		run.Model, run.Ranks, run.Threads = strings.ToUpper(value(columnModel).Text()), value(columnRanks).Count(), value(columnCount).Count()
	case r.suite.kit != cpu2006:
		run.Threads = value(columnCount).Count()
	}
	if run.Status == "*" {
		run.Status, p.selected = StatusSuccess, true
	}
	if run.Status != StatusSuccess {
		// CSV and raw files give a failed run a ratio that means nothing, and 0 seconds if it never started.
		run.Seconds = positive(run.Seconds)
		return run
	}
	run.Ratio = value(columnRatio).Measurement()
	// Only a raw file selects among runs of the test workload, which have no ratio.
	run.Selected = (p.selected || p.cells[columnSelected].Text == "1") && run.Ratio.Known()
	measured := func(c column) specresult.Number { return positive(value(c).Number()) }
	run.Energy = Energy{measured(columnEnergy), measured(columnAveragePower), measured(columnMaxPower), measured(columnEnergyRatio)}
	if joules, ok := run.Energy.Kilojoules.Decimal(); ok && r.joules {
		run.Energy.Kilojoules = specresult.NumberFromDecimal(joules.Shift(-3), 3-int(joules.Exponent()))
	}
	return run
}

// finishRuns finds the selected runs, unless the document restates them.
func (r *reader) finishRuns() {
	builds := r.result.allBuilds()
	// Text that has only its lower half lists the selected runs, and says nothing of the others.
	alone := r.Rendering == form.Pasted && r.lines == nil && !r.joules &&
		!slices.ContainsFunc(builds, func(e entry) bool { return len(e.Runs) > 1 || (len(e.Runs) == 1 && !e.Runs[0].Selected) })
	for _, e := range builds {
		if i := slices.IndexFunc(e.Runs, func(run Run) bool { return run.Selected }); i >= 0 && !r.restated {
			if e.Selected = e.Runs[i]; alone {
				e.Runs = nil
			}
		}
	}
}

// score is an overall figure as printed.
type score struct {
	metric, label string
	printed       form.Span
}

var (
	trademarks = strings.NewReplacer("(R)", "", "®", "", "(TM)", "", "™", "", "\ufffd", "") // the last is either sign, in an encoding that was not named
	// "exp_" marks the energy scores of early releases as experimental.
	scoreParts = strings.NewReplacer("exp_", "", "energy", "", Base, "", Peak, "", "_", "", " ", "")
)

func namesScore(text string) bool {
	return plain.HasAnyPrefix(strings.TrimPrefix(text, "Est. "), "SPEC", "exp_SPEC") && plain.ContainsAny(text, "_", "2006")
}

// cutScore divides a line such as "Est. SPECrate(R)2017_int_base  3.19". The suite is nil for any other line.
func cutScore(row form.Row) (s *suite, label string, figures []form.Span) {
	if !plain.HasAnyPrefix(row.First().Text, "SPEC", "exp_SPEC", "Est. ") {
		return nil, "", nil
	}
	for _, word := range row.Words() {
		switch word = word.Slice(len(word.Text)-len(strings.TrimPrefix(word.Text, "=")), len(word.Text)); {
		case word.Text == "", word.Text == "Est.":
		case label == "", trademarks.Replace(label) == "SPEChpc": // which is followed by "2021_tny_base"
			label = strings.TrimSpace(label + " " + word.Text)
		case word.Text == "Not":
			word.Text = "Not Run"
			figures = append(figures, word)
		case plain.IsDigit(word.Text[0]), word.Text[0] == '-', form.IsMark(word.Text):
			figures = append(figures, word)
		case figures == nil:
			return nil, "", nil
		}
	}
	label = trademarks.Replace(label)
	if figures == nil || !plain.ContainsAny(label, Base, Peak, "2006") { // CPU2006 names peak without that word
		return nil, "", nil
	}
	name := scoreParts.Replace(label)
	return findSuite(func(s *suite) bool { return s.score == name }), label, figures
}

// readScore reads a row if it is a score.
func (r *reader) readScore(row form.Row) bool {
	s, label, figures := cutScore(row)
	if s == nil {
		return false
	}
	if s != r.suite {
		r.Malformed(row.First(), "%s is not a score of %v, as the one above is", plain.Quote(label), r.Report.Benchmark)
	}
	name := Peak
	if strings.Contains(label, Base) {
		name = Base
	}
	if strings.Contains(label, "energy") {
		name = energy + name
	}
	for _, printed := range figures {
		r.addScore(score{name, label, printed})
	}
	if strings.HasPrefix(row.First().Text, "Est.") {
		r.estimate(row)
	}
	return true
}

// estimate notes a row that calls the figures estimates.
func (r *reader) estimate(row form.Row) {
	r.result.Estimated = true
	r.reject(row.Whole())
}

// addScore adds a score, unless it only repeats one: CSV and pages state each twice.
func (r *reader) addScore(s score) {
	repeats := func(earlier score) bool { return earlier.metric == s.metric && earlier.printed.Text == s.printed.Text }
	const most = 16 // whatever follows, the scores contradict each other already
	if len(r.scores) < most && !slices.ContainsFunc(r.scores, repeats) {
		r.scores = append(r.scores, s)
	}
	if form.IsMark(s.printed.Text) {
		r.Mark(specresult.NonCompliant)
	}
}

// finishScores makes the metrics. What is printed in place of a score, 0 included, leaves its metric without a figure.
func (r *reader) finishScores() {
	for _, name := range [...]string{Base, Peak, energy + Base, energy + Peak} {
		m := metric(name, r.suite.variant)
		stated := slices.DeleteFunc(slices.Clone(r.scores), func(s score) bool { return s.metric != name })
		for i, s := range stated {
			other, v := m, r.KeepSpan(scoreKey+name, s.label, s.printed)
			if other.Value = (specresult.Number{}); s.printed.Text != "Not Run" && !form.IsMark(s.printed.Text) {
				other.Value = positive(v.Measurement())
			}
			if i == 0 {
				m = other
			} else if other.Value.Known() {
				r.result.OtherScores = append(r.result.OtherScores, other)
			}
		}
		t, isEnergy := strings.CutPrefix(name, energy)
		if m.Value.Known() && len(r.result.missing(tune(t))) > 0 {
			r.result.PartialMeans = append(r.result.PartialMeans, m)
			m.Value = specresult.Number{}
		}
		if m.Value.Known() || !isEnergy {
			r.Report.Metrics = append(r.Report.Metrics, m)
		}
	}
}

const scoreKey = "metrics."

// positive returns n, or nothing for the 0 or -1 that the tools print for what they did not measure.
func positive(n specresult.Number) specresult.Number {
	if n.Sign() <= 0 {
		return specresult.Number{}
	}
	return n
}

// missing returns the benchmarks of the suite that have no selected ratio.
func (r *Result) missing(t tune) (names []string) {
	builds := r.builds(t)
	for _, p := range r.suite().programs {
		if !slices.ContainsFunc(builds, func(e entry) bool { return e.benchmark.Name == p.name && e.Selected.Ratio.Known() }) {
			names = append(names, p.name)
		}
	}
	return names
}
