package specresult

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/disclosure/disclosure/internal/plain"
)

// Objection is a reason not to use a result as evidence.
type Objection string

// The objections.
const (
	// Compliance is a run that broke SPEC's rules or is marked invalid. Private runs often do.
	Compliance Objection = "compliance"
	// Integrity is a document that contradicts itself or its copy, or whose evidence is damaged.
	Integrity Objection = "integrity"
	// Withdrawal is a result that SPEC withdrew, in any copy. Nothing waives it.
	Withdrawal Objection = "withdrawal"
)

// Waivers are the objections that a caller accepts.
type Waivers struct {
	AllowInvalid      bool // waives [Compliance]
	AllowInconsistent bool // waives [Integrity]
	// AllowSaturated waives the mark on a sweep of loads that is invalid only
	// because it went on past its peak.
	AllowSaturated bool
}

// Evidence is what [Screen] found, in the order in which the runs first appear.
type Evidence[R Result] struct {
	Runs    []Run[R]
	LeftOut []LeftOut[R]
}

// Run is one run that an analysis may use.
type Run[R Result] struct {
	Result R   // the fullest copy
	Copies []R // the others
	// Totals are those of the result, with 0 for each count that is in doubt.
	// A score is divided by these, and by no others.
	Totals Totals
	Doubt  string // why counts are in doubt, if any are
	Waived string // the objection that was waived, if any
}

// LeftOut is a run that no analysis may use.
type LeftOut[R Result] struct {
	Result    R   // the copy that shows the objection
	Copies    []R // the others
	Objection Objection
	Reason    string // safe to print
}

// String returns a line that names the result and gives the reason. It is safe to print.
func (l LeftOut[R]) String() string { return label(l.Result.Common()) + ": " + l.Reason }

// Screen says which results are one run, as [GroupRuns] does, and which runs may be
// used. Screen all the results before you filter them, since any copy may hold an
// objection.
//
// An objection to one copy holds for the run, so a raw file can refute its page. The
// exception is a copy that only fails on [Integrity], beside a sound one with as many
// figures and checks: that copy is left out alone. Further,
//
//   - a published row with no score is a withdrawn result, unless all that it lacks is a peak;
//   - a withdrawal holds for everything under its identifier, whatever the figures;
//   - a row is left out if a sound document under its identifier has other figures, and so
//     is that document if their scores differ, since nothing says which is true.
//
// A count is in doubt if the machine's own figures or a [Finding] contradict it, if the
// copies disagree on it, if the system is named as a virtual machine, or if nine in ten
// of at least five other runs with the processor agree on other cores for each chip.
func Screen[R Result](results []R, waivers Waivers) Evidence[R] {
	findings, workers := make([]Findings, len(results)), min(runtime.GOMAXPROCS(0), 1+len(results)/32)
	var wg sync.WaitGroup
	for first := range workers { // since validating is most of the work
		wg.Add(1)
		go func() {
			defer wg.Done()
			for i := first; i < len(results); i += workers {
				findings[i] = faults(results[i])
			}
		}()
	}
	wg.Wait()
	s := Screener{Waivers: waivers}
	for i, r := range results {
		s.take(r, findings[i])
	}
	s.finish()
	var e Evidence[R]
	for _, places := range s.runs() {
		v := s.Verdict(int(places[0]))
		var copies []R
		for _, place := range places {
			if int(place) != v.Run {
				copies = append(copies, results[place])
			}
		}
		if r := results[v.Run]; v.Objection != "" {
			e.LeftOut = append(e.LeftOut, LeftOut[R]{r, copies, v.Objection, v.Reason})
		} else {
			e.Runs = append(e.Runs, Run[R]{r, copies, r.Common().Totals.Without(v.Doubts), v.Doubt, v.Waived})
		}
	}
	return e
}

// Screener is [Screen] for more results than fit in memory. It keeps about a hundred
// bytes of a table row, and of a report its figures. It knows a result by its place:
// how many were added before it. The zero Screener waives nothing.
type Screener struct {
	Waivers
	identities
	records  map[int32]*record // of the results that have anything against them
	finished bool
}

