package narrative_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/narrative"
)

var samples = []string{"database.md", "web.html", "storage-mail.txt", "scraped-slides.txt"}

func sample(tb testing.TB, name string) string {
	tb.Helper()
	return testkit.Sample(tb, "narrative/"+name)
}

func parse(tb testing.TB, text string) *narrative.Result {
	tb.Helper()
	r, err := narrative.Parse(strings.NewReader(text))
	if err != nil {
		tb.Fatalf("%v, for %.200q", err, text)
	}
	return r
}

func list[T fmt.Stringer](items []T) string {
	var all []string
	for _, item := range items {
		all = append(all, item.String())
	}
	return strings.Join(all, "; ")
}

func TestSamples(t *testing.T) {
	for _, name := range samples {
		t.Run(name, func(t *testing.T) {
			r := parse(t, sample(t, name))
			testkit.Golden(t, name+".json", testkit.Dump(t, r))
			testkit.RoundTrip(t, r)
			checkPositions(t, r, sample(t, name))
			if problems := r.Validate().With(specresult.Warn, specresult.Fail); problems != nil {
				t.Errorf("a consistent write-up has findings: %v", problems)
			}
			if front, err := disclosure.ParseFile(testkit.Path(t, "narrative/"+name)); err != nil || testkit.Disagreement(front, r) != "" {
				t.Errorf("the front door gives %v, %v", front, err)
			}
		})
	}
}

func TestReferenceSlides(t *testing.T) {
	text := testkit.CorpusText(t, "corpus/reference/dl785-oracle-slides.txt")
	r := parse(t, text)
	sut, driver := r.SUT(), r.Systems[len(r.Systems)-1]
	for _, c := range []struct {
		what      string
		got, want any
	}{
		{"name", r.Name(), "HP ProLiant DL785 G5"},
		{"validity", r.Validity, specresult.Unknown},
		{"totals", r.Totals, specresult.Totals{Chips: 8, Cores: 32, Memory: 512 * hw.GiB}},
		{"CPU", sut.Hardware.CPU.Vendor + " " + sut.Hardware.CPU.Model, "AMD Opteron 8393 SE"},
		{"clock", sut.Hardware.CPU.Clock, 3100 * hw.MHz},
		{"software", list(sut.Software), "Red Hat Enterprise Linux (5 update 4); Linux (2.6.18-164.el5); Oracle (10.2.0.4)"},
		{"driver", fmt.Sprintf("%s %d", driver.Role, driver.Count), "driver 2"},
		{"metrics", list(r.Metrics), "transactions/s 44000"},
		{"workload", list(r.Workload), "volume 250 GB; rows 10 per transaction; clients 40; processes 20 per server; sga 32 GB"},
		{"results", list(r.Measurements[len(r.Measurements)-6:]), "busy cpus 5.7 CPUs; write latency 1 to 3 ms; wait time about 6 ms; " +
			"30000 disk operations/s; elapsed time 6 ms (baseline); elapsed time under 1 ms (changed)"},
		{"problems", len(r.Validate().With(specresult.Warn, specresult.Fail)), 0},
	} {
		if c.got != c.want {
			t.Errorf("%s = %v, want %v", c.what, c.got, c.want)
		}
	}
	for _, condition := range []string{"Streams replication turned off", "Avoid changing SQL", "Commit 10 rows"} {
		if !slices.ContainsFunc(r.Notes, func(n specresult.Note) bool { return strings.Contains(n.Text, condition) }) {
			t.Errorf("%q is not among the notes %q", condition, r.Notes)
		}
	}
	for _, id := range []string{"rates", "cores", "utilization", "clients", "memory"} {
		testkit.Finds(t, r.Validate(), "narrative/"+id, specresult.Pass, 0)
	}
	testkit.RoundTrip(t, r)
	checkPositions(t, r, text)
}

// The front door's tests cover encodings and line ends.
func TestBlankLinesChangeNothing(t *testing.T) {
	for _, name := range samples {
		text := sample(t, name)
		want := testkit.Dump(t, parse(t, text))
		for _, changed := range []string{strings.ReplaceAll(text, "\n", "\n\n"), strings.ReplaceAll(text, "\n\n", "\n")} {
			if diff := cmp.Diff(want, testkit.Dump(t, parse(t, changed))); diff != "" {
				t.Errorf("%s differs:\n%s", name, diff)
			}
		}
	}
}

func TestWrappingChangesNothing(t *testing.T) {
	const text = "We benchmarked a Dell PowerEdge R750 with two Intel Xeon Gold 6338 processors and 512 GB of memory under PostgreSQL 16.2. " +
		"Our goal for the year was 90,000 transactions per second, but the server reached 71,500 transactions per second with an " +
		"average latency of 1.8 ms while 128 clients were connected."
	want := parse(t, text)
	for width := 66; width <= 120; width++ {
		var wrapped, line string
		for word := range strings.FieldsSeq(text) {
			if len(line)+len(word) > width {
				wrapped, line = wrapped+line+"\n", ""
			}
			line += word + " "
		}
		if diff := testkit.Disagreement(want, parse(t, wrapped+line)); diff != "" {
			t.Fatalf("at width %d:\n%s", width, diff)
		}
	}
}

