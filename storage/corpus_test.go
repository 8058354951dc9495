package storage_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/storage"
)

const reference = "corpus/reference/storage2020-20240913-00089.txt"

func TestPublishedReport(t *testing.T) {
	r := parse(t, testkit.CorpusText(t, reference))
	testkit.RoundTrip(t, r)
	equal(t, "problems", r.Validate().With(specresult.Fail, specresult.Warn), nil)
	equal(t, "headline", r.String(), "SPECstorage2020 genomics, Super Micro Computer AS-1115CS-TNR: Jobs 250, overall response time 0.08 ms")
	equal(t, "identifier", r.ID, "storage2020-20240913-00089")
	equal(t, "test", r.Test, specresult.Test{TestedBy: "Super Micro Computer", Location: "San Jose, CA", License: "91"})
	equal(t, "date", r.Dates.Tested.String(), "2024-09")
	equal(t, "load points", len(r.LoadPoints), 25)
	equal(t, "totals", r.Totals, specresult.Totals{Nodes: 1, Chips: 1, Cores: 32, Threads: 64, Memory: 768 * hw.GiB})
	equal(t, "the cores are a guess", guessed(r, "sut.cores"), true)
	equal(t, "notes", len(r.Notes), 11)

	m := r.Materials[0]
	equal(t, "material", []string{m.Type, m.Vendor, m.Model}, []string{"1U Rackserver", "Supermicro", "AS-1115CS-TNR"})
	equal(t, "drives", r.Drives[1], storage.DriveSet{Description: "SSD,3.84TB OS Disk", Protection: "EXT4 with Journaling", Stable: "Stable Storage", Quantity: 1})
	equal(t, "file systems", r.FileSystems, storage.FileSystems{Count: 2, Type: "EXT4", Capacity: 35 * hw.TB})
	equal(t, "a switch that is N/A", r.Source.Text("switches.other"), "1 N/A N/A N/A N/A N/A")

	sut := r.SUT()
	equal(t, "CPU", sut.Hardware.CPU.Key(), "amd epyc 9355p")
	equal(t, "modules", sut.Hardware.DIMMs[0].Count, 12)
	equal(t, "from the notes", fmt.Sprint(sut.Hardware.DIMMs[0].RunningSpeed, sut.Hardware.PowerSupplies, sut.Hardware.FormFactor, sut.Software[2]),
		"6000 [860 W power supply]1U6.8.0-45-generic")
	equal(t, "disks", sut.Hardware.Disks[0].Count, 9)
	equal(t, "OS", sut.OS().Name, "Ubuntu 24.04.1")
	var settings []string
	for _, s := range sut.Tuning {
		settings = append(settings, s.String())
	}
	if !slices.Contains(settings, "vm.swappiness=10") || !slices.Contains(settings, "iommu=pt") || !slices.Contains(settings, "mount.options=noatime,defaults") {
		t.Errorf("the settings are %v", settings)
	}
	statuses := map[specresult.VulnerabilityStatus]int{}
	for _, v := range sut.Vulnerabilities {
		statuses[v.Status]++
	}
	equal(t, "vulnerabilities", statuses, map[specresult.VulnerabilityStatus]int{specresult.NotAffected: 11, specresult.Mitigated: 3})
}

func TestPublishedReportCut(t *testing.T) {
	text := testkit.CorpusText(t, reference)
	for cut := strings.Index(text, " Super"); cut < strings.Index(text, "Supermicro is a registered"); cut += 5 {
		if _, err := storage.Parse(strings.NewReader(text[:cut])); !errors.Is(err, specresult.ErrMalformed) {
			t.Fatalf("cut after %d bytes: got %v", cut, err)
		}
	}
}

func TestRealSummaries(t *testing.T) {
	responseTimes := map[string][2]string{"sfssum_eda_02.txt": {"1.6496", "1.4846"}, "sfssum_eda_03.txt": {"3.7939", "3.4144"}}
	benchmarks, invalid := map[string]int{}, 0
	for _, path := range testkit.CorpusGlob(t, "corpus/storage", "sfssum_*") {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		r, name := parse(t, string(data)), filepath.Base(path)
		testkit.RoundTrip(t, r)
		benchmarks[r.Benchmark.String()]++
		invalid += len(r.Reasons)
		equal(t, name+" is invalid", r.Validity == specresult.Invalid, strings.Contains(string(data), "INVALID_RUN"))
		for _, f := range r.Validate().With(specresult.Fail, specresult.Warn) {
			if f.Status == specresult.Fail || f.Rule != "storage/load-points" {
				t.Errorf("%s: %v", name, f)
			}
		}
		if want, ok := responseTimes[name]; ok {
			got, _ := r.ResponseTime()
			equal(t, name, [2]string{got.ByRange.String(), got.ByPeak.String()}, want)
		}
	}
	equal(t, "invalid rows", invalid, 9)
	equal(t, "benchmarks", benchmarks, map[string]int{"SPECsfs2014 eda": 10, "SPECsfs2014 vdi": 1, "SPECsfs swbuild": 1, "SPECstorage2020 eda_blended": 3})
}
