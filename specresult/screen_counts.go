package specresult

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
)

// Counts is a set of the counts in [Totals].
type Counts uint8

// The counts that a finding can put in doubt.
const (
	CountChips Counts = 1 << iota
	CountCores
	CountThreads
	CountMemory

	// When two of these disagree, nothing says which is wrong.
	processorCounts = CountChips | CountCores | CountThreads
)

// Has reports whether c holds the count that per divides by.
func (c Counts) Has(per Per) bool {
	_, left := Totals{Chips: 1, Cores: 1, Threads: 1, Memory: 1}.Without(c).Count(per)
	return !left
}

// Without returns t with 0 for each of the counts.
func (t Totals) Without(c Counts) Totals {
	if c&CountChips != 0 {
		t.Chips = 0
	}
	if c&CountCores != 0 {
		t.Cores = 0
	}
	if c&CountThreads != 0 {
		t.Threads = 0
	}
	if c&CountMemory != 0 {
		t.Memory = 0
	}
	return t
}

type doubt struct {
	counts Counts
	why    string
}

func (d *doubt) add(counts Counts, why string) {
	if counts&^d.counts != 0 {
		d.counts, d.why = d.counts|counts, strings.TrimPrefix(d.why+"; "+why, "; ")
	}
}

func (v *Verdict) doubt(more doubt) {
	d := doubt{v.Doubts, v.Doubt}
	d.add(more.counts, plain.Printable(more.why))
	v.Doubts, v.Doubt = d.counts, d.why
}

// doubtsOf returns the doubts that a document raises of its own counts.
func doubtsOf(r *Report, findings Findings) (d doubt) {
	for _, f := range findings {
		d.add(f.Doubts, f.Message)
	}
	for s := range r.underTest {
		advice, _ := s.Hardware.Check()
		for _, a := range advice {
			switch {
			case a.Topic == hw.TopicDIMMs:
				d.add(CountMemory, a.Message)
			case a.Topic == hw.TopicThreads && s.Hardware.CoresPerChip > 0: // which vouches for the cores
				d.add(CountThreads, a.Message)
			case a.Topic == hw.TopicThreads, a.Topic == hw.TopicCores:
				d.add(processorCounts, a.Message)
			}
		}
	}
	if namesGuest(r.Model) {
		d.add(processorCounts|CountMemory, "it ran in a virtual machine, and its counts may be the host's")
	}
	return d
}

var guest = regexp.MustCompile(`(?i)\b(k?vms?|guest|vcpus?|virtual (machine|server))\b`)

// namesGuest spares most names the slow expression.
func namesGuest(model string) bool {
	for i := 1; i < len(model); i++ {
		switch model[i-1 : i+1] {
		case "VM", "vC", "ue", "tu", "TU":
			return guest.MatchString(model)
		}
	}
	return false
}

// disagreement returns the doubt that two copies of a run raise of each other's counts.
func disagreement(a, b *outline) doubt {
	if unlike(a.chips, b.chips) || unlike(a.cores, b.cores) {
		return doubt{processorCounts, fmt.Sprintf("one copy states %d chips and %d cores, and another %d and %d", a.chips, a.cores, b.chips, b.cores)}
	}
	return doubt{}
}

// doubtOutliers doubts the counts that nearly all other runs with the processor contradict.
func (s *Screener) doubtOutliers() {
	const leastOthers, leastShare = 5, 0.9
	type vote struct {
		coresPerChip float64
		runs         []int32
	}
	votes := map[uint32][]vote{}
	for i := range s.outlines {
		o := &s.outlines[i]
		if o.run != int32(i) || o.cpu == 0 || min(o.chips, o.cores) <= 0 || s.Verdict(i).Objection != "" {
			continue
		}
		each, cast := float64(o.cores)/float64(o.chips), votes[o.cpu]
		at, found := slices.BinarySearchFunc(cast, each, func(v vote, each float64) int { return cmp.Compare(v.coresPerChip, each) })
		if !found {
			cast = slices.Insert(cast, at, vote{coresPerChip: each})
			votes[o.cpu] = cast
		}
		cast[at].runs = append(cast[at].runs, o.run)
	}
	for _, cast := range votes {
		slices.SortFunc(cast, func(a, b vote) int { return cmp.Compare(len(b.runs), len(a.runs)) })
		most, others := cast[0], -1
		for _, v := range cast {
			others += len(v.runs)
		}
		if others < leastOthers || float64(len(most.runs)) < leastShare*float64(others) {
			continue
		}
		for _, few := range cast[1:] {
			for _, run := range few.runs {
				o, v, counts := &s.outlines[run], s.verdicts[run], processorCounts
				if o.threads%o.cores != 0 && math.Mod(float64(o.threads), most.coresPerChip*float64(o.chips)) == 0 {
					counts = CountCores // its threads side with the others
				}
				v.doubt(doubt{counts, fmt.Sprintf("it states %.4g cores for each chip, but %d of the %d other results with its processor state %.4g",
					few.coresPerChip, len(most.runs), others, most.coresPerChip)})
				s.verdicts[run], o.judged = v, true
			}
		}
	}
}
