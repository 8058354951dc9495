// Package cli is what the example programs share: flags, loading with a
// progress line, output that is safe for a terminal, and the exit status.
// It uses only the library's public API.
package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult"
)

// The exit statuses. The highest that a run earns is the one that it ends with.
const (
	OK       = 0
	Refused  = 1 // a rule failed, or a comparison was refused
	BadInput = 2 // an input could not be read, or the arguments are wrong
)

// Program is one run of an example.
type Program struct {
	Flags  *flag.FlagSet
	Parser disclosure.Parser
	// Out is standard output, as it is. For text from a report, use Printf.
	Out *bufio.Writer
	// NoPathNeeded lets Start succeed without a path.
	NoPathNeeded bool

	name     string
	stderr   io.Writer
	status   int
	reached  disclosure.Progress // by the latest load
	progress bool                // a progress line is on the screen
}

// Main runs an example as the process.
func Main(run func(args []string, stdout, stderr io.Writer) int) {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// New starts a program. Usage follows its name in the help.
func New(name, usage string, stdout, stderr io.Writer) *Program {
	p := &Program{Flags: flag.NewFlagSet(name, flag.ContinueOnError), Out: bufio.NewWriter(stdout), name: name, stderr: stderr}
	p.Flags.SetOutput(stderr)
	p.Flags.Usage = func() {
		fmt.Fprintf(stderr, "usage: %s %s\n\n", name, usage)
		p.Flags.PrintDefaults()
	}
	p.Flags.Func("encoding", "the `name` of the files' encoding, such as windows-1252, gbk or shift_jis (default utf-8)", func(name string) (err error) {
		p.Parser.Encoding, err = htmlindex.Get(name)
		return err
	})
	p.Parser.Progress = p.watch()
	return p
}

// Start parses the arguments, which must hold a path. Flags may follow paths.
// If it reports false, the program should return Exit.
func (p *Program) Start(args []string) bool {
	var paths []string
	for {
		if err := p.Flags.Parse(args); err != nil {
			if !errors.Is(err, flag.ErrHelp) {
				p.Fail(BadInput)
			}
			return false
		}
		rest := p.Flags.Args()
		used := args[:len(args)-len(rest)]
		if flagsEnded := len(used) > 0 && used[len(used)-1] == "--"; flagsEnded || len(rest) == 0 {
			paths = append(paths, rest...)
			break
		}
		paths, args = append(paths, rest[0]), rest[1:]
	}
	if len(paths) == 0 && !p.NoPathNeeded {
		p.Flags.Usage()
		p.Fail(BadInput)
		return false
	}
	return p.Flags.Parse(append([]string{"--"}, paths...)) == nil
}

// Results yields the results under paths, or under the program's arguments if
// none are given. It reports each input that cannot be read, and goes on.
func (p *Program) Results(paths ...string) iter.Seq[specresult.Result] {
	if len(paths) == 0 {
		paths = p.Flags.Args()
	}
	return func(yield func(specresult.Result) bool) {
		defer p.clearProgress()
		found := false
		p.reached = disclosure.Progress{}
		for result, err := range p.Parser.Load(context.Background(), paths...) {
			if found = true; err != nil {
				p.Errorf(BadInput, "%v", err)
			} else if !yield(result) {
				return
			}
		}
		if n := p.reached.Companions; n > 0 {
			p.Errorf(OK, "companion files passed over, such as logs and configuration: %d", n)
		}
		if !found {
			p.Errorf(BadInput, "no file to read in %s", strings.Join(paths, ", "))
		}
	}
}

// Printf prints to standard output. Nothing in its arguments can steer a terminal
// or start a line.
func (p *Program) Printf(format string, args ...any) {
	p.clearProgress()
	fmt.Fprint(p.Out, sprintf(format, args))
}

// Print prints text of several lines that the library has laid out, such as a comparison.
func (p *Program) Print(text string) {
	p.clearProgress()
	fmt.Fprint(p.Out, safe(text))
}

// Table prints the rows, of which the first is a header, without the columns that hold nothing.
func (p *Program) Table(rows [][]string) {
	used := make([]bool, len(rows[0]))
	for _, row := range rows[1:] {
		for i, cell := range row {
			used[i] = used[i] || cell != ""
		}
	}
	w := tabwriter.NewWriter(p.Out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		var cells []string
		for i, cell := range row {
			if used[i] {
				cells = append(cells, safe(cmp.Or(strings.Join(strings.Fields(cell), " "), "-")))
			}
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush() // Exit reports a failure to write
}

// JSON prints a value on one line. Package json leaves some controls as they
// are, so those are escaped here.
func (p *Program) JSON(value any) {
	data, err := json.Marshal(value)
	if err != nil {
		p.Errorf(BadInput, "%v", err)
		return
	}
	p.clearProgress()
	for {
		i := bytes.IndexFunc(data, func(r rune) bool { return r > '~' && !unicode.IsGraphic(r) })
		if i < 0 {
			break
		}
		r, size := utf8.DecodeRune(data[i:])
		fmt.Fprintf(p.Out, "%s", data[:i])
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(p.Out, `\u%04x`, unit)
		}
		data = data[i+size:]
	}
	fmt.Fprintf(p.Out, "%s\n", data)
}

// Errorf reports a problem on standard error, and raises the exit status.
func (p *Program) Errorf(status int, format string, args ...any) {
	p.clearProgress()
	_ = p.Out.Flush() // to keep the order; Exit reports a failure
	fmt.Fprintf(p.stderr, "%s: %s\n", p.name, sprintf(format, args))
	p.Fail(status)
}

// Fail raises the exit status.
func (p *Program) Fail(status int) { p.status = max(p.status, status) }

// Exit finishes the output, and returns the exit status.
func (p *Program) Exit() int {
	if err := p.Out.Flush(); err != nil {
		p.Errorf(BadInput, "%v", err)
	}
	return p.status
}

func sprintf(format string, args []any) string {
	args = slices.Clone(args)
	for i, arg := range args {
		if text := fmt.Sprint(arg); strings.Contains(text, "\n") {
			args[i] = strings.ReplaceAll(text, "\n", `\n`)
		}
	}
	return safe(fmt.Sprintf(format, args...))
}

// safe escapes control characters and direction overrides, but not line feeds or tabs.
func safe(s string) string {
	var b strings.Builder
	for _, r := range s {
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// watch follows a load. On a terminal, it keeps a count on the screen once the work has proved long.
func (p *Program) watch() func(disclosure.Progress) {
	next, show := time.Now().Add(500*time.Millisecond), isTerminal(p.stderr)
	return func(at disclosure.Progress) {
		if p.reached = at; !show {
			return
		}
		if now := time.Now(); now.After(next) {
			next, p.progress = now.Add(100*time.Millisecond), true
			_ = p.Out.Flush() // so that it never lands inside a line
			fmt.Fprintf(p.stderr, "\r\x1b[K%d results from %d files", at.Results, at.Files)
		}
	}
}

func (p *Program) clearProgress() {
	if p.progress {
		p.progress = false
		fmt.Fprint(p.stderr, "\r\x1b[K")
	}
}
