package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/internal/dispatch"
	"github.com/disclosure/disclosure/internal/fault"
	"github.com/disclosure/disclosure/specresult"
)

// source is what a walk finds: a file, a folder that a format has claimed, or an error.
type source struct {
	fsys    fs.FS
	name    string   // in fsys
	path    string   // how results and errors name it
	archive *archive // that holds it, or nil
	role    role
	format  *specresult.Format
	err     error
	// passed, if set, makes it no source but a marker, which the loop closes when it comes by.
	passed chan struct{}
}

func (s source) failed(err error) source {
	s.err = err
	return s
}

// results yields nothing for a companion.
func (s source) results(r dispatch.Reader) iter.Seq2[specresult.Result, error] {
	return func(yield func(specresult.Result, error) bool) {
		switch {
		case s.err != nil:
			yield(nil, dispatch.ErrorAt(s.path, s.err))
		case s.format != nil:
			yield(r.Folder(*s.format, folder{s.fsys, s.name, r.Decoding}, s.path))
		case s.role != unread:
			file, err := s.fsys.Open(s.name)
			if err != nil {
				yield(nil, dispatch.ErrorAt(s.path, err))
				return
			}
			defer file.Close()
			src := io.Reader(file)
			if s.archive != nil {
				src = decode.Unpacked{Reader: file, Kind: "zip"}
			}
			for result, err := range r.Stream(src, s.path) {
				if (s.role == named || !errors.Is(err, fault.ErrCompanion)) && !yield(result, err) {
					return
				}
			}
		}
	}
}

// One reads the one result of a file, an archive, or a folder that a format claims.
func One(r dispatch.Reader, name string) (specresult.Result, error) {
	s, isFolder := inspect(r, source{fsys: disk{}, name: name, path: name, role: named}, nil)
	switch {
	case isFolder && s.format == nil:
		s.err = fmt.Errorf("%w: the folder is not one report; use Load to read the files in it", specresult.ErrUnknownFormat)
	case archiveName.MatchString(name) && !isFolder:
		return dispatch.Only(func(yield func(specresult.Result, error) bool) {
			Paths(context.Background(), r, nil, []string{name})(func(s Step) bool { return s.Result == nil && s.Err == nil || yield(s.Result, s.Err) })
		}, name)
	}
	return dispatch.Only(s.results(r), name)
}

// inspect finds out what a source is, unless its entry in a listing shows that. The entry may be nil.
func inspect(r dispatch.Reader, s source, entry fs.DirEntry) (_ source, isFolder bool) {
	if entry != nil && entry.Type().IsRegular() {
		return s, false
	}
	switch info, err := fs.Stat(s.fsys, s.name); {
	case err != nil:
		return s.failed(err), false
	case info.Mode().IsRegular():
		return s, false
	case !info.IsDir(): // opening a pipe can block for ever, and no context interrupts it
		return s.failed(fmt.Errorf("%w: not a regular file", specresult.ErrUnknownFormat)), false
	}
	for i, f := range r.Formats {
		if claimed, err := dispatch.Claims(f, folder{fsys: s.fsys, dir: s.name}); err != nil || claimed {
			s.format = &r.Formats[i]
			return s.failed(err), true
		}
	}
	return s, true
}

func (l *load) walk(fsys fs.FS, paths []string) {
	if fsys != nil {
		(&walker{load: l}).visit(source{fsys: fsys, name: ".", path: "."}, nil, false)
	}
	for _, name := range paths {
		w := walker{load: l, entered: map[string]bool{}}
		if !w.visit(source{fsys: disk{}, name: name, path: name, role: named}, nil, false) {
			return
		}
	}
}

// walker walks under one path that the caller gave. Its methods report whether to go on.
type walker struct {
	*load
	root    string          // on disk, without links
	entered map[string]bool // likewise
}

func (w *walker) visit(s source, entry fs.DirEntry, inKit bool) bool {
	s, isFolder := inspect(w.Reader, s, entry)
	switch {
	case isFolder && !w.enter(s, entry):
		return true
	case s.err == nil && !isFolder && archiveName.MatchString(s.name):
		return w.visitArchive(s)
	case !isFolder || s.format != nil:
		return w.enqueue(s)
	}
	entries, err := fs.ReadDir(s.fsys, s.name)
	if err != nil && !w.enqueue(s.failed(err)) {
		return false
	}
	list := newListing(s.name, entries, inKit)
	isPacked := s.archive != nil && s.name == "." && len(entries) == 1 // as good as named, and so not hidden
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), ".") && !isPacked || e.Name() == "__MACOSX" {
			continue
		}
		inner := source{fsys: s.fsys, name: path.Join(s.name, e.Name()), path: path.Join(s.path, e.Name()), archive: s.archive, role: list.role(e.Name())}
		if w.entered != nil {
			inner.path = filepath.FromSlash(inner.path)
		}
		if !w.visit(inner, e, list.ofKit) {
			return false
		}
	}
	return true
}

// enter reports whether a folder is new to the walk. Links can form loops, and lattices
// with an exponential number of paths. So on disk each folder is entered once, and none
// that holds the root. Elsewhere a link's target is not known, and none is followed.
func (w *walker) enter(s source, entry fs.DirEntry) bool {
	if _, onDisk := s.fsys.(disk); !onDisk {
		return entry == nil || entry.IsDir()
	}
	target, err := filepath.Abs(s.name)
	if err == nil {
		target, err = filepath.EvalSymlinks(target)
	}
	if err != nil {
		return true // reading it will say why
	}
	if w.root == "" {
		w.root = target
	} else if down, err := filepath.Rel(target, w.root); w.entered[target] || err == nil && filepath.IsLocal(down) {
		return false
	}
	w.entered[target] = true
	return true
}

// disk is a file system that takes the paths of the operating system.
type disk struct{}

func (disk) Open(name string) (fs.File, error)          { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error)      { return os.Stat(name) }
func (disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

// folder is [fs.Sub] with Stat. Without that, Stat opens the file, and blocks on a pipe.
type folder struct {
	fsys     fs.FS
	dir      string
	decoding decode.Options
}

func (f folder) Open(name string) (fs.File, error)          { return f.fsys.Open(f.full(name)) }
func (f folder) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(f.fsys, f.full(name)) }
func (f folder) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.fsys, f.full(name)) }

// Decoding tells [specresult.Folder.Input] how to read.
func (f folder) Decoding() decode.Options { return f.decoding }

func (f folder) full(name string) string {
	if !fs.ValidPath(name) {
		return "" // which no file system opens
	}
	return path.Join(f.dir, name)
}
