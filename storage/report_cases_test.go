package storage_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/storage"
)

func TestWhatMarksAReport(t *testing.T) {
	const (
		name  = "SPECstorage Solution 2020_vda"
		title = "SPECstorage(TM) Solution 2020_vda Result\n"
		run   = `<run fingerprint="0"></run></summary>`
	)
	filler := strings.Repeat("The array stayed responsive for the whole of the test. ", 20)
	for _, c := range []struct {
		reason, text string
		want         bool
	}{
		{"the product's section under the load points", name + " MB/Sec Product and Test Information", true},
		{"or above the materials", name + " Product and Test Information Bill of Materials", true},
		{"but not its title alone", name + " has Product and Test Information", false},
		{"a page that is cut", "<html><title>" + name + " Result</title><body>", true},
		{"but not under another title", "<html><title>News</title><body>" + name + " Result", false},
		{"a whole page with SPEC's style", `<html><link href="result.css"><body>` + name + " Result</body></html>", true},
		{"a rate alone is no header", name + " Result 900 Ops/Sec " + filler, false},
		{"nor is a latency", name + " Result 1.2 (msec) " + filler, false},
		{"a title and little else", title, true},
		{"a title and the reporter's rule", title + strings.Repeat("=", 79) + "\n" + filler, true},
		{"a title and prose", title + filler, false},
		{"a title without its trade mark", name + " Result", false},
		{"a title after other words", "Our " + title, false},
		{"a title that ends a sentence", "SPEC has just now published our very first " + title, false},
		{"a list of results", strings.Replace(title, "Result", "Results", 1), false},
		{"a name without a workload", strings.Replace(title, "vda", "", 1), false},
		{"XML with a run", "<summary>" + run, true},
		{"but not inside a submission", "<results><summary>" + run, false},
		{"nor with other elements first", "<summary><p/>" + run, false},
		{"nor another program's runs", "<summary><run></run></summary>", false},
	} {
		equal(t, c.reason, storage.Format().Detect(c.text), c.want)
	}
}

func TestReportLacksAFigure(t *testing.T) {
	for _, c := range []struct{ reason, file, old, new, message string }{
		{"no load", "larkspur.txt", "= 400 Jobs", "= Jobs", "lacks its headline"},
		{"no response time", "larkspur.txt", "= 0.60 msec", "= - msec", "lacks its headline"},
		{"the last point is short", "larkspur.txt", "398927       33868", "398927", "does not have 4 figures"},
		{"two points are short by one point in all", "larkspur-pasted.txt", "40\t0.212\t40000\t3396\n80\t0.231\t80001\t", "40\n0.212\n80001\t", "does not have 4 figures"},
	} {
		_, err := storage.Parse(strings.NewReader(edited(t, sample(t, c.file), c.old, c.new)))
		if !errors.Is(err, specresult.ErrMalformed) || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s: got %v, want %q", c.reason, err, c.message)
		}
	}
}

