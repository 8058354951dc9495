// Package hotspot reads, judges and ports JVM command lines. Package tuning
// holds the public types and their contracts, and converts to those here.
//
// A [Line] is read as words (words.go), each an option parsed by its syntax
// (option.go) or a run of other text. The table (table.go) says how each JDK
// treats each flag. [Line.Port] passes over the words several times: spelling
// (repair.go), what is allowed (allowed.go), what became of each flag (lifecycle.go and
// logging.go), ranges (limits.go), and flags that must agree (reconcile.go).
//
// For a new JDK, raise newestJDK and the generator's last release, and measure
// flags.txt again with testdata/measure.
package hotspot
