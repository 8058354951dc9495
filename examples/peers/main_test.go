package main

import (
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
	"github.com/disclosure/disclosure/internal/testkit"
)

func TestRun(t *testing.T) {
	const predict = "-predict max-jOPS -benchmark multi -chips 2 peers/published -cpu "
	clitest.Run(t, run, []clitest.Case{
		{Reason: "a run with half its DIMMs", Args: "peers/mine.csv peers/published", Stdout: "DIMMs: 12, but 24 in 5 of 5 peers"},
		{Reason: "it lies among the published", Args: "-json peers/mine.csv peers", Stdout: `"peers":5,"ratio":0.747`},
		{Reason: "one peer", Args: "-json jbb/borealis.txt peers/published", Stdout: `{"verdict":"unknown"`},
		{Reason: "an invalid run", Args: "jbb/dune-invalid.txt peers/published", Stdout: "marked invalid"},
		{Reason: "no tables", Args: "peers/mine.csv", Status: 2, Stderr: "and then the published results"},
		{Reason: "a bad file loses no other", Args: "peers/mine.csv missing peers/published", Status: 2, Stdout: ": low"},
		{Reason: "an estimate", Args: predict + "EPYC-9554", Stdout: "This is an estimate"},
		{Reason: "as JSON", Args: predict + "EPYC-9554 -json", Stdout: `"estimate":true`},
		{Reason: "a refusal", Args: predict + "EPYC-9755 -json", Status: 1, Stdout: `{"error":"too little to go on`},
		{Reason: "half a question", Args: "-predict watts peers", Status: 2, Stderr: "needs -predict, -cpu"},
		{Reason: "several categories", Args: "-predict max-jOPS -cpu EPYC-9554 -chips 2 tables", Status: 2, Stderr: "name one benchmark"},
		{Reason: "help", Args: "-h", Stderr: "usage: peers"},
	})
}

func TestHostileTextIsInert(t *testing.T) {
	clitest.Inert(t, run)
	clitest.Inert(t, run, testkit.Path(t, "peers/mine.csv"))
}
