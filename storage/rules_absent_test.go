package storage_test

import (
	"strings"
	"testing"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/storage"
)

// A figure that is absent is not a wrong one: a rule skips without it, or warns that it saw only a part.
func TestAbsentFigures(t *testing.T) {
	const page, summary = "larkspur.html", "sfssum_madeup.txt"
	type result = *storage.Result
	var none specresult.Number
	for _, c := range []struct {
		reason, file string
		remove       func(result)
		rule, want   string
	}{
		{"the headline", page, func(r result) { r.Metrics[0].Value = none }, "headline", "skip"},
		{"the load points", page, func(r result) { r.LoadPoints = nil }, "headline", "skip"},
		{"the last load", page, func(r result) { r.LoadPoints[9].Load = none }, "headline", "skip"},
		{"the response time", page, func(r result) { r.Metrics[1].Value = none }, "response-time", "skip"},
		{"a latency", page, func(r result) { r.LoadPoints[3].Latency = none }, "response-time", "skip"},
		{"a rate", page, func(r result) { r.LoadPoints[3].AchievedRate = none }, "response-time", "skip"},
		{"a data set", summary, func(r result) { r.LoadPoints[3].StartDataMiB = none }, "data-set", "part"},
		{"a count of clients", summary, func(r result) { r.LoadPoints[3].Clients = none }, "data-set", "part"},
		{"a switch's ports", page, func(r result) { r.Switches[0].Ports = 0 }, "switch-ports", "skip"},
		{"its used ports", page, func(r result) { r.Switches[0].UsedPorts = 0 }, "switch-ports", "skip"},
		{"a size of memory", page, func(r result) { r.MemoryTables[0].Rows[0].SizeGiB = none }, "memory-totals", "part"},
		{"a row's total", page, func(r result) { r.MemoryTables[0].Rows[0].TotalGiB = none }, "memory-totals", "part"},
		{"a grand total", page, func(r result) { r.MemoryTables[0].TotalGiB = none }, "memory-totals", "part"},
		{"the rows under a grand total", page, func(r result) { r.MemoryTables[1].Rows = nil }, "memory-totals", "warn"},
		{"any virtual memory", page, func(r result) { r.MemoryTables[1] = storage.MemoryTable{} }, "memory-totals", "pass"},
		{"any but a total of 0", page, func(r result) {
			r.MemoryTables[1] = storage.MemoryTable{TotalGiB: specresult.NumberFromInt(0)}
		}, "memory-totals", "pass"},
	} {
		r := parse(t, sample(t, c.file))
		c.remove(r)
		var got []string
		for _, f := range r.Validate().Of("storage/" + c.rule) {
			if strings.Contains(f.Message, "could be checked") {
				f.Status = "part"
			}
			got = append(got, string(f.Status))
		}
		equal(t, "without "+c.reason, got, []string{c.want})
	}
}
