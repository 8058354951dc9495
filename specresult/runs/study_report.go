package runs

import (
	"fmt"
	"io"
	"strconv"

	"github.com/disclosure/disclosure/specresult"
)

// String returns the speedup and its interval, such as "0.977 [0.961, 0.993]".
func (r Ratio) String() string {
	switch {
	case r.Speedup == 0:
		return "n/a"
	case r.Low == 0:
		return fmt.Sprintf("%.4f", r.Speedup)
	}
	return fmt.Sprintf("%.4f [%.3f, %.3f]", r.Speedup, r.Low, r.High)
}

// String returns the name, the speedup and the verdict, and is safe to print.
func (c Configuration) String() string {
	return fmt.Sprintf("%s: speedup %v, %s", c.Name, c.Ratio, c.verdict())
}

// String returns the name, the speedup and the verdict, and is safe to print.
func (f Figure) String() string {
	return Configuration{Name: withUnit(f.Name, f.Unit), Ratio: f.Ratio}.String()
}

func (r Ratio) verdict() string {
	if r.Verdict == "" {
		return "baseline"
	}
	return string(r.Verdict)
}

// String returns the study as [Text].
func (s *Study) String() string { return s.report().text() }

// Write writes the study in a format. In [JUnit], worse is a failure and undecided is skipped.
func (s *Study) Write(w io.Writer, format Format) error { return s.report().write(w, format) }

func (s *Study) report() *report {
	r := &report{
		title: fmt.Sprintf("%v: %s against %s", s.Benchmark, count(len(s.Configurations)-1, "configuration"), s.Baseline),
		conclusion: fmt.Sprintf("The speedup is a geometric mean over %d of %s, and no SPEC score. Above 1 is better (alpha %v, tolerance %v%%).",
			len(s.MeanOf), count(len(s.MeanOf)+len(s.Omitted), "figure"), s.Alpha, s.Tolerance),
		columns: []string{"unit", "median", "count", "speedup", "low", "high"},
	}
	var means [][]string
	var notes []string
	for _, c := range s.Configurations {
		cost := "n/a"
		if c.Speedup > 0 {
			cost = fmt.Sprintf("%.4f", 1/c.Speedup)
		}
		means = append(means, []string{c.Name, c.Set.String(), c.Ratio.String(), cost, c.verdict()})
		if c.Reason != "" {
			notes = append(notes, "Undecided: "+c.Reason+".")
		}
	}
	r.table("Geometric mean of "+some(s.MeanOf), []string{"configuration", "runs", "speedup", "cost (1/speedup)", "verdict"}, means)
	r.omitted(s.Omitted)
	for _, c := range s.Configurations {
		r.records = append(r.records, c.record(c.Name, "geometric mean", "", "", ""))
		var rows [][]string
		for _, f := range c.Figures {
			verdict := f.verdict()
			if f.Speedup == 0 {
				verdict = f.Reason
			}
			if f.Sample.Iterations {
				notes = append(notes, iterationsNote)
			}
			rows = append(rows, []string{withUnit(f.Name, f.Unit), f.Sample.String(), f.Ratio.String(), verdict})
			r.records = append(r.records, f.record(c.Name, f.Name, f.Unit, f.Sample.Median.String(), strconv.Itoa(f.Sample.Count)))
		}
		r.table(c.Name, []string{"figure", "median", "speedup", "verdict"}, rows)
		r.list("How "+c.Name+" differs from the baseline", each(c.Differences, specresult.Difference.String))
		r.list("Problems of "+c.Name, c.Problems)
		r.leftOut("Runs of "+c.Name+" that were left out", c.Name, c.Set.LeftOut)
	}
	r.list("Notes", append(distinct(notes), s.Caveats...))
	return r
}

func (r Ratio) record(group, name string, cells ...string) record {
	for _, x := range [...]float64{r.Speedup, r.Low, r.High} {
		if cells = append(cells, ""); x > 0 {
			cells[len(cells)-1] = cell(x)
		}
	}
	return record{
		group: group, name: name, cells: cells, verdict: r.verdict(), reason: r.Reason,
		summary: fmt.Sprintf("speedup %v, %s %s", r, r.verdict(), r.Reason),
		outcome: outcomeOf(r.Verdict),
	}
}
