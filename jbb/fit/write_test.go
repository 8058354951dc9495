package fit_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/jbb/fit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/host"
	"github.com/disclosure/disclosure/tuning"
)

func mustFit(t *testing.T, r specresult.Result, m specresult.System, jdk int) *fit.Plan {
	t.Helper()
	plan, err := fit.New(r, m, jdk)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func save(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
}

// launch runs a plan's script in dir. It returns what the script printed, and the output of each JVM by name.
func launch(t *testing.T, plan *fit.Plan, dir string, env ...string) (printed string, outputs map[string]string, err error) {
	t.Helper()
	need(t, "sh")
	cmd := exec.CommandContext(t.Context(), "sh", "-c", written(t, plan.WriteLaunch))
	cmd.Dir, cmd.Env = dir, append([]string{"PATH=" + filepath.Join(dir, "bin") + ":" + os.Getenv("PATH")}, env...)
	out, err := cmd.CombinedOutput()
	outputs = map[string]string{}
	logs, _ := filepath.Glob(filepath.Join(dir, "run-*", "*", "out.log"))
	for _, log := range logs {
		text, _ := os.ReadFile(log)
		outputs[filepath.Base(filepath.Dir(log))] = string(text)
	}
	return string(out), outputs, err
}

func TestGoldens(t *testing.T) {
	m, err := host.Read(os.DirFS(testkit.Path(t, "hosts/kestrel")))
	if err != nil {
		t.Fatal(err)
	}
	plan := mustFit(t, parse(t, testkit.Path(t, "jbb/cirrus.html")), m, 21)
	testkit.Golden(t, "plan.golden", plan.String()+"\n")
	testkit.Golden(t, "launch.golden", written(t, plan.WriteLaunch))
}

func TestScriptRunsNoTextOfTheReport(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "a kit's $folder")
	touch := "touch " + filepath.Join(t.TempDir(), "canary")
	oneLine := "$(" + touch + ")`" + touch + "`';" + touch + ";'\";" + touch + ";\"\\"
	hostile := oneLine + "\n" + touch + "\nEND\n" + touch + "\r[script]\\"

	r := published("-Xmx8g", "")
	r.Source.Path, r.Validity = hostile, specresult.Validity(hostile) // with no vendor, it is named for its file
	s := &r.Systems[0]
	s.JVMs[0].Args = append(s.JVMs[0].Args, "-Dnote="+oneLine, "-Dtwo="+hostile, hostile, "-XX:OnError="+touch, "-javaagent:x.jar", "@x")
	s.JVMs[0].Bindings = []tuning.Binding{{Tool: hostile, CPUs: tuning.CPUList(hostile), Memory: tuning.MemoryPolicy(hostile), Text: hostile}}
	for _, key := range []string{"specjbb.heartbeat.period", "specjbb." + hostile, "ulimit.nofile", "tuned.profile", "vm.swappiness", hostile} {
		s.Tuning = append(s.Tuning, tuning.Setting{Layer: tuning.LayerOS, Key: key, Value: hostile})
	}
	plan := mustFit(t, r, machine(2, 16, 64), 21)

	save(t, filepath.Join(dir, "bin", "numactl"), "#!/bin/sh\necho \"$1 $2\"\nshift 2\nexec \"$@\"\n")
	save(t, filepath.Join(dir, "bin", "java"), "#!/bin/sh\nfor arg; do printf '%s\\n' \"$arg\"; done\ncat \"$arg\" config/template\n")
	save(t, filepath.Join(dir, "config", "template"), "the kit's template")
	save(t, filepath.Join(dir, "config", "template-M.raw"), "jbb2015.test.hwVendor=Poseidon\njbb2015.benchmark.version = 1.04\n")
	printed, outputs, err := launch(t, plan, dir, "JAVA=bin/java")
	copies, _ := filepath.Glob(filepath.Join(filepath.Dir(dir), "*", "run-*", "Controller", "config", "template-M.raw"))
	described, _ := os.ReadFile(strings.Join(copies, ""))
	if !regexp.MustCompile(`(?s)^jbb2015.test.date=\w+ \d+, .*hwVendor=\n.*version = 1.04\n$`).Match(described) {
		t.Errorf("the controller's template is:\n%s", described)
	}
	if _, errCanary := os.Stat(strings.TrimPrefix(touch, "touch ")); err != nil || errCanary == nil || len(outputs) != 5 {
		t.Fatalf("%d JVMs ran (%v), or the report's text did:\n%s", len(outputs), err, printed)
	}
	start := "--cpunodebind=1 --localalloc\n-Xmx8g\n-jar\n" + dir + "/specjbb2015.jar\n-m\nBACKEND\n-G=Group2\n"
	end := "/specjbb2015.props\nspecjbb.group.count=2\nspecjbb.txi.pergroup.count=1\nthe kit's template"
	if got := outputs["Group2.Backend"]; !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end) {
		t.Errorf("the backend got:\n%s\nwant:\n%s...%s", got, start, end)
	}
	for line := range strings.Lines(written(t, plan.WriteProperties) + written(t, plan.OS.WriteTuned)) {
		if strings.Contains(line, "\r") || (strings.Contains(line, "touch") && line[0] != '#') {
			t.Errorf("text of the report is no comment: %q", line)
		}
	}
}

