package main

import (
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
)

func TestRun(t *testing.T) {
	const nightly = "runs/nightly.csv"
	clitest.Run(t, run, []clitest.Case{
		{Reason: "a loss, and a spike that is none", Args: nightly, Status: 1, Stdout: "1 change in 2 series"},
		{Reason: "its cause", Args: nightly, Status: 1, Stdout: "label: jdk-21.0.5 -> jdk-21.0.6"},
		{Reason: "as JSON", Args: "-json " + nightly, Status: 1, Stdout: `"metric":"max-jOPS","date":"2025-02-01"`},
		{Reason: "tolerated", Args: "-json -tolerance 8 " + nightly, Stdout: `{"changes":[],`},
		{Reason: "not watched", Args: "-metric critical-jOPS " + nightly, Stdout: "No loss stands"},
		{Reason: "for CI", Args: "-format junit " + nightly, Status: 1, Stdout: `tests="2" failures="1"`},
		{Reason: "no dates", Args: "runs/hardening.csv", Status: 1, Stderr: "it has no date"},
		{Reason: "one bad file loses no other", Args: nightly + " missing", Status: 2, Stdout: "A loss still stands", Stderr: "missing"},
		{Reason: "but no loss is ruled out", Args: "-json " + nightly + " missing", Status: 2, Stdout: `"verdict":"undecided","reason":"some input could not be read"`},
		{Reason: "help", Args: "-h", Stderr: "usage: history"},
	})
}
