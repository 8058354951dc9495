package tuning_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/fault"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/tuning"
)

func mustPortJVM(tb testing.TB, line tuning.CommandLine, jdk int) tuning.JVMPort {
	tb.Helper()
	port, err := line.Port(jdk)
	if err != nil {
		tb.Fatalf("%s: %v", line, err)
	}
	return port
}

func TestCommandLinePort(t *testing.T) {
	for _, tt := range jvmPortCases {
		line := tuning.ParseCommandLine(tt.line)
		port := mustPortJVM(t, line, tt.jdk)
		if got := port.Args.String(); got != tt.want || port.Original != tt.original || port.Starts() != (tt.original == jvmStarts) {
			t.Errorf("%s:\n got %s (%s)\nwant %s (%s)\n%v", tt.reason, got, port.Original, tt.want, tt.original, port.Changes)
		}
		checkJVMPort(t, line, port)
	}
}

// checkJVMPort checks what holds for every port.
func checkJVMPort(t *testing.T, line tuning.CommandLine, port tuning.JVMPort) {
	t.Helper()
	for _, arg := range line {
		if len(arg) < 80 && !slices.Contains(port.Args, arg) && !slices.ContainsFunc(port.Changes, func(c tuning.Change) bool { return strings.Contains(c.From, arg) }) {
			t.Errorf("%s: %q went without a word", line, arg)
		}
	}
	text := strings.Join(line, " ")
	for _, arg := range port.Args {
		// A long text is not repeated in a change for each option that it holds.
		printed := slices.Contains(line, arg) || (len(text) > 256 && strings.Contains(text, arg))
		if !printed && !slices.ContainsFunc(port.Changes, func(c tuning.Change) bool { return c.To == arg }) {
			t.Errorf("%s: %q came without a word", line, arg)
		}
		if !strings.HasPrefix(arg, "-") || strings.ContainsFunc(arg, unicode.IsControl) ||
			strings.HasPrefix(arg, "-XX:OnError=") || strings.HasPrefix(arg, "-javaagent:") || arg == "-jar" {
			t.Errorf("%s: %q is not a harmless option", line, arg)
		}
	}
	for _, c := range port.Changes {
		if c.Reason == "" || (c.To == "") != (c.Action == tuning.Dropped) {
			t.Errorf("%s: incomplete change %#v", line, c)
		}
	}
}

func TestCommandLinePortIsIdempotent(t *testing.T) {
	for _, tt := range jvmPortCases {
		for jdk := 8; jdk <= 25; jdk++ {
			once := mustPortJVM(t, tuning.ParseCommandLine(tt.line), jdk)
			twice := mustPortJVM(t, once.Args, jdk)
			if !slices.Equal(once.Args, twice.Args) || twice.Original == jvmRefused {
				t.Errorf("%s, JDK %d: %s needs %v", tt.reason, jdk, once.Args, twice.Changes)
			}
		}
	}
}

// A slip of the pen in a known flag is repaired or dropped, and never comes out
// as an unknown flag that would stop the JVM.
func TestCommandLinePortMendsAnySingleSlip(t *testing.T) {
	args := tuning.ParseCommandLine(jvmSample + " -XX:+AggressiveOpts -XX:UseAVX=1")
	for at, arg := range args {
		for i := range len(arg) {
			for _, slip := range []string{arg[:i] + arg[i+1:], arg[:i+1] + arg[i:], arg[:i] + " " + arg[i:]} {
				line := slices.Replace(slices.Clone(args), at, at+1, strings.Fields(slip)...)
				port := mustPortJVM(t, line, 21)
				if again := mustPortJVM(t, port.Args, 21); !again.Starts() {
					t.Errorf("%s: %v", slip, again.Changes)
				}
				if port.Args.Collector() != tuning.CollectorParallel {
					t.Errorf("%s: the collector is lost: %v", slip, port.Changes)
				}
			}
		}
	}
}

