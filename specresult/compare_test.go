package specresult_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
)

// contender is a made-up result to compare.
type contender struct {
	specresult.Report
	findings specresult.Findings
}

func (c *contender) Validate() specresult.Findings { return c.findings }

func newContender(t *testing.T, ops, latency string, edit func(*contender)) *contender {
	t.Helper()
	c := &contender{Report: specresult.Report{
		Benchmark: specresult.Benchmark{Name: "Bench", Variant: "small", Version: "1.0"},
		Vendor:    "Acme", Model: "R" + ops, Validity: specresult.Valid,
		Metrics: []specresult.Metric{
			{Name: "rate", Value: testkit.Number(t, ops), Unit: "ops/s", Better: specresult.Higher},
			{Name: "latency", Value: testkit.Number(t, latency), Unit: "ms", Better: specresult.Lower},
		},
		Totals: specresult.Totals{Chips: 1, Cores: 8, Memory: 64 * hw.GiB},
		Source: specresult.Source{Form: specresult.FullReport},
	}}
	if edit != nil {
		edit(c)
	}
	return c
}

func fails(rule string, checks specresult.Objection) func(*contender) {
	return func(c *contender) {
		c.findings = append(c.findings, specresult.Finding{Rule: rule, Status: specresult.Fail, Checks: checks})
	}
}

func TestCompareRatios(t *testing.T) {
	a := newContender(t, "1000", "0.50", nil)
	b := newContender(t, "1500", "0.40", func(c *contender) {
		c.Totals = specresult.Totals{Chips: 1, Cores: 16, Memory: 96 * hw.GiB}
		slices.Reverse(c.Metrics)
		c.Metrics[1].Name = "RATE"
	})
	c, err := specresult.Compare(a, b)
	if err != nil {
		t.Fatal(err)
	}
	want := `A: Acme R1000
B: Acme R1500

Bench small   A        B        B/A     B is
rate (ops/s)  1000     1500     1.500x  better
  per core    125.000  93.7500  0.750x  worse
  per chip    1000.00  1500.00  1.500x  better
  per GB      15.6250  15.6250  1.000x  same
latency (ms)  0.50     0.40     0.800x  better

Note: Each side is one run, so the noise is unknown: a small difference may be chance.`
	if diff := cmp.Diff(want, c.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if got, want := c.Ratios[1].String(), "rate (ops/s) per core: 125.000 -> 93.7500 (0.750x, worse)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if len(c.Differences) != 2 {
		t.Errorf("want the cores and the memory to differ, got %v", c.Differences)
	}
}

func TestCompareOutcome(t *testing.T) {
	for _, tt := range []struct {
		reason, a, b, ratio string
		want                specresult.Outcome
	}{
		{"a table rounds to six digits", "1078893", "1.07889e+06", "0.999997", specresult.OutcomeSame},
		{"neighbours' intervals touch, but they differ", "100", "101", "1.01000", specresult.OutcomeBetter},
		{"nothing is divided by 0", "0", "5", "", specresult.OutcomeBetter},
		{"a ratio of 0 would have no inverse", "5", "0", "", specresult.OutcomeWorse},
		{"an absurd exponent overflows nothing", "1e-400", "1e400", "", specresult.OutcomeBetter},
	} {
		c, err := specresult.Compare(newContender(t, tt.a, "1", nil), newContender(t, tt.b, "1", nil))
		if err != nil {
			t.Fatalf("%s: %v", tt.reason, err)
		}
		if r := c.Ratios[0]; r.Outcome != tt.want || r.Value.String() != tt.ratio {
			t.Errorf("%s: got %q and %s, want %q and %s", tt.reason, r.Value, r.Outcome, tt.ratio, tt.want)
		}
	}
}

