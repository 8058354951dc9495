package jbb_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
)

var absent specresult.Number

// judge checks what one rule finds. Want is the status of each finding, and after a colon any part of their text.
func judge(t *testing.T, reason string, r *jbb.Result, rule, want string) {
	t.Helper()
	rules := slices.DeleteFunc(jbb.Rules(), func(one specresult.Rule) bool { return one.ID != "jbb/"+rule })
	found := specresult.Check(r, rules...)
	var got []string
	for _, f := range found {
		got = append(got, string(f.Status))
	}
	statuses, text, _ := strings.Cut(want, ": ")
	if strings.Join(got, " ") != statuses || !strings.Contains(fmt.Sprint(found), text) {
		t.Errorf("%s: got %v, want %s", reason, found, want)
	}
}

type ruleCase struct {
	reason, rule, want string
	change             func(*jbb.Result)
}

func judgeAll(t *testing.T, base func() *jbb.Result, cases []ruleCase) {
	t.Helper()
	for _, tt := range cases {
		r := base()
		tt.change(r)
		judge(t, tt.reason, r, tt.rule, tt.want)
	}
}

// shortRun has twelve steps of 100 jOPS up to max-jOPS, and one past it. Those up to 800 meet every SLA, and the rest none.
func shortRun() *jbb.Result {
	r := new(jbb.Result)
	r.Metrics = []specresult.Metric{{Name: jbb.MaxJOPS, Value: whole(1200)}, {Name: jbb.CriticalJOPS, Value: whole(850)}}
	r.HighBound = jbb.HighBound{Attempted: whole(10000), Settled: whole(9000)}
	r.Curve, r.Probes = &jbb.Curve{MaxJOPS: whole(1200)}, &jbb.Probes{LastSuccess: whole(800)}
	r.Pings = &jbb.Pings{CurveStart: whole(1e5), Peak: whole(1e6), Agents: []string{"backend"}}
	for load := 0.0; load <= 1300; load += 100 {
		step := jbb.CurveStep{JOPS: whole(load), P99: whole(5000)}
		if load > 800 {
			step.P99 = whole(500_000)
		}
		r.Curve.Steps = append(r.Curve.Steps, step)
		r.AllSteps = append(r.AllSteps, jbb.Step{JOPS: whole(load), Passed: load <= 1200})
		r.Probes.Steps = append(r.Probes.Steps, jbb.ProbeStep{JOPS: whole(load), Percent: whole(50)})
		r.NonCritical = append(r.NonCritical, jbb.NonCriticalStep{JOPS: whole(load), Failures: whole(0)})
	}
	for _, ms := range []time.Duration{10, 25, 50, 75, 100} {
		r.SLAs = append(r.SLAs, jbb.SLAPoint{Limit: ms * time.Millisecond, JOPS: whole(850)})
	}
	return r
}

// cell returns one of the 99th percentile. An end of 0 is absent.
func cell(ms time.Duration, lastSuccess, firstFailure float64) jbb.Crossing {
	c := jbb.Crossing{Limit: ms * time.Millisecond, Percentile: 99}
	if lastSuccess > 0 {
		c.LastSuccess = whole(lastSuccess)
	}
	if firstFailure > 0 {
		c.FirstFailure = whole(firstFailure)
	}
	return c
}

func cells(all ...jbb.Crossing) func(*jbb.Result) { return func(r *jbb.Result) { r.Crossings = all } }