func TestCommandLinePortErrors(t *testing.T) {
	for _, jdk := range []int{-1, 7, 26} {
		if _, err := tuning.ParseCommandLine(jvmSample).Port(jdk); err == nil || errors.Is(err, tuning.ErrNotHotSpot) {
			t.Errorf("JDK %d: got %v", jdk, err)
		}
	}
	for _, line := range []string{"-Xmx1g -Xgcpolicy:gencon", "-Xns1g -XXaggressive"} {
		if _, err := tuning.ParseCommandLine(line).Port(21); !errors.Is(err, tuning.ErrNotHotSpot) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestBranchesAreNotMerged(t *testing.T) {
	for _, script := range []string{
		"if [ $A ]; then\nO=-XX:+UseZGC\nelse\nO=-XX:+UseG1GC\nfi",
		"if grep -q a b; then O=-Xss1m; elif grep -q c b; then O=-Xss2m; fi",
		"case $A in z) O=-XX:+UseZGC ;; *) O=-XX:+UseG1GC ;; esac",
	} {
		if port, err := tuning.ParseCommandLine(script).Port(21); err == nil || !strings.Contains(err.Error(), "branches") {
			t.Errorf("%q: got %s, %v", script, port.Args, err)
		}
	}
}

func TestCommandLinePortSuitsItsTarget(t *testing.T) {
	const line = "-Xmx8g -Xmn6g -XX:+UseLSE -XX:UseSVE=5 -XX:OnSpinWaitInst=isb -XX:DSCR_PPC64=1 -XX:UseAVX=2"
	for _, tt := range []struct {
		reason string
		jdk    int
		target tuning.Target
		want   string
	}{
		{"x86-64 by default", 21, tuning.Target{}, "-Xmx8g -Xmn6g -XX:UseAVX=2"},
		{"Arm", 21, tuning.Target{Architecture: "arm64"}, "-Xmx8g -Xmn6g -XX:+UseLSE -XX:UseSVE=2 -XX:+UnlockDiagnosticVMOptions -XX:OnSpinWaitInst=isb"},
		{"Arm before some of its flags", 11, tuning.Target{Architecture: "arm64"}, "-Xmx8g -Xmn6g -XX:+UseLSE"},
		{"POWER", 17, tuning.Target{Architecture: "power", Memory: 16 * hw.GiB}, "-Xmx8g -Xmn6g -XX:DSCR_PPC64=1"},
		{"too little memory", 21, tuning.Target{Memory: 8 * hw.GiB}, "-XX:UseAVX=2"},
	} {
		port, err := tuning.ParseCommandLine(line).Port(tt.jdk, tt.target)
		if err != nil || port.Args.String() != tt.want {
			t.Errorf("%s: got %s (%v), want %s", tt.reason, port.Args, err, tt.want)
		}
		checkJVMPort(t, tuning.ParseCommandLine(line), port)
	}
	for _, line := range []string{"-XX:MaxRAM=900g -Xmn20g", "-XX:MinHeapSize=64g", "-Xms16300m"} {
		if port, _ := tuning.ParseCommandLine(line).Port(21, tuning.Target{Memory: 16 * hw.GiB}); port.Args != nil {
			t.Errorf("other ways to outgrow the memory were kept: %v", port.Args)
		}
	}
}

func TestCommandLinePortSaysNothingOfWhatWorks(t *testing.T) {
	line := tuning.ParseCommandLine("-server -Xmx64m -XX:+UseG1GC -XX:+UseNUMA -XX:-UseShenandoahGC -Dfile.encoding=UTF-8 -Xlog:gc:a.log")
	if changes := mustPortJVM(t, line, 21).Changes; changes != nil {
		t.Errorf("got %v", changes)
	}
}

func TestCommandLinePortNotesAYoungSizeMadeForCMS(t *testing.T) {
	for line, want := range map[string]bool{
		"-Xmn800m -XX:+UseConcMarkSweepGC":            true,
		"-XX:NewRatio=3 -XX:+UseConcMarkSweepGC":      true,
		"-XX:MaxNewSize=800m -XX:+UseConcMarkSweepGC": true,
		"-Xmn800m -XX:+UseG1GC":                       false, // chosen with G1 in mind
	} {
		changes := mustPortJVM(t, tuning.ParseCommandLine(line), 21).Changes
		noted := slices.ContainsFunc(changes, func(c tuning.Change) bool { return strings.HasPrefix(line, c.From) && c.Action == tuning.Kept })
		if noted != want {
			t.Errorf("%s: got %v", line, changes)
		}
	}
}

// longJVMLine returns n arguments, in which # stands for a count.
func longJVMLine(arg string, n int) tuning.CommandLine {
	line := make(tuning.CommandLine, n)
	for i := range line {
		line[i] = strings.ReplaceAll(arg, "#", strconv.Itoa(i))
	}
	return line
}

func TestCommandLineTooLarge(t *testing.T) {
	if port := mustPortJVM(t, longJVMLine("-XX:+UseParallelOldGC#", 100_000), 21); len(port.Changes) != 100_000 {
		t.Errorf("100,000 flags gave %d changes", len(port.Changes))
	}
	for reason, line := range map[string]tuning.CommandLine{
		"many arguments":       longJVMLine("-Xmx#m", 500_000),
		"many in one argument": {strings.Repeat("-XX:+UseNUMA", 500_000)},
	} {
		if _, err := line.Port(21); !errors.Is(err, tuning.ErrTooLarge) {
			t.Errorf("%s: got %v", reason, err)
		}
		if advice := line.Advise(""); len(advice) != 1 || !strings.Contains(advice[0].Message, "too large") {
			t.Errorf("%s: got %d pieces of advice", reason, len(advice))
		}
	}
}

func BenchmarkLongCommandLine(b *testing.B) {
	for _, arg := range []string{"-XX:SurvivorRatio=#", "-XX:+UseWarpDrive#", "-Dkey#=value", "-Xlog:gc:#.log", `V="-Xmx#m"`, "-"} {
		line := longJVMLine(arg, 100_000)
		b.Run("Port/"+arg, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustPortJVM(b, line, 21)
			}
		})
		b.Run("Advise/"+arg, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				line.Advise("JDK 21")
			}
		})
	}
}

