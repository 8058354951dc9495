package rank

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/internal/pool"
)

// board takes results one at a time, and ranks them at the end. Until then it cannot
// know what the screen will say, or which metric is a category's main one. So it
// notes a few numbers of every result, and keeps only the best whole.
type board[R specresult.Result] struct {
	Query
	screen  specresult.Screener
	columns map[columnKey]*column[R] // under each spelling that was met
	last    *column[R]               // which the next row mostly shares
	notes   pool.Of[note[R]]
	noted   []int32   // the number of its note, by place: how many results came before
	further []Measure // those of Also, and then that of Pareto
	figures []score   // of each place in turn, one for each of further
}

// note is what a board remembers of a result, but for its scores. Many results share one.
type note[R specresult.Result] struct {
	passes, writeUp, scored bool
	marked                  bool       // as withdrawn
	first                   *column[R] // of its first metric
	caveats                 string     // a phrase on each line
	group, name             string     // if there are groups
}

type columnKey struct{ benchmark, variant, metric string }

// column holds the scores of one metric in one category.
type column[R specresult.Result] struct {
	key     columnKey   // in lower case
	heading Category[R] // with no entries
	scores  []score
	best    []candidate[R]
	floor   float64 // the merit of the best result that was let go
	trimAt  int
	votes   int // how many runs have it as their first metric
}

type score struct {
	value  float64
	place  int32
	reason reason
	lower  bool // is better
}

// merit turns a value so that higher is better.
func (s score) merit() float64 {
	if s.lower {
		return -s.value
	}
	return s.value
}

func byMerit(x, y score) int { return cmp.Compare(y.merit(), x.merit()) }

type candidate[R specresult.Result] struct {
	score
	result R
}

func newBoard[R specresult.Result](q Query) *board[R] {
	b := &board[R]{Query: q, further: q.Also, columns: map[columnKey]*column[R]{}}
	b.screen.Waivers = specresult.Waivers{AllowInvalid: q.AllowInvalid, AllowInconsistent: q.AllowInconsistent}
	if q.Figure.Of != nil {
		b.Measure = Measure{Metric: cmp.Or(q.Figure.Name, "figure")}
	}
	if b.front = q.front || q.Pareto.Metric != ""; b.front {
		b.Top, b.further = 0, append(slices.Clip(q.Also), q.Pareto)
	}
	return b
}

func (b *board[R]) add(result R) {
	r, place := result.Common(), int32(len(b.noted))
	usable := b.screen.Add(result)
	n := note[R]{
		passes:  passes(r, b.Filters),
		writeUp: r.Source.Form == specresult.WriteUp,
		marked:  r.Validity == specresult.NonCompliant,
		scored:  slices.ContainsFunc(r.Metrics, func(m specresult.Metric) bool { return m.Value.Known() }),
	}
	for _, m := range b.further {
		b.figures = append(b.figures, m.read(r, m.MetricOf(result)))
	}
	if usable && n.passes && !n.writeUp {
		n.caveats = strings.Join(r.Caveats(), "\n")
		if b.Group != nil {
			// A part of the result's text would keep its whole file in memory.
			n.group, n.name = strings.Clone(b.Group(r)), strings.Clone(r.Name())
		}
		for _, metric := range b.metricsOf(result) {
			c := b.column(r.Benchmark, metric.Name)
			n.first = cmp.Or(n.first, c)
			b.score(c, result, metric, place)
		}
	}
	b.noted = append(b.noted, b.notes.Number(n))
}

func (b *board[R]) note(place int32) *note[R] { return &b.notes.All[b.noted[place]] }

// metricsOf returns the metrics that a result may come to be ranked by.
func (b *board[R]) metricsOf(result R) []specresult.Metric {
	if b.Figure.Of != nil {
		return []specresult.Metric{{Name: b.Measure.Metric, Better: b.Figure.Better}}
	}
	if b.Measure.Metric == "" {
		return result.Common().Metrics
	}
	if metric := b.Measure.MetricOf(result); metric.Value.Known() {
		return []specresult.Metric{metric}
	}
	return nil
}

