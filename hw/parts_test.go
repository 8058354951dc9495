package hw_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/hw"
)

type parseCase[T any] struct {
	reason, text string
	want         T
}

func check[T any](t *testing.T, parse func(string) T, cases []parseCase[T]) {
	t.Helper()
	for _, tt := range cases {
		if diff := cmp.Diff(tt.want, parse(tt.text)); diff != "" {
			t.Errorf("%s: %.80q (-want +got):\n%s", tt.reason, tt.text, diff)
		}
	}
}

// value adapts a parser that also says whether it read anything.
func value[T ~int64](t *testing.T, parse func(string, T) (T, bool), unit T) func(string) T {
	return func(s string) T {
		v, ok := parse(s, unit)
		if ok != (v != 0) {
			t.Errorf("%q gives %d with ok %v", s, v, ok)
		}
		return v
	}
}

func TestParseMemory(t *testing.T) {
	check(t, value(t, hw.ParseMemory, 0), []parseCase[hw.Bytes]{
		{"the total comes first", "512 GB (8 x 64 GB 2Rx4 PC4-3200AA-R)", 512 * hw.GiB},
		{"thousands that a space marks", "1 024 GB", hw.TiB},
		{"or an apostrophe", "1'536 GB", 1536 * hw.GiB},
		{"a slip is kept", "512 MB (8 x 64 GB)", 512 * hw.MiB},
		{"a product", "16x2048MB PC2-3200", 32 * hw.GiB},
		{"a sum", "4x2GB + 2x1GB DDR2", 10 * hw.GiB},
		{"a list", "6 x 2 GB, 6 x 1 GB", 18 * hw.GiB},
		{"a total and its parts", "16 GB, 8 x 2 GB", 16 * hw.GiB},
		{"a count that follows", "4GB × 8", 32 * hw.GiB},
		{"x4 is a chip's width", "8GB x4 DDR3", 8 * hw.GiB},
		{"a maker inside", "4x Acme 2GB", 8 * hw.GiB},
		{"a fraction and a hard space", "1.5\u00a0TiB", 1536 * hw.GiB},
		{"a decimal comma", "1,5 TB", 1536 * hw.GiB},
		{"no unit", "1024", 0},
		{"amounts for each node", "Node 0 = 16GB, Nodes 1-15 = 4GB", 0},
		{"negative", "-4 GB", 0},
		{"too large", "99999999999 TB", 0},
		{"too many digits", strings.Repeat("9", 400) + " GB", 0},
		{"too many modules", "9999999 x 9999999 x 1 GB", 0},
		{"too long", "4 GB" + strings.Repeat(" ", 5000), 0},
	})
	check(t, value(t, hw.ParseMemory, hw.MiB), []parseCase[hw.Bytes]{
		{"the unit applies", "2,112", 2112 * hw.MiB},
		{"with a remark", "8192 DDR2", 8 * hw.GiB},
		{"a printed unit wins", "8 GB", 8 * hw.GiB},
		{"an unknown unit", "8 cards", 0},
		{"an exponent", "1e+06", 0},
		{"zero is no size", "0", 0},
	})
}

func TestParseQuantities(t *testing.T) {
	capacity := func(s string, _ hw.Capacity) (hw.Capacity, bool) { return hw.ParseCapacity(s) }
	check(t, value(t, capacity, 0), []parseCase[hw.Capacity]{
		{"decimal", "1.92 TB", 1920 * hw.GB},
		{"binary when it says so", "2 TiB", 2 << 40},
		{"after a link speed", "SATA 6Gb/s 80G", 80 * hw.GB},
		{"no unit", "600", 0},
	})
	check(t, value(t, hw.ParseFrequency, hw.MHz), []parseCase[hw.Frequency]{
		{"bare", "2250", 2250 * hw.MHz},
		{"exact", "4.35GHz", 4350 * hw.MHz},
		{"another quantity", "64 GB", 0},
	})
	check(t, value(t, hw.ParseBitRate, hw.Mbps), []parseCase[hw.BitRate]{
		{"bare", "1000", hw.Gbps},
		{"a standard's name", "100BASE-TX", 100 * hw.Mbps},
		{"the highest of several", "10Gb/25Gb", 25 * hw.Gbps},
		{"in words", "Ten Gigabit Ethernet", 10 * hw.Gbps},
		{"an unreadable figure is not one", "X710-10GbE", 0},
	})
}

