package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// Notes returns a [Section.Read] for free text: see [Value.AddNotes].
func Notes[T any](layer tuning.Layer) func(T, Part) {
	return func(_ T, part Part) {
		if p, text := part.Reader, part.Reader.Prose(part.Rows); text.Text != "" {
			p.Keep(cmp.Or(part.Key, plain.Slug(part.Title), "notes"), part.Title, text).AddNotes(layer)
		}
	}
}

// AddNotes reads the value as the tuning of the open machine, or else as the
// report's notes. Bindings go to the machine's JVM, if it has a role and no others.
func (v Value) AddNotes(layer tuning.Layer) {
	m := v.Reader.Open
	if m == nil {
		v.Reader.Report.Notes = append(v.Reader.Report.Notes, v.Notes()...)
	} else if bindings := v.Tune(&m.System, layer); m.JVM.Role != "" && len(m.JVM.Bindings) == 0 {
		m.JVM.Bindings = bindings
	}
}

// Tune reads the value as notes on a system, a line each. It adds their
// settings, vulnerability statements and prose to the system, and returns
// their CPU bindings. The layer is where the notes stand, if that is known.
func (v Value) Tune(s *specresult.System, layer tuning.Layer) []tuning.Binding {
	var text strings.Builder
	size := 0
	for line := range v.Cell.Lines {
		size += len(line.Text) + len("\n")
	}
	text.Grow(size)
	for line := range v.Cell.Lines {
		squeezed := plain.Squeeze(line.Text)
		if vulnerability, ok := Attestation(squeezed); ok {
			s.Vulnerabilities = append(s.Vulnerabilities, vulnerability)
		} else if !plain.Absent(squeezed) {
			text.WriteString(squeezed)
			text.WriteByte('\n')
		}
	}
	if text.Len() == 0 { // it says "None"
		return nil
	}
	// An estimate comes first, since parsing a million would take the memory that the limit is to save.
	estimate := max(len(v.Cell.More), strings.Count(text.String(), "="))
	if !v.Reader.WithinItems(v.Cell.Span, v.Reader.settings+estimate, "settings and lines of notes") {
		return nil
	}
	notes := tuning.Parse(text.String(), layer)
	v.Reader.settings += len(notes.Settings) + len(notes.Prose)
	if !v.Reader.WithinItems(v.Cell.Span, v.Reader.settings, "settings and lines of notes") {
		return nil
	}
	if s.Notes = slices.Grow(s.Notes, len(notes.Prose)); s.Tuning == nil {
		s.Tuning = notes.Settings
	} else {
		s.Tuning = append(s.Tuning, notes.Settings...)
	}
	for _, prose := range notes.Prose {
		s.Notes = append(s.Notes, specresult.Note{Topic: v.Label, Text: prose})
	}
	return v.limit(notes.Bindings)
}

// CommandLine reads the value as the arguments of a JVM.
func (v Value) CommandLine() tuning.CommandLine {
	text := v.Text()
	v.Reader.arguments += strings.Count(text, " ") + 1
	if !v.Reader.WithinItems(v.Cell.Span, v.Reader.arguments, "JVM arguments") {
		return nil
	}
	return tuning.ParseCommandLine(text)
}

// Bindings reads the value as the affinity of a JVM.
func (v Value) Bindings() []tuning.Binding {
	return v.limit(Parts(v, "a CPU binding", tuning.ParseBindings))
}

func (v Value) limit(bindings []tuning.Binding) []tuning.Binding {
	most := v.Reader.limits.CPUList
	for _, binding := range bindings {
		if binding.Len() > most {
			v.Reader.Fail(v.Cell.Span, fmt.Errorf("%w: a binding names more than %d CPUs or nodes (Limits.CPUList)", specresult.ErrTooLarge, most))
			return nil
		}
	}
	return bindings
}

// Attestation reads the statement that SPEC has required since 2018, which
// starts with its answer: "Yes: The test sponsor attests ... that CVE-N (Name) is mitigated".
func Attestation(line string) (specresult.Vulnerability, bool) {
	at := strings.Index(line, "CVE-")
	if at < 0 || !strings.Contains(line, "attest") {
		return specresult.Vulnerability{}, false
	}
	item, _ := layout.CutBullet(Span{Text: line})
	v := specresult.Vulnerability{Text: strings.TrimLeft(item.Text, "- ")}
	rest := strings.TrimLeft(line[at+len("CVE-"):], "0123456789-")
	v.CVE = line[at : len(line)-len(rest)]
	if name, ok := strings.CutPrefix(strings.TrimSpace(rest), "("); ok {
		if name, _, ok = strings.Cut(name, ")"); ok {
			v.Name = name
		}
	}
	v.Status = attested(v.Text)
	return v, true
}

// Some testers' angle brackets were printed as broken entities.
var brokenBrackets = strings.NewReplacer("&lt", "", "&gt", "")

func attested(statement string) specresult.VulnerabilityStatus {
	answer, _, _ := strings.Cut(statement, "The test sponsor")
	answer = brokenBrackets.Replace(answer)
	switch strings.ToLower(strings.Trim(answer, "<>[]():;,.- ")) {
	case "yes":
		return specresult.Mitigated
	case "no":
		return specresult.Vulnerable
	case "na", "n/a":
		return specresult.NotAffected
	}
	return ""
}
