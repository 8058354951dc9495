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
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
)

const rawPrefix = "spec.cpu20"

// rawLabels are the keys of a raw file that describe the machine, in the order of a report.
var rawLabels = labels{
	{Text: "hw_vendor", As: report.Vendor}, {Text: "hw_model", As: report.Model},
	{Text: "hw_cpu_name", As: report.CPU}, {Text: "hw_cpu_char", As: report.CPUDetails},
	{Text: "hw_cpu_max_mhz", As: report.MaxClockMHz},
	{Text: "hw_cpu_nominal_mhz", As: report.ClockMHz}, {Text: "hw_cpu_mhz", As: report.ClockMHz},
	{Text: "hw_ncores", As: report.Cores}, {Text: "hw_nchips", As: report.Chips},
	{Text: "hw_ncoresperchip", As: report.CoresPerChip}, {Text: "hw_nthreadspercore", As: report.ThreadsPerCore},
	{Text: "hw_pcache", As: report.Cache(1)}, {Text: "hw_scache", As: report.Cache(2)},
	{Text: "hw_tcache", As: report.Cache(3)}, {Text: "hw_ocache", As: report.Cache(0)},
	{Text: "hw_memory", As: memory}, {Text: "hw_disk", As: report.Disks},
	{Text: "sw_os", As: report.OS}, {Text: "sw_compiler", As: report.Compiler}, {Text: "fw_bios", As: firmware},
	{Text: "sw_file", As: report.FileSystem}, {Text: "sw_other", As: report.OtherSoftware},
	{Text: "hw_fpu", Key: "fpu"}, {Text: "hw_ncpuorder", Key: "orderable"}, {Text: "hw_other", Key: "other_hardware"},
	{Text: "sw_state", Key: "system_state"}, {Text: "power_management", Key: "power_management"},
	{Text: "sw_base_ptrsize", Key: "base_pointers"}, {Text: "sw_peak_ptrsize", Key: "peak_pointers"},
}

