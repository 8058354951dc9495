package hw

import (
	"cmp"
	"math"
	"strings"
)

// generations lists the standard speeds of each DDR generation, in MT/s.
var generations = [...]struct {
	name   string
	speeds []int
}{
	1: {"DDR", []int{200, 266, 333, 400}},
	2: {"DDR2", []int{400, 533, 667, 800, 1066}},
	3: {"DDR3", []int{800, 1066, 1333, 1600, 1866, 2133}},
	4: {"DDR4", []int{1600, 1866, 2133, 2400, 2666, 2933, 3200, 3600}},
	5: {"DDR5", []int{3200, 3600, 4000, 4400, 4800, 5200, 5600, 6000, 6400, 6800, 7200, 7600, 8000, 8400, 8800, 12800}},
}

// standardSpeed returns the speed that n stands for, or 0. Labels give either
// the speed or the bandwidth, which is eight times as much, rounded to 100.
func standardSpeed(generation int, n float64) int {
	for _, speed := range generations[generation].speeds {
		if math.Abs(n-float64(speed)) <= 1 || math.Abs(n-float64(8*speed)) < 100 {
			return speed
		}
	}
	return 0
}

// label reads all that ts says of a module but its count and size.
func (ts tokens) label() DIMM {
	var (
		d          DIMM
		generation int
		clock      float64 // a figure in MHz or MT/s
		lettered   string  // the type by the letter in a JEDEC name
	)
	for i, t := range ts {
		switch {
		case t.kind == integer && t.value >= 100:
			if ts.runningAt(i) {
				d.RunningSpeed = cmp.Or(d.RunningSpeed, int(min(t.value, maxCount)))
			} else if ts.is(i+1, "mhz", "mt", "mts") {
				clock = cmp.Or(clock, t.value)
			}
		case t.kind != word:
		case ts.is(i, "pc", "ddr", "ddrii", "ddriii"):
			// A bare "DDR" may be followed by the generation.
			unsettled := generation <= 1 && d.Speed == 0
			if g, speed, at := ts.grade(i); g > 0 && (unsettled || generation == g) {
				generation, d.Speed = g, cmp.Or(d.Speed, speed)
				if speed > 0 {
					lettered = cmp.Or(lettered, ts.typeLetter(g, at))
				}
			}
		case ts.is(i, "r", "dr", "rank", "ranks", "ranked"):
			d.Ranks = cmp.Or(d.Ranks, ts.ranks(i))
		case d.Type == "" && len(t.text) > 1:
			d.Type = ts.moduleType(i)
		}
	}
	d.Generation = generations[generation].name
	d.Speed = cmp.Or(d.Speed, standardSpeed(generation, clock))
	// Load-reduced and buffered modules are often called registered too.
	moreExact := d.Type == "RDIMM" && lettered != "" && lettered != "UDIMM"
	if d.Type == "" || moreExact {
		d.Type = lettered
	}
	return d
}

// runningAt reports whether token i is the figure in "running at 2933".
func (ts tokens) runningAt(i int) bool {
	return ts.is(i-1, "at", "@") || (ts.text(i-1) == "to" && ts.is(i-2, "downclocked", "clocked", "set", "configured"))
}

// grade reads a name such as "PC3L-10600", "DDR4 2933" or "PC3200" at token i.
// It also returns the index of the speed.
func (ts tokens) grade(i int) (generation, speed, at int) {
	name := ts[i].text
	generation, at = 1, i
	digit := ts.at(i + 1)
	numbered := digit.kind == integer && digit.glued && 2 <= digit.value
	switch {
	case name == "ddrii", name == "ddriii":
		generation = len(name) - len("ddr")
	case numbered && digit.value < float64(len(generations)):
		generation, at = int(digit.value), i+1
		if ts.is(at+1, "l", "lv", "u") && ts[at+1].glued { // low voltage
			at++
		}
	case numbered && digit.value < 10: // newer than this table
		return 0, 0, 0
	}
	at = ts.next(at)
	n := ts.at(at).value
	if generation == 5 && ts.text(at+1) == "/" && n < 200 { // MRDIMM: PC5-88/64B
		n, at = n*100, at+2
	}
	if memoryUnit(ts.text(at+1)) < MiB || ts.is(at+1, "m", "t") {
		speed = standardSpeed(generation, n)
	}
	if unknownSpeed := speed == 0 && (name == "pc" || n >= 100); generation == 1 && unknownSpeed {
		return 0, 0, 0 // PC133 is older than DDR, and "DDR 667" is a slip
	}
	return generation, speed, at
}

// typeLetter reads the type after the speed at token i: the R in "10600R-9"
// and, since DDR4, in "2933Y-R" or "2666V-RB2".
func (ts tokens) typeLetter(generation, i int) string {
	letters, hyphen := "", i+1
	if t := ts.at(i + 1); t.kind == word && t.glued {
		hyphen++
		if generation < 4 || ts[i].value > 13000 { // otherwise they are a speed grade
			letters = t.text
		}
	}
	code := ts.at(hyphen + 1)
	isCode := code.kind == word && len(code.text) <= 3 && code.text != "ecc"
	if generation >= 4 && ts.text(hyphen) == "-" && isCode {
		letters = code.text[:1]
	}
	if letters == "p" && generation != 2 || letters == "m" && generation != 5 {
		return "" // they mean other things there
	}
	return typeByLetter[letters]
}

var (
	typeByLetter = map[string]string{"r": "RDIMM", "p": "RDIMM", "l": "LRDIMM", "lr": "LRDIMM", "m": "MRDIMM", "e": "UDIMM", "u": "UDIMM", "s": "SO-DIMM", "f": "FB-DIMM"}
	// typeByWord has no plurals.
	typeByWord = map[string]string{
		"rdimm": "RDIMM", "registered": "RDIMM", "reg": "RDIMM", "lrdimm": "LRDIMM", "mrdimm": "MRDIMM", "mcrdimm": "MRDIMM",
		"udimm": "UDIMM", "unbuffered": "UDIMM", "sodimm": "SO-DIMM", "fb": "FB-DIMM", "fbd": "FB-DIMM", "fbdimm": "FB-DIMM",
	}
)

func (ts tokens) moduleType(i int) string {
	w := strings.TrimSuffix(ts[i].text, "s")
	if w == "dimm" && ts.is(ts.previous(i), "r", "lr", "so") { // "LR-DIMM"
		w = ts.text(ts.previous(i)) + w
	}
	return typeByWord[w]
}

// ranks reads "2Rx4", "2 rank" or "dual-rank", whose word is token i. It leaves
// out stacked modules ("2S2Rx4"), which have no single figure.
func (ts tokens) ranks(i int) int {
	if ts.is(i, "r", "dr") && ts.text(i+1) != "x" {
		return 0
	}
	if n := ts.whole(ts.previous(i)); n <= 16 {
		return n
	}
	return 0
}

// hasRankLabel reports whether ts holds the "Rx4" of a module's label, even a stacked one's.
func (ts tokens) hasRankLabel() bool {
	for i := range ts {
		if ts.is(i, "r", "dr") && ts.text(i+1) == "x" && ts.is(i+2, "4", "8", "16") {
			return true
		}
	}
	return false
}
