package narrative

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// claim is what a line says of one part of a machine.
type claim struct {
	part  string // ends its key in the Source
	value string // for comparing, and for messages
	set   func(*specresult.System)
	// sure is false if the line has a remark that may qualify it. It can then contradict another claim, but gives no value.
	sure bool
	span span
}

const (
	machineNoun = `(?:machine|server|node|host|instance|vm|member|box|computer|laptop|desktop|workstation)`
	number      = `(\d{1,4}|one|two|three|four|five|six|eight|ten|twelve|sixteen|single|dual|quad|hexa|octa)`
	size        = `\d+(?:\.\d+)? ?(?:[GT]|[MGT]i?B)\b`
	modules     = `(?:\d+ ?[x×*] ?)?` + size + `(?: ?[x×*] ?\d+\b)?`
	software    = "software."
)

// pattern ignores case.
func pattern(s string) func() *regexp.Regexp { return plain.Pattern(`(?i)` + s) }

// partLabels are the labels of a machine's parts. The name of each group is that of its part.
var partLabels = pattern(`^(?:(?:test|testing|benchmark|the|our|my|target|total|server|host|system) )*(?:` + strings.Join([]string{
	`(?P<machine>(?:machine|server|node|host|instance|computer|laptop|system|hardware|platform|model|specs?|environment)s?(?: type| model| name| specs?| configuration)?)`,
	`(?P<cpu>(?:cpu|processor)s?(?: model| name| type| info| speed)?|chip|处理器)`,
	`(?P<cores>(?:number of )?(?:physical |cpu )?cores)`, `(?P<chips>sockets|number of processors)`, `(?P<threads>vcpus?)`,
	`(?P<memory>(?:main |physical )?(?:memory|ram|mem)(?: size)?|内存)`, `(?P<disks>(?:disk|drive|ssd)s?|storage)`, `(?P<nics>network|nics?)`,
	`(?P<os>(?:os|operating system|distribution|distro)(?: version)?)`, `(?P<kernel>(?:linux )?kernel(?: version)?)`,
	`(?P<database>database|dbms|db)`, `(?P<web_server>web server)`, `(?P<file_system>file ?system)`,
	`(?P<jvm>(?:jvm|jdk|java)(?: version)?)`, `(?P<compiler>compiler)`, `(?P<software>software)`,
}, "|") + `)$`)

// partOf returns the part that a label names, or "".
func partOf(label string) string {
	for i, group := range partLabels().FindStringSubmatch(label) {
		if i > 0 && group != "" {
			return strings.ReplaceAll(partLabels().SubexpNames()[i], "_", "-")
		}
	}
	return ""
}