func TestEdgesOfScoreRules(t *testing.T) {
	mention := func(maxJOPS, critical specresult.Number, unscored ...int) func(*jbb.Result) {
		return func(r *jbb.Result) {
			r.Mentions = []jbb.Mention{{MaxJOPS: maxJOPS, CriticalJOPS: critical}}
			for _, i := range unscored {
				r.Metrics[i].Value = absent
			}
		}
	}
	pointByCell := func(point float64, c jbb.Crossing) func(*jbb.Result) {
		return func(r *jbb.Result) {
			r.Curve, r.Crossings, r.SLAs = nil, []jbb.Crossing{c}, []jbb.SLAPoint{{Limit: c.Limit, JOPS: whole(point)}}
		}
	}
	judgeAll(t, shortRun, []ruleCase{
		{"a bound fails without any step", "max-jops", "fail", func(r *jbb.Result) { r.AllSteps, r.Metrics[1].Value = nil, whole(1300) }},
		{"an empty cell says nothing of max-jOPS", "max-jops", "pass", cells(cell(10, 0, 0))},
		{"a log's step is its last attempt", "max-jops", "pass", func(r *jbb.Result) {
			r.AllSteps, r.Attempts = nil, []jbb.Attempt{{Requested: whole(1200)}, {Requested: whole(1200), Passed: true}, {Requested: whole(1300)}}
		}},
		{"the curve stands in for the points", "critical-geomean", "fail", func(r *jbb.Result) { r.SLAs, r.Metrics[1].Value = nil, whole(851) }},
		{"an absent point has no mean", "critical-geomean", "fail", func(r *jbb.Result) { r.SLAs[0].JOPS = absent }},
		{"nor have negative ones", "critical-geomean", "fail", func(r *jbb.Result) { r.SLAs[0].JOPS, r.SLAs[1].JOPS = whole(-850), whole(-850) }},
		{"an absent point is unchecked, not wrong", "sla-points", "warn: only 4 of 5", func(r *jbb.Result) { r.SLAs[0].JOPS = absent }},
		{"without a score, the curve's own marker ends it", "sla-points", "pass", func(r *jbb.Result) { r.Metrics[0].Value = absent }},
		{"a curve out of order gives the same points", "sla-points", "pass", func(r *jbb.Result) { slices.Reverse(r.Curve.Steps) }},
		{"a point cannot be the last success if a step failed", "sla-points", "fail", pointByCell(900, cell(10, 900, 700))},
		{"but one step in three may have", "sla-points", "pass", pointByCell(833, cell(10, 900, 700))},
		{"truncation may move a point nearer to the next count", "sla-points", "pass", func(r *jbb.Result) {
			pointByCell(7, cell(10, 9, 5))(r) // two of five steps missed, which gives 7.4
			r.HighBound.Attempted = whole(100)
		}},
		{"another last success", "percentile-table", "fail", cells(cell(10, 700, 900))},
		{"another first failure", "percentile-table", "fail", cells(cell(10, 800, 1000))},
		{"a .raw file's steps are exact", "step-grid", "fail", func(r *jbb.Result) { r.AllSteps[3].JOPS = whole(350) }},
		{"so are a page's", "step-grid", "fail", func(r *jbb.Result) {
			r.AllSteps, r.Source.Form, r.Metrics[0].Value = nil, specresult.FullReport, whole(1250)
		}},
		{"a console's may not be", "step-grid", "warn", func(r *jbb.Result) { r.AllSteps, r.Metrics[0].Value = nil, whole(1250) }},
		{"a file may state one score", "same-run", "pass", mention(whole(1200), absent)},
		{"and so may the report", "same-run", "pass", mention(whole(1200), whole(7), 1)},
		{"another max-jOPS", "same-run", "fail", mention(whole(1300), whole(850), 1)},
		{"another critical-jOPS", "same-run", "fail", mention(whole(1200), whole(851), 0)},
		{"a report without scores agrees with nothing", "same-run", "skip", mention(whole(1200), whole(850), 0, 1)},
	})
}

