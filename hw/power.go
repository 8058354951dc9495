package hw

// A PowerSupply is a group of like power supplies.
type PowerSupply struct {
	Count int `json:"count,omitempty"`
	Watts int `json:"watts,omitempty"` // the rating of one
}

// String returns a line such as "2 x 800 W power supply".
func (p PowerSupply) String() string {
	return join(" ", stated("%d x", p.Count), stated("%d W", p.Watts), "power supply")
}

// ParsePowerSupplies reads power supplies from text such as "2 x 1600W". A
// bare rating, as in "2 x 800", is in watts. Part numbers are not decoded.
func ParsePowerSupplies(s string) []PowerSupply {
	ts := scan(s)
	if ts.none() {
		return nil
	}
	var supplies []PowerSupply
	for len(ts) > 0 {
		var item tokens
		item, ts = ts.cutItem()
		if p := (PowerSupply{Count: item.times(0), Watts: item.watts()}); p != (PowerSupply{}) {
			supplies = append(supplies, p)
		}
	}
	return supplies
}

// No server's power supply is rated outside these watts.
const minWatts, maxWatts = 20, 100_000

func powerUnit(w string) int64 {
	switch w {
	case "w", "watt", "watts":
		return 1
	case "kw":
		return 1000
	}
	return 0
}

func (ts tokens) watts() int {
	watts := first(ts, func(i int) int64 { return quantity(ts, i, powerUnit) })
	i := 0
	if ts.times(0) > 0 {
		i = 2
	}
	if ts.is(i, "80") && ts.is(ts.next(i), "plus", "+") {
		i = -1 // a grade of efficiency
	}
	// Not the start of a part number ("656364-B21"), nor a voltage.
	bare := (!ts.at(i+1).glued || ts.is(i+1, "(", ",", ";")) && !ts.is(i+1, "v", "vac", "vdc", "va")
	if watts == 0 && ts.number(i) && bare {
		watts = scale(ts[i].value, int64(1))
	}
	if watts < minWatts || watts > maxWatts {
		return 0
	}
	return int(watts)
}
