package fit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/tuning"
)

const fixedHeap = "the heap has a fixed size, so that all JVMs fit"

func (f *fitter) setJVMs() error {
	o, s, p := f.original, f.shape, f.plan
	bindings := f.bindings()
	backend, err := f.line(o.backend, s.backend, s.heapReason)
	if err != nil {
		return err
	}
	if o.isComposite() {
		p.JVMs = []JVM{{Role: jbb.RoleComposite, Args: backend, Binding: bindings[0]}}
		return nil
	}
	injector, err := f.line(o.injector, s.injector, cmp.Or(s.injectorBound, "in proportion to the backend's, within what an injector needs"))
	if err != nil {
		return err
	}
	reason := cmp.Or(s.controllerBound, "the backends need the memory more")
	if s.controller == o.controller.heap { // only a line that states no heap changes
		reason = fixedHeap
	}
	controller, err := f.line(o.controller, s.controller, reason)
	if err != nil {
		return err
	}
	p.JVMs = []JVM{{Role: jbb.RoleController, Args: controller, Binding: f.controllerBinding()}}
	for i, binding := range bindings {
		for range s.injectors {
			p.JVMs = append(p.JVMs, JVM{Role: jbb.RoleInjector, Group: i + 1, Args: slices.Clone(injector), Binding: binding})
		}
		p.JVMs = append(p.JVMs, JVM{Role: jbb.RoleBackend, Group: i + 1, Args: slices.Clone(backend), Binding: binding})
	}
	return nil
}

func (m model) isBackend() bool { return m.role == jbb.RoleBackend || m.role == jbb.RoleComposite }

func (m model) interleaves() bool {
	return len(m.bindings) > 0 && m.bindings[0].Memory == tuning.MemoryInterleave
}

// bindings returns one for each group, which its injectors share with its backend.
func (f *fitter) bindings() []tuning.Binding {
	m, slots := f.original.backend, f.shape.slots
	bindings := make([]tuning.Binding, len(slots))
	from := count(len(m.bindings), "binding")
	// A lone backend has the whole machine, so all that a binding can give it is the original's policy for memory.
	needed := len(slots) > 1 || (len(m.bindings) > 0 && len(slots[0].nodes) > 0)
	if !f.target.bindable || !needed {
		if len(m.bindings) > 0 {
			f.change(tuning.Dropped, from, "", "there are no NUMA nodes or CPUs here to choose among")
		}
		return bindings
	}
	reason := "each group has cores of its own, and the memory nearest to them"
	for i, s := range slots {
		if f.sharesDomains() {
			s = f.target.domains[slices.IndexFunc(f.target.domains, func(d slot) bool { return d.cpus().Has(s.cores[0][0]) })]
			reason = "the groups of a node share its CPUs, since it is unknown which of those belong to one core"
		}
		bindings[i] = f.target.bind(s, m.interleaves())
	}
	to := count(len(slots), "binding") + " for this machine"
	if len(m.bindings) == 0 {
		f.change(tuning.Added, "", to, "%s", reason)
		return bindings
	}
	f.change(tuning.Replaced, from, to, "%s", reason)
	if m.bindings[0].Memory == tuning.MemoryBind {
		f.change(tuning.Replaced, "membind", "localalloc", "a JVM that is bound to a full node would be killed")
	}
	return bindings
}

func (f *fitter) sharesDomains() bool {
	return len(f.shape.slots) > len(f.target.domains) && !f.target.knowsCores()
}

func (f *fitter) controllerBinding() tuning.Binding {
	m, nodes := f.original.controller, join(f.target.domains...).nodes
	if m.interleaves() && len(nodes) > 0 {
		return tuning.Binding{Tool: "numactl", Memory: tuning.MemoryInterleave, MemoryNodes: nodes.List()}
	}
	if len(m.bindings) > 0 {
		f.change(tuning.Dropped, "the controller's binding", "", "it was for the original's nodes and CPUs")
	}
	return tuning.Binding{}
}

