package narrative_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/specresult/narrative"
)

// outcome makes any text a write-up.
const outcome = "\n\n# Benchmark results\n\nIt did 5 rps.\n"

var figureCases = []struct{ why, text, want string }{
	{"scales", "We hit 1.2M msgs/s, 620k IOPS and 2.64 million transactions per minute.", "1200000 messages/s; 620000 disk operations/s; 2640000 transactions/min"},
	{"groups of digits", "It gave 1 200 000 req/s, 1.234.567 qps and 12,5 MB/s.", "1200000 requests/s; 1234567 queries/s; 12.5 MB/s"},
	{"a point that may divide thousands", "It gave 44.000 tps.", ""},
	{"hedges", "It gave over 400 rps, ~9 tps and 100K+ QPS.", "over 400 requests/s; about 9 transactions/s; over 100000 queries/s"},
	{"a range shares its unit", "It gave 2 to 3 million rps at a latency of 1ms - 3ms.", "2000000 to 3000000 requests/s; latency 1 to 3 ms"},
	{"a change is no range", "Latency fell from 6 ms to under 1 ms.", "latency 6 ms (baseline); latency under 1 ms (changed)"},
	{"the unit comes first", "It had a TPS of 900, and QPS is about 12k.", "900 transactions/s; about 12000 queries/s"},
	{"bits and bytes", "It sent 9 Gb/s, 2 GBps and 3 Mbps.", "9 Gbit/s; 2 GB/s; 3 Mbit/s"},
	{"a size of block is no rate", "We ran 4K random reads at 90k random read IOPS.", "4 KB; 90000 random read disk operations/s"},
	{"a goal and a rival are quoted too", "We wanted 50 tps, and Redis does 70 tps per core.", "50 transactions/s; 70 transactions/s per core"},
	{"a factor, but no count of parts", "It is 3x faster on 4 x Xeon.", "3x"},
	{"versions, times of day and prices", "We ran nginx/1.16.1 at 12:30 for $5 per second.", ""},
	{"a label after a count", "Ops: 54000000 TPS: 90000", "90000 transactions/s"},
	{"a setting's name is no unit", "log_avg_msec: 250", ""},
	{"AsciiDoc", `[cols=4*, options="header"]`, ""},
	{"the plurals of lscpu", "Socket(s): 2\nTime(s): 3", "time(s) 3 s"},
	{"more scales", "It gave 1.1 Mops, 5 TFLOPS, 1e6 it/s and a million rps, or half a million rps.", "1100000 operations/s; 5000000000000 FLOP/s; 1000000 iterations/s; 1000000 requests/s"},
	{"a result with no unit", "Throughput: 123.4", "throughput 123.4"},
	{"two tables", "| a | b | TPS |\n|-|-|-|\n| x | y | 1 |\n+-+-+\n| c | QPS |\n+=+=+\n| z | 2 |\n+-+-+\n| w | 3 |\n+-+-+", "1 transactions/s; 2 queries/s; 3 queries/s"},
	{"emphasis", "__ours__: _120k req/s_", "120000 requests/s"},
	{"rarer scales", "It gave 59w IOPS and 1mm QPS at 250W, and 3z IOPS.", "590000 disk operations/s; 1000000 queries/s; 250 W"},
	{"a row whose columns are lost", "Random write 314 / 12.7 192", "314; 12.7; 192"},
	{"another script", "达到12000 QPS", "12000 queries/s"},
	{"a scale inside a phrase", "每秒处理 35 万条消息，吞吐量达到 12.5万次/秒，QPS达到了8.2万", "350000 /s; 125000 次/s; 82000 queries/s"},
	{"a period in another language", "Выдержал 12 500 запросов в секунду.", "12500 запросов/s"},
	{"spaces and a decimal comma", "It gave 1 234,5 req/s and 1 200 MB/s.", "1234.5 requests/s; 1200 MB/s"},
	{"billions and lakhs", "It gave 1.5B rows/s, 7 lakh TPS and 1,00,000 rps.", "1500000000 rows/s; 700000 transactions/s; 100000 requests/s"},
	{"a unit that is far off", "In 2019 our throughput rose to 6.6M, with 4K blocks.", "6600000; block 4 KB"},
	{"output on one line", "timeout 9 Requests/sec: 1039305.27 Transfer/sec: 130.83MB", "1039305.27 requests/s; transfer/sec 130.83 MB/s"},
	{"a heading that is a unit", "Requests per second (higher is better)\n- ours: 91200\n- theirs 80100", "91200 requests/s; 80100 requests/s"},
	{"powers of ten, and a footnote", "<table><td>10<sup>6</sup> IOPS, 2.5 x 10^5 tps, 12&thinsp;500<sup>1</sup> rps</table>", "1000000 disk operations/s; 250000 transactions/s; 12500 requests/s"},
	{"scales of two signs, or with a point", "1.2 千万 QPS, 3万5千 QPS, 40 тыс. rps", "12000000 queries/s; 40000 requests/s"},
	{"spaces in the value of a label", "The peak RPS was 9 500, at most.", "9500 requests/s"},
	{"a time in several units", "It took 3m12s, or 1 h 5 min, or 0m1.25s.", "192 s; 3900 s; 1.25 s"},
	{"a rate in a key", "opsPerSecond=51 read_iops=8 Req/s=77", "51 operations/s; 8 disk operations/s; 77 requests/s"},
	{"a score", "It scored 2841, and then 38,000 points.", "score 2841; 38000 points"},
	{"a processor is no factor", "The Ryzen 7950X is 3X faster.", "3x"},
	{"words before a count", "It held 1.2M concurrent WebSocket connections.", "connections 1200000"},
	{"a name after one figure is not the next one's", "It had 9 ms max latency, 5 ms 50th.", "max latency 9 ms; 5 ms"},
	{"a time of day is no label", "summary = 120 in 00:01:00 = 2.0/s", "2.0 /s"},
	{"doubled and glued letters", "It did 7 transacttions per seconnd, or 420 TransactionsPer Minute.", "7 transactions/s; 420 transactions/min"},

	{"the unit of a column", "| Threads | kQPS | p99 (ms) |\n|-|-|-|\n| 8 | **410**/402 | 2 |", "threads 8; 410000 queries/s; 402000 queries/s; p99 2 ms"},
	{"of a row", "| Threads | 16 | 32 |\n| QPS | 41 | 45 |", "41 queries/s; 45 queries/s"},
	{"of the corner", "<table><tr><td>tpmC<td>100<td>200<tr><td>A<td>21.5<td>25.1</table>", "21.5 new orders/min; 25.1 new orders/min"},
	{"of the caption", "Results (requests/sec):\n| | plain |\n| ours | 98.5k |", "98500 requests/s"},
	{"of a second header", "| Case | Rate | Delay |\n| | (ops/s) | (ms) |\n| a | 9 | 2 |", "9 operations/s; 2 ms"},
	{"of none", "| Case | Throughput | Score |\n| a | 9 | 2 |", "throughput 9; score 2"},
	{"a scale in another script", "| 并发 | QPS（万） | TPS (千) |\n| a | 12.5 | 3 |", "125000 queries/s; 3000 transactions/s"},
	{"rarer scales of columns", "| Case | TPS(w) | QPS/k | ops/s (10^6) | 每秒请求数 |\n| a | 1 | 2 | 3 | 4 |", "10000 transactions/s; 2000 queries/s; 3000000 operations/s; 4 /s"},
	{"a scale above the table", "Rates, in thousands:\n| Case | QPS |\n| a | 12 |", "12000 queries/s"},
	{"a gain is no rate", "| Case | TPS gain (%) |\n| a | 12 |", "12%"},
	{"merged cells have no column", "| Case | Mode | TPS |\n| a | 12 |", "12"},
	{"a cell with a mark or a label", "| Case | QPS |\n| a | 🥇 41 |\n| b | ours: 42 |", "41 queries/s; 42 queries/s"},
	{"an AsciiDoc cell on each line", "[cols=2*]\n|===\n|Case\n|QPS\n\n|a\n|41\n|===", "41 queries/s"},
	{"a table of psql", "  tps  | variant\n-------+------\n 912.4 | patched", "912.4 transactions/s"},
	{"a table of spaces", "clients tps\n8 912.4", "clients 8; 912.4 transactions/s"},

	{"wrk", "```\n  Thread Stats   Avg      Max\n    Latency   1.20ms 120.00ms\n    Req/Sec   90.00k   99.00k\nRequests/sec: 720000.00\nTransfer/sec:  14.73MB\n```",
		"avg latency 1.20 ms; max latency 120.00 ms; 90000 avg requests/s per thread; 99000 max requests/s per thread; 720000.00 requests/s; transfer/sec 14.73 MB/s"},
	{"fio", "```\n  read: IOPS=410k, BW=1602MiB/s\n    clat (usec): min=12, avg=77.31\n    clat percentiles (usec):\n     | 99.00th=[  120],\n```",
		"410000 read disk operations/s; bw 1602 MiB/s; min clat 12 µs; avg clat 77.31 µs; 99.00th clat 120 µs"},
	{"pgbench", "```\nlatency average = 1.234 ms\ntps = 8103.727714 (without initial connection time)\n```", "latency 1.234 ms; 8103.727714 transactions/s"},
	{"sysbench", "```\n    queries:   2000 (33.04 per sec.)\nLatency (ms):\n    95th percentile:  12.52\n```", "queries 2000; 33.04 queries/s; 95th percentile latency 12.52 ms"},
	{"ab", "```\nRequests per second:    4735.06 [#/sec] (mean)\nTransfer rate:   675.12 [Kbytes/sec] received\n```", "4735.06 requests/s; transfer rate 675.12 KB/s"},
	{"YCSB", "```\n[OVERALL], Throughput(ops/sec), 9871.2\n```", "9871.2 operations/s"},
	{"JMH", "```\nBenchmark   Mode  Cnt   Score   Units\nFoo.bar    thrpt    5  1234.5   ops/s\n```", "1234.5 operations/s"},
	{"an error term", "```\nFoo.bar thrpt 1234.5 ± 12.3 ops/ms\n```", "1234.5 operations/ms"},
	{"go test", "```\nBenchmarkX-8   1000   1234 ns/op   45.20 MB/s\n```", "1234 ns per op; 45.20 MB/s"},
}