func (b *board[R]) column(benchmark specresult.Benchmark, metric string) *column[R] {
	if c := b.last; c != nil && c.heading.Measure.Metric == metric && c.heading.Benchmark == benchmark {
		return c
	}
	if c := b.columns[columnKey{benchmark.Name, benchmark.Variant, metric}]; c != nil {
		b.last = c
		return c
	}
	spelled := columnKey{strings.Clone(benchmark.Name), strings.Clone(benchmark.Variant), strings.Clone(metric)}
	key := columnKey{strings.ToLower(spelled.benchmark), strings.ToLower(spelled.variant), strings.ToLower(spelled.metric)}
	c := cmp.Or(b.columns[key], &column[R]{key: key, floor: math.Inf(-1), heading: Category[R]{
		Benchmark: specresult.Benchmark{Name: spelled.benchmark, Variant: spelled.variant},
		Measure:   Measure{spelled.metric, b.Measure.Per},
	}})
	b.columns[key], b.columns[spelled] = c, c
	return c
}

func (b *board[R]) score(c *column[R], result R, metric specresult.Metric, place int32) {
	if n := len(c.scores); n > 0 && c.scores[n-1].place == place {
		return // of two metrics with one name, the first counts
	}
	s := b.Measure.read(result.Common(), metric)
	if b.Figure.Of != nil {
		s = b.Figure.read(result)
	}
	if s.reason == noScore {
		return
	}
	if s.reason == taken {
		c.heading.Better = cmp.Or(c.heading.Better, metric.Better)
	}
	s.place, s.lower = place, c.heading.Better == specresult.Lower
	if c.scores = append(c.scores, s); s.reason == taken && s.merit() >= c.floor {
		c.best = append(c.best, candidate[R]{s, result})
		b.trim(c)
	}
}

// smallInput is how many results a board takes before it lets any go.
const smallInput = 2000

// trim lets go of the results that are far from the top. It keeps some to spare,
// since the screen may yet leave out some of the best.
func (b *board[R]) trim(c *column[R]) {
	if b.Top <= 0 || len(b.noted) < smallInput || len(c.best) < max(b.Top, c.trimAt) {
		return
	}
	slices.SortFunc(c.best, func(x, y candidate[R]) int { return b.bestFirst(x.score, y.score) })
	room := 4*b.Top + 24
	for i, e := range c.best {
		if i == 0 || e.value != c.best[i-1].value || e.result.Common().ID != c.best[i-1].result.Common().ID {
			room-- // which a copy does not take up
		}
		if room < 0 {
			c.floor, c.best = e.merit(), slices.Clone(c.best[:i])
			break
		}
	}
	c.trimAt = len(c.best) + len(c.best)/2
}

func (b *board[R]) bestFirst(x, y score) int {
	if x.value != y.value {
		return byMerit(x, y)
	}
	return cmp.Or(strings.Compare(b.screen.Name(int(x.place)), b.screen.Name(int(y.place))), cmp.Compare(x.place, y.place))
}

// ranking ends the board's work.
func (b *board[R]) ranking() Ranking[R] {
	ranking := Ranking[R]{Read: len(b.noted), Verdicts: map[int]specresult.Verdict{}}
	counts := b.admit(&ranking)
	// Taking each result's own first metric could rank one metric against another.
	// So the one that most of a category put first is its main one.
	columns := slices.SortedFunc(maps.Values(b.columns), func(x, y *column[R]) int {
		return cmp.Or(cmp.Compare(x.key.benchmark, y.key.benchmark), cmp.Compare(x.key.variant, y.key.variant),
			cmp.Compare(y.votes, x.votes), cmp.Compare(x.key.metric, y.key.metric))
	})
	for _, c := range slices.CompactFunc(columns, func(x, y *column[R]) bool {
		return x.key.benchmark == y.key.benchmark && x.key.variant == y.key.variant
	}) {
		scores := slices.DeleteFunc(c.scores, func(s score) bool { return !counts[s.place] || !b.takes(&ranking, s) })
		if len(scores) > 0 {
			ranking.Categories = append(ranking.Categories, b.category(c, scores))
		}
	}
	slices.SortStableFunc(ranking.Omitted, func(x, y Omission) int { return cmp.Compare(x.Objection, y.Objection) })
	return ranking
}

