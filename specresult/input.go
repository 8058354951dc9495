package specresult

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strings"

	"github.com/disclosure/disclosure/internal/decode"
)

// Input is the text of one file, for a [Format] to read. However the file was saved, the text is
// UTF-8, with line feeds and plain spaces, and with U+FFFD for each byte that did not decode.
//
// A file within [Limits.FileBytes] is read once, and can be asked for any number of times.
// A longer one can be streamed once. An Input is not safe for concurrent use.
type Input struct {
	// OmitFields says that the caller will drop [Source.Fields], so a reader may skip the work.
	OmitFields bool
	// Workers is how many goroutines a reader may keep busy. 0 means GOMAXPROCS.
	Workers int

	path     string
	limits   Limits
	decoder  *decode.Decoder
	chunks   []string // what was read; the first is the head
	err      error    // what follows them: io.EOF at a clean end
	streamed bool     // a part beyond the chunks is used up
}

// NewInput starts to read r, which may be gzipped, and is UTF-8 unless it has a byte order
// mark. The path only names it in results and errors. Binary data gives [ErrUnknownFormat].
func NewInput(r io.Reader, path string, limits Limits) (*Input, error) {
	in := &Input{path: path, limits: limits.withDefaults(), decoder: decode.New(r, decode.Options{})}
	in.readTo(decode.ChunkSize)
	in.chunks = []string{strings.Join(in.chunks, "")}
	if kind := decode.Binary(in.Head()); kind != "" {
		err := fmt.Errorf("%w: it is %s", ErrUnknownFormat, kind)
		// A bomb of zeros is binary too, and a caller who guards against those looks for ErrTooLarge.
		if _, _ = io.CopyN(io.Discard, in.decoder, min(in.limits.FileBytes, math.MaxInt64-1)+1); in.tooLong() != nil {
			err = fmt.Errorf("%w; %w", err, in.tooLong())
		}
		return nil, in.Errorf(Position{}, "%w", err)
	}
	if in.err != nil && !errors.Is(in.err, io.EOF) {
		return nil, in.Errorf(Position{}, "%w", in.err)
	}
	return in, nil
}

func (in *Input) readTo(size int64) {
	for in.err == nil && in.decoder.Consumed <= size {
		var chunk string
		chunk, in.err = in.decoder.Next()
		in.chunks = append(in.chunks, chunk)
	}
}

func (in *Input) tooLong() error {
	if in.decoder.Consumed <= in.limits.FileBytes {
		return nil
	}
	return fmt.Errorf("%w: the file has more than %d bytes (Limits.FileBytes)", ErrTooLarge, in.limits.FileBytes)
}

// Path returns the name of the file, or "" if it has none.
func (in *Input) Path() string { return in.path }

// Limits returns the limits in force, with defaults filled in.
func (in *Input) Limits() Limits { return in.limits }

// Head returns the text that [Format.Detect] was shown. That is all of it, unless the
// format streams or the file is past a limit: then it is the first 64 KiB or more.
func (in *Input) Head() string { return in.chunks[0] }

// Text returns the whole text, or [ErrTooLarge] past [Limits.FileBytes] or [Limits.Lines].
// A text that is too large can still be streamed.
func (in *Input) Text() (string, error) {
	if in.streamed {
		return "", in.Errorf(Position{}, "%w", errStreamed)
	}
	in.readTo(in.limits.FileBytes)
	err, lines := in.tooLong(), 0
	if most := in.limits.Lines; err == nil && in.decoder.Consumed > int64(most) {
		for _, chunk := range in.chunks {
			lines += strings.Count(chunk, "\n")
		}
		if lines > most {
			err = fmt.Errorf("%w: the file has more than %d lines (Limits.Lines)", ErrTooLarge, most)
		}
	}
	if err == nil && !errors.Is(in.err, io.EOF) {
		err = in.err
	}
	if err != nil {
		return "", in.Errorf(Position{}, "%w", err)
	}
	if len(in.chunks) > 1 {
		in.chunks = []string{strings.Join(in.chunks, "")}
	}
	return in.chunks[0], nil
}

var errStreamed = errors.New("a format has streamed a part of the input, which cannot be read again")

// Reader streams the text with no limit, for a decoder that sets its own.
func (in *Input) Reader() io.Reader {
	var parts []io.Reader
	for _, chunk := range in.chunks {
		parts = append(parts, strings.NewReader(chunk))
	}
	return io.MultiReader(append(parts, &remainder{in: in})...)
}

// remainder is the text that follows the chunks.
type remainder struct {
	in    *Input
	began bool
}

func (r *remainder) Read(p []byte) (n int, err error) {
	if !r.began && r.in.streamed {
		return 0, r.in.Errorf(Position{}, "%w", errStreamed)
	}
	r.began, r.in.streamed = true, r.in.err == nil
	if n, err = r.in.decoder.Read(p); err != nil && !errors.Is(err, io.EOF) {
		err = r.in.Errorf(Position{}, "%w", err)
	}
	return n, err
}

// Line is a line of an [Input], without its line feed.
type Line struct {
	Text   string
	Number int // from 1
}

// Lines streams the lines of a text of any length. One that passes [Limits.RowBytes] ends them with [ErrTooLarge].
func (in *Input) Lines() iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		lines, n := bufio.NewScanner(in.Reader()), 1
		lines.Buffer(nil, min(in.limits.RowBytes, math.MaxInt-1)+1)
		for ; lines.Scan(); n++ {
			if !yield(Line{lines.Text(), n}, nil) {
				return
			}
		}
		if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(Line{Number: n}, in.Errorf(Position{Line: n}, "%w: the line has more than %d bytes (Limits.RowBytes), and none below it is read", ErrTooLarge, in.limits.RowBytes))
		} else if err != nil {
			yield(Line{Number: n}, err)
		}
	}
}

// Errorf returns an [*Error] at a position of this input. Give it a kind with %w:
//
//	in.Errorf(Position{Line: 7}, "%w: no score", ErrMalformed)
func (in *Input) Errorf(at Position, format string, args ...any) error {
	at.File = in.path
	return &Error{Position: at, Err: fmt.Errorf(format, args...)}
}