func TestEdgesOfOrderRules(t *testing.T) {
	purchases := func(p99s ...specresult.Number) func(*jbb.Result) {
		return func(r *jbb.Result) {
			for _, p99 := range p99s {
				r.RequestCurves = append(r.RequestCurves, jbb.RequestCurve{Name: "A Purchase", Steps: []jbb.CurveStep{{JOPS: whole(100), P99: p99}}})
			}
		}
	}
	wideBounds := func(start, iteration int) func(*jbb.Result) {
		return func(r *jbb.Result) {
			r.SLAPercentile = whole(99)
			r.IRPR = &jbb.IRPR{CurveStart: start, Peak: 20, Iterations: []jbb.Iteration{{Number: iteration, High: whole(1)}}}
		}
	}
	judgeAll(t, shortRun, []ruleCase{
		{"the fastest purchase bounds the curve", "order", "pass", purchases(whole(9000), whole(5000), whole(9000))},
		{"one without a time does not", "order", "pass", purchases(absent, whole(5000))},
		{"an absent point has no order", "order", "pass", func(r *jbb.Result) { r.SLAs[2].JOPS = absent }},
		{"a tighter limit that never fails", "order", "fail", cells(cell(10, 800, 0), cell(25, 800, 700))},
		{"one that fails later", "order", "fail", cells(cell(10, 800, 900), cell(25, 800, 700))},
		{"one that succeeds later", "order", "fail", cells(cell(10, 900, 700), cell(25, 800, 700))},
		{"one that is met where an easier one never is", "order", "fail", cells(cell(10, 200, 100), cell(25, 0, 100))},
		{"without a step's size, no gap shows", "order", "pass", func(r *jbb.Result) {
			*r = jbb.Result{Details: jbb.Details{Crossings: []jbb.Crossing{cell(10, 800, 900)}}}
		}},
		{"only the settled bound", "high-bound", "skip", func(r *jbb.Result) { r.HighBound.Attempted = absent }},
		{"nothing to hold against the bound", "high-bound", "skip", func(r *jbb.Result) { r.HighBound.Settled, r.Metrics[0].Value = absent, absent }},
		{"wide bounds within the curve", "limits", "fail", wideBounds(5, 5)},
		{"past max-jOPS they do not count", "limits", "pass", wideBounds(5, 21)},
		{"nor where they may be the search's", "limits", "pass", wideBounds(0, 2)},
	})
}

func TestEdgesOfRunRules(t *testing.T) {
	gaps := func(n int, at specresult.Number, ms float64) func(*jbb.Result) {
		return func(r *jbb.Result) {
			r.Pings.Samples = slices.Repeat([]jbb.PingSample{{Time: at, Gaps: []specresult.Number{whole(ms)}}}, n)
		}
	}
	outcome := func(text string) func(*jbb.Result) {
		return func(r *jbb.Result) { r.Validations = []jbb.Validation{{Outcome: text}} }
	}
	judgeAll(t, shortRun, []ruleCase{
		{"probes past the last success do not count", "probes", "pass", func(r *jbb.Result) { r.Probes.Steps[9].Percent = whole(1) }},
		{"the curve makes the marker needless", "probes", "pass", func(r *jbb.Result) { r.Probes.LastSuccess = absent }},
		{"failures at the last success", "non-critical", "warn", func(r *jbb.Result) { r.NonCritical[8].Failures = whole(1) }},
		{"past it they do not count", "non-critical", "pass", func(r *jbb.Result) { r.NonCritical[9].Failures = whole(1) }},
		{"step 0 has no requests to fail", "non-critical", "pass", func(r *jbb.Result) { r.NonCritical[0].Failures = absent }},
		{"a gap of over a minute", "status-pings", "fail", gaps(1, whole(1e6), 60001)},
		{"past max-jOPS it does not count", "status-pings", "pass", gaps(1, whole(1e6+1), 60001)},
		{"gaps of 5 s are not long", "status-pings", "pass", gaps(11, whole(5e5), 5000)},
		{"pings without the curve's start", "status-pings", "skip", func(r *jbb.Result) { r.Pings.CurveStart = absent }},
		{"or its end", "status-pings", "skip", func(r *jbb.Result) { r.Pings.Peak = absent }},
		{"iterations without the curve's start", "irpr", "skip: do not mark", func(r *jbb.Result) { r.IRPR = &jbb.IRPR{Peak: 9} }},
		{"or its end", "irpr", "skip: do not mark", func(r *jbb.Result) { r.IRPR = &jbb.IRPR{CurveStart: 1} }},
		{"an attempt that is marked as failed may miss", "irpr", "skip", func(r *jbb.Result) {
			r.Attempts = []jbb.Attempt{{Requested: whole(900), Injected: whole(900), Processed: whole(500)}}
		}},
		{"a failed check", "validation", "fail", outcome("FAILED")},
		{"one that broke", "validation", "fail", outcome("ERROR")},
		{"one that did not run", "validation", "warn", outcome("SKIPPED")},
	})
}

