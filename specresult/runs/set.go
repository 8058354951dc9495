package runs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Run is one run of a benchmark: the results that were read from its files, the
// fullest first, as [specresult.Screen] finds them. It is never empty.
type Run []specresult.Result

// Name returns the path of the run's fullest file, with its line if the file is
// a log or a table, or else the result's name. It is safe to print.
func (r Run) Name() string {
	source := &r[0].Common().Source
	if source.Path == "" {
		return r[0].Common().Name()
	}
	if source.Form != specresult.FullReport && len(source.Fields) > 0 {
		return plain.Printable(fmt.Sprint(source.Path, ":", source.Fields[0].Position.Line))
	}
	return plain.Printable(source.Path)
}

// stated returns the first of what the run's files state.
func (r Run) stated(what func(*specresult.Report) string) (text string) {
	for _, file := range r {
		text = cmp.Or(text, what(file.Common()))
	}
	return text
}

func (r Run) label() string {
	return r.stated(func(r *specresult.Report) string { return r.Test.Label })
}

// benchmark returns what was run, without the release. A console's output may leave the category to the page.
func (r Run) benchmark() specresult.Benchmark {
	variant := r.stated(func(r *specresult.Report) string { return r.Benchmark.Variant })
	return specresult.Benchmark{Name: r[0].Common().Benchmark.Name, Variant: variant}
}

// workload is equal for the runs of one benchmark and category. The variant of a
// partial suite may only say which benchmarks ran, and is then no category.
func (r Run) workload() string {
	b := r.benchmark()
	if suite, ok := r[0].(interface{ Partial() bool }); ok && suite.Partial() {
		b.Variant = ""
	}
	return strings.ToLower(b.String())
}

func (r Run) variant() string { return strings.ToLower(r.benchmark().Variant) }

// part is equal for runs that repeat each other. A suite may be run in several parts.
func (r Run) part() string {
	if suite, ok := r[0].(specresult.Suite); ok && len(suite.Members()) > 0 {
		return r.workload() + " " + suite.Members()[0].Name
	}
	return r.workload()
}

// date returns the most exact date that a file of the run has.
func (r Run) date() (date specresult.Date) {
	for _, file := range r {
		if timed, ok := file.(interface{ Began() time.Time }); ok && !timed.Began().IsZero() {
			date.Year, date.Month, date.Day = timed.Began().Date()
		} else if date.Day == 0 {
			date = cmp.Or(file.Common().Dates.Tested, date)
		}
	}
	return date
}

func (r Run) parameters() []specresult.Parameter {
	if p, ok := r[0].(specresult.Parameterized); ok {
		return p.Parameters()
	}
	return nil
}

// stoppedShort reports whether a metric is the last load of a sweep that could have gone on.
// A full report claims its last load as the score.
func (r Run) stoppedShort(metric string) bool {
	sweep, ok := r[0].(interface {
		specresult.LoadCurver
		Saturated() bool
	})
	return ok && !sweep.Saturated() && sweep.Common().Source.Form != specresult.FullReport && sweep.LoadCurve().Load.Unit == metric
}

// Set is the runs on one side of a comparison, or of one configuration.
type Set struct {
	Runs []Run `json:"-"`
	// Files is how many results the runs were read from.
	Files int `json:"files"`
	// LeftOut are the runs that were not used.
	LeftOut []LeftOut `json:"left_out,omitempty"`
	// Varies lists the items of configuration that are not the same in all of its runs.
	Varies []Variation `json:"varies,omitempty"`
}

// LeftOut is a run that was not used. Its text is safe to print.
type LeftOut struct {
	Run    Run    `json:"-"`
	Name   string `json:"run"`
	Reason string `json:"reason"`
	// Objection is that of [specresult.Screen], if it left the run out.
	Objection specresult.Objection `json:"objection,omitempty"`
	// Died says that the run ended without any figure.
	Died bool `json:"died,omitempty"`
}

// String returns the name and the reason.
func (l LeftOut) String() string { return l.Name + ": " + l.Reason }

// String returns the number of runs, that of their files if it is greater, and how many were left out.
// The integer and the floating-point part of a suite count as one.
func (s Set) String() string {
	n := 0
	for _, repeats := range group(s.Runs, Run.part) {
		n = max(n, len(repeats))
	}
	text := count(n, "run")
	if s.Files > n {
		text += " in " + count(s.Files, "file")
	}
	if len(s.LeftOut) > 0 {
		text += fmt.Sprintf(" (and %d left out)", len(s.LeftOut))
	}
	return text
}

func (s *Set) add(run Run) { s.Runs, s.Files = append(s.Runs, run), s.Files+len(run) }

func (s *Set) leaveOut(run Run, objection specresult.Objection, reason string) {
	left := LeftOut{Run: run, Name: run.Name(), Objection: objection, Reason: plain.Printable(reason)}
	if ended, ok := run[0].(interface{ Died() bool }); ok && ended.Died() {
		left.Died, left.Objection, left.Reason = true, "", some(run[0].Common().Reasons)
	}
	s.LeftOut = append(s.LeftOut, left)
}

// divide returns a set for each name that the runs have, and those that were left out.
func (s Set) divide(name func(Run) string) map[string]Set {
	sets := map[string]Set{}
	for _, run := range s.Runs {
		set := sets[name(run)]
		set.add(run)
		sets[name(run)] = set
	}
	for _, left := range s.LeftOut {
		set := sets[name(left.Run)]
		set.LeftOut = append(set.LeftOut, left)
		sets[name(left.Run)] = set
	}
	return sets
}

