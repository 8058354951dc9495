package disclosure_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"time"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/capacity"
	"github.com/disclosure/disclosure/specresult/export"
	"github.com/disclosure/disclosure/specresult/rank"
)

// May these two be compared, and how do they differ?
func Example_compare() {
	a, err := disclosure.ParseFile("testdata/jbb/borealis.txt")
	if err != nil {
		log.Fatal(err)
	}
	b, err := disclosure.ParseFile("testdata/jbb/aurora")
	if err != nil {
		log.Fatal(err)
	}
	c, err := specresult.Compare(a, b)
	if err != nil {
		log.Fatal(err) // specresult.ErrNotComparable, with the reason
	}
	fmt.Println(c)
	fmt.Println(c.Differences.In(specresult.AreaHardware).Changed())
	// Output:
	// A: Borealis Computer Tundra 2U
	// B: Aurora Systems Polaris R220
	//
	// SPECjbb2015 MultiJVM  A        B        B/A     B is
	// max-jOPS              338484   425178   1.256x  better
	//   per core            3022.18  3321.70  1.099x  better
	//   per chip            169242   212589   1.256x  better
	//   per GB              330.551  553.617  1.675x  better
	// critical-jOPS         266295   327162   1.229x  better
	//   per core            2377.63  2555.95  1.075x  better
	//   per chip            133148   163581   1.229x  better
	//   per GB              260.054  425.992  1.638x  better
	//
	// Subscores       A       B       B/A     B is
	// jOPS at 10 ms   198998  254428  1.279x  better
	// jOPS at 25 ms   254792  309837  1.216x  better
	// jOPS at 50 ms   277110  341499  1.232x  better
	// jOPS at 75 ms   306867  368638  1.201x  better
	// jOPS at 100 ms  310586  377684  1.216x  better
	//
	// Note: Each side is one run, so the noise is unknown: a small difference may be chance.
	// Hardware that differs (A -> B)
	//   cache L1 data: 48 KiB -> 32 KiB
	//   cache L2: 2 MiB -> 1 MiB
	//   cache L3: 105 MiB -> 256 MiB
	//   cores: 112 -> 128
	//   cpu: Intel Xeon Platinum 8480+ -> AMD EPYC 9554
	//   cpu clock: 2 GHz -> 3.1 GHz
	//   cpu max clock: 3.8 GHz -> 3.75 GHz
	//   dimm count: 16 -> 24
	//   dimm size: 64 GiB -> 32 GiB
	//   memory: 1 TiB -> 768 GiB
	//   threads: 224 -> 256
}

// Rank two-socket MultiJVM results published since 2023 by critical-jOPS for
// each core, with citations.
func Example_rank() {
	results, err := specresult.Collect(disclosure.Load(context.Background(), "testdata/tables"), func(r *specresult.Report) bool {
		return r.Benchmark.String() == "SPECjbb2015 MultiJVM" && r.Totals.Chips == 2 && r.Dates.Published.Year >= 2023
	})
	if err != nil {
		log.Fatal(err)
	}
	ranking := rank.By(results, rank.Measure{Metric: "critical-jOPS", Per: specresult.PerCore})
	for _, e := range ranking.Categories[0].Entries {
		fmt.Printf("%d. %.0f %s\n", e.Rank, e.Value, e.Result.Common().Name())
	}
	fmt.Println("Left out:", ranking.LeftOut)
	fmt.Println(export.Cite(specresult.Date{Year: 2026, Month: 1, Day: 15}, ranking.Top(2)...))
	// Output:
	// 1. 3282 Quillon Servers, Inc. QS-740
	// 2. 2824 Northwind Systems NW-2200 G6
	// 3. 2725 Larkspur Computing Meadow R270
	// 4. 2685 Larkspur Computing Meadow R260
	// 5. 2395 Larkspur Computing Meadow R250
	// 6. 1858 Northwind Systems NW-2200 G5
	// 7. 1722 Quillon Servers, Inc. QS-720
	// Left out: 1 with no score
	// Quillon Servers, Inc. QS-740: SPECjbb2015-MultiJVM max-jOPS 963009, critical-jOPS 840193. Tested by Quillon Servers, Inc., published 2025-06. Source: https://example.com/jbb2015/results/res2025q2/jbb2015-20250523-90114.html, retrieved 2026-01-15.
	// Northwind Systems NW-2200 G6: SPECjbb2015-MultiJVM max-jOPS 1075490, critical-jOPS 722953. Tested by Northwind Systems, published 2024-11. Source: https://example.com/jbb2015/results/res2024q4/jbb2015-20241020-90111.html, retrieved 2026-01-15.
	// SPEC® and the names of its benchmarks are trademarks of the Standard Performance Evaluation Corporation. For more information, see www.spec.org.
}

