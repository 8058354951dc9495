package speccpu

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/specresult/host"
	"github.com/disclosure/disclosure/tuning"
)

// notes are the lines under one heading, such as "Platform Notes".
type notes struct {
	topic string
	lines []form.Span
}

// isNotesHeading takes any short title that ends in "Notes". A tester's own heading has a colon.
func isNotesHeading(h form.Heading) bool {
	return strings.HasSuffix(h.Rows[0].First().Text, " Notes") && h.Text != "" && strings.Count(h.Text, " ") <= 2
}

func (r *reader) collectNotes(part form.Part) {
	lines := make([]form.Span, len(part.Rows))
	for i, row := range part.Rows {
		lines[i] = row.Whole()
	}
	r.notes = append(r.notes, notes{part.Heading.Text, lines})
}

// readNotes reads all the notes, in one order for every rendering.
func (r *reader) readNotes(sut *specresult.System) {
	slices.SortStableFunc(r.notes, func(a, b notes) int { return cmp.Compare(a.topic, b.topic) })
	for _, n := range r.notes {
		key := "sut." + plain.Slug(n.topic)
		for _, line := range n.lines {
			r.KeepSpan(key, n.topic, line)
		}
		var layer tuning.Layer
		switch n.topic {
		case "Compiler Version Notes": // the banners of the compilers
			continue
		case "Operating System Notes":
			layer = tuning.LayerOS
		case "Platform Notes":
			layer = tuning.LayerFirmware
		}
		lines := r.cutSysinfo(n.lines)
		if !r.WithinItems(form.Span{}, len(lines)+len(sut.Tuning)+len(sut.Notes), "settings and lines of notes") {
			return
		}
		text := r.Value(key, form.Span{})
		text.Label = n.topic
		for len(lines) > 0 {
			lines = lines[readNote(sut, &text, lines):]
		}
		r.result.Bindings = append(r.result.Bindings, text.Tune(sut, layer)...)
	}
}

// readNote takes one or more lines, and returns how many. It adds to text what holds for the whole run.
func readNote(sut *specresult.System, text *form.Value, lines []form.Span) int {
	first := lines[0]
	switch {
	case plain.HasAnyPrefix(first.Text, "Environment variables set by", "General base ", "General peak "), headsOneBuild(first.Text):
		return 1 + readEnvironment(sut, scopeIn(first.Text), lines[1:])
	case plain.HasAnyPrefix(first.Text, "ENV_", "OMP_", "KMP_", "GOMP_") && assignment.MatchString(first.Text) && !strings.HasSuffix(first.Text, "="):
		return readEnvironment(sut, "", lines)
	case strings.Contains(first.Text, "attests"):
		statement, n := sentence(lines)
		text.Cell.Add(statement)
		return n
	case namesSomeRuns(lines):
		// What holds for some benchmarks only is not a setting of the machine.
		statement, n := sentence(lines)
		sut.Notes = append(sut.Notes, specresult.Note{Topic: text.Label, Text: plain.Squeeze(statement.Text)})
		return n
	}
	text.Cell.Add(first)
	return 1
}

// namesSomeRuns reports whether the first line, or the sentence that it starts with "and", is about base or peak alone.
func namesSomeRuns(lines []form.Span) bool {
	text := lines[0].Text
	if strings.HasSuffix(text, " and") && len(lines) > 1 {
		text += lines[1].Text
	}
	return plain.ContainsAny(text, "for peak", "for base")
}

// sentence joins the lines of a wrapped sentence, and says how many they are. Without a full stop near, it takes one.
func sentence(lines []form.Span) (form.Span, int) {
	const most = 3
	last := slices.IndexFunc(lines[:min(len(lines), most)], func(line form.Span) bool { return strings.HasSuffix(line.Text, ".") })
	joined := lines[0]
	for _, line := range lines[1 : max(last, 0)+1] {
		joined.Text += " " + line.Text
	}
	return joined, max(last, 0) + 1
}