func TestParseCoreKinds(t *testing.T) {
	check(t, hw.ParseCoreKinds, []parseCase[[]hw.CoreKind]{
		{"Arm", "20 (10x Cortex-X925, 10x Cortex-A725) cores, 1 chip", []hw.CoreKind{{Name: "Cortex-X925", Count: 10}, {Name: "Cortex-A725", Count: 10}}},
		{"Intel", "24 (8 P-cores + 16 E-cores) cores", []hw.CoreKind{{Name: "P-cores", Count: 8}, {Name: "E-cores", Count: 16}}},
		{"a remark that does not add up", "20 (2 disabled) cores", nil},
	})
}

func TestParseCounts(t *testing.T) {
	check(t, hw.ParseCounts, []parseCase[hw.Counts]{
		{"kinds of core", "24 (8 P cores, 16 E cores) cores, 1 chip", hw.Counts{Chips: 1, Cores: 24}},
		{"a socket's, with its threads", "64 cores (128 threads) per socket, 2 sockets", hw.Counts{Chips: 2, CoresPerChip: 64}},
		{"a node's are not a chip's", "2 nodes with 64 cores each", hw.Counts{}},
		{"SPEC's form", "16 cores, 2 chips, 8 cores/chip", hw.Counts{Chips: 2, Cores: 16, CoresPerChip: 8}},
		{"singular", "2 cores, 2 chips, 1 core/chip", hw.Counts{Chips: 2, Cores: 2, CoresPerChip: 1}},
		{"with threads", "8 cores, 1 chip, 2 threads/core", hw.Counts{Chips: 1, Cores: 8, ThreadsPerCore: 2}},
		{"threads", "32 (2 / core)", hw.Counts{Threads: 32, ThreadsPerCore: 2}},
		{"no total is invented", "8 quad-core Opterons", hw.Counts{Chips: 8, CoresPerChip: 4}},
		{"a product", "2 x 64-Core", hw.Counts{Chips: 2, CoresPerChip: 64}},
		{"a machine's cores", "a dual-socket, 32-core server", hw.Counts{Chips: 2, Cores: 32}},
		{"slashes", "2 chips/64 cores/128 threads", hw.Counts{Chips: 2, Cores: 64, Threads: 128}},
		{"a model is no count", "Xeon 5130 Dual Core", hw.Counts{CoresPerChip: 2}},
		{"a cache's scope", "8MB L3 cache per 4 core", hw.Counts{}},
		{"ambiguous", "4 CPUs", hw.Counts{}},
		{"absurd", "99999999999 cores", hw.Counts{}},
	})
}

func TestParseCaches(t *testing.T) {
	const code, data, both = hw.CacheInstruction, hw.CacheData, hw.CacheUnified
	check(t, func(s string) []hw.Cache { return hw.ParseCaches(1, s) }, []parseCase[[]hw.Cache]{
		{"one scope for two", "32KB(I)+48 KB D on chip per core", []hw.Cache{
			{Level: 1, Kind: code, Size: 32 * hw.KiB, Scope: hw.PerCore}, {Level: 1, Kind: data, Size: 48 * hw.KiB, Scope: hw.PerCore},
		}},
		{"micro-ops are no bytes", "12K micro-ops I + 8KBD on chip", []hw.Cache{{Level: 1, Kind: data, Size: 8 * hw.KiB}}},
		{"segments", "256 MB I+D on chip per chip, 32 MB shared / 8 cores", []hw.Cache{
			{Level: 1, Kind: both, Size: 256 * hw.MiB, Scope: hw.PerChip, Segment: 32 * hw.MiB, SharedBy: 8},
		}},
		{"a group, and the text's level", "8MB L3 cache per 4 core", []hw.Cache{{Level: 3, Size: 8 * hw.MiB, Scope: hw.PerGroup, SharedBy: 4}}},
		{"none", "None", nil},
	})
	check(t, func(s string) []hw.Cache { return hw.ParseCaches(0, s) }, []parseCase[[]hw.Cache]{
		{"levels follow", "2.3GHz, 2x6 MB L2 16 MB L3", []hw.Cache{{Level: 2, Size: 12 * hw.MiB, Segment: 6 * hw.MiB}, {Level: 3, Size: 16 * hw.MiB}}},
		{"levels lead", "L2 1 MB L3 8 MB", []hw.Cache{{Level: 2, Size: hw.MiB}, {Level: 3, Size: 8 * hw.MiB}}},
		{"no level", "16 MB I+D off chip", nil},
	})
}

