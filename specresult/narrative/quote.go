package narrative

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// reader fills a result from a document.
type reader struct {
	*document
	*Result
	in *specresult.Input
	// english is the language of the words for a test. Another may have decimal commas.
	english, commas bool
	// places hold, for each measurement, where it stands.
	places   []place
	settings map[string]bool // those in the workload
}

type place struct {
	span
	statement *statement
}

func (r *reader) keep(key string, s span, at int) {
	r.Source.Fields = append(r.Source.Fields, r.field(key, s, at))
}

func (r *reader) diagnose(key string, s span, format string, args ...any) {
	d := specresult.Diagnostic{Key: key, Message: fmt.Sprintf(format, args...), Position: r.field(key, s, s.from).Position}
	r.Source.Diagnostics = append(r.Source.Diagnostics, d)
}

// longestQuote is in bytes. Of a longer statement, only the words near the figure are quoted.
const longestQuote = 320

// quote adds the figures of a statement to the measurements.
func (r *reader) quote(s *statement) error {
	if text := r.bare(s.span); !strings.ContainsAny(text, "0123456789") && !plain.ContainsAny(text, "illion", "thousand", "times") {
		return nil
	}
	sc := scanner{tokens: tokenize(r.text[s.from:s.to], s.from), statement: s, limits: r.in.Limits(), commas: r.commas}
	if sc.scan(); sc.err != nil {
		return r.in.Errorf(r.field("", s.span, s.from).Position, "%w", sc.err)
	}
	if sc.is(len(sc.tokens)-1, ".") {
		sc.tokens = sc.tokens[:len(sc.tokens)-1]
	}
	for i, f := range sc.found {
		at, words := span{sc.at(f.from).from, sc.at(f.to - 1).to}, span{sc.at(0).from, sc.at(len(sc.tokens) - 1).to}
		if words.to-words.from > longestQuote {
			words = at
			for _, t := range sc.slice(f.from-longestQuote/16, f.to+longestQuote/16) {
				if at.from-t.from < longestQuote/2 && t.to-at.to < longestQuote/2 {
					words = span{min(words.from, t.from), max(words.to, t.to)}
				}
			}
		}
		if f.unclear {
			r.diagnose("", at, "%s is not quoted: its point may divide thousands", plain.Quote(r.bare(at)))
			continue
		}
		sc.name(i)
		m := sc.found[i].Measurement
		m.Key = "measurement." + strconv.Itoa(len(r.Measurements)+1)
		m.Evidence, m.Headings, m.Row, m.Column = plain.Squeeze(r.bare(words)), slices.Clone(s.scope.headings), s.row, s.column
		r.keep(m.Key, words, at.from)
		r.Measurements, r.places = append(r.Measurements, m), append(r.places, place{at, s})
		if sc.found[i].setting && !r.settings[m.String()] {
			r.settings[m.String()] = true
			r.Workload = append(r.Workload, m)
		}
	}
	if most := r.in.Limits().Items; len(r.Measurements) > most {
		return r.in.Errorf(r.field("", s.span, s.from).Position, "%w: the text has more than %d figures (Limits.Items)", specresult.ErrTooLarge, most)
	}
	return nil
}

var (
	latencyName = plain.Pattern(`(?:\b(?:p\d[\d.]*|average|avg|mean|median|min|max|tail|read|write|commit) )?` +
		`\b(?:latenc(?:y|ies)|[cs]?lat|response times?|wait time|elapsed time|rtt)\b|\bp\d\d[\d.]*|延迟`)
	rateName = plain.Pattern(`throughput|吞吐`)
	ioName   = plain.Pattern(`^(?:.* )?(?:disk|io|i/o)$`)
	busyName = plain.Pattern(`\b(?:busy|utili[sz]\w+|usage)\b`)
	// memoryNames and dataNames are what a test gives a size to.
	memoryNames = newVocabulary(map[string]string{
		"sga": "sga", "heap": "heap", "shared_buffers": "shared_buffers", "buffer pool": "buffer innodb_buffer_pool_size",
	})
	dataNames = newVocabulary(map[string]string{
		"volume": "volume", "data": "data dataset", "file": "file files", "block": "block blocks", "payload": "payload payloads",
	})
)

func isBreak(t token) bool { return t.key == "," || t.key == ";" || t.key == "and" }

