package storage

import (
	"strings"

	"github.com/disclosure/disclosure/internal/layout"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult/form"
	"github.com/disclosure/disclosure/storage/internal/ruled"
)

// Short names keep each table's shape on one line. Each has one column of prose.
const (
	serial = ruled.Serial
	figure = ruled.Figure
	phrase = ruled.Phrase
	prose  = ruled.Prose
)

func (p *reportReader) materials(s form.Part) {
	t := tableOf("Description", serial, figure, phrase, phrase, phrase, prose)
	readTable(p, s.Key, t, s.Rows, &p.result.Materials, func(r record) Material {
		return Material{Quantity: r.count(1), Type: r.text(2), Vendor: r.text(3), Model: r.text(4), Description: r.text(5)}
	})
}

func (p *reportReader) components(s form.Part) {
	t := tableOf("Description", serial, phrase, phrase, phrase, prose)
	readTable(p, s.Key, t, s.Rows, &p.result.Components, func(r record) Component {
		return Component{Name: r.text(1), Type: r.text(2), Software: r.text(3), Description: r.text(4)}
	})
}

// tuning reads a table of parameters for each component.
func (p *reportReader) tuning(s form.Part) {
	list := &p.result.SoftwareTuning
	if s.Key == "hardware_tuning" {
		list = &p.result.HardwareTuning
	}
	for _, part := range byComponent(s.Rows) {
		component := ""
		if part.Title.Text != "" {
			component = p.KeepSpan(s.Key+".component", "", part.Title).Text()
		}
		if component == "Component Name" {
			component = "" // the placeholder in SPEC's template
		}
		t := tableOf("Description", ruled.Name, ruled.Setting, prose)
		readTable(p, s.Key, t, part.Rows, list, func(r record) Parameter {
			// "None" and "off" alike are values that a parameter can have.
			value := plain.Squeeze(r.Cells[1].Text)
			if strings.EqualFold(value, "n/a") {
				value = ""
			}
			return Parameter{Environment: environmentOf(s.Heading.Text), Component: component, Name: r.text(0), Value: value, Description: r.text(2)}
		})
	}
}

// byComponent divides a tuning section at the name of each component: in a box,
// or on the row above a header.
func byComponent(rows []form.Row) []ruled.Part {
	parts := ruled.Boxed(rows)
	if len(parts) > 1 {
		return parts
	}
	isHeader := func(i int) bool {
		return i < len(rows) && layout.MatchLabel(rows[i].First().Text, "Parameter Name") >= 0
	}
	parts = []ruled.Part{{}}
	for i, row := range rows {
		if isHeader(i+1) && len(row.Cells) == 1 {
			parts = append(parts, ruled.Part{Title: row.Whole()})
		} else {
			parts[len(parts)-1].Rows = append(parts[len(parts)-1].Rows, row)
		}
	}
	return parts
}

func (p *reportReader) drives(s form.Part) {
	rows, fields := ruled.CutBeforeLast(s.Rows, fileSystemLabels[0].Label)
	t := tableOf("Qty", serial, prose, phrase, phrase, figure)
	t.typical = [][]string{1: {"ssd", "hdd", "nvme", "sas", "sata"}, 2: {"raid", "mirror", "erasure", "parity", "replica"}, 3: {"yes", "stable"}}
	readTable(p, s.Key, t, rows, &p.result.Drives, func(r record) DriveSet {
		return DriveSet{Description: r.text(1), Protection: r.text(2), Stable: r.text(3), Quantity: r.count(4)}
	})
	fileSystemLabels.Read(p.Reader, "file_systems", breakAtLabels(fields, fileSystemLabels), &p.result.FileSystems)
}

func (p *reportReader) transports(s form.Part) {
	t := tableOf("Notes", serial, phrase, ruled.Setting, prose)
	readTable(p, s.Key, t, s.Rows, &p.result.Transports, func(r record) Transport {
		return Transport{Environment: environmentOf(s.Heading.Text), Type: r.text(1), Ports: r.count(2), Notes: r.text(3)}
	})
}

func (p *reportReader) switches(s form.Part) {
	t := tableOf("Notes", serial, phrase, phrase, figure, figure, prose)
	readTable(p, s.Key, t, s.Rows, &p.result.Switches, func(r record) Switch {
		return Switch{Environment: environmentOf(s.Heading.Text), Name: r.text(1), Type: r.text(2), Ports: r.count(3), UsedPorts: r.count(4), Notes: r.text(5)}
	})
}

func (p *reportReader) processors(s form.Part) {
	t := tableOf("Processing Function", serial, figure, phrase, phrase, prose, phrase)
	t.typical = [][]string{
		2: {"cpu", "vcpu", "asic", "fpga"},
		3: {"node", "controller", "under", "test"},
		4: {"amd", "intel", "epyc", "xeon", "gold", "silver", "platinum", "power", "core", "ghz", "gen4", "gen5"},
		5: {"raid", "nfs", "smb", "function", "protocol", "tcp"},
	}
	readTable(p, s.Key, t, s.Rows, &p.result.Processors, func(r record) Processor {
		return Processor{
			Environment: environmentOf(s.Heading.Text), Quantity: r.count(1),
			Type: r.text(2), Location: r.text(3), Description: r.text(4), Function: r.text(5),
		}
	})
}

func (p *reportReader) memory(s form.Part) {
	const totalLabel = "Grand Total Memory Gibibytes"
	key := form.RowKey(s.Key, len(p.result.MemoryTables))
	m := MemoryTable{Environment: environmentOf(s.Heading.Text)}
	rows, total := ruled.CutBeforeLast(s.Rows, totalLabel)
	t := tableOf("Total GiB", prose, figure, figure, ruled.Code, figure)
	readTable(p, key+".rows", t, rows, &m.Rows, func(r record) MemorySet {
		return MemorySet{
			Description: r.text(0), SizeGiB: r.value(1).Number(), Instances: r.value(2).Number(),
			Nonvolatile: nonvolatile(r.value(3)), TotalGiB: r.value(4).Number(),
		}
	})
	if len(total) > 0 {
		printed, _ := layout.Join(total).CutLabel(totalLabel)
		m.TotalGiB = p.KeepSpan(key+".total_gib", totalLabel, printed).Number()
	}
	p.result.MemoryTables = append(p.result.MemoryTables, m)
}

func nonvolatile(v form.Value) bool {
	switch strings.ToLower(v.Text()) {
	case "nv", "yes", "y":
		return true
	case "v", "no", "n", "":
	default:
		v.Untyped(`"V" or "NV"`)
	}
	return false
}