// Each character is an iteration: '.' met its rates, 'i' and 'p' missed IR or PR, 'h' missed IR and lacks PR,
// and '_' has no row. '|' follows the one that is marked as max-jOPS, which takes twelve steps.
func TestWalkOfIterations(t *testing.T) {
	for _, tt := range []struct {
		reason, iterations, want string
		noCurve                  bool
	}{
		{reason: "misses past max-jOPS", iterations: "............|pp", want: "pass: 0 of 12"},
		{reason: "a miss in IR, and its retry", iterations: "..i..........|pp", want: "pass: 1 of 13"},
		{reason: "a retry that misses too ends the walk at the marker", iterations: "..ip...|pp", want: "fail"},
		{reason: "before it, every failure is named", iterations: "..pp.pp.........|", want: "fail fail"},
		{reason: "half a row shows a miss", iterations: "..hh..........|", want: "fail"},
		{reason: "the marked iteration has no retry", iterations: "............p|", want: "fail"},
		{reason: "the eleventh retry", iterations: strings.Repeat("p.", 11) + ".|", want: "fail"},
		{reason: "rows are missing before the marker", iterations: "............__|", want: "warn: only 12 of 14"},
		{reason: "the marker is too early", iterations: "..........|..", want: "fail: too early"},
		{reason: "a retry is no step", iterations: "..p.........|..pp", want: "fail: too early"},
		{reason: "nor does the last row after a retry", iterations: "..p...", want: "warn: only 6 of 13"},
		{reason: "more iterations past max-jOPS than its steps explain", iterations: "............|.pp", want: "fail: too early"},
		{reason: "unless step 0 is surely among those before", iterations: ".............|.pp", want: "pass"},
		{reason: "or no curve counts those steps", iterations: "............|.pp", want: "pass", noCurve: true},
	} {
		r, marks := shortRun(), strings.Replace(tt.iterations, "|", "", 1)
		r.IRPR = &jbb.IRPR{CurveStart: 1, Peak: strings.Index(tt.iterations+"_______|", "|")}
		rates := map[rune][2]specresult.Number{
			'.': {whole(0), whole(0)}, 'i': {whole(-1), whole(0)}, 'p': {whole(0), whole(-1)}, 'h': {whole(-1), absent},
		}
		for i, mark := range marks {
			if off, ok := rates[mark]; ok {
				r.IRPR.Iterations = append(r.IRPR.Iterations, jbb.Iteration{Number: i + 1, IR: off[0], PR: off[1]})
			}
		}
		if tt.noCurve {
			r.Curve = nil
		}
		judge(t, tt.reason, r, "irpr", tt.want)
	}
}

func TestEdgesOfTheMix(t *testing.T) {
	requests := parse(t, testkit.Sample(t, folder+mixFile)).RequestMix.Requests
	base := func() *jbb.Result {
		r := shortRun()
		r.RequestMix = &jbb.RequestMix{From: whole(1000), Requests: slices.Clone(requests)}
		for _, step := range r.Curve.Steps[10:] {
			deviations := slices.Repeat([]specresult.Number{whole(0)}, len(requests))
			r.RequestMix.Steps = append(r.RequestMix.Steps, jbb.MixStep{JOPS: step.JOPS, Deviations: deviations})
		}
		return r
	}
	const rule = "request-mix"
	judgeAll(t, base, []ruleCase{
		{"the high bound makes the marker needless", rule, "pass: 3 steps", func(r *jbb.Result) { r.RequestMix.From = absent }},
		{"without a step's size, the marker must do", rule, "pass: 1 steps", func(r *jbb.Result) {
			r.HighBound, r.Curve, r.RequestMix.Steps = jbb.HighBound{}, nil, r.RequestMix.Steps[:1]
		}},
		{"without either, the start is unknown", rule, "skip: not known", func(r *jbb.Result) {
			r.HighBound, r.Curve, r.RequestMix.Steps, r.RequestMix.From = jbb.HighBound{}, nil, nil, absent
		}},
		{"without max-jOPS, the end is", rule, "skip: not known", func(r *jbb.Result) { r.Metrics[0].Value = absent }},
		{"a run that ends before the limits start", rule, "skip: is under 1000", func(r *jbb.Result) { r.Metrics[0].Value = whole(900) }},
		{"all rows in range are deleted", rule, "warn: only", func(r *jbb.Result) { r.RequestMix.Steps = r.RequestMix.Steps[3:] }},
		{"a request is deleted", rule, "warn: only", func(r *jbb.Result) { r.RequestMix.Steps[0].Deviations = r.RequestMix.Steps[0].Deviations[:7] }},
		{"one is not measured", rule, "warn: only", func(r *jbb.Result) { r.RequestMix.Steps[0].Deviations[0] = absent }},
		{"a deviation from no expected share is unchecked", rule, "warn: only", func(r *jbb.Result) { r.RequestMix.Requests[0].Expected = absent }},
	})
}

