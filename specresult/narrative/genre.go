package narrative

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/plain"
)

var (
	// logLine starts with a time or a level.
	logLine  = regexp.MustCompile(`^(?:.{0,24}\d\d:\d\d:\d\d|\[ *[\d.]+ *\]|\[?(?:INFO|WARN|DEBUG|ERROR)\b)`)
	codeLine = regexp.MustCompile(`^(?://|/\*|#include|#define|#!|(?:import|from \S+ import|package|func|def|class|return|var|const|if|for|echo|export) |"[^"]*":|[\w+/]{60}|.*",".*","|[\w.]+\(.*\)$|[\w.]+ [:+]?= [^\d])`)
	// changeLine opens an entry of a change log.
	changeLine = regexp.MustCompile(`^(?:\d{4}-\d\d-\d\d |Author: |.*; urgency=|#* ?(?:Version |\[|v)?\d+\.\d+\.\d+\b)`)
	otherTitle = pattern(`^\W*(?:change ?log|changes|release notes|news)\W*$|\bdata ?sheet\W*$|^#!|^package \w+$|^<\?(?:php|xml)|^\.(?:TH|\\")`)

	// specName is how SPEC names its benchmarks, and specTerms what only their files say.
	specName  = regexp.MustCompile(`SPEC ?(?:[a-z]{2,}|CPU|CINT|CFP|SFS|OMP|MPI|ACCEL|VIRT|HPC|JVM|Cloud|SERT)|^\d{3}\.[a-z]\w+ +[\d|]|(?i:\bspec[._]?(?:jbb|jvm|cpu|web|sfs|power))`)
	specTerms = []string{
		"spec licen", "test sponsor", "tested by:", "hardware available:", "software available:", "ware availability", "jops", "ssj_ops",
		"overall response time", "business metric", "solution under test", "conforming connections", "conforming simultaneous",
		"expected(ms)", "expected run time", "<metric name=", "firmware settings", "system under test notes", "rfc1122",
	}
	testWord = pattern(`\b(?:(bench)|test(?:s|ed|ing)?\b|measur|performance\b|throughput|latency|achiev|sustained|reached|(?:we|i) (?:got|get|saw)\b|` +
		`wrk|fio\b|pgbench|sysbench|iperf|iops|tps\b|qps\b|requests(?:/sec| per second:))|测试|性能`)
)

// otherGenre says what a text is if its shape shows that it is no write-up, although it may state a rate.
func otherGenre(text string) string {
	lines, code, log, changes := 0, 0, 0, 0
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
		case lines == 0 && otherTitle.MatchString(start) && !isPage(text):
			return "a program, a manual, a change log or a data sheet"
		case logLine.MatchString(start):
			log++
		case changeLine.MatchString(start):
			changes++
		case codeLine.MatchString(start), strings.ContainsAny(line[len(line)-1:], ";{}") && !bullet.MatchString(line):
			code++
		}
		lines++
	}
	// A write-up may hold some of either, and a page has its styles and scripts.
	switch {
	case 3*code > lines && !isPage(text):
		return "source code"
	case 2*(log+changes) > lines:
		return "a log"
	case changes >= 20 && 50*changes > lines:
		return "a change log"
	}
	return ""
}

// isOfSPEC reports whether a line belongs to a file of a SPEC benchmark. A
// write-up may name one in a sentence, but not in a title, a label or a table.
func isOfSPEC(line string) bool {
	const fewestWords = 8
	line = strings.TrimSpace(line)
	lower := strings.ToLower(line)
	if _, isOutput := catalog.Output(line); isOutput || plain.ContainsAny(lower, specTerms...) {
		return true
	}
	isProse := strings.Count(line, " ") >= fewestWords-1 && !strings.ContainsAny(line, "=|\t#") && !strings.Contains(line, "   ")
	return !isProse && (strings.Contains(lower, "spec") || strings.Index(line, ".") == len("500")) && specName.MatchString(line)
}

// statesResults reports whether the text is about figures that a test gave: rates
// or latencies near a word for a test, or any times near the word "benchmark".
func (r *reader) statesResults(statements int) bool {
	const reach, statementsPerFigure = 1500, 300 // a figure may be lost in a manual
	var tests, benchmarks []int
	for _, m := range testWord.FindAllStringSubmatchIndex(r.text, -1) {
		if tests = append(tests, m[0]); m[2] >= 0 {
			benchmarks = append(benchmarks, m[0])
		}
	}
	isNear := func(words []int, at int) bool {
		i, _ := slices.BinarySearch(words, at-reach)
		return i < len(words) && words[i] < at+reach
	}
	halves := 0 // a time is half as telling as a rate
	for i, m := range r.Measurements {
		switch at := r.places[i].from; {
		case (m.isRate() || m.Quantity == Latency) && isNear(tests, at):
			halves += 2
		case m.Quantity == Duration && isNear(benchmarks, at):
			halves++
		}
	}
	return halves >= 2 && halves*statementsPerFigure >= 2*statements
}