var rawHeadLabels = labels{
	{Text: "license_num", As: report.License}, {Text: "test_date", As: report.TestDate},
	{Text: "test_sponsor", As: report.Sponsor}, {Text: "tester", As: report.TestedBy},
	{Text: "hw_avail", As: report.HardwareDate}, {Text: "sw_avail", As: report.SoftwareDate},
	{Text: "ext", As: label}, {Text: "label", As: label},
	{Text: "lognum", Key: "run_number"}, {Text: "size", Key: "size"}, {Text: "flagsurl", Key: "flags_files"},
	{Text: "suitever", Key: "version", Set: func(r *reader, v report.Value) { r.Report.Benchmark.Version = v.Text() }},
	{Text: "time", Key: "started", Set: func(r *reader, v report.Value) {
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

// cutRawLine returns the key of "spec.cpu2017.hw_memory001: text", without its prefix, and the value.
func cutRawLine(line layout.Span) (key string, value layout.Span, ok bool) {
	const prefix = len("spec.cpu2017.")
	colon := strings.IndexByte(line.Text, ':')
	if !strings.HasPrefix(line.Text, rawPrefix) || colon <= prefix {
		return "", value, false
	}
	return line.Text[prefix:colon], line.From(colon + 1), true
}

// isRawLine takes a key that every raw file has, and that nobody quotes on its own.
func isRawLine(line string) bool {
	key, _, _ := cutRawLine(layout.Span{Text: line})
	return key == "hw_vendor" || key == "basemean"
}

// rawFile holds the values of a raw file. The lines of a value are numbered: "hw_memory001", "compopts002.505_mcf_r.base".
type rawFile struct {
	keys   []string // without those numbers, in order
	values map[string]layout.Cell
}

func (r *reader) loadRaw() rawFile {
	file := rawFile{values: map[string]layout.Cell{}}
	for line := range layout.Lines(r.Text) {
		key, value, ok := cutRawLine(line)
		if !ok {
			continue
		}
		first, rest, _ := strings.Cut(key, ".")
		key = report.Key(strings.TrimRight(first, digits), rest)
		cell, seen := file.values[key]
		if seen && key == "basemean" {
			r.Malformed(line, "a second raw file starts above here; give each a file of its own")
		}
		if !seen && r.WithinItems(line, len(file.keys), "keys") {
			file.keys, cell.Span = append(file.keys, key), value
		} else {
			cell.Add(value)
		}
		if r.Err() != nil {
			return rawFile{}
		}
		file.values[key] = cell
	}
	return file
}

func (r *reader) readRaw([]layout.Row) {
	file := r.loadRaw()
	r.machine()
	for prefix, table := range [...]labels{rawHeadLabels, rawLabels} {
		for _, label := range table {
			if value, ok := file.values[label.Text]; ok {
				label.Apply(r.Builder, [...]string{"", "sut"}[prefix], value, r)
			}
		}
	}
	for _, key := range file.keys {
		switch {
		case r.Err() != nil:
			return
		case strings.HasPrefix(key, "results.") && strings.HasSuffix(key, ".benchmark"):
			r.readRawRun(file, strings.TrimSuffix(key, "benchmark"))
		case strings.HasPrefix(key, "notes"), key == "compnotes_sysinfo":
			r.collectRawNotes(key, file.values[key])
		}
	}
	if r.suite == nil && file.values["errors"].Text != "" { // nothing ran
		_, year, _ := strings.Cut(r.Text, rawPrefix)
		year, _, _ = strings.Cut(year, ".")
		r.openSuite(suiteOf(specresult.Benchmark{Name: "SPECcpu20" + year, Variant: file.values["name"].Text}))
	}
	r.RequireEnd(r.suite != nil, "a run")
	r.RequireEnd(file.values["invalid"].Text != "" && file.values["basemean"].Text != "", "its verdict and its score")
	if r.Err() == nil {
		r.readRawVerdict(file)
	}
}

// readRawRun reads the keys that start like "results.505_mcf_r.base.000.".
func (r *reader) readRawRun(file rawFile, prefix string) {
	value := func(key string) layout.Span { return file.values[prefix+key].Span }
	parts := strings.Split(prefix, ".")
	if len(parts) != 5 || isCheckOnly(prefix) {
		return
	}
	b, t := r.benchmark(value("benchmark")), tune(parts[2])
	if b == nil || (t != base && t != peak) {
		return
	}
	// The keys of a run are sorted, and its status is the last.
	r.RequireEnd(value("valid").Text != "", fmt.Sprintf("the status of a %s run of %s", t, b.Name))
	p := printedRun{cells: [columnKinds]layout.Span{
		columnCount: cmp.Or(value("copies"), value("clcopies")), columnReference: value("reference"),
		columnSeconds: value("reported_time"), columnRatio: value("ratio"),
		columnSelected: value("selected"), columnStatus: value("valid"),
	}}
	if strings.HasSuffix(r.suite.variant, "speed") {
		p.cells[columnCount] = value("threads")
	}
	for _, c := range [...]column{columnRatio, columnSeconds, columnCount, columnStatus} {
		p.printed.Add(p.cells[c])
	}
	first := !r.listed[b.build(t)]
	r.addRun(b, t, &p)
	switch {
	case !first:
	case t == peak && value("basepeak").Text == "1":
		r.peakIsBase = append(r.peakIsBase, b)
	default:
		r.readRawFlags(entry{b.build(t), b, t}, file.values["compopts."+parts[1]+"."+parts[2]])
	}
}

// readRawFlags reads the variables of a build, in lines such as `O: COPTIMIZE="-O3 -mavx"`.
// Those of the benchmark itself and of the tools are no choice of the tester's, and no report shows them.
func (r *reader) readRawFlags(e entry, packed layout.Cell) {
	key := "sut.flags." + string(e.tune) + "." + e.benchmark.Name
	for line := range strings.Lines(r.unpack(key, packed)) {
		at := packed.Span
		at.Text = strings.TrimSpace(line)
		group, assignment, _ := strings.Cut(at.Text, ": ")
		variable, text, _ := strings.Cut(assignment, "=")
		var class flagClass
		switch {
		case group == "O":
			class = optimizationFlags
		case group == "P" && strings.HasSuffix(variable, "PORTABILITY"):
			class = portabilityFlags
		case group == "C" && slices.Contains([]string{"CC", "CXX", "FC", "F77", "LD"}, variable):
			class = compilerFlags
		default:
			continue
		}
		r.KeepSpan(key, e.String(), at)
		flags := splitFlags(strings.TrimSuffix(strings.TrimPrefix(text, `"`), `"`))
		// Each line copies the list, so each counts all of it against the limit.
		r.flags += len(*class(&e.Flags))
		if r.addFlags(class(&e.Flags), at, flags); r.Err() != nil {
			return
		}
	}
}

func (r *reader) collectRawNotes(key string, value layout.Cell) {
	var lines []layout.Span
	if key == "compnotes_sysinfo" {
		for line := range strings.Lines(r.unpack("sut.platform_notes", value)) {
			_, text, _ := strings.Cut(line, ":")
			if at := value.Span; strings.TrimSpace(text) != "" && r.WithinItems(at, len(lines), "lines of sysinfo") {
				at.Text = strings.TrimSpace(text)
				lines = append(lines, at)
			}
		}
		key = "notes_plat"
	} else {
		for line := range value.Lines {
			lines = append(lines, line)
		}
	}
	section, _, _ := strings.Cut(strings.TrimPrefix(key, "notes_"), "_")
	r.notes = append(r.notes, notes{cmp.Or(rawTopics[section], "General Notes"), lines})
}

func (r *reader) readRawVerdict(file rawFile) {
	if r.Keep("validity", "invalid", file.values["invalid"]).Text() != "0" {
		r.Mark(specresult.Invalid)
		errs := file.values["errors"]
		r.addReasons(append([]layout.Span{errs.Span}, errs.More...))
	}
	// SPEC adds "nc" to a result that it withdraws.
	if notice := file.values["nc"]; notice.Text != "" {
		r.readWithdrawal(report.Part{Rows: []layout.Row{{Cells: []layout.Cell{notice}}}})
	}
	b := r.Report.Benchmark
	name := b.Name + " " + b.Variant
	if r.is2006() && file.values["rate"].Text == "1" {
		name += "rate"
	}
	for _, m := range [...][2]string{
		{Base, "basemean"}, {Peak, "peakmean"}, {"energy base", "baseenergymean"}, {"energy peak", "peakenergymean"},
	} {
		if printed := file.values[m[1]]; printed.Text != "" {
			r.addScore(score{m[0], name + " " + m[1], printed.Span})
		}
	}
	// The runs come last, benchmark by benchmark, and a valid result has them all.
	last := &r.result.Details.Benchmarks[len(r.suite.programs)-1]
	whole := r.listed[&last.Base] && (r.listed[&last.Peak] || !strings.ContainsAny(file.values["peakmean"].Text, digits))
	r.RequireEnd(whole || r.Report.Validity != specresult.Valid, "the runs of "+last.Name)
}

// unpack returns the text of a compressed value: base64 of zlib after "@", and of bzip2 after "&".
func (r *reader) unpack(key string, value layout.Cell) string {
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
	case '&':
		// The length of the text may stand first.
		stream = bzip2.NewReader(bytes.NewReader(data[max(bytes.Index(data, []byte("BZh")), 0):]))
	default:
		return nil, errors.New("its compression is not known")
	}
	return io.ReadAll(io.LimitReader(stream, limit))
}
