package specresult

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/disclosure/disclosure/internal/plain"
)

// Name returns the metric and what it is divided by, such as "max-jOPS per
// core". It is safe to print.
func (r Ratio) Name() string {
	name := Axis{r.Metric, r.Unit}.String()
	if r.Estimated {
		name += " (est.)"
	}
	if r.Per != PerSystem {
		name += " per " + string(r.Per)
	}
	return plain.Printable(name)
}

// String returns a line that is safe to print, such as
// "max-jOPS: 1000 -> 1250 (1.250x, better)".
func (r Ratio) String() string {
	line := fmt.Sprintf("%s: %s -> %s (%s", r.Name(), r.A, r.B, factor(r.Value))
	if standing := r.standing(); standing != "" {
		line += ", " + standing
	}
	return line + ")"
}

func factor(ratio Number) string {
	if !ratio.Known() {
		return "no ratio"
	}
	if ratio.Float64() < 0.01 {
		return fmt.Sprintf("%.3gx", ratio.Float64())
	}
	return fmt.Sprintf("%.3fx", ratio.Float64())
}

// standing says how B does, in words that are safe to print.
func (r Ratio) standing() string {
	if r.WithinStep {
		return "within one step"
	}
	return plain.Printable(string(r.Outcome))
}

// String returns the names, a table of the ratios and subscores, and the caveats,
// on several lines that are safe to print. The Curves and the Differences print themselves.
func (c *Comparison) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "A: %s\nB: %s\n\n", plain.Printable(c.A), plain.Printable(c.B))
	writeRatios(&text, plain.Printable(c.Benchmark.String()), c.Ratios)
	if len(c.Subscores) > 0 {
		text.WriteString("\n")
		writeRatios(&text, "Subscores", c.Subscores)
	}
	for _, caveat := range c.Caveats {
		text.WriteString("\nNote: " + plain.Printable(caveat))
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func writeRatios(text *strings.Builder, title string, ratios []Ratio) {
	w := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\tA\tB\tB/A\tB is\n", title)
	for _, r := range ratios {
		name := r.Name()
		if r.Per != PerSystem {
			name = "  per " + plain.Printable(string(r.Per))
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n", name, r.A, r.B, factor(r.Value), cmp.Or(r.standing(), "-"))
	}
	_ = w.Flush() // a Builder takes every write
}

// String returns a table and the knees, on several lines that are safe to print.
// Of a long curve it shows a dozen loads, from the first to the last.
func (c *CurveComparison) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "At equal load: %v\n", c.Value)
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%v\tA\tB\tB/A\n", c.Load)
	mark := map[bool]string{true: "~"}
	rows, interpolated := min(len(c.Points), 12), false
	for i := range rows {
		p := c.Points[i*(len(c.Points)-1)/max(rows-1, 1)]
		fmt.Fprintf(w, "%s\t%s%s\t%s%s\t%s\n", p.Load, mark[p.InterpolatedA], p.A, mark[p.InterpolatedB], p.B, factor(p.Value))
		interpolated = interpolated || p.InterpolatedA || p.InterpolatedB
	}
	_ = w.Flush() // a Builder takes every write
	if rows < len(c.Points) {
		fmt.Fprintf(&text, "These are %d of %d loads.\n", rows, len(c.Points))
	}
	if interpolated {
		text.WriteString("~ marks a value between two measured points.\n")
	}
	knee := func(p Point) string {
		if !p.Load.Known() {
			return "has no knee"
		}
		return "has its knee at " + strings.TrimSpace(p.Load.String()+" "+plain.Printable(c.Load.Unit))
	}
	fmt.Fprintf(&text, "A %s, and B %s.", knee(c.KneeA), knee(c.KneeB))
	return text.String()
}
