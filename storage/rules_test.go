package storage_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/storage"
)

func TestEachRulePassesOnASoundReport(t *testing.T) {
	var findings specresult.Findings
	for _, name := range []string{"larkspur.html", "quillon.txt", "sfssum_madeup.txt"} {
		found := parse(t, sample(t, name)).Validate()
		if findings = append(findings, found...); name != "sfssum_madeup.txt" && len(found.With(specresult.Fail, specresult.Warn)) > 0 {
			t.Errorf("%s: %v", name, found)
		}
	}
	for _, rule := range storage.Rules() {
		testkit.Finds(t, findings, rule.ID, specresult.Pass, 0)
	}
}

// A forger raises the last load, and carries it through the headline or the requested rate, and the achieved rate.
func TestForgeryDrawsAnObjection(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 20))
	for range 20 {
		load := 450 + random.IntN(200)
		page := sample(t, "larkspur.html")
		forged := strings.NewReplacer("= 400 Jobs", fmt.Sprintf("= %d Jobs", load), ">400<", fmt.Sprintf(">%d<", load), "398927", fmt.Sprint(load*1000))
		if len(testkit.NewObjections(parse(t, page), parse(t, forged.Replace(page)))) == 0 {
			t.Errorf("a report raised to %d draws no objection", load)
		}
		load = 51 + random.IntN(2)
		rows := summaryRows(t, 0, 10)
		forged = strings.NewReplacer("50     22500.00    22342.500", fmt.Sprintf("%d %d.00 %[2]d.000", load, load*450))
		if len(testkit.NewObjections(parse(t, rows), parse(t, forged.Replace(rows)))) == 0 {
			t.Errorf("a summary raised to %d draws no objection", load)
		}
	}
}

func TestPartOfTheLoadPointsIsNoPass(t *testing.T) {
	text, _ := testkit.Alter(t, sample(t, "sfssum_madeup.txt"), "4500.180", "Error-3")
	for _, id := range []string{"storage/op-rate", "storage/throughput"} {
		testkit.Finds(t, parse(t, text).Validate(), id, specresult.Warn, 0)
	}
}

func TestUsedPorts(t *testing.T) {
	r := parse(t, sample(t, "larkspur.html"))
	r.Switches[0].UsedPorts = r.Switches[0].Ports + 1
	testkit.Finds(t, r.Validate(), "storage/switch-ports", specresult.Warn, r.Source.Field("switches.0").Position.Line)
}

func TestAlteredFigures(t *testing.T) {
	const (
		text, page   = "larkspur.txt", "larkspur.html"
		summary, xml = "sfssum_madeup.txt", "sfssum_madeup.xml"
		fail, warn   = specresult.Fail, specresult.Warn
	)
	for _, c := range []struct {
		reason, file, old, new, rule string
		status                       specresult.Status
	}{
		{"a headline above the last point", text, "= 400 Jobs", "= 401 Jobs", "headline", fail},
		{"the same in HTML", page, "= 400 Jobs", "= 360 Jobs", "headline", fail},
		{"a load that falls", text, "120          0.3", " 70          0.3", "load-points", fail},
		{"a step just over 30% too long", text, "120          0.3", "133          0.3", "load-points", fail},
		{"a first step that is too short", text, "40          0.2", "27          0.2", "load-points", fail},
		{"an uneven private run", summary, "15      6750.00", "18      6750.00", "load-points", warn},
		{"an invalid point", xml, "<valid_run/>", "<valid_run>INVALID_RUN</valid_run>", "load-points", warn},
		{"a response time that fits neither divisor", page, "= 0.60 msec", "= 0.57 msec", "response-time", fail},
		{"one beyond what rounded latencies allow", text, "= 0.60 msec", "= 0.67 msec", "response-time", fail},
		{"one that fits only the peak as its divisor", page, "= 0.60 msec", "= 0.54 msec", "response-time", warn},
		{"fewer digits widen no tolerance", page, "= 0.60 msec", "= 1 msec", "response-time", fail},
		{"a data set that does not follow the load", summary, "15      6750.00", "16      6750.00", "data-set", warn},
		{"a rate just under 95%", text, "200003", "189999", "op-rate", fail},
		{"a rate far over its load", text, "200003", "260003", "op-rate", warn},
		{"an unmarked shortfall in a summary", xml, "4500.180", "4274.900", "op-rate", fail},
		{"a requested rate that does not follow the load", summary, "4500.00", "4400.00", "op-rate", fail},
		{"reads and writes that miss the total", summary, "37891.516", "37891.520", "throughput", fail},
		{"too much data for the operations", text, "16980", "26980", "throughput", warn},
		{"too little", text, "16980", "12980", "throughput", warn},
		{"a row that is not size times instances", page, "<td>V</td><td>1024</td>", "<td>V</td><td>1023</td>", "memory-totals", warn},
		{"a grand total that is not the sum", text, "1568", "1569", "memory-totals", warn},
	} {
		t.Run(c.reason, func(t *testing.T) {
			altered, line := testkit.Alter(t, sample(t, c.file), c.old, c.new)
			testkit.Finds(t, parse(t, altered).Validate(), "storage/"+c.rule, c.status, line)
		})
	}
}

