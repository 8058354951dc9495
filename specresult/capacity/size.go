package capacity

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
)

// ssjOps is the metric of a [Demand] that names none.
const ssjOps = "ssj_ops"

// fullLoad names a benchmark's throughput at full load. At any other, such as critical-jOPS, a server is not fully busy.
var fullLoad = map[string]string{catalog.JBB2015: "max-jOPS", catalog.Power2008: ssjOps}

// Demand is a load that a fleet of one kind of server must carry.
type Demand struct {
	// Load is the throughput of the whole fleet, in the unit of Metric.
	Load float64 `json:"load"`
	// Metric is a throughput, such as "critical-jOPS" or "SPECrate2017_int_base".
	// If it is empty, it is SPECpower's "ssj_ops" at full load.
	Metric string `json:"metric,omitempty"`
	// HeadroomPercent is how much of each server's capacity stays free.
	HeadroomPercent float64 `json:"headroom_percent"`
	// Filters choose the servers: each must pass them all. They do not narrow the sources of power.
	Filters            []func(*specresult.Report) bool `json:"-"`
	specresult.Waivers `json:"-"`
}

// Sizing is the answer to a [Demand].
type Sizing struct {
	// Categories hold results that may be compared, in the order of their names.
	Categories []Category `json:"categories"`
	// LeftOut has an [ErrUnusable] for each run that has the metric, or should have, but no plan.
	LeftOut []error `json:"left_out,omitempty"`
}

// Category holds the plans for one benchmark and category.
type Category struct {
	Benchmark specresult.Benchmark `json:"benchmark"` // with no Version
	// Plans are in the order of their Rank. Within one, a measurement comes
	// first, then the best energy score, and then the fewest servers.
	Plans []Plan `json:"plans"`
}

// Plan is a fleet of one kind of server. It takes the load to spread evenly, and at no cost.
type Plan struct {
	// Rank counts from 1, the least power first. Plans that borrowed power cannot tell apart
	// share one. Those with no power come last, and have 0.
	Rank int `json:"rank,omitempty"`
	// Result is the server: its whole system under test, which may have several nodes. JSON only names it.
	Result  specresult.Result `json:"-"`
	Servers int               `json:"servers"`
	// Capacity is what one server carries, with no headroom.
	Capacity float64 `json:"capacity"`
	// UtilizationPercent is each server's share of its full throughput. It is NaN, and absent
	// from JSON, for a load in critical-jOPS if the result does not state its max-jOPS.
	UtilizationPercent float64 `json:"utilization_percent,omitempty"`
	// Power is the whole fleet's. It is nil if there is no estimate, and NoPower says why.
	Power   *Estimate `json:"power,omitempty"`
	NoPower error     `json:"no_power,omitempty"`
}

// MarshalJSON names the result under "server".
func (p Plan) MarshalJSON() ([]byte, error) {
	type fields Plan
	if math.IsNaN(p.UtilizationPercent) {
		p.UtilizationPercent = 0
	}
	return json.Marshal(struct {
		Server Source `json:"server"`
		fields
	}{sourceOf(p.Result.Common()), fields(p)})
}

// String returns a line that is safe to print, such as "4 x Acme R2 at 71%: about 1240 W (…)".
func (p Plan) String() string {
	fleet := fmt.Sprintf("%d x %s", p.Servers, p.Result.Common().Name())
	if !math.IsNaN(p.UtilizationPercent) {
		fleet += fmt.Sprintf(" at %.0f%%", p.UtilizationPercent)
	}
	if p.Power == nil {
		return fleet + ": power unknown"
	}
	return fleet + ": " + p.Power.String()
}

// Size returns a plan for each run that has the demand's metric. Its power comes
// from [Index.Model], over the SPECpower results among the same results. Size keeps
// those two kinds, and lets go of all others as they arrive.
//
// A demand that makes no sense gives [ErrOutOfRange]. A metric that no result has gives
// an empty Sizing. After an error in results, Size goes on: it returns the plans for what
// could be read, with the errors joined.
func Size[R specresult.Result](results iter.Seq2[R, error], d Demand) (Sizing, error) {
	if err := d.check(); err != nil {
		return Sizing{}, err
	}
	d.Metric = cmp.Or(d.Metric, ssjOps)
	index, runs, err := newIndex(results, d.Waivers, func(r specresult.Result) bool {
		return d.metricOf(r).Value.Known() || (d.Metric == ssjOps && isPower(r)) // a withdrawn one has no figure
	})
	var sizing Sizing
	benchmark := func(r *specresult.Report) string { return r.Benchmark.String() }
	for _, group := range rank.GroupBy(rank.Filter(runs, d.Filters...), benchmark) {
		c := Category{Benchmark: group[0].Common().Benchmark}
		c.Benchmark.Version = ""
		for _, result := range group {
			if plan, err := d.plan(result, index, 0); err == nil {
				c.Plans = append(c.Plans, plan)
			} else {
				sizing.LeftOut = append(sizing.LeftOut, err)
			}
		}
		if order(c.Plans); len(c.Plans) > 0 {
			sizing.Categories = append(sizing.Categories, c)
		}
	}
	return sizing, err
}

