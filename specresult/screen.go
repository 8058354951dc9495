package specresult

// Objection is a reason not to use a result as evidence.
type Objection string

// The objections.
const (
	// Compliance is a run that broke SPEC's rules or is marked invalid. Private runs often do.
	Compliance Objection = "compliance"
	// Integrity is a document that contradicts itself, or whose evidence is damaged.
	Integrity Objection = "integrity"
	// Withdrawal is a result that SPEC withdrew, in any copy. Nothing waives it.
	Withdrawal Objection = "withdrawal"
)

// Waivers are the objections that a caller accepts.
type Waivers struct {
	AllowInvalid      bool // waives [Compliance]
	AllowInconsistent bool // waives [Integrity]
}

// Counts is a set of the counts in [Totals].
type Counts uint8

// The counts that a finding can put in doubt.
const (
	CountChips Counts = 1 << iota
	CountCores
	CountThreads
	CountMemory
)

// Evidence is what [Screen] found, in the order of the results.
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
}

// LeftOut is a result that no analysis may use.
type LeftOut[R Result] struct {
	Result    R
	Objection Objection
	Reason    string // safe to print
}

// Screen says which results are one run, and which runs may be used.
func Screen[R Result](results []R, waivers Waivers) Evidence[R] {
	var e Evidence[R]
	for _, copies := range GroupRuns(results) {
		r := copies[0]
		left := LeftOut[R]{Result: r}
		switch v := r.Common().Validity; {
		case v == NonCompliant:
			left.Objection, left.Reason = Withdrawal, "SPEC withdrew it"
		case v == Invalid && !waivers.AllowInvalid:
			left.Objection, left.Reason = Compliance, "it is marked invalid"
		}
		for _, f := range r.Validate().With(Fail) {
			waived := waivers.AllowInconsistent
			if f.Checks == Compliance {
				waived = waivers.AllowInvalid
			}
			if left.Objection == "" && !waived {
				left.Objection, left.Reason = f.Checks, f.Rule+": "+f.Message
			}
		}
		if left.Objection != "" {
			e.LeftOut = append(e.LeftOut, left)
		} else {
			e.Runs = append(e.Runs, Run[R]{Result: r, Copies: copies[1:], Totals: r.Common().Totals})
		}
	}
	return e
}