// admit returns, by place, whether a result stands for a run that passes the screen and the
// filters. It counts each of those as having no score, until takes finds one.
func (b *board[R]) admit(ranking *Ranking[R]) []bool {
	// The copy that shows an objection may be too bare to pass a filter.
	passes, scored := map[int]bool{}, map[int]bool{}
	for place := range b.noted {
		if v, n := b.screen.Verdict(place), b.note(int32(place)); v.Objection != "" {
			passes[v.Run], scored[v.Run] = passes[v.Run] || n.passes, scored[v.Run] || n.scored
		}
	}
	counts, out := make([]bool, len(b.noted)), &ranking.LeftOut
	for place := range b.noted {
		v, n := b.screen.Verdict(place), b.note(int32(place))
		if v.Run == place && passes[place] {
			ranking.Omitted = append(ranking.Omitted, Omission{b.screen.Name(place), v.Reason, v.Objection})
		}
		switch {
		case v.Run != place:
			ranking.Duplicates++
		case !n.passes && !passes[place]:
			ranking.FilteredOut++
		case v.Objection == specresult.Compliance:
			out.Invalid++
		case v.Objection == specresult.Integrity:
			out.Inconsistent++
		case v.Objection == specresult.Withdrawal && (scored[place] || n.marked):
			out.NonCompliant++
		case n.writeUp:
			out.WriteUps++
		default:
			if b.ListPlaces && v.Waived+v.Doubt != "" {
				ranking.Verdicts[place] = v
			}
			out.NoScore++
			if counts[place] = v.Objection == ""; n.first != nil && counts[place] {
				n.first.votes++
			}
		}
	}
	return counts
}

// figure returns the score of a place in one of the further measures.
func (b *board[R]) figure(place int32, i int) score {
	return b.screened(b.figures[int(place)*len(b.further)+i], place, b.further[i])
}

func (b *board[R]) screened(s score, place int32, m Measure) score {
	if s.reason != taken || m.Per == specresult.PerSystem {
		return s
	}
	all := specresult.Totals{Chips: 1, Cores: 1, Threads: 1, Memory: 1}
	if _, sure := all.Without(b.screen.Verdict(int(place)).Doubts).Count(m.Per); !sure {
		s.reason = inDoubt
	}
	return s
}

// takes reports whether a score is ranked, and counts it if not.
func (b *board[R]) takes(ranking *Ranking[R], s score) bool {
	why := b.screened(s, s.place, b.Measure).reason
	if why == taken && b.front {
		why = b.figure(s.place, len(b.Also)).reason
	}
	switch out := &ranking.LeftOut; why {
	case noScore:
		return false
	case unsuitable:
		out.Unsuitable++
	case noTotal:
		out.NoTotal++
	case inDoubt:
		out.InDoubt++
		ranking.Omitted = append(ranking.Omitted, Omission{Name: b.screen.Name(int(s.place)), Reason: b.screen.Verdict(int(s.place)).Doubt})
	case taken:
	}
	ranking.LeftOut.NoScore--
	return why == taken
}

