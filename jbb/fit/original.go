package fit

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/cpuset"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// An original is what one machine of a published result ran.
type original struct {
	result          *jbb.Result
	system          specresult.System
	threads, groups int
	to              tuning.Target // with no memory, since the heaps are yet to be sized
	// backend is the only JVM of a Composite run.
	backend, injector, controller model
	properties                    []tuning.Setting
	notes                         []tuning.Change
}

// A model is the JVM that the original had in a role.
type model struct {
	role     specresult.JVMRole
	port     tuning.JVMPort
	heap     hw.Bytes
	bindings []tuning.Binding
	// wantsPool is set if it takes its heap from reserved huge pages. Transparent ones need no pool.
	wantsPool bool
	codeCache hw.Bytes
}

// maxMemory is above any real machine's. It keeps sums of a report's figures from overflowing.
const maxMemory = 1024 * hw.TiB

func (o original) isComposite() bool { return o.backend.role == jbb.RoleComposite }

// backendThreads returns how many hardware threads each backend had.
func (o original) backendThreads() float64 {
	if o.isComposite() {
		return float64(o.threads)
	}
	return float64(o.threads) / float64(o.groups)
}

func readOriginal(result specresult.Result, jdk int, to tuning.Target) (original, error) {
	r, ok := result.(*jbb.Result)
	if !ok {
		if report := result.Common(); report.Source.Form != specresult.TableRow {
			return original{}, refuse("only SPECjbb2015 can be fitted, and this is %s", plain.Quote(report.Benchmark.Name))
		}
		return original{}, refuse("a row of a table has no JVM command lines; use the full report of a SPECjbb2015 result")
	}
	o := original{result: r, to: to}
	role := jbb.RoleBackend
	if r.Benchmark.Variant == jbb.Composite {
		role = jbb.RoleComposite
	}
	i := slices.IndexFunc(r.Systems, func(s specresult.System) bool { return len(playing(role, s)) > 0 })
	if i < 0 {
		if sample := r.Validate().Of("jbb/sample-description").With(specresult.Warn); len(sample) > 0 {
			return o, refuse("the result describes no real %s JVM: %s", role, sample[0].Message)
		}
		return o, refuse("the result describes no %s JVM; use a full report", role)
	}
	o.system = r.Systems[i]
	o.threads = cmp.Or(o.system.Hardware.Threads, r.Totals.Threads/max(o.system.Count, 1))
	if o.threads < 1 || o.threads > cpuset.Max {
		return o, refuse("the result does not say how many threads its machine has, so it has no proportions to keep")
	}
	o.readProperties()

	backends := playing(role, o.system)
	var err error
	if o.backend, err = o.readModel(role, backends, jdk); err != nil {
		return o, err
	}
	o.groups = min(o.countGroups(backends), cpuset.Max)
	if o.isComposite() {
		return o, nil
	}
	if o.injector, err = o.readHelper(jbb.RoleInjector, jdk); err != nil {
		return o, err
	}
	o.controller, err = o.readHelper(jbb.RoleController, jdk)
	return o, err
}

// playing returns the JVMs that have a role. One may have several, which its report lists.
func playing(role specresult.JVMRole, systems ...specresult.System) []specresult.JVM {
	var jvms []specresult.JVM
	for _, s := range systems {
		for _, jvm := range s.JVMs {
			// A composite JVM may be listed under the parts that it holds, of which one is the backend.
			holdsBackend := role == jbb.RoleComposite && strings.Contains(string(jvm.Role), string(jbb.RoleBackend))
			if holdsBackend || strings.Contains(string(jvm.Role), string(role)) {
				jvms = append(jvms, jvm)
			}
		}
	}
	return jvms
}

