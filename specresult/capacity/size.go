package capacity

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/internal/unread"
	"github.com/disclosure/disclosure/specresult/rank"
)

// ssjOps is the metric of a [Demand] that names none.
const ssjOps = "ssj_ops"

// Demand is a load that a fleet of one kind of server must carry.
type Demand struct {
	// Load is the throughput of the whole fleet, in the unit of Metric.
	Load float64
	// Metric is a throughput, such as "critical-jOPS" or "SPECrate2017_int_base".
	// If it is empty, it is SPECpower's "ssj_ops" at full load.
	Metric string
	// HeadroomPercent is how much of each server's capacity stays free.
	HeadroomPercent float64
	// Filters choose the servers: each must pass them all. They do not narrow the sources of power.
	Filters []func(*specresult.Report) bool
	specresult.Waivers
}

// Sizing is the answer to a [Demand].
type Sizing struct {
	// Categories hold results that may be compared, in the order of their names.
	Categories []Category
	// LeftOut has an [ErrUnusable] for each result that has the metric, but no plan.
	LeftOut []error
}

// Category holds the plans for one benchmark and category.
type Category struct {
	Benchmark specresult.Benchmark // with no Version
	// Plans have the least power first. Those with no power come last, the fewest servers first.
	Plans []Plan
}

// Plan is a fleet of one kind of server. It takes the load to spread evenly, and at no cost.
type Plan struct {
	// Result is the server: its whole system under test, which may have several nodes.
	Result  specresult.Result
	Servers int
	// Capacity is what one server carries, with no headroom.
	Capacity float64
	// UtilizationPercent is each server's share of its full throughput. It is
	// NaN for a load in critical-jOPS, if the result does not state its max-jOPS.
	UtilizationPercent float64
	// Power is the whole fleet's. It is nil if there is no estimate, and NoPower says why.
	Power   *Estimate
	NoPower error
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
	if positive := d.Load > 0 && !math.IsInf(d.Load, 0); !positive {
		return Sizing{}, fmt.Errorf("%w: the load is %v, and must be above 0", ErrOutOfRange, d.Load)
	}
	if inRange := 0 <= d.HeadroomPercent && d.HeadroomPercent < 100; !inRange {
		return Sizing{}, fmt.Errorf("%w: the headroom is %v%%, and must be from 0 to below 100", ErrOutOfRange, d.HeadroomPercent)
	}
	d.Metric = cmp.Or(d.Metric, ssjOps)
	screen := specresult.Screener{Waivers: d.Waivers}
	var errs unread.Errors
	var kept []screened
	place := 0
	for result := range unread.Readable(results, &errs) {
		screen.Add(result)
		if r := result.Common(); d.concerns(r) || r.Benchmark.Name == catalog.Power2008 {
			kept = append(kept, screened{result, place})
		}
		place++
	}
	index := newIndex(&screen, kept)
	var runs []specresult.Result
	taken := map[int]bool{}
	for _, result := range kept {
		// Of a run that is left out, any copy that has the metric will do to say so.
		if v := screen.Verdict(result.place); !taken[v.Run] && (v.Run == result.place || v.Objection != "") && d.concerns(result.Common()) {
			runs, taken[v.Run] = append(runs, result.Result), true
		}
	}
	var sizing Sizing
	benchmark := func(r *specresult.Report) string { return r.Benchmark.String() }
	for _, group := range rank.GroupBy(rank.Filter(runs, d.Filters...), benchmark) {
		c := Category{Benchmark: group[0].Common().Benchmark}
		c.Benchmark.Version = ""
		for _, result := range group {
			plan, err := d.plan(result, index)
			if err == nil {
				c.Plans = append(c.Plans, plan)
			} else if errors.Is(err, ErrUnusable) {
				sizing.LeftOut = append(sizing.LeftOut, err)
			}
		}
		if slices.SortStableFunc(c.Plans, cheapestFirst); len(c.Plans) > 0 {
			sizing.Categories = append(sizing.Categories, c)
		}
	}
	return sizing, errs.Err()
}

// concerns reports whether r may have the demand's metric.
func (d Demand) concerns(r *specresult.Report) bool {
	_, stated := r.Metric(d.Metric)
	return stated || (strings.EqualFold(d.Metric, ssjOps) && r.Benchmark.Name == catalog.Power2008)
}

var errNoMetric = errors.New("the result lacks the metric")

// maxServers keeps a count of servers within an int on any machine.
const maxServers = math.MaxInt32

func (d Demand) plan(result specresult.Result, index *Index) (Plan, error) {
	if strings.EqualFold(d.Metric, ssjOps) {
		return d.planFromLevels(result, index)
	}
	r := result.Common()
	metric, _ := r.Metric(d.Metric)
	if !metric.Scales() {
		return Plan{}, refusal(r, ErrUnusable, "%q is no throughput, so servers do not add up", metric.Name)
	}
	model, noModel := index.Model(result)
	if errors.Is(noModel, ErrUnusable) {
		return Plan{}, noModel
	}
	full := fullThroughput(r, metric)
	plan, err := d.fleet(result, metric.Value.Float64(), full)
	switch {
	case noModel != nil:
		plan.NoPower = noModel
	case math.IsNaN(full):
		plan.NoPower = refusal(r, ErrNoPower, "it does not state max-jOPS, which tell how busy a server is")
	default:
		plan.setPower(model.AtLoad(plan.UtilizationPercent))
	}
	return plan, err
}

// planFromLevels plans in ssj_ops, for which a result has measured its own power.
func (d Demand) planFromLevels(result specresult.Result, index *Index) (Plan, error) {
	model, err := index.Model(result)
	if err != nil {
		return Plan{}, err
	}
	full, known := model.Throughput()
	if !known {
		return Plan{}, errNoMetric
	}
	plan, err := d.fleet(result, full, full)
	plan.setPower(model.AtThroughput(full * (plan.UtilizationPercent / 100)))
	return plan, err
}

// fleet returns a plan without its power.
func (d Demand) fleet(result specresult.Result, capacity, full float64) (Plan, error) {
	// A load that fits exactly must not cost a server for the rounding of a float.
	servers := max(math.Ceil(d.Load/(capacity*(1-d.HeadroomPercent/100))*(1-1e-12)), 1)
	if capacity < 0 || servers > maxServers {
		return Plan{}, refusal(result.Common(), ErrUnusable, "no fleet of it carries the load")
	}
	each := min(d.Load/servers, capacity)
	return Plan{Result: result, Servers: int(servers), Capacity: capacity, UtilizationPercent: 100 * (each / full)}, nil
}

// setPower takes the power of one server.
func (p *Plan) setPower(each Estimate, err error) {
	if p.NoPower = err; err == nil {
		all := each.times(float64(p.Servers))
		p.Power = &all
	}
}

// fullThroughput returns the throughput at which a server is fully busy, or NaN.
// At its critical-jOPS it is not.
func fullThroughput(r *specresult.Report, metric specresult.Metric) float64 {
	if strings.EqualFold(metric.Name, "critical-jOPS") {
		metric, _ = r.Metric("max-jOPS")
	}
	return metric.Value.Float64()
}

func cheapestFirst(a, b Plan) int {
	watts := func(p Plan) float64 {
		if p.Power == nil {
			return math.Inf(1)
		}
		return p.Power.Value
	}
	return cmp.Or(cmp.Compare(watts(a), watts(b)), cmp.Compare(a.Servers, b.Servers),
		cmp.Compare(b.Capacity, a.Capacity), cmp.Compare(a.Result.Common().ID, b.Result.Common().ID))
}