// Which results used my CPU, and which settings do the best of them share?
func Example_sharedSettings() {
	all := disclosure.Load(context.Background(), "testdata/ssj", "testdata/tables/power_ssj2008.csv")
	results, err := specresult.Collect(all, rank.UsesCPU("AMD EPYC 7763 64-Core Processor"))
	if err != nil {
		log.Fatal(err)
	}
	best := rank.By(results, rank.Measure{}).Top(3)
	for _, r := range best {
		fmt.Println(r)
	}
	for _, share := range rank.SharedSettings(best, 3) {
		fmt.Println(share)
	}
	// Output:
	// SPECpower_ssj2008, Northwind Systems NW-2200 G4: overall ssj_ops/watt 23970 (validity unknown)
	// SPECpower_ssj2008, Tamarack Data Ridge 110: overall ssj_ops/watt 22003 (validity unknown)
	// SPECpower_ssj2008, Larkspur Systems LS-740: overall ssj_ops/watt 21103
	// 3 of 3: jvm -server[ssj]
	// 3 of 3: jvm UseLargePages[ssj]=true
}

// How fast has performance per watt grown, and what do the servers draw at idle?
func Example_performancePerWatt() {
	results := disclosure.Load(context.Background(), "testdata/tables/power_ssj2008.csv")
	year := func(r *specresult.Report) int { return r.Dates.Hardware.Year }
	rows, _, err := rank.Tabulate(results, year, cmp.Compare, rank.Query{Also: []rank.Measure{{Metric: "idle_watts", Per: specresult.PerThread}}})
	if err != nil {
		log.Fatal(err)
	}
	medians := map[int]float64{}
	for _, row := range rows {
		medians[row.Key] = row.Summaries[0].Median
		fmt.Printf("%d: %.0f ssj_ops/watt, and %.2f W for each idle thread\n", row.Key, medians[row.Key], row.Summaries[1].Mean)
	}
	growth, _ := rank.Growth(medians)
	fmt.Printf("%+.0f%% a year\n", growth)
	// Output:
	// 2016: 11875 ssj_ops/watt, and 0.51 W for each idle thread
	// 2017: 11740 ssj_ops/watt, and 0.56 W for each idle thread
	// 2019: 22254 ssj_ops/watt, and 0.43 W for each idle thread
	// 2021: 22003 ssj_ops/watt, and 0.50 W for each idle thread
	// 2023: 28814 ssj_ops/watt, and 0.47 W for each idle thread
	// 2024: 28169 ssj_ops/watt, and 0.48 W for each idle thread
	// 2025: 34972 ssj_ops/watt, and 0.31 W for each idle thread
	// +12% a year
}

// What does this server draw at 35% load, and over a working day?
func Example_wattsAtLoad() {
	result, err := disclosure.ParseFile("testdata/ssj/larkspur-2022.txt")
	if err != nil {
		log.Fatal(err)
	}
	model, err := capacity.NewModel(result)
	if err != nil {
		log.Fatal(err) // a withdrawn result, say
	}
	watts, _ := model.AtLoad(35)
	day, _ := model.Energy(capacity.Period{Duration: 8 * time.Hour, LoadPercent: 70}, capacity.Period{Duration: 16 * time.Hour, LoadPercent: 10})
	fmt.Println(watts)
	fmt.Println(day)
	// Output:
	// about 238 W (estimate from its own load levels: power_ssj2008-20220510-90005)
	// about 5.32 kWh (estimate from its own load levels: power_ssj2008-20220510-90005)
}

