package table

import (
	"cmp"
	"io"
	"iter"
	"runtime"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/internal/sheet"
	"github.com/disclosure/disclosure/specresult"
)

const kind = "table"

// Format returns the format of result tables, for a parser's list.
func Format() specresult.Format {
	return specresult.Format{
		Kind:    kind,
		Streams: true,
		Detect:  func(head string) bool { return findHeader(head) != nil },
		Read:    read,
		New:     func() specresult.Result { return new(Result) },
	}
}

// Read streams the rows of one of spec.org's tables, within the default limits. A damaged row
// yields a [specresult.Error] with its line, and reading goes on. Input that
// is not a result table yields [specresult.ErrUnknownFormat], and a table
// without rows yields nothing.
//
// The results share no slice, and keeping one does not keep the others in
// memory. Rows are typed on all cores, and come in their order. The sequence can
// be ranged over once, and leaves no goroutine behind.
func Read(r io.Reader) iter.Seq2[*Result, error] {
	return func(yield func(*Result, error) bool) {
		in, err := specresult.NewInput(r, "", specresult.Limits{})
		if err != nil {
			yield(nil, err)
			return
		}
		for result, err := range read(in) {
			if r, _ := result.(*Result); !yield(r, err) {
				return
			}
		}
	}
}

func read(in *specresult.Input) iter.Seq2[specresult.Result, error] {
	return func(yield func(specresult.Result, error) bool) {
		switch h := findHeader(in.Head()); {
		case h == nil && strings.TrimSpace(in.Head()) == "":
			yield(nil, in.Errorf(specresult.Position{}, "%w: the input is empty", specresult.ErrUnknownFormat))
		case h == nil:
			yield(nil, in.Errorf(specresult.Position{}, "%w: the text that starts %s is not a table of SPEC results",
				specresult.ErrUnknownFormat, plain.Opening(in.Head())))
		case !h.namesBenchmark():
			yield(nil, in.Errorf(specresult.Position{Line: h.line},
				`%w: the table has no "Benchmark" column, which tells each row's benchmark and category`, specresult.ErrMalformed))
		default:
			typeAll(entries(in, h), cmp.Or(max(in.Workers, 0), runtime.GOMAXPROCS(0)), in, yield)
		}
	}
}

// entry is the text of a row with the header that governs it, and then what it was read as.
type entry struct {
	sheet.Text
	header *header
	result specresult.Result
	err    error
}

// entries yields the rows below a header. Exports that were joined into one file each bring their own.
func entries(in *specresult.Input, h *header) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		first, splitter := h.line, h.sheet.Splitter()
		lines := func(yield func(specresult.Line, error) bool) {
			in.Lines()(func(line specresult.Line, err error) bool {
				return line.Number < first && err == nil || yield(line, err)
			})
		}
		for text, err := range h.sheet.Texts(lines, in.Limits().RowBytes, func(cells int) bool { return h.fits(cells) }) {
			if err == nil && text.Line == first {
				continue
			}
			// A row with a link or a figure need not be split here, where only one core works.
			if err == nil && !strings.HasSuffix(text.Text, `</A>"`) && !hasFigure(text.Text, h.sheet.Separator) {
				rec, open := splitter.Split(text)
				if further := newHeader(rec, h.sheet, ""); further != nil && further.namesBenchmark() {
					h = further
					continue
				} else if open == nil && len(rec.Trimmed()) == 0 {
					continue
				}
			}
			if !yield(entry{Text: text, header: h, err: err}) {
				return
			}
		}
	}
}

func hasFigure(text string, separator byte) bool {
	for piece := range strings.SplitSeq(text, string(rune(separator))) {
		if sheet.LooksNumeric(strings.TrimSuffix(strings.TrimPrefix(piece, `"`), `"`)) {
			return true
		}
	}
	return false
}
