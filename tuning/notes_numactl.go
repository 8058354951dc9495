package tuning

import "strings"

const (
	optionCPUs  = "physcpubind"
	optionNodes = "cpunodebind"
)

// numactlOptions holds each long name with its short one.
var numactlOptions = []struct {
	short byte
	long  string
}{
	{'C', optionCPUs}, {'N', optionNodes}, {'c', "cpubind"},
	{'l', string(MemoryLocal)}, {'m', string(MemoryBind)},
	{'i', string(MemoryInterleave)}, {'w', string(MemoryWeightedInterleave)},
	{'p', string(MemoryPreferred)}, {'P', string(MemoryPreferredMany)},
	{'a', "all"}, {'b', "balancing"},
}

// cutNumactlOption returns the long name of the option at the start of s, or "".
// Like numactl, it takes a prefix that fits one name only.
func cutNumactlOption(s string) (name, rest string) {
	s = skipBlanks(s)
	if len(s) < 2 || s[0] != '-' {
		return "", s
	}
	long := strings.TrimPrefix(s[1:], "-")
	word := long[:span(long, func(c byte) bool { return isLetter(c) || c == '-' })]
	matches := 0
	for _, o := range numactlOptions {
		if word == o.long {
			return o.long, long[len(word):]
		}
		if s[1] == '-' && word != "" && strings.HasPrefix(o.long, word) {
			name, rest, matches = o.long, long[len(word):], matches+1
		} else if s[1] == o.short {
			name, rest, matches = o.long, s[2:], matches+1
		}
	}
	if matches != 1 {
		return "", s
	}
	return name, rest
}

// numactl reads the options of the numactl command that starts s.
func (p *notesParser) numactl(s, args string) (rest string, ok bool) {
	bindings, rest, ok := p.numactlBindings(args)
	if ok {
		p.bind(bindings, s, rest)
	}
	return rest, ok
}

func (p *notesParser) numactlBindings(args string) (bindings []Binding, rest string, ok bool) {
	var cpus, nodes, memory []CPUList
	var policy MemoryPolicy
	rest = args
	for range maxArgs {
		name, after := cutNumactlOption(rest)
		if name == "" {
			break
		}
		read := true
		switch name {
		case "all", "balancing":
			// These take no list, and bind nothing.
		case optionCPUs:
			cpus, after, read = cutCPULists(after)
		case optionNodes, "cpubind":
			nodes, after, read = p.cutNodeLists(after)
		case string(MemoryLocal):
			policy, memory = MemoryLocal, nil
		default:
			policy = MemoryPolicy(name)
			memory, after, read = p.cutNodeLists(after)
		}
		if !read {
			return nil, "", false
		}
		rest = after
	}
	n := max(len(cpus), len(nodes), len(memory), min(len(policy), 1))
	paired := canPair(cpus, n) && canPair(nodes, n) && canPair(memory, n)
	if n == 0 || !paired {
		return nil, "", false
	}
	bindings = make([]Binding, n)
	for i := range bindings {
		bindings[i] = Binding{
			Tool: "numactl", CPUs: nthList(cpus, i), Nodes: nthList(nodes, i),
			Memory: policy, MemoryNodes: nthList(memory, i),
		}
	}
	return bindings, rest, true
}

// canPair reports whether lists has one list for each of n processes, or one
// that is short enough to repeat for all.
func canPair(lists []CPUList, n int) bool {
	repeatable := len(lists) == 1 && len(lists[0]) <= maxLine
	return len(lists) == 0 || len(lists) == n || repeatable
}

func nthList(lists []CPUList, i int) CPUList {
	if len(lists) == 0 {
		return ""
	}
	return lists[min(i, len(lists)-1)]
}

