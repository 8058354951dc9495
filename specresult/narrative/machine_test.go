package narrative_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

const lscpu = "Architecture: x86_64\nCPU(s): 64\nThread(s) per core: 2\nCore(s) per socket: 16\nSocket(s): 2\nModel name: Intel(R) Xeon(R) Gold 6130 CPU @ 2.10GHz\n"

var machineCases = []struct{ why, text, want string }{
	{"labelled lines", "CPU: AMD EPYC 7543 32C/64T\nRAM: 8 x 16GB DDR4\nOS: Ubuntu 22.04 LTS (jammy)", "sut AMD EPYC 7543, 32 cores, 64 threads, 128 GiB; Ubuntu (22.04 LTS)"},
	{"one labelled line", "Test machine: Dell PowerEdge R750, two Xeon Gold 6338, 512 GB of RAM", "sut Dell PowerEdge R750: Intel Xeon Gold 6338, 2 chips, 512 GiB"},
	{"a list under a heading", "## Setup\n- **i7-8700K** @ 3.7GHz\n- 16 GB RAM", "sut Intel Core i7-8700K at 3.7 GHz, 16 GiB"},
	{"hardware and software in two sections", "## Hardware\n- CPU: Apple M1 Pro\n## Software\n- Database: PostgreSQL 16.2", "sut Apple M1 Pro; PostgreSQL (16.2)"},
	{"a table with a column for each", "| | Server | Client |\n|-|-|-|\n| Instance | m5.4xlarge | c5.large |\n| vCPUs | 16 | 2 |", "sut m5.4xlarge: 16 threads / driver c5.large: 2 threads"},
	{"a table with a row for each", "| Role | CPU | Memory |\n|-|-|-|\n| Server | EPYC 7543 | 64 GB |\n| Client | EPYC 7302 | 8 GB |", "sut AMD EPYC 7543, 64 GiB / driver AMD EPYC 7302, 8 GiB"},
	{"a column named for its software", "| | Web server |  Client |\n|-|-|-|\n| Model | Dell R750 | Dell R640 |", "sut Dell R750 / driver Dell R640"},
	{"a list of drivers", "Clients:\n- 6 machines with 16 vCPUs each", "driver 6 x 16 threads"},
	{"nested lists", "* __Server__\n  * CPU: EPYC 7543\n* __Client__ (_Box 2_)\n  * CPU: EPYC 7302", "sut AMD EPYC 7543 / driver AMD EPYC 7302"},
	{"lscpu", "```\n" + lscpu + "```", "sut Intel Xeon Gold 6130 at 2.1 GHz, 2 chips, 32 cores, 64 threads"},
	{"a count with the machine", "## Setup\n- 5 machines of 4 vCPUs + 8GB Memory", "sut 5 x 4 threads, 8 GiB"},
	{"a count above it", "We used 3 nodes, each with:\n- CPU: EPYC 7543\n- RAM: 64 GB", "sut 3 x AMD EPYC 7543, 64 GiB"},
	{"a kernel with escapes", "- CPU: EPYC 7543\n- Kernel: 5.15.0\\-91\\-generic", "sut AMD EPYC 7543; Linux (5.15.0-91-generic)"},
	{"uname", "- CPU: EPYC 7543\n- OS: Linux box 5.4.0-42-generic #46-Ubuntu SMP x86_64", "sut AMD EPYC 7543; Linux (5.4.0-42-generic)"},

	{"prose", "## Setup\nWe tested a Dell PowerEdge R750 with 512 GB of RAM on Ubuntu 22.04.", ""},
	{"a list under no such heading", "## Why\n- 16-core node\n- 64 GB RAM", ""},
	{"requirements", "## Hardware requirements\n- CPU: 4 cores\n- RAM: 8 GB", ""},
	{"an earlier machine", "Our old server:\n- CPU: Xeon E5-2650\n- RAM: 8 GB", ""},
	{"a graphics card", "GPU:\n- Cores: 4096\n- Memory: 24 GB", ""},
	{"two blocks", "## Laptop\nCPU: Apple M1\n## Desktop\nCPU: Ryzen 9 5950X", ""},
	{"two blocks, of which one has an unknown processor", "## A\nCPU: Zorblax Q9\n## B\nCPU: Ryzen 9 5950X", ""},
	{"two lines", "## Setup\n- Proxy node: 4 cores, 8 GB RAM\n- Database node: 16 cores, 64 GB RAM", ""},
	{"a host and its guest", "## Setup\n- Host: EPYC 7543, 32 cores\n- VM: 4 vCPUs, 8 GB RAM", ""},
	{"two processors in a line", "CPU: Xeon Gold 6130 or EPYC 7543\nRAM: 64 GB", ""},
	{"two columns", "| | A | B |\n|-|-|-|\n| CPU | EPYC 7543 | EPYC 7302 |", ""},
	{"two outputs of lscpu", "```\n" + lscpu + strings.ReplaceAll(lscpu, "6130", "6230") + "```", ""},
	{"a machine that may be the driver", "We generated the load from this box:\n- CPU: EPYC 7543", ""},
	{"the memory that a program used", "CPU: 45%\nMemory: 2 GB", ""},
	{"the same, after a machine", "CPU: EPYC 7543\nRequests/sec: 900\nMemory: 2 GB", "sut AMD EPYC 7543"},
	{"a model that is no machine", "Model: Llama 3 8B\nCPU: EPYC 7543", "sut AMD EPYC 7543"},
	{"a drive's model", "## Setup\n- CPU: EPYC 7543\n- Disk:\n  - Model: Dell Express PM1725\n", "sut AMD EPYC 7543"},

	{"a remark on the sockets", "CPU: dual Xeon Gold 6130, 16 cores each, one socket isolated\nRAM: 64 GB", "sut Intel Xeon Gold 6130, 64 GiB"},
	{"a remark on its own line", "## Setup\n- CPU: EPYC 7543, 32 cores\n- The server is pinned to half of the cores", "sut AMD EPYC 7543"},
	{"a short remark", "## Setup\n- CPU: EPYC 7543, 32C/64T\n- SMT disabled", "sut AMD EPYC 7543"},
	{"a remark in a sentence", "## Setup\n- CPU: EPYC 7543, 32 cores\n\nWe gave the database 4 cores.", "sut AMD EPYC 7543"},
	{"a remark in a column", "| Part | Spec | Notes |\n|-|-|-|\n| CPU | EPYC 7543, 32 cores | half in use |", "sut AMD EPYC 7543"},
	{"a remark on the memory", "CPU: EPYC 7543\nRAM: 64 GB per socket", "sut AMD EPYC 7543"},
	{"the cores in use", "## Setup\n- CPU: EPYC 7543\n- using 3 cores on average", "sut AMD EPYC 7543"},
	{"cores of each chip or of both", "CPU: 2 x Xeon Gold 6130, 16 cores", "sut Intel Xeon Gold 6130, 2 chips"},
	{"logical CPUs", "CPU: 4 x Intel Core i7-6500U", "sut Intel Core i7-6500U"},
	{"threads of the load", "## Setup\n- CPU: EPYC 7543\n- 8 threads", "sut AMD EPYC 7543"},
	{"two amounts of memory", "CPU: EPYC 7543\nRAM: 64 GB / 128 GB", "sut AMD EPYC 7543"},
	{"the sum of a cluster", "## Setup\n- 3 servers with 96 cores in total, EPYC 7543", "sut 3 x AMD EPYC 7543"},
	{"a bare count of nodes", "Nodes: 3\nCPU: EPYC 7543", "sut AMD EPYC 7543"},
	{"one of two machines is the driver", "## Setup\n- 2 machines with 8 cores\n- One runs the server and the other wrk", "sut 8 cores"},
	{"the processor of a guest's host", "CPU: AMD EPYC 7763 64-Core Processor (4 vCPUs)", "sut AMD EPYC 7763, 4 threads"},
	{"chips after the name", "CPU: Xeon Gold 6248R x2, 24 cores", "sut Intel Xeon Gold 6248R"},
	{"a container", "## Setup\n- CPU: EPYC 7543, 32 cores\n\nIt ran in Docker with 2 CPUs.", "sut AMD EPYC 7543"},
	{"a laptop is no system", "CPU: Apple M1\nOS: MacBook Pro (13-inch)", "sut Apple M1"},
	{"a count of server and client", "## Setup\n- 2 x c5.4xlarge (server and client)", "sut c5.4xlarge"},
	{"a count of processes", "## Setup\n- CPU: EPYC 7543\n- 4 server instances", "sut AMD EPYC 7543"},
	{"a machine named for its software", "## Setup\n- Server: 16 cores\n- Database: 8 cores, 64 GB RAM", ""},
	{"a card's memory", "## Setup\n- EPYC 7543\n- NVIDIA A100 80 GB RAM", "sut AMD EPYC 7543"},
	{"cpuinfo counts the cores of one chip", "model name : AMD EPYC 7543\ncpu cores : 32", "sut AMD EPYC 7543, 32 cores/chip"},
	{"a count in another script is no model", "cpu: xeon 4核心\n内存：32GB", "sut Intel Xeon, 32 GiB"},
	{"a remark in another script", "CPU: EPYC 7543, 32 cores（只用一半）", "sut AMD EPYC 7543"},
	{"an AsciiDoc table", "[cols=\"1,2\"]\n|===\n|CPU\n|EPYC 7543\n\n|Memory\n|64 GB\n|===", "sut AMD EPYC 7543, 64 GiB"},
	{"an uplink", "CPU: EPYC 7543\nNetwork: 4 x 100GbE chassis uplink", "sut AMD EPYC 7543"},
	{"several systems", "CPU: EPYC 7543\nOS: Mac and Windows", "sut AMD EPYC 7543"},
	{"a package's version", "CPU: EPYC 7543\nDatabase: PostgreSQL 16.2 (Debian 16.2-1.pgdg120)", "sut AMD EPYC 7543; PostgreSQL (16.2)"},
	{"a database's name", "CPU: EPYC 7543\nDatabase: scale 100", "sut AMD EPYC 7543"},
	{"software of another block", "## Server\nCPU: EPYC 7543\n## Building\nOS: Windows 11", "sut AMD EPYC 7543"},
}