func TestParseDIMMs(t *testing.T) {
	const g = hw.GiB
	parse := func(s string) []hw.DIMM {
		texts := strings.Split(s, "|")
		return hw.ParseDIMMs(texts[0], texts[1:]...)
	}
	check(t, parse, []parseCase[[]hw.DIMM]{
		{"no times sign", "24 32GB DIMMs", []hw.DIMM{{Count: 24, Size: 32 * g}}},
		{"a count in a phrase", "768 GB, 24 DIMMs of 32 GB", []hw.DIMM{{Count: 24, Size: 32 * g}}},
		{"details", "16 x 64 GB|64 GB 4Rx4 PC4-2933Y-L", []hw.DIMM{{Count: 16, Size: 64 * g, Generation: "DDR4", Type: "LRDIMM", Ranks: 4, Speed: 2933}}},
		{"a total, and bandwidth", "48 GB (12 x 4 GB PC3L-10600R-9, running at 1066 MHz)", []hw.DIMM{
			{Count: 12, Size: 4 * g, Generation: "DDR3", Type: "RDIMM", Speed: 1333, RunningSpeed: 1066},
		}},
		{"3200 is a bandwidth here", "2x1GB PC2-3200", []hw.DIMM{{Count: 2, Size: g, Generation: "DDR2", Speed: 400}}},
		{"R is a speed grade here", "2x8GB PC4-2133R", []hw.DIMM{{Count: 2, Size: 8 * g, Generation: "DDR4", Speed: 2133}}},
		{"two speeds in one name", "12 x 64 GB PC5-88/64B-H", []hw.DIMM{{Count: 12, Size: 64 * g, Generation: "DDR5", Speed: 8800}}},
		{"a speed apart", "1 x 16GB|DDR4 R-dimm 16GB 2400MHz", []hw.DIMM{{Count: 1, Size: 16 * g, Generation: "DDR4", Type: "RDIMM", Speed: 2400}}},
		{"older than DDR", "2 x 1 GB PC133", []hw.DIMM{{Count: 2, Size: g}}},
		{"one label for two", "4x2GB + 2x1GB DDR2-667", []hw.DIMM{
			{Count: 4, Size: 2 * g, Generation: "DDR2", Speed: 667}, {Count: 2, Size: g, Generation: "DDR2", Speed: 667},
		}},
		{"a label for each", "8 x 32GB and 4 x 64GB|32GB 2Rx4; 64GB 4Rx4", []hw.DIMM{{Count: 8, Size: 32 * g, Ranks: 2}, {Count: 4, Size: 64 * g, Ranks: 4}}},
		{"listed twice", "64 GB (2 x 32 GB) chip 0: 2 x 32 GB", []hw.DIMM{{Count: 2, Size: 32 * g}}},
		{"no times sign", "2 GB (2 1GB modules)", []hw.DIMM{{Count: 2, Size: g}}},
		{"the count is of one board", "128 GB (8*1GB DIMMS per 2 core module)", []hw.DIMM{{Size: g}}},
		{"a module's label", "64 GB 2Rx4", []hw.DIMM{{Size: 64 * g, Ranks: 2}}},
		{"a stacked module has a size, but no one rank count", "128GB 2S2Rx4", []hw.DIMM{{Size: 128 * g}}},
		{"P is registered with parity", "4GB 2Rx4 PC2-5300P-555-12", []hw.DIMM{{Size: 4 * g, Generation: "DDR2", Type: "RDIMM", Ranks: 2, Speed: 667}}},
		{"M is multiplexed", "2 x 64GB PC5-88/56B-M", []hw.DIMM{{Count: 2, Size: 64 * g, Generation: "DDR5", Type: "MRDIMM", Speed: 8800}}},
		{"but not before DDR5", "2 x 4GB PC3-10600M", []hw.DIMM{{Count: 2, Size: 4 * g, Generation: "DDR3", Speed: 1333}}},
		{"nor P registered after DDR2", "2 x 4GB PC4-17000P", []hw.DIMM{{Count: 2, Size: 4 * g, Generation: "DDR4", Speed: 2133}}},
		{"a count apart", "16|64 GB RDIMM", []hw.DIMM{{Count: 16, Size: 64 * g, Type: "RDIMM"}}},
		{"perhaps the total", "16GB ECC DDR2 SDRAM", []hw.DIMM{{Generation: "DDR2"}}},
		{"only a total", "512 GB", nil},
		{"none", "N/A|64 GB 2Rx4", nil},
	})
}

