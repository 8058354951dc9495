package specresult

import (
	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/tuning"
)

// Platform is a machine as its kernel presents it to a process. A CPU here is
// what the kernel numbers: one hardware thread. Offline ones are in no list.
type Platform struct {
	// Architecture is "x86-64", "x86", "arm64", "arm", "power", "riscv" or "s390". It is empty for any other.
	Architecture string `json:"architecture,omitempty"`
	// Virtual is set if the machine shows a hypervisor. Not every one shows itself.
	Virtual bool           `json:"virtual,omitempty"`
	Online  tuning.CPUList `json:"online_cpus,omitempty"`
	// Cores has the CPUs of each core.
	Cores []tuning.CPUList `json:"core_cpus,omitempty"`
	// NUMANodes is empty if the kernel has no NUMA.
	NUMANodes []NUMANode `json:"numa_nodes,omitempty"`
	// HugePages has a pool for each size of page, from the smallest.
	HugePages []HugePagePool `json:"huge_pages,omitempty"`
	Allowed   Allowance      `json:"allowed,omitzero"`
}

// NUMANode is some CPUs and the memory that is nearest to them. It may lack either.
type NUMANode struct {
	// ID is the kernel's number for it. The numbers may have gaps.
	ID   int            `json:"id"`
	CPUs tuning.CPUList `json:"cpus,omitempty"`
	// Memory is 0 if it is unknown, and if the node is Memoryless.
	Memory     hw.Bytes `json:"memory_bytes,omitempty"`
	Memoryless bool     `json:"memoryless,omitempty"`
}

// HugePagePool is the memory that is set aside in huge pages of one size.
type HugePagePool struct {
	PageSize hw.Bytes `json:"page_bytes"`
	Pages    int      `json:"pages"`
	// Default marks the pool that vm.nr_hugepages sets.
	Default bool `json:"default,omitempty"`
	// Limited is set if a cgroup lets the process use no more pages than Limit, which may be 0.
	Limited bool `json:"limited,omitempty"`
	Limit   int  `json:"limit,omitempty"`
}

// Allowance is the part of a machine that a container, a cgroup or an affinity
// mask leaves to a process. A field is zero where it takes nothing away.
type Allowance struct {
	CPUs tuning.CPUList `json:"cpus,omitempty"`
	// CPUQuota is in CPUs: 2.5 is as much time as two and a half have.
	CPUQuota    float64        `json:"cpu_quota,omitempty"`
	Memory      hw.Bytes       `json:"memory_bytes,omitempty"`
	MemoryNodes tuning.CPUList `json:"memory_nodes,omitempty"`
}
