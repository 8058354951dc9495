package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

// layout is what a table holds, after the columns that identify a result.
type layout struct {
	columns []string
	rows    func(specresult.Result) [][]string
	// metricName, if set, names a further column for each metric. The table then
	// has one row for each result.
	metricName func(specresult.Metric) string
	// figure returns the cell of a metric, which a write-up can measure twice.
	figure func(earlier string, value specresult.Number) string
}

func layoutOf(t Table) (layout, bool) {
	switch t {
	case TableResults:
		columns := slices.Concat(machineColumns,
			[]string{"sponsor", "tested_by", "tested", "published", "hardware_available", "software_available", "url"})
		return layout{columns: columns, rows: resultRow, metricName: heading, figure: listFigures}, true
	case TableCurves:
		columns := []string{"load_name", "load", "load_unit", "value_name", "value", "value_unit", "counts"}
		return layout{columns: columns, rows: curveRows}, true
	case TableSettings:
		return layout{columns: []string{"layer", "key", "scope", "value", "default", "text"}, rows: settingRows}, true
	case TableWide:
		return wideLayout(), true
	}
	return layout{}, false
}

func (l layout) header() []string {
	return slices.Concat(identity, l.columns)
}

var identity = []string{"id", "path", "benchmark", "variant", "vendor", "model", "validity"}

func identify(r *specresult.Report) []string {
	return []string{r.ID, r.Source.Path, r.Benchmark.Name, r.Benchmark.Variant, r.Vendor, r.Model, string(r.Validity)}
}

// metrics returns the metric columns that r has, and its cells in them.
func (l layout) metrics(r *specresult.Report) (names, cells []string) {
	if l.metricName == nil {
		return nil, nil
	}
	places := map[string]int{}
	for _, m := range r.Metrics {
		name := l.metricName(m)
		i, seen := places[name]
		if !seen {
			i, places[name] = len(names), len(names)
			names, cells = append(names, name), append(cells, "")
		}
		cells[i] = l.figure(cells[i], m.Value)
	}
	if slices.ContainsFunc(r.Metrics, func(m specresult.Metric) bool { return m.Estimated }) {
		return append(names, "estimated"), append(cells, "true")
	}
	return names, cells
}

func listFigures(earlier string, value specresult.Number) string {
	if earlier == "" {
		return value.String()
	}
	return earlier + "; " + value.String()
}

func heading(m specresult.Metric) string {
	if strings.Contains(m.Name, m.Unit) {
		return m.Name
	}
	return m.Name + " (" + m.Unit + ")"
}

var machineColumns = []string{
	"nodes", "chips", "cores", "threads", "memory_gib",
	"cpu_vendor", "cpu_model", "cpu_microarchitecture", "cpu_mhz", "os", "jvm",
}

func machine(r *specresult.Report) []string {
	sut, t := r.SUT(), r.Totals
	cpu := sut.Hardware.CPU
	return []string{
		amount(t.Nodes, 1), amount(t.Chips, 1), amount(t.Cores, 1), amount(t.Threads, 1), amount(t.Memory, hw.GiB),
		cpu.Vendor, cmp.Or(cpu.Model, cpu.Name), cpu.Microarchitecture, amount(cpu.Clock, hw.MHz), sut.OS().String(), jvm(sut),
	}
}

func resultRow(result specresult.Result) [][]string {
	r := result.Common()
	return [][]string{append(machine(r), r.Test.Sponsor, r.Test.TestedBy,
		r.Dates.Tested.String(), r.Dates.Published.String(), r.Dates.Hardware.String(), r.Dates.Software.String(), r.URL)}
}

// amount returns n in a unit, or nothing for the 0 that means "not stated".
func amount[N ~int | ~int64](n, unit N) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatFloat(float64(n)/float64(unit), 'f', -1, 64)
}

func jvm(s specresult.System) string {
	for _, sw := range s.Software {
		if sw.Kind == specresult.SoftwareJVM {
			return sw.String()
		}
	}
	if len(s.JVMs) > 0 {
		return s.JVMs[0].Product
	}
	return ""
}

func curveRows(result specresult.Result) (rows [][]string) {
	curver, ok := result.(specresult.LoadCurver)
	if !ok {
		return nil
	}
	c := curver.LoadCurve()
	for _, p := range c.Points {
		rows = append(rows, []string{
			c.Load.Name, p.Load.String(), c.Load.Unit, c.Value.Name, p.Value.String(), c.Value.Unit, strconv.FormatBool(!p.Invalid),
		})
	}
	return rows
}

func settingRows(result specresult.Result) (rows [][]string) {
	for _, t := range result.Common().Settings() {
		rows = append(rows, []string{string(t.Layer), t.Key, t.Scope, t.Value, t.Default, t.Text})
	}
	return rows
}
