package jbb_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
)

// withValues sets each property of the made-up .raw file whose name ends in a key.
func withValues(t *testing.T, values ...map[string]string) *jbb.Result {
	t.Helper()
	text := testkit.Sample(t, folder+rawFile)
	for _, some := range values {
		for key, value := range some {
			line := regexp.MustCompile(`\.` + regexp.QuoteMeta(key) + ` ?=.*`)
			if !line.MatchString(text) {
				t.Fatalf("the sample has no %s", key)
			}
			text = line.ReplaceAllLiteralString(text, "."+key+"="+value)
		}
	}
	return parse(t, text)
}

func TestSampleMachine(t *testing.T) {
	var (
		headline = map[string]string{"hwVendor": "Poseidon Technologies", "hwSystem": "STAR T2"}
		names    = map[string]string{"SUT.vendor": "Poseidon Technologies", "hw_1.vendor": "Poseidon Technologies", "hw_1.model": "STAR T2"}
		cpu      = map[string]string{"cpuName": "Intel Xeon 2350M"}
		totals   = map[string]string{"totalNodes": "8", "totalChips": "16", "totalCores": "32", "totalThreads": "64", "totalMemoryInGB": "8"}
		jvm      = map[string]string{"jvm_1.name": "Phobic Java 1.5.0", "cmdline": "-ms256m -mx1024m"}
		tester   = map[string]string{"testedBy": "Neptune Corp.", "testSponsor": "ABC Corp", "test.date": "Apr 25, 2005", "hwAvailability": "May-2000"}
	)
	type values = []map[string]string
	for _, tt := range []struct {
		reason      string
		values      values
		gone, stays []string // in the JSON, without the Source
	}{
		{"untouched", values{headline, names, cpu, totals, jvm, tester}, []string{"Poseidon", "STAR", "Phob", "Neptune", "ABC", "2005-", "2000-", `"cores"`, `"jvms"`}, []string{`"key":"specjbb.group.count"`}},
		{"only the names are filled in", values{cpu, totals}, []string{"2350M", `"cores"`}, []string{`"vendor":"Aurora Systems"`}},
		{"the names are left, so the totals are in doubt", values{names}, []string{"Poseidon", `"cores"`}, nil},
		{"one total is left beside the sample's processor", values{cpu, {"totalChips": "16"}}, []string{`"chips"`}, nil},
		{"the totals are filled in", values{cpu}, []string{"2350M"}, []string{`"totals"`}},
		{"only the totals are left", values{totals}, []string{`"totals"`}, []string{"EPYC"}},
		{"only the JVM is left", values{jvm}, []string{"Phob", "-mx1024m"}, []string{"EPYC", "swappiness"}},
		{"only the tester is left", values{tester}, []string{"Neptune", "ABC", "2005-"}, []string{"EPYC", `"totals"`}},
	} {
		r := withValues(t, tt.values...)
		testkit.RoundTrip(t, r)
		found := r.Validate().Of("jbb/sample-description")
		if len(found.With(warn)) != 1 || !strings.Contains(found[0].Message, "config/template-M.raw") {
			t.Errorf("%s: got %v", tt.reason, found)
		}
		r.Source = specresult.Source{}
		typed, _ := json.Marshal(r)
		for _, text := range tt.gone {
			if strings.Contains(string(typed), text) {
				t.Errorf("%s: %s is typed", tt.reason, text)
			}
		}
		for _, text := range tt.stays {
			if !strings.Contains(string(typed), text) {
				t.Errorf("%s: %s is lost", tt.reason, text)
			}
		}
	}
	expect(t, "the Source", withValues(t, cpu).Source.Text("hw_1.cpu"), "Intel Xeon 2350M")
}

func TestOrdinaryValuesAreNoSample(t *testing.T) {
	r := withValues(t, map[string]string{"testSponsor": "ABC Corp", "totalChips": "16", "cmdline": "-ms256m -mx1024m"})
	expect(t, "kept", []any{r.Test.Sponsor, r.Totals.Chips, r.SUT().JVMs[0].Args}, "[ABC Corp 16 -ms256m -mx1024m]")
	testkit.Finds(t, r.Validate(), "jbb/sample-description", specresult.Pass, 0)
}

func TestStoredSampleIsKeptAndNamed(t *testing.T) {
	r := parse(t, `{"schema":1,"kind":"jbb","benchmark":{"name":"SPECjbb2015"},"vendor":"Poseidon Technologies","validity":"valid",
		"systems":[{"role":"sut","hardware":{"cpu":{"name":"Intel Xeon 2350M"}}}],"details":{}}`)
	expect(t, "vendor", r.Vendor, "Poseidon Technologies")
	testkit.Finds(t, r.Validate(), "jbb/sample-description", warn, 0)
}

func TestPartsOfTheSample(t *testing.T) {
	cpu := func(label string) []string {
		return []string{label + `\.cpuName.*`, label + ".cpuName=Intel Xeon 2350M"}
	}
	vendor := []string{`SUT\.vendor =.*`, "SUT.vendor=Poseidon Technologies"}
	checkReadings(t, raw,
		reads("its vendor alone leaves the machine", "sut Stratus 900 with 4 products", `hw_1\.vendor =.*`, "hw_1.vendor=Poseidon Technologies"),
		reads("so does its model", "sut  with 4 products", `hw_1\.model =.*`, "hw_1.model=STAR T2"),
		reads("its vendor puts the totals in doubt", " 0 cores", slices.Concat(cpu("hw_1"), cpu("hw_2"), vendor)...),
		reads("but not if only the driver is the sample", "128 cores", slices.Concat(cpu("hw_2"), vendor)...),
		reads("its operating system", "sut Stratus 900 with 3 products", `os_1\.name.*`, "os_1.name=Phobos DOS"),
		reads("which is named", "is no machine", `os_1\.name.*`, "os_1.name=Phobos DOS"),
	)
	r := withValues(t, map[string]string{"os_1.name": "Phobos DOS", "os_Image_1.tuning": "bufcache=1024<br>threads=65536"})
	for _, s := range r.SUT().Tuning {
		if s.Key == "bufcache" || s.Key == "threads" {
			t.Errorf("the sample's tuning is typed: %v", s)
		}
	}
}
