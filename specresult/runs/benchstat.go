package runs

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// WriteBenchstat writes one set of runs in Go's benchmark format, for benchstat.
// Each run is a line that has its metrics as units, and each of its subscores
// is a line of a sub-benchmark. That format cannot name a run that was left out,
// so any such run makes it return [specresult.ErrNotComparable].
func WriteBenchstat[R specresult.Result](w io.Writer, results []R, options ...Options) error {
	o, err := settle(options)
	if err != nil {
		return err
	}
	set := screen(results, o)
	if len(set.LeftOut) > 0 || len(set.Runs) == 0 {
		return set.unusable("")
	}
	if err := alike(set.Runs, false); err != nil {
		return err
	}
	// "Benchmark" must not be followed by a letter in lower case.
	b := set.Runs[0].benchmark()
	name := []rune(word(b.Name))
	name[0] = unicode.ToUpper(name[0])
	prefix := "Benchmark" + string(name)
	if b.Variant != "" {
		prefix += "/" + word(b.Variant)
	}

	var units, lines strings.Builder
	declared := map[string]bool{}
	field := func(m specresult.Metric, unit string) string {
		if !declared[unit] && (m.Better == specresult.Higher || m.Better == specresult.Lower) {
			declared[unit] = true
			fmt.Fprintf(&units, "Unit %s better=%s\n", unit, m.Better)
		}
		return "\t" + m.Value.String() + " " + unit
	}
	for _, run := range set.Runs {
		var headlines, finer string
		for _, f := range run.figures() {
			switch {
			case !f.Value.Known():
			case f.kind == headline:
				headlines += field(f.Metric, word(withUnit(f.Name, f.Unit)))
			default:
				// benchstat would take a final "-4" for GOMAXPROCS, and pool the subscores that differ in it.
				finer += prefix + "/" + strings.ReplaceAll(word(f.Name), "-", "_") + "\t1" + field(f.Metric, word(f.Unit)) + "\n"
			}
		}
		if headlines != "" {
			lines.WriteString(prefix + "\t1" + headlines + "\n")
		}
		lines.WriteString(finer)
	}
	_, err = io.WriteString(w, units.String()+lines.String())
	return err
}

// word makes one field of a line out of any text.
func word(s string) string {
	fields := strings.Fields(plain.Printable(s))
	if len(fields) == 0 {
		return "value"
	}
	return strings.Join(fields, "_")
}
