package runs

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// The defaults of [Options].
const (
	DefaultAlpha     = 0.05
	DefaultTolerance = 2.0 // percent
)

// Options are those of a comparison, a study or a history. The zero value has the defaults.
type Options struct {
	// Alpha is the accepted chance that noise gives any false verdict, over all
	// the figures together. It is below 1, and 0 means [DefaultAlpha].
	Alpha float64
	// Tolerance is the largest change that does not matter.
	Tolerance Tolerance
	// Policy chooses the figures that count. If it is empty, the headline metrics do.
	Policy Policy
	// AllowInvalid and AllowInconsistent are the [specresult.Waivers].
	AllowInvalid, AllowInconsistent bool
	// Unread is the error of any input that could not be read. What is missing may be the slow
	// runs, so [Compare] returns it. A study or a history gives its figures, but rules out no loss.
	Unread error
}

// Tolerance is the largest change that does not matter. [Percent] makes one.
// The zero value stands for the default.
type Tolerance struct {
	percent float64
	set     bool
}

// Percent returns a tolerance, from 0 to below 100. With 0, any change matters.
func Percent(percent float64) Tolerance { return Tolerance{percent, true} }

// Set reads "2" or "2%", as a flag gives it.
func (t *Tolerance) Set(text string) error {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(text), "%"), 64)
	if err != nil {
		return fmt.Errorf("the tolerance is %q: need a percentage, such as 2", text)
	}
	*t = Percent(percent)
	return t.check()
}

func (t Tolerance) check() error {
	if t.percent >= 0 && t.percent < 100 {
		return nil
	}
	return fmt.Errorf("the tolerance is %v%%: need a percentage from 0 to below 100", t.percent)
}

// Policy lists the metrics and subscores that count. Where several limits match
// a figure, one without "*" comes first, and then the last.
type Policy []Limit

// Limit makes some figures count.
type Limit struct {
	// Metric is a name in any case, in which "*" stands for any text. The name of a
	// suite's benchmark, such as "505.mcf_r", covers its base and its peak. It is an
	// error if no figure matches.
	Metric string
	// Tolerance is that of the [Options] if it is zero.
	Tolerance Tolerance
}

// Set adds a limit, written as "NAME" or "NAME=PERCENT".
func (p *Policy) Set(text string) (err error) {
	name, percent, found := strings.Cut(text, "=")
	limit := Limit{Metric: strings.TrimSpace(name)}
	if found {
		err = limit.Tolerance.Set(percent)
	}
	*p = append(*p, limit)
	return err
}

func (l Limit) matches(c *column) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(l.Metric, "?")), `\*`, ".*")
	if c.kind == member {
		pattern += "( .*)?"
	}
	name := regexp.MustCompile("(?i)^" + pattern + "$")
	return name.MatchString(c.name) || name.MatchString(c.official)
}

// settle checks the options, and fills in the defaults.
func settle(options []Options) (o Options, err error) {
	o = plain.Option(options)
	o.Alpha, o.Tolerance = cmp.Or(o.Alpha, DefaultAlpha), cmp.Or(o.Tolerance, Percent(DefaultTolerance))
	if !(o.Alpha > 0 && o.Alpha < 1) {
		return o, fmt.Errorf("alpha is %v, but must be between 0 and 1", o.Alpha)
	}
	for _, limit := range o.Policy {
		err = cmp.Or(err, limit.Tolerance.check())
	}
	return o, cmp.Or(err, o.Tolerance.check())
}

// choose marks the columns that count, and gives each its tolerance. Without a
// policy, the usual ones count.
func (o Options) choose(columns []*column, usual func(*column) bool) error {
	for _, c := range columns {
		c.counts, c.tolerance = len(o.Policy) == 0 && usual(c), o.Tolerance.percent
	}
	for _, patterns := range []bool{true, false} {
		for _, limit := range o.Policy {
			if strings.Contains(limit.Metric, "*") != patterns {
				continue
			}
			matched := plain.Filter(columns, limit.matches)
			if matched == nil {
				return fmt.Errorf("no figure is named %q: there are %s", limit.Metric, some(names(columns)))
			}
			for _, c := range matched {
				c.counts, c.tolerance = true, cmp.Or(limit.Tolerance, o.Tolerance).percent
			}
		}
	}
	return nil
}

// Comparer is a short form of [Options], with the tolerance as a plain number.
type Comparer struct {
	Alpha float64
	// Tolerance is in percent. 0 means [DefaultTolerance], and [NoTolerance] none.
	Tolerance    float64
	AllowInvalid bool
}

// NoTolerance is the Tolerance of a [Comparer] to which any change matters.
const NoTolerance = -1.0

// Compare calls [Compare].
func (c Comparer) Compare(before, after []specresult.Result) (*Comparison, error) {
	return Compare(before, after, c.options())
}

// WriteBenchstat calls [WriteBenchstat].
func (c Comparer) WriteBenchstat(w io.Writer, results []specresult.Result) error {
	return WriteBenchstat(w, results, c.options())
}

func (c Comparer) options() Options {
	return Options{Alpha: c.Alpha, Tolerance: Percent(max(cmp.Or(c.Tolerance, DefaultTolerance), 0)), AllowInvalid: c.AllowInvalid}
}
