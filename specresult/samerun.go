package specresult

import (
	"cmp"
	"hash/maphash"
	"slices"
	"sort"
)

// Fingerprinter is a [Result] that helps [GroupRuns] to tell its run from
// another with the same scores.
type Fingerprinter interface {
	Result
	// Fingerprint returns figures that vary from run to run, and on which all the
	// files of one run agree: a calibration, raw timings, or the time of the start
	// as a number. A file gives those that it holds. Only Name and Value count.
	Fingerprint() []Metric
}

// GroupRuns puts together the results that come from one run, such as a page,
// its raw file, the console's output and a copy of any of them. The groups are
// in the order of their first results. In a group the fullest source is first.
//
// The first rule that holds decides whether two results are of one run:
//
//  1. No, if they differ in benchmark, category, SPEC identifier, test date or
//     any figure. Only what both state counts, within its printed precision.
//  2. Yes, if they print the same identifier, or the same text line for line.
//  3. No, if they are two rows of one table, unless rule 4 holds and they name one model.
//  4. Yes, if they share two or more finer figures: subscores, points of a load
//     curve, or those of a [Fingerprinter].
//  5. Yes, if one is a published row, they name the same model and processor, and
//     they share a score, or a test date and the identifier in the file's name.
//  6. Yes, if one is a published row with no identifier, as in spec.org's listing, they
//     have the same processor, chips and month of publication, and they share a score.
//     If that row is withdrawn and so has none, they must name the same model.
//
// Equal headline scores are not enough, since many scores move in steps. Nor is
// the name of a file.
func GroupRuns[R Result](results []R) [][]R {
	var x identities
	for _, r := range results {
		x.add(r, false, 0)
	}
	x.group()
	var groups [][]R
	for _, places := range x.runs() {
		group := make([]R, len(places))
		for i, place := range places {
			group[i] = results[place]
		}
		groups = append(groups, group)
	}
	return groups
}

const enoughFigures = 2

// compare reports whether two results state figures that differ. If not, it
// counts those that both state, and the finer ones among them.
func (x *identities) compare(p, q int32) (differ bool, shared, finer int) {
	theirs := x.figuresOf(q)
	for _, f := range x.figuresOf(p) {
		for len(theirs) > 0 && theirs[0].name < f.name {
			theirs = theirs[1:]
		}
		if len(theirs) == 0 || theirs[0].name != f.name {
			continue
		}
		if f.differs(theirs[0]) {
			return true, 0, 0
		}
		if shared++; f.finer {
			finer++
		}
	}
	return false, shared, finer
}

// unlike reports whether both are stated, and differ.
func unlike[T comparable](a, b T) bool {
	var absent T
	return a != b && a != absent && b != absent
}

// apart reports whether two results are of different runs, whatever their figures.
func (x *identities) apart(p, q int32) bool {
	a, b := x.at(p), x.at(q)
	otherDay := unlike(a.year, b.year) || unlike(a.month, b.month) || unlike(a.day, b.day)
	return otherDay || a.benchmark != b.benchmark || unlike(a.variant, b.variant) || unlike(x.id(p), x.id(q))
}

func (x *identities) sameMachine(p, q int32) bool {
	a, b := x.at(p), x.at(q)
	return a.model != 0 && a.model == b.model && !unlike(a.cpu, b.cpu)
}

// oneIdentifier reports whether two results claim to be the same published result.
// An identifier from a file's name needs the machine and the date to bear it out.
func (x *identities) oneIdentifier(p, q int32) bool {
	a, b := x.at(p), x.at(q)
	if a.idLength == 0 || b.idLength == 0 || x.apart(p, q) {
		return false
	}
	return (a.named() && b.named()) || (x.sameMachine(p, q) && min(a.year, b.year) != 0)
}

// neighbours reports whether two results are rows of one table that no identifier joins.
func (x *identities) neighbours(p, q int32) bool {
	a, b := x.at(p), x.at(q)
	if a.fine && b.fine && x.sameMachine(p, q) { // SPEC's listing prints a row twice
		return false
	}
	return a.form == rowForm && b.form == rowForm && a.path == b.path && max(a.idLength, b.idLength) == 0
}

// kinship says whether two results are one run, given how many figures they share, and how many finer ones.
type kinship func(p, q int32, shared, finer int) bool

// join makes one run of the runs of two results, if they are kin and no two of their
// members disagree: a file that says little must not tie two runs together.
func (x *identities) join(p, q int32, kin kinship) {
	first, second := min(x.at(p).run, x.at(q).run), max(x.at(p).run, x.at(q).run)
	if first == second {
		return
	}
	if differ, shared, finer := x.compare(p, q); differ || !kin(p, q, shared, finer) {
		return
	}
	mine, theirs := append([]int32{first}, x.members[first]...), append([]int32{second}, x.members[second]...)
	for _, p := range mine {
		for _, q := range theirs {
			if differ, _, _ := x.compare(p, q); differ || x.apart(p, q) || x.neighbours(p, q) {
				return
			}
		}
	}
	for _, q := range theirs {
		x.outlines[q].run = first
	}
	x.members[first] = append(mine[1:], theirs...)
	delete(x.members, second)
}

