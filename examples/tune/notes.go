package main

import (
	"fmt"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// notes is a result with no scores, and one system that has only tuning.
type notes struct {
	specresult.Report
	text string
}

func (n *notes) Validate() specresult.Findings { return specresult.Check(n, specresult.Rules()...) }

// notesFormat takes a file that is no result, but holds a JVM line, sysctls, a script or a tuned profile.
func notesFormat() specresult.Format {
	return specresult.Format{Kind: "notes", Fallback: true, Detect: func(string) bool { return true }, Read: specresult.Single(readNotes)}
}

func readNotes(in *specresult.Input) (*notes, error) {
	text, err := in.Text()
	if err != nil {
		return nil, err
	}
	if most := in.Limits().Items; strings.Count(text, "\n") > most {
		return nil, fmt.Errorf("%w: notes of more than %d lines", specresult.ErrTooLarge, most)
	}
	system := systemOf(tuning.ParseScript(text))
	if len(system.Tuning)+len(system.JVMs) == 0 {
		return nil, fmt.Errorf("%w: no result, setting or JVM option", specresult.ErrUnknownFormat)
	}
	return &notes{specresult.Report{Systems: []specresult.System{system}}, text}, nil
}

func systemOf(script tuning.Script) specresult.System {
	system := specresult.System{Role: specresult.RoleSUT, Tuning: script.Settings}
	for _, launch := range script.Launches {
		system.JVMs = append(system.JVMs, specresult.JVM{Args: launch.Args, Bindings: launch.Bindings})
	}
	for _, line := range script.Unread {
		system.Notes = append(system.Notes, specresult.Note{Text: line})
	}
	return system
}
