package export_test

import (
	"fmt"
	"log"
	"os"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/export"
)

func ExampleResults() {
	result, err := disclosure.ParseFile("../../testdata/ssj/larkspur-2022.txt")
	if err != nil {
		log.Fatal(err)
	}
	if err := export.Results(os.Stdout, []specresult.Result{result}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// id,path,benchmark,variant,vendor,model,validity,nodes,chips,cores,threads,memory_gib,cpu_vendor,cpu_model,cpu_microarchitecture,cpu_mhz,os,jvm,sponsor,tested_by,tested,published,hardware_available,software_available,url,overall ssj_ops/watt
	// power_ssj2008-20220510-90005,../../testdata/ssj/larkspur-2022.txt,SPECpower_ssj2008,,Larkspur Systems,LS-740,valid,1,2,128,256,256,AMD,EPYC 7763,Zen 3,2450,SUSE Linux Enterprise Server 15 SP3 (5.3.18-57-default),"Java HotSpot(TM) 64-Bit Server VM 18.9 (build 11.0.14+8-LTS-263, mixed mode)",Larkspur Systems,Larkspur Systems,2022-04-21,2022-05-25,2021-03,2022-01,,21103
}

func ExampleCite() {
	result, err := disclosure.ParseFile("../../testdata/ssj/larkspur-2022.txt")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(export.Cite(specresult.Date{Year: 2026, Month: 1, Day: 15}, result))
	// Output:
	// Larkspur Systems LS-740: SPECpower_ssj2008 overall ssj_ops/watt 21103. Tested by Larkspur Systems, published 2022-05-25. Source: www.spec.org, result power_ssj2008-20220510-90005, retrieved 2026-01-15.
	// SPEC® and the names of its benchmarks are trademarks of the Standard Performance Evaluation Corporation. For more information, see www.spec.org.
}
