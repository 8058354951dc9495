package jbb

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/jbb/internal/javaser"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// The titles of the reporter's tasks. The data hold what each one left.
const (
	curveTask      = "Building throughput - response time curve"
	propertiesTask = "Printing JbbProperties"
	validationTask = "Validation"
	failuresTask   = "Render Allowed Failures"
	boundsTask     = "Primary metrics calculation"
	irprTask       = "Render IR/PR Accuracy"
	pingsTask      = "Max Delay during RT curve building"
	versionTask    = "Build report with HW/SW parameters"
)

// verdictKey marks the diagnostic that [specresult.Report.Caveats] passes on.
const verdictKey = "benchmark.validity"

// dataDamaged starts the diagnostic on data that are there, but are no run's.
const dataDamaged = "the run's data, which alone show its validity, are not read"

// object is a value of the serialised data.
type object = *javaser.Value

// runData reads result.data, the run as the reporter serialised it.
type runData struct {
	draft
	at    form.Span
	tasks object
	// budget is how many more items the part that is being read may take. A
	// stream can refer to one large map many times, so its size is no bound.
	budget int
	// unknown says that this part has a shape that is not known.
	unknown bool
}

// readRunData types the data. Whatever is wrong with them leaves a diagnostic, and no error.
func (f *raw) readRunData() {
	blob := f.blob
	at := blob
	at.Text = plain.Shorten(blob.Text, 24)
	f.KeepSpan(rawBlob, rawBlob, at)
	root, err := unpack(blob.Text, f.Limits())
	if _, ok := root.Field("data").Map(); err == nil && !ok {
		err = errors.New("they are in a form that is not known")
	}
	if err != nil {
		cause := dataDamaged
		if errors.Is(err, javaser.ErrLimit) {
			cause = "the run's data are too large to read"
		}
		f.Diagnose(rawBlob, at, "%s: %v", cause, err)
		return
	}
	data := runData{draft: f.draft, at: at, tasks: root.Field("data")}
	data.readSettings()
	data.readMeasurements()
	data.readVerdict()
}

// doubtVerdict makes a caveat of data that were lost with the verdict in them.
// Otherwise an invalid run would pass for one that merely does not say.
func (f *raw) doubtVerdict() {
	if lost := f.r.diagnostic(rawBlob); lost.Key != "" && f.r.Validity == specresult.Unknown {
		f.Diagnose(verdictKey, f.blob, "%s", lost.Message)
	}
}

// unpack undoes base64, gzip and Java's serialization.
func unpack(text string, limits specresult.Limits) (object, error) {
	const depth = 64 // real data nest 12 deep
	packed, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil, err
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	var stream bytes.Buffer
	if _, err := io.CopyN(&stream, unpacked, limits.FileBytes); err == nil {
		return nil, fmt.Errorf("%w: it unpacks to %d bytes or more (Limits.FileBytes)", javaser.ErrLimit, limits.FileBytes)
	} else if !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("gzip: %w", err)
	}
	return javaser.Decode(stream.Bytes(), javaser.Limits{Depth: depth, Values: limits.Lines})
}

// readPart returns what read makes of v. Every part is optional, and one that
// cannot be read costs only itself: both give the zero value.
func readPart[T any](d *runData, what string, v object, read func(object) T) T {
	var none T
	if v == nil {
		return none
	}
	d.budget, d.unknown = d.Limits().Items, false
	part := read(v)
	switch {
	case d.budget < 0:
		d.Diagnose(rawBlob, d.at, "the run's %s are not read: they have more than %d items (Limits.Items)", what, d.Limits().Items)
	case d.unknown:
		d.Diagnose(rawBlob, d.at, "the run's %s are not read: they are in a form that is not known", what)
	default:
		return part
	}
	return none
}

// task returns one part of what a task left: its RESULT, DATA or CONTEXT.
func (d *runData) task(title, part string) object { return d.tasks.Get(title).Get(part) }

// spend takes n items from the budget, and reports whether they were there.
func (d *runData) spend(n int) bool {
	d.budget -= n
	return d.budget >= 0
}

