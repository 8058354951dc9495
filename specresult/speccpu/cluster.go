package speccpu

import (
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// clusterFields describe the whole system. Its software goes to the first kind of node.
var clusterFields = fields{
	{Label: "Type of System", Raw: "system_class", Set: func(r *reader, v form.Value) { r.result.Cluster.Type = v.Text() }},
	{Label: "Compute Nodes Used", Raw: "hw_total_nodes", Key: "nodes", Set: func(r *reader, v form.Value) { r.Report.Totals.Nodes = v.Count() }},
	{Label: "Total Chips", Raw: "hw_total_chips", Key: "chips", Set: func(r *reader, v form.Value) { r.Report.Totals.Chips = v.Count() }},
	{Label: "Total Cores", Raw: "hw_total_cores", Key: "cores", Set: func(r *reader, v form.Value) { r.Report.Totals.Cores = v.Count() }},
	{Label: "Total Threads", Raw: "hw_total_threads", Key: "threads", Set: func(r *reader, v form.Value) { r.Report.Totals.Threads = v.Count() }},
	{Label: "Total Memory", Raw: "hw_total_memory", Key: "memory", Set: func(r *reader, v form.Value) { r.Report.Totals.Memory = v.Memory(0) }},
	{Label: "Compiler", Raw: "sw_compiler", As: form.Compiler},
	{Label: "MPI Library", Raw: "sw_mpi_library", Set: func(_ *reader, v form.Value) { v.Machine().Product("mpi").Name = v.Text() }},
	{Label: "Other Software", Raw: "sw_other"},
}

var interconnectFields = fields{
	{Label: "Vendor", Raw: "hw_vendor", Set: func(r *reader, v form.Value) { r.interconnect().Vendor = v.Text() }},
	{Label: "Model", Raw: "hw_model", Set: func(r *reader, v form.Value) { r.interconnect().Model = v.Text() }},
	{Label: "Topology", Raw: "hw_topo", Set: func(r *reader, v form.Value) { r.interconnect().Topology = v.Text() }},
	{Label: "Primary Use", Raw: "purpose", Set: func(r *reader, v form.Value) { r.interconnect().Use = v.Text() }},
	{Label: "Data Rate", Raw: "hw_switch_data_rate", Set: func(r *reader, v form.Value) { r.interconnect().Rate, _ = hw.ParseBitRate(v.Text(), 0) }},
}

func (r *reader) interconnect() *Interconnect {
	return &r.result.Cluster.Interconnects[len(r.result.Cluster.Interconnects)-1]
}

// describes matches a heading such as "Node Description: ThunderX2".
func describes(thing string) func(form.Heading) bool {
	thing += " Description:"
	return func(h form.Heading) bool { return h.Text != "" && strings.HasPrefix(h.Rows[0].First().Text, thing) }
}

// addSUT adds the one machine, or the first kind of node.
func (r *reader) addSUT() {
	r.sut = r.AddMachine(specresult.RoleSUT, "sut", 1)
	if r.node = r.sut; r.suite.cluster {
		r.sut.Count = 0 // until it is stated
	}
}

// startNode opens the next kind of node. The first that computes is the system under test.
func (r *reader) startNode(part form.Part) {
	r.nodes++
	if r.node = r.sut; r.HasField("sut.name") || r.onlyServes(part) {
		r.node = r.AddMachine(specresult.RoleSUT, "node"+strconv.Itoa(r.nodes), 0)
	}
	r.KeepSpan(r.node.Label+".name", "", part.Heading)
}

// onlyServes looks ahead, for a file server or a head node under a node's heading.
func (r *reader) onlyServes(node form.Part) bool {
	const mostAbove = 50 // sections, so that the search stays short
	next := slices.IndexFunc(r.Parts[:min(len(r.Parts), mostAbove)], func(p form.Part) bool { return p.Heading.Line > node.Heading.Line })
	return next >= 0 && slices.ContainsFunc(r.Parts[next].Rows, func(row form.Row) bool {
		use, ok := row.Whole().CutLabel("Uses of the node")
		return ok && !computes(use.Text) && plain.ContainsAny(strings.ToLower(use.Text), "file", "storage", "head", "login")
	})
}

func (r *reader) startInterconnect(part form.Part) {
	cluster := &r.result.Cluster
	name := strings.TrimPrefix(r.KeepSpan("interconnect.name", "", part.Heading).Text(), "Interconnect Description:")
	r.node, cluster.Interconnects = nil, append(cluster.Interconnects, Interconnect{Name: strings.TrimSpace(name)})
}

// readDescription reads the hardware or the software of whatever is being described.
func (r *reader) readDescription(part form.Part) {
	switch r.Open = r.node; {
	case strings.Contains(part.Heading.Text, " "):
		r.Open = r.sut
		r.readFields(clusterFields, "totals", part.Rows)
	case r.node == nil:
		r.readFields(interconnectFields, "interconnect", part.Rows)
	case part.Title == "Hardware":
		r.readFields(hardwareFields, r.node.Label, part.Rows)
	default:
		r.readFields(softwareFields, r.node.Label, part.Rows)
	}
}

// setRole keeps a file server or a head node out of the system under test.
func setRole(r *reader, v form.Value) {
	if r.node != r.sut && !computes(v.Text()) {
		r.node.Role = specresult.RoleDriver
	}
}

func computes(purpose string) bool { return strings.Contains(strings.ToLower(purpose), "compute") }

func setAccelerator(r *reader, v form.Value) {
	switch cluster := &r.result.Cluster; {
	case r.node != r.sut:
	case v.Label == "Accel Model":
		cluster.Accelerator = v.Text()
	default:
		cluster.Accelerators = v.Count()
	}
}
