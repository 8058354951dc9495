package capacity_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/capacity"
)

// run is a made-up result.
type run struct {
	specresult.Report
	levels   []specresult.PowerLevel
	findings specresult.Findings
}

func (r *run) Validate() specresult.Findings        { return r.findings }
func (r *run) PowerLevels() []specresult.PowerLevel { return r.levels }

func number(n int) specresult.Number { return specresult.NumberFromInt(int64(n)) }

func newRun(id, benchmark string, metrics []specresult.Metric, edits []func(*run)) *run {
	r := &run{Report: specresult.Report{
		ID: id, Benchmark: specresult.Benchmark{Name: benchmark}, Validity: specresult.Valid, Metrics: metrics,
		Totals: specresult.Totals{Nodes: 1, Chips: 2}, Source: specresult.Source{Form: specresult.FullReport},
	}}
	cpu("AMD EPYC 7763")(r)
	for _, edit := range edits {
		edit(r)
	}
	return r
}

// power does 1000 ssj_ops at full load. It draws idle watts, and 1 W more for
// each percent of load, but 50 W more at full load.
func power(id string, idle int, edits ...func(*run)) *run {
	measure := func(r *run) {
		for load := 0; load <= 100; load += 10 {
			r.levels = append(r.levels, specresult.PowerLevel{TargetLoad: load, Ops: number(10 * load), Watts: number(idle + load + load/100*50)})
		}
	}
	score := specresult.Metric{Name: "overall ssj_ops/watt", Value: number(5), Better: specresult.Higher}
	return newRun(id, "SPECpower_ssj2008", []specresult.Metric{score}, append([]func(*run){measure}, edits...))
}

func java(id string, edits ...func(*run)) *run {
	return newRun(id, "SPECjbb2015", []specresult.Metric{
		{Name: "max-jOPS", Value: number(1000), Better: specresult.Higher},
		{Name: "critical-jOPS", Value: number(500), Better: specresult.Higher},
	}, edits)
}

func cpu(name string) func(*run) {
	return func(r *run) {
		r.Systems = []specresult.System{{Role: specresult.RoleSUT, Hardware: hw.Machine{CPU: hw.ParseCPU(name)}}}
	}
}

func nodes(nodes, chips int) func(*run) {
	return func(r *run) { r.Totals = specresult.Totals{Nodes: nodes, Chips: chips} }
}

func withdrawn(r *run) { r.Validity, r.Metrics, r.levels = specresult.NonCompliant, nil, nil }
func row(r *run)       { r.Validity, r.Source.Form = specresult.Unknown, specresult.TableRow }
func endsOnly(r *run)  { r.levels = []specresult.PowerLevel{r.levels[0], r.levels[10]} }

func text(e capacity.Estimate, err error) string {
	if err != nil {
		return err.Error()
	}
	return e.String()
}