func TestFigures(t *testing.T) {
	for _, c := range figureCases {
		all := parse(t, c.text+outcome).Measurements
		if got := list(all[:len(all)-1]); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.why, got, c.want)
		}
	}
}

func TestAPointDividesThousandsBesideDecimalCommas(t *testing.T) {
	const want = "44500 anfragen/s; 1.5 ms"
	if got := list(parse(t, "Der Server schafft 44.500 Anfragen pro Sekunde bei 1,5 ms.").Measurements); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAQuotationHasItsPlace(t *testing.T) {
	for _, text := range []string{
		"# Test\n## Reads\nWarm cache:\n\n| Build | QPS |\n|---|---|\n| ours | 900 |\n",
		"<html><h1>Test</h1><h2>Writes</h2><h2>Reads</h2><p>Warm cache:\n\n<table>\n<tr><th>Build<th>QPS\n\n<tr><td>ours<td><b>900</b></table>",
	} {
		r := parse(t, text)
		m := r.Measurements[0]
		if got := fmt.Sprintf("%q %s %s %s %d", m.Headings, m.Row, m.Column, m.Evidence, r.Source.Field(m.Key).Position.Line); got != `["Test" "Reads" "Warm cache"] ours QPS 900 `+fmt.Sprint(strings.Count(strings.TrimSpace(text), "\n")+1) {
			t.Errorf("got %s, for %q", got, text)
		}
	}
}

// checkPositions checks that each field stands where it says, and that each quotation has one.
func checkPositions(t *testing.T, r *narrative.Result, text string) {
	t.Helper()
	lines, keys := strings.Split(text, "\n"), map[string]bool{}
	for _, f := range r.Source.Fields {
		there := strings.Join(strings.Fields(lines[f.Position.Line-1][f.Position.Column-1:]), " ")
		if keys[f.Key] = true; !strings.HasPrefix(there, f.Text) {
			t.Errorf("%s is %q, but %v holds %.60q", f.Key, f.Text, f.Position, there)
		}
	}
	for _, m := range slices.Concat(r.Measurements, r.Workload) {
		if !keys[m.Key] {
			t.Errorf("%v has no field", m)
		}
	}
}

// Figures are planted in random surroundings. Each must be quoted once, from the line where it was put.
func TestEveryQuotationStandsAtItsPosition(t *testing.T) {
	markdown := []string{
		"It reached %d tps.", "- née 読み: **%d** tps", "> > They saw %d tps", "## Up to %d tps", "```\n\ttps = %d\n```", "| Run | TPS |\n|-|-|\n| é | %d |",
		"A line that is long enough for a mail program to have wrapped it, at %d\ntps or so.", "Slide one.Results• a– %d tps•• b",
		"<table><tr><th>Run<th>TPS\n<tr><td>&eacute;<td>\n<b>%d</b></table>", strings.Repeat("word ", 500) + "%d tps" + strings.Repeat(" word", 100),
	}
	page := []string{"<p>It &amp; we reached\n <b>%d</b>&nbsp;tps.", "<ul><li>é<ul><li>%d tps</ul></ul>", "<pre>a\n tps = %d</pre>", "<!-- 7 tps --><h2 id=a>%d tps</h2>", markdown[8]}
	random := rand.New(rand.NewPCG(21, 1))
	for round := range 200 {
		text, shapes := "Benchmark\n", markdown
		if round%3 == 0 {
			text, shapes = "<html><script>a = '7 tps'</script>Benchmark", page
		}
		planted := 1 + random.IntN(8)
		for i := range planted {
			text += strings.Repeat("\n", 1+random.IntN(3)) + fmt.Sprintf(shapes[random.IntN(len(shapes))], 1001+i)
		}
		r := parse(t, text)
		checkPositions(t, r, text)
		if len(r.Measurements) != planted {
			t.Fatalf("%d figures give %v, in %q", planted, r.Measurements, text)
		}
		for i, m := range r.Measurements {
			digits, f := fmt.Sprint(1001+i), r.Source.Field(m.Key)
			if m.Value.String() != digits || !strings.Contains(f.Text, digits) || !strings.Contains(m.Evidence, f.Text) {
				t.Fatalf("%s is quoted as %+v, from %+v, in %q", digits, m, f, text)
			}
		}
	}
}
