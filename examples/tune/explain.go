package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// explain prints a system's tuning, and what becomes of it.
func (t *tuner) explain(result specresult.Result, s specresult.System) error {
	var byHand []string
	settings := slices.DeleteFunc(machineSettings(s), func(s tuning.Setting) bool {
		if s.Layer == tuning.LayerOS || s.Layer == tuning.LayerBoot {
			return false
		}
		byHand = append(byHand, fmt.Sprintf("%s: %v", s.Layer, s))
		return true
	})
	port, err := tuning.PortOS(settings, t.kernel, t.target)
	if err != nil {
		return err
	}
	t.Printf("%s\n", title(result))
	if hardware := s.Hardware.String(); hardware != "" {
		t.Printf("%s\n", hardware)
	}
	list(t, "Set by hand on the original machine", byHand)
	list(t, "Linux "+port.Kernel, port.Settings)
	list(t, "What changed for Linux "+port.Kernel, port.Changes)
	err = t.ports(result, s, t.explainJVM)
	for _, jvm := range s.JVMs {
		t.explainBindings(jvm)
	}
	var unread []string
	for _, note := range s.Notes {
		unread = append(unread, note.Text)
	}
	list(t, "Lines not read as settings, or only in part", unread)
	for _, change := range port.Changes {
		t.dropped[strings.Split(change.From, " ")[0]] = change.Action == tuning.Dropped
	}
	return err
}

// advise prints the mistakes on the original machines, but not in a setting that has its reason above.
func (t *tuner) advise(result specresult.Result) {
	defer clear(t.dropped)
	advice := specresult.Check(result, specresult.Rules()...).With(specresult.Warn)
	advice = slices.DeleteFunc(advice, func(f specresult.Finding) bool {
		return slices.ContainsFunc(strings.Fields(f.Message), func(word string) bool { return t.dropped[word] })
	})
	if len(advice) > 0 {
		t.Printf("\nAdvice on the original\n")
	}
	for _, finding := range advice {
		t.Print("  " + finding.String() + "\n")
	}
	t.Printf("\n")
}

func title(result specresult.Result) string {
	if n, ok := result.(*notes); ok {
		return n.Source.Path
	}
	return result.Common().String()
}

func name(jvm specresult.JVM) string { return strings.TrimSpace(string(jvm.Role) + " JVM") }

func (t *tuner) explainBindings(jvm specresult.JVM) {
	for i, b := range jvm.Bindings {
		if i == 0 {
			t.Printf("\nBindings of the %s on the original machine, a line for each process\n", name(jvm))
		}
		var parts []string
		if b.Nodes != "" {
			parts = append(parts, "nodes "+b.Nodes.String())
		}
		if b.CPUs != "" {
			parts = append(parts, "CPUs "+b.CPUs.String())
		}
		if b.Memory != "" {
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("memory %s %v", b.Memory, b.MemoryNodes)))
		}
		t.Printf("  %s: %s\n", b.Tool, strings.Join(parts, ", "))
	}
}

func (t *tuner) explainJVM(jvm specresult.JVM, port tuning.JVMPort) error {
	verdict := map[tuning.Startup]string{
		tuning.StartupOK:      "the published line starts",
		tuning.StartupRefused: "the published line is refused",
		tuning.StartupUnknown: "it is not known whether the published line starts",
	}[port.Original]
	t.Printf("\nThe %s on JDK %d (%s)\n  %v\n", name(jvm), port.JDK, verdict, port.Args)
	for _, change := range port.Changes {
		t.Printf("    %v\n", change)
	}
	return nil
}

func list[T any](t *tuner, title string, items []T) {
	if len(items) > 0 {
		t.Printf("\n%s\n", title)
	}
	for _, item := range items {
		t.Printf("  %v\n", item)
	}
}
