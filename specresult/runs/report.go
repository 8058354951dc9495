package runs

import (
	"cmp"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strconv"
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
	CSV      Format = "csv"      // for a spreadsheet: a row for each figure, problem and run left out
)

// String returns the format's name.
func (f Format) String() string { return string(f) }

// Set reads a format's name, so that a Format is a [flag.Value].
func (f *Format) Set(name string) error {
	*f = Format(strings.ToLower(name))
	return new(report).write(io.Discard, *f)
}

// WriteError writes a report that holds only an error, so that a CI server shows
// why there is no verdict.
func WriteError(w io.Writer, format Format, err error) error {
	r := report{title: "No verdict", conclusion: err.Error()}
	r.records = []record{{name: "input", verdict: "error", reason: err.Error(), outcome: broken}}
	return r.write(w, format)
}

// report is what an analysis has to say, apart from any format. People read its
// blocks, and programs its records.
type report struct {
	title      string
	blocks     []block
	conclusion string

	columns []string // of a record's cells
	records []record
}

// block is a table, whose first row is its head, or else a list.
type block struct {
	title string
	table [][]string
	list  []string
}

type record struct {
	group, name     string
	cells           []string
	verdict, reason string
	summary         string // the cells in words
	outcome         outcome
}

// outcome is that of a record as a test case.
type outcome int

const (
	noTest outcome = iota
	passed
	failed
	skipped
	broken
)

func outcomeOf(v Verdict) outcome {
	return map[Verdict]outcome{Better: passed, Same: passed, Worse: failed, Undecided: skipped}[v]
}

func (r *report) table(title string, head []string, rows [][]string) {
	if rows != nil {
		r.blocks = append(r.blocks, block{title: title, table: append([][]string{head}, rows...)})
	}
}

func (r *report) list(title string, items []string) {
	if len(items) > 0 {
		r.blocks = append(r.blocks, block{title: title, list: items})
	}
}

// leftOut adds the runs that were not used.
func (r *report) leftOut(title, group string, runs []LeftOut) {
	r.list(title, each(runs, func(l LeftOut) string { return plain.Shorten(l.String(), 300) }))
	for _, l := range runs {
		r.records = append(r.records, record{group: group, name: l.Name, verdict: "left out", reason: l.Reason, outcome: skipped})
	}
}

// omitted adds what a geometric mean leaves out.
func (r *report) omitted(list []Omission) {
	r.list("Left out of the mean", each(list, Omission.String))
	for _, o := range list {
		r.records = append(r.records, record{group: "mean", name: o.Name, verdict: "left out", reason: o.Reason, outcome: skipped})
	}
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
	for _, block := range r.blocks {
		if block.title != "" {
			b.WriteString(plain.Printable(block.title) + "\n")
		}
		w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
		for _, row := range block.table {
			fmt.Fprintln(w, "  "+strings.Join(each(row, plain.Printable), "\t"))
		}
		_ = w.Flush() // a Builder takes every write
		for _, item := range block.list {
			b.WriteString("  " + plain.Printable(item) + "\n")
		}
		b.WriteString("\n")
	}
	return b.String() + plain.Printable(r.conclusion)
}

func (r *report) markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "### %s\n\n**%s**\n", literal(r.title), literal(r.conclusion))
	for _, block := range r.blocks {
		if block.title != "" {
			b.WriteString("\n#### " + literal(block.title) + "\n")
		}
		b.WriteString("\n")
		for i, row := range block.table {
			b.WriteString("| " + strings.Join(each(row, literal), " | ") + " |\n")
			if i == 0 {
				b.WriteString(strings.Repeat("|---", len(row)) + "|\n")
			}
		}
		for _, item := range block.list {
			b.WriteString("- " + listStart.ReplaceAllString(literal(item), `$1\$2`) + "\n")
		}
	}
	return b.String()
}

var (
	listStart = regexp.MustCompile(`^(\d*)([-+]|[.)] )`)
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
	rows := [][]string{append(append([]string{"group", "name"}, r.columns...), "verdict", "reason")}
	for _, rec := range r.records {
		row := make([]string, 2+len(r.columns))
		copy(row, append([]string{rec.group, rec.name}, rec.cells...))
		rows = append(rows, each(append(row, rec.verdict, rec.reason), plain.Cell))
	}
	return csv.NewWriter(w).WriteAll(rows)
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
	for _, rec := range filter(r.records, func(rec record) bool { return rec.outcome != noTest }) {
		c := testCase{Class: plain.Printable(cmp.Or(rec.group, "runs")), Name: plain.Printable(rec.name)}
		if element := map[outcome]string{failed: "failure", skipped: "skipped", broken: "error"}[rec.outcome]; element != "" {
			c.Mark = &mark{xml.Name{Local: element}, plain.Printable(cmp.Or(rec.summary, rec.reason))}
		}
		s.Cases = append(s.Cases, c)
		counts[rec.outcome]++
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

// cell returns a computed figure for a spreadsheet.
func cell(x float64) string { return strconv.FormatFloat(x, 'g', 6, 64) }
