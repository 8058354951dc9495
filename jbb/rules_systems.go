package jbb

import (
	"math"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

// describedIn ends the skip of a rule that needs the description.
func (r *Result) describedIn() string {
	if r.diagnostic(sampleKey).Key != "" {
		return "the kit's sample description does not count"
	}
	return "the HTML report and the .raw file describe the machines, if the tester filled in the template"
}

func checkTopology(c *checker) findings {
	if c.Benchmark.Variant != "" && len(c.Topology) == len(c.Systems) {
		for i := range c.Systems {
			c.checkPlacement(&c.Systems[i], &c.Topology[i])
		}
	}
	if c.Checked > 0 {
		c.checkJVMCounts()
	}
	return c.Findings("there is no topology or no category; "+c.describedIn(), "the JVMs fit the %s category and the group count", c.Benchmark.Variant)
}

// places says on which side each category runs each part of the benchmark.
var places = map[string]map[specresult.JVMRole]specresult.Role{
	Composite:   {RoleComposite: specresult.RoleSUT},
	MultiJVM:    {RoleBackend: specresult.RoleSUT, RoleInjector: specresult.RoleSUT, RoleController: specresult.RoleSUT},
	Distributed: {RoleBackend: specresult.RoleSUT, RoleInjector: specresult.RoleDriver, RoleController: specresult.RoleDriver},
}

func (c *checker) checkPlacement(s *specresult.System, host *Host) {
	for _, img := range host.Images {
		for _, jvm := range img.JVMs {
			for _, part := range partsOf(jvm.Role) {
				c.check(places[c.Benchmark.Variant][part] == s.Role, c.unpublishable(), where{s.Label + "." + jvm.Label + ".role", maxKey},
					"a %s run cannot have a %s JVM on the %s system %s", c.Benchmark.Variant, part, s.Role, s.Label)
			}
		}
	}
	if s.Role == specresult.RoleDriver && host.Environment != "" {
		c.check(!strings.EqualFold(host.Environment, "virtual"), c.unpublishable(), where{s.Label + ".config.environment"}, "the driver %s is virtualised", s.Label)
	}
}

func (c *checker) checkJVMCounts() {
	groups, known := c.propertyCount(groupCount)
	groupsKey := propertyKey(groupCount)
	if c.Groups > 0 {
		problem := contradiction
		if c.Source.Field(groupsKey).Key == "" { // a paste may have lost the row
			problem = suspicion
		}
		c.check(!known || groups == int64(c.Groups), problem, where{"groups", groupsKey}, "the summary has %d groups, but %s is %d", c.Groups, groupCount, groups)
		groups, known, groupsKey = int64(c.Groups), true, "groups"
	}
	expect := func(role specresult.JVMRole, want int64, known bool) {
		if got, key := c.countJVMs(role); known && !math.IsNaN(got) {
			c.check(got == float64(want), suspicion, where{key, groupsKey},
				"the topology has %.0f %s JVMs, but a %s run with these properties has %d", got, role, c.Benchmark.Variant, want)
		}
	}
	if c.Benchmark.Variant == Composite {
		expect(RoleComposite, 1, true)
		return
	}
	perGroup, perGroupKnown := c.propertyCount(propertyPrefix + "txi.pergroup.count")
	expect(RoleController, 1, true)
	expect(RoleBackend, groups, known)
	expect(RoleInjector, groups*perGroup, known && perGroupKnown)
}

// countJVMs returns how many JVMs play a role, and the key of a list that names them.
func (r *Result) countJVMs(role specresult.JVMRole) (count float64, key string) {
	for i, host := range r.Topology {
		for _, img := range host.Images {
			for _, jvm := range img.JVMs {
				if slices.Contains(partsOf(jvm.Role), role) {
					count += stated(r.Systems[i].Count) * stated(img.Count) * stated(jvm.Count)
					key = host.System + "." + img.Label + ".jvm_instances"
				}
			}
		}
	}
	return count, key
}

// stated makes a count that is not stated NaN, which spreads through a sum.
// A float cannot overflow either, and is exact for any real count.
func stated[T int | hw.Bytes](n T) float64 {
	if n == 0 {
		return math.NaN()
	}
	return float64(n)
}

func (h *Host) countImages() float64 {
	count := 0.0
	for _, img := range h.Images {
		count += stated(img.Count)
	}
	return count
}

// miscount is the problem of a description that states a total in two ways.
func miscount(key string) finding {
	doubts := map[string]specresult.Counts{
		"totals.chips": specresult.CountChips, "totals.cores": specresult.CountCores,
		"totals.threads": specresult.CountThreads, "totals.memory": specresult.CountMemory,
	}
	return finding{Status: specresult.Warn, Doubts: doubts[key]}
}

func checkTotals(c *checker) findings {
	r := c.Result
	gibibytes := func(b hw.Bytes) float64 { return stated(b) / float64(hw.GiB) }
	for _, total := range []struct {
		name, key, part string
		stated          float64
		each            func(*hw.Machine, *Host) float64
	}{
		{"systems", "overall.system_count", "config.count", stated(r.Overall.SystemCount),
			func(*hw.Machine, *Host) float64 { return 1 }},
		{"nodes", "totals.nodes", "nodes", stated(r.Totals.Nodes),
			func(_ *hw.Machine, h *Host) float64 { return stated(h.Nodes) }},
		{"OS images", "overall.os_images", "config.os_images", stated(r.Overall.OSImages),
			func(_ *hw.Machine, h *Host) float64 { return h.countImages() }},
		{"chips", "totals.chips", "chips", stated(r.Totals.Chips),
			func(m *hw.Machine, _ *Host) float64 { return stated(m.Chips) }},
		{"cores", "totals.cores", "cores", stated(r.Totals.Cores),
			func(m *hw.Machine, _ *Host) float64 { return stated(m.Cores) }},
		{"threads", "totals.threads", "threads", stated(r.Totals.Threads),
			func(m *hw.Machine, _ *Host) float64 { return stated(m.Threads) }},
		{"GB of memory", "totals.memory", "memory", gibibytes(r.Totals.Memory),
			func(m *hw.Machine, _ *Host) float64 { return gibibytes(m.Memory) }},
	} {
		sum, label := 0.0, ""
		for i := range min(len(r.Systems), len(r.Topology)) {
			if s := &r.Systems[i]; s.Role == specresult.RoleSUT {
				sum, label = sum+stated(s.Count)*total.each(&s.Hardware, &r.Topology[i]), s.Label
			}
		}
		if sum > 0 && !math.IsNaN(total.stated) {
			c.check(sum == total.stated, miscount(total.key), where{total.key, label + "." + total.part},
				"the total is %v %s, but the machines under test add up to %v", total.stated, total.name, sum)
		}
	}
	if nodes := stated(r.Overall.SystemCount) * stated(r.Overall.NodesPerSystem); !math.IsNaN(nodes) && r.Totals.Nodes > 0 {
		c.check(nodes == float64(r.Totals.Nodes), suspicion, where{"totals.nodes", "overall.nodes_per_system"},
			"the total is %d nodes, but %d systems of %d nodes have %v", r.Totals.Nodes, r.Overall.SystemCount, r.Overall.NodesPerSystem, nodes)
	}
	return c.Findings("there are no totals or no machines; "+r.describedIn(), "%d totals are the sums over the machines under test", c.Checked)
}

const graceMonths = 3 // after publication, by when everything must be available

func checkAvailability(c *checker) findings {
	c.checkDeadline("the hardware", "dates.hardware", c.Dates.Hardware)
	c.checkDeadline("the software", "dates.software", c.Dates.Software)
	keys := c.availabilityKeys()
	for i, s := range c.Systems {
		// The hardware may be five years old, and the software three.
		check := func(kind string, headline specresult.Date, years int, name string, available specresult.Date) {
			key, tested := keys[s.Label+" "+available.String()], s.Role == specresult.RoleSUT
			if months, ok := available.MonthsAfter(headline); ok && tested {
				c.check(months <= 0, suspicion, where{"dates." + kind, key}, "the %s is said to be available in %v, but %s only in %v", kind, headline, name, available)
			}
			if available != headline {
				c.checkDeadline(name, key, available)
			}
			if age, ok := c.Dates.Published.MonthsAfter(available); ok && tested {
				c.check(age <= 12*years, suspicion, where{key}, "%s, of %v, is over %d years old at publication in %v", name, available, years, c.Dates.Published)
			}
		}
		if i < len(c.Topology) {
			check("hardware", c.Dates.Hardware, 5, s.Label, c.Topology[i].Available)
		}
		for _, sw := range s.Software {
			check("software", c.Dates.Software, 3, sw.Name, sw.Available)
		}
	}
	skip := "there are no dates to compare; " + c.describedIn()
	if c.Dates.Published.IsZero() {
		return c.Findings(skip, "no component is available later than the headline says; the result is not published, so no deadline applies")
	}
	return c.Findings(skip, "everything is available within %d months of publication in %v", graceMonths, c.Dates.Published)
}

func (c *checker) checkDeadline(what, key string, available specresult.Date) {
	if months, ok := available.MonthsAfter(c.Dates.Published); ok {
		c.check(months <= graceMonths, c.unpublishable(), where{key, "dates.published"},
			"%s is available in %v, %d months after publication in %v; the limit is %d", what, available, months, c.Dates.Published, graceMonths)
	}
}

// availabilityKeys returns the first key under which each system states each date, by "SYSTEM DATE".
func (r *Result) availabilityKeys() map[string]string {
	keys := map[string]string{}
	for _, f := range slices.Backward(r.Source.Fields) {
		if system, _, _ := strings.Cut(f.Key, "."); strings.HasSuffix(f.Key, ".available") {
			date, _ := specresult.ParseDate(f.Text)
			keys[system+" "+date.String()] = f.Key
		}
	}
	return keys
}
