package layout_test

import (
	"strings"
	"testing"

	"github.com/disclosure/disclosure/internal/layout"
)

func TestFindReflow(t *testing.T) {
	const (
		full  = "net.core.rmem_max=131071, the largest receive buffer of a socket, by\n"
		cells = "             Acme\nSponsor:     Computer      Licence:  7\n             Company\n"
	)
	rule := strings.Repeat("=", 72) + "\n"
	for _, tt := range []struct {
		reason, text string
		width        int
		cause        string // "" if there is no sign
	}{
		{"two lines break at one edge", full + "default 65535\n" + full + "65535\n", 0, "folded at about 68"},
		{"one break may be chance", full + "default 65535\n", 0, ""},
		{"but not with a space left behind", strings.Replace(full, "\n", " \n", 1) + "default 65535\n", 0, "folded"},
		{"a setting or a label starts its own line", full + "somaxconn = 128\n" + full + "Vendor Acme\n" + full + "mtu=9000\n", 0, ""},
		{"a blank line is no break", full + "\ndefault 1\n" + full + "\ndefault 2\n", 0, ""},
		{"a longer line shows that there is no edge", full + "default 1\n" + full + "default 2\n" + strings.Repeat("wide ", 20), 0, ""},
		{"no mail is that narrow", "Vendor Acme\nand sons\nModel Zulu\nand more\n", 0, ""},
		{"a reporter that draws rules wraps its own lines", rule + full + "default 1\n" + full + "default 2\n", 0, ""},
		{"a rule is folded too", rule + "======\n", 0, "folded at about 72"},
		{"a double rule is not", rule + rule, 0, ""},
		{"fixed-width lines end early", "one two three\nfour\none two three\nfive\n", 20, "folded at about 13"},
		{"they were cut inside a word", "one two threefour\nfiv\none two threefour\nfiv\n", 20, "folded at about 17"},
		{"a field wraps to the margin", "  Args:  one two\nsix\n", 20, "folded"},
		{"their own wrapping is no sign", "one two three\nfourteen more\none two three\nfifteen\n", 20, ""},
		{"nor is an indented value", "one two three\n  four\none two three\n  five\n", 20, ""},
		{"a page break", "Vendor Acme\n\fModel Zulu\n", 0, "PDF"},
		{"one at the very end breaks nothing", "Vendor Acme\nModel Zulu\n\f\n", 0, ""},
		{"page numbers", "Vendor Acme\n1/3\nModel Zulu\nreport.html   2/3\n", 0, "PDF"},
		{"counts of ports", "1/2\n2/2\nPorts 1/4\nPorts 2/4\n", 0, ""},
		{"a margin of three", "Title\n   Vendor Acme\n   Model Zulu\n", 0, "text browser"},
		{"all of it indented", "   Title\n   Vendor Acme\n   Model Zulu\n", 0, ""},
		{"cells wrap side by side", cells, 0, "side by side"},
		{"with tabs between cells, that is a tester's note", "Vendor\tAcme\n" + cells, 0, ""},
		{"as it is among many lines without columns", strings.Repeat("Vendor Acme\n", 20) + cells, 0, ""},
	} {
		reflow, found := layout.FindReflow(tt.text, 1, tt.width)
		if found != (tt.cause != "") || !strings.Contains(reflow.Cause, tt.cause) {
			t.Errorf("%s: got %q", tt.reason, reflow.Cause)
		}
	}
	if reflow, found := layout.FindReflow(full+"default 1\n"+full+"default 2\nTitle\n", 5, 0); found {
		t.Errorf("a mail above the title may be folded, but got %q", reflow.Cause)
	}
}
