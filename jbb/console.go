package jbb

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

const (
	banner        = benchmarkName + " Java Business Benchmark"
	launch        = "Preparing to launch"
	kitSkipped    = "Kit validation is skipped"
	measured      = "high-bound for max-jOPS is measured to be"
	rates         = "(rIR:aIR:PR ="
	presumed      = "max-jOPS is presumably"
	reportFolder  = "Report directory is"
	runResult     = "RUN RESULT:"
	controllerLog = "org.spec.jbb.controller:"
)

// failureMarks are what the controller prints of a run that the reporter will mark INVALID.
var failureMarks = []string{"(validation=FAILED)", "settings are NOT COMPLIANT", controllerLog + " Validation FAILED", kitSkipped}

func isConsole(text string) bool {
	has := func(words string) bool { return strings.Contains(text, words) }
	finished := has(runResult) && has(MaxJOPS)
	started := has(banner) && (has(launch) || has("Binary log file is"))
	return finished || started || has(rates) || has(controllerLog)
}

// stage is how far a run has come. A line of a stage that it has passed starts another run.
type stage int

const (
	notStarted stage = iota
	launched
	kitChecked
	named
	underway
)

// openingStage returns the stage that one of a controller's first lines shows.
func openingStage(lines []layout.Span) stage {
	has := func(words string) bool { return strings.Contains(lines[0].Text, words) }
	switch {
	case has(banner):
		// The reporter and the agents print it too, so a line below it has the last word.
		if !slices.ContainsFunc(lines[1:min(len(lines), 3)], namesProgram) {
			return launched
		}
	case has(launch) && (has("Controller") || has("All-in-one")):
		return launched
	case has(kitSkipped), has("Validating kit integrity"):
		return kitChecked
	case has("Binary log file is"):
		return named
	}
	return notStarted
}

func namesProgram(line layout.Span) bool {
	return strings.Contains(line.Text, launch) || strings.Contains(line.Text, reportFolder)
}

// console reads the output of the controller and the reporter, to which scripts append run after run.
type console struct {
	consoleRun
	in   *specresult.Input
	done []*Result
	last struct{ scores, name string } // of the last RUN RESULT
}

// consoleRun is the run that is being read.
type consoleRun struct {
	draft
	stage           stage
	clock           int         // its seconds at the last step
	start, name     layout.Span // its first line, and its name
	estimate, bound layout.Span // the controller's own max-jOPS and high bound
	groups          map[string]bool
	logEnded        bool // the controller's log says that it finished
}

func readConsole(in *specresult.Input) ([]*Result, error) {
	text, err := in.Text()
	if err != nil {
		return nil, err
	}
	c := console{in: in}
	c.reset()
	lines := slices.Collect(layout.Lines(text))
	for i := range lines {
		if c.readLine(lines[i:]); c.Err() != nil {
			return nil, c.Err()
		}
	}
	end, logEnded := lines[len(lines)-1], c.logEnded
	c.endUnreported()
	switch {
	case len(c.done) == 0 && logEnded:
		c.Malformed(end, "this is the controller's log of a finished run, which holds no result; "+
			"the scores are in its report folder, result/%s*/report-*, as the page and the .raw file", runPrefix)
	case len(c.done) == 0:
		c.Malformed(end, "the %s output ends without a RUN RESULT line; the run may not have finished", benchmarkName)
	case c.last.scores != "" && strings.HasSuffix(text, c.last.scores):
		doubtLastFigure(c.done[len(c.done)-1])
	}
	return c.done, c.Err()
}

func doubtLastFigure(r *Result) {
	if key := scoreKey(CriticalJOPS); r.score(CriticalJOPS).Known() {
		r.Source.Diagnostics = append(r.Source.Diagnostics, specresult.Diagnostic{
			Key: key, Guess: true, Position: r.Source.Field(key).Position,
			Message: "the output ends at this figure with no line end, so the figure may be cut short",
		})
	}
}

func (c *console) reset() {
	c.consoleRun = consoleRun{draft: newDraft(c.in), groups: map[string]bool{}}
}

