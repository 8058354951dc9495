package specresult_test

import (
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

type described struct{ specresult.Report }

func (d *described) Validate() specresult.Findings { return specresult.Check(d, specresult.Rules()...) }

func TestContradictedCountsAreInDoubt(t *testing.T) {
	const chips, cores, threads = specresult.CountChips, specresult.CountCores, specresult.CountThreads
	for _, tt := range []struct {
		reason  string
		role    specresult.Role
		machine hw.Machine
		want    specresult.Counts
	}{
		{"all agree", specresult.RoleSUT, hw.Machine{Counts: hw.Counts{Chips: 2, Cores: 8, CoresPerChip: 4}}, 0},
		{"cores against chips", specresult.RoleSUT, hw.Machine{Counts: hw.Counts{Chips: 2, Cores: 4, CoresPerChip: 4}}, chips | cores | threads},
		{"a driver is not in the totals", specresult.RoleDriver, hw.Machine{Counts: hw.Counts{Chips: 2, Cores: 4, CoresPerChip: 4}}, 0},
		{"threads against cores", specresult.RoleSUT, hw.Machine{Counts: hw.Counts{Cores: 8, Threads: 8, ThreadsPerCore: 2}}, chips | cores | threads},
		{"the chips confirm the cores", specresult.RoleSUT, hw.Machine{Counts: hw.Counts{Chips: 2, Cores: 8, CoresPerChip: 4, Threads: 8, ThreadsPerCore: 2}}, threads},
		{"memory against its modules", specresult.RoleSUT, hw.Machine{Memory: 8 * hw.GiB, DIMMs: []hw.DIMM{{Count: 4, Size: 4 * hw.GiB}}}, specresult.CountMemory},
	} {
		var got specresult.Counts
		result := described{specresult.Report{Systems: []specresult.System{{Role: tt.role, Hardware: tt.machine}}}}
		for _, f := range result.Validate().Of("hw/consistency") {
			got |= f.Doubts
		}
		if got != tt.want {
			t.Errorf("%s: got %b, want %b", tt.reason, got, tt.want)
		}
	}
}