func TestScriptStopsIfAJVMFails(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	save(t, filepath.Join(dir, "bin", "java"), "#!/bin/sh\ncase $* in -version) exit ;; *BACKEND*) echo no room >&2; exit 1 ;; esac\nexec sleep 60\n")
	plan := mustFit(t, published("-Xmx8g", ""), specresult.System{Hardware: machine(1, 4, 64).Hardware}, 21)
	if printed, _, err := launch(t, plan, dir); err == nil || !regexp.MustCompile(`(?s)did not start.*no room`).MatchString(printed) {
		t.Errorf("%v: %s", err, printed)
	}
}

func TestEditedPlanIsChecked(t *testing.T) {
	for reason, edit := range map[string]func(*fit.Plan){
		"a property that ends the script's copy": func(p *fit.Plan) { p.Properties[0].Value = "1\nEND\nid" },
		"a tool":                                 func(p *fit.Plan) { p.JVMs[0].Binding.Tool = "id" },
		"a role":                                 func(p *fit.Plan) { p.JVMs[0].Role = "id" },
	} {
		plan := mustFit(t, published("-Xmx8g", ""), machine(1, 4, 64), 21)
		edit(plan)
		var b strings.Builder
		if err := plan.WriteLaunch(&b); err == nil || b.Len() > 0 {
			t.Errorf("%s was written", reason)
		}
	}
}

// stubKit stands in for the benchmark.
const stubKit = `public class Kit {
	public static void main(String[] args) throws Exception {
		java.util.Properties p = new java.util.Properties();
		p.load(new java.io.FileInputStream(args[args.length - 1]));
		System.out.println(args[1] + " of " + p.getProperty("specjbb.group.count") + " group");
		new java.io.File("../" + args[1]).createNewFile();
		while (args[1].equals("MULTICONTROLLER") && !(new java.io.File("../BACKEND").exists() && new java.io.File("../TXINJECTOR").exists()))
			Thread.sleep(50);
	}
}`

// TestOnRealJDKs runs scripts that are fitted to this machine, with java on PATH and each home in DISCLOSURE_JDKS.
func TestOnRealJDKs(t *testing.T) {
	if testing.Short() {
		t.Skip("starts real JVMs")
	}
	t.Parallel()
	need(t, "java", "javac", "jar", "numactl")
	if out, err := exec.Command("numactl", "--localalloc", "true").CombinedOutput(); err != nil {
		t.Skipf("numactl may not run here: %s", out)
	}
	m, err := host.Read(os.DirFS("/"))
	if err != nil {
		t.Fatal(err)
	}
	m.Platform.HugePages = []specresult.HugePagePool{{PageSize: 2 * hw.MiB, Default: true}}
	m = host.WithMemory(m, 4*hw.GiB)

	kit := t.TempDir()
	save(t, filepath.Join(kit, "Kit.java"), stubKit)
	build := exec.Command("sh", "-c", "javac -source 8 -target 8 Kit.java && jar cfe specjbb2015.jar Kit Kit.class")
	build.Dir = kit
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	javas := []string{"java"}
	for _, home := range filepath.SplitList(os.Getenv("DISCLOSURE_JDKS")) {
		javas = append(javas, filepath.Join(home, "bin", "java"))
	}
	g1 := published("-Xmx60g -Xmn50g -XX:+UseG1GC -XX:ParallelGCThreads=16 -XX:ConcGCThreads=16 -XX:+AggressiveOpts -Xloggc:gc.log", "")
	for name, result := range map[string]func(*testing.T) specresult.Result{
		"G1":        func(*testing.T) specresult.Result { return g1 },
		"reference": func(t *testing.T) specresult.Result { return parse(t, testkit.CorpusPath(t, reference)) },
	} {
		for _, java := range javas {
			version, _ := exec.Command(java, "-version").CombinedOutput()
			release := regexp.MustCompile(`version "(?:1\.)?(\d+)`).FindSubmatch(version)
			if release == nil {
				t.Fatalf("%s does not start: %s", java, version)
			}
			t.Run(name+string(release[1]), func(t *testing.T) {
				t.Parallel()
				jdk, _ := strconv.Atoi(string(release[1]))
				plan := mustFit(t, result(t), m, jdk)
				printed, outputs, err := launch(t, plan, t.TempDir(), "KIT="+kit, "JAVA="+java)
				if err != nil || !strings.Contains(outputs["Group1.Backend"], "BACKEND of 1 group") {
					t.Errorf("%v: %s\n%q\n%v", err, printed, outputs, plan)
				}
			})
		}
	}
}