// group gives each outline its run. It returns the sets of results that have one identifier.
func (x *identities) group() (namesakes [][]int32) {
	x.members = map[int32][]int32{}
	namesakes = x.sharing(func(p int32) uint64 { return when(x.at(p).idLength > 0, maphash.String(x.seed, x.id(p))) })
	repeated := make([]bool, len(x.outlines))
	for _, p := range slices.Concat(namesakes...) {
		repeated[p] = true
	}
	// Exact copies go first, so that a thousand of them cost no more than a thousand runs.
	twins := x.sharing(func(p int32) uint64 {
		if x.at(p).named() && !repeated[p] {
			return 0
		}
		return x.digest(p)
	})
	for _, places := range twins {
		for _, p := range places[1:] {
			x.outlines[p].twin = true
		}
	}
	for i := range namesakes {
		namesakes[i] = slices.DeleteFunc(namesakes[i], func(p int32) bool { return x.outlines[p].twin })
	}
	// The surest rules go first, so that a weaker one pairs only what they left over.
	x.joinAmong(namesakes, func(p, q int32, _, _ int) bool {
		a, b := x.at(p), x.at(q)
		return x.oneIdentifier(p, q) && (a.published || b.published || (a.named() && b.named()))
	})
	x.joinAmong(x.sharing(func(p int32) uint64 { return when(x.at(p).fine, 1+uint64(x.at(p).benchmark)) }),
		func(_, _ int32, _, finer int) bool { return finer >= enoughFigures })
	x.joinAmong(x.aroundUnnamed(func(o view) uint64 { return uint64(o.model) }), func(p, q int32, shared, _ int) bool {
		return shared > 0 && (x.at(p).published || x.at(q).published) && x.sameMachine(p, q)
	})
	issues := x.aroundUnnamed(func(o view) uint64 {
		return when(o.cpu != 0 && o.issue != 0, uint64(o.chips)<<48|uint64(o.issue)<<32|uint64(o.cpu+o.benchmark))
	})
	listed := func(p int32) bool { return x.at(p).published && !x.at(p).named() }
	x.joinAmong(issues, func(p, _ int32, shared, _ int) bool { return listed(p) && shared > 0 })
	x.joinAmong(issues, func(p, q int32, _, _ int) bool { return listed(p) && len(x.figuresOf(p)) == 0 && x.sameMachine(p, q) })
	for _, places := range twins {
		for _, p := range places {
			x.outlines[p].run = x.outlines[places[0]].run
		}
	}
	return namesakes
}

// aroundUnnamed returns the sets with one key that hold a published row, and a result with no identifier.
func (x *identities) aroundUnnamed(key func(view) uint64) [][]int32 {
	unnamed := map[uint64]bool{}
	for p := range int32(len(x.outlines)) {
		if o := x.at(p); !o.named() {
			unnamed[key(o)] = true
		}
	}
	sets := x.sharing(func(p int32) uint64 { k := key(x.at(p)); return when(unnamed[k], k) })
	return slices.DeleteFunc(sets, func(set []int32) bool {
		return !slices.ContainsFunc(set, func(p int32) bool { return x.at(p).published })
	})
}

func when(condition bool, key uint64) uint64 {
	if condition {
		return key
	}
	return 0
}

// digest is equal for results that are surely one run and show the same of it, or else 0.
func (x *identities) digest(p int32) uint64 {
	o, id, seed := x.at(p), x.id(p), x.seed
	text, hasText := x.texts[p]
	switch {
	case hasText:
		id = ""
	case !o.named() && (!o.fine || o.form == rowForm):
		return 0
	}
	sum := maphash.Comparable(seed, [...]uint32{o.benchmark, o.variant, o.tested(), uint32(o.form)}) + maphash.String(seed, id) + text
	for _, f := range x.figuresOf(p) {
		sum += maphash.Comparable(seed, f)
	}
	return sum
}

// sharing returns each set of two or more results, twins aside, that have one key other than 0.
func (x *identities) sharing(key func(place int32) uint64) [][]int32 {
	// Counting by a part of the key keeps most of those that occur once out of the map.
	var counts []uint8
	count := func(k uint64) *uint8 { return &counts[k%uint64(len(counts))] }
	for i := range x.outlines {
		if k := key(int32(i)); k != 0 {
			if counts == nil {
				counts = make([]uint8, 8*len(x.outlines))
			}
			*count(k) = min(*count(k)+1, 2)
		}
	}
	var sets [][]int32
	setOf := map[uint64]int{}
	for i := 0; i < len(x.outlines) && counts != nil; i++ {
		k := key(int32(i))
		if k == 0 || *count(k) < 2 || x.outlines[i].twin {
			continue
		}
		if _, seen := setOf[k]; !seen {
			setOf[k], sets = len(sets), append(sets, nil)
		}
		sets[setOf[k]] = append(sets[setOf[k]], int32(i))
	}
	return slices.DeleteFunc(sets, func(set []int32) bool { return len(set) < 2 })
}