func TestCompareRefuses(t *testing.T) {
	for _, tt := range []struct {
		want    string
		edit    func(*contender)
		allowed bool // by AllowInvalid
	}{
		{"different benchmarks: A is Bench small, and B is Other small", func(c *contender) { c.Benchmark.Name = "Other" }, false},
		{"categories or workloads of Bench: A is small, and B is large", func(c *contender) { c.Benchmark.Variant = "large" }, false},
		{"B does not state its category", func(c *contender) { c.Benchmark.Variant = "" }, false},
		{"B is a write-up", func(c *contender) { c.Source.Form = specresult.WriteUp }, false},
		{"B is non-compliant", func(c *contender) { c.Validity = specresult.NonCompliant }, false},
		{`B is marked invalid: \x1b[2Jskipped`, func(c *contender) { c.Validity, c.Reasons = specresult.Invalid, []string{"\x1b[2Jskipped"} }, true},
		{"B fails x/short", fails("x/short", specresult.Compliance), true},
		{"B fails x/sum", fails("x/sum", specresult.Integrity), false},
		{"no metric in common: A has rate 1 ops/s, latency 1 ms, and B has no score", func(c *contender) {
			c.Metrics = []specresult.Metric{{Name: "rate"}}
		}, false},
	} {
		a, b := newContender(t, "1", "1", nil), newContender(t, "2", "2", tt.edit)
		if _, err := specresult.Compare(a, b); !errors.Is(err, specresult.ErrNotComparable) || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("got %v, want %q", err, tt.want)
		}
		if _, err := specresult.Compare(b, a); !errors.Is(err, specresult.ErrNotComparable) {
			t.Errorf("%s: the other way round gives %v", tt.want, err)
		}
		if _, err := (specresult.Comparer{AllowInvalid: true}).Compare(a, b); (err == nil) != tt.allowed {
			t.Errorf("%s: AllowInvalid gives %v", tt.want, err)
		}
	}
}

func TestCompareCaveats(t *testing.T) {
	summary := func(c *contender) {
		c.Source.Form, c.Benchmark = specresult.RunSummary, specresult.Benchmark{Name: "Bench"}
	}
	for _, tt := range []struct {
		want string
		a, b func(*contender)
	}{
		{"B is an invalid run", nil, func(c *contender) { c.Validity = specresult.Invalid }},
		{"A has unknown validity", func(c *contender) { c.Validity = specresult.Unknown }, nil},
		{"B leaves a doubt: TCP or UDP.", nil, func(c *contender) {
			c.Source.Diagnostics = []specresult.Diagnostic{{Key: "benchmark", Message: "TCP or UDP"}}
		}},
		{"Each states no category", summary, summary},
		{"A ran release 1.0 of the benchmark, and B ran 1.1.", nil, func(c *contender) { c.Benchmark.Version = "1.1" }},
		{"B is let in although it fails x/sum", nil, fails("x/sum", specresult.Integrity)},
		{"rate (ops/s) (est.)", nil, func(c *contender) { c.Metrics[0].Estimated = true }},
		{"Only A has a figure for latency.", nil, func(c *contender) { c.Metrics[1].Value = specresult.Number{} }},
		{"Only B has a figure for latency.", func(c *contender) { c.Metrics = c.Metrics[:1] }, nil},
		{"A gives latency in ms, and B in us.", nil, func(c *contender) { c.Metrics[1].Unit = "us" }},
		{"There is no figure per core or per GB", nil, func(c *contender) { c.Totals = specresult.Totals{Chips: 1} }},
	} {
		c, err := specresult.Compare(newContender(t, "1", "1", tt.a), newContender(t, "2", "2", tt.b),
			specresult.Comparer{AllowInvalid: true, AllowInconsistent: true})
		if err != nil {
			t.Fatalf("%s: %v", tt.want, err)
		}
		if !strings.Contains(c.String(), tt.want) {
			t.Errorf("want %q in:\n%s", tt.want, c)
		}
	}
}

func TestABenchmarkWithoutCategoriesLacksNone(t *testing.T) {
	raw := newContender(t, "1", "1", func(c *contender) {
		c.Source.Form, c.Benchmark = specresult.RunSummary, specresult.Benchmark{Name: "SPECjbb2005"}
	})
	if caveats := raw.Caveats(); len(caveats) > 0 {
		t.Errorf("got %q", caveats)
	}
}

