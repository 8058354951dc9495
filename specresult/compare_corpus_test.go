package specresult_test

import (
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/rank"
)

// A published result and its row in spec.org's table were typed by the same
// tester, and read by different readers.
func TestRealReportsEqualTheirRows(t *testing.T) {
	results, err := rank.Collect(disclosure.Load(t.Context(),
		testkit.CorpusPath(t, "corpus/ssj/text"), testkit.CorpusGlob(t, "corpus/reference", "jbb*")[0],
		testkit.CorpusPath(t, "corpus/tables/ssj2008-results-2016.csv"), testkit.CorpusPath(t, "corpus/tables/jbb2015-results.csv")))
	if err != nil {
		t.Fatal(err)
	}
	pairs := 0
	for id, pair := range rank.GroupBy(results, func(r *specresult.Report) string { return r.ID }) {
		const halfTheCores = "power_ssj2008-20100323-00242" // 24 in the report, and 12 in the table
		const garbled = "power_ssj2008-20141023-00677"      // its row has lost its decimal points
		if len(pair) != 2 || pair[0].Common().Validity != specresult.Valid || id == halfTheCores || id == garbled {
			continue
		}
		pairs++
		c, err := specresult.Compare(pair[0], pair[1])
		if err != nil {
			t.Errorf("%s: %v", id, err)
			continue
		}
		for _, r := range c.Ratios {
			if r.Outcome != specresult.OutcomeSame {
				t.Errorf("%s: %v", id, r)
			}
		}
		for _, d := range c.Differences.Changed() {
			// The table's count of JVMs is often half the report's, and it describes adapters in other terms.
			if d.Key != "jvm instances" && !strings.HasPrefix(d.Key, "nic ") {
				t.Errorf("%s: %v", id, d)
			}
		}
		if kept := rank.Dedupe([]specresult.Result{pair[1], pair[0]}); len(kept) != 1 || kept[0] != pair[0] {
			t.Errorf("%s: the report does not displace its row", id)
		}
	}
	if pairs < 50 {
		t.Errorf("only %d reports have a row", pairs)
	}
}
