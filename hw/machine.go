package hw

import (
	"fmt"
	"strings"
)

// A Machine is one computer, or one node of several.
type Machine struct {
	Vendor     string `json:"vendor,omitempty"`
	Model      string `json:"model,omitempty"`
	FormFactor string `json:"form_factor,omitempty"` // as printed: "2U", "Blade"
	CPU        CPU    `json:"cpu,omitzero"`
	Counts
	CoreKinds     []CoreKind    `json:"core_kinds,omitempty"`   // where the cores are unlike
	Memory        Bytes         `json:"memory_bytes,omitempty"` // the stated total
	Caches        []Cache       `json:"caches,omitempty"`
	DIMMs         []DIMM        `json:"dimms,omitempty"`
	Disks         []Disk        `json:"disks,omitempty"`
	NICs          []NIC         `json:"nics,omitempty"`
	PowerSupplies []PowerSupply `json:"power_supplies,omitempty"`
}

// String returns a line such as
// "Acme R2: AMD EPYC 7702 at 2 GHz, 2 chips, 128 cores, 1 TiB".
func (m Machine) String() string {
	return join(": ", fullName(m.Vendor, m.Model),
		join(", ", m.CPU.String(), m.Counts.String(), stated("%v", m.Memory)))
}

// fullName puts the vendor before a model that does not start with it.
func fullName(vendor, model string) string {
	if strings.HasPrefix(model, vendor+" ") {
		return model
	}
	return join(" ", vendor, model)
}

// stated formats v, or returns "" if it is not stated.
func stated[T comparable](format string, v T) string {
	var zero T
	if v == zero {
		return ""
	}
	return fmt.Sprintf(format, v)
}

// plural returns "1 core" or "2 cores" and then suffix, or "" for none.
func plural(n int, noun, suffix string) string {
	if n != 1 {
		noun += "s"
	}
	return stated("%d "+noun+suffix, n)
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	var b strings.Builder
	for _, part := range parts {
		if part != "" && b.Len() > 0 {
			b.WriteString(separator)
		}
		b.WriteString(part)
	}
	return b.String()
}
