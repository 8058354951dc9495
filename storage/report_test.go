package storage_test

import (
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/storage"
)

var renderings = []string{"larkspur.txt", "larkspur-collapsed.txt", "larkspur.html", "larkspur-pasted.txt"}

func sample(tb testing.TB, name string) string {
	tb.Helper()
	return testkit.Sample(tb, "storage/"+name)
}

func parse(tb testing.TB, text string) *storage.Result {
	tb.Helper()
	r, err := storage.Parse(strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func collapse(text string) string { return strings.Join(strings.Fields(text), " ") }

func fold(text string) string { return regexp.MustCompile(`(.{60,}?) `).ReplaceAllString(text, "$1\n") }

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

// edited returns a text with the first of each old text replaced by the new one that follows it.
func edited(t *testing.T, text string, edits ...string) string {
	t.Helper()
	for edit := range slices.Chunk(edits, 2) {
		text, _ = testkit.Alter(t, text, edit[0], edit[1])
	}
	return text
}

func guessed(r *storage.Result, key string) bool {
	return slices.ContainsFunc(r.Source.Diagnostics, func(d specresult.Diagnostic) bool { return d.Key == key && d.Guess })
}

// A pasted page has lost the names of its attachments, which hold the identifier.
var ignoreID = cmpopts.IgnoreFields(specresult.Report{}, "ID")

func TestReportGolden(t *testing.T) {
	r := parse(t, sample(t, "larkspur.html"))
	testkit.Golden(t, "larkspur.json", testkit.Dump(t, r))
	var keys []string
	for _, d := range r.Source.Diagnostics {
		keys = append(keys, d.Key)
	}
	equal(t, "diagnostics, on what names no side", keys, []string{"sut.disks", "sut.disks", "sut.vulnerabilities"})
	equal(t, "totals, without clients or write logs", r.Totals, specresult.Totals{Chips: 4, Cores: 128, Memory: 1024 * hw.GiB})
	equal(t, "the clients' role", r.Systems[1].Role, specresult.RoleDriver)
	equal(t, "the clients' memory, without that of their guests", r.Systems[1].Hardware.Memory, 512*hw.GiB)
}

func TestRenderingsAgree(t *testing.T) {
	page := parse(t, sample(t, "larkspur.html"))
	for _, name := range renderings {
		t.Run(name, func(t *testing.T) {
			r := parse(t, sample(t, name))
			if diff := testkit.Disagreement(page, r, ignoreID); diff != "" {
				t.Error(diff)
			}
			// Agreement passes over white space, which rejoining must get right too.
			equal(t, "materials", r.Materials, page.Materials)
			equal(t, "software tuning", r.SoftwareTuning, page.SoftwareTuning)
			equal(t, "problems", r.Validate().With(specresult.Fail, specresult.Warn), nil)
			testkit.RoundTrip(t, r)
		})
	}
}

func TestReportsAsPeopleSaveThem(t *testing.T) {
	text := []string{"larkspur.txt"}
	pasted := []string{"larkspur-pasted.txt"}
	for _, c := range []struct {
		reason string
		files  []string
		change func(string) string
	}{
		{"Windows line ends", renderings, replacing("\n", "\r\n")},
		{"non-breaking spaces", []string{"larkspur.txt", "larkspur-collapsed.txt", "larkspur-pasted.txt"}, replacing(" ", "\u00a0")},
		{"blank lines added", renderings, replacing("\n", "\n\n")},
		{"blank lines removed", text, replacing("\n\n", "\n")},
		{"a mail header", renderings, func(s string) string { return "From: lab@example.com\nSubject: Performance = 2 good\n\n" + s }},
		{"a mail about another result", renderings, func(s string) string {
			return "Subject: SPECstorage Solution 2020_vda Result [INVALID], NON-COMPLIANT?\n\n" + s
		}},
		{"a title of the other generation", renderings, func(s string) string { return "Compare with SPEC SFS2014_vda Result [INVALID] " + s }},
		{"a title on the report's own line, after one of its own generation", renderings, func(s string) string {
			return "Response to SPECstorage Solution 2020_vda Result [INVALID] " + strings.TrimSpace(s)
		}},
		{"a byte order mark, and no final newline", renderings, func(s string) string { return "\ufeff" + strings.TrimSpace(s) }},
		{"indented as a whole", text, func(s string) string { return "    " + strings.ReplaceAll(s, "\n", "\n    ") }},
		{"white space squeezed line by line", text, func(s string) string { return regexp.MustCompile(`(?m)^ +| +( )`).ReplaceAllString(s, "$1") }},
		{"a word processor's dashes", renderings, replacing(" - ", " – ")},
		{"one line folded again", []string{"larkspur-collapsed.txt"}, fold},
		{"the text in a page", text, func(s string) string { return "<html><body><pre>" + html.EscapeString(s) + "</pre></body></html>" }},
		{"tabs turned to spaces", pasted, replacing("\t", "    ")},
		{"each cell on a line of its own", pasted, replacing("\t", "\n")},
		{"a table of Markdown", pasted, func(s string) string {
			return regexp.MustCompile(`(?m)^.*\t.*$`).ReplaceAllStringFunc(s, func(row string) string { return "| " + strings.ReplaceAll(row, "\t", " | ") + " |" })
		}},
		{"labels glued to values", pasted, replacing("by\t", "by", "Available\t", "Available", "Locations\t", "Locations", "Capacity\t", "Capacity")},
	} {
		for _, name := range c.files {
			t.Run(c.reason+"/"+name, func(t *testing.T) {
				clean := sample(t, name)
				if diff := testkit.Disagreement(parse(t, clean), parse(t, c.change(clean))); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestPasteWithoutTabsKeepsWhatIsCertain(t *testing.T) {
	clean := parse(t, sample(t, "larkspur-pasted.txt"))
	r := parse(t, strings.ReplaceAll(sample(t, "larkspur-pasted.txt"), "\t", " "))
	equal(t, "metrics", r.Metrics, clean.Metrics)
	equal(t, "load points", r.LoadPoints, clean.LoadPoints)
	equal(t, "test", r.Test, clean.Test)
	equal(t, "memory", r.MemoryTables, clean.MemoryTables)
	equal(t, "totals", r.Totals, clean.Totals)
	equal(t, "software tuning", r.SoftwareTuning, clean.SoftwareTuning)
	equal(t, "a row that nothing divides", r.Materials[2], storage.Material{Quantity: 1, Description: "Switch Tamarack TS-3200 Ethernet switch with 32 ports."})
	equal(t, "it is marked", guessed(r, "materials.2"), true)
}

func TestFoldedTextKeepsItsPositions(t *testing.T) {
	text := fold(sample(t, "larkspur-collapsed.txt"))
	at := parse(t, text).Source.Field("test.license").Position
	equal(t, "what stands there", strings.Split(text, "\n")[at.Line-1][at.Column-1:][:4], "9001")
}

func TestOnlyLostCellsAreGuesses(t *testing.T) {
	equal(t, "collapsed", guessed(parse(t, sample(t, "larkspur-collapsed.txt")), "materials.0"), true)
	equal(t, "fixed-width", guessed(parse(t, sample(t, "larkspur.txt")), "materials.0"), false)
}

func TestWorkloads(t *testing.T) {
	for _, c := range []struct{ title, headline, unit, name, variant string }{
		{"SPECstorage(TM) Solution 2020_swbuild", "2020_swbuild", "Builds", "SPECstorage2020", "swbuild"},
		{"SPECstorage(TM) Solution 2020_vda", "2020_vda", "Streams", "SPECstorage2020", "vda"},
		{"SPECstorage(TM) Solution 2020_eda_blended", "2020_eda_blended", "Job_Sets", "SPECstorage2020", "eda_blended"},
		{"SPECstorage™ Solution 2020_ai_image", "2020_ai_image", "AI_Jobs", "SPECstorage2020", "ai_image"},
		{"SPEC SFS(R)2014_vdi", "SFS2014_vdi", "Desktops", "SPECsfs2014", "vdi"},
		{"SPEC SFS®2014_database", "SFS2014_database", "Databases", "SPECsfs2014", "database"},
	} {
		t.Run(c.title, func(t *testing.T) {
			r := parse(t, replacing("SPECstorage(TM) Solution 2020_genomics", c.title, "2020_genomics", c.headline, "Jobs", c.unit)(sample(t, "quillon.txt")))
			equal(t, "benchmark", r.Benchmark, specresult.Benchmark{Name: c.name, Variant: c.variant})
			equal(t, "metric", r.Metrics[0], specresult.Metric{Name: c.unit, Value: testkit.Number(t, "180"), Unit: c.unit, Better: specresult.Higher})
		})
	}
}

func TestInvalidReport(t *testing.T) {
	for _, name := range renderings {
		r := parse(t, strings.ReplaceAll(sample(t, name), "genomics Result", "genomics Result [INVALID]"))
		equal(t, name, r.Validity, specresult.Invalid)
		equal(t, name+" keeps its score", r.Metrics[0].Value.String(), "400")
	}
}

func TestWithdrawnReport(t *testing.T) {
	text := sample(t, "withdrawn.txt")
	for reason, text := range map[string]string{
		"fixed-width":   text,
		"collapsed":     collapse(text),
		"HTML":          sample(t, "withdrawn.html"),
		"not available": strings.ReplaceAll(text, "NC ", "NA "),
	} {
		t.Run(reason, func(t *testing.T) {
			r := parse(t, text)
			equal(t, "validity", r.Validity, specresult.NonCompliant)
			equal(t, "reasons", r.Reasons, []string{"This made-up result was withdrawn because its write cache was not stable storage. " +
				"The tester may run again with the cache turned off."})
			equal(t, "the metric keeps its name", r.Metrics[0], specresult.Metric{Name: "Builds", Unit: "Builds", Better: specresult.Higher})
			for _, id := range []string{"storage/headline", "storage/load-points", "storage/response-time", "storage/op-rate", "storage/throughput"} {
				testkit.Finds(t, r.Validate(), id, specresult.Skip, 0)
			}
			testkit.RoundTrip(t, r)
		})
	}
}

func TestCutReport(t *testing.T) {
	const lastHeading = "Other Report Notes"
	for _, name := range append([]string{"withdrawn.txt"}, renderings...) {
		text := sample(t, name)
		start := strings.Index(text, " Result") + len(" Result")
		for cut := 0; cut <= strings.Index(text, lastHeading)+len(lastHeading); cut += 7 {
			want := specresult.ErrMalformed
			if cut < start {
				want = specresult.ErrUnknownFormat
			}
			if _, err := storage.Parse(strings.NewReader(text[:cut])); !errors.Is(err, want) {
				t.Fatalf("%s cut after %d bytes: got %v, want %v", name, cut, err, want)
			}
		}
	}
}

func TestCutInLastNotesIsNoted(t *testing.T) {
	text, _, _ := strings.Cut(sample(t, "larkspur.html"), "apart from the makers")
	d := slices.DeleteFunc(parse(t, text).Source.Diagnostics, func(d specresult.Diagnostic) bool { return d.Guess })
	if len(d) != 1 || d[0].Key != "footer" {
		t.Errorf("got %v, want a diagnostic on the footer", d)
	}
}

func TestDamagedReport(t *testing.T) {
	for _, c := range []struct{ reason, old, new, message string }{
		{"a figure is missing", "0.3         120002", "0.3", "does not have 4 figures"},
		{"a letter in a figure", "120002", "12OOO2", "not a number"},
		{"a decimal comma", "0.3         120002", "1,300       120002", "comma"},
		{"a negative latency", "0.3         120002", "-0.3        120002", "negative"},
		{"an exponent", "120002", "1e5", "exponent"},
		{"the unit of another workload", "= 400 Jobs", "= 400 Builds", "counts Builds"},
	} {
		text, line := testkit.Alter(t, sample(t, "larkspur.txt"), c.old, c.new)
		_, err := storage.Parse(strings.NewReader(text))
		var at *specresult.Error
		if !errors.Is(err, specresult.ErrMalformed) || !errors.As(err, &at) || at.Position.Line != line || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s: got %v, want %q at line %d", c.reason, err, c.message, line)
		}
	}
}

func TestOtherDocumentsAreNotTaken(t *testing.T) {
	filler := strings.Repeat("The array stayed responsive for the whole of the test. ", 20)
	for reason, text := range map[string]string{
		"a write-up":               "We reached SPECstorage Solution 2020_vda = 900 Streams (Overall Response Time = 1.20 msec). " + filler,
		"a write-up under a title": "SPECstorage Solution 2020_vda Result\n\n" + filler,
		"a page about a result":    "<html><title>SPECstorage Solution 2020_vda Result</title><body>" + filler + "</body></html>",
		"a table":                  "Benchmark,Result\nSPECstorage Solution 2020_vda,900\n",
		"a table with a title":     "SPECstorage Solution 2020_vda Results\nTested By,Streams\nQuillon,900\n",
		"a page's own summary":     "<html><details><summary>Runs</summary><run></run></details></html>",
		"other rows of figures":    "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 total\n",
	} {
		if storage.Format().Detect(text) {
			t.Errorf("%s is detected", reason)
		}
	}
}

func TestLocationInCollapsedText(t *testing.T) {
	for text, want := range map[string]string{
		"Leeds, UK": "Leeds, UK", "Leeds, UK 2 nodes.": "Leeds, UK", "Leeds, UK Today, it ships.": "Leeds, UK",
		"Mountain View, CA 94043": "Mountain View, CA 94043",
		// Nothing shows where these end.
		"Shanghai": "", "Armonk, New York": "",
	} {
		r := parse(t, edited(t, sample(t, "larkspur-collapsed.txt"), "Santa Clara, CA USA", text))
		equal(t, text, r.Test.Location, want)
		equal(t, "the rest is in the note", strings.HasPrefix(r.Notes[0].Text, strings.TrimSpace(text[len(want):])), true)
	}
}

func TestSettingsInNotes(t *testing.T) {
	text, _ := testkit.Alter(t, sample(t, "larkspur.txt"), `GRUB_CMDLINE_LINUX="iommu=pt"`,
		"vm.dirty_ratio = 40 vm.min_free_kbytes=65536\nThe clients also had these. net.core.somaxconn = 8192")
	var got [][]string
	for _, system := range parse(t, text).Systems {
		var settings []string
		for _, s := range system.Tuning {
			settings = append(settings, s.String())
		}
		got = append(got, settings[len(settings)-2:])
	}
	equal(t, "the last settings of each side", got,
		[][]string{{"vm.dirty_ratio=40", "vm.min_free_kbytes=65536"}, {"net.core.rmem_max=16777216", "net.core.somaxconn=8192"}})
}

func TestAbsurdCountsOverflowNothing(t *testing.T) {
	r := parse(t, replacing("<td>512</td><td>2</td>", "<td>1e300</td><td>2</td>", "<td>4</td><td>CPU</td>", "<td>2000000000</td><td>CPU</td>")(sample(t, "larkspur.html")))
	equal(t, "totals", r.Totals, specresult.Totals{Chips: 2_000_000_000})
	testkit.Finds(t, r.Validate(), "storage/memory-totals", specresult.Warn, 0)
}

func TestSecondReport(t *testing.T) {
	for _, name := range renderings {
		if _, err := storage.Parse(strings.NewReader(strings.Repeat(sample(t, name)+"\n", 2))); !strings.Contains(fmt.Sprint(err), "second report") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