func TestModel(t *testing.T) {
	atLoad := func(percent float64) func(*capacity.Model) string {
		return func(m *capacity.Model) string { return text(m.AtLoad(percent)) }
	}
	atOps := func(ops float64) func(*capacity.Model) string {
		return func(m *capacity.Model) string { return text(m.AtThroughput(ops)) }
	}
	over := func(profile ...capacity.Period) func(*capacity.Model) string {
		return func(m *capacity.Model) string { return text(m.Energy(profile...)) }
	}
	same := func(*run) {}
	for _, tt := range []struct {
		reason string
		edit   func(*run)
		ask    func(*capacity.Model) string
		want   string
	}{
		{"between two levels", same, atLoad(35), "about 135 W (estimate from its own load levels: p)"},
		{"idle", same, atLoad(0), "about 100 W"},
		{"full load", same, atLoad(100), "about 250 W"},
		{"above it", same, atLoad(100.5), "out of range"},
		{"below idle", same, atLoad(-1), "out of range"},
		{"no number", same, atLoad(math.NaN()), "out of range"},
		{"only the ends", endsOnly, atLoad(50), "about 175 W, range 136 to 214 (estimate from its own idle and full load: p)"},
		{"a throughput", same, atOps(950), "about 220 W"},
		{"as it was reached", func(r *run) { r.levels[5].Ops = number(520) }, atOps(520), "about 150 W"},
		{"or else aimed at", func(r *run) { r.levels[5].Ops = specresult.Number{} }, atOps(500), "about 150 W"},
		{"too high a throughput", same, atOps(1001), "out of range"},
		{"a negative one", same, atOps(-1), "out of range"},
		{"no ssj_ops", func(r *run) { r.levels[10].Ops = specresult.Number{} }, atOps(1), "not known"},
		{"a day", same, over(capacity.Period{Duration: 8 * time.Hour, LoadPercent: 100}, capacity.Period{Duration: 16 * time.Hour}), "about 3.6 kWh"},
		{"no profile", same, over(), "no period"},
		{"time that runs back", same, over(capacity.Period{Duration: -time.Hour}), "out of range"},
		{"an overloaded hour", same, over(capacity.Period{Duration: time.Hour, LoadPercent: 120}), "out of range"},
	} {
		m, err := capacity.NewModel(power("p", 100, tt.edit))
		if err != nil {
			t.Fatalf("%s: %v", tt.reason, err)
		}
		if got := tt.ask(m); !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.reason, got, tt.want)
		}
	}
}

func TestNoModel(t *testing.T) {
	for _, tt := range []struct {
		cause string
		edit  func(*run)
		want  error
	}{
		{"withdrawn it", func(r *run) { r.Validity = specresult.NonCompliant }, capacity.ErrUnusable},
		{"marked invalid", func(r *run) { r.Validity = specresult.Invalid }, capacity.ErrUnusable},
		{"write-up", func(r *run) { r.Source.Form = specresult.WriteUp }, capacity.ErrUnusable},
		{"no score", func(r *run) { row(r); r.Metrics[0].Value = specresult.Number{} }, capacity.ErrUnusable},
		{"fails a/rule", func(r *run) { r.findings = specresult.Findings{{Rule: "a/rule", Status: specresult.Fail}} }, capacity.ErrUnusable},
		{"at 0% load", func(r *run) { r.levels[0].Watts = number(0) }, capacity.ErrUnusable},
		{"at 30% load", func(r *run) { r.levels[2].Watts = number(1200) }, capacity.ErrUnusable},
		{"at 40% load", func(r *run) { r.levels[4].Ops = number(4) }, capacity.ErrUnusable},
		{"active idle", func(r *run) { r.levels = r.levels[1:] }, capacity.ErrNoPower},
		{"full load", func(r *run) { r.levels = r.levels[:10] }, capacity.ErrNoPower},
		{"does not state watts", func(r *run) { r.levels = nil }, capacity.ErrNoPower},
	} {
		if _, err := capacity.NewModel(power("p", 100, tt.edit)); !errors.Is(err, tt.want) || !strings.Contains(err.Error(), tt.cause) {
			t.Errorf("got %v, want %v and %q", err, tt.want, tt.cause)
		}
	}
}