func (d *runData) expect(ok bool) { d.unknown = d.unknown || !ok }

func (d *runData) entries(v object) []javaser.Entry {
	if d.budget < 0 {
		return nil
	}
	entries, ok := v.Map()
	d.expect(ok)
	if !d.spend(len(entries)) {
		return nil
	}
	return entries
}

// byName returns the entries of a map in the order of their names, since a hash map has none of its own.
func (d *runData) byName(v object) []javaser.Entry {
	entries := d.entries(v)
	slices.SortStableFunc(entries, func(a, b javaser.Entry) int { return cmp.Compare(d.text(a.Key), d.text(b.Key)) })
	return entries
}

func (d *runData) list(v object) []object {
	items, ok := v.List()
	d.expect(ok)
	if !d.spend(len(items)) {
		return nil
	}
	return items
}

// text charges a long string as many items, since each use of it is stored.
func (d *runData) text(v object) string {
	const itemSize = 64
	text, ok := v.Text()
	d.expect(ok)
	if !d.spend(len(text) / itemSize) {
		return ""
	}
	return text
}

func (d *runData) float(v object) float64 {
	f, ok := v.Number()
	d.expect(ok)
	return f
}

func (d *runData) number(v object) specresult.Number { return number(d.float(v)) }

// number returns f with the digits that tell it from any other double. NaN is absent.
func number(f float64) specresult.Number {
	format := byte('f')
	if size := math.Abs(f); size > 1e15 || (size != 0 && size < 1e-6) {
		format = 'e'
	}
	n, _ := specresult.ParseNumber(strconv.FormatFloat(f, format, -1, 64))
	return n
}

// bySteps reads a map whose keys are the steps of the curve, in rising order.
func bySteps[T any](d *runData, v object, read func(jops specresult.Number, value object) T) []T {
	entries := d.entries(v)
	slices.SortStableFunc(entries, func(a, b javaser.Entry) int { return cmp.Compare(d.float(a.Key), d.float(b.Key)) })
	var steps []T
	for _, e := range entries {
		steps = append(steps, read(d.number(e.Key), e.Value))
	}
	return steps
}

// readSettings reads how the run was set up, and holds the file's text against it.
func (d *runData) readSettings() {
	r := d.r
	bound := func(key, label, name string) specresult.Number {
		printed := d.at
		if printed.Text = readPart(d, "high bounds", d.task(boundsTask, "DATA").Get(name), d.text); printed.Text == "" {
			return specresult.Number{}
		}
		return d.KeepSpan(key, label, printed).Number()
	}
	r.HighBound.Attempted = bound(attemptedKey, attemptedLabel, "highBoundIR")
	r.HighBound.Settled = bound(settledKey, settledLabel, "highBoundIR_Settled")
	r.Properties = readPart(d, "properties", d.task(propertiesTask, "CONTEXT").Get("propertyValues"), d.properties)

	setup := d.task(propertiesTask, "RESULT")
	name, _ := setup.Field("runCategory").Text()
	name = category(strings.ReplaceAll(name, "_", ""))
	r.Benchmark.Variant = confirm(d, "benchmark.variant", "the category", r.Benchmark.Variant, name)
	groups, _ := setup.Field("groupCount").Number()
	r.Groups = confirm(d, "groups", "the number of groups", r.Groups, ordinal(number(groups)))
	version, _ := d.task(versionTask, "DATA").Get("benchmarkVersion").Text()
	r.Benchmark.Version = confirm(d, "benchmark.version", "the version", r.Benchmark.Version, plain.Shorten(version, 40))
}

// confirm compares a value of the file's text with the run's record of it. It
// returns the stated one, or the recorded one if there is no other.
func confirm[T comparable](d *runData, key, what string, stated, recorded T) T {
	var absent T
	if stated == absent || recorded == absent {
		return cmp.Or(stated, recorded)
	}
	d.r.Compared++
	if stated != recorded {
		at := d.r.Source.Field(key).Position
		d.Diagnose(conflictKey, form.Span{Line: at.Line, Column: at.Column},
			"%s is %v in the .raw file's text, but %v in its data", what, stated, recorded)
	}
	return stated
}

