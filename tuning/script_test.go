package tuning_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/disclosure/disclosure/tuning"
)

func TestParseScript(t *testing.T) {
	for _, tt := range []struct{ why, text, settings, ports, unread string }{
		{"a Dockerfile", "FROM a:21\nENV O=\"-Xss1m\"\nCMD [\"java\", \"-Xmx1g\", \"Main\"]", "", "-Xss1m -Xmx1g starts", "FROM a:21"},
		{"a script", "O=-Xmx1g\ncd /opt\n# sync\nnumactl -N 0 java -ea Main", "", "-Xmx1g -ea starts", "cd /opt"},
		{"a file of options", "-Xmx1g\n17-:-ea\n--add-modules\njdk.incubator.vector", "", "-Xmx1g -ea --add-modules=jdk.incubator.vector starts", ""},
		{"Markdown", "- `-Xmx1g`\n- Stack: `-Xss1m`\n* -Xms1g\n- `vm.swappiness=1`", "vm.swappiness=1", "-Xmx1g -Xss1m -Xms1g starts", ""},
		{"a label in another script", "- 启动参数：-Xms1g -Xmx1g", "", "-Xms1g -Xmx1g starts", ""},
		{"a command in each branch", "if [ $A ]; then\njava -Xmx1g A\nelse\njava -Xmx2g A\nfi", "", "-Xmx1g starts|-Xmx2g starts", "if [ $A ]; then|else|fi"},
		{"on one line", "if [ $A ]; then java -Xmx1g A; else java -Xmx2g A; fi", "", "-Xmx1g starts|-Xmx2g starts", "fi"},
		{"two commands on a line", "java -Xmx1g A & java -Xmx2g B", "", "-Xmx1g starts|-Xmx2g starts", ""},
		{"a class path is no second command", "java -cp a.jar;b.jar -Xmx1g Main 2>&1", "", "-Xmx1g unknown", ""},
		{"options that no command takes", "export C=-Xmx9g\njava -Xmx1g A\njava -Xmx2g B", "", "-Xmx1g starts|-Xmx2g starts", "export C=-Xmx9g"},
		{"nor the only one", "A=-Xmx1g\nB=-Xmx9g\nexport JDK_JAVA_OPTIONS=-Xss1m\njava $A Main", "", "-Xmx1g -Xss1m unknown", "B=-Xmx9g"},
		{"a parameter that is a variable", `GRUB_CMDLINE_LINUX="$MORE nosmt"`, "nosmt", "", `GRUB_CMDLINE_LINUX="$MORE nosmt"`},
		{"and in a profile", "[bootloader]\ncmdline=nosmt ${more}", "nosmt", "", "cmdline=nosmt ${more}"},
		{"a service's file", "[service]\nservice.numad=start,file:/a", "service.numad=enabled", "", "service.numad=start,file:/a"},
		{"a table", "| Heap | -Xmx1g |\n| Stack | `-Xss1m` |", "", "-Xmx1g -Xss1m starts", ""},
		{"options in each branch", "if [ $A ]\nthen\nO=-XX:+UseZGC\nelse\nO=-XX:+UseG1GC\nfi", "", "no port", ""},
		{"for one of two commands", "if [ $A ]; then\nO=-Xmx1g\nelse\nO=-Xmx2g\nfi\njava $O A\njava -Xmx3g B", "", "no port|-Xmx3g starts", ""},
		{"in cases", "case $A in\nz) O=\"-Xmx1g\";;\n*) O=\"-Xmx2g\";;\nesac", "", "no port", "case $A in"},
		{"a line that does more", "sysctl -w vm.swappiness=1; reboot", "vm.swappiness=1", "", "sysctl -w vm.swappiness=1; reboot"},
		{"a second service", "systemctl stop tuned irqbalance", "service.tuned=disabled", "", "systemctl stop tuned irqbalance"},
		{"a second file", "echo 1 | tee /proc/sys/vm/swappiness /proc/sys/vm/page-cluster", "vm.swappiness=1", "", "echo 1 | tee /proc/sys/vm/swappiness /proc/sys/vm/page-cluster"},
		{"a comment is no argument", "vm.swappiness=1 # low\ncrypto.fips_enabled=1", "vm.swappiness=1 crypto.fips_enabled=1", "", ""},
		{"a profile's module", "[modules]\nkvm=+r halt_poll_ns=0 nx_huge_pages=off", "halt_poll_ns[kvm]=0 nx_huge_pages[kvm]=off", "", ""},
		{"a pattern", "net.ipv4.neigh.*.gc_stale_time = 90\nsysctl -w net/ipv4/conf/eth?/arp_filter=1", "net.ipv4.neigh.*.gc_stale_time=90 net.ipv4.conf.eth?.arp_filter=1", "", ""},
		{"Ansible's loop", "loop:\n  - { key: vm.swappiness, val: 3 }", "vm.swappiness=3", "", "loop:"},
		{"Ansible's task", "- sysctl:\n    name: net.ipv4.tcp_rmem\n    value: '1 2 3'", "net.ipv4.tcp_rmem=1 2 3", "", "sysctl:"},
	} {
		script := tuning.ParseScript(tt.text)
		var ports []string
		for _, launch := range script.Launches {
			if port, err := launch.Args.Port(21); err != nil {
				ports = append(ports, "no port")
			} else {
				ports = append(ports, port.Args.String()+" "+string(port.Original))
			}
		}
		got := [3]string{strings.Trim(fmt.Sprint(script.Settings), "[]"), strings.Join(ports, "|"), strings.Join(script.Unread, "|")}
		if want := [3]string{tt.settings, tt.ports, tt.unread}; got != want {
			t.Errorf("%s:\n got %q\nwant %q", tt.why, got, want)
		}
	}
}

