package hotspot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
)

// An xlog is the value of -Xlog, which is selections:output:decorators:options.
type xlog struct {
	selections []string // such as gc+age=trace
	output     string   // stdout, stderr, or a file with or without file=
	decorators []string
	options    []string // such as filecount=5
}

// xlogParts divides the value at colons, except those in a quoted file name.
var xlogParts = plain.Pattern(`^([^:]*):?((?:"[^"]*"|[^:])*):?([^:]*):?(.*)$`)

// parseXlog reads a value that has no line break.
func parseXlog(value string) xlog {
	list := func(s string) []string { return strings.FieldsFunc(s, func(r rune) bool { return r == ',' }) }
	m := xlogParts().FindStringSubmatch(value)
	return xlog{selections: list(m[1]), output: m[2], decorators: list(m[3]), options: list(m[4])}
}

// String returns the whole option.
func (x xlog) String() string {
	join := func(list []string) string { return strings.Join(list, ",") }
	parts := []string{"-Xlog", join(x.selections), x.output, join(x.decorators), join(x.options)}
	return strings.TrimRight(strings.Join(parts, ":"), ":")
}

// file returns the name of the log's file, if it has one.
func (x xlog) file() string {
	if x.output == "stdout" || x.output == "stderr" {
		return ""
	}
	return strings.Trim(strings.TrimPrefix(x.output, "file="), `"`)
}

func (x xlog) hasDecorator(names ...string) bool {
	return slices.ContainsFunc(x.decorators, func(d string) bool { return slices.Contains(names, strings.ToLower(d)) })
}

// option returns the value of an option such as filecount, or "".
func (x xlog) option(name string) string {
	for _, o := range x.options {
		if value, ok := strings.CutPrefix(o, name+"="); ok {
			return value
		}
	}
	return ""
}

// A selection is one item of an -Xlog's first part, in lower case.
type selection struct {
	tags     []string
	wildcard bool
	level    string // empty for the default, which is info
}

func parseSelection(s string) selection {
	tags, level, _ := strings.Cut(strings.ToLower(s), "=")
	tags, wildcard := strings.CutSuffix(tags, "*")
	return selection{tags: strings.Split(tags, "+"), wildcard: wildcard, level: level}
}

// detail ranks the level: 0 logs no more than warnings, 1 is info, and 2 is more.
func (s selection) detail() int {
	switch s.level {
	case "", "info":
		return 1
	case "debug", "trace":
		return 2
	}
	return 0
}

func (s selection) worksOn(jdk int) bool {
	isLevel := s.detail() > 0 || slices.Contains([]string{"off", "warning", "error"}, s.level)
	return isLevel && !slices.ContainsFunc(s.tags, func(tag string) bool { return !logTags.has(tag, jdk) })
}

// checkXlog takes out of an -Xlog whatever the JDK is not known to read, since any such part stops the JVM.
func (p *porter) checkXlog(it *item) {
	if since, isMode := logModes[it.value]; isMode {
		if p.jdk < since {
			it.drop(fmt.Sprintf("not before JDK %d; each message is written at once", since))
			p.unsure() // JDK 17 to 24 may read only the start of async:stall
		}
		return
	}
	var removed []string
	keep := func(parts []string, works func(string) bool) []string {
		return slices.DeleteFunc(parts, func(part string) bool {
			if works(part) {
				return false
			}
			removed = append(removed, part)
			return true
		})
	}
	x := parseXlog(it.value)
	selects := len(x.selections) > 0
	x.selections = keep(x.selections, func(s string) bool { return parseSelection(s).worksOn(p.jdk) })
	x.decorators = keep(x.decorators, func(d string) bool { return slices.Contains(logDecorators, strings.ToLower(d)) })
	x.options = keep(x.options, func(o string) bool { return logOptionWorks(o, x.file() != "", p.jdk) })
	if removed == nil {
		return
	}
	reason := fmt.Sprintf("JDK %d is not known to take %s there", p.jdk, excerpt(strings.Join(removed, ", ")))
	if selects && len(x.selections) == 0 { // an empty selection would log everything
		it.drop(reason)
	} else {
		it.become(Repaired, x.String(), reason)
	}
	p.unsure()
}

// logModes are the values of -Xlog that select nothing, with the first release that reads each.
var logModes = map[string]int{"disable": 9, "async": 17, "async:drop": 25, "async:stall": 25}

func logOptionWorks(option string, toFile bool, jdk int) bool {
	name, value, _ := strings.Cut(option, "=")
	switch name {
	case "filecount":
		return toFile && consistsOf(value, digits)
	case "filesize":
		_, isSize := parseNumber(value)
		return toFile && isSize
	}
	return name == "foldmultilines" && jdk >= 21
}

var logDecorators = strings.Fields(`none time t utctime utc uptime u timemillis tm uptimemillis um timenanos tn
	uptimenanos un hostname hn pid p tid ti level l tags tg`)
