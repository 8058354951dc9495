package runs_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"html"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/runs"
)

type writer func(io.Writer, runs.Format) error

// answers returns each analysis of runs that lose 10%, of which one died. The text is in each name.
func answers(t *testing.T, text string) map[string]writer {
	t.Helper()
	all := nightly{nights: 12, perNight: 1, noise: 0.003, steps: map[int]float64{6: 0.9}}.runs(rand.New(rand.NewPCG(1, 2)))
	labelled(text+"old", all[:6])
	labelled(text+"new", all[6:])
	for _, r := range all {
		r := r.Common()
		r.Benchmark.Name, r.Source.Path, r.Metrics[0].Name = text+r.Benchmark.Name, text+r.Dates.Tested.String(), text+"score"
	}
	die(all[9].(*trial))
	s, err := runs.NewStudy(all, "")
	if err != nil {
		t.Fatal(err)
	}
	return map[string]writer{
		"gate": compare(t, runs.Options{}, all[:6], all[6:]).Write, "study": s.Write, "history": history(t, all, runs.Options{}).Write,
		"error": func(w io.Writer, f runs.Format) error { return runs.WriteError(w, f, errors.New(text+"cause")) },
	}
}

func (write writer) in(t *testing.T, format runs.Format) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b, format); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestFormats(t *testing.T) {
	for name, write := range answers(t, "") {
		testkit.Golden(t, name+".golden", write.in(t, runs.Markdown)+"\n"+write.in(t, runs.CSV)+"\n"+write.in(t, runs.JUnit))
		if err := write(io.Discard, "pdf"); err == nil {
			t.Errorf("%s: an unknown format is no error", name)
		}
	}
}

// No figure, however odd, gives a panic or a value that JSON cannot hold.
func TestOddFigures(t *testing.T) {
	odd := strings.Fields("0 0 -5 1 1 100 100 101 1e-49 1e49 -1e49 1e308 1e400 1e-400 -")
	rapid.Check(t, func(t *rapid.T) {
		figures := rapid.SliceOfN(rapid.SampledFrom(odd), 2, 16).Draw(t, "figures")
		all := set(strings.Join(figures, " "), rapid.SampledFrom([]specresult.Direction{up, specresult.Lower, ""}).Draw(t, "better"))
		asSuite := rapid.Bool().Draw(t, "suite")
		for i := range all {
			if asSuite {
				all[i] = partial("", "int", "a="+figures[i]+" b=1,"+figures[i])
			}
			all[i].Common().Dates.Tested = night(i)
		}
		half := len(all) / 2
		c, _ := runs.Compare(labelled("a", all[:half]), labelled("b", all[half:]))
		s, _ := runs.NewStudy(all, "")
		h, _ := runs.NewHistory(all)
		if _, err := json.Marshal([]any{c, s, h}); err != nil {
			t.Fatal(err)
		}
	})
}

func TestTextStaysText(t *testing.T) {
	tags := regexp.MustCompile(`</?(\w+)[^>]*>`)
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM))
	shape := func(source string) (elements []string, text string) {
		var b bytes.Buffer
		if err := markdown.Convert([]byte(source), &b); err != nil {
			t.Fatal(err)
		}
		page := strings.NewReplacer("<code>", "", "</code>", "").Replace(b.String())
		return tags.FindAllString(page, -1), html.UnescapeString(tags.ReplaceAllString(page, ""))
	}
	tame := answers(t, "")
	for _, text := range []string{
		"=1+1", "@SUM(A1)", "- ", "1. ", "# ", "> ", "a|b", `a\|b`, "*a* _b_ ~~c~~ `d` ", "<b>]]>&amp;", "[a](b) ![c](d)", `",=x`,
		"https://example.com/a_b ", "www.example.com ", "a@example.com ", "`@a`", "\n\x1b[2J\u202e\x00\xff",
	} {
		for name, write := range answers(t, text) {
			printable := !strings.Contains(text, "\x1b")
			want, _ := shape(tame[name].in(t, runs.Markdown))
			if got, shown := shape(write.in(t, runs.Markdown)); !slices.Equal(got, want) || (printable && !strings.Contains(shown, text)) {
				t.Errorf("%s: %q became markup:\n%s", name, text, write.in(t, runs.Markdown))
			}
			rows, err := csv.NewReader(strings.NewReader(write.in(t, runs.CSV))).ReadAll()
			formula := func(cell string) bool {
				_, err := specresult.ParseNumber(cell)
				return err != nil && strings.IndexAny(cell, "=+-@") == 0
			}
			if err != nil || slices.ContainsFunc(slices.Concat(rows...), formula) {
				t.Errorf("%s: %q became a formula: %v %q", name, text, err, rows)
			}
			var junit struct {
				Out string `xml:"testsuite>system-out"`
			}
			plain := write.in(t, runs.Text)
			if err := xml.Unmarshal([]byte(write.in(t, runs.JUnit)), &junit); err != nil || junit.Out+"\n" != plain {
				t.Errorf("%s: %q did not survive XML: %v", name, text, err)
			}
			if strings.ContainsAny(plain, "\x1b\u202e\x00") || strings.Count(plain, "\n") != strings.Count(tame[name].in(t, runs.Text), "\n") {
				t.Errorf("%s: %q can steer a terminal:\n%q", name, text, plain)
			}
		}
	}
}
