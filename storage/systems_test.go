package storage_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/storage"
)

// cells spells cells of a page, which are given with bars between them.
func cells(row string) string { return "<td>" + strings.ReplaceAll(row, "|", "</td><td>") + "</td>" }

func TestProcessors(t *testing.T) {
	const stated = "4|CPU|Storage node|Intel Xeon Gold 6430, 32 cores, 2.1 GHz|NFS, RAID"
	for _, c := range []struct {
		reason string
		rows   []string // for the storage
		want   string   // chips, cores, and whether the model is a guess
	}{
		{"like rows add up", []string{stated, stated}, "8 256 false"},
		{"several models", []string{"1|CPU|Server|AMD EPYC 7313P 16-core|NFS", stated, "1|CPU|Server|AMD EPYC 7313P 16-core|NFS"}, "6 160 true"},
		{"a vCPU is no chip", []string{stated, "64|vCPU|Server|Intel Xeon Gold 6430|NFS"}, "4 128 false"},
		{"nor is an ASIC, whatever it is said to serve", []string{stated, "2|ASIC|Server|Offload for Intel Xeon Gold 6430|RAID"}, "4 128 false"},
		{"a row without a type counts if it names a CPU", []string{stated, "2|N/A|Server|Intel Xeon Gold 6430, 32 cores|NFS"}, "6 192 false"},
		{"but not otherwise", []string{stated, "2|N/A|Server|N/A|RAID"}, "4 128 false"},
		{"one row without cores leaves them unknown", []string{"2|CPU|Server|Intel Xeon Gold 6430|NFS", stated}, "6 0 false"},
		{"one without a quantity, the chips too", []string{"N/A|CPU|Server|Intel Xeon Gold 6430|NFS", stated}, "0 0 false"},
		{"a quantity of pairs may count chips or nodes", []string{"4|CPU|Server|Intel Xeon Gold 6430, 2 chips, 32 cores/chip|NFS"}, "0 0 false"},
	} {
		var rows []string
		for _, row := range c.rows {
			rows = append(rows, cells(row))
		}
		r := parse(t, edited(t, sample(t, "larkspur.html"), cells(stated), strings.Join(rows, "</tr><tr><td>9</td>")))
		equal(t, c.reason, fmt.Sprint(r.Totals.Chips, r.Totals.Cores, guessed(r, "sut.cpu")), c.want)
	}
	r := parse(t, edited(t, sample(t, "larkspur.html"), "vCPU", "CPU"))
	equal(t, "a CPU in the virtual table is no chip", r.Systems[1].Hardware.Chips, 4)
}

func TestCountsFromProse(t *testing.T) {
	const prose = "24 cores and 48 threads"
	for _, c := range []struct{ reason, old, new, want string }{ // nodes, cores and threads
		{"one server with one chip", prose, prose, "1 24 48"},
		{"at the start of a note", "No network takes part.", "24 cores do the work.", "1 24 48"},
		{"in brackets", prose, "a chip (24-core, 48 CPU threads)", "1 24 48"},
		{"a word with no number before it", prose, prose + ", and no idle cores or SMT-threads", "1 24 48"},
		{"the end of a name is no count", prose, "Zen4 cores and 48 threads", "1 0 48"},
		{"mentions that differ", prose, prose + " (8 cores idle)", "1 0 48"},
		{"the table goes before the notes", "EPYC 9254        ", "EPYC 9354 32-core", "1 32 48"},
		{"of two chips, the count may be either's or both's", "1    1 CPU", "1    2 CPU", "0 0 0"},
		{"with clients, it may be theirs", "1 Server       Linux", "1 Client       Linux", "0 0 0"},
		{"two of the one part are not one node", "1    1 Server", "1    2 Server", "0 24 48"},
		{"nor are two parts", "drive bays.\n", "drive bays.\n   2    1 Shelf      Quillon    S1         Drives.\n", "0 24 48"},
	} {
		totals := parse(t, edited(t, sample(t, "quillon.txt"), c.old, c.new)).Totals
		equal(t, c.reason, fmt.Sprint(totals.Nodes, totals.Cores, totals.Threads), c.want)
	}
	r := parse(t, edited(t, sample(t, "quillon.txt"), prose, "one chip"))
	equal(t, "no mention is no guess", guessed(r, "sut.cores"), false)
}

func TestPartsOfTheStorage(t *testing.T) {
	type result = *storage.Result
	const memory = "Main memory of each of the storage nodes"
	dimms := func(r result) any { return len(r.Systems[0].Hardware.DIMMs) }
	drives := func(r result) any {
		var counts []int
		for _, d := range r.Systems[0].Hardware.Disks {
			counts = append(counts, d.Count)
		}
		return counts
	}
	settings := func(r result) any { return len(r.Systems[0].Tuning) }
	capacity := func(r result) any {
		return fmt.Sprint(int64(r.FileSystems.Capacity)/1e9, guessed(r, "file_systems.capacity"))
	}
	for _, c := range []struct {
		reason, old, new string
		get              func(result) any
		want             string
	}{
		{"a row of modules", memory, "Server DDR5 DIMM", dimms, "1"},
		{"a row of nodes that lists their modules", memory, "Server with 16 x 32 GB DIMMs", dimms, "0"},
		{"a size of 0 is no memory", cells("512|2"), cells("0|2"), func(r result) any { return int64(r.Totals.Memory) }, "0"},
		{"an absurd size is none", cells("512|2"), cells("3000000000|2"), func(r result) any { return int64(r.Totals.Memory) }, "0"},
		{"a count that repeats the quantity", "7.68 TB NVMe", "24 x 7.68 TB NVMe", drives, "[24 4]"},
		{"another count leaves open what the quantity counts", "7.68 TB NVMe", "12 x 7.68 TB NVMe", drives, "[4]"},
		{"so do two kinds of drive", "7.68 TB NVMe SSD for data", "7.68 TB NVMe SSD, 2 x 960 GB SATA SSD", drives, "[4]"},
		{"a row that names no drive", "7.68 TB NVMe SSD for data, shared by the two nodes", "N/A", drives, "[4]"},
		{"every parameter is a setting", "MTU", "MTU", settings, "5"},
		{"a note on something else sets nothing", "Each of eight guests", "For example: vm.dirty_ratio=40. Each of eight guests", settings, "5"},
		{"nor does a parameter without a value", cells("9000"), cells("N/A"), settings, "4"},
		{"or a name", cells("MTU"), cells("N/A"), settings, "4"},
		{"software that mentions the BIOS is no firmware", cells("vm.swappiness|10|Keeps the metadata cache in memory while large files are read."),
			cells("lark_poll|10|As the BIOS does."), func(r result) any { return r.Systems[0].Tuning[2].Layer }, ""},
		{"df's G", "150 TB", "150G", capacity, "150 true"},
		{"df's T", "150 TB", "150T", capacity, "150000 true"},
		{"df's P", "150 TB", "1.5P", capacity, "1500000 true"},
	} {
		equal(t, c.reason, fmt.Sprint(c.get(parse(t, edited(t, sample(t, "larkspur.html"), c.old, c.new)))), c.want)
	}
}

