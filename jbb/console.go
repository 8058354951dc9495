package jbb

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/fault"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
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
	finished := strings.Contains(text, runResult) && strings.Contains(text, MaxJOPS)
	started := strings.Contains(text, banner) && plain.ContainsAny(text, launch, "Binary log file is")
	return finished || started || plain.ContainsAny(text, rates, controllerLog)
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
func openingStage(lines []form.Span) stage {
	has := func(words string) bool { return strings.Contains(lines[0].Text, words) }
	switch {
	case has(banner):
		// The reporter and the agents print it too, so a line below it has the last word.
		namesProgram := func(line form.Span) bool { return plain.ContainsAny(line.Text, launch, reportFolder) }
		below := lines[1:min(len(lines), 3)]
		if !slices.ContainsFunc(below, namesProgram) || strings.Contains(below[0].Text, "Binary log file is") {
			return launched
		}
	case has(launch) && (has("Controller") || has("All-in-one")), has("Error occurred during initialization of VM"):
		return launched
	case has(kitSkipped), has("Validating kit integrity"):
		return kitChecked
	case has("Binary log file is"):
		return named
	}
	return notStarted
}

// console reads the output of the controller and the reporter, to which scripts append run after run.
type console struct {
	consoleRun
	in      *specresult.Input
	yield   func(specresult.Result, error) bool
	runs    int // how many were yielded
	stopped bool
	unended bool                          // the line is the last, and has no line end
	last    struct{ scores, name string } // of the last RUN RESULT
}

// consoleRun is the run that is being read.
type consoleRun struct {
	draft
	stage           stage
	clock           int       // its seconds at the last step
	start, name     form.Span // its first line, and its name
	estimate, bound form.Span // the controller's own max-jOPS and high bound
	groups          map[string]bool
	logEnded        bool // the controller's log says that it finished
}

// readConsole yields each run. One whose output is damaged gives an error, and loses no other.
func readConsole(in *specresult.Input) iter.Seq2[specresult.Result, error] {
	return func(yield func(specresult.Result, error) bool) {
		text, err := in.Text()
		if err != nil {
			yield(nil, err)
			return
		}
		c := console{in: in, yield: yield, consoleRun: newConsoleRun(in)}
		lines := slices.Collect(layout.Lines(text))
		for i := 0; i < len(lines) && !c.stopped; i++ {
			c.unended = i == len(lines)-1 && strings.HasSuffix(text, lines[i].Text)
			c.readLine(lines[i:])
		}
		cause := errors.New("the " + benchmarkName + " output holds no run: it has no RUN RESULT line, and none of the controller's")
		if c.logEnded {
			cause = fmt.Errorf("this is the controller's log of a finished run, and %w; "+
				"the scores are in its report folder, result/%s*/report-*, as the page and the .raw file", fault.ErrCompanion, runPrefix)
		}
		if c.endUnreported(); c.runs == 0 {
			yield(nil, in.Errorf(specresult.Position{Line: strings.Count(strings.TrimSpace(text), "\n") + 1}, "%w: %w", specresult.ErrMalformed, cause))
		}
	}
}

func newConsoleRun(in *specresult.Input) consoleRun {
	return consoleRun{draft: newDraft(in), groups: map[string]bool{}}
}

// reach moves the run on to a stage.
func (c *console) reach(s stage, line form.Span) {
	if c.stage == notStarted {
		c.start = line
	}
	c.stage = s
}

func (c *console) readLine(lines []form.Span) {
	line := lines[0]
	has := func(words string) bool { return strings.Contains(line.Text, words) }
	name := runName.FindString(line.Text)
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
		c.name = form.Span{Text: name, Line: line.Line, Column: line.Column}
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

func (c *console) markInvalid(line form.Span) {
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

func (c *console) readAttempt(line form.Span, at int) {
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
	if c.reach(underway, line); c.Err() != nil || !c.WithinItems(line, len(c.r.Attempts)+1, "attempts at a step") {
		return
	}
	key, printed := form.RowKey("attempts", len(c.r.Attempts)), line.From(at)
	c.KeepSpan(key, "", printed)
	rate := func(i int) specresult.Number {
		printed.Text = strings.TrimSpace(found[i])
		return c.Value(key, ungrouped(printed)).Number()
	}
	c.r.Attempts = append(c.r.Attempts, Attempt{rate(2), rate(3), rate(4), strings.Contains(line.Text, "[OK]")})
}

// readResult reads "hbIR (max attempted) = N, hbIR (settled) = N, max-jOPS = N, critical-jOPS = N".
func (c *console) readResult(list form.Span) {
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
	if last := c.r.Source.Field(criticalKey); c.unended && c.r.score(CriticalJOPS).Known() && strings.HasSuffix(list.Text, last.Text) {
		c.Guess(criticalKey, list, "the output ends at this figure with no line end, so the figure may be cut short")
	}
	c.finish()
}

// grouped is a whole number with its thousands marked, in any locale's way.
var grouped = regexp.MustCompile(`^\d{1,3}(?:[.,'’ ]\d{3})+\b`)

// ungrouped drops the marks between thousands. A rate is whole, so "11.640" has one meaning.
func ungrouped(figure form.Span) form.Span {
	if grouped.FindString(figure.Text) == figure.Text {
		figure.Text = digitsOf(figure.Text)
	}
	return figure
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
}

// rate keeps and types a figure in jOPS.
func (c *console) rate(key, label string, printed form.Span) specresult.Number {
	c.KeepSpan(key, label, printed)
	n := c.Value(key, ungrouped(printed)).Score()
	if _, ok := n.Int64(); n.Known() && !ok {
		c.Malformed(printed, "%s is %s, but the benchmark prints a whole number", label, plain.Quote(printed.Text))
	}
	return n
}

// leadingFigure returns the figure that s starts with, without the comma, quote
// or terminal colour code that may follow it.
func leadingFigure(s form.Span) form.Span {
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
	default:
		c.consoleRun = newConsoleRun(c.in)
	}
}

func (c *console) finish() {
	c.r.Groups = len(c.groups)
	c.guessCategory(c.name)
	c.nameRun(c.name)
	switch c.runs++; {
	case c.stopped:
	case !c.WithinItems(c.start, c.runs, "runs"):
		c.stopped = true
		c.yield(nil, c.Err())
	case c.Err() != nil:
		c.stopped = !c.yield(nil, c.Err())
	default:
		c.stopped = !c.yield(c.r, nil)
	}
	c.consoleRun = newConsoleRun(c.in)
}
