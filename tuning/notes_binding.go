package tuning

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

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
	b := bindingLists{tool: "numactl"}
	rest, ok = b.readNumactl(p, args)
	return rest, ok && p.bind(b.each(), s, rest)
}

// taskset reads "taskset -c LIST" and "taskset MASK".
func (p *notesParser) taskset(s, args string) (rest string, ok bool) {
	b := bindingLists{tool: "taskset"}
	args = skipBlanks(args)
	switch option := args[:span(args, func(c byte) bool { return isLetter(c) || c == '-' })]; option {
	case "-c", "-pc", "-cp", "-ac", "--cpu-list":
		b.cpus, rest, ok = cutCPULists(args[len(option):])
	case "-p", "-a":
		b.cpus, rest, ok = cutMasks(args[len(option):])
	default:
		b.cpus, rest, ok = cutMasks(args)
	}
	// A numactl that taskset runs binds the memory of the same processes.
	if args, runs := strings.CutPrefix(skipBlanks(rest), "numactl "); ok && runs {
		both := bindingLists{tool: b.tool}
		after, read := both.readNumactl(p, args)
		onlyMemory := read && both.cpus == nil && both.nodes == nil
		if both.cpus = b.cpus; onlyMemory && len(both.each()) == len(b.cpus) {
			b, rest = both, after
		}
	}
	return rest, ok && p.bind(b.each(), s, rest)
}

// bindingLists holds what a command says of several processes: a list for each, or one for all.
type bindingLists struct {
	tool                string
	cpus, nodes, memory []CPUList
	policy              MemoryPolicy
}

func (b *bindingLists) readNumactl(p *notesParser, args string) (rest string, ok bool) {
	rest, ok = args, true
	for i := 0; ok && i < maxArgs; i++ {
		name, after := cutNumactlOption(rest)
		switch rest = after; name {
		case "":
			return rest, true
		case "all", "balancing": // these take no list, and bind nothing
		case optionCPUs:
			b.cpus, rest, ok = cutCPULists(rest)
		case optionNodes, "cpubind":
			b.nodes, rest, ok = p.cutNodeLists(rest)
		case string(MemoryLocal):
			b.policy, b.memory = MemoryLocal, nil
		default:
			b.policy = MemoryPolicy(name)
			b.memory, rest, ok = p.cutNodeLists(rest)
		}
	}
	return rest, ok
}

