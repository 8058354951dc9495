package specresult_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/specresult"
)

func TestScreen(t *testing.T) {
	var none specresult.Waivers
	invalid, inconsistent := specresult.Waivers{AllowInvalid: true}, specresult.Waivers{AllowInconsistent: true}
	both := specresult.Waivers{AllowInvalid: true, AllowInconsistent: true}
	for _, tt := range []struct {
		reason, files string
		waivers       specresult.Waivers
		want          string
	}{
		{"each objection", "|mark=invalid|breaks=a|fails=a|mark=non-compliant", none, "0 1:compliance 2:compliance 3:integrity 4:withdrawal"},
		{"AllowInvalid waives compliance only", "mark=invalid|breaks=a|breaks=a fails=b", invalid, "0! 1! 2:integrity"},
		{"and AllowInconsistent integrity only", "fails=a|fails=a breaks=b", inconsistent, "0! 1:compliance"},
		{"nothing waives a withdrawal", "mark=non-compliant", both, "0:withdrawal"},
		{"a mark on any copy holds", "id=x a=1|id=x mark=invalid", none, "1:compliance"},
		{"a raw file refutes its page", "id=x passes=a|id=x passes=a fails=b", none, "1:integrity"},
		{"also by the same rule, on more figures", "id=x passes=a|id=x fails=a c=1", none, "1:integrity"},
		{"a damaged copy goes alone", "id=x fails=a|id=x passes=a", none, "1 0:integrity"},
		{"so does a forged one", "id=x fails=a rate=200|id=x passes=a|id=x row=t", none, "1 0:integrity"},
		{"two rows cannot both be true", "id=x row=t|id=x row=u rate=200", none, "0:integrity 1:integrity"},
		{"a garbled row does not take its report", "id=x a=1|id=x row=t a=2", none, "0 1:integrity"},
		{"private runs that quote an identifier", "id=x|id=x rate=101", none, "0 1"},
		{"a newer table has no score", "id=x row=old|id=x row=new lacks=rate", none, "1:withdrawal"},
		{"though its other figures differ", "id=x row=old a=1|id=x row=new lacks=rate a=2", none, "0:withdrawal 1:withdrawal"},
		{"a listing with no identifiers has none", "id=x row=t cores=8 issue=2024-03|row=u lacks=rate cores=8 issue=2024-03", none, "1:withdrawal"},
		{"though it still lists a sibling", "id=x row=t cores=8 issue=2024-03|row=u lacks=rate cores=8 issue=2024-03|row=u cores=8 issue=2024-03", none, "0 1:withdrawal"},
		{"or it is of another model", "id=x row=t cores=8 issue=2024-03|row=u lacks=rate model=other cores=8 issue=2024-03", none, "0 1:withdrawal"},
		{"a table of peaks, where none was run", "id=x row=t|id=x row=u lacks=peak", none, "0"},
		{"a user's row with no score", "row=t lacks=rate", none, "0"},
		{"another category of the disclosure", "id=x row=t|id=x row=t lacks=rate category=large", none, "0 1:withdrawal"},
		{"a page saved before and after", "guess=x date=2024-03|guess=x date=2024-03 mark=non-compliant", none, "0:withdrawal 1:withdrawal"},
		{"a later run that is named after it", "guess=x date=2025-01|guess=x date=2024-03 mark=non-compliant", none, "0 1:withdrawal"},
	} {
		e := specresult.Screen(describeAll(t, tt.files), tt.waivers)
		var got []string
		for _, run := range e.Runs {
			got = append(got, run.Result.Test.Label+strings.Repeat("!", min(len(run.Waived), 1)))
		}
		for _, out := range e.LeftOut {
			if got = append(got, fmt.Sprint(out.Result.Test.Label, ":", out.Objection)); !strings.HasPrefix(out.Reason, "it ") {
				t.Errorf("%s: the reason is %q", tt.reason, out.Reason)
			}
		}
		if strings.Join(got, " ") != tt.want {
			t.Errorf("%s: got %q, want %q", tt.reason, got, tt.want)
		}
	}
}

func TestCountsInDoubt(t *testing.T) {
	others := func(n int, words string) string { return strings.Repeat("|"+words, n) }
	for _, tt := range []struct{ reason, files, want string }{
		{"a finding", "doubts=sysinfo", "sysinfo"},
		{"in any copy", "id=x a=1|id=x doubts=sysinfo", "sysinfo"},
		{"copies that disagree", "id=x cores=64|id=x cores=32", "one copy states 1 chips and 64 cores"},
		{"a guest", "model=VM", "virtual machine"},
		{"under a hypervisor", "model=R1+ESXi", "virtual machine"},
		{"in a cloud", "model=m7i.4xlarge", "virtual machine"},
		{"in another", "model=n2-standard-8", "virtual machine"},
		{"as its firmware names it", "model=VirtualBox", "virtual machine"},
		{"in capitals", "model=R1+GUEST", "virtual machine"},
		{"by its operating system", "os=Guest", "virtual machine"},
		{"not bare metal", "model=m7i.metal-24xl", ""},
		{"not a product", "model=VMware", ""},
		{"all others with the processor", "cores=32" + others(5, "cores=64"), "5 of the 5 other results with its processor state 64"},
		{"nearly all", "cores=32|cores=32" + others(9, "cores=64"), "9 of the 10"},
		{"too few others", "cores=32" + others(4, "cores=64"), ""},
		{"no agreement", "cores=32|cores=16" + others(5, "cores=64"), ""},
		{"copies have one vote", "cores=32" + others(9, "id=x cores=64"), ""},
		{"forgeries have none", "cores=32" + others(9, "cores=64 fails=a"), ""},
	} {
		run := specresult.Screen(describeAll(t, tt.files), specresult.Waivers{}).Runs[0]
		if doubted := tt.want != ""; !strings.Contains(run.Doubt, tt.want) || (run.Totals.Cores == 0) != doubted {
			t.Errorf("%s: got %d cores and the doubt %q, want %q", tt.reason, run.Totals.Cores, run.Doubt, tt.want)
		}
	}
}
