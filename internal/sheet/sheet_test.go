package sheet

import (
	"fmt"
	"strings"
	"testing"
)

func TestDialects(t *testing.T) {
	const want = "1[valid] 2[Name|Run Time|Note] 3[a|1136.85|2 chips, 4 cores] 5[b|1.234|x; y] 6[a note, \"quoted\"]"
	for reason, text := range map[string]string{
		"as written":             "valid\nName,\"Run Time\",Note\na,1136.85,\"2 chips, 4 cores\"\n\nb,1.234,\"x; y\" \n\"a note, \"\"quoted\"\"\"\n",
		"padded":                 "valid,,\nName,Run Time,Note\na,1136.85,\"2 chips, 4 cores\"\n,,\nb,1.234,x; y\n\"a note, \"\"quoted\"\"\",,\n",
		"German":                 "valid;;\nName;Run Time;Note\na;1.136,85;2 chips, 4 cores\n;;\nb;1,234;\"x; y\"\n\"a note, \"\"quoted\"\"\";;",
		"tabs":                   "valid\nName\tRun Time\tNote\na\t1136.85\t2 chips, 4 cores\n\nb\t1.234\tx; y\na note, \"quoted\"\n",
		"one column":             "valid\nName,Run Time,Note\n\"a,1136.85,\"\"2 chips, 4 cores\"\"\"\n\"\"\n\"b,1.234,x; y\"\n\"\"\"a note, \"\"\"\"quoted\"\"\"\"\"\"\"\n",
		"one column, cut at ;":   "valid;\nName,Run Time,Note;\n\"a,1136.85,\"\"2 chips, 4 cores\"\"\";\n;\nb,1.234,x; y\n\"\"\"a note, \"\"\"\"quoted\"\"\"\"\"\"\";\n",
		"one column with commas": "valid\n\"Name,Run Time,Note\"\n\"a,1136.85,\"\"2 chips, 4 cores\"\"\"\n\n\"b,1.234,x; y\"\n\"\"\"a note, \"\"\"\"quoted\"\"\"\"\"\"\"\n",
	} {
		s := Detect(text, "Run Time")
		var got []string
		for record, err := range s.Records(text) {
			if err != nil {
				t.Errorf("%s: %v", reason, err)
			}
			var cells []string
			for _, c := range record {
				if LooksNumeric(c.Text) {
					c.Text, _ = s.Figure(c.Text, false)
				}
				cells = append(cells, c.Text)
			}
			got = append(got, fmt.Sprintf("%d[%s]", record[0].Line, strings.Join(cells, "|")))
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", reason, got, want)
		}
	}
}

func TestMonth(t *testing.T) {
	for _, text := range []string{"Mar-2024", "Mar-24", "03/01/24", "01/03/24", "01.03.2024", "2024-03-01", "Mrz 24", "24-Mar", "45352"} {
		if d, _, err := Month(text); d.String() != "2024-03" {
			t.Errorf("%s: got %v and %v", text, d, err)
		}
	}
}
