package form_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

func TestTableIsFoundByItsColumns(t *testing.T) {
	type step struct{ name, rate, time string }
	table := form.Table[step]{Key: "steps", Columns: form.Fields[*step]{
		{Label: "Step Name", Set: func(s *step, v form.Value) { s.name = v.Text() }},
		{Label: "Rate", Also: []string{"ops/s"}, Set: func(s *step, v form.Value) { s.rate = v.Text() }},
		{Label: "Response Time", Set: func(s *step, v form.Value) { s.time = v.Text() }},
	}}
	const both = "[{a 1 2} {b 3 4}]"
	for _, tt := range []struct {
		reason, text string
		blanks       bool
		want         string // the steps, or part of the error
	}{
		{"single spaces", "Step Name Rate Response Time\na 1 2\nb 3 4", false, both},
		{"another order, spelling and a unit", "Response time (ms)  ops/s  Step name\n2  1  a\n4  3  b", false, both},
		{"among other columns", "Step Name\tRate limit\tRate\tResponse Time\na\t9\t1\t2\nb\t9\t3\t4", false, both},
		{"bars and a ruler", "Step Name | Rate | Response Time\n----+----\na | 1 | 2\nb | 3 | 4", false, both},
		{"Markdown", "| Step Name | Rate | Response Time |\n|---|---|---|\n| a | 1 | 2 |\n| b | 3 | 4 |", false, both},
		{"a name on each line", "Step Name\nRate\nResponse Time\na 1 2\nb 3 4", false, both},
		{"stacked names", "Step         Respon-\nName   Rate  se Time\na 1 2\nb 3 4", false, both},
		{"a caption with a number", "On 8 nodes\nStep Name Rate Response Time\na 1 2\nb 3 4", false, both},
		{"a cell of two words", "Step Name  Rate  Response Time\nwarm up  1  2", false, "[{warm up 1 2}]"},
		{"a page", "<table><tr><th>Step<br>Name<th>Rate<th>Response Time<tr><td>a<td>1<td>2<tr><td>b<td>3<td>4</table>", false, both},
		{"cells that span", "<table><tr><th>Step Name<th>Rate<th>Response Time<tr><td ROWSPAN=2>a<td>1<td>2<tr><td colspan='2'>3</table>", true, "[{a 1 2} {a 3 }]"},
		{"a blank cell", "Step Name  Rate  Response Time\na                2\n           3     4", true, "[{a  2} { 3 4}]"},
		{"is otherwise a cut", "Step Name  Rate  Response Time\na          1", false, "has 2 columns, not 3; the report may be cut short"},
		{"a column is another one", "Step Name  Errors  Response Time\na  1  2", false, "lacks a header that names the columns"},
		{"a name stands twice", "Step Name  Rate  Rate  Response Time\na  1  2  3", false, "lacks a header"},
	} {
		var steps []step
		table.Blanks = tt.blanks
		_, err := readAll(&form.Report[*result]{
			Kind: "toy", Title: "Toy", New: func() specresult.Result { return new(result) },
			Head: form.Section[*result]{Read: func(_ *result, part form.Part) { steps, _ = table.Read(part) }},
		}, "Toy\n"+tt.text, specresult.Limits{})
		if got := fmt.Sprint(steps); err == nil && got != tt.want || err != nil && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %s, %v", tt.reason, got, err)
		}
	}
}
