package tuning_test

import (
	"strings"
	"testing"

	"github.com/disclosure/disclosure/tuning"
)

// A specialCase is a line that a grammar has a special rule for. Want lists its
// settings as "key=value (description) default", and ends in "+" if it is also prose.
type specialCase struct{ why, line, want string }

func checkSpecialCases(t *testing.T, layer tuning.Layer, cases []specialCase) {
	t.Helper()
	for _, tt := range cases {
		notes := tuning.Parse(tt.line, layer)
		var parts []string
		for _, s := range notes.Settings {
			part := s.String()
			if s.Description != "" {
				part += " (" + s.Description + ")"
			}
			if s.Default != "" {
				part += " default " + s.Default
			}
			parts = append(parts, part)
		}
		if notes.Prose != nil {
			parts = append(parts, "+")
		}
		if got := strings.Join(parts, " | "); got != tt.want {
			t.Errorf("%s: Parse(%.100q, %q)\n got %s\nwant %s", tt.why, tt.line, layer, got, tt.want)
		}
	}
}

func TestParseTellsCommandsFromProse(t *testing.T) {
	checkSpecialCases(t, "", []specialCase{
		{"a number of two digits is a bullet", "12. ulimit -n 9", "ulimit.nofile=9"},
		{"a year is none", "2019. ulimit -n 9", "ulimit.nofile=9 | +"},
		{"nor is a bare count", "12 ulimit -n 9", "ulimit.nofile=9 | +"},
		{"a number alone is kept", "1.", "+"},
		{"sudo and and are no prose", "sudo ulimit -n 9 and ulimit -s 8", "ulimit.nofile=9 | ulimit.stack=8"},
		{"but a leading and is", "and ulimit -n 9", "ulimit.nofile=9 | +"},
		{"sudo hides no sentence", "Run sudo ulimit -n 9", "ulimit.nofile=9 | +"},
		{"only the last is taken back", "vm.a=1 and vm.b=2 was not used", "vm.a=1 | +"},
		{"not reaches the sentence's end", "We did not bother with vm.a=1", "+"},
		{"and so does without", "Without any help from vm.a=1", "+"},
		{"a denial must introduce its list", "Values to avoid\n- vm.a=1", "vm.a=1 | +"},
		{"a recommendation", "vm.a=1 is recommended", "vm.a=1 (is recommended)"},
		{"a purpose is no retraction", "vm.a=1 avoided stalls", "vm.a=1 (avoided stalls)"},

		{"a sysctl needs a value", "sysctl kern.maxfiles 2", "+"},
		{"and a tree", "sysctl verbose=1", "+"},
		{"a site", "kernel.org = 1", "+"},
		{"files", "vm.conf = 1, net.txt = 2", "+"},
		{"a sentence's end", "kernel. = 1", "+"},
		{"a device", "dev/mapper-1 = 1", "+"},
		{"Java's property", "user.home = 1", "+"},
		{"a leaf that other systems use", "tcp_sack=1", "+"},
		{"a leaf that is a plain word", "panic=1", "+"},
		{"a leaf that only Linux has", "tcp_rmem=1 2 3", "net.ipv4.tcp_rmem=1 2 3"},
		{"a leaf in a sentence", "swappiness set to 5", "vm.swappiness=5"},
		{"a bare number in a sentence", "We read vm.swappiness 5 times", "+"},
		{"a colon in a sentence", "We chose vm.swappiness: 5", "vm.swappiness=5 | +"},
		{"to in a sentence", "We raised vm.swappiness to 5", "vm.swappiness=5 | +"},
		{"a word needs set to", "We raised vm.swappiness to save memory", "+"},
		{"both of them", "vm.swappiness set low", "+"},
		{"a list of words", "net.ipv4.tcp_allowed_congestion_control=reno cubic", "net.ipv4.tcp_allowed_congestion_control=reno cubic"},
		{"a comma before a word", "vm.a=1,vm.b=2", "vm.a=1 | vm.b=2"},
		{"negative numbers", "vm.a=-1 -2", "vm.a=-1 -2"},
		{"a unit of a menu", "vm.a=5 MHz", "vm.a=5 MHz"},
		{"TCP counts seconds", "net.ipv4.tcp_fin_timeout=30 s; net.ipv4.tcp_keepalive_time=60 s", "net.ipv4.tcp_fin_timeout=30 | net.ipv4.tcp_keepalive_time=60"},
		{"thousands in one number", "net.core.somaxconn=4,096; vm.a=1,000", "net.core.somaxconn=4096 | vm.a=1000"},
		{"no thousands", "vm.a=1234,567; vm.b=1,2; vm.c=1,2,3; vm.d=1.000", "vm.a=1234,567 | vm.b=1,2 | vm.c=1,2,3 | vm.d=1.000"},
		{"a product has its own size", "vm.nr_hugepages=4 x 2MB, not 1GB pages", "vm.nr_hugepages=4 (not 1GB pages)"},
		{"a size with no sign", "vm.nr_hugepages=4 1 GB", "vm.nr_hugepages=4 1 GB"},

		{"a directory", "echo 1 > /sys/kernel/", "+"},
		{"an interface's files", "echo 9 > /sys/class/net/a/mtu; echo 8 > /sys/class/net/a/tx_queue_len", "mtu[a]=9 | txqueuelen[a]=8"},
		{"its other files", "echo 9 > /sys/class/net/a/flags", "/sys/class/net/a/flags=9"},
		{"other files in debugfs", "echo 9 > /sys/kernel/debug/sched/verbose", "/sys/kernel/debug/sched/verbose=9"},
		{"a dot would read as a slash", "echo 9 > /sys/kernel/mm/ksm/a.b", "/sys/kernel/mm/ksm/a.b=9"},
		{"only cpufreq has policies", "echo 9 > /sys/kernel/mm/ksm/policy1/a", "ksm.policy1.a=9"},
		{"a partition is no disk", "echo 9 > /sys/block/a/a1/queue/b", "/sys/block/a/a1/queue/b=9"},
		{"for without in", "for f of /sys/kernel/mm/ksm/run; echo 9 > $f", "+"},
		{"a loop over words", "for d in a b; do echo 9 > $d/queue/c", "$d/queue/c=9 | +"},

		{"a limit of both kinds by name", "ulimit -nS 9; ulimit -sH 8", "ulimit.nofile[soft]=9 | ulimit.stack[hard]=8"},
		{"an option that sets no limit", "ulimit -p 8", "+"},
		{"a word takes no unit", "ulimit -s unlimited KB", "ulimit.stack=unlimited (KB)"},
		{"limits.conf's unlimited", "a soft core infinity\na hard core -1", "ulimit.core[soft]=unlimited | ulimit.core[hard]=unlimited"},
		{"unlimited minutes", "a - cpu unlimited", "ulimit.cpu=unlimited"},
		{"sentences like limits.conf", "a hard disk 2\na hard core fan\na hard core 2 day", "+"},

		{"other words than profile", "tuned-adm profiles differ\ntuned-adm active\ntuned-adm profile", "+"},
		{"no profile's name", "tuned-adm profile was left alone\ntuned-adm profile ;", "+"},
		{"words after a profile", "tuned-adm profile eco gave more", "tuned.profile=eco (gave more)"},
		{"a path after it", "tuned-adm profile eco /etc/a-b", "tuned.profile=eco (/etc/a-b)"},
		{"another command after it", "tuned-adm profile eco; tuned-adm profile b", "tuned.profile=eco | tuned.profile=b"},
		{"cpupower's other options", "cpupower idle-set -D\ncpupower frequency-set -g", "+"},
		{"a frequency finer than a kHz", "cpupower frequency-set -u 1.2345MHz", "cpufreq.scaling_max_freq=1.2345MHz"},
		{"a service starts", "service numad start", "service.numad=enabled"},
		{"service has no other verbs", "service accounts disable", "+"},
		{"no service's name", "systemctl stop the daemons\nsystemctl stop $name", "+"},
		{"nothing is exported", "export results\nexport =1", "+"},
		{"no interface, and no number", "ifconfig with mtu 9000\nifconfig a mtu large", "+"},
		{"an offload", "ethtool -K a gro off for speed", "ethtool.offload.gro[a]=off (for speed)"},
		{"ethtool only shows", "ethtool -g a rx 5", "+"},
		{"ndd only shows", "ndd -get /dev/tcp a 1\nndd -set tcp a 1\nndd -set /dev/tcp a", "+"},
		{"AIX at reboot", "vmo -r -o a=1", "a=1"},
		{"no is mostly a word", "no other a=1\nno -o a", "+"},
		{"a module in notes", "8139too options: a=1 fast", "a[8139too]=1 (fast)"},
		{"options that are no module's", "mount options a=1\nJava options a=1\nthe options a=1\nacme options none\nacme options -b/c=1", "+"},
		{"reg needs a name and a value", "reg add HKLM /v a\nreg add HKLM /d 1", "+"},
		{"so does a path", "HKLM\\a\\b\nHKLM\\a\\ = 1\nHKEY_A = 1", "+"},

		{"a module's line may go on", "options acme a=1; ulimit -n 9", "a[acme]=1 | ulimit.nofile=9 | +"},
		{"no module's name", "options a/b c=1\noptions " + strings.Repeat("a", 57) + " c=1", "+"},
		{"service needs a name", "service $name stop", "+"},
		{"AIX needs a name too", "no -o =1", "+"},
		{"and so does ethtool", "ethtool -G a $ring 5", "+"},
		{"a remark that is never closed", "We set vm.a=1 (default 2", "vm.a=1 | +"},
		{"an arrow to a path", "net.ipv4.tcp_congestion_control=bbr -> /etc/a", "net.ipv4.tcp_congestion_control=bbr | +"},
		{"an unknown file among known ones", "echo 9 > /sys/kernel/debug/sched/numa_balancing/scan_a", "/sys/kernel/debug/sched/numa_balancing/scan_a=9"},
		{"several that were used", "vm.a=1 and vm.b=2 were used", "vm.a=1 | vm.b=2 (were used)"},
		{"a size with no count", "vm.nr_hugepages=x1GB", "vm.nr_hugepages=x1GB"},
		{"parameters go on", "iommu=pt acme=1 then reboot", "iommu=pt (then reboot) | acme=1 (then reboot)"},
		{"up to a sysctl", "iommu=pt vm.a=1", "iommu=pt | vm.a=1"},
		{"or a default", "iommu=pt default=off", "iommu=pt default off"},
		{"a parameter is not spoken of", "cpuidle.off 1", "+"},
	})
	checkSpecialCases(t, tuning.LayerBoot, []specialCase{
		{"a known switch", "nosmt quiet", "nosmt | quiet"},
		{"a capital", "Added nosmt", "+"},
		{"a part of speech", "with nosmt", "+"},
		{"a denial", "never nosmt", "+"},
	})
	checkSpecialCases(t, tuning.LayerOS, []specialCase{
		{"too short, or no name", "n=1\n10.1=2", "+"},
		{"an option of a menu", "Governor=Ondemand", "cpufreq.scaling_governor=ondemand"},
		{"capitals are an identifier", "MAXUSERS = 5\nmaxusers = 5", "MAXUSERS=5 | maxusers=5"},
		{"a JVM's line", "JAVA_OPTS=-Xmx1g", "+"},
		{"words end at a remark", "Scheduler=Fair # for all", "Scheduler=Fair (for all)"},
		{"and at an assignment", "Scheduler=Fair vm.a=1\nSwap=Off vm.b = 1", "Scheduler=Fair | vm.a=1 | Swap=Off | vm.b=1"},
		{"a label of a fact", "Boot Disk: Acme 9", "+"},
		{"a sentence", "Audit Log disabled to save time", "+"},
		{"but not without its purpose", "Audit Log disabled", "audit_log=disabled"},
		{"nor in quotes", `'Audit Log' disabled to save time`, "audit_log=disabled (to save time)"},
		{"a path that ends in a firmware's option", "Acme Boost Hardware Prefetcher = On", "acme_boost_hardware_prefetcher=enabled"},
		{"a time that never comes", "Turn off display: Never", "turn_off_display=never"},
		{"words with a dot", "Acme v1.2 Cache = 5", "acme_v1_2_cache=5"},
	})
}

