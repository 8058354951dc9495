package hw

import (
	"cmp"
	"slices"
)

// A NIC is a group of like network adapters.
type NIC struct {
	Count int     `json:"count,omitempty"`
	Ports int     `json:"ports,omitempty"`     // of one adapter
	Speed BitRate `json:"speed_bps,omitempty"` // of one port; the highest of "10/25 GbE"
}

// String returns a line such as "2 x 25 Gbit/s 2-port NIC".
func (n NIC) String() string {
	return join(" ", stated("%d x", n.Count), stated("%v", n.Speed), stated("%d-port", n.Ports), "NIC")
}

// ParseBitRate reads the first link speed in s, such as "25 GbE", "Gigabit" or
// "1000BASE-T". A bare number is in unit, and is refused if unit is 0.
func ParseBitRate(s string, unit BitRate) (BitRate, bool) {
	ts := scan(s)
	rate := ts.linkSpeed()
	if ts.bare() {
		rate = scale(ts[0].value, unit)
	}
	return rate, rate > 0
}

// ParseNICs reads network adapters from text such as "HPE Ethernet 10Gb
// 2-port" or "1 x 10 Gbit + 1 x 1 Gbit NICs".
func ParseNICs(s string) []NIC {
	ts := scan(s)
	if ts.none() {
		return nil
	}
	var nics []NIC
	for len(ts) > 0 {
		var item tokens
		item, ts = ts.cutItem()
		if n := item.nic(); n != (NIC{}) {
			nics = append(nics, n)
		}
	}
	return nics
}

// cutItem cuts a list at the first separator outside brackets that a count
// follows.
func (ts tokens) cutItem() (item, rest tokens) {
	depth := 0
	for i := range ts {
		switch ts[i].text {
		case "(":
			depth++
		case ")":
			depth--
		case "+", ",", ";", "&", "and":
			if depth <= 0 && ts.times(i+1) > 0 {
				return ts[:i], ts[i+1:]
			}
		}
	}
	return ts, nil
}

func (ts tokens) nic() NIC {
	n := NIC{Speed: ts.linkSpeed()}
	start := 0
	for ts.is(start, "onboard", "on", "-", "board", "integrated", "embedded") {
		start++
	}
	n.Count = ts.times(start)
	for i := range ts {
		switch {
		case ts.is(i, "port", "ports"):
			// "2 x NICs with 8 ports" may mean each or all.
			if at := ts.previous(i); n.Count <= 1 || ts.text(at-1) != "with" {
				n.Ports = cmp.Or(ts.ports(at), n.Ports)
			}
		case i > start && n.Ports == 0 && ts.times(i) > 0 && ts.rate(i+2) > 0: // "QLogic 2x25GE"
			n.Ports = ts.ports(i)
		}
	}
	return n
}

// ports returns the count at token i, unless it is a model number.
func (ts tokens) ports(i int) int {
	if n := ts.whole(i); n <= 64 {
		return n
	}
	return 0
}

// linkSpeed returns the first speed that has a figure. Failing that, a word
// such as "Gigabit" means one.
func (ts tokens) linkSpeed() BitRate {
	var implied BitRate
	for i := range ts {
		if rate := ts.rate(i); rate > 0 {
			return rate
		}
		if ts[i].kind == word && ts.is(i, "gigabit", "gbe", "gbit", "gige") && !ts.figureBefore(i) {
			implied = Gbps
		}
	}
	return implied
}

// figureBefore reports whether the unit at token i has a figure that could not
// be read, as in "X710-10GbE" or "0 Gbit". A model number is no such figure.
func (ts tokens) figureBefore(i int) bool {
	t := ts.at(i - 1)
	mayBeModel := !ts[i].glued && t.value != 0 && t.kind == integer
	return t.kind >= integer && !mayBeModel
}

// gigabits are the speeds that links are made in. They tell "10 Gigabit" from
// "Broadcom 5720 Gigabit".
var gigabits = []float64{1, 2.5, 5, 8, 10, 16, 20, 25, 32, 40, 50, 56, 64, 100, 200, 400, 800}

// rate returns the link speed at token i, or 0.
func (ts tokens) rate(i int) BitRate {
	t, unit := ts.at(i), ts.next(i)
	switch {
	case t.text == "ten" && ts.is(unit, "gigabit", "gbe"):
		return 10 * Gbps
	case !ts.number(i):
		return 0
	}
	switch ts.text(unit) {
	case "gbps", "gbits", "gbs":
		return scale(t.value, Gbps)
	case "g", "gb", "gbe", "ge", "gbit", "gig", "gige", "gigabit", "gigabits", "gbase", "gbaset":
		if slices.Contains(gigabits, t.value) || (ts.text(unit+1) == "/" && ts.text(unit+2) == "s") {
			if ts.text(unit+1) == "/" { // "10Gb/25Gb"
				return max(scale(t.value, Gbps), ts.rate(unit+2))
			}
			return scale(t.value, Gbps)
		}
	case "mb", "mbe", "mbit", "mbits", "mbps", "megabit":
		return scale(t.value, Mbps)
	case "base", "baset", "basetx", "basesx", "bt", "sx", "tx":
		if ts.is(i, "10", "100", "1000", "10000") {
			return scale(t.value, Mbps)
		}
	}
	gigabit := t.text == "1000" && ts.is(i-2, "100", "pro") // "10/100/1000", "PRO/1000"
	fast := t.text == "100" && ts.text(i-2) == "10" && ts.text(i+1) != "/"
	if ts.text(i-1) == "/" && (gigabit || fast) {
		return scale(t.value, Mbps)
	}
	return 0
}
