package ssj

import (
	"regexp"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult/form"
)

// prose keeps free text, with a line for each paragraph or item.
func (r *reader) prose(key, label string, rows []form.Row) form.Value {
	if r.Rendering == form.FixedWidth {
		rows = r.fixed.Paragraphs(rows)
	}
	lines := make([]form.Span, 0, len(rows))
	for i, row := range rows {
		line := row.Whole()
		if r.Rendering == form.FixedWidth && row.Item {
			if at := seam(line.Text); at > 0 {
				r.Guess(key, line, "%s is read as a line of its own", plain.Quote(line.Text[at:]))
				lines = append(lines, line.Slice(0, at))
				line = line.From(at)
			}
		}
		// A full stop that a tester put after a list ends its last item.
		if i > 0 && line.Text == "." && rows[i-1].Text() != "." {
			lines[len(lines)-1].Text += "."
			continue
		}
		lines = append(lines, line)
	}
	var text form.Cell
	if len(lines) > 0 {
		text = form.Cell{Span: lines[0], More: lines[1:]}
	}
	return r.Keep(key, label, text)
}

// seams match where the text reporter ran a list item into the line that follows
// it on the page, whose markup it drops. The group is the start of that line.
var seams = [...]*regexp.Regexp{
	// "Connection.&ltN/A&gt: The test sponsor attests"
	regexp.MustCompile(`(?:[a-z]{3}|[.)0-9]) ?((?:&lt|<)?(?:Yes|No|N/?A)(?:&gt|>)?: The test sponsor attests)`),
	// "x2APIC: Disabled Memory Options", "XPT Prefetcher: EnabledI/O options"
	regexp.MustCompile(`[:=] *(?:En|Dis)abled(?: ([A-Z][^:=]{0,32} Options$)|([A-Z][^:=]* ))`),
	// "System Profile: CustomMemory Frequency: 4800 MT/s"
	regexp.MustCompile(`^[^:=]+: (?:[^:=]* )?[A-Z][a-z]{3,}([A-Z][a-z]+ [^:=]+: )`),
	// "Min UPI SpeedPCIe Device Configuration", "SW RAID SupportPower and Performance Options"
	regexp.MustCompile(` [A-Z][a-z]{4,}([A-Z][A-Za-z]* [^:=]*(?:Options|Configuration))$`),
	// "running the benchmark.Turned off", "Maximum Processor State = 100%.Using"
	regexp.MustCompile(`(?: [a-z]{4,}|%)\.([A-Z][a-z]+ )`),
	// "= Maximum Power SavingsApplied protection". A name in camel case has a
	// shorter first part, several humps, or nothing after it.
	regexp.MustCompile(`[:=>](?:[^:=>]*[^A-Za-z:=>])?[A-Za-z]?[a-z]{6,}([A-Z]+[a-z0-9]* [^=>]*$)`),
}

// seam returns where a list item runs into the next line, or 0. Read as one, the
// item's value would be wrong, and the line lost.
func seam(item string) int {
	const longest = 1 << 10 // of an item and a line
	if len(item) > longest || !mayHaveSeam(item) {
		return 0
	}
	return matchSeam(item)
}

func matchSeam(item string) int {
	for _, pattern := range seams {
		groups := pattern.FindStringSubmatchIndex(item)
		for i := 2; i < len(groups); i += 2 {
			if groups[i] >= 0 {
				return groups[i]
			}
		}
	}
	return 0
}

// mayHaveSeam is a fast path, tested against matchSeam. It looks for what each
// pattern needs, since the patterns are slow. docs/performance.md has its gain.
func mayHaveSeam(item string) bool {
	for i := 1; i < len(item); i++ {
		before, c := item[i-1], item[i]
		endsWord := ('a' <= before && before <= 'z') || before == '.'
		if endsWord && 'A' <= c && c <= 'Z' {
			return true
		}
	}
	return strings.HasSuffix(item, " Options") || strings.Index(item, "The test sponsor") > len("&ltN/A&gt: ")
}
