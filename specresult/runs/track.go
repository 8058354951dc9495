package runs

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// track is the runs of one benchmark on one machine, by date.
type track struct {
	name string
	runs []dated
	lost []dated // the runs that were left out, and may have been its own
}

// dated is a run with what a history asks of it again and again.
type dated struct {
	run    Run
	date   specresult.Date
	traits map[trait]string
}

// trait is something that may tell a run from those of another machine or configuration.
type trait struct {
	rank int // the less, the better it names a series
	name string
}

// tracks sorts the runs into tracks, and leaves out those that have no place in time.
func (s *Set) tracks() (tracks []track) {
	for _, all := range group(s.Runs, Run.workload) {
		byDay := 2*len(plain.Filter(all, func(r Run) bool { return r.date().Day != 0 })) > len(all)
		t, keys := track{name: benchmarkOf(all).String()}, map[trait]bool{}
		for _, run := range all {
			switch date := run.date(); {
			case !date.Known():
				s.leaveOut(run, "", "it has no date")
			case byDay && date.Day == 0:
				s.leaveOut(run, "", fmt.Sprintf("its date, %v, has no day", date))
			default:
				t.runs = append(t.runs, dated{run, date, run.traits()})
				for key := range t.runs[len(t.runs)-1].traits {
					keys[key] = true
				}
			}
		}
		for _, left := range s.LeftOut {
			if strings.HasPrefix(all[0].workload(), left.Run.workload()) { // a run that died may not have stated its category
				t.lost = append(t.lost, dated{left.Run, left.Run.date(), left.Run.traits()})
			}
		}
		slices.SortStableFunc(t.runs, func(a, b dated) int { return a.date.Compare(b.date) })
		tracks = append(tracks, t.split(slices.SortedFunc(maps.Keys(keys), func(a, b trait) int {
			return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.name, b.name))
		}))...)
	}
	return plain.Filter(tracks, func(t track) bool { return t.runs != nil })
}

// split divides a track by each of the traits whose values take turns.
func (t track) split(keys []trait) (tracks []track) {
	i := slices.IndexFunc(keys, t.takesTurns)
	if i < 0 {
		return []track{t}
	}
	value := func(d dated) string { return d.traits[keys[i]] }
	groups, known := group(t.runs, value), map[string]bool{}
	for _, runs := range groups {
		known[value(runs[0])] = value(runs[0]) != ""
	}
	for _, runs := range groups {
		own := value(runs[0])
		lost := plain.Filter(t.lost, func(d dated) bool { return value(d) == own || !known[value(d)] })
		tracks = append(tracks, track{t.name + ", " + cmp.Or(own, "other"), runs, lost}.split(keys[i+1:])...)
	}
	return tracks
}

// takesTurns reports whether the values of a trait keep coming back within a week or a round, as those
// of two machines do that both run each night. A change that was reverted does not.
func (t track) takesTurns(key trait) bool {
	const week, often = 7, 3 // dates, and returns
	lastSeen := map[string]int{}
	day, returns, previous := 0, 0, ""
	for i, run := range t.runs {
		if i > 0 && run.date != t.runs[i-1].date {
			day++
		}
		value := run.traits[key]
		if value == "" {
			continue
		}
		if seen, ok := lastSeen[value]; ok && value != previous && day-seen <= max(week, len(lastSeen)) {
			returns++
		}
		lastSeen[value], previous = day, value
	}
	return returns >= often
}

func (r Run) traits() map[trait]string {
	result := described([]Run{r})[0]
	report := result.Common()
	sut := report.SUT()
	traits := map[trait]string{{0, "system"}: system(result), {1, "cpu"}: sut.Hardware.CPU.Name, {2, "label"}: r.label()}
	if t := report.Totals; t.Cores > 0 {
		memory := (t.Memory + hw.GiB/2) / hw.GiB * hw.GiB // which differs a little from boot to boot
		traits[trait{3, "size"}] = fmt.Sprintf("%d cores, %d threads, %v", t.Cores, t.Threads, memory)
	}
	for _, p := range r.parameters() {
		traits[trait{4, p.Name}] = p.Name + "=" + p.Value
	}
	for _, software := range sut.Software {
		traits[trait{5, string(software.Kind)}] = software.String()
	}
	for depth, folder := range folders(r.path()) {
		if !runFolder.MatchString(folder) && !plain.AllDigits(folder) {
			traits[trait{6, strings.Repeat("/", depth)}] = folder
		}
	}
	if report.Source.Form == specresult.TableRow {
		traits[trait{7, "table"}] = filepath.Base(r.path())
	}
	for _, jvm := range sut.JVMs {
		// Each run may have a log of its own.
		args := plain.Filter(jvm.Args, func(arg string) bool { return !plain.ContainsAny(arg, "log", "Log", "LOG") })
		traits[trait{8, string(jvm.Role)}] = strings.Join(args, " ")
	}
	return traits
}
