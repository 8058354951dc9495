package host

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/cpuset"
)

// A topology divides the online CPUs into chips, and into cores. Either is nil if unknown.
type topology struct {
	online       cpuset.Set
	chips, cores []cpuset.Set
}

// topology goes by each CPU's siblings. The numbers of packages and cores are
// -1 on POWER and repeat on Arm, so they serve only where sys has nothing.
func (f files) topology(info cpuInfo) topology {
	t := topology{online: f.online(info)}
	siblings := func(name string) []cpuset.Set {
		return divide(t.online, func(cpu int) string {
			mask := cpuFile(cpu, "topology/"+name)
			return string(f.set(mask+"_list", mask).List())
		})
	}
	t.chips, t.cores = siblings("core_siblings"), siblings("thread_siblings")
	if t.chips == nil {
		t.chips = divide(t.online, func(cpu int) string { return info.each[cpu]["physical id"] })
	}
	if t.cores == nil {
		t.cores = divide(t.online, func(cpu int) string {
			if core := info.each[cpu]["core id"]; core != "" {
				return info.each[cpu]["physical id"] + " " + core
			}
			return ""
		})
	}
	// A POWER partition that is not told where its cores are shows each as a chip.
	if info.architecture() == "power" && len(t.chips) == len(t.cores) {
		t.chips = nil
	}
	return t
}

func (f files) online(info cpuInfo) cpuset.Set {
	if online := cpuset.Parse(f.text(cpuDir + "/online")); online != nil {
		return online
	}
	// A CPU that cannot be taken offline has no such file.
	isOffline := func(cpu int) bool { return f.text(cpuFile(cpu, "online")) == "0" }
	if online := slices.DeleteFunc(f.numbered(cpuDir, "cpu", ""), isOffline); len(online) > 0 {
		return online
	}
	return info.listed()
}

// divide groups the CPUs that have the same key. It returns nil if one has none.
func divide(cpus cpuset.Set, key func(cpu int) string) []cpuset.Set {
	var groups []cpuset.Set
	index := map[string]int{}
	for _, cpu := range cpus {
		k := key(cpu)
		if k == "" {
			return nil
		}
		if _, seen := index[k]; !seen {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], cpu)
	}
	return groups
}

// counts gives a ratio only if it holds throughout, as it does not on a hybrid processor.
func (t topology) counts() hw.Counts {
	return hw.Counts{
		Chips: len(t.chips), Cores: len(t.cores), Threads: len(t.online),
		CoresPerChip:   common(t.chips, t.coresIn),
		ThreadsPerCore: common(t.cores, func(core cpuset.Set) int { return len(core) }),
	}
}

func (t topology) coresIn(cpus cpuset.Set) int {
	n := 0
	for _, core := range t.cores {
		if cpus.Has(core[0]) {
			n++
		}
	}
	return n
}

// common returns the figure that all items have, or 0.
func common[T any, N int | hw.Bytes](items []T, figure func(T) N) N {
	if len(items) == 0 {
		return 0
	}
	first := figure(items[0])
	if slices.ContainsFunc(items, func(item T) bool { return figure(item) != first }) {
		return 0
	}
	return first
}

// A cache is one physical cache, and the CPUs that it serves.
type cache struct {
	level int
	kind  hw.CacheKind
	size  hw.Bytes
	cpus  cpuset.Set
}

// caches describes them as reports do, so that the two can be compared. Unlike
// cores or chips give an entry for each kind.
func (f files) caches(t topology) []hw.Cache {
	all := f.physicalCaches(t.online)
	var described []hw.Cache
	for _, c := range all {
		if d := t.describe(c, all); !slices.Contains(described, d) {
			described = append(described, d)
		}
	}
	slices.SortStableFunc(described, func(a, b hw.Cache) int { return cmp.Compare(a.Level, b.Level) })
	return described
}

func (f files) physicalCaches(online cpuset.Set) []cache {
	kinds := map[string]hw.CacheKind{"Data": hw.CacheData, "Instruction": hw.CacheInstruction, "Unified": hw.CacheUnified}
	var all []cache
	for _, cpu := range online {
		for _, index := range f.numbered(cpuFile(cpu, "cache"), "index", "") {
			dir := cpuFile(cpu, "cache/index"+strconv.Itoa(index)+"/")
			cpus := f.set(dir+"shared_cpu_list", dir+"shared_cpu_map").Within(online)
			if len(cpus) == 0 || cpus[0] != cpu {
				continue // each cache is read at its first CPU
			}
			c := cache{int(f.number(dir + "level")), kinds[f.text(dir+"type")], kibibytes(f.text(dir + "size")), cpus}
			if c.level > 0 && c.size > 0 {
				all = append(all, c)
			}
		}
	}
	return all
}

func (t topology) describe(c cache, all []cache) hw.Cache {
	d := hw.Cache{Level: c.level, Kind: c.kind, Size: c.size}
	var chip cpuset.Set
	if i := slices.IndexFunc(t.chips, func(chip cpuset.Set) bool { return chip.Has(c.cpus[0]) }); i >= 0 {
		chip = t.chips[i]
	}
	cores, onOneChip := t.coresIn(c.cpus), len(c.cpus.Within(chip)) == len(c.cpus)
	switch {
	case c.level >= 3 && onOneChip:
		return t.describeChipCache(c, chip, all)
	case cores == 1:
		d.Scope = hw.PerCore
	case slices.Equal(c.cpus, chip):
		d.Scope = hw.PerChip
	case cores > 1:
		d.Scope, d.SharedBy = hw.PerGroup, cores
	}
	return d
}

// describeChipCache adds up the segments of a last-level cache.
func (t topology) describeChipCache(c cache, chip cpuset.Set, all []cache) hw.Cache {
	d := hw.Cache{Level: c.level, Kind: c.kind, Scope: hw.PerChip}
	var segments []cache
	for _, other := range all {
		if other.level == c.level && other.kind == c.kind && chip.Has(other.cpus[0]) {
			segments, d.Size = append(segments, other), d.Size+other.size
		}
	}
	if len(segments) > 1 {
		d.Segment = common(segments, func(s cache) hw.Bytes { return s.size })
		d.SharedBy = common(segments, func(s cache) int { return t.coresIn(s.cpus) })
	}
	return d
}