func TestMetricScales(t *testing.T) {
	for _, tt := range []struct {
		reason, name, unit string
		better             specresult.Direction
		want               bool
	}{
		{"work", "max-jOPS", "jOPS", specresult.Higher, true},
		{"work in a time", "throughput", "MB/s", specresult.Higher, true},
		{"the same in words", "transactions per minute", "", specresult.Higher, true},
		{"an efficiency", "overall", "ssj_ops/watt", specresult.Higher, false},
		{"an efficiency by its name", "overall ssj_ops/watt", "", specresult.Higher, false},
		{"a rate that is divided again", "rate", "ops/s per rack", specresult.Higher, false},
		{"a share", "conformance", "%", specresult.Higher, false},
		{"a speed relative to a reference machine", "base", "ratio", specresult.Higher, false},
		{"a time", "response time", "ms", specresult.Lower, false},
		{"no direction", "clients", "", "", false},
	} {
		if got := (specresult.Metric{Name: tt.name, Unit: tt.unit, Better: tt.better}).Scales(); got != tt.want {
			t.Errorf("%s: got %v, want %v", tt.reason, got, tt.want)
		}
	}
}

func TestStatedScalingOverridesTheGuess(t *testing.T) {
	work := specresult.Metric{Name: "I/O", Better: specresult.Higher, Scaling: specresult.ScalingWork}
	index := specresult.Metric{Name: "index", Better: specresult.Higher, Scaling: specresult.ScalingNone}
	if !work.Scales() || index.Scales() {
		t.Errorf("I/O scales: %v; an index scales: %v", work.Scales(), index.Scales())
	}
}

func TestCompareIsAntisymmetric(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 1))
	random := func() *contender {
		figure := func() string { return fmt.Sprintf("%.*f", rng.IntN(3), rng.Float64()*math.Pow10(rng.IntN(4))) }
		return newContender(t, figure(), figure(), func(c *contender) {
			c.Totals = specresult.Totals{Chips: rng.IntN(3), Cores: rng.IntN(5), Memory: hw.Bytes(rng.IntN(4)) * hw.GiB}
			c.Validity = []specresult.Validity{specresult.Valid, specresult.Valid, specresult.Unknown, specresult.Invalid}[rng.IntN(4)]
		})
	}
	opposite := map[specresult.Outcome]specresult.Outcome{
		specresult.OutcomeBetter: specresult.OutcomeWorse, specresult.OutcomeWorse: specresult.OutcomeBetter, specresult.OutcomeSame: specresult.OutcomeSame,
	}
	for range 1000 {
		a, b := random(), random()
		ab, errAB := specresult.Compare(a, b)
		ba, errBA := specresult.Compare(b, a)
		if (errAB == nil) != (errBA == nil) {
			t.Fatalf("only one order is refused: %v, %v", errAB, errBA)
		}
		if errAB != nil {
			continue
		}
		if len(ab.Ratios) != len(ba.Ratios) || len(ab.Caveats) != len(ba.Caveats) || len(ab.Differences) != len(ba.Differences) {
			t.Fatalf("the two orders differ in size:\n%v\n%v", ab, ba)
		}
		for i, x := range ab.Ratios {
			y := ba.Ratios[i]
			if x.A != y.B || x.B != y.A || x.Outcome != opposite[y.Outcome] || x.Value.Known() != y.Value.Known() ||
				math.Abs(x.Value.Float64()*y.Value.Float64()-1) > 1e-5 {
				t.Fatalf("%v is not the inverse of %v", x, y)
			}
		}
		for i, x := range ab.Differences {
			if x.A, x.B = x.B, x.A; x != ba.Differences[i] {
				t.Fatalf("%v is not the inverse of %v", ab.Differences[i], ba.Differences[i])
			}
		}
	}
}

func TestCompareDoubtsADivisor(t *testing.T) {
	b := newContender(t, "1500", "0.40", func(c *contender) {
		c.Systems = []specresult.System{{Role: specresult.RoleSUT, Hardware: hw.Machine{
			Counts: hw.Counts{Chips: 1, Cores: 8, CoresPerChip: 16}, Memory: 64 * hw.GiB, DIMMs: hw.ParseDIMMs("8 x 16 GB"),
		}}}
	})
	c, err := specresult.Compare(newContender(t, "1000", "0.50", nil), b)
	if err != nil {
		t.Fatal(err)
	}
	const want = "B's totals are in doubt: 8 cores stated, but 1 chip x 16 cores/chip = 16; memory is stated as 64 GiB"
	if len(c.Ratios) != 2 || !strings.Contains(c.String(), want) {
		t.Errorf("want no ratio by a count, and the reason:\n%v", c)
	}
}
