package jvm2008

import (
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

const name, details, footer = "SPECjvm2008", "Details of Runs", "SPECjvm2008 Version: "

// Format returns the format of SPECjvm2008's reports and summary files.
func Format() specresult.Format {
	f := report.Format()
	f.Detect = func(text string) bool { return report.Detect(text) || summary.Detect(text) }
	f.Read = func(in *specresult.Input) iter.Seq2[specresult.Result, error] {
		if report.Detect(in.Head()) {
			return report.Read(in)
		}
		return summary.Read(in)
	}
	return f
}

// Parse reads a report, a summary file or a stored result.
func Parse(r io.Reader) (*Result, error) {
	return form.Parse[*Result](r, Format(), "a SPECjvm2008 report")
}

var title = regexp.MustCompile(`^(?:Report: +)?SPECjvm2008 (Base|Peak|Lagom)(?:$| summary$|, SPEC)`)

func isTitle(rows []form.Row) bool {
	first := rows[0].First().Text
	return strings.Contains(first, name) && title.MatchString(first)
}

func holds(words ...string) func(string) bool {
	return func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
}

func newResult() specresult.Result { return new(Result) }

var report = form.Report[*reader]{
	Kind: kind, Name: name, IDPrefix: "jvm2008", Metrics: []specresult.Metric{rate(Throughput, specresult.Number{})},
	New: newResult, Detect: holds(name+" ", "Tested by:", "Test date:"), Starts: isTitle, Start: start, Finish: (*reader).finish,
	Footer: func(row form.Row) bool { return strings.HasPrefix(row.First().Text, footer) },
	Head:   form.Section[*reader]{Read: (*reader).head},
	Sections: []form.Section[*reader]{
		{
			Title: "Submitter", Match: func(h form.Heading) bool { return strings.HasPrefix(h.Rows[0].First().Text, "Submitter") },
			Headless: true, Required: form.Always, Role: specresult.RoleSUT, Fields: description,
		},
		{Title: details, Required: form.Always, Read: (*reader).iterations},
	},
}

var description = append(form.Fields[*reader]{
	{Label: "Submitter", As: form.Sponsor},
	{Label: "SPEC license", As: form.License},
	{Label: "Tester", As: form.TestedBy},
	{Label: "Location", As: form.Location},
	{Label: "Test date", As: form.TestDate, Set: (*reader).clock},
	{Label: "OS name", As: form.OS},
	{Label: "OS available", As: form.SoftwareDate, Key: "dates.os"},
	{Label: "OS tuning", Set: func(_ *reader, v form.Value) { v.AddNotes(tuning.LayerOS) }},
	{Label: "Filesystem", As: form.FileSystem},
	{Label: "Other s/w name", As: form.OtherSoftware},
	{Label: "Other s/w tuning", As: form.Note, Key: "other_tuning"},
	{Label: "Vendor", As: form.JVMVendor},
	{Label: "JVM name", As: form.JVMVersion, Key: "jvm_name"},
	{Label: "JVM version", Set: jvmVersion},
	{Label: "JVM available", As: form.SoftwareDate, Key: "dates.jvm"},
	{Label: "JVM command line", As: form.JVMArgs},
	{Label: "Additional JVM tuning", As: form.Note, Key: "jvm_tuning"},
	{Label: "HW vendor", As: form.Vendor},
	{Label: "HW model", As: form.Model},
	{Label: "HW available", As: form.HardwareDate},
	{Label: "CPU name", As: form.CPU},
	{Label: "CPU frequency", As: form.ClockMHz},
	{Label: "# of logical cpus", As: form.Threads},
	{Label: "# of chips", As: form.Chips},
	{Label: "# of cores", As: form.Cores},
	{Label: "Cores per chip", As: form.CoresPerChip},
	{Label: "Threads per core", As: form.ThreadsPerCore},
	{Label: "Primary cache", As: form.CacheL1},
	{Label: "Secondary cache", As: form.CacheL2},
	{Label: "Other cache", As: form.OtherCache},
	{Label: "Memory size", As: form.MemoryMB},
	{Label: "Memory details", As: form.MemoryDetails},
	{Label: lastField, As: form.Note, Key: "other_hardware"},
}, untyped("Submitter URL", "OS address bits", "Other s/w available", "Vendor URL", "Java Specification", "JVM address bits",
	"JVM initial heap memory", "JVM maximum heap memory", "JVM command line startup", "JVM launcher startup", "JVM class path",
	"JVM boot class path", "HW vendor's URL", "CPU vendor", "CPU vendor's URL", "Threading enabled", "HW address bits")...)

const lastField = "Other HW details"

func jvmVersion(_ *reader, v form.Value) {
	v.Machine().Product(specresult.SoftwareJVM).Version = v.Text()
}

func untyped(labels ...string) (fields form.Fields[*reader]) {
	for _, label := range labels {
		fields = append(fields, form.Field[*reader]{Label: label})
	}
	return fields
}

// A summary puts several values on a line, with commas between them. A vendor's name may end in ", Inc.".
var summary = form.Report[*reader]{
	Kind: kind, Name: name, IDPrefix: "jvm2008", Metrics: report.Metrics, Form: specresult.RunSummary, Several: true,
	New: newResult, Detect: holds(name+" ", " summary", "Report: ", "HW Model: "), Starts: isTitle, Start: start, Finish: (*reader).finish,
	Head: form.Section[*reader]{Role: specresult.RoleSUT, Read: (*reader).head, Fields: form.Fields[*reader]{
		{Label: "Result", Key: "status", Required: form.Always, Set: func(p *reader, v form.Value) { p.verdict(v.Cell.Span) }},
		{Pattern: after("HW Model", `(`+maker+`), `), As: form.Vendor},
		{Pattern: after("HW Model", maker+`, (.+)`), As: form.Model},
		{Pattern: after("HW CPU", maker+`, (.+)`), As: form.CPU},
		{Label: "OS", As: form.OS},
		{Pattern: after("JVM", `(`+maker+`), .*, `), As: form.JVMVendor},
		{Pattern: after("JVM", maker+`, (.+), `), As: form.JVMVersion, Key: "jvm_name"},
		{Pattern: after("JVM", `.*, (.+)`), Key: "jvm_version", Set: jvmVersion},
		{Label: "JVM tuning", As: form.JVMArgs},
		{Label: "JVM startup"},
		{Pattern: after("Tester", `([^,]*), `), As: form.TestedBy},
		{Pattern: after("Tester", `[^,]*, (.+)`), As: form.Sponsor},
		{Label: "Run date", As: form.TestDate, Required: form.Always, Set: (*reader).clock},
	}},
}

const maker = `[^,]*(?:, (?:Inc|Ltd|LLC)\.?)?`

func after(label, pattern string) *regexp.Regexp {
	return regexp.MustCompile(`^` + label + `: +` + pattern)
}
