package main

import (
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
)

func TestRun(t *testing.T) {
	clitest.Run(t, run, []clitest.Case{
		{Reason: "its own format", Args: "../examples/custom/testdata", Stdout: "heron.txt:4:9: memory: 64 GB"},
		{Reason: "its rule on a built-in format", Args: "jbb/borealis.txt", Stdout: "pass house/memory-per-core"},
		{Reason: "the stored form", Args: "-json ../examples/custom/testdata", Stdout: `"details":{"messages":"9000000","seconds":"61.7"}`},
		{Reason: "help", Args: "-h", Stderr: "usage: custom"},
	})
}

func TestHostileText(t *testing.T) {
	clitest.Inert(t, run)
}
