package chart_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult/chart"
	"github.com/disclosure/disclosure/specresult/rank"
)

// Draw this trend.
func ExampleTrend() {
	results := disclosure.Load(context.Background(), "../../testdata/tables/power_ssj2008.csv")
	ranking, err := rank.Stream(results, rank.Query{Measure: rank.Measure{Metric: "idle_watts"}})
	if err != nil {
		log.Fatal(err)
	}
	c, err := chart.Trend(ranking.Categories[0])
	if err != nil {
		log.Fatal(err)
	}
	var image bytes.Buffer // or a file
	if err := c.Write(&image, chart.PNG); err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Title)
	// Output: SPECpower_ssj2008: idle_watts by year
}
