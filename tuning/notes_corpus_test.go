package tuning_test

import (
	"encoding/csv"
	"html"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/tuning"
)

func textBetween(t *testing.T, s, from, to string) string {
	t.Helper()
	_, s, found := strings.Cut(s, from)
	s, _, ended := strings.Cut(s, to)
	if !found || !ended {
		t.Fatalf("no text between %q and %q", from, to)
	}
	return s
}

func TestNotesOfReferenceReports(t *testing.T) {
	for _, tt := range []struct {
		file, from, to    string
		memory            hw.Bytes
		settings, carried int
		advised           []string
	}{
		{"jbb2015-20190717-00471.txt", "OS Image Description os_1", "Notes None", hw.TiB, 16, 14,
			[]string{"kernel.sched_rt_runtime_us", "kernel.sched_min_granularity_ns"}},
		{"web99-20030929-00248.txt", "Operating System Notes", "Test Run Details", 12 * hw.GiB, 24, 9,
			[]string{"net.core.rmem_max", "net.ipv4.tcp_mem", "net.ipv4.ip_local_range"}},
		{"storage2020-20240913-00089.txt", "Software Configuration and Tuning Notes", "Service SLA", 0, 1, 0, nil},
	} {
		notes := tuning.Parse(textBetween(t, testkit.CorpusText(t, "corpus/reference/"+tt.file), tt.from, tt.to), tuning.LayerOS)
		port := mustPortOS(t, notes.Settings, "6.8")
		if len(notes.Settings) != tt.settings || len(port.Settings) != tt.carried {
			t.Errorf("%s: read %s\ncarried %s", tt.file, listSettings(notes.Settings), listSettings(port.Settings))
		}
		checkInert(t, port)
		var advised []string
		advice, _ := tuning.Advise(notes.Settings, tt.memory)
		for _, a := range advice {
			advised = append(advised, a.Key)
		}
		if !slices.Equal(advised, tt.advised) {
			t.Errorf("%s: advice is %q", tt.file, advice)
		}
	}
}

func TestFirmwareNotesCoverage(t *testing.T) {
	section := regexp.MustCompile(`(?s)>Boot Firmware Settings</a></div>\s*<div class='freeForm'>(.*?)</div>`)
	tag := regexp.MustCompile(`<[^>]*>`)
	lines, read := 0, 0
	for _, path := range testkit.CorpusGlob(t, "corpus/ssj/html", "*") {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range section.FindAllSubmatch(page, -1) {
			for line := range strings.Lines(html.UnescapeString(tag.ReplaceAllString(string(match[1]), "\n"))) {
				notes := tuning.Parse(line, tuning.LayerFirmware)
				lines += min(len(notes.Settings)+len(notes.Prose), 1)
				read += min(len(notes.Settings), 1)
			}
		}
	}
	t.Logf("%d of %d lines give a setting", read, lines)
	if lines < 1000 || read < lines*88/100 {
		t.Error("want at least 88% of at least 1000")
	}
}

// A report states how many JVMs ran, which checks how its list was taken apart.
func TestAffinityCoverage(t *testing.T) {
	reader := csv.NewReader(strings.NewReader(testkit.CorpusText(t, "corpus/tables/ssj2008-results-2016.csv")))
	reader.LazyQuotes = true
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	affinity, instances := slices.Index(rows[0], "JVM Affinity "), slices.Index(rows[0], "JVM Instances ")
	nodes := slices.Index(rows[0], "Nodes")
	stated, read, agree := 0, 0, 0
	for _, row := range rows[1:] {
		if text := strings.TrimSpace(row[affinity]); text != "" && !strings.EqualFold(text, "none") {
			n := len(tuning.ParseBindings(text))
			stated, read = stated+1, read+min(n, 1)
			machines, _ := strconv.Atoi(strings.TrimSpace(row[nodes]))
			if strconv.Itoa(n*machines) == strings.TrimSpace(row[instances]) {
				agree++
			}
		}
	}
	t.Logf("%d of %d cells give bindings, and %d as many as there are JVMs", read, stated, agree)
	if stated < 400 || read < stated*95/100 || agree < read*90/100 {
		t.Error("want at least 95% of at least 400, and 90% of those to agree")
	}
}
