package jbb

import (
	"cmp"
	"slices"

	"github.com/disclosure/disclosure/specresult"
)

// Where the rules come from.
const (
	designDocument = "SPECjbb2015 Design Document"
	runRules       = "SPECjbb2015 Run and Reporting Rules"
)

// Rules returns the rules of SPECjbb2015, in a fresh slice.
func Rules() []specresult.Rule {
	return []specresult.Rule{
		specresult.NewRule("jbb/max-jops",
			"The steps rise, max-jOPS is the one before the first that failed, and no SLA figure exceeds it.",
			designDocument+", \"First failure and max-jOPS\".", checkMax),
		specresult.NewRule("jbb/critical-geomean",
			"critical-jOPS is the geometric mean of the five SLA points, rounded to the nearest.",
			designDocument+", \"Metrics Computation\". The rounding is from real runs.", checkGeomean),
		specresult.NewRule("jbb/sla-points",
			"Each SLA point follows from the curve or, without it, from its last success and first failure.",
			designDocument+", \"Metrics Computation\". The truncation is from real runs; a point that never failed only warns.", checkSLAs),
		specresult.NewRule("jbb/percentile-table",
			"Each cell of the percentile table follows from the curve. The 10th percentile needs the .raw file.",
			designDocument+", confirmed on real runs.", checkCrossings),
		specresult.NewRule("jbb/step-grid",
			"Every step is a whole percentage of the high bound (max attempted), within 1 jOPS.",
			designDocument+", confirmed on real reports. One real RUN RESULT line is off the grid, so console output only warns.", checkGrid),
		specresult.NewRule("jbb/request-mix",
			"From 10% of the high bound to max-jOPS, each request's share is within 5 points of an expected share of 10% or more, "+
				"and within 1 of a smaller one. The counts add up to their total.",
			runRules+" 3.4.4.", checkMix).ForCompliance(),
		specresult.NewRule("jbb/probes",
			"Up to the last step that meets an SLA, probes are at least 3% of the requests at every step, and 5% at three quarters of them.",
			runRules+" 3.4.4.", checkProbes).ForCompliance(),
		specresult.NewRule("jbb/irpr",
			"Up to max-jOPS, each step meets its injection and processing rates within 1%, with one retry at most, and ten in the run.",
			designDocument+", \"RT step levels\".", checkIRPR),
		specresult.NewRule("jbb/status-pings",
			"Up to max-jOPS, no agent has more than ten gaps of over 5 s between status pings, or one of over 60 s.",
			runRules+" 3.4.4.", checkPings).ForCompliance(),
		specresult.NewRule("jbb/validation",
			"Every row of the benchmark's own validation tables passed, and the reporter has no warning.",
			runRules+" 3.4.", checkValidation).ForCompliance(),
		specresult.NewRule("jbb/properties",
			"Only user-settable properties differ from their defaults, and they are in range.",
			runRules+" 2.4, and 3.4.4 for the probe threads. Where SPEC's documents only advise, or disagree, it warns.", checkProperties).ForCompliance(),
		specresult.NewRule("jbb/topology",
			"The JVMs are placed as the category demands, and their numbers follow from the group count.",
			runRules+" 2.7.1 for the placement. The numbers are inferred, and only warn.", checkTopology).ForCompliance(),
		specresult.NewRule("jbb/totals",
			"The totals are the sums over the machines under test, without the drivers.",
			"Arithmetic. Published reports hold slips, so it only warns.", checkTotals),
		specresult.NewRule("jbb/availability",
			"Everything is available within three months of publication, and the headline dates are the latest of the components'.",
			runRules+" 2.6 and 2.7. Headline dates and the age of components only warn.", checkAvailability).ForCompliance(),
		specresult.NewRule("jbb/same-run",
			"Every file of a report folder, and the data in a .raw file, can be read. The files state the same scores.",
			"A folder can keep the log of another run, so it only warns.", checkMentions),
		specresult.NewRule("jbb/agreement",
			"The page, the .raw file's text and data, and the data files agree on the category, the verdict and every figure that they share.",
			"The reporter writes them together. What a tester may edit, and what only a name implies, warns.", checkAgreement),
		specresult.NewRule("jbb/request-counts",
			"Up to max-jOPS, each step has the requests of 60 s at its rate.",
			"The kit's least duration of a step, confirmed on one real run. It only warns.", checkCounts),
		specresult.NewRule("jbb/non-critical",
			"Up to the last step that meets an SLA, non-critical failures are under 0.5% of the requests.",
			runRules+" 3.4.4. The unit of the recorded figure is not confirmed, so it only warns.", checkNonCritical).ForCompliance(),
		specresult.NewRule("jbb/order",
			"Steps, iterations and percentiles rise, an easier limit never gives less throughput, and the curve is no faster than its parts.",
			"It follows from the definitions, and only warns.", checkOrder),
		specresult.NewRule("jbb/high-bound",
			"The settled high bound does not exceed the attempted one, and max-jOPS is at most 1.5 times that.",
			"Inferred from real runs, so it only warns.", checkHighBound),
		specresult.NewRule("jbb/limits",
			"The percentile, the expected shares and the tolerances that the document states are SPEC's.",
			runRules+" 3.4.4. The other rules apply SPEC's limits whatever is stated, so it only warns.", checkLimits),
		specresult.NewRule("jbb/sample-description",
			"The machine that is described is not the kit's fictional sample.",
			"The kit's templates. A valid run can keep the sample, so it only warns.", checkSample),
	}
}

