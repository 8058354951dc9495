package disclosure_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/capacity"
	"github.com/disclosure/disclosure/specresult/peers"
)

// Is my run healthy?
func Example_healthy() {
	mine, err := disclosure.ParseFile("testdata/peers/mine.csv")
	if err != nil {
		log.Fatal(err)
	}
	published, err := specresult.Collect(disclosure.Load(context.Background(), "testdata/peers/published"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(peers.Place(mine, published))
	// Output:
	// Heron Systems Wader R4, SPECjbb2015 MultiJVM: low
	//   max-jOPS 561200 is 0.75 times the median of 5 peers with 2 x EPYC 9654; 655429 to 865939 is typical
	//   it is judged by the peers with a like balance of max-jOPS and critical-jOPS: 4 of 5
	//   DIMMs: 12, but 24 in 5 of 5 peers
}

// What would this processor score?
func Example_estimate() {
	published, err := specresult.Collect(disclosure.Load(context.Background(), "testdata/peers/published"))
	if err != nil {
		log.Fatal(err)
	}
	estimate, err := peers.Predict(published, peers.Query{Metric: "max-jOPS", Benchmark: "jbb2015 multi", CPU: "EPYC 9554", Chips: 2})
	if err != nil {
		log.Fatal(err) // too little to go on, say
	}
	fmt.Println(estimate)
	for _, source := range estimate.Sources {
		fmt.Println(" ", source)
	}
	// Output:
	// 2 x EPYC 9554: SPECjbb2015-MultiJVM max-jOPS estimated at 583244 (90% range 562514 to 604737)
	//   2 x EPYC 9554: SPECrate2017_int_base 1290 (median of 1)
	//   2 x EPYC 9454: SPECjbb2015-MultiJVM max-jOPS 445146 (median of 1)
	//   2 x EPYC 9654: SPECjbb2015-MultiJVM max-jOPS 751154 (median of 5)
	//   2 x EPYC 9354: SPECjbb2015-MultiJVM max-jOPS 318359 (median of 1)
}

// Does this refresh pay?
func Example_refresh() {
	results, err := specresult.Collect(disclosure.Load(context.Background(), "testdata/tables/power_ssj2008.csv"))
	if err != nil {
		log.Fatal(err)
	}
	server := func(model string) specresult.Result {
		return results[slices.IndexFunc(results, func(r specresult.Result) bool { return r.Common().Model == model })]
	}
	plan, err := capacity.NewIndex(results).Refresh(capacity.Refresh{
		Old: server("Meadow R210"), Servers: 40, LoadPercent: 35, New: server("QS-720"), HeadroomPercent: 20,
		ServerPrice: 14_000, PricePerKWh: 0.25, KgCO2PerKWh: 0.3, PUE: 1.4,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan)
	// Output:
	// old: 40 x Larkspur Computing Meadow R210 at 35%: about 4624 W (estimate from its own load levels: power_ssj2008-20160411-90201)
	// new: 3 x Quillon Servers, Inc. QS-720 at 72%: about 1469 W (estimate from its own load levels: power_ssj2008-20230221-90211)
	// servers to buy: 3 (3 to 4)
	// kWh a year: from 56703 (45362 to 68044) to 18011 (14409 to 21614), saving 38692 (23749 to 53634)
	// cost a year: from 14176 (11341 to 17011) to 4503 (3602 to 5403), saving 9673 (5937 to 13409)
	// kg of CO2 a year: from 17011 (13609 to 20413) to 5403 (4323 to 6484), saving 11607 (7125 to 16090)
	// years to pay back 42000 (42000 to 56000) from energy alone: 4.34 (3.13 to 9.43)
}
