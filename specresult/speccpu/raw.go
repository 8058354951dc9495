package speccpu

import (
	"bytes"
	"cmp"
	"compress/bzip2"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// rawFields are what no report prints.
var rawFields = fields{
	{Raw: "ext", As: form.Label}, {Raw: "label", As: form.Label}, {Raw: "flagsurl", Key: "flags_files"},
	{Raw: "suitever", Key: "version", Set: func(r *reader, v form.Value) { r.Report.Benchmark.Version = v.Text() }},
	{Raw: "size", Set: func(r *reader, v form.Value) {
		if !strings.HasPrefix(v.Text(), "ref") {
			r.result.Workload = v.Text()
		}
	}},
	{Raw: "time", Key: "started", Set: func(r *reader, v form.Value) {
		whole, _, _ := strings.Cut(v.Text(), ".")
		seconds, _ := strconv.ParseInt(whole, 10, 64)
		r.setStartedAt(seconds)
	}},
}

// rawTopics are the headings of the notes under "notes_os" and the like. All others are general.
var rawTopics = map[string]string{
	"comp": "Compiler Notes", "port": "Portability Notes", "base": "Base Tuning Notes", "peak": "Peak Tuning Notes",
	"submit": "Submit Notes", "os": "Operating System Notes", "plat": "Platform Notes", "part": "Component Notes",
}

// cutRawLine divides "spec.cpu2017.hw_memory001: text" into the kit, the key and the value.
func cutRawLine(line form.Span) (id, key string, value form.Span) {
	const keyAt = len("spec.cpu2017.")
	colon := strings.IndexByte(line.Text, ':')
	if !strings.HasPrefix(line.Text, "spec.") || colon <= keyAt {
		return "", "", value
	}
	return line.Text[len("spec.") : keyAt-1], line.Text[keyAt:colon], line.From(colon + 1)
}

// isRawLine takes a key that every raw file has, and that nobody quotes on its own.
func isRawLine(line string) bool {
	id, key, _ := cutRawLine(form.Span{Text: line})
	return slices.Contains([]string{"hw_vendor", "system_vendor", "basemean"}, key) && findSuite(func(s *suite) bool { return s.id() == id }) != nil
}

// rawFile holds the values of a raw file. The lines of a value are numbered: "hw_memory001", "compopts002.505_mcf_r.base".
type rawFile struct {
	id, first string   // the kit, and the first benchmark
	keys      []string // without those numbers, in order
	values    map[string]form.Cell
	end       form.Span
}

// switchName is the tester's name for a kind of switch.
var switchName = regexp.MustCompile(`_switch_[^_]+_`)

func (r *reader) loadRaw(text string) rawFile {
	file := rawFile{values: map[string]form.Cell{}}
	for line := range layout.Lines(text) {
		id, key, value := cutRawLine(line)
		if file.end = line; key == "" {
			continue
		}
		first, rest, _ := strings.Cut(key, ".")
		if key = form.Key(strings.TrimRight(first, digits), strings.TrimRight(rest, digits)); strings.HasPrefix(key, "interconnect_") {
			key = switchName.ReplaceAllString(key, "_switch_")
		}
		cell, seen := file.values[key]
		if seen && key == "basemean" {
			r.Malformed(line, "a second raw file starts above here; give each a file of its own")
		}
		if file.first == "" && strings.HasSuffix(key, ".benchmark") && !isCheckOnly(key) {
			file.first = value.Text
		}
		if !seen && r.WithinItems(line, len(file.keys), "keys") {
			file.id, file.keys, cell.Span = id, append(file.keys, key), value
		} else {
			cell.Add(value)
		}
		if file.values[key] = cell; r.Err() != nil {
			break
		}
	}
	return file
}

const digits = "0123456789"

// suite returns the suite of the file's first run, or else the one that it names. CPU2006's rate and speed share both.
func (f rawFile) suite() *suite {
	name, rate := f.values["name"].Text, f.values["rate"].Text == "1"
	return findSuite(func(s *suite) bool {
		named := s.index(f.first) >= 0 || (f.first == "" && (strings.HasPrefix(s.variant, name) || s.variant == ""))
		return named && s.id() == f.id && (s.kit != cpu2006 || isRate(s.variant) == rate)
	})
}

func readRaw(in *specresult.Input) (specresult.Result, error) {
	text, _ := layout.InputText(in)
	r := newReader(form.NewReader(in, newResult(), kind, specresult.FullReport))
	r.Report.Validity, r.joules = specresult.Valid, true
	file := r.loadRaw(text)
	// The keys are sorted, and the runs follow the last of them.
	r.need(file.first != "" || file.values["valid"].Text != "", file.end, "its runs")
	r.need(file.values["invalid"].Text != "" && file.values["basemean"].Text != "", file.end, "its verdict and its score")
	if file.suite() == nil {
		r.Malformed(file.values["name"].Span, "%s is in no suite of %s", plain.Quote(cmp.Or(file.first, file.values["name"].Text)), file.id)
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	r.openSuite(file.suite())
	r.addSUT()
	r.applyRaw(file, "", "", headFields, rawFields)
	if r.suite.cluster {
		r.readRawCluster(file)
	} else {
		r.applyRaw(file, "", "sut", hardwareFields, softwareFields)
	}
	lacksFlags := false
	for _, key := range file.keys {
		switch {
		case r.Err() != nil:
		case strings.HasPrefix(key, "results.") && strings.HasSuffix(key, ".benchmark"):
			prefix := strings.TrimSuffix(key, "benchmark")
			r.readRawRun(file, prefix)
			lacksFlags = file.values[prefix+"valid"].Text == "S" && file.values[prefix+"basepeak"].Text != "1" && !isCheckOnly(key)
		case strings.HasPrefix(key, "compopts."): // which follow the runs of each build
			lacksFlags = false
		case strings.HasPrefix(key, "notes"), key == "compnotes_sysinfo", strings.Contains(key, "_notes"):
			r.collectRawNotes(key, file.values[key])
		}
	}
	r.need(!lacksFlags || r.flags == 0, file.end, "the flags of its last benchmark")
	r.readRawVerdict(file)
	return r.done()
}

// applyRaw reads the fields whose keys start alike. The prefix starts their keys in the Source.
func (r *reader) applyRaw(file rawFile, start, prefix string, tables ...fields) {
	for _, field := range slices.Concat(tables...) {
		if value, ok := file.values[start+field.Raw]; ok && field.Raw != "" {
			field.Apply(r.Reader, prefix, value, r)
		}
	}
}

// readRawCluster reads keys such as "node_compute_hw_memory", with the nodes that compute first, as in a report.
func (r *reader) readRawCluster(file rawFile) {
	r.applyRaw(file, "", "totals", clusterFields)
	var first, others []string
	for _, key := range file.keys {
		switch start, ok := strings.CutSuffix(key, "purpose"); {
		case ok && computes(file.values[key].Text):
			first = append(first, start)
		case ok:
			others = append(others, start)
		}
	}
	for _, start := range append(first, others...) {
		if name := (form.Part{Heading: file.values[start+"syslbl"].Span}); strings.HasPrefix(start, "node_") {
			r.startNode(name)
			r.applyRaw(file, start, r.node.Label, hardwareFields, softwareFields)
		} else if strings.HasPrefix(start, "interconnect_") {
			r.startInterconnect(name)
			r.applyRaw(file, start, "interconnect", interconnectFields)
		}
	}
}

// readRawRun reads the keys that start like "results.505_mcf_r.base.000.".
func (r *reader) readRawRun(file rawFile, prefix string) {
	value := func(key string) form.Span { return file.values[prefix+key].Span }
	parts := strings.Split(prefix, ".")
	if len(parts) != 5 || isCheckOnly(prefix) {
		return
	}
	b, p := r.benchmark(value("benchmark")), printedRun{tune: tune(parts[2])}
	if b == nil || (p.tune != base && p.tune != peak) {
		return
	}
	e := b.build(p.tune)
	// The keys of a run are sorted, and its status is the last.
	r.need(isStatus(value("valid").Text), file.end, "the status of a run of "+e.String())
	for c := columnCount; c < columnKinds; c++ {
		p.cells[c] = value(columnNames[c][0])
	}
	if isRate(r.suite.variant) {
		p.cells[columnCount] = cmp.Or(value("copies"), value("clcopies"))
	}
	for _, c := range [...]column{columnRatio, columnSeconds, columnCount, columnStatus} {
		p.printed.Add(p.cells[c])
	}
	r.keepTimes(runKey(e, len(e.Runs)), value("reported_sec"), value("reported_nsec"), file.values[prefix+"copytime"])
	first := !r.listed[e.Build]
	switch r.addRun(b, &p); {
	case !first:
	case p.tune == peak && value("basepeak").Text == "1":
		r.KeepSpan(basePeakKey+b.Name, b.Name, value("basepeak"))
	default:
		r.readRawFlags(e, file.values["compopts."+parts[1]+"."+parts[2]])
	}
}

// The keys in the Source, after that of a run, of the other times that a raw file has for it.
const clockKey, slowestKey = ".clock", ".slowest_copy"

func (r *reader) keepTimes(key string, seconds, nanoseconds form.Span, copies form.Cell) {
	if n, err := strconv.Atoi(nanoseconds.Text); err == nil && seconds.Text != "" {
		seconds.Text += fmt.Sprintf(".%09d", n)
		r.KeepSpan(key+clockKey, "reported_sec and reported_nsec", seconds)
	}
	if copies.Text != "" {
		r.KeepSpan(key+slowestKey, "copytime", slices.MaxFunc(slices.Collect(copies.Lines), func(a, b form.Span) int {
			return r.Value(key, a).Number().Compare(r.Value(key, b).Number())
		}))
	}
}

// readRawFlags reads the variables of a build, in lines such as `O: COPTIMIZE="-O3 -mavx"`.
// Those of the benchmark itself and of the tools are no choice of the tester's, and no report shows them.
func (r *reader) readRawFlags(e entry, packed form.Cell) {
	key := "sut.flags." + string(e.tune) + "." + e.benchmark.Name
	for line := range strings.Lines(r.unpack(key, packed)) {
		at := packed.Span
		at.Text = strings.TrimSpace(line)
		group, assignment, _ := strings.Cut(at.Text, ": ")
		variable, text, _ := strings.Cut(assignment, "=")
		var list *[]string
		switch {
		case group == "O":
			list = &e.Flags.Optimization
		case group == "P" && strings.HasSuffix(variable, "PORTABILITY"):
			list = &e.Flags.Portability
		case group == "C" && slices.Contains([]string{"CC", "CXX", "FC", "F77", "LD"}, variable):
			list = &e.Flags.Compiler
		default:
			continue
		}
		r.KeepSpan(key, e.String(), at)
		flags := splitFlags(strings.TrimSuffix(strings.TrimPrefix(text, `"`), `"`))
		// Each line copies the list, so each counts all of it against the limit.
		r.flags += len(*list)
		if r.addFlags(list, at, flags); r.Err() != nil {
			return
		}
	}
}

func (r *reader) collectRawNotes(key string, value form.Cell) {
	lines := slices.Collect(value.Lines)
	if key == "compnotes_sysinfo" {
		lines = nil
		for line := range strings.Lines(r.unpack("sut.platform_notes", value)) {
			_, text, _ := strings.Cut(line, ":")
			if at := value.Span; strings.TrimSpace(text) != "" && r.WithinItems(at, len(lines), "lines of sysinfo") {
				at.Text = strings.TrimSpace(text)
				lines = append(lines, at)
			}
		}
		key = "notes_plat"
	}
	section, _, _ := strings.Cut(strings.TrimPrefix(key, "notes_"), "_")
	r.notes = append(r.notes, notes{cmp.Or(rawTopics[section], "General Notes"), lines})
}

func (r *reader) readRawVerdict(file rawFile) {
	errs := file.values["errors"]
	if r.Keep("validity", "invalid", file.values["invalid"]).Text() != "0" || errs.Text != "" {
		r.Mark(specresult.Invalid)
		r.addReasons(slices.Collect(errs.Lines))
	}
	if size := file.values["size"].Span; r.result.Workload != "" {
		size.Text = "size: " + size.Text
		r.reject(size)
	}
	// SPEC adds "nc" to a result that it withdraws.
	if notice := file.values["nc"]; notice.Text != "" {
		r.readWithdrawal(form.Part{Rows: []form.Row{{Cells: []form.Cell{notice}}}})
	}
	for _, m := range [...][2]string{{Base, "basemean"}, {Peak, "peakmean"}, {energy + Base, "baseenergymean"}, {energy + Peak, "peakenergymean"}} {
		if printed := file.values[m[1]]; printed.Text != "" {
			r.addScore(score{m[0], m[1], printed.Span})
		}
	}
	// The runs come last, benchmark by benchmark. The errors name one that has too few, and each that failed.
	last, said := &r.result.Benchmarks[len(r.suite.programs)-1], errs.Join("\n")
	whole := r.listed[&last.Base] && (r.listed[&last.Peak] || !strings.ContainsAny(file.values["peakmean"].Text, digits[1:]))
	r.need(whole || strings.Contains(said, last.Name) || r.Report.Validity == specresult.NonCompliant, file.end, "the runs of "+last.Name)
	for _, e := range r.result.allBuilds() {
		r.need(r.listed[e.Build] || !strings.Contains(said, fmt.Sprintf("Run of %s (%s)", e.benchmark.Name, e.tune)), file.end, "the runs of "+e.String())
	}
}

// unpack returns the text of a compressed value: base64 of zlib after "@", of bzip2 after "&", and of plain text after "*".
func (r *reader) unpack(key string, value form.Cell) string {
	if value.Text == "" {
		return ""
	}
	limit := r.Limits().FileBytes
	text, err := decompress(value.Join(""), limit-r.unpacked+1)
	if r.unpacked += int64(len(text)); r.unpacked > limit {
		r.Fail(value.Span, fmt.Errorf("%w: the compressed values hold more than %d bytes (Limits.FileBytes)", specresult.ErrTooLarge, limit))
		return ""
	}
	if err != nil {
		r.Diagnose(key, value.Span, "the compressed value %s is damaged: %v", plain.Quote(value.Text), err)
		return ""
	}
	return strings.ToValidUTF8(string(text), "\uFFFD")
}

func decompress(value string, limit int64) ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(value[1:])
	if err != nil {
		return nil, err
	}
	var stream io.Reader
	switch value[0] {
	case '@':
		if stream, err = zlib.NewReader(bytes.NewReader(data)); err != nil {
			return nil, err
		}
	case '*':
		return data, nil
	case '&':
		// The length of the text may stand first.
		stream = bzip2.NewReader(bytes.NewReader(data[max(bytes.Index(data, []byte("BZh")), 0):]))
	default:
		return nil, errors.New("its compression is not known")
	}
	return io.ReadAll(io.LimitReader(stream, limit))
}