// screen returns the runs that may be used and have a figure, and the others with their reasons.
func screen[R specresult.Result](results []R, o Options) (s Set) {
	all := plain.Filter(each(results, func(r R) specresult.Result { return r }), func(r specresult.Result) bool { return r != nil })
	evidence := specresult.Screen(all, specresult.Waivers{AllowInvalid: o.AllowInvalid, AllowInconsistent: o.AllowInconsistent, AllowSaturated: true})
	for _, left := range evidence.LeftOut {
		s.leaveOut(append(Run{left.Result}, left.Copies...), left.Objection, left.Reason)
	}
	for _, usable := range evidence.Runs {
		switch run := append(Run{usable.Result}, usable.Copies...); {
		case run[0].Common().Source.Form == specresult.WriteUp:
			s.leaveOut(run, "", "it is a write-up, whose workload follows no run rules")
		case !hasScore(run) && !slices.ContainsFunc(run.figures(), func(f figure) bool { return f.Value.Known() || f.failure != "" }):
			s.leaveOut(run, "", "it has no score")
		default:
			s.add(run)
		}
	}
	return s
}

// unusable is the error for a set that is empty, or that lost runs. Where follows "run".
func (s Set) unusable(where string) error {
	if len(s.LeftOut) == 0 {
		return refusal("there is no run%s", where)
	}
	left := s.LeftOut[0]
	waiver := map[specresult.Objection]string{
		specresult.Compliance: " (allow invalid runs to use it)",
		specresult.Integrity:  " (it contradicts itself)",
	}
	return refusal("%d of the %s%s cannot be used, such as %s%s",
		len(s.LeftOut), count(len(s.Runs)+len(s.LeftOut), "run"), where, plain.Shorten(left.String(), 400), waiver[left.Objection])
}

// problems says why the set's runs are no fair sample of one configuration. Where follows "runs".
func (s Set) problems(where string, columns []*column, side int) (list []string) {
	died := len(plain.Filter(s.LeftOut, func(l LeftOut) bool { return l.Died }))
	all := count(len(s.Runs)+len(s.LeftOut), "run") + where
	if died > 0 {
		list = append(list, fmt.Sprintf("%d of the %s died", died, all))
	}
	if rest := len(s.LeftOut) - died; rest > 0 {
		list = append(list, fmt.Sprintf("%d of the %s could not be used", rest, all))
	}
	for _, v := range s.Varies {
		if v.matters(len(s.Runs)) {
			list = append(list, fmt.Sprintf("the runs%s differ in %v", where, v))
		}
	}
	for _, c := range columns {
		if slow := stragglers(c, side); slow != nil {
			list = append(list, plain.Printable(fmt.Sprintf("%s is far worse than the rest in %d of the %s: %s", c.name, len(slow), all, some(slow))))
		}
	}
	return list
}

// alike returns an error unless the runs are of one benchmark and category. The
// categories of a suite, such as integer and floating-point, may stand together.
func alike(all []Run, suitesTogether bool) error {
	first := all[0].benchmark()
	for _, run := range all {
		_, isSuite := run[0].(specresult.Suite)
		switch b := run.benchmark(); {
		case b.Name == "":
			return refusal("%s does not name its benchmark", run.Name())
		case !strings.EqualFold(b.Name, first.Name):
			return refusal("different benchmarks: %s is %s, and %s is %s", all[0].Name(), first, run.Name(), b)
		case suitesTogether && isSuite:
		case !strings.EqualFold(b.Variant, first.Variant):
			const none = "of no stated category"
			return refusal("mixed categories or workloads of %s: %s is %s, and %s is %s",
				b.Name, all[0].Name(), cmp.Or(first.Variant, none), run.Name(), cmp.Or(b.Variant, none))
		}
	}
	return nil
}

// benchmarkOf returns what all the runs ran, without a category if there are several.
func benchmarkOf(all []Run) specresult.Benchmark {
	if len(group(all, Run.variant)) > 1 {
		return specresult.Benchmark{Name: all[0].benchmark().Name}
	}
	return all[0].benchmark()
}

func hasScore(r Run) bool {
	return slices.ContainsFunc(r[0].Common().Metrics, func(m specresult.Metric) bool { return m.Value.Known() && measurable(m.Value) })
}

func refusal(format string, args ...any) error {
	return fmt.Errorf("%w: %s", specresult.ErrNotComparable, plain.Printable(fmt.Sprintf(format, args...)))
}

// caveats returns a sentence for each thing to know about the runs, which names those concerned.
func caveats(all []Run, o Options) (sentences []string) {
	type caveat struct{ run, phrase string }
	var found []caveat
	for _, run := range all {
		// A file with a mark speaks for the run. Otherwise the fullest does.
		marked := slices.IndexFunc(run, func(file specresult.Result) bool { return file.Common().Validity == specresult.Invalid })
		for _, phrase := range run[max(marked, 0)].Common().Caveats() {
			found = append(found, caveat{run.Name(), phrase})
		}
		if o.AllowInconsistent && specresult.Screen(run, specresult.Waivers{AllowInvalid: true}).LeftOut != nil {
			found = append(found, caveat{run.Name(), "contradicts itself"})
		}
	}
	for _, same := range group(found, func(c caveat) string { return c.phrase }) {
		who := same[0].run
		if len(same) == len(all) {
			who = "Each run"
		} else if len(same) > 1 {
			who = fmt.Sprintf("Each of %d runs, such as %s,", len(same), who)
		}
		sentences = append(sentences, plain.Printable(who+" "+same[0].phrase+"."))
	}
	versions := each(all, func(r Run) string { return r[0].Common().Benchmark.Version })
	if versions = distinct(plain.Filter(versions, isStated)); len(versions) > 1 {
		sentences = append(sentences, "The runs mix releases of the benchmark: "+some(versions)+".")
	}
	return sentences
}
