package storage

import (
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

// solution is a report's parts, sorted into sides. A report lists parts,
// not machines, so each system stands for all of its side.
type solution struct {
	*reportReader
	sut, clients, switches specresult.System
	hasClients             bool
	// unplaced are the parts that name no side. They are a guess only if there are clients.
	unplaced []specresult.Diagnostic
}

// systems fills the common model from the tables and the notes.
func (p *reportReader) systems() {
	r := p.result
	s := &solution{
		reportReader: p,
		sut:          specresult.System{Role: specresult.RoleSUT, Label: "sut", Hardware: hw.Machine{Vendor: r.Vendor, Model: r.Model}},
		clients:      specresult.System{Role: specresult.RoleDriver, Label: "clients"},
		switches:     specresult.System{Label: "switches"},
	}
	s.addProcessors()
	s.addMemory()
	s.addDrives()
	s.addSoftware()
	s.addParameters("hardware_tuning", r.HardwareTuning)
	s.addParameters("software_tuning", r.SoftwareTuning)
	for _, note := range p.notes {
		s.addNote(note)
	}
	if s.hasClients || slices.ContainsFunc(r.Materials, func(m Material) bool { return slices.Contains(s.named(m.Type), &s.clients) }) {
		r.Source.Diagnostics = append(r.Source.Diagnostics, slices.Compact(s.unplaced)...)
	} else {
		s.describeFromProse()
	}
	h := &s.sut.Hardware
	r.Totals = specresult.Totals{Nodes: s.sut.Count, Chips: h.Chips, Cores: h.Cores, Threads: h.Threads, Memory: h.Memory}
	if r.Systems = []specresult.System{s.sut}; s.hasClients {
		r.Systems = append(r.Systems, s.clients)
	}
}

// sideWords has a group for the clients, the storage and the switches. "Client data" is what the
// storage serves, and "prime" is SPEC's name for the client that directs the others.
var sideWords = regexp.MustCompile(`client\W+(?:data|requests|traffic|facing)\b` +
	`|((?:storage\W+)?clients?\b|\b(?:work)?load\W*(?:gen|driver)|\bprime\b)|(storage|server|controller)|(\bswitch(?:es)?\b)`)

// named returns the sides that a tester's words name, in their order.
func (s *solution) named(text string) (sides []*specresult.System) {
	for _, found := range sideWords.FindAllStringSubmatch(strings.ToLower(strings.ReplaceAll(text, "_", " ")), -1) {
		for i, side := range [...]*specresult.System{&s.clients, &s.sut, &s.switches} {
			if found[1+i] != "" && !slices.Contains(sides, side) {
				sides = append(sides, side)
			}
		}
	}
	return sides
}

// of returns the first side that a part's words name, or else the storage.
// Part is the end of the key of a guess, such as "memory".
func (s *solution) of(part, text string, at form.Span) *specresult.System {
	sides := s.named(text)
	if len(sides) == 0 {
		s.unplaced = append(s.unplaced, specresult.Diagnostic{
			Key: "sut." + part, Guess: true, Position: specresult.Position{Line: at.Line, Column: at.Column},
			Message: plain.Quote(text) + " names neither the storage nor the clients; the storage is taken",
		})
		return &s.sut
	}
	if sides[0] == &s.switches && !slices.Contains([]string{"cpu", "memory", "disks"}, part) {
		sides[0] = &s.sut // a switch is part of the solution, though its hardware is not counted
	}
	if len(sides) > 1 {
		s.Guess(sides[0].Label+"."+part, at, "%s names more than one of storage, clients and switches; the first is taken", plain.Quote(text))
	}
	s.hasClients = s.hasClients || sides[0] == &s.clients
	return sides[0]
}

func (s *solution) row(list string, i int) form.Span { return s.rows[form.RowKey(list, i)] }

func (s *solution) addSoftware() {
	for i, c := range s.result.Components {
		if c.Software != "" {
			system := s.of("software", c.Name, s.row("components", i))
			system.Software = append(system.Software, specresult.Software{Kind: softwareKind(c), Name: c.Software})
		}
	}
	if name := s.result.FileSystems.Type; name != "" {
		s.sut.Software = append(s.sut.Software, specresult.Software{Kind: specresult.SoftwareFileSystem, Name: name})
	}
}

func softwareKind(c Component) specresult.SoftwareKind {
	switch t := " " + strings.ToLower(c.Type) + " "; {
	case strings.Contains(t, "kernel"):
		return specresult.SoftwareKernel
	case plain.ContainsAny(t, "operating", " os ", "linux", "windows"):
		return specresult.SoftwareOS
	case plain.ContainsAny(t, "file system", "filesystem"):
		return specresult.SoftwareFileSystem
	case plain.ContainsAny(t, "firmware", "bios"):
		return specresult.SoftwareFirmware
	}
	return specresult.SoftwareOther
}

// addParameters adds each under its usual key if package tuning knows it, and otherwise under its printed name.
func (s *solution) addParameters(list string, parameters []Parameter) {
	for i, p := range parameters {
		if p.Name == "" || p.Value == "" {
			continue
		}
		setting := tuning.Setting{Key: strings.ToLower(p.Name), Value: p.Value}
		if list == "hardware_tuning" && plain.ContainsAny(strings.ToLower(p.Component+" "+p.Description), "bios", "uefi") {
			setting.Layer = tuning.LayerFirmware
		}
		if found := tuning.Parse(p.Name+" = "+p.Value, setting.Layer).Settings; len(found) == 1 {
			setting = found[0]
		}
		setting.Description, setting.Text = p.Description, p.Name+" "+p.Value
		system := s.of("tuning", p.Component, s.row(list, i))
		system.Tuning = append(system.Tuning, setting)
	}
}

var mountOptions = regexp.MustCompile(`(?:was|were|is|are) mounted with (?:the )?([\w=.]+(?:,[\w=.]+)+|no\w+time) options?`)

// addNote takes the settings and the statements on vulnerabilities from a note.
// They belong to the side that the prose named last. The note itself stays whole in the report.
func (s *solution) addNote(note placedNote) {
	sentence := "the note" // or the last that named a side
	for _, line := range statements(note.text.Text) {
		// A path in a command is no place, and only a table can show that there are clients.
		if s.hasClients && s.named(line) != nil && !startsCommand(strings.Fields(line), 0) {
			sentence = line
		}
		found := vulnerabilities(strings.TrimSuffix(line, "."))
		if v, ok := form.Attestation(line); ok {
			found = append(found, v)
		}
		if found != nil {
			system := s.of("vulnerabilities", sentence, note.text)
			system.Vulnerabilities = append(system.Vulnerabilities, found...)
			continue
		}
		if options := mountOptions.FindStringSubmatch(line); options != nil {
			system := s.of("tuning", sentence, note.text)
			system.Tuning = append(system.Tuning, tuning.Setting{Layer: tuning.LayerOS, Key: "mount.options", Value: options[1], Text: options[0]})
			continue
		}
		if !strings.HasSuffix(note.key, "_tuning") {
			continue
		}
		var layer tuning.Layer
		if plain.HasPrefixFold(line, "BIOS") {
			layer = tuning.LayerFirmware
		}
		if settings := tuning.Parse(strings.TrimSuffix(line, "."), layer).Settings; len(settings) > 0 {
			system := s.of("tuning", sentence, note.text)
			system.Tuning = append(system.Tuning, settings...)
		}
	}
}
