package ssj

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/specresult"
)

const (
	benchmarkName = catalog.Power2008
	metricKey     = "metrics." + OverallOpsPerWatt
)

// OverallOpsPerWatt is the name of the one metric.
const OverallOpsPerWatt = "overall ssj_ops/watt"

// Result is a SPECpower_ssj2008 report.
type Result struct {
	specresult.Report
	Details `json:"details"`
}

const kind = "ssj"

// MarshalJSON writes the stored form.
func (r Result) MarshalJSON() ([]byte, error) {
	return specresult.MarshalStored(kind, r.Report, r.Details)
}

// UnmarshalJSON reads the stored form, and refuses that of another kind.
func (r *Result) UnmarshalJSON(data []byte) error {
	return specresult.UnmarshalStored(data, kind, &r.Report, &r.Details)
}

// Details are what only SPECpower_ssj2008 reports hold.
type Details struct {
	// Levels are the target loads as printed, from 100% down.
	Levels []Level `json:"levels,omitempty"`
	// Idle is the active idle interval. Its TargetLoad is 0.
	Idle Level `json:"idle,omitzero"`
	// Calibration is the ssj_ops of each calibration interval.
	Calibration []specresult.Number `json:"calibration,omitempty"`
	// Calibrated is the ssj_ops that target loads are percentages of.
	Calibrated specresult.Number `json:"calibrated,omitzero"`

	Method       string `json:"method,omitempty"`        // "Single Node" or "Multi Node"
	SystemSource string `json:"system_source,omitempty"` // "Single Supplier" or "Parts Built"
	Designation  string `json:"designation,omitempty"`   // "Server" or "Personal System"
	Provisioning string `json:"provisioning,omitempty"`  // such as "Line-powered"

	// Sets add to the systems under test, in the same order.
	Sets []Set `json:"sets,omitempty"`
	// Aggregate is stated only by reports of several nodes.
	Aggregate Aggregate      `json:"aggregate,omitzero"`
	Shared    SharedHardware `json:"shared,omitzero"`

	Analyzers   []Device    `json:"analyzers,omitempty"` // of power
	Sensors     []Device    `json:"sensors,omitempty"`   // of temperature
	Environment Environment `json:"environment,omitzero"`
}

// Level is one measurement interval, over all nodes.
type Level struct {
	// TargetLoad and ActualLoad are percentages of [Details.Calibrated].
	TargetLoad specresult.Number `json:"target_load,omitzero"`
	ActualLoad specresult.Number `json:"actual_load,omitzero"`
	// TargetOps and Ops are the throughput aimed at and reached, in ssj_ops.
	TargetOps specresult.Number `json:"target_ops,omitzero"`
	Ops       specresult.Number `json:"ops,omitzero"`
	// Watts is the average active power.
	Watts specresult.Number `json:"watts,omitzero"`
	// OpsPerWatt is the performance to power ratio, as printed.
	OpsPerWatt specresult.Number `json:"ops_per_watt,omitzero"`
	// Temperature is the lowest ambient temperature, in degrees Celsius.
	Temperature specresult.Number `json:"temperature_celsius,omitzero"`
}

// Set is what a report says of a set of identical nodes, beyond their
// [specresult.System]. It describes one node.
type Set struct {
	// System is the Label of that system: "sut", then "sut-2" and so on.
	System      string `json:"system"`
	ID          string `json:"id,omitempty"` // the tester's name for the set
	Description string `json:"description,omitempty"`
	// PowerManagement is the state of the operating system's power management, as printed.
	PowerManagement string  `json:"power_management,omitempty"`
	Network         Network `json:"network,omitzero"`
	// Affinity says in the tester's words how JVMs were bound to CPUs.
	// What could be typed of it is in the Bindings of the system's JVM.
	Affinity string `json:"affinity,omitempty"`
	// InitialHeap and MaxHeap are stated for each JVM, apart from its arguments.
	InitialHeap hw.Bytes `json:"initial_heap_bytes,omitempty"`
	MaxHeap     hw.Bytes `json:"max_heap_bytes,omitempty"`
	AddressBits int      `json:"address_bits,omitempty"` // of the JVM
	// Director is where the JVM that directs the workload ran, such as "Controller".
	Director string `json:"director,omitempty"`
}

// Network says how a node's network ports were used. 0 means not stated.
type Network struct {
	EnabledInFirmware int        `json:"enabled_in_firmware,omitempty"`
	EnabledInOS       int        `json:"enabled_in_os,omitempty"`
	Connected         int        `json:"connected,omitempty"`
	Speed             hw.BitRate `json:"speed_bps,omitempty"` // of the link during the run
}

// Aggregate is a report's own sum over its nodes. 0 means not stated.
type Aggregate struct {
	specresult.Totals
	OSImages int `json:"os_images,omitempty"`
	JVMs     int `json:"jvms,omitempty"`
}

