package hw

import (
	"bytes"
	"slices"
	"strings"
)

// seriesWords are the words that belong in a model's name, in their spelling.
var seriesWords = map[string]string{
	"platinum": "Platinum", "gold": "Gold", "silver": "Silver", "bronze": "Bronze",
	"max": "Max", "phi": "Phi", "mp": "MP", "xeon": "Xeon", "pro": "PRO",
	"duo": "Duo", "quad": "Quad", "solo": "Solo", "extreme": "Extreme", "ultra": "Ultra",
	"threadripper": "Threadripper", "ai": "AI", "xp": "XP", "fx": "FX", "tl": "TL",
	"d": "D", "e": "E", "m": "M", "w": "W", "plus": "Plus", "cu": "Cu", "gp": "GP",
	"kh": "KH", "kx": "KX", "ft": "FT", "sa": "SA",
	"ii": "II", "iie": "IIe", "iii": "III", "iiieb": "III", "iiii": "IIIi", "iv": "IV", "v": "V",
	"vi": "VI", "vii": "VII", "viiifx": "VIIIfx", "ixfx": "IXfx", "x": "X", "xifx": "XIfx", "xii": "XII",
}

// hyphenated are the series that a hyphen joins to their number: "E5-2690".
var hyphenated = []string{"E[357]", "[iw][3579]", "FX", "TL", "K[HX]", "FT", "SA", "[AQ]##", "[AM]###", "A[468]"}

const (
	maxStrangers = 4 // unknown words that may stand before a model's number
	maxTerm      = 8 // bytes in a model's number; what is longer is a part number
)

// model spells the name of the model that starts ts. It keeps series words and
// numbers, up to the first number of three digits and its suffixes.
func (f family) model(ts tokens) string {
	name := []byte(f.stem)
	if f.stem == "" && f.form != unnamed {
		name = []byte(f.name)
	}
	stem, last := len(name), len(name) // last is where the latest term starts
	strangers, hasNumber := 0, false
	for i := 0; f.form != alone && i < len(ts) && strangers <= maxStrangers; {
		if n := ts.asideLen(i); n > 0 {
			i += n
			continue
		}
		end := ts.termEnd(i, false)
		if ts[i].kind == mark || ts.isMeasure(i, end) {
			break
		}
		term, digits := f.spell(ts[i:end])
		if len(term) == 0 {
			i, strangers = end, strangers+1
			continue
		}
		if len(name) > stem || f.form == spaced || f.form == twoPart {
			name = append(name, f.separator(string(name[last:]), term))
		}
		last, name, i = len(name), append(name, term...), end
		if digits < 3 {
			continue
		}
		hasSecondPart := f.form == twoPart || (f.vendor == "Ampere" && match("[AM]###", string(term))) // "M128-30"
		if hasNumber || !hasSecondPart {
			return string(f.appendSuffix(name, ts, end))
		}
		hasNumber = true
	}
	return string(name)
}

// separator returns what stands between two terms.
func (f family) separator(before string, after []byte) byte {
	if before == "" || !isDigit(after[0]) {
		return ' '
	}
	if len(before) == 1 && f.name == "Xeon" { // "Xeon E-2288G", but "Pentium D 820"
		return '-'
	}
	if len(before) <= 4 && matchAny(hyphenated, before) {
		return '-'
	}
	return ' '
}

// spell returns one term of a model's name, and counts its digits. It returns
// nothing for an unknown word or a part number.
func (f family) spell(term tokens) (b []byte, digits int) {
	for _, t := range term {
		if t.kind == integer {
			digits += len(t.text)
		}
	}
	if digits == 0 {
		b = append(b, f.seriesWord(term[0].text)...)
		if len(b) > 0 && term.text(1) == "+" {
			b = append(b, '+')
		}
		return b, 0
	}
	if n := len(term); f.name == "Xeon" && n > 2 && strings.HasSuffix(term[n-2].text, "v") {
		// The version in "1265LV2" is a term of its own.
		b = appendUpper(b, term[:n-1])
		return append(append(b[:len(b)-1], " v"...), term[n-1].text...), digits
	}
	b = appendUpper(b, term)
	switch {
	case len(b) > maxTerm:
		return nil, 0
	case match("[IW]#", string(b)), f.name == "Z": // "i7", "w9", "z16"
		b[0] += 'a' - 'A'
	case f.name == "Xeon" && slices.Contains([]string{"6", "6+", "P4"}, string(b)): // "Xeon 6 6980P"
		return nil, 0
	case f.name == "Opteron" && match("###*[SHE]E", string(b)): // "2216HE"
		grade := b[len(b)-2]
		b = append(b[:len(b)-2], ' ', grade, 'E')
	}
	return b, digits
}