// countGroups counts those of one machine. The benchmark's own figure is for all
// machines, but is surer than the list of JVMs, which the tester types.
func (o original) countGroups(backends []specresult.JVM) int {
	listed := 0
	for _, jvm := range backends {
		listed += min(jvm.Count, cpuset.Max)
	}
	stated := cmp.Or(o.result.Groups, o.number(groupCount)) / max(o.system.Count, 1)
	if len(playing(o.backend.role, o.result.Systems...)) > len(backends) { // unlike machines share them
		return max(1, listed)
	}
	return max(1, cmp.Or(stated, listed))
}

func (o *original) readModel(role specresult.JVMRole, jvms []specresult.JVM, jdk int) (model, error) {
	jvm := jvms[0]
	port, err := jvm.Port(jdk, o.to)
	if err != nil {
		return model{}, refuse("the %s's command line: %w", role, err)
	}
	m := model{role: role, port: port, heap: port.Args.Heap().Max, bindings: jvm.Bindings}
	large, _ := port.Args.Effective("UseLargePages")
	transparent, _ := port.Args.Effective("UseTransparentHugePages")
	code, _ := port.Args.Effective("ReservedCodeCacheSize")
	m.wantsPool = large.On() && !transparent.On()
	m.codeCache = min(max(hw.Bytes(code.Number), usualCodeCache), largestCodeCache)
	if m.heap <= 0 {
		m.heap = o.defaultHeap(m)
	}
	if m.heap <= 0 || m.heap > maxMemory {
		return m, refuse("the result does not say how large the %s's heap was", role)
	}
	if slices.ContainsFunc(jvms, func(other specresult.JVM) bool { return !slices.Equal(other.Args, jvm.Args) }) {
		o.notes = append(o.notes, tuning.Change{
			Action: tuning.Dropped, From: "the other " + string(role) + " command lines", Reason: "all groups follow the first",
		})
	}
	return m, nil
}

// defaultHeap returns the heap of a line that states no maximum. HotSpot takes a
// quarter of the memory, of which the controller and the injectors use little.
func (o original) defaultHeap(m model) hw.Bytes {
	heap, args := 2*hw.GiB, m.port.Args
	if m.isBackend() {
		percent := 25.0
		if flag, ok := args.Effective("MaxRAMPercentage"); ok {
			percent, _ = strconv.ParseFloat(flag.Value, 64) // 0 is refused
		}
		heap = times(o.system.Hardware.Memory, percent/100)
	}
	return max(heap, args.Heap().Initial, args.Heap().Young)
}

// readHelper reads the injector or the controller. They only drive the load, so
// one that is missing or is not HotSpot gets a plain line.
func (o *original) readHelper(role specresult.JVMRole, jdk int) (model, error) {
	if jvms := playing(role, o.result.Systems...); jvms != nil {
		if m, err := o.readModel(role, jvms, jdk); !errors.Is(err, tuning.ErrNotHotSpot) {
			return m, err
		}
	}
	o.notes = append(o.notes, tuning.Change{
		Action: tuning.Added, To: "a plain " + string(role), Reason: "the result has no HotSpot command line for one",
	})
	return o.readModel(role, []specresult.JVM{{}}, jdk)
}

// readProperties takes the report's table, and what only a command line sets.
func (o *original) readProperties() {
	seen := map[string]bool{}
	add := func(key, value string) {
		if strings.HasPrefix(key, propertyPrefix) && !seen[key] {
			seen[key] = true
			o.properties = append(o.properties, tuning.Setting{Layer: tuning.LayerApplication, Key: key, Value: value})
		}
	}
	for _, s := range o.result.SUT().Tuning {
		add(s.Key, s.Value)
	}
	for _, s := range o.result.Systems {
		for _, jvm := range s.JVMs {
			for _, flag := range slices.Backward(jvm.Args.Flags()) {
				add(strings.TrimPrefix(flag.Name, "-D"), flag.Value)
			}
		}
	}
}

// number returns the value of a property, or 0.
func (o original) number(key string) int {
	s, _ := tuning.Lookup(o.properties, key)
	return wholeNumber(s.Value)
}

// wholeNumber returns 0 for anything else.
func wholeNumber(text string) int {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}
