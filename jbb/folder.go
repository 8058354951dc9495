package jbb

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// ParseFolder reads a report folder (report-00001), or the run folder above it,
// as one result. Use [os.DirFS] for a folder on disk.
//
// The page gives the result, and the data files and logs add to it. One of
// those that cannot be read leaves a diagnostic, and its rules skip.
func ParseFolder(folder fs.FS) (*Result, error) { return readFolder(specresult.Folder{FS: folder}) }

// leftOutKey marks the diagnostic of a file that could not be read.
const leftOutKey = "folder.left_out"

// gathering is a result that grows by the files of its folder.
type gathering struct {
	folder specresult.Folder
	r      *Result
	// run is the .raw file. The data files come first, since their rows have positions.
	run    *Result
	stated map[string]statement // what each value is in the first file that has it
}

func readFolder(folder specresult.Folder) (*Result, error) {
	reports, _ := findReports(folder.FS)
	if len(reports) == 0 {
		return nil, notA("a SPECjbb2015 report folder")
	}
	last := reports[len(reports)-1]
	g := gathering{folder: folder, stated: map[string]statement{}}
	files := slices.Concat(last.main, g.list(last.dir))
	r, err := g.read(files[0])
	if err != nil {
		return nil, err
	}
	g.r = r
	inFile(&r.Source)
	g.compare(files[0], r)
	if isRawFile(files[0]) {
		g.setAside(r)
	}
	r.Source.Path = folder.Path
	if len(reports) > 1 {
		g.diagnose("folder", specresult.Position{}, "the run has %d reports; the last, %s, is read", len(reports), last.dir)
	}
	if len(last.others) > 0 {
		g.diagnose("folder", specresult.Position{}, "these are no part of the report, and are not read: %s",
			plain.Shorten(strings.Join(last.others, ", "), 200))
	}
	for _, name := range files[1:] {
		g.add(name)
	}
	if g.run != nil {
		g.addRun(g.run)
	}
	return r, nil
}

// list returns the data files and the logs.
func (g *gathering) list(dir string) []string {
	var files []string
	for _, sub := range []string{"data", "data/rt-curve", "data/requestMix", "data/irpr", "logs"} {
		entries, _ := fs.ReadDir(g.folder.FS, path.Join(dir, sub)) // any may be missing
		for _, e := range entries {
			wanted := extension(e.Name()) == ".txt"
			if sub == "logs" {
				wanted = isLogFile(e.Name())
			}
			if wanted && !e.IsDir() && !isClutter(e) {
				files = append(files, path.Join(dir, sub, e.Name()))
			}
		}
	}
	return files
}

func extension(name string) string { return path.Ext(strings.TrimSuffix(name, ".gz")) }

func isRawFile(name string) bool { return extension(name) == ".raw" }

// isLogFile passes over the agents' logs, which hold no result, and Controller.log, which repeats Controller.out.
func isLogFile(name string) bool {
	return extension(name) == ".out" && (strings.Contains(name, "Controller") || strings.Contains(name, "reporter"))
}

func (g *gathering) read(name string) (*Result, error) {
	in, err := g.folder.Input(name)
	switch {
	case err != nil:
		return nil, err
	case strings.Contains(name, "runProperties"):
		return readProperties(in)
	}
	all, err := readAll(in)
	if err != nil {
		return nil, err
	}
	last := all[len(all)-1]
	if last.Died() {
		return nil, in.Errorf(last.Source.Field(diedKey).Position, "%w: it ends without a result", specresult.ErrMalformed)
	}
	return last, nil
}

// add takes from a file what the result lacks.
func (g *gathering) add(name string) {
	part, err := g.read(name)
	if err != nil {
		var at specresult.Position
		if placed := (*specresult.Error)(nil); errors.As(err, &placed) {
			at, err = placed.Position, placed.Err
		}
		g.diagnose(leftOutKey, at, "%s is left out: %v", path.Base(name), err)
		return
	}
	r := g.r
	inFile(&part.Source)
	g.mention(name, part)
	g.compare(name, part)
	g.addValidity(name, part)
	r.ID, r.URL = cmp.Or(r.ID, part.ID), cmp.Or(r.URL, part.URL)
	r.Dates.Updated = cmp.Or(r.Dates.Updated, part.Dates.Updated)
	if isRawFile(name) {
		g.setAside(part)
		g.keepRunNotes(part)
	}
	take(g, &r.Curve, part.Curve, part, curveRows)
	take(g, &r.RequestMix, part.RequestMix, part, mixRows)
	take(g, &r.Probes, part.Probes, part, probeRows)
	take(g, &r.IRPR, part.IRPR, part, irprRows)
	take(g, &r.Pings, part.Pings, part, pingRows)
	if r.Attempts == nil && part.Attempts != nil {
		r.Attempts = part.Attempts
		g.keep(part, "attempts")
	}
	if r.Properties == nil && part.Properties != nil {
		r.Properties = part.Properties
		r.tuneWithProperties()
		g.keep(part, "properties")
	}
}

