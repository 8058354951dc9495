package host

import (
	"fmt"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/cpuset"
	"github.com/disclosure/disclosure/specresult"
)

// nodeMemory returns the sum over all nodes, or 0 if that of one is unknown.
func nodeMemory(nodes []specresult.NUMANode) hw.Bytes {
	var total hw.Bytes
	for _, n := range nodes {
		if n.Memory == 0 && !n.Memoryless {
			return 0
		}
		total += n.Memory
	}
	return total
}

func (f files) nodes(online cpuset.Set) []specresult.NUMANode {
	withMemory := cpuset.Parse(f.text(nodeDir + "/has_memory"))
	var nodes []specresult.NUMANode
	for _, id := range f.numbered(nodeDir, "node", "") {
		dir := fmt.Sprintf("%s/node%d/", nodeDir, id)
		total := fields(f.text(dir + "meminfo"))[fmt.Sprintf("Node %d MemTotal", id)]
		nodes = append(nodes, specresult.NUMANode{
			ID:         id,
			CPUs:       f.set(dir+"cpulist", dir+"cpumap").Within(online).List(),
			Memory:     kibibytes(total),
			Memoryless: total == "0 kB" || (withMemory != nil && !withMemory.Has(id)),
		})
	}
	return nodes
}

func (f files) hugePages() []specresult.HugePagePool {
	const dir = "sys/kernel/mm/hugepages"
	meminfo := fields(f.text("proc/meminfo"))
	defaultSize := kibibytes(meminfo["Hugepagesize"])
	var pools []specresult.HugePagePool
	add := func(size hw.Bytes, pages string) {
		pool := specresult.HugePagePool{PageSize: size, Pages: int(positive(pages)), Default: size == defaultSize}
		f.limitPages(&pool)
		pools = append(pools, pool)
	}
	for _, kB := range f.numbered(dir, "hugepages-", "kB") {
		if pages := f.text(fmt.Sprintf("%s/hugepages-%dkB/nr_hugepages", dir, kB)); pages != "" && kB > 0 {
			add(hw.Bytes(kB)*hw.KiB, pages)
		}
	}
	if pools == nil && defaultSize > 0 {
		add(defaultSize, meminfo["HugePages_Total"])
	}
	return pools
}