// reach moves the run on to a stage.
func (c *console) reach(s stage, line layout.Span) {
	if c.stage == notStarted {
		c.start = line
	}
	c.stage = s
}

func (c *console) readLine(lines []layout.Span) {
	line := lines[0]
	has := func(words string) bool { return strings.Contains(line.Text, words) }
	name := runNameIn(line.Text)
	if s := openingStage(lines); s != notStarted {
		if s <= c.stage {
			c.endUnreported()
		}
		c.reach(s, line)
	} else if has(reportFolder) && c.stage >= named && c.isAnotherRun(name) {
		c.endUnreported()
	}
	// The reporter goes on naming a run after its RUN RESULT.
	trailing := c.stage == notStarted && name == c.last.name && !has(reportFolder)
	if name != "" && !trailing && (c.stage < underway || c.name.Text == "") {
		c.name = layout.Span{Text: name, Line: line.Line, Column: line.Column}
	}
	if slices.ContainsFunc(failureMarks, has) {
		c.markInvalid(line)
	}
	if strings.HasPrefix(line.Text, `Group "`) {
		c.groups[line.Text] = true
	}
	c.logEnded = c.logEnded || has(controllerLog+" Run finished")
	if i := strings.Index(line.Text, rates); i >= 0 {
		c.readAttempt(line, i)
	} else if i := strings.Index(line.Text, presumed); i >= 0 {
		c.reach(underway, line)
		c.estimate = leadingFigure(line.From(i + len(presumed)))
	} else if i := strings.Index(line.Text, measured); i >= 0 {
		c.reach(underway, line)
		c.bound = leadingFigure(line.From(i + len(measured)))
	} else if i := strings.Index(line.Text, runResult); i >= 0 && has("hbIR") {
		c.readResult(line.From(i + len(runResult)))
	}
}

func (c *console) isAnotherRun(name string) bool {
	return name != "" && c.name.Text != "" && name != c.name.Text
}

// linePrefix is the controller's clock, or the log's date and logger.
var linePrefix = regexp.MustCompile(`^(?:(\d+)s:\s*)?(?:<[^>]*> ` + regexp.QuoteMeta(controllerLog) + `\s*)?`)

func (c *console) markInvalid(line layout.Span) {
	const mostReasons = 20
	c.reach(max(c.stage, kitChecked), line)
	c.r.Validity = specresult.Invalid
	reason := line.From(len(linePrefix.FindString(line.Text)))
	if len(c.r.Reasons) < mostReasons && !slices.Contains(c.r.Reasons, plain.Squeeze(reason.Text)) {
		c.AddReason(reason)
	}
}

// attempt is an attempt at a step of the curve. Other phases of the run print the same rates.
//
//	(96%) IR = 4020 ... (rIR:aIR:PR = 4020:4019:4019) (tPR = 60049) [OK]
//	RT_CURVE: IR = 4020 finished, steady status = [OK] (rIR:aIR:PR = 4020:4019:4019)
var attempt = regexp.MustCompile(`(%\)\s*IR\s*=|RT_CURVE.*steady status).*\(rIR:aIR:PR =([^:)]*):([^:)]*):([^:)]*)\)`)

func (c *console) readAttempt(line layout.Span, at int) {
	found := attempt.FindStringSubmatch(line.Text)
	if found == nil || !strings.Contains(line.Text, "]") {
		return
	}
	if echoed := found[1][0] == '%' && strings.Contains(line.Text[:at], "org.spec.jbb"); echoed {
		return // the log repeats the console's line beside its own
	}
	// In an excerpt, only the clock may show that another run has begun.
	if seconds, err := strconv.Atoi(linePrefix.FindStringSubmatch(line.Text)[1]); err == nil {
		if seconds < c.clock {
			c.endUnreported()
		}
		c.clock = seconds
	}
	c.reach(underway, line)
	key, where := indexKey("attempts", len(c.r.Attempts)), line.From(at)
	c.KeepSpan(key, "", where)
	rate := func(i int) specresult.Number {
		where.Text = strings.TrimSpace(found[i])
		return c.Value(key, ungrouped(where)).Number()
	}
	c.r.Attempts = append(c.r.Attempts, Attempt{rate(2), rate(3), rate(4), strings.Contains(line.Text, "[OK]")})
	c.WithinItems(line, len(c.r.Attempts), "attempts at a step")
}

