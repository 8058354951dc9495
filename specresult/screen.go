package specresult

import (
	"cmp"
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
	for places := range s.runs() {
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
	objections map[int32][]objection
	doubts     map[int32]doubt
	verdicts   map[int32]Verdict // of the runs that have anything against them; nil until finish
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

type objection struct {
	kind   Objection
	reason string
	waived bool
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
	if s.verdicts != nil {
		panic("specresult: Screener.Add after Verdict")
	}
	if s.objections == nil {
		s.objections, s.doubts = map[int32][]objection{}, map[int32]doubt{}
	}
	place := int32(len(s.outlines))
	objections, d := s.objectionsTo(result, findings), doubtsOf(result.Common(), findings)
	if objections != nil {
		s.objections[place] = objections
	}
	if d.counts != 0 {
		s.doubts[place] = d
	}
	s.add(result, objections != nil || d.counts != 0, checksIn(findings))
	return !slices.ContainsFunc(objections, func(o objection) bool { return !o.waived })
}

// Name returns what to call the result at a place: its identifier or its path, and the
// system's name unless it is a sound row. It is safe to print.
func (s *Screener) Name(place int) string { return s.name(int32(place)) }

// Verdict judges the run of the result at a place, by all the results that were added.
func (s *Screener) Verdict(place int) Verdict {
	s.finish()
	run := s.outlines[place].run
	if !s.outlines[run].judged { // as most are, which saves a look-up
		return Verdict{Run: int(run)}
	}
	v := s.verdicts[run]
	v.Run = int(run)
	return v
}

// objectionsTo returns the mark against a result, and its first failure of each kind.
func (w Waivers) objectionsTo(result Result, findings Findings) []objection {
	var all []objection
	r := result.Common()
	says := ""
	if len(r.Reasons) > 0 {
		says = ": " + strings.Clone(plain.Shorten(strings.Join(r.Reasons, "; "), 300))
	}
	sweep, isSweep := result.(interface{ Saturated() bool })
	allowInvalid := w.AllowInvalid || (w.AllowSaturated && isSweep && sweep.Saturated())
	switch {
	case r.Validity == NonCompliant:
		all = append(all, objection{Withdrawal, "it is non-compliant, and SPEC has withdrawn it" + says, false})
	case r.Validity == Invalid:
		all = append(all, objection{Compliance, "it is marked invalid" + says, allowInvalid})
	case isWithdrawnRow(result):
		all = append(all, objection{Withdrawal, "it has no score, which is how a table shows that SPEC has withdrawn it", false})
	}
	seen := map[Objection]bool{}
	for _, f := range findings {
		o := objection{kind: Integrity, waived: w.AllowInconsistent}
		if f.Checks == Compliance {
			o = objection{kind: Compliance, waived: allowInvalid}
		}
		if f.Status == Fail && !seen[o.kind] {
			o.reason, seen[o.kind] = "it fails "+f.Rule+": "+f.Message, true
			all = append(all, o)
		}
	}
	return all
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
	if s.verdicts != nil {
		return
	}
	s.verdicts = map[int32]Verdict{}
	for _, namesakes := range s.group() {
		s.weigh(namesakes)
	}
	for places := range s.runs() {
		if p := places[0]; len(places) > 1 || s.objections[p] != nil || s.doubts[p].counts != 0 {
			s.judge(places)
		}
	}
	s.doubtOutliers()
}

func (s *Screener) has(place int32, kinds ...Objection) bool {
	return slices.ContainsFunc(s.objections[place], func(o objection) bool { return slices.Contains(kinds, o.kind) })
}

// weigh finds the objections among different runs that have one identifier.
func (s *Screener) weigh(namesakes []int32) {
	var withdrawn, rows, sound []int32
	for _, p := range namesakes {
		switch {
		case s.has(p, Withdrawal):
			withdrawn = append(withdrawn, p)
		case s.has(p, Integrity): // which explains why it differs
		case s.outlines[p].form == rowForm:
			rows, sound = append(rows, p), append(sound, p)
		default:
			sound = append(sound, p)
		}
	}
	for _, p := range namesakes {
		isOther := func(q int32) bool { return s.outlines[p].run != s.outlines[q].run && s.oneIdentifier(p, q) }
		// Two reports may be private runs that quote an identifier, and a table may garble all but the score.
		rivals, isRival := rows, func(q int32) bool { return isOther(q) && s.scoresDiffer(p, q) }
		if s.outlines[p].form == rowForm {
			rivals, isRival = sound, isOther
		}
		switch {
		case s.has(p, Withdrawal):
		case slices.ContainsFunc(withdrawn, isOther):
			s.objections[p] = append(s.objections[p], objection{Withdrawal, "it is withdrawn by SPEC, as another copy shows", false})
		case slices.ContainsFunc(rivals, isRival):
			o := objection{Integrity, "it has other figures than another copy under its identifier", s.AllowInconsistent}
			s.objections[p] = append(s.objections[p], o)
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
	if i := slices.IndexFunc(places, func(p int32) bool { return !s.has(p, Integrity) }); i >= 0 && len(places) > 1 {
		sound := places[i]
		places = slices.DeleteFunc(places, func(p int32) bool {
			outweighed := s.outlines[p].checks <= s.outlines[sound].checks && len(s.figuresOf(p)) <= len(s.figuresOf(sound))
			damaged := outweighed && s.has(p, Integrity) && !s.has(p, Compliance, Withdrawal)
			if damaged {
				s.judge([]int32{p})
			}
			return damaged
		})
	}
	var v Verdict
	run, gravity := places[0], []Objection{Compliance, Integrity, Withdrawal}
	for _, p := range places {
		for _, o := range s.objections[p] {
			if o.waived {
				v.Waived = cmp.Or(v.Waived, plain.Printable(o.reason))
			} else if slices.Index(gravity, o.kind) > slices.Index(gravity, v.Objection) {
				run, v.Objection, v.Reason = p, o.kind, plain.Printable(o.reason)
			}
		}
		v.doubt(s.doubts[p])
		v.doubt(disagreement(&s.outlines[places[0]], &s.outlines[p]))
	}
	for _, p := range places {
		s.outlines[p].run = run
	}
	if v != (Verdict{}) {
		s.verdicts[run], s.outlines[run].judged = v, true
	}
}
