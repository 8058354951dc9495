package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/examples/internal/clitest"
	"github.com/disclosure/disclosure/internal/testkit"
)

func TestRun(t *testing.T) {
	clitest.Run(t, run, []clitest.Case{
		{Reason: "labels", Args: "-baseline plain runs/hardening.csv", Stdout: "2 configurations against plain"},
		{Reason: "folders", Args: "-baseline before runs/before runs/after", Stdout: "jvm collector: parallel -> g1"},
		{Reason: "a scaling series", Args: "cpu/tern-hpc.txt cpu/tern-hpc-16.txt", Stdout: "1 run  1.8521"},
		{Reason: "one metric", Args: "-json -metric max-jOPS -baseline before runs/before runs/after", Stdout: `"name":"after","speedup":0.922`},
		{Reason: "for a spreadsheet", Args: "-format csv -baseline before runs/before runs/after", Stdout: "\nafter,max-jOPS,155451.5,\"[153070, 157305] n=6\",0.922"},
		{Reason: "an unknown baseline", Args: "-baseline old runs/before runs/after", Status: 2, Stderr: "there are after, before"},
		{Reason: "nothing to compare", Args: "-json runs/before/run-1.txt", Status: 1, Stdout: `{"configurations":[],"error":`},
		{Reason: "one bad file loses no other", Args: "runs/before runs/after missing", Status: 2, Stdout: "speedup", Stderr: "missing"},
		{Reason: "but no loss is ruled out", Args: "-json runs/hardening.csv missing", Status: 2, Stdout: `"verdict":"undecided","reason":"some input could not be read"`},
		{Reason: "and CI shows it", Args: "-format junit runs/hardening.csv missing", Status: 2, Stdout: `errors="1"`},
		{Reason: "help", Args: "-h", Stderr: "usage: study"},
	})
}

func TestALongerSweepIsNoGain(t *testing.T) {
	clitest.Run(t, run, []clitest.Case{
		{Reason: "one system", Args: testkit.CorpusPath(t, "cases/gate/sweep-longer"), Stdout: "Job_Sets: some sweeps end lower than others"},
	})
}

// The run times against the baseline were computed without the library.
func TestRealStudies(t *testing.T) {
	for _, tt := range []struct{ folder, baseline, want string }{
		{"corpus/study/swivel", "Stock", "6 of 7: Stock 1.0000, Cet_Aslr 1.0238, Cet_Full 1.8685, Sfi_Aslr 1.0230, Sfi_Full 1.5317, Stock_Unrolled 0.9352"},
		{"corpus/study/hfi", "hfi_wasm2c_guardpagespure", "3 of 10: hfi_wasm2c_guardpagespure 1.0000, hfi_wasm2c_fsgs 0.9353"},
	} {
		var stdout, stderr strings.Builder
		status := run([]string{"-json", "-allow-invalid", "-baseline", tt.baseline, testkit.CorpusPath(t, tt.folder)}, &stdout, &stderr)
		var study struct {
			MeanOf         []string `json:"mean_of"`
			Omitted        []struct{}
			Configurations []struct {
				Name    string
				Speedup float64
			}
		}
		if err := json.Unmarshal([]byte(stdout.String()), &study); err != nil || status != 0 {
			t.Fatalf("%s: status %d, %v\n%s", tt.folder, status, err, &stderr)
		}
		var times []string
		for _, c := range study.Configurations {
			times = append(times, fmt.Sprintf("%s %.4f", c.Name, 1/c.Speedup))
		}
		if got := fmt.Sprintf("%d of %d: %s", len(study.MeanOf), len(study.MeanOf)+len(study.Omitted), strings.Join(times, ", ")); got != tt.want {
			t.Errorf("got  %s\nwant %s", got, tt.want)
		}
	}
}