func TestDeclines(t *testing.T) {
	const machine = "Dell PowerEdge R750 with 512 GB of RAM"
	for _, c := range []struct{ why, text, cause string }{
		{"nothing", " \n", "empty"},
		{"a system alone", "We benchmarked a " + machine + ".", "not about"},
		{"a data sheet", "R750 data sheet\n" + machine + "\nPerformance\nRandom read 800,000 IOPS", "data sheet"},
		{"a manual", "Install it on a " + machine + ". The agent sends 100 requests per second.", "not about"},
		{"a timeout", "Test the link, and wait for 500 ms. Then wait for 30 s.", "not about"},
		{"a rate lost in a book", strings.Repeat("So it went. ", 2000) + "We tested it and got 90 tps.", "not about"},
		{"source code", "// We measured 9,000 tps on a " + machine + ".\nint rate() {\nreturn 9000;\n}", "source code"},
		{"a program that is mostly data", "// Tables.\npackage main\n" + strings.Repeat("1,\n", 9) + outcome, "a program"},
		{"records", strings.Repeat("1,2,3,4,5,6,7,8,9\n", 9) + outcome, "source code"},
		{"a log", "Mar 3 10:00:01 host: " + machine + "\nMar 3 10:00:02 benchmark reached 9,000 tps", "a log"},
		{"a change log", strings.Repeat("2024-03-01 Someone\nTidy.\nTidy more.\n", 20) + "We measured 9,000 tps on a " + machine, "a change log"},
		{"a SPEC report", "SPEC license #: 3\n" + machine + "\nResult: 9,000 ops/sec", "a SPEC report"},
		{"a SPEC summary", "Report: SPECjvm2008 Base summary\nTest machine: " + machine + "\nResult: 212 ops/s", "a SPEC report"},
		{"the middle of a SPEC report", "Business Metric | Ops/sec\n10 | 9000\nWe tested a " + machine, "a SPEC report"},
		{"a line of a SPEC tool", "BEGIN SPECmail, the run that all of us have waited for\n" + setting + outcome, "a SPEC report"},
		{"a SPEC benchmark in a label", "Suite: SPECweb99\n" + setting + outcome, "a SPEC report"},
		{"in a long heading", "# How we ran SPECweb99 on the box in the hall\n" + setting + outcome, "a SPEC report"},
		{"in a long row", "SPECweb99 | the run on the box in the hall\n" + setting + outcome, "a SPEC report"},
		{"in a long row of a page", "<table><tr><td>SPECweb99<td>the run on the box in the hall</table>\n\n" + setting + outcome, "a SPEC report"},
		{"in columns", "SPECweb99          the run\n" + setting + outcome, "a SPEC report"},
	} {
		_, err := narrative.Parse(strings.NewReader(c.text))
		if !errors.Is(err, specresult.ErrUnknownFormat) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: got %v, want an unknown format with %q", c.why, err, c.cause)
		}
	}
}

func TestAccepts(t *testing.T) {
	for _, c := range []struct{ why, text string }{
		{"SPEC in a sentence", "Unlike SPECweb99, this test needs no more than one evening.\n" + setting + outcome},
		{"a word that starts like SPEC", "Specs\n" + setting + outcome},
		{"a page with styles", "<html><style>\n" + strings.Repeat("p { margin: 0; }\n", 9) + "</style><p>" + setting + outcome},
		{"a few dated lines", "2024-03-01 was the day.\n" + setting + outcome},
		{"no machine", "In our benchmark the service reached 9,000 requests per second."},
		{"another language has other words for a test", "# 压测报告\n16.41K/s"},
		{"a rate in the millions", "Our queue does 2.5 million messages per second."},
		{"factors alone", "# Benchmark\nIt is 2.3x faster to read, and 4.9x faster to write."},
		{"a table whose unit is in the prose", "clients master patched\n1 12345 13456\n\nThese are tps numbers."},
		{"a term of SPEC's in a sentence", "The overall response time of the service is what we care about." + outcome},
		{"a latency alone", "The p99 latency was 4 ms."},
		{"the times of a benchmark", "# Benchmark\n- ours: 1.2 s\n- theirs: 3 s"},
		{"a table with no unit", "# Benchmark\n| Threads | A | B |\n| 1 | 85.1 | 87.4 |"},
		{"a log in a code block", "We measured 900 tps.\n```\n" + strings.Repeat("10:00:01 INFO done\n", 9) + "```"},
	} {
		if _, err := narrative.Parse(strings.NewReader(c.text)); err != nil {
			t.Errorf("%s: %v", c.why, err)
		}
	}
}

