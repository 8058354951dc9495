package tuning_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/disclosure/disclosure/internal/testkit"
	"github.com/disclosure/disclosure/tuning"
)

const profileNotes = `
tuned-adm profile balanced
cpupower frequency-set -g performance
echo never > /sys/kernel/mm/transparent_hugepage/enabled
echo defer > /sys/kernel/mm/transparent_hugepage/defrag
net.ipv4.tcp_rmem = 4096 87380 6291456, buffers # and a remark
net.core.somaxconn=>1024
kernel.sched_nr_migrate=8
cpupower set -b 0
cpupower -c 3 frequency-set -g powersave
systemctl stop irqbalance
systemctl stop tuned
net/ipv4/conf/eth0.1/arp_filter=1
ulimit -n 9`

// loadProfile has tuned load a profile, without applying it, and print its options.
// It fails on an option that the plug-in does not declare.
const loadProfile = `
import importlib, sys
from tuned import profiles
from tuned.plugins.base import Plugin
from tuned.profiles.variables import Variables
loader = profiles.Loader(profiles.Locator(sys.argv[1:]), profiles.Factory(), profiles.Merger(), None, Variables())
for unit in loader.load("ported").units.values():
    module = importlib.import_module("tuned.plugins.plugin_" + unit.type)
    plugin = next(c for c in vars(module).values() if isinstance(c, type) and issubclass(c, Plugin))
    for option, value in unit.options.items():
        assert unit.type not in ("cpu", "vm") or option in plugin._get_config_options(), option
        print(unit.type, option + "=" + value)
`

func TestTunedLoadsTheProfile(t *testing.T) {
	stock := testkit.TunedProfiles(t)
	profile := written(t, mustPortOS(t, tuning.Parse(profileNotes, "").Settings, "6.8").WriteTuned)
	dir := t.TempDir()
	for name, text := range map[string]string{"ported": profile, "balanced": "[cpu]\ngovernor=ondemand\nmin_perf_pct=50\n"} {
		if err := os.Mkdir(filepath.Join(dir, name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name, "tuned.conf"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	out, err := exec.Command(testkit.Python, "-c", loadProfile, stock, dir).Output()
	want := `cpu governor=performance
cpu min_perf_pct=50
vm transparent_hugepages=never
vm transparent_hugepage.defrag=defer
sysctl net.ipv4.tcp_rmem=4096 87380 6291456
sysctl net.core.somaxconn=>1024
sysfs /sys/kernel/debug/sched/nr_migrate=8
sysfs /sys/devices/system/cpu/cpu[0-9]*/power/energy_perf_bias=0
sysfs /sys/devices/system/cpu/cpu3/cpufreq/scaling_governor=powersave
service service.irqbalance=stop
`
	if diff := cmp.Diff(want, string(out)); err != nil || diff != "" {
		t.Errorf("error %v, (-want +got):\n%s\n%s", err, diff, profile)
	}
}

func TestProfileListsWhatItCannotHold(t *testing.T) {
	port := mustPortOS(t, tuning.Parse(profileNotes, "").Settings, "6.8")
	checkInert(t, port)
	const want = "shell script:\n#   service.tuned=disabled\n#   net.ipv4.conf.eth0/1.arp_filter=1\n#   ulimit.nofile=9\n"
	if profile := written(t, port.WriteTuned); !strings.Contains(profile, want) {
		t.Errorf("the profile lacks %q:\n%s", want, profile)
	}
}
