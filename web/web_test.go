package web_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/web"
)

// The made-up samples, by their path in the checkout's testdata folder.
const (
	flat    = "web/ember.txt"
	invalid = "web/ember-ssl-invalid.txt"
	page    = "../web/testdata/ember.html"
	ascii   = "../web/testdata/ember-ascii.txt"
	bars    = "../web/testdata/ember-bars.txt"
)

func parse(t testing.TB, text string) *web.Result {
	t.Helper()
	r, err := web.Parse(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRenderingsAgree(t *testing.T) {
	want := parse(t, testkit.Sample(t, flat))
	testkit.Golden(t, "ember.json", testkit.Dump(t, want))
	for _, name := range []string{page, ascii, bars} {
		r := parse(t, testkit.Sample(t, name))
		if diff := testkit.Disagreement(want, r); diff != "" || len(r.Source.Diagnostics) > 0 {
			t.Errorf("%s: %v\n%s", name, r.Source.Diagnostics, diff)
		}
		testkit.RoundTrip(t, r)
	}
}

func TestValidity(t *testing.T) {
	for _, tt := range []struct {
		reason, sample string
		edits          []string
		want           string
	}{
		{"no mark", flat, nil, "SPECweb99 valid 2396 3 []"},
		{"two iterations", invalid, nil, "SPECweb99 SSL invalid 597 2 [Only 2 iterations were run; 3 are needed.]"},
		{"the page's mark in place of the score", page, []string{"SPECweb99 = 2396", "Invalid Run!"}, "SPECweb99 invalid  3 []"},
		{"withdrawn", flat, []string{"= 2396", "= NC\nSPEC has determined that it does not comply."}, "SPECweb99 non-compliant  3 [SPEC has determined that it does not comply.]"},
		{"a mail above the title is no part of it", flat, []string{"SPECweb99 Result", "Subject: invalid run? SPECweb99 = 1\nSPECweb99 Result"}, "SPECweb99 valid 2396 3 []"},
		{"the mark beside the score", flat, []string{"= 2396", "= 2396 (INVALID)"}, "SPECweb99 invalid 2396 3 []"},
		{"the mark at the foot", flat, []string{"Tue Mar", "INVALID TEST\nTue Mar"}, "SPECweb99 invalid 2396 3 []"},
		{"a list with no errors", flat, []string{"Tue Mar", "Errors\nNo Validation Errors Found\nTue Mar"}, "SPECweb99 valid 2396 3 []"},
		{"a note may look like a heading", flat, []string{"SUT Notes\n", "SUT Notes\nNetwork\n"}, "SPECweb99 valid 2396 3 []"},
	} {
		r := parse(t, edited(t, tt.sample, tt.edits...))
		if got := fmt.Sprintf("%v %v %v %d %v", r.Benchmark, r.Validity, r.Metrics[0].Value, len(r.Iterations), r.Reasons); got != tt.want {
			t.Errorf("%s: got %s", tt.reason, got)
		}
	}
}

func TestFields(t *testing.T) {
	score := func(r *web.Result) any { return r.Metrics[0].Value }
	for _, tt := range []struct {
		reason, old, new string
		get              func(*web.Result) any
		want             string
	}{
		{"the score glued to its name", "SPECweb99 = 2396", "SPECweb99=2396", score, "2396"},
		{"only the sign glued", "SPECweb99 = 2396", "SPECweb99= 2396", score, "2396"},
		{"the first score counts", "= 2396", "= 2396\nSPECweb99 = 1", score, "2396"},
		{"the title and the copyright are no banner", "SPECweb99 Result", "SPECweb99 Result\nCopyright 2002",
			func(r *web.Result) any { return strings.HasPrefix(r.Source.Text("banner"), "Ember Servers") }, "true"},
		{"a wrapped value is no heading of notes", "Onboard Ultra160", "Onboard\nSee Notes",
			func(r *web.Result) any { return r.Source.Text("server.disk_controllers") }, "Onboard\nSee Notes"},
		{"a timer with its unit", "30 (Non", "30 sec (Non", func(r *web.Result) any { return r.Network.MSL }, "{30 true}"},
		{"a year that is cut is no year", "20-Mar-2002", "20-Mar-20", func(r *web.Result) any { return r.Dates.Published.IsZero() }, "true"},
		{"a late year in full is not cut", "20-Mar-2002", "20-Mar-2021", func(r *web.Result) any { return r.Dates.Published }, "2021-03-20"},
		{"a lone dash is a value, not a drawn line", "Other Hardware None", "Other Hardware\n-",
			func(r *web.Result) any { return r.Source.Text("server.other_hardware") }, "-"},
		{"a row that starts with dashes is no drawn line", "SUT Notes\n", "SUT Notes\n--\tno swap\n",
			func(r *web.Result) any { return strings.Contains(r.Source.Text("server.notes.sut_notes"), "no swap") }, "true"},
		{"but two digits may be whole", "20-Mar-2002", "20-Mar-02", func(r *web.Result) any { return r.Dates.Published }, "2002-03-20"},
	} {
		text, _ := testkit.Alter(t, testkit.Sample(t, flat), tt.old, tt.new)
		if got := fmt.Sprint(tt.get(parse(t, text))); got != tt.want {
			t.Errorf("%s: got %q", tt.reason, got)
		}
	}
}

func TestProseIsNoReport(t *testing.T) {
	for _, text := range []string{
		"In each iteration of SPECweb99, we count the conforming connections.",
		"Our SPECweb99 Result was good.",
		"Our SPECweb99 Result rose in each iteration.",
		"Our SPECweb99 Result counts conforming connections.",
		"SPECweb99 has rules on availability dates.",
	} {
		if _, err := web.Parse(strings.NewReader(text)); !errors.Is(err, specresult.ErrUnknownFormat) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestRules(t *testing.T) {
	const fail, warn = specresult.Fail, specresult.Warn
	for _, f := range specresult.Check(parse(t, testkit.Sample(t, flat)), web.Rules()...) {
		if f.Status != specresult.Pass {
			t.Error("the clean sample:", f)
		}
	}
	for _, f := range new(web.Result).Validate() {
		if f.Status != specresult.Skip {
			t.Error("an empty result:", f)
		}
	}
	for _, tt := range []struct {
		reason, sample, old, new, rule string
		want                           specresult.Status
	}{
		{"two iterations", invalid, "=>  2", "=> 2", "web/iterations", fail},
		{"the best, not the median", flat, "= 2396", "= 2400", "web/median", fail},
		{"the summary's median", flat, "Median\t2396", "Median\t2388", "web/median", fail},
		{"the summary against the details", flat, "2\t2388", "2\t2389", "web/median", fail},
		{"a wrong percentage", flat, "99.5%", "99.6%", "web/conformance", fail},
		{"a right one under 95", flat, "2388\t99.5%", "2279\t95.0%", "web/conformance", fail},
		{"more conform than were requested", flat, "2388\t99.5%", "2880\t120.0%", "web/conformance", fail},
		{"an iteration twice", flat, "2\t2388\t", "1\t2388\t", "web/iterations", fail},
		{"an iteration twice in the summary", flat, "2\t2388\n", "1\t2388\n", "web/iterations", fail},
		{"a fourth in place of the third", flat, "3\t2396\n", "4\t2396\n", "web/iterations", fail},
		{"a figure that is missing", flat, "\t2.86\t", "\tN/A\t", "web/ops-per-connection", warn},
		{"too thin a network", flat, "1 Gb/s", "100 Mb/s", "web/capacity", warn},
		{"one directory short", flat, "7798.24", "7793.36", "web/fileset", fail},
		{"SSL's constant is inferred", invalid, "2039.84", "2034.96", "web/fileset", warn},
		{"per client, not per connection", flat, "\t2.86\t", "\t858.93\t", "web/ops-per-connection", fail},
		{"too quick for its connections", flat, "348.9", "338.9", "web/littles-law", warn},
		{"faster than the line", flat, "341.6", "400.6", "web/bit-rate", warn},
		{"jumbo frames", flat, "MTU 1500", "MTU 9000", "web/network", warn},
		{"a short Time-Wait", flat, "60 (Non", "30 (Non", "web/network", warn},
		{"a missing label", flat, "30 (Non RFC1122)", "30", "web/network", warn},
		{"four months late", flat, "Apr-2002", "Jul-2002", "web/availability", warn},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			text, line := testkit.Alter(t, testkit.Sample(t, tt.sample), tt.old, tt.new)
			if strings.HasSuffix(tt.reason, "is missing") {
				line = 0 // the finding counts the rows
			}
			testkit.Finds(t, parse(t, text).Validate(), tt.rule, tt.want, line)
		})
	}
}

func TestRepeatedIterationIsSeenAfterStoring(t *testing.T) {
	text, line := testkit.Alter(t, testkit.Sample(t, flat), "2\t2388\n", "1\t2388\n")
	stored, err := json.Marshal(parse(t, text))
	if err != nil {
		t.Fatal(err)
	}
	r := parse(t, string(stored))
	testkit.Finds(t, r.Validate(), "web/iterations", specresult.Fail, line)
	if got := fmt.Sprint(r.Summary.Conforming); got != "[2400  2396]" {
		t.Errorf("the summary states nothing of iteration 2, but got %s", got)
	}
	r.Source.Fields = nil
	testkit.Finds(t, r.Validate(), "web/median", specresult.Warn, 0)
}

func TestMovedScoreFails(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	r := parse(t, testkit.Sample(t, flat))
	for range 100 {
		r.Metrics[0].Value = specresult.NumberFromInt(2396 + (1+random.Int64N(50))*(2*random.Int64N(2)-1))
		if !r.Validate().Failed() {
			t.Fatalf("%v passes", r.Metrics[0])
		}
	}
}

func TestAlteredResults(t *testing.T) {
	for _, tt := range []struct {
		reason string
		alter  func(*web.Result)
		rule   string
	}{
		{"the summary hides an iteration", func(r *web.Result) { r.Summary.Conforming = r.Summary.Conforming[:2] }, "web/iterations"},
		{"the details hide an iteration", func(r *web.Result) {
			r.Summary.Conforming = append(r.Summary.Conforming, r.Summary.Median)
		}, "web/iterations"},
		{"a score above its bound, with no details", func(r *web.Result) {
			r.Iterations, r.Metrics[0].Value = nil, specresult.NumberFromInt(2401)
		}, "web/conformance"},
		{"more than all, of an unknown number", func(r *web.Result) {
			r.Requested, r.Iterations[0].Percent = specresult.Number{}, specresult.NumberFromInt(120)
		}, "web/conformance"},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			r := parse(t, testkit.Sample(t, flat))
			tt.alter(r)
			testkit.Finds(t, r.Validate(), tt.rule, specresult.Fail, 0)
		})
	}
}

