package specresult_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
)

// detailed is a made-up result with finer figures, whose rate moves in steps of 10.
type detailed struct {
	*contender
	finer []specresult.Metric
}

func (d detailed) Subscores() []specresult.Metric { return d.finer }

func (detailed) StepOf(metric string) (step specresult.Number) {
	if metric == "rate" {
		step = specresult.NumberFromInt(10)
	}
	return step
}

// describe makes a result of words such as "rate=5 id=x a=1.5". An unknown key is a subscore.
func describe(t *testing.T, words string) detailed {
	t.Helper()
	d := detailed{contender: newContender(t, "100", "1", nil)}
	for word := range strings.FieldsSeq(words) {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "rate":
			d.Metrics[0].Value = testkit.Number(t, value)
		case "id":
			d.ID = value
		case "name":
			d.Benchmark.Name = value
		case "category":
			d.Benchmark.Variant = value
		case "date":
			d.Dates.Tested, _ = specresult.ParseDate(value)
		case "issue":
			d.Dates.Published, _ = specresult.ParseDate(value)
		case "os":
			d.Systems = []specresult.System{{Role: specresult.RoleSUT, Software: []specresult.Software{{Kind: specresult.SoftwareOS, Name: "Linux as " + value}}}}
		case "line":
			d.Source.Fields = []specresult.Field{{Key: "rate", Position: specresult.Position{Line: len(value)}}}
		case "guess":
			d.ID, d.Source.Diagnostics = value, []specresult.Diagnostic{{Key: "id", Guess: true}}
		case "row":
			d.Source.Form, d.Source.Path, d.Validity = specresult.TableRow, value, specresult.Unknown
		case "model":
			d.Model = value
		case "lacks":
			d.Metrics = []specresult.Metric{{Name: value}}
		case "mark":
			d.Validity = specresult.Validity(value)
		case "passes":
			d.findings = append(d.findings, specresult.Finding{Rule: value, Status: specresult.Pass})
		case "fails":
			fails(value, specresult.Integrity)(d.contender)
		case "breaks":
			fails(value, specresult.Compliance)(d.contender)
		case "doubts":
			d.findings = append(d.findings, specresult.Finding{Status: specresult.Warn, Doubts: specresult.CountCores, Message: value})
		case "cores":
			d.Totals.Cores, _ = strconv.Atoi(value)
			d.Systems = []specresult.System{{Role: specresult.RoleSUT, Hardware: hw.Machine{CPU: hw.ParseCPU("AMD EPYC 7763")}}}
		default:
			d.finer = append(d.finer, specresult.Metric{Name: key, Value: testkit.Number(t, value), Better: specresult.Higher})
		}
	}
	return d
}

// describeAll makes a result of each part of "words|words", labelled with its place.
func describeAll(t *testing.T, files string) (results []detailed) {
	t.Helper()
	for i, words := range strings.Split(files, "|") {
		results = append(results, describe(t, words))
		results[i].Test.Label = fmt.Sprint(i)
	}
	return results
}

