package jbb

import (
	"cmp"
	"slices"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

type (
	finding  = specresult.Finding
	findings = specresult.Findings
	// where lists the keys of the fields that a finding points to, the offending one first.
	where []string
)

// checker gathers what one rule finds in a result.
type checker struct {
	form.Tally
	*Result
	problems int
}

func rule(id, doc, basis string, run func(*checker) findings) specresult.Rule {
	return specresult.NewRule("jbb/"+id, doc, basis, func(r *Result) findings { return run(&checker{Result: r}) })
}

// check counts one comparison, and adds a finding like problem unless ok.
func (c *checker) check(ok bool, problem finding, keys where, format string, args ...any) {
	const mostPlaced = 100 // each searches the Source
	c.Check(ok, func() finding {
		problem.Message = specresult.Failf(format, args...).Message
		if c.problems++; c.problems <= mostPlaced {
			for _, key := range keys {
				problem = problem.At(c.field(key))
			}
		}
		return problem
	})
}

// The kinds of problem.
var (
	// contradiction is what no true document holds.
	contradiction = finding{Status: specresult.Fail, Checks: specresult.Integrity}
	// breach is a rule of SPEC's that an honest run can break.
	breach = finding{Status: specresult.Fail, Checks: specresult.Compliance}
	// suspicion is what a few real runs suggest, and nothing confirms.
	suspicion = finding{Status: specresult.Warn}
)

// offDefaults is the problem of a figure that the kit's own settings cannot give.
// It is honest if the tester changed them.
func (r *Result) offDefaults() finding {
	if slices.ContainsFunc(r.Properties, Property.isFixed) {
		return breach
	}
	return contradiction
}

// unpublishable is the problem of a rule that only governs publication.
func (r *Result) unpublishable() finding {
	if r.Source.Form == specresult.FullReport {
		return breach
	}
	return suspicion
}

// diagnosed adds a finding for a problem that was noticed while the files were read.
func (c *checker) diagnosed(problem finding, d specresult.Diagnostic) {
	c.Check(false, func() finding {
		problem.Message = d.Message
		return problem.At(c.fieldAt(d.Position))
	})
}

// lacking returns the reason for a skip that the data in a .raw file would mend.
// The usual one names that file, which is no help to someone who has just given it.
func (r *Result) lacking(usual string) string {
	switch {
	case r.diagnostic(rawBlob).Key != "":
		return "it needs the run's data, which could not be read; jbb/same-run gives the cause"
	case r.Source.Field("benchmark.variant").Label == rawCategory && r.Source.Field(rawBlob).Key == "":
		return "it needs the run's data, but the file has no " + rawBlob + "; ask for the report folder as the reporter wrote it"
	}
	return usual
}

// needs returns the skip of a rule whose figures are in a data file.
func (r *Result) needs(figures, file string) findings {
	return form.Skip("%s", r.lacking("the "+figures+" are in the .raw file, and in the report folder as data/"+file))
}

// diagnostic returns the last one under a key, or a zero one.
func (r *Result) diagnostic(key string) specresult.Diagnostic {
	for _, d := range slices.Backward(r.Source.Diagnostics) {
		if d.Key == key {
			return d
		}
	}
	return specresult.Diagnostic{}
}

// field returns the field under a key. What has none came from the .raw file's data.
func (r *Result) field(key string) specresult.Field {
	return cmp.Or(r.Source.Field(key), r.Source.Field(rawBlob))
}

// fieldAt returns the field that a diagnostic points to, or just its place.
func (r *Result) fieldAt(p specresult.Position) specresult.Field {
	if i := slices.IndexFunc(r.Source.Fields, func(f specresult.Field) bool { return f.Position == p }); i >= 0 {
		return r.Source.Fields[i]
	}
	return specresult.Field{Position: p}
}

// same reports whether two figures are equal in value, or both absent.
func same(a, b specresult.Number) bool { return a.Compare(b) == 0 }

// differ reports whether two figures are both present, and unequal.
func differ(a, b specresult.Number) bool { return a.Known() && b.Known() && !same(a, b) }

// within reports whether n is present and from lo to hi.
func within(n, lo, hi specresult.Number) bool {
	return n.Known() && n.Compare(lo) >= 0 && n.Compare(hi) <= 0
}

// shown prints an absent figure as the page does.
func shown(n specresult.Number) string { return cmp.Or(n.String(), "-") }
