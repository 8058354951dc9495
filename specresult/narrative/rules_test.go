package narrative_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/narrative"
)

func TestRulesPointToTheAlteredLine(t *testing.T) {
	for _, c := range []struct{ rule, sample, old, replacement string }{
		{"rates", "database.md", "3.21 million", "3.61 million"},
		{"rates", "scraped-slides.txt", "660,000", "760,000"},
		{"rates", "web.html", "16 Gbit/s", "20 Gbit/s"},
		{"ratios", "database.md", "30% improvement", "45% improvement"},
		{"ratios", "web.html", "2.5 times", "3.5 times"},
		{"cores", "database.md", "48 cores", "64 cores"},
		{"cores", "scraped-slides.txt", "24 cores", "244 cores"},
		{"utilization", "database.md", "75% CPU", "55% CPU"},
		{"utilization", "scraped-slides.txt", "4.4 CPUs", "44.4 CPUs"},
		{"clients", "database.md", "192 clients", "200 clients"},
		{"memory", "database.md", "to 64 GB", "to 640 GB"},
	} {
		t.Run(c.rule+"/"+c.replacement, func(t *testing.T) {
			text := sample(t, c.sample)
			testkit.Finds(t, parse(t, text).Validate(), "narrative/"+c.rule, specresult.Pass, 0)
			altered, line := testkit.Alter(t, text, c.old, c.replacement)
			testkit.Finds(t, parse(t, altered).Validate(), "narrative/"+c.rule, specresult.Warn, line)
		})
	}
}

// A raised rate is seen unless every figure that follows from it is raised too.
func TestForgedRate(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 16))
	for range 50 {
		forged := 53560 * (105 + random.IntN(200)) / 100
		text := strings.ReplaceAll(sample(t, "database.md"), "53,560", strconv.Itoa(forged))
		testkit.Finds(t, parse(t, text).Validate(), "narrative/rates", specresult.Warn, 0)

		carried := parse(t, strings.ReplaceAll(text, "3.21 million", strconv.Itoa(60*forged))).Validate()
		testkit.Finds(t, carried, "narrative/rates", specresult.Pass, 0)
		testkit.Finds(t, carried, "narrative/ratios", specresult.Warn, 0)
	}
}

func TestComparisons(t *testing.T) {
	const pass, warn, skip = specresult.Pass, specresult.Warn, specresult.Skip
	const drivers = "Client processes were spread over three machines. "
	for _, c := range []struct {
		why, text, rule string
		want            specresult.Status
	}{
		{"round figures stand for a range", "We saw 44,000 tps, or 2.66 million tpm.", "rates", pass},
		{"exact ones do not", "We saw 44,001 tps, or 2.66 million tpm.", "rates", warn},
		{"different things are not paired", "We saw 44,000 tps and 900,000 NOPM.", "rates", skip},
		{"MB may be binary", "It read at 5906 MiB/s (6193 MB/s).", "rates", pass},
		{"a rise", "Throughput went from 300,000 to 412,000 IOPS (+37%).", "ratios", pass},
		{"a fall", "Latency dropped 50%, from 8 ms to 4 ms.", "ratios", pass},
		{"a wrong fall", "Latency dropped 75%, from 8.0 ms to 4.0 ms.", "ratios", warn},
		{"better latency is less", "Latency improved by 50%, from 8.0 ms to 4.0 ms.", "ratios", pass},
		{"against another system", "It did 1,250 tps, 56 percent more than the 800 tps of the legacy server.", "ratios", pass},
		{"across sentences", "First we saw 4,000 tps. Then we saw 36,000 tps, five times as much.", "ratios", warn},
		{"a percentage of something else", "It went from 400 to 900 tps and used 20% less power.", "ratios", skip},
		{"one figure is not enough", "It did 900 tps, 20% more.", "ratios", skip},
		{"a total and a share are not paired", "We saw 900 tps, or 600 tpm per node.", "rates", skip},
		{"nor a goal and a result", "We wanted 900 tps but saw 600 tpm.", "rates", skip},
		{"nor reads and writes", "We saw 900 read tps and 600 write tpm.", "rates", skip},
		{"nor two latencies", "The latency was 2 ms, then the latency was 900 µs.", "rates", skip},
		{"nor two runs in one unit", "We saw 900 tps, then 600 tps.", "rates", skip},
		{"nor two cells", "| TPS | TPM |\n| 900 | 600 |", "rates", skip},
		{"a percentage with no figure of its own", "We saw 100 tps, then 150 tps. Sales rose 20%.", "ratios", skip},
		{"a rise in latency", "Latency rose 100%, from 4.0 ms to 8.0 ms.", "ratios", pass},
		{"a rate and a latency", "We saw 900 tps at 5 ms, 20% more.", "ratios", skip},
		{"a factor with an x", "It went from 100 to 300 tps, 3x faster.", "ratios", pass},
		{"an x that counts", "It went from 100 to 300 tps on 5 x the disks.", "ratios", skip},
		{"a number without an x", "It went from 100 to 300 tps in run 5, faster.", "ratios", skip},
		{"times that count runs", "It went from 100 to 300 tps, and we ran it 5 times.", "ratios", skip},
		{"a share of no goal", "It went from 100 to 300 tps in 80% of the runs.", "ratios", skip},
		{"a share before a goal", "It did 100 tps on 80% of days, short of a 300 tps target.", "ratios", skip},
		{"a rise from nothing", "It went from 0 to 300 tps, 50% more.", "ratios", skip},
		{"a percentage of the threads", "We had 8 CPUs busy, or 50% CPU.", "utilization", pass},
		{"a percentage of another run", "We had 4 CPUs busy. Later we saw 90% CPU.", "utilization", pass},
		{"clients without drivers", "It is a 3 node cluster. We had 20 clients per machine, 60 clients.", "clients", skip},
		{"drivers without a count", "The load generator is a ThinkPad. We had 20 clients per machine, 60 clients.", "clients", skip},
		{"no clients in all", drivers + "We had 20 clients per machine.", "clients", skip},
		{"rows are no load", drivers + "We had 9 rows per machine, 20 clients per machine, 60 clients.", "clients", pass},
		{"users of each and in all", drivers + "We had 20 users per machine, 60 users.", "clients", pass},
		{"processes of each are the clients", drivers + "We had 20 processes per machine, 60 clients.", "clients", pass},
		{"but not the connections", drivers + "We had 20 processes per machine, 90 connections.", "clients", skip},
		{"two things that are counted", "We saw 900 tps and 300 rps, 20% more.", "ratios", skip},
	} {
		found := parse(t, setting+c.text+"\nIt did 5 rps.").Validate().Of("narrative/" + c.rule)
		if len(found) != 1 || found[0].Status != c.want {
			t.Errorf("%s: got %v, want %s", c.why, found, c.want)
		}
	}
}

func TestRulesSkipWithoutData(t *testing.T) {
	r := parse(t, setting+outcome)
	for _, rule := range narrative.Rules() {
		if !strings.HasPrefix(rule.ID, "narrative/") || rule.Doc == "" || rule.Basis == "" {
			t.Errorf("the rule %q is not documented", rule.ID)
		}
		if found := specresult.Check(r, rule); len(found) != 1 || found[0].Status != specresult.Skip {
			t.Errorf("got %v, want a skip", found)
		}
	}
}
