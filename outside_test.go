package disclosure_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
)

func TestOwnFormats(t *testing.T) {
	type mine struct{ specresult.Result }
	format := func(kind string, fallback bool, err error) specresult.Format {
		return specresult.Format{Kind: kind, Fallback: fallback, Detect: func(string) bool { return true },
			Read: specresult.Single(func(*specresult.Input) (mine, error) {
				r, _ := disclosure.ParseFile("testdata/web/ember.txt")
				r.Common().Kind = ""
				return mine{r}, err
			})}
	}
	for _, tt := range []struct {
		reason  string
		formats []specresult.Format
		want    string
	}{
		{"the first that detects", []specresult.Format{format("a", false, nil), format("b", false, nil)}, "a"},
		{"a fallback waits", []specresult.Format{format("a", true, nil), format("b", false, nil)}, "b"},
		{"one may decline", []specresult.Format{format("a", false, specresult.ErrUnknownFormat), format("b", false, nil)}, "b"},
		{"any other error ends the search", []specresult.Format{format("a", false, io.ErrShortBuffer), format("b", false, nil)}, "short buffer"},
	} {
		var got string
		if r, err := (disclosure.Parser{Formats: tt.formats}).Parse(strings.NewReader("text")); err != nil {
			got = err.Error()
		} else {
			got = r.Common().Kind
		}
		if got != tt.want {
			t.Errorf("%s: got %s", tt.reason, got)
		}
	}
}

type ownResult struct{ specresult.Report }

func (*ownResult) Validate() specresult.Findings { return nil }

func ownFormat(mark string, read func(*specresult.Input) (*ownResult, error)) specresult.Format {
	return specresult.Format{
		Kind:   "own",
		Detect: func(head string) bool { return strings.Contains(head, mark) },
		Read:   specresult.Single(read),
		New:    func() specresult.Result { return new(ownResult) },
	}
}

func withBuiltIn(f specresult.Format) disclosure.Parser {
	return disclosure.Parser{Formats: append([]specresult.Format{f}, disclosure.Formats()...)}
}

func TestOwnFormatSeesItsOwnJSON(t *testing.T) {
	parser := withBuiltIn(ownFormat("queuebench", func(*specresult.Input) (*ownResult, error) {
		return &ownResult{specresult.Report{Model: "read"}}, nil
	}))
	long := `"` + strings.Repeat("x", 200<<10) + `"`
	for _, c := range []struct{ reason, text, want string }{
		{"it names its benchmark first", `{"benchmark": "queuebench", "rate": 5}`, "read"},
		{"it has a schema", `{"schema": 3, "tool": "queuebench"}`, "read"},
		{"it has a schema and a kind", `{"schema": 1, "kind": "own", "benchmark": "queuebench"}`, "read"},
		{"it runs past the head", `{"benchmark": {"name": "queuebench"}, "log": ` + long + `}`, "read"},
		{"it has details", `{"benchmark": {"name": "queuebench"}, "details": {}}`, "read"},
		{"its stored form stays ours", `{"schema": 1, "kind": "own", "benchmark": {"name": "queuebench"}, "model": "stored"}`, "stored"},
		{"also with sorted keys", `{"benchmark": {"name": "queuebench"}, "details": ` + long + `, "kind": "own", "model": "stored", "schema": 1}`, "stored"},
		{"also with a long source", `{"benchmark": {"name": "queuebench"}, "kind": "own", "model": "stored", "notes": [{"text": ` + long + `}], "schema": 1}`, "stored"},
	} {
		if r, err := parser.Parse(strings.NewReader(c.text)); err != nil || r.Common().Model != c.want {
			t.Errorf("%s: got %v, %v", c.reason, r, err)
		}
	}
}

func TestFaultOfOwnFormatCostsOneFile(t *testing.T) {
	reading := func(read func(*specresult.Input) (*ownResult, error)) specresult.Format {
		return ownFormat("bad", read)
	}
	isBad := func(folder fs.FS) bool {
		_, err := fs.Stat(folder, "file")
		return err == nil
	}
	for _, c := range []struct {
		reason string
		format specresult.Format
		says   string
	}{
		{"Read panics", reading(func(*specresult.Input) (*ownResult, error) { panic("boom") }), `"own" panicked: boom`},
		{"a nil result", reading(func(*specresult.Input) (*ownResult, error) { return nil, nil }), "no result"},
		{"Detect panics", specresult.Format{Read: reading(nil).Read, Detect: func(head string) bool {
			return strings.HasPrefix(head, "bad") && head[len(head)] == 0
		}}, "out of range"},
		{"DetectFolder panics", specresult.Format{
			DetectFolder: func(folder fs.FS) bool { return isBad(folder) && []bool{}[len(t.Name())] },
			ReadFolder:   func(specresult.Folder) (specresult.Result, error) { return nil, nil },
		}, "out of range"},
		{"ReadFolder panics", specresult.Format{
			DetectFolder: isBad, ReadFolder: func(specresult.Folder) (specresult.Result, error) { panic("boom") },
		}, "boom"},
	} {
		files := fstest.MapFS{"a/file": {Data: []byte("bad\nline\n")}, "b.txt": {Data: []byte(testkit.Sample(t, "web/ember.txt"))}}
		var got []string
		for result, err := range withBuiltIn(c.format).LoadFS(t.Context(), files) {
			got = append(got, fmt.Sprint(result != nil, " ", err))
		}
		if len(got) != 2 || !strings.HasPrefix(got[0], "false a") || !strings.Contains(got[0], c.says) || got[1] != "true <nil>" {
			t.Errorf("%s: got %q", c.reason, got)
		}
	}
}

func TestOwnFormatThatIgnoresTheEndOfTheLoop(t *testing.T) {
	format := ownFormat("", nil)
	format.Read = func(*specresult.Input) iter.Seq2[specresult.Result, error] {
		return func(yield func(specresult.Result, error) bool) {
			for range 5 {
				yield(new(ownResult), nil)
			}
		}
	}
	if _, err := withBuiltIn(format).Parse(strings.NewReader("text")); !errors.Is(err, specresult.ErrSeveralResults) {
		t.Errorf("got %v", err)
	}
}

func TestTextTooLargeForOneFormatStillStreams(t *testing.T) {
	parser := withBuiltIn(ownFormat("", func(in *specresult.Input) (*ownResult, error) {
		if _, err := in.Text(); !errors.Is(err, specresult.ErrTooLarge) {
			t.Errorf("Text gives %v", err)
		}
		return nil, specresult.ErrUnknownFormat
	}))
	parser.Limits.FileBytes = 1000
	table := testkit.Sample(t, "tables/jbb2015.csv")
	want, _ := read(t, disclosure.Parser{}, "t.csv", table)
	if got, err := read(t, parser, "t.csv", table); err != nil || len(got) != len(want) {
		t.Errorf("got %d of %d rows, %v", len(got), len(want), err)
	}
}