// Verdict is what a [Screener] says of a run. Its text is safe to print.
type Verdict struct {
	// Run is the place of the copy that stands for the run: the one that shows the
	// Objection, or else the fullest.
	Run       int
	Objection Objection // empty if the run may be used
	Reason    string    // a sentence about "it"
	Waived    string    // the objection that was waived, if any
	Doubts    Counts    // which no score may be divided by
	Doubt     string    // why
}

// record is the verdict on one result, and in the end on the run that it stands for.
type record struct {
	Verdict
	raised []Objection // whether or not they were waived
}

// gravity grows with the harm of using a result. It is least for no objection.
func (o Objection) gravity() int {
	return slices.Index([]Objection{Compliance, Integrity, Withdrawal}, o)
}

func (r *record) object(kind Objection, waived bool, reason string) {
	if r.raised = append(r.raised, kind); waived {
		r.Waived = cmp.Or(r.Waived, plain.Printable(reason))
	} else if kind.gravity() > r.Objection.gravity() {
		r.Objection, r.Reason = kind, plain.Printable(reason)
	}
}

// recordOf returns what stands against a result, which for most is nothing.
func (s *Screener) recordOf(place int32) record {
	if !s.outlines[place].noted {
		return record{}
	}
	return *s.records[place]
}

// note returns the record of a result, to add to it.
func (s *Screener) note(place int32) *record {
	if s.records == nil {
		s.records = map[int32]*record{}
	}
	if o := &s.outlines[place]; !o.noted {
		o.noted, s.records[place] = true, new(record)
	}
	return s.records[place]
}

// Add takes the next result. It reports false if the result itself shows that it cannot
// be used. Otherwise only [Screener.Verdict] can tell. Add panics once that was called.
//
// A result whose Validate is slow may have a method "Faults() Findings", which is
// called instead. It returns only the findings that fail or that doubt a count.
func (s *Screener) Add(result Result) bool { return s.take(result, faults(result)) }

func faults(result Result) Findings {
	if quick, ok := result.(interface{ Faults() Findings }); ok {
		return quick.Faults()
	}
	return result.Validate()
}

func (s *Screener) take(result Result, findings Findings) bool {
	if s.finished {
		panic("specresult: Screener.Add after Verdict")
	}
	r := s.examine(result, findings)
	r.doubtCounts(result.Common(), findings)
	notable := r.raised != nil || r.Doubts != 0
	if s.add(result, notable, checksIn(findings)); notable {
		*s.note(int32(len(s.outlines) - 1)) = r
	}
	return r.Objection == ""
}

// Name returns what to call the result at a place: its identifier or its path, and the
// system's name unless it is a sound row. It is safe to print.
func (s *Screener) Name(place int) string {
	id, label := s.namesOf(int32(place))
	return plain.Printable(cmp.Or(label, id))
}

// Verdict judges the run of the result at a place, by all the results that were added.
func (s *Screener) Verdict(place int) Verdict {
	s.finish()
	run := s.outlines[place].run
	v := s.recordOf(run).Verdict
	v.Run = int(run)
	return v
}

// examine records the mark against a result, and its failures.
func (w Waivers) examine(result Result, findings Findings) (against record) {
	r := result.Common()
	says := ""
	if len(r.Reasons) > 0 {
		says = ": " + plain.Shorten(strings.Join(r.Reasons, "; "), 300)
	}
	sweep, isSweep := result.(interface{ Saturated() bool })
	allowInvalid := w.AllowInvalid || (w.AllowSaturated && isSweep && sweep.Saturated())
	switch {
	case r.Validity == NonCompliant:
		against.object(Withdrawal, false, "it is non-compliant, and SPEC has withdrawn it"+says)
	case r.Validity == Invalid:
		against.object(Compliance, allowInvalid, "it is marked invalid"+says)
	case isWithdrawnRow(result):
		against.object(Withdrawal, false, "it has no score, which is how a table shows that SPEC has withdrawn it")
	}
	for _, f := range findings {
		switch {
		case f.Status != Fail:
		case f.Checks == Compliance:
			against.object(Compliance, allowInvalid, "it fails "+f.Rule+": "+f.Message)
		default:
			against.object(Integrity, w.AllowInconsistent, "it fails "+f.Rule+": "+f.Message)
		}
	}
	return against
}