func TestJoin(t *testing.T) {
	index := capacity.NewIndex([]*run{
		power("a", 100), power("b", 120, cpu("AMD EPYC 7763 64-Core Processor")), power("c", 600, nodes(4, 8)),
		power("a", 100, row),                                // counts once
		power("gone", 10, row), power("gone", 0, withdrawn), // the report displaces its row
		power("rough", 10, endsOnly), power("rough, alone", 40, endsOnly, nodes(1, 1)),
		power("vague", 10, cpu("Intel Xeon")), java("old", withdrawn),
	})
	otherNode := func(r *run) { r.Systems = append(r.Systems, java("", cpu("AMD EPYC 7713")).Systems...) }
	for _, tt := range []struct {
		reason string
		result *run
		want   string
	}{
		{"the median, for each node", java("j"), "about 120 W, range 84 to 192 (estimate from the same processor and chip count: a, b, c)"},
		{"several nodes", java("j", nodes(3, 6)), "about 360 W"},
		{"nodes not stated", java("j", nodes(0, 2)), "about 120 W"},
		{"ends serve if nothing else does", java("j", nodes(1, 1)), "about 40 W"},
		{"another chip count", java("j", nodes(1, 4)), "no match: no usable SPECpower result has 4 x EPYC 7763"},
		{"a family is no model", java("j", cpu("Intel Xeon")), "no known model"},
		{"no chips", java("j", nodes(1, 0)), "does not state its chips"},
		{"uneven nodes", java("j", nodes(2, 5)), "not alike"},
		{"two processors", java("j", otherNode), "not alike"},
		{"a driver's processor does not count", java("j", otherNode, func(r *run) { r.Systems[1].Role = specresult.RoleDriver }), "120 W"},
		{"a withdrawn result", java("j", withdrawn), "not usable"},
		{"the row of one", java("old", row), "SPEC has withdrawn it"},
	} {
		var got string
		if m, err := index.Join(tt.result); err != nil {
			got = err.Error()
		} else if got = text(m.AtLoad(0)); !strings.Contains(text(m.AtThroughput(1)), "not known") {
			t.Errorf("%s: another system's ssj_ops are taken for its own", tt.reason)
		}
		if !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.reason, got, tt.want)
		}
	}
}

func each(runs ...*run) iter.Seq2[*run, error] {
	return func(yield func(*run, error) bool) {
		for _, r := range runs {
			if !yield(r, nil) {
				return
			}
		}
	}
}

func TestSize(t *testing.T) {
	results := each(
		java("unmatched", cpu("AMD EPYC 7713")), java("j"), java("gone", row), java("gone", withdrawn),
		java("no max", func(r *run) { r.Metrics[0].Value = specresult.Number{} }),
		power("thirsty", 300), power("frugal", 100), power("narrow", 1, func(r *run) { r.levels = nil }),
	)
	only := func(id string) []func(*specresult.Report) bool {
		return []func(*specresult.Report) bool{func(r *specresult.Report) bool { return r.ID == id }}
	}
	for _, tt := range []struct {
		reason string
		demand capacity.Demand
		want   string
	}{
		{"an exact fit", capacity.Demand{Load: 2100, HeadroomPercent: 30}, "3 frugal 70% 510; 3 thirsty 70% 1110; 1 left out"},
		{"one more", capacity.Demand{Load: 2101, HeadroomPercent: 30}, "4 frugal 53% 610; 4 thirsty 53% 1410; 1 left out"},
		{"no headroom", capacity.Demand{Load: 1000, Filters: only("frugal")}, "1 frugal 100% 250; "},
		{"a lower level is not full load", capacity.Demand{Load: 500, Metric: "ops_50", Filters: only("frugal")}, "1 frugal 50% 150; "},
		{"a filter spares the sources", capacity.Demand{Load: 1600, Metric: "max-jOPS", Filters: only("j")}, "2 j 80% 560; "},
		{"at critical-jOPS a server is not full", capacity.Demand{Load: 1000, Metric: "critical-jOPS"},
			"2 j 50% 500; 2 no max NaN% none; 2 unmatched 50% none; 1 left out"},
		{"a ratio does not add up", capacity.Demand{Load: 10, Metric: "overall ssj_ops/watt"}, "3 left out"},
		{"no fleet is that large", capacity.Demand{Load: 1e300}, "3 left out"},
		{"no load", capacity.Demand{}, "out of range"},
		{"an endless one", capacity.Demand{Load: math.Inf(1)}, "out of range"},
		{"all headroom", capacity.Demand{Load: 1, HeadroomPercent: 100}, "out of range"},
		{"less than none", capacity.Demand{Load: 1, HeadroomPercent: -1}, "out of range"},
	} {
		sizing, err := capacity.Size(results, tt.demand)
		var got string
		for _, c := range sizing.Categories {
			for _, p := range c.Plans {
				watts := "none"
				if p.NoPower == nil {
					watts = fmt.Sprintf("%.0f", p.Power.Value)
				}
				got += fmt.Sprintf("%d %s %.0f%% %s; ", p.Servers, p.Result.Common().ID, p.UtilizationPercent, watts)
			}
		}
		if len(sizing.LeftOut) > 0 {
			got += fmt.Sprint(len(sizing.LeftOut), " left out")
		}
		if errors.Is(err, capacity.ErrOutOfRange) {
			got = "out of range"
		}
		if got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.reason, got, tt.want)
		}
	}
}

