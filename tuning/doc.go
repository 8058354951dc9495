// Package tuning reads how a machine was tuned, as benchmark reports and run
// books write it, and makes that usable on today's systems. It works on any
// string, and never applies a setting.
//
// # Reading
//
// [Parse] turns free text into [Notes]: a [Setting] for each knob, a [Binding]
// for each process that was pinned, and the prose that is left. One knob has one
// key, so "echo 10 > /proc/sys/vm/swappiness" equals "sysctl -w vm.swappiness=10",
// and "HW Prefetcher: Disable" equals "Hardware Prefetcher was disabled in BIOS".
// [ParseCommandLine] splits a JVM's arguments, [ParseScript] reads a file that
// holds both, and [ReadLinux] reads a running machine.
//
// [Lookup] finds one setting, and a [Knob] gives one name to a firmware control
// that vendors name differently.
//
// # Judging and porting
//
// [Advise] and [CommandLine.Advise] look for mistakes. [PortOS] carries settings
// over to a version of Linux, and [CommandLine.Port] a line to a JDK. A report is a
// stranger's text, so both keep only what is known to be tuning, and list the rest.
//
// [Check] says whether settings are in force on a machine.
package tuning