var (
	// assignment is as the tools print it, where a long value starts on the next line, or as a
	// tester copies it from the configuration, where "ENV_" marks a variable.
	assignment = regexp.MustCompile(`^(?:ENV_)?(\w+)(?: =$| = *(".*)$|=(\S+)$)`)
	oneBuild   = regexp.MustCompile(`(\d{3}\.\w+)[ :=]+(base|peak)\b`)
)

// headsOneBuild reports whether a line is a heading such as "351.bwaves:peak:".
func headsOneBuild(line string) bool {
	return isNumbered(line) && oneBuild.FindString(line) == strings.TrimSuffix(line, ":")
}

// scopeIn returns the runs that a heading names, as in "peak 351.bwaves", or "" for all.
func scopeIn(heading string) string {
	if m := oneBuild.FindStringSubmatch(heading); m != nil {
		return m[2] + " " + m[1]
	}
	if rest, ok := strings.CutPrefix(heading, "General "); ok {
		return rest[:len(Base)]
	}
	return ""
}

// readEnvironment reads the variables that some lines start with, and returns how many lines they take.
func readEnvironment(sut *specresult.System, scope string, lines []form.Span) (n int) {
	for n < len(lines) {
		line := lines[n].Text
		m := assignment.FindStringSubmatch(line)
		if m == nil && strings.Trim(line, "=") != "" {
			break
		}
		if n++; m == nil { // a rule ends no heading
			continue
		}
		// A long value is wrapped at any character.
		parts := []string{m[2] + m[3]}
		for ; m[3] == "" && n < len(lines) && !closesQuote(parts); n++ {
			parts = append(parts, lines[n].Text)
		}
		// A search path is a place on the tester's disk, and no tuning.
		if !strings.HasSuffix(m[1], "PATH") {
			value := strings.Trim(strings.Join(parts, ""), `"`)
			sut.Tuning = append(sut.Tuning, tuning.Setting{
				Layer: tuning.LayerOS, Method: tuning.MethodEnvironment, Key: m[1], Value: value, Scope: scope, Text: line,
			})
		}
	}
	return n
}

func closesQuote(parts []string) bool {
	last := parts[len(parts)-1]
	return strings.HasSuffix(last, `"`) && (len(parts) > 1 || len(last) > 1)
}

// cutSysinfo reads the output of sysinfo in some notes, and returns the tester's own lines.
func (r *reader) cutSysinfo(lines []form.Span) []form.Span {
	starting := func(prefix string) int {
		return slices.IndexFunc(lines, func(line form.Span) bool { return strings.HasPrefix(line.Text, prefix) })
	}
	start, end := starting("Sysinfo program"), starting("(End of data from sysinfo")
	if start < 0 {
		return lines
	}
	if end < start {
		end = len(lines) - 1
	}
	if r.WithinItems(lines[start], end-start, "lines of sysinfo") {
		s := sysinfoReader{Sysinfo: &r.result.Sysinfo}
		for _, line := range lines[start:end] {
			s.read(line.Text)
			s.above = line.Text
		}
		s.readLSCPU()
	}
	return slices.Concat(lines[:start], lines[end+1:])
}

type sysinfoReader struct {
	*Sysinfo
	above string // the line before
	// section is the title of the open section. Only revision r6732 and later number theirs.
	section string
	lscpu   []string // its lines on the processors
	inLSCPU bool
}

// readLSCPU prefers the counts of lscpu to those from /proc/cpuinfo, which sysinfo itself calls unreliable.
func (s *sysinfoReader) readLSCPU() {
	if system, err := host.Parse(strings.Join(s.lscpu, "\n")); err == nil {
		m, seen := &s.Hardware, system.Hardware
		seen.Threads = cmp.Or(seen.Threads, m.Threads)
		m.CPU, m.Counts, m.CoreKinds = cmp.Or(m.CPU, seen.CPU), seen.Counts, seen.CoreKinds
	}
}

