package narrative

import (
	"cmp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/host"
)

// block is a group of lines that may describe a machine.
type block struct {
	role   specresult.Role
	claims []claim
	summed bool // a line gives a total, which may be that of several machines
}

// blockID tells blocks apart.
type blockID struct {
	scope *scope
	owner string // the label, row or column that names one machine among several
	run   int    // outside a section on the setup, a paragraph or a result ends a block
}

var (
	setupHeading  = pattern(`\b(?:set-?up|hardware|environment|config(?:uration)?s?|spec(?:ification)?s?|test ?bed|platform|system|` + machineNoun + `s?)\b|环境|配置`)
	resultHeading = pattern(`\bresults?\b`)
	// notTested heads a machine that the test did not run on, or a part that has cores and memory of its own.
	notTested = pattern(`\b(?:require\w*|prerequisites?|recommend\w*|minimum|supported|features|examples?|pricing|goals?|plan\w*|next|future|` +
		`old|previous\w*|legacy|their|production|gpus?|graphics|containers?|pods?|limits?|resources)\b`)
	driverWord  = pattern(`\b(?:clients?|drivers?|loaders?|load (?:gen\w+|came|was|machine|tester)|generat\w+)\b|客户端|压测机`)
	driverLabel = pattern(`^(?:(?:the|test|benchmark|\d+) )*(?:client|loader|load (?:generator|driver))s?(?: (?:` + machineNoun + `|side|hardware|specs?|configuration)s?)*(?: \(.*\))?$`)
	serverWord  = pattern(`\bservers?\b|\bsame\b`)
	ownerLabel  = pattern(`\b` + machineNoun + `s?\b`)
	remarkLabel = pattern(`^(?:notes?|remarks?|comments?|qty|quantity|count)$`)
	noOwner     = pattern(`^(?:notes?|remarks?|comments?|qty|quantity|count|spec\w*|values?|details?|description|config\w*)$`)
	someName    = pattern(`^[^%]*[a-z]{3}[^%]*$`)
	spacedLabel = pattern(`^(cpu|memory|ram|os) (.*)`)
	eachMachine = pattern(`\beach\b|\bidentical\b`)
	// narrowed says that the test had only some of the CPUs.
	narrowed = pattern(`\b(?:pinn|isolat|limit|restrict|disabl|off\b|reserv|taskset|cpuset|only|docker|container|vm\b)`)
	cpuWord  = pattern(`\b(?:cores?|sockets?|v?cpus|numa node|hyper-?threading|smt)\b`)
	// divided says that not all of the machines that are counted were under test.
	divided = pattern(`\bone\b.*\b(?:other|another|client|load)`)
	// driverProcesses is the one sentence that counts machines: a client's process can only run on a driver.
	driverProcesses = pattern(`^client processes (?:\w+ ){1,3}(?:between|over|across) ` + number + ` (?:[a-z]+ ){0,3}(?:servers|machines|hosts)\b`)
)

// blocks gathers what the statements say of machines.
func (r *reader) blocks(statements []statement) (all []*block) {
	const longestLine = 400
	byID, run, isResult := map[blockID]*block{}, 0, map[int]bool{}
	for i, m := range r.Measurements {
		if m.Quantity == Throughput || m.Quantity == Latency {
			isResult[r.places[i].statement.number] = true
		}
	}
	for i, s := range statements {
		isProse := s.form == sentence && !s.opens
		if !s.scope.isSetup && (isProse || isResult[i]) {
			run++
		}
		if s.to-s.from > longestLine || s.scope.notTested || isProse && !s.scope.isSetup {
			continue
		}
		claims, owner := r.claimsIn(s)
		if strings.HasPrefix(r.bare(s.span), "Thread(s) per core") {
			claims = r.lscpu(statements[max(i-lscpuLines, 0):min(i+lscpuLines, len(statements))])
		}
		if claims == nil {
			continue
		}
		id := blockID{s.scope, owner, run}
		for id.scope.part != "" && !ownerLabel().MatchString(id.scope.text) { // "Hardware" and "Software" are one block
			id.scope = id.scope.parent
		}
		b := byID[id]
		if b == nil {
			b = newBlock(id, s.span)
			byID[id], all = b, append(all, b)
		}
		b.summed = b.summed || strings.Contains(strings.ToLower(s.row+s.column+r.bare(s.span)), "total")
		for _, c := range claims {
			c.span = s.span
			b.claims = append(b.claims, c)
		}
	}
	return all
}

