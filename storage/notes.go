package storage

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// placedNote is the prose of a section, with its key and place in the Source.
type placedNote struct {
	key  string
	text form.Span
}

// note keeps the prose of a section as one note. The reporter refills its lines,
// and not every rendering keeps its paragraphs.
func (p *reportReader) note(s form.Part) {
	lines := asCell(withoutRules(s.Rows))
	if lines.Text == "" {
		return
	}
	if text := p.Keep(s.Key, s.Title, lines).Text(); text != "" {
		p.Report.Notes = append(p.Report.Notes, specresult.Note{Topic: s.Title, Text: text})
		p.notes = append(p.notes, placedNote{s.Key, form.Span{Text: text, Line: lines.Line, Column: lines.Column}})
	}
}

// statements puts each sentence of refilled prose on a line of its own, and
// each command or sysctl assignment too.
func statements(text string) []string {
	var lines []string
	words := strings.Fields(text)
	start, command := 0, startsCommand(words, 0)
	for i := 1; i <= len(words); i++ {
		if i == len(words) || startsStatement(words, i, command) {
			lines = append(lines, strings.Join(words[start:i], " "))
			start, command = i, startsCommand(words, i)
		}
	}
	return lines
}

func startsStatement(words []string, i int, inCommand bool) bool {
	// A command has no full stop, so a capital shows where prose resumes, unless it starts a value.
	isValue := words[i-1] == "=" || words[i-1] == "echo"
	resumes := inCommand && !isValue && unicode.IsUpper(rune(words[i][0]))
	return resumes || strings.HasSuffix(words[i-1], ".") || startsCommand(words, i)
}

func startsCommand(words []string, i int) bool {
	isArgument := i > 0 && (words[i-1] == "sysctl" || words[i-1] == "-w")
	if i == len(words) || isArgument {
		return false
	}
	word := words[i]
	if slices.Contains([]string{"echo", "sysctl", "tuned-adm", "ulimit"}, word) {
		return true
	}
	family, _, _ := strings.Cut(word, ".")
	assigns := strings.Contains(word, "=") || (i+1 < len(words) && words[i+1] == "=")
	return assigns && slices.Contains([]string{"vm", "net", "kernel", "fs", "sunrpc"}, family)
}

// lscpuLine is a name that lscpu prints, and the start of its status.
var lscpuLine = regexp.MustCompile(`(?i)\b(Gather data sampling|Ghostwrite|Indirect target selection|Itlb multihit|L1tf|Mds|Meltdown|` +
	`Mmio stale data|Old microcode|Reg file data sampling|Retbleed|Spec rstack overflow|Spec store bypass|Spectre v[12]|Srbds|Tsa|` +
	`Tsx async abort|Vmscape): ((?:KVM: )?(Not affected|Mitigation|Vulnerable|Processor vulnerable|Unknown))`)

var statuses = map[string]specresult.VulnerabilityStatus{
	"not affected": specresult.NotAffected, "mitigation": specresult.Mitigated,
	"vulnerable": specresult.Vulnerable, "processor vulnerable": specresult.Vulnerable,
}

// vulnerabilities finds lscpu's "Name: status" lines in a sentence of refilled prose.
// Only the next name shows where a status ends.
func vulnerabilities(text string) (found []specresult.Vulnerability) {
	if !strings.Contains(text, ": ") {
		return nil
	}
	for _, at := range slices.Backward(lscpuLine.FindAllStringSubmatchIndex(text, -1)) {
		v := specresult.Vulnerability{Name: text[at[2]:at[3]], Status: statuses[strings.ToLower(text[at[6]:at[7]])]}
		if v.Text = text[at[4]:at[5]]; v.Status != specresult.NotAffected {
			v.Text = strings.TrimSuffix(strings.TrimSpace(text[at[4]:]), " Vulnerability")
		}
		found, text = append(found, v), text[:at[0]]
	}
	slices.Reverse(found)
	return found
}
