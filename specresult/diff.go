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
	return plain.Filter(ds, func(d Difference) bool { return d.Area == area })
}

// Changed returns the differences in items that both results state.
func (ds Differences) Changed() Differences { return plain.Filter(ds, Difference.Changed) }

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
		section(title+" that only A states", plain.Filter(items, func(d Difference) bool { return d.B == "" }),
			func(d Difference) string { return d.Key + ": " + d.A })
		section(title+" that only B states", plain.Filter(items, func(d Difference) bool { return d.A == "" }),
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
// its effective value, and a product the words of its name. Memory within 0.2% is
// the same. Where a system under test has unlike machines or JVMs, an item holds
// all of their values.
func Diff(a, b Result) Differences {
	ra, rb := a.Common(), b.Common()
	// With one kind of JVM on each side, those two correspond whatever they are called.
	byRole := len(jvmRoles(ra)) > 1 || len(jvmRoles(rb)) > 1
	ca, cb := flatten(a, byRole), flatten(b, byRole)
	dropSameProducts(ca, cb)
	// What a kernel reports of one machine's memory differs a little from boot to boot.
	if x, y := ra.Totals.Memory, rb.Totals.Memory; max(x, y)-min(x, y) < x/500 {
		delete(ca.items, item{AreaHardware, "memory"})
		delete(cb.items, item{AreaHardware, "memory"})
	}

	var ds Differences
	for it, inA := range ca.items {
		if inB := cb.items[it]; !slices.EqualFunc(inA, inB, func(x, y fact) bool { return x.canonical == y.canonical }) {
			ds = append(ds, Difference{Area: it.area, Key: it.key, A: ca.show(inA, inB), B: cb.show(inB, inA)})
		}
	}
	for it, inB := range cb.items {
		if ca.items[it] == nil {
			ds = append(ds, Difference{Area: it.area, Key: it.key, A: ca.show(nil, inB), B: cb.show(inB, nil)})
		}
	}
	// The order of the areas is alphabetical.
	slices.SortFunc(ds, func(x, y Difference) int { return cmp.Or(cmp.Compare(x.Area, y.Area), cmp.Compare(x.Key, y.Key)) })
	return ds
}

// item is something that a configuration can state.
type item struct {
	area Area
	key  string
}

// fact is one value of an item.
type fact struct {
	canonical, shown string
	line             string // the command line that it is a flag of, if any
}

// config is a flattened configuration.
type config struct {
	items map[item][]fact // each sorted, with one spelling of each value
	lines map[string]bool // the command lines that it states
}

// add records a value, unless it is empty.
func (c *config) add(it item, f fact) {
	facts := c.items[it]
	switch i, found := slices.BinarySearchFunc(facts, f, func(x, y fact) int { return cmp.Compare(x.canonical, y.canonical) }); {
	case found:
		facts[i].shown = min(facts[i].shown, f.shown) // the same choice in any order
	case f.canonical != "":
		c.items[it] = slices.Insert(facts, i, f)
	}
}

// addText records a value that has only one spelling.
func (c *config) addText(area Area, key, text string) {
	c.add(item{area, key}, fact{canonical: text, shown: text})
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
	i, j := strings.IndexAny(a+"0", "0123456789"), strings.IndexAny(b+"0", "0123456789")
	return cmp.Or(cmp.Compare(a[:i], b[:j]), cmp.Compare(countDigits(a[i:]), countDigits(b[j:])), cmp.Compare(a, b))
}
