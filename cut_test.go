package disclosure_test

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/specresult"
)

// A cut that never returns fails this test through the timeout of go test, which shows where it hangs.
func TestCutSamplesShowWhatTheyLost(t *testing.T) {
	names := []string{"my-run", "report (1)", "cpu2017-20240101-00001", "2024-01-02_night-", "-", "jbb2015-", "a.b-c.001"}
	cuts := 100
	if testing.Short() {
		cuts = 12
	}
	for sample, text := range samples(t) {
		whole, err := read(t, disclosure.Parser{}, path.Base(sample), text)
		if err != nil || len(whole) == 0 {
			continue // a part of a folder
		}
		random := rand.New(rand.NewPCG(19, uint64(len(text))))
		for i := range cuts {
			at := random.IntN(len(text))
			// head(1) and a paste end with a line. A table that someone typed may lack its last line
			// feed, so nothing shows a cut within its last figure.
			if i%2 == 0 || whole[0].Common().Source.Field("run").Key != "" {
				at = strings.LastIndexByte(text[:at], '\n') + 1
			}
			cut, _ := read(t, disclosure.Parser{}, names[i%len(names)]+path.Ext(sample), text[:at])
			for n, result := range cut {
				if problem := hiddenLoss(result, whole[min(n, len(whole)-1)]); problem != "" {
					t.Errorf("%s, cut at byte %d after %q: %s", sample, at, text[max(at-30, 0):at], problem)
				}
			}
		}
	}
}

// hiddenLoss says how a cut result passes for a whole one, or returns "".
func hiddenLoss(cut, whole specresult.Result) string {
	c, w := cut.Common(), whole.Common()
	doubts := func(r specresult.Result) int {
		return len(r.Common().Source.Diagnostics) + len(r.Validate().With(specresult.Fail, specresult.Warn))
	}
	// Prose has no end that could be missed, and nor has a summary that ends with a whole row.
	open := w.Source.Form == specresult.WriteUp || w.Source.Form == specresult.RunSummary
	switch {
	case c.Kind != w.Kind:
		return "it is read as " + c.Kind
	case doubts(cut) > doubts(whole) || (c.Validity != w.Validity && c.Validity != specresult.Valid):
		return ""
	case w.Source.Form == specresult.FullReport && c.Validity != w.Validity:
		return "it has become valid"
	case !open && !slices.Equal(c.Metrics, w.Metrics):
		return fmt.Sprint("its metrics are ", c.Metrics)
	case hasOtherSubscore(cut, whole):
		return "a subscore has changed"
	case !open && c.Totals != w.Totals:
		return fmt.Sprint("its totals are ", c.Totals)
	case !open && typed(c) != typed(w):
		return fmt.Sprintf("it has %d of %d settings, arguments and products", typed(c), typed(w))
	}
	return ""
}

func typed(r *specresult.Report) (n int) {
	for _, s := range r.Systems {
		n += len(s.Tuning) + len(s.Software)
		for _, jvm := range s.JVMs {
			n += len(jvm.Args)
		}
	}
	return n
}

func hasOtherSubscore(cut, whole specresult.Result) bool {
	c, ok := cut.(specresult.Subscorer)
	return ok && slices.ContainsFunc(c.Subscores(), func(m specresult.Metric) bool {
		return !slices.Contains(whole.(specresult.Subscorer).Subscores(), m)
	})
}
