package fit

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/jbb"
	"github.com/disclosure/disclosure/tuning"
)

const caveat = "It is a starting point, and promises no score."

// String describes the plan, and then each change. It is safe to print.
func (p *Plan) String() string {
	lines := []string{p.summary() + ". " + caveat}
	section := func(title string, items []string) {
		if len(items) > 0 {
			lines = append(lines, "", title)
		}
		for _, item := range items {
			lines = append(lines, "  "+item)
		}
	}
	var commands, bindings []string
	for _, jvm := range p.JVMs {
		if line := fmt.Sprintf("%s: %v", jvm.Role, jvm.Args); !slices.Contains(commands, line) {
			commands = append(commands, line)
		}
		if jvm.Binding.Tool != "" && jvm.Role != jbb.RoleInjector {
			name := string(jvm.Role)
			if jvm.Group > 0 {
				name = fmt.Sprint("group ", jvm.Group)
			}
			bindings = append(bindings, name+": "+bindingCommand(jvm.Binding).String())
		}
	}
	section("Command lines", commands)
	section("Bindings", bindings)
	section("Properties", texts(p.Properties))
	section("Settings for Linux "+p.OS.Kernel, texts(p.OS.Settings))
	section("Changes", texts(slices.Concat(p.Changes, p.OS.Changes)))
	for i, line := range lines {
		lines[i] = plain.Printable(line)
	}
	return strings.Join(lines, "\n")
}

func (p *Plan) summary() string {
	return fmt.Sprintf("%s with %s on JDK %d, in %s of memory", p.Variant, count(p.Groups, "group"), p.JDK, size(p.Memory))
}

func texts[T fmt.Stringer](items []T) []string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = item.String()
	}
	return lines
}

// comment returns text as one inert line of a script or a properties file.
func comment(text string) string { return "# " + plain.Shorten(plain.Printable(text), 400) + "\n" }

func (p *Plan) heading() string {
	return comment("SPECjbb2015 "+p.summary()+".") + comment("Fitted from "+p.Original+".") + comment(caveat)
}

// WriteProperties writes the benchmark's properties, as a file for the kit's option -p.
// It writes nothing, and fails, if one has been changed to more than a plain name and word.
func (p *Plan) WriteProperties(w io.Writer) error {
	lines, err := p.propertyLines()
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, p.heading()+lines)
	return err
}

func (p *Plan) propertyLines() (string, error) {
	var b strings.Builder
	for _, s := range p.Properties {
		if !plainProperty.MatchString(s.String()) {
			return "", fmt.Errorf("%s is not a plain property of SPECjbb2015", plain.Quote(s.String()))
		}
		b.WriteString(s.String() + "\n")
	}
	return b.String(), nil
}

// scriptStart sets up a run. Each JVM has a folder of its own, so that their logs neither collide nor touch the kit.
const scriptStart = `#
# Apply the plan's tuned profile first: it has the kernel's settings, and reserves any huge pages.
# Run this in the kit's folder, or set KIT to that. JAVA names the java to use.
# Each JVM's output, and the controller's report, go to a new folder in the current one.
set -eu
KIT=$(cd "${KIT:-.}" && pwd)
JAVA=${JAVA:-java}
case $JAVA in [!/]*/*) JAVA=$PWD/$JAVA ;; esac
run=$(mktemp -d "$PWD/run-$(date +%Y%m%d-%H%M%S)-XXXX")
jar=$KIT/specjbb2015.jar
props=$run/specjbb2015.props

pids=
trap 'kill $pids 2>/dev/null || :' EXIT
trap 'exit 130' HUP INT TERM

start() {
	dir=$run/$1
	shift
	mkdir "$dir"
	[ ! -d "$KIT/config" ] || cp -R "$KIT/config" "$dir"
	mkdir -p "$dir/config"
	cp -f "$template" "$dir/config"
	(cd "$dir" && exec "$@" >out.log 2>err.log) &
	pids="$pids $!"
}
`

// scriptEnd waits for the first JVM, which is the controller.
const scriptEnd = `
fail() {
	echo "$1" >&2
	tail "$run"/*/out.log "$run"/*/err.log >&2
	exit 1
}

# Without this check, the controller would wait ten minutes for a JVM that never started.
sleep 2
set -- $pids
controller=$1
shift
for pid; do
	kill -0 "$pid" 2>/dev/null || wait "$pid" || fail "A JVM did not start."
done
echo "SPECjbb2015 is running in $run"
wait "$controller" || fail "The run failed."
trap - EXIT # the controller has stopped the others
`