// claimsIn returns what a statement says of a machine, and what tells that machine from others under the same heading.
func (r *reader) claimsIn(s statement) (claims []claim, owner string) {
	label, value, owner := r.labelOf(s)
	part, isSetup := partOf(label), s.scope.isSetup
	switch above := s.scope.part; {
	case s.scope.level >= leadIn && above != "" && (label == "" || above == "disks" || above == "nics"):
		part = strings.TrimPrefix(above, "machine")
	case part == "" && (ownerLabel().MatchString(label) || driverLabel().MatchString(label)),
		(part == "database" || part == "web-server") && cpuWord().MatchString(value):
		owner, part = label, "machine"
	case label == "cpu cores": // as /proc/cpuinfo prints it
		value += " cores per socket"
	case driverWord().MatchString(value) && machineCount().MatchString(value):
		owner = "client"
	}
	if !s.opens && (part != "" || isSetup) {
		claims = claimsOf(part, value)
	}
	for i := range claims {
		claims[i].sure = claims[i].sure && s.form != sentence && (part != "" || label == "")
	}
	switch text := r.bare(s.span); {
	case narrowed().MatchString(text) && cpuWord().MatchString(text), part == "cpu" && remarkLabel().MatchString(s.column):
		claims = append(claims, claim{part: "chips", value: text})
	case isSetup && divided().MatchString(text), owner == "" && driverWord().MatchString(value) && serverWord().MatchString(value):
		claims = append(claims, claim{part: "count", value: text})
	case claims == nil && !s.opens && (part == "cpu" || part == "machine" && s.form == cell) && someName().MatchString(value):
		claims = []claim{{part: unknownPart, value: value}}
	}
	return claims, owner
}

// labelOf divides a statement into the label of a part and its value. In a table, the other header names the machine.
func (r *reader) labelOf(s statement) (label, value, owner string) {
	value = r.clean(s.span)
	if s.form == cell {
		label, owner = s.row, s.column
		if row, column := partOf(s.row), partOf(s.column); row == "" || row == "machine" && slices.Contains(hardwareParts, column) {
			label, owner = s.column, s.row
		}
		if partOf(label) == "" || noOwner().MatchString(owner) {
			owner = ""
		}
		return cmp.Or(label, s.row, "?"), value, owner
	}
	if m := labelled().FindStringSubmatch(value); m != nil {
		return m[1], m[2], ""
	} else if m := spacedLabel().FindStringSubmatch(value); m != nil && s.form == entry && s.scope.isSetup {
		return m[1], m[2], ""
	}
	return "", value, ""
}

// newBlock gives a block the role and the count that its headings state. It has no role if they leave that open.
func newBlock(id blockID, first span) *block {
	b := &block{role: specresult.RoleSUT}
	name := id.owner + " " + id.scope.text
	switch {
	case driverLabel().MatchString(id.owner), id.scope.under(driverLabel()):
		b.role = specresult.RoleDriver
	case driverWord().MatchString(name) && !serverWord().MatchString(name), notTested().MatchString(id.owner):
		b.role = ""
	}
	var l line
	for _, m := range machineCount().FindAllStringSubmatch(name, -1) {
		l.counted("count", count(m[1]), eachMachine().MatchString(name))
		l.claims[len(l.claims)-1].span = first
	}
	b.claims = l.claims
	return b
}

const lscpuLines = 40

// unknownPart is claimed by a processor or a machine whose name is not known. It makes its block a candidate, and gives no value.
const unknownPart = "unknown"

func (r *reader) lscpu(near []statement) []claim {
	var text strings.Builder
	for _, s := range near {
		text.WriteString(r.bare(s.span) + "\n")
	}
	system, err := host.Parse(text.String())
	if err != nil {
		return []claim{{part: "cpu", value: "the output of lscpu"}}
	}
	var l line
	h := system.Hardware
	l.claim("cpu", cmp.Or(h.CPU.Model, h.CPU.Name), true, func(s *specresult.System) {
		s.Hardware.CPU, s.Hardware.Caches, s.Platform = h.CPU, h.Caches, system.Platform
	})
	for _, part := range countParts {
		if n := *counts(&system)[part]; n > 0 {
			l.counted(part, n, true)
		}
	}
	return l.claims
}

// hardwareParts head a column whose rows are machines. "Web server" and "Database" as often head a machine's own column.
var hardwareParts = []string{"cpu", "cores", "chips", "threads", "memory", "disks", "nics", "os"}

var countParts = []string{"chips", "cores", "threads", "cores_per_chip", "threads_per_core"}

// describes reports whether a block is about a machine, and not only about software or the memory that a program used.
func (b *block) describes() bool {
	return slices.ContainsFunc(b.claims, func(c claim) bool {
		return c.part == unknownPart || c.sure && slices.Contains([]string{"model", "cpu", "cores", "threads"}, c.part)
	})
}

