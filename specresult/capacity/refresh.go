package capacity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult"
)

// Refresh asks what replacing a fleet would save. A price or a factor that is 0 is not given.
type Refresh struct {
	// Old and New are results of one benchmark and category.
	Old, New specresult.Result `json:"-"`
	// Servers counts the old ones, and LoadPercent is the share of Metric that each carries all year.
	Servers     int     `json:"servers"`
	LoadPercent float64 `json:"load_percent"`
	// Metric is a throughput. If it is empty, it is ssj_ops or else the main metric.
	Metric string `json:"metric,omitempty"`
	// HeadroomPercent is how much of each new server's capacity stays free.
	HeadroomPercent float64 `json:"headroom_percent"`
	// PUE is the site's energy over its servers'. Without it, only the servers count.
	PUE         float64 `json:"pue,omitempty"`
	ServerPrice float64 `json:"server_price,omitempty"` // of a new one
	PricePerKWh float64 `json:"price_per_kwh,omitempty"`
	KgCO2PerKWh float64 `json:"kg_co2_per_kwh,omitempty"`
}

// RefreshPlan is the answer to a [Refresh]. What rests on a figure that was not given is nil.
type RefreshPlan struct {
	Old Plan `json:"old"`
	New Plan `json:"new"`
	// Servers counts the new ones.
	Servers Range `json:"servers"`
	// Before and After are a year of each fleet. Saved is negative if the new one uses more.
	Before   Year   `json:"before"`
	After    Year   `json:"after"`
	Saved    Year   `json:"saved"`
	Purchase *Range `json:"purchase,omitempty"`
	// Payback is how long the energy that is saved takes to pay for the purchase.
	Payback *Payback `json:"payback_years,omitempty"`
}

// Year is a year of electricity.
type Year struct {
	KWh   Range  `json:"kwh"`
	Cost  *Range `json:"cost,omitempty"`
	KgCO2 *Range `json:"kg_co2,omitempty"`
}

// Payback is a [Range] of years. Each is +Inf, and "never" in JSON, if nothing is then saved.
type Payback Range

// MarshalJSON writes "never" for +Inf, which JSON lacks.
func (p Payback) MarshalJSON() ([]byte, error) {
	text := fmt.Sprintf(`{"value":%v,"low":%v,"high":%v}`, p.Value, p.Low, p.High)
	return []byte(strings.ReplaceAll(text, "+Inf", `"never"`)), nil
}

// String returns a phrase such as "4.1 (2.5 to never)".
func (p Payback) String() string { return strings.ReplaceAll(Range(p).String(), "+Inf", "never") }

// Refresh carries the old fleet's load on the fewest new servers, and compares a year of
// each. An error is [ErrOutOfRange], [ErrUnusable], or why a fleet has no power.
func (x *Index) Refresh(r Refresh) (RefreshPlan, error) {
	if err := r.check(); err != nil {
		return RefreshPlan{}, err
	}
	d := Demand{Metric: cmp.Or(r.Metric, ssjOps), HeadroomPercent: r.HeadroomPercent}
	if r.Metric == "" && !d.metricOf(r.Old).Value.Known() {
		d.Metric = Demand{}.metricOf(r.Old).Name
	}
	d.Load = float64(r.Servers) * d.metricOf(r.Old).Value.Float64() * r.LoadPercent / 100
	before, oldErr := d.plan(r.Old, x, float64(r.Servers))
	after, newErr := d.plan(r.New, x, 0)
	if err := cmp.Or(oldErr, d.check(), newErr, before.NoPower, after.NoPower); err != nil {
		return RefreshPlan{}, err
	}
	a, b := asBuilt(before.Power.Range), asBuilt(after.Power.Range)
	p := RefreshPlan{Old: before, New: after, Before: r.year(a), After: r.year(b)}
	p.Saved = r.year(Range{a.Value - b.Value, a.Low - b.High, a.High - b.Low})
	p.Servers = Range{d.fewest(after.Capacity), d.fewest(after.Capacity * (1 + speedSpread)), d.fewest(after.Capacity * (1 - speedSpread))}
	p.Purchase = priced(p.Servers, r.ServerPrice)
	if price, saved := p.Purchase, p.Saved.Cost; price != nil && saved != nil {
		p.Payback = &Payback{price.Value / max(saved.Value, 0), price.Low / max(saved.High, 0), price.High / max(saved.Low, 0)}
	}
	return p, nil
}

// Nobody's servers are the very ones that were tested, and like ones differ by about this much.
const powerSpread, speedSpread = 0.2, 0.1

func asBuilt(watts Range) Range {
	return Range{watts.Value, min(watts.Low, watts.Value*(1-powerSpread)), max(watts.High, watts.Value*(1+powerSpread))}
}

func (r Refresh) check() error {
	prices := []float64{r.PUE, r.ServerPrice, r.PricePerKWh, r.KgCO2PerKWh}
	switch {
	case r.Old == nil || r.New == nil || r.Old.Common().Benchmark.String() != r.New.Common().Benchmark.String():
		return fmt.Errorf("%w: a refresh needs two results of one benchmark and category", ErrUnusable)
	case r.Servers < 1 || !positive(r.LoadPercent) || r.LoadPercent > 100:
		return fmt.Errorf("%w: a refresh needs an old server or more, at a load above 0 and up to 100%%", ErrOutOfRange)
	case slices.ContainsFunc(prices, func(f float64) bool { return f != 0 && !positive(f) }), 0 < r.PUE && r.PUE < 1:
		return fmt.Errorf("%w: prices and carbon cannot be negative, or a PUE below 1", ErrOutOfRange)
	}
	return nil
}

func (r Refresh) year(watts Range) Year {
	kWh := watts.times(cmp.Or(r.PUE, 1) * 365 * 24 / 1000)
	return Year{kWh, priced(kWh, r.PricePerKWh), priced(kWh, r.KgCO2PerKWh)}
}

// priced returns nil if the rate is not given.
func priced(amount Range, rate float64) *Range {
	if product := amount.times(rate); rate > 0 {
		return &product
	}
	return nil
}

// String returns a few lines that are safe to print.
func (p RefreshPlan) String() string {
	s := fmt.Sprintf("old: %v\nnew: %v\nservers to buy: %v\nkWh a year: from %v to %v, saving %v",
		p.Old, p.New, p.Servers, p.Before.KWh, p.After.KWh, p.Saved.KWh)
	if p.Saved.Cost != nil {
		s += fmt.Sprintf("\ncost a year: from %v to %v, saving %v", p.Before.Cost, p.After.Cost, p.Saved.Cost)
	}
	if p.Saved.KgCO2 != nil {
		s += fmt.Sprintf("\nkg of CO2 a year: from %v to %v, saving %v", p.Before.KgCO2, p.After.KgCO2, p.Saved.KgCO2)
	}
	if p.Payback != nil {
		s += fmt.Sprintf("\nyears to pay back %v from energy alone: %v", p.Purchase, p.Payback)
	}
	return s
}
