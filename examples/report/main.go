// Report writes one self-contained HTML page, with charts.
//
//	go run ./examples/report -o report.html testdata/jbb/borealis.txt testdata/jbb/aurora
//	go run ./examples/report -o runs.html -runs testdata/runs/before testdata/runs/after
//
// It exits with 1 if the page shows a failed rule, a document that was left out, a refused
// comparison, or two sets or a history that do not pass, and with 2 if an input cannot be read.
package main

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/runs"
)

func main() { cli.Main(generate) }

const usage = `[flags] file|folder|table...
       report [flags] -runs BEFORE AFTER
       report [flags] -study|-history PATH...

Writes an HTML page. Within a category, up to six reports are compared with the first.
A table, or more reports, is shown as a population. Reports beside a table are placed
among their peers in it.`

func generate(args []string, stdout, stderr io.Writer) int {
	p := cli.New("report", usage, stdout, stderr)
	pg := page{program: p}
	out := p.Flags.String("o", "", "write the page to this `file` instead of standard output")
	twoSets := p.Flags.Bool("runs", false, "compare two sets of repeated runs, each a file or a folder")
	study := p.Flags.Bool("study", false, "set configurations, each a label or a folder, against a baseline")
	baseline := p.Flags.String("baseline", "", "the label or folder `NAME` that a study compares with (default: the first by name)")
	history := p.Flags.Bool("history", false, "show when the figures of dated runs changed")
	cli.RunFlags(p.Flags, &pg.Options)
	cli.WaiverFlags(p.Flags, &pg.Options.AllowInvalid, &pg.Options.AllowInconsistent)
	p.Flags.TextVar(&pg.retrieved, "retrieved", specresult.Date{}, "the `date` on which you retrieved the results, for their citations")
	if !p.Start(args) {
		return p.Exit()
	}
	*study = *study || *baseline != ""
	kinds := len(slices.DeleteFunc([]bool{*twoSets, *study, *history}, func(set bool) bool { return !set }))
	judges := pg.Options.Alpha != 0 || pg.Options.Tolerance != runs.Tolerance{} || pg.Options.Policy != nil
	load := func(paths ...string) []specresult.Result { return p.LoadRuns(&pg.Options, paths...) }
	switch {
	case slices.ContainsFunc(p.Flags.Args(), func(input string) bool { return reaches(input, *out, map[string]bool{}) }):
		p.Errorf(cli.BadInput, "-o %s would replace an input: write the page elsewhere", *out)
	case kinds > 1:
		p.Errorf(cli.BadInput, "-runs, -study and -history exclude each other")
	case kinds == 0 && judges:
		p.Errorf(cli.BadInput, "-metric, -alpha and -tolerance need -runs, -study or -history")
	case *twoSets && p.Flags.NArg() != 2:
		p.Errorf(cli.BadInput, "-runs needs two files or folders, BEFORE and AFTER, but has %d", p.Flags.NArg())
	case *twoSets:
		pg.showSets(load(p.Flags.Arg(0)), load(p.Flags.Arg(1)))
	case *study:
		pg.showStudy(load(), *baseline)
	case *history:
		pg.showHistory(load())
	default:
		pg.showResults(load())
	}
	if pg.Title == "" { // there is nothing to show
		return p.Exit()
	}
	var html bytes.Buffer
	err := pg.write(&html)
	switch {
	case err != nil:
	case *out == "":
		_, err = html.WriteTo(p.Out)
	default:
		err = replace(*out, html.Bytes())
	}
	if err != nil {
		p.Errorf(cli.BadInput, "%v", err)
	}
	return p.Exit()
}

// reaches reports whether path is the output under any name, or is a folder that leads to it.
// It follows links, as loading does, and leaves it to loading to report what cannot be read.
func reaches(path, output string, seen map[string]bool) bool {
	target, err := filepath.EvalSymlinks(path)
	out, missing := os.Stat(output)
	if err != nil || missing != nil || seen[target] {
		return false
	}
	seen[target] = true
	info, _ := os.Stat(target)
	entries, _ := os.ReadDir(target)
	return os.SameFile(info, out) || slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return reaches(filepath.Join(target, e.Name()), output, seen) })
}

// replace writes a file whole or not at all. It follows a link, and a private file stays private.
func replace(path string, data []byte) error {
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		if mode = old.Mode(); !mode.IsRegular() { // such as a pipe
			return os.WriteFile(path, data, mode)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	draft := filepath.Join(filepath.Dir(path), ".report-"+rand.Text())
	defer func() { _ = os.Remove(draft) }() // it is gone if all went well
	if err := os.WriteFile(draft, data, mode); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return os.Rename(draft, path)
}
