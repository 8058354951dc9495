package specresult

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult/internal/pool"
)

// identities holds what tells runs apart, and shares no memory with any result but the last.
// A result is known by its place.
type identities struct {
	outlines []outline
	traits   pool.Of[traits]
	figures  []figure          // of each result in turn, sorted by name
	names    strings.Builder   // of each result in turn: its identifier, then its label if it has one
	texts    map[int32]uint64  // a digest of the fields, where nothing else tells a copy
	members  map[int32][]int32 // of each run of several results, but for its twins
	seed     maphash.Seed
	scratch  []byte
	latest   Benchmark // which the next row mostly shares
}

// outline is one result. Its text is kept as a [hash], and 0 means not stated.
type outline struct {
	kind                int32 // the number of its traits
	model               uint32
	figuresEnd, nameEnd uint32
	run                 int32  // the place of the result that stands for its run
	issue               uint16 // the month of its publication, counted from year 0
	year                uint16 // of its test
	month, day          uint8
	twin                bool // it shows exactly what an earlier result does
	noted               bool // a Screener has a record against it
}

// traits are the part of an outline that many rows of a table share.
type traits struct {
	benchmark, variant, path, cpu uint32
	chips, cores, threads         int32
	size, idLength                uint16
	form, checks                  uint8
	guessed                       bool // the identifier comes from the file's name
	published                     bool // it is a row of one of SPEC's tables
	fine                          bool // it has enough finer figures to be known by them
}

// view is all that is kept of a result, but for its figures and its name.
type view struct {
	*outline
	*traits
}

func (x *identities) at(place int32) view {
	o := &x.outlines[place]
	return view{o, &x.traits.All[o.kind]}
}

// named reports whether the result prints an identifier.
func (t *traits) named() bool { return t.idLength > 0 && !t.guessed }

func (o *outline) tested() uint32 { return uint32(o.year)<<16 | uint32(o.month)<<8 | uint32(o.day) }

// rowForm is the form of a table row. A fuller form has a higher number.
const rowForm = 1

type figure struct {
	value float64
	name  uint32
	digit int16 // the power of ten of the last printed digit
	finer bool  // it is no headline metric
}

// hash stands for a name, whatever its case, spaces and punctuation. It is 0 for none.
func hash(parts ...string) (h uint32) {
	for _, s := range parts {
		for i := range len(s) {
			c := uint32(folded[s[i]])
			if next := (h + c) * 16777619; c != 0 { // as in FNV, and with no branch to guess
				h = next
			}
		}
	}
	return h
}

// folded has each byte that counts in a name, in lower case.
var folded = func() (table [256]byte) {
	for c := range table {
		if r := rune(c); r >= utf8.RuneSelf || unicode.IsDigit(r) || r == '.' {
			table[c] = byte(c)
		} else if unicode.IsLetter(r) {
			table[c] = byte(unicode.ToLower(r))
		}
	}
	return table
}()

// add outlines the next result. A row with an identifier gets a label only if it is notable.
func (x *identities) add(result Result, notable bool, checks uint8) {
	r, place := result.Common(), int32(len(x.outlines))
	if place == 0 {
		x.texts, x.seed = map[int32]uint64{}, maphash.MakeSeed()
	}
	id := r.ID[:min(len(r.ID), math.MaxUint16)]
	o := traits{
		idLength: uint16(len(id)), checks: checks,
		chips: int32(r.Totals.Chips), cores: int32(r.Totals.Cores), threads: int32(r.Totals.Threads),
		form:    uint8(1 + slices.Index([]Form{TableRow, RunSummary, FullReport}, r.Source.Form)),
		guessed: slices.ContainsFunc(r.Source.Diagnostics, func(d Diagnostic) bool { return d.Key == "id" && d.Guess }),
	}
	if place > 0 && r.Benchmark == x.latest {
		o.benchmark, o.variant = x.at(place-1).benchmark, x.at(place-1).variant
	} else {
		o.benchmark, o.variant, x.latest = hash(r.Benchmark.Name), hash(r.Benchmark.Variant), r.Benchmark
	}
	o.published = o.form == rowForm && (id != "" || r.Dates.Published.Known())
	size := len(r.Source.Fields) // with its parts, which tell a wide row from a narrow one when neither has fields
	for s := range r.underTest {
		size += len(s.Software) + len(s.JVMs) + len(s.Hardware.Caches) + len(s.Hardware.DIMMs) + len(s.Hardware.Disks)
		if cpu := &s.Hardware.CPU; cpu.Model != cpu.Family { // a bare "Xeon" is no model
			o.cpu += hash(cpu.Vendor, cpu.Model)
		}
	}
	o.size = uint16(min(size, math.MaxUint16))
	x.names.WriteString(id)
	if o.form != rowForm || id == "" || notable {
		x.names.WriteString(label(r))
		o.path = hash(r.Source.Path)
	}
	if o.fine = x.addFigures(result) >= enoughFigures; !o.named() && (!o.fine || o.form == rowForm) {
		x.addText(place, r.Source.Fields)
	}
	tested, issued := r.Dates.Tested, r.Dates.Published
	x.outlines = append(x.outlines, outline{
		kind: x.traits.Number(o), model: hash(r.Model), figuresEnd: uint32(len(x.figures)), nameEnd: uint32(x.names.Len()), run: place,
		issue: uint16(12*issued.Year + int(issued.Month)), year: uint16(tested.Year), month: uint8(tested.Month), day: uint8(tested.Day),
	})
}

