package disclosure_test

import (
	"context"
	"fmt"
	"log"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/runs"
)

// Is this a regression?
func Example_regression() {
	before, err := specresult.Collect(disclosure.Load(context.Background(), "testdata/runs/before"))
	if err != nil {
		log.Fatal(err)
	}
	after, err := specresult.Collect(disclosure.Load(context.Background(), "testdata/runs/after"))
	if err != nil {
		log.Fatal(err)
	}
	c, err := runs.Compare(before, after)
	if err != nil {
		log.Fatal(err) // no usable run, or mixed categories
	}
	for _, m := range c.Metrics {
		fmt.Println(m)
	}
	fmt.Println("safe to ship:", c.Verdict.OK())
	// Output:
	// max-jOPS: 168572 -> 155451.5 (-7.78%, p=0.002): worse
	// critical-jOPS: 125993 -> 133063.5 (+5.61%, p=0.002): better
	// safe to ship: false
}

// What does each configuration cost?
func Example_study() {
	results, err := specresult.Collect(disclosure.Load(context.Background(), "testdata/runs/hardening.csv"))
	if err != nil {
		log.Fatal(err)
	}
	study, err := runs.NewStudy(results, "plain")
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range study.Configurations[1:] { // the first is the baseline
		fmt.Printf("%s costs %.1f%% (%.1f%% to %.1f%%): %s\n", c.Name, 100*(1-c.Speedup), 100*(1-c.High), 100*(1-c.Low), c.Verdict)
	}
	// Output:
	// audit-log costs 0.6% (-0.2% to 1.5%): same
	// smt-off costs 16.5% (16.0% to 16.8%): worse
}

// When did it get slower?
func Example_history() {
	results, err := specresult.Collect(disclosure.Load(context.Background(), "testdata/runs/nightly.csv"))
	if err != nil {
		log.Fatal(err)
	}
	history, err := runs.NewHistory(results)
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range history.Changes {
		fmt.Println(change)
		for _, d := range change.Differences {
			fmt.Println("  that day,", d)
		}
	}
	// Output:
	// 2025-02-01 max-jOPS -5.0%: worse, and still stands
	//   that day, label: jdk-21.0.5 -> jdk-21.0.6
}

// Which configuration is faster at this load?
func Example_fasterAtLoad() {
	const load = 25
	for _, path := range []string{"testdata/runs/sweeps/four-threads.txt", "testdata/runs/sweeps/eight-threads.txt"} {
		result, err := disclosure.ParseFile(path)
		if err != nil {
			log.Fatal(err)
		}
		curve := result.(specresult.LoadCurver).LoadCurve()
		if latency, ok := curve.At(load); ok {
			fmt.Printf("%s: %.2f %s at %d %s\n", path, latency.Float64(), curve.Value.Unit, load, curve.Load.Unit)
		}
		if knee, ok := curve.Knee(); ok {
			fmt.Println("  its latency climbs from", knee.Load, curve.Load.Unit)
		}
	}
	// Output:
	// testdata/runs/sweeps/four-threads.txt: 1.15 ms at 25 Job_Sets
	//   its latency climbs from 30 Job_Sets
	// testdata/runs/sweeps/eight-threads.txt: 1.45 ms at 25 Job_Sets
}
