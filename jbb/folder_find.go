package jbb

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// reportDir is a folder that the reporter wrote.
type reportDir struct {
	dir    string
	main   []string // the page, then the .raw file; there is at least one
	others []string // what else it holds
}

// detectFolder claims a run folder only if that loses nothing else: otherwise
// a walk goes on into it, and finds the report folders there.
func detectFolder(folder fs.FS) bool {
	reports, alone := findReports(folder)
	return len(reports) > 0 && alone
}

// findReports returns the folder itself, or the report folders in it, oldest
// first. Alone reports that they are of one run, and that no other result is beside them.
func findReports(folder fs.FS) (reports []reportDir, alone bool) {
	entries, _ := fs.ReadDir(folder, ".") // a folder that cannot be listed is not ours to report
	if report, ok := asReport(folder, ".", entries); ok {
		return []reportDir{report}, true
	}
	alone = true
	for _, e := range entries {
		if !e.IsDir() || !strings.HasPrefix(e.Name(), "report-") {
			alone = alone && (isClutter(e) || isRunFile(e))
			continue
		}
		inner, _ := fs.ReadDir(folder, e.Name())
		report, ok := asReport(folder, e.Name(), inner)
		if !ok {
			alone = false
			continue
		}
		reports = append(reports, report)
		alone = alone && stem(report.main[0]) == stem(reports[0].main[0])
	}
	return reports, alone
}

func asReport(folder fs.FS, dir string, entries []fs.DirEntry) (reportDir, bool) {
	hasDir := func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() && e.Name() == name })
	}
	if !hasDir("data") && !hasDir("logs") && !hasDir("images") {
		return reportDir{}, false
	}
	page, raw := choose(entries, ".html", ".htm"), choose(entries, ".raw")
	report := reportDir{dir: dir}
	for _, name := range []string{page, raw} {
		if name != "" {
			report.main = append(report.main, path.Join(dir, name))
		}
	}
	for _, e := range entries {
		if name := e.Name(); !isClutter(e) && !slices.Contains([]string{page, raw, "data", "logs", "images"}, name) {
			report.others = append(report.others, name)
		}
	}
	if len(report.main) == 0 {
		return report, false
	}
	// The curve's folder is proof. Without it, the name and the lack of company must do.
	if info, err := fs.Stat(folder, path.Join(dir, "data", "rt-curve")); err == nil && info.IsDir() {
		return report, true
	}
	return report, len(report.others) == 0 && strings.HasPrefix(stem(report.main[0]), runPrefix)
}

// choose returns the file with one of the extensions, for choice under the reporter's own name.
func choose(entries []fs.DirEntry, extensions ...string) string {
	chosen := ""
	for _, e := range entries {
		name := e.Name()
		if e.IsDir() || isClutter(e) || !slices.Contains(extensions, extension(name)) {
			continue
		}
		if chosen == "" || (strings.HasPrefix(name, runPrefix) && !strings.HasPrefix(chosen, runPrefix)) {
			chosen = name
		}
	}
	return chosen
}

func stem(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return name
}

// isClutter reports whether an entry holds nothing to read.
func isClutter(e fs.DirEntry) bool {
	name := e.Name()
	unread := strings.HasSuffix(name, ".data.gz") || slices.Contains([]string{".css", ".png", ".jpg", ".db", ".ini"}, path.Ext(name))
	return strings.HasPrefix(name, ".") || (unread && !e.IsDir())
}

// isRunFile reports whether an entry is one that a run leaves beside its reports.
func isRunFile(e fs.DirEntry) bool {
	if e.IsDir() {
		return e.Name() == "config"
	}
	return slices.Contains([]string{".log", ".out", ".props", ".sh"}, path.Ext(e.Name()))
}