func (d Demand) check() error {
	if !positive(d.Load) {
		return fmt.Errorf("%w: the load is %v, and must be above 0", ErrOutOfRange, d.Load)
	}
	if inRange := 0 <= d.HeadroomPercent && d.HeadroomPercent < 100; !inRange {
		return fmt.Errorf("%w: the headroom is %v%%, and must be from 0 to below 100", ErrOutOfRange, d.HeadroomPercent)
	}
	return nil
}

func (d Demand) metricOf(result specresult.Result) specresult.Metric {
	return rank.Measure{Metric: d.Metric}.MetricOf(result)
}

// fewest counts servers. A load that fits exactly must not cost one for the rounding of a float.
func (d Demand) fewest(capacity float64) float64 {
	return max(math.Ceil(d.Load/(capacity*(1-d.HeadroomPercent/100))*(1-1e-12)), 1)
}

// plan spreads the load over that many servers, or if 0 over the fewest that leave the headroom.
func (d Demand) plan(result specresult.Result, index *Index, servers float64) (Plan, error) {
	r, metric := result.Common(), d.metricOf(result)
	model, noModel := index.Model(result)
	capacity, full := metric.Value.Float64(), metric.Value.Float64()
	if peak := fullLoad[r.Benchmark.Name]; peak != "" {
		full = Demand{Metric: peak}.metricOf(result).Value.Float64()
	}
	servers = cmp.Or(servers, d.fewest(capacity))
	switch {
	case errors.Is(noModel, ErrUnusable):
		return Plan{}, noModel
	case !metric.Value.Known():
		return Plan{}, refusal(r, ErrUnusable, "it does not state %s", d.Metric)
	case !positive(capacity) || servers > math.MaxInt32:
		return Plan{}, refusal(r, ErrUnusable, "no fleet of it carries the load in %s", d.Metric)
	case metric.Better != specresult.Higher || !metric.Scales():
		return Plan{}, refusal(r, ErrUnusable, "%q is no throughput, so servers do not add up", metric.Name)
	}
	each := min(d.Load/servers, capacity)
	p := Plan{Result: result, Servers: int(servers), Capacity: capacity, UtilizationPercent: 100 * (each / full), NoPower: noModel}
	if noModel != nil {
		return p, nil
	}
	watts, err := model.AtLoad(p.UtilizationPercent)
	if isPower(result) {
		watts, err = model.AtThroughput(each)
	}
	if err != nil {
		p.NoPower = refusal(r, ErrNoPower, "it does not state a full throughput, such as max-jOPS, to tell how busy a server is")
		return p, nil
	}
	watts.Range = watts.times(servers)
	p.Power = &watts
	return p, nil
}

// order ranks plans. Borrowed power counts at the top of its range, so it comes before a
// measurement only if it is surely less, and it shares a rank whose power is within its range.
func order(plans []Plan) {
	bounds := func(p Plan) Range {
		switch {
		case p.Power == nil:
			return Range{math.Inf(1), math.Inf(1), math.Inf(1)}
		case p.Power.Basis == BasisJoined:
			return p.Power.Range
		}
		return Range{p.Power.Value, p.Power.Value, p.Power.Value}
	}
	slices.SortStableFunc(plans, func(a, b Plan) int { return cmp.Compare(bounds(a).High, bounds(b).High) })
	for first, next := 0, 0; first < len(plans); first = next {
		for next < len(plans) && bounds(plans[next]).Low <= bounds(plans[first]).Value {
			if plans[next].Power != nil {
				plans[next].Rank = first + 1
			}
			next++
		}
		tied := plans[first:next]
		if lead := tied[0].Power; lead != nil && lead.Basis != BasisJoined {
			tied = tied[1:] // a measurement stays first
		}
		slices.SortStableFunc(tied, func(a, b Plan) int {
			x, y := a.Result.Common(), b.Result.Common()
			return cmp.Or(cmp.Compare(energyScore(y), energyScore(x)),
				cmp.Compare(a.Servers, b.Servers), cmp.Compare(b.Capacity, a.Capacity), cmp.Compare(x.ID, y.ID))
		})
	}
}
