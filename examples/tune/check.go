package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/disclosure/disclosure/examples/internal/cli"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// check holds the machine against a system's tuning.
func (t *tuner) check(result specresult.Result, s specresult.System) error {
	machine := os.DirFS(t.root)
	if _, err := fs.ReadDir(machine, "."); err != nil {
		return &fs.PathError{Op: "-root", Path: t.root, Err: errors.Unwrap(err)}
	}
	var unmerged error
	var script tuning.Script
	if n, ok := result.(*notes); ok {
		var text string
		beside := os.DirFS(filepath.Join(filepath.Dir(n.Source.Path), ".."))
		text, unmerged = tuning.MergeProfile(n.text, machine, beside)
		script = tuning.ParseScript(text)
		s = systemOf(script)
	}
	script.Settings = machineSettings(s)
	effects := script.Check(machine)
	list(t, title(result), effects)
	for _, change := range unwritten(s, true) {
		t.Printf("  not checked: %s: %s\n", change.From, change.Reason)
	}
	t.Printf("\n%d in force, %d differ, %d missing from this kernel, %d cannot be read\n", effects.Count(tuning.InForce),
		effects.Count(tuning.Differs), effects.Count(tuning.Missing), effects.Count(tuning.Unreadable))
	if n := effects.Count(tuning.NotUnderstood); n > 0 {
		t.Errorf(cli.Refused, "%s: lines that are not understood, and so not known to be in force: %d", title(result), n)
	}
	if !effects.OK() {
		t.Fail(cli.Refused)
	}
	if effects.Count(tuning.InForce)+effects.Count(tuning.Differs)+effects.Count(tuning.Missing) == 0 {
		t.Errorf(cli.Refused, "%s: no setting could be checked", title(result))
	}
	return unmerged
}
