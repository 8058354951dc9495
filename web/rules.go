package web

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

type (
	finding  = specresult.Finding
	findings = specresult.Findings
)

const (
	runRules = "SPECweb99 Run and Reporting Rules."
	forSSL   = " That SPECweb99_SSL has the same constant is inferred, so there it only warns."
	inferred = "Inferred from published reports, so it only warns."

	runs           = 3   // iterations in a run
	conformingRate = 320 // kbit/s
	lineRate       = 400
)

// Rules returns the rules of SPECweb99, in a fresh slice.
func Rules() []specresult.Rule {
	return []specresult.Rule{
		specresult.NewRule("web/iterations",
			"The run has exactly three iterations, numbered 1 to 3, and the summary lists as many.",
			runRules, checkIterations),
		specresult.NewRule("web/median",
			"The score is the conforming connections of the median iteration, and the summary repeats the details.",
			runRules, checkMedian),
		specresult.NewRule("web/conformance",
			"No more connections conform than were requested. Each iteration's percentage is that share, and is at least 95.",
			runRules+forSSL, checkConformance),
		specresult.NewRule("web/fileset",
			"The file set is 4.88 MB times floor(25 + 40 × requested connections / 61).",
			runRules+forSSL, checkFileSet).ForCompliance(),
		specresult.NewRule("web/ops-per-connection",
			"Each iteration's ops/sec/loadgen is its throughput over the requested connections.",
			"Arithmetic, confirmed on a published report.", checkPerConnection),
		specresult.NewRule("web/littles-law",
			"Throughput times response time is the number of requested connections, within 2%.",
			inferred, checkLittle),
		specresult.NewRule("web/bit-rate",
			"A connection's mean bit rate lies between the 320 kbit/s that conforms and the 400 of the emulated line.",
			inferred, checkBitRate),
		specresult.NewRule("web/capacity",
			"The network can carry 320 kbit/s for each connection of the score.",
			"Arithmetic. The network is described by hand, so it only warns.", checkCapacity),
		specresult.NewRule("web/network",
			"Time-Wait is at least 60 s, the MTU is at most 1500, and the timers are labelled when they are shorter than RFC 1122 asks.",
			inferred, checkNetwork),
		specresult.NewRule("web/availability",
			"Every part is available within three months of first publication.",
			inferred, checkAvailability),
	}
}

// breach returns the finding for one of SPEC's rules that an honest run can break.
// If its constant is only inferred for SSL, there it warns.
func (r *Result) breach(inferredForSSL bool, format string, args ...any) finding {
	if inferredForSSL && r.Benchmark.Variant == ssl {
		return specresult.Warnf(format, args...)
	}
	found := specresult.Failf(format, args...)
	found.Checks = specresult.Compliance
	return found
}

func checkIterations(r *Result) findings {
	n := len(r.Iterations)
	if n == 0 || r.Validity == specresult.NonCompliant {
		return form.Skip("the report has no figures for its iterations")
	}
	var t form.Tally
	last := r.Source.Field(iterationKey(n - 1))
	t.Check(n == runs, func() finding {
		return r.breach(false, "the run has %d iterations, not %d", n, runs).At(last)
	})
	for i, it := range r.Iterations {
		t.Check(it.Number == i+1, func() finding {
			return specresult.Failf("row %d of the details is iteration %d", i+1, it.Number).At(r.Source.Field(iterationKey(i)))
		})
	}
	listed := len(r.Summary.Conforming)
	for i := range min(listed, runs) {
		// Only the Source has the numbers that the summary prints.
		if row := r.Source.Field(summaryKey(i)); row.Label != "" {
			t.Check(labelsRow(row.Label, i), func() finding {
				return specresult.Failf("row %d of the summary is labelled %q", i+1, row.Label).At(row)
			})
		}
	}
	t.Check(listed == n || r.Validity != specresult.Valid, func() finding {
		return specresult.Failf("the details have %d iterations, but the summary lists %d", n, listed).At(last)
	})
	return t.Findings("", "the run has %d iterations", runs)
}

// median returns the index of the median iteration, if there is a middle one and all have their count.
func (r *Result) median() (int, bool) {
	order := make([]int, len(r.Iterations))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := r.Iterations[i], r.Iterations[j]
		return cmp.Or(a.Conforming.Compare(b.Conforming), a.Throughput.Compare(b.Throughput))
	})
	if len(order)%2 == 0 || !r.Iterations[order[0]].Conforming.Known() { // an absent count sorts first
		return 0, false
	}
	return order[len(order)/2], true
}

