package disclosure_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"mime/quotedprintable"
	"reflect"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/jbb/jbb2005"
	"github.com/disclosure/disclosure/jbb/jvm2008"
	"github.com/disclosure/disclosure/jbb/ssj"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/speccpu"
	"github.com/disclosure/disclosure/storage"
	"github.com/disclosure/disclosure/web"
)

// member is what a built-in format brings to the conformance test.
type member struct {
	parse   func(io.Reader) (specresult.Result, error) // the package's own
	reports []string                                   // valid full reports in testdata, one for each rendering
	exempt  string                                     // or why the format has no such report
}

// members has an entry for each kind in Formats.
func members() map[string]member {
	return map[string]member{
		"ssj":         {parse: own(ssj.Parse), reports: []string{"ssj/larkspur-2009.txt", "ssj/tessellate-2019-four-nodes.html"}},
		"jbb":         {parse: own(jbb.Parse), reports: []string{"jbb/borealis.txt", "jbb/cirrus.html"}},
		"storage":     {parse: own(storage.Parse), reports: []string{"storage/larkspur.txt", "storage/larkspur.html", "storage/larkspur-pasted.txt"}},
		"web":         {parse: own(web.Parse), reports: []string{"web/ember.txt", "web/flint.html", "../web/testdata/ember-ascii.txt"}},
		"cpu":         {parse: own(speccpu.Parse), reports: []string{"cpu/heron.txt", "cpu/heron.html", "cpu/tern-hpc.txt", "cpu/tern-hpc.html", "cpu/avocet-omp.txt", "cpu/plover-energy.txt"}},
		"jbb2005":     {parse: own(jbb2005.Parse), reports: []string{"jbb2005/wren.txt", "jbb2005/wren.html"}},
		"jvm2008":     {parse: own(jvm2008.Parse), reports: []string{"jvm2008/lark.txt", "jvm2008/lark.html"}},
		"table":       {exempt: "a table is a stream of rows"},
		"narrative":   {exempt: "prose has no title, sections or end"},
		"unsupported": {exempt: "it only refuses other benchmarks"},
	}
}

func own[R specresult.Result](parse func(io.Reader) (R, error)) func(io.Reader) (specresult.Result, error) {
	return func(r io.Reader) (specresult.Result, error) { return parse(r) }
}

// TestConformance holds every benchmark to the same treatment of the same input.
func TestConformance(t *testing.T) {
	for _, format := range disclosure.Formats() {
		m := members()[format.Kind]
		if m.exempt == "" && len(m.reports) == 0 {
			t.Errorf("the format %q has not joined the conformance test: add it to members", format.Kind)
		}
		for _, name := range m.reports {
			t.Run(name, func(t *testing.T) {
				text := testkit.Sample(t, name)
				want, err := m.read(t, text)
				if err != nil || want.Common().Kind != format.Kind || want.Common().Validity != specresult.Valid {
					t.Fatalf("got %v, %v; want a valid result of the kind %q", want, err, format.Kind)
				}
				m.readsTheSame(t, text, want)
				m.withdraws(t, text)
				m.refuses(t, text)
			})
		}
	}
}

// read parses text at the front door, and checks that the package's own Parse agrees.
func (m member) read(t *testing.T, text string) (specresult.Result, error) {
	t.Helper()
	result, err := disclosure.Parse(strings.NewReader(text))
	ownResult, ownErr := m.parse(strings.NewReader(text))
	if (err == nil) != (ownErr == nil) || (err == nil && !reflect.DeepEqual(result, ownResult)) {
		t.Errorf("the front door gives %v, and the package's own Parse %v, or another result", err, ownErr)
	}
	return result, err
}

