package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
	"github.com/disclosure/disclosure/internal/testkit"
)

func TestRun(t *testing.T) {
	const sets = "runs/before runs/after"
	clitest.Run(t, run, []clitest.Case{
		{Reason: "a regression", Args: sets, Status: 1, Stdout: "\nVerdict: worse"},
		{Reason: "and its cause", Args: sets, Status: 1, Stdout: "jvm collector: parallel -> g1"},
		{Reason: "tolerated", Args: "-tolerance 15% " + sets, Stdout: "Verdict: same"},
		{Reason: "0 is not the default", Args: "-tolerance 0 " + sets, Status: 1, Stdout: "tolerance 0%"},
		{Reason: "too few for this alpha", Args: "-alpha 0.001 " + sets, Status: 1, Stdout: "7 on each side"},
		{Reason: "a set against itself", Args: "runs/before runs/before", Status: 1, Stderr: "6 runs in common"},
		{Reason: "one run each", Args: "runs/before/run-1.txt runs/after/run-1.txt", Status: 1, Stdout: "Verdict: undecided"},
		{Reason: "two categories", Args: "-json runs/before jbb/borealis.txt", Status: 1, Stdout: `"error":`, Stderr: "mixed categories"},
		{Reason: "an invalid run", Args: "runs/before jbb/dune-invalid.txt", Status: 1, Stderr: "allow invalid runs"},
		{Reason: "allowed", Args: "-allow-invalid runs/before jbb/dune-invalid.txt", Status: 1, Stdout: "is an invalid run"},
		{Reason: "a missing set", Args: "runs/before missing", Status: 2, Stderr: "missing"},
		{Reason: "has no verdict", Args: "-json runs/before missing", Status: 2, Stdout: `{"error":"some input could not be read","metrics":[]}`},
		{Reason: "and fails in CI", Args: "-format junit runs/before missing", Status: 2, Stdout: `errors="1"`},
		{Reason: "a policy", Args: "-metric critical-jOPS -metric max-jOPS=10 " + sets, Stdout: "max-jOPS, tolerance 10%"},
		{Reason: "with a slip", Args: "-json -metric maxjops " + sets, Status: 2, Stdout: `"error"`, Stderr: "there are max-jOPS"},
		{Reason: "for a pull request", Args: "-format markdown " + sets, Status: 1, Stdout: "**Verdict: worse"},
		{Reason: "an unknown format", Args: "-format pdf " + sets, Status: 2, Stderr: "need text, markdown, junit or csv"},
		{Reason: "two formats", Args: "-json -format csv " + sets, Status: 2, Stderr: "exclude each other"},
		{Reason: "one set", Args: "runs/before", Status: 2, Stderr: "need two"},
		{Reason: "alpha in percent", Args: "-alpha 5 " + sets, Status: 2, Stderr: "between 0 and 1"},
		{Reason: "no number", Args: "-tolerance NaN " + sets, Status: 2, Stderr: "need a percentage"},
		{Reason: "for benchstat", Args: "-benchstat runs/before", Stdout: "Unit max-jOPS better=higher"},
		{Reason: "which takes one set", Args: "-benchstat " + sets, Status: 2, Stderr: "one file or folder"},
		{Reason: "of one benchmark", Args: "-benchstat -allow-invalid jbb", Status: 1, Stderr: "not comparable"},
		{Reason: "help", Args: "-h", Stderr: "usage: gate"},
	})
}

// sweeps writes six storage sweeps over some loads. Those above the limit are invalid.
func sweeps(t *testing.T, seed uint64, slowdown float64, limit int, loads ...int) string {
	t.Helper()
	head := strings.Join(strings.SplitAfter(testkit.Sample(t, "runs/sweeps/four-threads.txt"), "\n")[:3], "")
	dir, rng := t.TempDir(), rand.New(rand.NewPCG(seed, 0))
	for i := range 6 {
		text := head
		for _, load := range loads {
			rate, mark := 450*float64(load), ""
			achieved, latency := rate+rng.Float64(), slowdown*(0.5+float64(load*load)/1000)*(1+0.004*rng.NormFloat64())
			if load > limit {
				achieved, latency, mark = 0.8*rate, latency*(5+20*rng.Float64()), "INVALID_RUN"
			}
			text += fmt.Sprintf("%d %.2f %.3f %.3f %.3f %.3f %.3f 300 5 5 3424 11051 55255 55255 60280 EDA_BLENDED %s\n",
				load, rate, achieved, latency, 16*achieved, 8*achieved, 8*achieved, mark)
		}
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".txt")), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir + " "
}

