package jvm2008

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

type reader struct {
	*form.Reader
	r *Result
	// remarks follow the last field, and in text have no heading: violations, and properties that were set.
	remarks []form.Row
}

func start(in *form.Reader) *reader {
	p := &reader{Reader: in, r: in.Result.(*Result)}
	p.Rows = slices.DeleteFunc(p.Rows, func(row form.Row) bool { // only a page has these headings
		return slices.Contains([]string{"run-info", "sw-info", "jvm-info", "hw-info", "violations", "suite configuration"}, row.First().Text)
	})
	from := 1 + slices.IndexFunc(p.Rows, func(row form.Row) bool { return strings.HasPrefix(row.First().Text, lastField) })
	if n := slices.IndexFunc(p.Rows[from:], func(row form.Row) bool { return row.Is(details) }); from > 0 && n > 0 {
		p.remarks = slices.Clone(p.Rows[from : from+n])
		p.Rows = slices.Delete(p.Rows, from, from+n)
	}
	p.Stated = func(v form.Value) string { return unbreak.Replace(v.Cell.Join("\n")) }
	return p
}

// unbreak joins the lines of a long value. A page breaks it after a colon, also that of "-XX:".
var unbreak = strings.NewReplacer(":\n", ":", "\n", " ")

var (
	composite = regexp.MustCompile(`^(Noncompliant c|C)omposite result: *(?:([\d.,]+) (?:SPECjvm2008 \w+ )?ops/m|not valid|[\d.,]+)$`)
	clock     = regexp.MustCompile(`\d\d:\d\d:\d\d`)
)

func (p *reader) clock(v form.Value) { p.r.Clock = clock.FindString(v.Cell.Text) }

// figure reads a number, which the reporter prints with the tester's decimal mark and without groups.
func (p *reader) figure(key string, s form.Span) specresult.Number {
	s.Text = strings.Replace(s.Text, ",", ".", 1)
	return p.Value(key, s).Measurement()
}

func isFigure(s form.Span) bool { return strings.Trim(s.Text, "0123456789.,") == "" }

func (p *reader) head(part form.Part) {
	for _, row := range part.Rows {
		words := row.Words()
		if m := title.FindStringSubmatch(row.First().Text); m != nil {
			p.r.Workload = m[1]
		}
		failed := len(words) == 3 && words[1].Text == "not" && words[2].Text == "valid"
		if isGroup := failed || (len(words) == 2 && isFigure(words[1])); isGroup && groupName.MatchString(words[0].Text) {
			g, key := Group{Name: words[0].Text}, p.KeepSpan(form.RowKey("groups", len(p.r.Groups)), "", row.Whole()).Key
			if !failed {
				g.Score = p.figure(key, words[1])
			}
			p.r.Groups = append(p.r.Groups, g)
			p.WithinItems(words[0], len(p.r.Groups), "groups")
			continue
		}
		for span := range row.Spans {
			if p.verdict(span) {
				p.KeepSpan("status", "", span)
			} else {
				p.KeepSpan("head", "", span)
			}
		}
	}
}

var groupName = regexp.MustCompile(`^[a-z][\w.]*$`)

// verdict reads a line that gives the score or the validity, and reports whether it was one.
func (p *reader) verdict(line form.Span) bool {
	score := &p.r.Metrics[0].Value
	switch at := composite.FindStringSubmatchIndex(line.Text); {
	case at != nil && at[4] >= 0:
		key := p.KeepSpan(form.Key("metrics", Throughput), "", line).Key
		stated := p.figure(key, line.Slice(at[4], at[5]))
		if score.Known() && stated != *score { // a page prints it twice
			p.Malformed(line, "the composite score is %v here, and %v above", stated, *score)
		}
		*score, p.r.Compliant = stated, line.Text[0] == 'C'
	case at != nil, line.Text == "Run is not valid", line.Text == "Run isn't valid":
		p.Mark(specresult.Invalid)
	case line.Text == "Not Compliant", line.Text == "Not Available", line.Text == "Code Defect": // SPEC's own marks
		p.Mark(specresult.NonCompliant)
	case strings.HasPrefix(line.Text, "Reason: "), strings.HasPrefix(line.Text, "Remedy: "):
		p.AddReason(line)
	default:
		return strings.HasPrefix(line.Text, "Run is ")
	}
	return true
}

