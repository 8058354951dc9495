package storage_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/storage"
)

func TestCurveWithGaps(t *testing.T) {
	for _, c := range []struct{ reason, old, new, mark, want string }{
		{"a point without its latency is on no curve, and within no limit", "0.577", "NaN", "", "2 points, 10 within, response time "},
		{"nor is one without its load", "15      6750.00", "inf 6750.00", "", "2 points, 10 within, response time 0.54"},
		{"without a rate there is no area", "6750.270", "Error-1", "", "3 points, 15 within, response time "},
		{"but an invalid point needs none", "6750.270", "Error-1", "INVALID_RUN", "3 points, 10 within, response time 0.53"},
	} {
		r := parse(t, edited(t, summaryRows(t, 0, 3), c.old, c.new)+c.mark)
		within, _ := r.LoadWithin(time.Second)
		equal(t, c.reason, fmt.Sprintf("%d points, %v within, response time %v", len(r.LoadCurve().Points), within.Load, r.Metrics[1].Value), c.want)
	}
	equal(t, "one point has no step", parse(t, summaryRows(t, 0, 1)).StepOf("Job_Sets").Known(), false)

	r := parse(t, summaryRows(t, 0, 2))
	r.LoadPoints[0], r.LoadPoints[1] = r.LoadPoints[1], r.LoadPoints[0]
	within, _ := r.LoadWithin(time.Second)
	equal(t, "the highest load counts, not the last", within.Load.String(), "10")
}

// What is no row is kept as a remark, and changes no row.
func TestRemarksInSummary(t *testing.T) {
	header := strings.Join(strings.SplitAfter(sample(t, "sfssum_madeup.txt"), "\n")[1:3], "")
	first, second := summaryRows(t, 0, 1), summaryRows(t, 1, 2)
	for _, c := range []struct{ reason, text, remarks string }{
		{"the header is none", header + first + second, ""},
		{"a date and a time are no figures", first + "2025/03/10\n09:15:00\n" + second, "2025/03/10\n09:15:00"},
		{"a remark may end in a number", first + "moved to rack 7\n" + second, "moved to rack 7"},
		{"or start with the first letter of the mark", first + "I moved it\n" + second, "I moved it"},
		{"or be one word", first + "moved\n" + second, "moved"},
		{"a mark in a remark is not the row's", first + "no INVALID_RUN yet\n" + second, "no INVALID_RUN yet"},
		{"a row may follow a prompt, and wrap", first + "$ " + strings.Replace(second, " 300 ", "\n300 ", 1), ""},
		{"the workload may be missing in one row", first + strings.Replace(second, "EDA_BLENDED", "Error-16", 1), ""},
	} {
		r := parse(t, c.text)
		equal(t, c.reason, r.Details, parse(t, first+second).Details)
		equal(t, c.reason, r.Source.Text("other"), c.remarks)
	}
}

func TestMarkInMarkdown(t *testing.T) {
	for _, mark := range []string{"**INVALID_RUN**", `INVALID\_RUN`, "`INVALID_RUN`"} {
		equal(t, mark, parse(t, summaryRows(t, 0, 2)+" "+mark).Validity, specresult.Invalid)
	}
}

func TestRowsOnOneLine(t *testing.T) {
	r := parse(t, collapse(summaryRows(t, 0, 1)+summaryRows(t, 10, 11)+"as expected"))
	equal(t, "a mark before other words", r.Validity, specresult.Invalid)
	equal(t, "a row ends at its workload", r.Source.Text("load_points.0"), collapse(summaryRows(t, 0, 1)))
	equal(t, "or at its mark", r.Source.Text("load_points.1"), collapse(summaryRows(t, 10, 11)))
}

func TestElementsOfXML(t *testing.T) {
	type result = *storage.Result
	latency := func(r result) any { return r.LoadPoints[0].Latency }
	date := func(r result) any { return r.Dates.Tested.IsZero() }
	for _, c := range []struct {
		reason, old, new string
		get              func(result) any
		want             string
	}{
		{"a unit may be left out", ` units="milliseconds"`, "", latency, "0.514"},
		{"or be short", `"milliseconds"`, `"ms"`, latency, "0.514"},
		{"a figure in another unit is not read", `"milliseconds"`, `"us"`, latency, ""},
		{"nor are milliseconds read as seconds", `"seconds"`, `"ms"`, func(r result) any { return r.LoadPoints[0].Seconds }, ""},
		{"a count may name what it counts", `"clients"`, `"clients" units="hosts"`, func(r result) any { return r.LoadPoints[0].Clients }, "5"},
		{"a time of 0 is no date", "1741597200.5", "0", date, "true"},
		{"nor is one in milliseconds", "1741597200.5", "1741597200500", date, "true"},
		{"an element around others has no value", "<valid_run/>", "<status><valid_run/></status>",
			func(r result) any { return r.Source.Diagnostics }, "[]"},
		{"an element outside a run is not the next one's", "</run>", "</run><business_metric>7</business_metric>",
			func(r result) any { return r.Source.Text("load_points.1.load") }, "10"},
	} {
		r := parse(t, strings.ReplaceAll(sample(t, "sfssum_madeup.xml"), c.old, c.new))
		equal(t, c.reason, fmt.Sprint(c.get(r)), c.want)
	}
}
