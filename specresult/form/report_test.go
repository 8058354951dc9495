package form_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/tuning"
)

// A made-up benchmark, and the smallest use of the frame.

type result struct {
	specresult.Report
	Rates []rate
}

func (*result) Validate() specresult.Findings { return nil }

type rate struct{ specresult.Number }

func toyReport() *form.Report[*result] {
	const sut = specresult.RoleSUT
	rates := form.Table[rate]{Key: "rates", InOrder: true, Columns: form.Fields[*rate]{
		{Label: "Step"}, {Label: "Rate", Set: func(r *rate, v form.Value) { r.Number = v.Measurement() }},
	}}
	return &form.Report[*result]{
		Kind: "toy", Name: "Toy", IDPrefix: "toy", Title: "Toy Result", Raw: "toy.version=",
		Metrics: []specresult.Metric{{Name: "rate"}},
		New:     func() specresult.Result { return new(result) },
		Detect:  func(text string) bool { return strings.Contains(text, "Hardware") },
		Footer:  func(row form.Row) bool { return row.Is("The end") },
		Head: form.Section[*result]{Fields: form.Fields[*result]{
			{Pattern: regexp.MustCompile(`^Score (\S+)`), Raw: "toy.score", As: form.Score},
		}},
		Sections: []form.Section[*result]{
			{Title: "Hardware", Required: form.Always, Role: sut, Fields: form.Fields[*result]{
				{Label: "Vendor", Raw: "hw.vendor", As: form.Vendor, Required: form.Always},
				{Label: "Nodes", As: form.Count},
				{Label: "CPU", As: form.CPU},
				{Label: "MHz", As: form.ClockMHz},
				{Label: "Cores", Key: "enabled", As: form.Counts},
				{Label: "Memory", Raw: "hw.memory", As: form.MemoryGB},
				{Label: "OS", As: form.OS},
				{Label: "JVM Options", As: form.JVMArgs},
			}},
			{Title: "Tuning", Also: []string{"Settings"}, Role: sut, Key: "notes", Read: form.Notes[*result](tuning.LayerOS)},
			{Title: "Remarks", Required: form.Always, Read: form.Notes[*result]("")},
			{Title: "Rates", Required: form.IfValid, Read: func(r *result, part form.Part) { r.Rates, _ = rates.Read(part) }},
		},
	}
}

const toy = `Toy Result
Score 30
Hardware
Vendor Acme
CPU AMD EPYC 7702
MHz 2000
Cores 64 cores, 1 chip
Memory 256
Nodes 2
OS None
JVM Options -Xmx8g -Xms8g
Tuning
vm.swappiness=10
Remarks
All went well.
Rates
1 | 20
=> 2 | 40
The end
`

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(toy) }

func readAll(report *form.Report[*result], text string, limits specresult.Limits) (results []*result, err error) {
	parser := disclosure.Parser{Formats: []specresult.Format{report.Format()}, Limits: limits}
	for r, problem := range parser.LoadFS(context.Background(), fstest.MapFS{"toy-20240101-00007.txt": {Data: []byte(text)}}) {
		if err = errors.Join(err, problem); problem == nil {
			results = append(results, r.(*result))
		}
	}
	return results, err
}

