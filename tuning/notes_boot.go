package tuning

import (
	"strings"

	"github.com/disclosure/disclosure/tuning/internal/kernel"
	"github.com/disclosure/disclosure/tuning/internal/prose"
)

// kernelParameterNames are known to be the kernel's wherever they stand.
var kernelParameterNames = wordSet(`
	acpi amd_iommu amd_pstate audit cgroup_disable clocksource cpuidle.governor cpuidle.off default_hugepagesz
	elevator hugepages hugepagesz idle intel_idle.max_cstate intel_iommu intel_pstate iommu iommu.passthrough
	iommu.strict irqaffinity isolcpus kpti l1tf maxcpus mds mitigations noapic noht nohz nohz_full nokaslr nopti
	nosmt nosoftlockup nospectre_v1 nospectre_v2 nowatchdog nr_cpus numa pcie_aspm pcie_aspm.policy
	processor.max_cstate pti rcu_nocb_poll rcu_nocbs retbleed selinux skew_tick spec_store_bypass_disable
	spectre_v2 transparent_hugepage tsc tsx tsx_async_abort`)

func isKernelParameter(name string) bool { return kernelParameterNames[name] }

func isParameterName(name string) bool { return consistsOf(name, isNameByte) && isLetter(name[0]) }

// parameterKey spells a parameter one way: the kernel takes "-" for "_".
func parameterKey(name string) string { return strings.ReplaceAll(name, "-", "_") }

// grub reads what follows GRUB_CMDLINE_LINUX: ="PARAMETER ...".
func (p *notesParser) grub(_, args string) (rest string, ok bool) {
	args, ok = strings.CutPrefix(skipBlanks(args), "=")
	if !ok {
		return "", false
	}
	line, rest := cutArg(args)
	first := len(p.Settings)
	for field := range strings.FieldsSeq(line) {
		p.kernelParameter(field)
	}
	return rest, len(p.Settings) > first
}

// kernelParameters reads a line that is all of a kernel's command line. A bare
// word may as well be prose, so at least one field must be beyond doubt.
func (p *notesParser) kernelParameters(s string) bool {
	if s = strings.Trim(s, "\"'. "); strings.Contains(s, ", default") {
		return false
	}
	sure := false
	for field := range strings.FieldsSeq(s) {
		name, value, assigns := strings.Cut(field, "=")
		if !looksLikeParameter(name, value, assigns) {
			return false
		}
		if kernel.IsSysctlName(name) || (kernel.SysctlByLeaf(name) != "" && !isParameterToo(name)) {
			return false // "kernel parameters" means sysctls to many
		}
		sure = sure || assigns || isKernelParameter(name)
	}
	if sure {
		for field := range strings.FieldsSeq(s) {
			p.kernelParameter(strings.TrimSuffix(field, ","))
		}
	}
	return sure
}

func looksLikeParameter(name, value string, assigns bool) bool {
	if !isParameterName(name) {
		return false
	}
	if assigns {
		return value != ""
	}
	return isLower(name[0]) && !isProseWord(name) && !prose.HasDenial(name)
}

// parameterRun reads a known parameter at the start of s and, since a command
// line goes on, the fields after it that look like parameters too.
func (p *notesParser) parameterRun(s string) (rest string, ok bool) {
	name := s[:span(s, isNameByte)]
	value, rest := cutArg(skipBlanks(s[len(name):])[1:])
	if value == "" {
		return "", false
	}
	p.kernelParameter(name + "=" + value)
	for startsWith(rest, isBlank) {
		field, after := cutArg(rest)
		name, value, _ := strings.Cut(field, "=")
		assigns := value != "" && isParameterName(name)
		isOther := name == "default" || kernel.IsSysctlName(name)
		if !isKernelParameter(name) && (!assigns || isOther) {
			break
		}
		p.kernelParameter(field)
		rest = after
	}
	return rest, true
}

// isParameterToo reports whether a sysctl has a parameter of the same name.
func isParameterToo(name string) bool {
	return isOneOf(name, "numa_balancing", "nmi_watchdog", "watchdog_thresh")
}

func (p *notesParser) kernelParameter(field string) {
	if name, value, _ := strings.Cut(field, "="); isParameterName(name) {
		p.add(Setting{Layer: LayerBoot, Method: MethodCommandLine, Key: parameterKey(name), Value: value, Text: field})
	}
}
