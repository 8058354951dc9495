package tuning

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
)

// A linux is the system that settings are written for.
type linux struct {
	version  kernel.Version
	memory   hw.Bytes // 0 if unknown
	hugePage hw.Bytes // the size that vm.nr_hugepages counts in
}

// smallMemory stands in for a memory that is unknown: what suits it harms no server.
const smallMemory = 4 * hw.GiB

// An osStep is what applies one setting: a value written to a file, or a command.
// Only [linux.plan] makes one, so nothing is written that has not passed its checks.
type osStep struct {
	path, value string
	operator    string // as for cutOperator
	command     string // already quoted for a shell
}

func (s osStep) String() string { return cmp.Or(s.command, s.path+"="+s.operator+s.value) }

// plan returns the step that applies a setting, or the reason why there is none.
// It allows what is known to be tuning, rather than forbid what is not.
func (l linux) plan(s Setting) (step osStep, refusal string) {
	if s.inKernel() {
		step.operator, s.Value = cutOperator(s.Value)
	}
	if refusal := cmp.Or(l.placeRefusal(s), textRefusal(s)); refusal != "" {
		return step, refusal
	}
	switch s.Method {
	case MethodUlimit:
		return ulimitStep(s)
	case MethodTuned:
		return tunedStep(s)
	case MethodService:
		return serviceStep(s)
	}
	step.path, step.value = s.file(), s.Value
	return step, cmp.Or(fileRefusal(s, step.path), l.valueRefusal(s, step.operator))
}

// elsewhere says where settings belong that a running Linux cannot be given.
var elsewhere = map[Method]string{
	"":                "it is not known as a setting of Linux",
	MethodModule:      "it is an option of a module, and is not known to be tuning",
	MethodEnvironment: "it is an environment variable, which can change what a program runs",
	MethodRegistry:    "it is a setting of Windows",
}

func (l linux) placeRefusal(s Setting) string {
	switch {
	case s.Layer == LayerBoot || s.Method == MethodCommandLine:
		return cmp.Or(kernel.UnfitParameter(s.Key, s.Value), conditionRefusal(s), "it belongs on the kernel's command line")
	case s.Layer == LayerFirmware:
		return "it is set in the firmware"
	case s.Layer != LayerOS && s.Layer != "":
		return "it is not a setting of the operating system"
	case s.Method == MethodTuned && s.Key != keyTunedProfile:
		return "it is an option of tuned's own, with no one file in the kernel"
	}
	return cmp.Or(conditionRefusal(s), elsewhere[s.Method])
}

func conditionRefusal(s Setting) string {
	switch s.Condition {
	case "":
		return ""
	case oneBranch:
		return "it is in " + oneBranch
	}
	return "it is only for machines that match " + clip(s.Condition)
}

// These leave out all that a shell, sysctl or a path gives a meaning to.
var (
	plainValue = plain.Pattern(`^[\w+.,:-]([\w +.,:-]{0,126}[\w+.,:-])?$`)
	plainPath  = plain.Pattern(`^(/\w[\w.:-]{0,99}){1,9}$`)
	oneCPU     = plain.Pattern(`^(cpu\d+)?$`)
)

// textRefusal says why a setting's own text is unfit to write.
func textRefusal(s Setting) string {
	switch {
	case isComputed(s.Key + s.Scope + s.Value):
		return "it depends on a variable, so what it sets is not known"
	case !plainValue().MatchString(s.Value):
		return "its value is not plain words and numbers"
	case hasMeasure(s.Value):
		return "its value has a unit, and only a bare number is taken"
	case strings.ContainsAny(s.Key+s.Scope, "*?[{"):
		return "it is a pattern for every device that fits it, and another machine's devices may need other values"
	}
	return ""
}

func fileRefusal(s Setting, file string) string {
	switch {
	case strings.HasPrefix(s.Key, "/sys/devices/system/node/"):
		return "it is for one NUMA node of the original machine"
	case strings.HasPrefix(s.Key, "irq."):
		return "interrupts are numbered differently on each machine"
	case s.Method == MethodInterface && s.Scope == "":
		return "the notes do not name the interface"
	case strings.HasPrefix(s.Key, "ethtool."):
		return "it depends on the network adapter"
	case s.Key == kernel.KeyPool && unitOfMemory(s, 0) == 0:
		return "it names no size of page"
	case strings.HasPrefix(file, kernel.CPUDir) && !oneCPU().MatchString(s.Scope):
		return "its scope is not one CPU"
	case !plainPath().MatchString(strings.Replace(file, kernel.EveryCPU, "cpu", 1)) || strings.Contains(s.Scope, "/"):
		return cmp.Or(kernel.Unfit(s.Key, s.Value), "it does not name one file of the kernel")
	}
	return kernel.Unfit(s.Key, s.Value)
}

