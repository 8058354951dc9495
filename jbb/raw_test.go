package jbb_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
)

const realRaw = "corpus/jbb/specjbb2015-C-20220301-00002/report-00001/specjbb2015-C-20220301-00002.raw"

var blobLine = regexp.MustCompile(`result\.data = (\S+)`)

func blobOf(text string) string { return blobLine.FindStringSubmatch(text)[1] }

func unpack(tb testing.TB, blob string) []byte {
	tb.Helper()
	packed, err := base64.StdEncoding.DecodeString(blob)
	if err != nil {
		tb.Fatal(err)
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		tb.Fatal(err)
	}
	var stream bytes.Buffer
	if _, err := io.Copy(&stream, unpacked); err != nil {
		tb.Fatal(err)
	}
	return stream.Bytes()
}

func pack(stream []byte) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write(stream) // a buffer takes everything
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// alterData replaces bytes inside a .raw file's data, wherever they stand. The edits are pairs.
func alterData(tb testing.TB, text string, edits ...string) string {
	tb.Helper()
	stream := string(unpack(tb, blobOf(text)))
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(stream, edits[i]) {
			tb.Fatalf("the data do not hold %q", edits[i])
		}
		stream = strings.ReplaceAll(stream, edits[i], edits[i+1])
	}
	return strings.Replace(text, blobOf(text), pack([]byte(stream)), 1)
}

// double returns the bytes of a Java double.
func double(f float64) string { return string(binary.BigEndian.AppendUint64(nil, math.Float64bits(f))) }

func TestRawAlone(t *testing.T) {
	r := parse(t, testkit.Sample(t, folder+rawFile))
	expect(t, "verdict", []any{r.Validity, r.Reasons, r.Source.Diagnostics}, "[valid [] []]")
	expect(t, "bounds", r.HighBound, "{452317 420654}")
	expect(t, "steps", r.AllSteps[94:96], "[{425178 true} {429701 false}]")
	expect(t, "a step of the curve", r.Curve.Steps[1], "{4523 300 350 400 600 700 1200 27000}")
	expect(t, "a request", []any{len(r.RequestCurves), r.RequestCurves[3].Name, r.RequestCurves[3].Steps[0].P99}, "[8 Associativity of Category 7200]")
	expect(t, "counts", []any{r.RequestMix.Requests[7], r.RequestMix.Steps[0].Counts[0]}, "[{Product Return 2.65} 137642]")
	expect(t, "pings", r.Pings.Samples, "[{4000 [1001.5 1002.5]} {310000 [71000.5 71200.5]} {6900000 [ 5400.5]} {7700000 [8100.5]}]")
	expect(t, "a validation", r.Validations[2], "{CORRECTNESS Compare SM and HQ Inventory Controller NOT_APPLICABLE }")
	if diff := cmp.Diff(parse(t, testkit.Sample(t, folder+pageFile)).Properties, r.Properties); diff != "" {
		t.Errorf("the properties differ from the page's:\n%s", diff)
	}
	tenth, err := r.Curve.JOPS(1e6, 10)
	expect(t, "the 10th percentile", []any{tenth, err}, "[241989 <nil>]")
	for _, f := range specresult.Check(r, jbb.Rules()...) {
		needsFolder := f.Rule == "jbb/percentile-table" || f.Rule == "jbb/same-run"
		if (f.Status == specresult.Pass) == needsFolder {
			t.Error(f)
		}
	}
	testkit.RoundTrip(t, r)
}

// The sample's data are what a JDK writes for testdata/RunData.java.
func TestRawDataFromThisJDK(t *testing.T) {
	if _, err := exec.LookPath("javac"); err != nil || testing.Short() {
		t.Skip("it needs a JDK, of version 11 or later")
	}
	const reason = "Made-up reason"
	blob, err := exec.CommandContext(t.Context(), "java", "testdata/RunData.java", testkit.Path(t, folder), reason).Output()
	if err != nil {
		t.Fatal(err)
	}
	text := testkit.Sample(t, folder+rawFile)
	fresh := parse(t, strings.Replace(text, blobOf(text), strings.TrimSpace(string(blob)), 1))
	expect(t, "verdict", []any{fresh.Validity, fresh.Reasons}, "[invalid ["+reason+"]]")
	if diff := cmp.Diff(parse(t, text).Details, fresh.Details); diff != "" {
		t.Error(diff)
	}
}

