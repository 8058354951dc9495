package disclosure_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
)

// samples returns the name and content of each made-up file, those inside report folders too.
func samples(t testing.TB) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		if err := fs.WalkDir(os.DirFS("testdata"), ".", func(name string, e fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case holdsNoResults(name):
				return fs.SkipDir
			case !e.IsDir() && !strings.Contains(name, "runProperties") && !yield(name, testkit.Sample(t, name)):
				return fs.SkipAll
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
}

// read returns every result in one file.
func read(t testing.TB, p disclosure.Parser, name, content string) (all []specresult.Result, err error) {
	for result, e := range p.LoadFS(t.Context(), fstest.MapFS{name: {Data: []byte(content)}}) {
		if e != nil {
			return nil, e
		}
		all = append(all, result)
	}
	return all, nil
}

func gzipped(s string) string {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	_, _ = io.WriteString(w, s)
	_ = w.Close()
	return b.String()
}

func TestErrorsNameTheirCause(t *testing.T) {
	jbb := testkit.Sample(t, "jbb/borealis.txt")
	for _, tt := range []struct {
		reason, text string
		kind         error
		says         string
	}{
		{"empty", "", specresult.ErrUnknownFormat, "empty"},
		{"blank", " \r\n\n", specresult.ErrUnknownFormat, "empty"},
		{"binary", "\x7fELF\x02\x01\x01\x00\x00\x00\x9c\xff", specresult.ErrUnknownFormat, "binary"},
		{"a PDF", "%PDF-1.7\n", specresult.ErrUnknownFormat, "PDF"},
		{"unrelated", "Dear all,\nlunch is at noon.", specresult.ErrUnknownFormat, `"Dear all,"`},
		{"prose that names benchmarks", "SPECjbb2015 and SPECweb99 are both old. Which one should we run?", specresult.ErrUnknownFormat, "no benchmark result"},
		{"other JSON", `{"schema": 1, "name": "x"}`, specresult.ErrUnknownFormat, `"kind"`},
		{"truncated", jbb[:len(jbb)/3], specresult.ErrMalformed, "cut short"},
		{"truncated gzip", gzipped(jbb)[:500], specresult.ErrMalformed, "gzip"},
		{"another benchmark", "SPEC(R) MPIM2007 Result\nSPEC license: 1", specresult.ErrUnsupported, "SPEC MPIM2007"},
		{"one that is newer than this library", "SPECfoo 2031 Result\n", specresult.ErrUnsupported, "SPECfoo 2031"},
		{"another benchmark's raw file", "# made up\nspec.jms2007.report.result.score=17.5\n", specresult.ErrUnsupported, ":2: unsupported: this output of SPECjms2007"},
		{"only a title", "SPECweb99 Result\n", specresult.ErrMalformed, "cut short"},
		{"a page that ends early", "<html><body><h1>SPECweb99 Result</h1>", specresult.ErrMalformed, "cut short"},
		{"a whole page in another layout", "<html><body><h1>SPECweb99 Result</h1></body></html>", specresult.ErrMalformed, "not laid out"},
		{"a whole text in another layout", "SPECweb99 Result\n" + strings.Repeat("a cell\n", 99), specresult.ErrMalformed, "not laid out"},
		{"a tar archive", gzipped("a.txt" + strings.Repeat("\x00", 252) + "ustar\x0000" + jbb), specresult.ErrUnknownFormat, "tar archive"},
		{"a table", testkit.Sample(t, "tables/jbb2015.csv"), specresult.ErrSeveralResults, "use Load"},
		{"a newer schema", `{"schema": 2, "kind": "jbb"}`, specresult.ErrUnsupported, "schema 2"},
		{"an unknown kind", `{"schema": 1, "kind": "quake"}`, specresult.ErrUnsupported, `"quake"`},
		{"no such validity", `{"schema": 1, "kind": "jbb", "validity": "fine"}`, specresult.ErrMalformed, `"fine"`},
		{"two reports in one file", jbb + jbb, specresult.ErrMalformed, "second report"},
		{"truncated JSON", `{"schema": 1, "kind": "jbb", "vend`, specresult.ErrMalformed, "cut short"},
		{"JSON of the wrong shape", `{"schema": 1, "kind": "jbb", "metrics": 3}`, specresult.ErrMalformed, "metrics"},
	} {
		path := filepath.Join(t.TempDir(), "input")
		if err := os.WriteFile(path, []byte(tt.text), 0o600); err != nil {
			t.Fatal(err)
		}
		result, err := disclosure.ParseFile(path)
		var placed *specresult.Error
		if result != nil || !errors.Is(err, tt.kind) || !strings.Contains(err.Error(), tt.says) || !errors.As(err, &placed) || placed.Position.File != path {
			t.Errorf("%s: got %v, want %v with %s", tt.reason, err, tt.kind, tt.says)
		}
	}
	if _, err := disclosure.ParseFile("missing"); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), "missing") != 1 {
		t.Errorf("a missing file: %v", err)
	}
	if _, err := disclosure.ParseFile("testdata"); err == nil || !strings.Contains(err.Error(), "use Load") {
		t.Errorf("a plain folder: %v", err)
	}
}