// The reporter refills the lines of a note, so only its words show where a command ends.
func TestCommandsInNotes(t *testing.T) {
	for _, c := range []struct{ reason, note, want string }{
		{"prose resumes at a capital", "vm.dirty_ratio=40 This helps writes.", "[vm.dirty_ratio=40]"},
		{"but a value may start with one", "kernel.hostname = Lark", "[kernel.hostname=Lark]"},
		{"as may what is echoed", "echo Y > /sys/module/nfsd/parameters/nfs4_disable_idmapping", "[nfs4_disable_idmapping[nfsd]=Y]"},
		{"a command starts with no full stop before it", "vm.dirty_ratio=40 vm.swappiness=1 ulimit -n 4096", "[vm.dirty_ratio=40 vm.swappiness=1 ulimit.nofile=4096]"},
		{"sysctl keeps its argument", "sysctl vm.dirty_ratio=40 sysctl -w vm.swappiness=1", "[vm.dirty_ratio=40 vm.swappiness=1]"},
		{"a word that assigns nothing starts none", "tuned-adm profile net.latency ulimit -n 4096", "[tuned.profile=net.latency ulimit.nofile=4096]"},
		{"the options of a mount", "It was mounted with noatime,nconnect=8 options.", "[mount.options=noatime,nconnect=8]"},
		{"a path names no side", "echo 1 > /sys/fs/client/poll", "[/sys/fs/client/poll=1]"},
	} {
		r := parse(t, edited(t, sample(t, "larkspur.html"), `GRUB_CMDLINE_LINUX="iommu=pt"`, c.note))
		equal(t, c.reason, fmt.Sprint(r.Systems[0].Tuning[4:]), c.want) // after those of the tables
	}
}

func TestVulnerabilitiesInNotes(t *testing.T) {
	for _, c := range []struct{ reason, note, want string }{
		{"a name may start the sentence", "Done. Mds: Not affected", "Mds: Not affected"},
		{"an unknown status ends the one before it", "Mds: Vulnerable Srbds: Unknown: No mitigations", "Mds: Vulnerable, Srbds: Unknown: No mitigations"},
		{"the end of a word is no name", "Mds: Vulnerable. Cmds: Not affected", "Mds: Vulnerable"},
	} {
		r := parse(t, edited(t, sample(t, "quillon.txt"), "No network takes part.", c.note))
		var got []string
		for _, v := range r.Systems[0].Vulnerabilities {
			got = append(got, v.Name+": "+v.Text)
		}
		equal(t, c.reason, strings.Join(got, ", "), c.want)
	}
}

// A part that names no side is a guess only if there are clients that it could belong to.
func TestSignsOfClients(t *testing.T) {
	for _, c := range []struct {
		reason, old, new string
		guess            bool
	}{
		{"none", "1 Server ", "1 Server ", false},
		{"in the bill of materials", "1 Server     Quillon", "1 Client     Quillon", true},
		{"in another table", "1 Server       Linux", "1 Client       Linux", true},
	} {
		equal(t, c.reason, guessed(parse(t, edited(t, sample(t, "quillon.txt"), c.old, c.new)), "sut.memory"), c.guess)
	}
}

func TestPartsFromProse(t *testing.T) {
	for _, c := range []struct{ reason, note, want string }{ // the kernel, the supplies, and the speed of the modules
		{"each is stated", "It ran a 6.8.0-45-generic kernel, has 2 x 860W Platinum power supplies, and DIMMs configured @ 4400MT/s.", "6.8.0-45-generic [2 x 860 W power supply] 4400"},
		{"in other words", "We used kernel 6.1.55. It has a 500 W PSU. The DIMMs run at 4000 MHz.", "6.1.55 [500 W power supply] 4000"},
		{"two kernels, and what the board supports", "Kernel 6.1.55 replaced kernel 5.15.0. It takes DIMMs of up to 5600 MT/s.", " [] 0"},
	} {
		sut, kernel := parse(t, edited(t, sample(t, "quillon.txt"), "No network takes part.", c.note)).SUT(), ""
		if last := sut.Software[len(sut.Software)-1]; last.Kind == specresult.SoftwareKernel {
			kernel = last.Version
		}
		equal(t, c.reason, fmt.Sprint(kernel, " ", sut.Hardware.PowerSupplies, " ", sut.Hardware.DIMMs[0].RunningSpeed), c.want)
	}
}