// readResult reads "hbIR (max attempted) = N, hbIR (settled) = N, max-jOPS = N, critical-jOPS = N".
func (c *console) readResult(list layout.Span) {
	if list.Text == c.last.scores && c.stage == notStarted && !c.isAnotherRun(c.last.name) {
		return // the same line, once from the log and once from the console
	}
	c.last.scores, c.last.name = list.Text, c.name.Text
	rate := func(key, label string) specresult.Number {
		for i := range len(list.Text) {
			if n := layout.MatchLabel(list.Text[i:], label+" ="); n >= 0 && list.From(i+n).Text != "" {
				return c.rate(key, label, leadingFigure(list.From(i+n)))
			}
		}
		c.Malformed(list, "the RUN RESULT line has no %s; it may be wrapped or cut short", label)
		return specresult.Number{}
	}
	c.r.HighBound = HighBound{Attempted: rate(attemptedKey, attemptedLabel), Settled: rate(settledKey, settledLabel)}
	for i, m := range c.r.Metrics {
		c.r.Metrics[i].Value = rate(scoreKey(m.Name), m.Name)
	}
	c.finish()
}

// grouped is a whole number with its thousands marked, in any locale's way.
var grouped = regexp.MustCompile(`^\d{1,3}(?:[.,'’ ]\d{3})+\b`)

// ungrouped drops the marks between thousands. A rate is whole, so "11.640" has one meaning.
func ungrouped(figure layout.Span) layout.Span {
	if grouped.FindString(figure.Text) == figure.Text {
		figure.Text = digitsOf(figure.Text)
	}
	return figure
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
}

// rate keeps and types a figure in jOPS.
func (c *console) rate(key, label string, printed layout.Span) specresult.Number {
	c.KeepSpan(key, label, printed)
	n := c.Value(key, ungrouped(printed)).Score()
	if _, ok := n.Int64(); n.Known() && !ok {
		c.Malformed(printed, "%s is %s, but the benchmark prints a whole number", label, plain.Quote(printed.Text))
	}
	return n
}

// leadingFigure returns the figure that s starts with, without the comma, quote
// or terminal colour code that may follow it.
func leadingFigure(s layout.Span) layout.Span {
	from := len(grouped.FindString(s.Text))
	if end := strings.IndexAny(s.Text[from:], " \t\x1b\"\\<`"); end >= 0 {
		s.Text = s.Text[:from+end]
	}
	s.Text = strings.TrimRight(s.Text, ",.")
	return s
}

// endUnreported ends a run that has no RUN RESULT line.
func (c *console) endUnreported() {
	switch {
	case c.estimate.Text != "":
		c.r.Metrics[0].Value = c.rate(scoreKey(MaxJOPS), MaxJOPS, c.estimate)
		c.Guess(scoreKey(MaxJOPS), c.estimate, "there is no RUN RESULT line; max-jOPS is what the controller presumed")
		if c.bound.Text != "" {
			c.r.HighBound.Attempted = c.rate(attemptedKey, attemptedLabel, c.bound)
		}
		c.finish()
	case c.stage != notStarted && !c.logEnded:
		c.KeepSpan(diedKey, "", c.start)
		c.r.Validity = specresult.Invalid
		c.r.Reasons = slices.Insert(c.r.Reasons, 0, plain.Squeeze("the run "+c.name.Text+" that starts at line "+
			strconv.Itoa(c.start.Line)+" has no result: it died, or its output is cut short"))
		c.finish()
	case c.Err() == nil:
		c.reset()
	}
}

func (c *console) finish() {
	c.r.Groups = len(c.groups)
	c.guessCategory(c.name)
	c.nameRun(c.name)
	if c.WithinItems(c.start, len(c.done)+1, "runs"); c.Err() == nil {
		c.done = append(c.done, c.r)
		c.reset()
	}
}