func (s *sysinfoReader) read(line string) {
	s.inLSCPU = s.inLSCPU || strings.HasSuffix(line, ". lscpu") || strings.HasPrefix(line, "From lscpu")
	if label, value, ok := strings.Cut(line, ":"); ok {
		if s.inLSCPU {
			s.lscpu = append(s.lscpu, line)
			s.inLSCPU = !plain.HasAnyPrefix(label, "NUMA node0", "L1", "MemTotal") && len(s.lscpu) < 100
		}
		s.readField(strings.TrimSpace(label), strings.TrimSpace(value))
	}
	first, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	number := strings.TrimRight(first, ".x")
	switch counted := atoi(number) > 0; {
	case counted && first == number+".":
		s.section = rest
	case counted && first == number+"x":
		if module, ok := parseModule(line); ok {
			s.Hardware.DIMMs = append(s.Hardware.DIMMs, module)
		}
	case counted && strings.HasSuffix(rest, "(chips)"):
		s.Hardware.Chips = atoi(number)
	case counted && (rest == `"processors"` || rest == "processors (hardware threads)"):
		s.Hardware.Threads = atoi(number)
	case first == "Linux" && strings.Contains(s.above, "uname -"):
		if strings.Contains(s.above, "uname -a") {
			_, rest, _ = strings.Cut(rest, " ") // after the name of the host
		}
		s.Kernel, _, _ = strings.Cut(rest, " ")
	case first == "os-release":
		s.OS = rest
	case strings.HasPrefix(first, "PRETTY_NAME="):
		s.OS = strings.Trim(strings.TrimPrefix(line, "PRETTY_NAME="), `"`)
	default:
		s.readSetting(line, first, rest)
	}
}

func (s *sysinfoReader) readField(label, value string) {
	machine := &s.Hardware
	switch label {
	case "Rev", "$Rev":
		s.Revision, _, _ = strings.Cut(value, " ")
	case "model name", "Name": // the last is that of Windows
		if machine.CPU.Name == "" {
			machine.CPU = hw.ParseCPU(plain.Squeeze(value))
		}
	case "cpu cores", "NumberOfCores":
		machine.CoresPerChip = atoi(value)
	case "NUMA node(s)":
		s.NUMANodes = atoi(value)
	case "available": // "4 nodes (0-3)", from numactl
		nodes, _, _ := strings.Cut(value, " ")
		s.NUMANodes = atoi(nodes)
	case "MemTotal", "Total Memory":
		machine.Memory, _ = hw.ParseMemory(value, 0)
	case "Vendor", "Manufacturer":
		machine.Vendor = value
	case "Product":
		machine.Model = value
	case "Caption":
		s.OS = value
	case "BIOS Version":
		s.Firmware = value
	case "HugePages_Total":
		s.add("sysctl -w vm.nr_hugepages="+value, tuning.LayerOS)
	case "Current active profile":
		s.add("tuned-adm profile "+value, tuning.LayerOS)
	}
}

func (s *sysinfoReader) readSetting(line, name, value string) {
	switch {
	case strings.HasSuffix(s.above, "scaling_governor has"):
		s.add("echo "+line+" > "+strings.TrimSuffix(s.above, " has"), tuning.LayerOS)
	case s.section == "sysctl":
		s.add("sysctl -w "+name+"="+value, tuning.LayerOS)
	case strings.HasSuffix(s.section, "/proc/cmdline"):
		s.add(line, tuning.LayerBoot)
	case strings.HasPrefix(s.section, "/sys/kernel/mm/"):
		if _, chosen, ok := strings.Cut(value, "["); ok {
			value, _, _ = strings.Cut(chosen, "]")
		}
		s.add("echo "+value+" > "+s.section+"/"+name, tuning.LayerOS)
	}
}

// add takes the command that would make a setting, so that it has the key that notes give it.
func (s *sysinfoReader) add(command string, layer tuning.Layer) {
	for _, setting := range tuning.Parse(command, layer).Settings {
		setting.Text = "" // the command is not printed anywhere
		s.Settings = append(s.Settings, setting)
	}
}
