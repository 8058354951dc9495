package hw

import (
	"cmp"
	"strings"
)

// A CPU is a model of processor.
type CPU struct {
	Name   string `json:"name,omitempty"`   // as printed
	Vendor string `json:"vendor,omitempty"` // "Intel", "AMD", "IBM"
	Family string `json:"family,omitempty"` // "Xeon", "EPYC", "POWER"

	// Model is the name in one spelling, without the vendor: "Xeon Gold 6338T",
	// "EPYC 7702". It is only "Xeon" where no more is printed.
	Model string `json:"model,omitempty"`
	// Microarchitecture is given where the name of a server processor settles
	// it: "Ice Lake", "Zen 2", "K10", "Neoverse N1", "POWER9". "Xeon E5-2699" does not,
	// without its "v3" or "v4". A hypervisor's "Xeon Processor (Icelake)" does.
	Microarchitecture string `json:"microarchitecture,omitempty"`

	Clock    Frequency `json:"clock_hz,omitempty"`     // nominal
	MaxClock Frequency `json:"max_clock_hz,omitempty"` // with turbo or boost
}

// String returns a line such as "AMD EPYC 7702 at 2 GHz". It falls back on
// the printed name where the model is unknown.
func (c CPU) String() string {
	if c.Model == "" {
		return cmp.Or(c.Name, join(" at ", c.Vendor, stated("%v", c.Clock)))
	}
	return join(" ", fullName(c.Vendor, c.Model), stated("at %v", c.Clock))
}

// Key returns a key that is the same however the processor's name was spelt,
// such as "intel xeon gold 6338t". It is empty if the model is unknown.
func (c CPU) Key() string {
	if c.Model == "" {
		return ""
	}
	return strings.ToLower(fullName(c.Vendor, c.Model))
}

// ParseCPU reads a processor's name. Clocks that the name does not give are
// taken from details, such as "64 core, 2.0 GHz (boost up to 3.35 GHz)".
func ParseCPU(name string, details ...string) CPU {
	ts := scan(name)
	c := CPU{Name: strings.TrimSpace(name)}
	c.identify(ts)
	c.Microarchitecture = c.microarchitecture(ts)
	c.readClocks(ts)
	for _, detail := range details {
		c.readClocks(scan(detail))
	}
	return c
}

func (c *CPU) identify(ts tokens) {
	f, rest := ts.findFamily()
	c.Vendor = f.vendor
	for i := 0; i < len(ts) && c.Vendor == ""; i++ {
		c.Vendor = cpuVendors[ts[i].text]
	}
	if f.name == "" {
		return
	}
	c.Family, c.Model = f.name, f.model(rest)
	switch f.name {
	case "Xeon":
		c.Model = tidyXeon(c.Model)
	case "Itanium":
		c.Model = strings.Replace(c.Model, "Itanium 2 ", "Itanium ", 1) // only some put it before a number
	case "SPARC":
		if matchAny([]string{"SPARC T[3-5]", "SPARC M[5-8]", "SPARC S7"}, c.Model) {
			c.Vendor = "Oracle"
		}
		if c.Model == "UltraSPARC III" && strings.Contains(c.Name, "IIi") { // only the case differs
			c.Model = "UltraSPARC IIi"
		}
	}
}

// Outside these limits a figure is no processor's clock.
const minClock, maxClock = 10 * MHz, 10 * GHz

// readClocks fills in the clocks that c lacks.
func (c *CPU) readClocks(ts tokens) {
	for unit := range ts {
		hertz := frequencyUnit(ts[unit].text)
		if hertz == 0 {
			continue
		}
		i := ts.previous(unit)
		if t := ts.at(i); t.kind == word && t.glued && len(t.text) <= 2 { // a stepping: "2.40B GHz"
			i--
		}
		clock := scale(ts.at(i).value, hertz)
		if clock < minClock || clock > maxClock || ts.isBusClock(i, unit) {
			continue
		}
		low := scale(ts.at(i-2).value, hertz)
		endsRange := ts.is(i-1, "to", "-") && ts.number(i-2)
		switch {
		case endsRange && minClock < low && low < clock:
			c.Clock, c.MaxClock = cmp.Or(c.Clock, low), cmp.Or(c.MaxClock, clock)
		case ts.isMaxClock(i, unit):
			c.MaxClock = cmp.Or(c.MaxClock, clock)
		case ts.number(i):
			c.Clock = cmp.Or(c.Clock, clock)
		}
	}
}

// isBusClock reports whether the figure at token i may be the clock of a bus
// or of memory: "800 MHz system bus", "FSB 533 MHz", "600/133MHz".
func (ts tokens) isBusClock(i, unit int) bool {
	if ts.text(unit) == "ghz" {
		return false
	}
	afterSlash := ts.text(i-1) == "/" && ts.number(i-2)
	// In "1600 MHz FSB 533 MHz" the bus has a figure of its own.
	namedAfter := ts.is(unit+1, "fsb", "bus", "system", "front", "memory", "ddr") && !ts.number(unit+2)
	return ts.is(i-1, "fsb", "bus") || afterSlash || namedAfter
}

// isMaxClock reports whether the figure at token i is a turbo or boost clock.
func (ts tokens) isMaxClock(i, unit int) bool {
	if ts.is(unit+1, "turbo", "boost", "max") && ts.is(unit+2, "", ")", ",") {
		return true
	}
	for j := i - 1; j >= max(0, i-4) && !ts.is(j, ",", ";", ")", "base", "ghz", "mhz"); j-- {
		isSeries := ts.at(j+1).kind == integer || ts.is(j-1, "altra", "xeon", "cpu") // "Xeon Max 9480"
		if ts.is(j, "to", "upto", "turbo", "boost", "maxboost", "maximum") || (ts.text(j) == "max" && !isSeries) {
			return true
		}
	}
	return false
}
