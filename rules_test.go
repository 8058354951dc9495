package disclosure_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/jbb/jbb2005"
	"github.com/disclosure/disclosure/jbb/jvm2008"
	"github.com/disclosure/disclosure/jbb/ssj"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/narrative"
	"github.com/disclosure/disclosure/specresult/speccpu"
	"github.com/disclosure/disclosure/specresult/table"
	"github.com/disclosure/disclosure/storage"
	"github.com/disclosure/disclosure/web"
)

const rulesIntro = `# Rules

<!-- Generated from the rule values: go test . -run TestRulesDoc -update -->

` + "`Validate` runs the rules of a result's own package, and then those for every benchmark. `specresult.Check` runs any\n" +
	`selection. Rules compare intervals: a printed figure stands for every value that rounds to it.

| Status | Meaning |
|---|---|
| pass | Checked, and holds. A rule with nothing to check never passes. |
| fail | Breaks a confirmed SPEC rule, or a score disagrees with its own data. |
| warn | Suspicious: hardware arithmetic, tuning advice, or a rule that is inferred. |
| skip | The document lacks the data. The message says which file has it. |

† marks a rule of compliance, which an honest run can break. Any other failure is of integrity, unless the finding says otherwise:
the document contradicts itself. A rule that only governs publication fails on a full report, and warns on the summary of your own run.
`

func TestRulesDoc(t *testing.T) {
	var doc strings.Builder
	doc.WriteString(rulesIntro)
	wellFormed, listed := regexp.MustCompile(`^[a-z0-9]+/[a-z-]+$`), map[string]bool{}
	for _, set := range []struct {
		title string
		rules []specresult.Rule
	}{
		{"SPECjbb2015", jbb.Rules()}, {"SPECpower_ssj2008", ssj.Rules()}, {"SPECstorage and SPEC SFS 2014", storage.Rules()}, {"SPECweb99", web.Rules()},
		{"SPEC CPU", speccpu.Rules()},
		{"SPECjbb2005", jbb2005.Rules()}, {"SPECjvm2008", jvm2008.Rules()},
		{"Table rows", table.Rules()}, {"Write-ups", narrative.Rules()}, {"Every benchmark", specresult.Rules()},
	} {
		fmt.Fprintf(&doc, "\n## %s\n\n| ID | What holds | Basis |\n|---|---|---|\n", set.title)
		for _, r := range set.rules {
			if !wellFormed.MatchString(r.ID) || listed[r.ID] || !strings.HasSuffix(r.Doc, ".") || r.Basis == "" {
				t.Errorf("the rule %q needs an ID of its own, a sentence and a basis", r.ID)
			}
			listed[r.ID] = true
			fmt.Fprintf(&doc, "| `%s`%s | %s | %s |\n", r.ID, map[specresult.Objection]string{specresult.Compliance: " †"}[r.Checks], r.Doc, r.Basis)
		}
	}
	testkit.Golden(t, "../docs/rules.md", doc.String())
	for _, result := range everySample(t) {
		for _, f := range result.Validate() {
			if !listed[f.Rule] {
				t.Fatalf("the rule %s runs, but is not documented", f.Rule)
			}
		}
	}
}

// Unknown is not zero: whichever figure a sound result loses, no rule fails for it.
func TestAnAbsentFigureFailsNoRule(t *testing.T) {
	// These require a figure, or find it repeated in another place.
	notice := []string{
		"cpu/complete", "cpu/geomean", "cpu/selected", "jbb/critical-geomean", "jbb/max-jops", "jbb/order", "jbb2005/repeated-figures",
		"ssj/levels", "storage/load-points",
	}
	for _, name := range []string{
		"cpu/heron.txt", "jbb/cirrus.html", "jbb2005/wren.raw", "jbb2005/wren.txt", "narrative/database.md",
		"ssj/larkspur-2022.txt", "storage/larkspur.html", "storage/sfssum_madeup.xml", "web/ember.txt",
	} {
		result, err := disclosure.ParseFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		tried := 0
		eachFigure(reflect.ValueOf(result), "", func(path string, n *specresult.Number) {
			kept := *n
			*n, tried = specresult.Number{}, tried+1
			for _, f := range result.Validate().With(specresult.Fail) {
				if !slices.Contains(notice, f.Rule) {
					t.Errorf("%s without %s: %s: %s", name, path, f.Rule, f.Message)
				}
			}
			*n = kept
		})
		if tried == 0 {
			t.Errorf("%s has no figure", name)
		}
	}
}

// eachFigure visits the figures under v. Of a long list it takes only the ends.
func eachFigure(v reflect.Value, path string, visit func(string, *specresult.Number)) {
	if !v.IsValid() || !v.CanInterface() {
		return
	}
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[specresult.Number]():
		if n, _ := v.Addr().Interface().(*specresult.Number); n.Known() {
			visit(path, n)
		}
	case kind == reflect.Pointer:
		eachFigure(v.Elem(), path, visit)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			eachFigure(v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
	case kind == reflect.Slice:
		const end = 3
		for i := range v.Len() {
			if i < end || i >= v.Len()-end {
				eachFigure(v.Index(i), fmt.Sprintf("%s[%d]", path, i), visit)
			}
		}
	}
}
