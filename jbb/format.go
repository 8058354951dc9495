package jbb

import (
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/dispatch"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/report"
	"github.com/disclosure/disclosure/specresult"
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
		ReadFolder: func(folder specresult.Folder) (specresult.Result, error) {
			r, err := readFolder(folder)
			if err != nil {
				return nil, err
			}
			return r, nil
		},
	}
}

// Parse reads a report, a .raw file, console output, a data file or a stored result.
func Parse(r io.Reader) (*Result, error) {
	return dispatch.Parse[*Result](r, Format(), "a SPECjbb2015 result")
}

func detect(head string) bool { return readerOf(head) != nil }

// readerOf returns the reader of the form that a text starts, or nil. Only
// console output can hold several runs.
func readerOf(head string) func(*specresult.Input) ([]*Result, error) {
	switch {
	case isPage(head):
		return single(frame.Read)
	case isRaw(head):
		return single(readRaw)
	case isData(head):
		return single(readData)
	case isConsole(head):
		return readConsole
	}
	return nil
}

func single(read func(*specresult.Input) (*Result, error)) func(*specresult.Input) ([]*Result, error) {
	return func(in *specresult.Input) ([]*Result, error) {
		r, err := read(in)
		if err != nil {
			return nil, err
		}
		return []*Result{r}, nil
	}
}

// readAll reads an input that detect accepted.
func readAll(in *specresult.Input) ([]*Result, error) {
	read := readerOf(in.Head())
	if read == nil {
		return nil, in.Errorf(specresult.Position{}, "%w", notA("a SPECjbb2015 file"))
	}
	return read(in)
}

func read(in *specresult.Input) iter.Seq2[specresult.Result, error] {
	return func(yield func(specresult.Result, error) bool) {
		all, err := readAll(in)
		if err != nil {
			yield(nil, err)
		}
		for _, r := range all {
			if !yield(r, nil) {
				return
			}
		}
	}
}

var metrics = []specresult.Metric{
	{Name: MaxJOPS, Unit: "jOPS", Better: specresult.Higher},
	{Name: CriticalJOPS, Unit: "jOPS", Better: specresult.Higher},
}

// draft is a result that is being read.
type draft struct {
	*report.Builder
	r              *Result
	propertyValues *int // how many the file has had
}

func newDraft(in *specresult.Input) draft {
	r := new(Result)
	r.Benchmark.Name = benchmarkName
	r.Metrics = slices.Clone(metrics)
	return draft{report.New(in, &r.Report, kind, specresult.RunSummary), r, new(int)}
}

func (d draft) result() (*Result, error) {
	if err := d.Err(); err != nil {
		return nil, err
	}
	return d.r, nil
}

func scoreKey(name string) string { return report.ScoreKey(name) }

func indexKey(list string, i int) string { return fmt.Sprintf("%s.%d", list, i) }

// category returns the category that text starts with, or "".
func category(text string) string {
	for _, c := range categories {
		if layout.MatchLabel(text, c) >= 0 {
			return c
		}
	}
	return ""
}