func TestOddLinesOfAReport(t *testing.T) {
	const text, page, pasted = "larkspur.txt", "larkspur.html", "larkspur-pasted.txt"
	type result = *storage.Result
	score := func(r result) any { return r.Metrics[0].Value }
	points := func(r result) any { return len(r.LoadPoints) }
	firstMaterial := func(r result) any { return fmt.Sprint(len(r.Materials), r.Materials[0].Description) }
	source := func(key string) func(result) any { return func(r result) any { return r.Source.Text(key) } }
	const log = "A write is acknowledged once both nodes hold it in their write logs.\nBatteries protect the logs for 72 hours."
	const description = "Each node has two processors, 512 GiB of memory and two dual-port 100 GbE adapters."
	const parameter = "MTU\t9000\tJumbo frames on every port."
	lastParameter := func(r result) any {
		p := r.HardwareTuning[1]
		return p.Name + "|" + p.Value + "|" + p.Description
	}
	for _, c := range []struct {
		reason, file, old, new string
		get                    func(result) any
		want                   string
	}{
		{"a product's name is no score", page, cells("Larkspur FS-4400 with 2 nodes"), cells("Larkspur Solution with 2 nodes"), score, "400"},
		{"a headline may end at its figure", pasted, " Jobs\nLarkspur FS-4400 with 2 nodes\tOverall Response Time = 0.60 msec",
			"\nOverall Response Time = 0.60 msec\nSPECstorage Solution 2020_genomics = 400", score, "400"},
		{"a withdrawn point among others", pasted, "80\t0.231\t80001\t6792", "NC\tNC\tNC\tNC", points, "9"},
		{"one that is not available", pasted, "80\t0.231\t80001\t6792", "NA\tNA\tNA\tNA", points, "9"},
		{"a line break in a cell starts no row", pasted, "processors, 512", "processors,\n512", func(r result) any { return len(r.Materials) }, "3"},
		{"Markdown's ruler is no row", pasted, "Name\tDescription\n", "Name\tDescription\n|---|:--|\n", firstMaterial, "3" + description},
		{"dashes in a row are no ruler", pasted, description, "Two -- or more", firstMaterial, "3Two -- or more"},
		{"wide gaps divide cells", pasted, parameter, "Jumbo frames  on  Every port.", lastParameter, "Jumbo frames|on|Every port."},
		{"a bar inside a row does not", pasted, parameter, "Flow control  rx|tx  Every port.", lastParameter, "Flow control|rx|tx|Every port."},
		{"without gaps, a name must look like one", pasted, parameter, "Jumbo frames on every port", lastParameter, "||Jumbo frames on every port"},
		{"and be followed by a value and more", pasted, parameter, "net.mtu 9000", lastParameter, "||net.mtu 9000"},
		{"a row that is cut after its number", pasted, "3\t1\tSwitch\tTamarack\tTS-3200\tEthernet switch with 32 ports.", "3",
			func(r result) any { return len(r.Materials) }, "2"},
		{"a heading's words in a cell", pasted, "Write log\t", "Dataflow\t", func(r result) any { return len(r.MemoryTables[0].Rows) }, "3"},
		{"a heading's words in its own note", pasted, "Batteries protect the logs for 72 hours.", "Stable Storage", source("notes.stable_storage"),
			strings.Replace(log, "Batteries protect the logs for 72 hours.", "Stable Storage", 1)},
		{"an environment after a heading that has none", pasted, "Batteries", "Dataflow - Virtual\nBatteries", source("notes.stable_storage"),
			strings.Replace(log, "Batteries", "Dataflow - Virtual\nBatteries", 1)},
		{"a table for each environment, even when it is the same", pasted, "Memory - Virtual", "Memory - Physical",
			func(r result) any { return len(r.MemoryTables) }, "2"},
		{"without one, the first is a heading", pasted, "Switches - Physical", "Switches", func(r result) any { return len(r.Switches) }, "1"},
		{"a location that wraps", text, "Santa Clara, CA USA", "Santa Clara,\n                      CA USA", func(r result) any { return r.Test.Location }, "Santa Clara, CA USA"},
	} {
		equal(t, c.reason, fmt.Sprint(c.get(parse(t, edited(t, sample(t, c.file), c.old, c.new)))), c.want)
	}
}

func TestUnknownWorkloadMayCountInAnyUnit(t *testing.T) {
	r := parse(t, strings.ReplaceAll(sample(t, "larkspur.txt"), "genomics", "my_mix"))
	equal(t, "metric", r.Metrics[0].String(), "load 400")
}

func TestWithdrawalWithoutReason(t *testing.T) {
	const (
		reason = "This made-up result was withdrawn because its write cache was not stable\nstorage."
		remedy = "The tester may run again with the cache turned off."
	)
	for _, c := range []struct {
		reason string
		edits  []string
	}{
		{"n/a is none", []string{reason, "n/a", remedy, "n/a"}},
		{"nor is the rest of the headline, or a short rule", []string{reason, "", remedy, "", strings.Repeat("=", 79), "====="}},
	} {
		equal(t, c.reason, parse(t, edited(t, sample(t, "withdrawn.txt"), c.edits...)).Reasons, []string{"NON-COMPLIANT (NC) RESULT"})
	}
}
