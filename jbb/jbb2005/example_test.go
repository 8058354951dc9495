package jbb2005_test

import (
	"fmt"
	"log"
	"os"

	"github.com/disclosure/disclosure/jbb/jbb2005"
)

// A .raw file prints no score, but the points that give one.
func ExampleResult_RecomputedBOPS() {
	file, err := os.Open("../../testdata/jbb2005/wren.raw")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	if r, err := jbb2005.Parse(file); err == nil {
		fmt.Println(r.RecomputedBOPS().Mid(0), "bops from", r.ExpectedPeak, "warehouses on")
	}
	// Output: 76738 bops from 4 warehouses on
}