func TestAlteredData(t *testing.T) {
	clean := testkit.Sample(t, folder+rawFile)
	step := parse(t, clean).RequestMix.Steps[20]
	count, total := step.Counts[0].Float64(), step.Total.Float64()
	for _, tt := range []struct {
		reason, rule string
		want         specresult.Status
		edits        []string
	}{
		{"one request more", "jbb/request-mix", fail, []string{double(count), double(count + 1)}},
		{"many more, and the total too", "jbb/request-mix", fail, []string{double(count), double(2 * count), double(total), double(total + count)}},
		{"too few for the step's rate", "jbb/request-counts", fail, []string{double(total), double(total * 0.9)}},
		{"a retry that misses too", "jbb/irpr", fail, []string{double(0.002), double(0.02)}},
		{"a long gap", "jbb/status-pings", fail, []string{double(5400.5), double(60000.5)}},
		{"failures, in an unconfirmed unit", "jbb/non-critical", warn, []string{double(0.00125), double(700)}},
		{"a failed check", "jbb/validation", fail, []string{"PASSED", "FAILED"}},
		{"another high bound", "jbb/step-grid", fail, []string{"452317", "462317"}},
		{"another version than the text's", "jbb/agreement", fail, []string{"\x041.03", "\x041.02"}},
		{"another category than the text's", "jbb/agreement", fail, []string{"\x08MULTIJVM", "\x09COMPOSITE"}},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			testkit.Finds(t, parse(t, alterData(t, clean, tt.edits...)).Validate(), tt.rule, tt.want, 0)
		})
	}
}

func TestDamagedDataCostOnlyThemselves(t *testing.T) {
	clean := testkit.Sample(t, folder+rawFile)
	blob := blobOf(clean)
	with := func(other string) string { return strings.Replace(clean, blob, other, 1) }
	for _, tt := range []struct {
		reason, text string
		want         string // the validity, and whether the curve and the pings are there
		diagnostic   string
	}{
		{"not base64", with("?" + blob), "unknown false false", "base64"},
		{"cut", with(blob[:len(blob)/8*4]), "unknown false false", "gzip: unexpected EOF"},
		{"not Java's", with(pack([]byte("made up"))), "unknown false false", "header"},
		{"another object", with(pack([]byte("\xac\xed\x00\x05\x70"))), "unknown false false", "not known"},
		{"a bomb", with(pack(make([]byte, 33<<20))), "unknown false false", "Limits.FileBytes"},
		{"one part of another shape", alterData(t, clean, "\x04time", "\x04when"), "valid true false", "status pings are not read"},
		{"checks that cannot be read may hide a failure", alterData(t, clean, "\x06result", "\x06status"), "unknown true true", "validation results"},
		{"a kit with other tasks", alterData(t, clean, "Printing Jbb", "Printing New"), "unknown true true", "request counts"},
		{"a failed check is a mark", alterData(t, clean, "PASSED", "FAILED"), "invalid true true", ""},
		{"wrapped and escaped, as Java stores it", with(blob[:76] + "\\\n  " + strings.ReplaceAll(blob[76:], "=", `\=`)), "valid true true", ""},
		{"withdrawn by SPEC", strings.Replace(clean, "compliant =", "compliant = NC", 1), "non-compliant true true", ""},
	} {
		r := parse(t, tt.text)
		expect(t, tt.reason, fmt.Sprint(scores(r), " ", r.Validity, " ", r.Curve != nil, r.Pings != nil), "425178/327162 "+tt.want)
		got := fmt.Sprint(r.Source.Diagnostics)
		if !strings.Contains(got, tt.diagnostic) || (tt.diagnostic == "" && got != "[]") {
			t.Errorf("%s: the diagnostics are %s", tt.reason, got)
		}
	}
}

func TestLostDataAreNamed(t *testing.T) {
	clean := testkit.Sample(t, folder+rawFile)
	blob := blobOf(clean)
	cut := strings.Replace(clean, blob, blob[:len(blob)/8*4], 1)
	files := copyFolder(t, "")
	files[rawFile].Data = []byte(cut)
	for _, tt := range []struct {
		reason          string
		r               *jbb.Result
		warning, caveat string // the cause, or empty for none
	}{
		{"the verdict is lost with the data", parse(t, cut), "unexpected EOF", "unexpected EOF"},
		{"or with the checks", parse(t, alterData(t, clean, "\x06result", "\x06status")), "validation results", "validation results"},
		{"in a run of the kit's sample machine too", parse(t, replace(`cpuName.*`, "cpuName=Intel Xeon 2350M")(cut)), "EOF", "EOF"},
		{"but not with the pings", parse(t, alterData(t, clean, "\x04time", "\x04when")), "status pings", ""},
		{"nor where the page gives it", parseFolder(t, files), "unexpected EOF", ""},
		{"a file without data is not damaged", parse(t, strings.Replace(clean, blob, "", 1)), "", ""},
	} {
		holds := func(text, cause string) bool { return strings.Contains(text, cause) && (cause == "") == (text == "") }
		findings, warning := tt.r.Validate(), ""
		for _, f := range findings.Of("jbb/same-run").With(fail, warn) {
			warning += f.Message
		}
		_, caveat, _ := strings.Cut(strings.Join(tt.r.Caveats(), "; "), "leaves a doubt")
		if !holds(warning, tt.warning) || !holds(caveat, tt.caveat) {
			t.Errorf("%s: the warning is %q, and the caveat %q", tt.reason, warning, caveat)
		}
		if skips := fmt.Sprint(findings.With(specresult.Skip)); strings.Contains(skips, ".raw") {
			t.Errorf("%s: a skip asks for the file that was given: %s", tt.reason, skips)
		}
	}
}