func TestEdgesOfProperties(t *testing.T) {
	for _, tt := range []struct{ reason, name, byDefault, key, value, want string }{
		{"a number may be spelled otherwise", "input.scale", "1", "", "1.0", "pass"},
		{"a word too", "input.mode", "true", "", "TRUE", "pass"},
		{"a word is not 0", "input.scale", "0", "", "none", "fail"},
		{"nor is 0 a word", "input.mode", "none", "", "0", "fail"},
		{"the least that is allowed", "customerDriver.threads", "64", "", "64", "pass"},
		{"one under it", "customerDriver.threads", "64", "", "63", "fail"},
		{"for probes too", "customerDriver.threads", "64", "probe", "63", "fail"},
		{"the rules are silent on other keys", "customerDriver.threads", "64", "service", "63", "warn"},
		{"what is no number cannot be judged", "group.count", "1", "", "many", "warn"},
	} {
		r := new(jbb.Result)
		r.Source.Form = specresult.FullReport
		r.Properties = []jbb.Property{{Name: "specjbb." + tt.name, Default: tt.byDefault, Values: []jbb.PropertyValue{{Key: tt.key, Value: tt.value}}}}
		judge(t, tt.reason, r, "properties", tt.want)
	}
}

// described returns a published Distributed run of two groups, with one machine on each side.
func described() *jbb.Result {
	r, month := new(jbb.Result), specresult.Date{Year: 2023, Month: 1}
	r.Source.Form, r.Benchmark.Variant, r.Groups = specresult.FullReport, jbb.Distributed, 2
	r.Dates, r.Totals.Nodes = specresult.Dates{Published: month, Hardware: month}, 1
	r.Overall = jbb.Overall{SystemCount: 1, NodesPerSystem: 1}
	r.Systems = []specresult.System{{Role: specresult.RoleSUT, Count: 1}, {Role: specresult.RoleDriver, Count: 1}}
	for _, jvms := range [][]jbb.JVMInstance{
		{{Role: jbb.RoleBackend, Count: 2}}, {{Role: jbb.RoleController, Count: 1}, {Role: jbb.RoleInjector, Count: 2}},
	} {
		r.Topology = append(r.Topology, jbb.Host{Nodes: 1, Available: month, Images: []jbb.OSImage{{Count: 1, JVMs: jvms}}})
	}
	return r
}

