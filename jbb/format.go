package jbb

import (
	"io"
	"iter"
	"slices"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const (
	kind          = "jbb"
	benchmarkName = catalog.JBB2015
)

// Format returns the format of every SPECjbb2015 document, and of its report folders.
func Format() specresult.Format {
	return specresult.Format{
		Kind:         kind,
		Detect:       detect,
		Read:         read,
		New:          func() specresult.Result { return new(Result) },
		DetectFolder: detectFolder,
		ReadFolder:   readFolder,
	}
}

// Parse reads a report, a .raw file, console output, a data file or a stored result.
// Output of several runs gives [specresult.ErrSeveralResults]; disclosure.Load yields each.
// Parse has the default limits, and no path for its positions: disclosure.Parser sets both.
func Parse(r io.Reader) (*Result, error) {
	return form.Parse[*Result](r, Format(), "a SPECjbb2015 result")
}

func detect(text string) bool { return isPage(text) || isRaw(text) || isData(text) || isConsole(text) }

// read reads any form. Only console output can hold several runs.
func read(in *specresult.Input) iter.Seq2[specresult.Result, error] {
	switch text := in.Head(); {
	case isPage(text):
		return report.Read(in)
	case isRaw(text):
		return specresult.Single(readRaw)(in)
	case isData(text):
		return specresult.Single(readData)(in)
	}
	return readConsole(in)
}

var metrics = []specresult.Metric{
	{Name: MaxJOPS, Unit: "jOPS", Better: specresult.Higher},
	{Name: CriticalJOPS, Unit: "jOPS", Better: specresult.Higher},
}

// draft is a result that is being read.
type draft struct {
	*form.Reader
	r *Result
}

func newDraft(in *specresult.Input) draft {
	r := new(Result)
	r.Benchmark.Name, r.Metrics = benchmarkName, slices.Clone(metrics)
	return draft{form.NewReader(in, r, kind, specresult.RunSummary), r}
}

func scoreKey(name string) string { return form.Key("metrics", name) }

// category returns the category that text starts with, or "".
func category(text string) string {
	for _, c := range categories {
		if layout.MatchLabel(text, c) >= 0 {
			return c
		}
	}
	return ""
}