// isWithdrawnRow passes over a lone peak, which a tester need not run.
func isWithdrawnRow(result Result) bool {
	r := result.Common()
	if r.Source.Form != TableRow || slices.ContainsFunc(r.Metrics, func(m Metric) bool { return m.Value.Known() }) {
		return false
	}
	published := r.ID != "" || r.Dates.Published.Known() || len(powerLevels(result)) > 0
	return published && slices.ContainsFunc(r.Metrics, func(m Metric) bool {
		return m.Name != "peak" && !strings.HasPrefix(m.Name, "energy")
	})
}

// checksIn counts the rules that had the data to check something.
func checksIn(findings Findings) (n uint8) {
	for i, f := range findings {
		if f.Status != Skip && (i == 0 || f.Rule != findings[i-1].Rule) {
			n++
		}
	}
	return n
}

func (s *Screener) finish() {
	if s.finished {
		return
	}
	s.finished = true
	for _, namesakes := range s.group() {
		s.weigh(namesakes)
	}
	for _, places := range s.copies() {
		s.judge(places)
	}
	s.doubtOutliers()
}

func (s *Screener) has(place int32, kind Objection) bool {
	return slices.Contains(s.recordOf(place).raised, kind)
}

// weigh finds the objections among different runs that have one identifier.
func (s *Screener) weigh(namesakes []int32) {
	var withdrawn, rows, sound []int32
	for _, p := range namesakes {
		switch {
		case s.has(p, Withdrawal):
			withdrawn = append(withdrawn, p)
		case s.has(p, Integrity): // which explains why it differs
		case s.at(p).form == rowForm:
			rows, sound = append(rows, p), append(sound, p)
		default:
			sound = append(sound, p)
		}
	}
	for _, p := range namesakes {
		isOther := func(q int32) bool { return s.outlines[p].run != s.outlines[q].run && s.oneIdentifier(p, q) }
		// Two reports may be private runs that quote an identifier, and a table may garble all but the score.
		rivals, isRival := rows, func(q int32) bool { return isOther(q) && s.scoresDiffer(p, q) }
		if s.at(p).form == rowForm {
			rivals, isRival = sound, isOther
		}
		switch {
		case s.has(p, Withdrawal):
		case slices.ContainsFunc(withdrawn, isOther):
			s.note(p).object(Withdrawal, false, "it is withdrawn by SPEC, as another copy shows")
		case slices.ContainsFunc(rivals, isRival):
			s.note(p).object(Integrity, s.AllowInconsistent, "it has other figures than another copy under its identifier")
		}
	}
}

func (s *Screener) scoresDiffer(p, q int32) bool {
	return slices.ContainsFunc(s.figuresOf(p), func(f figure) bool {
		return !f.finer && slices.ContainsFunc(s.figuresOf(q), func(g figure) bool { return f.name == g.name && f.differs(g) })
	})
}

// judge gives a verdict on the copies of a run, of which the fullest is first.
func (s *Screener) judge(places []int32) {
	if i := slices.IndexFunc(places, func(p int32) bool { return !s.has(p, Integrity) }); i >= 0 {
		sound := places[i]
		places = slices.DeleteFunc(places, func(p int32) bool {
			outweighed := s.at(p).checks <= s.at(sound).checks && len(s.figuresOf(p)) <= len(s.figuresOf(sound))
			s.outlines[p].run = p // and so it stays, if it goes alone
			return outweighed && s.has(p, Integrity) && !s.has(p, Compliance) && !s.has(p, Withdrawal)
		})
	}
	run := slices.MaxFunc(places, func(p, q int32) int { return s.recordOf(p).Objection.gravity() - s.recordOf(q).Objection.gravity() })
	v := s.recordOf(run).Verdict
	for _, p := range places {
		own, fullest, o := s.recordOf(p), s.at(places[0]), s.at(p)
		o.run, v.Waived = run, cmp.Or(v.Waived, own.Waived)
		v.doubt(own.Doubts, own.Doubt)
		if unlike(fullest.chips, o.chips) || unlike(fullest.cores, o.cores) {
			v.doubt(processorCounts, fmt.Sprintf("one copy states %d chips and %d cores, and another %d and %d", fullest.chips, fullest.cores, o.chips, o.cores))
		}
	}
	if v != (Verdict{}) {
		s.note(run).Verdict = v
	}
}
