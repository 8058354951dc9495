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
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/internal/fault"
	"github.com/disclosure/disclosure/specresult"
)

const (
	maxArchiveDepth = 3
	encrypted       = 1 // a flag of a zip entry
)

// archiveName also matches what a browser calls a second download: "runs.tar (1).gz".
var archiveName = anyOf(`\.(?:zip|tar|tgz|tar(?: ?\(\d+\))?\.gz)$`)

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
		s.archive = &archive{limit: cmp.Or(max(w.Limits.ArchiveBytes, 0), decode.DefaultArchiveBytes)}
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
	content, err := a.open(file, strings.EqualFold(path.Ext(s.name), ".zip"))
	if content != nil && !w.visit(source{fsys: content, name: ".", path: s.path, archive: a}, nil, false) {
		return false
	}
	if err != nil && !fault.HasKind(err) {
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
func (a *archive) open(file fs.File, isZip bool) (content *zip.Reader, err error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	at, seeks := file.(io.ReaderAt)
	size := info.Size()
	if !isZip || !seeks {
		var held bytes.Buffer
		switch {
		case !isZip:
			err = a.repack(&held, file)
		case size > a.mostHeld():
			return nil, a.tooLargeToHold()
		default:
			_, err = held.ReadFrom(io.LimitReader(file, size))
		}
		at, size = bytes.NewReader(held.Bytes()), int64(held.Len())
	}
	content, damage := zip.NewReader(at, size) // an insecure name comes with the content, and is harmless: nothing is written
	if content == nil {
		return nil, cmp.Or(err, damage)
	}
	latest := map[string]*zip.File{}
	for _, f := range content.File {
		// One name that package fs refuses would lose its whole folder. Windows writes backslashes, and its own encoding.
		if f.Name = strings.ReplaceAll(f.Name, `\`, "/"); !utf8.ValidString(f.Name) {
			f.Name = (&url.URL{Path: f.Name}).EscapedPath()
		}
		switch name := path.Clean("/" + f.Name); {
		case isZip && !a.admit(f.Name, f.UncompressedSize64):
			err = cmp.Or(err, fmt.Errorf("%w, so %.200q and any other entry that does not fit are not read", a.tooLarge(), f.Name))
		case f.Flags&encrypted != 0, f.Method != zip.Store && f.Method != zip.Deflate:
			err = cmp.Or(err, fmt.Errorf("%w: %.200q is encrypted, or compressed in a way that is not read; unpack the archive", specresult.ErrUnsupported, f.Name))
		case !strings.HasPrefix(name, "/__MACOSX"):
			latest[name] = f // which replaces an earlier one, as it would on disk
		}
	}
	content.File = slices.Collect(maps.Values(latest))
	return content, err
}

// mostHeld bounds an archive that has to be held in memory.
func (a *archive) mostHeld() int64 { return a.limit / 4 }

func (a *archive) tooLargeToHold() error {
	return fmt.Errorf("%w: the archive would take more than %d bytes of memory, a quarter of Limits.ArchiveBytes; unpack it", specresult.ErrTooLarge, a.mostHeld())
}

// repack writes a tar archive as a zip archive, whose files can be read in any order.
func (a *archive) repack(held *bytes.Buffer, file io.Reader) error {
	out := zip.NewWriter(held)
	defer out.Close() //nolint:errcheck // it writes to memory
	fast, _ := flate.NewWriter(nil, flate.BestSpeed)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		fast.Reset(w)
		return fast, nil
	})
	src, err := decode.Gunzip(file)
	if err != nil {
		return err
	}
	var entry bytes.Buffer
	for in := tar.NewReader(src); ; entry.Reset() {
		h, err := in.Next()
		switch {
		case errors.Is(err, io.EOF):
			_, err = io.CopyN(io.Discard, src, 1<<20) // past the padding, to gzip's checksum
			// Writing to a pipe, BSD's tar pads the gzip data too.
			if errors.Is(err, io.EOF) || errors.Is(err, gzip.ErrHeader) {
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
