package layout

import (
	"slices"
	"strings"
	"testing"
)

func TestUnwrapping(t *testing.T) {
	page := Page{Width: 20, CentredHeadings: true}
	headings := func(rows []Row) []Row { return slices.DeleteFunc(rows, func(r Row) bool { return !r.Heading }) }
	tests := []struct {
		reason string
		unwrap func([]Row) []Row
		text   string
		want   []string // a row each, with "|" between cells and "/" between lines
	}{
		{"a value keeps its lines", page.Fields, "  Name:  one two\n         three\n  Size:  4", []string{"Name:|one two/three", "Size:|4"}},
		{"a label wraps beside its value", page.Fields, "  Name:  x\n  Power  2 x\n   (W):  500\n  Size:", []string{"Name:|x", "Power/(W):|2 x/500", "Size:|"}},
		{"a full line with no space is a split word", page.Fields, "  Name:  abcdefghijk\n         lmn op", []string{"Name:|abcdefghijklmn op"}},
		{"a flag may just fill its line", page.Fields, "  Args:  -XX:+UseNUM\n         -Xmx1g", []string{"Args:|-XX:+UseNUM/-Xmx1g"}},
		{"a value may look like a label", page.Fields, "  Name:  x\n         Size:  4", []string{"Name:|x/Size:  4"}},
		{"other lines stay", page.Fields, "  Name:  x\nstray words here", []string{"Name:|x", "stray words here"}},
		{"a word that had no room continues a line", page.Paragraphs, "* one two three four\nfive\nsix", []string{"one two three four five", "six"}},
		{"a bullet starts an item", page.Paragraphs, "* one two three four\n* five\n*", []string{"one two three four", "five"}},
		{"a long address is rejoined", page.Paragraphs, "see\nhttp://example.org/a\nbc now", []string{"see http://example.org/abc now"}},
		{"a cell wraps, and a ruler goes", page.Columns, "a | b\n- | -\nc | 1\nd |\ne | 2", []string{"a|b", "c/d|1", "e|2"}},
		{"one space may follow the colons", page.Fields, "CPU Name: x\n      L2: y\n          L3: z", []string{"CPU Name:|x", "L2:|y/L3: z"}},
		{"centred lines are headings", headings, "       Title\nplain\n  off centre", []string{"Title"}},
		{"the rest of a value is no heading", headings, " Disk:  some more\n        Soft", nil},
	}
	for _, tt := range tests {
		var got []string
		for _, row := range tt.unwrap(page.Rows(tt.text)) {
			var cells []string
			for _, c := range row.Cells {
				cells = append(cells, c.Join("/"))
			}
			got = append(got, strings.Join(cells, "|"))
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.reason, got, tt.want)
		}
	}
}

func TestOtherGeometries(t *testing.T) {
	const sideBySide = `
Vendor   Müller  | Heap Mem  256
         & Co    | (MB)
Cache            | Path      /opt/abcd
Model    abcdefg |           ef/lib
         hi      |
after`
	page := Page{Width: 38, Divider: 18, LeftLabels: true}
	rows := page.Rows(sideBySide)
	var got []string
	for _, row := range slices.Concat(page.Fields(rows[:5]), page.Fields(rows[5:9]), rows[9:]) {
		got = append(got, row.Text())
	}
	want := []string{"Vendor Müller & Co", "Cache", "Model abcdefghi", "Heap Mem (MB) 256", "Path /opt/abcdef/lib", "after"}
	if !slices.Equal(got, want) {
		t.Errorf("two columns: got %q", got)
	}
}