func TestDataPastTheLimits(t *testing.T) {
	for want, limits := range map[string]specresult.Limits{"Limits.Items": {Items: 2000}, "values": {Lines: 2000}} {
		r, err := readWith(t, testkit.Sample(t, folder+rawFile), limits)
		if err != nil || r.RequestCurves != nil || !strings.Contains(fmt.Sprint(r.Source.Diagnostics), want) {
			t.Errorf("%s: got %v, %v", want, r, err)
		}
	}
}

func TestRawEscapes(t *testing.T) {
	for _, tt := range []struct{ reason, value, want string }{
		{"a letter and a colon", `M\u00fcller\: Co`, "Müller: Co"},
		{"a character of two units", `\ud842\udfb7 Labs`, "𠮷 Labs"},
		{"white space", `One\tTwo\nThree`, "One Two Three"},
		{"an escaped backslash at the end continues nothing", "C\\\\\nstray", `C\`},
		{"a line that is continued", "Cir\\\n   rus \\\n Co", "Cirrus Co"},
		{"a stray backslash does not swallow the next property", `Cirrus\`, "Cirrus"},
	} {
		text := regexp.MustCompile(`hwVendor.*`).ReplaceAllLiteralString(testkit.Sample(t, raw), "hwVendor="+tt.value)
		r := parse(t, text)
		expect(t, tt.reason, r.Vendor+"|"+r.Model, tt.want+"|Stratus 900")
	}
}

func TestRealRawAlone(t *testing.T) {
	text := testkit.CorpusText(t, realRaw)
	r := parse(t, text)
	expect(t, "verdict", []any{r.Validity, r.Reasons}, "[invalid [Kit Validation has been skipped]]")
	expect(t, "at 2052 jOPS", []any{r.RequestCurves[1].Steps[48].P99, r.RequestCurves[3].Steps[48].P99}, "[57000 257099.99999999965]")
	findings := r.Validate()
	for _, rule := range []string{"request-mix", "probes", "irpr", "sla-points", "max-jops", "status-pings", "request-counts", "order"} {
		testkit.Finds(t, findings, "jbb/"+rule, specresult.Pass, 0)
	}
	expect(t, "objections", len(findings.With(fail, warn)), "1") // the sample description
	testkit.Finds(t, parse(t, alterData(t, text, double(61972), double(61973))).Validate(), "jbb/request-mix", fail, 0)
}

// The target is that parse takes at most three times as long as unpack.
func BenchmarkRawData(b *testing.B) {
	text := testkit.CorpusText(b, realRaw)
	blob := blobOf(text)
	b.Run("unpack", func(b *testing.B) {
		for b.Loop() {
			unpack(b, blob)
		}
	})
	b.Run("parse", func(b *testing.B) {
		for b.Loop() {
			parse(b, text)
		}
	})
}

// FuzzRawData changes bytes of the stream, where a fuzzer of the file would only break its checksum.
func FuzzRawData(f *testing.F) {
	clean := testkit.Sample(f, folder+rawFile)
	blob := blobOf(clean)
	stream := unpack(f, blob)
	f.Add(uint32(100), []byte{0x70})
	f.Add(uint32(len(stream)-40), []byte(double(math.Inf(1))))
	f.Fuzz(func(t *testing.T, at uint32, patch []byte) {
		changed := bytes.Clone(stream)
		copy(changed[at%uint32(len(changed)):], patch)
		testkit.Sound(t, parse(t, strings.Replace(clean, blob, pack(changed), 1)), nil)
	})
}

func TestTextAndDataFillEachOther(t *testing.T) {
	clean := testkit.Sample(t, folder+rawFile)
	for reason, text := range map[string]string{
		"the text has no group count": edited(t, clean, `^.*result\.group\.count.*`, ""),
		"the data have none":          alterData(t, clean, "groupCount", "otherCount"),
	} {
		r := parse(t, text)
		expect(t, reason, []any{r.Groups, r.Source.Diagnostics}, "[8 []]")
	}
}

func TestDataWithoutACurveGiveNoVerdict(t *testing.T) {
	r := parse(t, alterData(t, testkit.Sample(t, folder+rawFile), "Building throughput", "Drawing  throughput"))
	expect(t, "validity", r.Validity, "unknown")
}

func TestFolderKeepsTheRawFilesConflict(t *testing.T) {
	text := alterData(t, testkit.Sample(t, folder+rawFile), "\x041.03", "\x041.02")
	r := parseFolder(t, folderOf(pageFile, testkit.Sample(t, folder+pageFile), rawFile, text))
	judge(t, "another version", r, "agreement", "fail: the version is 1.03")
}

func TestCountsGoToTheirOwnRequests(t *testing.T) {
	mix := edited(t, testkit.Sample(t, folder+mixFile), `(In-store Purchase[^;]*);([^;]*)`, "$2;$1")
	r := parseFolder(t, folderOf(rawFile, testkit.Sample(t, folder+rawFile), mixFile, mix))
	expect(t, "the mix file has another order", r.RequestMix.Steps[0].Counts, "[]")
}