var (
	machineCount = pattern(`\b` + number + `(?: ?[x×])?[ -](?:[a-z]+ )?` + machineNoun + `s?\b`)
	leadingCount = pattern(`^` + number + `(?: ?[x×*] ?| |$)`)
	instanceName = plain.Pattern(`\b(?:[a-z]{1,2}\d[a-z]{0,4}\.(?:nano|micro|small|medium|\d*x?large|metal)|[a-z]\d[a-z]?-(?:standard|highcpu|highmem)-\d+|Standard_[A-Z]\w+)\b`)
	modelName    = plain.Pattern(`^(?:(HPE?|Dell(?: EMC)?|IBM|Lenovo|Cisco|Supermicro|Sun|Fujitsu|Huawei|Apple)|([A-Z][a-z]+)) ` +
		`((?:[A-Z][a-zA-Z]+ ){0,2}(?:[A-Zx]{1,3}[- ]?\d{2,4}[\w-]*(?: (?:G\d+|Gen ?\d+|[MV]\d|Plus)\b)*|Pro\b|Air\b))((?i: ` + machineNoun + `s?\b)?)`)
	memoryShape = pattern(`\b(` + modules + `)(?: of)?(?:(?: (?:physical|main|system|ecc))* (?:ram|memory)\b|(?: ecc)? (?:lp)?ddr\d\w*)`)
	moduleShape = pattern(`\b` + modules)
	diskShape   = pattern(`\b` + modules + `(?: (?:nvme|sata|sas|ssd|hdd)s?\b)+`)
	clockShape  = pattern(`\d(?:\.\d+)? ?GHz`)
	pairShape   = pattern(`\b(\d+) ?C ?/ ?(\d+) ?T\b`)
	coreShape   = pattern(`(total of )?\b` + number + `[ -]?(?:physical |cpu )?core(s?)\b( each| per (?:socket|chip|cpu|processor)|/socket| in total| total)?`)
	threadShape = pattern(`\b(\d+)[ -]?(?:(v(?:cpu|core)s?)|(?:hardware |hyper-?)?threads|logical (?:cores|cpus|processors))\b`)
	smtShape    = pattern(`\b(\d) threads ?(?:per|/) ?core\b`)
	socketShape = pattern(`\b(\d\d?|one|two|four|eight|single|dual|quad)[ -](?:sockets?|chips|processors)\b`)
	chipsBefore = pattern(`(?:^|with |, )` + number + `(?: ?[x×] ?| )((?:\w+[ -]core )?(?:intel|amd|xeon|epyc|opteron|power\d))`)
	chipsAfter  = pattern(` [x×*] ?([2-8])\b`)
	phraseEnd   = pattern(`[,;+()@]| (?:and|or|vs\.?|with|at|/) `)
	gluedCount  = plain.Pattern(`\b\d{1,3} ?[^\P{L}\p{Latin}]`) // of something in another script
	bareCore    = plain.Pattern(`(?i)^\s*(i[3579][- ]\d)`)
	notAdapter  = pattern(`switch|uplink|internet|broadband|up to|chassis|total|between|/s\b.*/s\b`)
	// remark finds the words that are neither names nor codes.
	remark  = plain.Pattern(`^[A-Z][a-z]+\b|\b[a-z]{2,}\b|\b(?:VM|Docker|GPU|NVIDIA|VRAM)\b|[^\P{L}\p{Latin}]+`)
	fillers = strings.Fields(`a an the is are has have of with and at on in each per node machine server machines servers rack instance
		total cpu cpus processor processors ram memory physical ecc registered dimms drives ghz mhz mt cache bit base turbo boost up to
		ssd nvme disk storage running gen client kernel`)
)

// line is the value of a labelled line, an item or a cell. Each shape that is read is taken out of it.
type line struct {
	rest   string
	claims []claim
}

func (l *line) take(shape *regexp.Regexp) []string {
	m := shape.FindStringSubmatch(l.rest)
	if m != nil {
		l.rest = strings.Replace(l.rest, m[0], " ", 1)
	}
	return m
}

func (l *line) claim(part string, value any, sure bool, set func(*specresult.System)) {
	l.claims = append(l.claims, claim{part: part, value: fmt.Sprint(value), sure: sure, set: set})
}

func count(word string) int {
	n, _ := strconv.Atoi(cmp.Or(numberWords[undouble(strings.ToLower(word))], word))
	return n
}

// counts returns those of a system, by the names of their parts.
func counts(s *specresult.System) map[string]*int {
	h := &s.Hardware
	return map[string]*int{
		"count": &s.Count, "chips": &h.Chips, "cores": &h.Cores, "threads": &h.Threads,
		"cores_per_chip": &h.CoresPerChip, "threads_per_core": &h.ThreadsPerCore,
	}
}

// counted claims one of the counts of a machine.
func (l *line) counted(part string, n int, sure bool) {
	l.claim(part, n, sure && n > 0, func(s *specresult.System) {
		*counts(s)[part] = n
	})
}

// claimsOf reads a value under the label of a part, or under none.
func claimsOf(part, value string) []claim {
	l := line{rest: value}
	switch part {
	case "cores", "chips", "threads":
		if m := l.take(leadingCount()); m != nil && !coreShape().MatchString(value) {
			l.counted(part, count(m[1]), true)
		} else {
			l.rest = value
		}
		l.hardware(part)
	case "memory":
		l.memory(value)
		l.rest = moduleShape().ReplaceAllString(value, " ")
	case "disks":
		l.disks(value)
		return l.claims
	case "nics":
		if nics := hw.ParseNICs(value); nics != nil {
			l.claim(part, nics, !notAdapter().MatchString(value), func(s *specresult.System) { s.Hardware.NICs = nics })
		}
		return l.claims
	case "", "machine", "cpu":
		if l.kernel(); part != "cpu" {
			l.model(part == "machine")
		}
		l.hardware(part)
	default:
		l.software(specresult.SoftwareKind(part))
		return l.claims
	}
	isRemark := func(word string) bool { return !slices.Contains(fillers, strings.ToLower(word)) }
	if slices.ContainsFunc(remark().FindAllString(l.rest, -1), isRemark) {
		for i, c := range l.claims {
			// A remark changes a count, but not the name that a label introduces.
			l.claims[i].sure = c.sure && part != "" && slices.Contains([]string{"cpu", "model"}, c.part)
		}
	}
	return l.claims
}