// each returns a binding for each process, or none if the lists do not pair up.
func (b bindingLists) each() []Binding {
	n := max(len(b.cpus), len(b.nodes), len(b.memory), min(len(b.policy), 1))
	for _, lists := range [...][]CPUList{b.cpus, b.nodes, b.memory} {
		if repeatable := len(lists) == 1 && len(lists[0]) <= maxLine; len(lists) != 0 && len(lists) != n && !repeatable {
			return nil
		}
	}
	bindings := make([]Binding, n)
	for i := range bindings {
		nth := func(lists []CPUList) CPUList {
			if len(lists) == 0 {
				return ""
			}
			return lists[i%len(lists)]
		}
		bindings[i] = Binding{Tool: b.tool, CPUs: nth(b.cpus), Nodes: nth(b.nodes), Memory: b.policy, MemoryNodes: nth(b.memory)}
	}
	return bindings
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

// start reads Windows' "start /node N /affinity MASK", in either order. Its
// switches may come again, for other nodes.
func (p *notesParser) start(s, _ string) (rest string, ok bool) {
	var nodes CPUList
	var masks []CPUList
	rest, _ = cutPrefixFold(s, "start")
	for range maxArgs {
		name, after := cutSwitch(rest)
		isNode := strings.EqualFold(name, "node")
		_, isMask := cutPrefixFold(name, "affin") // "affinty" has been published
		nodeAgain, maskAgain := isNode && nodes != "", isMask && masks != nil
		if name == "" || nodeAgain || maskAgain {
			break
		}
		read := true
		if isNode {
			nodes, after, read = cutStartNodes(after)
		} else if inside, tail, _ := cutBracketed(skipBlanks(after)); isMask && plain.HasPrefixFold(skipBlanks(inside), "node") {
			return tail, p.masksByNode(inside, s, tail)
		} else if isMask {
			masks, after, read = cutMasks(after)
		}
		if !read {
			return "", false
		}
		rest = after
	}
	return rest, (nodes != "" || masks != nil) && p.bind(p.startBindings(nodes, masks), s, rest)
}

// startBindings returns a binding for each mask on each node.
func (p *notesParser) startBindings(nodes CPUList, masks []CPUList) []Binding {
	if masks == nil {
		masks = []CPUList{""}
	}
	each, ok := p.eachNode(nodes, len(masks))
	if !ok {
		var all []string
		for _, mask := range masks {
			all = append(all, string(mask))
		}
		union, _ := scanCPUList(strings.Join(all, ","))
		masks = []CPUList{union}
	}
	bindings := make([]Binding, 0, len(each)*len(masks))
	for _, node := range each {
		for _, cpus := range masks {
			bindings = append(bindings, Binding{Tool: "start", CPUs: cpus, Nodes: node})
		}
	}
	return bindings
}

// cutSwitch returns the name of the switch at the start of s, or "".
func cutSwitch(s string) (name, rest string) {
	rest, ok := strings.CutPrefix(skipBlanks(s), "/")
	if !ok {
		return "", s
	}
	rest = skipBlanks(rest)
	n := span(rest, isLetter)
	return rest[:n], rest[n:]
}

func cutStartNodes(s string) (nodes CPUList, rest string, ok bool) {
	list, rest, ok := cutBracketed(skipBlanks(s))
	if !ok {
		list, rest = cutBareList(skipBlanks(s))
	}
	nodes, ok = scanCPUList(strings.ReplaceAll(strings.TrimRight(list, ", "), "|", ","))
	return nodes, rest, ok
}

// masksByNode reads a list such as "node0/F,F0, node1/F,F0".
func (p *notesParser) masksByNode(list, s, rest string) bool {
	var bindings []Binding
	var node CPUList
	for item, tail := cutAlnum(list); item != ""; item, tail = cutAlnum(tail) {
		number, ok := cutPrefixFold(item, "node")
		if ok {
			if number == "" {
				number, tail = cutAlnum(tail)
			}
			node, ok = scanCPUList(number)
		} else {
			b := Binding{Tool: "start", Nodes: node}
			b.CPUs, ok = scanCPUMask(item)
			bindings = append(bindings, b)
		}
		if !ok {
			return false
		}
	}
	return p.bind(bindings, s, rest)
}

// cutMasks reads one hexadecimal mask or a list of them.
func cutMasks(s string) (masks []CPUList, rest string, ok bool) {
	list, rest, bracketed := cutBracketed(skipBlanks(s))
	if !bracketed {
		return cutBareMasks(s)
	}
	if plain.ContainsAny(list, "..", "…") {
		return nil, "", false // the list has a gap
	}
	// Vendors separate masks with every other character.
	for item, tail := cutAlnum(list); item != ""; item, tail = cutAlnum(tail) {
		mask, ok := scanCPUMask(item)
		if !ok {
			return nil, "", false
		}
		masks = append(masks, mask)
	}
	return masks, rest, len(masks) > 0
}

// cutBareMasks reads masks without brackets, perhaps in a sentence. Since "a" and
// "add" are hexadecimal too, a mask without "0x" must follow its switch or a comma.
func cutBareMasks(s string) (masks []CPUList, rest string, ok bool) {
	const maxWords = 5
	rest = s
	for words := 0; words < maxWords; {
		gap := s[:span(s, func(c byte) bool { return strings.IndexByte(" \t,\"'<>(=", c) >= 0 })]
		item := s[len(gap):]
		item = item[:span(item, isAlnum)]
		if item == "" {
			break
		}
		_, marked := cutPrefixFold(item, "0x")
		followsSwitch := masks == nil && item != "a" && strings.TrimSpace(gap) == ""
		expected := words == 0 && (followsSwitch || strings.HasPrefix(gap, ","))
		s = s[len(gap)+len(item):]
		if mask, isMask := scanCPUMask(item); isMask && (marked || expected) {
			masks, rest, words = append(masks, mask), s, 0
		} else if words++; masks != nil && item != "and" {
			break
		}
	}
	return masks, rest, masks != nil
}
