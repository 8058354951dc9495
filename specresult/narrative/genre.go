package narrative

import (
	"strings"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/plain"
)

var (
	// logLine starts with a time or a level.
	logLine  = plain.Pattern(`^(?:\d+s: |.{0,24}\d\d:\d\d:\d\d|\[ *[\d.]+ *\]|\[?(?:INFO|WARN|DEBUG|ERROR)\b)`)
	codeLine = plain.Pattern(`^(?://|/\*|#include|#define|#!|(?:import|from \S+ import|package|func|def|class|return|var|const|if|for|echo|export) |"[^"]*":|[\w+/]{60}|[\w.]+\(.*\)$|[\w.]+ [:+]?= [^\d])`)
	// changeLine opens an entry of a change log.
	changeLine = plain.Pattern(`^(?:\d{4}-\d\d-\d\d |Author: |.*; urgency=|#* ?(?:Version |\[|v)?\d+\.\d+\.\d+\b)`)
	otherTitle = pattern(`^\W*(?:change ?log|changes|release notes|news)\W*$|\bdata ?sheet\W*$|^#!|^package \w+$|^<\?(?:php|xml)|^\.(?:TH|\\")`)

	// specName is how SPEC names its benchmarks, and specTerms what only their files say.
	specName  = plain.Pattern(`SPEC ?(?:[a-z]{2,}|CPU|CINT|CFP|SFS|OMP|MPI|ACCEL|VIRT|HPC|JVM|Cloud|SERT)|^\d{3}\.[a-z]\w+ +[\d|]|(?i:\bspec[._]?(?:jbb|jvm|cpu|web|sfs|power))`)
	specTerms = []string{
		"spec licen", "test sponsor", "tested by:", "hardware available:", "software available:", "ware availability", "jops", "ssj_ops",
		"overall response time", "business metric", "solution under test", "conforming connections", "conforming simultaneous",
		"expected(ms)", "expected run time", "<metric name=", "firmware settings", "system under test notes", "rfc1122", "total heap (mb)",
	}

	// Each of these lists shows less surely than the one before that a text speaks of a benchmark's figures.
	rateWords   = []string{"throughput", "iops", " tps", "qps", "rps ", " rps", "req/s", "ops/s", "requests/sec"}
	resultWords = append([]string{"bench", "latency"}, rateWords...)
	testWords   = append([]string{
		" test", "\ntest", "measur", "performance", "faster", "achiev", "sustained", "reached", " got ",
		"i get", "we get", "to get", "we saw", "wrk", "fio ", "iperf", "results", "tuning", "requests per second:",
	}, resultWords...)

	commonWord   = plain.Pattern(`\b(?:the|The|and|with|is|[Ww]e|[Ii]t)\b`)
	foreignWord  = plain.Pattern(`\pL[^\P{L}\x00-\x7fµμ]|(?i)\b(?:pro|par|por|al) se[ckg]`)
	decimalComma = plain.Pattern(`\b\d+,\d\d? ?[\pL%]|\d\.\d{3}\.\d{3} |(?i)\b(?:pro|par|por|al) se[ckg]`)
)

// isEnglish goes by the start of a text. One of labels and figures alone passes for English.
func isEnglish(text string) bool {
	text = text[:min(len(text), 32<<10)]
	return len(commonWord().FindAllStringIndex(text, -1)) >= len(foreignWord().FindAllStringIndex(text, -1))
}

// otherGenre says what a text is if its shape shows that it is no write-up, although it may state a rate.
func otherGenre(text string) string {
	lines, code, log, changes := 0, 0, 0, 0
	page := isPage(text)
	fenced := false // what a write-up quotes says nothing of its genre
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if isFence(line) {
			fenced = !fenced
		}
		if fenced || line == "" {
			continue
		}
		switch start := line[:min(len(line), 80)]; {
		case lines == code && otherTitle().MatchString(start) && !page: // only comments stand above it
			return "a program, a manual, a change log or a data sheet"
		case logLine().MatchString(start):
			log++
		case changeLine().MatchString(start):
			changes++
		case codeLine().MatchString(start), isRecord(line), strings.ContainsAny(line[len(line)-1:], ";{}") && !bullet().MatchString(line):
			code++
		}
		lines++
	}
	// A write-up may hold some of either, and a page has its styles and scripts.
	switch {
	case 3*code > lines && !page:
		return "source code"
	case 2*(log+changes) > lines:
		return "a log"
	case changes >= 20 && 50*changes > lines:
		return "a change log"
	}
	return ""
}

// isRecord reports whether a line is one of CSV, or has as many commas.
func isRecord(line string) bool {
	const fewest = 8
	commas := strings.Count(line, ",")
	return commas >= fewest && 2*commas > len(strings.Fields(line)) && !strings.Contains(line, "|") || strings.Count(line, `",`) >= fewest/2
}

// isOfSPEC reports whether a line belongs to a file of a SPEC benchmark. A
// write-up may name one in a sentence, but not in a title, a label or a table.
func isOfSPEC(line string) bool {
	const fewestWords = 8
	line = strings.TrimSpace(line)
	lower := strings.ToLower(line)
	if _, isOutput := catalog.Output(line); isOutput {
		return true
	}
	isProse := strings.Count(line, " ") >= fewestWords-1 && !strings.ContainsAny(line, "=|\t#") && !strings.Contains(line, "   ")
	mayName := strings.Contains(lower, "spec") || strings.Index(line, ".") == len("500") // the pattern is slow
	return !isProse && (plain.ContainsAny(lower, specTerms...) || mayName && specName().MatchString(line))
}

// statesResults reports whether the text is about figures that a test gave. A rate or a latency needs a
// word for a test near it, unless it is in the millions or the words are in another language. Times, factors
// and bare figures need more, since any text has them.
func (r *reader) statesResults(statements int) bool {
	const reach, statementsPerFigure = 1500, 600        // a figure may be lost in a manual
	missing := max(2, 2*statements/statementsPerFigure) // in halves, which is what a lesser figure counts for
	for i := 0; i < len(r.places) && missing > 0; i++ {
		m, at := r.Measurements[i], r.places[i].from
		near := "\n" + strings.ToLower(r.text[max(at-reach, 0):min(at+reach, len(r.text))])
		switch {
		case m.isRate() || m.Quantity == Latency:
			if !r.english || m.Quantity == Throughput && m.Value.Float64() >= 1e6 || plain.ContainsAny(near, testWords...) {
				missing -= 2
			}
		case m.Quantity == Duration && strings.Contains(near, "bench"),
			(m.Unit == "x" || m.Quantity == Other && m.Unit == "") && plain.ContainsAny(near, resultWords...):
			missing--
		}
	}
	return missing <= 0
}
