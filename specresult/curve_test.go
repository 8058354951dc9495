package specresult_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/disclosure/disclosure"
	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/specresult"
)

// sweep makes a curve of points such as "10:2.5". A "!" marks an invalid one.
func sweep(t *testing.T, points string) (c specresult.Curve) {
	t.Helper()
	for point := range strings.FieldsSeq(points) {
		point, invalid := strings.CutSuffix(point, "!")
		load, value, _ := strings.Cut(point, ":")
		c.Points = append(c.Points, specresult.Point{Load: testkit.Number(t, load), Value: testkit.Number(t, value), Invalid: invalid})
	}
	return c
}

func TestCurveAt(t *testing.T) {
	c := sweep(t, "10:1.0 20:2.0 30:9! 40:4")
	for load, want := range map[float64]string{5: "", 10: "1.0", 15: "1.50000", 25: "", 30: "", 35: "", 40: "4", 41: ""} {
		if got, ok := c.At(load); got.String() != want || ok != (want != "") {
			t.Errorf("at %v: got %q, want %q", load, got, want)
		}
	}
}

func TestKnee(t *testing.T) {
	for _, tt := range []struct{ reason, points, want string }{
		{"latency climbs", "1:2 2:2.1 3:2.2 4:5 5:8", "3"},
		{"throughput levels off", "1:10 2:20 3:30 4:31 5:30", "3"},
		{"a straight line", "1:1 2:2.1 3:2.9 4:4", ""},
		{"noise on a level line", "1:2 2:1.9 3:2.1 4:2.1", ""},
		{"a spike is no knee", "1:2 2:30 3:2 4:2 5:2 6:9", "5"},
		{"points past saturation do not move it", "1:2 2:2 3:2 4:5 5:8 6:900!", "3"},
		{"level until it saturates", "1:2 2:2 3:2 4:2 5:90!", "4"},
		{"too few points", "1:1 2:1 3:9", ""},
		{"no valid point", "1:1!", ""},
	} {
		if knee, _ := sweep(t, tt.points).Knee(); knee.Load.String() != tt.want {
			t.Errorf("%s: got %q, want %q", tt.reason, knee.Load, tt.want)
		}
	}
}

func TestCompareCurves(t *testing.T) {
	a := sweep(t, "10:1 20:2 30:3 40:50!")
	c, err := specresult.CompareCurves(a, sweep(t, "15:3 30:6 40:8"))
	want := "[{15 1.50000 3 2.00000 true false} {20 2 4.00000 2.00000 false true} {30 3 6 2.00000 false false}]"
	if err != nil || fmt.Sprint(c.Points) != want {
		t.Errorf("got %v, %v", c, err)
	}
	watts := a
	watts.Value.Unit = "W"
	for _, b := range []specresult.Curve{watts, sweep(t, "35:1 50:2"), {}} {
		if _, err := specresult.CompareCurves(a, b); !errors.Is(err, specresult.ErrNotComparable) {
			t.Errorf("%v: got %v", b, err)
		}
	}
}

// sweeper has a latency that is the mean over its curve.
type sweeper struct {
	*contender
	curve specresult.Curve
}

func (s sweeper) LoadCurve() specresult.Curve { return s.curve }

func (s sweeper) MetricsOver(loads []specresult.Number) []specresult.Metric {
	metrics, sum := slices.Clone(s.Metrics), 0.0
	for _, load := range loads {
		value, _ := s.curve.At(load.Float64())
		sum += value.Float64()
	}
	metrics[1].Value, _ = specresult.ParseNumber(fmt.Sprint(sum / float64(len(loads))))
	return metrics
}

func TestAMeanIsComparedOverSharedLoads(t *testing.T) {
	for _, tt := range []struct{ reason, b, want string }{
		{"the same loads leave the printed figures", "10:2 20:4", "latency (ms) 7 8 1.143x worse"},
		{"an invalid point is in no mean", "10:2 20:4 30:9!", "latency (ms) 7 8 1.143x worse"},
		{"a longer sweep is not slower", "10:1 20:3 30:9", "latency (ms) 2 2 1.000x same"},
		{"and it is said", "10:1 20:3 30:9", "The latency is recomputed over the loads that both share."},
		{"a shorter one is not faster", "10:2", "latency (ms) 1 2 2.000x worse"},
		{"loads that interleave", "15:2 25:4", "latency (ms) 2.5 2.5 1.000x same"},
		{"no load in common", "30:1 40:2", "The latency is not compared"},
	} {
		a, b := sweeper{newContender(t, "1", "7", nil), sweep(t, "10:1 20:3")}, sweeper{newContender(t, "2", "8", nil), sweep(t, tt.b)}
		a.curve.Value.Unit, b.curve.Value.Unit = "ms", "ms"
		c, err := specresult.Compare(a, b)
		if err != nil || !strings.Contains(strings.Join(strings.Fields(c.String()), " "), tt.want) {
			t.Errorf("%s: got %v, %v", tt.reason, c, err)
		}
	}
}

// The headline of the shorter sweep is far lower, though its latency is within about 1% at each load.
func TestRealSweepsAtEqualLoad(t *testing.T) {
	var pair [2]specresult.Result
	for i, name := range []string{"05", "06"} {
		var err error
		if pair[i], err = disclosure.ParseFile(testkit.CorpusPath(t, "corpus/storage/sfssum_eda_"+name+".txt")); err != nil {
			t.Fatal(err)
		}
	}
	c, err := specresult.Compare(pair[0], pair[1])
	if err != nil || len(c.Curves.Points) != 4 || !strings.Contains(c.Curves.String(), "2.801  2.785  0.994x") {
		t.Errorf("got %v, %v", c, err)
	}
}