func checkMedian(r *Result) findings {
	var t form.Tally
	for i, stated := range r.Summary.Conforming[:min(len(r.Summary.Conforming), len(r.Iterations))] {
		it := r.Iterations[i]
		if !stated.Known() || !it.Conforming.Known() {
			t.Miss()
			continue
		}
		t.Check(stated.Compare(it.Conforming) == 0, func() finding {
			return specresult.Failf("iteration %d has %v conforming connections in the summary, but %v in the details",
				it.Number, stated, it.Conforming).At(r.Source.Field(summaryKey(i)), r.Source.Field(iterationKey(i)))
		})
	}
	score, scored := r.Metric(Connections)
	middle, ok := r.median()
	if !ok || !scored {
		if found := t.Findings("", ""); found.Failed() {
			return found
		}
		return form.Skip("there is no score, or no middle iteration to be the median")
	}
	median := r.Iterations[middle]
	check := func(what, key string, stated specresult.Number) {
		t.Check(!stated.Known() || stated.Compare(median.Conforming) == 0, func() finding {
			return specresult.Failf("%s is %v, but the median iteration, %d, has %v conforming connections",
				what, stated, median.Number, median.Conforming).At(r.Source.Field(key), r.Source.Field(iterationKey(middle)))
		})
	}
	check("the score", scoreKey, score.Value)
	check("the summary's median", "summary.median", r.Summary.Median)
	return t.Findings("", "the score %v is that of the median iteration, %d", score.Value, median.Number)
}

// eachIteration checks the iterations. A check returns a zero finding if all is well,
// and false if it lacks its figures.
func (r *Result) eachIteration(pass string, check func(Iteration) (problem finding, checked bool)) findings {
	var t form.Tally
	for i, it := range r.Iterations {
		if problem, checked := check(it); checked {
			t.Check(problem.Status == "", func() finding { return problem.At(r.Source.Field(iterationKey(i))) })
		} else {
			t.Miss()
		}
	}
	const skip = "the report lacks the figures of its iterations, or the requested connections"
	return t.Findings(skip, "in %d iterations, %s", t.Checked, pass)
}

func checkConformance(r *Result) findings {
	const least = 95
	found := r.eachIteration("the percentage is right and at least 95", func(it Iteration) (finding, bool) {
		percent := it.Conforming.Exact().Mul(specresult.Exactly(100)).Div(r.Requested.Exact())
		switch {
		case r.exceedsRequested(it.Conforming):
			return specresult.Failf("iteration %d has %v conforming connections, but only %v were requested",
				it.Number, it.Conforming, r.Requested), true
		case it.Percent.Compare(specresult.NumberFromInt(100)) > 0:
			return specresult.Failf("iteration %d is said to conform at %v%%", it.Number, it.Percent), true
		case !percent.Known():
			return finding{}, false
		case it.Percent.Known() && !percent.Overlaps(it.Percent.Interval()):
			return specresult.Failf("iteration %d is said to conform at %v%%, but %v of %v is %v%%",
				it.Number, it.Percent, it.Conforming, r.Requested, percent.Mid(2)), true
		case percent.Below(specresult.Exactly(least)):
			return r.breach(true, "iteration %d conforms at %v%%; the least is %d%%", it.Number, percent.Mid(2), least), true
		}
		return finding{}, it.Percent.Known()
	})
	// Without a median to hold it to, the score still has this bound.
	if score, _ := r.Metric(Connections); !found.Failed() && r.exceedsRequested(score.Value) {
		return findings{specresult.Failf("the score is %v, but only %v connections were requested", score.Value, r.Requested).
			At(r.Source.Field(scoreKey), r.Source.Field("requested"))}
	}
	return found
}

func (r *Result) exceedsRequested(connections specresult.Number) bool {
	return r.Requested.Known() && connections.Compare(r.Requested) > 0
}

func checkFileSet(r *Result) findings {
	requested, ok := r.Requested.Decimal()
	if !ok || !r.FileSet.Known() {
		return form.Skip("the report lacks the size of the file set, or the requested connections")
	}
	directories, _ := requested.Mul(decimal.NewFromInt(40)).QuoRem(decimal.NewFromInt(61), 0)
	size := directories.Add(decimal.NewFromInt(25)).Mul(decimal.New(488, -2))
	if want := specresult.Between(size, size); !want.Overlaps(r.FileSet.Interval()) {
		return findings{r.breach(true, "the file set is %v MB, but %v connections need %v", r.FileSet, r.Requested, want).
			At(r.Source.Field("file_set"), r.Source.Field("requested"))}
	}
	return findings{specresult.Passf("the file set of %v MB is that of %v connections", r.FileSet, r.Requested)}
}

func checkPerConnection(r *Result) findings {
	return r.eachIteration("ops/sec/loadgen follows from the throughput", func(it Iteration) (finding, bool) {
		want := it.Throughput.Interval().Div(r.Requested.Exact())
		if !want.Known() || !it.PerConnection.Known() || want.Overlaps(it.PerConnection.Interval()) {
			return finding{}, want.Known() && it.PerConnection.Known()
		}
		return specresult.Failf("iteration %d has %v ops/sec/loadgen, but %v ops/s over %v connections is %v",
			it.Number, it.PerConnection, it.Throughput, r.Requested, want.Mid(3)), true
	})
}

