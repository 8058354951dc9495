package hotspot

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// keepOptions drops what is no option.
func (p *porter) keepOptions(it *item) {
	switch it.role {
	case roleCommand:
		it.drop("the command that starts the JVM, not an option")
	case roleProgram:
		it.drop("the program and its arguments, not JVM options")
	case roleShell:
		it.drop("part of the script, not a JVM option")
	case roleDenied:
		it.drop("advice against an option, not a setting")
	case roleBranch:
		it.drop("a condition of the script; the options under it are taken to apply")
		p.unsure()
	case roleLabel:
		it.drop("a label, not a JVM option")
	case roleVariable:
		it.drop("a variable, whose options are not known here")
		p.unsure()
	case roleStray:
		p.readStray(it)
	}
}

// conditionalOption matches a line of Elasticsearch's jvm.options that is for some releases: 8:, 8-13: or 14-:.
var conditionalOption = plain.Pattern(`^(\d+)(-?)(\d*):(-.+)$`)

func (p *porter) readStray(it *item) {
	m := conditionalOption().FindStringSubmatch(it.text)
	switch {
	case m != nil:
		from, _ := strconv.Atoi(m[1])
		to, _ := strconv.Atoi(m[3])
		if m[2] == "" {
			to = from
		}
		if (releases{from, to}).has(p.jdk) {
			it.become(Repaired, m[4], fmt.Sprintf("its range of releases includes JDK %d", p.jdk))
		} else {
			it.drop(fmt.Sprintf("its range of releases excludes JDK %d", p.jdk))
		}
	case strings.HasPrefix(it.text, "@"):
		it.drop("a file of more options, which are not known here")
		p.unsure()
	default:
		it.drop("not a JVM option")
		p.refuse()
	}
}

// repair puts right what is wrong on any JDK.
func (p *porter) repair(it *item) {
	switch {
	case !IsPrintable(it.arg):
		it.drop("holds a control character")
		p.unsure()
		return
	case it.fault == gluedToLog:
		it.become(Repaired, it.arg, it.fault)
		p.unsure()
	case it.fault != "":
		it.become(Repaired, it.arg, it.fault)
		p.refuse()
	case it.text != strings.Join(it.args, " "):
		it.become(Repaired, it.arg, "taken out of the text round it")
	case len(it.args) > 1 && !it.is("code"):
		it.note("joined to its value")
	}
	if holdsVariable(it.arg) && !it.isLog() && !it.holdsFreeText() {
		it.drop("its value is a variable, which is not known here")
		p.unsure()
		return
	}
	r := p.speller.repair(it.option)
	if r.reason == "" {
		return
	}
	if it.kind == Number && it.name != "MaxHeapSize" && isHeapFlag(it.name) {
		p.unsure() // some collectors round a tiny size up
	} else {
		p.refuse()
	}
	it.become(Repaired, r.arg, r.reason)
}
