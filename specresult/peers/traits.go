package peers

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
	"github.com/disclosure/disclosure/tuning"
)

// Trait is something that most of a result's peers have. It need not be why they score as they do.
type Trait struct {
	// Name is that of a part, such as "DIMMs", or a layer and a setting, such as "os vm.swappiness".
	Name string `json:"name"`
	// Own is the result's value: "not set" for a flag that its command line is without,
	// and empty if its document does not say.
	Own string `json:"own,omitempty"`
	// Theirs is the peers' value, which Count of them have. For a part, they have at least that.
	Theirs string `json:"theirs"`
	Count  int    `json:"count"`
	// Of counts the peers that state the part, or any setting of the layer. A table row states few.
	Of int `json:"of"`
	// Effect is that of going from Own to Theirs, unless [rank.EffectOf] withholds it.
	Effect *rank.Effect `json:"effect,omitempty"`
}

// String returns a line that is safe to print, such as "DIMMs: 8, but 16 in 11 of 12 peers".
func (t Trait) String() string {
	s := fmt.Sprintf("%s: %s, but %s in %d of %d peers", t.Name, cmp.Or(t.Own, "not stated"), t.Theirs, t.Count, t.Of)
	if t.Effect != nil {
		s += "; among like machines, " + t.Effect.String()
	}
	return plain.Printable(s)
}

// part is something of which more is better. Its count is 0 where a document does not state it.
type part struct {
	name  string
	count func(hw.Machine) int
}

func threadsPerCore(m hw.Machine) int {
	if m.ThreadsPerCore == 0 && m.Cores > 0 {
		return m.Threads / m.Cores
	}
	return m.ThreadsPerCore
}

func dimms(m hw.Machine) (n int) {
	for _, d := range m.DIMMs {
		if d.Count == 0 {
			return 0
		}
		n += d.Count
	}
	return n
}

func dimmSpeed(m hw.Machine) (speed int) {
	for _, d := range m.DIMMs {
		speed = max(speed, cmp.Or(d.RunningSpeed, d.Speed))
	}
	return speed
}

// traits returns what more than half of the peers that could say so have, and two at least.
func traits[R specresult.Result](r *specresult.Report, peers []specresult.Result, metric string, published []R) (lacks, unstated []Trait) {
	category := sync.OnceValue(func() []rank.Category[specresult.Result] {
		same := withCopies(published, func(q *specresult.Report) bool { return sameCategory(q.Benchmark, r.Benchmark) })
		return rank.By(same, rank.Measure{Metric: metric}).Categories
	})
	add := func(t Trait, of func(*specresult.Report) string) {
		if t.Own = of(r); t.Count < 2 || 2*t.Count <= t.Of || t.Own == t.Theirs {
			return
		}
		if t.Own == "" {
			unstated = append(unstated, t)
			return
		}
		for _, c := range category() {
			if e := rank.EffectOf(c, of, t.Own, t.Theirs); e.Withheld == "" {
				t.Effect = &e
			}
		}
		lacks = append(lacks, t)
	}
	for _, p := range []part{{"threads per core", threadsPerCore}, {"DIMMs", dimms}, {"DIMM speed in MT/s", dimmSpeed}} {
		var counts []int
		for _, peer := range peers {
			if n := p.count(peer.Common().SUT().Hardware); n > 0 {
				counts = append(counts, n)
			}
		}
		slices.Sort(counts)
		if n := p.count(r.SUT().Hardware); len(counts) > 0 && n > 0 && n < counts[(len(counts)-1)/2] {
			most := counts[(len(counts)-1)/2]
			add(Trait{Name: p.name, Theirs: strconv.Itoa(most), Count: len(counts) - slices.Index(counts, most), Of: len(counts)},
				func(q *specresult.Report) string { return strconv.Itoa(p.count(q.SUT().Hardware)) })
		}
	}
	for _, share := range rank.SharedSettings(peers, 2) {
		s := share.Setting
		// The benchmark's own properties are no tuning, and peak's flags do nothing for base.
		if s.Layer == tuning.LayerApplication || (s.Layer == tuning.LayerCompiler && lineOf(s) != metric) {
			continue
		}
		name := strings.TrimSpace(fmt.Sprint(s.Layer, " ", tuning.Setting{Key: s.Key, Scope: s.Scope}))
		add(Trait{Name: name, Theirs: cmp.Or(s.Value, "set"), Count: share.Count, Of: share.Of},
			func(q *specresult.Report) string { return valueOf(q, s) })
	}
	return lacks, unstated
}

// valueOf returns what a result has for a setting, or "" if it does not say. Notes are never
// complete, but a command line is. The setting's own value counts in any scope, since
// documents name those differently.
func valueOf(r *specresult.Report, setting tuning.Setting) (value string) {
	isFlag := setting.Layer == tuning.LayerJVM || setting.Layer == tuning.LayerCompiler
	for _, s := range r.Settings() {
		switch {
		case s.Layer != setting.Layer, s.Layer == tuning.LayerCompiler && lineOf(s) != lineOf(setting):
		case s.Key == setting.Key && strings.EqualFold(s.Value, setting.Value):
			return cmp.Or(setting.Value, "set")
		case lineOf(s) != lineOf(setting):
		case s.Key == setting.Key:
			value = cmp.Or(s.Value, "set")
		case isFlag:
			value = cmp.Or(value, "not set")
		}
	}
	return value
}

// lineOf returns the JVM's role, or the build in a compiler flag's scope such as "base C++".
func lineOf(s tuning.Setting) string {
	line, _, _ := strings.Cut(s.Scope, " ")
	return line
}

func sameCategory(a, b specresult.Benchmark) bool { return a.Name == b.Name && a.Variant == b.Variant }
