// Package dispatch chooses the format of an input, and runs it. The front door
// and each benchmark's own Parse share it, and so accept the same files.
package dispatch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"reflect"
	"strings"

	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

var errNoResult = fmt.Errorf("%w: the input holds no result", specresult.ErrMalformed)

type yielder = func(specresult.Result, error) bool

// Reader reads inputs in any of its formats, or in the stored form.
type Reader struct {
	Formats    []specresult.Format
	Limits     specresult.Limits
	Decoding   decode.Options
	OmitFields bool
	Workers    int
	// Optional says that the input need not be a result. Then it yields nothing,
	// unless a format other than a fallback takes it.
	Optional bool

	wanted string // the one kind of document that Parse was asked for
}

// Parse is the body of a benchmark package's own Parse. Wanted names the
// document, as in "a SPECweb99 report", for the error when the input is another.
func Parse[R specresult.Result](r io.Reader, f specresult.Format, wanted string) (R, error) {
	result, err := Only(Reader{Formats: []specresult.Format{f}, wanted: wanted}.Stream(r, ""), "")
	typed, _ := result.(R)
	return typed, err
}

// Stream reads one input. The first of these that takes it reads it: the stored
// form, a format that accepts what a mail holds, one that accepts the text, a fallback.
func (r Reader) Stream(src io.Reader, path string) iter.Seq2[specresult.Result, error] {
	return func(yield yielder) {
		in, err := r.input(src, path)
		if err != nil {
			if !r.Optional || !errors.Is(err, specresult.ErrUnknownFormat) {
				yield(nil, err)
			}
			return
		}
		switch start := storedStart(in.Head()); {
		case start >= 0:
			r.stored(in, start, yield)
		case r.mail(in, yield), r.offer(in, false, yield), r.Optional:
		case resemblesStored(in.Head()): // so that the error says what it lacks
			r.stored(in, 0, yield)
		case !r.offer(in, true, yield):
			yield(nil, explain(in, r.unrecognised(in)))
		}
	}
}

func (r Reader) input(src io.Reader, path string) (*specresult.Input, error) {
	for i, f := range r.Formats {
		for _, earlier := range r.Formats[:i] {
			if f.Kind == earlier.Kind && f.New != nil && earlier.New != nil && reflect.TypeOf(f.New()) != reflect.TypeOf(earlier.New()) {
				return nil, ErrorAt(path, fmt.Errorf("two formats give the kind %q to different types, %T and %T", f.Kind, earlier.New(), f.New()))
			}
		}
	}
	return specresult.NewInput(decode.New(src, r.Decoding), path, r.Limits)
}

// offer shows the input to the fallback formats, or to the others, and reports whether one took it.
func (r Reader) offer(in *specresult.Input, fallback bool, yield yielder) bool {
	for _, f := range r.Formats {
		if f.Fallback != fallback || f.Detect == nil || f.Read == nil {
			continue
		}
		if !f.Streams {
			_, _ = in.Text() // makes the head the whole; a format that needs it meets any error again
		}
		// Only a stream may skip its fields: whether a report can spare them shows once it is read.
		in.OmitFields, in.Workers = r.OmitFields && f.Streams, r.Workers
		if r.run(f, in, yield) {
			return true
		}
	}
	return false
}

// run lets a format detect and read an input. It reports false if the format declined.
func (r Reader) run(f specresult.Format, in *specresult.Input, yield yielder) (taken bool) {
	callerRuns, goOn := false, true // a panic of the caller's is not the format's
	defer func() {
		if callerRuns {
			return
		}
		if cause := recover(); cause != nil {
			if taken = true; goOn {
				yield(nil, ErrorAt(in.Path(), panicError(f.Kind, cause)))
			}
		}
	}()
	if !f.Detect(in.Head()) {
		return false
	}
	at, hasUndecoded := firstUndecoded(in.Head())
	for result, err := range f.Read(in) {
		if !taken && errors.Is(err, specresult.ErrUnknownFormat) {
			return false
		}
		if result, err = r.finish(f, in.Path(), result, err); hasUndecoded && !f.Streams {
			if err != nil {
				err = explain(in, err)
			} else {
				noteUndecoded(result.Common(), at)
			}
		}
		taken, callerRuns = true, true
		goOn = yield(result, err)
		if callerRuns = false; !goOn {
			break
		}
	}
	if callerRuns = true; !taken {
		yield(nil, ErrorAt(in.Path(), errNoResult))
	}
	return true
}