func TestNoFleetOfAServerThatDoesNothing(t *testing.T) {
	for _, score := range []int{0, -5} {
		idler := java("j", func(r *run) { r.Metrics[1].Value = number(score) })
		if sizing, _ := capacity.Size(each(idler), capacity.Demand{Load: 1, Metric: "critical-jOPS"}); len(sizing.LeftOut) != 1 {
			t.Errorf("with a score of %d: %v", score, sizing)
		}
	}
}

func TestAFleetIsTheSmallestThatCarriesItsLoad(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 1))
	for range 500 {
		load, headroom := 1+random.IntN(50_000), random.IntN(100)
		sizing, err := capacity.Size(each(power("p", 100)), capacity.Demand{Load: float64(load), HeadroomPercent: float64(headroom)})
		if err != nil {
			t.Fatal(err)
		}
		plan, carries := sizing.Categories[0].Plans[0], 10*(100-headroom)
		if want := (load + carries - 1) / carries; plan.Servers != want || plan.Power == nil {
			t.Fatalf("%d ssj_ops with %d%% headroom: got %v, want %d servers", load, headroom, plan, want)
		}
	}
}

// rate is a SPECrate2017 result, with an energy score unless that is 0.
func rate(id string, score, energy int, edits ...func(*run)) *run {
	metrics := []specresult.Metric{{Name: "base", Value: number(score), Better: specresult.Higher}}
	if energy > 0 {
		metrics = append(metrics, specresult.Metric{Name: "energy base", Value: number(energy), Better: specresult.Higher})
	}
	return newRun(id, "SPECcpu2017", metrics, edits)
}

func TestOrderOfPlans(t *testing.T) {
	lender := power("p", 650) // 800 W at full load
	for _, tt := range []struct {
		reason string
		runs   []*run
		want   string
	}{
		{"measured energy decides, not the faster on borrowed watts", []*run{lender, rate("fast", 900, 900), rate("frugal", 700, 1100)},
			"1 frugal own-energy; 2 fast own-energy; "},
		{"and needs no lender", []*run{rate("fast", 900, 900), rate("frugal", 700, 1100)}, "1 frugal own-energy; 2 fast own-energy; "},
		{"a twin that measured nothing does not pass one that did", []*run{lender, rate("twin", 900, 0), rate("measured", 900, 900)},
			"1 measured own-energy; 1 twin joined; "},
		{"unless it is surely less", []*run{lender, rate("new", 2000, 0), rate("measured", 900, 900)}, "1 new joined; 2 measured own-energy; "},
		{"borrowed power cannot show a fifth, but can a half", []*run{lender, rate("c", 400, 0), rate("b", 720, 0), rate("a", 900, 0)},
			"1 a joined; 1 b joined; 3 c joined; "},
		{"no power, no rank", []*run{lender, rate("alone", 9000, 0, cpu("EPYC 9654")), rate("a", 900, 0)}, "1 a joined; 0 alone ; "},
	} {
		sizing, err := capacity.Size(each(tt.runs...), capacity.Demand{Load: 63_000, Metric: "base"})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, p := range sizing.Categories[0].Plans {
			var basis capacity.Basis
			if p.Power != nil {
				basis = p.Power.Basis
			}
			got += fmt.Sprintf("%d %s %s; ", p.Rank, p.Result.Common().ID, basis)
		}
		if got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.reason, got, tt.want)
		}
	}
}