func (l *line) model(labelled bool) {
	n := ""
	if m := machineCount().FindStringSubmatch(l.rest); m != nil {
		mayBeProcesses := strings.HasSuffix(l.rest, "instances")
		l.counted("count", count(m[1]), strings.HasPrefix(l.rest, m[0]) && !strings.Contains(m[0], "-") && !mayBeProcesses)
		l.take(machineCount())
	} else if m := leadingCount().FindStringSubmatch(l.rest); m != nil {
		n = m[0]
	}
	var vendor, model string
	name := strings.TrimSpace(l.rest[len(n):])
	if m := modelName().FindStringSubmatch(name); m != nil && hw.ParseCPU(m[0]).Family == "" {
		// Any maker's name has this shape, but so has a drive's or a program's.
		if m[1] != "" || m[4] != "" || labelled && strings.Contains(m[3], " ") {
			vendor, model = m[1]+m[2], m[3]
			l.rest = " " + name[len(m[0]):]
		}
	}
	if m := instanceName().FindStringIndex(l.rest); m != nil && model == "" {
		model, l.rest = l.rest[m[0]:m[1]], " "+l.rest[min(len(n), m[0]):m[0]]+l.rest[m[1]:]
	}
	if model != "" {
		l.claim("model", model, true, func(s *specresult.System) { s.Hardware.Vendor, s.Hardware.Model = vendor, model })
	}
	if n != "" && (model != "" || name == "") { // a bare "Nodes: 3" leaves open whether the other lines are of one or of all
		l.counted("count", count(leadingCount().FindStringSubmatch(n)[1]), model != "")
	}
}

func (l *line) hardware(part string) {
	whole := l.rest
	if m := l.take(diskShape()); m != nil {
		l.disks(m[0])
	}
	for m := l.take(memoryShape()); m != nil; m = l.take(memoryShape()) {
		l.memory(m[0])
	}
	if m := l.take(smtShape()); m != nil {
		l.counted("threads_per_core", count(m[1]), true)
	}
	chips := l.chips(whole)
	before := len(l.claims)
	if m := l.take(pairShape()); m != nil && chips <= 1 {
		l.counted("cores", count(m[1]), true)
		l.counted("threads", count(m[2]), true)
	}
	for m := l.take(coreShape()); m != nil; m = l.take(coreShape()) {
		switch isTotal := m[1] != "" || strings.HasSuffix(m[4], "total"); {
		case isTotal:
			l.counted("cores", count(m[2]), true)
		case m[4] != "" && (chips > 1 || m[4] != " each"), m[3] == "" && hw.ParseCPU(whole).Family != "":
			l.counted("cores_per_chip", count(m[2]), true)
		default:
			l.counted("cores", count(m[2]), true)
		}
	}
	// Elsewhere, threads are those of the load.
	if m := l.take(threadShape()); m != nil && (m[2] != "" || part == "cpu" || len(l.claims) > before) {
		l.counted("threads", count(m[1]), true)
	}
	l.processor(whole)
}

// chips reads "two Xeons" and "2 sockets". Tools print "24 x Xeon" and "4 x Core i7" for logical CPUs.
func (l *line) chips(whole string) (n int) {
	if m := l.take(socketShape()); m != nil {
		n = count(m[1])
		l.counted("chips", n, true)
	} else if m := chipsBefore().FindStringSubmatch(l.rest); m != nil {
		n = count(m[1])
		cpu := hw.ParseCPU(whole)
		isServer := cpu.Microarchitecture != "" && !slices.Contains([]string{"Core", "Ryzen"}, cpu.Family)
		l.counted("chips", n, n == 1 || isServer && (n == 2 || n <= 16 && strings.Contains(whole, "processors")))
		l.rest = strings.Replace(l.rest, m[0], ", "+m[2], 1)
	} else if m := l.take(chipsAfter()); m != nil {
		l.counted("chips", count(m[1]), false)
	}
	return n
}