// endless repeats a text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestLimits(t *testing.T) {
	jbb, table := testkit.Sample(t, "jbb/cirrus.html"), testkit.Sample(t, "tables/jbb2015.csv")
	header, _, _ := strings.Cut(table, "\nJBB2015")
	forever := func(start, text string) io.Reader {
		return io.MultiReader(strings.NewReader(start), &endless{text: strings.Repeat(text, 1<<12)})
	}
	for _, tt := range []struct {
		reason string
		limits specresult.Limits
		in     io.Reader
		says   string
	}{
		{"a report that never ends", specresult.Limits{}, forever(jbb, " "), "FileBytes"},
		{"invisible characters count too", specresult.Limits{FileBytes: 1 << 20}, forever(jbb, "\u200b"), "FileBytes"},
		{"unknown text", specresult.Limits{FileBytes: 1 << 20}, forever("", "a\n"), "FileBytes"},
		{"after decompression", specresult.Limits{FileBytes: 1 << 20}, strings.NewReader(gzipped(jbb + strings.Repeat(" ", 2<<20))), "FileBytes"},
		{"a bomb of zeros", specresult.Limits{FileBytes: 1 << 20}, strings.NewReader(gzipped(strings.Repeat("\x00", 2<<20))), "FileBytes"},
		{"a stored result", specresult.Limits{FileBytes: 1 << 20}, forever(`{"schema":1,"kind":"jbb","vendor":"`, "a"), "FileBytes"},
		{"short lines", specresult.Limits{Lines: 1000}, strings.NewReader(jbb + strings.Repeat("a\n", 1000)), "Lines"},
		{"empty objects", specresult.Limits{Lines: 2}, strings.NewReader(`{"schema":1,"kind":"jbb","systems":[{},{}]}`), "Lines"},
		{"elements with no brace", specresult.Limits{Items: 2}, strings.NewReader(`{"schema":1,"kind":"jbb","systems":[null,null,null]}`), "Items"},
		{"items of several lists", specresult.Limits{Items: 3}, strings.NewReader(
			`{"schema":1,"kind":"jbb","systems":[{"jvms":[{"args":["a","b"]},{"ARGS":["c","d"]}]}]}`), `3 under "args"`},
		{"the lines of a write-up", specresult.Limits{Items: 50}, strings.NewReader("# Load test\n" + strings.Repeat("- a\n", 60)), "Items"},
		{"its elements", specresult.Limits{Items: 50}, strings.NewReader("<html><body>" + strings.Repeat("<p>a", 60)), "Items"},
		{"the cells of one record", specresult.Limits{}, strings.NewReader(testkit.Sample(t, "cpu/heron.csv") + strings.Repeat(",", 200_000)), "Items"},
		{"a row", specresult.Limits{}, forever(header+"\n", "a"), "RowBytes"},
		{"nesting", specresult.Limits{}, strings.NewReader(jbb + strings.Repeat("<div>", 1000)), "HTMLDepth"},
		{"a lowered limit on digits", specresult.Limits{Digits: 5}, strings.NewReader(jbb), "5 digits"},
		{"a list of CPUs", specresult.Limits{CPUList: 3}, strings.NewReader(strings.Replace(jbb, "bind=0", "bind=0-3", 1)), "CPUList"},
	} {
		if _, err := (disclosure.Parser{Limits: tt.limits}).Parse(tt.in); !errors.Is(err, specresult.ErrTooLarge) || !strings.Contains(err.Error(), tt.says) {
			t.Errorf("%s: got %v", tt.reason, err)
		}
	}
	if _, err := read(t, disclosure.Parser{Limits: specresult.Limits{FileBytes: 1000}}, "t.csv", table); err != nil {
		t.Errorf("a table is limited by row, not by file: %v", err)
	}
}

func TestCutReportsAreRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for name, last := range map[string]string{
		"jbb/cirrus.html": "High-bound (settled)", "jbb/borealis.txt": "High-bound (settled)", "web/flint.html": "Test Run Details",
		"ssj/larkspur-2022.txt": "Aggregate Performance Data", "storage/larkspur.txt": "Other Report Notes", "storage/larkspur.html": "Other Report Notes",
	} {
		text := testkit.Sample(t, name)
		for range 60 {
			cut := random.IntN(strings.LastIndex(text, last))
			if r, err := disclosure.Parse(strings.NewReader(text[:cut])); err == nil {
				t.Errorf("%s cut at %d is read as %v", name, cut, r)
			}
		}
	}
}

func TestReportAfterALongLog(t *testing.T) {
	text := strings.Repeat("[gc] Pause Young 12M->3M 1.5ms\n", 5000) + testkit.Sample(t, "jbb/dune-console.txt")
	if r, err := disclosure.Parse(strings.NewReader(text)); err != nil || r.Common().Metrics[0].Value.String() != "78685" {
		t.Errorf("got %v, %v", r, err)
	}
}

// A result embeds both Report and its Details, so a name in both could not be selected.
func TestNoNameIsAmbiguous(t *testing.T) {
	for _, f := range disclosure.Formats() {
		if f.New == nil {
			continue
		}
		result := reflect.TypeOf(f.New())
		for i := range result.Elem().NumField() {
			if !result.Elem().Field(i).Anonymous {
				continue
			}
			for _, field := range reflect.VisibleFields(result.Elem().Field(i).Type) {
				if _, ok := result.Elem().FieldByName(field.Name); !ok {
					t.Errorf("%v: %s is ambiguous", result, field.Name)
				}
			}
		}
	}
}

func TestRealUnsupportedFiles(t *testing.T) {
	for _, pattern := range []string{"unsupported/web2005.*", "unsupported-more/*"} {
		for _, path := range testkit.CorpusGlob(t, "corpus", pattern) {
			name, ending, _ := strings.Cut(filepath.Base(path), ".")
			if ending == "summary" { // SPECjvm2008's, which is read
				continue
			}
			if _, err := disclosure.ParseFile(path); !errors.Is(err, specresult.ErrUnsupported) || !strings.Contains(err.Error(), "of SPEC"+name) {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestOmitFields(t *testing.T) {
	lean, err := specresult.Collect(disclosure.Parser{OmitFields: true}.Load(t.Context(), sampleFolders(t)...))
	if err != nil {
		t.Fatal(err)
	}
	for i, whole := range everySample(t) {
		path := whole.Common().Source.Path
		isEvidence := slices.ContainsFunc(whole.Validate(), func(f specresult.Finding) bool { return f.Status == specresult.Fail || f.Doubts != 0 }) ||
			whole.Common().Source.Form == specresult.TableRow && whole.Common().ID == ""
		if (lean[i].Common().Source.Fields != nil) != isEvidence || testkit.Dump(t, lean[i]) != testkit.Dump(t, whole) {
			t.Errorf("%s keeps its fields, or loses more", path)
		}
		// A rule that compares what is printed twice has nothing to check then.
		findings := whole.Validate()
		for _, f := range lean[i].Validate() {
			if f.Status != specresult.Skip && len(findings.Of(f.Rule).With(f.Status)) == 0 {
				t.Errorf("%s: only without fields: %v", path, f)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range samples(f) {
		if len(text) < 12<<10 {
			f.Add(text)
		}
	}
	f.Add(gzipped(testkit.Sample(f, "jbb/dune-console.txt")))
	f.Add("\xff\xfeS\x00P\x00E\x00C\x00")
	fuzzFrontDoor(f)
}

func fuzzFrontDoor(f *testing.F) {
	f.Fuzz(func(t *testing.T, text string) {
		result, err := disclosure.Parse(strings.NewReader(text))
		if err != nil {
			testkit.Sound(t, nil, err)
			return
		}
		// JSON may spell an empty list out, which reads back as none.
		testkit.Sound(t, throughStore(t, result), nil)
		if c, err := (specresult.Comparer{AllowInvalid: true}).Compare(result, result); err == nil && len(c.Differences) > 0 {
			t.Errorf("a result differs from itself: %v", c.Differences)
		}
		if curver, ok := result.(specresult.LoadCurver); ok {
			curver.LoadCurve()
		}
	})
}