// A line is a command line that is being fitted.
type line struct {
	*fitter
	model
	args tuning.CommandLine
}

// line fits a role's command line.
func (f *fitter) line(m model, heap hw.Bytes, heapReason string) (tuning.CommandLine, error) {
	l := line{f, m, m.port.Args}
	l.resizeHeap(heap, heapReason)
	l.resizeThreads()
	l.resizePages()
	l.mendStack()
	l.dropForeign()
	// The new sizes may be at odds with a flag that was left alone.
	port, err := l.args.Port(f.plan.JDK, f.original.to)
	if err != nil {
		return nil, refuse("the %s's command line: %w", m.role, err)
	}
	// Notes on what is kept come from the second port, which sees only what stays.
	done := slices.DeleteFunc(slices.Clone(m.port.Changes), func(c tuning.Change) bool { return c.Action == tuning.Kept })
	for _, c := range append(done, port.Changes...) {
		l.record(c.Action, c.From, c.To, c.Reason)
	}
	return port.Args, nil
}

func (l *line) record(action tuning.Action, from, to, reason string) {
	switch from {
	case "":
		to = string(l.role) + " " + to
	case to:
		from, to = string(l.role)+" "+from, ""
	default:
		from = string(l.role) + " " + from
	}
	l.change(action, from, to, "%s", reason)
}

// set puts an option in force, and records it unless its flag has that value already.
func (l *line) set(name, option, reason string) {
	old, had := l.args.Effective(name)
	args := l.args.With(option)
	if now, _ := args.Effective(name); had && now.Value == old.Value {
		return
	}
	action := tuning.Replaced
	if !had {
		action = tuning.Added
	}
	l.args = args
	l.record(action, old.Text, option, reason)
}

func (l *line) drop(name, reason string) {
	if old, ok := l.args.Effective(name); ok {
		l.args = l.args.Without(name)
		l.record(tuning.Dropped, old.Text, "", reason)
	}
}

func (l *line) resizeHeap(heap hw.Bytes, reason string) {
	l.set("MaxHeapSize", "-Xmx"+javaSize(heap), reason)
	for _, name := range []string{"MaxRAM", "MaxRAMPercentage", "MinRAMPercentage", "InitialRAMPercentage",
		"MaxRAMFraction", "MinRAMFraction", "InitialRAMFraction"} {
		l.drop(name, fixedHeap)
	}
	if heap == l.heap {
		return
	}
	// The short options set two flags each, so they come first, and the second flag may then differ.
	for _, part := range []struct{ name, option string }{
		{"InitialHeapSize", "-Xms"}, {"MinHeapSize", "-XX:MinHeapSize="},
		{"NewSize", "-Xmn"}, {"MaxNewSize", "-XX:MaxNewSize="},
		{"OldSize", "-XX:OldSize="}, {"SoftMaxHeapSize", "-XX:SoftMaxHeapSize="},
	} {
		old, _ := l.port.Args.Effective(part.name)
		if old.Number <= 0 {
			continue
		}
		if strings.HasPrefix(old.Text, "-XX:") {
			part.option = "-XX:" + part.name + "="
		}
		share, scaled := float64(old.Number)/float64(l.heap), heap
		if share < 1 {
			const step = 8 * hw.MiB
			scaled = max(times(heap, share)/step*step, step)
		}
		reason := fmt.Sprintf("%.0f%% of the heap, as in the original", 100*min(share, 1))
		if young := max(heap-l.liveData(), leastYoung); l.isBackend() && strings.HasSuffix(part.name, "NewSize") && scaled > young {
			scaled, reason = young, fmt.Sprintf("it leaves the old generation %v, for live data that does not shrink with the threads", heap-young)
		}
		l.set(part.name, part.option+javaSize(scaled), reason)
	}
}

func javaSize(b hw.Bytes) string {
	switch {
	case b%hw.GiB == 0:
		return fmt.Sprint(int64(b/hw.GiB), "g")
	case b%hw.MiB == 0:
		return fmt.Sprint(int64(b/hw.MiB), "m")
	}
	return fmt.Sprint(int64(b))
}

