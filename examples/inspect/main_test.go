package main

import (
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
)

func TestRun(t *testing.T) {
	clitest.Run(t, run, []clitest.Case{
		{Reason: "a summary", Args: "jbb/cirrus.html", Stdout: "Driver      1 x Cirrus Machines Stratus 100"},
		{Reason: "every kind", Args: "narrative ssj storage tables web", Stdout: "SPECweb99 SSL"},
		{Reason: "the stored form", Args: "-json web/ember.txt", Stdout: `{"schema":1,"kind":"web",`},
		{Reason: "a bad file loses no other", Args: "-brief missing web/ember.txt", Status: 2, Stdout: "connections 2396", Stderr: "missing"},
		{Reason: "a quotation and its key", Args: "narrative/web.html", Stdout: `measurement.12   486300 requests/s  (line 22, row "1,000", column "Requests/sec")`},
		{Reason: "a chosen metric", Args: "-brief -metric measurement.12 narrative/web.html", Stdout: "requests/s 486300"},
		{Reason: "a key that is not there", Args: "-metric 12 narrative/web.html", Status: 2, Stderr: `has the key "12"`},
		{Reason: "only a write-up has quotations", Args: "-metric measurement.1 web/ember.txt", Status: 2, Stderr: "SPECweb99"},
		{Reason: "parameters", Args: "cpu/heron.txt", Stdout: "Parameters  copies"},
		{Reason: "the members of a suite", Args: "cpu/heron.txt", Stdout: "Benchmarks  500.perlbench_r base 891, of "},
		{Reason: "help", Args: "-h", Stderr: "usage: inspect"},
	})
}

func TestHostileText(t *testing.T) {
	clitest.Inert(t, run)
	clitest.Inert(t, run, "-brief")
	clitest.Inert(t, run, "-json")
}