// Claims reports whether a format takes a whole folder as one result.
func Claims(f specresult.Format, folder fs.FS) (claimed bool, err error) {
	defer recoverAs(&err, f.Kind)
	return f.DetectFolder != nil && f.ReadFolder != nil && f.DetectFolder(folder), nil
}

// Folder reads a folder that a format has claimed.
func (r Reader) Folder(f specresult.Format, folder fs.FS, path string) (result specresult.Result, err error) {
	defer func() {
		if err != nil {
			result, err = nil, ErrorAt(path, err)
		}
	}()
	defer recoverAs(&err, f.Kind)
	result, err = f.ReadFolder(specresult.Folder{FS: folder, Path: path, Limits: r.Limits})
	if err == nil && !isNil(result) {
		NoteUndecoded(result.Common(), result.Common().Source.Fields)
	}
	return r.finish(f, path, result, err)
}

// recoverAs, when deferred, makes a format's panic the error of one file. In a
// worker of Load, the caller could not recover it.
func recoverAs(err *error, kind string) {
	if cause := recover(); cause != nil {
		*err = panicError(kind, cause)
	}
}

// panicError has none of the kinds of error, since the fault is not the file's.
func panicError(kind string, cause any) error {
	return fmt.Errorf("the format %s panicked: %s", plain.Quote(kind), plain.Printable(plain.Shorten(fmt.Sprint(cause), 200)))
}

// finish supplies what a format need not: the kind, the path, a validity.
func (r Reader) finish(f specresult.Format, path string, result specresult.Result, err error) (specresult.Result, error) {
	if err == nil && isNil(result) {
		err = errNoResult
	}
	if err != nil {
		return nil, ErrorAt(path, err)
	}
	c := result.Common()
	c.Kind, c.Source.Path, c.Validity = cmp.Or(c.Kind, f.Kind), cmp.Or(c.Source.Path, path), cmp.Or(c.Validity, specresult.Unknown)
	r.omitFields(result)
	return result, nil
}

// omitFields drops a result's fields if the caller asked for that, unless they are evidence:
// a rule may need them to fail, and only they tell two rows with no identifier apart.
func (r Reader) omitFields(result specresult.Result) {
	c := result.Common()
	if !r.OmitFields || c.Source.Fields == nil || c.Source.Form == specresult.TableRow && c.ID == "" {
		return
	}
	for _, f := range result.Validate() {
		if f.Status == specresult.Fail || f.Doubts != 0 {
			return
		}
	}
	c.Source.Fields = nil
}

// isNil also sees a nil pointer in the interface, which is what Single makes of a reader's nil.
func isNil(result specresult.Result) bool {
	v := reflect.ValueOf(result)
	return result == nil || (v.Kind() == reflect.Pointer && v.IsNil())
}

// unrecognised says why no format took a text.
func (r Reader) unrecognised(in *specresult.Input) error {
	cause := "no benchmark result is recognised in the text that starts " + plain.Opening(in.Head())
	switch text, err := in.Text(); {
	case err != nil:
		return err
	case strings.TrimSpace(text) == "":
		cause = "the input is empty"
	case r.wanted != "":
		cause = "the text that starts " + plain.Opening(text) + " is not " + r.wanted
	}
	return in.Errorf(specresult.Position{}, "%w: %s", specresult.ErrUnknownFormat, cause)
}

// Only returns the result of an input that must hold exactly one.
func Only(all iter.Seq2[specresult.Result, error], path string) (specresult.Result, error) {
	var first specresult.Result
	for result, err := range all {
		switch {
		case err != nil:
			return nil, err
		case first != nil:
			return nil, ErrorAt(path, fmt.Errorf("%w; use Load", specresult.ErrSeveralResults))
		}
		first = result
	}
	if first == nil {
		return nil, ErrorAt(path, errNoResult)
	}
	return first, nil
}

// ErrorAt makes sure that an error names its file, once.
func ErrorAt(path string, err error) error {
	if placed := (*specresult.Error)(nil); errors.As(err, &placed) {
		return err
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) && pathErr.Error() == err.Error() {
		err = pathErr.Err
	}
	return &specresult.Error{Position: specresult.Position{File: path}, Err: err}
}