// SharedHardware is what the nodes of a system under test have in common.
type SharedHardware struct {
	Enclosure     string           `json:"enclosure,omitempty"`
	FormFactor    string           `json:"form_factor,omitempty"`
	PowerSupplies []hw.PowerSupply `json:"power_supplies,omitempty"`
	NetworkSwitch string           `json:"network_switch,omitempty"`
	KVMSwitch     string           `json:"kvm_switch,omitempty"`
}

// Device is a power analyzer or a temperature sensor.
type Device struct {
	Name         string `json:"name,omitempty"` // in lower case, such as "pwr1"
	Vendor       string `json:"vendor,omitempty"`
	Model        string `json:"model,omitempty"`
	SerialNumber string `json:"serial_number,omitempty"`
	// Calibrated is the date of an analyzer's last calibration.
	Calibrated specresult.Date `json:"calibrated,omitzero"`
	// Setup says what it was connected to, or where it stood.
	Setup string `json:"setup,omitempty"`
}

// Environment is the power line and the room of a run.
type Environment struct {
	// LineStandard is as printed, such as "230V / 50 Hz / 1 phase / 2 wires".
	LineStandard string `json:"line_standard,omitempty"`
	// Temperature is the lowest ambient temperature of the run, in degrees Celsius.
	Temperature specresult.Number `json:"temperature_celsius,omitzero"`
	// Elevation is in metres above sea level.
	Elevation specresult.Number `json:"elevation_meters,omitzero"`
}

// Validate runs this package's [Rules], and then those of [specresult.Rules].
func (r *Result) Validate() specresult.Findings { return specresult.Check(r, allRules...) }

var allRules = append(Rules(), specresult.Rules()...)

// LoadCurve returns watts against ssj_ops, from active idle up.
func (r *Result) LoadCurve() specresult.Curve {
	curve := specresult.Curve{
		Load:  specresult.Axis{Name: "throughput", Unit: "ssj_ops"},
		Value: specresult.Axis{Name: "average active power", Unit: "W"},
	}
	for l := range r.intervals {
		if l.Ops.Known() && l.Watts.Known() {
			curve.Points = append(curve.Points, specresult.Point{Load: l.Ops, Value: l.Watts})
		}
	}
	slices.SortStableFunc(curve.Points, func(a, b specresult.Point) int { return a.Load.Compare(b.Load) })
	return curve
}

// Subscores returns each level's ssj_ops and watts, as "ssj_ops at 100%" and
// "watts at 100%", and then "watts at active idle".
func (r *Result) Subscores() []specresult.Metric {
	var all []specresult.Metric
	for l := range r.intervals {
		if l.Ops.Known() && l.TargetLoad.Sign() != 0 {
			all = append(all, specresult.Metric{Name: "ssj_ops at " + describe(l), Value: l.Ops, Unit: "ssj_ops", Better: specresult.Higher})
		}
		if l.Watts.Known() {
			all = append(all, specresult.Metric{Name: "watts at " + describe(l), Value: l.Watts, Unit: "W", Better: specresult.Lower})
		}
	}
	return all
}

// WattsAt returns the power that the whole system under test draws at a
// utilisation, in percent of its calibrated throughput: 0 is active idle.
//
// At a target load it is the printed figure. Between two it is interpolated on
// a straight line, to one decimal place. It reports false if the report has no
// level on one side of the utilisation.
func (r *Result) WattsAt(percent float64) (specresult.Number, bool) {
	var below, above Level
	for l := range r.intervals {
		switch load := l.TargetLoad.Float64(); {
		case !l.Watts.Known():
		case load == percent:
			return l.Watts, true
		case load < percent && l.TargetLoad.Compare(below.TargetLoad) > 0:
			below = l
		case load > percent && (!above.TargetLoad.Known() || l.TargetLoad.Compare(above.TargetLoad) < 0):
			above = l
		}
	}
	if !below.TargetLoad.Known() || !above.TargetLoad.Known() {
		return specresult.Number{}, false
	}
	at := decimal.NewFromFloat(percent) // finite, since it lies between two figures
	from, to := below.TargetLoad.Exact(), above.TargetLoad.Exact()
	rise := above.Watts.Exact().Sub(below.Watts.Exact())
	watts := below.Watts.Exact().Add(rise.Mul(specresult.Between(at, at).Sub(from)).Div(to.Sub(from))).Mid(1)
	return watts, watts.Known()
}

// intervals yields the levels, and then active idle if it is stated.
func (d *Details) intervals(yield func(Level) bool) {
	for _, l := range d.Levels {
		if !yield(l) {
			return
		}
	}
	if d.Idle != (Level{}) {
		yield(d.Idle)
	}
}
