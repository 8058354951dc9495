package jbb

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const (
	runPrefix = "specjbb2015-"
	runKey    = "run" // in the Source
)

// runName is the name that the controller gives a run: its category, its day and a
// serial number, as in "specjbb2015-C-20220301-00002".
var runName = regexp.MustCompile(runPrefix + `[CMD]-(?:(\d{4})(\d\d)(\d\d))?[0-9-]*`)

// guessCategory takes the category that the name of the run implies.
func (d draft) guessCategory(name form.Span) {
	for _, c := range categories {
		if strings.Contains(name.Text, runPrefix+c[:1]+"-") {
			d.r.Benchmark.Variant = c
			d.Guess("benchmark.variant", name, "the category comes from the name of the run")
		}
	}
}

// nameRun keeps the name that the document gives its run, if any, and dates the run by it.
// That day beats the tester's own, which stays in a template from run to run, unless
// SPEC has published the result. The file's name serves only where nothing else does.
func (d draft) nameRun(name form.Span) {
	dates := &d.r.Dates
	if name.Text != "" {
		d.KeepSpan(runKey, "", name)
	} else if dates.Tested.IsZero() {
		name.Text = filepath.Base(d.r.Source.Path)
	}
	found := runName.FindStringSubmatch(name.Text)
	if found == nil || (dates.Tested.Known() && dates.Published.Known()) {
		return
	}
	if day, err := specresult.ParseDate(strings.Join(found[1:], "-")); err == nil {
		dates.Tested = day
	}
}
