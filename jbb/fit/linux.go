package fit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/tuning"
)

// assumedKernel stands in for one that is unknown.
const assumedKernel = "6.8"

func (f *fitter) setOS() error {
	var settings []tuning.Setting
	for _, s := range f.original.system.Tuning {
		if strings.HasPrefix(s.Key, propertyPrefix) {
			continue
		}
		if reason := f.settingRefusal(s); reason != "" {
			f.change(tuning.Dropped, plain.Shorten(s.String(), 100), "", "%s", reason)
		} else {
			settings = append(settings, s)
		}
	}
	port, err := tuning.PortOS(append(settings, f.pool()...), f.kernel(),
		tuning.Target{Architecture: f.target.Platform.Architecture, Memory: f.target.memory})
	if err != nil {
		return refuse("%w", err)
	}
	f.plan.OS = port
	return nil
}

func (f *fitter) kernel() string {
	for _, sw := range f.target.Software {
		if _, err := tuning.PortOS(nil, sw.Version); sw.Kind == specresult.SoftwareKernel && err == nil {
			return sw.Version
		}
	}
	f.change(tuning.Added, "", "Linux "+assumedKernel, "the machine's kernel is unknown, so the settings are for that version")
	return assumedKernel
}

// settingRefusal says why a setting suits only the original machine, or returns "".
func (f *fitter) settingRefusal(s tuning.Setting) string {
	if s.Layer != tuning.LayerOS {
		return "" // PortOS says where it belongs
	}
	namesPart := s.Scope != "" && s.Method != tuning.MethodUlimit
	samePart := func(own tuning.Setting) bool { return own.Scope == s.Scope }
	switch {
	case plain.ContainsAny(s.Key, "nr_hugepages", "nr_overcommit_hugepages"):
		return "it was sized for the original's heaps"
	case plain.ContainsAny(s.Key, "min_free_kbytes", "tcp_mem", "udp_mem", "reserve_kbytes"):
		return "it was sized for the original's memory, and the kernel sizes it for this machine's"
	case plain.ContainsAny(s.Key, "cpumask", "affinity", "_cpus", "scaling_min_freq", "scaling_max_freq"):
		return "it names CPUs or clocks of the original machine"
	case namesPart && !slices.ContainsFunc(f.target.Tuning, samePart):
		return "this machine shows no such CPU or device"
	}
	return ""
}

// pool returns the setting that reserves the huge pages, if any are needed.
func (f *fitter) pool() []tuning.Setting {
	s := f.shape
	if s.page == 0 {
		return nil
	}
	pool := tuning.Setting{Layer: tuning.LayerOS, Key: "vm.nr_hugepages", Value: strconv.Itoa(s.pages)}
	if !f.target.isDefaultPage(s.page) {
		pool.Key, pool.Scope = "hugepages.nr_hugepages", fmt.Sprintf("hugepages-%dkB", s.page/hw.KiB)
	}
	f.change(tuning.Added, "", pool.String(), "%s in pages of %v, for the heaps, code caches and collectors' tables",
		size(hw.Bytes(s.pages)*s.page), s.page)
	return []tuning.Setting{pool}
}
