package specresult_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
)

func TestParseNumber(t *testing.T) {
	for _, tt := range []struct {
		reason, in, want, interval string
		err                        error
	}{
		{"trailing zeros are precision", "0.10", "0.10", "0.095 to 0.105", nil},
		{"a rounded table score keeps six digits", "1.07889e+06", "1.07889e+06", "1078885 to 1078895", nil},
		{"a Java double", "2.7E7", "2.7E7", "26500000 to 27500000", nil},
		{"thousands", " 20,208,781 ", "20208781", "20208780.5 to 20208781.5", nil},
		{"negative", "-3", "-3", "-3.5 to -2.5", nil},
		{"untidy", "+.5", "0.5", "0.45 to 0.55", nil},
		{"zero is a figure", "0", "0", "-0.5 to 0.5", nil},
		{"a decimal comma is not thousands", "1,5", "", "unknown", specresult.ErrMalformed},
		{"nor after a zero", "0,123", "", "unknown", specresult.ErrMalformed},
		{"nothing", "", "", "unknown", specresult.ErrMalformed},
		{"not a number", "NaN", "", "unknown", specresult.ErrMalformed},
		{"half an exponent", "1e+", "", "unknown", specresult.ErrMalformed},
		{"an absurd exponent", "1e999999999999999999999", "", "unknown", specresult.ErrTooLarge},
		{"too many digits", strings.Repeat("1", 41), "", "unknown", specresult.ErrTooLarge},
	} {
		n, err := specresult.ParseNumber(tt.in)
		if n.String() != tt.want || n.Interval().String() != tt.interval || !errors.Is(err, tt.err) {
			t.Errorf("%s: got %q, %v, %v", tt.reason, n, n.Interval(), err)
		}
	}
	if _, err := (specresult.Limits{Digits: 50}).ParseNumber(strings.Repeat("1", 41)); err != nil {
		t.Errorf("a raised limit: %v", err)
	}
}

func TestAbsentIsNotZero(t *testing.T) {
	type pair struct {
		Absent, Zero specresult.Number `json:",omitzero"`
	}
	p := pair{Zero: testkit.Number(t, "0.0")}
	if data, err := json.Marshal(p); string(data) != `{"Zero":"0.0"}` {
		t.Errorf("JSON: %s, %v", data, err)
	}
	if _, ok := p.Absent.Int64(); ok || !math.IsNaN(p.Absent.Float64()) || p.Absent.Compare(p.Zero) >= 0 || p.Absent.Interval().Overlaps(p.Zero.Interval()) {
		t.Error("an absent number passes for 0")
	}
}

func TestNumberConversions(t *testing.T) {
	n := func(s string) specresult.Number { return testkit.Number(t, s) }
	whole := func(s string) string { return fmt.Sprint(n(s).Int64()) }
	for _, tt := range []struct{ reason, got, want string }{
		{"a whole double", whole("4.2E3"), "4200 true"},
		{"a fraction", whole("4.5"), "0 false"},
		{"no wrapping", whole("1e19"), "0 false"},
		{"precision is not value", fmt.Sprint(n("1.0").Compare(n("1.00")), n("1.0").Equal(n("1.00"))), "0 false"},
		{"finer than a float", fmt.Sprint(n("1.00000000000000000001").Compare(n("1"))), "1"},
		{"the sign ignores the exponent", fmt.Sprint(n("0e5").Sign(), n("-0.01").Sign()), "0 -1"},
		{"truncation goes away from 0", fmt.Sprint(n("8.6").Truncated(), n("-8").Truncated()), "8.6 to 8.7 -9 to -8"},
		{"rounding pads", specresult.NumberFromDecimal(decimal.New(-5, -2), 3).String(), "-0.050"},
		{"a half goes outwards", specresult.NumberFromDecimal(decimal.New(25, -1), 0).String(), "3"},
		{"a half that no float holds", n("0.15").Exact().Mid(1).String(), "0.2"},
		{"counts stay exact", fmt.Sprint(specresult.Exactly(1<<40).Mul(specresult.Exactly(3)).Div(specresult.Exactly(3)) == specresult.Exactly(1<<40)), "true"},
		{"neighbours touch, whatever their floats", fmt.Sprint(n("0.1").Interval().Overlaps(n("0.2").Interval())), "true"},
		{"a figure beyond floats agrees with no real one", fmt.Sprint(n("1e400").Exact().Mul(n("2").Interval()).Overlaps(n("5e300").Interval())), "false"},
		{"nor does one below them", fmt.Sprint(n("1e-400").Interval().Overlaps(n("0.001").Interval())), "false"},
		{"near is relative", fmt.Sprint(n("101").Exact().Near(n("100").Exact(), 1), n("102").Exact().Near(n("100").Exact(), 1)), "true false"},
		{"division by an interval around 0", specresult.Exactly(1).Div(n("0").Interval()).String(), "unknown"},
	} {
		if tt.got != tt.want {
			t.Errorf("%s: got %s, want %s", tt.reason, tt.got, tt.want)
		}
	}
}

