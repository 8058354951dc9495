package form

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

// Machine is a system that is being read. Some of its values are spread over
// several fields, so they wait here for [Reader.FinishMachines].
type Machine struct {
	specresult.System
	// JVM joins the system if anything is stated of it.
	JVM specresult.JVM

	cpuName, cpuDetails string
	clock, maxClock     hw.Frequency
	dimms               Value
	memoryDetails       string
}

// AddMachine starts a system of the report, and opens it.
func (p *Reader) AddMachine(role specresult.Role, label string, count int) *Machine {
	p.Open = &Machine{System: specresult.System{Role: role, Label: label, Count: count}}
	p.machines = append(p.machines, p.Open)
	return p.Open
}

// Machine returns the last machine with a role. If there is none it adds one, under
// a label or else the role's name. One that is under test counts as a single machine.
func (p *Reader) Machine(role specresult.Role, label string) *Machine {
	for _, m := range slices.Backward(p.machines) {
		if m.Role == role {
			return m
		}
	}
	m := &Machine{System: specresult.System{Role: role, Label: cmp.Or(label, string(role))}}
	if role == specresult.RoleSUT {
		m.Count = 1
	}
	p.machines = append(p.machines, m)
	return m
}

func (p *Reader) described() *Machine {
	if p.Open != nil {
		return p.Open
	}
	return p.Machine(specresult.RoleSUT, "")
}

// Product returns the machine's last software of a kind, which it adds if there
// is none. The pointer is good until the next is added.
func (m *Machine) Product(kind specresult.SoftwareKind) *specresult.Software {
	for i, s := range slices.Backward(m.Software) {
		if s.Kind == kind {
			return &m.Software[i]
		}
	}
	const usual = 4
	m.Software = append(slices.Grow(m.Software, max(usual-len(m.Software), 0)), specresult.Software{Kind: kind})
	return &m.Software[len(m.Software)-1]
}

// finish types what waited for other fields, and returns the system.
func (m *Machine) finish() specresult.System {
	machine := &m.Hardware
	if m.cpuName != "" || m.cpuDetails != "" {
		machine.CPU = hw.ParseCPU(m.cpuName, m.cpuDetails)
	}
	machine.CPU.Clock = cmp.Or(m.clock, machine.CPU.Clock)
	machine.CPU.MaxClock = cmp.Or(m.maxClock, machine.CPU.MaxClock)
	if m.dimms.Text() != "" {
		machine.DIMMs = Parts(m.dimms, "memory modules", func(s string) []hw.DIMM { return hw.ParseDIMMs(s, m.memoryDetails) })
	}
	if m.JVM.Count > 0 || len(m.JVM.Args) > 0 || len(m.JVM.Bindings) > 0 {
		m.JVM.Product = jvmName(*m.Product(specresult.SoftwareJVM))
		m.JVMs = append(m.JVMs, m.JVM)
	}
	m.Software = slices.DeleteFunc(m.Software, func(s specresult.Software) bool { return s == specresult.Software{Kind: s.Kind} })
	if len(m.Software) == 0 {
		m.Software = nil // as it comes back from JSON
	}
	return m.System
}

// jvmName names a JVM. Many testers give a bare version, which does not say whose it is.
func jvmName(java specresult.Software) string {
	if vendor, _, _ := strings.Cut(java.Vendor, " "); strings.Contains(java.Name, vendor) {
		return java.Name
	}
	return strings.TrimSpace(java.Vendor + " " + java.Name)
}

// FinishMachines puts the machines in the report. The systems under test give
// its vendor, model and totals, unless it states its own. A [Report] calls it.
func (p *Reader) FinishMachines() {
	if len(p.machines) == 0 {
		return
	}
	r := p.Report
	r.Systems = slices.Grow(r.Systems, len(p.machines))
	for _, m := range p.machines {
		r.Systems = append(r.Systems, m.finish())
	}
	p.machines, p.Open = nil, nil
	sut := r.SUT().Hardware
	r.Vendor, r.Model = cmp.Or(r.Vendor, sut.Vendor), cmp.Or(r.Model, sut.Model)
	if r.Totals == (specresult.Totals{}) {
		var ok bool
		if r.Totals, ok = Totals(r.Systems); !ok {
			p.Diagnose("totals", Span{}, "a sum over the nodes is too large to be true, and is left out")
		}
	}
}

// Totals sums the systems under test. A total is 0 if one of them does not state
// its share or its count, and also, with false, if it is too large to be true.
func Totals(systems []specresult.System) (totals specresult.Totals, ok bool) {
	ok = true
	sum := func(limit int64, share func(*hw.Machine) int64) (total int64) {
		for i := range systems {
			switch s, each := &systems[i], share(&systems[i].Hardware); {
			case s.Role != specresult.RoleSUT:
			case s.Count <= 0 || each <= 0:
				return 0
			case each > (limit-total)/int64(s.Count):
				ok = false
				return 0
			default:
				total += each * int64(s.Count)
			}
		}
		return total
	}
	totals = specresult.Totals{
		Nodes:   int(sum(math.MaxInt32, func(*hw.Machine) int64 { return 1 })),
		Chips:   int(sum(math.MaxInt32, func(m *hw.Machine) int64 { return int64(m.Chips) })),
		Cores:   int(sum(math.MaxInt32, func(m *hw.Machine) int64 { return int64(m.Cores) })),
		Threads: int(sum(math.MaxInt32, func(m *hw.Machine) int64 { return int64(m.Threads) })),
		Memory:  hw.Bytes(sum(math.MaxInt64, func(m *hw.Machine) int64 { return int64(m.Memory) })),
	}
	return totals, ok
}