// WriteLaunch writes a POSIX shell script that runs the benchmark. It holds the
// properties and the description of [Plan.WriteTemplate], and lists the changes in comments. It changes no kernel setting.
//
// Text from the report reaches it only as a comment, or as a quoted option of a JVM.
// It writes nothing, and fails, if the plan has been given an unknown role or tool.
func (p *Plan) WriteLaunch(w io.Writer) error {
	properties, err := p.propertyLines()
	if err != nil {
		return err
	}
	var b strings.Builder
	b.WriteString("#!/bin/sh\n" + p.heading() + scriptStart + p.limits())
	b.WriteString("\ncat >\"$props\" <<'END'\n" + properties + "END\n\n")
	b.WriteString(p.templateCommands())
	injectors := map[int]int{}
	for _, jvm := range p.JVMs {
		var name, mode string
		switch group := fmt.Sprint("Group", jvm.Group); jvm.Role {
		case jbb.RoleComposite:
			name, mode = "Composite", "COMPOSITE"
		case jbb.RoleController:
			name, mode = "Controller", "MULTICONTROLLER"
		case jbb.RoleBackend:
			name, mode = group+".Backend", "BACKEND -G="+group+" -J=beJVM"
		case jbb.RoleInjector:
			injectors[jvm.Group]++
			id := fmt.Sprint("txiJVM", injectors[jvm.Group])
			name, mode = group+"."+id, "TXINJECTOR -G="+group+" -J="+id
		}
		if name == "" || !slices.Contains([]string{"", "numactl", "taskset"}, jvm.Binding.Tool) {
			return fmt.Errorf("no JVM has the role %s and the tool %s",
				plain.Quote(string(jvm.Role)), plain.Quote(jvm.Binding.Tool))
		}
		command := strings.TrimSpace(bindingCommand(jvm.Binding).String() + ` "$JAVA" ` + jvm.Args.String())
		fmt.Fprintf(&b, "start %s %s -jar \"$jar\" -m %s -p \"$props\"\n", name, command, mode)
	}
	b.WriteString(scriptEnd + "\n" + comment("Changes from the original:"))
	for _, c := range p.Changes {
		b.WriteString(comment("  " + c.String()))
	}
	_, err = io.WriteString(w, b.String())
	return err
}

// templateCommands writes the description of the run, under the name that the reporter looks for.
func (p *Plan) templateCommands() string {
	name := "template-M.raw"
	if p.Variant == jbb.Composite {
		name = "template-C.raw"
	}
	return "template=$run/" + name + `
{
	echo "` + dateKey + `=$(LC_ALL=C date '+%b %d, %Y')"
	echo "` + versionKey + `=$("$JAVA" -version 2>&1 | tail -n 1 | tr -cd 'A-Za-z0-9 .,()_+-')"
	cat <<'END'
` + p.template() + `END
	grep -s '^` + kitKey + `' "$KIT/config/` + name + `" || :
} >"$template"

`
}

// limits returns the commands for the original's limits, which a tuned profile
// cannot hold. Only these matter to the benchmark, and are spelt alike by every shell.
func (p *Plan) limits() string {
	var b strings.Builder
	for _, limit := range []struct{ key, option string }{{"ulimit.nofile", "n"}, {"ulimit.memlock", "l"}} {
		s, _ := tuning.Lookup(p.OS.Settings, limit.key)
		if wholeNumber(s.Value) > 0 || s.Value == "unlimited" {
			fmt.Fprintf(&b, "ulimit -%[1]s %[2]s 2>/dev/null || ulimit -%[1]s \"$(ulimit -H -%[1]s)\"\n", limit.option, s.Value)
		}
	}
	if b.Len() == 0 {
		return ""
	}
	return "\n# The original's limits, or the most that this user may have.\n" + b.String()
}

func bindingCommand(b tuning.Binding) tuning.CommandLine {
	switch b.Tool {
	case "":
		return nil
	case "taskset":
		return tuning.CommandLine{"taskset", "-c", string(b.CPUs)}
	}
	command := tuning.CommandLine{"numactl"}
	if b.Nodes != "" {
		command = append(command, "--cpunodebind="+string(b.Nodes))
	}
	if b.CPUs != "" {
		command = append(command, "--physcpubind="+string(b.CPUs))
	}
	policy := "--" + string(cmp.Or(b.Memory, tuning.MemoryLocal))
	if b.MemoryNodes != "" {
		policy += "=" + string(b.MemoryNodes)
	}
	return append(command, policy)
}