// The exact result of an operation on any ends of two intervals lies in the interval of the result.
func TestIntervalsEnclose(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pick := func() decimal.Decimal { return decimal.New(random.Int64N(2001)-1000, -random.Int32N(3)) }
	for range 500 {
		x, y := pick(), pick()
		a, b := specresult.Between(x, pick()), specresult.Between(pick(), y)
		for name, op := range map[string]struct {
			interval specresult.Interval
			exact    func(z, x, y *big.Rat) *big.Rat
		}{"+": {a.Add(b), (*big.Rat).Add}, "-": {a.Sub(b), (*big.Rat).Sub}, "*": {a.Mul(b), (*big.Rat).Mul}, "/": {a.Div(b), (*big.Rat).Quo}} {
			lo, hi, ok := op.interval.Bounds()
			if !ok && name == "/" && b.Overlaps(specresult.Exactly(0)) {
				continue
			}
			if z := op.exact(new(big.Rat), x.Rat(), y.Rat()); !ok || lo.Rat().Cmp(z) > 0 || hi.Rat().Cmp(z) < 0 {
				t.Fatalf("(%v) %s (%v) is %v, without %v", a, name, b, op.interval, z)
			}
		}
	}
}

func TestParseDate(t *testing.T) {
	for _, tt := range []struct{ reason, in, want string }{
		{"a month", "Aug-2019", "2019-08"},
		{"four letters", "Sept-2003", "2003-09"},
		{"last century", "Jun-97", "1997-06"},
		{"a spreadsheet's month", "Nov-22", "2022-11"},
		{"in figures", "09/2024", "2024-09"},
		{"a day", "Jul 12, 2019", "2019-07-12"},
		{"day first", "16-Oct-2003", "2003-10-16"},
		{"dots put the day first", "01.02.2009", "2009-02-01"},
		{"year first", "2008/07/24", "2008-07-24"},
		{"a time and a zone", "Wed Aug 7 19:56:20 EDT 2019", "2019-08-07"},
		{"RFC 3339", "2019-08-07T19:56:20Z", "2019-08-07"},
		{"a mail's date", "Wed, 7 Aug 2019 19:56:20 -0400", "2019-08-07"},
		{"an ordinal", "March 3rd, 2011", "2011-03-03"},
		{"only one order is possible", "7/24/08", "2008-07-24"},
		{"a year", "2019", "2019"},
		{"either order is possible", "01/02/2024", ""},
		{"a day or a year", "Apr 25", ""},
		{"no such day", "Feb 30, 2020", ""},
		{"a placeholder", "MMM DD, YYYY", ""},
		{"words", "Various", ""},
	} {
		d, err := specresult.ParseDate(tt.in)
		if d.String() != tt.want || errors.Is(err, specresult.ErrMalformed) != (tt.want == "") {
			t.Errorf("%s: got %q, %v", tt.reason, d, err)
		}
	}
}

func FuzzNumberAndDate(f *testing.F) {
	for _, seed := range []string{"0.10", "-1,234.5e-7", "Sept-2003", "Wed Aug 7 19:56:20 EDT 2019", "16.02.2009"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if n, err := specresult.ParseNumber(s); err == nil {
			if back, _ := specresult.ParseNumber(n.String()); back != n || !n.Interval().Overlaps(n.Exact()) {
				t.Errorf("%q is %v, then %v, in %v", s, n, back, n.Interval())
			}
		}
		if d, err := specresult.ParseDate(s); err == nil {
			if back, _ := specresult.ParseDate(d.String()); back != d {
				t.Errorf("%q is %v, then %v", s, d, back)
			}
		}
	})
}
