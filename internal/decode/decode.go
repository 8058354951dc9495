// Package decode turns the bytes of a file into clean UTF-8 text. Every position in
// the library refers to that text.
package decode

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/disclosure/disclosure/internal/fault"
)

// ChunkSize is how much of a stream is decoded at a time.
const ChunkSize = 64 << 10

// Options say how to read.
type Options struct {
	// Encoding is that of a text with no byte order mark. Nil means UTF-8.
	Encoding encoding.Encoding
	// Meter, if set, is shown each chunk. It may make the reading wait, or end it with an error.
	Meter func(chunk []byte) error
}

// Decoder yields the text of a stream in chunks.
type Decoder struct {
	Options
	Consumed int64 // bytes, after decompression

	src     io.Reader
	started bool
	left    int64  // what the file's size promises, if it is known
	rest    []byte // the start of a line that the last chunk could not end
	buffer  []byte // that Read reuses
	unread  string // by Read
	err     error
}

// New returns a decoder of r, or r itself if it is one.
func New(r io.Reader, o Options) *Decoder {
	d := &Decoder{Options: o, src: r}
	switch r := r.(type) {
	case *Decoder:
		return r
	case fs.File:
		if info, err := r.Stat(); err == nil {
			d.left = info.Size()
		}
	case interface{ Len() int }:
		d.left = int64(r.Len())
	}
	return d
}

// Gunzip returns the content of r, which may or may not be gzipped.
func Gunzip(r io.Reader) (*bufio.Reader, error) {
	src := bufio.NewReaderSize(r, 16) // larger reads pass it by
	if first, err := src.Peek(2); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if string(first) != "\x1f\x8b" {
		return src, nil
	}
	zr, err := gzip.NewReader(bufio.NewReaderSize(src, ChunkSize/4))
	if err != nil {
		return nil, damaged("gzip", err)
	}
	return bufio.NewReaderSize(Unpacked{zr, "gzip"}, 16), nil
}

func (d *Decoder) start() {
	src, err := Gunzip(d.src)
	if d.src, d.err = src, err; err != nil {
		return
	}
	first, _ := src.Peek(1) // a decompressor's error comes again
	// UTF-8 without a mark needs no transformer, and so no copy.
	if d.Encoding != nil {
		d.src = transform.NewReader(src, unicode.BOMOverride(d.Encoding.NewDecoder()))
	} else if len(first) > 0 && first[0] >= utf8.RuneSelf {
		d.src = transform.NewReader(src, unicode.BOMOverride(transform.Nop))
	}
}

// Next returns the next chunk of text, which ends with a line if it can. The last, which
// may be empty, comes with io.EOF or with the error that ended the stream.
func (d *Decoder) Next() (string, error) { return d.next(new([]byte)) }

// next returns a text that may lie in the buffer, and is valid until that is used again.
func (d *Decoder) next(buffer *[]byte) (string, error) {
	if !d.started {
		d.started = true
		d.start()
	}
	if d.err != nil {
		return "", d.err
	}
	size := ChunkSize
	if 0 < d.left && d.left < ChunkSize { // of a gzipped file it is too little, once
		size = int(d.left) + 1 // to meet the end
	}
	chunk := append(slices.Grow((*buffer)[:0], len(d.rest)+size), d.rest...)
	*buffer = chunk
	// Not io.ReadFull, whose error at a clean end is also that of a damaged source.
	for end := len(chunk) + size; len(chunk) < end && d.err == nil; {
		var n int
		n, d.err = d.src.Read(chunk[len(chunk):end])
		chunk, d.left, d.Consumed = chunk[:len(chunk)+n], d.left-int64(n), d.Consumed+int64(n)
	}
	if !errors.Is(d.err, io.EOF) {
		end := boundary(chunk)
		chunk, d.rest = chunk[:end], append(d.rest[:0], chunk[end:]...)
	}
	if d.Meter != nil {
		if err := d.Meter(chunk); err != nil {
			d.err = err
		}
	}
	// A copy would add a seventh to what a page allocates.
	return clean(unsafe.String(unsafe.SliceData(chunk), len(chunk))), d.err
}

// Read streams the text.
func (d *Decoder) Read(p []byte) (n int, err error) {
	for d.unread == "" && err == nil {
		d.unread, err = d.next(&d.buffer)
	}
	if d.unread == "" {
		return 0, err
	}
	n = copy(p, d.unread)
	d.unread = d.unread[n:]
	return n, nil
}

// boundary returns where to cut: after a line if it can, and never inside a character or a CRLF pair.
func boundary(b []byte) int {
	if i := bytes.LastIndexByte(b, '\n'); i >= 0 {
		return i + 1
	}
	n := max(len(b)-1, 0)
	for n > max(len(b)-utf8.UTFMax, 0) && !utf8.RuneStart(b[n]) {
		n--
	}
	return n
}

// DefaultArchiveBytes is the most that an archive unpacks to, unless the caller sets a limit.
const DefaultArchiveBytes = 256 << 20

// Unpacked makes the errors of a decompressor those of a malformed file.
type Unpacked struct {
	io.Reader
	Kind string // such as "gzip"
}

func (u Unpacked) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(u.Kind, err)
	}
	return n, err
}

func damaged(kind string, err error) error {
	return fmt.Errorf("%w: damaged %s data: %w", fault.ErrMalformed, kind, err)
}
