package disclosure

import (
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"iter"
	"sync"

	"golang.org/x/text/encoding"

	"github.com/disclosure/disclosure/internal/decode"
	"github.com/disclosure/disclosure/internal/dispatch"
	"github.com/disclosure/disclosure/internal/load"
	"github.com/disclosure/disclosure/specresult"
)

// Parse reads one result from r, in any of the built-in [Formats]. The format
// is detected from the content. For a table or another input with several
// results, it returns [specresult.ErrSeveralResults]: use [Load].
func Parse(r io.Reader) (specresult.Result, error) { return Parser{}.Parse(r) }

// ParseFile reads one result from a file, an archive, or a SPECjbb2015 report folder.
func ParseFile(path string) (specresult.Result, error) { return Parser{}.ParseFile(path) }

// Load yields every result in files, folders and archives. See [Parser.Load].
func Load(ctx context.Context, paths ...string) iter.Seq2[specresult.Result, error] {
	return Parser{}.Load(ctx, paths...)
}

// LoadFS yields every result in a file system. See [Parser.Load].
func LoadFS(ctx context.Context, fsys fs.FS) iter.Seq2[specresult.Result, error] {
	return Parser{}.LoadFS(ctx, fsys)
}

// Marshal returns the stored form of a result, which [Parse] reads back. It is [json.Marshal].
func Marshal(result specresult.Result) ([]byte, error) { return json.Marshal(result) }

// Parser reads results with your own formats, encoding, limits or number of workers.
// Its zero value is what the package's functions use. It is safe for concurrent use.
type Parser struct {
	// Formats are tried in order, and those marked Fallback last. Nil means the
	// built-in [Formats]. The stored form is always read.
	Formats []specresult.Format
	Limits  specresult.Limits
	// Encoding is that of files with no byte order mark, such as charmap.Windows1252 of
	// golang.org/x/text. Nil means UTF-8. Nothing is guessed: what does not decode
	// is not typed, and leaves one diagnostic.
	Encoding encoding.Encoding
	// Workers is how many files, or parts of a table, are read at once. The default is
	// GOMAXPROCS, and the most is 1024.
	Workers int
	// OmitFields leaves Source.Fields empty, which saves most of a result's memory.
	// Findings then have no positions, and a rule that compares printed text skips.
	// The fields stay where they are evidence: in a report that fails a rule, and in a row with no identifier.
	OmitFields bool
	// Progress, if set, is called before Load yields each result or error, and for
	// each companion, on the goroutine that runs the loop.
	Progress func(Progress)
}

// Progress says how far a load has come.
type Progress struct {
	Path    string // the file or folder being read
	Files   int    // how many were reached, with this one
	Results int
	Errors  int
	// Companions counts the files that go with results but hold none, such as logs. They are not among the Files.
	Companions int
}

// Parse is the package's [Parse], with p's settings.
func (p Parser) Parse(r io.Reader) (specresult.Result, error) {
	return dispatch.Only(p.reader().Stream(r, ""), "")
}

// ParseFile is the package's [ParseFile], with p's settings.
func (p Parser) ParseFile(path string) (specresult.Result, error) { return load.One(p.reader(), path) }

// Load yields every result in files, folders, and .zip and .tar.gz archives: each row of
// a table, and one result for a SPECjbb2015 report folder.
//
// Files are read in parallel, but results come in the order of the paths, and by name
// within a folder. A file or a row that cannot be read yields an error, and the load
// goes on. Inside a folder, hidden entries are passed over, and so are the companions
// that a benchmark's tools leave beside their results, which [Progress] counts.
// A symbolic link is followed unless it leads back up.
//
// Only a few megabytes of text are read ahead of the loop. When ctx ends, Load yields
// its error and stops. However the loop ends, no goroutine is left behind.
func (p Parser) Load(ctx context.Context, paths ...string) iter.Seq2[specresult.Result, error] {
	return p.results(ctx, load.Paths(ctx, p.reader(), nil, paths))
}

// LoadFS is [Parser.Load] for all of a file system. It follows no link to a folder.
func (p Parser) LoadFS(ctx context.Context, fsys fs.FS) iter.Seq2[specresult.Result, error] {
	return p.results(ctx, load.Paths(ctx, p.reader(), fsys, nil))
}

var builtIn = sync.OnceValue(Formats)

func (p Parser) reader() dispatch.Reader {
	if p.Formats == nil {
		p.Formats = builtIn()
	}
	return dispatch.Reader{
		Formats: p.Formats, Limits: p.Limits, OmitFields: p.OmitFields, Workers: p.Workers,
		Decoding: decode.Options{Encoding: p.Encoding},
	}
}

func (p Parser) results(ctx context.Context, steps iter.Seq[load.Step]) iter.Seq2[specresult.Result, error] {
	return func(yield func(specresult.Result, error) bool) {
		var at Progress
		for step := range steps {
			if at.Path = step.Path; step.First {
				at.Files++
			}
			switch {
			case step.Err != nil:
				at.Errors++
			case step.Result != nil:
				at.Results++
			default:
				at.Companions++
			}
			if p.Progress != nil {
				p.Progress(at)
			}
			if (step.Result != nil || step.Err != nil) && !yield(step.Result, step.Err) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(nil, err)
		}
	}
}
