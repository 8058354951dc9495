package tuning_test

import (
	"context"
	"encoding/csv"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/tuning"
)

// A realJDK is an installed JDK, with a folder to run in.
type realJDK struct {
	java, dir string
	release   int
}

// run starts the JVM with args, and makes it stop once it is up.
func (j realJDK) run(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, j.java, append(slices.Clone(args), "-version")...)
	cmd.Dir = j.dir
	cmd.Env = []string{"LC_ALL=C.UTF-8"} // no options from the environment
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// onRealJDKs runs test for java on PATH and each home in DISCLOSURE_JDKS.
func onRealJDKs(t *testing.T, test func(*testing.T, realJDK)) {
	if testing.Short() {
		t.Skip("starts real JVMs")
	}
	t.Parallel()
	var javas []string
	if java, err := exec.LookPath("java"); err == nil {
		javas = append(javas, java)
	}
	for _, home := range filepath.SplitList(os.Getenv("DISCLOSURE_JDKS")) {
		javas = append(javas, filepath.Join(home, "bin", "java"))
	}
	if javas == nil {
		t.Skip("no java on PATH, and DISCLOSURE_JDKS is empty")
	}
	for _, java := range javas {
		j := realJDK{java: java, dir: t.TempDir()}
		out, err := j.run()
		m := regexp.MustCompile(`version "(?:1\.)?(\d+)`).FindStringSubmatch(out)
		if err != nil || m == nil {
			t.Fatalf("%s does not start: %v\n%s", java, err, out)
		}
		j.release, _ = strconv.Atoi(m[1])
		t.Run("jdk"+m[1], func(t *testing.T) {
			if j.release < 8 || j.release > 25 || strings.Contains(out, "OpenJ9") {
				t.Skip("not HotSpot 8 to 25")
			}
			t.Parallel()
			test(t, j)
		})
	}
}

// corpusJVMLines returns each distinct line of the corpus with its JVM's name.
func corpusJVMLines(t *testing.T) map[string]string {
	lines := map[string]string{}
	add := func(line, name string) { lines[strings.Join(strings.Fields(line), " ")] = name }
	fields := regexp.MustCompile(`(?s)^JVM Version:(.*?)JVM Command-line Options:(.*?)JVM Affinity:`)
	for _, path := range testkit.CorpusGlob(t, "corpus/ssj/text", "*") {
		text := testkit.CorpusText(t, "corpus/ssj/text/"+filepath.Base(path))
		m := fields.FindStringSubmatch(text[max(0, strings.Index(text, "JVM Version:")):])
		if m == nil {
			t.Fatalf("%s has no JVM options", path)
		}
		add(m[2], m[1])
	}
	r := csv.NewReader(strings.NewReader(testkit.CorpusText(t, "corpus/tables/ssj2008-results-2016.csv")))
	r.LazyQuotes, r.FieldsPerRecord = true, -1
	rows, err := r.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	options, name := slices.Index(rows[0], "JVM Options"), slices.Index(rows[0], "JVM Version ")
	for _, row := range rows[1:] {
		add(row[options], row[name])
	}
	reference := testkit.CorpusText(t, "corpus/reference/jbb2015-20190717-00471.txt")
	for _, line := range regexp.MustCompile(`-(?:showversion|server|Xm)\S*(?: -\S*[\w])+`).FindAllString(reference, -1) {
		add(line, "HotSpot")
	}
	return lines
}

func TestCorpusVMsAreKnownByTheirFlags(t *testing.T) {
	for text, name := range corpusJVMLines(t) {
		line := tuning.ParseCommandLine(text)
		if byFlags, byName := line.VM(""), line.VM(name); byName == "" || byFlags != "" && byFlags != byName {
			t.Errorf("%q by its flags and %q by its name %q: %s", byFlags, byName, name, text)
		}
	}
}