// label says where a result is, and what.
func label(r *Report) string {
	where := cmp.Or(r.Source.Path, r.ID)
	if r.Source.Form == TableRow {
		where = cmp.Or(r.ID, where)
	}
	if where = plain.Printable(where); where == "" || where == r.Name() {
		return r.Name()
	}
	return where + " (" + r.Name() + ")"
}

// addText includes the lines, which tell a row of a table from its equal neighbour.
func (x *identities) addText(place int32, fields []Field) {
	if len(fields) == 0 {
		return
	}
	text := x.scratch[:0]
	for _, f := range fields {
		text = append(append(strconv.AppendInt(text, int64(f.Position.Line), 10), f.Key...), 0)
		text = append(append(text, f.Text...), 0)
	}
	x.texts[place], x.scratch = maphash.Bytes(x.seed, text), text
}

// addFigures returns how many finer figures the result has.
func (x *identities) addFigures(result Result) (finer int) {
	start := len(x.figures)
	add := func(kind, name string, value Number) {
		if value.Known() {
			f := figureOf(value)
			f.name, f.finer = hash(kind, name), kind != ""
			x.figures = append(x.figures, f)
		}
	}
	for _, m := range result.Common().Metrics {
		add("", m.Name, m.Value)
	}
	headlines := len(x.figures)
	if r, ok := result.(Fingerprinter); ok {
		for _, m := range r.Fingerprint() {
			add("fingerprint", m.Name, m.Value)
		}
	}
	for _, m := range subscores(result) {
		add("subscore", m.Name, m.Value)
	}
	// A table rounds the loads of a power curve, so its points go by their targets.
	levels := powerLevels(result)
	for _, level := range levels {
		add("watts", strconv.Itoa(level.TargetLoad), level.Watts)
		add("ops", strconv.Itoa(level.TargetLoad), level.Ops)
	}
	if levels == nil {
		for _, p := range loadCurve(result).Points {
			add("load", fmt.Sprint(p.Load.Float64()), p.Value)
		}
	}
	finer, own := len(x.figures)-headlines, x.figures[start:]
	if len(own) < 2 { // as in most rows
		return finer
	}
	slices.SortStableFunc(own, func(a, b figure) int { return cmp.Compare(a.name, b.name) })
	x.figures = x.figures[:start+len(slices.CompactFunc(own, func(a, b figure) bool { return a.name == b.name }))]
	return finer
}

// before returns the outline that ends where that of a place starts.
func (x *identities) before(place int32) *outline {
	if place == 0 {
		return &outline{}
	}
	return &x.outlines[place-1]
}

func (x *identities) figuresOf(place int32) []figure {
	return x.figures[x.before(place).figuresEnd:x.outlines[place].figuresEnd]
}

// namesOf returns the identifier of a result, and its label if it has one.
func (x *identities) namesOf(place int32) (id, label string) {
	o := x.at(place)
	both := x.names.String()[x.before(place).nameEnd:o.nameEnd]
	return both[:o.idLength], both[o.idLength:]
}

func (x *identities) id(place int32) string {
	id, _ := x.namesOf(place)
	return id
}

func figureOf(n Number) figure {
	digits, power := n.String(), 0
	if e := max(strings.IndexByte(digits, 'e'), strings.IndexByte(digits, 'E')); e >= 0 {
		power, _ = strconv.Atoi(digits[e+1:]) // checked when it was parsed
		digits = digits[:e]
	}
	if point := strings.IndexByte(digits, '.'); point >= 0 {
		power -= len(digits) - point - 1
	}
	return figure{value: n.Float64(), digit: int16(power)}
}

// slack is how far from f a figure with more digits may be, if f is that figure rounded
// or truncated. It may have been rounded to three digits, as 1810 is of 1812.3.
func (f figure) slack() float64 {
	unit := math.Pow10(int(f.digit))
	for f.digit == 0 && f.value >= 1000*unit && math.Mod(f.value, 10*unit) == 0 {
		unit *= 10
	}
	return unit
}

// differs reports whether f and g cannot be one value, printed to different lengths.
func (f figure) differs(g figure) bool {
	if f.digit == g.digit || f.value == g.value {
		return f.value != g.value
	}
	if f.digit < g.digit {
		f, g = g, f
	}
	return math.Abs(f.value-g.value) >= f.slack()
}