func TestParseTellsRemarksApart(t *testing.T) {
	checkSpecialCases(t, "", []specialCase{
		{"a semicolon ends the command", "vm.a=1; then reboot", "vm.a=1 | +"},
		{"unless a default follows", "vm.a=1; default 2", "vm.a=1 default 2"},
		{"a default that is a command", "vm.a=1, default vm.b=2", "vm.a=1 | vm.b=2 | +"},
		{"a long remark is prose", "vm.a=1 " + strings.Repeat("word ", 200), "vm.a=1 | +"},
		{"in a sentence, only a default counts", "Set vm.a=1 (fast, default 2)", "vm.a=1 | +"},
		{"and only in parentheses", "Set vm.a=1, default 2)", "vm.a=1 | +"},
		{"which must close", "Set vm.a=1 (default 2", "vm.a=1 | +"},
		{"two parentheses are one remark", "vm.a=1 (a) or (b)", "vm.a=1 ((a) or (b))"},
		{"brackets", "vm.a=1 [default 2]", "vm.a=1 default 2"},
		{"words in parentheses", "vm.a=1 (default: as large as memory)", "vm.a=1 default as large as memory"},
		{"default inside a clause", "vm.a=1 twice the default 2", "vm.a=1 (twice the default 2)"},
		{"a longer word", "vm.a=1, defaults vary", "vm.a=1 (defaults vary)"},
		{"no default's value", "vm.a=1, default", "vm.a=1 (default)"},

		{"an arrow to no limit", "ulimit -n 9 -> unlimited, at last", "ulimit.nofile=unlimited (at last)"},
		{"to a measure", "vm.a=1 -> 5ms", "vm.a=5ms (changed from 1)"},
		{"from word to word", "net.core.default_qdisc=pfifo -> fq", "net.core.default_qdisc=fq (changed from pfifo)"},
		{"to a remark", "net.core.default_qdisc=fq -> less delay", "net.core.default_qdisc=fq | +"},
		{"from a number to a word", "vm.a=1 -> faster", "vm.a=1 | +"},
		{"a redirection is no arrow", "sysctl vm.a=1 > 2", "vm.a=1 | +"},
	})
}

