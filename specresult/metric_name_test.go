package specresult_test

import (
	"testing"

	"github.com/disclosure/disclosure/specresult"
)

func TestMetricName(t *testing.T) {
	for _, tt := range []struct{ name, variant, metric, want string }{
		{"SPECcpu2017", "intrate", "base", "SPECrate2017_int_base"},
		{"SPECcpu2026", "fpspeed", "PEAK", "SPECspeed2026_fp_peak"},
		{"SPECcpu2017", "intrate", "energy base", "SPECrate2017_int_energy_base"},
		{"SPECcpu2006", "intrate", "base", "SPECint_rate_base2006"},
		{"SPECcpu2006", "fpspeed", "base", "SPECfp_base2006"},
		{"SPECcpu95", "intspeed", "peak", "SPECint95"},
		{"SPECcpu2006", "intrate", "energy base", "SPECcpu2006-intrate energy base"},
		{"SPECcpu2017", "", "base", "SPECcpu2017 base"},
		{"SPECcpu2017", "intrate", "copies", "SPECcpu2017-intrate copies"},
		{"SPEComp2012", "", "energy base", "SPECompG_energy_base2012"},
		{"SPEChpc2021", "tiny", "base", "SPEChpc 2021_tny_base"},
		{"SPECstorage2020", "genomics", "Jobs", "SPECstorage Solution 2020_genomics Jobs"},
		{"Bench", "intrate", "base", "Bench-intrate base"},
		{"SPECjbb2015", "MultiJVM", "max-jOPS", "SPECjbb2015-MultiJVM max-jOPS"},
	} {
		if got := (specresult.Benchmark{Name: tt.name, Variant: tt.variant}).MetricName(tt.metric); got != tt.want {
			t.Errorf("got %q, want %q", got, tt.want)
		}
	}
}

func TestMetricTakesEachName(t *testing.T) {
	r := specresult.Report{
		Benchmark: specresult.Benchmark{Name: "SPECcpu2017", Variant: "intrate"},
		Metrics:   []specresult.Metric{{Name: "base"}, {Name: "energy base"}, {Name: "mean time", Unit: "ms"}},
	}
	for name, want := range map[string]string{
		"BASE": "base", "SPECrate2017_int_base": "base", "energy_base": "energy base", "SPECrate2017_int_energy_base": "energy base",
		"mean_time_ms": "mean time", "SPECrate2017_fp_base": "SPECrate2017_fp_base", "-": "-",
	} {
		if got, _ := r.Metric(name); got.Name != want {
			t.Errorf("%s: got %q, want %q", name, got.Name, want)
		}
	}
}