// valueRefusal holds a value against the kernel's bounds and default, and against the memory.
func (l linux) valueRefusal(s Setting, operator string) string {
	if fault := kernel.Refusal(s.Key, s.Value, l.version); fault != "" {
		return "the kernel would refuse the value: it " + fault
	}
	knob, _ := kernel.Find(s.Key)
	if oddity := knob.Oddity(s.Value); oddity != "" {
		return "the value " + oddity
	}
	if def := knob.LoweredDefault(s.Value, l.version, cmp.Or(l.memory, smallMemory)); def != "" && operator != ">" {
		return "it would lower the kernel's default, which is " + def
	}
	return l.memoryRefusal(bytesOf(s, l.hugePage), knob.Share)
}

// memoryRefusal says why an amount is more than its share of the memory, or returns "".
func (l linux) memoryRefusal(bytes, share float64) string {
	if bytes <= share*float64(cmp.Or(l.memory, smallMemory)) {
		return ""
	}
	amount := fmt.Sprintf("it comes to %.1f GiB", bytes/float64(hw.GiB))
	if l.memory == 0 {
		return amount + ", and the target's memory is not known"
	}
	return fmt.Sprintf("%s, more than %.0f%% of the target's %v", amount, 100*share, l.memory)
}

func ulimitStep(s Setting) (step osStep, refusal string) {
	name, isUlimit := strings.CutPrefix(s.Key, ulimitPrefix)
	option := ulimitOption(name)
	kind, isKind := map[string]string{"": "", "soft": "-S ", "hard": "-H "}[s.Scope]
	switch {
	case !isUlimit || option == 0, !isKind || !isLimit(s.Value):
		return step, "ulimit would refuse it"
	case s.Key == keyOpenFiles && s.Value == "unlimited":
		return step, "the kernel would refuse the value: no limit on open files may exceed fs.nr_open"
	}
	// The notes mean bash's ulimit. Under /bin/sh a size counts half as much, and
	// dash lacks some options.
	isSize := isOneOf(name, "fsize", "core") && isDigit(s.Value[0]) && s.Value != "0"
	if isSize || isOneOf(name, "nice", "sigpending", "msgqueue", "locks") {
		return prlimitStep(name, s, isSize)
	}
	step.command = "ulimit " + kind + "-" + string(option) + " " + shellWord(s.Value)
	if option == 'u' { // which some shells call -p
		step.command += " 2>/dev/null || ulimit " + kind + "-p " + shellWord(s.Value)
	}
	return step, ""
}

// prlimitStep sets a limit of the shell with util-linux's prlimit, which counts sizes in bytes.
func prlimitStep(name string, s Setting, inKiB bool) (step osStep, refusal string) {
	value := s.Value
	if value == "hard" || value == "soft" {
		return step, "only bash can set this limit to its " + value + " one"
	}
	if inKiB {
		n, err := strconv.ParseUint(value, 10, 64)
		if err != nil || n > math.MaxInt64>>10 {
			return step, "ulimit would refuse it: it is too large"
		}
		value = strconv.FormatUint(n<<10, 10)
	}
	value = map[string]string{"": value, "soft": value + ":", "hard": ":" + value}[s.Scope]
	return osStep{command: "prlimit --pid $$ " + shellWord("--"+name+"="+value)}, ""
}

// stockProfiles come with tuned. A profile can run scripts, so another's name says nothing of what it does.
var stockProfiles = wordSet(`accelerator-performance aws balanced balanced-battery cpu-partitioning
	cpu-partitioning-powersave desktop enterprise-storage hpc-compute intel-sst latency-performance mssql network-latency
	network-throughput optimize-serial-console oracle postgresql powersave realtime sap-hana sap-netweaver
	server-powersave throughput-performance virtual-guest virtual-host`)

func tunedStep(s Setting) (step osStep, refusal string) {
	step.command = "tuned-adm profile"
	for profile := range strings.FieldsSeq(s.Value) {
		if !stockProfiles[profile] {
			return osStep{}, profile + " is not known as one of tuned's own profiles"
		}
		step.command += " " + shellWord(profile)
	}
	return step, ""
}

// serviceVerbs gives what brings a service into each state.
var serviceVerbs = map[string]string{valueEnabled: "start", valueDisabled: "stop"}

func serviceStep(s Setting) (step osStep, refusal string) {
	name, verb := strings.TrimPrefix(s.Key, servicePrefix), serviceVerbs[s.Value]
	if verb == "" || !isOneOf(name, "irqbalance", "numad", "ksm", "ksmtuned", "tuned", "cpupower") {
		return step, "it is not a service that tunes the system"
	}
	return osStep{command: "systemctl " + verb + " " + shellWord(name)}, ""
}

// shellWord quotes s, so that a POSIX shell takes it as one literal word.
func shellWord(s string) string { return "'" + strings.ReplaceAll(s, "'", apostrophe) + "'" }
