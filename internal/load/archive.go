package load

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/disclosure/disclosure/specresult"
)

const (
	defaultArchiveBytes = 256 << 20
	maxArchiveDepth     = 3
)

func isArchive(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains([]string{".zip", ".tar", ".tgz"}, path.Ext(name)) || strings.HasSuffix(name, ".tar.gz")
}

// archive accounts for an archive and those inside it.
type archive struct {
	limit  int64
	listed int64        // the sizes of its entries
	text   atomic.Int64 // what was read of them, which is more if they are gzipped
	depth  int
}

func (a *archive) tooLarge() error {
	return fmt.Errorf("%w: the archive unpacks to more than %d bytes (Limits.ArchiveBytes)", specresult.ErrTooLarge, a.limit)
}

// admit reports whether an entry fits. Its name costs too, since each part of it is a folder.
func (a *archive) admit(name string, size uint64) bool {
	cost := min(size, 1<<62) + uint64(1024+len(name)*(1+strings.Count(name, "/")))
	if cost > uint64(a.limit-a.listed) {
		return false
	}
	a.listed += int64(cost)
	return true
}

// decoded accounts for text. The archive may be nil.
func (a *archive) decoded(size int) error {
	if a != nil && a.text.Add(int64(size)) > a.limit {
		return a.tooLarge()
	}
	return nil
}

// visitArchive walks what can be read of an archive, and then reports what cannot.
func (w *walker) visitArchive(s source) bool {
	if s.archive == nil {
		s.archive = &archive{limit: cmp.Or(max(w.Limits.ArchiveBytes, 0), defaultArchiveBytes)}
	}
	a := s.archive
	if a.depth == maxArchiveDepth {
		return w.enqueue(s.failed(fmt.Errorf("%w: archives nest more than %d deep", specresult.ErrTooLarge, maxArchiveDepth)))
	}
	a.depth++
	defer func() { a.depth-- }()
	file, err := s.fsys.Open(s.name)
	if err != nil {
		return w.enqueue(s.failed(err))
	}
	defer file.Close()
	content, err := a.open(file, strings.ToLower(path.Ext(s.name)))
	if content != nil && !w.visit(source{fsys: content, name: ".", path: s.path, archive: a}, nil, false) {
		return false
	}
	if err != nil && !errors.Is(err, specresult.ErrTooLarge) {
		err = fmt.Errorf("%w: the archive is damaged: %w", specresult.ErrMalformed, err)
	}
	if err != nil && !w.enqueue(s.failed(err)) {
		return false
	}
	// The file stays open, and no other archive is held in memory, until the loop has come by.
	passed := make(chan struct{})
	w.enqueue(source{path: s.path, passed: passed})
	select {
	case <-passed:
		return true
	case <-w.ctx.Done():
		return false
	}
}

// open may return both an error, and the entries that it spares.
func (a *archive) open(file fs.File, extension string) (*zip.Reader, error) {
	var held bytes.Buffer
	if extension != ".zip" {
		err := a.repack(&held, file, extension != ".tar")
		content, _ := zip.NewReader(bytes.NewReader(held.Bytes()), int64(held.Len())) // it was just written
		return content, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	at, ok := file.(io.ReaderAt)
	if !ok {
		if info.Size() > a.mostHeld() {
			return nil, a.tooLargeToHold()
		}
		held.Grow(int(info.Size()) + bytes.MinRead)
		if _, err := held.ReadFrom(io.LimitReader(file, info.Size())); err != nil {
			return nil, err
		}
		at = bytes.NewReader(held.Bytes())
	}
	content, err := zip.NewReader(at, info.Size())
	if content == nil {
		return nil, err
	}
	err = nil // that of an insecure name, which is harmless here: nothing is written
	content.File = slices.DeleteFunc(content.File, func(f *zip.File) bool {
		fits := a.admit(f.Name, f.UncompressedSize64)
		if !fits && err == nil {
			err = fmt.Errorf("%w, so %.200q and any other entry that does not fit are not read", a.tooLarge(), f.Name)
		}
		return !fits
	})
	return content, err
}

// mostHeld bounds an archive that has to be held in memory.
func (a *archive) mostHeld() int64 { return a.limit / 4 }

func (a *archive) tooLargeToHold() error {
	return fmt.Errorf("%w: the archive would take more than %d bytes of memory, a quarter of Limits.ArchiveBytes; unpack it", specresult.ErrTooLarge, a.mostHeld())
}

// repack writes a tar archive as a zip archive, whose files can be read in any order.
func (a *archive) repack(held *bytes.Buffer, src io.Reader, gzipped bool) (err error) {
	out := zip.NewWriter(held)
	defer out.Close() //nolint:errcheck // it writes to memory
	fast, _ := flate.NewWriter(nil, flate.BestSpeed)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		fast.Reset(w)
		return fast, nil
	})
	if gzipped {
		if src, err = gzip.NewReader(src); err != nil {
			return err
		}
	}
	var entry bytes.Buffer
	for in := tar.NewReader(src); ; entry.Reset() {
		h, err := in.Next()
		switch {
		case errors.Is(err, io.EOF):
			_, err = io.CopyN(io.Discard, src, 1<<20) // past the padding, to gzip's checksum
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		case h == nil:
			return err
		case !a.admit(h.Name, uint64(h.Size)):
			return a.tooLarge()
		case !h.FileInfo().Mode().IsRegular(), h.Typeflag == tar.TypeLink, h.Typeflag == tar.TypeXGlobalHeader:
			continue
		case neverRead.MatchString(h.Name): // its name is enough
		case int64(held.Len()) > a.mostHeld() || h.Size > a.mostHeld():
			return a.tooLargeToHold()
		default:
			entry.Grow(int(h.Size) + bytes.MinRead)
			if _, err := entry.ReadFrom(in); err != nil { // before it is listed, so that none is cut short
				return err
			}
		}
		w, err := out.Create(h.Name)
		if err != nil {
			return err
		}
		_, _ = w.Write(entry.Bytes())
	}
}
