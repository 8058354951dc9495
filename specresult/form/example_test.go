package form_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

type Result struct {
	specresult.Report
	Details struct {
		Steps []Step `json:"steps"`
	} `json:"details"`
}

type Step struct {
	Clients int               `json:"clients"`
	Latency specresult.Number `json:"latency_ms"`
}

func (r *Result) Validate() specresult.Findings { return specresult.Check(r, specresult.Rules()...) }

var steps = form.Table[Step]{Key: "steps", Columns: form.Fields[*Step]{
	{Label: "Clients", Set: func(s *Step, v form.Value) { s.Clients = v.Count() }},
	{Label: "Latency", Set: func(s *Step, v form.Value) { s.Latency = v.Figure() }},
}}

var cacheBench = form.Report[*Result]{
	Kind: "cachebench", Name: "CacheBench", Title: "CacheBench Result",
	Metrics: []specresult.Metric{{Name: "rate", Unit: "gets/s", Better: specresult.Higher}},
	New:     func() specresult.Result { return new(Result) },
	Head: form.Section[*Result]{Fields: form.Fields[*Result]{
		{Label: "Rate", As: form.Score},
		{Label: "Date", As: form.TestDate},
	}},
	Sections: []form.Section[*Result]{
		{Title: "Hardware", Fields: form.Fields[*Result]{
			{Label: "Model", As: form.Model},
			{Label: "Memory", As: form.Memory},
		}},
		{Title: "Tuning", Role: specresult.RoleSUT, Key: "notes", Read: form.Notes[*Result](tuning.LayerOS)},
		{Title: "Steps", Required: form.IfValid, Read: func(r *Result, p form.Part) { r.Details.Steps, _ = steps.Read(p) }},
	},
}

// One declaration reads the report as text and as HTML.
func Example() {
	const text = `CacheBench Result
Rate: 412,000 gets/s    Date: Mar 4, 2025

Hardware
Model   Heron 12
Memory  plenty

Tuning
vm.swappiness=1

Steps
Latency (ms)  Errors  Clients
0.21          0       16
0.48          3       64
`
	parser := disclosure.Parser{Formats: []specresult.Format{cacheBench.Format()}}
	result, err := parser.Parse(strings.NewReader(text))
	if err != nil {
		log.Fatal(err)
	}
	r := result.(*Result)
	fmt.Println(r, r.Details.Steps, r.SUT().Tuning)
	fmt.Println(r.Source.Diagnostics[0].Position, r.Source.Diagnostics[0].Message)

	_, err = parser.Parse(strings.NewReader(strings.TrimSuffix(text, "64\n")))
	fmt.Println(err)
	// Output:
	// CacheBench, Heron 12: rate 412000 gets/s [{16 0.21} {64 0.48}] [vm.swappiness=1]
	// line 6:9 "plenty" is not read as an amount of memory
	// line 14:1: malformed: the row "0.48 3" has 2 columns, not 3; the report may be cut short
}
