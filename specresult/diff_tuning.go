package specresult

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning"
)

// Settings returns all the tuning of the system under test: the settings of its
// machines, and the effective flags of its JVMs, whose scope is the JVM's role.
// They are sorted by layer, key, scope and value, and none is repeated.
func (r *Report) Settings() []tuning.Setting {
	var all []tuning.Setting
	for s := range r.underTest {
		all = append(all, s.Tuning...)
		for _, jvm := range s.JVMs {
			for _, flag := range jvm.Args.Settings() {
				flag.Scope = string(jvm.Role)
				all = append(all, flag)
			}
		}
	}
	order := func(a, b tuning.Setting) int {
		return cmp.Or(
			cmp.Compare(a.Layer, b.Layer), cmp.Compare(a.Key, b.Key),
			cmp.Compare(a.Scope, b.Scope), cmp.Compare(a.Value, b.Value),
		)
	}
	slices.SortStableFunc(all, order)
	return slices.CompactFunc(all, func(a, b tuning.Setting) bool { return order(a, b) == 0 })
}

func jvmRoles(r *Report) map[string]bool {
	roles := map[string]bool{}
	for s := range r.underTest {
		for _, jvm := range s.JVMs {
			roles[string(jvm.Role)] = true
		}
	}
	return roles
}

// addTuning takes the boot parameter for transparent huge pages as the knob in
// sysfs that it presets, unless that was set afterwards.
func (c *config) addTuning(settings []tuning.Setting) {
	const parameter, knob = "transparent_hugepage", "transparent_hugepage.enabled"
	overridden := slices.ContainsFunc(settings, func(s tuning.Setting) bool { return s.Key == knob })
	for _, s := range settings {
		if s.Layer == tuning.LayerCompiler { // its scope starts with the build: "base", or "peak 505.mcf_r"
			build, _, _ := strings.Cut(s.Scope, " ")
			c.addSetting(s, "compiler "+build)
			continue
		}
		if s.Layer == tuning.LayerBoot && s.Key == parameter {
			if overridden {
				continue
			}
			s.Layer, s.Key = tuning.LayerOS, knob
		}
		c.addSetting(s, "")
	}
}

// addSetting records a setting, and the command line that it is a flag of, if any.
// A line with a flag is known to lack all others.
func (c *config) addSetting(s tuning.Setting, line string) {
	value := cmp.Or(plain.Squeeze(s.Value), "set")
	if s.Condition != "" {
		value += " if " + s.Condition
	}
	name := tuning.Setting{Key: s.Key, Scope: s.Scope}.String()
	f := fact{canonical: value, shown: value, line: line}
	if s.Layer == tuning.LayerFirmware { // a menu's choice, which each tester types differently
		f.canonical = strings.ToLower(value)
	}
	c.add(item{AreaTuning, strings.TrimSpace(string(s.Layer) + " " + name)}, f)
	c.lines[line] = line != ""
}

func (c *config) addJVMs(jvms []JVM, byRole bool) {
	add := func(key, role, value, line string) {
		if value != "" {
			c.addSetting(tuning.Setting{Layer: tuning.LayerJVM, Key: key, Scope: role, Value: value}, line)
		}
	}
	instances := map[string]int{}
	for _, jvm := range jvms {
		var role string
		if byRole {
			role = string(jvm.Role)
		}
		instances[role] += jvm.Count
		add("collector", role, string(jvm.Args.Collector()), "jvm "+role)
		for _, flag := range jvm.Args.Settings() {
			flag.Scope = role
			c.addSetting(flag, "jvm "+role)
		}
		for _, b := range jvm.Bindings {
			add("bound to CPUs", role, string(b.CPUs), "")
			add("bound to nodes", role, string(b.Nodes), "")
			if b.Memory != "" {
				add("memory policy", role, string(b.Memory)+" "+string(b.MemoryNodes), "")
			}
		}
	}
	for role, n := range instances {
		if n > 0 {
			add("instances", role, strconv.Itoa(n), "")
		}
	}
}
