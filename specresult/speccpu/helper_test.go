package speccpu_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/speccpu"
)

func parse(tb testing.TB, text string) *speccpu.Result {
	tb.Helper()
	r, err := speccpu.Parse(strings.NewReader(text))
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func sample(tb testing.TB, name string) string {
	tb.Helper()
	return testkit.Sample(tb, "cpu/"+name)
}

// disagreement compares two renderings, apart from what SPEC's tools do not put in both.
func disagreement(a, b *speccpu.Result) string {
	isRaw := func(r *speccpu.Result) bool { return r.Source.Field("validity").Label == "invalid" }
	options := []cmp.Option{
		// Text and pages print three significant digits: 1810 for 1812.3.
		cmp.FilterValues(func(x, y specresult.Number) bool {
			return x.Float64() >= 1000 && fmt.Sprintf("%.3g", x.Float64()) == fmt.Sprintf("%.3g", y.Float64())
		}, cmp.Ignore()),
		// Only text and CSV quote the errors of each benchmark.
		cmpopts.IgnoreFields(specresult.Report{}, "Reasons"),
		// Only CSV and raw files have the label.
		cmpopts.IgnoreFields(specresult.Test{}, "Label"),
		// CSV has each flag once for each step of the build, and so in another order.
		cmpopts.SortSlices(func(x, y string) bool { return x < y }),
	}
	if isRaw(a) || isRaw(b) {
		// The formatter sorts the flags, adds a note on "submit", and rejects unknown flags.
		options = append(options,
			cmpopts.IgnoreFields(speccpu.Build{}, "Flags"),
			cmpopts.IgnoreFields(specresult.System{}, "Notes"),
			cmpopts.IgnoreFields(specresult.Report{}, "Validity", "Dates.Published"),
			cmpopts.IgnoreFields(specresult.Metric{}, "Estimated"),
			cmpopts.IgnoreFields(speccpu.Details{}, "Estimated", "Started"))
	}
	return testkit.Disagreement(a, b, options...)
}