// properties reads a map from each agent to its properties.
func (d *runData) properties(agents object) []Property {
	defaults := map[string]object{}
	if v := d.task(propertiesTask, "CONTEXT").Get("propertyDefaultValues"); v != nil {
		for _, e := range d.entries(v) {
			defaults[d.text(e.Key)] = e.Value
		}
	}
	var all []Property
	index := map[string]int{}
	for _, agent := range d.entries(agents) {
		for _, e := range d.byName(agent.Value) {
			name := d.text(e.Key)
			if _, ok := index[name]; !ok {
				index[name] = len(all)
				all = append(all, Property{Name: name, Default: d.printed(defaults[name])})
			}
			p := &all[index[name]]
			if value := d.printed(e.Value); d.spend(strings.Count(value, ",")) {
				p.Values = append(p.Values, propertyValues(d.text(agent.Key), value)...)
			}
		}
	}
	return all
}

// printed returns a property's value as the page prints it.
func (d *runData) printed(v object) string {
	if _, ok := v.Map(); !ok {
		return d.scalar(v)
	}
	var items []string
	for _, e := range d.byName(v) {
		items = append(items, d.text(e.Key)+"="+d.scalar(e.Value))
	}
	return "{" + strings.Join(items, ", ") + "}"
}

func (d *runData) scalar(v object) string {
	if v == nil {
		return ""
	}
	if f, ok := v.Number(); ok {
		return number(f).String()
	}
	if b, ok := v.Bool(); ok {
		return strconv.FormatBool(b)
	}
	return d.text(v)
}

// readVerdict gathers the errors that the page would list under its INVALID mark.
func (d *runData) readVerdict() {
	r := d.r
	noted := len(r.Source.Diagnostics)
	r.Validations = readPart(d, "validation results", d.task(validationTask, "DATA").Get("reports"), d.validations)
	r.Warnings = readPart(d, "warnings", d.tasks, func(tasks object) []string { return d.messages(tasks, "WARNINGS") })
	reasons := readPart(d, "errors", d.tasks, func(tasks object) []string { return d.messages(tasks, "ERRORS") })
	if i := slices.IndexFunc(r.Validations, Validation.failed); i >= 0 && reasons == nil {
		reasons = []string{r.Validations[i].Name + ": " + r.Validations[i].Outcome}
	}
	// No error means a valid run only in data of the kind that is known to list them.
	understood := len(r.Source.Diagnostics) == noted && d.tasks.Get(propertiesTask) != nil && d.tasks.Get(curveTask) != nil
	switch {
	case r.Validity == specresult.NonCompliant: // SPEC's word is the later one
	case reasons != nil:
		r.Validity = specresult.Invalid
	case understood:
		r.Validity = specresult.Valid
	}
	for _, reason := range reasons {
		printed := d.at
		printed.Text = reason
		d.KeepSpan("reasons", rawBlob, printed)
		r.Reasons = append(r.Reasons, reason)
	}
}

// messages returns the lines that any task left under a name.
func (d *runData) messages(tasks object, name string) []string {
	var lines []string
	for _, task := range d.byName(tasks) {
		for _, part := range d.entries(task.Value) {
			if d.text(part.Key) != name {
				continue
			}
			for _, line := range d.list(part.Value) {
				lines = append(lines, plain.Squeeze(d.text(line)))
			}
		}
	}
	return lines
}

func (d *runData) validations(reports object) []Validation {
	var rows []Validation
	for _, report := range d.list(reports) {
		for _, check := range d.byName(report.Field("report")) {
			for _, agent := range d.byName(check.Value) {
				rows = append(rows, Validation{
					Level: d.text(report.Field("level")), Name: d.text(check.Key), Agent: d.text(agent.Key),
					Outcome: d.text(agent.Value.Field("result")), Message: d.scalar(agent.Value.Field("message")),
				})
			}
		}
	}
	return rows
}
