package speccpu

import (
	"cmp"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

const kind = "cpu"

// Format returns the format of these results. A text with several tables yields a result for each.
func Format() specresult.Format {
	return specresult.Format{Kind: kind, Detect: func(text string) bool { return readerOf(text) != nil }, Read: read, New: newResult}
}

// Parse reads a report in any rendering, a raw file, a results table, or a stored result.
func Parse(r io.Reader) (*Result, error) {
	return form.Parse[*Result](r, Format(), "a SPEC CPU, OMP2012 or SPEChpc result")
}

func newResult() specresult.Result { return new(Result) }

type results = iter.Seq2[specresult.Result, error]

func read(in *specresult.Input) results {
	text, err := in.Text()
	if read := readerOf(text); err == nil && read != nil {
		return read(in)
	} else if err == nil {
		err = specresult.ErrUnknownFormat
	}
	return func(yield func(specresult.Result, error) bool) { yield(nil, err) }
}

// fullReport has its runs in the head as text and CSV, and in a section as a page.
var fullReport = form.Report[*reader]{
	Kind: kind, Name: "SPEC CPU", New: newResult, Starts: isTitle, Detect: hasTitle, Footer: isLastLine, KeepRules: true,
	Start: startReport, Head: form.Section[*reader]{Read: (*reader).readHead}, Finish: (*reader).finishReport,
	Sections: []form.Section[*reader]{
		{
			Title: "Reason for non-compliance", Also: []string{"Reason for non-availability", "Explanation of code defect"},
			Read: (*reader).readWithdrawal,
		},
		{Title: "Node", Match: describes("Node"), Repeats: true, Read: (*reader).startNode},
		{Title: "Interconnect", Match: describes("Interconnect"), Repeats: true, Read: (*reader).startInterconnect},
		{
			Title: "Hardware", Also: []string{"Benchmark Details", "Hardware Summary", "Software Summary"},
			When: opensFields, Required: form.Always, Repeats: true, Read: (*reader).readDescription,
		},
		{Title: "Software", When: opensFields, Repeats: true, Read: (*reader).readDescription},
		{Title: "Power", Match: isPowerHeading, Repeats: true, Read: (*reader).keepSection},
		{Title: "Internal Timer Table", Named: true, Repeats: true, Read: (*reader).keepSection},
		{Title: "Errors", Read: (*reader).readErrors},
		{Title: "Results Table", Also: []string{"Base Results Table", "Peak Results Table"}, Repeats: true, Read: (*reader).readPageRuns},
		{Title: "Notes", Match: isNotesHeading, Repeats: true, Read: (*reader).collectNotes},
		{Title: "Flags", Match: isFlagsHeading, Repeats: true, Read: (*reader).readFlags},
		{Title: "Footer", Match: startsFooter, Headless: true, Read: (*reader).readFooter},
	},
}

// opensFields tells "Hardware" or "Software" from the same word in a wrapped value or in a tester's notes.
func opensFields(h form.Heading) bool {
	if strings.EqualFold(h.Text, "Software") {
		return h.Under() == "Hardware"
	}
	return strings.Contains(h.Text, " ") || !slices.Contains([]string{"Hardware", "Software", "Notes", "Flags"}, h.Under())
}

var powerHeading = regexp.MustCompile(`(?i)^(power( settings|-relevant hardware| analyzer)?|temperature meter)( #\d+)?$`)

func isPowerHeading(h form.Heading) bool {
	mayBe := plain.HasPrefixFold(h.Text, "power") || plain.HasPrefixFold(h.Text, "temp")
	return mayBe && h.Under() != "Notes" && h.Under() != "Results Table" && powerHeading.MatchString(h.Text)
}

// readerOf returns what reads a text, or nil.
func readerOf(text string) func(*specresult.Input) results {
	switch {
	case hasTitle(text) && strings.Contains(text, "Tested by"):
		return fullReport.Read
	case plain.ContainsAny(text, ".hw_vendor:", ".hw_avail:", ".basemean:") && hasLine(text, isRawLine):
		return specresult.Single(readRaw)
	case !plain.ContainsAny(text, "Run Time", "SPECrate", "SPECspeed", "SPECint", "SPECfp", "SPECompG", "SPEChpc") || !listsSuite(text):
		return nil
	case isCSV(text) && hasLine(text, isVerdictLine):
		return fullReport.Read // older CSV has no title
	}
	return readTables
}

// title may hold tags and entities. SPEChpc's CSV has "SPEC 2021 Tiny Result".
var title = regexp.MustCompile(`(?s)SPEC.*((CPU|CINT|CFP).*(Rate|Speed|2006)|OMPG?2012|2021 (Tiny|Small|Medium|Large)) (Result|Summary)$`)

// hasTitle looks for the title of a report, in text or in markup. "Results" is a listing of many.
func hasTitle(text string) bool {
	const reach = 90 // from "SPEC" to the end
	for _, ending := range [...]string{" Result", " Summary"} {
		for rest := text; strings.Contains(rest, ending); {
			end := strings.Index(rest, ending) + len(ending)
			if line := rest[max(end-reach, 0):end]; !strings.HasPrefix(rest[end:], "s") && title.MatchString(line) {
				return true
			}
			rest = rest[end:]
		}
	}
	return false
}

// isTitle reports whether a report starts at rows[0].
func isTitle(rows []form.Row) bool {
	text := rows[0].First().Text
	return isVerdict(rows[0]) || (plain.HasAnyPrefix(text, "SPEC", "Invalid SPEC") && title.MatchString(text))
}

// listsSuite reports whether the first row of a table of runs is of a known suite. ACCEL shares later ones with OMP2012.
func listsSuite(text string) bool {
	for line := range layout.Lines(text) {
		if !isNumbered(strings.TrimPrefix(line.Text, `"`)) {
			continue
		}
		words := strings.FieldsFunc(line.Text, func(r rune) bool { return strings.ContainsRune(" \t,;\"", r) })
		if slices.ContainsFunc(words, isStatus) && !strings.HasSuffix(words[0], ":") && !isCheckOnly(words[0]) {
			return findSuite(func(s *suite) bool { return s.index(words[0]) >= 0 }) != nil
		}
	}
	return false
}

func hasLine(text string, is func(line string) bool) bool {
	for line := range layout.Lines(text) {
		if is(line.Text) {
			return true
		}
	}
	return false
}

// readTables reads results tables on their own, with whatever someone wrote around them.
func readTables(in *specresult.Input) results {
	return func(yield func(specresult.Result, error) bool) {
		start := func() *reader { return newReader(form.NewReader(in, newResult(), kind, specresult.RunSummary)) }
		r := start()
		text, _ := layout.InputText(in)
		rows, err := layout.InputRows(in)
		if rows = r.reduce(text, rows); err != nil || r.Err() != nil {
			yield(nil, cmp.Or(err, r.Err()))
			return
		}
		fieldsLead := slices.ContainsFunc(rows[:max(slices.IndexFunc(rows, startsTable), 0)], isMachineField)
		for joules := r.joules; len(rows) > 0; r = start() {
			end := tableEnd(rows, fieldsLead)
			r.joules = joules
			if r.readTable(rows[:end]); !yield(r.done()) {
				return
			}
			rows = rows[end:]
		}
	}
}

func startsTable(row form.Row) bool {
	first := row.First().Text
	return isHeader(row) || isRun(row) || strings.Contains(first, invalidMark) || plain.HasAnyPrefix(first, "Estimated  ", "Full Results Table")
}

func isRun(row form.Row) bool { return runWords(row, false) != nil }

// tableEnd returns where the rows of the first table end. The text between two tables
// goes with the second if that is where its author describes the machine.
func tableEnd(rows []form.Row, fieldsLead bool) int {
	afterScores := 0
	for i, row := range rows {
		switch s, _, _ := cutScore(row); {
		case s != nil:
			afterScores = i + 1
		case afterScores == 0 || !startsTable(row):
		case !slices.ContainsFunc(rows[i:], isRun):
			return len(rows) // a box that closes the last table
		case fieldsLead:
			return afterScores
		default:
			return i
		}
	}
	return len(rows)
}

// isMachineField reports whether a row is one of the fields that people copy to a table of runs.
func isMachineField(row form.Row) bool {
	return plain.HasAnyPrefix(row.First().Text, "CPU Name:", "Enabled:", "Memory:")
}

func (r *reader) readTable(rows []form.Row) {
	var described []form.Row
	r.Report.Source.Fields = make([]specresult.Field, 0, len(rows))
	for _, row := range r.readRuns(r.readBox(rows)) {
		if isMachineField(row) {
			described = append(described, row)
		} else {
			r.KeepSpan("remarks", "", row.Whole())
		}
	}
	if r.need(r.suite != nil, rows[len(rows)-1].First(), "its scores"); r.Err() == nil && len(described) > 0 {
		r.addSUT()
		r.readFields(hardwareFields, "sut", described)
	}
}
