package tuning

import (
	"fmt"
	"io"
	"strings"

	"github.com/disclosure/disclosure/internal/fault"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/tuning/internal/hotspot"
)

// ErrNotHotSpot is returned for porting a line written for OpenJ9 or JRockit.
var ErrNotHotSpot = hotspot.ErrNotHotSpot

// ErrTooLarge is returned for porting more than 200,000 arguments or settings.
// It is the same value as specresult.ErrTooLarge.
var ErrTooLarge = fault.ErrTooLarge

// A Startup says whether a JDK would start with a command line.
type Startup string

// The answers.
const (
	StartupOK      Startup = "starts"  // perhaps with warnings
	StartupRefused Startup = "refused" // at least one argument stops the JVM
	StartupUnknown Startup = "unknown" // an unknown flag or value, or one that depends on the machine or build
)

// A JVMPort is a command line carried over to a JDK.
type JVMPort struct {
	// JDK is the feature release that Args is for, such as 21.
	JDK int `json:"jdk"`
	// Original says whether the line would start on that JDK as it was.
	Original Startup `json:"original"`
	// Args is the new line. It holds only options.
	Args CommandLine `json:"args,omitempty"`
	// Changes says what was done and why, in the order of the line. An argument
	// that is not mentioned was carried over as it was.
	Changes []Change `json:"changes,omitempty"`
}

// Starts reports whether the original line is known to start on the JDK. The
// field Original tells a refusal from a doubt.
func (p JVMPort) Starts() bool { return p.Original == StartupOK }

// Port carries the line over to HotSpot in a JDK from 8 to 25, on Linux. It fails
// with [ErrNotHotSpot] for a line whose options are OpenJ9's or JRockit's, with
// [ErrTooLarge] for one that no JVM could be given, and for a script whose
// branches hold different options.
//
//   - Only options that are known to be tuning or logging are kept. Commands,
//     agents, paths, other properties, unknown flags and the program are dropped.
//   - What the JDK refuses or ignores is replaced by its successor, or dropped.
//     The line keeps its collector if the JDK has it, and logs what it logged,
//     to a file in the working directory.
//   - Misspelt names, malformed arguments and values that are out of range or
//     at odds with each other are repaired, or dropped. Spelling is corrected for
//     the first 200 unknown names. Constraints between rare flags, such as the
//     sizes of the code heaps, are not checked.
//   - Sizes and thread counts stay, but for a heap that the [Target] cannot hold.
func (c CommandLine) Port(jdk int, target ...Target) (JVMPort, error) {
	p, err := hotspot.Line(c).Port(jdk, targetOf(target).Architecture, targetOf(target).Memory)
	if err != nil {
		return JVMPort{}, err
	}
	port := JVMPort{JDK: jdk, Original: Startup(p.Original), Args: CommandLine(p.Args)}
	for _, ch := range p.Changes {
		port.Changes = append(port.Changes, Change{Action: Action(ch.Action), From: ch.From, To: ch.To, Reason: ch.Reason})
	}
	return port, nil
}

// WriteArgFile writes Args as a file for "java @file", one to a line, after
// comments that list what was changed and what could not be carried over. The
// launcher reads such files from JDK 9 on.
//
// It writes nothing, and returns an error, if Args has been given something
// that is not an option or that holds a control character.
func (p JVMPort) WriteArgFile(w io.Writer) error {
	var b strings.Builder
	fmt.Fprintf(&b, "# JVM options for JDK %d. Use: java @this-file ...\n", p.JDK)
	if p.JDK < 9 {
		b.WriteString("# This JDK reads no argument files: put the options on its command line.\n")
	}
	writeJVMChanges(&b, "Not carried over:", p.Changes, true)
	writeJVMChanges(&b, "Changes and notes:", p.Changes, false)
	b.WriteByte('\n')
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	for i, arg := range p.Args {
		if !strings.HasPrefix(arg, "-") || arg == "-jar" || !hotspot.IsPrintable(arg) {
			return fmt.Errorf("%w: argument %d is not a JVM option on one line: %s", fault.ErrMalformed, i+1, plain.Quote(arg))
		}
		if !hotspot.IsPlain(arg) {
			arg = `"` + escape.Replace(arg) + `"`
		}
		b.WriteString(arg + "\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func writeJVMChanges(b *strings.Builder, title string, changes []Change, dropped bool) {
	for _, c := range changes {
		if (c.Action == Dropped) != dropped {
			continue
		}
		if title != "" {
			b.WriteString("#\n# " + title + "\n")
			title = ""
		}
		b.WriteString("#   " + c.String() + "\n")
	}
}
