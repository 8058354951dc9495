package jbb

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// The keys of the diagnostics on a value that is stated twice, and differently.
const (
	// conflictKey is for what one run of the reporter wrote in both places.
	conflictKey = "conflict"
	// doubtKey is for what a tester may edit later, and for logs, which may be of another run.
	// The key of the value follows it.
	doubtKey = "conflict.possible"
)

// statement is a value that several files of a folder can state.
type statement struct {
	text, file string
	soft       bool // a difference is a doubt, and no conflict
}

// agrees allows for a file that was saved with fewer digits, and for the last bits of a double.
func (s statement) agrees(other statement) bool {
	if s.text == other.text {
		return true
	}
	a, _ := specresult.ParseNumber(s.text)
	b, _ := specresult.ParseNumber(other.text)
	apart := math.Abs(a.Float64() - b.Float64())
	// Java drops zeros, so "0.0" and "1.0E7" are finer than they look.
	const coarsest = 0.005
	rounded := a.Interval().Overlaps(b.Exact()) || b.Interval().Overlaps(a.Exact())
	return apart < 1e-9 || (rounded && apart <= coarsest*max(1, math.Abs(a.Float64())))
}

// A say takes one statement. A zero value, such as a count of 0, states nothing.
type say func(key string, value any, what string, args ...any)

// description says what the tester typed.
func (r *Result) description(say say) {
	say("model", r.SUT().Hardware.Model, "the machine")
	say(r.SUT().Label+".cpu", r.SUT().Hardware.CPU.Name, "the processor")
	say("totals.nodes", r.Totals.Nodes, "the number of nodes")
	say("totals.chips", r.Totals.Chips, "the number of chips")
	say("totals.cores", r.Totals.Cores, "the number of cores")
	say("totals.threads", r.Totals.Threads, "the number of threads")
	say("totals.memory", int(r.Totals.Memory>>20), "the memory in MiB")
	for _, p := range r.Properties {
		for _, s := range p.settings() {
			say(propertyKey(p.Name), s.Value, "%s", s.Key)
		}
	}
}

// outcome says what the reporter worked out. The two scores are left to the Mentions.
func (r *Result) outcome(say say) {
	say("groups", r.Groups, "the number of groups")
	say(attemptedKey, r.HighBound.Attempted, attemptedLabel)
	say(settledKey, r.HighBound.Settled, settledLabel)
	for _, p := range r.SLAs {
		say(p.key(), p.JOPS, "the %v point", p.Limit)
	}
	for i, s := range slices.Concat(r.Steps, r.AllSteps) {
		say(form.RowKey("steps", i), s.Passed, "whether %v jOPS passed", s.JOPS)
	}
	for i, s := range orEmpty(r.Curve).Steps {
		for column, micros := range s.times() {
			say(form.RowKey(curveRows, i), *micros, "percentile %d at %v jOPS", percentiles[column], s.JOPS)
		}
	}
	for i, s := range orEmpty(r.RequestMix).Steps {
		for j, deviation := range s.Deviations {
			say(form.RowKey(mixRows, i), deviation, "the deviation of %s at %v jOPS", r.RequestMix.Requests[j].Name, s.JOPS)
		}
	}
	for i, s := range orEmpty(r.Probes).Steps {
		say(form.RowKey(probeRows, i), s.Percent, "the share of probes at %v jOPS", s.JOPS)
	}
	irpr := orEmpty(r.IRPR)
	say(markerKey(irprRows, irprStartMarker), irpr.CurveStart, "the first iteration of the curve")
	say(markerKey(irprRows, MaxJOPS), irpr.Peak, "the iteration of max-jOPS")
	for i, it := range irpr.Iterations {
		say(form.RowKey(irprRows, i), it.IR, "IR in iteration %d", it.Number)
		say(form.RowKey(irprRows, i), it.PR, "PR in iteration %d", it.Number)
	}
	if r.Pings != nil {
		start := markerKey(pingRows, pingsStartMarker)
		say(start, r.Pings.CurveStart, "the time at which the curve starts")
		say(markerKey(pingRows, MaxJOPS), r.Pings.Peak, "the time of max-jOPS")
		for _, limit := range [...]float64{softGap, hardGap} { // counted, since a deleted row has nothing to compare
			say(start, number(r.Pings.gapsOver(limit)), "the number of ping gaps over %v s", limit/1000)
		}
	}
}

