package jbb

import "github.com/disclosure/disclosure/specresult"

// Where the rules come from.
const (
	designDocument = "SPECjbb2015 Design Document"
	runRules       = "SPECjbb2015 Run and Reporting Rules"
)

// Rules returns the rules of SPECjbb2015, in a fresh slice. They apply SPEC's limits and
// work out the steps that these cover, whatever limits and markers a file states.
//
// Nothing in the files is signed, so a pass shows that a document agrees with itself.
// The less a form holds, the less there is to disagree: ask for the whole report folder.
func Rules() []specresult.Rule {
	return []specresult.Rule{
		rule("max-jops", "The steps rise, max-jOPS is the one before the first that failed, and no SLA figure exceeds it.",
			designDocument+`, "First failure and max-jOPS".`, checkMax),
		rule("critical-geomean", "critical-jOPS is the geometric mean of the five SLA points, rounded to the nearest.",
			designDocument+`, "Metrics Computation". The rounding is from real runs.`, checkGeomean),
		rule("sla-points", "Each SLA point follows from the curve or, without it, from its last success and first failure.",
			designDocument+`, "Metrics Computation". The truncation is from real runs; a point that never failed only warns.`, checkSLAs),
		rule("percentile-table", "Each cell of the percentile table follows from the curve. The 10th percentile needs the .raw file.",
			designDocument+", confirmed on real runs.", checkCrossings),
		rule("step-grid", "Every step is a whole percentage of the high bound (max attempted), within 1 jOPS.",
			designDocument+", confirmed on real reports. One real RUN RESULT line is off the grid, so console output only warns.", checkGrid),
		rule("request-mix", "From 10% of the high bound to max-jOPS, each request's share is within 5 points of an expected share "+
			"of 10% or more, and within 1 of a smaller one. The counts add up to their total.",
			runRules+" 3.4.4.", checkMix).ForCompliance(),
		rule("probes", "Up to the last step that meets an SLA, probes are at least 3% of the requests at every step, and 5% at three quarters of them.",
			runRules+" 3.4.4.", checkProbes).ForCompliance(),
		rule("irpr", "Up to max-jOPS, each step meets its injection and processing rates within 1%, with one retry at most, and ten in the run.",
			designDocument+`, "RT step levels".`, checkIRPR),
		rule("status-pings", "Up to max-jOPS, no agent has more than ten gaps of over 5 s between status pings, or one of over 60 s.",
			runRules+" 3.4.4.", checkPings).ForCompliance(),
		rule("validation", "Every row of the benchmark's own validation tables passed, and the reporter has no warning.",
			runRules+" 3.4.", checkValidation).ForCompliance(),
		rule("properties", "Only user-settable properties differ from their defaults, and they are in range.",
			runRules+" 2.4, and 3.4.4 for the probe threads. Where SPEC's documents only advise, or disagree, it warns.", checkProperties).ForCompliance(),
		rule("topology", "The JVMs are placed as the category demands, and their numbers follow from the group count.",
			runRules+" 2.7.1 for the placement. The numbers are inferred, and only warn.", checkTopology).ForCompliance(),
		rule("totals", "The totals are the sums over the machines under test, without the drivers.",
			"Arithmetic. Published reports hold slips, so it warns, and puts the count in doubt.", checkTotals),
		rule("availability", "Everything is available within three months of publication, and the headline dates are the latest of the components'.",
			runRules+" 2.6 and 2.7. Headline dates and the age of components only warn.", checkAvailability).ForCompliance(),
		rule("same-run", "Every file of a report folder, and the data in a .raw file, can be read. The files state the same scores.",
			"The reporter writes them together. A log, which may be of another run, and data of an unknown kit only warn.", checkSameRun),
		rule("agreement", "The page, the .raw file's text and data, and the data files agree on the category, the verdict and every figure that they share.",
			"The reporter writes them together. What a tester may edit, and what only a name implies, warns.", checkAgreement),
		rule("request-counts", "Up to max-jOPS, each step has the requests of 60 s at its rate.",
			"The kit's least duration of a step, confirmed on one real run.", checkCounts),
		rule("non-critical", "Up to the last step that meets an SLA, non-critical failures are under 0.5% of the requests.",
			runRules+" 3.4.4. The unit of the recorded figure is not confirmed, so it only warns.", checkNonCritical).ForCompliance(),
		rule("order", "Steps, iterations and percentiles rise, an easier limit never gives less throughput, and the curve is no faster than its parts.",
			"It follows from the definitions. The last holds only roughly among few samples, and warns.", checkOrder),
		rule("high-bound", "The settled high bound does not exceed the attempted one, and max-jOPS is at most 1.5 times that.",
			"Inferred from real runs, so it only warns.", checkHighBound),
		rule("limits", "The percentile, the expected shares and the tolerances that the document states are SPEC's.",
			runRules+" 3.4.4.", checkLimits).ForCompliance(),
		rule("sample-description", "The machine that is described is not the kit's fictional sample.",
			"The kit's templates. A valid run can keep the sample, so it only warns.", checkSample),
	}
}
