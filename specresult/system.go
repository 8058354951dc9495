package specresult

import (
	"fmt"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/tuning"
)

// System is a machine that took part in a run, or several identical ones.
type System struct {
	Role Role `json:"role"`
	// Label tells it from the other systems of the report, and starts the keys
	// of its fields in [Source].
	Label string `json:"label,omitempty"`
	// Count is how many such machines there were. 0 means not stated.
	Count int `json:"count,omitempty"`
	// Hardware describes one of them.
	Hardware hw.Machine `json:"hardware,omitzero"`
	// Platform is known only of a machine that was itself read, by package host.
	Platform Platform   `json:"platform,omitzero"`
	Software []Software `json:"software,omitempty"`
	// Tuning holds its settings, except the arguments of its JVMs.
	Tuning          []tuning.Setting `json:"tuning,omitempty"`
	JVMs            []JVM            `json:"jvms,omitempty"`
	Vulnerabilities []Vulnerability  `json:"vulnerabilities,omitempty"`
	// Notes hold the prose that did not become a typed value.
	Notes []Note `json:"notes,omitempty"`
}

// OS returns the operating system, or a zero Software if none is stated.
func (s System) OS() Software {
	for _, sw := range s.Software {
		if sw.Kind == SoftwareOS {
			return sw
		}
	}
	return Software{}
}

// Role is the part that a system plays.
type Role string

// The roles.
const (
	// RoleSUT is the system under test.
	RoleSUT Role = "sut"
	// RoleDriver generates load, controls the run or collects measurements.
	RoleDriver Role = "driver"
)

// Software is a product that a system ran.
type Software struct {
	Kind      SoftwareKind `json:"kind"`
	Name      string       `json:"name,omitempty"`
	Vendor    string       `json:"vendor,omitempty"`
	Version   string       `json:"version,omitempty"`
	Available Date         `json:"available,omitzero"`
}

// String returns the name, and the version unless the name holds it.
func (s Software) String() string {
	switch {
	case strings.Contains(s.Name, s.Version):
		return s.Name
	case s.Name == "":
		return s.Version
	}
	return s.Name + " (" + s.Version + ")"
}

// SoftwareKind is what a piece of software is for.
type SoftwareKind string

// The kinds of software.
const (
	SoftwareFirmware   SoftwareKind = "firmware"
	SoftwareOS         SoftwareKind = "os"
	SoftwareKernel     SoftwareKind = "kernel"
	SoftwareFileSystem SoftwareKind = "file-system"
	SoftwareJVM        SoftwareKind = "jvm"
	SoftwareWebServer  SoftwareKind = "web-server"
	SoftwareDatabase   SoftwareKind = "database"
	SoftwareCompiler   SoftwareKind = "compiler"
	SoftwareOther      SoftwareKind = "other"
)

// JVM is a Java process, or several that were started alike.
type JVM struct {
	Role JVMRole `json:"role,omitempty"`
	// Count is how many ran on one machine. 0 means not stated.
	Count int `json:"count,omitempty"`
	// Product is the name and version of the JVM, as printed.
	Product  string             `json:"product,omitempty"`
	Args     tuning.CommandLine `json:"args,omitempty"`
	Bindings []tuning.Binding   `json:"bindings,omitempty"`
}

// JVMRole is the part that a JVM plays in a benchmark, in lower case, such as
// "backend". The benchmark's package names them.
type JVMRole string

// Port carries the JVM's arguments over to a JDK, as [tuning.CommandLine.Port]
// does. It also knows the Product, so it returns [tuning.ErrNotHotSpot] for
// another kind of JVM even when no flag gives that away.
func (j JVM) Port(jdk int, target ...tuning.Target) (tuning.JVMPort, error) {
	if vm := j.Args.VM(j.Product); vm != "" && vm != tuning.VMHotSpot {
		return tuning.JVMPort{}, fmt.Errorf("%w: the JVM is %s", tuning.ErrNotHotSpot, vm)
	}
	return j.Args.Port(jdk, target...)
}

// Vulnerability is what a report says of one CPU vulnerability.
type Vulnerability struct {
	Name   string              `json:"name,omitempty"` // such as "Meltdown"
	CVE    string              `json:"cve,omitempty"`
	Status VulnerabilityStatus `json:"status,omitempty"` // empty if the words settle nothing
	Text   string              `json:"text,omitempty"`   // the statement, as printed
}

// VulnerabilityStatus says whether a vulnerability affects a system.
type VulnerabilityStatus string

// The statuses of a vulnerability.
const (
	Mitigated   VulnerabilityStatus = "mitigated"
	Vulnerable  VulnerabilityStatus = "vulnerable"
	NotAffected VulnerabilityStatus = "not-affected"
)
