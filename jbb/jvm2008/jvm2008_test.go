package jvm2008_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb/jvm2008"
	"github.com/disclosure/disclosure/specresult"
)

// edited reads a sample after replacing each pattern.
func edited(t *testing.T, sample string, pairs ...string) (*jvm2008.Result, error) {
	t.Helper()
	text := testkit.Sample(t, "jvm2008/"+sample)
	for pair := range slices.Chunk(pairs, 2) {
		pattern := regexp.MustCompile("(?m)" + pair[0])
		if !pattern.MatchString(text) {
			t.Fatalf("%s lacks %q", sample, pair[0])
		}
		text = pattern.ReplaceAllString(text, pair[1])
	}
	return jvm2008.Parse(strings.NewReader(text))
}

func verdict(r *jvm2008.Result) string {
	var failed []string
	for _, f := range r.Validate().With(specresult.Fail) {
		failed = append(failed, f.Rule)
	}
	return fmt.Sprintf("%s [%s] %s %v", r.Metrics[0].Value, r.Benchmark.Variant, r.Validity, slices.Compact(failed))
}

func TestVerdicts(t *testing.T) {
	const others = `^(compiler|crypto|derby|mpegaudio|scimark|serial|startup|sunflow|xml)\S* .*\n`
	for _, tt := range []struct {
		reason, sample string
		edits          []string
		want           string
	}{
		{"not compliant is no withdrawal", "lark.txt", nil, "508.21 [] valid []"},
		{"a page", "lark.html", nil, "508.21 [] valid []"},
		{"a summary", "lark.summary", nil, "508.21 [] valid []"},
		{"a compliant run", "lark.txt", []string{`Noncompliant composite result: (\S+)`, "Composite result: $1 SPECjvm2008 Peak"}, "508.21 [] valid []"},
		{"a German locale", "lark.txt", []string{`(\d)\.(\d\d?)( |$)`, "$1,$2$3"}, "508.21 [] valid []"},
		{"one benchmark is another figure", "lark.txt", []string{others, "", `508.21`, "0", `(?s)(compress +(\S+)\n.*result: )0`, "$1$2"}, "[compress] valid []"},
		{"so is a part of a group", "lark.txt",
			[]string{`^(compiler|compress|crypto\.[rs]|derby|mpegaudio|scimark|serial|startup|sunflow|xml)\S* .*\n`, "", `(?s)(crypto +)\S+(.*result: )\S+(.*iteration 1 +\S+ +\S+ +\S+ +(\S+))`, "$1$4$2$4$3"},
			"[crypto.aes] valid []"},
		{"the fixed workload", "lark.summary", []string{"Peak", "Lagom"}, "508.21 [Lagom] valid []"},
		{"a failed run has no score", "lark.txt", []string{`Run is valid.*`, "Run is not valid"}, " [] invalid []"},
		{"nor has its summary", "lark.summary", []string{`Nonc.*`, "Composite result: not valid "}, " [] invalid []"},
		{"nor has a JVM that failed the check", "lark.txt", []string{`PASSED`, "FAILED"}, " [] invalid []"},
		{"a run that only warmed up measured nothing", "lark.summary", []string{`508.21`, "0"}, " [] valid []"},
		{"SPEC's own mark", "lark.summary", []string{`Nonc.*`, "Not Compliant"}, " [] non-compliant []"},
		{"a forged composite", "lark.txt", []string{`508.21`, "508.31"}, "508.31 [] valid [jvm2008/composite]"},
		{"a forged group", "lark.txt", []string{`^(crypto +)`, "${1}1"}, "valid [jvm2008/group jvm2008/composite]"},
		{"a forged rate", "lark.txt", []string{`^(derby +warmup.* )(\S+)$`, "${1}1$2"}, "valid [jvm2008/rate]"},
		{"a slow group taken out", "lark.txt", []string{`^startup +\d.*\n`, ""}, "[without startup] valid [jvm2008/group jvm2008/composite]"},
		{"a score over a failure", "lark.txt", []string{`^(derby +iteration 1 +\d+ +\d+).*`, "$1 [OutOfMemoryError]"}, "valid [jvm2008/group]"},
	} {
		if r, err := edited(t, tt.sample, tt.edits...); err != nil {
			t.Errorf("%s: %v", tt.reason, err)
		} else if got := verdict(r); !strings.HasSuffix(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.reason, got, tt.want)
		} else if lacksGroups := strings.Contains(got, "[c") || strings.Contains(got, "[without"); r.Partial() != lacksGroups {
			t.Errorf("%s: partial is %v", tt.reason, r.Partial())
		}
	}
}

func TestPageMayNotStateTwoScores(t *testing.T) {
	if _, err := edited(t, "lark.html", `(Peak</TD>.*)508`, "${1}608"); !errors.Is(err, specresult.ErrMalformed) {
		t.Errorf("got %v", err)
	}
}

func TestRenderingsAgree(t *testing.T) {
	text, _ := edited(t, "lark.txt")
	page, _ := edited(t, "lark.html")
	summary, _ := edited(t, "lark.summary")
	if diff := testkit.Disagreement(text, page); diff != "" {
		t.Error(diff)
	}
	if a, b := text.SUT().JVMs[0], summary.SUT().JVMs[0]; a.Product != b.Product || !slices.Equal(a.Args, b.Args) || text.Name() != summary.Name() {
		t.Errorf("the summary has %v on %s", b, summary.Name())
	}
	later, _ := edited(t, "lark.summary", "09:30:00", "11:30:00")
	if runs := specresult.GroupRuns([]*jvm2008.Result{text, page, summary, later}); len(runs) != 2 {
		t.Errorf("got %d runs, want the three files and the later summary", len(runs))
	}
}

func TestCorpus(t *testing.T) {
	for _, path := range testkit.CorpusGlob(t, "corpus/jvm2008", "*.[hts][txu][mt]*") {
		want := "212.5 [] valid []"
		if strings.Contains(path, ".002.") {
			want = " [] invalid []"
		}
		result, err := disclosure.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if r := result.(*jvm2008.Result); verdict(r) != want || len(r.Source.Diagnostics) > 0 {
			t.Errorf("%s: got %s, with %v", path, verdict(r), r.Source.Diagnostics)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"lark.txt", "lark.html", "lark.summary"} {
		f.Add(testkit.Sample(f, "jvm2008/"+name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := jvm2008.Parse(strings.NewReader(text))
		if err != nil && strings.Contains(err.Error(), "panic") {
			t.Fatal(err)
		}
		if err == nil {
			r.Validate()
			r.Subscores()
		}
	})
}

// BenchmarkText sets the cost of a byte beside that of SPECpower's text.
func BenchmarkText(b *testing.B) {
	for _, name := range []string{"jvm2008/lark.txt", "ssj/larkspur-2022.txt"} {
		text := testkit.Sample(b, name)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if _, err := disclosure.Parse(strings.NewReader(text)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func ExampleParse() {
	file, err := os.Open("../../testdata/jvm2008/lark.txt")
	if err != nil {
		panic(err)
	}
	defer file.Close()
	r, err := jvm2008.Parse(file)
	if err != nil {
		panic(err)
	}
	fmt.Println(r.Metrics[0], "from", len(r.Groups), "groups; compliant:", r.Compliant)
	// Output: throughput 508.21 ops/m from 11 groups; compliant: false
}