func (f family) seriesWord(w string) string {
	switch {
	case f.name == "Pentium" && w == "iv":
		return "4"
	case f.name == "Itanium" && w == "ii":
		return "2"
	case f.vendor != "AMD" && w == "pro":
		return "Pro"
	case f.name == "Xeon" && w == "xeon": // said twice
		return ""
	case f.name != "Xeon" && (w == "e" || w == "w"), f.name != "SPARC" && (w == "v" || w == "x"): // another family's series
		return ""
	}
	return seriesWords[w]
}

// appendSuffix appends what follows a model's number at token i and is part of
// its name: "v3", "SE", or the "-B" of "6716P-B".
func (f family) appendSuffix(name []byte, ts tokens, i int) []byte {
	next := ts.next(i - 1)
	afterHyphen := next > i && ts.at(next).glued
	switch {
	case f.vendor == "Intel" && ts.text(next) == "v" && match("#", ts.text(next+1)):
		return append(append(name, " v"...), ts[next+1].text...)
	case f.name == "Opteron" && ts.is(next, "se", "he", "ee"):
		return appendUpper(append(name, ' '), ts[next:next+1])
	case f.name == "Xeon" && afterHyphen && ts.is(next, "b", "c"):
		return appendUpper(name, ts[i:next+1])
	}
	return name
}

// asideLen returns how many tokens at i stand inside a model's name but are no
// part of it: "processor", "64-Core", "5th generation", "9000 series".
func (ts tokens) asideLen(i int) int {
	switch next := ts.next(i); {
	case ts.is(i, "-", "processor", "processors", "cpu", "model", "edition", "embedded", "generation"):
		return 1
	case ts.is(next, "core", "cores", "threads", "vcpus", "sockets") && ts.whole(i) > 0 && ts.whole(i) < 1000,
		ts.is(i, "e", "p") && ts.is(next, "core", "cores"),
		ts[i].kind == integer && ts.is(next, "series", "st", "nd", "rd", "th", "bit", "way"),
		ts.is(i, "gen", "slot", "socket", "rev", "ev", "zen") && len(ts.text(next)) == 1:
		return next + 1 - i
	}
	return 0
}

// termEnd returns the end of the letters and digits that are glued together at
// token i, with any plus sign after them.
func (ts tokens) termEnd(i int, withHyphens bool) int {
	if ts[i].kind == mark {
		return i + 1
	}
	for i++; ts.at(i).glued; i++ {
		if ts[i].text == "+" {
			return i + 1
		}
		if ts[i].kind == mark && (!withHyphens || ts[i].text != "-") {
			break
		}
	}
	return i
}

// isMeasure reports whether the term from i to end is a clock or a size.
func (ts tokens) isMeasure(i, end int) bool {
	switch {
	case ts[i].kind != integer:
		return ts[i].kind == decimal
	case ts.is(i+1, "mhz", "ghz", "kb", "mb", "gb", "tb"),
		ts.is(ts.next(end-1), "mhz", "ghz"),
		ts.text(i+1) == "m" && ts[i].value < 25,                         // "Itanium 2 9M"
		ts.text(end) == "/" && ts[end].glued && ts.text(end+2) == "mhz", // "600/133MHz"
		ts.times(i) > 0 && ts.at(i+2).glued && ts[i].value < 5:          // "2x2MB"
		return true
	}
	return false
}

func (ts tokens) appendText(b []byte) []byte {
	for _, t := range ts {
		b = append(b, t.text...)
	}
	return b
}

func appendUpper(b []byte, ts tokens) []byte { return append(b, bytes.ToUpper(ts.appendText(nil))...) }

// xeonMetals gives the series of the Xeons whose number belongs to no other.
var xeonMetals = []rule{
	gives("Platinum", "8[1-5]##*", "92##*"),
	gives("Max", "94##*"),
	gives("Gold", "6[124]##*", "6[35]##", "6[35]##[HNQSTUVY]*"),
	gives("Silver", "4[1-5]##*"),
}

// tidyXeon settles the series that people add or leave out at will.
func tidyXeon(model string) string {
	rest := strings.TrimPrefix(model, "Xeon ")
	if number, ok := strings.CutPrefix(rest, "MP "); ok {
		return "Xeon " + number
	}
	if head := rest[:min(len(rest), len("E31230"))]; match("E[357]####", head) { // as early E3s call themselves
		return "Xeon " + rest[:2] + "-" + rest[2:]
	}
	if isDigit(rest[0]) {
		return join(" ", "Xeon", lookup(xeonMetals, rest), rest)
	}
	return model
}
