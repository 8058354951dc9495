package jbb_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
)

// readRuns returns every result of a text.
func readRuns(t *testing.T, text string, limits specresult.Limits) ([]*jbb.Result, error) {
	t.Helper()
	in, err := specresult.NewInput(strings.NewReader(text), "", limits)
	if err != nil {
		t.Fatal(err)
	}
	var all []*jbb.Result
	for r, err := range jbb.Format().Read(in) {
		if err != nil {
			return nil, err
		}
		all = append(all, r.(*jbb.Result))
	}
	return all, nil
}

func readWith(t *testing.T, text string, limits specresult.Limits) (*jbb.Result, error) {
	t.Helper()
	all, err := readRuns(t, text, limits)
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

func resultLine(maxJOPS string) string {
	return "RUN RESULT: hbIR (max attempted) = 12000, hbIR (settled) = 11000, max-jOPS = " + maxJOPS + ", critical-jOPS = 900\n"
}

func TestConsoleRuns(t *testing.T) {
	const (
		step    = "(40%) IR = 4800 ...|... (rIR:aIR:PR = 4800:4800:4800) (tPR = 70000) [OK]\n"
		banner  = "SPECjbb2015 Java Business Benchmark\n"
		first   = "1s: Binary log file is ./specjbb2015-C-20240109-00001.data.gz\n"
		second  = "Report directory is result/specjbb2015-C-20240109-00002/report-00001\n"
		failed  = "6s: (validation=FAILED) WARNING: Property settings are NOT COMPLIANT.\n"
		skipped = "0s: Kit validation is skipped.\n"
	)
	result := resultLine("9600")
	for _, tt := range []struct{ reason, text, want string }{
		{"a failure mark", first + failed + step + result, "9600 invalid [(validation=FAILED) WARNING: Property settings are NOT COMPLIANT.] 1"},
		{"in the log, twice", strings.Repeat("<Tue Jan 09> org.spec.jbb.controller: Validation FAILED\n", 2) + result, "9600 invalid [Validation FAILED] 0"},
		{"the kit's mark stands above the run's name", skipped + first + step + result, "9600 invalid [Kit validation is skipped.] 1"},
		{"a chart that was not drawn is no mark", "9 msec: [FAILED] Overall RT curves\n" + result, "9600 unknown [] 0"},
		{"a mark stays with its run", failed + result + step + resultLine("9720"), "9600 invalid [(validation=FAILED) WARNING: Property settings are NOT COMPLIANT.] 0; 9720 unknown [] 1"},
		{"killed, and retried under the same name", first + step + step + first + step + result, "died 2; 9600 unknown [] 1"},
		{"killed for its mark", first + failed + first + result, "died 0; 9600 unknown [] 0"},
		{"killed at once", skipped + "0s: Validating kit integrity...\n" + result, "died 0; 9600 unknown [] 0"},
		{"the launch shows the retry", step + "Preparing to launch All-in-one SPECjbb2015.\n" + result, "died 1; 9600 unknown [] 0"},
		{"the reporter's launch does not", step + "Preparing to launch SPECjbb2015 reporter.\n" + result, "9600 unknown [] 1"},
		{"only the clock shows it", "3000s: " + step + "3070s: " + step + "900s: " + step + result, "died 2; 9600 unknown [] 1"},
		{"only the report's name shows it", first + step + second + result, "died 1; 9600 unknown [] 0"},
		{"finished but not reported", step + "max-jOPS is presumably 4800\n" + first + result, "4800 unknown [] 1; 9600 unknown [] 0"},
		{"another run's name in passing", first + step + "Copied specjbb2015-C-20240109-00002\n" + result, "9600 unknown [] 1"},
		{"a report folder without a name", first + step + "Report directory is out\n" + result, "9600 unknown [] 1"},
		{"dead before its first step", banner + first + banner + first + result, "died 0; 9600 unknown [] 0"},
		{"dead after its banner", banner + "Error: no heap\n" + banner + first + result, "died 0; 9600 unknown [] 0"},
		{"before a run of few lines", banner + "Killed\n" + "SPECjbb2015 Java Business Benchmark\n" + first + strings.Replace(second, "00002", "00001", 2) + result,
			"died 0; 9600 unknown [] 0"},
		{"its JVM never started", "Error occurred during initialization of VM\n" + banner + first + result, "died 0; 9600 unknown [] 0"},
		{"the last run died", result + banner + first + step, "9600 unknown [] 0; died 1"},
		{"the only run died", banner + first, "died 0"},
		{"the reporter's banner starts no run", step + banner + "(c) SPEC\nPreparing to launch SPECjbb2015 reporter.\n" + result, "9600 unknown [] 1"},
		{"two runs with equal scores", first + result + second + result, "9600 unknown [] 0; 9600 unknown [] 0"},
		{"or with nothing but steps between them", result + step + result, "9600 unknown [] 0; 9600 unknown [] 1"},
	} {
		all, err := readRuns(t, tt.text, specresult.Limits{})
		var got []string
		for _, r := range all {
			if r.Died() {
				got = append(got, fmt.Sprint("died ", len(r.Attempts)))
			} else {
				got = append(got, fmt.Sprint(r.Metrics[0].Value, " ", r.Validity, " ", r.Reasons, len(r.Attempts)))
			}
		}
		expect(t, tt.reason, []any{strings.Join(got, "; "), err}, "["+tt.want+" <nil>]")
	}
}

func TestConsoleFigures(t *testing.T) {
	for _, figure := range []string{"11640", "11.640", "11,640", "11 640", "11'640"} {
		expect(t, figure, scores(parse(t, resultLine(figure))), "11640/900")
	}
}

func TestConsoleMarksAgainstRates(t *testing.T) {
	text, line := testkit.Alter(t, testkit.Sample(t, console), "78685:78681:78676", "78685:78681:70000")
	testkit.Finds(t, parse(t, text).Validate(), "jbb/irpr", warn, line)
	slow := "(1%) IR = 40 ... (rIR:aIR:PR = 40:37:37) (tPR = 600) [OK]\n" + resultLine("9600")
	testkit.Finds(t, parse(t, slow).Validate(), "jbb/irpr", specresult.Skip, 0)
}

func TestFilesOfOneRunGroup(t *testing.T) {
	var all []*jbb.Result
	for _, name := range []string{folder + reporterFile, folder + rawFile, flat, folder + pageFile} {
		all = append(all, parse(t, testkit.Sample(t, name)))
	}
	const controller = "Binary log file is ./" + run + ".data.gz\n" +
		"high-bound for max-jOPS is measured to be 452317\n(rIR:aIR:PR = 0:0:0)\nmax-jOPS is presumably 425178\n"
	all = append(all, parse(t, controller), parse(t, strings.Replace(controller, "-00001", "-00002", 1)))
	groups := specresult.GroupRuns(all)
	expect(t, "groups", []int{len(groups), len(groups[0])}, "[3 4]")
	expect(t, "step", []any{all[0].StepOf(jbb.MaxJOPS), all[0].StepOf(jbb.CriticalJOPS)}, "[4523.17 ]")
	for _, name := range []string{pageFile, curveFile} {
		var r specresult.Subscorer = parse(t, testkit.Sample(t, folder+name))
		expect(t, name, r.Subscores()[4], "jOPS at 100 ms 377684 jOPS")
	}
}

func TestConsoleAttempts(t *testing.T) {
	const log = "<Tue Jan 09> org.spec.jbb.controller: "
	for _, tt := range []struct {
		reason, line string
		want         int
	}{
		{"the log's form", log + "RT_CURVE: IR = 40 finished, steady status = [OK] (rIR:aIR:PR = 40:40:40)", 1},
		{"its settling is no attempt", log + "RT_CURVE: IR = 40 finished, settle status = [OK] (rIR:aIR:PR = 40:40:40)", 0},
		{"nor is another phase", log + "WARMUP: IR = 40 finished, steady status = [OK] (rIR:aIR:PR = 40:40:40)", 0},
		{"nor the log's echo of the console", log + "(1%) IR = 40 ... (rIR:aIR:PR = 40:40:40) [OK]", 0},
		{"the search for the high bound has no percentage", "IR = 40 ... (rIR:aIR:PR = 40:40:40) [OK]", 0},
		{"cut before its verdict", "(1%) IR = 40 ... (rIR:aIR:PR = 40:40:40) (tPR", 0},
		{"cut inside its rates", "[lab] (1%) IR = 40 ... (rIR:aIR:PR = 40:40:4", 0},
		{"two rates", "(1%) IR = 40 ... (rIR:aIR:PR = 40:40) [OK]", 0},
		{"a script's own line", "RUN RESULT: saved", 0},
	} {
		expect(t, tt.reason, len(parse(t, tt.line+"\n"+resultLine("9600")).Attempts), fmt.Sprint(tt.want))
	}
}

func TestWhatIsConsoleOutput(t *testing.T) {
	const launch, banner = "Preparing to launch All-in-one.\n", "SPECjbb2015 Java Business Benchmark\n"
	for text, want := range map[string]bool{
		launch + banner: true, launch: false, banner: false, "RUN RESULT: 3 tests passed\n": false, "Our max-jOPS rose.\n": false,
	} {
		expect(t, text, jbb.Format().Detect(text), fmt.Sprint(want))
	}
}

func TestEndOfConsoleOutput(t *testing.T) {
	result := resultLine("9600")
	for _, tt := range []struct{ reason, text, want string }{
		{"a last figure without a line end", strings.TrimSpace(result), "may be cut short"},
		{"with one", result, "diagnostics []"},
		{"lines may follow the end of a log", "org.spec.jbb.controller: Run finished\nDone\n", "log of a finished run"},
	} {
		if got := outline(tt.text); !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %s", tt.reason, got)
		}
	}
	var marks strings.Builder
	for agent := range 30 {
		fmt.Fprintln(&marks, "Agent", agent, "(validation=FAILED)")
	}
	expect(t, "reasons are bounded", len(parse(t, marks.String()+result).Reasons), "20")
}

func TestWhatAConsoleSaysOfItsRun(t *testing.T) {
	const start = "Binary log file is ./specjbb2015-M-20240109-00001.data.gz\nGroup \"A\"\nGroup \"B\"\n"
	all, err := readRuns(t, start+start+resultLine("9600")+"Wrote specjbb2015-M-20240109-00001.html\n"+resultLine("9720"), specresult.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "the dead run", []any{all[0].Validity, all[0].Dates.Tested, all[0].Reasons},
		"[invalid 2024-01-09 [the run specjbb2015-M-20240109-00001 that starts at line 1 has no result: it died, or its output is cut short]]")
	expect(t, "its retry", []any{all[1].Dates.Tested, all[1].Parameters()}, "[2024-01-09 [{groups 2}]]")
	expect(t, "a name that holds no date", parse(t, "specjbb2015-C-30240109-00001\n"+resultLine("9600")).Dates.Tested, "")
	expect(t, "a run without a name takes none from above", all[2].Dates.Tested, "")
}
