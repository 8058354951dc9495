package layout_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/specresult"
)

// outline prints rows as "cell|cell", with "/" between the lines of a cell,
// "#" before a heading and "*" before an item.
func outline(rows []layout.Row) string {
	var lines []string
	for _, row := range rows {
		var cells []string
		for _, c := range row.Cells {
			cells = append(cells, c.Join("/"))
		}
		mark := ""
		if row.Heading {
			mark = "#"
		} else if row.Item {
			mark = "*"
		}
		lines = append(lines, mark+strings.Join(cells, "|"))
	}
	return strings.Join(lines, "; ")
}

func TestHTMLRows(t *testing.T) {
	for _, tt := range []struct{ reason, page, want string }{
		{"implied ends", "<TABLE><TR><TH>a<TH>b<TR><TD>c<TD>d</TABLE>e", "#a|b; c|d; e"},
		{"inline tags join", "<td><b>Tested <a href='x'>by</a>: </b>us</td><td>x</td>", "Tested by: us|x"},
		{"a list in a cell", "<tr><td>k</td><td>v<ul><li>1</li><li>2</li></ul></td></tr>", "k|v/1/2"},
		{"a table in a cell", "<table><tr><td><table><tr><td>a<td>b</table><td>c</table>", "a|b; c"},
		{"entities and a bare <", "<p>a &amp;&nbsp;b < 10</p>", "a & b < 10"},
		{"a quoted >", `<p title="a > b">c</p>`, "c"},
		{"a quote inside the other kind", `<td a="it's" b='x > y'>v`, "v"},
		{"an empty drawing ends at once", "<svg/><SVG width='1' /><math/>a<svg><text>b</text></svg>c", "ac"},
		{"what is not shown", "<title>t</title><script>x<y</script><!-- c --><li>i", "*i"},
		{"preformatted lines", "<pre>a  b\nc</pre>", "a  b; c"},
		{"cells left open do not nest", "<table>" + strings.Repeat("<tr><td><font><b>", 20) + "x</table>", "x"},
	} {
		if rows, err := layout.HTML(tt.page, 10); err != nil || outline(rows) != tt.want {
			t.Errorf("%s: got %q, %v", tt.reason, outline(rows), err)
		}
	}
	var deep *specresult.Error
	if _, err := layout.HTML("\n"+strings.Repeat("<div>", 11), 10); !errors.As(err, &deep) || deep.Position.Line != 2 || deep.Position.Column != 51 {
		t.Errorf("too deep: %+v", deep)
	}
}

func TestTextRows(t *testing.T) {
	for _, tt := range []struct{ reason, text, want string }{
		{"tabs divide, and pad", "a\t\tb\n\n c d ", "a|b; c d"},
		{"bars keep empty cells", "| a | | b |\n|---|:-:|", "a||b"},
		{"bullets", "  • a\n* b\n- / 42", "*a; *b; - / 42"},
		{"Markdown's headings, but not a label", "## a\n**b**\n# of Nets 4", "#a; #b; # of Nets 4"},
	} {
		if got := outline(layout.Text(tt.text)); got != tt.want {
			t.Errorf("%s: got %q", tt.reason, got)
		}
	}
}

func TestPositions(t *testing.T) {
	page, err := layout.HTML("<tr>\n<td>Total Cores</td><td>\n  128</td>", 10)
	if err != nil {
		t.Fatal(err)
	}
	glued, _ := layout.Text("\n  total  cores128")[0].First().CutLabel("Total Cores")
	if got := fmt.Sprint(page[0].Words(), glued); got != "[{Total 2 5} {Cores 2 11} {128 3 3}] {128 2 15}" {
		t.Errorf("got %s", got)
	}
}
