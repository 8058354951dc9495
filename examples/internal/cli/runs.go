package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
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
	list    string
}

// NewRuns starts such a program, with the flags that they share.
// List is the key of its answers in JSON, which an error leaves empty.
func NewRuns(name, list, usage string, stdout, stderr io.Writer) *Runs {
	p := &Runs{Program: New(name, usage, stdout, stderr), list: list}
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

// Load is [Program.LoadRuns] with the program's own options.
func (p *Runs) Load(paths ...string) []specresult.Result { return p.LoadRuns(&p.Options, paths...) }

// LoadRuns returns the results under paths, and notes in the options if any could not be read.
func (p *Program) LoadRuns(o *runs.Options, paths ...string) []specresult.Result {
	results := slices.Collect(p.Results(paths...))
	if p.status == BadInput {
		o.Unread = errors.New("some input could not be read")
	}
	return results
}

// Answer is a comparison, a study or a history.
type Answer interface {
	Write(io.Writer, runs.Format) error
}

// Finish prints the answer, if there is one, or else the error, and returns the exit status.
func (p *Runs) Finish(answer Answer, err error) int {
	if errors.Is(err, specresult.ErrNotComparable) {
		p.Errorf(Refused, "%v", err)
	} else if err != nil {
		p.Errorf(BadInput, "%v", err)
	}
	var unwritten error
	switch {
	case p.AsJSON && err != nil:
		p.JSON(map[string]any{p.list: []any{}, "error": err.Error()})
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
