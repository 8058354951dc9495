package tuning_test

import (
	"testing"

	"github.com/disclosure/disclosure/tuning"
)

func TestAdviceAgainstASettingIsNoSetting(t *testing.T) {
	for _, tt := range []struct{ why, text, want string }{
		{"a contraction", "Don’t use vm.swappiness=10", ""},
		{"avoid", "Avoid `vm.swappiness=10`.", ""},
		{"a label", "**Avoid:** ulimit -n 9", ""},
		{"never, before a command", "We never ran sysctl -w vm.swappiness=10", ""},
		{"never, at the start", "Never echo 1 > /proc/sys/vm/swappiness", ""},
		{"no longer", "We no longer set vm.swappiness=10", ""},
		{"no need", "There is no need to set vm.swappiness=10", ""},
		{"against", "We advise against setting iommu=pt", ""},
		{"a list", "Avoid vm.swappiness=10, vm.dirty_ratio=5 or ulimit -n 9", ""},
		{"a binding", "Don't use numactl --interleave=all", ""},
		{"after the setting", "vm.swappiness=10 is not recommended", ""},
		{"with should", "vm.swappiness=10 should be avoided", ""},
		{"with shouldn't", "vm.swappiness=10 shouldn't be used", ""},
		{"an option", "Don't set Hardware Prefetcher to Disabled", ""},
		{"an option in quotes", `Do not set "Turbo Mode" = Enabled`, ""},
		{"an unknown option", "Avoid Snoop Filter = Enabled", ""},
		{"a toggle", "Snoop Filter should never stay disabled", ""},
		{"an option's remark", "Turbo Mode: Disabled (not applied)", ""},
		{"a list of lines", "Settings to avoid:\n- vm.swappiness=10\n- Turbo: off\nulimit -n 9\n- ulimit -s 8", "os ulimit.nofile=9 | os ulimit.stack=8"},
		{"harm", "Setting vm.swappiness=0 is harmful.", ""},
		{"a bad idea", "vm.overcommit_memory=2 is a very bad idea", ""},
		{"no good one", "vm.overcommit_memory=2 isn't a good idea", ""},
		{"a warning", "Warning: sysctl -w vm.dirty_ratio=90 will hurt latency.", ""},
		{"blame before it", "It is a bad idea to run sysctl -w vm.overcommit_memory=1", ""},
		{"praise denied before it", "It isn't safe to set vm.overcommit_memory=1", ""},
		{"in other words", "It isn't wise to set vm.dirty_ratio=90; it isn't good practice to set vm.swappiness=0", ""},
		{"a trial that failed", "We tried vm.zone_reclaim_mode=1 but it made things worse.", ""},
		{"or was undone", "We set vm.zone_reclaim_mode=1, and later reverted it.", ""},
		{"a harmful option", "Hardware Prefetcher = Disabled is harmful", ""},

		{"without, before something else", "Ran without swap and set vm.swappiness=0", "os vm.swappiness=0"},
		{"or in a label", "To run without THP: echo never > /sys/kernel/mm/transparent_hugepage/enabled", "os transparent_hugepage.enabled=never"},
		{"but not before the setting", "Ran without setting vm.swappiness=0", ""},
		{"not, in another clause", "Swap was not needed, so we set vm.swappiness=0", "os vm.swappiness=0"},
		{"or in a label too", "To not swap: sysctl -w vm.swappiness=0", "os vm.swappiness=0"},
		{"a reminder", "Do not forget to set vm.swappiness=1", "os vm.swappiness=1"},
		{"no harm", "vm.swappiness=1 does not hurt\nvm.dirty_ratio=5 is not harmful", "os vm.swappiness=1 | os vm.dirty_ratio=5"},
		{"blame denied", "It is not a bad idea. It isn't a bad idea to set vm.swappiness=1", "os vm.swappiness=1"},
		{"praise", "It is a good idea to set vm.swappiness=1", "os vm.swappiness=1"},
		{"something else is harmful", "We set vm.swappiness=1 because swapping is harmful", "os vm.swappiness=1"},
		{"or was a mistake", "To mend that mistake set vm.swappiness=1", "os vm.swappiness=1"},
		{"a description", "vm.swappiness=1 poor disks need it", "os vm.swappiness=1"},
		{"a trial that was kept", "We tried vm.swappiness=1 and never reverted it", "os vm.swappiness=1"},
		{"another was undone", "We set vm.swappiness=1 and tried vm.dirty_ratio=5 but reverted it", "os vm.swappiness=1"},
		{"the next sentence", "Don't use vm.swappiness=10. Use vm.swappiness=1", "os vm.swappiness=1"},
		{"which may start with its command", "We did not swap. vm.swappiness=1", "os vm.swappiness=1"},
		{"or with words", "We did not swap. We set vm.swappiness=1", "os vm.swappiness=1"},
		{"the next clause", "Avoid vm.swappiness=10, use vm.swappiness=1", "os vm.swappiness=1"},
		{"something else is avoided", "To avoid swapping, set vm.swappiness=1", "os vm.swappiness=1"},
		{"something else is denied", "Don't forget to set vm.swappiness=1", "os vm.swappiness=1"},
		{"no is not always a denial", "With no tuning set vm.swappiness=1", "os vm.swappiness=1"},
		{"a need", "We need to set vm.swappiness=1", "os vm.swappiness=1"},
		{"never is a value", "With THP set to never set vm.swappiness=1", "os vm.swappiness=1"},
		{"and after a label", "THP: never vm.swappiness=1", "os vm.swappiness=1"},
		{"set all the same", "vm.swappiness=0 (not recommended)", "os vm.swappiness=0"},
		{"not taken back", "vm.swappiness=0 was not removed", "os vm.swappiness=0"},
		{"an option's own name", "Skip DRAM Test = Enabled", "firmware skip_dram_test=enabled"},
	} {
		notes := tuning.Parse(tt.text, "")
		if got := listSettings(notes.Settings); got != tt.want || notes.Bindings != nil {
			t.Errorf("%s: Parse(%q) = %s and %v, want %q", tt.why, tt.text, got, notes.Bindings, tt.want)
		}
		if tt.want == "" && len(notes.Prose) != 1 {
			t.Errorf("%s: the prose is %q", tt.why, notes.Prose)
		}
	}
}