// name says what a figure measures, from its labels and the words between it and its neighbours.
func (sc *scanner) name(i int) {
	f := &sc.found[i]
	from, to := 0, len(sc.tokens)
	if i > 0 {
		from = sc.found[i-1].to
		from += 1 + slices.IndexFunc(sc.slice(from, min(from+3, f.from)), isBreak) // the words up to it name that one
	}
	if i+1 < len(sc.found) {
		to = sc.found[i+1].from
	}
	before, after := sc.slice(max(from, f.from-7), f.from), sc.slice(f.to, min(to, f.to+3))
	if end := slices.IndexFunc(after, func(t token) bool { return isBreak(t) || slices.Contains([]string{"(", ":", "="}, t.key) }); end >= 0 {
		after = after[:end]
	}
	headers := strings.ToLower(strings.Join([]string{f.label, sc.column, sc.row}, " | "))
	words := headers + " | " + after.String() + " | " + before.String()
	switch f.Quantity {
	case Throughput:
		noun := numerator(f.Unit)
		if noun == "" && i > 0 && sc.found[i-1].Quantity == Count && sc.is(f.from-1, "(") { // "queries: 900 (15 per sec.)"
			noun, f.Unit = sc.found[i-1].Name, sc.found[i-1].Name+f.Unit
		} else if noun == "operations" && ioName().MatchString(f.Name) {
			f.Name, f.Unit, noun = "", "disk "+f.Unit, "disk operations"
		}
		if sc.is(0, "read", "write", "get", "set") && sc.is(1, ":") {
			f.Name = cmp.Or(f.Name, sc.at(0).key)
		}
		f.Name = cmp.Or(strings.TrimSpace(f.Name+" "+noun), strings.ToLower(f.label))
	case Duration:
		if statistic().MatchString(f.label) || sc.form == output { // its name stands at the start of the line, or above it
			words += " | " + sc.slice(0, 3).String() + " | " + strings.ToLower(sc.scope.text)
		}
		if f.Name = latencyName().FindString(words); f.Name != "" {
			f.Quantity = Latency
		} else if f.Stage == Changed {
			f.Quantity, f.Name = sc.found[i-1].Quantity, sc.found[i-1].Name
		}
	case Size:
		for _, t := range slices.Concat(after, before.slice(len(before)-5, len(before))) {
			if f.Name = cmp.Or(f.Name, memoryNames.of(t), dataNames.of(t)); f.Name == memoryNames.of(t) && f.Name != "" {
				f.Quantity = Memory
			}
		}
		f.setting = f.Name != ""
	case Count:
		f.setting = countNouns.of(token{key: f.Name}) == load && !plain.ContainsAny(sc.slice(f.from-8, f.to+4).String(), "core", "ghz")
		if (f.Name == "cores" || f.Name == "cpus") && busyName().MatchString(after.String()) {
			f.Quantity, f.Name, f.Unit = Utilization, "busy cpus", "CPUs"
		}
	case Ratio:
		if f.Unit == "%" && (after.is(0, "cpu") || strings.Contains(words, "cpu") && busyName().MatchString(words)) {
			f.Quantity, f.Name = Utilization, "cpu utilization"
		}
	case Other:
		if f.Unit == "" && rateName().MatchString(headers) {
			f.Quantity, f.Name = Throughput, "throughput"
		} else if f.Unit == "" && latencyName().MatchString(headers) {
			f.Quantity, f.Name = Latency, "latency"
		}
	}
	if which := strings.ToLower(cmp.Or(f.label, sc.column)); statistic().MatchString(which) && !strings.Contains(f.Name, which) {
		f.Name = strings.TrimSpace(which + " " + f.Name)
	}
	if f.Name = cmp.Or(f.Name, strings.ToLower(f.label)); f.Name+f.Unit == "" && !numeric().MatchString(sc.column) {
		f.Name = strings.ToLower(sc.column)
	}
}

var conditions = plain.Pattern(`(?i)\b(?:rules|conditions|method|methodology|tuning|caveats)$`)

// note keeps what stands under a heading that announces the conditions of the test.
func (r *reader) note(s *statement) {
	if s.opens || s.form == cell || !conditions().MatchString(s.scope.text) {
		return
	}
	r.Notes = append(r.Notes, specresult.Note{Topic: s.scope.headings[len(s.scope.headings)-1], Text: plain.Squeeze(r.bare(s.span))})
	r.keep("note."+strconv.Itoa(len(r.Notes)), s.span, s.from)
}
