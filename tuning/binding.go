package tuning

import (
	"strconv"
	"strings"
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
	if len(bindings) > 0 {
		bindings[0].Text = strings.TrimSpace(taken(s, rest))
	}
	p.Bindings = append(p.Bindings, bindings...)
	return len(bindings) > 0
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