func TestJVMPortSurvivesJSON(t *testing.T) {
	want := mustPortJVM(t, tuning.ParseCommandLine(jvmSample), 21)
	data, err := json.Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	var got tuning.JVMPort
	if err := json.Unmarshal(data, &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestJVMPortWriteArgFileRefusesWhatIsNoOption(t *testing.T) {
	for _, arg := range []string{"-Da=b\nMain", "@more", "Main", "", "-jar"} {
		var b strings.Builder
		if err := (tuning.JVMPort{JDK: 21, Args: tuning.CommandLine{arg}}).WriteArgFile(&b); err == nil || b.Len() > 0 {
			t.Errorf("%q: got %v and %q", arg, err, b.String())
		}
	}
}

func TestJVMFlagTableAgreesWithRecordedRuns(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(testkit.CorpusText(t, "expected/jvm-flags.tsv")), "\n")[1:]
	checked := 0
	for _, row := range rows {
		f := strings.Split(row, "\t")
		arg, group, result, kind := f[0], f[1], f[4], f[5]
		jdk, _ := strconv.Atoi(f[2])
		if jdk < 8 {
			continue
		}
		checked++
		port, err := tuning.CommandLine{arg}.Port(jdk)
		var ok bool
		switch {
		case group == "openj9":
			ok = errors.Is(err, tuning.ErrNotHotSpot)
		case arg == "-XX:+UseRTMLocking" && kind == "other": // depends on the processor
			ok = port.Original == jvmUnsure && port.Args == nil
		case result == "refuses":
			ok = port.Original == jvmRefused && !slices.Equal(port.Args, tuning.CommandLine{arg})
		case arg == "-Xverify:none": // weakens security
			ok = port.Starts() && port.Args == nil
		case kind == "obsolete":
			ok = port.Starts() && len(port.Changes) == 1 && strings.HasPrefix(port.Changes[0].Reason, "ignored")
		default:
			deprecated := len(port.Changes) == 1 && strings.HasPrefix(port.Changes[0].Reason, "deprecated")
			ok = port.Starts() && slices.Equal(port.Args, tuning.CommandLine{arg}) && deprecated == (kind == "deprecated")
		}
		if !ok {
			t.Errorf("JDK %d %s %s (%s), but the port is %+v (%v)", jdk, result, arg, kind, port, err)
		}
	}
	if checked < 1000 {
		t.Errorf("only %d runs were checked", checked)
	}
}

func FuzzCommandLine(f *testing.F) {
	for _, tt := range jvmPortCases {
		f.Add(tt.line, "version 1.8.0_201", uint8(tt.jdk-8))
	}
	f.Fuzz(func(t *testing.T, text, description string, release uint8) {
		line := tuning.ParseCommandLine(text)
		line.Flags()
		line.Settings()
		line.Collector()
		line.Effective(description)
		if h := line.Heap(); h.Initial < 0 || h.Max < 0 || h.Young < 0 {
			t.Errorf("heap %+v", h)
		}
		shown := line.String()
		for _, a := range line.Advise(description) {
			shown += a.Message
		}
		if strings.ContainsFunc(shown, unicode.IsControl) {
			t.Errorf("control character in %q", shown)
		}
		port, err := line.Port(8 + int(release)%18)
		if errors.Is(err, tuning.ErrNotHotSpot) || errors.Is(err, fault.ErrUnsupported) {
			return
		}
		checkJVMPort(t, line, port)
		var file strings.Builder
		if err := errors.Join(err, port.WriteArgFile(&file)); err != nil {
			t.Fatal(err)
		}
		args := slices.DeleteFunc(strings.Split(file.String(), "\n"), func(s string) bool { return s == "" || s[0] == '#' })
		if len(args) != len(port.Args) {
			t.Errorf("%d arguments became %d lines", len(port.Args), len(args))
		}
	})
}
