package narrative

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// WithMetric returns a copy of r whose one metric is the measurement with a key,
// such as "measurement.3". It refuses a range, and drops a hedge: "over 400" gives 400.
//
// The figure may be that of a cluster, so the copy keeps the totals only if the
// text counts the machines, or had itself tied this figure to the machine.
func (r *Result) WithMetric(key string) (*Result, error) {
	i := slices.IndexFunc(r.Measurements, func(m Measurement) bool { return m.Key == key })
	if i < 0 {
		return nil, fmt.Errorf("none of the %d measurements has the key %s", len(r.Measurements), plain.Quote(key))
	}
	m := r.Measurements[i]
	if m.Max.Known() {
		return nil, fmt.Errorf("%s is a range, and a metric is one figure: %v", plain.Quote(key), m)
	}
	chosen := *r
	chosen.Metrics = []specresult.Metric{m.metric()}
	if r.SUT().Count == 0 && !slices.Contains(r.Metrics, m.metric()) {
		chosen.Totals = specresult.Totals{}
	}
	return &chosen, nil
}

// metric names a rate by what it counts and its unit: "read disk operations/s".
func (m Measurement) metric() specresult.Metric {
	metric := specresult.Metric{Name: cmp.Or(m.Name, string(m.Quantity)), Value: m.Value, Unit: m.Unit}
	switch m.Quantity {
	case Throughput:
		metric.Name, metric.Better = m.Name+strings.TrimPrefix(m.Unit, numerator(m.Unit)), specresult.Higher
	case Bandwidth:
		metric.Better = specresult.Higher
	case Latency, Duration:
		metric.Better = specresult.Lower
	}
	if m.Per != "" {
		metric.Name += " per " + m.Per
	}
	return metric
}

const (
	achieved = `(?:performed|achieved|reached|sustained|delivered|handled|served|processed|scored|managed|did|peaked at)`
	amount   = `(?: (?:an? )?(?:total|peak|average|maximum|rate|throughput) of| about| around| roughly)? ?~?$`
)

var (
	// achiever is what stands before the figure in "With huge pages, the R750 reached 900 tps".
	achiever = pattern(`^(?:(?:using|with|after|in|under|at|out of) [^;:]*(?:,|configuration|settings|tuning|box|test|run) )?(?:the|our|this) ((?:[\w.-]+ ){1,6}?)(?:` + machineNoun + ` |system )?` + achieved + amount)
	// measured and onMachine are the two sides of the figure in "We measured 900 tps on the R750".
	measured  = pattern(`^(?:we|i) (?:measured|achieved|reached|got)` + amount)
	onMachine = pattern(`^ on (?:the|our|this) ((?:[\w.-]+ ){0,5}?[\w.-]+?)(?: ` + machineNoun + `| system)?\.?$`)
	// hearsay marks a sentence that supposes, denies or reports, or that is about more or less than the machine.
	hearsay = pattern(`\?|n['’]t\b|\b(?:if|would|not|never|theory|paper|according|said|says|claim\w*|report\w*|publish\w*|vendor\w*|` +
		`their|another|other|cluster|each|together|combined|baseline|rival|competitor|comparison|raw|single|simulat\w+)\b`)
)

// attribute makes metrics of the rates whose own sentence names the system under test as the one that achieved them.
func (r *reader) attribute() {
	var found []specresult.Metric
	values := map[string]int{}
	for i, m := range r.Measurements {
		at, s := r.places[i].span, r.places[i].statement
		isPlain := m.isRate() && m.Per == "" && !m.Max.Known() && (m.Bound == "" || m.Bound == About)
		if !isPlain || s.form > entry || s.scope.notTested || s.to-s.from > longest/4 {
			continue
		}
		before, after := r.clean(span{s.from, at.from}), " "+r.clean(span{at.to, s.to})
		name := achiever().FindStringSubmatch(before)
		if name == nil && measured().MatchString(before) {
			name = onMachine().FindStringSubmatch(after)
		}
		if name != nil && r.isNamed(name[1]) && !hearsay().MatchString(before+after) && values[m.metric().Name] < 2 && !slices.Contains(found, m.metric()) {
			found = append(found, m.metric())
			values[m.metric().Name]++
		}
	}
	for _, m := range found {
		if values[m.Name] == 1 { // of two runs, neither is the result
			r.Metrics = append(r.Metrics, m)
		}
	}
}

// isNamed reports whether a name is that of the system under test, or a part of it that holds its number.
func (r *reader) isNamed(name string) bool {
	squash := func(s string) string { return strings.ToLower(strings.NewReplacer(" ", "", "-", "").Replace(s)) }
	words := strings.Fields(r.Vendor + " " + r.Model)
	code := slices.IndexFunc(words, func(w string) bool { return strings.ContainsAny(w, "0123456789") })
	if code < 0 {
		code = len(words) - 1
	}
	for from := range code + 1 {
		for to := code + 1; to <= len(words); to++ {
			if squash(strings.Join(words[from:to], "")) == squash(name) {
				return true
			}
		}
	}
	return false
}
