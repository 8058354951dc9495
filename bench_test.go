package disclosure_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/html"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
)

// Most benchmarks here come in pairs, of which the second reports its ratio to
// the first. docs/performance.md has their figures.

// BenchmarkPages parses and validates the real SPECpower pages, and compares that
// with only stepping through their tokens. Run it with -cpu 1.
func BenchmarkPages(b *testing.B) {
	var pages [][]byte
	size := 0
	for _, path := range testkit.CorpusGlob(b, "corpus/ssj/html", "*") {
		page := benchFile(b, path)
		pages, size = append(pages, page), size+len(page)
	}
	lexer := measure(b, "lexer", size, nil, func(*testing.B) {
		for _, page := range pages {
			lexer := html.NewLexer(parse.NewInputBytes(page))
			for token := html.TextToken; token != html.ErrorToken; {
				token, _ = lexer.Next()
			}
		}
	})
	measure(b, "check", size, speedOver(lexer, "x-lexer"), func(b *testing.B) {
		for _, page := range pages {
			parseAndValidate(b, page)
		}
	})
}

func parseAndValidate(t testing.TB, page []byte) {
	result, err := disclosure.Parse(bytes.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	result.Validate()
}

// Allocations do not depend on the machine, and more of them is how reading gets slow.
func TestAllocationsForEachPage(t *testing.T) {
	check := func(t *testing.T, most float64, paths ...string) {
		sum := 0.0
		for _, path := range paths {
			page := benchFile(t, path)
			sum += testing.AllocsPerRun(1, func() { parseAndValidate(t, page) })
		}
		if each := sum / float64(len(paths)); each > most {
			t.Errorf("a page takes %.0f allocations, and the most is %.0f", each, most)
		}
	}
	t.Run("made-up", func(t *testing.T) { check(t, 650, "testdata/ssj/tessellate-2019-four-nodes.html") })
	t.Run("published", func(t *testing.T) { check(t, 500, testkit.CorpusGlob(t, "corpus/ssj/html", "*")...) })
}

// BenchmarkTable compares loading each real table with a bare encoding/csv
// read of the same bytes, which are in memory and not compressed.
func BenchmarkTable(b *testing.B) {
	for _, path := range testkit.CorpusGlob(b, "corpus/tables", "*") {
		b.Run(filepath.Base(path), func(b *testing.B) {
			data := benchFile(b, path)
			bare := measure(b, "csv", len(data), nil, func(b *testing.B) { readBareCSV(b, data) })
			measure(b, "load", len(data), speedOver(bare, "x-csv"), func(b *testing.B) {
				loadBytes(b, data, func(specresult.Result) {})
			})
		})
	}
}

func readBareCSV(b *testing.B, data []byte) {
	r := csv.NewReader(bytes.NewReader(data))
	r.LazyQuotes, r.FieldsPerRecord = true, -1 // or it refuses spec.org's last cells
	for {
		if _, err := r.Read(); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkLiveHeap reports the most that the whole process keeps alive while
// the largest table streams from disk. Its time is mostly forced collections.
func BenchmarkLiveHeap(b *testing.B) {
	const rowsPerSample = 1000
	path := testkit.CorpusPath(b, "corpus/tables/all-benchmarks-2020.csv.gz")
	var peak uint64
	for b.Loop() {
		rows := 0
		for _, err := range disclosure.Load(b.Context(), path) {
			if err != nil {
				b.Fatal(err)
			}
			if rows++; rows%rowsPerSample == 0 {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				peak = max(peak, stats.HeapAlloc)
			}
		}
	}
	b.ReportMetric(float64(peak)/1e6, "live-MB")
}

// BenchmarkLoad loads real reports from disk with two workers on two cores.
// It compares that with one worker on one core, and with one worker that leaves
// the walk, the loop and the garbage collector a second core.
func BenchmarkLoad(b *testing.B) {
	if runtime.NumCPU() < 2 {
		b.Skip("it needs two cores")
	}
	dir := testkit.CorpusPath(b, "corpus/ssj")
	load := func(workers, cores int, ratio ratio) cost {
		return measureOn(b, cores, fmt.Sprintf("workers=%d/cores=%d", workers, cores), 0, ratio, func(b *testing.B) {
			for _, err := range (disclosure.Parser{Workers: workers}).Load(b.Context(), dir) {
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	oneCore, oneWorker := load(1, 1, nil), load(1, 2, nil)
	load(2, 2, func(b *testing.B, c cost) {
		speedOver(oneCore, "x-one-core")(b, c)
		speedOver(oneWorker, "x-one-worker")(b, c)
	})
}

// BenchmarkValidate compares validating results with reading them, for each format.
func BenchmarkValidate(b *testing.B) {
	for _, tt := range []struct{ name, pattern string }{
		{"ssj-html", "ssj/html/*"},
		{"ssj-text", "ssj/text/*"},
		{"jbb-text", "reference/jbb*"},
		{"jbb-html", "jbb/specjbb2015-*/*/*.html"},
		{"jbb-raw", "jbb/specjbb2015-*/*/*.raw"},
		{"jbb-console", "jbb/console/*"},
		{"jbb-folder", "jbb/specjbb2015-*"},
		{"storage-report", "reference/storage*"},
		{"storage-summary", "storage/*.txt"},
		{"storage-xml", "storage/*.xml"},
		{"web", "reference/web*"},
		{"narrative", "reference/dl785*"},
		{"table-all", "tables/all*"},
		{"table-cpu2017", "tables/cpu2017*"},
		{"table-jbb2015", "tables/jbb2015*"},
		{"table-ssj2008", "tables/ssj2008*"},
	} {
		b.Run(tt.name, func(b *testing.B) {
			load := benchLoader(b, testkit.CorpusGlob(b, "corpus", tt.pattern))
			parsing := measure(b, "parse", 0, nil, func(b *testing.B) { load(b, func(specresult.Result) {}) })
			var results []specresult.Result
			load(b, func(r specresult.Result) { results = append(results, r) })
			measure(b, "validate", 0, speedOver(parsing, "x-parse"), func(*testing.B) {
				for _, r := range results {
					r.Validate()
				}
			})
		})
	}
}

// benchLoader returns a function that reads all of paths. It reads from
// memory, so that the disk does not flatter validation.
func benchLoader(b *testing.B, paths []string) func(*testing.B, func(specresult.Result)) {
	files := fstest.MapFS{}
	add := func(name, path string) { files[name] = &fstest.MapFile{Data: benchFile(b, path)} }
	for _, root := range paths {
		err := filepath.WalkDir(root, func(path string, e os.DirEntry, err error) error {
			if err == nil && !e.IsDir() {
				add(filepath.ToSlash(path[len(filepath.Dir(root))+1:]), path)
			}
			return err
		})
		if err != nil {
			b.Fatal(err)
		}
	}
	return func(b *testing.B, use func(specresult.Result)) { loadAll(b, files, use) }
}

// BenchmarkScale reports what ten times the input costs, in time and in bytes
// allocated. Each case grows one part of a made-up sample.
func BenchmarkScale(b *testing.B) {
	for _, tt := range []struct {
		name, sample, before string
		piece                string // a format of its number
		pieces               int
	}{
		{"table-rows", "", "", "CINT2017,Model %[1]d,%[1]d,Intel Xeon %[1]d,%[1]d GB,Nov-2022\n", 10_000},
		{"html-notes", "ssj/tessellate-2019-four-nodes.html", "<li>", "<li>sysctl -w vm.nr_hugepages=%d</li>\n", 5_000},
		{"html-one-line", "ssj/tessellate-2019-four-nodes.html", "</li>", " and <b>word</b> %d", 2_000},
		{"jbb-html-notes", "jbb/cirrus.html", "<li>", "<li>sysctl -w vm.nr_hugepages=%d</li>\n", 2_000},
		{"storage-rows", "storage/larkspur.txt", "   3    1 Switch", "   3    1 Cable      Tamarack   C-3        Cable %d\n", 10_000},
		{"narrative", "narrative/database.md", "\n\n", "\n\nRun %[1]d reached %[1]d transactions per second.", 500},
	} {
		b.Run(tt.name, func(b *testing.B) {
			head, tail := "Benchmark,System,Result,Processor,Memory,Published\n", ""
			if tt.sample != "" {
				text := string(benchFile(b, filepath.Join("testdata", tt.sample)))
				at := strings.Index(text, tt.before)
				if at < 0 {
					b.Fatalf("%s has no %q", tt.sample, tt.before)
				}
				head, tail = text[:at], text[at:]
			}
			grown := func(name string, pieces int, ratio ratio) cost {
				data := []byte(head)
				for i := range pieces {
					data = fmt.Appendf(data, tt.piece, 100_000+i) // of one length, and all different
				}
				data = append(data, tail...)
				return measure(b, name, len(data), ratio, func(b *testing.B) { loadBytes(b, data, func(specresult.Result) {}) })
			}
			small := grown("1x", tt.pieces, nil)
			grown("10x", 10*tt.pieces, func(b *testing.B, large cost) {
				if small.seconds > 0 {
					b.ReportMetric(large.seconds/small.seconds, "x-time")
					b.ReportMetric(large.bytes/small.bytes, "x-memory")
				}
			})
		})
	}
}

// cost is what one round of a benchmark took. It is zero if -bench left that out.
type cost struct{ seconds, bytes float64 }

// ratio reports a cost in terms of an earlier one.
type ratio func(*testing.B, cost)

func speedOver(base cost, unit string) ratio {
	return func(b *testing.B, c cost) {
		if base.seconds > 0 {
			b.ReportMetric(base.seconds/c.seconds, unit)
		}
	}
}

// measure runs work, which reads size bytes, as a sub-benchmark.
func measure(b *testing.B, name string, size int, ratio ratio, work func(*testing.B)) cost {
	return measureOn(b, 0, name, size, ratio, work)
}

// measureOn is measure on a number of cores, or on those of -cpu if that is 0.
func measureOn(b *testing.B, cores int, name string, size int, ratio ratio, work func(*testing.B)) (c cost) {
	b.Run(name, func(b *testing.B) {
		if cores > 0 {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		}
		b.SetBytes(int64(size))
		b.ReportAllocs()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for b.Loop() {
			work(b)
		}
		runtime.ReadMemStats(&after)
		c = cost{b.Elapsed().Seconds() / float64(b.N), float64(after.TotalAlloc-before.TotalAlloc) / float64(b.N)}
		if ratio != nil {
			ratio(b, c)
		}
	})
	return c
}

func loadBytes(b *testing.B, data []byte, use func(specresult.Result)) {
	loadAll(b, fstest.MapFS{"input": {Data: data}}, use)
}

func loadAll(b *testing.B, files fstest.MapFS, use func(specresult.Result)) {
	for r, err := range (disclosure.Parser{Workers: 1}).LoadFS(b.Context(), files) {
		if err != nil {
			b.Fatal(err)
		}
		use(r)
	}
}

// benchFile returns the content of a file, decompressed.
func benchFile(b testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err == nil && filepath.Ext(path) == ".gz" {
		var zr *gzip.Reader
		if zr, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(zr)
		}
	}
	if err != nil {
		b.Fatal(err)
	}
	return data
}
