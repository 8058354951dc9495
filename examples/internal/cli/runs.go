package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/runs"
)

// RunFlags defines -alpha, -tolerance and -metric, for a program that judges runs.
func RunFlags(flags *flag.FlagSet, o *runs.Options) {
	flags.Func("alpha", fmt.Sprintf("the accepted `chance` of any false verdict (default %v)", runs.DefaultAlpha), func(s string) (err error) {
		if o.Alpha, err = strconv.ParseFloat(s, 64); err != nil || !(0 < o.Alpha && o.Alpha < 1) {
			return errors.New("need a number between 0 and 1, such as 0.05")
		}
		return nil
	})
	flags.Func("tolerance", fmt.Sprintf("the largest change, in `percent`, that does not matter (default %v)", runs.DefaultTolerance), o.Tolerance.Set)
	flags.Func("metric", "count this metric or subscore, as `NAME[=PERCENT]`; * is any text; may be repeated", o.Policy.Set)
}

// Runs is a program that judges runs: gate, study or history.
type Runs struct {
	*Program
	Options runs.Options
	Format  runs.Format
	AsJSON  bool
	// NoMetrics, unless it is nil, is printed beside an error in JSON.
	NoMetrics []runs.Metric
}

// refused is what -json prints in place of an answer.
type refused struct {
	Metrics []runs.Metric `json:"metrics,omitzero"`
	Error   string        `json:"error"`
}

// NewRuns starts such a program, with the flags that they share.
func NewRuns(name, usage string, stdout, stderr io.Writer) *Runs {
	p := &Runs{Program: New(name, usage, stdout, stderr)}
	RunFlags(p.Flags, &p.Options)
	WaiverFlags(p.Flags, &p.Options.AllowInvalid, &p.Options.AllowInconsistent)
	p.Flags.Func("format", "print `text` (the default), markdown, junit or csv", p.Format.Set)
	p.Flags.BoolVar(&p.AsJSON, "json", false, "print JSON")
	return p
}

// Start parses the arguments, as [Program.Start] does.
func (p *Runs) Start(args []string) bool {
	started := p.Program.Start(args)
	if started && p.AsJSON && p.Format != "" {
		p.Errorf(BadInput, "-json and -format exclude each other")
		return false
	}
	return started
}

// Unread returns an error if any input could not be read.
func (p *Runs) Unread() error {
	if p.status == BadInput {
		return errors.New("some input could not be read")
	}
	return nil
}

// Answer is a comparison, a study or a history.
type Answer interface {
	Write(io.Writer, runs.Format) error
}

// Finish prints the answer, if there is one, or else the error, and returns the exit status.
func (p *Runs) Finish(answer Answer, err error) int {
	if err == nil && (p.Format == runs.JUnit || p.Format == runs.Markdown) {
		err = p.Unread() // their readers never see standard error
	}
	if errors.Is(err, specresult.ErrNotComparable) {
		p.Errorf(Refused, "%v", err)
	} else if err != nil {
		p.Errorf(BadInput, "%v", err)
	}
	var unwritten error
	switch {
	case p.AsJSON && err != nil:
		p.JSON(refused{Metrics: p.NoMetrics, Error: err.Error()})
	case p.AsJSON:
		p.JSON(answer)
	case err == nil && answer != nil:
		unwritten = answer.Write(p.Out, p.Format)
	case err != nil && p.Format != "" && p.Format != runs.Text:
		unwritten = runs.WriteError(p.Out, p.Format, err)
	}
	if unwritten != nil {
		p.Errorf(BadInput, "%v", unwritten)
	}
	return p.Exit()
}
