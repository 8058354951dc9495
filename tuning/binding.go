package tuning

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/fault"
)

// A MemoryPolicy says which NUMA nodes a process takes its memory from.
type MemoryPolicy string

// The policies, named as numactl's options are.
const (
	MemoryLocal              MemoryPolicy = "localalloc"
	MemoryBind               MemoryPolicy = "membind"
	MemoryInterleave         MemoryPolicy = "interleave"
	MemoryWeightedInterleave MemoryPolicy = "weighted-interleave"
	MemoryPreferred          MemoryPolicy = "preferred"
	MemoryPreferredMany      MemoryPolicy = "preferred-many"
)

// A Binding confines one process to some CPUs or NUMA nodes.
type Binding struct {
	// Tool is the command that binds: "numactl", "taskset" or Windows' "start".
	Tool string `json:"tool"`
	// CPUs are the logical processors that the process runs on. With "start",
	// they are numbered within the node, if there is one.
	CPUs CPUList `json:"cpus,omitempty"`
	// Nodes are the NUMA nodes on whose CPUs the process runs.
	Nodes CPUList `json:"nodes,omitempty"`
	// Memory is the policy for the process's memory, over MemoryNodes.
	Memory      MemoryPolicy `json:"memory_policy,omitempty"`
	MemoryNodes CPUList      `json:"memory_nodes,omitempty"`
	// Text is the command as printed. It is empty for all but the first of the
	// bindings that one command lists.
	Text string `json:"text,omitempty"`
}

// Len returns the length of the binding's longest list.
func (b Binding) Len() int { return max(b.CPUs.Len(), b.Nodes.Len(), b.MemoryNodes.Len()) }

// ParseBindings returns the bindings in text, such as a report's "JVM Affinity".
//
// Reports list the bindings of many processes in one command, with brackets:
// "numactl -C [0-3, 4-7]" is two bindings, "numactl -N [0-3]" one for each of
// four nodes, and "start /node [0,1] /affinity [3, C]" one for each mask on each
// node. Once a text has 1024 such bindings, a list of nodes is no longer taken
// apart and makes one binding. A command with placeholders, or with a list that
// cannot be read, makes none.
func ParseBindings(text string) []Binding { return Parse(text, LayerJVM).Bindings }

// maxListed bounds the bindings that are made up from ranges and products,
// which cost their author only a few bytes.
const maxListed = 1024

// bind adds the bindings of the command that runs from s up to rest, and reports whether there are any.
func (p *notesParser) bind(bindings []Binding, s, rest string) bool {
	if len(bindings) == 0 {
		return false
	}
	bindings[0].Text = strings.TrimSpace(taken(s, rest))
	if p.Bindings == nil { // most texts have one command, whose list need not be copied
		p.Bindings = bindings
	} else {
		p.Bindings = append(p.Bindings, bindings...)
	}
	return true
}

// eachNode takes a list of nodes apart, if that many times copies can be spared.
func (p *notesParser) eachNode(nodes CPUList, copies int) (each []CPUList, ok bool) {
	n := nodes.Len()
	if n == 0 || n > p.spare/copies {
		return []CPUList{nodes}, n < 2 && len(nodes) <= maxLine
	}
	p.spare -= n * copies
	each = make([]CPUList, 0, n)
	for node := range nodes.All() {
		each = append(each, CPUList(strconv.Itoa(node)))
	}
	return each, true
}

// cutBracketed returns what is inside the brackets at the start of s. It stops
// at the next opening one, so that a failure is not paid for twice.
func cutBracketed(s string) (inside, rest string, ok bool) {
	if !strings.HasPrefix(s, "[") {
		return "", s, false
	}
	n := 1 + span(s[1:], func(c byte) bool { return c != '[' && c != ']' })
	if n == len(s) || s[n] != ']' {
		return "", s, false
	}
	return s[1:n], s[n+1:], true
}

// A CPUList is a set of CPU or NUMA node numbers, in the kernel's list notation:
// "0-3,8". It is kept as ranges, so a huge range costs nothing until it is
// walked. Lists from [ParseCPUList] are sorted and merged, so equal sets are ==.
//
// Three of numactl's forms depend on the machine: "all", "!0-3" (all but those)
// and "+0-3" (relative to the cpuset). They are kept, and have no members.
type CPUList string