func checkLittle(r *Result) findings {
	allowed := r.Requested.Exact()
	return r.eachIteration("throughput times response time is the requested connections", func(it Iteration) (finding, bool) {
		open := it.Throughput.Interval().Mul(it.Response.Interval()).Div(specresult.Exactly(1000))
		if !open.Known() || !allowed.Known() || open.Near(allowed, 2) {
			return finding{}, open.Known() && allowed.Known()
		}
		return specresult.Warnf("in iteration %d, %v ops/s at %v ms make %v connections, but %v were requested",
			it.Number, it.Throughput, it.Response, open.Mid(0), r.Requested), true
	})
}

func checkBitRate(r *Result) findings {
	allowed := specresult.Between(decimal.NewFromInt(conformingRate), decimal.NewFromInt(lineRate))
	return r.eachIteration("the mean bit rate is from 320 to 400 kbit/s", func(it Iteration) (finding, bool) {
		if !it.BitRate.Known() || it.BitRate.Interval().Overlaps(allowed) {
			return finding{}, it.BitRate.Known()
		}
		return specresult.Warnf("iteration %d has a mean of %v kbit/s, which is outside %v", it.Number, it.BitRate, allowed), true
	})
}

func checkCapacity(r *Result) findings {
	n := r.Network
	links := max(n.ControllerCount, n.Nets) // a controller may have several ports
	score, scored := r.Metric(Connections)
	if !scored || links == 0 || n.Speed == 0 {
		return form.Skip("the report lacks its score, or the number or the speed of its network links")
	}
	need := score.Value.Exact().Mul(specresult.Exactly(conformingRate * 1000))
	if specresult.Exactly(int64(links)).Mul(specresult.Exactly(int64(n.Speed))).Below(need) {
		return findings{specresult.Warnf("%v connections need %v Mbit/s, but the network is %d × %v",
			score.Value, need.Div(specresult.Exactly(1e6)).Mid(0), links, n.Speed).
			At(r.Source.Field(scoreKey), r.Source.Field("network.speed"))}
	}
	return findings{specresult.Passf("%d × %v can carry %v connections", links, n.Speed, score.Value)}
}

func checkNetwork(r *Result) findings {
	const leastTimeWait, mostMTU, standardMSL = 60, 1500, 120
	var t form.Tally
	n := r.Network
	check := func(key string, known, ok bool, format string, args ...any) {
		if known {
			t.Check(ok, func() finding { return specresult.Warnf(format, args...).At(r.Source.Field("network." + key)) })
		} else {
			t.Miss()
		}
	}
	msl, wait := n.MSL.Seconds.Float64(), n.TimeWait.Seconds.Float64()
	check("time_wait", n.TimeWait.Seconds.Known(), wait >= leastTimeWait,
		"Time-Wait is %v s; at least %d is expected", n.TimeWait.Seconds, leastTimeWait)
	check("mtu", n.MTU > 0, n.MTU <= mostMTU, "the MTU is %d; at most %d is expected", n.MTU, mostMTU)
	check("msl", n.MSL.Seconds.Known(), n.MSL.NonRFC1122 == (msl < standardMSL),
		"the MSL is %v s, and its label should say whether that is under RFC 1122's %d", n.MSL.Seconds, standardMSL)
	check("time_wait", n.TimeWait.Seconds.Known(), n.TimeWait.NonRFC1122 == (wait < 2*standardMSL || wait < 2*msl),
		"Time-Wait is %v s, and its label should say whether that is under RFC 1122's %d, or twice the MSL", n.TimeWait.Seconds, 2*standardMSL)
	return t.Findings("the report states no timer and no MTU", "the timers and the MTU are as expected")
}

func checkAvailability(r *Result) findings {
	const grace = 3 // months
	var t form.Tally
	a := r.Availability
	for _, part := range []struct {
		name, key string
		date      specresult.Date
	}{
		{"the hardware", "hardware", a.Hardware}, {"the HTTP software", "http_software", a.HTTPSoftware},
		{"the operating system", "os", a.OS}, {"the supplemental system", "supplemental", a.Supplemental},
	} {
		if months, ok := part.date.MonthsAfter(r.Dates.Published); ok {
			t.Check(months <= grace, func() finding {
				return specresult.Warnf("%s is available in %v, %d months after publication on %v",
					part.name, part.date, months, r.Dates.Published).
					At(r.Source.Field("availability."+part.key), r.Source.Field("dates.published"))
			})
		}
	}
	return t.Findings("the report is not published, or states no dates of availability",
		"every part is available within %d months of publication", grace)
}
