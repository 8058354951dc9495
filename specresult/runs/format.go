package runs

import (
	"cmp"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/disclosure/disclosure/internal/plain"
)

// Format is a way to write a comparison, a study or a history. The zero value is [Text].
// In each, text from a report stays text: it cannot become markup or a formula.
type Format string

// The formats.
const (
	Text     Format = "text"     // for a terminal
	Markdown Format = "markdown" // for a pull request, or a job's summary
	JUnit    Format = "junit"    // for a CI server: a test case for each verdict that counts
	CSV      Format = "csv"      // for a spreadsheet: a row for each line of the text
)

// Set reads a format's name, as a flag gives it.
func (f *Format) Set(name string) error {
	*f = Format(strings.ToLower(name))
	return WriteError(io.Discard, *f, io.EOF) // it fails only if the format is unknown
}

// WriteError writes a report that holds only an error, so that a CI server shows
// why there is no verdict.
func WriteError(w io.Writer, format Format, err error) error {
	r := report{title: "No verdict", head: []string{"name"}}
	return r.failing(message(err)).write(w, format)
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return plain.Printable(err.Error())
}

// failing puts an error, if there is one, where the reader of any format sees it.
func (r *report) failing(message string) *report {
	if message != "" {
		r.add("Error", list([]string{message}, broken))
		r.conclusion = join(". ", message, r.conclusion)
	}
	return r
}

// report is what an analysis has to say, apart from any format.
type report struct {
	title, conclusion string
	head              []string // of its tables: a row's name, and then its cells
	sections          []section
}

// section is a table if its rows have cells, and otherwise a list.
type section struct {
	title string
	rows  []row
}

type row struct {
	name            string
	cells           []string
	verdict, reason string
	outcome         outcome
}

// outcome is that of a row as a test case. Where JUnit has an element for it, it is that element's name.
type outcome string

const (
	noTest  outcome = ""
	passed  outcome = "passed"
	failed  outcome = "failure"
	skipped outcome = "skipped"
	broken  outcome = "error"
)

func outcomeOf(v Verdict) outcome {
	return map[Verdict]outcome{Better: passed, Same: passed, Worse: failed, Undecided: skipped}[v]
}

func list[T any](items []T, o outcome) []row {
	return each(items, func(item T) row { return row{name: plain.Shorten(fmt.Sprint(item), 1000), outcome: o} })
}

func (r *report) add(title string, rows []row) {
	if rows != nil {
		r.sections = append(r.sections, section{title, rows})
	}
}

// lines returns a section as people read it: a table under its head, or one cell for each item of a list.
func (r *report) lines(s section) (lines [][]string) {
	if s.rows[0].cells == nil {
		return each(s.rows, func(row row) []string { return []string{join(": ", row.name, join(", ", row.verdict, row.reason))} })
	}
	lines = append(lines, append(slices.Clip(r.head), "verdict"))
	for _, row := range s.rows {
		lines = append(lines, slices.Concat([]string{row.name}, row.cells, []string{join(", ", row.verdict, row.reason)}))
	}
	return lines
}

func (r *report) write(w io.Writer, format Format) (err error) {
	switch format {
	case Text, "":
		_, err = io.WriteString(w, r.text()+"\n")
	case Markdown:
		_, err = io.WriteString(w, r.markdown())
	case JUnit:
		err = r.junit(w)
	case CSV:
		err = r.csv(w)
	default:
		err = fmt.Errorf("the format is %q: need text, markdown, junit or csv", format)
	}
	return err
}

func (r *report) text() string {
	var b strings.Builder
	b.WriteString(plain.Printable(r.title) + "\n\n")
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, s := range r.sections {
		fmt.Fprintln(w, plain.Printable(s.title))
		for _, cells := range r.lines(s) {
			fmt.Fprintln(w, "  "+strings.Join(each(cells, plain.Printable), "\t"))
		}
		fmt.Fprintln(w)
	}
	_ = w.Flush() // a Builder takes every write
	return b.String() + plain.Printable(r.conclusion)
}

func (r *report) markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "### %s\n\n**%s**\n", literal(r.title), literal(r.conclusion))
	for _, s := range r.sections {
		b.WriteString("\n#### " + literal(s.title) + "\n\n")
		for i, cells := range r.lines(s) {
			if len(cells) == 1 {
				b.WriteString("- " + listStart.ReplaceAllString(literal(cells[0]), `$1\$2`) + "\n")
				continue
			}
			b.WriteString("| " + strings.Join(each(cells, literal), " | ") + " |\n")
			if i == 0 {
				b.WriteString(strings.Repeat("|---", len(cells)) + "|\n")
			}
		}
	}
	return b.String()
}

var (
	percentage = regexp.MustCompile(`^\+?(-?[\d.]+)%$`)
	listStart  = regexp.MustCompile(`^(\d*)([-+]|[.)] )`)
	// markup is what Markdown acts on within a line. A forge also acts on a word that looks like
	// an address, a mention or a reference, even when it is escaped, so those become code.
	markup = regexp.MustCompile(`(?i)[\w.+-]*(://|www\.|@\w|#\d)[\w./:@#%=?-]*|[\\*_\[\]|~$#<>&` + "`]")
)

// literal returns Markdown that shows text as it is.
func literal(text string) string {
	return markup.ReplaceAllStringFunc(strings.TrimSpace(plain.Printable(text)), func(found string) string {
		if len(found) > 1 {
			return "`" + found + "`"
		}
		return cmp.Or(map[string]string{"<": "&lt;", ">": "&gt;", "&": "&amp;", "`": "&#96;"}[found], `\`+found)
	})
}

func (r *report) csv(w io.Writer) error {
	records := [][]string{slices.Concat([]string{"section"}, r.head, []string{"verdict", "reason"})}
	for _, s := range append(slices.Clip(r.sections), section{"Conclusion", []row{{name: r.conclusion}}}) {
		for _, row := range s.rows {
			// A percentage becomes a plain number.
			cells := make([]string, len(r.head)-1)
			copy(cells, each(row.cells, func(cell string) string { return percentage.ReplaceAllString(cell, "$1") }))
			records = append(records, each(slices.Concat([]string{s.title, row.name}, cells, []string{row.verdict, row.reason}), plain.Cell))
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func (r *report) junit(w io.Writer) error {
	type mark struct {
		XMLName xml.Name
		Message string `xml:"message,attr"`
	}
	type testCase struct {
		Class string `xml:"classname,attr"`
		Name  string `xml:"name,attr"`
		Mark  *mark
	}
	type suite struct {
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Errors   int        `xml:"errors,attr"`
		Skipped  int        `xml:"skipped,attr"`
		Cases    []testCase `xml:"testcase"`
		Out      string     `xml:"system-out"`
	}
	s := suite{Name: plain.Printable(r.title), Out: r.text()}
	counts := map[outcome]int{}
	for _, section := range r.sections {
		for _, row := range plain.Filter(section.rows, func(row row) bool { return row.outcome != noTest }) {
			c := testCase{Class: plain.Printable(section.title), Name: plain.Printable(row.name)}
			if row.outcome != passed {
				message := cmp.Or(join(", ", row.verdict, row.reason, join(" ", row.cells...)), row.name)
				c.Mark = &mark{xml.Name{Local: string(row.outcome)}, plain.Printable(message)}
			}
			s.Cases = append(s.Cases, c)
			counts[row.outcome]++
		}
	}
	s.Tests, s.Failures, s.Errors, s.Skipped = len(s.Cases), counts[failed], counts[broken], counts[skipped]
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   suite    `xml:"testsuite"`
	}{Suite: s}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	}
	return err
}