func TestParseTellsOptionsApart(t *testing.T) {
	long := strings.Repeat("x", 81)
	checkSpecialCases(t, tuning.LayerFirmware, []specialCase{
		{"a semicolon", "Fan: Low; Pump: High", "fan=low | pump=high"},
		{"an abbreviation ends no sentence", "Max. fan: Low", "max_fan=low"},
		{"a default after a comma", "Fan: Low, default High", "fan=low default high"},
		{"O/S", "Paging disabled in the O/S", "paging=disabled"},
		{"an equals sign in parentheses", "Fan: Low (0=off)", "fan=low (0=off)"},
		{"and in the value's", "Fan = 2 (3=high)", "fan=2 (3=high)"},
		{"one word in parentheses", "Fan: Low (eco)", "fan=low (eco)"},
		{"capitals in them", "Fan: Low (Eco Mode)", "fan=low (eco mode)"},
		{"set as", "Fan set as Low", "fan=low"},
		{"to needs set", "Fan to Low", "+"},
		{"a spaced dash", "Fan - 2", "fan=2"},
		{"a glued one may be an option", "Tool -a-b\nTool -v", "+"},
		{"off at the end", "Rear Fan off", "rear_fan=disabled"},
		{"a toggle inside a sentence", "Fan enabled cooling", "+"},
		{"a purpose", "Fan disabled to save power", "fan=disabled (to save power)"},
		{"a remark follows only a toggle", "Order: Disk, Network", "order=disk, network"},
		{"a menu's title may be a value", "Boot Mode = Custom Settings", "boot_mode=custom settings"},
		{"enable in a toggle's name", "Fan Enable: On\nFan Enable: Low", "fan=enabled | fan_enable=low"},
		{"an identifier is a menu's name too", "Fan_Mode = Low", "fan_mode=low"},
		{"a quoted name", `The "Fan" option = Low`, "fan=low"},
		{"a quoted object", `Mode for "Fan" = Low`, "+"},
		{"a neighbouring port is no slip", "SATA Controllex: Off", "sata_controllex=disabled"},
		{"nor is a short name", "SNX: Off", "snx=disabled"},
		{"what is in parentheses is no part of a name", "Turbo Mode (all cores): Off", "turbo=disabled"},
		{"a maker is a word of its own", "HPWM: Off\nIntelSMT: Off", "hpwm=disabled | intel_smt=disabled"},
		{"words inside a word", "SATAPort: Off\nFanID: 2\nPCIe: Off", "sata_port=disabled | fan_id=2 | pcie=disabled"},
		{"Windows' options are not looked for here", "Acme Maximum Processor State: 5", "acme_maximum_processor_state=5"},
		{"a toggle may have a fact's name", "Option ROM: Off", "option_rom=disabled"},
		{"names that no menu has", "A: Low\n12 34: Low\nFan $1: Low\n" + long + ": Low\n" + strings.Repeat("Fan ", 13) + ": Low", "+"},
		{"a name needs one letter", "10G: Off\nP2 3: Off", "10g=disabled | p2_3=disabled"},
		{"values that no menu has", "Fan:\nFan: //a\nFan = -Xmx1g\nFan: " + long + "\nFan: " + strings.Repeat("a ", 9) + "\nFan: it is low", "+"},
		{"a fraction", "Link: 9.6GT/s", "link=9.6 GT/s"},
		{"a unit alone", "Link: MHz", "link=mhz"},
		{"a bare number needs a unit", "Memory Speed 3 slots", "+"},
		{"a bare rate", "Memory Speed: 2666", "memory_frequency=2666 MHz"},
		{"no rate", "Memory Speed: 2\nMemory Speed: Max-2666\nMemory Speed: 2666 or less", "memory_frequency=2 | memory_frequency=max-2666 | memory_frequency=2666 or less"},
		{"clusters", "SNC: Enable SNC4\nSNC: 2\nSNC: Full SNC", "sub_numa_clustering=snc4 | sub_numa_clustering=2 | sub_numa_clustering=full snc"},

		{"a toggle changes to a word", "Fan: Enabled -> Quiet", "fan=quiet (changed from Enabled)"},
		{"a number to a number", "Fan: 1 -> 2", "fan=2 (changed from 1)"},
		{"auto to anything", "Fan: Auto -> Low", "fan=low (changed from Auto)"},
		{"a known option to anything", "Workload Profile: Eco -> Custom", "workload_profile=custom (changed from Eco)"},
		{"other arrows are paths", "Fan: 1 -> Rear\nFan: Rear -> 2", "fan=1 -> rear | fan=rear -> 2"},
		{"as are two", "Fan: 1 -> 2 -> 3", "fan=1 -> 2 -> 3"},

		{"a toggle changes to one with words", "SNC: Disabled -> Enable SNC2", "sub_numa_clustering=snc2 (changed from Disabled)"},
		{"a row with no name", "Name|Value\n-|-\n||Low", "+"},
		{"a blank line is no rule", "Name|Value\n\nFan|Low", "+"},
		{"a quoted part is not taken for the name", `Rear "Fan" Speed = Low`, "+"},
		{"only a toggle loses its Enable", "Fan Enable = Low\nPump Enable = On", "fan_enable=low | pump=enabled"},
		{"one word in parentheses is a choice", "Fan = Low (rear)", "fan=low (rear)"},
		{"a table's default", "Name|Value|Default\n-|-|-\nFan|Low|High\nPump|Low|-\nValve|Low", "fan=low default high | pump=low | valve=low | +"},
		{"a table needs its rule", "Name|Value\nFan|Low\nPump|Low", "+"},
	})
	checkSpecialCases(t, "", []specialCase{
		{"a heading needs a title", "BIOS\nWidget = 1", "+"},
		{"and a layer", "BIOS Settings\nSettings:\nWidget = 1", "widget=1 | +"},
		{"a label is short", "The BIOS then showed: Widget = 1", "+"},
		{"a firmware's boot options", "BIOS boot options:\nnosmt", "+"},
	})
	checkSpecialCases(t, tuning.LayerJVM, []specialCase{
		{"a JVM's notes set nothing in passing", "Large Pages enabled", "+"},
		{"only explicitly", "Large Pages = Enabled", "large_pages=enabled"},
	})
}
