package main

import (
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
	"github.com/disclosure/disclosure/internal/testkit"
)

func TestRun(t *testing.T) {
	const fleet = "-load 5,000,000 -metric critical-jOPS -headroom 25% -benchmark multi "
	const refresh = "-refresh 40 -at 35 -old 90201 -new QS-720 "
	clitest.Run(t, run, []clitest.Case{
		{Reason: "a fleet", Args: fleet + "tables", Stdout: "1     10       46%   4337 (3036 to 6939) "},
		{Reason: "its sources", Args: fleet + "tables", Stdout: "chip count: power_ssj2008-20241024-90214"},
		{Reason: "a list that was cut", Args: fleet + "tables", Stdout: "Showing 10 of 13"},
		{Reason: "no source of power", Args: fleet + "tables/jbb2015.csv", Stdout: "no usable SPECpower result has 2 x"},
		{Reason: "ssj_ops by default", Args: "-load 2e7 ssj", Stdout: "SPEC has withdrawn it"},
		{Reason: "one server", Args: "-at 35 -system LS-740 ssj", Stdout: "  238  "},
		{Reason: "the usual loads", Args: "ssj", Stdout: "estimated W at 50%"},
		{Reason: "a day", Args: "-profile 8h:70,16h:10 ssj", Stdout: "  5.32  "},
		{Reason: "no power at all", Args: "jbb/borealis.txt", Status: 1, Stderr: "add SPECpower reports"},
		{Reason: "no such metric", Args: "-load 1 jbb/borealis.txt", Status: 1, Stderr: "states ssj_ops"},
		{Reason: "no load", Args: "-load 0 ssj", Status: 2, Stderr: "must be above 0"},
		{Reason: "too much load", Args: "-at 101 ssj", Status: 2, Stderr: "not a percentage"},
		{Reason: "a period without its length", Args: "-profile 70 ssj", Status: 2, Stderr: "such as 8h:70"},
		{Reason: "a flag with no effect", Args: "-headroom 10 ssj", Status: 2, Stderr: "needs -load"},
		{Reason: "two questions", Args: "-load 1 -at 5 ssj", Status: 2, Stderr: "does not go with -load"},
		{Reason: "the rest is used after a bad file", Args: "missing ssj", Status: 2, Stdout: "LS-740"},
		{Reason: "JSON", Args: fleet + "-json tables", Stdout: `"rank":1,"servers":8,`},
		{Reason: "a refresh", Args: refresh + "-price 14000 -kwh-price 0.25 tables/power_ssj2008.csv", Stdout: "years to pay back 42000"},
		{Reason: "as JSON", Args: refresh + "-json tables/power_ssj2008.csv", Stdout: `"saved":{"kwh":`},
		{Reason: "a name of several results", Args: refresh + "tables", Status: 2, Stderr: `"QS-720" must name one result, and names`},
		{Reason: "no load", Args: "-refresh 4 -old a -new b ssj", Status: 2, Stderr: "one load in -at"},
		{Reason: "help", Args: "-h", Stderr: "usage: capacity"},
	})
}

func TestHostileTextIsInert(t *testing.T) {
	clitest.Inert(t, run, "-load", "1e6", "-metric", "max-jOPS")
	clitest.Inert(t, run, testkit.Path(t, "ssj"))
}
