package narrative_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/narrative"
)

func ExampleParse() {
	r, err := narrative.Parse(strings.NewReader(`## Test setup
- Server: Norvane Kestrel R420
- CPU: two 24-core EPYC 7443 processors
## Results
The goal was 50,000 tps. The Kestrel R420 reached 41,200 tps.`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Name(), "with", r.Totals.Cores, "cores:", r.Metrics)
	for _, m := range r.Measurements {
		if m.Quantity == narrative.Throughput {
			fmt.Printf("%v, from %q at %v\n", m, m.Evidence, r.Source.Field(m.Key).Position)
		}
	}
	// Output:
	// Norvane Kestrel R420 with 48 cores: [transactions/s 41200]
	// 50000 transactions/s, from "The goal was 50,000 tps" at line 5:1
	// 41200 transactions/s, from "The Kestrel R420 reached 41,200 tps" at line 5:26
}

func ExampleResult_WithMetric() {
	r, err := narrative.Parse(strings.NewReader(`# Benchmark
| Server | Requests/sec |
|--------|--------------|
| theirs | 98,100       |
| ours   | 91,400       |`))
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range r.Measurements {
		if m.Row == "ours" {
			chosen, err := r.WithMetric(m.Key)
			fmt.Println(chosen.Metrics, err)
		}
	}
	// Output: [requests/s 91400] <nil>
}

func ExampleResult_Validate() {
	r, err := narrative.Parse(strings.NewReader(`A benchmark on 32 cores and 256 GB of RAM.
It sustained 41,200 transactions per second.
That is 3.2 million a minute.`))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range r.Validate().With(specresult.Warn) {
		fmt.Println(f)
	}
	// Output:
	// warn narrative/rates: 3200000 /min is stated, but 41200 transactions/s makes 2469000 to 2475000
	//     line 3:1: That is 3.2 million a minute
	//     line 2:1: It sustained 41,200 transactions per second
}