// ParseCPUList reads numbers and ranges separated by commas. A number is
// decimal, or hexadecimal after "0x", and must fit an int.
func ParseCPUList(s string) (CPUList, error) {
	list, ok := scanCPUList(s)
	if !ok {
		return "", fmt.Errorf("%w: %.40q is not a list of numbers and rising ranges, such as 0-3,8", fault.ErrMalformed, s)
	}
	return list, nil
}

// String returns the list as text.
func (l CPUList) String() string { return string(l) }

// UnmarshalText reads a list as [ParseCPUList] does, or the empty list.
func (l *CPUList) UnmarshalText(text []byte) (err error) {
	*l = ""
	if len(text) > 0 {
		*l, err = ParseCPUList(string(text))
	}
	return err
}

// Len returns the number of members, or [math.MaxInt] if there are more.
func (l CPUList) Len() int {
	n := 0
	for r := range l.ranges {
		if r.last-r.first >= math.MaxInt-n {
			return math.MaxInt
		}
		n += r.last - r.first + 1
	}
	return n
}

// All yields the members in order.
func (l CPUList) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for r := range l.ranges {
			for n := r.first; r.first <= n && n <= r.last; n++ { // n wraps round after the greatest int
				if !yield(n) {
					return
				}
			}
		}
	}
}

type cpuRange struct{ first, last int }

// ranges stops at the first item that is not a range, as in "all".
func (l CPUList) ranges(yield func(cpuRange) bool) {
	// With strings.SplitSeq, Go 1.24 allocates at each call.
	for item, rest := "", string(l); rest != ""; {
		item, rest, _ = strings.Cut(rest, ",")
		if r, ok := scanCPURange(item); !ok || !yield(r) {
			return
		}
	}
}

func scanCPUList(s string) (CPUList, bool) {
	s = strings.TrimSpace(s)
	body := strings.TrimPrefix(strings.TrimPrefix(s, "!"), "+")
	if body == "all" {
		return CPUList(s), true
	}
	ranges := make([]cpuRange, 0, 8)
	for item := range strings.SplitSeq(body, ",") {
		r, ok := scanCPURange(item)
		if !ok {
			return "", false
		}
		ranges = append(ranges, r)
	}
	return CPUList(taken(s, body)) + joinCPURanges(ranges), true
}

func scanCPURange(s string) (cpuRange, bool) {
	from, to, isRange := strings.Cut(s, "-")
	first, ok := scanCPUNumber(from)
	if !ok || !isRange {
		return cpuRange{first, first}, ok
	}
	last, ok := scanCPUNumber(to)
	return cpuRange{first, last}, ok && first <= last
}

func scanCPUNumber(s string) (int, bool) {
	s = strings.TrimSpace(s)
	base := 10
	if hex, ok := strings.CutPrefix(s, "0x"); ok {
		s, base = hex, 16
	}
	n, err := strconv.ParseUint(s, base, strconv.IntSize-1)
	return int(n), err == nil
}

// joinCPURanges sorts ranges in place and writes them as a list.
func joinCPURanges(ranges []cpuRange) CPUList {
	slices.SortFunc(ranges, func(a, b cpuRange) int { return cmp.Compare(a.first, b.first) })
	text := make([]byte, 0, 64)
	for i := 0; i < len(ranges); {
		r := ranges[i]
		for i++; i < len(ranges) && ranges[i].first-1 <= r.last; i++ {
			r.last = max(r.last, ranges[i].last)
		}
		if len(text) > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, int64(r.first), 10)
		if r.last > r.first {
			text = strconv.AppendInt(append(text, '-'), int64(r.last), 10)
		}
	}
	return CPUList(text)
}

// scanCPUMask reads a hexadecimal mask, whose lowest bit is CPU 0.
func scanCPUMask(s string) (CPUList, bool) {
	s, _ = cutPrefixFold(s, "0x")
	if len(s) > math.MaxInt32/4 {
		return "", false
	}
	ranges := make([]cpuRange, 0, 8)
	for i := range len(s) {
		digit, err := strconv.ParseUint(s[len(s)-1-i:len(s)-i], 16, 4)
		if err != nil {
			return "", false
		}
		for bit := range 4 {
			if digit>>bit&1 == 0 {
				continue
			}
			if cpu, n := 4*i+bit, len(ranges); n > 0 && ranges[n-1].last == cpu-1 {
				ranges[n-1].last = cpu
			} else {
				ranges = append(ranges, cpuRange{cpu, cpu})
			}
		}
	}
	return joinCPURanges(ranges), len(ranges) > 0
}
