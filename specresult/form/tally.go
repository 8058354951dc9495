package form

import (
	"fmt"
	"slices"

	"github.com/disclosure/disclosure/specresult"
)

// shown is how many findings of each kind one rule reports in full.
const shown = 20

// Tally gathers the outcome of one check over many rows.
type Tally struct {
	Checked int // how many rows had the data

	unseen int
	// Failures of compliance are apart, so that many of them hide none of integrity.
	failures, breaches, warnings problems
}

// problems holds the first few findings of one kind, and sums up the rest.
type problems struct {
	first specresult.Findings
	rest  specresult.Finding
	more  int
}

func (p *problems) add(f specresult.Finding) {
	if len(p.first) < shown {
		p.first = append(p.first, f)
		return
	}
	p.more++
	p.rest.Status, p.rest.Checks, p.rest.Doubts = f.Status, f.Checks, p.rest.Doubts|f.Doubts
}

func (p *problems) findings() specresult.Findings {
	if p.more == 0 {
		return p.first
	}
	p.rest.Message = fmt.Sprintf("and %d more problems", p.more)
	return append(p.first, p.rest)
}

// Check counts a row, and calls problem unless ok. The problem is a failure or a warning.
func (t *Tally) Check(ok bool, problem func() specresult.Finding) {
	t.Checked++
	switch {
	case ok:
	case t.failures.more > 0:
		// No further problem changes the verdict, and each would search the Source.
		t.failures.more++
	default:
		t.add(problem())
	}
}

func (t *Tally) add(f specresult.Finding) {
	switch {
	case f.Status != specresult.Fail:
		t.warnings.add(f)
	case f.Checks == specresult.Compliance:
		t.breaches.add(f)
	default:
		t.failures.add(f)
	}
}

// Miss counts a row that the rule covers, but whose data is absent.
func (t *Tally) Miss() { t.unseen++ }

// Findings returns the problems, failures first. Without any, it returns a pass
// with the given message, unless nothing was checked, which is a skip with the
// given reason, or rows were missed, which is a warning that counts them.
func (t *Tally) Findings(skip, pass string, args ...any) specresult.Findings {
	if t.Checked == 0 {
		return Skip("%s", skip)
	}
	found := slices.Concat(t.failures.findings(), t.breaches.findings(), t.warnings.findings())
	if t.unseen > 0 {
		found = append(found, specresult.Warnf("only %d of %d could be checked; the rest lack their figures", t.Checked, t.Checked+t.unseen))
	}
	if len(found) == 0 {
		return specresult.Findings{specresult.Passf(pass, args...)}
	}
	return found
}

// Skip returns the one finding of a rule that lacks its data.
func Skip(format string, args ...any) specresult.Findings {
	return specresult.Findings{specresult.Skipf(format, args...)}
}

// Unpublishable returns the finding for a broken rule that only governs
// publication: it fails on a full report, and warns on someone's own run.
func Unpublishable(r *specresult.Report, format string, args ...any) specresult.Finding {
	if r.Source.Form == specresult.FullReport {
		return specresult.Failf(format, args...)
	}
	return specresult.Warnf(format, args...)
}