func TestParseScriptOwnsUpToAKnobThatItMissed(t *testing.T) {
	const thp = "/sys/kernel/mm/transparent_hugepage/enabled"
	for _, tt := range []struct {
		why, text string
		missed    bool
	}{
		{"another program writes it", "printf never > " + thp, true},
		{"a second file", "echo 0 | tee /proc/sys/vm/swappiness /proc/sys/vm/page-cluster", true},
		{"a line of tmpfiles", "w " + thp + " - - - - never", true},
		{"no value", "net.ipv4.ip_local_reserved_ports =", true},
		{"a part of one", "net.ipv4.tcp_rmem = 4096 87380 16M", true},
		{"a word that seems to deny", "ls x || echo not found && sysctl -w vm.swappiness=1", true},
		{"a wrapper hides nothing", "sudo sh -c 'echo never > " + thp + "'", false},
		{"a test writes nothing", "if [ -f " + thp + " ]; then cat " + thp + " > old; fi", false},
		{"a comment", "sync # echo never > " + thp, false},
		{"a section that is switched off", "[sysctl]\nenabled=false\nvm.swappiness=1", false},
		{"a property", "user.home=/a", false},
	} {
		if effects := tuning.ParseScript(tt.text).Check(fstest.MapFS{}); (effects.Count(tuning.NotUnderstood) > 0) != tt.missed {
			t.Errorf("%s: %v", tt.why, effects)
		}
	}
}

func TestSettingsInBranchesAreNotPorted(t *testing.T) {
	const one, two, other = "sysctl -w vm.swappiness=1", "sysctl -w vm.swappiness=2", "sysctl -w vm.page-cluster=0"
	for _, tt := range []struct{ why, text, want string }{
		{"two branches", "if [ $A ]; then\n" + one + "\nelse\n" + two + "\nfi\n" + other, "[vm.page-cluster=0]"},
		{"on one line", "if [ $A ]; then " + one + "; else " + two + "; fi", "[]"},
		{"cases", "case $A in\na) " + one + ";;\n*) " + two + ";;\nesac", "[]"},
		{"a function that undoes", "stop() {\n" + two + "\n}\nstart() {\n" + one + "\n}", "[vm.swappiness=1]"},
		{"a guard chooses nothing", "if [ $A ]; then\n" + one + "\nelse\necho no\nfi", "[vm.swappiness=1]"},
	} {
		if port := mustPortOS(t, tuning.ParseScript(tt.text).Settings, "6.8"); fmt.Sprint(port.Settings) != tt.want {
			t.Errorf("%s: carried %v, want %s", tt.why, port.Settings, tt.want)
		}
	}
}
