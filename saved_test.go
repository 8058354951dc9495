package disclosure_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
)

func encoded(e encoding.Encoding) func(string) string {
	return func(s string) string {
		if out, err := e.NewEncoder().String(s); err == nil {
			return out
		}
		return s // it has a character that the encoding lacks
	}
}

func replacing(old, replacement string) func(string) string {
	return func(s string) string { return strings.ReplaceAll(s, old, replacement) }
}

var blankLines = regexp.MustCompile(`\n\s*\n`)

// The ways in which people save a file.
var savings = []struct {
	name string
	save func(string) string
	// layout marks a change that prose may read differently, since there a blank line or a title is content.
	layout bool
}{
	{"a BOM", func(s string) string { return "\ufeff" + s }, false},
	{"UTF-16LE", encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), false},
	{"UTF-16BE", encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)), false},
	{"CRLF", replacing("\n", "\r\n"), false},
	{"CR", replacing("\n", "\r"), false},
	{"mixed line ends", func(s string) string { return strings.Replace(s, "\n", "\r\n", 25) }, false},
	{"non-breaking spaces", replacing(" ", "\u00a0"), false},
	{"tabs turned to spaces", replacing("\t", "    "), false},
	{"spaces at line ends", replacing("\n", "  \n"), false},
	{"no final newline", func(s string) string { return strings.TrimRight(s, "\n") }, false},
	{"gzip", gzipped, false},
	{"blank lines added", replacing("\n", "\n\n"), true},
	{"blank lines removed", func(s string) string { return blankLines.ReplaceAllString(s, "\n") }, true},
	{"a title", func(s string) string { return "Results for the capacity review\n\n" + s }, true},
	{"a mail header", func(s string) string {
		return "From: lab@example.com\nTo: team@example.com\nDate: Tue, 5 Mar 2024 09:30:00 +0100\nSubject: Fwd: the SPEC run\n\n" + s
	}, true},
}

func checkSavings(t *testing.T, name, text string) {
	want, err := read(t, disclosure.Parser{}, filepath.Base(name), text)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range savings {
		if s.layout && want[0].Common().Kind == "narrative" {
			continue
		}
		got, err := read(t, disclosure.Parser{}, filepath.Base(name)+".doc", s.save(text))
		if err != nil || len(got) != len(want) {
			t.Errorf("with %s: %d results, %v", s.name, len(got), err)
			continue
		}
		for i := range got {
			if testkit.Dump(t, got[i]) == testkit.Dump(t, want[i]) {
				continue
			}
			// Agreement lets a figure go missing, so their number must match too.
			diff := testkit.Disagreement(want[i], got[i])
			if diff != "" || strings.Count(testkit.Dump(t, got[i]), `": "`) != strings.Count(testkit.Dump(t, want[i]), `": "`) {
				t.Errorf("with %s, result %d differs:\n%s", s.name, i, diff)
			}
		}
	}
}

func TestSamplesAsPeopleSaveThem(t *testing.T) {
	for name, text := range samples(t) {
		t.Run(name, func(t *testing.T) { checkSavings(t, name, text) })
	}
}

func TestRealFilesAsPeopleSaveThem(t *testing.T) {
	for _, pattern := range []string{"reference/*", "jbb/spec*/*/*.html", "jbb/console/crit*", "jbb/curves/*", "storage/*2020*", "ssj/*/*-00017.*"} {
		for _, path := range testkit.CorpusGlob(t, "corpus", pattern) {
			name, _ := filepath.Rel(testkit.CorpusPath(t, "corpus"), path)
			t.Run(name, func(t *testing.T) {
				checkSavings(t, name, strings.ReplaceAll(testkit.CorpusText(t, "corpus/"+name), "\r\n", "\n"))
			})
		}
	}
}