func TestGroupRuns(t *testing.T) {
	for _, tt := range []struct{ reason, files, want string }{
		{"equal headlines are not enough", "|", "[[0] [1]]"},
		{"nor is one finer figure", "a=1 b=2|a=1 c=3", "[[0] [1]]"},
		{"two are, and the fullest is first", "a=1 b=2|a=1 b=2 c=3", "[[1 0]]"},
		{"unless another differs", "a=1 b=2 c=3|a=1 b=2 c=4", "[[0] [1]]"},
		{"or the headline", "a=1 b=2|a=1 b=2 rate=101", "[[0] [1]]"},
		{"or the benchmark", "a=1 b=2|a=1 b=2 name=Other", "[[0] [1]]"},
		{"or the category", "a=1 b=2|a=1 b=2 category=large", "[[0] [1]]"},
		{"or the day", "a=1 b=2 date=2024-03-04|a=1 b=2 date=2024-03-05", "[[0] [1]]"},
		{"what one leaves out does not differ", "a=1 b=2 date=2024-03 category=|a=1 b=2 date=2024-03-05 id=x", "[[1 0]]"},
		{"rounded, truncated, and cut to three digits", "a=1.3 b=2 c=1810|a=1.26 b=2.9 c=1812.3", "[[0 1]]"},
		{"but no further", "a=1 b=100|a=1 b=101.5", "[[0] [1]]"},
		{"identifiers", "id=x|id=y|id=x", "[[0 2] [1]]"},
		{"a copy, and an equal row on another line", "line=.|line=..|line=.", "[[0 2] [1]]"},
		{"figures that differ are never one run", "id=x|id=x rate=101", "[[0] [1]]"},
		{"the name of a file merges nothing", "guess=x date=2024-03|guess=x date=2024-03|id=x date=2024-03", "[[0] [1] [2]]"},
		{"a report and its row", "guess=x|id=x row=t", "[[0 1]]"},
		{"but not another machine's row", "guess=x model=other|id=x row=t", "[[0] [1]]"},
		{"a row in a table with no identifiers", "row=t id=x a=1 b=2|row=u model=spelling a=1 b=2", "[[0 1]]"},
		{"equal rows of one table", "row=t a=1 b=2|row=t a=1 b=2 model=twin", "[[0] [1]]"},
		{"a row that is printed twice", "row=t a=1 b=2|row=t a=1 b=2", "[[0 1]]"},
		{"each finds its own in another", "row=t a=1 b=2|row=t a=1 b=2 model=twin|row=u id=x a=1 b=2|row=u id=y a=1 b=2", "[[2 0] [3 1]]"},
		{"a listing that adds the enclosure to the model", "row=t id=x cores=8 issue=2024-03|row=u model=boxed cores=8 issue=2024-03-05", "[[0 1]]"},
		{"but not in another month", "row=t id=x cores=8 issue=2024-03|row=u model=boxed cores=8 issue=2024-04-05", "[[0] [1]]"},
		{"the same model comes first", "row=t id=x model=sibling cores=8 issue=2024-03|row=t id=y cores=8 issue=2024-03|row=u cores=8 issue=2024-03-05", "[[0] [1 2]]"},
		{"a user's equal scores in two tables", "row=t|row=u", "[[0] [1]]"},
		{"a third file ties two together", "a=1 b=2|c=3 d=4|a=1 b=2 c=3 d=4", "[[2 0 1]]"},
		{"but not two that disagree", "a=1 b=2 id=x|a=1 b=2 id=y|a=1 b=2", "[[0 2] [1]]"},
	} {
		var got [][]string
		for i, group := range specresult.GroupRuns(describeAll(t, tt.files)) {
			got = append(got, nil)
			for _, r := range group {
				got[i] = append(got[i], r.Test.Label)
			}
		}
		if fmt.Sprint(got) != tt.want {
			t.Errorf("%s: got %v, want %s", tt.reason, got, tt.want)
		}
	}
}

// manyRuns returns runs with no identifier, each as a page and as a file with more digits.
func manyRuns(tb testing.TB, n int) (files []detailed) {
	random := rand.New(rand.NewPCG(19, 1))
	for _, i := range random.Perm(2 * n) {
		d := detailed{contender: &contender{Report: specresult.Report{Model: fmt.Sprint(i / 2)}}}
		for _, name := range []string{"constant", "rare"} {
			value := map[string]float64{"constant": 5.1, "rare": 0.03 + float64(i/2)}[name]
			d.finer = append(d.finer, specresult.Metric{Name: name, Value: testkit.Number(tb, fmt.Sprintf("%.*f", 1+i%2, value))})
		}
		files = append(files, d)
	}
	return files
}

func TestGroupRunsFindsEachPartnerAmongMany(t *testing.T) {
	for _, group := range specresult.GroupRuns(manyRuns(t, 2000)) {
		if len(group) != 2 || group[0].Model != group[1].Model {
			t.Fatalf("got the group %v", group)
		}
	}
}

func BenchmarkScreen(b *testing.B) {
	for _, n := range []int{400, 4000, 40_000} {
		files := manyRuns(b, n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				specresult.Screen(files, specresult.Waivers{})
			}
		})
	}
}

func TestCompareSubscoresAndSteps(t *testing.T) {
	for _, tt := range []struct {
		reason, a, b, text string
		want               bool
	}{
		{"subscores side by side", "x=2 y=4", "y=3 x=2", "y          4  3  0.750x  worse", true},
		{"those that one lacks", "x=2 y=4 z=1", "x=2", "Only A has a figure for y, z.", true},
		{"a form without any", "x=2", "", "Only A", false},
		{"one step, and its rounding", "", "rate=89", "rate is within the benchmark's own step of 10.", true},
		{"and so for each of as many cores", "", "rate=90", "11.2500  0.900x  within one step", true},
		{"a page's three digits against its raw figure", "x=1170", "x=1171.72", "1.001x  same", true},
		{"but not two whole figures", "x=1170", "x=1172", "1.002x  better", true},
		{"two steps", "", "rate=80", "step", false},
		{"no difference", "", "", "step", false},
	} {
		c, err := specresult.Compare(describe(t, tt.a), describe(t, tt.b))
		if err != nil || strings.Contains(c.String(), tt.text) != tt.want {
			t.Errorf("%s: %v\n%v", tt.reason, err, c)
		}
	}
}