func (m member) readsTheSame(t *testing.T, text string, want specresult.Result) {
	stored, err := disclosure.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	variants := map[string]string{
		"under a long log":              strings.Repeat("12:00:01 worker 7 is still warming up\n", 2000) + text,
		"under a mail that names rules": "Subject: Results\n\nNon-compliant runs are in the other folder; this one is fine.\n\n" + text,
		"under good news":               "Good news: SPEC has determined that our result is valid and will publish it.\n\n" + text,
		"quoted in a reply":             "On Monday, the lab wrote:\n> " + strings.ReplaceAll(text, "\n", "\n> "),
		"quoted in a saved reply":       "MIME-Version: 1.0\n\n>> " + strings.ReplaceAll(text, "\n", "\n>> "),
		"under a reply's quotation":     "> Is it\n> ready?\n> Please\n> send it.\n" + text,
		"in two alternatives":           strings.Replace(mimeMessage("quoted-printable", quotedPrintable(t, text), quotedPrintable(t, text)), "related", "alternative", 1),
		"saved as MHTML":                mimeMessage("quoted-printable", quotedPrintable(t, text)),
		"attached to a mail":            mimeMessage("base64", base64.StdEncoding.EncodeToString([]byte(text))),
		"stored":                        string(stored),
	}
	if layout.IsHTML(text) {
		variants["with a big style sheet"] = beforeTag(t, text, "<body", "<style>"+strings.Repeat("td.wide { margin: 0 }\n", 4000)+"</style>")
		variants["with an empty drawing"] = beforeTag(t, text, "<table", "<svg/>")
	}
	for reason, variant := range variants {
		t.Run(reason, func(t *testing.T) {
			got, err := m.read(t, variant)
			if err != nil {
				t.Fatal(err)
			}
			if diff := testkit.Disagreement(want, got); diff != "" || !reflect.DeepEqual(got.Common().Metrics, want.Common().Metrics) {
				t.Errorf("got %v\n%s", got, diff)
			}
		})
	}
}

func (m member) withdraws(t *testing.T, text string) {
	const notice = "SPEC has determined that this result is not in compliance with the run rules."
	got, err := m.read(t, notice+"\n\n"+text)
	if err != nil {
		t.Fatal("under SPEC's notice:", err)
	}
	if c := got.Common(); c.Validity != specresult.NonCompliant || !reflect.DeepEqual(c.Reasons, []string{notice}) {
		t.Errorf("under SPEC's notice: got %v, with the reasons %q", c, c.Reasons)
	}
}

func (m member) refuses(t *testing.T, text string) {
	type refusal struct {
		text  string
		kind  error
		cause string
	}
	half := text[:strings.LastIndexByte(text[:len(text)/2], '\n')+1]
	refusals := map[string]refusal{
		"doubled":             {text + "\n" + text, specresult.ErrMalformed, "a second report"},
		"cut, and then whole": {half + text, specresult.ErrMalformed, "a second report"},
		"attached twice":      {mimeMessage("quoted-printable", quotedPrintable(t, text), quotedPrintable(t, text)), specresult.ErrSeveralResults, "Load"},
		"cut":                 {half, specresult.ErrMalformed, "cut short"},
	}
	if layout.IsHTML(text) {
		refusals["of too many elements"] = refusal{beforeTag(t, text, "<table", strings.Repeat("<p>", 100_001)), specresult.ErrTooLarge, "Limits.Items"}
	}
	for reason, tt := range refusals {
		t.Run(reason, func(t *testing.T) {
			if _, err := m.read(t, tt.text); !errors.Is(err, tt.kind) || !strings.Contains(err.Error(), tt.cause) {
				t.Errorf("got %v, want %v with %q", err, tt.kind, tt.cause)
			}
		})
	}
}

// beforeTag inserts markup before the first tag of a name, in either case.
func beforeTag(t *testing.T, page, tag, markup string) string {
	t.Helper()
	i := max(strings.Index(page, tag), strings.Index(page, strings.ToUpper(tag)))
	if i < 0 {
		t.Fatalf("the sample has no %s>", tag)
	}
	return page[:i] + markup + page[i:]
}

func mimeMessage(encoding string, bodies ...string) string {
	message := "From: lab@example.org\nMIME-Version: 1.0\nContent-Type: multipart/related;\n\tboundary=\"--part\"\n"
	for _, body := range bodies {
		message += "\n----part\nContent-Transfer-Encoding: " + encoding + "\nContent-Location: report\n\n" + body
	}
	return message + "\n----part\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n\niVBORw0KGgoAAAAA\n----part--\n"
}

func quotedPrintable(t *testing.T, text string) string {
	t.Helper()
	var encoded bytes.Buffer
	w := quotedprintable.NewWriter(&encoded)
	if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
		t.Fatal("quoted-printable failed")
	}
	return encoded.String()
}