// taskset reads "taskset -c LIST" and "taskset MASK".
func (p *notesParser) taskset(s, args string) (rest string, ok bool) {
	var lists []CPUList
	args = skipBlanks(args)
	option := args[:span(args, func(c byte) bool { return isLetter(c) || c == '-' })]
	switch option {
	case "-c", "-pc", "-cp", "-ac", "--cpu-list":
		lists, rest, ok = cutCPULists(args[len(option):])
	case "-p", "-a":
		lists, rest, ok = cutMasks(args[len(option):])
	default:
		lists, rest, ok = cutMasks(args)
	}
	if !ok {
		return "", false
	}
	bindings := make([]Binding, len(lists))
	for i, cpus := range lists {
		bindings[i] = Binding{Tool: "taskset", CPUs: cpus}
	}
	rest = p.addMemoryPolicy(bindings, rest)
	p.bind(bindings, s, rest)
	return rest, true
}

// addMemoryPolicy reads a numactl command that taskset runs, and that so binds
// the memory of the same processes.
func (p *notesParser) addMemoryPolicy(bindings []Binding, s string) (rest string) {
	args, ok := strings.CutPrefix(skipBlanks(s), "numactl ")
	if !ok {
		return s
	}
	inner, rest, ok := p.numactlBindings(args)
	if !ok || inner[0].CPUs != "" || inner[0].Nodes != "" {
		return s
	}
	if repeatable := len(inner) == 1 && len(inner[0].MemoryNodes) <= maxLine; len(inner) != len(bindings) && !repeatable {
		return s
	}
	for i := range bindings {
		b := inner[min(i, len(inner)-1)]
		bindings[i].Memory, bindings[i].MemoryNodes = b.Memory, b.MemoryNodes
	}
	return rest
}

// cutNodeLists is cutCPULists for nodes, where "[0-3]" stands for each in turn.
func (p *notesParser) cutNodeLists(s string) (lists []CPUList, rest string, ok bool) {
	lists, rest, ok = cutCPULists(s)
	if ok && len(lists) == 1 && strings.HasSuffix(taken(s, rest), "]") {
		lists, _ = p.eachNode(lists[0], 1)
	}
	return lists, rest, ok
}

// cutCPULists reads an option's argument, with one list for each process:
// "0-3,8" is one, and "[0-3, 4-7]", "[(0,4),(1,5)]" and "[0,2][1,3]" are two.
func cutCPULists(s string) (lists []CPUList, rest string, ok bool) {
	s = skipBlanks(strings.TrimPrefix(skipBlanks(s), "="))
	var items []string
	inside, rest, bracketed := cutBracketed(s)
	switch {
	case !bracketed:
		inside, rest = cutBareList(s)
		items = []string{inside}
	case strings.HasPrefix(rest, "["):
		for ; bracketed; inside, rest, bracketed = cutBracketed(rest) {
			items = append(items, inside)
		}
	case strings.Contains(inside, "("):
		for group := range strings.SplitSeq(inside, ")") {
			items = append(items, strings.TrimLeft(group, " \t,;("))
		}
	default:
		items = strings.FieldsFunc(inside, func(r rune) bool { return r == ',' || r == ';' || r == '|' })
	}
	lists = make([]CPUList, 0, len(items))
	for _, item := range items {
		if strings.TrimSpace(item) == "" {
			continue
		}
		list, ok := scanCPUList(item)
		if !ok {
			return nil, "", false
		}
		lists = append(lists, list)
	}
	return lists, rest, len(lists) > 0
}

// cutBareList returns a list as a shell would pass it, or as notes print it,
// with a space after each comma.
func cutBareList(s string) (list, rest string) {
	if list, rest, ok := cutQuoted(s); ok {
		return list, rest
	}
	n := 0
	for {
		n += span(s[n:], func(c byte) bool { return isAlnum(c) || strings.IndexByte(",-!+:$", c) >= 0 })
		next, spaced := strings.CutPrefix(s[n:], " ")
		if goesOn := spaced && startsWith(next, isDigit); !goesOn || !strings.HasSuffix(s[:n], ",") {
			break
		}
		n++
	}
	list = strings.TrimRight(s[:n], ",:")
	return list, s[len(list):]
}