// No file of a SPEC benchmark passes for a write-up, nor does any stretch of one.
func TestDeclinesRealReports(t *testing.T) {
	for _, pattern := range []string{
		"unsupported*/*", "storage/*", "jbb*/console/*", "reference/[jsw]*", "jbb2005/*/*", "cpu/*/*/*/*", "ssj-more/*", "ssj/*/*-000[0-2]*",
	} {
		paths := testkit.CorpusGlob(t, "corpus", pattern)
		for _, path := range paths[:min(len(paths), 12)] {
			data, err := os.ReadFile(path)
			if err != nil {
				continue // a folder
			}
			const parts = 6
			data = data[:min(len(data), 60<<10)]
			for from := range parts {
				for _, to := range []int{from + 1, parts} {
					if r, err := narrative.Parse(bytes.NewReader(data[from*len(data)/parts : to*len(data)/parts])); err == nil {
						t.Errorf("sixths %d to %d of %s are read as %v", from, to, path, r)
					}
				}
			}
		}
	}
}

func TestCases(t *testing.T) {
	for name, headline := range map[string]string{
		"advice-as-cores.md": "410000", "config-as-latency.md": "410000", "core2-name.md": "350000", "cores-inside-name.md": "41000",
		"earlier-machine-memory.md": "410000", "html-table-header-digits.md": "27000.9", "label-after-count.md": "102000",
		"latency-of-other-run.md": "720000.00", "machine-count-missed.md": "61000", "question-as-headline.md": "410000",
		"refused-mail-table.txt": "912.4", "refused-more-than.md": "410000", "row-first-cell-only.md": "47000.75", "software-from-mentions.md": "900000",
	} {
		r := parse(t, testkit.CorpusText(t, "cases/writeups/"+name))
		isHeadline := func(m narrative.Measurement) bool {
			return m.Value.String() == headline && m.Quantity == narrative.Throughput
		}
		if !slices.ContainsFunc(r.Measurements, isHeadline) || r.Metrics != nil || r.SUT().Software != nil {
			t.Errorf("%s: got %v, %v and %v", name, r.Measurements, r.Metrics, r.SUT().Software)
		}
	}
}

func TestAbsurdFigures(t *testing.T) {
	_, err := narrative.Parse(strings.NewReader(setting + strings.Repeat("9", 50) + " tps"))
	if !errors.Is(err, specresult.ErrTooLarge) {
		t.Errorf("a rate of 50 digits gives %v", err)
	}
	r := parse(t, "Machines: 9999 x m5.large\nMemory: 8000000 TB"+outcome)
	if want := (specresult.Totals{Nodes: 9999}); r.Totals != want {
		t.Errorf("totals = %+v, want %+v", r.Totals, want)
	}
}

func TestLimitOnItems(t *testing.T) {
	p := disclosure.Parser{Limits: specresult.Limits{Items: 100}}
	for _, piece := range []string{"It did 5 tps.\n", "5 tps, ", "| 5 | 7 |\n", "8 cores, "} {
		if _, err := p.Parse(strings.NewReader(setting + outcome + strings.Repeat(piece, 20))); err != nil {
			t.Errorf("20 of %q: %v", piece, err)
		}
		if _, err := p.Parse(strings.NewReader(setting + outcome + strings.Repeat(piece, 200))); !errors.Is(err, specresult.ErrTooLarge) {
			t.Errorf("200 of %q: got %v", piece, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range samples {
		f.Add(sample(f, name))
	}
	for _, c := range figureCases {
		f.Add(setting + c.text)
	}
	for _, c := range machineCases {
		f.Add(c.text + outcome)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := narrative.Parse(strings.NewReader(text))
		testkit.Sound(t, r, err)
		if isDecoded := !strings.ContainsFunc(text, func(c rune) bool { return c != '\n' && (c < ' ' || c > '~') }); err == nil && isDecoded {
			checkPositions(t, r, text)
		}
	})
}

// BenchmarkParse shows that time grows as the input does, even on one line.
func BenchmarkParse(b *testing.B) {
	for _, c := range []struct{ name, piece string }{
		{"prose", strings.ReplaceAll(sample(b, "database.md"), "\n", " ")},
		{"figures", "5 tps 7 tps 40% more "},
		{"word", "a"},
		{"nested", "> - "},
		{"names", "Xeon Dell R750 8 cores Redis 7.0 "},
		{"tags", "<div><b>5 tps</b> &amp; "},
		{"rows", "| 5 | 7 tps | x |\n"},
	} {
		for _, size := range []int{100 << 10, 1 << 20} {
			text := setting + outcome + strings.Repeat(c.piece, size/len(c.piece))
			b.Run(fmt.Sprintf("%s/%dKiB", c.name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					r, err := narrative.Parse(strings.NewReader(text))
					if err != nil && !errors.Is(err, specresult.ErrUnknownFormat) && !errors.Is(err, specresult.ErrTooLarge) {
						b.Fatal(r, err)
					}
				}
			})
		}
	}
}