func TestParseDisks(t *testing.T) {
	const g, hdd, ssd = hw.GB, hw.MediumHDD, hw.MediumSSD
	check(t, hw.ParseDisks, []parseCase[[]hw.Disk]{
		{"10K spins", "2 x 600GB 10K SAS", []hw.Disk{{Count: 2, Size: 600 * g, Medium: hdd, Interface: "SAS", RPM: 10000}}},
		{"a medium that is denied", "1 x 500GB non-SSD", []hw.Disk{{Count: 1, Size: 500 * g}}},
		{"no medium is guessed", "1 x 250GB SATA", []hw.Disk{{Count: 1, Size: 250 * g, Interface: "SATA"}}},
		{"lanes are no count", "1.6 TB PCIe 4 x4 NVMe M.2 2280", []hw.Disk{{Size: 1600 * g, Medium: ssd, Interface: "NVMe"}}},
		{"6G is the link", "1 x SSD SATA 6G 100GB, S26361-F5289-E100", []hw.Disk{{Count: 1, Size: 100 * g, Medium: ssd, Interface: "SATA"}}},
		{"4K is the sector", "1 x 2 TB 4K SAS", []hw.Disk{{Count: 1, Size: 2000 * g, Interface: "SAS"}}},
		{"a part number is no size", "SSD SDLF-240G-1HA1", []hw.Disk{{Medium: ssd}}},
		{"a list", "2x 1.0 TB RAID 1,1x 2 TB 7,200 RPM", []hw.Disk{{Count: 2, Size: 1000 * g}, {Count: 1, Size: 2000 * g, Medium: hdd, RPM: 7200}}},
		{"a list by medium", "HDD 600GB, SSD 480GB", []hw.Disk{{Size: 600 * g, Medium: hdd}, {Size: 480 * g, Medium: ssd}}},
		{"a volume", "1 x 33 GB LUN consisting of 2 x 300 GB", []hw.Disk{{Count: 2, Size: 300 * g}}},
		{"a card is no drive", "1 x PCIe card, 1 x 128G SSD", []hw.Disk{{Count: 1, Size: 128 * g, Medium: ssd}}},
		{"a cache is no drive", "two 300 GB drives with 1 GB flash-backed cache", []hw.Disk{{Count: 2, Size: 300 * g}}},
		{"a count that follows", "120G SSD * 2", []hw.Disk{{Count: 2, Size: 120 * g, Medium: ssd}}},
		{"memory", "800 GB tmpfs", []hw.Disk{{Size: 800 * g, Medium: hw.MediumRAM}}},
		{"none", "None", nil},
	})
}

func TestParseNICs(t *testing.T) {
	const g = hw.Gbps
	check(t, hw.ParseNICs, []parseCase[[]hw.NIC]{
		{"no count is invented", "HPE Ethernet 10Gb 2-port", []hw.NIC{{Ports: 2, Speed: 10 * g}}},
		{"a list", "1x 10/25GbE + 2 x 1Gbit NICs", []hw.NIC{{Count: 1, Speed: 25 * g}, {Count: 2, Speed: g}}},
		{"a model is no speed", "2 x Intel 82576 Gigabit Dual Port", []hw.NIC{{Count: 2, Ports: 2, Speed: g}}},
		{"no unit", "Onboard 4 x 10/100/1000 NICs", []hw.NIC{{Count: 4, Speed: g}}},
		{"ports in a product's name", "QLogic 2x25GE QL41262", []hw.NIC{{Ports: 2, Speed: 25 * g}}},
		{"ports of each or of all", "2 x 10 Gbit NICs with 8 ports", []hw.NIC{{Count: 2, Speed: 10 * g}}},
		{"a model settles nothing", "1 x Intel I350", []hw.NIC{{Count: 1}}},
		{"none", "0", nil},
	})
}

func TestParsePowerSupplies(t *testing.T) {
	check(t, hw.ParsePowerSupplies, []parseCase[[]hw.PowerSupply]{
		{"watts by default", "2x1600", []hw.PowerSupply{{Count: 2, Watts: 1600}}},
		{"a space in the rating", "2 x 1 600 W", []hw.PowerSupply{{Count: 2, Watts: 1600}}},
		{"a rating alone", "750", []hw.PowerSupply{{Watts: 750}}},
		{"after a part number", "2 x DPS-1200AB-4 1.2 kW", []hw.PowerSupply{{Count: 2, Watts: 1200}}},
		{"a list", "2 x 800 W, 1 x 500", []hw.PowerSupply{{Count: 2, Watts: 800}, {Count: 1, Watts: 500}}},
		{"a part number is not decoded", "1 x PWS-861A-1R", []hw.PowerSupply{{Count: 1}}},
		{"a grade is no rating", "2 x 80 Plus Platinum", []hw.PowerSupply{{Count: 2}}},
		{"a rating after a grade", "2 x 80Plus Gold 750W", []hw.PowerSupply{{Count: 2, Watts: 750}}},
		{"volts", "2 x 230 V", []hw.PowerSupply{{Count: 2}}},
		{"a part number alone", "499-101", nil},
		{"none", "N/A", nil},
	})
}