// The forger raises every count of conforming connections, and mends the
// percentages. In half of the trials, more connections are requested too.
func TestForgedScoreDrawsAnObjection(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 1))
	honest := parse(t, testkit.Sample(t, flat))
	for trial := range 100 {
		forged, gain := parse(t, testkit.Sample(t, flat)), 5+random.Int64N(1000)
		raise := func(n *specresult.Number) { *n = specresult.NumberFromInt(int64(n.Float64()) + gain) }
		raise(&forged.Metrics[0].Value)
		raise(&forged.Summary.Median)
		if trial%2 == 0 {
			raise(&forged.Requested)
		}
		for i := range forged.Iterations {
			it := &forged.Iterations[i]
			raise(&it.Conforming)
			raise(&forged.Summary.Conforming[i])
			it.Percent = testkit.Number(t, fmt.Sprintf("%.1f", 100*it.Conforming.Float64()/forged.Requested.Float64()))
		}
		testkit.Finds(t, forged.Validate(), "web/median", specresult.Pass, 0)
		if !testkit.NewObjections(honest, forged).Failed() {
			t.Fatalf("trial %d: %v passes", trial, forged)
		}
	}
}

func TestSubscores(t *testing.T) {
	if got := fmt.Sprint(parse(t, testkit.Sample(t, flat)).Subscores()); got != "[throughput 6790.2 ops/s response time 353.1 ms bit rate 337.5 kbit/s]" {
		t.Errorf("got %s", got)
	}
	if got := parse(t, testkit.Sample(t, invalid)).Subscores(); got != nil {
		t.Errorf("two iterations have no median, but got %v", got)
	}
}