var (
	jvmHeapSize = regexp.MustCompile(`^(-Xm[sxn])\d+[mMgG]$`)
	jvmThreads  = regexp.MustCompile(`^(-XX:(?:Parallel|Conc)GCThreads=)[1-9]\d*$`)
)

// scaleDown makes a ported line fit a small machine.
func scaleDown(args tuning.CommandLine) tuning.CommandLine {
	var scaled tuning.CommandLine
	for _, arg := range args {
		if m := jvmHeapSize.FindStringSubmatch(arg); m != nil {
			arg = m[1] + map[string]string{"-Xms": "32m", "-Xmx": "512m", "-Xmn": "16m"}[m[1]]
		}
		scaled = append(scaled, jvmThreads.ReplaceAllString(arg, "${1}2"))
	}
	return scaled
}

func TestPortedCorpusLinesStart(t *testing.T) {
	lines := corpusJVMLines(t)
	onRealJDKs(t, func(t *testing.T, j realJDK) {
		ported, started := 0, map[string]bool{}
		for _, text := range slices.Sorted(maps.Keys(lines)) {
			line := tuning.ParseCommandLine(text)
			if line.VM(lines[text]) != tuning.VMHotSpot {
				continue
			}
			ported++
			port := mustPortJVM(t, line, j.release)
			checkJVMPort(t, line, port)
			if was := line.Collector(); was != "" && port.Args.Collector() != was {
				t.Errorf("%s lost its collector: %s", line, port.Args)
			}
			args := scaleDown(port.Args)
			if key := strings.Join(slices.Sorted(slices.Values(args)), " "); !started[key] {
				started[key] = true
				if out, err := j.run(args...); err != nil {
					t.Errorf("%s\nported to %s\n%v: %s", line, args, err, out)
				}
			}
		}
		if t.Logf("%d lines, %d after scaling", ported, len(started)); ported < 50 {
			t.Error("too few HotSpot lines were found")
		}
	})
}

var notOnlyOptions = regexp.MustCompile(`^[^-]|^- [J启]|main|XX:O|:dump`)

// The lines are in the manner of well-known servers, and are made up.
func TestServerLinesStartOnRealJDKs(t *testing.T) {
	data, err := os.ReadFile("testdata/jvm-lines.txt")
	if err != nil {
		t.Fatal(err)
	}
	onRealJDKs(t, func(t *testing.T, j realJDK) {
		for text := range strings.SplitSeq(string(data), "\n\n") {
			line := tuning.ParseCommandLine(text)
			port := mustPortJVM(t, line, j.release)
			checkJVMPort(t, line, port)
			if port.Args.Heap().Max == 0 {
				t.Errorf("%s lost its heap: %s", line[0], port.Args)
			}
			if out, err := j.run(scaleDown(port.Args)...); err != nil {
				t.Errorf("%s\nported to %s\n%v: %s", line[0], port.Args, err, out)
			}
		}
	})
}

const churn = `public class Churn {
	static Object kept;
	public static void main(String[] args) { for (int i = 0; i < 50000; i++) kept = new byte[1024]; }
}`

