package specresult

import (
	"cmp"

	"github.com/disclosure/disclosure/internal/plain"
)

// Rule is one check of a result. Write it with field names, or use [NewRule].
type Rule struct {
	// ID is stable, such as "jbb/critical-geomean".
	ID string
	// Doc says in a sentence what holds when the rule passes.
	Doc string
	// Basis says where the rule comes from, and whether it is confirmed.
	Basis string
	// Checks says what a failure means: [Compliance], or [Integrity], which is the default.
	Checks Objection
	// Run checks a result. [Check] fills in the Rule of each finding.
	Run func(Result) Findings
}

// NewRule returns a rule for results of type R. It skips any other result.
func NewRule[R Result](id, doc, basis string, run func(R) Findings) Rule {
	return Rule{ID: id, Doc: doc, Basis: basis, Run: func(result Result) Findings {
		r, ok := result.(R)
		if !ok {
			return Findings{Skipf("the rule does not apply to a result of kind %q", result.Common().Kind)}
		}
		return run(r)
	}}
}

// ForCompliance returns r as a rule of SPEC's that an honest run can break.
func (r Rule) ForCompliance() Rule {
	r.Checks = Compliance
	return r
}

// Check runs rules on a result, in order. A rule that finds nothing at all
// gets a [Skip], never a [Pass].
func Check(result Result, rules ...Rule) Findings {
	path := result.Common().Source.Path
	all := make(Findings, 0, len(rules))
	for _, rule := range rules {
		var found Findings
		if rule.Run != nil {
			found = rule.Run(result)
		}
		if len(found) == 0 {
			found = Findings{{Status: Skip, Message: "the document holds nothing for this rule to check"}}
		}
		for _, f := range found {
			f.Rule, f.Message = rule.ID, plain.Printable(f.Message)
			if f.Status == Fail {
				f.Checks = cmp.Or(f.Checks, rule.Checks, Integrity)
			}
			for i := range f.Locations {
				f.Locations[i].File = cmp.Or(f.Locations[i].File, path)
			}
			all = append(all, f)
		}
	}
	return all
}
