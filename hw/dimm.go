package hw

import (
	"cmp"
	"math"
)

// A DIMM is a group of like memory modules.
type DIMM struct {
	Count      int    `json:"count,omitempty"`
	Size       Bytes  `json:"size_bytes,omitempty"` // of one module
	Generation string `json:"generation,omitempty"` // "DDR", "DDR2" ... "DDR5"
	Type       string `json:"type,omitempty"`       // "RDIMM", "LRDIMM", "MRDIMM", "UDIMM", "SO-DIMM" or "FB-DIMM"
	Ranks      int    `json:"ranks,omitempty"`

	// Speed is the rated speed in megatransfers a second: 3200 for both
	// PC4-3200AA and PC4-25600.
	Speed int `json:"speed_mts,omitempty"`
	// RunningSpeed is the speed in "running at 2933", in the same unit.
	RunningSpeed int `json:"running_speed_mts,omitempty"`
}

// String returns a line such as "16 x 64 GiB DDR4-2933 LRDIMM".
func (d DIMM) String() string {
	grade := d.Generation
	if grade != "" {
		grade += stated("-%d", d.Speed)
	}
	return join(" ", stated("%d x", d.Count), stated("%v", d.Size), grade,
		cmp.Or(d.Type, "DIMM"), stated("at %d MT/s", d.RunningSpeed))
}

// ParseDIMMs reads memory modules from text such as "16 x 64 GB",
// "64 GB 4Rx4 PC4-2933Y-L" or "512 GB (8 x 64 GB 2Rx4 PC4-3200AA-R)". Details
// describe the same modules, and fill in what s does not say.
//
// A size with no count is that of a module only where the text gives its ranks
// or calls it a DIMM. Otherwise it may be the total, and is left out.
func ParseDIMMs(s string, details ...string) []DIMM {
	ts := scan(s)
	if len(ts) > 0 && ts.none() {
		return nil
	}
	dimms := ts.dimms()
	if ts.bare() && ts.whole(0) > 0 && len(details) > 0 {
		// A count that was printed apart is of the one kind of module that the details describe.
		if dimms = ParseDIMMs(details[0], details[1:]...); len(dimms) == 1 {
			dimms[0].Count = cmp.Or(dimms[0].Count, ts.whole(0))
		}
		return dimms
	}
	for _, detail := range details {
		ts = ts[:0].scan(detail)
		if dimms == nil {
			dimms = ts.dimms()
			continue
		}
		ts.describe(dimms)
	}
	return dimms
}

func (ts tokens) dimms() []DIMM {
	dimms, total := ts.dimmGroups()
	if dimms == nil {
		return ts.uncountedDIMM()
	}
	ts.describe(dimms)
	if total > 0 && total != dimmTotal(dimms) && ts.has("per", "each") {
		for i := range dimms {
			dimms[i].Count = 0 // of one board or node, and not of the machine
		}
	}
	return dimms
}

// dimmGroups returns each "N x SIZE", and the total that comes before them.
func (ts tokens) dimmGroups() (dimms []DIMM, total Bytes) {
	for i := 0; i < len(ts); i++ {
		a, ok := ts.amount(i)
		if !ok && ts.text(i-1) == "(" && ts.whole(i) > 0 { // "2 GB (2 1GB DIMMs)"
			a, ok = ts.amount(i + 1)
			a.count = ts.whole(i)
		}
		if !ok {
			a, ok = ts.spokenAmount(i)
		}
		if !ok {
			continue
		}
		added := dimms != nil && ts.text(i-1) == "+" // "2 x 4 GB + 2 GB"
		if added && a.count == 0 && total == 0 {
			a.count = 1
		}
		if a.count > 0 {
			dimms = append(dimms, DIMM{Count: a.count, Size: a.size})
		} else if dimms == nil && total == 0 {
			total = a.size
		}
		if total > 0 && total == dimmTotal(dimms) {
			break // what follows can only list them again
		}
		i = a.end - 1
	}
	return dimms, total
}

// spokenAmount reads "24 32GB DIMMs" or "24 DIMMs of 32 GB" at token i.
func (ts tokens) spokenAmount(i int) (a amount, ok bool) {
	if a.count = ts.whole(i); a.count == 0 || ts.is(i, "single", "dual", "quad") {
		return a, false
	}
	modules := []string{"dimms", "rdimms", "lrdimms", "mrdimms", "udimms", "modules"}
	size := i + 1
	switch {
	case ts.is(i+1, modules...) && ts.is(i+2, "of", "at", "@", "x"):
		size = i + 3
	case !ts.number(size) || ts.is(i-1, "ddr", "pc", "rank", "gen") || !ts[size:].has(modules...):
		return a, false
	}
	a.size, a.end = quantity(ts, size, memoryUnit), ts.next(size)+1
	// In "2666 32GB DIMMs" the first figure is a speed.
	const slowest = 266
	return a, a.size > 0 && (a.count < slowest || size > i+1)
}

// uncountedDIMM reads the label of a module.
func (ts tokens) uncountedDIMM() []DIMM {
	d := ts.label()
	for i := range ts {
		size := quantity(ts, i, memoryUnit)
		if size == 0 {
			continue
		}
		isModule := d.Ranks > 0 || ts.hasRankLabel() || ts.has("dimm", "rdimm", "lrdimm", "mrdimm", "udimm")
		if ts.text(i+2) == "(" && quantity(ts, i+3, memoryUnit) > 0 && ts.has("dimms") { // "4 GB (512 MB DIMMs)"
			d.Size = quantity(ts, i+3, memoryUnit)
		} else if ts.text(i+2) != "(" && isModule {
			d.Size = size
		}
		break
	}
	if d.Size == 0 && d.Generation == "" {
		return nil
	}
	return []DIMM{d}
}

// describe fills in dimms from the labels in ts. Where there are several
// groups, a label belongs to the size before it; a lone label describes all.
func (ts tokens) describe(dimms []DIMM) {
	if len(dimms) == 1 {
		dimms[0].fill(ts.label())
		return
	}
	var last DIMM
	labels := 0
	for start, end := 0, 0; start < len(ts); start = end {
		for end = start + 1; end < len(ts) && quantity(ts, end, memoryUnit) == 0; {
			end++
		}
		label := ts[start:end].label()
		if label == (DIMM{}) {
			continue
		}
		last, labels = label, labels+1
		size := quantity(ts, start, memoryUnit)
		for i := range dimms {
			if dimms[i].Size == size {
				dimms[i].fill(label)
			}
		}
	}
	if labels == 1 {
		last.Ranks = 0 // differs between sizes
		for i := range dimms {
			dimms[i].fill(last)
		}
	}
}

func (d *DIMM) fill(from DIMM) {
	d.Generation = cmp.Or(d.Generation, from.Generation)
	d.Type = cmp.Or(d.Type, from.Type)
	d.Ranks = cmp.Or(d.Ranks, from.Ranks)
	d.Speed = cmp.Or(d.Speed, from.Speed)
	d.RunningSpeed = cmp.Or(d.RunningSpeed, from.RunningSpeed)
}

// dimmTotal returns the memory in dimms, or 0 if a count or size is missing.
func dimmTotal(dimms []DIMM) Bytes {
	var total Bytes
	for _, d := range dimms {
		if d.Count <= 0 || d.Size <= 0 {
			return 0
		}
		total += min(product(d.Size, Bytes(d.Count)), math.MaxInt64-total)
	}
	return total
}