func TestFiguresAtTheLimitPass(t *testing.T) {
	for _, c := range []struct{ reason, file, old, new, rule, message string }{
		{"a step 30% too long", "larkspur.txt", "120          0.3", "132          0.3", "load-points", "rise evenly"},
		{"a rate of 95%", "larkspur.txt", "200003", "190000", "op-rate", "95.0%"},
		{"divided by the range", "larkspur.html", "= 0.60 msec", "= 0.60 msec", "response-time", "divided by the range"},
		{"a total that is rounded up", "larkspur.html", "<td>16</td><td>2</td>", "<td>15.8</td><td>2</td>", "memory-totals", "add up"},
		{"a total that is truncated", "larkspur.html", "<td>16</td><td>2</td>", "<td>16.4</td><td>2</td>", "memory-totals", "add up"},
	} {
		altered, _ := testkit.Alter(t, sample(t, c.file), c.old, c.new)
		found := parse(t, altered).Validate().Of("storage/" + c.rule)
		if len(found) != 1 || found[0].Status != specresult.Pass || !strings.Contains(found[0].Message, c.message) {
			t.Errorf("%s: got %v, want a pass with %q", c.reason, found, c.message)
		}
	}
}

func TestFewLoadPointsOnlyBarPublication(t *testing.T) {
	report := parse(t, sample(t, "larkspur.txt"))
	report.LoadPoints = report.LoadPoints[:9]
	testkit.Finds(t, report.Validate(), "storage/load-points", specresult.Fail, report.Source.Field("load_points.8").Position.Line)

	findings := parse(t, summaryRows(t, 0, 9)).Validate()
	testkit.Finds(t, findings, "storage/load-points", specresult.Warn, 9)
	equal(t, "a private run fails", findings.Failed(), false)
}

// A summary's metrics come from its own load points, so checking them would prove nothing.
func TestSummarySkipsWhatItDoesNotPrint(t *testing.T) {
	findings := parse(t, sample(t, "sfssum_madeup.txt")).Validate()
	for _, id := range []string{"storage/headline", "storage/response-time", "storage/memory-totals"} {
		testkit.Finds(t, findings, id, specresult.Skip, 0)
	}
}

func TestRateLimitByGeneration(t *testing.T) {
	short, _ := testkit.Alter(t, sample(t, "sfssum_madeup.txt"), "4500.180", "4100.180")
	for workload, want := range map[string]specresult.Status{"EDA_BLENDED": specresult.Fail, "EDA": specresult.Warn, "VDI": specresult.Skip} {
		findings := parse(t, strings.ReplaceAll(short, "EDA_BLENDED", workload)).Validate().Of("storage/op-rate")
		if len(findings) != 1 || findings[0].Status != want {
			t.Errorf("%s: got %v, want %s", workload, findings, want)
		}
	}
}