// addValidity takes a mark against the run from any file but a log, which may be
// of another run. A log speaks only where nothing else does.
func (g *gathering) addValidity(name string, part *Result) {
	r := g.r
	byWeight := []specresult.Validity{specresult.Unknown, specresult.Valid, specresult.Invalid, specresult.NonCompliant}
	heavier := slices.Index(byWeight, part.Validity) > slices.Index(byWeight, r.Validity)
	if heavier && (!isLogFile(name) || r.Validity == specresult.Unknown) {
		r.Validity, r.Reasons = part.Validity, append(r.Reasons, part.Reasons...)
	}
}

// setAside takes from a .raw file what the data files hold too, for addRun.
func (g *gathering) setAside(raw *Result) {
	g.run = &Result{Details: raw.Details}
	raw.Curve, raw.RequestMix, raw.Probes, raw.IRPR, raw.Pings = nil, nil, nil, nil, nil
}

// keepRunNotes keeps where a .raw file's data stand, and what was wrong with them.
func (g *gathering) keepRunNotes(raw *Result) {
	source := &g.r.Source
	if f := raw.Source.Field(rawBlob); f.Key != "" {
		source.Fields = append(source.Fields, f)
	}
	for _, d := range raw.Source.Diagnostics {
		if d.Key == rawBlob || d.Key == conflictKey || d.Key == doubtKey {
			source.Diagnostics = append(source.Diagnostics, d)
		}
	}
	g.r.Compared += raw.Compared
}

// addRun adds what only the .raw file holds, and what a missing data file would have.
func (g *gathering) addRun(run *Result) {
	r := g.r
	r.AllSteps, r.RequestCurves, r.NonCritical = run.AllSteps, run.RequestCurves, run.NonCritical
	r.Curve, r.RequestMix = cmp.Or(r.Curve, run.Curve), cmp.Or(r.RequestMix, run.RequestMix)
	r.Probes, r.IRPR, r.Pings = cmp.Or(r.Probes, run.Probes), cmp.Or(r.IRPR, run.IRPR), cmp.Or(r.Pings, run.Pings)
	if run.Curve != nil {
		for i, step := range run.Curve.Steps[:min(len(run.Curve.Steps), len(r.Curve.Steps))] {
			if into := &r.Curve.Steps[i]; into.JOPS == step.JOPS {
				into.P10 = step.P10
			}
		}
	}
	sameName := func(a, b Request) bool { return a.Name == b.Name }
	if mix := run.RequestMix; mix != nil && slices.EqualFunc(mix.Requests, r.RequestMix.Requests, sameName) {
		for i, step := range mix.Steps[:min(len(mix.Steps), len(r.RequestMix.Steps))] {
			if into := &r.RequestMix.Steps[i]; into.JOPS == step.JOPS {
				into.Counts, into.Total = step.Counts, step.Total
			}
		}
	}
}

func take[T any](g *gathering, into **T, data *T, part *Result, list string) {
	if *into == nil && data != nil {
		*into = data
		g.keep(part, list)
	}
}

// keep copies the fields of one list from a file's own Source.
func (g *gathering) keep(part *Result, list string) {
	for _, f := range part.Source.Fields {
		if strings.HasPrefix(f.Key, list+".") {
			g.r.Source.Fields = append(g.r.Source.Fields, f)
		}
	}
}

func (g *gathering) mention(name string, part *Result) {
	m := Mention{File: name, MaxJOPS: part.score(MaxJOPS), CriticalJOPS: part.score(CriticalJOPS)}
	if !m.MaxJOPS.Known() && !m.CriticalJOPS.Known() {
		return
	}
	for _, metric := range [...]string{MaxJOPS, CriticalJOPS} {
		if f := part.Source.Field(scoreKey(metric)); f.Key != "" {
			f.Key = mentionKey(len(g.r.Mentions), metric)
			g.r.Source.Fields = append(g.r.Source.Fields, f)
		}
	}
	g.r.Mentions = append(g.r.Mentions, m)
}

func mentionKey(i int, metric string) string { return indexKey("mentions", i) + "." + metric }

func (g *gathering) diagnose(key string, at specresult.Position, format string, args ...any) {
	d := specresult.Diagnostic{Key: key, Message: fmt.Sprintf(format, args...), Position: at}
	g.r.Source.Diagnostics = append(g.r.Source.Diagnostics, d)
}

// inFile makes each position name its file, since the Source's path becomes the folder's.
func inFile(s *specresult.Source) {
	for i := range s.Fields {
		s.Fields[i].Position.File = s.Path
	}
	for i := range s.Diagnostics {
		s.Diagnostics[i].Position.File = s.Path
	}
}