type (
	finding  = specresult.Finding
	findings = specresult.Findings
)

// lacking returns the reason for a skip that the data in a .raw file would mend.
// The usual one names that file, which is no help to someone who has just given it.
func (r *Result) lacking(usual string) string {
	if r.unreadData() != nil {
		return "it needs the run's data, which could not be read; jbb/same-run gives the cause"
	}
	isRaw := r.Source.Field("benchmark.variant").Label == rawCategory
	if isRaw && r.Source.Field(rawBlob).Key == "" {
		return "it needs the run's data, but the file has no " + rawBlob + "; ask for the report folder as the reporter wrote it"
	}
	return usual
}

// at returns the fields under keys, for a finding to point to.
func (r *Result) at(keys ...string) []specresult.Field {
	fields := make([]specresult.Field, len(keys))
	for i, key := range keys {
		fields[i] = r.Source.Field(key)
	}
	return fields
}

// field returns the field under a key. What has none came from the .raw file's data.
func (r *Result) field(key string) specresult.Field {
	return cmp.Or(r.Source.Field(key), r.Source.Field(rawBlob))
}

func (r *Result) row(list string, i int) specresult.Field { return r.item(i, indexKey(list, i)) }

// item is field for the i-th of a list. Each call searches the Source, so in a
// list far longer than any real one, the later items get no position.
func (r *Result) item(i int, key string) specresult.Field {
	if i >= mostSteps {
		return specresult.Field{}
	}
	return r.field(key)
}

// fieldAt returns the field that a diagnostic points to, or just its place.
func (r *Result) fieldAt(at specresult.Position) specresult.Field {
	if i := slices.IndexFunc(r.Source.Fields, func(f specresult.Field) bool { return f.Position == at }); i >= 0 {
		return r.Source.Fields[i]
	}
	return specresult.Field{Position: at}
}

// same reports whether two figures are equal in value, or both absent.
func same(a, b specresult.Number) bool { return a.Compare(b) == 0 }

// differ reports whether two figures are both present, and unequal.
func differ(a, b specresult.Number) bool { return a.Known() && b.Known() && !same(a, b) }

// shown prints an absent figure as the page does.
func shown(n specresult.Number) string {
	if !n.Known() {
		return "-"
	}
	return n.String()
}