func TestCutShort(t *testing.T) {
	for _, name := range []string{flat, page, ascii, bars} {
		text := testkit.Sample(t, name)
		end := strings.LastIndex(text, "337.5") + len("337.")
		for cut := end; cut >= 0; cut -= 1 + (end-cut)/40 {
			_, err := web.Parse(strings.NewReader(text[:cut]))
			if !errors.Is(err, specresult.ErrMalformed) && (cut > len(text)/4 || !errors.Is(err, specresult.ErrUnknownFormat)) {
				t.Fatalf("%s cut at %d of %d: %v", name, cut, len(text), err)
			}
		}
	}
}

func TestPublishedReport(t *testing.T) {
	r := parse(t, testkit.CorpusText(t, "corpus/reference/web99-20030929-00248.txt"))
	server, clients := r.Systems[0], r.Systems[1]
	for _, tt := range []struct{ got, want string }{
		{r.String(), "SPECweb99, Hewlett-Packard Company ProLiant BL40p: conforming connections 5751"},
		{fmt.Sprint(r.Iterations[2]), "{3 5741 99.8 16193.2 2.82 355.3 335.7}"},
		{fmt.Sprint(r.Availability, r.FileSet, r.Dates.Published), "{2003-07 2003-08 2003-07 2003-09} 18524.48 2003-10-16"},
		{fmt.Sprint(r.Totals, clients.Role, clients.Count), "{1 2 2 0 12 GiB}driver12"},
		{fmt.Sprintf("%d settings, and %d on the clients", len(server.Tuning), len(clients.Tuning)), "31 settings, and 1 on the clients"},
		{fmt.Sprint(server.Hardware.NICs), "[4 x 1 Gbit/s NIC]"},
		{fmt.Sprint(r.Source.Diagnostics), "[]"},
		{server.Tuning[10].Description + "; " + server.Tuning[10].Default, "maximum TCP read-buffer space allocatable; 4096 87380 174760"},
		{fmt.Sprint(len(specresult.Check(r, web.Rules()...).With(specresult.Pass))), fmt.Sprint(len(web.Rules()))},
	} {
		if tt.got != tt.want {
			t.Errorf("got %s, want %s", tt.got, tt.want)
		}
	}
	testkit.Finds(t, r.Validate(), "tuning/settings", specresult.Warn, 135) // rmem_max
	testkit.Finds(t, r.Validate(), "tuning/settings", specresult.Warn, 172) // ip_local_range
	testkit.RoundTrip(t, r)
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{flat, invalid, page, bars} {
		f.Add(testkit.Sample(f, name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := web.Parse(strings.NewReader(text))
		testkit.Sound(t, r, err)
	})
}
