package runs

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Variation is an item of configuration that varies within a set.
type Variation struct {
	// Area and Key name the item, as in a [specresult.Difference].
	Area specresult.Area `json:"area"`
	Key  string          `json:"key"`
	// Values are its distinct values, in the order of the runs. One is empty if
	// some run does not state the item.
	Values []string `json:"values"`
}

// String returns a line that is safe to print, such as "os vm.swappiness: 10 | 60".
func (v Variation) String() string { return plain.Printable(v.Key + ": " + joinValues(v.Values)) }

// matters reports whether the item makes a set of so many runs a mix of configurations.
// A name or a setting does not if most runs have their own, as with the name of a log.
func (v Variation) matters(runs int) bool {
	stated := len(plain.Filter(v.Values, isStated))
	if v.Area == specresult.AreaTuning || v.Key == "label" || v.Key == "system" {
		return stated > 1 && stated <= runs/2
	}
	return stated > 1
}

func joinValues(values []string) string {
	const most = 6
	if len(values) == 1 {
		return values[0]
	}
	if len(values) > most {
		values = append(values[:most:most], "...")
	}
	return strings.Join(each(values, func(v string) string { return cmp.Or(v, "(not stated)") }), " | ")
}

// described returns a result of each run, for its configuration. A console's output would
// differ from a page in every item, so it counts only if no run describes its system.
func described(runs []Run) (results []specresult.Result) {
	for _, run := range runs {
		if i := slices.IndexFunc(run, hasSystem); i >= 0 {
			results = append(results, run[i])
		}
	}
	if results == nil {
		return each(runs, func(r Run) specresult.Result { return r[0] })
	}
	return results
}

func system(r specresult.Result) string { return join(" ", r.Common().Vendor, r.Common().Model) }

func hasSystem(r specresult.Result) bool { return len(r.Common().Systems) > 0 }

// variations returns the items that vary among runs that repeat each other. Two parts
// of a suite, such as integer and floating-point, always differ in their compilers.
func variations(runs []Run) (list []Variation) {
	var found specresult.Differences
	for _, repeats := range group(runs, Run.part) {
		results := described(repeats)
		for _, other := range results[1:] {
			found = append(found, specresult.Diff(results[0], other)...)
			if a, b := system(results[0]), system(other); a != b { // two machines may have the same parts
				found = append(found, specresult.Difference{Area: specresult.AreaHardware, Key: "system", A: a, B: b})
			}
		}
	}
	for _, item := range group(found, func(d specresult.Difference) string { return d.Key }) {
		values := append([]string{item[0].A}, each(item, func(d specresult.Difference) string { return d.B })...)
		list = append(list, Variation{item[0].Area, item[0].Key, distinct(values)})
	}
	slices.SortFunc(list, func(a, b Variation) int { return cmp.Or(cmp.Compare(a.Area, b.Area), cmp.Compare(a.Key, b.Key)) })
	return list
}

func varied(runs []Run) Set { return Set{Runs: runs, Varies: variations(runs)} }

// differences returns the items in which no run of a is like any run of b.
func differences(a, b Set) (list specresult.Differences) {
	for _, ofA := range group(a.Runs, Run.workload) {
		ofB := plain.Filter(b.Runs, func(r Run) bool { return r.workload() == ofA[0].workload() })
		if ofB == nil {
			continue
		}
		x, y := described(ofA)[0], described(ofB)[0]
		found := specresult.Diff(x, y)
		if hasSystem(x) != hasSystem(y) {
			found = found.Changed()
		}
		for _, d := range found {
			inA, inB := a.values(d.Key, d.A), b.values(d.Key, d.B)
			d.A, d.B = joinValues(inA), joinValues(inB)
			if !slices.Contains(list, d) && !slices.ContainsFunc(inA, func(v string) bool { return slices.Contains(inB, v) }) {
				list = append(list, d)
			}
		}
	}
	return list
}

// values returns all that the set has for an item, given that of one run.
func (s Set) values(key, one string) []string {
	if i := slices.IndexFunc(s.Varies, func(v Variation) bool { return v.Key == key }); i >= 0 {
		return s.Varies[i].Values
	}
	return []string{one}
}

// runFolder matches the folders that a kit or a script makes for each run.
var runFolder = regexp.MustCompile(`(?i)^(results?|specjbb2015-.*|(report|r|run|rep|repeat|iter|iteration|trial)[-_.]?\d+|\d[-\d_.:T]{7,})$`)

// folders returns the folders of a path, outermost first.
func folders(path string) []string { return strings.Split(filepath.ToSlash(filepath.Dir(path)), "/") }

func (r Run) path() string { return r[0].Common().Source.Path }

// sharedFolders returns how many folders all the runs' paths begin with.
func sharedFolders(all []Run) int {
	shared := folders(all[0].path())
	for _, run := range all {
		own := folders(run.path())
		for len(shared) > len(own) || !slices.Equal(shared, own[:len(shared)]) {
			shared = shared[:len(shared)-1]
		}
	}
	return len(shared)
}

// folder names the folder that holds a run and its repeats, below those that all runs share.
func (r Run) folder(shared int) string {
	all := folders(r.path())
	own := all[min(shared, len(all)-1):]
	for len(own) > 1 && runFolder.MatchString(own[len(own)-1]) {
		own = own[:len(own)-1]
	}
	return strings.Join(own, "/")
}
