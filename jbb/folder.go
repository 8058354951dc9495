package jbb

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// ParseFolder reads a report folder (report-00001), or the run folder above it,
// as one result. Use [os.DirFS] for a folder on disk.
//
// The page gives the result, and the data files and logs add to it. One of
// those that cannot be read leaves a diagnostic, which jbb/same-run reports.
func ParseFolder(folder fs.FS) (*Result, error) {
	read, err := readFolder(specresult.Folder{FS: folder})
	r, _ := read.(*Result)
	return r, err
}

// The keys of the diagnostics on a file that could not be read.
const (
	damagedKey = "folder.damaged" // it holds evidence for the scores
	leftOutKey = "folder.left_out"
)

// evidence are the ends of the names of the files that the rules need.
var evidence = regexp.MustCompile(`(\.raw|-(overall-throughput-rt|probesIRToIR|(requestMix|irpr)-accuracy|getPerfTimeDelayFiltered)\.txt)(\.gz)?$`)

// gathering is a result that grows by the files of its folder.
type gathering struct {
	folder specresult.Folder
	r      *Result
	run    Details              // of the .raw file
	stated map[string]statement // what each value is in the first file that has it
}

func readFolder(folder specresult.Folder) (specresult.Result, error) {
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
	g.compare(files[0], r)
	if isRawFile(files[0]) {
		g.run = r.Details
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
	r.addRun(&g.run)
	return r, nil
}

// list returns the data files and the logs.
func (g *gathering) list(dir string) []string {
	var files []string
	for _, sub := range []string{"data", "data/rt-curve", "data/requestMix", "data/irpr", "logs"} {
		entries, _ := fs.ReadDir(g.folder.FS, path.Join(dir, sub)) // any may be missing
		for _, e := range entries {
			// The page and the .raw file list the properties too.
			wanted := extension(e.Name()) == ".txt" && !strings.Contains(e.Name(), "runProperties")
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

// read returns the last result of a file, with its path in each position, since the Source's becomes the folder's.
func (g *gathering) read(name string) (*Result, error) {
	in, err := g.folder.Input(name)
	if err != nil {
		return nil, err
	}
	if !detect(in.Head()) {
		return nil, in.Errorf(specresult.Position{}, "%w", notA("a SPECjbb2015 file"))
	}
	var r *Result
	for result, err := range read(in) {
		if err != nil {
			return nil, err
		}
		r = result.(*Result)
	}
	if r.Died() {
		return nil, in.Errorf(r.Source.Field(diedKey).Position, "%w: it ends without a result", specresult.ErrMalformed)
	}
	for i := range r.Source.Fields {
		r.Source.Fields[i].Position.File = in.Path()
	}
	for i := range r.Source.Diagnostics {
		r.Source.Diagnostics[i].Position.File = in.Path()
	}
	return r, nil
}

// add takes from a file what the result lacks.
func (g *gathering) add(name string) {
	part, err := g.read(name)
	if err != nil {
		var at specresult.Position
		if placed := (*specresult.Error)(nil); errors.As(err, &placed) {
			at, err = placed.Position, placed.Err
		}
		key := leftOutKey
		if evidence.MatchString(name) {
			key = damagedKey
		}
		g.diagnose(key, at, "%s is left out: %v", path.Base(name), err)
		return
	}
	r := g.r
	g.mention(name, part)
	g.compare(name, part)
	g.addValidity(name, part)
	r.ID, r.URL = cmp.Or(r.ID, part.ID), cmp.Or(r.URL, part.URL)
	r.Dates.Updated = cmp.Or(r.Dates.Updated, part.Dates.Updated)
	if isRawFile(name) {
		g.run, r.Compared = part.Details, r.Compared+part.Compared
		for _, d := range part.Source.Diagnostics {
			if d.Key == rawBlob || d.Key == conflictKey {
				r.Source.Diagnostics = append(r.Source.Diagnostics, d)
			}
		}
	}
	// A data file takes the place of the .raw file's data, since its rows have positions.
	take(&r.Curve, part.Curve, g.run.Curve)
	take(&r.RequestMix, part.RequestMix, g.run.RequestMix)
	take(&r.Probes, part.Probes, g.run.Probes)
	take(&r.IRPR, part.IRPR, g.run.IRPR)
	take(&r.Pings, part.Pings, g.run.Pings)
	if r.Attempts == nil {
		r.Attempts = part.Attempts
	}
	if r.Properties == nil && part.Properties != nil {
		r.Properties = part.Properties
		r.tuneWithProperties()
	}
	for _, f := range part.Source.Fields {
		if plain.HasAnyPrefix(f.Key, curveRows, mixRows, probeRows, irprRows, pingRows, "attempts", rawBlob) {
			r.Source.Fields = append(r.Source.Fields, f)
		}
	}
}

// take sets data that a result lacks, or has only from its .raw file.
func take[T any](into **T, data, ofRaw *T) {
	if data != nil && (*into == nil || *into == ofRaw) {
		*into = data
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

// addRun adds what only the .raw file holds.
func (r *Result) addRun(run *Details) {
	r.AllSteps, r.RequestCurves, r.NonCritical = run.AllSteps, run.RequestCurves, run.NonCritical
	for i, step := range orEmpty(run.Curve).Steps {
		if i < len(r.Curve.Steps) && r.Curve.Steps[i].JOPS == step.JOPS {
			r.Curve.Steps[i].P10 = step.P10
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

func mentionKey(i int, metric string) string { return form.RowKey("mentions", i) + "." + metric }

func (g *gathering) diagnose(key string, at specresult.Position, format string, args ...any) {
	d := specresult.Diagnostic{Key: key, Message: fmt.Sprintf(format, args...), Position: at}
	g.r.Source.Diagnostics = append(g.r.Source.Diagnostics, d)
}
