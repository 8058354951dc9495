package tuning

import (
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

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