func TestPortedLinesLogOnRealJDKs(t *testing.T) {
	onRealJDKs(t, func(t *testing.T, j realJDK) {
		if err := os.WriteFile(filepath.Join(j.dir, "Churn.java"), []byte(churn), 0o600); err != nil {
			t.Fatal(err)
		}
		javac, err := exec.LookPath(filepath.Join(filepath.Dir(j.java), "javac"))
		if err != nil {
			t.Skip(err)
		}
		if out, err := exec.Command(javac, filepath.Join(j.dir, "Churn.java")).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		for name, options := range map[string]string{
			"old": "-XX:+PrintGCDetails -XX:+PrintTenuringDistribution -XX:+PrintHeapAtGC -XX:+PrintAdaptiveSizePolicy " +
				"-XX:+PrintGCApplicationStoppedTime -XX:+PrintGCDateStamps -Xloggc:/var/log/old.log " +
				"-XX:+UseGCLogFileRotation -XX:NumberOfGCLogFiles=2 -XX:GCLogFileSize=9m",
			"new": "-Xlog:gc*,gc+age=trace,gc+heap=debug,gc+ergo*=debug,safepoint:file=/var/log/new.log:time",
		} {
			port := mustPortJVM(t, tuning.ParseCommandLine("-Xmx32m -XX:+UseParallelGC "+options), j.release)
			if out, err := j.run(append(port.Args, "Churn")...); err != nil {
				t.Fatalf("%s: %v\n%s", port.Args, err, out)
			}
			files, _ := filepath.Glob(filepath.Join(j.dir, name+".log*"))
			if len(files) != 1 {
				t.Fatalf("%s wrote %q", port.Args, files)
			}
			log, _ := os.ReadFile(files[0])
			for _, want := range []string{
				`PSYoungGen`, `Desired survivor size`, `(?i)heap before GC`, `AdaptiveSize|[Aa]djusting eden|[Aa]vg_survived`,
				`threads were stopped|Safepoint "`, `20\d\d-\d\d-\d\dT`,
			} {
				if !regexp.MustCompile(want).Match(log) {
					t.Errorf("%s logs no %s", port.Args, want)
				}
			}
		}
	})
}

func TestPortCasesOnRealJDKs(t *testing.T) {
	onRealJDKs(t, func(t *testing.T, j realJDK) {
		started := map[string]bool{}
		for _, tt := range jvmPortCases {
			line := tuning.ParseCommandLine(tt.line)
			port := mustPortJVM(t, line, j.release)
			if !started[port.Args.String()] {
				started[port.Args.String()] = true
				if out, err := j.run(port.Args...); err != nil {
					t.Errorf("%s: %s: %v\n%s", tt.reason, port.Args, err, out)
				}
			}
			// Only options are run as they were: no program, command or path.
			if port.Original == jvmUnsure || notOnlyOptions.MatchString(tt.line) {
				continue
			}
			out, err := j.run(line...)
			if exit := new(exec.ExitError); port.Starts() != (err == nil) || err != nil && !errors.As(err, &exit) {
				t.Errorf("%s: the verdict on %s is %q, but: %v\n%s", tt.reason, line, port.Original, err, out)
			}
		}
	})
}

func TestEffectiveOnRealJDKs(t *testing.T) {
	onRealJDKs(t, func(t *testing.T, j realJDK) {
		for _, tt := range jvmEffectiveCases {
			line := tuning.ParseCommandLine(tt.line)
			f, _ := line.Effective(tt.name)
			want := f.Value
			if f.Kind == tuning.FlagNumber {
				want = strconv.FormatInt(f.Number, 10)
			}
			out, err := j.run(append(line, "-XX:+PrintFlagsFinal")...)
			if m := regexp.MustCompile(` ` + tt.name + ` +:?= (\S+)`).FindStringSubmatch(out); m == nil || m[1] != want {
				t.Errorf("%s: the JVM has %q (%v), want %s", tt.reason, m, err, want)
			}
		}
	})
}

func TestArgFileOnRealJDKs(t *testing.T) {
	onRealJDKs(t, func(t *testing.T, j realJDK) {
		if j.release < 9 {
			t.Skip("this JDK reads no argument files")
		}
		const value = `a "b" 'c' #d \n @e Main\`
		port := mustPortJVM(t, tuning.CommandLine{"-Dx=\nMain", "dropped\\"}, j.release)
		port.Args = append(port.Args, "-XshowSettings:properties", "-Dsample="+value)
		var file strings.Builder
		if err := errors.Join(port.WriteArgFile(&file), os.WriteFile(filepath.Join(j.dir, "args"), []byte(file.String()), 0o600)); err != nil {
			t.Fatal(err)
		}
		if out, err := j.run("@args"); err != nil || !strings.Contains(out, "sample = "+value+"\n") {
			t.Errorf("%v\n%s\n%s", err, file.String(), out)
		}
	})
}