func TestSizingAsJSON(t *testing.T) {
	noMax := java("j", func(r *run) { r.Metrics[0].Value = specresult.Number{} })
	sizing, _ := capacity.Size(each(noMax, java("gone", row), java("gone", withdrawn)), capacity.Demand{Load: 1, Metric: "critical-jOPS"})
	data, err := json.Marshal(sizing)
	for _, want := range []string{`{"server":{"id":"j","name":"j"},"servers":1,"capacity":500,"no_power":"j: no match`, `"left_out":["gone: not usable`} {
		if err != nil || !strings.Contains(string(data), want) {
			t.Errorf("got %s and %v, want %s", data, err, want)
		}
	}
}

func TestRefresh(t *testing.T) {
	twiceAsFast := func(r *run) {
		for i, level := range r.levels {
			r.levels[i].Ops = number(20 * level.TargetLoad)
		}
	}
	priced := func(r *capacity.Refresh) { r.ServerPrice, r.PricePerKWh = 1000, 0.5 }
	for _, tt := range []struct {
		reason string
		edit   func(*capacity.Refresh)
		want   string // in the JSON, or the error
	}{
		// 20 servers draw 140 W each, and 5 new ones 180 W.
		{"the count", priced, `"servers":{"value":5,"low":5,"high":6}`},
		{"a year, give or take a fifth", priced, `"before":{"kwh":{"value":24528,"low":19622.39`},
		{"5000 over 8322 a year", priced, `"payback_years":{"value":0.6008`},
		{"what is not given is absent", func(*capacity.Refresh) {}, `}},"saved":{"kwh":{"value":16644,`},
		{"a purchase alone has no payback", func(r *capacity.Refresh) { r.ServerPrice = 10 }, `"purchase":{"value":50,"low":50,"high":60}}`},
		{"cooling and carbon", func(r *capacity.Refresh) { r.PUE, r.KgCO2PerKWh = 2, 0.25 }, `"kg_co2":{"value":12264,`},
		{"no saving", func(r *capacity.Refresh) { priced(r); r.New, r.HeadroomPercent = r.Old, 60 }, `"payback_years":{"value":"never"`},
		{"borrowed power", func(r *capacity.Refresh) { r.Old, r.New = java("a"), java("b") }, `"basis":"joined"`},
		{"no power", func(r *capacity.Refresh) { r.Old, r.New = java("a"), java("b", cpu("EPYC 9654")) }, "b: no match"},
		{"two benchmarks", func(r *capacity.Refresh) { r.New = java("j") }, "one benchmark and category"},
		{"no new server", func(r *capacity.Refresh) { r.New = nil }, "two results"},
		{"a withdrawn one", func(r *capacity.Refresh) { r.New = power("gone", 1, withdrawn) }, "withdrawn"},
		{"a metric that they lack", func(r *capacity.Refresh) { r.Metric = "max-jOPS" }, "not usable"},
		{"no old servers", func(r *capacity.Refresh) { r.Servers = 0 }, "out of range"},
		{"no load", func(r *capacity.Refresh) { r.LoadPercent = math.NaN() }, "out of range"},
		{"all headroom", func(r *capacity.Refresh) { r.HeadroomPercent = 100 }, "headroom"},
		{"a site that makes power", func(r *capacity.Refresh) { r.PUE = 0.5 }, "PUE below 1"},
		{"a negative price", func(r *capacity.Refresh) { r.PricePerKWh = -1 }, "negative"},
	} {
		r := capacity.Refresh{Old: power("old", 100), Servers: 20, LoadPercent: 40, New: power("new", 100, twiceAsFast), HeadroomPercent: 20}
		tt.edit(&r)
		plan, err := capacity.NewIndex([]*run{power("p", 100)}).Refresh(r)
		got := fmt.Append(nil, err)
		if err == nil {
			got, _ = json.Marshal(plan)
		}
		if !strings.Contains(string(got), tt.want) {
			t.Errorf("%s: got %s, want %s", tt.reason, got, tt.want)
		}
	}
}