// iterations reads rows of a benchmark, an iteration and four figures. A page names each
// benchmark once, before its configuration. An error takes the place of the last two figures.
func (p *reader) iterations(part form.Part) {
	benchmark := ""
	for _, row := range part.Rows {
		words, line := row.Words(), row.Whole()
		at := findIteration(words)
		if len(words) > 1 && (at == 1 || words[1].Text == "number") && groupName.MatchString(words[0].Text) {
			benchmark = words[0].Text
		}
		if version, ok := strings.CutPrefix(line.Text, footer+"[SPECjvm2008 "); ok {
			p.r.Benchmark.Version, _, _ = strings.Cut(version, " ")
		}
		if line.Text == "FAILED" && benchmark == "" {
			p.Mark(specresult.Invalid)
			p.r.Reasons = append(p.r.Reasons, "the JVM failed the kit's check")
		}
		if at < 0 || benchmark == "" {
			p.KeepSpan("details", "", line)
			continue
		}
		it, rest := Iteration{Benchmark: benchmark, Warmup: words[at].Text == "warmup"}, words[at+2:]
		if it.Warmup {
			rest = words[at+1:]
		}
		key := p.KeepSpan(form.RowKey("iterations", len(p.r.Iterations)), "", line).Key
		if len(rest) >= 4 && isFigure(rest[2]) && isFigure(rest[3]) {
			it.Milliseconds, it.Operations, it.Rate = p.figure(key, rest[1]), p.figure(key, rest[2]), p.figure(key, rest[3])
		} else {
			it.Failure = failure(rest[min(2, len(rest)):])
		}
		p.r.Iterations = append(p.r.Iterations, it)
		p.WithinItems(line, len(p.r.Iterations), "iterations")
	}
	p.RequireEnd(p.r.Benchmark.Version != "", "the version of its kit")
}

// findIteration returns the place of "warmup" or "iteration 1", where the expected time follows, or -1.
func findIteration(words []form.Span) int {
	for i := 0; i+2 < len(words); i++ {
		next := words[i+1]
		if (words[i].Text == "iteration" || words[i].Text == "warmup") && (isFigure(next) || next.Text == "null" || next.Text == "-") {
			return i
		}
	}
	return -1
}

// failure returns the first sentence of an error.
func failure(words []form.Span) string {
	const mostWords = 12
	text := ""
	for _, word := range words[:min(len(words), mostWords)] {
		if text += " " + word.Text; strings.HasSuffix(text, ".") {
			break
		}
	}
	if text = strings.Trim(text, " []"); text == "" {
		return "no result"
	}
	return text
}

func (p *reader) finish() {
	r := p.r
	for _, row := range p.remarks {
		for line := range row.Spans {
			if key, value, ok := strings.Cut(line.Text, "="); ok && !strings.Contains(strings.TrimSpace(key), " ") {
				p.KeepSpan("configuration", "", line)
				r.Systems[0].Tuning = append(r.Systems[0].Tuning,
					tuning.Setting{Layer: tuning.LayerApplication, Key: strings.TrimSpace(key), Value: strings.TrimSpace(value), Text: line.Text})
			} else {
				r.Violations = append(r.Violations, p.KeepSpan("violations", "", line).Text())
			}
		}
	}
	p.Require(r.Workload != "", "its title")
	p.Require(r.Validity != specresult.Valid || r.Metrics[0].Value.Known(), "its composite score")
	for _, m := range r.Members() {
		if m.Failure != "" {
			r.Reasons = append(r.Reasons, m.Name+": "+m.Failure)
		}
	}
	// The reporter gives a run of no benchmark the score 1, and one that only warmed up 0.
	isEmpty := r.Source.Form == specresult.FullReport && len(r.Groups)+len(r.Iterations) == 0
	if r.Validity != specresult.Valid || isEmpty || r.Metrics[0].Value.Float64() == 0 {
		r.Metrics[0].Value, r.Compliant = specresult.Number{}, false
	}
	r.Benchmark.Variant = r.variant()
}

// groupSizes are the groups of a whole run, with the number of their benchmarks.
var groupSizes = map[string]int{
	"compiler": 2, "compress": 1, "crypto": 3, "derby": 1, "mpegaudio": 1, "scimark.large": 5, "scimark.small": 5,
	"serial": 1, "startup": 17, "sunflow": 1, "xml": 2,
}

func (r *Result) variant() string {
	lacking, members := maps.Clone(groupSizes), r.byGroup()
	var ran []string
	for _, g := range r.Groups {
		if delete(lacking, g.Name); len(members[g.Name]) >= groupSizes[g.Name] {
			ran = append(ran, g.Name)
			continue
		}
		for _, m := range members[g.Name] { // crypto.aes alone is not crypto.rsa alone
			ran = append(ran, m.Name)
		}
	}
	switch {
	case r.Workload == "Lagom":
		return r.Workload
	case len(lacking) == 0 || !r.Metrics[0].Value.Known():
		return ""
	case len(lacking) < len(r.Groups):
		return "without " + strings.Join(slices.Sorted(maps.Keys(lacking)), ", ")
	}
	slices.Sort(ran)
	return strings.Join(slices.Compact(ran), ", ")
}
