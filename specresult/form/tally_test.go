package form

import (
	"testing"

	"github.com/disclosure/disclosure/specresult"
)

func TestTally(t *testing.T) {
	for _, c := range []struct {
		reason                       string
		good, warned, failed, missed int
		want                         specresult.Status
		findings                     int
	}{
		{"nothing to check is no pass", 0, 0, 0, 5, specresult.Skip, 1},
		{"every row holds", 3, 0, 0, 0, specresult.Pass, 1},
		{"a part of the range is no pass", 3, 0, 0, 100, specresult.Warn, 1},
		{"many warnings are cut short", 0, 25, 0, 0, specresult.Warn, shown + 1},
		{"many warnings do not hide a later failure", 0, 25, 1, 0, specresult.Fail, shown + 2},
		{"many failures are cut short", 0, 0, 25, 0, specresult.Fail, shown + 1},
	} {
		var tally Tally
		for range c.good {
			tally.Check(true, nil)
		}
		for range c.warned {
			tally.Check(false, func() specresult.Finding { return specresult.Warnf("odd") })
		}
		for range c.failed {
			tally.Check(false, func() specresult.Finding { return specresult.Failf("wrong") })
		}
		for range c.missed {
			tally.Miss()
		}
		if got := tally.Findings("no data", "fine"); got[0].Status != c.want || len(got) != c.findings {
			t.Errorf("%s: got %v, want %d findings that start with a %s", c.reason, got, c.findings, c.want)
		}
	}
}

func TestTallyKeepsComplianceAndIntegrityApart(t *testing.T) {
	var tally Tally
	for range 25 {
		tally.Check(false, func() specresult.Finding {
			return specresult.Finding{Status: specresult.Fail, Checks: specresult.Compliance}
		})
	}
	for _, f := range tally.Findings("", "") {
		if f.Checks != specresult.Compliance {
			t.Errorf("an honest run is said to contradict itself: %v", f)
		}
	}
	tally.Check(false, func() specresult.Finding { return specresult.Failf("forged") })
	if got := tally.Findings("", "")[0]; got.Message != "forged" {
		t.Errorf("the breaches hide a contradiction: %v", got)
	}
}
