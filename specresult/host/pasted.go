package host

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/cpuset"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Parse describes a machine from the output of lscpu, and from that of numactl -H,
// free and /proc/meminfo if the text has them too. Other lines are passed over.
//
// It returns [specresult.ErrUnknownFormat] if there is no output of lscpu, and
// [specresult.ErrSeveralResults] if there is that of unlike machines. Caches and the CPUs of
// each core are absent: lscpu rounds the first, and does not show the second.
func Parse(text string) (specresult.System, error) {
	p := paste{first: map[string]string{}, nodes: map[int]specresult.NUMANode{}}
	number := 0
	for line := range strings.Lines(text) {
		number++
		label, value, ok := strings.Cut(line, ":")
		if ok && !p.read(plain.Squeeze(strings.TrimLeft(label, ">#*- \t")), plain.Squeeze(value)) {
			err := fmt.Errorf("%w: this is the output of lscpu on another machine", specresult.ErrSeveralResults)
			return specresult.System{}, &specresult.Error{Position: specresult.Position{Line: number}, Err: err}
		}
	}
	v := p.first
	if v["Thread(s) per core"] == "" && (v["CPU(s)"] == "" || v["Architecture"] == "") {
		return specresult.System{}, fmt.Errorf("%w: no output of lscpu in English, as LC_ALL=C lscpu prints it", specresult.ErrUnknownFormat)
	}
	s := specresult.System{Role: specresult.RoleSUT, Label: "host", Count: 1}
	online := cpuset.Parse(v["On-line CPU(s) list"])
	if n := p.number("CPU(s)"); online == nil && v["Off-line CPU(s) list"] == "" && n > 0 {
		online = cpuset.Parse(fmt.Sprint("0-", n-1))
	}
	s.Platform = specresult.Platform{
		Architecture: architectures[v["Architecture"]],
		Virtual:      p.isVirtual(),
		Online:       online.List(),
		NUMANodes:    p.numaNodes(online),
	}
	s.Hardware = p.processors(len(online))
	s.Hardware.Memory = cmp.Or(kibibytes(v["MemTotal"]), nodeMemory(s.Platform.NUMANodes), freeTotal(v["Mem"], len(online)))
	s.Vulnerabilities = vulnerabilities(func(file string) string {
		name := strings.ToUpper(file[:1]) + strings.ReplaceAll(file[1:], "_", " ")
		return cmp.Or(v["Vulnerability "+name], v[name]) // on a terminal they stand under a heading
	})
	return s, nil
}

var architectures = map[string]string{
	"x86_64": "x86-64", "i686": "x86", "i386": "x86", "aarch64": "arm64", "armv7l": "arm", "armv6l": "arm",
	"ppc64": "power", "ppc64le": "power", "riscv64": "riscv", "s390x": "s390",
}

// A paste is the labelled lines of the commands' output.
type paste struct {
	first map[string]string // the first value of each label
	// kinds has a block for each kind of core. Only Arm shows more than one.
	kinds  []map[string]string
	nodes  map[int]specresult.NUMANode
	repeat bool // lscpu has been run again
}

var nodeLabel = regexp.MustCompile(`^(?:NUMA node|node )(\d{1,4}) (CPU\(s\)|cpus|size)$`)

// read reports false for a line that cannot be of the same machine as those before.
func (p *paste) read(label, value string) bool {
	before, seen := p.first[label]
	if !seen {
		p.first[label] = value
	}
	switch label {
	case "Architecture", "CPU(s)":
		p.repeat = p.repeat || seen
		return !seen || before == value
	case "Model name", "Core(s) per socket", "Core(s) per cluster", "Socket(s)", "Cluster(s)":
		if p.repeat {
			return slices.ContainsFunc(p.kinds, func(kind map[string]string) bool { return kind[label] == value })
		}
		if len(p.kinds) == 0 || p.kinds[len(p.kinds)-1][label] != "" {
			p.kinds = append(p.kinds, map[string]string{})
		}
		p.kinds[len(p.kinds)-1][label] = value
		const mostKinds = 8
		return len(p.kinds) <= mostKinds
	}
	if m := nodeLabel.FindStringSubmatch(label); m != nil {
		id := int(positive(m[1]))
		node := p.nodes[id]
		if node.ID = id; m[2] == "size" {
			node.Memory, _ = hw.ParseMemory(value, 0)
			node.Memoryless = value == "0 MB"
		} else if node.CPUs == "" { // lscpu's list comes first, and numactl's may wrap
			node.CPUs = cpuset.Parse(strings.ReplaceAll(value, " ", ",")).List()
		}
		p.nodes[id] = node
	}
	return true
}

