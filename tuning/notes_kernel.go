package tuning

import (
	"cmp"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/kernel"
	"github.com/disclosure/disclosure/tuning/internal/prose"
)

// sysctl reads the arguments of "sysctl -w KEY=VALUE ...".
func (p *notesParser) sysctl(_, args string) (rest string, ok bool) {
	rest = args
	for i := 0; i < 3 && strings.HasPrefix(skipBlanks(rest), "-"); i++ {
		_, rest = cutField(rest)
	}
	for {
		arg := skipBlanks(rest)
		text, after, quoted := cutQuoted(arg)
		text = cmp.Or(text, arg)
		name := cutName(text)
		tail, assigns := strings.CutPrefix(skipBlanks(text[len(name):]), "=")
		value, tail := cutSysctlValue(name, tail)
		if !assigns || !strings.ContainsAny(name, "./") || value == "" {
			return rest, ok
		}
		if rest, ok = tail, true; quoted {
			rest = after
		}
		p.add(Setting{Layer: LayerOS, Method: MethodSysctl, Key: kernel.SysctlKey(name), Value: value, Text: taken(arg, rest)})
	}
}

// namePattern matches a sysctl or a file that is named with a pattern, as in net.ipv4.conf.*.rp_filter.
var namePattern = plain.Pattern(`^(?:/proc/|/sys/|net[./])(?:[\w./-]*(?:[*?]|\[[\w-]+\]))+[\w./-]+|^[\w./-]+[._]\*`)

// cutName returns the word, identifier or path that s starts with.
func cutName(s string) string {
	n := span(s, isWordByte)
	if n < len(s) && (s[n] == '*' || s[n] == '?' || s[n] == '[') {
		n = max(n, len(namePattern().FindString(s[:min(len(s), maxLine)])))
	}
	return s[:n]
}

// mayAssign reports whether a word is followed by "=", or is an identifier that
// a value may follow.
func mayAssign(word, rest string) bool {
	isIdentifier := span(word, func(c byte) bool { return c != '.' && c != '_' }) < len(word)-1 || word[0] == '/' || word == "swappiness"
	return isIdentifier || strings.HasPrefix(skipBlanks(rest), "=")
}

// assignment reads "NAME=VALUE" at the start of s, if the name tells its layer
// or, in a leading assignment, is at least an identifier and not a menu's words.
func (p *notesParser) assignment(s, name string, leading bool) (rest string, ok bool) {
	rest = skipBlanks(s[len(name):])
	equals := strings.HasPrefix(rest, "=")
	setting, known := p.identify(name)
	spaced := startsWith(s[len(name):], isBlank)
	switch {
	case equals && setting.Method == MethodCommandLine:
		return p.parameterRun(s)
	case equals && setting.Method == MethodSysctl:
		setting.Value, rest = cutSysctlValue(setting.Key, rest[1:])
	case equals && known, equals && leading && p.isOwnName(name, spaced):
		setting.Value, rest = cutValue(rest[1:])
	case known && setting.Layer != LayerBoot:
		setting.Value, rest = cutSpokenValue(rest, leading)
		setting.Value = plainNumber(setting.Key, setting.Value)
	}
	if setting.Value == "" {
		return "", false
	}
	p.add(setting)
	return rest, true
}

// identify returns the setting that an identifier names, without its value.
func (p *notesParser) identify(name string) (s Setting, known bool) {
	switch {
	case name[0] == '/':
		return settingAtPath(name)
	case kernel.IsSysctlName(name):
		return Setting{Layer: LayerOS, Method: MethodSysctl, Key: kernel.SysctlKey(name)}, true
	case plain.HasAnyPrefix(name, "input.", "specjbb."):
		return Setting{Layer: LayerApplication, Key: name}, !strings.HasSuffix(name, ".")
	case p.layer == LayerFirmware:
		// A menu's "iommu" is not the kernel's.
	case isOneOf(name, "txqueuelen", "mtu", "MTU"):
		return Setting{Layer: LayerOS, Method: MethodInterface, Key: strings.ToLower(name)}, true
	case kernelParameterNames[name]:
		return Setting{Layer: LayerBoot, Method: MethodCommandLine}, true
	case kernel.SysctlByLeaf(name) != "":
		return Setting{Layer: LayerOS, Method: MethodSysctl, Key: kernel.SysctlByLeaf(name)}, true
	}
	return Setting{Layer: p.layer, Key: name}, false
}

// isOwnName reports whether a name that is unknown to us can be taken, as it is
// spelt, for a knob of the current layer. Before a spaced "=", a capitalised word
// is a menu's.
func (p *notesParser) isOwnName(name string, spaced bool) bool {
	if p.layer == "" || p.layer == LayerFirmware || p.layer == LayerBoot {
		return false
	}
	isMenuWord := spaced && isUpper(name[0]) && consistsOf(name[1:], isLower)
	if len(name) < 3 || !isLetter(name[0]) || isMenuWord {
		return false
	}
	_, inMenu := lookupOption(name, p.layer)
	// JAVA_OPTS=-Xmx1g and the like hold a command line.
	return !inMenu && !plain.HasAnyPrefix(name, "XX", "JAVA")
}

// cutValue returns the value at the start of s: what is in quotes, a run of
// numbers, or words up to the punctuation that starts a remark.
func cutValue(s string) (value, rest string) {
	s = skipBlanks(s)
	if value, rest, ok := cutQuoted(s); ok {
		return plain.Squeeze(value), rest
	}
	const maxFields = 8
	_, rest = cutValueField(s)
	if startsWith(skipBlanks(rest), func(c byte) bool { return c|' ' == 'x' || c == '*' }) {
		rest = s[max(len(product().FindString(s[:min(len(s), maxLine)])), len(s)-len(rest)):]
	}
	for i := 1; i < maxFields && startsWith(rest, isBlank); i++ {
		field, after := cutValueField(rest)
		if field == "" || !continuesValue(s, field, after) {
			break
		}
		rest = after
	}
	return plain.Squeeze(taken(s, rest)), rest
}