func (l *line) resizeThreads() {
	threads, factor := l.shape.threads, l.shape.scale
	reason := l.inProportion()
	if l.role == jbb.RoleInjector {
		reason = "in proportion to the backend's: " + reason
	}
	if l.role == jbb.RoleController {
		threads, factor, reason = l.target.threads, 1, "the machine has no more threads"
	}
	for _, name := range []string{"ParallelGCThreads", "ConcGCThreads", "G1ConcRefinementThreads",
		"ZYoungGCThreads", "ZOldGCThreads", "ActiveProcessorCount"} {
		if old, _ := l.args.Effective(name); old.Number > 0 {
			l.set(name, fmt.Sprintf("-XX:%s=%d", name, min(scale(int(old.Number), factor), threads)), reason)
		}
	}
	const leastCompilers = 2 // one for each tier
	compilers := int64(max(threads, leastCompilers))
	if old, _ := l.args.Effective("CICompilerCount"); old.Number > compilers {
		l.set("CICompilerCount", fmt.Sprint("-XX:CICompilerCount=", compilers), "the JVM has no more threads")
	}
	_, stated := l.args.Effective("ParallelGCThreads")
	if sharesCPUs := l.sharesDomains() || (!l.target.bindable && len(l.shape.slots) > 1); sharesCPUs && !stated {
		l.set("ParallelGCThreads", fmt.Sprint("-XX:ParallelGCThreads=", threads),
			"each JVM would count the CPUs that it shares as its own")
	}
}

func (f *fitter) inProportion() string {
	return fmt.Sprintf("a backend has %s, where the original's had %.4g",
		count(f.shape.threads, "thread"), f.original.backendThreads())
}

func (l *line) resizePages() {
	page := l.shape.page
	if !l.wantsPool {
		return
	}
	if page == 0 {
		reason := cmp.Or(l.shape.noPool, "the plan has no pool: the backend uses none, or the machine shows no page that suits its heap")
		l.drop("UseLargePages", reason)
		l.drop("LargePageSizeInBytes", reason)
		return
	}
	if _, stated := l.args.Effective("LargePageSizeInBytes"); stated || !l.target.isDefaultPage(page) {
		l.set("LargePageSizeInBytes", "-XX:LargePageSizeInBytes="+javaSize(page),
			"the size that this machine, JDK and heap can use")
	}
}

// mendStack takes a stack of 64 MiB or more for one that was meant in bytes.
// The original had the address space to spare, but a smaller machine may refuse it.
func (l *line) mendStack() {
	old, _ := l.args.Effective("ThreadStackSize")
	if strings.HasPrefix(old.Text, "-XX:") && old.Number >= 64<<10 {
		l.set("ThreadStackSize", "-Xss"+javaSize(hw.Bytes(old.Number)),
			"the flag counts KiB, so each thread would reserve "+(hw.Bytes(old.Number)*hw.KiB).String())
	}
}

// longModeFlags are those that a 32-bit JVM lacks.
var longModeFlags = []string{
	"UseCompressedOops", "UseCompressedClassPointers", "ObjectAlignmentInBytes", "UseCompactObjectHeaders", "-d64",
}

// dropForeign removes what this processor may lack, or belongs in the properties file.
func (l *line) dropForeign() {
	var names []string
	for _, flag := range l.args.Flags() {
		var reason string
		switch {
		case strings.HasPrefix(flag.Name, "-D"+propertyPrefix):
			reason = "it would override the properties file"
		case plain.HasAnyPrefix(flag.Name, "UseRTM", "RTM"):
			reason = "the JVM does not start without transactional memory, which few processors have"
		case l.target.is32Bit() && slices.Contains(longModeFlags, flag.Name):
			reason = "a 32-bit JVM lacks it"
		default:
			continue
		}
		names = append(names, flag.Name)
		l.record(tuning.Dropped, flag.Text, "", reason)
	}
	l.args = l.args.Without(names...)
}
