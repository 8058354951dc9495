package specresult

import (
	"cmp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// Area is a part of a system's configuration.
type Area string

// The areas.
const (
	// AreaBenchmark is how the benchmark itself was run: its label and [Parameterized.Parameters].
	AreaBenchmark Area = "benchmark"
	AreaHardware  Area = "hardware"
	AreaSoftware  Area = "software"
	AreaTuning    Area = "tuning"
)

// Difference is one item on which two configurations do not say the same.
type Difference struct {
	Area Area `json:"area"`
	// Key names the item, such as "cpu", "os version" or "os vm.swappiness".
	// That of a setting starts with its layer.
	Key string `json:"key"`
	// A and B are the two values. One is empty if its document does not state
	// the item, which does not mean that the system lacked it. A switch that
	// takes no value is "set". A command line is complete, so a flag that it
	// lacks is "not set".
	A string `json:"a,omitempty"`
	B string `json:"b,omitempty"`
}

// Changed reports whether both results state the item, and so are known to differ.
func (d Difference) Changed() bool { return d.A != "" && d.B != "" }

// String returns a line that is safe to print, such as "cores: 64 -> 128" or
// "os vm.swappiness: 10 -> (not stated)".
func (d Difference) String() string {
	return plain.Printable(d.Key + ": " + cmp.Or(d.A, "(not stated)") + " -> " + cmp.Or(d.B, "(not stated)"))
}

// Differences are sorted by area and key.
type Differences []Difference

// In returns the differences in one area.
func (ds Differences) In(area Area) Differences {
	return ds.filter(func(d Difference) bool { return d.Area == area })
}

// Changed returns the differences in items that both results state.
func (ds Differences) Changed() Differences { return ds.filter(Difference.Changed) }

func (ds Differences) filter(keep func(Difference) bool) Differences {
	var kept Differences
	for _, d := range ds {
		if keep(d) {
			kept = append(kept, d)
		}
	}
	return kept
}

// String returns a line for each difference, under a heading for each area.
// Values that differ come apart from those that only one result states. It is
// safe to print.
func (ds Differences) String() string {
	var b strings.Builder
	section := func(heading string, items Differences, line func(Difference) string) {
		if len(items) > 0 {
			b.WriteString("\n\n" + heading)
		}
		for _, d := range items {
			b.WriteString("\n  " + plain.Printable(line(d)))
		}
	}
	for _, area := range [...]Area{AreaBenchmark, AreaHardware, AreaSoftware, AreaTuning} {
		items, title := ds.In(area), strings.ToUpper(string(area[:1]))+string(area[1:])
		if area == AreaBenchmark {
			title += " setup"
		}
		section(title+" that differs (A -> B)", items.Changed(), Difference.String)
		section(title+" that only A states", items.filter(func(d Difference) bool { return d.B == "" }),
			func(d Difference) string { return d.Key + ": " + d.A })
		section(title+" that only B states", items.filter(func(d Difference) bool { return d.A == "" }),
			func(d Difference) string { return d.Key + ": " + d.B })
	}
	if b.Len() == 0 {
		return "No difference in the hardware, software or tuning that is stated."
	}
	return strings.TrimPrefix(b.String(), "\n\n")
}

// Diff returns what differs in the hardware, software and tuning of two systems
// under test, and in how the benchmark was set up. It works on any two results,
// and leaves out their drivers.
//
// Order and spelling do not count: a processor is its [hw.CPU.Key], a JVM flag
// its effective value, and a product the words of its name. Where a system
// under test has unlike machines or JVMs, an item holds all of their values.
func Diff(a, b Result) Differences {
	ra, rb := a.Common(), b.Common()
	// With one kind of JVM on each side, those two correspond whatever they are called.
	byRole := len(jvmRoles(ra)) > 1 || len(jvmRoles(rb)) > 1
	ca, cb := flatten(a, byRole), flatten(b, byRole)
	dropSameProducts(ca.software, cb.software)

	var ds Differences
	restA, restB := ca.sorted(), cb.sorted()
	for len(restA)+len(restB) > 0 {
		next := firstItem(restA, restB)
		var inA, inB []fact
		inA, restA = cutItem(restA, next)
		inB, restB = cutItem(restB, next)
		if !slices.EqualFunc(inA, inB, func(x, y fact) bool { return x.canonical == y.canonical }) {
			ds = append(ds, Difference{Area: next.area, Key: next.key, A: ca.show(inA, inB), B: cb.show(inB, inA)})
		}
	}
	return ds
}

// item is something that a configuration can state.
type item struct {
	area Area
	key  string
}

// compare puts the areas in their order, which is alphabetical.
func (i item) compare(j item) int {
	if i.area != j.area {
		return cmp.Compare(i.area, j.area)
	}
	return strings.Compare(i.key, j.key)
}

// fact is one value of an item.
type fact struct {
	item
	canonical, shown string
	line             string // the command line that it is a flag of, if any
}

// config is a flattened configuration.
type config struct {
	facts    []fact
	software products
	lines    map[string]bool // the command lines that it states
}

// add records a value, unless it is empty.
func (c *config) add(area Area, key, canonical, shown string) {
	if canonical != "" {
		c.facts = append(c.facts, fact{item: item{area, key}, canonical: canonical, shown: shown})
	}
}

// sorted returns the facts by item and value, with one spelling of each value.
func (c *config) sorted() []fact {
	for key, names := range c.software {
		for canonical, shown := range names {
			c.add(AreaSoftware, key, canonical, shown)
		}
	}
	slices.SortFunc(c.facts, func(a, b fact) int {
		if order := a.compare(b.item); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.canonical, b.canonical), cmp.Compare(a.shown, b.shown))
	})
	return slices.CompactFunc(c.facts, func(a, b fact) bool { return a.item == b.item && a.canonical == b.canonical })
}

// firstItem returns the first item of two sorted lists, of which one may be empty.
func firstItem(a, b []fact) item {
	if len(a) == 0 || (len(b) > 0 && b[0].compare(a[0].item) < 0) {
		return b[0].item
	}
	return a[0].item
}

// cutItem takes the facts of an item off the front of a sorted list.
func cutItem(facts []fact, it item) (values, rest []fact) {
	n := 0
	for n < len(facts) && facts[n].item == it {
		n++
	}
	return facts[:n], facts[n:]
}

// show returns c's values of an item, given those of the other side.
func (c *config) show(mine, theirs []fact) string {
	if len(mine) == 0 && c.lines[theirs[0].line] {
		return "not set"
	}
	shown := make([]string, len(mine))
	for i, f := range mine {
		shown[i] = f.shown
	}
	slices.SortFunc(shown, compareNaturally)
	return strings.Join(shown, "; ")
}

// compareNaturally puts "node 2" before "node 10".
func compareNaturally(a, b string) int {
	const digits = "0123456789"
	i, j := strings.IndexAny(a, digits), strings.IndexAny(b, digits)
	if i < 0 {
		i = len(a)
	}
	if j < 0 {
		j = len(b)
	}
	return cmp.Or(cmp.Compare(a[:i], b[:j]), cmp.Compare(countDigits(a[i:]), countDigits(b[j:])), cmp.Compare(a, b))
}
