package host_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/host"
)

func TestParse(t *testing.T) {
	osprey := testkit.Sample(t, "hosts/osprey.txt")
	lscpu, _, _ := strings.Cut(osprey, "$ numactl")
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(lscpu) }
	lines := func(s string) string { return strings.ReplaceAll(s, "; ", "\n") }
	const xeon = "Intel Xeon Gold 6326 at 2.9 GHz, 2 chips, 32 cores, 64 threads"
	for _, tt := range []struct{ reason, text, want string }{
		{"numactl is more exact than free -h", osprey, xeon + ", 257532 MiB | Ice Lake [] 2 nodes"},
		{"quoted in a mail", strings.ReplaceAll(lscpu, "\n", "\r\n> "), xeon + " | Ice Lake [] 2 nodes"},
		{"pasted twice", lscpu + lscpu, xeon + " | Ice Lake [] 2 nodes"},
		{"free", lscpu + "Mem: 268435456 1 2", xeon + ", 256 GiB | Ice Lake [] 2 nodes"},
		{"free -m", lscpu + "Mem: 262144 1 2", xeon + ", 256 GiB | Ice Lake [] 2 nodes"},
		{"free -g", lscpu + "Mem: 256 1 2", xeon + ", 256 GiB | Ice Lake [] 2 nodes"},
		{"free -b", lscpu + "Mem: 274877906944 1 2", xeon + ", 256 GiB | Ice Lake [] 2 nodes"},
		{"free -h with a decimal comma", lscpu + "Mem: 1,5Ti 1Gi 2Gi", xeon + ", 1.5 TiB | Ice Lake [] 2 nodes"},
		{"a node left out", edit("NUMA node1", "..."), xeon + " | Ice Lake [] 0 nodes"},
		{"a container that sees four CPUs of all the cores", edit("0-63", "0-3"), "Intel Xeon Gold 6326 at 2.9 GHz, 4 threads | Ice Lake [] 2 nodes"},
		{"two kinds of Arm core", lines("Architecture: aarch64; CPU(s): 6; Model name: Cortex-A55; Thread(s) per core: 1; " +
			"Core(s) per socket: 4; Socket(s): 1; Model name: Cortex-A76; Core(s) per socket: 2; Socket(s): 1"),
			"Cortex-A55 + Cortex-A76, 1 chip, 6 cores, 6 threads |  [{Cortex-A55 4} {Cortex-A76 2}] 0 nodes"},
		{"clusters are no chips", lines("Architecture: aarch64; CPU(s): 8; Model name: Neoverse-N1; Core(s) per cluster: 4; Socket(s): -; Cluster(s): 2"),
			"Arm Neoverse N1, 8 cores, 8 threads | Neoverse N1 [] 0 nodes"},
		{"a POWER partition's cores are no chips", lines("Architecture: ppc64le; CPU(s): 48; Thread(s) per core: 8; Core(s) per socket: 1; " +
			"Socket(s): 6; Model: 2.3 (pvr 004e 0203); Model name: POWER9 (architected), altivec supported"),
			"IBM POWER9, 6 cores, 48 threads | POWER9 [] 0 nodes"},
		{"a mainframe counts the cores of all its partitions", lines("Architecture: s390x; CPU(s): 8; Thread(s) per core: 2; Core(s) per socket: 8; " +
			"Socket(s) per book: 3; Machine type: 2964"), "IBM z13, 8 threads | z13 [] 0 nodes"},
	} {
		s, err := host.Parse(tt.text)
		m := s.Hardware
		if got := fmt.Sprintf("%v | %s %v %d nodes", m, m.CPU.Microarchitecture, m.CoreKinds, len(s.Platform.NUMANodes)); err != nil || got != tt.want {
			t.Errorf("%s: got %s, %v", tt.reason, got, err)
		}
	}
	for _, tt := range []struct {
		reason, text string
		want         error
	}{
		{"another language", "Architektur: x86_64\nCPU(s): 4\nThread(s) pro Kern: 2", specresult.ErrUnknownFormat},
		{"two machines with other counts", lscpu + edit(" 64\n", " 32\n"), specresult.ErrSeveralResults},
		{"two machines with other processors", lscpu + edit("6326", "6346"), specresult.ErrSeveralResults},
	} {
		if _, err := host.Parse(tt.text); !errors.Is(err, tt.want) {
			t.Errorf("%s: got %v", tt.reason, err)
		}
	}
}

func TestParseTellsGuests(t *testing.T) {
	for lines, want := range map[string]bool{
		"Hypervisor vendor: KVM":                       true,
		"BIOS Vendor ID: QEMU":                         true,
		"Hypervisor: z/VM 7.2\nHypervisor vendor: IBM": true,
		"Hypervisor: PR/SM\nHypervisor vendor: IBM":    false,
		"Hypervisor vendor: pHyp":                      false,
	} {
		if s, err := host.Parse("Thread(s) per core: 1\n" + lines); err != nil || s.Platform.Virtual != want {
			t.Errorf("%q: virtual is %v, %v", lines, s.Platform.Virtual, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(testkit.Sample(f, "hosts/osprey.txt"))
	f.Fuzz(func(t *testing.T, text string) {
		s, _ := host.Parse(text)
		if m := s.Hardware; m.Memory < 0 || (m.Threads > 0 && m.Cores > m.Threads) {
			t.Errorf("no machine is %v", m)
		}
	})
}