// Which servers carry this load on the least power?
func Example_leastPower() {
	demand := capacity.Demand{Load: 5e6, Metric: "critical-jOPS", HeadroomPercent: 25}
	sizing, err := capacity.Size(disclosure.Load(context.Background(), "testdata/tables"), demand)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range sizing.Categories {
		fmt.Println(c.Benchmark)
		for _, plan := range c.Plans[:2] {
			fmt.Printf("  rank %d: %v\n", plan.Rank, plan) // plans of one rank cannot be told apart
		}
	}
	// Output:
	// SPECjbb2015 Composite
	//   rank 1: 20 x Larkspur Computing Meadow R260 at 62%: about 9275 W, range 6492 to 14840 (estimate from the same processor and chip count: power_ssj2008-20231223-90213)
	//   rank 2: 74 x Larkspur Computing Meadow R240 at 57%: about 25314 W, range 17720 to 40503 (estimate from the same processor and chip count: power_ssj2008-20210517-90207)
	// SPECjbb2015 Distributed
	//   rank 1: 10 x Northwind Systems NW-2200 G6 at 48%: about 4420 W, range 3094 to 7071 (estimate from the same processor and chip count: power_ssj2008-20241024-90214)
	//   rank 1: 17 x Quillon Servers, Inc. QS-720 at 46%: about 5974 W, range 4182 to 9559 (estimate from the same processor and chip count: power_ssj2008-20230221-90211)
	// SPECjbb2015 MultiJVM
	//   rank 1: 8 x Quillon Servers, Inc. QS-740 at 65%: about 5203 W, range 3642 to 8324 (estimate from the same processor and chip count: power_ssj2008-20250225-90215)
	//   rank 1: 10 x Northwind Systems NW-2200 G6 at 46%: about 4337 W, range 3036 to 6939 (estimate from the same processor and chip count: power_ssj2008-20241024-90214)
}

// How has idle power as a share of peak changed by year and microarchitecture?
func Example_idleShare() {
	idleShare := rank.Figure{Name: "idle share", Better: specresult.Lower, Of: func(r specresult.Result) (float64, bool) {
		model, err := capacity.NewModel(r)
		if err != nil {
			return 0, false
		}
		idle, _ := model.AtLoad(0)
		peak, _ := model.AtLoad(100)
		return idle.Value / peak.Value, true
	}}
	group := func(r *specresult.Report) string {
		return fmt.Sprint(r.Dates.Hardware.Year, " ", r.SUT().Hardware.CPU.Microarchitecture)
	}
	results := disclosure.Load(context.Background(), "testdata/tables/power_ssj2008.csv")
	ranking, err := rank.Stream(results, rank.Query{Figure: idleShare, Group: group, Top: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, g := range ranking.Categories[0].Groups {
		fmt.Printf("%s: %.0f%% (of %d)\n", g.Key, 100*g.Summary.Median, g.Summary.Count)
	}
	// Output:
	// 2016 Broadwell: 17% (of 1)
	// 2017 Skylake: 12% (of 1)
	// 2017 Zen: 25% (of 1)
	// 2019 Cascade Lake: 13% (of 1)
	// 2019 Zen 2: 24% (of 2)
	// 2021 Ice Lake: 21% (of 1)
	// 2021 Zen 3: 20% (of 2)
	// 2023 Sapphire Rapids: 27% (of 1)
	// 2023 Zen 4: 18% (of 1)
	// 2023 Zen 4c: 17% (of 1)
	// 2024 Emerald Rapids: 25% (of 1)
	// 2024 Zen 5: 16% (of 1)
	// 2025 Granite Rapids: 24% (of 1)
	// 2025 Zen 5c: 15% (of 1)
}

// Which of these results may I use, and why not the others?
func Example_screen() {
	results, err := specresult.Collect(disclosure.Load(context.Background(), "testdata/ssj"))
	if err != nil {
		log.Fatal(err)
	}
	evidence := specresult.Screen(results, specresult.Waivers{})
	for _, run := range evidence.Runs {
		fmt.Printf("%s, files: %d\n", run.Result.Common().Name(), 1+len(run.Copies))
	}
	for _, out := range evidence.LeftOut {
		fmt.Printf("Left out: %s (%s)\n", out.Result.Common().Name(), out.Objection)
	}
	// Output:
	// Larkspur Systems LS-210, files: 1
	// Larkspur Systems LS-740, files: 1
	// Norwick Computer Fjord 2600, files: 1
	// Tessellate Labs Quad Q4 node, files: 2
	// Left out: Norwick Computer Fjord 1100 (withdrawal)
}
