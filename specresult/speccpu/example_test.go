package speccpu_test

import (
	"fmt"
	"log"
	"os"

	"github.com/disclosure/disclosure/specresult/speccpu"
)

func ExampleParse() {
	file, err := os.Open("../../testdata/cpu/heron.txt")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	r, err := speccpu.Parse(file)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(r)
	for _, b := range r.Benchmarks[:3] {
		fmt.Println(b.Name, b.Peak.Selected.Ratio, b.Peak.Flags.Optimization)
	}
	// Output:
	// SPECcpu2017 intrate, Heron Systems Wader R2 (AMD EPYC 9554): base 1010, peak 1030
	// 500.perlbench_r 964 [-Ofast -march=znver4 -fprofile-use]
	// 502.gcc_r 829 [-Ofast -march=znver4 -fprofile-use]
	// 505.mcf_r 1170 [-O3 -march=znver4 -z muldefs]
}

func ExampleResult_Members() {
	file, err := os.Open("../../testdata/cpu/tern-hpc-16.txt")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	r, err := speccpu.Parse(file)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(r.Benchmark, "on", r.Totals.Nodes, "nodes, joined by", r.Cluster.Interconnects[0].Model)
	for _, p := range r.Parameters() {
		fmt.Println(p.Name, p.Value)
	}
	for _, m := range r.Members()[:2] {
		fmt.Println(m.Name, m.Value, m.Samples)
	}
	// Output:
	// SPEChpc2021 medium on 16 nodes, joined by Shoal 200
	// parallel model OMP
	// ranks 256
	// threads 8
	// 705.lbm_m base 4.97 [4.97 4.97]
	// 718.tealeaf_m base 3.13 [3.13 3.13]
}
