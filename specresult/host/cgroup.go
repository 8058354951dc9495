package host

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/cpuset"
	"github.com/disclosure/disclosure/specresult"
)

// allowance returns the limits on the reading process that take part of the machine away.
func (f files) allowance(s specresult.System) specresult.Allowance {
	var nodes cpuset.Set
	for _, n := range s.Platform.NUMANodes {
		if !n.Memoryless {
			nodes = append(nodes, n.ID)
		}
	}
	online := cpuset.Parse(s.Platform.Online)
	cpus := f.narrow(online, "Cpus_allowed_list", "cpus")

	var a specresult.Allowance
	if len(cpus) < len(online) {
		a.CPUs = cpus.List()
	}
	if allowed := f.narrow(nodes, "Mems_allowed_list", "mems"); len(allowed) < len(nodes) {
		a.MemoryNodes = allowed.List()
	}
	if quota := f.cpuQuota(); quota < float64(len(cpus)) {
		a.CPUQuota = quota
	}
	if limit := f.memoryLimit(); limit < s.Hardware.Memory || s.Hardware.Memory == 0 {
		a.Memory = limit
	}
	return a
}

// narrow returns the CPUs or nodes that the process's status and its cpusets all allow.
func (f files) narrow(all cpuset.Set, status, resource string) cpuset.Set {
	lists := []string{fields(f.text("proc/self/status"))[status]}
	for _, dir := range f.cgroups("cpuset") {
		// The effective set allows for those above it, so the innermost one is enough.
		for _, name := range []string{resource + ".effective", "effective_" + resource, resource} {
			if list := f.text(dir + "/cpuset." + name); list != "" && len(lists) == 1 {
				lists = append(lists, list)
			}
		}
	}
	for _, list := range lists {
		if allowed := all.Within(cpuset.Parse(list)); len(allowed) > 0 {
			all = allowed
		}
	}
	return all
}

// memoryLimit returns the tightest limit, or 0. For none, version 2 writes
// "max", and version 1 a number that is too large to be read.
func (f files) memoryLimit() hw.Bytes {
	var limits []hw.Bytes
	for _, dir := range f.cgroups("memory") {
		for _, name := range []string{"memory.max", "memory.high", "memory.limit_in_bytes"} {
			limits = append(limits, hw.Bytes(f.number(dir+"/"+name)))
		}
		// Version 1 also shows the limit of the groups above, which a container cannot see.
		stat := fields(strings.ReplaceAll(f.text(dir+"/memory.stat"), " ", ":"))
		limits = append(limits, hw.Bytes(positive(stat["hierarchical_memory_limit"])))
	}
	return tightest(limits)
}

// limitPages records how many pages of a pool the cgroup allows. Here 0 is a limit.
func (f files) limitPages(pool *specresult.HugePagePool) {
	size := strings.NewReplacer(" ", "", "i", "").Replace(pool.PageSize.String()) // "2MB"
	for _, dir := range f.cgroups("hugetlb") {
		for _, name := range []string{"max", "rsvd.max", "limit_in_bytes", "rsvd.limit_in_bytes"} {
			limit, err := strconv.ParseUint(f.text(dir+"/hugetlb."+size+"."+name), 10, 53)
			if pages := int(hw.Bytes(limit) / pool.PageSize); err == nil && (!pool.Limited || pages < pool.Limit) {
				pool.Limited, pool.Limit = true, pages
			}
		}
	}
}

// cpuQuota returns the tightest quota in CPUs, or 0.
func (f files) cpuQuota() float64 {
	var quotas []float64
	for _, dir := range f.cgroups("cpu") {
		quota, period, ok := strings.Cut(f.text(dir+"/cpu.max"), " ")
		if !ok {
			quota, period = f.text(dir+"/cpu.cfs_quota_us"), f.text(dir+"/cpu.cfs_period_us")
		}
		if positive(period) > 0 {
			quotas = append(quotas, float64(positive(quota))/float64(positive(period)))
		}
	}
	return tightest(quotas)
}

// tightest returns the least limit that is not 0, or else 0.
func tightest[T hw.Bytes | float64](limits []T) T {
	if limits = slices.DeleteFunc(limits, func(limit T) bool { return limit == 0 }); len(limits) > 0 {
		return slices.Min(limits)
	}
	return 0
}

// cgroups returns the folders that may hold a controller's limits on the process:
// its own group's, and then each above it. A container often has its group
// mounted as the top, whatever path the kernel names, so the top is always among them.
func (f files) cgroups(controller string) []string {
	const root = "sys/fs/cgroup"
	group, mounts := "/", []string{root, root + "/" + controller}
	for line := range strings.Lines(f.text("proc/self/cgroup")) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, itsGroup, _ := strings.Cut(rest, ":")
		if slices.Contains(strings.Split(controllers, ","), controller) { // version 1, which comes first where both are in use
			group, mounts = itsGroup, []string{root + "/" + controllers, root + "/" + controller}
			break
		}
		if controllers == "" {
			group = itsGroup
		}
	}
	// The kernel names the group from the real top, and the mount may start below that.
	for line := range strings.Lines(f.text("proc/self/mountinfo")) {
		if mount := strings.Fields(line); len(mount) > 4 && slices.Contains(mounts, strings.TrimPrefix(mount[4], "/")) {
			if below, ok := strings.CutPrefix(group, mount[3]+"/"); ok {
				group = below
			}
		}
	}
	var dirs []string
	for group = path.Join("/", group); ; group = path.Dir(group) {
		for _, mount := range mounts {
			dirs = append(dirs, path.Join(mount, group))
		}
		if group == "/" {
			return dirs
		}
	}
}