// loadProfile has tuned load a profile and those that it includes, without applying them.
const loadProfile = `
import sys
from tuned import profiles
from tuned.profiles.variables import Variables
locator = profiles.Locator(sys.argv[1:])
loader = profiles.Loader(locator, profiles.Factory(), profiles.Merger(), None, Variables())
for unit in loader.load("fitted").units.values():
    for option, value in unit.options.items():
        print(unit.type, option + "=" + value)
`

func TestTunedLoadsTheProfile(t *testing.T) {
	stock := testkit.TunedProfiles(t)
	r := published("-Xmx28g -XX:+UseLargePages", "tuned-adm profile latency-performance\nvm.swappiness=1\nvm.nr_hugepages=120000")
	r.Benchmark.Variant = jbb.Distributed
	dir := t.TempDir()
	save(t, filepath.Join(dir, "fitted", "tuned.conf"), written(t, mustFit(t, r, machine(1, 16, 64), 21).OS.WriteTuned))
	out, err := exec.Command(testkit.Python, "-c", loadProfile, stock, dir).CombinedOutput()
	for _, want := range []string{"sysctl vm.swappiness=1", "sysctl vm.nr_hugepages=15038", "cpu governor=performance"} {
		if err != nil || !slices.Contains(strings.Split(string(out), "\n"), want) {
			t.Fatalf("want %q (%v):\n%s", want, err, out)
		}
	}
}

func TestScriptKeepsLimits(t *testing.T) {
	plan := mustFit(t, published("-Xmx8g", "ulimit -n 4096\nulimit -l unlimited"), machine(1, 4, 64), 21)
	script := written(t, plan.WriteLaunch)
	for _, want := range []string{"\nulimit -n 4096 ", "\nulimit -l unlimited "} {
		if !strings.Contains(script, want) {
			t.Errorf("the script lacks %q", want)
		}
	}
}

// The reporter keeps a template's lines, and adds the scores.
func TestTemplateDescribesTheRun(t *testing.T) {
	m, err := host.Read(os.DirFS(testkit.Path(t, "hosts/kestrel")))
	if err != nil {
		t.Fatal(err)
	}
	m.Hardware.Model = `<b>K2</b> & \ü`
	m.Hardware.Caches = slices.Concat(hw.ParseCaches(1, "32 KB I + 48 KB D per core"), hw.ParseCaches(3, "256 MB I+D per chip, 32 MB shared / 8 cores"))
	plan := mustFit(t, parse(t, testkit.Path(t, "jbb/cirrus.html")), m, 21)
	filled := strings.NewReplacer("category=<set by reporter>", "category=SPECjbb2015-MultiJVM",
		"max-jOPS=<set by reporter>", "max-jOPS=40000", "critical-jOPS=<set by reporter>", "critical-jOPS=20000",
		"benchmark.version=", "benchmark.version=1.03").Replace(written(t, plan.WriteTemplate))
	r, err := jbb.Parse(strings.NewReader(filled))
	if err != nil {
		t.Fatal(err)
	}
	got := r.SUT()
	m.Hardware.Memory = 126 * hw.GiB
	if got.Hardware.String() != m.Hardware.String() || !slices.Equal(got.Hardware.Caches, m.Hardware.Caches) || got.OS() != m.OS() {
		t.Errorf("the report names %v with %v and %v", got.Hardware, got.Hardware.Caches, got.OS())
	}
	if got, want := fmt.Sprint(got.Tuning), fmt.Sprint(plan.OS.Settings); got != want {
		t.Errorf("the report has the settings\n%s\nwant\n%s", got, want)
	}
	backend, planned := got.JVMs[1], plan.JVMs[len(plan.JVMs)-1]
	if backend.Count != plan.Groups || len(backend.Bindings) != plan.Groups || !slices.Equal(backend.Args, planned.Args) {
		t.Errorf("the report has the backend %v", backend)
	}
}
