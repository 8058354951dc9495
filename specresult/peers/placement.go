// Package peers sets a result among the published ones, and estimates figures that nobody published.
//
// [Place] says whether a result is typical of its processor, and what its peers have that it
// lacks. [Predict] says what a processor would score or draw. The caller brings the published
// results, such as spec.org's tables. Neither uses one that [specresult.Screen] objects to.
package peers

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/internal/node"
	"github.com/disclosure/disclosure/specresult/rank"
)

// Verdict says how a result stands among its peers.
type Verdict string

// The verdicts. Low is worse than the peers and High better, whichever way the metric runs.
const (
	Typical Verdict = "typical"
	Low     Verdict = "low"
	High    Verdict = "high"
	Unknown Verdict = "unknown"
)

// Placement is a result among its peers. A figure that is not known is 0, and absent from JSON.
type Placement struct {
	Verdict Verdict `json:"verdict"`
	// Reason says why the verdict is Unknown, or what else decided it than the ratio.
	Reason string `json:"reason,omitempty"`
	// Peers is the length of Scores.
	Peers int `json:"peers"`
	// Ratio is Value over Median.
	Ratio float64 `json:"ratio,omitempty"`

	Name      string               `json:"name"`
	Benchmark specresult.Benchmark `json:"benchmark"`
	// Machine is what the peers share, such as "2 x EPYC 7763".
	Machine string  `json:"machine,omitempty"`
	Metric  string  `json:"metric,omitempty"`
	Value   float64 `json:"value,omitempty"`
	Median  float64 `json:"median,omitempty"`
	// Low and High bound the typical values of a run that was tuned to the same end.
	Low  float64 `json:"low,omitempty"`
	High float64 `json:"high,omitempty"`
	// Scores are the peers', the least first.
	Scores []Score `json:"scores,omitempty"`
	// Lacks are what most of the peers have, and the result's own document shows that it has not.
	Lacks []Trait `json:"lacks,omitempty"`
	// Unstated are settings of most of the peers, of which its document says nothing.
	Unstated []Trait `json:"unstated,omitempty"`
}

// Score is the figure of one published run.
type Score struct {
	ID    string  `json:"id,omitempty"` // SPEC's identifier
	Name  string  `json:"name"`         // the vendor and the model
	Value float64 `json:"value"`
}

type run = specresult.Run[specresult.Result]

const (
	leastPeers = 3
	// A typical run is within this share of the median, or that of the nearer quartile.
	ofMedian, ofQuartile = 0.87, 0.9
	// Two runs were tuned to the same end if their balances are within this factor.
	sameEnd = 1.35
)

// Place sets a result among its peers: the other runs of its category with the same
// processor, chips, nodes and enabled cores. No copy of the result is one of them. It goes
// by the first of the result's metrics that three peers state. The waivers are for the
// result alone.
//
// A tester can trade max-jOPS for critical-jOPS, or a score for an energy score. So the
// ratio is to the median of all the peers, but the verdict is by those that struck a like
// balance. A result is typical within 13% of their median, or 10% of their quartiles.
func Place[R specresult.Result](result specresult.Result, published []R, waivers ...specresult.Waivers) Placement {
	r := result.Common()
	p := Placement{Verdict: Unknown, Name: r.Name(), Benchmark: r.Benchmark}
	own, peers, err := peersOf(result, published, plain.Option(waivers))
	if err != nil {
		p.Reason = err.Error()
		return p
	}
	p.Machine = fmt.Sprintf("%d x %s", own.Totals.Chips, modelOf(r))
	metric, peers := sharedMetric(own.Result.Common(), peers)
	p.Metric, p.Peers = metric.Name, len(peers)
	if !measured(own.Result.Common(), metric) || metric.Better == "" {
		p.Reason = "it has no measured score"
		return p
	}
	p.Value = metric.Value.Float64()
	for _, peer := range peers {
		p.Scores = append(p.Scores, Score{peer.Common().ID, peer.Common().Name(), value(peer, p.Metric)})
	}
	slices.SortFunc(p.Scores, func(a, b Score) int { return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.ID, b.ID)) })
	if p.Peers < leastPeers {
		p.Reason = fmt.Sprintf("a verdict needs %d other results with its processor, chips, nodes and cores, and there are %d", leastPeers, p.Peers)
		return p
	}
	p.judge(own.Result, peers, metric.Better)
	p.Lacks, p.Unstated = traits(own.Result.Common(), peers, p.Metric, published)
	return p
}

// withCopies returns the results that keep passes, and all others under their identifiers,
// which may withdraw them. Screening only these saves most of the time.
func withCopies[R specresult.Result](results []R, keep func(*specresult.Report) bool) []specresult.Result {
	ids := map[string]bool{}
	for _, result := range results {
		if r := result.Common(); r.ID != "" && keep(r) {
			ids[r.ID] = true
		}
	}
	var kept []specresult.Result
	for _, result := range results {
		if r := result.Common(); ids[r.ID] || keep(r) {
			kept = append(kept, result)
		}
	}
	return kept
}

