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
}
