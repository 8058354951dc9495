package table_test

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/disclosure/disclosure/specresult/table"
)

func ExampleRead() {
	const export = `Benchmark,Company,System,Max-jOPS,Critical-jOPS,"# cores",Processor,Published
JBB2015MULTI,Northwind,NW-2200,604800,412377,192,"AMD EPYC 9654",Dec-2022
JBB2015MULTI,Larkspur,"Meadow R2
JBB2015COMP,Tamarack,Ridge 120,288640,0,128,"AMD EPYC 9754",Jul-23
`
	for r, err := range table.Read(strings.NewReader(export)) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(r.Benchmark, r.Metrics, r.SUT().Hardware.CPU.Model, r.Dates.Published)
	}
	// Output:
	// SPECjbb2015 MultiJVM [max-jOPS 604800 critical-jOPS 412377] EPYC 9654 2022-12
	// line 3:24: malformed: column "System": a quote is not closed
	// SPECjbb2015 Composite [max-jOPS 288640 critical-jOPS not stated] EPYC 9754 2023-07
}

func ExampleResult_LoadCurve() {
	data, err := os.ReadFile("../../testdata/tables/power_ssj2008.csv")
	if err != nil {
		log.Fatal(err)
	}
	for r, err := range table.Read(bytes.NewReader(data)) {
		if err == nil && r.Totals.Nodes > 1 {
			points := r.LoadCurve().Points
			idle, full := points[0], points[len(points)-1]
			fmt.Printf("%s: %v W idle, %v W at %v ssj_ops\n", r.Name(), idle.Value, full.Value, full.Load)
		}
	}
	// Output:
	// Tamarack Data Grove 4N: 213 W idle, 821 W at 2.25105e+07 ssj_ops
}