// peersOf returns the result's own run, and the others on like machines.
func peersOf[R specresult.Result](result specresult.Result, published []R, waivers specresult.Waivers) (own run, peers []specresult.Result, err error) {
	r := result.Common()
	model := modelOf(r)
	related := withCopies(published, func(q *specresult.Report) bool { return modelOf(q) == model || (q.ID != "" && q.ID == r.ID) })
	evidence := specresult.Screen(append(related, result), waivers)
	isResult := func(other specresult.Result) bool { return other.Common() == r }
	for _, l := range evidence.LeftOut {
		if isResult(l.Result) || slices.ContainsFunc(l.Copies, isResult) {
			return own, nil, errors.New(l.Reason)
		}
	}
	at := slices.IndexFunc(evidence.Runs, func(x run) bool { return isResult(x.Result) || slices.ContainsFunc(x.Copies, isResult) })
	own = evidence.Runs[at]
	kind, nodes, err := node.Of(own.Result.Common(), own.Totals)
	if err != nil {
		return own, nil, errors.New(strings.TrimSuffix(err.Error()+": "+own.Doubt, ": "))
	}
	if copies := copiesOf(own.Result); 0 < copies && copies < own.Totals.Cores {
		return own, nil, fmt.Errorf("its copies (%d) leave some of its %d cores idle, and published runs fill the machine", copies, own.Totals.Cores)
	}
	for _, other := range slices.Delete(evidence.Runs, at, at+1) {
		q := other.Result.Common()
		if k, n, _ := node.Of(q, other.Totals); k != kind || n != nodes || !sameCategory(q.Benchmark, r.Benchmark) {
			continue
		}
		otherCores := min(own.Totals.Cores, other.Totals.Cores) > 0 && own.Totals.Cores != other.Totals.Cores
		namesake := r.ID != "" && q.ID == r.ID
		if !otherCores && !namesake && other.Waived == "" {
			peers = append(peers, other.Result)
		}
	}
	return own, peers, nil
}

func modelOf(r *specresult.Report) string { return r.SUT().Hardware.CPU.Model }

// copiesOf returns how many copies a rate run had, or 0.
func copiesOf(result specresult.Result) (copies int) {
	if r, ok := result.(specresult.Parameterized); ok {
		for _, p := range r.Parameters() {
			if p.Name == "copies" {
				copies, _ = strconv.Atoi(p.Value)
			}
		}
	}
	return copies
}

// sharedMetric returns the first metric that enough peers state, or else the main one, and the peers that state it.
func sharedMetric(r *specresult.Report, peers []specresult.Result) (metric specresult.Metric, stating []specresult.Result) {
	for i, m := range r.Metrics {
		others := slices.DeleteFunc(slices.Clone(peers), func(peer specresult.Result) bool { return value(peer, m.Name) == 0 })
		if len(others) >= leastPeers && m.Better != "" && m.Value.Known() {
			return m, others
		}
		if i == 0 {
			metric, stating = m, others
		}
	}
	return metric, stating
}

// value returns a metric that was measured, or else 0.
func value(r specresult.Result, metric string) float64 {
	if m, _ := r.Common().Metric(metric); measured(r.Common(), m) {
		return m.Value.Float64()
	}
	return 0
}

// measured reports whether a figure can be evidence: what a write-up quotes cannot.
func measured(r *specresult.Report, m specresult.Metric) bool {
	f := m.Value.Float64()
	return f > 0 && !math.IsInf(f, 0) && r.Source.Form != specresult.WriteUp
}

func (p *Placement) judge(own specresult.Result, peers []specresult.Result, better specresult.Direction) {
	rival := "energy " + p.Metric // what a tester may trade the metric for
	if p.Metric == "max-jOPS" {
		rival = "critical-jOPS"
	}
	ownRival := value(own, rival)
	balance := ownRival / p.Value
	var all, alike, rivals []float64
	for _, peer := range peers {
		score, traded := value(peer, p.Metric), value(peer, rival)
		all = append(all, score)
		if b := traded / score; max(b, balance) <= sameEnd*min(b, balance) {
			alike = append(alike, score)
		}
		if traded > 0 {
			rivals = append(rivals, traded)
		}
	}
	s := rank.Summarize(all)
	p.Median, p.Ratio = s.Median, p.Value/s.Median
	if len(alike) > 0 && len(alike) < len(all) {
		s = rank.Summarize(alike)
		p.Reason = fmt.Sprintf("it is judged by the peers with a like balance of %s and %s: %d of %d", p.Metric, rival, len(alike), len(all))
	}
	p.Low, p.High = min(s.Median*ofMedian, s.Q1*ofQuartile), max(s.Median/ofMedian, s.Q3/ofQuartile)
	lowOnBoth := ownRival < ofMedian*rank.Summarize(rivals).Median
	switch {
	case p.Low <= p.Value && p.Value <= p.High:
		p.Verdict = Typical
	case (p.Value > p.High) == (better == specresult.Higher):
		p.Verdict = High
	case len(alike) == 0 && ownRival > 0 && !lowOnBoth:
		p.Reason = fmt.Sprintf("it may have traded %s for %s, and no peer struck a like balance", p.Metric, rival)
	default:
		p.Verdict = Low
	}
}

// String returns a few lines that are safe to print.
func (p Placement) String() string {
	lines := []string{fmt.Sprintf("%s, %v: %s", p.Name, p.Benchmark, p.Verdict)}
	if p.Ratio > 0 {
		lines = append(lines, fmt.Sprintf("%s %s is %.2f times the median of %d peers with %s; %s to %s is typical",
			p.Metric, plain.Figure(p.Value), p.Ratio, p.Peers, p.Machine, plain.Figure(p.Low), plain.Figure(p.High)))
	}
	if p.Reason != "" {
		lines = append(lines, p.Reason)
	}
	for _, t := range slices.Concat(p.Lacks, p.Unstated) {
		lines = append(lines, t.String())
	}
	for i, line := range lines {
		lines[i] = plain.Printable(line)
	}
	return strings.Join(lines, "\n  ")
}