func (p *Pings) gapsOver(milliseconds float64) (count float64) {
	for _, sample := range p.Samples {
		for _, gap := range sample.Gaps {
			if gap.Float64() > milliseconds {
				count++
			}
		}
	}
	return count
}

// compare holds what a file states against the files before it.
func (g *gathering) compare(name string, part *Result) {
	const mostShown = 20
	differences := 0
	saying := func(soft bool) say {
		return func(key string, value any, what string, args ...any) {
			what = fmt.Sprintf(what, args...)
			s := statement{fmt.Sprint(value), path.Base(name), soft}
			first, stated := g.stated[what]
			if s.text == "" || value == 0 || first.file == s.file {
				return
			}
			if !stated {
				g.stated[what] = s
				return
			}
			if g.r.Compared++; !s.agrees(first) && differences < mostShown {
				differences++
				kind := conflictKey
				if soft || first.soft {
					kind = doubtKey + "." + key
				}
				g.diagnose(kind, part.field(key).Position, "%s is %s in %s, but %s in %s", what, s.text, s.file, first.text, first.file)
			}
		}
	}
	// Only the page and the .raw file state a category. The others have it from a name.
	verdict := saying(!isRawFile(name) && part.Source.Form != specresult.FullReport)
	verdict("benchmark.variant", part.Benchmark.Variant, "the category")
	if part.Validity == specresult.Valid || part.Validity == specresult.Invalid {
		verdict("reasons", part.Validity, "the run")
	}
	if !isLogFile(name) { // its scores tell whether it is of this run
		part.outcome(saying(false))
		part.description(saying(true))
	}
}

func checkAgreement(c *checker) findings {
	c.Checked = c.Compared
	for _, d := range c.Source.Diagnostics {
		if key, soft := strings.CutPrefix(d.Key, doubtKey); soft {
			c.diagnosed(miscount(strings.TrimPrefix(key, ".")), d)
		} else if d.Key == conflictKey {
			c.diagnosed(contradiction, d)
		}
	}
	return c.Findings(c.lacking("only a report folder and a .raw file state a value twice"), "the %d values that are stated twice agree", c.Compared)
}

func checkSameRun(c *checker) findings {
	maxJOPS, critical := c.score(MaxJOPS), c.score(CriticalJOPS)
	for i, m := range c.Mentions {
		problem := contradiction
		if isLogFile(m.File) {
			problem = suspicion
		}
		if maxJOPS.Known() || critical.Known() {
			c.check(!differ(m.MaxJOPS, maxJOPS) && !differ(m.CriticalJOPS, critical), problem,
				where{mentionKey(i, MaxJOPS), mentionKey(i, CriticalJOPS), maxKey},
				"%s states %s max-jOPS and %s critical-jOPS, but the report %s and %s; it may be from another run",
				m.File, shown(m.MaxJOPS), shown(m.CriticalJOPS), shown(maxJOPS), shown(critical))
		}
	}
	for _, d := range c.Source.Diagnostics {
		switch {
		case d.Key == damagedKey, d.Key == rawBlob && strings.HasPrefix(d.Message, dataDamaged):
			c.diagnosed(contradiction, d)
		case d.Key == leftOutKey, d.Key == rawBlob:
			c.diagnosed(suspicion, d)
		}
	}
	return c.Findings("only a report folder states its scores in several files", "%d other files state the same scores", c.Checked)
}