func TestMachines(t *testing.T) {
	for _, c := range machineCases {
		r := parse(t, c.text+outcome)
		var systems []string
		for _, s := range r.Systems {
			text := strings.Replace(fmt.Sprintf("%s %d x %v", s.Role, s.Count, s.Hardware), " 0 x", "", 1)
			if s.Software != nil {
				text += "; " + list(s.Software)
			}
			systems = append(systems, text)
			if s.Hardware.NICs != nil {
				t.Errorf("%s: got %v", c.why, s.Hardware.NICs)
			}
		}
		if got := strings.Join(systems, " / "); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.why, got, c.want)
		}
		if hasTotals := r.Totals != (specresult.Totals{}); hasTotals != (r.SUT().Count > 0) || r.Metrics != nil {
			t.Errorf("%s: got %+v and %v", c.why, r.Totals, r.Metrics)
		}
	}
}

const setting = "# Test\n## Configuration\n- Server: Dell PowerEdge R750\n- CPU: 8 cores, 16 threads\n- Memory: 64 GB\n## Results\n"

func TestMetrics(t *testing.T) {
	for _, c := range []struct{ why, text, want string }{
		{"the machine achieved it", "The Dell PowerEdge R750 reached 900 tps.", "transactions/s 900"},
		{"a part of its name", "With huge pages, our R 750 server sustained a peak of 900 read IOPS.", "read disk operations/s 900"},
		{"measured on it", "We measured 900 tps on the R750.", "transactions/s 900"},
		{"said twice", "The R750 reached 900 tps. The R750 did 900 tps.", "transactions/s 900"},
		{"only its own figure", "The R750 reached 900 tps, and the R760 reached 990 tps.", "transactions/s 900"},
		{"no name", "The server reached 900 tps.", ""},
		{"another machine", "The PowerEdge R760 reached 900 tps.", ""},
		{"a longer name", "The R750xs reached 900 tps.", ""},
		{"two runs", "The R750 reached 900 tps. After tuning the R750 reached 990 tps.", ""},
		{"a cluster", "A cluster of the R750 reached 900 tps.", ""},
		{"a part of it", "The drive in the R750 reached 900 IOPS.", ""},
		{"a part of it, after an opening", "In this run a drive of the R750 reached 900 IOPS.", ""},
		{"a rival on it", "With Redis as a baseline, the R750 reached 900 tps.", ""},
		{"hearsay", "In a published contest, the R750 reached 900 tps.", ""},
		{"a question", "The R750 reached 900 tps?", ""},
		{"a share", "The R750 reached 900 tps per core.", ""},
		{"a bound", "The R750 reached over 900 tps.", ""},
		{"a range", "The R750 reached 900 to 990 tps.", ""},
		{"an earlier test", "### Previous results\nThe R750 reached 900 tps.", ""},
		{"a table", "| Machine | TPS |\n| R750 | 900 |", ""},
	} {
		r := parse(t, setting+c.text)
		if got := list(r.Metrics); got != c.want || (r.Totals.Cores == 8) != (c.want != "") {
			t.Errorf("%s: got %q and %+v, want %q", c.why, got, r.Totals, c.want)
		}
	}
	if r := parse(t, strings.Replace(setting, "Dell", "3 x Dell", 1)+"The R750 reached 900 tps."); r.Metrics != nil || r.Totals.Memory != 192*hw.GiB {
		t.Errorf("one of three machines has %v and %+v", r.Metrics, r.Totals)
	}
}

func TestWithMetric(t *testing.T) {
	r := parse(t, setting+"The R750 reached 900 tps. All of the cluster did 2,000 tps at a p99 latency of 4 ms, or 1-2 ms.")
	for _, c := range []struct {
		key, want string
		better    specresult.Direction
		cores     int
	}{
		{"measurement.4", "transactions/s 900", specresult.Higher, 8},
		{"measurement.5", "transactions/s 2000", specresult.Higher, 0},
		{"measurement.6", "p99 latency 4 ms", specresult.Lower, 0},
	} {
		if got, err := r.WithMetric(c.key); err != nil || list(got.Metrics) != c.want || got.Metrics[0].Better != c.better || got.Totals.Cores != c.cores {
			t.Errorf("%s: got %v, %v", c.key, got, err)
		}
	}
	for key, cause := range map[string]string{"measurement.7": "a range", "sut.cpu": "none of the 7"} {
		if _, err := r.WithMetric(key); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", key, err)
		}
	}
	if list(r.Metrics) != "transactions/s 900" || r.Totals.Cores != 8 {
		t.Errorf("the result itself became %v", r)
	}
}
