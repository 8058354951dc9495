package hw

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// Counts says how many chips, cores and threads a machine has enabled. A count
// that is not stated is 0; none is worked out from the others.
type Counts struct {
	Chips          int `json:"chips,omitempty"`
	Cores          int `json:"cores,omitempty"`   // in all chips
	Threads        int `json:"threads,omitempty"` // hardware threads in all cores
	CoresPerChip   int `json:"cores_per_chip,omitempty"`
	ThreadsPerCore int `json:"threads_per_core,omitempty"`
}

// String returns a line such as "2 chips, 128 cores, 256 threads". A ratio is
// given only where its total is missing.
func (c Counts) String() string {
	return join(", ",
		plural(c.Chips, "chip", ""),
		cmp.Or(plural(c.Cores, "core", ""), plural(c.CoresPerChip, "core", "/chip")),
		cmp.Or(plural(c.Threads, "thread", ""), plural(c.ThreadsPerCore, "thread", "/core")))
}

// ParseCounts reads text such as "16 cores, 2 chips, 8 cores/chip", the
// threads in "32 (2 / core)", or "8 quad-core processors". It passes over
// "CPUs", which may be chips, cores or threads.
func ParseCounts(s string) Counts {
	if total, _, rest, ok := cutCoreKinds(s); ok {
		s = total + " " + rest
	}
	ts := scan(s)
	var c Counts
	for i := range ts {
		if n := ts.whole(i); n > 0 {
			c.read(ts, i, n)
		}
	}
	return c
}

// read records the count n at token i, by the noun that follows it.
func (c *Counts) read(ts tokens, i, n int) {
	noun := ts.next(i)
	if ts.is(noun, "enabled", "active", "physical", "hardware", "total") {
		noun++
	}
	per, after := "", noun+1
	if ts.text(after) == "(" && ts.text(after+3) == ")" { // "64 cores (128 threads) per socket"
		after += 3
	}
	if ts.text(after) == ")" {
		after++
	}
	if ts.is(after, "/", "per") && ts.at(after+1).kind == word { // not "2 chips/64 cores"
		per = ts.text(after + 1)
	}
	switch ts.text(noun) {
	case "chip", "chips", "socket", "sockets", "processor", "processors":
		if per == "" && (n < 100 || ts.is(noun, "chip", "chips")) { // not "Opteron 250 processor"
			c.Chips = cmp.Or(c.Chips, n)
		}
	case "core", "cores":
		c.readCores(ts, i, noun, per)
	case "thread", "threads":
		switch per {
		case "core":
			c.ThreadsPerCore = cmp.Or(c.ThreadsPerCore, n)
		case "":
			c.Threads = cmp.Or(c.Threads, n)
		}
	case "/", "per":
		if ts.text(noun+1) == "core" && ts.text(i-1) == "(" {
			c.Threads, c.ThreadsPerCore = cmp.Or(c.Threads, ts.whole(i-2)), cmp.Or(c.ThreadsPerCore, n)
		}
	}
}

func (c *Counts) readCores(ts tokens, i, noun int, per string) {
	n := ts.whole(i)
	// "Quad-core" and "64-core" describe a chip, unless a machine follows.
	beforeNoun := noun > i+1 || ts[i].kind == word || ts.is(noun+1, "processor", "processors")
	adjective := ts[noun].text == "core" && beforeNoun && !ts.is(noun+1, "server", "system", "machine", "node", "host")
	switch {
	case ts.is(i-1, "per", "/") && ts.at(i-2).kind == word && !ts.is(i-2, "chip", "chips", "sockets", "threads"):
		// "8 MB L3 per 4 cores" counts no cores.
	case per == "chip", per == "socket", per == "processor", per == "cpu", ts.text(noun+1) == "each" && !ts.has("nodes", "servers", "machines"):
		c.CoresPerChip = cmp.Or(c.CoresPerChip, n)
	case adjective, ts.times(i-2) > 0:
		c.CoresPerChip = cmp.Or(c.CoresPerChip, n)
		if chips := cmp.Or(ts.times(i-2), ts.whole(i-1)); chips < 100 { // not "Xeon 5130 dual-core"
			c.Chips = cmp.Or(c.Chips, chips)
		}
	case ts.text(i-1) != "per" && per == "" && ts.text(noun+1) != "each":
		c.Cores = cmp.Or(c.Cores, n)
	}
}

// A CoreKind is the cores of one design in a machine that has several.
type CoreKind struct {
	Name  string `json:"name,omitempty"` // as printed: "Cortex-X925", "P-cores"
	Count int    `json:"count,omitempty"`
}

var (
	coresByKind = regexp.MustCompile(`^(.*?\d) *\(([^()]+)\) *(cores?\b.*)$`)
	coreKind    = regexp.MustCompile(`(\d{1,6}) *[x×]? *(\pL[^,+]*)`)
)

func cutCoreKinds(s string) (total, kinds, rest string, ok bool) {
	if len(s) <= maxText && strings.Contains(s, ") core") {
		if m := coresByKind.FindStringSubmatch(s); m != nil {
			return m[1], m[2], m[3], true
		}
	}
	return "", "", "", false
}

// ParseCoreKinds reads the kinds in "20 (10x Cortex-X925, 10x Cortex-A725) cores, 1 chip".
// It returns nil unless they add up to the cores.
func ParseCoreKinds(s string) []CoreKind {
	_, list, _, _ := cutCoreKinds(s)
	var kinds []CoreKind
	sum := 0
	for _, m := range coreKind.FindAllStringSubmatch(strings.ReplaceAll(list, " and ", ", "), -1) {
		n, _ := strconv.Atoi(m[1])
		kinds, sum = append(kinds, CoreKind{strings.TrimSpace(m[2]), n}), sum+n
	}
	if kinds == nil || sum != ParseCounts(s).Cores {
		return nil
	}
	return kinds
}