func readToy(text string, ordered bool, limits specresult.Limits) (*result, error) {
	report := toyReport()
	report.Ordered = ordered
	results, err := readAll(report, text, limits)
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

func TestRawFileIsAListOfLabels(t *testing.T) {
	const raw = "toy.version=1\nhw.vendor=Acme \\\n  & Sons\nhw.memory=lots\ntoy.score=30\n"
	r, err := readToy(raw, false, specresult.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(r, r.Source.Diagnostics[0].Position, r.Source.Text("toy.version"))
	if want := "Toy, Acme & Sons: rate 30 (validity unknown) line 4:111"; got != want {
		t.Errorf("got %s", got)
	}
	if _, err := readToy(raw+raw, false, specresult.Limits{}); err == nil || !strings.Contains(err.Error(), ":6: malformed: a second run") {
		t.Errorf("two runs: got %v", err)
	}
}

func TestSeveralResults(t *testing.T) {
	report := toyReport()
	report.Several = true
	results, err := readAll(report, "A log.\n"+toy+edited("Vendor", "Maker")+edited("Score 30", "Score 31"), specresult.Limits{})
	if got := fmt.Sprint(results); got != "[Toy, Acme: rate 30 Toy, Acme: rate 31]" {
		t.Fatalf("a bad report loses no other, but got %s", got)
	}
	if at := results[1].Source.Field("metrics.rate").Position; at.Line != 41 {
		t.Errorf("positions are those in the file, but the score is at %v", at)
	}
	if err == nil || !strings.Contains(err.Error(), `lacks its field "Vendor"`) {
		t.Errorf("got %v", err)
	}
}

func TestTitleAloneDetects(t *testing.T) {
	report := toyReport()
	report.Detect = nil
	if _, err := readAll(report, "We like our Toy Result.\n", specresult.Limits{}); !errors.Is(err, specresult.ErrUnknownFormat) {
		t.Errorf("a mention is no report, but got %v", err)
	}
	report.Sections = nil
	if _, err := readAll(report, "Toy Result\nScore 1\nToy Result\nScore 2\n", specresult.Limits{}); !errors.Is(err, specresult.ErrMalformed) {
		t.Errorf("a second report without sections must not pass for the only one, but got %v", err)
	}
}

func TestFrameFillsTheReport(t *testing.T) {
	r, err := readToy(toy, false, specresult.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	sut := r.SUT()
	for _, tt := range []struct {
		reason string
		got    any
		want   string
	}{
		{"the headline", r.String(), "Toy, Acme: rate 30"},
		{"the identifier is in the file's name", r.ID, "toy-20240101-00007"},
		{"totals count both nodes", r.Totals, "{2 2 128 0 512 GiB}"},
		{"the clock joins the CPU", sut.Hardware.CPU, "AMD EPYC 7702 at 2 GHz"},
		{"software that is None is absent", sut.Software == nil, "true"},
		{"the JVM joins its system", sut.JVMs[0].Args, "-Xmx8g -Xms8g"},
		{"a machine's notes are its tuning", sut.Tuning[0].Key, "vm.swappiness"},
		{"other notes are the report's", r.Notes, "[{Remarks All went well.}]"},
		{"bars and an arrow are no figures", r.Rates, "[20 40]"},
		{"a common field brings its key", r.Source.Text("sut.memory"), "256"},
		{"a label may override it", r.Source.Field("sut.enabled").Position, "line 7:7"},
		{"a row of a table is kept whole", r.Source.Text("rates.0"), "1 | 20"},
	} {
		if got := fmt.Sprint(tt.got); got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.reason, got, tt.want)
		}
	}
}

func TestFrameValidity(t *testing.T) {
	const notice = "SPEC has determined that this result\ndoes not comply.\n"
	withoutRates, _, _ := strings.Cut(toy, "Rates")
	for _, tt := range []struct{ reason, text, want string }{
		{"a wrapped notice above", notice + toy, "non-compliant [SPEC has determined that this result does not comply.]"},
		{"a bare mark above", "** NON-COMPLIANT **\n" + toy, "non-compliant [NON-COMPLIANT]"},
		{"a mention above", "Non-compliant runs are elsewhere.\n" + toy, "valid []"},
		{"an acquittal above", "SPEC has determined that it is compliant.\n" + toy, "valid []"},
		{"good news above", "Good news: SPEC has determined that our result is valid and will publish it.\n" + toy, "valid []"},
		{"other news", "Hi, SPEC has determined the review dates for next quarter.\n" + toy, "valid []"},
		{"a fear", "I wonder if SPEC has determined that this result is not in compliance.\n" + toy, "valid []"},
		{"a mail above a report without its title", "The old run was not in compliance.\n" + edited("Toy Result", ""), "valid []"},
		{"a notice in the head", edited("Score 30", "Score 30\n"+notice), "non-compliant [SPEC has determined that this result does not comply.]"},
		{"a notice in the notes is the tester's", edited("All went well.", notice), "valid []"},
		{"a withdrawn result needs no figures", strings.Replace(withoutRates, "30", "NC", 1), "non-compliant []"},
		{"nor does an invalid one", strings.Replace(withoutRates, "30", "Invalid", 1), "invalid []"},
		{"a mail quotes the title and a score", "Toy Result\nScore NC\n" + toy, "valid []"},
		{"a mail has a heading's words", "Hardware\nScore NC\n" + toy, "valid []"},
		{"no title, under a mail's header", "Score NC\nSubject: ours\n" + edited("Toy Result", ""), "valid []"},
		{"a title below is only quoted", toy + "Toy Result\n", "valid []"},
		{"and it does not start a report without one", edited("Toy Result", "") + "Toy Result\n", "valid []"},
		{"one heading again is a note", edited("All went well.", "Hardware"), "valid []"},
		{"a row that was not run", edited("1 | 20", "1 | N/A | N/A"), "valid []"},
	} {
		r, err := readToy(tt.text, false, specresult.Limits{})
		if err != nil {
			t.Errorf("%s: %v", tt.reason, err)
		} else if got := fmt.Sprint(r.Validity, " ", r.Reasons); got != tt.want {
			t.Errorf("%s: got %s", tt.reason, got)
		}
	}
}

func TestHeadings(t *testing.T) {
	for _, tt := range []struct {
		reason, text string
		ordered      bool
		want         string // under "sut.notes"
	}{
		{"another spelling, case and a colon", edited("Tuning", "SETTINGS:"), false, "vm.swappiness=10"},
		{"a cell that spans its columns", edited("Tuning", "Tuning\tTuning"), false, "vm.swappiness=10"},
		{"a bullet is no heading", edited("=10", "=10\n* Remarks"), false, "vm.swappiness=10\nRemarks"},
		{"nor is a label with its value", edited("=10", "=10\nRemarks\tnone"), false, "vm.swappiness=10\nRemarks none"},
		{"an item wraps under its first word", edited("vm.swappiness=10", "* one\n  two\nthree"), false, "one two\nthree"},
		{"in order, no required section is skipped", edited("=10", "=10\nRates"), true, "vm.swappiness=10\nRates"},
	} {
		r, err := readToy(tt.text, tt.ordered, specresult.Limits{})
		if err != nil {
			t.Errorf("%s: %v", tt.reason, err)
		} else if got := r.Source.Text("sut.notes"); got != tt.want {
			t.Errorf("%s: got %q", tt.reason, got)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	upTo := func(end string) string { return strings.Split(toy, end)[0] }
	page := "<html><body>" + strings.ReplaceAll(toy, "\n", "<br>\n") + "</body></html>\n"
	for _, tt := range []struct{ reason, text, cause string }{
		{"cut before a section", upTo("Rates"), `ends without its section "Rates"; it may be cut short`},
		{"cut in a row", upTo(" 40"), "has 1 columns, not 2; the report may be cut short"},
		{"a section is missing, but the last is there", edited("Remarks\n", "", "The end", ""), `lacks its section "Remarks"`},
		{"the last is missing, but the footer is there", edited("Rates\n", ""), `lacks its section "Rates"`},
		{"or the page is closed", strings.NewReplacer("Rates", "", "The end", "").Replace(page), `lacks its section "Rates"`},
		{"a short row in the middle", edited("1 | 20", "1"), "has 1 columns, not 2"},
		{"two reports", toy + toy, "20:1: malformed: a second report"},
		{"a second without its title", toy + edited("Toy Result", ""), "a second report"},
		{"a page after a text", toy + page, "a second report"},
		{"a text after a page", page + toy, "a second report"},
		{"a negative rate", edited("| 20", "| -20"), "negative"},
		{"a printout", edited("Remarks", "\fRemarks"), "PDF"},
	} {
		_, err := readToy(tt.text, false, specresult.Limits{})
		if !errors.Is(err, specresult.ErrMalformed) || !strings.Contains(err.Error(), tt.cause) {
			t.Errorf("%s: got %v", tt.reason, err)
		} else if strings.Contains(err.Error(), "cut short") != strings.HasPrefix(tt.reason, "cut") {
			t.Errorf("%s: only a cut report is cut short, but got %v", tt.reason, err)
		}
	}
}

func TestItemsAreLimited(t *testing.T) {
	limits := specresult.Limits{Items: 20, Lines: 100}
	many := func(s string) string { return strings.Repeat(s, 21) }
	for _, tt := range []struct{ things, text string }{
		{"JVM arguments", edited("-Xmx8g", many("-Xss1m\n"))},
		{"settings", edited("vm.swappiness=10", many("vm.swappiness=10\n"))},
		{"rows in a table", edited("1 | 20\n", many("1 20\n"))},
		{"words", edited("All went", many("very "))},
		{"table cells", edited("All went", strings.Repeat("\t", 101))},
		{"settings", edited("vm.swappiness=10", many("vm.swappiness=10;"))},
		{"unknown fields", edited("MHz", many("Colour\tblue\n")+"Fans\t2\nMHz")},
		{"elements", "<html>" + many("</p>") + toy},
		{"elements", "<html>" + many("<p>") + toy},
	} {
		if _, err := readToy(tt.text, false, limits); !errors.Is(err, specresult.ErrTooLarge) || !strings.Contains(err.Error(), tt.things) {
			t.Errorf("%s: got %v", tt.things, err)
		}
	}
	if _, err := readToy(toy, false, limits); err != nil {
		t.Error("within the limits:", err)
	}
}
