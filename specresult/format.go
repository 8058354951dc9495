package specresult

import (
	"fmt"
	"io/fs"
	"iter"
	"path/filepath"

	"github.com/disclosure/disclosure/internal/decode"
)

// Format tells a parser how to recognise and read one kind of document.
// Write it with field names: it may gain fields.
type Format struct {
	// Kind names the concrete type of its results in the stored form. A parser
	// refuses formats that give one Kind to two types.
	Kind string
	// Detect is a cheap test on the decoded text: see [Input.Head].
	Detect func(head string) bool
	// Read yields the results of an input that Detect accepted. It may yield an
	// error and go on. [Single] adapts a reader of one result.
	//
	// If it yields [ErrUnknownFormat] first, it has declined, and the next format is tried.
	Read func(in *Input) iter.Seq2[Result, error]
	// Streams says that Detect needs only the start of the text, and that Read uses
	// [Input.Lines] or [Input.Reader]. A long file is then never held in memory.
	Streams bool
	// New returns an empty result to read the stored form into. Without it,
	// stored results of this kind are refused.
	New func() Result
	// Fallback makes the format wait until every other has declined.
	Fallback bool

	// DetectFolder, if set, reports whether a whole folder is one result.
	// The files in such a folder are not read on their own.
	DetectFolder func(folder fs.FS) bool
	// ReadFolder reads a folder that DetectFolder accepted.
	ReadFolder func(folder Folder) (Result, error)
}

// Single adapts a function that reads one result to [Format.Read].
func Single[R Result](read func(*Input) (R, error)) func(*Input) iter.Seq2[Result, error] {
	return Several(func(in *Input) ([]R, error) {
		r, err := read(in)
		if err != nil {
			return nil, err
		}
		return []R{r}, nil
	})
}

// Several adapts a function that reads all the results of a file to [Format.Read].
// An error follows whatever results come with it.
func Several[R Result](read func(*Input) ([]R, error)) func(*Input) iter.Seq2[Result, error] {
	return func(in *Input) iter.Seq2[Result, error] {
		return func(yield func(Result, error) bool) {
			all, err := read(in)
			for _, r := range all {
				if !yield(r, nil) {
					return
				}
			}
			if err != nil {
				yield(nil, err)
			}
		}
	}
}

// Folder is a folder that holds one result.
type Folder struct {
	FS     fs.FS  // its content
	Path   string // how messages name it
	Limits Limits // for each of its files
}

// Input reads a whole file of the folder. The name is a path in f.FS.
func (f Folder) Input(name string) (*Input, error) {
	path := filepath.Join(f.Path, filepath.FromSlash(name))
	// Opening a pipe would block.
	info, err := fs.Stat(f.FS, name)
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%w: not a regular file", ErrUnknownFormat)
	}
	var file fs.File
	if err == nil {
		file, err = f.FS.Open(name)
	}
	if err != nil {
		return nil, &Error{Position: Position{File: path}, Err: err}
	}
	defer file.Close()
	var options decode.Options
	if loaded, ok := f.FS.(interface{ Decoding() decode.Options }); ok { // a parser's folder knows its encoding
		options = loaded.Decoding()
	}
	in, err := NewInput(decode.New(file, options), path, f.Limits)
	if err == nil {
		_, err = in.Text()
	}
	if err != nil {
		return nil, err
	}
	return in, nil
}
