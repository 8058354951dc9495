package host

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// software gives the kernel's release as the version of the operating system too, as reports do.
func (f files) software() []specresult.Software {
	var all []specresult.Software
	if version := f.dmi("bios_version"); version != "" {
		all = append(all, specresult.Software{Kind: specresult.SoftwareFirmware, Version: version})
	}
	name, release := f.distribution(), f.kernelRelease()
	if name != "" || release != "" {
		all = append(all, specresult.Software{Kind: specresult.SoftwareOS, Name: name, Version: release})
	}
	if release != "" {
		all = append(all, specresult.Software{Kind: specresult.SoftwareKernel, Name: "Linux", Version: release})
	}
	return all
}

func (f files) kernelRelease() string {
	release := f.text("proc/sys/kernel/osrelease")
	if rest, ok := strings.CutPrefix(f.text("proc/version"), "Linux version "); ok && release == "" {
		release, _, _ = strings.Cut(rest, " ")
	}
	return release
}

func (f files) distribution() string {
	for line := range strings.Lines(f.text("etc/os-release")) {
		if name, ok := strings.CutPrefix(line, "PRETTY_NAME="); ok {
			return strings.Trim(name, "\"'\r\n")
		}
	}
	return ""
}

// dmi returns what the firmware says of the machine, unless its maker left a placeholder.
func (f files) dmi(name string) string {
	text := plain.Squeeze(cmp.Or(f.text("sys/class/dmi/id/"+name), f.text("sys/devices/virtual/dmi/id/"+name)))
	placeholders := []string{
		"to be filled by o.e.m.", "default string", "system manufacturer", "system product name", "not specified",
	}
	if plain.Absent(text) || slices.Contains(placeholders, strings.ToLower(text)) {
		return ""
	}
	return text
}

func (f files) product(info cpuInfo) (vendor, model string) {
	model = cmp.Or(f.dmi("product_name"), f.text("sys/firmware/devicetree/base/model"))
	if info.architecture() == "power" { // on x86 that field is the processor's
		model = cmp.Or(model, info.first["model"])
	}
	return f.dmi("sys_vendor"), model
}

// guestFirmware is how hypervisors name their machines. Arm has no other sign of one.
var guestFirmware = regexp.MustCompile(`QEMU|KVM|Virtual|VMware|Amazon EC2|Google Compute Engine|OpenStack|KubeVirt|Parallels`)

func (f files) isVirtual(info cpuInfo) bool {
	product := f.dmi("sys_vendor") + " " + f.dmi("product_name")
	return slices.Contains([]bool{
		info.hasFlag("hypervisor"),                       // x86
		f.text("sys/hypervisor/type") != "",              // Xen
		strings.Contains(f.text("proc/sysinfo"), "VM00"), // s390
		strings.Contains(info.first["model"], "qemu"),    // POWER
		guestFirmware.MatchString(product) && !strings.Contains(product, ".metal"),
	}, true)
}

// vulnerabilities returns the three that SPEC's reports attest to.
func vulnerabilities(state func(file string) string) []specresult.Vulnerability {
	var all []specresult.Vulnerability
	for _, known := range []struct{ file, name, cve string }{
		{"meltdown", "Meltdown", "CVE-2017-5754"},
		{"spectre_v1", "Spectre variant 1", "CVE-2017-5753"},
		{"spectre_v2", "Spectre variant 2", "CVE-2017-5715"},
	} {
		v := specresult.Vulnerability{Name: known.name, CVE: known.cve, Text: state(known.file)}
		switch {
		case v.Text == "":
			continue
		case strings.HasPrefix(v.Text, "Not affected"):
			v.Status = specresult.NotAffected
		case strings.HasPrefix(v.Text, "Mitigation"):
			v.Status = specresult.Mitigated
		case strings.HasPrefix(v.Text, "Vulnerable"):
			v.Status = specresult.Vulnerable
		}
		all = append(all, v)
	}
	return all
}