func TestEdgesOfDescriptionRules(t *testing.T) {
	add := func(host int, role specresult.JVMRole, count int) func(*jbb.Result) {
		return func(r *jbb.Result) {
			image := &r.Topology[host].Images[0]
			image.JVMs = append(image.JVMs, jbb.JVMInstance{Role: role, Count: count})
		}
	}
	property := func(name, value string) func(*jbb.Result) {
		return func(r *jbb.Result) {
			r.Properties = []jbb.Property{{Name: "specjbb." + name, Values: []jbb.PropertyValue{{Value: value}}}}
		}
	}
	two := property("group.count", "2")
	both := func(a, b func(*jbb.Result)) func(*jbb.Result) { return func(r *jbb.Result) { a(r); b(r) } }
	late := specresult.Date{Year: 2023, Month: 3}
	judgeAll(t, described, []ruleCase{
		{"a time server may run anywhere", "topology", "pass", both(two, add(1, "time server", 1))},
		{"a controller beside the backends", "topology", "fail", both(two, add(0, jbb.RoleController, 0))},
		{"an injector beside them", "topology", "fail", both(two, add(0, jbb.RoleInjector, 0))},
		{"a backend on the driver", "topology", "fail", both(two, add(1, jbb.RoleBackend, 0))},
		{"even if it drives too", "topology", "fail", both(two, add(1, "injector, backend", 0))},
		{"a composite JVM", "topology", "fail", both(two, add(0, jbb.RoleComposite, 1))},
		{"MultiJVM has no driver", "topology", "fail fail", both(two, func(r *jbb.Result) { r.Benchmark.Variant = jbb.MultiJVM })},
		{"Composite has no JVM of one role", "topology", "fail warn", both(two, func(r *jbb.Result) {
			r.Benchmark.Variant, r.Systems, r.Topology = jbb.Composite, r.Systems[:1], r.Topology[:1]
		})},
		{"a virtual driver", "topology", "fail", both(two, func(r *jbb.Result) { r.Topology[1].Environment = "Virtual" })},
		{"the system under test may be virtual", "topology", "pass", both(two, func(r *jbb.Result) { r.Topology[0].Environment = "Virtual" })},
		{"a page that lists no group count has one group", "topology", "warn: group.count is 1", func(*jbb.Result) {}},
		{"a count that is no number is no objection", "topology", "pass", property("group.count", "two")},
		{"nor does it give the JVMs' numbers", "topology", "pass", both(property("group.count", "two"), func(r *jbb.Result) { r.Groups = 0 })},
		{"a .raw file may not list the injectors of a group", "topology", "pass", both(add(1, jbb.RoleInjector, 2), func(r *jbb.Result) {
			r.Source.Form = specresult.RunSummary
		})},
		{"no category", "topology", "skip", func(r *jbb.Result) { r.Benchmark.Variant = "" }},
		{"a stored result without all its hosts", "topology", "skip", func(r *jbb.Result) { r.Topology = r.Topology[:1] }},
		{"no JVMs", "topology", "skip", func(r *jbb.Result) { r.Topology = make([]jbb.Host, 2) }},
		{"a total that is not stated", "totals", "pass: 1 totals", func(r *jbb.Result) { r.Totals.Nodes = 0 }},
		{"a part that is not stated", "totals", "pass: 1 totals", func(r *jbb.Result) { r.Topology[0].Nodes, r.Overall.NodesPerSystem = 0, 0 }},
		{"the headline's date is not the driver's", "availability", "pass", func(r *jbb.Result) { r.Topology[1].Available = late }},
		{"a year without a month is not compared", "availability", "pass", func(r *jbb.Result) { r.Topology[0].Available = specresult.Date{Year: 2024} }},
		{"nor has it an age", "availability", "pass", func(r *jbb.Result) { r.Topology[0].Available = specresult.Date{Year: 2010} }},
		{"a driver may be old", "availability", "pass", func(r *jbb.Result) { r.Topology[1].Available.Year = 2010 }},
		{"a late headline is named once", "availability", "fail", func(r *jbb.Result) { r.Dates.Published.Year = 2022 }},
	})
}

func TestFindingsPointToTheirOwnLine(t *testing.T) {
	text, _ := testkit.Alter(t, testkit.Sample(t, glued), "Benchmark Results", "Few probes\nPort Example\nBenchmark Results")
	testkit.Finds(t, parse(t, text).Validate(), "jbb/validation", warn, 8) // the test's location has the same text

	// The driver's JVM is late. The tested machine's has the same date, and so has a version.
	text = strings.ReplaceAll(testkit.Sample(t, glued), "AvailableJan-2023", "AvailableDec-2023")
	text = strings.ReplaceAll(text, "VersionBIOS 2.4", "VersionDec-2023")
	line := 1 + strings.Count(text[:strings.LastIndex(text, "AvailableDec-2023")], "\n")
	testkit.Finds(t, parse(t, text).Validate(), "jbb/availability", fail, line)
}

func TestASkipNamesWhatWouldHelp(t *testing.T) {
	judge(t, "a page", parse(t, testkit.Sample(t, flat)), "probes", "skip: are in the .raw file")
	judge(t, "a .raw file without data", parse(t, edited(t, testkit.Sample(t, raw), `^.*result\.data.*`, "")), "probes", "skip: has no result.data")
	r := parse(t, testkit.Sample(t, folder+rawFile))
	r.Metrics[0].Value, r.RequestMix = absent, nil
	judge(t, "one with data, of a run that went wrong", r, "request-counts", "skip: a run without max-jOPS")
}

func TestCurveWithGaps(t *testing.T) {
	r := shortRun()
	r.Curve.MaxJOPS, r.Curve.Steps[1].JOPS = absent, absent
	points := r.LoadCurve().Points
	expect(t, "a step without a load is no point, and none is past an unknown max-jOPS", []any{len(points), points[12].Invalid}, "[13 false]")
	expect(t, "no step, no size", new(jbb.Result).StepOf(jbb.MaxJOPS), "")
}
