package capacity

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// Range is a figure, and the least and the greatest that it may well be.
type Range struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// String returns a phrase such as "212 (148 to 339)", or the value alone if it is all three.
func (r Range) String() string {
	if r.Low == r.High {
		return plain.Figure(r.Value)
	}
	return fmt.Sprintf("%s (%s to %s)", plain.Figure(r.Value), plain.Figure(r.Low), plain.Figure(r.High))
}

func (r Range) times(factor float64) Range {
	return Range{r.Value * factor, r.Low * factor, r.High * factor}
}

// Estimate is a figure that was worked out from results. SPEC did not publish it.
type Estimate struct {
	// Range has the median of what each source gives. It covers them all, and the error of the Basis.
	Range
	Unit    string   `json:"unit"` // "W" or "kWh"
	Basis   Basis    `json:"basis"`
	Sources []Source `json:"sources"`
}

// Basis says how far an estimate is from a measurement.
type Basis string

// The bases, the nearest to a measurement first.
const (
	// BasisOwnLevels is a straight line between two of the system's own load levels.
	BasisOwnLevels Basis = "own-levels"
	// BasisOwnEnds is that line where the levels are more than 10% apart, as on a
	// listing that has only active idle and full load.
	BasisOwnEnds Basis = "own-ends"
	// BasisOwnEnergy takes full load from the system's own SPECrate2017 energy score,
	// and lesser loads from the usual shape of SPECpower's curves.
	BasisOwnEnergy Basis = "own-energy"
	// BasisJoined is borrowed from systems with the same processor and chip count.
	BasisJoined Basis = "joined"
)

// errorAt returns the factors within which about nine in ten true figures lie, at a load from 0 to 1.
func (b Basis) errorAt(load float64) (low, high float64) {
	switch b {
	case BasisOwnEnds:
		return 1 - 0.9*load*(1-load), 1 + min(4*load, 0.45*(1-load))
	case BasisOwnEnergy:
		return 0.95 - 0.4*(1-load), 1.05 + 0.75*(1-load)
	case BasisJoined: // SPECpower's systems are built to draw little
		return 0.7, 1.6
	}
	return 1, 1
}

// Source is a result behind an estimate.
type Source struct {
	ID   string `json:"id,omitempty"` // SPEC's identifier
	Name string `json:"name"`         // the vendor and the model
	Path string `json:"path,omitempty"`
}

func sourceOf(r *specresult.Report) Source {
	return Source{ID: r.ID, Name: r.Name(), Path: r.Source.Path}
}

// String returns the identifier, or else the name and the path. It is safe to print.
func (s Source) String() string {
	if s.ID != "" || s.Path == "" || s.Path == s.Name {
		return plain.Printable(cmp.Or(s.ID, s.Name))
	}
	return plain.Printable(s.Name + " in " + s.Path)
}

// Origin returns the basis in words, and the sources. It is safe to print.
func (e Estimate) Origin() string {
	phrases := map[Basis]string{
		BasisOwnLevels: "its own load levels",
		BasisOwnEnds:   "its own idle and full load",
		BasisOwnEnergy: "its own energy score",
		BasisJoined:    "the same processor and chip count",
	}
	names := make([]string, len(e.Sources))
	for i, s := range e.Sources {
		names[i] = s.String()
	}
	return phrases[e.Basis] + ": " + strings.Join(names, ", ")
}

// String returns a line that is safe to print, such as
// "about 212 W (estimate from its own load levels: power_ssj2008-20160411-90201)".
func (e Estimate) String() string {
	spread := ""
	if e.Low != e.High {
		spread = ", range " + plain.Figure(e.Low) + " to " + plain.Figure(e.High)
	}
	return fmt.Sprintf("about %s %s%s (estimate from %s)", plain.Figure(e.Value), e.Unit, spread, e.Origin())
}
