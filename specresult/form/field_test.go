package form_test

import (
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

func TestFields(t *testing.T) {
	labels := form.Fields[struct{}]{
		{Label: "Vendor", Key: "vendor"},
		{Label: "Vendor URL", Key: "url"},
		{Label: "Memory Details", Key: "details"},
		{Label: "Memory", Key: "memory"},
		{Label: "Notes", Key: "notes", Free: true},
	}
	for _, tt := range []struct {
		reason, text string
		inline       bool
		want         string // the fields, and "!" for each diagnostic
	}{
		{"the longest label wins, in either order", "Vendor URL a\nMemory Details b", false, "url=a details=b"},
		{"a value may be glued on", "VendorAcme", false, "vendor=Acme"},
		{"a line continues a value", "Vendor Acme\nand Sons", false, "vendor=Acme vendor=and Sons"},
		{"a label counts once, and its return is noted", "Vendor Acme\nVendor Zulu", false, "vendor=Acme vendor=Vendor Zulu !"},
		{"a bullet starts no field", "Vendor Acme\n* Memory 8", false, "vendor=Acme vendor=Memory 8"},
		{"tabs inside a value divide nothing", "Vendor\tAcme\tInc", false, "vendor=Acme Inc"},
		{"cells with an unknown label are kept", "Vendor\tAcme\nFans\t2", false, "vendor=Acme fans=2 !"},
		{"in notes they are more notes", "Notes\tnone\nFans\t2", false, "notes=none notes=Fans 2"},
		{"a page's cell is the whole label", "<table><tr><td>Vendor Code<td>7", false, "vendor_code=7 !"},
		{"a page's row is not continued", "<table><tr><td>Vendor<td>Acme</table>more", false, "vendor=Acme other=more !"},
		{"a page's cell keeps its lines", "<table><tr><td>Memory<br>Details<td>a<br>b", false, "details=a details=b"},
		{"a blank value is placed after its label", "<table><tr><td>Vendor<td>", false, "vendor="},
		{"the end of another label is not this one", "Free Memory: 2\nMemory: 8", true, "memory=8"},
		{"an unknown field may stand first on the line", "Fans: 2 Memory: 8", true, "memory=8"},
		{"a label in a cell of its own needs no colon", "Memory\t8", true, "memory=8"},
		{"several fields share a line", "Vendor: Acme Vendor URL: http://a Memory: 8", true, "vendor=Acme url=http://a memory=8"},
	} {
		in, err := specresult.NewInput(strings.NewReader(tt.text), "", specresult.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		var r result
		var rows []form.Row
		if rows, err = layout.InputRows(in); err != nil {
			t.Fatal(err)
		}
		if b := form.NewReader(in, &r, "toy", specresult.FullReport); tt.inline {
			labels.ReadInline(b, "", rows, struct{}{})
		} else {
			labels.Read(b, "", rows, struct{}{})
		}
		var got []string
		for _, f := range r.Source.Fields {
			got = append(got, f.Key+"="+f.Text)
			if f.Position.Line == 0 {
				t.Errorf("%s: %s has no position", tt.reason, f.Key)
			}
		}
		for range r.Source.Diagnostics {
			got = append(got, "!")
		}
		if got := strings.Join(got, " "); got != tt.want {
			t.Errorf("%s: got %q", tt.reason, got)
		}
	}
}