func (p *paste) isVirtual() bool {
	v := p.first
	isPartition := v["Hypervisor vendor"] == "pHyp" || v["Hypervisor"] == "PR/SM" // as every POWER server and mainframe is
	return v["Hypervisor vendor"] != "" && !isPartition || guestFirmware.MatchString(v["BIOS Vendor ID"])
}

func (p *paste) number(label string) int { return count(p.first[label]) }

func count(text string) int { return int(min(positive(text), cpuset.Max+1)) }

// numaNodes returns none if the text lists only some, as a shortened paste does.
func (p *paste) numaNodes(online cpuset.Set) []specresult.NUMANode {
	var nodes []specresult.NUMANode
	listed := 0
	for _, id := range slices.Sorted(maps.Keys(p.nodes)) {
		node := p.nodes[id]
		cpus := cpuset.Parse(node.CPUs).Within(online)
		node.CPUs, listed = cpus.List(), listed+len(cpus)
		nodes = append(nodes, node)
	}
	if listed != len(online) {
		return nil
	}
	return nodes
}

func (p *paste) processors(threads int) hw.Machine {
	v := p.first
	m := hw.Machine{Counts: hw.Counts{Threads: threads, Chips: cmp.Or(p.number("Socket(s)"), p.number("CPU socket(s)"))}}
	var names []string
	for _, kind := range p.kinds {
		cores := count(kind["Core(s) per socket"])*cmp.Or(count(kind["Socket(s)"]), m.Chips) +
			count(kind["Core(s) per cluster"])*count(kind["Cluster(s)"])
		name := strings.Replace(kind["Model name"], "Neoverse-", "Neoverse ", 1)
		if plain.Absent(name) {
			name = ""
		}
		m.Cores, names = m.Cores+cores, append(names, name)
		if len(p.kinds) > 1 {
			m.CoreKinds = append(m.CoreKinds, hw.CoreKind{Name: name, Count: cores})
		}
		if sockets := kind["Socket(s)"]; sockets != "" && count(sockets) != m.Chips {
			m.Chips = 0 // they are clusters
		}
	}
	name := strings.Join(names, " + ")
	switch architecture := architectures[v["Architecture"]]; {
	case len(names) > 1:
		m.CPU.Name = name
	case architecture == "power":
		m.CPU = powerCPU(map[string]string{"cpu": name, "revision": v["Model"]})
		if m.Chips == m.Cores { // a partition that is not told where its cores are
			m.Chips = 0
		}
	case architecture == "s390":
		m.CPU = s390CPU(v["Machine type"])
	case strings.HasPrefix(architecture, "arm"):
		m.CPU = armCore{name: name}.cpu()
	default:
		m.CPU = x86CPU(map[string]string{
			"model name": name, "vendor_id": v["Vendor ID"], "cpu family": v["CPU family"], "model": v["Model"], "stepping": v["Stepping"],
		})
	}
	// With CPUs offline or hidden from a container, lscpu still counts all cores.
	perCore := p.number("Thread(s) per core")
	if threads > 0 && (m.Cores > threads || m.Cores*max(perCore, 1) < threads) {
		m.Chips, m.Cores, m.CoreKinds = 0, 0, nil
	}
	if threads == 0 || m.Cores*perCore == threads {
		m.ThreadsPerCore = perCore
	}
	if m.Chips > 0 {
		m.CoresPerChip = m.Cores / m.Chips
	}
	return m
}

// freeTotal reads the row "Mem:" of free. It prints no unit without -h, but of the
// units that it may mean only one gives a thread between 128 MiB and 128 GiB.
func freeTotal(row string, threads int) hw.Bytes {
	total, _, _ := strings.Cut(row, " ")
	size := hw.Bytes(positive(total))
	if size == 0 {
		size, _ = hw.ParseMemory(strings.TrimSuffix(total, "i"), 0)
		return size
	}
	least := hw.Bytes(threads) * 128 * hw.MiB
	for size < least {
		size *= 1024
	}
	if size >= least*1024 {
		return 0
	}
	return size
}
