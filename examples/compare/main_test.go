package main

import (
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
	"github.com/disclosure/disclosure/internal/testkit"
)

func TestRun(t *testing.T) {
	clitest.Run(t, run, []clitest.Case{
		{Reason: "one category", Args: "jbb/borealis.txt jbb/aurora", Stdout: "1.256x  better"},
		{Reason: "a refusal still shows the differences", Args: "jbb/borealis.txt jbb/cirrus.html", Status: 1, Stdout: "Hardware that differs", Stderr: "A is MultiJVM, and B is Distributed"},
		{Reason: "an invalid run", Args: "jbb/dune-console.txt jbb/dune-invalid.txt", Status: 1, Stdout: "B: Dune Labs", Stderr: "A has a copy that is marked invalid"},
		{Reason: "allowed, and said", Args: "-allow-invalid jbb/dune-console.txt jbb/dune-invalid.txt", Stdout: "B is an invalid run"},
		{Reason: "a sweep past saturation", Args: "runs/sweeps", Status: 1, Stderr: "-allow-invalid compares it"},
		{Reason: "keeps its curve", Args: "-allow-invalid runs/sweeps", Stdout: "B has its knee at 30 Job_Sets"},
		{Reason: "several files of one run", Args: "ssj/larkspur-2022.txt ssj/tessellate-2019-four-nodes.txt ssj/tessellate-2019-four-nodes.html", Stdout: "B: Tess"},
		{Reason: "another collector is a change", Args: "-changed runs/before/run-1.txt runs/after/run-1.txt", Stdout: "jvm collector: parallel -> g1"},
		{Reason: "two rows of a table", Args: "-id jbb2015-20250523-90114 -id jbb2015-20241020-90111 tables", Stdout: "A: Quillon"},
		{Reason: "a row that is not there", Args: "-id jbb2015-20250523-90114 -id none tables", Status: 2, Stderr: `identifier "none"`},
		{Reason: "a whole table", Args: "tables/jbb2015.csv", Status: 2, Stderr: "need two results"},
		{Reason: "a missing file", Args: "jbb/borealis.txt missing", Status: 2, Stderr: "missing"},
		{Reason: "help", Args: "-h", Stderr: "usage: compare"},
	})
}

func TestHostileTextIsInert(t *testing.T) {
	clitest.Inert(t, run, testkit.Path(t, "jbb/aurora"))      // compared
	clitest.Inert(t, run, testkit.Path(t, "jbb/cirrus.html")) // refused
}
