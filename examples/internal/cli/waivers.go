package cli

import "flag"

// WaiverFlags adds the flags that waive an objection of the screen.
func WaiverFlags(flags *flag.FlagSet, invalid, inconsistent *bool) {
	flags.BoolVar(invalid, "allow-invalid", false, "use runs that are marked invalid or break SPEC's rules, for private use")
	flags.BoolVar(inconsistent, "allow-inconsistent", false, "use results that contradict themselves or their copies")
}
