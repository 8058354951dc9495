package main

import (
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
)

func TestRun(t *testing.T) {
	clitest.Run(t, run, []clitest.Case{
		{Reason: "a folder has every check", Args: "jbb/aurora", Stdout: "skip 0"},
		{Reason: "a failure shows its line", Args: "-q jbb/dune-invalid.txt", Status: 1, Stdout: "dune-invalid.txt:160:47: specjbb.controller"},
		{Reason: "a mark alone fails", Args: "-q ssj/norwick-2016-non-compliant.txt", Status: 1, Stdout: "the result is marked non-compliant"},
		{Reason: "skipped rules take one line", Args: "jbb/borealis.txt", Stdout: " (-v says why)\n"},
		{Reason: "JSON", Args: "-json web/ember.txt", Stdout: `"findings":[{"rule":"web/iterations","status":"pass","message":`},
		{Reason: "a bad file outranks a failure", Args: "missing jbb/dune-invalid.txt", Status: 2, Stdout: "FAIL jbb/dune-invalid.txt: fail 3", Stderr: "missing"},
		{Reason: "help", Args: "-h", Stderr: "usage: validate"},
	})
}

func TestHostileText(t *testing.T) {
	clitest.Inert(t, run)
	clitest.Inert(t, run, "-json")
}