// column is one figure of a set of results, sorted.
type column struct {
	figures []placedFigure
	lacking []int32 // the results without it
	slack   float64 // how far apart two may be, and yet agree
}

type placedFigure struct {
	figure
	place int32
}

// joinAmong joins the results of one run within each set.
func (x *identities) joinAmong(sets [][]int32, kin kinship) {
	for _, places := range sets {
		columns := x.columns(places)
		for _, p := range places {
			agreeing, others := x.candidates(p, places, columns)
			for _, f := range agreeing {
				x.join(p, f.place, kin)
			}
			for _, q := range others {
				x.join(p, q, kin)
			}
		}
	}
}

// candidates returns those of a set that agree with a result on its rarest figure, and
// those that lack it. Looking at no others keeps the cost in proportion to the set.
func (x *identities) candidates(p int32, places []int32, columns map[uint32]*column) (agreeing []placedFigure, others []int32) {
	others = places
	for _, f := range x.marksOf(p) {
		c := columns[f.name]
		if c == nil {
			continue
		}
		from := sort.Search(len(c.figures), func(i int) bool { return c.figures[i].value >= f.value-c.slack })
		to := sort.Search(len(c.figures), func(i int) bool { return c.figures[i].value > f.value+c.slack })
		if to-from+len(c.lacking) < len(agreeing)+len(others) {
			agreeing, others = c.figures[from:to], c.lacking
		}
	}
	return agreeing, others
}

// marksOf returns the figures of a result, and the day of its test as one more.
func (x *identities) marksOf(p int32) []figure {
	o := &x.outlines[p]
	if o.day == 0 {
		return x.figuresOf(p)
	}
	return append(slices.Clip(x.figuresOf(p)), figure{name: 1, value: float64(o.tested())})
}

// columns returns, by name, the figures that most of a large set state.
func (x *identities) columns(places []int32) map[uint32]*column {
	if len(places) < 8 {
		return nil
	}
	byName := map[uint32][]placedFigure{}
	for _, p := range places {
		for _, f := range x.marksOf(p) {
			byName[f.name] = append(byName[f.name], placedFigure{f, p})
		}
	}
	columns := map[uint32]*column{}
	for name, figures := range byName {
		if 2*len(figures) < len(places) {
			continue
		}
		c, rest := &column{figures: figures}, figures
		for _, p := range places {
			if len(rest) > 0 && rest[0].place == p {
				rest = rest[1:]
			} else {
				c.lacking = append(c.lacking, p)
			}
		}
		finest := slices.MinFunc(figures, func(a, b placedFigure) int { return cmp.Compare(a.digit, b.digit) }).digit
		for _, f := range figures {
			if f.digit > finest {
				c.slack = max(c.slack, f.slack())
			}
		}
		slices.SortStableFunc(figures, func(a, b placedFigure) int { return cmp.Compare(a.value, b.value) })
		columns[name] = c
	}
	return columns
}

// copies returns the places of each run of several results, the fullest first, by the place that stands for it.
func (x *identities) copies() map[int32][]int32 {
	copies := map[int32][]int32{}
	for p := range int32(len(x.outlines)) {
		if run := x.outlines[p].run; run != p {
			copies[run] = append(copies[run], p)
		}
	}
	for run, others := range copies {
		copies[run] = append(others, run)
		slices.SortFunc(copies[run], x.fullestFirst)
	}
	return copies
}

// runs returns the places of each run, the fullest first, in the order in which the runs first appear.
func (x *identities) runs() (runs [][]int32) {
	copies, done := x.copies(), make([]bool, len(x.outlines))
	for _, o := range x.outlines {
		switch {
		case done[o.run]:
		case copies[o.run] == nil:
			runs = append(runs, []int32{o.run})
		default:
			runs = append(runs, copies[o.run])
		}
		done[o.run] = true
	}
	return runs
}

func (x *identities) fullestFirst(p, q int32) int {
	a, b := x.at(p), x.at(q)
	return cmp.Or(cmp.Compare(b.form, a.form), cmp.Compare(len(x.figuresOf(q)), len(x.figuresOf(p))),
		cmp.Compare(min(b.idLength, 1), min(a.idLength, 1)), cmp.Compare(b.size, a.size), cmp.Compare(p, q))
}