// cutSysctlValue is cutValue for a sysctl, which takes one word or several
// numbers. Notes may put commas between those.
func cutSysctlValue(name, s string) (value, rest string) {
	if s = skipBlanks(s); startsWith(s, isLetter) && !strings.HasSuffix(name, "allowed_congestion_control") {
		return cutValueField(s)
	}
	value, rest = cutValue(s)
	for i := 1; i < fieldsOf(name) && strings.HasPrefix(rest, ", "); i++ {
		if field, after := cutValueField(rest[1:]); isInteger(field) {
			value, rest = value+" "+field, after
		}
	}
	return plainNumber(name, value), rest
}

func cutValueField(s string) (field, rest string) {
	s = skipBlanks(s)
	// In "a=1,b=2" and "a=1,prose" the comma ends the value; in "45,45" it does not.
	// So does the arrow in "10->3".
	if n := span(s, isDigit); n > 0 {
		after, comma := strings.CutPrefix(s[n:], ",")
		if (comma && startsWith(after, isLetter)) || strings.HasPrefix(s[n:], "->") {
			return s[:n], s[n:]
		}
	}
	field = trimPunctuation(upTo(s, blanks+";"))
	return field, s[len(field):]
}

// product matches "64 x 1GB". The first number alone would be another value.
var product = plain.Pattern(`^(\d+)\s*[xX*]\s*(\d+(?: ?[KkMG]i?B?\b)?)`)

// continuesValue reports whether field belongs to the value that starts s.
func continuesValue(s, field, after string) bool {
	if isDigit(s[0]) || s[0] == '-' {
		return isInteger(field) || unitOf(field) != "" || measureOf(field) != ""
	}
	assigns := strings.Contains(field, "=") || strings.HasPrefix(skipBlanks(after), "=")
	startsRemark := strings.ContainsAny(field[:1], ",(#-&."+quotes)
	return !assigns && !startsRemark && !isProseWord(field)
}

// toOwnPool reads "vm.nr_hugepages = 64 x 1GB" and "= 64 (1 GB pages)". That
// sysctl counts pages of the default size, and each other size has a file of its own.
func (s *Setting) toOwnPool() {
	if s.Key != kernel.KeyHugePages {
		return
	}
	value := s.Value
	// A size without the word "pages" may be that of the whole pool.
	if size, _, ok := strings.Cut(s.Description, "pages"); ok && isInteger(value) {
		value += "x" + size
	}
	if m := product().FindStringSubmatch(value); m != nil && pageSize(m[2]) == hw.GiB {
		s.Method, s.Key, s.Scope, s.Value = MethodSysfs, kernel.KeyPool, pool1G, m[1]
	} else if m != nil && pageSize(m[2]) == kernel.HugePage {
		s.Value = m[1]
	}
}

// spoken matches what leads from a name to its value, as in "was set to 10" and ": 10".
var spoken = plain.Pattern(`^(?i)(?:(:)|["'])?\s*(?:was )?(?:is )?(set )?(to )?`)

// cutSpokenValue reads such a value. If bare, a number needs nothing before it.
func cutSpokenValue(s string, bare bool) (value, rest string) {
	m, s, _ := cutGroups(spoken(), s)
	colon, set, to := m[0] != "", m[1] != "", m[2] != ""
	if (bare || colon || to) && isInteger(strings.TrimSuffix(s[:span(s, isNameByte)], ".")) {
		return cutValue(s)
	}
	if value, rest = cutArg(s); set && to && !isProseWord(value) {
		return value, rest
	}
	return "", ""
}

// fieldsOf returns how many numbers a sysctl takes, or 0 if that is not known.
func fieldsOf(key string) int {
	knob, _ := kernel.Find(key)
	return knob.Fields
}

// kernelParameterNames are known to be the kernel's wherever they stand.
var kernelParameterNames = wordSet(`
	acpi amd_iommu amd_pstate audit cgroup_disable clocksource cpuidle.governor cpuidle.off default_hugepagesz
	elevator hugepages hugepagesz idle intel_idle.max_cstate intel_iommu intel_pstate iommu iommu.passthrough
	iommu.strict irqaffinity isolcpus kpti l1tf maxcpus mds mitigations noapic noht nohz nohz_full nokaslr nopti
	nosmt nosoftlockup nospectre_v1 nospectre_v2 nowatchdog nr_cpus numa pcie_aspm pcie_aspm.policy
	processor.max_cstate pti rcu_nocb_poll rcu_nocbs retbleed selinux skew_tick spec_store_bypass_disable
	spectre_v2 transparent_hugepage tsc tsx tsx_async_abort`)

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
	return rest, p.parameters(line)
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
		sure = sure || assigns || kernelParameterNames[name]
	}
	return sure && p.parameters(s)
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
		if !kernelParameterNames[name] && (!assigns || isOther) {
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

// parameters reads each field of a kernel's command line, and reports whether any was a parameter.
func (p *notesParser) parameters(line string) bool {
	first := len(p.Settings)
	for field := range strings.FieldsSeq(line) {
		p.kernelParameter(strings.TrimSuffix(field, ","))
	}
	return len(p.Settings) > first
}

func (p *notesParser) kernelParameter(field string) {
	if name, value, _ := strings.Cut(field, "="); isParameterName(name) {
		p.add(Setting{Layer: LayerBoot, Method: MethodCommandLine, Key: parameterKey(name), Value: value, Text: field})
	} else {
		p.partial = true
	}
}
