package tuning_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/tuning"
)

func TestParseScript(t *testing.T) {
	for _, tt := range []struct{ why, text, settings, ports, unread string }{
		{"a Dockerfile", "FROM a:21\nENV O=\"-Xss1m\"\nCMD [\"java\", \"-Xmx1g\", \"Main\"]", "", "-Xss1m -Xmx1g starts", "FROM a:21"},
		{"a script", "O=-Xmx1g\ncd /opt\n# sync\nnumactl -N 0 java -ea Main", "", "-Xmx1g -ea starts", "cd /opt"},
		{"a file of options", "-Xmx1g\n17-:-ea\n--add-modules\njdk.net", "", "-Xmx1g -ea --add-modules=jdk.net starts", ""},
		{"Markdown", "- `-Xmx1g`\n- Stack: `-Xss1m`\n* -Xms1g\n- `vm.swappiness=1`", "vm.swappiness=1", "-Xmx1g -Xss1m -Xms1g starts", ""},
		{"a label in another script", "- 启动参数：-Xms1g -Xmx1g", "", "-Xms1g -Xmx1g starts", ""},
		{"a command in each branch", "if [ $A ]; then\njava -Xmx1g A\nelse\njava -Xmx2g A\nfi", "", "-Xmx1g starts|-Xmx2g starts", "if [ $A ]; then|else|fi"},
		{"on one line", "if [ $A ]; then java -Xmx1g A; else java -Xmx2g A; fi", "", "-Xmx1g starts|-Xmx2g starts", "fi"},
		{"a table", "| Heap | -Xmx1g |\n| Stack | `-Xss1m` |", "", "-Xmx1g -Xss1m starts", ""},
		{"options in each branch", "if [ $A ]\nthen\nO=-XX:+UseZGC\nelse\nO=-XX:+UseG1GC\nfi", "", "no port", ""},
		{"for one of two commands", "if [ $A ]; then\nO=-Xmx1g\nelse\nO=-Xmx2g\nfi\njava $O A\njava -Xmx3g B", "", "no port|-Xmx3g starts", ""},
		{"in cases", "case $A in\nz) O=\"-Xmx1g\";;\n*) O=\"-Xmx2g\";;\nesac", "", "no port", "case $A in"},
		{"a line that does more", "sysctl -w vm.swappiness=1; reboot", "vm.swappiness=1", "", "sysctl -w vm.swappiness=1; reboot"},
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