func (b *board[R]) category(c *column[R], scores []score) Category[R] {
	category, held := c.heading, make(map[int32]R, len(c.best))
	for _, e := range c.best {
		held[e.place] = e.result
	}
	slices.SortFunc(scores, byMerit)
	shown := len(scores)
	if b.Top > 0 && !b.ListPlaces && b.Group == nil { // so no other tie need be broken
		shown = sort.Search(shown, func(i int) bool { return byMerit(scores[i], scores[min(b.Top, shown)-1]) > 0 })
	}
	slices.SortFunc(scores[:shown], b.bestFirst)
	all := scores
	if b.front {
		scores = b.undominated(scores)
	}
	category.values = make([]float64, len(scores))
	listed := min(len(scores), cmp.Or(max(b.Top, 0), len(scores)))
	for i, s := range scores {
		category.values[i] = s.value
		if b.ListPlaces {
			category.Places = append(category.Places, int(s.place))
		}
		if i != len(category.Entries) || i >= listed {
			continue
		}
		if result, ok := held[s.place]; ok {
			better, _ := slices.BinarySearchFunc(all, s, byMerit)
			totals := result.Common().Totals.Without(b.screen.Verdict(int(s.place)).Doubts)
			category.Entries = append(category.Entries, Entry[R]{Rank: better + 1, Value: s.value, Result: result, Totals: totals})
		}
	}
	category.caveats = b.caveats(scores)
	if n := len(category.Entries); n < listed {
		category.caveats = append(category.caveats,
			fmt.Sprintf("Only the best %d are listed, since the screen left out the others that were kept. Ask for more results.", n))
	}
	if b.Group != nil {
		category.Groups = b.groups(scores)
	}
	return category
}

// undominated returns the scores whose second measure is the best of their rank, and
// better than that of every higher rank.
func (b *board[R]) undominated(scores []score) []score {
	var front []score
	best, tied := math.Inf(-1), 0 // tied is where the current rank starts in front
	for i, s := range scores {
		if i > 0 && s.value != scores[i-1].value {
			tied = len(front)
		}
		switch second := b.figure(s.place, len(b.Also)).merit(); {
		case second > best:
			front, best = append(front[:tied], s), second
		case second == best && tied < len(front):
			front = append(front, s)
		}
	}
	return front
}

// caveats counts the results that each caveat applies to, and names those that a waiver let in.
func (b *board[R]) caveats(scores []score) []string {
	const named = 10
	var sentences, waived []string
	counts, uses := map[string]int{}, map[*note[R]]int{}
	for _, s := range scores {
		uses[b.note(s.place)]++
		if why := b.screen.Verdict(int(s.place)).Waived; why != "" {
			waived = append(waived, fmt.Sprintf("%s is ranked although %s.", b.screen.Name(int(s.place)), strings.TrimSuffix(why, ".")))
		}
	}
	for n, count := range uses {
		for phrase := range strings.Lines(n.caveats) {
			counts[strings.TrimSuffix(phrase, "\n")] += count
		}
	}
	for _, phrase := range slices.Sorted(maps.Keys(counts)) {
		subject := fmt.Sprintf("Each of %d results", counts[phrase])
		switch counts[phrase] {
		case len(scores):
			subject = "Each result"
		case 1:
			subject = "One result"
		}
		sentences = append(sentences, subject+" "+phrase+".")
	}
	if len(waived) > named {
		waived = append(waived[:named], fmt.Sprintf("A waiver lets in %d more.", len(waived)-named))
	}
	return append(sentences, waived...)
}

// groups summarises scores, of which the best is first, by the keys of their groups.
func (b *board[R]) groups(scores []score) []Group {
	members := map[string][]score{}
	for _, s := range scores {
		key := b.note(s.place).group
		members[key] = append(members[key], s)
	}
	var groups []Group
	for _, key := range slices.Sorted(maps.Keys(members)) {
		summarize := func(of func(score) score) Summary {
			var values []float64
			for _, s := range members[key] {
				if s = of(s); s.reason == taken {
					values = append(values, s.value)
				}
			}
			return Summarize(values)
		}
		g := Group{Key: key, Summary: summarize(func(s score) score { return s }), Best: b.note(members[key][0].place).name}
		for i := range b.Also {
			g.Also = append(g.Also, summarize(func(s score) score { return b.figure(s.place, i) }))
		}
		groups = append(groups, g)
	}
	return groups
}
