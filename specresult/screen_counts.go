package specresult

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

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

func (v *Verdict) doubt(counts Counts, why string) {
	if counts&^v.Doubts != 0 {
		v.Doubts, v.Doubt = v.Doubts|counts, strings.TrimPrefix(v.Doubt+"; "+plain.Printable(why), "; ")
	}
}

// doubtCounts adds the doubts that a document raises of its own counts.
func (v *Verdict) doubtCounts(r *Report, findings Findings) {
	virtual := namesGuest(r.Model)
	for _, f := range findings {
		v.doubt(f.Doubts, f.Message)
	}
	for s := range r.underTest {
		virtual = virtual || s.Platform.Virtual || slices.ContainsFunc(s.Software, func(sw Software) bool { return strings.Contains(sw.Name, "Guest") })
		advice, _ := s.Hardware.Check()
		for _, a := range advice {
			v.doubt(unsettled(&s.Hardware, a.Topic), a.Message)
		}
	}
	if virtual {
		v.doubt(processorCounts|CountMemory, "it ran in a virtual machine, and its counts may be the host's")
	}
}

// guest matches the words for a virtual machine, for a hypervisor, and for the size of a cloud's instance.
var guest = regexp.MustCompile(`(?i)\b(k?vms?|guest|vcpus?|virtual( machine| server| platform|box)|esxi?|vsphere|hyper-v|qemu|hvm|` +
	`\w+\.\d*x?large|standard_[a-z]+\d\w*|\w+-(standard|highcpu|highmem)-\d+)\b`)

// namesGuest spares most names the slow expression.
func namesGuest(model string) bool {
	hinted := plain.ContainsAny(model, "VM", "vm", "irtual", "VIRTUAL", "vCPU", "uest", "GUEST", "ESX", "vSphere", "-V", "QEMU", "large", "tandard", "-high")
	return hinted && guest.MatchString(model)
}

// doubtOutliers doubts the counts that nearly all other runs with the processor contradict.
func (s *Screener) doubtOutliers() {
	const leastOthers, leastShare = 5, 0.9
	type vote struct {
		coresPerChip float64
		runs         []int32
	}
	votes := map[uint32][]vote{}
	for p := range int32(len(s.outlines)) {
		o := s.at(p)
		if o.run != p || o.cpu == 0 || min(o.chips, o.cores) <= 0 || s.recordOf(p).Objection != "" {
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
				o, counts := s.at(run), processorCounts
				if o.threads%o.cores != 0 && math.Mod(float64(o.threads), most.coresPerChip*float64(o.chips)) == 0 {
					counts = CountCores // its threads side with the others
				}
				s.note(run).doubt(counts, fmt.Sprintf("it states %.4g cores for each chip, but %d of the %d other results with its processor state %.4g",
					few.coresPerChip, len(most.runs), others, most.coresPerChip))
			}
		}
	}
}