func (l *line) processor(whole string) {
	clock := hw.ParseCPU("", whole)
	if l.take(clockShape()) != nil && clock.Clock > 0 {
		l.claim("clock", clock.Clock, true, func(s *specresult.System) {
			s.Hardware.CPU.Clock, s.Hardware.CPU.MaxClock = clock.Clock, clock.MaxClock
		})
	}
	for _, phrase := range phraseEnd().Split(gluedCount().ReplaceAllString(l.rest, ","), -1) {
		cpu := hw.ParseCPU(bareCore().ReplaceAllString(phrase, "Intel $1"))
		if cpu.Family == "" {
			continue
		}
		cpu.Name = strings.Trim(strings.Join(strings.Fields(phrase), " "), " .-*")
		l.claim("cpu", cpu.Model, true, func(s *specresult.System) {
			cpu.Clock, cpu.MaxClock = s.Hardware.CPU.Clock, s.Hardware.CPU.MaxClock
			s.Hardware.CPU = cpu
		})
		for word := range strings.FieldsSeq(cpu.Vendor + " " + cpu.Model) {
			l.rest = strings.Replace(l.rest, word, " ", 1)
		}
	}
}

func (l *line) memory(value string) {
	sizes := moduleShape().FindAllString(value, -1)
	totals := len(slices.DeleteFunc(sizes, func(s string) bool { return strings.ContainsAny(s, "xX×*") }))
	if bytes, ok := hw.ParseMemory(value, 0); ok {
		l.claim("memory", bytes, totals <= 1, func(s *specresult.System) { s.Hardware.Memory = bytes })
	}
	if dimms := hw.ParseDIMMs(value); len(dimms) > 0 && dimms[0].Count > 0 {
		l.claim("dimms", dimms, true, func(s *specresult.System) { s.Hardware.DIMMs = dimms })
	}
}

func (l *line) disks(value string) {
	disks := hw.ParseDisks(value)
	if len(disks) > 0 && disks[0].Size > 0 && disks[0].Medium != "" {
		l.claim("disks", disks, !strings.Contains(value, "total"), func(s *specresult.System) { s.Hardware.Disks = disks })
	}
}

var (
	kernelVersion = plain.Pattern(`\b[2-7]\.\d{1,2}(?:\.\d{1,3})?(?:[-.+][\w.+-]*\w)?`)
	kernelBuild   = pattern(`^[2-7]\.\d+\.[\d.]+-[\w.]+[.-](?:el\d\w*|generic|default|amd64)[\w.]*|(?:kernel|^linux(?: \S+)?) v?[2-7]\.\d+\S*`)
	product       = plain.Pattern(`^((?:[A-Za-z][\w/+-]* ?){1,5}?)(?:(?: v?|/)(\d[\w.+-]*(?: LTS| SP\d| update \d+)?))?(?: \([^()]*\))?(?i:,? (?:x86.64|x64|amd64|arm64|64.bit|with|and))*[ ,.()]*$`)
	several       = pattern(`\b(?:and|or|on|any|all|none|same|default|linux/|n/a)\b`)
)

func (l *line) add(sw specresult.Software, sure bool) {
	l.claim(software+string(sw.Kind), sw, sure, func(s *specresult.System) { s.Software = append(s.Software, sw) })
}

// kernel reads the version of Linux where its shape or the word before it says what it is.
func (l *line) kernel() {
	if m := l.take(kernelBuild()); m != nil {
		l.add(specresult.Software{Kind: specresult.SoftwareKernel, Name: "Linux", Version: kernelVersion().FindString(m[0])}, true)
	}
}

func (l *line) software(kind specresult.SoftwareKind) {
	if kind == specresult.SoftwareKernel && !strings.HasPrefix(l.rest, "Linux") {
		l.rest = "kernel " + l.rest
	}
	if l.kernel(); kind == specresult.SoftwareKernel || kind == "software" {
		return
	}
	m := product().FindStringSubmatch(strings.TrimSpace(l.rest))
	if m == nil || several().MatchString(m[1]) {
		return
	}
	// "Database: tpcc" and "Database: scale 100" name no product.
	isNamed := (kind == specresult.SoftwareOS || kind == specresult.SoftwareFileSystem) && (m[2] != "" || !strings.Contains(strings.TrimSuffix(m[1], " Linux"), " "))
	if isNamed || strings.Contains(m[2], ".") || m[2] != "" && len(m[2]) <= 3 && m[1][0] < 'a' {
		l.add(specresult.Software{Kind: kind, Name: strings.TrimSuffix(strings.TrimSpace(m[1]), " release"), Version: strings.TrimSuffix(m[2], ".")}, true)
	}
}