// describe types the one machine of each role that the text describes. It reports whether there may be several of the system under test.
func (r *reader) describe(statements []statement) (several bool) {
	all := r.blocks(statements)
	for _, role := range []specresult.Role{specresult.RoleSUT, specresult.RoleDriver} {
		found := slices.DeleteFunc(slices.Clone(all), func(b *block) bool { return b.role != role || !b.describes() })
		switch {
		case len(found) > 1:
			r.diagnose(string(role), found[1].claims[0].span, "no machine is typed, since the text describes another on line %d",
				r.field("", found[0].claims[0].span, found[0].claims[0].span.from).Position.Line)
		case len(found) == 1:
			r.system(found[0])
			several = several || role == specresult.RoleSUT && slices.ContainsFunc(found[0].claims, func(c claim) bool { return c.part == "count" && c.value != "1" })
		case role == specresult.RoleDriver:
			r.countDrivers(statements)
		}
	}
	return several
}

func (r *reader) countDrivers(statements []statement) {
	for _, s := range statements {
		if m := driverProcesses().FindStringSubmatch(r.bare(s.span)); m != nil {
			r.Systems = append(r.Systems, specresult.System{Role: specresult.RoleDriver, Label: string(specresult.RoleDriver), Count: count(m[1])})
			r.keep("driver.count", s.span, s.from)
			return
		}
	}
}

// settle returns the first sure claim of each part, and for each part that is in doubt, the claim that makes it so.
func (b *block) settle() (taken, doubts map[string]claim) {
	taken, doubts = map[string]claim{}, map[string]claim{}
	for _, c := range b.claims {
		if first, ok := taken[c.part]; c.sure && (!ok || c.part == "cpu" && strings.HasPrefix(c.value, first.value+" ")) {
			taken[c.part] = c
		}
	}
	for _, c := range b.claims {
		t := taken[c.part]
		isSame := t.value == c.value || c.part == "cpu" && strings.HasPrefix(t.value, c.value+" ") // "Xeon" is no other than "Xeon Gold 6338"
		if !isSame || c.part == "count" && c.sure && c.span != t.span {
			doubts[c.part] = c
		}
	}
	// The counts stand or fall together.
	for _, part := range countParts {
		if c, ok := doubts[part]; ok {
			for _, other := range countParts {
				doubts[other] = c
			}
		}
	}
	if threads, ok := taken["threads"]; ok && count(threads.value) < max(count(taken["cores"].value), count(taken["cores_per_chip"].value)) {
		doubts["chips"], doubts["cores"], doubts["cores_per_chip"] = threads, threads, threads // those of a guest's host
	}
	// Beside several chips, "16 cores" may be of each or of all.
	if chips := taken["chips"]; count(chips.value) > 1 && !taken["cores_per_chip"].sure && !b.summed {
		doubts["cores"], doubts["threads"] = chips, chips
	}
	if n := taken["count"]; count(n.value) > 1 && b.summed {
		for _, part := range slices.Concat(countParts, []string{"memory", "dimms", "disks"}) {
			doubts[part] = n
		}
	}
	return taken, doubts
}

func (r *reader) system(b *block) {
	label := string(b.role)
	taken, doubts := b.settle()
	for _, part := range []string{"model", "cpu"} {
		if c, ok := doubts[part]; ok && taken[part].sure {
			r.diagnose(label, c.span, "no machine is typed, since its block names both %s and %s", taken[part].value, c.value)
			return
		}
	}
	system := specresult.System{Role: b.role, Label: label}
	for _, c := range b.claims {
		if t, ok := taken[c.part]; !ok || t.span != c.span || t.value != c.value {
			continue
		}
		delete(taken, c.part)
		if doubt, ok := doubts[c.part]; ok {
			r.diagnose(label+"."+c.part, doubt.span, "%s is not typed, since this line qualifies it or leaves it open", c.value)
			continue
		}
		c.set(&system)
		r.keep(label+"."+c.part, c.span, c.span.from)
	}
	if system.Hardware.String() == "" {
		return
	}
	if r.Systems = append(r.Systems, system); b.role == specresult.RoleSUT {
		r.Vendor, r.Model = system.Hardware.Vendor, system.Hardware.Model
	}
}

// totals multiplies a machine by its count. One whose count is not stated stands alone.
func totals(s specresult.System) specresult.Totals {
	h, n := s.Hardware, max(s.Count, 1)
	cores := cmp.Or(h.Cores, h.Chips*h.CoresPerChip)
	t := specresult.Totals{Nodes: s.Count, Chips: n * h.Chips, Cores: n * cores, Threads: n * cmp.Or(h.Threads, cores*h.ThreadsPerCore)}
	if memory := hw.Bytes(n) * h.Memory; memory/hw.Bytes(n) == h.Memory {
		t.Memory = memory
	}
	return t
}