func TestSweeps(t *testing.T) {
	before := sweeps(t, 1, 1, 99, 30, 40, 50)
	clitest.Run(t, run, []clitest.Case{
		{Reason: "slower, behind more low loads", Args: before + sweeps(t, 2, 1.25, 99, 5, 10, 20, 30, 40, 50), Status: 1, Stdout: "Verdict: worse"},
		{Reason: "swept further", Args: before + sweeps(t, 3, 1, 99, 30, 40, 50, 60, 70), Stdout: "Verdict: same"},
		{Reason: "a higher peak", Args: sweeps(t, 8, 1, 40, 30, 40, 50) + before, Stdout: "Verdict: better"},
		{Reason: "swept less far", Args: before + sweeps(t, 4, 1, 99, 30, 40), Status: 1, Stdout: "sweep as far as before"},
		{Reason: "past its peak", Args: before + sweeps(t, 5, 1, 50, 30, 40, 50, 60, 70), Stdout: "Verdict: same"},
		{Reason: "a lower peak", Args: before + sweeps(t, 6, 1, 40, 30, 40, 50), Status: 1, Stdout: "Verdict: worse"},
		{Reason: "no load in common", Args: before + sweeps(t, 7, 1, 99, 60, 70), Status: 1, Stdout: "share no range of loads"},
	})
}

func TestRunsThatMustNotPass(t *testing.T) {
	in := func(names ...string) (args string) {
		for _, name := range names {
			args += " " + filepath.Join(testkit.CorpusPath(t, "cases/gate"), name)
		}
		return args
	}
	clitest.Run(t, run, []clitest.Case{
		{Reason: "most died", Args: "-allow-invalid" + in("killed/before.log", "killed/after.log"), Status: 1, Stdout: "6 of the 10 runs after died"},
		{Reason: "forged", Args: "-allow-invalid runs/before" + in("forged"), Status: 1, Stderr: "contradicts itself"},
		{Reason: "two JDKs", Args: "runs/before" + in("two-jdks"), Status: 1, Stdout: "differ in jvm: OpenJDK 17.0.6 | OpenJDK 21.0.2"},
		{Reason: "two are slow", Args: in("two-slow/before", "two-slow/after"), Status: 1, Stdout: "far worse than the rest in 2 of the 10"},
		{Reason: "other loads", Args: in("loads/before", "loads/after"), Status: 1, Stdout: "Verdict: worse"},
		{Reason: "only iterations", Args: in("../runs/iterations/a.txt", "../runs/iterations/b.txt"), Status: 1, Stdout: "[1.92, 2.08] 3 iterations"},
	})
}

func TestJSONCountsACopyOnce(t *testing.T) {
	after := t.TempDir()
	for _, folder := range []string{"a", "b"} {
		if err := os.CopyFS(filepath.Join(after, folder), os.DirFS(testkit.Path(t, "runs/after"))); err != nil {
			t.Fatal(err)
		}
	}
	var stdout strings.Builder
	run([]string{"-json", testkit.Path(t, "runs/before"), after}, &stdout, io.Discard)
	var got struct{ Metrics []json.RawMessage }
	if err := json.Unmarshal([]byte(stdout.String()), &got); err != nil || len(got.Metrics) != 2 {
		t.Fatalf("%v: %s", err, &stdout)
	}
	for _, want := range []string{`"name":"max-jOPS"`, `"after":{"count":6`, `"change":-7.78`, `"p":0.0021`, `"verdict":"worse"`} {
		if !strings.Contains(string(got.Metrics[0]), want) {
			t.Errorf("want %s in %s", want, got.Metrics[0])
		}
	}
}

func TestRealBenchstatAgrees(t *testing.T) {
	benchstat, err := exec.LookPath("benchstat")
	if err != nil {
		t.Skip("benchstat is not on PATH")
	}
	var files []string
	for _, set := range []string{"before", "after"} {
		var stdout strings.Builder
		run([]string{"-benchstat", testkit.Path(t, "runs/"+set)}, &stdout, io.Discard)
		files = append(files, filepath.Join(t.TempDir(), set))
		if err := os.WriteFile(files[len(files)-1], []byte(stdout.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	out, err := exec.CommandContext(t.Context(), benchstat, files...).CombinedOutput()
	for _, want := range []string{"max-jOPS", "-7.78% (p=0.002 n=6)", "+5.61% (p=0.002 n=6)"} {
		if err != nil || !strings.Contains(string(out), want) {
			t.Errorf("%v: want %q in\n%s", err, want, out)
		}
	}
}
