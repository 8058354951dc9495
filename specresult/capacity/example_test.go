package capacity_test

import (
	"context"
	"fmt"
	"log"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult/capacity"
	"github.com/disclosure/disclosure/specresult/rank"
)

// A SPECjbb2015 report measures no power, but SPECpower results with its processor do.
func ExampleIndex_Join() {
	results, err := rank.Collect(disclosure.Load(context.Background(), "../../testdata/tables"))
	if err != nil {
		log.Fatal(err)
	}
	index := capacity.NewIndex(results)
	for _, r := range results[:3] {
		model, err := index.Join(r)
		if err != nil {
			fmt.Println(err)
			continue
		}
		watts, _ := model.AtLoad(100)
		fmt.Printf("%s: %v\n", r.Common().Name(), watts)
	}
	// Output:
	// Northwind Systems NW-2200 G4: about 454 W, range 318 to 726 (estimate from the same processor and chip count: power_ssj2008-20210318-90208)
	// Larkspur Computing Meadow R240: about 570 W, range 399 to 912 (estimate from the same processor and chip count: power_ssj2008-20210517-90207)
	// Tamarack Data Ridge 110: about 239 W, range 167 to 382 (estimate from the same processor and chip count: power_ssj2008-20210919-90209)
}
