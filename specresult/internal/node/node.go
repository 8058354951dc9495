// Package node says what kind of machine a result ran on, for analyses that go by processor.
package node

import (
	"errors"
	"slices"

	"github.com/disclosure/disclosure/specresult"
)

// Kind is what like nodes share.
type Kind struct {
	CPU   string // the processor's key
	Chips int
}

// Of returns the kind of the nodes under test, and how many there are: one, unless the
// result says otherwise. The totals are those that [specresult.Screen] leaves of it.
func Of(r *specresult.Report, totals specresult.Totals) (kind Kind, nodes int, err error) {
	cpu := r.SUT().Hardware.CPU
	mixed := slices.ContainsFunc(r.Systems, func(s specresult.System) bool {
		return s.Role == specresult.RoleSUT && s.Hardware.CPU.Model != cpu.Model
	})
	nodes = max(totals.Nodes, 1)
	switch {
	case cpu.Model == cpu.Family: // both empty, or a bare "Xeon"
		return Kind{}, 0, errors.New("it names no known model of processor")
	case r.Totals.Chips <= 0:
		return Kind{}, 0, errors.New("it does not state its chips")
	case totals.Chips == 0:
		return Kind{}, 0, errors.New("its chips are in doubt")
	case mixed || totals.Chips%nodes != 0:
		return Kind{}, 0, errors.New("its nodes are not alike")
	}
	return Kind{cpu.Key(), totals.Chips / nodes}, nodes, nil
}
